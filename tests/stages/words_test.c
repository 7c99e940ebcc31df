/* The word stages, through the built program. */
#include "tests/support/sandbox.h"

SANDBOX_SUITE(words);

/* Applies a stage to the column w, and gives that column with a | between its cells. */
static const char *column_after(const char *csv, const char *stage, const char *options) {
    return messages_after(csv, FORMAT("- %s: {column: w, %s}\n"
                                      "- read: {column: w, separator: '|'}\nmode: puzzle",
                                      stage, options));
}

#define assert_column(csv, stage, options, expected)                                               \
    assert_contains(FORMAT("\n%s", column_after(csv, stage, options)), "\n" expected "\n")

Test(words, index_counts_letters_as_a_reader_does) {
    assert_column("w,n\nNEW YORK,4\nO’HARE,2\nR2-D2,3\ncre\u0300me,3\ncre\u0300me,4\nΩμέγα,-3\n"
                  "TA?K,3\nTA?K,4\nOSLO,\n,1\nOSLO,?\nOSLO,\"2, ?, -2\"\n",
                  "index", "at: n", "Y|H|D|e\u0300|m|έ|?|K|?|?|?|S?L");
    assert_column("w\na 🇳🇱👩‍🔬!\n", "index", "at: [3, 4, -1], unit: character",
                  "🇳🇱👩‍🔬!");
    assert_column("w\n one  two\u00A0three \n", "index", "at: [-1, 1], unit: word", "three one");
    assert_column("w\nCAT\nDOG\nEMU\n", "index", "at: _row", "C|O|U");
    assert_column("w,n\nCAT,4\nCAT,0\nCAT,-4\nCAT,9223372036854775807\n", "index",
                  "at: n, wrap: true", "C|T|T|C");
}

Test(words, index_explains_a_bad_position) {
    const char *step = "- index: {column: w, at: n}";
    assert_contains(error_after("w,n\nA B,3\n", step), "there is no letter 3 in 2 letters");
    assert_contains(error_after("w,n\nAB,-3\n", step), "there is no letter -3");
    assert_contains(error_after("w,n\nAB,0\n", step), "Positions count from 1");
    assert_contains(error_after("w,n\nAB,1.5\n", step), "at has \"1.5\", which is not a whole");
    assert_contains(error_after("w\n--\n", "- index: {column: w, at: 1, wrap: true}"),
                    "in 0 letters");
}

Test(words, initials_skip_punctuation) {
    assert_column("w\n\"\"\"Édith\"\" & (the) ?ats\"\n", "initials", "at: 1", "Ét?");
    assert_column("w\nthe end.\n", "initials", "at: [1, -1]", "teed");
    assert_contains(error_after("w\nnot a word\n", "- initials: {column: w, at: 2}"),
                    "in the word \"a\", there is no letter 2");
}

Test(words, normalize_knows_more_than_ascii) {
    const char *csv = "w\ncrème\n Straße - Øst! \nta?k\ncre\u0300me\n";
    assert_column(csv, "normalize", "case: upper", "CREME|STRASSEOST|TA?K|CREME");
    assert_column(csv, "normalize", "keep: [accents, spaces]", "CRÈME|STRASSE ØST|TA?K|CRÈME");
    assert_column(csv, "normalize", "case: lower, keep: punctuation",
                  "creme|straße-ost!|ta?k|creme");
    assert_column("w\nHaüy\n", "normalize", "case: keep", "Hauy");
}

Test(words, lengths_and_enumerations) {
    const char *csv = "w\nONE-DOLLAR BILL\nR & B\ncafe\u0301 TA?K\n?\n";
    assert_column(csv, "length", "unit: letter", "13|2|8|?");
    assert_column(csv, "length", "unit: character", "15|5|9|?");
    assert_column(csv, "length", "unit: word", "2|3|2|?");
    assert_column(csv, "enumeration", "punctuation: false", "9 4|1 1|4 4|?");
    assert_column(csv, "enumeration", "punctuation: true", "3-6 4|1 & 1|4 4|?");
}

Test(words, the_jobs_own_mark_is_the_unknown_letter) {
    assert_text(table_after("w\nWHO?\nTA_KS\n", "- length: w\nunknown: _\nmode: puzzle"),
                "w\n3\n5\n");
}

Test(words, reverse_and_alphagram) {
    const char *csv = "w\nne\u0301e 2?a\n";
    assert_column(csv, "reverse", "unit: character", "a?2 ee\u0301n");
    assert_column(csv, "reverse", "unit: word", "2?a ne\u0301e");
    assert_column(csv, "alphagram", "distinct: false", "2AEEN?");
    assert_column("w\nMississippi\nÆbc\nStraße\n", "alphagram", "distinct: true",
                  "IMPS|ABCE|AERST");
}

