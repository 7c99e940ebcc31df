#ifndef DECANT_SHARED_SORT_KEYS_H
#define DECANT_SHARED_SORT_KEYS_H

/* The order of rows, as `sort` and the stages that rank take it from a job. */
#include "pipeline/data/reference/reference.h"
#include "pipeline/language/expr/expression.h"
#include "stages/shared/notation.h"

enum {
    ASCENDING,
    DESCENDING,
};

/* How to order one key, or every key that does not say. */
struct manner {
    int order;
    struct order by;
    text_list follow;
};

struct sort_key {
    const struct expression *column;
    struct manner manner;
    struct text_set *ranks;        /* of `follow` */
    const struct reference *table; /* if that names one */
    const struct field *field;
    bool breaks_ties;
};

struct sort_keys {
    LIST(struct sort_key) by;
    struct manner manner;
};

extern const struct option sort_key_options[];

/* `base` is the offset of a struct sort_keys in the state. */
#define SORT_KEYS_OPTION(base, option_name)                                                        \
    .name = (option_name), .type = OPTION_RECORD,                                                  \
    .offset = (base) + offsetof(struct sort_keys, by), .many = true, .fields = sort_key_options,   \
    .size = sizeof(struct sort_key)
#define UP_OR_DOWN_OPTION(base)                                                                    \
    {                                                                                              \
        .name = "order", .type = OPTION_CHOICE,                                                    \
        .offset = (base) + offsetof(struct sort_keys, manner.order),                               \
        .choices = CHOICES("asc", "desc"), .fallback = "asc", .help = "up or down"                 \
    }

bool sort_keys_bind(struct sort_keys *keys, struct binding *binding);

/* Appends the bytes by which `context->row` is sorted. Clears `*is_known` if its first part is not.
 */
bool sort_keys_add(const struct sort_keys *keys, struct context *context, struct buffer *key,
                   bool *is_known);

#endif
