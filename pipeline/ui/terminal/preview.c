#include "pipeline/ui/terminal/preview.h"

#include "pipeline/data/runs/step_files.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/ui/terminal/aligned.h"
#include "pipeline/ui/terminal/diagnostics.h"
#include "pipeline/ui/terminal/views.h"

enum {
    MOST_NAMED = 12, /* of the columns that do not fit */
    MOST_FIXES = 20,
};

#define FIXED_SIGN "✎"

enum mark {
    UNMARKED,
    ADDED,
    CHANGED,
    MARK_KINDS,
};

/* A sign as well as a colour, so that the mark survives a pipe and NO_COLOR. */
static const struct {
    const char *sign;
    const char *meaning;
    enum style style;
} marks[MARK_KINDS] = {
    [UNMARKED] = {"", NULL, STYLE_NONE},
    [ADDED] = {"+", "added", STYLE_GREEN},
    [CHANGED] = {"*", "changed", STYLE_YELLOW},
};

struct shown_column {
    size_t at;
    enum mark mark;
};

struct preview_parts {
    struct arena *arena;
    const struct terminal *terminal;
    const struct step_record *saver; /* of the table; NULL for a file, or once it was edited */
    struct table_reading reading;
    struct excerpt excerpt;
    LIST(struct shown_column) columns;
    text_list left_out;
    applied_fixes fixes; /* of the rows that are shown, and those that removed one */
    struct buffer text;
};

/* ---- What to show ---- */

static bool read_table(struct preview_parts *view, const struct preview *preview,
                       struct error *error) {
    struct source *source;
    bool is_edited = false;
    TRY(flags_read(&view->reading, view->arena, preview->reading, error));
    view->reading.options.reads_only_top = true;
    if (preview->file) {
        TRY(table_open(&source, NULL, view->arena, preview->file, view->reading.options, error));
    } else {
        view->saver = run_table_step(preview->run, preview->step);
        if (!view->saver)
            return FAIL(error, "%s does not hold the table after %s", preview->run->folder,
                        preview->step->id);
        TRY(step_glance(&source, view->arena, view->saver, &is_edited, error));
    }
    TRY(excerpt_read(&view->excerpt, view->arena, source, preview->skip, preview->rows, error));
    if (is_edited) {
        print_diagnostic(ABOUT_EDITED, "%s was edited after the run, and is shown as it now is",
                         source->name);
        view->saver = NULL;
    }
    if (!view->saver)
        (void)print_source_diagnostics(source, preview->reading);
    return true;
}

/* Those of the job which made the table, if a job did. */
static struct conventions conventions_of(const struct preview_parts *view,
                                         const struct preview *preview) {
    struct arena *arena = view->arena;
    struct run_record own;
    const struct run_record *run =
        preview->file && step_of_file(&own, arena, preview->file) ? &own : preview->run;
    struct job job;
    bool has_job = run && job_of_run(&job, run, JOB_FILE, &(struct problems){.arena = arena});
    return has_job && !view->reading.conventions.states_unknown ? job.conventions
                                                                : view->reading.conventions;
}

static bool choose_columns(struct preview_parts *view, string_list wanted, struct error *error) {
    struct columns all = view->excerpt.columns;
    for (size_t i = 0; i < (wanted.count ? 1 : all.count); i++)
        LIST_PUSH(view->arena, view->columns)->at = i;
    text_list names = columns_named(view->arena, all, wanted);
    for (size_t i = 0, at; i < names.count; i++) {
        TRY(columns_find(all, names.items[i], &at, error));
        if (at)
            LIST_PUSH(view->arena, view->columns)->at = at;
    }
    return true;
}

static void mark_results(struct preview_parts *view, const struct run_record *run,
                         const struct step_record *step) {
    if (!step->inputs.count)
        return;
    const struct step_record *input = run_find_step(run, step->inputs.items[0]);
    struct columns earlier = input ? input->columns : step->columns;
    const struct text_set *existed = text_set_of(view->arena, earlier.names, earlier.count);
    const struct text_set *results =
        text_set_of(view->arena, step->results.items, step->results.count);
    for (size_t i = 1; i < view->columns.count; i++) {
        struct text name = view->excerpt.columns.names[view->columns.items[i].at];
        if (text_set_has(results, name))
            view->columns.items[i].mark = !text_set_has(existed, name) ? ADDED : CHANGED;
    }
}

