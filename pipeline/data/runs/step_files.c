#include "pipeline/data/runs/step_files.h"

#include "pipeline/base/cache.h"
#include "pipeline/base/platform/system.h"
#include "pipeline/base/threads.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/formats/file_set.h"
#include "pipeline/data/formats/saved/saved_table.h"
#include "pipeline/data/runs/origins.h"

#include <sys/stat.h>

enum {
    QUICKLY_HASHED = 64 * MIB
};

static bool is_intact(const struct step_record *step, struct saved_file *file) {
    if (file->state == FILE_UNCHECKED) {
        SCOPED(arena) arena = {0};
        struct digest digest;
        struct error ignored;
        bool is_read = file_digest(path_join(&arena, step->folder, file->name), &digest, &ignored);
        file->state = is_read && digest_equal(&digest, &file->hash) ? FILE_INTACT : FILE_ALTERED;
    }
    return file->state == FILE_INTACT;
}

bool step_file_is_intact(const struct step_record *step, const char *role) {
    const struct saved_file *file = step_file(step, role);
    return !file || is_intact(step, &step->files.items[file - step->files.items]);
}

bool step_is_intact(const struct step_record *step) {
    FOR_EACH (file, step->files)
        if (!is_intact(step, file))
            return false;
    return true;
}

void step_check_with_cache(const struct step_record *step, const char *role, const char *cache) {
    SCOPED(arena) arena = {0};
    const struct saved_file *file = step_file(step, role);
    struct stamp stamp;
    if (!file || !path_stamp(step_path(&arena, step, role), &stamp))
        return;
    struct digest stamped = digest_of((struct text){(const char *)&stamp, sizeof stamp});
    const char *mark;
    struct error ignored; /* the file is then read again next time */
    if (cache_find(cache, &arena, digest_of_all((const char *[]){file->hash.hex, stamped.hex}, 2),
                   &mark))
        step->files.items[file - step->files.items].state = FILE_INTACT;
    else if (step_file_is_intact(step, role))
        (void)file_save(mark, TEXT(""), &ignored);
}

static void check_step(void *steps, size_t index) {
    (void)step_is_intact((const struct step_record *)steps + index);
}

void run_check_files(const struct run_record *run) {
    parallel_for(machine_cores(), run->steps.count, check_step, run->steps.items);
}

bool step_has_new_edit(const struct step_record *step) {
    SCOPED(arena) arena = {0};
    const char *path = step_path(&arena, step, ROLE_TABLE);
    struct digest now;
    struct error absent;
    return path &&
           (step->is_edited || step->recorded.hex[0] || !step_file_is_intact(step, ROLE_TABLE)) &&
           file_digest(path, &now, &absent) && !digest_equal(&now, &step->recorded);
}

/* ---- Rows ---- */

static bool open_as_outside_file(struct source **source, struct arena *arena,
                                 const struct feed *feed, bool reads_only_top,
                                 struct error *error) {
    struct read_options options = {.is_steps_table = true, .reads_only_top = reads_only_top};
    return format_csv.open(source, arena, feed, &options, error);
}

/* Steps find their columns by the record, so it must agree with the file. */
static bool check_header(const struct source *source, const struct step_record *step,
                         const char *role, struct error *error) {
    const struct note_form *note = note_form_of(role);
    if (note)
        return source->columns.count >= note->width ||
               FAIL(error, "%s lacks columns that decant saved in it", source->name);
    bool is_same = source->columns.count == step->columns.count;
    for (size_t at = 0; is_same && at < step->columns.count; at++)
        is_same = text_equal(source->columns.names[at], step->columns.names[at]);
    return is_same ||
           FAIL_HINT(error, "Run the job again, without --after.",
                     "%s has other columns than its " RECORD_FILE " lists", source->name);
}

/* Format 1 has its origins as CSV, like any other note. */
static bool open_saved(struct source **source, struct arena *arena, const struct feed *feed,
                       const char *role, struct error *error) {
    TRY(note_form_of(role) != &note_forms[NOTE_ORIGINS] ||
        origins_open(source, arena, feed, false, error));
    return *source || saved_table_open(source, arena, feed, error);
}

bool step_open(struct source **source, struct arena *arena, const struct step_record *step,
               const char *role, struct error *error) {
    const struct saved_file *file = step_file(step, role);
    *source = NULL;
    if (!file || file->held)
        return !file || open_saved(source, arena, file->held, role, error);

    struct feed feed;
    TRY(feed_open(&feed, arena, step_path(arena, step, role), error));
    if (step_file_is_intact(step, role))
        return open_saved(source, arena, &feed, role, error) &&
               check_header(*source, step, role, error);
    if (strcmp(role, ROLE_TABLE) == 0)
        return open_as_outside_file(source, arena, &feed, false, error);
    return FAIL_HINT(error, "Run the job again to write it afresh.", "%s is not as decant saved it",
                     feed.name);
}

struct row_cursor step_rows(struct arena *arena, const struct step_record *step, const char *role,
                            struct error *error) {
    struct row_cursor cursor = cursor_over(NULL, arena, error);
    cursor.has_failed = !step_open(&cursor.source, arena, step, role, error);
    return cursor;
}

bool step_load_table(struct table *table, struct arena *arena, const struct step_record *step,
                     struct error *error) {
    struct source *source;
    return step_open(&source, arena, step, ROLE_TABLE, error) &&
           source_load(source, arena, table, error);
}

bool step_glance(struct source **source, struct arena *arena, const struct step_record *step,
                 bool *is_edited, struct error *error) {
    struct feed feed;
    TRY(feed_open(&feed, arena, step_path(arena, step, ROLE_TABLE), error));
    if (feed.size > QUICKLY_HASHED) {
        *is_edited = feed.size != step_file(step, ROLE_TABLE)->size;
        return open_as_outside_file(source, arena, &feed, true, error);
    }
    *is_edited = !step_file_is_intact(step, ROLE_TABLE);
    return step_open(source, arena, step, ROLE_TABLE, error);
}

