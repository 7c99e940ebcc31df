/* Finds the rows that corrections ask for, in one pass over the table, and judges each correction.
 *
 * Keys with the same columns share a search, so a row costs one lookup for each set of columns,
 * however many corrections there are. */
#include "pipeline/data/fixes/fixes.h"

#include "pipeline/base/limits.h"
#include "pipeline/base/number_map.h"
#include "pipeline/data/value/key.h"

#include <inttypes.h>

/* The rows that have some cells. */
struct row_group {
    uint64_t count;
};

/* One of those, by its place among them. */
struct wanted_row {
    struct row_group *group;
    uint64_t number; /* 0 until it is found */
    const struct text *cells;
    LIST(const struct named_cell *) changes;
    struct wanted_row *once_changed; /* the row that has its key, as those changes leave that */
};

struct row_search {
    integer_list columns;
    struct text_set *values;
    LIST(struct row_group *) groups; /* by the number of their values */
};

struct pending_fix {
    const struct fix *fix;
    struct wanted_row *row; /* NULL if the table lacks a column */
    struct wanted_row *neighbour;
};

/* Numbers for pairs of numbers, from 0 in the order of asking. */
static size_t pair_number(struct text_set *set, uint64_t first, uint64_t second) {
    const uint64_t pair[] = {first, second};
    return text_set_add(set, (struct text){(const char *)pair, sizeof pair});
}

struct fix_matcher {
    struct arena *arena;
    struct arena *words; /* the caller's */
    struct columns columns;
    bool may_be_made;
    struct text_set *search_names;
    LIST(struct row_search) searches;
    struct text_set *wanted_names; /* each a group and a place in it */
    LIST(struct wanted_row *) wanted;
    struct number_map additions; /* how many there are for a group and its size */
    struct number_map claims;    /* the line of the correction that has a row's cell, or the row */
};

static uint64_t *tally_of(const struct fix_matcher *matcher, struct number_map *tallies,
                          uint64_t first, uint64_t second) {
    return map_at(tallies, matcher->arena, hash_pair(first, second));
}

/* ---- Finding the rows ---- */

static size_t column_of(const struct fix_matcher *matcher, const struct named_cell *cell) {
    size_t at = 0;
    struct error absent;
    return columns_find(matcher->columns, cell->column, &at, &absent) ? at : 0;
}

static struct row_group *group_of(struct fix_matcher *matcher, named_cells cells) {
    struct arena *arena = matcher->arena;
    SCOPED(arena) scratch = {0};
    int64_t *columns = ARENA_NEW(&scratch, int64_t, cells.count);
    struct text *values = ARENA_NEW(&scratch, struct text, cells.count);
    for (size_t i = 0; i < cells.count; i++) {
        columns[i] = (int64_t)column_of(matcher, &cells.items[i]);
        values[i] = cells.items[i].value;
    }
    size_t size = cells.count * sizeof *columns;
    size_t at = text_set_add(matcher->search_names, (struct text){(const char *)columns, size});
    if (at >= matcher->searches.count)
        *LIST_PUSH(arena, matcher->searches) = (struct row_search){
            {memcpy(ARENA_NEW(arena, int64_t, cells.count), columns, size), cells.count},
            .values = text_set_in(arena)};
    struct row_search *search = &matcher->searches.items[at];
    at = text_set_add(search->values, values_key(&scratch, 0, values, cells.count));
    if (at >= search->groups.count)
        *LIST_PUSH(arena, search->groups) = ARENA_NEW(arena, struct row_group, 1);
    return search->groups.items[at];
}

static struct wanted_row *want(struct fix_matcher *matcher, struct fix_key key) {
    struct row_group *group = group_of(matcher, key.cells);
    size_t at = pair_number(matcher->wanted_names, (uintptr_t)group, MAX(key.copy, (uint64_t)1));
    if (at >= matcher->wanted.count) {
        *LIST_PUSH(matcher->arena, matcher->wanted) =
            ARENA_NEW(matcher->arena, struct wanted_row, 1);
        matcher->wanted.items[at]->group = group;
    }
    return matcher->wanted.items[at];
}

static const struct named_cell *first_without_column(const struct fix_matcher *matcher,
                                                     const struct fix *fix) {
    const named_cells lists[] = {fix->key.cells, fix->old, fix->new, fix->neighbour.cells};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (cell, lists[i])
            if (!column_of(matcher, cell))
                return cell;
    return NULL;
}

static struct pending_fix prepare(struct fix_matcher *matcher, const struct fix *fix) {
    struct pending_fix pending = {.fix = fix};
    if (first_without_column(matcher, fix))
        return pending;
    pending.row = want(matcher, fix->key);
    pending.neighbour = fix->place >= PLACE_AFTER ? want(matcher, fix->neighbour) : NULL;
    if (fix->action == FIX_CHANGE)
        *LIST_PUSH(matcher->arena, pending.row->changes) = fix->new.items;
    if (fix->action == FIX_ADD)
        ++*tally_of(matcher, &matcher->additions, (uintptr_t)pending.row->group, fix->key.copies);
    return pending;
}

