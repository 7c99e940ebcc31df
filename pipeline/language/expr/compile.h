/* Checking an expression with its job. */
#ifndef DECANT_EXPR_COMPILE_H
#define DECANT_EXPR_COMPILE_H

#include "pipeline/language/expr/term.h"
#include "pipeline/language/options/reader.h"

/* Compiles the YAML of an OPTION_EXPRESSION or an OPTION_VALUE, or reports its mistakes and gives
 * NULL. A missing column is reported too, but is no reason for NULL. `other` has the columns for
 * `other.NAME`, or is NULL. */
const struct expression *expression_compile(struct option_reader *reader,
                                            const struct option *option, const struct node *node,
                                            const struct shape *other);

/* ---- Between the files that compile ---- */

struct compiler {
    struct option_reader *reader;
    const struct node *node; /* whose text the terms point into */
    bool names_column;       /* as its option says */
    const struct shape *other;
    struct text variables[LIMIT_EXPRESSION_LOOPS];
    const struct term *lists[LIMIT_EXPRESSION_LOOPS]; /* that each is taken from */
    size_t variable_count;
    bool needs_room;
};

bool compile_term(struct compiler *compiler, struct term *term);
bool compile_stage_call(struct compiler *compiler, struct term *call, const struct stage *stage);

/* Gives a term whose parts are compiled its field, or reports that their types do not fit it. */
bool type_term(struct compiler *compiler, struct term *term);

/* Wraps a compiled term. */
const struct expression *expression_of(struct compiler *compiler, const struct term *root,
                                       struct place place);

/* The place in the job of a part of the expression's text. */
struct place place_in_job(const struct compiler *compiler, struct text part);

/* For `return REFUSE(compiler, part, hint, "format", ...)`, with a problem there. */
#define REFUSE(compiler, part, ...)                                                                \
    REPORT_HINT((compiler)->reader->problems, place_in_job(compiler, part), __VA_ARGS__)

/* A new problem there. */
#define MISTAKE(compiler, part, ...)                                                               \
    problem_at((compiler)->reader->problems, place_in_job(compiler, part), __VA_ARGS__)

#endif
