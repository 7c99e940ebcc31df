#include "pipeline/cli/usage.h"

#include "pipeline/base/memory.h"

enum {
    PAGE_WIDTH = 100,
    COMMAND_COLUMN = 14,
    FLAG_COLUMN = 26,
};

static void add_entry(struct buffer *to, const struct terminal *terminal, struct text name,
                      size_t column, const char *words) {
    size_t at = MAX(column, name.size + 3);
    buffer_add_string(to, "  ");
    add_fitted(to, terminal, STYLE_CYAN, name, at - 2, false);
    add_wrapped(to, text_of(words), at, column, MIN(terminal->width, (size_t)PAGE_WIDTH));
}

void add_program_usage(struct buffer *to, const struct terminal *terminal) {
    buffer_add_string(
        to, "decant runs a YAML job over a CSV table, and keeps every table on the way.\n\n"
            "Usage: decant COMMAND [ARGUMENTS]\n\n");
    for (const struct command *const *command = commands; *command; command++)
        add_entry(to, terminal, text_of((*command)->name), COMMAND_COLUMN, (*command)->summary);
    buffer_add_string(
        to, "\nFor a command's options: decant COMMAND --help. For the version: decant --version.\n"
            "Exit status: 0 done, 1 an expect failed or there are differences, 2 an error.\n");
}

void add_command_usage(struct buffer *to, const struct terminal *terminal,
                       const struct command *command) {
    buffer_format(to, "Usage: decant %s%s%s%s\n\n%s\n", command->name,
                  command->operands[0] ? " " : "", command->operands,
                  command->flags ? " [OPTIONS]" : "", command->summary);
    if (command->details)
        add_wrapped(to, text_of(command->details), 0, 0, MIN(terminal->width, (size_t)PAGE_WIDTH));
    if (command->flags)
        buffer_add_byte(to, '\n');
    struct buffer name = {0};
    for (const struct flag *flag = command->flags; flag && flag->name; flag++, name.size = 0) {
        if (flag->letter)
            buffer_format(&name, "-%c, ", flag->letter);
        buffer_format(&name, "--%s%s%s", flag->name, flag->value ? " " : "",
                      flag->value ? flag->value : "");
        add_entry(to, terminal, buffer_text(&name), FLAG_COLUMN, flag->help);
    }
    buffer_free(&name);
}
