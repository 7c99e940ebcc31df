/* Statistics, ranks, samples, patterns for columns, and the other everyday work on a table. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(table_work);

#define SCORES "t,n\nr,5\nb,9\nr,10\nr,5\nb,\nr,1\n"
#define WIDE "id,q1,Q2,a*b,a,b\n1,2,3,x,4,5\n"

Test(table_work, work_by_key_agrees_with_python_on_any_threads_and_memory) {
    assert_contains(
        expect_status(0, shell("python3 '%s'", project_path("tests/stages/keyed_oracle.py"))).out,
        "all agree");
}

Test(table_work, statistics_agree_with_python) {
    assert_contains(
        expect_status(0, shell("python3 '%s'", project_path("tests/stages/statistics_oracle.py")))
            .out,
        "all agree");
}

Test(table_work, the_verbs_agree_with_miller) {
    assert_text(expect_status(0, shell("python3 '%s'", project_path("tests/docs/miller.py"))).out,
                "43 verbs, and 31 other steps\n");
}

Test(table_work, statistics_are_exact_or_say_why_not) {
    assert_piped((const struct piped[]){
        {"x\n1\n1\n2\n", "group: {mean: x}", "x\n1.(3)\n", NULL},
        {"x\n2\n4\n4\n4\n5\n5\n7\n9\n", "group: {stddev: x, population: true}", "x\n2\n", NULL},
        {"x\n1\n?\n3\n", "group: {median: x}", "x\n\"\"\n", "doubt[mode]"},
        {"x\n1\n?\n3\n", "group: {share: x, skip_unknown: true}", "x\n0.25\n\"\"\n0.75\n", NULL},
        {"x\n1:00\n2:30\n", "group: {mean: x, as: duration, format: M:SS}", "x\n105\n", NULL},
        {"x\n1\n", "group: {percentile: x, at: 0.9}", NULL, "Write 90"},
        {"x\n8\n",
         "compute: {a: \"log(x, 4, 0)\", b: \"log(1 / x, 4, 0)\", c: \"sqrt(0.25, 0)\", d: ln(1)}",
         "x,a,b,c,d\n8,2,-2,1,0\n", NULL},
        {"x\n-1\n", "compute: {a: sqrt(x)}", NULL, "negative"},
        {"x\n0\n", "compute: {a: log(x)}", NULL, "no logarithm"},
        {0}});
}

Test(table_work, the_top_rows_of_each_group) {
    assert_piped((const struct piped[]){{SCORES, "head: {rows: 1, by: t, order_by: n, order: desc}",
                                         "t,n\nb,9\nr,10\n", "an unknown"},
                                        {SCORES, "head: {rows: 2, order_by: n, keep_ties: true}",
                                         "t,n\nr,5\nr,5\nr,1\n", "an unknown"},
                                        {SCORES, "number: {order_by: n, ties: apart}",
                                         "t,n,number\nr,5,2\nb,9,4\nr,10,5\nr,5,3\nb,,\nr,1,1\n",
                                         "an unknown"},
                                        {0}});
}

Test(table_work, a_sample_is_fair_and_the_same_for_its_seed) {
    expect_status(0, shell("(echo n; seq 4000) >t.csv"));
    const char *sample = shell("decant pipe 'head: {rows: 1000, seed: 7}' <t.csv").out;
    assert_text(
        shell("decant pipe 'sort: random(_row, 7)' 'head: 1000' 'sort: n' --threads 1 <t.csv").out,
        sample);
    cr_expect(strcmp(shell("decant pipe 'head: {rows: 1000, seed: 8}' <t.csv").out, sample) != 0);
    /* Each quarter should have 250, give or take 12. */
    expect_status(0, shell("decant pipe 'head: {rows: 1000, seed: 7}' 'group: {by: (n - 1) // "
                           "1000, count: c}' 'assert: {that: 200 < c < 300, rows: 4}' <t.csv"));
    /* From `printf 7:a | xxhsum -H3`. */
    assert_text(shell("printf 'x\\na\\n' | decant pipe 'compute: {x: \"random(x, 7)\"}'").out,
                "x\n552632793343976776\n");
}

