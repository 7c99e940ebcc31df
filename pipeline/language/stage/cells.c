/* Reading cells for a stage, with the words and the doubts that all stages share. */
#include "pipeline/data/value/calendar.h"
#include "pipeline/language/stage/workspace.h"

/* For a cell that is no number, but shows what it is. */
static bool refuse_as_number(struct context *context, enum form form) {
    static const char *const hints[FORMS] = {
        [FORM_MISSING] = MISSING_HINT,
        [FORM_NUMERIC_DATE] = "To count days, use date, with get: days and a format.",
    };
    static const char *const by_measure[] = {
        [OF_AMOUNT] = "To read it as one, use parse.",
        [OF_TIME] = "For its seconds, use parse, with as: duration or as: time.",
        [OF_DATE] = "To count days, use date, with get: days.",
    };
    const char *hint = hints[form]
                           ? hints[form]
                           : by_measure[form == FORM_MAYBE_NUMBER ? OF_AMOUNT : form_measure(form)];
    explain_number(context, NUMBER_INVALID);
    if (hint)
        error_hint(context->error, "%s", hint);
    return false;
}

/* ---- Values of a named kind ---- */

static void report_on_value(struct context *context, const struct field *field, struct text cell,
                            enum kind kind, const struct quantity *value) {
    if (value->has_wrong_weekday)
        report_cell(context, ABOUT_WEEKDAY, field, cell);
    if (value->has_unnamed_places)
        report_cell(context, ABOUT_DURATION_PLACES, field, cell);
    if (kind == KIND_NUMBER)
        note_decimal_mark(context, field, cell);
}

/* Its doubts are raised here, once, and not by each step that reads it. */
bool check_typed_cell(struct context *context, const struct field *field, struct text cell) {
    const struct type *type = field->type;
    struct quantity value;
    if (type->name == TYPE_NUMBER
            ? type_read_usual(type, cell, &value.number)
            : type_has_iso_timestamp(type, cell) ||
                  (type->name == TYPE_DATE && !type->notation.pattern.size && is_iso_date(cell)))
        return true;
    TRY(type_read(context->scratch, type, cell, &value, context->error));
    report_on_value(context, field, cell, (enum kind)type->notation.kind, &value);
    struct moment moment;
    return type->name != TYPE_DATE ||
           (moment_of(context->scratch, value.number, &moment) && !moment.seconds) ||
           FAIL_HINT(context->error, "Declare the column as a timestamp.",
                     "not a date alone, since it has a time of day");
}

static bool says_how_to_read(const struct notation *notation) {
    return notation->format.data || notation->zone_name.data || notation->first_year ||
           notation->negative;
}

/* A step may read what people typed in another way, but not what an earlier step wrote. */
static bool is_read_by_type(const struct type *type, const struct notation *notation) {
    bool has_number = notation->kind == KIND_NUMBER && type_is_numeric(type);
    return (has_number || (type->name >= TYPE_NUMBER && type->notation.kind == notation->kind)) &&
           (type->author == BY_STEPS || !says_how_to_read(notation));
}

static struct notation notation_over(const struct type *type, const struct notation *notation) {
    struct notation own = *notation;
    if (type_is_dated(type) && own.kind >= KIND_DATE &&
        (!own.format.data || type->author == BY_STEPS)) {
        own = type->notation;
        own.kind = notation->kind;
        own.zone = notation->zone_name.data || type->name == TYPE_DATE ? notation->zone : own.zone;
    }
    own.comma = type->notation.comma;
    return own;
}

bool read_quantity(struct context *context, const struct field *field,
                   const struct notation *notation, struct text cell, struct quantity *quantity,
                   bool *is_known) {
    const struct type *type = field->type;
    struct ordinal unused;
    *is_known = true;
    if (is_read_by_type(type, notation))
        return type_read(context->scratch, type, cell, quantity, context->error);
    if (type->notation.zone && notation->kind == KIND_DATE && !says_how_to_read(notation)) {
        TRY(type_read(context->scratch, type, cell, quantity, context->error));
        quantity->number = type_local_time(context->scratch, type, quantity->number);
        return true;
    }
    TRY(!type->has_both_points ||
        type_ordinal(context->scratch, type, cell, &unused, context->error));
    struct notation own = notation_over(type, notation);
    *is_known = quantity_read(context->scratch, &own, cell, quantity, context->error);
    if (*is_known && !type_is_dated(type))
        report_on_value(context, field, cell, (enum kind)own.kind, quantity);
    return *is_known || has_unknown(context, cell);
}

