/* What the page asks the server to change: cells, steps and doubts. */
#include "tests/support/served.h"

#include "pipeline/base/files.h"

#include <stdio.h>

#define JOB "input: in.csv\nstages:\n- a1z26: n\n- read: n\n"

SERVED_SUITE(changes);

static void start(const char *csv, const char *job) {
    write_file("in.csv", csv);
    write_file("job.yaml", job);
    served_start("exec decant serve job.yaml");
    served_await_end("\"newest\":1");
}

Test(changes, steps_that_are_added_do_what_the_view_did_or_are_refused) {
    start("k,n\na,8\nb,9\n", "input: in.csv\nparams: {who: k}\nstages:\n- read: $who\n");
    assert_contains(served_expect(200, "rows?run=1&step=0&filter=k*2>1&isCondition=1&sort=n", NULL),
                    "}\\n  on_error: blank\\n- sort: {by: n}\\n\"");
    assert_contains(served_expect(422, "rows?run=1&step=0&filter=Ann&isCondition=1", NULL),
                    "choose Rows with");
    assert_contains(served_expect(422, served_with_version("steps?step=input"),
                                  "- filter: {where: k = '$who'}"),
                    "params");
    served_expect(422, served_with_version("steps?step=input"), "sort");
    served_expect(409, "steps?step=input&version=0", "- sort: n");
    served_stop();
}

Test(changes, a_cell_is_corrected_where_it_was_made_even_in_one_of_two_like_rows) {
    start("id,name,n\n1,Zoe,5\n2,Ann,6\n2,Ann,6\n",
          "input: in.csv\nstages: [compute: {m: n * 2}]\n");
    served_set_cell(200, "run=1&step=compute", 3, "n", "7");
    served_stop();
    assert_text(shell("decant run job.yaml -q -o -").out,
                "id,name,n,m\n1,Zoe,5,10\n2,Ann,6,12\n2,Ann,7,14\n");
}

Test(changes, the_corrections_are_those_that_fix_records) {
    write_file("twin.yaml", JOB);
    start("k,n\na,8\nb,9\nc,1\n", JOB);
    served_expect(
        200, "cells?run=1&step=input",
        "{\"all\": [{\"action\": \"change\", \"number\": \"2\", \"column\": \"n\", "
        "\"text\": \"01\"}, {\"action\": \"remove\", \"number\": \"3\"}, {\"action\": "
        "\"add\", \"number\": \"1\", \"cells\": [{\"column\": \"n\", \"text\": \"4\"}]}]}");
    served_await_end("\"newest\":2");
    expect_status(0, shell("decant run twin.yaml && printf '_row,k,n\\n1,a,8\\n,,4\\n2,b,01\\n' "
                           ">out/twin/0001/00-input.csv && decant fix twin.yaml"));
    assert_text(read_file("job.fixes.csv"), read_file("twin.fixes.csv"));

    served_set_cell(422, "run=2&step=input", 3, "n", "5");
    served_set_cell(422, "run=2&step=input", 2, "_row", "5");
    served_set_cell(422, "run=2&step=read", 2, "n", "5");
    served_set_cell(422, "run=2&step=input", 2, "n", "\xff");
    served_expect(422, "cells?run=2&step=input", "[");
    assert_text(read_file("job.fixes.csv"), read_file("twin.fixes.csv"));
    served_stop();
}

Test(changes, nothing_is_undone_or_withdrawn_that_the_page_has_not_seen) {
    start("k,n\na,8\nb,9\n", JOB);
    served_set_cell(200, "run=1&step=input", 1, "n", "1");
    const char *version = member_of(served_expect(200, "corrections", NULL), "version");
    assert_contains(served_set_cell(200, "run=1&step=input", 2, "n", "2"), "\"serial\":3");
    const char *both = read_file("job.fixes.csv");
    served_expect(409, "undo?serial=2", "");
    served_expect(409, FORMAT("corrections?version=%s", version),
                  "{\"all\": [{\"action\": \"remove\", \"number\": \"1\"}]}");
    assert_text(read_file("job.fixes.csv"), both);
    served_expect(200, "undo?serial=3", "");
    served_expect(409, "undo?serial=3", "");
    assert_lacks(read_file("job.fixes.csv"), "k=b");
    assert_contains(read_file("job.fixes.csv"), "k=a");
    served_stop();
}

