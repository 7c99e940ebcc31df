#include "pipeline/language/job/expansion.h"

#include "pipeline/base/files.h"
#include "pipeline/base/limits.h"
#include "pipeline/base/unicode.h"
#include "pipeline/language/options/values.h"
#include "pipeline/language/stage/registry.h"

#include <inttypes.h>

static void expand_steps(struct expander *expander, const struct scope *scope,
                         const struct node *written, struct node *steps);

static const char *where(const struct expander *expander, struct place place) {
    bool is_included = place.passage && place.passage->path;
    return arena_format(expander->arena, "%s:%u",
                        is_included ? place.passage->path : expander->job->path, place.line);
}

/* The key's value with the parameters in, which then count as used; or NULL. */
static const struct node *take_key(struct expander *expander, const struct scope *scope,
                                   const struct node *entry, const char *key) {
    const struct node *written = node_get(entry, key);
    const struct node *value = written ? fill_in(expander, scope, written) : NULL;
    expander->used |= value ? value->parameters : 0;
    return value;
}

static void check_keys(struct expander *expander, const struct scope *scope, const struct node *map,
                       const char *owner, const char *const *keys) {
    FOR_EACH (key, map->keys)
        if (!text_is_among((*key)->text, keys))
            report_unknown_key(expander->problems, fill_in(expander, scope, *key), owner, "key",
                               keys);
}

static bool may_nest(struct expander *expander, const struct scope *scope, struct place place) {
    size_t depth = 0;
    for (; scope; scope = scope->outer)
        depth++;
    expander->is_past_limit |= depth > LIMIT_JOB_DEPTH;
    return depth <= LIMIT_JOB_DEPTH ||
           REPORT(expander->problems, place,
                  "each and include are nested past the limit of %d levels", LIMIT_JOB_DEPTH);
}

/* ---- `each` ---- */

/* The values of the rounds: a list's, or those of a range such as 1..4 or 01..12. */
struct rounds {
    const struct node *list; /* or the range's text */
    uint64_t count;
    int64_t first;
    int64_t step;
    int digits;
};

static bool read_end(struct text text, int64_t *end, int *digits) {
    text = unicode_trim(text);
    bool is_negative = text_remove_prefix(&text, TEXT("-"));
    uint64_t count;
    if (!text_to_count(text, &count))
        return false;
    *end = is_negative ? -(int64_t)count : (int64_t)count;
    *digits = text.data[0] == '0' ? MAX(*digits, (int)text.size) : *digits;
    return true;
}

static bool read_rounds(struct expander *expander, const struct node *each, struct rounds *rounds) {
    *rounds = (struct rounds){each, each->values.count, .digits = 1};
    if (each->kind == NODE_LIST)
        return true;
    struct text last = each->text;
    struct text first;
    int64_t end;
    if (!text_split(&last, TEXT(".."), &first) ||
        !read_end(first, &rounds->first, &rounds->digits) || !read_end(last, &end, &rounds->digits))
        return REPORT_HINT(expander->problems, each->place,
                           "Write it as in [H, M], [{key: H, next: M}] or 1..4.",
                           "each takes a list of values or of maps, or a range");
    rounds->step = end < rounds->first ? -1 : 1;
    rounds->count = (uint64_t)((end - rounds->first) * rounds->step) + 1;
    return true;
}

static const struct node *round_value(struct arena *arena, const struct rounds *rounds,
                                      uint64_t round) {
    if (rounds->list->kind == NODE_LIST)
        return rounds->list->values.items[round];
    const char *digits = arena_format(arena, "%.*" PRId64, rounds->digits,
                                      rounds->first + (int64_t)round * rounds->step);
    struct node *value = node_new(arena, NODE_TEXT, text_of(digits), rounds->list->place);
    value->parameters = rounds->list->parameters;
    return value;
}

/* A name that one round lacked would stay in its steps as "$name". */
static bool has_same_names(const struct node *a, const struct node *b) {
    bool is_same = a->keys.count == b->keys.count;
    FOR_EACH (key, a->keys)
        is_same = is_same && node_get(b, (*key)->text.data);
    return is_same;
}

