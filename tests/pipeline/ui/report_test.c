/* decant report, as a command. browser/ looks at the page itself. */
#include "pipeline/ui/page/page.h"
#include "tests/support/sandbox.h"

#include <jansson.h>

SANDBOX_SUITE(report);

static const char letters_job[] = "- a1z26: {column: n}\n- read: {column: n}";

static const char *error_of(const char *arguments) {
    return expect_status(2, shell("decant report %s", arguments)).err;
}

static void release_json(void *json) {
    json_decref(json);
}

/* The run that a page holds, once the page is known to be small enough. */
static json_t *page_data(const char *arguments) {
    static const char start[] = "<script type=\"application/json\" id=\"run\">";
    expect_status(0, shell("decant report %s -o page.html", arguments));
    const char *page = read_file("page.html");
    cr_assert_lt(strlen(page), 5000000);
    const char *data = strstr(page, start) + strlen(start);
    json_t *json = json_loadb(data, strcspn(data, "<"), JSON_ALLOW_NUL, NULL);
    cr_assert_not_null(json);
    arena_defer(&test_arena, release_json, json);
    return json;
}

static json_t *step_of(const json_t *run, size_t index) {
    return json_array_get(json_object_get(run, "steps"), index);
}

/* The first stretch of them. */
static json_t *rows_of(const json_t *run, size_t index) {
    json_t *table = json_object_get(step_of(run, index), "table");
    return json_object_get(json_array_get(json_object_get(table, "stretches"), 0), "rows");
}

static void run_job(const char *make_input, const char *step, size_t times) {
    struct buffer job = buffer_in(&test_arena);
    buffer_add_string(&job, "input: in.csv\nstages:\n");
    for (size_t i = 0; i < times; i++)
        buffer_format(&job, "%s\n", step);
    write_file("job.yaml", buffer_string(&job));
    expect_status(0, shell("(%s) >in.csv && decant run job.yaml >/dev/null 2>&1", make_input));
}

Test(report, gives_one_page_for_a_run_however_it_is_named) {
    messages_after("n\n8\n9\n", letters_job);
    messages_after("n\n14\n15\n", letters_job);
    assert_contains(expect_status(0, shell("decant report job.yaml")).out, "\">NO\n</pre>");
    const char *first = expect_status(0, shell("decant report job.yaml --run 1 -o -")).out;
    assert_contains(first, "\">HI\n</pre>");
    expect_status(0, shell("mkdir mail && mv out/job/0001 mail && rm -r out job.yaml in.csv"));
    assert_text(expect_status(0, shell("decant report mail/0001 -o sent.html")).out, "");
    assert_text(read_file("sent.html"), first);
}

Test(report, on_a_terminal_writes_a_file_in_the_current_folder) {
    messages_after("n\n8\n", letters_job);
    assert_contains(shell_on_terminal("decant report job.yaml").out, "is job-report.html");
    assert_contains(read_file("job-report.html"), "<!DOCTYPE html>");
    expect_status(0, shell("sed -i 's|\"name\": \"job\"|\"name\": \"out/x\"|' out/*/0*/run.json"));
    assert_contains(shell_on_terminal("decant report job.yaml").out, "is report.html");
}

Test(report, refuses_to_overwrite_what_matters) {
    messages_after("n\n8\n", letters_job);
    assert_contains(error_of("job.yaml -o job.yaml"), "would overwrite an input");
    assert_contains(error_of("job.yaml -o in.csv"), "would overwrite an input");
    assert_contains(error_of("job.yaml -o other.CSV"), ".html or .xlsx");
    assert_contains(error_of("job.yaml -o out/job/latest/page.html"), "in a saved run");
    assert_contains(error_of("job.yaml -o /dev/full"), "No space left");
}

Test(report, explains_a_bad_against) {
    messages_after("n\n8\n", letters_job);
    assert_contains(error_of("job.yaml --against 7"), "no such run beside out/job/0001");
    assert_contains(error_of("job.yaml --against nowhere"), "no such run");
    assert_contains(error_of("job.yaml --against 1 -o run.xlsx"), "cannot show a diff");
}

Test(report, reads_nothing_from_outside_the_run) {
    messages_after("n\n8\n", letters_job);
    expect_status(0, shell("ln -sf ../../../in.csv out/job/0001/01-a1z26.csv"));
    assert_contains(error_of("job.yaml"), "not a plain file inside the run's folder");
    expect_status(0, shell("rm out/job/0001/01-a1z26.csv"));
    assert_contains(error_of("job.yaml"), "01-a1z26.csv");
}