Test(words, subtract_leaves_the_extra_letters_in_order) {
    assert_column(
        "w,x\nBOATMAN,ABMNOT\nTEST,st\nSASTB,ST\nTAEXSYT,EST\nCafé au lait,CAFE\nCAT,DOG\n"
        "CAT,ACT\nCAT,\n",
        "subtract", "with: x", "A|TE|SAB|TAXY|aulait|CAT|?|?");
    assert_column("w,x\nBANANA,a\n", "subtract", "with: x, all: true", "BNN");
    assert_column("w,x\nPLANET,PLANT\n", "subtract", "with: x, get: positions", "5");
    assert_column("w,x\nred hot pepper,HOT\n", "subtract", "with: x, unit: word", "red pepper");
    assert_contains(error_after("w,x\nCAT,TACO\n", "- subtract: {column: w, with: x, strict: on}"),
                    "has no \"O\" to take away");
}

Test(words, subtract_never_guesses_an_unknown_letter) {
    assert_column("w,x\nTA?K,ASK\nTA?KS,TAK\nTASKS,A?K\n", "subtract", "with: x, strict: true",
                  "T|?S|??");
}

Test(words, common_letters) {
    const char *csv = "w,x\nBANANA,Ánnal\nSTREAM,DREAMT\nAB,CD\n";
    assert_column(csv, "common", "with: x", "ANAN|TREAM|?");
    assert_column(csv, "common", "with: x, how: aligned", "NA|?|?");
    assert_column(csv, "common", "with: x, how: run", "AN|REAM|?");
    assert_column(csv, "common", "with: x, get: count", "4|5|0");
    assert_contains(run_steps("w,x\nA?,?A\n", "- common: {column: w, with: x}").err,
                    "partly unknown");
}

Test(words, changed_letters) {
    const char *csv = "w,x\nIRON,Irán\nA CAT,ABET\nSAME,same\n?ASK,TALK\n";
    assert_column(csv, "changed", "with: x", "O|CA|?|S");
    assert_column(csv, "changed", "with: x, get: positions", "3|2 3|?|3");
    assert_column(csv, "changed", "with: x, get: count", "1|2|0|1");
    assert_contains(error_after("w,x\nCAT,CATS\n", "- changed: {column: w, with: x}"),
                    "has 3 letters, but the text to compare it with has 4");
}

Test(words, find_positions) {
    const char *csv = "w,x\nBANANA,ana\nA AAB,AAB\nCAT,z\nCAT,\nABABABC,ABABC\n";
    assert_column(csv, "find", "text: {column: x}", "2 4|2|?|?|3");
    assert_column(csv, "find", "text: {column: x}, get: last", "4|2|?|?|3");
    assert_column(csv, "find", "text: {column: x}, get: count", "2|1|0|?|1");
    assert_column(csv, "find", "text: {column: x}, scattered: true", "2 3 4|1 2 4|?|?|1 2 3 4 7");
    assert_column("w\n.-..-\n", "find", "text: '-', unit: character", "2 5");
    assert_column("w\n\"Whose? Who, me? Who!\"\n", "find", "text: who, unit: word, get: first",
                  "2");
    assert_contains(error_after("w\n.-\n", "- find: {column: w, text: '-'}"), "unit: character");
    assert_contains(error_after("w\nA?\n", "- find: {column: w, text: '?'}"), "has an unknown");
}

Test(words, extract_matches_and_groups) {
    const char *csv = "w\na1 É22 c\nnone\n";
    assert_column(csv, "extract", "match: '[0-9]+'", "1|?");
    assert_column(csv, "extract", "match: '[0-9]*', all: true", "1 22|?");
    assert_column(csv, "extract", "match: '(a)1|(é)(2)', all: on, ignore: case, separator: +",
                  "a+É2|?");
}

Test(words, replace_rewrites_every_match) {
    assert_column("w\nbanana\n", "replace", "match: a", "bnn");
    assert_column("w\nbAnana\n", "replace", "match: a, new: o, first: on, ignore: case", "bonana");
    assert_column("w\nab\n", "replace", "match: '(a)|(b)', new: '<${1}0$2$$$0>'", "<a0$a><0b$b>");
    assert_column("w\néa\n", "replace", "match: '', new: '-'", "-é-a-");
    assert_column("w\na_c\n", "replace", "match: _, new: '?'", "a?c");
    assert_column("w,x\na_c,$1\na_c,\n", "replace", "match: _, new: {column: x}", "a$1c|a?c");
    assert_column("w\naaa\n", "replace", "match: '^a', new: b", "baa");
}

Test(words, a_bad_replacement_is_found_though_nothing_matches) {
    const char *step = "- replace: {column: w, match: '(z)', new: '%s'}";
    assert_contains(error_after("w\na\n", FORMAT(step, "$9")), "$9, but match has 1 group");
    assert_contains(error_after("w\na\n", FORMAT(step, "${1")), "names no group");
    assert_contains(error_after("w\na\n", FORMAT(step, "5$")), "names no group");
}

