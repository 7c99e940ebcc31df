#include "pipeline/language/job/step_editing.h"

#include "pipeline/language/job/job_editing.h"
#include "pipeline/language/options/reader.h"
#include "pipeline/language/stage/registry.h"

/* A change under way. Built-in tables come and go among a job's steps, so from the old job to the
 * new one a step is followed by its number, and an input by its id. */
struct rearrangement {
    struct job_change *change;
    const struct job *old;
    struct document document;
    size_t *numbers;  /* by old index: the new number, or 0 for an input or a step that has gone */
    size_t *sources;  /* by old index: the old step that it is to read; NO_STEP for `added` */
    size_t added;     /* the number of the last new step */
    size_t replaced;  /* an old step that says anew what it reads; or NO_STEP */
    struct job moved; /* with its steps in their new places, before any name is mended */
};

/* The steps that come from one item of `stages`. */
struct block {
    size_t item;
    size_t first, last;
};

static const struct written_step *written_of(const struct job *job, size_t step) {
    return &job->written_steps.items[job->steps.items[step].number - 1];
}

static struct block block_of(const struct job *job, size_t step) {
    struct block block = {written_of(job, step)->item, step, step};
    while (job->steps.items[block.first - 1].number &&
           written_of(job, block.first - 1)->item == block.item)
        block.first--;
    while (block.last + 1 < job->steps.count && written_of(job, block.last + 1)->item == block.item)
        block.last++;
    return block;
}

/* A number of 0 gives the main input. */
static size_t index_of_number(const struct job *job, size_t number) {
    return number ? job->steps.count - job->written_steps.count + number - 1 : 0;
}

static yaml_path path_of_stages(struct arena *arena) {
    return path_to_key(arena, (yaml_path){0}, TEXT("stages"));
}

yaml_path job_path_of_step(const struct job_change *change, size_t step) {
    return path_to_item(change->arena, path_of_stages(change->arena),
                        written_of(&change->job, step)->item);
}

bool job_step_is_plain(const struct job *job, size_t step) {
    return job->steps.items[step].number &&
           node_get(job->written, "stages")->values.items[written_of(job, step)->item] ==
               written_of(job, step)->entry;
}

const struct node *job_step_entry(struct arena *arena, const struct job *job, size_t step) {
    const struct stage *stage = job->steps.items[step].stage;
    const struct node *written = written_of(job, step)->entry;
    struct node *entry = node_new(arena, NODE_MAP, NO_TEXT, NOWHERE);
    if (written->kind == NODE_TEXT)
        node_add(arena, entry, written, node_new(arena, NODE_MAP, NO_TEXT, NOWHERE));
    for (size_t i = 0; i < written->keys.count; i++)
        node_add(arena, entry, written->keys.items[i],
                 stage && text_is(written->keys.items[i]->text, stage->name)
                     ? options_in_full(arena, stage_options(arena, stage), written->values.items[i])
                     : written->values.items[i]);
    return entry;
}

/* ---- The text ---- */

struct document job_document(const struct job_change *change) {
    return (struct document){change->arena, change->job.source, change->job.written};
}

static bool refuse_layout(const struct job *job, struct error *error) {
    return FAIL_HINT(error,
                     "Make the change in the job's text. An anchor, a repeat or an inclusion may "
                     "share the step.",
                     "cannot make just that change in %s, as it is written", job->path);
}

static bool reread(struct job *again, const struct job *job, const struct document *document,
                   struct problems *problems) {
    return job_reread(again, job, (struct job_file){job->path, document->source, job->source},
                      problems);
}

bool job_take_document(struct job_change *change, const struct document *document, bool is_edited,
                       struct error *error) {
    struct problems problems = {.arena = change->arena};
    struct job again;
    TRY(is_edited || refuse_layout(&change->job, error));
    if (reread(&again, &change->job, document, &problems) && !problems.count) {
        change->job = again;
        return true;
    }
    *error = *problems.kept.items[0];
    error->place = NOWHERE; /* it is in a text that nobody has seen */
    return false;
}

/* ---- Names that must lead where they did ---- */

/* What an old step is now called. One that has gone has left its place to the one that it read. */
static const char *name_now(const struct rearrangement *plan, size_t old) {
    while (old != NO_STEP && plan->old->steps.items[old].number && !plan->numbers[old])
        old = plan->old->steps.items[old].from;
    size_t number = old == NO_STEP ? plan->added : plan->numbers[old];
    return number ? plan->moved.steps.items[index_of_number(&plan->moved, number)].id
                  : plan->old->steps.items[old].id;
}

