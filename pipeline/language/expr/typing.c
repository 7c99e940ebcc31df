/* The type of each term, from those of its parts, and the mistakes that types show before a row
 * moves.
 *
 * A term whose parts have no type has none either, and is checked cell by cell as it runs. */
#include "pipeline/language/expr/compile.h"
#include "pipeline/language/expr/evaluate.h"
#include "pipeline/language/expr/function.h"
#include "pipeline/language/stage/stage.h"

static const struct type *type_of(const struct term *term) {
    return term->field->type;
}

static bool is_quoted(const struct term *term) {
    return term->kind == TERM_CONSTANT && term->value.kind == VALUE_QUOTED;
}

static bool is_call_of(const struct term *term, const char *name) {
    return term->kind == TERM_FUNCTION && strcmp(term->function->name, name) == 0;
}

static void give_type(struct compiler *compiler, struct term *term, const struct type *type) {
    term->field = bind_field(compiler->reader->binding, type,
                             term->kind == TERM_CONSTANT ? NO_TEXT : term->source);
    if (term->kind == TERM_CONSTANT)
        term->value.field = term->field;
}

/* ---- What does not fit ---- */

static bool expect_number(struct compiler *compiler, const struct term *term) {
    struct error error;
    return type_expect_number(type_of(term), term->source, &error) ||
           problems_add(compiler->reader->problems, &error, place_in_job(compiler, term->source));
}

static bool expect_numbers(struct compiler *compiler, const struct term *term) {
    FOR_EACH (part, term->parts)
        TRY(expect_number(compiler, *part));
    return true;
}

static bool expect_condition(struct compiler *compiler, const struct term *term) {
    return type_of(term)->name <= TYPE_NUMBER ||
           REFUSE(compiler, term->source, "Compare it with something.",
                  "%s is %s, which is neither true nor false", QUOTED(term->source),
                  type_in_words(type_of(term)));
}

/* A year or a month in quotes is a usual bound for dates. */
static bool expect_readable(struct compiler *compiler, const struct term *quoted,
                            const struct term *typed) {
    struct binding *binding = compiler->reader->binding;
    struct text text = quoted->value.text;
    struct ordinal ordinal;
    struct error error;
    if (!type_has_values(type_of(typed)) || is_blank_or_mark(&binding->conventions, text) ||
        ordinal_beside(binding->arena, type_of(typed), quoted->value, &ordinal, &error))
        return true;
    if (type_is_dated(type_of(typed)) &&
        ordinal_recognise(binding->arena, COMMA_UNSTATED, text, &ordinal) == NUMBER_OK &&
        (ordinal.form == FORM_MONTH || (ordinal.form == FORM_NUMBER && text.size == 4)))
        return true;
    error_prefix(&error, "%s is %s, but %s is ", QUOTED(typed->source),
                 type_in_words(type_of(typed)), QUOTED(text));
    return problems_add(compiler->reader->problems, &error, place_in_job(compiler, quoted->source));
}

/* The 8 of hours > 8 is not meant as seconds. Those that a step has worked out may well be. */
static bool expect_unit(struct compiler *compiler, const struct term *timed,
                        const struct term *number) {
    const struct type *type = type_of(timed);
    bool is_bare =
        number->kind == TERM_CONSTANT
            ? number->value.kind == VALUE_NUMBER && number_sign(number->value.number)
            : type_of(number)->name == TYPE_NUMBER && type_of(number)->author == BY_PEOPLE;
    return !is_bare || type->author == BY_STEPS ||
           (type->name != TYPE_DURATION && type->name != TYPE_TIME) ||
           REFUSE(compiler, number->source,
                  "Write it as in '8:00:00', or say its unit, as in NAME / 3600 > 8.",
                  "%s is %s, but %s has no unit", QUOTED(timed->source), type_in_words(type),
                  QUOTED(number->source));
}

static bool expect_comparable(struct compiler *compiler, const struct term *a,
                              const struct term *b) {
    if (is_call_of(a, "text") || is_call_of(b, "text"))
        return true;
    if (!types_are_comparable(type_of(a), type_of(b)))
        return REFUSE(compiler, b->source, TYPES_DIFFER_HINT,
                      "%s is %s, and cannot be compared with %s, which is %s", QUOTED(a->source),
                      type_in_words(type_of(a)), QUOTED(b->source), type_in_words(type_of(b)));
    return expect_unit(compiler, a, b) && expect_unit(compiler, b, a) &&
           (!is_quoted(a) || expect_readable(compiler, a, b)) &&
           (!is_quoted(b) || expect_readable(compiler, b, a));
}

static bool check_comparison(struct compiler *compiler, const struct term *term) {
    for (size_t i = 1; i < term->parts.count; i++) {
        const struct term *left = term->parts.items[i - 1];
        const struct term *right = term->parts.items[i];
        bool is_listed =
            right->relation >= IS_IN &&
            (right->kind == TERM_CONSTANT || right->kind == TERM_LIST || right->kind == TERM_RANGE);
        TRY(is_listed || left->is_list || right->is_list ||
            expect_comparable(compiler, left, right));
        for (size_t j = 0; is_listed && !left->is_list && j < right->parts.count; j++)
            TRY(right->parts.items[j]->is_list ||
                expect_comparable(compiler, left, right->parts.items[j]));
    }
    return true;
}

