/* The ways to fill in methods, and what each costs. */
#include "pipeline/tools/suggest/search.h"

#include <stdlib.h>

enum {
    PART_COST = 2 * BIT, /* for taking what a piece gives, in place of any column */
};

struct lister {
    struct search *search;
    struct listing listing;
    recipe_list *recipes;
};

static void add_numbers(struct lister *lister, struct recipe recipe) {
    const struct method *method = recipe.method;
    size_t rows = search_rows(lister->search);
    size_t depth = 0;
    for (size_t i = 0; i < METHOD_COLUMNS && recipe.takes[i]; i++)
        depth = MAX(depth, recipe.takes[i]->depth);
    if (depth != lister->listing.depth)
        return;
    for (recipe.number = method->least; recipe.number <= method->most; recipe.number++)
        if (!method->divides_rows || rows % (size_t)recipe.number == 0) {
            recipe.serial = lister->recipes->count;
            *LIST_PUSH(lister->search->inquiry->arena, *lister->recipes) = recipe;
        }
}

static bool has(series_list list, size_t count, const struct series *series) {
    for (size_t i = 0; i < count; i++)
        if (list.items[i] == series)
            return true;
    return false;
}

static bool family_suits(struct search *search, const struct recipe *recipe, size_t filled,
                         const struct of_a_kind *kind) {
    const struct column_family *family = recipe->families[filled];
    const struct column_family *first = recipe->families[0];
    FOR_EACH (column, family->columns)
        if (((*column)->bytes && !has(kind->all, kind->columns, *column)) ||
            (filled && has(first->columns, first->columns.count, *column)))
            return false;
    if (!recipe->method->reads_grid)
        return family->columns.count > 1 && family->columns.count == first->columns.count;
    struct grid_size grid = grid_of_family(search, family);
    return grid.width && !(grid.has_words && recipe->method->runs_across);
}

static bool fill_families(struct lister *lister, struct recipe recipe, size_t filled) {
    struct search *search = lister->search;
    if (filled == METHOD_FAMILIES || !recipe.method->families[filled]) {
        add_numbers(lister, recipe);
        return true;
    }
    const struct of_a_kind *kind;
    const struct column_family *suited[2 * MOST_COLUMNS];
    size_t count = 0;
    TRY(series_of_kind(search, recipe.method->families[filled], &kind));
    FOR_EACH (family, search->families) {
        recipe.families[filled] = family;
        if (family_suits(search, &recipe, filled, kind))
            suited[count++] = family;
    }
    for (size_t i = 0; i < count; i++) {
        struct recipe longer = recipe;
        longer.families[filled] = suited[i];
        longer.cost += suited[i]->cost + cost_of_share(1, count) / 2;
        TRY(longer.cost > lister->listing.ceiling || fill_families(lister, longer, filled + 1));
    }
    return true;
}

/* Adds every recipe that starts with the `filled` columns of this one. */
static bool fill_columns(struct lister *lister, struct recipe recipe, size_t filled) {
    const struct method *method = recipe.method;
    if (filled == METHOD_COLUMNS || !method->columns[filled])
        return fill_families(lister, recipe, 0);
    const struct of_a_kind *found;
    TRY(series_of_kind(lister->search, method->columns[filled], &found));
    struct of_a_kind kind = *found;
    size_t choices = kind.columns;
    for (size_t i = 0; i < filled; i++)
        choices -= has(kind.all, kind.columns, recipe.takes[i]);
    int64_t column_cost = cost_of_share(1, MAX(choices, 1));
    int64_t spent = recipe.cost - (method->is_symmetric ? cost_of_share(1, filled + 1) : 0);
    for (size_t at = 0; at < kind.all.count; at++) {
        const struct series *series = recipe.takes[filled] = kind.all.items[at];
        recipe.cost = spent + (series->depth ? series->recipe.cost + PART_COST : column_cost);
        bool is_free = series->depth <= lister->listing.depth &&
                       recipe.cost <= lister->listing.ceiling &&
                       (series->uses & lister->listing.uses) == lister->listing.uses;
        for (size_t i = 0; i < filled; i++)
            is_free &= method->is_symmetric ? recipe.takes[i]->serial < series->serial
                                            : recipe.takes[i] != series;
        TRY(!is_free || fill_columns(lister, recipe, filled + 1));
    }
    return true;
}

int64_t cost_of_method(const struct method *method, uint64_t weight) {
    return cost_of_share((uint64_t)method->weight, MAX(weight, (uint64_t)method->weight));
}

bool recipes_list(struct search *search, struct listing listing, recipe_list *recipes) {
    struct lister lister = {search, listing, recipes};
    for (const struct method *method = listing.methods; method->wording; method++) {
        int choices = method->most - method->least + 1;
        int64_t cost = cost_of_share(1, (uint64_t)choices) + cost_of_method(method, listing.weight);
        TRY(fill_columns(&lister, (struct recipe){method, .cost = cost}, 0));
    }
    return true;
}

bool recipes_list_weighed(struct search *search, struct listing listing, recipe_list *recipes) {
    recipe_list plain = {0};
    struct listing of_columns = {listing.methods, .uses = listing.uses, .ceiling = COST_IMPOSSIBLE};
    TRY(recipes_list(search, of_columns, &plain));
    for (size_t i = 0; i < plain.count; i++)
        if ((!i || plain.items[i].method != plain.items[i - 1].method) &&
            !plain.items[i].method->is_picky)
            listing.weight += (uint64_t)plain.items[i].method->weight;
    FOR_EACH (recipe, plain)
        recipe->cost = cost_of_method(recipe->method, listing.weight) +
                       (recipe->method->is_picky ? BIT : recipe->cost);
    *recipes = plain;
    TRY(!listing.depth || !listing.weight || recipes_list(search, listing, recipes));
    recipes_sort(*recipes);
    return true;
}

static int compare_recipes(const void *left, const void *right) {
    const struct recipe *a = left;
    const struct recipe *b = right;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

void recipes_sort(recipe_list recipes) {
    if (recipes.count)
        qsort(recipes.items, recipes.count, sizeof *recipes.items, compare_recipes);
}
