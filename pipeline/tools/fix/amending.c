#include "pipeline/tools/fix/amending.h"

uint64_t content_of_cells(named_cells cells) {
    SCOPED(arena) scratch = {0};
    uint64_t sum = 0;
    FOR_EACH (cell, cells)
        if (cell->value.size)
            sum += hash_pair(hash_quickly(column_loose_name(&scratch, cell->column)),
                             hash_quickly(cell->value));
    return sum;
}

named_cells with_cell(struct arena *arena, named_cells cells, struct named_cell cell) {
    struct text name = column_loose_name(arena, cell.column);
    bool has_exactly = false;
    FOR_EACH (own, cells)
        has_exactly |= text_equal(own->column, cell.column);
    named_cells changed = {0};
    FOR_EACH (own, cells)
        if (has_exactly ? !text_equal(own->column, cell.column)
                        : !text_equal(column_loose_name(arena, own->column), name))
            *LIST_PUSH(arena, changed) = *own;
    *LIST_PUSH(arena, changed) = cell;
    return changed;
}

/* ---- The step's corrections ---- */

static struct correction *numbered(const struct amender *amender, uint64_t number) {
    return number ? amender->own.items[number - 1] : NULL;
}

struct correction *correction_at(const struct amender *amender, uint64_t row, size_t column) {
    struct correction *found =
        numbered(amender, map_get(&amender->by_cell, hash_pair(row, column)));
    return found && !found->is_withdrawn ? found : NULL;
}

static struct correction *addition_of(const struct amender *amender, uint64_t row) {
    return numbered(amender, map_get(&amender->by_identity, row));
}

static uint64_t *first_at(struct amender *amender, enum fix_place place, uint64_t neighbour) {
    return map_at(&amender->first_at, amender->arena, hash_pair(place, neighbour));
}

static void offer(struct amender *amender, uint64_t number) {
    struct correction *addition = numbered(amender, number);
    uint64_t *first =
        map_at(&amender->unclaimed, amender->arena, content_of_cells(addition->cells));
    addition->next_alike = *first;
    *first = number;
}

/* Gives its number. */
static uint64_t enlist(struct amender *amender, struct correction *correction) {
    const struct fix *fix = &correction->fix;
    size_t at = 0;
    struct error absent;
    *LIST_PUSH(amender->arena, amender->own) = correction;
    if (fix->action == FIX_ADD)
        *map_at(&amender->by_identity, amender->arena, correction->row) = amender->own.count;
    else if (correction->row &&
             (fix->action == FIX_REMOVE ||
              columns_find(amender->table->columns, fix->old.items->column, &at, &absent)))
        *map_at(&amender->by_cell, amender->arena, hash_pair(correction->row, at)) =
            amender->own.count;
    return amender->own.count;
}

static void move_after(struct correction *correction, struct correction *previous) {
    if (previous == correction)
        return;
    if (correction->next) {
        correction->previous->next = correction->next;
        correction->next->previous = correction->previous;
    }
    correction->previous = previous;
    correction->next = previous->next;
    correction->next->previous = previous->next = correction;
}

static struct correction *create(struct amender *amender, struct fix fix, uint64_t row) {
    struct correction *correction = ARENA_NEW(amender->arena, struct correction, 1);
    fix.line = ++amender->all->last_line;
    fix.when = amender->when;
    *correction = (struct correction){
        fix,        .step = amender->step, .in_job = amender->recorder->in_job[amender->step],
        .row = row, .is_new = true,        .is_changed = true};
    move_after(correction, amender->all->ring.previous);
    enlist(amender, correction);
    return correction;
}

/* ---- Finding an edit's row ---- */

static bool place_in_run(const struct table **table, size_t *place, struct amender *amender,
                         uint64_t row) {
    TRY(snapshot_table(table, amender->recorder->saved, amender->step, false,
                       amender->recorder->error));
    for (size_t i = amender->saved_places.values.count; i < table_rows(*table); i++)
        *map_at(&amender->saved_places, amender->arena, row_number(table_row(*table, i))) = i + 1;
    *place = map_get(&amender->saved_places, row);
    return true;
}

