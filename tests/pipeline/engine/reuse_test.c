/* Reusing steps, and carrying on from saved tables. */
#include "pipeline/base/files.h"
#include "pipeline/data/runs/record.h"
#include "pipeline/data/runs/step_files.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(reuse);

#define CSV "n,w\n9,b\n8,a\n"
#define STEPS "- a1z26: {column: n, into: l}\n- sort: w\n- read: l"

/* A letter for each step of a run: r if it was reused, e if edited, and - if it was run. */
static const char *reuse_in(const char *run_name) {
    struct run_record run;
    struct error error;
    cr_assert(run_record_load(&run, &test_arena, FORMAT("out/job/%s", run_name), &error), "%s",
              error.message);
    struct buffer letters = buffer_in(&test_arena);
    for (size_t i = 0; i < run.steps.count; i++) {
        const struct step_record *step = &run.steps.items[i];
        cr_assert(step_is_intact(step));
        buffer_add_byte(&letters, step->is_edited ? 'e' : step->is_reused ? 'r' : '-');
    }
    return buffer_string(&letters);
}

Test(reuse, with_nothing_changed_no_run_is_made_but_the_results_come) {
    messages_after(CSV, STEPS);
    write_file("job.yaml", "# other layout\nstages:\n  - a1z26:\n      into: [l]\n      column: "
                           "'n'\n  - sort: {by: {column: w}}\n"
                           "  - read: {column: l}\ninput: ./in.csv\n");
    struct result again = expect_status(0, shell("touch in.csv; decant run job.yaml -o last.csv"));
    assert_text(again.out, "HI\n");
    assert_contains(again.err, "Nothing has changed");
    assert_text(read_file("last.csv"), "n,w,l\n8,a,H\n9,b,I\n");
    cr_assert(!path_exists("out/job/0002"));
    expect_status(0, shell("decant run job.yaml --force"));
    assert_text(reuse_in("0002"), "----");
}

Test(reuse, neither_time_nor_size_is_trusted) {
    messages_after(CSV, STEPS);
    struct result result = shell("cp -p in.csv old; printf 'n,w\\n1,b\\n8,a\\n' >in.csv; touch -r "
                                 "old in.csv; decant run job.yaml");
    assert_text(result.out, "HA\n");
    assert_contains(result.err, "file changed");
    assert_contains(result.err, "input changed");
}

Test(reuse, only_what_a_change_reaches_is_run) {
    messages_after(CSV, STEPS);
    assert_text(
        messages_after(
            CSV,
            "- a1z26: {column: n, into: l}\n- sort: {by: {column: w, order: desc}}\n- read: l"),
        "IH\n");
    assert_text(reuse_in("0002"), "rr--");
    assert_contains(read_file("out/job/0002/run.json"), "options changed");
    messages_after(CSV, "- a1z26: {column: n, into: l, wrap: true}\n- sort: w\n- read: l");
    assert_text(reuse_in("0003"), "r-rr");
    messages_after("n;w\r\n9;b\r\n8;a\r\n", STEPS);
    assert_text(reuse_in("0004"), "-rrr");
    messages_after(CSV, "- read: w\n" STEPS "\n  id: renamed");
    assert_text(reuse_in("0005"), "r-rrr");
    assert_text(read_file("out/job/0005/04-renamed.txt"), "HI\n");
}

Test(reuse, a_setting_of_the_job_is_part_of_the_recipe) {
    assert_text(messages_after("a,b\n,x\n", "- read: a"), "?\n");
    assert_text(messages_after("a,b\n,x\n", "- read: a\nunknown: _"), "_\n");
}

Test(reuse, another_build_reuses_nothing) {
    messages_after(CSV, STEPS);
    struct result result =
        shell("sed -i 's/\"build\": \"/&x/' out/job/0001/run.json; decant run job.yaml");
    assert_contains(result.err, "decant changed");
    assert_lacks(result.err, "reused");
}

Test(reuse, an_edited_or_cut_table_is_never_reused_unasked) {
    assert_text(table_after("n\n3\n1\n2\n", "- sort: n"), "n\n1\n2\n3\n");
    write_file("out/job/0001/01-sort.csv", "_row,n\n2,1\n");
    struct result result = expect_status(0, shell("decant run job.yaml -o -"));
    assert_text(result.out, "n\n1\n2\n3\n");
    assert_contains(result.err, "warning[edited]: out/job/0001/01-sort.csv was edited or damaged");
    assert_contains(result.err, "decant run job.yaml --after sort --with out/job/0001/01-sort.csv");
    assert_text(read_file("out/job/0001/01-sort.csv"), "_row,n\n2,1\n");
    assert_text(reuse_in("0002"), "r-");
}

