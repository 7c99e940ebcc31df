/* polybius: each letter as its row and column in a square, in digits or in taps. */
#include "stages/codes/square.h"

enum polybius_notation {
    IN_DIGITS,
    IN_TAPS,
};

struct polybius {
    struct letter_square square;
    int notation;
};

static const struct option options[] = {
    CELL_OPTIONS("rows and columns, or text"),
    SQUARE_OPTIONS,
    {OPTION(struct polybius, notation, CHOICE), .choices = CHOICES("digits", "taps"),
     .fallback = "digits",
     .help = "whether H is `23` or `.. ...`; taps are the tap code, which merges `CK`"},
    {0},
};

static bool polybius_bind(void *state, struct binding *binding) {
    struct polybius *polybius = state;
    return square_bind(state, binding, polybius->notation == IN_TAPS ? TEXT("CK") : TEXT("IJ"));
}

static bool write_place(const void *state, struct context *context, struct text letter,
                        struct text *sign) {
    const struct polybius *polybius = state;
    size_t place;
    TRY(square_find(&polybius->square, context, letter, &place));
    int row = (int)(place / polybius->square.side) + 1;
    int column = (int)(place % polybius->square.side) + 1;
    *sign =
        text_of(polybius->notation == IN_TAPS
                    ? arena_format(context->scratch, "%.*s %.*s", row, "......", column, "......")
                    : arena_format(context->scratch, "%d%d", row, column));
    return true;
}

/* Removes a row or a column from the start of a group. It is 0 if unknown. */
static bool take_coordinate(const struct polybius *polybius, struct context *context,
                            struct text *group, size_t *coordinate) {
    static const char *const taps[] = {".", "·", "•", "*", "x", "X", NULL};
    struct text whole = *group;
    *coordinate = 0;
    if (take_unknown(context, group))
        return true;
    if (polybius->notation == IN_DIGITS && ascii_is_digit(group->data[0])) {
        *coordinate = (size_t)(group->data[0] - '0');
        *group = text_after(*group, 1);
    }
    for (bool is_tap = true; polybius->notation == IN_TAPS && group->size && is_tap;) {
        is_tap = text_is_among(unicode_next_character(group), taps);
        *coordinate = is_tap ? *coordinate + 1 : 0;
    }
    return (*coordinate >= 1 && *coordinate <= polybius->square.side) ||
           FAIL_HINT(
               context->error, "H is 23 or, with notation: taps, .. ... To encode, set to: code.",
               "%s is not rows and columns from 1 to %zu", QUOTED(whole), polybius->square.side);
}

static bool read_places_in_square(const struct polybius *polybius, struct context *context,
                                  text_list groups, struct text *result) {
    const struct letter_square *square = &polybius->square;
    text_list letters = {0};
    size_t pair[2];
    size_t held = 0;
    for (size_t i = 0; i < groups.count && (groups.items[i].size || !held); i++) {
        struct text rest = groups.items[i];
        if (!rest.size || (!held && is_gap(context, rest))) {
            signs_add(context, &letters, rest);
            continue;
        }
        while (rest.size) {
            TRY(take_coordinate(polybius, context, &rest, &pair[held]));
            held = !held;
            if (held)
                continue;
            size_t place = (pair[0] - 1) * square->side + pair[1] - 1;
            signs_add(context, &letters,
                      pair[0] && pair[1] ? text_slice(square->letters, place, place + 1)
                                         : context->conventions.unknown);
        }
    }
    *result = signs_spell(context, letters);
    return !held ||
           FAIL_HINT(context->error, "A lone ? is a whole letter.", "a row has no column after it");
}

static bool polybius_cell(const void *state, struct context *context, struct text cell,
                          struct text *result) {
    const struct polybius *polybius = state;
    if (polybius->square.to == TO_TEXT)
        return read_places_in_square(polybius, context,
                                     signs_split(context, cell, NO_TEXT, "/,-()"), result);
    text_list signs = signs_of_characters(context, cell);
    TRY(signs_convert(state, context, signs, write_place));
    *result = signs_join(context, signs, NO_TEXT);
    return true;
}

const struct stage stage_polybius = {
    .name = "polybius",
    .summary = "Read or write letters as rows and columns of a square; tap code.",
    .details = "The row comes first. Digits may run together, and `/` is a space. For tap code in "
               "digits, set `merge: CK`. A word or a phrase in `key` starts the square, without "
               "its repeats. An `alphabet` that is written in rows, or as one run of 25 or 36, is "
               "the square as it stands, and may have a letter twice; writing such a letter gives "
               "its first place, and is a doubt.",
    OPTIONS_INTO(options, struct polybius),
    .example = {.step = "polybius: {column: code, into: text}",
                .input = "code\n12 11 44\n2324 / 4423154215\n",
                .output = "code,text\n12 11 44,BAT\n2324 / 4423154215,HI THERE\n"},
    .bind = polybius_bind,
    .cell = polybius_cell,
};
