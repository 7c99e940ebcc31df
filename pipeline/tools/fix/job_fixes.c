/* The job as it now is: which of its steps are the run's, and writing it with its corrections. */
#include "pipeline/tools/fix/recorder.h"

#include "pipeline/base/platform/system.h"
#include "pipeline/language/job/job_editing.h"

enum {
    LONGEST_NAME_IN_ID = 24
};

bool job_open_fixes(struct fixes *fixes, struct arena *arena, const struct job *job,
                    struct error *error) {
    *fixes = (struct fixes){.file = job_fixes_file(arena, job)};
    return !path_exists(fixes->file) || fixes_load(fixes, arena, fixes->file, error);
}

/* ---- Which step is which ---- */

/* What each step does, whatever it is called. */
static const char **spell_steps(struct arena *arena, const struct job *job) {
    const char **spelt = ARENA_NEW(arena, const char *, job->steps.count);
    for (size_t i = 0; i < job->steps.count; i++) {
        const struct step *step = &job->steps.items[i];
        const char *options = node_spelling(arena, step->options);
        spelt[i] = step->stage ? arena_format(arena, "%s %s", step->stage->name,
                                              strcmp(options, "{}") ? options : "")
                               : step->id;
    }
    return spelt;
}

/* NO_STEP unless just one step is spelt so. */
static size_t only_step_spelt(const char *const *spelt, size_t count, const char *wanted) {
    size_t found = NO_STEP;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(spelt[i], wanted) != 0)
            continue;
        if (found != NO_STEP)
            return NO_STEP;
        found = i;
    }
    return found;
}

/* A default id says nothing once a step has been added above it. */
static size_t *pair_with_job(struct arena *arena, const struct job *then, const struct job *now) {
    const char **spelt_then = spell_steps(arena, then);
    const char **spelt_now = spell_steps(arena, now);
    bool has_same_stages = then->steps.count == now->steps.count;
    for (size_t i = 0; has_same_stages && i < now->steps.count; i++)
        has_same_stages = then->steps.items[i].stage == now->steps.items[i].stage;
    size_t *in_job = ARENA_NEW(arena, size_t, then->steps.count);
    for (size_t i = 0; i < then->steps.count; i++) {
        const struct step *step = &then->steps.items[i];
        struct error absent;
        if (step->has_own_id &&
            job_find_step(now, text_of(step->id), now->steps.count, &in_job[i], &absent) &&
            strcmp(now->steps.items[in_job[i]].id, step->id) == 0)
            continue;
        in_job[i] = only_step_spelt(spelt_then, then->steps.count, spelt_then[i]) == i
                        ? only_step_spelt(spelt_now, now->steps.count, spelt_then[i])
                        : NO_STEP;
        if (in_job[i] == NO_STEP && has_same_stages)
            in_job[i] = i;
    }
    return in_job;
}

bool recorder_load_job(struct recorder *recorder, const struct run_record *run) {
    struct problems problems = {.arena = recorder->arena};
    if (!job_load(&recorder->job, recorder->request->job, run->flags, &problems) ||
        problems.count) {
        *recorder->error = *problems.kept.items[0];
        return FAIL_WITHIN(recorder->error, "the job must be mended first: ");
    }
    recorder->in_job = pair_with_job(recorder->arena, recorder->saved->job, &recorder->job);
    return job_open_fixes(&recorder->fixes, recorder->arena, &recorder->job, recorder->error);
}

/* ---- Ids ---- */

static bool is_taken(const struct recorder *recorder, const char *stem) {
    FOR_EACH (step, recorder->job.steps)
        if (text_starts_with(text_of(step->id), text_of(stem)))
            return true;
    FOR_EACH (fix, recorder->fixes.all)
        if (text_starts_with(fix->step, text_of(stem)))
            return true;
    return false;
}

/* Such as compute-total, after the step's first result. No default id looks like that. */
static const char *new_id(const struct recorder *recorder, const struct correction *correction) {
    const struct step_record *record =
        correction->step == NO_STEP ? NULL : recorder->saved->steps[correction->step].record;
    struct text result = record && record->results.count ? record->results.items[0] : TEXT("");
    struct buffer name = buffer_in(recorder->arena);
    for (size_t i = 0; i < result.size && name.size < LONGEST_NAME_IN_ID; i++)
        if (ascii_is_letter(result.data[i]) || (name.size && ascii_is_digit(result.data[i])))
            buffer_add_byte(&name, ascii_lower(result.data[i]));
    const char *stem = arena_format(recorder->arena, "%s-%s",
                                    recorder->job.steps.items[correction->in_job].stage->name,
                                    name.size ? buffer_string(&name) : "fixed");
    const char *id = stem;
    for (size_t copy = 2; is_taken(recorder, id); copy++)
        id = arena_format(recorder->arena, "%s%zu", stem, copy);
    return id;
}

