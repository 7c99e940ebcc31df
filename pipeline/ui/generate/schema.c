/* The JSON Schema for jobs. It mirrors language/options/reader.c, and takes whatever that does.
 *
 * decant reads every scalar as text, but an editor gives `007`, `true` and `null` their YAML types.
 * So text is any scalar here, and a number or a flag may also be a string. */
#include "pipeline/base/json_tree.h"
#include "pipeline/language/job/job.h"
#include "pipeline/language/stage/registry.h"
#include "pipeline/ui/generate/generate.h"

static const char *options_schema(struct arena *arena, const struct option *options);
static const char *option_schema(struct arena *arena, const struct option *option);

/* ---- Building blocks. A schema is JSON text, and a list of members is such text with a comma
 * before each. ---- */

#define REFERENCE(name) "{\"$ref\": \"#/definitions/" name "\"}"
#define OF_TYPE(type) "{\"type\": \"" type "\"}"
#define ANYTHING "{}"

static const char *as_string(struct arena *arena, const char *string) {
    return json_tightly(arena, json_new(arena, JSON_KIND_STRING, text_of(string)));
}

static const char *without_comma(struct buffer *members) {
    return buffer_string(members) + (members->size > 0);
}

static const char *with(struct arena *arena, const char *schema, const char *key,
                        const char *value) {
    return arena_format(arena, "%.*s, \"%s\": %s}", (int)strlen(schema) - 1, schema, key, value);
}

static const char *either(struct arena *arena, const char *first, const char *second) {
    return arena_format(arena, "{\"anyOf\": [%s, %s]}", first, second);
}

/* Nothing that stands beside a reference is read. */
static void add_property(struct buffer *properties, const char *name, const char *schema,
                         const char *description) {
    struct arena *arena = properties->arena;
    if (text_starts_with(text_of(schema), TEXT("{\"$ref\"")))
        schema = arena_format(arena, "{\"allOf\": [%s]}", schema);
    buffer_format(properties, ",\"%s\": %s", name,
                  with(arena, schema, "description", as_string(arena, description)));
}

static const char *list_of(struct arena *arena, const char *values) {
    return with(arena, OF_TYPE("array"), "items", values);
}

static const char *map_of(struct arena *arena, const char *values) {
    return with(arena, OF_TYPE("object"), "additionalProperties", values);
}

static const char *map_with_only(struct buffer *properties) {
    return arena_format(
        properties->arena,
        "{\"type\": \"object\", \"properties\": {%s}, \"additionalProperties\": false}",
        without_comma(properties));
}

static const char *one_or_list(struct arena *arena, const char *value, bool needs_one) {
    return with(arena, either(arena, value, list_of(arena, value)), "minItems",
                needs_one ? "1" : "0");
}

static const char *text_that_matches(struct arena *arena, const char *pattern) {
    return with(arena, OF_TYPE("string"), "pattern", as_string(arena, pattern));
}

/* ---- Values ---- */

static void add_in_any_case(struct buffer *pattern, const char *word) {
    for (; *word; word++)
        if (ascii_is_letter(*word))
            buffer_format(pattern, "[%c%c]", ascii_lower(*word), ascii_upper(*word));
        else
            buffer_format(pattern, "%s%c", strchr("\\^$.|?*+()[]{}", *word) ? "\\" : "", *word);
}

/* The list is for completion. The pattern takes other cases of the same words. */
static const char *choice_schema(struct arena *arena, const char *const *choices) {
    struct buffer words = buffer_in(arena);
    struct buffer pattern = buffer_in(arena);
    for (size_t i = 0; choices[i]; i++) {
        buffer_format(&words, ",%s",
                      json_parse(arena, text_of(choices[i])) ? choices[i]
                                                             : as_string(arena, choices[i]));
        buffer_add_string(&pattern, i ? "|" : "^(");
        add_in_any_case(&pattern, choices[i]);
    }
    buffer_add_string(&pattern, ")$");
    return either(arena, arena_format(arena, "{\"enum\": [%s]}", without_comma(&words)),
                  text_that_matches(arena, buffer_string(&pattern)));
}

static const char *integer_schema(struct arena *arena, const struct option *option) {
    const char *schema = "{\"type\": [\"integer\", \"string\"], \"pattern\": \"^[-+]?[0-9]+$\"}";
    if (option->least != option->most && option->least != INT64_MIN)
        schema = with(arena, schema, "minimum", arena_format(arena, "%" PRId64, option->least));
    if (option->least != option->most && option->most != INT64_MAX)
        schema = with(arena, schema, "maximum", arena_format(arena, "%" PRId64, option->most));
    return schema;
}

