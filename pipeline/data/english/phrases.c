/* A beam search. For each number of letters placed it keeps the most promising few drafts, and
 * extends each by every word that fits next, at the cost of that word after the one before. */
#include "pipeline/data/english/phrases.h"

#include "pipeline/base/text_set.h"
#include "pipeline/data/english/fitting_words.h"
#include "pipeline/data/english/model.h"

#include <stdlib.h>

enum {
    LEAST_BEAM = 200,
    UNPAIRED_COST = 2 * BIT,  /* for a word that is not known to follow the last */
    WORD_COST = 3 * BIT,      /* an answer has fewer words than as much prose has */
    UNSPACED_COST = 8 * BIT,  /* for a break that a spaced pattern does not show */
    WIDEST_SPREAD = 30 * BIT, /* from the best phrase to the last that is worth giving */
    /* Two words together are no likelier than the second alone, but for this much in a set phrase.
     */
    PAIR_SLACK = 5 * BIT,
    PAIR_WORK = 3,
    DRAFT_WORK = 40,
};

struct phrase_draft {
    const struct phrase_draft *before; /* NULL for the empty one */
    struct fitting_word word;
    uint64_t said; /* a hash of its letters or, for an anagram, of its words in any order */
    int64_t cost;
    int64_t rank; /* with what is to come, or it would pay to leave the Q for later */
};

struct beam {
    LIST(struct phrase_draft) drafts;
    size_t width;
    int64_t bound; /* that a new draft's rank must be under */
};

struct phrase_search {
    const struct phrase_query *query;
    struct arena *arena;
    struct word_finder finder;
    struct beam *beams; /* by the number of letters placed */
    struct beam finished;
    struct matcher *matcher;
    struct buffer letters; /* for the regex */
    struct error *error;
};

/* ---- Drafts ---- */

static void spell(struct buffer *to, const struct phrase_draft *draft, bool is_spaced) {
    if (draft->before)
        spell(to, draft->before, is_spaced);
    if (is_spaced && to->size)
        buffer_add_byte(to, ' ');
    for (size_t i = 0; i < draft->word.letters.size; i++)
        buffer_add_byte(to, 'A' + draft->word.letters.data[i]);
}

static int compare_drafts(const void *left, const void *right) {
    const struct phrase_draft *a = left;
    const struct phrase_draft *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->said != b->said)
        return a->said < b->said ? -1 : 1;
    if (a->word.hash != b->word.hash)
        return a->word.hash < b->word.hash ? -1 : 1;
    int order = memcmp(&a->word.state, &b->word.state, sizeof a->word.state);
    return order || a->before == b->before ? order : compare_drafts(a->before, b->before);
}

/* Keeps the best, and of those that would go on alike, one. */
static void narrow(struct phrase_search *search, struct beam *beam) {
    if (!beam->drafts.count)
        return;
    qsort(beam->drafts.items, beam->drafts.count, sizeof *beam->drafts.items, compare_drafts);
    SCOPED(text_set) seen = {0};
    bool is_finished = beam == &search->finished;
    size_t kept = 0;
    for (size_t i = 0; i < beam->drafts.count && kept < beam->width; i++) {
        const struct phrase_draft *draft = &beam->drafts.items[i];
        struct {
            uint64_t said;
            uint64_t word;
            struct phrase_state state;
        } key = {draft->said, draft->word.hash, draft->word.state};
        size_t size = is_finished ? sizeof key.said : sizeof key;
        if (text_set_add(&seen, (struct text){(const char *)&key, size}) == kept)
            beam->drafts.items[kept++] = *draft;
    }
    beam->drafts.count = kept;
    if (kept == beam->width)
        beam->bound = beam->drafts.items[kept - 1].rank;
    if (is_finished) {
        beam->bound = MIN(beam->bound, beam->drafts.items[0].cost + WIDEST_SPREAD + 1);
        search->finder.dearest = beam->bound + PAIR_SLACK;
    }
}

