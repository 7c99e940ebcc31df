/* Files as people really save them. */
#include "pipeline/base/limits.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(reading);

static struct result read_with(struct text csv, const char *options, const char *steps) {
    write_bytes("in.csv", csv);
    write_file("job.yaml", FORMAT("input: {file: in.csv, %s}\nstages: [%s]\n", options, steps));
    return shell("decant run job.yaml -q -o -");
}

/* `warning` is NULL where there must be none. */
static void check(struct result result, const char *table, const char *warning) {
    assert_text(expect_status(0, result).out, table);
    if (warning)
        assert_contains(result.err, warning);
    else
        assert_text(result.err, "");
}

#define READS(csv, table, warning) check(read_with(TEXT(csv), "", ""), table, warning)
#define READS_WITH(options, csv, table) check(read_with(TEXT(csv), options, ""), table, NULL)
#define DOUBTS(id, csv, table, words)                                                              \
    (read_with(TEXT(csv), "", ""),                                                                 \
     check(shell_in_doubt(id, "decant run job.yaml -q -o -"), table, words))
#define REFUSES(csv, words)                                                                        \
    assert_contains(expect_status(2, read_with(TEXT(csv), "", "")).err, words)

Test(reading, line_ends_and_marks) {
    READS("word\r\n\"elm\"\r\noak\r\n", "word\nelm\noak\n", NULL);
    READS("tree\rbirch\rcedar\r", "tree\nbirch\ncedar\n", NULL);
    READS("a,b\n1,2", "a,b\n1,2\n", NULL);
    READS("\xEF\xBB\xBF\"a\",b\n1,2\n", "a,b\n1,2\n", NULL);
    READS("a,b\r\n\"x\r\ny\",2\r\n", "a,b\n\"x\r\ny\",2\n", NULL);
    READS("a,b\n", "a,b\n", NULL);
}

Test(reading, cells_stay_as_typed) {
    READS("a,b,c\n007,1e5,NO\n x ,none,=1+1\n", "a,b,c\n007,1e5,NO\n x ,none,=1+1\n", NULL);
    READS("id,part\n1,3\" nail\n2,hinge\n3,5\" bolt\n",
          "id,part\n1,\"3\"\" nail\"\n2,hinge\n3,\"5\"\" bolt\"\n", NULL);
}

Test(reading, delimiters) {
    READS("a;b\n1,5;2\n", "a,b\n\"1,5\",2\n", NULL);
    READS("a\tb\nx, y\t2\n", "a,b\n\"x, y\",2\n", NULL);
    READS("a|b\n1|2\n", "a,b\n1,2\n", NULL);
    READS("\"a, b\";c\n1;2\n", "\"a, b\",c\n1,2\n", NULL);
    READS("size, cm;name\n1;x\n2;y\n", "\"size, cm\",name\n1,x\n2,y\n", NULL);
    READS("sep=;\nitem;cost\ntea;2,50\n", "item,cost\ntea,\"2,50\"\n", NULL);
    DOUBTS("delimiter", "a,b;c\n1,2;3\n", "a,b;c\n1,2;3\n", "give the input's delimiter");
}

Test(reading, one_column_stays_one) {
    READS("word\na;b\nc;d\n", "word\na;b\nc;d\n", NULL);
    READS("this|that\nx\ny\n", "this|that\nx\ny\n", NULL);
    DOUBTS("delimiter", "n\n2,5\n3,5\n", "n\n\"2,5\"\n\"3,5\"\n",
           "2 rows, the first on line 2: a delimiter was kept as text");
    READS("word\nA\n\nB\n\n\n", "word\nA\n\"\"\nB\n", NULL);
    READS("word\nA\n\"\"\n", "word\nA\n\"\"\n", NULL);
}

