/* The diff of two tables, against plain quadratic reckoning and by applying it. */
#include "pipeline/base/memory.h"
#include "pipeline/tools/diff/description.h"
#include "pipeline/tools/diff/table_diff.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(table_diff);

enum {
    WIDEST = 5
};

/* A table as plain strings. */
struct record {
    const char *cells[WIDEST];
};

struct sheet {
    size_t width;
    struct record names;
    LIST(struct record) rows;
};

static void add_record(struct sheet *sheet, struct record record) {
    *LIST_PUSH(&test_arena, sheet->rows) = record;
}

static const struct table *table_of(const struct sheet *sheet) {
    struct table *table = ARENA_NEW(&test_arena, struct table, 1);
    struct text *names = ARENA_NEW(&test_arena, struct text, sheet->width + 1);
    names[0] = TEXT(ROW_COLUMN);
    for (size_t i = 0; i < sheet->width; i++)
        names[i + 1] = text_of(sheet->names.cells[i]);
    table->columns = (struct columns){.names = names, .count = sheet->width + 1};
    struct batch *batch = batch_in(&test_arena, sheet->width + 1);
    for (size_t row = 0; row < sheet->rows.count; row++) {
        batch_add_count(batch, row + 1);
        for (size_t i = 0; i < sheet->width; i++)
            batch_add_cell(batch, text_of(sheet->rows.items[row].cells[i]));
        batch_end_row(batch);
    }
    batch_seal(batch);
    batch_share(batch);
    table->batch = *batch;
    return table;
}

static struct table_diff diff_of(const struct sheet *old, const struct sheet *new,
                                 struct diff_options options) {
    struct table_diff diff;
    struct error error;
    cr_assert(table_diff_make(&diff, &test_arena, table_of(old), table_of(new), &options,
                              (struct kinship){0}, &error));
    return diff;
}

/* Rows are set apart by spaces and cells by commas. The first row has the names. */
static struct sheet sheet_of(const char *words) {
    struct sheet sheet = {0};
    for (struct text rest = text_of(words), row; text_split(&rest, TEXT(" "), &row);) {
        struct record record = {0};
        size_t width = 0;
        for (struct text cell; text_split(&row, TEXT(","), &cell);)
            record.cells[width++] = arena_string(&test_arena, cell);
        if (sheet.width)
            add_record(&sheet, record);
        else
            sheet = (struct sheet){.width = width, .names = record};
    }
    return sheet;
}

static const char *counts_of(struct table_diff diff) {
    return FORMAT("+%zu -%zu ~%zu >%zu", diff.counts.added, diff.counts.removed,
                  diff.counts.changed, diff.counts.moved);
}

