#include "stages/tables/total.h"

#include "stages/shared/subsequences.h"

enum {
    LONGEST_EXACT = 1000, /* in digits, of a sum that is to be rounded in the end */
    SPARE_PLACES = 100,   /* that it then keeps; its size may use up 30, and its terms' errors 20 */
    SURE_PLACES = 20,
};

/* ---- What a total holds ---- */

/* A buffer would do, but for its size and slack. */
struct held {
    uint32_t size;
    uint32_t capacity;
    uint32_t key_size; /* of what follows the least or greatest text, and orders it */
    bool is_rounded;
    char data[];
};

static struct text held_text(const struct total *total) {
    return total->held ? (struct text){total->held->data, total->held->size} : TEXT("");
}

bool total_is_rounded(const struct total *total) {
    return total->held && total->held->is_rounded;
}

static bool append(struct context *context, struct total *total, struct text text) {
    struct text old = held_text(total);
    size_t size = old.size + text.size;
    if (size > LIMIT_RECORD_BYTES)
        return FAIL(context->error, "a group's text has grown past the limit of %d MiB",
                    LIMIT_RECORD_BYTES / MIB);
    if (!total->held || size > total->held->capacity) {
        size_t capacity = MAX(size, total->held ? 2 * (size_t)total->held->capacity : 0);
        bool is_rounded = total_is_rounded(total);
        total->held = ARENA_ROOM(context->arena, struct held, capacity);
        *total->held = (struct held){.capacity = (uint32_t)capacity, .is_rounded = is_rounded};
        memcpy(total->held->data, old.data, old.size);
    }
    if (text.size)
        memmove(total->held->data + old.size, text.data, text.size);
    total->held->size = (uint32_t)size;
    return true;
}

static bool hold_text(struct context *context, struct total *total, struct text text) {
    if (total->held)
        total->held->size = total->held->key_size = 0;
    return !text.size || append(context, total, text);
}

/* A big number lived in the scratch arena, so it is read again from its text. */
struct number total_number(struct context *context, const struct total *total) {
    struct number number = total->number;
    if (number_is_big(number))
        (void)number_parse(context->scratch, held_text(total), COMMA_UNSTATED, &number);
    return number;
}

/* ---- The kinds ---- */

static bool add_joined(struct context *context, struct total *total, struct text text,
                       struct text separator) {
    return (!total->terms || append(context, total, separator)) &&
           append(context, total, cell_or_mark(context, text));
}

/* Thousands of different fractions have a common denominator past any limit. */
bool total_add_number(struct context *context, struct total *total, enum total_kind kind,
                      int64_t places, struct number number) {
    struct arena *arena = context->scratch;
    if (total->terms)
        number = (kind == TOTAL_PRODUCT ? number_multiply
                                        : number_add)(arena, total_number(context, total), number);
    bool must_round =
        places >= 0 && kind == TOTAL_SUM &&
        (total_is_rounded(total) || held_text(total).size > LONGEST_EXACT) &&
        number_compare(number_magnitude(arena, number), number_power(arena, number_of(10), 30)) < 0;
    total->number = must_round ? number_round_to(arena, number, places + SPARE_PLACES) : number;
    if (must_round)
        total->held->is_rounded = true;
    if (!number_is_big(total->number))
        return true;
    if (number_is_too_large(total->number)) {
        explain_number(context, NUMBER_TOO_LARGE);
        if (places < 0 && !number_is_whole(number))
            error_hint(context->error, "To round the total, give places.");
        return false;
    }
    return hold_text(context, total, number_format(arena, total->number));
}

void check_rounding(struct context *context, struct number near, int64_t places) {
    struct arena *arena = context->scratch;
    struct number margin = number_power(arena, number_of(10), -places - SURE_PLACES);
    if (number_compare(number_round_to(arena, number_add(arena, near, margin), places),
                       number_round_to(arena, number_subtract(arena, near, margin), places)))
        report(context, ABOUT_ROUNDING,
               "a total of about %.*s is too near to a half to be rounded with certainty",
               TEXT_ARGS(number_format(arena, number_round_to(arena, near, places + 1))));
}

/* Whether number_format gives its text back, which then need not be held. */
static bool is_spelt_plainly(const struct contribution *term) {
    uint64_t count;
    return term->value.ordering == ORDER_NUMBER && text_to_count(term->text, &count) &&
           term->text.data[0] != '0' && term->value.number.denominator == 1 &&
           term->value.number.numerator == (int64_t)count;
}

/* A small number is compared as it is. Any other value has its sort key kept after its text. */
static bool add_extreme(struct context *context, struct total *total, enum total_kind kind,
                        const struct contribution *term) {
    bool is_small = term->value.ordering == ORDER_NUMBER && !number_is_big(term->value.number);
    size_t key_size = total->held ? total->held->key_size : 0;
    struct buffer key = buffer_in(context->scratch);
    if (!is_small || key_size)
        ordinal_add_key(&key, context->scratch, term->value, false);
    if (total->terms) {
        struct buffer held = buffer_in(context->scratch);
        if (key_size)
            buffer_add(&held, (struct text){total->held->data + total->held->size, key_size});
        else if (!is_small)
            ordinal_add_key(&held, context->scratch, ordinal_of_number(total->number), false);
        int order = key.size ? text_compare(buffer_text(&key), buffer_text(&held))
                             : number_compare(term->value.number, total->number);
        if (kind == TOTAL_MIN ? order >= 0 : order <= 0)
            return true;
    }
    total->number = is_small ? term->value.number : number_of(0);
    if (is_small)
        return hold_text(context, total, is_spelt_plainly(term) ? TEXT("") : term->text);
    TRY(hold_text(context, total, term->text) && append(context, total, buffer_text(&key)));
    total->held->key_size = (uint32_t)key.size;
    total->held->size -= total->held->key_size;
    return true;
}