static bool leads_to(const struct job *job, struct text name, const char *id) {
    size_t index;
    return job_find_step(job, name, job->steps.count, &index, &(struct error){0}) &&
           strcmp(job->steps.items[index].id, id) == 0;
}

static bool refuse_name(const char *id, struct error *error) {
    return FAIL_HINT(error, "Give that step an id, and name it by that.",
                     "a repeat, an inclusion or a parameter would no longer lead to \"%s\"", id);
}

/* `node` is a step's name, or a list or a map of them. `path` is empty where none can be mended. */
static bool mend_names(struct rearrangement *plan, const struct node *node, yaml_path path,
                       struct error *error) {
    struct arena *arena = plan->change->arena;
    size_t old;
    for (size_t i = 0; node && i < node->values.count; i++)
        TRY(mend_names(plan, node->values.items[i],
                       !path.count        ? path
                       : node->keys.count ? path_to_key(arena, path, node->keys.items[i]->text)
                                          : path_to_item(arena, path, i),
                       error));
    if (!node || node->kind != NODE_TEXT ||
        !job_find_step(plan->old, node->text, plan->old->steps.count, &old, &(struct error){0}))
        return true;
    const char *id = name_now(plan, old);
    if (text_is(node->text, id) || leads_to(&plan->moved, node->text, id))
        return true;
    return (path.count && !node->parameters && document_at(&plan->document, path) &&
            document_put(&plan->document, path, node_text(arena, text_of(id)))) ||
           refuse_name(id, error);
}

static bool mend_tables(struct rearrangement *plan, size_t now, struct error *error) {
    struct arena *arena = plan->change->arena;
    const struct step *step = &plan->moved.steps.items[now];
    yaml_path item =
        path_to_item(arena, path_of_stages(arena), written_of(&plan->moved, now)->item);
    yaml_path options = path_to_key(arena, item, text_of(step->stage->name));
    const struct node *given = options_in_full(arena, step->stage->options, step->options);
    for (const struct option *option = step->stage->options; option->name; option++)
        TRY(!option_names_tables(option) ||
            mend_names(plan, node_get(given, option->name),
                       !job_step_is_plain(&plan->moved, now) ? (yaml_path){0}
                       : given == step->options ? path_to_key(arena, options, text_of(option->name))
                                                : options,
                       error));
    return true;
}

static bool mend_source(struct rearrangement *plan, size_t now, const char *id,
                        struct error *error) {
    struct arena *arena = plan->change->arena;
    const struct job *job = &plan->moved;
    size_t from = job->steps.items[now].from;
    if (from != NO_STEP && strcmp(job->steps.items[from].id, id) == 0)
        return true;
    struct block block = block_of(job, now);
    yaml_path path =
        path_to_key(arena, path_to_item(arena, path_of_stages(arena), block.item), TEXT("from"));
    size_t above = index_of_number(job, job->steps.items[now].number - 1);
    return (now == block.first && document_put(&plan->document, path,
                                               strcmp(job->steps.items[above].id, id) == 0
                                                   ? NULL
                                                   : node_text(arena, text_of(id)))) ||
           refuse_name(id, error);
}

/* A file's name may have parameters, so it is found by its place. */
static bool mend_outputs(struct rearrangement *plan, struct error *error) {
    struct arena *arena = plan->change->arena;
    const struct node *written = node_get(plan->old->written, "outputs");
    const struct node *outputs = node_get(plan->old->root, "outputs");
    yaml_path path = path_to_key(arena, (yaml_path){0}, TEXT("outputs"));
    for (size_t i = 0; outputs && i < outputs->values.count; i++)
        TRY(mend_names(plan, outputs->values.items[i],
                       i < written->keys.count
                           ? path_to_key(arena, path, written->keys.items[i]->text)
                           : (yaml_path){0},
                       error));
    return true;
}

static void mend_corrections(const struct rearrangement *plan) {
    struct job_change *change = plan->change;
    size_t kept = 0;
    FOR_EACH (fix, change->fixes.all) {
        size_t old;
        bool is_of_step =
            job_find_step(plan->old, fix->step, plan->old->steps.count, &old, &(struct error){0}) &&
            plan->old->steps.items[old].number;
        bool is_gone = is_of_step && !plan->numbers[old];
        bool is_astray = is_of_step && !leads_to(&plan->moved, fix->step, name_now(plan, old));
        if (is_astray)
            fix->step = text_of(name_now(plan, old));
        if (!is_gone)
            change->fixes.all.items[kept++] = *fix;
        change->changes_fixes |= is_gone || is_astray;
    }
    change->fixes.all.count = kept;
}

/* ---- Rearranging ---- */