static const struct node *names_of_round(struct expander *expander, const struct node *value,
                                         const struct node *as) {
    struct node *names = node_new(expander->arena, NODE_MAP, TEXT(""), value->place);
    if (value->kind != NODE_MAP)
        declare(expander, names,
                as ? as : node_new(expander->arena, NODE_TEXT, TEXT("item"), value->place), value);
    else if (as)
        problem_at(expander->problems, as->place,
                   "as names a plain value, but a map's keys are its names");
    for (size_t i = 0; i < MIN(value->keys.count, (size_t)LIMIT_PARAMETERS + 1); i++)
        declare(expander, names, value->keys.items[i], value->values.items[i]);
    return names;
}

static void expand_each(struct expander *expander, const struct scope *scope,
                        const struct node *entry, struct node *steps) {
    struct arena *arena = expander->arena;
    size_t problems = expander->problems->count;
    check_keys(expander, scope, entry, "each",
               CHOICES("each", "as", "stages", "id", "from", "key", "on_error", "allow"));
    const struct node *each = take_key(expander, scope, entry, "each");
    const struct node *as = take_key(expander, scope, entry, "as");
    if (!node_get(entry, "stages"))
        error_hint(problem_at(expander->problems, each->place, "each needs the steps to repeat"),
                   "Write them under stages, lined up with each.");
    struct rounds rounds;
    if (!read_rounds(expander, each, &rounds) || !may_nest(expander, scope, each->place))
        return;

    const struct node *first = NULL;
    for (uint64_t i = 0; i < rounds.count && expander->problems->count == problems &&
                         expander_charge(expander, each->place, 1, 0);
         i++) {
        const struct node *names = names_of_round(expander, round_value(arena, &rounds, i), as);
        first = first ? first : names;
        if (!has_same_names(first, names))
            problem_at(expander->problems, names->place,
                       "round %" PRIu64 " does not have the keys of the first", i + 1);
        struct text spelt = utf8_cut(text_of(node_spelling(arena, names)), QUOTED_SIZE);
        const char *words = arena_format(arena, "in round %" PRIu64 " of the each at %s, with %.*s",
                                         i + 1, where(expander, each->place), TEXT_ARGS(spelt));
        struct scope round = {scope, names, passage_within(expander, scope, each->place, words),
                              .folder = scope->folder};
        expand_steps(expander, &round, node_get(entry, "stages"), steps);
    }
}

/* ---- `include` ---- */

/* A file's name as the job itself would have to spell it. */
static const char *from_job(struct arena *arena, const struct node *name) {
    return path_join(arena, name->folder ? name->folder : ".", name->text.data);
}

static bool check_no_circle(struct expander *expander, const struct scope *scope, const char *path,
                            struct place place) {
    for (; scope; scope = scope->outer)
        if (scope->file && path_is_same_file(scope->file, path))
            return REPORT(expander->problems, place,
                          "%s includes itself, in a circle that would never end", path);
    return true;
}

static bool read_text(const struct expander *expander, const char *path, struct text *text,
                      struct error *error) {
    FOR_EACH (file, expander->job->unsaved)
        if (path_is_same_file(file->path, path)) {
            *text = file->text;
            return true;
        }
    struct buffer bytes = buffer_in(expander->arena);
    if (path_exists(path) && !path_is_file(path))
        return FAIL(error, "%s is not a file", path);
    TRY(file_read_users(path, LIMIT_JOB_BYTES, &bytes, error));
    *text = buffer_text(&bytes);
    return true;
}

/* NULL after a mistake. */
static const struct node *read_included(struct expander *expander, struct passage *passage,
                                        struct place place, struct text *source) {
    struct error error;
    if (!read_text(expander, passage->path, source, &error)) {
        problems_add(expander->problems, &error, place);
        return NULL;
    }
    passage->source = *source;
    text_remove_prefix(&passage->source, TEXT(BYTE_ORDER_MARK));
    struct problems own = {.arena = expander->arena};
    const struct node *root = document_parse(passage->source, &own);
    FOR_EACH (problem, own.kept) {
        (*problem)->place.passage = passage;
        problems_add(expander->problems, *problem, place);
    }
    return root && expander_charge(expander, place, 1, source->size + 8 * root->weight) ? root
                                                                                        : NULL;
}

