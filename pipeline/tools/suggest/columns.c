/* What the search can tell about a column: its kind, the part that its cells share, its symbols. */
#include "pipeline/base/unicode.h"
#include "pipeline/data/reference/reference.h"
#include "pipeline/tools/suggest/search.h"

enum {
    TELLING_BYTES = 200, /* of a cell, to tell its kind by */
    SHORTEST_SHARED = 3,
};

bool is_left_empty(const struct search *search, struct text cell) {
    cell = unicode_trim(cell);
    return is_blank_or_mark(&search->inquiry->question->conventions, cell) || text_is(cell, "-") ||
           text_is(cell, "–") || text_is(cell, "—");
}

/* Empty if it is unknown. */
static struct text telling_cell(const struct search *search, const struct series *series,
                                size_t row) {
    struct text cell = utf8_cut(series->cells[row], TELLING_BYTES);
    return is_blank_or_mark(&search->inquiry->question->conventions, cell) ? TEXT("") : cell;
}

static struct text end_of(struct text letters, size_t size, bool is_start) {
    return is_start ? text_slice(letters, 0, size) : text_after(letters, letters.size - size);
}

/* The longest start, or end, that three in four of the words have, with something beside it. */
static struct text shared_end(text_list words, bool is_start) {
    struct text best = TEXT("");
    for (size_t model = 0; model < MIN(words.count, 3); model++)
        for (size_t size = MAX(best.size + 1, SHORTEST_SHARED); size < words.items[model].size;
             size++) {
            struct text part = end_of(words.items[model], size, is_start);
            size_t having = 0;
            FOR_EACH (word, words)
                having += word->size >= size && text_equal(end_of(*word, size, is_start), part);
            if (4 * having < 3 * words.count || having < 3)
                break;
            best = part;
        }
    return best;
}

static void find_shared(struct search *search, struct series *series) {
    struct column_facts *facts = &series->facts;
    text_list words = {0};
    for (size_t row = 0; row < search_rows(search); row++) {
        struct text letters =
            symbols_of_letters(search->inquiry->scratch, telling_cell(search, series, row));
        if (letters.size)
            *LIST_PUSH(search->inquiry->scratch, words) = letters;
    }
    struct text start = shared_end(words, true);
    struct text end = shared_end(words, false);
    facts->shares_start = start.size >= end.size;
    facts->shared = arena_text(search->inquiry->arena, facts->shares_start ? start : end);
}

/* Adds a cell's words, or its characters, for as long as there are at most three kinds. */
static void add_symbols(struct text_set *seen, struct text cell, bool as_words) {
    struct text word = {cell.data, 0};
    while (cell.size && seen->count < 3) {
        struct text character = unicode_next_character(&cell);
        bool is_between = character.size == 1 && strchr(BETWEEN_SYMBOLS, character.data[0]);
        if (!is_between)
            word.size += character.size;
        if (word.size && (is_between || !as_words || !cell.size))
            text_set_add(seen, word);
        if (is_between || !as_words)
            word = (struct text){cell.data, 0};
    }
}

static void find_symbols(struct search *search, struct series *series) {
    struct column_facts *facts = &series->facts;
    for (int as_words = 0; as_words < 2 && !facts->symbols.count; as_words++) {
        struct text_set *seen = text_set_in(search->inquiry->scratch);
        bool has_several = false;
        for (size_t row = 0; row < search_rows(search); row++) {
            add_symbols(seen, telling_cell(search, series, row), as_words);
            has_several |= !text_set_has(seen, unicode_trim(telling_cell(search, series, row))) &&
                           telling_cell(search, series, row).size;
        }
        for (size_t i = 0; has_several && seen->count == 2 && i < 2; i++)
            *LIST_PUSH(search->inquiry->arena, facts->symbols) =
                arena_text(search->inquiry->arena, seen->keys[i]);
    }
}

static void find_values(struct search *search, struct series *series) {
    struct text_set *seen = text_set_in(search->inquiry->scratch);
    for (size_t row = 0; row < search_rows(search) && seen->count < 3; row++)
        if (telling_cell(search, series, row).size)
            text_set_add(seen, series->cells[row]);
    for (size_t i = 0; seen->count == 2 && i < 2; i++)
        *LIST_PUSH(search->inquiry->arena, series->facts.values) =
            arena_text(search->inquiry->arena, seen->keys[i]);
}