/* With every step where it was, reading what it read. */
static struct rearrangement rearrangement_of(struct job_change *change) {
    struct job *old = ARENA_NEW(change->arena, struct job, 1);
    *old = change->job;
    struct rearrangement plan = {change,
                                 old,
                                 job_document(change),
                                 ARENA_NEW(change->arena, size_t, old->steps.count),
                                 ARENA_NEW(change->arena, size_t, old->steps.count),
                                 .replaced = NO_STEP};
    for (size_t i = 0; i < old->steps.count; i++) {
        plan.numbers[i] = old->steps.items[i].number;
        plan.sources[i] = old->steps.items[i].from;
    }
    return plan;
}

/* For the old steps from `first` up to `end`. */
static void renumber(struct rearrangement *plan, size_t first, size_t end, size_t first_number) {
    for (size_t i = first; i < end; i++)
        plan->numbers[i] = first_number + i - first;
}

/* `is_edited` says whether the steps are now in their places in the text. */
static bool finish(struct rearrangement *plan, bool is_edited, size_t number, struct error *error) {
    struct job_change *change = plan->change;
    struct problems passing = {.arena = change->arena};
    if (!is_edited || !reread(&plan->moved, plan->old, &plan->document, &passing))
        return job_take_document(change, &plan->document, is_edited, error);
    for (size_t i = 0; i < plan->old->steps.count; i++) {
        size_t now = index_of_number(&plan->moved, plan->numbers[i]);
        TRY(!plan->numbers[i] || i == plan->replaced ||
            (mend_source(plan, now, name_now(plan, plan->sources[i]), error) &&
             mend_tables(plan, now, error)));
    }
    TRY(mend_outputs(plan, error) && job_take_document(change, &plan->document, true, error));
    mend_corrections(plan);
    change->step = index_of_number(&change->job, number);
    return true;
}

/* ---- New steps ---- */

static bool follows_unasked(const struct job *job, size_t step) {
    return step < job->steps.count && !node_get(job->steps.items[step].entry, "from");
}

/* As people write them. `from` is for the first, unless that is NULL or it has its own. */
static const struct node *as_written(struct arena *arena, const struct node *entries,
                                     const char *from) {
    struct node *list = node_new(arena, NODE_LIST, NO_TEXT, NOWHERE);
    FOR_EACH (given, entries->values) {
        struct node *entry = node_new(arena, NODE_MAP, NO_TEXT, NOWHERE);
        for (size_t i = 0; i < (*given)->keys.count; i++) {
            const struct stage *stage = stage_find((*given)->keys.items[i]->text);
            const struct node *value = (*given)->values.items[i];
            node_add(arena, entry, (*given)->keys.items[i],
                     stage ? options_in_brief(arena, stage_options(arena, stage), value) : value);
        }
        if (from && !list->values.count && !node_get(entry, "from"))
            node_add(arena, entry, node_text(arena, TEXT("from")), node_text(arena, text_of(from)));
        node_add(arena, list, NULL, entry);
    }
    return list;
}

static bool are_steps(const struct node *entries) {
    bool are_all = entries && entries->kind == NODE_LIST && entries->values.count;
    for (size_t i = 0; are_all && i < entries->values.count; i++) {
        const struct node *entry = entries->values.items[i];
        are_all = entry->keys.count && !node_get(entry, "each") && !node_get(entry, "include");
    }
    return are_all;
}

/* Before the old step `next`, or at the end. That reads the new ones if `is_read`. */
static bool insert(struct job_change *change, size_t next, size_t from, bool is_read,
                   const struct node *entries, struct error *error) {
    struct rearrangement plan = rearrangement_of(change);
    const struct job *job = plan.old;
    TRY(are_steps(entries) || FAIL(error, "the steps to add are no list of steps"));
    const struct node *stages = node_get(job->written, "stages");
    bool is_last = next == job->steps.count;
    size_t before = is_last ? job->written_steps.count : job->steps.items[next].number - 1;
    bool follows = job_table_step(job, from) == job_table_step(job, index_of_number(job, before));
    plan.added = before + entries->values.count;
    renumber(&plan, next, job->steps.count, plan.added + 1);
    if (is_read)
        plan.sources[next] = NO_STEP;
    return finish(&plan,
                  document_insert(&plan.document, path_of_stages(change->arena),
                                  !is_last ? written_of(job, next)->item
                                  : stages ? stages->values.count
                                           : 0,
                                  as_written(change->arena, entries,
                                             follows ? NULL : job->steps.items[from].id)),
                  plan.added, error);
}

