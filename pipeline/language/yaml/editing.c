#include "pipeline/language/yaml/editing.h"

#include "pipeline/base/unicode.h"

/* The source is copied from left to right, and new text is put in on the way. */
struct editor {
    struct text source;
    size_t copied;
    struct buffer text;
    const char *line_break;
};

static struct editor editor_of(struct arena *arena, struct text source) {
    struct editor editor = {source, .text = buffer_in(arena),
                            .line_break = text_contains(source, TEXT("\r\n")) ? "\r\n" : "\n"};
    if (text_remove_prefix(&editor.source, TEXT(BYTE_ORDER_MARK)))
        buffer_add_string(&editor.text, BYTE_ORDER_MARK);
    return editor;
}

static struct buffer *at(struct editor *editor, size_t offset) {
    buffer_add(&editor->text, text_slice(editor->source, editor->copied, offset));
    editor->copied = offset;
    return &editor->text;
}

static struct text edited(struct editor *editor) {
    return buffer_text(at(editor, editor->source.size));
}

/* ---- Lines ---- */

static size_t line_start(struct text source, size_t offset) {
    while (offset && source.data[offset - 1] != '\n')
        offset--;
    return offset;
}

static size_t next_line(struct text source, size_t offset) {
    while (offset < source.size && source.data[offset++] != '\n') {
    }
    return offset;
}

static size_t indent_at(struct text source, size_t line) {
    size_t end = line;
    while (end < source.size && source.data[end] == ' ')
        end++;
    return end - line;
}

static bool is_comment(struct text source, size_t line) {
    return text_starts_with(text_after(source, line + indent_at(source, line)), TEXT("#"));
}

/* The line after a block, and after the comments below it that have at least that indent. */
static size_t line_below(struct text source, const struct node *node, size_t indent) {
    size_t below = next_line(source, node->end - 1);
    for (size_t line = below, next; line < source.size; line = next) {
        next = next_line(source, line);
        if (is_comment(source, line) && indent_at(source, line) >= MAX(indent, (size_t)1))
            below = next;
        else if (unicode_trim(text_slice(source, line, next)).size)
            break;
    }
    return below;
}

static size_t line_above(struct text source, const struct node *key) {
    size_t line = line_start(source, key->start);
    for (size_t above; line && is_comment(source, above = line_start(source, line - 1)) &&
                       indent_at(source, above) == key->place.column - 1;)
        line = above;
    return line;
}

static void add_line(struct editor *editor, size_t offset, size_t indent, const char *lead,
                     struct text key, const char *value) {
    struct buffer *text = at(editor, offset);
    if (offset && !text_ends_with(buffer_text(text), TEXT("\n")))
        buffer_add_string(text, editor->line_break);
    buffer_repeat(text, ' ', indent);
    buffer_format(text, "%s%s:%s%s%s", lead, yaml_spelling(text->arena, key), value[0] ? " " : "",
                  value, editor->line_break);
}

/* ---- Entries ---- */

/* The merge key brings in keys that stand elsewhere. */
static size_t indent_of_keys(const struct node *map) {
    FOR_EACH (key, map->keys)
        if ((*key)->start >= map->start)
            return (*key)->place.column - 1;
    return map->place.column - 1;
}

/* A text or a single pair in a list, as in [reverse-rows, sort: n], has no braces yet. */
static void add_in_braces(struct editor *editor, const struct node *map, const char *key,
                          const char *value) {
    bool needs_braces = map->items_end == map->end;
    buffer_repeat(at(editor, map->start), '{', needs_braces);
    buffer_format(at(editor, map->items_end), "%s%s%s: %s%s", map->kind == NODE_TEXT ? ": {}" : "",
                  map->kind == NODE_TEXT || map->keys.count ? ", " : "", key, value,
                  needs_braces ? "}" : "");
}

struct text document_with_entry(struct arena *arena, struct text source, const struct node *map,
                                const struct node *before, const char *key, struct text value) {
    struct editor editor = editor_of(arena, source);
    const char *spelt = yaml_spelling(arena, value);
    if (map->is_flow && before) {
        buffer_format(at(&editor, before->start), "%s: %s, ", key, spelt);
    } else if (map->is_flow) {
        add_in_braces(&editor, map, key, spelt);
    } else {
        if (map->kind == NODE_TEXT)
            buffer_add_byte(at(&editor, map->end), ':');
        add_line(&editor,
                 before ? line_above(editor.source, before)
                        : line_below(editor.source, map, SIZE_MAX),
                 indent_of_keys(map), "", text_of(key), spelt);
    }
    return edited(&editor);
}

/* ---- Items ---- */

static void add_block_items(struct editor *editor, const struct node *map, const char *key,
                            const struct node *items) {
    const struct node *list = node_get(map, key);
    size_t indent = node_is_absent(list)
                        ? indent_of_keys(map) + 2
                        : indent_at(editor->source, line_start(editor->source, list->start));
    size_t offset = line_below(editor->source, list ? list : map, indent);
    if (!list)
        add_line(editor, offset, indent_of_keys(map), "", text_of(key), "");
    FOR_EACH (item, items->values)
        for (size_t i = 0; i < (*item)->keys.count; i++)
            add_line(editor, offset, indent, i ? "  " : "- ", (*item)->keys.items[i]->text,
                     node_spelling(editor->text.arena, (*item)->values.items[i]));
}

struct text document_with_items(struct arena *arena, struct text source, const struct node *map,
                                const char *key, const struct node *items) {
    struct editor editor = editor_of(arena, source);
    const struct node *list = node_get(map, key);
    if (!(list ? list : map)->is_flow)
        add_block_items(&editor, map, key, items);
    else if (!list)
        add_in_braces(&editor, map, key, node_spelling(arena, items));
    else if (list->kind != NODE_LIST)
        buffer_format(at(&editor, list->end), " %s", node_spelling(arena, items));
    else
        for (size_t i = 0; i < items->values.count; i++)
            buffer_format(at(&editor, list->items_end), "%s%s", i || list->values.count ? ", " : "",
                          node_spelling(arena, items->values.items[i]));
    return edited(&editor);
}
