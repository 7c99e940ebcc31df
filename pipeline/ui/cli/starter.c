#include "pipeline/ui/cli/starter.h"

#include "pipeline/base/platform/system.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/ui/terminal/diagnostics.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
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

/* A title has one cell. The reader calls an empty one column_2, and so on. */
static size_t count_missing_names(void *unused, struct columns columns) {
    (void)unused;
    size_t names = 0;
    for (size_t i = 1; i < columns.count; i++)
        names += !text_starts_with(columns.names[i], TEXT("column_"));
    return names < 2;
}

/* The lines of a title above the header, or 0. A table of one column seems to have one wherever a
 * cell holds a comma, but then the rows are too short. */
static uint64_t guess_title(const char *path, struct read_options options) {
    SCOPED(arena) arena = {0};
    struct source *source;
    struct error unread;
    options.count_missing = count_missing_names;
    struct portion portion = {.batch = batch_in(&arena, 0), .bytes = (size_t)16 * KIB};
    if (!table_open(&source, NULL, &arena, path, options, &unread) ||
        !source_take(source, &portion, &unread))
        return 0;
    uint64_t lines = 0;
    diagnostic_list said = source_sum_up(source).diagnostics;
    FOR_EACH (one, said) {
        const struct diagnostic_kind *kind = diagnostic_kind_named(text_of(one->id));
        if (kind == &diagnostic_kinds[ABOUT_TITLE])
            lines = one->rows;
        else if (one->rows * 2 >= portion.count)
            return 0;
    }
    return portion.count ? lines : 0;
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
    uint64_t title = guess_title(path, reading.options);
    if (title) {
        *LIST_PUSH(arena, *flags) = arena_format(arena, "skip=%" PRIu64, title);
        print_note("A title seems to stand above the header, so the job has skip: %" PRIu64 ".",
                   title);
    }
    TRY(flags_read(&reading, arena, *flags, error) &&
        table_open(&source, NULL, arena, path, reading.options, error) &&
        stats_gather(stats, arena, source, reading.conventions, machine_memory() / 4, error));
    (void)print_source_diagnostics(source, *flags);
    *conventions = reading.conventions;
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
