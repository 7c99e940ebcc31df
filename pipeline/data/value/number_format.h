/* A spreadsheet's number formats, such as "$#,##0.00", "0.0%" or "0;[Red](0)". quantity_write
 * follows them, for a job's `format` and for a workbook's cells alike.
 *
 * A job writes the marks that it wants to see, as in "#.##0,00". A workbook always stores a point
 * for the decimals and a comma for the thousands, and its notation `has_stored_marks`. */
#ifndef DECANT_VALUE_NUMBER_FORMAT_H
#define DECANT_VALUE_NUMBER_FORMAT_H

#include "pipeline/data/value/quantity.h"

enum lexeme_kind {
    LEXEME_LITERAL, /* in quotes or after a backslash; empty for padding */
    LEXEME_SLOT,    /* for a digit: 0, # or ? */
    LEXEME_SIGN,    /* any other character */
    LEXEME_BRACKET, /* what stands within [ ]: a colour, a condition, or elapsed time */
    LEXEME_GENERAL,
};

struct format_lexeme {
    enum lexeme_kind kind;
    struct text text;
};

/* Takes the next lexeme of a section. False at the ";" that ends it, or at the end of the format.
 */
bool take_format_lexeme(struct text *rest, struct format_lexeme *lexeme);

/* To how many digits the notation pads a number, if that is all it does but for dashes and spaces,
 * as "00000" does for a postal code. Otherwise 0. */
size_t code_width(struct arena *arena, const struct notation *notation, struct number number);

#endif
