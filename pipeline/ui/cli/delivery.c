#include "pipeline/ui/cli/delivery.h"

#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/base/limits.h"
#include "pipeline/base/text_set.h"
#include "pipeline/base/unicode.h"
#include "pipeline/ui/cli/output.h"
#include "pipeline/ui/terminal/diagnostics.h"

#define RECEIPTS_FILE ".outputs"

static bool is_split(const struct output *output) {
    return text_contains(output->name, TEXT("{"));
}

/* ---- Where an output may go ---- */

/* The nearest of the folders above a path that exists, with its links resolved. */
static const char *real_folder_above(struct arena *arena, const char *path) {
    const char *real = NULL;
    while (!real && strcmp(path, ".") != 0) {
        path = path_folder(arena, path);
        real = path_real(arena, path);
    }
    return real;
}

static bool is_within(struct arena *arena, const char *real, const char *folder) {
    const char *real_folder = path_real(arena, folder);
    struct text rest = text_of(real ? real : "");
    return real_folder && text_remove_prefix(&rest, text_of(real_folder)) &&
           (!rest.size || rest.data[0] == '/' || strcmp(real_folder, "/") == 0);
}

static const char *runs_folder(const struct delivery *delivery) {
    const struct plan *plan = delivery->plan;
    return path_join(delivery->arena, plan->request->out ? plan->request->out : DEFAULT_OUT,
                     plan->job->name);
}

/* Whether a file that may not exist yet fits a pattern, however the way to its folder is spelt. */
static bool fits_pattern(struct arena *arena, const char *pattern, const char *path) {
    while (text_starts_with(text_of(path), TEXT("./")))
        path += 2;
    bool is_beside = path_is_same_file(path_folder(arena, pattern), path_folder(arena, path));
    return fnmatch(is_beside ? path_name(pattern).data : pattern,
                   is_beside ? path_name(path).data : path, FNM_PATHNAME | FNM_PERIOD) == 0;
}

/* Or would be by the next run. */
static bool is_read_by_job(const struct delivery *delivery, const char *path) {
    FOR_EACH (pattern, delivery->plan->patterns)
        if (fits_pattern(delivery->arena, *pattern, path))
            return true;
    FOR_EACH (file, delivery->read)
        if (strcmp(*file, path) == 0)
            return true;
    return output_is_read(path, delivery->read);
}

static bool check_destination(const struct delivery *delivery, const char *name,
                              struct error *error) {
    static const char hint[] = "Give the output another name.";
    struct arena *arena = delivery->arena;
    const char *path = delivery_path(delivery, name);
    const char *folder = real_folder_above(arena, path);
    struct stat status;
    if (!is_within(arena, folder, delivery->plan->job->folder))
        return FAIL_HINT(error, hint, "the output %s leads out of the job's folder, by a link",
                         path);
    if (is_read_by_job(delivery, path))
        return FAIL_HINT(error, hint,
                         "the output %s is a file that the job reads, or the job itself", path);
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return FAIL_HINT(error, hint, "the output %s is a link, a folder or a device", path);
    if (output_is_in_run(arena, folder) || is_within(arena, folder, runs_folder(delivery)))
        return FAIL_HINT(error, hint, "the output %s is among saved runs", path);
    return true;
}

static bool check_split_columns(const struct delivery *delivery, const struct output *output,
                                struct error *error) {
    size_t step = job_table_step(delivery->plan->job, output->step);
    const struct shape *shape = &delivery->plan->shapes[step];
    size_t at;
    for (struct text rest = output->name, before, column;
         step < delivery->plan->end && output_name_next(&rest, &before, &column);)
        TRY(!column.data || shape_may_have(shape, column) ||
            columns_find(shape->columns, column, &at, error));
    return true;
}

void delivery_check(struct delivery *delivery, struct problems *problems) {
    struct text_set *names = text_set_in(delivery->arena);
    FOR_EACH (output, delivery->plan->job->outputs) {
        struct error error;
        size_t count = names->count;
        if (text_set_add(names, unicode_fold(delivery->arena, output->name, FOLD_CASE)) < count)
            problem_at(problems, output->place,
                       "two outputs are called %s, which is one name on some systems",
                       QUOTED(output->name));
        else if (is_split(output) ? !check_split_columns(delivery, output, &error)
                                  : !check_destination(delivery, output->name.data, &error))
            problems_add(problems, &error, output->place);
    }
}

static const char *as_pattern(struct arena *arena, struct text name) {
    struct buffer pattern = buffer_in(arena);
    for (struct text before, column; output_name_next(&name, &before, &column);)
        buffer_format(&pattern, "%.*s%s", TEXT_ARGS(before), column.data ? "*" : "");
    return buffer_string(&pattern);
}

