#include "pipeline/ui/cli/runner.h"
#include "pipeline/ui/cli/target.h"
#include "pipeline/ui/terminal/diagnostics.h"

struct check_settings {
    struct run_settings run;
    bool prints_job;
};

static const struct flag flags[] = {
    {FLAG("print-job", struct check_settings, prints_job, SWITCH),
     .help = "print the job with its params, each and include expanded"},
    {REQUEST_FLAG("input", inputs, TEXTS), .value = "[NAME=]FILE",
     .help = "check against FILE as the input, or as the named input"},
    SET_FLAG,
    {REQUEST_FLAG("keep-going", keep_going, SWITCH),
     .help = "taken as by run; it changes no check"},
    OUT_FLAG(struct run_settings, request.out),
    {REQUEST_FLAG("after", after, TEXT), .value = "STEP", .help = "check carrying on from STEP"},
    {REQUEST_FLAG("with", with, TEXT), .value = "FILE",
     .help = "with --after: take FILE in place of that table"},
    {REQUEST_FLAG("strict", strict, SWITCH), .help = "make every warning an error"},
    {REQUEST_FLAG("allow-commands", allow_commands, SWITCH),
     .help = "pass a job that has command steps; none is run"},
    QUIET_FLAG,
    {0},
};

/* What the job and the inputs' headers show. All that is about rows comes with a run. False if it
 * has a doubt. */
static bool report_headers(const struct plan *plan, struct problems *problems) {
    diagnostic_list all = {0};
    diagnostics_add(problems->arena, &all, plan->diagnostics, NULL);
    job_allow(plan->job, NULL, all);
    for (size_t i = 0; i < plan->job->steps.count; i++) {
        const struct source *source = plan->steps[i].source;
        size_t first = all.count;
        if (source)
            diagnostics_add(problems->arena, &all, source_sum_up(source).diagnostics, source->name);
        if (all.count > first)
            job_allow(plan->job, &plan->job->steps.items[i],
                      (diagnostic_list){all.items + first, all.count - first});
    }
    struct error error;
    if (plan->request->strict && !diagnostics_pass_strict(all, &error))
        problems_add(problems, &error, NOWHERE);
    else
        print_diagnostics(all, NULL);
    return !diagnostics_count(all, LEVEL_DOUBT);
}

static bool check(struct invocation *call, struct error *error) {
    (void)error; /* its problems are printed as they come */
    const struct run_settings *settings = call->settings;
    struct runner runner = runner_new(settings, call->arena);
    const struct job *job = &runner.job;
    bool is_loaded =
        job_load(&runner.job, call->operands.items[0], call->reading, &runner.problems);
    if (is_loaded && ((const struct check_settings *)call->settings)->prints_job)
        (call->terminal.is_tty ? add_visible_lines : buffer_add)(&call->text,
                                                                 job_as_expanded(call->arena, job));
    bool is_in_doubt =
        is_loaded && runner_plan(&runner) && !report_headers(&runner.plan, &runner.problems);
    print_problems(job, &runner.problems);
    call->status = is_in_doubt && !runner.problems.count ? EXIT_DIFFERENT : runner_status(&runner);
    if (call->status != EXIT_DONE || settings->quiet)
        return true;
    size_t steps = job->steps.items[job->steps.count - 1].number;
    print_note("%s: no mistakes in %zu step%s", job->path, steps, plural(steps));
    return true;
}

const struct command command_check = {
    .name = "check",
    .operands = "JOB",
    .summary = "Check a job, its columns and their types, writing nothing.",
    FLAGS_INTO(flags, struct check_settings),
    .reads_table = true,
    .run = check,
};
