/* For phrases.c: the words that can come next in a search, found by walking the dictionary, the
 * pattern and the regex's guide together. */
#ifndef DECANT_ENGLISH_FITTING_WORDS_H
#define DECANT_ENGLISH_FITTING_WORDS_H

#include "pipeline/data/english/phrases.h"
#include "pipeline/data/english/regex_guide.h"

enum {
    WORD_LISTS_KEPT = 8
};

/* All that decides how a phrase may go on, but for its length. It has no padding. */
struct phrase_state {
    struct pattern_place place;
    uint64_t positions; /* in the guide */
};

struct fitting_word {
    struct text letters;
    uint64_t hash;
    int32_t cost;
    int32_t cost_to_come; /* at a guess: that of the letters that are still prescribed after it */
    bool is_after_break;  /* that the pattern or the enumeration shows */
    bool may_end;
    bool may_go_on;
    struct phrase_state state; /* after it */
};

struct fitting_words {
    struct arena arena;
    struct phrase_state state;
    size_t start;
    bool is_set;
    LIST(struct fitting_word) words;
};

struct word_finder {
    const struct english *english;
    const struct phrase_query *query;
    struct pattern_walk walk; /* with the work of the whole search */
    struct regex_guide guide;
    size_t length;       /* the most letters that a phrase may have */
    bool is_open_ended;  /* that length is only where the search gives up */
    const bool *is_edge; /* for each number of letters, whether the enumeration ends a word there */
    int64_t dearest;     /* a word that costs more is of no use */

    struct fitting_words lists[WORD_LISTS_KEPT];
    size_t lists_made;
};

void word_finder_start(struct word_finder *finder, struct arena *arena,
                       const struct english *english, const struct phrase_query *query);

/* Those that fit after `start` letters. Valid until the next call. */
const struct fitting_words *words_that_fit(struct word_finder *finder,
                                           const struct phrase_state *state, size_t start);

void word_finder_free(struct word_finder *finder);

#endif
