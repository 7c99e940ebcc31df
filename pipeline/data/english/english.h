/* Scoring text as English, and finding its words.
 *
 * The model is of words drawn one after another, each from the dictionary, from a list of the
 * user's own or, for names, letter by letter. Time is linear in the length of the text. Many
 * threads may share a `struct english`. */
#ifndef DECANT_ENGLISH_ENGLISH_H
#define DECANT_ENGLISH_ENGLISH_H

#include "pipeline/base/error.h"
#include "pipeline/data/english/cost.h"
#include "pipeline/data/english/ngrams.h"

/* Zeroed, it is plain English. */
struct english {
    word_list own_words;
    struct dictionary own_dictionary;
    const struct ngrams *own_running;
    bool is_spaced; /* the text's breaks are trusted, and further ones cost more */
};

/* Adds a list with a word or phrase on each line, of which only the letters count. */
bool english_add_words(struct english *english, struct arena *arena, struct text list,
                       struct error *error);

/* Lets english_rough_cost know the added words too. It takes some tens of milliseconds. */
void english_learn_added_words(struct english *english, struct arena *arena);

struct reading {
    int64_t cost;            /* of the text, however it is split and its unknowns are filled */
    const bool *starts_word; /* for each symbol, in the likeliest split */
    size_t names;            /* the words of that split that have no gap, yet are in no list */
    size_t steps;            /* the work that it took; unknown letters raise it */
};

struct reading english_read(const struct english *english, struct arena *arena,
                            struct symbols symbols);

/* How much less it costs, or more, if each word of its split is taken with the one before. */
int64_t english_pair_gain(struct symbols symbols, const bool *starts_word);

/* An estimate of that cost from letter statistics alone, which is far quicker. */
int64_t english_rough_cost(const struct english *english, struct symbols symbols);

/* The same for symbols among which `gaps` unknown letters stand, anywhere. */
int64_t english_rough_cost_among_gaps(struct symbols symbols, size_t gaps);

/* The same for letters in no particular order. */
int64_t english_unordered_cost(const struct english *english, struct symbols symbols);

/* How much likelier the text is as English than by chance, in tenths of a bit. `unknown` is a mark
 * for a missing letter, beside "?". */
int64_t english_score(const struct english *english, struct arena *arena, struct text text,
                      struct text unknown);

/* The text with a space wherever two words touch, and no other change. */
struct text english_spaced(const struct english *english, struct arena *arena, struct text text,
                           struct text unknown);

/* Whether its letters are one word of the dictionary, or an entry of the user's list. */
bool english_is_word(const struct english *english, struct arena *arena, struct text text);

/* A score in bits, as "-3.5" or "12". */
struct text score_format(struct arena *arena, int64_t score);

#endif
