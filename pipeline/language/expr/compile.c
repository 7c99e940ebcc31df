#include "pipeline/language/expr/compile.h"

#include "pipeline/language/expr/evaluate.h"
#include "pipeline/language/expr/function.h"

struct place place_in_job(const struct compiler *compiler, struct text part) {
    return node_place_at(compiler->node, (size_t)(part.data - compiler->node->text.data));
}

static struct term *new_term(struct compiler *compiler, enum term_kind kind, struct text source) {
    struct term *term = ARENA_NEW(compiler->reader->arena, struct term, 1);
    *term = (struct term){.kind = kind, .source = source, .name = source};
    return term;
}

/* ---- Names ---- */

static bool find_last(const struct text *names, size_t count, struct text name, size_t *at) {
    while (count--)
        if (text_equal(names[count], name)) {
            *at = count;
            return true;
        }
    return false;
}

static void compile_column(struct compiler *compiler, struct term *term,
                           const struct shape *shape) {
    struct option_reader *reader = compiler->reader;
    struct error *error = reader->binding->error;
    bool is_whole = term->source.size == compiler->node->text.size;
    struct column column = {term->name,
                            is_whole ? compiler->node->place : place_in_job(compiler, term->source),
                            .at = 0};
    if (!bind_column(reader->binding, shape, &column)) {
        if (is_whole && !compiler->names_column)
            error_hint(error, "For the text itself, write two pairs of quotes: \"'%.*s'\".",
                       TEXT_ARGS(utf8_cut(term->name, QUOTED_SIZE)));
        else if (!is_whole && !error->hint[0])
            error_hint(error,
                       "Text goes in quotes, and a name with spaces or signs in `backticks`.");
        problems_add(reader->problems, error, column.place);
    }
    term->at = column.at;
    term->field = column.field;
}

/* Whether the step has read column `at` under this name, and so would replace it. */
static bool has_read_as(const struct binding *binding, size_t at, struct text name) {
    FOR_EACH (column, binding->found)
        if (column->at == at && text_equal(column->name, name))
            return true;
    return false;
}

/* As with a column, a result's name may be given in another letter case. */
static bool find_result(const struct option_reader *reader, struct text name, size_t *at) {
    const struct binding *binding = reader->binding;
    text_list results = reader->results;
    if (!results.count || find_last(results.items, results.count, name, at))
        return results.count > 0;
    size_t column;
    bool is_column = columns_find(binding->input->columns, name, &column, binding->error);
    for (*at = results.count; (*at)-- > 0;) {
        struct text result = results.items[*at];
        if (is_column ? text_equal(result, binding->input->columns.names[column]) ||
                            has_read_as(binding, column, result)
                      : text_is_ignoring_ascii_case(name, result.data))
            return true;
    }
    return false;
}

static void compile_name(struct compiler *compiler, struct term *term) {
    if (find_last(compiler->variables, compiler->variable_count, term->name, &term->at)) {
        term->kind = TERM_VARIABLE;
        term->field = compiler->lists[term->at]->field;
    } else if (find_result(compiler->reader, term->name, &term->at)) {
        term->kind = TERM_RESULT;
        const struct expression *formula = compiler->reader->formulas.items[term->at];
        term->field = bind_field(compiler->reader->binding,
                                 formula ? formula->root->field->type : NULL, term->name);
    } else {
        term->kind = TERM_COLUMN;
        compile_column(compiler, term, compiler->reader->binding->input);
    }
}

static bool compile_other_column(struct compiler *compiler, struct term *term) {
    if (compiler->other)
        compile_column(compiler, term, compiler->other);
    else
        error_hint(MISTAKE(compiler, term->source, "there is no other table here"),
                   "other.NAME is for a condition on two tables, as in join.");
    return compiler->other != NULL;
}

/* ---- Calls ---- */

static bool compile_parts(struct compiler *compiler, struct term *term) {
    FOR_EACH (part, term->parts)
        TRY(compile_term(compiler, *part));
    return true;
}

static bool compile_pattern(struct compiler *compiler, struct term *call) {
    const struct term *source = call->parts.items[1];
    if (source->kind != TERM_CONSTANT)
        return true;
    if (!value_is_text(source->value)) {
        MISTAKE(compiler, source->source, "a pattern is text, in quotes");
        return false;
    }
    const struct pattern *pattern;
    size_t offset;
    struct error error;
    if (pattern_compile(&pattern, compiler->reader->arena, source->value.text, false, &offset,
                        &error)) {
        call->prepared = pattern;
        return true;
    }
    return problems_add(compiler->reader->problems, &error,
                        place_in_job(compiler, (struct text){source->source.data + 1 + offset, 0}));
}

