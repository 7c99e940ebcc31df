/* A stage with a `cell` function, called as a function of the language.
 *
 * The first argument is the cell. An option that takes an expression is handed its argument as it
 * is, and so is a regex that is not written out. Every other argument must be written out, and is
 * turned back into YAML for the reader that checks a step's options. */
#include "pipeline/language/expr/compile.h"

#include "pipeline/language/expr/evaluate.h"
#include "pipeline/language/expr/function.h"
#include "pipeline/language/stage/stage.h"

/* ---- Matching arguments to options ---- */

static const struct option *argument_named(struct compiler *compiler, const struct stage *stage,
                                           struct text label) {
    struct arena *arena = compiler->reader->arena;
    const struct option *found = option_named(stage_arguments(stage), label);
    if (found)
        return found;
    struct nearest nearest = {.wanted = label};
    for (const struct option *option = stage_arguments(stage); option->name; option++)
        nearest_offer(&nearest, text_of(option->name));
    struct error *error = MISTAKE(compiler, label, "%s has no argument %s",
                                  function_spelling(arena, stage->name), QUOTED(label));
    error_detail(error, "it is written %s", stage_signature(arena, stage));
    nearest_hint(&nearest, error);
    return NULL;
}

/* Sets given[n] to the argument for the nth of the stage's `count` options. */
static bool match_arguments(struct compiler *compiler, const struct term *call, size_t count,
                            struct term **given) {
    const struct stage *stage = call->stage;
    for (size_t i = 1, next = 0; i < call->parts.count; i++, next++) {
        struct term *argument = call->parts.items[i];
        while (next < count && !option_is_argument(&stage_arguments(stage)[next]))
            next++;
        size_t at = next;
        if (argument->label.size) {
            const struct option *option = argument_named(compiler, stage, argument->label);
            TRY(option);
            at = (size_t)(option - stage_arguments(stage));
        }
        if (at >= count || given[at]) {
            error_hint(MISTAKE(compiler, argument->source,
                               at >= count ? "too many arguments for %s"
                                           : "%s is given this argument twice",
                               stage->name),
                       "It is written %s.", stage_signature(compiler->reader->arena, stage));
            return false;
        }
        given[at] = argument;
    }
    return true;
}

/* ---- Giving them to the stage ---- */

static bool takes_expression(const struct option *option, const struct term *argument) {
    return option->type == OPTION_EXPRESSION || option->type == OPTION_VALUE ||
           (option->type == OPTION_PATTERN && argument->kind != TERM_CONSTANT &&
            argument->kind != TERM_LIST);
}

static bool store_expression(struct compiler *compiler, const struct option *option,
                             struct term *argument, char *state) {
    TRY(compile_term(compiler, argument));
    LIST(const struct expression *) list = {0};
    *LIST_PUSH(compiler->reader->arena, list) =
        expression_of(compiler, argument, place_in_job(compiler, argument->source));
    if (option->many)
        memcpy(state + option->offset, &list, sizeof list);
    else if (option->type == OPTION_PATTERN)
        memcpy(state + option->offset, &(struct regex){.from_row = list.items[0]},
               sizeof(struct regex));
    else
        memcpy(state + option->offset, list.items, sizeof *list.items);
    return true;
}

static struct node *text_node(struct compiler *compiler, struct text text, struct text source) {
    struct node *node = ARENA_NEW(compiler->reader->arena, struct node, 1);
    *node = (struct node){.style = WRITTEN_AS_BLOCK,
                          .place = place_in_job(compiler, source),
                          .text = arena_text(compiler->reader->arena, text)};
    return node;
}

/* A bare word will do where it cannot be taken for a cell of the row. */
static const struct node *as_yaml(struct compiler *compiler, const struct option *option,
                                  struct term *argument) {
    if (argument->kind == TERM_NAME && (option->choices || option->type == OPTION_COLUMN))
        return text_node(compiler, argument->name, argument->source);
    if (argument->kind == TERM_LIST) {
        struct node *list = text_node(compiler, TEXT(""), argument->source);
        list->kind = NODE_LIST;
        FOR_EACH (part, argument->parts) {
            const struct node *item = as_yaml(compiler, option, *part);
            if (!item)
                return NULL;
            *LIST_PUSH(compiler->reader->arena, list->values) = item;
        }
        return list;
    }
    if (argument->kind == TERM_SUBTRACT && !compile_term(compiler, argument))
        return NULL;
    if (argument->kind == TERM_CONSTANT)
        return text_node(compiler,
                         value_is_text(argument->value) ? argument->value.text : argument->source,
                         argument->source);
    error_hint(MISTAKE(compiler, argument->source, "%s is the same for every row", option->name),
               "Write it out: a number, true, false, or text in quotes.");
    return NULL;
}