Test(report, survives_damaged_notes) {
    messages_after("n\n8\n9\n", letters_job);
    const char *path = "out/job/0001/meta/02-read.letters.csv";
    write_file(path, "_row,message,first,count\n1,0,1,1\n1,9,1,1\n2,1,2,999999999999\n1,1,1,x\n");
    json_t *step = step_of(page_data("job.yaml"), 2);
    json_t *expected = json_pack("[{ss}]", "text", "HI");
    cr_assert(json_equal(
        json_object_get(json_array_get(json_object_get(step, "messages"), 0), "pieces"), expected));
    json_decref(expected);
    assert_contains(json_string_value(json_array_get(json_object_get(step, "warnings"), 0)),
                    "02-read.letters.csv is not as decant saved it");
}

Test(report, has_a_page_for_a_run_in_which_no_step_ended) {
    write_file("run.json", "{\"format\": 1, \"status\": \"failed\", \"steps\": []}");
    expect_status(0, shell("mkdir run && mv run.json run"));
    json_t *run = page_data("run");
    assert_text(json_string_value(json_object_get(run, "status")), "failed");
    cr_assert_null(step_of(run, 0));
}

Test(report, holds_a_run_whole_if_it_fits) {
    run_job("echo n; seq 20000", "- sort: {by: n}", 2);
    json_t *run = page_data("job.yaml");
    cr_assert_null(json_object_get(run, "sample"));
    cr_assert_eq(json_array_size(rows_of(run, 2)), 20000);
}

Test(report, stays_small_when_cells_grow_sixfold_in_json) {
    run_job("echo n; yes $(printf '<%.0s' $(seq 900)) | head -300",
            "- read: {column: n}\n- sort: {by: n}", 8);
    json_t *run = page_data("job.yaml");
    cr_assert_not_null(json_object_get(run, "sample"));
    cr_assert_gt(json_array_size(rows_of(run, 16)), 0);
}

Test(report, stays_small_with_one_huge_cell_and_a_diff) {
    run_job("echo n; head -c 6000000 /dev/zero | tr '\\0' a; echo", "- read: {column: n}", 1);
    run_job("echo n; head -c 6000000 /dev/zero | tr '\\0' b; echo", "- read: {column: n}", 1);
    json_t *run = page_data("job.yaml --against 1");
    cr_assert_eq(json_array_size(rows_of(run, 0)), 1);
    cr_assert_not_null(step_of(json_object_get(run, "diff"), 1));
}

Test(report, keeps_the_results_of_a_very_wide_table) {
    run_job("seq -s, -f c%g 60000; for i in 1 2 3 4 5 6; do seq -s, 60000; done",
            "- a1z26: {column: c3, into: letter}", 1);
    json_t *row = json_array_get(rows_of(page_data("job.yaml"), 1), 0);
    cr_assert_eq(json_array_size(row), 200);
    assert_text(json_string_value(json_array_get(row, 199)), "C");
}

Test(report, stays_small_with_the_most_steps) {
    run_job("echo n; seq -f 'a-cell-of-some-length-%g' 100", "- sort: {by: n}", 2000);
    json_t *run = page_data("job.yaml");
    cr_assert_not_null(json_object_get(run, "sample"));
    cr_assert_gt(json_array_size(rows_of(run, 2000)), 0);
}

/* No job gives this, but a record may have been written by anyone. */
Test(report, stays_small_when_every_field_of_every_step_is_long) {
    messages_after("n\n8\n", letters_job);
    json_t *record = json_load_file("out/job/0001/run.json", 0, NULL);
    struct buffer filler = buffer_in(&test_arena);
    buffer_repeat(&filler, '<', 120);
    const char *word = buffer_string(&filler);
    json_t *fields = json_pack("{ss ss ss ss ss s{ss} s[ss] s[ss] s[{ssss}]}", "id", word, "stage",
                               word, "picture", word, "source", word, "drop_rule", word, "options",
                               "by", word, "warnings", word, word, "inputs", word, word, "messages",
                               "label", word, "expect", word);
    json_t *step = step_of(record, 2);
    json_object_update_new(step, fields);
    for (size_t i = 0; i < 4000; i++)
        json_array_append(json_object_get(record, "steps"), step);
    cr_assert_eq(json_dump_file(record, "out/job/0001/run.json", 0), 0);
    json_decref(record);
    cr_assert_eq(json_array_size(json_object_get(page_data("job.yaml"), "steps")), 500);
}
