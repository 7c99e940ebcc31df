/* Seeded properties of the reader. tests/pipeline/data/reading_test.c has the forms, one by one. */
#include "pipeline/base/memory.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/formats/saved/saved_table.h"
#include "tests/support/reading.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(csv);

static struct text random_text(uint64_t *seed, size_t longest) {
    static const char *const pieces[] = {
        "a",
        "bc",
        "7",
        ",",
        ",",
        "\"",
        "\"",
        "\n",
        "\r",
        "\r\n",
        " ",
        ";",
        "\t",
        "é",
        "😀",
        "\\",
        "a run of text that is longer than one vector of sixty-four bytes, by a little"};
    struct buffer text = buffer_in(&test_arena);
    for (size_t count = random_below(seed, longest + 1); count; count--)
        buffer_add_string(&text, pieces[random_below(seed, COUNT_OF(pieces))]);
    return buffer_text(&text);
}

struct written {
    size_t width;
    size_t rows;
    struct text *cells;
    struct buffer csv;
};

/* Quotes every cell but `_row`, by RFC 4180 and with none of decant's code. */
static struct written random_table(uint64_t *seed, const char *line_end) {
    struct written table = {.width = 1 + random_below(seed, 5), .csv = buffer_in(&test_arena)};
    table.rows = random_below(seed, 12);
    table.cells = ARENA_NEW(&test_arena, struct text, table.width * table.rows);
    buffer_add_string(&table.csv, ROW_COLUMN);
    for (size_t i = 0; i < table.width; i++)
        buffer_format(&table.csv, ",c%zu", i);
    for (size_t i = 0; i < table.width * table.rows; i++) {
        struct text cell = table.cells[i] = random_text(seed, 4);
        if (i % table.width == 0)
            buffer_format(&table.csv, "%s%zu", line_end, i / table.width + 1);
        buffer_add_string(&table.csv, ",\"");
        for (size_t j = 0; j < cell.size; j++)
            buffer_repeat(&table.csv, cell.data[j], cell.data[j] == '"' ? 2 : 1);
        buffer_add_byte(&table.csv, '"');
    }
    return table;
}

static bool holds_cells(const char *path, size_t bytes, const struct written *expected) {
    struct feed feed;
    struct source *table;
    struct batch batch = {0};
    struct error error;
    size_t next = 0;
    bool is_same = feed_open(&feed, &test_arena, path, &error) &&
                   saved_table_open(&table, &test_arena, &feed, &error);
    while (is_same && source_read(table, &batch, bytes, &error) && batch.rows)
        for (size_t i = 0; is_same && i < batch.rows * expected->width; i++, next++)
            is_same = next < expected->width * expected->rows &&
                      text_equal(row_cell((struct row){&batch, i / expected->width},
                                          1 + i % expected->width),
                                 expected->cells[next]);

    batch_free(&batch);
    return is_same && next == expected->width * expected->rows;
}

static struct text table_part(struct text read) {
    const char *end = strstr(read.data, "--\n");
    cr_assert(end, "%s", read.data);
    return text_slice(read, 0, (size_t)(end - read.data));
}

Test(csv, any_cells_survive_writing_and_reading_at_any_boundary) {
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    uint64_t seed = 1;
    for (int i = 0; i < 1500; i++, arena_reset(&test_arena)) {
        struct written table = random_table(&seed, line_ends[i % 3]);
        struct read_options options = {.read_bytes = 1 + random_below(&seed, 200)};
        struct text saved =
            table_part(read_to_text(&test_arena, buffer_text(&table.csv), options, i % 2));
        write_bytes("saved.csv", saved);
        cr_assert(holds_cells("saved.csv", options.read_bytes, &table), "case %d", i);
        cr_assert(text_equal(saved, table_part(read_to_text(&test_arena, saved, options, false))),
                  "case %d", i);
    }
}

Test(csv, the_quick_way_agrees_with_libcsv_on_any_text) {
    uint64_t seed = 2;
    size_t tables = 0;
    for (int i = 0; i < 6000; i++, arena_reset(&test_arena)) {
        const char *header = i % 3 == 0 ? "a,b,c,d,e,f\n" : i % 3 == 1 ? "a;b;c;d\r\n" : "";
        struct text csv =
            text_of(FORMAT("%s%s\n", header, arena_string(&test_arena, random_text(&seed, 30))));
        struct text reference = read_to_text(&test_arena, csv, (struct read_options){0}, true);
        struct read_options options = {.read_bytes = i % 2 ? 0 : 1 + random_below(&seed, 70)};
        struct text quick = read_to_text(&test_arena, csv, options, false);
        if (!text_equal(reference, quick))
            cr_assert_fail("case %d:\n%s\n%s", i, reference.data, quick.data);
        tables += !text_starts_with(reference, TEXT("error"));
    }
    cr_assert(tables > 1000 && tables < 5900, "%zu of the texts were tables", tables);
}

