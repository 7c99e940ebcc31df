#include "pipeline/language/options/reader.h"

#include "pipeline/base/feed.h"
#include "pipeline/base/nearest.h"
#include "pipeline/base/pattern.h"

enum {
    LARGEST_FILE = 256 * MIB
};

/* An option being read, with the table and state that it belongs to. */
struct slot {
    const struct option *option;
    const struct option *siblings;
    char *state;
};

/* ---- Single values ---- */

static bool read_whole_number(const struct node *node, const struct option *option,
                              int64_t *integer, struct error *error) {
    struct text digits = node->text;
    bool negative = text_remove_prefix(&digits, TEXT("-"));
    if (!negative)
        text_remove_prefix(&digits, TEXT("+"));
    uint64_t count;
    if (!text_to_count(digits, &count))
        return FAIL(error, "%s takes a whole number, not %s", option->name, QUOTED(node->text));
    *integer = negative ? -(int64_t)count : (int64_t)count;
    if (option->least == option->most || (*integer >= option->least && *integer <= option->most))
        return true;
    if (option->most == INT64_MAX)
        return FAIL(error, "%s must be at least %" PRId64, option->name, option->least);
    return FAIL(error, "%s must be from %" PRId64 " to %" PRId64, option->name, option->least,
                option->most);
}

/* The field of another option in the same table, or NULL. */
static const void *sibling(struct slot slot, const char *name) {
    for (const struct option *option = slot.siblings; name && option->name; option++)
        if (strcmp(option->name, name) == 0)
            return slot.state + option->offset;
    return NULL;
}

/* The columns of the table that the option is `of`, or else the input's. NULL after a mistake. */
static const struct shape *shape_of(const struct option_reader *reader, struct slot slot) {
    const struct second_table *table = sibling(slot, slot.option->of);
    return table && table->name.data ? table->shape
           : reader->binding         ? reader->binding->input
                                     : NULL;
}

/* A column that is missing leaves the step's other columns worth checking, so it is reported here
 * and does not count as an unusable value. */
static void read_column(struct option_reader *reader, struct slot slot, struct column *column) {
    const struct shape *shape = shape_of(reader, slot);
    if (!reader->binding || !shape || bind_column(reader->binding, shape, column))
        return;
    if (strpbrk(column->name.data, "(+*/%&"))
        error_hint(reader->binding->error,
                   "This option takes no expression. Make the column first, with compute.");
    problems_add(reader->problems, reader->binding->error, column->place);
}

static bool read_pattern(struct option_reader *reader, const struct node *node, struct regex *regex,
                         struct error *error) {
    size_t offset = 0;
    if (pattern_compile(&regex->fixed, reader->arena, node->text, false, &offset, error))
        return true;
    error->place = node_place_at(node, offset);
    return false;
}

static bool read_file(struct option_reader *reader, const struct option *option,
                      const struct node *node, struct text *contents, struct error *error) {
    const char *path = path_join(reader->arena, reader->folder, node->text.data);
    *LIST_PUSH(reader->arena, reader->files) = path;
    if (reader->problems->is_trial) {
        *contents = TEXT("");
        return true;
    }
    uint64_t held = path_size(path) * option->held_for_a_byte;
    if (reader->memory && held > MAX(reader->memory, (size_t)MIB))
        return FAIL_HINT(error, "Give a higher --memory, or a shorter list.",
                         "%s would take about %" PRIu64 " MiB, which is more than --memory allows",
                         path, held / MIB);
    struct digest *digest = LIST_PUSH(reader->arena, reader->file_digests);
    return option->is_dependency
               ? file_digest(path, digest, error)
               : file_read_text(path, LARGEST_FILE, reader->arena, contents, digest, error);
}

