/* The narrow part of the search: finalists are read as words. */
#include "pipeline/tools/suggest/search.h"

enum {
    /* The best that a search finds in noise falls short of the bound in search.h, the more so the
     * more letters there are. Adding this much a letter puts 0 where one table of noise in twenty
     * gets to. */
    SHORTFALL_A_LETTER = BIT,
    MOST_SHORTFALL = 21 * BIT / 2,
    /* Beyond what the model asks: over half of the noise that reads well has such a word, and few
     * messages do. */
    NAME_SURCHARGE = 5 * BIT / 2,
    ECHO_COST = 3 * BIT, /* for each letter that only repeats what the cells share */
    SHORTEST_ECHO = 3,
    SHORTEST_REPEAT = 6,
    LONGEST_CHECKED = 80, /* a longer text is prose, which repeats its words */
};

/* With a break after each word, and no others. The letters are as many as the enumeration has. */
static struct symbols enumerated(struct arena *arena, struct symbols symbols,
                                 integer_list enumeration) {
    struct buffer split = buffer_in(arena);
    const uint8_t *symbol = symbols.items;
    FOR_EACH (length, enumeration) {
        for (int64_t left = *length; left > 0; symbol++)
            if (*symbol != SYMBOL_BREAK) {
                buffer_add_byte(&split, *symbol);
                left--;
            }
        buffer_add_byte(&split, SYMBOL_BREAK);
    }
    return symbols_in(buffer_text(&split));
}

int64_t shortfall_of(const struct strand *strand) {
    return MIN((int64_t)strand->draws * SHORTFALL_A_LETTER, MOST_SHORTFALL);
}

/* The diagonal of SUPERMAN, SUPERNOVA and their like starts with SUPER, which is no news. */
static int64_t echo_cost(const struct recipe *recipe, struct symbols symbols) {
    struct text shared = recipe->takes[0]->facts.shared;
    struct text text = symbols_text(symbols);
    for (size_t size = shared.size; size >= SHORTEST_ECHO; size--)
        if (text_contains(text, text_slice(shared, 0, size)) ||
            text_contains(text, text_after(shared, shared.size - size)))
            return (int64_t)size * ECHO_COST;
    return 0;
}

/* Nor is it news when a text says again what it has said, as one does whose rows are repeated. */
static int64_t repeat_cost(struct symbols symbols) {
    size_t count = symbols.count <= LONGEST_CHECKED ? symbols.count : 0;
    size_t longest = 0;
    for (size_t distance = SHORTEST_REPEAT; distance + SHORTEST_REPEAT <= count; distance++)
        for (size_t at = distance, run = 0; at < count; at++) {
            run = symbols.items[at] == symbols.items[at - distance]
                      ? run + (symbols.items[at] < LETTERS)
                      : 0;
            longest = MAX(longest, run);
        }
    return longest < SHORTEST_REPEAT ? 0 : (int64_t)longest * ECHO_COST;
}

/* What the missing letters would add, at the rate of the known ones. It is 0 if most are missing.
 */
static int64_t missing_evidence(struct symbols symbols, int64_t evidence) {
    int64_t known = 0;
    int64_t missing = 0;
    FOR_EACH (symbol, symbols) {
        known += *symbol < LETTERS;
        missing += *symbol == SYMBOL_UNKNOWN;
    }
    return known > missing && evidence > 0 ? evidence * missing / known : 0;
}

void judge(struct search *search, candidate_list finalists, bool is_narrowed, uint64_t work,
           candidate_list *judged) {
    const struct question *question = search->inquiry->question;
    struct english english = question->english;
    english.is_spaced = is_narrowed && question->enumeration.count;
    uint64_t done = 0;
    for (size_t i = 0; i < finalists.count && done < work; i++) {
        show_progress(search, "words", i, finalists.count);
        struct candidate candidate = finalists.items[i];
        struct symbols symbols = symbols_of_candidate(&candidate);
        if (english.is_spaced)
            symbols = enumerated(search->inquiry->scratch, symbols, question->enumeration);
        struct reading reading = english_read(&english, search->inquiry->scratch, symbols);
        int64_t evidence = candidate.strand->chance - reading.cost +
                           english_pair_gain(symbols, reading.starts_word) -
                           (int64_t)reading.names * NAME_SURCHARGE -
                           echo_cost(&candidate.strand->series->recipe, symbols) -
                           repeat_cost(symbols);
        candidate.score = evidence + shortfall_of(candidate.strand) - candidate_cost(&candidate) -
                          question->handicap;
        if (candidate.strand->series->is_guessed)
            candidate.score = MIN(candidate.score, SCORE_STRONG - 1);
        candidate.score_if_whole =
            candidate.score +
            missing_evidence(symbols, evidence + shortfall_of(candidate.strand) / 2);
        *LIST_PUSH(search->inquiry->arena, *judged) = candidate;
        done += reading.steps;
        arena_reset(search->inquiry->scratch);
    }
}
