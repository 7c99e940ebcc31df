/* Every user of the order of values agrees, and so does every user of keys. */
#include "pipeline/data/value/order.h"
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
