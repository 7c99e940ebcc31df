/* Words with their costs, as a trie in which equal branches are stored once. It holds no pointer,
 * so the build can write one out and the program can use it where it lies. */
#ifndef DECANT_ENGLISH_DICTIONARY_H
#define DECANT_ENGLISH_DICTIONARY_H

#include "pipeline/data/english/symbols.h"

enum {
    LONGEST_WORD = 40,
    MOST_WORD_COST = 511,
    MOST_DICTIONARY_NODES = 1 << 23,
};

struct word {
    struct text letters; /* symbols: 1 to LONGEST_WORD letters */
    uint64_t weight;     /* how common it is; not 0 */
};

typedef LIST(struct word) word_list;

struct dictionary_node {
    uint32_t letters;       /* a bit for each letter that can come next */
    unsigned children : 23; /* where their nodes start, in the alphabet's order */
    unsigned cost : 9;      /* of the word that ends here, or 0 if none does */
};

/* The first node is the root. */
struct dictionary {
    const struct dictionary_node *nodes;
    size_t count;
};

/* The node must have that letter. */
static inline struct dictionary_node dictionary_child(const struct dictionary_node *nodes,
                                                      struct dictionary_node node, uint8_t letter) {
    return nodes[node.children + __builtin_popcount(node.letters & ((1U << letter) - 1))];
}

/* Sorts the words, and keeps the heaviest of those that are spelt alike. */
void words_sort(word_list *words);

uint64_t words_weight(word_list words);

/* From sorted words. Each costs its share of their weight, plus `extra_cost`. False if they need
 * more than MOST_DICTIONARY_NODES. */
bool dictionary_build(struct dictionary *dictionary, struct arena *arena, word_list words,
                      int64_t extra_cost);

#endif
