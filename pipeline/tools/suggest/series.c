/* Composing pieces. The first round tries each on the table's columns, and each later round on what
 * the round before gave. Results that are alike are kept once, so no work goes into a longer way to
 * the same cells. */
#include "pipeline/tools/suggest/search.h"

#include <stdlib.h>

enum {
    ROUNDS = 3,
    DEAREST_LETTERS = 17 * BIT, /* few messages are long enough to pay for more */
    DEAREST_PART = 11 * BIT,
    MOST_TRIALS_A_ROUND = 1200, /* after the first, under the usual budget */
    MOST_PARTS_A_ROUND = 40,    /* of each type */
    /* So that a rare piece is not taken for a likely one just because no other works. */
    LEAST_PART_WEIGHT = 800,
    LEAST_LETTER_WEIGHT = 200,
    FIRST_WEIGHT = 500, /* of all the methods, until the first round has shown which work */
};

struct piece_list {
    const struct method *methods;
    enum piece_type type;
    uint64_t weight; /* of those that work on the table's columns */
};

/* A method's recipes in a round, by their probabilities. */
struct method_record {
    uint64_t tried;
    uint64_t worked;
};

struct round {
    struct search *search;
    struct piece_list *pieces;
    size_t depth;
    struct method_record *records;
    LIST(struct series *) kept;
    LIST(struct series *) offered; /* those of them that other pieces may take */
    size_t *serials;
};

static uint64_t chance_of_recipe(const struct recipe *recipe) {
    return 1 + ((uint64_t)1 << 40 >> MIN(MAX(recipe->cost, 0) / BIT, 40));
}

static struct series *series_for(struct round *round, const struct recipe *recipe) {
    struct search *search = round->search;
    struct arena *arena = search->inquiry->arena;
    size_t rows = search_rows(search);
    bool *lacks = ARENA_NEW(arena, bool, rows);
    struct series *series = ARENA_NEW(arena, struct series, 1);
    *series = (struct series){.recipe = *recipe,
                              .type = round->pieces->type,
                              .depth = round->depth + 1,
                              .serial = ++*round->serials,
                              .lacks = lacks,
                              .uses = USE_FOR_ALL};
    series_list taken = recipe->families[0] ? recipe->families[0]->columns : (series_list){0};
    bool needs_all = !taken.count;
    for (size_t i = 0; i < METHOD_COLUMNS && recipe->takes[i]; i++)
        *LIST_PUSH(search->inquiry->scratch, taken) = recipe->takes[i];
    for (size_t i = 0; i < taken.count; i++) {
        const struct series *one = taken.items[i];
        for (size_t row = 0; row < rows; row++)
            lacks[row] = !i          ? one->lacks[row]
                         : needs_all ? lacks[row] || one->lacks[row]
                                     : lacks[row] && one->lacks[row];
        series->is_new |= one->is_new;
        series->is_guessed |= one->is_guessed || recipe->method->guesses;
        /* Letters come from the first that a piece takes, unless it treats all alike. */
        bool gives_letters = !i || !needs_all || recipe->method->is_symmetric;
        series->uses &= one->uses | (gives_letters ? 0 : USE_FOR_LETTERS);
    }
    return series;
}

static uint64_t hash_of_cells(const struct search *search, const struct series *series) {
    uint64_t hash = series->type == LETTER_PIECE;
    for (size_t row = 0; row < search_rows(search); row++)
        hash = hash_pair(hash, hash_quickly(series->cells[row]));
    return hash_pair(hash, series->uses);
}

/* It must work in most rows, and differ between them. */
static bool is_sound_part(const struct search *search, struct series *series) {
    size_t tried = 0;
    const struct text *first = NULL;
    bool differs = false;
    for (size_t row = 0; row < search_rows(search); row++) {
        const struct text *cell = &series->cells[row];
        bool is_blank = is_blank_or_mark(&search->inquiry->question->conventions, *cell);
        tried += !series->lacks[row];
        series->misses += is_blank && !series->lacks[row];
        first = first || is_blank ? first : cell;
        differs |= !is_blank && !text_equal(*first, *cell);
    }
    return differs && 4 * series->misses <= tried;
}

static bool works_throughout(const struct search *search, const struct series *series) {
    return 8 * series->misses <= search_rows(search);
}

static bool try_piece(struct round *round, const struct recipe *recipe, uint64_t *work) {
    struct search *search = round->search;
    struct inquiry *inquiry = search->inquiry;
    struct series *series = series_for(round, recipe);
    struct method_record *record = &round->records[recipe->method - round->pieces->methods];
    if (recipe->method->follows_order) {
        size_t count = search->diagonals.count;
        TRY(add_diagonal(search, series, work));
        if (search->diagonals.count > count) {
            *LIST_PUSH(inquiry->arena, round->kept) = series;
            record->tried = record->worked = 1;
        }
        return true;
    }
    struct recipe_trial trial = {.recipe = recipe};
    TRY(try_recipe(search, &trial));
    struct text *cells = ARENA_NEW(inquiry->scratch, struct text, search_rows(search));
    for (size_t place = 0; place < table_rows(&trial.last); place++)
        cells[trial_index(&trial, place)] = trial_result(&trial, place);
    series->cells = cells;

    bool is_offered = series->type != LETTER_PIECE;
    if (!is_cheapest(search, &search->seen_series, hash_of_cells(search, series), recipe->cost))
        return true;
    record->tried += chance_of_recipe(recipe);
    if (!(is_offered ? is_sound_part(search, series)
                     : add_strands(search, series, NULL, &is_offered)))
        return true;
    record->worked += works_throughout(search, series) ? chance_of_recipe(recipe) : 0;
    struct text *kept = ARENA_NEW(inquiry->arena, struct text, search_rows(search));
    for (size_t row = 0; row < search_rows(search); row++)
        kept[row] = arena_text(inquiry->arena, cells[row]);
    series->cells = kept;
    *LIST_PUSH(inquiry->arena, round->kept) = series;
    /* Letters that are shifted twice could be any column's. */
    if (is_offered &&
        !(series->type == LETTER_PIECE && recipe->method->columns[0]->takes == LETTER_PIECE))
        *LIST_PUSH(inquiry->arena, round->offered) = series;
    return true;
}

