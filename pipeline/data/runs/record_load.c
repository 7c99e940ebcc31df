/* run.json, to a run's record. A key that is missing or of another type counts as empty, and one
 * that is not known is ignored, so that the format can gain keys without a new number. */
#include "pipeline/data/runs/record.h"

#include "pipeline/base/json_tree.h"
#include "pipeline/data/runs/saved_types.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>

enum {
    LARGEST_RECORD = 1024 * MIB
};

static struct text text_in(struct arena *arena, const struct json *json) {
    return json_text(json).data ? arena_text(arena, json_text(json)) : NO_TEXT;
}

static const char *string_or(struct arena *arena, const struct json *object, const char *key,
                             const char *fallback) {
    const char *string = text_in(arena, json_member(object, key)).data;
    return string ? string : fallback;
}

static uint64_t count_at(const struct json *object, const char *key) {
    return json_whole(json_member(object, key));
}

static bool flag_at(const struct json *object, const char *key) {
    return json_flag(json_member(object, key));
}

static struct digest digest_at(const struct json *object, const char *key) {
    struct digest digest;
    const char *hex = json_text(json_member(object, key)).data;
    snprintf(digest.hex, sizeof digest.hex, "%s", hex ? hex : "");
    return digest;
}

static text_list texts_at(struct arena *arena, const struct json *object, const char *key) {
    const struct json *array = json_member(object, key);
    text_list texts = {0};
    for (size_t i = 0; i < json_count(array); i++) {
        struct text text = text_in(arena, json_item(array, i));
        *LIST_PUSH(arena, texts) = text.data ? text : TEXT("");
    }
    return texts;
}

static string_list strings_at(struct arena *arena, const struct json *object, const char *key) {
    text_list texts = texts_at(arena, object, key);
    string_list strings = {0};
    FOR_EACH (text, texts)
        *LIST_PUSH(arena, strings) = text->data;
    return strings;
}

static string_list parameters_in(struct arena *arena, const struct json *object) {
    const struct json *map = json_member(object, "params");
    string_list parameters = {0};
    for (size_t i = 0; json_is(map, JSON_KIND_OBJECT) && i < map->members.count; i++)
        LIST_FORMAT(arena, parameters, "%s=%.*s", map->members.items[i]->key,
                    TEXT_ARGS(json_text(map->members.items[i])));
    return parameters;
}

static void read_parts(struct step_record *step, struct arena *arena, const struct json *array) {
    for (size_t i = 0; i < json_count(array); i++)
        *LIST_PUSH(arena, step->parts) =
            (struct part){string_or(arena, json_item(array, i), "file", ""),
                          count_at(json_item(array, i), "rows"),
                          text_of(string_or(arena, json_item(array, i), "sheet", ""))};
}

static bool is_plain_name(struct text name) {
    return name.size && name.data[0] != '.' && !text_contains(name, TEXT("/"));
}

static bool read_files(struct step_record *step, struct arena *arena, const struct json *array) {
    for (size_t i = 0; i < json_count(array); i++) {
        const struct json *object = json_item(array, i);
        struct saved_file file = {string_or(arena, object, "role", ""),
                                  string_or(arena, object, "name", ""),
                                  digest_at(object, "hash"),
                                  count_at(object, "bytes"),
                                  FILE_UNCHECKED,
                                  NULL};
        struct text name = text_of(file.name);
        text_remove_prefix(&name, TEXT(META_FOLDER "/"));
        if (!is_plain_name(name) || !is_plain_name(text_of(file.role)))
            return false;
        *LIST_PUSH(arena, step->files) = file;
    }
    return true;
}

static void read_messages(struct step_record *step, struct arena *arena, const struct json *array) {
    for (size_t i = 0; i < json_count(array); i++) {
        const struct json *object = json_item(array, i);
        *LIST_PUSH(arena, step->messages) = (struct message){
            .label = text_of(string_or(arena, object, "label", "")),
            .text = {NULL, count_at(object, "bytes")},
            .expect = text_in(arena, json_member(object, "expect")),
            .is_unexpected = flag_at(object, "unexpected"),
        };
    }
}

