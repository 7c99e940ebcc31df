#include "pipeline/cli/usage.h"
#include "pipeline/view/stage_help.h"

static enum exit_status help(void *settings, string_list operands, struct arena *arena) {
    (void)settings;
    struct terminal terminal = terminal_of(stdout);
    struct buffer text = buffer_in(arena);
    const char *name = operands.count ? operands.items[0] : NULL;
    if (!name) {
        add_program_usage(&text, &terminal);
    } else if (stage_find(text_of(name))) {
        add_stage_help(&text, &terminal, stage_find(text_of(name)));
    } else if (command_find(name)) {
        add_command_usage(&text, &terminal, command_find(name));
    } else {
        struct error error;
        stage_explain_missing(text_of(name), &error);
        return exit_with(&error);
    }
    terminal_put(&terminal, &text);
    return EXIT_DONE;
}

const struct command command_help = {
    .name = "help",
    .operands = "[STAGE|COMMAND]",
    .summary = "Explain a stage, with an example, or a command.",
    .most_operands = 1,
    .run = help,
};
