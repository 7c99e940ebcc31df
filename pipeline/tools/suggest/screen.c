/* The wide part of the search: every strand in every order and cipher, by letter statistics. */
#include "pipeline/tools/suggest/search.h"

enum {
    FINALISTS = 2000,
    LOOSE_FINALISTS = 12,
    /* A cipher is not tried in any order if it makes the mix of letters this much less English. */
    CIPHER_SLACK = 5 * BIT,
    CANDIDATE_OVERHEAD = 8, /* in letters of work */
    LOOSE_SHORTLIST = 4000, /* by their fixed rows run together, which is far quicker */
    DEAREST_COMBINATION = 26 * BIT,
    WORTH_A_WARNING = 18 * BIT, /* if a combination that costs no more is left out */
    COST_LIMIT = 64 * BIT,
};

/* A strand under a cipher. */
struct variant {
    const struct strand *strand;
    const struct letter_swap *cipher;
    int64_t cost; /* of the two recipes */
};

/* It has room for twice as many as it keeps. */
struct shortlist {
    candidate_list best;
    size_t most;
    int64_t score_to_beat;
};

struct screening {
    struct search *search;
    order_list orders;
    bool is_narrowed;
    LIST(struct variant) variants;
    uint8_t *room; /* for the longest strand */
    struct shortlist finalists;
    struct shortlist loose;
};

struct symbols candidate_symbols(const struct candidate *candidate, uint8_t *room) {
    size_t rows = search_rows(candidate->strand->search);
    const uint32_t *order = candidate->order->rows;
    const uint32_t *starts = candidate->strand->starts;
    const uint8_t *symbols = candidate->strand->symbols.items;
    const uint8_t *swap = candidate->cipher->swap;
    size_t count = 0;
    for (size_t i = 0; i < rows + candidate->order->gaps; i++) {
        if (order[i] == EMPTY_PLACE) {
            room[count++] = SYMBOL_UNKNOWN;
            continue;
        }
        for (uint32_t at = starts[order[i]], end = starts[order[i] + 1]; at < end; at++)
            room[count++] = swap[symbols[at]];
    }
    return (struct symbols){room, count};
}

struct symbols symbols_of_candidate(const struct candidate *candidate) {
    struct arena *scratch = candidate->strand->search->inquiry->scratch;
    return candidate_symbols(candidate,
                             ARENA_NEW(scratch, uint8_t, candidate_room(candidate->strand)));
}

