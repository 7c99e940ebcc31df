/* decant trace. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(trace);

#define CSV "w,n\ncat,3\nant,1\nbee,x\n"
#define STEPS                                                                                      \
    "- a1z26: n\n  on_error: blank\n- sort: w\n- filter: {column: w, match: t}\n"                  \
    "- read: {column: w, separator: '-'}\n"

static const char *trace(const char *flags) {
    return expect_status(0, shell("decant trace job.yaml %s", flags)).out;
}

static const char *trace_error(const char *flags) {
    return expect_status(2, shell("decant trace job.yaml %s", flags)).err;
}

Test(trace, a_row_is_followed_through_every_step) {
    table_after(CSV, STEPS);
    assert_text(trace("--row 1"), "The way of row 1 of input (in.csv:2) through out/job/0001\n\n"
                                  "  0 input   w: cat  n: 3\n"
                                  "  1 a1z26   n: 3 → C\n"
                                  "  2 sort    place 1 → 3 of 3\n"
                                  "  3 filter  place 3 → 2 of 2\n"
                                  "  4 read    letters 5-7: ant-[cat]\n");
    const char *out = trace("--row 3");
    assert_contains(out, "n: x → (blank)\n            gave a blank for n \"x\": ");
    assert_contains(out, "  3 filter  dropped: ");
    assert_lacks(out, "read");
}

Test(trace, cells_that_make_one_character_shift_no_later_letter) {
    table_after("w\n🇺\n🇸\ne\n\u0301\nx\n", "- read: w\n");
    assert_contains(trace("--letter 2"), "comes from row 3 of input");
    assert_contains(trace("--letter 3"), "comes from row 5 of input");
}

Test(trace, a_letter_leads_back_to_its_row) {
    table_after(CSV, STEPS);
    const char *out = trace("--message read --letter 2");
    assert_contains(out, "Letter 2 of read in out/job/0001 comes from row 2 of input (in.csv:3)\n");
    assert_contains(out, "letter 2: a[n]t-cat\n");
    assert_contains(trace_error("--letter 4"),
                    "no row of this run gave letter 4 of read: ant[-]cat");
    assert_contains(trace_error("--letter 8"), "has 7");
    assert_contains(trace_error("--message sort --letter 1"), "these do: read");
    assert_contains(trace_error("--message red --letter 1"), "Did you mean");
    assert_contains(trace_error("--row 9"), "has no row 9");
    assert_contains(trace_error("--row 1 --letter 1"), "not from both");
    assert_contains(trace_error(""), "--row N");
}

Test(trace, rows_are_followed_through_splits_joins_and_groups) {
    write_file("values.csv", "w,points\na,1\nb,3\nc,4\n");
    table_after("w\nab\ncb\n", "- split: {column: w, unit: letter}\n- join: {with: values, on: w}\n"
                               "- group: {by: w, sum: points}\n- read: points\n"
                               "inputs: {values: values.csv}");
    const char *out = trace("--row 2");
    assert_contains(out, "split  row 3  w: cb → c\n           row 4  w: cb → b\n");
    assert_contains(out, "row 2  (from 2 rows)  w: b  points: 6\n");
    assert_contains(out, "row 3, letter 3: 16[4]\n");
    assert_lacks(out, "[1]");

    out = trace("--letter 2");
    assert_contains(out, "comes from row 1 of input (in.csv:2) and 1 more\n");
    assert_contains(out, "  0 values  w: b  points: 3\n");
    assert_contains(trace("--step values --row 1"), "letter 1: [1]64\n");
}

Test(trace, a_long_list_is_cut_unless_all_is_asked_for) {
    table_after("w\nabcdefghijkl\n", "- split: {column: w, unit: letter}\n");
    assert_contains(trace("--row 1"), "and 2 more");
    assert_contains(trace("--row 1 --all"), "→ l\n");
}

Test(trace, a_later_edit_is_not_blamed_on_the_next_step) {
    table_after(CSV, STEPS);
    expect_status(0, shell("sed -i s/cat/cow/ out/job/0001/01-a1z26.csv"));
    assert_contains(trace("--row 1"), "w: cat → cow");
    assert_lacks(trace("--row 1"), "cow → cat");
}

Test(trace, edits_failures_and_damage_are_told) {
    error_after(CSV, "- sort: w\n- a1z26: n\n");
    assert_contains(trace("--row 3"), "The run then failed at a1z26: ");
    write_file("out/job/0001/01-sort.csv", "n,w,_row\r\n2,bee,3\r\n");
    assert_contains(trace("--row 3"),
                    "edited after the run\n           place 3 → 1 of 1  n: x → 2");
    expect_status(0, shell("decant run job.yaml --after sort"));
    assert_contains(trace("--row 3"), "n: 2 → B");
    assert_contains(trace("--row 1"), "dropped: no row of the edited table");
    assert_lacks(trace("--row 3 --run 1"), "→ B");
    assert_contains(shell("rm out/job/0002/02-a1z26.csv; decant trace out/job/0002 --row 3").err,
                    "02-a1z26.csv");
}
