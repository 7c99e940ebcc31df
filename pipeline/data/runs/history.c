#include "pipeline/data/runs/history.h"
#include "pipeline/base/draft.h"
#include "pipeline/base/unicode.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define UNFINISHED ".unfinished-"
#define LOCK_FILE ".lock"

static int newest_first(const void *a, const void *b) {
    size_t first = ((const struct history_entry *)a)->number;
    size_t second = ((const struct history_entry *)b)->number;
    return (first < second) - (first > second);
}

static const char *run_name(struct arena *arena, size_t number) {
    return arena_format(arena, "%04zu", number);
}

static bool list_runs(struct history *history, bool clears_remains, struct error *error) {
    struct arena *arena = history->arena;
    string_list names = {0};
    if (path_is_folder(history->folder))
        TRY(folder_list(arena, history->folder, &names, error));
    history->entries.count = 0;
    FOR_EACH (entry, names) {
        const char *path = path_join(arena, history->folder, *entry);
        struct text name = text_of(*entry);
        bool is_remains = text_remove_prefix(&name, TEXT(UNFINISHED));
        uint64_t number;
        struct error ignored; /* remains that will not go are in nobody's way */
        if (!text_to_count(name, &number))
            continue;
        if (is_remains && clears_remains)
            (void)folder_remove(path, &ignored);
        else if (!is_remains && text_is(name, run_name(arena, number)))
            *LIST_PUSH(arena, history->entries) =
                (struct history_entry){.number = number, .folder = path};
    }
    if (history->entries.count)
        qsort(history->entries.items, history->entries.count, sizeof *history->entries.items,
              newest_first);
    return true;
}

bool history_open(struct history *history, struct arena *arena, const char *out, const char *name,
                  const char *job, struct error *error) {
    *history = (struct history){.arena = arena, .folder = path_join(arena, out, name), .job = job};
    return list_runs(history, false, error);
}

/* If the file that made a run is gone, the job has been moved or renamed. */
static bool is_own(struct history *history, const struct run_record *run) {
    const char *job = path_join(history->arena, history->folder, run->job);
    if (!history->job || !run->job[0] || !path_is_file(job) || path_is_same_file(job, history->job))
        return true;
    history->other_job = job;
    return false;
}

const struct run_record *history_run(struct history *history, size_t index) {
    if (index >= history->entries.count)
        return NULL;
    struct history_entry *entry = &history->entries.items[index];
    if (!entry->was_read) {
        struct run_record *record = ARENA_NEW(history->arena, struct run_record, 1);
        struct error ignored;
        entry->record = run_record_load(record, history->arena, entry->folder, &ignored) &&
                                is_own(history, record)
                            ? record
                            : NULL;
        entry->was_read = true;
    }
    return entry->record;
}

const struct run_record *history_hold(struct history *history, size_t index) {
    if (!history_run(history, index))
        return NULL;
    struct run_record *record = ARENA_NEW(history->arena, struct run_record, 1);
    struct error ignored;
    return run_record_hold(record, history->arena, history->entries.items[index].folder, &ignored)
               ? record
               : NULL;
}

const struct run_record *history_newest(struct history *history) {
    const struct run_record *run = NULL;
    for (size_t i = 0; !run && i < history->entries.count; i++)
        run = history_run(history, i);
    return run;
}

const struct step_record *history_find_given(struct history *history, size_t index, const char *id,
                                             const struct run_record **run) {
    for (; index < history->entries.count; index++) {
        *run = history_run(history, index);
        const struct step_record *step = *run ? run_find_step(*run, id) : NULL;
        if (step && !step->is_edited && step_file(step, ROLE_TABLE) &&
            (*run = history_hold(history, index)))
            return run_find_step(*run, id);
    }
    return NULL;
}

/* Only a folder that decant makes is sure to hold nothing of the user's. */
static bool create_folder(const struct history *history, struct error *error) {
    const char *out = path_folder(history->arena, history->folder);
    const char *made = !path_exists(out)               ? out
                       : !path_exists(history->folder) ? history->folder
                                                       : NULL;
    return folder_create(history->folder, error) &&
           (!made || file_save(path_join(history->arena, made, ".gitignore"), TEXT("*\n"), error));
}

