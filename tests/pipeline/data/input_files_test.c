/* Which files an input takes, and that they hold still while it does. */
#include "pipeline/base/feed.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(input_files);

static struct result run_on(const char *patterns) {
    write_file("job.yaml", FORMAT("input: {files: [%s]}\n", patterns));
    return shell("decant run job.yaml -q -o -");
}

Test(input_files, a_pattern_takes_none_of_decants_own) {
    write_file("a.csv", "k\n1\n");
    expect_status(0, run_on("'*'"));
    expect_status(0, shell("sed -i s/1$/2/ out/job/latest/00* && decant fix job.yaml && mkdir -p "
                           "x/y/z && cp a.csv x/y/z/b.csv && "
                           "cp a.csv a.csv.12.part && sed -i \"s|'\\*'|'*', '*/*/*/*.csv'|; "
                           "s/^input: {/&source: from, /\" job.yaml && echo k >x/y/z/b.csv"));
    assert_text(expect_status(0, shell("decant run job.yaml -q -o -")).out, "k,from\n2,a.csv\n");
}

Test(input_files, the_case_of_an_extension_is_no_matter_and_that_of_a_name_is_a_doubt) {
    write_file("sales-1.csv", "k\n1\n");
    write_file("sales-2.CSV", "k\n2\n");
    assert_text(expect_status(0, run_on("sales-*.csv")).out, "k\n1\n2\n");
    write_file("Sales-3.csv", "k\n3\n");
    assert_contains(expect_status(1, run_on("sales-*.csv")).err, "doubt[file-case]");
    assert_text(expect_status(0, run_on("sales-*.csv, Sales-*.csv")).out, "k\n1\n2\n3\n");
}

Test(input_files, one_of_no_bytes_gives_no_rows) {
    write_file("a.csv", "");
    assert_contains(expect_status(2, run_on("'*.csv'")).err, "is empty");
    write_file("b.csv", "k\n1\n");
    struct result result = expect_status(0, run_on("'*.csv'"));
    assert_text(result.out, "k\n1\n");
    assert_contains(result.err, "warning[empty-file]");
}

Test(input_files, one_that_is_written_to_cannot_be_read_on_but_one_that_is_replaced_can) {
    struct feed feed;
    struct error error;
    struct buffer bytes = buffer_in(&test_arena);
    write_file("in.csv", "k\n1\n");
    cr_assert(feed_open(&feed, &test_arena, "in.csv", &error));
    expect_status(0, shell("sed -i s/1/2/ in.csv"));
    cr_assert(feed_read(&feed, 0, 4, &bytes, &error));
    assert_text(buffer_string(&bytes), "k\n1\n");

    cr_assert(feed_open(&feed, &test_arena, "in.csv", &error));
    expect_status(
        0, shell("sleep 0.05; cp -p in.csv was; printf 'k\\n3\\n' 1<>in.csv; touch -r was in.csv"));
    cr_assert(!feed_read(&feed, 0, 4, &bytes, &error));
    assert_contains(error.message, "in.csv changed while it was being read");
}
