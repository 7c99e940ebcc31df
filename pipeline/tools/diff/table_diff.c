/* Rows are paired by hashes, but what changed is always settled by comparing the cells. So a
 * collision could make a diff longer than it need be, and could never hide a difference. */
#include "pipeline/tools/diff/table_diff.h"

#include "pipeline/base/digest.h"
#include "pipeline/base/text_set.h"
#include "pipeline/base/threads.h"
#include "pipeline/data/value/key.h"

/* Columns that are neighbours in both tables, and so can be taken as one stretch of bytes. Where
 * cells need not be equal to match, a span is one column. */
struct span {
    size_t at[SIDES];
    size_t count;
};

typedef LIST(struct span) span_list;

/* ---- Columns ---- */

/* The places of the columns that take part, and a number for the name of each. */
static size_t list_columns(struct arena *arena, struct columns columns, text_list ignore,
                           struct text_set *names, uint32_t *places, uint64_t *keys) {
    bool *is_ignored = ARENA_NEW(arena, bool, columns.count);
    struct error absent;
    for (size_t i = 0, at; i < ignore.count; i++)
        if (columns_find(columns, ignore.items[i], &at, &absent))
            is_ignored[at] = true;
    size_t count = 0;
    for (size_t i = 1; i < columns.count; i++)
        if (!is_ignored[i]) {
            places[count] = (uint32_t)i;
            keys[count++] = text_set_add(names, columns.names[i]);
        }
    return count;
}

/* `renamed` is from find_renamed, or NULL. */
static void pair_columns(struct table_diff *diff, struct arena *arena, const uint32_t *renamed) {
    struct columns old = diff->tables[OLD]->columns;
    struct text_set *names = text_set_in(arena);
    uint32_t *places[SIDES];
    uint64_t *keys[SIDES];
    size_t count[SIDES];
    for (enum side side = OLD; side < SIDES; side++) {
        struct columns columns = diff->tables[side]->columns;
        places[side] = ARENA_NEW(arena, uint32_t, columns.count);
        keys[side] = ARENA_NEW(arena, uint64_t, columns.count);
        count[side] =
            list_columns(arena, columns, column_names_expand(arena, columns, diff->options.ignore),
                         names, places[side], keys[side]);
    }
    for (size_t i = 0; renamed && i < count[NEW]; i++)
        if (renamed[places[NEW][i]])
            keys[NEW][i] = text_set_find(names, old.names[renamed[places[NEW][i]]]);
    struct pairing pairing = pairing_new(arena, count[OLD], count[NEW]);
    pair_equal_keys(&pairing, keys[OLD], keys[NEW]);
    pairing_find_moves(&pairing);
    for (struct pairing_cursor cursor = {0}; pairing_next(&pairing, &cursor);) {
        struct diff_column *column = LIST_PUSH(arena, diff->columns);
        for (enum side side = OLD; side < SIDES; side++) {
            bool is_here = cursor.at[side] != UNPAIRED;
            column->at[side] = is_here ? places[side][cursor.at[side]] : UNPAIRED;
            if (is_here)
                column->name = diff->tables[side]->columns.names[column->at[side]];
        }
        if (is_on_both_sides(column->at) && !text_equal(column->name, old.names[column->at[OLD]])) {
            column->old_name = old.names[column->at[OLD]];
            diff->counts.columns_renamed++;
        }
        column->is_moved = !diff->options.ignores_column_order && cursor.at[NEW] != UNPAIRED &&
                           pairing.is_moved[cursor.at[NEW]];
        diff->counts.columns_moved += column->is_moved;
        diff->counts.columns_added += cursor.at[OLD] == UNPAIRED;
        diff->counts.columns_removed += cursor.at[NEW] == UNPAIRED;
    }
}

static span_list shared_spans(const struct table_diff *diff, struct arena *arena) {
    span_list spans = {0};
    struct span *last = NULL;
    FOR_EACH (column, diff->columns) {
        const uint32_t *at = column->at;
        if (!is_on_both_sides(at))
            continue;
        if (last && !is_lenient(&diff->options) && last->at[OLD] + last->count == at[OLD] &&
            last->at[NEW] + last->count == at[NEW])
            last->count++;
        else
            *(last = LIST_PUSH(arena, spans)) = (struct span){{at[OLD], at[NEW]}, 1};
    }
    return spans;
}

/* A key that was renamed may go by either name. */
static bool find_key(struct table_diff *diff, struct arena *arena, struct error *error) {
    FOR_EACH (name, diff->options.key) {
        struct diff_column key = {.at = {UNPAIRED, UNPAIRED}};
        for (size_t side = OLD, at; side < SIDES; side++)
            if (columns_find(diff->tables[side]->columns, *name, &at, error)) {
                key.at[side] = (uint32_t)at;
                key.name = diff->tables[side]->columns.names[at];
            }
        for (size_t i = 0; !is_on_both_sides(key.at) && i < diff->columns.count; i++) {
            const struct diff_column *column = &diff->columns.items[i];
            key = column->old_name.data &&
                          (column->at[OLD] == key.at[OLD] || column->at[NEW] == key.at[NEW])
                      ? *column
                      : key;
        }
        enum side lacking = key.at[OLD] == UNPAIRED ? OLD : NEW;
        if (!is_on_both_sides(key.at))
            return columns_find(diff->tables[lacking]->columns, *name, &(size_t){0}, error) ||
                   FAIL_WITHIN(error, "--key, in the %s table: ", lacking == OLD ? "old" : "new");
        *LIST_PUSH(arena, diff->key) = key;
    }
    return true;
}