/* By its lineage or, where the run lacks that, by its cells. 0 if the table no longer has it. */
static bool find_row(uint64_t *identity, struct amender *amender, uint64_t row) {
    const struct snapshot *saved = amender->recorder->saved;
    *identity = row_identity(saved, amender->step, row);
    if (map_get(&amender->places, *identity) || addition_of(amender, *identity))
        return true;
    *identity = 0;
    const struct table *table;
    size_t place;
    TRY(place_in_run(&table, &place, amender, row));
    if (place && saved->run.after && table->columns.count == amender->table->columns.count &&
        count_rows_with(
            &amender->keys,
            cells_of_row(amender->arena, amender->table->columns, table_row(table, place - 1)),
            &place) == 1)
        *identity = amender->identities[place];
    return true;
}

static bool refuse_lost_row(const struct amender *amender, uint64_t row) {
    const struct step_record *step = amender->recorder->saved->steps[amender->step].record;
    return FAIL_HINT(amender->recorder->error,
                     "Put that edit back, record the others, and make it in a new run.",
                     ROW_COLUMN " %" PRIu64
                                " of \"%s\" has an edit, or a new row below it, but with the other "
                                "corrections that row is no longer there",
                     row, step->id);
}

/* ---- Cells ---- */

static named_cells one_named_cell(struct arena *arena, struct text column, struct text value) {
    return with_cell(arena, (named_cells){0}, (struct named_cell){column, value});
}

static bool set_cell(struct amender *amender, const struct edit *edit, uint64_t row) {
    struct arena *arena = amender->arena;
    struct correction *addition = addition_of(amender, row);
    size_t at;
    TRY(columns_find(amender->table->columns, edit->cell.column, &at, amender->recorder->error));
    if (addition ? addition->is_withdrawn : correction_at(amender, row, 0) != NULL)
        return edit->is_undo || refuse_lost_row(amender, edit->row);
    if (addition) {
        named_cells cells = with_cell(arena, addition->cells, edit->cell);
        addition->is_changed |= content_of_cells(cells) != content_of_cells(addition->cells);
        addition->cells = cells;
        return true;
    }
    struct text old = table_cell(amender->table, map_get(&amender->places, row) - 1, at);
    struct correction *earlier = correction_at(amender, row, at);
    struct fix fix = {.old = one_named_cell(arena, edit->cell.column, old),
                      .new = one_named_cell(arena, edit->cell.column, edit->cell.value)};
    if (text_equal(old, edit->cell.value)) {
        if (earlier)
            earlier->is_withdrawn = true;
    } else if (!earlier) {
        create(amender, fix, row);
    } else if (!earlier->held || !text_equal(earlier->fix.new.items->value, edit->cell.value) ||
               !text_equal(earlier->fix.old.items->value, old)) {
        earlier->fix.old = fix.old;
        earlier->fix.new = fix.new;
        earlier->is_changed = true;
    }
    return true;
}

static void clear_cell(struct amender *amender, struct text column, uint64_t row) {
    size_t at;
    if (columns_find_exactly(amender->table->columns, column, &at) &&
        correction_at(amender, row, at))
        correction_at(amender, row, at)->is_withdrawn = true;
}

/* ---- Rows ---- */

static void remove_row(struct amender *amender, uint64_t row) {
    if (addition_of(amender, row)) {
        addition_of(amender, row)->is_withdrawn = true;
        return;
    }
    for (size_t at = 1; at < amender->table->columns.count; at++)
        clear_cell(amender, amender->table->columns.names[at], row);
    struct correction *earlier = correction_at(amender, row, 0);
    if (!earlier)
        create(amender, (struct fix){.action = FIX_REMOVE}, row);
    else
        earlier->is_changed |= !earlier->held;
}

