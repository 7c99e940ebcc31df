/* The codes against their standards, and there and back. */
#include "pipeline/base/memory.h"
#include "tests/support/sandbox.h"

#include <time.h>

SANDBOX_SUITE(codes);

#define ALPHABET "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* A table whose column x has the lines of `cells`. */
static const char *column_of(const char *cells) {
    struct buffer csv = buffer_in(&test_arena);
    buffer_add_string(&csv, "x,y\n\"");
    for (; *cells; cells++)
        buffer_add_string(&csv, *cells == '\n'  ? "\",\n\""
                                : *cells == '"' ? "\"\""
                                                : FORMAT("%c", *cells));
    buffer_add_string(&csv, "\",\n");
    return buffer_string(&csv);
}

static const char *step_of(const char *stage, const char *options) {
    return FORMAT("- %s: {column: x, %s}\n", stage, options);
}

static const char *read_after(const char *cells, const char *steps) {
    return messages_after(column_of(cells),
                          FORMAT("%s- read: {column: x, separator: \"\\n\"}\nmode: puzzle", steps));
}

/* Cells and results are lines. A blank result reads as "?". */
#define gives(stage, options, cells, results)                                                      \
    assert_text(read_after(cells, step_of(stage, options)), FORMAT("%s\n", results))

#define refuses(stage, options, cell, words)                                                       \
    assert_contains(error_after(column_of(cell), step_of(stage, options)), words)

#define both_ways(stage, options, plain, code)                                                     \
    do {                                                                                           \
        gives(stage, FORMAT("to: code, %s", options), plain, code);                                \
        gives(stage, options, code, plain);                                                        \
    } while (0)

static void refuses_all(const char *stage, const char *options, const char *cells) {
    const char *table =
        table_after(column_of(cells), FORMAT("%s  on_error: drop", step_of(stage, options)));
    assert_text(table, "x,y\n");
}

Test(codes, a1z26_takes_lists_and_words) {
    gives("a1z26", "", "1\n26\n3 1 2\n8-9\n8, 9 / 20\n3,1,20\n3 ? 20\n3-?-20\n008\n8.0",
          "A\nZ\nCAB\nHI\nHI T\nCAT\nC?T\nC?T\nH\nH");
    gives("a1z26", "wrap: true", "0\n27\n-1 -2\n100000000000000000000", "Z\nA\nYX\nV");
    gives("a1z26", "to: code", "z\nHi there\nC?T", "26\n8 9 20 8 5 18 5\n3 ? 20");
    gives("a1z26", "start: 0, digits: ab", "aabbbabaaa", "HI");
    gives("a1z26", "base: 2",
          "0100001001\n0 1 0 0 0\nfalse true false false true\n01?00 00001\n.#...",
          "HI\nH\nI\n?A\nH");
    gives("a1z26", "width: 2", "080512", "HEL");
    gives("a1z26", "separator: ','", "8,9", "HI");
    refuses_all("a1z26", "", "0\n27\n-1\n1.5\n1,5\n1/2\nabc\n \n1 27");
    refuses_all("a1z26", "to: code", "7\né\n \nA1");
    refuses("a1z26", "", "1 27", "\"27\" is not from 1 to 26");
    refuses("a1z26", "base: 2", "010000100", "no multiple of 5");
}

/* The three cases that follow were faults in CyberChef: issues 2248 and 2240, and pull request 74.
 */
Test(codes, an_empty_cell_stays_empty) {
    assert_text(table_after("id,code\n1,3 1 2\n2,\n3,26\n", "- a1z26: {column: code}"),
                "id,code\n1,CAB\n2,\n3,Z\n");
}

Test(codes, binary_has_fractions) {
    gives("base", "from: 2, to: 10", "110.01\n101", "6.25\n5");
}

Test(codes, morse_has_punctuation_and_typographic_marks) {
    gives("morse", "", "--- -.- ..--..\n·–\n… — −•_", "OK?\nA\nSTK");
}

