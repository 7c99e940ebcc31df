/* Which rows were made from which. The rule, which only lineage.c applies, is this:
 *
 *   - Unless a step renumbers its rows, each is the row of its first input that has the same
 * `_row`.
 *   - A row also comes from every row that the step's origins list for it.
 *
 * A walk carries sets of rows across these links, a step at a time, streaming the origins. It does
 * not open the tables, so a set may gain a number that its table lacks, as after a filter. */
#ifndef DECANT_RUNS_LINEAGE_H
#define DECANT_RUNS_LINEAGE_H

#include "pipeline/base/text_set.h"
#include "pipeline/data/runs/step_files.h"

/* A set of `_row`, each with its index in the order of adding. */
struct row_set {
    struct text_set numbers;
    uint64_t least, most; /* which spare most searches their hashing */
};

size_t row_set_add(struct row_set *set, uint64_t number);
size_t row_set_find(const struct row_set *set, uint64_t number); /* or NOT_IN_SET */
uint64_t row_set_at(const struct row_set *set, size_t index);
void row_set_clear(struct row_set *set); /* which frees its memory */

static inline size_t row_set_count(const struct row_set *set) {
    return set->numbers.count;
}

static inline bool row_set_has(const struct row_set *set, uint64_t number) {
    return row_set_find(set, number) != NOT_IN_SET;
}

/* The row `from` of an input went into the row `to` of a step. */
struct row_link {
    const struct step_record *input; /* the step that saved that table */
    size_t input_number;             /* among the step's inputs */
    uint64_t from;
    uint64_t to;
    bool is_same_row; /* by the first part of the rule */
};

typedef void link_visitor(void *caller, const struct row_link *link);

/* The first part of the rule: the step whose table has the same rows by `_row`, or NULL. */
const struct step_record *step_same_rows(const struct run_record *run,
                                         const struct step_record *step);

/* The second part: visits every link in the step's origins whose input the run holds. */
bool step_visit_origins(const struct run_record *run, const struct step_record *step,
                        link_visitor *visit, void *caller, struct error *error);

enum heading {
    BACK,
    FORWARD,
};

/* A set of rows for each step of a run, empty at first. It belongs to `arena`. */
struct walk {
    const struct run_record *run;
    struct row_set *rows;
    size_t step_count; /* the sets are freed with the arena, which may outlive `run` */
};

struct walk *walk_new(struct arena *arena, const struct run_record *run);
void walk_clear(struct walk *walk);

static inline struct row_set *walk_rows(const struct walk *walk, const struct step_record *step) {
    return &walk->rows[step_index(walk->run, step)];
}

/* Visits the links of `step` that lead BACK from the walk's rows there, or FORWARD from its rows in
 * the step's inputs. Those between same rows come first. */
bool walk_links(const struct walk *walk, const struct step_record *step, enum heading heading,
                link_visitor *visit, void *caller, struct error *error);

/* Adds the rows at the far end of those links. */
bool walk_across(struct walk *walk, const struct step_record *step, enum heading heading,
                 struct error *error);

struct origin {
    const char *file;
    uint64_t line;
    struct text sheet; /* empty unless it is one of several */
};

/* As in "orders.csv:12" and "year.xlsx[March]:12". */
const char *origin_in_words(struct arena *arena, struct origin origin);

/* The line of a file that a row came from, by way of its first origin at each step. False if the
 * run does not hold the whole way back. */
bool origin_find(const struct run_record *run, const struct step_record *step, uint64_t row,
                 struct origin *origin);

#endif
