/* What decant knows of English. tools/compile_model.c writes it during the build, and it is linked
 * in as read-only data: nothing is loaded, and a page is read only when it is touched. */
#ifndef DECANT_ENGLISH_MODEL_H
#define DECANT_ENGLISH_MODEL_H

#include "pipeline/data/english/cost.h"
#include "pipeline/data/english/ngrams.h"
#include "pipeline/data/english/pairs.h"

enum letter_place {
    ANYWHERE_IN_WORD,
    FIRST_IN_WORD,
    LAST_IN_WORD,
    LETTER_PLACES,
};

enum {
    SET_PHRASE_BYTES = 1200000
};

/* What parts the words of a set phrase, and one phrase from the next. */
#define WORD_BREAK ((struct text){&(const char){SYMBOL_BREAK}, 1})
#define PHRASE_BREAK ((struct text){&(const char){SYMBOL_UNKNOWN}, 1})

struct english_model {
    struct ngrams spelling; /* for names and other words that the dictionary lacks */
    struct ngrams running;  /* for a quick look at unspaced text */
    struct word_pairs pairs;
    uint8_t letter_costs[LETTER_PLACES][LETTERS];
    char set_phrases[SET_PHRASE_BYTES]; /* as symbols */
    uint32_t set_phrases_size;
    uint32_t node_count;
    struct dictionary_node nodes[];
};

extern const struct english_model english_model;

/* The rival to English: that letters came up by chance.
 * The cost of the known letters, in whatever order, under the kind of chance that suits them best:
 * picked from words, from their starts or their ends, evenly from a stretch of the alphabet, or
 * from a few favourites. So EEEEEE and a shuffled ABCDEF are both cheap. */
int64_t cost_by_chance(struct symbols symbols);

/* The same for letters that are known to come from one place in words or, for LETTER_PLACES, from
 * none. That they suit another place is then some sign of a message. */
int64_t cost_by_chance_from(struct symbols symbols, enum letter_place source);

#endif
