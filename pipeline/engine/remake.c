#include "pipeline/engine/remake.h"

#include "pipeline/engine/run.h"

/* ---- The plan ---- */

static bool is_still_good(const struct plan *plan, size_t index, const struct step_record *saved) {
    TRY(saved && step_is_intact(saved));
    if (plan->request->remakes_as_saved)
        return index + 1 < plan->end;
    TRY(!saved->is_edited &&
        strcmp(fixes_digest(&plan->steps[index].fixes).hex, saved->fixes.hex) == 0);
    struct error absent;
    for (size_t i = 0, input; i < saved->inputs.count; i++)
        TRY(job_find_step(plan->job, text_of(saved->inputs.items[i]), index, &input, &absent) &&
            plan->steps[job_table_step(plan->job, input)].action == ACTION_CARRY);
    return true;
}

/* The file may have changed since, so it is read only if the run has no copy. */
static void plan_input(struct planned_step *planned, const struct step_record *saved,
                       const char *job, struct arena *arena) {
    const char *role = saved->fixes.hex[0] ? ROLE_UNCORRECTED : ROLE_TABLE;
    const struct saved_file *file = step_file(saved, role);
    struct feed *feed = ARENA_NEW(arena, struct feed, 1);
    struct error unread;
    if (saved->is_edited)
        return;
    if (file && step_file_is_intact(saved, role) &&
        (file->held || feed_open(feed, arena, step_path(arena, saved, role), &unread))) {
        planned->table = file->held ? file->held : feed;
        planned->table_columns = saved->columns;
    } else if (saved->source && path_is_file(saved->source) &&
               !path_is_same_file(saved->source, job) &&
               !(planned->file && path_is_same_file(saved->source, planned->file))) {
        planned->file = saved->source;
    } else if (planned->file && strcmp(planned->file, "-") == 0) {
        planned->file = NULL; /* what was piped in is gone */
    }
}

void plan_remake(struct plan *plan, struct problems *problems) {
    const struct job *job = plan->job;
    for (size_t i = 0; i < job->steps.count; i++) {
        const struct step_record *saved =
            run_find_step(plan->request->remakes, job->steps.items[i].id);
        struct planned_step *planned = &plan->steps[i];
        if (i >= plan->end || job_table_step(job, i) != i ||
            (!saved && plan->request->remakes_as_saved)) {
            planned->action = ACTION_SKIP;
        } else if (saved && is_still_good(plan, i, saved)) {
            *planned = (struct planned_step){ACTION_CARRY, .saved = saved};
            plan->shapes[i] = (struct shape){.columns = saved->columns};
        } else if (saved && !saved->number) {
            plan_input(planned, saved, job->path, problems->arena);
        }
    }
}

/* ---- Runs ---- */

bool remaker_open(struct remaker *remaker, struct history *history, const struct run_record *run,
                  const char *job, bool allow_commands, struct error *error) {
    *remaker = (struct remaker){history->arena, history, .allow_commands = allow_commands};
    struct problems problems = {.arena = history->arena};
    if (job_of_run(&remaker->job, run, job, &problems) && !problems.count)
        return true;
    *error = *problems.kept.items[0];
    error->place = NOWHERE;
    return FAIL_WITHIN(error, "the job of %s cannot be read: ", run->folder);
}

static bool run_again(struct run_record *made, const struct remaker *remaker,
                      struct request request, struct error *error) {
    request.keep_going = request.saves_nothing = true;
    request.allow_commands = remaker->allow_commands;
    struct problems problems = {.arena = remaker->arena};
    struct plan *plan = ARENA_NEW(remaker->arena, struct plan, 1);
    struct outcome outcome = {0};
    bool ok =
        plan_make(plan, &remaker->job, &request, &problems) && run_plan(plan, &outcome, &problems);
    *made = outcome.record;
    if (!ok) {
        *error = *problems.kept.items[0];
        error->place = NOWHERE;
    }
    return ok;
}

bool remake_run(struct run_record *made, const struct remaker *remaker,
                const struct run_record *run, const struct fixes *fixes, const char *until,
                struct error *error) {
    return run_again(made, remaker,
                     (struct request){.until = until, .remakes = run, .fixes = fixes}, error);
}

/* ---- One table ---- */

/* Only its start need be the same, so that rows which an input has gained at its end do no harm. */
static const struct feed *start_with_hash(struct arena *arena, struct feed feed,
                                          const struct saved_file *file) {
    struct digest hash;
    struct error unread;
    feed.size = MIN(feed.size, file->size);
    if (!feed_digest(&feed, &hash, &unread) || !digest_equal(&hash, &file->hash))
        return NULL;
    return memcpy(ARENA_NEW(arena, struct feed, 1), &feed, sizeof feed);
}

