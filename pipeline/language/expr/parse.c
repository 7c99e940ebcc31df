/* Text to a tree, by recursive descent. From the loosest to the tightest:
 *
 *   items       item {"," item}
 *   item        choice {"for" NAME "in" binary ["if" binary]}
 *   choice      binary ["if" binary "else" choice]
 *   binary      operands with the operators of the table below, and "not" or "-" before one
 *   operand     primary {"[" items "]"}
 *   primary     NUMBER | TEXT | NAME | "other." NAME | NAME "(" arguments ")" | "(" items ")"
 *               | "[" items "]"
 *
 * A function that gives a term gives NULL on failure, with the error and its place set. */
#include "pipeline/language/expr/function.h"

enum precedence {
    BINDS_AS_OR,
    BINDS_AS_AND,
    BINDS_AS_NOT,
    BINDS_AS_COMPARE,
    BINDS_AS_CONCATENATE,
    BINDS_AS_RANGE,
    BINDS_AS_ADD,
    BINDS_AS_MULTIPLY,
    BINDS_AS_SIGN,
    BINDS_AS_POWER,
};

static const struct infix {
    const char *spelling;
    enum precedence level;
    enum term_kind kind;
    enum relation relation;
} infixes[] = {
    {"or", BINDS_AS_OR, TERM_OR, 0},
    {"and", BINDS_AS_AND, TERM_AND, 0},
    {"==", BINDS_AS_COMPARE, TERM_COMPARE, IS_EQUAL},
    {"=", BINDS_AS_COMPARE, TERM_COMPARE, IS_EQUAL},
    {"!=", BINDS_AS_COMPARE, TERM_COMPARE, IS_UNEQUAL},
    {"<>", BINDS_AS_COMPARE, TERM_COMPARE, IS_UNEQUAL},
    {"<", BINDS_AS_COMPARE, TERM_COMPARE, IS_LESS},
    {"<=", BINDS_AS_COMPARE, TERM_COMPARE, IS_AT_MOST},
    {">", BINDS_AS_COMPARE, TERM_COMPARE, IS_GREATER},
    {">=", BINDS_AS_COMPARE, TERM_COMPARE, IS_AT_LEAST},
    {"in", BINDS_AS_COMPARE, TERM_COMPARE, IS_IN},
    {"not", BINDS_AS_COMPARE, TERM_COMPARE, IS_NOT_IN},
    {"&", BINDS_AS_CONCATENATE, TERM_CONCATENATE, 0},
    {"..", BINDS_AS_RANGE, TERM_RANGE, 0},
    {"+", BINDS_AS_ADD, TERM_ADD, 0},
    {"-", BINDS_AS_ADD, TERM_SUBTRACT, 0},
    {"*", BINDS_AS_MULTIPLY, TERM_MULTIPLY, 0},
    {"/", BINDS_AS_MULTIPLY, TERM_DIVIDE, 0},
    {"//", BINDS_AS_MULTIPLY, TERM_DIVIDE_DOWN, 0},
    {"%", BINDS_AS_MULTIPLY, TERM_MODULO, 0},
    {"^", BINDS_AS_POWER, TERM_POWER, 0},
    {"**", BINDS_AS_POWER, TERM_POWER, 0},
};

static const char *const keywords[] = {"and", "or", "not", "in", "if", "else", "for"};

struct parser {
    struct arena *arena;
    struct error *error;
    const char *fault;
    struct token token; /* the next one */
    struct text rest;   /* after that */
    const char *end;    /* of the last one taken */
    size_t depth;
};

/* ---- Tokens ---- */

static bool advance(struct parser *parser) {
    parser->end = parser->token.source.data + parser->token.source.size;
    bool ok = token_next(&parser->rest, &parser->token, parser->error);
    parser->fault = parser->token.source.data;
    return ok;
}

static bool token_is(struct token token, const char *spelling) {
    return text_is_ignoring_ascii_case(token.source, spelling);
}

static bool is_at(const struct parser *parser, const char *spelling) {
    return token_is(parser->token, spelling);
}

static bool is_followed_by(const struct parser *parser, const char *spelling) {
    struct text rest = parser->rest;
    struct token token;
    return token_next(&rest, &token, parser->error) && token_is(token, spelling);
}