static bool compile_function(struct compiler *compiler, struct term *call,
                             const struct function *function) {
    FOR_EACH (part, call->parts)
        if ((*part)->label.size) {
            MISTAKE(compiler, (*part)->label, "%s takes no argument by name", function->name);
            return false;
        }
    size_t least = 0;
    size_t most = 0;
    for (struct text rest = text_of(function->arguments), name;
         text_split(&rest, TEXT(", "), &name); most++)
        least += ascii_is_letter(name.data[0]);
    if (call->parts.count < least ||
        (call->parts.count > most && !strstr(function->arguments, "..."))) {
        error_hint(MISTAKE(compiler, call->source, "too %s arguments for %s",
                           call->parts.count < least ? "few" : "many", function->name),
                   "It is written %s(%s).", function->name, function->arguments);
        return false;
    }
    call->kind = function->call ? TERM_FUNCTION : function->kind;
    call->function = function;
    return compile_parts(compiler, call) &&
           (!function->takes_pattern || compile_pattern(compiler, call));
}

static bool compile_call(struct compiler *compiler, struct term *call) {
    const struct function *function = function_find(call->name);
    if (function)
        return compile_function(compiler, call, function);
    const struct stage *stage = function_find_stage(call->name);
    if (stage)
        return compile_stage_call(compiler, call, stage);
    struct error error;
    function_explain_missing(call->name, &error);
    return problems_add(compiler->reader->problems, &error, place_in_job(compiler, call->source));
}

/* ---- Lists ---- */

/* Catches, before a row moves, most of what evaluate_list would refuse. */
static bool expect_list(struct compiler *compiler, const struct term *term) {
    bool is_single =
        term->kind == TERM_CONSTANT
            ? term->value.kind != VALUE_LIST
            : term->kind <= TERM_VARIABLE || term->kind == TERM_STAGE || term->kind >= TERM_NOT;
    if (is_single)
        error_hint(MISTAKE(compiler, term->source, "%s is not a list", QUOTED(term->source)),
                   LIST_HINT);
    return !is_single;
}

static bool compile_loop(struct compiler *compiler, struct term *loop) {
    struct term **parts = loop->parts.items;
    TRY(compile_term(compiler, parts[0]) && expect_list(compiler, parts[0]));
    if (compiler->variable_count == LIMIT_EXPRESSION_LOOPS) {
        MISTAKE(compiler, parts[0]->source, "\"for\" is nested past the limit of %d levels",
                LIMIT_EXPRESSION_LOOPS);
        return false;
    }
    loop->at = compiler->variable_count++;
    compiler->variables[loop->at] = loop->name;
    compiler->lists[loop->at] = parts[0];
    bool ok = compile_term(compiler, parts[2]) && compile_term(compiler, parts[1]);
    compiler->variable_count--;
    return ok;
}

/* ---- Any term ---- */

/* Works out a list of constants, or a negative number, now. */
static void fold(struct arena *arena, struct term *term) {
    struct term **parts = term->parts.items;
    for (size_t i = 0; i < term->parts.count; i++)
        if (parts[i]->kind != TERM_CONSTANT || parts[i]->value.kind == VALUE_LIST)
            return;
    if (term->kind == TERM_LIST) {
        term->value = list_value((struct value_list){0});
        for (size_t i = 0; i < term->parts.count; i++)
            *LIST_PUSH(arena, term->value.list) = parts[i]->value;
        term->kind = TERM_CONSTANT;
    } else if (term->kind == TERM_SUBTRACT && !parts[0]->source.size &&
               parts[1]->value.kind == VALUE_NUMBER) {
        term->value = number_value(number_negate(arena, parts[1]->value.number));
        term->kind = TERM_CONSTANT;
    }
}

