#ifndef DECANT_TABLES_RANKING_H
#define DECANT_TABLES_RANKING_H

/* Each row's place among the rows of its key, for `number` and `head`. There are three ways to it:
 *
 *   - With no order, the rows are counted as they come.
 *   - If only the first few places matter, each key keeps a heap of its best rows so far, with the
 *     worst of them on top. For the top two of 5, 9, 3, 7 it holds {5}, {5 9}, {5 9} and {7 9}.
 *   - Otherwise the operator sorts them all. */
#include "pipeline/language/stage/stage.h"
#include "stages/shared/keys.h"
#include "stages/shared/sort_keys.h"

/* Each counts from 1. */
struct rank {
    uint64_t place; /* with ties in the table's order */
    uint64_t first; /* the place of the first row that it ties with */
    uint64_t last;  /* only with `needs_last`; otherwise its own place */
    uint64_t dense;
    bool is_known;
};

/* The start of the stage's state. Set the members up to `give`, and call ranking_bind. */
struct ranking {
    struct key by;
    struct sort_keys order;
    bool from_end;
    bool needs_last;
    uint64_t places; /* past so many, every grade is 0; or else 0 */

    /* What the stage wants to know of a row's rank, and what it then does with the row. */
    uint64_t (*grade)(const void *state, struct rank rank);
    bool (*give)(const void *state, struct context *context, struct row row, uint64_t grade);

    /* Of the sorted rows, those that tie with the last. */
    struct rank rank;
    struct buffer tied_order;
    struct buffer tied; /* their positions, a word each */
};

/* clang-format off */
#define RANKING_OPTIONS(state, order_help)                                                         \
    {KEY_OPTION(state, ranking.by, "by"), .help = "count the rows of each key on their own"},      \
    {IGNORE_OPTION(state, ranking.by)},                                                            \
    {SORT_KEYS_OPTION(offsetof(state, ranking.order), "order_by"), .help = (order_help)},          \
    UP_OR_DOWN_OPTION(offsetof(state, ranking.order))
/* clang-format on */

bool ranking_bind(struct ranking *ranking, struct binding *binding);

extern const struct by_key ranking_by_key;

#endif