static bool store_options(struct compiler *compiler, const struct term *call,
                          struct term *const *given, char *state) {
    struct option_reader *reader = compiler->reader;
    struct node map = {.kind = NODE_MAP};
    LIST(struct option) unset = {0};
    for (const struct option *option = stage_arguments(call->stage); option->name; option++) {
        struct term *argument = *given++;
        if (argument && !option_is_argument(option)) {
            MISTAKE(compiler, argument->source, "%s can only be given in a step of its own",
                    option->name);
            return false;
        }
        if (argument && takes_expression(option, argument)) {
            TRY(store_expression(compiler, option, argument, state));
            continue;
        }
        *LIST_PUSH(reader->arena, unset) = *option;
        if (!argument)
            continue;
        const struct node *value = as_yaml(compiler, option, argument);
        TRY(value);
        *LIST_PUSH(reader->arena, map.values) = value;
        *LIST_PUSH(reader->arena, map.keys) =
            text_node(compiler, text_of(option->name), argument->source);
    }
    *LIST_PUSH(reader->arena, unset) = (struct option){0};

    const char *owner = reader->owner;
    size_t problems = reader->problems->count;
    reader->owner = call->stage->name;
    options_read(reader, unset.items, map.keys.count ? &map : NULL,
                 place_in_job(compiler, call->source), state);
    reader->owner = owner;
    return reader->problems->count == problems;
}

bool compile_stage_call(struct compiler *compiler, struct term *call, const struct stage *stage) {
    struct option_reader *reader = compiler->reader;
    struct place place = place_in_job(compiler, call->source);
    call->kind = TERM_STAGE;
    call->stage = stage;
    if (!call->parts.count || call->parts.items[0]->label.size) {
        error_hint(MISTAKE(compiler, call->source, "%s needs a value to work on", stage->name),
                   "It is written %s.", stage_signature(reader->arena, stage));
        return false;
    }
    size_t count = 0;
    while (stage_arguments(stage)[count].name)
        count++;
    struct term **given = ARENA_NEW(reader->arena, struct term *, count);
    struct cell_options *state = arena_array(reader->arena, 1, stage->state_size);
    call->prepared = state;
    TRY(compile_term(compiler, call->parts.items[0]));
    *LIST_PUSH(reader->arena, state->column) =
        (struct column){call->parts.items[0]->source, place, .field = call->parts.items[0]->field};
    TRY(match_arguments(compiler, call, count, given) &&
        store_options(compiler, call, given, (char *)state));
    if (!stage->bind || stage->bind(state, reader->binding))
        return true;
    return problems_add(reader->problems, reader->binding->error, place);
}

/* ---- Calling it ---- */

static bool call_stage(struct evaluation *evaluation, const struct term *term, struct value cell,
                       struct value *value) {
    struct context *context = evaluation->context;
    struct text text = value_text(context->scratch, cell, context->conventions.unknown);
    if (has_nothing_mark(context) &&
        (value_is_nothing(cell) || (cell.kind == VALUE_QUOTED && is_nothing(context, text)) ||
         options_have_nothing(context, stage_arguments(term->stage), term->prepared))) {
        *value = nothing_value(context);
        return true;
    }
    *value = term->stage->keeps_text && cell.kind == VALUE_UNKNOWN ? cell : unknown_value();
    if (is_gap(context, text))
        return !term->stage->passes_over ||
               term->stage->passes_over(term->prepared, context,
                                        cell.kind == VALUE_UNKNOWN ? cell.text : text) ||
               blame_value(evaluation, term->parts.items[0], cell);

    bool outer_gave_unknown = evaluation->gave_unknown;
    evaluation->gave_unknown = false;
    struct text result = TEXT("");
    context->work = 0;
    if (!term->stage->cell(term->prepared, context, text, &result)) {
        hint_at_nothing(&context->conventions, text, context->error);
        return !is_blamed(context) && blame_value(evaluation, term->parts.items[0], cell);
    }
    /* A blank from known arguments is an answer: nothing was left, or nothing was found. */
    *value = result.size || evaluation->gave_unknown ? made_value(context, term->field, result)
                                                     : text_value(term->field, result);
    evaluation->gave_unknown = outer_gave_unknown;
    return spend(evaluation, term, 1 + context->work / 4, MAX(text.size, result.size));
}

bool evaluate_stage(struct evaluation *evaluation, const struct term *term, struct value *value) {
    struct context *context = evaluation->context;
    const struct term *source = term->parts.items[0];
    const struct field *outer_field = context->field;
    struct value cell;
    TRY(evaluate(evaluation, source, &cell));
    context->field = value_is_text(cell)         ? cell.field
                     : cell.kind == VALUE_NUMBER ? context->computed
                                                 : source->field;
    bool ok = call_stage(evaluation, term, cell, value);
    context->field = outer_field;
    return ok;
}
