#include "pipeline/ui/terminal/help.h"

#include "pipeline/language/job/job.h"

/* ---- Words for both ---- */

static void add_value_kind(struct buffer *to, const struct option *option) {
    static const char *const kinds[] = {
        [OPTION_TEXT] = "text",
        [OPTION_FLAG] = "true or false",
        [OPTION_INTEGER] = "whole number",
        [OPTION_COLUMN] = "column",
        [OPTION_NAME] = "name",
        [OPTION_PATTERN] = "regex, or {column: NAME}",
        [OPTION_TABLE] = "step or input",
        [OPTION_FILE] = "file",
        [OPTION_PROGRAM] = "list of text",
        [OPTION_EXPRESSION] = "expression",
        [OPTION_VALUE] = "text, or {column: NAME}",
    };
    if (option->type == OPTION_CHOICE) {
        for (size_t i = 0; option->choices[i]; i++)
            buffer_format(to, "%s%s",
                          !i                       ? ""
                          : option->choices[i + 1] ? ", "
                                                   : " or ",
                          option->choices[i]);
    } else if (option->type == OPTION_PAIRS) {
        buffer_format(to, "{%s: %s, ...}", option->fields[0].name, option->fields[1].name);
    } else if (option->names_column) {
        buffer_add_string(to, "column or expression");
    } else if (option->type == OPTION_RECORD) {
        add_value_kind(to, option->fields);
        buffer_add_string(to, " or map");
    } else {
        buffer_add_string(to, kinds[option->type]);
    }
}

/* As in "column, or a list; required". */
static const char *describe_value(struct arena *arena, const struct option *option) {
    struct buffer words = buffer_in(arena);
    add_value_kind(&words, option);
    if (option->many)
        buffer_add_string(&words, option->type == OPTION_PAIRS ? ", or names" : ", or a list");
    if (option->required)
        buffer_add_string(&words, "; required");
    if (option->fallback)
        buffer_format(&words, "; default: %s",
                      text_ends_with(text_of(option->fallback), TEXT(" ")) || !*option->fallback
                          ? arena_format(arena, "'%s'", option->fallback)
                          : option->fallback);
    return buffer_string(&words);
}

static void add_indented(struct buffer *to, const char *lines, size_t indent) {
    for (struct text rest = text_of(lines), line;
         rest.size && text_split(&rest, TEXT("\n"), &line);) {
        buffer_repeat(to, ' ', indent);
        buffer_add(to, line);
        buffer_add_byte(to, '\n');
    }
}

/* The step, then its tables side by side. */
static const char *describe_example(struct arena *arena, const struct stage *stage) {
    const struct example *example = &stage->example;
    const char *parts[] = {
        arena_format(arena, "input:\n%s", example->input),
        example->other ? arena_format(arena, "other:\n%s", example->other) : "",
        arena_format(arena, "%s:\n%s", stage->gives_messages ? "prints" : "result",
                     example->output),
    };
    struct text rests[COUNT_OF(parts)];
    size_t widths[COUNT_OF(parts)] = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        rests[i] = text_of(parts[i]);
        for (struct text rest = rests[i], line;
             rest.size && text_split(&rest, TEXT("\n"), &line);) {
            size_t width = display_width(line) + 4;
            widths[i] = MAX(widths[i], width);
        }
    }
    struct buffer text = buffer_in(arena);
    buffer_format(&text, "- %s\n\n", example->step);
    while (rests[0].size || rests[1].size || rests[2].size) {
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            struct text line = TEXT("");
            text_split(&rests[i], TEXT("\n"), &line);
            add_fitted(&text, &(struct terminal){0}, STYLE_NONE, line, widths[i], false);
        }
        while (text.data[text.size - 1] == ' ')
            text.size--;
        buffer_add_byte(&text, '\n');
    }
    return buffer_string(&text);
}

/* ---- For the terminal ---- */

void add_help_entry(struct buffer *to, const struct terminal *terminal, size_t indent,
                    const char *name, size_t column, const char *words) {
    size_t at = MAX(column, indent + strlen(name) + 1);
    buffer_repeat(to, ' ', indent);
    add_fitted(to, terminal, STYLE_CYAN, text_of(name), at - indent, false);
    add_wrapped(to, text_of(words), at, column, MIN(terminal->width, (size_t)PAGE_WIDTH));
}

