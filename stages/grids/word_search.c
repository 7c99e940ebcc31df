/* word-search: finds each row's word in a grid, in any of eight directions. */
#include "stages/shared/grid_table.h"
#include "stages/shared/keys.h"
#include "stages/shared/units.h"

enum {
    LIMIT_LETTERS_COMPARED = 1000000000
};

enum word_search_result {
    GET_LEFTOVERS,
    GET_PLACES,
};

struct word_search {
    const struct expression *column;
    struct second_table with;
    int get;
    column_list into;

    struct grid grid;
    struct text *keys; /* of its cells */
    bool *is_covered;
    uint64_t compared;
};

static const struct option options[] = {
    {OPTION(struct word_search, column, EXPRESSION), .required = true, .names_column = true,
     .help = "the words"},
    {OPTION(struct word_search, with, TABLE), .required = true,
     .help = "the grid: a named input or an earlier step"},
    {OPTION(struct word_search, get, CHOICE), .choices = CHOICES("leftovers", "places"),
     .fallback = "leftovers",
     .help = "a row for each cell that no word covers, or where each word starts and which way it "
             "goes"},
    {OPTION(struct word_search, into, NAME), .many = true,
     .help = "the three columns of the result, if not `row`, `column`, and `value` or `direction`"},
    {0},
};

/* Where a word lies. */
struct word_place {
    size_t row;
    size_t column;
    const struct grid_direction *direction;
};

static bool word_search_bind(void *state, struct binding *binding) {
    struct word_search *search = state;
    const char *usual[] = {"row", "column", search->get == GET_PLACES ? "direction" : "value"};
    for (size_t i = 0, given = search->into.count; !given && i < COUNT_OF(usual); i++)
        LIST_PUSH(binding->arena, search->into)->name = text_of(usual[i]);
    if (search->get == GET_LEFTOVERS)
        bind_new_table(binding);
    return bind_results(binding, search->into, CELL_RESULTS,
                        "for the row, the column, and the value or the direction");
}

/* A grid of lines has blanks only beyond their ends. */
static void report_blank(struct context *context, const struct grid *grid) {
    for (size_t i = 0; grid->table->columns.count > 2 && i < grid->height * grid->width; i++)
        if (!grid->cells[i].size) {
            report(
                context, ABOUT_GAP_PLACE,
                "row %zu, column %zu of the grid is blank, and was left out; write ? for a letter "
                "that is missing, or a space where there is none",
                i / grid->width + 1, i % grid->width + 1);
            return;
        }
}

static bool word_search_start(void *state, struct context *context) {
    struct word_search *search = state;
    TRY(grid_read(context, search->with.table, &search->grid));
    report_blank(context, &search->grid);
    size_t cells = search->grid.height * search->grid.width;
    TRY(check_memory(context, cells * 2 * sizeof(struct text)));
    search->keys = ARENA_NEW(context->arena, struct text, cells);
    search->is_covered = ARENA_NEW(context->arena, bool, cells);
    for (size_t i = 0; i < cells; i++) {
        arena_reset(context->scratch);
        search->keys[i] = arena_text(
            context->arena, unit_key(context, UNIT_LETTER, unicode_trim(search->grid.cells[i])));
    }
    return true;
}

/* SIZE_MAX beyond the edge. */
static size_t cell_along(const struct grid *grid, struct word_place sighting, size_t steps) {
    size_t row = sighting.row + steps * (size_t)sighting.direction->down;
    size_t column = sighting.column + steps * (size_t)sighting.direction->right;
    return row < grid->height && column < grid->width ? row * grid->width + column : SIZE_MAX;
}

static bool lies_at(struct word_search *search, struct spelling word, struct word_place sighting) {
    for (size_t i = 0; i < word.count; i++) {
        size_t cell = cell_along(&search->grid, sighting, i);
        search->compared++;
        if (cell == SIZE_MAX || !search->keys[cell].size ||
            (word.keys[i].data && !text_equal(word.keys[i], search->keys[cell])))
            return false;
    }
    return true;
}

