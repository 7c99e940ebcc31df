/* Each change is made twice: to the text, by splicing.h, and to a copy of the tree. It holds only
 * if the one reads back as the other. */
#include "pipeline/language/yaml/editing.h"

#include "pipeline/base/unicode.h"
#include "pipeline/language/yaml/splicing.h"

struct text document_with_entry(struct arena *arena, struct text source, const struct node *map,
                                const struct node *before, const char *key, struct text value) {
    return splice_entry(arena, source, map, before, text_of(key), yaml_spelling(arena, value));
}

/* ---- Paths ---- */

yaml_path path_to_key(struct arena *arena, yaml_path parent, struct text key) {
    yaml_path path = {0};
    FOR_EACH (part, parent)
        *LIST_PUSH(arena, path) = *part;
    *LIST_PUSH(arena, path) = arena_text(arena, key);
    return path;
}

yaml_path path_to_item(struct arena *arena, yaml_path parent, size_t index) {
    return path_to_key(arena, parent, text_of(arena_format(arena, "%zu", index)));
}

static yaml_path parent_of(yaml_path path) {
    return (yaml_path){path.items, path.count - 1};
}

/* The count of its values, if it has no such one. */
static size_t index_in(const struct node *parent, struct text part) {
    uint64_t index = 0;
    if (parent->kind == NODE_LIST)
        return text_to_count(part, &index) ? MIN(index, parent->values.count)
                                           : parent->values.count;
    while (index < parent->keys.count && !text_equal(parent->keys.items[index]->text, part))
        index++;
    return index;
}

const struct node *document_at(const struct document *document, yaml_path path) {
    const struct node *node = document->root;
    for (size_t i = 0; node && i < path.count; i++) {
        size_t index = index_in(node, path.items[i]);
        node = index < node->values.count ? node->values.items[index] : NULL;
    }
    return node;
}

/* ---- What is to come of it ---- */

static bool is_empty(const struct node *node) {
    return !node || node_is_absent(node) || (node->kind != NODE_TEXT && !node->values.count);
}

static bool mean_the_same(const struct node *a, const struct node *b) {
    if (is_empty(a) || is_empty(b))
        return is_empty(a) && is_empty(b);
    bool is_same =
        a->kind == b->kind && text_equal(a->text, b->text) && a->values.count == b->values.count;
    for (size_t i = 0; is_same && i < a->values.count; i++) {
        size_t at = a->keys.count && !text_equal(a->keys.items[i]->text, b->keys.items[i]->text)
                        ? index_in(b, a->keys.items[i]->text)
                        : i;
        is_same = at < b->values.count && mean_the_same(a->values.items[i], b->values.items[at]);
    }
    return is_same;
}

/* A copy of `node`, which may be NULL, with `value` at the end of the path. */
static const struct node *with_value(struct arena *arena, const struct node *node, yaml_path path,
                                     const struct node *value) {
    if (!path.count)
        return value;
    struct node *copy =
        node_new(arena, node && node->kind == NODE_LIST ? NODE_LIST : NODE_MAP, NO_TEXT, NOWHERE);
    if (node && !is_empty(node) && node->kind == NODE_TEXT)
        node_add(arena, copy, node, node_new(arena, NODE_MAP, NO_TEXT, NOWHERE));
    size_t count = node ? node->values.count : 0;
    size_t index = node ? index_in(node, path.items[0]) : 0;
    const struct node *member = with_value(arena, index < count ? node->values.items[index] : NULL,
                                           (yaml_path){path.items + 1, path.count - 1}, value);
    for (size_t i = 0; i < count; i++)
        if (i != index || member)
            node_add(arena, copy, node->keys.count ? node->keys.items[i] : NULL,
                     i == index ? member : node->values.items[i]);
    if (index == count && member)
        node_add(arena, copy, node_text(arena, path.items[0]), member);
    return copy;
}

