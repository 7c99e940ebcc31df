/* A source that gives another's rows, with the corrections that hold. */
#include "pipeline/data/fixes/fixes.h"

#include "pipeline/base/files.h"
#include "pipeline/data/runs/lineage.h"

#include <inttypes.h>

enum {
    MOST_TOLD = 20
};

typedef LIST(const struct fix *) fix_list;

struct added_row {
    uint64_t number;
    const struct fix *fix;
};

typedef LIST(struct added_row) added_rows;

/* What becomes of a row of the table. */
struct row_edit {
    fix_list changes;
    bool is_removed;
    added_rows before, after;
};

struct corrector {
    struct source source;
    struct source *rows;
    struct arena *arena;
    struct row_set edited;
    LIST(struct row_edit) edits; /* by the place in `edited` */
    added_rows first, last;
    struct batch *batch;
    struct text *cells;
    bool has_ended;
};

static size_t place_of(const struct corrector *corrector, struct text column) {
    size_t at = 0;
    struct error none; /* a correction that holds has its columns */
    (void)columns_find(corrector->source.columns, column, &at, &none);
    return at;
}

/* ---- The rows ---- */

static void set_cells(const struct corrector *corrector, named_cells cells) {
    FOR_EACH (cell, cells)
        corrector->cells[place_of(corrector, cell->column)] = cell->value;
}

static void add_rows(const struct corrector *corrector, struct batch *batch, added_rows rows) {
    FOR_EACH (row, rows) {
        memset(corrector->cells, 0, batch->width * sizeof *corrector->cells);
        set_cells(corrector, row->fix->key.cells);
        set_cells(corrector, row->fix->new);
        batch_add_count(batch, row->number);
        batch_add_cells(batch, corrector->cells + 1, batch->width - 1);
        batch_end_row(batch);
    }
}

static void add_edited_row(const struct corrector *corrector, struct batch *batch, struct row row,
                           const struct row_edit *edit) {
    add_rows(corrector, batch, edit->before);
    for (size_t at = 0; at < batch->width; at++)
        corrector->cells[at] = row_cell(row, at);
    FOR_EACH (change, edit->changes)
        set_cells(corrector, (*change)->new);
    if (!edit->is_removed) {
        batch_add_cells(batch, corrector->cells, batch->width);
        batch_end_row(batch);
    }
    add_rows(corrector, batch, edit->after);
}

static bool take_corrected(struct source *source, struct portion *portion, struct error *error) {
    struct corrector *corrector = (struct corrector *)source;
    struct batch *batch = portion->batch;
    add_rows(corrector, batch, corrector->first);
    corrector->first.count = 0;
    while (!batch->rows && !corrector->has_ended) {
        TRY(source_read(corrector->rows, corrector->batch, portion->bytes, error));
        for (struct row row = {corrector->batch, 0}; row.index < row.batch->rows; row.index++) {
            size_t at = row_set_find(&corrector->edited, row_number(row));
            if (at == NOT_IN_SET)
                batch_copy_row(batch, row);
            else
                add_edited_row(corrector, batch, row, &corrector->edits.items[at]);
        }
        corrector->has_ended = !corrector->batch->rows;
        if (corrector->has_ended)
            add_rows(corrector, batch, corrector->last);
    }
    batch_seal(batch);
    portion->count = batch->rows;
    source->progress = corrector->rows->progress;
    return true;
}

/* ---- The corrections ---- */

static struct row_edit *edit_of(struct corrector *corrector, uint64_t row) {
    size_t at = row_set_add(&corrector->edited, row);
    return at < corrector->edits.count ? &corrector->edits.items[at]
                                       : LIST_PUSH(corrector->arena, corrector->edits);
}

/* Returns the row's `_row`. */
static uint64_t make(struct corrector *corrector, const struct fix *fix, struct fix_match match,
                     uint64_t *last_number) {
    if (fix->action == FIX_ADD) {
        added_rows *rows = fix->place == PLACE_START ? &corrector->first
                           : fix->place == PLACE_END ? &corrector->last
                           : fix->place == PLACE_AFTER
                               ? &edit_of(corrector, match.neighbour)->after
                               : &edit_of(corrector, match.neighbour)->before;
        *LIST_PUSH(corrector->arena, *rows) = (struct added_row){++*last_number, fix};
        return *last_number;
    }
    struct row_edit *edit = edit_of(corrector, match.row);
    edit->is_removed = fix->action == FIX_REMOVE;
    if (!edit->is_removed)
        *LIST_PUSH(corrector->arena, edit->changes) = fix;
    return match.row;
}

