#include "stages/tables/ranking.h"

#include <stdlib.h>

#include "pipeline/base/number_index.h"
#include "pipeline/base/text_set.h"

struct ranked_row {
    struct text order;
    uint32_t key;
    uint32_t position; /* among the rows that were not dropped */
    uint32_t place, first, last, dense;
    bool is_known;
};

static bool has_order(const struct ranking *ranking) {
    return ranking->order.by.count;
}

bool ranking_bind(struct ranking *ranking, struct binding *binding) {
    ranking->keys = text_set_in(binding->arena);
    binding->is_divisible = ranking->by.parts.count;
    if (!has_order(ranking) && ranking->order.manner.order == DESCENDING)
        return FAIL(binding->error, "order needs order_by, to say what goes down");
    return sort_keys_bind(&ranking->order, binding);
}

static bool count_row(struct ranking *ranking, struct context *context, struct row row,
                      uint32_t *key) {
    struct row_key found;
    struct buffer order = buffer_in(context->scratch);
    bool is_known = true;
    TRY(key_in(context, &ranking->by, row, &found) &&
        sort_keys_add(&ranking->order, context, &order, &is_known));
    if (!found.is_known)
        report_row(context, ABOUT_GAP_KEY, row);
    *key = (uint32_t)text_set_add(ranking->keys, found.bytes);
    if (*key == ranking->counts.count)
        (void)LIST_PUSH(context->arena, ranking->counts);
    ranking->counts.items[*key].rows++;
    uint32_t position = (uint32_t)ranking->rows.count;
    if (has_order(ranking))
        *LIST_PUSH(context->arena, ranking->rows) = (struct ranked_row){
            arena_text(context->arena, buffer_text(&order)), *key, position, .is_known = is_known};
    return check_memory(context, text_set_bytes(ranking->keys));
}

static struct rank give_rank(struct ranking *ranking, uint32_t key) {
    struct key_count *count = &ranking->counts.items[key];
    uint64_t place = ++count->given;
    if (!has_order(ranking))
        return (struct rank){place, place, place, place, count->rows, true};
    const struct ranked_row *row = ranking->rows.items++;
    return (struct rank){row->place, row->first, row->last, row->dense, count->rows, row->is_known};
}

bool ranking_scan(struct ranking *ranking, struct context *context, struct row row,
                  struct rank *rank) {
    bool waits = has_order(ranking) || ranking->needs_peers;
    bool notes_keys = has_order(ranking) || (waits && ranking->by.parts.count);
    uint32_t key = NO_GROUP;
    bool ok = true;
    if (ranking->is_finished)
        key = notes_keys ? ranking->key_of_row.items[ranking->rows_asked++] : 0;
    else
        ok = count_row(ranking, context, row, &key);
    if (notes_keys && !ranking->is_finished)
        *LIST_PUSH(context->arena, ranking->key_of_row) = key;
    *rank = key != NO_GROUP && waits == ranking->is_finished ? give_rank(ranking, key)
                                                             : (struct rank){0};
    return ok;
}

static int compare_positions(const void *first, const void *second) {
    const struct ranked_row *a = first;
    const struct ranked_row *b = second;
    return (a->position > b->position) - (a->position < b->position);
}

static int compare_ranked(const void *first, const void *second) {
    const struct ranked_row *a = first;
    const struct ranked_row *b = second;
    int order =
        a->key != b->key ? (a->key > b->key) - (a->key < b->key) : text_compare(a->order, b->order);
    return order ? order : compare_positions(a, b);
}

static void rank_rows(struct ranked_row *rows, size_t count) {
    qsort(rows, count, sizeof *rows, compare_ranked);
    for (size_t i = 0; i < count; i++) {
        struct ranked_row before =
            i && rows[i - 1].key == rows[i].key ? rows[i - 1] : (struct ranked_row){0};
        bool ties = before.place && text_equal(before.order, rows[i].order);
        rows[i].place = before.place + 1;
        rows[i].first = ties ? before.first : rows[i].place;
        rows[i].dense = before.dense + !ties;
    }
    for (size_t i = count; i-- > 0;)
        rows[i].last = i + 1 < count && rows[i + 1].first < rows[i + 1].place ? rows[i + 1].last
                                                                              : rows[i].place;
    qsort(rows, count, sizeof *rows, compare_positions);
}

bool ranking_finish(struct ranking *ranking, struct context *context) {
    if (ranking->is_finished)
        return true;
    ranking->is_finished = true;
    check_lookalikes(context, ranking->keys);
    if (ranking->rows.count)
        rank_rows(ranking->rows.items, ranking->rows.count);
    return (!has_order(ranking) && !ranking->needs_peers) || scan_again(context);
}
