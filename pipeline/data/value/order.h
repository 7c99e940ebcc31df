/* The one order of values, for sorting, for the least and greatest, and for comparisons.
 *
 * A known cell is first read as an ordinal. Ordinals can be compared, or turned into bytes that
 * memcmp puts in the same order. Numbers and times come before all text and dates. */
#ifndef DECANT_VALUE_ORDER_H
#define DECANT_VALUE_ORDER_H

#include "pipeline/data/value/quantity.h"

enum ordering {
    ORDER_AUTO,    /* values by what they mean, then text without case and accents */
    ORDER_TEXT,    /* by code points, numbers too */
    ORDER_NATURAL, /* without case and accents, and runs of digits by their value */
    ORDER_LENGTH,  /* in characters */
    ORDER_NUMBER,  /* any other text is refused; the other kinds follow, in their order */
};

/* Their names in a job. */
#define ORDERING_NAMES "auto", "text", "natural", "length", "number", NAMES_OF_OTHER_KINDS

/* What a job says of how to order a column. Set that, then call order_prepare. */
struct order {
    int as;
    struct notation notation;
};

bool order_prepare(struct order *order, struct arena *arena, enum comma comma, struct error *error);

struct ordinal {
    enum ordering ordering; /* ORDER_NUMBER for a number; else how the text is ordered */
    uint8_t form;           /* an enum form, unless the job said how to read it */
    uint32_t unit;          /* equal for one currency or zone; 0 for none */
    union {
        struct number number;
        struct text text; /* for a date, its ISO form, which is in order as text */
    };
};

static inline struct ordinal ordinal_of_number(struct number number) {
    return (struct ordinal){ORDER_NUMBER, FORM_NUMBER, .number = number};
}

/* Whatever the text spells. */
static inline struct ordinal ordinal_of_text(enum ordering ordering, struct text text) {
    return (struct ordinal){ordering, FORM_TEXT, .text = text};
}

/* Letters alone, and no word for a time or a missing value: most text, told at little cost. */
static inline bool is_plainly_text(struct text cell) {
    return text_is_letters(cell) && (cell.size == 1 || form_of_word(cell) == FORM_TEXT);
}

enum number_parsed ordinal_recognise_in_full(struct arena *arena, enum comma comma,
                                             struct text cell, struct ordinal *ordinal);

/* Reads a cell for ORDER_AUTO. Anything but NUMBER_OK says why a number has no place in the order.
 * Here and below, the ordinal may point into the cell or the arena. */
static inline enum number_parsed ordinal_recognise(struct arena *arena, enum comma comma,
                                                   struct text cell, struct ordinal *ordinal) {
    uint64_t count;
    if (!text_to_count(cell, &count))
        return ordinal_recognise_in_full(arena, comma, cell, ordinal);
    *ordinal = ordinal_of_number(number_of((int64_t)count));
    return NUMBER_OK;
}

/* The text of a date's or a timestamp's ordinal, and whether a cell is that for a day already. */
struct text date_in_order(struct arena *arena, struct quantity date);
bool is_iso_date(struct text cell);

/* The quick way to that text, for a cell such as 2021-03-04 09:05:33 or 2021-03-04T09:05:33Z in
 * UTC. */
bool is_iso_timestamp(struct text cell);
struct text iso_timestamp_in_order(struct arena *arena, struct text cell);

/* Negative, zero or positive. */
int ordinal_compare(struct arena *arena, struct ordinal a, struct ordinal b);

/* No ordinal's bytes are the start of another's, so the keys for several columns can be joined. */
void ordinal_add_key(struct buffer *key, struct arena *arena, struct ordinal ordinal,
                     bool is_descending);

/* The same for ASCII text in ORDER_AUTO, going up. */
void plain_text_add_key(struct buffer *key, struct text text);

/* An unknown comes last in either direction. */
void unknown_add_key(struct buffer *key);

#endif
