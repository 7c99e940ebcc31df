/* Corrections: recording them, and applying them. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(fix);

#define HEADER "step,action,key,column,old,new,after,note\n"
#define CSV "id,city,n\n1,Oslo,5\n2,Bergen,3\n3,Moss,9\n"

static const char *output(void) {
    return expect_status(0, shell("decant run job.yaml -q --strict -o -")).out;
}

static void start(const char *csv, const char *steps) {
    write_file("in.csv", csv);
    write_file("job.yaml", FORMAT("input: in.csv\nstages:\n%s", steps));
    output();
}

static struct result run_with_fixes(const char *csv, const char *lines) {
    write_file("f.csv", FORMAT(HEADER "%s", lines));
    return run_steps(csv, "- head: 99\nfixes: f.csv");
}

Test(fix, an_edit_lasts_through_a_new_input_on_another_machine) {
    start(CSV, "- sort: n\n");
    expect_status(
        0, shell("sed -i 's/Bergen/Bodø/; /Moss/d' out/job/latest/00-input.csv; echo ,4,Voss,1 "
                 ">>out/job/latest/00-input.csv; decant fix job.yaml --note 'as told'"));
    assert_text(read_file("job.fixes.csv"),
                HEADER "input,change,id=2,city,Bergen,Bodø,,as told\ninput,remove,id=3,,city=Moss; "
                       "n=9,,,as told\ninput,add,id=4,,,city=Voss; n=1,,as told\n");
    expect_status(0, shell("rm -r out"));
    write_file("in.csv", "id,city,n\n0,Alta,4\n3,Moss,9\n2,Bergen,3\n1,Oslo,5\n");
    assert_text(output(), "id,city,n\n4,Voss,1\n2,Bodø,3\n0,Alta,4\n1,Oslo,5\n");
}

Test(fix, the_job_keeps_its_comments_and_layout) {
    static const char *const jobs[][2] = {
        {"# top\ninput:   in.csv # here\n\n# steps\nstages:\n    - sort: n\n",
         "# top\ninput:   in.csv # here\n\nfixes: job.fixes.csv\n# steps\nstages:\n    - sort: "
         "n\n"},
        {"input: in.csv\r\nstages: []", "input: in.csv\r\nfixes: job.fixes.csv\r\nstages: []"},
        {"{input: in.csv, stages: []}\n", "{input: in.csv, fixes: job.fixes.csv, stages: []}\n"},
    };
    write_file("in.csv", CSV);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        write_file("job.yaml", jobs[i][0]);
        expect_status(0, shell("rm -rf out *.fixes.csv; decant run job.yaml && sed -i s/Oslo/Os/ "
                               "out/job/latest/00* && decant fix job.yaml"));
        assert_text(read_file("job.yaml"), jobs[i][1]);
    }
}

Test(fix, a_later_edit_builds_on_a_correction_or_withdraws_it) {
    start(CSV, "- sort: n\n");
    const char *edit = "sed -i %s out/job/latest/01-sort.csv && decant fix job.yaml && decant run "
                       "job.yaml --strict";
    expect_status(0, shell(edit, "s/Oslo/Os/"));
    expect_status(0, shell(edit, "s/Os/Ås/"));
    assert_text(read_file("job.fixes.csv"), HEADER "sort,change,id=1,city,Oslo,Ås,,\n");
    expect_status(0, shell(edit, "s/Ås/Oslo/"));
    assert_text(read_file("job.fixes.csv"), HEADER);
}

Test(fix, an_edit_is_found_after_a_run_that_carried_on_from_it_or_warned_of_it) {
    start(CSV, "- sort: n\n");
    expect_status(
        0, shell("sed -i s/Oslo/Os/ out/job/latest/00* && decant run job.yaml --after input"));
    assert_contains(expect_status(2, shell("decant run job.yaml -q --strict")).err,
                    "decant fix job.yaml");
    write_file("in.csv", CSV "4,Voss,7\n");
    assert_contains(expect_status(0, shell("decant run job.yaml -q")).err, "decant fix job.yaml");
    expect_status(0, shell("decant fix job.yaml"));
    assert_text(output(), "id,city,n\n2,Bergen,3\n1,Os,5\n4,Voss,7\n3,Moss,9\n");
}

Test(fix, a_spreadsheet_adds_no_corrections_of_its_own) {
    start("id,zip,n\na,0150,1.50\nb,5003,2\n", "- head: 9\n");
    write_file("out/job/latest/00-input.csv",
               "\xEF\xBB\xBF_row;id;zip;n\r\n1;a;150;1.5\r\n2;b;5003;7\r\n");
    assert_contains(expect_status(0, shell("decant fix job.yaml")).err, "--exact");
    assert_text(output(), "id,zip,n\na,0150,1.50\nb,5003,7\n");
}

Test(fix, a_row_that_nothing_identifies_is_refused) {
    start("a,b\nx,1\nx,1\ny,1\n", "- head: 9\n");
    expect_status(0, shell("sed -i '2s/x/z/' out/job/latest/00*"));
    assert_contains(expect_status(2, shell("decant fix job.yaml")).err, "identif");
    expect_status(2, shell("decant fix job.yaml --key _row"));
    expect_status(2, shell("decant fix job.yaml --key b"));
    assert_text(shell("ls").out, "in.csv\njob.yaml\nout\n");
}

Test(fix, a_correction_that_no_longer_fits_is_neither_applied_nor_passed_over) {
    static const char *const cases[][2] = {{"id,n\n2,5\n", "no row has the key"},
                                           {"id,n\n1,5\n1,5\n", "2 rows have the key"},
                                           {"id,n\n1,6\n", "is now \"6\""},
                                           {"id,m\n1,5\n", "no column \"n\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct result result = run_with_fixes(cases[i][0], "input,change,id=1,n,5,7,,\n");
        assert_text(expect_status(1, result).out, "");
        assert_contains(result.err, "doubt[correction]: ");
        assert_contains(result.err, "f.csv:2: the correction was not applied");
        assert_contains(result.err, cases[i][1]);
        assert_text(shell_in_doubt("correction", "decant run job.yaml -q -o -").out, cases[i][0]);
    }
    assert_text(run_with_fixes("id,n\n1,7\n", "input,change,id=1,n,5,7,,\n").out, "id,n\n1,7\n");
    assert_contains(expect_status(0, shell("decant run job.yaml --strict")).err,
                    "no longer needed");
}

Test(fix, a_file_that_was_written_by_hand_is_checked) {
    write_file("f.csv", "Step;Key;Column;Old;New\ninput;city = Oslo;n;5;6\n");
    assert_contains(table_after(CSV, "- head: 1\nfixes: f.csv"), "1,Oslo,6\n");
    assert_text(
        run_with_fixes(CSV, "input,add,id=0,,,n=1,start,\ninput,add,id=7,,,city='a; b',id=1,\n")
            .out,
        "id,city,n\n0,,1\n1,Oslo,5\n7,a; b,\n2,Bergen,3\n3,Moss,9\n");
    assert_contains(expect_status(2, run_with_fixes(CSV, "input,change,_row=1,n,5,6,,\n")).err,
                    "cannot go by _row");
    assert_contains(expect_status(2, run_with_fixes(CSV, "\ninpt,change,id=1,n,5,6,,\n")).err,
                    "f.csv:3: ");
    assert_contains(expect_status(2, run_with_fixes(CSV, "input,alter,id=1,n,5,6,,\n")).err,
                    "change, add or remove");
}

Test(fix, corrected_cells_are_marked_wherever_they_are_shown) {
    start(CSV, "- sort: n\n");
    expect_status(
        0,
        shell(
            "cp out/job/latest/00-input.csv kept; sed -i s/Oslo/Ås/ out/job/latest/00*; decant fix "
            "job.yaml -m 'moved there'; cp kept out/job/latest/00-input.csv; decant run job.yaml"));
    static const char *const commands[] = {"show job.yaml", "trace job.yaml --row 1",
                                           "diff job.yaml", "diff job.yaml --format json",
                                           "report job.yaml -o page.html; cat page.html"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *out = shell("decant %s", commands[i]).out;
        assert_contains(out, "moved there");
        assert_contains(out, "Oslo");
    }
    assert_contains(shell("decant show job.yaml").out, "✎ Ås");
    expect_status(0, shell("sed -i s/Ås/Os/ job.fixes.csv"));
    assert_contains(output(), "1,Os,5");
}

/* Whatever is done to a table, recording it and running again gives that table. */
Test(fix, random_edits_are_made_again_by_a_fresh_run) {
    static const char *const cells[] = {"",           "a",        "it's", "x; y=z", " pad ",
                                        "\"q,\"\"\"", "\"l\nm\"", "é",    "start",  "?"};
    uint64_t seed = 14;
    write_file("in.csv", "id,a,b\nk1,p,q\nk2,r,s\nk3,t,u\nk4,v,w\nk5,x,y\n");
    for (size_t round = 0; round < 20; round++) {
        write_file("job.yaml", "input: in.csv\nstages: [reverse-rows]\n");
        expect_status(0, shell("rm -rf out *.fixes.csv; decant run job.yaml"));
        struct buffer edited = buffer_in(&test_arena);
        struct buffer expected = buffer_in(&test_arena);
        for (size_t row = 5; row > 0; row--) {
            const char *cell = cells[random_below(&seed, COUNT_OF(cells))];
            size_t what = random_below(&seed, 4);
            const char *own =
                FORMAT("k%zu,%s,%c\n", row, what == 1 ? cell : FORMAT("%c", (char)('n' + 2 * row)),
                       (char)('o' + 2 * row));
            const char *added = what == 2 ? FORMAT("new%zu,z,%s\n", row, cell) : "";
            buffer_format(&edited, "%s%s%s", what == 2 ? "," : "", added,
                          what ? FORMAT("%zu,%s", row, own) : "");
            buffer_format(&expected, "%s%s", added, what ? own : "");
        }
        write_file("out/job/latest/01-reverse-rows.csv",
                   FORMAT("_row,id,a,b\n%s", buffer_string(&edited)));
        expect_status(0, shell("decant fix job.yaml && rm -r out"));
        assert_text(output(), FORMAT("id,a,b\n%s", buffer_string(&expected)));
    }
}

