/* The doubts and warnings of a step. Each thread counts for itself, and the counts are added up in
 * the order of the rows, so that a diagnostic names the same cell for any number of threads. */
#include <inttypes.h>
#include <stdio.h>

#include "pipeline/base/memory.h"
#include "pipeline/base/unicode.h"
#include "pipeline/language/stage/mode.h"
#include "pipeline/language/stage/workspace.h"

/* ---- Counting ---- */

static bool is_heard(struct context *context, enum diagnostic_id id) {
    return !workspace_of(context)->is_muted &&
           !(diagnostic_kinds[id].is_gap && blank_is_nothing(context));
}

static void keep_name(char room[QUOTED_SIZE], struct text name) {
    snprintf(room, QUOTED_SIZE, "%.*s", TEXT_ARGS(utf8_cut(name, QUOTED_SIZE - 1)));
}

void workspace_add_tally(struct workspace *workspace, const struct tally *later) {
    struct tally *tally = &workspace->tallies[later->id];
    if (!tally->rows) {
        *tally = *later;
        workspace->kinds_tallied++;
    } else if (tally->last_row != later->first.row) {
        tally->rows += later->rows;
        tally->last_row = later->last_row;
    }
}

static void count_row(struct context *context, enum diagnostic_id id, uint64_t row, size_t input,
                      struct text column, struct text cell) {
    if (!is_heard(context, id))
        return;
    struct tally tally = {id, 1, row, .first.row = row, .has_cell = cell.data, .input = input};
    if (!workspace_of(context)->tallies[id].rows) {
        tally.first = witness_of(row, cell);
        keep_name(tally.column, column);
    }
    workspace_add_tally(workspace_of(context), &tally);
}

void report_row(struct context *context, enum diagnostic_id id, struct row row) {
    if (row.batch && is_heard(context, id))
        count_row(context, id, row_number(row), workspace_input_of(workspace_of(context), row),
                  NO_TEXT, NO_TEXT);
}

void report_cell(struct context *context, enum diagnostic_id id, const struct field *field,
                 struct text cell) {
    if (context->row.batch)
        count_row(context, id, row_number(context->row),
                  workspace_input_of(workspace_of(context), context->row),
                  field ? field->name : NO_TEXT, cell.data ? cell : TEXT(""));
}

void report_fault(struct context *context, enum diagnostic_id id) {
    const struct fault *fault = &workspace_of(context)->fault;
    count_row(context, id, fault->row, fault->input, fault->column,
              fault->has_column ? fault->value : NO_TEXT);
}

void report(struct context *context, enum diagnostic_id id, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (is_heard(context, id))
        vdiagnose(&workspace_of(context)->words, &workspace_of(context)->diagnostics, id, format,
                  arguments);
    va_end(arguments);
}

void report_all(struct context *context, diagnostic_list diagnostics, const char *where) {
    diagnostics_add(&workspace_of(context)->words, &workspace_of(context)->diagnostics, diagnostics,
                    where);
}

void workspace_clear_tallies(struct workspace *workspace) {
    for (size_t id = 0; workspace->kinds_tallied && id < DIAGNOSTICS; id++)
        workspace->tallies[id].rows = 0;
    workspace->kinds_tallied = 0;
}

/* ---- Censuses ---- */

static struct census *census_at(struct workspace *workspace, size_t number, struct text column) {
    if (!workspace->censuses[number]) {
        workspace->censuses[number] = memory_zeroed(1, sizeof **workspace->censuses);
        workspace->censuses[number]->number = number;
        keep_name(workspace->censuses[number]->column, column);
    }
    return &workspace->censuses[number]->census;
}

void note_form(struct context *context, const struct field *field, struct ordinal ordinal,
               struct text cell) {
    struct workspace *workspace = workspace_of(context);
    const struct field_census *own = workspace->censuses[field->census];
    if (field->type->name || (own && census_has_seen(&own->census, ordinal)) || workspace->is_muted)
        return;
    struct census *census = census_at(workspace, field->census, field->name);
    uint32_t before = census->met;
    census_add(census, ordinal, row_number(context->row), cell);
    workspace->witnesses += census->met != before;
}

