/* What the lists of the steps that `suggest` tries share. docs/suggest.md has them for users.
 *
 * The weights are judgement, not counts. A method that works in no way on a table takes none of the
 * weight, so one that seldom works can be heavy. */
#ifndef DECANT_EXTRACTIONS_METHODS_H
#define DECANT_EXTRACTIONS_METHODS_H

#include "pipeline/language/stage/extractions.h"

#define FROM_A(stage, options) stage ": {column: <a>, " options "into: <new>}"
#define INDEX(options) FROM_A("index", options ", ")
#define NEW_IS(expression) "compute: {<new>: \"" expression "\"}"
#define LOOKED_UP(table, known, get)                                                               \
    "lookup: {with: " table ", on: <a>, equals: " known ", ignore: all, get: " get ", into: "      \
    "<new>}"

/* Parts of regexes. */
#define PARTING "(?:[,;:/|=→&+]|\\s[-–—>]+\\s)"
#define MASK "[^\\pL\\pN\\s\\x27,.!&()’:-]"
#define CODE_WORDS                                                                                 \
    "alfa|alpha|bravo|charlie|delta|echo|foxtrot|golf|hotel|india|juliet|kilo|lima|mike|november|" \
    "oscar|papa|quebec|romeo|sierra|tango|uniform|victor|whiske?y|xray|yankee|zulu"
#define NUMBER_WORDS "eleven|twelve|one|two|three|four|five|six|seven|eight|nine|ten"

/* A column whose cells are spelt out in a built-in table. */
#define IN_TABLE(name)                                                                             \
    (&(const struct column_kind){"\\pL{2}", .takes = TEXT_PIECE, .table = (name)})

/* kinds.c */
extern const struct column_kind kind_any, kind_sortable, kind_tied, kind_much_tied, kind_grouped,
    kind_two_values;
extern const struct column_kind kind_words, kind_phrases, kind_lettered, kind_haystacks,
    kind_needles, kind_scraps, kind_one_letter, kind_one_text, kind_lines, kind_alike,
    kind_with_aside, kind_in_parts, kind_odd_capital, kind_odd_small, kind_bracketed, kind_masked,
    kind_blanks, kind_doubled, kind_pangrams, kind_with_code_word, kind_with_number_word,
    kind_letter_names;
extern const struct column_kind kind_indexes, kind_numbers, kind_places, kind_whole, kind_shifts,
    kind_long_numbers, kind_with_number, kind_with_numbers, kind_roman, kind_dates, kind_tallies;
extern const struct column_kind kind_marks, kind_spaced_marks, kind_two_symbols, kind_bits,
    kind_ternary, kind_ascii, kind_hexadecimal, kind_morse, kind_braille, kind_semaphore,
    kind_elements, kind_atomic_numbers, kind_squares, kind_square_lines, kind_presses, kind_keys,
    kind_keyboard_rows;

extern const struct method text_pieces[], number_pieces[], code_pieces[]; /* parts.c */
extern const struct method letter_pieces[];                               /* letters.c */

#endif
