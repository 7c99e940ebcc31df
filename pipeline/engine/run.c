#include "pipeline/engine/run.h"

#include "pipeline/base/platform/system.h"
#include "pipeline/base/threads.h"
#include "pipeline/base/version.h"
#include "pipeline/data/value/zone.h"
#include "pipeline/engine/delivery.h"
#include "pipeline/engine/schedule.h"

enum {
    /* A batch and what a few steps make of it fit in a core's cache. */
    DEFAULT_BATCH_BYTES = 128 * KIB,

    /* Of the tables of a run that saves nothing, this much stays in memory. */
    HELD_SHARE = 8,
    MOST_HELD_BYTES = 8 * MIB,
};

/* ---- Before the steps ---- */

static bool tell_of_plan(const struct schedule *schedule, struct problems *problems) {
    const struct plan *plan = schedule->plan;
    const struct request *request = plan->request;
    struct error error;
    job_allow(plan->job, NULL, plan->diagnostics);
    schedule->record->diagnostics = plan->diagnostics;
    if (request->strict && !diagnostics_pass_strict(plan->diagnostics, &error))
        return problems_add(problems, &error, NOWHERE);
    if (request->observer.diagnostics)
        request->observer.diagnostics(request->observer.self, plan->diagnostics);
    return problems->count == 0;
}

/* A run that had to wait must not deliver an older input than the run before it did. */
static bool check_inputs_are_current(const struct plan *plan, struct problems *problems) {
    for (const struct planned_step *step = plan->steps; step < plan->steps + plan->end; step++) {
        struct stamp now;
        if (step->feed.links && step->action == ACTION_READ && strcmp(step->file, "-") != 0 &&
            path_stamp(step->file, &now) && now.inode != step->feed.stamp.inode)
            return REPORT_HINT(problems, NOWHERE, "Run the job again.",
                               "%s was replaced before it could be read", step->file);
    }
    return true;
}

static void hash_inputs(void *argument) {
    const struct schedule *schedule = argument;
    for (size_t i = 0; i < schedule->plan->end; i++) {
        const struct planned_step *planned = &schedule->plan->steps[i];
        struct error ignored; /* reading it will fail too, and say why */
        if (planned->action != ACTION_READ)
            continue;
        if (planned->files.patterns.count)
            schedule->input_digests[i] = source_sum_up(planned->source).content;
        else
            (void)feed_digest(&planned->feed, &schedule->input_digests[i], &ignored);
    }
}

static void open_schedule(struct schedule *schedule) {
    const struct request *request = schedule->plan->request;
    size_t count = schedule->plan->end;
    schedule->threads =
        MIN(request->threads ? request->threads : machine_cores(), (size_t)LIMIT_THREADS);
    schedule->memory = schedule->plan->memory;
    schedule->batch_bytes = request->batch_bytes ? request->batch_bytes : DEFAULT_BATCH_BYTES;
    schedule->allowance = MIN(schedule->memory / HELD_SHARE, (size_t)MOST_HELD_BYTES);
    schedule->input_digests = ARENA_NEW(schedule->arena, struct digest, count);
    schedule->tasks = ARENA_NEW(schedule->arena, struct task, count);
    for (size_t i = 0; i < count; i++) {
        schedule->tasks[i].step = &schedule->plan->job->steps.items[i];
        schedule->tasks[i].planned = &schedule->plan->steps[i];
        schedule->tasks[i].action = schedule->plan->steps[i].action;
    }
    schedule->reuse = (struct reuse){schedule->history, schedule->record->libraries, NULL};
    if (schedule->history && !request->force)
        reuse_open(&schedule->reuse, schedule->history, schedule->threads, hash_inputs, schedule);
}

static struct run_record new_record(const struct plan *plan, const struct history *history) {
    const struct job *job = plan->job;
    char started[32] = "";
    time_t now = time(NULL);
    struct tm utc;
    if (gmtime_r(&now, &utc))
        strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", &utc);
    string_list nothing = {0};
    FOR_EACH (mark, job->conventions.nothing)
        *LIST_PUSH(history->arena, nothing) = arena_string(history->arena, *mark);
    return (struct run_record){
        .name = job->name,
        .flags = job->flags,
        .nothing = nothing,
        .parameters = job_parameters(history->arena, job, UINT64_MAX),
        .is_expanded = job->is_expanded,
        .job = path_relative(history->arena, history->folder, job->path),
        .started = arena_string(history->arena, text_of(started)),
        .version = DECANT_VERSION,
        .build = decant_build,
        .libraries = arena_format(history->arena, "%s, tzdata %s", library_versions(history->arena),
                                  zones_version(history->arena)),
        .after = plan->after == NO_STEP ? NULL : job->steps.items[plan->after].id,
        .until = plan->end < job->steps.count ? job->steps.items[plan->end - 1].id : NULL,
    };
}

