/* Patterns for words, as automata that a search can walk a letter at a time.
 *
 * A pattern is a list of nodes, as in Thompson's construction. An anagram would need a node for
 * each subset of its pieces, so it is a pool that a place in the pattern carries along. */
#ifndef DECANT_ENGLISH_WORD_PATTERN_H
#define DECANT_ENGLISH_WORD_PATTERN_H

#include "pipeline/base/error.h"
#include "pipeline/data/english/symbols.h"

enum {
    LONGEST_PATTERN = 500, /* in letters and signs */
    MOST_POOL_KINDS = 32,  /* different pieces in one anagram */
    ANY_LETTER = (1 << LETTERS) - 1,
    ENDLESS = 1 << 20, /* the most letters of a pattern with "*" */
};

/* What it takes to get from somewhere to the end. */
struct pattern_rest {
    int32_t least; /* letters */
    int32_t most;
    int32_t cost; /* of the letters that are prescribed, by chance */
};

enum pattern_node_kind {
    NODE_LETTER,
    NODE_BREAK, /* no word runs across it */
    NODE_FORK,  /* goes on, or jumps */
    NODE_JUMP,
    NODE_POOL,      /* fills the pool, and jumps over the nodes of its pieces */
    NODE_RETURN,    /* ends a piece */
    NODE_DRAW_ONE,  /* takes a piece from the pool */
    NODE_DRAW_SOME, /* takes any number */
    NODE_DRAW_ALL,
    NODE_END,
};

struct pattern_node {
    enum pattern_node_kind kind;
    uint32_t letters; /* a bit for each that it takes */
    int32_t jump;     /* from this node */
    uint32_t label;   /* a pool's number; for a letter, the piece that it starts, from 1 */
    struct pattern_rest rest;
};

struct pattern_pool {
    struct pool_kind {
        uint16_t start; /* of its nodes */
        uint16_t size;
        uint16_t count;
        uint32_t lone_letters; /* that it takes, if it is one letter long; otherwise 0 */
    } kinds[MOST_POOL_KINDS];
    size_t kind_count;
};

/* Zeroed but for its arena, it is ready to be built. Once finished, threads may share it. */
struct word_pattern {
    struct arena *arena;
    LIST(struct pattern_node) nodes;
    LIST(struct pattern_pool) pools;
    int64_t chance;  /* the cost of what it prescribes, if that means nothing */
    bool is_spaced;  /* it has a break between letters */
    bool is_anagram; /* all of it is one pool of single letters */
};

static inline struct pattern_rest pattern_span(const struct word_pattern *pattern) {
    return pattern->nodes.items[0].rest;
}

/* ---- Making one (pattern_syntax.c, pieces.c) ---- */

/* Reads the language of docs/gaps.md. `unknown` is a mark that stands for "?", and may be empty.
 * With `is_anagram` the text is taken to stand within < >. */
bool word_pattern_read(struct word_pattern *pattern, struct arena *arena, struct text text,
                       struct text unknown, bool is_anagram, struct error *error);

/* Just these symbols, of which there are at most LONGEST_PATTERN. */
struct word_pattern word_pattern_of(struct arena *arena, struct symbols symbols);

/* These give the number of the node that they add. */
size_t pattern_add(struct word_pattern *pattern, enum pattern_node_kind kind, uint32_t letters);
size_t pattern_open_pool(struct word_pattern *pattern);
void pattern_add_symbols(struct word_pattern *pattern, struct symbols symbols);

/* Makes a node jump to the next that is added. */
void pattern_aim(struct word_pattern *pattern, size_t node);

/* Makes the nodes from `start` on a piece of the last pool. False if it has too many kinds. */
bool pattern_end_piece(struct word_pattern *pattern, size_t start);

/* `certain` are the letters that every text which fits it has. */
void pattern_finish(struct word_pattern *pattern, struct symbols certain);

/* The cost of a letter's being one of these, by chance. */
int32_t cost_of_letters(uint32_t letters);

/* ---- Walking one (pattern_walk.c) ---- */

/* Zeroed, it is the start. It has no padding, so equal places have equal bytes. */
struct pattern_place {
    uint16_t at;
    uint16_t back; /* where the piece at hand returns to, or 0 */
    uint16_t pool;
    uint16_t pieces; /* that are left in it */
    int32_t owed_letters;
    int32_t owed_cost;
    uint16_t left[MOST_POOL_KINDS];
};

struct pattern_move {
    const struct pattern_node *node; /* a letter's, or the end */
    uint32_t letters;                /* those of the wanted ones that it takes */
    bool is_after_break;
    bool is_drawn; /* the letter is the first of a piece of the pool */
    struct pattern_place to;
};

struct pattern_walk {
    const struct word_pattern *pattern;
    uint64_t work; /* a walk adds to it, and stops short once it is past the limit */
    uint64_t limit;
};

/* Returns false to end the walk. */
typedef bool pattern_visit(void *caller, const struct pattern_move *move);

/* Visits each way to take one of the `wanted` letters next or, if none is wanted, to reach the end.
 * False if the walk was ended. */
bool pattern_moves(struct pattern_walk *walk, const struct pattern_place *from, uint32_t wanted,
                   bool is_between_words, pattern_visit *visit, void *caller);

bool pattern_may_end(struct pattern_walk *walk, const struct pattern_place *place);

/* Its `most` is not set. */
struct pattern_rest pattern_rest_from(const struct word_pattern *pattern,
                                      const struct pattern_place *place);

/* Whether a whole text fits, any unknown in it being whichever letter suits. With `is_spaced`, the
 * text must have a break wherever the pattern has. Where `labels` is not NULL, it gets the label of
 * the node that each letter took. A text that would take very long to try does not fit. */
bool word_pattern_fits(const struct word_pattern *pattern, struct arena *scratch,
                       struct symbols text, bool is_spaced, uint32_t *labels);

#endif
