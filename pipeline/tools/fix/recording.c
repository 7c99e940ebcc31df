/* The table that was edited may have had corrections already. Keys and old values are always those
 * of the table before any, so that each correction stands by itself. */
#include "pipeline/tools/fix/fix.h"

#include "pipeline/data/runs/lineage.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/data/value/key.h"
#include "pipeline/tools/diff/description.h"

/* A row of the table before the edit, or one that the edit added. */
struct known_row {
    const struct text *original; /* before any correction */
    const struct text *saved;    /* NULL if the edit added it, or a correction had removed it */
    const struct text *edited;   /* NULL if it is not there now */
    const struct applied_fix *addition; /* if a correction had added it */
    bool is_new;
    size_t follows; /* for a new row, the place here of the one above it; or one of these: */
};

#define AT_THE_START SIZE_MAX
#define AT_THE_END (SIZE_MAX - 1)

struct recorder {
    struct arena *arena;
    const struct fix_request *request;
    const struct edited_table *edit;
    struct columns columns;
    struct recording *recording;
    struct fixes *fixes;
    applied_fixes applied;
    LIST(struct known_row) rows;
    bool *is_edited; /* by column */
    integer_list key;
};

/* ---- The rows ---- */

static void set_named(const struct recorder *recorder, struct text *row, struct text cells) {
    named_cells named = {0};
    struct error ignored;
    (void)named_cells_read(recorder->arena, cells, &named, &ignored);
    for (size_t i = 0, at; i < named.count; i++)
        if (columns_find(recorder->columns, named.items[i].column, &at, &ignored))
            row[at] = named.items[i].value;
}

static struct text *copy_of(const struct recorder *recorder, const struct text *cells) {
    struct text *copy = ARENA_NEW(recorder->arena, struct text, recorder->columns.count);
    return cells ? memcpy(copy, cells, recorder->columns.count * sizeof *copy) : copy;
}

/* The saved table's rows in their places, and after them those that corrections had removed. */
static void list_rows(struct recorder *recorder) {
    const struct table *table = &recorder->edit->before;
    struct row_set numbers = {0};
    for (size_t i = 0; i < table_rows(table); i++) {
        struct text *cells = copy_of(recorder, NULL);
        for (size_t at = 0; at < table->columns.count; at++)
            cells[at] = table_cell(table, i, at);
        *LIST_PUSH(recorder->arena, recorder->rows) =
            (struct known_row){.original = cells, .saved = cells};
        row_set_add(&numbers, row_number(table_row(table, i)));
    }
    FOR_EACH (fix, recorder->applied) {
        size_t place = row_set_find(&numbers, fix->row);
        size_t at;
        struct known_row *row = fix->action == FIX_REMOVE
                                    ? LIST_PUSH(recorder->arena, recorder->rows)
                                : place < table_rows(table) ? &recorder->rows.items[place]
                                                            : NULL;
        struct text *original = copy_of(recorder, row ? row->original : NULL);
        if (fix->action == FIX_CHANGE && columns_find_exactly(recorder->columns, fix->column, &at))
            original[at] = fix->old;
        if (fix->action == FIX_REMOVE) {
            set_named(recorder, original, fix->old);
            set_named(recorder, original, fix->key);
        }
        if (row) {
            row->original = original;
            row->addition = fix->action == FIX_ADD ? fix : row->addition;
        }
    }
    row_set_clear(&numbers);
}

struct respellings {
    size_t count;
    struct described_cell first;
};

/* In the saved table's columns. */
static const struct text *edited_cells(struct recorder *recorder, const struct table_diff *diff,
                                       const uint32_t at[SIDES], struct respellings *respellings) {
    const struct text *saved = at[OLD] == UNPAIRED ? NULL : recorder->rows.items[at[OLD]].saved;
    if (saved && !diff->is_changed[at[NEW]])
        return saved;
    struct text *cells = copy_of(recorder, saved);
    bool differs = !saved;
    FOR_EACH (column, diff->columns) {
        struct described_cell cell = describe_cell(diff, at, column);
        if (!is_on_both_sides(column->at) || (saved && !cell.is_changed))
            continue;
        if (saved && !recorder->request->is_exact &&
            is_respelling(cell.sides[OLD], cell.sides[NEW])) {
            respellings->first = respellings->count++ ? respellings->first : cell;
            continue;
        }
        cells[column->at[OLD]] = cell.sides[NEW];
        recorder->is_edited[column->at[OLD]] |= saved != NULL;
        differs = true;
    }
    return differs ? cells : saved;
}

