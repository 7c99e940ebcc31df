/* The tree is built from libyaml's events, not by its loader, so that depth, size and aliases can
 * be capped while reading. */
#include "pipeline/language/yaml/document.h"

#include "pipeline/base/text_set.h"
#include "pipeline/base/unicode.h"

#include <yaml.h>

struct builder {
    yaml_parser_t parser;
    yaml_event_t event;
    struct text source;
    struct arena *arena;
    struct problems *problems;
    size_t values;
    size_t bytes;
    struct text_set anchor_names;
    LIST(const struct node *) anchors;

    size_t characters, offset; /* one place in the source, counted in both ways */
    size_t last_end;           /* of the value that was read last */
    bool is_flow;
};

/* libyaml counts characters. Its marks are close to each other, so this takes few steps. */
static size_t offset_of(struct builder *builder, yaml_mark_t mark) {
    struct text source = builder->source;
    for (; builder->characters > mark.index; builder->characters--)
        builder->offset = utf8_cut(source, builder->offset - 1).size;
    struct text rest = text_after(source, builder->offset);
    for (; builder->characters < mark.index && rest.size; builder->characters++)
        utf8_next(&rest);
    return builder->offset = source.size - rest.size;
}

static struct place place_of(yaml_mark_t mark) {
    return place_at((uint32_t)mark.line + 1, (uint32_t)mark.column + 1);
}

static struct place place_of_byte(struct text source, size_t offset) {
    struct place place = place_at(1, 1);
    for (struct text rest = text_slice(source, 0, MIN(offset, source.size)); rest.size;)
        place = utf8_next(&rest) == '\n' ? place_at(place.line + 1, 1)
                                         : place_at(place.line, place.column + 1);
    return place;
}

static bool advance(struct builder *builder) {
    yaml_event_delete(&builder->event);
    yaml_parser_t *parser = &builder->parser;
    if (yaml_parser_parse(parser, &builder->event))
        return true;
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        memory_exhausted();
    struct syntax_fault fault = {parser->problem, parser->context, place_of(parser->problem_mark),
                                 place_of(parser->context_mark),
                                 parser->error == YAML_READER_ERROR};
    if (fault.is_encoding)
        fault.place = place_of_byte(builder->source, parser->problem_offset);
    syntax_explain(builder->source, &fault, builder->problems);
    return false;
}

static const struct node *refuse(struct builder *builder, const char *message, const char *hint) {
    error_hint(problem_at(builder->problems, place_of(builder->event.start_mark), "%s", message),
               "%s", hint);
    return NULL;
}

static bool charge(struct builder *builder, size_t values, size_t bytes) {
    builder->values += values;
    builder->bytes += bytes;
    if (builder->values <= LIMIT_JOB_VALUES && builder->bytes <= 4 * (size_t)LIMIT_JOB_BYTES)
        return true;
    return REPORT_HINT(
        builder->problems, place_of(builder->event.start_mark),
        "Put long lists in a CSV file, and name it under inputs.",
        "with its aliases expanded, the job is past the limit of %d values or %d MiB",
        LIMIT_JOB_VALUES, 4 * LIMIT_JOB_BYTES / MIB);
}

static size_t text_bytes(const struct node *node) {
    size_t bytes = node->text.size;
    for (size_t i = 0; i < node->values.count; i++)
        bytes += text_bytes(node->values.items[i]) +
                 (node->keys.count ? node->keys.items[i]->text.size : 0);
    return bytes;
}

static const struct node *too_deep(struct builder *builder) {
    problem_at(builder->problems, place_of(builder->event.start_mark),
               "the job is nested past the limit of %d levels", LIMIT_JOB_DEPTH);
    return NULL;
}

/* An anchor is known only once its value has ended, so an alias cannot make a cycle. */
static const struct node *follow_alias(struct builder *builder, size_t depth) {
    size_t at = text_set_find(&builder->anchor_names,
                              text_of((const char *)builder->event.data.alias.anchor));
    if (at >= builder->anchors.count)
        return refuse(builder, "a value that starts with * is an alias, and this one has no anchor",
                      "Put the value in single quotes.");
    const struct node *node = builder->anchors.items[at];
    if (depth + node->height > LIMIT_JOB_DEPTH)
        return too_deep(builder);
    return charge(builder, node->weight, text_bytes(node)) ? node : NULL;
}

static void remember_anchor(struct builder *builder, struct text name, const struct node *node) {
    size_t at = text_set_add(&builder->anchor_names, name);
    if (at >= builder->anchors.count)
        *LIST_PUSH(builder->arena, builder->anchors) = node;
    else
        builder->anchors.items[at] = node;
}

