/* Changes to the job's steps, and what one would give before it is made. */
#include "pipeline/language/job/job_editing.h"
#include "pipeline/language/job/settling.h"
#include "pipeline/language/stage/registry.h"
#include "pipeline/tools/fix/fix.h"
#include "pipeline/ui/cli/target.h"
#include "pipeline/ui/page/page.h"
#include "pipeline/ui/server/query.h"

static bool open_change(struct job_change *change, const struct query *query, struct error *error) {
    *change = (struct job_change){.arena = query->arena};
    return query_job(query, &change->job, error) &&
           (!change->job.fixes ||
            job_open_fixes(&change->fixes, query->arena, &change->job, error));
}

/* The same, for a change to the step that the page has seen under the name "step". */
static bool open_change_at(struct job_change *change, size_t *step, struct query *query,
                           struct error *error) {
    return open_change(change, query, error) &&
           query_check_version(query, change->job.path, change->job.source, error) &&
           job_find_step(&change->job, text_of(query_string(query, "step")),
                         change->job.steps.count, step, error);
}

static bool save_change(struct query *query, const struct job_change *change, struct error *error) {
    TRY(path_check_writable(change->job.path, error) &&
        (!change->changes_fixes || path_check_writable(change->fixes.file, error)) &&
        job_save(&change->job, error) &&
        (!change->changes_fixes ||
         file_save(change->fixes.file, fixes_text(query->arena, &change->fixes), error)));
    json_put_string(&query->json, "step", change->job.steps.items[change->step].id);
    return true;
}

/* ---- One step, from a form ---- */

/* `option` is the one that it is the value of, or NULL. A text gets quotes only if it needs them,
 * but one that could be taken for a column always does. */
static const struct node *node_of(struct arena *arena, const struct json *json,
                                  const struct option *option) {
    if (json->kind < JSON_KIND_ARRAY) {
        struct node *text = node_text(arena, json->text);
        text->style =
            option && option->type == OPTION_VALUE ? WRITTEN_IN_SINGLE_QUOTES : text->style;
        return text;
    }
    struct node *node =
        node_new(arena, json->kind == JSON_KIND_ARRAY ? NODE_LIST : NODE_MAP, NO_TEXT, NOWHERE);
    const struct stage *stage = json->key && !option ? stage_find(text_of(json->key)) : NULL;
    FOR_EACH (member, json->members) {
        const char *key = (*member)->key;
        node_add(arena, node, key ? node_text(arena, text_of(key)) : NULL,
                 node_of(arena, *member,
                         stage && key ? option_named(stage->options, text_of(key)) : NULL));
    }
    return node;
}

/* The argument "action" says what, and the body is the step's entry. */
static bool edit_step(struct job_change *change, struct query *query, struct error *error) {
    struct arena *arena = query->arena;
    struct text action = text_of(query_string(query, "action"));
    size_t step;
    const struct json *entry;
    TRY(open_change_at(change, &step, query, error) && query_object(query, &entry, error));
    const char *id = change->job.steps.items[step].id;
    if (text_is(action, "insert")) {
        struct node *entries = node_new(arena, NODE_LIST, NO_TEXT, NOWHERE);
        node_add(arena, entries, NULL, node_of(arena, entry, NULL));
        TRY(job_insert_after(change, step, entries, error));
        query->label =
            arena_format(arena, "add the step %s", change->job.steps.items[change->step].id);
        return true;
    }
    bool is_up = text_is(action, "up");
    bool moves = is_up || text_is(action, "down");
    query->label = arena_format(arena, "%s the step %s", moves ? "move" : action.data, id);
    return moves                       ? job_move_step(change, step, is_up, error)
           : text_is(action, "remove") ? job_remove_step(change, step, error)
           : text_is(action, "change")
               ? job_replace_step(change, step, node_of(arena, entry, NULL), error)
               : FAIL(error, "that is nothing to do to a step");
}

bool change_step(struct query *query, struct error *error) {
    struct job_change change;
    return edit_step(&change, query, error) && save_change(query, &change, error);
}

/* ---- Its preview ---- */

/* Plans the job's first steps, with their corrections, as a run that saves nothing. */
static bool plan_start(struct runner *runner, const struct query *query,
                       const struct job_change *change, size_t count) {
    struct arena *arena = query->arena;
    *runner = runner_new(query->site->settings, arena);
    runner->job = change->job;
    runner->job.steps.count = count;
    runner->job.outputs.count = 0;
    struct fixes *fixes = ARENA_NEW(arena, struct fixes, 1);
    fixes->file = change->fixes.file;
    string_list parameters = job_parameters(arena, &change->job, UINT64_MAX);
    FOR_EACH (fix, change->fixes.all) {
        bool is_in_reach;
        size_t step;
        struct error elsewhere;
        if (fix_is_in_reach(fix, parameters, &is_in_reach, &elsewhere) && is_in_reach &&
            job_find_corrected(&runner->job, fix->step, &step, &elsewhere))
            *LIST_PUSH(arena, fixes->all) = *fix;
    }
    runner->settings.request.fixes = fixes;
    runner->settings.request.saves_nothing = true;
    return runner_plan(runner);
}

