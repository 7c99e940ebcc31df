/* The three sources of the English model, each read into words and pairs of words. */
#ifndef DECANT_ENGLISH_SOURCES_H
#define DECANT_ENGLISH_SOURCES_H

#include "pipeline/base/files.h"
#include "pipeline/data/english/dictionary.h"

/* The weight of all the words of a source. */
#define WHOLE_WEIGHT ((uint64_t)1 << 50)

struct word_pair {
    struct text first; /* symbols, as in a word */
    struct text second;
    double chance; /* of the second, after the first */
};

struct corpus {
    word_list words;    /* sorted */
    word_list spelling; /* those that should teach how words are spelt */
    LIST(struct word_pair) pairs;
    word_list phrases; /* sorted; their letters have breaks between the words */
};

/* Words by level, with no pairs. */
bool scowl_read(struct corpus *corpus, struct arena *arena, const char *folder,
                struct error *error);

/* Words and pairs, with their chances in speech and news. */
bool sphinx_read(struct corpus *corpus, struct arena *arena, const char *path, struct error *error);

/* Its words, its phrases and the neighbours within those, with no weights or chances. */
bool wordnet_read(struct corpus *corpus, struct arena *arena, const char *folder,
                  struct error *error);

#endif
