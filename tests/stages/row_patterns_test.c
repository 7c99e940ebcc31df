/* A regex that comes from the row, in each stage that takes one. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(row_patterns);

#define ROWS "w,p\nab12,(\\d)(\\d)\nAb12,([a-z])([a-z])\nab12,\n"
#define OWN "column: w, match: {column: p}"

Test(row_patterns, each_row_is_searched_with_its_own) {
    assert_piped((const struct piped[]){
        {ROWS, "extract: {" OWN ", into: r}\nselect: [w, r]", "w,r\nab12,12\nAb12,\nab12,\n", NULL},
        {ROWS, "extract: {" OWN ", ignore: case, into: [a, b]}\nselect: [a, b]",
         "a,b\n1,2\nA,b\n,\n", NULL},
        {ROWS, "replace: {" OWN ", new: $2$1, ignore: case, into: r}\nselect: [w, r]",
         "w,r\nab12,ab21\nAb12,bA12\nab12,\n", NULL},
        {ROWS, "replace: {" OWN "}\nselect: w\n--mode=data", "w\nab\nAb12\nab12\n", NULL},
        {"w,p\na1b2,\\d\na1b2,[ab]\n", "split: {" OWN "}\nselect: w", "w\n1\n2\na\nb\n", NULL},
        {ROWS, "filter: {" OWN "}\nselect: w", "w\nab12\n", "gap-condition"},
        {ROWS, "filter: {" OWN ", invert: true}\nselect: w\n--mode=puzzle", "w\nAb12\n",
         "gap-condition"},
        {"w,p,q\nab12,\\d,[a-z]\n", "compute: {w: 'replace(w, p, extract(w, q))'}\nselect: w",
         "w\nabaa\n", NULL},
        {0}});
}

Test(row_patterns, a_pattern_that_does_not_serve_is_a_bad_cell) {
    assert_piped((const struct piped[]){
        {"w,p\na,(\n", "extract: {" OWN "}", NULL, "column \"p\" is \"(\": bad regex"},
        {"w,p\na,(\n", "split: {" OWN "}", NULL, "column \"p\" is \"(\": bad regex"},
        {"w,p\na,(\n", "filter: {" OWN "}", NULL, "column \"p\" is \"(\": bad regex"},
        {"w,p\na,(a)\n", "replace: {" OWN ", new: $2}", NULL, "uses $2, but match has 1 group"},
        {"w,p\na,(a)\n", "extract: {" OWN ", into: [x, y]}", NULL, "1 group, but into has 2 names"},
        {"w,p\na,(a)\n", "extract: {" OWN ", to: columns}", NULL, "cannot name the columns"},
        {"w,q\na,a\n", "extract: {" OWN "}", NULL, "there is no column \"p\""},
        {0}});
}

/* There are more patterns than a thread keeps compiled, and each comes back. */
Test(row_patterns, many_patterns_are_not_mixed_up) {
    struct buffer input = buffer_in(&test_arena);
    struct buffer output = buffer_in(&test_arena);
    buffer_add_string(&input, "w,p\n");
    buffer_add_string(&output, "w\n");
    uint64_t seed = 3;
    for (int row = 0; row < 1000; row++) {
        int key = (int)random_below(&seed, 100);
        buffer_format(&input, "k%d=v%d,k%d=(.*)\n", key, row, key);
        buffer_format(&output, "v%d\n", row);
    }
    assert_text(table_after(buffer_string(&input), "- extract: {" OWN "}\n- select: w"),
                buffer_string(&output));
    assert_text(rejected_by_schema("job.yaml"), "");
}
