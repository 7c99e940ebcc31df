#include "pipeline/ui/generate/generate.h"
#include "pipeline/ui/cli/command.h"
#include "pipeline/ui/terminal/help.h"

#define KINDS "man|bash|zsh|fish|schema|markdown|diagnostics"

static const struct {
    const char *name;
    void (*add)(struct buffer *to);
} generators[] = {
    {"man", add_man_page},
    {"bash", add_bash_completion},
    {"zsh", add_zsh_completion},
    {"fish", add_fish_completion},
    {"schema", add_job_schema},
    {"markdown", add_command_reference},
    {"diagnostics", add_diagnostic_reference},
};

static bool generate(struct invocation *call, struct error *error) {
    for (size_t i = 0; i < COUNT_OF(generators); i++)
        if (strcmp(call->operands.items[0], generators[i].name) == 0)
            generators[i].add(&call->text);
    return call->text.size || FAIL(error, "generate takes " KINDS ", not %s",
                                   QUOTED(text_of(call->operands.items[0])));
}

const struct command command_generate = {
    .name = "generate",
    .operands = KINDS,
    .summary = "Print the man page, a shell's completion or the schema for jobs.",
    .details = "The schema is JSON Schema, which gives editors completion. markdown is the "
               "manual's page of commands, and diagnostics its page of doubts and warnings.",
    .run = generate,
};