Test(codes, bases) {
    gives("base", "to: 2", "0\n-5\n0.1\n1/3\n1/97\n1 2 ? 3",
          "0\n-101\n0.0(0011)\n0.(01)\n1/1100001\n1 10 ? 11");
    gives("base", "from: 16", "ff\n0xFF\n-.8\n100000000000000000000",
          "255\n255\n-0.5\n1208925819614629174706176");
    gives("base", "to: 60, separator: ':'", "3661.5", "1:1:1.30");
    gives("base", "from: 56", "4 36\n-3:45", "260\n-213");
    gives("base", "from: 3, digits: [zero, one, two]", "twozeroone", "19");
    gives("base", "from: 2, digits: '.-'", "-.-\n.-", "5\n1");
    gives("base", "to: 2, width: 5", "8 9", "01000 01001");
    gives("base", "from: 2, width: 4", "10000001", "8 1");
    assert_text(
        table_after("n,b\n11,2\n11,16\n11,\n", "- base: {column: n, from: b}\nallow: ambiguous"),
        "n,b\n3,2\n17,16\n,\n");
    refuses_all("base", "from: 2", "2\n1.1.1\n1/0\n0.(\n-");
    refuses("base", "from: 1", "1", "from 2 to");
    refuses("base", "from: 3, digits: ab", "a", "needs as many digits");
    refuses("base", "from: 2, digits: aa", "a", "twice");
    refuses("base", "to: 2, digits: '.#'", "0.5", "one of the digits");
    refuses("base", "to: 60", "1 2", "run together");
}

Test(codes, any_number_survives_any_base) {
    uint64_t seed = 6;
    struct buffer csv = buffer_in(&test_arena);
    buffer_add_string(&csv, "x,b\n");
    for (int i = 0; i < 400; i++) {
        buffer_add_string(&csv, random_below(&seed, 2) ? "-" : "");
        for (uint64_t digits = 1 + random_below(&seed, 45); digits; digits--)
            buffer_add_count(&csv, random_below(&seed, 10));
        buffer_format(&csv, "/%d,%d\n", 1 + (int)random_below(&seed, i % 2 ? 3000 : 4),
                      2 + (int)random_below(&seed, 70));
    }
    assert_text(
        table_after(buffer_string(&csv),
                    "- base: {column: x, to: b}\n- base: {column: x, from: b}\nallow: ambiguous"),
        table_after(buffer_string(&csv), "- compute: {x: number(x)}"));
}

Test(codes, ascii_and_unicode) {
    both_ways("ascii", "", "Az 0~€😀", "65 122 32 48 126 8364 128512");
    both_ways("ascii", "base: 16", "Hi\n€", "48 69\nU+20AC");
    gives("ascii", "base: 2", "0100100001001001\n1001000 1001001\n○●○○●○○○\n0100?000",
          "HI\nHI\nH\n?");
    gives("ascii", "base: 2, width: 7", "10010001001001", "HI");
    gives("ascii", "digits: [⚫, 💡]", "⚫💡⚫⚫💡⚫⚫⚫", "H");
    refuses_all("ascii", "", "0\n27\n55296\n1114112\n-65\n65.5\nA");
}

/* The letters in the order of the code's binary tree, with a dot to the left. */
Test(codes, morse_follows_its_tree) {
    static const char tree[] = "  ETIANMSURWDKGOHVF L PJBXCYZQ  54 3   2  +    16=/   ( 7   8 90";
    struct buffer plain = buffer_in(&test_arena);
    struct buffer code = buffer_in(&test_arena);
    for (unsigned at = 2; at < sizeof tree - 1; at++) {
        if (tree[at] == ' ')
            continue;
        buffer_add_byte(&plain, tree[at]);
        buffer_repeat(&code, ' ', code.size > 0);
        for (int bit = 30 - __builtin_clz(at); bit >= 0; bit--)
            buffer_add_byte(&code, at >> bit & 1 ? '-' : '.');
    }
    both_ways("morse", "", buffer_string(&plain), buffer_string(&code));
    both_ways("morse", "", ".,:'-)\"@É",
              ".-.-.- --..-- ---... .----. -....- -.--.- .-..-. .--.-. ..-..");
    both_ways("morse", "symbols: [di, dah]", "A ?T", "didah / ? dah");
    both_ways("morse", "separator: /", "AB C", ".-/-...//-.-.");
    gives("morse", "to: code, separator: ''", "aisle ñ", ".-......-...-.");
    refuses_all("morse", "", "........\nSOS");
    refuses("morse", "to: code", "a#", "cannot be written in Morse");
}

