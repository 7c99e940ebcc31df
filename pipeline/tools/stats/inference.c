/* Each cell rules out the readings that it does not fit. Of those that are left, the forms that the
 * cells have by their spelling choose one: 0905 fits a time, but does not look like one. */
#include "pipeline/tools/stats/inference.h"

#include <inttypes.h>

#include "pipeline/base/json_tree.h"
#include "pipeline/base/memory.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/value/calendar.h"

#define HAS(evidence, witness) ((evidence)->census.met >> (witness)&1)

enum trial_reading {
    AS_BOOLEAN,
    AS_POINT_NUMBER,
    AS_COMMA_NUMBER,
    AS_EITHER_NUMBER,
    AS_ANGLE,
    AS_TIME,
    AS_DURATION,
    AS_DATE,
    AS_DMY_DATE,
    AS_MDY_DATE,
    AS_TIMESTAMP,
    AS_DMY_TIMESTAMP,
    AS_MDY_TIMESTAMP,
    READINGS,
};

static const struct type readings[READINGS] = {
    [AS_BOOLEAN] = {TYPE_BOOLEAN, .notation.kind = KIND_NUMBER},
    [AS_POINT_NUMBER] = {TYPE_NUMBER,
                         .notation = {.negative = NEGATIVE_DR, .comma = COMMA_GROUPS_THOUSANDS}},
    [AS_COMMA_NUMBER] = {TYPE_NUMBER,
                         .notation = {.negative = NEGATIVE_DR, .comma = COMMA_IS_DECIMAL}},
    [AS_EITHER_NUMBER] = {TYPE_NUMBER, .notation = {.negative = NEGATIVE_DR,
                                                    .comma = COMMA_OR_POINT_IS_DECIMAL}},
    [AS_ANGLE] = {TYPE_ANGLE, .notation.kind = KIND_ANGLE},
    [AS_TIME] = {TYPE_TIME, .notation.kind = KIND_TIME},
    [AS_DURATION] = {TYPE_DURATION, .notation.kind = KIND_DURATION},
    [AS_DATE] = {TYPE_DATE, .notation.kind = KIND_DATE},
    [AS_DMY_DATE] = {TYPE_DATE, .notation = {KIND_DATE, .order = DATES_DMY}},
    [AS_MDY_DATE] = {TYPE_DATE, .notation = {KIND_DATE, .order = DATES_MDY}},
    [AS_TIMESTAMP] = {TYPE_TIMESTAMP, .notation.kind = KIND_TIMESTAMP},
    [AS_DMY_TIMESTAMP] = {TYPE_TIMESTAMP, .notation = {KIND_TIMESTAMP, .order = DATES_DMY}},
    [AS_MDY_TIMESTAMP] = {TYPE_TIMESTAMP, .notation = {KIND_TIMESTAMP, .order = DATES_MDY}},
};

static bool fits(const struct evidence *evidence, enum trial_reading reading) {
    return !(evidence->misfits >> reading & 1);
}

/* ---- The cells ---- */

static bool is_missing(struct evidence *evidence, struct arena *arena, struct text cell) {
    TRY(is_word_for_missing(cell));
    FOR_EACH (word, evidence->missing)
        if (text_equal(*word, cell))
            return true;
    TRY(evidence->missing.count < MOST_MISSING_WORDS);
    *LIST_PUSH(arena, evidence->missing) = arena_text(arena, cell);
    return true;
}

static void try_readings(struct evidence *evidence, struct arena *scratch, struct text cell) {
    for (enum trial_reading reading = 0; reading < READINGS; reading++) {
        struct quantity value;
        struct moment moment;
        struct error unread;
        if (!fits(evidence, reading))
            continue;
        bool is_read = type_read(scratch, &readings[reading], cell, &value, &unread) &&
                       (readings[reading].name != TYPE_DATE ||
                        (moment_of(scratch, value.number, &moment) && !moment.seconds));
        evidence->misfits |= (uint32_t)!is_read << reading;
        evidence->has_local_time |=
            is_read && readings[reading].name == TYPE_TIMESTAMP && text_is(value.unit, "local");
    }
}

