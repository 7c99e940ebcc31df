#include "pipeline/base/limits.h"
#include "pipeline/base/threads.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/engine/request.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/tools/diff/description.h"
#include "pipeline/ui/cli/target.h"
#include "pipeline/ui/terminal/diagnostics.h"
#include "pipeline/ui/terminal/diff_view.h"

#include <sys/stat.h>

enum {
    USUAL_CONTEXT = 2,
    USUAL_ROWS = 30,
    WIDE_GAPS = 30 * USUAL_ROWS, /* some may be for differences that do not count */
    MOST_THINNED_CONTEXT = 10000,
    FORMAT_DAFF = FORMAT_JSON + 1,

    /* As a diff driver it is given: path, then file, hash and mode for each side; and for a file
     * that was renamed, the new path and more words. */
    GIT_OPERANDS = 7,
    GIT_OPERANDS_IF_RENAMED = 9,
};

struct diff_settings {
    string_list key;
    string_list ignore;
    bool ignores_order;
    bool ignores_column_order;
    const char *tolerance;
    bool ignores_space;
    bool ignores_case;
    bool all;
    size_t context;
    const char *step;
    int format;
    struct target target;
    struct request request;
};

static const struct flag flags[] = {
    {FLAG("key", struct diff_settings, key, TEXTS), .letter = 'k', .value = "COLUMNS",
     .help = "pair rows by these columns, with commas between them"},
    {FLAG("ignore", struct diff_settings, ignore, TEXTS), .value = "COLUMNS",
     .help = "leave these columns out"},
    {FLAG("ignore-order", struct diff_settings, ignores_order, SWITCH),
     .help = "count no row as moved"},
    {FLAG("tolerance", struct diff_settings, tolerance, TEXT), .value = "N",
     .help = "take numbers as equal if they differ by no more than N"},
    {FLAG("ignore-space", struct diff_settings, ignores_space, SWITCH),
     .help = "take cells as equal if they differ only in white space"},
    {FLAG("ignore-case", struct diff_settings, ignores_case, SWITCH),
     .help = "or only in letter case"},
    {FLAG("all", struct diff_settings, all, SWITCH),
     .help = "show every difference, not only the first; in JSON, list the rows"},
    {FLAG("context", struct diff_settings, context, COUNT), .value = "N",
     .help = "unchanged rows around each difference (default: 2)"},
    {FLAG("step", struct diff_settings, step, TEXT), .value = "STEP",
     .help = "for runs: show the rows of this step, not of the first that differs"},
    {FLAG("format", struct diff_settings, format, CHOICE), .value = "text|json|daff",
     .choices = CHOICES("text", "json", "daff"), .help = "default: text"},
    {FLAG("run", struct diff_settings, target.run, COUNT), .value = "N", .least = 1,
     .help = "for one JOB: compare its run N with the one before"},
    {FLAG("memory", struct diff_settings, request.memory, SIZE), .value = "SIZE", .least = KIB,
     .help = "what the rows that differ may take (default: half of what is available)"},
    OUT_FLAG(struct diff_settings, target.out),
    {FLAG("ignore-column-order", struct diff_settings, ignores_column_order, SWITCH),
     .help = "count no column as moved"},
    {0},
};

struct comparison {
    const struct diff_settings *settings;
    struct arena *arena;
    struct table_reading reading;
    struct diff_options options;
    struct diff_extent extent;
    struct terminal terminal;
    const char *labels[SIDES]; /* of two files */
    bool differs;
};

/* ---- Column names ---- */

static bool fits_a_column(struct columns columns, struct text name, struct error *error) {
    SCOPED(arena) arena = {0};
    return columns_find(columns,
                        column_names_expand(&arena, columns, (text_list){&name, 1}).items[0],
                        &(size_t){0}, error);
}

/* A mistyped name would ignore nothing, in silence. The error is about the last of the tables. */
static bool check_ignored(text_list names, const struct columns *tables, size_t count,
                          struct error *error) {
    FOR_EACH (name, names) {
        bool is_found = !count;
        for (size_t j = 0; j < count && !is_found; j++)
            is_found = fits_a_column(tables[j], *name, error);
        if (!is_found)
            return FAIL_WITHIN(error, "--ignore: ");
    }
    return true;
}

static void print_names(const struct comparison *comparison, const char *old, const char *new) {
    struct buffer text = buffer_in(comparison->arena);
    add_styled_format(&text, &comparison->terminal, STYLE_RED, "--- %s", old);
    buffer_add_byte(&text, '\n');
    add_styled_format(&text, &comparison->terminal, STYLE_GREEN, "+++ %s", new);
    buffer_add_string(&text, "\n\n");
    terminal_put(&comparison->terminal, &text);
}

/* ---- Two files ---- */