Test(codes, braille_in_every_notation) {
    both_ways("braille", "", ALPHABET, "⠁⠃⠉⠙⠑⠋⠛⠓⠊⠚⠅⠇⠍⠝⠕⠏⠟⠗⠎⠞⠥⠧⠺⠭⠽⠵");
    both_ways("braille", "", "1234567890\n3.5A,\n4TH!", "⠼⠁⠃⠉⠙⠑⠋⠛⠓⠊⠚\n⠼⠉⠲⠑⠰⠁⠂\n⠼⠙⠞⠓⠖");
    both_ways("braille", "notation: rows", "HI", "101100 011000");
    gives("braille", "",
          "1 2 5\n5, 2, 1\n1-2-5 2-4\n110010 ? 010100\n1 1 0 0 1 0\n1100?0\n⠠⠓⠊ ⠁\n1 1",
          "H\nH\nHI\nH?I\nH\n?\nHI A\nAA");
    gives("braille", "notation: rows", "#./##/..\ntrue false true true false false", "H\nH");
    gives("braille", "symbols: ox", "xxooxo", "H");
    refuses_all("braille", "", "123456\n7\n11001\nH\n⣿\n3456");
}

/* The alphabet is taught in circles: one arm stays, and the other goes round. */
Test(codes, semaphore_follows_its_circles) {
    static const char *const points[] = {"S", "SW", "W", "NW", "N", "NE", "E", "SE"};
    static const char *const circles[] = {"ABCDEFG", "HIKLMN", "OPQRS", "TUY ", " JV", "WX", "Z"};
    struct buffer plain = buffer_in(&test_arena);
    struct buffer code = buffer_in(&test_arena);
    for (size_t still = 0; still < COUNT_OF(circles); still++)
        for (size_t i = 0; circles[still][i]; i++)
            if (circles[still][i] != ' ') {
                buffer_add_byte(&plain, circles[still][i]);
                buffer_format(&code, "%s%s-%s", code.size ? " " : "", points[still],
                              points[still + 1 + i]);
            }
    both_ways("semaphore", "", buffer_string(&plain), buffer_string(&code));
    both_ways("semaphore", "", "10A", "N-NE S-SW SW-N N-E S-SW");
    gives("semaphore", "", "W S\nsouth, west\nD-L\n⬇️⬅️\n6-9\n18:45\nS-W ? ↖↗\nN ?",
          "B\nB\nB\nB\nB\nB\nB?U\n?");
    refuses_all("semaphore", "", "N\nN-N\nN-Q\n13-1\n6:60\nNW-SE");
}

Test(codes, nato_and_keys) {
    both_ways(
        "nato", "", ALPHABET,
        "ALFA BRAVO CHARLIE DELTA ECHO FOXTROT GOLF HOTEL INDIA JULIETT KILO LIMA MIKE NOVEMBER "
        "OSCAR PAPA QUEBEC ROMEO SIERRA TANGO UNIFORM VICTOR WHISKEY X-RAY YANKEE ZULU");
    gives("nato", "", "alpha Juliet / Xray niner", "AJ X9");
    gives("keypad", "to: code, notation: keys", ALPHABET, "22233344455566677778889999");
    both_ways("keypad", "", "SO Z", "7777 666 0 9999");
    both_ways("keypad", "notation: pairs", "SO Z", "74 63 0 94");
    refuses_all("keypad", "", "2222\n1\nA");
    refuses("keypad", "notation: keys", "44", "several letters");
}

Test(codes, keyboards) {
    both_ways("keyboard", "", "1QAZ P;/", "0:1 1:1 2:1 3:1 / 1:10 2:10 3:10");
    gives("keyboard", "to: dvorak", "qwertyuiop asdfghjkl; zxcvbnm,./ Q",
          "',.pyfgcrl aoeuidhtns ;qjkxbmwvz \"");
    gives("keyboard", "to: row, layout: dvorak", "pa z?", "1 2 3 ?");
    gives("keyboard", "to: column", "`jfk", "0 7 4 8");
    refuses_all("keyboard", "", "4:1\n1:0\n3:11\nQ");
}

Test(codes, numerals) {
    both_ways("roman", "", "4\n9\n14\n40\n90\n444\n1994\n3999",
              "IV\nIX\nXIV\nXL\nXC\nCDXLIV\nMCMXCIV\nMMMCMXCIX");
    gives("roman", "", "iiii\nⅫ\nⅳ\nMDCCCCX", "4\n12\n4\n1910");
    refuses_all("roman", "", "IC\nVX\nIIIII\nVV\nIXI\n12");
    refuses_all("roman", "to: code", "0\n4000\n1.5");
    both_ways("mayan", "", "0\n19\n20\n429", "0\n....|||\n. 0\n. . ....|");
    gives("mayan", "", "𝋡𝋠\n••/-•\n. ?", "20\n46\n?");
    refuses_all("mayan", "", "||||\n.0\nx");
}