/* Among a step's numbers, a decimal point says nothing of what people mean by theirs. */
void note_decimal_mark(struct context *context, const struct field *field, struct text number) {
    const struct type *type = field->type;
    if (type->author == BY_STEPS || (type->author == BY_BOTH && type->notation.comma) ||
        !context->row.batch)
        return;
    struct workspace *workspace = workspace_of(context);
    unsigned witness = decimal_witness(type->notation.comma, number);
    if (witness == WITNESSES || workspace->is_muted)
        return;
    struct census *census = census_at(workspace, field->census, field->name);
    workspace->witnesses += census_add_witness(census, witness, row_number(context->row), number);
}

void workspace_add_census(struct workspace *workspace, const struct field_census *later) {
    census_merge(census_at(workspace, later->number, text_of(later->column)), &later->census);
}

void workspace_take_findings(struct workspace *total, struct workspace *later) {
    for (size_t id = 0; later->kinds_tallied && id < DIAGNOSTICS; id++)
        if (later->tallies[id].rows)
            workspace_add_tally(total, &later->tallies[id]);
    workspace_clear_tallies(later);
    diagnostics_add(&total->words, &total->diagnostics, later->diagnostics, NULL);
    later->diagnostics = (diagnostic_list){0};
    for (size_t i = 0; later->witnesses && i < *later->binding->censuses; i++)
        if (later->censuses[i])
            workspace_add_census(total, later->censuses[i]);
}

/* ---- Wording ---- */

static void name_cell(struct arena *arena, struct diagnostic *diagnostic, const char *column,
                      const struct witness *cell) {
    diagnostic->row = cell->row;
    diagnostic->cell = arena_string(arena, text_of(cell->cell));
    if (!column[0])
        return;
    bool is_word = true;
    for (const char *next = column; *next; next++)
        is_word &= ascii_is_letter(*next) || ascii_is_digit(*next) || strchr("_ ", *next);
    diagnostic->column = arena_string(arena, text_of(column));
    diagnostic->remedy = remedy_for(arena, diagnostic_kind_named(text_of(diagnostic->id)),
                                    is_word ? column : "NAME");
}

static void diagnose_tally(const struct tally *tally, struct arena *arena, diagnostic_list *list) {
    struct buffer place = buffer_in(arena);
    buffer_format(&place, "%srow %" PRIu64 "%s", tally->rows == 1 ? "" : "the first is ",
                  tally->first.row, tally->input ? " of the other table" : "");
    if (tally->column[0])
        buffer_format(&place, ", column %s", QUOTED(text_of(tally->column)));
    if (tally->has_cell)
        buffer_format(&place, ": %s",
                      tally->first.cell[0] ? QUOTED(text_of(tally->first.cell)) : "blank");
    struct diagnostic *diagnostic =
        diagnose(arena, list, tally->id, "%" PRIu64 " %s %s (%s)", tally->rows,
                 tally->rows == 1 ? "row has" : "rows have", diagnostic_kinds[tally->id].what,
                 buffer_string(&place));
    diagnostic->rows = tally->rows;
    diagnostic->row = tally->first.row;
    if (tally->has_cell)
        name_cell(arena, diagnostic, tally->column, &tally->first);
}

void workspace_diagnose(const struct workspace *workspace, struct arena *arena,
                        diagnostic_list *list) {
    diagnostics_add(arena, list, workspace->diagnostics, NULL);
    for (size_t id = 0; id < DIAGNOSTICS; id++)
        if (workspace->tallies[id].rows)
            diagnose_tally(&workspace->tallies[id], arena, list);
    for (size_t i = 0; i < *workspace->binding->censuses; i++) {
        const struct field_census *own = workspace->censuses[i];
        const struct witness *cell;
        enum diagnostic_id id =
            own ? census_doubt(&own->census, workspace->binding->conventions.mode, &cell)
                : ABOUT_NOTHING;
        if (id != ABOUT_NOTHING)
            name_cell(arena,
                      diagnose(arena, list, id, "%s has %s (row %" PRIu64 ": %s)",
                               own->column[0] ? QUOTED(text_of(own->column)) : "the step",
                               diagnostic_kinds[id].what, cell->row, QUOTED(text_of(cell->cell))),
                      own->column, cell);
    }
}
