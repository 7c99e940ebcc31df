/* Work by key: what a stage says to the one operator that brings a key's rows together.
 *
 * The operator (engine/keyed.h) finds each row's key, keeps a zeroed struct for it that is the
 * stage's `own`, and shows the stage a key's rows in the table's order. Threads, memory and
 * spilling are its business. The stage says what a row means, and when it can give one:
 *
 *   GIVES_AT_ONCE   `take` emits or drops its row         distinct, previous, a running sum
 *   GIVES_KEYS      `give_key` emits a row for each key   group, runs
 *   GIVES_AGAIN     once all are taken, each row is read
 *                   again and comes to `give_again`       a group's total beside each row
 *   GIVES_ANSWERS   the stage answers for any row at any
 *                   time, and each comes to `give`        next, the top three, a rank
 *
 * Take `next: {column: n, by: team}`, whose `own` is the position of the team's last row:
 *
 *   position  team  n    take does                give then has
 *   0         red   3    own = 0                  9
 *   1         blue  5    own = 1                  no answer, so a blank
 *   2         red   9    answer(0, 9); own = 2    no answer
 *
 * A stage that needs a key's rows in another order hands each to take_later, with bytes to sort by,
 * and gets those back through `take_in_order`. */
#ifndef DECANT_STAGE_BY_KEY_H
#define DECANT_STAGE_BY_KEY_H

#include "pipeline/language/stage/context.h"

struct row_key {
    struct text bytes; /* equal for equal keys; not for showing */
    struct text typed; /* its parts as the row has them, by values_joined */
    uint32_t hash;     /* for a text_set */
    bool is_known;     /* every part is */
};

/* A row that has been read. It lasts until the scratch arena is emptied. */
struct entry {
    struct row_key key; /* set by `read` */

    bool is_first;     /* of its key */
    uint32_t number;   /* of its key, from 0, in the order of their first rows */
    uint64_t position; /* among the rows, from 0 */
    uint64_t terms[];  /* room for what else `read` finds */
};

/* A whole batch that has been read, a column at a time. It too is in the scratch arena. */
struct entries {
    const struct batch *batch;
    struct text *keys; /* by row; each is just as it was typed */
    uint32_t *hashes;
    const void *terms;
    bool may_merge; /* some of what the rows add would be the same in any order */
    bool has_rest;
};

enum taking {
    TAKE_WHAT_MERGES = 1,
    TAKE_THE_REST = 2,
    TAKE_EVERYTHING = TAKE_WHAT_MERGES | TAKE_THE_REST,
};

/* A function that the plan does not call for may be NULL. The row at hand is `context->row`. */
struct by_key {
    /* On any thread, and perhaps more than once. A row for which it fails is never taken. */
    bool (*read)(const void *state, struct context *context, struct row row, struct entry *entry);

    /* What `own` points to belongs in `context->arena`, which may be emptied between runs of
     * adjacent rows. */
    bool (*take)(void *state, struct context *context, void *own, const struct entry *entry);

    /* The same for a whole batch, with the plan's `takes_batches`. It gives up on one that has a
     * row out of the ordinary, and emits nothing. What may merge can be taken apart from the rest,
     * on any thread, into an `own` of that thread's. After the last row, `merge` adds that to the
     * key's. */
    bool (*read_all)(const void *state, struct context *context, struct entries *entries);
    bool (*take_all)(const void *state, struct context *context, char *const *own_of_row,
                     const struct entries *entries, enum taking taking);
    bool (*merge)(const void *state, struct context *context, void *own, const void *other);

    bool (*take_in_order)(void *state, struct context *context, void *own, struct text bytes);

    /* After a key's last row. May be NULL. */
    bool (*end)(void *state, struct context *context, void *own, struct text key);

    /* On any thread. It emits one row. `key` is as its first row had it typed. */
    bool (*give_key)(const void *state, struct context *context, const void *own, struct text key,
                     size_t number);
    bool (*give_again)(void *state, struct context *context, void *own, const struct entry *entry);

    /* `answer` has NULL for data if there is none. */
    bool (*give)(const void *state, struct context *context, struct row row, struct text answer);
};

/* At most once for a position. The bytes are copied. */
void answer_for(struct context *context, uint64_t position, struct text answer);

/* For `take`, in place of taking the row, and then for every row. No `bytes` may be the start of
 * others. */
void take_later(struct context *context, const struct entry *entry, struct text bytes);

#endif
