/* Corrections: recording them, and applying them. */
#include "tests/support/sandbox.h"

#include <stdlib.h>

SANDBOX_SUITE(fix);

#define HEADER "step,action,key,column,old,new,after,note\n"
#define CSV "id,city,n\n1,Oslo,5\n2,Bergen,3\n3,Moss,9\n"

/* The lines of the file, without the columns from `when` on. */
static const char *corrections(void) {
    return expect_status(0, shell("decant pipe 'select: step:note' <job.fixes.csv")).out +
           strlen(HEADER);
}

static const char *output(void) {
    return expect_status(0, shell("decant run job.yaml -q --strict -o -")).out;
}

static void start(const char *csv, const char *steps) {
    write_file("in.csv", csv);
    write_file("job.yaml", FORMAT("input: in.csv\nstages:\n%s", steps));
    output();
}

/* Edits the table of a step, by its number, in a run's folder. */
static struct result edit_in(const char *run, int step, const char *script, const char *flags) {
    return shell("sed -i '%s' out/job/%s/%02d-*.csv && decant fix job.yaml %s", script, run, step,
                 flags);
}

static struct result edit(int step, const char *script) {
    return expect_status(0, edit_in("latest", step, script, ""));
}

static void expect_doubt(const char *flags, const char *words) {
    struct result result = expect_status(1, shell("decant run job.yaml -q -o - %s", flags));
    assert_text(result.out, "");
    assert_contains(result.err, words);
}

static struct result run_with_fixes(const char *csv, const char *lines) {
    write_file("f.csv", FORMAT(HEADER "%s", lines));
    return run_steps(csv, "- head: 99\nfixes: f.csv");
}

Test(fix, an_edit_lasts_through_a_new_input_on_another_machine) {
    write_file("in.csv", CSV);
    write_file("job.yaml", "input: {file: in.csv, key: id}\nstages: [sort: n]\n");
    output();
    expect_status(
        0, edit_in("latest", 0, "s/Bergen/Bodø/; s/^3,3,Moss,9/,4,Voss,1/", "--note 'as told'"));
    assert_text(corrections(), "input,change,id=2,city,Bergen,Bodø,,as told\n"
                               "input,remove,id=3,,city=Moss; n=9,,,as "
                               "told\ninput,add,id=4,,,city=Voss; n=1,id=2,as told\n");
    expect_status(0, shell("rm -r out"));
    write_file("in.csv", "id,city,n\n0,Alta,4\n3,Moss,9\n2,Bergen,2\n1,Oslo,5\n");
    assert_text(output(), "id,city,n\n4,Voss,1\n2,Bodø,2\n0,Alta,4\n1,Oslo,5\n");
}

Test(fix, random_edits_and_changes_give_what_a_model_does_or_stop) {
    const char *seed = getenv("DECANT_SEED");
    assert_contains(
        expect_status(0, shell("PATH='%s':$PATH python3 '%s' %s 150", project_path("build"),
                               project_path("tests/pipeline/tools/corrections_model.py"),
                               seed ? seed : "1"))
            .out,
        "150 scenarios agree");
}

Test(fix, a_file_of_the_first_format_gives_the_table_that_it_gave) {
    expect_status(0, shell("cp '%s'/* .", project_path("tests/fixtures/corrections-1")));
    assert_text(output(), read_file("expected.csv"));
    edit(0, "s/Alta/Ås/");
    assert_contains(read_file("job.yaml"), "id: sort-fixed");
    assert_text(output(), shell("sed s/Alta/Ås/ expected.csv").out);
}

/* ---- Its reach ---- */

Test(fix, it_holds_under_the_parameters_that_chose_its_input_unless_always) {
    write_file("jan.csv", CSV);
    write_file("feb.csv", CSV);
    write_file(
        "job.yaml",
        "params: {month: jan, rate: 2}\ninput: $month.csv\nstages: [compute: {m: n * $rate}]\n");
    output();
    assert_contains(edit(1, "s/Oslo/Os/; $a,4,Voss,1,").err, "for runs with month=jan.");
    assert_text(shell("decant run job.yaml -q --strict -o - --set rate=3").out,
                "id,city,n,m\n1,Os,5,15\n2,Bergen,3,9\n3,Moss,9,27\n4,Voss,1,3\n");
    assert_text(shell("decant run job.yaml -q --strict -o - --set month=feb").out,
                "id,city,n,m\n1,Oslo,5,10\n2,Bergen,3,6\n3,Moss,9,18\n");
    expect_status(0, edit_in("latest", 0, "s/Bergen/Bodø/", "--always"));
    assert_contains(output(), "1,Os,5,10\n2,Bodø,3,6\n");
    assert_contains(expect_status(2, shell("sed -i s/month/m/g job.yaml; decant run job.yaml")).err,
                    "when names \"month\"");
}

