/* Workbooks as programs and people really make them, and the types that go in and out. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(sheets);

#define ROW(cells) "<row>" cells "</row>"
#define WORD(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define NUMBER(digits) "<c><v>" digits "</v></c>"
#define RAISED(text, mark)                                                                         \
    "<c t='inlineStr'><is><r><t>" text                                                             \
    "</t></r><r><rPr><vertAlign val='superscript'/></rPr><t>" mark "</t></r></is></c>"
#define MERGED(range) "<mergeCell ref='" range "'/>"

/* `more` has further arguments for the script. */
static void make_sheet(const char *rows, const char *more) {
    expect_status(0, shell("python3 '%s' \"rows=%s\" %s",
                           project_path("tests/pipeline/data/raw_workbook.py"), rows, more));
}

static const char *sheet_with(const char *flags) {
    return expect_status(0, shell("decant show raw.xlsx --to csv %s", flags)).out;
}

static void make_cell(const char *stored, const char *code) {
    write_file("styles",
               FORMAT("styles=<numFmts><numFmt numFmtId='200' "
                      "formatCode='%s'/></numFmts><cellXfs><xf numFmtId='200'/></cellXfs>",
                      code));
    make_sheet(FORMAT(ROW(WORD("v")) ROW(NUMBER("%s")), stored), "\"$(cat styles)\"");
}

static void run_python(const char *script) {
    write_file("script.py", script);
    expect_status(0, shell("/usr/bin/python3 script.py"));
}

Test(sheets, types_agree_with_openpyxl_both_ways) {
    assert_text(expect_status(0, shell("/usr/bin/python3 '%s'",
                                       project_path("tests/pipeline/data/workbook_oracle.py")))
                    .out,
                "all agree\n");
}

