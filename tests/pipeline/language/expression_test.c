/* The language, on the row of tests/support/one_row.h. */
#include "pipeline/base/number/big.h"
#include "pipeline/language/expr/function.h"
#include "pipeline/language/stage/registry.h"
#include "pipeline/ui/terminal/help.h"
#include "tests/support/one_row.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(expression);

static const char *result_of(const char *source) {
    return arena_string(&test_arena, evaluate_on_one_row(&test_arena, text_of(source)));
}

static void check_all(const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++)
        cr_expect(strcmp(result_of(cases[i][0]), cases[i][1]) == 0, "%s: expected %s, but got %s",
                  cases[i][0], cases[i][1], result_of(cases[i][0]));
}

#define CHECK(...)                                                                                 \
    do {                                                                                           \
        static const char *const cases[][2] = {__VA_ARGS__};                                       \
        check_all(cases, COUNT_OF(cases));                                                         \
    } while (0)

static const char *repeated(const char *part, size_t times) {
    struct buffer text = buffer_in(&test_arena);
    while (times--)
        buffer_add_string(&text, part);
    return buffer_string(&text);
}

Test(expression, arithmetic_is_exact_and_binds_as_usual) {
    CHECK({"1 + 2 * 3", "7"}, {"(1 + 2) * 3", "9"}, {"10 - 3 - 2", "5"}, {"2 ^ 3 ^ 2", "512"},
          {"-2 ^ 2", "-4"}, {"2 ** -2", "0.25"}, {"2 * -n", "-14"}, {"0.1 + 0.2", "0.3"},
          {"1 / 3", "0.(3)"}, {"1 / 97", "1/97"}, {"-7 // 2", "-4"}, {"-7 % 26", "19"},
          {"7 % -2", "-1"}, {"7.5 % 2", "1.5"}, {"padded + 1", "8"}, {"010 + 1", "11"},
          {"2 ^ 64", "18446744073709551616"}, {"0 ^ 0", "1"}, {"(-1) ^ 999999999999", "-1"},
          {"round(-2.5)", "-3"}, {"round(1250, -2)", "1300"}, {"ceil(-0.5)", "0"},
          {"lcm(2 ^ 64, 6) / 2 ^ 64", "3"}, {"flag + 1", "2"});
}

/* The digits of irrational results are those that Python's decimal gives. */
Test(expression, a_power_is_exact_where_it_is_a_fraction) {
    CHECK({"27 ^ (1 / 3)", "3"}, {"(-8) ^ (1 / 3)", "-2"}, {"(-8) ^ (2 / 3)", "4"},
          {"(1 / 9) ^ half", "0.(3)"}, {"8 ^ (-2 / 3)", "0.25"}, {"zero ^ half", "0"},
          {"(-1) ^ (10 ^ 30 + 1)", "-1"}, {"1 ^ (1 / 10 ^ 30)", "1"}, {"2 ^ half", "1.4142135624"},
          {"power(2, half, 20)", "1.4142135623730950488"}, {"power(1 / 9, half)", "0.(3)"},
          {"power(1 / 9, half, 2)", "0.33"}, {"power(6.25, half, 0)", "3"},
          {"power(-1 / 8, 1 / 3, 0)", "-1"}, {"power(1 + 1 / 10 ^ 30, 10 ^ 30, 8)", "2.71828183"},
          {"exp(0)", "1"}, {"exp(-10 ^ 5000, 1000)", "0"}, {"half ^ (10 ^ 30 + half)", "0"},
          {"length(exp(2302, 0))", "1000"}, {"exp(blank)", ""}, {"2 ^ mark", ""});
}

Test(expression, angles_are_in_degrees_and_exact_cases_are_exact) {
    CHECK({"sin(a, 1000) for a in [0, 30, 90, 150, 180, 210, -90]", "0 0.5 1 0.5 0 -0.5 -1"},
          {"sin(30, 0), cos(120, 0), sin(30 - 1 / 10 ^ 500, 0)", "1 -1 0"},
          {"sin(360 * 10 ^ 5000 + 30)", "0.5"},
          {"tan(a, 1000) for a in [0, 45, 135, 180]", "0 1 -1 0"},
          {"tan(60, 20)", "1.73205080756887729353"},
          {"asin(-1, 1000), acos(-1, 1000), acos(half, 1000), acos(1)", "-90 180 60 0"},
          {"atan2(0, -1), atan2(-1, 0), atan2(-2, -2), atan2(0, 3)", "180 -90 -135 0"},
          {"sin('30°00′')", "0.5"}, {"format(acos(half))", "60°00′00″"}, {"cos(blank)", ""});
}

