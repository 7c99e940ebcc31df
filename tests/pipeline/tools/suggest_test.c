/* decant suggest, as a user runs it. */
#include "pipeline/base/memory.h"
#include "pipeline/data/table/batch.h"
#include "tests/support/sandbox.h"

#include <jansson.h>

SANDBOX_SUITE(suggest);

static void release_json(void *json) {
    json_decref(json);
}

static json_t *results_of(const char *command) {
    json_t *results = json_loads(expect_status(0, shell("%s --format json", command)).out, 0, NULL);
    cr_assert(json_is_array(results));
    arena_defer(&test_arena, release_json, results);
    return results;
}

static json_t *results_for(const char *csv, const char *options) {
    write_file("in.csv", csv);
    return results_of(FORMAT("decant suggest in.csv %s", options));
}

static const char *member(json_t *results, size_t place, const char *key) {
    const char *text = json_string_value(json_object_get(json_array_get(results, place), key));
    cr_assert(text, "result %zu has no %s", place + 1, key);
    return text;
}

static const char *all_texts(json_t *results) {
    const char *texts = "\n";
    for (size_t i = 0; i < json_array_size(results); i++)
        texts = FORMAT("%s%s\n", texts, member(results, i, "text"));
    return texts;
}

/* Each job is run from another folder than the table's. */
static void assert_jobs_print_their_texts(json_t *results) {
    expect_status(0, shell("mkdir -p elsewhere"));
    for (size_t i = 0; i < json_array_size(results); i++) {
        write_file("elsewhere/job.yaml", member(results, i, "job"));
        assert_text(expect_status(0, shell("cd elsewhere && decant run job.yaml -q")).out,
                    FORMAT("%s\n", member(results, i, "text")));
    }
}

static const char *clocks(const char *options) {
    return FORMAT("decant suggest '%s' %s", project_path("samples/game-and-watch/digits.csv"),
                  options);
}

Test(suggest, a_job_allows_the_doubts_that_its_steps_raise) {
    write_file("in.csv", "n,w\n(2),E\n(1),S\n(4),R\n(3),C\n(6),T\n(5),E\n");
    json_t *results = results_of("decant suggest in.csv --top 3");
    assert_contains(member(results, 0, "job"), "allow: [ambiguous]");
    assert_jobs_print_their_texts(results);
}

Test(suggest, finds_the_five_messages_of_the_clocks) {
    json_t *results = results_of(clocks(""));
    cr_assert(json_array_size(results) == 10);
    const char *const messages[] = {"ALPHABETISECLOCKSANDTHEN", "REPEATTHISTHREEMORETIMES",
                                    "STARTWITHSEAOTTERPOKEMON", "TALKTOTHEGIRLATDREAMYARD",
                                    "EVOLVEWITHASUITABLESTONE"};
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        assert_contains(all_texts(results), FORMAT("\n%s\n", messages[i]));
        assert_text(member(results, i, "verdict"), "strong");
    }
    cr_assert(strcmp(member(results, 5, "verdict"), "strong") != 0);
    assert_jobs_print_their_texts(results);
}

