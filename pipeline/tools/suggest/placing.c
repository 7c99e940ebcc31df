/* Rows that an order left loose are put where the message reads best. Each way is then an order of
 * its own, which pays for having been chosen. */
#include "pipeline/tools/suggest/search.h"

enum {
    BEST_WAYS_KEPT = 6,
    WAYS_KEPT = 2,
    PHRASES_A_WAY = 10,        /* most differ only in their guesses at letters */
    LEAST_PROMISE = -16 * BIT, /* as a rough score */
    BEST_PLACING_WORK = PHRASE_WORK / 6,
    PLACING_WORK = PHRASE_WORK / 100, /* for each after the best */
    PLACING_SPREAD = 8 * BIT, /* from the best rough score to the last that is worth a try */
};

/* A piece for each fixed row, and one for each run of loose rows. `firsts` gets the place at which
 * each starts. */
static piece_list pieces_of(const struct candidate *candidate, size_t *firsts) {
    const struct search *search = candidate->strand->search;
    const struct row_order *order = candidate->order;
    struct arena *scratch = search->inquiry->scratch;
    struct symbols all = symbols_of_candidate(candidate);
    piece_list pieces = {0};
    for (size_t place = 0; place < search_rows(search); place++) {
        uint64_t piece = order->pieces[place];
        if (!piece || !place || piece != order->pieces[place - 1]) {
            firsts[pieces.count] = place;
            *LIST_PUSH(scratch, pieces) =
                (struct piece){{all.items, 0}, piece ? PIECE_LOOSE : PIECE_FIXED};
        }
        size_t count = strand_row(candidate->strand, order->rows[place]).count;
        pieces.items[pieces.count - 1].symbols.count += count;
        all.items += count;
    }
    firsts[pieces.count] = search_rows(search);
    return pieces;
}

/* Of choosing one of the different ways. Many of those read alike, so luck gains less than that. */
static int64_t cost_of_placing(struct arena *scratch, piece_list pieces) {
    struct text_set *kinds = text_set_in(scratch);
    uint64_t *counts = ARENA_NEW(scratch, uint64_t, pieces.count);
    uint64_t placed = 0;
    FOR_EACH (piece, pieces)
        placed += piece->role == PIECE_FIXED && piece->symbols.count;
    int64_t cost = 0;
    FOR_EACH (piece, pieces)
        if (piece->role == PIECE_LOOSE && piece->symbols.count)
            cost += cost_of_share(++counts[text_set_add(kinds, symbols_text(piece->symbols))],
                                  ++placed);
    return cost * 7 / 8;
}

static struct row_order *order_of(const struct candidate *candidate, const size_t *sequence,
                                  const size_t *firsts, size_t count) {
    const struct search *search = candidate->strand->search;
    const struct row_order *loose = candidate->order;
    struct arena *arena = search->inquiry->arena;
    uint32_t *rows = ARENA_NEW(arena, uint32_t, search_rows(search));
    uint64_t *numbers = ARENA_NEW(arena, uint64_t, search_rows(search));
    size_t placed = 0;
    for (const size_t *piece = sequence; piece < sequence + count; piece++)
        for (size_t place = firsts[*piece]; place < firsts[*piece + 1]; place++) {
            rows[placed] = loose->rows[place];
            numbers[placed++] = loose->numbers[place];
        }
    struct row_order *order = ARENA_NEW(arena, struct row_order, 1);
    *order = (struct row_order){
        loose->recipe,
        loose->after,
        rows,
        .numbers = numbers,
        .placing = loose->fixed ? "with the rows that have no key where they read best"
                                : "with its fragments joined as they read best",
        .cost = loose->cost};
    return order;
}

static bool place(struct candidate candidate, bool is_narrowed, bool is_best,
                  candidate_list *placed) {
    struct search *search = candidate.strand->search;
    struct inquiry *inquiry = search->inquiry;
    const struct question *question = inquiry->question;
    size_t *firsts = ARENA_NEW(inquiry->scratch, size_t, search_rows(search) + 1);
    piece_list pieces = pieces_of(&candidate, firsts);
    struct word_pattern pattern;
    if (!word_pattern_of_pieces(&pattern, inquiry->scratch, pieces))
        return true;
    size_t ways = is_best ? BEST_WAYS_KEPT : WAYS_KEPT;
    struct phrase_query query = {&pattern, .top = PHRASES_A_WAY * ways,
                                 .work = is_best ? BEST_PLACING_WORK : PLACING_WORK};
    int64_t total = 0;
    FOR_EACH (length, question->enumeration)
        total += *length;
    if (is_narrowed && total == pattern_span(&pattern).most)
        query.lengths = question->enumeration;
    struct phrases phrases;
    TRY(phrases_find(&phrases, inquiry->scratch, &question->english, &query, inquiry->error));
    int64_t cost = cost_of_placing(inquiry->scratch, pieces);
    struct text_set *seen = text_set_in(inquiry->scratch);
    for (size_t i = 0; i < phrases.best.count && seen->count < ways; i++) {
        const size_t *sequence =
            pieces_order(inquiry->scratch, pieces, &pattern, phrases.best.items[i].letters);
        if (!sequence)
            continue;
        struct candidate moved = candidate;
        struct row_order *order = order_of(&candidate, sequence, firsts, pieces.count);
        order->cost += cost;
        moved.order = order;
        moved.serial = inquiry->answer->tried++;
        struct symbols symbols = symbols_of_candidate(&moved);
        size_t count = seen->count;
        bool fits = true;
        TRY(!is_narrowed || fits_question(inquiry, symbols, &fits));
        if (fits && text_set_add(seen, symbols_text(symbols)) == count)
            *LIST_PUSH(inquiry->arena, *placed) = moved;
    }
    return true;
}

bool place_loose_rows(struct search *search, const struct screened *screened, bool is_narrowed,
                      candidate_list *placed) {
    candidate_list loose = screened->loose;
    int64_t best = loose.count ? loose.items[0].score : 0;
    if (screened->finalists.count)
        best = MAX(best, screened->finalists.items[0].score);
    int64_t least = is_narrowed ? -COST_IMPOSSIBLE : MAX(best - PLACING_SPREAD, LEAST_PROMISE);
    /* The best is worth a try whenever nothing else reads. */
    if (loose.count && best < 0 && search->share == 1)
        least = MIN(least, loose.items[0].score);
    for (size_t i = 0; i < loose.count && loose.items[i].score >= least; i++) {
        show_progress(search, "gaps", i, loose.count);
        bool is_best = !i && search->share == 1;
        TRY(place(loose.items[i], is_narrowed, is_best, placed));
        arena_reset(search->inquiry->scratch);
    }
    return true;
}
