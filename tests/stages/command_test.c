/* The way out: a step that runs another program. */
#include "pipeline/base/files.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(outside_command);

static const char *const words = "n,word\n1,\"a, b\"\n2,c\n";

static struct result run_command(const char *csv, const char *options, const char *flags) {
    write_file("in.csv", csv);
    write_file("job.yaml", FORMAT("input: in.csv\nstages:\n- command: %s\n", options));
    return shell("decant run job.yaml --allow-commands --quiet -o - %s", flags);
}

static const char *failure_of(const char *options) {
    return expect_status(2, run_command(words, options, "--memory 16M")).err;
}

Test(outside_command, is_refused_before_anything_is_written) {
    assert_contains(error_after(words, "- command: [touch, ran]"), "job.yaml:3:12");
    assert_contains(expect_status(2, shell("decant check job.yaml")).err, "--allow-commands");
    expect_status(0, shell("decant check job.yaml --allow-commands"));
    expect_status(2, shell("decant pipe 'command: [touch, ran]' <in.csv"));
    cr_assert(!path_exists("ran") && !path_exists("out"));
}

Test(outside_command, passes_the_table_and_the_words_as_they_are) {
    assert_text(run_command(words, "cat", "").out, words);
    assert_text(run_command("w\n\"\"\nx\n", "cat", "").out, "w\n\"\"\nx\n");
    assert_text(run_command(words, "[printf, 'w\\n%s\\n', '$HOME; *']", "").out, "w\n$HOME; *\n");
}

Test(outside_command, later_steps_use_its_columns) {
    assert_text(run_command(words, "[sed, 1s/n/m/]\n- compute: {m: m * 2}", "").out,
                "m,word\n2,\"a, b\"\n4,c\n");
}

Test(outside_command, rows_can_keep_their_numbers) {
    expect_status(0, run_command(words, "{run: [sed, 2d], with_row: true}", ""));
    assert_text(read_file("out/job/latest/01-command.csv"), "_row,n,word\n2,2,c\n");
    assert_contains(failure_of("{run: [cut, '-d,', -f2], with_row: true}"), "has no _row");
    assert_contains(failure_of("{run: [sed, s/^2/9/], with_row: true}"), "was not sent");
}

Test(outside_command, a_large_table_does_not_jam) {
    struct buffer csv = buffer_in(&test_arena);
    for (size_t i = 0; i < 100000; i++)
        buffer_format(&csv, "row%zu\n", i);
    const char *table = buffer_string(&csv);
    assert_text(run_command(table, "[awk, '{print; print >\"/dev/stderr\"}']", "").out, table);
    assert_text(run_command(table, "[head, -n, 2]", "").out, "row0\nrow1\n");
}

Test(outside_command, a_failure_says_what_happened) {
    assert_contains(failure_of("no-such-program"), "there is no such program");
    assert_contains(failure_of("sort -r"), "Give a list");
    assert_contains(failure_of("[sh, -c, 'kill -9 $$']"), "signal 9");
    assert_contains(failure_of("'true'"), "printed nothing");
    assert_contains(failure_of("'yes'"), "was stopped");
    assert_contains(failure_of("[printf, 'a\\n\"b']"), "the program's output");
    assert_contains(failure_of("[printf, 'a\\n\\377']"), "UTF-8");
    const char *error = failure_of("[sh, -c, 'printf \"oh \\033[2Jno\" >&2; exit 3']");
    assert_contains(error, "sh ended with status 3");
    assert_contains(error, "it says: oh \\x1B[2Jno");
}

Test(outside_command, is_reused_only_if_it_lists_what_it_depends_on) {
    const char *run = "run: [sh, -c, 'echo >>calls; cat']";
    write_bytes("data.bin", TEXT("\xFF\0"));
    for (size_t i = 0; i < 2; i++)
        expect_status(0, run_command(words, FORMAT("{%s}", run), ""));
    assert_text(read_file("calls"), "\n\n");
    for (size_t i = 0; i < 2; i++)
        expect_status(0, run_command(words, FORMAT("{%s, depends_on: data.bin}", run), ""));
    assert_text(read_file("calls"), "\n\n\n");
    write_file("data.bin", "changed");
    expect_status(0, run_command(words, FORMAT("{%s, depends_on: data.bin}", run), ""));
    for (size_t i = 0; i < 2; i++)
        expect_status(0, run_command(words, FORMAT("{%s, depends_on: []}", run), ""));
    assert_text(read_file("calls"), "\n\n\n\n\n");
}

Test(outside_command, runs_in_the_folder_of_the_job) {
    expect_status(0,
                  shell("mkdir sub && printf '#!/bin/sh\\ncat in.csv' >sub/go && chmod +x sub/go"));
    write_file("sub/in.csv", words);
    write_file("sub/job.yaml", "input: in.csv\nstages:\n- command: ./go\n");
    assert_text(shell("decant run sub/job.yaml --allow-commands -o -").out, words);
}
