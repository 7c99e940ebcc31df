#include "pipeline/tools/fix/recorder.h"

#include "pipeline/data/value/key.h"

/* A table's rows, by their cells in some columns. */
struct key_index {
    struct text_set *values;
    LIST(struct alike_rows {
        uint64_t count;
        size_t first;
    })
    groups;           /* by the number of their values */
    uint64_t *copies; /* by a row's place: which of its group it is, from 1 */
};

static struct text values_of(struct arena *arena, named_cells cells) {
    struct text *values = ARENA_NEW(arena, struct text, cells.count);
    for (size_t i = 0; i < cells.count; i++)
        values[i] = cells.items[i].value;
    return values_key(arena, 0, values, cells.count);
}

static struct key_index *make_index(struct row_keys *keys, const size_t *columns, size_t count) {
    struct key_index *index = ARENA_NEW(keys->arena, struct key_index, 1);
    index->values = text_set_in(keys->arena);
    index->copies = ARENA_NEW(keys->arena, uint64_t, table_rows(keys->table));
    struct text *values = ARENA_NEW(keys->arena, struct text, count);
    SCOPED(arena) scratch = {0};
    for (size_t row = 0; row < table_rows(keys->table); row++, arena_reset(&scratch)) {
        for (size_t i = 0; i < count; i++)
            values[i] = table_cell(keys->table, row, columns[i]);
        size_t at = text_set_add(index->values, values_key(&scratch, 0, values, count));
        if (at == index->groups.count)
            LIST_PUSH(keys->arena, index->groups)->first = row;
        index->copies[row] = ++index->groups.items[at].count;
    }
    return index;
}

static const struct key_index *index_for(struct row_keys *keys, named_cells cells) {
    SCOPED(arena) scratch = {0};
    size_t *columns = ARENA_NEW(&scratch, size_t, cells.count);
    struct error none;
    for (size_t i = 0; i < cells.count; i++)
        (void)columns_find(keys->table->columns, cells.items[i].column, &columns[i], &none);
    keys->names = keys->names ? keys->names : text_set_in(keys->arena);
    size_t at = text_set_add(keys->names,
                             (struct text){(const char *)columns, cells.count * sizeof *columns});
    if (at == keys->indexes.count)
        *LIST_PUSH(keys->arena, keys->indexes) = make_index(keys, columns, cells.count);
    return keys->indexes.items[at];
}

uint64_t count_rows_with(struct row_keys *keys, named_cells cells, size_t *place) {
    SCOPED(arena) scratch = {0};
    const struct key_index *index = index_for(keys, cells);
    size_t at = text_set_find(index->values, values_of(&scratch, cells));
    if (at >= index->groups.count)
        return 0;
    if (place)
        *place = index->groups.items[at].first;
    return index->groups.items[at].count;
}

struct fix_key key_of_row(struct row_keys *keys, size_t place, text_list columns) {
    const struct table *table = keys->table;
    struct fix_key key = {0};
    struct error absent;
    for (size_t i = 0, at;
         i < columns.count && columns_find(table->columns, columns.items[i], &at, &absent) && at;
         i++)
        *LIST_PUSH(keys->arena, key.cells) =
            (struct named_cell){table->columns.names[at], table_cell(table, place, at)};
    if (columns.count && key.cells.count == columns.count &&
        count_rows_with(keys, key.cells, NULL) == 1)
        return key;
    key.cells = cells_of_row(keys->arena, table->columns, table_row(table, place));
    uint64_t copies = count_rows_with(keys, key.cells, NULL);
    return copies == 1
               ? key
               : (struct fix_key){key.cells, index_for(keys, key.cells)->copies[place], copies};
}
