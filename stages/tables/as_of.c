#include "stages/tables/as_of.h"

#include <stdlib.h>

struct as_of_place {
    struct text order; /* bytes to compare; an unknown's come last */
    uint32_t row;
    uint8_t measure; /* what its spelling shows it to be, if its column has no type */
    bool is_known;
};

bool as_of_bind(struct as_of *as_of, const struct partners *partners, struct binding *binding) {
    *LIST_PUSH(binding->arena, as_of->own.parts) = as_of->order_by;
    return partners_bind_twin(partners, binding, as_of->order_by,
                              column_is_given(&as_of->order_equals) ? &as_of->order_equals : NULL,
                              "If it has another name there, give that as order_equals.",
                              LIST_PUSH(binding->arena, as_of->other.parts)) &&
           keys_bind_pair(binding, &as_of->own, &as_of->other);
}

static bool read_place(struct context *context, const struct key *key, struct row row,
                       struct as_of_place *place) {
    const struct expression *expression = key->parts.items[0];
    const struct field *field = expression_field(expression);
    struct buffer order = buffer_in(context->scratch);
    struct ordinal ordinal = {0};
    struct text cell;
    TRY(value_in(context, expression, row, &cell));
    *place = (struct as_of_place){.row = (uint32_t)row.index, .is_known = cell.size};
    if (cell.size &&
        !(key->as ? type_ordinal(context->scratch, key->as[0], cell, &ordinal, context->error)
                  : read_ordinal(context, field, NULL, cell, &ordinal))) {
        TRY(expression_blame(context, expression) || blank_instead(context));
        place->is_known = false;
    }
    if (!place->is_known) {
        if (!expression_is_nothing(context, expression))
            report_row(context, ABOUT_GAP_ORDER, row);
        unknown_add_key(&order);
    } else {
        ordinal_add_key(&order, context->scratch, ordinal, false);
    }
    if (place->is_known && !key_part_has_values(key, 0)) {
        note_form(context, field, ordinal, cell);
        place->measure = (uint8_t)form_measure(ordinal.form);
    }
    place->order = buffer_text(&order);
    return true;
}

static int compare_as_of_places(const void *first, const void *second) {
    const struct as_of_place *a = first;
    const struct as_of_place *b = second;
    int order = text_compare(a->order, b->order);
    return order ? order : (a->row > b->row) - (a->row < b->row);
}

bool as_of_start(struct as_of *as_of, struct partners *partners, struct context *context) {
    struct row_index *index = &partners->index;
    size_t rows = table_rows(index->table);
    TRY(check_memory(context, rows * (sizeof *as_of->places + sizeof(uint32_t))));
    as_of->places = ARENA_NEW(context->arena, struct as_of_place, rows);
    uint32_t *filled = ARENA_NEW(context->arena, uint32_t, index->keys->count);
    for (size_t row = 0; row < rows; row++) {
        uint32_t key = index->key_of_row[row];
        if (key == DROPPED_ROW)
            continue;
        struct as_of_place *place = &as_of->places[index->starts[key] + filled[key]++];
        arena_reset(context->scratch);
        TRY(read_place(context, &as_of->other, table_row(index->table, row), place));
        place->order = arena_text(context->arena, place->order);
    }
    for (size_t key = 0; key < index->keys->count; key++)
        qsort(as_of->places + index->starts[key], filled[key], sizeof *as_of->places,
              compare_as_of_places);
    for (size_t i = 0; i < index->starts[index->keys->count]; i++)
        index->rows[i] = as_of->places[i].row;
    return check_memory(context, 0);
}

bool as_of_narrow(const struct as_of *as_of, const struct partners *partners,
                  struct context *context, struct row row, struct positions *rows) {
    struct as_of_place own;
    TRY(read_place(context, &as_of->own, row, &own));
    rows->count = own.is_known ? rows->count : 0;
    if (!rows->count)
        return true;
    const struct as_of_place *places = as_of->places + (rows->items - partners->index.rows);
    if (places->is_known && places->measure != own.measure)
        return FAIL_HINT(
                   context->error, "Declare the type of both columns, in their inputs' columns.",
                   "of another type than the order_by of %.*s", TEXT_ARGS(partners->with.name)) ||
               expression_blame(context, as_of->order_by);
    for (size_t low = 0; low < rows->count;) {
        size_t middle = low + (rows->count - low) / 2;
        if (text_compare(places[middle].order, own.order) <= 0)
            low = middle + 1;
        else
            rows->count = middle;
    }
    return true;
}