static bool find_fixes(struct preview_parts *view, const struct preview *preview,
                       struct error *error) {
    applied_fixes all = {0};
    TRY(!view->saver || applied_fixes_inherit(&all, view->arena, preview->run, view->saver, error));
    struct text_set *shown = text_set_in(view->arena);
    FOR_EACH (row, view->excerpt.rows)
        text_set_add(shown, (*row)[0]);
    FOR_EACH (fix, all)
        if (fix->action == FIX_REMOVE ||
            text_set_has(shown, text_of(arena_format(view->arena, "%" PRIu64, fix->row))))
            *LIST_PUSH(view->arena, view->fixes) = *fix;
    return true;
}

/* An added row has its mark on `_row`. */
static bool is_fixed(const struct preview_parts *view, const struct text *row, size_t column) {
    uint64_t number = 0;
    text_to_count(row[0], &number);
    FOR_EACH (fix, view->fixes)
        if (fix->row == number &&
            (fix->action == FIX_ADD
                 ? !column
                 : fix->action == FIX_CHANGE &&
                       text_equal(fix->column, view->excerpt.columns.names[column])))
            return true;
    return false;
}

static struct text heading_of(const struct preview_parts *view, struct shown_column column) {
    return text_of(arena_format(view->arena, "%s%.*s", marks[column.mark].sign,
                                TEXT_ARGS(view->excerpt.columns.names[column.at])));
}

static bool all_cells(const struct preview_parts *view, size_t column,
                      bool (*holds)(struct text cell)) {
    FOR_EACH (row, view->excerpt.rows)
        if (!holds((*row)[column]))
            return false;
    return true;
}

/* ---- As a table ---- */

static bool is_whole_or_unknown(struct text cell) {
    uint64_t count;
    text_remove_prefix(&cell, TEXT("-"));
    return !cell.size || text_is(cell, "?") || text_to_count(cell, &count);
}

static void add_table(struct preview_parts *view) {
    struct aligned table = {.arena = view->arena};
    aligned_start_row(&table);
    for (size_t i = 0; i < view->columns.count; i++) {
        struct shown_column column = view->columns.items[i];
        struct aligned_cell *cell = aligned_add(
            &table, heading_of(view, column), column.mark ? marks[column.mark].style : STYLE_BOLD);
        cell->is_wanted = column.mark || !i;
        cell->to_right = all_cells(view, column.at, is_whole_or_unknown);
    }
    aligned_row header = table.rows.items[0];
    for (size_t row = 0; row < view->excerpt.rows.count; row++) {
        aligned_start_row(&table);
        for (size_t i = 0; i < view->columns.count; i++) {
            struct shown_column column = view->columns.items[i];
            struct text cell = view->excerpt.rows.items[row][column.at];
            enum style style = i ? marks[column.mark].style : STYLE_DIM;
            if (is_fixed(view, view->excerpt.rows.items[row], column.at)) {
                cell = text_of(arena_format(view->arena, FIXED_SIGN " %.*s", TEXT_ARGS(cell)));
                style = STYLE_CYAN;
            }
            aligned_add(&table, cell, style)->to_right = header.items[i].to_right;
        }
    }
    if (!aligned_write(&table, view->terminal, &view->text))
        return;
    const bool *is_shown = aligned_shown(&table, view->terminal);
    for (size_t i = 0; i < header.count; i++)
        if (!is_shown[i])
            *LIST_PUSH(view->arena, view->left_out) = header.items[i].text;
}

/* ---- As messages ---- */

static bool is_letter_or_blank(struct text cell) {
    return unicode_length(cell) <= 1;
}

/* Takes from `*rest` what fits in `width`, but at least a character. */
static struct text take_line(struct text *rest, size_t width) {
    struct text all = *rest;
    size_t used = 0;
    for (struct text after = all; after.size; *rest = after) {
        used += display_width(unicode_next_character(&after));
        if (used > width && rest->size < all.size)
            break;
    }
    return text_slice(all, 0, all.size - rest->size);
}

