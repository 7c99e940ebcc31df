/* What a step does with a blank, a mark, a half-known word, or text that only looks like another.
 */
#include "pipeline/ui/terminal/terminal.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(in_silence);

Test(in_silence, both_forms_of_an_accent_are_alike) {
    static const struct piped cases[] = {
        {"a,b\ncafé,cafe\u0301\n",
         "compute: {x: a == b, y: \"a in [b]\", z: \"contains(b, a)\", w: \"matches(b, "
         "'^caf.$')\", v: \"ends_with(b, 'e')\"}\nselect: [x, y, z, w, v]",
         "x,y,z,w,v\ntrue,true,true,true,false\n", NULL},
        {"a\ncafe\u0301\n", "replace: {column: a, old: e, new: o}", "a\ncafe\u0301\n", NULL},
        {"a\ncafe\u0301\n", "replace: {column: a, match: e, new: o}", "a\ncafe\u0301\n", NULL},
        {"a\ncafe\u0301 cafe\u0301\n", "replace: {column: a, match: é, new: E, first: true}",
         "a\ncafE cafe\u0301\n", NULL},
        {"a\ncafe\u0301\n", "extract: {column: a, match: fé}", "a\nfe\u0301\n", NULL},
        {"a\ncafe\u0301s\n", "split: {column: a, separator: é}", "a\ncaf\ns\n", NULL},
        {"k,l,v\n1,café,a\n2,cafe\u0301,b\n", "pivot: {by: k, label: l, value: v}",
         "k,café\n1,a\n2,b\n", NULL},
        {"a,b\nx,café\ncafe\u0301,y\n", "path: {start: x, end: y}\nselect: node",
         "node\nx\ncafé\ny\n", NULL},
        {"a\ne\u0301a\n", "caesar: {column: a, shift: 1, alphabet: aéo}", "a\noé\n", NULL},
        {0},
    };
    assert_piped(cases);
}

Test(in_silence, characters_of_no_width_are_as_spaces) {
    static const struct piped cases[] = {
        {"\u200Bna\u00ADme\u2060,n\nx\u200B,\u200B5\n",
         "compute: {t: \"trim(name) & '!'\", m: n + 1}\nselect: [t, m]", "t,m\nx!,6\n", NULL},
        {"k\nab\na\u200Bb\n", "group: {by: k, count: n, ignore: spaces}", "k,n\nab,2\n", NULL},
        {"k\nab\na\u200Bb\n", "group: {by: k, count: n}\nselect: n", "n\n1\n1\n",
         "doubt[lookalike] \"a\\u200Bb\" look the same"},
        {"k\nab \nab\n", "distinct: k", "k\nab \nab\n", "doubt[lookalike] ignore: spaces"},
        {"k\nab \ncd \n", "distinct: k", "k\nab \ncd \n", NULL},
        {"k\nab\u200B\n", "lookup: {on: k, map: {ab: 1}, into: v}\nselect: v", "v\n\"\"\n",
         "doubt[lookalike] \"ab\\u200B\""},
        {"k\nab\u200B\n", "filter: {column: k, equals: ab}", "k\n",
         "doubt[lookalike] \"ab\\u200B\""},
        {"k\nab\u200B\n", "filter: k == 'ab'", "k\n", "doubt[lookalike] \"ab\\u200B\""},
        {"k,o\nab\u200B,ab\n", "join: {with: input, on: k, equals: o, type: semi}", "k,o\n",
         "doubt[lookalike] \"ab\\u200B\""},
        {"n\n1\u200B2\n", "a1z26: n", NULL, "\"1\\u200B2\""},
        {0},
    };
    assert_piped(cases);
}

