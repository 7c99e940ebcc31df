/* From an edited table to a list of edits, and the copy of that list which a run keeps. */
#include "pipeline/tools/fix/recorder.h"

#include "pipeline/data/fixes/respelling.h"
#include "pipeline/data/formats/saved/saved_table.h"
#include "pipeline/data/formats/xlsx/sheet.h"
#include "pipeline/tools/diff/description.h"

#define KEPT_HEADER ROW_COLUMN ",edit,column,value\n"

enum kept_column {
    KEPT_EDIT = 1,
    KEPT_COLUMN,
    KEPT_VALUE,
};

static const char *const edit_names[] = {
    [EDIT_SET] = "set", [EDIT_REMOVE] = "remove", [EDIT_ADD] = "add"};

named_cells cells_of_row(struct arena *arena, struct columns columns, struct row row) {
    named_cells cells = {0};
    for (size_t at = 1; at < columns.count; at++)
        *LIST_PUSH(arena, cells) = (struct named_cell){columns.names[at], row_cell(row, at)};
    return cells;
}

/* ---- Comparing ---- */

static const char *name_of(struct arena *arena, const struct edited_table *table) {
    return table->sheet.data ? arena_format(arena, "%s, sheet %s", table->file, table->sheet.data)
                             : table->file;
}

/* A new row must not pass for one that was removed. */
static bool load_edited(struct table *after, bool *has_row_numbers, struct recorder *recorder,
                        const struct edited_table *table, const struct table *before) {
    struct arena *arena = recorder->arena;
    struct read_options options = {.is_steps_table = true,
                                   .sheet = table->sheet,
                                   .states_skip = table->sheet.data,
                                   .hidden = HIDDEN_KEPT,
                                   .numbers = NUMBERS_SHOWN,
                                   .footnotes = FOOTNOTES_KEPT};
    for (size_t i = 0; i < table_rows(before); i++)
        options.numbers_taken = MAX(options.numbers_taken, row_number(table_row(before, i)));
    struct source *rows;
    TRY(table_open(&rows, NULL, arena, table->file, options, recorder->error) &&
        source_load(rows, arena, after, recorder->error));
    diagnostics_add(arena, &recorder->recording->diagnostics, source_sum_up(rows).diagnostics,
                    name_of(arena, table));
    /* A run gives numbers to a table that had none. */
    *has_row_numbers =
        rows->has_row_numbers &&
        !(table->holder && table->holder->is_edited &&
          path_is_same_file(table->file, step_path(arena, table->holder, ROLE_TABLE)));
    return true;
}

static void report_the_rest(const struct recorder *recorder, const struct table_diff *diff,
                            const char *name) {
    struct arena *arena = recorder->arena;
    diagnostic_list *diagnostics = &recorder->recording->diagnostics;
    if (diff->counts.moved)
        diagnose(arena, diagnostics, ABOUT_LEFT_OUT,
                 "%s: %zu row%s moved, which is not recorded; for that, add a sort step", name,
                 diff->counts.moved, plural(diff->counts.moved));
    FOR_EACH (column, diff->columns)
        if (!is_on_both_sides(column->at) || column->old_name.data)
            diagnose(
                arena, diagnostics, ABOUT_LEFT_OUT,
                "%s: the column %s was %s, which is not recorded; for that, add a step such as "
                "compute, select or rename",
                name, QUOTED(column->name),
                change_in_words(column_change(column) & ~(unsigned)CHANGE_MOVED));
}

static void add_edits_of_row(edit_list *edits, struct arena *arena, const struct table_diff *diff,
                             const uint32_t at[SIDES], struct edit own) {
    FOR_EACH (column, diff->columns) {
        struct described_cell cell = describe_cell(diff, at, column);
        if (!is_on_both_sides(column->at))
            continue;
        own.cell =
            (struct named_cell){diff->tables[OLD]->columns.names[column->at[OLD]], cell.sides[NEW]};
        if (own.kind == EDIT_ADD && own.cell.value.size)
            *LIST_PUSH(arena, own.cells) = own.cell;
        else if (cell.is_changed && !text_ends_with(own.cell.value, TEXT(CUT_REMARK)))
            *LIST_PUSH(arena, *edits) = own;
    }
    if (own.kind == EDIT_ADD)
        *LIST_PUSH(arena, *edits) = own;
}

