/* An expression as a tree. It passes through four hands:
 *
 *   parse.c      text to a tree, in which names are still words
 *   compile.c    names to columns, variables and functions, once for the job
 * typing.c     a type for each term, likewise
 *   evaluate.c   the tree to a value, once for each row */
#ifndef DECANT_EXPR_TERM_H
#define DECANT_EXPR_TERM_H

#include "pipeline/language/expr/value.h"

/* docs/expressions.md states each one. */
enum {
    LIMIT_EXPRESSION_BYTES = 10000,
    LIMIT_EXPRESSION_DEPTH = 200,
    LIMIT_EXPRESSION_LOOPS = 8, /* one within another */
    LIMIT_EXPRESSION_STEPS = 10000000,
    LIMIT_EXPRESSION_MIB = 256,
    LIMIT_LIST_ITEMS = 1000000,
};

/* Each with its parts. */
enum term_kind {
    TERM_NAME, /* until it is compiled */
    TERM_CALL, /* likewise; the arguments */

    TERM_CONSTANT,
    TERM_COLUMN,
    TERM_OTHER_COLUMN,
    TERM_RESULT, /* one that the step has already set */
    TERM_VARIABLE,
    TERM_FUNCTION, /* the arguments */
    TERM_STAGE,    /* the cell */

    TERM_LIST,  /* the items */
    TERM_RANGE, /* first, last */
    TERM_ITEM,  /* list, position */
    TERM_FOR,   /* list, condition, item */

    TERM_IF,      /* a condition and its value, any number of times; then the last resort */
    TERM_DEFAULT, /* values, of which the first known one is taken */
    TERM_NOT,
    TERM_AND,
    TERM_OR,
    TERM_COMPARE, /* two or more, each after the first with its `relation` to the one before */

    TERM_CONCATENATE,

    TERM_ADD, /* arithmetic comes last, and the three that divide together */
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE,
    TERM_DIVIDE_DOWN,
    TERM_MODULO,
    TERM_POWER,
};

enum relation {
    IS_EQUAL,
    IS_UNEQUAL,
    IS_LESS,
    IS_AT_MOST,
    IS_GREATER,
    IS_AT_LEAST,
    IS_IN,
    IS_NOT_IN,
};

struct term {
    enum term_kind kind;
    enum relation relation;
    LIST(struct term *) parts;
    size_t at;                 /* a column's position, or the number of a result or a variable */
    struct value value;        /* of a constant */
    const struct field *field; /* of what it gives; the items of a list have their own too */
    bool is_list;

    const struct function *function;
    const struct stage *stage;
    const void *prepared; /* the stage's state, or the function's pattern */

    struct text source;
    struct text name;  /* of a column, a variable or a function */
    struct text label; /* of an argument that is given by name */
    size_t height;
};

struct expression {
    const struct term *root;
    struct place place;
    struct text constant; /* data is NULL if it is none */
    bool needs_room;      /* its working may take far more memory than its result */
};

/* Parses `source`, which must outlive the tree. On failure `*offset` is the byte at fault. */
bool term_parse(struct term **root, struct arena *arena, struct text source, size_t *offset,
                struct error *error);

/* The words and signs of an expression. */
enum token_kind {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_WORD,
    TOKEN_SIGN,
    TOKEN_TEXT,   /* in single or double quotes */
    TOKEN_COLUMN, /* in backticks */
};

struct token {
    enum token_kind kind;
    struct text source;
};

/* Takes the next token from `*rest`. On failure the token's source starts at the fault. */
bool token_next(struct text *rest, struct token *token, struct error *error);

/* What is between a token's quotes, where a doubled quote stands for one. */
struct text token_contents(struct arena *arena, struct token token);

#endif
