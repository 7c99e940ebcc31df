#include "pipeline/language/job/job.h"

#include "pipeline/base/files.h"
#include "pipeline/base/nearest.h"
#include "pipeline/data/reference/reference.h"
#include "pipeline/language/job/expansion.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/language/options/reader.h"
#include "pipeline/language/stage/registry.h"

static const char *const job_keys[] = {"name",    "params",  "input", "inputs", "mode",
                                       "unknown", "nothing", "allow", "fixes",  "history",
                                       "stages",  "outputs", NULL};
static const char *const step_keys[] = {"id", "from", "key", "on_error", "allow", NULL};

const struct option history_options[] = {
    {OPTION(struct history_settings, keep, INTEGER), .least = 1, .most = INT64_MAX,
     .help = "after each run, remove old ones as clean --keep does"},
    {OPTION(struct history_settings, share, FLAG),
     .help = "store a table that has not changed once, read-only, for all runs"},
    {0},
};

struct loader {
    struct job *job;
    struct arena *arena;
    struct problems *problems;
    struct text_set *stage_names;
    LIST(size_t) stage_uses;
};

/* ---- Names ---- */

/* Names become parts of file names, which must stay inside the run folder. */
static bool is_safe_name(struct text name) {
    for (struct text rest = name; rest.size;) {
        int32_t code_point = utf8_next(&rest);
        if (is_control(code_point) || code_point == '/' || code_point == '\\')
            return false;
    }
    return name.size && name.size <= LIMIT_NAME_BYTES && name.data[0] != '.';
}

static bool check_name(struct loader *loader, struct text name, struct place place,
                       const char *what) {
    if (is_safe_name(name))
        return true;
    error_hint(problem_at(loader->problems, place,
                          "%s cannot be %s, since a file is named after it", what, QUOTED(name)),
               "Give it 1 to %d bytes, with no slash or control character and no dot at the start.",
               LIMIT_NAME_BYTES);
    return false;
}

static void add_step(struct loader *loader, struct step step, struct place id_place) {
    struct job *job = loader->job;
    for (size_t i = 0; i < job->steps.count; i++)
        if (strcmp(job->steps.items[i].id, step.id) == 0) {
            struct error *error = problem_at(loader->problems, id_place,
                                             "two steps or inputs are called \"%s\"", step.id);
            struct place other = job->steps.items[i].place;
            bool is_repeated = other.passage && other.line == step.place.line;
            if (other.line && !is_repeated)
                error_detail(error, "the other is on line %u%s%s", other.line,
                             other.passage && other.passage->path ? " of " : "",
                             other.passage && other.passage->path ? other.passage->path : "");
            error_hint(error, is_repeated ? "Each round or inclusion needs its own, so put a "
                                            "parameter in it, as in id: by-$item."
                                          : "Give one of them another id.");
            break;
        }
    *LIST_PUSH(loader->arena, job->steps) = step;
}

/* Whether a step is in the round or the inclusion of `member`, or in one nested in that. */
static bool is_in_round_of(const struct step *step, const struct step *member) {
    const struct passage *own = step->place.passage;
    const struct passage *round = member->place.passage;
    return own && round && round->words[0] &&
           text_ends_with(text_of(own->words), text_of(round->words));
}

/* Default ids count through the whole job, so `filter` in a second round is the first round's. */
static bool check_round(const struct job *job, struct text name, size_t found, size_t reader,
                        struct error *error) {
    const struct step *steps = job->steps.items;
    if (reader == job->steps.count || (steps[found].has_own_id && text_is(name, steps[found].id)))
        return true;
    for (size_t i = found + 1; i < reader; i++)
        if (steps[i].stage == steps[found].stage &&
            (!steps[i].has_own_id || steps[found].has_own_id) &&
            is_in_round_of(&steps[reader], &steps[i]) && !is_in_round_of(&steps[found], &steps[i]))
            return FAIL_HINT(
                error, "Give the one that is meant an id, as in id: kept-$item.",
                "\"%s\" is a step outside this round or inclusion, whose own is \"%s\"",
                steps[found].default_id, steps[i].id);
    return true;
}