Test(in_silence, half_known_words_and_errors_are_pointed_out) {
    static const struct piped cases[] = {
        {"w\nB_RLIN\n", "index: {column: w, at: 3}", "w\nL\n", "doubt[mode]"},
        {"w\nB_RLIN\nB.RLIN\nB?RLIN\n",
         "--unknown=?\n--unknown=_\n--unknown=.\nindex: {column: w, at: [2, 3]}", "w\n?R\n?R\n?R\n",
         NULL},
        {"w\nB_RLIN\n", "--unknown=?\nindex: {column: w, at: 3}", "w\nL\n", NULL},
        {"w\nST. LOUIS\nU.S.A.\nsnake_case\n", "--mode=puzzle\nlength: w", "w\n7\n3\n9\n", NULL},
        {"w\nB_RLIN\n", "length: w", "w\n5\n", "doubt[mode]"},
        {"w\n#N/A\n", "index: {column: w, at: 1}", "w\nN\n", "doubt[spreadsheet-error]"},
        {"w\n#N/A\n", "caesar: {column: w, shift: 1}", "w\n#O/B\n", "doubt[spreadsheet-error]"},
        {"w,k\n#N/A,1\n", "--unknown=?\n--unknown=#N/A\nindex: {column: w, at: 1}", "w,k\n,1\n",
         NULL},
        {"w\nGlm sw gd? Mr sw ko.\n", "vigenere: {column: w, key: KEY}",
         "w\nWho is it? Oh oy ak.\n", "doubt[mode]"},
        {"w\nGlm sw gd? Mr sw ko.\n", "--unknown=none\nvigenere: {column: w, key: KEY}",
         "w\nWho is it? It is me.\n", NULL},
        {"w\nGlm sw gd?\n", "vigenere: {column: w, key: KEY}", "w\nWho is it?\n", NULL},
        {"w,n\nPLANET,(5)\n?\?\?,5\nPLANET,\"(1, 2)\"\nPLANET,1?\n",
         "index: {column: w, at: n}\nselect: w", "w\nE\n?\nPL\n?\n", NULL},
        {"w\nﬁsh\n", "compute: {a: normalize(w), b: length(w), c: \"index(w, 2)\"}",
         "w,a,b,c\nﬁsh,FISH,4,i\n", NULL},
        {0},
    };
    assert_piped(cases);
}

Test(in_silence, replace_says_what_it_passes_over) {
    static const struct piped cases[] = {
        {"k,c\n1,\n", "replace: {column: c, match: '^$', new: none}", "k,c\n1,\n",
         "doubt[unknown-match] default("},
        {"k,c\n1,?\n", "replace: {column: c, old: '?', new: x}", "k,c\n1,?\n",
         "doubt[unknown-match] default("},
        {"k,c\n1,\n", "translate: {column: c, unit: cell, map: {'': none}}", NULL, "a key of map"},
        {"k,c\n1,?\n", "translate: {column: c, map: {'?': x}}", "k,c\n1,\n",
         "doubt[unknown-match] default("},
        {"k,c\n1,\n", "replace: {column: c, match: '^', new: x}", "k,c\n1,\n", NULL},
        {"c\nash elm\n", "replace: {column: c, match: '(\\w+) (\\w+)', new: '\\2 \\1'}",
         "c\n\\2 \\1\n", "doubt[backslash] $1"},
        {"c\nabcdef\n", "replace: {column: c, match: '..\\K', new: ' '}", "c\nab cd ef \n", NULL},
        {"c\naa\n", "replace: {column: c, match: 'a*?', new: '-'}", "c\n-----\n", NULL},
        {"c\nab\n", "replace: {column: c, match: '|b', new: '-'}", "c\n-a---\n", NULL},
        {"c\na\n", "filter: {column: c, match: '(*NO_JIT)a'}", "c\na\n", NULL},
        {0},
    };
    assert_piped(cases);
}

Test(in_silence, codes_follow_their_standards) {
    static const struct piped cases[] = {
        {"n\n-5\n", "compute: {n: \"pad(n, 4)\"}", "n\n-005\n", NULL},
        {"b\n⠠⠠⠉⠙⠠⠄⠎\n⠰⠦\n", "braille: b", "b\nCDS\n?\n", NULL},
        {"n\n4006381333931\n9780306406157\n", "isbn: {column: n, get: valid}", "n\nfalse\ntrue\n",
         NULL},
        {"n\n4006381333931\n", "isbn: n", NULL, "neither 978 nor 979"},
        {"w\n2×3\n", "morse: {column: w, to: code}", "w\n..--- -..- ...--\n", NULL},
        {"w\nｶﾞｯｺｳ\nクォーツ\n", "romanize: w", "w\ngakkou\nkwootsu\n", NULL},
        {0},
    };
    assert_piped(cases);
}