Test(codes, ciphers) {
    gives("caesar", "shift: 13", "Why did the chicken, é?", "Jul qvq gur puvpxra, é?");
    gives("caesar", "shift: [1, 3, \"'?'\"], to: text", "dr op", "co ?o");
    gives("caesar", "shift: -1, alphabet: ΑΒΓ", "Αβ", "Γα");
    gives("caesar", "onto: \"'IBM'\"", "HAL\nj ?n\nIBM", "1\n25\n0");
    refuses_all("caesar", "onto: \"'IBM'\"", "HAM\nHA");
    refuses("caesar", "shift: 1.5", "A", "not a whole number");
    both_ways("vigenere", "key: LEMON", "ATTACK at d?wn", "LXFOPV ef r?hr");
    gives("atbash", "", ALPHABET, "ZYXWVUTSRQPONMLKJIHGFEDCBA");
    gives("atbash", "alphabet: אבגדהוזחטיכלמנסעפצקרשת", "בבל", "ששכ");
}

Test(codes, greek_and_kana) {
    gives("romanize", "", "αβγδεζηθικλμνξοπρσςτφυχψω\nὍμηρος ΘΕΟΣ\nἄγγελος αἷμα ῥόδον υἱός αὐτός",
          "abgdezethiklmnxoprsstphychpso\nHomeros THEOS\nangelos haima rhodon huios autos");
    gives(
        "romanize", "",
        "いろはにほへと ちりぬるを わかよたれそ つねならむ うゐのおくやま けふこえて "
        "あさきゆめみし ゑひもせす\n"
        "がぎぐげご ざじずぜぞ だぢづでど ばびぶべぼ ぱぴぷぺぽ\nきょう しゃしん きんようび "
        "がっこう コーヒー ファイル",
        "irohanihoheto chirinuruwo wakayotareso tsunenaramu uwinookuyama kefukoete asakiyumemishi "
        "wehimosesu\ngagigugego zajizuzezo dajizudedo babibubebo papipupepo\n"
        "kyou shashin kin'youbi gakkou koohii fairu");
    assert_contains(run_steps("x\n東京\n", "- romanize: {column: x}").err, "another script");
}

Test(codes, elements) {
    gives("spell-elements", "get: numbers", "CARPAL", "6 18 15 13");
    gives("spell-elements", "get: count", "bacon\njazz\nCoSi", "3\n0\n5");
    gives("spell-elements", "to: text", "5 53 ? 3", "BI?Li");
    assert_contains(run_steps("x\nbacon\n", "- spell-elements: {column: x}").err,
                    "doubt[several-answers]");
    refuses("spell-elements", "", "jazz", "cannot be spelt");
}

Test(codes, hands_undo_clock) {
    gives("hands", "", "3:00\n6\n12:30 pm\n1:05:27.(27)", "270\n180\n165\n0");
    gives("hands", "signed: true", "3:00\n6:00", "-90\n180");
    gives("hands", "get: hour", "15 30", "105");
    refuses_all("hands", "", "24:01\n1:60\n1.5:30\nsoon");
    struct buffer csv = buffer_in(&test_arena);
    buffer_add_string(&csv, "hours,minutes\n");
    for (int minute = 0; minute < 24 * 60; minute += 7)
        buffer_format(&csv, "%d,%d.25\n", minute / 60, minute % 60);
    assert_text(table_after(buffer_string(&csv),
                            "- compute: {angle: \"hands(join([hours, minutes], ':'))\"}\n"
                            "- clock: {hour: hours, angle: angle}\n- select: [hours, minutes]"),
                buffer_string(&csv));
}