static const struct feed *copy_at(struct arena *arena, const char *path,
                                  const struct saved_file *file) {
    struct feed feed;
    struct error absent;
    return feed_open(&feed, arena, path, &absent) ? start_with_hash(arena, feed, file) : NULL;
}

static const struct feed *find_copy(const struct remaker *remaker, const struct step_record *step) {
    struct arena *arena = remaker->arena;
    const struct saved_file *table = step_file(step, ROLE_TABLE);
    const struct feed *copy = copy_at(arena, step_kept_path(arena, step, KEPT_AS_SAVED), table);
    for (size_t i = 0; !copy && i < remaker->history->entries.count; i++) {
        const struct run_record *run = history_run(remaker->history, i);
        for (size_t j = 0; run && !copy && j < run->steps.count; j++) {
            const struct saved_file *file = step_file(&run->steps.items[j], ROLE_TABLE);
            if (file && digest_equal(&file->hash, &table->hash))
                copy = copy_at(arena, step_path(arena, &run->steps.items[j], ROLE_TABLE), table);
        }
    }
    return copy;
}

static bool load_fixes_of_run(struct fixes *fixes, struct arena *arena,
                              const struct run_record *run, struct error *error) {
    struct fixes all = {0};
    const char *file = path_join(arena, run->folder, FIXES_FILE);
    TRY(!path_exists(file) || fixes_load(&all, arena, file, error));
    *fixes = (struct fixes){.file = file};
    FOR_EACH (fix, all.all) {
        bool is_in_reach;
        TRY(fix_is_in_reach(fix, run->parameters, &is_in_reach, error));
        if (is_in_reach)
            *LIST_PUSH(arena, fixes->all) = *fix;
    }
    return true;
}

/* In place of the file in that role, or as a new one. */
static void hold_file(struct step_record *copy, struct arena *arena, struct saved_file file,
                      const struct feed *feed) {
    struct step_record own = *copy;
    file.held = feed;
    file.state = FILE_INTACT;
    copy->files.items = NULL;
    copy->files.count = 0;
    *LIST_PUSH(arena, copy->files) = file;
    FOR_EACH (other, own.files)
        if (strcmp(other->role, file.role) != 0)
            *LIST_PUSH(arena, copy->files) = *other;
}

static bool make_again(struct step_record *copy, const struct remaker *remaker,
                       const struct run_record *run, struct error *error) {
    struct fixes fixes;
    struct run_record made;
    TRY(load_fixes_of_run(&fixes, remaker->arena, run, error) &&
        run_again(&made, remaker,
                  (struct request){
                      .until = copy->id, .remakes = run, .fixes = &fixes, .remakes_as_saved = true},
                  error));
    const struct saved_file *saved = step_file(copy, ROLE_TABLE);
    const struct saved_file *uncorrected = step_file(run_last_step(&made), ROLE_UNCORRECTED);
    const struct feed *table =
        start_with_hash(remaker->arena, *step_file(run_last_step(&made), ROLE_TABLE)->held, saved);
    if (!table)
        return FAIL(error, "a file that it comes from has changed since, or decant has");
    hold_file(copy, remaker->arena, *saved, table);
    if (uncorrected)
        hold_file(copy, remaker->arena, *uncorrected, uncorrected->held);
    return true;
}

bool remake_as_saved(struct step_record *copy, const struct remaker *remaker,
                     const struct run_record *run, const struct step_record *step,
                     struct error *error) {
    *copy = *step;
    bool lacks_uncorrected =
        !step->number && !step->is_edited && step->fixes.hex[0] &&
        (!step_file(step, ROLE_UNCORRECTED) || !step_file_is_intact(step, ROLE_UNCORRECTED));
    if (!lacks_uncorrected && step_file_is_intact(step, ROLE_TABLE))
        return true;
    const struct feed *table = lacks_uncorrected ? NULL : find_copy(remaker, step);
    if (table)
        hold_file(copy, remaker->arena, *step_file(step, ROLE_TABLE), table);
    struct error cause;
    if (table || make_again(copy, remaker, run, &cause))
        return true;
    error_set(
        error,
        "cannot tell what was edited, since the table that was saved as %s cannot be made again",
        step_path(remaker->arena, step, ROLE_TABLE));
    error_detail(error, "%s", cause.message);
    error_hint(error, "%s",
               cause.hint[0] ? cause.hint : "Put that file back as it was, and try again.");
    error_hint(error, "Or run the job, and make the edit in the new run.");
    return false;
}
