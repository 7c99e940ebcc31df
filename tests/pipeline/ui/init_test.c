#include "pipeline/base/memory.h"
#include "pipeline/engine/schedule.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(init);

Test(init, writes_a_job_that_runs_and_lists_the_columns) {
    write_file("my answers.csv", "title;the answer\nb;X\na;Y\n");
    expect_status(0, shell("decant init 'my answers.csv'"));
    assert_contains(read_file("my answers.yaml"), "    title: text\n    the answer: text\n");
    assert_text(expect_status(0, shell("decant run 'my answers.yaml' -o -")).out,
                "title,the answer\nb,X\na,Y\n");
}

Test(init, writes_down_types_from_the_whole_file_and_stats_agrees) {
    expect_status(
        0, shell("(echo 'id;day;either;amount;zip;paid'\n"
                 "seq 5000 | sed 's/.*/&;1.2.2021;3.4.2021;1.200;10115;yes/'\n"
                 "echo '5001;25.2.2021;5.6.2021;950,5;01067;NA') >a.csv; decant init a.csv"));
    const char *job = read_file("a.yaml");
    static const char *const lines[] = {"mode: data",
                                        "unknown: [NA]",
                                        "decimal: ','",
                                        "key: id",
                                        "day: {as: date, format: dmy}\n",
                                        "# either: {as: date, format: dmy}  # ",
                                        "amount: number  # ",
                                        "zip: text",
                                        "paid: boolean"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_contains(job, lines[i]);
    assert_text(shell("decant stats a.csv --to csv | decant pipe 'select: type'").out,
                "type\nnumber\ndate\ndate\nnumber\ntext\nboolean\n");
    assert_text(
        shell("echo '  - group: {sum: amount}' >>a.yaml; decant run a.yaml --strict -q -o -").out,
        "amount\n6000950.5\n");
}

Test(init, says_where_it_guesses) {
    static const char *const cases[][2] = {
        {"rate;price\n1.085;3,50\n1.092;4,20\n", "rate: number  # With decimal: '.', \"1.085\""},
        {"n\n12/25\n1/3\n", "n: number  # Or text"},
        {"sku,qty\nAB,8\nCD,\n", "mode: data"},
        {"answer,n\nOTTER,2\n,3\n", "mode: puzzle"},
        {"Report,,\n,,\nid,a,b\n1,2,3\n", "skip: 2\n"},
        {"word\nA\nB, C\nD\nE\n", "    word: text\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("a.csv", cases[i][0]);
        assert_contains(expect_status(0, shell("decant init a.csv -o -")).out, cases[i][1]);
    }
}

Test(init, a_value_that_fits_two_readings_stops_a_step_until_the_user_settles_it) {
    static const char *const cases[][4] = {
        {"v\n03/04/2024\n01/12/2024\n", "group: {min: v}",
         "s/# columns/columns/; s/# v:/v:/; s/mdy}/dmy}/", "v\n03/04/2024\n"},
        {"v\n\"1,200\"\n\"3,400\"\n", "group: {sum: v}", "s/# decimal: '.'/decimal: ','/",
         "v\n4.6\n"},
        {"v\n25:30\n40:15\n", "group: {sum: v}", "s/# columns/columns/; s/# v:/v:/; s/H:MM}/M:SS}/",
         "v\n3945\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("a.csv", cases[i][0]);
        expect_status(0, shell("decant init a.csv -o - >a.yaml && decant run a.yaml --strict"));
        struct result open = shell("echo '  - %s' >>a.yaml; decant run a.yaml -o -", cases[i][1]);
        cr_assert_neq(open.status, 0, "%s", cases[i][0]);
        assert_text(open.out, "");
        assert_text(
            expect_status(0, shell("sed -i \"%s\" a.yaml; decant run a.yaml -o -", cases[i][2]))
                .out,
            cases[i][3]);
    }
}

Test(init, never_overwrites_or_follows_a_link) {
    write_file("a.csv", "n\n1\n");
    write_file("a.yaml", "mine");
    assert_contains(expect_status(2, shell("decant init a.csv")).err, "never overwrites");
    assert_text(read_file("a.yaml"), "mine");
    expect_status(2, shell("ln -s target b.yaml && decant init a.csv -o b.yaml"));
    expect_status(1, shell("test -e target"));
}

Test(init, any_names_give_a_job_whose_sample_steps_run) {
    static const char *const files[] = {
        "#a: [b].csv", ".hidden", "it's \"x\"\\.csv", "two\nlines.csv", "-", "“é”\u2028.csv", " a ",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_status(0, shell("rm -rf work && mkdir work"));
        write_file(
            FORMAT("work/%s", files[i]),
            "\"x\nstages: {\",\x01\xC2\x85\xEF\xBF\xBF,\"*'a', \"\"\\b\"\" #\"\n2,,I\n1,,H\n");
        const char *file = shell_word(&test_arena, FORMAT("./%s", files[i]));
        struct result result = shell(
            "cd work && decant init %s && sed -i 's/# - /- /' *.yaml && decant run *.yaml", file);
        assert_text(expect_status(0, result).out, "HI\n");
    }
}

Test(init, a_job_in_another_folder_finds_its_table) {
    write_file("a.csv", "n\n1\n");
    expect_status(0, shell("mkdir jobs && decant init a.csv -o jobs/.b.yaml"));
    assert_text(expect_status(0, shell("decant run jobs/.b.yaml -o -")).out, "n\n1\n");
    assert_contains(expect_status(0, shell("decant init a.csv -o -")).out, "file: a.csv\n");
}

Test(init, writes_nothing_for_what_is_no_table) {
    write_file("empty.csv", "");
    expect_status(2, shell("decant init empty.csv"));
    expect_status(2, shell("decant init missing.csv"));
    assert_contains(expect_status(2, shell("echo n | decant init -")).err, "decant pipe");
    assert_text(shell("ls").out, "empty.csv\n");
}
