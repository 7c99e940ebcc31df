#include "pipeline/ui/cli/output.h"

#include "pipeline/base/number/number.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/ui/terminal/diagnostics.h"
#include "pipeline/ui/terminal/terminal.h"

#include <sys/stat.h>
#include <unistd.h>

static bool is_open_as(const char *path, int descriptor) {
    struct stat opened;
    struct stat file;
    return fstat(descriptor, &opened) == 0 && stat(path, &file) == 0 &&
           opened.st_dev == file.st_dev && opened.st_ino == file.st_ino;
}

static bool is_standard_input(const char *path) {
    return path_is_file(path) && is_open_as(path, STDIN_FILENO);
}

const char *output_path(const char *path) {
    return path && text_starts_with(text_of(path), TEXT("/dev/")) &&
                   strcmp(path, "/dev/null") != 0 && is_open_as(path, STDOUT_FILENO)
               ? "-"
               : path;
}

bool output_would_replace(const char *path) {
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_size;
}

bool output_is_read(const char *path, string_list read) {
    FOR_EACH (file, read)
        if (strcmp(*file, "-") == 0 ? is_standard_input(path) : path_is_same_file(path, *file))
            return true;
    return false;
}

bool output_is_in_run(struct arena *arena, const char *folder) {
    if (text_is(path_name(folder), META_FOLDER))
        folder = path_folder(arena, folder);
    return path_exists(path_join(arena, folder, RECORD_FILE)) &&
           path_exists(path_join(arena, folder, JOB_FILE));
}

bool output_check(const char *path, string_list read, struct error *error) {
    static const char hint[] = "Choose another file.";
    if (strcmp(path, "-") == 0)
        return true;
    if (output_is_read(path, read))
        return FAIL_HINT(error, hint, "-o %s would overwrite an input", path);
    SCOPED(arena) scratch = {0};
    struct arena *arena = &scratch;
    const char *real = path_real(arena, path);
    const char *folder = path_real(arena, path_folder(arena, real ? real : path));
    if (path_is_folder(path))
        return FAIL_HINT(error, hint, "-o %s is a folder", path);
    if (!folder)
        return FAIL_HINT(error, "Create it first.", "-o %s is in a folder that does not exist",
                         path);
    if (output_is_in_run(arena, folder))
        return FAIL_HINT(error, hint, "-o %s is in a saved run, whose tables are never overwritten",
                         path);
    return true;
}

const char *const text_formats[] = {TEXT_FORMATS, NULL};

bool output_writing(struct writing *writing, const char *path, int to, struct error *error) {
    return writing_for(writing, path, to ? text_formats[to - 1] : NULL, error);
}

bool output_rows(struct source *rows, const char *path, int to, struct error *error) {
    struct writing writing;
    struct sink sink = {0};
    TRY(output_writing(&writing, path, to, error) && draft_open(&sink.draft, path, error));
    if (isatty(sink.draft.descriptor))
        sink.draft.respell = add_visible_lines;
    SCOPED(arena) arena = {0};
    bool ok = writing_start(writing, &sink, &arena, rows->columns, error) &&
              sink_drain(&sink, rows, error) && sink_finish(&sink, error) &&
              draft_publish(&sink.draft, NULL, error);
    draft_discard(&sink.draft);
    return ok;
}
