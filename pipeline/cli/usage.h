/* The help for the program and for each command, from their descriptors. */
#ifndef DECANT_CLI_USAGE_H
#define DECANT_CLI_USAGE_H

#include "pipeline/cli/command.h"
#include "pipeline/view/terminal.h"

void add_program_usage(struct buffer *to, const struct terminal *terminal);
void add_command_usage(struct buffer *to, const struct terminal *terminal,
                       const struct command *command);

#endif
