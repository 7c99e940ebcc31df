/* Guessing what a table's columns hold, for `stats` to show and for `init` to write down. A run
 * never does this. */
#ifndef DECANT_STATS_INFERENCE_H
#define DECANT_STATS_INFERENCE_H

#include "pipeline/data/value/census.h"
#include "pipeline/data/value/type.h"

enum {
    MOST_MISSING_WORDS = 4
};

/* What a column's cells have shown so far. A zeroed one has seen none. */
struct evidence {
    uint32_t misfits; /* a bit for each reading that some cell does not fit */
    unsigned signs;   /* a bit for each enum decimal_sign */
    struct census census;
    struct witness
        ambiguous;      /* the first number such as 1,200 or 1.200; its row is 0 if there is none */
    bool needs_decimal; /* as 1,200 does, before a run will read it */
    bool has_code;      /* such as 007 */
    bool has_tenths;    /* as 1:02.5 has */
    bool has_fraction;
    bool has_debit, has_credit; /* as DR and CR mark them */
    bool has_other_than_json;   /* objects */

    bool has_local_time;
    bool has_small_letters;
    bool has_gap;      /* a `?` for a letter */
    text_list missing; /* words such as NA, which are left out of all the rest */
};

/* Takes a cell that is not blank. It need not be told of one twice. What it keeps is in `arena`. */
void evidence_add(struct evidence *evidence, struct arena *arena, struct arena *scratch,
                  struct text cell, uint64_t row);

/* A column's type, as a job would declare it. */
struct inferred_type {
    enum type_name name;
    const char *options; /* beside `as`, such as "format: dmy"; may be NULL */
    const char *choice;  /* a sentence, where the cells leave one; may be NULL */
    text_list marks;     /* that the job's `unknown` must list for it */
    bool is_unsettled;   /* the cells fit other values as well, so only the user may declare it */
};

/* The decimal mark that the numbers of a column show: '.', ',' or 0. */
char evidence_decimal(const struct evidence *evidence);

/* `comma` is the table's, and is stated. */
struct inferred_type infer_type(const struct evidence *evidence, enum comma comma,
                                struct arena *arena);

#endif
