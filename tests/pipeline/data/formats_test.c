/* Formats other than CSV, in and out, and many files as one table. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(formats);

#define AWKWARD "a,b c\n007,\"x,\"\"y\"\"\"\n=1+1,\"two\nlines\"\n\té ,_x000D_\n1.10,\n"

static void make_workbook(const char *epoch) {
    expect_status(0, shell("/usr/bin/python3 '%s' %s",
                           project_path("tests/pipeline/data/make_workbook.py"), epoch));
}

Test(formats, a_table_comes_back_from_every_format) {
    static const char *const names[] = {"t.tsv",    "t.json",      "t.jsonl", "t.xlsx",
                                        "t.csv.gz", "t.jsonl.zst", "T.TSV.GZ"};
    write_file("in.csv", AWKWARD);
    write_file("job.yaml", "input: in.csv\n");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        expect_status(0, shell("decant run job.yaml -o %s", names[i]));
        struct result back = expect_status(0, shell("decant show %s --to csv", names[i]));
        assert_text(back.out, AWKWARD);
        assert_text(back.err, "");
    }
    assert_text(shell("gzip -dc t.csv.gz").out, AWKWARD);
    assert_text(shell("zstd -dc t.jsonl.zst | head -n 1").out,
                "{\"a\":\"007\",\"b c\":\"x,\\\"y\\\"\"}\n");
    assert_text(
        shell("/usr/bin/python3 -c \"import openpyxl; c = "
              "openpyxl.load_workbook('t.xlsx').active['A3']; print(c.value, c.data_type)\"")
            .out,
        "=1+1 s\n");
}

Test(formats, to_prints_tabs_markdown_or_json) {
    assert_piped((const struct piped[]){
        {"a,b\n\"x,y\",\"1\t2\"\n", "--to=tsv\nhead: 1", "a\tb\nx,y\t\"1\t2\"\n", NULL},
        {"a\n<b>|*x* [y](z)\n", "--to=markdown\nhead: 1",
         "| a |\n| --- |\n| &lt;b>\\|\\*x\\* \\[y\\](z) |\n", NULL},
        {"a\n", "--to=json\nhead: 1", "[]\n", NULL},
        {0}});
}

Test(formats, json_is_flattened_and_keeps_its_numbers) {
    assert_piped((const struct piped[]){
        {"[{\"n\": 1.10, \"id\": 123456789012345678901234567890, \"a\": {\"b\": [1, {\"c\": "
         "null}]}},\n{\"e\": 1E5, \"t\": true}]",
         "--input-format=json\nhead: 9",
         "n,id,a.b.1,a.b.2.c,e,t\n1.10,123456789012345678901234567890,1,,,\n,,,,1E5,true\n", NULL},
        {"{\"data\": {\"items\": [{\"a\": 1}, {\"a\": 2}]}}",
         "--input-format=json\n--records=data.items\nhead: 9", "a\n1\n2\n", NULL},
        {"{\"items\": [{\"a\": 1}]}", "--input-format=json\nhead: 9", "items.1.a\n1\n",
         "doubt[records] records: items"},
        {"{\"a\": 1}\n{\"a.b\": 1, \"a\": {\"b\": 2}}\n", "--input-format=jsonl\nhead: 9", NULL,
         ":2: this record has two values"},
        {"{\"a\": 1}\n\n{\"a\": \"x\"}\n", "--input-format=jsonl\ncompute: {b: a + 1}", NULL,
         "standard input:3"},
        {"[{\"a\": 1}, {\"a\": 2}]", "--input-format=jsonl\nhead: 9", "1.a,2.a\n1,2\n",
         "doubt[records] format: json"},
        {"{\"a\": \"\\ud800\"}\n", "--input-format=jsonl\nhead: 9", NULL, ":1: "},
        {0}});
}

Test(formats, a_workbook_can_be_read_as_it_is_shown) {
    write_file(
        "job.yaml",
        "input: {file: book.xlsx, sheet: kinds, numbers: shown}\nstages:\n  - assert: {that: "
        "text(cell) == text(shown), rows: 24}\n");
    make_workbook("");
    expect_status(0, shell("decant test --strict job.yaml"));
    make_workbook("1904");
    expect_status(0, shell("decant test --strict job.yaml"));
    /* The same workbook, as LibreOffice 7.4 saved it. */
    expect_status(0, shell("decant test --strict job.yaml --input '%s'",
                           project_path("tests/fixtures/libreoffice.xlsx")));
}