static bool is_at_name(const struct parser *parser) {
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (is_at(parser, keywords[i]))
            return false;
    return parser->token.kind == TOKEN_WORD || parser->token.kind == TOKEN_COLUMN;
}

static bool take_name(struct parser *parser, struct text *name) {
    struct token token = parser->token;
    *name = token.kind == TOKEN_COLUMN ? token_contents(parser->arena, token) : token.source;
    return advance(parser);
}

static bool report_expected(struct parser *parser, const char *what) {
    struct token token = parser->token;
    if (token.kind == TOKEN_END)
        return FAIL(parser->error, "the expression ends where %s should come", what);
    error_set(parser->error, "expected %s, not %s", what, QUOTED(token.source));
    if (token_is(token, "if") || token_is(token, "then"))
        error_hint(parser->error, "A choice is written A if TEST else B, or if(TEST, A, B).");
    else if (token_is(token, "mod"))
        error_hint(parser->error, "Write %% for the remainder.");
    else if (token_is(token, "."))
        error_hint(
            parser->error,
            "A function is written upper(word), a half 0.5, and a name with a dot in `backticks`.");
    else if (token.kind == TOKEN_WORD)
        error_hint(parser->error, "A column's name goes in `backticks` if it has spaces or signs, "
                                  "or is a word of the language. Text goes in quotes.");
    return false;
}

static bool expect(struct parser *parser, const char *spelling) {
    return is_at(parser, spelling) ? advance(parser)
                                   : report_expected(parser, QUOTED(text_of(spelling)));
}

static bool expect_closing(struct parser *parser, const char *opening) {
    if (parser->token.kind != TOKEN_END)
        return expect(parser, *opening == '(' ? ")" : "]");
    parser->fault = opening;
    return FAIL_HINT(parser->error,
                     "Within { } or [ ], YAML ends a value at a comma: put the whole expression "
                     "in double quotes.",
                     "this %c is never closed", *opening);
}

/* ---- Terms ---- */

static struct term *start_term(struct parser *parser, enum term_kind kind, const char *start) {
    struct term *term = ARENA_NEW(parser->arena, struct term, 1);
    *term = (struct term){.kind = kind, .source = {start, 0}};
    return term;
}

static struct term *end_term(const struct parser *parser, struct term *term) {
    term->source.size = (size_t)(parser->end - term->source.data);
    return term;
}

static bool report_depth(struct parser *parser) {
    return FAIL_HINT(parser->error, "Work out a part of it in a column of its own.",
                     "the expression is nested past the limit of %d levels",
                     LIMIT_EXPRESSION_DEPTH);
}

/* `part` may be the NULL of a failure. */
static bool add_part(struct parser *parser, struct term *term, struct term *part) {
    TRY(part);
    *LIST_PUSH(parser->arena, term->parts) = part;
    term->height = MAX(term->height, part->height + 1);
    return term->height <= LIMIT_EXPRESSION_DEPTH || report_depth(parser);
}

static struct term *constant(struct parser *parser, struct value value) {
    struct term *term = start_term(parser, TERM_CONSTANT, parser->token.source.data);
    term->value = value;
    return term;
}

/* ---- Operands ---- */

static struct term *parse_item(struct parser *parser);
static struct term *parse_binary(struct parser *parser, enum precedence level);

/* A single item stays itself, unless it is in square brackets. */
static struct term *parse_items(struct parser *parser, const char *start, bool is_list) {
    struct term *list = start_term(parser, TERM_LIST, start);
    for (bool more = !is_list || !is_at(parser, "]"); more;) {
        if (!add_part(parser, list, parse_item(parser)))
            return NULL;
        more = is_at(parser, ",");
        if (more && !advance(parser))
            return NULL;
    }
    return is_list || list->parts.count > 1 ? end_term(parser, list) : list->parts.items[0];
}

static struct term *parse_brackets(struct parser *parser, bool is_list) {
    const char *opening = parser->token.source.data;
    struct term *term = advance(parser) ? parse_items(parser, opening, is_list) : NULL;
    if (!term || !expect_closing(parser, opening))
        return NULL;
    if (is_list)
        end_term(parser, term);
    return term;
}