static bool needs_negative(struct arena *scratch, struct text cell) {
    struct type without = readings[AS_EITHER_NUMBER];
    struct quantity value;
    struct error unread;
    without.notation.negative = NEGATIVE_UNSTATED;
    return type_read(scratch, &readings[AS_EITHER_NUMBER], cell, &value, &unread) &&
           !type_read(scratch, &without, cell, &value, &unread);
}

static bool is_json_object(struct arena *scratch, struct text cell) {
    return cell.data[0] == '{' && json_parse(scratch, cell);
}

void evidence_add(struct evidence *evidence, struct arena *arena, struct arena *scratch,
                  struct text cell, uint64_t row) {
    if (is_missing(evidence, arena, cell))
        return;
    struct ordinal ordinal;
    enum number_parsed parsed = ordinal_recognise(scratch, COMMA_UNSTATED, cell, &ordinal);
    bool is_ambiguous = parsed == NUMBER_AMBIGUOUS || ordinal.form == FORM_DOUBTFUL_PRICE;
    enum decimal_sign sign = decimal_sign_of(cell);
    if (is_ambiguous)
        ordinal.form = ordinal.unit ? FORM_PRICE : FORM_AMOUNT;
    evidence->needs_decimal |= is_ambiguous;
    if ((is_ambiguous || sign == SHOWS_EITHER) && !evidence->ambiguous.row)
        evidence->ambiguous = witness_of(row, cell);
    census_add(&evidence->census, ordinal, row, cell);
    evidence->signs |= 1U << sign;
    evidence->has_code |= cell.size > 1 && cell.data[0] == '0' && ascii_is_digit(cell.data[1]) &&
                          ordinal.form == FORM_NUMBER;
    if (ordinal.form == FORM_MAYBE_NUMBER && needs_negative(scratch, cell))
        *(text_contains(unicode_fold(scratch, cell, FOLD_CASE), TEXT("dr"))
              ? &evidence->has_debit
              : &evidence->has_credit) = true;
    evidence->has_other_than_json = evidence->has_other_than_json || !is_json_object(scratch, cell);
    evidence->has_fraction |= ordinal.form == FORM_NUMBER && text_contains(cell, TEXT("/"));
    evidence->has_tenths |= ordinal.form == FORM_TWO_PLACES && text_contains(cell, TEXT("."));
    bool has_small_letters = false;
    for (size_t i = 0; ordinal.form == FORM_TEXT && i < cell.size; i++)
        has_small_letters |= cell.data[i] >= 'a' && cell.data[i] <= 'z';
    evidence->has_small_letters |= has_small_letters;
    evidence->has_gap |= !has_small_letters && text_contains(cell, TEXT("?"));
    /* Plain digits fit most readings, and look like none but a number's. */
    if (ordinal.form == FORM_NUMBER || ordinal.form == FORM_TEXT)
        evidence->misfits |= UINT32_MAX << (ordinal.form == FORM_TEXT ? AS_POINT_NUMBER : AS_TIME);
    try_readings(evidence, scratch, cell);
}

/* ---- The column ---- */

static const char *first_of(const struct evidence *evidence, unsigned witness,
                            struct arena *arena) {
    const struct witness *cell = &evidence->census.witnesses[witness];
    return arena_format(arena, "%s in row %" PRIu64, QUOTED(text_of(cell->cell)), cell->row);
}

static bool is_of_numbers(const struct evidence *evidence) {
    return evidence->census.met && !evidence->has_code && !HAS(evidence, FORM_YEAR_AND_MONTH) &&
           (fits(evidence, AS_POINT_NUMBER) || fits(evidence, AS_COMMA_NUMBER) ||
            fits(evidence, AS_EITHER_NUMBER));
}

