/* What is served: one job and its runs. */
#ifndef DECANT_SERVER_SITE_H
#define DECANT_SERVER_SITE_H

#include "pipeline/base/json.h"
#include "pipeline/ui/cli/runner.h"

struct site {
    const char *job;
    string_list reading; /* see language/job/flags.h */
    const struct run_settings *settings;
    bool is_new; /* the job was written just now */
    const char *cache;
    struct buffer history; /* the folder of the job's runs, once that is known */
    uint64_t newest;       /* the run that the job gave last, or 0 */
};

static inline const char *site_out(const struct site *site) {
    return site->settings->request.out ? site->settings->request.out : DEFAULT_OUT;
}

/* Serves until it is told to stop. The first line of standard output is the address. */
bool site_serve(struct site *site, uint16_t port, struct error *error);

/* An error as the page takes one: the type Problem in page/web/served/server.js. */
void put_problem(struct json_writer *json, const char *key, const struct error *error);

#endif
