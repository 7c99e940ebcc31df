/* The table streams past twice. The first time, the rows that the corrections ask for are looked
 * for and copied. Then each correction is judged, and the second time those that hold are made. */
#include "pipeline/data/fixes/fixes.h"

#include "pipeline/base/files.h"
#include "pipeline/data/formats/saved/saved_table.h"
#include "pipeline/data/runs/lineage.h"
#include "pipeline/data/value/key.h"

#include <inttypes.h>

enum {
    WRITTEN_BYTES = 128 * KIB
};

/* The rows that have some cells. */
struct wanted_row {
    size_t count;
    uint64_t number;          /* of the first */
    const struct text *cells; /* likewise */
};

/* All that are wanted by the same columns. */
struct row_search {
    integer_list columns;
    struct text_set *values;
    LIST(struct wanted_row *) rows; /* by the number of their values */
};

struct pending_fix {
    const struct fix *fix;
    const char *fault; /* why it cannot be applied, or NULL */
    struct wanted_row *row;
    struct wanted_row *other; /* the row to follow, or the row as it is once its key is changed */
};

/* What becomes of a row of the table. */
struct row_edit {
    struct text *cells; /* NULL while none is changed */
    bool is_removed;
    LIST(const struct text *) followers;
};

struct corrector {
    struct fixing *fixing;
    struct arena *arena;
    struct columns columns;
    struct text_set *search_names;
    LIST(struct row_search) searches;
    struct text_set *claims; /* the cells and rows that corrections have been made for */
    LIST(size_t) claim_lines;
    struct row_set edited;
    LIST(struct row_edit) edits; /* by the place in `edited` */
    struct row_edit ends[2];     /* whose followers come first, and last */
};

/* ---- Finding the rows ---- */

static size_t column_of(const struct corrector *corrector, const struct named_cell *cell) {
    size_t at = 0;
    struct error absent;
    return columns_find(corrector->columns, cell->column, &at, &absent) ? at : 0;
}

static struct wanted_row *want(struct corrector *corrector, named_cells key) {
    struct arena *arena = corrector->arena;
    integer_list columns = {0};
    text_list values = {0};
    FOR_EACH (cell, key) {
        *LIST_PUSH(arena, columns) = (int64_t)column_of(corrector, cell);
        *LIST_PUSH(arena, values) = cell->value;
    }
    size_t at =
        text_set_add(corrector->search_names, (struct text){(const char *)columns.items,
                                                            columns.count * sizeof *columns.items});
    if (at == corrector->searches.count)
        *LIST_PUSH(arena, corrector->searches) =
            (struct row_search){columns, .values = text_set_in(arena)};
    struct row_search *search = &corrector->searches.items[at];
    at = text_set_add(search->values, values_key(arena, 0, values.items, values.count));
    if (at == search->rows.count)
        *LIST_PUSH(arena, search->rows) = ARENA_NEW(arena, struct wanted_row, 1);
    return search->rows.items[at];
}

static struct pending_fix prepare(struct corrector *corrector, const struct fix *fix) {
    struct pending_fix pending = {.fix = fix};
    const named_cells lists[] = {fix->key, fix->old, fix->new, fix->after};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (cell, lists[i])
            if (!column_of(corrector, cell))
                pending.fault = arena_format(corrector->arena, "the table has no column %s",
                                             QUOTED(cell->column));
    if (pending.fault)
        return pending;
    pending.row = want(corrector, fix->key);
    pending.other = fix->after.count ? want(corrector, fix->after) : NULL;
    return pending;
}

/* A key may itself be corrected, by this correction or by others of its row. */
static named_cells key_once_changed(const struct corrector *corrector,
                                    const struct pending_fix *pending,
                                    const struct pending_fix *all) {
    named_cells key = {0};
    FOR_EACH (cell, pending->fix->key)
        *LIST_PUSH(corrector->arena, key) = *cell;
    size_t count = corrector->fixing->fixes.all.count;
    const struct pending_fix *first = pending;
    while (first > all && first[-1].row == pending->row)
        first--;
    for (const struct pending_fix *other = first; other < all + count && other->row == pending->row;
         other++)
        FOR_EACH (cell, key)
            if (other->fix->action == FIX_CHANGE &&
                column_of(corrector, cell) == column_of(corrector, other->fix->new.items))
                cell->value = other->fix->new.items[0].value;
    return key;
}

static bool find_rows(struct corrector *corrector, struct source *source, struct error *error) {
    SCOPED(arena) reading = {0};
    SCOPED(arena) scratch = {0};
    struct row_cursor rows = cursor_over(source, &reading, error);
    while (cursor_next(&rows)) {
        arena_reset(&scratch);
        corrector->fixing->last_number = MAX(corrector->fixing->last_number, row_number(rows.row));
        FOR_EACH (search, corrector->searches) {
            struct text *values = ARENA_NEW(&scratch, struct text, search->columns.count);
            for (size_t i = 0; i < search->columns.count; i++)
                values[i] = row_cell(rows.row, (size_t)search->columns.items[i]);
            size_t at = text_set_find(search->values,
                                      values_key(&scratch, 0, values, search->columns.count));
            if (at < search->rows.count && search->rows.items[at]->count++ == 0)
                *search->rows.items[at] = (struct wanted_row){1, row_number(rows.row),
                                                              row_copy(corrector->arena, rows.row)};
        }
    }
    return !rows.has_failed;
}

