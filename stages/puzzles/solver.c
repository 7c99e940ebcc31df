#include "stages/puzzles/solver.h"

#include "pipeline/base/platform/sat.h"

enum {
    MILLION = 1000000,
    STEPS_A_VARIABLE = 16,
    MOST_PAIRWISE = 25, /* past this, a clause for each pair costs more than helper variables */
    MOST_CLUES_TO_TRIM = 100,
    MOST_PICTURE_BYTES = 1900,
    MOST_CELLS_LISTED = 12,
};

static void *allocate(void *unused, size_t size) {
    (void)unused;
    return memory_resize(NULL, 1, size);
}

static void *resize(void *unused, void *block, size_t old_size, size_t size) {
    (void)unused, (void)old_size;
    if (size)
        return memory_resize(block, 1, size);
    free(block);
    return NULL;
}

static void release(void *unused, void *block, size_t size) {
    (void)unused, (void)size;
    free(block);
}

static void close_sat(void *sat) {
    picosat_reset(sat);
}

/* A step is a look at a clause. Steps grow with the time taken but, unlike seconds, are the same on
 * every machine. */
struct budget {
    PicoSAT *sat;
    uint64_t steps;
};

static int is_spent(void *state) {
    const struct budget *budget = state;
    return picosat_visits(budget->sat) >= budget->steps;
}

/* Each search also costs a pass over the variables, however few clauses it visits. */
static int search(const struct solver *solver) {
    solver->budget->steps -=
        MIN(solver->budget->steps, STEPS_A_VARIABLE * (uint64_t)solver->variables);
    return is_spent(solver->budget) ? PICOSAT_UNKNOWN : picosat_sat(solver->sat, -1);
}

bool solver_is_there(struct binding *binding) {
    return HAS_PICOSAT ||
           FAIL_HINT(binding->error,
                     "Install PicoSAT and build decant again, as docs/install.md says.",
                     "this stage needs PicoSAT, and this decant was built without it");
}

struct solver solver_new(struct context *context, const struct solver_options *options, int shown) {
    struct solver solver = {
        .context = context,
        .options = options,
        .sat = picosat_minit(NULL, allocate, resize, release),
        .budget = ARENA_NEW(context->arena, struct budget, 1),
        .shown = shown,
        .variables = shown,
        .is_true = ARENA_NEW(context->arena, bool, (size_t)shown + 1),
        .is_in_doubt = ARENA_NEW(context->arena, bool, (size_t)shown + 1),
    };
    arena_defer(context->arena, close_sat, solver.sat);
    picosat_adjust(solver.sat, shown);
    /* Guess as a person does, that a cell holds something. Guessing that helper variables are false
     * leads to pigeonhole problems, which no solver of this kind gets through. */
    picosat_set_plain(solver.sat, 1); /* its probing would overwrite those guesses */
    for (int variable = 1; variable <= shown; variable++) {
        picosat_set_more_important_lit(solver.sat, variable);
        picosat_set_default_phase_lit(solver.sat, variable, 1);
    }
    *solver.budget = (struct budget){solver.sat, (uint64_t)options->effort * MILLION};
    picosat_set_interrupt(solver.sat, solver.budget, is_spent);
    return solver;
}

int solver_variable(struct solver *solver) {
    return ++solver->variables;
}

void solver_any(struct solver *solver, const int *literals, size_t count) {
    for (size_t i = 0; i < count; i++)
        picosat_add(solver->sat, literals[i]);
    picosat_add(solver->sat, 0);
}

void solver_at_most_one(struct solver *solver, const int *literals, size_t count) {
    if (count <= MOST_PAIRWISE) {
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < i; j++)
                SOLVER_ANY(solver, -literals[i], -literals[j]);
        return;
    }
    int any_before = literals[0];
    for (size_t i = 1; i < count; i++) {
        int any_so_far = solver_variable(solver);
        SOLVER_ANY(solver, -any_before, -literals[i]);
        SOLVER_ANY(solver, -any_before, any_so_far);
        SOLVER_ANY(solver, -literals[i], any_so_far);
        any_before = any_so_far;
    }
}

static bool give_up(const struct solver *solver, const char *what) {
    return FAIL_HINT(solver->context->error, "Give more clues, or raise effort.",
                     "gave up after %" PRId64 " million steps, %s", solver->options->effort, what);
}

/* Asks for a solution that differs from the first in something not yet in doubt. Each such clause
 * implies the ones before it, so none has to be taken back. Guessing against the first solution
 * finds many differences at a time. */
