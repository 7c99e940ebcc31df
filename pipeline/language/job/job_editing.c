#include "pipeline/language/job/job_editing.h"

#include "pipeline/base/draft.h"
#include "pipeline/language/yaml/editing.h"

bool job_reread(struct job *again, const struct job *job, struct job_file changed,
                struct problems *problems) {
    job_files unsaved = {0};
    FOR_EACH (file, job->unsaved)
        if (path_is_same_file(file->path, changed.path))
            changed.on_disk = file->on_disk;
        else
            *LIST_PUSH(problems->arena, unsaved) = *file;
    *LIST_PUSH(problems->arena, unsaved) = changed;
    return job_parse_unsaved(again, job->path,
                             changed.path == job->path ? changed.text : job->source, job->flags,
                             unsaved, problems);
}

static bool read_back(struct job *again, struct arena *arena, const struct job *job,
                      struct job_file changed) {
    struct problems problems = {.arena = arena};
    return job_reread(again, job, changed, &problems) && !problems.count;
}

bool job_save(const struct job *job, struct error *error) {
    FOR_EACH (file, job->unsaved) {
        SCOPED(buffer) now = {0};
        TRY(file_read_users(file->path, LIMIT_JOB_BYTES, &now, error));
        if (!text_equal(buffer_text(&now), file->on_disk))
            return FAIL_HINT(error, "Try again.",
                             "another program has just saved %s, which is left as it is",
                             file->path);
        TRY(file_rewrite(file->path, file->text, error));
    }
    return true;
}

/* ---- For corrections ---- */

bool job_add_fixes(struct job *job, struct arena *arena, const char *name, struct error *error) {
    const struct node *stages = NULL;
    FOR_EACH (key, job->written->keys)
        stages = text_is((*key)->text, "stages") ? *key : stages;
    struct job again;
    struct text text =
        document_with_entry(arena, job->source, job->written, stages, "fixes", text_of(name));
    if (!read_back(&again, arena, job, (struct job_file){job->path, text, job->source}) ||
        !again.fixes)
        return FAIL_HINT(error, "Add that line yourself, and try again.",
                         "cannot find a place in %s for the line fixes: %s", job->path, name);
    *job = again;
    return true;
}

static bool try_id(struct job *job, struct arena *arena, size_t index, const char *id) {
    const struct written_step *written =
        &job->written_steps.items[job->steps.items[index].number - 1];
    struct job again;
    struct job_file file = written->file;
    file.on_disk = file.text;
    file.text = document_with_entry(arena, file.text, written->entry, NULL, "id", text_of(id));
    if (!read_back(&again, arena, job, file) || again.steps.count != job->steps.count ||
        !again.steps.items[index].has_own_id)
        return false;
    *job = again;
    return true;
}

bool job_pin_step(struct job *job, struct arena *arena, size_t index, const char *stem,
                  struct error *error) {
    const struct step *step = &job->steps.items[index];
    const struct written_step *written = &job->written_steps.items[step->number - 1];
    struct buffer id = buffer_in(arena);
    buffer_add_string(&id, stem);
    FOR_EACH (name, written->round_names)
        buffer_format(&id, "-$%s", *name);
    for (size_t i = 0; !try_id(job, arena, index, buffer_string(&id)); i++) {
        if (i == written->file_names.count) {
            error_set(error, "cannot give step %zu (%s) an id of its own, which a correction needs",
                      step->number, step->id);
            error_detail(error, "it is at %s:%u", written->file.path, written->entry->place.line);
            error_hint(error,
                       "Give it an id there, with a parameter in it if the step is used more "
                       "than once, and try again.");
            return false;
        }
        buffer_format(&id, "-$%s", written->file_names.items[i]);
    }
    return true;
}
