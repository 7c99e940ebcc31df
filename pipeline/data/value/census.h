/* The rule for a column that has no type: it is read by its spelling where its cells are of one
 * type and have one reading, and is otherwise in doubt. A census notes the first cell of each form
 * that a step has met. No cell's value depends on the others; only the doubt does. */
#ifndef DECANT_VALUE_CENSUS_H
#define DECANT_VALUE_CENSUS_H

#include "pipeline/base/diagnostic.h"
#include "pipeline/data/value/conventions.h"
#include "pipeline/data/value/order.h"

/* What can be ordered together. */
enum measure_of {
    OF_TEXT,
    OF_AMOUNT,
    OF_TIME,
    OF_DATE,
};

enum measure_of form_measure(enum form form);

/* The first cell of some form. */
struct witness {
    uint64_t row;
    char cell[QUOTED_SIZE]; /* its start */
};

struct witness witness_of(uint64_t row, struct text cell);

/* Beside the forms: a price in a second currency, a timestamp on a second clock, and the two cells
 * that show a decimal mark to be in doubt. */
enum {
    OTHER_CURRENCY = FORMS,
    OTHER_ZONE,
    DOUBTFUL_POINT,
    OTHER_DECIMAL_MARK,
    WITNESSES,
};

/* A census is empty once `met` is 0. */
struct census {
    uint32_t met;      /* a bit for each witness */
    uint32_t units[2]; /* of the first price and of the first timestamp */
    struct witness witnesses[WITNESSES];
};

static inline bool census_has_seen(const struct census *census, struct ordinal ordinal) {
    return !ordinal.unit && census->met >> ordinal.form & 1;
}

/* For a cell that is ordered among the others. */
void census_add(struct census *census, struct ordinal ordinal, uint64_t row, struct text cell);

/* The witness that a number is, read with `comma`, about its column's decimal mark; or WITNESSES.
 */
unsigned decimal_witness(enum comma comma, struct text number);
/* False if it has that witness already. */
bool census_add_witness(struct census *census, unsigned witness, uint64_t row, struct text cell);

/* Adds a census of later rows. */
void census_merge(struct census *census, const struct census *later);

/* The first doubt, and a cell that gives rise to it; or ABOUT_NOTHING. */
enum diagnostic_id census_doubt(const struct census *census, enum mode mode,
                                const struct witness **witness);

#endif
