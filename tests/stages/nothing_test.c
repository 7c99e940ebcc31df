/* Cells that are empty on purpose: the job's key `nothing`. */
#include "pipeline/language/stage/registry.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(nothing);

#define DASH "\nnothing: '-'"
#define FLAG "--nothing=-\n"

/* Rows 2 and 5 give no letter, and that of row 3 is not known. One on from G, H and Z is HIA. */
#define CLUES "answer,n\nGOLF,1\nMIKE,-\n,2\nECHO,3\n,-\nZULU,1\n"
#define CHAIN                                                                                      \
    "- index: {column: answer, at: n, into: letter}\n- caesar: {column: letter, shift: 1}\n"       \
    "- read: letter"

/* What a job prints, when it must have no word about anything. */
static const char *read_in_silence(const char *csv, const char *steps) {
    write_file("in.csv", csv);
    write_file("job.yaml", FORMAT("input: in.csv\nstages:\n%s" DASH, steps));
    struct result result = expect_status(0, shell("decant run job.yaml --quiet --strict"));
    assert_text(result.err, "");
    return result.out;
}

Test(nothing, it_carries_through_a_chain_and_outranks_an_unknown) {
    assert_text(read_in_silence(CLUES, CHAIN), "H?IA\n");
    assert_text(read_file("out/job/0001/02-caesar.csv"),
                "_row,answer,n,letter\n1,GOLF,1,H\n2,MIKE,-,-\n3,,2,\n4,ECHO,3,I\n5,,-,-\n"
                "6,ZULU,1,A\n");
    assert_text(read_in_silence(CLUES, "- read: caesar(index(answer, n), 1)"), "H?IA\n");
}

Test(nothing, an_empty_index_can_be_said_to_be_meant) {
    const char *csv = "answer,n\nGOLF,2\nMIKE,\n,1\nKILO,1\n";
    assert_text(read_in_silence(csv, "- compute: {n: \"default(n, '-')\"}\n"
                                     "- index: {column: answer, at: n}\n- read: answer"),
                "O?K\n");
    assert_text(read_in_silence(csv, "- index: {column: answer, at: \"default(n, '-')\"}\n"
                                     "- read: answer"),
                "O?K\n");
    assert_text(
        read_in_silence("a,n\nGOLF,?\nMIKE,\nKILO,1\n", "- read: index(a, if(n == '', '-', n))"),
        "?K\n");
}

static struct result run_example(const struct stage *stage, const char *input, const char *marks) {
    const struct example *example = &stage->example;
    write_file("other.csv", example->other ? example->other : "");
    write_file("in.csv", input);
    write_file("job.yaml",
               FORMAT("input: in.csv\nnothing: %s\nstages:\n- %s\n%s", marks, example->step,
                      example->other ? "inputs: {other: other.csv}" : ""));
    struct result result = shell("decant run job.yaml --quiet -o -");
    cr_assert(result.status == 0, "%s: %s", stage->name, result.err);
    return result;
}

/* A table's header, and one row with the mark in every column. */
static const char *all_marks(const char *table) {
    int size = (int)strcspn(table, "\n");
    const char *row = "-";
    for (int i = 0; i < size; i++)
        row = table[i] == ',' ? FORMAT("%s,-", row) : row;
    return FORMAT("%.*s\n%s\n", size, table, row);
}

Test(nothing, every_stage_that_works_by_row_carries_it_on) {
    const struct stage *stage;
    size_t count = 0;
    for (size_t i = 0; (stage = stage_at(i)); i++) {
        if (!stage_works_by_row(stage) || strcmp(stage->name, "filter") == 0)
            continue;
        struct result result = run_example(stage, all_marks(stage->example.input), "'-'");
        cr_expect_str_eq(result.out, all_marks(stage->example.output), "%s gives %s", stage->name,
                         result.out);
        cr_expect_str_empty(result.err, "%s: %s", stage->name, result.err);
        count++;
    }
    cr_assert(count >= 40);
}