Test(reading, stated_dialects) {
    READS_WITH("escape: '\\'", "a,b\n\"x \\\"y\\\"\",c:\\d\n", "a,b\n\"x \"\"y\"\"\",c:\\d\n");
    READS_WITH("quote: \"'\"", "a,b\n'x,y','it''s'\n", "a,b\n\"x,y\",it's\n");
    READS_WITH("delimiter: ', '", "a, b\n1, \"x, y\"\n", "a,b\n1,\"x, y\"\n");
    READS_WITH("delimiter: space", "a b\n1 \"x y\"\n", "a,b\n1,x y\n");
    READS_WITH("header: false", "1,2\n3,4\n", "column_1,column_2\n1,2\n3,4\n");
    READS_WITH("header: [x, y]", "1,2\n", "x,y\n1,2\n");
    READS_WITH("skip: 2", "a \"title\n\na,b\n1,2\n", "a,b\n1,2\n");
    READS_WITH("header: false, delimiter: none, quote: none", "\"a,b\n", "column_1\n\"\"\"a,b\"\n");
    DOUBTS("quote", "a, b\n1, \"x\"\n", "a, b\n1,\" \"\"x\"\"\"\n", "a quote was kept as text");
    DOUBTS("quote", "a,b\nrod\"Crisp, light\"\n", "a,b\n\"rod\"\"Crisp\",\" light\"\"\"\n",
           "a quote was kept as text");
    READS_WITH("quote: \"'\", escape: none", "a,b\n'it's, 5\"','x''\n",
               "a,b\n\"it's, 5\"\"\",x'\n");
    assert_contains(expect_status(2, read_with(TEXT("a\n\"x\n\"y\"\n"), "escape: none", "")).err,
                    "in.csv:2: the quoted cell");
}

Test(reading, an_encoding_is_stated_or_marked_and_never_guessed) {
    READS("\xFF\xFEw\0\n\0\xE9\0\n\0", "w\né\n", NULL);
    READS_WITH("encoding: utf-16", "w\0\n\0\xE9\0\n\0", "w\né\n");
    READS_WITH("encoding: windows-1252", "w\n\xE9\x80\n", "w\né€\n");
    READS_WITH("encoding: windows-1252", "w\n\xC3\xA9\n", "w\nÃ©\n");
    READS_WITH("encoding: windows-1251", "w\n\xCF\xF0\xE8\n", "w\nПри\n");
    READS_WITH("encoding: windows-1251", "\xEF\xBB\xBFw\né\n", "w\né\n");
    REFUSES("w\n\xCF\xF0\xE8\n", "in.csv:2: this line has a byte that is not UTF-8");
    REFUSES("w\né\n\xE9\n", "in.csv:3: this line has a byte that is not UTF-8");
    REFUSES("w\n\xE9\x80\n", "encoding: windows-1252");
    REFUSES("w\0\n\0\xE9\0\n\0", "encoding: utf-16");
    REFUSES("\xFF\xFEw\0\n\0\x3D\xD8\n\0", "UTF-16");
}

Test(reading, a_quote_in_tsv_does_not_swallow_rows_in_silence) {
    write_file("in.tsv", "id\ttitle\n1\t\"Heroes\n2\tb\n3\t12\"\n4\tz\n");
    shell_in_doubt("quote", "decant pipe 'select: id' --input in.tsv");
    check(shell("decant pipe 'select: id' --input in.tsv --quote none"), "id\n1\n2\n3\n4\n", NULL);
}

Test(reading, a_late_byte_that_is_not_utf8_is_named_by_its_line) {
    struct result result = shell("(echo w; seq 300000; printf 'caf\\351\\n') >in.csv\n"
                                 "echo 'input: in.csv' >job.yaml; cat in.csv | decant run job.yaml "
                                 "-q --input - -o -");
    assert_contains(expect_status(2, result).err, "standard input:300002: ");
    assert_text(result.out, "");
}

Test(reading, title_rows_are_skipped_and_reported) {
    const char *sort = "sort: hour";
    check(read_with(TEXT("My clocks\n\nname;hour\nx;2\ny;1\n"), "", sort), "name,hour\ny,1\nx,2\n",
          "skipped 2 lines above the header on line 3, starting with \"My clocks\"");
    check(read_with(TEXT("Clocks,,\n,,\nname,Hour ,\nx,2,\ny,1,\n"), "", sort),
          "name,Hour \ny,1\nx,2\n", "skipped 2 lines");
    struct result typo = read_with(TEXT("Title\nname,hour\nx,2\n"), "", "sort: [name, huor]");
    assert_contains(expect_status(2, typo).err, "Did you mean \"hour\"?");
}

Test(reading, a_mistyped_column_is_not_found_among_the_data) {
    assert_contains(
        expect_status(2, read_with(TEXT("n,letter\n8,H\n12,L\n1,A\n"), "", "read: L")).err,
        "there is no column \"L\"");
    assert_contains(expect_status(2, read_with(TEXT("w,_row\nL,\nA,\n"), "", "read: L")).err,
                    "there is no column \"L\"");
    assert_contains(expect_status(2, read_with(TEXT("a,a,A\n1,2,3\n"), "", "read: a")).err,
                    "say which one you mean");
}