void study_series(struct search *search, struct series *series) {
    for (size_t row = 0; row < search_rows(search); row++)
        series->bytes += series->cells[row].size;
    if (!series->depth || series->type == TEXT_PIECE)
        find_shared(search, series);
    if (!series->depth || series->type == CODE_PIECE)
        find_symbols(search, series);
    if (!series->depth)
        find_values(search, series);
}

static bool has_the_facts(const struct search *search, const struct series *series,
                          const struct column_kind *kind) {
    const struct column_facts *facts = &series->facts;
    return (!series->depth || series->type & kind->takes) &&
           (!kind->is_one_cell || search_rows(search) == 1) &&
           (!kind->shares_part || facts->shared.size) &&
           (!kind->has_two_symbols || facts->symbols.count) &&
           (!kind->has_two_values || facts->values.count);
}

static bool pattern_of_kind(struct inquiry *inquiry, const struct column_kind *kind,
                            const struct pattern **pattern) {
    uint64_t *number = map_at(&inquiry->patterns, inquiry->arena, (uintptr_t)kind);
    if (!*number) {
        const struct pattern **compiled = LIST_PUSH(inquiry->arena, inquiry->compiled);
        *number = inquiry->compiled.count;
        TRY(!kind->pattern || pattern_compile(compiled, inquiry->arena, text_of(kind->pattern),
                                              false, &(size_t){0}, inquiry->error));
    }
    *pattern = inquiry->compiled.items[*number - 1];
    return true;
}

static bool is_of_kind(struct search *search, const struct series *series,
                       const struct column_kind *kind, bool *is_so) {
    struct inquiry *inquiry = search->inquiry;
    *is_so = false;
    if (!has_the_facts(search, series, kind))
        return true;
    const struct pattern *pattern;
    TRY(pattern_of_kind(inquiry, kind, &pattern));
    const struct reference *table = kind->table ? reference_find(text_of(kind->table)) : NULL;
    size_t known = 0;
    size_t fitting = 0;
    SCOPED(arena) arena = {0};
    SCOPED(text_set) distinct = {0};
    for (size_t row = 0; row < search_rows(search); row++) {
        struct text cell = telling_cell(search, series, row);
        struct match match = {.is_found = true};
        struct error ignored; /* a cell that is too much for the pattern is not of its kind */
        if (!cell.size)
            continue;
        if (kind->least_repeated)
            text_set_add(&distinct, unicode_fold(&arena, cell, FOLD_CASE));
        if (pattern && !pattern_search(&inquiry->matcher, pattern, cell, &match, &ignored))
            match.is_found = false;
        bool fits = match.is_found && (!table || reference_row(table, &arena, cell));
        known += fits || !series->lacks[row];
        fitting += fits;
        if (2 * (known - fitting) >= search_rows(search))
            return true;
    }
    size_t repeated = known - MIN(distinct.count, known);
    *is_so = 2 * fitting > known && repeated > 0 &&
             (repeated * 100 + known - 1) / known >= (size_t)kind->least_repeated;
    return true;
}

static bool add_if_of_kind(struct search *search, const struct series *series,
                           const struct column_kind *kind, struct of_a_kind *found) {
    bool is_so;
    TRY(is_of_kind(search, series, kind, &is_so));
    if (is_so)
        *LIST_PUSH(search->inquiry->arena, found->all) = series;
    return true;
}

bool series_of_kind(struct search *search, const struct column_kind *kind,
                    const struct of_a_kind **found) {
    struct arena *arena = search->inquiry->arena;
    uint64_t *number = map_at(&search->kinds, arena, (uintptr_t)kind);
    if (!*number) {
        struct of_a_kind *fresh = LIST_PUSH(arena, search->of_a_kind);
        *number = search->of_a_kind.count;
        FOR_EACH (column, search->columns)
            TRY(add_if_of_kind(search, *column, kind, fresh));
        fresh->columns = fresh->all.count;
    }
    struct of_a_kind *known = &search->of_a_kind.items[*number - 1];
    while (known->parts_seen < search->parts.count)
        TRY(add_if_of_kind(search, search->parts.items[known->parts_seen++], kind, known));
    *found = known;
    return true;
}