struct file {
    const char *path;
    text_list key;
    struct read_options options;
    struct arena arena;
    struct source *source; /* NULL if it is absent */
    bool is_open;
    struct error error;
};

static size_t count_missing_keys(void *key, struct columns columns) {
    const text_list *names = key;
    size_t missing = 0;
    struct error ignored;
    for (size_t i = 0; i < names->count; i++)
        missing += !fits_a_column(columns, names->items[i], &ignored);
    return missing;
}

/* What git gives for the side that lacks a file. */
static bool is_absent(const struct file *file) {
    return strcmp(file->path, "/dev/null") == 0;
}

static void open_file(void *files, size_t side) {
    struct file *file = (struct file *)files + side;
    file->options.count_missing = count_missing_keys;
    file->options.caller = &file->key;
    file->is_open = is_absent(file) || table_open(&file->source, NULL, &file->arena, file->path,
                                                  file->options, &file->error);
}

static void release_file(void *file) {
    arena_free(&((struct file *)file)->arena);
}

static bool open_files(struct file files[SIDES], struct arena *arena, string_list paths,
                       struct error *error) {
    if (strcmp(paths.items[OLD], "-") == 0 && strcmp(paths.items[NEW], "-") == 0)
        return FAIL(error, "only one table can come from standard input");
    for (enum side side = OLD; side < SIDES; side++) {
        /* A file that is compared with a step's table is read as --with would read it, unless that
         * step is an input, which was read as any file is. */
        struct run_record run;
        const struct step_record *other = step_of_file(&run, arena, paths.items[!side]);
        files[side].options.is_steps_table = other && (other->number || other->is_edited);
        files[side].path = paths.items[side];
        arena_defer(arena, release_file, &files[side]);
    }
    parallel_for(SIDES, SIDES, open_file, files);
    for (const struct file *file = files; file < files + SIDES; file++) {
        *error = file->error;
        TRY(file->is_open);
    }
    return true;
}

/* An absent file is a table with the other's columns, and no rows. */
static bool load_files(struct file files[SIDES], struct table tables[SIDES],
                       struct diff_options *options, struct error *error) {
    static const struct text only_row = {ROW_COLUMN, sizeof ROW_COLUMN - 1};
    struct arena *arenas[] = {&files[OLD].arena, &files[NEW].arena};
    struct source *sources[] = {files[OLD].source, files[NEW].source};
    if (sources[OLD] && sources[NEW])
        TRY(tables_load_thinned(tables, &options->gaps, arenas, sources, options->thinning, error));
    for (enum side side = OLD; side < SIDES; side++) {
        if (!sources[side])
            tables[side].columns =
                sources[!side] ? sources[!side]->columns : (struct columns){&only_row, .count = 1};
        else if (!sources[!side])
            TRY(source_load(sources[side], arenas[side], &tables[side], error));
        if (sources[side])
            print_diagnostics(source_sum_up(sources[side]).diagnostics, files[side].path);
    }
    return true;
}

static bool diff_files(struct comparison *comparison, string_list paths, struct error *error) {
    const struct diff_settings *settings = comparison->settings;
    const struct terminal *terminal = &comparison->terminal;
    struct arena *arena = comparison->arena;
    if (settings->step)
        return FAIL(error, "--step goes with runs, but these are files");
    struct file *files = ARENA_NEW(arena, struct file, SIDES);
    files[OLD].key = files[NEW].key = comparison->options.key;
    files[OLD].options = files[NEW].options = comparison->reading.options;
    struct table tables[SIDES] = {0};
    TRY(open_files(files, arena, paths, error) &&
        load_files(files, tables, &comparison->options, error));
    const struct columns columns[] = {tables[OLD].columns, tables[NEW].columns};
    TRY(check_ignored(comparison->options.ignore, columns, SIDES, error));
    struct table_diff diff;
    TRY(table_diff_make(&diff, arena, &tables[OLD], &tables[NEW], &comparison->options,
                        (struct kinship){0}, error));
    comparison->differs = diff_counts_any(diff.counts);
    if (settings->format == FORMAT_JSON) {
        print_table_diff_json(terminal, &diff, settings->all);
    } else if (settings->format == FORMAT_DAFF) {
        print_table_diff_daff(terminal, &diff, settings->all ? SIZE_MAX : settings->context);
    } else if (comparison->differs) {
        struct buffer text = buffer_in(arena);
        print_names(comparison, comparison->labels[OLD], comparison->labels[NEW]);
        print_table_diff(terminal, &diff, comparison->extent);
        buffer_add_byte(&text, '\n');
        add_paragraph(&text, terminal, STYLE_BOLD, "%s.", diff_counts_in_words(arena, diff.counts));
        terminal_put(terminal, &text);
    } else {
        print_note("No differences.");
    }
    return true;
}

/* ---- Two runs ---- */