static bool read_scalar(struct option_reader *reader, struct slot slot, const struct node *node,
                        void *field, struct error *error) {
    switch (slot.option->type) {
    case OPTION_INTEGER:
        return read_whole_number(node, slot.option, field, error);
    case OPTION_COLUMN:
    case OPTION_NAME:
        *(struct column *)field =
            (struct column){node->text, .place = node->place,
                            .field = reader->binding ? reader->binding->untyped : NULL};
        if (slot.option->type == OPTION_COLUMN)
            read_column(reader, slot, field);
        return true;
    case OPTION_PATTERN:
        return read_pattern(reader, node, field, error);
    case OPTION_TABLE:
        *(struct second_table *)field =
            (struct second_table){.name = node->text, .place = node->place};
        return reader->find_table(reader->caller, field, error);
    case OPTION_FILE:
        return read_file(reader, slot.option, node, field, error);
    default:
        *(struct text *)field = node->text;
        return true;
    }
}

static bool read_word(struct option_reader *reader, struct slot slot, const struct node *node,
                      void *field) {
    const struct option *option = slot.option;
    if (option->type == OPTION_CHOICE)
        return node_to_choice(reader->problems, node, option->name, option->choices, field);
    if (option->type == OPTION_FLAG)
        return node_to_flag(reader->problems, node, option->name, field);
    struct error error;
    TRY(node_expect_text(reader->problems, node, option->name));
    if (read_scalar(reader, slot, node, field, &error))
        return true;
    return problems_add(reader->problems, &error, node->place);
}

struct json *node_as_json(struct arena *arena, const struct node *node) {
    if (node->kind == NODE_TEXT)
        return json_new(arena, JSON_KIND_STRING, node->text);
    bool is_list = node->kind == NODE_LIST;
    struct json *json = json_new(arena, is_list ? JSON_KIND_ARRAY : JSON_KIND_OBJECT, NO_TEXT);
    for (size_t i = 0; i < node->values.count; i++)
        json_add(arena, json, is_list ? NULL : node->keys.items[i]->text.data,
                 node_as_json(arena, node->values.items[i]));
    return json;
}

static struct json *read_expression(struct option_reader *reader, struct slot slot,
                                    const struct node *node, const struct expression **expression) {
    const struct shape *other = slot.option->of ? shape_of(reader, slot) : NULL;
    if (other || !slot.option->of)
        *expression = reader->compile(reader, slot.option, node, other);
    reader->is_incomplete |= !*expression;
    return node_as_json(reader->arena, node);
}

static struct json *read_program(struct option_reader *reader, struct slot slot,
                                 const struct node *node, struct program *program) {
    bool is_list = node->kind == NODE_LIST && node->values.count;
    size_t count = is_list ? node->values.count : 1;
    *program =
        (struct program){ARENA_NEW(reader->arena, const char *, count + 1), reader->folder, 0};
    for (size_t i = 0; i < count; i++) {
        const struct node *word = is_list ? node->values.items[i] : node;
        reader->is_incomplete |= !node_expect_text(reader->problems, word, slot.option->name);
        program->arguments[i] = word->text.data;
    }
    reader->program = node->place;
    return node_as_json(reader->arena, node);
}

static struct json *read_value(struct option_reader *reader, struct slot slot,
                               const struct node *node, void *field) {
    const struct option *option = slot.option;
    if (option->type == OPTION_EXPRESSION || option->type == OPTION_VALUE)
        return read_expression(reader, slot, node, field);
    if (option->type == OPTION_PATTERN && node->kind == NODE_MAP && node_get(node, "column"))
        return read_expression(reader, slot, node, &((struct regex *)field)->from_row);
    if (option->type == OPTION_PROGRAM)
        return read_program(reader, slot, node, field);
    if (option->type == OPTION_RECORD) {
        const char *owner = reader->owner;
        reader->owner = arena_format(reader->arena, "%s's %s", owner, option->name);
        struct json *record = options_read(reader, option->fields, node, node->place, field);
        reader->owner = owner;
        return record;
    }
    bool ok = read_word(reader, slot, node, field);
    reader->is_incomplete |= !ok;
    if (ok && option->type == OPTION_FLAG)
        return json_new(reader->arena, JSON_KIND_WORD,
                        *(bool *)field ? TEXT("true") : TEXT("false"));
    return ok ? json_new(reader->arena, JSON_KIND_STRING, node->text)
              : json_new(reader->arena, JSON_KIND_WORD, TEXT("null"));
}