static bool take_if_right(struct document *document, struct text source, yaml_path path,
                          const struct node *value) {
    struct problems problems = {.arena = document->arena};
    struct text yaml = source;
    text_remove_prefix(&yaml, TEXT(BYTE_ORDER_MARK));
    const struct node *root = document_parse(yaml, &problems);
    if (!root || problems.count ||
        !mean_the_same(root, with_value(document->arena, document->root, path, value)))
        return false;
    document->source = source;
    document->root = root;
    return true;
}

/* ---- The changes ---- */

/* Whether the new one can be had by changing members, removing keys and adding others at the end.
 */
static bool has_same_layout(const struct node *old, const struct node *new) {
    if (old->kind != new->kind || !old->values.count || !new->values.count)
        return false;
    if (old->kind == NODE_LIST)
        return old->values.count == new->values.count;
    size_t last = 0;
    FOR_EACH (key, new->keys) {
        size_t index = index_in(old, (*key)->text);
        if (index < last)
            return false;
        last = index;
    }
    return true;
}

static bool put_members(struct document *document, yaml_path path, const struct node *old,
                        const struct node *new) {
    struct document changed = *document;
    struct arena *arena = document->arena;
    for (size_t i = 0; i < new->values.count; i++)
        TRY(document_put(&changed,
                         new->keys.count ? path_to_key(arena, path, new->keys.items[i]->text)
                                         : path_to_item(arena, path, i),
                         new->values.items[i]));
    FOR_EACH (key, old->keys)
        TRY(node_get(new, (*key)->text.data) ||
            document_put(&changed, path_to_key(arena, path, (*key)->text), NULL));
    *document = changed;
    return true;
}

bool document_put(struct document *document, yaml_path path, const struct node *value) {
    struct arena *arena = document->arena;
    const struct node *old = document_at(document, path);
    if (old && value ? mean_the_same(old, value) : old == value)
        return true;
    if (old && value && has_same_layout(old, value) && put_members(document, path, old, value))
        return true;
    TRY(path.count);
    const struct node *parent = document_at(document, parent_of(path));
    struct text last = path.items[path.count - 1];
    if (node_is_absent(parent) || (parent->kind == NODE_TEXT && text_equal(parent->text, last)))
        return document_put(document, parent_of(path),
                            with_value(arena, NULL, (yaml_path){&last, 1}, value));
    size_t index = index_in(parent, last);
    struct text source = document->source;
    return take_if_right(
        document,
        !value ? splice_out(arena, source, parent, index)
        : old  ? splice_value(arena, source, parent, index, node_spelling(arena, value))
               : splice_entry(arena, source, parent, NULL, last, node_spelling(arena, value)),
        path, value);
}

bool document_insert(struct document *document, yaml_path list, size_t index,
                     const struct node *items) {
    struct arena *arena = document->arena;
    const struct node *old = document_at(document, list);
    size_t count = old ? old->values.count : 0;
    struct node *all = node_new(arena, NODE_LIST, NO_TEXT, NOWHERE);
    for (size_t i = 0; i <= count; i++) {
        for (size_t j = 0; i == index && j < items->values.count; j++)
            node_add(arena, all, NULL, items->values.items[j]);
        if (i < count)
            node_add(arena, all, NULL, old->values.items[i]);
    }
    return take_if_right(document,
                         splice_items(arena, document->source,
                                      document_at(document, parent_of(list)),
                                      list.items[list.count - 1], index, items),
                         list, all);
}

bool document_swap(struct document *document, yaml_path list, size_t index) {
    struct arena *arena = document->arena;
    const struct node *old = document_at(document, list);
    struct node *all = node_new(arena, NODE_LIST, NO_TEXT, NOWHERE);
    for (size_t i = 0; i < old->values.count; i++)
        node_add(arena, all, NULL, old->values.items[i + (i == index) - (i == index + 1)]);
    return take_if_right(document, splice_swap(arena, document->source, old, index), list, all);
}