/* Only a stage has named arguments, so elsewhere "=" keeps its usual meaning. */
static bool parse_argument(struct parser *parser, struct term *call) {
    struct text label = {0};
    if (parser->token.kind == TOKEN_WORD &&
        (is_followed_by(parser, ":") ||
         (is_followed_by(parser, "=") && !function_find(call->name))))
        TRY(take_name(parser, &label) && advance(parser));
    struct term *argument = parse_item(parser);
    TRY(add_part(parser, call, argument));
    argument->label = label;
    return true;
}

static bool parse_call(struct parser *parser, struct term *call) {
    const char *opening = parser->token.source.data;
    call->kind = TERM_CALL;
    TRY(advance(parser));
    for (bool more = !is_at(parser, ")"); more;) {
        TRY(parse_argument(parser, call));
        more = is_at(parser, ",");
        TRY(!more || advance(parser));
    }
    return expect_closing(parser, opening);
}

static bool parse_name(struct parser *parser, struct term *term) {
    bool is_word = parser->token.kind == TOKEN_WORD;
    TRY(take_name(parser, &term->name));
    if (is_word && is_at(parser, "("))
        return parse_call(parser, term);
    if (!text_is(term->name, "other") || !is_at(parser, "."))
        return true;
    term->kind = TERM_OTHER_COLUMN;
    TRY(advance(parser));
    if (parser->token.kind != TOKEN_WORD && parser->token.kind != TOKEN_COLUMN)
        return report_expected(parser, "a column's name");
    return take_name(parser, &term->name);
}

static bool parse_constant(struct parser *parser, struct value *value) {
    struct token token = parser->token;
    if (token.kind == TOKEN_TEXT) {
        *value = quoted_value(token_contents(parser->arena, token));
    } else if (token.kind == TOKEN_NUMBER) {
        value->kind = VALUE_NUMBER;
        if (number_parse(parser->arena, token.source, COMMA_UNSTATED, &value->number) != NUMBER_OK)
            return FAIL(parser->error, "this number has too many digits");
    } else if (is_at(parser, "true") || is_at(parser, "false")) {
        *value = truth_value(is_at(parser, "true"));
    } else {
        return report_expected(parser, "a value");
    }
    return advance(parser);
}

static struct term *parse_primary(struct parser *parser) {
    if (is_at(parser, "(") || is_at(parser, "["))
        return parse_brackets(parser, is_at(parser, "["));
    bool is_name = (is_at_name(parser) && !is_at(parser, "true") && !is_at(parser, "false")) ||
                   (is_at(parser, "if") && is_followed_by(parser, "("));
    struct term *term =
        start_term(parser, is_name ? TERM_NAME : TERM_CONSTANT, parser->token.source.data);
    bool ok = is_name ? parse_name(parser, term) : parse_constant(parser, &term->value);
    return ok ? end_term(parser, term) : NULL;
}

static struct term *parse_operand(struct parser *parser) {
    const char *start = parser->token.source.data;
    struct term *term = parse_primary(parser);
    while (term && is_at(parser, "[")) {
        struct term *item = start_term(parser, TERM_ITEM, start);
        bool ok =
            add_part(parser, item, term) && add_part(parser, item, parse_brackets(parser, false));
        term = ok ? end_term(parser, item) : NULL;
    }
    return term;
}

/* ---- Operators ---- */

/* A sign is an operator with 0 before it. */
static struct term *parse_prefixed(struct parser *parser) {
    bool is_not = is_at(parser, "not");
    if (!is_not && !is_at(parser, "-") && !is_at(parser, "+"))
        return parse_operand(parser);
    enum term_kind kind = is_not ? TERM_NOT : is_at(parser, "-") ? TERM_SUBTRACT : TERM_ADD;
    struct term *term = start_term(parser, kind, parser->token.source.data);
    bool ok = (is_not || add_part(parser, term, constant(parser, number_value(number_of(0))))) &&
              advance(parser) &&
              add_part(parser, term, parse_binary(parser, is_not ? BINDS_AS_NOT : BINDS_AS_SIGN));
    return ok ? end_term(parser, term) : NULL;
}

