/* The format Markdown: a table as GitHub has them, in which every cell shows as the text it is. */
#include "pipeline/base/memory.h"
#include "pipeline/data/formats/format.h"

static bool is_within_word(struct text cell, size_t at) {
    return at > 0 && at + 1 < cell.size &&
           (ascii_is_letter(cell.data[at - 1]) || ascii_is_digit(cell.data[at - 1])) &&
           (ascii_is_letter(cell.data[at + 1]) || ascii_is_digit(cell.data[at + 1]));
}

/* As "&amp;" and "&#38;" do. Any other & is text as it is, also within an address. */
static bool starts_entity(struct text rest) {
    TRY(rest.data[0] == '&');
    size_t at = rest.size > 1 && rest.data[1] == '#' ? 2 : 1;
    while (at < rest.size && (ascii_is_letter(rest.data[at]) || ascii_is_digit(rest.data[at])))
        at++;
    return at > 1 && at < rest.size && rest.data[at] == ';';
}

/* The web address at the start, without the punctuation that ends a sentence; or nothing. */
static struct text address_at(struct text rest) {
    size_t size = 0;
    int open = 0;
    if (text_starts_with(rest, TEXT("http://")) || text_starts_with(rest, TEXT("https://")))
        for (; size < rest.size && (unsigned char)rest.data[size] > ' ' &&
               !strchr("<>\\\x7F", rest.data[size]) && !starts_entity(text_after(rest, size));
             size++) {
            open += (rest.data[size] == '(') - (rest.data[size] == ')');
            if (open < 0)
                break;
        }
    while (size && strchr(".,:;!?", rest.data[size - 1]))
        size--;
    return text_slice(rest, 0, size);
}

/* GitHub would make an escape a part of the link. Within < >, only the bar needs one. */
static void add_address(struct buffer *to, struct text address, bool ends_word) {
    bool is_plain = ends_word;
    for (size_t i = 0; i < address.size; i++)
        is_plain &= !strchr("`*[]|~$", address.data[i]) &&
                    (address.data[i] != '_' || is_within_word(address, i));
    buffer_repeat(to, '<', !is_plain);
    for (size_t i = 0; i < address.size; i++) {
        buffer_repeat(to, '\\', address.data[i] == '|');
        buffer_add_byte(to, address.data[i]);
    }
    buffer_repeat(to, '>', !is_plain);
}

static void add_escaped(struct buffer *to, struct text cell, size_t at) {
    char byte = cell.data[at];
    if (byte == '\n')
        buffer_add_string(to, "<br>");
    else if ((unsigned char)byte < ' ' || (byte == ' ' && (at == 0 || at + 1 == cell.size)))
        buffer_format(to, "&#%d;", byte);
    else if (byte == '<' || starts_entity(text_after(cell, at)))
        buffer_add_string(to, byte == '<' ? "&lt;" : "&amp;"); /* not every Markdown takes \< */
    else if (strchr("\\`*[]|~$", byte) || (byte == '_' && !is_within_word(cell, at)))
        buffer_format(to, "\\%c", byte);
    else
        buffer_add_byte(to, byte);
}

static void add_markdown_cell(struct buffer *to, struct text cell) {
    buffer_add_byte(to, ' ');
    for (size_t at = 0; at < cell.size;) {
        struct text address = address_at(text_after(cell, at));
        size_t end = at + address.size;
        if (address.size)
            add_address(to, address,
                        end == cell.size || (cell.data[end] == ' ' && end + 1 < cell.size));
        else
            add_escaped(to, cell, at);
        at = MAX(end, at + 1);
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