static void report_the_rest(const struct recorder *recorder, const struct table_diff *diff,
                            struct respellings respellings) {
    struct arena *arena = recorder->arena;
    diagnostic_list *diagnostics = &recorder->recording->diagnostics;
    if (respellings.count)
        diagnose(arena, diagnostics, ABOUT_LEFT_OUT,
                 "%zu cell%s only spelt otherwise, as a spreadsheet does it (%s became %s), and "
                 "left out; if that was your doing, add --exact",
                 respellings.count, respellings.count == 1 ? " is" : "s are",
                 QUOTED(respellings.first.sides[OLD]), QUOTED(respellings.first.sides[NEW]));
    if (diff->counts.moved)
        diagnose(arena, diagnostics, ABOUT_LEFT_OUT,
                 "%zu row%s moved, which is not recorded; for that, add a sort step",
                 diff->counts.moved, plural(diff->counts.moved));
    FOR_EACH (column, diff->columns)
        if (!is_on_both_sides(column->at) || column->old_name.data)
            diagnose(arena, diagnostics, ABOUT_LEFT_OUT,
                     "the column %s was %s, which is not recorded; for that, add a step such as "
                     "compute, select or rename",
                     QUOTED(column->name),
                     change_in_words(column_change(column) & ~(unsigned)CHANGE_MOVED));
}

static bool pair_edited_rows(struct recorder *recorder, struct error *error) {
    const struct edited_table *edit = recorder->edit;
    struct diff_options options = {.key = edit->has_row_numbers ? (text_list){&TEXT(ROW_COLUMN), 1}
                                                                : (text_list){0}};
    struct table_diff diff;
    TRY(table_diff_make(&diff, recorder->arena, &edit->before, &edit->after, &options,
                        (struct kinship){0}, error));
    struct respellings respellings = {0};
    size_t above = AT_THE_START;
    size_t first_below =
        recorder->rows.count; /* of the new rows that no old one has followed yet */
    for (struct pairing_cursor cursor = {0}; pairing_next(&diff.rows, &cursor);) {
        if (cursor.at[NEW] == UNPAIRED)
            continue;
        const struct text *cells = edited_cells(recorder, &diff, cursor.at, &respellings);
        if (cursor.at[OLD] == UNPAIRED) {
            *LIST_PUSH(recorder->arena, recorder->rows) =
                (struct known_row){cells, .edited = cells, .is_new = true, .follows = above};
            continue;
        }
        recorder->rows.items[cursor.at[OLD]].edited = cells;
        above = recorder->rows.items[cursor.at[OLD]].addition ? above : cursor.at[OLD];
        first_below = recorder->rows.count;
    }
    for (; first_below < recorder->rows.count; first_below++)
        recorder->rows.items[first_below].follows = AT_THE_END;
    report_the_rest(recorder, &diff, respellings);
    return true;
}

/* ---- The key ---- */

static bool is_for_this_step(const struct recorder *recorder, const struct fix *fix) {
    const struct job *job = recorder->request->job;
    size_t index;
    struct error ignored;
    return job_find_step(job, fix->step, job->steps.count, &index, &ignored)
               ? strcmp(job->steps.items[index].id, recorder->recording->step->id) == 0
               : text_is(fix->step, recorder->recording->step->id);
}

static const bool *derived_columns(const struct recorder *recorder) {
    bool *is_derived = ARENA_NEW(recorder->arena, bool, recorder->columns.count);
    for (const struct step_record *step = recorder->edit->base; step;
         step = step_same_rows(recorder->edit->base_run, step))
        for (size_t i = 0, at; i < step->results.count; i++)
            if (columns_find_exactly(recorder->columns, step->results.items[i], &at))
                is_derived[at] = true;
    return is_derived;
}

