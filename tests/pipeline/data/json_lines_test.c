#include "tests/support/reading.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(json_lines);

static void add_value(struct buffer *json, uint64_t *seed, size_t depth, size_t fault_one_in) {
    static const char *const sound[] = {"1",
                                        "-0",
                                        "1.125",
                                        "-2.5e+3",
                                        "true",
                                        "false",
                                        "null",
                                        "\"\"",
                                        "\"007\"",
                                        "\"é, or more than a word\"",
                                        "\"a\\\"b\\\\\\/\\n\"",
                                        "\"\\u00e9\\uD83D\\ude00\""};
    static const char *const faulty[] = {
        "01",          "1.",      "-",        "1e",     "tru", "nul", "\"\\u0000\"", "\"\\uD83D\"",
        "\"\\uDE00\"", "\"\\x\"", "\"a\tb\"", "\"open", "1,",  "\n1", "1}{\"z\":2",  ""};
    static const char *const keys[] = {"a", "b", "c d", "\\u0065", "", "_row", "a.b"};
    size_t kind = depth ? random_below(seed, depth < 3 ? 8 : 6) : 7;
    buffer_add_string(json, random_below(seed, 9) ? "" : " \t");
    if (kind < 6) {
        buffer_add_string(json, random_below(seed, fault_one_in)
                                    ? sound[random_below(seed, COUNT_OF(sound))]
                                    : faulty[random_below(seed, COUNT_OF(faulty))]);
        return;
    }
    buffer_add_byte(json, kind == 6 ? '[' : '{');
    for (size_t i = 0, first = random_below(seed, fault_one_in < 1000 ? 7 : 3),
                count = random_below(seed, 4);
         i < count; i++) {
        buffer_add_string(json, i ? "," : "");
        if (kind == 7)
            buffer_format(json, "\"%s\"%s:", keys[(first + i) % COUNT_OF(keys)], i == 2 ? " " : "");
        add_value(json, seed, depth + 1, fault_one_in);
    }
    buffer_add_byte(json, kind == 6 ? ']' : '}');
}

Test(json_lines, the_quick_way_agrees_with_yajl) {
    uint64_t seed = 1;
    size_t tables = 0;
    for (int i = 0; i < 3000; i++, arena_reset(&test_arena)) {
        struct buffer json = buffer_in(&test_arena);
        /* A few are long enough for several threads. */
        for (size_t lines = i % 1000 ? 2 + random_below(&seed, 8) : 30000; lines--;) {
            add_value(&json, &seed, 0, i % 2 ? 20 : SIZE_MAX);
            buffer_add_string(&json, (const char *[]){"\n", "\n", "\r\n", "\n \n",
                                                      ""}[random_below(&seed, lines ? 4 : 5)]);
        }
        struct read_options options = {"jsonl", .has_decimal_comma = i % 3 == 0};
        options.read_bytes = 1 + random_below(&seed, 5000);
        struct text reference = read_to_text(&test_arena, buffer_text(&json), options, true);
        struct text quick = read_to_text(&test_arena, buffer_text(&json), options, false);
        if (!text_equal(reference, quick))
            cr_assert_fail("case %d:\n%.900s\n%.900s\n%.900s", i, buffer_string(&json),
                           reference.data, quick.data);
        tables += !text_starts_with(reference, TEXT("error"));
    }
    cr_assert(tables > 1500 && tables < 2900, "%zu of the texts were tables", tables);
}

Test(json_lines, a_long_line_is_read_whatever_the_batch) {
    for (int size = 1100000; size < 3000000; size += 600000) {
        expect_status(0, shell("(printf '{\"a\":\"'; head -c %d /dev/zero | tr '\\0' x; printf "
                               "'\"}\\n{\"a\":\"y\"}\\n') >t.jsonl",
                               size));
        assert_text(
            expect_status(0, shell("decant pipe 'compute: {a: length(a)}' --input t.jsonl")).out,
            FORMAT("a\n%d\n1\n", size));
    }
}