/* A palindrome lies both ways over its cells, and is there once. */
static bool is_same_line(const struct grid *grid, struct word_place a, struct word_place b,
                         size_t length) {
    return cell_along(grid, a, 0) == cell_along(grid, b, length - 1) &&
           cell_along(grid, b, 0) == cell_along(grid, a, length - 1);
}

/* Leaves `first->direction` NULL if it is nowhere. */
static bool find_word(struct word_search *search, struct context *context, struct text text,
                      struct word_place *first) {
    const struct grid *grid = &search->grid;
    struct spelling word = spelling_of(context, UNIT_LETTER, text);
    for (size_t cell = 0; word.count && cell < grid->height * grid->width; cell++)
        for (size_t way = 0; way < GRID_DIRECTIONS; way++) {
            struct word_place here = {cell / grid->width, cell % grid->width,
                                      &grid_directions[way]};
            if (search->compared > LIMIT_LETTERS_COMPARED)
                return FAIL_HINT(context->error, "Look for fewer words, or in a smaller grid.",
                                 "the search would compare more than the limit of %d letters",
                                 LIMIT_LETTERS_COMPARED);
            if (!lies_at(search, word, here))
                continue;
            if (first->direction && !is_same_line(grid, *first, here, word.count)) {
                report_cell(context, ABOUT_SEVERAL_ANSWERS, expression_field(search->column), text);
                return true;
            }
            if (first->direction)
                continue;
            *first = here;
            for (size_t i = 0; i < word.count; i++)
                search->is_covered[cell_along(grid, here, i)] = true;
        }
    if (!first->direction)
        report_cell(context, search->get == GET_LEFTOVERS ? ABOUT_NO_MATCH : ABOUT_NOT_FOUND,
                    expression_field(search->column), text);
    return true;
}

static void set_place(struct context *context, size_t row, size_t column, struct text value) {
    context->results[CELL_ROW] = count_text(context, row + 1);
    context->results[CELL_COLUMN] = count_text(context, column + 1);
    context->results[CELL_VALUE] = value;
}

static bool word_search_scan(void *state, struct context *context, struct row row) {
    struct word_search *search = state;
    struct text word;
    struct word_place found = {0};
    TRY(value_or_nothing_in(context, search->column, row, &word));
    TRY(is_unknown(context, word) || find_word(search, context, word, &found));
    if (search->get == GET_LEFTOVERS && !word.size)
        report_row(context, ABOUT_GAP_PLACE, row);
    if (search->get == GET_LEFTOVERS)
        return true;
    fill_results(context, is_nothing(context, word) ? word : TEXT(""));
    if (found.direction) {
        set_place(context, found.row, found.column, text_of(found.direction->names[0]));
        note_origin(context, row_number(row), table_row(search->with.table, found.row));
    }
    return emit(context, row);
}

static bool word_search_finish(void *state, struct context *context) {
    const struct word_search *search = state;
    const struct grid *grid = &search->grid;
    for (size_t i = 0; search->get == GET_LEFTOVERS && i < grid->height * grid->width; i++) {
        if (search->is_covered[i] || !search->keys[i].size)
            continue;
        arena_reset(context->scratch);
        set_place(context, i / grid->width, i % grid->width, grid->cells[i]);
        TRY(emit_pair(context, NO_ROW, table_row(search->with.table, i / grid->width)));
    }
    return true;
}

const struct stage stage_word_search = {
    .name = "word-search",
    .summary = "Find words in a grid, and give the letters that are left over.",
    .details = "A word runs along a row, a column or a diagonal, either way. Case, accents and a "
               "word's spaces are ignored, and a `?` in a word is any letter. A word that is found "
               "twice is a doubt. So is one that is not found, if the leftovers are asked for.",
    OPTIONS_INTO(options, struct word_search),
    .example = {.step = "word-search: {column: word, with: other}",
                .input = "word\nCAT\nDOG\n",
                .other = "lines\nCATO\nGODK\n",
                .output = "row,column,value\n1,4,O\n2,4,K\n"},
    .bind = word_search_bind,
    .start = word_search_start,
    .scan = word_search_scan,
    .finish = word_search_finish,
};
