#include "stages/tables/golden.h"

enum {
    MOST_PASSED_OVER =
        16 /* how many missing rows in a row do not put a tolerant check out of step */
};

struct text cells_in_words(struct context *context, struct columns names, struct row row,
                           const integer_list *columns, const char *remark) {
    struct buffer words = buffer_in(context->scratch);
    for (size_t i = 0; i < (columns ? columns->count : names.count - 1); i++) {
        size_t at = columns ? (size_t)columns->items[i] : i + 1;
        struct text cell = row_cell(row, at);
        buffer_format(&words, "%s%.*s is %s", i ? ", " : "", TEXT_ARGS(names.names[at]),
                      cell.size ? QUOTED(cell) : "blank");
    }
    if (remark)
        buffer_format(&words, "%s%s", words.size ? "; " : "", remark);
    return buffer_text(&words);
}

static const char *equals_rule(const struct golden *golden, struct context *context) {
    return arena_format(context->scratch, "equals: %.*s", TEXT_ARGS(golden->equals.name));
}

static struct text content_of(struct row row) {
    return row_saved_cells(row, 1, row.batch->width - 1);
}

static bool has_same_columns(struct columns a, struct columns b) {
    bool is_same = a.count == b.count;
    for (size_t i = 0; is_same && i < a.count; i++)
        is_same = text_equal(a.names[i], b.names[i]);
    return is_same;
}

bool golden_start(struct golden *golden, struct context *context) {
    const struct table *table = golden->equals.table;
    if (!has_same_columns(golden->columns, table->columns))
        return true;
    golden->rows = text_set_in(context->arena);
    for (size_t i = 0; i < table_rows(table); i++) {
        size_t at = text_set_add(golden->rows, content_of(table_row(table, i)));
        if (at == golden->left.count)
            (void)LIST_PUSH(context->arena, golden->left);
        golden->left.items[at]++;
        *LIST_PUSH(context->arena, golden->order) = at;
    }
    return check_memory(context, text_set_bytes(golden->rows));
}

static bool read_plain_amount(struct context *context, const struct type *type, struct text cell,
                              struct ordinal *amount) {
    struct error unread;
    type = type ? type : context->untyped->type;
    return type->name != TYPE_BOOLEAN &&
           type_ordinal(context->scratch, type, cell, amount, &unread) &&
           amount->ordering == ORDER_NUMBER && amount->form != FORM_YEAR_AND_MONTH;
}

static bool is_near_enough(const struct golden *golden, struct context *context, struct row row,
                           struct row wanted) {
    for (size_t at = 1; at < golden->columns.count; at++) {
        struct ordinal a;
        struct ordinal b;
        TRY(text_equal(row_cell(row, at), row_cell(wanted, at)) ||
            (read_plain_amount(context, column_type(golden->columns, at), row_cell(row, at), &a) &&
             read_plain_amount(context, column_type(golden->equals.columns, at),
                               row_cell(wanted, at), &b) &&
             (a.unit == b.unit || !a.unit || !b.unit) &&
             number_is_within(context->scratch, a.number, b.number, *golden->tolerance)));
    }
    return true;
}

/* The golden row that a row may stand for, or else the row itself. */
static struct row as_tolerated(struct golden *golden, struct context *context, struct row row) {
    const struct table *table = golden->equals.table;
    for (size_t i = golden->expected;
         golden->tolerance && i < MIN(golden->expected + MOST_PASSED_OVER, table_rows(table)); i++)
        if (is_near_enough(golden, context, row, table_row(table, i))) {
            golden->expected = i + 1;
            return table_row(table, i);
        }
    return row;
}

/* By content and not by place, or one row too many would make all that follow it wrong. */
void golden_check_row(struct golden *golden, struct context *context, struct row row) {
    if (!golden->rows)
        return;
    size_t place = golden->rows_seen++;
    size_t at = text_set_find(golden->rows, content_of(as_tolerated(golden, context, row)));
    if (at == NOT_IN_SET || !golden->left.items[at]) {
        golden->has_other_rows = true;
        note_failure(context, row_number(row), equals_rule(golden, context),
                     cells_in_words(context, golden->columns, row, NULL, "it has no such row"));
        return;
    }
    golden->left.items[at]--;
    if (!golden->first_misplaced &&
        (place >= golden->order.count || golden->order.items[place] != at))
        golden->first_misplaced = row_number(row);
}

void golden_finish(struct golden *golden, struct context *context) {
    const struct table *table = golden->equals.table;
    for (size_t i = golden->order.count; i-- > 0;) {
        uint64_t *left = &golden->left.items[golden->order.items[i]];
        if (!*left)
            continue;
        --*left;
        golden->has_other_rows = true;
        arena_reset(context->scratch);
        note_failure(context, 0, equals_rule(golden, context),
                     cells_in_words(context, table->columns, table_row(table, i), NULL,
                                    "that row is missing"));
    }
    if (!golden->rows)
        note_failure(context, 0, equals_rule(golden, context),
                     TEXT("its columns are others, or in another order"));
    else if (!golden->has_other_rows && golden->first_misplaced)
        note_failure(context, golden->first_misplaced, equals_rule(golden, context),
                     TEXT("the rows are in another order, from this one on"));
    if (!golden->rows ||
        (!golden->tolerance && (golden->has_other_rows || golden->first_misplaced)))
        note_difference(context);
}
