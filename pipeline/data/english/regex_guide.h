/* What a regex says about the letters that may come next, so that it can steer a search.
 *
 * A guide is Glushkov's automaton of the regex. It passes every text in which the regex is found,
 * and may pass more: it takes a look-around as met and a back-reference as any letters, and it
 * passes everything if it cannot read the regex. So the regex itself still has the last word. */
#ifndef DECANT_ENGLISH_REGEX_GUIDE_H
#define DECANT_ENGLISH_REGEX_GUIDE_H

#include "pipeline/data/english/word_pattern.h"

enum {
    GUIDE_POSITIONS = 64
};

/* A set of positions has a bit for each. Such a set is where a search stands; 0 is a dead end. */
struct regex_guide {
    uint64_t start;
    uint64_t takes[LETTERS];
    uint64_t follows[GUIDE_POSITIONS];
    struct pattern_rest rests[GUIDE_POSITIONS]; /* after each; `most` is not set */
    bool is_exact;
};

/* `regex` is one that PCRE2 takes, to be found in capitals whatever its own case. */
void regex_guide_make(struct regex_guide *guide, struct text regex);

/* The positions that may come after these. Those of them that take a letter are the next set. */
static inline uint64_t regex_guide_follow(const struct regex_guide *guide, uint64_t positions) {
    uint64_t next = 0;
    for (; positions; positions &= positions - 1)
        next |= guide->follows[__builtin_ctzll(positions)];
    return next;
}

struct pattern_rest regex_guide_rest(const struct regex_guide *guide, uint64_t positions);

#endif
