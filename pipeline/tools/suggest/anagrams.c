/* The last resort: letters that read in no order of the rows may still spell something. */
#include "pipeline/data/english/phrases.h"
#include "pipeline/tools/suggest/search.h"

enum {
    SHORTEST_ANAGRAM = 5,
    LONGEST_ANAGRAM = 12, /* more letters spell too many things */
    ANAGRAMS_TRIED = 12,
    ANAGRAM_COST = 6 * BIT,
};

/* The cost of picking one of the different orders of the letters. */
static int64_t cost_of_order(struct symbols letters) {
    uint64_t counts[SYMBOLS] = {0};
    int64_t cost = 0;
    for (size_t i = 0; i < letters.count; i++)
        cost += cost_of_share(++counts[letters.items[i]], i + 1);
    return cost;
}

static bool is_worth_trying(const struct strand *strand) {
    FOR_EACH (symbol, strand->symbols)
        if (*symbol >= LETTERS)
            return false;
    return !strand->only_order && !strand->skips_gaps &&
           strand->symbols.count >= SHORTEST_ANAGRAM && strand->symbols.count <= LONGEST_ANAGRAM;
}

bool find_anagram(struct search *search, struct candidate *best) {
    const struct english *english = &search->inquiry->question->english;
    *best = (struct candidate){.cipher = search->inquiry->ciphers.items, .score = -COST_IMPOSSIBLE};
    size_t tried = 0;
    for (size_t i = 0; i < search->strands.count && tried < ANAGRAMS_TRIED; i++) {
        const struct strand *strand = search->strands.items[i];
        if (!is_worth_trying(strand))
            continue;
        tried++;
        piece_list letters = {0};
        FOR_EACH (symbol, strand->symbols)
            *LIST_PUSH(search->inquiry->scratch, letters) =
                (struct piece){{symbol, 1}, PIECE_LOOSE};
        struct word_pattern pattern;
        struct phrases found;
        word_pattern_of_pieces(&pattern, search->inquiry->scratch, letters);
        struct phrase_query query = {&pattern, .top = 1, .work = PHRASE_WORK / 40};
        TRY(phrases_find(&found, search->inquiry->scratch, english, &query,
                         search->inquiry->error));
        FOR_EACH (phrase, found.best) {
            struct symbols spelt = symbols_of(search->inquiry->scratch, phrase->letters, NO_TEXT);
            int64_t score =
                strand->chance - english_read(english, search->inquiry->scratch, spelt).cost +
                shortfall_of(strand) - strand->series->recipe.cost - strand->penalty -
                cost_of_order(spelt) - ANAGRAM_COST - search->inquiry->question->handicap;
            if (score > best->score) {
                best->strand = strand;
                best->score = score;
            }
        }
        arena_reset(search->inquiry->scratch);
    }
    struct row_order *unordered = ARENA_NEW(search->inquiry->arena, struct row_order, 1);
    *unordered = (struct row_order){.is_anagram = true};
    best->order = unordered;
    return true;
}
