/* Many files, or many sheets, as one table. docs/formats.md says in which order, and how their
 * columns pair. */
#ifndef DECANT_FORMATS_FILE_SET_H
#define DECANT_FORMATS_FILE_SET_H

#include "pipeline/data/formats/format.h"

enum drift {
    DRIFT_UNSTATED,
    DRIFT_WARN,
    DRIFT_ALLOW,
    DRIFT_FAIL,
};

struct file_set {
    const char *name;     /* for messages */
    string_list patterns; /* or plain names; none if there is no set */
    const char *folder;   /* to which they are relative */
    struct text source;   /* a column for each row's file or sheet; data is NULL if there is none */
    bool is_one_file;     /* so that a sheet's name is enough for that */
    enum drift drift;

    /* May be NULL. Whether a path that fits a pattern is one of decant's own, and so no input. */
    bool (*is_own)(const void *caller, const char *pattern, const char *path);
    const void *caller;
};

/* Appends the files, as they are named from the set's folder. Fails if a pattern fits none. */
bool file_set_list(const struct file_set *set, struct arena *arena, string_list *names,
                   struct error *error);

/* Of their names and their bytes. */
bool file_set_digest(const struct file_set *set, struct digest *digest, struct error *error);

/* Reads every header now, and later holds one file open at a time. The source's summary has that
 * digest and the files from the start. */
bool file_set_open(struct source **source, struct arena *arena, const struct file_set *set,
                   struct read_options options, struct error *error);

#endif