bool job_find_step(const struct job *job, struct text name, size_t count, size_t *index,
                   struct error *error) {
    uint64_t number;
    bool is_number = text_to_count(name, &number);
    *index = NO_STEP;
    for (size_t i = job->steps.count; i-- > 0;)
        if (is_number
                ? job->steps.items[i].number == number
                : job->steps.items[i].default_id && text_is(name, job->steps.items[i].default_id))
            *index = i;
    for (size_t i = job->steps.count; i-- > 0;)
        if (text_is(name, job->steps.items[i].id))
            *index = i;
    if (*index < count)
        return is_number || check_round(job, name, *index, count, error);
    if (*index != NO_STEP)
        return FAIL_HINT(error, "A step can only read an input or a step above it.",
                         "the step %s does not come before this one", QUOTED(name));

    error_set(error, "there is no %sstep or input %s", count < job->steps.count ? "earlier " : "",
              QUOTED(name));
    SCOPED(arena) arena = {0};
    string_list ids = {0};
    for (size_t i = 0; i < count; i++)
        *LIST_PUSH(&arena, ids) = job->steps.items[i].id;
    nearest_explain(name, "choose from", ids, error);
    if (count < job->steps.count && !error->hint[0])
        error_hint(error, "decant tables lists the built-in tables.");
    return false;
}

size_t job_table_step(const struct job *job, size_t index) {
    while (index != NO_STEP && job->steps.items[index].stage &&
           job->steps.items[index].stage->gives_messages)
        index = job->steps.items[index].from;
    return index;
}

bool job_find_corrected(const struct job *job, struct text name, size_t *index,
                        struct error *error) {
    TRY(job_find_step(job, name, job->steps.count, index, error));
    if (job_table_step(job, *index) != *index)
        return FAIL_HINT(error, "Correct the table that it reads.",
                         "the step %s gives messages, and no table", QUOTED(name));
    for (const struct step *step; (step = &job->steps.items[*index])->stage &&
                                  step->stage->is_check &&
                                  job_table_step(job, step->from) != NO_STEP;)
        *index = job_table_step(job, step->from);
    return true;
}

/* ---- Inputs ---- */

static void add_input(struct loader *loader, const char *id, const struct input *input,
                      struct place place) {
    struct step step = {.id = id,
                        .has_own_id = true,
                        .place = place,
                        .input = input,
                        .key = input ? input->key : (column_list){0},
                        .from = NO_STEP,
                        .parameters = input ? input->parameters : 0};
    add_step(loader, step, place);
}

static const struct input *read_input(struct loader *loader, const struct node *entry,
                                      bool is_named) {
    return input_read(loader->job,
                      flags_over_input(loader->arena, loader->job->flags, entry, is_named),
                      loader->problems);
}

static void read_inputs(struct loader *loader, const struct node *root) {
    const struct node *input = node_get(root, "input");
    add_input(loader, INPUT_ID, read_input(loader, node_is_absent(input) ? NULL : input, false),
              input ? input->place : root->place);
    const struct node *named = node_get(root, "inputs");
    if (node_is_absent(named))
        return;
    if (named->kind != NODE_MAP || named->keys.count > LIMIT_STEPS) {
        problem_at(loader->problems, named->place,
                   "inputs takes a map of up to %d names, as in {words: words.csv}", LIMIT_STEPS);
        return;
    }
    for (size_t i = 0; i < named->keys.count; i++) {
        const struct node *key = named->keys.items[i];
        if (check_name(loader, key->text, key->place, "an input's name"))
            add_input(loader, key->text.data, read_input(loader, named->values.items[i], true),
                      named->values.items[i]->place);
    }
}

/* ---- Steps ---- */

/* The key that names the step's stage: one that is a stage, or else the first that could be. */
static size_t find_stage_key(const struct node *entry) {
    size_t found = entry->keys.count;
    for (size_t i = entry->keys.count; i-- > 0;)
        if (!text_is_among(entry->keys.items[i]->text, step_keys))
            found = i;
    for (size_t i = entry->keys.count; i-- > 0;)
        if (stage_find(entry->keys.items[i]->text))
            found = i;
    return found;
}

static void report_stray_key(struct loader *loader, const struct node *key,
                             const struct stage *stage) {
    const struct option *option = stage ? option_named(stage->options, key->text) : NULL;
    if (option)
        error_hint(problem_at(loader->problems, key->place,
                              "%s is an option of %s, not a key of the step", option->name,
                              stage->name),
                   "Put it inside the braces, or indent it further than \"%s\".", stage->name);
    else if (stage_find(key->text))
        error_hint(
            problem_at(loader->problems, key->place, "a step has one stage, and this is a second"),
            "Start a new step with a dash.");
    else
        report_unknown_key(loader->problems, key, "a step", "key", step_keys);
}

/* A cipher has a `key` of its own, which is more likely to have slipped out of the braces. */
static bool is_key_of_step(const struct step *step, struct text key) {
    bool is_option = text_is(key, "key") && step->stage && option_named(step->stage->options, key);
    return text_is_among(key, step_keys) &&
           (!is_option || (step->options && node_get(step->options, "key")));
}