static void expand_include(struct expander *expander, const struct scope *scope,
                           const struct node *entry, struct node *steps) {
    struct arena *arena = expander->arena;
    size_t problems = expander->problems->count;
    check_keys(expander, scope, entry, "include",
               CHOICES("include", "params", "id", "from", "key", "on_error", "allow"));
    const struct node *name = take_key(expander, scope, entry, "include");
    const struct node *given =
        node_get(entry, "params") ? fill_in(expander, scope, node_get(entry, "params")) : NULL;
    if (node_is_absent(name) || name->kind != NODE_TEXT)
        error_hint(
            problem_at(expander->problems, name->place, "include takes the name of one file"),
            "Its params go on a line of their own, lined up with include.");
    if (given && !node_is_absent(given) && given->kind != NODE_MAP)
        problem_at(expander->problems, given->place, "params takes a map, as in {name: customer}");
    const char *path = path_join(arena, expander->job->folder, from_job(arena, name));
    if (expander->problems->count > problems ||
        !check_no_circle(expander, scope, path, name->place) ||
        !may_nest(expander, scope, name->place))
        return;

    *LIST_PUSH(arena, expander->job->included) = path;
    struct passage *passage = passage_within(
        expander, scope, name->place,
        arena_format(arena, "in the file that %s includes", where(expander, name->place)));
    passage->path = path;
    struct text text;
    const struct node *root = read_included(expander, passage, name->place, &text);
    if (!root)
        return;
    struct scope file = {scope, .passage = passage, .file = path,
                         .folder = path_folder(arena, from_job(arena, name)), .text = text};
    declare_parameters(expander, &file, node_get(root, "params"), given,
                       "a value in the params beside include");
    check_keys(expander, &file, root, "an included file", CHOICES("params", "stages"));
    if (expander->problems->count == problems)
        expand_steps(expander, &file, root->kind == NODE_MAP ? node_get(root, "stages") : root,
                     steps);
}

/* ---- Steps ---- */

/* An included file names other files from its own folder, and the job from the job's. `options` are
 * those that `node` may have, and `option` is the one whose value it is. */
static const struct node *relocate(struct arena *arena, const struct node *node,
                                   const struct option *options, const struct option *option) {
    struct node *copy = node_new(arena, node->kind, node->text, node->place);
    *copy = (struct node){node->kind,
                          node->style,
                          node->place,
                          node->text,
                          .parameters = node->parameters,
                          .is_filled_in = node->is_filled_in};
    if (option && option->type == OPTION_FILE && node->text.size)
        copy->text = text_of(from_job(arena, node));
    for (size_t i = 0; i < node->values.count; i++) {
        const struct node *key = node->keys.count ? node->keys.items[i] : NULL;
        const struct stage *stage = key && !options && !option ? stage_find(key->text) : NULL;
        const struct option *own = !key      ? option
                                   : options ? option_named(options, key->text)
                                             : NULL;
        const struct node *value = node->values.items[i];
        node_add(arena, copy, key,
                 stage || own ? relocate(arena, value, stage ? stage->options : NULL, own) : value);
    }
    return copy;
}

/* The step with one more key, or as it is if it has that key. */
static const struct node *with_key(struct arena *arena, const struct node *step, const char *key,
                                   const struct node *value) {
    if (node_get(step, key) || step->kind == NODE_LIST)
        return step;
    struct node *map = node_new(arena, NODE_MAP, TEXT(""), step->place);
    if (step->kind == NODE_TEXT)
        node_add(arena, map, step, node_new(arena, NODE_TEXT, TEXT(""), step->place));
    for (size_t i = 0; i < step->keys.count; i++)
        node_add(arena, map, step->keys.items[i], step->values.items[i]);
    node_add(arena, map, node_new(arena, NODE_TEXT, text_of(key), value->place), value);
    return map;
}