/* A table, what it spells, and how. */
static const char *const known_tables[][3] = {
    {"a\nTea\nrum\nÉclair\nale\nsoda\nudon\nrice\negg\n", "TREASURE", "first letter of a"},
    {"a,n,k\nLEMON,2,80\nKITE,3,10\nBRICK,2,20\nNEW MEXICO,5,30\n,1,40\nFISH,3,50\nPLUM,3,60\n"
     "CAR,3,70\n",
     "TRE?SURE", "a indexed by n, sorted by k"},
    {"a,n\nKITE,2\nBRICK,4\nLEMON,4\nCAT,9\nFISH,2\nPLUM,2\nCAR,1\nBED,2\n", "TRE?SURE",
     "a indexed from the end by n"},
    {"long,short\nPLANET,PANEL\nBREAD,BEAD\nSTONE,TONS\nCOAST,COST\nHOSE,HOE\nCOULD,COLD\n"
     "CART,CAT\nPINE,PIN\n",
     "TREASURE", "extra letter of long over short"},
    {"n\n5\n18\n21\n19\n1\n5\n18\n20\n", "TREASURE", "n as A1Z26, bottom to top"},
    {"n\n84\n82\n69\n65\n83\n85\n82\n69\n", "TREASURE", "n as ASCII"},
    {"n\n10100\n10010\n00101\n00001\n10011\n10101\n10010\n00101\n", "TREASURE",
     "n as binary A1Z26"},
    {"n\n54\n52\n45\n41\n53\n55\n52\n45\n4D\n41\n50\n", "TREASUREMAP", "n as hexadecimal ASCII"},
    {"b\n011110\n101110\n100100\n100000\n011010\n100011\n101110\n100100\n", "TREASURE",
     "b as Braille, row by row"},
    {"a,w,l\nOLD KITE,2,3\nBRICK WALL,1,2\nA BIG LEMON,3,2\nGO FAR,2,2\nFISH PIE,1,3\nRIPE "
     "PLUM,2,3\n"
     "CAR PARK,1,3\nMY OWN APPLE,3,5\n",
     "TREASURE", "a indexed by word w and letter l"},
    {"a,b\nCAT,CAR\nROSE,NOSE\nBED,BAD\nHAT,HOT\nSAND,LAND\nCUP,CAP\nFORM,FOAM\nPEN,PIN\n",
     "TREASURE", "letter of a changed from b"},
    {"m\n-\n.-.\n.\n.-\n...\n..-\n.-.\n.\n", "TREASURE", "m as Morse"},
    {"b\n2345\n1235\n15\n1\n234\n136\n1235\n15\n", "TREASURE", "b as Braille"},
    {"z\n5\n53\n6\n18\n5\n8\n11\n52\n", "BICARBONATE", "z as element symbols"},
    {"c\nW\nU\nH\nD\nV\nX\nU\nH\n", "TREASURE", "c as it stands, Caesar shift 23"},
    {"c\nG\nI\nV\nZ\nH\nF\nI\nV\n", "TREASURE", "c as it stands, Atbash"},
    {"a,k\nNECKLACE,80\nTWO,10\nONE,30\nCRY,20\nFLOAT,40\nGLASS,50\nPREFERRED,70\nFAST BUCK,60\n",
     "TREASURE", "diagonal of a, sorted by k"},
    {"a,d\nsoda,1 Jan 2001\nrum,9 Apr 1999\negg,2 Feb 2020\nale,3 Dec 2000\ntea,8 Mar 1999\n"
     "rice,5 Jan 2020\neel,4 Feb 2000\nudon,7 Aug 2010\n",
     "TREASURE", "first letter of a, sorted by the date in d"},
    {"a,m\nsoda,May\nrum,Feb\negg,December\nale,Apr\ntea,Jan\nrice,Sept\neel,March\nudon,Aug\n",
     "TREASURE", "first letter of a, sorted by the month in m"},
    {"a,c\nudon,Blue\ntea,Green\npea,Red\negg,Violet\ncod,Yellow\nice,Orange\nrum,Indigo\n",
     "PICTURE", "first letter of a, sorted by c in rainbow order"},
    {"a,n\nKITE,(3)\nBRICK,(2)\nLEMON,(2)\nCOAT,(3)\nFISH,(3)\nCUP,(2)\nCHAIR,(5)\nTIME,(4)\n",
     "TREASURE", "a indexed by [first number in n]"},
    {"a,n\nKITE,III\nBRICK,II\nLEMON,II\nCOAT,III\nFISH,III\nCUP,II\nCHAIR,V\nTIME,IV\n",
     "TREASURE", "a indexed by [n as Roman numerals]"},
    {"t\n202\n200\n012\n001\n201\n210\n200\n012\n", "TREASURE", "t as ternary A1Z26"},
    {"f\nNW-N\nW-E\nS-NE\nS-SW\nW-SE\nNW-NE\nW-E\nS-NE\n", "TREASURE", "f as semaphore"},
};