Test(in_silence, hints_fit_the_mistake) {
    static const struct piped cases[] = {
        {"v\na\n", "grid: {value: v, width: 2}", NULL, "per_row"},
        {"v\na\n", "mean: v", NULL, "Run decant stages"},
        {"v\na\n", "write: v", NULL, "Run decant stages"},
        {"\"first\nname\",n\na,1\n", "sort: firstname", NULL, "\"first\\nname\""},
        {"v\na\n", "--input=a.csv\n--input=b.csv\nsort: v", NULL, "are for the same input"},
        {0},
    };
    assert_piped(cases);
}

Test(in_silence, a_line_of_spaces_is_a_row_only_between_letters) {
    static const struct piped cases[] = {
        {"w,n\nH,1\nI,2\n  \n", "read: w", "w,n\nH,1\nI,2\n", "HI\n"},
        {"w\nH\n \nI\n  \n\n", "read: w", "w\nH\n \nI\n", "H I\n"},
        {0},
    };
    assert_piped(cases);
}

Test(in_silence, append_lines_up_names_as_a_job_finds_them) {
    assert_text(table_after("amount ,n\n1,x\n",
                            "- append: more\ninputs: {more: {text: \"Amount,N,n\\n2,Y,y\\n\"}}"),
                "amount ,n,N\n1,x,\n2,y,Y\n");
}

Test(in_silence, unknown_takes_a_list_whose_first_is_printed) {
    assert_text(
        messages_after("w,k\nA,1\nNA,2\n-,3\n,4\nB,5\n", "- read: w\nunknown: [_, NA, '-']"),
        "A___B\n");
    assert_text(rejected_by_schema("job.yaml"), "");
    assert_contains(shell("decant show job.yaml --read").out, "A _ _ _ B");
}

Test(in_silence, a_file_is_not_named_twice) {
    table_after("a\n1\n", "- sort: a");
    assert_contains(expect_status(2, shell("decant run job.yaml -o a.csv -o b.csv")).err,
                    "given twice");
    assert_contains(
        expect_status(2, shell("decant run job.yaml --input in.csv --input input=in.csv")).err,
        "same input");
    expect_status(0, shell("decant run job.yaml --out a --out b --threads 1 --threads 2"));
}

Test(in_silence, yaml_names_a_false_space_and_takes_the_merge_key) {
    write_file("job.yaml", "input:\u00A0in.csv\nstages: []\n");
    assert_contains(expect_status(2, shell("decant check job.yaml")).err,
                    "job.yaml:1:7: YAML takes no no-break space (U+00A0)");
    assert_text(
        table_after("a,b\n1,27\n",
                    "- a1z26: &usual {column: a, wrap: true}\n- a1z26: {<<: *usual, column: b}"),
        "a,b\nA,A\n");
}

Test(in_silence, joined_pictures_are_as_wide_as_one) {
    cr_assert_eq(display_width(TEXT("👨\u200D👩\u200D👧")), 2);
    cr_assert_eq(display_width(TEXT("🇳🇴e\u0301")), 3);
}

Test(in_silence, amounts_and_dates_are_taken_whole_or_are_in_doubt) {
    static const struct piped cases[] = {
        {"v\n\"1.200,-\"\n\"350,-\"\n\"1,200.-\"\n", "group: {sum: v}", "v\n2750\n", NULL},
        {"v\n\"1,200.50 2,000.00\"\n", "compute: {v: sum(v)}", "v\n203.5\n",
         "doubt[list-or-number]"},
        {"v\n\"1,2 3,4\"\n", "compute: {v: sum(v)}", "v\n10\n", NULL},
        {"v\n9 000\n12 000\n", "sort: v", "v\n12 000\n9 000\n", "doubt[ambiguous]"},
        {"v\n9 000\n12 000\n", "sort: {by: v, as: number}", "v\n9 000\n12 000\n", NULL},
        {"a,b\n(500),(90)\n", "filter: a > b", "a,b\n", "doubt[ambiguous]"},
        {"d\n2021-07-14 - 2021-07-20\n", "date: d", NULL, "not a date"},
        {"d\n2021-07-14/2021-07-20\n", "parse: {column: d, as: date}", NULL, "not a date"},
        {"N, V;B, E\nM, A;1,50\n", "head: 1", "N, V;B, E\nM, A;1,50\n",
         "doubt[delimiter] both \",\" and \";\" fit"},
        {0},
    };
    assert_piped(cases);
}

