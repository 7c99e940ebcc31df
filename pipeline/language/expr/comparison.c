/* == != < <= > >= and `in`. */
#include "pipeline/language/expr/evaluate.h"

struct operand {
    const struct term *term;
    struct value value;
};

static enum truth truth_of(bool is_true) {
    return is_true ? TRUTH_TRUE : TRUTH_FALSE;
}

/* Blames the side that could not be read as a value. */
static bool blame_operand(struct evaluation *evaluation, struct operand a, struct operand b) {
    struct context *context = evaluation->context;
    struct error unread;
    struct ordinal ordinal;
    bool is_first =
        a.value.kind == VALUE_LIST ||
        (value_is_text(a.value) && b.value.kind != VALUE_LIST &&
         !(type_ordinal(context->scratch, a.value.field->type, a.value.text, &ordinal, &unread) &&
           (type_has_values(a.value.field->type) ||
            (ordinal.form == FORM_NUMBER && value_type(b.value)->name <= TYPE_NUMBER))));
    return is_first ? blame_value(evaluation, a.term, a.value)
                    : blame_value(evaluation, b.term, b.value);
}

/* Whether it is '' or '?', with which a job asks about an unknown cell as it stands. */
static bool spells_unknown(const struct context *context, struct value value) {
    return value_is_text(value) &&
           (value.kind == VALUE_QUOTED || value.field->type->name == TYPE_TEXT) &&
           is_unknown(context, value.text);
}

/* As when name == 'Ann' meets "Ann ", or T?AM meets 'TEAM'. */
static void check_unequal_text(struct context *context, struct value cell, struct value quoted) {
    if (cell.kind != VALUE_TEXT || quoted.kind != VALUE_QUOTED || !quoted.text.size ||
        cell.field->type->name > TYPE_TEXT)
        return;
    if (cell.text.size > quoted.text.size &&
        text_equal(unicode_as_seen(context->scratch, cell.text), quoted.text))
        report_cell(context, ABOUT_LOOKALIKE, cell.field, cell.text);
    else if (cell.text.size == quoted.text.size)
        mode_note_partly_unknown(context, ABOUT_GAP_CONDITION, cell.text);
}

/* As when phone == 555-1234 meets that very text. */
static bool check_is_no_arithmetic(struct evaluation *evaluation, struct operand cell,
                                   struct operand other) {
    return other.term->kind < TERM_ADD || cell.value.kind != VALUE_TEXT ||
           !text_equal(cell.value.text, other.term->source) ||
           FAIL_HINT(evaluation->context->error, "Put it in quotes.",
                     "compared with the same text, but that is arithmetic") ||
           blame_value(evaluation, cell.term, cell.value);
}

/* What the mode makes of a comparison with a blank. One with nothing is alike in both modes. */
static bool blank_compares_as_text(struct evaluation *evaluation, struct value a, struct value b) {
    struct value blank = value_is_blank(a) ? a : b;
    return evaluation->met_nothing
               ? evaluation->is_condition
               : mode_chooses_data(evaluation->context, blank.field, blank.text);
}

/* A job asks about nothing with a mark, as in n == '-' or n == ''. */
static enum truth equals_nothing(const struct evaluation *evaluation, struct value other) {
    struct context *context = evaluation->context;
    if (is_nothing(context, value_text(context->scratch, other, TEXT(""))))
        return TRUTH_TRUE;
    return evaluation->is_condition || spells_unknown(context, other)
               ? truth_of(value_is_nothing(other))
               : TRUTH_UNKNOWN;
}

static bool test_equal(struct evaluation *evaluation, struct operand a, struct operand b,
                       enum truth *truth) {
    struct context *context = evaluation->context;
    if (a.value.kind != VALUE_UNKNOWN && b.value.kind != VALUE_UNKNOWN) {
        TRY(value_equal(context, a.value, b.value, truth) || blame_operand(evaluation, a, b));
        if (*truth != TRUTH_FALSE)
            return true;
        check_unequal_text(context, a.value, b.value);
        return check_is_no_arithmetic(evaluation, a, b) && check_is_no_arithmetic(evaluation, b, a);
    }
    bool is_asked_about = spells_unknown(context, a.value) || spells_unknown(context, b.value);
    if (value_is_nothing(a.value) || value_is_nothing(b.value))
        *truth = equals_nothing(evaluation, value_is_nothing(a.value) ? b.value : a.value);
    else if (is_asked_about &&
             (!blank_is_nothing(context) || !(value_is_blank(a.value) && value_is_blank(b.value))))
        *truth = truth_of(text_equal(a.value.text, b.value.text));
    else
        *truth = blank_compares_as_text(evaluation, a.value, b.value)
                     ? truth_of(value_is_blank(a.value) && value_is_blank(b.value))
                     : TRUTH_UNKNOWN;
    return true;
}

/* For any relation but `in`. */
static bool order_meets(int order, enum relation relation) {
    return order < 0   ? relation == IS_LESS || relation == IS_AT_MOST || relation == IS_UNEQUAL
           : order > 0 ? relation == IS_GREATER || relation == IS_AT_LEAST || relation == IS_UNEQUAL
                       : relation == IS_AT_MOST || relation == IS_AT_LEAST || relation == IS_EQUAL;
}

static bool test_order(struct evaluation *evaluation, struct operand a, struct operand b,
                       enum truth *truth) {
    int order;
    if (value_is_blank(a.value) || value_is_blank(b.value)) {
        *truth = blank_compares_as_text(evaluation, a.value, b.value) ? TRUTH_FALSE : TRUTH_UNKNOWN;
        return true;
    }
    bool is_on_the_day;
    TRY(value_order(evaluation->context, a.value, b.value, &order, &is_on_the_day) ||
        blame_operand(evaluation, a, b));
    bool is_met = order_meets(order, b.term->relation);
    struct value later = order > 0 ? a.value : b.value;
    if (is_on_the_day && is_met != order_meets(0, b.term->relation))
        report_cell(evaluation->context, ABOUT_TIME_OF_DAY, later.field, later.text);
    *truth = truth_of(is_met);
    return true;
}