static bool suits_regex(struct phrase_search *search, const struct phrase_draft *draft,
                        bool is_finished, bool *suits) {
    const struct pattern *regex = search->query->match;
    *suits = true;
    if (!regex || (!is_finished && search->finder.guide.is_exact))
        return true;
    search->letters.size = 0;
    spell(&search->letters, draft, false);
    search->finder.walk.work += 4 * search->letters.size;
    struct text letters = buffer_text(&search->letters);
    if (!is_finished)
        return pattern_may_start(&search->matcher, regex, letters, suits, search->error);
    struct match match;
    TRY(pattern_search(&search->matcher, regex, letters, &match, search->error));
    *suits = match.is_found;
    return true;
}

static bool offer(struct phrase_search *search, struct beam *beam,
                  const struct phrase_draft *before, const struct fitting_word *word,
                  int64_t cost) {
    bool is_finished = beam == &search->finished;
    int64_t rank = cost + (is_finished ? 0 : word->cost_to_come);
    if (rank >= beam->bound)
        return true;
    struct phrase_draft draft = {before, *word, .cost = cost, .rank = rank};
    bool suits;
    TRY(suits_regex(search, &draft, is_finished, &suits));
    if (!suits)
        return true;
    draft.said = search->query->pattern->is_anagram ? before->said + word->hash
                                                    : word_hash_along(before->said, word->letters);
    draft.word.letters = arena_text(search->arena, word->letters);
    size_t room = beam->width + MAX(beam->width, (size_t)LEAST_BEAM);
    if (!beam->drafts.items)
        beam->drafts.items = ARENA_NEW(search->arena, struct phrase_draft, room);
    beam->drafts.items[beam->drafts.count++] = draft;
    search->finder.walk.work += DRAFT_WORK;
    if (beam->drafts.count == room)
        narrow(search, beam);
    return true;
}

/* With the word after it. */
static int64_t cost_with(const struct phrase_search *search, const struct phrase_draft *draft,
                         const struct fitting_word *word) {
    if (!draft->before)
        return word->cost;
    int64_t paired = pairs_cost(&english_model.pairs, draft->word.hash, word->hash);
    int64_t parting = search->query->pattern->is_spaced ? UNSPACED_COST : WORD_COST;
    return draft->cost + MIN(paired, word->cost + UNPAIRED_COST) +
           (word->is_after_break ? 0 : parting);
}

/* ---- The search ---- */

static bool extend(struct phrase_search *search, const struct phrase_draft *draft, size_t start) {
    struct word_finder *finder = &search->finder;
    const struct fitting_words *fitting = words_that_fit(finder, &draft->word.state, start);
    int64_t spent = draft->before ? draft->before->cost : 0;
    FOR_EACH (word, fitting->words) {
        size_t end = start + word->letters.size;
        finder->walk.work++;
        if (spent + word->cost > finder->dearest)
            continue;
        finder->walk.work += PAIR_WORK;
        int64_t cost = cost_with(search, draft, word);
        TRY(!word->may_end || offer(search, &search->finished, draft, word, cost));
        if (word->may_go_on && end < finder->length && cost < search->finished.bound &&
            !search->query->is_listed)
            TRY(offer(search, &search->beams[end], draft, word, cost));
    }
    return true;
}

/* Each beam has its share of the work, but its best draft always goes on. With no end in sight the
 * first beams matter most. */
static bool fill_beams(struct phrase_search *search, bool *is_cut) {
    struct word_finder *finder = &search->finder;
    uint64_t work = search->query->work;
    for (size_t start = 0; start < finder->length; start++) {
        struct beam *beam = &search->beams[start];
        uint64_t share = work / finder->length * (start + 1);
        share += finder->is_open_ended ? (work - share) / 2 : 0;
        narrow(search, beam);
        for (size_t i = 0; i < beam->drafts.count; i++) {
            if (!i)
                narrow(search, &search->finished);
            if (beam->drafts.items[i].cost + (finder->is_open_ended ? WORD_COST : 0) >=
                search->finished.bound)
                continue;
            if (finder->walk.work > (i ? share : finder->walk.limit)) {
                *is_cut = true;
                break;
            }
            TRY(extend(search, &beam->drafts.items[i], start));
        }
    }
    *is_cut |= finder->walk.work > finder->walk.limit;
    return true;
}

