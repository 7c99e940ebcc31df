/* What `group` and `runs` share: all but the rule for which rows belong together. */
#ifndef DECANT_STAGES_GROUPING_H
#define DECANT_STAGES_GROUPING_H

#include "stages/shared/keys.h"
#include "stages/tables/total.h"

/* A column of totals. */
struct measure {
    struct column name;
    const struct expression *value; /* NULL for a count */
    struct total_rule rule;
    size_t usual_column; /* if the value is a column of numbers that are read in no special way; or
                            0 */
    size_t place;        /* among those of its step, to keep the order of a pattern's */
};

typedef LIST(struct measure) measure_list;

/* The whole state of either stage. */
struct grouping {
    struct key by;
    struct {
        measure_list concatenate, list, distinct, count_distinct, commonest, sum, product, mean,
            median, percentile, stddev, variance, share, min, max, first, last, common;
    } given;
    struct column count;
    struct column number;
    struct text separator;
    text_list at;
    int64_t places;
    bool has_places;
    bool population;
    struct order order;
    bool skip_unknown;
    bool states_skip_unknown;
    bool keep_rows;
    bool running;
    int64_t window; /* 0 for all the rows so far */

    bool needs_neighbours; /* rows belong together only while they follow each other */

    measure_list measures; /* their results follow those of the key */
    size_t key_results;

    struct repeats *repeats;
};

/* A key's `own` is a total, or a window, for each measure. Where the rows are kept, a pointer
 * follows them, to their texts once those have been spelt. */

extern const struct option grouping_options[];

bool grouping_bind(void *state, struct binding *binding);
extern const struct by_key grouping_by_key;

#endif