/* What is checked only once the job's parameters have been put in. */
static const char *or_parameter(struct arena *arena, const char *schema) {
    return either(arena, schema, REFERENCE("parameter"));
}

static const char *value_schema(struct arena *arena, const struct option *option) {
    switch (option->type) {
    case OPTION_FLAG:
        return REFERENCE("flag");
    case OPTION_INTEGER:
        return integer_schema(arena, option);
    case OPTION_CHOICE:
        return choice_schema(arena, option->choices);
    case OPTION_RECORD:
        return options_schema(arena, option->fields);
    case OPTION_PAIRS:
        return map_of(arena, option_schema(arena, &option->fields[1]));
    case OPTION_PROGRAM:
        return one_or_list(arena, REFERENCE("text"), true);
    case OPTION_EXPRESSION:
    case OPTION_VALUE:
    case OPTION_PATTERN:
        return REFERENCE("expression");
    case OPTION_TEXT:
    case OPTION_COLUMN:
    case OPTION_NAME:
    case OPTION_TABLE:
    case OPTION_FILE:
        break;
    }
    return REFERENCE("text");
}

static const char *option_schema(struct arena *arena, const struct option *option) {
    const char *value = value_schema(arena, option);
    if (option->type == OPTION_FLAG || option->type == OPTION_INTEGER ||
        option->type == OPTION_CHOICE || option->type == OPTION_PAIRS)
        value = or_parameter(arena, value);
    if (option->many && option->type == OPTION_PAIRS)
        return either(arena, value, one_or_list(arena, REFERENCE("text"), true));
    return option->many ? one_or_list(arena, value, !option->is_dependency) : value;
}

/* ---- Tables of options ---- */

static bool is_needed(const struct option *option) {
    return option->required && !option->fallback;
}

static bool needs_any(const struct option *option) {
    while (option->name && !is_needed(option))
        option++;
    return option->name;
}

/* The first option's value, in place of the map. It is a map itself only for pairs. */
static const char *shorthand_schema(struct arena *arena, const struct option *first) {
    const char *full_form = OF_TYPE("object");
    if (first->type == OPTION_PAIRS && !first->many)
        full_form = with(
            arena, with(arena, full_form, "required", arena_format(arena, "[\"%s\"]", first->name)),
            "properties", arena_format(arena, "{\"%s\": %s}", first->name, full_form));
    return arena_format(arena, "{\"allOf\": [%s], \"not\": %s}", option_schema(arena, first),
                        full_form);
}

static const char *options_schema(struct arena *arena, const struct option *options) {
    struct buffer properties = buffer_in(arena);
    struct buffer required = buffer_in(arena);
    for (const struct option *option = options; option->name; option++) {
        add_property(&properties, option->name, option_schema(arena, option), option->help);
        if (is_needed(option))
            buffer_format(&required, ",\"%s\"", option->name);
    }
    struct buffer forms = buffer_in(arena);
    buffer_add_string(&forms, with(arena, map_with_only(&properties), "required",
                                   arena_format(arena, "[%s]", without_comma(&required))));
    if (options->name && !needs_any(options + 1))
        buffer_format(&forms, ",%s", shorthand_schema(arena, options));
    return arena_format(arena, "{\"anyOf\": [%s%s]}", buffer_string(&forms),
                        needs_any(options) ? "" : "," OF_TYPE("null"));
}

/* ---- The job ---- */

#define STEPS_SCHEMA "{\"type\": [\"array\", \"null\"], \"items\": " REFERENCE("step") "}"

static void add_texts(struct buffer *keys, const char *name, const char *description) {
    add_property(keys, name, one_or_list(keys->arena, REFERENCE("text"), false), description);
}

static void add_allow(struct buffer *keys) {
    add_texts(keys, "allow", "the doubts and warnings to accept in silence, by their ids");
}

static void add_step_keys(struct buffer *keys) {
    add_allow(keys);
    add_texts(keys, "key", "the columns that identify a row");
    add_property(keys, "id", REFERENCE("text"), "the step's name");
    add_property(keys, "from", REFERENCE("text"),
                 "the earlier step or named input whose table it reads");
    add_property(
        keys, "on_error",
        or_parameter(keys->arena, choice_schema(keys->arena, CHOICES("fail", "blank", "drop"))),
        "what to do with a cell that the stage cannot take");
}

static const char *map_or_nothing(struct arena *arena, const char *values) {
    return either(arena, map_of(arena, values), OF_TYPE("null"));
}

