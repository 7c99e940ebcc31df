/* An input's options, and the job's `mode`, `unknown`, `nothing` and `allow`, as a command line
 * gives them.
 *
 * Each flag is a string "KEY=VALUE", with a key as a job spells it. They stand in for those keys of
 * the job's main input. Only `unknown`, `nothing` and `allow` may come more than once, and
 * "set=NAME=VALUE", which sets a parameter. */
#ifndef DECANT_JOB_FLAGS_H
#define DECANT_JOB_FLAGS_H

#include "pipeline/language/job/job.h"

#define UNKNOWN_KEY "unknown"
#define NOTHING_KEY "nothing"
#define MODE_KEY "mode"
#define ALLOW_KEY "allow"
#define SET_KEY "set"

/* The items of a flag's value, which commas set apart. */
const struct node *flag_as_list(struct arena *arena, const char *value);

/* An input's entry, which may be NULL, with the flags in place of its own keys. Of a named input
 * they replace only a `decimal` that it states. */
const struct node *flags_over_input(struct arena *arena, string_list flags,
                                    const struct node *entry, bool is_named);

/* What the flags give for one of the job's own keys, as a job would write it; or else `stated`. */
const struct node *flags_over_key(struct arena *arena, string_list flags, const char *key,
                                  const struct node *stated);

/* The ids that they allow. */
text_list flags_allowed(struct arena *arena, string_list flags);

/* For a command that reads a table with no job. */
struct table_reading {
    struct read_options options;
    struct conventions conventions;
};

bool flags_read(struct table_reading *reading, struct arena *arena, string_list flags,
                struct error *error);

/* The flags, with those that state these conventions in place of any that they had. */
string_list flags_with_conventions(struct arena *arena, string_list flags,
                                   const struct conventions *conventions);

/* The lines of a job that reads `file` as the flags say: `input`, and perhaps the job's own keys.
 */
const char *flags_as_job(struct arena *arena, string_list flags, const char *file);

/* Only those for the job's conventions, for a table that is written out as decant spells it.
 * `*decimal` gets the line for within `input`. */
const char *flags_as_conventions(struct arena *arena, string_list flags, const char **decimal);

#endif