Test(codes, dates_agree_with_the_c_library) {
    uint64_t seed = 28;
    struct buffer days = buffer_in(&test_arena);
    struct buffer expected = buffer_in(&test_arena);
    buffer_add_string(&days, "n\n");
    buffer_add_string(&expected, "n,date,weekday,yearday,back\n");
    for (int i = 0; i < 2000; i++) {
        long day = (long)random_below(&seed, 3200000) - 300000;
        time_t seconds = day * 86400;
        struct tm parts;
        char text[64];
        cr_assert(strftime(text, sizeof text, "%F,%A", gmtime_r(&seconds, &parts)));
        buffer_format(&days, "%ld\n", day);
        buffer_format(&expected, "%ld,%s,%d,%ld\n", day, text, parts.tm_yday + 1, day);
    }
    assert_text(table_after(buffer_string(&days),
                            "- date: {column: n, format: days, into: date}\n"
                            "- date: {column: date, get: weekday, into: weekday}\n"
                            "- date: {column: date, get: day-of-year, into: yearday}\n"
                            "- date: {column: date, get: days, into: back}"),
                buffer_string(&expected));
    gives("date", "format: dmy", "Sunday, November 6th, 2022\n6-nov-2022\n6.11.2022\n2022/11/6",
          "2022-11-06\n2022-11-06\n2022-11-06\n2022-11-06");
    gives("date", "format: mdy", "11/6/2022", "2022-11-06");
    refuses_all("date", "",
                "1900-02-29\n2022-13-01\n6/11/2022\n22-11-06\n2022\nMay 2022\n0000-01-01");
}

Test(codes, check_digits_sums_and_primes) {
    gives("isbn", "get: valid",
          "0-306-40615-2\nISBN 978-0-306-40615-7\n0-8044-2957-x\n0-306-40615-3\n12",
          "true\ntrue\ntrue\nfalse\nfalse");
    gives("isbn", "get: complete", "90-365-2349\n080442957", "90-365-2349-4\n080442957X");
    refuses("isbn", "", "0-306-40615-3", "the other digits give 2");
    refuses_all("isbn", "", "0-306-40615\n030640615X123\n97803064061570");
    gives("digit-sum", "", "999999\n-1.5\n1?", "54\n6\n?");
    gives("digit-sum", "root: true", "999999\n0\n65536", "9\n0\n7");
    refuses_all("digit-sum", "", "1e5\n-");
    gives("prime", "", "1 2 3\n100\n1000\n10000\n1000000", "2 3 5\n541\n7919\n104729\n15485863");
    gives("prime", "get: place", "2\n7919\n15485863", "1\n1000\n1000000");
    gives("prime", "get: factors", "360\n4294967297", "2 2 2 3 3 5\n641 6700417");
    gives("prime", "get: test", "-7\n1\n2\n561\n2147483647", "false\nfalse\ntrue\nfalse\ntrue");
    refuses_all("prime", "get: place", "1\n9\n15485867");
    refuses_all("prime", "", "0\n1000001");
}

/* Lines of words, with an unknown here and there. */
static const char *random_lines(uint64_t *seed, const char *characters, bool has_spaces) {
    struct buffer lines = buffer_in(&test_arena);
    for (int line = 0; line < 100; line++)
        for (uint64_t i = 0, length = 1 + random_below(seed, 14); i < length; i++) {
            if (i ? has_spaces && !random_below(seed, 5) : line > 0)
                buffer_add_byte(&lines, i ? ' ' : '\n');
            buffer_add_byte(&lines, random_below(seed, 20)
                                        ? characters[random_below(seed, strlen(characters))]
                                        : '?');
        }
    return buffer_string(&lines);
}

Test(codes, text_survives_every_code) {
    static const struct {
        const char *stage;
        const char *options;
        const char *extra;
    } codes[] = {
        {"morse", "", "0123456789.,:'-/()\"=+@!&;_$"},
        {"morse", "symbols: xy, separator: '|'", ""},
        {"braille", "", "0123456789,;:.!'-"},
        {"braille", "notation: dots, separator: ' '", "0123456789,;:.!'-"},
        {"braille", "notation: bits", "0123456789"},
        {"braille", "notation: rows, symbols: '.#'", "0123456789"},
        {"semaphore", "", "0123456789"},
        {"semaphore", "notation: arrows", "0123456789"},
        {"semaphore", "notation: clock", "0123456789"},
        {"nato", "", "0123456789"},
        {"keypad", "", ""},
        {"keypad", "notation: pairs", ""},
        {"keyboard", "layout: dvorak", "0123456789;,./"},
        {"ascii", "", "az019~,"},
        {"ascii", "base: 2", "az019~,"},
        {"ascii", "base: 16", "az019~,"},
        {"vigenere", "key: Secret key", "abcxyz1."},
    };
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        const char *lines = random_lines(&seed, FORMAT(ALPHABET "%s", codes[i].extra), true);
        const char *there = step_of(codes[i].stage, FORMAT("to: code, %s", codes[i].options));
        const char *back = step_of(codes[i].stage, codes[i].options);
        assert_text(read_after(lines, FORMAT("%s%s", there, back)), FORMAT("%s\n", lines));
    }
    const char *words = random_lines(&seed, ALPHABET, false);
    assert_text(read_after(words,
                           "- caesar: {column: x, shift: [3, 40, -7]}\n- atbash: {column: x}\n"
                           "- a1z26: {column: x, to: code, base: 3}\n"
                           "- a1z26: {column: x, base: 3}\n- atbash: {column: x}\n"
                           "- caesar: {column: x, shift: [3, 40, -7], to: text}\n"),
                FORMAT("%s\n", words));
}

