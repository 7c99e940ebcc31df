/* Text as the word stages count it: in letters, characters or words.
 *
 * A character is what a reader sees as one. A letter is a character that is a letter or a digit in
 * any script, or the job's mark for an unknown, as in TA?K. A word is what stands between spaces.
 * Units are views into their text, and everything else returned is in the context's scratch. */
#ifndef DECANT_SHARED_UNITS_H
#define DECANT_SHARED_UNITS_H

#include "pipeline/language/expr/expression.h"
#include "pipeline/language/stage/stage.h"

enum unit {
    UNIT_LETTER,
    UNIT_CHARACTER,
    UNIT_WORD,
};

/* The option `unit`, whose field is an enum unit. */
#define UNIT_OPTION(state, usual, unit_help)                                                       \
    {                                                                                              \
        OPTION(state, unit, CHOICE), .choices = CHOICES("letter", "character", "word"),            \
                                     .fallback = (usual), .help = (unit_help)                      \
    }

/* The same where the job's mode chooses, unless the step does. Its field is an int. */
#define UNIT_BY_MODE_OPTION(state, unit_help)                                                      \
    {                                                                                              \
        OPTION(state, unit, CHOICE),                                                               \
            .choices = CHOICES("letter", "character", "word"), .may_be_unset = true,               \
            .help = unit_help "; without it, `letter` in a puzzle and `character` in data"         \
    }

/* What to count in a cell, given the field of such an option. See mode_counts_characters. */
static inline enum unit unit_for(struct context *context, int stated, struct text cell,
                                 bool may_doubt) {
    return stated != CHOICE_UNSET                             ? (enum unit)stated
           : mode_counts_characters(context, cell, may_doubt) ? UNIT_CHARACTER
                                                              : UNIT_LETTER;
}

const char *unit_name(enum unit unit);
bool unit_is_letter(const struct context *context, struct text character);

/* A cell as it is to be cut: see as_letters and as_characters. units_of and spelling_of do this. */
struct text units_ready(struct context *context, enum unit unit, struct text cell);

/* Moves the next unit from `*rest` to `*found`. Returns false after the last. */
bool unit_next(const struct context *context, enum unit unit, struct text *rest,
               struct text *found);

size_t units_count(const struct context *context, enum unit unit, struct text text);
text_list units_of(struct context *context, enum unit unit, struct text text);

/* Appends a unit to others of its kind: words get a space between them. */
void unit_add(struct buffer *buffer, enum unit unit, struct text text);

/* Appends a number to a list of them. */
void unit_add_position(struct buffer *buffer, size_t position);

/* Fails if a result has outgrown the largest record. */
bool check_result_size(struct context *context, const struct buffer *result);

/* The form in which units are compared: without case or accents, and for a word that has letters,
 * without the rest. */
struct text unit_key(struct context *context, enum unit unit, struct text text);

/* A text's units, ready to compare. */
struct spelling {
    size_t count;
    const struct text *units;
    const struct text *keys; /* data is NULL for an unknown */
    size_t unknowns;         /* how many of the units are the mark for an unknown */
};

/* An unknown matches nothing, not even another. */
static inline bool keys_match(struct text a, struct text b) {
    return a.data && b.data && text_equal(a, b);
}

struct spelling spelling_of(struct context *context, enum unit unit, struct text text);

/* The spelling of an option's value in this row. Fails if the value does. */
bool spelling_of_option(struct context *context, enum unit unit, const struct expression *option,
                        struct spelling *spelling, bool *is_known);

/* Reports a gap if either has an unknown, for a stage whose result can only tell of the known
 * units. */
void spelling_note_unknowns(struct context *context, struct spelling a, struct spelling b);

#endif