Test(table_work, patterns_stand_for_columns) {
    assert_piped((const struct piped[]){
        {WIDE, "select: ['q*', id]", "q1,Q2,id\n2,3,1\n", NULL},
        {WIDE, "select: [b..a, '/^q\\d/']", "b,a,q1\n5,4,2\n", NULL},
        {WIDE, "select: {drop: ['a*b', 'id:Q2']}", "a,b\n4,5\n", NULL},
        {WIDE, "group: {by: 'a:b', sum: 'q*'}", "a,b,q1,Q2\n4,5,2,3\n", NULL},
        {"a,b,aXb\n2,3,x\n", "group: {by: a*b}", "a*b\n6\n", NULL},
        {WIDE, "transpose\nselect: '1*'\nhead: 1", "1\n2\n", NULL},
        {WIDE, "select: 'z*'", NULL, "there is no column \"z*\""},
        {0}});
    write_file("a.csv", WIDE);
    write_file("b.csv", "id,q1,Q2,a*b,a,b\n1,7,8,x,4,5\n");
    expect_status(0, shell("decant diff a.csv b.csv --ignore 'q*' --key a:b"));
}

Test(table_work, extract_and_transpose_give_columns) {
    assert_piped((const struct piped[]){
        {"d\n2021-07\nnone\n",
         "extract: {column: d, match: '(?<y>\\d+)(-)(?<m>\\d+)', to: columns}",
         "d,y,m\n2021-07,2021,07\nnone,,\n", NULL},
        {"d\na1\n", "extract: {column: d, match: '(.)(.)', into: [d, n]}", "d,n\na,1\n", NULL},
        {"d\na1\n", "compute: {e: \"extract(d, '(?<y>.)', to=columns)\"}", NULL,
         "a step of its own"},
        {WIDE, "transpose\ntranspose", WIDE, NULL},
        {SCORES, "transpose", NULL, "numbered: true"},
        {"a,b\n1,2\n", "transpose: {numbered: true}", "label,column_1\na,1\nb,2\n", NULL},
        {0}});
}

Test(table_work, a_full_join_keeps_every_row_and_every_key) {
    write_file("other.csv", "k,m\nz,1\na,2\n,3\n");
    assert_text(table_after("k,n\na,5\nb,6\n",
                            "- join: {with: other, on: k, type: full}\ninputs: {other: other.csv}"),
                "k,n,m\na,5,2\nb,6,\nz,,1\n,,3\n");
    assert_contains(shell("decant trace job.yaml --step join --row 3").out, "0 other  k: z");
}

Test(table_work, translate_takes_its_map_from_a_table) {
    write_file("other.csv", "note,from,to\n,ph,f\n,o,0\n");
    assert_text(
        table_after(
            "w\nPhoto\n",
            "- translate: {column: w, with: other, get: [from, to]}\ninputs: {other: other.csv}"),
        "w\nf0t0\n");
    write_file("other.csv", "from,to\na,1\na,2\n");
    assert_contains(
        error_after("w\na\n", "- translate: {column: w, with: other}\ninputs: {other: other.csv}"),
        "two translations");
}

Test(table_work, a_mean_of_many_fractions_is_rounded_correctly) {
    expect_status(0, shell("(echo a,b; seq 20000 | sed 's/.*/&00,&1/') >in.csv"));
    assert_text(
        shell("decant pipe 'group: {mean: {m: a / b}, places: 6}' <in.csv").out,
        shell("python3 -c \"from decimal import Decimal as D; print('m'); "
              "print(round(sum(D(100 * n) / (10 * n + 1) for n in range(1, 20001)) / 20000, 6))\"")
            .out);
}

