/* Gaps, guesses, the built-in tables, and the tools for a puzzle's last steps. */
#include "pipeline/data/reference/reference.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(half_solved);

static const char *first_found(const char *arguments) {
    return expect_status(0, shell("decant words %s --top 1", arguments)).out;
}

static const char *value_of(const char *expression) {
    return expect_status(0, shell("decant eval \"%s\"", expression)).out;
}

static const char *refusal_of(const char *expression) {
    return expect_status(2, shell("decant eval \"%s\"", expression)).err;
}

Test(half_solved, words_fit_a_pattern_an_anagram_and_an_enumeration) {
    assert_text(first_found("'TA?KTO?HEG?RL'"), "TALK TO THE GIRL\n");
    assert_text(first_found("'se? o?t?r'"), "SEA OTTER\n");
    assert_text(first_found("--anagram 'dirty room' -e 9"), "DORMITORY\n");
    assert_text(first_found("--anagram 'zzl?pe' -e 6"), "PUZZLE\n");
    assert_text(first_found("'?\?\?\?' -e 4 --match '^q.*z$'"), "QUIZ\n");
    assert_contains(shell("decant words --anagram 'eleven plus two'").out, "TWELVE");
    assert_text(first_found("'XYLOPH?NE' --format json | tr -d ' \\n' | cut -d, -f1,2 #"),
                "[{\"text\":\"XYLOPHONE\",\"spaced\":\"XYLOPHONE\"\n");
    write_file("own.txt", "Zxqvolt\n");
    assert_text(first_found("'ZX?V?LT' --words own.txt"), "ZXQVOLT\n");
}