Test(formats, a_workbook_says_what_is_in_doubt) {
    make_workbook("");
    assert_contains(shell("decant show book.xlsx").err, "only the first, \"Kinds\"");
    assert_contains(expect_status(2, shell("decant show book.xlsx --sheet Reprot")).err,
                    "Did you mean \"Report\"");
    struct result shown = shell("decant pipe 'select: [name, n]' --input book.xlsx --sheet 2 "
                                "--hidden keep --numbers shown --allow formula");
    assert_text(shown.out, "name,n\n\"a\nb\",1.0\nc,2.3\nd,x\n");
    shown = shell("decant show book.xlsx --sheet 2 --input-skip 2");
    assert_contains(shown.err, "the first B7: in a hidden row");
    assert_contains(shown.err, "D4: a formula whose result was not worked out");
    assert_text(shell("decant show book.xlsx --sheet 2 --input-skip 2 --hidden drop --numbers "
                      "stored --to csv -c n")
                    .out,
                "n\n1\n2.345\n");
    assert_contains(
        expect_status(2, shell("decant pipe 'compute: {m: n + 1}' --input book.xlsx --sheet 2"))
            .err,
        "book.xlsx:7");
}

Test(formats, a_cut_or_damaged_file_is_an_error_and_replaces_nothing) {
    static const char *const names[] = {"t.csv.gz", "t.csv.zst", "t.json", "t.jsonl", "t.xlsx"};
    write_file("job.yaml", "input: in.csv\n");
    expect_status(0, shell("(echo n; seq 3000) >in.csv; echo kept >old.csv"));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *name = names[i];
        expect_status(0,
                      shell("decant run job.yaml -o %s && head -c -7 %s >cut-%s && cp %s bad-%s && "
                            "printf '\\1\\1\\1\\1' | dd of=bad-%s bs=1 seek=1000 conv=notrunc",
                            name, name, name, name, name, name));
        assert_contains(
            expect_status(2, shell("decant run job.yaml --input cut-%s -o old.csv", name)).err,
            name);
        assert_contains(
            expect_status(2, shell("decant run job.yaml --input bad-%s -o old.csv", name)).err,
            name);
    }
    assert_text(read_file("old.csv"), "kept\n");
}

Test(formats, gzip_may_have_several_members_and_limits_apply_within) {
    assert_text(shell("(echo a | gzip; echo 1 | gzip) >t.gz; decant show t.gz --to csv").out,
                "a\n1\n");
    assert_contains(expect_status(2, shell("(echo a; head -c 40000000 /dev/zero | tr '\\0' x) | "
                                           "zstd -q >t.zst; decant stats t.zst"))
                        .err,
                    "32 MiB");
}

Test(formats, parquet_is_refused_with_the_way_to_convert_it) {
    write_file("t.parquet", "PAR1");
    write_file("job.yaml", "input: {text: a}\n");
    assert_contains(expect_status(2, shell("decant show t.parquet")).err,
                    "duckdb -c \"COPY (FROM read_parquet('t.parquet'))");
    assert_contains(expect_status(2, shell("decant run job.yaml -o u.parquet")).err,
                    "TO 'u.parquet' (FORMAT parquet)");
    expect_status(1, shell("test -e out -o -e u.parquet"));
}

Test(formats, many_files_pair_their_columns_and_keep_their_names) {
    write_file("day10.csv", "N,b\n3,y\nx,z\n");
    write_file("day2.csv", "a,n\np,1\n");
    write_file("job.yaml", "input: {files: 'day*', source: file}\n");
    struct result run = shell_in_doubt("drift", "decant run job.yaml -q -o -");
    assert_text(run.out, "a,n,b,file\np,1,,day2.csv\n,3,y,day10.csv\n,x,z,day10.csv\n");
    assert_contains(run.err, "day10.csv adds \"b\" and lacks \"a\"");
    assert_contains(shell("decant trace job.yaml --row 3").out, "day10.csv:3");
    write_file("day3.jsonl", "{\"n\": 2}\n");
    assert_contains(shell("decant run job.yaml -o - --allow drift").out,
                    "p,1,,day2.csv\n,2,,day3.jsonl\n");
    write_file("job.yaml", "input: {files: 'day*', drift: allow}\nstages: [compute: {m: n + 1}]\n");
    assert_contains(expect_status(2, shell("decant run job.yaml")).err, "day10.csv:3");
    write_file("job.yaml", "input: {files: 'night*'}\n");
    assert_contains(expect_status(2, shell("decant run job.yaml")).err, "no file matches night*");
}