/* ---- Judging the corrections ---- */

/* The first of the cells that the row does not have, or NULL. */
static const struct named_cell *first_other(const struct corrector *corrector,
                                            const struct wanted_row *row, named_cells cells) {
    FOR_EACH (cell, cells)
        if (!is_same_value(corrector->arena, row->cells[column_of(corrector, cell)], cell->value))
            return cell;
    return NULL;
}

/* The row that shows the correction to have been made already, which for a removal has no cells. */
static const struct wanted_row *already_made(const struct corrector *corrector,
                                             const struct pending_fix *pending) {
    const struct fix *fix = pending->fix;
    const struct wanted_row *row =
        fix->action == FIX_CHANGE && !pending->row->count ? pending->other : pending->row;
    bool is_made = fix->action == FIX_REMOVE
                       ? !row->count
                       : row->count == 1 && !first_other(corrector, row, fix->new);
    return is_made ? row : NULL;
}

static const char *count_fault(struct arena *arena, const struct wanted_row *row, named_cells key) {
    if (row->count == 1)
        return NULL;
    const char *words = QUOTED(named_cells_text(arena, key));
    return row->count ? arena_format(arena, "%zu rows have the key %s", row->count, words)
                      : arena_format(arena, "no row has the key %s", words);
}

static const char *find_fault(const struct corrector *corrector,
                              const struct pending_fix *pending) {
    const struct fix *fix = pending->fix;
    struct arena *arena = corrector->arena;
    if (fix->action == FIX_ADD && pending->row->count)
        return arena_format(arena, "the table now has %s, with other cells or more than once",
                            QUOTED(named_cells_text(arena, fix->key)));
    if (fix->action == FIX_ADD) {
        const char *fault = pending->other ? count_fault(arena, pending->other, fix->after) : NULL;
        return fault ? arena_format(arena, "it is to follow a row, but %s", fault) : NULL;
    }
    if (pending->row->count != 1)
        return count_fault(arena, pending->row, fix->key);
    const struct named_cell *other = first_other(corrector, pending->row, fix->old);
    return other ? arena_format(arena, "in the row %s, %s is now %s, and no longer %s",
                                QUOTED(named_cells_text(arena, fix->key)), QUOTED(other->column),
                                QUOTED(pending->row->cells[column_of(corrector, other)]),
                                QUOTED(other->value))
                 : NULL;
}

static struct row_edit *edit_of(struct corrector *corrector, const struct wanted_row *row) {
    size_t at = row_set_add(&corrector->edited, row->number);
    return at < corrector->edits.count ? &corrector->edits.items[at]
                                       : LIST_PUSH(corrector->arena, corrector->edits);
}

/* No two corrections may be for one cell, or add or remove one row. Nor may a removed row change.
 */
static const char *claim(struct corrector *corrector, const struct pending_fix *pending) {
    const struct fix *fix = pending->fix;
    struct arena *arena = corrector->arena;
    const char *name =
        fix->action == FIX_ADD
            ? arena_format(arena, "%p", (const void *)pending->row)
            : arena_format(arena, "%" PRIu64 " %zu", pending->row->number,
                           fix->action == FIX_CHANGE ? column_of(corrector, fix->old.items) : 0);
    size_t at = text_set_add(corrector->claims, text_of(name));
    if (at < corrector->claim_lines.count)
        return arena_format(arena, "line %zu corrects the same", corrector->claim_lines.items[at]);
    *LIST_PUSH(arena, corrector->claim_lines) = fix->line;
    const struct row_edit *edit = fix->action == FIX_ADD ? NULL : edit_of(corrector, pending->row);
    return edit && (edit->is_removed || (edit->cells && fix->action == FIX_REMOVE))
               ? "its row is both changed and removed"
               : NULL;
}

static void set_cells(const struct corrector *corrector, struct text *row, named_cells cells) {
    FOR_EACH (cell, cells)
        row[column_of(corrector, cell)] = cell->value;
}

/* Returns the row's `_row`. */
static uint64_t make(struct corrector *corrector, const struct pending_fix *pending) {
    const struct fix *fix = pending->fix;
    struct text *cells = ARENA_NEW(corrector->arena, struct text, corrector->columns.count);
    if (fix->action == FIX_ADD) {
        cells[0] =
            text_of(arena_format(corrector->arena, "%" PRIu64, ++corrector->fixing->last_number));
        set_cells(corrector, cells, fix->key);
        set_cells(corrector, cells, fix->new);
        struct row_edit *before = pending->other ? edit_of(corrector, pending->other)
                                                 : &corrector->ends[!fix->is_at_start];
        *LIST_PUSH(corrector->arena, before->followers) = cells;
        return corrector->fixing->last_number;
    }
    struct row_edit *edit = edit_of(corrector, pending->row);
    edit->is_removed = fix->action == FIX_REMOVE;
    if (!edit->cells && !edit->is_removed)
        edit->cells = memcpy(cells, pending->row->cells, corrector->columns.count * sizeof *cells);
    if (!edit->is_removed)
        set_cells(corrector, edit->cells, fix->new);
    return pending->row->number;
}