static const struct infix *infix_at(const struct parser *parser, enum precedence least) {
    for (size_t i = 0; i < COUNT_OF(infixes); i++)
        if (is_at(parser, infixes[i].spelling))
            return infixes[i].level >= least ? &infixes[i] : NULL;
    return NULL;
}

/* Adds the operand after an operator. Powers group to the right, and the rest to the left. */
static bool parse_right(struct parser *parser, const struct infix *infix, struct term *term) {
    TRY(advance(parser) && (infix->relation != IS_NOT_IN || expect(parser, "in")));
    struct term *right =
        parse_binary(parser, infix->level == BINDS_AS_POWER ? BINDS_AS_POWER : infix->level + 1);
    TRY(add_part(parser, term, right));
    right->relation = infix->relation;
    return true;
}

static struct term *parse_binary(struct parser *parser, enum precedence level) {
    if (++parser->depth > LIMIT_EXPRESSION_DEPTH) {
        report_depth(parser);
        return NULL;
    }
    const char *start = parser->token.source.data;
    struct term *left = parse_prefixed(parser);
    for (const struct infix *infix; left && (infix = infix_at(parser, level));) {
        struct term *term = start_term(parser, infix->kind, start);
        bool ok = add_part(parser, term, left) && parse_right(parser, infix, term);
        bool chains = term->kind == TERM_COMPARE || term->kind == TERM_CONCATENATE;
        while (ok && chains && (infix = infix_at(parser, level)) && infix->kind == term->kind)
            ok = parse_right(parser, infix, term);
        left = ok ? end_term(parser, term) : NULL;
    }
    parser->depth--;
    return left;
}

static struct term *parse_choice(struct parser *parser) {
    struct term *choice = start_term(parser, TERM_IF, parser->token.source.data);
    struct term *value = parse_binary(parser, BINDS_AS_OR);
    if (!value || !is_at(parser, "if"))
        return value;
    while (value && is_at(parser, "if")) {
        bool ok = advance(parser) && add_part(parser, choice, parse_binary(parser, BINDS_AS_OR)) &&
                  add_part(parser, choice, value) && expect(parser, "else");
        value = ok ? parse_binary(parser, BINDS_AS_OR) : NULL;
    }
    return add_part(parser, choice, value) ? end_term(parser, choice) : NULL;
}

/* The first "for" is the outermost. */
static struct term *parse_loops(struct parser *parser, const char *start, struct term *item) {
    if (!item || !is_at(parser, "for"))
        return item;
    struct term *loop = start_term(parser, TERM_FOR, start);
    parser->depth++;
    bool ok = advance(parser) && (is_at_name(parser) || report_expected(parser, "a name")) &&
              take_name(parser, &loop->name) && expect(parser, "in") &&
              add_part(parser, loop, parse_binary(parser, BINDS_AS_OR));
    if (ok && is_at(parser, "if"))
        ok = advance(parser) && add_part(parser, loop, parse_binary(parser, BINDS_AS_OR));
    else if (ok)
        ok = add_part(parser, loop, constant(parser, truth_value(true)));
    ok = ok && add_part(parser, loop, parse_loops(parser, start, item));
    parser->depth--;
    return ok ? end_term(parser, loop) : NULL;
}

static struct term *parse_item(struct parser *parser) {
    const char *start = parser->token.source.data;
    return parse_loops(parser, start, parse_choice(parser));
}

bool term_parse(struct term **root, struct arena *arena, struct text source, size_t *offset,
                struct error *error) {
    *offset = 0;
    if (source.size > LIMIT_EXPRESSION_BYTES)
        return FAIL(error, "the expression is past the limit of %d bytes", LIMIT_EXPRESSION_BYTES);
    struct parser parser = {
        .arena = arena, .error = error, .token.source = {source.data, 0}, .rest = source};
    *root = advance(&parser) ? parse_items(&parser, parser.token.source.data, false) : NULL;
    bool ok = *root && (parser.token.kind == TOKEN_END || report_expected(&parser, "an operator"));
    *offset = (size_t)(parser.fault - source.data);
    return ok;
}
