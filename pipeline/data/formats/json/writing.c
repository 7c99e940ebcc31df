#include "pipeline/data/formats/json/writing.h"

#include "pipeline/base/json.h"
#include "pipeline/data/value/number_format.h"

static bool is_spelt_as_json(struct text text) {
    text_remove_prefix(&text, TEXT("-"));
    struct text whole = text_take_digits(&text);
    TRY(whole.size && (whole.size == 1 || whole.data[0] != '0'));
    TRY(!text_remove_prefix(&text, TEXT(".")) || text_take_digits(&text).size);
    if (!text_remove_prefix(&text, TEXT("e")) && !text_remove_prefix(&text, TEXT("E")))
        return !text.size;
    (void)(text_remove_prefix(&text, TEXT("+")) || text_remove_prefix(&text, TEXT("-")));
    return text_take_digits(&text).size && !text.size;
}

/* JSON has no dates or times, and no number with zeros before it. A step's seconds are numbers. */
static bool has_json_values(struct arena *arena, const struct type *type) {
    return type &&
           (type->name == TYPE_BOOLEAN || (type->name && type_has_plain_numbers(type) &&
                                           !code_width(arena, &type->notation, number_of(1))));
}

/* A number stays as it is typed wherever JSON reads that alike, so 1.10 keeps its zero. */
static bool spell_as_json(struct arena *arena, const struct type *type, struct text cell,
                          struct text *json) {
    struct quantity value;
    TRY(has_json_values(arena, type) && typed_cell_value(arena, type, cell, &value));
    *json = type->name != TYPE_BOOLEAN  ? cell
            : number_sign(value.number) ? TEXT("true")
                                        : TEXT("false");
    return type->name == TYPE_BOOLEAN ||
           (type->notation.comma != COMMA_IS_DECIMAL && is_spelt_as_json(cell)) ||
           number_as_decimals(arena, value.number, json);
}

static void add_object(const struct sink *sink, struct row row, struct buffer *to) {
    SCOPED(arena) arena = {0};
    struct json_writer json = {to, .layout = JSON_TIGHT};
    json_begin(&json, NULL, '{');
    for (size_t at = 1; at < sink->columns.count; at++) {
        const struct type *type = column_type(sink->columns, at);
        struct text cell = row_cell(row, at);
        struct text value = TEXT("null");
        json_put_key(&json, sink->columns.names[at]);
        if (cell.size ? spell_as_json(&arena, type, cell, &value)
                      : type && (type_has_values(type) || type->has_nulls))
            json_put_raw(&json, NULL, value);
        else
            json_put_text(&json, NULL, cell);
    }
    json_end(&json, '}');
}

bool json_add_item(struct sink *sink, struct row row, struct buffer *to, struct error *error) {
    (void)error;
    buffer_add_string(to, sink->rows ? ",\n" : "[\n");
    add_object(sink, row, to);
    return true;
}

bool json_end_array(struct sink *sink, struct buffer *to, struct error *error) {
    (void)error;
    buffer_add_string(to, sink->rows ? "\n]\n" : "[]\n");
    return true;
}

bool json_add_line(struct sink *sink, struct row row, struct buffer *to, struct error *error) {
    (void)error;
    add_object(sink, row, to);
    buffer_add_byte(to, '\n');
    return true;
}