/* A method's weight was split among all its recipes, and now goes to those that worked. So the one
 * pair of columns that differ by a letter is as likely as if there were no other pairs. */
static void settle_costs(struct round *round, size_t methods) {
    struct piece_list *pieces = round->pieces;
    for (size_t i = 0; !round->depth && i < methods; i++)
        pieces->weight += round->records[i].worked ? (uint64_t)pieces->methods[i].weight : 0;
    pieces->weight =
        MAX(pieces->weight, pieces->type == LETTER_PIECE ? LEAST_LETTER_WEIGHT : LEAST_PART_WEIGHT);
    FOR_EACH (series, round->kept) {
        struct recipe *recipe = &(*series)->recipe;
        struct method_record record = round->records[recipe->method - pieces->methods];
        if (!round->depth)
            recipe->cost += cost_of_method(recipe->method, pieces->weight) -
                            cost_of_method(recipe->method, FIRST_WEIGHT);
        if (works_throughout(round->search, *series))
            recipe->cost -= cost_of_share(record.worked, record.tried);
        recipe->cost = MAX(recipe->cost, 0);
    }
}

static int compare_costs(const void *left, const void *right) {
    const struct series *a = *(const struct series *const *)left;
    const struct series *b = *(const struct series *const *)right;
    if (a->recipe.cost != b->recipe.cost)
        return a->recipe.cost < b->recipe.cost ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

static void offer_cheapest(struct round *round) {
    struct search *search = round->search;
    if (round->offered.count)
        qsort(round->offered.items, round->offered.count, sizeof *round->offered.items,
              compare_costs);
    for (size_t i = 0; i < MIN(round->offered.count, MOST_PARTS_A_ROUND); i++) {
        struct series *series = round->offered.items[i];
        if (series->recipe.cost > ceiling_for(search, DEAREST_PART))
            break;
        study_series(search, series);
        arena_reset(search->inquiry->scratch);
        *LIST_PUSH(search->inquiry->arena, search->parts) = series;
    }
}

/* Letters that do not are the table's own, only repeated. */
static bool draws_on_view(const struct recipe *recipe) {
    bool is_new = false;
    for (size_t i = 0; i < METHOD_COLUMNS && recipe->takes[i]; i++)
        is_new |= recipe->takes[i]->is_new;
    return is_new;
}

static bool list_round(const struct round *round, recipe_list *recipes) {
    struct search *search = round->search;
    bool gives_letters = round->pieces->type == LETTER_PIECE;
    struct listing listing = {round->pieces->methods, round->depth, .ceiling = COST_IMPOSSIBLE,
                              .weight = round->depth ? round->pieces->weight : FIRST_WEIGHT};
    if (round->depth || search->view)
        listing.ceiling =
            ceiling_for(search, gives_letters ? DEAREST_LETTERS : DEAREST_PART + 2 * BIT);
    TRY(recipes_list(search, listing, recipes));
    size_t kept = 0;
    FOR_EACH (recipe, *recipes)
        if (!gives_letters || draws_on_view(recipe))
            recipes->items[kept++] = *recipe;
    recipes->count = kept;
    recipes_sort(*recipes);
    size_t most = work_for(search, MOST_TRIALS_A_ROUND) / USUAL_BUDGET / (gives_letters ? 1 : 4);
    if (round->depth || search->view)
        recipes->count = MIN(recipes->count, round->depth > 1 ? most / 3 : most);
    return true;
}

static bool play_round(struct round *round, uint64_t *work) {
    struct search *search = round->search;
    size_t methods = 0;
    while (round->pieces->methods[methods].wording)
        methods++;
    round->records = ARENA_NEW(search->inquiry->arena, struct method_record, methods);
    recipe_list recipes = {0};
    TRY(list_round(round, &recipes));
    for (size_t i = 0; i < recipes.count; i++) {
        show_progress(search, "pieces", i, recipes.count);
        if (!can_afford(search, &recipes.items[i], work)) {
            if (!round->depth && round->pieces->type == LETTER_PIECE)
                leave_out(search, "the least likely %zu of %zu ways to get letters",
                          recipes.count - i, recipes.count);
            break;
        }
        TRY(try_piece(round, &recipes.items[i], work));
        arena_reset(search->inquiry->scratch);
    }
    settle_costs(round, methods);
    offer_cheapest(round);
    return true;
}

bool find_series(struct search *search) {
    struct piece_list lists[] = {{extractions.letters, .type = LETTER_PIECE},
                                 {extractions.numbers, .type = NUMBER_PIECE},
                                 {extractions.texts, .type = TEXT_PIECE},
                                 {extractions.codes, .type = CODE_PIECE}};
    FOR_EACH (column, search->columns)
        is_cheapest(search, &search->seen_series, hash_of_cells(search, *column), 0);
    bool is_read = search->view && search->view->method->reads_grid;
    size_t serials = search->table.columns.count;
    uint64_t work = work_for(search, TRIAL_WORK);
    for (size_t depth = 0; depth < (is_read ? 1 : ROUNDS); depth++)
        for (size_t i = 0; i < (is_read || depth + 1 == ROUNDS ? 1 : COUNT_OF(lists)); i++)
            TRY(play_round(&(struct round){search, &lists[i], depth, .serials = &serials}, &work));
    return true;
}
