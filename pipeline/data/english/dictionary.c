#include "pipeline/data/english/dictionary.h"

#include "pipeline/base/text_set.h"
#include "pipeline/data/english/cost.h"

int32_t dictionary_cost(const struct dictionary_node *nodes, struct symbols word) {
    struct dictionary_node node = nodes[0];
    FOR_EACH (symbol, word) {
        if (!(node.letters >> *symbol & 1))
            return 0;
        node = dictionary_child(nodes, node, *symbol);
    }
    return (int32_t)node.cost;
}

static int compare_words(const void *left, const void *right) {
    const struct word *a = left;
    const struct word *b = right;
    int order = text_compare(a->letters, b->letters);
    return order ? order : (a->weight < b->weight) - (a->weight > b->weight);
}

void words_sort(word_list *words) {
    if (!words->count)
        return;
    qsort(words->items, words->count, sizeof *words->items, compare_words);
    size_t kept = 1;
    for (size_t i = 1; i < words->count; i++)
        if (!text_equal(words->items[i].letters, words->items[kept - 1].letters))
            words->items[kept++] = words->items[i];
    words->count = kept;
}

uint64_t words_weight(word_list words) {
    uint64_t weight = 0;
    FOR_EACH (word, words)
        weight += word->weight;
    return weight;
}

struct dictionary_builder {
    struct arena *arena;
    LIST(struct dictionary_node) nodes;
    struct text_set families; /* each distinct run of children, as bytes */
    LIST(size_t) starts;      /* of those runs, among the nodes */
    uint64_t weight;
    int64_t extra_cost;
};

static size_t store_children(struct dictionary_builder *builder,
                             const struct dictionary_node *children, size_t count) {
    struct text bytes = {(const char *)children, count * sizeof *children};
    size_t family = text_set_add(&builder->families, bytes);
    if (family == builder->starts.count) {
        *LIST_PUSH(builder->arena, builder->starts) = builder->nodes.count;
        for (size_t i = 0; i < count; i++)
            *LIST_PUSH(builder->arena, builder->nodes) = children[i];
    }
    return builder->starts.items[family];
}

/* The node for the words from `word` up to `end`, which share their first `depth` letters. */
static struct dictionary_node build_node(struct dictionary_builder *builder,
                                         const struct word *word, const struct word *end,
                                         size_t depth) {
    struct dictionary_node node = {0};
    if (word->letters.size == depth) {
        int64_t cost = cost_of_share(word->weight, builder->weight) + builder->extra_cost;
        node.cost = (unsigned)MIN(MAX(cost, 1), MOST_WORD_COST) & MOST_WORD_COST;
        word++;
    }
    struct dictionary_node children[LETTERS];
    size_t count = 0;
    while (word < end) {
        const struct word *first = word;
        char letter = first->letters.data[depth];
        while (word < end && word->letters.data[depth] == letter)
            word++;
        node.letters |= 1U << letter;
        children[count++] = build_node(builder, first, word, depth + 1);
    }
    if (count)
        node.children = store_children(builder, children, count) & (MOST_DICTIONARY_NODES - 1);
    return node;
}

bool dictionary_build(struct dictionary *dictionary, struct arena *arena, word_list words,
                      int64_t extra_cost) {
    struct dictionary_builder builder = {
        .arena = arena, .weight = words_weight(words), .extra_cost = extra_cost};
    struct dictionary_node root = {0};
    *LIST_PUSH(arena, builder.nodes) = root;
    if (words.count)
        root = build_node(&builder, words.items, words.items + words.count, 0);
    builder.nodes.items[0] = root;
    text_set_free(&builder.families);
    *dictionary = (struct dictionary){builder.nodes.items, builder.nodes.count};
    return dictionary->count <= MOST_DICTIONARY_NODES;
}