static bool add_commonest(struct context *context, struct total *total,
                          const struct contribution *term) {
    if (term->repeats < total->number.numerator)
        return true;
    total->number.numerator++;
    return hold_text(context, total, term->text);
}

static bool add_common(struct context *context, struct total *total, struct text text) {
    struct spelling other = spelling_of(context, UNIT_LETTER, text);
    struct spelling held =
        total->terms ? spelling_of(context, UNIT_LETTER, held_text(total)) : other;
    spelling_note_unknowns(context, held, other);
    place_list shared = places_in_any_order(context, held, other, false);
    return hold_text(context, total,
                     places_report(context, held, UNIT_LETTER, shared, REPORT_LETTERS));
}

/* ---- Any kind ---- */

bool contribution_read(struct context *context, const struct total_rule *rule,
                       const struct order *order, struct contribution *term) {
    *term = (struct contribution){.text = term->text};
    bool is_arithmetic = total_is_arithmetic(rule->kind);
    if (!term->text.size || (!is_arithmetic && !total_is_extreme(rule->kind)))
        return true;
    if (is_arithmetic && (order->as < ORDER_NUMBER || order->notation.kind >= KIND_DATE))
        return read_amount(context, rule->field, term->text, &term->value);
    return read_ordinal(context, rule->field, order, term->text, &term->value);
}

static bool add_known(struct context *context, struct total *total, const struct total_rule *rule,
                      const struct contribution *term) {
    enum total_kind kind = rule->kind;
    if (term->value.form == FORM_PRICE) {
        total->currency = total->currency ? total->currency : term->value.unit;
        if (total->currency != term->value.unit)
            report_cell(context, ABOUT_UNITS, rule->field, term->text);
    }
    if (kind == TOTAL_SUM || kind == TOTAL_PRODUCT)
        return total_add_number(context, total, kind, rule->places, term->value.number);
    if (total_is_arithmetic(kind))
        return statistic_add(context, total, rule, term->value.number);
    if (total_is_extreme(kind))
        return add_extreme(context, total, kind, term);
    if (kind == TOTAL_COMMON)
        return add_common(context, total, term->text);
    if (kind == TOTAL_COMMONEST)
        return add_commonest(context, total, term);
    total->number.numerator += !term->repeats;
    return true;
}

APART static bool add(struct context *context, struct total *total, const struct total_rule *rule,
                      const struct contribution *term) {
    struct text separator = rule->separator;
    switch (rule->kind) {
    case TOTAL_CONCATENATE:
        return add_joined(context, total, term->text, separator);
    case TOTAL_LIST:
        return add_joined(context, total, term->text, TEXT(" "));
    case TOTAL_DISTINCT:
        return term->repeats ||
               add_joined(context, total, term->text, separator.data ? separator : TEXT(" "));
    case TOTAL_FIRST:
        return total->terms || hold_text(context, total, term->text);
    case TOTAL_LAST:
        return hold_text(context, total, term->text);
    default:
        return add_known(context, total, rule, term);
    }
}

/* Most sums are of small numbers with as many decimals as each other. */
static bool add_simply(struct total *total, enum total_kind kind, const struct contribution *term) {
    struct number number = term->value.number;
    int64_t sum;
    TRY((kind == TOTAL_SUM || kind == TOTAL_MEAN) && term->value.form == FORM_NUMBER &&
        !number_is_big(number) &&
        (number.denominator == total->number.denominator || !total->terms) &&
        !__builtin_add_overflow(total->number.numerator, number.numerator, &sum) &&
        sum != INT64_MIN);
    total->number = number_ratio(sum, number.denominator);
    return true;
}

bool total_add(struct context *context, struct total *total, const struct total_rule *rule,
               const struct contribution *term) {
    if (total->terms == UNKNOWN_TERMS ||
        (!term->text.size && total_needs_every_value(rule->kind))) {
        total->terms = UNKNOWN_TERMS;
        return true;
    }
    TRY(rule->kind == TOTAL_COUNT || add_simply(total, rule->kind, term) ||
        add(context, total, rule, term));
    return ++total->terms < UNKNOWN_TERMS ||
           FAIL(context->error, "a group is past the limit of 4 billion rows");
}

struct text total_text(struct context *context, const struct total *total,
                       const struct total_rule *rule, const struct number *own) {
    enum total_kind kind = rule->kind;
    struct number result;
    if (total->terms == UNKNOWN_TERMS)
        return TEXT("");
    if (total_is_arithmetic(kind) && kind >= TOTAL_MEAN)
        return statistic_of(context, total, rule, own, &result)
                   ? number_format(context->scratch, result)
                   : TEXT("");
    if (kind == TOTAL_SUM && total_is_rounded(total)) {
        check_rounding(context, total_number(context, total), rule->places);
        return number_format(
            context->scratch,
            number_round_to(context->scratch, total_number(context, total), rule->places));
    }
    if (kind == TOTAL_COUNT || kind == TOTAL_COUNT_DISTINCT)
        return count_text(context,
                          kind == TOTAL_COUNT ? total->terms : (uint64_t)total->number.numerator);
    /* A total with no terms has a denominator of 0 too, and no text. */
    if ((total_is_arithmetic(kind) || (total_is_extreme(kind) && !held_text(total).size)) &&
        !number_is_big(total->number))
        return number_format(context->scratch, total->number);
    return held_text(total);
}
