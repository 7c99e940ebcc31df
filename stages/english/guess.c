/* guess: the likeliest words that fit a pattern, or that are an anagram. */
#include "pipeline/language/expr/expression.h"
#include "stages/english/lexicon.h"

struct guess {
    struct lexicon lexicon;
    bool anagram;
    bool phrases;
    const struct expression *enumeration;
    const struct expression *match;
    int64_t top;
    struct text separator;
};

static const struct option options[] = {
    CELL_OPTIONS("the pattern: letters, with `?` for any one"),
    {OPTION(struct guess, anagram, FLAG), .help = "take the letters in any order"},
    {OPTION(struct guess, enumeration, VALUE), .help = "the lengths of the words, as in `4 2 3`"},
    {OPTION(struct guess, match, VALUE),
     .help = "a regex to be found in the letters, without their spaces and in either case"},
    {OPTION(struct guess, top, INTEGER), .least = 1, .most = MOST_PHRASES, .fallback = "1",
     .help = "how many guesses to give, the best first"},
    {OPTION(struct guess, separator, TEXT), .fallback = ", ", .help = "what goes between guesses"},
    WORDS_OPTION,
    {OPTION(struct guess, phrases, FLAG),
     .help = "only single words and set phrases that the model lists"},
    {0},
};

/* One that is not given, or is unknown, narrows nothing, and has NULL for data. */
static bool read_clue(struct context *context, const struct expression *option, struct text *clue) {
    *clue = NO_TEXT;
    TRY(!option || expression_text(context, option, clue));
    if (is_gap(context, *clue))
        *clue = NO_TEXT;
    return true;
}

static bool guess_cell(const void *state, struct context *context, struct text cell,
                       struct text *result) {
    const struct guess *guess = state;
    SCOPED(arena) working = {0};
    struct text enumeration;
    struct text regex;
    struct word_pattern pattern;
    struct phrase_query query;
    TRY(read_clue(context, guess->enumeration, &enumeration) &&
        read_clue(context, guess->match, &regex) &&
        word_pattern_read(&pattern, &working, as_letters(context, cell),
                          context->conventions.unknown, guess->anagram, context->error) &&
        phrase_query_read(&query, &working, &pattern, enumeration, context->error));
    if (regex.data &&
        !pattern_compile(&query.match, &working, regex, true, &(size_t){0}, context->error))
        return expression_refuse(context, guess->match, regex);
    query.top = (size_t)guess->top;
    query.is_listed = guess->phrases;

    struct phrases phrases;
    TRY(phrases_find(&phrases, &working, &guess->lexicon.english, &query, context->error));
    if (phrases.is_cut)
        report_cell(context, ABOUT_SEARCH_CUT, context->field, cell);
    struct buffer all = buffer_in(context->scratch);
    FOR_EACH (phrase, phrases.best) {
        buffer_add(&all, all.size ? guess->separator : NO_TEXT);
        buffer_add(&all, phrase->spaced);
    }
    *result = buffer_text(&all);
    return true;
}

const struct stage stage_guess = {
    .name = "guess",
    .summary = "Guess the words that fit a pattern, or that are an anagram.",
    .details = "It is the search of `decant words`. Guesses are in capitals, with spaces between "
               "their words, and a cell that nothing fits gives a blank. A pattern may also have "
               "`[aeiou]`, `*`, `(cat|dog)` and `<tac?>`. No word runs across a space, a hyphen or "
               "a comma, and any other sign is an error. To keep the text as it is but for its "
               "gaps, use `english` with `get: filled`.",
    OPTIONS_INTO(options, struct guess),
    .example = {.step = "guess: {column: letters, anagram: true, into: word}",
                .input = "letters\nZZLUPE\nRYDANIOITC\n",
                .output = "letters,word\nZZLUPE,PUZZLE\nRYDANIOITC,DICTIONARY\n"},
    .bind = lexicon_bind,
    .cell = guess_cell,
};