/* ---- After the steps ---- */

/* Messages up to the step of --after are not printed, and so do not count. A check or a doubt
 * always does. */
static enum run_status status_of(const struct schedule *schedule) {
    const struct plan *plan = schedule->plan;
    size_t first = plan->after == NO_STEP ? 0 : plan->after + 1;
    for (const struct task *task = schedule->tasks + first; task < schedule->tasks + plan->end;
         task++)
        FOR_EACH (message, task->record.messages)
            if (message->is_unexpected)
                return RUN_UNEXPECTED;
    return run_fails_check(schedule->record) || run_doubts(schedule->record) ? RUN_UNEXPECTED
                                                                             : RUN_COMPLETE;
}

struct copy {
    const char *from;
    const char *to;
    const struct digest *hash;
    bool may_share;
    struct error *error; /* NULL unless it failed */
};

static void copy_file(void *copies, size_t index) {
    struct copy *copy = (struct copy *)copies + index;
    struct digest hash;
    cleanup_add(copy->to);
    if (copy->may_share && file_share(copy->from, copy->to))
        hash = *copy->hash;
    else if (!file_copy(copy->from, copy->to, &hash, copy->error))
        return;
    if (digest_equal(&hash, copy->hash))
        copy->error = NULL;
    else
        (void)FAIL_HINT(copy->error, "Run the job again.", "%s changed during the run", copy->from);
}

/* A step that was run may well give what it gave before. */
static void share_new_files(const struct schedule *schedule, const struct step_record *step) {
    FOR_EACH (file, step->files) {
        const char *twin = reuse_find_twin(&schedule->reuse, schedule->arena, file);
        if (twin)
            (void)file_share(twin, path_join(schedule->arena, step->folder,
                                             file->name)); /* or else it keeps its own */
    }
}

/* Copies, unless the job asks for links: editing a table in one run must never alter another. */
static bool copy_reused_files(const struct schedule *schedule, struct error *error) {
    struct arena *arena = schedule->arena;
    bool shares = schedule->plan->job->history.share;
    LIST(struct copy) copies = {0};
    FOR_EACH (step, schedule->record->steps) {
        const struct saved_file *files = step->files.items;
        if (!step->is_reused && shares)
            share_new_files(schedule, step);
        if (!step->is_reused)
            continue;
        step->files.items = ARENA_NEW(arena, struct saved_file, step->files.count);
        for (size_t j = 0; j < step->files.count; j++) {
            step->files.items[j] = files[j];
            step->files.items[j].name = step_file_renamed(arena, step, &files[j]);
            *LIST_PUSH(arena, copies) =
                (struct copy){path_join(arena, step->folder, files[j].name),
                              path_join(arena, schedule->hidden_folder, step->files.items[j].name),
                              &files[j].hash, shares, ARENA_NEW(arena, struct error, 1)};
        }
    }
    parallel_for(schedule->threads, copies.count, copy_file, copies.items);
    FOR_EACH (copy, copies)
        if (copy->error) {
            *error = *copy->error;
            return false;
        }
    return true;
}

static void settle_in(struct run_record *record, const char *folder) {
    record->folder = folder;
    FOR_EACH (step, record->steps)
        step->folder = folder;
}

static bool save_in_run(const struct schedule *schedule, const char *name, struct text text,
                        struct error *error) {
    const char *path = path_join(schedule->arena, schedule->hidden_folder, name);
    cleanup_add(path);
    return file_save(path, text, error);
}

static bool save_job(const struct schedule *schedule, struct error *error) {
    const struct job *job = schedule->plan->job;
    bool has_fixes = false;
    FOR_EACH (step, schedule->record->steps)
        has_fixes |= step->fixes.hex[0] != '\0';
    return save_in_run(schedule, JOB_FILE, job->source, error) &&
           (!job->is_expanded ||
            save_in_run(schedule, EXPANDED_FILE, job_as_expanded(schedule->arena, job), error)) &&
           (!has_fixes || save_in_run(schedule, FIXES_FILE,
                                      fixes_text(schedule->arena, &schedule->plan->fixes), error));
}

