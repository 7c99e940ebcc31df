/* What a doubt does to a run, and the table that doubts and warnings come from. */
#include "pipeline/base/diagnostic.h"
#include "pipeline/base/files.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(doubts);

#define DAYS "day,n\n3/4/21,1\n1/5/21,2\n"
#define DOUBT "doubt[date-order]: step 1 (sort): "

Test(doubts, every_table_is_saved_and_nothing_is_delivered) {
    write_file("in.csv", DAYS);
    write_file("old.csv", "mine");
    write_file("job.yaml", "input: in.csv\nstages: [sort: day, head: 1]\noutputs: {a.csv: head}");
    struct result result = expect_status(1, shell("decant run job.yaml -o old.csv"));
    assert_contains(result.err, DOUBT);
    assert_contains(result.err, "\"3/4/21\"");
    assert_contains(result.err, "columns: {day: {as: date, format: dmy}}");
    assert_text(read_file("old.csv"), "mine");
    cr_assert(!path_exists("a.csv"));
    assert_text(read_file("out/job/latest/02-head.csv"), "_row,day,n\n2,1/5/21,2\n");

    struct result screen = shell_on_terminal("decant pipe 'sort: day' --input in.csv");
    assert_contains(expect_status(1, screen).out, "1/5/21");
    assert_contains(screen.out, "may be wrong");
}

Test(doubts, one_holds_on_reuse_and_after_and_shows_everywhere) {
    expect_status(1, run_steps(DAYS, "- sort: day\n- head: 1"));
    static const char *const commands[] = {"run job.yaml -o -", "run job.yaml -o - --after sort",
                                           "run job.yaml -o - --after head"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_contains(shell_in_doubt("date-order", FORMAT("decant %s", commands[i])).err, DOUBT);
    assert_contains(expect_status(1, shell("decant test job.yaml 2>&1")).out, "date-order");
    assert_contains(shell("decant report out/job/0001").out, "\"doubts\":[{");
    assert_text(shell("python3 -c \"import json; run = json.load(open('out/job/0001/run.json')); "
                      "[one] = run['steps'][1]['diagnostics']; print(run['status'], "
                      "*(one[key] for key in ('id', 'level', 'row', 'column', 'cell')))\"")
                    .out,
                "unexpected date-order doubt 1 day 3/4/21\n");
}

Test(doubts, allow_accepts_one_in_silence_and_only_where_it_stands) {
    const char *sorted = "day,n\n1/5/21,2\n3/4/21,1\n";
    struct result result = run_steps(DAYS, "- sort: day\n  allow: [date-order]");
    assert_text(expect_status(0, result).out, sorted);
    assert_text(result.err, "");
    expect_status(1, run_steps(DAYS, "- sort: day"));
    assert_text(table_after(DAYS, "- sort: day\nallow: date-order"), sorted);
    expect_status(1, run_steps(DAYS, "- sort: day\n- head: 2\n  allow: date-order"));
    expect_status(1, run_steps(DAYS, "- sort: day\nallow: mode"));
    assert_contains(error_after(DAYS, "- sort: day\nallow: date-ordr"), "\"date-order\"");

    write_file("in.csv", "a,b\n1\na,b\n");
    write_file("job.yaml", "input: {file: in.csv, allow: [ragged, repeated-header]}");
    assert_text(expect_status(0, shell("decant run job.yaml -q --strict")).err, "");
}

Test(doubts, what_a_step_asks_for_is_no_warning) {
    table_after("n\n1\nx\n", "- a1z26: n\n  on_error: blank");
    expect_status(0, shell("decant run job.yaml --strict"));
    error_after("n\n1\nx\n", "- a1z26: n");
    assert_contains(expect_status(0, shell("decant run job.yaml --keep-going")).err,
                    "warning[blanked]: step 1 (a1z26): 1 row has a bad cell");
}

Test(doubts, each_has_its_own_id_and_help_and_each_doubt_says_what_settles_it) {
    const char *page = read_file(project_path("docs/diagnostics.md"));
    cr_assert(strcmp(page, shell("decant generate diagnostics").out) == 0,
              "docs/diagnostics.md is stale: run make docs");
    for (size_t i = 0; i < DIAGNOSTICS; i++) {
        const struct diagnostic_kind *kind = &diagnostic_kinds[i];
        cr_assert(kind->id && diagnostic_kind_named(text_of(kind->id)) == kind, "%zu", i);
        cr_assert(kind->level != LEVEL_DOUBT || kind->remedy || i == ABOUT_PARAMETER, "%s",
                  kind->id);
        assert_contains(page, FORMAT("`%s`", kind->id));
        assert_contains(expect_status(0, shell("decant help %s", kind->id)).out,
                        level_names[kind->level]);
    }
}

Test(doubts, the_remedy_says_if_a_step_made_the_column) {
    assert_contains(run_in_doubt("date-order", DAYS, "- compute: {d: day}\n- sort: d").err,
                    "step 1 (compute) set this column");
}
