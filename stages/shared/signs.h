/* A coded cell as a list of signs: ".- -... / -.-." has three, and a gap between words.
 *
 * Every code cuts and joins its cells here, so that all agree on separators, gaps and unknowns.
 * In a list a gap is an empty text. Lists and results are in the context's scratch arena. */
#ifndef DECANT_SHARED_SIGNS_H
#define DECANT_SHARED_SIGNS_H

#include "pipeline/language/stage/stage.h"

enum code_direction {
    TO_TEXT,
    TO_CODE,
};

/* The first members of the option `to`, whose field is an int that holds an enum code_direction. */
#define DIRECTION_OPTION(state, usual)                                                             \
    OPTION(state, to, CHOICE), .choices = CHOICES("text", "code"), .fallback = (usual)

/* The whole of it, for a code that is read unless the step says otherwise. */
#define READING_OPTION(state)                                                                      \
    { DIRECTION_OPTION(state, "text"), .help = "which way to go" }

/* The same for numerals. */
#define NUMERAL_OPTION(state)                                                                      \
    { DIRECTION_OPTION(state, "text"), .help = "which way to go; the text is a number in digits" }

/* For a stage whose `get` has a choice for each direction, among others. */
#define GET_BY_DIRECTION_OPTION(state, words)                                                      \
    { DIRECTION_OPTION(state, NULL), .may_be_unset = true, .help = (words) }

static inline bool check_get_or_to(struct binding *binding, bool states_get, int to) {
    return !states_get || to == CHOICE_UNSET || FAIL(binding->error, "give either get or to");
}

#define SEPARATOR_OPTION(state)                                                                    \
    { OPTION(state, separator, TEXT), .help = "what stands between signs, if not a space" }

static inline void signs_add(struct context *context, text_list *signs, struct text sign) {
    *LIST_PUSH(context->scratch, *signs) = sign;
}

/* Cuts at `separator`, where two in a row or a lone "/" make a gap. If that was not given, cuts at
 * white space and at the ASCII characters in `marks`, and any "/" among those makes a gap. */
text_list signs_split(struct context *context, struct text cell, struct text separator,
                      const char *marks);

/* The same for decimal numbers, between which commas and hyphens may stand too. A cell that reads
 * as one number, such as "1,5" or "1/2", is never cut. */
text_list signs_split_numbers(struct context *context, struct text cell, struct text separator);

/* Each character of a plain text, or the mark for an unknown one. */
text_list signs_of_characters(struct context *context, struct text text);

/* A gap is written "/", unless the separator is empty. */
struct text signs_join(struct context *context, text_list signs, struct text separator);

/* The plain text of signs that are already decoded: a gap is a space. */
struct text signs_spell(struct context *context, text_list signs);

/* Converts one sign. Its error reads on from "X is", as in "not a Roman numeral". */
typedef bool sign_converter(const void *state, struct context *context, struct text sign,
                            struct text *result);

/* Converts each sign in place. Gaps stay, and a sign with an unknown in it becomes unknown. */
bool signs_convert(const void *state, struct context *context, text_list signs,
                   sign_converter *convert);

/* A cell of signs that stand alone, such as numerals: converts each, and joins the results. */
bool signs_map(const void *state, struct context *context, text_list signs, sign_converter *convert,
               struct text *result);

#endif
