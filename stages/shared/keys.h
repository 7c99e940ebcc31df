/* The values that a table stage takes from a row, and the keys by which it tells rows apart.
 *
 * Every call here blames the row or cell when it fails, and obeys `on_error: blank`. What it gives
 * lasts until the scratch arena is emptied. */
#ifndef DECANT_SHARED_KEYS_H
#define DECANT_SHARED_KEYS_H

#include "pipeline/data/value/key.h"
#include "pipeline/language/expr/expression.h"
#include "pipeline/language/stage/lookalikes.h"
#include "pipeline/language/stage/stage.h"

typedef LIST(const struct expression *) expressions;

/* With no parts, every row has the same key. */
struct key {
    expressions parts;
    choice_list ignore;
    const struct type **as; /* of the keys that it is matched with, by part; may be NULL */
};

/* The options for a `struct key` that is the member `field` of `state`. */
#define KEY_OPTION(state, field, option_name)                                                      \
    .name = (option_name), .type = OPTION_EXPRESSION, .many = true, .names_column = true,          \
    .offset = offsetof(state, field) + offsetof(struct key, parts)

#define IGNORE_CHOICES CHOICES("case", "accents", "spaces", "punctuation", "all")

#define IGNORE_OPTION(state, field)                                                                \
    .name = "ignore", .type = OPTION_CHOICE, .many = true,                                         \
    .offset = offsetof(state, field) + offsetof(struct key, ignore), .choices = IGNORE_CHOICES,    \
    .help = "differences between keys that do not count"

/* A set of `enum fold`. */
unsigned ignored_folds(choice_list ignore);

bool value_worked_out(struct context *context, const struct expression *expression,
                      struct text *value) APART;

/* An unknown value comes back blank, and nothing as its first mark. `row` may be one of a second
 * table. */
static inline __attribute__((always_inline)) bool
value_or_nothing_in(struct context *context, const struct expression *expression, struct row row,
                    struct text *value) {
    size_t at;
    context->row = row;
    if (expression_is_column(expression, &at))
        *value = row_cell(row, at);
    else
        TRY(value_worked_out(context, expression, value));
    if (is_unknown(context, *value))
        *value = is_nothing(context, *value) ? nothing_mark(context) : TEXT("");
    return true;
}

/* The same for a value that is to be read, where nothing is blank too. */
static inline bool value_in(struct context *context, const struct expression *expression,
                            struct row row, struct text *value) {
    TRY(value_or_nothing_in(context, expression, row, value));
    if (is_nothing(context, *value))
        *value = TEXT("");
    return true;
}

/* As value_or_nothing_in, but a number that was worked out may come as expression_cell_or_number
 * gives it. */
bool number_or_value_in(struct context *context, const struct expression *expression,
                        struct row row, struct text *value, struct number *number);

/* Whether a condition is known to hold, and a gap if it is unknown. */
bool is_met(struct context *context, enum truth truth);

/* Nothing is a key like any other, and is known. */
bool key_in(struct context *context, const struct key *key, struct row row, struct row_key *found);

/* The same for every row of a batch, as just the keys' bytes. False unless each part is a column,
 * and each key is just as it was typed, and is known or needs no word about that. */
bool keys_in(struct context *context, const struct key *key, const struct batch *batch,
             struct text *keys);

/* Lets each key read its cells as the other's types have them. Fails if two cannot be equal. */
bool keys_bind_pair(struct binding *binding, struct key *a, struct key *b);

static inline bool key_part_has_values(const struct key *key, size_t part) {
    return key->as || type_has_values(expression_field(key->parts.items[part])->type);
}

/* A cell as a part of a key: its value if it has one, and else its text without `folds`. */
struct text key_text(struct context *context, const struct field *field, const struct type *as,
                     unsigned folds, struct text cell);

struct text key_by_values(struct context *context, const struct key *key,
                          const struct text *values);

/* The key of values that are already at hand, one for each of its parts. */
static inline __attribute__((always_inline)) struct row_key
key_of(struct context *context, const struct key *key, const struct text *values) {
    bool is_known = true;
    bool has_values = false;
    for (size_t i = 0; i < key->parts.count; i++) {
        is_known &= values[i].size > 0;
        has_values |= key_part_has_values(key, i);
    }
    struct text typed = key->parts.count == 1
                            ? values[0]
                            : values_joined(context->scratch, values, key->parts.count);
    struct text bytes = !has_values && !key->ignore.count && unicode_is_surely_composed(typed)
                            ? typed
                            : key_by_values(context, key, values);
    return (struct row_key){bytes, typed, text_set_hash(bytes), is_known};
}

/* For a stage that takes the `rows` of a key together: a gap, if all of that key is unknown. */
void report_blank_key(struct context *context, struct text key, uint64_t rows);

/* The probable numbers of the next rows' keys, some of which may be NOT_IN_SET. */
struct guesses {
    size_t count;
    size_t keys[KEYS_FETCHED];
};

/* A search in a large set is mostly a wait for memory. Called before each row's search, this now
 * and then fetches what the next few will need, all at once. It changes no result. If the stage has
 * `prepare`, what that gives must start with the row's key. */
void keys_prefetch(const struct context *context, const struct text_set *set, const struct key *key,
                   struct row row, struct guesses *guesses);

/* The same key, but ignoring every difference that it can. */
struct key loosest_key(struct arena *arena, struct key key);

/* What to call a column of an expression's values: the column that it is, or else its own text. */
struct column name_for(const struct binding *binding, const struct expression *expression);

/* Makes an expression that was not given stand for the column `name`. */
bool default_to_column(struct binding *binding, const struct expression **expression,
                       const char *name);

#endif
