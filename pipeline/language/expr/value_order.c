/* Which of two values is the greater, and whether they are equal. */
#include "pipeline/base/unicode.h"
#include "pipeline/language/expr/value.h"

bool value_ordinal(struct context *context, struct value value, struct ordinal *ordinal) {
    if (value_is_text(value))
        return read_ordinal(context, value.field, NULL, value.text, ordinal);
    *ordinal =
        ordinal_of_number(value.kind == VALUE_NUMBER ? value.number : number_of(value.is_true));
    return true;
}

/* Sets `*odd` to the one of the values that gives rise to it. */
static enum diagnostic_id doubt_among(const struct ordinal *ordinals, size_t count, enum mode mode,
                                      size_t *odd) {
    bool are_alike = ordinals[0].form == FORM_TEXT || ordinals[0].form == FORM_NUMBER ||
                     ordinals[0].form == FORM_DATE;
    for (size_t i = 1; i < count; i++)
        are_alike &= ordinals[i].form == ordinals[0].form;
    if (are_alike)
        return ABOUT_NOTHING;
    struct census census;
    census.met = 0;
    for (size_t i = 0; i < count; i++)
        census_add(&census, ordinals[i], i, NO_TEXT);
    const struct witness *witness;
    enum diagnostic_id doubt = census_doubt(&census, mode, &witness);
    *odd = doubt == ABOUT_NOTHING ? 0 : witness->row;
    return doubt;
}

static void report_value(struct context *context, enum diagnostic_id id, struct value value) {
    report_cell(context, id, value_is_text(value) ? value.field : NULL,
                value_text(context->scratch, value, NO_TEXT));
}

void check_order_of(struct context *context, const struct value *values,
                    const struct ordinal *ordinals, size_t count) {
    size_t odd;
    enum diagnostic_id doubt =
        count > 1 ? doubt_among(ordinals, count, context->conventions.mode, &odd) : ABOUT_NOTHING;
    if (doubt != ABOUT_NOTHING)
        report_value(context, doubt, values[odd]);
}

/* What the job quotes may be spelt as the column is. A cell of another column says nothing of that.
 */
bool ordinal_beside(struct arena *arena, const struct type *type, struct value value,
                    struct ordinal *ordinal, struct error *error) {
    bool is_quoted = value.kind == VALUE_QUOTED;
    struct type usual = {type->name, type->author,
                         .notation = {type->notation.kind,
                                      .comma = value.field->type->notation.comma,
                                      .zone = is_quoted ? type->notation.zone : NULL}};
    const struct type *own = is_quoted && type->name != TYPE_NUMBER &&
                                     type_ordinal(arena, type, value.text, ordinal, error)
                                 ? type
                                 : &usual;
    usual.author = type->name == TYPE_NUMBER ? BY_PEOPLE : type->author;
    struct quantity read;
    TRY(type_ordinal(arena, own, value.text, ordinal, error));
    return type->name != TYPE_DURATION || !type_read(arena, own, value.text, &read, error) ||
           !read.has_unnamed_places ||
           FAIL_HINT(error, "Write all three places, as in 8:30:00.",
                     "hours and minutes, or else minutes and seconds");
}

/* ---- Two values ---- */

struct comparands {
    struct value values[2];
    struct ordinal ordinals[2];
    bool is_typed; /* one of them is a cell whose type has values */
    bool is_by_value;
    bool is_on_the_day; /* one is a timestamp after the midnight that starts the other */
};

static bool is_plain_number(struct ordinal ordinal) {
    return ordinal.form >= FORM_NUMBER && ordinal.form < FORM_AMOUNT;
}

static bool is_typed(struct value value) {
    return value_is_text(value) && type_has_values(value.field->type);
}

static bool is_only_text(struct value value) {
    return value_is_text(value) && value.field->type->name == TYPE_TEXT;
}

static int compare_as_text(struct context *context, const struct comparands *pair) {
    struct ordinal texts[2];
    for (size_t i = 0; i < 2; i++) {
        /* '2021' is a year, beside which a date goes by its ISO form. */
        bool is_by_iso =
            pair->ordinals[i].form >= FORM_MONTH && is_plain_number(pair->ordinals[!i]);
        texts[i] =
            ordinal_of_text(ORDER_TEXT, is_by_iso ? pair->ordinals[i].text
                                                  : value_text(context->scratch, pair->values[i],
                                                               context->conventions.unknown));
    }
    return ordinal_compare(context->scratch, texts[0], texts[1]);
}

/* A number is told by its spelling, but 0905 is a time only beside one. */
static bool takes_type_of(struct value value, struct value other) {
    if (!is_typed(other) || !value_is_text(value))
        return false;
    return value.kind == VALUE_QUOTED
               ? other.kind != VALUE_QUOTED || !value.field->type->name
               : !value.field->type->name && other.field->type->name > TYPE_NUMBER;
}

