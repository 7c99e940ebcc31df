/* What a stage is. docs/architecture.md shows how to add one.
 *
 * A stage is a descriptor and a few functions over its own state. The engine zeroes the state,
 * stores the options in it and calls `bind`, perhaps several times on fresh states while the job is
 * checked. To run the step it calls `start` and then one of these:
 *
 *   cell    text to text, for each of the option `column`        | on many threads at once, so
 *   row     sets results for a row, or drops it                  | they only read the state;
 *   key     gives the bytes by which the engine sorts the rows   | in constant memory
 *
 *   scan    sees each row in order and emits any; then `finish`  | on one thread, so they may
 *   table   sees the whole table at once, and emits rows         | change the state
 *
 *   by_key  sees the rows of each key together, as by_key.h says
 *
 * A function that fails returns false, with `context->error` set. */
#ifndef DECANT_STAGE_STAGE_H
#define DECANT_STAGE_STAGE_H

#include "pipeline/language/stage/by_key.h"
#include "pipeline/language/stage/mode.h"

/* Shown in the help, and run as a test. */
struct example {
    const char *step;   /* as in a job, without the dash */
    const char *input;  /* CSV */
    const char *other;  /* CSV for a named input "other", or NULL */
    const char *output; /* the table without `_row`, or else the messages */
};

/* A square of a chart. Its corner is in tenths of a square from the top left. */
struct tile {
    const char *label;
    const char *name;
    size_t x, y;
};

/* A fixed chart, on which the page marks what the input's cells stand for. Tiles count from 1. */
struct chart {
    size_t tiles;
    struct tile (*tile)(size_t number);
    size_t (*tile_of)(struct arena *arena, struct text cell); /* 0 for none */
};

/* How the page draws a step. Zeroed, it does not. */
struct illustration {
    const char *name;    /* one that ui/page/web/pictures.js knows */
    const char *columns; /* the option whose list names the columns to draw from; may be NULL */
    const struct chart *chart;
};

struct stage {
    const char *name;
    const char *summary; /* one sentence of at most 70 characters */
    const char *details; /* plain sentences, with `code` in backticks; may be NULL */
    const struct option *options;
    struct example example;
    struct illustration picture;

    size_t state_size;
    bool gives_messages; /* and passes its table on unchanged */
    bool is_check;       /* it may call note_failure, and gives the table that it read */
    bool keeps_text; /* a `cell` that only tidies: text stays text, and a mark for an unknown stays
                      */
    bool has_no_where; /* a `row` stage that cannot leave some rows alone, or has a `where` of its
                              own */

    /* May be NULL. In a step, and not in a call, it comes first and may set `is_spread`. */
    bool (*spread)(void *state, struct binding *binding);
    bool (*bind)(void *state, struct binding *binding);  /* may be NULL */
    bool (*start)(void *state, struct context *context); /* may be NULL */

    bool (*cell)(const void *state, struct context *context, struct text cell, struct text *result);
    /* May be NULL, or give NULL, for text with no type. The type of what `cell` gives; it comes
     * after `bind`. */
    const struct type *(*gives)(const void *state, struct binding *binding);
    /* May be NULL. Is told of each unknown cell that `cell` is spared, to raise a doubt if that is
     * a surprise. */
    bool (*passes_over)(const void *state, struct context *context, struct text cell);
    bool (*row)(const void *state, struct context *context, struct row row);
    bool (*key)(const void *state, struct context *context, struct row row, struct buffer *key);
    /* May be NULL. The part of `scan` that needs no order, tried first on many threads: it reads
     * only what `bind` and `start` have set, and returns what it found in the scratch arena. `scan`
     * has that from prepared_for, unless this failed or reported anything; then it calls this
     * itself, and it counts. */
    void *(*prepare)(const void *state, struct context *context, struct row row);
    bool (*scan)(void *state, struct context *context, struct row row);
    /* For a step with a second table, whose `bind` has set `is_divisible`: the key of a row, for
     * which `input` is 0, or 1 in that table. It needs no `start`. */
    bool (*part)(const void *state, struct context *context, size_t input, struct row row,
                 struct text *key);
    bool (*table)(void *state, struct context *context, const struct table *table);
    bool (*finish)(void *state, struct context *context); /* may be NULL */
    const struct by_key *by_key;

    /* Runs in its place in a step whose `option` is `word`, for a choice that makes it another kind
     * of stage. */
    struct {
        const char *option, *word;
        const struct stage *stage;
    } variant;
};

/* In a descriptor: the options, and the state in which their offsets lie. */
#define OPTIONS_INTO(table, state) .options = (table), .state_size = sizeof(state)

static inline bool stage_works_by_row(const struct stage *stage) {
    return stage->cell || stage->row;
}

static inline bool stage_scans(const struct stage *stage) {
    return stage->scan || stage->by_key;
}

static inline bool stage_takes_table(const struct stage *stage) {
    const struct option *option = stage->options;
    while (option->name && option->type != OPTION_TABLE)
        option++;
    return option->name;
}

/* The state of a stage with a `cell` function starts with this, and its options with CELL_OPTIONS.
 * The engine then looks after lists of columns, `into`, unknowns, nothing and `on_error`. */
struct cell_options {
    column_list column;
    column_list into;
    bool is_spread; /* `cell` sets a result for each of `into`, from the one column */
};

#define CELL_OPTIONS(column_help)                                                                  \
    {OPTION(struct cell_options, column, COLUMN), .many = true, .required = true,                  \
     .help = (column_help)},                                                                       \
    {                                                                                              \
        OPTION(struct cell_options, into, NAME),                                                   \
            .many = true, .help = "a column for each result; without it, the source is replaced"   \
    }

/* The `gives` of a stage that works out one number. */
const struct type *gives_number(const void *state, struct binding *binding);

/* What a `cell` stage's `gives` says, or NULL; and from that, its result's for a cell of `source`.
 */
const struct type *stage_gives(const struct stage *stage, const void *state,
                               struct binding *binding);
const struct type *stage_result_type(const struct stage *stage, const struct type *given,
                                     const struct field *source);

#endif
