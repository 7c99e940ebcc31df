#include "pipeline/language/job/settling.h"

#include "pipeline/base/files.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/reference/reference.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/language/job/job_editing.h"
#include "pipeline/language/options/reader.h"
#include "pipeline/language/stage/registry.h"

static const struct node *read_yaml(struct arena *arena, const char *yaml) {
    return document_parse(text_of(yaml), &(struct problems){.arena = arena});
}

static const struct node *keys_of(struct arena *arena, const struct settlement *way) {
    return read_yaml(arena, arena_format(arena, "{%s}", way->keys));
}

/* ---- Which ways there are ---- */

static bool has_column(const struct step_record *step, struct text column) {
    return step && columns_find_exactly(step->columns, column, &(size_t){0});
}

static bool sets_column(const struct step_record *step, struct text column) {
    FOR_EACH (result, step->results)
        if (text_equal(*result, column))
            return true;
    return false;
}

/* The input that the doubt's cell was read from. NULL if a step made it, or it is built in. */
static const struct step_record *input_behind(struct raised_doubt raised) {
    const struct step_record *step = raised.step;
    struct text column = text_of(raised.doubt->column ? raised.doubt->column : "");
    while (step && step->number) {
        size_t input = 0;
        while (input < step->inputs.count &&
               !has_column(step_input(raised.run, step, input), column))
            input++;
        step = input < step->inputs.count && (step == raised.step || !sets_column(step, column))
                   ? step_input(raised.run, step, input)
                   : NULL;
    }
    return step && (step->source || !reference_find(text_of(step->id))) ? step : NULL;
}

/* The type that a way declares, if the doubt's cell can be read as one of it; or NULL. */
static const struct type *type_that_reads(struct arena *arena, const struct settlement *way,
                                          const char *cell) {
    struct job job = {.folder = "."};
    const struct input *input =
        input_read(&job, read_yaml(arena, arena_format(arena, "{columns: {c: {%s}}}", way->keys)),
                   &(struct problems){.arena = arena});
    const struct type *type = input->declarations.items[0].type;
    struct quantity value;
    struct error unfit;
    bool has_time = strchr(cell, ':');
    return (!type_is_dated(type) || has_time == (type->name == TYPE_TIMESTAMP)) &&
                   (!type_has_values(type) || type_read(arena, type, text_of(cell), &value, &unfit))
               ? type
               : NULL;
}

static bool fits(struct arena *arena, struct raised_doubt raised, const struct settlement *way) {
    const struct diagnostic *doubt = raised.doubt;
    if (way->place == IN_COLUMN) {
        const struct type *type = raised.step && doubt->column && doubt->cell
                                      ? type_that_reads(arena, way, doubt->cell)
                                      : NULL;
        return type && (input_behind(raised) ||
                        (type_has_values(type) && has_column(step_input(raised.run, raised.step, 0),
                                                             text_of(doubt->column))));
    }
    if (way->place == IN_OPTIONS) {
        const struct stage *stage = raised.step ? stage_find(text_of(raised.step->stage)) : NULL;
        return stage && option_named(stage->options, keys_of(arena, way)->keys.items[0]->text);
    }
    return way->place == IN_JOB ||
           (way->place == IN_INPUT ? raised.step != NULL : doubt->cell && doubt->cell[0]);
}

settlements ways_to_settle(struct arena *arena, struct raised_doubt raised) {
    static const struct settlement accepting = {"Accept it as it is", IN_ALLOW, NULL};
    const struct diagnostic_kind *kind =
        diagnostic_kind_named(text_of(raised.doubt->id ? raised.doubt->id : ""));
    settlements ways = {0};
    for (const struct settlement *way = kind ? kind->ways : NULL; way && way->label; way++)
        if (fits(arena, raised, way))
            *LIST_PUSH(arena, ways) = way;
    /* To allow a correction that has lost its row would hide every later one that does. */
    if (kind && kind != &diagnostic_kinds[ABOUT_CORRECTION])
        *LIST_PUSH(arena, ways) = &accepting;
    return ways;
}

/* ---- The changes ---- */

/* One value or a list of them, which may be NULL, with one more. */
static const struct node *with_item(struct arena *arena, const struct node *items,
                                    const struct node *item) {
    struct node *list = node_new(arena, NODE_LIST, NO_TEXT, NOWHERE);
    if (!node_is_absent(items) && items->kind == NODE_TEXT)
        node_add(arena, list, NULL, items);
    for (size_t i = 0; items && i < items->values.count; i++)
        node_add(arena, list, NULL, items->values.items[i]);
    node_add(arena, list, NULL, item);
    return list;
}

/* `options` are those of the map at `path`, which may so far be only its first one's value. */
static bool put_keys(struct document *document, yaml_path path, const struct option *options,
                     const struct node *keys) {
    struct arena *arena = document->arena;
    const struct node *old = document_at(document, path);
    TRY(node_is_absent(old) || document_put(document, path, options_in_full(arena, options, old)));
    for (size_t i = 0; i < keys->keys.count; i++) {
        const struct option *option = option_named(options, keys->keys.items[i]->text);
        yaml_path key = path_to_key(arena, path, keys->keys.items[i]->text);
        const struct node *value = keys->values.items[i];
        bool adds =
            option && option->many && option->type == OPTION_CHOICE && document_at(document, key);
        TRY(document_put(document, key,
                         adds ? with_item(arena, document_at(document, key), value) : value));
    }
    return true;
}

