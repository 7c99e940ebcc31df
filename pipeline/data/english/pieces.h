/* A message whose pieces are not all known to be in their places, as a pattern for all the ways in
 * which they could be. */
#ifndef DECANT_ENGLISH_PIECES_H
#define DECANT_ENGLISH_PIECES_H

#include "pipeline/data/english/word_pattern.h"

enum piece_role {
    PIECE_FIXED, /* it keeps its order among the fixed ones */
    PIECE_LOOSE, /* it goes into a gap or, if there are none, anywhere */
    PIECE_GAP,   /* for one loose piece, or for an unknown letter; it has no symbols */
    PIECE_RING,  /* then all are: they keep their order, but any may be first */
};

struct piece {
    struct symbols symbols;
    enum piece_role role;
};

typedef LIST(struct piece) piece_list;

/* Loose pieces that outnumber the gaps go last. False if the pieces are too long or too many. */
bool word_pattern_of_pieces(struct word_pattern *pattern, struct arena *arena, piece_list pieces);

/* For fixed and loose pieces: their numbers, in an order in which they spell `letters`, which are
 * capitals that fit their pattern. NULL if none is found. */
const size_t *pieces_order(struct arena *arena, piece_list pieces,
                           const struct word_pattern *pattern, struct text letters);

#endif
