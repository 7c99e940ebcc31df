/* What a running stage works with. Each thread has a context of its own for each step.
 *
 * All that a stage gives through these calls gathers in memory, and the engine takes it away. */
#ifndef DECANT_STAGE_CONTEXT_H
#define DECANT_STAGE_CONTEXT_H

#include "pipeline/base/diagnostic.h"
#include "pipeline/base/pattern.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/value/census.h"
#include "pipeline/language/stage/binding.h"

#define NO_ROW ((struct row){NULL, 0})

struct context {
    struct arena *scratch; /* may be emptied between rows: for results and working */
    struct arena *arena;   /* lasts as long as the state; not for `cell`, `row` or `key` */
    struct error *error;
    struct conventions conventions;
    struct text *results; /* by the numbers that bind_result gave; blank at the start of a `row` */
    struct row row;       /* the one being worked on */
    const struct field *field;              /* of the text that a `cell` is given */
    const struct field *untyped, *computed; /* as in the binding */
    bool has_met_choice;                    /* between the modes: see mode.h */

    size_t work;   /* to which a `cell` adds its steps, if they are far more than its bytes */
    uint64_t rows; /* of the input, for the `start` of a stage that has a second table */
    void *const *prepared; /* for each row of its batch, by a stage's `prepare`; may be NULL */
};

/* What the stage's `prepare` gave for a row of the batch at hand, or NULL. */
static inline void *prepared_for(const struct context *context, struct row row) {
    return context->prepared ? context->prepared[row.index] : NULL;
}

/* ---- Reading cells ---- */

/* A cell with no value to read: a blank, or one of the job's marks for an unknown or for nothing.
 */
static inline bool is_unknown(const struct context *context, struct text cell) {
    return is_blank_or_mark(&context->conventions, cell);
}

/* Of those, one that is empty on purpose. A stage that works by row is spared such inputs. */
static inline bool is_nothing(const struct context *context, struct text cell) {
    return is_nothing_mark(&context->conventions, cell);
}

/* And the rest. This is also the test for a part of a cell, where the mark for nothing is text. */
static inline bool is_gap(const struct context *context, struct text text) {
    return is_blank_or_unknown(&context->conventions, text);
}

static inline bool has_nothing_mark(const struct context *context) {
    return context->conventions.nothing.count;
}

/* What is written for nothing. The job must have such a mark. */
static inline struct text nothing_mark(const struct context *context) {
    return context->conventions.nothing.items[0];
}

/* Whether a mark stands anywhere in a text, and removing one from its start. */
static inline bool has_unknown(const struct context *context, struct text text) {
    return mark_is_within(&context->conventions, text);
}

static inline bool take_unknown(const struct context *context, struct text *rest) {
    return mark_take(&context->conventions, rest);
}

/* What stands for a cell among others: the cell, or the first mark if it is a gap. */
static inline struct text cell_or_mark(const struct context *context, struct text cell) {
    return is_gap(context, cell) ? context->conventions.unknown : cell;
}

/* The words for what number_parse refused. Returns false. */
static inline bool explain_number(struct context *context, enum number_parsed parsed) {
    return number_explain(parsed, context->error);
}

/* Each of the readers takes a known cell, with the field that it is from. One that has a type is
 * read as that. Any other is read by its spelling, and counts toward its field's census. */

/* A cell's place in an order. Without `order`, or with ORDER_AUTO, the field settles it. */
bool read_ordinal(struct context *context, const struct field *field, const struct order *order,
                  struct text cell, struct ordinal *ordinal);

/* Plain numbers. These fail with the usual words, such as "not a number". */
bool read_number(struct context *context, const struct field *field, struct text cell,
                 struct number *number);
bool read_integer(struct context *context, const struct field *field, struct text cell,
                  int64_t *integer);
bool as_integer(struct context *context, struct number number, int64_t *integer);

/* For arithmetic: also any amount that can mean only one thing, such as $1,250.00 or 45%. */
bool read_amount(struct context *context, const struct field *field, struct text cell,
                 struct ordinal *amount);

/* A plain number, or one with places of sixty after it, as in 1:18:05 or 12°30′, in the unit of its
 * first place. `*is_negative` is also set for a minus before 0. */
bool read_places(struct context *context, const struct field *field, struct text cell,
                 struct number *number, bool *is_negative);

/* As quantity_read, but what `notation` leaves unsaid is as the field's type has it. A cell that
 * cannot be read for the marks in it clears `*is_known`. */
bool read_quantity(struct context *context, const struct field *field,
                   const struct notation *notation, struct text cell, struct quantity *quantity,
                   bool *is_known);

/* Checks a cell against its field's type, which has values, and raises any doubt about it. */
bool check_typed_cell(struct context *context, const struct field *field, struct text cell);

/* The text by which a cell is told from others: the same for every spelling of one value. A cell
 * with no type is read `as` that of the cells which it is to be matched with; that may be NULL.
 * False if the cell has no value, and so goes by its text. */
bool read_key(struct context *context, const struct field *field, const struct type *as,
              struct text cell, struct text *key);

/* A cell whose characters are to be taken one by one, with each ligature as its letters. */
struct text as_characters(struct context *context, struct text cell);

/* The same where only letters count, with the first mark for each other. */
struct text as_letters(struct context *context, struct text cell);

/* As pattern_recall, pattern_search and pattern_search_on, with this thread's matcher. */
bool pattern_of_cell(struct context *context, struct text source, bool ignore_case,
                     const struct pattern **pattern);
bool pattern_find(struct context *context, const struct pattern *pattern, struct text subject,
                  struct match *match);
