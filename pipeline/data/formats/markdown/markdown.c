/* The format Markdown: a table as GitHub has them, in which every cell shows as the text it is. */
#include "pipeline/data/formats/format.h"

static bool is_within_word(struct text cell, size_t at) {
    return at > 0 && at + 1 < cell.size &&
           (ascii_is_letter(cell.data[at - 1]) || ascii_is_digit(cell.data[at - 1])) &&
           (ascii_is_letter(cell.data[at + 1]) || ascii_is_digit(cell.data[at + 1]));
}

static void add_markdown_cell(struct buffer *to, struct text cell) {
    buffer_add_byte(to, ' ');
    for (size_t i = 0; i < cell.size; i++) {
        char byte = cell.data[i];
        if (byte == '\n')
            buffer_add_string(to, "<br>");
        else if ((unsigned char)byte < ' ' || (byte == ' ' && (i == 0 || i + 1 == cell.size)))
            buffer_format(to, "&#%d;", byte);
        else if (byte == '<' || byte == '&') /* not every Markdown lets a backslash escape these */
            buffer_add_string(to, byte == '<' ? "&lt;" : "&amp;");
        else if (strchr("\\`*[]|~$", byte) || (byte == '_' && !is_within_word(cell, i)))
            buffer_format(to, "\\%c", byte);
        else
            buffer_add_byte(to, byte);
    }
    buffer_add_string(to, " |");
}

static bool start_markdown(struct sink *sink, struct buffer *to, struct error *error) {
    (void)error;
    buffer_add_byte(to, '|');
    for (size_t at = 1; at < sink->columns.count; at++)
        add_markdown_cell(to, sink->columns.names[at]);
    buffer_add_string(to, "\n|");
    for (size_t at = 1; at < sink->columns.count; at++)
        buffer_add_string(to, " --- |");
    buffer_add_byte(to, '\n');
    return true;
}

static bool add_markdown_row(struct sink *sink, struct row row, struct buffer *to,
                             struct error *error) {
    (void)sink, (void)error;
    buffer_add_byte(to, '|');
    for (size_t at = 1; at < row.batch->width; at++)
        add_markdown_cell(to, row_cell(row, at));
    buffer_add_byte(to, '\n');
    return true;
}

static bool open_markdown(struct source **source, struct arena *arena, const struct feed *feed,
                          const struct read_options *options, struct error *error) {
    (void)source, (void)arena, (void)options;
    return FAIL_HINT(error, "Read the table that it was written from.",
                     "%s: decant writes Markdown, but does not read it", feed->name);
}

const struct format format_markdown = {
    .name = "markdown",
    .extensions = (const char *const[]){".md", ".markdown", NULL},
    .open = open_markdown,
    .writer = {start_markdown, .add_row = add_markdown_row},
};