Test(table_diff, rows_pair_as_a_person_would_pair_them) {
    static const char *const cases[][4] = {
        {"a 1 2 3 4", "a 4 1 2 3", "+0 -0 ~0 >1"},
        {"a 1 2 3 4", "a 4 3 2 1", "+0 -0 ~0 >3"},
        {"a x y x y x y", "a y x y x y x", "+0 -0 ~0 >1"},
        {"a x x x x u", "a u x x x x", "+0 -0 ~0 >1"},
        {"a x x x x x x", "a x p x x q x", "+0 -0 ~2 >0"},
        {"a,b x,1 x,1 x,1 x,1 x,1", "a,b x,2 x,1 x,1 x,3 x,1 x,4 y,5", "+2 -0 ~2 >0"},
        {"a,b p,1 x,0 x,0 q,2", "a,b p,3 x,9 x,0 q,4", "+0 -0 ~3 >0"},
        {"a p q r", "a p r s", "+1 -1 ~0 >0"},
        {"a p q r", "a p Q r", "+0 -0 ~1 >0"},
        {"n,w 1,ant 2,bee 3,cat", "n,w 1,ant 2,bee 4,dog", "+1 -1 ~0 >0"},
        {"n,w 1,ant 2,bee 3,cat", "n,w 3,cow 1,ant 2,bee", "+0 -0 ~1 >1"},
        {"n,w,ok 1,ant,y 2,bee,y 3,cat,y", "n,w,ok 1,ant,y 9,fox,y 3,cat,y", "+1 -1 ~0 >0"},
        {"n,w,x 1,a,p 2,b,q 3,c,r", "n,w,x 1,z,o 2,a,p 3,b,q 4,c,r", "+1 -0 ~3 >0"},
        {"n,w,x 1,, 2,, 3,,", "n,w,x 1,, 3,, 4,,", "+1 -1 ~0 >0"},
        {"a,b 1,2 3,4", "b,c,a 2,x,1 4,y,3", "+0 -0 ~0 >0"},
        {"k,v a,1 b,2", "k,v b,1 a,2", "+0 -0 ~2 >1", "k"},
        {"k,v a,1 b,2", "k,v a,1 c,2", "+1 -1 ~0 >0", "k"},
        {"k,v a,1 a,2 a,3", "k,v a,2 a,3", "+0 -1 ~0 >0", "k"},
        {"k,v a,1 a,2", "k,v a,9 a,1 a,2 a,2", "+2 -0 ~0 >0", "k"},
        {"k,v a,1 b,2", "k,v b,2 a,1", "+0 -0 ~2 >0", "_row"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct sheet old = sheet_of(cases[i][0]);
        struct sheet new = sheet_of(cases[i][1]);
        struct text key = text_of(cases[i][3] ? cases[i][3] : "");
        const char *counts =
            counts_of(diff_of(&old, &new, (struct diff_options){.key = {&key, key.size > 0}}));
        cr_expect(strcmp(counts, cases[i][2]) == 0, "%s / %s: %s", cases[i][0], cases[i][1],
                  counts);
    }
}

/* ---- Random tables ---- */

static const char *random_cell(uint64_t *seed, uint64_t variety) {
    static const char *const awkward[] = {"", " ", "a,b", "\"", "x\ny", "é"};
    uint64_t pick = random_below(seed, variety);
    return pick < COUNT_OF(awkward) ? awkward[pick] : FORMAT("%d", (int)pick);
}

static struct record random_record(uint64_t *seed, uint64_t variety) {
    struct record record;
    for (size_t i = 0; i < WIDEST; i++)
        record.cells[i] = random_cell(seed, variety);
    return record;
}

static struct sheet random_sheet(uint64_t *seed, size_t rows, size_t width, uint64_t variety) {
    struct sheet sheet = {.width = width, .names = {{"a", "b", "c", "d", "e"}}};
    while (sheet.rows.count < rows)
        add_record(&sheet, random_record(seed, variety));
    return sheet;
}

static struct sheet copy_of(const struct sheet *sheet) {
    struct sheet copy = {.width = sheet->width, .names = sheet->names};
    for (size_t i = 0; i < sheet->rows.count; i++)
        add_record(&copy, sheet->rows.items[i]);
    return copy;
}

static void move_row(struct sheet *sheet, size_t from, size_t to) {
    struct record *rows = sheet->rows.items;
    struct record moved = rows[from];
    memmove(rows + from, rows + from + 1, (sheet->rows.count - from - 1) * sizeof *rows);
    memmove(rows + to + 1, rows + to, (sheet->rows.count - to - 1) * sizeof *rows);
    rows[to] = moved;
}

static void move_at_random(struct sheet *sheet, uint64_t *seed) {
    size_t from = random_below(seed, sheet->rows.count);
    move_row(sheet, from, random_below(seed, sheet->rows.count));
}

static void swap_columns(struct record *record, size_t a, size_t b) {
    const char *cell = record->cells[a];
    record->cells[a] = record->cells[b];
    record->cells[b] = cell;
}

static void edit_at_random(struct sheet *sheet, uint64_t *seed, uint64_t variety) {
    uint64_t kind = sheet->rows.count ? random_below(seed, 9) : 0;
    size_t column = 1 + random_below(seed, WIDEST - 1);
    if (kind < 2) {
        add_record(sheet, random_record(seed, variety));
        move_row(sheet, sheet->rows.count - 1, random_below(seed, sheet->rows.count));
    } else if (kind < 4) {
        move_at_random(sheet, seed);
        sheet->rows.count -= kind == 2;
    } else if (kind < 8) {
        struct record *row = &sheet->rows.items[random_below(seed, sheet->rows.count)];
        row->cells[column % sheet->width] = random_cell(seed, variety + 1);
    } else {
        swap_columns(&sheet->names, 1, column);
        for (size_t i = 0; i < sheet->rows.count; i++)
            swap_columns(&sheet->rows.items[i], 1, column);
    }
}

/* A cell of the new table, taken from it only where the diff says that there is news. */
static struct text patched_cell(const struct table_diff *diff, const uint32_t row[SIDES],
                                const struct diff_column *column) {
    unsigned change = row_change(diff, row);
    bool is_news = change == CHANGE_ADDED || column->at[OLD] == UNPAIRED ||
                   ((change & CHANGE_IN_CELLS) && describe_cell(diff, row, column).is_changed);
    return describe_cell(diff, row, column).sides[is_news ? NEW : OLD];
}

/* Strikes out the removed and moved rows, and puts the added and moved ones in at their places. */
static void assert_applies(const struct table_diff *diff, const struct sheet *new) {
    size_t old_count = diff->rows.count[OLD];
    bool *is_struck = ARENA_NEW(&test_arena, bool, old_count);
    struct pairing_cursor *put_in = ARENA_NEW(&test_arena, struct pairing_cursor, new->rows.count);
    struct diff_counts seen = {0};
    for (struct pairing_cursor cursor = {0}; pairing_next(&diff->rows, &cursor);) {
        unsigned change = row_change(diff, cursor.at);
        seen.added += change == CHANGE_ADDED;
        seen.removed += change == CHANGE_REMOVED;
        seen.changed += !!(change & CHANGE_IN_CELLS);
        seen.moved += !!(change & CHANGE_MOVED);
        if (change & (CHANGE_REMOVED | CHANGE_MOVED))
            is_struck[cursor.at[OLD]] = true;
        if (change & (CHANGE_ADDED | CHANGE_MOVED))
            put_in[cursor.at[NEW]] = cursor;
    }
    assert_text(counts_of((struct table_diff){.counts = seen}), counts_of(*diff));
    size_t wrong = 0;
    uint32_t old = 0;
    for (uint32_t place = 0; place < new->rows.count; place++) {
        while (old < old_count && is_struck[old])
            old++;
        uint32_t row[SIDES] = {put_in[place].next[NEW] ? put_in[place].at[OLD] : old++, place};
        size_t width = 0;
        for (size_t i = 0; i < diff->columns.count; i++) {
            const struct diff_column *column = &diff->columns.items[i];
            if (column->at[NEW] == UNPAIRED)
                continue;
            wrong += !text_is(column->name, new->names.cells[width]);
            wrong +=
                !text_is(patched_cell(diff, row, column), new->rows.items[place].cells[width++]);
        }
        wrong += width != new->width;
    }
    for (; old < old_count; old++)
        wrong += !is_struck[old];
    cr_assert_eq(wrong, 0);
}

Test(table_diff, applying_a_diff_to_the_old_table_gives_the_new) {
    static const uint64_t varieties[] = {1, 2, 3, 8, 1000};
    struct text key = TEXT("a");
    for (uint64_t round = 1; round <= 1500; round++) {
        uint64_t seed = round;
        uint64_t variety = varieties[round % COUNT_OF(varieties)];
        size_t rows = random_below(&seed, 40);
        struct sheet old = random_sheet(&seed, rows, 1 + random_below(&seed, WIDEST), variety);
        struct sheet new = copy_of(&old);
        for (uint64_t edits = random_below(&seed, 20); edits; edits--)
            edit_at_random(&new, &seed, variety);
        struct table_diff diff =
            diff_of(&old, &new, (struct diff_options){.key = {&key, round % 3 == 0}});
        assert_applies(&diff, &new);
    }
}

/* The textbook table, one row of it at a time. */
static size_t longest_common(const struct sheet *old, const struct sheet *new) {
    size_t *lengths = ARENA_NEW(&test_arena, size_t, new->rows.count + 1);
    for (size_t i = 0; i < old->rows.count; i++)
        for (size_t j = 0, corner = 0; j < new->rows.count; j++) {
            size_t above = lengths[j + 1];
            bool is_equal = old->rows.items[i].cells[0] == new->rows.items[j].cells[0];
            lengths[j + 1] = is_equal ? corner + 1 : MAX(above, lengths[j]);
            corner = above;
        }
    return lengths[new->rows.count];
}

/* The last rounds have too many equal pairs for the chain search, and so test the walk. */
Test(table_diff, the_moves_are_the_fewest_also_among_equal_rows) {
    for (uint64_t round = 1; round <= 404; round++) {
        uint64_t seed = round;
        bool is_large = round > 400;
        size_t rows = is_large ? 4000 : 1 + random_below(&seed, 60);
        struct sheet old = random_sheet(&seed, rows, 1, 2 + round % (is_large ? 2 : 5));
        struct sheet new = copy_of(&old);
        for (uint64_t moves = is_large ? 300 : random_below(&seed, 30); moves; moves--)
            move_at_random(&new, &seed);
        assert_text(counts_of(diff_of(&old, &new, (struct diff_options){0})),
                    FORMAT("+0 -0 ~0 >%zu", rows - longest_common(&old, &new)));
    }
}

/* A quadratic method would take hours over any of these. */
Test(table_diff, large_tables_of_awkward_shapes_are_compared) {
    const size_t rows = 100000;
    static const uint64_t varieties[] = {1, 2, 1000000};
    for (size_t i = 0; i < COUNT_OF(varieties); i++) {
        uint64_t seed = i + 1;
        struct sheet old = random_sheet(&seed, rows, 2, varieties[i]);
        struct sheet shuffled = copy_of(&old);
        struct sheet changed = copy_of(&old);
        for (size_t row = 0; row < MIN(shuffled.rows.count, changed.rows.count); row++) {
            struct record *other = &shuffled.rows.items[random_below(&seed, row + 1)];
            shuffled.rows.items[row] = *other;
            *other = old.rows.items[row];
            changed.rows.items[row].cells[1] = "new";
        }
        struct table_diff diff = diff_of(&old, &shuffled, (struct diff_options){0});
        assert_applies(&diff, &shuffled);
        assert_contains(counts_of(diff), "+0 -0 ~0 ");
        diff = diff_of(&old, &changed, (struct diff_options){0});
        assert_text(counts_of(diff), "+0 -0 ~100000 >0");
    }
}

Test(table_diff, a_long_block_moved_among_many_blank_rows_moves_nothing_else) {
    struct sheet old = {.width = 1, .names = {{"a"}}};
    for (int i = 0; i < 40000; i++)
        add_record(&old, (struct record){{i % 4 == 2 ? "" : FORMAT("%d", i)}});
    struct sheet new = copy_of(&old);
    for (size_t i = 0; i < 40000; i++)
        new.rows.items[i] = old.rows.items[(i + 6000) % 40000];
    assert_text(counts_of(diff_of(&old, &new, (struct diff_options){0})), "+0 -0 ~0 >6000");
}

Test(table_diff, letters_line_up_with_gaps_only_where_those_help) {
    static const char *const cases[][3] = {
        {"STONE", "ITONE", "^...."},
        {"STONE", "ASTONE", "^....."},
        {"HELLO", "HELO", "...^."},
        {"ABCD", "DCBA", "^^^^"},
        {"ABCDEFG", "BCDEFGH", "^......^"},
        {"cafe\u0301s", "cafes", "...^."},
        {"", "AB", "^^"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        letter_pairs pairs = letters_align(&test_arena, text_of(cases[i][0]), text_of(cases[i][1]));
        struct buffer marks = buffer_in(&test_arena);
        for (size_t j = 0; j < pairs.count; j++)
            buffer_add_byte(&marks, letter_pair_differs(&pairs.items[j]) ? '^' : '.');
        assert_text(buffer_string(&marks), cases[i][2]);
    }
}
