#include "pipeline/data/runs/history.h"

#include "pipeline/data/runs/step_files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

const struct step_record *run_edited_in_place(const struct run_record *run) {
    SCOPED(arena) arena = {0};
    FOR_EACH (step, run->steps)
        FOR_EACH (file, step->files)
            if (path_exists(path_join(&arena, step->folder, file->name)) &&
                !step_file_is_intact(step, file->role))
                return step;
    return NULL;
}

const struct step_record *run_started_from_edit(const struct run_record *run) {
    FOR_EACH (step, run->steps)
        if (step->is_edited)
            return step;
    return NULL;
}

static bool is_of_type(const char *path, mode_t type) {
    struct stat status;
    return lstat(path, &status) == 0 && (status.st_mode & S_IFMT) == type;
}

/* A link or a folder in a file's place is the user's, and so is whatever a link leads to. */
static bool remove_file(struct arena *arena, const char *folder, const char *name,
                        struct error *error) {
    const char *path = path_join(arena, folder, name);
    return !is_of_type(path_folder(arena, path), S_IFDIR) || !is_of_type(path, S_IFREG) ||
           unlink(path) == 0 || FAIL_SYSTEM(error, "remove", path);
}

static bool remove_if_empty(const char *path, struct error *error) {
    return !is_of_type(path, S_IFDIR) || rmdir(path) == 0 || errno == ENOTEMPTY ||
           errno == EEXIST || FAIL_SYSTEM(error, "remove", path);
}

/* run.json goes last, so that a removal which is cut short can be finished later. */
bool run_remove(const struct run_record *run, const char **reason, struct error *error) {
    SCOPED(arena) scratch = {0};
    struct arena *arena = &scratch;
    if (!is_of_type(run->folder, S_IFDIR)) {
        *reason = "it is a link, which decant did not make";
        return true;
    }
    int record = open(path_join(arena, run->folder, RECORD_FILE), O_RDWR | O_CLOEXEC | O_NOFOLLOW);
    file_close_with(arena, record);
    if (record >= 0 && flock(record, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        *reason = "a command is reading it";
        return true;
    }
    bool has_fixes = false;
    FOR_EACH (step, run->steps) {
        has_fixes |= step->fixes.hex[0] != '\0';
        FOR_EACH (file, step->files)
            TRY(remove_file(arena, run->folder, file->name, error));
    }
    const char *edits = path_join(arena, run->folder, EDITS_FOLDER);
    string_list names = {0};
    TRY(!is_of_type(edits, S_IFDIR) || folder_list(arena, edits, &names, error));
    FOR_EACH (name, names)
        TRY(!text_ends_with(text_of(*name), TEXT(KEPT_ENDING)) ||
            remove_file(arena, edits, *name, error));
    return remove_if_empty(edits, error) &&
           remove_if_empty(path_join(arena, run->folder, META_FOLDER), error) &&
           remove_file(arena, run->folder, JOB_FILE, error) &&
           (!run->is_expanded || remove_file(arena, run->folder, EXPANDED_FILE, error)) &&
           (!has_fixes || remove_file(arena, run->folder, FIXES_FILE, error)) &&
           remove_file(arena, run->folder, RECORD_FILE, error) &&
           remove_if_empty(run->folder, error);
}

/* NULL if there is none. */
static const char *reason_to_keep(const struct history *history, const struct pruning *pruning,
                                  const struct run_record *run) {
    if (history_is_latest(history, run))
        return "latest points to it";
    if (pruning->removes_edited)
        return NULL;
    if (run_started_from_edit(run))
        return "it started from an edited table; --edited removes it";
    return run_edited_in_place(run) ? "a table in it was edited; --edited removes it" : NULL;
}

bool history_prune(struct history *history, struct pruning *pruning, struct error *error) {
    for (size_t i = 0; i < history->entries.count; i++) {
        const struct run_record *run = history_run(history, i);
        if (!run || ++pruning->runs <= pruning->keep)
            continue;
        const char *reason = reason_to_keep(history, pruning, run);
        TRY(reason || pruning->is_dry || run_remove(run, &reason, error));
        pruning->removed += !reason;
        pruning->bytes += reason ? 0 : run_bytes(run);
        if (pruning->tell)
            pruning->tell(pruning->caller, run, reason);
    }
    return true;
}
