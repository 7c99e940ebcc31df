/* decant diff, on two files. */
#include "pipeline/ui/terminal/terminal.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(diff);

static struct result diff(const char *old, const char *new, const char *flags) {
    write_file("old.csv", old);
    write_file("new.csv", new);
    return shell("decant diff old.csv new.csv %s", flags);
}

static const char *numbered_rows(int count, int changed_every) {
    struct buffer csv = buffer_in(&test_arena);
    buffer_add_string(&csv, "n,word\n");
    for (int i = 1; i <= count; i++)
        buffer_format(&csv, "%d,%s%d\n", i, i % changed_every ? "w" : "X", i);
    return buffer_string(&csv);
}

Test(diff, every_kind_of_change_is_shown) {
    const char *old = "n,word,gone\n1,ant,a\n2,bee,b\n3,cat,c\n4,dog,d\n5,eel,e\n";
    const char *new = "word,n,fresh\neel,5,E\nant,1,A\nbeer,2,B\ndog,4,D\nfox,6,F\n";
    assert_text(
        expect_status(1, diff(old, new, "")).out,
        "--- old.csv\n+++ new.csv\n\n"
        "Column added: fresh\nColumn removed: gone\nColumn moved: word\n"
        "       _row  ↕word          n  -gone  +fresh\n"
        "↕ 5→1     1  eel            5  e      E\n"
        "          2  ant            1  a      A\n"
        "~         3  bee    → beer  2  b      B\n"
        "-         3  cat            3  c\n"
        "          4  dog            4  d      D\n"
        "+         5  fox            6         F\n\n"
        "1 row added, 1 removed, 1 changed, 1 moved; 1 column added, 1 removed, 1 moved.\n");
    const char *json = expect_status(1, diff(old, new, "--format json --all")).out;
    assert_contains(json, "{\"added\": 1, \"removed\": 1, \"changed\": 1, \"moved\": 1, ");
    assert_contains(json, "\"old\": {\"place\": 2, \"cells\": {\"word\": \"bee\"}}, "
                          "\"new\": {\"place\": 3, \"cells\": {\"word\": \"beer\"}}");
}

Test(diff, the_form_of_a_file_and_its_row_numbers_are_no_difference) {
    struct result result =
        expect_status(0, diff("a,b\n1,x y\n", "\xEF\xBB\xBF_row;a;b\r\n7;\"1\";x y\r\n", ""));
    assert_text(result.out, "");
    expect_status(0, shell("decant diff - new.csv < old.csv"));
    expect_status(1, diff("a,b\n", "b,a\n", ""));
}

/* https://github.com/paulfitz/daff/issues/123 */
Test(diff, equal_rows_that_only_moved_are_no_difference_without_order) {
    const char *old = "c,n\nred,4\ntan,6\nred,4\ntan,6\n";
    expect_status(0, diff(old, "c,n\ntan,6\ntan,6\nred,4\nred,4\n", "--ignore-order"));
    assert_contains(expect_status(1, diff(old, "c,n\ntan,6\ntan,6\nred,4\n", "--ignore-order")).out,
                    "\n1 row removed.\n");
}

Test(diff, the_order_of_columns_can_be_ignored_in_every_form) {
    const char *old = "a,b,c\n1,x,p\n2,y,q\n";
    const char *moved = "c,a,b\np,1,x\nq,2,y\n";
    const char *changed = "c,a,b\np,1,x\nq,2,z\n";
    expect_status(1, diff(old, moved, ""));
    assert_text(expect_status(0, diff(old, moved, "--ignore-column-order")).out, "");
    assert_contains(expect_status(0, diff(old, moved, "--ignore-column-order --format json")).out,
                    "\"columns_moved\": 0");
    assert_text(expect_status(1, diff(old, changed, "--ignore-column-order --format daff")).out,
                "@@,c,a,b\n,p,1,x\n->,q,2,y->z\n");
    const char *text = expect_status(1, diff(old, changed, "--ignore-column-order")).out;
    assert_contains(text, "\n1 row changed.\n");
    assert_lacks(text, "moved");
    assert_lacks(text, "↕");
    assert_contains(expect_status(1, diff(old, "c,a\nq,2\np,1\n", "--ignore-column-order")).out,
                    "\n1 row moved; 1 column removed.\n");
}

/* https://github.com/paulfitz/daff/issues/215 */
Test(diff, cells_under_a_repeated_name_are_all_compared) {
    struct result result = expect_status(1, diff("id,x,x\n1,5,5\n", "id,x,x\n1,6,6\n", ""));
    assert_contains(result.out, "5    → 6  5    → 6\n");
    assert_contains(result.err, "repeated");
}