Test(formats, a_number_that_only_its_colour_makes_negative_has_a_minus) {
    write_file("make.py", "import openpyxl\n"
                          "book = openpyxl.Workbook()\n"
                          "book.active.append(['v'])\n"
                          "for form in '0.0;[Red]0.0', '\"$\"0;[Red]0', '0;(0)', '\"Y\";\"Y\"':\n"
                          "    book.active.append([-50])\n"
                          "    book.active.cell(book.active.max_row, 1).number_format = form\n"
                          "book.save('b.xlsx')\n");
    assert_text(
        shell("/usr/bin/python3 make.py && decant show b.xlsx --numbers shown --to csv").out,
        "v\n-50.0\n-50\n(50)\nY\n");
}

Test(formats, json_keeps_its_values_under_a_decimal_comma_and_tells_of_a_missing_path) {
    assert_piped((const struct piped[]){
        {"[{\"a\": 1.125, \"b\": \"1.125\", \"c\": 1.125e0}]",
         "--input-format=json\n--decimal=,\nparse: [a, b, c]", "a,b,c\n1.125,1125,1.125\n", NULL},
        {"{\"d\":[{\"a\":1}]}\n{\"error\":{}}\n{\"d\":[]}\n",
         "--input-format=jsonl\n--records=d\nhead: 9", "a\n1\n",
         "doubt[records] ends on line 2 has nothing at the path"},
        {"{\"d\":[{\"a\":1}],\"n\":1}\n{\"d\":[]}\n", "--input-format=jsonl\n--records=d\nhead: 9",
         "a\n1\n", NULL},
        {0}});
}

Test(formats, a_large_packed_file_is_read_whole_and_a_cut_one_is_refused) {
    expect_status(
        0, shell("(echo a,b; seq 600000 | sed 's/$/,x/') >t.csv; gzip -k t.csv; zstd -q t.csv"));
    for (const char *const *end = (const char *[]){"gz", "zst", NULL}; *end; end++) {
        expect_status(0, shell("decant show t.csv.%s --to csv | cmp - t.csv", *end));
        expect_status(0, shell("head -c -9 t.csv.%s >cut.csv.%s", *end, *end));
        assert_contains(
            expect_status(2, shell("decant show cut.csv.%s --to csv >/dev/null", *end)).err,
            "cut short");
    }
}

Test(formats, json_keeps_its_types_on_the_way_out) {
    const char *lines =
        "{\"n\":7,\"b\":true,\"none\":null,\"s\":\"7\",\"w\":null,\"e\":\"\"}\n"
        "{\"n\":1.10,\"b\":null,\"none\":null,\"s\":\"8\",\"w\":\"x\",\"e\":\"y\"}\n";
    write_file("in.jsonl", lines);
    write_file("job.yaml", "mode: data\ninput: in.jsonl\nstages: [reverse-rows, reverse-rows]\n");
    for (int run = 0; run < 2; run++) /* the second reuses the saved types */
        assert_text(expect_status(0, shell("decant run job.yaml -q -o - --to jsonl")).out, lines);
    assert_text(expect_status(0, shell("decant show job.yaml --to jsonl")).out, lines);
    assert_piped((const struct piped[]){
        {"a\n\"$1,200.50\"\n",
         "--to=jsonl\ncompute: {n: parse(a), third: 1 / 3, code: \"format(7, format='000')\"}",
         "{\"a\":\"$1,200.50\",\"n\":1200.5,\"third\":\"0.(3)\",\"code\":\"007\"}\n", NULL},
        {0}});
}

Test(formats, a_paste_keeps_text_as_text) {
    write_file("in.csv", "word,2024\n=1+1,007\nplain words,12\n\"a\tb \"\"c\"\"\",1/2\nTrue,-x\n");
    assert_text(expect_status(0, shell("decant show in.csv --to paste")).out,
                "word\t=\"2024\"\n=\"=1+1\"\t=\"007\"\nplain words\t12\n=\"a\"&CHAR(9)&\"b "
                "\"\"c\"\"\"\t=\"1/2\"\n=\"True\"\t=\"-x\"\n");
}

Test(formats, a_paste_gives_typed_values_with_one_decimal_mark) {
    write_file("in.csv", "n,at\n\"1.234,5 €\",14.07.2021 9:05\n");
    write_file("job.yaml",
               "mode: data\ninput: {file: in.csv, decimal: ',', columns: {n: number, at: {as: "
               "timestamp, format: dmy, zone: Europe/Oslo}}}\nstages: [compute: {half: n / 2}]\n");
    assert_text(expect_status(0, shell("decant run job.yaml -q --to paste")).out,
                "n\tat\thalf\n1234,5\t2021-07-14 09:05:00\t617,25\n");
}

Test(formats, markdown_leaves_an_address_as_it_is) {
    write_file(
        "in.csv",
        "link\nhttps://example.com/?a=1&b=2\nsee https://example.com/~a_|b.\nR&D &amp; more\n");
    assert_text(expect_status(0, shell("decant show in.csv --to markdown")).out,
                "| link |\n| --- |\n| https://example.com/?a=1&b=2 |\n| see "
                "<https://example.com/~a_\\|b>. |\n| R&D &amp;amp; more |\n");
}