static bool fill_text(struct builder *builder, struct node *node) {
    const yaml_event_t *event = &builder->event;
    struct text text = {(const char *)event->data.scalar.value, event->data.scalar.length};
    node->text = arena_text(builder->arena, text);
    yaml_scalar_style_t style = event->data.scalar.style;
    node->style = style == YAML_PLAIN_SCALAR_STYLE           ? WRITTEN_PLAIN
                  : style == YAML_SINGLE_QUOTED_SCALAR_STYLE ? WRITTEN_IN_SINGLE_QUOTES
                  : style == YAML_DOUBLE_QUOTED_SCALAR_STYLE ? WRITTEN_IN_DOUBLE_QUOTES
                                                             : WRITTEN_AS_BLOCK;
    return syntax_check_text(node, builder->problems) && charge(builder, 0, text.size);
}

static const struct node *build(struct builder *builder, size_t depth);

static bool fill_list(struct builder *builder, struct node *list, size_t depth) {
    for (;;) {
        TRY(advance(builder));
        if (builder->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        const struct node *value = build(builder, depth + 1);
        TRY(value);
        node_add(builder->arena, list, NULL, value);
    }
}

static bool fill_entry(struct builder *builder, struct node *map, struct text_set *seen,
                       size_t depth) {
    const struct node *key = build(builder, depth + 1);
    TRY(key);
    if (key->kind != NODE_TEXT)
        return REPORT_HINT(builder->problems, key->place,
                           "If this is a value that starts with [ or {, put it in single quotes.",
                           "a key must be text, not a list or a map");
    TRY(advance(builder));
    const struct node *value = build(builder, depth + 1);
    TRY(value);
    size_t first = text_set_add(seen, key->text);
    if (first < map->keys.count) {
        struct error *error =
            problem_at(builder->problems, key->place, "the key %s is repeated", QUOTED(key->text));
        error_detail(error, "it is first given on line %u", map->keys.items[first]->place.line);
        error_hint(
            error,
            "Remove one. For several values write a list; for another step, start with a dash.");
        return true;
    }
    node_add(builder->arena, map, key, value);
    return true;
}

static bool can_merge(const struct node *value) {
    bool is_all_maps = value->kind == NODE_LIST && value->values.count;
    FOR_EACH (item, value->values)
        is_all_maps &= (*item)->kind == NODE_MAP;
    return value->kind == NODE_MAP || is_all_maps;
}

/* YAML's merge key, <<, stands for the entries of one map or several, but for those whose keys are
 * taken: by the map itself, or by one that is merged earlier. */
static void merge_entries(struct builder *builder, struct node *map, struct text_set *seen) {
    size_t at = text_set_find(seen, TEXT("<<"));
    if (at >= map->keys.count || map->keys.items[at]->style != WRITTEN_PLAIN ||
        !can_merge(map->values.items[at]))
        return;
    struct node own = *map;
    map->keys.items = map->values.items = NULL;
    map->keys.count = map->values.count = 0;
    for (size_t i = 0; i < own.keys.count; i++) {
        const struct node *value = own.values.items[i];
        size_t sources = i != at ? 0 : value->kind == NODE_LIST ? value->values.count : 1;
        if (i != at)
            node_add(builder->arena, map, own.keys.items[i], value);
        for (size_t j = 0; j < sources; j++) {
            const struct node *source = value->kind == NODE_LIST ? value->values.items[j] : value;
            for (size_t k = 0, count = seen->count; k < source->keys.count;
                 k++, count = seen->count)
                if (text_set_add(seen, source->keys.items[k]->text) == count)
                    node_add(builder->arena, map, source->keys.items[k], source->values.items[k]);
        }
    }
}

static bool fill_map(struct builder *builder, struct node *map, size_t depth) {
    SCOPED(text_set) seen = {0};
    bool ok = advance(builder);
    while (ok && builder->event.type != YAML_MAPPING_END_EVENT)
        ok = fill_entry(builder, map, &seen, depth) && advance(builder);
    if (ok)
        merge_entries(builder, map, &seen);
    return ok;
}

static bool starts_flow(const yaml_event_t *event) {
    return (event->type == YAML_SEQUENCE_START_EVENT &&
            event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE) ||
           (event->type == YAML_MAPPING_START_EVENT &&
            event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
}

/* Without a closing bracket, libyaml's end of a list or a map is where the next thing starts. */
static bool fill(struct builder *builder, struct node *node, size_t depth) {
    const yaml_event_t *event = &builder->event;
    bool was_flow = builder->is_flow;
    node->is_flow = builder->is_flow = was_flow || starts_flow(event);
    TRY(node->kind == NODE_TEXT   ? fill_text(builder, node)
        : node->kind == NODE_LIST ? fill_list(builder, node, depth)
                                  : fill_map(builder, node, depth));
    builder->is_flow = was_flow;
    node->items_end = builder->last_end;
    if (node->is_flow && event->end_mark.index > event->start_mark.index)
        builder->last_end = offset_of(builder, event->end_mark);
    node->end = builder->last_end;
    return true;
}

/* Builds the value that starts at the current event. */
static const struct node *build(struct builder *builder, size_t depth) {
    const yaml_event_t *event = &builder->event;
    if (depth > LIMIT_JOB_DEPTH)
        return too_deep(builder);
    size_t start = offset_of(builder, event->start_mark);
    builder->last_end = offset_of(builder, event->end_mark);
    if (event->type == YAML_ALIAS_EVENT)
        return follow_alias(builder, depth);

    struct node *node = ARENA_NEW(builder->arena, struct node, 1);
    node->place = place_of(event->start_mark);
    node->kind = event->type == YAML_SCALAR_EVENT           ? NODE_TEXT
                 : event->type == YAML_SEQUENCE_START_EVENT ? NODE_LIST
                                                            : NODE_MAP;
    /* The three kinds of event begin with the same two members. */
    if (event->data.scalar.tag)
        return refuse(builder, "a value that starts with ! is a YAML tag, which a job cannot have",
                      "Put the value in single quotes.");
    const char *anchor = (const char *)event->data.scalar.anchor;
    struct text name = anchor ? arena_text(builder->arena, text_of(anchor)) : TEXT("");

    size_t values_before = builder->values;
    node->start = start;
    bool ok = charge(builder, 1, 0) && fill(builder, node, depth);
    node->weight = builder->values - values_before;
    if (ok && name.size)
        remember_anchor(builder, name, node);
    return ok ? node : NULL;
}

static bool skip_events(struct builder *builder, size_t count) {
    while (count--)
        TRY(advance(builder));
    return true;
}

static const struct node *build_document(struct builder *builder) {
    if (!skip_events(builder, 2)) /* the start of the stream, and of the document */
        return NULL;
    if (builder->event.type == YAML_STREAM_END_EVENT)
        return refuse(builder, "the job is empty", "It needs an input and its stages.");
    const struct node *root = advance(builder) ? build(builder, 0) : NULL;
    if (!root || !skip_events(builder, 2))
        return NULL;
    if (builder->event.type != YAML_STREAM_END_EVENT)
        return refuse(builder, "a second YAML document starts here", "Keep one job in each file.");
    return root;
}

const struct node *document_parse(struct text source, struct problems *problems) {
    struct builder builder = {.source = source, .arena = problems->arena, .problems = problems};
    if (!yaml_parser_initialize(&builder.parser))
        memory_exhausted();
    yaml_parser_set_input_string(
        &builder.parser, (const unsigned char *)(source.data ? source.data : ""), source.size);
    const struct node *root = build_document(&builder);
    yaml_event_delete(&builder.event);
    yaml_parser_delete(&builder.parser);
    text_set_free(&builder.anchor_names);
    return root;
}

struct node *node_new(struct arena *arena, enum node_kind kind, struct text text,
                      struct place place) {
    struct node *node = ARENA_NEW(arena, struct node, 1);
    *node = (struct node){.kind = kind, .place = place, .text = arena_text(arena, text)};
    return node;
}

struct node *node_text(struct arena *arena, struct text text) {
    struct node *node = node_new(arena, NODE_TEXT, text, NOWHERE);
    node->style = text.size ? WRITTEN_PLAIN : WRITTEN_IN_SINGLE_QUOTES;
    return node;
}

void node_add(struct arena *arena, struct node *parent, const struct node *key,
              const struct node *value) {
    if (key)
        *LIST_PUSH(arena, parent->keys) = key;
    *LIST_PUSH(arena, parent->values) = value;
    parent->height = MAX(parent->height, value->height + 1);
    parent->parameters |= value->parameters | (key ? key->parameters : 0);
}

const struct node *node_get(const struct node *map, const char *key) {
    for (size_t i = 0; i < map->keys.count; i++)
        if (text_is(map->keys.items[i]->text, key))
            return map->values.items[i];
    return NULL;
}

struct place node_place_at(const struct node *node, size_t offset) {
    struct place place = node->place;
    if (node->style == WRITTEN_AS_BLOCK || node->is_filled_in ||
        text_contains(node->text, TEXT("\n")))
        return place;
    place.column += node->style != WRITTEN_PLAIN;
    for (struct text rest = utf8_cut(node->text, offset); rest.size; place.column++) {
        int32_t code_point = utf8_next(&rest);
        if (node->style == WRITTEN_IN_SINGLE_QUOTES)
            place.column += code_point == '\'';
        else if (node->style == WRITTEN_IN_DOUBLE_QUOTES)
            place.column += code_point == '"' || code_point == '\\';
    }
    return place;
}

struct text document_line(struct text source, size_t number) {
    size_t start = 0;
    for (size_t at = 0; at <= source.size; at++) {
        if (at < source.size && source.data[at] != '\n' && source.data[at] != '\r')
            continue;
        if (--number == 0)
            return text_slice(source, start, at);
        at += text_starts_with(text_after(source, at), TEXT("\r\n"));
        start = at + 1;
    }
    return TEXT("");
}

struct text document_from(struct text source, struct place place) {
    struct text rest = document_line(source, place.line);
    for (uint32_t column = 1; column < place.column && rest.size; column++)
        utf8_next(&rest);
    return rest;
}
