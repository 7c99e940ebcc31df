/* What the parts of the search have in common. */
#include "pipeline/tools/suggest/search.h"

#include "pipeline/base/unicode.h"
#include "pipeline/data/formats/saved/saved_table.h"

enum {
    STEP_OVERHEAD = 2000, /* parsing and binding a step is as much work as this many bytes */
    ROW_OVERHEAD = 30,
    CHEAPER_BY = 2 * BIT,
    MOST_VIEW_TOLL = 4 * BIT, /* so that any view still has room for two pieces */
};

/* A trial's table has `_row`, the row's index, <new>, and then what the recipe takes. */
#define TRIAL_HEADER ROW_COLUMN ",index,new"

enum {
    TRIAL_INDEX = 1,
    TRIAL_NEW
};

static void add_column(struct search *search, size_t column, unsigned uses, bool is_new) {
    struct arena *arena = search->inquiry->arena;
    struct text *cells = ARENA_NEW(arena, struct text, search_rows(search));
    bool *lacks = ARENA_NEW(arena, bool, search_rows(search));
    for (size_t row = 0; row < search_rows(search); row++) {
        cells[row] = table_cell(&search->table, row, column);
        lacks[row] = is_left_empty(search, cells[row]);
    }
    struct series *series = ARENA_NEW(arena, struct series, 1);
    *series = (struct series){search->table.columns.names[column],
                              .serial = column,
                              .cells = cells,
                              .lacks = lacks,
                              .uses = uses,
                              .is_new = is_new};
    study_series(search, series);
    arena_reset(search->inquiry->scratch);
    *LIST_PUSH(arena, search->columns) = series;
}

void search_start(struct search *search, struct table table, const unsigned *uses,
                  const bool *is_new) {
    struct arena *arena = search->inquiry->arena;
    search->table = table;
    search->spelt = table_spelt(arena, &table, &saved_table_writer);
    for (size_t column = 1; column < table.columns.count; column++) {
        text_set_add(search->input_names,
                     unicode_fold(arena, table.columns.names[column], FOLD_CASE | FOLD_SPACES));
        add_column(search, column, uses[column], is_new[column]);
    }
}

int64_t ceiling_for(const struct search *search, int64_t usual) {
    size_t budget = search->inquiry->question->budget;
    return usual - MIN(search->cost, MOST_VIEW_TOLL) +
           (budget > USUAL_BUDGET ? cost_of_share(USUAL_BUDGET, budget) : 0);
}

bool can_afford(const struct search *search, const struct recipe *recipe, uint64_t *work) {
    uint64_t bytes = recipe->families[0] ? search->spelt.size : 0;
    for (size_t i = 0; i < METHOD_COLUMNS && recipe->takes[i]; i++)
        bytes += recipe->takes[i]->bytes;
    uint64_t needed = 0;
    for (size_t i = 0; i < METHOD_STEPS && recipe->method->steps[i]; i++)
        needed += STEP_OVERHEAD + ROW_OVERHEAD * search_rows(search) + bytes;
    if (needed > *work)
        return false;
    *work -= needed;
    return true;
}

bool is_cheapest(struct search *search, struct number_map *seen, uint64_t hash, int64_t cost) {
    uint64_t *least = map_at(seen, search->inquiry->arena, hash);
    uint64_t own = (uint64_t)MAX(cost, 0) + 1;
    if (*least && own + CHEAPER_BY >= *least)
        return false;
    *least = own;
    return true;
}

bool try_steps(struct inquiry *inquiry, struct text table, string_list steps,
               struct run_record *run) {
    return trial_run(run, inquiry->scratch,
                     (struct trial){table, steps, .conventions = inquiry->question->conventions},
                     inquiry->error);
}

static struct text spell_trial(const struct search *search, const struct recipe_trial *trial,
                               series_list taken) {
    struct buffer table = buffer_in(search->inquiry->scratch);
    buffer_add_string(&table, TRIAL_HEADER);
    FOR_EACH (series, taken)
        buffer_format(&table, ",s%zu", (*series)->serial);
    for (size_t place = 0; place < search_rows(search); place++) {
        size_t row = trial->rows ? trial->rows[place] : place;
        buffer_add_byte(&table, '\n');
        buffer_add(&table, table_cell(&search->table, row, 0));
        buffer_add_byte(&table, ',');
        buffer_add_count(&table, row);
        buffer_add_byte(&table, ',');
        buffer_add_cell(&table, trial->letters ? trial->letters[row] : TEXT(""));
        FOR_EACH (series, taken) {
            buffer_add_byte(&table, ',');
            buffer_add_cell(&table, (*series)->cells[row]);
        }
    }
    buffer_add_byte(&table, '\n');
    return buffer_text(&table);
}

/* What it takes are named by their serials, so that no name of the user's can be in the way. */
bool try_recipe(struct search *search, struct recipe_trial *trial) {
    struct inquiry *inquiry = search->inquiry;
    struct arena *scratch = inquiry->scratch;
    struct recipe recipe = *trial->recipe;
    struct blank_names names = {.made = {TEXT("new"), TEXT("spare"), TEXT("label"), TEXT("place")}};
    series_list taken = {0};
    for (size_t i = 0; i < METHOD_COLUMNS && recipe.takes[i]; i++) {
        *LIST_PUSH(scratch, taken) = recipe.takes[i];
        names.takes[i] = text_of(arena_format(scratch, "s%zu", recipe.takes[i]->serial));
    }
    struct column_family renamed = {0};
    for (size_t i = 0; recipe.families[0] && i < recipe.families[0]->columns.count; i++) {
        struct series *column = ARENA_NEW(scratch, struct series, 1);
        *column = *recipe.families[0]->columns.items[i];
        column->name = text_of(arena_format(scratch, "s%zu", column->serial));
        *LIST_PUSH(scratch, taken) = *LIST_PUSH(scratch, renamed.columns) = column;
    }
    recipe.families[0] = &renamed;
    string_list steps = {0};
    recipe_add_steps(search, scratch, &recipe, &names, &steps);
    return try_steps(inquiry, spell_trial(search, trial, taken), steps, &trial->run) &&
           step_load_table(&trial->last, scratch,
                           run_table_step(&trial->run, run_last_step(&trial->run)), inquiry->error);
}

struct text trial_result(const struct recipe_trial *trial, size_t place) {
    return table_cell(&trial->last, place, TRIAL_NEW);
}

uint32_t trial_index(const struct recipe_trial *trial, size_t place) {
    uint64_t index = 0;
    text_to_count(table_cell(&trial->last, place, TRIAL_INDEX), &index);
    return (uint32_t)index;
}

void leave_out(struct search *search, const char *format, ...) {
    if (search->parent)
        return;
    struct inquiry *inquiry = search->inquiry;
    va_list arguments;
    va_start(arguments, format);
    const char *phrase = arena_vformat(inquiry->arena, format, arguments);
    va_end(arguments);
    *LIST_PUSH(inquiry->arena, inquiry->answer->left_out) = phrase;
}
