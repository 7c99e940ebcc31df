/* What all aggregates share, and those that count, join or choose among their values. */
#include "stages/tables/total.h"

#include "stages/shared/keys.h"
#include "stages/shared/subsequences.h"

static bool count_terms(struct context *context, struct total *total, uint32_t more) {
    return (!__builtin_add_overflow(total->terms, more, &total->terms) &&
            total->terms != UNKNOWN_TERMS) ||
           FAIL(context->error, "a group is past the limit of 4 billion rows");
}

void total_note_unit(struct context *context, struct total *total, const struct total_rule *rule,
                     const struct contribution *term) {
    if (term->value.form != FORM_PRICE)
        return;
    total->currency = total->currency ? total->currency : term->value.unit;
    if (total->currency != term->value.unit)
        report_cell(context, ABOUT_UNITS, rule->field, term->text);
}

bool total_add(struct context *context, struct total *total, const struct total_rule *rule,
               const struct contribution *term) {
    if (total->terms == UNKNOWN_TERMS ||
        (!term->text.size && rule->aggregate->blank == BLANK_SPOILS)) {
        total->terms = UNKNOWN_TERMS;
        return true;
    }
    total_note_unit(context, total, rule, term);
    return rule->aggregate->add(context, total, rule, term) && count_terms(context, total, 1);
}

bool total_merge(struct context *context, struct total *total, const struct total_rule *rule,
                 const struct total *other) {
    if (total->terms == UNKNOWN_TERMS || other->terms == UNKNOWN_TERMS) {
        total->terms = UNKNOWN_TERMS;
        return true;
    }
    return !other->terms || (rule->aggregate->merge(context, total, rule, other) &&
                             count_terms(context, total, other->terms));
}

struct text total_text(struct context *context, const struct total *total,
                       const struct total_rule *rule, const struct contribution *term) {
    return total->terms == UNKNOWN_TERMS ? TEXT("")
           : rule->aggregate->finish     ? rule->aggregate->finish(context, total, rule)
                                         : rule->aggregate->finish_for(context, total, rule, term);
}

/* ---- Held text ---- */

static bool append(struct context *context, struct total *total, struct text text) {
    struct text old = held_text(total);
    size_t size = old.size + text.size;
    if (size > LIMIT_RECORD_BYTES)
        return FAIL(context->error, "a group's text has grown past the limit of %d MiB",
                    LIMIT_RECORD_BYTES / MIB);
    if (!total->held || size > total->held->capacity) {
        size_t capacity = MAX(size, total->held ? 2 * (size_t)total->held->capacity : 0);
        bool is_rounded = total->held && total->held->is_rounded;
        total->held = ARENA_ROOM(context->arena, struct held, capacity);
        *total->held = (struct held){.capacity = (uint32_t)capacity, .is_rounded = is_rounded};
        memcpy(total->held->data, old.data, old.size);
    }
    if (text.size)
        memmove(total->held->data + old.size, text.data, text.size);
    total->held->size = (uint32_t)size;
    return true;
}

bool hold_text(struct context *context, struct total *total, struct text text) {
    if (total->held)
        total->held->size = total->held->key_size = 0;
    return !text.size || append(context, total, text);
}

static struct text finish_held(struct context *context, const struct total *total,
                               const struct total_rule *rule) {
    (void)context, (void)rule;
    return held_text(total);
}

/* ---- Counting ---- */

static bool add_nothing(struct context *context, struct total *total, const struct total_rule *rule,
                        const struct contribution *term) {
    (void)context, (void)total, (void)rule, (void)term;
    return true;
}

static bool merge_nothing(struct context *context, struct total *total,
                          const struct total_rule *rule, const struct total *other) {
    (void)context, (void)total, (void)rule, (void)other;
    return true;
}

static struct text finish_count(struct context *context, const struct total *total,
                                const struct total_rule *rule) {
    return count_text(context, rule->aggregate == &aggregate_count_distinct
                                   ? (uint64_t)total->number.numerator
                                   : total->terms);
}

static inline bool only_counts(struct total *total, struct number number) {
    (void)total, (void)number;
    return true;
}

static size_t count_usual(const struct column_of_terms *terms, size_t from) {
    return add_each(terms, from, only_counts);
}

const struct aggregate aggregate_count = {
    .add = add_nothing, merge_nothing, finish_count, count_usual, .remove = add_nothing};

struct repeats {
    struct text_set *values; /* each after the address of the total that has had it */
    LIST(struct sighting_of_value {
        uint32_t times;
        bool has_look; /* it was seen, or one that looks like it */
    })
    sightings;
};

