/* Reading the language of patterns for words. */
#include "pipeline/base/unicode.h"
#include "pipeline/data/english/word_pattern.h"

#define SIGNS_HINT "A pattern has letters, spaces, ?, *, [aeiou], (cat|dog) and <tac?>."

struct pattern_reader {
    struct word_pattern *pattern;
    struct text rest;
    struct text unknown;
    struct buffer certain;
    bool is_in_pool;
    struct error *error;
};

static bool is_at(const struct pattern_reader *reader, const char *signs) {
    struct text rest = reader->rest;
    return rest.size && rest.data[0] && strchr(signs, rest.data[0]) &&
           !(reader->unknown.size && text_remove_prefix(&rest, reader->unknown));
}

static bool take(struct pattern_reader *reader, const char *sign) {
    return is_at(reader, sign) && text_remove_prefix(&reader->rest, text_of(sign));
}

static bool close_with(struct pattern_reader *reader, const char *open, const char *close) {
    return take(reader, close) ||
           FAIL_HINT(reader->error, SIGNS_HINT, "a %s in the pattern has no %s", open, close);
}

/* The symbols of the next character, which must be a letter, a "?" or what parts words. */
static bool read_symbols(struct pattern_reader *reader, struct symbols *symbols) {
    struct text character = reader->rest;
    struct buffer read = buffer_in(reader->pattern->arena);
    symbols_add_next(&read, &reader->rest, reader->unknown, read.arena);
    character.size -= reader->rest.size;
    *symbols = symbols_in(buffer_text(&read));
    if (!symbols->count || symbols->items[0] != SYMBOL_BREAK || !unicode_trim(character).size ||
        text_contains(TEXT(",-‐‑–—"), character))
        return true;
    if (is_letter_or_digit(character))
        return FAIL_HINT(reader->error, "Spell it out in the letters A to Z, or remove it.",
                         "%s is in no English word", QUOTED(character));
    return FAIL_HINT(reader->error,
                     text_contains(TEXT("._"), character) ? "Write ? for each missing letter."
                                                          : SIGNS_HINT,
                     "%s has no meaning here in a pattern", QUOTED(character));
}

static bool read_letter(struct pattern_reader *reader, uint8_t *letter) {
    struct symbols symbols;
    TRY(read_symbols(reader, &symbols));
    if (symbols.count != 1 || symbols.items[0] >= LETTERS)
        return FAIL_HINT(reader->error, "Write it as [aeiou], [a-m] or [^aeiou].",
                         "only letters stand within [ ]");
    *letter = symbols.items[0];
    return true;
}

static bool read_class(struct pattern_reader *reader) {
    bool is_negated = take(reader, "^");
    uint32_t letters = 0;
    while (reader->rest.size && !is_at(reader, "]")) {
        uint8_t first;
        TRY(read_letter(reader, &first));
        uint8_t last = first;
        TRY(!take(reader, "-") || read_letter(reader, &last));
        if (last < first)
            return FAIL(reader->error, "the range %c-%c runs backward", 'A' + first, 'A' + last);
        letters |= (2U << last) - (1U << first);
    }
    TRY(close_with(reader, "[", "]"));
    letters = is_negated ? ANY_LETTER & ~letters : letters;
    pattern_add(reader->pattern, NODE_LETTER, letters);
    return letters || FAIL_HINT(reader->error, SIGNS_HINT, "no letter fits a [ ] of the pattern");
}

static void add_any_run(struct word_pattern *pattern) {
    size_t skip = pattern_add(pattern, NODE_FORK, 0);
    pattern_add(pattern, NODE_LETTER, ANY_LETTER);
    size_t again = pattern_add(pattern, NODE_FORK, 0);
    pattern->nodes.items[again].jump = -1;
    pattern_aim(pattern, skip);
}

static bool read_item(struct pattern_reader *reader, bool is_piece);

