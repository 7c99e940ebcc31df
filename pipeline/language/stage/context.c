/* A context's life, and what a stage says about rows. emit.c has what it gives. */
#include "pipeline/data/runs/origins.h"
#include "pipeline/language/stage/workspace.h"

void workspace_open(struct workspace *workspace, struct binding *binding, enum on_error on_error,
                    struct error *error) {
    *workspace = (struct workspace){
        .context = {.scratch = &workspace->scratch,
                    .arena = binding->arena,
                    .error = error,
                    .conventions = binding->conventions,
                    .field = binding->untyped,
                    .untyped = binding->untyped,
                    .computed = binding->computed,
                    .results = memory_zeroed(binding->result_count, sizeof(struct text))},
        .binding = binding,
        .on_error = on_error,
        .memory_left = SIZE_MAX,
        .censuses = memory_zeroed(*binding->censuses, sizeof(struct field_census *)),
    };
    workspace_clear(workspace);
}

void workspace_clear(struct workspace *workspace) {
    batch_clear(&workspace->output, workspace->binding->layout.count);
    for (size_t kind = 0; kind < NOTE_KINDS; kind++)
        workspace->notes[kind].size = 0;
}

void workspace_swap_output(struct workspace *a, struct workspace *b) {
    struct batch output = a->output;
    a->output = b->output;
    b->output = output;
    for (size_t kind = 0; kind < NOTE_KINDS; kind++) {
        struct buffer note = a->notes[kind];
        a->notes[kind] = b->notes[kind];
        b->notes[kind] = note;
    }
}

void workspace_close(struct workspace *workspace) {
    for (size_t kind = 0; kind < NOTE_KINDS; kind++)
        buffer_free(&workspace->notes[kind]);
    FOR_EACH (message, workspace->messages)
        buffer_free(&message->text);
    buffer_free(&workspace->answers.keyed);
    buffer_free(&workspace->postponed.keyed);
    arena_free(&workspace->words);
    matcher_free(workspace->matcher);
    batch_free(&workspace->output);
    arena_free(&workspace->scratch);
    free(workspace->context.results);
    free(workspace->pieces);
    for (size_t i = 0; workspace->censuses && i < *workspace->binding->censuses; i++)
        free(workspace->censuses[i]);
    free(workspace->censuses);
    *workspace = (struct workspace){0};
}

/* ---- Searching ---- */

bool pattern_of_cell(struct context *context, struct text source, bool ignore_case,
                     const struct pattern **pattern) {
    return pattern_recall(&workspace_of(context)->matcher, source, ignore_case, pattern,
                          context->error);
}

bool pattern_find(struct context *context, const struct pattern *pattern, struct text subject,
                  struct match *match) {
    return pattern_search(&workspace_of(context)->matcher, pattern, subject, match, context->error);
}

bool pattern_find_next(struct context *context, const struct pattern *pattern,
                       struct match *match) {
    return pattern_search_on(workspace_of(context)->matcher, pattern, match, context->error);
}

/* ---- Failing ---- */

size_t workspace_input_of(const struct workspace *workspace, struct row row) {
    for (size_t i = 0; i < workspace->second_table_count; i++)
        if (row.batch == &workspace->second_tables[i]->batch)
            return i + 1;
    return 0;
}

bool blame_row(struct context *context, struct row row) {
    workspace_of(context)->fault =
        (struct fault){.has_row = true,
                       .input = workspace_input_of(workspace_of(context), row),
                       .row = row_number(row)};
    return false;
}

bool blame_cell(struct context *context, struct row row, size_t column) {
    struct workspace *workspace = workspace_of(context);
    blame_row(context, row);
    struct fault *fault = &workspace->fault;
    struct columns columns = fault->input ? workspace->second_tables[fault->input - 1]->columns
                                          : workspace->binding->input->columns;
    fault->has_column = true;
    fault->column = columns.names[column];
    fault->value = row_cell(row, column);
    return false;
}

bool is_blamed(struct context *context) {
    return workspace_of(context)->fault.has_row;
}

/* on_error covers the step's own input. A fault in a second table would spoil every row. */
static bool can_recover(struct context *context) {
    struct workspace *workspace = workspace_of(context);
    return workspace->fault.has_row && workspace->fault.input == 0;
}