Test(formats, a_zstd_window_that_is_too_large_is_named) {
    assert_contains(
        expect_status(2, shell("echo a | zstd --long=31 >long.csv.zst && decant show long.csv.zst"))
            .err,
        "a window that is past the limit");
}

Test(formats, comment_lines_are_passed_over_and_a_header_may_have_several_rows) {
    assert_piped((const struct piped[]){
        {"# by \"x; y\na,b\n1,\"two\n# lines\"\n#3,4\n\"#5\",6\n\"# Section\"\n#",
         "--comment=#\nselect: [b, a]", "b,a\n\"two\n# lines\",1\n6,#5\n", NULL},
        {"Area,Q1,,Q2,\n,n,sum,n,sum\nN,1,2,3,4\n", "--header-rows=2\n--merged=fill\nselect: '*'",
         "Area,Q1 n,Q1 sum,Q2 n,Q2 sum\nN,1,2,3,4\n", NULL},
        {"a,b\n#N/A,1\n#Note\n", "--comment=#\nselect: b", "b\n1\n", NULL},
        {"mass,speed\nkg,m/s\n1,2\n", "--header-rows=2\nselect: speed m/s", "speed m/s\n2\n", NULL},
        {"a\n1\n", "--header-rows=2\n--no-header\nselect: '*'", NULL,
         "header_rows is for a file that has a header"},
        {0}});
    assert_contains(
        error_after("a\n1\n", "- select: a\ninputs:\n  b:\n    file: in.csv\n    comment: #\n"),
        "comment");
}

Test(formats, json_within_a_cell_is_spread_into_columns) {
    const char *csv = "id,p\n1,\"{\"\"a\"\": 1.50, \"\"t\"\": [1, "
                      "\"\"x\"\"]}\"\n2,\n3,\"{\"\"b\"\": {\"\"c\"\": true}, \"\"a\"\": 2}\"\n";
    assert_piped((const struct piped[]){
        {csv, "parse: {column: p, as: json}",
         "id,p.a,p.t.1,p.t.2,p.b.c\n1,1.50,1,x,\n2,,,,\n3,2,,,true\n", NULL},
        {csv,
         "--mode=data\n--to=jsonl\nparse: {column: p, as: json, into: q}\ngroup: {sum: q.a, last: "
         "q.b.c}",
         "{\"q.a\":3.5,\"q.b.c\":true}\n", NULL},
        {"p\n[1.125]\n\"[\"\"2,5\"\"]\"\n",
         "--decimal=,\nparse: {column: p, as: json}\ngroup: {sum: p.1}", "p.1\n3.625\n", NULL},
        {"p\n[1]\nnone\n", "parse: {column: p, as: json, where: p != 'none'}",
         "p,p.1\n[1],1\nnone,\n", NULL},
        {"p\n7\n[8]\n", "parse: {column: p, as: json}", "p,p.1\n7,\n,8\n", NULL},
        {"p\n[1]\n[2\n", "parse: {column: p, as: json}", NULL, "not valid JSON: it is cut short"},
        {"p\n[1]\n[2] [3]\n", "parse: {column: p, as: json}", NULL, "not one value of JSON"},
        {"p\n\"{\"\"a\"\":1,\"\"a\"\":2}\"\n", "parse: {column: p, as: json}", NULL,
         "two values for the column"},
        {"p,p.1\n[1],2\n", "parse: {column: p, as: json}", NULL, "p.1"},
        {"p\n[1]\n", "compute: {q: \"parse(p, json)\"}", NULL, "no place in an expression"},
        {0}});
    assert_text(
        table_after("id,p\n1,[1]\n2,[2\n", "- parse: {column: p, as: json}\n  on_error: blank\n"),
        "id,p.1\n1,1\n2,\n");
}

Test(formats, init_writes_the_options_for_a_file_as_it_comes) {
    write_file("in.csv",
               "# Exported today\nid,sum,more\n1,5.00 CR,\"{\"\"a\"\":1}\"\n# and\n2,12.00,{}\n");
    assert_text(
        expect_status(0,
                      shell("decant init in.csv && decant run in.yaml --strict -q -o - --to jsonl"))
            .out,
        "{\"id\":1,\"sum\":-5,\"more.a\":1}\n{\"id\":2,\"sum\":12.00,\"more.a\":null}\n");
    write_file("numbered.csv", "#,name\n1,Ann\n2,Bob\n");
    assert_lacks(expect_status(0, shell("decant init numbered.csv -o -")).out, "comment:");
}