bool job_insert_after(struct job_change *change, size_t step, const struct node *entries,
                      struct error *error) {
    const struct job *job = &change->job;
    if (step && !job->steps.items[step].number)
        return job_append_steps(change, step, entries, error);
    size_t last = step ? block_of(job, step).last : 0;
    size_t next = step ? last + 1 : job->steps.count - job->written_steps.count;
    bool is_branch = last != step ||
                     node_get(entries->values.count ? entries->values.items[0] : entries, "from");
    return insert(change, next, step, !is_branch && follows_unasked(job, next), entries, error);
}

bool job_insert_before(struct job_change *change, size_t step, const struct node *entries,
                       struct error *error) {
    return (block_of(&change->job, step).first == step || refuse_layout(&change->job, error)) &&
           insert(change, step, change->job.steps.items[step].from, true, entries, error);
}

bool job_append_steps(struct job_change *change, size_t from, const struct node *entries,
                      struct error *error) {
    return insert(change, change->job.steps.count, from, false, entries, error);
}

/* ---- Steps that are there ---- */

static bool check_is_step(const struct job *job, size_t step, struct error *error) {
    return job->steps.items[step].number ||
           FAIL(error, "\"%s\" is an input, and no step", job->steps.items[step].id);
}

bool job_replace_step(struct job_change *change, size_t step, const struct node *entry,
                      struct error *error) {
    struct arena *arena = change->arena;
    TRY(job_step_is_plain(&change->job, step) || refuse_layout(&change->job, error));
    struct rearrangement plan = rearrangement_of(change);
    const struct stage *stage = plan.old->steps.items[step].stage;
    const struct option *options = stage_options(arena, stage);
    const struct node *written = written_of(plan.old, step)->entry;
    const struct node *old = node_get(written, stage->name);
    const struct node *new = node_get(entry, stage->name);
    TRY((new &&new->kind == NODE_MAP) || FAIL(error, "that is no step of %s", stage->name));
    if (options_in_full(arena, options, old) != old)
        new = options_in_brief(arena, options, new);

    yaml_path item = job_path_of_step(change, step);
    bool is_edited = written->kind == NODE_MAP ||
                     (entry->keys.count == 1 && !new->values.count &&new->kind == NODE_MAP) ||
                     document_put(&plan.document, item, entry);
    for (size_t i = 0; written->kind == NODE_MAP && i < entry->keys.count; i++) {
        struct text key = entry->keys.items[i]->text;
        is_edited &= document_put(&plan.document, path_to_key(arena, item, key),
                                  text_is(key, stage->name) ? new : entry->values.items[i]);
    }
    FOR_EACH (key, written->keys)
        is_edited &= node_get(entry, (*key)->text.data) ||
                     document_put(&plan.document, path_to_key(arena, item, (*key)->text), NULL);
    plan.replaced = step;
    return finish(&plan, is_edited, plan.numbers[step], error);
}

bool job_remove_step(struct job_change *change, size_t step, struct error *error) {
    TRY(check_is_step(&change->job, step, error));
    struct rearrangement plan = rearrangement_of(change);
    struct block block = block_of(plan.old, step);
    size_t number = plan.numbers[block.first];
    renumber(&plan, block.last + 1, plan.old->steps.count, number);
    for (size_t i = block.first; i <= block.last; i++)
        plan.numbers[i] = 0;
    return finish(&plan, document_put(&plan.document, job_path_of_step(change, step), NULL),
                  number - 1, error);
}

bool job_move_step(struct job_change *change, size_t step, bool is_up, struct error *error) {
    TRY(check_is_step(&change->job, step, error));
    struct rearrangement plan = rearrangement_of(change);
    const struct job *job = plan.old;
    struct block own = block_of(job, step);
    size_t beside = is_up ? own.first - 1 : own.last + 1;
    if (beside == job->steps.count || !job->steps.items[beside].number)
        return FAIL(error, "\"%s\" is the %s step already", job->steps.items[step].id,
                    is_up ? "first" : "last");
    struct block upper = is_up ? block_of(job, beside) : own;
    struct block lower = is_up ? own : block_of(job, beside);
    renumber(&plan, lower.first, lower.last + 1, plan.numbers[upper.first]);
    renumber(&plan, upper.first, upper.last + 1, plan.numbers[lower.last] + 1);
    /* In a chain they change places. Otherwise each goes on reading what it read. */
    if (plan.sources[lower.first] == upper.last) {
        plan.sources[lower.first] = plan.sources[upper.first];
        plan.sources[upper.first] = lower.last;
        if (follows_unasked(job, lower.last + 1))
            plan.sources[lower.last + 1] = upper.last;
    }
    return finish(&plan,
                  lower.item == upper.item + 1 &&
                      document_swap(&plan.document, path_of_stages(change->arena), upper.item),
                  plan.numbers[step], error);
}