/* ---- Terms that give one of their parts ---- */

/* A constant beside a column is meant as one of its values, as the 0 of default(hours, 0) is. */
static const struct type *type_beside(struct compiler *compiler, struct term *constant,
                                      const struct type *type) {
    struct arena *arena = compiler->reader->arena;
    struct error unread;
    if (constant->value.kind == VALUE_NUMBER && type->name >= TYPE_NUMBER && type_is_numeric(type))
        return type_computed(type->name);
    const struct type *spellings[] = {
        type, type_typed(arena, type->name, type_of(constant)->notation.comma)};
    for (size_t i = 0;
         is_quoted(constant) && !type_of(constant)->name && type_has_values(type) && i < 2; i++)
        if (type_ordinal(arena, spellings[i], constant->value.text, &(struct ordinal){0},
                         &unread)) {
            give_type(compiler, constant, spellings[i]);
            break;
        }
    return type_of(constant);
}

static bool is_test(const struct term *term, size_t part) {
    return term->kind == TERM_IF && part % 2 == 0 && part + 1 < term->parts.count;
}

static const struct type *type_of_choice(struct compiler *compiler, struct term *term) {
    struct binding *binding = compiler->reader->binding;
    const struct type *type = NULL;
    for (int takes_constants = 0; takes_constants < 2; takes_constants++)
        for (size_t i = 0; i < term->parts.count; i++) {
            struct term *part = term->parts.items[i];
            bool is_constant = part->kind == TERM_CONSTANT;
            if (is_test(term, i) || is_constant != takes_constants || is_call_of(part, "fail") ||
                (is_quoted(part) && is_blank_or_mark(&binding->conventions, part->value.text)))
                continue;
            term->is_list |= part->is_list;
            type = bind_merged(binding, type,
                               is_constant && type ? type_beside(compiler, part, type)
                                                   : type_of(part));
        }
    return type;
}

/* ---- Terms that make text ---- */

/* What is written out in the job has no say, unless there is nothing else. */
static const struct type *type_of_text(struct compiler *compiler, struct term *const *parts,
                                       size_t count, bool may_stay_text) {
    struct binding *binding = compiler->reader->binding;
    const struct type *pieces = NULL;
    const struct type *text = NULL;
    for (size_t i = 0; i < count; i++) {
        const struct term *part = parts[i];
        if (part->kind == TERM_CONSTANT &&
            (part->value.kind != VALUE_NUMBER || number_is_whole(part->value.number)))
            continue;
        pieces = type_of_pieces(binding->arena, pieces, type_of(part), binding->conventions.comma);
        may_stay_text &= type_of(part)->name == TYPE_TEXT;
        text = type_of(part);
    }
    return may_stay_text ? text : pieces;
}

/* ---- Calls ---- */

static const struct type *type_of_extreme(struct compiler *compiler, struct term *call) {
    const struct type *type =
        call->parts.count > 1 ? type_of_choice(compiler, call) : type_of(call->parts.items[0]);
    call->is_list = false;
    return !type || !type->name
               ? type_of_pieces(compiler->reader->arena, NULL, type_computed(TYPE_NUMBER),
                                compiler->reader->binding->conventions.comma)
           : type->name <= TYPE_NUMBER ? type_computed(TYPE_NUMBER)
                                       : type;
}

/* The seconds of a time or a duration are neither degrees nor days. */
static bool expect_measure(struct compiler *compiler, const struct term *term,
                           enum type_name measure, const char *words) {
    enum type_name name = type_of(term)->name;
    return expect_number(compiler, term) &&
           (name <= TYPE_NUMBER || name == measure ||
            REFUSE(compiler, term->source,
                   "It counts as seconds or degrees, so convert it, as in NAME / 86400.",
                   "%s is %s, not a number of %s", QUOTED(term->source),
                   type_in_words(type_of(term)), words));
}

/* As in sin(x * 3.14159 / 180), which is written for a sine that takes radians. */
static bool expect_no_factor_of_pi(struct compiler *compiler, const struct term *term) {
    struct term *const *parts = term->parts.items;
    if (term->kind == TERM_MULTIPLY || term->kind == TERM_DIVIDE)
        return expect_no_factor_of_pi(compiler, parts[0]) &&
               (term->kind == TERM_DIVIDE || expect_no_factor_of_pi(compiler, parts[1]));
    bool is_pi =
        term->kind == TERM_CONSTANT && term->value.kind == VALUE_NUMBER &&
        (text_is(term->source, "3.14") || text_is(term->source, "3.142") ||
         text_is(term->source, "3.1416") || text_starts_with(term->source, TEXT("3.1415")));
    return !is_pi ||
           REFUSE(compiler, term->source,
                  DEGREES_HINT " If degrees are meant, put the number within number().",
                  "%s looks like pi, but the angle is not in radians", QUOTED(term->source));
}

