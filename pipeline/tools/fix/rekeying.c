/* Gives a step's corrections the keys by which a run will find their rows. A new one goes by the
 * stated key, or else by all cells. An older one keeps its columns, with the values of today. */
#include "pipeline/tools/fix/amending.h"

struct rekeyer {
    struct amender *amender;
    struct arena *arena;
    text_list stated;
    bool is_asked_for; /* with --key, so it must do */
};

static text_list columns_of_key(struct arena *arena, named_cells cells) {
    text_list columns = {0};
    FOR_EACH (cell, cells)
        *LIST_PUSH(arena, columns) = cell->column;
    return columns;
}

static bool has_blank(named_cells cells) {
    FOR_EACH (cell, cells)
        if (!cell->value.size)
            return true;
    return false;
}

static bool refuse_key(const struct rekeyer *rekeyer, named_cells cells) {
    return FAIL_HINT(rekeyer->amender->recorder->error, "Add a column to --key, or leave it out.",
                     "the key that was given does not tell the row %s from the others",
                     QUOTED(named_cells_text(rekeyer->arena, cells)));
}

/* Leaves the key alone if the table has lost the row. */
static bool renew(struct fix_key *key, const struct rekeyer *rekeyer, uint64_t row, bool is_fresh) {
    struct amender *amender = rekeyer->amender;
    size_t place = map_get(&amender->places, row);
    if (!place)
        return true;
    text_list columns = is_fresh ? rekeyer->stated : columns_of_key(rekeyer->arena, key->cells);
    *key = key_of_row(&amender->keys, place - 1, columns);
    if (is_fresh && rekeyer->is_asked_for)
        return (key->cells.count == columns.count && !key->copies) ||
               refuse_key(rekeyer, key->cells);
    if (is_fresh && columns.count && has_blank(key->cells))
        *key = key_of_row(&amender->keys, place - 1, (text_list){0});
    return true;
}

/* A row's cells, one for each column, less those that the key has. */
static named_cells beside_key(const struct rekeyer *rekeyer, named_cells row, named_cells key,
                              bool with_blanks) {
    SCOPED(text_set) taken = {0};
    FOR_EACH (cell, key)
        text_set_add(&taken, cell->column);
    named_cells rest = {0};
    FOR_EACH (cell, row)
        if (!text_set_has(&taken, cell->column) && (with_blanks || cell->value.size))
            *LIST_PUSH(rekeyer->arena, rest) = *cell;
    return rest;
}

/* If another row already looks as this one will, that must never pass for the correction having
 * become needless. A key that counts its rows rules that out. */
static void guard_against_lookalike(const struct rekeyer *rekeyer, struct correction *change) {
    struct amender *amender = rekeyer->amender;
    struct fix_key *key = &change->fix.key;
    SCOPED(arena) scratch = {0};
    named_cells changed = {0};
    bool differs = false;
    FOR_EACH (cell, key->cells) {
        size_t at = 0;
        (void)columns_find_exactly(amender->table->columns, cell->column, &at);
        const struct correction *other = correction_at(amender, change->row, at);
        *LIST_PUSH(&scratch, changed) =
            (struct named_cell){cell->column, other ? other->fix.new.items->value : cell->value};
        differs |= other != NULL;
    }
    if (differs && !key->copies && count_rows_with(&amender->keys, changed, NULL))
        key->copy = key->copies = 1;
}

static bool rekey_row(const struct rekeyer *rekeyer, struct correction *correction) {
    const struct amender *amender = rekeyer->amender;
    struct fix *fix = &correction->fix;
    size_t place = map_get(&amender->places, correction->row);
    if (!place)
        return true;
    TRY(renew(&fix->key, rekeyer, correction->row, correction->is_changed));
    if (fix->action == FIX_CHANGE)
        guard_against_lookalike(rekeyer, correction);
    else if (correction->is_changed || fix->old.count)
        fix->old = beside_key(rekeyer,
                              cells_of_row(rekeyer->arena, amender->table->columns,
                                           table_row(amender->table, place - 1)),
                              fix->key.cells, true);
    return true;
}

/* ---- Rows that are added ---- */

static named_cells in_all_columns(const struct rekeyer *rekeyer, named_cells cells) {
    struct columns columns = rekeyer->amender->table->columns;
    named_cells row = {0};
    for (size_t at = 1; at < columns.count; at++)
        *LIST_PUSH(rekeyer->arena, row) = (struct named_cell){columns.names[at], TEXT("")};
    struct error absent;
    for (size_t i = 0, at; i < cells.count; i++)
        if (columns_find(columns, cells.items[i].column, &at, &absent) && at && at <= row.count)
            row.items[at - 1].value = cells.items[i].value;
    return row;
}