static int compare_candidates(const void *left, const void *right) {
    const struct candidate *a = left;
    const struct candidate *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

void candidates_sort(candidate_list candidates) {
    if (candidates.count)
        qsort(candidates.items, candidates.count, sizeof *candidates.items, compare_candidates);
}

static bool fits_enumeration(struct symbols symbols, integer_list enumeration) {
    int64_t missing = 0;
    FOR_EACH (length, enumeration)
        missing += *length;
    FOR_EACH (symbol, symbols)
        missing -= *symbol != SYMBOL_BREAK;
    return !enumeration.count || !missing;
}

bool fits_question(struct inquiry *inquiry, struct symbols symbols, bool *fits) {
    const struct question *question = inquiry->question;
    *fits = fits_enumeration(symbols, question->enumeration);
    if (!*fits || (!question->match && !question->pattern))
        return true;
    SCOPED(arena) arena = {0};
    if (question->pattern) {
        *fits = word_pattern_fits(question->pattern, &arena, symbols, false, NULL);
        return true;
    }
    struct buffer letters = buffer_in(&arena);
    FOR_EACH (symbol, symbols)
        if (*symbol != SYMBOL_BREAK)
            buffer_add_byte(&letters, SYMBOL_SIGNS[*symbol]);
    struct match match;
    TRY(pattern_search(&inquiry->matcher, question->match, buffer_text(&letters), &match,
                       inquiry->error));
    *fits = match.is_found;
    return true;
}

static void add_variants(struct screening *screening, const struct strand *strand) {
    struct inquiry *inquiry = screening->search->inquiry;
    const struct english *english = &inquiry->question->english;
    int64_t plain = english_unordered_cost(english, strand->symbols);
    FOR_EACH (cipher, inquiry->ciphers) {
        for (size_t at = 0; at < strand->symbols.count; at++)
            screening->room[at] = cipher->swap[strand->symbols.items[at]];
        struct symbols swapped = {screening->room, strand->symbols.count};
        if (english_unordered_cost(english, swapped) <= plain + CIPHER_SLACK)
            *LIST_PUSH(inquiry->arena, screening->variants) = (struct variant){
                strand, cipher, strand->series->recipe.cost + cipher->recipe->cost};
    }
}

static bool is_among(order_list orders, const struct row_order *order) {
    for (size_t i = orders.count; i-- > 0;)
        if (orders.items[i] == order)
            return true;
    return false;
}

static void list_variants(struct screening *screening) {
    struct search *search = screening->search;
    integer_list enumeration =
        screening->is_narrowed ? search->inquiry->question->enumeration : (integer_list){0};
    size_t longest = 0;
    FOR_EACH (strand, search->strands)
        longest = MAX(longest, candidate_room(*strand));
    screening->room = ARENA_NEW(search->inquiry->arena, uint8_t, longest);
    bool has_gaps = false;
    FOR_EACH (order, screening->orders)
        has_gaps |= (*order)->gaps > 0;
    FOR_EACH (strand, search->strands)
        if ((!(*strand)->only_order || is_among(screening->orders, (*strand)->only_order)) &&
            (has_gaps || fits_enumeration((*strand)->symbols, enumeration)))
            add_variants(screening, *strand);
}

/* The highest cost up to which every combination can be tried within the work. */
static int64_t affordable_cost(const struct screening *screening, int64_t most, uint64_t work) {
    uint64_t orders_within[COST_LIMIT + 1] = {0};
    FOR_EACH (order, screening->orders)
        orders_within[MIN((*order)->cost, COST_LIMIT)]++;
    for (size_t cost = 1; cost <= COST_LIMIT; cost++)
        orders_within[cost] += orders_within[cost - 1];

    for (; most > 0; most -= BIT / 2) {
        uint64_t needed = 0;
        for (size_t i = 0; i < screening->variants.count && needed <= work; i++) {
            const struct variant *variant = &screening->variants.items[i];
            if (variant->cost <= most)
                needed += (variant->strand->only_order ? 1 : orders_within[most - variant->cost]) *
                          (variant->strand->symbols.count + CANDIDATE_OVERHEAD);
        }
        if (needed <= work)
            break;
    }
    return most;
}

static struct shortlist shortlist_of(const struct search *search, size_t most) {
    most = MAX(most / search->share, 1);
    return (struct shortlist){{ARENA_NEW(search->inquiry->arena, struct candidate, 2 * most), 0},
                              most,
                              -COST_IMPOSSIBLE / 2};
}

static void keep_the_best(struct shortlist *list) {
    candidates_sort(list->best);
    if (list->best.count >= list->most) {
        list->best.count = list->most;
        list->score_to_beat = list->best.items[list->most - 1].score;
    }
}

static void add_to_shortlist(struct shortlist *list, struct candidate candidate) {
    if (candidate.score > list->score_to_beat)
        list->best.items[list->best.count++] = candidate;
    if (list->best.count == 2 * list->most)
        keep_the_best(list);
}

/* Loose rows go last, so the fixed ones are the start of the symbols. Fragments are taken as they
 * lie, which is wrong only where two meet. */
static int64_t cost_if_moved(const struct english *english, const struct candidate *candidate,
                             struct symbols symbols) {
    const struct row_order *order = candidate->order;
    if (!order->fixed)
        return english_rough_cost(english, symbols);
    struct symbols fixed = {symbols.items, 0};
    for (size_t place = 0; place < order->fixed; place++)
        fixed.count += strand_row(candidate->strand, order->rows[place]).count;
    struct symbols loose = {symbols.items + fixed.count, symbols.count - fixed.count};
    return !loose.count || symbols.count > LONGEST_PATTERN
               ? COST_IMPOSSIBLE
               : english_rough_cost_among_gaps(fixed, loose.count) +
                     english_unordered_cost(english, loose);
}

static bool try_candidate(struct screening *screening, const struct variant *variant,
                          const struct row_order *order) {
    struct inquiry *inquiry = screening->search->inquiry;
    if (variant->strand->skips_gaps && order->gaps)
        return true;
    struct candidate candidate = {variant->strand, order, variant->cipher,
                                  .serial = inquiry->answer->tried++};
    struct symbols symbols = candidate_symbols(&candidate, screening->room);
    candidate.score = variant->strand->chance - candidate_cost(&candidate) -
                      english_rough_cost(&inquiry->question->english, symbols);
    bool is_kept = candidate.score > screening->finalists.score_to_beat;
    TRY(!is_kept || !screening->is_narrowed || fits_question(inquiry, symbols, &is_kept));
    if (is_kept)
        add_to_shortlist(&screening->finalists, candidate);
    candidate.score += order->loose_cost;
    if (order->pieces && !variant->strand->only_order)
        add_to_shortlist(&screening->loose, candidate);
    return true;
}

static candidate_list best_if_moved(struct screening *screening) {
    struct shortlist best = shortlist_of(screening->search, LOOSE_FINALISTS);
    keep_the_best(&screening->loose);
    FOR_EACH (candidate, screening->loose.best) {
        candidate->score = candidate->strand->chance - candidate_cost(candidate) +
                           candidate->order->loose_cost -
                           cost_if_moved(&screening->search->inquiry->question->english, candidate,
                                         candidate_symbols(candidate, screening->room));
        add_to_shortlist(&best, *candidate);
    }
    keep_the_best(&best);
    return best.best;
}

bool screen(struct search *search, order_list orders, bool is_narrowed, uint64_t work,
            struct screened *screened) {
    struct screening screening = {search, orders, is_narrowed,
                                  .finalists = shortlist_of(search, FINALISTS),
                                  .loose = shortlist_of(search, LOOSE_SHORTLIST)};
    list_variants(&screening);
    int64_t most_cost = affordable_cost(
        &screening, MIN(ceiling_for(search, DEAREST_COMBINATION), COST_LIMIT), work);
    for (size_t i = 0; i < screening.variants.count; i++) {
        show_progress(search, "combinations", i, screening.variants.count);
        const struct variant *variant = &screening.variants.items[i];
        const struct row_order *only = variant->strand->only_order;
        for (size_t j = 0; j < (only ? 1 : orders.count); j++) {
            const struct row_order *order = only ? only : orders.items[j];
            if (variant->cost + order->cost <= most_cost)
                TRY(try_candidate(&screening, variant, order));
            else if (variant->cost + order->cost <= WORTH_A_WARNING && !search->parent)
                search->inquiry->skipped_combinations++;
        }
    }
    keep_the_best(&screening.finalists);
    *screened = (struct screened){screening.finalists.best, best_if_moved(&screening)};
    return true;
}
