#include "pipeline/engine/destination.h"

#include "pipeline/data/runs/record.h"

#include <fnmatch.h>
#include <unistd.h>

static const char choose_another[] = "Choose another file.";

/* Empty if there is no such plain file. No path has its NULs. */
static struct text identity_of(struct arena *arena, const char *path) {
    struct stat status;
    if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0 ||
        !S_ISREG(status.st_mode))
        return NO_TEXT;
    const uint64_t numbers[] = {0, (uint64_t)status.st_dev, status.st_ino};
    return arena_text(arena, (struct text){(const char *)numbers, sizeof numbers});
}

struct inputs_guard inputs_guard_of(struct arena *arena, string_list files) {
    struct inputs_guard guard = {.files = text_set_in(arena)};
    FOR_EACH (file, files) {
        struct text identity = identity_of(arena, *file);
        text_set_add(guard.files, identity.size ? identity : text_of(*file));
    }
    return guard;
}

const char *real_folder_above(struct arena *arena, const char *path) {
    const char *real = NULL;
    while (!real && strcmp(path, ".") != 0) {
        path = path_folder(arena, path);
        real = path_real(arena, path);
    }
    return real;
}

bool path_fits_pattern(struct arena *arena, const char *pattern, const char *path) {
    while (text_starts_with(text_of(path), TEXT("./")))
        path += 2;
    bool is_beside = path_is_same_file(path_folder(arena, pattern), path_folder(arena, path));
    return fnmatch(is_beside ? path_name(pattern).data : pattern,
                   is_beside ? path_name(path).data : path,
                   FNM_PATHNAME | FNM_PERIOD | FNM_CASEFOLD) == 0;
}

bool destination_check(const struct inputs_guard *guard, const char *what, const char *path,
                       struct error *error) {
    SCOPED(arena) arena = {0};
    struct text identity = identity_of(&arena, path);
    if (text_set_has(guard->files, identity.size ? identity : text_of(path)))
        return FAIL_HINT(error, choose_another, "%s %s would overwrite an input, or the job itself",
                         what, path);
    FOR_EACH (pattern, guard->patterns)
        if (path_fits_pattern(&arena, *pattern, path))
            return FAIL_HINT(error, choose_another,
                             "%s %s would be among the inputs of the next run", what, path);
    if (path_is_folder(path))
        return FAIL_HINT(error, choose_another, "%s %s is a folder", what, path);
    const char *real = path_real(&arena, path);
    const char *folder = real_folder_above(&arena, real ? real : path);
    if ((folder && folder_is_in_run(&arena, folder)) ||
        (guard->runs_folder && path_is_within(&arena, folder, guard->runs_folder)))
        return FAIL_HINT(error, choose_another,
                         "%s %s is in a saved run or among them, where nothing is overwritten",
                         what, path);
    return true;
}

bool destination_check_flag(const struct inputs_guard *guard, const char *path,
                            struct error *error) {
    SCOPED(arena) arena = {0};
    struct inputs_guard own = *guard;
    own.runs_folder = NULL;
    return strcmp(path, "-") == 0 ||
           (destination_check(&own, "-o", path, error) &&
            (path_is_folder(path_folder(&arena, path)) ||
             FAIL_HINT(error, "Create it first.", "-o %s is in a folder that does not exist",
                       path)));
}