static edit_list edits_in(struct arena *arena, const struct table_diff *diff) {
    edit_list edits = {0};
    struct edit addition = {.kind = EDIT_ADD};
    for (struct pairing_cursor cursor = {0}; pairing_next(&diff->rows, &cursor);) {
        if (cursor.at[OLD] == UNPAIRED) {
            add_edits_of_row(&edits, arena, diff, cursor.at, addition);
            addition.follows_new = true;
            continue;
        }
        uint64_t row = row_number(table_row(diff->tables[OLD], cursor.at[OLD]));
        if (cursor.at[NEW] == UNPAIRED) {
            *LIST_PUSH(arena, edits) = (struct edit){EDIT_REMOVE, .row = row};
            continue;
        }
        addition = (struct edit){EDIT_ADD, .row = row};
        if (diff->is_changed[cursor.at[NEW]])
            add_edits_of_row(&edits, arena, diff, cursor.at, (struct edit){EDIT_SET, .row = row});
    }
    return edits;
}

/* ---- The edits that were recorded ---- */

static struct text line_of(struct arena *arena, const struct edit *edit) {
    bool is_added = edit->kind == EDIT_ADD;
    const struct text cells[] = {
        text_of(arena_format(arena, "%" PRIu64, edit->row)), text_of(edit_names[edit->kind]),
        is_added ? NO_TEXT : edit->cell.column,
        is_added ? named_cells_text(arena, edit->cells) : edit->cell.value};
    struct buffer line = buffer_in(arena);
    buffer_add_row(&line, cells, COUNT_OF(cells));
    return buffer_text(&line);
}

static bool load_recorded(edit_list *edits, struct arena *arena, const char *path,
                          struct error *error) {
    struct feed feed;
    struct source *source;
    TRY(feed_open(&feed, arena, path, error) && saved_table_open(&source, arena, &feed, error));
    if (source->columns.count <= KEPT_VALUE)
        return FAIL(error, "%s is not as decant saved it", path);
    struct row_cursor rows = cursor_over(source, arena, error);
    for (uint64_t last_above = UINT64_MAX; cursor_next(&rows);) {
        const struct text *cells = row_copy(arena, rows.row);
        struct edit edit = {EDIT_ADD, row_number(rows.row),
                            .cell = {cells[KEPT_COLUMN], cells[KEPT_VALUE]}};
        while (edit.kind && !text_is(cells[KEPT_EDIT], edit_names[edit.kind]))
            edit.kind--;
        TRY(edit.kind != EDIT_ADD ||
            named_cells_read(arena, cells[KEPT_VALUE], &edit.cells, error));
        edit.follows_new = edit.kind == EDIT_ADD && edit.row == last_above;
        last_above = edit.kind == EDIT_ADD ? edit.row : last_above;
        *LIST_PUSH(arena, *edits) = edit;
    }
    return !rows.has_failed;
}

/* The lines of its cells and removed rows as a set, and those of its added rows in order. */
struct spelt_edits {
    struct text_set *lines;
    struct buffer additions;
};

static struct spelt_edits spell_edits(struct arena *arena, edit_list edits) {
    struct spelt_edits spelt = {text_set_in(arena), buffer_in(arena)};
    FOR_EACH (edit, edits)
        if (edit->kind == EDIT_ADD)
            buffer_add(&spelt.additions, line_of(arena, edit));
        else
            text_set_add(spelt.lines, line_of(arena, edit));
    return spelt;
}

/* ---- What is new ---- */

struct saved_cells {
    const struct table *table;
    struct number_map places; /* by `_row`, from 1 */
};

