/* The format for a spreadsheet's clipboard. A spreadsheet reads each pasted cell as if it were
 * typed, so text that it could take for a number, a date or a formula is written as ="007".
 *
 * ui/page/web/lines.js does the same for a saved page, and a browser test holds the two together.
 */
#include "pipeline/base/unicode.h"
#include "pipeline/data/formats/format.h"

enum {
    LONGEST_LITERAL = 120,  /* Excel takes 255 UTF-16 units between two quotes, */
    LONGEST_FORMULA = 8000, /* and 8,192 in all */
    LONGEST_SHOWN_WHOLE = 11,
};

static bool is_left_alone(struct text text) {
    for (size_t i = 0; i < text.size; i++)
        TRY(!ascii_is_digit(text.data[i]) && (unsigned char)text.data[i] >= ' ');
    struct text rest = unicode_trim(text);
    if (!text.size || rest.size < text.size)
        return !text.size;
    return (text.data[0] == '?' || is_letter_or_digit(unicode_next_character(&rest))) &&
           !text_is_ignoring_ascii_case(text, "true") &&
           !text_is_ignoring_ascii_case(text, "false");
}

/* As a number it looks the same in every language. */
static bool is_short_count(struct text text) {
    return text_to_count(text, &(uint64_t){0}) && text.size <= LONGEST_SHOWN_WHOLE &&
           (text.size == 1 || text.data[0] != '0');
}

static void add_as_formula(struct buffer *to, struct text text) {
    buffer_add_string(to, "=\"");
    for (size_t length = 0; text.size; length++) {
        int32_t code_point = utf8_next(&text);
        if (length == LONGEST_LITERAL) {
            buffer_add_string(to, "\"&\"");
            length = 0;
        }
        if (code_point < ' ')
            buffer_format(to, "\"&CHAR(%d)&\"", code_point);
        else
            utf8_add(to, code_point);
        buffer_repeat(to, '"', code_point == '"');
    }
    buffer_add_byte(to, '"');
}

/* One that is too long for a formula gets the apostrophe with which people type text. */
static void add_as_text(struct buffer *to, struct text text) {
    size_t start = to->size;
    if (is_left_alone(text)) {
        buffer_add(to, text);
        return;
    }
    add_as_formula(to, text);
    if (to->size - start <= LONGEST_FORMULA)
        return;
    to->size = start;
    buffer_add_string(to, "\"'");
    for (size_t i = 0; i < text.size; i++)
        buffer_repeat(to, text.data[i], text.data[i] == '"' ? 2 : 1);
    buffer_add_byte(to, '"');
}

/* A spreadsheet has one decimal mark, so every number gets a comma if any column has one. */
static enum comma comma_of_table(struct columns columns) {
    for (size_t at = 1; at < columns.count; at++)
        if (column_type(columns, at) &&
            column_type(columns, at)->notation.comma == COMMA_IS_DECIMAL)
            return COMMA_IS_DECIMAL;
    return COMMA_GROUPS_THOUSANDS;
}

/* Whether spreadsheets of every language have a spelling for it, that loses nothing. */
static bool can_be_pasted(struct arena *arena, const struct type *type, struct quantity value) {
    if (type->name == TYPE_NUMBER)
        return number_fits_sheet(arena, value.number, &(struct text){0});
    bool has_own_zone = type->name == TYPE_TIMESTAMP && !type->notation.zone && value.unit.size &&
                        !text_is(value.unit, "local");
    return type->name != TYPE_ANGLE && !has_own_zone && number_is_whole(value.number) &&
           number_compare(value.number, number_of(type_is_dated(type) ? FIRST_SHEET_SECOND : 0)) >=
               0;
}

static bool spell_value(struct arena *arena, const struct type *type, enum comma comma,
                        struct text cell, struct text *spelt) {
    struct quantity value;
    struct error endless;
    TRY(typed_cell_value(arena, type, cell, &value));
    if (type->name == TYPE_BOOLEAN) {
        *spelt = number_sign(value.number) ? TEXT("TRUE") : TEXT("FALSE");
        return true;
    }
    struct notation usual = {type->notation.kind, .comma = comma, .zone = type->notation.zone,
                             .pattern = type->name == TYPE_TIMESTAMP ? TEXT("%Y-%m-%d %H:%M:%S")
                                                                     : NO_TEXT};
    return can_be_pasted(arena, type, value) &&
           quantity_write(arena, &usual, value.number, spelt, &(bool){0}, &endless);
}

static bool start_paste(struct sink *sink, struct buffer *to, struct error *error) {
    (void)error;
    for (size_t at = 1; at < sink->columns.count; at++) {
        add_as_text(to, sink->columns.names[at]);
        buffer_add_byte(to, at + 1 == sink->columns.count ? '\n' : '\t');
    }
    return true;
}

static bool add_paste_row(struct sink *sink, struct row row, struct buffer *to,
                          struct error *error) {
    (void)error;
    SCOPED(arena) arena = {0};
    enum comma comma = comma_of_table(sink->columns);
    for (size_t at = 1; at < row.batch->width; at++) {
        const struct type *type = column_type(sink->columns, at);
        struct text cell = row_cell(row, at);
        struct text spelt = cell;
        if (type && type->name ? spell_value(&arena, type, comma, cell, &spelt)
                               : is_short_count(cell))
            buffer_add(to, spelt);
        else
            add_as_text(to, cell);
        buffer_add_byte(to, at + 1 == row.batch->width ? '\n' : '\t');
    }
    return true;
}

const struct format format_paste = {
    .name = "paste",
    .extensions = (const char *const[]){NULL},
    .writer = {start_paste, .add_row = add_paste_row},
};
