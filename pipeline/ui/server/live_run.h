/* Keeps the job's run up to date, as `watch` does, in a child that a newer save cancels. */
#ifndef DECANT_SERVER_LIVE_RUN_H
#define DECANT_SERVER_LIVE_RUN_H

#include "pipeline/ui/cli/watcher.h"
#include "pipeline/ui/server/child.h"
#include "pipeline/ui/server/site.h"

/* Start with `site` and `is_due` set. */
struct live_run {
    struct site *site;
    bool is_due; /* to start, as soon as the one before has ended */
    struct child child;
    bool only_lists; /* the runs, since their folder has changed */
    bool has_ended_well;
    struct arena arena;
    string_list files; /* that the child has named so far, in that arena */
    struct watcher watcher;
    struct stamp history_stamp;
    double last_look;

    uint64_t turn;                          /* counts the changes to the last two */
    struct buffer progress, runs, problems; /* each is JSON, or empty */
};

/* Does whatever is due. Call it at least every MILLISECONDS_BETWEEN_LOOKS. */
void live_run_tend(struct live_run *live);

/* For after a change by the page, whose files need not be given time to come to rest. */
void live_run_restart(struct live_run *live);

/* The type Live in page/web/served/live.js. What goes with the turn `known` is left out. */
void live_run_describe(const struct live_run *live, struct json_writer *json, uint64_t known);

void live_run_free(struct live_run *live);

#endif
