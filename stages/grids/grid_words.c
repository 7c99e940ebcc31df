/* Each line of the grid is searched by itself, both ways, by walking the dictionary from each cell.
 *
 * A score weighs two accounts of a word's letters: that a setter chose the word and put it there,
 * and that they fell so by chance, being drawn as the grid's other letters were. */
#include "stages/grids/grid_words.h"

#include "pipeline/data/english/model.h"

enum {
    LIMIT_WORDS_FOUND = 1000000,
    CELLS_BETWEEN_CHECKS = 4096, /* of memory, along a line */
    /* Setters do not favour THAT over LION as prose does, so no word is taken to be cheaper. */
    LEAST_WORD_COST = 16 * BIT,
    /* Chosen on generated grids, to keep nine hidden words in ten. See docs/figures.md. */
    HIDING_ALLOWANCE = 3 * BIT,
    /* A shorter word could never score 0, so one that is asked for is excused what it lacks. */
    TELLING_LENGTH = 4,
    MISSING_LETTER_ALLOWANCE = 4 * BIT,
};

/* A word along a line, by the cells that it takes of it. */
struct line_word {
    size_t first;
    size_t last;
    bool is_backward;
    int64_t score;
    bool is_outscored; /* by a word within it, as PANDAR is by PANDA */
};

struct finder {
    const struct grid *grid;
    size_t min_length;
    bool all;
    uint8_t *symbols; /* of the cells */
    int64_t chance_costs[LETTERS];
    int64_t place_cost;

    /* Of the line at hand. */
    uint8_t *line;
    size_t length;
    LIST(struct line_word) found; /* in the order of the cells that they start from */
};

/* A small grid says little of how its letters were drawn, so each starts with a few sightings. */
static void weigh_chances(struct finder *finder, size_t cells) {
    enum {
        PRIOR_SIGHTINGS = 2
    };
    uint64_t counts[SYMBOLS] = {0};
    for (size_t i = 0; i < cells; i++)
        counts[finder->symbols[i]]++;
    uint64_t total = cells - counts[SYMBOL_BREAK] + (uint64_t)PRIOR_SIGHTINGS * LETTERS;
    for (size_t letter = 0; letter < LETTERS; letter++)
        finder->chance_costs[letter] = cost_of_share(counts[letter] + PRIOR_SIGHTINGS, total);
    /* Hidden words grow with a grid's side, but places for them with its area. */
    finder->place_cost =
        cost_of_share(1, MAX(cells - counts[SYMBOL_BREAK], 1)) / 2 - HIDING_ALLOWANCE;
}

static int64_t least_score(size_t length) {
    return length < TELLING_LENGTH ? -MISSING_LETTER_ALLOWANCE * (int64_t)(TELLING_LENGTH - length)
                                   : 0;
}

static void find_from(struct finder *finder, struct arena *arena, size_t start, bool is_backward) {
    struct dictionary_node node = english_model.nodes[0];
    int64_t by_chance = 0;
    for (size_t at = start, length = 1; at < finder->length && node.letters >> finder->line[at] & 1;
         at = is_backward ? at - 1 : at + 1, length++) {
        node = dictionary_child(english_model.nodes, node, finder->line[at]);
        by_chance += finder->chance_costs[finder->line[at]];
        int64_t score = by_chance - MAX((int64_t)node.cost, LEAST_WORD_COST) - finder->place_cost;
        if (node.cost && length >= finder->min_length &&
            (finder->all || score >= least_score(length)))
            *LIST_PUSH(arena, finder->found) =
                (struct line_word){MIN(start, at), MAX(start, at), is_backward, score, false};
    }
}

static bool is_palindrome(const struct finder *finder, struct line_word word) {
    for (; word.first < word.last; word.first++, word.last--)
        if (finder->line[word.first] != finder->line[word.last])
            return false;
    return true;
}

static size_t start_of(const struct line_word *word) {
    return word->is_backward ? word->last : word->first;
}

static bool is_within(const struct line_word *inner, const struct line_word *outer) {
    return outer->first <= inner->first && inner->last <= outer->last &&
           inner->last - inner->first < outer->last - outer->first;
}

static bool outscores_from_within(const struct line_word *other, const struct line_word *word) {
    return is_within(other, word) && other->score > word->score;
}

static bool covers(const struct line_word *other, const struct line_word *word) {
    return is_within(word, other) && !other->is_outscored;
}

