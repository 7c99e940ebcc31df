/* What people ask of the search for phrases, as queries. */
#include "pipeline/data/english/phrases.h"

#include "pipeline/base/unicode.h"

enum {
    GUESSES_SHOWN = 3,
    GUESS_WORK = PHRASE_WORK / 10,
    GUESS_SPREAD = 6 * BIT, /* a guess that is this much less likely than the best is not shown */
    LEAST_GUESS_SCORE = -12 * BIT,
};

bool enumeration_read(integer_list *lengths, struct arena *arena, struct text written,
                      struct error *error) {
    bool is_sound = true;
    for (struct text rest = written; rest.size && is_sound;) {
        struct text digits = text_take_digits(&rest);
        uint64_t length = 0;
        if (digits.size) {
            is_sound = text_to_count(digits, &length) && length && length <= INT32_MAX;
            *LIST_PUSH(arena, *lengths) = (int64_t)length;
        } else {
            is_sound = rest.data[0] && strchr(" ,-()", rest.data[0]);
            rest = text_after(rest, 1);
        }
    }
    return (is_sound && lengths->count) ||
           FAIL_HINT(error, "Write it as in '7 9'.",
                     "an enumeration has the lengths of words, not %s", QUOTED(written));
}

bool phrase_query_read(struct phrase_query *query, struct arena *arena,
                       const struct word_pattern *pattern, struct text enumeration,
                       struct error *error) {
    *query = (struct phrase_query){pattern, .top = 1, .work = PHRASE_WORK};
    if (!enumeration.data)
        return true;
    TRY(enumeration_read(&query->lengths, arena, enumeration, error));
    int64_t total = 0;
    FOR_EACH (length, query->lengths)
        total += *length;
    struct pattern_rest span = pattern_span(pattern);
    int32_t most = MIN(span.most, LONGEST_PATTERN);
    if (total < span.least || total > most)
        return FAIL(error, "the enumeration %s adds up to %" PRId64 ", but there are %s%d letters",
                    QUOTED(enumeration), total,
                    span.least == most ? ""
                    : total > most     ? "at most "
                                       : "at least ",
                    (int)(total > most ? most : span.least));
    struct buffer blanks = buffer_in(arena);
    FOR_EACH (length, query->lengths) {
        buffer_repeat(&blanks, SYMBOL_UNKNOWN, (size_t)*length);
        buffer_add_byte(&blanks, SYMBOL_BREAK);
    }
    return !pattern->is_spaced ||
           word_pattern_fits(pattern, arena, symbols_in(buffer_text(&blanks)), true, NULL) ||
           FAIL_HINT(error, "Remove it, or change the enumeration.",
                     "a space or a sign stands within a word of the enumeration %s",
                     QUOTED(enumeration));
}

static struct phrases fillings_of(const struct english *english, struct arena *arena,
                                  const struct word_pattern *pattern, size_t top, uint64_t work) {
    struct phrases phrases;
    struct error never;
    (void)phrases_find(&phrases, arena, english,
                       &(struct phrase_query){pattern, .top = top, .work = work}, &never);
    return phrases;
}

struct text english_filled(const struct english *english, struct arena *arena, struct text text,
                           struct text unknown, bool *is_cut) {
    struct symbols symbols = symbols_of(arena, text, unknown);
    if (!symbols.count || !memchr(symbols.items, SYMBOL_UNKNOWN, symbols.count))
        return text;
    *is_cut = symbols.count > LONGEST_PATTERN;
    if (*is_cut)
        return text;
    struct word_pattern pattern = word_pattern_of(arena, symbols);
    struct phrases phrases = fillings_of(english, arena, &pattern, 1, PHRASE_WORK);
    *is_cut = phrases.is_cut;
    if (!phrases.best.count)
        return text;

    const char *guessed = phrases.best.items[0].letters.data;
    struct buffer filled = buffer_in(arena);
    struct buffer passed = buffer_in(arena);
    for (bool is_small = false; text.size;) {
        struct text before = text;
        passed.size = 0;
        symbols_add_next(&passed, &text, unknown, arena);
        if (passed.size && passed.data[0] == SYMBOL_UNKNOWN)
            buffer_add_byte(&filled, is_small ? ascii_lower(*guessed) : *guessed);
        else
            buffer_add(&filled, text_slice(before, 0, before.size - text.size));
        if (passed.size && passed.data[0] < LETTERS && ascii_is_letter(before.data[0]))
            is_small = before.data[0] >= 'a';
        for (size_t i = 0; i < passed.size; i++)
            guessed += passed.data[i] != SYMBOL_BREAK;
    }
    return buffer_text(&filled);
}

bool is_guessable(struct text message) {
    for (size_t i = 0; i < message.size; i++)
        if (i == LONGEST_PATTERN || ascii_is_digit(message.data[i]) || message.data[i] == '\n')
            return false;
    return true;
}

static text_list guesses_for(const struct english *english, struct arena *arena,
                             const struct word_pattern *pattern, size_t known) {
    text_list guesses = {0};
    size_t missing = (size_t)pattern_span(pattern).most - known;
    if (known < MAX(missing, 3))
        return guesses;
    struct phrases phrases = fillings_of(english, arena, pattern, GUESSES_SHOWN,
                                         pattern->pools.count ? PHRASE_WORK / 2 : GUESS_WORK);
    FOR_EACH (phrase, phrases.best)
        if (phrase->score >= LEAST_GUESS_SCORE - (int64_t)missing * BIT &&
            phrase->score + GUESS_SPREAD >= phrases.best.items[0].score)
            *LIST_PUSH(arena, guesses) = phrase->spaced;
    return guesses;
}

text_list english_guesses(const struct english *english, struct arena *arena, struct text message) {
    if (!is_guessable(message))
        return (text_list){0};
    struct symbols symbols = symbols_of(arena, message, NO_TEXT);
    if (!symbols.count || symbols.count > LONGEST_PATTERN ||
        !memchr(symbols.items, SYMBOL_UNKNOWN, symbols.count))
        return (text_list){0};
    struct word_pattern pattern = word_pattern_of(arena, symbols);
    return guesses_for(english, arena, &pattern, symbols_known(symbols));
}

text_list english_guesses_in_any_order(const struct english *english, struct arena *arena,
                                       piece_list pieces) {
    struct word_pattern pattern;
    if (!word_pattern_of_pieces(&pattern, arena, pieces))
        return (text_list){0};
    size_t known = 0;
    FOR_EACH (piece, pieces)
        known += symbols_known(piece->symbols);
    return guesses_for(english, arena, &pattern, known);
}
