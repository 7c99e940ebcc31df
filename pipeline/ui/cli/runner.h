/* What the commands that run a job share: their flags, and the way from a job to its results on
 * the screen. */
#ifndef DECANT_CLI_RUNNER_H
#define DECANT_CLI_RUNNER_H

#include "pipeline/engine/run.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/ui/cli/command.h"

#include "pipeline/ui/cli/output.h"

/* A command's settings are these, or start with them. */
struct run_settings {
    struct request request;
    const char *output; /* where the last table goes as well; may be NULL */
    int to;

    bool quiet;
};

#define REQUEST_FLAG(word, field, kind) FLAG(word, struct run_settings, request.field, kind)

/* clang-format off */
#define OUTPUT_FLAG(words)                                                                         \
    {FLAG("output", struct run_settings, output, TEXT), .letter = 'o', .value = "FILE",            \
     .help = (words)}

#define OVERWRITE_FLAG                                                                             \
    {REQUEST_FLAG("overwrite", overwrites, SWITCH),                                   \
     .help = "let the job's outputs replace files that it did not write"}
#define QUIET_FLAG                                                                                 \
    {FLAG("quiet", struct run_settings, quiet, SWITCH), .letter = 'q',                             \
     .help = "print only results, warnings and errors"}

#define SET_FLAG                                                                                   \
    {"set", FLAG_TEXTS, .value = "NAME=VALUE", .key = SET_KEY "=",                                 \
     .help = "give one of the job's params a value"}

/* How the steps are run, wherever their tables come from and go. */
#define ENGINE_FLAGS                                                                               \
    {REQUEST_FLAG("keep-going", keep_going, SWITCH), .help = "make blank the default on_error"},   \
    {REQUEST_FLAG("strict", strict, SWITCH), .help = "make every warning an error"},               \
    {REQUEST_FLAG("allow-commands", allow_commands, SWITCH),                                       \
     .help = "let the job's command steps start programs"},                                        \
    {REQUEST_FLAG("threads", threads, COUNT), .value = "N", .least = 1,                            \
     .help = "default: the cores available"},                                                      \
    {REQUEST_FLAG("memory", memory, SIZE), .value = "SIZE", .least = KIB,                          \
     .help = "what a step may hold, as in 512M (default: half of what is available to it)"}
/* clang-format on */

/* One go at a job. It lives in `problems.arena`, and must not move once it has a plan. */
struct runner {
    struct run_settings settings;
    struct problems problems; /* for the caller to print */
    struct job job;           /* for the caller to load */
    struct plan plan;
    struct outcome outcome;
};

struct runner runner_new(const struct run_settings *settings, struct arena *arena);

/* Checks the loaded job, and the place for its output. Writes nothing. */
bool runner_plan(struct runner *runner);

/* Loads a job and plans it, for a command that reruns it. Gives the paths to watch. */
string_list runner_plan_watched(struct runner *runner, const char *job, string_list reading);

/* Runs the plan, and prints the steps, the messages and the last table as the settings ask. If the
 * request has its own observer of progress, that takes the place of the bar. */
void runner_run(struct runner *runner);

enum exit_status runner_status(const struct runner *runner);

#endif
