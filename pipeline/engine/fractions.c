/* Numbers such as 1/23 and 0.(3), which other tools cannot read, on their way out. */
#include "pipeline/base/memory.h"
#include "pipeline/data/formats/format.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/engine/run.h"

struct fraction_watch {
    struct source source;
    struct source *rows;
    struct arena *arena;
    LIST(size_t) columns; /* that have cells which a step worked out */
    struct batch *exact;
    const char *note;
    string_list *notes;
};

/* In a column with no type, 1/23 may be a month and a day that were joined. */
static bool is_endless(const struct fraction_watch *watch, struct arena *arena, struct row row,
                       size_t at, struct number *number) {
    struct text cell = row_cell(row, at);
    bool is_fraction = type_is_numeric(column_type(watch->source.columns, at)) && cell.size &&
                       memchr(cell.data, '/', cell.size);
    return (is_fraction || text_ends_with(cell, TEXT(")"))) &&
           number_parse(arena, cell, COMMA_UNSTATED, number) == NUMBER_OK &&
           text_equal(number_format(arena, *number), cell);
}

/* Digits before the point are all kept. */
static struct text rounded(struct arena *arena, struct number number) {
    struct number size = number_magnitude(arena, number);
    int64_t places = SHEET_DIGITS;
    for (; number_compare(size, number_ratio(1, 10)) < 0; places++)
        size = number_multiply(arena, size, number_of(10));
    for (; places && number_compare(size, number_of(1)) >= 0; places--)
        size = number_divide(arena, size, number_of(10));
    return number_format(arena, number_round_to(arena, number, places));
}

static void add_rounded_row(const struct fraction_watch *watch, struct arena *arena, struct row row,
                            struct batch *to) {
    struct number number;
    size_t copied = 0;
    FOR_EACH (at, watch->columns)
        if (is_endless(watch, arena, row, *at, &number)) {
            if (*at > copied)
                batch_copy_cells(to, row, copied, *at - copied);
            batch_add_cell(to, rounded(arena, number));
            copied = *at + 1;
        }
    if (copied < to->width)
        batch_copy_cells(to, row, copied, to->width - copied);
    batch_end_row(to);
}

static bool take_rounded(struct source *source, struct portion *portion, struct error *error) {
    struct fraction_watch *watch = (struct fraction_watch *)source;
    SCOPED(arena) arena = {0};
    TRY(source_read(watch->rows, watch->exact, portion->bytes, error));
    for (struct row row = {watch->exact, 0}; row.index < row.batch->rows; row.index++)
        add_rounded_row(watch, &arena, row, portion->batch);
    batch_seal(portion->batch);
    portion->count = portion->batch->rows;
    return true;
}

static bool take_watched(struct source *source, struct portion *portion, struct error *error) {
    struct fraction_watch *watch = (struct fraction_watch *)source;
    SCOPED(arena) arena = {0};
    TRY(source_take(watch->rows, portion, error));
    source_gather(watch->rows, portion);
    for (struct row row = {portion->batch, 0}; row.index < row.batch->rows && !watch->note;
         row.index++)
        FOR_EACH (at, watch->columns)
            if (!watch->note && is_endless(watch, &arena, row, *at, &(struct number){0}))
                watch->note = arena_format(
                    watch->arena,
                    "%s has exact numbers such as %s, which other tools cannot read. To round "
                    "them, add a step such as format: {column: NAME, places: 2}",
                    QUOTED(source->columns.names[*at]), QUOTED(row_cell(row, *at)));
    if (!portion->count && watch->note)
        *LIST_PUSH(watch->arena, *watch->notes) = watch->note;
    return true;
}

bool delivered_rows(struct source **rows, struct arena *arena, const struct step_record *step,
                    enum mode mode, string_list *notes, struct error *error) {
    TRY(step_open(rows, arena, step, ROLE_TABLE, error));
    struct fraction_watch *watch = ARENA_NEW(arena, struct fraction_watch, 1);
    struct columns columns = columns_typed_as(arena, (*rows)->columns, step->columns);
    *watch = (struct fraction_watch){
        {.columns = columns, .take = mode == MODE_DATA ? take_rounded : take_watched},
        *rows,
        arena,
        .exact = batch_in(arena, columns.count),
        .notes = notes};
    for (size_t at = 1; at < columns.count; at++) {
        const struct type *type = column_type(columns, at);
        if (type && type->author != BY_PEOPLE && type->name != TYPE_TEXT)
            *LIST_PUSH(arena, watch->columns) = at;
    }
    (*rows)->columns = columns;
    if (watch->columns.count && (mode == MODE_DATA || notes))
        *rows = &watch->source;
    return true;
}