/* ---- Hashing and comparing ---- */

/* A cell has one saved spelling, so equal bytes are equal cells. */
static struct text span_bytes(const struct table_diff *diff, enum side side, size_t row,
                              const struct span *span) {
    struct text bytes =
        row_saved_cells(table_row(diff->tables[side], row), span->at[side], span->count);
    return (struct text){bytes.data, bytes.size - 1};
}

struct hashing {
    const struct table_diff *diff;
    span_list spans;
    enum side side;
    bool is_by_cell;
    const uint64_t *seeds;
    uint64_t *hashes;
};

static void hash_stripe(void *shared, size_t from, size_t to) {
    const struct hashing *scan = shared;
    const struct table_diff *diff = scan->diff;
    SCOPED(arena) scratch = {0};
    for (size_t row = from; row < to; row++) {
        uint64_t hash = scan->seeds ? scan->seeds[row] : 0;
        FOR_EACH (span, scan->spans)
            hash = keys_joined(
                hash, hash_quickly(scan->is_by_cell
                                       ? cell_as_compared(&diff->options, &scratch,
                                                          table_cell(diff->tables[scan->side], row,
                                                                     span->at[scan->side]))
                                       : span_bytes(diff, scan->side, row, span)));
        scan->hashes[row] = hash;
        if (scan->is_by_cell)
            arena_reset(&scratch);
    }
}

static const uint64_t *hash_rows(struct hashing scan, struct arena *arena) {
    size_t count = scan.diff->rows.count[scan.side];
    scan.hashes = ARENA_NEW(arena, uint64_t, count);
    for_stripes(count, hash_stripe, &scan);
    return scan.hashes;
}

static bool spans_match(const struct table_diff *diff, size_t old, size_t new,
                        const struct span *span) {
    return text_equal(span_bytes(diff, OLD, old, span), span_bytes(diff, NEW, new, span)) ||
           (is_lenient(&diff->options) &&
            cells_match(&diff->options, table_cell(diff->tables[OLD], old, span->at[OLD]),
                        table_cell(diff->tables[NEW], new, span->at[NEW])));
}

static void compare_stripe(void *shared, size_t from, size_t to) {
    const struct hashing *scan = shared;
    const struct table_diff *diff = scan->diff;
    for (size_t new = from; new < to; new ++) {
        uint32_t old = diff->rows.partner[NEW][new];
        for (size_t i = 0; old != UNPAIRED && i < scan->spans.count; i++)
            diff->is_changed[new] |= !spans_match(diff, old, new, &scan->spans.items[i]);
    }
}

/* ---- Rows ---- */

/* Equal rows of one side can stand in for each other. Now that it is known which rows of the other
 * side they go with, changed ones too, this deals them out again to move as few as can be. */
static void deal_again(struct pairing *rows, struct arena *arena, enum side side,
                       const uint64_t *contents) {
    enum side other = side == OLD ? NEW : OLD;
    uint64_t *wanted = ARENA_NEW(arena, uint64_t, rows->count[other]);
    for (size_t i = 0; i < rows->count[other]; i++) {
        uint32_t partner = rows->partner[other][i];
        wanted[i] = partner == UNPAIRED ? keys_joined(UNPAIRED, i) : contents[partner];
    }
    pairing_clear(rows);
    pair_equal_keys(rows, side == OLD ? contents : wanted, side == OLD ? wanted : contents);
}

static void pair_margins(struct pairing *rows, const struct gaps *gaps) {
    FOR_EACH (gap, gaps->all)
        for (size_t i = 0; i < 2 * gap->margin; i++)
            pairing_join(rows, (uint32_t)(gap->place[OLD] - gap->margin + i),
                         (uint32_t)(gap->place[NEW] - gap->margin + i));
}

/* The rows of a gap stay where they are, so any that passes it has moved. */
static size_t find_moves(struct pairing *rows, const struct gaps *gaps, struct arena *arena) {
    if (!gaps->all.count)
        return pairing_find_moves(rows);
    uint32_t *near = ARENA_NEW(arena, uint32_t, rows->count[NEW]);
    for (size_t new = 0; new < rows->count[NEW]; new ++) {
        uint32_t old = rows->partner[NEW][new];
        near[new] = old != UNPAIRED && gaps_before(gaps, OLD, old) == gaps_before(gaps, NEW, new)
                        ? old
                        : UNPAIRED;
    }
    mark_out_of_order(near, rows->count[NEW], rows->is_moved);
    size_t moved = 0;
    for (size_t new = 0; new < rows->count[NEW]; new ++)
        moved += rows->is_moved[new] =
            near[new] == UNPAIRED ? rows->partner[NEW][new] != UNPAIRED : rows->is_moved[new];
    return moved;
}