/* It stays on offer, so that a row which is added again keeps its line. */
static void take_back(struct amender *amender, named_cells cells) {
    struct correction *addition =
        numbered(amender, map_get(&amender->unclaimed, content_of_cells(cells)));
    while (addition && addition->is_withdrawn)
        addition = numbered(amender, addition->next_alike);
    if (addition)
        addition->is_withdrawn = true;
}

static struct correction *claim(struct amender *amender, named_cells cells) {
    uint64_t *first = map_at(&amender->unclaimed, amender->arena, content_of_cells(cells));
    struct correction *addition = numbered(amender, *first);
    *first = addition ? addition->next_alike : 0;
    return addition;
}

/* To type a row where it was removed withdraws that. */
static bool revives(struct amender *amender, named_cells cells, size_t place) {
    for (struct correction *removal;
         place < table_rows(amender->table) &&
         (removal = correction_at(amender, amender->identities[place], 0));
         place++)
        if (content_of_cells(cells) ==
            content_of_cells(cells_of_row(amender->arena, amender->table->columns,
                                          table_row(amender->table, place)))) {
            removal->is_withdrawn = true;
            return true;
        }
    return false;
}

/* A row at the top goes before the first, so that its place can be lost too. One that is for every
 * input goes at the very start or end instead. */
static enum fix_place choose_place(struct amender *amender, uint64_t above) {
    size_t rows = table_rows(amender->table);
    bool is_always = amender->recorder->request->is_always;
    if (!above)
        return is_always || !rows || *first_at(amender, PLACE_START, 0) ? PLACE_START
                                                                        : PLACE_BEFORE;
    return is_always && map_get(&amender->places, above) == rows &&
                   !*first_at(amender, PLACE_AFTER, above)
               ? PLACE_END
               : PLACE_AFTER;
}

/* Rows that are added in one place come in the order of their lines. */
static void put_in_place(struct amender *amender, struct correction *addition, uint64_t above,
                         struct correction *previous) {
    enum fix_place place = previous ? previous->fix.place : choose_place(amender, above);
    uint64_t neighbour = previous                ? previous->neighbour
                         : place == PLACE_AFTER  ? above
                         : place == PLACE_BEFORE ? amender->identities[0]
                                                 : 0;
    addition->is_changed |= addition->fix.place != place || addition->neighbour != neighbour;
    addition->fix.place = place;
    addition->neighbour = neighbour;
    if (previous) {
        addition->fix.neighbour = previous->fix.neighbour;
        move_after(addition, previous);
        return;
    }
    uint64_t *first = first_at(amender, place, neighbour);
    if (*first && numbered(amender, *first) != addition)
        move_after(addition, numbered(amender, *first)->previous);
    *first = map_get(&amender->by_identity, addition->row);
}

static bool add_row(struct amender *amender, const struct edit *edit) {
    uint64_t above = 0;
    TRY(!edit->row ||
        (find_row(&above, amender, edit->row) && (above || refuse_lost_row(amender, edit->row))));
    struct correction *previous = edit->follows_new && amender->last_added
                                      ? amender->last_added
                                      : addition_of(amender, above);
    amender->last_added = edit->follows_new ? amender->last_added : NULL;
    if (!previous && revives(amender, edit->cells, map_get(&amender->places, above)))
        return true;
    struct correction *addition =
        edit->identity ? addition_of(amender, edit->identity) : claim(amender, edit->cells);
    if (!addition) {
        uint64_t row = edit->identity ? edit->identity : line_identity(amender->all->last_line + 1);
        addition = create(amender, (struct fix){.action = FIX_ADD}, row);
        addition->cells = edit->cells;
        *map_at(&amender->all->added, amender->arena, addition->fix.line) = row;
    }
    addition->is_withdrawn = false;
    put_in_place(amender, addition, above, previous);
    amender->last_added = addition;
    return true;
}