/* A column of letters is what is looked for, so it is run together and wrapped. Any other has
 * spaces between its cells, and is cut at the edge. */
static bool add_messages(struct preview_parts *view, struct conventions conventions,
                         struct error *error) {
    const struct terminal *terminal = view->terminal;
    size_t margin = 0;
    for (size_t i = 1; i < view->columns.count; i++)
        margin =
            MIN(widened(margin, heading_of(view, view->columns.items[i])), terminal->width / 3);
    size_t room = terminal->width - margin - 2;
    for (size_t i = 1; i < view->columns.count; i++) {
        struct shown_column column = view->columns.items[i];
        bool are_letters = all_cells(view, column.at, is_letter_or_blank);
        struct text rest;
        TRY(excerpt_read_down(&view->excerpt, view->arena, column.at, are_letters ? "" : " ",
                              conventions, &rest, error));
        struct text label = heading_of(view, column);
        do {
            add_fitted(&view->text, terminal, marks[column.mark].style, label, margin, true);
            buffer_add_string(&view->text, rest.size ? "  " : "");
            if (are_letters)
                add_styled(&view->text, terminal, STYLE_BOLD, take_line(&rest, room));
            else
                add_fitted(&view->text, terminal, STYLE_DIM, rest, MIN(display_width(rest), room),
                           false);
            buffer_add_byte(&view->text, '\n');
            label = TEXT("");
        } while (are_letters && rest.size);
    }
    return true;
}

/* ---- Underneath ---- */

static void describe_rows(const struct preview_parts *view, struct buffer *words) {
    const struct excerpt *excerpt = &view->excerpt;
    uint64_t end = excerpt->skipped + excerpt->rows.count;
    if (!excerpt->has_more && (!excerpt->skipped || !excerpt->rows.count)) {
        buffer_format(words, "%" PRIu64 " row%s%s.", end, plural(end),
                      excerpt->skipped ? ", all skipped" : "");
        return;
    }
    buffer_format(words, "Rows %" PRIu64 " to %" PRIu64, excerpt->skipped + 1, end);
    if (excerpt->has_more && !view->saver)
        buffer_add_string(words, "; more follow.");
    else
        buffer_format(words, " of %" PRIu64 ".", excerpt->has_more ? view->saver->rows : end);
}

static void describe_columns(const struct preview_parts *view, struct buffer *words) {
    bool is_used[MARK_KINDS] = {0};
    FOR_EACH (column, view->columns)
        is_used[column->mark] = true;
    for (size_t mark = ADDED; mark < MARK_KINDS; mark++)
        if (is_used[mark])
            buffer_format(words, " %s is %s.", marks[mark].sign, marks[mark].meaning);

    text_list names = view->left_out;
    for (size_t i = 0; i < MIN(names.count, (size_t)MOST_NAMED); i++)
        buffer_format(words, "%s%s", i ? ", " : " No room for ", QUOTED(names.items[i]));
    if (names.count > MOST_NAMED)
        buffer_format(words, " and %zu more", names.count - MOST_NAMED);
    buffer_add_string(words, names.count ? "." : "");
}

static void add_footer(struct preview_parts *view) {
    struct buffer words = buffer_in(view->arena);
    describe_rows(view, &words);
    describe_columns(view, &words);
    if (view->fixes.count)
        buffer_add_string(&words, " " FIXED_SIGN " is corrected:");
    add_paragraph(&view->text, view->terminal, STYLE_DIM, "%s", buffer_string(&words));
    add_fixes(&view->text, view->terminal, view->fixes, "  ", MOST_FIXES);
}

bool print_preview(const struct terminal *terminal, const struct preview *preview,
                   struct error *error) {
    SCOPED(arena) arena = {0};
    struct preview_parts view = {.arena = &arena, .terminal = terminal, .text = buffer_in(&arena)};
    TRY(read_table(&view, preview, error) && choose_columns(&view, preview->columns, error) &&
        find_fixes(&view, preview, error));
    if (preview->step)
        mark_results(&view, preview->run, preview->step);
    if (preview->reads_down)
        TRY(add_messages(&view, conventions_of(&view, preview), error));
    else
        add_table(&view);
    add_footer(&view);
    terminal_put(terminal, &view.text);
    return true;
}
