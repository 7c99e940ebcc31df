/* From a file's bytes to valid UTF-8 with no NUL and no byte order mark. The encoding is
 * the one that a byte order mark says, or else the one that is stated, or else UTF-8. iconv does
 * the converting. */
#ifndef DECANT_FORMATS_DECODER_H
#define DECANT_FORMATS_DECODER_H

#include "pipeline/base/feed.h"

#include <iconv.h>

struct decoder {
    const struct feed *feed;
    const char *encoding;
    bool converts; /* UTF-8 is only checked */
    iconv_t converter;
    bool has_begun;
    bool has_ended;

    /* Set when the next bytes are not text. What came before them has been delivered. */
    char fault[200];
    const char *fault_hint;

    uint64_t offset;
    struct buffer undecoded;
    struct hasher *hasher; /* of every byte read */
};

static inline bool decoder_has_fault(const struct decoder *decoder) {
    return decoder->fault[0];
}

/* The share that has been read, from 0 to 1. */
static inline double decoder_progress(const struct decoder *decoder) {
    return MIN((double)decoder->offset / (double)decoder->feed->size, 1);
}

/* What the file is known by, once it has all been read. */
static inline struct digest decoder_digest(const struct decoder *decoder) {
    return decoder->feed->original.hex[0] ? decoder->feed->original
                                          : hasher_digest(decoder->hasher);
}

/* Whether this system can read an encoding of that name. */
bool decoder_knows(const char *encoding);

/* `encoding` may be NULL. Refuses an empty file, and one that is plainly something else, such as a
 * workbook. Call decoder_close whether or not this succeeds. */
bool decoder_open(struct decoder *decoder, const struct feed *feed, const char *encoding,
                  struct error *error);

/* Reads `size` more bytes and appends their text to `into`. A fault is no failure. */
bool decoder_read(struct decoder *decoder, size_t size, struct buffer *into, struct error *error);

void decoder_close(struct decoder *decoder);

#endif
