/* How a stage declares its options. From this one table come the checks on a job, the help, the
 * reference pages and the schema.
 *
 * Before a stage's `bind` is called, each option has been checked and stored in the stage's state,
 * in the field that `offset` names. An option that is not given and has no fallback stays zeroed.
 */
#ifndef DECANT_STAGE_OPTION_H
#define DECANT_STAGE_OPTION_H

#include "pipeline/base/program.h"
#include "pipeline/data/table/table.h"

/* Each with the type of its field. */
enum option_type {
    OPTION_TEXT,    /* struct text, whose data is NULL if it was not given */
    OPTION_FLAG,    /* bool */
    OPTION_INTEGER, /* int64_t, within `least` and `most` if those differ */
    OPTION_CHOICE,  /* int or enum: the place of the word in `choices` */
    OPTION_COLUMN,  /* struct column: one that exists */
    OPTION_NAME,    /* struct column: a name that is not looked up, as for a result */
    OPTION_PATTERN, /* struct regex */
    OPTION_TABLE,   /* struct second_table */
    OPTION_FILE,    /* struct text: the contents of a UTF-8 file, named relative to the job */
    OPTION_RECORD,  /* a struct of `size` bytes with the options `fields` */
    OPTION_PAIRS,   /* a map, as a LIST of such structs: fields[0] is the key, fields[1] the value.
                     * With `many`, a name or a list of names will do, each standing for NAME: NAME.
                     */

    /* const struct expression *, NULL if it was not given. See pipeline/language/expr/expression.h.
     */
    OPTION_EXPRESSION, /* a column's name or an expression; a YAML list is a list */
    OPTION_VALUE,      /* text as it stands, or {column: NAME} to take it from the row */

    OPTION_PROGRAM, /* struct program, from a list of words; the job then needs --allow-commands */
};

enum {
    CHOICE_UNSET = -1
};

/* A table of options ends with a zeroed one. Where a job gives a value in place of a map of
 * options, that is the value of the first. */
struct option {
    const char *name;
    enum option_type type;
    size_t offset;
    const char *help; /* a phrase in lower case, with no full stop */

    bool required;
    bool many;            /* the field is a LIST of the type; one value will do */
    const char *fallback; /* the default as a job would write it; for a list, words and spaces */

    const char *const *choices; /* ends with NULL; for text, words that need no quotes in a call */
    bool may_be_unset;          /* a choice that is CHOICE_UNSET, and not 0, if it is not given */
    size_t stated; /* unless 0, the offset of a bool that says whether the job gives it */
    int64_t least;
    int64_t most;

    /* An earlier option that names a table. A column is then one of that table, not of the input,
     * and an expression has that table's columns as `other.NAME`. */
    const char *of;
    bool names_column;   /* an expression in which a lone 3 or 'A' can only be a column's name */
    bool is_last_resort; /* few rows use it, so a row does not give nothing just because it does */
    bool sets_results;   /* pairs of a name and an expression, which may use the names before it */
    size_t held_for_a_byte; /* of its file, by the stage; that counts against --memory */
    bool is_dependency;     /* files of any kind, perhaps none, that are hashed but not loaded */
    const struct option *fields;
    size_t size;
};

/* The first members of an option, for a field of the same name: {OPTION(struct s, by, TEXT), ...}
 */
#define OPTION(state, field, kind)                                                                 \
    .name = #field, .type = OPTION_##kind, .offset = offsetof(state, field)

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* NULL if there is none. */
const struct option *option_named(const struct option *options, struct text name);

/* The default of a list, word by word. */
text_list option_fallback_words(struct arena *arena, const struct option *option);

/* What a step knows, before any row, of the cells that it reads from a column or an expression. */
struct field {
    const struct type *type;
    struct text name;           /* for messages; may be empty */
    size_t census;              /* its number among the step's */
    const struct field *pieces; /* for text that is cut from its cells, and so has no type */
};

struct column {
    struct text name; /* as the job spells it; data is NULL if the option was not given */
    struct place place;
    size_t at; /* its position; 0 in a job that is only being checked and has no such column */
    const struct field *field; /* once it has been looked up */
};

static inline bool column_is_given(const struct column *column) {
    return column->name.data != NULL;
}

typedef LIST(struct column) column_list;
typedef LIST(int) choice_list;

/* A regular expression that the job writes out, or that {column: NAME} takes from each row. */
struct regex {
    const struct pattern *fixed;
    const struct expression *from_row;
    bool ignores_case;
};

static inline bool regex_is_given(const struct regex *regex) {
    return regex->fixed || regex->from_row;
}

/* A named input or an earlier step. */
struct second_table {
    struct text name; /* data is NULL if the option was not given */
    struct place place;
    struct columns columns;
    const struct table *table; /* NULL until the stage's `start`; perhaps only a part */
    uint64_t rows;             /* of the whole, from then on */
    const struct shape *shape; /* for bind_column */
};

/* Whether its value is a table, or a map to tables. */
static inline bool option_names_tables(const struct option *option) {
    return (option->type == OPTION_PAIRS ? &option->fields[1] : option)->type == OPTION_TABLE;
}

#endif
