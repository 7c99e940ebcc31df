#include "pipeline/language/stage/mode.h"

#include "pipeline/base/unicode.h"
#include "pipeline/language/stage/workspace.h"

bool mode_chooses_data(struct context *context, const struct field *field, struct text cell) {
    if (context->conventions.mode == MODE_UNSTATED && !context->has_met_choice) {
        workspace_of(context)->choice = (struct mode_choice){field, witness_of(0, cell)};
        context->has_met_choice = true;
    }
    return blank_is_nothing(context);
}

bool mode_insists_on_data(struct context *context, const struct field *field, struct text cell) {
    if (context->conventions.mode == MODE_UNSTATED)
        report_cell(context, ABOUT_MODE, field, cell);
    return blank_is_nothing(context);
}

/* Whether nobody has said what the `_` of B_RLIN is, or the `?` of "Who? Me". */
static bool has_unsaid_sign(const struct context *context, struct text cell) {
    for (size_t i = 0; i < cell.size && !context->conventions.states_unknown; i++)
        if (cell.data[i] == '_' ||
            (i && i + 1 < cell.size && cell.data[i] == '?' && cell.data[i + 1] == ' ' &&
             cell.data[i - 1] >= 'a' && cell.data[i - 1] <= 'z'))
            return true;
    return false;
}

void mode_note_signs(struct context *context, struct text cell) {
    if (context->conventions.mode == MODE_UNSTATED && has_unsaid_sign(context, cell))
        mode_chooses_data(context, context->field, cell);
}

bool mode_counts_characters(struct context *context, struct text cell, bool may_doubt) {
    if (context->conventions.mode != MODE_UNSTATED || text_is_letters(cell))
        return blank_is_nothing(context);
    return (may_doubt || has_unsaid_sign(context, cell)) &&
           mode_chooses_data(context, context->field, cell);
}

void mode_note_partly_unknown(struct context *context, enum diagnostic_id gap, struct text cell) {
    if (!has_unknown(context, cell))
        return;
    while (cell.size)
        if (!take_unknown(context, &cell) && !text_remove_prefix(&cell, TEXT(" ")) &&
            !is_letter_or_digit(unicode_next_character(&cell)))
            return;
    report_row(context, gap, context->row);
}

/* Nothing that the second try reports or blames is kept. */
void mode_compare(struct context *context, bool has_succeeded, is_same_again *again,
                  const void *work) {
    struct workspace *workspace = workspace_of(context);
    struct mode_choice choice = workspace->choice;
    bool is_same = false;
    if (has_succeeded) {
        struct fault fault = workspace->fault;
        context->conventions = workspace->binding->as_data;
        bool was_muted = workspace->is_muted;
        workspace->is_muted = true;
        is_same = again(context, work);
        workspace->is_muted = was_muted;
        context->conventions = workspace->binding->conventions;
        workspace->fault = fault;
    } else {
        error_hint(context->error,
                   "A job with no mode runs as a puzzle. If this is data, give it mode: data.");
    }
    if (!is_same)
        report_cell(context, ABOUT_MODE, choice.field, text_of(choice.cell.cell));
}