/* It comes back as the run had it. */
static bool put_back(struct amender *amender, uint64_t row) {
    const struct snapshot *saved = amender->recorder->saved;
    const struct table *table;
    size_t place;
    uint64_t identity = row_identity(saved, amender->step, row);
    TRY(place_in_run(&table, &place, amender, row));
    if (place && map_get(&saved->steps[amender->step].added, row))
        return add_row(amender,
                       &(struct edit){EDIT_ADD,
                                      place > 1 ? row_number(table_row(table, place - 2)) : 0,
                                      .cells = cells_of_row(amender->arena, table->columns,
                                                            table_row(table, place - 1)),
                                      .identity = identity});
    struct correction *removal = correction_at(amender, identity, 0);
    if (!removal)
        return true;
    removal->is_withdrawn = true;
    FOR_EACH (fix, saved->steps[amender->step].applied)
        TRY(fix->row != row || fix->action != FIX_CHANGE ||
            set_cell(amender,
                     &(struct edit){EDIT_SET, row, {fix->column, fix->new}, .is_undo = true},
                     identity));
    return true;
}

/* ---- The edits ---- */

static bool apply(struct amender *amender, const struct edit *edit) {
    if (edit->kind == EDIT_ADD)
        return add_row(amender, edit);
    if (edit->kind == EDIT_PUT_BACK)
        return put_back(amender, edit->row);
    uint64_t row = 0;
    TRY(edit->kind == EDIT_TAKE_BACK || find_row(&row, amender, edit->row));
    if (edit->kind == EDIT_TAKE_BACK)
        take_back(amender, edit->cells);
    else if (!row)
        return edit->is_undo || edit->kind == EDIT_REMOVE || refuse_lost_row(amender, edit->row);
    else if (edit->kind == EDIT_SET)
        return set_cell(amender, edit, row);
    else if (edit->kind == EDIT_CLEAR)
        clear_cell(amender, edit->cell.column, row);
    else
        remove_row(amender, row);
    return true;
}

/* What undoes comes first. Rows are removed before any is added, which may take their place. */
static int turn_of(const struct edit *edit) {
    return edit->kind == EDIT_PUT_BACK ? 0
           : edit->is_undo             ? 1
           : edit->kind == EDIT_SET    ? 2
           : edit->kind == EDIT_REMOVE ? 3
                                       : 4;
}

static void enlist_all(struct amender *amender) {
    for (struct correction *own = amender->all->ring.next; own != &amender->all->ring;
         own = own->next) {
        uint64_t number = own->step == amender->step ? enlist(amender, own) : 0;
        if (number && own->fix.action == FIX_ADD && own->held &&
            !*first_at(amender, own->fix.place, own->neighbour))
            *first_at(amender, own->fix.place, own->neighbour) = number;
    }
    for (uint64_t number = amender->own.count; number; number--)
        if (numbered(amender, number)->fix.action == FIX_ADD &&
            !numbered(amender, number)->is_claimed)
            offer(amender, number);
}

bool amend_step(struct corrections *all, struct recorder *recorder, struct snapshot *now,
                size_t step, edit_list edits) {
    struct arena *arena = recorder->arena;
    struct amender amender = {arena, recorder, all, step, .keys.arena = arena};
    TRY(snapshot_ready(now, step, recorder->error) &&
        snapshot_table(&amender.table, now, step, true, recorder->error));
    amender.keys.table = amender.table;
    TRY(recorder->request->is_always || !edits.count ||
        parameters_of_inputs(&amender.when, recorder, step));
    amender.identities = ARENA_NEW(arena, uint64_t, table_rows(amender.table));
    for (size_t i = 0; i < table_rows(amender.table); i++) {
        amender.identities[i] = row_identity(now, step, row_number(table_row(amender.table, i)));
        *map_at(&amender.places, arena, amender.identities[i]) = i + 1;
    }
    enlist_all(&amender);
    for (int turn = 0; turn <= turn_of(&(struct edit){.kind = EDIT_ADD}); turn++)
        FOR_EACH (edit, edits)
            TRY(turn_of(edit) != turn || apply(&amender, edit));
    return rekey_corrections(&amender);
}