/* ---- Orders and keys ---- */

bool read_ordinal(struct context *context, const struct field *field, const struct order *order,
                  struct text cell, struct ordinal *ordinal) {
    if (!order || order->as == ORDER_AUTO) {
        struct number usual;
        if (type_read_usual(field->type, cell, &usual)) {
            *ordinal = ordinal_of_number(usual);
            return true;
        }
        TRY(type_ordinal(context->scratch, field->type, cell, ordinal, context->error));
        if (!field->type->name && form_measure(ordinal->form) == OF_AMOUNT &&
            (ordinal->number.denominator != 1 || cell.size > 4))
            note_decimal_mark(context, field, cell);
        return true;
    }
    struct quantity value;
    bool is_known = true;
    if (order->as < ORDER_LENGTH)
        *ordinal = ordinal_of_text((enum ordering)order->as, cell);
    else if (order->as == ORDER_LENGTH)
        *ordinal = ordinal_of_number(number_of((int64_t)unicode_length(cell)));
    else if (read_quantity(context, field, &order->notation, cell, &value, &is_known) && is_known)
        *ordinal = ordinal_of_number(value.number);
    else
        return false;
    return true;
}

/* What cannot be read matches no value, unless it only lacks a format or a decimal mark. */
APART static bool read_key_as(struct context *context, const struct field *field,
                              const struct type *as, struct text cell, struct text *key) {
    struct type own = {as->name, as->name == TYPE_NUMBER ? BY_PEOPLE : as->author,
                       .notation = {as->notation.kind, .comma = field->type->notation.comma}};
    struct quantity value;
    struct error unread;
    if (type_key(context->scratch, &own, cell, key, &unread)) {
        if (own.name == TYPE_NUMBER)
            note_decimal_mark(context, field, cell);
        else if (type_read(context->scratch, &own, cell, &value, &unread))
            report_on_value(context, field, cell, (enum kind)own.notation.kind, &value);
        if (type_is_dated(as) &&
            quantity_recognise(context->scratch, own.notation.comma, cell).form ==
                (as->name == TYPE_DATE ? FORM_TIMESTAMP : FORM_DATE) &&
            (as->name == TYPE_TIMESTAMP || !is_iso_date(*key)))
            report_cell(context, ABOUT_TIME_OF_DAY, field, cell);
        return true;
    }
    struct ordinal ordinal;
    enum number_parsed parsed =
        ordinal_recognise(context->scratch, own.notation.comma, cell, &ordinal);
    if (type_is_dated(as) ? ordinal.form == FORM_NUMERIC_DATE
                          : own.name == TYPE_NUMBER &&
                                (parsed == NUMBER_AMBIGUOUS || ordinal.form == FORM_DOUBTFUL_PRICE))
        report_cell(context, type_is_dated(as) ? ABOUT_DATE_ORDER : ABOUT_DECIMAL, field, cell);
    return false;
}

bool read_key(struct context *context, const struct field *field, const struct type *as,
              struct text cell, struct text *key) {
    struct error unread;
    if (type_has_values(field->type))
        return type_key(context->scratch, field->type, cell, key, &unread);
    return as && !field->type->name && type_has_values(as) &&
           read_key_as(context, field, as, cell, key);
}

/* ---- Numbers ---- */

bool read_amount(struct context *context, const struct field *field, struct text cell,
                 struct ordinal *amount) {
    field = field->type->name == TYPE_TEXT ? field->pieces : field;
    TRY(read_ordinal(context, field, NULL, cell, amount));
    if (amount->form == FORM_NUMBER)
        return true;
    if (amount->form == FORM_DOUBTFUL_PRICE)
        return explain_number(context, NUMBER_AMBIGUOUS);
    if (amount->form == FORM_YEAR_AND_MONTH)
        report_cell(context, ABOUT_AMBIGUOUS, field, cell);
    return form_measure(amount->form) == OF_AMOUNT || refuse_as_number(context, amount->form);
}