Test(reading, diff_finds_the_header_by_its_key) {
    write_file("a.csv", "Title,\na,b\n1,2\n");
    write_file("b.csv", "a,b\n1,2\n");
    assert_contains(expect_status(0, shell("decant diff a.csv b.csv --key a")).err,
                    "skipped 1 line");
}

Test(reading, files_joined_end_to_end_and_the_last_row_number) {
    assert_contains(read_with(TEXT("a,b\n1,2\n\xEF\xBB\xBF"
                                   "a,b\n3,4\n"),
                              "", "")
                        .err,
                    "the header is repeated");
    REFUSES("_row,a\n999999999999999999,x\n,y\n", "no _row left");
}

Test(reading, columns_match_loosely_when_only_one_fits) {
    check(read_with(TEXT(" CAFE\u0301 \n2\n"), "", "a1z26: {column: café, into: café}"),
          " CAFE\u0301 \nB\n", NULL);
    check(read_with(TEXT("n,N\n1,2\n"), "", "a1z26: N"), "n,N\n1,B\n", NULL);
    assert_contains(expect_status(2, read_with(TEXT("Hour,HOUR\n1,2\n"), "", "sort: hour")).err,
                    "is ambiguous");
}

Test(reading, empty_rows_and_columns) {
    assert_contains(read_with(TEXT("A,B\n,\nC,D\n"), "header: false", "").err, "keep_empty_rows");
    READS("\na,b\n\n1,2\n,\n3,4\n\n", "a,b\n1,2\n3,4\n", NULL);
    READS("a,b,,\n1,2,,\n", "a,b\n1,2\n", NULL);
    READS("a,b,,\n1,2,,\n3,4,5,\n", "a,b,column_3\n1,2,\n3,4,5\n", "column 3 is \"column_3\"");
    READS_WITH("keep_empty_rows: true", "a,b\n,\n1,2\n", "a,b\n,\n1,2\n");
}

Test(reading, rows_of_the_wrong_width) {
    READS("a,b,c\n1,2,3\n4,5\n6\n", "a,b,c\n1,2,3\n4,5,\n6,,\n",
          "2 rows, the first on line 3: fewer cells");
    READS("a,b\n1,,\n", "a,b\n1,\n", "more cells than the header");
    REFUSES("a,b,c\n\"x\ny\",2,3\n1,2,3,4\n",
            "in.csv:4: this row has 4 cells, but the header has 3");
}

Test(reading, a_row_that_may_have_lost_a_delimiter_is_in_doubt_but_for_a_puzzle) {
    struct buffer csv = buffer_in(&test_arena);
    buffer_add_string(&csv, "a,b,c\n12,3\n");
    for (int i = 0; i < 19; i++)
        buffer_add_string(&csv, "1,2,3\n");
    assert_piped((const struct piped[]){
        {buffer_string(&csv), "head: 1", "a,b,c\n12,3,\n", "doubt[shifted] on line 2"},
        {buffer_string(&csv), "--mode=puzzle\nhead: 1", "a,b,c\n12,3,\n", "warning[ragged]"},
        {"a,b\n1,2\n,3,\n", "--mode=data\nhead: 1", "a,b\n1,2\n", "doubt[shifted] on line 3"},
        {"a,b\n1,2,\n3,4,\n", "--mode=data\nhead: 1", "a,b\n1,2\n", "warning[ragged]"},
        {0}});
}

Test(reading, the_first_fault_in_the_file_is_the_one_reported) {
    REFUSES("a,b\n1,2\",3\n\0", "in.csv:2: this row has 3 cells");
}

Test(reading, quotes_out_of_place) {
    REFUSES("id,part\n1,\"nail\n2,hinge\n", "in.csv:2: the quote that opens here never closes");
    REFUSES("id,part\n1,\"nail\n2,\"hinge\"\n",
            "in.csv:2: the quoted cell that opens here goes on");
    REFUSES("\"id,part\n1,2\n", "in.csv:1: the quote");
}

