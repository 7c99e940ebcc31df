#include "pipeline/data/value/census.h"

#include "pipeline/base/unicode.h"

#define ONE(form) (UINT32_C(1) << (form))
#define FROM_TO(first, last) (2 * ONE(last) - ONE(first))
#define AMOUNTS FROM_TO(FORM_NUMBER, FORM_DOUBTFUL_PRICE)
#define TIMES FROM_TO(FORM_TWO_PLACES, FORM_TIME)
#define DATES FROM_TO(FORM_MONTH, FORM_TIMESTAMP)
#define VALUES FROM_TO(FORM_NUMBER, FORM_TIMESTAMP)

#define NEAR_VALUES FROM_TO(FORM_MAYBE_NUMBER, FORM_BROKEN)
#define ANY UINT32_MAX

/* A cell of an `odd` form is in doubt among any of the others. The first rule that fits is told. */
static const struct {
    uint32_t odd;
    uint32_t among;
    enum diagnostic_id doubt;
} rules[] = {
    /* One reading. */
    {ONE(FORM_NUMERIC_DATE), ANY, ABOUT_DATE_ORDER},
    {ONE(FORM_IN_UNITS) | ONE(FORM_YEAR_AND_MONTH), ANY, ABOUT_AMBIGUOUS},
    {ONE(FORM_MAYBE_NUMBER) | ONE(FORM_MAYBE_TIME), VALUES, ABOUT_AMBIGUOUS},
    {ONE(FORM_DOUBTFUL_PRICE), ANY, ABOUT_DECIMAL},
    {ONE(DOUBTFUL_POINT), ONE(OTHER_DECIMAL_MARK), ABOUT_DECIMAL},
    {ONE(FORM_TWO_PLACES), ONE(FORM_THREE_PLACES), ABOUT_DURATION_PLACES},
    {ONE(OTHER_CURRENCY), ANY, ABOUT_UNITS},
    {ONE(OTHER_ZONE), ANY, ABOUT_ZONE},
    /* One type. */
    {ONE(FORM_BROKEN), VALUES, ABOUT_MIXED_TYPES},
    {ONE(FORM_DAY), ONE(FORM_TEXT) | AMOUNTS | TIMES | DATES, ABOUT_MIXED_TYPES},
    {TIMES, AMOUNTS | DATES, ABOUT_MIXED_TYPES},
    {DATES, AMOUNTS, ABOUT_MIXED_TYPES},
    /* A puzzle puts values before other text. */
    {ONE(FORM_TEXT), VALUES, ABOUT_MODE},
    {ONE(FORM_MISSING), VALUES, ABOUT_GAP_ORDER},
};

enum measure_of form_measure(enum form form) {
    return form >= FORM_DAY          ? OF_DATE
           : form >= FORM_TWO_PLACES ? OF_TIME
           : form >= FORM_NUMBER     ? OF_AMOUNT
                                     : OF_TEXT;
}

struct witness witness_of(uint64_t row, struct text cell) {
    struct witness witness = {.row = row};
    cell = utf8_cut(cell, sizeof witness.cell - 1);
    if (cell.size)
        memcpy(witness.cell, cell.data, cell.size);
    return witness;
}

static void meet(struct census *census, unsigned at, const struct witness *witness) {
    if (!(census->met & ONE(at)))
        census->witnesses[at] = *witness;
    census->met |= ONE(at);
}

/* The witness that a cell would be for having that unit, or else the one for its form. */
static unsigned place_for(const struct census *census, unsigned form, uint32_t unit) {
    bool is_timestamp = form == FORM_TIMESTAMP;
    bool has_unit = is_timestamp || form == FORM_PRICE;
    if (has_unit && census->met & ONE(form) && census->units[is_timestamp] != unit)
        return is_timestamp ? OTHER_ZONE : OTHER_CURRENCY;
    return form;
}

void census_add(struct census *census, struct ordinal ordinal, uint64_t row, struct text cell) {
    unsigned at = place_for(census, ordinal.form, ordinal.unit);
    if (census_add_witness(census, at, row, cell) && (at == FORM_PRICE || at == FORM_TIMESTAMP))
        census->units[at == FORM_TIMESTAMP] = ordinal.unit;
}

unsigned decimal_witness(enum comma comma, struct text number) {
    if (comma != COMMA_UNSTATED && comma != COMMA_IS_DECIMAL)
        return WITNESSES;
    enum decimal_sign sign = decimal_sign_of(number);
    return sign == SHOWS_EITHER                                              ? DOUBTFUL_POINT
           : sign == (comma == COMMA_IS_DECIMAL ? SHOWS_POINT : SHOWS_COMMA) ? OTHER_DECIMAL_MARK
                                                                             : WITNESSES;
}

bool census_add_witness(struct census *census, unsigned witness, uint64_t row, struct text cell) {
    TRY(!(census->met & ONE(witness)));
    census->witnesses[witness] = witness_of(row, cell);
    census->met |= ONE(witness);
    return true;
}

void census_merge(struct census *census, const struct census *later) {
    for (unsigned at = 0; at < WITNESSES; at++) {
        if (!(later->met & ONE(at)))
            continue;
        bool has_unit = at == FORM_PRICE || at == FORM_TIMESTAMP;
        uint32_t unit = has_unit ? later->units[at == FORM_TIMESTAMP] : 0;
        if (has_unit && !(census->met & ONE(at)))
            census->units[at == FORM_TIMESTAMP] = unit;
        meet(census, place_for(census, at, unit), &later->witnesses[at]);
    }
}

enum diagnostic_id census_doubt(const struct census *census, enum mode mode,
                                const struct witness **witness) {
    uint32_t met = census->met;

    /* Where every cell is nearly a value, as 12 000 and 9 000 are, it is as if one were. */
    uint32_t others = met & NEAR_VALUES && !(met & ONE(FORM_TEXT)) ? met | ONE(FORM_AMOUNT) : met;
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (!(met & rules[i].odd && others & rules[i].among))
            continue;
        *witness = &census->witnesses[__builtin_ctz(met & rules[i].odd)];
        enum diagnostic_id doubt = rules[i].doubt;
        if (doubt != ABOUT_MODE && doubt != ABOUT_GAP_ORDER)
            return doubt;
        return mode == MODE_DATA       ? ABOUT_MIXED_TYPES
               : mode == MODE_UNSTATED ? ABOUT_MODE
               : doubt == ABOUT_MODE   ? ABOUT_NOTHING
                                       : doubt;
    }
    return ABOUT_NOTHING;
}
