#include "pipeline/ui/cli/starter.h"

#include "pipeline/base/platform/system.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/ui/terminal/diagnostics.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* The file's stem, with whatever a job's name cannot hold replaced. */
static const char *name_for(struct arena *arena, const char *path) {
    struct buffer name = buffer_in(arena);
    packing_of_name(arena, path, &path);
    for (struct text rest = path_stem(path); rest.size;) {
        int32_t c = utf8_next(&rest);
        bool is_refused = is_control(c) || c == '\\' || (!name.size && (c == '.' || c == '-'));
        utf8_add(&name, is_refused ? '_' : c);
    }
    return arena_string(arena, utf8_cut(buffer_text(&name), LIMIT_NAME_BYTES));
}

const char *starter_path(struct arena *arena, const char *table) {
    return arena_format(arena, "%s.yaml", name_for(arena, table));
}

/* It may add to the flags. */
static bool read_table(struct table_stats *stats, struct conventions *conventions,
                       struct arena *arena, const char *path, string_list *flags,
                       struct error *error) {
    struct stat status;
    if (strcmp(path, "-") == 0 ||
        (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)))
        return FAIL_HINT(error, "Save the table first, or try steps on it with decant pipe.",
                         "%s is not a file that a job could read again", path);
    struct source *source;
    struct table_reading reading;
    TRY(flags_read(&reading, arena, *flags, error));
    bool has_many_sheets = add_layout_flags(arena, path, flags);
    TRY(flags_read(&reading, arena, *flags, error) &&
        table_open(&source, NULL, arena, path, reading.options, error) &&
        stats_gather(stats, arena, source, reading.conventions, machine_memory() / 4, error));
    (void)print_source_diagnostics(source, *flags);
    *conventions = reading.conventions;
    struct text name = TEXT("sheet");
    while (has_many_sheets && columns_find(source->columns, name, &(size_t){0}, &(struct error){0}))
        name = text_of(arena_format(arena, "%.*s_name", TEXT_ARGS(name)));
    if (has_many_sheets)
        LIST_FORMAT(arena, *flags, "source=%.*s", TEXT_ARGS(name));
    return true;
}

bool starter_compose(struct buffer *job, const char *table, string_list reading, const char *path,
                     struct error *error) {
    struct arena *arena = job->arena;
    struct table_stats stats;
    struct conventions conventions;
    TRY(read_table(&stats, &conventions, arena, table, &reading, error));
    const char *folder = path_folder(arena, path);
    const char *input =
        path_is_same_file(folder, ".") ? table : path_relative(arena, folder, table);
    if (!utf8_is_valid(text_of(input)))
        return FAIL_HINT(error, "Rename it.", "a job cannot name %s, which is not UTF-8", input);

    const char *name = name_for(arena, path);
    if (strcmp(path, "-") != 0 && !text_is(path_stem(path), name))
        buffer_format(job, "name: %s\n", yaml_spelling(arena, text_of(name)));
    add_starter_text(job, &stats, conventions, reading, strcmp(input, "-") == 0 ? "./-" : input);
    return true;
}

static bool save_new(const char *path, struct text job, struct error *error) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0 && errno == EEXIST)
        return FAIL_HINT(error, "Edit that job, or name another with -o.",
                         "%s exists, and init never overwrites", path);
    if (descriptor < 0)
        return FAIL_SYSTEM(error, "write", path);
    cleanup_add(path);
    bool ok = file_write(descriptor, path, FILE_NEXT, job, error);
    if (close(descriptor) != 0 && ok)
        ok = FAIL_SYSTEM(error, "write", path);
    if (!ok)
        cleanup_now();
    cleanup_forget();
    return ok;
}

bool starter_save(const char *table, string_list reading, const char *path, struct error *error) {
    SCOPED(arena) arena = {0};
    struct buffer job = buffer_in(&arena);
    return starter_compose(&job, table, reading, path, error) &&
           save_new(path, buffer_text(&job), error);
}
