/* What a run saves and prints. */
#include "pipeline/base/files.h"
#include "pipeline/data/runs/record.h"
#include "pipeline/data/runs/step_files.h"
#include "tests/support/sandbox.h"

#include <jansson.h>

SANDBOX_SUITE(run);

static const char *record_key(const char *run, const char *key) {
    json_t *record = json_loads(read_file(FORMAT("out/job/%s/run.json", run)), 0, NULL);
    char *value = json_dumps(json_object_get(record, key), JSON_ENCODE_ANY);
    const char *copy = FORMAT("%s", value ? value : "");
    free(value);
    json_decref(record);
    return copy;
}

Test(run, the_folder_is_as_documented) {
    const char *steps = "- a1z26: {column: n, into: l}\n- read: l\n- sort: l\n  id: in order\n- "
                        "sort: n\n  from: words\n"
                        "- read: n\ninputs: {words: {text: \"n\\n2\\n1\"}}";
    assert_text(messages_after("n\n9\n8\n", steps), "IH\n12\n");
    assert_text(
        shell("cd out/job; ls -A; readlink latest; LC_ALL=C ls -A 0001").out,
        ".lock\n0001\nlatest\n0001\n00-input-words.csv\n00-input.csv\n01-a1z26.csv\n02-read."
        "txt\n03-in order.csv\n"
        "04-sort-2.csv\n05-read-2.txt\njob.yaml\nmeta\nrun.json\n");
    assert_text(read_file("out/job/0001/03-in order.csv"), "_row,n,l\n2,8,H\n1,9,I\n");
    assert_text(read_file("out/job/0001/02-read.txt"), "IH\n");
    assert_text(read_file("out/job/0001/job.yaml"), read_file("job.yaml"));
    assert_text(record_key("0001", "format"), "2");
    assert_text(record_key("0001", "status"), "\"complete\"");
    assert_contains(record_key("0001", "steps"), "\"rows\": 2, \"reused\": false");
}

Test(run, an_empty_table_keeps_its_header) {
    assert_text(
        table_after(
            "a\nx\n",
            "- filter: {column: a, match: y}\n- sort: a\n- a1z26: {column: a, into: b}\n- read: b"),
        "a,b\n");
}

Test(run, a_failed_expect_prints_goes_on_and_ends_with_1) {
    write_file("job.yaml", "input: {text: \"a\\nÉ\\nb\"}\nstages:\n- read: {column: a, expect: "
                           "no}\n- read: {column: a, expect: é B}\n");
    struct result result = expect_status(1, shell("decant run job.yaml -q"));
    assert_text(result.out, "Éb\nÉb\n");
    assert_text(result.err,
                "warning[unexpected]: step 1 (read): expected \"no\", but the message is \"Éb\"\n");
    assert_text(record_key("latest", "status"), "\"unexpected\"");
    expect_status(1, shell("decant run job.yaml"));
}

Test(run, a_bad_cell_is_pointed_at_and_the_steps_before_it_are_kept) {
    const char *error =
        error_after("note,n\n\"two\nlines\",3\n\nx,27\ny,1\n", "- sort: n\n- a1z26: n\n- read: n");
    assert_contains(error,
                    "error: in.csv:5: step 2 (a1z26): column \"n\" is \"27\": not from 1 to 26\n");
    assert_contains(error, "_row 2 of out/job/0001/01-sort.csv");
    assert_contains(error, "wrap: true");
    assert_contains(error, "--keep-going");
    assert_text(
        shell("ls out/job out/job/0001").out,
        "out/job:\n0001\n\nout/job/0001:\n00-input.csv\n01-sort.csv\njob.yaml\nmeta\nrun.json\n");
    assert_text(record_key("0001", "status"), "\"failed\"");
}

Test(run, a_table_in_the_job_has_the_line_numbers_of_the_job) {
    write_file("job.yaml", "input:\n  text: |\n    n\n    1\n    x\nstages: [a1z26: n]\n");
    assert_contains(expect_status(2, shell("decant run job.yaml")).err, "job.yaml:5: step 1");
}

