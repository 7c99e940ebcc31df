#include "stages/puzzles/picture.h"

static bool read_point(struct context *context, struct row row, const struct column *axes,
                       size_t axis_count, struct point *point, bool *is_known, bool *is_none) {
    for (size_t axis = 0; axis < axis_count; axis++) {
        struct text cell = row_cell(row, axes[axis].at);
        if (is_unknown(context, cell)) {
            *is_known = false;
            *is_none |= is_nothing(context, cell);
            continue;
        }
        int64_t value;
        if (!read_integer(context, axes[axis].field, cell, &value))
            return blame_cell(context, row, axes[axis].at);
        if (value < -FARTHEST_POINT || value > FARTHEST_POINT)
            return FAIL(context->error, "farther than %d from 0", FARTHEST_POINT) ||
                   blame_cell(context, row, axes[axis].at);
        point->at[axis] = (int32_t)value;
    }
    return true;
}

bool points_read(struct context *context, const struct table *table, const struct column *axes,
                 size_t axis_count, struct points *points) {
    TRY(check_memory(context, table_rows(table) * sizeof(struct point)));
    *points = (struct points){.items = ARENA_NEW(context->arena, struct point, table_rows(table))};
    for (size_t i = 0; i < table_rows(table); i++) {
        struct point point = {.row = (uint32_t)i};
        bool is_known = true;
        bool is_none = false;
        if (!read_point(context, table_row(table, i), axes, axis_count, &point, &is_known,
                        &is_none)) {
            TRY(drop_instead(context));
            continue;
        }
        if (!is_known) {
            if (!is_none)
                report_row(context, ABOUT_GAP_PLACE, table_row(table, i));
            continue;
        }
        for (size_t axis = 0; axis < axis_count; axis++) {
            if (!points->count || point.at[axis] < points->least[axis])
                points->least[axis] = point.at[axis];
            if (!points->count || point.at[axis] > points->most[axis])
                points->most[axis] = point.at[axis];
        }
        points->items[points->count++] = point;
    }
    return true;
}
