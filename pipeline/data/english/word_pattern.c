/* Building a pattern, node by node. */
#include "pipeline/data/english/word_pattern.h"

#include "pipeline/data/english/model.h"

size_t pattern_add(struct word_pattern *pattern, enum pattern_node_kind kind, uint32_t letters) {
    *LIST_PUSH(pattern->arena, pattern->nodes) = (struct pattern_node){kind, .letters = letters};
    return pattern->nodes.count - 1;
}

void pattern_add_symbols(struct word_pattern *pattern, struct symbols symbols) {
    FOR_EACH (symbol, symbols)
        if (*symbol == SYMBOL_BREAK)
            pattern_add(pattern, NODE_BREAK, 0);
        else
            pattern_add(pattern, NODE_LETTER, *symbol < LETTERS ? 1U << *symbol : ANY_LETTER);
}

size_t pattern_open_pool(struct word_pattern *pattern) {
    size_t node = pattern_add(pattern, NODE_POOL, 0);
    pattern->nodes.items[node].label = (uint32_t)pattern->pools.count;
    *LIST_PUSH(pattern->arena, pattern->pools) = (struct pattern_pool){0};
    return node;
}

void pattern_aim(struct word_pattern *pattern, size_t node) {
    pattern->nodes.items[node].jump = (int32_t)(pattern->nodes.count - node);
}

static bool are_same_nodes(const struct pattern_node *a, const struct pattern_node *b,
                           size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i].kind != b[i].kind || a[i].letters != b[i].letters || a[i].jump != b[i].jump)
            return false;
    return true;
}

bool pattern_end_piece(struct word_pattern *pattern, size_t start) {
    struct pattern_pool *pool = &pattern->pools.items[pattern->pools.count - 1];
    size_t size = pattern_add(pattern, NODE_RETURN, 0) - start;
    const struct pattern_node *nodes = pattern->nodes.items;
    for (struct pool_kind *kind = pool->kinds; kind < pool->kinds + pool->kind_count; kind++)
        if (kind->size == size && are_same_nodes(nodes + kind->start, nodes + start, size)) {
            kind->count++;
            pattern->nodes.count = start;
            return true;
        }
    if (pool->kind_count == MOST_POOL_KINDS)
        return false;
    pool->kinds[pool->kind_count++] = (struct pool_kind){(uint16_t)start, (uint16_t)size, 1,
                                                         size == 1 ? nodes[start].letters : 0};
    return true;
}

int32_t cost_of_letters(uint32_t letters) {
    if (letters == ANY_LETTER)
        return 0;
    int64_t cost = ENDLESS;
    for (; letters; letters &= letters - 1)
        cost = cost_of_either(cost,
                              english_model.letter_costs[ANYWHERE_IN_WORD][__builtin_ctz(letters)]);
    return (int32_t)MAX(cost, 0);
}

static struct pattern_rest rest_with(struct pattern_rest rest, struct pattern_rest more,
                                     int32_t times) {
    return (struct pattern_rest){rest.least + times * more.least,
                                 MIN(rest.most + times * more.most, ENDLESS),
                                 rest.cost + times * more.cost};
}

/* The nodes after it have theirs. Only the fork that ends a loop jumps backward. */
static struct pattern_rest rest_of(const struct word_pattern *pattern,
                                   const struct pattern_node *node) {
    if (node->kind == NODE_END || node->kind == NODE_RETURN)
        return (struct pattern_rest){0};
    struct pattern_rest next = node[1].rest;
    struct pattern_rest far = node[node->jump].rest;
    switch (node->kind) {
    case NODE_LETTER:
        return rest_with(next, (struct pattern_rest){1, 1, cost_of_letters(node->letters)}, 1);
    case NODE_FORK:
        return node->jump < 0
                   ? (struct pattern_rest){next.least, ENDLESS, next.cost}
                   : (struct pattern_rest){MIN(next.least, far.least), MAX(next.most, far.most),
                                           MIN(next.cost, far.cost)};
    case NODE_JUMP:
        return far;
    case NODE_POOL:
        for (size_t i = 0; pattern->pools.items && i < pattern->pools.items[node->label].kind_count;
             i++) {
            const struct pool_kind *kind = &pattern->pools.items[node->label].kinds[i];
            far = rest_with(far, pattern->nodes.items[kind->start].rest, kind->count);
        }
        return far;
    default:
        return next;
    }
}

static bool is_plain_anagram(const struct word_pattern *pattern) {
    const struct pattern_node *first = pattern->nodes.items;
    if (!pattern->pools.items || first->kind != NODE_POOL ||
        first[first->jump + 1].kind != NODE_END)
        return false;
    for (size_t i = 0; i < pattern->pools.items[0].kind_count; i++)
        if (!pattern->pools.items[0].kinds[i].lone_letters)
            return false;
    return true;
}

void pattern_finish(struct word_pattern *pattern, struct symbols certain) {
    pattern_add(pattern, NODE_END, 0);
    for (size_t i = pattern->nodes.count; i-- > 0;)
        pattern->nodes.items[i].rest = rest_of(pattern, &pattern->nodes.items[i]);
    bool has_letters = false;
    FOR_EACH (node, pattern->nodes) {
        has_letters |= node->kind == NODE_LETTER;
        pattern->is_spaced |= node->kind == NODE_BREAK && has_letters && node->rest.most;
    }
    pattern->is_anagram = is_plain_anagram(pattern);
    pattern->chance = pattern_span(pattern).cost + cost_by_chance(certain);
    FOR_EACH (symbol, certain)
        pattern->chance -= *symbol < LETTERS ? cost_of_letters(1U << *symbol) : 0;
}

struct word_pattern word_pattern_of(struct arena *arena, struct symbols symbols) {
    struct word_pattern pattern = {.arena = arena};
    pattern_add_symbols(&pattern, symbols);
    pattern_finish(&pattern, symbols);
    return pattern;
}
