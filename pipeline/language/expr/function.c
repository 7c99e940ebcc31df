#include "pipeline/language/expr/function.h"

#include "pipeline/language/expr/evaluate.h"
#include "pipeline/language/options/values.h"
#include "pipeline/language/stage/registry.h"

const struct function_group function_groups[] = {
    {"Numbers", number_functions},
    {"Angles", angle_functions},
    {"Dates", date_functions},
    {"Text", text_functions},
    {"Lists", list_functions},
    {"Conditions and unknowns", condition_functions},
    {0},
};

/* ---- Finding one ---- */

const struct function *function_find(struct text name) {
    for (const struct function_group *group = function_groups; group->title; group++)
        for (const struct function *function = group->functions; function->name; function++)
            if (text_is_ignoring_ascii_case(name, function->name))
                return function;
    return NULL;
}

const struct stage *function_find_stage(struct text name) {
    const struct stage *stage;
    for (size_t i = 0; (stage = stage_at(i)); i++)
        if (stage_is_function(stage) && text_spells_name(name, stage->name))
            break;
    return stage;
}

void function_offer_names(struct nearest *nearest) {
    for (const struct function_group *group = function_groups; group->title; group++)
        for (const struct function *function = group->functions; function->name; function++)
            nearest_offer(nearest, text_of(function->name));
}

void function_explain_missing(struct text name, struct error *error) {
    SCOPED(arena) arena = {0};
    struct nearest nearest = {.wanted = name};
    function_offer_names(&nearest);
    const struct stage *stage;
    for (size_t i = 0; (stage = stage_at(i)); i++)
        if (stage_is_function(stage))
            nearest_offer(&nearest, text_of(function_spelling(&arena, stage->name)));

    error_set(error, "there is no function %s", QUOTED(name));
    if (stage_find(name))
        error_hint(error, "That stage works on more than a cell, so it needs a step of its own.");
    else if (text_spells_name(name, "radians") || text_spells_name(name, "degrees") ||
             text_spells_name(name, "pi"))
        error_hint(error, DEGREES_HINT);
    else
        nearest_hint(&nearest, error);
    error_hint(error, "Run decant help expressions to list the functions.");
}

/* ---- Stages as functions ---- */

/* A call has no `start`, but needs none that is only for a table which it cannot name. */
bool stage_is_function(const struct stage *stage) {
    return stage->cell && (!stage->start || stage_takes_table(stage));
}

const struct option *stage_arguments(const struct stage *stage) {
    return stage->options + COUNT_OF(((const struct option[]){CELL_OPTIONS("")}));
}

bool option_is_argument(const struct option *option) {
    return option->type != OPTION_PAIRS && option->type != OPTION_FILE &&
           option->type != OPTION_TABLE && !option->of;
}

const char *function_spelling(struct arena *arena, const char *name) {
    struct buffer spelling = buffer_in(arena);
    for (; *name; name++)
        buffer_add_byte(&spelling, *name == '-' ? '_' : *name);
    return buffer_string(&spelling);
}

const char *stage_signature(struct arena *arena, const struct stage *stage) {
    struct buffer text = buffer_in(arena);
    buffer_format(&text, "%s(cell", function_spelling(arena, stage->name));
    for (const struct option *option = stage_arguments(stage); option->name; option++)
        if (option_is_argument(option))
            buffer_format(&text, option->required ? ", %s" : ", [%s]", option->name);
    buffer_add_byte(&text, ')');
    return buffer_string(&text);
}

/* ---- Calling one ---- */

bool refuse_argument(const struct call *call, size_t index) {
    const struct term *term = call->term;
    if (!call->is_spread)
        return blame_value(call->evaluation, term->parts.items[index], call->arguments[index]);
    error_prefix(call->context->error, "%s is ", QUOTED(text_argument(call, index)));
    return blame_term(call->evaluation, term);
}

bool integer_argument(const struct call *call, size_t index, int64_t *integer) {
    return value_integer(call->context, call->arguments[index], integer) ||
           refuse_argument(call, index);
}

struct text text_argument(const struct call *call, size_t index) {
    return value_text(call->context->scratch, call->arguments[index],
                      call->context->conventions.unknown);
}

/* As $1,200 and 1,200.50 are, while 3,4 is a pair until the job says what a comma is. */
static bool has_amount_with_comma(struct context *context, enum comma comma, struct text text) {
    struct ordinal ordinal;
    for (struct text item; text_split(&text, TEXT(" "), &item);)
        if (text_contains(item, TEXT(",")) && !text_ends_with(item, TEXT(",")) &&
            ordinal_recognise(context->scratch, comma, item, &ordinal) == NUMBER_OK &&
            (ordinal.unit || (form_measure(ordinal.form) == OF_AMOUNT &&
                              (comma != COMMA_UNSTATED || text_contains(item, TEXT("."))))))
            return true;
    return false;
}

/* Whether a text that stands alone for a function's numbers is one value, and not a list. */
static bool is_one_value(struct context *context, struct value value) {
    struct text text = value.text;
    enum comma comma = value.field->type->notation.comma;
    struct ordinal ordinal;
    if (type_has_values(value.field->type))
        return true;
    enum number_parsed parsed = ordinal_recognise(context->scratch, comma, text, &ordinal);
    bool is_list =
        parsed == NUMBER_OK && !form_measure(ordinal.form) && ordinal.form != FORM_NUMERIC_DATE;
    bool is_either = is_list ? (ordinal.form == FORM_MAYBE_NUMBER &&
                                strpbrk(arena_string(context->scratch, text), " ,")) ||
                                   has_amount_with_comma(context, comma, text)
                             : text_contains(text, TEXT(",")) && ordinal.form < FORM_AMOUNT &&
                                   !text_contains(text, TEXT(".")) && comma == COMMA_UNSTATED;
    /* Puzzles are full of pairs such as 3,4. */
    bool is_pair = !is_list && is_either && parsed == NUMBER_OK && !blank_is_nothing(context) &&
                   (text.data[text.size - 2] == ',' ||
                    (context->conventions.mode == MODE_PUZZLE && text.data[text.size - 3] == ','));
    if (is_either && !is_pair)
        report_cell(context, ABOUT_LIST_OR_NUMBER, value.field, text);
    return !is_list && !is_either;
}