Test(table_work, a_window_forgets_an_unknown_and_keeps_large_numbers) {
    assert_piped((const struct piped[]){
        {"x\n1\n?\n2\n3\n4\n",
         "--mode=puzzle\ngroup: {sum: {s: x}, max: {m: x}, concatenate: {c: x}, window: 2}",
         "x,s,m,c\n1,1,1,1\n?,,,1?\n2,,,?2\n3,5,3,23\n4,7,4,34\n", NULL},
        {"x\n100000000000000000000\n1\n2\n", "group: {sum: {s: x}, median: {m: x}, window: 2}",
         "x,s,m\n100000000000000000000,100000000000000000000,100000000000000000000\n1,"
         "100000000000000000001,50000000000000000000.5\n2,3,1.5\n",
         NULL},
        {"d\n2021-03-01\n2021-01-05\n2021-02-01\n2021-04-01\n",
         "group: {min: {m: d}, window: 2}\nselect: m",
         "m\n2021-03-01\n2021-01-05\n2021-01-05\n2021-02-01\n", NULL},
        {0}});
}

Test(table_work, fill_takes_a_mark_for_a_value_in_a_puzzle_and_for_a_blank_in_data) {
    assert_piped((const struct piped[]){
        {"n,x\n1,\n2,a\n3,?\n4, \n", "--mode=puzzle\nfill: x", "n,x\n1,\n2,a\n3,?\n4,?\n", NULL},
        {"n,x\n1,\n2,a\n3,NA\n4, \n", "--mode=data\n--unknown=NA\nfill: x",
         "n,x\n1,\n2,a\n3,a\n4,a\n", NULL},
        {0}});
}

#define RATES                                                                                      \
    "mode: data\ninputs: {rates: {file: rates.csv, columns: {from: {as: date, format: dmy}}}}\n"

Test(table_work, an_as_of_join_goes_by_value_and_refuses_two_types) {
    write_file("rates.csv", "from,rate\n01/02/2021,1.2\n02/01/2021,1.1\n");
    assert_text(table_after("day\n15 Jan 2021\n2021-02-01\n2020-12-31\n",
                            "- join: {with: rates, type: asof, order_by: day, order_equals: from, "
                            "get: rate}\n" RATES),
                "day,rate\n15 Jan 2021,1.1\n2021-02-01,1.2\n2020-12-31,\n");
    assert_contains(
        error_after("day\n2021-02-01\n",
                    "- join: {with: rates, type: asof, order_by: day, order_equals: rate}\n" RATES),
        "of another type");
    assert_contains(error_after("day\n2021-02-01\n",
                                "- join: {with: rates, type: asof, order_by: day}\n" RATES),
                    "give that as order_equals");
    assert_contains(error_after("day\n2021-02-01\n", "- join: {with: rates, type: asof}\n" RATES),
                    "needs order_by");
}

static int status_of_check(const char *rules) {
    return run_steps("id,total\n7,10.004\n8,\"$2,000.00\"\n",
                     FORMAT("- assert: %s\nmode: data\ninputs: {other: {file: other.csv, columns: "
                            "{id: number}}}\n",
                            rules))
        .status;
}

Test(table_work, assert_takes_a_tolerance_and_foreign_keys) {
    write_file("other.csv", "id,total\n7.0,10\n8,2000.01\n");
    cr_assert(status_of_check("{equals: other, tolerance: 0.01}") == 0);
    cr_assert(status_of_check("{equals: other, tolerance: 0.009}") == 1);
    cr_assert(status_of_check(
                  "{that: id == 7.5 and 8 >= id + 0.5, tolerance: 0.5, references: {id: other}}") ==
              0);
    cr_assert(status_of_check("{that: id == 7.5, tolerance: 0.49, references: {id: other}}") == 1);
    cr_assert(status_of_check("{that: id > 7, tolerance: 1, references: {id: other}}") == 1);
    cr_assert(status_of_check("{references: {total: other}}") == 1);
    cr_assert(status_of_check("{references: {id: other}, tolerance: 1}") == 2);
    cr_assert(status_of_check("{equals: other, tolerance: -1}") == 2);
}
