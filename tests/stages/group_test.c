/* group and runs. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(group);

Test(group, every_kind_of_total_in_the_order_written) {
    assert_text(
        table_after("k,n,w\nb,10,pear\na,0.1,Élan\nb,9,Apple\na,0.2,lane\nb,10,pear\n",
                    "- group: {by: k, max: {hi: n, z: w}, min: {lo: n, y: w}, count: rows,\n"
                    "    sum: {s: n}, product: {p: n}, first: {f: w}, last: {l: n},\n"
                    "    list: {all: n}, distinct: {d: n}, count_distinct: {c: w},\n"
                    "    concatenate: {j: n}, common: w, number: id}"),
        "k,hi,z,lo,y,rows,s,p,f,l,all,d,c,j,w,id\n"
        "b,10,pear,9,Apple,3,29,900,pear,10,10 9 10,10 9,2,10910,pea,1\n"
        "a,0.2,lane,0.1,Élan,2,0.3,0.02,Élan,0.2,0.1 0.2,0.1 0.2,2,0.10.2,Élan,2\n");
    assert_text(origins_of("01-group"),
                "_row,input,input_row\n1,0,1\n2,0,2\n1,0,3\n2,0,4\n1,0,5\n");
}

Test(group, numbers_past_a_machine_word_stay_exact) {
    assert_text(table_after("n\n9223372036854775807\n9223372036854775808\n1/3\n",
                            "- group: {sum: {s: n}, max: {hi: n}, min: {lo: n}}"),
                "s,hi,lo\n18446744073709551615.(3),9223372036854775808,1/3\n");
    assert_contains(error_after("n\n1e9000\n1e9000\n", "- group: {product: n}"), "past the limit");
}

Test(group, the_commonest_value_shows_the_odd_one_out) {
    assert_text(table_after("k,v\n1,a\n1,b\n2,c\n1,b\n2,d\n1,a\n1,b\n3,e\n3,\n",
                            "- group: {by: k, commonest: v}\nmode: puzzle"),
                "k,v\n1,b\n2,c\n3,\n");
}

Test(group, unknowns_flow_through_unless_skipped) {
    const char *table = "k,n\na,1\na,\na,?\na,2\n";
    const char *totals = "by: k, concatenate: {j: n}, sum: {s: n}, min: {m: n}, count: c";
    assert_text(table_after(table, FORMAT("- group: {%s}\nmode: puzzle", totals)),
                "k,j,s,m,c\na,1??2,,,4\n");
    assert_text(table_after(table, FORMAT("- group: {%s, skip_unknown: true}", totals)),
                "k,j,s,m,c\na,12,3,1,4\n");
}

Test(group, keys_may_be_computed_loose_or_unknown) {
    struct result result = run_steps("w\nElk\n?\nELK\notter\n\"\"\n",
                                     "- group: {by: [w, length(w)], ignore: case, count: n}");
    assert_text(result.out, "w,length(w),n\nElk,3,2\n,,2\notter,5,1\n");
    assert_contains(result.err, "2 rows have an unknown key");
}

Test(group, an_empty_table_has_no_groups_but_a_count) {
    assert_text(table_after("k\n", "- group: {by: k, count: n}"), "k,n\n");
    assert_text(table_after("k\n", "- group: {count: n}"), "n\n0\n");
}

Test(group, a_bad_row_leaves_no_trace_in_any_total) {
    const char *table = "k,n\na,1\nb,x\na,y\na,2\n";
    const char *step = "- group: {by: k, count: c, sum: {s: n}";
    assert_contains(error_after(table, FORMAT("%s}", step)), "in.csv:3");
    assert_text(table_after(table, FORMAT("%s}\n  on_error: drop", step)), "k,c,s\na,2,3\n");
    assert_text(table_after(table, FORMAT("%s}\n  on_error: blank", step)), "k,c,s\na,3,\nb,1,\n");
    table_after(table, FORMAT("%s, keep_rows: true}\n  on_error: drop", step));
    assert_text(read_file("out/job/latest/01-group.csv"), "_row,k,n,c,s\n1,a,1,2,3\n4,a,2,2,3\n");
}

Test(group, a_key_that_returns_starts_a_new_run) {
    const char *table = "k,v\na,1\na,2\nb,3\na,4\n";
    assert_text(table_after(table, "- runs: {by: k, concatenate: v, separator: '-'}"),
                "k,count,v\na,2,1-2\nb,1,3\na,1,4\n");
    assert_text(table_after(table, "- runs: {by: k, count: n, number: run, keep_rows: true}"),
                "k,v,n,run\na,1,2,1\na,2,2,1\nb,3,1,2\na,4,1,3\n");
}

static const char *many_rows(size_t count, size_t keys) {
    struct buffer table = buffer_in(&test_arena);
    buffer_add_string(&table, "k,n\n");
    for (size_t i = 0; i < count; i++)
        buffer_format(&table, "%zu,%zu\n", i % keys, i);
    return buffer_string(&table);
}

Test(group, totals_span_many_batches) {
    /* The even numbers below 30000 add up to 15000 * 14999, and the odd ones to 15000 squared. */
    assert_text(table_after(many_rows(30000, 2),
                            "- group: {by: k, sum: {s: n}, first: {f: n}, keep_rows: true}\n"
                            "- head: {rows: 2, from_end: true}"),
                "k,n,s,f\n0,29998,224985000,0\n1,29999,225000000,1\n");
}