static bool publish(struct schedule *schedule, double start, struct error *error) {
    TRY(schedule_need_folder(schedule, error) && copy_reused_files(schedule, error));
    const char *hidden = schedule->hidden_folder;

    cleanup_add(path_join(schedule->arena, hidden, RECORD_FILE));
    schedule->record->seconds = seconds_now() - start;
    TRY(save_job(schedule, error));
    TRY(run_record_save(schedule->record, hidden, error));
    TRY(history_publish_run(schedule->history, hidden, error));
    schedule->hidden_folder = NULL;
    settle_in(schedule->record, history_next_folder(schedule->history));
    return true;
}

static bool save(struct schedule *schedule, struct outcome *outcome, double start,
                 struct error *error) {
    struct run_record *record = schedule->record;
    bool has_failed = record->status == RUN_FAILED;
    if (!has_failed && !record->after && reuse_is_unchanged(&schedule->reuse, record)) {
        for (size_t i = 0; i < record->steps.count; i++)
            record->steps.items[i].files = schedule->reuse.newest->steps.items[i].files;
        settle_in(record, schedule->reuse.newest->folder);
    } else {
        TRY(publish(schedule, start, error));
        outcome->is_new = true;
    }
    TRY(has_failed || record->until ||
        history_set_latest(schedule->history, record->folder, error));

    const struct history_settings *settings = &schedule->plan->job->history;
    struct pruning pruning = {.keep = (size_t)settings->keep -
                                      outcome->is_new}; /* a new one is not listed */
    TRY(!settings->keep || history_prune(schedule->history, &pruning, error));
    outcome->runs_kept = schedule->history->entries.count + outcome->is_new - pruning.removed;
    outcome->bytes_kept = run_bytes(record) * (settings->share ? 1 : outcome->runs_kept);
    return true;
}

/* ---- The run ---- */

static void run_steps(struct schedule *schedule, struct problems *problems) {
    struct task *failed = schedule_run(schedule);
    schedule->record->status = failed ? RUN_FAILED : status_of(schedule);
    if (failed) {
        explain_failure(schedule, failed, problems);
        schedule->record->failed_step = failed->step->id;
        const struct error *error = problems->kept.items[0];
        schedule->record->failure = error->message;
        schedule->record->failure_detail = error->detail[0] ? error->detail : NULL;
        schedule->record->failure_hint = error->hint[0] ? error->hint : NULL;
    }
    for (size_t i = 0; i < schedule->plan->end; i++)
        task_release(&schedule->tasks[i]);
}

static bool run_locked(struct schedule *schedule, struct outcome *outcome,
                       struct problems *problems) {
    double start = seconds_now();
    outcome->record = new_record(schedule->plan, schedule->history);
    open_schedule(schedule);
    explain_history(schedule);
    TRY(check_inputs_are_current(schedule->plan, problems) && tell_of_plan(schedule, problems));
    run_steps(schedule, problems);

    struct error error;
    if (!save(schedule, outcome, start, &error) ||
        (!problems->count && !deliver(schedule, outcome, &error)))
        problems_add(problems, &error, NOWHERE);
    if (outcome->record.folder)
        run_hold(schedule->arena, outcome->record.folder);
    if (schedule->hidden_folder && !folder_remove(schedule->hidden_folder, &error))
        cleanup_now(); /* and the next run clears what that leaves */
    cleanup_forget();
    return problems->count == 0;
}

bool run_plan(struct plan *plan, struct outcome *outcome, struct problems *problems) {
    const struct request *request = plan->request;
    *outcome = (struct outcome){0};
    struct schedule schedule = {.arena = problems->arena, .plan = plan, .record = &outcome->record};
    if (request->saves_nothing) {
        open_schedule(&schedule);
        TRY(tell_of_plan(&schedule, problems));
        run_steps(&schedule, problems);
        return problems->count == 0;
    }

    struct history history;
    schedule.history = &history;
    SCOPED(arena) lock = {0};
    struct error error;
    if (history_open(&history, problems->arena, plan_out(plan), plan->job->name, plan->job->path,
                     &error) &&
        history_lock(&history, &lock, request->observer.waiting, &error))
        return run_locked(&schedule, outcome, problems);
    return problems_add(problems, &error, NOWHERE);
}