Test(diff, columns_can_be_ignored_or_made_the_key) {
    const char *old = "k,\"a,b\",c\nx,1,p\ny,2,q\n";
    const char *new = "k,\"a,b\",d\nx,2,p\ny,1,q\n";
    expect_status(0, diff(old, new, "--ignore '\"a,b\",c' --ignore d"));
    assert_contains(diff(old, new, "--key k --ignore c,d").out, "\n2 rows changed.");
    assert_contains(diff(old, new, "--key '\"a,b\"' --ignore c,d").out, "2 rows changed, 1 moved.");
    assert_contains(expect_status(2, diff(old, "k,d\nx,r\n", "--key c")).err,
                    "--key, in the new table");
    assert_contains(expect_status(2, diff(old, new, "--ignore kk")).err, "--ignore: ");
}

Test(diff, invisible_differences_are_made_visible) {
    const char *out = diff("n,w\n1,end\n2,a b\n3,caf\u00E9\n4,ab\n5,\n6,x\n7,PACE\n",
                           "n,w\n1,end \n2,a\u00A0b\n3,cafe\u0301\n4,a\u200Bb\n5, \n6,x\033[2J\n"
                           "7,P\u0410CE\n",
                           "")
                          .out;
    static const char *const shown[] = {"→ end·\n",    "→ a\\u00A0b", "caf\\u00E9  → cafe\\u0301",
                                        "→ a\\u200Bb", "(blank)",     "→ ·\n",
                                        "→ x\\x1B[2J", "→ P\\u0410CE"};
    for (size_t i = 0; i < sizeof shown / sizeof *shown; i++)
        assert_contains(out, shown[i]);
    assert_contains(shell("decant diff old.csv new.csv --format json --all").out, "x\\u001B[2J");
}

Test(diff, the_output_has_context_and_a_cap) {
    const char *out = diff(numbered_rows(400, 999), numbered_rows(400, 10), "").out;
    assert_contains(out, "     12  12   w12\n      ⋮\n     18  18   w18\n");
    assert_contains(out, "→ X300");
    assert_lacks(out, "→ X310");
    assert_contains(out, "10 more rows differ. --all shows them.");
    out = diff(numbered_rows(5000, 9999), numbered_rows(5000, 2), "--all --context 0").out;
    assert_contains(out, "→ X5000");
    assert_lacks(out, "w4999");
}

Test(diff, a_narrow_terminal_still_shows_what_changed) {
    const char *row = "1,alpha,bravo,charlie,delta,echo,foxtrot,a long cell that differs at its";
    write_file("old.csv", FORMAT("n,a,b,c,d,e,f,last\n%s end\n", row));
    write_file("new.csv", FORMAT("n,a,b,c,d,e,f,last\n%s END\n", row));
    const char *out = shell("COLUMNS=50 decant diff old.csv new.csv").out;
    assert_contains(out, "…its end  → …its END");
    assert_contains(out, "columns would not fit");
    for (struct text rest = text_of(out), line; text_split(&rest, TEXT("\n"), &line);)
        cr_assert(display_width(line) <= 50, "%s", out);
    assert_lacks(out, "\033");
    assert_contains(shell_on_terminal("TERM=xterm NO_COLOR= decant diff old.csv new.csv").out,
                    "\033[32m→ ");
}

Test(diff, mistakes_end_with_status_2) {
    write_file("a.csv", "n\n1\n");
    write_file("bad.csv", "n,m\n1,\"x\n");
    assert_contains(expect_status(2, shell("decant diff a.csv none.csv")).err, "none.csv");
    assert_contains(expect_status(2, shell("decant diff a.csv bad.csv")).err, "bad.csv:2");
    assert_contains(expect_status(2, shell("decant diff a.csv")).err, "Give two CSV files");
    assert_contains(expect_status(2, shell("decant diff a.csv .")).err, "cannot be compared");
    assert_contains(expect_status(2, shell("decant diff - -")).err, "only one table");
}

Test(diff, small_differences_can_be_let_pass) {
    const char *old = "k,v\na,1.00\nb,New  York\nc,$10.00\n";
    const char *new = "k,v\na,1.01\nb, new york\nc,$9.99\n";
    expect_status(0, diff(old, new, "--tolerance 0.01 --ignore-space --ignore-case"));
    assert_contains(diff(old, new, "--tolerance 0.009 --ignore-space --ignore-case").out,
                    "2 rows changed");
    assert_contains(diff(old, new, "--tolerance 0.01 --ignore-case").out, "1 row changed");
    assert_contains(diff(old, new, "--tolerance 0.01 --ignore-space").out, "1 row changed");
    expect_status(2, diff(old, new, "--tolerance -1"));
}