static void pair_rows(struct table_diff *diff, struct arena *arena, span_list spans,
                      struct kinship kinship, bool ignores_order) {
    struct pairing *rows = &diff->rows;
    struct kinship binding = kinship.is_weak ? (struct kinship){0} : kinship;
    const uint64_t *contents[SIDES];
    for (enum side side = OLD; side < SIDES; side++)
        contents[side] = hash_rows((struct hashing){diff, spans, side, is_lenient(&diff->options),
                                                    binding.marks[side], NULL},
                                   arena);
    pair_margins(rows, &diff->options.gaps);
    pair_equal_keys(rows, contents[OLD], contents[NEW]);
    size_t unequal = pairing_unpaired(rows, NEW, arena).count;

    pair_alike_rows(diff, binding, contents[OLD]);
    if (kinship.marks[OLD])
        pair_equal_keys(rows, kinship.marks[OLD], kinship.marks[NEW]);

    bool has_changes =
        pairing_unpaired(rows, NEW, arena).count < unequal && !diff->options.gaps.all.count;
    if (ignores_order) {
        memset(rows->is_moved, 0, rows->count[NEW]);
        return;
    }
    diff->counts.moved = find_moves(rows, &diff->options.gaps, arena);
    for (enum side side = OLD; side < SIDES && has_changes && diff->counts.moved; side++)
        if (number_index_of(arena, contents[side], rows->count[side]).groups < rows->count[side]) {
            deal_again(rows, arena, side, contents[side]);
            diff->counts.moved = pairing_find_moves(rows);
        }
}

static void count_changes(struct table_diff *diff, span_list spans) {
    const struct pairing *rows = &diff->rows;
    for_stripes(rows->count[NEW], compare_stripe, &(struct hashing){.diff = diff, .spans = spans});
    for (size_t i = 0; i < rows->count[NEW]; i++) {
        diff->counts.added += rows->partner[NEW][i] == UNPAIRED;
        diff->counts.changed += diff->is_changed[i];
    }
    diff->counts.removed = rows->count[OLD] - (rows->count[NEW] - diff->counts.added);
}

static void compare(struct table_diff *diff, struct arena *arena, struct kinship kinship) {
    SCOPED(arena) scratch = {0};
    diff->rows = pairing_new(arena, table_rows(diff->tables[OLD]), table_rows(diff->tables[NEW]));
    diff->is_changed = ARENA_NEW(arena, bool, diff->rows.count[NEW]);
    span_list spans = shared_spans(diff, &scratch);
    span_list key = {0};
    FOR_EACH (column, diff->key)
        *LIST_PUSH(&scratch, key) = (struct span){{column->at[OLD], column->at[NEW]}, 1};
    if (key.count)
        kinship.is_weak = false;
    for (enum side side = OLD; key.count && side < SIDES; side++)
        kinship.marks[side] =
            hash_rows((struct hashing){diff, key, side, .is_by_cell = true}, &scratch);
    pair_rows(diff, &scratch, spans, kinship, diff->options.ignores_order);
    count_changes(diff, spans);
}

bool table_diff_make(struct table_diff *diff, struct arena *arena, const struct table *old,
                     const struct table *new, const struct diff_options *options,
                     struct kinship kinship, struct error *error) {
    struct table_diff blank = {.tables = {old, new}, .options = *options};
    blank.options.key = column_names_expand(arena, new->columns, options->key);
    *diff = blank;
    pair_columns(diff, arena, NULL);
    if (diff->counts.columns_added && diff->counts.columns_removed) {
        /* Whether a column was renamed shows only once the rows are paired, if need be with no key.
         */
        SCOPED(arena) scratch = {0};
        if (!find_key(diff, &scratch, error))
            diff->key.count = 0;
        compare(diff, &scratch, kinship);
        const uint32_t *renamed = find_renamed(diff, &scratch);
        *diff = blank;
        pair_columns(diff, arena, renamed);
    }
    TRY(find_key(diff, arena, error));
    compare(diff, arena, kinship);
    return true;
}

/* ---- Reading a diff ---- */

bool diff_counts_any(struct diff_counts counts) {
    return counts.added || counts.removed || counts.changed || counts.moved ||
           counts.columns_added || counts.columns_removed || counts.columns_moved ||
           counts.columns_renamed;
}

unsigned row_change(const struct table_diff *diff, const uint32_t row[SIDES]) {
    if (!is_on_both_sides(row))
        return row[OLD] == UNPAIRED ? CHANGE_ADDED : CHANGE_REMOVED;
    return (diff->is_changed[row[NEW]] ? CHANGE_IN_CELLS : 0U) |
           (diff->rows.is_moved[row[NEW]] ? CHANGE_MOVED : 0U);
}
