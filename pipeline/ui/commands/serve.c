#include "pipeline/ui/cli/starter.h"
#include "pipeline/ui/cli/target.h"
#include "pipeline/ui/server/site.h"
#include "pipeline/ui/terminal/diagnostics.h"

struct serve_settings {
    struct run_settings run;
    size_t port;
};

static const struct flag flags[] = {
    {FLAG("port", struct serve_settings, port, COUNT), .value = "N",
     .help = "the port to listen on (default: any that is free)"},
    {REQUEST_FLAG("input", inputs, TEXTS), .value = "[NAME=]FILE",
     .help = "read FILE as the input, or as the named input"},
    SET_FLAG,
    OUT_FLAG(struct run_settings, request.out),
    OVERWRITE_FLAG,
    QUIET_FLAG,
    ENGINE_FLAGS,
    {0},
};

static bool reads(const char *path, const char *table) {
    SCOPED(arena) arena = {0};
    struct job job;
    return job_load(&job, path, (string_list){0}, &(struct problems){.arena = &arena}) &&
           job.steps.count && job.steps.items[0].input && job.steps.items[0].input->file &&
           path_is_same_file(job.steps.items[0].input->file, table);
}

/* A table gets a job, unless it has one from the last time. With neither, the job gets a name. */
static bool find_job(struct site *site, struct arena *arena, struct error *error) {
    const char *table = site->job;
    if (!table) {
        site->job = "table.yaml";
        for (size_t copy = 2; path_exists(site->job); copy++)
            site->job = arena_format(arena, "table-%zu.yaml", copy);
        return true;
    }
    if (path_is_folder(table))
        return FAIL_HINT(error, "Give a job or a table. For a run, use decant report.",
                         "%s is a folder", table);
    if (target_is_job(table))
        return path_exists(table) || FAIL_SYSTEM(error, "read", table);
    site->job = starter_path(arena, table);
    if (path_exists(site->job))
        return reads(site->job, table) ||
               FAIL_HINT(error, "Serve that job, or start another with decant init FILE -o JOB.",
                         "%s exists, and is no job for %s", site->job, table);
    TRY(starter_save(table, site->reading, site->job, error));
    site->reading = (string_list){0}; /* the job says it now */
    site->is_new = true;
    return true;
}

static bool serve(struct invocation *call, struct error *error) {
    const struct serve_settings *settings = call->settings;
    struct site site = {call->operands.count ? call->operands.items[0] : NULL, call->reading,
                        .settings = &settings->run};
    if (settings->port > UINT16_MAX)
        return FAIL(error, "--port takes a number up to %d", UINT16_MAX);
    /* A job that names it then gets its error at once, and does not wait for the keyboard. */
    if (!freopen("/dev/null", "r", stdin))
        return FAIL_SYSTEM(error, "read", "/dev/null");
    return find_job(&site, call->arena, error) &&
           site_serve(&site, (uint16_t)settings->port, error);
}

const struct command command_serve = {
    .name = "serve",
    .operands = "[JOB|FILE]",
    .summary = "Show a job as a live page, in which it can be edited and corrected.",
    .details =
        "It prints the page's address, which holds a secret and works on this machine alone. "
        "The job is rerun as by watch. A table is first given a job, as by init. With neither, the "
        "page starts a job from a table that is pasted into it. Ctrl-C ends it.",
    FLAGS_INTO(flags, struct serve_settings),
    .reads_table = true,
    .run = serve,
};