static void note(struct fixing *fixing, const struct corrector *corrector, const struct fix *fix,
                 uint64_t row) {
    SCOPED(arena) scratch = {0};
    struct applied_fix own = fix_as_spelt(&scratch, fix);
    own.row = row;
    if (fix->action == FIX_CHANGE && place_of(corrector, own.column))
        own.column = corrector->source.columns.names[place_of(corrector, own.column)];
    applied_fix_add_note(&fixing->note, &own);
}

/* Leaves in `fixing` only those that the table is not known to have had. */
static void note_those_made(struct fixing *fixing, const struct corrector *corrector) {
    struct arena *arena = corrector->arena;
    struct text_set *effects = text_set_in(arena);
    LIST(uint64_t) rows = {0};
    FOR_EACH (made, fixing->made)
        if (text_set_add(effects, applied_fix_effect(arena, made)) == rows.count)
            *LIST_PUSH(arena, rows) = made->row;
    struct fixes rest = {.file = fixing->fixes.file};
    FOR_EACH (fix, fixing->fixes.all) {
        struct applied_fix spelt = fix_as_spelt(arena, fix);
        size_t at = text_set_find(effects, applied_fix_effect(arena, &spelt));
        if (at < rows.count)
            note(fixing, corrector, fix, rows.items[at]);
        else
            *LIST_PUSH(arena, rest.all) = *fix;
    }
    fixing->fixes = rest;
}

static void take_verdicts(struct fixing *fixing, struct corrector *corrector,
                          struct fix_matches matches) {
    struct arena *arena = corrector->arena;
    const char *file = path_name(fixing->fixes.file).data;
    uint64_t last_number = MAX(fixing->last_number, matches.last_number);
    size_t failed = 0;
    size_t needless = 0;
    for (size_t i = 0; i < fixing->fixes.all.count; i++) {
        const struct fix *fix = &fixing->fixes.all.items[i];
        struct fix_match match = matches.all[i];
        if (match.verdict == FIX_HOLDS)
            note(fixing, corrector, fix, make(corrector, fix, match, &last_number));
        else if (match.verdict == FIX_IS_MADE && fixing->may_be_made)
            note(fixing, corrector, fix, match.row);
        else if (match.verdict == FIX_FAILS && failed++ < MOST_TOLD)
            diagnose(arena, &fixing->diagnostics, ABOUT_CORRECTION,
                     "%s:%zu: the correction was not applied, since %s", file, fix->line,
                     match.fault);
        else if (match.verdict == FIX_IS_MADE && needless++ < MOST_TOLD)
            LIST_FORMAT(
                arena, fixing->remarks,
                "%s:%zu: the correction is no longer needed, since the row %s is already so", file,
                fix->line, QUOTED(fix_key_text(arena, fix->key)));
    }
    if (failed > MOST_TOLD)
        diagnose(arena, &fixing->diagnostics, ABOUT_CORRECTION,
                 "%s: %zu more of its corrections were not applied", file, failed - MOST_TOLD);
    if (needless > MOST_TOLD)
        LIST_FORMAT(arena, fixing->remarks, "%s: %zu more of its corrections are no longer needed",
                    file, needless - MOST_TOLD);
}

static void release_corrector(void *corrector) {
    row_set_clear(&((struct corrector *)corrector)->edited);
}

bool fixes_apply(struct source **corrected, struct arena *arena, struct fixing *fixing,
                 struct source *first, struct source *second, struct error *error) {
    struct corrector *corrector = ARENA_NEW(arena, struct corrector, 1);
    struct columns columns = columns_indexed(arena, second->columns);
    *corrector =
        (struct corrector){{second->name, columns, .bytes = second->bytes, .take = take_corrected},
                           second,
                           arena,
                           .batch = batch_in(arena, columns.count),
                           .cells = ARENA_NEW(arena, struct text, columns.count)};
    arena_defer(arena, release_corrector, corrector);
    *corrected = &corrector->source;
    if (fixing->made.count)
        note_those_made(fixing, corrector);
    struct fix_matches matches;
    TRY(fixes_match(&matches, arena, &fixing->fixes, first, fixing->may_be_made, error));
    take_verdicts(fixing, corrector, matches);
    return true;
}