bool delivery_check_other(const struct delivery *delivery, const char *path, struct error *error) {
    static const char hint[] = "Choose another file.";
    struct arena *arena = delivery->arena;
    if (strcmp(path, "-") == 0)
        return true;
    FOR_EACH (output, delivery->plan->job->outputs) {
        const char *own = delivery_path(delivery, as_pattern(arena, output->name));
        if (strcmp(path, own) == 0 || path_is_same_file(path, own) ||
            fits_pattern(arena, own, path))
            return FAIL_HINT(error, hint, "-o %s %s one of the job's outputs", path,
                             is_split(output) ? "could be" : "is");
    }
    TRY(output_check(path, delivery->read, error));
    return !is_read_by_job(delivery, path) ||
           FAIL_HINT(error, hint, "-o %s would be among the inputs of the next run", path);
}

/* ---- Which files are decant's own ---- */

static const char *receipts_path(const struct delivery *delivery) {
    return path_join(delivery->arena, runs_folder(delivery), RECEIPTS_FILE);
}

static bool holds_bytes(const char *path, const struct digest *digest) {
    struct digest found;
    struct error unreadable;
    return path_is_file(path) && file_digest(path, &found, &unreadable) &&
           digest_equal(&found, digest);
}

/* One holds only while its file is as it was written. */
static bool read_receipts(struct delivery *delivery, struct error *error) {
    struct arena *arena = delivery->arena;
    struct buffer bytes = buffer_in(arena);
    TRY(!path_is_file(receipts_path(delivery)) ||
        file_read_whole(receipts_path(delivery), 256 * (size_t)MIB, &bytes, error));
    for (struct text rest = buffer_text(&bytes), name, digest, output;
         text_split(&rest, TEXT("\n"), &name);) {
        struct receipt receipt = {0};
        if (!text_split(&name, TEXT("\t"), &digest) || !text_split(&name, TEXT("\t"), &output) ||
            !name.size || !output_name_stays_within(name))
            continue;
        memcpy(receipt.digest.hex, digest.data, MIN(digest.size, sizeof receipt.digest.hex - 1));
        receipt.output = arena_string(arena, output);
        receipt.name = arena_string(arena, name);
        if (holds_bytes(delivery_path(delivery, receipt.name), &receipt.digest))
            *LIST_PUSH(arena, delivery->receipts) = receipt;
        else
            *LIST_PUSH(arena, delivery->void_receipts) = receipt;
    }
    return true;
}

/* The old ones stay, since the process may yet end before their files are replaced. */
static bool save_receipts(const struct delivery *delivery, struct error *error) {
    SCOPED(text_set) lines = {0};
    struct arena *arena = delivery->arena;
    FOR_EACH (receipt, delivery->receipts)
        text_set_add(&lines, text_of(arena_format(arena, "%s\t%s\t%s\n", receipt->digest.hex,
                                                  receipt->output, receipt->name)));
    FOR_EACH (parcel, delivery->parcels)
        text_set_add(&lines, text_of(arena_format(arena, "%s\t%s\t%s\n", parcel->digest.hex,
                                                  parcel->output->name.data, parcel->name)));
    struct buffer all = buffer_in(arena);
    for (size_t i = 0; i < lines.count; i++)
        buffer_add(&all, lines.keys[i]);
    return file_save(receipts_path(delivery), buffer_text(&all), error);
}

/* A file that already has the right bytes is left alone. */
static bool check_replaced(struct delivery *delivery, struct error *error) {
    SCOPED(text_set) own = {0};
    FOR_EACH (receipt, delivery->receipts)
        text_set_add(&own, text_of(receipt->name));
    FOR_EACH (parcel, delivery->parcels) {
        const char *path = delivery_path(delivery, parcel->name);
        if (holds_bytes(path, &parcel->digest)) {
            draft_discard(&parcel->sink->draft);
        } else if (path_exists(path) && !delivery->overwrites &&
                   !text_set_has(&own, text_of(parcel->name))) {
            error_set(error,
                      "the output %s would replace a file that this job did not write, or that was "
                      "changed since",
                      path);
            error_hint(error, "Move that file away, or give --overwrite.");
            error->place = parcel->output->place;
            return false;
        }
    }
    return true;
}

/* Where names ignore case, north.csv is the new North.csv; elsewhere it is left over. */
static bool is_stale(const struct delivery *delivery, const struct text_set *written,
                     const struct receipt *receipt) {
    bool is_of_job = false;
    FOR_EACH (output, delivery->plan->job->outputs)
        is_of_job |= text_is(output->name, receipt->output);
    const char *path = delivery_path(delivery, receipt->name);
    struct error ignored;
    if (!is_of_job || text_set_has(written, text_of(receipt->name)) || !path_is_file(path) ||
        !check_destination(delivery, receipt->name, &ignored))
        return false;
    bool has_twin = text_set_has(delivery->names,
                                 unicode_fold(delivery->arena, text_of(receipt->name), FOLD_CASE));
    for (size_t i = 0; has_twin && i < written->count; i++)
        if (path_is_same_file(path, delivery_path(delivery, delivery->parcels.items[i].name)))
            return false;
    return true;
}

