/* What `group` and `runs` share: all but the rule for which rows belong together.
 *
 * The rows stream past, and only the totals are held. To keep the rows, the stage notes each one's
 * group, and has them scanned a second time. */
#ifndef DECANT_STAGES_GROUPING_H
#define DECANT_STAGES_GROUPING_H

#include "stages/shared/keys.h"
#include "stages/tables/total.h"

/* A column of totals. */
struct measure {
    struct column name;
    const struct expression *value; /* NULL for a count */
    struct total_rule rule;
    size_t usual_column; /* if the value is a column, and is read in no special way; or 0 */

    bool takes_points; /* there, as decimal points */
    size_t place;      /* among those of its step, to keep the order of a pattern's */
};

typedef LIST(struct measure) measure_list;

/* The whole state of either stage. */
struct grouping {
    struct key by;
    measure_list given[TOTAL_KINDS];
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
    bool needs_neighbours; /* rows belong together only while they follow each other */

    measure_list measures;         /* their results follow those of the key */
    LIST(size_t) untyped_extremes; /* among those: each min or max that goes by spelling */
    size_t key_results;

    struct text_set *keys;
    /* A group's key as its first row has it, where `keys` does not hold just that. */
    LIST(struct typed_key {
        size_t group;
        struct text parts;
    })
    typed_keys;
    struct buffer last_key;
    struct text_set *seen; /* each distinct value, with its group and measure */
    LIST(struct sighting_of_value {
        uint32_t times;
        bool has_look; /* it was seen, or one that looks like it */
    })
    sightings;
    LIST(struct total *) blocks; /* of totals: by group, then by measure */
    unsigned block_bits;         /* of the number of groups in each */
    size_t groups;
    LIST(uint32_t) group_of_row;
    LIST(const struct number *) shared; /* each row's value for each share, or NULL */
    size_t shares_given;
    bool is_emitting;
    size_t rows_emitted;
};

extern const struct option grouping_options[];

bool grouping_bind(void *state, struct binding *binding);
void *grouping_prepare(const void *state, struct context *context, struct row row);
bool grouping_scan(void *state, struct context *context, struct row row);
bool grouping_finish(void *state, struct context *context);

#endif