static bool gather_arguments(struct call *call) {
    struct context *context = call->context;
    const struct term *term = call->term;
    bool is_only = term->parts.count == 1;
    struct value_list all = {0};
    FOR_EACH (part, term->parts) {
        struct value value;
        TRY(evaluate(call->evaluation, *part, &value));
        bool spreads = term->function->takes_items && value.kind != VALUE_UNKNOWN &&
                       (is_only || value.kind == VALUE_LIST);
        spreads = spreads && (!term->function->takes_numbers || !value_is_text(value) ||
                              !is_one_value(context, value));
        call->is_spread |= spreads;
        if (spreads) {
            TRY(add_to_list(call->evaluation, term, &all, list_value(value_items(context, value))));
        } else {
            *LIST_PUSH(context->scratch, all) = value;
            TRY(spend(call->evaluation, term, 0, value_size(value)));
        }
    }
    call->arguments = all.items;
    call->count = all.count;
    return true;
}

static bool is_time(struct context *context, struct value value) {
    struct ordinal ordinal;
    return value_is_text(value) &&
           (value.field->type->name > TYPE_NUMBER ||
            (value_ordinal(context, value, &ordinal) && form_measure(ordinal.form) >= OF_TIME));
}

/* A total passes over nothing, unless that is all it has. False if the call comes to nothing. */
static bool settle_nothing(struct call *call) {
    const struct function *function = call->term->function;
    if (function->takes_unknowns && (!function->takes_items || function->gives == GIVES_LIST))
        return true;
    size_t kept = 0;
    for (size_t i = 0; i < call->count; i++)
        if (!value_is_nothing(call->arguments[i]))
            call->arguments[kept++] = call->arguments[i];
    if (kept == call->count)
        return true;
    call->is_spread = true;
    call->count = kept;
    call->evaluation->met_nothing = false;
    return kept && function->takes_items;
}

/* In data a total passes over a blank, and a test takes it as empty text. */
static void settle_blanks(struct call *call) {
    const struct function *function = call->term->function;
    if (function->takes_unknowns || (!function->takes_items && function->gives != GIVES_TRUTH))
        return;
    size_t kept = 0;
    for (size_t i = 0; i < call->count; i++) {
        struct value argument = call->arguments[i];
        bool is_last_left = i + 1 == call->count && !kept;
        if (!value_is_blank(argument) || (function->takes_items && is_last_left) ||
            !mode_chooses_data(call->context, argument.field, argument.text))
            call->arguments[kept++] = argument;
        else if (!function->takes_items)
            call->arguments[kept++] = text_value(call->context->untyped, TEXT(""));
    }
    call->is_spread |= kept < call->count;
    call->count = kept;
}

/* To ask for the number settles that 2020/12 is one. */
static bool stated_number(struct evaluation *evaluation, struct value value,
                          struct number *number) {
    struct context *context = evaluation->context;
    return (value_is_text(value) && !type_has_values(value.field->type) &&
            text_contains(value.text, TEXT("/")) &&
            number_parse(context->scratch, value.text, COMMA_UNSTATED, number) == NUMBER_OK) ||
           operand_number(evaluation, value, number);
}

static bool call_function(struct evaluation *evaluation, const struct term *term,
                          struct value *value) {
    const struct function *function = term->function;
    struct call call = {.context = evaluation->context, .evaluation = evaluation, .term = term};
    TRY(gather_arguments(&call));
    if (has_nothing_mark(call.context) && !settle_nothing(&call)) {
        *value = nothing_value(call.context);
        return true;
    }
    settle_blanks(&call);
    bool has_unknown = false;
    for (size_t i = 0; i < call.count; i++) {
        struct value *argument = &call.arguments[i];
        struct number number;
        if (function->takes_numbers && !value_is_blank(*argument) &&
            !(function->gives == GIVES_EXTREME && is_time(call.context, *argument))) {
            TRY((function->reads_text ? stated_number : operand_number)(evaluation, *argument,
                                                                        &number) ||
                refuse_argument(&call, i));
            *argument = number_value(number);
        }
        has_unknown |=
            function->takes_numbers ? value_is_blank(*argument) : argument->kind == VALUE_UNKNOWN;
    }
    /* An unknown in place of a whole list is not a list of one unknown. */
    bool allows_unknown = function->takes_unknowns && (call.is_spread || !function->takes_items);
    bool passes_unknown_on = function->gives >= GIVES_TEXT && function->gives <= GIVES_SAME &&
                             call.count && call.arguments[0].kind == VALUE_UNKNOWN;
    *value = passes_unknown_on ? call.arguments[0] : unknown_value();
    return (has_unknown && !allows_unknown) || function->call(&call, value);
}

/* A cosine has no unit, so the degree sign of its angle does not clash with a price beside it. */
bool evaluate_function(struct evaluation *evaluation, const struct term *term,
                       struct value *value) {
    if (!term->function->takes_angle)
        return call_function(evaluation, term, value);
    uint32_t outer_currency = evaluation->currency;
    evaluation->currency = 0;
    bool ok = call_function(evaluation, term, value);
    evaluation->currency = outer_currency;
    return ok;
}