Test(csv, characters_survive_any_boundary_in_each_encoding) {
    const struct text files[] = {
        TEXT("w\né😀€\n"),
        TEXT("\xFF\xFEw\0\n\0\xE9\0\x3D\xD8\0\xDE\xAC\x20\n\0"),
        TEXT("\xFE\xFF\0w\0\n\0\xE9\xD8\x3D\xDE\0\x20\xAC\0\n"),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        for (size_t bytes = 1; bytes < 20; bytes++)
            assert_text(read_to_text(&test_arena, files[i],
                                     (struct read_options){.read_bytes = bytes}, false)
                            .data,
                        "_row,w\n1,é😀€\n--\n1,2\n");
}

/* Mostly sound rows, so that stretches of them are cut, with now and then one that is not. */
Test(csv, stretches_of_regular_rows_agree_with_libcsv) {
    static const char *const cells[] = {
        "a",
        "",
        "b",
        "12.5",
        "é",
        "\"\"",
        "\"x\"",
        "\"p,q\"",
        "\"r;s\"",
        "\"\"\"\"",
        "\"say \"\"no\"\"\"",
        "\"a quoted cell that is longer than one block of sixty-four bytes, by some\"",
        "\"and another as long as that one is which has nothing at all to need its quotes\""};
    static const char *const oddities[] = {"\"two\nlines\"", "5\" disk", "x,y", "x;y", "\r", "\n",
                                           "\uFEFFa"};
    uint64_t seed = 3;
    size_t tables = 0;
    for (int i = 0; i < 1500; i++, arena_reset(&test_arena)) {
        char delimiter = ",;\t"[i % 3];
        size_t width = 2 + (size_t)i / 15 % 3;
        size_t kinds = 3 + random_below(&seed, COUNT_OF(cells) - 2);
        struct buffer csv = buffer_in(&test_arena);
        for (size_t at = 0, count = width * (1 + random_below(&seed, 150)); at < count; at++) {
            bool is_odd = i % 2 && at >= width && !random_below(&seed, 150);
            buffer_add_string(&csv, at < width ? (const char *[]){"a", "b", "c", "d"}[at]
                                    : is_odd   ? oddities[random_below(&seed, COUNT_OF(oddities))]
                                               : cells[random_below(&seed, kinds)]);
            buffer_add_string(&csv, (at + 1) % width ? (char[]){delimiter, '\0'}
                                    : i % 5          ? "\n"
                                                     : "\r\n");
        }
        struct read_options options = {
            .dialect = {{&delimiter, 1}, '"'}, .states_delimiter = true, .states_skip = true};
        struct text reference = read_to_text(&test_arena, buffer_text(&csv), options, true);
        options.read_bytes = 1 + random_below(&seed, i % 4 ? 3000 : 100);
        struct text quick = read_to_text(&test_arena, buffer_text(&csv), options, false);
        if (!text_equal(reference, quick))
            cr_assert_fail("case %d:\n%s\n%s", i, reference.data, quick.data);
        tables += !text_starts_with(reference, TEXT("error"));
    }
    cr_assert(tables > 1000, "%zu of the texts were tables", tables);
}

Test(csv, only_valid_utf8_is_read) {
    static const char *const pieces[] = {"a",
                                         "a few more",
                                         "é",
                                         "Жук",
                                         "€",
                                         "😀",
                                         "\xC3",
                                         "\xA9",
                                         "\xC1\x80",
                                         "\xE0\x80\x80",
                                         "\xED\xA0\x80",
                                         "\xFF"};
    uint64_t seed = 4;
    for (int i = 0; i < 20000; i++, arena_reset(&test_arena)) {
        struct buffer csv = buffer_in(&test_arena);
        buffer_add_string(&csv, "w\nx");
        buffer_repeat(&csv, 'x', i % 10 ? 0 : random_below(&seed, 1200));
        for (size_t count = random_below(&seed, 30); count; count--)
            buffer_add_string(
                &csv, pieces[random_below(&seed, random_below(&seed, 12) ? 6 : COUNT_OF(pieces))]);
        buffer_repeat(&csv, 'x', i % 10 ? 0 : 600);
        struct text read =
            read_to_text(&test_arena, buffer_text(&csv), (struct read_options){0}, false);
        if (text_starts_with(read, TEXT("error")) == utf8_is_valid(buffer_text(&csv)))
            cr_assert_fail("case %d", i);
    }
}
