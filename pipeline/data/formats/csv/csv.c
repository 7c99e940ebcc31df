/* The formats CSV and TSV, and how they are written. */
#include "pipeline/data/formats/csv/csv.h"

/* A blank line would be read back as no row. */
#define BLANK_ROW "\"\"\n"

static bool start_csv(struct sink *sink, struct buffer *to, struct error *error) {
    (void)error;
    columns_add_header(to,
                       (struct columns){sink->columns.names + 1, .count = sink->columns.count - 1});
    return true;
}

static bool add_csv_row(struct sink *sink, struct row row, struct buffer *to, struct error *error) {
    (void)sink, (void)error;
    struct text cells = row_saved_cells(row, 1, row.batch->width - 1);
    buffer_add(to, cells.size > 1 ? cells : TEXT(BLANK_ROW));
    return true;
}

const struct format format_csv = {
    .name = "csv",
    .extensions = (const char *const[]){".csv", NULL},
    .open = csv_open,
    .writer = {start_csv, .add_row = add_csv_row},
};

/* ---- TSV, quoted only where it would be misread ---- */

static void add_tsv_cell(struct buffer *to, struct text cell, const char *needs_quotes,
                         bool is_last) {
    bool is_quoted = text_starts_with(cell, TEXT("\""));
    for (; *needs_quotes; needs_quotes++)
        is_quoted |= cell.size && memchr(cell.data, *needs_quotes, cell.size);
    buffer_repeat(to, '"', is_quoted);
    for (size_t i = 0; is_quoted && i < cell.size; i++)
        buffer_repeat(to, cell.data[i], cell.data[i] == '"' ? 2 : 1);
    buffer_add(to, is_quoted ? TEXT("\"") : cell);
    buffer_add_byte(to, is_last ? '\n' : '\t');
}

/* With one column there is no tab to show that a comma in its name is text. */
static bool start_tsv(struct sink *sink, struct buffer *to, struct error *error) {
    (void)error;
    for (size_t at = 1; at < sink->columns.count; at++)
        add_tsv_cell(to, sink->columns.names[at], sink->columns.count > 2 ? "\t\r\n" : "\t\r\n,;|",
                     at + 1 == sink->columns.count);
    return true;
}

static bool add_tsv_row(struct sink *sink, struct row row, struct buffer *to, struct error *error) {
    if (row_saved_cells(row, 1, row.batch->width - 1).size <= 1)
        return add_csv_row(sink, row, to, error);
    for (size_t at = 1; at < row.batch->width; at++)
        add_tsv_cell(to, row_cell(row, at), "\t\r\n", at + 1 == row.batch->width);
    return true;
}

static bool open_tsv(struct source **source, struct arena *arena, const struct feed *feed,
                     const struct read_options *options, struct error *error) {
    struct read_options own = *options;
    own.expects_tabs = true;
    return csv_open(source, arena, feed, &own, error);
}

const struct format format_tsv = {
    .name = "tsv",
    .extensions = (const char *const[]){".tsv", ".tab", NULL},
    .open = open_tsv,
    .writer = {start_tsv, .add_row = add_tsv_row},
};