static void add_note_cell(struct buffer *note, struct text cell) {
    buffer_add_byte(note, ',');
    buffer_add_cell(note, cell);
}

bool blank_again(struct context *context) {
    struct workspace *workspace = workspace_of(context);
    if (workspace->on_error != ON_ERROR_BLANK || !can_recover(context))
        return false;
    workspace->fault = (struct fault){0};
    return true;
}

bool blank_instead(struct context *context) {
    struct workspace *workspace = workspace_of(context);
    struct fault fault = workspace->fault;
    if (workspace->on_error == ON_ERROR_BLANK && can_recover(context))
        report_fault(context, ABOUT_BLANKED);
    TRY(blank_again(context));
    struct buffer *note = &workspace->notes[NOTE_BLANKED];
    buffer_add_count(note, fault.row);
    add_note_cell(note, fault.column);
    add_note_cell(note, fault.value);
    add_note_cell(note, text_of(context->error->message));
    buffer_add_byte(note, '\n');

    return true;
}

bool drop_instead(struct context *context) {
    struct workspace *workspace = workspace_of(context);
    if (workspace->on_error == ON_ERROR_FAIL || !can_recover(context))
        return false;
    const struct fault *fault = &workspace->fault;
    if (fault->has_column)
        error_prefix(context->error, "%.*s is %s: ", TEXT_ARGS(fault->column),
                     QUOTED(fault->value));
    struct buffer *note = &workspace->notes[NOTE_DROPPED];
    buffer_add_count(note, fault->row);
    add_note_cell(note, text_of(context->error->message));
    buffer_add_byte(note, '\n');
    report_fault(context, ABOUT_DROPPED);
    workspace->fault = (struct fault){0};
    return true;
}

bool check_memory(struct context *context, size_t bytes) {
    struct workspace *workspace = workspace_of(context);
    if (bytes + context->arena->held + context->scratch->held <= workspace->memory_left)
        return true;
    workspace->fault = (struct fault){0};
    workspace->is_out_of_memory = true;
    return FAIL_HINT(
        context->error, "Give a higher --memory, or drop rows and columns in an earlier step.",
        "this step cannot spill to disk what it holds, and needs more than --memory allows");
}

size_t memory_left(struct context *context) {
    return workspace_of(context)->memory_left;
}

bool scan_again(struct context *context) {
    workspace_of(context)->scans_again = true;
    return true;
}

/* ---- Notes on rows ---- */

bool drop_row(struct context *context, struct row row) {
    struct workspace *workspace = workspace_of(context);
    /* The `_row` cell and its comma. No reason after it means the step's rule. */
    struct buffer *note = &workspace->notes[NOTE_DROPPED];
    buffer_add(note, row_cell(row, 0));
    buffer_add(note, TEXT(",\n"));
    workspace->drops_row = true;
    return true;
}

void note_failure(struct context *context, uint64_t row, const char *rule, struct text cells) {
    struct workspace *workspace = workspace_of(context);
    struct buffer *note = &workspace->notes[NOTE_FAILED];
    buffer_add_count(note, row);
    add_note_cell(note, text_of(rule));
    add_note_cell(note, cells);
    buffer_add_byte(note, '\n');
    workspace->failures++;
    workspace->fault = (struct fault){0};
}

void note_square(struct context *context, size_t row, size_t column, struct text region,
                 bool is_given) {
    struct buffer *note = &workspace_of(context)->notes[NOTE_SQUARES];
    buffer_format(note, "%zu,%zu", row + 1, column + 1);
    add_note_cell(note, region);
    buffer_format(note, ",%d\n", is_given);
}

void note_loose(struct context *context, uint64_t number, uint64_t piece, bool is_cycle) {
    if (context->conventions.mode != MODE_DATA)
        buffer_format(&workspace_of(context)->notes[NOTE_LOOSE], "%" PRIu64 ",%" PRIu64 ",%d\n",
                      number, piece, is_cycle);
}

void note_difference(struct context *context) {
    workspace_of(context)->differs = true;
}

void note_origin(struct context *context, uint64_t number, struct row origin) {
    struct workspace *workspace = workspace_of(context);
    struct origin_link *link = origins_extend(&workspace->notes[NOTE_ORIGINS], 1);
    link->to = number;
    link->input = workspace_input_of(workspace, origin);
    link->from = row_number(origin);
}
