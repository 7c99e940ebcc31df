#include "stages/tables/ranking.h"

#include "pipeline/base/heap.h"

#include <stdlib.h>

enum {
    LARGEST_HEAP = 1000,
    ORDER_TAIL =
        1 + sizeof(uint64_t), /* after a row's order: whether it is known, and its position */
};

/* A row in a heap. */
struct contender {
    uint64_t prefix; /* of its bytes, which settles most comparisons */
    char *bytes;
    uint32_t size, capacity;
};

/* A key's `own`. */
struct standings {
    uint64_t rows;
    uint64_t worst; /* the prefix on top of a full heap, so that most rows need no look at that */
    struct contender *heap;
};

static bool is_in_table_order(const struct ranking *ranking) {
    return !ranking->order.by.count && !ranking->from_end;
}

static bool uses_heap(const struct ranking *ranking) {
    return ranking->places && ranking->places <= LARGEST_HEAP;
}

bool ranking_bind(struct ranking *ranking, struct binding *binding) {
    binding->is_divisible = ranking->by.parts.count;
    binding->keyed = (struct keyed_plan){is_in_table_order(ranking) ? GIVES_AT_ONCE : GIVES_ANSWERS,
                                         .own_size = sizeof(struct standings),
                                         .terms_size = sizeof(struct text)};
    ranking->tied_order = buffer_in(binding->arena);
    if (!ranking->order.by.count && ranking->order.manner.order == DESCENDING)
        return FAIL(binding->error, "order needs order_by, to say what goes down");
    return sort_keys_bind(&ranking->order, binding);
}

/* The one term is the row's order, and then whether that is known. */
static bool read_order(const void *state, struct context *context, struct row row,
                       struct entry *entry) {
    const struct ranking *ranking = state;
    struct buffer order = buffer_in(context->scratch);
    bool is_known = ranking->order.by.count;
    TRY(key_in(context, &ranking->by, row, &entry->key) &&
        sort_keys_add(&ranking->order, context, &order, &is_known));
    if (!entry->key.is_known)
        report_row(context, ABOUT_GAP_KEY, row);
    for (size_t i = 0; ranking->from_end && i < order.size; i++)
        order.data[i] = (char)~order.data[i];
    buffer_add_byte(&order, is_known);
    *(struct text *)(void *)entry->terms = buffer_text(&order);
    return true;
}

static struct text whole_order(const struct ranking *ranking, struct arena *arena,
                               const struct entry *entry) {
    struct buffer bytes = buffer_in(arena);
    buffer_add(&bytes, *(const struct text *)(const void *)entry->terms);
    buffer_add_big_endian(&bytes, ranking->from_end ? ~entry->position : entry->position,
                          sizeof entry->position);
    return buffer_text(&bytes);
}

/* ---- Rows in their order ---- */

static void grade_row(const struct ranking *ranking, struct context *context, uint64_t position,
                      struct rank rank) {
    uint64_t grade = ranking->grade(ranking, rank);
    if (grade)
        answer_for(context, position, (struct text){(const char *)&grade, sizeof grade});
}

static void grade_tied(struct ranking *ranking, struct context *context) {
    struct rank rank = ranking->rank;
    rank.place = rank.first;
    for (size_t at = 0; at < ranking->tied.size; at += sizeof(uint64_t), rank.place++)
        grade_row(ranking, context, word_at(ranking->tied.data + at), rank);
    ranking->tied.size = 0;
}

static bool take_in_order(void *state, struct context *context, void *own, struct text bytes) {
    (void)own;
    struct ranking *ranking = state;
    struct rank *rank = &ranking->rank;
    struct text order = text_slice(bytes, 0, bytes.size - ORDER_TAIL);
    uint64_t position = __builtin_bswap64(word_at(bytes.data + order.size + 1));
    position = ranking->from_end ? ~position : position;
    if (!rank->place || !text_equal(order, buffer_text(&ranking->tied_order))) {
        grade_tied(ranking, context);
        *rank = (struct rank){rank->place, rank->place + 1, .dense = rank->dense + 1,
                              .is_known = bytes.data[order.size]};
        ranking->tied_order.size = 0;
        buffer_add(&ranking->tied_order, order);
    }
    rank->last = ++rank->place;
    if (!ranking->needs_last) {
        grade_row(ranking, context, position, *rank);
        return true;
    }
    ranking->tied.arena = context->arena;
    word_put(buffer_reserve(&ranking->tied, sizeof position), position);
    ranking->tied.size += sizeof position;
    return true;
}

