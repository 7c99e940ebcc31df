/* Choosing the results from all that were judged. */
#include "pipeline/tools/suggest/search.h"

enum {
    LONGEST_COMPARED = 300,
    RIVAL_MARGIN = 3 * BIT, /* a copy that reads nearly as well may be the right one */
};

/* Once letters have spelt a message, it is no surprise that they nearly spell it in a similar
 * order. So a recipe's lesser results are moved down until its best would be barely strong. */
static void discount_echoes(struct arena *arena, candidate_list candidates) {
    struct number_map firsts = {0}; /* by series: the place of its best, from 1 */
    for (size_t i = 0; i < candidates.count; i++) {
        struct candidate *candidate = &candidates.items[i];
        const struct strand *strand = candidate->strand;
        uint64_t *first =
            map_at(&firsts, arena, hash_pair((uintptr_t)strand->search, strand->series->serial));
        *first = *first ? *first : i + 1;
        int64_t best = candidates.items[*first - 1].score;
        if (*first == i + 1 || candidate->score + RIVAL_MARGIN >= best)
            continue;
        candidate->score -= MAX(best - (SCORE_STRONG - 1), 0);
        candidate->score_if_whole = candidate->score;
    }
}

candidate_list rank(struct inquiry *inquiry, candidate_list judged) {
    candidates_sort(judged);
    candidate_list ranked = {0};
    SCOPED(text_set) texts = {0};
    FOR_EACH (candidate, judged) {
        size_t number = text_set_add(&texts, symbols_text(symbols_of_candidate(candidate)));
        if (number >= ranked.count)
            *LIST_PUSH(inquiry->arena, ranked) = *candidate;
        struct candidate *best = &ranked.items[number];
        /* Letters that are shifted by one, and back, score higher only for being odder. */
        if (best->cipher != inquiry->ciphers.items &&
            candidate_cost(candidate) < candidate_cost(best)) {
            best->strand = candidate->strand;
            best->order = candidate->order;
            best->cipher = candidate->cipher;
        }
        arena_reset(inquiry->scratch);
    }
    discount_echoes(inquiry->arena, ranked);
    candidates_sort(ranked);
    return ranked;
}

/* The length of their longest common subsequence. */
static size_t letters_in_common(struct symbols a, struct symbols b) {
    uint16_t lengths[LONGEST_COMPARED + 1] = {0};
    for (size_t i = 0; i < MIN(a.count, LONGEST_COMPARED); i++) {
        uint16_t diagonal = 0;
        for (size_t j = 0; j < MIN(b.count, LONGEST_COMPARED); j++) {
            uint16_t above = lengths[j + 1];
            lengths[j + 1] = a.items[i] == b.items[j] && a.items[i] < LETTERS
                                 ? (uint16_t)(diagonal + 1)
                                 : MAX(above, lengths[j]);
            diagonal = above;
        }
    }
    return lengths[MIN(b.count, LONGEST_COMPARED)];
}

/* Whether two thirds of its letters, and half of the other's, are the other's in the same order; or
 * whether it is noise with all of the other in it. */
static bool is_copy(const struct candidate *candidate, const struct candidate *original) {
    struct symbols own = symbols_of_candidate(candidate);
    struct symbols other = symbols_of_candidate(original);
    size_t shared = letters_in_common(own, other);
    size_t whole = MIN(symbols_known(other), LONGEST_COMPARED);
    return (3 * shared >= 2 * MIN(symbols_known(own), LONGEST_COMPARED) && 2 * shared >= whole) ||
           (shared == whole && candidate->score < SCORE_POSSIBLE);
}

candidate_list pick_results(struct inquiry *inquiry, candidate_list ranked, size_t top) {
    candidate_list picked = {0};
    for (size_t i = 0; i < ranked.count && picked.count < top; i++) {
        const struct candidate *candidate = &ranked.items[i];
        bool is_folded = false;
        for (size_t j = 0; j < picked.count && picked.items[j].score >= SCORE_POSSIBLE; j++)
            is_folded |= picked.items[j].score > candidate->score + RIVAL_MARGIN &&
                         is_copy(candidate, &picked.items[j]);
        if (!is_folded)
            *LIST_PUSH(inquiry->arena, picked) = *candidate;
        arena_reset(inquiry->scratch);
    }
    return picked;
}
