/* The one writer of JSON. It writes as it is told and builds no tree, so a document may be of any
 * size, and its size is known all along. The result is valid UTF-8 whatever the texts hold.
 *
 * `key` is a member's name within an object, and NULL within an array or after json_put_key. */
#ifndef DECANT_BASE_JSON_H
#define DECANT_BASE_JSON_H

#include "pipeline/base/buffer.h"

enum json_layout {
    JSON_TIGHT,   /* no spaces; a step's recipe is hashed in this form, so it must never change */
    JSON_IN_PAGE, /* the same, but with no "<", so that it is safe in a <script> */
    JSON_WIDE,    /* a space after each comma and colon */
    JSON_TALL,    /* a line for each member */
};

/* Start with `to` and `layout` set. The caller may empty `to` between calls. */
struct json_writer {
    struct buffer *to;
    enum json_layout layout;
    bool starts_line; /* set it to put the next member on a line of its own */
    size_t depth;
    bool follows_value;
    bool follows_key;
};

/* `bracket` is one of "{[" or of "}]". A wide or tall document ends in a line break. */
void json_begin(struct json_writer *json, const char *key, char bracket);
void json_end(struct json_writer *json, char bracket);

void json_put_key(struct json_writer *json, struct text key);
void json_put_text(struct json_writer *json, const char *key, struct text text);
void json_put_count(struct json_writer *json, const char *key, uint64_t count);
void json_put_flag(struct json_writer *json, const char *key, bool flag);

/* null for NULL. */
void json_put_string(struct json_writer *json, const char *key, const char *string);

/* An array of texts. */
void json_put_texts(struct json_writer *json, const char *key, const struct text *texts,
                    size_t count);

/* `value` is JSON already, such as a number's digits. */
void json_put_raw(struct json_writer *json, const char *key, struct text value);

#endif
