#include "pipeline/data/formats/xlsx/merges.h"

#include <stdlib.h>

#include "pipeline/base/memory.h"
#include "pipeline/data/formats/xlsx/package.h"

struct cell_address take_cell_address(struct text *rest) {
    size_t column = 0;
    for (; rest->size && ascii_is_letter(rest->data[0]) && column <= SHEET_COLUMNS;
         *rest = text_after(*rest, 1))
        column = column * 26 + (size_t)(ascii_upper(rest->data[0]) - 'A' + 1);
    uint64_t row;
    return (struct cell_address){text_to_count(text_take_digits(rest), &row) ? (size_t)row : 0,
                                 column};
}

const char *cell_address_name(struct arena *arena, struct cell_address address) {
    char letters[sizeof "XFD"] = "";
    size_t start = sizeof letters - 1;
    for (size_t rest = address.column; rest && start; rest = (rest - 1) / 26)
        letters[--start] = (char)('A' + (rest - 1) % 26);
    return arena_format(arena, "%s%zu", letters + start, address.row);
}

void merges_add(struct merges *merges, struct text name) {
    struct merged_range range = {.first = take_cell_address(&name)};
    if (text_remove_prefix(&name, TEXT(":")))
        range.last = take_cell_address(&name);
    if (range.first.row && range.first.column && range.first.row <= range.last.row &&
        range.first.column <= range.last.column)
        *LIST_PUSH(merges->arena, merges->ranges) = range;
}

static int compare_ranges(const void *first, const void *second) {
    struct cell_address a = ((const struct merged_range *)first)->first;
    struct cell_address b = ((const struct merged_range *)second)->first;
    return a.row != b.row ? (a.row > b.row) - (a.row < b.row)
                          : (a.column > b.column) - (a.column < b.column);
}

void merges_rewind(struct merges *merges) {
    if (!merges->ranges.count)
        return;
    qsort(merges->ranges.items, merges->ranges.count, sizeof *merges->ranges.items, compare_ranges);
    merges->reached = 0;
    merges->over = ARENA_NEW(merges->arena, struct merged_range *, SHEET_COLUMNS + 1);
}

/* Ranges may not overlap. One that does ends where it meets the other. */
void merges_reach(struct merges *merges, size_t row, size_t width) {
    for (; merges->over && merges->reached < merges->ranges.count; merges->reached++) {
        struct merged_range *range = &merges->ranges.items[merges->reached];
        if (range->first.row > row)
            return;
        for (struct cell_address at = {row, range->first.column};
             row <= range->last.row && at.column <= MIN(range->last.column, width) &&
             !merged_range_at(merges, at);
             at.column++)
            merges->over[at.column] = range;
    }
}