static const struct stage *variant_chosen(const struct stage *stage, const struct node *options) {
    const struct node *choice =
        stage && stage->variant.stage && options ? node_get(options, stage->variant.option) : NULL;
    return choice && text_is(choice->text, stage->variant.word) ? stage->variant.stage : stage;
}

/* Sets the stage and its options. Returns the name as written, or NULL if there is none. */
static const struct node *read_stage(struct loader *loader, struct step *step) {
    const struct node *entry = step->entry;
    size_t at = find_stage_key(entry);
    const struct node *name = entry->kind == NODE_TEXT ? entry
                              : at < entry->keys.count ? entry->keys.items[at]
                                                       : NULL;
    if (!name || node_is_absent(name)) {
        error_hint(problem_at(loader->problems, entry->place, "this step names no stage"),
                   "Write one as in \"- sort: {by: name}\". Run decant stages to list them.");
        return NULL;
    }
    step->place = name->place;
    step->stage = stage_find(name->text);
    if (!step->stage) {
        struct error error;
        stage_explain_missing(name->text, &error);
        problems_add(loader->problems, &error, name->place);
    }
    step->options = at < entry->keys.count ? entry->values.items[at] : NULL;
    step->stage = variant_chosen(step->stage, step->options);
    for (size_t i = 0; i < entry->keys.count; i++)
        if (i != at && !is_key_of_step(step, entry->keys.items[i]->text))
            report_stray_key(loader, entry->keys.items[i], step->stage);
    return name;
}

static const char *default_id(struct loader *loader, struct text stage) {
    size_t at = text_set_add(loader->stage_names, stage);
    size_t *uses = at < loader->stage_uses.count ? &loader->stage_uses.items[at]
                                                 : LIST_PUSH(loader->arena, loader->stage_uses);
    return ++*uses == 1 ? stage.data : arena_format(loader->arena, "%s-%zu", stage.data, *uses);
}

static column_list read_row_key(struct loader *loader, const struct node *node) {
    column_list key = {0};
    for (size_t i = 0; node && i < (node->kind == NODE_LIST ? node->values.count : 1); i++) {
        const struct node *name = node->kind == NODE_LIST ? node->values.items[i] : node;
        if (node_expect_text(loader->problems, name, "key"))
            *LIST_PUSH(loader->arena, key) = (struct column){name->text, .place = name->place};
    }
    return key;
}

static void read_step(struct loader *loader, const struct node *entry, size_t number) {
    struct step step = {
        .number = number, .entry = entry, .place = entry->place, .parameters = entry->parameters};
    const struct node *name = read_stage(loader, &step);
    step.id = step.default_id = default_id(loader, name ? name->text : TEXT("step"));
    step.from = number == 1 ? 0 : loader->job->steps.count - 1;

    const struct node *id = node_get(entry, "id");
    step.has_own_id = id && node_expect_text(loader->problems, id, "id") &&
                      check_name(loader, id->text, id->place, "a step's id");
    if (step.has_own_id)
        step.id = id->text.data;

    const struct node *on_error = node_get(entry, "on_error");
    int choice = 0;
    step.states_on_error = on_error && node_to_choice(loader->problems, on_error, "on_error",
                                                      CHOICES("fail", "blank", "drop"), &choice);
    step.on_error = (enum on_error)choice;
    step.key = read_row_key(loader, node_get(entry, "key"));
    allowed_read(&step.allowed, node_get(entry, ALLOW_KEY), loader->problems);
    add_step(loader, step, id && step.has_own_id ? id->place : step.place);
}

/* Once every id is known, so that one that comes too late can be told from one that is misspelt. */
static void link_steps(struct loader *loader) {
    struct job *job = loader->job;
    for (size_t i = 0; i < job->steps.count; i++) {
        struct step *step = &job->steps.items[i];
        const struct node *from = step->entry ? node_get(step->entry, "from") : NULL;
        struct error error;
        if (!from)
            continue;
        if (!node_expect_text(loader->problems, from, "from")) {
            step->from = NO_STEP;
        } else if (!job_find_step(job, from->text, i, &step->from, &error)) {
            problems_add(loader->problems, &error, from->place);
            step->from = NO_STEP;
        }
    }
}

static bool is_own_name(const struct job *job, const struct node *steps, struct text name) {
    FOR_EACH (input, job->steps)
        if (text_is(name, input->id))
            return true;
    FOR_EACH (entry, steps->values)
        if (node_get(*entry, "id") && text_equal(node_get(*entry, "id")->text, name))
            return true;
    return false;
}