/* Without listing the range, which may be long. */
static bool test_in_range(struct evaluation *evaluation, struct operand a, const struct term *range,
                          enum truth *truth) {
    int64_t ends[2];
    bool is_known;
    TRY(evaluate_ends(evaluation, range, ends, &is_known));
    if (!is_known || value_is_blank(a.value)) {
        *truth = blank_compares_as_text(evaluation, a.value, unknown_value()) ? TRUTH_FALSE
                                                                              : TRUTH_UNKNOWN;
        return true;
    }
    struct number number;
    int64_t whole;
    TRY(value_number(evaluation->context, a.value, &number) ||
        blame_value(evaluation, a.term, a.value));
    *truth = truth_of(number_to_integer(number, &whole) && whole >= ends[0] && whole <= ends[1]);
    return true;
}

APART static bool test_in(struct evaluation *evaluation, struct operand a, struct operand *list,
                          enum truth *truth) {
    if (list->term->kind == TERM_RANGE)
        return test_in_range(evaluation, a, list->term, truth);
    TRY(evaluate_list(evaluation, list->term, &list->value));
    *truth = list->value.kind == VALUE_LIST ||
                     blank_compares_as_text(evaluation, list->value, list->value)
                 ? TRUTH_FALSE
                 : TRUTH_UNKNOWN;
    struct value_list items = value_items(evaluation->context, list->value);
    for (size_t i = 0; i < items.count && *truth != TRUTH_TRUE; i++) {
        if (value_is_nothing(items.items[i]) && !value_is_nothing(a.value))
            continue;
        enum truth same;
        TRY(test_equal(evaluation, a, (struct operand){list->term, items.items[i]}, &same));
        if (same != TRUTH_FALSE)
            *truth = same;
    }
    return spend(evaluation, list->term, items.count, 0);
}

static bool is_tolerated(const struct evaluation *evaluation, struct value a, struct value b,
                         enum relation relation) {
    struct context *context = evaluation->context;
    struct number first;
    struct number second;
    return evaluation->tolerance && relation < IS_IN && order_meets(0, relation) &&
           !value_is_blank(a) && !value_is_blank(b) && value_type(a)->name != TYPE_TEXT &&
           value_type(b)->name != TYPE_TEXT && value_number(context, a, &first) &&
           value_number(context, b, &second) &&
           number_is_within(context->scratch, first, second, *evaluation->tolerance);
}

static bool test(struct evaluation *evaluation, struct operand a, struct operand *b,
                 enum truth *truth) {
    enum relation relation = b->term->relation;
    if (relation == IS_IN || relation == IS_NOT_IN)
        TRY(test_in(evaluation, a, b, truth));
    else if (relation == IS_EQUAL || relation == IS_UNEQUAL)
        TRY(evaluate(evaluation, b->term, &b->value) && test_equal(evaluation, a, *b, truth));
    else
        TRY(evaluate(evaluation, b->term, &b->value) && test_order(evaluation, a, *b, truth));
    if (*truth == TRUTH_FALSE && is_tolerated(evaluation, a.value, b->value, relation))
        *truth = TRUTH_TRUE;
    if ((relation == IS_UNEQUAL || relation == IS_NOT_IN) && *truth != TRUTH_UNKNOWN)
        *truth = truth_of(*truth == TRUTH_FALSE);
    return true;
}

/* Most comparisons are like n > 3 or team == 'red', and need none of the above. */
static bool compare_usual(struct context *context, const struct term *term, int *order) {
    const struct term *column = term->parts.items[0];
    const struct term *constant = term->parts.items[1];
    TRY(term->parts.count == 2 && column->kind == TERM_COLUMN && constant->kind == TERM_CONSTANT &&
        constant->relation < IS_IN);
    struct text cell = row_cell(context->row, column->at);
    TRY(!is_unknown(context, cell));
    struct number number;
    if (constant->value.kind == VALUE_NUMBER) {
        TRY(type_read_usual(column->field->type, cell, &number));
        *order = number_compare(number, constant->value.number);
        return true;
    }
    struct text word = constant->value.text;
    TRY(constant->value.kind == VALUE_QUOTED && constant->relation <= IS_UNEQUAL &&
        !type_has_values(column->field->type) && word.size <= QUOTED_SIZE &&
        cell.size <= QUOTED_SIZE && text_is_letters(cell) && text_is_letters(word));
    *order = !text_equal(cell, word);
    return !*order || cell.size != word.size || !has_unknown(context, cell);
}

bool evaluate_comparison(struct evaluation *evaluation, const struct term *term,
                         struct value *value) {
    int order;
    if (evaluation->context->row.batch && !evaluation->tolerance &&
        compare_usual(evaluation->context, term, &order)) {
        *value = truth_value(order_meets(order, term->parts.items[1]->relation));
        return true;
    }
    struct operand left = {.term = term->parts.items[0]};
    TRY(evaluate(evaluation, left.term, &left.value));
    enum truth all = TRUTH_TRUE;
    for (size_t i = 1; i < term->parts.count && all != TRUTH_FALSE; i++) {
        struct operand right = {term->parts.items[i], unknown_value()};
        enum truth truth;
        TRY(test(evaluation, left, &right, &truth));
        if (truth != TRUTH_TRUE)
            all = truth;
        left = right;
    }
    *value = value_of_truth(all);
    return true;
}
