/* decant report -o FILE.xlsx, read back by Python's own zip and XML readers. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(workbook);

static const char *sheets(const char *last_rows) {
    return expect_status(0, shell("python3 '%s' run.xlsx %s",
                                  project_path("tests/pipeline/ui/read_workbook.py"), last_rows))
        .out;
}

static const char *write_workbook(void) {
    return expect_status(0, shell("decant report job.yaml -o run.xlsx")).err;
}

Test(workbook, has_a_sheet_of_text_for_each_step) {
    table_after("n,w\n007,=1+1\n2,\n1e1, TRUE \n", "- sort: {by: n}\n- read: {column: n}");
    assert_lacks(write_workbook(), "warning");
    assert_text(sheets(""), "\"00-input\"\n"
                            "[\"_row\", \"n\", \"w\"]\n"
                            "[\"1\", \"007\", \"=1+1\"]\n"
                            "[\"2\", \"2\"]\n"
                            "[\"3\", \"1e1\", \" TRUE \"]\n"
                            "\"01-sort\"\n"
                            "[\"_row\", \"n\", \"w\"]\n"
                            "[\"2\", \"2\"]\n"
                            "[\"1\", \"007\", \"=1+1\"]\n"
                            "[\"3\", \"1e1\", \" TRUE \"]\n"
                            "\"02-read\"\n"
                            "[\"label\", \"message\", \"expected\"]\n"
                            "[\"n\", \"20071e1\", \"\"]\n");
}

Test(workbook, keeps_what_xml_and_its_escapes_would_change) {
    table_after("a,b,c,d,e\n<r><t>&amp;</t></r>,_x0041_x0042_,_x0041\x01,\"a\r\nb\",\uFFFF😀\n", "");
    write_workbook();
    assert_text(sheets("1"), "\"00-input\"\n2 [\"1\", \"<r><t>&amp;</t></r>\", \"_x0041_x0042_\", "
                             "\"_x0041\\u0001\", \"a\\r\\nb\", \"\\uffff\\ud83d\\ude00\"]\n");
}

Test(workbook, makes_sheet_names_legal_and_distinct) {
    table_after("n\n1\n", "- sort: {by: n}\n  id: odd\n"
                          "inputs:\n"
                          "  a-name-that-is-longer-than-a-sheets-1: in.csv\n"
                          "  A-NAME-THAT-IS-LONGER-THAN-A-SHEETS-2: in.csv\n");
    expect_status(0, shell("sed -i 's|\"odd\"|\"[a/b]:*?\\\\u0027\"|' out/job/0001/run.json"));
    write_workbook();
    assert_text(sheets("0"), "\"00-input\"\n"
                             "\"00-a-name-that-is-longer-than-a\"\n"
                             "\"00-A-NAME-THAT-IS-LONGER-THAN~2\"\n"
                             "\"01--a-b-----\"\n");
}

Test(workbook, says_where_a_cell_is_cut) {
    struct buffer csv = buffer_in(&test_arena);
    buffer_add_string(&csv, "w\n");
    buffer_repeat(&csv, 'a', 32767);
    buffer_add_byte(&csv, '\n');
    buffer_repeat(&csv, 'b', 32766);
    buffer_add_string(&csv, "😀\n"); /* two units of UTF-16 */
    table_after(buffer_string(&csv), "");
    assert_contains(write_workbook(), "warning[left-out]: sheet 00-input: 1 cell was cut");
    const char *rows = sheets("");
    assert_contains(rows, "aaa\"]");
    assert_contains(rows, "bbb [cut: too long for a cell]\"]");
}

Test(workbook, says_how_many_columns_do_not_fit) {
    write_file("job.yaml", "input: in.csv\nstages: []\n");
    expect_status(0, shell("seq -s, -f c%%g 16383 >in.csv && decant run job.yaml"));
    assert_lacks(write_workbook(), "warning");
    assert_contains(sheets(""), "\"c16383\"]");
    expect_status(0, shell("seq -s, -f c%%g 16384 >in.csv && decant run job.yaml"));
    assert_contains(write_workbook(), "2 more columns do not fit");
    assert_contains(sheets(""), "\"c16382\", \"2 more columns do not fit");
}

/* A table of `_row` alone, since each cell costs time. */
static const char *last_rows_of(int count) {
    write_file("job.yaml", "input: in.csv\nstages: []\n");
    expect_status(0, shell("(echo _row; seq %d) >in.csv && decant run job.yaml", count));
    const char *warnings = write_workbook();
    return FORMAT("%s%s", warnings, sheets("2"));
}

Test(workbook, fills_a_sheet_to_its_last_row) {
    const char *rows = last_rows_of(1048575);
    assert_lacks(rows, "warning");
    assert_contains(rows, "1048576 [\"1048575\"]");
}

Test(workbook, says_how_many_rows_do_not_fit) {
    const char *rows = last_rows_of(1048576);
    assert_contains(rows, "warning[left-out]: sheet 00-input: 2 more rows do not fit");
    assert_contains(rows, "1048575 [\"1048574\"]\n1048576 [\"2 more rows do not fit");
}

Test(workbook, ends_with_the_error_of_a_failed_run) {
    error_after("n\n99\n", "- a1z26: {column: n}");
    write_workbook();
    assert_contains(sheets(""), "\"failed\"\n[\"failed step\", \"error\"]\n[\"a1z26\", ");
}

Test(workbook, appears_whole_or_not_at_all) {
    write_file("job.yaml", "input: in.csv\nstages: []\n");
    write_file("run.xlsx", "as it was");
    expect_status(0, shell("(echo n; seq 3000) >in.csv && decant run job.yaml"));

    /* Room for the archive, but not for the sheet before it is compressed. */
    struct result result = shell("trap '' XFSZ; ulimit -f 200; decant report job.yaml -o run.xlsx");
    assert_contains(expect_status(2, result).err, "cannot write the workbook");

    write_file("out/job/0001/00-input.csv", "_row,n\n1,\"open");
    assert_contains(expect_status(2, shell("decant report job.yaml -o run.xlsx")).err,
                    "00-input.csv");
    assert_text(read_file("run.xlsx"), "as it was");
    assert_text(shell("ls").out, "in.csv\njob.yaml\nout\nrun.xlsx\n");
}
