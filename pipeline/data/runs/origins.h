/* A step's origins on disk, packed. There is a link for every row that a group takes, so as decimal
 * text they would outweigh most results.
 *
 * The links are cut into blocks, and each of a block's three columns is stored as its least value
 * and then, in as few bits as the largest needs, how far each is above that. If it is shorter, the
 * same is done with each value's step from the one before. For rows 1 to 4 going to groups 1, 2, 1,
 * 3:
 *
 *   to      1 2 1 3    values:  least 1, and 0 1 0 2 in two bits each
 *   input   0 0 0 0    values:  least 0, and no bits
 *   from    1 2 3 4    steps:   least 1, and no bits
 *
 * Blocks are cut by count alone, so the bytes do not depend on how the links arrived.
 * docs/run-folder.md defines the file. */
#ifndef DECANT_RUNS_ORIGINS_H
#define DECANT_RUNS_ORIGINS_H

#include "pipeline/base/feed.h"
#include "pipeline/data/table/source.h"

#define ORIGINS_SIGNATURE "decant origins 2\n"
#define ORIGINS_EXTENSION "bin"

/* The row `to` of a step draws on the row `from` of one of its inputs. */
struct origin_link {
    uint64_t to, input, from;
};

/* In memory, a note of origins is an array of links, on the heap. This adds room for more. */
static inline struct origin_link *origins_extend(struct buffer *links, size_t count) {
    void *room = buffer_reserve(links, count * sizeof(struct origin_link));
    links->size += count * sizeof(struct origin_link);
    return room;
}

/* Start with a zeroed one. */
struct origins_packer {
    struct buffer waiting;
    struct buffer packed;
    uint64_t last[3];
};

/* Takes more links, and gives what is ready to follow the signature. That lasts until the next
 * call. */
struct text origins_pack(struct origins_packer *packer, struct text links, bool is_last);
void origins_packer_free(struct origins_packer *packer);

/* If the feed has packed origins, gives them as a table with the columns of their note. If not,
 * `*source` is NULL. For a table that a user has named, `_row` counts the links, and `row` is their
 * own. */
bool origins_open(struct source **source, struct arena *arena, const struct feed *feed,
                  bool is_named, struct error *error);

#endif
