#include "pipeline/language/yaml/splicing.h"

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
    offset = MAX(offset, editor->copied);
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

/* The line of something, or the first of the comments with its indent that lead up to it. */
static size_t line_above(struct text source, size_t offset) {
    size_t line = line_start(source, offset);
    size_t indent = indent_at(source, line);
    for (size_t above; line && is_comment(source, above = line_start(source, line - 1)) &&
                       indent_at(source, above) == indent;)
        line = above;
    return line;
}

static void end_line(const struct editor *editor, struct buffer *text) {
    if (!text_ends_with(buffer_text(text), TEXT("\n")))
        buffer_add_string(text, editor->line_break);
}

static void add_line(struct editor *editor, size_t offset, size_t indent, const char *lead,
                     struct text key, const char *value) {
    struct buffer *text = at(editor, offset);
    if (offset)
        end_line(editor, text);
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
static void add_in_braces(struct editor *editor, const struct node *map, struct text key,
                          const char *value) {
    bool needs_braces = map->items_end == map->end;
    buffer_repeat(at(editor, map->start), '{', needs_braces);
    buffer_format(at(editor, map->items_end), "%s%s%s: %s%s", map->kind == NODE_TEXT ? ": {}" : "",
                  map->kind == NODE_TEXT || map->keys.count ? ", " : "",
                  yaml_spelling(editor->text.arena, key), value, needs_braces ? "}" : "");
}

struct text splice_entry(struct arena *arena, struct text source, const struct node *map,
                         const struct node *before, struct text key, const char *value) {
    struct editor editor = editor_of(arena, source);
    if (map->is_flow && before) {
        buffer_format(at(&editor, before->start), "%s: %s, ", yaml_spelling(arena, key), value);
    } else if (map->is_flow) {
        add_in_braces(&editor, map, key, value);
    } else {
        if (map->kind == NODE_TEXT)
            buffer_add_byte(at(&editor, map->end), ':');
        add_line(&editor,
                 before ? line_above(editor.source, before->start)
                        : line_below(editor.source, map, SIZE_MAX),
                 indent_of_keys(map), "", key, value);
    }
    return edited(&editor);
}

/* ---- Cutting ---- */

struct source_span {
    size_t start, end;
};

/* A block of text takes in the line breaks after it. */
static size_t end_of(struct text source, const struct node *node) {
    size_t end = node->end;
    while (end > node->start && strchr(" \r\n", source.data[end - 1]))
        end--;
    return end;
}

static size_t dash_of(struct text source, const struct node *item) {
    size_t dash = item->start;
    while (dash && strchr(" \t\r\n", source.data[dash - 1]))
        dash--;
    return dash - (dash > 0);
}

static size_t start_of_member(const struct node *parent, size_t index) {
    return (parent->keys.count ? parent->keys.items : parent->values.items)[index]->start;
}

/* Outside the texts, a # can only start a comment. */
static void find_comments(text_list *comments, const struct editor *editor,
                          struct source_span gap) {
    struct text source = editor->source;
    for (size_t i = gap.start; i < gap.end; i++)
        if (source.data[i] == '#') {
            size_t end = next_line(source, i);
            *LIST_PUSH(editor->text.arena, *comments) = unicode_trim(text_slice(source, i, end));
            i = end - 1;
        }
}

/* Moves the start of `rest` past the node's texts. */
static void find_comments_around(text_list *comments, const struct editor *editor,
                                 const struct node *node, struct source_span *rest) {
    if (node->kind == NODE_TEXT && node->start >= rest->start && node->start < rest->end) {
        size_t start =
            node->style == WRITTEN_AS_BLOCK ? next_line(editor->source, node->start) : node->start;
        find_comments(comments, editor, (struct source_span){rest->start, start});
        rest->start = node->end;
    }
    for (size_t i = 0; i < node->values.count; i++) {
        if (node->keys.count)
            find_comments_around(comments, editor, node->keys.items[i], rest);
        find_comments_around(comments, editor, node->values.items[i], rest);
    }
}

/* Leaves out a span within `parent`. Its comments go above the line on which it starts. */
static struct buffer *cut(struct editor *editor, const struct node *parent,
                          struct source_span span) {
    text_list comments = {0};
    struct source_span rest = span;
    find_comments_around(&comments, editor, parent, &rest);
    find_comments(&comments, editor, rest);
    size_t line = line_start(editor->source, span.start);
    FOR_EACH (comment, comments) {
        buffer_repeat(at(editor, line), ' ', indent_at(editor->source, line));
        buffer_format(&editor->text, "%.*s%s", TEXT_ARGS(*comment), editor->line_break);
    }
    at(editor, span.start);
    editor->copied = MAX(editor->copied, span.end);
    return &editor->text;
}

struct text splice_value(struct arena *arena, struct text source, const struct node *parent,
                         size_t index, const char *value) {
    struct editor editor = editor_of(arena, source);
    const struct node *old = parent->values.items[index];
    struct source_span span = {old->start, end_of(editor.source, old)};
    bool follows_key =
        parent->keys.count && (node_is_absent(old) || (!old->is_flow && old->height));
    if (follows_key)
        span.start = parent->keys.items[index]->end;
    buffer_format(cut(&editor, parent, span), "%s%s", follows_key ? ": " : "", value);
    return edited(&editor);
}

struct text splice_out(struct arena *arena, struct text source, const struct node *parent,
                       size_t index) {
    struct editor editor = editor_of(arena, source);
    source = editor.source;
    const struct node *value = parent->values.items[index];
    bool is_item = parent->kind == NODE_LIST && !parent->is_flow;
    struct source_span span = {is_item ? dash_of(source, value) : start_of_member(parent, index),
                               end_of(source, value)};
    size_t line = line_start(source, span.start);
    if (!parent->is_flow && line + indent_at(source, line) == span.start)
        span = (struct source_span){line, next_line(source, span.end - 1)};
    else if (index + 1 < parent->values.count)
        span.end = start_of_member(parent, index + 1);
    else if (index)
        span.start = parent->values.items[index - 1]->end;
    cut(&editor, parent, span);
    return edited(&editor);
}

/* ---- Items ---- */

/* The lines of an item of a block, with the comments above it and those within its indent. */
static struct source_span lines_of_item(struct text source, const struct node *item) {
    size_t dash = dash_of(source, item);
    return (struct source_span){line_above(source, dash),
                                line_below(source, item, dash - line_start(source, dash) + 1)};
}

static void add_block_items(struct editor *editor, const struct node *map, struct text key,
                            size_t index, const struct node *items) {
    struct text source = editor->source;
    const struct node *list = node_get(map, key.data);
    size_t indent = node_is_absent(list) ? indent_of_keys(map) + 2
                                         : indent_at(source, line_start(source, list->start));
    size_t offset = !list || index == list->values.count
                        ? line_below(source, list ? list : map, indent)
                    : index ? lines_of_item(source, list->values.items[index - 1]).end
                            : lines_of_item(source, list->values.items[0]).start;
    if (!list)
        add_line(editor, offset, indent_of_keys(map), "", key, "");
    FOR_EACH (item, items->values)
        for (size_t i = 0; i < (*item)->keys.count; i++)
            add_line(editor, offset, indent, i ? "  " : "- ", (*item)->keys.items[i]->text,
                     node_spelling(editor->text.arena, (*item)->values.items[i]));
}

struct text splice_items(struct arena *arena, struct text source, const struct node *map,
                         struct text key, size_t index, const struct node *items) {
    struct editor editor = editor_of(arena, source);
    const struct node *list = node_get(map, key.data);
    if (!(list ? list : map)->is_flow)
        add_block_items(&editor, map, key, index, items);
    else if (!list)
        add_in_braces(&editor, map, key, node_spelling(arena, items));
    else if (list->kind != NODE_LIST)
        buffer_format(at(&editor, list->end), " %s", node_spelling(arena, items));
    else if (index < list->values.count)
        FOR_EACH (item, items->values)
            buffer_format(at(&editor, list->values.items[index]->start), "%s, ",
                          node_spelling(arena, *item));
    else
        for (size_t i = 0; i < items->values.count; i++)
            buffer_format(at(&editor, list->items_end), "%s%s", i || list->values.count ? ", " : "",
                          node_spelling(arena, items->values.items[i]));
    return edited(&editor);
}

struct text splice_swap(struct arena *arena, struct text source, const struct node *list,
                        size_t index) {
    struct editor editor = editor_of(arena, source);
    struct source_span spans[2];
    for (size_t i = 0; i < 2; i++) {
        const struct node *item = list->values.items[index + i];
        spans[i] = list->is_flow ? (struct source_span){item->start, item->end}
                                 : lines_of_item(editor.source, item);
    }
    for (size_t i = 0; i < 2; i++) {
        struct buffer *text = at(&editor, spans[i].start);
        buffer_add(text, text_slice(editor.source, spans[1 - i].start, spans[1 - i].end));
        if (!list->is_flow)
            end_line(&editor, text);
        editor.copied = MAX(editor.copied, spans[i].end);
    }
    return edited(&editor);
}