Test(codes, every_number_survives_numerals_and_primes) {
    struct buffer csv = buffer_in(&test_arena);
    buffer_add_string(&csv, "x\n");
    for (int number = 1; number < 4000; number++)
        buffer_format(&csv, "%d\n", number);
    assert_text(
        table_after(buffer_string(&csv),
                    "- roman: {column: x, to: code}\n- roman: {column: x}\n- prime: {column: x}\n"
                    "- mayan: {column: x, to: code}\n- mayan: {column: x}\n"
                    "- prime: {column: x, get: place}"),
        buffer_string(&csv));
}

Test(codes, cells_as_spreadsheets_export_them) {
    assert_text(
        table_after("d\n2021-03-12 00:00:00\n2021-03-12T23:59\n12 Mar 2021 4:30 PM\n", "- date: d"),
        "d\n2021-03-12\n2021-03-12\n2021-03-12\n");
    assert_text(messages_after("a\nTRUE FALSE FALSE TRUE FALSE\n", "- read: a1z26(a, base=2)"),
                "R\n");
    assert_text(messages_after("a,b\nTRUE,FALSE\n", "- read: 2 * a + b"), "2\n");
    assert_contains(error_after("w\nHELLO\n", "- a1z26: w"), "to: code");
    assert_contains(error_after("n\n\"72,101,108\"\n", "- ascii: n"), "separator");
}

/* The key of the well-known Playfair example gives PLAYF IREXM BCDGH KNOQS TUVWZ. */
Test(codes, a_phrase_starts_a_square_without_its_repeats) {
    static const char *const options[] = {"key: PLAYFAIREXAMPLE", "key: Playfair’ — “example”",
                                          "alphabet: PLAYFAIREXAMPLE", "alphabet: playfair example",
                                          "alphabet: PLAYFAIREXAMPLEABCDEFGHIJKLMNOPQRSTUVWXYZ"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        gives("polybius", FORMAT("%s, to: code", options[i]), "HJDEZ", "35 21 33 23 55");
        gives("playfair", options[i], "BMODZBXD", "HIDETHEG");
    }
    /* THEQU ICKBR OWNFX MPSVL AZYDG */
    gives("polybius", "alphabet: the quick brown fox jumps over the lazy dog", "11 21 41 55",
          "TIMG");
    refuses("polybius", "alphabet: playfar example", "11", "could fill a square of 3 by 3");
    refuses("polybius", "alphabet: ZEBRAS", "11", "A keyword goes in key");
    refuses("polybius", "alphabet: 'PLAYFA?R EXAMPLE'", "11", "the key has an unknown");
    refuses("polybius", "key: ключ", "11", "only the letters A to Z");
}

Test(codes, a_square_that_is_written_out_may_have_a_letter_twice) {
    gives("polybius", "alphabet: HELLO THERE WORLD AGAIN TODAY", "11 13 14 31 55", "HLLWY");
    gives("polybius", "alphabet: HELLOTHEREWORLDAGAINTODAY", "11 13 14 31 55", "HLLWY");
    gives("polybius", "alphabet: ABA/CDC/BDB", "13 33", "AB");
    gives("polybius", "alphabet: HELLOTHEREWORLDAGAINTODAY, to: code", "WIN", "31 44 45");
    assert_text(run_in_doubt("several-answers", "x\nL\n",
                             step_of("polybius", "alphabet: HELLOTHEREWORLDAGAINTODAY, to: code"))
                    .out,
                "x\n13\n");
    refuses("playfair", "alphabet: HELLOTHEREWORLDAGAINTODAY", "HE", "cannot have a letter twice");
}