/* A line that was written by hand keeps its step's name if no id can be given. */
static bool pin_step(struct recorder *recorder, struct correction *correction) {
    struct job *job = &recorder->job;
    const struct step before = job->steps.items[correction->in_job];
    if (!before.has_own_id) {
        if (!job_pin_step(job, recorder->arena, correction->in_job, new_id(recorder, correction),
                          recorder->error))
            return !correction->is_new;
        LIST_FORMAT(recorder->arena, recorder->recording->notes,
                    "Step %zu (%s) gets the id %s in %s, so that its corrections stay with it.",
                    before.number, before.id, job->steps.items[correction->in_job].id,
                    job->written_steps.items[before.number - 1].file.path);
    }
    correction->fix.step = text_of(job->steps.items[correction->in_job].id);
    return true;
}

/* ---- Writing ---- */

static void sign(struct fix *fix, const struct fix_request *request) {
    char date[sizeof "2000-01-01"] = "";
    time_t now = time(NULL);
    struct tm local;
    if (localtime_r(&now, &local))
        strftime(date, sizeof date, "%Y-%m-%d", &local);
    fix->date = arena_text(request->arena, text_of(date));
    fix->by = request->by.size ? request->by : arena_text(request->arena, text_of(user_name()));
    fix->note = request->note.size ? request->note : fix->note;
    fix->when = request->is_always ? (named_cells){0} : fix->when;
}

static bool is_news(const struct correction *correction) {
    return correction->is_withdrawn ? !correction->is_new : correction->is_changed;
}

static void sum_up(const struct corrections *all, struct recorder *recorder, size_t step) {
    const struct step *own = &recorder->job.steps.items[step];
    struct step_news news = {own->number, .id = own->id};
    for (const struct correction *at = all->ring.next; at != &all->ring; at = at->next) {
        if (at->in_job != step || !is_news(at))
            continue;
        news.withdrawn += at->is_withdrawn;
        if (at->is_withdrawn)
            continue;
        *LIST_PUSH(recorder->arena, news.made) = fix_as_spelt(recorder->arena, &at->fix);
        if (at->fix.when.count)
            recorder->recording->when = named_cells_text(recorder->arena, at->fix.when);
    }
    if (news.made.count || news.withdrawn)
        *LIST_PUSH(recorder->arena, recorder->recording->steps) = news;
}

static bool check_may_write(const struct recorder *recorder) {
    struct fixes now;
    TRY(job_open_fixes(&now, recorder->arena, &recorder->job, recorder->error));
    if (!text_equal(fixes_text(recorder->arena, &now),
                    fixes_text(recorder->arena, &recorder->fixes)))
        return FAIL_HINT(recorder->error, "Try again.",
                         "another program has just saved %s, which is left as it is", now.file);
    if (!recorder->request->spares_read_only)
        return true;
    FOR_EACH (file, recorder->job.unsaved)
        TRY(path_check_writable(file->path, recorder->error));
    return path_check_writable(now.file, recorder->error);
}

/* In this order a kill leaves a job that runs: an idle file, then ids that nothing needs yet. */
static bool write_files(const struct recorder *recorder, const struct fixes *fixes) {
    struct arena *arena = recorder->arena;
    return (path_exists(fixes->file) ||
            file_save(fixes->file, fixes_text(arena, &(struct fixes){0}), recorder->error)) &&
           job_save(&recorder->job, recorder->error) &&
           file_save(fixes->file, fixes_text(arena, fixes), recorder->error);
}

bool corrections_save(struct corrections *all, struct recorder *recorder) {
    struct fixes fixes = {recorder->fixes.file, .other_columns = recorder->fixes.other_columns};
    bool is_unnamed = !recorder->job.fixes && recorder->fixes.all.count;
    bool has_news = is_unnamed;
    for (const struct correction *own = all->ring.next; own != &all->ring; own = own->next)
        has_news |= is_news(own);
    if (!has_news) {
        recorder->recording->notes.count = 0;
        return true;
    }
    for (struct correction *own = all->ring.next; own != &all->ring; own = own->next) {
        if (own->is_withdrawn)
            continue;
        TRY(own->in_job == NO_STEP || pin_step(recorder, own));
        if (own->is_changed)
            sign(&own->fix, recorder->request);
        *LIST_PUSH(recorder->arena, fixes.all) = own->fix;
    }
    for (size_t i = 0; i < recorder->job.steps.count; i++)
        sum_up(all, recorder, i);
    recorder->recording->file = fixes.file;
    if (!recorder->job.fixes) {
        TRY(job_add_fixes(&recorder->job, recorder->arena, path_name(fixes.file).data,
                          recorder->error));
        LIST_FORMAT(recorder->arena, recorder->recording->notes, "The job gets the line fixes: %s.",
                    path_name(fixes.file).data);
    }
    return recorder->request->is_dry ||
           (check_may_write(recorder) && write_files(recorder, &fixes));
}
