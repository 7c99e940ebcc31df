#include "pipeline/language/expr/evaluate.h"

enum {
    BYTES_IN_A_STEP = 64
};

/* ---- Blame ---- */

static bool is_cell(const struct term *term) {
    return term->kind == TERM_COLUMN || term->kind == TERM_OTHER_COLUMN;
}

/* False if the term reads more than one cell. `*cell` stays NULL if it reads none. */
static bool find_only_cell(const struct term *term, const struct term **cell) {
    if (is_cell(term)) {
        if (*cell && ((*cell)->kind != term->kind || (*cell)->at != term->at))
            return false;
        *cell = term;
    }
    FOR_EACH (part, term->parts)
        if (!find_only_cell(*part, cell))
            return false;
    return true;
}

bool blame_source(struct evaluation *evaluation, const struct term *term) {
    struct context *context = evaluation->context;
    const struct term *cell = NULL;
    if (!context->row.batch)
        return false;
    if (!find_only_cell(term, &cell) || !cell)
        return blame_row(context, context->row);
    return blame_cell(context, cell->kind == TERM_COLUMN ? context->row : evaluation->other,
                      cell->at);
}

static struct text shortened(struct text source) {
    return utf8_cut(source, QUOTED_SIZE);
}

bool blame_value(struct evaluation *evaluation, const struct term *term, struct value value) {
    struct context *context = evaluation->context;
    struct text text = value.kind == VALUE_LIST && value.list.count > QUOTED_SIZE
                           ? TEXT("...")
                           : value_text(context->scratch, value, context->conventions.unknown);
    if (term->kind == TERM_CONSTANT)
        error_prefix(context->error, "%s: ", QUOTED(text));
    else if (!is_cell(term) ||
             !text_equal(
                 text,
                 row_cell(term->kind == TERM_COLUMN ? context->row : evaluation->other, term->at)))
        error_prefix(context->error, "%.*s gives %s: ", TEXT_ARGS(shortened(term->source)),
                     QUOTED(text));
    return blame_source(evaluation, term);
}

bool blame_term(struct evaluation *evaluation, const struct term *term) {
    if (!is_cell(term))
        error_prefix(evaluation->context->error, "%.*s: ", TEXT_ARGS(shortened(term->source)));
    return blame_source(evaluation, term);
}

bool spend(struct evaluation *evaluation, const struct term *term, size_t steps, size_t bytes) {
    struct context *context = evaluation->context;
    evaluation->steps += steps + bytes / BYTES_IN_A_STEP;
    if (bytes > LIMIT_RECORD_BYTES)
        error_set(context->error, "text past the limit of %d MiB", LIMIT_RECORD_BYTES / MIB);
    else if (evaluation->steps > LIMIT_EXPRESSION_STEPS)
        error_set(context->error, "past the limit of %d steps for one row", LIMIT_EXPRESSION_STEPS);
    else if (context->scratch->held >
             evaluation->held_at_start + (size_t)LIMIT_EXPRESSION_MIB * MIB)
        error_set(context->error, "past the limit of %d MiB for one row", LIMIT_EXPRESSION_MIB);
    else
        return true;
    return blame_term(evaluation, term);
}

/* ---- Conditions ---- */

bool evaluate_truth(struct evaluation *evaluation, const struct term *term, enum truth *truth) {
    struct value value;
    TRY(evaluate(evaluation, term, &value));
    if (value_is_nothing(value)) {
        *truth = evaluation->is_condition ? TRUTH_FALSE : TRUTH_UNKNOWN;
        evaluation->met_nothing = !evaluation->is_condition;
        return true;
    }
    if (value.kind != VALUE_TRUTH)
        return value_truth(evaluation->context, value, truth) ||
               blame_value(evaluation, term, value);
    *truth = value.is_true ? TRUTH_TRUE : TRUTH_FALSE;
    return true;
}

/* One side that is `decisive` settles it, even if the other is unknown. */
static bool evaluate_either(struct evaluation *evaluation, const struct term *term,
                            struct value *value) {
    enum truth decisive = term->kind == TERM_OR ? TRUTH_TRUE : TRUTH_FALSE;
    enum truth left;
    enum truth right = decisive;
    TRY(evaluate_truth(evaluation, term->parts.items[0], &left));
    TRY(left == decisive || evaluate_truth(evaluation, term->parts.items[1], &right));
    *value = value_of_truth(left == TRUTH_UNKNOWN && right != decisive ? left : right);
    return true;
}

static bool evaluate_not(struct evaluation *evaluation, const struct term *term,
                         struct value *value) {
    enum truth truth;
    TRY(evaluate_truth(evaluation, term->parts.items[0], &truth));
    *value = truth == TRUTH_UNKNOWN ? unknown_value() : truth_value(truth == TRUTH_FALSE);
    return true;
}

static bool evaluate_if(struct evaluation *evaluation, const struct term *term,
                        struct value *value) {
    size_t at = 0;
    for (; at + 1 < term->parts.count; at += 2) {
        enum truth truth;
        TRY(evaluate_truth(evaluation, term->parts.items[at], &truth));
        if (truth == TRUTH_TRUE)
            return evaluate(evaluation, term->parts.items[at + 1], value);
        if (truth == TRUTH_UNKNOWN)
            at = term->parts.count;
    }
    *value = unknown_value();
    return at >= term->parts.count || evaluate(evaluation, term->parts.items[at], value);
}

