/* The table stages that take one table and sum nothing up, and append. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(reshape);

Test(reshape, split_knows_each_kind_of_piece) {
    static const char *const cases[][2] = {
        {"", "s\né-1\nb\nc\n"},
        {", unit: word", "s\n\"é-1,\"\nb\nc\n"},
        {", unit: letter", "s\né\n1\nb\nc\n"},
        {", unit: line", "s\n\"é-1, b\"\nc\n"},
        {", separator: '-'", "s\né\n\"1, b\nc\"\n"},
        {", match: '[B-C]|-.', ignore: case", "s\n-1\nb\nc\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_text(
            table_after("s\n\"é-1, b\nc\"\n", FORMAT("- split: {column: s%s}", cases[i][0])),
            cases[i][1]);
}

Test(reshape, split_in_step_checks_lengths_and_carries_unknowns) {
    const char *step = "- split: {column: [a, b], unit: character, position: n";
    assert_text(table_after("a,b\nxy,1?\nzw,\n?,?\n", FORMAT("%s}", step)),
                "a,b,n\nx,1,1\ny,?,2\nz,,1\nw,,2\n,,1\n");
    assert_text(origins_of("01-split"),
                "_row,input,input_row\n1,0,1\n2,0,1\n3,0,2\n4,0,2\n5,0,3\n");
    assert_contains(error_after("a,b\nxy,1\n", FORMAT("%s}", step)), "1 piece, but \"a\" has 2");
    assert_text(table_after("a,b\nxy,1\n", FORMAT("%s, pad: true}", step)), "a,b,n\nx,1,1\ny,,2\n");
}

Test(reshape, split_to_columns_loses_no_piece) {
    const char *step = "- split: {column: s, to: columns, into: [a, b]}";
    assert_text(table_after("s\nx y\nz\n", step), "s,a,b\nx y,x,y\nz,z,\n");
    assert_contains(error_after("s\nx y z\n", step), "3 pieces, but into names 2");
}

Test(reshape, one_row_cannot_become_too_many) {
    struct buffer table = buffer_in(&test_arena);
    buffer_add_string(&table, "s\n");
    buffer_repeat(&table, 'x', 1000001);
    assert_contains(error_after(buffer_string(&table), "- split: {column: s, unit: character}"),
                    "limit of 1000000 rows");
    assert_contains(error_after(buffer_string(&table), "- cells: {}"), "limit of 1000000 rows");
}

Test(reshape, columns_are_selected_and_renamed) {
    const char *table = "a,B,c\n1,2,3\n";
    assert_text(table_after(table, "- select: [c, _row, b]"), "c,B\n3,2\n");
    assert_text(table_after(table, "- select: {drop: b}\n- rename: {a: c, c: a}"), "c,a\n1,3\n");
    assert_contains(error_after(table, "- rename: {a: c}"), "two columns the name \"c\"");
    assert_contains(error_after(table, "- rename: {_row: n}"), "cannot be renamed");
    assert_contains(error_after(table, "- select: a\n- read: c"), "no column \"c\"");
}

Test(reshape, distinct_compares_whole_rows_or_known_keys) {
    const char *table = "a,b\nx,\nx,\nx,1\ny,1\n";
    assert_text(table_after(table, "- distinct:"), "a,b\nx,\nx,1\ny,1\n");
    assert_text(table_after(table, "- distinct: b\nmode: puzzle"), "a,b\nx,\nx,\nx,1\n");
    assert_text(table_after(table, "- distinct: b\nmode: data"), "a,b\nx,\nx,1\n");
}

Test(reshape, append_records_which_table_gave_a_row) {
    assert_text(
        table_after("a\n1\n", "- rename: {a: b}\n- append: {with: [input, rename], number: t}"),
        "b,a,t\n1,,1\n,1,2\n1,,3\n");
    assert_text(origins_of("02-append"), "_row,input,input_row\n1,0,1\n2,1,1\n3,2,1\n");
}

static const char *const teams = "k,v\na,1\nb,2\na,3\na,4\nb,5\n";

Test(reshape, head_counts_from_either_end_and_by_key) {
    assert_text(table_after(teams, "- head: {skip: 1, rows: 2}"), "k,v\nb,2\na,3\n");
    assert_text(table_after(teams, "- head: {skip: 3, from_end: true}"), "k,v\na,1\nb,2\n");
    assert_text(table_after(teams, "- head: {rows: 1, by: k, from_end: true}"), "k,v\na,4\nb,5\n");
}

Test(reshape, rows_are_numbered_and_see_their_neighbours) {
    table_after(teams, "- reverse-rows:\n"
                       "- number: {into: n, by: k, start: 0, step: -2}\n"
                       "- previous: {column: v, into: p, by: k}\n"
                       "- next: {column: v, into: w, distance: 7, wrap: true}");
    assert_text(
        read_file("out/job/latest/04-next.csv"),
        "_row,k,v,n,p,w\n5,b,5,0,,3\n4,a,4,0,,2\n3,a,3,-2,4,1\n2,b,2,-2,5,5\n1,a,1,-4,3,4\n");
}

Test(reshape, pivot_undoes_unpivot) {
    const char *table = "id,x,\"y,z\"\n1,a,\n2,c,\"d\"\"\"\n";
    assert_text(table_after(table, "- unpivot: {keep: id}\n"
                                   "- pivot: {by: id, label: label, value: value}\n"
                                   "- select: [id, x, 'y,z']"),
                table);
    assert_text(table_after(table, "- unpivot: {keep: id, skip_unknown: true}\n"
                                   "- pivot: {by: label, label: id, value: value, fill: '-'}"),
                "label,1,2\nx,a,c\n\"y,z\",-,\"d\"\"\"\n");
}

Test(reshape, pivot_refuses_clashes_and_checks_later_steps_when_it_can) {
    const char *step = "- pivot: {by: k, label: l, value: v}";
    assert_contains(error_after("k,l,v\n1,a,x\n1,a,y\n", step), "row 1 has the same key and label");
    assert_contains(error_after("k,l,v\n1,k,x\n", step), "two columns the name \"k\"");
    assert_contains(error_after("k,l,v\n1,a,x\n", FORMAT("%s\n- read: b", step)),
                    "no column \"b\"");
}

Test(reshape, unpivot_takes_stacks_in_step) {
    assert_text(table_after("id,x1,y1,x2,y2\nA,1,2,3,4\n",
                            "- unpivot: {stacks: {x: [x1, x2], y: [y1, y2 * 10]}}"),
                "id,y2,label,x,y\nA,4,x1,1,2\nA,4,x2,3,40\n");
}

Test(reshape, chain_stops_at_a_dead_end_or_a_cycle) {
    const char *table = "k,to\np,q\nq,p\nb,c\na,b\nc,\nd,b\n";
    assert_text(table_after(table, "- chain: {by: k, link: to, cycle: loops}\n"
                                   "- group: {by: [chain, loops], concatenate: k}"),
                "chain,loops,k\n1,false,abc\n2,false,dbc\n3,true,pq\n");
    assert_text(table_after(table, "- chain: {by: k, link: to, start: k == 'q', reverse: true}"),
                "k,to,chain,step\np,q,1,1\nq,p,1,2\n");
    assert_text(read_file("out/job/latest/meta/01-chain.dropped.csv"),
                "_row,reason\n3,\n4,\n5,\n6,\n");
    assert_contains(error_after("k,to\na,b\nb,\nb,\n", "- chain: {by: k, link: to}"),
                    "forks: rows 2 and 3");
    assert_text(table_after("k,to\nz,a\na,b\nb,\nb,\n",
                            "- chain: {by: k, link: to, start: k == 'z'}\n  on_error: drop"),
                "k,to,chain,step\nz,a,1,1\n");
}

Test(reshape, every_stage_takes_an_empty_table) {
    assert_text(table_after("k,v\n",
                            "- split: v\n- distinct:\n- append: input\n- head: 1\n"
                            "- reverse-rows:\n- number:\n- next: v\n- runs: {by: k, last: v}\n"
                            "- join: {with: input, on: k}\n- lookup: {with: input, on: k}\n"
                            "- chain: {by: k, link: v}\n- unpivot: v\n"
                            "- pivot: {by: k, label: label, value: value}\n"
                            "- blocks: {width: 1}\n- grid:\n- cells:"),
                "row,column,value\n");
}

Test(reshape, pivot_loses_no_value) {
    assert_piped((const struct piped[]){
        {"k,l,v\na,x,5\na,x,5\n", "pivot: {by: k, label: l, value: v}", NULL, "same key and label"},
        {"k,l,mark,note\na,x,8,fair\n", "pivot: {by: k, label: l, value: [mark, note]}",
         "k,x_mark,x_note\na,8,fair\n", NULL},
        {0}});
}
