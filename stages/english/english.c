/* english: splits letters into words, fills their gaps, or says how much they look like English. */
#include "stages/english/lexicon.h"

enum {
    LONGEST_CELL = 100000 /* in bytes; reading holds some thirty times as much */
};

enum result {
    GET_SPACED,
    GET_SCORE,
    GET_FILLED,
    GET_IS_WORD,
};

struct english_step {
    struct lexicon lexicon;
    int get;
};

static const struct option options[] = {
    CELL_OPTIONS("the letters, in which `?` stands for any one"),
    {OPTION(struct english_step, get, CHOICE),
     .choices = CHOICES("spaced", "score", "filled", "is_word"), .fallback = "spaced",
     .help = "the text with spaces between its words, its score, the text with a guess in place of "
             "each `?`, or whether it is a word"},
    WORDS_OPTION,
    {0},
};

static struct text result_for(const struct english_step *step, struct context *context,
                              struct arena *arena, struct text cell) {
    const struct english *english = &step->lexicon.english;
    struct text unknown = context->conventions.unknown;
    if (step->get == GET_SPACED)
        return english_spaced(english, arena, cell, unknown);
    if (step->get == GET_SCORE)
        return score_format(arena, english_score(english, arena, cell, unknown));
    if (step->get == GET_IS_WORD)
        return has_unknown(context, cell)              ? TEXT("")
               : english_is_word(english, arena, cell) ? TEXT("true")
                                                       : TEXT("false");
    bool is_cut = false;
    struct text filled = english_filled(english, arena, cell, unknown, &is_cut);
    if (is_cut)
        report_cell(context, ABOUT_SEARCH_CUT, context->field, cell);
    return filled;
}

static bool english_cell(const void *state, struct context *context, struct text cell,
                         struct text *result) {
    const struct english_step *step = state;
    if (cell.size > LONGEST_CELL)
        return FAIL_HINT(context->error, "Split it into shorter cells first.",
                         "too long to read as English: the limit is %d bytes", LONGEST_CELL);
    cell = (step->get == GET_SPACED && !context->conventions.other_marks.count
                ? as_characters
                : as_letters)(context, cell);
    SCOPED(arena) working = {0};
    *result = arena_text(context->scratch, result_for(step, context, &working, cell));
    return true;
}

const struct stage stage_english = {
    .name = "english",
    .summary = "Split letters into English words, fill their gaps, or score them.",
    .details = "Splitting only adds spaces. The score is in bits: at 10, the text is a thousand "
               "times likelier as English than as random letters, and below 0 it is likelier "
               "random. Sort by it, descending, to bring the readable rows to the top. Case and "
               "accents are ignored, and names are judged by their spelling.",
    OPTIONS_INTO(options, struct english_step),
    .example = {.step = "english: {column: letters, into: words}",
                .input = "letters\nTALKTOTHEGIRL\nRE?DTHEDIAG?NAL\n",
                .output = "letters,words\nTALKTOTHEGIRL,TALK TO THE GIRL\n"
                          "RE?DTHEDIAG?NAL,RE?D THE DIAG?NAL\n"},
    .bind = lexicon_bind,
    .cell = english_cell,
};
