/* previous and next: copy cells from the row above, or from the row below. */
#include "stages/tables/row_index.h"

struct neighbour {
    column_list column;
    column_list into;
    int64_t distance;
    bool wrap;
    struct key by;
    bool looks_back;
};

static const struct option options[] = {
    {OPTION(struct neighbour, column, COLUMN), .many = true, .required = true,
     .help = "the columns to copy"},
    {OPTION(struct neighbour, into, NAME), .many = true,
     .help = "a column for each copy; without it, the source is replaced"},
    {OPTION(struct neighbour, distance, INTEGER), .fallback = "1", .least = 1, .most = INT64_MAX,
     .help = "how many rows away"},
    {OPTION(struct neighbour, wrap, FLAG), .help = "take the rows as a ring"},
    {KEY_OPTION(struct neighbour, by, "by"), .help = "look only among the rows with the same key"},
    {IGNORE_OPTION(struct neighbour, by)},
    {0},
};

static bool neighbour_bind(void *state, struct binding *binding) {
    const struct neighbour *neighbour = state;
    column_list into = neighbour->into.count ? neighbour->into : neighbour->column;
    TRY(check_into(binding, into, neighbour->column.count, "one for each column"));
    for (size_t i = 0; i < into.count; i++)
        TRY(bind_other(binding, &into.items[i], &neighbour->column.items[i]));
    return true;
}

/* For the row at `place` among `peers`; NO_ROW past either end. */
static struct row neighbour_of(const struct neighbour *neighbour, const struct table *table,
                               struct positions peers, size_t place) {
    int64_t count = (int64_t)peers.count;
    int64_t wanted =
        (int64_t)place + (neighbour->looks_back ? -neighbour->distance : neighbour->distance);
    if (neighbour->wrap)
        wanted = (wanted % count + count) % count;
    return wanted >= 0 && wanted < count ? table_row(table, peers.items[wanted]) : NO_ROW;
}

static bool neighbour_table(void *state, struct context *context, const struct table *table) {
    const struct neighbour *neighbour = state;
    struct row_index index;
    TRY(row_index_build(&index, context, table, &neighbour->by));
    row_index_check(&index, context);
    uint32_t *seen = ARENA_NEW(context->arena, uint32_t, index.keys->count);
    for (size_t row = 0; row < table_rows(table); row++) {
        uint32_t key = index.key_of_row[row];
        if (key != DROPPED_ROW)
            TRY(emit_pair(
                context, table_row(table, row),
                neighbour_of(neighbour, table, row_index_rows(&index, key), seen[key]++)));
    }
    return true;
}

static bool previous_bind(void *state, struct binding *binding) {
    struct neighbour *previous = state;
    previous->looks_back = true;
    return neighbour_bind(previous, binding);
}

const struct stage stage_previous = {
    .name = "previous",
    .summary = "Copy cells from the row above.",
    .details = "The first row gets blanks, unless `wrap` gives it the last row's cells.",
    OPTIONS_INTO(options, struct neighbour),
    .example = {.step = "previous: {column: n, into: before}",
                .input = "n\n3\n5\n9\n",
                .output = "n,before\n3,\n5,3\n9,5\n"},
    .bind = previous_bind,
    .table = neighbour_table,
};

const struct stage stage_next = {
    .name = "next",
    .summary = "Copy cells from the row below.",
    .details = "The last row gets blanks, unless `wrap` gives it the first row's cells.",
    OPTIONS_INTO(options, struct neighbour),
    .example = {.step = "next: {column: n, into: after, wrap: true}",
                .input = "n\n3\n5\n9\n",
                .output = "n,after\n3,5\n5,9\n9,3\n"},
    .bind = neighbour_bind,
    .table = neighbour_table,
};
