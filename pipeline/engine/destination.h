/* Where no result may be written: on what is read, or among saved runs. */
#ifndef DECANT_ENGINE_DESTINATION_H
#define DECANT_ENGINE_DESTINATION_H

#include "pipeline/base/error.h"
#include "pipeline/base/text_set.h"

struct inputs_guard {
    struct text_set *files; /* by path, and by what the system knows them as */
    string_list patterns;
    const char *runs_folder; /* may be NULL */
};

/* `files` may have "-", for standard input. The guard belongs to `arena`. */
struct inputs_guard inputs_guard_of(struct arena *arena, string_list files);

/* `what` goes before the path in an error, as "-o" does. The folder need not exist. */
bool destination_check(const struct inputs_guard *guard, const char *what, const char *path,
                       struct error *error);

/* For a command's -o, which may be "-", and makes no folder. */
bool destination_check_flag(const struct inputs_guard *guard, const char *path,
                            struct error *error);

/* The nearest of the folders above a path that exists, with its links resolved. */
const char *real_folder_above(struct arena *arena, const char *path);

/* Whether a file that may not exist yet fits a pattern, however the way to its folder is spelt. */
bool path_fits_pattern(struct arena *arena, const char *pattern, const char *path);

#endif
