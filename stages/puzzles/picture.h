/* A grid with lines drawn over it, as text for a terminal and as SVG. */
#ifndef DECANT_STAGES_PICTURE_H
#define DECANT_STAGES_PICTURE_H

#include "stages/puzzles/orientation.h"

enum {
    LIMIT_PICTURE_CELLS = 1000000,
    LIMIT_PICTURE_STROKE = 20000000, /* the cells that all lines pass through */
};

struct stroke {
    struct spot from;
    struct spot to;
};

/* A cell that is "#" or "true" is filled in, and one that is_background is empty. In a grid of
 * nothing else, so are 1 and 0. Any other shows its text. */
struct picture {
    struct grid grid;
    LIST(struct stroke) strokes;
};

bool picture_check_size(struct context *context, size_t height, size_t width);

/* Adds the lines of text to a message, and attaches the SVG. Changes the grid's cells. */
bool picture_give(struct picture *picture, struct context *context, size_t message);

#endif
