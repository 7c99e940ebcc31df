#include "pipeline/data/runs/record.h"

#include "pipeline/data/runs/origins.h"

const char *run_status_name(enum run_status status) {
    static const char *const names[] = {"complete", "unexpected", "failed"};
    return names[status];
}

const struct step_record *run_find_step(const struct run_record *run, const char *name) {
    FOR_EACH (step, run->steps)
        if (strcmp(step->id, name) == 0)
            return step;
    uint64_t number;
    for (size_t i = 0; text_to_count(text_of(name), &number) && i < run->steps.count; i++)
        if (run->steps.items[i].number == number)
            return &run->steps.items[i];
    return NULL;
}

static const struct step_record *earlier_step(const struct run_record *run,
                                              const struct step_record *step, size_t input) {
    for (size_t i = step_index(run, step); input < step->inputs.count && i-- > 0;)
        if (strcmp(run->steps.items[i].id, step->inputs.items[input]) == 0)
            return &run->steps.items[i];
    return NULL;
}

const struct step_record *run_table_step(const struct run_record *run,
                                         const struct step_record *step) {
    while (step && !step_file(step, ROLE_TABLE))
        step = earlier_step(run, step, 0);
    return step;
}

const struct step_record *step_input(const struct run_record *run, const struct step_record *step,
                                     size_t index) {
    return run_table_step(run, earlier_step(run, step, index));
}

const struct saved_file *step_file(const struct step_record *step, const char *role) {
    FOR_EACH (file, step->files)
        if (strcmp(file->role, role) == 0)
            return file;
    return NULL;
}

bool run_fails_check(const struct run_record *run) {
    FOR_EACH (step, run->steps)
        if (step->failures)
            return true;
    return false;
}

size_t run_doubts(const struct run_record *run) {
    size_t doubts = diagnostics_count(run->diagnostics, LEVEL_DOUBT);
    FOR_EACH (step, run->steps)
        doubts += diagnostics_count(step->diagnostics, LEVEL_DOUBT);
    return doubts;
}

uint64_t run_bytes(const struct run_record *run) {
    uint64_t bytes = 0;
    FOR_EACH (step, run->steps)
        FOR_EACH (file, step->files)
            bytes += file->size;
    return bytes;
}

const char *step_path(struct arena *arena, const struct step_record *step, const char *role) {
    const struct saved_file *file = step_file(step, role);
    return file ? path_join(arena, step->folder, file->name) : NULL;
}

const char *step_file_name(struct arena *arena, const struct step_record *step, const char *role) {
    bool is_named_input = step->number == 0 && strcmp(step->id, "input") != 0;
    const char *stem =
        arena_format(arena, "%02zu-%s%s", step->number, is_named_input ? "input-" : "", step->id);
    if (note_form_of(role) || strcmp(role, ROLE_UNCORRECTED) == 0)
        return arena_format(arena, META_FOLDER "/%s.%s.%s", stem, role,
                            note_form_of(role) == &note_forms[NOTE_ORIGINS] ? ORIGINS_EXTENSION
                                                                            : "csv");
    const char *extension = strcmp(role, ROLE_TABLE) == 0      ? "csv"
                            : strcmp(role, ROLE_MESSAGES) == 0 ? "txt"
                                                               : role;
    return arena_format(arena, "%s.%s", stem, extension);
}

const char *step_file_renamed(struct arena *arena, const struct step_record *step,
                              const struct saved_file *file) {
    struct text name = text_of(step_file_name(arena, step, file->role));
    bool is_of_format_1 = text_ends_with(text_of(file->name), TEXT(".csv")) &&
                          text_remove_suffix(&name, TEXT(ORIGINS_EXTENSION));
    return arena_format(arena, "%.*s%s", TEXT_ARGS(name), is_of_format_1 ? "csv" : "");
}

const char *step_label(struct arena *arena, const struct step_record *step) {
    return arena_format(arena, "%02zu-%s", step->number, step->id);
}

struct text run_subject(struct arena *arena, const struct run_record *run, bool with_edition) {
    string_list parts = {0};
    *LIST_PUSH(arena, parts) = run->started;
    FOR_EACH (parameter, run->parameters)
        *LIST_PUSH(arena, parts) = *parameter;
    FOR_EACH (step, run->steps)
        FOR_EACH (file, step->files)
            LIST_FORMAT(arena, parts, "%s %s", file->name, file->hash.hex);
    string_list kept = {0};
    struct error none;
    (void)folder_list(arena, path_join(arena, run->folder, EDITS_FOLDER), &kept, &none);
    return text_of(arena_format(arena, RUN_SUBJECT "%s%s",
                                digest_of_all(parts.items, parts.count).hex,
                                with_edition ? arena_format(arena, " %zu", kept.count) : ""));
}

const char *step_kept_path(struct arena *arena, const struct step_record *step, const char *name) {
    return arena_format(arena, "%s/" EDITS_FOLDER "/%s.%s" KEPT_ENDING, step->folder,
                        step_label(arena, step), name);
}

bool folder_is_in_run(struct arena *arena, const char *folder) {
    if (text_is(path_name(folder), META_FOLDER) || text_is(path_name(folder), EDITS_FOLDER))
        folder = path_folder(arena, folder);
    return path_exists(path_join(arena, folder, RECORD_FILE)) &&
           path_exists(path_join(arena, folder, JOB_FILE));
}
