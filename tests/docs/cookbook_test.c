/* Runs the cookbook's pages: each yaml block is a whole job, and the next block is what it prints.
 */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(cookbook);

/* Gives the contents of the next block that opens with `fence`, and moves past it. */
static const char *next_block(const char **page, const char *fence) {
    const char *start = strstr(*page, fence);
    if (!start)
        return NULL;
    start += strlen(fence);
    const char *end = strstr(start, "```\n");
    cr_assert(end, "a block is not closed: %s", start);
    *page = end + strlen("```\n");
    return arena_string(&test_arena, (struct text){start, (size_t)(end - start)});
}

/* Gives the number of recipes. They share a folder, so one may read what another wrote. */
static size_t check_recipes(const char *path) {
    const char *page = read_file(project_path(path));
    size_t count = 0;
    for (const char *job; (job = next_block(&page, "```yaml\n")); count++) {
        cr_assert(text_starts_with(text_of(page), TEXT("\n```text\n")), "no output after:\n%s",
                  job);
        const char *shown = next_block(&page, "```text\n");
        write_file(FORMAT("%zu.yaml", count), job);
        struct result result = shell("decant run %zu.yaml", count);
        cr_expect(result.status == 0 && strcmp(result.out, shown) == 0, "%s\ngave:\n%s%s", job,
                  result.out, result.err);
    }
    return count;
}

Test(cookbook, every_recipe_prints_what_the_page_shows) {
    cr_assert(check_recipes("docs/cookbook.md") >= 20);
}

Test(cookbook, a_puzzle_that_is_set_is_solved_whatever_its_seed) {
    cr_assert(check_recipes("docs/setting.md") >= 4);
    for (int seed = 3; seed < 8; seed++)
        assert_text(
            expect_status(
                0, shell("decant run 0.yaml --set seed=%d >words && decant run 1.yaml", seed))
                .out,
            "WELLDONE\n");
    const char *refusal =
        "no partner is left for this row: rows 1, 3, 4 and 6 have only 3 between them";
    assert_contains(read_file(project_path("docs/setting.md")), refusal);
    assert_contains(
        expect_status(2, shell("sed 's/WELL DONE/WOW WOW/' 0.yaml >w.yaml && decant run w.yaml"))
            .err,
        refusal);
}