/* ---- Lists and maps ---- */

static size_t field_size(const struct option *option) {
    static const size_t sizes[] = {
        [OPTION_TEXT] = sizeof(struct text),
        [OPTION_FLAG] = sizeof(bool),
        [OPTION_INTEGER] = sizeof(int64_t),
        [OPTION_CHOICE] = sizeof(int),
        [OPTION_COLUMN] = sizeof(struct column),
        [OPTION_NAME] = sizeof(struct column),
        [OPTION_PATTERN] = sizeof(struct regex),
        [OPTION_TABLE] = sizeof(struct second_table),
        [OPTION_FILE] = sizeof(struct text),
        [OPTION_EXPRESSION] = sizeof(const struct expression *),
        [OPTION_VALUE] = sizeof(const struct expression *),
    };
    bool has_fields = option->type == OPTION_RECORD || option->type == OPTION_PAIRS;
    return has_fields ? option->size : sizes[option->type];
}

/* Points the option's LIST, whatever its type, at `count` zeroed items. */
static char *make_list(struct option_reader *reader, struct slot slot, size_t count) {
    LIST(char) list = {arena_array(reader->arena, count, field_size(slot.option)), count};
    memcpy(slot.state + slot.option->offset, &list, sizeof list);
    return list.items;
}

static struct json *read_list(struct option_reader *reader, struct slot slot,
                              const struct node *node) {
    node = option_as_list(reader, slot.option, shape_of(reader, slot), node);
    size_t count = node->values.count;
    if (!count && !slot.option->is_dependency) {
        problem_at(reader->problems, node->place, "%s needs at least one value", slot.option->name);
        reader->is_incomplete = true;
    }
    char *items = make_list(reader, slot, count);
    struct json *list = json_new(reader->arena, JSON_KIND_ARRAY, NO_TEXT);
    for (size_t i = 0; i < count; i++)
        json_add(
            reader->arena, list, NULL,
            read_value(reader, slot, node->values.items[i], items + i * field_size(slot.option)));
    return list;
}

static struct json *read_option(struct option_reader *reader, struct slot slot,
                                const struct node *node);

/* A list of names, as the map in which each stands for itself. */
static const struct node *as_map(struct arena *arena, const struct node *list) {
    struct node *map = node_new(arena, NODE_MAP, TEXT(""), list->place);
    FOR_EACH (name, list->values) {
        if ((*name)->kind != NODE_TEXT)
            return list;
        node_add(arena, map, *name, *name);
    }
    return map;
}

static void report_absent(struct option_reader *reader, const struct node *value,
                          const char *name) {
    error_hint(
        problem_at(reader->problems, value->place, "%s has no value", name),
        "Give one, or remove the key. Empty text is ''; text that starts with # goes in quotes.");
    reader->is_incomplete = true;
}