static void number_rows(struct saved_cells *saved, struct arena *arena) {
    for (size_t i = 0; i < table_rows(saved->table); i++)
        *map_at(&saved->places, arena, row_number(table_row(saved->table, i))) = i + 1;
}

static struct text saved_cell(const struct saved_cells *saved, const struct edit *edit) {
    uint64_t place = map_get(&saved->places, edit->row);
    size_t at;
    return place && columns_find_exactly(saved->table->columns, edit->cell.column, &at)
               ? table_cell(saved->table, place - 1, at)
               : TEXT("");
}

static void sift_respellings(struct table_edits *edits, const struct recorder *recorder,
                             const struct saved_cells *saved, const char *name) {
    struct arena *arena = recorder->arena;
    struct spelt_edits before = spell_edits(arena, edits->recorded);
    struct respellings found = {0};
    size_t kept = 0;
    FOR_EACH (edit, edits->all)
        if (edit->kind != EDIT_SET || text_set_has(before.lines, line_of(arena, edit)) ||
            !respellings_note(&found, arena, edit->row, edit->cell.column, saved_cell(saved, edit),
                              edit->cell.value))
            edits->all.items[kept++] = *edit;
    edits->all.count = kept;
    if (found.count)
        respellings_diagnose(&found, arena, &recorder->recording->diagnostics, name)->remedy =
            "give --exact if such changes are meant, or --allow spreadsheet to record only the "
            "others";
}

/* Added rows have no `_row` to know them by, so if any differs, all are taken back and added again.
 */
static void find_news(struct table_edits *edits, const struct recorder *recorder,
                      const struct saved_cells *saved) {
    static const enum edit_kind undoing[] = {
        [EDIT_SET] = EDIT_SET, [EDIT_REMOVE] = EDIT_PUT_BACK, [EDIT_ADD] = EDIT_TAKE_BACK};
    struct arena *arena = recorder->arena;
    struct spelt_edits before = spell_edits(arena, edits->recorded);
    struct spelt_edits now = spell_edits(arena, edits->all);
    bool are_additions_same =
        text_equal(buffer_text(&before.additions), buffer_text(&now.additions));
    FOR_EACH (edit, edits->recorded)
        if (edit->kind == EDIT_ADD ? !are_additions_same
                                   : !text_set_has(now.lines, line_of(arena, edit)))
            *LIST_PUSH(arena, edits->news) =
                (struct edit){undoing[edit->kind],
                              edit->row,
                              {edit->cell.column, saved_cell(saved, edit)},
                              edit->cells,
                              edit->follows_new,
                              .is_undo = true};
    FOR_EACH (edit, edits->all)
        if (recorder->request->is_exact ||
            (edit->kind == EDIT_ADD ? !are_additions_same
                                    : !text_set_has(before.lines, line_of(arena, edit))))
            *LIST_PUSH(arena, edits->news) = *edit;
}

bool edits_read(struct table_edits *edits, struct recorder *recorder, size_t step,
                const struct edited_table *table) {
    struct arena *arena = recorder->arena;
    struct error *error = recorder->error;
    struct saved_cells saved = {0};
    struct table *after = ARENA_NEW(arena, struct table, 1);
    bool has_row_numbers;
    struct table_diff diff;
    TRY(snapshot_table(&saved.table, recorder->saved, step, false, error) &&
        load_edited(after, &has_row_numbers, recorder, table, saved.table));
    struct diff_options options = {.key = has_row_numbers ? (text_list){&TEXT(ROW_COLUMN), 1}
                                                          : (text_list){0}};
    TRY(table_diff_make(&diff, arena, saved.table, after, &options, (struct kinship){0}, error));
    report_the_rest(recorder, &diff, name_of(arena, table));
    *edits = (struct table_edits){.all = edits_in(arena, &diff)};

    const char *kept = path_exists(table->kept) ? table->kept : table->kept_before;
    TRY(!kept || !path_exists(kept) || load_recorded(&edits->recorded, arena, kept, error));
    if (edits->all.count || edits->recorded.count)
        number_rows(&saved, arena);
    if (!recorder->request->is_exact && !table->sheet.data)
        sift_respellings(edits, recorder, &saved, name_of(arena, table));
    find_news(edits, recorder, &saved);
    return true;
}