static void want_once_changed(struct fix_matcher *matcher, const struct pending_fix *pending) {
    struct wanted_row *row = pending->row;
    if (!row || !row->changes.count || row->once_changed)
        return;
    SCOPED(arena) scratch = {0};
    SCOPED(text_set) changed = {0};
    LIST(struct text) values = {0};
    FOR_EACH (change, row->changes)
        if (pair_number(&changed, column_of(matcher, *change), 0) == values.count)
            *LIST_PUSH(&scratch, values) = (*change)->value;
    struct fix_key key = {0};
    FOR_EACH (cell, pending->fix->key.cells) {
        size_t at = pair_number(&changed, column_of(matcher, cell), 0);
        *LIST_PUSH(&scratch, key.cells) =
            (struct named_cell){cell->column, at < values.count ? values.items[at] : cell->value};
    }
    row->once_changed = want(matcher, key);
}

static void meet_row(struct fix_matcher *matcher, struct row_group *group, struct row row) {
    const uint64_t name[] = {(uintptr_t)group, ++group->count};
    size_t at =
        text_set_find(matcher->wanted_names, (struct text){(const char *)name, sizeof name});
    if (at == NOT_IN_SET)
        return;
    matcher->wanted.items[at]->number = row_number(row);
    matcher->wanted.items[at]->cells = row_copy(matcher->arena, row);
}

static bool find_rows(struct fix_matcher *matcher, struct source *source, uint64_t *last_number,
                      struct error *error) {
    SCOPED(arena) scratch = {0};
    struct row_cursor rows = cursor_over(source, matcher->arena, error);
    for (; cursor_next(&rows); arena_reset(&scratch)) {
        *last_number = MAX(*last_number, row_number(rows.row));
        FOR_EACH (search, matcher->searches) {
            struct text *values = ARENA_NEW(&scratch, struct text, search->columns.count);
            for (size_t i = 0; i < search->columns.count; i++)
                values[i] = row_cell(rows.row, (size_t)search->columns.items[i]);
            size_t at = text_set_find(search->values,
                                      values_key(&scratch, 0, values, search->columns.count));
            if (at != NOT_IN_SET)
                meet_row(matcher, search->groups.items[at], rows.row);
        }
    }
    return !rows.has_failed;
}

/* ---- Judging the corrections ---- */

static uint64_t copies_of(struct fix_key key) {
    return MAX(key.copies, (uint64_t)1);
}

/* Among more or fewer rows than there were, the second is no longer sure to be the one. */
static bool is_found(const struct wanted_row *row, struct fix_key key) {
    return row->group->count == copies_of(key);
}

/* The first of the cells that the row does not have, or NULL. */
static const struct named_cell *first_other(const struct fix_matcher *matcher,
                                            const struct wanted_row *row, named_cells cells) {
    FOR_EACH (cell, cells)
        if (!is_same_value(matcher->arena, row->cells[column_of(matcher, cell)], cell->value))
            return cell;
    return NULL;
}

/* The row that shows the correction to have been made, or NULL. A row that is gone shows nothing,
 * since it may only be spelt otherwise. Nor does one that has a twin. */
static const struct wanted_row *already_made(const struct fix_matcher *matcher,
                                             const struct pending_fix *pending) {
    const struct fix *fix = pending->fix;
    const struct wanted_row *row = pending->row;
    bool is_gone = row->group->count < copies_of(fix->key);
    if (fix->action == FIX_REMOVE)
        return is_gone && matcher->may_be_made ? row : NULL;
    bool is_there = is_found(row, fix->key);
    if (fix->action == FIX_CHANGE && is_gone) {
        row = row->once_changed;
        is_there = matcher->may_be_made ? row->group->count > 0
                                        : row->group->count == 1 && !fix->key.copies;
    }
    return is_there && !first_other(matcher, row, fix->new) ? row : NULL;
}

static const char *count_fault(const struct fix_matcher *matcher, const struct wanted_row *row,
                               struct fix_key key) {
    const char *words = QUOTED(named_cells_text(matcher->arena, key.cells));
    uint64_t count = row->group->count;
    if (!count)
        return arena_format(matcher->words, "no row has the key %s", words);
    return arena_format(matcher->words, "%" PRIu64 " row%s the key %s, and not %" PRIu64, count,
                        count == 1 ? " has" : "s have", words, copies_of(key));
}

