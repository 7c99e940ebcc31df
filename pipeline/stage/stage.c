#include "pipeline/stage/stage.h"

/* Result n belongs to column n. */
static bool bind_cells(const struct cell_options *cells, struct binding *binding) {
    size_t count = cells->column.count;
    if (cells->into.count && cells->into.count != count) {
        error_set(binding->error, "into has %zu name%s for %zu column%s", cells->into.count,
                  plural(cells->into.count), count, plural(count));
        error_hint(binding->error,
                   "Give one name for each column, or leave into out to replace them.");
        return bind_failed_at(binding, cells->into.items[0].place);
    }
    for (size_t i = 0; i < count; i++) {
        size_t result;
        TRY(bind_result(
            binding, cells->into.count ? &cells->into.items[i] : &cells->column.items[i], &result));
    }
    return true;
}

bool stage_bind(const struct stage *stage, void *state, struct binding *binding) {
    if (stage->cell)
        TRY(bind_cells(state, binding));
    return !stage->bind || stage->bind(state, binding);
}

static bool apply_to_cells(const struct stage *stage, const void *state, struct context *context,
                           struct row row) {
    const struct cell_options *cells = state;
    for (size_t i = 0; i < cells->column.count; i++) {
        size_t column = cells->column.items[i].at;
        struct text cell = row_cell(row, column);
        struct text *result = &context->results[i];
        *result = TEXT("");
        if (is_unknown(context, cell) || stage->cell(state, context, cell, result))
            continue;
        if (!context->fault.has_column)
            blame_cell(context, row, column);
        TRY(blank_instead(context));
        *result = TEXT("");
    }
    return true;
}

bool stage_apply(const struct stage *stage, const void *state, struct context *context,
                 struct row row) {
    if (stage->cell)
        return apply_to_cells(stage, state, context, row);
    blank_results(context);
    return stage->row(state, context, row);
}
