/* Most of a step's cells are those of the step before, so columns that are read alike share one
 * list of cells in order. */
#include "pipeline/ui/page/page_data.h"

#include "pipeline/ui/page/view_order.h"

struct orders {
    struct arena arena;
    struct conventions conventions;
    struct text_set *signatures; /* of the types */
    LIST(struct shared_order {
        const struct type *type;
        struct text_set *cells;
    })
    all;
};

static void release_orders(void *orders) {
    arena_free(&((struct orders *)orders)->arena);
}

struct orders *orders_new(struct arena *arena, struct conventions conventions) {
    struct orders *orders = ARENA_NEW(arena, struct orders, 1);
    orders->conventions = conventions;
    arena_defer(arena, release_orders, orders);
    return orders;
}

void orders_clear(struct orders *orders) {
    arena_free(&orders->arena);
    *orders = (struct orders){.conventions = orders->conventions};
    orders->signatures = text_set_in(&orders->arena);
}

struct text_set **cells_for_orders(struct arena *arena, const struct sample *sample,
                                   size_t columns) {
    struct text_set **cells = ARENA_NEW(arena, struct text_set *, columns);
    for (size_t i = 0; sample->orders && i < columns; i++)
        cells[i] = text_set_in(arena);
    return cells;
}

void column_order_write(struct json_writer *json, const struct sample *sample,
                        const struct type *type, const struct text_set *cells) {
    struct orders *orders = sample->orders;
    if (!orders || is_too_large(json))
        return;
    struct arena *arena = &orders->arena;
    struct view_order order = view_order_of(arena, type, cells, orders->conventions);
    size_t index = text_set_add(orders->signatures, text_of(type_signature(arena, order.type)));
    if (index == orders->all.count)
        *LIST_PUSH(arena, orders->all) = (struct shared_order){order.type, text_set_in(arena)};
    for (size_t i = 0; i < cells->count; i++)
        text_set_add(orders->all.items[index].cells, cells->keys[i]);
    json_put_count(json, "order", index);
    put_cut_string(json, "orderDoubt", order.doubt, EVERY);
}

struct keyed_cell {
    struct text key;
    struct text cell;
};

static int compare_keyed(const void *left, const void *right) {
    const struct keyed_cell *a = left;
    const struct keyed_cell *b = right;
    int order = text_compare(a->key, b->key);
    return order ? order : text_compare(a->cell, b->cell);
}

static void write_order(struct json_writer *json, struct shared_order order,
                        const struct conventions *conventions) {
    SCOPED(arena) arena = {0};
    struct keyed_cell *cells = ARENA_NEW(&arena, struct keyed_cell, order.cells->count);
    struct buffer key = buffer_in(&arena);
    size_t count = 0;
    struct error unfit; /* it goes last, as an unknown does */
    for (size_t i = 0; i < order.cells->count && !is_too_large(json); i++) {
        struct text cell = order.cells->keys[i];
        struct ordinal ordinal;
        if (is_blank_or_mark(conventions, cell) ||
            !type_ordinal(&arena, order.type, cell, &ordinal, &unfit))
            continue;
        key.size = 0;
        ordinal_add_key(&key, &arena, ordinal, false);
        cells[count++] = (struct keyed_cell){arena_text(&arena, buffer_text(&key)), cell};
    }
    qsort(cells, count, sizeof *cells, compare_keyed);

    json_begin(json, NULL, '{');
    json_begin(json, "cells", '[');
    for (size_t i = 0; i < count; i++)
        put_cut_text(json, NULL, cells[i].cell, EVERY);
    json_end(json, ']');
    json_begin(json, "ties", '[');
    for (size_t i = 1; i < count; i++)
        if (text_equal(cells[i].key, cells[i - 1].key))
            json_put_count(json, NULL, i);
    json_end(json, ']');
    json_end(json, '}');
}

void order_data_write(struct json_writer *json, const struct sample *sample) {
    json_begin(json, "orders", '[');
    for (size_t i = 0; sample->orders && i < sample->orders->all.count; i++)
        write_order(json, sample->orders->all.items[i], &sample->orders->conventions);
    json_end(json, ']');
}
