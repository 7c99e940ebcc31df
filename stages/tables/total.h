/* A total: what the values of one group come to, taken one value at a time. */
#ifndef DECANT_STAGES_TOTAL_H
#define DECANT_STAGES_TOTAL_H

#include "pipeline/language/stage/stage.h"

enum total_kind {
    TOTAL_CONCATENATE,
    TOTAL_LIST,
    TOTAL_DISTINCT,
    TOTAL_COUNT_DISTINCT,
    TOTAL_COMMONEST,
    TOTAL_SUM,
    TOTAL_PRODUCT,
    TOTAL_MEAN,
    TOTAL_SHARE,
    TOTAL_VARIANCE,
    TOTAL_STDDEV,
    TOTAL_MEDIAN,
    TOTAL_PERCENTILE,
    TOTAL_MIN,
    TOTAL_MAX,
    TOTAL_FIRST,
    TOTAL_LAST,
    TOTAL_COMMON,
    TOTAL_COUNT,
    TOTAL_KINDS,
};

static inline bool total_is_arithmetic(enum total_kind kind) {
    return kind >= TOTAL_SUM && kind <= TOTAL_PERCENTILE;
}

static inline bool total_is_extreme(enum total_kind kind) {
    return kind == TOTAL_MIN || kind == TOTAL_MAX;
}

/* What a step says of one of its totals. */
struct total_rule {
    enum total_kind kind;
    const struct field *field; /* of its values; NULL for a count */
    struct text separator;     /* data is NULL if the kind's own is wanted */
    struct number rank;        /* of a percentile, from 0 to 1 */
    int64_t places;            /* negative for an exact result */
    bool is_population;
};

/* A value, read as its kind needs. */
struct contribution {
    struct text text;     /* blank if unknown */
    struct ordinal value; /* for the kinds that add or compare */
    uint32_t repeats;     /* how often its total has had it before, if the kind counts those */
};

static inline bool total_counts_repeats(enum total_kind kind) {
    return kind == TOTAL_DISTINCT || kind == TOTAL_COUNT_DISTINCT || kind == TOTAL_COMMONEST;
}

/* Whether a blank makes any difference between a puzzle's result and that of data. */
static inline bool total_depends_on_mode(enum total_kind kind) {
    return kind != TOTAL_FIRST && kind != TOTAL_LAST;
}

/* Whether one unknown value makes the result unknown. */
static inline bool total_needs_every_value(enum total_kind kind) {
    return kind >= TOTAL_COUNT_DISTINCT && kind != TOTAL_FIRST && kind != TOTAL_LAST;
}

/* For `terms`, once an unknown value has made the result unknown. */
#define UNKNOWN_TERMS UINT32_MAX

/* A zeroed total has had no terms. There may be millions, so it is small, and what else it needs is
 * in `context->arena`. */
struct total {
    struct number number; /* one too large for two words is kept only as text */
    union {
        struct held *held;
        struct total *moments; /* the sum, and that of the squares */
        struct halves *halves; /* for a percentile */
    };
    uint32_t terms;
    uint32_t currency;
};

/* Completes a term from its text. Fails if that is of no use to the kind. */
bool contribution_read(struct context *context, const struct total_rule *rule,
                       const struct order *order, struct contribution *term);

/* Fails only at a limit. */
bool total_add(struct context *context, struct total *total, const struct total_rule *rule,
               const struct contribution *term);

/* Lasts until the total changes or the scratch arena is emptied. `own` is the value of the row at
 * hand, for a share; NULL if it is unknown. */
struct text total_text(struct context *context, const struct total *total,
                       const struct total_rule *rule, const struct number *own);

/* ---- Between this and statistics.c ---- */

/* `places` is negative unless the result is to be rounded to that many. */
bool total_add_number(struct context *context, struct total *total, enum total_kind kind,
                      int64_t places, struct number number);
struct number total_number(struct context *context, const struct total *total);

/* Whether a sum has been kept to many decimals, in place of a fraction that outgrew them. */
bool total_is_rounded(const struct total *total);

/* Raises a doubt if `near`, which is all but exact, is too near a half to be rounded to `places`.
 */
void check_rounding(struct context *context, struct number near, int64_t places);

/* For the kinds from the mean on. The second is false if there is no result. */
bool statistic_add(struct context *context, struct total *total, const struct total_rule *rule,
                   struct number number);
bool statistic_of(struct context *context, const struct total *total, const struct total_rule *rule,
                  const struct number *own, struct number *result);

#endif
