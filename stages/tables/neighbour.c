/* previous and next: copy cells from the row above, or from the row below.
 *
 * Each key keeps its last `distance` rows in a ring, and the row that a new one pushes out is its
 * neighbour. To wrap, it keeps as many of its first rows too. */
#include "stages/shared/keys.h"

struct neighbour {
    column_list column;
    column_list into;
    int64_t distance;
    bool wrap;
    struct key by;
    bool looks_back;
};

struct kept_row {
    uint64_t position;
    char *cells; /* by values_joined; only where a later row may want them */
    uint32_t size, capacity;
};

/* A key's `own`. */
struct neighbourhood {
    uint64_t rows;
    struct kept_row *lasts, *firsts;
    bool is_unknown;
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

static bool knows_at_once(const struct neighbour *neighbour) {
    return neighbour->looks_back && !neighbour->wrap;
}

static bool neighbour_bind(void *state, struct binding *binding) {
    const struct neighbour *neighbour = state;
    TRY(bind_results_like(binding, neighbour->into, neighbour->column));
    binding->is_divisible = neighbour->by.parts.count;
    binding->keyed = (struct keyed_plan){knows_at_once(neighbour) ? GIVES_AT_ONCE : GIVES_ANSWERS,
                                         .own_size = sizeof(struct neighbourhood),
                                         .terms_size = sizeof(struct text)};
    return true;
}

static bool read_cells(const void *state, struct context *context, struct row row,
                       struct entry *entry) {
    const struct neighbour *neighbour = state;
    struct text *cells = arena_words(context->scratch, neighbour->column.count * sizeof *cells);
    for (size_t i = 0; i < neighbour->column.count; i++)
        cells[i] = row_cell(row, neighbour->column.items[i].at);
    *(struct text *)(void *)entry->terms =
        values_joined(context->scratch, cells, neighbour->column.count);
    return key_in(context, &neighbour->by, row, &entry->key);
}

static bool give_cells(const void *state, struct context *context, struct row row,
                       struct text cells) {
    if (cells.size)
        values_parted(cells, context->results, ((const struct neighbour *)state)->column.count);
    else
        blank_results(context);
    return emit(context, row);
}

static struct text cells_of(const struct kept_row *kept) {
    return (struct text){kept->cells, kept->size};
}

static void keep(struct arena *arena, struct kept_row *kept, uint64_t position, struct text cells) {
    if (kept->capacity < cells.size) {
        kept->capacity = (uint32_t)MAX(cells.size, 2 * (size_t)kept->capacity);
        kept->cells = arena_bytes(arena, kept->capacity);
    }
    if (cells.size)
        memcpy(kept->cells, cells.data, cells.size);
    kept->size = (uint32_t)cells.size;
    kept->position = position;
}

static void link_rows(const struct neighbour *neighbour, struct context *context,
                      const struct kept_row *above, uint64_t below, struct text cells_below) {
    if (neighbour->looks_back)
        answer_for(context, below, cells_of(above));
    else
        answer_for(context, above->position, cells_below);
}

static bool take_cells(void *state, struct context *context, void *own, const struct entry *entry) {
    const struct neighbour *neighbour = state;
    struct neighbourhood *near = own;
    struct text cells = *(const struct text *)(const void *)entry->terms;
    uint64_t distance = (uint64_t)neighbour->distance;
    uint64_t place = near->rows++;
    near->is_unknown = !entry->key.is_known;
    if (place < distance)
        near->lasts = arena_grow(context->arena, near->lasts, place, sizeof *near->lasts);
    if (place < distance && neighbour->wrap) {
        near->firsts = arena_grow(context->arena, near->firsts, place, sizeof *near->firsts);
        keep(context->arena, &near->firsts[place], entry->position, cells);
    }
    struct kept_row *above = &near->lasts[distance > 1 ? place % distance : 0];
    if (knows_at_once(neighbour))
        TRY(give_cells(state, context, context->row, cells_of(above)));
    else if (place >= distance)
        link_rows(neighbour, context, above, entry->position, cells);
    keep(context->arena, above, entry->position, neighbour->looks_back ? cells : NO_TEXT);
    return true;
}

static bool end_ring(void *state, struct context *context, void *own, struct text key) {
    const struct neighbour *neighbour = state;
    const struct neighbourhood *near = own;
    uint64_t distance = (uint64_t)neighbour->distance;
    if (near->is_unknown)
        report_blank_key(context, key, near->rows);
    for (uint64_t place = near->rows - MIN(near->rows, distance);
         neighbour->wrap && place < near->rows; place++) {
        const struct kept_row *below = &near->firsts[(place + distance) % near->rows];
        link_rows(neighbour, context, &near->lasts[place % distance], below->position,
                  cells_of(below));
    }
    return true;
}

static const struct by_key by_key = {read_cells, take_cells, .end = end_ring, .give = give_cells};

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
    .by_key = &by_key,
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
    .by_key = &by_key,
};