/* The `key` of the input whose rows these still are, if they still have its columns. */
static text_list key_of_input(const struct recorder *recorder) {
    const struct job *job = recorder->request->job;
    const struct step_record *first = recorder->edit->base;
    for (const struct step_record *step = first; step;
         step = step_same_rows(recorder->edit->base_run, step))
        first = step;
    size_t index;
    struct error absent;
    if (!first || !job_find_step(job, text_of(first->id), job->steps.count, &index, &absent) ||
        !job->steps.items[index].input)
        return (text_list){0};
    text_list key = {0};
    FOR_EACH (column, job->steps.items[index].input->key) {
        if (!columns_find(recorder->columns, column->name, &(size_t){0}, &absent))
            return (text_list){0};
        *LIST_PUSH(recorder->arena, key) = column->name;
    }
    return key;
}

static bool find_key(struct recorder *recorder, struct error *error) {
    bool *needs_key = ARENA_NEW(recorder->arena, bool, recorder->rows.count);
    struct key_question question = {
        recorder->columns, .needs_key = needs_key, .is_edited = recorder->is_edited,
        .is_derived = derived_columns(recorder),
        .stated = recorder->request->key.count ? recorder->request->key : key_of_input(recorder)};
    bool is_needed = false;
    for (size_t i = 0; i < recorder->rows.count; i++) {
        const struct known_row *row = &recorder->rows.items[i];
        *LIST_PUSH(recorder->arena, question.rows) =
            row->addition && row->edited ? row->edited : row->original;
        is_needed |= needs_key[i] |= row->edited != row->saved;
        if (row->is_new && row->follows < AT_THE_END)
            needs_key[row->follows] = true;
    }
    for (size_t i = recorder->fixes->all.count; i-- > 0 && !question.used.count;)
        if (is_for_this_step(recorder, &recorder->fixes->all.items[i]))
            FOR_EACH (cell, recorder->fixes->all.items[i].key)
                *LIST_PUSH(recorder->arena, question.used) = cell->column;
    return !is_needed || choose_key(&recorder->key, recorder->arena, &question, error);
}

/* ---- The corrections ---- */

static named_cells cell_at(const struct recorder *recorder, const struct text *row, size_t at) {
    named_cells cells = {0};
    *LIST_PUSH(recorder->arena, cells) = (struct named_cell){recorder->columns.names[at], row[at]};
    return cells;
}

/* Those of the key, or else all the others; but a blank need not be said of a row that is added. */
static named_cells cells_of(const struct recorder *recorder, const struct text *row, bool of_key,
                            bool with_blanks) {
    named_cells cells = {0};
    for (size_t at = 1; at < recorder->columns.count; at++) {
        bool is_in_key = false;
        FOR_EACH (part, recorder->key)
            is_in_key |= *part == (int64_t)at;
        if (is_in_key == of_key && (with_blanks || row[at].size))
            *LIST_PUSH(recorder->arena, cells) = cell_at(recorder, row, at).items[0];
    }
    return cells;
}

/* Whether a correction's key is that of a row, by whichever columns. */
static bool is_about(const struct recorder *recorder, const struct fix *fix,
                     const struct text *row) {
    struct error ignored;
    for (size_t i = 0, at; i < fix->key.count; i++)
        if (!columns_find(recorder->columns, fix->key.items[i].column, &at, &ignored) ||
            !is_same_value(recorder->arena, row[at], fix->key.items[i].value))
            return false;
    return is_for_this_step(recorder, fix);
}

/* Of the row's cell in that column or, for 0, of the row in any way. */
static struct fix *find_fix(const struct recorder *recorder, const struct text *row,
                            size_t column) {
    struct error ignored;
    size_t at;
    FOR_EACH (fix, recorder->fixes->all)
        if (is_about(recorder, fix, row) &&
            (!column || (fix->action == FIX_CHANGE &&
                         columns_find(recorder->columns, fix->old.items[0].column, &at, &ignored) &&
                         at == column)))
            return fix;
    return NULL;
}