Test(expression, what_has_no_real_value_is_an_error) {
    static const char *const cases[][2] = {
        {"tan(90)", "has no tangent"},
        {"tan(-270)", "has no tangent"},
        {"asin(n)", "cell n: not from -1 to 1"},
        {"acos(-1.0000001)", "not from -1 to 1"},
        {"atan2(zero, 0)", "no angle"},
        {"(-8) ^ 0.333", "an even root"},
        {"zero ^ -half", "cell zero: division by zero"},
        {"power(zero, -1, 2)", "cell zero: division by zero"},
        {"exp(2303)", "limit of 1000 digits"},
        {"exp(10 ^ 5000)", "limit of 1000 digits"},
        {"2 ^ (10 ^ 30 + half)", "limit of 1000 digits"},
        {"power(10 ^ 9500 + half, 1, 0)", "limit of 1000 digits"},
        {"4 ^ (10 ^ 30 + half)", "past the limit for a number"},
        {"sin(1, 1001)", "not from 0 to 1000"},
        {"sin(n * 3.14159 / 180)", "job 9: \"3.14159\" looks like pi"},
        {"sin(parse('1:00', time))", "not a number of degrees"},
        {"cos(2021-01-01)", "is a date"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(result_of(cases[i][0]), cases[i][1]);
    assert_text(result_of("sin(0.5236 * 180 / 3.1416)"), "0.5");
}

Test(expression, dates_move_within_the_calendar) {
    CHECK(
        {"add_months(2020-02-29, 12)", "2021-02-28"},
        {"add_months('31 March 2021', -1)", "2021-02-28"},
        {"add_days('2021-12-31 23:00', n)", "2022-01-07"}, {"add_days(blank, 1)", ""},
        {"add_days('2021-0?-01', 1)", ""}, {"add_months(2021-01-31, mark)", ""},
        {"add_days(2021-01-01, 1) > 2021-01-01", "true"},
        {"add_months(2021-01-31, i) for i in 1..2", "2021-02-28 2021-03-31"},
        {"date(2020-02-01, month_end), date(2020-02-01, 'month-end'), date(2020-02-01, month_name)",
         "2020-02-29 2020-02-29 February"},
        {"add_days(2021-01-01, half)", "cell half: not a whole number"},
        {"add_days(word, 1)", "cell word: not a date, such as 2022-11-06"});
    static const char *const errors[][2] = {
        {"add_days(9999-12-31, 1)", "outside the years"},
        {"add_months(0001-01-31, -1)", "outside the years"},
        {"add_days(2021-01-01, 2 ^ 63 - 1)", "outside the years"},
        {"add_months(2021-01-01, 1 - 2 ^ 63)", "outside the years"},
        {"add_days('May 2021', 1)", "has no day"},
        {"add_days('3/4/21', 1)", "order of its numbers"},
    };
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        assert_contains(result_of(errors[i][0]), errors[i][1]);
}

Test(expression, a_cell_stays_as_typed) {
    CHECK({"padded", "007"}, {"hash if n > 1 else 0", "1e5"}, {"padded & ''", "007"},
          {"first name", "Ann \"B\""}, {"`first name` & '!'", "Ann \"B\"!"}, {"WORD", "Crème"},
          {"'it''s'", "it's"}, {"\"a\\b\"", "a\\b"}, {"_row", "4"}, {"1 + 2 & 3", "33"});
}

Test(expression, numbers_compare_by_value_and_quoted_text_as_text) {
    CHECK({"padded == 7", "true"}, {"padded = n", "true"}, {"padded == '7'", "false"},
          {"hash == 100000", "true"}, {"hash == '100000'", "false"}, {"hash in ['1e5']", "true"},
          {"text(padded) == n", "false"}, {"n < 10", "true"}, {"n < '10'", "false"},
          {"word == 7", "false"}, {"word != 'crème'", "true"}, {"word < 'D'", "true"},
          {"1 <= n <= 7", "true"}, {"1 <= n < 7", "false"}, {"flag == true", "true"},
          {"doubtful == '1,234'", "true"}, {"list == [3, 14, 5]", "true"},
          {"not n == 7 or true", "true"}, {"NOT flag AND false", "false"},
          {"n in 1..10 ^ 15", "true"}, {"half in 0..1", "false"}, {"n not in [1, 2]", "true"});
}

Test(expression, unknowns_flow_through) {
    CHECK({"blank + 1", ""}, {"mark * 0", ""}, {"mark", ""}, {"'TA' & blank & 'K'", "TA?K"},
          {"join(['A', mark, 'C'])", "A?C"}, {"mark > 1", ""}, {"mark == mark", ""},
          {"not mark", ""}, {"mark > 1 and false", "false"}, {"mark > 1 and true", ""},
          {"mark > 1 or true", "true"}, {"false or mark > 1", ""}, {"1 if mark > 1 else 2", ""},
          {"blank == ''", "true"}, {"mark == '?'", "true"}, {"word == ''", "false"},
          {"default(blank, mark, n)", "7"}, {"sum(1, mark)", ""}, {"count(mark)", ""},
          {"count(letters(phrase))", "6"}, {"a1z26(mark)", ""}, {"index(word, mark) & '!'", "?!"},
          {"7 in [mark, 7]", "true"}, {"8 in [mark, 7]", ""}, {"1..mark", ""},
          {"x + 1 for x in [1, mark]", "2 ?"}, {"x for x in [1, mark] if x > 0", ""},
          {"any([mark, true])", "true"}, {"all([mark, true])", ""}, {"upper(blank)", ""},
          {"position([mark, 1], 1)", ""}, {"'<' & subtract('AB', 'BA') & '>'", "<>"});
}

Test(expression, only_what_is_needed_is_worked_out) {
    CHECK({"zero != 0 and 1 / zero > 1", "false"}, {"zero == 0 or 1 / zero > 1", "true"},
          {"1 / zero if zero != 0 else 'none'", "none"}, {"if(n > 1, n, 1 / zero)", "7"},
          {"default(n, 1 / zero)", "7"}, {"if(false, 1)", ""},
          {"1 if n < 5 else 2 if n < 9 else 3", "2"});
}

Test(expression, lists_are_flat_and_count_from_1) {
    CHECK({"[1..3, [7], 9]", "1 2 3 7 9"}, {"1, -1", "1 -1"}, {"count(3..2)", "0"},
          {"split(list)[2]", "14"}, {"split(list)[-1]", "5"}, {"split(list)[2..-1]", "14 5"},
          {"letters(word)[3, 1]", "è C"}, {"sum(list)", "22"}, {"max(split(list), 20)", "20"},
          {"[a * b for a in 1..2 for b in [10, 100]]", "10 100 20 200"},
          {"join(c for c in letters(word) if c not in letters('eè'))", "Crm"},
          {"n for n in 1..2", "1 2"}, {"sum(x > 4 for x in split(list))", "2"},
          {"unique([7, padded, 'x', 'x'])", "7 007 x"}, {"split('a--b', '-')", "a ? b"},
          {"direction(d, r) for d in -1..1 for r in -1..1 if d != 0 or r != 0",
           "NW N NE W E SW S SE"},
          {"min([])", ""}, {"sum([])", "0"});
}

Test(expression, a_stage_that_works_on_a_cell_is_a_function) {
    CHECK({"a1z26(n)", "G"}, {"a1z26(n + 20, wrap: true)", "A"}, {"a1z26('G', 'code') + 1", "8"},
          {"a1z26('G', to=code)", "7"}, {"element(n, get: \"name\")", "Nitrogen"},
          {"digit_sum(991)", "19"}, {"index(word, -1)", "e"},
          {"join(index(word, i) for i in [5, 1])", "eC"},
          {"index(word, length(index(word, 1..3)))", "è"});
}

Test(expression, a_mistake_is_pointed_at) {
    CHECK({"n + nn", "job 5: there is no column \"nn\""},
          {"'é' & wrod", "job 7: there is no column \"wrod\""},
          {"frist name", "job 1: there is no column \"frist name\""},
          {"n mod 2", "job 3: expected an operator, not \"mod\""},
          {"n +", "job 4: the expression ends where a value should come"},
          {"max(n", "job 4: this ( is never closed"}, {"n & 'a", "job 5: this ' is never closed"},
          {"n + 1 2", "job 7: expected an operator, not \"2\""},
          {"n > 1 && n < 3", "job 7: && means nothing in an expression"},
          {"1 if n > 1", "job 11: the expression ends where \"else\" should come"},
          {"1 + flor(n)", "job 5: there is no function \"flor\""},
          {"abs(1, 2)", "job 1: too many arguments for abs"},
          {"a1z26(n, warp: true)", "job 10: a1z26 has no argument \"warp\""},
          {"a1z26(n, to: 'x')", "job 14: to cannot be \"x\""},
          {"a1z26(n, wrap: flag)", "job 16: wrap is the same for every row"},
          {"index(word)", "job 1: index needs the option \"at\""},
          {"index(word, 1, at: 2)", "job 20: index is given this argument twice"},
          {"'e' in word", "job 8: \"word\" is not a list"},
          {"word[1]", "job 1: \"word\" is not a list"},
          {"other.n", "job 1: there is no other table here"},
          {"matches(word, 3)", "job 15: a pattern is text, in quotes"},
          {"matches(word, word)", "true"},
          {"matches(word, 'a)')", "job 17: bad regex: unmatched closing parenthesis"});
}

Test(expression, a_bad_value_is_blamed_on_its_cell) {
    CHECK({"n + word", "cell word: not a number"}, {"word > 3", "cell word: not a number"},
          {"3 < word", "cell word: not a number"}, {"n / zero", "cell zero: division by zero"},
          {"zero ^ -1", "cell zero: division by zero"},
          {"1 % (n - 7)", "cell n: n - 7 gives \"0\": division by zero"},
          {"1 // (n - padded)", "row: n - padded gives \"0\": division by zero"},
          {"(-2) ^ half", "cell half: (-2) ^ half: an even root of a negative number"},
          {"fail('no ' & n & ' here')", "cell n: no 7 here"},
          {"direction(n, 1)",
           "cell n: direction(n, 1): not a step along a row, a column or a diagonal"},
          {"n and true", "cell n: neither true nor false"},
          {"sum(phrase)", "cell phrase: sum(phrase): \"TA?K\" is not a number"},
          {"split(list)[4]", "cell list: split(list)[4]: there is no item 4 in a list of 3"},
          {"a1z26(n * 4)", "cell n: n * 4 gives \"28\": not from 1 to 26"},
          {"slice('abc', word)", "cell word: not a number"},
          {"doubtful > 5",
           "cell doubtful: ambiguous, since its comma could mark decimals or thousands"});
}

Test(expression, every_limit_ends_in_an_error) {
    const char *const cases[][2] = {
        {"9 ^ 9 ^ 9", "past the limit for a number"},
        {"product(1..100000)", "past the limit for a number"},
        {"round(1, 10 ^ 9)", "past the limit for a number"},
        {"count(1..10 ^ 12)", "past the limit of 1000000 items"},
        {"count(1 for a in 1..9999 for b in 1..9999 if false)", "for one row"},
        {"repeat(repeat('x', 99999), 99999)", "text past the limit"},
        {"join(1..99999, repeat('x', 99999))", "text past the limit"},
        {"[s for s in [repeat('x', 999999)] for i in 1..99999]", "past the limit"},
        {"[s < s for s in [repeat('x', 999999)] for i in 1..99999]", "steps for one row"},
        {FORMAT("%s1", repeated("(", 5000)), "nested past the limit"},
        {FORMAT("%s1", repeated("-", 5000)), "nested past the limit"},
        {FORMAT("%s1", repeated("1+", 4000)), "nested past the limit"},
        {FORMAT("[1]%s", repeated("[[1]]", 1500)), "nested past the limit"},
        {FORMAT("1%s", repeated(" for a in [1]", 9)), "nested past the limit of 8"},
        {FORMAT("1%s", repeated(" for a in [1]", 700)), "nested past the limit"},
        {FORMAT("%s1", repeated("1&", 6000)), "past the limit of 10000 bytes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(result_of(cases[i][0]), cases[i][1]);
}

Test(expression, every_function_gives_its_example_and_hides_no_stage) {
    size_t count = 0;
    for (const struct function_group *group = function_groups; group->title; group++)
        for (const struct function *function = group->functions; function->name; function++) {
            assert_contains(function->example, FORMAT("%s(", function->name));
            assert_text(result_of(function->example), function->result);
            cr_assert(function_find(text_of(function->name)) == function);
            cr_assert(!function_find_stage(text_of(function->name)), "%s", function->name);
            count++;
        }
    cr_assert(count >= 30);
}

Test(expression, the_manual_lists_every_function) {
    struct buffer tables = buffer_in(&test_arena);
    for (const struct function_group *group = function_groups; group->title; group++) {
        buffer_format(&tables,
                      "\n### %s\n\n| Function | Gives | Example | Result |\n|---|---|---|---|\n",
                      group->title);
        for (const struct function *function = group->functions; function->name; function++)
            buffer_format(&tables, "| `%s(%s)` | %s | `%s` | `%s` |\n", function->name,
                          function->arguments, function->help, function->example, function->result);
    }
    assert_contains(read_file(project_path("docs/expressions.md")), buffer_string(&tables));
}

/* ---- Against GMP ---- */

static void divide_down(mpq_t result, const mpq_t a, const mpq_t b) {
    mpq_div(result, a, b);
    mpz_fdiv_q(mpq_numref(result), mpq_numref(result), mpq_denref(result));
    mpz_set_ui(mpq_denref(result), 1);
}

/* Small, or near a power of two at which machine integers overflow. */
static void add_random_integer(struct buffer *text, mpq_t value, uint64_t *seed) {
    static const unsigned bits[] = {0, 0, 0, 31, 32, 62, 63, 64};
    mpq_set_ui(value, 1, 1);
    mpq_mul_2exp(value, value, bits[random_below(seed, COUNT_OF(bits))]);
    mpz_add_ui(mpq_numref(value), mpq_numref(value), random_below(seed, 12));
    mpz_sub_ui(mpq_numref(value), mpq_numref(value), 3);
    char digits[32];
    buffer_format(text, "(%s)", mpq_get_str(digits, 10, value));
}

/* Returns false if it divides by zero. */
static bool add_random_term(struct buffer *text, mpq_t value, uint64_t *seed, unsigned depth) {
    static const char *const signs[] = {"+", "-", "*", "/", "//", "%"};
    if (!depth) {
        add_random_integer(text, value, seed);
        return true;
    }
    size_t sign = random_below(seed, COUNT_OF(signs));
    mpq_t right;
    mpq_t times;
    mpq_inits(right, times, NULL);
    buffer_add_byte(text, '(');
    bool ok = add_random_term(text, value, seed, random_below(seed, depth));
    buffer_add_string(text, signs[sign]);
    ok &= add_random_term(text, right, seed, random_below(seed, depth));
    buffer_add_byte(text, ')');
    ok &= sign < 3 || mpq_sgn(right) != 0;
    if (ok && sign == 5) {
        divide_down(times, value, right);
        mpq_mul(times, times, right);
        mpq_sub(value, value, times);
    } else if (ok) {
        void (*const operations[])(mpq_ptr, mpq_srcptr, mpq_srcptr) = {mpq_add, mpq_sub, mpq_mul,
                                                                       mpq_div, divide_down};
        operations[sign](value, value, right);
    }
    mpq_clears(right, times, NULL);
    return ok;
}

Test(expression, random_arithmetic_agrees_with_gmp) {
    uint64_t seed = 6;
    mpq_t expected;
    mpq_t actual;
    mpq_inits(expected, actual, NULL);
    for (size_t i = 0; i < 5000; i++) {
        struct buffer source = buffer_in(&test_arena);
        bool has_value = add_random_term(&source, expected, &seed, 5);
        const char *result = result_of(buffer_string(&source));
        struct number number;
        if (!has_value) {
            assert_contains(result, "division by zero");
            continue;
        }
        cr_assert(number_parse(&test_arena, text_of(result), COMMA_UNSTATED, &number) == NUMBER_OK,
                  "%s gave %s", source.data, result);
        number_to_gmp(actual, number);
        cr_assert(mpq_equal(actual, expected), "%s gave %s", source.data, result);
    }
    mpq_clears(expected, actual, NULL);
}