Test(sheets, a_cell_gives_what_it_stores_whatever_it_shows) {
    static const char *const cases[][3] = {
        {"1.4", "0", "1.4"},
        {"45.5", "0.0\"%\"", "45.5"},
        {"1234", "#\\.##0", "1234"},
        {"-500", "(#,##0);#,##0", "-500"},
        {"12.5", "0.00 USD", "12.5"},
        {"2.2999999999999998", "General", "2.3"},
        {"0.79999999999999993", "General", "0.8"},
        {"1700000000.123456", "General", "1700000000.123456"},
        {"1700000000.000001", "General", "1700000000.000001"},
        {"0.14285714285714285", "General", "0.14285714285714285"},
        {"123", "00000", "00123"},
        {"12.5", "00000", "12.5"},
        {"2134", "[&lt;=99999]00000;00000\\-0000", "02134"},
        {"0.0007215277777777777", "mm:ss.0", "0:01:02.34"},
        {"0.0007175925925925926", "m\"m \"s\"s\"", "0:01:02"},
        {"1.25", "h:mm", "30:00:00"},
        {"-0.5", "[h]:mm", "-12:00:00"},
        {"44391.375", "h:mm", "2021-07-14 09:00:00"},
        {"44391.99999996528", "yyyy-mm-dd", "2021-07-14 23:59:59.997"},
        {"-3", "yyyy-mm-dd", "-3"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        make_cell(cases[i][0], cases[i][1]);
        assert_text(sheet_with(""), FORMAT("v\n%s\n", cases[i][2]));
    }
}

Test(sheets, a_formula_that_was_never_worked_out_is_a_doubt) {
    make_sheet(ROW(WORD("a") WORD("b")) ROW(NUMBER("2") "<c><f>A2*3</f><v>0</v></c>"),
               "\"book=<calcPr fullCalcOnLoad='1'/>\"");
    assert_contains(shell_in_doubt("formula", "decant pipe --input raw.xlsx 'select: b'").err,
                    "1 cell, B2");
    make_sheet(ROW(WORD("a") WORD("b")) ROW(NUMBER("2") "<c t='str'><f>A2</f></c>")
                   ROW(NUMBER("3") "<c t='str'><f>T(A3)</f><v></v></c>"),
               "");
    assert_contains(shell_in_doubt("formula", "decant pipe --input raw.xlsx 'select: b'").err,
                    "1 cell, B2");
}

Test(sheets, init_does_not_choose_between_a_footnote_and_an_exponent) {
    make_sheet(ROW(WORD("dose")) ROW(RAISED("10", "3")), "");
    assert_contains(expect_status(0, shell("decant init raw.xlsx")).err, "doubt[footnote]");
    assert_contains(expect_status(1, shell("decant run raw.yaml")).err, "doubt[footnote]");
    expect_status(0, shell("decant init raw.xlsx --footnotes keep -o cube.yaml"));
    expect_status(0, shell("decant run cube.yaml"));
    assert_contains(expect_status(0, shell("decant show cube.yaml --to csv")).out, "10³");
}

#define MARKED ROW(WORD("state") RAISED("cases", "*")) ROW(RAISED("1", "st") RAISED("250", "3, a"))

Test(sheets, a_raised_mark_is_no_part_of_a_value) {
    make_sheet(MARKED, "");
    assert_contains(expect_status(1, shell("decant show raw.xlsx --to csv")).err,
                    "doubt[footnote]");
    assert_text(sheet_with("--footnotes drop"), "state,cases\n1st,250\n");
    assert_text(sheet_with("--footnotes keep"), "state,cases*\n1st,\"250³, a\"\n");
    make_sheet(MARKED ROW(WORD("3 Estimated.")) ROW(WORD("a) Revised.") WORD(" ")), "");
    assert_contains(sheet_with(""), "state,cases\n1st,250\n");
}

Test(sheets, only_what_a_spreadsheet_shows_is_read) {
    make_sheet(ROW(WORD("a") WORD("b") WORD("c") WORD("d"))
                   ROW("<c t='inlineStr'><v>12</v><is><t>12</t></is></c><c t='s'><v>0</v></c><c "
                       "s='2'><v>44391</v></c><c s='1'><v>12</v></c>"),
               "id= 'slash=\\' \"texts=<si><t>東京</t><rPh><r><t>トウキョウ</t></r></rPh></si>\" "
               "\"styles=<cellXfs><xf/><AlternateContent><Choice><xf "
               "numFmtId='14'/></Choice><Fallback><xf/></Fallback></AlternateContent><xf "
               "numFmtId='14'/></cellXfs>\"");
    assert_text(sheet_with(""), "a,b,c,d\n12,東京,2021-07-14,12\n");
}

Test(sheets, merged_cells_are_blank_or_filled_and_a_header_may_have_two_rows) {
    make_sheet(ROW(WORD("Sales")) ROW(WORD("Area") WORD("First\nhalf") "<c/>")
                   ROW("<c/>" WORD("n") WORD("sum") WORD("note"))
                       ROW(WORD("North") NUMBER("1") NUMBER("10"))
                           ROW(WORD("covered") NUMBER("2") NUMBER("99")) ROW(WORD("The end")),
               "\"after=<mergeCells>" MERGED("C4:C5") MERGED("A1:D1") MERGED("A2:A3")
                   MERGED("B2:C2") MERGED("A4:A5") MERGED("A6:XFD6") "</mergeCells>\"");
    assert_text(sheet_with("--input-skip 1 --header-rows 2"),
                "Area,First half n,First half sum,note\nNorth,1,10,\n,2,,\nThe end,,,\n");
    assert_text(sheet_with("--input-skip 1 --header-rows 2 --merged fill"),
                "Area,First half n,First half sum,note\nNorth,1,10,\nNorth,2,10,\nThe end,,,\n");
    assert_contains(expect_status(2, shell("decant show raw.xlsx --header-rows 9")).err,
                    "ends within its header of 9 rows");
}

Test(sheets, several_are_one_table_and_errors_name_the_sheet) {
    run_python("from openpyxl import Workbook\nbook = Workbook()\n"
               "for name, rows in {'Mar': [['n', 'w']], 'Jan': [['n', 'w'], [1, 'a']], 'Feb': "
               "[['w', 'n'], ['b', 2], "
               "['c', 0]], 'Old': [['n', 'w'], [7, 'z']]}.items():\n"
               "    sheet = book.create_sheet(name)\n"
               "    for row in rows: sheet.append(row)\n"
               "book['Old'].sheet_state = 'hidden'\nbook.save('year.xlsx')\n");
    write_file("job.yaml", "mode: data\ninput: {file: "
                           "year.xlsx, sheet: '*', source: month}\nstages: []\n");
    assert_contains(shell_in_doubt("hidden", "decant run job.yaml -q -o -").err,
                    "the sheet \"Old\" is hidden");
    write_file("job.yaml", "mode: data\ninput: {file: year.xlsx, sheet: '*', source: month, "
                           "hidden: drop}\nstages: []\n");
    assert_text(expect_status(0, shell("decant run job.yaml -q -o - --to jsonl")).out,
                "{\"n\":1,\"w\":\"a\",\"month\":\"Jan\"}\n{\"n\":2,\"w\":\"b\",\"month\":\"Feb\"}"
                "\n{\"n\":0,\"w\":\"c\",\"month\":\"Feb\"}\n");
    write_file(
        "job.yaml",
        "mode: data\ninput: {files: '*.xlsx', sheet: [Old, jan], source: from}\nstages: []\n");
    assert_text(expect_status(0, shell("decant run job.yaml -q -o -")).out,
                "n,w,from\n7,z,year.xlsx[Old]\n1,a,year.xlsx[Jan]\n");
    assert_contains(
        expect_status(
            2,
            shell("decant pipe --input year.xlsx --sheet '*' --hidden drop 'compute: {x: 1 / n}'"))
            .err,
        "year.xlsx[Feb]:3");
    write_file("job.yaml", "input: {file: year.xlsx, sheet: [Jan, Fbe]}\nstages: []\n");
    assert_contains(expect_status(2, shell("decant check job.yaml")).err, "Did you mean \"Feb\"");
}

Test(sheets, a_value_is_written_with_a_fitting_format_unless_it_would_change) {
    write_file(
        "in.csv",
        "n,day,took,at,code\n\"$1,200.50\",14/07/2021,26:05:00,2021-07-14T09:05:00+02:00,007\n"
        "45%,01/01/1899,-0:00:05,2021-07-14 "
        "09:05:00.0001,=1+1\n1234567890123456,,,,\n2.50,,,,\n123456789012,,,,\n");
    write_file("job.yaml", "mode: data\ninput: {file: in.csv, columns: {n: number, day: {as: date, "
                           "format: dmy}, took: duration, at: timestamp}}\nstages: []\n");
    expect_status(0, shell("decant run job.yaml -q -o out.xlsx"));
    run_python("from openpyxl import load_workbook\nwith open('cells', 'w') as file:\n"
               "    for row in load_workbook('out.xlsx').active.iter_rows(min_row=2):\n"
               "        print(*(f'{c.value} as {c.number_format}' for c in row if c.value), sep='; "
               "', file=file)\n");
    assert_text(
        read_file("cells"),
        "1200.5 as \"$\"#,##0.00; 2021-07-14 00:00:00 as yyyy-mm-dd; 1 day, 2:05:00 as [h]:mm:ss; "
        "2021-07-14 07:05:00 as yyyy-mm-dd hh:mm:ss\" UTC\"; 007 as @\n"
        "0.45 as 0%; 01/01/1899 as @; -0:00:05 as @; 2021-07-14 09:05:00.0001 as @; =1+1 as @\n"
        "1234567890123456 as @\n2.5 as 0.00\n123456789012 as 0\n");
}

Test(sheets, a_stored_number_among_text_keeps_its_value_under_a_decimal_comma) {
    make_sheet(ROW(WORD("v")) ROW(NUMBER("1.125")) ROW(WORD("1.000,5")), "");
    const char *job = "mode: data\ninput: {file: raw.xlsx, %s}\nstages: [group: {sum: v}]\n";
    write_file("job.yaml", FORMAT(job, "decimal: ',', columns: {v: number}"));
    assert_text(expect_status(0, shell("decant run job.yaml -q -o -")).out, "v\n1001.625\n");
    write_file("job.yaml", FORMAT(job, "columns: {v: {as: number, decimal: ','}}"));
    assert_contains(expect_status(2, shell("decant check job.yaml")).err, "for the whole input");
}

Test(sheets, a_possible_exponent_is_a_doubt_even_beside_its_note) {
    make_sheet(ROW(RAISED("Area in km", "2") RAISED("People", "2"))
                   ROW(NUMBER("1") RAISED("10", "2")) ROW(WORD("2 Estimated.")),
               "");
    assert_contains(expect_status(1, shell("decant show raw.xlsx --to csv")).err,
                    "2 cells, the first A1");
}

Test(sheets, init_does_not_fill_a_merged_amount) {
    make_sheet(ROW(WORD("who") WORD("item") WORD("total")) ROW(WORD("Ann") WORD("a") NUMBER("100"))
                   ROW("<c/>" WORD("b")),
               "\"after=<mergeCells>" MERGED("A2:A3") MERGED("C2:C3") "</mergeCells>\"");
    assert_contains(expect_status(0, shell("decant init raw.xlsx")).err, "add the step fill");
    assert_text(
        expect_status(
            0, shell("echo '  - group: {sum: total}' >>raw.yaml && decant run raw.yaml -q -o -"))
            .out,
        "total\n100\n");
}
