#include "tests/support/served.h"

#include "pipeline/base/files.h"

#include <stdio.h>

#define JOB "input: in.csv\nstages:\n- a1z26: n\n- read: n\n"

SERVED_SUITE(live);

static void start(const char *job, const char *flags) {
    write_file("in.csv", "k,n\na,8\nb,9\n");
    write_file("job.yaml", job);
    served_start(FORMAT("exec decant serve job.yaml %s", flags));
}

static void replace_job(const char *job) {
    write_file("next", job);
    cr_assert(rename("next", "job.yaml") == 0);
}

Test(live, it_outlives_a_broken_job_a_missing_input_and_a_failed_run) {
    start("stages: [\n", "");
    served_await_end("not valid YAML");
    replace_job("input: later.csv\nstages:\n- a1z26: n\n");
    served_await_end("cannot read later.csv");
    write_file("later.csv", "n\n27\n");
    served_await_end("\"status\":\"failed\"");
    assert_contains(served_expect(200, "run?run=1", NULL),
                    "\"badCell\":{\"index\":0,\"number\":\"1\",\"column\":\"n\"}");
    replace_job(JOB);
    served_await_end("\"status\":\"complete\"");
    assert_contains(served_stop(), "HI\n");
}

Test(live, it_outlives_a_run_that_is_out_of_memory) {
    expect_status(0, shell("seq -f %%0200.0f 1000000 >large.csv"));
    write_file("in.csv", "k,n\na,8\nb,9\n");
    write_file("job.yaml", "input: {file: large.csv, header: false}\nstages:\n- transpose\n");
    served_start(FORMAT("ulimit -v 200000; exec '%s' serve job.yaml --memory 8G --threads 1",
                        project_path("build/decant")));
    served_await_end("the run ran out of memory");
    replace_job(JOB);
    served_await_end("\"status\":\"complete\"");
    served_stop();
}

Test(live, it_outlives_a_run_that_the_system_kills) {
    start("input: in.csv\nstages:\n- command: {run: [sh, -c, 'kill -KILL $PPID']}\n",
          "--allow-commands");
    served_await_end("when it runs out of memory");
    replace_job(JOB);
    served_await_end("\"status\":\"complete\"");
    served_stop();
}

Test(live, a_long_run_shows_progress_and_a_newer_save_cancels_it) {
    expect_status(0, shell("seq 400000 >long.csv"));
    start("input: {file: long.csv, header: false}\nstages:\n"
          "- command: {run: [sh, -c, 'touch started; exec sleep 1000'], timeout: 1000}\n",
          "--allow-commands");
    served_await("\"progress\":{\"step\":");
    while (!path_exists("started"))
        served_await("\"isRunning\":true");
    replace_job(JOB);
    assert_contains(served_await_end("\"newest\":1"), "\"errors\":[]");
    served_stop();
    assert_lacks(shell("ls -A out/job").out, "0002");
}

Test(live, the_job_is_run_again_if_its_runs_are_removed) {
    start(JOB, "");
    served_await_end("\"newest\":1");
    replace_job(JOB "- read: k\n");
    served_await_end("\"newest\":2");
    cr_assert(rename("out", "gone") == 0);
    served_await_end("\"newest\":1");
    assert_contains(read_file("out/job/0001/job.yaml"), "read: k");
    served_stop();
}

Test(live, a_table_gets_a_job_once) {
    write_file("my data.csv", "k;n\na;8\n");
    const char *wanted = expect_status(0, shell("decant init 'my data.csv' -o -")).out;
    for (int round = 0; round < 2; round++) {
        served_start("exec decant serve 'my data.csv'");
        served_await_end("\"newest\":1");
        served_stop();
        assert_text(read_file("my data.yaml"), wanted);
    }
    write_file("my data.tsv", "k\tn\n");
    assert_contains(expect_status(2, shell("decant serve 'my data.tsv'")).err, "is no job for");
    assert_contains(expect_status(2, shell("decant serve none.yaml")).err, "cannot read");
    assert_contains(expect_status(2, shell("decant serve out")).err, "is a folder");
}

/* ---- Rows ---- */

