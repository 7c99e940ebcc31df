/* Every command reads a given file to the same rows. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(one_reading);

#define OUT(...) expect_status(0, shell(__VA_ARGS__)).out

/* Each of these prints a table as CSV without `_row`, from what some command said of it. No cell
 * below has a space or a comma. */
#define FROM_SHOW "| sed '/^Step /d; /^[0-9]* rows*[.]/d; s/^ *[^ ]*  *//; s/  */,/g; s/[*+]//g'"
#define FROM_PAGE(step)                                                                            \
    "| /usr/bin/python3 -c \"import json, re, sys\n"                                               \
    "data = re.search('id=.run.>([^<]*)', sys.stdin.buffer.read().decode())[1]\n"                  \
    "table = json.loads(data)['steps'][" step "]['table']\n"                                       \
    "rows = [[c['name'] for c in table['columns'][1:]]] + [\n"                                     \
    "    row[1:] for stretch in table['stretches'] for row in stretch['rows']]\n"                  \
    "sys.stdout.buffer.write(''.join(','.join(row) + '\\n' for row in rows).encode())\""

Test(one_reading, of_a_file_as_people_save_it) {
    const struct text files[] = {
        TEXT("w,n\né,1\nb,2\n"),
        TEXT("\xEF\xBB\xBFw;n\r\n\"é\";1\r\n;\r\nb;2"),
        TEXT("sep=|\nw|n||\né|1||\n\nb|2||\n"),
        TEXT("\xFF\xFEw\0\t\0n\0\r\0\xE9\0\t\0"
             "1\0\r\0b\0\t\0"
             "2\0"),
        TEXT("w,_row,n\né,7.0,1\nb,,2\n"),
    };
    const char *rows = "w,n\né,1\nb,2\n";
    write_file("job.yaml", "input: in.csv\nstages: [{head: {rows: 9}}]\n");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_bytes("in.csv", files[i]);
        assert_text(OUT("decant run job.yaml -o -"), rows);
        assert_text(OUT("decant pipe 'head: {rows: 9}' <in.csv"), rows);
        assert_text(OUT("decant show in.csv" FROM_SHOW), rows);
        assert_text(OUT("decant report job.yaml" FROM_PAGE("0")), rows);
        assert_contains(OUT("decant init in.csv -o -"), "    w: text\n    n: number\n");
        expect_status(0, shell("decant diff in.csv out/job/latest/00-input.csv"));
    }
}

Test(one_reading, of_an_edited_table_with_a_blank_row_and_no_row_numbers) {
    const char *rows = "w,n\na,1\n,\nb,2\n";
    const char *table = "out/job/0001/01-head.csv";
    table_after("w,n\na,1\nx,9\nb,2\n", "- head: {rows: 9}\n- select: [w, n]");
    write_file(table, rows);
    assert_text(OUT("decant run job.yaml --after head -o -"), rows);
    assert_text(OUT("decant run job.yaml --after head --with %s -o -", table), rows);
    assert_text(OUT("decant pipe 'select: [w, n]' --input %s", table), rows);
    assert_text(OUT("decant report out/job/0001" FROM_PAGE("1")), rows);
    assert_contains(OUT("decant show out/job/0001 head"), "   2\n   3  b  2\n3 rows.");
    assert_contains(OUT("decant show %s", table), "   2\n   3  b  2\n3 rows.");
    assert_contains(OUT("decant trace out/job/0001 --step head --row 3"), "at place 3 of 3");
    expect_status(0, shell("decant diff %s out/job/0002/01-head.csv", table));
    assert_contains(
        shell("decant diff out/job/0001 out/job/0002 --format json").out,
        "\"old_id\": \"head\", \"cause\": \"edit\", \"added\": 0, \"removed\": 0, \"changed\": 0");

    write_file("copy.csv", rows);
    assert_text(OUT("decant run job.yaml --after head --with copy.csv -o -"), rows);
    expect_status(0, shell("decant diff copy.csv out/job/latest/01-head.csv"));
}

Test(one_reading, of_a_column_as_a_message) {
    static const char *const marks[][2] = {{"_", "A_B\n"}, {"'?'", "A?B\n"}, {"none", "AB\n"}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        assert_text(
            messages_after("c,n\nA,1\n,2\nB,3\n", FORMAT("- read: c\nunknown: %s", marks[i][0])),
            marks[i][1]);
        assert_contains(OUT("decant show job.yaml 0 --read"), FORMAT("c  %s", marks[i][1]));
        assert_contains(OUT("decant show out/job/latest/00-input.csv -r"),
                        FORMAT("c  %s", marks[i][1]));
    }
}

/* With little memory, the tables of a run that saves nothing go to scratch files, and the sort
 * spills. */
Test(one_reading, whether_or_not_the_run_is_saved) {
    const char *steps =
        "'compute: {k: n % 7}' 'sort: {by: k, order: desc}' 'number: {into: place}'";
    expect_status(
        0, shell("(echo n; seq 20000) >in.csv; decant pipe --print-job %s >job.yaml", steps));
    const char *saved = OUT("decant run job.yaml -o - <in.csv");
    cr_assert(text_starts_with(text_of(saved), TEXT("n,k,place\n6,6,1\n13,6,2\n")));
    assert_text(OUT("decant pipe %s <in.csv", steps), saved);
    assert_text(OUT("decant pipe %s --memory 512K --threads 3 <in.csv", steps), saved);
}

/* The bytes are from each encoding's published table. */
Test(one_reading, in_any_encoding_that_iconv_knows) {
    const struct {
        const char *name;
        struct text bytes;
        const char *word;
    } files[] = {
        {"windows-1251", TEXT("w\n\xEC\xE8\xF0\n"), "мир"},
        {"KOI8-R", TEXT("w\n\xCD\xC9\xD2\n"), "мир"},
        {"shift_jis", TEXT("w\n\x93\xFA\x96\x7B\n"), "日本"},
        {"ISO-2022-JP", TEXT("w\n\x1B$BF|K\\\x1B(B\n"), "日本"},
        {"macintosh", TEXT("w\ncaf\x8E\n"), "café"},
        {"latin-1", TEXT("w\ncaf\xE9\n"), "café"},
        {"utf-16", TEXT("w\0\n\0\xE9\0"), "é"},
        {"utf-32", TEXT("\xFF\xFE\0\0w\0\0\0\n\0\0\0\xE9\0\0\0"), "é"},
        {"windows-1251", TEXT("\xEF\xBB\xBFw\né\n"), "é"},
        {"windows-1255", TEXT("w\n\xF9\xEC\xE5\xED"), "שלום"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_bytes("in.csv", files[i].bytes);
        write_file("job.yaml", FORMAT("input: {file: in.csv, encoding: %s}\n", files[i].name));
        assert_text(OUT("decant run job.yaml --strict -o -"), FORMAT("w\n%s\n", files[i].word));
        assert_text(OUT("decant run job.yaml --force --batch 1 -o -"),
                    FORMAT("w\n%s\n", files[i].word));
    }
    static const char *const refused[] = {"klingon", "utf-8//IGNORE", "''"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        write_file("job.yaml", FORMAT("input: {file: in.csv, encoding: %s}\n", refused[i]));
        assert_contains(expect_status(2, shell("decant check job.yaml")).err,
                        "job.yaml:1:33: there is no encoding");
    }
    write_file("in.csv", "w\nok\n\x93");
    write_file("job.yaml", "input: {file: in.csv, encoding: shift_jis}\n");
    assert_contains(expect_status(2, shell("decant run job.yaml")).err,
                    "in.csv:3: this line has a byte that is not shift_jis");
}