/* The step with more items under a key that takes one or a list. */
static const struct node *with_more(struct arena *arena, const struct node *step, const char *key,
                                    const struct node *more) {
    const struct node *own = node_get(step, key);
    if (!own)
        return with_key(arena, step, key, more);
    struct node *all = node_new(arena, NODE_LIST, TEXT(""), own->place);
    const struct node *both[] = {own, more};
    for (size_t i = 0; i < COUNT_OF(both); i++)
        for (size_t j = 0; j < (both[i]->kind == NODE_LIST ? both[i]->values.count : 1); j++)
            node_add(arena, all, NULL,
                     both[i]->kind == NODE_LIST ? both[i]->values.items[j] : both[i]);
    struct node *copy = node_new(arena, NODE_MAP, TEXT(""), step->place);
    copy->parameters = step->parameters;
    for (size_t i = 0; i < step->keys.count; i++)
        node_add(arena, copy, step->keys.items[i],
                 step->values.items[i] == own ? all : step->values.items[i]);
    return copy;
}

/* Several steps act as one: the first reads its `from`, and the last gives its result. */
static void hand_down_keys(struct expander *expander, const struct scope *scope,
                           const struct node *entry, const struct node **steps, size_t count) {
    const struct node *on_error = take_key(expander, scope, entry, "on_error");
    for (size_t i = 0; on_error && i < count; i++)
        steps[i] = with_key(expander->arena, steps[i], "on_error", on_error);
    const struct node *allowed = take_key(expander, scope, entry, "allow");
    for (size_t i = 0; allowed && i < count; i++)
        steps[i] = with_more(expander->arena, steps[i], "allow", allowed);
    static const char *const keys[] = {"from", "id", "key"};
    for (size_t end = 0; end < COUNT_OF(keys); end++) {
        const struct node *value = take_key(expander, scope, entry, keys[end]);
        const struct node **step = count ? &steps[end ? count - 1 : 0] : NULL;
        if (value && (!step || node_get(*step, keys[end])))
            problem_at(expander->problems, value->place,
                       "this %s is for the %s of its steps, but %s", keys[end],
                       end ? "last" : "first", step ? "that has its own" : "there are none");
        else if (value)
            *step = with_key(expander->arena, *step, keys[end], value);
    }
}

static void add_names(struct arena *arena, string_list *names, const struct scope *scope) {
    for (size_t i = 0; i < scope->names->keys.count; i++)
        if (scope->names->values.items[i]->kind == NODE_TEXT)
            *LIST_PUSH(arena, *names) = scope->names->keys.items[i]->text.data;
}

static void note_written(struct expander *expander, const struct scope *scope,
                         const struct node *entry) {
    struct written_step *step = LIST_PUSH(expander->arena, expander->job->written_steps);
    for (; !scope->file && scope->outer; scope = scope->outer)
        add_names(expander->arena, &step->round_names, scope);
    if (scope->outer)
        add_names(expander->arena, &step->file_names, scope);
    step->file = (struct job_file){scope->file, .text = scope->text};
    step->entry = entry;
    step->item = expander->item;
}

static void expand_step(struct expander *expander, const struct scope *scope,
                        const struct node *entry, struct node *steps) {
    size_t first = steps->values.count;
    size_t problems = expander->problems->count;
    if (node_get(entry, "each") || node_get(entry, "include")) {
        expander->job->is_expanded = true;
        (node_get(entry, "each") ? expand_each : expand_include)(expander, scope, entry, steps);
        size_t count = steps->values.count - first;
        if (expander->problems->count == problems)
            hand_down_keys(expander, scope, entry, count ? steps->values.items + first : NULL,
                           count);
    } else if (first == LIMIT_STEPS) {
        problem_at(expander->problems, place_in(scope, entry->place),
                   "the job is past the limit of %d steps", LIMIT_STEPS);
        expander->is_past_limit = true;
    } else {
        bool is_plain = !scope->outer && !scope->names->keys.count;
        note_written(expander, scope, entry);
        node_add(expander->arena, steps, NULL,
                 is_plain ? entry
                          : relocate(expander->arena, fill_in(expander, scope, entry), NULL, NULL));
    }
}

