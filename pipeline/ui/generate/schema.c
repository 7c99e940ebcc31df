/* The JSON Schema for jobs. It mirrors language/options/reader.c, and takes whatever that does.
 *
 * decant reads every scalar as text, but an editor gives `007`, `true` and `null` their YAML types.
 * So text is any scalar here, and a number or a flag may also be a string. */
#include "pipeline/base/json.h"
#include "pipeline/language/job/job.h"
#include "pipeline/language/stage/registry.h"
#include "pipeline/ui/generate/generate.h"

#include <jansson.h>

static json_t *options_schema(const struct option *options);
static json_t *option_schema(const struct option *option);

/* ---- Building blocks. Each takes over the schemas that it is given. ---- */

static json_t *defined(const char *name) {
    return json_pack("{s:s+}", "$ref", "#/definitions/", name);
}

static json_t *either(json_t *first, json_t *second) {
    return json_pack("{s:[o,o]}", "anyOf", first, second);
}

static json_t *described(json_t *schema, const char *description) {
    /* Nothing that stands beside a reference is read. */
    if (json_object_get(schema, "$ref"))
        schema = json_pack("{s:[o]}", "allOf", schema);
    json_object_set_new(schema, "description", json_string(description));
    return schema;
}

static json_t *of_type(const char *type) {
    return json_pack("{s:s}", "type", type);
}

static json_t *list_of(json_t *values) {
    return json_pack("{s:s, s:o}", "type", "array", "items", values);
}

static json_t *map_of(json_t *values) {
    return json_pack("{s:s, s:o}", "type", "object", "additionalProperties", values);
}

static json_t *map_with_only(json_t *properties) {
    return json_pack("{s:s, s:o, s:b}", "type", "object", "properties", properties,
                     "additionalProperties", false);
}