char evidence_decimal(const struct evidence *evidence) {
    bool has_point = evidence->signs >> SHOWS_POINT & 1;
    bool has_comma = evidence->signs >> SHOWS_COMMA & 1;
    return (char)(!is_of_numbers(evidence) || has_point == has_comma ? '\0'
                  : has_point                                        ? '.'
                                                                     : ',');
}

static struct inferred_type infer_number(const struct evidence *evidence, enum comma comma,
                                         struct arena *arena) {
    static const char *const decimals[] = {[AS_POINT_NUMBER] = "decimal: '.'",
                                           [AS_COMMA_NUMBER] = "decimal: ','",
                                           [AS_EITHER_NUMBER] = "decimal: both"};
    struct inferred_type type = {.name = TYPE_NUMBER};
    char own = evidence_decimal(evidence);
    enum trial_reading usual =
        (enum trial_reading)(AS_POINT_NUMBER + comma - COMMA_GROUPS_THOUSANDS);
    bool shows_both = !own && evidence->signs >> SHOWS_POINT & 1;
    enum trial_reading reading = shows_both                       ? AS_EITHER_NUMBER
                                 : own == ','                     ? AS_COMMA_NUMBER
                                 : own && evidence->ambiguous.row ? AS_POINT_NUMBER
                                                                  : usual;
    for (enum trial_reading other = AS_POINT_NUMBER; !fits(evidence, reading); other++)
        reading = other;
    if (reading != usual)
        type.options = decimals[reading];

    if (HAS(evidence, OTHER_CURRENCY))
        return (struct inferred_type){
            TYPE_NONE, .choice = arena_format(
                           arena, "%s has another unit. If only the amounts count, it is a number.",
                           first_of(evidence, OTHER_CURRENCY, arena))};
    if (evidence->has_fraction)
        type.choice = "Or text, if a cell with a / in it is no fraction.";
    if (evidence->ambiguous.row && (reading == AS_COMMA_NUMBER || !own))
        type.choice = arena_format(
            arena, "With decimal: '%c', %s in row %" PRIu64 " would be another number.",
            reading == AS_COMMA_NUMBER ? '.' : ',', QUOTED(text_of(evidence->ambiguous.cell)),
            evidence->ambiguous.row);
    if (shows_both)
        type.choice = "Some cells have a decimal point, and others a decimal comma.";
    if (!HAS(evidence, FORM_MAYBE_NUMBER))
        return type;
    struct text cell = text_of(evidence->census.witnesses[FORM_MAYBE_NUMBER].cell);
    if (evidence->has_debit || evidence->has_credit) {
        /* Where only the credits are marked, as for a credit card, they are the negative ones. */
        type.options = arena_format(arena, "%s%snegative: %s", type.options ? type.options : "",
                                    type.options ? ", " : "", evidence->has_debit ? "DR" : "CR");
        type.choice = evidence->has_debit ? "Or negative: CR, if the credits are the negative ones."
                                          : "Or negative: DR, if the credits are positive too.";
    } else {
        type.choice = arena_format(arena, "Or text, if %s is no one number.", QUOTED(cell));
    }
    return type;
}

static struct inferred_type infer_date(const struct evidence *evidence, enum trial_reading first,
                                       enum comma comma, struct arena *arena) {
    struct inferred_type type = {.name = readings[first].name};
    bool is_dmy = fits(evidence, first + 1);
    bool is_mdy = fits(evidence, first + 2);
    if (type.name == TYPE_TIMESTAMP && evidence->has_local_time)
        type.choice = "Times with no offset are taken as UTC. If they are local, give a zone such "
                      "as Europe/Oslo.";
    if (fits(evidence, first))
        return type;
    /* Those who put the month first write slashes, and a decimal point. */
    const char *cell = evidence->census.witnesses[FORM_NUMERIC_DATE].cell;
    bool takes_mdy = is_mdy && (!is_dmy || (comma == COMMA_GROUPS_THOUSANDS && strchr(cell, '/')));
    type.options = takes_mdy ? "format: mdy" : "format: dmy";
    type.is_unsettled = is_dmy && is_mdy;
    if (type.is_unsettled)
        type.choice =
            arena_format(arena, "A guess: every date also fits %s, as %s does.",
                         takes_mdy ? "dmy, with the day first" : "mdy, with the month first",
                         QUOTED(text_of(cell)));
    return type;
}

