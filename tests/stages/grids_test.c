/* cells, grid, blocks and line. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(grids);

Test(grids, grid_undoes_cells) {
    const char *grid = "c1,c2,c3\nBELL,,\"a,b\"\nx,é,\n";
    assert_text(table_after(grid, "- cells:\n- reverse-rows:\n- grid:"), grid);
    assert_text(table_after(grid, "- cells:\n- grid: {row: column, column: row}"),
                "c1,c2\nBELL,x\n,é\n\"a,b\",\n");
}

Test(grids, a_text_file_is_read_as_characters) {
    write_file("grid.txt", "a,\"\ne\u0301 #x\n");
    assert_text(table_after("x\n", "- cells: {skip_blank: true}\n  from: lines\n- grid: {fill: .}\n"
                                   "inputs: {lines: {file: grid.txt, header: false, delimiter: "
                                   "none, quote: none}}"),
                "c1,c2,c3,c4\na,\",\",\"\"\"\",.\ne\u0301,.,#,x\n");
}

Test(grids, cells_keeps_the_columns_that_are_not_the_grid) {
    assert_text(table_after("id,s\nA,xy\n", "- cells: {column: s, into: [r, c, v]}"),
                "id,r,c,v\nA,1,1,x\nA,1,2,y\n");
}

Test(grids, grid_wraps_and_takes_any_coordinates) {
    assert_text(table_after("v\na\nb\nc\n", "- grid: {value: v, per_row: 2}"), "c1,c2\na,b\nc,\n");
    assert_text(origins_of("01-grid"), "_row,input,input_row\n1,0,1\n1,0,2\n2,0,3\n");
    struct result result =
        run_steps("row,column,value\n0,-1,a\n1,0,b\n?,1,c\n1,0,\n", "- grid: {width: 3, fill: .}");
    assert_text(result.out, "c1,c2,c3\na,.,.\n.,b,.\n");
    assert_contains(result.err, "warning[gap-place]: step 1 (grid): 1 row has");
}

Test(grids, a_wide_grid_keeps_its_columns_apart) {
    assert_text(table_after("row,column,value\n1,3000,a\n",
                            "- grid:\n- join: {with: grid, type: cross}\n- select: {drop: c1}\n"
                            "- rename: {c2: c1}\n- unpivot: {skip_unknown: true}"),
                "label,value\nc3000,a\nother_c3000,a\n");
    assert_contains(error_after("row,column,value\n1,100,a\n", "- grid:\n- rename: {c100: c70}"),
                    "two columns the name");
}

Test(grids, grid_refuses_clashes_and_absurd_sizes) {
    assert_contains(error_after("row,column,value\n1,1,a\n1,1,b\n", "- grid:"),
                    "an earlier row has put \"a\"");
    assert_contains(error_after("row,column,value\n60000,60000,a\n", "- grid:"), "past the limit");
    assert_contains(error_after("row,column,value\n1,-9000000000000000000,a\n", "- grid:"),
                    "too far out");
    assert_contains(error_after("y,column,value\n1,1,a\n", "- grid:"), "with the option row");
}

Test(grids, blocks_skip_gaps_and_pad_with_a_warning) {
    const char *grid = "s\nab cd\nef gh\n";
    assert_text(table_after(grid, "- blocks: {width: 2, gap: 1, separator: '-'}"),
                "row,column,value\n1,1,a-b-e-f\n1,2,c-d-g-h\n");
    struct result result = run_steps(grid, "- blocks: {width: 4, height: 1}");
    assert_text(result.out, "row,column,value\n1,1,ab c\n1,2,d???\n2,1,ef g\n2,2,h???\n");
    assert_contains(result.err, "run past its edge");
}

static const char *on_grid(const char *options) {
    write_file("grid.csv", "a,b,c\nA,B,C\nD,,F\nG,H,H\n");
    return FORMAT("- line: {with: grid, %s}\ninputs: {grid: grid.csv}", options);
}

Test(grids, line_goes_in_every_direction) {
    assert_text(messages_after("d\nN\nne\nright\nSE\nS\nSW\nwest\nNW\n?\n",
                               "- line: {with: grid, start: [2, 2], direction: "
                               "{column: d}}\n- read: {column: line, separator: ' '}\n"
                               "inputs: {grid: {text: \"s\\nABC\\nDEF\\nGHI\\n\"}}"),
                "EB EC EF EI EH EG ED EA ?\n");
}

Test(grids, line_finds_its_ends_by_value) {
    const char *table = "p,q\ng,C\nC,A\nB,B\n?,A\n";
    assert_text(table_after(table, on_grid("start: p, end: q")),
                "p,q,line\ng,C,G?C\nC,A,CBA\nB,B,B\n?,A,\n");
    assert_text(table_after(table, on_grid("start: p, end: q, between: true, skip_blank: true")),
                "p,q,line\ng,C,\nC,A,B\nB,B,\n?,A,\n");
}

Test(grids, line_explains_what_it_cannot_read) {
    static const char *const cases[][2] = {
        {"start: [1, 1], end: [2, 3]", "no row, column or diagonal joins"},
        {"start: [1, 4], end: [1, 1]", "no column 4"},
        {"start: p, direction: N", "more than one cell"},
        {"start: [1, 2], direction: E, length: 3", "from 1 to 2"},
        {"start: [1, 2], direction: p", "{column: p}"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(error_after("p\nH\n", on_grid(cases[i][0])), cases[i][1]);
}