static void note(struct corrector *corrector, const struct fix *fix, uint64_t row) {
    struct applied_fix own = fix_as_spelt(corrector->arena, fix);
    if (fix->action == FIX_CHANGE)
        own.column = corrector->columns.names[column_of(corrector, fix->old.items)];
    const struct text cells[] = {text_of(arena_format(corrector->arena, "%" PRIu64, row)),
                                 text_of(fix_action_names[fix->action]),
                                 own.key,
                                 own.column,
                                 own.old,
                                 own.new,
                                 own.note,
                                 text_of(arena_format(corrector->arena, "%zu", fix->line))};
    columns_add_header(&corrector->fixing->note, (struct columns){cells, .count = COUNT_OF(cells)});
}

static void judge(struct corrector *corrector, struct pending_fix *pending) {
    struct fixing *fixing = corrector->fixing;
    const struct fix *fix = pending->fix;
    const char *file = path_name(fixing->fixes.file).data;
    const struct wanted_row *made = pending->fault ? NULL : already_made(corrector, pending);
    if (!pending->fault && !made && !(pending->fault = find_fault(corrector, pending)))
        pending->fault = claim(corrector, pending);
    if (pending->fault)
        diagnose(fixing->arena, &fixing->diagnostics, ABOUT_CORRECTION,
                 "%s:%zu: the correction was not applied, since %s", file, fix->line,
                 pending->fault);
    else if (!made || fixing->may_be_made)
        note(corrector, fix, made ? made->number : make(corrector, pending));
    else
        LIST_FORMAT(fixing->arena, fixing->remarks,
                    "%s:%zu: the correction is no longer needed, since the row %s is %s", file,
                    fix->line, QUOTED(named_cells_text(corrector->arena, fix->key)),
                    fix->action == FIX_REMOVE ? "gone" : "already so");
}

/* ---- Writing ---- */

static void add_row(struct corrector *corrector, struct batch *batch, const struct text *cells) {
    batch_add_cells(batch, cells, corrector->columns.count);
    batch_end_row(batch);
}

static void add_followers(struct corrector *corrector, struct batch *batch,
                          const struct row_edit *edit) {
    FOR_EACH (cells, edit->followers)
        add_row(corrector, batch, *cells);
}

static bool flush(struct corrector *corrector, struct batch *batch, struct sink *sink,
                  struct error *error) {
    corrector->fixing->rows += batch->rows;
    TRY(draft_append(&sink->draft, buffer_text(&batch->bytes), error));
    batch_clear(batch, batch->width);
    return true;
}

static bool write_rows(struct corrector *corrector, struct source *source, struct sink *sink,
                       struct error *error) {
    struct batch *batch = batch_in(corrector->arena, corrector->columns.count);
    struct row_cursor rows = cursor_over(source, corrector->arena, error);
    TRY(sink_start(sink, &saved_table_writer, corrector->columns, error));
    add_followers(corrector, batch, &corrector->ends[0]);
    while (cursor_next(&rows)) {
        size_t at = row_set_find(&corrector->edited, row_number(rows.row));
        const struct row_edit *edit =
            at < corrector->edits.count ? &corrector->edits.items[at] : &(const struct row_edit){0};
        if (edit->cells) {
            add_row(corrector, batch, edit->cells);
        } else if (!edit->is_removed) {
            batch_copy_cells(batch, rows.row, 0, batch->width);
            batch_end_row(batch);
        }
        add_followers(corrector, batch, edit);
        TRY(batch->bytes.size < WRITTEN_BYTES || flush(corrector, batch, sink, error));
    }
    add_followers(corrector, batch, &corrector->ends[1]);
    return !rows.has_failed && flush(corrector, batch, sink, error);
}

bool fixes_apply(struct fixing *fixing, struct source *first, struct source *second,
                 struct sink *sink, struct error *error) {
    SCOPED(arena) arena = {0};
    struct corrector corrector = {fixing, &arena, first->columns, text_set_in(&arena),
                                  .claims = text_set_in(&arena)};
    size_t count = fixing->fixes.all.count;
    struct pending_fix *all = ARENA_NEW(&arena, struct pending_fix, count);
    for (size_t i = 0; i < count; i++)
        all[i] = prepare(&corrector, &fixing->fixes.all.items[i]);
    for (size_t i = 0; i < count; i++)
        if (!all[i].fault && all[i].fix->action == FIX_CHANGE)
            all[i].other = want(&corrector, key_once_changed(&corrector, &all[i], all));
    bool ok = find_rows(&corrector, first, error);
    for (size_t i = 0; ok && i < count; i++)
        judge(&corrector, &all[i]);
    ok = ok && write_rows(&corrector, second, sink, error);
    row_set_clear(&corrector.edited);
    return ok;
}
