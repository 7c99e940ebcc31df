/* Reading is one pass from left to right. At each position, every word that could start there
 * offers its cost to the position where it would end. A position keeps the sum of its offers, for
 * the score, and the best of them, for the split. */
#include "pipeline/data/english/english.h"

#include "pipeline/base/unicode.h"
#include "pipeline/data/english/model.h"

enum {
    JOIN_COST = 1 * BIT,        /* answers have fewer and longer words than prose has */
    SPACED_JOIN_COST = 8 * BIT, /* for a break that a spaced text does not show */
    NAME_COST = 4 * BIT,        /* for a word that is in no list */
    LONGEST_NAME = 16,
    /* A word may have this many unknown letters, and one more after each known one. Without a
     * bound, a run of unknowns would walk the whole dictionary. */
    FREE_UNKNOWNS = 2,
    GAP_STATES = 8,
    TELLING_PAIR = 10, /* letters; shorter pairs count for less, since noise is full of them */
    STRANGERS_COST = 2 * BIT, /* for neighbours that are not known as a pair */
};

struct position {
    int64_t total;
    int64_t best;
    size_t word_start; /* of the last word on the best way here */
    size_t names;      /* on that way */
};

struct reader {
    struct symbols symbols;
    struct position *positions;
    size_t start;     /* of the words now being offered */
    int64_t own_cost; /* that each of those pays for starting there */
    size_t steps;
};

static void offer(struct reader *reader, size_t end, int64_t cost, bool is_name) {
    const struct position *from = &reader->positions[reader->start];
    struct position *to = &reader->positions[end];
    cost += reader->own_cost;
    to->total = cost_of_either(to->total, from->total + cost);
    if (from->best + cost < to->best) {
        to->best = from->best + cost;
        to->word_start = reader->start;
        to->names = from->names + is_name;
    }
}

static uint8_t symbol_at(const struct reader *reader, size_t at) {
    return at < reader->symbols.count ? reader->symbols.items[at] : SYMBOL_BREAK;
}

static void offer_words(struct reader *reader, const struct dictionary_node *nodes,
                        struct dictionary_node node, size_t at, size_t unknowns_left) {
    for (;; at++, unknowns_left++) {
        reader->steps++;
        if (node.cost)
            offer(reader, at, node.cost, false);
        uint8_t symbol = symbol_at(reader, at);
        if (symbol == SYMBOL_UNKNOWN && unknowns_left)
            break;
        if (!(node.letters >> symbol & 1))
            return;
        node = dictionary_child(nodes, node, symbol);
    }
    const struct dictionary_node *child = nodes + node.children;
    for (uint32_t letters = node.letters; letters; letters &= letters - 1)
        offer_words(reader, nodes, *child++, at + 1, unknowns_left - 1);
}

static void offer_names(struct reader *reader) {
    struct recent_symbols recent = AT_WORD_START;
    int64_t cost = NAME_COST;
    bool is_whole = true;
    for (size_t at = reader->start; at < reader->start + LONGEST_NAME; at++) {
        uint8_t symbol = symbol_at(reader, at);
        if (symbol == SYMBOL_BREAK)
            return;
        reader->steps++;
        cost += ngram_cost(&english_model.spelling, recent, symbol);
        recent = recent_with(recent, symbol);
        is_whole &= symbol != SYMBOL_UNKNOWN;
        offer(reader, at + 1, cost + ngram_cost(&english_model.spelling, recent, SYMBOL_BREAK),
              is_whole);
    }
}

static void offer_all(struct reader *reader, const struct english *english) {
    size_t at = reader->start;
    reader->own_cost = 0;
    if (symbol_at(reader, at) == SYMBOL_BREAK) {
        offer(reader, at + 1, 0, false);
        return;
    }
    if (at && symbol_at(reader, at - 1) != SYMBOL_BREAK)
        reader->own_cost = english->is_spaced ? SPACED_JOIN_COST : JOIN_COST;
    offer_words(reader, english_model.nodes, english_model.nodes[0], at, FREE_UNKNOWNS);
    const struct dictionary_node *own = english->own_dictionary.nodes;
    if (own)
        offer_words(reader, own, own[0], at, FREE_UNKNOWNS);
    offer_names(reader);
}

struct reading english_read(const struct english *english, struct arena *arena,
                            struct symbols symbols) {
    struct reader reader = {.symbols = symbols,
                            .positions = ARENA_NEW(arena, struct position, symbols.count + 1)};
    for (size_t at = 1; at <= symbols.count; at++)
        reader.positions[at] = (struct position){.total = COST_IMPOSSIBLE, .best = COST_IMPOSSIBLE};
    for (; reader.start < symbols.count; reader.start++)
        offer_all(&reader, english);

    bool *starts_word = ARENA_NEW(arena, bool, symbols.count);
    for (size_t at = symbols.count; at;) {
        at = reader.positions[at].word_start;
        starts_word[at] = symbols.items[at] != SYMBOL_BREAK;
    }
    const struct position *end = &reader.positions[symbols.count];
    return (struct reading){end->total, starts_word, end->names, reader.steps};
}

int64_t english_pair_gain(struct symbols symbols, const bool *starts_word) {
    int64_t gain = 0;
    uint64_t before = 0;
    size_t length_before = 0;
    for (size_t start = 0, end; start < symbols.count; start = end) {
        for (end = start + 1;
             end < symbols.count && !starts_word[end] && symbols.items[end] != SYMBOL_BREAK;)
            end++;
        if (symbols.items[start] == SYMBOL_BREAK)
            continue;
        struct symbols word = {symbols.items + start, end - start};
        int64_t cost = dictionary_cost(english_model.nodes, word);
        uint64_t hash = cost ? word_hash_along(0, symbols_text(word)) : 0;
        int64_t paired = before && hash ? pairs_cost(&english_model.pairs, before, hash) : cost;
        int64_t length = (int64_t)MIN(length_before + word.count, TELLING_PAIR);
        gain += paired > cost
                    ? MAX(cost - paired, -STRANGERS_COST)
                    : (cost - paired) * MAX(length - TELLING_PAIR / 2, 0) / (TELLING_PAIR / 2);
        before = hash;
        length_before = word.count;
    }
    return gain;
}