/* A value that the table no longer has must not leave its old file among the new ones. */
static bool remove_stale_files(const struct delivery *delivery, struct error *error) {
    SCOPED(text_set) written = {0};
    FOR_EACH (parcel, delivery->parcels)
        text_set_add(&written, text_of(parcel->name));
    FOR_EACH (receipt, delivery->receipts) {
        const char *path = delivery_path(delivery, receipt->name);
        if (!is_stale(delivery, &written, receipt))
            continue;
        if (unlink(path) != 0)
            return FAIL_SYSTEM(error, "remove", path);
        print_note("Removed %s, which no row goes to any more.", path);
    }
    FOR_EACH (receipt, delivery->void_receipts)
        if (is_stale(delivery, &written, receipt))
            print_diagnostic(ABOUT_HISTORY,
                             "no row goes to %s any more, but it was changed, and so is kept",
                             delivery_path(delivery, receipt->name));
    return true;
}

/* ---- Writing ---- */

static void note_new_folders(struct delivery *delivery, const char *folder) {
    if (path_exists(folder))
        return;
    note_new_folders(delivery, path_folder(delivery->arena, folder));
    *LIST_PUSH(delivery->arena, delivery->new_folders) = folder;
}

bool parcel_open(struct delivery *delivery, const struct output *output, const char *name,
                 struct arena *arena, struct columns columns, struct sink **sink,
                 struct error *error) {
    const char *path = delivery_path(delivery, name);
    const char *folder = path_folder(delivery->arena, path);
    TRY(check_destination(delivery, name, error));
    note_new_folders(delivery, folder);
    *sink = ARENA_NEW(delivery->arena, struct sink, 1);
    *LIST_PUSH(delivery->arena, delivery->parcels) = (struct parcel){output, name, .sink = *sink};
    return folder_create(folder, error) &&
           draft_open(&(*sink)->draft, strcmp(path, "-") == 0 ? "./-" : path, error) &&
           writing_start(output->writing, *sink, arena, columns, error);
}

bool parcel_close(struct delivery *delivery, struct error *error) {
    struct parcel *parcel = &delivery->parcels.items[delivery->parcels.count - 1];
    struct draft *draft = &parcel->sink->draft;
    TRY(sink_finish(parcel->sink, error) && draft_seal(draft, error));
    parcel->digest = hasher_digest(draft->hasher);
    return !parcel->output->writing.format->is_binary ||
           file_digest(draft->temporary_path.data, &parcel->digest, error);
}

static bool write_output(struct delivery *delivery, const struct output *output,
                         const struct run_record *run, bool is_quiet, struct error *error) {
    const char *id = delivery->plan->job->steps.items[output->step].id;
    const struct step_record *step = run_table_step(run, run_find_step(run, id));
    if (!step)
        return FAIL_HINT(error, "Run the job from its start.",
                         "this run does not hold the table of %s", id);
    SCOPED(arena) arena = {0};
    struct source *rows;
    struct sink *sink;
    TRY(output_open(&rows, &arena, step, delivery->plan->job->conventions.mode, is_quiet, error));
    if (is_split(output))
        return deliver_split(delivery, output, rows, error);
    return parcel_open(delivery, output, output->name.data, &arena, rows->columns, &sink, error) &&
           sink_drain(sink, rows, error) && parcel_close(delivery, error);
}

static bool write_and_publish(struct delivery *delivery, const struct run_record *run,
                              bool is_quiet, struct error *error) {
    delivery->names = text_set_in(delivery->arena);
    FOR_EACH (output, delivery->plan->job->outputs)
        text_set_add(delivery->names, unicode_fold(delivery->arena, output->name, FOLD_CASE));
    FOR_EACH (output, delivery->plan->job->outputs)
        if (!write_output(delivery, output, run, is_quiet, error)) {
            error->place = output->place;
            return false;
        }
    TRY(read_receipts(delivery, error) && check_replaced(delivery, error) &&
        save_receipts(delivery, error));
    FOR_EACH (parcel, delivery->parcels)
        TRY(!draft_is_open(&parcel->sink->draft) ||
            draft_publish(&parcel->sink->draft, NULL, error));
    return remove_stale_files(delivery, error);
}

static void print_delivered(const struct delivery *delivery) {
    FOR_EACH (output, delivery->plan->job->outputs) {
        size_t files = 0;
        FOR_EACH (parcel, delivery->parcels)
            files += parcel->output == output;
        const char *path = delivery_path(delivery, output->name.data);
        if (is_split(output))
            print_note("Wrote %s, as %zu file%s", path, files, plural(files));
        else
            print_note("Wrote %s", path);
    }
}

bool delivery_make(struct delivery *delivery, const struct run_record *run, bool is_quiet,
                   struct error *error) {
    bool ok = write_and_publish(delivery, run, is_quiet, error);
    FOR_EACH (parcel, delivery->parcels)
        draft_discard(&parcel->sink->draft);
    for (size_t i = delivery->new_folders.count; !ok && i-- > 0;)
        (void)rmdir(delivery->new_folders.items[i]); /* one that is not empty stays */
    if (ok && !is_quiet)
        print_delivered(delivery);
    return ok;
}