/* None unless the stated key would be this row's alone. */
static named_cells stated_key_of(const struct rekeyer *rekeyer, named_cells row,
                                 const struct number_map *taken) {
    named_cells key = {0};
    struct error absent;
    for (size_t i = 0, at; i < rekeyer->stated.count; i++)
        if (columns_find(rekeyer->amender->table->columns, rekeyer->stated.items[i], &at,
                         &absent) &&
            at && at <= row.count)
            *LIST_PUSH(rekeyer->arena, key) = row.items[at - 1];
    bool will_do = key.count && key.count == rekeyer->stated.count && !has_blank(key) &&
                   !map_get(taken, content_of_cells(key)) &&
                   !count_rows_with(&rekeyer->amender->keys, key, NULL);
    return will_do ? key : (named_cells){0};
}

static bool is_known_by_all(const struct rekeyer *rekeyer, const struct correction *addition) {
    return addition->fix.action == FIX_ADD && !addition->is_withdrawn &&
           (addition->held || addition->is_changed) &&
           addition->fix.key.cells.count + 1 == rekeyer->amender->table->columns.count;
}

/* One that is like others comes after them in the count. */
static void rekey_additions(const struct rekeyer *rekeyer) {
    struct amender *amender = rekeyer->amender;
    struct number_map taken = {0};
    FOR_EACH (own, amender->own)
        if ((*own)->fix.action == FIX_ADD && !(*own)->is_withdrawn && !(*own)->is_changed)
            *map_at(&taken, rekeyer->arena, content_of_cells((*own)->fix.key.cells)) = 1;
    struct number_map counts = {0};
    FOR_EACH (own, amender->own) {
        struct fix *fix = &(*own)->fix;
        if (fix->action == FIX_ADD && (*own)->is_changed && !(*own)->is_withdrawn) {
            named_cells row = in_all_columns(rekeyer, (*own)->cells);
            named_cells key = stated_key_of(rekeyer, row, &taken);
            fix->key = (struct fix_key){.cells = key.count ? key : row};
            fix->new = beside_key(rekeyer, row, fix->key.cells, false);
            *map_at(&taken, rekeyer->arena, content_of_cells(fix->key.cells)) = 1;
        }
        if (is_known_by_all(rekeyer, *own))
            fix->key.copy = ++*map_at(&counts, rekeyer->arena, content_of_cells(fix->key.cells));
    }
    FOR_EACH (own, amender->own) {
        struct fix_key *key = &(*own)->fix.key;
        if (!is_known_by_all(rekeyer, *own))
            continue;
        uint64_t others = count_rows_with(&amender->keys, key->cells, NULL);
        uint64_t copies = others + map_get(&counts, content_of_cells(key->cells));
        *key = copies > 1 ? (struct fix_key){key->cells, others + key->copy, copies}
                          : (struct fix_key){.cells = key->cells};
    }
}

/* --key has the names of the table that was edited, which a second table need not have. */
static bool choose_key(struct rekeyer *rekeyer) {
    struct amender *amender = rekeyer->amender;
    rekeyer->stated = column_names_expand(rekeyer->arena, amender->table->columns,
                                          amender->recorder->request->key);
    rekeyer->is_asked_for = rekeyer->stated.count;
    struct error absent;
    FOR_EACH (name, rekeyer->stated)
        rekeyer->is_asked_for &=
            columns_find(amender->table->columns, *name, &(size_t){0}, &absent);
    return rekeyer->is_asked_for || stated_key(&rekeyer->stated, amender->recorder, amender->step);
}

bool rekey_corrections(struct amender *amender) {
    struct rekeyer rekeyer = {amender, .arena = amender->arena};
    TRY(choose_key(&rekeyer));
    FOR_EACH (own, amender->own) {
        struct correction *correction = *own;
        if (correction->is_withdrawn || !(correction->held || correction->is_changed))
            continue;
        TRY(correction->fix.action == FIX_ADD ? renew(&correction->fix.neighbour, &rekeyer,
                                                      correction->neighbour, correction->is_changed)
                                              : rekey_row(&rekeyer, correction));
        if (correction->fix.action == FIX_ADD && correction->fix.place < PLACE_AFTER)
            correction->fix.neighbour = (struct fix_key){0};
    }
    rekey_additions(&rekeyer);
    return true;
}
