#include "pipeline/engine/reuse.h"

#include "pipeline/base/threads.h"
#include "pipeline/base/version.h"
#include "pipeline/data/runs/step_files.h"

enum {
    RUNS_SEARCHED = 20
};

struct inspection {
    struct reuse *reuse;
    void (*extra)(void *);
    void *argument;
};

static void inspect(void *argument, size_t index) {
    const struct inspection *inspection = argument;
    const struct reuse *reuse = inspection->reuse;
    if (index > 0)
        (void)step_is_intact(
            &reuse->newest->steps.items[index - 1]); /* its record keeps the answer */
    else if (inspection->extra)
        inspection->extra(inspection->argument);
}

void reuse_open(struct reuse *reuse, struct history *history, size_t threads, void (*extra)(void *),
                void *argument) {
    reuse->history = history;
    reuse->newest = history_newest(history);
    if (!reuse->newest)
        return;
    size_t steps = reuse->newest->steps.count;

    parallel_for(threads, steps + 1, inspect, &(struct inspection){reuse, extra, argument});
}

struct digest step_recipe(const struct job *job, const struct step *step,
                          const struct bound_step *bound, enum on_error on_error) {
    struct arena *arena = bound->binding.arena;
    string_list parts = {0};
    *LIST_PUSH(arena, parts) = step->stage->name;
    *LIST_PUSH(arena, parts) = bound->options_digest.hex;
    LIST_FORMAT(arena, parts, "%d %d %.*s", on_error, job->conventions.comma,
                TEXT_ARGS(job->conventions.unknown));
    FOR_EACH (mark, job->conventions.other_marks)
        *LIST_PUSH(arena, parts) = arena_string(arena, *mark);
    FOR_EACH (mark, job->conventions.nothing)
        LIST_FORMAT(arena, parts, "nothing\n%.*s", TEXT_ARGS(*mark));
    if (job->conventions.mode)
        LIST_FORMAT(arena, parts, "mode %d", job->conventions.mode);
    return digest_of_all(parts.items, parts.count);
}

/* The newest recent step with this key, or with this recipe. */
static const struct step_record *search(const struct reuse *reuse, const struct digest *wanted,
                                        bool is_key) {
    size_t count = reuse->newest ? MIN(reuse->history->entries.count, (size_t)RUNS_SEARCHED) : 0;
    for (size_t i = 0; i < count; i++) {
        const struct run_record *run = history_run(reuse->history, i);
        if (!run || !run->is_sealed || strcmp(run->build, decant_build) != 0)
            continue;
        FOR_EACH (step, run->steps)
            if (digest_equal(is_key ? &step->key : &step->recipe, wanted))
                return step;
    }
    return NULL;
}

const char *reuse_find_twin(const struct reuse *reuse, struct arena *arena,
                            const struct saved_file *file) {
    for (size_t i = 0;
         reuse->history && i < MIN(reuse->history->entries.count, (size_t)RUNS_SEARCHED); i++) {
        const struct run_record *run = history_run(reuse->history, i);
        for (size_t j = 0; run && j < run->steps.count; j++) {
            const struct step_record *step = &run->steps.items[j];
            const struct saved_file *twin = step_file(step, file->role);
            if (twin && digest_equal(&twin->hash, &file->hash) &&
                step_file_is_intact(step, file->role))
                return step_path(arena, step, file->role);
        }
    }
    return NULL;
}

bool reuse_knows_recipe(const struct reuse *reuse, const struct digest *recipe) {
    return search(reuse, recipe, false) != NULL;
}

static const char *what_changed(const struct reuse *reuse, const struct step_record *step) {
    const struct run_record *newest = reuse->newest;
    const struct step_record *before = run_find_step(newest, step->id);
    if (strcmp(newest->build, decant_build) != 0)
        return "decant changed";
    if (!newest->is_sealed)
        return "its record was edited or damaged";
    if (strcmp(newest->libraries, reuse->libraries) != 0)
        return "a library changed";
    if (!before || strcmp(before->stage, step->stage) != 0)
        return "not in the last run";
    if (before->is_edited)
        return "edited in the last run";
    if (strcmp(before->fixes.hex, step->fixes.hex) != 0)
        return "corrections changed";
    if (step->parameters.count && before->parameters.count &&
        !strings_equal(before->parameters, step->parameters))
        return "a parameter changed";
    if (before->parts.count != step->parts.count)
        return "files or sheets were added or removed";
    if (digest_equal(&before->recipe, &step->recipe))
        return step->number ? "input changed" : "file changed";
    if (strcmp(before->options, step->options) != 0)
        return "options changed";
    return step->number ? "a setting or a file that it reads changed"
                        : "its form or options changed";
}

const struct step_record *reuse_find(const struct reuse *reuse, const struct step_record *step,
                                     const char **reason) {
    const struct step_record *found = search(reuse, &step->key, true);
    if (found && step_is_intact(found))
        return found;
    *reason = !reuse->newest ? "first run"
              : found        ? "its saved result was edited or damaged"
                             : what_changed(reuse, step);
    return NULL;
}

static bool are_allowed_alike(diagnostic_list a, diagnostic_list b) {
    bool is_same = a.count == b.count;
    for (size_t i = 0; is_same && i < a.count; i++)
        is_same = a.items[i].is_allowed == b.items[i].is_allowed;
    return is_same;
}

static bool is_same_step(const struct step_record *a, const struct step_record *b) {
    return digest_equal(&a->key, &b->key) && strcmp(a->id, b->id) == 0 && a->number == b->number &&
           strings_equal(a->inputs, b->inputs) && are_allowed_alike(a->diagnostics, b->diagnostics);
}

bool reuse_is_unchanged(const struct reuse *reuse, const struct run_record *run) {
    const struct run_record *newest = reuse->newest;
    bool is_same = newest && newest->is_sealed && newest->status == run->status &&
                   run_doubts(newest) == run_doubts(run) &&
                   newest->steps.count == run->steps.count && !newest->until == !run->until &&
                   strings_equal(newest->parameters, run->parameters);
    for (size_t i = 0; is_same && i < run->steps.count; i++)
        is_same = step_is_intact(&newest->steps.items[i]) &&
                  is_same_step(&newest->steps.items[i], &run->steps.items[i]);
    return is_same;
}