size_t repeats_bytes(const struct repeats *repeats) {
    return text_set_bytes(repeats->values);
}

/* It moves with the next call. */
static struct sighting_of_value *sighting_of(struct context *context, const struct total *total,
                                             const struct total_rule *rule, struct text value) {
    uintptr_t place = (uintptr_t)total;
    struct buffer entry = buffer_in(context->scratch);
    buffer_add(&entry, (struct text){(const char *)&place, sizeof place});
    buffer_add(&entry, value);
    if (!*rule->repeats) {
        *rule->repeats = ARENA_NEW(context->arena, struct repeats, 1);
        (*rule->repeats)->values = text_set_in(context->arena);
    }
    struct repeats *repeats = *rule->repeats;
    size_t number = text_set_add(repeats->values, buffer_text(&entry));
    if (number == repeats->sightings.count)
        (void)LIST_PUSH(context->arena, repeats->sightings);
    return &repeats->sightings.items[number];
}

/* How often the total has had the value before. */
static uint32_t count_repeats(struct context *context, struct total *total,
                              const struct total_rule *rule, const struct contribution *term) {
    struct text key = key_text(context, rule->field, NULL, 0, term->text);
    uint32_t repeats = sighting_of(context, total, rule, key)->times++;
    if (!repeats) {
        struct sighting_of_value *alike =
            sighting_of(context, total, rule, unicode_as_seen(context->scratch, key));
        if (alike->has_look)
            report_cell(context, ABOUT_LOOKALIKE, rule->field, term->text);
        alike->has_look = true;
    }
    return repeats;
}

static bool add_if_new(struct context *context, struct total *total, const struct total_rule *rule,
                       const struct contribution *term) {
    total->number.numerator += !count_repeats(context, total, rule, term);
    return true;
}

static bool add_commonest(struct context *context, struct total *total,
                          const struct total_rule *rule, const struct contribution *term) {
    if (count_repeats(context, total, rule, term) < total->number.numerator)
        return true;
    total->number.numerator++;
    return hold_text(context, total, term->text);
}

const struct aggregate aggregate_count_distinct = {
    .add = add_if_new, .finish = finish_count, .may_doubt = true};
const struct aggregate aggregate_commonest = {
    .yields = YIELDS_VALUE, .add = add_commonest, .finish = finish_held, .may_doubt = true};

/* ---- Joining ---- */

static bool add_joined(struct context *context, struct total *total, const struct total_rule *rule,
                       const struct contribution *term) {
    bool has_spaces = rule->aggregate == &aggregate_list ||
                      (rule->aggregate == &aggregate_distinct && !rule->separator.data);
    return (!total->terms || append(context, total, has_spaces ? TEXT(" ") : rule->separator)) &&
           append(context, total, cell_or_mark(context, term->text));
}

static bool add_distinct(struct context *context, struct total *total,
                         const struct total_rule *rule, const struct contribution *term) {
    return (term->text.size && count_repeats(context, total, rule, term)) ||
           add_joined(context, total, rule, term);
}

static bool add_common(struct context *context, struct total *total, const struct total_rule *rule,
                       const struct contribution *term) {
    (void)rule;
    struct spelling other = spelling_of(context, UNIT_LETTER, term->text);
    struct spelling held =
        total->terms ? spelling_of(context, UNIT_LETTER, held_text(total)) : other;
    spelling_note_unknowns(context, held, other);
    place_list shared = places_in_any_order(context, held, other, false);
    return hold_text(context, total,
                     places_report(context, held, UNIT_LETTER, shared, REPORT_LETTERS));
}

const struct aggregate aggregate_concatenate = {
    .blank = BLANK_IS_JOINED, YIELDS_TEXT, .add = add_joined, .finish = finish_held};
const struct aggregate aggregate_list = {
    .blank = BLANK_IS_SHOWN, YIELDS_TEXT, .add = add_joined, .finish = finish_held};
const struct aggregate aggregate_distinct = {.blank = BLANK_IS_SHOWN,
                                             YIELDS_TEXT,
                                             .add = add_distinct,
                                             .finish = finish_held,
                                             .may_doubt = true};
const struct aggregate aggregate_common = {
    .yields = YIELDS_TEXT, .add = add_common, .finish = finish_held, .may_doubt = true};

/* ---- Choosing ---- */

static bool add_first(struct context *context, struct total *total, const struct total_rule *rule,
                      const struct contribution *term) {
    (void)rule;
    return total->terms || hold_text(context, total, term->text);
}

static bool add_last(struct context *context, struct total *total, const struct total_rule *rule,
                     const struct contribution *term) {
    (void)rule;
    return hold_text(context, total, term->text);
}

