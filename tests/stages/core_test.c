#include "tests/support/sandbox.h"

SANDBOX_SUITE(core);

/* The messages and orders are those of the puzzle's published solution. */
Test(core, the_clock_puzzle_is_solved) {
    struct result result = shell("decant run '%s'", project_path("configs/game-and-watch.yaml"));
    assert_text(expect_status(0, result).out,
                "ALPHABETISECLOCKSANDTHEN\nREPEATTHISTHREEMORETIMES\nSTARTWITHSEAOTTERPOKEMON\n"
                "TALKTOTHEGIRLATDREAMYARD\nEVOLVEWITHASUITABLESTONE\n");
    assert_text(shell("for table in out/game-and-watch/latest/*-by-*.csv; do cut -d, -f2 $table | "
                      "xargs; done")
                    .out,
                "clock 1 5 18 6 12 15 20 7 11 23 4 22 9 16 2 13 19 24 14 3 10 17 8 21\n"
                "clock 12 5 6 16 2 14 8 7 22 11 10 13 17 19 18 1 9 24 23 21 15 20 4 3\n"
                "clock 6 13 10 1 15 22 8 21 20 3 17 23 4 24 16 9 12 11 5 2 7 19 18 14\n"
                "clock 13 24 5 19 9 14 20 11 3 21 17 1 10 4 2 22 23 12 18 6 15 8 16 7\n");
    expect_status(0,
                  shell("cut -d, -f2,6- out/game-and-watch/latest/02-sexagesimal.csv | cmp - '%s'",
                        project_path("samples/game-and-watch/digits.csv")));
}

Test(core, the_elements_job_spells_its_word) {
    assert_text(
        expect_status(0, shell("decant run '%s'", project_path("configs/elements.yaml"))).out,
        "GeNIUS\n");
}

#define TO_DIGITS                                                                                  \
    "- clock: {hour: h, angle: a}\n- sexagesimal: {column: minutes, into: [minutes, s, t, f]}"

/* In t seconds the minute hand turns t/10 degrees and the hour hand t/120. At multiples of three
 * seconds the difference is a whole number of thousandths. */
Test(core, all_14400_times_come_back_from_their_angles) {
    struct buffer csv = buffer_in(&test_arena);
    struct buffer expected = buffer_in(&test_arena);
    buffer_add_string(&csv, "h,a\n");
    buffer_add_string(&expected, "h,a,hours,minutes,s,t,f\n");
    for (int t = 0; t < 12 * 3600; t += 3) {
        int angle = (t * 100 - t * 25 / 3) % 360000;
        const char *reading = FORMAT("%d,%d.%03d", t / 3600, angle / 1000, angle % 1000);
        buffer_format(&csv, "%s\n", reading);
        buffer_format(&expected, "%s,%d,%d,%d,0,0\n", reading, t / 3600, t / 60 % 60, t % 60);
    }
    assert_contains(buffer_string(&expected), "\n0,6.600,0,1,12,0,0\n");
    assert_text(table_after(buffer_string(&csv), TO_DIGITS), buffer_string(&expected));
}

Test(core, the_fortieth_digit_of_an_angle_counts) {
    const char *below = "6.599999999999999999999999999999999999999";
    const char *above = "6.600000000000000000000000000000000000001";
    assert_text(
        table_after(FORMAT("h,a\n0,%s\n0,%s\n", below, above), TO_DIGITS),
        FORMAT("h,a,hours,minutes,s,t,f\n0,%s,0,1,11,59,59\n0,%s,0,1,12,0,0\n", below, above));
    assert_contains(read_file("out/job/latest/01-clock.csv"), FORMAT(",1.2%038d(18)\n", 0));
}

Test(core, clock_takes_hours_as_people_write_them) {
    const char *csv = "h,m,a\n12,AM,11\n12,pm,11°\nIIII,P.M.,−120\nix, a.m. "
                      ",90\nⅫ,PM,371\n13,PM,-30\n3.0,am,-90 °\n1,?,0\n";
    assert_text(
        messages_after(csv,
                       "- clock: {hour: h, meridiem: m, angle: a, into: [h, a]}\n"
                       "- read: {column: h, separator: ' '}\n- read: {column: a, separator: ' '}"),
        "0 12 16 9 12 13 3 ?\n2 2 0 0 2 0 0 ?\n");
    assert_text(table_after("h,a\n7 pm,150\n23,30\n", "- clock: {hour: h, angle: a, into: [h, a]}"),
                "h,a\n19,0\n23,0\n");
}

Test(core, clock_refuses_what_no_clock_shows) {
    const char *step = "- clock: {hour: h, meridiem: m, angle: a}";
    assert_contains(error_after("h,m,a\n12,AM,330\n", step),
                    "column \"a\" is \"330\": the hands never stand so in hour 0");
    assert_contains(error_after("h,m,a\n24,PM,0\n", step), "column \"h\"");
    assert_contains(error_after("h,m,a\n13,AM,0\n", step), "not an hour that can be AM");
    assert_contains(error_after("h,m,a\n1.5,AM,0\n", step), "not an hour");
    assert_contains(error_after("h,m,a\n1,noon,0\n", step),
                    "column \"m\" is \"noon\": not AM or PM");
}

Test(core, sexagesimal_refuses_a_negative_number) {
    assert_contains(error_after("n\n-0.5\n", "- sexagesimal: {column: n, into: [a, b]}"),
                    "negative");
}

