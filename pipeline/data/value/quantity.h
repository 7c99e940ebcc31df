/* The one reader and writer of values as people spell them: amounts, durations, times of day,
 * angles, dates and timestamps. docs/values.md lists the spellings.
 *
 * What a cell means depends on the cell and the notation alone. Every value is an exact number, and
 * lives in the arena that the call was given. */
#ifndef DECANT_VALUE_QUANTITY_H
#define DECANT_VALUE_QUANTITY_H

#include "pipeline/base/number/number.h"
#include "pipeline/data/value/zone.h"

/* Each with what its number counts. */
enum kind {
    KIND_NUMBER,
    KIND_DURATION,  /* seconds */
    KIND_TIME,      /* seconds since midnight */
    KIND_ANGLE,     /* degrees */
    KIND_DATE,      /* seconds since 1970 began, on the clock that the cell goes by */
    KIND_TIMESTAMP, /* the same in UTC */
};

/* Their names in a job, but for the first. */
#define NAMES_OF_OTHER_KINDS "duration", "time", "angle", "date", "timestamp"

enum {
    DAY_SECONDS = 24 * 60 * 60
};

enum date_order {
    DATES_UNSTATED,
    DATES_YMD,
    DATES_DMY,
    DATES_MDY,
};

/* Which of a bank's two marks after an amount makes it negative. */
enum negative_mark {
    NEGATIVE_UNSTATED,
    NEGATIVE_DR,
    NEGATIVE_CR,
};

/* How a step reads and writes its values. Set what the job states, then call notation_prepare. */
struct notation {
    int kind;
    struct text format; /* data is NULL if there is none; likewise */
    struct text zone_name;
    int64_t first_year; /* the earliest that two digits may mean; 0 for the usual */
    int negative;       /* an enum negative_mark */
    int64_t places;
    bool has_places;

    enum comma comma;
    enum date_order order;
    struct text pattern;     /* a format that is no order; for times and dates, in % codes */
    bool has_year;           /* of that pattern */
    bool has_stored_marks;   /* it is a workbook's: see number_format.h */
    const char *unreadable;  /* if that pattern is only fit for writing, what it has wrong */
    const struct zone *zone; /* NULL for UTC */
};

bool notation_prepare(struct notation *notation, struct arena *arena, enum comma comma,
                      struct error *error);

/* How a cell is spelt, as far as that bears on ordering it among others. */
enum form {
    FORM_TEXT,

    /* Text, but worth a word among values. */
    FORM_MISSING,      /* NA */
    FORM_MAYBE_NUMBER, /* (5), 1 234 */
    FORM_MAYBE_TIME,   /* noon, 3:5, 45m */
    FORM_BROKEN,       /* 30 Feb 2021, $5k */
    FORM_IN_UNITS,     /* 1h 30m */
    FORM_NUMERIC_DATE, /* 3/4/21 */

    /* Numbers. The first two are plain ones. */
    FORM_NUMBER,
    FORM_YEAR_AND_MONTH, /* 2020/12 */
    FORM_AMOUNT,         /* 2.499,90 */
    FORM_PRICE,          /* with any unit: $5, 45%, 12°30′ */
    FORM_DOUBTFUL_PRICE, /* €1,250 */

    /* Seconds. */
    FORM_TWO_PLACES, /* 9:05, taken as hours and minutes */
    FORM_THREE_PLACES,
    FORM_TIME, /* with AM or PM */

    FORM_DAY,   /* with no year */
    FORM_MONTH, /* with a year, and no day */
    FORM_DATE,
    FORM_TIMESTAMP,
    FORMS,
};

struct quantity {
    struct number number;
    enum form form;
    bool is_negative; /* as it is written, so also of a zero */
    struct text unit; /* an amount's currency or sign, or what a timestamp's clock goes by */
    bool has_wrong_weekday;
    bool has_unnamed_places; /* 8:30 as a duration, taken as minutes and seconds */
};

/* Reads a cell that is said to be of the notation's kind. The error reads on from "X is". */
bool quantity_read(struct arena *arena, const struct notation *notation, struct text cell,
                   struct quantity *quantity, struct error *error);

/* The quick way for most amounts that are no plain numbers, such as ($1,250.00), 1.250,90 and 45%.
 * They mean the same whether or not the job has asked for one. False for any that needs a closer
 * look. */
bool amount_read_usual(enum comma comma, struct text cell, struct quantity *amount);

/* Fails for a date that lacks its day or its year: that has a place in an order, but is no day. */
bool quantity_is_whole_date(const struct quantity *quantity, struct error *error);

/* Reads a cell that is no plain number, if it can mean only one thing. Otherwise the form is one of
 * those of text. */
struct quantity quantity_recognise(struct arena *arena, enum comma comma, struct text cell);

/* What a number's spelling shows of the decimal mark. */
enum decimal_sign {
    SHOWS_NO_MARK,
    SHOWS_EITHER, /* 1.200 */
    SHOWS_POINT,  /* 1.5 */
    SHOWS_COMMA,  /* 950,5 or 1.350.000 */
};

enum decimal_sign decimal_sign_of(struct text number);

/* What quantity_recognise gives for a cell that has no digit. */
enum form form_of_word(struct text word);

/* The spelling that every step reads: a plain number, or a date or timestamp in ISO form. */
struct text quantity_plain(struct arena *arena, enum kind kind, struct number number);

/* As the notation says. `*is_decimal` is cleared if the result has digits that never end. */
bool quantity_write(struct arena *arena, const struct notation *notation, struct number number,
                    struct text *text, bool *is_decimal, struct error *error);

/* ---- Times of day ---- */

enum half {
    HALF_UNSTATED,
    HALF_AM,
    HALF_PM,
};

/* Removes "am", "PM" or "p.m." from the end of a text that has no other A or P. */
enum half half_remove(struct text *text);

/* Takes an hour of that half to one from 0 to 23. False if the half has none such. */
bool half_apply(enum half half, int64_t *hour);

#endif
