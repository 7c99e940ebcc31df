/* What `init` guesses of a file's layout. Each guess is tried on the top of the file, and is kept
 * if the table then reads better. */
#include "pipeline/base/unicode.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/ui/cli/starter.h"
#include "pipeline/ui/terminal/diagnostics.h"

enum {
    TRIED_BYTES = 256 * KIB
};

struct layout_guess {
    struct arena *arena; /* of the flags */
    struct arena trials;
    const char *path;
    string_list *flags;
};

/* The top of the table, as some flags read it. */
struct layout_trial {
    const struct source *source; /* NULL if it cannot be read so */
    struct batch *rows;
    diagnostic_list said;
};

static bool is_unnamed(struct text name) {
    return text_starts_with(name, TEXT("column_")); /* as the reader calls an empty one */
}

/* A title has one cell. */
static size_t count_missing_names(void *unused, struct columns columns) {
    (void)unused;
    size_t names = 0;
    for (size_t i = 1; i < columns.count; i++)
        names += !is_unnamed(columns.names[i]);
    return names < 2;
}

/* With one more flag, unless that is NULL. */
static struct layout_trial try_layout(struct layout_guess *guess, const char *flag,
                                      bool seeks_header) {
    struct arena *arena = &guess->trials;
    string_list flags = {0};
    FOR_EACH (given, *guess->flags)
        *LIST_PUSH(arena, flags) = *given;
    if (flag)
        *LIST_PUSH(arena, flags) = flag;
    struct table_reading reading;
    struct source *source;
    struct error unread;
    struct batch *rows = batch_in(arena, 0);
    if (!flags_read(&reading, arena, flags, &unread))
        return (struct layout_trial){0};
    reading.options.count_missing = seeks_header ? count_missing_names : NULL;
    if (!table_open(&source, NULL, arena, guess->path, reading.options, &unread) ||
        !source_read(source, rows, TRIED_BYTES, &unread))
        return (struct layout_trial){0};
    return (struct layout_trial){source, rows, source_sum_up(source).diagnostics};
}

static const struct diagnostic *said_about(struct layout_trial trial, enum diagnostic_id id) {
    FOR_EACH (one, trial.said)
        if (strcmp(one->id, diagnostic_kinds[id].id) == 0)
            return one;
    return NULL;
}

static bool is_given(const struct layout_guess *guess, const char *key) {
    FOR_EACH (flag, *guess->flags)
        if (text_starts_with(text_of(*flag), text_of(key)))
            return true;
    return false;
}

static void keep_guess(struct layout_guess *guess, const char *flag, const char *reason) {
    const char *value = strchr(flag, '=');
    *LIST_PUSH(guess->arena, *guess->flags) = arena_string(guess->arena, text_of(flag));
    print_note("%s, so the job has %.*s: %s.", reason, (int)(value - flag), flag,
               yaml_spelling(&guess->trials, text_of(value + 1)));
}

static uint64_t count_odd_rows(struct layout_trial trial) {
    uint64_t rows = 0;
    FOR_EACH (one, trial.said)
        rows += MAX(one->rows, (uint64_t)1);
    return rows;
}

/* A column may be called "#", so the lines must be out of place as rows. */
static void guess_comments(struct layout_guess *guess, struct layout_trial plain) {
    if (is_given(guess, "comment=") ||
        (plain.source &&
         (plain.source->sheet.data || (!plain.said.count && plain.source->columns.count > 2))))
        return;
    struct layout_trial without = try_layout(guess, "comment=#", false);
    if (without.source && without.rows->rows && without.source->columns.count > 2 &&
        (!plain.source || count_odd_rows(without) < count_odd_rows(plain) ||
         without.source->columns.count > plain.source->columns.count))
        keep_guess(guess, "comment=#", "Some lines seem to be comments");
}

/* A table of one column seems to have a title wherever a cell holds a comma, but then the rows are
 * too short. */