/* ---- Set phrases ---- */

static bool has_lengths(struct text words, integer_list lengths) {
    size_t count = 0;
    for (struct text word; lengths.count && text_split(&words, WORD_BREAK, &word); count++)
        if (count == lengths.count || (int64_t)word.size != lengths.items[count])
            return false;
    return count == lengths.count;
}

static bool offer_set_phrase(struct phrase_search *search, struct text words) {
    const struct phrase_draft *draft = search->beams[0].drafts.items;
    for (struct text letters; text_split(&words, WORD_BREAK, &letters);) {
        struct fitting_word word = {letters, word_hash_along(0, letters),
                                    dictionary_cost(english_model.nodes, symbols_in(letters)),
                                    .is_after_break = true};
        int64_t cost = cost_with(search, draft, &word);
        if (!words.size)
            return offer(search, &search->finished, draft, &word, cost);
        struct phrase_draft *longer = ARENA_NEW(search->arena, struct phrase_draft, 1);
        *longer =
            (struct phrase_draft){draft, word, word_hash_along(draft->said, letters), .cost = cost};
        draft = longer;
    }
    return true;
}

/* They are few enough to try each. */
static bool offer_set_phrases(struct phrase_search *search) {
    SCOPED(arena) scratch = {0};
    struct text rest = {english_model.set_phrases, english_model.set_phrases_size};
    for (struct text words; rest.size && text_split(&rest, PHRASE_BREAK, &words);) {
        if (has_lengths(words, search->query->lengths) &&
            word_pattern_fits(search->query->pattern, &scratch, symbols_in(words), true, NULL))
            TRY(offer_set_phrase(search, words));
        arena_reset(&scratch);
    }
    return true;
}

static void give_best(struct phrase_search *search, struct phrases *phrases, struct arena *arena) {
    struct beam *beam = &search->finished;
    narrow(search, beam);
    FOR_EACH (draft, beam->drafts) {
        if (draft->cost > beam->drafts.items[0].cost + WIDEST_SPREAD)
            break;
        struct buffer letters = buffer_in(arena);
        struct buffer spaced = buffer_in(arena);
        spell(&letters, draft, false);
        spell(&spaced, draft, true);
        *LIST_PUSH(arena, phrases->best) =
            (struct phrase){buffer_text(&letters), buffer_text(&spaced),
                            search->query->pattern->chance - draft->cost};
    }
}

bool phrases_find(struct phrases *phrases, struct arena *arena, const struct english *english,
                  const struct phrase_query *query, struct error *error) {
    SCOPED(arena) working = {0};
    struct phrase_search search = {query, &working,
                                   .finished = {.width = query->top, .bound = COST_IMPOSSIBLE},
                                   .letters = buffer_in(&working), .error = error};
    *phrases = (struct phrases){0};
    word_finder_start(&search.finder, &working, english, query);
    search.beams = ARENA_NEW(&working, struct beam, search.finder.length + 1);
    for (size_t i = 0; i <= search.finder.length; i++)
        search.beams[i] =
            (struct beam){.width = MAX(query->top, (size_t)LEAST_BEAM), .bound = COST_IMPOSSIBLE};
    *LIST_PUSH(&working, search.beams[0].drafts) =
        (struct phrase_draft){.word.state.positions = search.finder.guide.start};

    bool ok =
        fill_beams(&search, &phrases->is_cut) && (!query->is_listed || offer_set_phrases(&search));
    if (ok)
        give_best(&search, phrases, arena);
    matcher_free(search.matcher);
    word_finder_free(&search.finder);
    return ok;
}