void add_help_heading(struct buffer *to, const struct terminal *terminal, const char *heading) {
    add_styled(to, terminal, STYLE_BOLD, text_of(heading));
    buffer_add_byte(to, '\n');
}

void add_stage_list(struct buffer *to, const struct terminal *terminal) {
    for (const struct stage_family *family = stage_families; family->name; family++) {
        add_help_heading(to, terminal, family->title);
        for (const struct stage *const *stage = family->stages; *stage; stage++)
            add_help_entry(to, terminal, 2, (*stage)->name, HELP_COLUMN, (*stage)->summary);
        buffer_add_byte(to, '\n');
    }
    buffer_add_string(to, "For a stage's options and an example: decant help STAGE\n"
                          "For the operators and functions: decant help expressions\n");
}

static void add_options(struct buffer *to, const struct terminal *terminal, struct arena *arena,
                        const struct option *option, size_t indent) {
    for (; option->name; option++) {
        add_help_entry(to, terminal, indent, option->name, HELP_COLUMN,
                       arena_format(arena, "%s (%s)", option->help, describe_value(arena, option)));
        if (option->type == OPTION_RECORD)
            add_options(to, terminal, arena, option->fields, indent + 2);
    }
}

void add_stage_help(struct buffer *to, const struct terminal *terminal, const struct stage *stage) {
    SCOPED(arena) arena = {0};
    add_help_heading(to, terminal, arena_format(&arena, "%s: %s", stage->name, stage->summary));
    if (stage->details) {
        buffer_add_byte(to, '\n');
        add_wrapped(to, text_of(stage->details), 0, 0, MIN(terminal->width, (size_t)PAGE_WIDTH));
    }
    if (stage->options->name) {
        buffer_add_byte(to, '\n');
        add_help_heading(to, terminal, "Options");
        add_options(to, terminal, &arena, stage_options(&arena, stage), 2);
    }
    buffer_add_byte(to, '\n');
    add_help_heading(to, terminal, "Example");
    add_indented(to, describe_example(&arena, stage), 2);
    if (stage_is_function(stage))
        buffer_format(to, "\nIn an expression: %s\n", stage_signature(&arena, stage));
}

/* ---- For the manual ---- */

void add_markdown_cell(struct buffer *to, const char *words) {
    buffer_add_byte(to, ' ');
    for (; *words; words++)
        buffer_add(to, *words == '|' ? TEXT("\\|") : (struct text){words, 1});
    buffer_add_string(to, " |");
}

static void add_option_rows(struct buffer *to, struct arena *arena, const struct option *option,
                            const char *parent) {
    for (; option->name; option++) {
        const char *name = arena_format(arena, "%s%s", parent, option->name);
        buffer_format(to, "| `%s` |", name);
        add_markdown_cell(to, describe_value(arena, option));
        add_markdown_cell(to, option->help);
        buffer_add_byte(to, '\n');
        if (option->type == OPTION_RECORD)
            add_option_rows(to, arena, option->fields, arena_format(arena, "%s.", name));
    }
}

void add_family_markdown(struct buffer *to, const struct stage_family *family) {
    SCOPED(arena) arena = {0};
    buffer_format(to, "# %s\n\n<!-- Written by `make docs` from the stages' descriptors. -->\n\n",
                  family->title);
    for (const struct stage *const *stage = family->stages; *stage; stage++)
        buffer_format(to, "- [`%s`](#%s): %s\n", (*stage)->name, (*stage)->name, (*stage)->summary);
    for (const struct stage *const *next = family->stages; *next; next++) {
        const struct stage *stage = *next;
        buffer_format(to, "\n## %s\n\n", stage->name);
        add_wrapped(
            to,
            text_of(arena_format(&arena, "%s%s%s", stage->summary, stage->details ? " " : "",
                                 stage->details ? stage->details : "")),
            0, 0, PAGE_WIDTH);
        if (stage->options->name) {
            buffer_add_string(to, "\n| Option | Takes | Meaning |\n|---|---|---|\n");
            add_option_rows(to, &arena, stage_options(&arena, stage), "");
        }
        if (stage_is_function(stage))
            buffer_format(to, "\nIn an [expression](../expressions.md): `%s`\n",
                          stage_signature(&arena, stage));
        buffer_format(to, "\n```\n%s```\n", describe_example(&arena, stage));
    }
}
