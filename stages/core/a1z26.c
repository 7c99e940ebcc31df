/* a1z26: numbers to letters, and back. */
#include "pipeline/stage/stage.h"

enum direction {
    TO_LETTERS,
    TO_NUMBERS,
};

struct a1z26 {
    struct cell_options cells;
    int to;
    bool wrap;
};

static const struct option options[] = {
    CELL_OPTIONS("the numbers, or the letters"),
    {OPTION(struct a1z26, to, CHOICE), .choices = CHOICES("letters", "numbers"),
     .fallback = "letters", .help = "which way to go"},
    {OPTION(struct a1z26, wrap, FLAG),
     .help = "take any whole number modulo 26, so that 27 is A and 0 is Z"},
    {0},
};

static bool to_letter(const struct a1z26 *a1z26, struct context *context, struct text cell,
                      struct text *letter) {
    struct number number;
    TRY(read_number(context, cell, &number));
    if (!number_is_whole(number))
        return FAIL(context->error, "not a whole number");
    if (a1z26->wrap)
        number = number_modulo(context->scratch, number, number_of(26));
    int64_t place;
    if (!number_to_integer(number, &place) || place < (a1z26->wrap ? 0 : 1) || place > 26)
        return FAIL_HINT(context->error, "Set wrap: true to count on past Z.", "not from 1 to 26");
    *letter = (struct text){&"ZABCDEFGHIJKLMNOPQRSTUVWXYZ"[place], 1};
    return true;
}

static bool to_number(struct context *context, struct text cell, struct text *number) {
    cell = unicode_trim(cell);
    if (cell.size != 1 || !ascii_is_letter(cell.data[0]))
        return FAIL(context->error, "not a letter from A to Z");
    *number = number_format(context->scratch, number_of(ascii_upper(cell.data[0]) - 'A' + 1));
    return true;
}

static bool a1z26_cell(const void *state, struct context *context, struct text cell,
                       struct text *result) {
    const struct a1z26 *a1z26 = state;
    return a1z26->to == TO_LETTERS ? to_letter(a1z26, context, cell, result)
                                   : to_number(context, cell, result);
}

const struct stage stage_a1z26 = {
    .name = "a1z26",
    .summary = "Turn 1 to 26 into A to Z, or back.",
    .options = options,
    .example = {.step = "a1z26: {column: n, into: letter}",
                .input = "n\n8\n9\n",
                .output = "n,letter\n8,H\n9,I\n"},
    .state_size = sizeof(struct a1z26),
    .cell = a1z26_cell,
};
