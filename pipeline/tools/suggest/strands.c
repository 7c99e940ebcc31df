/* The letters that each recipe gets from the rows, and what they would cost if they were noise. */
#include "pipeline/tools/suggest/search.h"

#include "pipeline/base/unicode.h"
#include "pipeline/data/english/model.h"

enum {
    FEWEST_LETTERS = 3,
    MOST_LETTERS_A_ROW = 4,         /* on average; more than that is copying, not extracting */
    BLANK_COST = BIT / 5,           /* for a row that lacks what the recipe needs */
    MISS_COST = 3 * BIT,            /* for one that has it, but gives no letter */
    SKIPPING_COST = 5 * BIT,        /* for taking it that such rows are meant to give none */
    WORDS_SLACK_A_LETTER = BIT / 2, /* short words cost nearly as much as random letters */
    DEAREST_DIAGONAL = 20 * BIT,    /* with its order */
    LONGEST_DIAGONAL = 60,
};

struct harvest {
    struct buffer symbols;
    uint32_t *starts;
    bool skips_gaps;
    size_t letters;
    size_t blanks; /* rows, as are the next three */
    size_t misses;
    size_t gaps; /* that gave nothing at all, though they are not wholly empty */
    size_t plain;
    bool has_breaks;
    bool has_small_letters; /* or accents */
};

static bool is_empty_row(const struct search *search, size_t row) {
    FOR_EACH (column, search->columns)
        if (!(*column)->lacks[row])
            return false;
    return true;
}

static void harvest_row(struct harvest *harvest, const struct search *search,
                        const struct series *series, size_t row) {
    const struct conventions *conventions = &search->inquiry->question->conventions;
    struct text cell = series->cells[row];
    bool is_unknown = is_blank_or_unknown(conventions, cell);
    bool is_skipped = is_nothing_mark(conventions, cell) || (is_unknown && harvest->skips_gaps);
    struct symbols symbols =
        symbols_of(search->inquiry->scratch,
                   is_skipped   ? TEXT("")
                   : is_unknown ? TEXT("?")
                                : cell,
                   unicode_length(conventions->unknown) == 1 ? conventions->unknown : NO_TEXT);
    size_t letters = symbols_known(symbols);
    FOR_EACH (symbol, symbols)
        harvest->has_breaks |= *symbol == SYMBOL_BREAK;
    harvest->has_breaks |= !symbols.count && !is_skipped;
    for (size_t i = 0; i < cell.size; i++)
        harvest->has_small_letters |= (unsigned char)cell.data[i] >= 'a';
    if (symbols.items)
        buffer_add(&harvest->symbols, symbols_text(symbols));
    harvest->starts[row + 1] = (uint32_t)harvest->symbols.size;
    harvest->letters += letters;
    harvest->plain += symbols.count <= 1;
    harvest->gaps += !cell.size && !is_empty_row(search, row);
    if (!letters && (series->lacks[row] || (cell.size && is_blank_or_mark(conventions, cell))))
        harvest->blanks++;
    else if ((!letters && !text_is(cell, " ")) || (letters > 1 && series->recipe.method->gives_one))
        harvest->misses++;
}

static struct harvest harvest_of(const struct search *search, const struct series *series,
                                 bool skips_gaps) {
    struct arena *scratch = search->inquiry->scratch;
    struct harvest harvest = {buffer_in(scratch),
                              ARENA_NEW(scratch, uint32_t, search_rows(search) + 1),
                              .skips_gaps = skips_gaps};
    for (size_t row = 0; row < search_rows(search); row++)
        harvest_row(&harvest, search, series, row);
    return harvest;
}

/* Pieces that were copied out of words look like English in any order, and deserve no credit for
 * it: their cost by chance is at most that of reading each row by itself. Returns false if the
 * rows are mostly whole words, since to read those is not to extract anything. */
static bool discount_pieces(struct search *search, const struct harvest *harvest, int64_t *chance) {
    const struct english *english = &search->inquiry->question->english;
    const uint8_t *all = symbols_in(buffer_text(&harvest->symbols)).items;
    int64_t as_words = 0;
    int64_t as_pieces = 0;
    for (size_t row = 0; row < search_rows(search); row++) {
        struct symbols symbols = {all + harvest->starts[row],
                                  harvest->starts[row + 1] - harvest->starts[row]};
        if (!symbols_known(symbols))
            continue;
        int64_t as_word = english_read(english, search->inquiry->scratch, symbols).cost;
        as_words += as_word;
        as_pieces += MIN(as_word, english_rough_cost(english, symbols));
    }
    bool are_words = as_words < *chance + (int64_t)harvest->letters * WORDS_SLACK_A_LETTER;
    *chance = MIN(*chance, as_pieces);
    return !are_words;
}

