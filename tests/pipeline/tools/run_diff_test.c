/* decant diff, on two runs. */
#include "tests/support/sandbox.h"

#include <jansson.h>

SANDBOX_SUITE(run_diff);

#define CSV "w,n,team\ncat,3,red\nant,1,blue\nbee,2,red\n"
#define STEPS "- a1z26: {column: n, into: l}\n- sort: w\n- read: l\n"

static void add_count(struct buffer *to, json_t *step, const char *key, char mark) {
    cr_assert(json_is_integer(json_object_get(step, key)));
    if (json_integer_value(json_object_get(step, key)))
        buffer_format(to, " %c%d", mark, (int)json_integer_value(json_object_get(step, key)));
}

/* The JSON in brief, as "first: id cause +added -removed ~changed >moved; ...". */
static const char *summary(const char *operands) {
    struct result result = shell("decant diff %s --format json", operands);
    json_t *json = json_loads(result.out, 0, NULL);
    cr_assert(json, "%s%s", result.out, result.err);
    const char *first = json_string_value(json_object_get(json, "first_difference"));
    expect_status(first ? 1 : 0, result);
    struct buffer words = buffer_in(&test_arena);
    buffer_format(&words, "%s:", first ? first : "none");
    size_t index;
    json_t *step;
    json_array_foreach(json_object_get(json, "steps"), index, step) {
        const char *cause = json_string_value(json_object_get(step, "cause"));
        buffer_format(&words, " %s", json_string_value(json_object_get(step, "id")));
        if (cause && strcmp(cause, "input") != 0)
            buffer_format(&words, " (%s)", cause);
        add_count(&words, step, "added", '+');
        add_count(&words, step, "removed", '-');
        add_count(&words, step, "changed", '~');
        add_count(&words, step, "moved", '>');
        buffer_add_byte(&words, ';');
    }
    json_decref(json);
    return buffer_string(&words);
}

static const char *summary_after(const char *csv, const char *steps) {
    table_after(csv, steps);
    return summary("job.yaml");
}

Test(run_diff, the_order_of_columns_can_be_ignored) {
    table_after(CSV, STEPS);
    assert_contains(summary_after("team,w,n\nred,cat,3\nblue,ant,1\nred,bee,2\n", STEPS),
                    "input: ");
    assert_text(summary("job.yaml --ignore-column-order"), "none: input; a1z26; sort; read;");
    assert_lacks(expect_status(0, shell("decant diff job.yaml --ignore-column-order")).out,
                 "moved");
    table_after("n,team,w\n3,red,cat\n1,green,ant\n2,red,bee\n", STEPS);
    assert_text(summary("job.yaml --ignore-column-order"),
                "input: input ~1; a1z26 ~1; sort ~1; read ~1;");
}

Test(run_diff, one_misprinted_angle_is_one_wrong_letter) {
    const char *job = project_path("configs/game-and-watch.yaml");
    expect_status(1, shell("decant run '%s' --input '%s'", job,
                           project_path("samples/game-and-watch/clocks-as-printed.csv")));
    expect_status(0, shell("decant run '%s'", job));
    const char *out = expect_status(1, shell("decant diff '%s'", job)).out;
    assert_contains(out, "step 0 (input): the input changed, from clocks-as-printed.csv to clocks");
    assert_contains(out, "-32.37754   → -32.37728");
    assert_contains(out, "  - EVOLVEWITHASUITABLEITONE\n"
                         "  + EVOLVEWITHASUITABLESTONE\n"
                         "                       ^ letter 20\n");
    assert_contains(shell("decant diff '%s' --step sexagesimal", job).out, "→ 19\n");
}

Test(run_diff, a_row_inserted_at_the_top_is_one_added_row_at_every_step) {
    write_file("teams.csv", "team,size\nred,5\nblue,6\ngreen,7\n");
    const char *steps =
        "- sort: w\n- join: {with: teams, on: team}\n- filter: {column: w, match: .}\n"
        "- read: w\n- group: {by: team, count: members}\n- sort: team\n"
        "inputs: {teams: teams.csv}";
    table_after(CSV, steps);
    assert_text(
        summary_after("w,n,team\nape,4,green\ncat,3,red\nant,1,blue\nbee,2,red\n", steps),
        "input: input +1; teams; sort +1; join +1; filter +1; read +1; group +1; sort-2 +1;");
    assert_text(
        summary_after("w,n,team\nasp,5,red\nape,4,green\ncat,3,red\nant,1,blue\nbee,2,red\n",
                      steps),
        "input: input +1; teams; sort +1; join +1; filter +1; read +1; group ~1; sort-2 ~1;");
}

/* By content alone, the letters of different words could not be told apart. */
Test(run_diff, rows_pair_by_descent_where_content_cannot_tell) {
    const char *steps = "- select: w\n- split: {column: w, unit: letter}\n- sort: w\n";
    table_after("id,w\n1,ab\n2,cd\n3,ef\n", steps);
    table_after("id,w\n2,cx\n3,ef\n4,ab\n", steps);
    assert_text(summary("job.yaml --key id"),
                "input: input +1 -1 ~1; select +1 -1 ~1; split +2 -2 ~1; sort +2 -2 ~1 >1;");
}

