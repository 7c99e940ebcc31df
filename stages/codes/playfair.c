/* playfair: swaps pairs of letters by where they stand in a square. */
#include "stages/codes/alphabet.h"
#include "stages/codes/square.h"
#include "stages/shared/units.h"

static const struct option options[] = {
    CELL_OPTIONS("the cipher text, or the plain text"),
    SQUARE_OPTIONS,
    {0},
};

static bool playfair_bind(void *state, struct binding *binding) {
    struct letter_square *square = state;
    TRY(square_bind(square, binding, TEXT("IJ")));
    return !square->has_repeats || FAIL_HINT(binding->error, "A keyword goes in key.",
                                             "a Playfair square cannot have a letter twice");
}

/* X, or Q beside an X; failing those, the square's last letter that differs. */
static size_t filler_for(const struct letter_square *square, size_t place) {
    for (const char *letter = "XQ"; *letter; letter++)
        for (size_t at = 0; at < square->letters.size; at++)
            if (square->letters.data[at] == *letter && at != place)
                return at;
    return square->letters.size - 1 - (place == square->letters.size - 1);
}

static void add_swapped(const struct letter_square *square, struct context *context,
                        struct buffer *to, size_t own, size_t other) {
    if (own == UNKNOWN_PLACE || other == UNKNOWN_PLACE) {
        buffer_add(to, context->conventions.unknown);
        return;
    }
    size_t side = square->side;
    size_t step = square->to == TO_CODE ? 1 : side - 1;
    size_t row = own / side;
    size_t column = other % side;
    if (row == other / side)
        column = (own + step) % side;
    else if (column == own % side)
        row = (row + step) % side;
    buffer_add_byte(to, square->letters.data[row * side + column]);
}

static bool playfair_cell(const void *state, struct context *context, struct text cell,
                          struct text *result) {
    const struct letter_square *square = state;
    place_list places = {0};
    text_list letters = units_of(context, UNIT_LETTER, cell);
    FOR_EACH (letter, letters) {
        size_t place = UNKNOWN_PLACE;
        if (!is_gap(context, *letter) && !square_find(square, context, *letter, &place))
            return FAIL_WITHIN(context->error, "%s is ", QUOTED(*letter));
        *LIST_PUSH(context->scratch, places) = place;
    }
    struct buffer swapped = buffer_in(context->scratch);
    for (size_t at = 0; at < places.count;) {
        size_t first = places.items[at++];
        bool is_alone = at == places.count || (places.items[at] == first && first != UNKNOWN_PLACE);
        if (is_alone && square->to == TO_TEXT)
            return FAIL_HINT(context->error, "To encipher, set to: code.",
                             at == places.count ? "not Playfair: letter %zu has no partner"
                                                : "not Playfair: letter %zu is paired with itself",
                             at);
        size_t second = is_alone ? filler_for(square, first) : places.items[at++];
        add_swapped(square, context, &swapped, first, second);
        add_swapped(square, context, &swapped, second, first);
    }
    *result = buffer_text(&swapped);
    return true;
}

const struct stage stage_playfair = {
    .name = "playfair",
    .summary = "Decipher or encipher with a Playfair square.",
    .details = "It gives capitals, without spaces or signs. In enciphering, an X goes between two "
               "like letters of a pair and after a last one that is alone, or a Q beside an X; "
               "deciphering leaves them in. An unknown makes its pair unknown.",
    OPTIONS_INTO(options, struct letter_square),
    .example = {.step = "playfair: {column: secret, key: playfair example, into: text}",
                .input = "secret\nBM OD ZB XD NA\n",
                .output = "secret,text\nBM OD ZB XD NA,HIDETHEGOL\n"},
    .bind = playfair_bind,
    .cell = playfair_cell,
};