static void guess_title(struct layout_guess *guess) {
    struct layout_trial trial = try_layout(guess, NULL, true);
    const struct diagnostic *title = said_about(trial, ABOUT_TITLE);
    if (!title || !trial.rows->rows)
        return;
    FOR_EACH (one, trial.said)
        if (one != title && one->rows * 2 >= trial.rows->rows)
            return;
    keep_guess(guess, arena_format(&guess->trials, "skip=%" PRIu64, title->rows),
               "A title seems to stand above the header");
}

static bool is_a_value(struct arena *arena, struct text cell) {
    struct ordinal ordinal;
    return cell.size && (ordinal_recognise(arena, COMMA_UNSTATED, cell, &ordinal) != NUMBER_OK ||
                         ordinal.form >= FORM_NUMERIC_DATE);
}

/* A heading that spans columns leaves the next without a name. The first row then names them: it
 * has words above values, or is blank below a name that spans both rows. */
static bool has_second_header_row(struct arena *arena, struct layout_trial trial) {
    TRY(trial.source && trial.rows->rows > 1);
    struct row first = {trial.rows, 0};
    struct row second = {trial.rows, 1};
    bool names_a_gap = false;
    bool has_words_above_value = false;
    bool has_value = false;
    for (size_t at = 1; at < trial.source->columns.count; at++) {
        bool has_text = unicode_trim(row_cell(first, at)).size;
        names_a_gap |= at > 1 && has_text && is_unnamed(trial.source->columns.names[at]);
        has_words_above_value |= has_text && is_a_value(arena, row_cell(second, at));
        has_value |= is_a_value(arena, row_cell(first, at));
    }
    return names_a_gap && has_words_above_value &&
           (!has_value || (!row_cell(first, 1).size && row_cell(second, 1).size));
}

/* Sheets are taken to be parts of one table if they have most of their columns in common. */
static void guess_sheets(struct layout_guess *guess, struct layout_trial first) {
    struct layout_trial all = try_layout(guess, "sheet=" ALL_SHEETS, false);
    if (all.source && 2 * (all.source->columns.count - 1) <= 3 * (first.source->columns.count - 1))
        keep_guess(guess, "sheet=" ALL_SHEETS, "The sheets seem to be parts of one table");
    else
        keep_guess(guess,
                   arena_format(&guess->trials, "sheet=%.*s", TEXT_ARGS(first.source->sheet)),
                   "The other sheets have other columns");
}

/* A sum would count a filled amount once for each cell. */
static void guess_merged(struct layout_guess *guess, struct layout_trial trial) {
    if (trial.source->has_merged_amounts)
        print_note("Amounts are merged as well as labels, so nothing is filled. For a column of "
                   "labels, add the step fill: COLUMN.");
    else
        keep_guess(guess, "merged=fill",
                   "Some labels seem to stand for the cells beside or below them");
}

static void guess_all(struct layout_guess *guess) {
    guess_comments(guess, try_layout(guess, NULL, false));
    guess_title(guess);
    struct layout_trial trial = try_layout(guess, NULL, false);
    bool has_two_rows = !is_given(guess, "header") && has_second_header_row(&guess->trials, trial);
    if (has_two_rows) {
        keep_guess(guess, "header_rows=2", "The header seems to go on in the next row");
        trial = try_layout(guess, NULL, false);
    }
    if (trial.source && said_about(trial, ABOUT_SHEET)) {
        guess_sheets(guess, trial);
        trial = try_layout(guess, NULL, false);
    }
    if (!trial.source)
        return;
    if (!is_given(guess, "merged=") &&
        (trial.source->has_merged_rows ||
         (has_two_rows && !trial.source->sheet.data && !is_given(guess, "sheet="))))
        guess_merged(guess, trial);
}

bool add_layout_flags(struct arena *arena, const char *path, string_list *flags) {
    struct layout_guess guess = {arena, .path = path, .flags = flags};
    guess_all(&guess);
    arena_free(&guess.trials);
    return is_given(&guess, "sheet=" ALL_SHEETS);
}