Test(fix, cut_ids_lost_seconds_and_pairs_as_days_are_a_spreadsheets_doing) {
    const char *rows = "a,4000123412341234,2021-03-04 09:05:33,12/1";
    start(FORMAT("id,card,at,score,n\n%s,1\n", rows), "- head: 9\n");
    write_file("out/job/latest/00-input.csv",
               "_row,id,card,at,score,n\n1,a,4000123412341230,3/4/2021 9:05,1-Dec,2\n");
    assert_contains(expect_status(0, shell("decant fix job.yaml")).err, "3 cells are only spelt");
    assert_text(output(), FORMAT("id,card,at,score,n\n%s,2\n", rows));
    write_file("out/job/latest/00-input.csv",
               "_row,id,card,at,score,n\n1,a,4000123412341235,2021-03-04 09:06,2-Dec,2\n");
    expect_status(0, shell("decant fix job.yaml"));
    assert_text(output(), "id,card,at,score,n\na,4000123412341235,2021-03-04 09:06,2-Dec,2\n");
}

Test(fix, an_older_runs_edit_is_recorded_for_the_run_that_carried_on_from_it) {
    start(CSV, "- sort: id\n- sort: n\n");
    expect_status(0, shell("sed -i 's/Moss,9/Moss,1/' out/job/latest/01-sort.csv && "
                           "decant run job.yaml --after sort && decant fix job.yaml --run 1"));
    assert_text(output(), "id,city,n\n3,Moss,1\n2,Bergen,3\n1,Oslo,5\n");
}

Test(fix, an_edit_in_the_table_of_a_check_is_checked) {
    start(CSV, "- sort: n\n- assert: {that: n > 0}\n");
    expect_status(0, shell("sed -i 's/Moss,9/Moss,-9/' out/job/latest/02-assert.csv"));
    assert_contains(shell("decant check job.yaml --after assert").err, "--after passes over it");
    expect_status(0, shell("decant fix job.yaml"));
    assert_contains(read_file("job.fixes.csv"), "\nsort,change,id=3,n,9,-9");
    expect_status(1, shell("decant run job.yaml"));
    expect_status(
        0, shell("sed -i 's/Moss,-9/Moss,8/' out/job/latest/02-assert.csv && decant fix job.yaml"));
    assert_text(output(), "id,city,n\n2,Bergen,3\n1,Oslo,5\n3,Moss,8\n");
    assert_contains(shell("sed -i s/^sort/assert/ job.fixes.csv; decant run job.yaml").err,
                    "come after its check");
    assert_contains(shell("decant run job.yaml --after assert --with in.csv").err,
                    "--after passes over it");
}
