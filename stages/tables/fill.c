/* fill: copies the last value down into the blanks below it. */
#include "stages/shared/keys.h"
#include "stages/tables/total.h"

/* A key's `own` has a total for each column, which holds its last value. */
struct fill {
    column_list column;
    column_list into;
    struct key by;
};

static const struct option options[] = {
    {OPTION(struct fill, column, COLUMN), .many = true, .required = true,
     .help = "the columns to fill"},
    {OPTION(struct fill, into, NAME), .many = true,
     .help = "a column for each result; without it, the source is replaced"},
    {KEY_OPTION(struct fill, by, "by"), .help = "copy only among the rows with the same key"},
    {IGNORE_OPTION(struct fill, by)},
    {0},
};

static bool fill_bind(void *state, struct binding *binding) {
    const struct fill *fill = state;
    TRY(bind_results_like(binding, fill->into, fill->column));
    binding->is_divisible = fill->by.parts.count;
    binding->keyed =
        (struct keyed_plan){GIVES_AT_ONCE, .own_size = fill->column.count * sizeof(struct total)};
    return true;
}

static bool read_fill_key(const void *state, struct context *context, struct row row,
                          struct entry *entry) {
    TRY(key_in(context, &((const struct fill *)state)->by, row, &entry->key));
    if (!entry->key.is_known)
        report_row(context, ABOUT_GAP_KEY, row);
    return true;
}

/* In a puzzle a mark says that there is a value, so it is copied down as one. */
static bool is_gap_to_fill(const struct context *context, struct text cell) {
    return !unicode_trim(cell).size ||
           (context->conventions.mode == MODE_DATA && is_gap(context, cell));
}

static bool fill_row(void *state, struct context *context, void *own, const struct entry *entry) {
    (void)entry;
    const struct fill *fill = state;
    struct total *lasts = own;
    for (size_t i = 0; i < fill->column.count; i++) {
        struct text cell = row_cell(context->row, fill->column.items[i].at);
        bool is_gap = is_gap_to_fill(context, cell);
        TRY(is_gap || hold_text(context, &lasts[i], cell));
        context->results[i] = is_gap && lasts[i].held ? held_text(&lasts[i]) : cell;
    }
    return emit(context, context->row);
}

const struct stage stage_fill = {
    .name = "fill",
    .summary = "Copy the last value down into the blanks below it.",
    .details = "This is a spreadsheet's Fill Down, and a forward fill. A blank with no value above "
               "it stays blank. "
               "A cell of spaces counts as a blank, and so does a mark of `unknown` in data. In a "
               "puzzle such a mark is "
               "copied down like any value.",
    OPTIONS_INTO(options, struct fill),
    .example = {.step = "fill: region",
                .input = "region,town\nNorth,Alby\n,Brill\nSouth,Cole\n,Dent\n",
                .output = "region,town\nNorth,Alby\nNorth,Brill\nSouth,Cole\nSouth,Dent\n"},
    .bind = fill_bind,
    .by_key = &(const struct by_key){read_fill_key, .take = fill_row},
};
