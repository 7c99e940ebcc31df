#include "pipeline/base/json.h"
#include "pipeline/data/english/phrases.h"
#include "pipeline/ui/cli/command.h"
#include "pipeline/ui/cli/word_lists.h"
#include "pipeline/ui/terminal/diagnostics.h"

struct words_settings {
    bool anagram;
    bool phrases;
    const char *enumeration;
    const char *match;
    size_t top;
    int format;
    string_list words;
};

static const struct flag flags[] = {
    {FLAG("anagram", struct words_settings, anagram, SWITCH), .letter = 'a',
     .help = "take the letters in any order"},
    {FLAG("enumeration", struct words_settings, enumeration, TEXT), .letter = 'e',
     .value = "LENGTHS", .help = "only words of these lengths, as in '7 9'"},
    {FLAG("match", struct words_settings, match, TEXT), .value = "PATTERN",
     .help = "only letters in which this regular expression is found"},
    {FLAG("phrases", struct words_settings, phrases, SWITCH),
     .help = "only single words and set phrases that the model lists"},
    {FLAG("top", struct words_settings, top, COUNT), .value = "N", .least = 1,
     .help = "how many to show (default: 10)"},
    {FORMAT_FLAG(struct words_settings), .help = "json is for scripts"},
    WORDS_FLAG(struct words_settings),
    {0},
};

static bool read_query(struct phrase_query *query, const struct invocation *call,
                       struct error *error) {
    const struct words_settings *settings = call->settings;
    struct word_pattern *pattern = ARENA_NEW(call->arena, struct word_pattern, 1);
    if (settings->top > MOST_PHRASES)
        return FAIL(error, "--top is at most %d", MOST_PHRASES);
    TRY(word_pattern_read(pattern, call->arena, text_of(call->operands.items[0]), NO_TEXT,
                          settings->anagram, error) &&
        phrase_query_read(query, call->arena, pattern,
                          settings->enumeration ? text_of(settings->enumeration) : NO_TEXT, error));
    query->top = settings->top;
    query->is_listed = settings->phrases;
    return !settings->match ||
           pattern_compile(&query->match, call->arena, text_of(settings->match), true, &(size_t){0},
                           error) ||
           FAIL_WITHIN(error, "--match: ");
}

static void add_as_json(struct buffer *to, struct arena *arena, const struct phrases *phrases) {
    struct json_writer json = {to, .layout = JSON_TALL};
    json_begin(&json, NULL, '[');
    FOR_EACH (phrase, phrases->best) {
        json_begin(&json, NULL, '{');
        json_put_text(&json, "text", phrase->letters);
        json_put_text(&json, "spaced", phrase->spaced);
        json_put_raw(&json, "score", score_format(arena, phrase->score));
        json_end(&json, '}');
    }
    json_end(&json, ']');
}

static bool find_words(struct invocation *call, struct error *error) {
    const struct words_settings *settings = call->settings;
    struct english english = {0};
    struct phrase_query query;
    struct phrases phrases;
    TRY(read_query(&query, call, error) &&
        word_lists_read(&english, call->arena, settings->words, error) &&
        phrases_find(&phrases, call->arena, &english, &query, error));
    if (phrases.is_cut) {
        print_diagnostic(ABOUT_SEARCH_CUT,
                         "there are too many possibilities to try, so better ones may be missing");
    } else if (!phrases.best.count)
        print_note("Nothing fits.");
    if (settings->format == FORMAT_JSON) {
        add_as_json(&call->text, call->arena, &phrases);
        return true;
    }
    FOR_EACH (phrase, phrases.best) {
        if (call->terminal.is_tty)
            add_styled_format(&call->text, &call->terminal, STYLE_DIM, "%6.1f  ",
                              (double)phrase->score / BIT);
        buffer_format(&call->text, "%.*s\n", TEXT_ARGS(phrase->spaced));
    }
    return true;
}

const struct command command_words = {
    .name = "words",
    .operands = "PATTERN",
    .summary = "Find the likeliest words and phrases that fit, or an anagram.",
    .details =
        "In the PATTERN, ? is any letter, [aeiou] one of those, * any run of letters, (cat|dog) "
        "either, and <tac?> an anagram of what it holds. Put it in quotes, as in 'TA?KTO?HEG?RL'. "
        "No word runs across a space. A score is in bits, so each doubles the odds.",
    FLAGS_INTO(flags, struct words_settings),
    .defaults = &(const struct words_settings){.top = 10},
    .run = find_words,
};