static bool find_last_two(struct run_record runs[SIDES], struct arena *arena, const char *job,
                          struct target target, struct error *error) {
    struct history history;
    TRY(target_run(&runs[NEW], arena, job, target, error));
    TRY(target_history(&history, arena, job, target.out, error));
    bool is_older = false;
    for (size_t i = 0; i < history.entries.count; i++) {
        const struct run_record *older = is_older ? history_hold(&history, i) : NULL;
        if (older) {
            runs[OLD] = *older;
            return true;
        }
        is_older |= strcmp(history.entries.items[i].folder, runs[NEW].folder) == 0;
    }
    return FAIL_HINT(error, "Change the job or its input and run it again, or name two runs.",
                     "there is no run before %s to compare it with", runs[NEW].folder);
}

static bool check_run_columns(const struct comparison *comparison,
                              const struct run_record runs[SIDES], struct error *error) {
    LIST(struct columns) tables = {0};
    for (const struct run_record *run = runs; run < runs + SIDES; run++)
        FOR_EACH (step, run->steps)
            *LIST_PUSH(comparison->arena, tables) = step->columns;
    return check_ignored(comparison->options.ignore, tables.items, tables.count, error);
}

/* The format holds one table: that of the step which was chosen, or else the first that differs. */
static void print_daff_of_step(const struct comparison *comparison, const struct run_diff *diff,
                               const struct step_record *chosen) {
    FOR_EACH (step, diff->steps)
        if (step->table && (!chosen || step->steps[OLD] == chosen || step->steps[NEW] == chosen)) {
            print_note("Step %zu (%s)", either_step(step)->number, step->id);
            print_table_diff_daff(&comparison->terminal, step->table,
                                  comparison->settings->all ? SIZE_MAX
                                                            : comparison->settings->context);
            return;
        }
    print_note("No table differs%s.", chosen ? " at that step" : "");
}

static bool diff_runs(struct comparison *comparison, string_list paths, struct error *error) {
    const struct diff_settings *settings = comparison->settings;
    struct run_record runs[SIDES];
    if (paths.count == 1)
        TRY(find_last_two(runs, comparison->arena, paths.items[0], settings->target, error));
    for (enum side side = OLD; paths.count != 1 && side < SIDES; side++)
        TRY(target_run(&runs[side], comparison->arena, paths.items[side], settings->target, error));
    TRY(check_run_columns(comparison, runs, error));

    bool lists_rows = settings->format == FORMAT_JSON && settings->all;
    struct run_diff_options options = {comparison->options, lists_rows, NULL};
    if (settings->step && !target_step(&runs[NEW], settings->step, &options.kept_step, error))
        TRY(options.kept_step = run_find_step(&runs[OLD], settings->step));
    struct run_diff diff;
    TRY(run_diff_make(&diff, comparison->arena, &runs[OLD], &runs[NEW], &options, error));
    comparison->differs = diff.first != NULL;
    if (settings->format == FORMAT_JSON) {
        print_run_diff_json(&comparison->terminal, &diff, lists_rows);
    } else if (settings->format == FORMAT_DAFF) {
        print_daff_of_step(comparison, &diff, options.kept_step);
    } else {
        print_names(comparison, runs[OLD].folder, runs[NEW].folder);
        print_run_diff(&comparison->terminal, &diff, options.kept_step, comparison->extent);
    }
    return true;
}

/* ---- The command ---- */

static bool is_run(const char *path) {
    return path_is_folder(path) || target_is_job(path);
}

static bool compare(struct comparison *comparison, string_list paths, struct error *error) {
    const char *hint = "Give two CSV files, two run folders, or one job.";
    const char *first = paths.items[0];
    const char *last = paths.items[paths.count - 1];
    if (paths.count == 1 && !target_is_job(first))
        return FAIL_HINT(error, hint, "there is nothing to compare %s with", first);
    if (paths.count == SIDES && comparison->settings->target.run)
        return FAIL_HINT(error, hint, "--run goes with one job");
    if (is_run(first) == is_run(last))
        return (is_run(first) ? diff_runs : diff_files)(comparison, paths, error);
    const char *other = is_run(first) ? last : first;
    if (!path_exists(other) && strcmp(other, "-") != 0)
        return FAIL_SYSTEM(error, "read", other);
    return FAIL_HINT(error, hint, "a run cannot be compared with the file %s", other);
}

static bool read_leniency(struct comparison *comparison, struct error *error) {
    const struct diff_settings *settings = comparison->settings;
    struct diff_options *options = &comparison->options;
    options->folds =
        (settings->ignores_space ? FOLD_SPACES : 0U) | (settings->ignores_case ? FOLD_CASE : 0U);
    options->conventions = comparison->reading.conventions;
    options->has_tolerance = settings->tolerance;
    return !settings->tolerance ||
           (number_parse(comparison->arena, text_of(settings->tolerance),
                         options->conventions.comma, &options->tolerance) == NUMBER_OK &&
            number_sign(options->tolerance) >= 0) ||
           FAIL(error, "--tolerance takes a number from 0, such as 0.01, not %s",
                QUOTED(text_of(settings->tolerance)));
}