Test(half_solved, a_pattern_and_a_regex_steer_the_search) {
    static const char *const cases[][2] = {
        {"'<ASYMPOTE?>'", "ASYMPTOTE\n"},
        {"'xyl*ne'", "XYLOPHONE\n"},
        {"'(cat|dog)[aeiou]l*ue'", "CATALOGUE\n"},
        {"'<(the)(girl)(talk)(to)>'", "TALK TO THE GIRL\n"},
        {"'*' -e '4 4' --match 'F.*L.*M.*R.*L'", "FILM REAL\n"},
        {"'*' -e 5 --match '^(k)(.).\\2\\1$'", "KAYAK\n"},
        {"'s?a ?t?e?' --phrases", "SEA OTTER\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_text(first_found(cases[i][0]), cases[i][1]);
    assert_text(first_found("'talk to the girl' --phrases"), "");
    assert_text(
        expect_status(
            0, shell("decant words '?\?\?\?\? ?\?\?\?\?' --match '^J' | grep -c '^J.... .....$'"))
            .out,
        "10\n");
    assert_text(table_after("t\nxyl*ne\n<zzl?pe>\n", "- guess: {column: t, phrases: true}"),
                "t\nXYLOPHONE\nPUZZLE\n");
}

Test(half_solved, a_sign_that_is_not_in_the_language_is_an_error) {
    static const char *const cases[][2] = {
        {"a#b", "\"#\" has no meaning"},
        {"ca+t", "\"+\" has no meaning"},
        {"(cat", "a ( in the pattern has no )"},
        {"cat)", "\")\" has no meaning"},
        {"<cat", "has no >"},
        {"c[at", "has no ]"},
        {"c[?]t", "only letters"},
        {"c[]t", "no letter fits"},
        {"[z-a]", "runs backward"},
        {"cat|dog", "only within ( )"},
        {"<a<bc>>", "within another"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(expect_status(2, shell("decant words '%s'", cases[i][0])).err, cases[i][1]);
        assert_contains(error_after(FORMAT("t\n%s\n", cases[i][0]), "- guess: t"), cases[i][1]);
    }
}

static const char *guesses_after(const char *csv, const char *steps) {
    messages_after(csv, steps);
    return shell_on_terminal("decant run job.yaml").out;
}

Test(half_solved, guesses_try_rows_with_no_sort_key_in_every_gap) {
    const char *csv = "k,l\n1,T\n2,A\n,L\n4,K\n5,T\n6,O\n7,T\n?,?\n9,E\n,G\n11,I\n12,R\n13,L\n";
    const char *steps = "- sort: k\n- compute: {m: l}\n- read: m\nmode: puzzle";
    assert_text(messages_after(csv, steps), "TAKTOTEIRLL?G\n");
    assert_contains(guesses_after(csv, steps), "guess: TALK TO THE GIRL");
    assert_contains(shell("decant report job.yaml -o -").out, "\"guesses\":[\"TALK TO THE GIRL\"");
    assert_lacks(guesses_after(csv, "- sort: k\n- sort: l\n- read: l"), "TALK TO THE GIRL");
}

Test(half_solved, guesses_join_the_fragments_of_a_chain_and_rotate_a_cycle) {
    const char *steps = "- chain: {by: k, link: next}\n- read: l";
    const char *broken = "k,next,l\na,b,GI\nb,,RL\nc,d,TO\nd,,THE\ne,f,TA\nf,,LK\n";
    assert_text(messages_after(broken, steps), "GIRLTOTHETALK\n");
    assert_contains(guesses_after(broken, steps), "guess: TALK TO THE GIRL");
    assert_contains(guesses_after("k,next,l\na,b,P\nb,c,H\nc,d,\nd,e,NE\ne,f,XY\nf,a,LO\n", steps),
                    "guess: XYLOPHONE");
}

Test(half_solved, words_says_what_it_cannot_do) {
    assert_contains(expect_status(2, shell("decant words 'c?t' -e '2 2'")).err, "adds up to 4");
    assert_contains(expect_status(2, shell("decant words c.t")).err, "Write ? for each");
    assert_contains(expect_status(2, shell("decant words ' '")).err, "no letters");
    assert_contains(expect_status(0, shell("decant words 'qqqq?' -e 5")).err, "Nothing fits");
    assert_contains(expect_status(0, shell("decant words -a 'abcdefghijklmnopqrst?\?\?\?'")).err,
                    "too many possibilities");
}

Test(half_solved, a_guess_enters_a_table_only_when_asked_for) {
    assert_text(table_after("t\n\"Ta?k to ?he g?rl, 2\"\n", "- english: {column: t, get: filled}"),
                "t\n\"Talk to the girl, 2\"\n");
    assert_text(table_after("t\nCafé\nxqzt\nca?\n", "- english: {column: t, get: is_word}"),
                "t\ntrue\nfalse\n\"\"\n");
    assert_text(table_after("t,e,r\nC?T,3,a\nC?T,3,o\n",
                            "- guess: {column: t, enumeration: {column: e}, match: {column: r}}"),
                "t,e,r\nCAT,3,a\nCOT,3,o\n");
    assert_text(
        table_after("t,r\nbook,(.)\\1\nbake,(.)\\1\n", "- filter: {where: 'matches(t, r)'}"),
        "t,r\nbook,(.)\\1\n");
    assert_contains(error_after("t,r\nbook,(\n", "- filter: {where: 'matches(t, r)'}"), "\"r\"");

    assert_text(messages_after("t\nTA?KTO?HEG?RL\n", "- read: t"), "TA?KTO?HEG?RL\n");
    assert_contains(shell_on_terminal("decant run job.yaml").out, "guess: TALK TO THE GIRL");
    assert_contains(shell("decant report job.yaml -o -").out, "\"guesses\":[\"TALK TO THE GIRL\"");
}

Test(half_solved, gaps_keep_their_places) {
    assert_text(messages_after("l,n\nD,4\nA,1\n,2\nF,6\n", "- read: {column: l, at: n}"),
                "A??D?F\n");
    assert_text(messages_after("l,n,g\nB,2,x\nC,3,y\nA,1,y\n",
                               "- read: {column: [l, g], at: n, by: g, separator: '-'}"),
                "?-B\n?-x\nA-?-C\ny-?-y\n");
    struct result result =
        run_steps("l,n\nP,1\nZ,\nZ,3\nE,\nL,5\nU,?\n", "- read: {column: l, at: n}");
    assert_contains(result.err, "P?Z?L\n");
    assert_contains(result.err, "3 rows have no place in the message: _row 2 (\"Z\"), _row 4");
    assert_contains(result.err, "in the gaps: PUZZLE");
    assert_contains(error_after("l,n\nA,1\nB,1\n", "- read: {column: l, at: n}"), "place 1 too");
    assert_contains(error_after("l,n\nA,0\n", "- read: {column: l, at: n}"), "a place is from 1");
}

Test(half_solved, eval_needs_no_table) {
    assert_text(value_of("1 / 3 + 1 / 6"), "0.5\n");
    assert_text(value_of("upper('')"), "?\n");
    assert_contains(refusal_of("2 +"), "expression:1:4");
    assert_contains(refusal_of("1 / 0"), "division by zero");
    assert_text(shell("decant eval \"caesar('Hal', all: true)\" | sed -n '1p;13p;26,$p'").out,
                "Ibm\nUny\nHal\n");
}

/* The examples are those of Wikipedia's articles on each cipher. */
Test(half_solved, ciphers_give_their_published_examples) {
    assert_text(value_of("polybius('BAT', to: code)"), "12 11 44\n");
    assert_text(value_of("polybius('water', to: code, notation: taps)"),
                "..... .. . . .... .... . ..... .... ..\n");
    assert_text(value_of("polybius('••••• ••  • •  •••• ••••  • ? •••• ••', notation: taps)"),
                "WAT?R\n");
    assert_text(value_of("polybius('12 ? 4? / 11')"), "B?? A\n");
    assert_contains(refusal_of("polybius('12 1')"), "no column");
    assert_contains(refusal_of("polybius('16')"), "from 1 to 5");
    assert_contains(refusal_of("polybius('11', alphabet: 'abc')"), "make no square");

    assert_text(value_of("playfair('Hide the gold in the tree stump', 'playfair example', code)"),
                "BMODZBXDNABEKUDMUIXMMOUVIF\n");
    assert_text(value_of("playfair('BMODZBXDNABEKUDMUIXMMOUVI?', 'playfair example')"),
                "HIDETHEGOLDINTHETREXESTU??\n");
    assert_contains(refusal_of("playfair('AAB')"), "paired with itself");

    assert_text(value_of("rail_fence('WE ARE DISCOVERED. RUN AT ONCE.', to: code)"),
                "WECRUOERDSOEERNTNEAIVDAC\n");
    assert_text(value_of("rail_fence('ABCDEFGHI', 4, code)"), "AGBFHCEID\n");
    assert_text(value_of("rail_fence('ABC', 99)"), "ABC\n");
}

/* Lincoln's words, under the alphabet that the keyword ZEBRAS gives. */
Test(half_solved, a_cryptogram_is_solved_without_its_spaces) {
    const char *plain = "FOURSCOREANDSEVENYEARSAGOOURFATHERSBROUGHTFORTHONTHISCONTINENTANEWNATION"
                        "CONCEIVEDINLIBERTYANDDEDICATEDTOTHEPROPOSITIONTHATALLMENARECREATEDEQUAL";
    assert_text(
        shell("decant eval \"cryptogram('$(echo %s | tr A-Z ZEBRASCDFGHIJKLMNOPQTUVWXY)')\"", plain)
            .out,
        FORMAT("%s\n", plain));
}

Test(half_solved, a_word_search_tells_of_words_not_found_once) {
    write_file("grid.csv", "line\nCATW\nGODE\nLLDU\nONEP\n");
#define WORD_SEARCH(more) "- word-search: {column: w, with: grid" more "\ninputs: {grid: grid.csv}"
    assert_text(messages_after("w\ncat\nD?G\nu p\n", WORD_SEARCH("}\n- read: value")),
                "WELLDONE\n");
    struct result result =
        run_in_doubt("several-answers", "w\nPDOC\nLL\nEMU\nOL\n", WORD_SEARCH(", get: places}"));
    assert_text(result.out, "w,row,column,direction\nPDOC,4,4,NW\nLL,3,1,E\nEMU,,,\nOL,2,2,S\n");
    assert_contains(result.err, "is not found, which gives a blank (row 3");
    assert_contains(result.err, "of which the first was given (row 4");
}

enum {
    SIDE = 4
};

/* By trying every way: for each row, a bit for each partner that some complete matching gives it.
 */
static bool try_all(const unsigned *fits, size_t row, unsigned taken, unsigned *possible) {
    bool is_complete = row == SIDE;
    for (unsigned bit = 1; row < SIDE && bit < 2U << SIDE; bit *= 2)
        if (fits[row] & bit & ~taken && try_all(fits, row + 1, taken | bit, possible)) {
            possible[row] |= bit;
            is_complete = true;
        }
    return is_complete;
}

static const char *letters_of(unsigned bits, const char *between) {
    struct buffer text = buffer_in(&test_arena);
    for (int i = 0; i <= SIDE; i++)
        if (bits >> i & 1)
            buffer_format(&text, "%s%c", text.size ? between : "", 'a' + i);
    return buffer_string(&text);
}

Test(half_solved, one_to_one_keeps_what_every_matching_has) {
    write_file("other.csv", "p\na\nb\nc\nd\ne\n");
    uint64_t seed = 7;
    for (int round = 0; round < 40; round++) {
        unsigned fits[SIDE];
        unsigned possible[SIDE] = {0};
        const char *input = "fits\n";
        const char *output = "fits,p,doubt\n";
        for (size_t row = 0; row < SIDE; row++) {
            fits[row] = 1U << random_below(&seed, SIDE + 1);
            fits[row] |= 1U << random_below(&seed, SIDE);
            input = FORMAT("%s%s\n", input, letters_of(fits[row], ""));
        }
        bool is_complete = try_all(fits, 0, 0, possible);
        for (size_t row = 0; row < SIDE; row++)
            output = FORMAT(possible[row] & (possible[row] - 1) ? "%s%s,,%s\n" : "%s%s,%s,\n",
                            output, letters_of(fits[row], ""), letters_of(possible[row], " or "));
        struct result result =
            run_steps(input, "- join: {with: other, where: 'contains(fits, other.p)', "
                             "type: one-to-one}\ninputs: {other: other.csv}");
        if (is_complete)
            assert_text(result.out, output);
        else
            assert_contains(result.err, "no partner is left");
    }
    assert_contains(error_after("p\na\na\n", "- join: {with: other, on: p, type: one-to-one}\n"
                                             "inputs: {other: other.csv}"),
                    "no partner is left");
}

Test(half_solved, built_in_tables_are_whole_and_serve_as_any_other) {
    static const struct {
        const char *name;
        size_t rows;
    } sizes[] = {{"amino-acids", 20},   {"countries", 249}, {"elements", 118},
                 {"greek-letters", 24}, {"months", 12},     {"number-words", 101},
                 {"planets", 8},        {"rainbow", 7},     {"resistor-colours", 10},
                 {"us-states", 50},     {"weekdays", 7},    {"zodiac", 12}};
    cr_assert(!reference_at(COUNT_OF(sizes)));
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const struct reference *table = reference_find(text_of(sizes[i].name));
        cr_assert(table->cells.count == (sizes[i].rows + 1) * table->columns, "%s", sizes[i].name);
        for (size_t row = 1; row <= sizes[i].rows; row++)
            cr_assert(reference_row(table, &test_arena, reference_cell(table, row, 0)) == row);
        struct result printed = expect_status(0, shell("decant tables %s", sizes[i].name));
        assert_text(printed.out, FORMAT("%.*s\n", TEXT_ARGS(table->csv)));
        assert_text(printed.err, "");
    }
    const char *lookup = "- lookup: {with: us-states, on: name, get: capital}";
    assert_text(table_after("name\nOhio\n", lookup), "name,capital\nOhio,Columbus\n");
    write_file("own.csv", "name,capital\nOhio,O\n");
    assert_text(table_after("name\nOhio\n", FORMAT("%s\ninputs: {us-states: own.csv}", lookup)),
                "name,capital\nOhio,O\n");
    assert_text(messages_after("a\n1\n", "- read: index(name, 1)\n  from: planets"), "MVEMJSUN\n");
    assert_text(table_after("m\nSept.\njan\nMay\n", "- sort: {by: m, follow: months}"),
                "m\njan\nMay\nSept.\n");
    assert_contains(error_after("m\nPluto\n", "- sort: {by: m, follow: planets}"),
                    "not in the table planets");
    assert_contains(expect_status(2, shell("decant tables planet")).err, "\"planets\"?");
}

Test(half_solved, a_regex_warns_of_a_gap_that_may_hide_a_match) {
    assert_piped((const struct piped[]){
        {"a\nM?NK\n", "filter: {column: a, match: I}", "a\n", "warning[gap-condition]"},
        {"a\nM?NK\n", "filter: matches(a, '^MI')", "a\n", "warning[gap-condition]"},
        {"a\nM?N?\n", "filter: matches(a, 'INK')", "a\n", "warning[gap-condition]"},
        {"a\nM?NK\n", "filter: {column: a, match: ^M}", "a\nM?NK\n", NULL},
        {0}});
}

Test(half_solved, one_to_one_tells_of_unknown_keys_and_tells_partners_apart) {
    const char *steps = "- join: {with: b, on: length(a), equals: n, type: one-to-one}\n"
                        "inputs: {b: b.csv}";
    write_file("b.csv", "n,i\n3,1\n,2\n5,3\n");
    assert_contains(run_steps("a\nCAT\nMOOSE\n", steps).err, "b has 1 row with an unknown key");
    write_file("b.csv", "n,i\n3,1\n3,2\n5,3\n");
    assert_text(run_steps("a\nCAT\nMOOSE\n", steps).out, "a,n,i,doubt\nCAT,,,1 or 2\nMOOSE,5,3,\n");
}

Test(half_solved, nothing_in_a_key_a_pattern_or_a_grid_is_passed_over) {
    assert_contains(refusal_of("polybius('14 15 21', 'MON?RCHY')"), "the key has an unknown");
    assert_contains(refusal_of("playfair('BFCK', 'MON?RCHY')"), "the key has an unknown");
    assert_contains(refusal_of("guess('APOLLO 13', anagram: true)"), "\"1\" is in no English word");
    assert_contains(expect_status(2, shell("decant words 'ПРИ?ЕТ'")).err, "in no English word");
    assert_contains(expect_status(2, shell("decant words 'ICE ?REAM' -e '4 4'")).err,
                    "within a word");
    assert_text(first_found("'ICE ?REAM' -e '3 5'"), "ICE CREAM\n");
    assert_text(first_found("'P？ZZLE'"), "PUZZLE\n");

    const char *search = "- word-search: {column: w, with: g}\n- read: value\ninputs: {g: g.csv}";
    write_file("g.csv", "a,b,c\nC,A,T\nO,,K\n");
    assert_contains(run_steps("w\nCAT\n", search).err, "row 2, column 2 of the grid is blank");
    write_file("g.csv", "a,b,c\nC,A,T\nO, ,K\n");
    assert_text(messages_after("w\nCAT\n", search), "OK\n");
}

/* The first is Dickens under the key of the stage's example; the second is no cipher at all. */
Test(half_solved, a_cryptogram_sees_through_groups_of_five_and_says_when_it_is_lost) {
    assert_piped((const struct piped[]){
        {"c\nFQVZP QDAEA PQLSQ FJAPF QVZPQ DAVLO PQLSQ FJAPF QVZPQ DAZCA LSVFP RLJ\n",
         "cryptogram: c",
         "c\nITWAS THEBE STOFT IMESI TWAST HEWOR STOFT IMESI TWAST HEAGE OFWIS DOM\n", NULL},
        {0}});
    assert_contains(run_steps("c\nQWERTYUIOPASDFGHJKLZXCVBNMZAQXSWCDEVFRBGTNHYMJUKILOPPLMOKNIJB\n",
                              "- cryptogram: c")
                        .err,
                    "doubt[unsure-reading]");
}
