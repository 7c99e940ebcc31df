/* The commands, as a page of the manual. */
#include "pipeline/ui/cli/command.h"
#include "pipeline/ui/generate/generate.h"
#include "pipeline/ui/terminal/help.h"

static void add_row(struct buffer *to, const char *name, const char *meaning) {
    buffer_add_byte(to, '|');
    add_markdown_cell(to, name);
    add_markdown_cell(to, meaning);
    buffer_add_byte(to, '\n');
}

static void add_command(struct buffer *to, const struct command *command) {
    struct arena *arena = to->arena;
    buffer_format(to, "\n## %s\n\n```\n%s\n```\n\n", command->name,
                  command_synopsis(arena, command));
    add_wrapped(to, text_of(command_description(arena, command)), 0, 0, PAGE_WIDTH);
    flag_list all = command_flags(arena, command);
    if (all.count)
        buffer_add_string(to, "\n| Option | Meaning |\n|---|---|\n");
    FOR_EACH (flag, all)
        add_row(to, arena_format(arena, "`%s`", flag_synopsis(arena, flag)), flag->help);
}

void add_command_reference(struct buffer *to) {
    buffer_add_string(
        to,
        "# Commands\n\n<!-- Written by `make docs` from the commands' descriptors. -->\n\n"
        "Paths are relative to the current folder. Results go to standard output, and all else "
        "to standard\nerror. Exit status: " EXIT_STATUSES ".\n\n| Command | Does |\n|---|---|\n");
    for (const struct command *const *command = commands; *command; command++)
        add_row(to, arena_format(to->arena, "[`%s`](#%s)", (*command)->name, (*command)->name),
                (*command)->summary);
    for (const struct command *const *command = commands; *command; command++)
        add_command(to, *command);
}