static const char *options_in(struct arena *arena, const struct json *object) {
    const struct json *options = json_member(object, "options");
    return json_is(options, JSON_KIND_OBJECT) ? json_tightly(arena, options) : "{}";
}

/* A record that has only `warnings` has only their words. */
static diagnostic_list diagnostics_in(struct arena *arena, const struct json *object) {
    const struct json *array = json_member(object, "diagnostics");
    string_list lines = array ? (string_list){0} : strings_at(arena, object, "warnings");
    diagnostic_list list = {0};
    FOR_EACH (line, lines)
        LIST_PUSH(arena, list)->message = *line;
    for (size_t i = 0; i < json_count(array); i++) {
        const struct json *saved = json_item(array, i);
        const char *name = string_or(arena, saved, "level", "");
        enum diagnostic_level level = LEVEL_ERROR;
        while (level > LEVEL_WARNING && strcmp(name, level_names[level]) != 0)
            level--;
        *LIST_PUSH(arena, list) = (struct diagnostic){string_or(arena, saved, "id", NULL),
                                                      level,
                                                      string_or(arena, saved, "message", ""),
                                                      string_or(arena, saved, "remedy", NULL),
                                                      count_at(saved, "rows"),
                                                      count_at(saved, "row"),
                                                      string_or(arena, saved, "column", NULL),
                                                      string_or(arena, saved, "cell", NULL),
                                                      flag_at(saved, "allowed")};
    }
    return list;
}

static bool read_step(struct step_record *step, struct arena *arena, const struct json *object,
                      const char *folder) {
    text_list columns = texts_at(arena, object, "columns");
    *step = (struct step_record){
        .number = count_at(object, "number"),
        .id = string_or(arena, object, "id", ""),
        .has_own_id = flag_at(object, "named"),
        .stage = string_or(arena, object, "stage", ""),
        .options = options_in(arena, object),
        .picture = string_or(arena, object, "picture", NULL),
        .inputs = strings_at(arena, object, "inputs"),
        .source = string_or(arena, object, "source", NULL),
        .is_edited = flag_at(object, "edited"),
        .parameters = parameters_in(arena, object),
        .recipe = digest_at(object, "recipe"),
        .key = digest_at(object, "key"),
        .content = digest_at(object, "content"),
        .fixes = digest_at(object, "fixes"),
        .fixes_file = string_or(arena, object, "fixes_file", FIXES_FILE),
        .recorded = digest_at(object, "recorded"),
        .is_reused = flag_at(object, "reused"),
        .reason = string_or(arena, object, "reason", ""),
        .seconds = json_decimal(json_member(object, "seconds")),
        .rows = count_at(object, "rows"),
        .columns = {columns.items, columns.count,
                    .types = types_load(arena, object, columns.count)},
        .results = texts_at(arena, object, "results"),
        .renumbers = flag_at(object, "renumbers"),
        .drop_rule = string_or(arena, object, "drop_rule", NULL),
        .diagnostics = diagnostics_in(arena, object),
        .remarks = strings_at(arena, object, "remarks"),
        .is_check = json_member(object, "failures") != NULL,
        .differs = flag_at(object, "differs"),
        .failures = count_at(object, "failures"),
        .folder = folder,
    };
    read_parts(step, arena, json_member(object, "sources"));
    read_messages(step, arena, json_member(object, "messages"));
    return step->id[0] && columns.count && read_files(step, arena, json_member(object, "files")) &&
           (step_file(step, ROLE_TABLE) || step_file(step, ROLE_MESSAGES));
}

