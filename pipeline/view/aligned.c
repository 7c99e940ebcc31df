#include "pipeline/view/aligned.h"

#include "pipeline/base/memory.h"

enum {
    GAP = 2,
    NARROWEST_CUT = 10,
};

void aligned_start_row(struct aligned *table) {
    *LIST_PUSH(table->arena, table->rows) = (aligned_row){0};
}

struct aligned_cell *aligned_add(struct aligned *table, struct text text, enum style style) {
    aligned_row *row = &table->rows.items[table->rows.count - 1];
    struct aligned_cell *cell = LIST_PUSH(table->arena, *row);
    *cell = (struct aligned_cell){arena_text(table->arena, text), style, false};
    return cell;
}

static size_t total_width(const size_t *widths, size_t count, size_t cap) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += MIN(widths[i], cap) + (i ? GAP : 0);
    return total;
}

/* Cuts the widths to fit, and returns how many of the columns do. */
static size_t fit_widths(size_t *widths, size_t count, size_t room) {
    if (total_width(widths, count, SIZE_MAX) <= room)
        return count;
    count = MIN(count, room);
    while (count > 1 && total_width(widths, count, NARROWEST_CUT) > room)
        count--;
    size_t cap = room;
    while (cap > NARROWEST_CUT && total_width(widths, count, cap) > room)
        cap--;
    for (size_t i = 0; i < count; i++)
        widths[i] = MIN(widths[i], cap);
    return count;
}

size_t aligned_write(const struct aligned *table, const struct terminal *terminal,
                     struct buffer *to) {
    if (!table->rows.count)
        return 0;
    const aligned_row *end = table->rows.items + table->rows.count;
    size_t count = 0;
    for (const aligned_row *row = table->rows.items; row < end; row++)
        count = MAX(count, row->count);
    size_t *widths = ARENA_NEW(table->arena, size_t, count);
    for (const aligned_row *row = table->rows.items; row < end; row++)
        for (size_t i = 0; i < row->count; i++) {
            size_t width = display_width(row->items[i].text);
            widths[i] = MAX(widths[i], width);
        }

    size_t shown = fit_widths(widths, count, terminal->width);
    for (const aligned_row *row = table->rows.items; row < end; row++) {
        size_t start = to->size;
        for (size_t i = 0; i < MIN(row->count, shown); i++) {
            buffer_repeat(to, ' ', i ? GAP : 0);
            add_fitted(to, terminal, row->items[i].style, row->items[i].text, widths[i],
                       row->items[i].to_right);
        }
        while (to->size > start && to->data[to->size - 1] == ' ')
            to->size--;
        buffer_add_byte(to, '\n');
    }
    return count - shown;
}
