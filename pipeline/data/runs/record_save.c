/* A run's record, to run.json. */
#include "pipeline/data/runs/record.h"

#include "pipeline/base/draft.h"
#include "pipeline/base/json_tree.h"
#include "pipeline/data/runs/saved_types.h"

#include <stdio.h>

/* What is NULL or empty is left out. */
static void put_string(struct json_writer *json, const char *key, const char *string) {
    if (string && string[0])
        json_put_string(json, key, string);
}

static void put_seconds(struct json_writer *json, double seconds) {
    char digits[2 * DIGITS_MAX];
    snprintf(digits, sizeof digits, "%.6f", seconds);
    json_put_raw(json, "seconds", text_of(digits));
}

static void put_strings(struct json_writer *json, const char *key, string_list strings) {
    json_begin(json, key, '[');
    FOR_EACH (string, strings)
        json_put_string(json, NULL, *string);
    json_end(json, ']');
}

static void put_parameters(struct json_writer *json, string_list parameters) {
    if (!parameters.count)
        return;
    json_begin(json, "params", '{');
    FOR_EACH (parameter, parameters) {
        struct text value = text_of(*parameter);
        struct text name;
        text_split(&value, TEXT("="), &name);
        json_put_key(json, name);
        json_put_text(json, NULL, value);
    }
    json_end(json, '}');
}

static void put_parts(struct json_writer *json, const struct step_record *step) {
    json_begin(json, "sources", '[');
    FOR_EACH (part, step->parts) {
        json_begin(json, NULL, '{');
        put_string(json, "file", part->file);
        if (part->sheet.size)
            json_put_text(json, "sheet", part->sheet);
        json_put_count(json, "rows", part->rows);
        json_end(json, '}');
    }
    json_end(json, ']');
}

static void put_message(struct json_writer *json, const struct message *message) {
    json_begin(json, NULL, '{');
    json_put_text(json, "label", message->label);
    json_put_count(json, "bytes", message->text.size);
    if (message->expect.data) {
        json_put_text(json, "expect", message->expect);
        json_put_flag(json, "unexpected", message->is_unexpected);
    }
    json_end(json, '}');
}

static void put_file(struct json_writer *json, const struct saved_file *file) {
    json_begin(json, NULL, '{');
    put_string(json, "role", file->role);
    put_string(json, "name", file->name);
    json_put_count(json, "bytes", file->size);
    put_string(json, "hash", file->hash.hex);
    json_end(json, '}');
}

static void put_diagnostics(struct json_writer *json, diagnostic_list diagnostics) {
    json_begin(json, "diagnostics", '[');
    FOR_EACH (diagnostic, diagnostics) {
        json_begin(json, NULL, '{');
        put_string(json, "id", diagnostic->id);
        put_string(json, "level", level_names[diagnostic->level]);
        put_string(json, "message", diagnostic->message);
        put_string(json, "remedy", diagnostic->remedy);
        if (diagnostic->rows)
            json_put_count(json, "rows", diagnostic->rows);
        if (diagnostic->row)
            json_put_count(json, "row", diagnostic->row);
        put_string(json, "column", diagnostic->column);
        if (diagnostic->cell)
            json_put_string(json, "cell", diagnostic->cell);
        if (diagnostic->is_allowed)
            json_put_flag(json, "allowed", true);
        json_end(json, '}');
    }
    json_end(json, ']');
}

static void put_warning_lines(struct json_writer *json, diagnostic_list diagnostics) {
    SCOPED(arena) arena = {0};
    json_begin(json, "warnings", '[');
    FOR_EACH (diagnostic, diagnostics)
        if (!diagnostic->is_allowed && diagnostic->level != LEVEL_ERROR)
            json_put_string(json, NULL, diagnostic_line(&arena, diagnostic));
    json_end(json, ']');
}