Test(reading, header_names) {
    READS("id,,,id\n1,p,q,2\n", "id_1,column_2,column_3,id_2\n1,p,q,2\n",
          "repeated or empty names");
    READS("a,a,a_1\n1,2,3\n", "a_1_,a_2,a_1\n1,2,3\n", "repeated");
    assert_contains(expect_status(2, read_with(TEXT("id,id\n1,2\n"), "", "sort: id")).err,
                    "say which one you mean");
    DOUBTS("repeated-header", "a,b\n1,2\na,b\n", "a,b\n1,2\na,b\n",
           "1 row, on line 3: the header is repeated");
}

Test(reading, a_row_column_is_kept) {
    expect_status(0, read_with(TEXT("a,_row\nx,7\ny,\nz,3.0\n"), "", ""));
    assert_text(read_file("out/job/latest/00-input.csv"), "_row,a\n7,x\n8,y\n3,z\n");
    REFUSES("_row,a\n1,x\n1,y\n", "in.csv:3: an earlier row also has the _row");
    REFUSES("_row,a\nx,x\n", "in.csv:2: _row must be a whole number");
}

Test(reading, what_is_not_csv_is_named) {
    REFUSES("PK\3\4....", ".xlsx");
    REFUSES("", "in.csv is empty");
    REFUSES("\n\n", "in.csv is empty");
    REFUSES("a,b\n1,2\n3,\0\n", "in.csv:3: this line has a NUL byte");
    assert_contains(expect_status(2, shell("decant run job.yaml --input .")).err, "is a folder");
    assert_contains(expect_status(2, shell("decant run job.yaml --input /dev/zero")).err, "NUL");
    assert_contains(expect_status(2, shell("decant run job.yaml --input no.csv")).err,
                    "cannot read no.csv");
}

Test(reading, an_ambiguous_number_asks_for_decimal_and_a_rerun_reads_it_the_same) {
    struct text csv = TEXT("n;w\n1,500;a\n2;b\n");
    assert_contains(expect_status(2, read_with(csv, "", "sort: n")).err, "decimal: ','");
    check(read_with(csv, "decimal: '.'", "sort: n"), "n,w\n2,b\n\"1,500\",a\n", NULL);
    check(read_with(csv, "decimal: ','", "sort: n"), "n,w\n\"1,500\",a\n2,b\n", NULL);
    check(shell("decant run job.yaml -q -o - --after input --force"), "n,w\n\"1,500\",a\n2,b\n",
          NULL);
}

Test(reading, warnings_come_again_when_reused_and_strict_makes_them_errors) {
    READS("a,b\n1\n", "a,b\n1,\n", "fewer cells");
    struct result again = expect_status(0, shell("decant run job.yaml"));
    assert_contains(again.err, "reused");
    assert_contains(again.err, "warning[ragged]: in.csv: 1 row, on line 2: fewer cells");
    assert_contains(expect_status(2, shell("decant run job.yaml --strict")).err,
                    "error: in.csv: 1 row");
}

static struct text repeated(const char *start, int byte, size_t times) {
    struct buffer text = buffer_in(&test_arena);
    buffer_add_string(&text, start);
    buffer_repeat(&text, byte, times);
    return buffer_text(&text);
}

Test(reading, limits) {
    assert_contains(expect_status(2, read_with(repeated("a", ',', LIMIT_COLUMNS), "", "")).err,
                    "limit of 65536 columns");
    assert_contains(
        expect_status(2, read_with(repeated("a\nb\n\"", 'x', LIMIT_RECORD_BYTES + 9), "", "")).err,
        "in.csv:3: the quote that opens here does not close within the limit");
    struct text long_cell = repeated("a\n", 'x', 100000);
    struct result kept = read_with(long_cell, "", "filter: {column: a, match: '^(\\w|\\s)+$'}");
    cr_assert(strlen(expect_status(0, kept).out) == long_cell.size + 1);
    struct result endless =
        read_with(repeated("a\n", 'a', 60), "", "filter: {column: a, match: '^(a|aa)+\\d'}");
    assert_contains(expect_status(2, endless).err, "the regex gave up");
    /* These stay within the limit at each place where a match might start, or for each match. */
    struct result restarted = read_with(long_cell, "", "filter: {column: a, match: '(x|y)*[ab]'}");
    assert_contains(expect_status(2, restarted).err, "the regex gave up");
    struct result rescanned =
        read_with(long_cell, "", "replace: {column: a, match: 'x*[ab]|x', new: y}");
    assert_contains(expect_status(2, rescanned).err, "the regex gave up");
}
