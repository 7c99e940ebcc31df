/* compile-model SCOWL_FOLDER SPHINX_MODEL WORDNET_FOLDER >MODEL
 *
 * Blends the three sources, and writes a `struct english_model`. */
#include "pipeline/base/text_set.h"
#include "pipeline/data/english/model.h"
#include "pipeline/data/english/tools/sources.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SAMPLE_WORDS = 1000000,
    SHORT_WORD = 3,
};

#define SPHINX_SHARE 0.7
#define SCOWL_SHARE 0.3
#define WORDNET_WORD_CHANCE 2e-8
#define WORDNET_PHRASE_CHANCE 5e-7
/* For a short word that SCOWL lacks. Most are initials or sounds, and would let noise pass. */
#define DOUBTFUL_SHARE 0.01
#define NEVER_DOUBTFUL_WEIGHT (WHOLE_WEIGHT / 3000)

struct blend {
    struct arena *arena;
    struct text_set *numbers; /* of the words */
    word_list words;
};

static double chance_of(const struct blend *blend, struct text word) {
    size_t number = text_set_find(blend->numbers, word);
    return (double)(number < blend->words.count ? blend->words.items[number].weight : 1) /
           (double)WHOLE_WEIGHT;
}

static void add_weight(struct blend *blend, struct text letters, double weight) {
    size_t number = text_set_add(blend->numbers, letters);
    if (number >= blend->words.count)
        *LIST_PUSH(blend->arena, blend->words) = (struct word){letters, 1};
    blend->words.items[number].weight += (uint64_t)weight;
}

static void blend_words(struct blend *blend, const struct corpus *scowl,
                        const struct corpus *sphinx, const struct corpus *wordnet) {
    FOR_EACH (word, scowl->words)
        add_weight(blend, word->letters, SCOWL_SHARE * (double)word->weight);
    FOR_EACH (word, sphinx->words) {
        bool is_doubtful = word->letters.size <= SHORT_WORD &&
                           word->weight < NEVER_DOUBTFUL_WEIGHT &&
                           !text_set_has(blend->numbers, word->letters);
        add_weight(blend, word->letters,
                   (is_doubtful ? DOUBTFUL_SHARE : SPHINX_SHARE) * (double)word->weight);
    }
    FOR_EACH (word, wordnet->words)
        add_weight(blend, word->letters, WORDNET_WORD_CHANCE * (double)WHOLE_WEIGHT);
}

struct telling_pair {
    const struct word_pair *pair;
    double gain; /* what it adds to the likelihood of English, over its words alone */
};

static int compare_gains(const void *left, const void *right) {
    const struct telling_pair *a = left;
    const struct telling_pair *b = right;
    if (a->gain != b->gain)
        return a->gain > b->gain ? -1 : 1;
    return (a->pair > b->pair) - (a->pair < b->pair);
}

static void add_pair(struct word_pairs *pairs, const struct word_pair *pair, double chance) {
    pairs_add(pairs, word_hash_along(0, pair->first), word_hash_along(0, pair->second),
              cost_of_share(1 + (uint64_t)(chance * (double)WHOLE_WEIGHT), WHOLE_WEIGHT));
}

/* Every phrase of WordNet is taken to be equally likely. The room that is left goes to Sphinx. */
static void blend_pairs(const struct blend *blend, const struct corpus *sphinx,
                        const struct corpus *wordnet, struct word_pairs *pairs) {
    size_t room = MOST_PAIRS_KEPT;
    for (size_t i = 0; i < wordnet->pairs.count && room; i++, room--) {
        const struct word_pair *pair = &wordnet->pairs.items[i];
        add_pair(pairs, pair, fmin(WORDNET_PHRASE_CHANCE / chance_of(blend, pair->first), 0.5));
    }
    struct telling_pair *all = ARENA_NEW(blend->arena, struct telling_pair, sphinx->pairs.count);
    for (size_t i = 0; i < sphinx->pairs.count; i++) {
        const struct word_pair *pair = &sphinx->pairs.items[i];
        all[i] =
            (struct telling_pair){pair, chance_of(blend, pair->first) * pair->chance *
                                            log(pair->chance / chance_of(blend, pair->second))};
    }
    qsort(all, sphinx->pairs.count, sizeof *all, compare_gains);
    for (size_t i = 0; i < MIN(room, sphinx->pairs.count); i++)
        add_pair(pairs, all[i].pair, all[i].pair->chance);
}

