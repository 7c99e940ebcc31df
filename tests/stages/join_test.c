/* join and lookup. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(join);

static const char *with(const char *other, const char *steps) {
    write_file("other.csv", other);
    return FORMAT("%s\ninputs: {other: other.csv}", steps);
}

static const char *note(const char *name) {
    return read_file(FORMAT("out/job/latest/meta/%s.csv", name));
}

Test(join, repeated_keys_multiply_a_join_but_never_a_lookup) {
    const char *left = "k,a\n1,p\n1,q\n2,r\n";
    const char *right = "k,b\n1,x\n1,y\n";
    assert_text(table_after(left, with(right, "- join: {with: other, on: k, type: left}")),
                "k,a,b\n1,p,x\n1,p,y\n1,q,x\n1,q,y\n2,r,\n");
    assert_text(origins_of("01-join"), "_row,input,input_row\n1,0,1\n1,1,1\n2,0,1\n2,1,2\n"
                                       "3,0,2\n3,1,1\n4,0,2\n4,1,2\n5,0,3\n");
    assert_contains(error_after(left, with(right, "- lookup: {with: other, on: k}")),
                    "rows 1 and 2 give different values");
    assert_text(table_after(left, with(right, "- lookup: {with: other, on: k, repeated: first}\n"
                                              "- lookup: {with: other, on: k, repeated: last}")),
                "k,a,b,other_b\n1,p,x,y\n1,q,x,y\n2,r,,\n");
    assert_text(origins_of("02-lookup-2"), "_row,input,input_row\n1,1,2\n2,1,2\n");
    assert_text(table_after(left, with("k,b\n1,x\n1,x\n", "- lookup: {with: other, on: k}")),
                "k,a,b\n1,p,x\n1,q,x\n2,r,\n");
}

Test(join, columns_of_the_same_name_both_survive) {
    assert_text(table_after("k,note\n1,west\n",
                            with("k,note,other_note\n1,east,up\n", "- join: {with: other, on: k}")),
                "k,note,other_other_note,other_note\n1,west,east,up\n");
    assert_text(table_after("k,note\n1,west\n",
                            with("k,note\n1,east\n",
                                 "- join: {with: other, on: k, get: note, into: note}")),
                "k,note\n1,east\n");
}

Test(join, unknown_keys_match_nothing) {
    struct result result = run_steps("k,a\n,p\n?,q\n5,r\n",
                                     with("k,b\n,x\n?,y\n5,z\n", "- join: {with: other, on: k}"));
    assert_text(result.out, "k,a,b\n5,r,z\n");
    assert_contains(result.err, "2 rows have an unknown key");
    assert_text(note("01-join.dropped"), "_row,reason\n1,\n2,\n");
}

Test(join, other_cells_pass_untouched) {
    assert_text(
        table_after("k,sauce\n1,none\n2,N/A\n3,null\n",
                    with("k,b\n1,x\n2,\"y,\"\"y\"\"\"\n3,007\n", "- join: {with: other, on: k}")),
        "k,sauce,b\n1,none,x\n2,N/A,\"y,\"\"y\"\"\"\n3,null,007\n");
}

Test(join, the_parts_of_a_key_do_not_run_together) {
    assert_text(table_after("a,b\nx,yz\nxy,z\nxy,\n",
                            with("a,b,c\nxy,z,1\nxy,,2\n", "- join: {with: other, on: [a, b]}")),
                "a,b,c\nxy,z,1\n");
}

Test(join, keys_can_ignore_case_accents_spaces_and_punctuation) {
    const char *steps =
        with("name\nHaüy\nLe Verrier\nGay-Lussac\n",
             "- lookup: {with: other, on: name, found: a}\n"
             "- lookup: {with: other, on: name, found: b, ignore: [case, accents]}\n"
             "- lookup: {with: other, on: name, found: c, ignore: spaces}\n"
             "- lookup: {with: other, on: name, found: d, ignore: all}\nmode: puzzle");
    struct result result =
        run_in_doubt("near-miss", "name\nHAUY\nLeVerrier\ngay lussac\nHau\u0308y\n?\n", steps);
    assert_text(result.out, "name,a,b,c,d\nHAUY,false,true,false,true\n"
                            "LeVerrier,false,false,true,true\ngay lussac,false,false,false,true\n"
                            "Hau\u0308y,true,true,true,true\n?,,,,\n");
    assert_contains(result.err, "3 rows have a key that is not found, but would be with ignore");
}

Test(join, anti_and_semi_keep_row_numbers) {
    const char *steps = with("k\nb\nb\n", "- join: {with: other, on: k, type: anti}\n"
                                          "- join: {with: other, on: k, type: semi}\n"
                                          "  from: input");
    assert_text(table_after("k\na\nb\nc\n", steps), "k\nb\n");
    assert_text(read_file("out/job/latest/01-join.csv"), "_row,k\n1,a\n3,c\n");
    assert_text(read_file("out/job/latest/02-join-2.csv"), "_row,k\n2,b\n");
}

Test(join, a_condition_works_alone_or_with_keys) {
    const char *table = "g,n\na,1\na,2\nb,3\n";
    assert_text(table_after(table, "- join: {with: input, where: n < other.n, get: n, into: m}"),
                "g,n,m\na,1,2\na,1,3\na,2,3\n");
    assert_text(table_after(table, "- join: {with: input, on: g, where: n < other.n, type: left}"),
                "g,n,other_n\na,1,2\na,2,\nb,3,\n");
}

Test(join, a_row_that_fails_midway_is_dropped_whole) {
    assert_text(table_after("n\n2\n5\n", with("m\n1\n2\n", "- join: {with: other, where: "
                                                           "1 / (n - other.m) > 0}\n"
                                                           "  on_error: drop")),
                "n,m\n5,1\n5,2\n");
}

Test(join, blanking_passes_over_the_bad_pairs_and_records_their_row_once) {
    assert_text(table_after("n\n2\n", with("m\n2\n2\n1\n",
                                           "- join: {with: other, where: 1 / (n - other.m) > 0}\n"
                                           "  on_error: blank")),
                "n,m\n2,1\n");
    const char *blanked = note("01-join.blanked");
    const char *first = strstr(blanked, "\n1,");
    cr_assert(first && !strstr(first + 1, "\n1,"), "%s", blanked);
}

Test(join, a_cross_join_gives_every_pair) {
    assert_text(table_after("a\nx\ny\n", "- join: {with: input, type: cross}"),
                "a,other_a\nx,x\nx,y\ny,x\ny,y\n");
}

Test(join, a_changed_second_table_is_never_reused) {
    const char *step = "- lookup: {with: other, on: k}";
    assert_text(table_after("k\n1\n", with("k,v\n1,old\n", step)), "k,v\n1,old\n");
    assert_text(table_after("k\n1\n", with("k,v\n1,new\n", step)), "k,v\n1,new\n");
}

Test(join, a_large_table_gives_every_row_its_own_partner) {
    enum {
        ROWS = 20011 /* a prime, so that multiplying shuffles the keys */
    };
    struct buffer table = buffer_in(&test_arena);
    buffer_add_string(&table, "k,target\n");
    for (size_t i = 0; i < ROWS; i++)
        buffer_format(&table, "%zu,%zu\n", i, i * 7919 % ROWS);
    assert_text(table_after(buffer_string(&table),
                            "- join: {with: input, on: target, equals: k, get: k, into: a}\n"
                            "- lookup: {with: input, on: target, equals: k, get: k, into: b}\n"
                            "- group: {by: a == target and b == target, count: n}\n- select: n"),
                "n\n20011\n");
}

