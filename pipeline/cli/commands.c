#include "pipeline/cli/command.h"

#define COMMAND(name) extern const struct command command_##name;
#include "command_list.h"
#undef COMMAND

const struct command *const commands[] = {
#define COMMAND(name) &command_##name,
#include "command_list.h"
    NULL,
};