Test(suggest, finds_each_kind_of_extraction) {
    for (size_t i = 0; i < COUNT_OF(known_tables); i++) {
        json_t *results = results_for(known_tables[i][0], "--top 1");
        assert_text(member(results, 0, "text"), known_tables[i][1]);
        assert_text(member(results, 0, "recipe"), known_tables[i][2]);
        assert_jobs_print_their_texts(results);
    }
}

static const char *random_cell(uint64_t *seed, size_t kind) {
    static const char *const cells[][8] = {
        {"Crème brûlée", "O'Hare", "straße", "TA?K", "a, \"b\"", " two\nlines", "R2-D2", "ΑΩ ok"},
        {"PLANET", "PLANE", "PANEL", "PLANT", "plank", "PLANES", "SLANT", "PLAN"},
        {"1", "2", "3", "-1", "4", "1 2", "40", "1,234"},
        {"01001", "110010", "1000001", "00101", "100100", "01100", "1", "10"},
        {"72", "105", "32", "33", "101", "84", "97", "110"},
        {".-", "-", "...", ". -", ".-/-", "--", "......-", "."},
    };
    const char *const holes[] = {"", "?", " "};
    uint64_t roll = random_below(seed, 30);
    return roll < 3 ? holes[roll] : cells[kind % COUNT_OF(cells)][random_below(seed, 8)];
}

static const char *random_table(uint64_t *seed) {
    static const char *const names[] = {"Letter", "1",     "-1",   "a: b", "it's", "n + 1",
                                        "#",      "x, y]", "true", "$A",   "é\tb", "`q`"};
    size_t first_name = random_below(seed, COUNT_OF(names));
    size_t first_kind = random_below(seed, 6);
    size_t rows = 4 + random_below(seed, 6);
    struct buffer csv = buffer_in(&test_arena);
    for (size_t row = 0; row <= rows; row++)
        for (size_t column = 0; column < 4; column++) {
            buffer_add_cell(&csv, text_of(row ? random_cell(seed, first_kind + column)
                                              : names[(first_name + column) % COUNT_OF(names)]));
            buffer_add_byte(&csv, column < 3 ? ',' : '\n');
        }
    return buffer_string(&csv);
}

Test(suggest, every_job_prints_its_text_and_no_text_comes_twice) {
    uint64_t seed = 8;
    for (int i = 0; i < 16; i++) {
        write_file("it's here.csv", random_table(&seed));
        json_t *results = results_of(i % 2 ? "decant suggest it*.csv --top 400"
                                           : "cat it*.csv | decant suggest - --top 400");
        cr_assert(json_array_size(results) >= 10);
        const char *texts = all_texts(results);
        for (size_t j = 0; j < json_array_size(results); j++) {
            const char *line = FORMAT("\n%s\n", member(results, j, "text"));
            assert_lacks(strstr(texts, line) + 1, line);
        }
        while (json_array_size(results) > 10)
            json_array_remove(results, random_below(&seed, json_array_size(results)));
        assert_jobs_print_their_texts(results);
    }
}

Test(suggest, the_manual_shows_its_real_output) {
    assert_contains(read_file(project_path("docs/suggest.md")),
                    FORMAT("--top 5\n%s$", expect_status(0, shell("%s", clocks("--top 5"))).out));
}

static void assert_found_first(const char *csv, const char *options, const char *text,
                               const char *recipe) {
    json_t *results = results_for(csv, FORMAT("--top 3 %s", options));
    assert_text(member(results, 0, "text"), text);
    assert_contains(member(results, 0, "recipe"), recipe);
    assert_jobs_print_their_texts(results);
}

Test(suggest, works_on_parts_of_cells) {
    assert_found_first("The name,Score\nAnn,2/3\nRoy,2/9\nFitz,3/7\nSeth,4/5\nLiv,2/8\nJune,3/4\n"
                       "Hugo,3/6\nBess,1/2\nGus,2/6\nKit,3/9\n",
                       "", "NOTHINGBUT", "[first number in Score]");
    assert_found_first("a,b\n7,12\n2,3\n1,2\n9,9\n4,1\n11,9\n6,7\n3,2\n15,4\n10,9\n0,1\n5,2\n1,4\n",
                       "", "SECRETMESSAGE", "[a plus b]");
    assert_found_first("c\nhi hi lo hi\nlo lo hi\nlo\nlo lo lo\nhi\nlo lo\nhi hi hi\nhi lo\n"
                       "hi hi\nlo hi\nlo hi lo\nhi lo hi\n",
                       "", "QUESTIONMARK", "Morse in lo and hi");
    assert_found_first("Wkh dqvzhu lv sxccoh\n", "--no-header", "The answer is puzzle", "shift 23");
}