Test(join, a_zip_pairs_by_position_and_doubts_a_difference) {
    struct result result =
        run_in_doubt("zip-length", "a\nx\nz\ny\n",
                     with("b\n1\n2\n", "- sort: a\n- join: {with: other, type: zip}"));
    assert_text(result.out, "a,b\nx,1\ny,2\nz,\n");
    assert_contains(result.err, "this table has 3 rows, but other has 2");
}

Test(join, a_map_takes_its_keys_as_text) {
    struct result result = run_steps("code\n007\n7\n010\n8\n",
                                     "- lookup: {on: code, map: {007: alpha, 010: beta}, into: a}\n"
                                     "- lookup: {on: code, map: {7: x}, default: {column: a}}");
    assert_text(result.out, "code,a\nalpha,alpha\nx,\nbeta,beta\n,\n");
    assert_contains(result.err, "warning[not-found]: step 1 (lookup): 2 rows have");
}

Test(join, mistakes_are_explained) {
    assert_contains(error_after("k\n1\n", with("j\n1\n", "- join: {with: other, on: k}")),
                    "give that as equals");
    assert_contains(error_after("k\n1\n", "- join: {with: input}"), "needs a key in on");
    assert_contains(error_after("k\n1\n", "- lookup: {on: k}"), "either a table in with, or a map");
    assert_contains(error_after("k\n1\n", with("j\n1\nx\n", "- join: {with: other, on: k, equals: "
                                                            "j + 1}\n  on_error: drop")),
                    "other.csv:3");
}

Test(join, agrees_with_nested_loops) {
    enum {
        ROWS = 300
    };
    uint64_t seed = 7;
    int keys[2][ROWS];
    struct buffer tables[2] = {buffer_in(&test_arena), buffer_in(&test_arena)};
    for (size_t side = 0; side < 2; side++) {
        buffer_format(&tables[side], "k,%c\n", "ab"[side]);
        for (size_t i = 0; i < ROWS; i++) {
            keys[side][i] = (int)random_below(&seed, 150);
            buffer_format(&tables[side], "%d,%zu\n", keys[side][i], i);
        }
    }
    struct buffer expected = buffer_in(&test_arena);
    buffer_add_string(&expected, "k,a,b\n");
    for (size_t i = 0; i < ROWS; i++)
        for (size_t j = 0; j < ROWS; j++)
            if (keys[0][i] == keys[1][j])
                buffer_format(&expected, "%d,%zu,%zu\n", keys[0][i], i, j);
    const char *const steps[] = {"- join: {with: other, on: k}",
                                 "- join: {with: other, where: k == other.k, get: b}"};
    for (size_t i = 0; i < 2; i++)
        assert_text(
            table_after(buffer_string(&tables[0]), with(buffer_string(&tables[1]), steps[i])),
            buffer_string(&expected));
}