/* A built-in table that `names` asks for becomes a named input, with its text in the job. */
static void add_references(struct loader *loader, const struct node *steps,
                           const struct node *names) {
    if (!names)
        return;
    FOR_EACH (name, names->values)
        add_references(loader, steps, *name);
    const struct reference *table = names->kind == NODE_TEXT ? reference_find(names->text) : NULL;
    if (!table || is_own_name(loader->job, steps, names->text))
        return;
    struct input *input = ARENA_NEW(loader->arena, struct input, 1);
    input->text = table->csv;
    input->options.states_skip = true;
    add_input(loader, table->name.data, input, names->place);
}

static void add_step_references(struct loader *loader, const struct node *steps,
                                const struct node *entry) {
    size_t at = find_stage_key(entry);
    const struct stage *stage =
        at < entry->keys.count ? stage_find(entry->keys.items[at]->text) : NULL;
    if (!stage)
        return;
    add_references(loader, steps, node_get(entry, "from"));
    const struct node *given = entry->values.items[at];
    for (const struct option *option = stage->options; option->name; option++)
        if (option_names_tables(option))
            add_references(loader, steps,
                           given->kind != NODE_MAP && option == stage->options
                               ? given
                               : node_get(given, option->name));
}

static void read_steps(struct loader *loader, const struct node *list) {
    for (size_t i = 0; list && i < list->values.count; i++)
        add_step_references(loader, list, list->values.items[i]);
    for (size_t i = 0; list && i < list->values.count; i++)
        read_step(loader, list->values.items[i], i + 1);
    link_steps(loader);
}

/* ---- The job ---- */

static void read_name(struct loader *loader, const struct node *root) {
    struct job *job = loader->job;
    const struct node *name = node_get(root, "name");
    if (!name)
        check_name(loader, text_of(job->name), root->place, "the job's name, which is its file's,");
    else if (node_expect_text(loader->problems, name, "name") &&
             check_name(loader, name->text, name->place, "the job's name"))
        job->name = name->text.data;
}

static void read_settings(struct loader *loader, const struct node *root) {
    struct job *job = loader->job;
    conventions_read(job, root, loader->problems);

    const struct node *fixes = node_get(root, "fixes");
    if (fixes && node_is_absent(fixes))
        problem_at(loader->problems, fixes->place, "fixes needs the name of a file");
    else if (fixes && node_expect_text(loader->problems, fixes, "fixes"))
        job->fixes = path_join(loader->arena, job->folder, fixes->text.data);
    job->fixes_place = fixes ? fixes->place : NOWHERE;

    struct option_reader reader = {
        .arena = loader->arena, .problems = loader->problems, .owner = "history"};
    options_read(&reader, history_options, node_get(root, "history"), root->place, &job->history);
}

static struct job blank_job(struct arena *arena, const char *path, struct text source,
                            string_list flags) {
    return (struct job){
        .path = path,
        .folder = path_folder(arena, path),
        .source = source,
        .flags = flags,
        .name = arena_string(arena, path_stem(path)),
        .conventions = {.unknown = TEXT(USUAL_UNKNOWN)},
    };
}

bool job_parse(struct job *job, const char *path, struct text source, string_list flags,
               struct problems *problems) {
    return job_parse_unsaved(job, path, source, flags, (job_files){0}, problems);
}

bool job_parse_unsaved(struct job *job, const char *path, struct text source, string_list flags,
                       job_files unsaved, struct problems *problems) {
    struct arena *arena = problems->arena;
    *job = blank_job(arena, path, source, flags);
    job->unsaved = unsaved;
    text_remove_prefix(&source, TEXT(BYTE_ORDER_MARK));
    const struct node *root = document_parse(source, problems);
    if (!root)
        return false;
    if (root->kind != NODE_MAP) {
        return syntax_check_spaces(source, problems) &&
               REPORT_HINT(problems, root->place,
                           "If this is the table, run decant init on it to start a job.",
                           "this is not a job, which is a map with input and stages");
    }
    FOR_EACH (key, root->keys)
        if (!text_is_among((*key)->text, job_keys))
            report_unknown_key(problems, *key, "a job", "key", job_keys);

    struct loader loader = {job, arena, problems, .stage_names = text_set_in(arena)};
    read_name(&loader, root);
    TRY(job_expand(job, root, problems));
    read_settings(&loader, job->root);
    read_inputs(&loader, job->root);
    read_steps(&loader, node_get(job->root, "stages"));
    outputs_read(job, node_get(job->root, "outputs"), problems);
    return true;
}

