#include "pipeline/ui/page/sample.h"

#include "pipeline/base/unicode.h"

enum {
    HASH_DIGITS = 16
};

static struct text cut_short(struct buffer *room, struct text text, size_t most) {
    if (text.size <= most)
        return text;
    buffer_format(room, "%.*s…", TEXT_ARGS(utf8_cut(text, most)));
    return buffer_text(room);
}

void put_cut_cell(struct json_writer *json, const char *key, struct text text, size_t most,
                  struct text_set *seen) {
    SCOPED(buffer) room = {0};
    if (is_too_large(json))
        return;
    text = cut_short(&room, text, most);
    json_put_text(json, key, text);
    if (seen)
        text_set_add(seen, text);
}

void put_cut_text(struct json_writer *json, const char *key, struct text text, size_t most) {
    put_cut_cell(json, key, text, most, NULL);
}

void put_cut_string(struct json_writer *json, const char *key, const char *string, size_t most) {
    if (string)
        put_cut_text(json, key, text_of(string), most);
}

void put_row_number(struct json_writer *json, const char *key, uint64_t number) {
    char digits[DIGITS_MAX];
    json_put_text(json, key, (struct text){digits, digits_write(digits, number)});
}

void put_cell(struct json_writer *json, const struct sample *sample, struct text cell,
              struct text_set *seen) {
    size_t most = sample->allowance.cell_bytes;
    if (cell.size <= most) {
        put_cut_cell(json, NULL, cell, most, seen);
        return;
    }
    struct digest hash = digest_of(cell);
    json_begin(json, NULL, '{');
    put_cut_cell(json, "start", cell, most, seen);
    json_put_text(json, "hash", (struct text){hash.hex, HASH_DIGITS});
    json_end(json, '}');
}