bool read_number(struct context *context, const struct field *field, struct text cell,
                 struct number *number) {
    struct ordinal amount;
    TRY(read_amount(context, field, cell, &amount) &&
        (amount.form < FORM_AMOUNT || refuse_as_number(context, amount.form)));
    *number = amount.number;
    return true;
}

bool read_integer(struct context *context, const struct field *field, struct text cell,
                  int64_t *integer) {
    struct number number;
    return read_number(context, field, cell, &number) && as_integer(context, number, integer);
}

bool as_integer(struct context *context, struct number number, int64_t *integer) {
    return number_to_integer(number, integer) ||
           FAIL(context->error, number_is_whole(number) ? "too large" : "not a whole number");
}

/* The first place of a time that people typed is its hours. */
SELDOM static bool read_typed_places(struct context *context, const struct type *type,
                                     struct text cell, struct number *number, bool *is_negative) {
    struct quantity value;
    TRY(type_read(context->scratch, type, cell, &value, context->error));
    bool has_hours =
        type->author != BY_STEPS && (type->name == TYPE_TIME || type->name == TYPE_DURATION);
    *number =
        has_hours ? number_divide(context->scratch, value.number, number_of(3600)) : value.number;
    *is_negative = value.is_negative;
    return true;
}

SELDOM static bool read_angle_or_number(struct context *context, const struct field *field,
                                        struct text cell, struct number *number,
                                        bool *is_negative) {
    struct notation notation = {KIND_ANGLE, .comma = field->type->notation.comma};
    struct quantity value;
    bool has_thousands = decimal_sign_of(cell) == SHOWS_EITHER &&
                         number_parse(context->scratch, cell, notation.comma, number) == NUMBER_OK;
    if (has_thousands ||
        !quantity_read(context->scratch, &notation, cell, &value, context->error)) {
        /* Its words are those for a number, unless the cell set out to have places. */
        bool has_places = text_contains(cell, TEXT(":")) || text_contains(cell, TEXT("°"));
        TRY(!has_places && read_number(context, field, cell, number));
        *is_negative = number_sign(*number) < 0;
        return true;
    }
    *number = value.number;
    *is_negative = value.is_negative;
    return true;
}

bool read_places(struct context *context, const struct field *field, struct text cell,
                 struct number *number, bool *is_negative) {
    const struct type *type = field->type;
    if (type->author != BY_STEPS && type_is_numeric(type))
        return read_typed_places(context, type, cell, number, is_negative);
    if (type->notation.comma == COMMA_IS_DECIMAL || type->has_both_points ||
        number_parse(context->scratch, cell, type->notation.comma, number) != NUMBER_OK ||
        !number_sign(*number))
        return read_angle_or_number(context, field, cell, number, is_negative);
    *is_negative = number_sign(*number) < 0;
    return true;
}

/* ---- Letters ---- */

struct text as_characters(struct context *context, struct text cell) {
    if (is_spreadsheet_error(cell))
        report_cell(context, ABOUT_SPREADSHEET_ERROR, context->field, cell);
    return unicode_without_ligatures(context->scratch, cell);
}

static struct text with_first_mark(struct context *context, struct text cell) {
    struct buffer marked = buffer_in(context->scratch);
    while (cell.size) {
        struct text character = unicode_next_character(&cell);
        buffer_add(&marked, mark_is_letter(&context->conventions, character)
                                ? context->conventions.unknown
                                : character);
    }
    return buffer_text(&marked);
}

struct text as_letters(struct context *context, struct text cell) {
    const struct conventions *conventions = &context->conventions;
    bool is_plain = true;
    for (size_t i = 0; i < cell.size; i++)
        is_plain &= ascii_is_letter(cell.data[i]) || cell.data[i] == ' ';
    if (is_plain)
        return cell;
    cell = as_characters(context, cell);
    return conventions->other_marks.count && unicode_length(conventions->unknown) == 1
               ? with_first_mark(context, cell)
               : cell;
}
