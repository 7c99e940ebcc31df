/* What a stage's `bind` works with: it sees the input's columns and lays out the output's.
 *
 * The layout starts as the input, unchanged. Each output column is either copied from a row, or is
 * a result that the stage sets in `context->results`. */
#ifndef DECANT_STAGE_BINDING_H
#define DECANT_STAGE_BINDING_H

#include "pipeline/base/text_set.h"
#include "pipeline/data/value/conventions.h"
#include "pipeline/language/stage/option.h"

/* A table's columns, as far as they are known before it exists. */
struct shape {
    struct columns columns;
    bool is_open;       /* more may come from the data, so any name passes for now */
    text_list possible; /* names that a step with a mistake in it may have meant to add */
};

/* Whether a name that is not among the columns should pass all the same. */
bool shape_may_have(const struct shape *shape, struct text name);

enum on_error {
    ON_ERROR_FAIL,
    ON_ERROR_BLANK,
    ON_ERROR_DROP,
};

enum column_source {
    FROM_ROW,   /* the step's input */
    FROM_OTHER, /* the second row given to emit_pair */
    FROM_RESULT,
};

struct output_column {
    struct text name;
    enum column_source source;
    size_t at;               /* the column's position in that row, or the number of the result */
    const struct type *type; /* of one that is copied, as column_type has it */
    bool is_carried; /* a result that is only the cell of that name in the row that it came from */
};

enum giving {
    GIVES_AT_ONCE,
    GIVES_KEYS,
    GIVES_AGAIN,
    GIVES_ANSWERS,
};

/* How a step works by key: see by_key.h. */
struct keyed_plan {
    enum giving giving;
    size_t own_size;
    size_t terms_size;
    bool is_adjacent; /* rows belong together only while they follow each other */
    bool takes_batches;
    bool has_one_key; /* which is there even if no row is */
};

struct binding {
    struct arena *arena; /* lasts as long as the state */
    struct error *error;
    struct conventions conventions;
    const struct shape *input;
    struct conventions as_data; /* for a job with no mode, to try beside its own */
    const struct field *
        *fields; /* by the position of the input's columns, once they are asked for; may be NULL */
    const struct field *untyped;  /* for text from the job, or from nowhere in particular */
    const struct field *computed; /* for a number that was just worked out */
    size_t *censuses;             /* how many there are */
    LIST(struct output_column) layout;
    struct text_set *names; /* of the first columns of a wide layout, by position; may be NULL */
    size_t result_count;
    LIST(const struct type *) result_types; /* as far as they were given; any may be NULL */
    const struct type *usual_type;          /* for the rest */
    bool renumbers;
    bool has_open_columns;
    struct keyed_plan keyed;
    bool is_divisible; /* its keys can be worked on apart, if they do not fit in memory together */
    bool is_never_reused; /* set by a stage whose result can change while its input does not */

    string_list versions; /* of any of the system's data that the result depends on */
    const char *drop_rule;

    column_list found;      /* every column of the input that the step names */
    size_t missing_columns; /* how many it names that do not exist */
};

struct binding binding_new(struct arena *arena, const struct shape *input,
                           struct conventions conventions, struct error *error);

/* Points the error at a place in the job, and returns false. */
bool bind_failed_at(struct binding *binding, struct place place);

/* For `return FAIL_AT(binding, place, "format", ...)`, with or without a hint. */
#define FAIL_AT(binding, place, ...)                                                               \
    (error_set((binding)->error, __VA_ARGS__), bind_failed_at(binding, place))
#define FAIL_AT_HINT(binding, place, hint, ...)                                                    \
    (FAIL_HINT((binding)->error, hint, __VA_ARGS__) || bind_failed_at(binding, place))

/* NULL for `type` is as column_type has it. */
const struct field *bind_field(struct binding *binding, const struct type *type, struct text name);

/* A column of the input or of a second table, by its position. */
struct column bind_column_at(struct binding *binding, const struct shape *shape, size_t at);

/* Sets `column->at` and `column->field` from its name. The engine has done this for each
 * OPTION_COLUMN. */
bool bind_column(struct binding *binding, const struct shape *shape, struct column *column);

/* A column of the input under the name that the header gives it, which may differ in case. */
struct column as_in_header(const struct binding *binding, struct column column);

/* Makes a column a result: in its place if it exists, and at the right if not. Results are
 * numbered from 0 in the order of these calls. A column that was not given is passed over. */
bool bind_result(struct binding *binding, const struct column *column);

/* Gives a result its type. One that is given none is text that is cut from the step's cells. */
void bind_type(struct binding *binding, size_t result, const struct type *type);
const struct type *result_type(const struct binding *binding, size_t result);

/* bind_result and bind_type. */
bool bind_result_as(struct binding *binding, const struct column *column, const struct type *type);

/* The same for a result that `is_carried`, from whichever table has the row. */
bool bind_carried(struct binding *binding, struct text name, const struct type *type);

/* type_merge, for this job. */
const struct type *bind_merged(struct binding *binding, const struct type *a, const struct type *b);

/* That of a column with cells of `type`, and some that the job has written out as `filler`. */
const struct type *bind_filled(struct binding *binding, const struct type *type,
                               struct text filler);

/* For once the stage has laid out its columns: settles the types that it has not given. */
void bind_usual_types(struct binding *binding);

/* Fails unless `into` has `count` names, which `what` explains, as in "one for each column". */
bool check_into(struct binding *binding, column_list into, size_t count, const char *what);

/* That check, and bind_result for each name. */
bool bind_results(struct binding *binding, column_list into, size_t count, const char *what);

bool bind_results_as(struct binding *binding, column_list into, size_t count, const char *what,
                     const struct type *type);

/* A result for each of `columns`, with its type: under the names in `into`, or if there are none in
 * its place. */
bool bind_results_like(struct binding *binding, column_list into, column_list columns);

/* Like bind_result, for a column that is copied `from` the second row given to emit_pair. */
bool bind_other(struct binding *binding, const struct column *column, const struct column *from);

/* Appends the column at position `at` of the input, or the result of that number, under a name that
 * must be new. */
bool bind_copy(struct binding *binding, enum column_source source, size_t at,
               const struct column *name);

/* Removes every column but `_row`, or those copied from these columns of the input. */
void bind_remove_all(struct binding *binding);
void bind_remove(struct binding *binding, column_list columns);

bool bind_has_column(const struct binding *binding, struct text name);

/* For a stage that splits, joins or merges rows: its rows are numbered from 1, and where each
 * came from is recorded. */
void bind_renumber(struct binding *binding);

/* The same, for one that also keeps none of its input's columns. */
static inline void bind_new_table(struct binding *binding) {
    bind_remove_all(binding);
    bind_renumber(binding);
}

/* For a stage that adds columns as it runs, with add_result_column. */
void bind_open_columns(struct binding *binding);

/* Why this step drops a row, as in "word does not match ^a". See drop_row. */
void bind_drop_rule(struct binding *binding, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The output's columns, in the binding's arena. */
struct columns binding_columns(const struct binding *binding);

#endif
