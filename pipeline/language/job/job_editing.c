#include "pipeline/language/job/job_editing.h"

#include "pipeline/base/draft.h"
#include "pipeline/language/yaml/editing.h"

/* The job as it is once one of its files has that text. False if it then has a mistake. */
static bool read_back(struct job *again, struct arena *arena, const struct job *job,
                      struct job_file changed) {
    job_files unsaved = {0};
    FOR_EACH (file, job->unsaved)
        if (!path_is_same_file(file->path, changed.path))
            *LIST_PUSH(arena, unsaved) = *file;
    *LIST_PUSH(arena, unsaved) = changed;
    struct problems problems = {.arena = arena};
    return job_parse_unsaved(again, job->path,
                             changed.path == job->path ? changed.text : job->source, job->flags,
                             unsaved, &problems) &&
           !problems.count;
}

bool job_save(const struct job *job, struct error *error) {
    FOR_EACH (file, job->unsaved)
        TRY(file_rewrite(file->path, file->text, error));
    return true;
}

/* ---- New steps ---- */

/* NULL unless they are a list of maps. `from` may be NULL. */
static const struct node *read_steps(struct arena *arena, struct text text, const char *from) {
    const struct node *given = document_parse(text, &(struct problems){.arena = arena});
    if (!given || given->kind != NODE_LIST || !given->values.count)
        return NULL;
    struct node *steps = node_new(arena, NODE_LIST, NO_TEXT, NOWHERE);
    FOR_EACH (entry, given->values) {
        struct node *step = node_new(arena, NODE_MAP, NO_TEXT, NOWHERE);
        for (size_t i = 0; i < (*entry)->keys.count; i++)
            node_add(arena, step, (*entry)->keys.items[i], (*entry)->values.items[i]);
        if (!step->keys.count)
            return NULL;
        if (from && !steps->values.count)
            node_add(arena, step, node_new(arena, NODE_TEXT, TEXT("from"), NOWHERE),
                     node_new(arena, NODE_TEXT, text_of(from), NOWHERE));
        node_add(arena, steps, NULL, step);
    }
    return steps;
}

bool job_add_steps(struct job *job, struct arena *arena, struct text steps, size_t from,
                   struct error *error) {
    size_t last = job->steps.count - 1;
    last = job->steps.items[last].number ? last : 0;
    bool follows = job_table_step(job, from) == job_table_step(job, last);
    const struct node *list = read_steps(arena, steps, follows ? NULL : job->steps.items[from].id);
    if (!list)
        return FAIL(error, "the steps to add are no list of steps");

    struct job again;
    struct text text = document_with_items(arena, job->source, job->written, "stages", list);
    if (!read_back(&again, arena, job, (struct job_file){job->path, text}) ||
        again.steps.count != job->steps.count + list->values.count) {
        error_set(error, "cannot find a place in %s for the steps", job->path);
        error_detail(error, "%s", node_spelling(arena, list));
        error_hint(error, "Add them to its stages yourself.");
        return false;
    }
    for (size_t i = job->steps.count; i < again.steps.count; i++)
        if (again.steps.items[i].parameters)
            return FAIL_HINT(error, "Give the parameter another name.",
                             "in this job a $ in those steps would name one of its params");
    *job = again;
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
    if (!read_back(&again, arena, job, (struct job_file){job->path, text}) || !again.fixes)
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
