/* A run as an HTML page: one that needs nothing else, or one that asks a server. */
#ifndef DECANT_PAGE_PAGE_H
#define DECANT_PAGE_PAGE_H

#include "pipeline/data/runs/record.h"
#include "pipeline/data/value/conventions.h"

struct page {
    struct text html; /* under 5 MB */
    bool is_sample;
};

/* Both runs have been through run_load_safely. `against` may be NULL. The page belongs to `arena`.
 */
bool page_make(struct page *page, const struct run_record *run, const struct run_record *against,
               struct arena *arena, struct error *error);

/* The same page with no run in it, in `arena`. It asks for the JSON that the next two write: a run,
 * with its rows only if all fit, and what differs from another. `cache` is as in base/cache.h. */
struct text page_for_server(struct arena *arena, const char *name, const char *secret);

bool page_run_data(struct buffer *data, const struct run_record *run, const char *cache,
                   struct error *error);
bool page_diff_data(struct buffer *data, const struct run_record *run,
                    const struct run_record *against, size_t memory, struct error *error);

/* For a run that was not saved, and so cannot be asked about: as much of it as a report has. */
bool page_preview_data(struct buffer *data, const struct run_record *run,
                       struct conventions conventions, struct error *error);

#endif