Test(fix, a_total_holds_for_the_rows_that_a_parameter_let_through) {
    start("m,n\njan,5\nfeb,5\n",
          "- filter: {column: m, equals: $m}\n- group: {sum: n}\nparams: {m: jan}\n");
    edit(2, "s/,5/,6/");
    assert_text(output(), "n\n6\n");
    assert_text(shell("decant run job.yaml -q -o - --set m=feb").out, "n\n5\n");
}

Test(fix, another_file_does_not_say_which_parameters_it_is_for) {
    write_file("jan.csv", CSV);
    write_file("feb.csv", CSV);
    write_file("job.yaml", "params: {month: feb}\ninput: $month.csv\n");
    expect_status(0, shell("decant run job.yaml --input jan.csv"));
    assert_contains(expect_status(2, edit_in("latest", 0, "s/Oslo/Os/", "")).err,
                    "nothing says for which params");
    expect_status(0, shell("rm -r out; decant run job.yaml --set month=jan"));
    edit(0, "s/Oslo/Os/");
    expect_doubt("--input jan.csv", "give those with --set");
}

/* ---- Its row ---- */

Test(fix, a_row_is_not_known_by_a_column_that_happens_to_be_unique) {
    start("dept,name,paid\nx,Ann,no\ny,Bob,no\n", "- head: 9\n");
    edit(0, "s/Bob,no/Bob,yes/");
    write_file("in.csv", "dept,name,paid\nz,Bob,no\ny,Cat,no\n");
    expect_doubt("", "no row has the key");
}

Test(fix, a_row_that_looks_corrected_does_not_stand_for_the_one_that_was) {
    start("name,paid\nBob,no\nBob,yes\n", "- head: 9\n");
    edit(0, "s/Bob,no/Bob,yes/");
    assert_text(output(), "name,paid\nBob,yes\nBob,yes\n");
    write_file("in.csv", "name,paid\nBob,maybe\nBob,yes\n");
    expect_doubt("", "no row has the key");
}

Test(fix, a_removed_row_that_is_gone_may_only_be_spelt_otherwise) {
    start("name,n\nAnn,1\nTest,999\n", "- head: 9\n");
    edit(0, "/Test/d");
    write_file("in.csv", "name,n\nAnn,1\nTest ,999\n");
    expect_doubt("", "doubt[correction]");
}

