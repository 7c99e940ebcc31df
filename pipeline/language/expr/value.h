/* What an expression, or a part of one, comes to. A value is copied freely, and points into the
 * row, the job or the arena of the evaluation. */
#ifndef DECANT_EXPR_VALUE_H
#define DECANT_EXPR_VALUE_H

#include "pipeline/language/expr/expression.h"
#include "pipeline/language/stage/mode.h"

enum value_kind {
    VALUE_UNKNOWN, /* `text` is as the cell has it: blank, or the mark */
    VALUE_TEXT,    /* as in a cell: compared as a value if it is one */
    VALUE_QUOTED,  /* the same, but never as a plain number with another */
    VALUE_NUMBER,
    VALUE_TRUTH,
    VALUE_LIST, /* of values that are not lists */
};

struct value_list {
    struct value *items;
    size_t count;
};

struct value {
    enum value_kind kind;
    bool is_nothing; /* of an unknown: it is empty on purpose, and `text` is the mark for that */
    /* Of a text. An unknown has one only while it is a cell as it stands. */
    const struct field *field;
    union {
        struct text text;
        struct number number;
        bool is_true;
        struct value_list list;
    };
};

static inline struct value unknown_value(void) {
    return (struct value){.kind = VALUE_UNKNOWN, .text = TEXT("")};
}

static inline struct value nothing_value(const struct context *context) {
    return (struct value){.kind = VALUE_UNKNOWN, .is_nothing = true, .text = nothing_mark(context)};
}

static inline bool value_is_nothing(struct value value) {
    return value.kind == VALUE_UNKNOWN && value.is_nothing;
}

static inline struct value text_value(const struct field *field, struct text text) {
    return (struct value){.kind = VALUE_TEXT, .field = field, .text = text};
}

static inline struct value quoted_value(struct text text) {
    return (struct value){.kind = VALUE_QUOTED, .text = text};
}

static inline struct value cell_value(const struct context *context, const struct field *field,
                                      struct text cell) {
    return (struct value){
        .kind = is_gap(context, cell) ? VALUE_UNKNOWN : VALUE_TEXT, .field = field, .text = cell};
}

/* A text that was made from others, in which a mark is no longer anybody's cell. */
static inline struct value made_value(const struct context *context, const struct field *field,
                                      struct text text) {
    return cell_value(context, is_gap(context, text) ? NULL : field, text);
}

static inline struct value number_value(struct number number) {
    return (struct value){.kind = VALUE_NUMBER, .number = number};
}

static inline struct value truth_value(bool is_true) {
    return (struct value){.kind = VALUE_TRUTH, .is_true = is_true};
}

static inline struct value list_value(struct value_list list) {
    return (struct value){.kind = VALUE_LIST, .list = list};
}

static inline bool value_is_text(struct value value) {
    return value.kind == VALUE_TEXT || value.kind == VALUE_QUOTED;
}

/* Unknown, or empty text: either is a blank cell once it is saved. */
static inline bool value_is_blank(struct value value) {
    return value.kind == VALUE_UNKNOWN || (value_is_text(value) && !value.text.size);
}

/* Of a value that is known, and is no list. */
static inline const struct type *value_type(struct value value) {
    return value_is_text(value)
               ? value.field->type
               : type_computed(value.kind == VALUE_TRUTH ? TYPE_BOOLEAN : TYPE_NUMBER);
}

/* About how many bytes a value takes as text, for counting work. */
size_t value_size(struct value value);

/* The value as text, in which an unknown is `mark`, and nothing is left out. */
struct text value_text(struct arena *arena, struct value value, struct text mark);

/* The same, with the job's mark, for `&` and `join`. */
struct text value_joined(struct context *context, struct value value);

/* The items of a list, or else those of the text between spaces and commas. */
struct value_list value_items(struct context *context, struct value value);

/* These fail with words such as "not a number", and blame nothing. The value must not be blank. */
bool value_amount(struct context *context, struct value value, struct ordinal *amount);
bool value_number(struct context *context, struct value value, struct number *number);
bool value_integer(struct context *context, struct value value, int64_t *integer);

/* Likewise, but a blank is unknown or false, as the mode has it. */
bool value_truth(struct context *context, struct value value, enum truth *truth);

/* TRUTH_UNKNOWN for whatever is no word for true or false. */
enum truth truth_in(struct context *context, struct value value);

/* A copy of the value and of all that it points to. */
struct value value_copy(struct arena *arena, struct value value);

/* ---- Comparing ---- */

/* As read_ordinal, for a value that is known. */
bool value_ordinal(struct context *context, struct value value, struct ordinal *ordinal);

/* Raises any doubt about the order of these values. `ordinals` has one for each. */
void check_order_of(struct context *context, const struct value *values,
                    const struct ordinal *ordinals, size_t count);

/* Reads text that has no type, or is in quotes, as a value of the type that it is compared with. */
bool ordinal_beside(struct arena *arena, const struct type *type, struct value value,
                    struct ordinal *ordinal, struct error *error);

/* Both must be known. Two amounts, two times or two dates are compared by value, and anything else
 * as text. Lists go item by item. A number has no order with text, nor has any value that has a
 * type, so value_order fails on that. It also says whether the greater is a timestamp on the day
 * that the lesser is. */
bool value_equal(struct context *context, struct value a, struct value b, enum truth *truth);
bool value_order(struct context *context, struct value a, struct value b, int *order,
                 bool *is_on_the_day);

#endif