Test(run_diff, an_inserted_sort_shifts_no_other_step) {
    table_after(CSV, STEPS "- sort: team\n");
    assert_text(
        summary_after(CSV, "- sort: {by: {column: w, order: desc}}\n" STEPS "- sort: team\n"),
        "sort: input; sort (added); a1z26 >1; sort-2; read; sort-3;");
    assert_contains(shell("decant diff job.yaml").out, "same (was sort-2)");
    assert_text(summary("out/job/0002 out/job/0001"),
                "sort: input; sort (removed); a1z26 >1; sort; read; sort-2;");
}

Test(run_diff, a_step_is_followed_by_its_id_or_its_place_when_its_options_change) {
    table_after(CSV, "- sort: w\n- filter: {column: w, match: t}\n  id: pick\n");
    assert_text(summary_after(CSV, "- sort: team\n- head: 1\n  id: pick\n"),
                "sort: input; sort (options) >1; pick (options) -1;");
    assert_contains(shell("decant diff job.yaml").out, "step 1 (sort): its options changed.");
    assert_text(summary_after(CSV, "- sort: [team, team]\n- head: 1\n  id: pick\n"),
                "none: input; sort; pick;");
    assert_contains(shell("decant diff job.yaml --run 2").out, "+++ out/job/0002");
}

Test(run_diff, an_edit_is_named_as_the_cause) {
    table_after(CSV, STEPS);
    expect_status(0, shell("cp -r out/job/0001 copy && decant diff copy out/job/latest"));
    write_file("out/job/0001/01-a1z26.csv",
               "l;w;n;team\r\nX;asp;9;new\r\nC;cat;3;red\r\nZ;ant;1;blue\r\nB;bee;2;red\r\n");
    assert_text(summary("copy out/job/0001"), "a1z26: input; a1z26 (edit) +1 ~1; sort; read;");
    assert_contains(shell("decant diff copy job.yaml").out, "out/job/0001/01-a1z26.csv was edited");
    expect_status(0, shell("decant run job.yaml --after a1z26"));
    assert_text(summary("copy out/job/0002"),
                "a1z26: input; a1z26 (edit) +1 ~1; sort +1 ~1; read +1 ~1;");
}

/* The edited table is the same in both, yet the later steps of the first run never saw it. */
Test(run_diff, the_daily_loop_shows_the_edit_that_was_carried_on_from) {
    table_after(CSV, STEPS);
    expect_status(0, shell("sed -i s/,A$/,Z/ out/job/0001/01-a1z26.csv && "
                           "decant run job.yaml --after a1z26"));
    assert_text(summary("job.yaml"), "a1z26: input; a1z26 (edit); sort ~1; read ~1;");
    assert_contains(shell("decant diff job.yaml").out, "A  → Z");
}

Test(run_diff, a_row_edited_beyond_likeness_is_still_known_by_its_number) {
    table_after(CSV, STEPS);
    write_file("mended.csv", "_row,w,n,team,l\n1,cat,3,red,C\n2,asp,9,new,Z\n3,bee,2,red,B\n");
    expect_status(0, shell("decant run job.yaml --after a1z26 --with mended.csv"));
    assert_text(summary("job.yaml"), "a1z26: input; a1z26 (edit) ~1; sort ~1; read ~1;");
    expect_status(0, shell("cp mended.csv out/job/0001/01-a1z26.csv"));
    assert_text(summary("job.yaml"), "a1z26: input; a1z26 (edit); sort ~1; read ~1;");
}

Test(run_diff, messages_are_compared_line_by_line_and_within_the_terminal) {
    const char *steps = "- read: {column: w, separator: \"\\n\"}\n";
    table_after("w\nONE\nTWO\nABCDEFGHIJKLMNOPQRSTUVWXYZ\n", steps);
    table_after("w\nNIL\nONE\nTWO\nABCDEFGHIJKLMNOPQRSTUVWXY!\n", steps);
    assert_contains(shell("COLUMNS=25 decant diff job.yaml").out,
                    "read w\n  -\n  + NIL\n    ^^^ from letter 1\n"
                    "  - UVWXYZ\n  + UVWXY!\n         ^ letter 38\n");
}

Test(run_diff, a_failed_run_a_setting_and_a_key) {
    table_after(CSV, STEPS);
    assert_contains(expect_status(2, shell("decant diff job.yaml")).err, "no run before");
    error_after("w,n,team\ncat,3,red\nant,x,blue\nbee,2,red\n", STEPS);
    assert_contains(shell("decant diff job.yaml").out, "a1z26  it failed in the new run");
    assert_contains(summary("job.yaml --key n"), "input: input +1 -1;");
    assert_text(summary("out/job/0001 out/job/0001 --ignore l"), "none: input; a1z26; sort; read;");

    table_after("w\n\"\"\nx\n", "- read: w\n");
    assert_text(summary_after("w\n\"\"\nx\n", "- read: w\nunknown: _"),
                "read: input; read (settings);");
}

Test(run_diff, a_missing_table_is_an_error) {
    table_after(CSV, STEPS);
    assert_contains(expect_status(2, shell("cp -r out/job/0001 copy && rm copy/02-sort.csv && "
                                           "decant diff copy job.yaml"))
                        .err,
                    "copy/02-sort.csv");
}

Test(run_diff, rows_pair_by_the_key_that_the_job_states) {
    write_file("job.yaml", "input: {file: in.csv, key: id}\n");
    write_file("in.csv", "id,a,b,c\n1,p,q,r\n");
    expect_status(0, shell("decant run job.yaml && sed -i s/^1/2/ in.csv && decant run job.yaml"));
    assert_contains(expect_status(1, shell("decant diff job.yaml")).out, "1 row added, 1 removed");
}