/* Nobody means 2000 by 2021-11-10. */
static bool compile_if_date(struct compiler *compiler, struct term *term) {
    struct arena *arena = compiler->reader->arena;
    struct text source = term->source;
    bool is_three_numbers = (term->kind == TERM_SUBTRACT || term->kind == TERM_DIVIDE) &&
                            term->parts.items[0]->kind == term->kind &&
                            ascii_is_digit(source.data[0]);
    for (size_t i = 0; is_three_numbers && i < source.size; i++)
        is_three_numbers = ascii_is_digit(source.data[i]) ||
                           source.data[i] == (term->kind == TERM_DIVIDE ? '/' : '-');
    struct quantity date =
        is_three_numbers ? quantity_recognise(arena, COMMA_UNSTATED, source) : (struct quantity){0};
    if (date.form == FORM_BROKEN)
        return REFUSE(compiler, source, "If it is arithmetic, put spaces around the signs.",
                      "%s is no day of the calendar", QUOTED(source));
    if (date.form != FORM_DATE && date.form != FORM_NUMERIC_DATE)
        return true;
    term->kind = TERM_CONSTANT;
    term->parts.count = 0;
    term->value = quoted_value(
        date.form == FORM_DATE ? quantity_plain(arena, KIND_DATE, date.number) : source);
    if (date.form == FORM_DATE)
        term->field = bind_field(compiler->reader->binding, type_computed(TYPE_DATE), NO_TEXT);
    return true;
}

static bool compile_untyped(struct compiler *compiler, struct term *term) {
    bool is_choice =
        term->kind == TERM_CALL && (text_is(term->name, "if") || text_is(term->name, "default"));
    compiler->needs_room |= (term->kind == TERM_CALL && !is_choice) || term->kind == TERM_RANGE ||
                            term->kind == TERM_FOR || term->kind == TERM_POWER;
    switch (term->kind) {
    case TERM_NAME:
        compile_name(compiler, term);
        return true;
    case TERM_OTHER_COLUMN:
        return compile_other_column(compiler, term);
    case TERM_CALL:
        return compile_call(compiler, term);
    case TERM_FOR:
        return compile_loop(compiler, term);
    default:
        TRY(compile_parts(compiler, term));
    }
    for (size_t i = 0; i < term->parts.count; i++) {
        const struct term *part = term->parts.items[i];
        if (term->kind == TERM_ITEM ? i == 0
                                    : term->kind == TERM_COMPARE && part->relation >= IS_IN)
            TRY(expect_list(compiler, part));
    }
    return true;
}

bool compile_term(struct compiler *compiler, struct term *term) {
    TRY(compile_if_date(compiler, term) && compile_untyped(compiler, term) &&
        type_term(compiler, term));
    fold(compiler->reader->arena, term);
    return true;
}

const struct expression *expression_of(struct compiler *compiler, const struct term *root,
                                       struct place place) {
    struct arena *arena = compiler->reader->arena;
    struct expression *expression = ARENA_NEW(arena, struct expression, 1);
    *expression =
        (struct expression){.root = root, .place = place, .needs_room = compiler->needs_room};
    if (root->kind == TERM_CONSTANT)
        expression->constant = arena_text(arena, value_text(arena, root->value, TEXT("")));
    return expression;
}

/* ---- From YAML ---- */

static bool is_column_name(const struct option_reader *reader, struct text name) {
    const struct shape *input = reader->binding->input;
    size_t at;
    return find_result(reader, name, &at) ||
           columns_find(input->columns, name, &at, reader->binding->error);
}

/* Text that does not parse, but looks more like a misspelt name than a faulty expression. */
static bool is_only_words(const struct option_reader *reader, struct text text) {
    static const char *const operators[] = {" if ", " and ", " or ", " in ", " for ", " -"};
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (text_contains(text, text_of(operators[i])))
            return false;
    struct text first = {text.data, strcspn(text.data, " ")};
    return !is_column_name(reader, first) && text.data[0] != '-' &&
           !strpbrk(text.data, "=<>!+*/%^&|()[]'\"`,.:");
}

