#include "pipeline/base/json_tree.h"

#include "pipeline/base/unicode.h"

#include <stdlib.h>
#include <yajl/yajl_parse.h>

enum {
    DEEPEST_TREE = 512
};

struct json *json_new(struct arena *arena, enum json_kind kind, struct text text) {
    struct json *json = ARENA_NEW(arena, struct json, 1);
    *json = (struct json){kind, .text = arena_text(arena, text)};
    return json;
}

void json_add(struct arena *arena, struct json *parent, const char *key, struct json *member) {
    member->key = key;
    *LIST_PUSH(arena, parent->members) = member;
}

/* Of a key that is repeated, the last counts. */
const struct json *json_member(const struct json *object, const char *key) {
    for (size_t i = json_is(object, JSON_KIND_OBJECT) ? object->members.count : 0; i-- > 0;)
        if (strcmp(object->members.items[i]->key, key) == 0)
            return object->members.items[i];
    return NULL;
}

uint64_t json_whole(const struct json *word) {
    uint64_t whole;
    return json_is(word, JSON_KIND_WORD) && text_to_count(word->text, &whole) ? whole : 0;
}

double json_decimal(const struct json *word) {
    return json_is(word, JSON_KIND_WORD) ? strtod(word->text.data, NULL) : 0;
}

/* ---- Parsing ---- */

static void *resize_block(void *unused, void *block, size_t size) {
    (void)unused;
    return memory_resize(block, size, 1);
}

static void *new_block(void *unused, size_t size) {
    return resize_block(unused, NULL, size);
}

static void free_block(void *unused, void *block) {
    (void)unused;
    free(block);
}

struct yajl_handle_t *json_parser_new(const void *callbacks, void *caller) {
    return yajl_alloc(callbacks, &(yajl_alloc_funcs){new_block, resize_block, free_block, NULL},
                      caller);
}

struct tree_builder {
    struct arena *arena;
    struct json *open[DEEPEST_TREE]; /* the first holds the document */
    size_t depth;
    const char *key;
};

static bool is_sound(struct text text) {
    return !memchr(text.data, '\0', text.size) && utf8_is_valid(text);
}

static int grow(struct tree_builder *builder, enum json_kind kind, struct text text) {
    struct json *json = json_new(builder->arena, kind, text);
    json_add(builder->arena, builder->open[builder->depth], builder->key, json);
    builder->key = NULL;
    if (kind >= JSON_KIND_ARRAY && ++builder->depth < DEEPEST_TREE)
        builder->open[builder->depth] = json;
    return builder->depth < DEEPEST_TREE && is_sound(text);
}

static int on_null(void *builder) {
    return grow(builder, JSON_KIND_WORD, TEXT("null"));
}

static int on_boolean(void *builder, int is_true) {
    return grow(builder, JSON_KIND_WORD, is_true ? TEXT("true") : TEXT("false"));
}

static int on_number(void *builder, const char *digits, size_t size) {
    return grow(builder, JSON_KIND_WORD, (struct text){digits, size});
}

static int on_string(void *builder, const unsigned char *bytes, size_t size) {
    return grow(builder, JSON_KIND_STRING, (struct text){(const char *)bytes, size});
}

static int on_key(void *argument, const unsigned char *bytes, size_t size) {
    struct tree_builder *builder = argument;
    builder->key = arena_string(builder->arena, (struct text){(const char *)bytes, size});
    return is_sound((struct text){builder->key, size});
}

static int on_object(void *builder) {
    return grow(builder, JSON_KIND_OBJECT, TEXT(""));
}

static int on_array(void *builder) {
    return grow(builder, JSON_KIND_ARRAY, TEXT(""));
}

static int on_close(void *builder) {
    ((struct tree_builder *)builder)->depth--;
    return true;
}

struct json *json_parse(struct arena *arena, struct text text) {
    static const yajl_callbacks callbacks = {on_null,   on_boolean, NULL,      NULL,
                                             on_number, on_string,  on_object, on_key,
                                             on_close,  on_array,   on_close};
    struct json top = {.kind = JSON_KIND_ARRAY};
    struct tree_builder builder = {arena, .open = {&top}};
    yajl_handle parser = json_parser_new(&callbacks, &builder);
    bool is_whole =
        yajl_parse(parser, (const unsigned char *)text.data, text.size) == yajl_status_ok &&
        yajl_complete_parse(parser) == yajl_status_ok && top.members.count;
    yajl_free(parser);
    return is_whole ? top.members.items[0] : NULL;
}

/* ---- Writing ---- */

void json_put_tree(struct json_writer *json, const char *key, const struct json *tree) {
    if (!tree || tree->kind == JSON_KIND_WORD) {
        json_put_raw(json, key, tree ? tree->text : TEXT("null"));
    } else if (tree->kind == JSON_KIND_STRING) {
        json_put_text(json, key, tree->text);
    } else {
        json_begin(json, key, tree->kind == JSON_KIND_ARRAY ? '[' : '{');
        FOR_EACH (member, tree->members)
            json_put_tree(json, (*member)->key, *member);
        json_end(json, tree->kind == JSON_KIND_ARRAY ? ']' : '}');
    }
}

const char *json_tightly(struct arena *arena, const struct json *tree) {
    struct buffer text = buffer_in(arena);
    json_put_tree(&(struct json_writer){&text, .layout = JSON_TIGHT}, NULL, tree);
    return buffer_string(&text);
}