/* No program is started for a step that is still being typed, or again for each letter of it. */
static bool starts_program(const struct job *job, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (const struct option *option = job->steps.items[i].stage
                                               ? job->steps.items[i].stage->options
                                               : &(struct option){0};
             option->name; option++)
            if (option->type == OPTION_PROGRAM)
                return true;
    return false;
}

static bool put_trial(struct query *query, struct runner *runner, struct error *error) {
    struct run_record *run = &runner->outcome.record;
    (void)run_plan(&runner->plan, &runner->outcome, &runner->problems); /* the record says */
    run->name = runner->job.name;
    run->folder = "";
    struct buffer data = buffer_in(query->arena);
    TRY(page_preview_data(&data, run, runner->job.conventions, error));
    json_put_raw(&query->json, "run", buffer_text(&data));
    return true;
}

/* The whole job is run if it can be, and otherwise as far as the step. */
bool answer_preview(struct query *query, struct error *error) {
    struct job_change change;
    TRY(edit_step(&change, query, error));
    struct json_writer *json = &query->json;
    const struct job *job = &change.job;
    struct runner *whole = ARENA_NEW(query->arena, struct runner, 1);
    struct runner *start = ARENA_NEW(query->arena, struct runner, 1);
    bool is_whole_sound = plan_start(whole, query, &change, job->steps.count);
    bool is_start_sound = plan_start(start, query, &change, change.step + 1);
    json_begin(json, NULL, '{');
    json_put_string(json, "step", job->steps.items[change.step].id);
    put_problems(json, "mistakes", &start->problems);
    put_problems(json, "laterMistakes", is_start_sound ? &whole->problems : &(struct problems){0});
    if (is_whole_sound && !starts_program(job, job->steps.count))
        TRY(put_trial(query, whole, error));
    else if (is_start_sound && !starts_program(job, change.step + 1))
        TRY(put_trial(query, start, error));
    json_end(json, '}');
    return true;
}

/* ---- Steps that the page was given ---- */

/* The body is a YAML list, from a suggestion or a view. */
bool append_steps(struct query *query, struct error *error) {
    struct job_change change;
    size_t from;
    const struct node *entries =
        document_parse(query_body(query), &(struct problems){.arena = query->arena});
    TRY(open_change_at(&change, &from, query, error) &&
        job_append_steps(&change, from, entries, error));
    size_t count = entries->values.count;
    query->label = arena_format(query->arena, "add %zu step%s", count, plural(count));
    for (size_t i = change.job.steps.count - count; i < change.job.steps.count; i++)
        if (change.job.steps.items[i].parameters)
            return FAIL_HINT(error, "Give the parameter another name.",
                             "in this job a $ in those steps would name one of its params");
    return save_change(query, &change, error);
}

/* ---- Doubts ---- */

static bool check_is_of_job(struct query *query, const struct run_record *run,
                            const struct job *job, struct error *error) {
    struct job then;
    query->is_conflict =
        !job_of_run(&then, run, job->path, &(struct problems){.arena = query->arena}) ||
        !text_equal(job_as_expanded(query->arena, &then), job_as_expanded(query->arena, job));
    return !query->is_conflict || FAIL_HINT(error, "Look at the newest run.",
                                            "the job has changed since that doubt was raised");
}

/* "doubt" is its place among the diagnostics of "step", or of the run, and "way" that of a way. */
bool settle_doubt(struct query *query, struct error *error) {
    struct job_change change;
    struct run_record run;
    struct raised_doubt raised = {.run = &run};
    const char *id = query_string(query, "step");
    TRY(open_change(&change, query, error) &&
        query_run(query, query_count(query, "run"), &run, error) &&
        (!id[0] || target_step(&run, id, &raised.step, error)) &&
        check_is_of_job(query, &run, &change.job, error));
    diagnostic_list all = raised.step ? raised.step->diagnostics : run.diagnostics;
    uint64_t index = query_count(query, "doubt");
    uint64_t way = query_count(query, "way");
    raised.doubt = index < all.count ? &all.items[index] : NULL;
    settlements ways = raised.doubt ? ways_to_settle(query->arena, raised) : (settlements){0};
    if (way >= ways.count)
        return FAIL(error, "there is no such way to settle a doubt");
    query->label = arena_format(query->arena, "settle a doubt: %s", ways.items[way]->label);
    return job_settle(&change, raised, ways.items[way], error) &&
           save_change(query, &change, error);
}
