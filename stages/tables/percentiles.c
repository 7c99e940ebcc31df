/* The median and the other percentiles. */
#include "stages/tables/total.h"

#include "pipeline/base/heap.h"
#include "pipeline/base/number_map.h"

enum {
    LARGEST_PIECE = 255
};

/* The place, from 0, of the value at or below the rank. `*beyond` is how far the rank lies past it.
 */
static size_t place_of_rank(struct arena *arena, struct number rank, uint32_t count,
                            struct number *beyond) {
    return (size_t)number_floor(arena, number_multiply(arena, rank, number_of((int64_t)count - 1)),
                                beyond)
        .numerator;
}

static struct text text_between(struct arena *arena, const struct total_rule *rule,
                                struct number low, const struct number *high,
                                struct number beyond) {
    if (number_sign(beyond))
        low = number_add(arena, low,
                         number_multiply(arena, beyond, number_subtract(arena, *high, low)));
    return number_format(arena, rule->places < 0 ? low : number_round_to(arena, low, rule->places));
}

static inline bool is_less(const void *a, const void *b) {
    return number_compare(*(const struct number *)a, *(const struct number *)b) < 0;
}

static inline bool is_greater(const void *a, const void *b) {
    return is_less(b, a);
}

static const struct heap_kind greatest_first = {sizeof(struct number), is_less};
static const struct heap_kind least_first = {sizeof(struct number), is_greater};

/* ---- After every row: the values up to the rank, and the rest, in two heaps with the rank between
 * their tops. ---- */

struct half_heap {
    struct number *items;
    uint32_t count, room;
};

struct halves {
    struct half_heap lower, upper;
};

static void push(struct arena *arena, struct half_heap *half, struct heap_kind kind,
                 struct number number) {
    if (half->count == half->room) {
        half->items = arena_grow(arena, half->items, half->room, sizeof *half->items);
        half->room = MAX(2 * half->room, 1U);
    }
    heap_add(kind, half->items, half->count++, &number);
}

static struct number pop(struct half_heap *half, struct heap_kind kind) {
    struct number top = half->items[0];
    half->count--;
    heap_replace_top(kind, half->items, half->count, &half->items[half->count]);
    return top;
}

static bool add_to_halves(struct context *context, struct total *total,
                          const struct total_rule *rule, const struct contribution *term) {
    struct arena *arena = context->arena;
    struct halves *halves = total->halves =
        total->halves ? total->halves : ARENA_NEW(arena, struct halves, 1);
    bool is_upper = halves->lower.count && is_less(halves->lower.items, &term->value.number);
    push(arena, is_upper ? &halves->upper : &halves->lower, is_upper ? least_first : greatest_first,
         number_copy(arena, term->value.number));
    size_t wanted = place_of_rank(context->scratch, rule->rank, total->terms + 1, NULL) + 1;
    if (halves->lower.count > wanted)
        push(arena, &halves->upper, least_first, pop(&halves->lower, greatest_first));
    else if (halves->lower.count < wanted)
        push(arena, &halves->lower, greatest_first, pop(&halves->upper, least_first));
    return true;
}

static struct text finish_halves(struct context *context, const struct total *total,
                                 const struct total_rule *rule) {
    if (!total->terms)
        return TEXT("");
    struct number beyond;
    place_of_rank(context->scratch, rule->rank, total->terms, &beyond);
    return text_between(context->scratch, rule, total->halves->lower.items[0],
                        total->halves->upper.items, beyond);
}

/* ---- After the last row: the values as they came, from which the rank is selected. ---- */

/* The total's `number` says how many values its newest piece has, over how many it can have. That
 * spares a look at the piece's head, which is far from the cache. */
struct sample_piece {
    const struct sample_piece *older;
    size_t room;
    struct number values[];
};

static bool add_to_sample(struct context *context, struct total *total,
                          const struct total_rule *rule, const struct contribution *term) {
    (void)rule;
    struct number *filled = &total->number;
    if (filled->numerator == filled->denominator) {
        size_t room = MIN((size_t)total->terms + 1, (size_t)LARGEST_PIECE);
        struct sample_piece *piece =
            ARENA_ROOM(context->arena, struct sample_piece, room * sizeof *piece->values);
        *piece = (struct sample_piece){total->sample, room};
        total->sample = piece;
        *filled = number_ratio(0, (int64_t)room);
    }
    total->sample->values[filled->numerator++] = number_copy(context->arena, term->value.number);
    return true;
}

static inline bool add_to_piece(struct total *total, struct number number) {
    TRY(total->number.numerator < total->number.denominator);
    total->sample->values[total->number.numerator++] = number;
    return true;
}

static size_t sample_usual(const struct column_of_terms *terms, size_t from) {
    return add_each(terms, from, add_to_piece);
}

/* Moves to the front those that are less than the pivot, or no greater, and says how many. Where a
 * value goes is not left to a branch, since no guess at that would be good. */
static size_t partition(struct number *values, size_t count, struct number pivot, int below) {
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        struct number value = values[i];
        values[i] = values[front];
        values[front] = value;
        front += number_compare(value, pivot) < below;
    }
    return front;
}

/* Quickselect. It leaves the lesser values before `place`, and the greater after it. A hash picks
 * the pivots, so that no usual order of the rows is a slow one. */
static void select_place(struct number *values, size_t count, size_t place) {
    while (count > 1) {
        struct number pivot = values[hash_pair(count, place) % count];
        size_t less = partition(values, count, pivot, 0);
        if (place < less) {
            count = less;
            continue;
        }
        size_t passed = less ? less : partition(values, count, pivot, 1);
        if (place < passed)
            return;
        values += passed;
        count -= passed;
        place -= passed;
    }
}

static struct text finish_sample(struct context *context, const struct total *total,
                                 const struct total_rule *rule) {
    if (!total->terms)
        return TEXT("");
    struct number *values = arena_words(context->scratch, total->terms * sizeof *values);
    size_t count = 0;
    for (const struct sample_piece *piece = total->sample; piece; piece = piece->older) {
        size_t own = count ? piece->room : (size_t)total->number.numerator;
        memcpy(values + count, piece->values, own * sizeof *values);
        count += own;
    }
    struct number beyond;
    size_t place = place_of_rank(context->scratch, rule->rank, total->terms, &beyond);
    select_place(values, count, place);
    const struct number *high = values + place + 1;
    for (const struct number *other = high; number_sign(beyond) && other < values + count; other++)
        high = is_less(other, high) ? other : high;
    return text_between(context->scratch, rule, values[place], high, beyond);
}

const struct aggregate aggregate_percentile = {
    READS_AMOUNT,
    .yields = YIELDS_AVERAGE,
    .add = add_to_sample,
    .finish = finish_sample,
    sample_usual,
    .running = &(const struct aggregate){READS_AMOUNT, .yields = YIELDS_AVERAGE,
                                         .add = add_to_halves, .finish = finish_halves}};
