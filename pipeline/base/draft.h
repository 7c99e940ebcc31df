/* A file being written. It has a temporary name until it is whole, and is hashed on the way.
 *
 * Nothing is synced to the disk: a killed process cannot leave half a file, and what a power cut
 * damages is caught by its hash. */
#ifndef DECANT_BASE_DRAFT_H
#define DECANT_BASE_DRAFT_H

#include "pipeline/base/files.h"

/* A zeroed draft is closed. */
struct draft {
    struct hasher *hasher; /* NULL while closed */
    struct buffer path;
    struct buffer temporary_path; /* empty for a device or a pipe, which is written in place */
    int descriptor;
    uint64_t size;
};

static inline bool draft_is_open(const struct draft *draft) {
    return draft->hasher != NULL;
}

/* End every opened draft with draft_publish or draft_discard. */
bool draft_open(struct draft *draft, const char *path, struct error *error);

bool draft_append(struct draft *draft, struct text bytes, struct error *error);

/* Appending in two halves, for threads: they claim room one at a time, in the file's order, and
 * then fill it with the same bytes at once. */
uint64_t draft_claim(struct draft *draft, struct text bytes);
bool draft_fill(const struct draft *draft, uint64_t offset, struct text bytes, struct error *error);

/* Gives the file its name, or discards it on failure. `digest` may be NULL. */
bool draft_publish(struct draft *draft, struct digest *digest, struct error *error);

/* Does nothing to a closed draft. */
void draft_discard(struct draft *draft);

/* Whole files by way of a draft. `digest` may be NULL. */
bool file_save(const char *path, struct text bytes, struct digest *digest, struct error *error);
bool file_copy(const char *from, const char *to, struct digest *digest, struct error *error);

#endif