bool pattern_find_next(struct context *context, const struct pattern *pattern, struct match *match);

/* ---- Failing ---- */

/* Say which row or cell the error is about, and return false. The engine adds the file, line,
 * step, column and value, so the message only says what is wrong: "not a letter". The row is one of
 * the step's input or of a second table. */
bool blame_row(struct context *context, struct row row) SELDOM;
bool blame_cell(struct context *context, struct row row, size_t column) SELDOM;
bool is_blamed(struct context *context);

/* After a blame: true if the step has `on_error: blank`, in which case the error is recorded and
 * the stage carries on as if the cell were blank. If a stage just fails, the engine drops the row
 * or stops as `on_error` says; for a `row` it can also blank every result. */
bool blank_instead(struct context *context) SELDOM;

/* The same, but it records nothing: for further errors of a row that is on record. */
bool blank_again(struct context *context);

/* After a blame, for a `table` stage, which must itself leave the row out: true unless `on_error`
 * is `fail`. */
bool drop_instead(struct context *context) SELDOM;

/* ---- Doubts and warnings ---- */

/* Counts a row toward one diagnostic, "3 rows have ...", in the words of its kind. */
void report_row(struct context *context, enum diagnostic_id id, struct row row) SELDOM;

/* The same, naming a cell of `context->row`, or a text made from it. `field` may be NULL. */
void report_cell(struct context *context, enum diagnostic_id id, const struct field *field,
                 struct text cell) SELDOM;

/* One in words of its own. Not for `cell`, `row` or `key`. */
void report(struct context *context, enum diagnostic_id id, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Those that reading a table has raised. */
void report_all(struct context *context, diagnostic_list diagnostics, const char *where);

/* For a cell of `context->row` that is ordered among the others of its field. */
void note_form(struct context *context, const struct field *field, struct ordinal ordinal,
               struct text cell);

/* For one that is read as a number: what it shows of its field's decimal mark. */
void note_decimal_mark(struct context *context, const struct field *field, struct text number);

/* ---- Failing a check ---- */

/* Records that the row with that `_row`, or for 0 the table, breaks a rule. The run goes on, but
 * gives no output. It takes back any blame, whose error the caller has put into `cells`. */
void note_failure(struct context *context, uint64_t row, const char *rule, struct text cells);

/* Says that the failures are best shown as a diff from the step's second table. */
void note_difference(struct context *context);

/* ---- Giving rows ---- */

/* A count as a cell, in the scratch arena. */
struct text count_text(struct context *context, uint64_t count);

void blank_results(struct context *context);
void fill_results(struct context *context, struct text cell);

/* The `row` function of a stage that does all its work in `bind`, by laying columns out. */
bool keep_row(const void *state, struct context *context, struct row row);

/* Leaves a row out for the reason given to bind_drop_rule. Returns true. */
bool drop_row(struct context *context, struct row row);

/* For `scan`, `table` and `finish`: adds a row of the current results and of cells copied from
 * `row` and `other`. Where one is NO_ROW, its cells are blank. In a step that renumbers, both
 * are recorded as the new row's origins; in any other, the row keeps the `_row` of `row`. */
bool emit_pair(struct context *context, struct row row, struct row other);

static inline bool emit(struct context *context, struct row row) {
    return emit_pair(context, row, NO_ROW);
}

/* Fails, blaming `row`, if `count` rows made from it would pass LIMIT_ROWS_FROM_ONE_ROW. */
bool check_rows_from_one(struct context *context, struct row row, size_t count);

/* The `_row` that a step which renumbers will give to the next row that it emits. */
uint64_t next_row_number(struct context *context);

/* Records that the output's row `number` draws on `origin`. */
void note_origin(struct context *context, uint64_t number, struct row origin);

/* After bind_open_columns, and before the first row is emitted. `type` may be NULL. May move
 * `context->results`. */
bool add_result_column(struct context *context, struct text name, const struct type *type,
                       size_t *result);

/* For `finish`: has `scan` see every row once more, and `finish` called again. So a stage can learn
 * about the whole table before it emits, without holding the rows. Returns true. */
bool scan_again(struct context *context);

/* Fails if a stage that holds `bytes`, beside its arena, is past --memory. */
bool check_memory(struct context *context, size_t bytes);
size_t memory_left(struct context *context);

/* ---- Giving messages and files ---- */

/* Starts a message and returns its number. `expect` has NULL for data if there is none. */
size_t message_start(struct context *context, struct text label, struct text expect);
size_t message_count(struct context *context);

/* Appends to a message, and records that `row` gave these characters unless it is NO_ROW. */
void message_add(struct context *context, size_t message, struct text text, struct row row);

/* A message so far, and a way to change what is expected of it. `expect` must outlast the step. */
struct text message_text(struct context *context, size_t message);
void message_expect(struct context *context, size_t message, struct text expect);

/* Records that the output's row `number` is not known to be in its place. Rows of one `piece`,
 * which is not 0, are in order among themselves, or in a cycle. That is for guesses, so not in
 * data. */
void note_loose(struct context *context, uint64_t number, uint64_t piece, bool is_cycle);

/* Tells the step's picture of a square of its grid, counting from 0. The picture reaches that far,
 * rules a line between regions, and sets what the puzzle gave apart from what was solved. */
void note_square(struct context *context, size_t row, size_t column, struct text region,
                 bool is_given);

/* Saves a copy of `bytes` beside the step's table, as NN-id.EXTENSION. One for each extension. */
void attach_file(struct context *context, const char *extension, struct text bytes);

#endif
