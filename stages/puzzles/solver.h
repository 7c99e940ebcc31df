/* A logic puzzle as clauses for PicoSAT: finding its solution, and proving that there is no other.
 *
 * Variables count from 1, and a negative literal denies one. The first `shown` are the solution as
 * a person sees it; any further ones only help to state the rules. */
#ifndef DECANT_STAGES_SOLVER_H
#define DECANT_STAGES_SOLVER_H

#include "stages/shared/grid_table.h"

enum on_ambiguous {
    AMBIGUOUS_FAILS,
    AMBIGUOUS_IS_UNKNOWN,
};

/* The state of a solving stage starts with this, and its options end with SOLVER_OPTIONS. */
struct solver_options {
    int ambiguous;
    int64_t effort;
};

#define SOLVER_OPTIONS                                                                             \
    {OPTION(struct solver_options, ambiguous, CHOICE), .choices = CHOICES("fail", "unknown"),      \
     .fallback = "fail",                                                                           \
     .help = "with several solutions: stop, or carry on with the cells in doubt unknown"},         \
    {                                                                                              \
        OPTION(struct solver_options, effort, INTEGER),                                            \
            .least = 1, .most = 1000000, .fallback = "500",                                        \
            .help = "give up after this many million steps of the search"                          \
    }

typedef LIST(int) literal_list;

struct solver {
    struct context *context;
    const struct solver_options *options;
    struct PicoSAT *sat;
    struct budget *budget;
    int shown;
    int variables;

    /* After solver_solve, for each shown variable. */
    bool *is_true;
    bool *is_in_doubt;
};

/* For a stage's `bind`: fails in a build that has no solver. */
bool solver_is_there(struct binding *binding);

/* The solver lasts as long as `context->arena`. */
struct solver solver_new(struct context *context, const struct solver_options *options, int shown);
int solver_variable(struct solver *solver);

void solver_any(struct solver *solver, const int *literals, size_t count);
void solver_at_most_one(struct solver *solver, const int *literals, size_t count);

#define SOLVER_ANY(solver, ...)                                                                    \
    solver_any(solver, (const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}) / sizeof(int))

enum verdict {
    NO_SOLUTION,
    ONE_SOLUTION,
    SEVERAL_SOLUTIONS,
};

/* Call it once. Fails if the effort runs out. */
bool solver_solve(struct solver *solver, enum verdict *verdict);

/* In place of solver_solve, for rules that have no solution if all of `clues` are true. Cuts the
 * list down to some that already clash, and as few as the effort allows. */
void solver_find_clash(struct solver *solver, literal_list *clues);

/* Emits a solved grid, in which the cells in doubt have been left empty; or shows those cells and
 * fails, as the options say. `hint` suggests which rule may be missing. */
bool solver_emit(const struct solver *solver, struct grid *grid, const char *hint);

#endif