/* Large enough for an index. Row n has the key 100,000 - n, and every seventh a line break. */
Test(live, any_row_is_reached_by_place_number_or_text) {
    expect_status(0, shell("awk 'BEGIN { print \"key,w\"; for (n = 1; n <= 90000; n++) print "
                           "100000 - n \",\" (n == 61 ? \"CAF\303\211\" : n %% 7 ? \"plain\" : "
                           "\"\\\"two\\nlines \\\"\\\"\" n \"\\\"\\\"\\\"\") }' >large.csv"));
    start("input: large.csv\nstages:\n- sort: key\n", "");
    served_await_end("\"newest\":1");
    const char *rows = served_expect(200, "rows?run=1&step=sort&start=89998&size=5", NULL);
    assert_contains(rows, "\"lines\":[[\"2\"],[\"1\"]],\"total\":90000");
    assert_contains(
        rows, "\"place\":1,\"rows\":[[\"1\",\"99999\",\"plain\"],[\"2\",\"99998\",\"plain\"]]");
    assert_contains(
        served_expect(200, "rows?run=1&step=sort&start=20000&size=1", NULL),
        "\"place\":20001,\"rows\":[[\"70000\",\"30000\",\"two\\nlines \\\"70000\\\"\"]");
    assert_contains(served_expect(200, "rows?run=1&step=sort&start=90000&size=5", NULL),
                    "\"lines\":[],\"total\":90000");
    static const char *const places[][2] = {
        {"number=1", "90000"},
        {"number=90001", "0"},
        {"text=cafe&after=89990", "89940"},
        {"text=%2270000%22", "20001"},
        {"text=30000,", "0"},
        {"number=1&sort=key&descending=1", "1"},
        {"number=89990&filter=key<10020&isCondition=1", "11"},
    };
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_text(served_expect(200, FORMAT("place?run=1&step=sort&%s", places[i][0]), NULL),
                    places[i][1]);

    expect_status(0, shell("sed s/99999,plain/99999,other/ out/job/0001/01-sort.csv >edited && "
                           "cat edited >out/job/0001/01-sort.csv"));
    rows = served_expect(200, "rows?run=1&step=sort&start=89999&size=1", NULL);
    assert_contains(rows, "\"isAltered\":true");
    assert_contains(rows, "\"other\"");
    served_stop();
}

Test(live, a_view_takes_any_name_of_a_column_and_tells_of_doubts) {
    start("input: odd.csv\nstages: []\n", "");
    write_file("odd.csv", "a - b,\"x: {y}, 'z'\",when\n2,b,3/4/21\n1,a,4/3/21\n");
    served_await_end("\"status\":\"complete\"");
    static const char *const names[] = {"a%20-%20b", "x:%20%7By%7D,%20'z'", "_row&descending=1"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_contains(
            served_expect(200, FORMAT("rows?run=1&step=0&size=9&sort=%s", names[i]), NULL),
            "\"lines\":[[\"2\"],[\"1\"]]");
    for (int round = 0; round < 2; round++)
        assert_contains(served_expect(200, "rows?run=1&step=0&sort=when", NULL), "3/4/21");
    served_stop();
}

/* So many that the diff is made without most of them. */
Test(live, a_row_is_found_again_in_a_run_whose_input_has_shifted) {
    expect_status(0, shell("(echo n; seq 300000) >large.csv"));
    start("input: large.csv\nstages:\n- filter: n != 0\n", "");
    served_await_end("\"newest\":1");
    expect_status(0, shell("(echo n; echo 0; seq 300000 | sed '/^7$/d; s/^200000$/0\\n0\\n&/') "
                           ">next.csv && mv next.csv large.csv"));
    served_await_end("\"newest\":2");
    static const char *const rows[][2] = {
        {"1", "2"}, {"150000", "150000"}, {"250000", "250002"}, {"300000", "300002"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_text(
            member_of(served_expect(200,
                                    FORMAT("same-row?run=1&in=2&step=filter&number=%s", rows[i][0]),
                                    NULL),
                      "number"),
            rows[i][1]);
    assert_text(served_expect(200, "same-row?run=1&in=2&step=filter&number=7", NULL), "{}");
    served_stop();
}
