/* Working out a compiled term for one row. Every failure here has been blamed. */
#ifndef DECANT_EXPR_EVALUATE_H
#define DECANT_EXPR_EVALUATE_H

#include "pipeline/language/expr/term.h"

struct evaluation {
    struct context *context;
    struct row other;
    struct value *variables; /* LIMIT_EXPRESSION_LOOPS of them */
    size_t steps;
    size_t held_at_start; /* by the scratch arena */
    uint32_t currency;    /* of the first price that was calculated with, or 0 */
    bool gave_unknown;    /* as an option, to the stage that is being called */
    bool met_nothing;     /* among the parts, so far, of the term at hand */
    bool is_condition;    /* which must be settled, so that what would be nothing is false */
    const struct number *tolerance; /* may be NULL */
};

bool evaluate(struct evaluation *evaluation, const struct term *term, struct value *value);
bool evaluate_truth(struct evaluation *evaluation, const struct term *term, enum truth *truth);

/* With the error set, says that it is about `value`, which `term` gave. Returns false. */
bool blame_value(struct evaluation *evaluation, const struct term *term, struct value value);

/* Likewise for an error about no one value. */
bool blame_term(struct evaluation *evaluation, const struct term *term);

/* Likewise, but adds no words to the error. */
bool blame_source(struct evaluation *evaluation, const struct term *term);

/* Counts work on `term` against the limits for a row. `bytes` is text about to be read or made. */
bool spend(struct evaluation *evaluation, const struct term *term, size_t steps, size_t bytes);

/* As value_number, but it raises a doubt once a calculation has met two currencies. */
bool operand_number(struct evaluation *evaluation, struct value value, struct number *number);

/* Fails if a number is past the limits. */
bool check_size(struct evaluation *evaluation, const struct term *term, struct number number);

/* Fails unless a power, whose base is the term's first part, came out well. */
bool check_power(struct evaluation *evaluation, const struct term *term, enum power power);

/* Appends a value, or the items of a list, within the limits. */
bool add_to_list(struct evaluation *evaluation, const struct term *term, struct value_list *list,
                 struct value value);

/* ---- The kinds of term that have a file of their own ---- */

bool evaluate_arithmetic(struct evaluation *evaluation, const struct term *term,
                         struct value *value);
bool evaluate_comparison(struct evaluation *evaluation, const struct term *term,
                         struct value *value);

/* TERM_LIST, TERM_RANGE, TERM_ITEM and TERM_FOR. */
bool evaluate_listing(struct evaluation *evaluation, const struct term *term, struct value *value);

/* The parts of a TERM_RANGE. */
bool evaluate_ends(struct evaluation *evaluation, const struct term *range, int64_t ends[2],
                   bool *is_known);

/* Gives a list or an unknown, and refuses text, which could be divided in more ways than one. */
bool evaluate_list(struct evaluation *evaluation, const struct term *term, struct value *value);
#define LIST_HINT                                                                                  \
    "Say how to divide it: letters(NAME), or split(NAME) at spaces and commas. There are also "    \
    "index(NAME, 3) and contains(NAME, 'A')."

bool evaluate_function(struct evaluation *evaluation, const struct term *term, struct value *value);
bool evaluate_stage(struct evaluation *evaluation, const struct term *term, struct value *value);

static inline struct value value_of_truth(enum truth truth) {
    return truth == TRUTH_UNKNOWN ? unknown_value() : truth_value(truth == TRUTH_TRUE);
}

#endif