Test(suggest, keeps_gaps_in_their_places) {
    assert_found_first("l,n\nR,12\nT,1\nA,2\nK,4\nT,5\nT,7\nH,8\nE,9\nI,11\nL,13\n", "",
                       "TA?KT?THE?IRL", "in the places that n gives");
    assert_found_first("l,x\nT,\nA,\n,\nK,\nT,\nO,\nT,\n,\nE,\nG,\nI,\nR,\nL,\n", "",
                       "TA?KTOT?EGIRL", "l as it stands");
    assert_contains(shell("decant suggest in.csv").out, "guess: TALK TO THE GIRL");
    assert_found_first("l,x\nG,\nO,\nO,\nD,\n,\n,\n,\nM,\nO,\nR,\n,\n,\nN,\nI,\nN,\nG,\n", "",
                       "GOODMORNING", "l as it stands");
}

Test(suggest, takes_a_job_and_adds_no_idle_sort) {
    run_steps("n\n30\n40\n10\n20\n", "- sort: n\n- compute: {l: \"['A','N','S','WER'][n / 10]\"}\n"
                                     "- read: n");
    json_t *results = results_of("decant suggest job.yaml");
    assert_text(member(results, 0, "text"), "ANSWER");
    assert_lacks(member(results, 0, "job"), "sort:");
    assert_jobs_print_their_texts(results);
    assert_contains(expect_status(2, shell("decant suggest job.yaml nope")).err, "nope");
}

Test(suggest, takes_a_bare_list) {
    json_t *results = results_for(known_tables[0][0] + strlen("a\n"), "--no-header --top 2");
    assert_text(member(results, 0, "text"), "TREASURE");
    assert_jobs_print_their_texts(results);
    assert_jobs_print_their_texts(results_of("decant suggest - <in.csv --no-header --top 2"));
}

Test(suggest, skips_titles_when_told_and_overwrites_no_job) {
    json_t *results = results_for(FORMAT("Our sheet\n%s", known_tables[1][0]), "--skip 1 --top 1");
    assert_text(member(results, 0, "text"), known_tables[1][1]);
    assert_jobs_print_their_texts(results);
    write_file("mine.yaml", "# by hand\n");
    assert_contains(expect_status(2, shell("decant suggest in.csv --skip 1 -o mine.yaml")).err,
                    "exists");
    assert_text(read_file("mine.yaml"), "# by hand\n");
}

Test(suggest, a_column_of_english_is_no_extraction) {
    json_t *results =
        results_for("a,b\nYOU,XQ\nCAN,XQ\nSEE,XQ\nTHE,XQ\nOLD,XQ\nMAN,XQ\nRUN,XQ\n", "--top 1000");
    assert_lacks(all_texts(results), "YOUCANSEE");
}

Test(suggest, calls_noise_noise) {
    write_file("in.csv", "n\n17\n3\n24\n11\n22\n6\n26\n10\n2\n13\n17\n7\n");
    struct result result = expect_status(0, shell("decant suggest in.csv"));
    assert_text(result.out,
                "Nothing stands out from noise. To see the best of it, add --top 10.\n");
    result = expect_status(0, shell("decant suggest in.csv --top 10"));
    assert_contains(result.out, " 10 ");
    assert_lacks(result.out, "strong");
}

