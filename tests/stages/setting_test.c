/* What a setter needs: every spelling, a seeded assignment, and the words that a grid holds. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(setting);

/* ---- Spellings in elements ---- */

/* The spellings are from a recursive search of the periodic table in Python. */
Test(setting, every_spelling_is_given_with_the_shorter_symbols_first) {
    assert_piped((const struct piped[]){
        {"w\ncosi\n", "spell-elements: {column: w, all: true}\nsplit: {column: w, separator: ', '}",
         "w\nC O S I\nC O Si\nC Os I\nCo S I\nCo Si\n", NULL},
        {"w,n\nbacon,1\njazz,2\nlaser,3\n",
         "spell-elements: {column: w, all: true, get: numbers, separator: /}",
         "w,n\n5 89 8 7/56 6 8 7/56 27 7,1\n,2\n57 16 68,3\n", NULL},
        {"w\n5\n", "spell-elements: {column: w, all: true, to: text}", NULL, "takes no all"},
        {0}});
}

/* CO is C O or Co, and no symbol is OC, so n of them have 2^n spellings. */
Test(setting, spellings_past_the_limit_are_counted_but_not_listed) {
    const char *thirteen = "COCOCOCOCOCOCOCOCOCOCOCOCO";
    assert_text(table_after(FORMAT("w\n%s\n", thirteen),
                            "- spell-elements: {column: w, all: true}\n"
                            "- split: {column: w, separator: ', '}\n- distinct: {by: w}\n"
                            "- group: {count: n}"),
                "n\n8192\n");
    assert_contains(
        error_after(FORMAT("w\n%sCO\n", thirteen), "- spell-elements: {column: w, all: true}"),
        "limit of 10000 spellings");
    const char *long_word =
        FORMAT("w\n%s%s%s%s%s\n", thirteen, thirteen, thirteen, thirteen, thirteen);
    assert_text(table_after(long_word, "- spell-elements: {column: w, get: count}"),
                "w\n36893488147419103232\n");
    assert_contains(error_after(long_word, "- spell-elements: {column: w, all: true}"),
                    "limit of 10000");
}

/* ---- One assignment, by a seed ---- */

static const char *seeded_join(long long seed, const char *more) {
    return FORMAT("- join: {with: other, where: 'contains(fits, other.p)', type: one-to-one, "
                  "seed: %lld}\n%sinputs: {other: other.csv}",
                  seed, more);
}

/* From a model of the shuffle in Python, on libxxhash. Jobs rely on these never changing. */
Test(setting, a_seed_always_gives_the_same_partners) {
    write_file("other.csv", "p\na\nb\nc\nd\ne\nf\ng\nh\n");
    const char *rows = "fits\nabcdefgh\nabcdefgh\nabcdefgh\nabcdefgh\nabcdefgh\n";
    assert_text(messages_after(rows, seeded_join(0, "- read: p\n")), "cghda\n");
    assert_text(messages_after(rows, seeded_join(1, "- read: p\n")), "gafhc\n");
    assert_text(messages_after(rows, seeded_join(-5, "- read: p\n")), "bdhge\n");
    assert_text(messages_after(rows, seeded_join(1LL << 40, "- read: p\n")), "ebahf\n");
}

/* The last row takes a, which leaves the others four ways, or b, which leaves them three. */
Test(setting, seeds_reach_every_assignment_and_nothing_else) {
    write_file("other.csv", "p\na\nb\nc\nd\n");
    write_file("in.csv", "fits\nabc\nbcd\nab\n");
    write_file("job.yaml",
               "input: in.csv\ninputs: {other: other.csv}\nstages:\n"
               "  - each: 1..100\n    stages:\n"
               "      - join: {with: other, where: 'contains(fits, other.p)', "
               "type: one-to-one, seed: $item}\n        from: input\n      - read: p\n");
    assert_text(shell("decant run job.yaml | sort -u").out, "acb\nadb\nbca\nbda\ncba\ncda\ncdb\n");
}