Test(run, on_error_blanks_or_drops_and_records_why) {
    const char *csv = "a,b\n1,2\n3,x\n";
    struct result blanked = run_steps(csv, "- a1z26: [a, b]\n  on_error: blank");
    assert_text(expect_status(0, blanked).out, "a,b\nA,B\nC,\n");
    assert_text(blanked.err, "");
    assert_contains(read_file("out/job/latest/meta/01-a1z26.blanked.csv"),
                    "_row,column,value,reason\n2,b,x,not a number");
    struct result dropped = run_steps(csv, "- a1z26: [a, b]\n  on_error: drop");
    assert_text(expect_status(0, dropped).out, "a,b\nA,B\n");
    assert_text(dropped.err, "");
    assert_contains(read_file("out/job/latest/meta/01-a1z26.dropped.csv"),
                    "_row,reason\n2,\"b is \"\"x\"\": not a number");
}

Test(run, on_error_works_for_each_kind_of_stage) {
    static const char *const cases[][3] = {
        {"clock: {hour: a, angle: b}", "a,b,hours,minutes\n0,x,,\n0,11,0,2\n",
         "a,b,hours,minutes\n0,11,0,2\n"},
        {"sexagesimal: {column: b, into: [b, c]}", "a,b,c\n0,,\n0,11,0\n", "a,b,c\n0,11,0\n"},
        {"element: b", "a,b\n0,\n0,Na\n", "a,b\n0,Na\n"},
        {"sort: {by: {column: b, as: number}}", "a,b\n0,11\n0,x\n", "a,b\n0,11\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_text(table_after("a,b\n0,x\n0,11\n", FORMAT("- %s\n  on_error: blank", cases[i][0])),
                    cases[i][1]);
        assert_text(table_after("a,b\n0,x\n0,11\n", FORMAT("- %s\n  on_error: drop", cases[i][0])),
                    cases[i][2]);
    }
}

Test(run, keep_going_changes_only_the_default) {
    error_after("n\nx\n", "- a1z26: n\n- read: n");
    assert_text(expect_status(0, shell("decant run job.yaml --keep-going")).out, "?\n");
    expect_status(2, shell("decant run job.yaml --keep-going --strict"));
    error_after("n\nx\n", "- a1z26: n\n  on_error: fail");
    expect_status(2, shell("decant run job.yaml --keep-going"));
}

Test(run, unknowns_flow_through_and_their_mark_can_change) {
    const char *csv = "n,w\n1,a\n?,b\n,c\n";
    assert_text(messages_after(csv, "- a1z26: n\n- read: n"), "A??\n");
    assert_text(messages_after("n,w\n1,a\n_,b\n", "- a1z26: n\n- read: n\nunknown: _"), "A_\n");
    assert_contains(error_after(csv, "- a1z26: n\nunknown: none"), "is \"?\"");
    assert_contains(error_after("n,w\n ,a\n", "- element: n"), "is \" \"");
    assert_contains(run_steps(csv, "- sort: [n, n]").err, "2 rows have an unknown");
    assert_contains(run_steps(csv, "- filter: {column: n, match: '1'}").err,
                    "2 rows have an unknown");
}

Test(run, inputs_and_outputs_from_the_command_line) {
    write_file(
        "job.yaml",
        "input: gone.csv\ninputs: {more: gone.csv}\nstages:\n- read: a\n- sort: b\n  from: more\n");
    write_file("b.csv", "b\n2\n1\n");
    struct result result = shell("printf 'a\\nX\\n' | decant run job.yaml -q --input - --input "
                                 "more=b.csv --out=elsewhere -o -");
    assert_text(expect_status(0, result).out, "b\n1\n2\n");
    assert_text(result.err, "X\n");
    cr_assert(path_exists("elsewhere/job/latest/02-sort.csv"));
    assert_contains(expect_status(2, shell("decant run job.yaml --input less=b.csv")).err,
                    "no input called \"less\"");
}

Test(run, until_stops_early_and_leaves_latest_alone) {
    assert_text(table_after("n\n2\n1\n", "- sort: n\n- a1z26: n"), "n\nA\nB\n");
    assert_text(expect_status(0, shell("decant run job.yaml --until 1 -o -")).out, "n\n1\n2\n");
    assert_text(shell("readlink out/job/latest; cd out/job/0002; ls *.csv").out,
                "0001\n00-input.csv\n01-sort.csv\n");
}

