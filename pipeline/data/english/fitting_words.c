#include "pipeline/data/english/fitting_words.h"

#include "pipeline/data/english/model.h"

enum {
    PHRASE_NAME_COST = 10 * BIT, /* for known letters that are in no list */
    LONGEST_PHRASE_NAME = 16,
    LONGEST_STAR = 24,        /* letters beyond a pattern's least, if it has "*" */
    MOST_HELD_WORDS = 600000, /* in the lists that are kept, which serve longer if there is a "*" */
    LETTER_WORK = 3,
    LISTING_WORK = 8,
};

/* The start of a word, while the letters that may follow it are tried. */
struct word_start {
    struct word_finder *finder;
    struct fitting_words *list;
    char *letters;
    size_t size;
    uint64_t hash;
    uint64_t next_positions;
    bool is_after_break;

    const struct dictionary_node *nodes; /* NULL for a name */
    struct dictionary_node node;
    struct recent_symbols recent; /* of a name, as is the cost */
    int32_t cost;
};

void word_finder_start(struct word_finder *finder, struct arena *arena,
                       const struct english *english, const struct phrase_query *query) {
    *finder = (struct word_finder){
        english, query, {.pattern = query->pattern}, .dearest = COST_IMPOSSIBLE};
    regex_guide_make(&finder->guide, query->match ? pattern_source(query->match) : TEXT(""));
    struct pattern_rest span = pattern_span(query->pattern);
    finder->is_open_ended = span.most >= ENDLESS && !query->lengths.count;
    finder->walk.limit = query->work * (finder->is_open_ended ? 1 : 2);
    finder->length = (size_t)(span.most < ENDLESS ? span.most : span.least + LONGEST_STAR);
    if (!query->lengths.count)
        return;
    bool *is_edge = ARENA_NEW(arena, bool, LONGEST_PATTERN + 1);
    finder->length = 0;
    FOR_EACH (length, query->lengths)
        is_edge[finder->length += (size_t)*length] = true;
    finder->is_edge = is_edge;
}

static void add_word(const struct word_start *word, const struct phrase_state *state,
                     int32_t cost) {
    struct word_finder *finder = word->finder;
    size_t end = word->list->start + word->size;
    if (cost > finder->dearest || (finder->is_edge && !finder->is_edge[end]))
        return;
    struct pattern_rest rest = regex_guide_rest(&finder->guide, state->positions);
    bool is_full = !finder->is_open_ended && end == finder->length;
    struct fitting_word fitting = {
        .hash = word->hash,
        .cost = cost,
        .cost_to_come = rest.cost + pattern_rest_from(finder->walk.pattern, &state->place).cost,
        .is_after_break = word->is_after_break || finder->is_edge,
        .may_end = !rest.least && (is_full || !finder->is_edge) &&
                   pattern_may_end(&finder->walk, &state->place),
        .may_go_on = !is_full,
        .state = *state};
    if (!fitting.may_end && !fitting.may_go_on)
        return;
    finder->walk.work += LISTING_WORK;
    fitting.letters = arena_text(&word->list->arena, (struct text){word->letters, word->size});
    *LIST_PUSH(&word->list->arena, word->list->words) = fitting;
}

static bool take_letters(void *caller, const struct pattern_move *move);

static bool go_on(struct word_start *word, const struct phrase_state *state) {
    struct word_finder *finder = word->finder;
    size_t end = word->list->start + word->size;
    uint32_t wanted = word->nodes                        ? word->node.letters
                      : word->size < LONGEST_PHRASE_NAME ? ANY_LETTER
                                                         : 0;
    if (!wanted || end == finder->length || (word->size && finder->is_edge && finder->is_edge[end]))
        return true;
    word->next_positions = regex_guide_follow(&finder->guide, state->positions);
    return pattern_moves(&finder->walk, &state->place, wanted, !word->size, take_letters, word);
}

/* Whether what the pattern and the regex still need has room. */
static bool has_room(const struct word_start *word, const struct phrase_state *state) {
    const struct word_finder *finder = word->finder;
    int32_t room = (int32_t)(finder->length - word->list->start - word->size);
    return state->positions &&
           (!finder->query->match ||
            regex_guide_rest(&finder->guide, state->positions).least <= room) &&
           (!finder->is_edge ||
            pattern_rest_from(finder->walk.pattern, &state->place).least <= room);
}

/* A guess is never a name, but a name that is there must not spoil the rest. */
static bool take_letters(void *caller, const struct pattern_move *move) {
    const struct word_start *word = caller;
    uint32_t taken = move->node->letters;
    if (!word->nodes && (taken & (taken - 1) || (move->is_drawn && !move->to.back)))
        return true;
    struct phrase_state state = {.place = move->to};
    for (uint32_t left = move->letters; left; left &= left - 1) {
        uint8_t letter = (uint8_t)__builtin_ctz(left);
        struct word_start longer = *word;
        word->finder->walk.work += LETTER_WORK;
        longer.letters[longer.size++] = (char)letter;
        state.positions = word->next_positions & word->finder->guide.takes[letter];
        if (!has_room(&longer, &state))
            continue;
        longer.hash = word_hash_with(word->hash, letter);
        longer.is_after_break |= move->is_after_break;
        if (word->nodes) {
            longer.node = dictionary_child(word->nodes, word->node, letter);
            if (longer.node.cost)
                add_word(&longer, &state, (int32_t)longer.node.cost);
        } else {
            longer.cost += ngram_cost(&english_model.spelling, word->recent, letter);
            longer.recent = recent_with(word->recent, letter);
            add_word(&longer, &state,
                     longer.cost +
                         ngram_cost(&english_model.spelling, longer.recent, SYMBOL_BREAK));
        }
        TRY(go_on(&longer, &state));
    }
    return true;
}

static void list_words(struct word_finder *finder, struct fitting_words *list) {
    char letters[LONGEST_WORD];
    struct word_start empty = {finder, list, letters, .recent = AT_WORD_START,
                               .cost = PHRASE_NAME_COST};
    if (!finder->query->is_listed)
        go_on(&empty, &list->state);
    const struct dictionary_node *roots[] = {finder->english->own_dictionary.nodes,
                                             english_model.nodes};
    for (size_t i = 0; i < COUNT_OF(roots); i++)
        if (roots[i]) {
            empty.nodes = roots[i];
            empty.node = roots[i][0];
            go_on(&empty, &list->state);
        }
}

const struct fitting_words *words_that_fit(struct word_finder *finder,
                                           const struct phrase_state *state, size_t start) {
    start = finder->is_open_ended ? 0 : start;
    size_t held = 0;
    for (size_t i = 0; i < WORD_LISTS_KEPT; i++) {
        const struct fitting_words *list = &finder->lists[i];
        if (list->is_set && list->start == start && memcmp(&list->state, state, sizeof *state) == 0)
            return list;
        held += list->words.count;
    }
    if (held > (finder->is_open_ended ? MOST_HELD_WORDS : MOST_HELD_WORDS / 8))
        word_finder_free(finder);
    struct fitting_words *list = &finder->lists[finder->lists_made++ % WORD_LISTS_KEPT];
    arena_reset(&list->arena);
    *list = (struct fitting_words){list->arena, *state, start, .is_set = true};
    list_words(finder, list);
    return list;
}

void word_finder_free(struct word_finder *finder) {
    for (size_t i = 0; i < WORD_LISTS_KEPT; i++) {
        arena_free(&finder->lists[i].arena);
        finder->lists[i] = (struct fitting_words){0};
    }
}