static bool check_column(const struct saved_cells *saved, struct text column, struct error *error) {
    size_t at;
    return (columns_find_exactly(saved->table->columns, column, &at) && at) ||
           FAIL(error, "the table has no column %s to correct", QUOTED(column));
}

static bool check_edits(edit_list edits, const struct saved_cells *saved, struct error *error) {
    FOR_EACH (edit, edits) {
        if ((edit->row || edit->kind != EDIT_ADD) && !map_get(&saved->places, edit->row))
            return FAIL(error, "the table has no " ROW_COLUMN " %" PRIu64, edit->row);
        TRY(edit->kind != EDIT_SET || check_column(saved, edit->cell.column, error));
        FOR_EACH (cell, edit->cells)
            TRY(check_column(saved, cell->column, error));
        edit->follows_new = edit->kind == EDIT_ADD && edit > edits.items &&
                            edit[-1].kind == EDIT_ADD && edit[-1].row == edit->row;
    }
    return true;
}

bool edits_take(struct table_edits *edits, struct recorder *recorder, size_t step) {
    struct saved_cells saved = {0};
    TRY(snapshot_table(&saved.table, recorder->saved, step, false, recorder->error));
    number_rows(&saved, recorder->arena);
    TRY(check_edits(edits->all, &saved, recorder->error) &&
        check_edits(edits->recorded, &saved, recorder->error));
    find_news(edits, recorder, &saved);
    return true;
}

/* ---- Keeping them ---- */

static bool mark_recorded(const struct step_record *step, struct arena *arena,
                          struct error *error) {
    struct run_record run;
    TRY(run_record_load(&run, arena, step->folder, error));
    FOR_EACH (own, run.steps)
        if (strcmp(own->id, step->id) == 0)
            TRY(file_digest(step_path(arena, step, ROLE_TABLE), &own->recorded, error));
    return run_record_save(&run, step->folder, error);
}

/* The newest run may have carried on from that very edit. */
static bool mark_with_copy(const struct step_record *holder, const struct recorder *recorder) {
    struct arena *arena = recorder->arena;
    const struct run_record *newest = history_newest(recorder->request->history);
    const struct step_record *copy = newest ? run_find_step(newest, holder->id) : NULL;
    struct digest edited;
    TRY(mark_recorded(holder, arena, recorder->error) &&
        file_digest(step_path(arena, holder, ROLE_TABLE), &edited, recorder->error));
    return !copy || !copy->is_edited || !digest_equal(&edited, &copy->recipe) ||
           !step_file_is_intact(copy, ROLE_TABLE) || mark_recorded(copy, arena, recorder->error);
}

/* The table as it was saved is kept too, for a later edit of the same file. */
bool edits_keep(const struct table_edits *edits, struct recorder *recorder, size_t step,
                const struct edited_table *table) {
    struct arena *arena = recorder->arena;
    struct error *error = recorder->error;
    struct buffer text = buffer_in(arena);
    buffer_add_string(&text, KEPT_HEADER);
    FOR_EACH (edit, edits->all)
        buffer_add(&text, line_of(arena, edit));
    if (edits->all.count || edits->recorded.count || table->holder)
        TRY(folder_create(path_folder(arena, table->kept), error) &&
            file_save(table->kept, buffer_text(&text), error));
    if (!table->holder)
        return true;
    const struct step_record *record = recorder->saved->steps[step].record;
    const struct feed *original = step_file(record, ROLE_TABLE)->held;
    const char *path = step_kept_path(arena, record, KEPT_AS_SAVED);
    TRY(!original || path_exists(path) ||
        (folder_create(path_folder(arena, path), error) && feed_save(original, path, error)));
    return mark_with_copy(table->holder, recorder);
}