Test(nothing, within_a_cell_the_mark_is_text) {
    assert_piped((const struct piped[]){
        {"a\n- . -..\n", FLAG "morse: a", "a\nTED\n", NULL},
        {"a\nX-RAY\n", FLAG "replace: {column: a, old: '-', new: ' '}", "a\nX RAY\n", NULL},
        {"a,n\nGOLF,-1\n", FLAG "index: {column: a, at: n}", "a,n\nF,-1\n", NULL},
        {"a,n\nGOLF,1 - 3\n", FLAG "index: {column: a, at: n}", NULL, "not a number"},
        {"a\nA B\n", FLAG "compute: {b: \"join(split(a), '-')\", c: \"a & '-' & a\"}",
         "a,b,c\nA B,A-B,A B-A B\n", NULL},
        {"a\nA - B\n", FLAG "compute: {b: \"join(upper(w) for w in split(a))\"}",
         "a,b\nA - B,A-B\n", NULL},
        {0}});
}

Test(nothing, results_have_the_first_mark) {
    assert_piped((const struct piped[]){
        {"n\nx\n2\n", FLAG "--nothing=x\na1z26: n", "n\n-\nB\n", NULL},
        {"n\nx\n2\n", FLAG "--nothing=x\ncompute: {m: n + 1, is: n == '-'}",
         "n,m,is\nx,-,true\n2,3,false\n", NULL},
        {"a,n\nGOLF,0\nGOLF,2\n", "--nothing=0\ncompute: {m: n + 1, b: \"index(a, n)\"}",
         "a,n,m,b\nGOLF,0,0,0\nGOLF,2,3,O\n", NULL},
        {"h,a\n3,-\n,-\n", FLAG "clock: {hour: h, angle: a}",
         "h,a,hours,minutes\n3,-,-,-\n,-,-,-\n", NULL},
        {"k,d\na,-\nb,-\n-,Y\n", FLAG "lookup: {on: k, map: {a: X}, default: {column: d}, into: v}",
         "k,d,v\na,-,X\nb,-,-\n-,Y,-\n", NULL},
        {0}});
}

