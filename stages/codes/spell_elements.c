/* spell-elements: a word as a row of chemical symbols, or back. */
#include "stages/shared/periodic_table.h"
#include "stages/shared/signs.h"

enum {
    LONGEST_ELEMENT_SYMBOL = 2
};

enum {
    GET_SYMBOLS,
    GET_ATOMIC_NUMBERS,
    GET_SPELLINGS,
};

struct spell_elements {
    struct cell_options cells;
    int to;
    int get;
};

static const struct option options[] = {
    CELL_OPTIONS("words; or, for `to: text`, lists of atomic numbers"),
    {DIRECTION_OPTION(struct spell_elements, "code"), .help = "which way to go"},
    {OPTION(struct spell_elements, get, CHOICE), .choices = CHOICES("symbols", "numbers", "count"),
     .fallback = "symbols",
     .help = "as the code: a list of symbols or of atomic numbers, or the count of the spellings"},
    {0},
};

static int element_within(struct text letters, size_t start, size_t size) {
    return start + size <= letters.size
               ? element_by_symbol(text_slice(letters, start, start + size))
               : 0;
}

/* Item n is the number of ways to spell the letters from n on. */
static struct number *count_ways(struct arena *arena, struct text letters) {
    struct number *ways = ARENA_NEW(arena, struct number, letters.size + 1);
    ways[letters.size] = number_of(1);
    for (size_t start = letters.size; start-- > 0;) {
        ways[start] = number_of(0);
        for (size_t size = 1; size <= LONGEST_ELEMENT_SYMBOL; size++)
            if (element_within(letters, start, size))
                ways[start] = number_add(arena, ways[start], ways[start + size]);
    }
    return ways;
}

static bool spell(const struct spell_elements *spelling, struct context *context,
                  struct text letters, struct text *result) {
    if (letters.size > LIMIT_NUMBER_DIGITS)
        return FAIL(context->error, "longer than %d letters", LIMIT_NUMBER_DIGITS);
    const struct number *ways = count_ways(context->scratch, letters);
    if (spelling->get == GET_SPELLINGS) {
        *result = number_format(context->scratch, ways[0]);
        return true;
    }
    if (!number_sign(ways[0]))
        return FAIL_HINT(context->error, "To keep the words that can be, filter on get: count.",
                         "cannot be spelt in element symbols");
    if (number_compare(ways[0], number_of(1)) > 0)
        report_cell(context, ABOUT_SEVERAL_ANSWERS, context->field, letters);
    text_list signs = {0};
    for (size_t start = 0, size; start < letters.size; start += size) {
        size = element_within(letters, start, 1) && number_sign(ways[start + 1]) ? 1 : 2;
        int number = element_within(letters, start, size);
        signs_add(context, &signs,
                  spelling->get == GET_ATOMIC_NUMBERS ? count_text(context, (uint64_t)number)
                                                      : element_at(number).symbol);
    }
    *result = signs_join(context, signs, TEXT(" "));
    return true;
}

static bool to_symbol(const void *state, struct context *context, struct text sign,
                      struct text *symbol) {
    (void)state;
    int64_t number = element_by_symbol(sign);
    if (!number && (!read_integer(context, context->field, sign, &number) || number < 1 ||
                    number > ELEMENT_COUNT))
        return FAIL(context->error, "not an atomic number from 1 to %d", ELEMENT_COUNT);
    *symbol = element_at((int)number).symbol;
    return true;
}

static bool spell_elements_cell(const void *state, struct context *context, struct text cell,
                                struct text *result) {
    const struct spell_elements *spelling = state;
    if (spelling->to != TO_TEXT)
        return has_unknown(context, cell) ||
               spell(spelling, context,
                     unicode_fold(context->scratch, cell, FOLD_ACCENTS | FOLD_SPACES), result);
    text_list signs = signs_split_numbers(context, cell, NO_TEXT);
    TRY(signs_convert(spelling, context, signs, to_symbol));
    *result = signs_spell(context, signs);
    return true;
}

const struct stage stage_spell_elements = {
    .name = "spell-elements",
    .summary = "Spell a word in the symbols of the elements, or back.",
    .details = "It ignores case, accents and spaces. Of several spellings it gives the one that "
               "takes the shorter symbol first, and raises a doubt.",
    OPTIONS_INTO(options, struct spell_elements),
    .example = {.step = "spell-elements: {column: word, into: symbols}",
                .input = "word\nCARPAL\nthe south\n",
                .output = "word,symbols\nCARPAL,C Ar P Al\nthe south,Th Es O U Th\n"},
    .cell = spell_elements_cell,
};