Test(reuse, editing_one_run_leaves_the_others_alone) {
    messages_after(CSV, STEPS);
    messages_after(CSV, STEPS "\n- read: w");
    expect_status(0, shell("echo 3,x,y >>out/job/0002/00-input.csv"));
    assert_text(read_file("out/job/0001/00-input.csv"), "_row,n,w\n1,9,b\n2,8,a\n");
}

Test(reuse, a_failure_is_not_hidden_by_an_older_result) {
    table_after("n\n2\n5\n", "- sort: n\n- a1z26: n");
    error_after("n\n4\n0\n", "- sort: n\n- a1z26: n");
    assert_text(expect_status(2, shell("decant run job.yaml -o -")).out, "");
    cr_assert(!path_exists("out/job/0003/02-a1z26.csv"));
    assert_text(shell("readlink out/job/latest").out, "0001\n");
}

Test(reuse, after_takes_the_table_as_it_is_on_disk) {
    messages_after(CSV, STEPS);
    write_file("out/job/0001/01-a1z26.csv",
               "\xEF\xBB\xBFl,w,_row,n\r\nO,b,1,9\r\nP,c,,\r\nH,a,2,8\r\n");
    assert_text(expect_status(0, shell("decant run job.yaml --after a1z26")).out, "HOP\n");
    assert_text(reuse_in("0002"), "re--");
    assert_text(read_file("out/job/0002/02-sort.csv"), "_row,l,w,n\n2,H,a,8\n1,O,b,9\n3,P,c,\n");
    assert_text(expect_status(0, shell("decant run job.yaml --after 2")).out, "HOP\n");
    struct result plain = expect_status(0, shell("decant run job.yaml"));
    assert_text(plain.out, "HI\n");
    assert_contains(plain.err, "carried on from an edited table");
}

Test(reuse, with_needs_neither_a_run_nor_the_input) {
    write_file("job.yaml", "input: gone.csv\nstages:\n" STEPS);
    write_file("t.csv", "w;l\nb;O\na;N\n");
    assert_text(expect_status(0, shell("decant run job.yaml --after a1z26 --with t.csv")).out,
                "NO\n");
    assert_text(reuse_in("0001"), "e--");
    assert_contains(expect_status(2, shell("decant run job.yaml --with t.csv")).err,
                    "--with needs --after");
    assert_contains(expect_status(2, shell("decant run job.yaml --after input")).err,
                    "no run of this job has saved");
    assert_contains(expect_status(2, shell("decant run job.yaml --after srot")).err,
                    "Did you mean \"sort\"?");
}

Test(reuse, after_a_message_carries_on_from_the_table_under_it) {
    messages_after(CSV, "- a1z26: {column: n, into: l}\n- read: l\n- sort: w\n- read: l");
    write_file("t.csv", "w,l\nb,O\na,N\n");
    assert_text(expect_status(0, shell("decant run job.yaml --after read --with t.csv")).out,
                "NO\n");
    assert_text(read_file("out/job/0002/02-read.txt"), "ON\n");
}

Test(reuse, a_failed_run_is_resumed_once_the_cell_is_mended) {
    assert_contains(error_after("n,w\n99,b\n8,a\n", "- sort: w\n- a1z26: n\n- read: n"),
                    "decant run job.yaml --after sort");
    struct result result =
        shell("sed -i s/99/9/ out/job/0001/01-sort.csv; decant run job.yaml --after sort");
    assert_text(expect_status(0, result).out, "HI\n");
}

Test(reuse, what_a_later_step_lacks_is_named_before_running) {
    write_file("job.yaml", "input: gone.csv\nstages:\n" STEPS "\n- read: w\n  from: a1z26\n");
    write_file("t.csv", "w,letter\nb,O\n");
    assert_contains(expect_status(2, shell("decant run job.yaml --after a1z26 --with t.csv")).err,
                    "there is no column \"l\"");
    assert_contains(expect_status(2, shell("decant run job.yaml --after sort --with t.csv")).err,
                    "needs the table of \"a1z26\"");
    cr_assert(!path_exists("out"));
}

Test(reuse, after_is_in_doubt_if_a_step_that_it_skips_has_changed) {
    messages_after(CSV, STEPS);
    struct result result =
        shell("sed -i 's/sort: w/sort: n/' job.yaml; decant run job.yaml --after sort");
    assert_contains(expect_status(1, result).err, "doubt[stale]: step 2 (sort) has changed since");
}

Test(reuse, after_warns_of_a_step_put_before_it_or_a_new_on_error) {
    messages_after(CSV, STEPS);
    assert_text(expect_status(0, shell("decant run job.yaml --after sort --strict")).out, "HI\n");
    write_file("job.yaml", "input: in.csv\nstages:\n- head: 1\n" STEPS);
    assert_contains(shell("decant run job.yaml --after sort --out out").err,
                    "(a1z26) has changed since");
    write_file(
        "job.yaml",
        "input: in.csv\nstages:\n- a1z26: {column: n, into: l}\n  on_error: drop\n- sort: w");
    assert_contains(shell("decant run job.yaml --after sort").err, "(a1z26) has changed since");
}

