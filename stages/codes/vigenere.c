/* vigenere: shifts each letter by the next letter of a key. */
#include "pipeline/language/expr/expression.h"
#include "stages/codes/alphabet.h"

struct vigenere {
    struct cipher cipher;
    const struct expression *key;
    int to;
};

static const struct option options[] = {
    CELL_OPTIONS("the cipher text, or the plain text"),
    {OPTION(struct vigenere, key, VALUE), .required = true,
     .help = "the key, in which A is a shift of 0"},
    READING_OPTION(struct vigenere),
    ALPHABET_OPTION,
    {0},
};

static bool vigenere_cell(const void *state, struct context *context, struct text cell,
                          struct text *result) {
    const struct vigenere *vigenere = state;
    struct text key;
    TRY(expression_text(context, vigenere->key, &key));
    if (is_gap(context, key))
        return true;
    place_list shifts = cipher_places(&vigenere->cipher, context, key);
    if (!shifts.count)
        return FAIL_HINT(context->error, "For a key of numbers, use caesar with a list.",
                         "the key %s has no letters", QUOTED(key));
    size_t length = vigenere->cipher.letters.count;
    for (size_t i = 0; i < shifts.count && vigenere->to == TO_TEXT; i++)
        if (shifts.items[i] != UNKNOWN_PLACE)
            shifts.items[i] = (length - shifts.items[i]) % length;
    *result = cipher_apply(&vigenere->cipher, context, cell, shifts, false);
    return true;
}

const struct stage stage_vigenere = {
    .name = "vigenere",
    .summary = "Decipher or encipher with a Vigenère key.",
    .details = "The key repeats, and moves on at letters and unknowns only. Case stays, and so "
               "does whatever is not in the alphabet. To recover a key, decipher with the plain "
               "text as the key.",
    OPTIONS_INTO(options, struct vigenere),
    .example = {.step = "vigenere: {column: secret, key: LEMON, into: text}",
                .input = "secret\nLXFOPV EF RNHR\n",
                .output = "secret,text\nLXFOPV EF RNHR,ATTACK AT DAWN\n"},
    .bind = cipher_bind,
    .cell = vigenere_cell,
};