/* Whether some word that is near enough to overlap this one stands so to it. */
static bool has_neighbour(const struct finder *finder, const struct line_word *word,
                          bool (*stands_so)(const struct line_word *, const struct line_word *)) {
    const struct line_word *other = word;
    while (other > finder->found.items && start_of(other - 1) + LONGEST_WORD > start_of(word))
        other--;
    for (; other < finder->found.items + finder->found.count &&
           start_of(other) < start_of(word) + LONGEST_WORD;
         other++)
        if (stands_so(other, word))
            return true;
    return false;
}

static const struct grid_direction *opposite_of(const struct grid_direction *direction) {
    return &grid_directions[(direction - grid_directions + GRID_DIRECTIONS / 2) % GRID_DIRECTIONS];
}

static bool search_line(struct finder *finder, struct context *context, struct word_place start,
                        grid_word_list *words) {
    const struct grid *grid = finder->grid;
    finder->length = finder->found.count = 0;
    for (size_t cell; (cell = cell_along(grid, start, finder->length)) != SIZE_MAX;)
        finder->line[finder->length++] = finder->symbols[cell];
    for (size_t at = 0; at < finder->length; at++) {
        find_from(finder, context->arena, at, false);
        find_from(finder, context->arena, at, true);
        TRY(at % CELLS_BETWEEN_CHECKS || check_memory(context, 0));
    }
    FOR_EACH (word, finder->found)
        word->is_outscored = has_neighbour(finder, word, outscores_from_within);
    FOR_EACH (word, finder->found) {
        if (word->is_outscored || has_neighbour(finder, word, covers) ||
            (word->is_backward && is_palindrome(finder, *word)))
            continue;
        if (words->count == LIMIT_WORDS_FOUND)
            return FAIL_HINT(context->error, "Give a higher min_length, or a smaller grid.",
                             "the grid has more than the limit of %d words", LIMIT_WORDS_FOUND);
        size_t cell = cell_along(grid, start, start_of(word));
        *LIST_PUSH(context->arena, *words) =
            (struct grid_word){{cell / grid->width, cell % grid->width,
                                word->is_backward ? opposite_of(start.direction) : start.direction},
                               word->last - word->first + 1,
                               word->score};
    }
    return true;
}

static int compare_grid_words(const void *left, const void *right) {
    const struct grid_word *a = left;
    const struct grid_word *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    if (a->place.row != b->place.row)
        return a->place.row < b->place.row ? -1 : 1;
    if (a->place.column != b->place.column)
        return a->place.column < b->place.column ? -1 : 1;
    return (int)(a->place.direction - b->place.direction);
}

/* Whether a line starts there, and goes the way of reading: to the right, or down. */
static bool starts_line(const struct grid *grid, struct word_place place) {
    const struct grid_direction *way = place.direction;
    return (way->down > 0 || (!way->down && way->right > 0)) &&
           cell_along(grid, (struct word_place){place.row, place.column, opposite_of(way)}, 1) ==
               SIZE_MAX;
}

bool grid_words_find(struct context *context, const struct grid *grid, const struct text *keys,
                     size_t min_length, bool all, grid_word_list *words) {
    size_t cells = grid->height * grid->width;
    size_t longest_line = MAX(grid->height, grid->width);
    TRY(check_memory(context, cells + longest_line));
    struct finder finder = {grid, min_length, all,
                            .symbols = ARENA_NEW(context->arena, uint8_t, cells),
                            .line = ARENA_NEW(context->arena, uint8_t, longest_line)};
    for (size_t i = 0; i < cells; i++)
        finder.symbols[i] = keys[i].size == 1 && ascii_is_letter(keys[i].data[0])
                                ? (uint8_t)(ascii_lower(keys[i].data[0]) - 'a')
                                : SYMBOL_BREAK;
    weigh_chances(&finder, cells);
    *words = (grid_word_list){0};
    for (size_t cell = 0; cell < cells; cell++)
        for (size_t way = 0; way < GRID_DIRECTIONS; way++) {
            struct word_place place = {cell / grid->width, cell % grid->width,
                                       &grid_directions[way]};
            TRY(!starts_line(grid, place) || search_line(&finder, context, place, words));
        }
    if (words->count)
        qsort(words->items, words->count, sizeof *words->items, compare_grid_words);
    return true;
}
