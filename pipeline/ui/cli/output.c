#include "pipeline/ui/cli/output.h"

#include "pipeline/engine/destination.h"
#include "pipeline/ui/terminal/terminal.h"

#include <sys/stat.h>
#include <unistd.h>

static bool is_open_as(const char *path, int descriptor) {
    struct stat opened;
    struct stat file;
    return fstat(descriptor, &opened) == 0 && stat(path, &file) == 0 &&
           opened.st_dev == file.st_dev && opened.st_ino == file.st_ino;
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

bool output_check(const char *path, string_list read, struct error *error) {
    SCOPED(arena) arena = {0};
    struct inputs_guard guard = inputs_guard_of(&arena, read);
    return destination_check_flag(&guard, path, error);
}

const char *const text_formats[] = {TEXT_FORMATS, NULL};

bool output_rows(struct source *rows, const char *path, int to, struct error *error) {
    struct writing writing;
    struct sink sink = {0};
    TRY(writing_for(&writing, path, output_format(to), error) &&
        draft_open(&sink.draft, path, error));
    if (isatty(sink.draft.descriptor))
        sink.draft.respell = add_visible_lines;
    SCOPED(arena) arena = {0};
    bool ok = writing_start(writing, &sink, &arena, rows->columns, error) &&
              sink_drain(&sink, rows, error) && sink_finish(&sink, error) &&
              draft_publish(&sink.draft, NULL, error);
    draft_discard(&sink.draft);
    return ok;
}
