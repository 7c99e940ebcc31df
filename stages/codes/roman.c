/* roman: Roman numerals. */
#include "stages/codes/codebook.h"

enum {
    LARGEST = 3999,
    LONGEST_RUN = 4, /* as in a dial's IIII */
};

/* For the thousands, hundreds, tens and ones: the spelling of each digit. */
static const char *const places[][10] = {
    {"", "M", "MM", "MMM"},
    {"", "C", "CC", "CCC", "CD", "D", "DC", "DCC", "DCCC", "CM"},
    {"", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC"},
    {"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"},
};

struct roman {
    struct cell_options cells;
    int to;
};

static const struct option options[] = {
    CELL_OPTIONS("numerals or numbers, or lists of them"),
    NUMERAL_OPTION(struct roman),
    {0},
};

static bool take_spelling(struct text *rest, const char *spelling) {
    return spelling && text_remove_prefix(rest, text_of(spelling));
}

static uint64_t take_digit(struct text *rest, const char *const *spellings) {
    if (take_spelling(rest, spellings[9]))
        return 9;
    if (take_spelling(rest, spellings[4]))
        return 4;
    uint64_t digit = take_spelling(rest, spellings[5]) ? 5 : 0;
    for (int run = 0; run < LONGEST_RUN && take_spelling(rest, spellings[1]); run++)
        digit++;
    return digit;
}

/* Unicode has a character for each of I to XII, L, C, D and M. */
static struct text in_letters(struct context *context, struct text numeral) {
    static const char *const characters[] = {"I",  "II", "III", "IV",  "V", "VI", "VII", "VIII",
                                             "IX", "X",  "XI",  "XII", "L", "C",  "D",   "M"};
    struct buffer letters = buffer_in(context->scratch);
    for (numeral = in_capitals(context, numeral, 0); numeral.size;) {
        int32_t next = utf8_next(&numeral);
        if (next >= 0x2160 && next < 0x2170)
            buffer_add_string(&letters, characters[next - 0x2160]);
        else
            utf8_add(&letters, next);
    }
    return buffer_text(&letters);
}

static bool to_number(const void *state, struct context *context, struct text numeral,
                      struct text *result) {
    (void)state;
    numeral = in_letters(context, numeral);
    uint64_t value = 0;
    for (size_t i = 0; i < COUNT_OF(places); i++)
        value = value * 10 + take_digit(&numeral, places[i]);
    if (numeral.size)
        return FAIL_HINT(context->error, "To write a number as one, set to: code.",
                         "not a Roman numeral");
    *result = count_text(context, value);
    return true;
}

static bool to_numeral(const void *state, struct context *context, struct text number,
                       struct text *result) {
    (void)state;
    int64_t value;
    TRY(read_integer(context, context->field, number, &value));
    if (value < 1 || value > LARGEST)
        return FAIL(context->error, "not from 1 to %d", LARGEST);
    *result = text_of(arena_format(context->scratch, "%s%s%s%s", places[0][value / 1000],
                                   places[1][value / 100 % 10], places[2][value / 10 % 10],
                                   places[3][value % 10]));
    return true;
}

static bool roman_cell(const void *state, struct context *context, struct text cell,
                       struct text *result) {
    const struct roman *roman = state;
    return signs_map(roman, context, signs_split_numbers(context, cell, NO_TEXT),
                     roman->to == TO_CODE ? to_numeral : to_number, result);
}

const struct stage stage_roman = {
    .name = "roman",
    .summary = "Read or write Roman numerals.",
    .details = "It writes 1 to 3999. It reads either letter case, Unicode's numerals, and runs of "
               "four such as `IIII`, but not `IC` or `VX`.",
    OPTIONS_INTO(options, struct roman),
    .example = {.step = "roman: {column: numeral, into: n}",
                .input = "numeral\nMCMXCIV\nviii ix\n",
                .output = "numeral,n\nMCMXCIV,1994\nviii ix,8 9\n"},
    .cell = roman_cell,
};