Test(nothing, expressions_agree_in_every_mode) {
    static const char *const cases[][2] = {
        {"n + 1", "-"},
        {"n * blank", "-"},
        {"abs(n)", "-"},
        {"n > 1", "-"},
        {"n == 2", "-"},
        {"n in 1..3", "-"},
        {"if(n > 1, 'A', 'B')", "-"},
        {"contains(n, 'A')", "-"},
        {"index(blank, n)", "-"},
        {"index('GOLF', [n, two, n])", "O"},
        {"n == '-'", "true"},
        {"n != '-'", "false"},
        {"n == ''", "false"},
        {"blank == '-'", "false"},
        {"n in ['A', '-']", "true"},
        {"two in [n, 3]", "false"},
        {"is_unknown(n)", "false"},
        {"default(n, 7)", "-"},
        {"default(blank, '-') + 1", "-"},
        {"if(n == '-', blank, 1)", ""},
        {"'A' & n & 'B'", "AB"},
        {"n & n", "-"},
        {"join(['A', n, 'B'], '+')", "A+B"},
        {"join([n, n])", "-"},
        {"[two, n, 3]", "2 3"},
        {"[two, n, 3][3]", "3"},
        {"[two, n, 3][2]", "-"},
        {"position([n, two], 2)", "2"},
        {"sum(x for x in [two, n, 5] if x > 1)", "7"},
        {"mean(two, n, 4)", "3"},
        {"count([two, n])", "1"},
        {"sum(n, n)", "-"},
    };
    static const char *const modes[] = {"", "\nmode: puzzle", "\nmode: data"};
    struct buffer steps = buffer_in(&test_arena);
    struct buffer header = buffer_in(&test_arena);
    struct buffer row = buffer_in(&test_arena);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer_format(&steps, "    c%zu: \"%s\"\n", i, cases[i][0]);
        buffer_format(&header, ",c%zu", i);
        buffer_format(&row, ",%s", cases[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        assert_text(table_after("n,blank,two\n-,,2\n", FORMAT("- compute:\n%s" DASH "%s",
                                                              buffer_string(&steps), modes[i])),
                    FORMAT("n,blank,two%s\n-,,2%s\n", buffer_string(&header), buffer_string(&row)));
}

Test(nothing, beside_it_a_blank_is_still_unknown) {
    assert_piped((const struct piped[]){
        {"n,b\n-,\n", FLAG "--mode=puzzle\ncompute: {s: \"sum(n, b, 1)\", j: n & b & 'A'}",
         "n,b,s,j\n-,,,?A\n", NULL},
        {"n,b\n-,\n", FLAG "filter: {where: n == '-' and b > 1}", "n,b\n", "gap-condition"},
        {"n,b\n-,x\n,y\n1,z\n", FLAG "--mode=puzzle\nsort: n", "n,b\n1,z\n-,x\n,y\n", "1 row has"},
        {0}});
}

Test(nothing, a_condition_is_settled_with_no_warning) {
    const char *csv = "n,l\n1,A\n-,B\n3,C\n";
    assert_text(read_in_silence(csv, "- filter: {where: n > 1}\n- read: l"), "C\n");
    assert_text(read_in_silence(csv, "- filter: {where: not n > 1}\n- read: l"), "AB\n");
    assert_text(read_in_silence(csv, "- read: {column: l, where: n != 1}"), "BC\n");
    assert_text(read_in_silence(csv, "- read: {column: l, where: n == '-'}"), "B\n");
    assert_text(read_in_silence(csv, "- sort: {by: n, order: desc}\n- read: l"), "CAB\n");
}

Test(nothing, read_leaves_it_out) {
    const char *csv = "w,l,m,p\n1,-,X,2\n1,A,-,3\n2,-,Y,1\n1,,Z,5\n2,B,W,4\n";
    assert_text(read_in_silence(csv, "- read: {column: [l, m], separator: +}"), "A+?+B\nX+Y+Z+W\n");
    assert_text(read_in_silence(csv, "- read: {column: l, by: w, separator: +}"), "A+?\nB\n");
    assert_text(read_in_silence(csv, "- read: {column: l, at: p, separator: +}"), "A+B+?\n");
    assert_text(read_in_silence("l,p\nA,3\nX,-\n-,\nB,1\n", "- read: {column: l, at: p}"), "B?A\n");
}

Test(nothing, totals_pass_over_it) {
    const char *csv = "k,l,n\na,X,2\na,-,-\na,Y,4\nb,-,-\n-,Z,5\n";
    assert_piped((const struct piped[]){
        {csv, FLAG "group: {by: k, concatenate: {w: l}, list: {all: l}, mean: {m: n}, count: c}",
         "k,w,all,m,c\na,XY,X Y,3,3\nb,-,-,-,1\n-,Z,Z,5,1\n", NULL},
        {csv, FLAG "group: {sum: {s: n * 2}, min: {least: n}}", "s,least\n22,2\n", NULL},
        {"n\n1\n-\n2\n4\n", FLAG "group: {sum: {s: n}, running: true, window: 2}",
         "n,s\n1,1\n-,1\n2,2\n4,6\n", NULL},
        {"k,n\na,2\na,0\na,4\n", "--nothing=0\ngroup: {by: k, mean: {m: n}}", "k,m\na,3\n", NULL},
        {"k,l\na,-\na,\na,X\n", FLAG "--mode=puzzle\ngroup: {by: k, concatenate: {w: l}}",
         "k,w\na,?X\n", NULL},
        {0}});
}

Test(nothing, reshaping_keeps_it) {
    assert_piped((const struct piped[]){
        {"k,a,b\n1,-,X\n", FLAG "unpivot: [a, b]\nselect: value", "value\n-\nX\n", NULL},
        {"w\nAB\n-\n", FLAG "split: {column: w, unit: letter, into: l}", "w,l\nAB,A\nAB,B\n-,-\n",
         NULL},
        {"k,n\na,1\nb,-\nc,\n", FLAG "--mode=data\nfill: n", "k,n\na,1\nb,-\nc,-\n", NULL},
        {0}});
}

Test(nothing, it_fits_a_declared_type) {
    write_file("in.csv", "n,day\n2,-\n-,2021-07-14\n");
    const char *job = "input: {file: in.csv, columns: {n: number, day: date}}\nstages:\n"
                      "- compute: {m: n + 1, next: \"add_days(day, 1)\"}\n- sort: day";
    write_file("job.yaml", FORMAT("%s" DASH, job));
    assert_text(expect_status(0, shell("decant run job.yaml --strict -o -")).out,
                "n,day,m,next\n-,2021-07-14,-,2021-07-15\n2,-,3,-\n");
    write_file("job.yaml", job);
    assert_contains(expect_status(2, shell("decant run job.yaml")).err, "does not fit");
}

Test(nothing, it_decides_reuse_and_survives_after) {
    const char *csv = "l\nA\n-\nX\n";
    assert_text(messages_after(csv, "- read: l"), "A-X\n");
    assert_lacks(read_file("out/job/0001/run.json"), "\"nothing\"");
    assert_text(messages_after(csv, "- read: l" DASH), "AX\n");
    assert_contains(read_file("out/job/0002/run.json"), "\"nothing\"");
    assert_text(messages_after(csv, "- read: l\nnothing: ['-', X]"), "A\n");
    assert_text(shell("decant run job.yaml --nothing A").out, "-X\n");
    assert_text(shell("decant run job.yaml --nothing none").out, "A-X\n");

    assert_text(messages_after(CLUES, CHAIN DASH), "H?IA\n");
    write_file("job.yaml", "input: in.csv\nstages:\n" CHAIN "\n- read: lower(letter)" DASH);
    struct result result = expect_status(0, shell("decant run job.yaml"));
    assert_contains(result.err, "reused");
    assert_contains(result.out, "h?ia\n");
    write_file("edited.csv", "_row,answer,n,letter\n1,GOLF,1,-\n2,MIKE,-,N\n3,,2,\n");
    result = expect_status(0, shell("decant run job.yaml --after index --with edited.csv"));
    assert_contains(result.out, "O?\n");
    assert_lacks(result.out, "?O");
}

Test(nothing, the_flag_is_written_into_jobs) {
    write_file("in.csv", CLUES);
    assert_contains(
        expect_status(0, shell("decant pipe 'read: n' --nothing - --print-job <in.csv")).out,
        "nothing: '-'\n");
    expect_status(0, shell("decant init in.csv --nothing -"));
    assert_contains(read_file("in.yaml"), "nothing: '-'\n");
    assert_lacks(read_file("in.yaml"), "unknown:");
    assert_text(rejected_by_schema("in.yaml"), "");
}

Test(nothing, a_mark_means_one_thing) {
    assert_contains(error_after(CLUES, CHAIN DASH "\nunknown: ['?', '-']"),
                    "\"-\" is a mark for both unknown and nothing");
    assert_contains(error_after(CLUES, CHAIN "\nnothing: '?'"), "\"?\" is a mark for both");
    assert_contains(error_after(CLUES, CHAIN "\nnothing: ''"), "default(n, '-')");
    assert_contains(error_after(CLUES, CHAIN "\nnothing: {a: b}"), "is text");
}

Test(nothing, an_error_at_a_dash_names_the_key) {
    assert_contains(error_after(CLUES, CHAIN), "nothing: '-'");
    assert_contains(error_after("n\n-\n", "- a1z26: n"), "nothing: '-'");
    assert_contains(error_after("n\n–\n", "- read: a1z26(n)"), "nothing: '–'");
    assert_lacks(error_after("n\n-\n", "- a1z26: n\nmode: data"), "nothing:");
    assert_lacks(error_after("n\n99\n", "- a1z26: n"), "nothing:");
}