static struct json *read_pairs(struct option_reader *reader, struct slot slot,
                               const struct node *node) {
    const struct option *fields = slot.option->fields;
    if (slot.option->many && node->kind != NODE_MAP)
        node = as_map(reader->arena,
                      option_as_list(reader, slot.option, shape_of(reader, slot), node));
    if (node->kind != NODE_MAP || !node->values.count) {
        problem_at(reader->problems, node->place, "%s takes a map, as in {%s: %s}",
                   slot.option->name, fields[0].name, fields[1].name);
        reader->is_incomplete = true;
        return json_new(reader->arena, JSON_KIND_WORD, TEXT("null"));
    }
    char *items = make_list(reader, slot, node->values.count);
    struct json *map = json_new(reader->arena, JSON_KIND_OBJECT, NO_TEXT);
    for (size_t i = 0; i < node->values.count; i++) {
        char *pair = items + i * slot.option->size;
        const struct node *key = node->keys.items[i];
        const struct node *value = node->values.items[i];
        /* After an expression that YAML cut at a comma, the rest of it looks like such keys. */
        if (slot.option->sets_results && node_is_absent(value) && !reader->is_incomplete)
            report_absent(reader, key, key->text.data);
        read_option(reader, (struct slot){&fields[0], fields, pair}, key);
        json_add(reader->arena, map, key->text.data,
                 read_option(reader, (struct slot){&fields[1], fields, pair}, value));
        if (!slot.option->sets_results)
            continue;
        *LIST_PUSH(reader->arena, reader->results) = key->text;
        memcpy(LIST_PUSH(reader->arena, reader->formulas), pair + fields[1].offset,
               sizeof(const struct expression *));
    }
    if (slot.option->sets_results)
        reader->results.count = reader->formulas.count = 0;
    return map;
}

static struct json *read_option(struct option_reader *reader, struct slot slot,
                                const struct node *node) {
    if (slot.option->type == OPTION_PAIRS)
        return read_pairs(reader, slot, node);
    if (slot.option->many)
        return read_list(reader, slot, node);
    return read_value(reader, slot, node, slot.state + slot.option->offset);
}

/* ---- A table of options ---- */

static const struct node *fallback_node(struct arena *arena, const struct option *option,
                                        struct place place) {
    struct node *node =
        node_new(arena, option->many ? NODE_LIST : NODE_TEXT, text_of(option->fallback), place);
    text_list words = option->many ? option_fallback_words(arena, option) : (text_list){0};
    FOR_EACH (word, words)
        node_add(arena, node, NULL, node_new(arena, NODE_TEXT, *word, place));
    return node;
}

/* Whether `node` is the first option's value. A stage whose first option is a map, such as one of
 * names, may be given that map alone, as long as it lacks the option's own name. */
static bool is_shorthand(const struct option *options, const struct node *node) {
    if (node_is_absent(node) || !options->name)
        return false;
    return node->kind != NODE_MAP ||
           (options->type == OPTION_PAIRS && !options->many && node->keys.count &&
            !(node_get(node, options->name) && node_get(node, options->name)->kind == NODE_MAP));
}

/* The columns that a step sets may stand beside its other options. This gathers them under the
 * name of the first. */
static const struct node *gather_results(struct arena *arena, const struct option *options,
                                         const struct node *node) {
    struct node *all = node_new(arena, NODE_MAP, TEXT(""), node->place);
    struct node *results = node_new(arena, NODE_MAP, TEXT(""), node->place);
    node_add(arena, all, node_new(arena, NODE_TEXT, text_of(options->name), node->place), results);
    for (size_t i = 0; i < node->keys.count; i++)
        node_add(arena, option_named(options + 1, node->keys.items[i]->text) ? all : results,
                 node->keys.items[i], node->values.items[i]);
    return all;
}

const struct node *options_in_full(struct arena *arena, const struct option *options,
                                   const struct node *node) {
    if (options->sets_results && is_shorthand(options, node) && node->kind == NODE_MAP)
        return gather_results(arena, options, node);
    if (node && node->kind == NODE_MAP && !is_shorthand(options, node))
        return node;
    struct node *all = node_new(arena, NODE_MAP, TEXT(""), node ? node->place : NOWHERE);
    if (is_shorthand(options, node))
        node_add(arena, all, node_new(arena, NODE_TEXT, text_of(options->name), node->place), node);
    return all;
}

const struct node *options_in_brief(struct arena *arena, const struct option *options,
                                    const struct node *full) {
    const struct node *first = options->name ? node_get(full, options->name) : NULL;
    return full->keys.count == 1 && is_shorthand(options, first) &&
                   options_in_full(arena, options, first)->keys.count == 1
               ? first
               : full;
}