Test(fix, an_added_row_needs_its_place) {
    static const char *const cases[][3] = {{"1a,0,Alta,1", "/Oslo/d", "to come before a row"},
                                           {"$a,4,Voss,1", "/Moss/d", "to follow a row"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_status(0, shell("rm -rf out job.fixes.csv"));
        start(CSV, "- head: 9\n");
        edit(0, cases[i][0]);
        expect_status(0, shell("sed -i %s in.csv", cases[i][1]));
        expect_doubt("", cases[i][2]);
    }
}

Test(fix, the_key_of_a_step_and_of_its_input_are_followed_through_a_rename) {
    write_file("in.csv", CSV);
    write_file(
        "job.yaml",
        "input: {file: in.csv, key: id}\nstages:\n- rename: {id: code}\n- compute: {m: n * 2}\n"
        "- group: {by: city, sum: m}\n  key: city\n");
    output();
    expect_status(0, shell("sed -i s/,10$/,11/ out/job/latest/02*"));
    edit(3, "s/18$/19/");
    assert_text(corrections(),
                "compute-m,change,code=1,m,10,11,,\ngroup-city,change,city=Moss,m,18,19,,\n");
    assert_contains(error_after(CSV, "- sort: n\n  key: town"), "no column \"town\"");
}

/* ---- Its step ---- */

Test(fix, the_step_gets_an_id_however_it_is_written) {
    static const char *const steps[][2] = {
        {"\n- reverse-rows # é\n\n# end\n",
         "\n- reverse-rows: # é\n  id: reverse-rows-fixed\n\n# end\n"},
        {" [reverse-rows]\n", " [{reverse-rows: {}, id: reverse-rows-fixed}]\n"},
        {" [sort: n ] # é\n", " [{sort: n, id: sort-fixed} ] # é\n"},
        {"\n  - { sort: [n], }\n", "\n  - { sort: [n], id: sort-fixed, }\n"},
        {"\n  -   sort:\n        by: n", "\n  -   sort:\n        by: n\n      id: sort-fixed\n"},
        {"\n- filter: |\n    n > 0\n- head: 9\n",
         "\n- filter: |\n    n > 0\n  id: filter-fixed\n- head: 9\n"},
        {"\n- each: [n]\n  stages: [sort: $item]\n",
         "\n- each: [n]\n  stages: [{sort: $item, id: 'sort-fixed-$item'}]\n"},
    };
    write_file("in.csv", CSV);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        write_file("job.yaml", FORMAT("input: in.csv\nstages:%s", steps[i][0]));
        expect_status(0, shell("rm -rf out *.fixes.csv; decant run job.yaml"));
        edit(1, "/Moss/d");
        assert_text(read_file("job.yaml"),
                    FORMAT("input: in.csv\nfixes: job.fixes.csv\nstages:%s", steps[i][1]));
        assert_lacks(output(), "Moss");
    }
}

Test(fix, it_stays_with_its_step_in_an_included_file_and_the_old_name_still_leads_there) {
    write_file("more.yaml", "- compute: {m: n * 2}\n");
    start(CSV, "- include: more.yaml\n- {select: m, from: compute}\n");
    edit(1, "s/,10$/,11/");
    assert_text(read_file("more.yaml"), "- compute: {m: n * 2}\n  id: compute-m\n");
    assert_text(output(), "m\n11\n6\n18\n");
    assert_contains(expect_status(0, shell("decant show job.yaml compute")).out, "11");
    expect_status(
        0,
        shell("sed -i '1i- compute: {m: n * 2}' more.yaml; sed -i 's/, from: compute//' job.yaml"));
    assert_text(output(), "m\n11\n6\n18\n");
}

Test(fix, the_step_is_found_in_a_job_that_has_changed_since_the_run) {
    start(CSV, "- compute: {m: n * 2}\n");
    expect_status(0, shell("sed -i '/stages/a- compute: {k: 1}\\n- select: {drop: k}' job.yaml"));
    edit(1, "s/,10$/,11/");
    assert_contains(read_file("job.yaml"), "- compute: {m: n * 2}\n  id: compute-m\n");
    assert_contains(output(), "Oslo,5,11\n");
}

Test(fix, a_job_that_has_lost_its_line_stops) {
    start(CSV, "- head: 9\n");
    edit(0, "s/Oslo/Os/");
    expect_status(0, shell("sed -i /^fixes/d job.yaml"));
    expect_doubt("", "add fixes: job.fixes.csv");
    expect_status(0, shell("mv job.fixes.csv mine.csv; echo 'fixes: mine.csv' >>job.yaml; decant "
                           "run job.yaml; sed -i /^fixes/d job.yaml"));
    expect_doubt("", "add fixes: mine.csv");
    expect_doubt("", "add fixes: mine.csv");
    assert_text(shell("rm mine.csv; decant run job.yaml -q -o -").out, CSV);
}

/* ---- Its cell ---- */

Test(fix, a_cell_that_a_step_read_is_corrected_before_it) {
    start("answer,at\nOTTER,1\n,2\n,2\n",
          "- index: {column: answer, at: at, into: letter}\n- sort: at\n");
    assert_contains(edit(2, "s/^3,,/3,ELK,/").err, "is recorded at the input");
    assert_text(output(), "answer,at,letter\nOTTER,1,O\n,2,\nELK,2,L\n");
}