static bool read_run(struct run_record *run, struct arena *arena, const struct json *object,
                     const char *folder) {
    const struct json *bad_cell = json_member(object, "bad_cell");
    *run = (struct run_record){
        .status = RUN_FAILED,
        .name = string_or(arena, object, "name", ""),
        .job = string_or(arena, object, "job", ""),
        .flags = strings_at(arena, object, "flags"),
        .nothing = strings_at(arena, object, "nothing"),
        .parameters = parameters_in(arena, object),
        .is_expanded = flag_at(object, "expanded"),
        .started = string_or(arena, object, "started", ""),
        .version = string_or(arena, object, "version", ""),
        .build = string_or(arena, object, "build", ""),
        .libraries = string_or(arena, object, "libraries", ""),
        .seconds = json_decimal(json_member(object, "seconds")),
        .after = string_or(arena, object, "after", NULL),
        .until = string_or(arena, object, "until", NULL),
        .failed_step = string_or(arena, object, "failed_step", NULL),
        .failure = string_or(arena, object, "failure", NULL),
        .failure_detail = string_or(arena, object, "failure_detail", NULL),
        .failure_hint = string_or(arena, object, "failure_hint", NULL),
        .bad_cell = {string_or(arena, bad_cell, "step", NULL), count_at(bad_cell, "row"),
                     string_or(arena, bad_cell, "column", NULL)},
        .diagnostics = diagnostics_in(arena, object),
        .folder = arena_string(arena, text_of(folder)),
    };
    const char *status = string_or(arena, object, "status", "");
    for (enum run_status known = RUN_COMPLETE; known < RUN_FAILED; known++)
        if (strcmp(status, run_status_name(known)) == 0)
            run->status = known;
    const struct json *steps = json_member(object, "steps");
    for (size_t i = 0; i < json_count(steps); i++)
        if (!read_step(LIST_PUSH(arena, run->steps), arena, json_item(steps, i), run->folder))
            return false;
    return json_is(steps, JSON_KIND_ARRAY);
}

static void check_seal(struct run_record *run, const struct json *object, struct text bytes) {
    struct digest seal = digest_at(object, SEAL_KEY);
    while (bytes.size && bytes.data[bytes.size - 1] != ']')
        bytes.size--;
    struct digest found = digest_of(bytes);
    run->is_sealed = digest_equal(&seal, &found);
    run->is_altered = !run->is_sealed && json_member(object, SEAL_KEY);
}

bool run_record_load(struct run_record *run, struct arena *arena, const char *folder,
                     struct error *error) {
    const char *path = path_join(arena, folder, RECORD_FILE);
    if (path_is_folder(folder) && !path_exists(path))
        return FAIL_HINT(error, "Name one such as out/JOB/0001 or out/JOB/latest.",
                         "%s is not a run folder: it has no " RECORD_FILE, folder);
    SCOPED(buffer) contents = {0};
    SCOPED(arena) tree = {0};
    bool ok = file_read_whole(path, LARGEST_RECORD, &contents, error);
    const struct json *json = ok ? json_parse(&tree, buffer_text(&contents)) : NULL;
    uint64_t format = count_at(json, "format");
    if (ok && format > RUN_FORMAT)
        ok = FAIL_HINT(error, "Install a newer decant.",
                       "%s has a later format than this decant knows", path);
    else if (ok && (!format || !read_run(run, arena, json, folder)))
        ok = FAIL_HINT(error, "Its tables are still plain CSV. Run the job again for a new record.",
                       "%s is damaged", path);
    if (ok)
        check_seal(run, json, buffer_text(&contents));
    return ok;
}

/* run_remove takes the same lock, and keeps it until the record is gone. */
void run_hold(struct arena *arena, const char *folder) {
    int descriptor = open(path_join(arena, folder, RECORD_FILE), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    file_close_with(arena, descriptor);
    while (descriptor >= 0 && flock(descriptor, LOCK_SH) != 0 && errno == EINTR) {
    }
}

bool run_record_hold(struct run_record *run, struct arena *arena, const char *folder,
                     struct error *error) {
    run_hold(arena, folder);
    return run_record_load(run, arena, folder, error);
}
