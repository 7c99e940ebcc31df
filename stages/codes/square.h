/* A square of letters that starts with a key, for the ciphers that go by rows and columns. */
#ifndef DECANT_STAGES_SQUARE_H
#define DECANT_STAGES_SQUARE_H

#include "stages/codes/codebook.h"

/* The state of such a stage starts with this. */
struct letter_square {
    struct cell_options cells;
    int to;
    struct text key;
    struct text alphabet;
    struct text merge;

    size_t side;
    struct text letters; /* capitals, in reading order */
    bool has_repeats;    /* as one that was written out in full may have */
};

/* clang-format off */
#define SQUARE_OPTIONS                                                                             \
    {OPTION(struct letter_square, key, TEXT),                                                      \
     .help = "the letters that come first in the square, without their repeats"},                  \
    READING_OPTION(struct letter_square),                                                          \
    {OPTION(struct letter_square, alphabet, TEXT),                                                 \
     .help = "its letters and digits, if not A to Z: the whole square, or a phrase with repeats that starts it"},                   \
    {OPTION(struct letter_square, merge, TEXT),                                                    \
     .help = "two letters, of which the second is written as the first; by default `IJ`"}
/* clang-format on */

/* `usual_merge` holds if the square is made from all of A to Z, and the step has no merge. */
bool square_bind(struct letter_square *square, struct binding *binding, struct text usual_merge);

/* The place of a character, from 0, in either case and without its accent. If it has
 * several, this gives the first and raises a doubt. */
bool square_find(const struct letter_square *square, struct context *context, struct text character,
                 size_t *place);

#endif