Test(words, slices) {
    assert_column("w,a,b\nAB CDE,2,4\nABCDE,-2,99\nABCDE,-99,2\nABCDE,4,2\nABCDE,1,0\nABCDE,,2\n",
                  "slice", "start: a, end: b", "BCD|DE|AB|?|?|?");
    assert_column("w\nABCDEFG\n", "slice", "start: 2, every: 2", "BDF");
    assert_column("w\na b c\n", "slice", "start: 2, unit: word", "b c");
    assert_contains(error_after("w\na\n", "- slice: {column: w, start: 0}"), "count from 1");
    assert_contains(error_after("w\na\n", "- slice: {column: w, every: 0}"), "less than 1");
}

Test(words, chunks_and_windows) {
    assert_column("w,n\nAB CDE,2\nTHESTORM,3 5\nABC,?\n", "chunks", "size: n",
                  "AB CD E|THE STORM|?");
    assert_column("w\nABCD\nAB\n", "chunks", "size: 3, every: 1", "ABC BCD|?");
    assert_column("w\n1 2 3\n", "chunks", "size: 2, unit: word", "1 2/3");
    assert_contains(error_after("w\na\n", "- chunks: {column: w, size: 0}"), "less than 1");
}

Test(words, a_result_cannot_outgrow_a_record) {
    struct buffer csv = buffer_in(&test_arena);
    buffer_add_string(&csv, "w\n");
    buffer_repeat(&csv, 'a', 8000);
    assert_contains(
        error_after(buffer_string(&csv), "- replace: {column: w, match: '(?=(.*))', new: '$1$1'}"),
        "over 32 MiB");
    assert_contains(error_after(buffer_string(&csv), "- common: {column: w, with: w, how: run}"),
                    "too long to search");
}

Test(words, translate_by_a_table) {
    assert_column("w\nAbé c?\n", "translate", "old: abe, new: bax", "bax c?");
    assert_column("w\nAbé c?\n", "translate", "old: ab, new: ba, otherwise: unknown", "ba? ??");
    assert_column("w\naAb\n", "translate", "old: aA, new: '01'", "01b");
    assert_column("w\nschs\n", "translate", "map: {s: 1, sch: 2, c: 3}", "21");
    assert_column("w\nred reds RED\n", "translate", "map: {red: 1}, unit: word", "1 reds 1");
    assert_contains(
        error_after("w\nab\n", "- translate: {column: w, map: {a: b}, otherwise: fail}"),
        "\"b\" has no translation");
    assert_contains(error_after("w\na\n", "- translate: {column: w, old: aa, new: xy}"),
                    "\"a\" has two translations");
    assert_contains(error_after("w\na\n", "- translate: {column: w, old: ab, new: x}"),
                    "old has 2 characters, but new has 1");
}

Test(words, the_stages_are_functions_with_their_commonest_option_first) {
    assert_text(table_after("w\nBanana split\n", "- compute:\n"
                                                 "    a: normalize(w, 'lower', 'spaces')\n"
                                                 "    b: extract(w, 'b.', ignore=case)\n"
                                                 "    c: translate(w, 'an', 'om')\n"
                                                 "    d: slice(w, 2, 4)\n"
                                                 "    e: replace(w, 'a', '')\n"
                                                 "    f: replace(w, 'n', index(w, 1))\n"
                                                 "    g: index(w, find(w, 'a'))\n"
                                                 "- select: {drop: w}"),
                "a,b,c,d,e,f,g\nbanana split,Ba,Bomomo split,ana,Bnn split,BaBaBa split,aaa\n");
}

Test(words, keys_with_leading_zeros_stay_text) {
    assert_column("w\n007\n7\n010\n8\n", "translate",
                  "map: {007: alpha, 010: beta}, unit: cell, otherwise: unknown", "alpha|?|beta|?");
}

Test(words, replace_takes_plain_text_from_the_row) {
    const char *csv = "w,k\nBANANA,AN\na.c abc,.\nCrÈme,rè\nCAT,\n";
    assert_text(table_after(csv, "- replace: {column: w, old: {column: k}}"),
                "w,k\nBA,AN\nac abc,.\nCrÈme,rè\n,\n");
    assert_text(messages_after(csv, "- read: replace(w, old=k, new='[$0]', first=true, "
                                    "ignore=case)"),
                "B[AN]ANAa[.]c abcC[rÈ]me?\n");
    assert_contains(error_after(csv, "- replace: w"), "one of the options match and old");
}

Test(words, a_bare_value_that_names_a_column_is_refused) {
    const char *csv = "w,key\nmonkey,mon\n";
    assert_contains(error_after(csv, "- replace: {column: w, old: key}"), "{column: key}");
    assert_text(table_after(csv, "- replace: {column: w, old: 'key'}"), "w,key\nmon,mon\n");
}

Test(words, translate_can_make_a_list) {
    assert_text(messages_after("w\nQUIZ\n", "- translate: {column: w, separator: ' ', map: {Q: 10, "
                                            "U: 1, I: 1, Z: 10}}\n- read: sum(w)"),
                "22\n");
    assert_text(messages_after("w\nQUIZ\n", "- read: translate(w, 'QZ', 'qz', character, drop)"),
                "qz\n");
}