Test(fix, a_cell_is_followed_back_through_a_join_and_an_append) {
    write_file("more.csv", "id,city,n\n4,Oslo,1\n");
    write_file("zones.csv", "city,zone\nOslo,east\nMoss,south\n");
    start(CSV, "- append: more\n- join: {with: zones, on: city}\ninputs: {more: more.csv, zones: "
               "zones.csv}\n");
    assert_contains(edit(2, "s/south/west/; s/1,east/2,north/").err,
                    "the other rows and what was worked out before will not follow");
    assert_text(corrections(),
                "more,change,id=4; city=Oslo; n=1,n,1,2,,\nzones,change,city=Moss; "
                "zone=south,zone,south,west,,\n"
                "join-zone,change,id=4; city=Oslo; n=2; zone=east,zone,east,north,,\n");
    assert_text(output(), "id,city,n,zone\n1,Oslo,5,east\n3,Moss,9,west\n4,Oslo,2,north\n");
}

Test(fix, a_new_row_goes_back_for_its_results_and_its_checks) {
    start(CSV, "- assert: {unique: id}\n- compute: {m: n * 2}\n- rename: {n: k}\n- sort: m\n");
    edit(4, "$a,4,Voss,1,");
    assert_text(output(), "id,city,k,m\n4,Voss,1,2\n2,Bergen,3,6\n1,Oslo,5,10\n3,Moss,9,18\n");
    edit(4, "$a,4,Lom,7,");
    expect_doubt("", "unique: id");
}

Test(fix, it_says_when_an_edit_takes_its_row_out_of_the_table) {
    start(CSV, "- filter: n > 3\n");
    assert_contains(edit(1, "s/Oslo,5/Oslo,1/").err, "_row 1 of \"filter\" will be dropped");
}

Test(fix, a_line_that_comes_too_late_for_its_steps_result_is_a_doubt) {
    write_file("f.csv", HEADER "compute,change,id=1,n,5,6,,\n");
    assert_contains(run_in_doubt("correction", CSV, "- compute: {m: n * 2}\nfixes: f.csv").err,
                    "is corrected only after step 1");
}

Test(fix, a_later_correction_of_the_row_gets_its_new_key) {
    start(CSV, "- compute: {m: n * 2, name: upper(city)}\n");
    edit(1, "s/,10,/,11,/");
    output();
    edit(1, "s/Oslo/Os/");
    assert_contains(output(), "1,Os,5,11,OS\n");
    assert_contains(edit(1, "s/Os,5/Os,6/").err, "runs will be in doubt");
    expect_doubt("", "doubt[correction]");
}

/* ---- Editing again ---- */

Test(fix, the_same_file_can_be_edited_again_and_put_back) {
    start(CSV, "- sort: n\n");
    static const char *const edits[][2] = {
        {"$a,7,Ås,10", "2,Bergen,3\n1,Oslo,5\n3,Moss,9\n7,Ås,10\n"},
        {"s/7,Ås/8,Os/", "2,Bergen,3\n1,Oslo,5\n3,Moss,9\n8,Os,10\n"},
        {"s/Oslo,5/Oslo,1/; /Bergen/d", "1,Oslo,1\n3,Moss,9\n8,Os,10\n"},
        {"s/Oslo,1/Oslo,5/; $d; 1a2,2,Bergen,3", "2,Bergen,3\n1,Oslo,5\n3,Moss,9\n"}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        expect_status(0, edit_in("0001", 1, edits[i][0], ""));
        assert_text(output(), FORMAT("id,city,n\n%s", edits[i][1]));
    }
    assert_text(corrections(), "");
    expect_status(0, shell("decant clean job.yaml --keep 1 --edited; test ! -e out/job/0001"));
}

Test(fix, a_removed_row_can_be_typed_again) {
    start(CSV, "- head: 9\n");
    edit(0, "/Bergen/d");
    output();
    edit(0, "/Oslo/a,2,Bergen,3");
    assert_text(corrections(), "");
    output();
    edit(0, "/Bergen/d");
    output();
    edit(0, "$a,2,Bergen,3");
    assert_text(output(), "id,city,n\n1,Oslo,5\n3,Moss,9\n2,Bergen,3\n");
}