static json_t *one_or_list(json_t *value, int least) {
    json_t *schema = either(value, list_of(json_incref(value)));
    json_object_set_new(schema, "minItems", json_integer(least));
    return schema;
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
static json_t *choice_schema(const char *const *choices) {
    json_t *words = json_array();
    SCOPED(buffer) pattern = {0};
    for (size_t i = 0; choices[i]; i++) {
        json_t *typed = json_loads(choices[i], JSON_DECODE_ANY, NULL);
        json_array_append_new(words, typed ? typed : json_string(choices[i]));
        buffer_add_string(&pattern, i ? "|" : "^(");
        add_in_any_case(&pattern, choices[i]);
    }

    json_t *any_case =
        json_pack("{s:s, s:s+}", "type", "string", "pattern", buffer_string(&pattern), ")$");
    return either(json_pack("{s:o}", "enum", words), any_case);
}

static json_t *integer_schema(const struct option *option) {
    json_t *schema =
        json_pack("{s:[s,s], s:s}", "type", "integer", "string", "pattern", "^[-+]?[0-9]+$");
    if (option->least != option->most && option->least != INT64_MIN)
        json_object_set_new(schema, "minimum", json_integer(option->least));
    if (option->least != option->most && option->most != INT64_MAX)
        json_object_set_new(schema, "maximum", json_integer(option->most));
    return schema;
}

/* What is checked only once the job's parameters have been put in. */
static json_t *or_parameter(json_t *schema) {
    return either(schema, defined("parameter"));
}

static json_t *value_schema(const struct option *option) {
    switch (option->type) {
    case OPTION_FLAG:
        return defined("flag");
    case OPTION_INTEGER:
        return integer_schema(option);
    case OPTION_CHOICE:
        return choice_schema(option->choices);
    case OPTION_RECORD:
        return options_schema(option->fields);
    case OPTION_PAIRS:
        return map_of(option_schema(&option->fields[1]));
    case OPTION_PROGRAM:
        return one_or_list(defined("text"), 1);
    case OPTION_EXPRESSION:
    case OPTION_VALUE:
        return defined("expression");
    case OPTION_TEXT:
    case OPTION_COLUMN:
    case OPTION_NAME:
    case OPTION_PATTERN:
    case OPTION_TABLE:
    case OPTION_FILE:
        break;
    }
    return defined("text");
}

static json_t *option_schema(const struct option *option) {
    json_t *value = value_schema(option);
    if (option->type == OPTION_FLAG || option->type == OPTION_INTEGER ||
        option->type == OPTION_CHOICE || option->type == OPTION_PAIRS)
        value = or_parameter(value);
    if (option->many && option->type == OPTION_PAIRS)
        return either(value, one_or_list(defined("text"), 1));
    return option->many ? one_or_list(value, !option->is_dependency) : value;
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
static json_t *shorthand_schema(const struct option *first) {
    json_t *full_form = of_type("object");
    if (first->type == OPTION_PAIRS && !first->many)
        json_object_update_new(full_form, json_pack("{s:[s], s:{s:o}}", "required", first->name,
                                                    "properties", first->name, of_type("object")));
    return json_pack("{s:[o], s:o}", "allOf", option_schema(first), "not", full_form);
}

static json_t *options_schema(const struct option *options) {
    json_t *properties = json_object();

    json_t *required = json_array();
    for (const struct option *option = options; option->name; option++) {
        json_object_set_new(properties, option->name,
                            described(option_schema(option), option->help));

        if (is_needed(option))
            json_array_append_new(required, json_string(option->name));
    }
    json_t *map = map_with_only(properties);

    json_object_set_new(map, "required", required);

    json_t *forms = json_pack("[o]", map);
    if (options->name && !needs_any(options + 1))
        json_array_append_new(forms, shorthand_schema(options));
    if (!needs_any(options))
        json_array_append_new(forms, of_type("null"));
    return json_pack("{s:o}", "anyOf", forms);
}

/* ---- The job ---- */

static json_t *allow_schema(void) {
    return described(one_or_list(defined("text"), 0),
                     "the doubts and warnings to accept in silence, by their ids");
}

static json_t *step_keys(void) {
    return json_pack(
        "{s:o, s:o, s:o, s:o, s:o}", "allow", allow_schema(), "key",
        described(one_or_list(defined("text"), 0), "the columns that identify a row"), "id",
        described(defined("text"), "the step's name"), "from",
        described(defined("text"), "the earlier step or named input whose table it reads"),
        "on_error",
        described(or_parameter(choice_schema(CHOICES("fail", "blank", "drop"))),
                  "what to do with a cell that the stage cannot take"));
}

static json_t *steps_schema(void) {
    return json_pack("{s:[s,s], s:o}", "type", "array", "null", "items", defined("step"));
}

static json_t *map_or_nothing(json_t *values) {
    return either(map_of(values), of_type("null"));
}

/* A step that stands for others. `needed` lists those of its own `keys` that it must have. */
static json_t *expanded_schema(json_t *keys, json_t *needed) {
    json_object_update_new(keys, step_keys());
    json_t *map = map_with_only(keys);
    json_object_set_new(map, "required", needed);
    return map;
}

static json_t *each_schema(void) {
    json_t *rounds =
        either(list_of(json_object()),
               or_parameter(json_pack("{s:s, s:s}", "type", "string", "pattern", "\\.\\.")));
    return expanded_schema(
        json_pack("{s:o, s:o, s:o}", "each",
                  described(rounds, "a list of values or of maps, or a range such as 1..4"), "as",
                  described(defined("text"), "the name for a round's value, if not item"), "stages",
                  described(steps_schema(), "the steps to repeat")),
        json_pack("[s,s]", "each", "stages"));
}

static json_t *include_schema(void) {
    return expanded_schema(json_pack("{s:o, s:o}", "include",
                                     described(defined("text"), "a file of steps"), "params",
                                     described(or_parameter(map_or_nothing(json_object())),
                                               "values for that file's parameters")),
                           json_pack("[s]", "include"));
}

/* A map with one stage among its keys, or the bare name of a stage that needs no option. */
static json_t *step_schema(void) {
    json_t *keys = step_keys();
    SCOPED(arena) arena = {0};
    json_t *one_stage = json_array();
    json_t *bare_names = json_array();
    const struct stage *stage;
    for (size_t i = 0; (stage = stage_at(i)); i++) {
        json_object_set_new(
            keys, stage->name,
            described(or_parameter(options_schema(stage_options(&arena, stage))), stage->summary));
        json_array_append_new(one_stage, json_pack("{s:[s]}", "required", stage->name));
        if (!needs_any(stage->options))
            json_array_append_new(bare_names, json_string(stage->name));
    }
    json_t *map = map_with_only(keys);
    json_object_set_new(map, "oneOf", one_stage);
    return json_pack("{s:[o,{s:o},o,o,o]}", "anyOf", map, "enum", bare_names, each_schema(),
                     include_schema(), defined("parameter"));
}

void add_job_schema(struct buffer *to) {
    json_t *keys =
        json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "fixes",
                  described(defined("text"), "the file of corrections"), "history",
                  described(options_schema(history_options), "how the runs are kept"), "name",
                  described(defined("text"), "the name of the folder for its runs"), "input",
                  described(defined("input"), "the table to start from"), "inputs",
                  described(map_or_nothing(defined("input")), "further tables, by name"), "unknown",
                  described(one_or_list(defined("text"), 0),
                            "the mark for an unknown cell, a list of them, or none"),
                  "stages", described(steps_schema(), "the steps, in order"));
    json_object_set_new(keys, "allow", allow_schema());
    json_object_set_new(keys, "mode",
                        described(or_parameter(choice_schema(CHOICES(MODE_NAMES))),
                                  "whether a blank is not known yet, or is nothing"));
    json_object_set_new(keys, "params",
                        described(map_or_nothing(json_object()),
                                  "names that $name stands for, with their defaults"));
    json_object_set_new(
        keys, "outputs",
        described(map_or_nothing(defined("text")), "files to write, each with its step"));
    json_t *column = map_with_only(json_pack("{s:o}", "column", defined("expression")));
    json_object_set_new(column, "required", json_pack("[s]", "column"));
    json_t *definitions =
        json_pack("{s:{s:[s,s,s,s]}, s:o, s:{s:[o,o,o]}, s:o, s:o}", "text", "type", "string",
                  "number", "boolean", "null", "flag",
                  choice_schema(CHOICES("true", "false", "yes", "no", "on", "off")), "expression",
                  "anyOf", defined("text"), list_of(defined("expression")), column, "input",
                  options_schema(input_options), "step", step_schema());
    json_object_set_new(definitions, "parameter",
                        json_pack("{s:s, s:s}", "type", "string", "pattern", "\\$\\{?[A-Za-z_]"));
    json_t *schema = json_pack("{s:s, s:s}", "$schema", "http://json-schema.org/draft-07/schema#",
                               "title", "A decant job");
    json_object_update_new(schema, map_with_only(keys));
    json_object_set_new(schema, "definitions", definitions);
    json_put_tree(&(struct json_writer){to, .layout = JSON_TALL}, NULL, schema);
    json_decref(schema);
}
