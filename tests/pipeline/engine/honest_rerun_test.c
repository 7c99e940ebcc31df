/* Ways in which a rerun, or a look at one, could mislead. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(honest_rerun);

Test(honest_rerun, a_table_that_is_not_there_is_never_read_as_its_row_numbers) {
    write_file("in.csv", "w,n,k\nab,1,HI\ncd,2,YO\n");
    write_file("s.csv", "_row,w\n1,ab\n2,cd\n");
    write_file("job.yaml", "input: in.csv\nstages: [{read: w, id: r}, {select: w, id: s}, "
                           "{reverse: k, from: r}, read: k]\n");
    assert_text(expect_status(0, shell("decant run job.yaml --after s --with s.csv")).out,
                "IHOY\n");
}

Test(honest_rerun, the_order_of_options_is_in_the_key_where_it_is_in_the_result) {
    assert_text(table_after("k,w\na,x\n", "- group: {by: k, count: c, first: w}"),
                "k,c,w\na,1,x\n");
    assert_text(table_after("k,w\na,x\n", "- group: {by: k, first: w, count: c}"),
                "k,w,c\na,x,1\n");
    assert_text(table_after("k,w\na,x\n", "- runs: {by: k, count: c, first: w}"), "k,c,w\na,1,x\n");
    assert_text(table_after("k,w\na,x\n", "- runs: {by: k, first: w, count: c}"), "k,w,c\na,x,1\n");
}

Test(honest_rerun, after_doubts_an_input_with_new_content) {
    table_after("n\n1\n", "- sort: n\n- head: 5");
    write_file("in.csv", "n\n1\n2\n");
    assert_contains(shell_in_doubt("stale", "decant run job.yaml --after sort -o -").err,
                    "in.csv has changed since");
}

Test(honest_rerun, two_jobs_of_one_name_see_only_their_own_runs) {
    expect_status(0, shell("mkdir a b"));
    write_file("a/job.yaml", "input: {text: \"w\\nant\"}\nstages: []\n");
    write_file("b/job.yaml", "input: {text: \"w\\nbee\"}\nstages: []\n");
    expect_status(0, shell("decant run a/job.yaml"));
    expect_status(2, shell("decant show b/job.yaml"));
    expect_status(0, shell("decant run b/job.yaml && decant run b/job.yaml --force && decant clean "
                           "b/job.yaml --keep 1"));
    assert_contains(expect_status(0, shell("decant show a/job.yaml")).out, "ant");
    expect_status(2, shell("decant diff a/job.yaml"));
}

Test(honest_rerun, a_run_that_fails_on_its_input_is_the_newest) {
    table_after("a,b\n1,2\n", "- sort: a");
    error_after("a,b\n1,2\n3,4,5\n", "- sort: a");
    assert_contains(shell("decant runs job.yaml").out, "failed");
    assert_contains(shell("decant report job.yaml -o page.html; cat page.html").out, "in.csv:3");
}

Test(honest_rerun, a_new_version_of_the_zones_is_a_reason_to_run_again) {
    write_file("in.csv", "t\n2021-07-14 12:00\n");
    write_file("job.yaml",
               "input: in.csv\nstages: [parse: {column: t, as: timestamp, zone: A/B}]\n");
    const char *run =
        "mkdir -p z/A; cp /usr/share/zoneinfo/%s z/A/B; TZDIR=$PWD/z decant run job.yaml -o -";
    assert_text(shell(run, "Europe/Oslo").out, "t\n2021-07-14T10:00:00Z\n");
    assert_text(shell(run, "Asia/Tokyo").out, "t\n2021-07-14T03:00:00Z\n");
    assert_contains(read_file("out/job/latest/run.json"), "utf8proc ");
}

Test(honest_rerun, a_history_that_was_copied_without_its_link_still_runs) {
    table_after("n\n1\n", "- sort: n");
    write_file("in.csv", "n\n2\n");
    assert_text(expect_status(0, shell("cp -rL out copy; decant run job.yaml --out copy -o -")).out,
                "n\n2\n");
    assert_text(read_file("copy/job/latest/01-sort.csv"), "_row,n\n1,2\n");
}

Test(honest_rerun, clean_leaves_a_run_that_is_being_read) {
    table_after("n\n1\n", "- sort: n");
    table_after("n\n2\n", "- sort: n");
    assert_contains(shell("flock -s out/job/0001/run.json decant clean job.yaml --keep 1").out,
                    "a command is reading it");
    expect_status(0, shell("decant show out/job/0001"));
}

Test(honest_rerun, damage_is_noticed_and_a_users_file_keeps_its_mode) {
    messages_after("w\nH\nI\n", "- read: w");
    expect_status(0, shell("printf '\\0\\0\\0' >out/job/latest/01-read.txt"));
    assert_contains(shell("decant show job.yaml").err, "01-read.txt");
    assert_contains(shell("decant report job.yaml -o page.html").err, "01-read.txt");
    assert_text(
        shell("touch o.csv; chmod 604 o.csv; decant run job.yaml -o o.csv >said; stat -c %%a o.csv")
            .out,
        "604\n");
}

Test(honest_rerun, an_input_that_no_step_reads_draws_a_warning) {
    assert_contains(run_steps("n\n1\n", "- sort: n\ninputs: {x: in.csv}").err,
                    "no step reads the input \"x\"");
}

Test(honest_rerun, a_command_ends_with_decant_or_at_its_time_limit) {
    write_file("in.csv", "n\n1\n");
    write_file(
        "job.yaml",
        "input: in.csv\nstages: [command: {run: [sh, -c, 'echo $$ >pid; exec sleep 500']}]\n");
    expect_status(0, shell("decant run job.yaml --allow-commands & while [ ! -s pid ]; do sleep "
                           "0.05; done; kill $!; wait; "
                           "for i in $(seq 200); do ps -o stat= -p $(cat pid) | grep -qv Z || exit "
                           "0; sleep 0.05; done; exit 1"));
    write_file("job.yaml", "input: in.csv\nstages: [command: {run: [sleep, 500], timeout: 1}]\n");
    assert_contains(expect_status(2, shell("decant run job.yaml --allow-commands")).err,
                    "past its timeout");
    write_file("job.yaml", "input: in.csv\nstages: [command: {run: [cat]}]\n");
    assert_text(expect_status(
                    0, shell("env --ignore-signal=CHLD decant run job.yaml --allow-commands -o -"))
                    .out,
                "n\n1\n");
}
