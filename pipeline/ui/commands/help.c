#include "pipeline/ui/terminal/help.h"
#include "pipeline/ui/cli/command.h"

static void separate(struct buffer *text) {
    if (text->size)
        buffer_add_byte(text, '\n');
}

/* One name may be that of a stage, a function and a command. */
static void add_topic(struct buffer *text, const struct terminal *terminal, const char *name) {
    const struct stage *stage = stage_find(text_of(name));
    if (!stage)
        stage = function_find_stage(text_of(name));
    if (stage)
        add_stage_help(text, terminal, stage);
    if (function_find(text_of(name))) {
        separate(text);
        add_function_help(text, terminal, function_find(text_of(name)));
    }
    if (command_find(name)) {
        separate(text);
        add_command_usage(text, terminal, command_find(name));
    }
    if (diagnostic_kind_named(text_of(name))) {
        separate(text);
        add_diagnostic_help(text, terminal, diagnostic_kind_named(text_of(name)));
    }
    if (strcmp(name, "diagnostics") == 0 || strcmp(name, "doubts") == 0)
        add_diagnostic_list(text, terminal);
    if (strcmp(name, "expressions") == 0 || strcmp(name, "functions") == 0 ||
        strcmp(name, "where") == 0)
        add_expression_help(text, terminal);
}

static bool refuse_topic(struct text name, struct error *error) {
    struct nearest nearest = {.wanted = name};
    const struct stage *stage;
    for (size_t i = 0; (stage = stage_at(i)); i++)
        nearest_offer(&nearest, text_of(stage->name));
    for (const struct command *const *command = commands; *command; command++)
        nearest_offer(&nearest, text_of((*command)->name));
    for (size_t i = 0; i < DIAGNOSTICS; i++)
        nearest_offer(&nearest, text_of(diagnostic_kinds[i].id));
    function_offer_names(&nearest);
    nearest_offer(&nearest, TEXT("expressions"));

    error_set(error, "there is no stage, function or command %s", QUOTED(name));
    nearest_hint(&nearest, error);
    error_hint(error, "To list them: decant stages, decant help expressions, decant help "
                      "diagnostics, decant help.");
    return false;
}

static bool help(struct invocation *call, struct error *error) {
    if (call->operands.count)
        add_topic(&call->text, &call->terminal, call->operands.items[0]);
    else
        add_program_usage(&call->text, &call->terminal);
    return call->text.size || refuse_topic(text_of(call->operands.items[0]), error);
}

const struct command command_help = {
    .name = "help",
    .operands = "[STAGE|FUNCTION|COMMAND|ID]",
    .summary = "Explain a stage, a function, a command, a doubt, or expressions.",
    .run = help,
};
