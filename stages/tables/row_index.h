/* A table's rows, gathered by key. Keys are numbered in the order in which they first come, and
 * each key's rows keep their order. Once built, an index may be read by many threads. */
#ifndef DECANT_TABLES_ROW_INDEX_H
#define DECANT_TABLES_ROW_INDEX_H

#include "pipeline/base/number_index.h"
#include "stages/shared/keys.h"

/* The key of a row that `on_error` has dropped. */
#define DROPPED_ROW NO_GROUP

struct row_index {
    const struct table *table;
    struct text_set *keys;
    size_t unknown_rows; /* whose key is not wholly known */
    uint32_t *key_of_row;
    uint32_t *rows;   /* the positions of key 0's rows, then of key 1's, and so on */
    uint32_t *starts; /* where each key's rows start there, and one more for the end */
};

/* Lasts as long as `context->arena`, and empties the scratch arena. */
bool row_index_build(struct row_index *index, struct context *context, const struct table *table,
                     const struct key *key);

/* For a stage that takes the rows of a key together: reports keys that are unknown, or look alike.
 */
void row_index_check(const struct row_index *index, struct context *context);

/* Like keys_prefetch, for the partners of rows of another table. */
void row_index_prefetch(const struct context *context, const struct row_index *index,
                        const struct key *key, struct row row);

static inline struct positions row_index_rows(const struct row_index *index, size_t key) {
    if (key == NOT_IN_SET)
        return (struct positions){0};
    return (struct positions){index->rows + index->starts[key],
                              index->starts[key + 1] - index->starts[key]};
}

/* The key's number, or NOT_IN_SET. An unknown key matches nothing. */
static inline size_t row_index_find(const struct row_index *index, struct row_key key) {
    return key.is_known ? text_set_find_hashed(index->keys, key.bytes, key.hash) : NOT_IN_SET;
}

#endif