static void put_step(struct json_writer *json, const struct step_record *step) {
    json_begin(json, NULL, '{');
    put_string(json, "id", step->id);
    json_put_count(json, "number", step->number);
    json_put_flag(json, "named", step->has_own_id);
    put_string(json, "stage", step->stage);
    SCOPED(arena) tree = {0};
    json_put_tree(json, "options", json_parse(&tree, text_of(step->options)));
    put_string(json, "picture", step->picture);
    put_strings(json, "inputs", step->inputs);
    put_string(json, "source", step->source);
    if (step->parts.count)
        put_parts(json, step);
    put_parameters(json, step->parameters);
    json_put_flag(json, "edited", step->is_edited);
    json_put_count(json, "rows", step->rows);
    json_put_flag(json, "reused", step->is_reused);
    put_string(json, "reason", step->reason);
    put_seconds(json, step->seconds);
    put_string(json, "recipe", step->recipe.hex);
    put_string(json, "key", step->key.hex);
    put_string(json, "content", step->content.hex);
    put_string(json, "fixes", step->fixes.hex);
    put_string(json, "fixes_file", step->fixes.hex[0] ? step->fixes_file : NULL);
    put_string(json, "recorded", step->recorded.hex);
    json_put_texts(json, "columns", step->columns.names, step->columns.count);
    if (step->columns.types)
        types_save(json, step->columns);
    json_put_texts(json, "results", step->results.items, step->results.count);
    json_put_flag(json, "renumbers", step->renumbers);
    put_string(json, "drop_rule", step->drop_rule);
    put_warning_lines(json, step->diagnostics);
    put_diagnostics(json, step->diagnostics);
    if (step->remarks.count)
        put_strings(json, "remarks", step->remarks);
    if (step->is_check)
        json_put_count(json, "failures", step->failures);
    if (step->differs)
        json_put_flag(json, "differs", true);
    json_begin(json, "messages", '[');
    FOR_EACH (message, step->messages)
        put_message(json, message);
    json_end(json, ']');
    json_begin(json, "files", '[');
    FOR_EACH (file, step->files)
        put_file(json, file);
    json_end(json, ']');
    json_end(json, '}');
}

static void put_run(struct json_writer *json, const struct run_record *run) {
    json_begin(json, NULL, '{');
    json_put_count(json, "format", RUN_FORMAT);
    put_string(json, "status", run_status_name(run->status));
    put_string(json, "name", run->name);
    put_string(json, "job", run->job);
    if (run->flags.count)
        put_strings(json, "flags", run->flags);
    if (run->nothing.count)
        put_strings(json, "nothing", run->nothing);
    put_parameters(json, run->parameters);
    if (run->is_expanded)
        json_put_flag(json, "expanded", true);
    put_string(json, "started", run->started);
    put_seconds(json, run->seconds);
    put_string(json, "version", run->version);
    put_string(json, "build", run->build);
    put_string(json, "libraries", run->libraries);
    put_string(json, "after", run->after);
    put_string(json, "until", run->until);
    put_string(json, "failed_step", run->failed_step);
    put_string(json, "failure", run->failure);
    put_string(json, "failure_detail", run->failure_detail);
    put_string(json, "failure_hint", run->failure_hint);
    if (run->bad_cell.step) {
        json_begin(json, "bad_cell", '{');
        put_string(json, "step", run->bad_cell.step);
        json_put_count(json, "row", run->bad_cell.row);
        put_string(json, "column", run->bad_cell.column);
        json_end(json, '}');
    }
    if (run->diagnostics.count)
        put_diagnostics(json, run->diagnostics);
    json_begin(json, "steps", '[');
    FOR_EACH (step, run->steps)
        put_step(json, step);
    json_end(json, ']');
    json_put_string(json, SEAL_KEY, run->is_altered ? "" : digest_of(buffer_text(json->to)).hex);
    json_end(json, '}');
}

bool run_record_save(const struct run_record *run, const char *folder, struct error *error) {
    SCOPED(arena) arena = {0};
    struct buffer text = buffer_in(&arena);
    put_run(&(struct json_writer){&text, .layout = JSON_TALL}, run);
    return file_save(path_join(&arena, folder, RECORD_FILE), buffer_text(&text), error);
}
