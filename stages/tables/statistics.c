/* The totals that describe a spread of numbers. Each is exact until its one rounding. */
#include "stages/tables/total.h"

/* ---- Percentiles: the values up to the rank, and the rest, in two heaps with the rank between
 * their tops. So a running median costs no more than a final one. ---- */

struct heap {
    struct number *items;
    uint32_t count;
    uint32_t room;
};

struct halves {
    struct heap lower, upper;
};

/* `sign` is 1 for a heap with the greatest on top, and -1 for the least. */
static void heap_push(struct arena *arena, struct heap *heap, int sign, struct number number) {
    if (heap->count == heap->room) {
        heap->items = arena_grow(arena, heap->items, heap->room, sizeof *heap->items);
        heap->room = MAX(2 * heap->room, 1U);
    }
    size_t at = heap->count++;
    for (; at && sign * number_compare(number, heap->items[(at - 1) / 2]) > 0; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = number;
}

static struct number heap_pop(struct heap *heap, int sign) {
    struct number top = heap->items[0];
    struct number last = heap->items[--heap->count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count &&
                 sign * number_compare(heap->items[child + 1], heap->items[child]) > 0;
        if (sign * number_compare(heap->items[child], last) <= 0)
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
    return top;
}

/* The place, from 0, of the value at or below the rank. `*beyond` is how far the rank lies past it.
 */
static int64_t place_of_rank(struct arena *arena, struct number rank, uint32_t count,
                             struct number *beyond) {
    return number_floor(arena, number_multiply(arena, rank, number_of((int64_t)count - 1)), beyond)
        .numerator;
}

static void add_to_halves(struct context *context, struct total *total, struct number rank,
                          struct number number) {
    struct arena *arena = context->arena;
    struct halves *halves = total->halves =
        total->halves ? total->halves : ARENA_NEW(arena, struct halves, 1);
    bool is_upper = halves->lower.count && number_compare(number, halves->lower.items[0]) > 0;
    heap_push(arena, is_upper ? &halves->upper : &halves->lower, is_upper ? -1 : 1,
              number_copy(arena, number));
    int64_t wanted = place_of_rank(context->scratch, rank, total->terms + 1, NULL) + 1;
    if (halves->lower.count > wanted)
        heap_push(arena, &halves->upper, -1, heap_pop(&halves->lower, 1));
    else if (halves->lower.count < wanted)
        heap_push(arena, &halves->lower, 1, heap_pop(&halves->upper, -1));
}

static struct number percentile_of(struct arena *arena, const struct total *total,
                                   struct number rank) {
    struct number beyond;
    struct number low = total->halves->lower.items[0];
    place_of_rank(arena, rank, total->terms, &beyond);
    if (!number_sign(beyond))
        return low;
    return number_add(
        arena, low,
        number_multiply(arena, beyond, number_subtract(arena, total->halves->upper.items[0], low)));
}

/* ---- The variance ---- */

static bool add_moments(struct context *context, struct total *total, int64_t places,
                        struct number number) {
    total->moments = total->moments ? total->moments : ARENA_NEW(context->arena, struct total, 2);
    total->moments[0].terms = total->moments[1].terms = total->terms;
    return total_add_number(context, &total->moments[0], TOTAL_SUM, places, number) &&
           total_add_number(context, &total->moments[1], TOTAL_SUM, places,
                            number_multiply(context->scratch, number, number));
}

static struct number variance_of(struct context *context, const struct total *total,
                                 int64_t divisor) {
    struct arena *arena = context->scratch;
    struct number sum = total_number(context, &total->moments[0]);
    struct number at_mean =
        number_divide(arena, number_multiply(arena, sum, sum), number_of(total->terms));
    return number_divide(arena,
                         number_subtract(arena, total_number(context, &total->moments[1]), at_mean),
                         number_of(divisor));
}

/* ---- Any of them ---- */

static int64_t places_of(const struct total_rule *rule) {
    return rule->kind == TOTAL_STDDEV && rule->places < 0 ? USUAL_PLACES : rule->places;
}

static bool is_from_rounded_sums(const struct total *total, enum total_kind kind) {
    return kind == TOTAL_MEAN
               ? total_is_rounded(total)
               : (kind == TOTAL_VARIANCE || kind == TOTAL_STDDEV) &&
                     (total_is_rounded(&total->moments[0]) || total_is_rounded(&total->moments[1]));
}

bool statistic_add(struct context *context, struct total *total, const struct total_rule *rule,
                   struct number number) {
    if (rule->kind == TOTAL_MEAN || rule->kind == TOTAL_SHARE)
        return total_add_number(context, total, TOTAL_SUM,
                                rule->kind == TOTAL_MEAN ? rule->places : -1, number);
    if (rule->kind == TOTAL_VARIANCE || rule->kind == TOTAL_STDDEV)
        return add_moments(context, total, places_of(rule), number);
    add_to_halves(context, total, rule->rank, number);
    return true;
}

bool statistic_of(struct context *context, const struct total *total, const struct total_rule *rule,
                  const struct number *own, struct number *result) {
    struct arena *arena = context->scratch;
    int64_t freedom = (int64_t)total->terms - !rule->is_population;
    TRY(total->terms);
    if (rule->kind == TOTAL_MEAN) {
        *result = number_divide(arena, total_number(context, total), number_of(total->terms));
    } else if (rule->kind == TOTAL_SHARE) {
        TRY(own && number_sign(total_number(context, total)));
        *result = number_divide(arena, *own, total_number(context, total));
    } else if (rule->kind >= TOTAL_MEDIAN) {
        *result = percentile_of(arena, total, rule->rank);
    } else {
        TRY(freedom);
        *result = variance_of(context, total, freedom);
    }
    unsigned places = (unsigned)places_of(rule);
    if (is_from_rounded_sums(total, rule->kind)) {
        *result = rule->kind == TOTAL_MEAN ? *result : number_magnitude(arena, *result);
        check_rounding(context,
                       rule->kind == TOTAL_STDDEV
                           ? number_root(arena, *result, 2, places + 3 * USUAL_PLACES)
                           : *result,
                       places);
    }
    if (rule->kind == TOTAL_STDDEV)
        *result = number_root(arena, *result, 2, places);
    else if (rule->places >= 0)
        *result = number_round_to(arena, *result, rule->places);
    return true;
}
