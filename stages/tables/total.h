/* Aggregates: the ways in which the values of a group come to one total.
 *
 * An aggregate is a record of functions over a `struct total`, which starts zeroed. For the mean of
 * 2, 4 and 9, where one thread saw the first two:
 *
 *   add 2, add 4     {6, 2 terms}        add 9     {9, 1 term}
 *   merge            {15, 3 terms}
 *   finish           5
 *
 * total_add and its kin see to the counting and the unknowns, so an aggregate does not. To add one,
 * write its record, and give it a line in grouping_options.c. */
#ifndef DECANT_STAGES_TOTAL_H
#define DECANT_STAGES_TOTAL_H

#include "pipeline/language/stage/stage.h"

/* For `terms`, once an unknown value has made the result unknown. */
#define UNKNOWN_TERMS UINT32_MAX

/* There may be millions, so it is small, and what else it needs is in `context->arena`. */
struct total {
    struct number number; /* never a big one; zeroed, it is none */
    union {
        struct held *held; /* text */
        struct moments *moments;
        struct sample_piece *sample;
        struct halves *halves;
    };
    uint32_t terms;
    uint32_t currency;
};

/* A value, read as its aggregate needs. */
struct contribution {
    struct text text;     /* blank if unknown */
    struct ordinal value; /* for those that add or compare */
};

/* What a step says of one of its totals. */
struct total_rule {
    const struct aggregate *aggregate;
    const struct field *field; /* of its values; NULL for a count */
    struct text separator;     /* data is NULL if the aggregate's own is wanted */
    struct number rank;        /* of a percentile, from 0 to 1 */
    int64_t places;            /* negative for an exact result */
    bool is_population;
    struct repeats *
        *repeats; /* where the step keeps the values that its totals have had; NULL at first */
};

/* A batch's terms for one measure, and where each row's total is. */
struct column_of_terms {
    char *const *own_of_row;
    size_t offset;
    const struct number *numbers;
    size_t count;
    uint32_t currency; /* of them all, or 0 */
};

static inline struct total *total_of_row(const struct column_of_terms *terms, size_t row) {
    return (void *)(terms->own_of_row[row] + terms->offset);
}

struct aggregate {
    enum {
        READS_TEXT,
        READS_AMOUNT,
        READS_ORDINAL
    } reads;
    enum {
        BLANK_SPOILS,    /* one unknown value makes the result unknown */
        BLANK_IS_SHOWN,  /* as the mark for an unknown */
        BLANK_IS_JOINED, /* likewise, and in data too, where that mark is empty */
        BLANK_IS_VALUE,  /* in a puzzle and in data alike */
    } blank;
    enum {
        YIELDS_NUMBER,
        YIELDS_TEXT,
        YIELDS_VALUE,
        YIELDS_SUM,
        YIELDS_AVERAGE
    } yields;

    /* These two fail only at a limit. `merge` is NULL where the order of the terms could show, as
     * between 7 and 7.0 for the least. The other total has had terms, and all of them were short
     * decimals. */
    bool (*add)(struct context *context, struct total *total, const struct total_rule *rule,
                const struct contribution *term);
    bool (*merge)(struct context *context, struct total *total, const struct total_rule *rule,
                  const struct total *other);

    /* Lasts until the total changes or the scratch arena is emptied. */
    struct text (*finish)(struct context *context, const struct total *total,
                          const struct total_rule *rule);

    /* May be NULL. The quick way: it adds terms from row `from` on, and returns the first that it
     * leaves to `add`. See add_each. */
    size_t (*add_usual)(const struct column_of_terms *terms, size_t from);

    /* Either may be NULL. The first is in place of `finish` where each row has a result of its own,
     * and the second is in place of this whole record where it is asked after every row. */
    struct text (*finish_for)(struct context *context, const struct total *total,
                              const struct total_rule *rule, const struct contribution *term);
    const struct aggregate *running;

    /* For a moving window, one of these or neither. `remove` undoes an `add`. `outlasts` is for an
     * aggregate that gives one of its terms, and says whether the earlier of two can still be the
     * one. */
    bool (*remove)(struct context *context, struct total *total, const struct total_rule *rule,
                   const struct contribution *term);
    bool (*outlasts)(struct arena *arena, const struct contribution *earlier,
                     const struct contribution *later);

    bool may_doubt; /* of its own accord, as it adds */
};

extern const struct aggregate aggregate_count, aggregate_concatenate, aggregate_list,
    aggregate_distinct, aggregate_count_distinct, aggregate_commonest, aggregate_min, aggregate_max,
    aggregate_first, aggregate_last, aggregate_common, aggregate_sum, aggregate_product,
    aggregate_mean, aggregate_share, aggregate_variance, aggregate_stddev, aggregate_percentile;

bool total_add(struct context *context, struct total *total, const struct total_rule *rule,
               const struct contribution *term);
bool total_merge(struct context *context, struct total *total, const struct total_rule *rule,
                 const struct total *other);

/* The part of total_add that raises a doubt at a second currency. */
void total_note_unit(struct context *context, struct total *total, const struct total_rule *rule,
                     const struct contribution *term);

/* `term` is that of the row at hand, if there is one. */
struct text total_text(struct context *context, const struct total *total,
                       const struct total_rule *rule, const struct contribution *term);

size_t repeats_bytes(const struct repeats *repeats);

/* ---- For aggregates ---- */

/* The loop of an `add_usual`. `add` gets known terms, and totals that have had some. It says
 * whether it has done all but count the term. */
static inline __attribute__((always_inline)) size_t
add_each(const struct column_of_terms *column, size_t row,
         bool (*add)(struct total *, struct number)) {
    const struct column_of_terms terms = *column;
    for (; row < terms.count; row++) {
        struct total *total = total_of_row(&terms, row);
        __builtin_prefetch(total_of_row(&terms, MIN(row + KEYS_FETCHED, terms.count - 1)), 1);
        if (number_is_big(terms.numbers[row]) || total->terms - 1 >= UNKNOWN_TERMS - 2 ||
            (terms.currency && terms.currency != total->currency) ||
            !add(total, terms.numbers[row]))
            break;
        total->terms++;
    }
    return row;
}

/* A buffer would do, but for its size and slack. */
struct held {
    uint32_t size;
    uint32_t capacity;
    uint32_t key_size; /* of what follows the least or greatest text, and orders it */
    bool is_rounded;   /* it is a sum to many decimals, in place of a fraction that outgrew them */
    char data[];
};

static inline struct text held_text(const struct total *total) {
    return total->held ? (struct text){total->held->data, total->held->size} : TEXT("");
}

bool hold_text(struct context *context, struct total *total, struct text text);

#endif