bool history_lock(struct history *history, struct arena *arena, void (*waiting)(const char *),
                  struct error *error) {
    TRY(create_folder(history, error));
    /* NFS gives such a lock only to a writer, so it cannot be on the folder. */
    int descriptor = open(path_join(arena, history->folder, LOCK_FILE),
                          O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor < 0)
        return FAIL_SYSTEM(error, "write in", history->folder);
    file_close_with(arena, descriptor);
    bool is_locked = flock(descriptor, LOCK_EX | LOCK_NB) == 0;
    if (!is_locked && errno == EWOULDBLOCK) {
        if (waiting)
            waiting(history->folder);
        while (!(is_locked = flock(descriptor, LOCK_EX) == 0) && errno == EINTR) {
        }
    }
    /* On a file system without locks, an unfinished run may belong to a live process. */
    return list_runs(history, is_locked, error);
}

const char *history_next_folder(const struct history *history) {
    size_t last = history->entries.count ? history->entries.items[0].number : 0;
    return path_join(history->arena, history->folder, run_name(history->arena, last + 1));
}

static const char *hidden_path(const struct history *history) {
    return path_join(history->arena, history->folder,
                     arena_format(history->arena, UNFINISHED "%ld", (long)getpid()));
}

bool history_begin_run(const struct history *history, const char **hidden, struct error *error) {
    const char *folder = hidden_path(history);
    const char *meta = path_join(history->arena, folder, META_FOLDER);
    cleanup_add(folder);
    cleanup_add(meta);
    if (mkdir(folder, 0777) != 0)
        return FAIL_SYSTEM(error, "write in", history->folder);
    *hidden = folder;
    return mkdir(meta, 0777) == 0 || FAIL_SYSTEM(error, "write in", history->folder);
}

bool history_publish_run(const struct history *history, const char *hidden, struct error *error) {
    const char *folder = history_next_folder(history);
    return rename(hidden, folder) == 0 || FAIL_SYSTEM(error, "write", folder);
}

static const char *latest_path(const struct history *history) {
    return path_join(history->arena, history->folder, LATEST_LINK);
}

static bool is_latest(const struct history *history, const char *run_folder) {
    const char *link = latest_path(history);
    struct buffer name = buffer_in(history->arena);
    struct error ignored;
    if (!path_is_file(link))
        return path_is_same_file(link, run_folder);
    return file_read_whole(link, KIB, &name, &ignored) &&
           text_equal(unicode_trim(buffer_text(&name)), path_name(run_folder));
}

bool history_is_latest(const struct history *history, const struct run_record *run) {
    return is_latest(history, run->folder);
}

static const struct run_record *copied_latest(const struct history *history) {
    struct run_record *run = ARENA_NEW(history->arena, struct run_record, 1);
    struct stat status;
    struct error ignored;
    return lstat(latest_path(history), &status) == 0 && S_ISDIR(status.st_mode) &&
                   run_record_load(run, history->arena, latest_path(history), &ignored)
               ? run
               : NULL;
}

const struct run_record *history_edited_latest(const struct history *history) {
    const struct run_record *run = copied_latest(history);
    return run && run_edited_in_place(run) ? run : NULL;
}

bool history_set_latest(const struct history *history, const char *run_folder,
                        struct error *error) {
    const char *link = latest_path(history);
    const char *name = path_name(run_folder).data;
    if (path_is_same_file(link, run_folder) || history_edited_latest(history))
        return true;
    const struct run_record *copy = copied_latest(history);
    const char *reason = NULL;
    TRY(!copy || run_remove(copy, &reason, error));

    const char *fresh = hidden_path(history);
    cleanup_add(fresh);
    bool is_made = symlink(name, fresh) == 0;
    if (!is_made && (errno == EPERM || errno == ENOSYS || errno == EOPNOTSUPP)) {
        TRY(file_save(fresh, text_of(name), error));
        is_made = true;
    }
    /* A folder that is still there holds something of the user's, or is being read. */
    bool ok = is_made && (rename(fresh, link) == 0 || errno == EISDIR);
    if (!ok) {
        error_from_errno(error, "update the link", link);
        error_detail(error, "the run itself is saved in %s", run_folder);
    }
    (void)unlink(fresh);
    return ok;
}
