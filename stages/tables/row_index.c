#include "stages/tables/row_index.h"

static bool number_keys(struct row_index *index, struct context *context, const struct table *table,
                        const struct key *key) {
    for (size_t i = 0; i < table_rows(table); i++) {
        struct row_key found;
        struct guesses guesses;
        keys_prefetch(context, index->keys, key, table_row(table, i), &guesses);
        arena_reset(context->scratch);
        if (key_in(context, key, table_row(table, i), &found)) {
            index->key_of_row[i] =
                (uint32_t)text_set_add_hashed(index->keys, found.bytes, found.hash);
            index->unknown_rows += !found.is_known;
            TRY(check_memory(context, text_set_bytes(index->keys)));
        } else {
            TRY(drop_instead(context));
            index->key_of_row[i] = DROPPED_ROW;
        }
    }
    return true;
}

bool row_index_build(struct row_index *index, struct context *context, const struct table *table,
                     const struct key *key) {
    size_t rows = table_rows(table);
    TRY(check_memory(context, 3 * rows * sizeof(uint32_t)));
    *index = (struct row_index){.table = table};
    index->keys = text_set_in(context->arena);
    index->key_of_row = ARENA_NEW(context->arena, uint32_t, rows);
    index->rows = ARENA_NEW(context->arena, uint32_t, rows);
    TRY(number_keys(index, context, table, key));
    index->starts = ARENA_NEW(context->arena, uint32_t, index->keys->count + 1);
    positions_gather(index->key_of_row, rows, index->keys->count, index->starts, index->rows);
    return true;
}

void row_index_check(const struct row_index *index, struct context *context) {
    for (size_t key = 0; index->unknown_rows > 1 && key < index->keys->count; key++)
        report_blank_key(context, index->keys->keys[key], row_index_rows(index, key).count);
    check_lookalikes(context, index->keys);
}

/* Each loop's reads are independent of each other, so the processor overlaps them. */
void row_index_prefetch(const struct context *context, const struct row_index *index,
                        const struct key *key, struct row row) {
    struct guesses guesses;
    keys_prefetch(context, index->keys, key, row, &guesses);
    size_t *found = guesses.keys;
    size_t count = 0;
    for (size_t i = 0; i < guesses.count; i++)
        if (guesses.keys[i] != NOT_IN_SET)
            found[count++] = index->starts[guesses.keys[i]];
    for (size_t i = 0; i < count; i++)
        found[i] = index->rows[found[i]];
    for (size_t i = 0; i < count; i++) {
        struct text saved = row_saved(table_row(index->table, found[i]));
        __builtin_prefetch(saved.data);
        __builtin_prefetch(saved.data + saved.size);
    }
}
