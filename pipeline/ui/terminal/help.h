/* Help, from the descriptors of the stages and the functions. */
#ifndef DECANT_TERMINAL_HELP_H
#define DECANT_TERMINAL_HELP_H

#include "pipeline/language/expr/function.h"
#include "pipeline/language/stage/registry.h"
#include "pipeline/ui/terminal/terminal.h"

/* A stage's descriptor, in words: for the terminal, and as Markdown for the manual. */
void add_stage_list(struct buffer *to, const struct terminal *terminal);
void add_stage_help(struct buffer *to, const struct terminal *terminal, const struct stage *stage);

/* A page with every stage of the family. */
void add_family_markdown(struct buffer *to, const struct stage_family *family);

/* A cell of a Markdown table, with the bar that ends it. */
void add_markdown_cell(struct buffer *to, const char *words);

enum {
    HELP_COLUMN = 18
};

/* The parts of a page of help: a heading, and a name with its words wrapped from `column`. */
void add_help_heading(struct buffer *to, const struct terminal *terminal, const char *heading);
void add_help_entry(struct buffer *to, const struct terminal *terminal, size_t indent,
                    const char *name, size_t column, const char *words);

/* Help on the language of expressions, from the tables of its functions.
 * The operators and every function, in brief. */
void add_expression_help(struct buffer *to, const struct terminal *terminal);

void add_function_help(struct buffer *to, const struct terminal *terminal,
                       const struct function *function);

/* Help on doubts and warnings, from their table. The last is the manual's page. */
void add_diagnostic_help(struct buffer *to, const struct terminal *terminal,
                         const struct diagnostic_kind *kind);
void add_diagnostic_list(struct buffer *to, const struct terminal *terminal);
void add_diagnostic_reference(struct buffer *to);

#endif
