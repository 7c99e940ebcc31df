#include "stages/codes/alphabet.h"
#include "pipeline/data/value/key.h"
#include "pipeline/language/stage/mode.h"

bool cipher_bind(void *state, struct binding *binding) {
    struct cipher *cipher = state;
    struct text alphabet =
        cipher->alphabet.data ? cipher->alphabet : TEXT("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return symbols_bind(&cipher->letters, binding, "alphabet", (text_list){&alphabet, 1});
}

/* Removes a character, and says whether it is a letter of the alphabet or an unknown. */
static bool take_letter(const struct cipher *cipher, struct context *context, struct text *rest,
                        struct text *character, size_t *place) {
    *place = UNKNOWN_PLACE;
    if (take_unknown(context, rest))
        return true;
    *character = unicode_next_character(rest);
    struct text left = *character;
    return symbols_take(&cipher->letters, context, &left, place) && !left.size;
}

place_list cipher_places(const struct cipher *cipher, struct context *context, struct text text) {
    place_list places = {0};
    struct text character;
    for (size_t place; text.size;)
        if (take_letter(cipher, context, &text, &character, &place))
            *LIST_PUSH(context->scratch, places) = place;
    return places;
}

struct text cipher_apply(const struct cipher *cipher, struct context *context, struct text text,
                         place_list shifts, bool mirrors) {
    const struct symbol_set *letters = &cipher->letters;
    /* Where the shifts differ, a sign that is miscounted spoils all that comes after it. */
    if (shifts.count > 1)
        mode_note_signs(context, text);
    text = as_characters(context, text);
    struct buffer result = buffer_in(context->scratch);
    for (size_t used = 0, place; text.size;) {
        struct text character = TEXT("");
        if (!take_letter(cipher, context, &text, &character, &place)) {
            buffer_add(&result, character);
            continue;
        }
        size_t shift = shifts.items[used++ % shifts.count];
        if (place == UNKNOWN_PLACE || shift == UNKNOWN_PLACE) {
            buffer_add(&result, context->conventions.unknown);
            continue;
        }
        size_t start = mirrors ? letters->count - 1 - place : place;
        struct text letter = symbol_at(letters, (start + shift) % letters->count);
        if (is_same_value(context->scratch, character, symbol_at(letters, place)))
            buffer_add(&result, letter);
        else
            add_swapped_case(&result, letter);
    }
    return buffer_text(&result);
}
