/* Every user of the order of values agrees, and so does every user of keys. */
#include "pipeline/data/value/key.h"
#include "pipeline/data/value/order.h"
#include "pipeline/data/value/spelling.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(values);

static int sign_of(int number) {
    return (number > 0) - (number < 0);
}

Test(values, comparing_agrees_with_the_keys_in_every_ordering) {
    static const char *const cells[] = {"-3", "0",  "007", "7.0", "1/3",   "0.(3)", "1e30",
                                        "a",  "A",  "á",   "a2",  "a10",   "a010",  "Ab",
                                        "ß",  "ss", "日",  "a b", "$9.50", "9:05",  "5 May 2021"};
    const size_t count = COUNT_OF(cells);
    for (enum ordering ordering = ORDER_AUTO; ordering <= ORDER_LENGTH; ordering++)
        for (size_t pair = 0; pair < count * count; pair++) {
            const char *texts[] = {cells[pair / count], cells[pair % count]};
            struct ordinal ordinals[2];
            struct buffer up[2] = {buffer_in(&test_arena), buffer_in(&test_arena)};
            struct buffer down[2] = {buffer_in(&test_arena), buffer_in(&test_arena)};
            for (size_t i = 0; i < 2; i++) {
                ordinals[i] = ordinal_of_text(ordering, text_of(texts[i]));
                cr_assert(ordering != ORDER_AUTO ||
                          ordinal_recognise(&test_arena, COMMA_UNSTATED, text_of(texts[i]),
                                            &ordinals[i]) == NUMBER_OK);
                ordinal_add_key(&up[i], &test_arena, ordinals[i], false);
                ordinal_add_key(&down[i], &test_arena, ordinals[i], true);
            }
            int order = sign_of(ordinal_compare(&test_arena, ordinals[0], ordinals[1]));
            cr_assert(order == sign_of(text_compare(buffer_text(&up[0]), buffer_text(&up[1]))) &&
                          order ==
                              sign_of(text_compare(buffer_text(&down[1]), buffer_text(&down[0]))),
                      "%s and %s", texts[0], texts[1]);
        }
}