Test(changes, undo_reaches_an_id_that_was_put_into_an_included_file) {
    write_file("part.yaml", "stages:\n- a1z26: {column: n, into: l}\n");
    start("k,n\na,8\n", "input: in.csv\nstages:\n- include: part.yaml\n");
    served_set_cell(200, "run=1&step=a1z26", 1, "l", "Q");
    assert_contains(read_file("part.yaml"), "id: a1z26-l");
    served_expect(200, "undo?serial=2", "");
    assert_lacks(read_file("part.yaml"), "id:");
    served_stop();
}

Test(changes, no_change_is_made_unless_what_it_replaces_has_a_copy) {
    start("k,n\na,8\n", JOB);
    write_file("out/.versions", "");
    assert_contains(served_expect(422, served_with_version("step?action=remove&step=read"), "{}"),
                    "cannot keep a copy");
    assert_text(read_file("job.yaml"), JOB);
    served_stop();
}

/* Each way is taken from the same run, and must leave a job that runs without that doubt. */
Test(changes, every_way_that_is_offered_settles_its_doubt) {
    static const struct {
        const char *csv, *steps, *step;
        size_t ways;
    } cases[] = {
        {"d\n3/4/21\n", "- sort: d", "sort", 3},
        {"d\n1/15/2022 10:00\n", "- sort: d", "sort", 2},
        {"e\nx3/4/21\n", "- compute: {d: \"replace(e, 'x', '')\"}\n- sort: d", "sort", 3},
        {"n\n1\nNA\n", "- sort: n\nmode: data", "sort", 3},
        {"n\n(5)\n7\n", "- sort: n", "sort", 3},
        {"t\n8:30\n", "- parse: {column: t, as: duration}", "parse", 3},
        {"n\n$5\n€4\n", "- group: {sum: n}", "group", 2},
        {"a,b\nx,\n", "- compute: {c: a & b}", "compute", 3},
        {"w\nx\nx \n", "- distinct", "distinct", 2},
        {"w\nOslo\n", "- lookup: {on: w, map: {oslo: 1}}\nmode: data", "lookup", 2},
        {"w\n#N/A\n", "- index: {column: w, at: 1}\nmode: puzzle", "index", 2},
        {"a;b,c\n1;2,3\n", "- reverse-rows", "input", 5},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *job = FORMAT("input: in.csv\nstages:\n%s\n", cases[i].steps);
        expect_status(0, shell("rm -rf out"));
        start(cases[i].csv, job);
        const char *doubts = strstr(served_expect(200, "run?run=1", NULL), "\"doubts\":[{");
        cr_assert(doubts, "%s", job);
        const char *id = member_of(doubts, "id");
        const char *ask = FORMAT("settle?run=1&step=%s&doubt=%c&way=", cases[i].step,
                                 strstr(doubts, "\"index\":")[strlen("\"index\":")]);
        size_t way = 0;
        for (; served_ask(FORMAT("%s%zu", ask, way), "").status == 200; way++) {
            struct result run = shell("decant run job.yaml --out other");
            cr_assert(run.status < 2 && !strstr(run.err, FORMAT("doubt[%s]", id)), "%s%s",
                      read_file("job.yaml"), run.err);
            served_expect(409, FORMAT("%s0", ask), "");
            write_file("job.yaml", job);
        }
        cr_assert(way == cases[i].ways, "%zu ways for %s", way, job);
        served_stop();
    }
}
