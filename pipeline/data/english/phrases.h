/* Finding the likeliest words and phrases that fit a pattern.
 *
 * Work is counted, never timed, so the answer is the same on every machine. */
#ifndef DECANT_ENGLISH_PHRASES_H
#define DECANT_ENGLISH_PHRASES_H

#include "pipeline/base/pattern.h"
#include "pipeline/data/english/english.h"
#include "pipeline/data/english/pieces.h"

enum {
    MOST_PHRASES = 10000,
    MOST_GUESSED_MESSAGES = 20, /* of a step, so that showing it stays quick */
    PHRASE_WORK = 40000000,     /* about half a second's */
};

struct phrase_query {
    const struct word_pattern *pattern;
    integer_list lengths;        /* of the words, adding up to LONGEST_PATTERN at most; or none */
    const struct pattern *match; /* a regex that is to be found in the capitals; may be NULL */
    bool is_listed;              /* only one word, or one set phrase of the model's */
    size_t top;                  /* from 1 to MOST_PHRASES */
    uint64_t work;               /* it may do twice as much to reach a pattern's end */
};

struct phrase {
    struct text letters; /* capitals */
    struct text spaced;
    int64_t score; /* as english_score's, for the letters that were known */
};

struct phrases {
    LIST(struct phrase) best; /* first to last, each with other letters */
    bool is_cut;              /* the work ran out, so better ones may have been missed */
};

/* A query for the best phrase that fits a pattern. `enumeration` is as enumeration_read takes it,
 * or has NULL for data. Fails if they do not go together. */
bool phrase_query_read(struct phrase_query *query, struct arena *arena,
                       const struct word_pattern *pattern, struct text enumeration,
                       struct error *error);

/* As crosswords write one: "7 9", "(7, 9)" or "3-4". */
bool enumeration_read(integer_list *lengths, struct arena *arena, struct text written,
                      struct error *error);

/* Fails only if the regex meets a limit. */
bool phrases_find(struct phrases *phrases, struct arena *arena, const struct english *english,
                  const struct phrase_query *query, struct error *error);

/* The text with the likeliest letter in place of each unknown, and no other change. */
struct text english_filled(const struct english *english, struct arena *arena, struct text text,
                           struct text unknown, bool *is_cut);

/* A guess has only letters, so it would drop any digits. Nor is a long text guessed at. */
bool is_guessable(struct text message);

/* For showing after a message with "?" in it: up to three likely fillings, as words. There are none
 * if too little is known, or if it does not read as English. */
text_list english_guesses(const struct english *english, struct arena *arena, struct text message);

/* The same for a message whose pieces may stand in other orders too. */
text_list english_guesses_in_any_order(const struct english *english, struct arena *arena,
                                       piece_list pieces);

#endif