static const char *addition_fault(struct fix_matcher *matcher, const struct pending_fix *pending) {
    const struct fix *fix = pending->fix;
    uint64_t count = pending->row->group->count;
    uint64_t added = fix->key.copies ? *tally_of(matcher, &matcher->additions,
                                                 (uintptr_t)pending->row->group, fix->key.copies)
                                     : 1;
    if (count + added != copies_of(fix->key))
        return arena_format(matcher->words, "the table now has %s%s",
                            QUOTED(named_cells_text(matcher->arena, fix->key.cells)),
                            fix->key.copies ? " more or less often"
                                            : ", with other cells or more than once");
    if (!pending->neighbour || is_found(pending->neighbour, fix->neighbour))
        return NULL;
    return arena_format(matcher->words, "it is to %s a row, but %s",
                        fix->place == PLACE_AFTER ? "follow" : "come before",
                        count_fault(matcher, pending->neighbour, fix->neighbour));
}

static const char *row_fault(const struct fix_matcher *matcher, const struct pending_fix *pending) {
    const struct fix *fix = pending->fix;
    if (!is_found(pending->row, fix->key))
        return count_fault(matcher, pending->row, fix->key);
    const struct named_cell *other = first_other(matcher, pending->row, fix->old);
    return other
               ? arena_format(matcher->words, "in the row %s, %s is now %s, and no longer %s",
                              QUOTED(fix_key_text(matcher->arena, fix->key)), QUOTED(other->column),
                              QUOTED(pending->row->cells[column_of(matcher, other)]),
                              QUOTED(other->value))
               : NULL;
}

/* No two corrections may be for one cell, or add or remove one row. Nor may a removed row change.
 */
static const char *claim(struct fix_matcher *matcher, const struct pending_fix *pending) {
    enum {
        REMOVAL = 0,
        ANY_CHANGE = LIMIT_COLUMNS + 1,
        ADDITION
    };
    const struct fix *fix = pending->fix;
    uint64_t row = fix->action == FIX_ADD ? (uintptr_t)pending->row : pending->row->number;
    uint64_t part = fix->action == FIX_CHANGE ? column_of(matcher, fix->old.items)
                    : fix->action == FIX_ADD  ? ADDITION
                                              : REMOVAL;
    uint64_t line = *tally_of(matcher, &matcher->claims, row, part);
    if (line)
        return arena_format(matcher->words, "line %" PRIu64 " corrects the same", line);
    if (fix->action != FIX_ADD &&
        *tally_of(matcher, &matcher->claims, row, part == REMOVAL ? ANY_CHANGE : REMOVAL))
        return "its row is both changed and removed";
    *tally_of(matcher, &matcher->claims, row, part) = fix->line;
    if (fix->action == FIX_CHANGE)
        *tally_of(matcher, &matcher->claims, row, ANY_CHANGE) = fix->line;
    return NULL;
}

static struct fix_match judge(struct fix_matcher *matcher, const struct pending_fix *pending) {
    const struct fix *fix = pending->fix;
    if (!pending->row)
        return (struct fix_match){
            FIX_FAILS, .fault = arena_format(matcher->words, "the table has no column %s",
                                             QUOTED(first_without_column(matcher, fix)->column))};
    const struct wanted_row *made = already_made(matcher, pending);
    if (made)
        return (struct fix_match){FIX_IS_MADE, .row = fix->action == FIX_REMOVE ? 0 : made->number};
    const char *fault =
        fix->action == FIX_ADD ? addition_fault(matcher, pending) : row_fault(matcher, pending);
    fault = fault ? fault : claim(matcher, pending);
    bool has_row = fix->action != FIX_ADD && is_found(pending->row, fix->key);
    return (struct fix_match){fault ? FIX_FAILS : FIX_HOLDS, fault,
                              has_row ? pending->row->number : 0,
                              pending->neighbour && !fault ? pending->neighbour->number : 0};
}

bool fixes_match(struct fix_matches *matches, struct arena *arena, const struct fixes *fixes,
                 struct source *rows, bool may_be_made, struct error *error) {
    SCOPED(arena) own = {0};
    struct fix_matcher matcher = {&own,
                                  arena,
                                  columns_indexed(&own, rows->columns),
                                  may_be_made,
                                  text_set_in(&own),
                                  .wanted_names = text_set_in(&own)};
    size_t count = fixes->all.count;
    struct pending_fix *all = ARENA_NEW(&own, struct pending_fix, count);
    for (size_t i = 0; i < count; i++)
        all[i] = prepare(&matcher, &fixes->all.items[i]);
    for (size_t i = 0; i < count; i++)
        want_once_changed(&matcher, &all[i]);
    *matches = (struct fix_matches){.all = ARENA_NEW(arena, struct fix_match, count)};
    TRY(find_rows(&matcher, rows, &matches->last_number, error));
    for (size_t i = 0; i < count; i++)
        matches->all[i] = judge(&matcher, &all[i]);
    return true;
}