Test(run, output_onto_an_input_or_a_saved_table_is_refused) {
    table_after("n\n2\n1\n", "- sort: n");
    static const char *const paths[] = {"in.csv",    "./alias.csv",
                                        "job.yaml",  "out/job/latest/01-sort.csv",
                                        "saved.csv", "out/job/0001/new.csv"};
    expect_status(0, shell("ln in.csv alias.csv && ln -s out/job/0001/00-input.csv saved.csv"));
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        assert_contains(expect_status(2, shell("decant run job.yaml -o %s", paths[i])).err,
                        "error: -o ");
    assert_text(read_file("in.csv"), "n\n2\n1\n");
}

Test(run, two_jobs_that_share_a_folder_are_told) {
    assert_text(run_steps("n\n1\n", "").err, "");
    struct result result = shell("mkdir sub; cp job.yaml in.csv sub; decant run sub/job.yaml -q");
    assert_contains(expect_status(0, result).err, "warning[history]: job.yaml also keeps its runs "
                                                  "in out/job; give one of the two jobs a name");
}

Test(run, a_terminal_gets_steps_labels_colour_and_a_preview) {
    messages_after("n\n8\n9\n", "- a1z26: n\n- read: n\n  id: greeting");
    assert_contains(shell_on_terminal("decant run job.yaml").out, "\033[");
    const char *plain = shell_on_terminal("NO_COLOR=1 decant run job.yaml --force").out;
    assert_lacks(plain, "\033");
    assert_contains(plain, "  1 a1z26            2 rows");
    assert_contains(plain, " ms  forced");
    assert_contains(plain, "greeting n  HI");
    assert_contains(plain, "The tables are in out/job/0002");
    table_after("word\nelm\n", "");
    assert_contains(shell_on_terminal("NO_COLOR=1 decant run job.yaml").out, "   1  elm\n");
}

Test(run, control_characters_never_reach_a_terminal) {
    write_file("a\033[2J.csv", "w\033]0;x\a,n\n\033[31m\xC2\x9B\xE2\x80\xA8,1\n");
    static const char *const steps[] = {"", "read: \"w\\e]0;x\\a\"", "a1z26: \"w\\e]0;x\\a\"",
                                        "sort: nope"};
    for (size_t i = 0; i < 2 * sizeof steps / sizeof *steps; i++) {
        write_file("job.yaml", FORMAT("input: \"a\\e[2J.csv\"\nstages: [%s]\n", steps[i / 2]));
        const char *screen =
            shell_on_terminal(FORMAT("NO_COLOR=1 decant run job.yaml %s", i % 2 ? "-o -" : "")).out;
        assert_contains(screen, "\\x1B");
        cr_assert(!strpbrk(screen, "\033\a") && !strstr(screen, "\xC2\x9B") &&
                      !strstr(screen, "\xE2\x80\xA8"),
                  "%s", screen);
    }
}

Test(run, a_closed_pipe_ends_it_quietly_and_the_run_is_saved) {
    struct result result =
        shell("(echo n; seq 100000) >in.csv; echo 'input: in.csv' >job.yaml; trap '' PIPE\n"
              "decant run job.yaml -q -o - | head -n 1");
    assert_text(result.out, "n\n");
    assert_text(result.err, "");
    cr_assert(path_exists("out/job/latest/00-input.csv"));
}

/* Every later version must go on passing this, with the fixture as it is. */
Test(run, a_folder_of_format_1_opens_whole_and_can_be_carried_on_from) {
    const char *fixture = project_path("tests/fixtures/format-1");
    struct run_record run;
    struct error error;
    cr_assert(run_record_load(&run, &test_arena, fixture, &error), "%s", error.message);
    cr_assert(run.status == RUN_COMPLETE && run.steps.count == 6);
    for (size_t i = 0; i < run.steps.count; i++)
        cr_assert(step_is_intact(&run.steps.items[i]) &&
                  step_load_messages(&run.steps.items[i], &test_arena, &error));
    cr_assert(text_is(run_find_step(&run, "read")->messages.items[0].text, "HI?"));
    struct result result = shell(
        "mkdir -p out/format-1; cp -r '%s' out/format-1/0001; cp out/format-1/0001/job.yaml .\n"
        "decant run job.yaml --after a1z26",
        fixture);
    assert_text(expect_status(0, result).out, "HI?\n");
}