static int64_t running_cost(const struct ngrams *ngrams, struct symbols symbols, bool is_ordered) {
    struct recent_symbols recent = AFTER_ANYTHING;
    int64_t cost = 0;
    for (size_t i = 0; i < symbols.count; i++) {
        uint8_t symbol = symbols.items[i];
        if (symbol == SYMBOL_BREAK)
            continue;
        cost += ngram_cost(ngrams, recent, symbol);
        if (is_ordered)
            recent = recent_with(recent, symbol);
    }
    return cost;
}

static int64_t least_running_cost(const struct english *english, struct symbols symbols,
                                  bool is_ordered) {
    int64_t cost = running_cost(&english_model.running, symbols, is_ordered);
    if (!english->own_running)
        return cost;
    return cost_of_either(cost, running_cost(english->own_running, symbols, is_ordered));
}

int64_t english_rough_cost(const struct english *english, struct symbols symbols) {
    return least_running_cost(english, symbols, true);
}

/* A state has a bit for each of the last three places, the newest lowest, that a gap is in. */
static struct recent_symbols recent_among_gaps(struct symbols before, unsigned state) {
    uint8_t recent[3];
    for (size_t i = 0; i < COUNT_OF(recent); i++)
        recent[i] = state >> i & 1 || !before.count ? SYMBOL_UNKNOWN : before.items[--before.count];
    for (size_t i = 0; i < COUNT_OF(recent); i++)
        recent[i] = MIN(recent[i], SYMBOL_UNKNOWN);
    return (struct recent_symbols){recent[2], recent[1], recent[0]};
}

/* The forward algorithm, in which each place is a gap by chance, as often as they are in all. */
int64_t english_rough_cost_among_gaps(struct symbols symbols, size_t gaps) {
    static const uint8_t after_gaps[] = {1, 5, 3, 7}; /* each follows from those before it */
    int64_t gap_cost = cost_of_share(gaps, gaps + symbols.count);
    int64_t letter_cost = cost_of_share(MAX(symbols.count, 1), gaps + symbols.count);
    int64_t costs[GAP_STATES];
    for (unsigned state = 0; state < GAP_STATES; state++)
        costs[state] = state ? COST_IMPOSSIBLE : 0;
    for (size_t at = 0; at < symbols.count; at++) {
        if (symbols.items[at] == SYMBOL_BREAK)
            continue;
        int64_t next[GAP_STATES];
        for (const uint8_t *state = after_gaps; state < after_gaps + COUNT_OF(after_gaps); state++)
            costs[*state] = cost_of_either(costs[*state >> 1], costs[*state >> 1 | 4]) + gap_cost;
        for (unsigned state = 0; state < GAP_STATES; state++)
            next[state] = costs[state] + letter_cost +
                          ngram_cost(&english_model.running,
                                     recent_among_gaps((struct symbols){symbols.items, at}, state),
                                     symbols.items[at]);
        for (unsigned state = 0; state < GAP_STATES; state++)
            costs[state] = state & 1 ? COST_IMPOSSIBLE
                                     : cost_of_either(next[state >> 1], next[state >> 1 | 4]);
    }
    return cost_of_either(cost_of_either(costs[0], costs[2]), cost_of_either(costs[4], costs[6]));
}

int64_t english_unordered_cost(const struct english *english, struct symbols symbols) {
    return least_running_cost(english, symbols, false);
}

int64_t english_score(const struct english *english, struct arena *arena, struct text text,
                      struct text unknown) {
    struct symbols symbols = symbols_of(arena, text, unknown);
    return cost_by_chance(symbols) - english_read(english, arena, symbols).cost;
}

struct text english_spaced(const struct english *english, struct arena *arena, struct text text,
                           struct text unknown) {
    struct symbols symbols = symbols_of(arena, text, unknown);
    const bool *starts_word = english_read(english, arena, symbols).starts_word;
    struct buffer spaced = buffer_in(arena);
    struct buffer passed = buffer_in(arena);
    while (text.size) {
        struct text before = text;
        size_t at = passed.size;
        symbols_add_next(&passed, &text, unknown, arena);
        if (at && at < passed.size && starts_word[at] && symbols.items[at - 1] != SYMBOL_BREAK)
            buffer_add_byte(&spaced, ' ');
        buffer_add(&spaced, text_slice(before, 0, before.size - text.size));
    }
    return buffer_text(&spaced);
}

bool english_is_word(const struct english *english, struct arena *arena, struct text text) {
    const struct dictionary_node *own = english->own_dictionary.nodes;
    return dictionary_cost(english_model.nodes, symbols_of(arena, unicode_trim(text), NO_TEXT)) ||
           (own && dictionary_cost(own, symbols_in(symbols_of_letters(arena, text))));
}

struct text score_format(struct arena *arena, int64_t score) {
    struct buffer text = buffer_in(arena);
    int64_t size = score < 0 ? -score : score;
    buffer_format(&text, "%s%" PRId64, score < 0 ? "-" : "", size / BIT);
    if (size % BIT)
        buffer_format(&text, ".%" PRId64, size % BIT);
    return buffer_text(&text);
}