static int find_another(struct solver *solver) {
    for (int variable = 1; variable <= solver->shown; variable++)
        if (!solver->is_in_doubt[variable])
            picosat_add(solver->sat, solver->is_true[variable] ? -variable : variable);
    picosat_add(solver->sat, 0);
    for (int variable = 1; variable <= solver->shown; variable++)
        picosat_set_default_phase_lit(
            solver->sat, variable,
            !solver->is_in_doubt[variable] && solver->is_true[variable] ? -1 : 1);
    return search(solver);
}

bool solver_solve(struct solver *solver, enum verdict *verdict) {
    *verdict = NO_SOLUTION;
    int outcome = search(solver);
    if (outcome != PICOSAT_SATISFIABLE)
        return outcome == PICOSAT_UNSATISFIABLE || give_up(solver, "without finding a solution");
    for (int variable = 1; variable <= solver->shown; variable++)
        solver->is_true[variable] = picosat_deref(solver->sat, variable) > 0;

    *verdict = ONE_SOLUTION;
    while ((outcome = find_another(solver)) == PICOSAT_SATISFIABLE) {
        *verdict = SEVERAL_SOLUTIONS;
        for (int variable = 1; variable <= solver->shown; variable++)
            if ((picosat_deref(solver->sat, variable) > 0) != solver->is_true[variable])
                solver->is_in_doubt[variable] = true;
    }
    return outcome == PICOSAT_UNSATISFIABLE ||
           give_up(solver, *verdict == ONE_SOLUTION
                               ? "with a solution that may not be the only one"
                               : "with several solutions, but not all the cells in doubt");
}

/* If the clues clash without the one at `skipped`, keeps only those that the proof used. */
static bool clash_without(struct solver *solver, literal_list *clues, size_t skipped) {
    for (size_t i = 0; i < clues->count; i++)
        if (i != skipped)
            picosat_assume(solver->sat, clues->items[i]);
    if (search(solver) != PICOSAT_UNSATISFIABLE)
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < clues->count; i++)
        if (i != skipped && picosat_failed_assumption(solver->sat, clues->items[i]))
            clues->items[kept++] = clues->items[i];
    clues->count = kept;
    return true;
}

void solver_find_clash(struct solver *solver, literal_list *clues) {
    if (!clash_without(solver, clues, SIZE_MAX) || clues->count > MOST_CLUES_TO_TRIM)
        return;
    for (size_t needed = 0; needed < clues->count;)
        needed += !clash_without(solver, clues, needed);
}

/* A picture of the grid or, if that would not fit in an error, a list of the first cells. */
static void show_doubt(struct context *context, const struct grid *grid) {
    size_t count = grid->height * grid->width;
    size_t widest = 1;
    for (size_t at = 0; at < count; at++)
        widest = MAX(widest, grid->cells[at].size);
    if (count * (widest + 1) > MOST_PICTURE_BYTES) {
        for (size_t at = 0, listed = 0; at < count && listed < MOST_CELLS_LISTED; at++)
            if (!grid->cells[at].size) {
                error_detail(context->error, "%s row %zu, column %zu",
                             listed ? "   and" : "Among them:", at / grid->width + 1,
                             at % grid->width + 1);
                listed++;
            }
        return;
    }
    for (size_t row = 0; row < grid->height; row++) {
        struct buffer line = buffer_in(context->scratch);
        for (size_t column = 0; column < grid->width; column++) {
            struct text cell = *grid_cell(grid, row, column);
            cell = cell.size ? cell : TEXT("?");
            buffer_repeat(&line, ' ',
                          (column > 0) + (text_is_ascii(cell) ? widest - cell.size : 0));
            buffer_add(&line, cell);
        }
        error_detail(context->error, "%s", buffer_string(&line));
    }
}

bool solver_emit(const struct solver *solver, struct grid *grid, const char *hint) {
    struct context *context = solver->context;
    size_t count = grid->height * grid->width;
    size_t doubts = 0;
    for (size_t at = 0; at < count; at++)
        doubts += !grid->cells[at].size;
    if (doubts && solver->options->ambiguous == AMBIGUOUS_FAILS) {
        error_set(context->error, "ambiguous: there are several solutions, with %zu cells in doubt",
                  doubts);
        show_doubt(context, grid);
        error_hint(context->error, "%s", hint);
        error_hint(context->error, "To carry on with those cells unknown, set ambiguous: unknown.");
        return false;
    }
    if (doubts)
        report(context, ABOUT_SEVERAL_SOLUTIONS,
               "there are several solutions, so %zu cells are unknown", doubts);
    for (size_t at = 0; at < count; at++)
        grid->cells[at] = cell_or_mark(context, grid->cells[at]);
    return emit_grid(context, grid, NULL);
}
