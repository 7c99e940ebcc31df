#include "tests/support/sandbox.h"

SANDBOX_SUITE(stats);

Test(stats, it_sums_up_each_column_and_points_at_the_odd_cell) {
    write_file("t.csv", "n,city,day,price\n10,Oslo,2021-03-04,$5\n9,Oslo,,\"$1,000.00\"\n1O,oslo "
                        ",14 Feb 2021,€3\n9,Bergen,?,$5\n");
    assert_text(
        expect_status(0, shell("decant stats t.csv --to csv")).out,
        "column,kinds,blanks,distinct,least,greatest,commonest,times,odd_cell,odd_row,odd_reason,"
        "type\n"
        "n,\"1 text, 3 numbers\",0,3,9,10,9,2,1O,3,\"text, among 3 numbers\",\n"
        "city,4 texts,0,3,Bergen,oslo ,Oslo,2,oslo ,3,\"another spelling of \"\"Oslo\"\"\",text\n"
        "day,2 dates,2,2,14 Feb 2021,2021-03-04,2021-03-04,1,,,,date\n"
        "price,4 numbers,0,3,€3,\"$1,000.00\",$5,2,€3,3,a second currency or unit,\n");
    assert_contains(shell("decant stats t.csv").out,
                    "Odd in \"n\": \"1O\" in row 3 is text, among 3 numbers.");
    assert_text(shell("decant stats t.csv --format json -c 'c*' | python3 -c \"import json, sys; "
                      "print([c['odd']['row'] for c in json.load(sys.stdin)['columns']])\"")
                    .out,
                "[3]\n");
}

Test(stats, past_its_memory_it_says_what_it_does_not_know) {
    assert_contains(shell("(echo n; seq 500) | decant stats - --memory 1K --to csv").out,
                    "n,500 numbers,0,over 6,1,500,,,");
}