static bool is_day(struct context *context, struct value value, struct ordinal *own) {
    return value_type(value)->name != TYPE_TIMESTAMP && value_ordinal(context, value, own) &&
           own->form == FORM_DATE && is_iso_date(own->text);
}

/* A day has no zone, so a timestamp meets it by its own clock. */
static void meet_day(struct context *context, struct comparands *pair, size_t moment) {
    const struct type *type = value_type(pair->values[moment]);
    struct ordinal *ordinals = pair->ordinals;
    struct ordinal day;
    struct quantity time;
    if ((type->name != TYPE_TIMESTAMP && ordinals[moment].text.size <= sizeof "2000-01-01" - 1) ||
        !is_day(context, pair->values[!moment], &day))
        return;
    if (type->notation.zone &&
        type_read(context->scratch, type, pair->values[moment].text, &time, context->error)) {
        time.number = type_local_time(context->scratch, type, time.number);
        ordinals[moment].text = date_in_order(context->scratch, time);
    }
    ordinals[!moment] = day;
    pair->is_on_the_day = ordinals[moment].text.size > day.text.size &&
                          text_starts_with(ordinals[moment].text, day.text);
}

/* Sets `*order` by value if both are of one measure, and by code points if not. Fails where that
 * hangs on how a doubtful number, such as "1,234", is read. */
static bool compare(struct context *context, struct comparands *pair, int *order) {
    const struct value *values = pair->values;
    struct ordinal *ordinals = pair->ordinals;
    pair->is_typed = is_typed(values[0]) || is_typed(values[1]);
    bool is_numeric[2] = {false, false};
    bool is_text = is_only_text(values[0]) || is_only_text(values[1]);
    for (size_t i = 0; i < 2 && !is_text; i++) {
        struct error unread;
        bool is_read = (takes_type_of(values[i], values[!i]) &&
                        ordinal_beside(context->scratch, values[!i].field->type, values[i],
                                       &ordinals[i], &unread)) ||
                       value_ordinal(context, values[i], &ordinals[i]);
        TRY(is_read || !is_typed(values[i]));
        ordinals[i] = is_read ? ordinals[i] : ordinal_of_text(ORDER_AUTO, values[i].text);
        is_numeric[i] = !is_read || is_plain_number(ordinals[i]);
    }
    bool is_quoted = values[0].kind == VALUE_QUOTED || values[1].kind == VALUE_QUOTED;
    if (is_text || (is_quoted && !pair->is_typed && is_numeric[0] && is_numeric[1])) {
        ordinals[0].form = ordinals[1].form = FORM_TEXT;
        is_numeric[0] = false;
    }
    enum measure_of measure = form_measure(ordinals[0].form);
    pair->is_by_value = measure && measure == form_measure(ordinals[1].form);
    for (size_t i = 0; i < 2 && pair->is_by_value && measure == OF_DATE; i++)
        meet_day(context, pair, i);
    *order = pair->is_by_value ? ordinal_compare(context->scratch, ordinals[0], ordinals[1])
                               : compare_as_text(context, pair);
    if (pair->is_by_value || !is_numeric[0] || !is_numeric[1] || *order == 0)
        return true;
    error_hint(context->error, "To compare it as text, write text(NAME).");
    return false;
}

/* ---- Equality ---- */

static bool lists_equal(struct context *context, struct value_list a, struct value_list b,
                        enum truth *truth) {
    *truth = a.count == b.count ? TRUTH_TRUE : TRUTH_FALSE;
    for (size_t i = 0; *truth != TRUTH_FALSE && i < a.count; i++) {
        enum truth same = TRUTH_UNKNOWN;
        if (a.items[i].kind != VALUE_UNKNOWN && b.items[i].kind != VALUE_UNKNOWN)
            TRY(value_equal(context, a.items[i], b.items[i], &same));
        else if (mode_chooses_data(context, NULL, TEXT("")))
            same = a.items[i].kind == b.items[i].kind ? TRUTH_TRUE : TRUTH_FALSE;
        if (same != TRUTH_TRUE)
            *truth = same;
    }
    return true;
}

/* And so no value, and in one Unicode form. */
static bool is_letters(struct value value) {
    return value_is_text(value) && text_is_letters(value.text) && !is_typed(value);
}

/* Each of two values that are not equal may yet have been meant for the other. */
static void check_unequal(struct context *context, const struct comparands *pair) {
    for (size_t i = 0; i < 2; i++) {
        struct ordinal own = pair->ordinals[i];
        struct ordinal other = pair->ordinals[!i];
        enum type_name beside = value_type(pair->values[!i])->name;
        if (own.form == FORM_NUMERIC_DATE && other.form >= FORM_DATE)
            report_value(context, ABOUT_DATE_ORDER, pair->values[i]);
        else if (pair->is_on_the_day && own.text.size > other.text.size)
            report_value(context, ABOUT_TIME_OF_DAY, pair->values[i]);
        else if (own.form == FORM_TWO_PLACES && beside == TYPE_DURATION)
            report_value(context, ABOUT_DURATION_PLACES, pair->values[i]);
        else if (own.form == FORM_MAYBE_NUMBER && beside == TYPE_NUMBER &&
                 blank_is_nothing(context))
            report_value(context, ABOUT_AMBIGUOUS, pair->values[i]);
    }
}