static void expand_steps(struct expander *expander, const struct scope *scope,
                         const struct node *written, struct node *steps) {
    if (node_is_absent(written))
        return;
    if (written->kind != NODE_LIST)
        error_hint(problem_at(expander->problems, place_in(scope, written->place),
                              "stages takes a list of steps"),
                   "Start each step with a dash and a space.");
    for (size_t i = 0;
         written->kind == NODE_LIST && i < written->values.count && !expander->is_past_limit; i++) {
        expander->item = scope->outer ? expander->item : i;
        expand_step(expander, scope, written->values.items[i], steps);
    }
}

/* ---- The job ---- */

static void check_settings_are_used(struct expander *expander, const struct node *settings) {
    const struct node *parameters = expander->job->parameters;
    for (size_t i = 0; i < parameters->keys.count; i++) {
        const struct node *name = parameters->keys.items[i];
        if (node_get(settings, name->text.data) && !(expander->used >> i & 1))
            error_hint(problem_at(expander->problems, name->place,
                                  "--set %s changes nothing, since the job never uses it",
                                  name->text.data),
                       "Write $%s where its value belongs.", name->text.data);
    }
}

bool job_expand(struct job *job, const struct node *written, struct problems *problems) {
    struct arena *arena = problems->arena;
    struct expander expander = {job, arena, .problems = problems};
    size_t earlier = problems->count;
    const struct node *settings = settings_read(&expander, node_get(written, "params"));
    struct scope scope = {.file = job->path, .text = job->source};
    job->written = written;
    declare_parameters(&expander, &scope, node_get(written, "params"), settings,
                       "a value with --set NAME=VALUE");
    job->parameters = scope.names;
    job->is_expanded = scope.names->keys.count > 0;

    struct node *steps = node_new(arena, NODE_LIST, TEXT(""), written->place);
    struct node *root = node_new(arena, NODE_MAP, TEXT(""), written->place);
    if (written->kind == NODE_LIST)
        expand_steps(&expander, &scope, written, steps);
    for (size_t i = 0; i < written->keys.count; i++) {
        const struct node *key = written->keys.items[i];
        const struct node *value = written->values.items[i];
        if (text_is(key->text, "stages"))
            expand_steps(&expander, &scope, value, steps);
        else if (scope.names->keys.count && !text_is(key->text, "params"))
            value = fill_in(&expander, &scope, value);
        if (text_is(key->text, "name") && value->parameters)
            problem_at(problems, value->place,
                       "name takes no parameter, since commands find the job's runs by it");
        if (!text_is(key->text, "params"))
            node_add(arena, root, key, text_is(key->text, "stages") ? steps : value);
    }
    job->root = written->kind == NODE_LIST ? steps : root;
    expander.used |= job->root->parameters;
    if (problems->count == earlier)
        check_settings_are_used(&expander, settings);
    return problems->count == earlier;
}

/* A line for each key and each step, as people write a job. */
struct text job_as_expanded(struct arena *arena, const struct job *job) {
    struct buffer text = buffer_in(arena);
    for (size_t i = 0; i < job->root->keys.count; i++) {
        const struct node *value = job->root->values.items[i];
        bool has_steps = text_is(job->root->keys.items[i]->text, "stages") && value->values.count;
        buffer_format(&text, "%s:%s%s\n", yaml_spelling(arena, job->root->keys.items[i]->text),
                      has_steps ? "" : " ", has_steps ? "" : node_spelling(arena, value));
        for (size_t j = 0; has_steps && j < value->values.count; j++) {
            const struct node *step = value->values.items[j];
            if (!step->keys.count)
                buffer_format(&text, "  - %s\n", node_spelling(arena, step));
            for (size_t k = 0; k < step->keys.count; k++)
                buffer_format(&text, "  %c %s: %s\n", k ? ' ' : '-',
                              yaml_spelling(arena, step->keys.items[k]->text),
                              node_spelling(arena, step->values.items[k]));
        }
    }
    return buffer_text(&text);
}