static struct inferred_type infer_time(const struct evidence *evidence) {
    bool has_two_places = HAS(evidence, FORM_TWO_PLACES);
    bool has_three_places = HAS(evidence, FORM_THREE_PLACES);
    if (fits(evidence, AS_TIME) && !fits(evidence, AS_DURATION))
        return (struct inferred_type){.name = TYPE_TIME};
    if (fits(evidence, AS_TIME) && !evidence->has_tenths && !(has_two_places && has_three_places))
        return (struct inferred_type){
            TYPE_TIME,
            .choice =
                has_two_places
                    ? "Or {as: duration, format: H:MM}, or M:SS, if these are lengths of time."
                    : "Or duration, if these are lengths of time."};
    bool has_seconds = evidence->has_tenths || has_three_places;
    struct inferred_type type = {.name = TYPE_DURATION};
    if (has_two_places)
        type.options = has_seconds ? "format: M:SS" : "format: H:MM";
    type.is_unsettled = has_two_places && !evidence->has_tenths;
    if (type.is_unsettled)
        type.choice = has_seconds ? "A guess: two places could also be H:MM."
                                  : "A guess: two places could also be M:SS.";
    return type;
}

static struct inferred_type infer_values(const struct evidence *evidence, enum comma comma,
                                         struct arena *arena) {
    if (HAS(evidence, FORM_TEXT))
        return (struct inferred_type){.name =
                                          fits(evidence, AS_BOOLEAN) ? TYPE_BOOLEAN : TYPE_TEXT};
    if (is_of_numbers(evidence))
        return infer_number(evidence, comma, arena);
    if (fits(evidence, AS_ANGLE) && HAS(evidence, FORM_PRICE))
        return (struct inferred_type){.name = TYPE_ANGLE};
    for (enum trial_reading first = AS_DATE; first < READINGS; first += AS_TIMESTAMP - AS_DATE)
        if (fits(evidence, first) || (HAS(evidence, FORM_NUMERIC_DATE) &&
                                      (fits(evidence, first + 1) || fits(evidence, first + 2))))
            return infer_date(evidence, first, comma, arena);
    bool has_time = HAS(evidence, FORM_TWO_PLACES) || HAS(evidence, FORM_THREE_PLACES) ||
                    HAS(evidence, FORM_TIME) || HAS(evidence, FORM_IN_UNITS);
    if (has_time && (fits(evidence, AS_TIME) || fits(evidence, AS_DURATION)))
        return infer_time(evidence);
    return (struct inferred_type){.name = TYPE_TEXT};
}

/* Text would hide that a column of values has a slip in it, so that is left with no type. */
struct inferred_type infer_type(const struct evidence *evidence, enum comma comma,
                                struct arena *arena) {
    if (!evidence->census.met)
        return (struct inferred_type){TYPE_NONE, .choice = "It has no cell to go by."};
    struct inferred_type type = infer_values(evidence, comma, arena);
    if (type.name > TYPE_TEXT)
        type.marks = evidence->missing;
    if (type.name != TYPE_TEXT)
        return type;
    uint32_t values = evidence->census.met & ((1U << FORMS) - 1) & ~(1U << FORM_TEXT);
    if (evidence->has_code && !HAS(evidence, FORM_TEXT))
        type.choice = "Or number, if the zeros at the start do not count.";
    else if (values && !HAS(evidence, FORM_TEXT))
        type = (struct inferred_type){
            TYPE_NONE,
            .choice = arena_format(arena, "No one type fits all its cells, such as %s.",
                                   first_of(evidence, (unsigned)__builtin_ctz(values), arena))};
    return type;
}