const struct step_record *step_of_file(struct run_record *run, struct arena *arena,
                                       const char *path) {
    const char *real = strcmp(path, "-") == 0 ? NULL : path_real(arena, path);
    struct error ignored;
    if (!real || !path_is_file(path_join(arena, path_folder(arena, real), RECORD_FILE)) ||
        !run_record_load(run, arena, path_folder(arena, real), &ignored))
        return NULL;
    FOR_EACH (step, run->steps) {
        const struct saved_file *table = step_file(step, ROLE_TABLE);
        if (table && text_is(path_name(real), table->name))
            return step;
    }
    return NULL;
}

bool table_open(struct source **source, struct feed *feed, struct arena *arena, const char *path,
                struct read_options options, struct error *error) {
    struct feed opened;
    struct run_record run;
    TRY(feed_open(&opened, arena, path, error));
    if (feed)
        *feed = opened;
    if (options.sheets.count) {
        struct file_set set = {path, .folder = ".", .is_one_file = true};
        *LIST_PUSH(arena, set.patterns) = path;
        return strcmp(path, "-") != 0
                   ? file_set_open(source, arena, &set, options, error)
                   : FAIL_HINT(error, "Save the workbook first, and name the file.",
                               "several sheets cannot be read from standard input");
    }
    options.is_steps_table |= step_of_file(&run, arena, path) != NULL;
    *source = NULL;
    TRY(!path_has_extension(path, "." ORIGINS_EXTENSION) ||
        origins_open(source, arena, &opened, true, error));
    return *source || format_open(source, arena, opened, options, error);
}

bool table_load(struct table *table, struct arena *arena, const char *path,
                struct read_options options, diagnostic_list *diagnostics, struct error *error) {
    struct source *source;
    TRY(table_open(&source, NULL, arena, path, options, error) &&
        source_load(source, arena, table, error));
    *diagnostics = source_sum_up(source).diagnostics;
    return true;
}

/* ---- Messages ---- */

bool step_load_messages(struct step_record *step, struct arena *arena, struct error *error) {
    const struct saved_file *file = step_file(step, ROLE_MESSAGES);
    if (!file && !step->messages.count)
        return true;
    if (!file)
        return FAIL(error, "%s/" RECORD_FILE " names no file for the messages of %s", step->folder,
                    step->id);
    struct buffer contents = buffer_in(arena);
    TRY(file_read_users(path_join(arena, step->folder, file->name), SIZE_MAX, &contents, error));

    /* A message may hold line breaks, so its size says where it ends. In an edited file, lines do.
     */
    struct text rest = buffer_text(&contents);
    bool is_intact = step_file_is_intact(step, ROLE_MESSAGES);
    if (!is_intact && (!rest.size || memchr(rest.data, '\0', rest.size) || !utf8_is_valid(rest)))
        return FAIL_HINT(error, "Run the job again to write it afresh.", "%s is damaged",
                         path_join(arena, step->folder, file->name));
    FOR_EACH (message, step->messages) {
        struct text *text = &message->text;
        if (is_intact) {
            *text = utf8_cut(rest, text->size);
            rest = text_after(rest, MIN(text->size + 1, rest.size));
        } else if (!text_split(&rest, TEXT("\n"), text)) {
            *text = TEXT("");
        }
    }
    return true;
}

bool step_with_messages(struct step_record *copy, struct arena *arena,
                        const struct step_record *step, struct error *error) {
    *copy = *step;
    copy->messages.items = ARENA_NEW(arena, struct message, step->messages.count);
    for (size_t i = 0; i < step->messages.count; i++)
        copy->messages.items[i] = step->messages.items[i];
    return step_load_messages(copy, arena, error);
}

static bool check_is_inside(struct arena *arena, const char *folder, const char *path,
                            struct error *error) {
    struct stat status;
    const char *real = path_real(arena, path);
    if (!real || stat(real, &status) != 0)
        return FAIL_SYSTEM(error, "read", path);
    struct text rest = text_of(real);
    if (S_ISREG(status.st_mode) && text_remove_prefix(&rest, text_of(folder)) &&
        text_starts_with(rest, TEXT("/")))
        return true;
    return FAIL_HINT(error, "If it should be in the report, put a copy of the file in its place.",
                     "%s is not a plain file inside the run's folder", path);
}

static void leave_out_edited_notes(struct step_record *step, struct arena *arena) {
    size_t kept = 0;
    FOR_EACH (file, step->files) {
        if (note_form_of(file->role) && !is_intact(step, file))
            diagnose(arena, &step->diagnostics, ABOUT_EDITED,
                     "%s is not as decant saved it, and is left out", file->name);
        else
            step->files.items[kept++] = *file;
    }
    step->files.count = kept;
}

bool run_load_safely(struct run_record *run, struct arena *arena, struct error *error) {
    const char *folder = path_real(arena, run->folder);
    if (!folder)
        return FAIL_SYSTEM(error, "read", run->folder);
    FOR_EACH (step, run->steps) {
        FOR_EACH (file, step->files)
            TRY(check_is_inside(arena, folder, path_join(arena, folder, file->name), error));
        leave_out_edited_notes(step, arena);
        TRY(step_load_messages(step, arena, error));
        if (!step_file_is_intact(step, ROLE_MESSAGES))
            diagnose(arena, &step->diagnostics, ABOUT_EDITED, "%s " ALTERED_MESSAGES,
                     step_file(step, ROLE_MESSAGES)->name);
    }
    return true;
}