Test(fix, the_edits_of_every_run_are_recorded) {
    start(CSV, "- sort: n\n");
    expect_status(0, shell("sed -i s/Oslo/Os/ out/job/latest/00*; for i in 1 2 3; do decant run "
                           "job.yaml --force; done"));
    edit(1, "s/Oslo,5/Oslo,1/");
    assert_text(output(), "id,city,n\n1,Os,1\n2,Bergen,3\n3,Moss,9\n");
}

Test(fix, after_a_kill_at_any_write_the_same_command_finishes_the_work) {
    start(CSV, "- sort: n\n");
    expect_status(0, shell("sed -i 's/Oslo/Os/; $a,4,Voss,10' out/job/latest/01*; mkdir before; cp "
                           "-a out job.yaml before"));
    int at = 0;
    for (bool was_killed = true; was_killed;) {
        was_killed =
            shell("rm -rf out job.*; cp -a before/* .; LD_PRELOAD='%s' FAULT_AT=%d FAULT_KIND=kill "
                  "exec '%s' fix job.yaml",
                  project_path("build/faults/writes.so"), ++at, project_path("build/decant"))
                .status;
        expect_status(0, shell("decant fix job.yaml"));
        assert_text(output(), "id,city,n\n2,Bergen,3\n1,Os,5\n3,Moss,9\n4,Voss,10\n");
    }
    cr_assert(at > 10);
}

/* ---- Its record ---- */

Test(fix, it_says_who_and_when_and_keeps_other_columns) {
    write_file("job.fixes.csv", "step,key,column,old,new,author\ninput,id=1,n,5,6,\"Lee, A\"\n");
    start(CSV, "- head: 9\nfixes: job.fixes.csv\n");
    expect_status(0, shell("export LOGNAME=clerk; sed -i s/Moss/Ås/ out/job/latest/00*; decant fix "
                           "job.yaml; decant run job.yaml"));
    const char *file = read_file("job.fixes.csv");
    assert_contains(file, "note,when,by,date,author\ninput,change,id=1,n,5,6,,,,,,\"Lee, A\"\n");
    assert_contains(file, "Moss,Ås,,,,clerk,20");
    assert_contains(shell("decant trace job.yaml --row 3").out, "[clerk, 20");
    assert_contains(
        expect_status(2, shell("sed -i 1s/,new,/,nwe,/ job.fixes.csv; decant run job.yaml")).err,
        "none called new");
}

/* ---- Spreadsheets ---- */

Test(fix, what_a_spreadsheet_does_by_itself_is_a_doubt) {
    static const char *const cells[][2] = {{"007", "7"},
                                           {"東京", "??"},
                                           {"=1+1", "2"},
                                           {"\"1,234\"", "1234"},
                                           {"-2+5", "3"},
                                           {"+Oslo", "#NAME?"},
                                           {"Bodø", "BodÃ¸"},
                                           {"Łódź", "?ód?"},
                                           {"SEPT2", "2-Sep"},
                                           {"12/1", "1-Dec"},
                                           {"1.50", "1.5"},
                                           {"(30)", "-30"},
                                           {"2025-01", "Jan-25"},
                                           {"2025-01-02", "45659"},
                                           {"1/2", "01/02/2027"},
                                           {"1.10", "01. Okt"},
                                           {"25:30", "25:30:00"},
                                           {"10:11:12.5", "11:12.5"},
                                           {"4000123412341234", "4000123412341230"},
                                           {"2021-03-04 09:05:33", "3/4/2021 9:05"}};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        expect_status(0, shell("rm -rf out"));
        start(FORMAT("k,v\na,1\nb,2\nc,%s\n", cells[i][0]), "- head: 9\n");
        write_file("out/job/latest/00-input.csv", FORMAT("_row,k,v\n3,c,%s\n1,a,1\n", cells[i][1]));
        assert_contains(expect_status(1, shell("decant fix job.yaml")).err, "doubt[spreadsheet]");
        expect_doubt("--after input", "doubt[spreadsheet]");
    }
    assert_text(shell("ls").out, "in.csv\njob.yaml\nout\n");
}

