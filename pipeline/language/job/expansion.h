/* `params`, `each` and `include`: from a job's tree as written to one with a plain list of steps.
 *
 * Values go into the tree, never into YAML text, so none can add a key or a step. Every node that
 * is made has a passage in its place, which tells an error's reader where it came from. */
#ifndef DECANT_JOB_EXPANSION_H
#define DECANT_JOB_EXPANSION_H

#include "pipeline/language/job/job.h"

/* Sets the job's `root`, `is_expanded`, `parameters` and `included`. `written` is a map, or a bare
 * list of steps. False after a mistake. */
bool job_expand(struct job *job, const struct node *written, struct problems *problems);

/* ---- Between the files that expand ---- */

struct expander {
    struct job *job;
    struct arena *arena;
    struct problems *problems;
    uint64_t used; /* the job's parameters that have gone into it */
    size_t item;   /* as for a written_step */
    size_t values;
    size_t bytes;
    bool is_past_limit;
};

/* The job, an included file, or one round of a repeat. */
struct scope {
    const struct scope *outer;
    const struct node *names; /* a map, of what it declares */
    const struct passage *passage;
    const char *file; /* NULL for a round, which also sees the names around it */
    const char *folder;
    struct text text; /* of `file` */
};

/* Counts what is made against the job's limits. Once that has failed, it always does. */
bool expander_charge(struct expander *expander, struct place place, size_t values, size_t bytes);

static inline struct place place_in(const struct scope *scope, struct place place) {
    return (struct place){place.line, place.column, scope->passage};
}

/* The scope's passage, with one more line of words, for something at `place` in it. */
struct passage *passage_within(struct expander *expander, const struct scope *scope,
                               struct place place, const char *words);

/* The value with the scope's parameters put in. */
const struct node *fill_in(struct expander *expander, const struct scope *scope,
                           const struct node *written);

/* Adds a name to a scope's map, unless it cannot be a parameter's. */
void declare(struct expander *expander, struct node *names, const struct node *name,
             const struct node *value);

/* Declares what `params` has, which may be NULL: with its value in the map `given`, or else with
 * its default. `hint` says how to give one. */
void declare_parameters(struct expander *expander, struct scope *scope, const struct node *params,
                        const struct node *given, const char *hint);

/* The map of what --set gives. */
const struct node *settings_read(struct expander *expander, const struct node *params);

#endif
