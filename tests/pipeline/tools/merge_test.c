#include "pipeline/tools/diff/merge.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(merge);

Test(merge, keeps_the_changes_of_both_and_marks_those_that_clash) {
    static const struct {
        const char *mine, *theirs, *merged;
        size_t clashes;
    } cases[] = {
        {"a\n b\nc\nd\n", "a\nfixes\n b\nc\n", "a\nfixes\n b\nc\nd\n", 0},
        {"A\n b\nc\n", "a\nfixes\n b\nc\n", "A\nfixes\n b\nc\n", 0},
        {"a\n B\nc\n", "a\n b\n id\nc\n", "a\n B\n id\nc\n", 0},
        {"a\n b\nc\nmine\n", "a\n b\nc\ntheirs\n", "a\n b\nc\ntheirs\nmine\n", 0},
        {"a\n B\nc\n", "a\n B\n", "a\n # B\n B\nc\n", 1},
        {"a\n B\nc\n", "a\n B\nc\nd\n", "a\n B\nc\nd\n", 0},
        {" b\nc\n", "a\n b\n", " b\n", 0},
        {"a\n mine\nc\n", "a\n theirs\nc\n", "a\n # theirs\n mine\nc\n", 1},
        {"a\n mine\nc", "", "a\n mine\nc\n", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct merge merge = texts_merge(&test_arena, TEXT("a\n b\nc\n"), text_of(cases[i].mine),
                                         text_of(cases[i].theirs), "# ");
        assert_text(arena_string(&test_arena, merge.text), cases[i].merged);
        cr_assert(merge.clashes == cases[i].clashes, "case %zu", i);
    }
}