static const char *each_schema(struct arena *arena) {
    struct buffer keys = buffer_in(arena);
    add_property(&keys, "each",
                 either(arena, list_of(arena, ANYTHING),
                        or_parameter(arena, text_that_matches(arena, "\\.\\."))),
                 "a list of values or of maps, or a range such as 1..4");
    add_property(&keys, "as", REFERENCE("text"), "the name for a round's value, if not item");
    add_property(&keys, "stages", STEPS_SCHEMA, "the steps to repeat");
    add_step_keys(&keys);
    return with(arena, map_with_only(&keys), "required", "[\"each\", \"stages\"]");
}

static const char *include_schema(struct arena *arena) {
    struct buffer keys = buffer_in(arena);
    add_property(&keys, "include", REFERENCE("text"), "a file of steps");
    add_property(&keys, "params", or_parameter(arena, map_or_nothing(arena, ANYTHING)),
                 "values for that file's parameters");
    add_step_keys(&keys);
    return with(arena, map_with_only(&keys), "required", "[\"include\"]");
}

/* A map with one stage among its keys, or the bare name of a stage that needs no option. */
static const char *step_schema(struct arena *arena) {
    struct buffer keys = buffer_in(arena);
    struct buffer one_stage = buffer_in(arena);
    struct buffer bare_names = buffer_in(arena);
    add_step_keys(&keys);
    const struct stage *stage;
    for (size_t i = 0; (stage = stage_at(i)); i++) {
        add_property(&keys, stage->name,
                     or_parameter(arena, options_schema(arena, stage_options(arena, stage))),
                     stage->summary);
        buffer_format(&one_stage, ",{\"required\": [\"%s\"]}", stage->name);
        if (!needs_any(stage->options))
            buffer_format(&bare_names, ",\"%s\"", stage->name);
    }
    return arena_format(arena, "{\"anyOf\": [%s, {\"enum\": [%s]}, %s, %s, %s]}",
                        with(arena, map_with_only(&keys), "oneOf",
                             arena_format(arena, "[%s]", without_comma(&one_stage))),
                        without_comma(&bare_names), each_schema(arena), include_schema(arena),
                        REFERENCE("parameter"));
}

static const char *definitions(struct arena *arena) {
    struct buffer column = buffer_in(arena);
    buffer_add_string(&column, ",\"column\": " REFERENCE("expression"));
    const char *all = "{\"text\": {\"type\": [\"string\", \"number\", \"boolean\", \"null\"]}}";
    all = with(arena, all, "flag",
               choice_schema(arena, CHOICES("true", "false", "yes", "no", "on", "off")));
    all = with(arena, all, "expression",
               arena_format(arena, "{\"anyOf\": [%s, %s, %s]}", REFERENCE("text"),
                            list_of(arena, REFERENCE("expression")),
                            with(arena, map_with_only(&column), "required", "[\"column\"]")));
    all = with(arena, all, "input", options_schema(arena, input_options));
    all = with(arena, all, "step", step_schema(arena));
    return with(arena, all, "parameter", text_that_matches(arena, "\\$\\{?[A-Za-z_]"));
}

void add_job_schema(struct buffer *to) {
    SCOPED(arena) own = {0};
    struct arena *arena = &own;
    struct buffer keys = buffer_in(arena);
    add_property(&keys, "fixes", REFERENCE("text"), "the file of corrections");
    add_property(&keys, "history", options_schema(arena, history_options), "how the runs are kept");
    add_property(&keys, "name", REFERENCE("text"), "the name of the folder for its runs");
    add_property(&keys, "input", REFERENCE("input"), "the table to start from");
    add_property(&keys, "inputs", map_or_nothing(arena, REFERENCE("input")),
                 "further tables, by name");
    add_texts(&keys, "unknown", "the mark for an unknown cell, a list of them, or none");
    add_texts(&keys, "nothing", "the mark for a cell that is empty on purpose, or a list of them");
    add_property(&keys, "stages", STEPS_SCHEMA, "the steps, in order");
    add_allow(&keys);
    add_property(&keys, "mode", or_parameter(arena, choice_schema(arena, CHOICES(MODE_NAMES))),
                 "whether a blank is not known yet, or is nothing");
    add_property(&keys, "params", map_or_nothing(arena, ANYTHING),
                 "names that $name stands for, with their defaults");
    add_property(&keys, "outputs", map_or_nothing(arena, REFERENCE("text")),
                 "files to write, each with its step");
    const char *schema =
        arena_format(arena,
                     "{\"$schema\": \"http://json-schema.org/draft-07/schema#\", \"title\": \"A "
                     "decant job\", %s",
                     with(arena, map_with_only(&keys), "definitions", definitions(arena)) + 1);
    json_put_tree(&(struct json_writer){to, .layout = JSON_TALL}, NULL,
                  json_parse(arena, text_of(schema)));
}
