/* The one history of a served job: of its file, those that it includes, and its corrections.
 *
 * A revision is those files as they were at one time, whoever saved them. Each text is copied into
 * OUT/.versions/ before anything is written over it, and stays there. The list of revisions names
 * files to write, so it is kept where nobody else can put one: in the server's private folder. */
#ifndef DECANT_SERVER_REVISIONS_H
#define DECANT_SERVER_REVISIONS_H

#include "pipeline/base/json_tree.h"
#include "pipeline/ui/server/site.h"

/* It belongs to an arena, and no other process has it until that is freed. */
struct revisions {
    const struct site *site;
    struct arena *arena;
    LIST(const struct json *) all; /* the oldest first */
    size_t count;                  /* of those that have not been undone */
    uint64_t serial;               /* counts every change to the list, and to that */
};

bool revisions_open(struct revisions *revisions, const struct site *site, struct arena *arena,
                    struct error *error);

/* Adds a revision if the files are not as the last one has them. `label` says what was done to
 * them, as in "remove the step sort"; NULL if it was not done here. */
bool revisions_note(struct revisions *revisions, const char *label, struct error *error);

/* What an undo or a redo would do, or NULL if there is none. */
const char *revisions_label(const struct revisions *revisions, bool is_undo);

/* Writes the files as the revision before or after has them. Note the present one first. */
bool revisions_step(struct revisions *revisions, bool is_undo, struct error *error);

/* ---- The copies ---- */

const char *versions_folder(struct arena *arena, const struct site *site);

/* The job's copies, typed or saved, are named with this, and end as the job's name does. */
const char *versions_prefix(struct arena *arena, const struct site *site);

/* Keeps a text for the job that has not been saved, in place of the last with that number. */
bool versions_keep_typed(struct arena *arena, const struct site *site, uint64_t number,
                         struct text text, const char **path, struct error *error);

#endif