/* git stops at a driver's status of 1, so there a difference has 0. */
static bool diff_for_git(struct comparison *comparison, string_list words, struct error *error) {
    const char *files[] = {words.items[1], words.items[4]};
    comparison->labels[OLD] = arena_format(comparison->arena, "a/%s", words.items[0]);
    comparison->labels[NEW] = arena_format(
        comparison->arena, "b/%s", words.items[words.count == GIT_OPERANDS ? 0 : GIT_OPERANDS]);
    for (enum side side = OLD; side < SIDES; side++) {
        struct stat status;
        if (strcmp(files[side], "/dev/null") == 0)
            comparison->labels[side] = files[side];
        if (stat(files[side], &status) == 0 && !status.st_size)
            files[side] = "/dev/null";
        if (strcmp(files[side], "-") == 0)
            files[side] = "./-";
    }
    return diff_files(comparison, (string_list){files, SIDES}, error);
}

/* A file in a merge conflict is given by its name alone. git tells its driver which file this is.
 */
static bool is_unmerged(string_list operands) {
    return operands.count == 1 && getenv("GIT_DIFF_PATH_TOTAL");
}

static bool is_git_mode(const char *word) {
    return strcmp(word, ".") == 0 || (strlen(word) == 6 && strspn(word, "01234567") == 6);
}

/* git puts no -- before a name that starts with a dash. */
static size_t count_git_operands(string_list words) {
    static const size_t counts[] = {GIT_OPERANDS, GIT_OPERANDS_IF_RENAMED};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (words.count >= counts[i] && is_git_mode(words.items[words.count - counts[i] + 3]) &&
            is_git_mode(words.items[words.count - counts[i] + 6]))
            return counts[i];
    return words.count && getenv("GIT_DIFF_PATH_TOTAL") &&
           path_exists(words.items[words.count - 1]);
}

static bool diff(struct invocation *call, struct error *error) {
    const struct diff_settings *settings = call->settings;
    struct comparison comparison = {
        .settings = settings,
        .arena = call->arena,
        .options = {columns_named(call->arena, (struct columns){0}, settings->key),
                    columns_named(call->arena, (struct columns){0}, settings->ignore),
                    .ignores_order = settings->ignores_order,
                    .ignores_column_order = settings->ignores_column_order},
        .extent = {settings->context, settings->all ? SIZE_MAX : USUAL_ROWS, "--all shows them."},
        .terminal = call->terminal,
    };
    TRY(flags_read(&comparison.reading, call->arena, call->reading, error));
    TRY(read_leniency(&comparison, error));
    /* One row more than is shown, so that a gap is seen as one. */
    bool needs_every_row =
        settings->format == FORMAT_DAFF || settings->context > MOST_THINNED_CONTEXT;
    comparison.options.thinning = (struct thinning){
        needs_every_row ? 0 : settings->context + 1, .memory = request_memory(&settings->request),
        .wide_gaps = settings->all && settings->format == FORMAT_TEXT ? 0 : WIDE_GAPS};
    string_list operands = call->operands;
    if (is_unmerged(operands)) {
        add_paragraph(&call->text, &call->terminal, STYLE_BOLD, "* Unmerged path %s",
                      operands.items[0]);
        return true;
    }
    if (operands.count == GIT_OPERANDS || operands.count == GIT_OPERANDS_IF_RENAMED)
        return diff_for_git(&comparison, operands, error);
    if (operands.count > SIDES)
        return FAIL(error, "diff has no use for %s", QUOTED(text_of(operands.items[SIDES])));
    comparison.labels[OLD] = operands.items[0];
    comparison.labels[NEW] = operands.items[operands.count - 1];
    TRY(!is_run(operands.items[0]) || check_no_reading(call->reading, error));
    TRY(compare(&comparison, operands, error));
    call->status = comparison.differs ? EXIT_DIFFERENT : EXIT_DONE;
    return true;
}

const struct command command_diff = {
    .name = "diff",
    .operands = "JOB | OLD NEW",
    .counts_operands = true,
    .count_last_operands = count_git_operands,
    .summary = "Compare two CSV files, two runs, or a job's last two runs.",
    .details =
        "Rows pair by --key, or else by content and likeness. The status is 0 for no "
        "differences and 1 for some. It also takes the operands that git gives a diff driver.",
    FLAGS_INTO(flags, struct diff_settings),
    .reads_table = true,
    .defaults = &(const struct diff_settings){.context = USUAL_CONTEXT},
    .run = diff,
};
