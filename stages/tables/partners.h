/* What `join` and `lookup` share: finding a row's partners in a second table by equal keys, and
 * choosing and naming the columns that come from there. */
#ifndef DECANT_TABLES_PARTNERS_H
#define DECANT_TABLES_PARTNERS_H

#include "stages/tables/row_index.h"

enum {
    MOST_ROWS_TO_EXPLAIN = 10000
};

/* The start of the stage's state. */
struct partners {
    struct second_table with;
    struct key on;
    column_list equals; /* expressions, which are compiled for the second table */
    column_list get;
    column_list into;

    struct key other_key;
    struct row_index index;
    struct text_set *lookalikes; /* of its keys */
    bool explains_misses;        /* by the loosest key, if the table is small */
};

/* Follows the options `with` and `on`. */
#define PARTNER_OPTIONS                                                                            \
    {OPTION(struct partners, equals, NAME), .many = true,                                          \
     .help = "the key in the other table, if it is not written the same"},                         \
        {IGNORE_OPTION(struct partners, on)},                                                      \
        {OPTION(struct partners, get, COLUMN), .many = true, .of = "with",                         \
         .help = "the other table's columns to bring, if not all"},                                \
    {                                                                                              \
        OPTION(struct partners, into, NAME), .many = true,                                         \
                                             .help = "a name for each column that is brought"      \
    }

/* Compiles for the second table what `own` is in the first: as the job has `given` it, or for NULL
 * in the same words, with a `hint` in case those fail. */
bool partners_bind_twin(const struct partners *partners, struct binding *binding,
                        const struct expression *own, const struct column *given, const char *hint,
                        const struct expression **twin);

bool partners_bind_keys(struct partners *partners, struct binding *binding);

/* Completes `get` and `into`, which then have the same length. */
bool partners_choose_columns(struct partners *partners, struct binding *binding);

bool partners_start(struct partners *partners, struct context *context);

/* The stage's `part`. */
bool partners_part(const void *state, struct context *context, size_t input, struct row row,
                   struct text *key);

#endif