Test(run, a_folder_of_format_1_opens_in_every_command) {
    expect_status(
        0,
        shell(
            "mkdir -p out/format-1; cp -r '%s' out/format-1/0001; cp out/format-1/0001/job.yaml .",
            project_path("tests/fixtures/format-1")));
    static const char *const commands[][2] = {
        {"show job.yaml", "HI?"},
        {"show job.yaml sort --read", "letter  HI?"},
        {"runs job.yaml", "HI?"},
        {"trace job.yaml --letter 2", "H[I]?"},
        {"diff out/format-1/0001 out/format-1/0001", "No differences."},
        {"report job.yaml", "\"picture\":{\"name\":\"sort\""},
        {"report job.yaml -o run.xlsx && head -c 2 run.xlsx", "PK"},
        {"check job.yaml --after a1z26 2>&1", "no mistakes"},
        {"run job.yaml --after sort", "HI?"},
        {"diff job.yaml", "No differences."},
        {"report job.yaml --against 1", "\"diff\":{"},
        {"clean job.yaml --keep 1", "Removed out/format-1/0001."},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_contains(expect_status(0, shell("decant %s", commands[i][0])).out, commands[i][1]);
}

/* Its job has a spelling that is gone, and its record has neither types nor ids for its warning. */
Test(run, a_folder_with_corrections_and_no_types_opens_and_carries_on) {
    expect_status(
        0, shell("mkdir -p out/format-1; cp -r '%s' out/format-1/0001\n"
                 "cp out/format-1/0001/job.yaml .; cp out/format-1/0001/fixes.csv job.fixes.csv",
                 project_path("tests/fixtures/format-1-corrected")));
    static const char *const commands[][2] = {
        {"show job.yaml", "(a misprint)"},
        {"runs job.yaml", "HI?"},
        {"trace job.yaml --letter 1", "(a misprint)"},
        {"diff out/format-1/0001 out/format-1/0001", "No differences."},
        {"report job.yaml", "was ordered as text"},
        {"report job.yaml -o run.xlsx && head -c 2 run.xlsx", "PK"},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_contains(expect_status(0, shell("decant %s", commands[i][0])).out, commands[i][1]);
    expect_status(0, shell("sed -i 's/to: letters/to: text/; s/sort: day/parse: each/' job.yaml"));
    static const char *const ways[] = {"--after compute", "--force"};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        assert_contains(expect_status(0, shell("decant run job.yaml -o - %s", ways[i])).out,
                        "8,1/5/21,\"2,25\",1.125,H\n");
}

/* Both fixtures are runs of one job, and differ in how they keep their origins. */
Test(run, origins_of_either_format_are_traced_compared_and_carried_on) {
    static const char *const fixtures[][2] = {{"format-1-origins", "csv"}, {"format-2", "bin"}};
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        expect_status(0, shell("rm -rf out; mkdir -p out/teams; cp -r '%s/%s' out/teams/0001; cp "
                               "out/teams/0001/job.yaml .",
                               project_path("tests/fixtures"), fixtures[i][0]));
        for (int round = 0; round < 2; round++) {
            const char *path = expect_status(0, shell("decant trace job.yaml --letter 2")).out;
            assert_contains(path, "Bo");
            assert_contains(path, "Di");
            assert_lacks(path, "Ann");
            assert_text(expect_status(0, shell("decant run job.yaml --after group")).out, "HI\n");
        }
        expect_status(0,
                      shell("test -f out/teams/latest/meta/02-group.origins.%s", fixtures[i][1]));
        expect_status(0,
                      shell("decant run job.yaml --force && decant report job.yaml --against 1"));
        assert_contains(expect_status(0, shell("decant diff out/teams/0001 out/teams/latest")).out,
                        "No differences.");
    }
}