/* Text that is a column's name is that column, even if it is a number. */
static struct term *compile_text(struct compiler *compiler, const struct option *option) {
    struct option_reader *reader = compiler->reader;
    struct text text = compiler->node->text;
    struct term *root;
    size_t offset;
    struct error error;
    bool is_parsed = term_parse(&root, reader->arena, text, &offset, &error);
    bool is_constant = is_parsed && root->kind == TERM_CONSTANT;
    bool is_path = !strpbrk(text.data, " =<>!+-*/%^&|()[]'\"`,"); /* as JSON's size.width is */
    bool may_come_later = (option->names_column || is_path) && reader->binding->input->is_open;
    if ((!reader->is_at_default && is_column_name(reader, text)) ||
        (is_constant ? option->names_column
                     : !is_parsed && (may_come_later || is_only_words(reader, text)))) {
        root = new_term(compiler, TERM_NAME, text);
    } else if (!is_parsed) {
        problems_add(reader->problems, &error, node_place_at(compiler->node, offset));
        return NULL;
    }
    return compile_term(compiler, root) ? root : NULL;
}

static struct term *compile_node(struct compiler *compiler, const struct option *option,
                                 const struct node *node, bool is_literal);

static struct term *compile_yaml_list(struct compiler *compiler, const struct option *option,
                                      const struct node *node, bool is_literal) {
    struct arena *arena = compiler->reader->arena;
    struct term *list = new_term(compiler, TERM_LIST, TEXT(""));
    struct buffer source = buffer_in(arena);
    for (size_t i = 0; i < node->values.count; i++) {
        struct term *item = compile_node(compiler, option, node->values.items[i], is_literal);
        if (!item)
            return NULL;
        *LIST_PUSH(arena, list->parts) = item;
        buffer_format(&source, "%s%.*s", i ? ", " : "", TEXT_ARGS(item->source));
    }
    list->source = text_of(arena_format(arena, "[%s]", buffer_string(&source)));
    if (!type_term(compiler, list))
        return NULL;
    fold(arena, list);
    return list;
}

static struct term *compile_node(struct compiler *compiler, const struct option *option,
                                 const struct node *node, bool is_literal) {
    const struct node *column = node->kind == NODE_MAP ? node_get(node, "column") : NULL;
    if (column && node->keys.count == 1) {
        struct option as_column = *option;
        as_column.names_column = true;
        return compile_node(compiler, &as_column, column, false);
    }
    if (node->kind == NODE_MAP) {
        error_hint(problem_at(compiler->reader->problems, node->place, "%s cannot be this map",
                              option->name),
                   is_literal ? "Give text, or {column: NAME} to take it from the row."
                              : "If this is an expression with \": \" in it, put it in quotes.");
        return NULL;
    }
    if (node->kind == NODE_LIST)
        return compile_yaml_list(compiler, option, node, is_literal);
    compiler->node = node;
    compiler->names_column = option->names_column;
    if (!is_literal && node->text.size)
        return compile_text(compiler, option);
    size_t at;
    if (node->style == WRITTEN_PLAIN &&
        columns_find_exactly(compiler->reader->binding->input->columns, node->text, &at)) {
        error_hint(problem_at(compiler->reader->problems, node->place,
                              "%s could be the text or the column", QUOTED(node->text)),
                   "Write '%s' for the text, or {column: %s}.", node->text.data, node->text.data);
        return NULL;
    }
    struct term *literal = new_term(compiler, TERM_CONSTANT, node->text);
    literal->value = quoted_value(node->text);
    return type_term(compiler, literal) ? literal : NULL;
}

const struct expression *expression_compile(struct option_reader *reader,
                                            const struct option *option, const struct node *node,
                                            const struct shape *other) {
    struct compiler compiler = {.reader = reader, .other = other};
    const struct term *root = compile_node(&compiler, option, node, option->type == OPTION_VALUE);
    return root ? expression_of(&compiler, root, node->place) : NULL;
}

bool bind_expression(struct binding *binding, const struct shape *shape, struct text source,
                     struct place place, const struct expression **expression) {
    static const struct option option = {.name = "an expression", .type = OPTION_EXPRESSION};
    const struct shape *input = binding->input;
    struct binding over_shape = *binding;
    over_shape.input = shape;
    over_shape.found = (column_list){0};
    over_shape.fields = NULL;
    struct problems problems = {.arena = binding->arena};
    struct option_reader reader = {.arena = binding->arena,
                                   .problems = &problems,
                                   .binding = shape == input ? binding : &over_shape,
                                   .compile = expression_compile};
    struct node node = {.place = place, .text = arena_text(binding->arena, source)};
    *expression = expression_compile(&reader, &option, &node, NULL);
    binding->missing_columns = reader.binding->missing_columns;
    if (problems.count)
        *binding->error = *problems.kept.items[0];
    return !problems.count;
}