static yaml_path path_of_input(struct arena *arena, const char *id) {
    bool is_main = strcmp(id, INPUT_ID) == 0;
    return path_to_key(
        arena, is_main ? (yaml_path){0} : path_to_key(arena, (yaml_path){0}, TEXT("inputs")),
        text_of(id));
}

static const struct node *no_keys(struct arena *arena) {
    return node_new(arena, NODE_MAP, NO_TEXT, NOWHERE);
}

static bool declare(struct document *document, const char *input, const char *column,
                    const struct node *keys) {
    struct arena *arena = document->arena;
    yaml_path path = path_of_input(arena, input);
    TRY(put_keys(document, path, input_options, no_keys(arena)));
    path = path_to_key(arena, path_to_key(arena, path, TEXT("columns")), text_of(column));
    const struct node *old = document_at(document, path);
    return old && old->kind == NODE_MAP
               ? put_keys(document, path, &(struct option){0}, keys)
               : document_put(document, path, keys->keys.count == 1 ? keys->values.items[0] : keys);
}

static bool add_allowed(struct document *document, yaml_path owner, const char *id) {
    struct arena *arena = document->arena;
    yaml_path path = path_to_key(arena, owner, TEXT(ALLOW_KEY));
    return document_put(
        document, path,
        with_item(arena, document_at(document, path), node_text(arena, text_of(id))));
}

/* Above `stages`, where people look for it. */
static bool put_in_job(struct document *document, struct text key, const struct node *value) {
    yaml_path path = path_to_key(document->arena, (yaml_path){0}, key);
    const struct node *stages = NULL;
    FOR_EACH (own, document->root->keys)
        stages = text_is((*own)->text, "stages") ? *own : stages;
    if (!document_at(document, path)) {
        struct text yaml = document->source = document_with_entry(
            document->arena, document->source, document->root, stages, key.data, TEXT("x"));
        text_remove_prefix(&yaml, TEXT(BYTE_ORDER_MARK));
        document->root = document_parse(yaml, &(struct problems){.arena = document->arena});
    }
    return document->root && document_put(document, path, value);
}

static bool add_unknown(struct document *document, struct conventions conventions,
                        const char *cell) {
    struct arena *arena = document->arena;
    const struct node *marks = node_get(document->root, UNKNOWN_KEY);
    if (!conventions.unknown.size && !conventions.other_marks.count)
        marks = NULL;
    else if (!marks && conventions.mode != MODE_DATA)
        marks = node_text(arena, conventions.unknown);
    struct node *mark = node_text(arena, text_of(cell));
    mark->style = WRITTEN_IN_SINGLE_QUOTES; /* or `none` would be no mark */
    return put_in_job(document, TEXT(UNKNOWN_KEY), with_item(arena, marks, mark));
}

static bool edit(struct document *document, const struct job_change *change, size_t step,
                 struct raised_doubt raised, const struct settlement *way) {
    struct arena *arena = change->arena;
    const struct step_record *input = input_behind(raised);
    const struct stage *stage = raised.step ? change->job.steps.items[step].stage : NULL;
    yaml_path own = stage         ? job_path_of_step(change, step)
                    : raised.step ? path_of_input(arena, raised.step->id)
                                  : (yaml_path){0};
    const struct node *keys = way->keys ? keys_of(arena, way) : no_keys(arena);
    switch (way->place) {
    case IN_JOB:
        return put_in_job(document, keys->keys.items[0]->text, keys->values.items[0]);
    case IN_INPUT:
        return put_keys(document, path_of_input(arena, input ? input->id : INPUT_ID), input_options,
                        keys);
    case IN_COLUMN:
        return declare(document, input->id, raised.doubt->column, keys);
    case IN_OPTIONS:
        return stage && job_step_is_plain(&change->job, step) &&
               put_keys(document, path_to_key(arena, own, text_of(stage->name)), stage->options,
                        keys);
    case IN_UNKNOWN:
        return add_unknown(document, change->job.conventions, raised.doubt->cell);
    default:
        return (stage || !raised.step || put_keys(document, own, input_options, keys)) &&
               add_allowed(document, own, raised.doubt->id);
    }
}

bool job_settle(struct job_change *change, struct raised_doubt raised, const struct settlement *way,
                struct error *error) {
    struct arena *arena = change->arena;
    struct job *job = &change->job;
    size_t step = 0;
    TRY(!raised.step ||
        job_find_step(job, text_of(raised.step->id), job->steps.count, &step, error));
    change->step = step;
    if (way->place == IN_FIXES)
        return job_add_fixes(job, arena, path_relative(arena, job->folder, raised.doubt->cell),
                             error);
    if (way->place == IN_COLUMN && !input_behind(raised))
        return job_insert_before(
            change, step,
            read_yaml(arena,
                      arena_format(arena, "- parse: {column: %s, %s}",
                                   yaml_spelling(arena, text_of(raised.doubt->column)), way->keys)),
            error);
    struct document document = job_document(change);
    return job_take_document(change, &document, edit(&document, change, step, raised, way), error);
}