static int64_t chance_of(const struct method *method, struct symbols symbols) {
    return method->takes_initials ? cost_by_chance_from(symbols, FIRST_IN_WORD)
           : method->decodes      ? cost_by_chance_from(symbols, LETTER_PLACES)
                                  : cost_by_chance(symbols);
}

static void keep_strand(struct strand strand, const struct harvest *harvest) {
    struct search *search = strand.search;
    struct arena *arena = search->inquiry->arena;
    size_t size = (search_rows(search) + 1) * sizeof *harvest->starts;
    strand.symbols = symbols_in(arena_text(arena, buffer_text(&harvest->symbols)));
    strand.starts =
        memcpy(ARENA_NEW(arena, uint32_t, search_rows(search) + 1), harvest->starts, size);
    strand.needs_capitals = harvest->has_small_letters && !harvest->has_breaks;
    strand.skips_gaps = harvest->skips_gaps;
    strand.penalty = (int64_t)strand.series->recipe.method->key_bits * BIT +
                     (harvest->skips_gaps
                          ? SKIPPING_COST + (int64_t)harvest->misses * BIT
                          : (int64_t)(harvest->blanks * BLANK_COST + harvest->misses * MISS_COST));
    struct strand *kept = ARENA_NEW(arena, struct strand, 1);
    *kept = strand;
    *LIST_PUSH(arena, search->strands) = kept;
}

bool add_strands(struct search *search, struct series *series, const struct row_order *order,
                 bool *is_plain) {
    size_t rows = search_rows(search);
    struct harvest harvest = harvest_of(search, series, false);
    size_t tried_rows = rows - harvest.blanks;
    bool is_copied = !series->recipe.method->decodes && harvest.plain < rows;
    if (harvest.letters < FEWEST_LETTERS || 2 * harvest.misses > tried_rows ||
        (is_copied && harvest.letters > MOST_LETTERS_A_ROW * tried_rows))
        return false;
    struct strand strand = {
        search, series, order,
        .chance = chance_of(series->recipe.method, symbols_in(buffer_text(&harvest.symbols)))};
    /* Symbols of elements and codes of states are as much like English as any pairs of letters. */
    bool has_runs = is_copied || (harvest.plain < rows && harvest.letters <= 2 * tried_rows);
    TRY(!has_runs || discount_pieces(search, &harvest, &strand.chance) || !is_copied);
    strand.draws = has_runs ? tried_rows - harvest.misses : harvest.letters;
    series->misses = harvest.misses;
    *is_plain = harvest.plain == rows;
    if (!(series->uses & USE_FOR_LETTERS))
        return true;
    keep_strand(strand, &harvest);
    if (harvest.gaps && !order) {

        harvest = harvest_of(search, series, true);
        keep_strand(strand, &harvest);
    }
    return true;
}

/* It is tried in each rotation of the rows, which brings every row to every place. It cannot work
 * if most rows are further down than any cell is long. */
bool add_diagonal(struct search *search, const struct series *series, uint64_t *work) {
    struct inquiry *inquiry = search->inquiry;
    size_t count = search_rows(search);
    size_t longest = 0;
    for (size_t row = 0; row < count; row++)
        longest = MAX(longest, series->recipe.takes[0]->cells[row].size);
    if (3 * count > 4 * longest || count > LONGEST_DIAGONAL ||
        series->recipe.cost > ceiling_for(search, DEAREST_DIAGONAL / 2))
        return true;
    struct text *cells = ARENA_NEW(inquiry->arena, struct text, count * count);
    for (size_t first = 0; first < count; first++) {
        uint32_t rows[LONGEST_DIAGONAL];
        for (size_t place = 0; place < count; place++)
            rows[place] = (uint32_t)((first + place) % count);
        struct recipe_trial trial = {&series->recipe, .rows = rows};
        if (!can_afford(search, &series->recipe, work))
            return true;
        TRY(try_recipe(search, &trial));
        for (size_t place = 0; place < count; place++)
            cells[rows[place] * count + place] =
                arena_text(inquiry->arena, trial_result(&trial, place));
    }
    *LIST_PUSH(inquiry->arena, search->diagonals) = (struct diagonal){series, cells};
    return true;
}

void follow_order(struct search *search, const struct row_order *order) {
    struct inquiry *inquiry = search->inquiry;
    size_t count = search_rows(search);
    FOR_EACH (diagonal, search->diagonals) {
        if (order->gaps ||
            diagonal->series->recipe.cost + order->cost > ceiling_for(search, DEAREST_DIAGONAL))
            continue;
        struct series *series = ARENA_NEW(inquiry->arena, struct series, 1);
        struct text *cells = ARENA_NEW(inquiry->arena, struct text, count);
        for (size_t place = 0; place < count; place++)
            cells[order->rows[place]] = diagonal->cells[order->rows[place] * count + place];
        *series = *diagonal->series;
        series->cells = cells;
        add_strands(search, series, order, &(bool){0});
        arena_reset(inquiry->scratch);
    }
}
