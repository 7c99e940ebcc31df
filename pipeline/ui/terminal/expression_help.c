
#include "pipeline/ui/terminal/help.h"

static const struct {
    const char *topic;
    const char *words;
} syntax[] = {
    {"columns", "answer, `first name`, _row; other.NAME in a condition on two tables"},
    {"values", "12, 0.5, 'text' or \"text\", true, false"},
    {"arithmetic", "+ - * / are exact, as is ^ unless it is irrational; // divides and rounds "
                   "down; % is the remainder"},
    {"joining", "first & '-' & last"},
    {"comparing", "== != < <= > >= go by value for two numbers, amounts, times or dates, and "
                  "otherwise by text; a plain number in quotes is text"},
    {"conditions", "and, or, not, ITEM in LIST, ITEM not in LIST, A if TEST else B"},
    {"lists", "[1, 5], 1..n, LIST[1] for the first item and LIST[-1] for the last, "
              "x * x for x in LIST if x > 2"},
    {"unknowns", "a blank or ? makes the result unknown, but & and join keep a ? in its place"},
    {"in YAML", "put an expression in double quotes if it starts with a quote or a sign, or if, "
                "within { }, it has a comma or a square bracket"},
};

static const char *signature(struct arena *arena, const struct function *function) {
    return arena_format(arena, "%s(%s)", function->name, function->arguments);
}

static void add_stage_functions(struct buffer *to, const struct terminal *terminal,
                                struct arena *arena) {
    add_help_heading(to, terminal, "Stages that are also functions");
    const struct stage *stage;
    for (size_t i = 0; (stage = stage_at(i)); i++)
        if (stage_is_function(stage))
            buffer_format(to, "  %s\n", stage_signature(arena, stage));
    buffer_add_string(to, "\nAn argument after the first may be given by name, as in "
                          "a1z26(n, wrap=true).\nFor an example: decant help FUNCTION\n");
}

void add_expression_help(struct buffer *to, const struct terminal *terminal) {
    SCOPED(arena) arena = {0};
    add_help_heading(to, terminal, "Expressions: for compute, where, keys and many options");
    for (size_t i = 0; i < COUNT_OF(syntax); i++)
        add_help_entry(to, terminal, 2, syntax[i].topic, HELP_COLUMN, syntax[i].words);
    for (const struct function_group *group = function_groups; group->title; group++) {
        buffer_add_byte(to, '\n');
        add_help_heading(to, terminal, group->title);
        for (const struct function *function = group->functions; function->name; function++)
            add_help_entry(to, terminal, 2, function->name, HELP_COLUMN,
                           arena_format(&arena, "(%s) %s", function->arguments, function->help));
    }
    buffer_add_byte(to, '\n');
    add_stage_functions(to, terminal, &arena);
}

void add_function_help(struct buffer *to, const struct terminal *terminal,
                       const struct function *function) {
    SCOPED(arena) arena = {0};
    add_help_heading(
        to, terminal,
        arena_format(&arena, "%s: a function for expressions", signature(&arena, function)));
    buffer_format(to, "\n%s\n\n", function->help);
    add_help_heading(to, terminal, "Example");
    buffer_format(to, "  %s gives %s\n", function->example, function->result);
}
