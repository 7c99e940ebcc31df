/* spell-elements: a word as a row of chemical symbols, or back. */
#include "stages/shared/periodic_table.h"
#include "stages/shared/signs.h"
#include "stages/shared/units.h"

enum {
    LONGEST_ELEMENT_SYMBOL = 2,
    LIMIT_SPELLINGS = 10000,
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
    bool all;
    struct text separator;
};

static const struct option options[] = {
    CELL_OPTIONS("words; or, for `to: text`, lists of atomic numbers"),
    {DIRECTION_OPTION(struct spell_elements, "code"), .help = "which way to go"},
    {OPTION(struct spell_elements, get, CHOICE), .choices = CHOICES("symbols", "numbers", "count"),
     .fallback = "symbols",
     .help = "as the code: a list of symbols or of atomic numbers, or the count of the spellings"},
    {OPTION(struct spell_elements, all, FLAG), .help = "give every spelling, not just the first"},
    {OPTION(struct spell_elements, separator, TEXT), .fallback = ", ",
     .help = "what goes between spellings"},
    {0},
};

static bool spell_elements_bind(void *state, struct binding *binding) {
    const struct spell_elements *spelling = state;
    return !spelling->all || spelling->to != TO_TEXT ||
           FAIL(binding->error, "symbols spell only one text, so to: text takes no all");
}

/* How a spelling can go on from one letter of a word. */
struct onward {
    int elements[LONGEST_ELEMENT_SYMBOL + 1]; /* by the size of the symbol; 0 for none */
    struct number ways;                       /* to spell the rest of the word */
};

/* One for each letter, and one for the end. */
static const struct onward *count_ways(struct arena *arena, struct text letters) {
    struct onward *from = ARENA_NEW(arena, struct onward, letters.size + 1);
    from[letters.size].ways = number_of(1);
    for (size_t start = letters.size; start-- > 0;) {
        struct onward *here = &from[start];
        here->ways = number_of(0);
        for (size_t size = 1; size <= MIN(LONGEST_ELEMENT_SYMBOL, letters.size - start); size++) {
            here->elements[size] = element_by_symbol(text_slice(letters, start, start + size));
            if (here->elements[size])
                here->ways = number_add(arena, here->ways, here[size].ways);
        }
    }
    return from;
}

/* A count that is past the limit is given as one more than it. */
static size_t capped_ways(const struct onward *from) {
    int64_t ways;
    return number_to_integer(from->ways, &ways) && ways <= LIMIT_SPELLINGS ? (size_t)ways
                                                                           : LIMIT_SPELLINGS + 1;
}

/* Spellings are ranked from 0, with those that take the shorter symbol first. */
static void add_spelling(const struct spell_elements *spelling, const struct onward *from,
                         size_t letters, size_t rank, struct buffer *to) {
    for (size_t start = 0, size; start < letters; start += size) {
        size_t with_short = from[start].elements[1] ? capped_ways(&from[start + 1]) : 0;
        size = rank < with_short ? 1 : 2;
        rank -= size == 2 ? with_short : 0;
        buffer_add_string(to, start ? " " : "");
        if (spelling->get == GET_ATOMIC_NUMBERS)
            buffer_format(to, "%d", from[start].elements[size]);
        else
            buffer_add(to, element_at(from[start].elements[size]).symbol);
    }
}

static bool spell(const struct spell_elements *spelling, struct context *context,
                  struct text letters, struct text *result) {
    if (letters.size > LIMIT_NUMBER_DIGITS)
        return FAIL(context->error, "longer than %d letters", LIMIT_NUMBER_DIGITS);
    const struct onward *from = count_ways(context->scratch, letters);
    if (spelling->get == GET_SPELLINGS) {
        *result = number_format(context->scratch, from->ways);
        return true;
    }
    size_t ways = capped_ways(from);
    if (spelling->all && ways > LIMIT_SPELLINGS)
        return FAIL_HINT(context->error, "Spell a word at a time, or count them with get: count.",
                         "has more than the limit of %d spellings", LIMIT_SPELLINGS);
    if (!spelling->all && !ways)
        return FAIL_HINT(context->error, "To keep the words that can be, filter on get: count.",
                         "cannot be spelt in element symbols");
    if (!spelling->all && ways > 1)
        report_cell(context, ABOUT_SEVERAL_ANSWERS, context->field, letters);
    struct buffer spellings = buffer_in(context->scratch);
    for (size_t rank = 0; rank < (spelling->all ? ways : 1); rank++) {
        if (rank)
            buffer_add(&spellings, spelling->separator);
        add_spelling(spelling, from, letters.size, rank, &spellings);
        TRY(check_result_size(context, &spellings));
    }
    *result = buffer_text(&spellings);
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
    .details =
        "It ignores case, accents and spaces. Of several spellings it gives the one that "
        "takes the shorter symbol first, and raises a doubt. `all` gives each of them, or a "
        "blank if there is none, and a `split` with `separator: ', '` then makes a row of each.",
    OPTIONS_INTO(options, struct spell_elements),
    .example = {.step = "spell-elements: {column: word, into: symbols}",
                .input = "word\nCARPAL\nthe south\n",
                .output = "word,symbols\nCARPAL,C Ar P Al\nthe south,Th Es O U Th\n"},
    .bind = spell_elements_bind,
    .cell = spell_elements_cell,
};