/* From after a "(" or a "|" to the ")". */
static bool read_choices(struct pattern_reader *reader, bool is_first) {
    struct word_pattern *pattern = reader->pattern;
    size_t fork = pattern_add(pattern, NODE_FORK, 0);
    size_t certain = reader->certain.size;
    while (reader->rest.size && !is_at(reader, "|)>"))
        TRY(read_item(reader, false));
    bool is_last = !take(reader, "|");
    if (!is_first || !is_last)
        reader->certain.size = certain;
    if (is_last) {
        pattern->nodes.items[fork] = (struct pattern_node){NODE_JUMP, .jump = 1};
        return close_with(reader, "(", ")");
    }
    size_t jump = pattern_add(pattern, NODE_JUMP, 0);
    pattern_aim(pattern, fork);
    TRY(read_choices(reader, false));
    pattern_aim(pattern, jump);
    return true;
}

static bool end_piece(struct pattern_reader *reader, size_t start) {
    return pattern_end_piece(reader->pattern, start) ||
           FAIL(reader->error, "an anagram may have %d different pieces at most", MOST_POOL_KINDS);
}

static bool read_anagram(struct pattern_reader *reader) {
    if (reader->is_in_pool)
        return FAIL_HINT(reader->error, "Remove the inner < and >.",
                         "an anagram cannot stand within another");
    reader->is_in_pool = true;
    size_t pool = pattern_open_pool(reader->pattern);
    while (reader->rest.size && !is_at(reader, ">"))
        TRY(read_item(reader, true));
    pattern_aim(reader->pattern, pool);
    pattern_add(reader->pattern, NODE_DRAW_ALL, 0);
    reader->is_in_pool = false;
    return true;
}

static bool read_letters(struct pattern_reader *reader, bool are_pieces) {
    struct symbols symbols;
    TRY(read_symbols(reader, &symbols));
    FOR_EACH (symbol, symbols) {
        size_t start = reader->pattern->nodes.count;
        if (are_pieces && *symbol == SYMBOL_BREAK)
            continue;
        buffer_add_byte(&reader->certain, *symbol);
        pattern_add_symbols(reader->pattern, (struct symbols){symbol, 1});
        TRY(!are_pieces || end_piece(reader, start));
    }
    return true;
}

static bool read_item(struct pattern_reader *reader, bool is_piece) {
    size_t start = reader->pattern->nodes.count;
    if (is_at(reader, "|"))
        return FAIL_HINT(reader->error, "Write it as (cat|dog).", "a | stands only within ( )");
    if (take(reader, "[")) {
        TRY(read_class(reader));
    } else if (take(reader, "(")) {
        TRY(read_choices(reader, true));
    } else if (take(reader, "<")) {
        TRY(read_anagram(reader) && close_with(reader, "<", ">"));
    } else if (take(reader, "*")) {
        while (take(reader, "*")) {
        }
        add_any_run(reader->pattern);
    } else {
        return read_letters(reader, is_piece);
    }
    return !is_piece || end_piece(reader, start);
}

bool word_pattern_read(struct word_pattern *pattern, struct arena *arena, struct text text,
                       struct text unknown, bool is_anagram, struct error *error) {
    if (unicode_length(text) > LONGEST_PATTERN)
        return FAIL_HINT(error, "Split it into shorter pieces.",
                         "too long to search for: the limit is %d letters", LONGEST_PATTERN);
    *pattern = (struct word_pattern){.arena = arena};
    struct pattern_reader reader = {pattern, text, unknown, buffer_in(arena), .error = error};
    TRY(!is_anagram || read_anagram(&reader));
    while (reader.rest.size)
        TRY(read_item(&reader, false));
    pattern_finish(pattern, symbols_in(buffer_text(&reader.certain)));
    return pattern_span(pattern).most ||
           FAIL_HINT(error, "Write letters, with ? for each that is missing.",
                     "there are no letters to search for");
}