static bool always_outlasts(struct arena *arena, const struct contribution *earlier,
                            const struct contribution *later) {
    (void)arena, (void)earlier, (void)later;
    return true;
}

static bool never_outlasts(struct arena *arena, const struct contribution *earlier,
                           const struct contribution *later) {
    return !always_outlasts(arena, earlier, later);
}

const struct aggregate aggregate_first = {.blank = BLANK_IS_VALUE,
                                          YIELDS_VALUE,
                                          .add = add_first,
                                          .finish = finish_held,
                                          count_usual,
                                          .outlasts = always_outlasts};
const struct aggregate aggregate_last = {.blank = BLANK_IS_VALUE,
                                         YIELDS_VALUE,
                                         .add = add_last,
                                         .finish = finish_held,
                                         .outlasts = never_outlasts};

/* Whether number_format gives its text back, which then need not be held. */
static bool is_spelt_plainly(const struct contribution *term) {
    uint64_t count;
    return term->value.ordering == ORDER_NUMBER && text_to_count(term->text, &count) &&
           term->text.data[0] != '0' && term->value.number.denominator == 1 &&
           term->value.number.numerator == (int64_t)count;
}

/* A small number is compared as it is. Any other value has its sort key kept after its text. */
APART static bool add_by_key(struct context *context, struct total *total,
                             const struct total_rule *rule, const struct contribution *term) {
    bool is_small = term->value.ordering == ORDER_NUMBER && !number_is_big(term->value.number);
    struct buffer key = buffer_in(context->scratch);
    struct buffer held = buffer_in(context->scratch);
    ordinal_add_key(&key, context->scratch, term->value, false);
    if (total->held && total->held->key_size)
        buffer_add(&held,
                   (struct text){total->held->data + total->held->size, total->held->key_size});
    else if (total->terms)
        ordinal_add_key(&held, context->scratch, ordinal_of_number(total->number), false);
    int order = text_compare(buffer_text(&key), buffer_text(&held));
    if (total->terms && (rule->aggregate == &aggregate_min ? order >= 0 : order <= 0))
        return true;
    total->number = is_small ? term->value.number : (struct number){0};
    TRY(hold_text(context, total, term->text) &&
        (is_small || append(context, total, buffer_text(&key))));
    if (!is_small) {
        total->held->key_size = (uint32_t)key.size;
        total->held->size -= total->held->key_size;
    }
    return true;
}

static bool add_extreme(struct context *context, struct total *total, const struct total_rule *rule,
                        const struct contribution *term) {
    if (term->value.ordering != ORDER_NUMBER || number_is_big(term->value.number) ||
        (total->terms && number_is_big(total->number)))
        return add_by_key(context, total, rule, term);
    int order = total->terms ? number_compare(term->value.number, total->number) : 0;
    if (total->terms && (rule->aggregate == &aggregate_min ? order >= 0 : order <= 0))
        return true;
    total->number = term->value.number;
    return hold_text(context, total, is_spelt_plainly(term) ? TEXT("") : term->text);
}

static struct text finish_extreme(struct context *context, const struct total *total,
                                  const struct total_rule *rule) {
    (void)rule;
    return held_text(total).size || !total->terms ? held_text(total)
                                                  : number_format(context->scratch, total->number);
}

static inline bool is_no_less(struct total *total, struct number number) {
    return !number_is_big(total->number) && number_compare(number, total->number) >= 0;
}

static inline bool is_no_greater(struct total *total, struct number number) {
    return !number_is_big(total->number) && number_compare(number, total->number) <= 0;
}

static size_t pass_over_greater(const struct column_of_terms *terms, size_t from) {
    return add_each(terms, from, is_no_less);
}

static size_t pass_over_lesser(const struct column_of_terms *terms, size_t from) {
    return add_each(terms, from, is_no_greater);
}

static bool is_not_above(struct arena *arena, const struct contribution *earlier,
                         const struct contribution *later) {
    return ordinal_compare(arena, earlier->value, later->value) <= 0;
}

static bool is_not_below(struct arena *arena, const struct contribution *earlier,
                         const struct contribution *later) {
    return ordinal_compare(arena, earlier->value, later->value) >= 0;
}

const struct aggregate aggregate_min = {READS_ORDINAL,      .yields = YIELDS_VALUE,
                                        .add = add_extreme, .finish = finish_extreme,
                                        pass_over_greater,  .outlasts = is_not_above};
const struct aggregate aggregate_max = {READS_ORDINAL,      .yields = YIELDS_VALUE,
                                        .add = add_extreme, .finish = finish_extreme,
                                        pass_over_lesser,   .outlasts = is_not_below};
