/* Views: other tables that the table's cells make, in which a letter need not come from one row. */
#include "pipeline/tools/suggest/search.h"

enum {
    VIEW_COST = 3 * BIT, /* most messages need none */
    ALL_VIEWS_WEIGHT = 400,
    DEAREST_VIEW = 12 * BIT,
    MOST_VIEWS = 8, /* beside the readings of grids, under the usual budget */

    FEWEST_VIEW_ROWS = 3,
    VIEW_SHARE = 12, /* each has one part in so many of the budget */
};

static const struct series *column_named(const struct search *search, struct text name) {
    FOR_EACH (column, search->columns)
        if (text_equal((*column)->name, name))
            return *column;
    return NULL;
}

/* A column that a view makes has the uses that all those have which it draws on. */
static unsigned uses_of_made(const struct search *search, const struct recipe *view) {
    unsigned uses = view->takes[0] ? view->takes[0]->uses : USE_FOR_ALL;
    for (size_t i = 0; !view->takes[0] && i < METHOD_FAMILIES; i++) {
        series_list drawn = view->families[i] ? view->families[i]->columns
                            : i               ? (series_list){0}
                                              : search->columns;
        FOR_EACH (column, drawn)
            uses &= (*column)->uses;
    }
    return uses;
}

static struct search *search_of_view(struct search *parent, const struct recipe *view,
                                     struct table table) {
    struct arena *arena = parent->inquiry->arena;
    struct search *search = ARENA_NEW(arena, struct search, 1);
    *search = (struct search){
        parent->inquiry,
        parent,
        view,
        view->cost + VIEW_COST,
        VIEW_SHARE,
        .input_names = text_set_of(arena, parent->input_names->keys, parent->input_names->count)};
    struct text letters = view_names(parent, view).made[0];
    unsigned *uses = ARENA_NEW(arena, unsigned, table.columns.count);
    bool *is_new = ARENA_NEW(arena, bool, table.columns.count);
    for (size_t i = 1; i < table.columns.count; i++) {
        const struct series *kept = column_named(parent, table.columns.names[i]);
        uses[i] = kept ? kept->uses : uses_of_made(parent, view);
        is_new[i] = !view->families[0] || (!kept && !text_equal(table.columns.names[i],
                                                                view_names(parent, view).made[2]));
        if (view->method->reads_grid)
            is_new[i] = text_equal(table.columns.names[i], letters);
    }
    search_start(search, table, uses, is_new);
    return search;
}

static uint64_t hash_of_table(const struct table *table) {
    uint64_t hash = 0;
    for (size_t row = 0; row < table_rows(table); row++)
        for (size_t column = 1; column < table->columns.count; column++)
            hash = hash_pair(hash, hash_quickly(table_cell(table, row, column)));
    return hash;
}

/* A grid is left to its readings, which know when its lines are only words. */
static bool is_worth_making(const struct search *search, const struct recipe *view) {
    const struct column_family *family = view->families[0];
    size_t width = !family ? 1 : MAX(family->columns.count, grid_of_family(search, family).width);
    return search_rows(search) * width <= MOST_VIEW_ROWS &&
           (view->method->reads_grid || !family || !grid_of_family(search, family).has_words) &&
           search->columns.count > (view->takes[0] != NULL);
}

bool find_views(struct search *search, search_list *views) {
    struct inquiry *inquiry = search->inquiry;
    recipe_list recipes = {0};
    TRY(recipes_list(search,
                     (struct listing){extractions.views, .weight = ALL_VIEWS_WEIGHT,
                                      .ceiling = ceiling_for(search, DEAREST_VIEW - VIEW_COST)},
                     &recipes));
    recipes_sort(recipes);
    struct number_map seen = {0};
    is_cheapest(search, &seen, hash_of_table(&search->table), 0);
    uint64_t left = work_for(search, MOST_VIEWS) / USUAL_BUDGET;
    FOR_EACH (view, recipes) {
        if ((!left && !view->method->reads_grid) || !is_worth_making(search, view))
            continue;
        string_list steps = {0};
        struct blank_names names = view_names(search, view);
        struct run_record run;
        struct table table;
        recipe_add_steps(search, inquiry->arena, view, &names, &steps);
        TRY(trial_run(
                &run, inquiry->arena,
                (struct trial){search->spelt, steps, .conventions = inquiry->question->conventions},
                inquiry->error) &&
            step_load_table(&table, inquiry->arena, run_last_step(&run), inquiry->error));
        if (table_rows(&table) >= FEWEST_VIEW_ROWS &&
            is_cheapest(search, &seen, hash_of_table(&table), view->cost)) {
            *LIST_PUSH(inquiry->arena, *views) = search_of_view(search, view, table);
            left -= !view->method->reads_grid;
        }
    }
    return true;
}
