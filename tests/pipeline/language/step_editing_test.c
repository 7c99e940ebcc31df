/* Steps that are added, changed, moved and removed in a job's text. */
#include "pipeline/language/job/step_editing.h"
#include "tests/support/sandbox.h"

#include "pipeline/base/files.h"

SANDBOX_SUITE(step_editing);

static struct job_change change;
static struct error error;

/* Gives the index of the step. */
static size_t open_job(const char *path, const char *text, const char *step) {
    struct problems problems = {.arena = &test_arena};
    size_t index;
    change = (struct job_change){.arena = &test_arena};
    cr_assert(job_parse(&change.job, path, text_of(text), (string_list){0}, &problems) &&
                  !problems.count,
              "%s", text);
    cr_assert(job_find_step(&change.job, text_of(step), change.job.steps.count, &index, &error));
    return index;
}

static const struct node *yaml(const char *text) {
    return document_parse(text_of(text), &(struct problems){.arena = &test_arena});
}

/* `action` is "up", "down", "remove", or a sign and some YAML: + to append it, > to insert it after
 * the step, and = to put it in the step's place. Gives the text, or the error. */
static const char *after(const char *text, const char *step, const char *action) {
    size_t at = open_job("job.yaml", text, step);
    bool ok = action[0] == '+'   ? job_append_steps(&change, at, yaml(action + 1), &error)
              : action[0] == '>' ? job_insert_after(&change, at, yaml(action + 1), &error)
              : action[0] == '=' ? job_replace_step(&change, at, yaml(action + 1), &error)
              : action[0] == 'r' ? job_remove_step(&change, at, &error)
                                 : job_move_step(&change, at, action[0] == 'u', &error);
    return ok ? arena_string(&test_arena, change.job.source) : error.message;
}

struct example_change {
    const char *before, *step, *action, *after;
};

#define ASSERT_ALL(cases)                                                                          \
    for (size_t i = 0; i < COUNT_OF(cases); i++)                                                   \
    assert_text(after((cases)[i].before, (cases)[i].step, (cases)[i].action), (cases)[i].after)