Test(fix, a_workbook_gives_its_edits_to_the_run_that_it_was_written_from) {
    start("id,zip,n\na,007,=1+1\nb,0150,2\nc,東京,3\n", "- compute: {size: length(zip)}\n");
    const char *change =
        "/usr/bin/python3 -c \"import openpyxl; book = openpyxl.load_workbook('run.xlsx'); "
        "sheet = book['01-compute']; "
        "sheet['D2'].data_type = 's'; %s; book.save('run.xlsx')\" && decant fix "
        "job.yaml --from run.xlsx";
    expect_status(0, shell("decant report job.yaml -o run.xlsx"));
    write_file("in.csv", "id,zip,n\nz,1,1\nc,東京,3\nb,0150,2\na,007,=1+1\n");
    output();
    expect_status(0, shell(change, "sheet['C3'] = '150'; sheet.append([None, 'd', '00', '4'])"));
    assert_text(output(),
                "id,zip,n,size\nz,1,1,1\nc,東京,3,2\nd,00,4,2\nb,150,2,3\na,007,=1+1,3\n");
    expect_status(0, shell(change, "sheet['C3'] = '0150'"));
    assert_contains(output(), "d,00,4,2\nb,0150,2,4\n");
    expect_status(0, shell("decant report job.yaml -o run.xlsx"));
    assert_contains(expect_status(2, shell(change, "sheet.title = 'mine'")).err, "renamed");
    assert_contains(expect_status(2, shell("decant report job.yaml -o run.xlsx")).err,
                    "may have edits");
    assert_contains(expect_status(2, shell("rm run.xlsx; decant report job.yaml -o run.xlsx; %s",
                                           FORMAT(change, "book.properties.subject = None")))
                        .err,
                    "--run");
}

/* ---- The rest ---- */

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
    const char *again = "sed -i %s out/job/latest/01-sort.csv && decant fix job.yaml && decant run "
                        "job.yaml --strict";
    expect_status(0, shell(again, "s/Oslo/Os/"));
    expect_status(0, shell(again, "s/Os/Ås/"));
    assert_text(corrections(), "input,change,id=1; city=Oslo; n=5,city,Oslo,Ås,,\n");
    expect_status(0, shell(again, "s/Ås/Oslo/"));
    assert_text(corrections(), "");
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
    assert_contains(expect_status(1, shell("decant fix job.yaml")).err, "--exact");
    expect_status(0, shell("decant fix job.yaml --allow spreadsheet"));
    assert_text(output(), "id,zip,n\na,0150,1.50\nb,5003,7\n");
    expect_status(0, shell("decant fix job.yaml --exact"));
    assert_text(output(), "id,zip,n\na,150,1.5\nb,5003,7\n");
}

Test(fix, one_of_two_like_rows_is_corrected_while_there_are_two) {
    start("a,b\nx,1\ny,1\nx,1\n", "- head: 9\n");
    expect_status(2, edit_in("latest", 0, "4s/x/z/", "--key _row"));
    expect_status(2, shell("decant fix job.yaml --key a"));
    assert_text(shell("ls").out, "in.csv\njob.yaml\nout\n");
    edit(0, "$a,y,1");
    assert_text(output(), "a,b\nx,1\ny,1\nz,1\ny,1\n");
    write_file("in.csv", "a,b\nx,1\nx,1\ny,1\nx,1\n");
    expect_doubt("", "3 rows have the key \"a=x; b=1\", and not 2");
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
    assert_contains(expect_status(1, shell("decant fix job.yaml")).err, "3 cells have changed");
    expect_status(0, shell("decant fix job.yaml --allow spreadsheet"));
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
    assert_contains(read_file("job.fixes.csv"), "\ninput,change,id=3; city=Moss; n=9,n,9,-9");
    expect_status(1, shell("decant run job.yaml"));
    expect_status(
        0, shell("sed -i 's/Moss,-9/Moss,8/' out/job/latest/02-assert.csv && decant fix job.yaml"));
    assert_text(output(), "id,city,n\n2,Bergen,3\n1,Oslo,5\n3,Moss,8\n");
    expect_status(
        1, shell("sed -i 's/^input/assert/; s/,9,8,/,9,-8,/' job.fixes.csv; decant run job.yaml"));
    assert_contains(shell("decant show job.yaml sort").out, "-8");
    assert_contains(shell("decant run job.yaml --after assert --with in.csv").err,
                    "--after passes over it");
}
