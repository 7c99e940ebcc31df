/* view: blocks in space, as seen from one side. */
#include "pipeline/data/value/key.h"
#include "stages/puzzles/picture.h"

enum axis {
    X,
    Y,
    Z,
};

/* An axis, and whether it is followed from its high end. */
struct directed_axis {
    enum axis axis;
    bool falls;
};

/* In the order of the option `side`. */
static const struct camera {
    struct directed_axis right;
    struct directed_axis down;
    struct directed_axis away;
} cameras[] = {
    {{X, false}, {Z, true}, {Y, false}}, {{X, true}, {Z, true}, {Y, true}},
    {{Y, true}, {Z, true}, {X, false}},  {{Y, false}, {Z, true}, {X, true}},
    {{X, false}, {Y, true}, {Z, true}},  {{X, false}, {Y, false}, {Z, false}},
};

struct view {
    struct orientation orientation;
    int side;
    struct column x;
    struct column y;
    struct column z;
    struct column value;
    bool invert;
    integer_list min;
    integer_list max;
};

#define CORNER(field)                                                                              \
    OPTION(struct view, field, INTEGER), .many = true, .least = -FARTHEST_POINT,                   \
                                         .most = FARTHEST_POINT

static const struct option options[] = {
    {OPTION(struct view, side, CHOICE),
     .choices = CHOICES("front", "back", "left", "right", "top", "bottom"), .fallback = "front",
     .help = "where to look from"},
    {OPTION(struct view, x, COLUMN), .fallback = "x", .help = "how far to the right a block is"},
    {OPTION(struct view, y, COLUMN), .fallback = "y", .help = "how far back it is"},
    {OPTION(struct view, z, COLUMN), .fallback = "z", .help = "how high it is"},
    {OPTION(struct view, value, COLUMN),
     .help = "what the nearest block shows; without it, a silhouette of `#`"},
    {OPTION(struct view, invert, FLAG),
     .help = "show the space that the blocks leave in their box"},
    {CORNER(min), .help = "the least x, y and z of the box, if not the blocks' own"},
    {CORNER(max), .help = "its greatest x, y and z; blocks outside the box are not seen"},
    ORIENTATION_OPTIONS("the picture"),
    {0},
};

/* What lies along one line of sight. */
struct sight {
    uint32_t blocks;
    uint32_t depth; /* of the nearest */
    uint32_t row;
};

static bool view_bind(void *state, struct binding *binding) {
    const struct view *view = state;
    bind_grid(binding);
    if (view->invert && column_is_given(&view->value))
        return FAIL_HINT(binding->error, "Leave out value or invert.", "empty space has no value");
    return ((!view->min.count || view->min.count == MOST_AXES) &&
            (!view->max.count || view->max.count == MOST_AXES)) ||
           FAIL(binding->error, "min and max each take three numbers: x, y and z");
}

static bool set_box(const struct view *view, struct context *context, struct points *blocks) {
    for (size_t axis = 0; axis < MOST_AXES; axis++) {
        blocks->least[axis] = view->min.count ? view->min.items[axis] : blocks->least[axis];
        blocks->most[axis] = view->max.count ? view->max.items[axis] : blocks->most[axis];
        if (blocks->least[axis] > blocks->most[axis])
            return FAIL(context->error, "the box is empty: its least %c is past its greatest",
                        "xyz"[axis]);
    }
    size_t kept = 0;
    FOR_EACH (block, *blocks) {
        bool is_inside = true;
        for (size_t axis = 0; axis < MOST_AXES; axis++)
            is_inside = is_inside && block->at[axis] >= blocks->least[axis] &&
                        block->at[axis] <= blocks->most[axis];
        if (is_inside)
            blocks->items[kept++] = *block;
    }
    blocks->count = kept;
    return true;
}

static size_t along(const struct points *blocks, const struct point *block,
                    struct directed_axis heading) {
    int64_t at = block->at[heading.axis];
    return (size_t)(heading.falls ? blocks->most[heading.axis] - at
                                  : at - blocks->least[heading.axis]);
}

static struct text value_of(const struct view *view, const struct table *table, size_t row) {
    return column_is_given(&view->value) ? table_cell(table, row, view->value.at) : TEXT("#");
}

static bool look(const struct view *view, struct context *context, const struct table *table,
                 const struct points *blocks, struct sight *sights) {
    const struct camera *camera = &cameras[view->side];
    struct text_set *filled = text_set_in(context->arena);
    FOR_EACH (block, *blocks) {
        struct sight *sight =
            &sights[along(blocks, block, camera->down) * points_extent(blocks, camera->right.axis) +
                    along(blocks, block, camera->right)];
        uint32_t depth = (uint32_t)along(blocks, block, camera->away);
        size_t known = filled->count;
        if (view->invert &&
            text_set_add(filled, (struct text){(const char *)block->at, sizeof block->at}) < known)
            continue;
        if (sight->blocks && depth == sight->depth &&
            !is_same_value(context->scratch, value_of(view, table, block->row),
                           value_of(view, table, sight->row)))
            report_row(context, ABOUT_SEVERAL_ANSWERS, table_row(table, block->row));
        if (!sight->blocks++ || depth < sight->depth)
            *sight = (struct sight){sight->blocks, depth, block->row};
    }
    return check_memory(context, text_set_bytes(filled));
}

static bool view_table(void *state, struct context *context, const struct table *table) {
    const struct view *view = state;
    const struct camera *camera = &cameras[view->side];
    struct points blocks;
    TRY(points_read(context, table, (struct column[]){view->x, view->y, view->z}, MOST_AXES,
                    &blocks));
    if (!blocks.count && !(view->min.count && view->max.count))
        return true;
    TRY(set_box(view, context, &blocks));
    struct grid seen = {.height = points_extent(&blocks, camera->down.axis),
                        .width = points_extent(&blocks, camera->right.axis)};
    struct spot size = oriented_size(view->orientation, &seen);
    struct grid picture;
    TRY(grid_new(context, size.row, size.column, &picture));
    struct sight *sights = ARENA_NEW(context->arena, struct sight, seen.height * seen.width);
    TRY(look(view, context, table, &blocks, sights));

    for (struct spot spot = {0}; spot.row < size.row; spot.row++)
        for (spot.column = 0; spot.column < size.column; spot.column++) {
            struct spot source = oriented_source(view->orientation, &seen, spot);
            struct sight sight = sights[source.row * seen.width + source.column];
            bool shows = view->invert ? sight.blocks < points_extent(&blocks, camera->away.axis)
                                      : sight.blocks > 0;
            *grid_cell(&picture, spot.row, spot.column) =
                shows ? cell_or_mark(context, value_of(view, table, sight.row)) : TEXT(".");
            if (sight.blocks)
                note_origin(context, spot.row + 1, table_row(table, sight.row));
        }
    return emit_grid(context, &picture, NULL);
}

const struct stage stage_view = {
    .name = "view",
    .summary = "Look at blocks in space from one side, as a grid.",
    .details = "Each row is a block at whole coordinates. From the front, x runs right, z up and y "
               "away; if y is up in your data, set `y: z, z: y`. The top view has the front at its "
               "bottom, and the bottom view has it at its top. Where nothing is seen, the grid has "
               "a `.`.",
    OPTIONS_INTO(options, struct view),
    .example = {.step = "view: {side: front, value: n}",
                .input = "x,y,z,n\n1,1,1,7\n1,2,1,8\n2,2,1,9\n2,2,2,4\n",
                .output = "c1,c2\n.,4\n7,9\n"},
    .picture = {.name = "grid"},
    .bind = view_bind,
    .table = view_table,
};
