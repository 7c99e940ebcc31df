/* What a column holds, and how its cells are spelt.
 *
 * Cells stay as they were typed, so the name of a type is not enough to read them: 3/4/21 needs its
 * order, and 1.200 its decimal mark. A type has those too, and goes wherever its cells go. Even a
 * column with no type has one of these, for its decimal mark. Types never change once they are
 * made.
 */
#ifndef DECANT_VALUE_TYPE_H
#define DECANT_VALUE_TYPE_H

#include "pipeline/data/value/order.h"

/* From TYPE_NUMBER on, they are in the order of `enum kind`. */
enum type_name {
    TYPE_NONE, /* each cell is read by its spelling: see census.h */
    TYPE_TEXT,
    TYPE_BOOLEAN,
    TYPE_NUMBER,
    TYPE_DURATION,
    TYPE_TIME,
    TYPE_ANGLE,
    TYPE_DATE,
    TYPE_TIMESTAMP,
};

/* In a job, from TYPE_TEXT on. Ends with NULL. */
extern const char *const type_names[];

/* Who spelt the cells. A step writes plain numbers, of seconds or degrees too, and ISO dates. */
enum author {
    BY_PEOPLE,
    BY_STEPS,
    BY_BOTH,
};

struct type {
    enum type_name name;
    enum author author;
    struct notation notation;
    bool has_both_points; /* for decimals and for thousands, so that 1.200 is ambiguous */
    bool has_nulls;       /* its blanks were null in JSON, and never empty strings */
};

static inline const char *type_word(const struct type *type) {
    return type->name ? type_names[type->name - TYPE_TEXT] : NULL;
}

/* As in "a date" and "text". */
const char *type_in_words(const struct type *type);

/* Whether its cells stand for something other than their text. */
static inline bool type_has_values(const struct type *type) {
    return type->name >= TYPE_BOOLEAN;
}

static inline bool type_is_dated(const struct type *type) {
    return type->name >= TYPE_DATE;
}

/* Whether it can be calculated with, in seconds, in degrees or as 1 and 0. */
static inline bool type_is_numeric(const struct type *type) {
    return type_has_values(type) && !type_is_dated(type);
}

/* Whether values of the two can be compared. */
bool types_are_comparable(const struct type *a, const struct type *b);

/* The same for keys, of which a date would match a timestamp only at midnight. */
static inline bool types_can_match(const struct type *a, const struct type *b) {
    return types_are_comparable(a, b) &&
           !(type_is_dated(a) && type_is_dated(b) && a->name != b->name);
}

#define TYPES_DIFFER_HINT                                                                          \
    "Put text in quotes, or read one side with number(), date(), parse() or text()."

/* For arithmetic on `what`: fails if that has a type which is no number's. */
bool type_expect_number(const struct type *type, struct text what, struct error *error);

/* That of cells which a step works out. */
const struct type *type_computed(enum type_name name);

/* That of timestamps which a step works out, and whose days are those of the notation's zone. */
const struct type *type_computed_in_zone(struct arena *arena, const struct notation *notation);

/* That of cells which people type, in any of the spellings that need no format. */
const struct type *type_typed(struct arena *arena, enum type_name name, enum comma comma);

/* That of cells in a notation which has been prepared. */
const struct type *type_in(struct arena *arena, const struct notation *notation);

const struct type *type_copy(struct arena *arena, const struct type *type);

/* Equal for types that read every cell alike. */
const char *type_signature(struct arena *arena, const struct type *type);

/* ---- Reading ---- */

/* Whether a text is one of the words for true and false, and which. */
bool text_to_truth(struct text text, bool *is_true);

/* As quantity_read, for a type that has values. */
bool type_read(struct arena *arena, const struct type *type, struct text cell,
               struct quantity *value, struct error *error);

static inline bool type_has_plain_numbers(const struct type *type) {
    return !type->name || type->name == TYPE_NUMBER ||
           (type->author == BY_STEPS && type->name > TYPE_NUMBER && type->name < TYPE_DATE);
}

/* 1.200 may be thousands, and beside a decimal comma any point is worth noting. */
static inline bool type_trusts_point(const struct type *type, bool has_three_decimals) {
    enum comma comma = type->notation.comma;
    return !type->has_both_points && comma != COMMA_IS_DECIMAL &&
           (comma != COMMA_UNSTATED || type->author == BY_STEPS || !has_three_decimals);
}

/* The quick way for most numbers, such as 42 and -83.22098. False for any that needs a closer look.
 */
static inline bool type_read_usual(const struct type *type, struct text cell,
                                   struct number *number) {
    TRY(type_has_plain_numbers(type));
    uint64_t count;
    if (text_to_count(cell, &count)) {
        *number = number_of((int64_t)count);
        return true;
    }
    return type_trusts_point(type, cell.size > 4 && cell.data[cell.size - 4] == '.') &&
           number_parse_usual(cell, number);
}

static inline bool type_has_iso_timestamp(const struct type *type, struct text cell) {
    return type->name == TYPE_TIMESTAMP && !type->notation.pattern.size && !type->notation.zone &&
           is_iso_timestamp(cell);
}

/* A known cell's place in an order. With no type, it is as ordinal_recognise has it. */
bool type_ordinal(struct arena *arena, const struct type *type, struct text cell,
                  struct ordinal *ordinal, struct error *error);

/* A timestamp that the type has read, as the clocks of its zone show it. */
struct number type_local_time(struct arena *arena, const struct type *type, struct number instant);

/* For a type that has values: a text that is the same for all spellings of one. */
bool type_key(struct arena *arena, const struct type *type, struct text cell, struct text *key,
              struct error *error);

/* ---- From column to column. `comma` is the job's, and `a` may be NULL. ---- */

/* That of text which is cut or joined from cells of these types. */
const struct type *type_of_pieces(struct arena *arena, const struct type *a, const struct type *b,
                                  enum comma comma);

/* That of a column which gets whole cells from both. Each must pass through type_carry. */
const struct type *type_merge(struct arena *arena, const struct type *a, const struct type *b,
                              enum comma comma);

/* The cell as it is, unless it would mean something else in its new column. */
struct text type_respell(struct arena *arena, const struct type *from, const struct type *to,
                         struct text cell);

static inline struct text type_carry(struct arena *arena, const struct type *from,
                                     const struct type *to, struct text cell) {
    return from == to || !cell.size ? cell : type_respell(arena, from, to, cell);
}

#endif