/* Of words as they fill a table's cells, where THE and OF are rare. */
static void set_letter_costs(struct english_model *model, word_list words) {
    uint64_t weights[LETTER_PLACES][LETTERS] = {0};
    FOR_EACH (word, words) {
        struct symbols letters = symbols_in(word->letters);
        if (letters.count < 4)
            continue;
        weights[FIRST_IN_WORD][letters.items[0]] += word->weight;
        weights[LAST_IN_WORD][letters.items[letters.count - 1]] += word->weight;
        FOR_EACH (letter, letters)
            weights[ANYWHERE_IN_WORD][*letter] += word->weight;
    }
    for (size_t place = 0; place < LETTER_PLACES; place++) {
        uint64_t total = 1;
        for (size_t letter = 0; letter < LETTERS; letter++)
            total += weights[place][letter];
        for (size_t letter = 0; letter < LETTERS; letter++)
            model->letter_costs[place][letter] =
                (uint8_t)cost_of_share(weights[place][letter] + total / 4096 + 1, total);
    }
}

static bool set_phrases(struct english_model *model, word_list phrases) {
    FOR_EACH (phrase, phrases) {
        TRY(model->set_phrases_size + phrase->letters.size < SET_PHRASE_BYTES);
        memcpy(model->set_phrases + model->set_phrases_size, phrase->letters.data,
               phrase->letters.size);
        model->set_phrases_size += (uint32_t)phrase->letters.size;
        model->set_phrases[model->set_phrases_size++] = PHRASE_BREAK.data[0];
    }
    return true;
}

static bool compile(struct arena *arena, char **paths, struct error *error) {
    struct corpus scowl = {0};
    struct corpus sphinx = {0};
    struct corpus wordnet = {0};
    TRY(scowl_read(&scowl, arena, paths[0], error) &&
        sphinx_read(&sphinx, arena, paths[1], error) &&
        wordnet_read(&wordnet, arena, paths[2], error));

    struct english_model *model = ARENA_NEW(arena, struct english_model, 1);
    struct blend blend = {arena, .numbers = text_set_in(arena)};
    blend_words(&blend, &scowl, &sphinx, &wordnet);
    blend_pairs(&blend, &sphinx, &wordnet, &model->pairs);
    words_sort(&blend.words);

    struct dictionary dictionary;
    if (!dictionary_build(&dictionary, arena, blend.words, 0) ||
        !set_phrases(model, wordnet.phrases))
        return FAIL(error, "too many words");
    ngrams_learn_spelling(&model->spelling, scowl.spelling);
    ngrams_learn_running(&model->running, blend.words, SAMPLE_WORDS);
    set_letter_costs(model, blend.words);
    model->node_count = (uint32_t)dictionary.count;

    struct text head = {(const char *)model, offsetof(struct english_model, nodes)};
    struct text nodes = {(const char *)dictionary.nodes,
                         dictionary.count * sizeof *dictionary.nodes};
    return file_write(1, "the model", FILE_NEXT, head, error) &&
           file_write(1, "the model", FILE_NEXT, nodes, error);
}

int main(int count, char **arguments) {
    if (count != 4) {
        fputs("usage: compile-model SCOWL_FOLDER SPHINX_MODEL WORDNET_FOLDER >MODEL\n", stderr);
        return 2;
    }
    SCOPED(arena) arena = {0};
    struct error error;
    if (compile(&arena, arguments + 1, &error))
        return 0;
    fprintf(stderr, "error: %s\nRun scripts/setup build, which installs the sources.\n",
            error.message);
    return 2;
}