Test(core, a1z26_goes_both_ways_and_wraps) {
    assert_text(table_after("n\n1\n26\n 05\n5.0\n", "- a1z26: n"), "n\nA\nZ\nE\nE\n");
    assert_text(table_after("n\na\nZ\n", "- a1z26: {column: n, to: code}"), "n\n1\n26\n");
    assert_text(table_after("n\n0\n27\n-1\n2600000000000000000000003\n",
                            "- a1z26: {column: n, wrap: true}"),
                "n\nZ\nA\nY\nC\n");
    assert_contains(error_after("n\n0\n", "- a1z26: n"), "not from 1 to 26");
    assert_contains(error_after("n\n1.5\n", "- a1z26: {column: n, wrap: true}"),
                    "not a whole number");
}

static const char *sorted(const char *values, const char *how) {
    return messages_after(
        FORMAT("v\n%s", values),
        FORMAT("- sort: {by: {column: v, %s}}\n- read: {column: v, separator: ' '}\nmode: puzzle",
               how));
}

Test(core, sort_orders_as_a_spreadsheet_does) {
    const char *values = "8\n\nsoon\n30\nNaN\nÉcu\n1/3\n0.333333333333333333333\necho\n-1.5\n1e1\n";
    assert_text(sorted(values, "order: asc"),
                "-1.5 0.333333333333333333333 1/3 8 1e1 30 echo Écu NaN soon ?\n");
    assert_text(sorted(values, "order: desc"),
                "soon NaN Écu echo 30 1e1 8 1/3 0.333333333333333333333 -1.5 ?\n");
    assert_text(sorted("b\n10\nB\n9\né\n", "as: text"), "10 9 B b é\n");
    assert_text(sorted("a10\nA2\na02b\nb\na\n", "as: natural"), "a A2 a02b a10 b\n");
    assert_text(sorted("ccc\néé\nb\naa\n", "as: length"), "b éé aa ccc\n");
    assert_contains(error_after("v\n8\nNaN\n", "- sort: {by: {column: v, as: number}}"),
                    "in.csv:3: step 1 (sort): column \"v\" is \"NaN\"");
}

Test(core, sort_is_stable_both_ways_and_past_blank_keys) {
    const char *csv = "k,v\nm,second\nM,first\nm,third\na,x\n";
    assert_text(table_after(csv, "- sort: k\n- sort: k"), "k,v\na,x\nm,second\nM,first\nm,third\n");
    assert_text(table_after(csv, "- sort: {by: {column: k, order: desc}}"), csv);
    assert_text(table_after("team,fruit\n,plum\n,fig\n,lime\n", "- sort: [team, fruit]"),
                "team,fruit\n,fig\n,lime\n,plum\n");
    assert_text(table_after("a,b\nab,a\na,z\n", "- sort: [a, b]"), "a,b\na,z\nab,a\n");
}

Test(core, filter_searches_the_whole_cell_by_characters) {
    const char *csv = "id,memo\n1,\"red\ngreen\"\n2,evergreen\n3,crème\n4,\"a\n\"\n";
    static const char *const cases[][2] = {{"match: green", "12\n"},
                                           {"match: green, invert: true", "34\n"},
                                           {"match: '^.{5}$'", "3\n"},
                                           {"match: CRÈME", "\n"},
                                           {"match: CRÈME, ignore: case", "3\n"},
                                           {"match: '^\\w+$'", "23\n"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_text(
            messages_after(csv, FORMAT("- filter: {column: memo, %s}\n- read: id", cases[i][0])),
            cases[i][1]);
}

static const char *property(const char *elements, const char *get) {
    return messages_after(
        FORMAT("e\n%s", elements),
        FORMAT("- element: {column: e, get: %s}\n- read: {column: e, separator: ' '}", get));
}

/* As in the IUPAC periodic table of 4 May 2022. */
Test(core, element_knows_the_table) {
    const char *some = "1\nHE\naluminum\nSulphur\n fe \ncesium\nLa\nHf\n92\nog\n";
    assert_text(property(some, "number"), "1 2 13 16 26 55 57 72 92 118\n");
    assert_text(
        property(some, "name"),
        "Hydrogen Helium Aluminium Sulfur Iron Caesium Lanthanum Hafnium Uranium Oganesson\n");
    assert_text(property(some, "mass"),
                "1.0080 4.0026 26.982 32.06 55.845 132.91 138.91 178.49 238.03 294\n");
    assert_text(property(some, "group"), "1 18 13 16 8 1 ? 4 ? 18\n");
    assert_text(property(some, "period"), "1 1 3 3 4 6 6 6 7 7\n");
    const char *all = shell("seq 118").out;
    assert_text(property(all, "symbol"),
                "H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn "
                "Ga Ge As Se Br Kr Rb Sr Y Zr Nb Mo Tc "
                "Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er Tm Yb "
                "Lu Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi "
                "Po At Rn Fr Ra Ac Th Pa U Np Pu Am Cm Bk Cf Es Fm Md No Lr Rf Db Sg Bh Hs Mt Ds "
                "Rg Cn Nh Fl Mc Lv Ts Og\n");
    const char *numbers = FORMAT("e\n%s", all);
    assert_text(
        table_after(
            numbers,
            "- element: e\n- element: {column: e, get: name}\n- element: {column: e, get: number}"),
        numbers);
    assert_contains(error_after("e\n119\n", "- element: e"), "from 1 to 118");
    assert_contains(error_after("e\nFlourine\n", "- element: e"), "Did you mean \"Fluorine\"?");
}
