/* cryptogram: solves a substitution cipher whose key is not known. */
#include "pipeline/data/english/cryptogram.h"
#include "stages/english/lexicon.h"

enum {
    /* Below about this, many keys give English, and the right one need not give the best. */
    LETTERS_TO_BE_SURE = 50,
    /* The choice of a key can make a score of about this out of any letters. */
    SCORE_OF_A_KEY = 70 * BIT,
    CIPHER_GROUP = 5,
    LEAST_CIPHER_GROUPS = 6,
};

static const struct option options[] = {
    CELL_OPTIONS("the cipher text, in which each letter stands for another"),
    WORDS_OPTION,
    {0},
};

/* Cipher text is often written in groups of five, whose breaks say nothing of the words. */
static struct symbols without_groups(struct arena *arena, struct symbols symbols) {
    struct buffer joined = buffer_in(arena);
    for (size_t i = 0; i < symbols.count; i++) {
        if (symbols.items[i] == SYMBOL_BREAK)
            continue;
        bool starts_group = !i || symbols.items[i - 1] == SYMBOL_BREAK;
        if (starts_group != (joined.size % CIPHER_GROUP == 0))
            return symbols;
        buffer_add_byte(&joined, symbols.items[i]);
    }
    return joined.size < (size_t)LEAST_CIPHER_GROUPS * CIPHER_GROUP
               ? symbols
               : symbols_in(buffer_text(&joined));
}

static bool cryptogram_cell(const void *state, struct context *context, struct text cell,
                            struct text *result) {
    const struct lexicon *lexicon = state;
    struct symbols typed = symbols_of_cell(context, cell);
    struct symbols symbols = without_groups(context->scratch, typed);
    struct cipher_key key = cryptogram_solve(&lexicon->english, symbols);
    struct buffer plain = buffer_in(context->scratch);
    struct buffer passed = buffer_in(context->scratch);
    size_t letters = 0;
    for (struct text rest = cell; rest.size; passed.size = 0) {
        struct text before = rest;
        symbols_add_next(&passed, &rest, context->conventions.unknown, context->scratch);
        if (!passed.size || passed.data[0] >= LETTERS) {
            buffer_add(&plain, text_slice(before, 0, before.size - rest.size));
            continue;
        }
        for (size_t i = 0; i < passed.size; i++, letters++)
            buffer_add_byte(&plain,
                            (before.data[0] >= 'a' ? 'a' : 'A') + key.plain[(int)passed.data[i]]);
    }
    *result = buffer_text(&plain);
    struct text read = symbols.count < typed.count
                           ? unicode_fold(context->scratch, *result, FOLD_SPACES)
                           : *result;
    if (letters < LETTERS_TO_BE_SURE ||
        english_score(&lexicon->english, context->scratch, read, context->conventions.unknown) <
            SCORE_OF_A_KEY)
        report_cell(context, ABOUT_UNSURE_READING, context->field, cell);
    return true;
}

const struct stage stage_cryptogram = {
    .name = "cryptogram",
    .summary = "Guess the plain text of a substitution cipher.",
    .details =
        "It finds the key under which the cell reads best as English, from its first 300 "
        "characters. Case stays, and so does whatever is no letter. Spaces are taken to "
        "be those between words, unless the text is in groups of five. A text that is too short, "
        "or does not read well under any key, is a doubt. With a known key, use `translate`.",
    OPTIONS_INTO(options, struct lexicon),
    .example = {.step = "cryptogram: secret",
                .input =
                    "secret\nFq vzp qda eapq ls qfjap fq vzp qda vlopq ls qfjap fq vzp qda zca "
                    "ls vfprlj\n",
                .output = "secret\nIt was the best of times it was the worst of times it was the "
                          "age of wisdom\n"},
    .bind = lexicon_bind,
    .cell = cryptogram_cell,
};
