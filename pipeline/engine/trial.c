
#include "pipeline/engine/run.h"

bool trial_run(struct run_record *run, struct arena *arena, struct trial trial,
               struct error *error) {
    struct buffer steps = buffer_in(arena);
    FOR_EACH (step, trial.steps)
        buffer_format(&steps, "- %s\n", *step);
    struct feed table = feed_of_text("the table", trial.table);
    const struct request request = {.keep_going = true,
                                    .threads = trial.file ? 0 : 1,
                                    .memory = trial.file ? trial.memory : SIZE_MAX / 2,
                                    .saves_nothing = true,
                                    .table_columns = trial.columns,
                                    .table = trial.file ? trial.file : &table};
    struct problems problems = {.arena = arena};
    struct job job;
    struct plan plan;
    struct outcome outcome;
    bool is_parsed = job_of_steps(&job, "trial", steps.size ? buffer_text(&steps) : TEXT("[]"),
                                  (string_list){0}, (string_list){0}, &problems);
    job.conventions = trial.conventions;
    if (is_parsed && plan_make(&plan, &job, &request, &problems) &&
        run_plan(&plan, &outcome, &problems)) {
        *run = outcome.record;
        return true;
    }
    *error = *problems.kept.items[0];
    return false;
}