static bool type_moved_date(struct compiler *compiler, const struct term *call,
                            const struct type **type) {
    const struct term *date = call->parts.items[0];
    const struct type *given = type_of(date);
    if (given->name && !type_is_dated(given))
        return REFUSE(
            compiler, date->source,
            "To read it as one, write date(NAME). Or change its type in the input's columns.",
            "%s is %s, not a date", QUOTED(date->source), type_in_words(given));
    *type = given->name == TYPE_TIMESTAMP
                ? type_computed_in_zone(compiler->reader->arena, &given->notation)
                : type_computed(TYPE_DATE);
    return expect_measure(compiler, call->parts.items[1], TYPE_NUMBER, "days or months");
}

static bool type_call(struct compiler *compiler, struct term *call, const struct type **type) {
    const struct function *function = call->function;
    struct term *const *parts = call->parts.items;
    for (size_t i = 0; function->takes_numbers && !function->reads_text && i < call->parts.count;
         i++)
        TRY(function->gives == GIVES_EXTREME && type_is_dated(type_of(parts[i]))
                ? expect_comparable(compiler, parts[0], parts[i])
                : expect_number(compiler, parts[i]) &&
                      (function->gives != GIVES_EXTREME ||
                       expect_comparable(compiler, parts[0], parts[i])));
    TRY(!function->takes_angle || (expect_measure(compiler, parts[0], TYPE_ANGLE, "degrees") &&
                                   expect_no_factor_of_pi(compiler, parts[0])));
    call->is_list = function->gives == GIVES_LIST;
    switch (function->gives) {
    case GIVES_NUMBER:
    case GIVES_TRUTH:
        *type = type_computed(function->gives == GIVES_NUMBER ? TYPE_NUMBER : TYPE_BOOLEAN);
        break;
    case GIVES_ANGLE:
        *type = type_computed(TYPE_ANGLE);
        break;
    case GIVES_DATE:
        return type_moved_date(compiler, call, type);
    case GIVES_TEXT:
        *type = type_typed(compiler->reader->arena, TYPE_TEXT,
                           parts[0]->field->pieces->type->notation.comma);
        break;
    case GIVES_SAME:
        *type = type_of(parts[0]);
        break;
    case GIVES_EXTREME:
        *type = type_of_extreme(compiler, call);
        break;
    default:
        *type = type_of_text(compiler, parts, function->takes_items ? call->parts.count : 1,
                             function->gives == GIVES_TIDIED);
    }
    return true;
}

/* ---- Any term ---- */

static bool check_conditions(struct compiler *compiler, const struct term *term) {
    for (size_t i = 0; i < term->parts.count; i++)
        TRY((term->kind == TERM_IF && !is_test(term, i)) ||
            expect_condition(compiler, term->parts.items[i]));
    return true;
}

static bool find_type(struct compiler *compiler, struct term *term, const struct type **type) {
    struct term *const *parts = term->parts.items;
    switch (term->kind) {
    case TERM_CONSTANT:
        *type = is_quoted(term) ? NULL : value_type(term->value);
        return true;
    case TERM_FUNCTION:
        return type_call(compiler, term, type);
    case TERM_STAGE:
        *type = stage_result_type(
            term->stage, stage_gives(term->stage, term->prepared, compiler->reader->binding),
            parts[0]->field);
        return true;
    case TERM_LIST:
    case TERM_CONCATENATE:
        term->is_list = term->kind == TERM_LIST;
        *type = type_of_text(compiler, parts, term->parts.count, !term->is_list);
        return true;
    case TERM_RANGE:
        term->is_list = true;
        *type = compiler->reader->binding->computed->pieces->type;
        return expect_numbers(compiler, term);
    case TERM_ITEM:
    case TERM_FOR:
        term->is_list = term->kind == TERM_FOR || parts[1]->is_list;
        *type = parts[term->kind == TERM_FOR ? 2 : 0]->field->pieces->type;
        return true;
    case TERM_IF:
    case TERM_DEFAULT:
        *type = type_of_choice(compiler, term);
        return term->kind == TERM_DEFAULT || check_conditions(compiler, term);
    case TERM_NOT:
    case TERM_AND:
    case TERM_OR:
    case TERM_COMPARE:
        *type = type_computed(TYPE_BOOLEAN);
        return (term->kind == TERM_COMPARE ? check_comparison : check_conditions)(compiler, term);
    default:
        *type = type_computed(TYPE_NUMBER);
        return expect_numbers(compiler, term);
    }
}

bool type_term(struct compiler *compiler, struct term *term) {
    const struct type *type = NULL;
    if (!term->field) {
        TRY(find_type(compiler, term, &type));
        give_type(compiler, term, type);
    }
    type = type_of(term);
    term->value.field = term->field;
    return true;
}
