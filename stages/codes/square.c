#include "stages/codes/square.h"

enum {
    USUAL_SIDE = 5,
    LONGEST_SIDE = 6,
};

#define A_TO_Z TEXT("ABCDEFGHIJKLMNOPQRSTUVWXYZ")

static char merged(const struct letter_square *square, char letter) {
    letter = ascii_upper(letter);
    if (square->merge.size && letter == ascii_upper(square->merge.data[1]))
        return ascii_upper(square->merge.data[0]);
    return letter;
}

static bool is_plain_sign(char c) {
    return ascii_is_letter(c) || ascii_is_digit(c);
}

/* The letters and digits of a text, as the square has them. */
static struct text signs_in(const struct letter_square *square, struct arena *arena,
                            struct text text) {
    struct buffer signs = buffer_in(arena);
    for (size_t i = 0; i < text.size; i++)
        if (is_plain_sign(text.data[i]))
            buffer_add_byte(&signs, merged(square, text.data[i]));
    return buffer_text(&signs);
}

/* Those of two texts in turn, without their repeats. */
static struct text first_signs(const struct letter_square *square, struct arena *arena,
                               struct text start, struct text rest) {
    const struct text parts[] = {signs_in(square, arena, start), signs_in(square, arena, rest)};
    struct buffer signs = buffer_in(arena);
    for (size_t part = 0; part < COUNT_OF(parts); part++)
        for (size_t i = 0; i < parts[part].size; i++)
            if (!text_contains(buffer_text(&signs), text_slice(parts[part], i, i + 1)))
                buffer_add_byte(&signs, parts[part].data[i]);
    return buffer_text(&signs);
}

/* 0 if so many make no square. */
static size_t side_for(size_t signs) {
    for (size_t side = 2; side <= LONGEST_SIDE; side++)
        if (side * side == signs)
            return side;
    return 0;
}

/* Whether an alphabet with repeats is a square as it stands: it is in rows, as "ABA CDC EFE" is, or
 * is one run of 25 or 36 that would not be a usual square without its repeats. */
static bool is_written_out(struct text alphabet, size_t signs, size_t different) {
    size_t side = side_for(signs);
    size_t runs = 0;
    bool has_even_rows = true;
    for (size_t i = 0, run = 0; i <= alphabet.size; i++) {
        bool is_sign = i < alphabet.size && is_plain_sign(alphabet.data[i]);
        if (!is_sign && run) {
            runs++;
            has_even_rows &= run == side;
        }
        run = is_sign ? run + 1 : 0;
    }
    return side && (has_even_rows ||
                    (runs == 1 && side >= USUAL_SIDE && side_for(different) != USUAL_SIDE));
}

/* Drops accents, and makes a space of any punctuation beyond ASCII, such as a curly apostrophe. */
static bool make_plain(struct binding *binding, struct text *text) {
    struct buffer plain = buffer_in(binding->arena);
    for (struct text rest = unicode_fold(binding->arena, *text, FOLD_ACCENTS); rest.size;) {
        struct text character = unicode_next_character(&rest);
        bool is_ascii = text_is_ascii(character);
        if (!is_ascii &&
            unicode_fold(binding->arena, character, FOLD_SPACES | FOLD_PUNCTUATION).size)
            return FAIL(binding->error, "a square has only the letters A to Z, and digits");
        buffer_add(&plain, is_ascii ? character : TEXT(" "));
    }
    *text = buffer_text(&plain);
    return true;
}

static bool fill_from_key(struct letter_square *square, struct binding *binding, struct text key,
                          struct text alphabet) {
    square->letters = first_signs(square, binding->arena, key, alphabet);
    if (square->letters.size != first_signs(square, binding->arena, alphabet, NO_TEXT).size)
        return FAIL_HINT(binding->error, "Give an alphabet that has it, or a merge, as in IJ.",
                         "the key has a letter or a digit that the alphabet lacks");
    square->side = side_for(square->letters.size);
    return square->side ||
           FAIL_HINT(binding->error, "Give 25 or 36, or merge two. A keyword goes in key.",
                     "%zu different letters make no square", square->letters.size);
}

bool square_bind(struct letter_square *square, struct binding *binding, struct text usual_merge) {
    static const struct letter_square unmerged = {0};
    struct arena *arena = binding->arena;
    if (square->merge.size && (square->merge.size != 2 || !text_is_letters(square->merge)))
        return FAIL(binding->error, "merge takes two letters, as in IJ");
    struct text alphabet = square->alphabet.data ? square->alphabet : A_TO_Z;
    struct text key = square->key;
    TRY(make_plain(binding, &alphabet) && make_plain(binding, &key));

    size_t signs = signs_in(&unmerged, arena, alphabet).size;
    size_t different = first_signs(&unmerged, arena, alphabet, NO_TEXT).size;
    if (different < signs && !key.size && is_written_out(alphabet, signs, different)) {
        square->letters = signs_in(square, arena, alphabet);
        square->side = side_for(signs);
        square->has_repeats = true;
        return true;
    }
    bool has_only_letters = first_signs(&unmerged, arena, alphabet, A_TO_Z).size == A_TO_Z.size;
    size_t own_side = side_for(first_signs(square, arena, alphabet, NO_TEXT).size);
    bool is_phrase = different < signs && different < A_TO_Z.size && !key.size &&
                     has_only_letters && own_side != USUAL_SIDE;
    if (mark_is_within(&binding->conventions, is_phrase ? square->alphabet : square->key))
        return FAIL_HINT(binding->error, "Fill it in or, if it is no letter, remove it.",
                         "the key has an unknown in it, on which the whole square depends");
    if (is_phrase && own_side)
        return FAIL_HINT(
            binding->error,
            "Put it in key to start the larger, or remove its repeats for the smaller.",
            "the alphabet could fill a square of %zu by %zu, or start one of 5 by 5", own_side,
            own_side);
    if (!square->merge.data && (is_phrase || (has_only_letters && different == A_TO_Z.size)))
        square->merge = usual_merge;
    return is_phrase ? fill_from_key(square, binding, alphabet, A_TO_Z)
                     : fill_from_key(square, binding, key, alphabet);
}

bool square_find(const struct letter_square *square, struct context *context, struct text character,
                 size_t *place) {
    struct text letter = in_capitals(context, character, FOLD_ACCENTS);
    const char *found =
        letter.size == 1
            ? memchr(square->letters.data, merged(square, letter.data[0]), square->letters.size)
            : NULL;
    if (!found)
        return FAIL_HINT(context->error, "Remove it with normalize, or give another alphabet.",
                         "not in the square");
    *place = (size_t)(found - square->letters.data);
    if (square->has_repeats &&
        text_contains(text_after(square->letters, *place + 1), (struct text){found, 1}))
        report_cell(context, ABOUT_SEVERAL_ANSWERS, context->field, character);
    return true;
}
