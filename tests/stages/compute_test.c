/* Expressions within a job: compute, where, and what filter, sort and read do with them. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(compute);

Test(compute, padded_numbers_are_not_octal_and_decimals_have_no_noise) {
    assert_text(table_after("n\n007\n008\n010\n", "- compute: {m: n + 1}"),
                "n,m\n007,8\n008,9\n010,11\n");
    assert_text(table_after("a,b\n0.1,0.2\n1.11,2.22\n", "- compute: {t: a + b}"),
                "a,b,t\n0.1,0.2,0.3\n1.11,2.22,3.33\n");
}

Test(compute, an_entry_sees_those_before_it) {
    assert_text(table_after("N,b\n1,5\n", "- compute: {c: b, b: b * 2, d: b + c, n: n + 1, e: N}"),
                "N,b,c,d,e\n2,10,5,15,2\n");
    assert_contains(error_after("a\n1\n", "- compute: {b: c, c: a}"), "no column \"c\"");
}

Test(compute, a_number_that_is_a_columns_name_is_that_column_only_by_itself) {
    assert_text(
        table_after("1,2\nb,y\na,x\n", "- compute: {n: 2, m: (2), s: 2 + 1}\n- sort: {by: 1}"),
        "1,2,n,m,s\na,x,x,2,3\nb,y,y,2,3\n");
}

Test(compute, a_column_may_have_the_name_of_an_option) {
    assert_text(table_after("a\n1\n", "- compute: {columns: {where: a + 1, columns: 3}}"),
                "a,where,columns\n1,2,3\n");
}

Test(compute, a_bad_cell_follows_on_error) {
    const char *csv = "n\n4\n0\n";
    const char *step = "- compute: {q: 10 / n, next: n + 1}";
    assert_contains(error_after(csv, step), "column \"n\" is \"0\": division by zero");
    assert_text(table_after(csv, FORMAT("%s\n  on_error: blank", step)),
                "n,q,next\n4,2.5,5\n0,,1\n");
    assert_text(table_after(csv, FORMAT("%s\n  on_error: drop", step)), "n,q,next\n4,2.5,5\n");
}

Test(compute, a_mistake_has_a_caret_and_a_hint) {
    const char *error = error_after("answer\nA\n", "- compute: {x: \"'<' & anwser\"}");
    assert_contains(error, "job.yaml:3:23");
    assert_contains(error, "Did you mean \"answer\"?");
    assert_contains(error_after("a,b\n1,2\n", "- compute: {x: max(a, b)}"), "in double quotes");
    assert_contains(error_after("a,b\n1,2\n", "- read: {column: a, b}"), "a comma ends a value");
    assert_contains(error_after("a\n1\n", "- compute: {x: 'yes'}"), "\"'yes'\"");
    assert_contains(error_after("a\n1\n", "- a1z26: {column: a + 1}"), "with compute");
}

Test(compute, a_half_solved_table_keeps_its_marks) {
    assert_text(
        messages_after("a,b\nT,A\n,K\nT,O\n*,H\n", "- read: a & b\nunknown: '*'\nmode: puzzle"),
        "TA*KTO*H\n");
}

Test(compute, where_leaves_other_rows_alone) {
    const char *csv = "n,k\n1,a\nx,b\n3,\n";
    struct result result = run_steps(csv, "- a1z26: {column: n, where: k == 'a'}");
    assert_text(result.out, "n,k\nA,a\nx,b\n3,\n");
    assert_contains(result.err, "1 row has an unknown to filter by");
    assert_text(table_after(csv, "- compute: {where: is_number(n), n: n * 2, m: n + 1}"),
                "n,k,m\n2,a,3\nx,b,\n6,,7\n");
    assert_text(table_after(csv, "- sexagesimal: {column: n, into: [k, s], where: _row != 2}"),
                "n,k,s\n1,1,0\nx,b,\n3,3,0\n");
    assert_contains(error_after(csv, "- a1z26: {column: n, where: n > 0}"), "not a number");
}

Test(compute, filter_equals_compares_as_text) {
    assert_text(
        table_after("id\n1e5\n100000\n42e8817\n", "- filter: {column: id, equals: [1e5, 42e8817]}"),
        "id\n1e5\n42e8817\n");
    assert_text(table_after("cc\nNO\nfalse\nSE\n", "- filter: {column: cc, equals: NO}"),
                "cc\nNO\n");
    assert_text(table_after("a,b\n1,\n2,x\n", "- filter: {column: b, equals: ''}"), "a,b\n1,\n");
    assert_text(table_after("lap\n1:30\n90\n", "- filter:\n    column: lap\n    equals: 1:30"),
                "lap\n1:30\n");
}

Test(compute, filter_patterns_know_lines_and_unicode) {
    assert_text(table_after("memo\n\"red\ngreen\"\nevergreen\nblue\n",
                            "- filter: {column: memo, match: green}"),
                "memo\n\"red\ngreen\"\nevergreen\n");
    assert_text(table_after("w\ncrème\n", "- filter: {column: w, match: '^.{5}$'}\n"
                                          "- filter: {column: w, match: CRÈME, ignore: case}\n"
                                          "- compute: {w: upper(w)}"),
                "w\nCRÈME\n");
}

Test(compute, filter_drops_a_row_whose_condition_is_unknown) {
    const char *csv = "n\n1\n?\n10\n";
    struct result result = run_steps(csv, "- filter: n > 2\nmode: puzzle");
    assert_text(result.out, "n\n10\n");
    assert_contains(result.err, "1 row has an unknown to filter by");
    assert_text(table_after(csv, "- filter: {where: n > 2, invert: true}\nmode: puzzle"), "n\n1\n");
}

Test(compute, filter_tests_against_a_word_list) {
    const char *csv = "w\nSTAR\nrats\ntars\n";
    write_file("words.txt", "star\r\n\r\n tars\r\n");
    write_file("words.csv", "n,word\nrats,star\n");
    assert_text(table_after(csv, "- filter: {column: w, in_file: words.txt}"), "w\ntars\n");
    assert_text(table_after(csv, "- filter: {column: w, in_file: words.txt, ignore: case}"),
                "w\nSTAR\ntars\n");
    assert_text(table_after(csv, "- filter: {column: w, in: list}\ninputs: {list: words.csv}"),
                "w\nrats\n");
    assert_text(table_after(csv, "- filter: {column: reverse(w), in: list, in_column: word, "
                                 "invert: true}\ninputs: {list: words.csv}"),
                "w\nSTAR\ntars\n");
    write_file("words.txt", "rats\n");
    assert_text(table_after(csv, "- filter: {column: w, in_file: words.txt}"), "w\nrats\n");
}

Test(compute, filter_needs_a_whole_test) {
    assert_contains(error_after("w\na\n", "- filter: {column: w}"), "no test for it");
    assert_contains(error_after("w\na\n", "- filter: {match: a}"), "needs the option \"column\"");
    assert_contains(error_after("w\na\n", "- filter"), "needs a test");
}

Test(compute, sort_takes_expressions_as_keys) {
    const char *csv = "a,b\n1,3\n?,1\n2,5\n1,2\n";
    assert_text(table_after(csv, "- sort: {by: a / b}"), "a,b\n1,3\n2,5\n1,2\n?,1\n");
    assert_text(table_after(csv, "- sort: {by: [{column: b % 2, order: desc}, -b]}"),
                "a,b\n2,5\n1,3\n?,1\n1,2\n");
    assert_contains(error_after(csv, "- sort: {by: 9}"), "no column \"9\"");
}

Test(compute, sort_follows_a_given_order) {
    const char *step = "- sort: {by: {column: c, follow: [red, orange, yellow]%s}}";
    const char *csv = "c\nYellow\nRED\n?\norange\n";
    assert_text(table_after(csv, FORMAT(step, "")), "c\nRED\norange\nYellow\n?\n");
    assert_text(table_after(csv, FORMAT(step, ", order: desc")), "c\nYellow\norange\nRED\n?\n");
    assert_contains(error_after("c\npink\n", FORMAT(step, "")), "\"pink\": not in the order");
}

Test(compute, read_gives_a_message_for_each_column_and_group) {
    const char *csv = "g,a,b\n2,H,O\n1,N,U\n2,I,K\n";
    assert_text(messages_after(csv, "- read: {column: [a, lower(b)], expect: [hni, ouk]}"),
                "HNI\nouk\n");
    assert_text(messages_after(csv, "- read: {column: [a, b], by: g, separator: '-'}"),
                "H-I\nO-K\nN\nU\n");
    assert_text(messages_after(csv, "- read: {column: a, where: g == 2}"), "HI\n");
    assert_contains(error_after(csv, "- read: {column: a, expect: [x, y]}"), "2 messages for 1");
}

Test(compute, read_expects_as_many_groups_as_it_is_told) {
    const char *csv = "g,a\n2,H\n1,N\n2,I\n";
    const char *step = "- read: {column: a, by: g, expect: %s}";
    expect_status(0, run_steps(csv, FORMAT(step, "[HI, N]")));
    expect_status(1, run_steps(csv, FORMAT(step, "[HI]")));
    expect_status(1, run_steps(csv, FORMAT(step, "[HI, N, X]")));
}

Test(compute, help_covers_the_language) {
    assert_contains(shell("decant help expressions").out, "a1z26(cell, [to]");
    assert_contains(shell("decant help gcd").out, "gcd(12, 18) gives 6");
    assert_contains(shell("decant help a1z26").out, "where");
    assert_contains(expect_status(2, shell("decant help flor")).err, "Did you mean \"floor\"?");
}