static void withdraw(struct recorder *recorder, struct fix *fix) {
    struct fix *end = recorder->fixes->all.items + --recorder->fixes->all.count;
    memmove(fix, fix + 1, (size_t)(end - fix) * sizeof *fix);
    recorder->recording->withdrawn++;
}

/* In place of `earlier`, unless that is NULL. */
static void put(struct recorder *recorder, struct fix *earlier, struct fix fix) {
    struct arena *arena = recorder->arena;
    fix.step = text_of(recorder->recording->step->id);
    fix.note = recorder->request->note;
    struct applied_fix spelt = fix_as_spelt(arena, &fix);
    struct applied_fix was = earlier ? fix_as_spelt(arena, earlier) : (struct applied_fix){0};
    if (earlier && was.action == spelt.action && text_equal(was.old, spelt.old) &&
        text_equal(was.new, spelt.new) && text_equal(was.key, spelt.key))
        return;
    spelt.note = fix.note = fix.note.size ? fix.note : was.note;
    *(earlier ? earlier : LIST_PUSH(arena, recorder->fixes->all)) = fix;
    *LIST_PUSH(arena, recorder->recording->made) = spelt;
}

static void record_addition(struct recorder *recorder, const struct known_row *row) {
    struct fix *earlier = find_fix(recorder, row->original, 0);
    earlier = earlier && earlier->action == FIX_ADD ? earlier : NULL;
    if (!row->edited) {
        if (earlier)
            withdraw(recorder, earlier);
        return;
    }
    struct fix fix = {.action = FIX_ADD,
                      .key = cells_of(recorder, row->edited, true, true),
                      .new = cells_of(recorder, row->edited, false, false)};
    if (row->is_new && row->follows < AT_THE_END)
        fix.after = cells_of(recorder, recorder->rows.items[row->follows].original, true, true);
    else if (!row->is_new && earlier)
        fix.after = earlier->after;
    fix.is_at_start = row->is_new ? row->follows == AT_THE_START : earlier && earlier->is_at_start;
    put(recorder, earlier, fix);
}

static void record_row(struct recorder *recorder, const struct known_row *row) {
    named_cells key = cells_of(recorder, row->original, true, true);
    struct fix *earlier;
    if (!row->edited) {
        while ((earlier = find_fix(recorder, row->original, 0)) && earlier->action != FIX_REMOVE)
            withdraw(recorder, earlier);
        put(recorder, earlier,
            (struct fix){.action = FIX_REMOVE,
                         .key = key,
                         .old = cells_of(recorder, row->original, false, true)});
    }
    for (size_t at = 1; row->edited && at < recorder->columns.count; at++) {
        if (text_equal(row->edited[at], row->saved[at]))
            continue;
        earlier = find_fix(recorder, row->original, at);
        if (!text_equal(row->edited[at], row->original[at]))
            put(recorder, earlier,
                (struct fix){.key = key,
                             .old = cell_at(recorder, row->original, at),
                             .new = cell_at(recorder, row->edited, at)});
        else if (earlier)
            withdraw(recorder, earlier);
    }
}

/* A check passes its table on as it is, and must see what is corrected in it. */
static const struct step_record *owner_of(const struct edited_table *edit) {
    const struct step_record *step = edit->base;
    while (step->is_check && !step->fixes.hex[0] && step_input(edit->base_run, step, 0))
        step = step_input(edit->base_run, step, 0);
    return step;
}

bool record_edits(struct recording *recording, struct fixes *fixes, const struct edited_table *edit,
                  const struct fix_request *request, struct error *error) {
    struct recorder recorder = {request->arena,
                                request,
                                edit,
                                edit->before.columns,
                                recording,
                                fixes,
                                .is_edited =
                                    ARENA_NEW(request->arena, bool, edit->before.columns.count)};
    *recording = (struct recording){.step = owner_of(edit)};
    TRY(applied_fixes_load(&recorder.applied, request->arena, recording->step, error));
    list_rows(&recorder);
    TRY(pair_edited_rows(&recorder, error) && find_key(&recorder, error));
    FOR_EACH (row, recorder.rows)
        if (row->edited != row->saved)
            (row->is_new || row->addition ? record_addition : record_row)(&recorder, row);
    return true;
}