Test(step_editing, steps_go_after_the_last_however_the_job_is_laid_out) {
    static const char *const jobs[][2] = {
        {"input: in.csv", "input: in.csv\nstages:\n  - sort: n\n"},
        {"input: in.csv\nstages:\n  # none yet\n",
         "input: in.csv\nstages:\n  # none yet\n  - sort: n\n"},
        {"stages:\n- read: k # why\n\n# The input.\ninput: in.csv\n",
         "stages:\n- read: k # why\n- sort: n\n\n# The input.\ninput: in.csv\n"},
        {"\xEF\xBB\xBF"
         "input: in.csv\r\nstages:\r\n    - sort: k\r\n",
         "\xEF\xBB\xBF"
         "input: in.csv\r\nstages:\r\n    - sort: k\r\n    - sort: n\r\n      from: input\r\n"},
        {"{input: in.csv} # é", "{input: in.csv, stages: [{sort: n}]} # é"},
        {"input: in.csv\nstages: [read: k, # é]\n ]",
         "input: in.csv\nstages: [read: k, {sort: n}, # é]\n ]"},
        {"stages: []\ninput: in.csv\n", "stages: [{sort: n}]\ninput: in.csv\n"},
        {"{\"input\": \"in.csv\", \"stages\": [{\"read\": [\"k\"]} ]}",
         "{\"input\": \"in.csv\", \"stages\": [{\"read\": [\"k\"]}, {sort: n} ]}"},
        {"input: in.csv\nstages:\n  - read:\n      column: k\n      expect: |\n        #ab\n",
         "input: in.csv\nstages:\n  - read:\n      column: k\n      expect: |\n        #ab\n  - "
         "sort: n\n"},
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        assert_text(after(jobs[i][0], "input", "+- sort: n"), jobs[i][1]);
}

Test(step_editing, a_change_rewrites_no_more_than_differs_and_keeps_every_comment) {
    static const struct example_change cases[] = {
        {"stages:\n- sort: n # why\n", "1", "={sort: {by: k}}", "stages:\n- sort: k # why\n"},
        {"stages:\n- sort: n # why\n", "1", "={sort: {by: n, order: desc}, id: s}",
         "stages:\n- sort: {by: n, order: desc} # why\n  id: s\n"},
        {"stages:\n- sort:\n    by: \"n\"  # this\n    order: desc  # down\n", "1",
         "={sort: {by: n}}", "stages:\n- sort:\n    by: \"n\"  # this\n    # down\n"},
        {"stages:\n- select: # few\n    - a # one\n    - 'b # c'\n", "1", "={select: {column: z}}",
         "stages:\n# few\n# one\n- select: z\n"},
        {"stages:\n- compute:\n    a: 1 # first\n    b: 2\n", "1",
         "={compute: {columns: {a: 1, b: a + 1, c: 3}}}",
         "stages:\n- compute:\n    a: 1 # first\n    b: 'a + 1'\n    c: 3\n"},
        {"stages:\n- on_error: blank\n  sort: n\n", "1", "={sort: {by: n}}",
         "stages:\n- sort: n\n"},
        {"stages: [distinct, head: 3]", "1", "={distinct: {by: n}}",
         "stages: [{distinct: {by: n}}, head: 3]"},
        {"stages:\n- read:\n    column: k\n    expect: | # so\n      #ab\n- distinct\n", "1",
         "={read: {column: k, expect: x}}",
         "stages:\n- read:\n    column: k\n    # so\n    expect: x\n- distinct\n"},
    };
    ASSERT_ALL(cases);
}

Test(step_editing, comments_move_with_their_step_and_outlast_it) {
    static const char job[] =
        "stages:\r\n  # One.\r\n  - sort: n # a\r\n\r\n  # Two.\r\n  - head: 3";
    static const struct example_change cases[] = {
        {job, "head", "up",
         "stages:\r\n  # Two.\r\n  - head: 3\r\n\r\n  # One.\r\n  - sort: n # a\r\n"},
        {job, "sort", "remove", "stages:\r\n  # One.\r\n  # a\r\n\r\n  # Two.\r\n  - head: 3"},
        {job, "sort", ">- distinct: {}",
         "stages:\r\n  # One.\r\n  - sort: n # a\r\n  - distinct: {}\r\n\r\n  # Two.\r\n  - head: "
         "3"},
        {"stages: [sort: n, head: 3]", "sort", "down", "stages: [head: 3, sort: n]"},
        {"stages: [sort: n, head: 3]", "head", "remove", "stages: [sort: n]"},
        {"stages: [sort: n, head: 3]", "input", ">- read: n",
         "stages: [{read: n}, sort: n, head: 3]"},
        {"stages:\n- sort: n\ninput: a.csv\n", "sort", "remove", "stages:\ninput: a.csv\n"},
    };
    ASSERT_ALL(cases);
}

Test(step_editing, every_name_leads_to_the_step_that_it_did) {
    static const struct example_change cases[] = {
        {"stages:\n- sort: n\n- head: 3\n- append: sort\n  from: 2\noutputs: {a.csv: sort}\n",
         "input", ">- sort: k",
         "stages:\n- sort: k\n- sort: n\n- head: 3\n- append: sort-2\noutputs: {a.csv: sort-2}\n"},
        {"stages:\n- sort: n\n  from: elements\n- head: 3\n", "sort", "remove",
         "stages:\n- head: 3\n  from: elements\n"},
        {"inputs: {b: b.csv}\nstages:\n- sort: n\n  from: b\n- head: 3\n- read: n\n", "head", "up",
         "inputs: {b: b.csv}\nstages:\n- head: 3\n  from: b\n- sort: n\n- read: n\n"},
        {"stages:\n- sort: n\n- head: 3\n  from: input\n- distinct\n", "head", "up",
         "stages:\n- head: 3\n  from: input\n- sort: n\n  from: input\n- distinct:\n  from: "
         "head\n"},
        {"stages:\n- sort: n\n  id: a\n- join: {with: a, on: n}\n", "a", "={sort: {by: n}, id: b}",
         "stages:\n- sort: n\n  id: b\n- join: {with: b, on: n}\n"},
        {"stages:\n- sort: n\n- head: 3\n", "sort", ">- {read: n, from: input}",
         "stages:\n- sort: n\n- read: n\n  from: input\n- head: 3\n  from: sort\n"},
        {"stages:\n- each: [a, b]\n  stages: [sort: $item]\n- head: 3\n", "sort-2", "down",
         "stages:\n- head: 3\n- each: [a, b]\n  stages: [sort: $item]\n"},
    };
    ASSERT_ALL(cases);
}

Test(step_editing, what_cannot_be_done_exactly_is_refused) {
    assert_contains(after("stages:\n- sort: &o {by: n}\n- sort: *o\n", "1", "={sort: {by: k}}"),
                    "cannot make just that change");
    assert_contains(
        after("stages:\n- sort: n\n- each: [a]\n  stages: [append: sort]\n", "input", ">- sort: k"),
        "would no longer lead to \"sort-2\"");
    assert_contains(
        after("stages:\n- sort: n\n- head: 3\n  id: h\n", "1", "={sort: {by: n}, id: h}"),
        "two steps or inputs are called");
    assert_contains(after("stages:\n- sort: n\n", "sort", "up"), "is the first step already");
}

Test(step_editing, corrections_follow_their_step_or_go_with_it) {
    write_file("f.csv",
               "step,key,column,old,new\nsort-2,n=1,n,1,2\ninput,n=1,n,1,2\nsort,n=1,n,1,2\n");
    size_t at = open_job("job.yaml", "stages:\n- sort: n\n- sort: k\n", "sort");
    cr_assert(fixes_load(&change.fixes, &test_arena, "f.csv", &error) &&
              job_remove_step(&change, at, &error));
    cr_assert(change.changes_fixes && change.fixes.all.count == 2);
    cr_assert(text_is(change.fixes.all.items[0].step, "sort") &&
              change.fixes.all.items[0].line == 2);
    cr_assert(text_is(change.fixes.all.items[1].step, "input"));
}

static size_t count_comments(const char *text) {
    size_t count = 0;
    for (; (text = strstr(text, "# ")); text++)
        count++;
    return count;
}

Test(step_editing, any_step_of_an_example_can_be_removed_or_put_in_its_own_place) {
    string_list paths = {0};
    cr_assert(
        paths_matching(&test_arena, project_path("configs/*.yaml"), &paths, &error) &&
        paths_matching(&test_arena, project_path("configs/published/*.yaml"), &paths, &error));
    cr_assert(paths.count > 20);
    FOR_EACH (path, paths) {
        const char *text = read_file(*path);
        open_job(*path, text, "input");
        const struct job job = change.job;
        for (size_t at = 0; at < job.steps.count; at++) {
            if (!job_step_is_plain(&job, at))
                continue;
            change.job = job;
            cr_assert(job_replace_step(&change, at, job_step_entry(&test_arena, &job, at), &error));
            assert_text(arena_string(&test_arena, change.job.source), text);
            if (strstr(text, ": &")) /* an alias needs its anchor */
                continue;
            cr_assert(job_remove_step(&change, at, &error), "%s %zu: %s", *path, at, error.message);
            cr_assert(change.job.written_steps.count + 1 == job.written_steps.count);
            cr_assert(count_comments(arena_string(&test_arena, change.job.source)) ==
                          count_comments(text),
                      "%s %zu", *path, at);
        }
    }
}