/* A table of random words and numbers, whose initials happen to look like a name. */
Test(suggest, letters_that_can_only_be_pronounced_are_noise) {
    json_t *results =
        results_for("a,b,c,d,e\n1934,7,18,FORUMS,5\n1958,2,19,AIREDALES,4\n"
                    "1960,3,25,SMACK GREMLINS,6\n1977,9,2,CAMERAS CONGRESSWOMAN,9\n"
                    "1929,8,13,INTERVIEW,6\n1997,6,17,STENOGRAPHERS SLOW,9\n"
                    "2013,1,25,ASPHYXIATE DERIVING,7\n2005,9,17,TOAD ENTANGLEMENTS,1\n"
                    "1941,8,23,ENTITLED,9\n1915,5,23,MERAK,7\n1973,8,20,PERMANENTLY,3\n",
                    "");
    assert_text(member(results, 0, "text"), "FASCISATEMP");
    assert_text(member(results, 0, "verdict"), "noise");
}

Test(suggest, narrows_the_search) {
    json_t *results = results_of(clocks("--enumeration '(4, 2, 3, 4, 2, 9)'"));
    assert_text(member(results, 0, "spaced"), "TALK TO THE GIRL AT DREAMYARD");
    assert_lacks(all_texts(results_of(clocks("-e '7 9'"))), "ALPHABETISE");
    assert_text(member(results_of(clocks("--match '^ev.*one$'")), 0, "text"),
                "EVOLVEWITHASUITABLESTONE");
    results = results_of(clocks("--column minutes,clock"));
    assert_text(member(results, 0, "recipe"), "minutes as A1Z26, sorted by hours");
    assert_lacks(all_texts(results), "ALPHABETISE");
    assert_lacks(all_texts(results_of(clocks("--ignore hours"))), "ALPHABETISE");
    assert_lacks(all_texts(results_of(clocks("-c minutes --by clock"))), "REPEATTHIS");
}

Test(suggest, knows_a_teams_own_words) {
    const char *csv = "c\nZ\nZ\nC\nZ\nS\nG\nX\nQ\nW\nK\n";
    cr_assert(strcmp(member(results_for(csv, ""), 0, "verdict"), "strong") != 0);
    write_file("ours.txt", "kwqx\ngszczz\n");
    json_t *results = results_for(csv, "--words ours.txt");
    assert_text(member(results, 0, "spaced"), "KWQX GSZCZZ");
    assert_text(member(results, 0, "verdict"), "strong");
}

Test(suggest, writes_a_job_that_moves_with_its_table) {
    write_file("in.csv", known_tables[0][0]);
    expect_status(0, shell("mkdir -p a/jobs && cp in.csv a && "
                           "decant suggest a/in.csv -o a/jobs/best.yaml && mv a b"));
    assert_text(expect_status(0, shell("decant run b/jobs/best.yaml")).out, "TREASURE\n");
    assert_text(expect_status(0, shell("decant suggest in.csv --pick 12")).out,
                member(results_of("decant suggest in.csv --top 12"), 11, "job"));
}

Test(suggest, keeps_to_its_budget_and_says_so) {
    uint64_t seed = 1;
    struct buffer csv = buffer_in(&test_arena);
    for (size_t row = 0; row <= 10001; row++)
        for (size_t column = 0; column < 42; column++)
            buffer_format(&csv, row ? "%d%c" : "c%d%c",
                          (int)(row ? 1 + random_below(&seed, 26) : column),
                          column < 41 ? ',' : '\n');
    write_file("in.csv", buffer_string(&csv));
    const char *said = expect_status(0, shell("decant suggest in.csv --budget 1 --top 1")).err;
    assert_contains(said, "left out 2 columns after the first 40");
    assert_contains(said, "left out the rows after the first 10000");
    assert_contains(said, "ways to get letters");
    assert_contains(said, "orders");
    assert_jobs_print_their_texts(results_of("decant suggest in.csv --budget 1 --top 1"));
}

