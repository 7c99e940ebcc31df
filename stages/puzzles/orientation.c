#include "stages/puzzles/orientation.h"

struct spot oriented_size(struct orientation orientation, const struct grid *grid) {
    return orientation.turn % 2 ? (struct spot){grid->width, grid->height}
                                : (struct spot){grid->height, grid->width};
}

struct spot oriented_source(struct orientation orientation, const struct grid *grid,
                            struct spot spot) {
    struct spot size = oriented_size(orientation, grid);
    for (int quarter = 0; quarter < orientation.turn; quarter++) {
        spot = (struct spot){size.column - 1 - spot.column, spot.row};
        size = (struct spot){size.column, size.row};
    }
    if (orientation.mirror == MIRROR_LEFT_RIGHT)
        spot.column = grid->width - 1 - spot.column;
    if (orientation.mirror == MIRROR_TOP_BOTTOM)
        spot.row = grid->height - 1 - spot.row;
    return spot;
}

bool is_background(struct text cell) {
    cell = unicode_trim(cell);
    return !cell.size || text_is(cell, ".") || text_is_ignoring_ascii_case(cell, "false");
}
