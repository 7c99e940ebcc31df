/* find: where a letter, a word or a subsequence stands. */
#include "stages/shared/subsequences.h"

enum wanted {
    GET_POSITIONS,
    GET_FIRST,
    GET_LAST,
    GET_COUNT,
};

struct find {
    struct cell_options cells;
    const struct expression *text;
    int get;
    enum unit unit;
    bool scattered;
};

static const struct option options[] = {
    CELL_OPTIONS("the text to look in"),
    {OPTION(struct find, text, VALUE), .required = true, .help = "what to look for"},
    {OPTION(struct find, get, CHOICE), .choices = CHOICES("positions", "first", "last", "count"),
     .fallback = "positions", .help = "every position as a list, one of them, or their number"},
    UNIT_OPTION(struct find, "letter", "what to compare and count"),
    {OPTION(struct find, scattered, FLAG),
     .help = "find its letters in order with any gaps, and give the earliest position of each"},
    {0},
};

static bool find_cell(const void *state, struct context *context, struct text cell,
                      struct text *result) {
    const struct find *find = state;
    struct spelling part;
    bool is_known;
    TRY(spelling_of_option(context, find->unit, find->text, &part, &is_known));
    struct text written;
    if (!is_known || part.unknowns)
        return !expression_is_constant(find->text, &written) ||
               FAIL_HINT(context->error,
                         "To find the mark itself, give the job another unknown key.",
                         "the text to find is blank or has an unknown in it");
    if (!part.count)
        return FAIL_HINT(context->error, "To find spaces or punctuation, set unit: character.",
                         "the text to find has no %ss", unit_name(find->unit));
    struct spelling whole = spelling_of(context, find->unit, cell);
    spelling_note_unknowns(context, whole, part);
    place_list places = (find->scattered ? places_in_order : places_of_runs)(context, whole, part);
    if (places.count && (find->get == GET_FIRST || find->get == GET_LAST))
        places = (place_list){&places.items[find->get == GET_FIRST ? 0 : places.count - 1], 1};
    *result = places_report(context, whole, find->unit, places,
                            find->get == GET_COUNT ? REPORT_COUNT : REPORT_POSITIONS);
    return true;
}

const struct stage stage_find_text = {
    .name = "find",
    .summary = "Give the positions of a letter, a word or a subsequence.",
    .details = "Positions are those that `index` takes, and matches may overlap. Case and accents "
               "are ignored, and so is punctuation in a word. With no match the result is blank, "
               "or a count of 0. A `?` in the cell matches nothing, and draws a warning.",
    OPTIONS_INTO(options, struct find),
    .example = {.step = "find: {column: clue, text: who, unit: word, into: place}",
                .input = "clue\nThe man who sold the world\nGuess who?\n",
                .output = "clue,place\nThe man who sold the world,3\nGuess who?,2\n"},
    .cell = find_cell,
};
