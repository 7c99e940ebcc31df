#include "pipeline/data/english/symbols.h"

#include "pipeline/base/unicode.h"

static void add_ascii(struct buffer *to, char c) {
    if (ascii_is_letter(c))
        buffer_add_byte(to, ascii_upper(c) - 'A');
    else if (c != '\'')
        buffer_add_byte(to, c == '?' ? SYMBOL_UNKNOWN : SYMBOL_BREAK);
}

void symbols_add_next(struct buffer *to, struct text *rest, struct text unknown,
                      struct arena *scratch) {
    if (unknown.size && text_remove_prefix(rest, unknown)) {
        buffer_add_byte(to, SYMBOL_UNKNOWN);
        return;
    }
    struct text character = unicode_next_character(rest);
    if (text_is(character, "’"))
        return;
    if (text_is(character, "？"))
        character = TEXT("?");
    if (character.size > 1)
        character = unicode_fold(scratch, character, FOLD_CASE | FOLD_ACCENTS);
    if (!text_is_ascii(character))
        character = TEXT(" ");
    for (size_t i = 0; i < character.size; i++)
        add_ascii(to, character.data[i]);
}

struct symbols symbols_of(struct arena *arena, struct text text, struct text unknown) {
    struct buffer symbols = buffer_in(arena);
    while (text.size)
        symbols_add_next(&symbols, &text, unknown, arena);
    return symbols_in(buffer_text(&symbols));
}

struct text symbols_of_letters(struct arena *arena, struct text text) {
    SCOPED(arena) scratch = {0};
    struct symbols symbols = symbols_of(&scratch, text, TEXT(""));
    char *letters = arena_bytes(arena, symbols.count);
    size_t count = 0;
    FOR_EACH (symbol, symbols)
        if (*symbol < LETTERS)
            letters[count++] = (char)*symbol;
    return (struct text){letters, count};
}

size_t symbols_known(struct symbols symbols) {
    size_t known = 0;
    FOR_EACH (symbol, symbols)
        known += *symbol < LETTERS;
    return known;
}
