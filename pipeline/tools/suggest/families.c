/* Columns that belong together: those with names alike, such as "Word 1" and "Word 2", and those of
 * one kind. */
#include "pipeline/base/unicode.h"
#include "pipeline/data/english/model.h"
#include "pipeline/tools/suggest/search.h"

enum {
    MOST_FAMILIES = 12,
    KIND_COST = 2 * BIT,    /* for columns whose names have nothing in common */
    PARTIAL_COST = 1 * BIT, /* more, for only some of those of a kind */
    LEAST_GRID_SIDE = 3,
    LONGEST_LINE = 100,
    SURE_WORD = 5, /* letters; fewer are often some rare word by luck */
    BROKEN_WORD_COST = 6 * BIT,
};

/* A bit for each column, by its serial. */
static void add_family(struct search *search, struct number_map *seen, uint64_t members,
                       int64_t cost) {
    struct arena *arena = search->inquiry->arena;
    if (!(members & (members - 1)) || search->families.count == MOST_FAMILIES ||
        (*map_at(seen, arena, members))++)
        return;
    struct column_family family = {.cost = cost};
    FOR_EACH (column, search->columns)
        if (members >> (*column)->serial & 1)
            *LIST_PUSH(arena, family.columns) = *column;
    *LIST_PUSH(arena, search->families) = family;
}

/* The words of a name, without those that only tell it from its like. */
static struct text stem_of(struct arena *arena, struct text name) {
    static const char *const tellers[] = {"first", "second", "third", "fourth", "left", "right",
                                          "top",   "bottom", "st",    "nd",     "rd",   "th"};
    struct buffer stem = buffer_in(arena);
    for (struct text rest = unicode_fold(arena, name, FOLD_CASE); rest.size;) {
        struct text word = {rest.data, 0};
        while (word.size < rest.size && ascii_is_letter(rest.data[word.size]))
            word.size++;
        rest = text_after(rest, MAX(word.size, 1));
        bool tells = word.size < 2;
        for (size_t i = 0; i < COUNT_OF(tellers); i++)
            tells |= text_is(word, tellers[i]);
        if (!tells)
            buffer_add(&stem, word);
    }
    return buffer_text(&stem);
}

static void add_namesakes(struct search *search, struct number_map *seen) {
    struct arena *scratch = search->inquiry->scratch;
    struct text_set *stems = text_set_in(scratch);
    uint64_t members[MOST_COLUMNS + 8] = {0};
    FOR_EACH (column, search->columns)
        members[text_set_add(stems, stem_of(scratch, (*column)->name))] |= (uint64_t)1
                                                                           << (*column)->serial;
    for (size_t i = 0; i < stems->count; i++)
        add_family(search, seen, members[i], 0);
    arena_reset(scratch);
}

/* All of them, and each run of neighbours, with and without its first, which may be a key. A column
 * that is all blank goes with those beside it. */
static bool add_of_kind(struct search *search, struct number_map *seen,
                        const struct column_kind *kind) {
    const struct of_a_kind *found;
    TRY(series_of_kind(search, kind, &found));
    uint64_t all = 0;
    for (size_t i = 0; i < found->columns; i++)
        all |= (uint64_t)1 << found->all.items[i]->serial;
    FOR_EACH (column, search->columns)
        if (!(*column)->bytes && all >> ((*column)->serial - 1) & 5)
            all |= (uint64_t)1 << (*column)->serial;
    add_family(search, seen, all, KIND_COST);
    while (all) {
        uint64_t run = all & ~(all + (all & -all));
        add_family(search, seen, run, KIND_COST + PARTIAL_COST);
        add_family(search, seen, run & (run - 1), KIND_COST + PARTIAL_COST);
        all &= ~run;
    }
    return true;
}

bool find_families(struct search *search) {
    struct number_map seen = {0};
    add_namesakes(search, &seen);
    for (const struct column_kind *const *kind = extractions.family_kinds; *kind; kind++)
        TRY(add_of_kind(search, &seen, *kind));

    /* One column of lines may be a grid too. */
    FOR_EACH (column, search->columns) {
        struct column_family lines = {.cost = 0};
        *LIST_PUSH(search->inquiry->arena, lines.columns) = *column;
        if (grid_of_family(search, &lines).width)
            *LIST_PUSH(search->inquiry->arena, search->families) = lines;
    }
    return true;
}

struct grid_size grid_of_family(const struct search *search, const struct column_family *family) {
    SCOPED(arena) arena = {0};
    bool is_lines = family->columns.count == 1;
    size_t width = is_lines ? 0 : family->columns.count;
    const struct english *english = &search->inquiry->question->english;
    struct buffer all = buffer_in(&arena);
    size_t words = 0;
    int64_t apart = 0;
    if (MAX(width, 1) * search_rows(search) > MOST_VIEW_ROWS)
        return (struct grid_size){0};
    for (size_t row = 0; row < search_rows(search); row++) {
        struct buffer line = buffer_in(&arena);
        FOR_EACH (column, family->columns) {
            size_t length = unicode_length((*column)->cells[row]);
            width = width ? width : length;
            if (length && length != (is_lines ? width : 1))
                return (struct grid_size){0};
            buffer_add(&line, (*column)->cells[row]);
        }
        struct symbols symbols =
            symbols_of(&arena, utf8_cut(buffer_text(&line), LONGEST_LINE), NO_TEXT);
        int64_t cost = english_read(english, &arena, symbols).cost;
        if (!line.size)
            return (struct grid_size){0};
        words += cost < cost_by_chance(symbols) ||
                 (symbols.count >= SURE_WORD && dictionary_cost(english_model.nodes, symbols));
        apart += cost;
        buffer_add(&all, symbols_text(symbols));
    }
    if (MIN(width, search_rows(search)) < LEAST_GRID_SIDE)
        return (struct grid_size){0};
    /* A message that runs across has words that are broken at the ends of its lines. */
    int64_t together = english_read(english, &arena, symbols_in(buffer_text(&all))).cost;
    return (struct grid_size){width, 5 * words > 3 * search_rows(search) &&
                                         apart < together + BROKEN_WORD_COST};
}