Test(setting, threads_and_memory_do_not_change_the_assignment) {
    expect_status(0, shell("(echo n; seq 1500) >in.csv && (echo m; seq 9000) >other.csv"));
    write_file(
        "job.yaml",
        "input: in.csv\ninputs: {other: other.csv}\nstages:\n"
        "  - join: {with: other, on: n % 30, equals: m % 30, get: m, type: one-to-one, seed: 9}\n"
        "  - assert: {unique: m, rows: 1500, that: n % 30 == m % 30}\n");
    const char *run = "rm -rf out && decant run job.yaml -o -";
    assert_text(expect_status(0, shell("%s --threads 1", run)).out,
                expect_status(0, shell("%s --threads 4 --memory 8M", run)).out);
}

Test(setting, rows_that_cannot_all_be_served_are_named) {
    write_file("other.csv", "p\na\nb\nc\nd\n");
    const char *rows = "fits\nab\ncd\nb\nab\n";
    for (int seed = 0; seed < 4; seed++)
        assert_contains(error_after(rows, seeded_join(seed, "")),
                        "rows 1, 3 and 4 have only 2 between them");
    assert_contains(error_after("fits\na\nz\n", seeded_join(1, "")), "no partner fits this row");
    rows = "fits\na\na\nz\nb\n";
    assert_text(table_after(rows, seeded_join(1, "  on_error: blank\n")),
                "fits,p\na,a\na,\nz,\nb,b\n");
    assert_text(table_after(rows, seeded_join(1, "  on_error: drop\n")), "fits,p\na,a\nb,b\n");
    assert_contains(
        error_after("p\na\n", "- join: {with: other, on: p, seed: 1}\ninputs: {other: other.csv}"),
        "only a one-to-one join takes a seed");
}

/* ---- Words with no list ---- */

#define PLACES "\nselect: [word, row, column, direction]\nsort: {by: word}"

Test(setting, words_are_found_once_and_not_within_longer_ones) {
    assert_piped((const struct piped[]){
        {"line\nqCámelx\nzqlevelj\nxREGITq\n", "word-search: {get: words, min_length: 5}" PLACES,
         "word,row,column,direction\nCAMEL,1,2,E\nLEVEL,2,3,E\nTIGER,3,6,W\n", NULL},
        {"line\nQQELEPHANTQQ\n", "word-search: {get: words, min_length: 3, all: true}" PLACES,
         "word,row,column,direction\nELEPHANT,1,3,E\n", NULL},
        {"a,b,c\nQ,Q,T\nQ,A,Q\nC,Q,Q\n",
         "word-search: {get: words, min_length: 3, all: true}" PLACES "\nfilter: word == 'CAT'",
         "word,row,column,direction\nCAT,3,1,NE\n", NULL},
        {"line\nZQPANDARXJKVW\n", "word-search: {get: words, all: true}" PLACES,
         "word,row,column,direction\nPANDA,1,3,E\n", NULL},
        {"line\nTIG?R\n", "word-search: {get: words}" PLACES, "word,row,column,direction\n",
         "row 1, column 4 of the grid is unknown"},
        {"line\nCAT\n", "word-search: {with: input}", NULL, "write get: words"},
        {"line\nCAT\n", "word-search: {column: line, get: words}", NULL, "takes no column"},
        {"line\nCAT\n", "word-search: {column: line, with: input, min_length: 3}", NULL,
         "only get: words"},
        {0}});
}

Test(setting, found_words_give_the_leftovers_in_a_second_step) {
    write_file("grid.csv", "line\nBADGERO\nKWALRUS\n");
    assert_text(messages_after("x\n1\n", "- word-search: {get: words, with: grid, min_length: 6}\n"
                                         "- word-search: {column: word, with: grid}\n"
                                         "- read: value\ninputs: {grid: grid.csv}"),
                "OK\n");
}

Test(setting, hidden_words_outnumber_those_that_come_by_chance) {
    assert_contains(
        expect_status(0, shell("python3 '%s'", project_path("tests/stages/hidden_words.py"))).out,
        "| 22 by 22 |");
}
