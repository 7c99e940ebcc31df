
#include "pipeline/data/english/model.h"

enum {
    OTHER_PLACE_COST = 5 * BIT
};

struct letter_counts {
    uint64_t of[LETTERS];
    uint64_t total;
};

static int64_t cost_from_words(const struct letter_counts *counts, enum letter_place place) {
    int64_t cost = 0;
    for (size_t letter = 0; letter < LETTERS; letter++)
        cost += (int64_t)counts->of[letter] * english_model.letter_costs[place][letter];
    return cost;
}

/* As small numbers give, or a ranking, in which none is repeated. */
static int64_t cost_from_stretch(const struct letter_counts *counts) {
    uint64_t first = LETTERS;
    uint64_t width = 0;
    bool has_repeats = false;
    for (uint64_t letter = 0; letter < LETTERS; letter++)
        if (counts->of[letter]) {
            first = MIN(first, letter);
            width = letter - first + 1;
            has_repeats |= counts->of[letter] > 1;
        }
    int64_t cost = first ? 2 * BIT : 0;
    for (uint64_t i = 0; i < counts->total; i++)
        cost += cost_of_share(1, has_repeats ? width : width - i);
    return cost;
}

/* Krichevsky and Trofimov's estimate: a letter is likelier for each time that it has come. */
static int64_t cost_from_favourites(const struct letter_counts *counts) {
    int64_t cost = 0;
    uint64_t seen = 0;
    for (size_t letter = 0; letter < LETTERS; letter++)
        for (uint64_t times = 0; times < counts->of[letter]; times++, seen++)
            cost += cost_of_share(2 * times + 1, 2 * seen + LETTERS);
    return cost;
}

static int64_t least_cost(struct symbols symbols, enum letter_place source, int64_t surprise) {
    struct letter_counts counts = {0};
    FOR_EACH (symbol, symbols)
        if (*symbol < LETTERS) {
            counts.of[*symbol]++;
            counts.total++;
        }
    int64_t from_stretch = cost_from_stretch(&counts);
    int64_t from_favourites = cost_from_favourites(&counts);
    int64_t least = MIN(from_stretch, from_favourites);
    for (enum letter_place place = 0; place < LETTER_PLACES; place++) {
        int64_t cost = cost_from_words(&counts, place) + (place == source ? 0 : surprise);
        least = MIN(least, cost);
    }
    return least;
}

int64_t cost_by_chance(struct symbols symbols) {
    return least_cost(symbols, LETTER_PLACES, 0);
}

int64_t cost_by_chance_from(struct symbols symbols, enum letter_place source) {
    return least_cost(symbols, source, OTHER_PLACE_COST);
}