Test(group, stages_that_hold_data_stop_at_the_memory_limit) {
    write_file("in.csv", many_rows(100000, 100000));
    const char *const steps[] = {"group: {median: n}", "join: {with: input, type: zip}",
                                 "reverse-rows: {}"};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        write_file("job.yaml", FORMAT("input: in.csv\nstages:\n- %s\n", steps[i]));
        assert_contains(expect_status(2, shell("decant run job.yaml --memory 1M")).err,
                        "needs more than --memory allows");
    }
}

Test(group, running_results_stand_beside_each_row) {
    assert_text(table_after("k,n\na,1\nb,10\na,x\na,0.5\nb,?\nb,1\n",
                            "- group: {by: k, sum: {sum: n}, count: nth, running: true}\n"
                            "  on_error: drop\nmode: puzzle"),
                "k,n,sum,nth\na,1,1,1\nb,10,10,1\na,0.5,1.5,2\nb,?,,2\nb,1,,3\n");
    assert_text(table_after("set,w\n,a\n1,b\n,c\n2,d\n,e\n",
                            "- group: {last: set, skip_unknown: true, running: true}"),
                "set,w\n,a\n1,b\n1,c\n2,d\n2,e\n");
    assert_text(table_after("k\na\na\nb\na\n", "- runs: {by: k, running: true}"),
                "k,count\na,1\na,2\nb,1\na,1\n");
    assert_text(table_after("n\n", "- group: {sum: n, running: true}"), "n\n");
}

Test(group, a_total_that_a_blank_has_spoilt_takes_no_more_on_any_thread) {
    expect_status(
        0, shell("(echo v,k; echo ,a; yes 1,a | head -n 50000; echo '$1,a'; echo '€2,a') >in.csv"));
    assert_text(
        expect_status(
            0, shell("decant pipe 'group: {by: k, sum: v, skip_unknown: false}' --input in.csv"))
            .out,
        "k,v\na,\n");
}

/* The sum of 1/p for the first 196 odd primes is 1.7245959, and has just over 1,000 digits as a
 * fraction. */
Test(group, whether_a_long_sum_is_rounded_does_not_hang_on_the_batch) {
    expect_status(0, shell("(echo v; yes 0.123456789012345678 | head -n 40; seq 3 1300 | factor | "
                           "awk 'NF == 2 { print \"1/\" $2 }' | head -n 196) >in.csv"));
    write_file("job.yaml", "input: in.csv\nstages: [group: {sum: v, places: 2}]\n");
    for (const char *const *batch = (const char *[]){"40", "1M", NULL}; *batch; batch++)
        assert_text(
            expect_status(0, shell("decant run job.yaml -o - --force --batch %s", *batch)).out,
            "v\n6.66\n");
}

Test(group, a_dropped_row_puts_no_extreme_in_doubt) {
    assert_text(
        table_after("t,n\n1:30,x\n2:45:10,1\n", "- group: {min: t, sum: n}\n  on_error: drop"),
        "t,n\n2:45:10,1\n");
}
