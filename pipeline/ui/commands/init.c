#include "pipeline/ui/cli/command.h"
#include "pipeline/ui/cli/starter.h"
#include "pipeline/ui/terminal/diagnostics.h"

struct init_settings {
    const char *output;
};

static const struct flag flags[] = {
    {FLAG("output", struct init_settings, output, TEXT), .letter = 'o', .value = "FILE",
     .help = "the job to write; - is standard output"},
    {0},
};

static bool init(struct invocation *call, struct error *error) {
    const struct init_settings *settings = call->settings;
    const char *table = call->operands.items[0];
    const char *path = settings->output ? settings->output : starter_path(call->arena, table);
    if (strcmp(path, "-") == 0)
        return starter_compose(&call->text, table, call->reading, path, error);
    TRY(starter_save(table, call->reading, path, error));
    print_note("Wrote %s. Check its guesses and add steps, then: decant run %s", path,
               shell_word(call->arena, path));
    return true;
}

const struct command command_init = {
    .name = "init",
    .operands = "FILE",
    .summary = "Write a starter job for a CSV file.",
    .details =
        "It reads the whole file, and writes down a mode, the decimal mark, a key and each "
        "column's type, with a comment wherever the cells leave a choice. The job is named after "
        "FILE, goes in the current folder, and runs as it is. No file is ever overwritten.",
    FLAGS_INTO(flags, struct init_settings),
    .reads_table = true,
    .run = init,
};