Test(in_silence, what_only_resembles_a_value_is_not_taken_for_one) {
    static const struct piped cases[] = {
        {"x\n\"10,20\"\n", "--decimal=.\ncompute: {x: sum(x)}", "x\n30\n", "doubt[list-or-number]"},
        {"x\n\"1,23\"\n", "--decimal=.\ngroup: {sum: x}", NULL, "not a number"},
        {"x\n1.234.567\n", "--decimal=.\nparse: x", NULL, "the decimal mark that the job gives"},
        {"x\n\"100,200,300\"\n", "--decimal=,\ncompute: {x: x + 0}", NULL, "not a number"},
        {"x\n\"1.234,5\"\n\"€1,5\"\n\"1,234\"\n", "--decimal=.\nparse: x", "x\n1234.5\n1.5\n1234\n",
         NULL},
        {"x\n$5\n500%\n5°\n5\n", "filter: x == '5'", "x\n5\n", NULL},
        {"x\n$5.00\n5\n", "filter: x == '$5'", "x\n$5.00\n", NULL},
        {"a,b\n5°N,5°E\n", "filter: a == b", "a,b\n", NULL},
        {"x\n3 1/2\n", "compute: {x: product(x)}", "x\n1.5\n", "doubt[list-or-number]"},
        {"x\n3 1/2\n", "parse: x", "x\n3.5\n", NULL},
        {"x\nAbe 3\nMay 12\n", "sort: x", "x\nMay 12\nAbe 3\n", "doubt[mixed-types]"},
        {"x\nAnna\nApril 2\n", "sort: x", "x\nApril 2\nAnna\n", "doubt[mixed-types]"},
        {"x\nAnna\n(5)\n", "sort: x", "x\n(5)\nAnna\n", NULL},
        {"x\n\"10,5\"\n\"9,5\"\n", "--decimal=.\ngroup: {max: x}", "x\n\"9,5\"\n",
         "doubt[ambiguous]"},
        {"x\n\"1,234,567\"\n", "--decimal=both\nparse: x", "x\n1234567\n", NULL},
        {"d\n2021-07-14 - 2021-07-20 17:00\n", "date: d", NULL, "not a date"},
        {"a\nPUZ0LE\n", "--unknown=0\nguess: a", "a\nPUZZLE\n", NULL},
        {"x\n3:180/11\n", "hands: x", "x\n0\n", NULL},
        {"x\nE4\n", "hands: x", NULL, "E4"},
        {"x\n12°\n", "hands: x", NULL, "12°"},
        {"h,a\n3,1e\n", "clock: {hour: h, angle: a}", NULL, "1e"},
        {0},
    };
    assert_piped(cases);
}

Test(in_silence, rows_with_unknown_keys_are_not_taken_together_without_a_word) {
    static const struct piped cases[] = {
        {"k,l,v\n,a,5\n,b,7\n", "pivot: {by: k, label: l, value: v}", "k,a,b\n,5,7\n",
         "2 rows have an unknown key"},
        {"k,v\n,5\n,7\n", "previous: {column: v, by: k}", "k,v\n,\n,5\n",
         "2 rows have an unknown key"},
        {"k,v\n,5\n,7\n", "--unknown=none\nprevious: {column: v, by: k}", "k,v\n,\n,5\n", NULL},
        {"k,j,v\nx,,5\nx,,7\n", "previous: {column: v, by: [k, j]}", "k,j,v\nx,,\nx,,5\n", NULL},
        {"k,v\n,5\n,7\n", "previous: {column: v}", "k,v\n,\n,5\n", NULL},
        {0},
    };
    assert_piped(cases);
}
