#include "pipeline/engine/run.h"
#include "pipeline/base/limits.h"
#include "pipeline/cli/output.h"
#include "pipeline/cli/target.h"
#include "pipeline/engine/explain.h"
#include "pipeline/view/diagnostics.h"
#include "pipeline/view/messages.h"
#include "pipeline/view/preview.h"
#include "pipeline/view/run_log.h"

#include <inttypes.h>

enum {
    MANY_RUNS = 50,
    MANY_MEGABYTES = 2048,
};

struct settings {
    struct request request;
    const char *output;
    bool quiet;
};

#define REQUEST_FLAG(word, field, kind) FLAG(word, struct settings, request.field, kind)

static const struct flag flags[] = {
    {REQUEST_FLAG("input", inputs, TEXTS), .value = "[NAME=]FILE",
     .help = "read FILE as the input, or as the named input; - is standard input"},
    OUT_FLAG(struct settings, request.out),
    {FLAG("output", struct settings, output, TEXT), .letter = 'o', .value = "FILE",
     .help = "also write the last table, without _row; - is standard output"},
    {REQUEST_FLAG("after", after, TEXT), .value = "STEP",
     .help = "carry on from the newest saved table for STEP, as it now is on disk"},
    {REQUEST_FLAG("with", with, TEXT), .value = "FILE",
     .help = "with --after: take FILE in place of that table"},
    {REQUEST_FLAG("until", until, TEXT), .value = "STEP", .help = "stop after STEP"},
    {REQUEST_FLAG("force", force, SWITCH),
     .help = "run every step, even those that could be reused"},
    {REQUEST_FLAG("keep-going", keep_going, SWITCH), .help = "make blank the default on_error"},
    {REQUEST_FLAG("strict", strict, SWITCH), .help = "make every warning an error"},
    {REQUEST_FLAG("allow-commands", allow_commands, SWITCH),
     .help = "let the job's command steps start programs"},
    {FLAG("quiet", struct settings, quiet, SWITCH), .letter = 'q',
     .help = "print only results, warnings and errors"},
    {REQUEST_FLAG("threads", threads, COUNT), .value = "N", .least = 1,
     .help = "default: the cores available"},
    {REQUEST_FLAG("memory", memory, SIZE), .value = "SIZE", .least = KIB,
     .help = "what a step may hold, as in 512M (default: half of what is available to it)"},
    {REQUEST_FLAG("batch", batch_bytes, SIZE), .value = "SIZE", .least = 1,
     .help = "how much a thread takes at once; it changes no result"},
    {0},
};

/* The steps that came before --after are in the run, but their messages are old news. */
static size_t first_new_step(const struct plan *plan, const struct run_record *run) {
    size_t first = 0;
    while (plan->after != NO_STEP && first < run->steps.count &&
           run->steps.items[first].number <= plan->job->steps.items[plan->after].number)
        first++;
    return first;
}

static bool print_results(const struct settings *settings, const struct plan *plan,
                          const struct run_record *run, struct arena *arena, struct error *error) {
    bool table_is_output = settings->output && strcmp(settings->output, "-") == 0;
    struct terminal terminal = terminal_of(table_is_output ? stderr : stdout);
    size_t first = first_new_step(plan, run);
    bool has_ended = run->folder && run->status != RUN_FAILED;
    const struct step_record *last = NULL;
    if (has_ended)
        last = run_table_step(run, run_find_step(run, plan->job->steps.items[plan->end - 1].number
                                                          ? plan->job->steps.items[plan->end - 1].id
                                                          : INPUT_ID));
    if (last && settings->output)
        TRY(output_table(step_path(arena, last, ROLE_TABLE), settings->output, error));
    size_t messages = first < run->steps.count ? print_messages(&terminal, run->steps.items + first,
                                                                run->steps.count - first)
                                               : 0;
    if (last && !messages && terminal.is_tty && !settings->output)
        TRY(print_preview(&terminal, last, error));
    return true;
}

static void print_closing(const struct job *job, const struct outcome *outcome,
                          struct arena *arena) {
    const struct run_record *run = &outcome->record;
    if (terminal_of(stderr).is_tty)
        print_note("%s", "");
    if (run->status == RUN_FAILED)
        print_note("The tables up to the error are in %s", run->folder);
    else
        print_note("%s in %s",
                   outcome->is_new ? "The tables are" : "Nothing has changed. The tables are",
                   run->folder);
    uint64_t megabytes = outcome->bytes_kept / MIB;
    if (outcome->is_new && (outcome->runs_kept >= MANY_RUNS ||
                            (outcome->runs_kept > 5 && megabytes >= MANY_MEGABYTES)))
        print_note("This job now has %zu runs, of about %" PRIu64
                   " MiB. To remove old ones: decant clean %s",
                   outcome->runs_kept, megabytes + 1, shell_word(arena, job->path));
}

static bool check_settings(const struct settings *settings, struct plan *plan,
                           struct problems *problems) {
    struct error error;
    *LIST_PUSH(problems->arena, plan->files) = plan->job->path;
    for (size_t i = 0; i < plan->job->steps.count; i++)
        if (plan->job->steps.items[i].input && plan->job->steps.items[i].input->file)
            *LIST_PUSH(problems->arena, plan->files) = plan->job->steps.items[i].input->file;
    if (settings->output && !output_check(settings->output, plan->files, &error))
        problems_add(problems, &error, (struct place){0});
    return problems->count == 0;
}

static enum exit_status run(void *argument, string_list operands, struct arena *arena) {
    struct settings *settings = argument;
    struct request *request = &settings->request;
    struct error error;
    if (request->with && !request->after) {
        error_set(&error, "--with needs --after, to say which step's table the file stands for");
        return exit_with(&error);
    }
    request->threads = MIN(request->threads, (size_t)LIMIT_THREADS);
    request->batch_bytes = MIN(request->batch_bytes, (size_t)LIMIT_RECORD_BYTES);

    struct problems problems = {.arena = arena};
    struct job job;
    struct plan plan;
    if (!job_load(&job, operands.items[0], &problems) ||
        !plan_make(&plan, &job, request, &problems) ||
        !check_settings(settings, &plan, &problems)) {
        print_problems(&job, &problems);
        return EXIT_ERROR;
    }
    struct run_log log;
    struct outcome outcome;
    request->observer = run_log_open(&log, &job, settings->quiet);
    run_plan(&plan, &outcome, &problems);
    run_log_clear(&log);
    if (!print_results(settings, &plan, &outcome.record, arena, &error))
        problems_add(&problems, &error, (struct place){0});
    print_problems(&job, &problems);
    if (outcome.record.folder && !settings->quiet)
        print_closing(&job, &outcome, arena);
    return problems.count                            ? EXIT_ERROR
           : outcome.record.status == RUN_UNEXPECTED ? EXIT_DIFFERENT
                                                     : EXIT_DONE;
}

const struct command command_run = {
    .name = "run",
    .operands = "JOB",
    .summary = "Run a job, saving every table and printing its messages.",
    .details =
        "A step whose input and options have not changed is reused. A STEP is an id or a number.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = flags,
    .settings_size = sizeof(struct settings),
    .run = run,
};
