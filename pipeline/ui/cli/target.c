#include "pipeline/ui/cli/target.h"

#include "pipeline/base/nearest.h"
#include "pipeline/engine/request.h"
#include "pipeline/language/job/job.h"
#include "pipeline/ui/terminal/diagnostics.h"

bool target_is_job(const char *path) {
    return path_has_extension(path, ".yaml") || path_has_extension(path, ".yml");
}

bool target_history(struct history *history, struct arena *arena, const char *job_path,
                    const char *out, struct error *error) {
    struct problems problems = {.arena = arena};
    struct job job;
    if (job_load(&job, job_path, (string_list){0}, &problems) || job.root)
        return history_open(history, arena, out ? out : DEFAULT_OUT, job.name, job_path, error);
    *error = *problems.kept.items[0];
    return error->place.line &&
           FAIL_WITHIN(error, "%s:%u:%u: ", job_path, error->place.line, error->place.column);
}

bool target_run(struct run_record *run, struct arena *arena, const char *path, struct target target,
                struct error *error) {
    if (path_is_folder(path) && target.run)
        return FAIL(error, "--run goes with a job, but %s is a folder", path);
    if (path_is_folder(path))
        return run_record_hold(run, arena, path, error);

    struct history history;
    TRY(target_history(&history, arena, path, target.out, error));
    for (size_t i = 0; i < history.entries.count; i++) {
        const struct history_entry *entry = &history.entries.items[i];
        history.other_job = NULL;
        const struct run_record *held =
            !target.run || entry->number == target.run ? history_hold(&history, i) : NULL;
        if (held) {
            *run = *held;
            return true;
        }
        if (entry->number == target.run && history.other_job)
            return FAIL(error, "%s is a run of %s, which has the same name", entry->folder,
                        path_relative(arena, ".", history.other_job));
        if (entry->number == target.run)
            return run_record_hold(run, arena, entry->folder, error);
    }
    /* All that were listed may just have been removed, for newer ones. */
    if (!target.run && history.entries.count && !path_exists(history.entries.items[0].folder))
        return target_run(run, arena, path, target, error);
    if (target.run)
        return FAIL_HINT(error, "List its runs with decant runs.", "there is no run %zu in %s",
                         target.run, history.folder);
    return FAIL_HINT(error, "Run it first, or give --out if its runs are kept elsewhere.",
                     "%s has no runs in %s", path, history.folder);
}

bool refuse_empty_run(const struct run_record *run, struct error *error) {
    error_set(error, "%s holds no step", run->folder);
    if (run->failure)
        error_detail(error, "the run failed: %s", run->failure);
    return false;
}

bool check_no_reading(string_list reading, struct error *error) {
    FOR_EACH (flag, reading)
        if (!text_starts_with(text_of(*flag), TEXT("unknown=")) &&
            !text_starts_with(text_of(*flag), TEXT("decimal=")))
            return FAIL_HINT(error, "Give that flag to decant run.",
                             "%s is for reading a file, but a run's tables have been read", *flag);
    return true;
}

static const struct step_record *find_by_default_id(const struct run_record *run,
                                                    const char *name) {
    SCOPED(arena) arena = {0};
    struct job job;
    size_t index;
    struct error absent;
    bool is_found = run->folder &&
                    job_of_run(&job, run, path_join(&arena, run->folder, JOB_FILE),
                               &(struct problems){.arena = &arena}) &&
                    job_find_step(&job, text_of(name), job.steps.count, &index, &absent);
    return is_found ? run_find_step(run, job.steps.items[index].id) : NULL;
}

bool target_step(const struct run_record *run, const char *name, const struct step_record **step,
                 struct error *error) {
    *step = run_find_step(run, name);
    *step = *step ? *step : find_by_default_id(run, name);
    if (*step)
        return true;
    error_set(error, "%s holds no step %s", run->folder, QUOTED(text_of(name)));
    SCOPED(arena) arena = {0};
    string_list ids = {0};
    FOR_EACH (held, run->steps)
        *LIST_PUSH(&arena, ids) = held->id;
    nearest_explain(text_of(name), "choose from", ids, error);
    if (run->failed_step)
        error_detail(error, "the run failed at %s", run->failed_step);

    return false;
}

bool target_step_or_last(const struct run_record *run, const char *name,
                         const struct step_record **step, struct error *error) {
    if (name)
        return target_step(run, name, step, error);
    if (!run->steps.count)
        return refuse_empty_run(run, error);
    const struct step_record *last = &run->steps.items[run->steps.count - 1];
    *step = last->number ? last : run->steps.items;
    return true;
}

void target_note_if_outdated(const struct run_record *run, const char *job, struct arena *arena) {
    struct digest now;
    struct digest then;
    struct error ignored;
    const char *changed = NULL;

    FOR_EACH (step, run->steps)
        if (!step->is_edited && !step->parts.count && step->content.hex[0] && step->source &&
            path_is_file(step->source) && !path_is_same_file(step->source, job) &&
            file_digest(step->source, &now, &ignored) && !digest_equal(&now, &step->content))
            changed = step->source;
    if (!changed && file_digest(job, &now, &ignored) &&
        file_digest(path_join(arena, run->folder, JOB_FILE), &then, &ignored) &&
        !digest_equal(&now, &then))
        changed = job;
    if (changed)
        print_note("%s has changed since %s, which is the job's newest run.", changed, run->folder);
}