Test(diff, a_renamed_column_is_compared_and_a_removed_one_can_be_seen) {
    const char *old = "k,town,gone\na,Oslo,p\nb,Moss,q\nc,Voss,r\n";
    const char *new = "k,city\na,Oslo\nb,Moss\nc,Alta\n";
    assert_contains(diff(old, new, "").out, "Column renamed: town → city");
    assert_contains(diff(old, new, "").out, "→ Alta");
    diff(old, new, "--key k --all --format json >diff.json");
    assert_text(
        shell(
            "python3 -c \"import json; d = json.load(open('diff.json')); print(d['columns_added'], "
            "d['columns_removed'], d['renamed'], d['rows'][0]['key'], d['removed_cells'])\"")
            .out,
        "1 2 [{'old': 'town', 'new': 'city'}] {'k': 'c'} {'gone': ['p', 'q', 'r']}\n");
}

/* As the format's specification has it. */
Test(diff, daff_marks_rows_columns_and_cells) {
    assert_text(expect_status(1, diff("k,v,x\na,1,p\nb,2,q\nc,3,r\n", "k,v\na,1\nb,NULL\nd,4\n",
                                      "--key k --format daff"))
                    .out,
                "!,,,---\n@@,k,v,x\n,a,1,p\n->,b,2->NULL,q\n---,c,3,r\n+++,d,4,\n");
}

Test(diff, git_can_use_it_for_changed_added_and_deleted_files) {
    const char *git =
        "HOME=$PWD GIT_CONFIG_NOSYSTEM=1 git -c user.name=test -c user.email=test@example.org";
    write_file("a.csv", "k,v\na,1\n");
    write_file("gone.csv", "k\nold\n");
    expect_status(
        0,
        shell("git init -q . && git config diff.decant.command 'decant diff' && echo '*.csv "
              "diff=decant' >.gitattributes && git add *.csv && %s commit -qm one && rm gone.csv",
              git));
    write_file("a.csv", "k,v\na,2\n");
    write_file("new.csv", "k\nnew\n");
    expect_status(0, shell("git add -A -- '*.csv'"));
    static const char *const commands[] = {"diff --cached",
                                           "difftool -y -x 'decant diff' --cached"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *out = expect_status(0, shell("%s %s", git, commands[i])).out;
        assert_contains(out, "→ 2");
        assert_contains(out, "1 row removed");
        assert_contains(out, "1 row added");
    }
    table_after("n\n1\n", "- sort: n");
    assert_lacks(shell("git status --short").out, "out");
}

Test(diff, many_scattered_changes_need_no_memory_for_context_that_is_not_shown) {
    expect_status(0, shell("seq -f '%%.0f,some words to fill the row' 150000 | sed 1ik,w >old.csv\n"
                           "awk 'NR %% 20 == 0 { $0 = $0 \"!\" } 1' old.csv >new.csv"));
    const char *limited = expect_status(1, shell("decant diff old.csv new.csv --memory 4M")).out;
    assert_contains(limited, "7500 rows changed");
    assert_text(limited, expect_status(1, shell("decant diff old.csv new.csv")).out);
    assert_contains(expect_status(2, shell("decant diff old.csv new.csv --memory 4M --all")).err,
                    "more than --memory allows");
    assert_contains(expect_status(1, shell("decant diff old.csv new.csv --all")).out, " 149997 ");
}

Test(diff, as_gits_driver_it_takes_a_name_with_a_dash_and_a_file_in_conflict) {
    expect_status(
        0, shell("git init -q . && git config user.name test && git config user.email "
                 "test@example.org && "
                 "git config diff.decant.command 'decant diff --ignore-order' && echo '*.csv "
                 "diff=decant' >.gitattributes && "
                 "printf 'k\\n1\\n' >-x.csv && git add . && git commit -qm a && printf 'k\\n2\\n' "
                 ">-x.csv"));
    assert_contains(expect_status(0, shell("git diff")).out, "+++ b/-x.csv");
    shell("git stash -q && printf 'k\\n3\\n' >-x.csv && git commit -qam b && git stash pop");
    assert_contains(expect_status(0, shell("git diff --cached")).out, "Unmerged path -x.csv");
}
