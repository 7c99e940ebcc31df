#include "pipeline/engine/resume.h"

#include "pipeline/store/history.h"

/* The newest run that saved a table for the step. */
static const struct run_record *find_run(struct history *history, const char *id) {
    for (size_t i = 0; i < history->entries.count; i++) {
        const struct run_record *run = history_run(history, i);
        const struct step_record *step = run ? run_find_step(run, id) : NULL;
        if (step && step_file(step, ROLE_TABLE))
            return run;
    }
    return NULL;
}

/* Binds a step only to learn what it reads and what its options are. */
static struct bound_step inspect(const struct plan *plan, size_t index, struct arena *arena) {
    struct problems ignored = {.arena = arena};
    struct bound_step bound;
    bind_step(&bound, plan->job, index, plan->shapes, &ignored);
    return bound;
}

/* For each step, a later one that is to run and reads its table, or NO_STEP. */
static const size_t *find_readers(const struct plan *plan, struct arena *arena) {
    const struct job *job = plan->job;
    size_t *readers = ARENA_NEW(arena, size_t, job->steps.count);
    for (size_t i = 0; i < job->steps.count; i++)
        readers[i] = NO_STEP;
    for (size_t i = plan->end; i-- > plan->after + 1 && job->steps.items[i].number;) {
        struct bound_step bound = inspect(plan, i, arena);
        for (size_t j = 0; j < bound.inputs.count; j++) {
            size_t table = job_table_step(job, bound.inputs.items[j]);
            if (table != NO_STEP)
                readers[table] = i;
        }
    }
    return readers;
}

static void warn_if_changed(struct plan *plan, size_t index, struct arena *arena) {
    const struct step *step = &plan->job->steps.items[index];
    const struct step_record *saved = plan->steps[index].saved;
    const char *options = step->stage ? inspect(plan, index, arena).options : NULL;
    if (options && !saved->is_edited &&
        (strcmp(saved->stage, step->stage->name) != 0 || strcmp(saved->options, options) != 0))
        *LIST_PUSH(arena, plan->warnings) = arena_format(
            arena, "step %zu (%s) has changed since %s, but --after takes its old result",
            step->number, step->id, saved->folder);
}

static bool plan_starting_table(struct plan *plan, size_t index, struct problems *problems) {
    struct planned_step *planned = &plan->steps[index];
    const char *with = plan->request->with;
    if (!with && !planned->saved) {
        error_hint(problem_at(problems, (struct place){0},
                              "no run of this job has saved a table for \"%s\"",
                              plan->job->steps.items[index].id),
                   "Run the job without --after first, or give the table with --with FILE.");
        return false;
    }
    if (!with)
        warn_if_changed(plan, index, problems->arena);
    planned->is_edited = with || !step_is_intact(planned->saved);
    planned->action = planned->is_edited ? ACTION_READ : ACTION_CARRY;
    planned->file = with ? with : step_path(problems->arena, planned->saved, ROLE_TABLE);
    return true;
}

static void plan_earlier_step(struct plan *plan, size_t index, bool is_needed,
                              struct arena *arena) {
    const struct step *step = &plan->job->steps.items[index];
    struct planned_step *planned = &plan->steps[index];
    bool can_read =
        step->input &&
        (step->input->text.data ||
         (planned->file && (path_exists(planned->file) || strcmp(planned->file, "-") == 0)));
    bool is_overridden = step->input && planned->file != step->input->file;
    /* A word list or a cipher is read afresh: mending one is a usual reason to carry on. */
    if (can_read && is_needed && (index > 0 || is_overridden))
        return;
    if (planned->saved && step_is_intact(planned->saved)) {
        planned->action = ACTION_CARRY;
        warn_if_changed(plan, index, arena);
        return;
    }
    const char *table = planned->saved ? step_path(arena, planned->saved, ROLE_TABLE) : NULL;
    if (table && path_exists(table))
        *LIST_PUSH(arena, plan->warnings) =
            arena_format(arena, "%s was edited too, but is left out; to use it, give --after %s",
                         table, step->id);
    planned->action = can_read && is_needed ? ACTION_READ : ACTION_SKIP;
}

static void report_absent(const struct plan *plan, size_t index, size_t reader,
                          struct problems *problems) {
    const struct step *steps = plan->job->steps.items;
    error_hint(problem_at(problems, steps[reader].place,
                          "step %zu (%s) needs the table of \"%s\", and no whole saved copy is "
                          "there to carry on with",
                          steps[reader].number, steps[reader].id, steps[index].id),
               "Run the job without --after first, or carry on from an earlier step.");
}

bool plan_resume(struct plan *plan, struct problems *problems) {
    const struct job *job = plan->job;
    struct arena *arena = problems->arena;
    size_t start = job_table_step(job, plan->after);
    TRY(start != NO_STEP);
    if (plan->end <= plan->after) {
        problem_at(problems, (struct place){0}, "--until names a step before that of --after");
        return false;
    }
    struct history history;
    struct error error;
    if (!history_open(&history, arena, plan->request->out ? plan->request->out : DEFAULT_OUT,
                      job->name, &error)) {
        problems_add(problems, &error, (struct place){0});
        return false;
    }
    const struct run_record *run = find_run(&history, job->steps.items[start].id);
    const size_t *readers = find_readers(plan, arena);
    size_t earlier = plan->after + 1;
    while (earlier < job->steps.count && job->steps.items[earlier].number == 0)
        earlier++;

    for (size_t i = 0; i < earlier; i++) {
        const struct step_record *saved = run ? run_find_step(run, job->steps.items[i].id) : NULL;
        bool is_same_kind = saved && !step_file(saved, ROLE_TABLE) == (job_table_step(job, i) != i);
        plan->steps[i].saved = is_same_kind ? saved : NULL;
        if (i == start)
            TRY(plan_starting_table(plan, i, problems));
        else
            plan_earlier_step(plan, i, readers[i] != NO_STEP, arena);
        /* A message read from the table before it was edited no longer holds. */
        if (i > start && job_table_step(job, i) == start)
            plan->steps[i].action = ACTION_RUN;
        if (plan->steps[i].action == ACTION_SKIP && readers[i] != NO_STEP)
            report_absent(plan, i, readers[i], problems);
    }
    for (size_t i = 0; i < earlier; i++) {
        const struct planned_step *table =
            &plan->steps[job_table_step(job, i) == NO_STEP ? i : job_table_step(job, i)];
        if (table->action == ACTION_CARRY && table->saved)
            plan->shapes[i] = (struct shape){.columns = table->saved->columns};
    }
    return true;
}
