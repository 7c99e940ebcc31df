#include "pipeline/expr/function.h"

#include "pipeline/base/nearest.h"
#include "pipeline/expr/evaluate.h"
#include "pipeline/stage/registry.h"

const struct function_group function_groups[] = {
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

static bool spells(struct text name, const char *stage) {
    size_t at = 0;
    for (; at < name.size && stage[at]; at++)
        TRY(ascii_lower(name.data[at]) == (stage[at] == '-' ? '_' : stage[at]));
    return at == name.size && !stage[at];
}

const struct stage *function_find_stage(struct text name) {
    const struct stage *stage;
    for (size_t i = 0; (stage = stage_at(i)); i++)
        if (stage_is_function(stage) && spells(name, stage->name))
            break;
    return stage;
}

void function_explain_missing(struct text name, struct error *error) {
    struct arena arena = {0};
    struct nearest nearest = {.wanted = name};
    for (const struct function_group *group = function_groups; group->title; group++)
        for (const struct function *function = group->functions; function->name; function++)
            nearest_offer(&nearest, text_of(function->name));
    const struct stage *stage;
    for (size_t i = 0; (stage = stage_at(i)); i++)
        if (stage_is_function(stage))
            nearest_offer(&nearest, text_of(function_spelling(&arena, stage->name)));

    error_set(error, "there is no function %s", QUOTED(name));
    if (stage_find(name))
        error_hint(error, "That stage works on more than a cell, so it needs a step of its own.");
    else
        nearest_hint(&nearest, error);
    error_hint(error, "Run decant help expressions to list the functions.");
    arena_free(&arena);
}

/* ---- Stages as functions ---- */

bool stage_is_function(const struct stage *stage) {
    return stage->cell && !stage->start;
}

const struct option *stage_arguments(const struct stage *stage) {
    return stage->options + COUNT_OF(((const struct option[]){CELL_OPTIONS("")}));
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
        buffer_format(&text, option->required ? ", %s" : ", [%s]",
                      function_spelling(arena, option->name));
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

bool number_argument(const struct call *call, size_t index, struct number *number) {
    return value_number(call->context, call->arguments[index], number) ||
           refuse_argument(call, index);
}

bool integer_argument(const struct call *call, size_t index, int64_t *integer) {
    return value_integer(call->context, call->arguments[index], integer) ||
           refuse_argument(call, index);
}

struct text text_argument(const struct call *call, size_t index) {
    return value_text(call->context->scratch, call->arguments[index],
                      call->context->conventions.unknown);
}

static bool has_unknown(struct value_list values) {
    for (size_t i = 0; i < values.count; i++)
        if (values.items[i].kind == VALUE_UNKNOWN)
            return true;
    return false;
}

bool evaluate_function(struct evaluation *evaluation, const struct term *term,
                       struct value *value) {
    struct context *context = evaluation->context;
    const struct function *function = term->function;
    struct call call = {.context = context, .evaluation = evaluation, .term = term};
    struct value_list arguments = {0};
    size_t bytes = 0;
    for (size_t i = 0; i < term->parts.count; i++) {
        TRY(evaluate(evaluation, term->parts.items[i], value));
        bool is_only = term->parts.count == 1;
        if (function->takes_items && is_only && value->kind == VALUE_UNKNOWN)
            return true;
        bool spreads = function->takes_items && (is_only || value->kind == VALUE_LIST);
        struct value_list items =
            spreads ? value_items(context, *value) : (struct value_list){value, 1};
        call.is_spread |= spreads;
        for (size_t j = 0; j < items.count; j++) {
            *LIST_PUSH(context->scratch, arguments) = items.items[j];
            bytes += value_size(items.items[j]);
        }
        TRY(spend(evaluation, term, items.count, 0));
    }
    TRY(spend(evaluation, term, 0, bytes));
    call.arguments = arguments.items;
    call.count = arguments.count;
    *value = unknown_value();
    return (!function->takes_unknowns && has_unknown(arguments)) || function->call(&call, value);
}
