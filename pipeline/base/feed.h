/* Bytes in a file or in memory. They can be read more than once and from any place, so a pipe is
 * first copied to a scratch file. */
#ifndef DECANT_BASE_FEED_H
#define DECANT_BASE_FEED_H

#include "pipeline/base/files.h"

/* From `line` on, the lines are called as they are in the file that the user knows. */
struct line_jump {
    size_t line;
    size_t called;
};

struct feed {
    const char *name; /* for messages */
    int descriptor;   /* -1 if the bytes are `text` */
    struct text text;
    uint64_t size;

    /* Of a file with a name, as it was opened. Reading fails once it has been written to. */
    struct stamp stamp;
    uint64_t links;

    /* For bytes that were made from another file, or cut out of it. */
    struct digest original; /* of that file, which then stands for them */
    LIST(struct line_jump) jumps;

    /* May be set, to make the bytes as they are asked for. `size` is then a guess. */
    bool (*read)(void *maker, uint64_t offset, size_t size, struct buffer *into,
                 struct error *error);
    void *maker;
};

/* Opens a file, or standard input for "-". The feed lasts as long as `arena`. */
bool feed_open(struct feed *feed, struct arena *arena, const char *path, struct error *error);

/* `text` must outlive the feed. */
struct feed feed_of_text(const char *name, struct text text);

/* Appends up to `size` bytes from `offset`; fewer only at the end. */
bool feed_read(const struct feed *feed, uint64_t offset, size_t size, struct buffer *into,
               struct error *error);

/* What messages call a line, counting from 1. */
size_t feed_line(const struct feed *feed, size_t line);

bool feed_digest(const struct feed *feed, struct digest *digest, struct error *error);
bool file_digest(const char *path, struct digest *digest, struct error *error);

#endif