/* Reports a key that belongs one level down, in the map of another option. */
static bool report_misplaced_field(struct option_reader *reader, const struct option *option,
                                   const struct node *key) {
    while (option->name &&
           (option->type != OPTION_RECORD || !option_named(option->fields, key->text)))
        option++;
    if (!option->name)
        return false;
    struct error *error = problem_at(reader->problems, key->place, "%s has no option %s",
                                     reader->owner, QUOTED(key->text));
    bool is_first = option_named(option->fields, key->text) == option->fields;
    error_hint(error, "It goes within %s, as in %s: {%s: ...%s}.", option->name, option->name,
               option->fields->name,
               is_first ? "" : arena_format(reader->arena, ", %s: ...", key->text.data));
    return true;
}

/* Reports the keys that are no options. Returns the options that they probably stand for. */
static text_list check_keys(struct option_reader *reader, const struct option *options,
                            const struct node *map) {
    string_list names = {0};
    for (const struct option *option = options; option->name; option++)
        *LIST_PUSH(reader->arena, names) = option->name;
    *LIST_PUSH(reader->arena, names) = NULL;

    text_list meant = {0};
    for (size_t i = 0; i < map->keys.count; i++) {
        const struct node *key = map->keys.items[i];
        if (option_named(options, key->text))
            continue;
        if (i && node_is_absent(map->values.items[i]) &&
            key->place.line == map->keys.items[i - 1]->place.line)
            error_hint(
                problem_at(reader->problems, key->place, "%s has no option %s", reader->owner,
                           QUOTED(key->text)),
                "Within { }, a comma ends a value. Put the value in quotes, or a list in [ ].");
        else if (!report_misplaced_field(reader, options, key))
            report_unknown_key(reader->problems, key, reader->owner, "option", names.items);
        reader->is_incomplete = true;
        struct nearest nearest = {.wanted = key->text};
        for (const struct option *option = options; option->name; option++)
            nearest_offer(&nearest, text_of(option->name));
        *LIST_PUSH(reader->arena, meant) = nearest.best;
    }
    return meant;
}

static void report_missing(struct option_reader *reader, const struct option *option,
                           struct place place, text_list misspelt) {
    reader->is_incomplete = true;
    FOR_EACH (name, misspelt)
        if (text_is(*name, option->name))
            return;
    error_detail(problem_at(reader->problems, place, "%s needs the option \"%s\"", reader->owner,
                            option->name),
                 "%s: %s", option->name, option->help);
}

static void read_unstated(struct option_reader *reader, struct slot slot, struct place place) {
    const struct option *option = slot.option;
    reader->is_at_default = true;
    if (option->fallback)
        read_option(reader, slot, fallback_node(reader->arena, option, place));
    else if (option->may_be_unset)
        memcpy(slot.state + option->offset, &(int){CHOICE_UNSET}, sizeof(int));
    reader->is_at_default = false;
}

struct json *options_read(struct option_reader *reader, const struct option *options,
                          const struct node *node, struct place place, void *state) {
    if (!options->name && !node_is_absent(node) && node->kind != NODE_MAP) {
        problem_at(reader->problems, node->place, "%s takes no options", reader->owner);
        reader->is_incomplete = true;
    }
    node = options_in_full(reader->arena, options, node);
    text_list misspelt = check_keys(reader, options, node);

    struct json *given = json_new(reader->arena, JSON_KIND_OBJECT, NO_TEXT);
    for (const struct option *option = options; option->name; option++) {
        struct slot slot = {option, options, state};
        const struct node *value = node_get(node, option->name);
        if (option->stated)
            *(bool *)(slot.state + option->stated) = value != NULL;
        if (!value)
            read_unstated(reader, slot, place);
        if (value && node_is_absent(value))
            report_absent(reader, value, option->name);
        else if (value)
            json_add(reader->arena, given, option->name, read_option(reader, slot, value));
        else if (option->required && !option->fallback)
            report_missing(reader, option, place, misspelt);
    }
    return given;
}
