/* How a step binds what it says of the spelling and the order of its values. */
#ifndef DECANT_SHARED_NOTATION_H
#define DECANT_SHARED_NOTATION_H

#include "pipeline/data/value/zone.h"
#include "pipeline/language/stage/notation_options.h"
#include "pipeline/language/stage/stage.h"

/* `base` is the offset of a struct order. */
#define AS_OPTION(base)                                                                            \
    .name = "as", .type = OPTION_CHOICE, .offset = (base) + offsetof(struct order, as),            \
    .choices = CHOICES(ORDERING_NAMES)
#define ORDER_READING_OPTIONS(base) READING_OPTIONS((base) + offsetof(struct order, notation))

static inline bool depend_on_zone(struct binding *binding, const struct notation *notation) {
    if (notation->zone)
        *LIST_PUSH(binding->arena, binding->versions) =
            zone_version(binding->arena, notation->zone_name);
    return true;
}

static inline bool bind_notation(struct binding *binding, struct notation *notation) {
    return notation_prepare(notation, binding->arena, binding->conventions.comma, binding->error) &&
           depend_on_zone(binding, notation);
}

/* For a KIND_OPTION that is not given: that of the columns, if they share one. What a step has
 * worked out in seconds or degrees is a number too, and is taken so if it `suits_number`. */
static inline void default_kind(struct notation *notation, column_list columns, bool suits_number) {
    if (notation->kind != CHOICE_UNSET)
        return;
    const struct type *first = columns.items[0].field->type;
    bool is_shared = first->name > TYPE_NUMBER &&
                     !(first->author == BY_STEPS && type_is_numeric(first) && suits_number);
    FOR_EACH (column, columns)
        is_shared &= column->field->type->name == first->name;
    notation->kind = is_shared ? first->notation.kind : KIND_NUMBER;
}

/* The notation of timestamp columns that share a zone, if the step names none; or else NULL. */
static inline const struct notation *zone_of_columns(const struct notation *notation,
                                                     column_list columns) {
    const struct notation *first = &columns.items[0].field->type->notation;
    bool is_shared = notation->kind == KIND_TIMESTAMP && !notation->zone_name.data && first->zone;
    FOR_EACH (column, columns)
        is_shared &= column->field->type->notation.zone == first->zone;
    return is_shared ? first : NULL;
}

static inline bool bind_order(struct binding *binding, struct order *order) {
    return order_prepare(order, binding->arena, binding->conventions.comma, binding->error) &&
           depend_on_zone(binding, &order->notation);
}

#endif