Test(values, sort_sorted_min_and_max_have_one_order) {
    static const char *const cases[][4] = {
        {"v\nbanana\nCherry\napple\n", "apple banana Cherry", "apple", "Cherry"},
        {"v\nzoo\n10\nÉclair\n9\n-1/2\nfig\n", "-1/2 9 10 Éclair fig zoo", "-1/2", "zoo"},
        {"v\n1e2\n099\n99.5\n", "099 99.5 1e2", "099", "1e2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const *test = cases[i];
        assert_text(
            messages_after(test[0], "- sort: v\n- read: {column: v, separator: ' '}\nmode: puzzle"),
            FORMAT("%s\n", test[1]));
        assert_text(table_after(test[0], "- group: {list: {all: v}, min: {low: v}, max: {high: "
                                         "v}}\n- compute: {all: sorted(all)}\nmode: puzzle"),
                    FORMAT("all,low,high\n%s,%s,%s\n", test[1], test[2], test[3]));
    }
}

/* A comparison is documented to go by value for two numbers, and by code points for text. */
Test(values, comparisons_have_the_order_of_sort_as_text_or_as_number) {
    const char *check =
        "- previous: {column: v, into: before}\n- head: {skip: 1}\n- read: before < v";
    assert_text(messages_after("v\nb\nÉ\nB\na\n", FORMAT("- sort: {by: v, as: text}\n%s", check)),
                "truetruetrue\n");
    assert_text(messages_after("v\n10\n9\n1/3\n", FORMAT("- sort: {by: v, as: number}\n%s", check)),
                "truetrue\n");
}

/* 7 is not 007 and a is not A, but the two spellings of é are one. */
Test(values, whatever_groups_or_matches_has_one_key) {
    const char *csv = "v,n\n7,1\n007,2\n\u00E9,3\ne\u0301,4\na,5\nA,6\n7,7\n";
    const char *firsts = "7 007 \u00E9 a A\n";
    const char *read = "\n- read: {column: v, separator: ' '}";
    assert_text(messages_after(csv, FORMAT("- distinct: v%s", read)), firsts);
    assert_text(messages_after(csv, FORMAT("- group: {by: v, count: c}%s", read)), firsts);
    assert_text(messages_after(csv, FORMAT("- head: {rows: 1, by: v}%s", read)), firsts);
    assert_text(messages_after(csv, "- group: {distinct: v}\n- read: v"), firsts);
    assert_text(messages_after(csv, "- group: {list: v}\n- read: unique(v)"), firsts);

    assert_text(messages_after(csv, "- read: {column: n, by: v}"), "17\n2\n34\n5\n6\n");
    assert_text(messages_after(csv, "- read: {column: n, by: v, ignore: case}"), "17\n2\n34\n56\n");
    const char *other = "\n- read: n\ninputs: {other: {text: \"v,x\\n7,p\\n\u00E9,q\\na,r\"}}";
    assert_text(messages_after(csv, FORMAT("- join: {with: other, on: v}%s", other)), "13457\n");
    assert_text(messages_after(csv, FORMAT("- filter: {column: v, in: other}%s", other)),
                "13457\n");
    assert_text(messages_after(csv, FORMAT("- lookup: {with: other, on: v, default: z}\n- filter: "
                                           "x != 'z'%s\nallow: near-miss",
                                           other)),
                "13457\n");
}

Test(values, a_sort_can_say_its_order_once_for_every_key) {
    const char *csv = "a,b\n1,x\n2,x\n2,y\n10,y\n";
    assert_text(table_after(csv, "- sort: {by: [a, b], order: desc}"),
                "a,b\n10,y\n2,y\n2,x\n1,x\n");
    assert_text(
        table_after(csv, "- sort: {by: [{column: b, order: asc}, a], order: desc, as: text}"),
        "a,b\n2,x\n1,x\n2,y\n10,y\n");
    assert_text(table_after(csv, "- sort: {by: [b, {column: a, as: number}], follow: [y, x]}"),
                "a,b\n2,y\n10,y\n1,x\n2,x\n");
}

static struct text random_of(uint64_t *seed, const char *const *pieces, size_t count, size_t most) {
    struct buffer text = buffer_in(&test_arena);
    for (size_t left = 1 + random_below(seed, most); left; left--)
        buffer_add_string(&text, pieces[random_below(seed, count)]);
    return buffer_text(&text);
}

Test(values, the_quick_way_for_amounts_agrees_with_the_full_one) {
    static const char *const before[] = {"", "", "$", "-$", "$-", "€", "£", "-", "--", "($", "("};
    static const char *const digits[] = {"0",    "1",    "25",       "007", ",",  ".",
                                         ",500", ".250", ",999,999", ".5",  ",75"};
    static const char *const after[] = {"", "", "", " €", "€", "%", " %", "$", " ", ")", "%)"};
    uint64_t seed = 1;
    size_t taken = 0;
    for (int i = 0; i < 200000; i++, arena_reset(&test_arena)) {
        struct text body = random_of(&seed, digits, COUNT_OF(digits), 5);
        const char *cell = FORMAT("%s%.*s%s", before[random_below(&seed, COUNT_OF(before))],
                                  TEXT_ARGS(body), after[random_below(&seed, COUNT_OF(after))]);
        struct notation notation = {KIND_NUMBER, .comma = (enum comma)(i % 4)};
        struct quantity quick;
        if (!amount_read_usual(notation.comma, text_of(cell), &quick))
            continue;
        struct value_reader asked = reader_of(&test_arena, &notation, text_of(cell));
        asked.is_asked = true;
        bool is_read = read_amount_spelling(&asked);
        const struct quantity full[] = {
            asked.value, quantity_recognise(&test_arena, notation.comma, text_of(cell))};
        for (size_t j = 0; j < COUNT_OF(full); j++)
            if (!is_read || full[j].form != quick.form ||
                number_compare(full[j].number, quick.number) ||
                !text_equal(full[j].unit, quick.unit) || full[j].is_negative != quick.is_negative)
                cr_assert_fail("%s, with the comma as %d", cell, i % 4);
        taken++;
    }
    cr_assert(taken > 5000, "%zu took the quick way", taken);
}

Test(values, the_quick_way_for_short_numbers_agrees_with_the_full_one) {
    static const char *const pieces[] = {"0", "7", "42", "999", "1234567", ".",
                                         ".", "-", "/",  ":",   "é"};
    uint64_t seed = 1;
    size_t taken = 0;
    for (int i = 0; i < 100000; i++, arena_reset(&test_arena)) {
        struct text cell = random_of(&seed, pieces, COUNT_OF(pieces), 6);
        cell.size -=
            random_below(&seed, MIN(cell.size + 1, (size_t)3)); /* so that a point may follow it */
        struct number quick;
        struct number full;
        if (!number_read_short(cell, &quick))
            continue;
        if (number_parse(&test_arena, cell, COMMA_UNSTATED, &full) != NUMBER_OK ||
            number_compare(quick, full))
            cr_assert_fail("%.*s", TEXT_ARGS(cell));
        taken++;
    }
    cr_assert(taken > 5000, "%zu took the quick way", taken);
}

/* A doubled first mark means the same, and is left to the full way. */
Test(values, the_quick_way_for_dates_agrees_with_the_full_one) {
    static const char *const numbers[] = {"2021", "03", "4", "12", "21", "31", "195", "1999"};
    static const char *const times[] = {
        "",          "",         " 09:05",       "T23:59:59Z", " 24:00", " 12:00 PM",
        "T01:02:60", " 7:05:11", " 10:11+02:00", "Z",          " 10:1x", " 10:11:12.5"};
    uint64_t seed = 1;
    size_t read = 0;
    for (int i = 0; i < 50000; i++, arena_reset(&test_arena)) {
        const char *parts[3];
        for (size_t j = 0; j < COUNT_OF(parts); j++)
            parts[j] = numbers[random_below(&seed, COUNT_OF(numbers))];
        char mark = "-/."[i % 3];
        const char *time = times[random_below(&seed, COUNT_OF(times))];
        const char *cell = FORMAT("%s%c%s%c%s%s", parts[0], mark, parts[1], mark, parts[2], time);
        const char *same =
            FORMAT("%s%c%c%s%c%s%s", parts[0], mark, mark, parts[1], mark, parts[2], time);
        struct notation notation = {i % 2 ? KIND_DATE : KIND_TIMESTAMP,
                                    .order = (enum date_order)random_below(&seed, 4)};
        struct quantity quick;
        struct quantity full;
        struct error error;
        bool is_read = quantity_read(&test_arena, &notation, text_of(cell), &quick, &error);
        if (is_read != quantity_read(&test_arena, &notation, text_of(same), &full, &error) ||
            (is_read && (number_compare(quick.number, full.number) || quick.form != full.form ||
                         !text_equal(quick.unit, full.unit))))
            cr_assert_fail("%s", cell);
        read += is_read;
    }
    cr_assert(read > 2000, "%zu were dates", read);
}

Test(values, a_key_that_is_quickly_called_as_seen_is_so) {
    static const char *const pieces[] = {"a",  "longer word", "0123456789", " ",
                                         "\t", "\u200B",      "|"};
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++, arena_reset(&test_arena)) {
        struct text rest = random_of(&seed, pieces, COUNT_OF(pieces), 6);
        struct text parts[8];
        size_t count = 0;
        bool is_as_seen = true;
        for (; text_split(&rest, TEXT("|"), &parts[count]); count++)
            is_as_seen &= unicode_as_seen(&test_arena, parts[count]).size == parts[count].size;
        if (!is_as_seen && key_is_as_seen(values_joined(&test_arena, parts, count)))
            cr_assert_fail("case %d", i);
    }
}

Test(values, the_quick_way_for_iso_timestamps_agrees_with_the_full_one) {
    static const char *const cells[] = {
        "2021-03-04 09:05:33", "2021-03-04T09:05:33Z", "2020-02-29T00:00:00Z",
        "0001-01-01 00:00:00", "9999-12-31 23:59:59",  "2021-02-29 09:05:33",
        "2021-03-04 24:00:00", "2016-12-31 23:59:60",  "2021-03-04 09:60:00"};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        struct ordinal quick;
        struct ordinal full;
        ordinal_recognise(&test_arena, COMMA_UNSTATED, text_of(cells[i]), &quick);
        ordinal_recognise(&test_arena, COMMA_UNSTATED, text_of(FORMAT("%s ", cells[i])), &full);
        cr_assert(is_iso_timestamp(text_of(cells[i])) == (i < 5));
        cr_assert(quick.form == full.form && quick.unit == full.unit, "%s", cells[i]);
        cr_assert(quick.form != FORM_TIMESTAMP || text_equal(quick.text, full.text), "%s",
                  cells[i]);
    }
}
