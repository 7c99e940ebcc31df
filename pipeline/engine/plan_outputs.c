/* The files that a run is to write, and whether it may. */
#include "pipeline/engine/delivery.h"

#include "pipeline/base/unicode.h"

/* No output may replace one of the job's files, even one that this run does not read. */
static struct inputs_guard guard_of(const struct plan *plan, struct arena *arena) {
    const struct job *job = plan->job;
    string_list files = {0};
    *LIST_PUSH(arena, files) = job->path;
    *LIST_PUSH(arena, files) = job_fixes_file(arena, job);
    FOR_EACH (step, job->steps)
        if (step->input && step->input->file)
            *LIST_PUSH(arena, files) = step->input->file;
    FOR_EACH (file, plan->files)
        *LIST_PUSH(arena, files) = *file;
    struct inputs_guard guard = inputs_guard_of(arena, files);
    guard.patterns = plan->patterns;
    guard.runs_folder = path_join(arena, plan_out(plan), job->name);
    return guard;
}

bool output_may_be_at(const struct plan *plan, const char *name, struct error *error) {
    static const char hint[] = "Give the output another name.";
    SCOPED(arena) arena = {0};
    const char *path = path_join(&arena, plan->job->folder, name);
    struct stat status;
    if (!path_is_within(&arena, real_folder_above(&arena, path), plan->job->folder))
        return FAIL_HINT(error, hint, "the output %s leads out of the job's folder, by a link",
                         path);
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return FAIL_HINT(error, hint, "the output %s is a link, a folder or a device", path);
    return destination_check(&plan->guard, "the output", path, error);
}

static bool check_split_columns(const struct plan *plan, const struct output *output,
                                struct error *error) {
    size_t step = job_table_step(plan->job, output->step);
    const struct shape *shape = &plan->shapes[step];
    size_t at;
    for (struct text rest = output->name, before, column;
         step < plan->end && output_name_next(&rest, &before, &column);)
        TRY(!column.data || shape_may_have(shape, column) ||
            columns_find(shape->columns, column, &at, error));
    return true;
}

static const char *as_pattern(struct arena *arena, struct text name) {
    struct buffer pattern = buffer_in(arena);
    for (struct text before, column; output_name_next(&name, &before, &column);)
        buffer_format(&pattern, "%.*s%s", TEXT_ARGS(before), column.data ? "*" : "");
    return buffer_string(&pattern);
}

static bool plan_flag(struct plan *plan, struct arena *arena, struct error *error) {
    const char *path = plan->request->output;
    FOR_EACH (output, plan->job->outputs) {
        const char *own = path_join(arena, plan->job->folder, as_pattern(arena, output->name));
        if (strcmp(path, own) == 0 || path_is_same_file(path, own) ||
            path_fits_pattern(arena, own, path))
            return FAIL_HINT(error, "Choose another file.", "-o %s %s one of the job's outputs",
                             path, output_is_split(output) ? "could be" : "is");
    }
    struct output *output = LIST_PUSH(arena, plan->outputs);
    *output = (struct output){text_of(path), .step = NO_STEP};
    return destination_check_flag(&plan->guard, path, error) &&
           writing_for(&output->writing, path, plan->request->output_format, error);
}

void plan_outputs(struct plan *plan, struct problems *problems) {
    struct arena *arena = problems->arena;
    if (!plan->job->outputs.count && !plan->request->output)
        return;
    plan->guard = guard_of(plan, arena);
    struct text_set *names = text_set_in(arena);
    struct error error;
    FOR_EACH (output, plan->job->outputs) {
        size_t count = names->count;
        if (text_set_add(names, unicode_fold(arena, output->name, FOLD_CASE)) < count)
            problem_at(problems, output->place,
                       "two outputs are called %s, which is one name on some systems",
                       QUOTED(output->name));
        else if (output_is_split(output) ? !check_split_columns(plan, output, &error)
                                         : !output_may_be_at(plan, output->name.data, &error))
            problems_add(problems, &error, output->place);
        if (plan->end == plan->job->steps.count)
            *LIST_PUSH(arena, plan->outputs) = *output;
    }
    if (plan->request->output && !plan_flag(plan, arena, &error))
        problems_add(problems, &error, NOWHERE);
}
