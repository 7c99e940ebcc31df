/* Patterns for words and the guides of regexes, held to PCRE2 on every short text of A, B and C. */
#include "pipeline/base/pattern.h"
#include "pipeline/data/english/regex_guide.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(word_pattern);

enum {
    TEXTS = 1 + 3 + 9 + 27 + 81 + 243
};

/* In bijective base 3. */
static const char *text_number(size_t number) {
    return number ? FORMAT("%s%c", text_number((number - 1) / 3), (int)('A' + (number - 1) % 3))
                  : "";
}

static bool is_found(const struct pattern *regex, const char *text) {
    struct matcher *matcher = NULL;
    struct match match;
    struct error error;
    cr_assert(pattern_search(&matcher, regex, text_of(text), &match, &error));
    matcher_free(matcher);
    return match.is_found;
}

static const struct pattern *regex_of(const char *source) {
    const struct pattern *regex;
    struct error error;
    return pattern_compile(&regex, &test_arena, text_of(source), true, &(size_t){0}, &error) ? regex
                                                                                             : NULL;
}

/* One pattern, in the language for words and as a regex. */
struct twins {
    const char *words;
    const char *regex;
};

static struct twins random_twins(uint64_t *seed, int depth, bool may_shuffle) {
    static const struct twins atoms[] = {{"a", "a"},       {"b", "b"},       {"c", "c"}, {"?", "."},
                                         {"[ab]", "[ab]"}, {"[^a]", "[^a]"}, {"*", ".*"}};
    uint64_t kind = depth ? random_below(seed, may_shuffle ? 4 : 3) : 0;
    if (!kind)
        return atoms[random_below(seed, COUNT_OF(atoms))];
    struct twins parts[3];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = random_twins(seed, depth - 1, may_shuffle && kind != 3);
    const char *a = parts[0].regex;
    const char *b = parts[1].regex;
    const char *c = parts[2].regex;
    if (kind == 1)
        return (struct twins){FORMAT("(%s%s)", parts[0].words, parts[1].words),
                              FORMAT("%s%s", a, b)};
    if (kind == 2)
        return (struct twins){FORMAT("(%s|%s)", parts[0].words, parts[1].words),
                              FORMAT("(%s|%s)", a, b)};
    return (struct twins){FORMAT("<%s(%s)%s>", parts[0].words, parts[1].words, parts[2].words),
                          FORMAT("(%s(%s%s|%s%s)|%s(%s%s|%s%s)|%s(%s%s|%s%s))", a, b, c, c, b, b, a,
                                 c, c, a, c, a, b, b, a)};
}

Test(word_pattern, fits_the_texts_that_the_same_regex_does) {
    uint64_t seed = 26;
    size_t fitting = 0;
    for (int i = 0; i < 300; i++) {
        struct twins twins = random_twins(&seed, 1 + i % 3, true);
        const struct pattern *regex = regex_of(FORMAT("^%s$", twins.regex));
        struct word_pattern pattern;
        struct error error;
        cr_assert(
            word_pattern_read(&pattern, &test_arena, text_of(twins.words), NO_TEXT, false, &error));
        for (size_t number = 1; number < TEXTS; number++) {
            const char *text = text_number(number);
            bool fits = word_pattern_fits(
                &pattern, &test_arena, symbols_of(&test_arena, text_of(text), NO_TEXT), true, NULL);
            cr_assert(fits == is_found(regex, text), "%s on %s", twins.words, text);
            fitting += fits;
        }
    }
    cr_assert(fitting > 1000);
}

static bool guide_passes(const struct regex_guide *guide, const char *text) {
    uint64_t positions = guide->start;
    for (size_t i = 0; text[i]; i++) {
        if (regex_guide_rest(guide, positions).least > (int32_t)strlen(text + i))
            return false;
        positions = regex_guide_follow(guide, positions) & guide->takes[text[i] - 'A'];
    }
    return !regex_guide_rest(guide, positions).least;
}

Test(word_pattern, a_guide_passes_all_that_its_regex_finds_and_if_exact_no_more) {
    static const char *const tokens[] = {
        "a",    "b",     "C",     "a",     "b",    ".",     "[ab]", "[^a-b]", "[]a]",   "(",
        "(",    ")",     ")",     "(?:",   "|",    "*",     "+",    "?",      "{2}",    "{0}",
        "{1,}", "{0,2}", "^",     "$",     "\\1",  "\\w",   "\\b",  "\\d",    "(?=",    "(?!",
        "(?<=", "(?i)",  "(?x) ", "\\x41", "\\pL", "[\\w]", "{,2}", "\\Qa",   "(a|bc)", "(^|c)"};
    uint64_t seed = 26;
    size_t exact = 0;
    for (int i = 0; i < 2500; i++) {
        const char *source = "";
        for (uint64_t left = 1 + random_below(&seed, 6); left; left--)
            source = FORMAT("%s%s", source, tokens[random_below(&seed, COUNT_OF(tokens))]);
        const struct pattern *regex = regex_of(source);
        struct regex_guide guide;
        if (!regex)
            continue;
        regex_guide_make(&guide, text_of(source));
        exact += guide.is_exact;
        for (size_t number = 1; number < TEXTS; number += 1 + number / 40) {
            const char *text = text_number(number);
            bool passes = guide_passes(&guide, text);
            cr_assert(is_found(regex, text) ? passes : !passes || !guide.is_exact, "%s on %s",
                      source, text);
        }
    }
    cr_assert(exact > 200);
}
