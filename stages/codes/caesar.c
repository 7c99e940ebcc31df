/* caesar: shifts letters along the alphabet, or finds the shift between two texts. */
#include "pipeline/language/expr/expression.h"
#include "stages/codes/alphabet.h"
#include "stages/shared/units.h"

struct caesar {
    struct cipher cipher;
    const struct expression *shift;
    const struct expression *onto;
    int to;
    bool all;
};

static const struct option options[] = {
    CELL_OPTIONS("the text"),
    {OPTION(struct caesar, shift, EXPRESSION),
     .help = "how far to shift; a list gives a shift for each letter in turn, and repeats"},
    {OPTION(struct caesar, onto, EXPRESSION),
     .help = "in place of `shift`: find the shift, from 0 to 25, that gives this text"},
    {DIRECTION_OPTION(struct caesar, "code"),
     .help = "`code` shifts toward Z, and `text` back toward A"},
    ALPHABET_OPTION,
    {OPTION(struct caesar, all, FLAG),
     .help =
         "in place of `shift`: give every shift from 1, a line each, ending in the text itself"},
    {0},
};

static bool caesar_bind(void *state, struct binding *binding) {
    const struct caesar *caesar = state;
    if (!!caesar->shift + !!caesar->onto + caesar->all != 1)
        return FAIL_HINT(binding->error, "Set shift: 3, or onto: COLUMN to find the shift.",
                         "caesar needs either shift or onto, or else all: true");
    return cipher_bind(state, binding);
}

static size_t directed(const struct caesar *caesar, size_t shift) {
    size_t length = caesar->cipher.letters.count;
    return (caesar->to == TO_TEXT ? length - shift : shift) % length;
}

static bool read_shift(const struct caesar *caesar, struct context *context, struct text item,
                       size_t *shift) {
    *shift = UNKNOWN_PLACE;
    if (is_gap(context, item))
        return true;
    struct number length = number_of((int64_t)caesar->cipher.letters.count);
    struct number number;
    int64_t forward;
    if (!read_number(context, context->untyped, item, &number) ||
        !number_to_integer(number_modulo(context->scratch, number, length), &forward))
        return FAIL(context->error, "the shift %s is not a whole number", QUOTED(item));
    *shift = directed(caesar, (size_t)forward);
    return true;
}

static bool shift_letters(const struct caesar *caesar, struct context *context, struct text cell,
                          struct text *result) {
    text_list items = {0};
    TRY(expression_list(context, caesar->shift, &items));
    if (!items.count || (items.count == 1 && is_gap(context, items.items[0])))
        return true;
    place_list shifts = {ARENA_NEW(context->scratch, size_t, items.count), items.count};
    for (size_t i = 0; i < items.count; i++)
        TRY(read_shift(caesar, context, items.items[i], &shifts.items[i]));
    *result = cipher_apply(&caesar->cipher, context, cell, shifts, false);
    return true;
}

static bool find_shift(const struct caesar *caesar, struct context *context, struct text cell,
                       struct text *result) {
    struct text target;
    TRY(expression_text(context, caesar->onto, &target));
    if (is_gap(context, target))
        return true;
    place_list from = cipher_places(&caesar->cipher, context, cell);
    place_list to = cipher_places(&caesar->cipher, context, target);
    if (from.count != to.count)
        return FAIL(context->error, "%zu letter%s long, but %s has %zu", from.count,
                    plural(from.count), QUOTED(target), to.count);
    size_t length = caesar->cipher.letters.count;
    size_t found = UNKNOWN_PLACE;
    for (size_t i = 0; i < from.count; i++) {
        if (from.items[i] == UNKNOWN_PLACE || to.items[i] == UNKNOWN_PLACE)
            continue;
        size_t shift = directed(caesar, (length + to.items[i] - from.items[i]) % length);
        if (found != UNKNOWN_PLACE && shift != found) {
            error_set(context->error, "not a shift of %s", QUOTED(target));
            error_detail(context->error, "Letter %zu moves by %zu, and those before it by %zu.",
                         i + 1, shift, found);
            error_hint(context->error, "For a shift at each letter, use vigenere.");
            return false;
        }
        found = shift;
    }
    if (found != UNKNOWN_PLACE)
        *result = number_format(context->scratch, number_of((int64_t)found));
    return true;
}

static bool shift_every_way(const struct caesar *caesar, struct context *context, struct text cell,
                            struct text *result) {
    struct buffer lines = buffer_in(context->scratch);
    for (size_t by = 1; by <= caesar->cipher.letters.count; by++) {
        size_t shift = directed(caesar, by);
        buffer_add_string(&lines, by > 1 ? "\n" : "");
        buffer_add(&lines,
                   cipher_apply(&caesar->cipher, context, cell, (place_list){&shift, 1}, false));
        TRY(check_result_size(context, &lines));
    }
    *result = buffer_text(&lines);
    return true;
}

static bool caesar_cell(const void *state, struct context *context, struct text cell,
                        struct text *result) {
    const struct caesar *caesar = state;
    if (caesar->all)
        return shift_every_way(caesar, context, cell, result);
    return (caesar->shift ? shift_letters : find_shift)(caesar, context, cell, result);
}

const struct stage stage_caesar = {
    .name = "caesar",
    .summary = "Shift letters along the alphabet, or find the shift.",
    .details = "After Z comes A, and a negative shift goes back. Case stays, and so does whatever "
               "is not in the alphabet, accented letters included. `onto` compares letters alone, "
               "and fails unless they all move alike.",
    OPTIONS_INTO(options, struct caesar),
    .example = {.step = "caesar: {column: word, shift: n, into: shifted}",
                .input = "word,n\nHAL,1\nCheer,7\nMEL?N,-10\n",
                .output = "word,n,shifted\nHAL,1,IBM\nCheer,7,Jolly\nMEL?N,-10,CUB?D\n"},
    .bind = caesar_bind,
    .cell = caesar_cell,
};