bool value_equal(struct context *context, struct value a, struct value b, enum truth *truth) {
    if (a.kind == VALUE_LIST || b.kind == VALUE_LIST)
        return lists_equal(context, value_items(context, a), value_items(context, b), truth);
    bool are_letters = is_letters(a) && is_letters(b);
    if (!are_letters &&
        (value_type(a)->name == TYPE_BOOLEAN || value_type(b)->name == TYPE_BOOLEAN)) {
        *truth = truth_in(context, a) == truth_in(context, b) ? TRUTH_TRUE : TRUTH_FALSE;
        return true;
    }
    if (are_letters || value_is_blank(a) || value_is_blank(b)) {
        *truth = value_is_text(a) && value_is_text(b) && text_equal(a.text, b.text) ? TRUTH_TRUE
                                                                                    : TRUTH_FALSE;
        return true;
    }
    /* $5 is not €5 or '5', nor 1:02 surely 1:02:00. */
    struct comparands pair = {.values = {a, b}};
    int order;
    size_t odd;
    TRY(compare(context, &pair, &order));
    bool is_quoted = a.kind == VALUE_QUOTED || b.kind == VALUE_QUOTED;
    if (order)
        check_unequal(context, &pair);
    else if (!pair.is_typed &&
             !(is_plain_number(pair.ordinals[0]) && is_plain_number(pair.ordinals[1])) &&
             ((is_quoted && pair.ordinals[0].unit != pair.ordinals[1].unit) ||
              doubt_among(pair.ordinals, 2, MODE_PUZZLE, &odd) != ABOUT_NOTHING))
        order = compare_as_text(context, &pair);
    *truth = order == 0 ? TRUTH_TRUE : TRUTH_FALSE;
    return true;
}

/* ---- Order ---- */

static bool is_surely_number(struct context *context, struct value value, struct number *number) {
    struct ordinal ordinal;
    *number = value.number;
    if (value.kind != VALUE_TEXT)
        return value.kind == VALUE_NUMBER;
    const struct type *type = value.field->type;
    if (type_read_usual(type, value.text, number))
        return true;
    TRY(!type->name || type->name == TYPE_NUMBER);
    TRY(value_ordinal(context, value, &ordinal) && ordinal.form == FORM_NUMBER);
    *number = ordinal.number;
    return true;
}

/* Says why `other` has no place beside a value. Returns false. */
static bool refuse_beside(struct context *context, struct value value, struct value other) {
    struct ordinal unused;
    const struct type *type = value_type(value);
    if (type->name > TYPE_NUMBER && value_is_text(other))
        return ordinal_beside(context->scratch, type, other, &unused, context->error) &&
               FAIL(context->error, "not %s", type_in_words(type));
    return value_amount(context, other, &unused) &&
           FAIL(context->error, "not %s", type_in_words(type));
}

bool value_order(struct context *context, struct value a, struct value b, int *order,
                 bool *is_on_the_day) {
    *is_on_the_day = false;
    if (a.kind == VALUE_LIST || b.kind == VALUE_LIST)
        return FAIL(context->error, "a list, which is neither less nor greater than anything");
    struct number numbers[2];
    if (is_surely_number(context, a, &numbers[0]) && is_surely_number(context, b, &numbers[1])) {
        *order = number_compare(numbers[0], numbers[1]);
        return true;
    }
    struct comparands pair = {.values = {a, b}};
    TRY(compare(context, &pair, order));
    *is_on_the_day = pair.is_on_the_day;
    bool is_quoted = a.kind == VALUE_QUOTED || b.kind == VALUE_QUOTED;
    bool has_numeric_date =
        pair.ordinals[0].form == FORM_NUMERIC_DATE || pair.ordinals[1].form == FORM_NUMERIC_DATE;
    size_t valued = a.kind == VALUE_NUMBER || (is_typed(a) && b.kind != VALUE_NUMBER) ? 0 : 1;
    bool is_year_bound =
        pair.values[!valued].kind == VALUE_QUOTED && is_plain_number(pair.ordinals[!valued]);
    if (!pair.is_by_value && (a.kind == VALUE_NUMBER || b.kind == VALUE_NUMBER ||
                              (pair.is_typed && !is_year_bound && !has_numeric_date)))
        return refuse_beside(context, pair.values[valued], pair.values[!valued]);
    /* What the job quotes is meant as text, or as a year that bounds dates. */
    if (pair.is_by_value || !is_quoted || has_numeric_date || pair.ordinals[0].form == FORM_MISSING)
        check_order_of(context, pair.values, pair.ordinals, 2);
    return true;
}