Test(reuse, after_warns_of_a_second_edit_to_the_same_file) {
    messages_after(CSV, STEPS);
    expect_status(0,
                  shell("sed -i s/H/X/ out/job/0001/01-a1z26.csv; decant run job.yaml --after 1"));
    expect_status(0, shell("decant run job.yaml --after 1 --strict"));
    assert_contains(
        shell("sed -i s/X/Y/ out/job/0001/01-a1z26.csv; decant run job.yaml --after 1").err,
        "--after a1z26 --with out/job/0001/01-a1z26.csv");
}

Test(reuse, after_a_message_reruns_all_that_draws_on_the_edit) {
    messages_after(
        CSV,
        "- a1z26: {column: n, into: l}\n- sort: w\n- read: {column: l, expect: IH}\n  from: a1z26\n"
        "- read: l\n  from: sort");
    struct result result =
        shell("sed -i s/H/X/ out/job/0001/01-a1z26.csv; decant run job.yaml --after read");
    assert_text(expect_status(0, result).out, "XI\n");
}

Test(reuse, with_keeps_a_row_of_blanks_that_lost_its_number) {
    assert_text(messages_after("a,b\n8,1\n?,?\n9,2\n", "- a1z26: [a, b]\n- read: a"), "H?I\n");
    struct result result = shell("cut -d, -f2- out/job/0001/01-a1z26.csv >w.csv; decant run "
                                 "job.yaml --after 1 --with w.csv");
    assert_text(expect_status(0, result).out, "H?I\n");
    assert_contains(result.err, "kept as a row of unknowns");
}

Test(reuse, a_named_input_is_read_as_in_a_full_run) {
    write_file("w.csv", "My list\nk;v\nA;1\nB;2\n");
    const char *full = table_after(
        "k\nA\n", "- lookup: {with: w, on: k, get: v}\n- append: w\ninputs: {w: w.csv}");
    assert_text(full, "k,v\nA,1\nA,1\nB,2\n");
    assert_text(expect_status(0, shell("decant run job.yaml --after 1 -o -")).out, full);
}

Test(reuse, carrying_on_keeps_to_the_files_that_were_given) {
    write_file("old.csv", "n,v\nH,old\n");
    write_file("new.csv", "n,v\nH,new\n");
    write_file("in.csv", "n\n88\n");
    write_file("job.yaml", "input: in.csv\ninputs: {w: old.csv}\nstages:\n- a1z26: n\n- lookup: "
                           "{with: w, on: n}\n- read: v");
    assert_contains(expect_status(2, shell("decant run job.yaml --input w=new.csv")).err,
                    "decant run job.yaml --input w=new.csv --after input");
    assert_contains(
        shell("sed -i s/88/8/ out/job/0001/00-input.csv; decant run job.yaml --after 0").err,
        "is now read from old.csv");
    write_file("in.csv", "n\n8\n");
    assert_contains(shell("decant run job.yaml; decant run job.yaml --input new.csv --after 1").err,
                    "--input new.csv is not read");
}

Test(reuse, no_output_replaces_a_file_of_a_step_that_is_passed_over) {
    write_file("words.txt", "a\n");
    write_file("mine.csv", CSV);
    table_after(CSV, "- filter: {column: w, in_file: words.txt}\n- sort: w");
    expect_status(2, shell("decant run job.yaml --after 1 -o words.txt"));
    expect_status(2, shell("decant report job.yaml -o words.txt"));
    expect_status(2, shell("decant run job.yaml --input mine.csv --after 1 -o mine.csv"));
    assert_text(read_file("words.txt"), "a\n");
    assert_text(read_file("mine.csv"), CSV);
    expect_status(0, shell("echo kept >log; decant run job.yaml -o /dev/stdout >>log"));
    assert_text(read_file("log"), "kept\nn,w\n8,a\n");
}

Test(reuse, a_long_history_is_mentioned) {
    messages_after(CSV, STEPS);
    assert_lacks(shell("decant run job.yaml --force").err, "decant clean");
    assert_contains(shell("for i in $(seq 10 60); do cp -r out/job/0001 out/job/00$i; done; decant "
                          "run job.yaml --force")
                        .err,
                    "decant clean job.yaml");
}

Test(reuse, a_record_that_was_altered_is_not_believed) {
    assert_text(table_after("a,b,c\n1,20,300\n", "- head: 9\n- group: {sum: b}"), "b\n20\n");
    expect_status(0, shell("sed -i '/^ *\"a\",$/d' out/job/latest/run.json; sed -i 's/sum: b/sum: "
                           "{s: b}/' job.yaml"));
    assert_contains(expect_status(2, shell("decant run job.yaml --after head")).err,
                    "other columns than its run.json");
    assert_text(expect_status(0, shell("decant run job.yaml -q -o -")).out, "s\n20\n");
}
