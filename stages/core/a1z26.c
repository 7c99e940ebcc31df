/* a1z26: numbers to letters, and back. */
#include "stages/shared/radix.h"

struct a1z26 {
    struct cell_options cells;
    int to;
    bool wrap;
    int64_t start;
    struct numbering numbering;
    struct text separator;
    bool is_decimal; /* decimal, with nothing to cut a number at */
};

static const struct option options[] = {
    CELL_OPTIONS("numbers or lists of them; or letters or words"),
    {DIRECTION_OPTION(struct a1z26, "text"), .help = "which way to go; the code is the numbers"},
    {OPTION(struct a1z26, wrap, FLAG),
     .help = "take any whole number modulo 26, so that 27 is A and 0 is Z"},
    {OPTION(struct a1z26, start, INTEGER), .least = 0, .most = 1000, .fallback = "1",
     .help = "the number of A"},
    NUMBERING_OPTIONS(struct a1z26),
    SEPARATOR_OPTION(struct a1z26),
    {0},
};

static bool a1z26_bind(void *state, struct binding *binding) {
    struct a1z26 *a1z26 = state;
    const struct radix *radix = &a1z26->numbering.radix;
    TRY(numbering_bind(&a1z26->numbering, binding, a1z26->start + 25));
    a1z26->is_decimal = radix_is_decimal(radix) && !radix->width && !a1z26->separator.size;
    return true;
}

/* The code may be a list. */
static const struct type *a1z26_gives(const void *state, struct binding *binding) {
    (void)binding;
    return ((const struct a1z26 *)state)->to == TO_TEXT ? type_computed(TYPE_TEXT) : NULL;
}

static struct text letter_at(uint64_t place) {
    return (struct text){&"ABCDEFGHIJKLMNOPQRSTUVWXYZ"[place], 1};
}

static bool to_letter(const void *state, struct context *context, struct text sign,
                      struct text *letter) {
    const struct a1z26 *a1z26 = state;
    struct number number;
    if (!radix_read(&a1z26->numbering.radix, context, sign, &number)) {
        if (a1z26->is_decimal && sign.size && ascii_is_letter(sign.data[0]))
            error_hint(context->error, "To turn letters into numbers, set to: code.");
        return false;
    }
    if (!number_is_whole(number)) {
        error_set(context->error, "not a whole number");
        if (text_contains(sign, TEXT(",")))
            error_hint(context->error, "If it is a list of two, set separator: \",\".");
        return false;
    }
    number = number_subtract(context->scratch, number, number_of(a1z26->start));
    if (a1z26->wrap)
        number = number_modulo(context->scratch, number, number_of(26));
    int64_t place;
    if (!number_to_integer(number, &place) || place < 0 || place >= 26)
        return FAIL_HINT(context->error, "Set wrap: true to count on past Z.", "not from %d to %d",
                         (int)a1z26->start, (int)a1z26->start + 25);
    *letter = letter_at((uint64_t)place);
    return true;
}

APART static bool to_letters(const struct a1z26 *a1z26, struct context *context, struct text cell,
                             struct text *letters) {
    text_list signs;
    TRY(radix_split(&a1z26->numbering.radix, context, cell, a1z26->separator, &signs));
    if (!signs.count)
        return explain_number(context, NUMBER_INVALID);
    TRY(signs_convert(a1z26, context, signs, to_letter));
    *letters = signs_spell(context, signs);
    return true;
}

static bool to_number(const void *state, struct context *context, struct text letter,
                      struct text *sign) {
    const struct a1z26 *a1z26 = state;
    if (letter.size != 1 || !ascii_is_letter(letter.data[0]))
        return FAIL_HINT(context->error, "Use normalize to remove accents and punctuation.",
                         "not a letter from A to Z");
    int64_t number = ascii_upper(letter.data[0]) - 'A' + a1z26->start;
    return radix_write(&a1z26->numbering.radix, context, number_of(number), sign);
}

/* Spaces are left out, so that the result is a list that can be summed. */
APART static bool to_numbers(const struct a1z26 *a1z26, struct context *context, struct text cell,
                             struct text *numbers) {
    struct text letters = unicode_fold(
        context->scratch, unicode_without_ligatures(context->scratch, cell), FOLD_SPACES);
    if (letters.size <= 1)
        return to_number(a1z26, context, letters, numbers);
    text_list signs = signs_of_characters(context, letters);
    TRY(signs_convert(a1z26, context, signs, to_number));
    *numbers = signs_join(context, signs, a1z26->separator);
    return true;
}

static bool a1z26_cell(const void *state, struct context *context, struct text cell,
                       struct text *result) {
    const struct a1z26 *a1z26 = state;
    if (a1z26->to == TO_CODE)
        return to_numbers(a1z26, context, cell, result);
    uint64_t number;
    if (!a1z26->is_decimal || !text_to_count(cell, &number))
        return to_letters(a1z26, context, cell, result);
    /* Nearly every cell is one small number. */
    uint64_t start = (uint64_t)a1z26->start;
    if (number < start || (number >= start + 26 && !a1z26->wrap))
        return to_letter(a1z26, context, cell, result);
    *result = letter_at(number - start < 26 ? number - start : (number - start) % 26);
    return true;
}

const struct stage stage_a1z26 = {
    .name = "a1z26",
    .summary = "Turn 1 to 26 into A to Z, or back.",
    .details = "A list such as `8 9`, `8, 9` or `8-9` gives a word, and a `/` in it a space. A "
               "word gives a list, without its spaces. With `base: 2` the numbers are five-bit "
               "binary, which may run together.",
    OPTIONS_INTO(options, struct a1z26),
    .example = {.step = "a1z26: {column: n, into: letter}",
                .input = "n\n8\n9\n3 ? 20\n",
                .output = "n,letter\n8,H\n9,I\n3 ? 20,C?T\n"},
    .bind = a1z26_bind,
    .gives = a1z26_gives,
    .cell = a1z26_cell,
};