static bool evaluate_default(struct evaluation *evaluation, const struct term *term,
                             struct value *value) {
    *value = unknown_value();
    for (size_t i = 0; i < term->parts.count && value_is_blank(*value) && !value_is_nothing(*value);
         i++)
        TRY(evaluate(evaluation, term->parts.items[i], value));
    return true;
}

/* ---- Text ---- */

static bool evaluate_concatenation(struct evaluation *evaluation, const struct term *term,
                                   struct value *value) {
    struct context *context = evaluation->context;
    struct buffer joined = buffer_in(context->scratch);
    FOR_EACH (part, term->parts) {
        TRY(evaluate(evaluation, *part, value));
        buffer_add(&joined, value_joined(context, *value));
        if (joined.size > LIMIT_RECORD_BYTES)
            break;
    }
    *value = text_value(term->field, buffer_text(&joined));
    return spend(evaluation, term, 1, joined.size);
}

/* ---- Any term ---- */

static bool evaluate_leaf(struct evaluation *evaluation, const struct term *term,
                          struct value *value) {
    struct context *context = evaluation->context;
    struct row row = term->kind == TERM_COLUMN ? context->row : evaluation->other;
    if (term->kind == TERM_CONSTANT)
        *value = term->value;
    else if (term->kind == TERM_VARIABLE)
        *value = evaluation->variables[term->at];
    else if (term->kind == TERM_RESULT)
        *value = cell_value(context, term->field, context->results[term->at]);
    else
        *value =
            row.batch ? cell_value(context, term->field, row_cell(row, term->at)) : unknown_value();
    /* Whatever takes the value is likely to read all of it. */
    if (value_is_text(*value))
        evaluation->steps += value->text.size / BYTES_IN_A_STEP;
    return true;
}

/* Nothing starts at a cell that has the mark, or where `if` or `default` chooses the mark in
 * quotes. Elsewhere, as in join(words, '-'), that is text. It is worked with as an unknown is, and
 * then whatever has come out blank for it is nothing too. So is a list that has no other items. */
static bool comes_to_nothing(const struct evaluation *evaluation, const struct term *term,
                             struct value value) {
    if (value_is_blank(value))
        return evaluation->met_nothing;
    if (value.kind == VALUE_LIST) {
        FOR_EACH (item, value.list)
            if (!value_is_nothing(*item))
                return false;
        return value.list.count;
    }
    bool is_choice = term->kind == TERM_IF || term->kind == TERM_DEFAULT;
    return (is_choice ? value.kind == VALUE_QUOTED : is_cell(term) || term->kind == TERM_RESULT) &&
           is_nothing(evaluation->context, value.text);
}

typedef bool evaluator(struct evaluation *, const struct term *, struct value *);

APART static bool evaluate_with_nothing(evaluator *own, struct evaluation *evaluation,
                                        const struct term *term, struct value *value) {
    bool had_met = evaluation->met_nothing;
    evaluation->met_nothing = false;
    bool ok = own(evaluation, term, value);
    if (ok && comes_to_nothing(evaluation, term, *value))
        *value = nothing_value(evaluation->context);
    evaluation->met_nothing = had_met || (ok && value_is_nothing(*value));
    return ok;
}

bool evaluate(struct evaluation *evaluation, const struct term *term, struct value *value) {
    static evaluator *const evaluators[] = {
        [TERM_CONSTANT] = evaluate_leaf,
        [TERM_COLUMN] = evaluate_leaf,
        [TERM_OTHER_COLUMN] = evaluate_leaf,
        [TERM_RESULT] = evaluate_leaf,
        [TERM_VARIABLE] = evaluate_leaf,
        [TERM_FUNCTION] = evaluate_function,
        [TERM_STAGE] = evaluate_stage,
        [TERM_LIST] = evaluate_listing,
        [TERM_RANGE] = evaluate_listing,
        [TERM_ITEM] = evaluate_listing,
        [TERM_FOR] = evaluate_listing,
        [TERM_IF] = evaluate_if,
        [TERM_DEFAULT] = evaluate_default,
        [TERM_NOT] = evaluate_not,
        [TERM_AND] = evaluate_either,
        [TERM_OR] = evaluate_either,
        [TERM_COMPARE] = evaluate_comparison,
        [TERM_CONCATENATE] = evaluate_concatenation,
        [TERM_ADD] = evaluate_arithmetic,
        [TERM_SUBTRACT] = evaluate_arithmetic,
        [TERM_MULTIPLY] = evaluate_arithmetic,
        [TERM_DIVIDE] = evaluate_arithmetic,
        [TERM_DIVIDE_DOWN] = evaluate_arithmetic,
        [TERM_MODULO] = evaluate_arithmetic,
        [TERM_POWER] = evaluate_arithmetic,
    };
    evaluation->steps++;
    if (has_nothing_mark(evaluation->context))
        return evaluate_with_nothing(evaluators[term->kind], evaluation, term, value);
    return evaluators[term->kind](evaluation, term, value);
}
