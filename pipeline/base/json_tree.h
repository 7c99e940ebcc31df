/* JSON as a tree, for documents that are small. YAJL parses. A tree lives in an arena.
 *
 * Each reader takes NULL, or a value of another kind, and gives NULL, 0 or false for it. So a way
 * into a document needs no check at each turn. */
#ifndef DECANT_BASE_JSON_TREE_H
#define DECANT_BASE_JSON_TREE_H

#include "pipeline/base/json.h"

enum json_kind {
    JSON_KIND_WORD, /* a number, true, false or null, as it is spelt */
    JSON_KIND_STRING,
    JSON_KIND_ARRAY,
    JSON_KIND_OBJECT,
};

struct json {
    enum json_kind kind;
    const char *key;  /* if it is in an object */
    struct text text; /* with a NUL after it */
    LIST(struct json *) members;
};

/* NULL unless the text is one whole value, whose strings hold no NUL. */
struct json *json_parse(struct arena *arena, struct text text);

/* The text is copied, and the key is not. `key` is NULL for an array. */
struct json *json_new(struct arena *arena, enum json_kind kind, struct text text);
void json_add(struct arena *arena, struct json *parent, const char *key, struct json *member);

static inline bool json_is(const struct json *json, enum json_kind kind) {
    return json && json->kind == kind;
}

const struct json *json_member(const struct json *object, const char *key);

static inline size_t json_count(const struct json *array) {
    return array && array->kind == JSON_KIND_ARRAY ? array->members.count : 0;
}

static inline const struct json *json_item(const struct json *array, size_t index) {
    return index < json_count(array) ? array->members.items[index] : NULL;
}

static inline struct text json_text(const struct json *string) {
    return json_is(string, JSON_KIND_STRING) ? string->text : NO_TEXT;
}

static inline bool json_flag(const struct json *word) {
    return json_is(word, JSON_KIND_WORD) && text_is(word->text, "true");
}

/* The first is 0 too for a number that is negative or is not whole. */
uint64_t json_whole(const struct json *word);
double json_decimal(const struct json *word);

void json_put_tree(struct json_writer *json, const char *key, const struct json *tree);

/* A whole tree as JSON_TIGHT. */
const char *json_tightly(struct arena *arena, const struct json *tree);

/* A parser whose allocations are checked. It calls `callbacks` with `caller`. Free it with
 * yajl_free. */
struct yajl_handle_t *json_parser_new(const void *callbacks, void *caller);

#endif