struct input_argument input_argument(const char *argument) {
    const char *equals = strchr(argument, '=');
    if (!equals || path_exists(argument))
        return (struct input_argument){.file = argument};
    return (struct input_argument){{argument, (size_t)(equals - argument)}, equals + 1};
}

void check_input_arguments(string_list arguments, struct problems *problems) {
    struct text_set *names = text_set_in(problems->arena);
    for (size_t i = 0; i < arguments.count; i++) {
        struct text name = input_argument(arguments.items[i]).name;
        size_t first = text_set_add(names, name.data ? name : TEXT(INPUT_ID));
        if (first < i) {
            error_hint(
                problem_at(problems, NOWHERE, "--input %s and --input %s are for the same input",
                           arguments.items[first], arguments.items[i]),
                "Give the second a name, as in --input more=FILE, and add the step append: more.");
            return;
        }
    }
}

bool job_of_steps(struct job *job, const char *name, struct text steps, string_list inputs,
                  string_list flags, struct problems *problems) {
    struct arena *arena = problems->arena;
    *job = blank_job(arena, name, steps, flags);
    const struct node *list = document_parse(steps, problems);
    TRY(list && job_expand(job, list, problems));

    struct loader loader = {job, arena, problems, .stage_names = text_set_in(arena)};
    struct input *files = ARENA_NEW(arena, struct input, inputs.count + 1);
    const struct input *stated = read_input(&loader, NULL, false);
    files[0] = (struct input){.file = "-", .options = stated ? stated->options : files[0].options};
    conventions_read(job, job->root, problems);
    check_input_arguments(inputs, problems);
    add_input(&loader, INPUT_ID, &files[0], NOWHERE);
    for (size_t i = 0; i < inputs.count; i++) {
        struct input_argument given = input_argument(inputs.items[i]);
        files[given.name.data ? i + 1 : 0].file = given.file;
        if (given.name.data && check_name(&loader, given.name, NOWHERE, "an input's name"))
            add_input(&loader, arena_string(arena, given.name), &files[i + 1], NOWHERE);
    }
    read_steps(&loader, job->root);
    return true;
}

bool job_load(struct job *job, const char *path, string_list flags, struct problems *problems) {
    struct buffer source = buffer_in(problems->arena);
    struct error error;
    if (file_read_users(path, LIMIT_JOB_BYTES, &source, &error))
        return job_parse(job, path, buffer_text(&source), flags, problems);
    *job = (struct job){.path = path};
    return problems_add(problems, &error, NOWHERE);
}

bool job_of_run(struct job *job, const struct run_record *run, const char *path,
                struct problems *problems) {
    struct arena *arena = problems->arena;
    const char *saved = path_join(arena, run->folder, run->is_expanded ? EXPANDED_FILE : JOB_FILE);
    string_list flags = {0};
    FOR_EACH (flag, run->flags)
        if (!text_starts_with(text_of(*flag), TEXT(SET_KEY "=")))
            *LIST_PUSH(arena, flags) = *flag;
    struct buffer source = buffer_in(arena);
    struct error error;
    if (!(path_is_file(saved) || FAIL(&error, "%s is missing", saved)) ||
        !file_read_whole(saved, 8 * (size_t)LIMIT_JOB_BYTES, &source, &error))
        return problems_add(problems, &error, NOWHERE);
    return job_parse(job, path, buffer_text(&source), flags, problems);
}

const char *job_fixes_file(struct arena *arena, const struct job *job) {
    return job->fixes ? job->fixes
                      : path_join(arena, job->folder,
                                  arena_format(arena, "%.*s" FIXES_ENDING,
                                               TEXT_ARGS(path_stem(job->path))));
}

struct conventions conventions_of_run(struct arena *arena, const struct run_record *run) {
    struct job job;
    return job_of_run(&job, run, path_join(arena, run->folder, JOB_FILE),
                      &(struct problems){.arena = arena})
               ? job.conventions
               : (struct conventions){.unknown = text_of(USUAL_UNKNOWN)};
}

string_list job_parameters(struct arena *arena, const struct job *job, uint64_t which) {
    string_list settings = {0};
    for (size_t i = 0; i < job->parameters->keys.count; i++) {
        const struct node *value = job->parameters->values.items[i];
        if (which >> i & 1)
            LIST_FORMAT(arena, settings, "%s=%s", job->parameters->keys.items[i]->text.data,
                        value->kind == NODE_TEXT ? value->text.data : node_spelling(arena, value));
    }
    return settings;
}

bool flags_set_parameters(string_list flags) {
    FOR_EACH (flag, flags)
        if (text_starts_with(text_of(*flag), TEXT(SET_KEY "=")))
            return true;
    return false;
}
