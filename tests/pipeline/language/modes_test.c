/* What a blank is in a puzzle, in data, and in a job that does not say. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(modes);

Test(modes, a_job_with_none_is_in_doubt_exactly_where_the_two_differ) {
    static const struct {
        const char *csv, *steps, *puzzle, *data;
    } cases[] = {
        {"a,b\nAda,\n", "compute: {a: \"a & ' ' & b\"}", "a,b\nAda ?,\n", "a,b\nAda ,\n"},
        {"a,b\nAda,?\n", "compute: {a: \"join([a, b])\"}", "a,b\nAda?,?\n", "a,b\nAda?,?\n"},
        {"a,b\nH,1\n,2\n", "group: {concatenate: a}", "a\nH?\n", "a\nH\n"},
        {"a,b\n5,1\n,2\n", "group: {sum: a, count: n}", "a,n\n,2\n", "a,n\n5,2\n"},
        {"a,b\n5,1\n,2\n", "group: {sum: a, skip_unknown: true}", "a\n5\n", "a\n5\n"},
        {"s,n\nvoid,10\n,20\npaid,30\n",
         "group: {sum: {n: \"if(s == 'void', 0, n)\"}, skip_unknown: true}", "n\n30\n", "n\n50\n"},
        {"a,b\n,1\n", "compute: {a: \"if(a > 0, 'y', 'n')\"}", "a,b\n,1\n", "a,b\nn,1\n"},
        {"a,b\n,1\n", "compute: {a: a + 1}", "a,b\n,1\n", "a,b\n,1\n"},
        {"a\n2020-01-05\n", "compute: {a: \"slice(a, 1, 7)\"}", "a\n2020010\n", "a\n2020-01\n"},
        {"a\nNEW YORK\n", "length: a", "a\n7\n", "a\n8\n"},
        {"a\nNEW YORK\n", "length: {column: a, unit: letter}", "a\n7\n", "a\n7\n"},
        {"a\nOSLO\n", "length: a", "a\n4\n", "a\n4\n"},
        {"a\n?\n a \n", "compute: {a: trim(a)}", "a\n?\na\n", "a\n?\na\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bool differ = strcmp(cases[i].puzzle, cases[i].data) != 0;
        assert_piped((const struct piped[]){
            {cases[i].csv, FORMAT("--mode=puzzle\n%s", cases[i].steps), cases[i].puzzle, NULL},
            {cases[i].csv, FORMAT("--mode=data\n%s", cases[i].steps), cases[i].data, NULL},
            {cases[i].csv, cases[i].steps, cases[i].puzzle, differ ? "doubt[mode]" : NULL},
            {0}});
    }
}

Test(modes, numbers_among_text_come_first_only_in_a_puzzle) {
    assert_piped((const struct piped[]){
        {"a\nx\n10\n9\n", "--mode=puzzle\nsort: a", "a\n9\n10\nx\n", NULL},
        {"a\nNA\n10\n9\n", "--mode=puzzle\nsort: a", "a\n9\n10\nNA\n", "warning[gap-order]"},
        {"a\nx\n10\n9\n", "--mode=data\nsort: a", "a\n9\n10\nx\n", "doubt[mixed-types]"},
        {"a\nx\n10\n9\n", "sort: a", "a\n9\n10\nx\n", "doubt[mode]"},
        {"a\nNA\n10\n9\n", "--mode=data\n--unknown=NA\nsort: a", "a\n9\n10\nNA\n", NULL},
        {0}});
}

Test(modes, data_has_no_gaps_and_no_endless_decimals) {
    assert_piped((const struct piped[]){
        {"a,b\n,1\n2,2\n", "--mode=data\nsort: a\nfilter: a > 1", "a,b\n2,2\n", NULL},
        {"a,b\n,1\n2,2\n", "--mode=puzzle\nsort: a", "a,b\n2,2\n,1\n", "may shift the message"},
        {"a\n10\n", "--mode=data\ncompute: {a: a / 3}", "a\n3.33333333333333\n", NULL},
        {"a\n10\n", "--mode=data\ncompute: {a: a / 3}\ncompute: {a: a * 3}", "a\n10\n", NULL},
        {"a,b\n,1\n", "--mode=data\ncompute: {a: \"if(a > 0, true, fail('bad'))\"}", NULL, "bad"},
        {"a\nx\n", "--mode=data\nlookup: {on: a, map: {y: 1}}", "a\n\"\"\n", "doubt[no-match]"},
        {0}});
}

Test(modes, data_rounds_a_fraction_but_no_text_that_looks_like_one) {
    assert_piped((const struct piped[]){
        {"d\n2021-01-23\n", "--mode=data\ncompute: {d: \"date(d, month) & '/' & date(d, day)\"}",
         "d\n1/23\n", NULL},
        {"n\n1\n", "--mode=data\ncompute: {n: n / 23}", "n\n0.0434782608695652\n", NULL},
        {0}});
}

Test(modes, a_half_solved_puzzle_prints_its_message_with_no_mode) {
    assert_text(messages_after("answer,n,order\nTO?N,1,1\n,2,2\nNEW YORK,7,3\n?,1,\n",
                               "- sort: order\n- index: {column: answer, at: n}\n- read: answer"),
                "T?K?\n");
}

Test(modes, arithmetic_on_a_partly_unknown_number_is_unknown_in_a_puzzle) {
    assert_piped((const struct piped[]){
        {"a,b\n3,\n", "--mode=puzzle\ncompute: {a: a & b, b: a + 1}", "a,b\n3?,\n", NULL},
        {"a,b\n1,x\n", "--mode=puzzle\ncompute: {a: \"if(a > 2, a, '?') + 1\"}", "a,b\n,x\n", NULL},
        {"a\nWHY?\n", "--mode=puzzle\ncompute: {a: a + 1}", NULL, "not a number"},
        {"a\n3?\n", "--mode=data\ncompute: {a: a + 1}", NULL, "not a number"},
        {0}});
}

Test(modes, unknown_none_joins_a_blank_as_nothing) {
    assert_text(table_after("a,b\nWhy?,\n", "- compute: {a: a & b & a}\nunknown: none"),
                "a,b\nWhy?Why?,\n");
}

Test(modes, another_mode_is_another_result_and_is_not_reused) {
    assert_text(table_after("a\nA B\n", "- length: a\nmode: puzzle"), "a\n2\n");
    assert_text(shell("decant run job.yaml -q -o - --mode data").out, "a\n3\n");
}

Test(modes, data_agrees_with_sqlite_on_tables_with_blanks) {
    assert_contains(
        expect_status(
            0, shell("python3 '%s'", project_path("tests/pipeline/language/data_mode_oracle.py")))
            .out,
        "all agree");
}
