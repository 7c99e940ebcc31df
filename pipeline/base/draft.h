/* Bytes being written, and hashed on the way. A file has a temporary name until it is whole.
 *
 * A killed process cannot leave half a file. One that takes another's place is synced to the disk
 * first, and keeps its mode. A new one is not: what a power cut damages is caught by its hash.
 * No mode is wider than base/privacy.h allows. */
#ifndef DECANT_BASE_DRAFT_H
#define DECANT_BASE_DRAFT_H

#include "pipeline/base/feed.h"

/* A zeroed draft is closed. */
struct draft {
    struct hasher *hasher; /* NULL while closed */
    struct buffer path;
    struct buffer temporary_path; /* empty unless it is a file that will be given `path` */
    int descriptor;               /* -1 while the bytes are in `held` */
    bool replaces;
    uint64_t size;
    struct buffer held;
    size_t *allowance; /* NULL unless it came from draft_hold */

    /* May be set, for a device: appends the bytes as they should be shown there. */
    void (*respell)(struct buffer *to, struct text bytes);
};

static inline bool draft_is_open(const struct draft *draft) {
    return draft->hasher != NULL;
}

/* End every opened draft with draft_publish or draft_discard. "-" is standard output, which like
 * any device or pipe is written as the bytes come. */
bool draft_open(struct draft *draft, const char *path, struct error *error);

/* The same for a file, with the temporary name given. Its folder need not exist until the end. */
bool draft_open_as(struct draft *draft, const char *path, const char *temporary_path,
                   struct error *error);

/* A draft that will have no name; end it with draft_keep or draft_discard. Its bytes stay in memory
 * while they can be taken out of `*allowance`, and then move to a scratch file. */
void draft_hold(struct draft *draft, size_t *allowance);

bool draft_append(struct draft *draft, struct text bytes, struct error *error);

/* Appending in two halves, for threads: they claim room one at a time, in the file's order, and
 * then fill it at once. The bytes must last until then. */
struct claim {
    struct text bytes; /* that are still to be written */
    uint64_t offset;
};

bool draft_claim(struct draft *draft, struct text bytes, struct claim *claim, struct error *error);
bool draft_fill(const struct draft *draft, struct claim claim, struct error *error);

/* What has been written so far. The feed lasts while the draft does, and is not added to. */
bool draft_read_back(const struct draft *draft, struct feed *feed, struct arena *arena,
                     struct error *error);

/* Closes the file under its temporary name, so that little is left to fail. */
bool draft_seal(struct draft *draft, struct error *error);

/* Gives the file its name, or discards it on failure. `digest` may be NULL. */
bool draft_publish(struct draft *draft, struct digest *digest, struct error *error);

/* The bytes of a held draft, which then last as long as `arena`. */
const struct feed *draft_keep(struct draft *draft, struct arena *arena);

/* Does nothing to a closed draft. */
void draft_discard(struct draft *draft);

/* Whole files by way of a draft. A copy is a clone, where the file system has those. */
bool file_save(const char *path, struct text bytes, struct error *error);
bool file_copy(const char *from, const char *to, struct digest *digest, struct error *error);
bool feed_save(const struct feed *feed, const char *path, struct error *error);

/* For a file that gains nothing from any other, and so keeps all of its mode. */
bool file_rewrite(const char *path, struct text bytes, struct error *error);

#endif
