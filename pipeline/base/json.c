#include "pipeline/base/json.h"

#include "pipeline/base/unicode.h"

static bool has_spaces(const struct json_writer *json) {
    return json->layout == JSON_WIDE || json->layout == JSON_TALL;
}

static bool needs_escape(const struct json_writer *json, int32_t c) {
    if (c == '<')
        return json->layout == JSON_IN_PAGE;
    return c < ' ' || (is_control(c) && json->layout != JSON_TIGHT);
}

static void add_quoted(const struct json_writer *json, struct text text) {
    static const char short_escapes[] = "\"\\\b\f\n\r\t";
    buffer_add_byte(json->to, '"');
    while (text.size) {
        int32_t c = utf8_next(&text);
        const char *found = c > 0 && c <= '\\' ? strchr(short_escapes, c) : NULL;
        if (c == UTF8_INVALID)
            utf8_add(json->to, REPLACEMENT_CHARACTER);
        else if (found)
            buffer_format(json->to, "\\%c", "\"\\bfnrt"[found - short_escapes]);
        else if (needs_escape(json, c))
            buffer_format(json->to, "\\u%04X", (unsigned)c);
        else
            utf8_add(json->to, c);
    }
    buffer_add_byte(json->to, '"');
}

static void start_line(struct json_writer *json) {
    buffer_add_byte(json->to, '\n');
    buffer_repeat(json->to, ' ', 2 * json->depth);
}

static void start_member(struct json_writer *json) {
    if (json->follows_value)
        buffer_add_byte(json->to, ',');
    if (json->starts_line || (json->layout == JSON_TALL && json->depth))
        start_line(json);
    else if (json->follows_value && has_spaces(json))
        buffer_add_byte(json->to, ' ');
    json->starts_line = false;
}

void json_put_key(struct json_writer *json, struct text key) {
    start_member(json);
    add_quoted(json, key);
    buffer_add_string(json->to, has_spaces(json) ? ": " : ":");
    json->follows_key = true;
}

static void start_value(struct json_writer *json, const char *key) {
    if (key)
        json_put_key(json, text_of(key));
    else if (!json->follows_key)
        start_member(json);
    json->follows_key = false;
    json->follows_value = true;
}

void json_begin(struct json_writer *json, const char *key, char bracket) {
    start_value(json, key);
    buffer_add_byte(json->to, bracket);
    json->depth++;
    json->follows_value = false;
}

void json_end(struct json_writer *json, char bracket) {
    json->depth--;
    if (json->layout == JSON_TALL && json->follows_value)
        start_line(json);
    buffer_add_byte(json->to, bracket);
    if (!json->depth && has_spaces(json))
        buffer_add_byte(json->to, '\n');
    json->follows_value = true;
}

void json_put_text(struct json_writer *json, const char *key, struct text text) {
    start_value(json, key);
    add_quoted(json, text);
}

void json_put_raw(struct json_writer *json, const char *key, struct text value) {
    start_value(json, key);
    buffer_add(json->to, value);
}

void json_put_count(struct json_writer *json, const char *key, uint64_t count) {
    start_value(json, key);
    buffer_add_count(json->to, count);
}

void json_put_flag(struct json_writer *json, const char *key, bool flag) {
    json_put_raw(json, key, text_of(flag ? "true" : "false"));
}

void json_put_string(struct json_writer *json, const char *key, const char *string) {
    (string ? json_put_text : json_put_raw)(json, key, text_of(string ? string : "null"));
}

void json_put_texts(struct json_writer *json, const char *key, const struct text *texts,
                    size_t count) {
    json_begin(json, key, '[');
    for (size_t i = 0; i < count; i++)
        json_put_text(json, NULL, texts[i]);
    json_end(json, ']');
}
