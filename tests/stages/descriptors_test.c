/* What holds for every stage. */
#include "pipeline/language/stage/registry.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(descriptors);

Test(descriptors, every_example_gives_its_output) {
    const struct stage *stage;
    size_t count = 0;
    for (; (stage = stage_at(count)); count++) {
        const struct example *example = &stage->example;
        write_file("other.csv", example->other ? example->other : "");
        write_file("in.csv", example->input);
        write_file("job.yaml", FORMAT("input: in.csv\nstages:\n- %s\n%s", example->step,
                                      example->other ? "inputs: {other: other.csv}" : ""));
        struct result result = shell("decant run job.yaml --quiet --allow-commands %s",
                                     stage->gives_messages ? "" : "-o -");
        cr_assert(result.status == 0, "%s: %s", stage->name, result.err);
        assert_text(result.out, example->output);
    }
    cr_assert(count >= 7);
}

static void check_options(const struct stage *stage, const struct option *option) {
    for (; option->name; option++) {
        cr_assert(option->help, "%s's %s has no help", stage->name, option->name);
        cr_assert(option->type == OPTION_TEXT ||
                      !option->choices == (option->type != OPTION_CHOICE),
                  "%s's %s", stage->name, option->name);
        if (option->fields)
            check_options(stage, option->fields);
    }
}

Test(descriptors, every_stage_is_described_and_runs_in_one_way) {
    const struct stage *stage;
    for (size_t i = 0; (stage = stage_at(i)); i++) {
        cr_assert(stage_find(text_of(stage->name)) == stage, "two stages are called %s",
                  stage->name);
        cr_assert(strlen(stage->summary) <= 70, "%s has a long summary", stage->name);
        cr_assert(!!stage->cell + !!stage->row + !!stage->key + !!stage->scan + !!stage->table +
                          !!stage->by_key ==
                      1,
                  "%s", stage->name);
        check_options(stage, stage->options);
    }
}

Test(descriptors, the_reference_pages_are_current) {
    for (const struct stage_family *family = stage_families; family->name; family++)
        cr_assert(strcmp(shell("decant stages --markdown %s", family->name).out,
                         read_file(project_path(FORMAT("docs/stages/%s.md", family->name)))) == 0,
                  "docs/stages/%s.md is stale: run make docs", family->name);
}
