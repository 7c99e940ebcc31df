/* chunks: a text cut into pieces, or seen through a sliding window. */
#include "stages/words/positions.h"

struct chunks {
    struct cell_options cells;
    const struct expression *size;
    int64_t every;
    enum unit unit;
    struct text separator;
};

static const struct option options[] = {
    CELL_OPTIONS("the text"),
    {OPTION(struct chunks, size, EXPRESSION), .required = true,
     .help = "the length of a piece, or a list of lengths to use in turn"},
    {OPTION(struct chunks, every, INTEGER), .least = 1, .most = INT64_MAX,
     .help = "how far apart pieces start: 1 gives every window; without it, they follow on"},
    UNIT_OPTION(struct chunks, "letter", "what to count and take"),
    {OPTION(struct chunks, separator, TEXT),
     .help = "what goes between pieces; without it a space, or a slash between pieces of words"},
    {0},
};

/* The list is left empty if any size is unknown. */
static bool read_sizes(const struct chunks *chunks, struct context *context, integer_list *sizes) {
    text_list items = {0};
    TRY(expression_list(context, chunks->size, &items));
    FOR_EACH (item, items) {
        if (is_gap(context, *item)) {
            sizes->count = 0;
            break;
        }
        int64_t *size = LIST_PUSH(context->scratch, *sizes);
        TRY(position_read(context, "size", *item, size));
        if (*size < 1)
            return FAIL(context->error, "size is less than 1");
    }
    return true;
}

static bool chunks_cell(const void *state, struct context *context, struct text cell,
                        struct text *result) {
    const struct chunks *chunks = state;
    integer_list sizes = {0};
    TRY(read_sizes(chunks, context, &sizes));
    text_list units = units_of(context, chunks->unit, cell);
    struct buffer pieces = buffer_in(context->scratch);
    for (size_t start = 0, turn = 0; sizes.count && start < units.count; turn++) {
        size_t size = (size_t)sizes.items[turn % sizes.count];
        if (chunks->every && size > units.count - start)
            break;
        if (start)
            buffer_add(&pieces, chunks->separator.data
                                    ? chunks->separator
                                    : text_of(chunks->unit == UNIT_WORD ? "/" : " "));
        buffer_add(&pieces, units.items[start]);
        for (size_t i = 1; i < size && start + i < units.count; i++)
            unit_add(&pieces, chunks->unit, units.items[start + i]);
        TRY(check_result_size(context, &pieces));
        start += chunks->every ? (size_t)chunks->every : size;
    }
    *result = buffer_text(&pieces);
    return true;
}

const struct stage stage_chunks = {
    .name = "chunks",
    .summary = "Cut the text into pieces of a given size, or into windows.",
    .details = "The result is a list, which `split` can turn into rows. The last piece may be "
               "short, but with `every` only whole pieces are given. `size: [3, 5]` spaces a "
               "message out by its enumeration.",
    OPTIONS_INTO(options, struct chunks),
    .example = {.step = "chunks: {column: bits, size: 5}",
                .input = "bits\n0100001001\n000 011 1\n",
                .output = "bits\n01000 01001\n00001 11\n"},
    .cell = chunks_cell,
};
