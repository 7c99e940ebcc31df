#include "pipeline/language/stage/registry.h"
#include "pipeline/ui/cli/command.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(generate);

#define GENERATED(kind) expect_status(0, shell("decant generate %s", kind)).out

Test(generate, the_page_of_commands_is_current) {
    cr_assert(strcmp(GENERATED("markdown"), read_file(project_path("docs/commands.md"))) == 0,
              "docs/commands.md is stale: run make docs");
}

Test(generate, every_command_flag_and_stage_is_in_the_completions) {
    static const char *const shells[] = {"bash", "zsh", "fish"};
    for (size_t i = 0; i < COUNT_OF(shells); i++) {
        const char *text = GENERATED(shells[i]);
        for (const struct command *const *command = commands; *command; command++) {
            assert_contains(text, (*command)->name);
            for (const struct flag *flag = (*command)->flags; flag && flag->name; flag++)
                assert_contains(text, FORMAT("%s%s", i == 2 ? "-l " : "--", flag->name));
        }
        for (size_t j = 0; stage_at(j); j++)
            assert_contains(text, stage_at(j)->name);
    }
}

static const char *completed(const char *words) {
    write_file("try", FORMAT(". ./completion; compopt() { echo \"$2\"; }\n"
                             "COMP_WORDS=(decant %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
                             "_decant; echo \"${COMPREPLY[*]}\"",
                             words));
    return expect_status(0, shell("bash try")).out;
}

Test(generate, bash_completes_commands_flags_stages_and_paths) {
    write_file("completion", GENERATED("bash"));
    assert_text(completed("wat"), "watch\n");
    assert_text(completed("run job.yaml --keep-g"), "--keep-going\n");
    assert_text(completed("help sexa"), "sexagesimal\n");
    assert_text(completed("generate sc"), "schema\n");
    assert_text(completed("run jo"), "default\n\n");
    assert_text(completed("run --out ''"), "dirnames\n\n");
    assert_text(completed("run --out = o"), "dirnames\n\n");
    assert_text(completed("run --threads ''"), "\n");
}

Test(generate, the_man_page_has_every_command_and_leaves_nothing_for_roff_to_misread) {
    const char *page = GENERATED("man");
    for (const struct command *const *command = commands; *command; command++)
        assert_contains(page, FORMAT("\n.SS decant %s", (*command)->name));
    assert_contains(page, "\n.B \\-o, \\-\\-output FILE\n");
    assert_contains(page, "\n.SS sexagesimal\n");
    cr_assert(text_is_ascii(text_of(page)));
    const char *known = "^.(TH|S[HS]|[TP]P|R[SEI]|B|I|nf|fi|nh|ad)( |$)";
    assert_text(shell("decant generate man | grep \"^[.']\" | grep -vE '%s'", known).out, "");
}

/* ---- The schema ---- */

Test(generate, the_schema_accepts_every_shipped_job_and_every_example) {
    for (size_t i = 0; stage_at(i); i++)
        write_file(FORMAT("%s.yaml", stage_at(i)->name),
                   FORMAT("stages:\n- %s\n", stage_at(i)->example.step));
    assert_text(rejected_by_schema(FORMAT("*.yaml '%s'/*.yaml", project_path("configs"))), "");
}

Test(generate, the_schema_and_the_program_agree_on_what_is_a_job) {
    static const struct {
        bool is_valid;
        const char *lines;
    } jobs[] = {
        {true, "stages:"},
        {true, "name: 2024\nunknown: false\ninputs: {a: in.csv, b: {text: x, header: false}}"},
        {true, "stages: [{sort: n}, {sort: [n, {column: 7, order: DESC}], id: 1, from: 0}]"},
        {true, "stages: [{a1z26: {column: [n], wrap: Yes}, on_error: drop}]"},
        {true, "stages: [{read: {column: 7, expect: 007, separator: null}}]"},
        {true, "inputs: {a: {file: in.csv, skip: '0', decimal: ','}}"},
        {false, "stages: [{read: {column: n, seperator: x}}]"},
        {false, "stages: [{sort: {by: {column: n, ordre: desc}}}]"},
        {false, "stages: [{sort: {by: {column: n, order: down}}}]"},
        {false, "stages: [{sort: {by: []}}]"},
        {false, "stages: [{srot: n}]"},
        {false, "stages: [sort]"},
        {false, "stages: [{sort: n, read: n}]"},
        {false, "stages: [{id: x}]"},
        {false, "stages: [{clock: n}]"},
        {false, "stages: [{a1z26: {column: n, wrap: maybe}}]"},
        {false, "inputs: {a: {file: in.csv, skip: -1}}"},
        {false, "inputs: {a: {file: [in.csv]}}"},
        {false, "inputs: {a: {flie: in.csv}}"},
        {false, "steps: []"},
    };
    write_file("in.csv", "n,7\n1,2\n");
    struct buffer invalid = buffer_in(&test_arena);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        const char *path = FORMAT("%02zu.yaml", i);
        write_file(path, FORMAT("input: in.csv\n%s\n", jobs[i].lines));
        expect_status(jobs[i].is_valid ? 0 : 2, shell("decant check %s", path));
        if (!jobs[i].is_valid)
            buffer_format(&invalid, "%s\n", path);
    }
    assert_text(rejected_by_schema("*.yaml"), buffer_string(&invalid));
}

/* The schema lists these keys itself, so it could fall behind the loader. */
Test(generate, the_schema_has_the_keys_of_a_job_and_of_a_step) {
    write_file("job.yaml", "input: {text: n}\nzzz: 1\nstages: [{sort: n, zzz: 1}]\n");
    const char *errors = expect_status(2, shell("decant check job.yaml")).err;
    assert_contains(errors,
                    "its keys: name, params, input, inputs, mode, unknown, nothing, allow, fixes, "
                    "history, stages, outputs\n");
    assert_contains(errors, "its keys: id, from, key, on_error, allow\n");
}
