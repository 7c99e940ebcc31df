#include "pipeline/data/english/pieces.h"

enum {
    LARGEST_RING = 20000, /* in nodes: each rotation has its own */
};

/* Its first letter is labelled with its number, from 1. */
static void add_piece(struct word_pattern *pattern, piece_list pieces, size_t number) {
    size_t node = pattern->nodes.count;
    pattern_add_symbols(pattern, pieces.items[number].symbols);
    while (node < pattern->nodes.count && pattern->nodes.items[node].kind != NODE_LETTER)
        node++;
    if (node < pattern->nodes.count)
        pattern->nodes.items[node].label = (uint32_t)number + 1;
}

static void add_rotations(struct word_pattern *pattern, piece_list pieces, size_t first) {
    bool is_last = first + 1 == pieces.count;
    size_t fork = is_last ? 0 : pattern_add(pattern, NODE_FORK, 0);
    for (size_t i = 0; i < pieces.count; i++)
        add_piece(pattern, pieces, (first + i) % pieces.count);
    if (is_last)
        return;
    size_t jump = pattern_add(pattern, NODE_JUMP, 0);
    pattern_aim(pattern, fork);
    add_rotations(pattern, pieces, first + 1);
    pattern_aim(pattern, jump);
}

static bool add_pool(struct word_pattern *pattern, piece_list pieces, size_t gaps) {
    size_t pool = pattern_open_pool(pattern);
    for (size_t i = 0; i < pieces.count; i++)
        if (pieces.items[i].role == PIECE_LOOSE && pieces.items[i].symbols.count) {
            size_t start = pattern->nodes.count;
            add_piece(pattern, pieces, i);
            TRY(pattern_end_piece(pattern, start));
            gaps -= gaps > 0;
        }
    while (gaps--)
        TRY(pattern_end_piece(pattern, pattern_add(pattern, NODE_LETTER, ANY_LETTER)));
    pattern_aim(pattern, pool);
    return true;
}

static bool add_placings(struct word_pattern *pattern, piece_list pieces) {
    size_t gaps = 0;
    FOR_EACH (piece, pieces)
        gaps += piece->role == PIECE_GAP;
    TRY(add_pool(pattern, pieces, gaps));
    for (size_t i = 0; i < pieces.count; i++) {
        if (pieces.items[i].role == PIECE_GAP)
            pattern_add(pattern, NODE_DRAW_ONE, 0);
        if (pieces.items[i].role != PIECE_FIXED || !pieces.items[i].symbols.count)
            continue;
        if (!gaps)
            pattern_add(pattern, NODE_DRAW_SOME, 0);
        add_piece(pattern, pieces, i);
    }
    pattern_add(pattern, NODE_DRAW_ALL, 0);
    return true;
}

bool word_pattern_of_pieces(struct word_pattern *pattern, struct arena *arena, piece_list pieces) {
    *pattern = (struct word_pattern){.arena = arena};
    struct buffer all = buffer_in(arena);
    for (size_t i = 0; i < pieces.count && all.size <= LONGEST_PATTERN; i++)
        buffer_add(&all, symbols_text(pieces.items[i].symbols));
    TRY(all.size && all.size <= LONGEST_PATTERN && pieces.count <= LONGEST_PATTERN);
    if (pieces.items[0].role == PIECE_RING) {
        TRY(pieces.count * all.size <= LARGEST_RING);
        add_rotations(pattern, pieces, 0);
    } else {
        TRY(add_placings(pattern, pieces));
    }
    pattern_finish(pattern, symbols_in(buffer_text(&all)));
    return true;
}

/* Loose pieces that are spelt alike have the label of the first. */
static size_t first_unused(piece_list pieces, const bool *is_used, size_t number) {
    struct text spelt = symbols_text(pieces.items[number].symbols);
    while (is_used[number] || !text_equal(symbols_text(pieces.items[number].symbols), spelt))
        do
            number++;
        while (pieces.items[number].role != PIECE_LOOSE);
    return number;
}

const size_t *pieces_order(struct arena *arena, piece_list pieces,
                           const struct word_pattern *pattern, struct text letters) {
    uint32_t *labels = ARENA_NEW(arena, uint32_t, letters.size);
    if (!word_pattern_fits(pattern, arena, symbols_of(arena, letters, NO_TEXT), false, labels))
        return NULL;
    size_t *order = ARENA_NEW(arena, size_t, pieces.count);
    bool *is_used = ARENA_NEW(arena, bool, pieces.count);
    size_t count = 0;
    for (size_t i = 0; i < letters.size; i++)
        if (labels[i])
            is_used[order[count++] = first_unused(pieces, is_used, labels[i] - 1)] = true;
    for (size_t i = 0; i < pieces.count; i++)
        if (!is_used[i])
            order[count++] = i;
    return order;
}