/* ---- The heap ---- */

static struct text bytes_of(const struct contender *contender) {
    return (struct text){contender->bytes, contender->size};
}

static int compare_contenders(const void *first, const void *second) {
    const struct contender *a = first;
    const struct contender *b = second;
    return a->prefix != b->prefix ? (a->prefix > b->prefix) - (a->prefix < b->prefix)
                                  : text_compare(bytes_of(a), bytes_of(b));
}

static bool is_better(const void *a, const void *b) {
    return compare_contenders(a, b) < 0;
}

static const struct heap_kind worst_first = {sizeof(struct contender), is_better};

/* A row that takes another's place takes its room too. */
APART static void contend(const struct ranking *ranking, struct context *context,
                          struct standings *standings, const struct entry *entry) {
    struct text bytes = whole_order(ranking, context->scratch, entry);
    bool is_full = standings->rows == ranking->places;
    if (is_full && text_compare(bytes, bytes_of(standings->heap)) > 0)
        return;
    struct contender own = is_full ? standings->heap[0] : (struct contender){0};
    if (!own.bytes || own.capacity < bytes.size) {
        own.capacity = (uint32_t)MAX(bytes.size, 2 * (size_t)own.capacity);
        own.bytes = arena_bytes(context->arena, own.capacity);
    }
    own = (struct contender){text_prefix(bytes), memcpy(own.bytes, bytes.data, bytes.size),
                             (uint32_t)bytes.size, own.capacity};
    if (is_full) {
        heap_replace_top(worst_first, standings->heap, standings->rows, &own);
    } else {
        standings->heap = arena_grow(context->arena, standings->heap, standings->rows, sizeof own);
        heap_add(worst_first, standings->heap, standings->rows++, &own);
    }
    standings->worst = standings->heap->prefix;
}

/* ---- Any of the ways ---- */

static bool take_row(void *state, struct context *context, void *own, const struct entry *entry) {
    const struct ranking *ranking = state;
    struct standings *standings = own;
    if (is_in_table_order(ranking)) {
        uint64_t place = ++standings->rows;
        return ranking->give(
            state, context, context->row,
            ranking->grade(state, (struct rank){place, place, place, place, true}));
    }
    if (!uses_heap(ranking))
        take_later(context, entry, whole_order(ranking, context->scratch, entry));
    else if (standings->rows < ranking->places ||
             text_prefix(*(const struct text *)(const void *)entry->terms) <= standings->worst)
        contend(ranking, context, standings, entry);
    return true;
}

static bool end_key(void *state, struct context *context, void *own, struct text key) {
    (void)key;
    struct ranking *ranking = state;
    struct standings *standings = own;
    if (standings->heap)
        qsort(standings->heap, standings->rows, sizeof *standings->heap, compare_contenders);
    for (size_t i = 0; standings->heap && i < standings->rows; i++)
        TRY(take_in_order(state, context, own, bytes_of(&standings->heap[i])));
    grade_tied(ranking, context);
    ranking->rank = (struct rank){0};
    return true;
}

static bool give_row(const void *state, struct context *context, struct row row,
                     struct text answer) {
    uint64_t grade = 0;
    if (answer.data)
        memcpy(&grade, answer.data, sizeof grade);
    return ((const struct ranking *)state)->give(state, context, row, grade);
}

const struct by_key ranking_by_key = {read_order, take_row, .take_in_order = take_in_order,
                                      .end = end_key, .give = give_row};
