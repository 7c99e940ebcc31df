/* When two cells count as the same, and when two columns do. */
#include "pipeline/tools/diff/table_diff.h"

#include "pipeline/base/unicode.h"
#include "pipeline/data/value/census.h"
#include "pipeline/data/value/key.h"
#include "pipeline/data/value/order.h"

enum {
    ROWS_SAMPLED = 200,
    MOST_RENAMED = 200, /* on each side */
};

struct text cell_as_compared(const struct diff_options *options, struct arena *arena,
                             struct text cell) {
    if (options->conventions.states_unknown && is_blank_or_unknown(&options->conventions, cell))
        return TEXT("");
    return value_key(arena, options->folds, cell);
}

bool cells_match_leniently(const struct diff_options *options, struct text old, struct text new) {
    SCOPED(arena) arena = {0};
    bool is_folded = options->folds || (options->conventions.states_unknown &&
                                        is_blank_or_unknown(&options->conventions, old));
    if (is_folded &&
        text_equal(cell_as_compared(options, &arena, old), cell_as_compared(options, &arena, new)))
        return true;
    struct ordinal amounts[SIDES];
    for (enum side side = OLD; side < SIDES; side++)
        if (!options->has_tolerance ||
            ordinal_recognise(&arena, options->conventions.comma, side == OLD ? old : new,
                              &amounts[side]) != NUMBER_OK ||
            form_measure(amounts[side].form) != OF_AMOUNT ||
            amounts[side].form == FORM_YEAR_AND_MONTH)
            return false;
    return amounts[OLD].unit == amounts[NEW].unit &&
           number_is_within(&arena, amounts[OLD].number, amounts[NEW].number, options->tolerance);
}

/* The share of paired rows, in thousandths, in which two columns agree, of those where either is
 * filled. Rows that no column pairs go by their places. */
static size_t agreement(const struct table_diff *diff, bool has_pairs, size_t old_column,
                        size_t new_column) {
    SCOPED(arena) arena = {0};
    const struct table *const *tables = diff->tables;
    if (text_equal(column_loose_name(&arena, tables[OLD]->columns.names[old_column]),
                   column_loose_name(&arena, tables[NEW]->columns.names[new_column])))
        return SIZE_MAX;
    size_t filled = 0;
    size_t same = 0;
    for (size_t new = 0; new < table_rows(tables[NEW]);
         new += table_rows(tables[NEW]) / ROWS_SAMPLED + 1) {
        size_t old = has_pairs ? diff->rows.partner[NEW][new] : new;
        if (old >= table_rows(tables[OLD]))
            continue;
        struct text cells[] = {table_cell(tables[OLD], old, old_column),
                               table_cell(tables[NEW], new, new_column)};
        bool is_filled = cells[OLD].size || cells[NEW].size;
        filled += is_filled;
        same += is_filled && cells_match(&diff->options, cells[OLD], cells[NEW]);
    }
    return filled ? 1000 * same / filled : 0;
}

const uint32_t *find_renamed(const struct table_diff *diff, struct arena *arena) {
    uint32_t *renamed = ARENA_NEW(arena, uint32_t, diff->tables[NEW]->columns.count);
    size_t *scores = ARENA_NEW(arena, size_t, diff->tables[NEW]->columns.count);
    integer_list lone[SIDES] = {0};
    bool has_pairs = false;
    FOR_EACH (column, diff->columns) {
        enum side side = column->at[OLD] == UNPAIRED ? NEW : OLD;
        has_pairs |= is_on_both_sides(column->at);
        if (!is_on_both_sides(column->at) && lone[side].count < MOST_RENAMED)
            *LIST_PUSH(arena, lone[side]) = column->at[side];
    }
    FOR_EACH (old, lone[OLD]) {
        size_t best = 0;
        size_t best_score = 500; /* more than half must agree */
        FOR_EACH (new, lone[NEW]) {
            size_t score = agreement(diff, has_pairs, (size_t)*old, (size_t) * new);
            if (score > MAX(best_score, scores[*new])) {
                best = (size_t) * new;
                best_score = score;
            }
        }
        renamed[best] = best ? (uint32_t)*old : 0;
        scores[best] = best_score;
    }
    return renamed;
}
