/* A table's columns. Their names are distinct, and the first is `_row`. */
#ifndef DECANT_TABLE_COLUMNS_H
#define DECANT_TABLE_COLUMNS_H

#include "pipeline/base/buffer.h"
#include "pipeline/base/error.h"
#include "pipeline/base/text_set.h"
#include "pipeline/data/value/type.h"

#define ROW_COLUMN "_row"

/* All of it belongs to an arena. */
struct columns {
    const struct text *names;
    size_t count;
    const struct type *const *types; /* may be NULL, and so may any of them */
    const struct text_set *index;    /* of the names, from columns_indexed; may be NULL */
};

/* NULL for cells that people typed, of which nothing has been said. */
static inline const struct type *column_type(struct columns columns, size_t at) {
    return at == 0 ? type_computed(TYPE_NUMBER) : columns.types ? columns.types[at] : NULL;
}

/* `columns`, each with the type of the one in `typed` that has its name, if there is such a one. */
struct columns columns_typed_as(struct arena *arena, struct columns columns, struct columns typed);

/* The same columns, for a caller that may look up as many names as there are. */
struct columns columns_indexed(struct arena *arena, struct columns columns);

/* Only a column spelt exactly so. */
bool columns_find_exactly(struct columns columns, struct text name, size_t *at);

/* The column spelt so, or else the only one that fits when case, outer spaces and Unicode form
 * are ignored. The error suggests the nearest name and lists the columns. */
bool columns_find(struct columns columns, struct text name, size_t *at, struct error *error);

/* Equal for names that fit each other so. */
struct text column_loose_name(struct arena *arena, struct text name);

/* One of a list of columns, which may be a pattern: `q*`, `/regex/`, or a range such as `a:c` or
 * `a..c`. A column that has that very name comes first. */
struct listed_column {
    struct text name;
    bool is_literal; /* whatever it looks like */
    size_t item;     /* of the list that was given */
};

typedef LIST(struct listed_column) column_listing;

bool could_be_column_pattern(struct text name);

/* Puts the columns that fit each pattern in its place, but for any that the list has already or
 * names outright. A pattern that fits none stays, for columns_find to refuse. */
column_listing columns_expand(struct arena *arena, struct columns columns, column_listing given);
/* The same for plain names. */
text_list column_names_expand(struct arena *arena, struct columns columns, text_list names);

/* The names in the values of a flag. Commas set them apart, except within double quotes or in a
 * value that is exactly one of `columns`, of which there may be none. Patterns are expanded. */
text_list columns_named(struct arena *arena, struct columns columns, string_list values);

/* Appends what is equal for columns of the same types. */
void columns_add_types(struct buffer *buffer, struct columns columns);

struct columns columns_copy(struct arena *arena, struct columns columns);

/* Appends the header line of a saved table. */
void columns_add_header(struct buffer *buffer, struct columns columns);

/* The columns of several tables, paired by name: exactly, or else as columns_find would. */
struct column_union {
    struct arena *arena;
    struct text_set *names; /* in the order in which they first came, without `_row` */
    struct text_set *loose;
    LIST(size_t) name_of_loose;
};

struct column_union column_union_in(struct arena *arena);

/* For each of a table's columns from 1, gives the number of its name. */
size_t *column_union_add(struct column_union *all, struct columns columns);

#endif