Test(suggest, explains_mistakes) {
    write_file("in.csv", known_tables[0][0]);
    const char *const cases[][2] = {
        {"missing.csv", "missing.csv"},          {"in.csv --column aa", "no column"},
        {"in.csv -e seven", "lengths of words"}, {"in.csv --match '('", "--match: "},
        {"in.csv -o in.csv", "overwrite"},       {"in.csv --pick 99999", "no result 99999"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(expect_status(2, shell("decant suggest %s", cases[i][0])).err, cases[i][1]);
    assert_text(all_texts(results_for("a,b\n", "")), "\n");
    assert_text(all_texts(results_for("a,b\n,?\n?,\n", "")), "\n");
}

#define ANIMALS                                                                                    \
    "a,n\nTIGER,1\nSHARK,2\nZEBRA,2\nCAMEL,2\nSNAKE,2\nHORSE,4\nTBD,2\nLEMUR,2\nOTTER,5\n"

Test(suggest, a_steps_table_is_read_with_its_jobs_marks) {
    write_file("in.csv", ANIMALS);
    write_file("job.yaml", "input: in.csv\nunknown: TBD\nstages:\n- sort: _row\n");
    expect_status(0, shell("decant run job.yaml"));
    json_t *results = results_of("decant suggest job.yaml --top 1");
    assert_text(member(results, 0, "text"), "THEANS?ER");
    assert_jobs_print_their_texts(results);
    assert_text(member(results_for(ANIMALS, "--unknown TBD --top 1"), 0, "text"), "THEANS?ER");
    assert_contains(shell("echo WOLF,1 >>in.csv; decant suggest job.yaml").err,
                    "has changed since");
}

Test(suggest, says_why_there_is_no_result) {
    assert_contains(shell("echo GUR NAFJRE | decant suggest -").err, "add --no-header");
    assert_contains(shell("echo 0,0,0 | decant suggest - --no-header").err, "--delimiter none");
    write_file("in.csv", ANIMALS);
    assert_contains(shell("decant suggest in.csv --match '^THE ANS'").err, "without their spaces");
}

Test(suggest, finds_marked_letters_and_indexes_that_are_no_digits) {
    static const char *const tables[] = {
        "a\nouTer\nsHark\nzEbra\ncAmel\nsNake\nhorSe\ncroW\nlEmur\notteR\n",
        "a\nou(t)er\ns(h)ark\nz(e)bra\nc(a)mel\ns(n)ake\nhor(s)e\ncro(w)\nl(e)mur\notte(r)\n",
        "a,b\nOUTER,__O__\nSHARK,_O___\nZEBRA,_ O _ _ _\nCAMEL,_O___\nSNAKE,_O___\nHORSE,___O_\n"
        "CROW,___O\nLEMUR,_O___\nOTTER,____O\n",
        "a,b\nOUTER,C\nSHARK,B\nZEBRA,B\nCAMEL,B\nSNAKE,B\nHORSE,D\nCROW,D\nLEMUR,B\nOTTER,E\n",
        "a,b\nOUTER,third\nSHARK,second\nZEBRA,second\nCAMEL,second\nSNAKE,second\nHORSE,fourth\n"
        "CROW,fourth\nLEMUR,second\nOTTER,fifth\n",
        "r,c\n4,4\n2,3\n1,5\n1,1\n3,3\n4,3\n5,2\n1,5\n4,2\n",
        "a\n8\n44\n33\n2\n66\n7777\n9\n33\n777\n",
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        json_t *results = results_for(tables[i], "--top 1");
        assert_text(member(results, 0, "text"), "THEANSWER");
        assert_jobs_print_their_texts(results);
    }
}

Test(suggest, composes_pieces_views_and_orders_that_no_recipe_lists) {
    static const char *const mechanisms[] = {
        "found-position",   "changed-position", "masked",      "doubled",      "length-as-index",
        "last-word-by-sum", "bits-across",      "dots-across", "two-a-row",    "group-total",
        "group-bits",       "column-totals",    "grid-down",   "grid-snake",   "grid-spiral",
        "flagged",          "no-letter",        "chain",       "broken-chain", "cycle",
        "keyless"};
    for (size_t i = 0; i < COUNT_OF(mechanisms); i++) {
        expect_status(0, shell("python3 -B '%s' %s 1 'SECRET TREASURES' >in.csv",
                               project_path("tests/bench/suggest/composed.py"), mechanisms[i]));
        json_t *results = results_of("decant suggest in.csv --top 3");
        cr_assert(strcmp(member(results, 0, "text"), "SECRETTREASURES") == 0, "%s", mechanisms[i]);
        assert_jobs_print_their_texts(results);
    }
}

Test(suggest, puts_a_row_with_no_key_and_no_answer_in_its_gap) {
    assert_found_first(
        "title,l\nLime,I\nApple,T\n?,?\nFig,O\nBean,A\nCod,L\nDate,K\nIris,E\nEgg,T\n"
        "Oat,L\nKale,G\nMint,R\nGum,T\n",
        "", "TALKTOT?EGIRL", "sorted by title, with the rows that have no key");
}

Test(suggest, a_grid_of_words_is_not_read_across) {
    assert_lacks(all_texts(results_for("a\nPLANET\nSILVER\nGARDEN\nWINTER\n", "--top 1000")),
                 "PLANETSILVER");
}

Test(suggest, a_damaged_copy_is_folded_into_its_original) {
    json_t *results =
        results_for("n,m,l\n1,1,T\n2,2,A\n3,3,L\n4,4,K\n5,5,T\n6,6,O\n7,7,T\n8,8,H\n9,9,E\n"
                    "10,11,G\n11,10,I\n12,12,R\n13,13,L\n",
                    "--top 100");
    assert_text(member(results, 0, "text"), "TALKTOTHEGIRL");
    assert_lacks(all_texts(results), "TALKTOTHEIGRL");
}

Test(suggest, by_leaves_out_the_readings_that_it_does_not_sort) {
    const char *csv = "l,queue\nT,3\nR,1\nE,5\nA,8\nS,7\nU,2\nR,4\nE,6\n";
    assert_text(member(results_for(csv, ""), 0, "text"), "TREASURE");
    json_t *results = results_for(csv, "--by queue --column l");
    for (size_t i = 0; i < json_array_size(results); i++)
        assert_contains(member(results, i, "recipe"), "queue");
    assert_contains(all_texts(results), "RUTREESA");
    assert_lacks(all_texts(results), "TREASURE");
}

Test(suggest, match_takes_a_pattern_for_words_which_a_missing_letter_fits) {
    assert_text(member(results_of(clocks("--match '*<retto>p[aeiou]k(e|i)mon'")), 0, "text"),
                "STARTWITHSEAOTTERPOKEMON");
    assert_text(member(results_for(known_tables[1][0], "--match 'trea?ure'"), 0, "text"),
                "TRE?SURE");
    assert_contains(expect_status(2, shell("decant suggest in.csv --match 'a*#'")).err,
                    "no meaning");
}

Test(suggest, a_row_that_is_marked_as_nothing_leaves_no_gap) {
    assert_found_first("a,n\nTIGER,1\nSHARK,2\nZEBRA,2\nYAK,x\nCAMEL,2\nSNAKE,2\nHORSE,4\nCROW,4\n"
                       "LEMUR,2\nOTTER,5\n",
                       "--nothing x", "THEANSWER", "a indexed by n");
    assert_found_first("a,n\nTIGER,1\nSHARK,2\nZEBRA,2\nYAK,-\nCAMEL,2\nSNAKE,2\n?,4\nCROW,4\n"
                       "LEMUR,2\nOTTER,5\n",
                       "--match 'THE ANS'", "THEAN?WER", "a indexed by n");
}

Test(suggest, a_month_that_no_row_has_is_a_gap) {
    assert_found_first(
        "m,l\nMarch,E\nJanuary,T\nDecember,P\nMay,S\nFebruary,R\nAugust,E\nJune,U\nNovember,A\n"
        "September,S\nOctober,M\nJuly,R\n",
        "", "TRE?SURESMAP", "in the places that [number of m in months] gives");
}

Test(suggest, a_message_of_guessed_letters_is_never_strong) {
    json_t *results = results_for(
        "w\nEL_PHANT\nGIRA_FE\nGIRAF_E\nDOLPH_N\nO_TOPUS\nGOR_LLA\nPANTH_R\nPE_GUIN\nLOBS_ER\n"
        "VU_TURE\nMONKE_\n",
        "--top 1");
    assert_text(member(results, 0, "text"), "EFFICIENTLY");
    assert_text(member(results, 0, "verdict"), "possible");
}
