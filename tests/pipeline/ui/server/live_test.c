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
    assert_contains(rows, "[[1,\"1\",\"99999\",\"plain\"],[2,\"2\",\"99998\",\"plain\"]]");
    assert_contains(served_expect(200, "rows?run=1&step=sort&start=20000&size=1", NULL),
                    "[20001,\"70000\",\"30000\",\"two\\nlines \\\"70000\\\"\"]");
    assert_contains(served_expect(200, "rows?run=1&step=sort&start=90000&size=5", NULL),
                    "\"lines\":[],\"total\":90000");
    static const char *const places[][2] = {
        {"number=1", "90000"},
        {"number=90001", "0"},
        {"text=cafe&after=89990", "89940"},
        {"text=%2270000%22", "20001"},
        {"text=30000,", "0"},
        {"number=1&sort=key&descending=1", "1"},
        {"number=89990&filter=key<10020", "11"},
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

/* ---- Changes ---- */

Test(live, steps_that_are_added_do_what_the_view_did_or_are_refused) {
    start("input: in.csv\nparams: {who: k}\nstages:\n- read: $who\n", "");
    served_await_end("\"newest\":1");
    assert_contains(served_expect(200, "rows?run=1&step=0&filter=k*2>1&sort=n", NULL),
                    "}\\n  on_error: blank\\n- sort: {by: n}\\n\"");
    assert_contains(served_expect(422, "rows?run=1&step=0&filter=Ann", NULL), "use Find");
    assert_contains(served_expect(422, "steps?step=input", "- filter: {where: k = '$who'}"),
                    "params");
    served_stop();
}

Test(live, a_cell_is_corrected_where_it_was_made_even_in_one_of_two_like_rows) {
    write_file("twins.csv", "id,name,n\n1,Zoe,5\n2,Ann,6\n2,Ann,6\n");
    start("input: twins.csv\nstages: [compute: {m: n * 2}]\n", "");
    served_await_end("\"newest\":1");
    served_expect(200, "correction?run=1&step=compute&number=3&column=n", "7");
    served_stop();
    assert_text(shell("decant run job.yaml -q -o -").out,
                "id,name,n,m\n1,Zoe,5,10\n2,Ann,6,12\n2,Ann,7,14\n");
}

Test(live, a_correction_is_the_one_that_fix_records) {
    write_file("twin.yaml", JOB);
    start(JOB, "");
    served_await_end("\"newest\":1");
    served_expect(200, "correction?run=1&step=input&number=2&column=n&note=a,%20slip", "01");
    served_await_end("\"newest\":2");
    expect_status(0, shell("decant run twin.yaml && printf '_row,k,n\\n1,a,8\\n2,b,01\\n' "
                           ">out/twin/0001/00-input.csv && decant fix twin.yaml -m 'a, slip'"));
    assert_text(read_file("job.fixes.csv"), read_file("twin.fixes.csv"));

    served_expect(409, "correction?run=1&step=input&number=2&column=n", "5");
    served_expect(422, "correction?run=2&step=input&number=2&column=n", "01");
    served_expect(422, "correction?run=2&step=input&number=3&column=n", "5");
    served_expect(422, "correction?run=2&step=input&number=2&column=_row", "5");
    served_expect(422, "correction?run=2&step=read&number=2&column=n", "5");
    served_expect(422, "correction?run=2&step=input&number=2&column=n", "\xff");
    const char *version = member_of(served_expect(200, "corrections", NULL), "version");
    served_expect(200, "correction?run=2&step=input&number=2&column=n", "5");
    served_expect(409, FORMAT("undo?index=0&version=%s", version), "");
    assert_contains(read_file("job.fixes.csv"), "input,change,k=b; n=9,n,9,5,,\"a, slip\",");
    served_stop();
}

Test(live, steps_go_after_the_last_however_the_job_is_laid_out) {
    static const char *const jobs[][2] = {
        {"input: in.csv", "input: in.csv\nstages:\n  - sort: n\n"},
        {"input: in.csv\nstages:\n  # none yet\n",
         "input: in.csv\nstages:\n  # none yet\n  - sort: n\n"},
        {"stages:\n- read: k # why\n\n# The input.\ninput: in.csv\n",
         "stages:\n- read: k # why\n- sort: n\n\n# The input.\ninput: in.csv\n"},
        {"\xEF\xBB\xBF"
         "input: in.csv\r\nstages:\r\n    - sort: k\r\n",
         "\xEF\xBB\xBF"
         "input: in.csv\r\nstages:\r\n    - sort: k\r\n    - sort: n\r\n      from: input\r\n"},
        {"{input: in.csv} # é", "{input: in.csv, stages: [{sort: n}]} # é"},
        {"input: in.csv\nstages: [read: k, # é]\n ]",
         "input: in.csv\nstages: [read: k, {sort: n}, # é]\n ]"},
        {"stages: []\ninput: in.csv\n", "stages: [{sort: n}]\ninput: in.csv\n"},
        {"{\"input\": \"in.csv\", \"stages\": [{\"read\": [\"k\"]} ]}",
         "{\"input\": \"in.csv\", \"stages\": [{\"read\": [\"k\"]}, {sort: n} ]}"},
        {"input: in.csv\nstages:\n  - read:\n      column: k\n      expect: |\n        #ab\n",
         "input: in.csv\nstages:\n  - read:\n      column: k\n      expect: |\n        #ab\n  - "
         "sort: n\n"},
    };
    start(JOB, "");
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        replace_job(jobs[i][0]);
        served_expect(200, "steps?step=input", "- sort: n\n");
        assert_text(read_file("job.yaml"), jobs[i][1]);
    }
    replace_job("{input: in.csv}");

    served_expect(422, "steps?step=input", "sort");
    assert_text(read_file("job.yaml"), "{input: in.csv}");
    served_stop();
}
