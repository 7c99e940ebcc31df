#include "pipeline/engine/plan.h"

#include "pipeline/data/fixes/respelling.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/engine/remake.h"
#include "pipeline/engine/reuse.h"

/* The newest run that saved a table for the step. If its record was altered, the types are taken
 * from the job, and nothing that is carried over from it is reused later. */
static const struct run_record *find_run(struct history *history, const char *id) {
    for (size_t i = 0; i < history->entries.count; i++) {
        const struct run_record *run = history_run(history, i);
        const struct step_record *step = run ? run_find_step(run, id) : NULL;
        if (!step || !step_file(step, ROLE_TABLE) || !(run = history_hold(history, i)))
            continue;
        for (size_t j = 0; run->is_altered && j < run->steps.count; j++) {
            run->steps.items[j].columns.types = NULL;
            run->steps.items[j].key = (struct digest){0};
        }
        return run;
    }
    return NULL;
}

/* Binds a step only to learn what it reads and, if it `hashes_files`, its recipe. */
static struct bound_step inspect(const struct plan *plan, size_t index, bool hashes_files,
                                 struct arena *arena) {
    struct problems ignored = {.arena = arena, .is_trial = !hashes_files};
    struct bound_step bound;
    bind_step(&bound, plan, index, plan->shapes, &ignored);
    return bound;
}

/* Whether a step up to that of --after must run after all, since it draws on the edited table. That
 * happens when --after names a message, which may come well after the table that it reads. */
static bool draws_on_edit(const struct plan *plan, size_t index, size_t start,
                          struct arena *arena) {
    if (index <= start || plan->steps[start].action != ACTION_STAND_IN ||
        !plan->job->steps.items[index].number)
        return false;
    struct bound_step bound = inspect(plan, index, false, arena);
    FOR_EACH (input, bound.inputs) {
        size_t table = job_table_step(plan->job, *input);
        if (table != NO_STEP && (table == start || plan->steps[table].action == ACTION_RUN))
            return true;
    }
    return false;
}

/* For each step, a later one that is to run and reads its table, or NO_STEP. */
static const size_t *find_readers(const struct plan *plan, struct arena *arena) {
    const struct job *job = plan->job;
    size_t *readers = ARENA_NEW(arena, size_t, job->steps.count);
    for (size_t i = 0; i < job->steps.count; i++)
        readers[i] = NO_STEP;
    for (size_t i = plan->end; i-- > 0;) {
        if (plan->steps[i].action != ACTION_RUN)
            continue;
        struct bound_step bound = inspect(plan, i, false, arena);
        FOR_EACH (input, bound.inputs) {
            size_t table = job_table_step(job, *input);
            if (table != NO_STEP)
                readers[table] = i;
        }
    }
    return readers;
}

/* ---- What --after passes over ---- */

/* Where the job's order of options is that of the result's columns, the recipe does not show it. */
static bool has_same_order(const struct plan *plan, size_t index, struct arena *arena) {
    const struct step_record *saved = plan->steps[index].saved;
    struct shape *shapes = ARENA_NEW(arena, struct shape, index + 1);
    for (size_t i = 0; i < index; i++)
        shapes[i] = plan->steps[i].saved ? (struct shape){.columns = plan->steps[i].saved->columns}
                                         : open_shape();
    struct bound_step bound;
    bind_step(&bound, plan, index, shapes, &(struct problems){.arena = arena, .is_trial = true});
    bool is_same = true;
    for (size_t i = 0;
         !bound.output.is_open && i < MIN(saved->columns.count, bound.output.columns.count); i++)
        is_same &= text_equal(saved->columns.names[i], bound.output.columns.names[i]);
    return is_same;
}

/* --keep-going may have been given then, or not. */
static bool has_same_recipe(const struct plan *plan, size_t index, struct arena *arena) {
    const struct step *step = &plan->job->steps.items[index];
    struct bound_step bound = inspect(plan, index, true, arena);
    for (int keeps_going = 0; keeps_going < 2; keeps_going++) {
        struct digest recipe =
            step_recipe(plan->job, step, &bound, step_on_error(step, keeps_going));
        if (digest_equal(&recipe, &plan->steps[index].saved->recipe))
            return has_same_order(plan, index, arena);
    }
    return !bound.options;
}

static bool reads_same_table(const struct plan *plan, size_t index, const struct run_record *run) {
    const struct step *steps = plan->job->steps.items;
    string_list inputs = plan->steps[index].saved->inputs;
    size_t from = steps[index].from;
    if (from == NO_STEP || !inputs.count || strcmp(inputs.items[0], steps[from].id) == 0)
        return true;
    const struct step_record *then = run_find_step(run, inputs.items[0]);
    then = then ? run_table_step(run, then) : NULL;
    size_t now = job_table_step(plan->job, from);
    return then && now != NO_STEP && strcmp(then->id, steps[now].id) == 0;
}

static void doubt_if_changed(struct plan *plan, size_t index, const struct run_record *run,
                             struct arena *arena) {
    const struct step *step = &plan->job->steps.items[index];
    const struct step_record *saved = plan->steps[index].saved;
    struct digest source;
    struct error ignored;
    if (saved->is_edited && saved->source && path_is_file(saved->source) &&
        file_digest(saved->source, &source, &ignored) && !digest_equal(&source, &saved->recipe))
        diagnose(arena, &plan->diagnostics, ABOUT_STALE, "%s has changed since %s took it",
                 saved->source, saved->folder)
            ->remedy = arena_format(arena, "to take it again, give --after %s --with %s", step->id,
                                    saved->source);
    struct digest fixes = fixes_digest(&plan->steps[index].fixes);
    bool is_recorded = saved->recorded.hex[0] && !step_is_intact(saved);
    if (strcmp(fixes.hex, saved->fixes.hex) != 0 && !is_recorded)
        diagnose(arena, &plan->diagnostics, ABOUT_STALE,
                 "the corrections of step %zu (%s) have changed since %s, but --after takes its "
                 "old result",
                 step->number, step->id, saved->folder);
    if (step->stage && !saved->is_edited &&
        !(has_same_recipe(plan, index, arena) && reads_same_table(plan, index, run)))
        diagnose(arena, &plan->diagnostics, ABOUT_STALE,
                 "step %zu (%s) has changed since %s, but --after takes its old result",
                 step->number, step->id, saved->folder);
}

/* The saved path is from the folder that decant then ran in, so it may no longer lead anywhere. */
static bool is_other_file(const char *file, const struct step_record *saved) {
    if (!file || !saved->source || saved->is_edited || strcmp(file, "-") == 0)
        return false;
    return path_exists(saved->source) ? !path_is_same_file(file, saved->source)
                                      : !text_equal(path_name(file), path_name(saved->source));
}

static void doubt_if_other_file(struct plan *plan, size_t index, bool is_read,
                                struct arena *arena) {
    const struct input *input = plan->job->steps.items[index].input;
    const struct planned_step *planned = &plan->steps[index];
    if (!input || !planned->saved || !is_other_file(planned->file, planned->saved))
        return;
    bool is_overridden = plan_overrides_input(plan, index);
    if (is_read && !is_overridden)
        diagnose(arena, &plan->diagnostics, ABOUT_STALE,
                 "\"%s\" is now read from %s, but %s had it from %s", planned->saved->id,
                 planned->file, planned->saved->folder, planned->saved->source);
    else if (!is_read && is_overridden)
        diagnose(arena, &plan->diagnostics, ABOUT_STALE,
                 "--input %s is not read, since --after carries on from %s, which had %s",
                 planned->file, planned->saved->folder, planned->saved->source);
}

static bool is_read_by_carried_step(const struct plan *plan, size_t index) {
    for (size_t i = 0; i <= plan->after; i++) {
        const struct planned_step *planned = &plan->steps[i];
        for (size_t j = 0;
             planned->saved && planned->action != ACTION_RUN && j < planned->saved->inputs.count;
             j++)
            if (strcmp(planned->saved->inputs.items[j], plan->job->steps.items[index].id) == 0)
                return true;
    }
    return false;
}

/* A file that is not the one that the run read has had its own doubt. */
static void doubt_if_new_content(struct plan *plan, size_t index, const char *file,
                                 struct arena *arena) {
    const struct input *input = plan->job->steps.items[index].input;
    const struct planned_step *planned = &plan->steps[index];

    const struct step_record *saved = planned->saved;
    struct digest now = input->text.data && !file ? digest_of(input->text) : (struct digest){0};
    struct error ignored;
    if (!saved || !saved->content.hex[0] || is_other_file(file, saved) ||
        (planned->action == ACTION_READ && !is_read_by_carried_step(plan, index)))
        return;
    if (planned->files.patterns.count)
        (void)file_set_digest(&planned->files, &now, &ignored);
    else if (file && path_is_file(file))
        (void)file_digest(file, &now, &ignored);
    if (now.hex[0] && !digest_equal(&now, &saved->content))
        diagnose(arena, &plan->diagnostics, ABOUT_STALE,
                 "%s has changed since %s, but --after carries on from the old rows",
                 file ? file : "the table in the job", saved->folder)
            ->remedy = "to have both an edit and the new rows, record it with decant fix, and run "
                       "without --after";
}

/* A check that is carried over keeps its verdict. Any other has none, and must not pass for held.
 */
static void doubt_if_unchecked(struct plan *plan, size_t index, struct arena *arena) {
    const struct step *step = &plan->job->steps.items[index];
    enum action action = plan->steps[index].action;
    if (step->stage && step->stage->is_check && action != ACTION_CARRY && action != ACTION_RUN)
        diagnose(arena, &plan->diagnostics, ABOUT_STALE,
                 "step %zu (%s) is a check, but --after passes over it", step->number, step->id)
            ->remedy = "to have it made, carry on from a step before it";
}

/* Where the table as it was cannot be had, there is nothing to tell an edit by. A file that cannot
 * be read is reported when the run reads it. */
static void doubt_if_respelt(struct plan *plan, size_t index, struct history *history) {
    struct arena *arena = history->arena;
    const char *file = plan->steps[index].file;
    const struct run_record *run;
    const struct step_record *given =
        history_find_given(history, 0, plan->job->steps.items[index].id, &run);
    struct remaker remaker;
    struct step_record original;
    struct source *old;
    struct source *new;
    struct respellings found = {0};
    struct error ignored;
    if (given && path_is_file(file) &&
        remaker_open(&remaker, history, run, plan->job->path, plan->request->allow_commands,
                     &ignored) &&
        remake_as_saved(&original, &remaker, run, given, &ignored) &&
        step_open(&old, arena, &original, ROLE_TABLE, &ignored) &&
        table_open(&new, NULL, arena, file, (struct read_options){.is_steps_table = true},
                   &ignored) &&
        respellings_find(&found, arena, old, new, &ignored))
        respellings_diagnose(&found, arena, &plan->diagnostics, file);
}

/* ---- The plan ---- */

static bool plan_starting_table(struct plan *plan, size_t index, const struct run_record *run,
                                struct problems *problems) {
    struct planned_step *planned = &plan->steps[index];
    const char *with = plan->request->with;
    if (!with && !planned->saved) {
        return REPORT_HINT(problems, NOWHERE,
                           "Run the job without --after first, or give the table with --with FILE.",
                           "no run of this job has saved a table for \"%s\"",
                           plan->job->steps.items[index].id);
    }
    if (!with) {
        doubt_if_changed(plan, index, run, problems->arena);
        doubt_if_other_file(plan, index, false, problems->arena);
    }
    bool stands_in = with || !step_is_intact(planned->saved) ||
                     diagnostics_count(planned->saved->diagnostics, LEVEL_ERROR);
    planned->action = stands_in ? ACTION_STAND_IN : ACTION_CARRY;
    planned->file = with ? with : step_path(problems->arena, planned->saved, ROLE_TABLE);

    *LIST_PUSH(problems->arena, plan->files) = planned->file;
    struct error unread; /* they are then looked for in the table */
    if (stands_in && planned->saved &&
        path_is_same_file(planned->file, step_path(problems->arena, planned->saved, ROLE_TABLE)))
        (void)applied_fixes_load(&planned->made, problems->arena, planned->saved, &unread);
    return true;
}

static void plan_earlier_step(struct plan *plan, size_t index, const struct run_record *run,
                              bool is_needed, struct arena *arena) {
    const struct step *step = &plan->job->steps.items[index];
    struct planned_step *planned = &plan->steps[index];
    bool can_read =
        step->input &&
        (step->input->text.data || planned->files.patterns.count ||
         (planned->file && (path_exists(planned->file) || strcmp(planned->file, "-") == 0)));
    bool is_overridden = plan_overrides_input(plan, index);
    bool is_intact = planned->saved && step_is_intact(planned->saved);
    const char *table = planned->saved ? step_path(arena, planned->saved, ROLE_TABLE) : NULL;
    if (!is_intact && table && path_exists(table))
        diagnose(arena, &plan->diagnostics, ABOUT_STALE, "%s was edited too, but is left out",
                 table)
            ->remedy = arena_format(arena, "to use it, give --after %s", step->id);
    /* A word list or a cipher is read afresh: mending one is a usual reason to carry on. */
    bool is_read = can_read && is_needed && (index > 0 || is_overridden || !is_intact);
    planned->action = is_read ? ACTION_READ : is_intact ? ACTION_CARRY : ACTION_SKIP;
    if (planned->action == ACTION_CARRY)
        doubt_if_changed(plan, index, run, arena);
    if (!plan->request->with || is_read)
        doubt_if_other_file(plan, index, is_read, arena);
}

static void report_absent(const struct plan *plan, size_t index, size_t reader,
                          struct problems *problems) {
    const struct step *steps = plan->job->steps.items;
    error_hint(problem_at(problems, steps[reader].place,
                          "step %zu (%s) needs the table of \"%s\", and no whole saved copy is "
                          "there to carry on with",
                          steps[reader].number, steps[reader].id, steps[index].id),
               "Run the job without --after first, or carry on from an earlier step.");
}

/* A saved step stands for the job's only if both give a table, or both give messages. */
static const struct step_record *find_saved(const struct job *job, size_t index,
                                            const struct run_record *run) {
    const struct step_record *saved = run ? run_find_step(run, job->steps.items[index].id) : NULL;
    bool gives_table = job_table_step(job, index) == index;
    return saved && (step_file(saved, ROLE_TABLE) != NULL) == gives_table ? saved : NULL;
}

/* The columns of an input that was not read: those that were saved, or else those that it declares.
 */
static struct shape shape_of_input(const struct plan *plan, size_t index, struct arena *arena) {
    const struct input *input = plan->job->steps.items[index].input;
    const struct step_record *saved = plan->steps[index].saved;
    struct shape shape = saved ? (struct shape){.columns = saved->columns} : open_shape();
    text_list names = {0};
    *LIST_PUSH(arena, names) = TEXT(ROW_COLUMN);
    for (size_t i = 0; !saved && input && i < input->declarations.count; i++)
        *LIST_PUSH(arena, names) = input->declarations.items[i].column.name;
    shape.columns = saved ? shape.columns : (struct columns){names.items, .count = names.count};
    if (input)
        shape.columns = input_typed(input, plan->job->conventions.comma,
                                    &(struct source){.columns = shape.columns}, NULL,
                                    &(struct problems){.arena = arena, .is_trial = true});
    return shape;
}

static bool have_same_types(struct columns a, struct columns b, struct arena *arena) {
    struct buffer types[] = {buffer_in(arena), buffer_in(arena)};
    columns_add_types(&types[0], a);
    columns_add_types(&types[1], b);
    return text_equal(buffer_text(&types[0]), buffer_text(&types[1]));
}

/* Later steps are checked against the columns that were saved. Where no types were, and for a table
 * that no run has, they are those that the job gives. */
static void take_saved_columns(struct plan *plan, size_t count, struct arena *arena) {
    struct shape *shapes = ARENA_NEW(arena, struct shape, count);
    for (size_t i = 0; i < count; i++) {
        const struct step *step = &plan->job->steps.items[i];
        const struct planned_step *planned = &plan->steps[i];
        const struct step_record *saved = planned->saved;
        struct bound_step bound;
        if (step->number)
            bind_step(&bound, plan, i, shapes,
                      &(struct problems){.arena = arena, .is_trial = true});
        shapes[i] = step->number ? bound.output : shape_of_input(plan, i, arena);
        bool is_retyped = !step->number && saved && planned->action == ACTION_CARRY &&
                          !have_same_types(shapes[i].columns, saved->columns, arena);
        if (is_retyped && saved->columns.types)
            diagnose(arena, &plan->diagnostics, ABOUT_STALE,
                     "the types of \"%s\" have changed since %s, but --after takes its old table",
                     step->id, saved->folder);
        if (saved && step->number)
            shapes[i] = (struct shape){
                .columns = saved->columns.types
                               ? saved->columns
                               : columns_typed_as(arena, saved->columns, shapes[i].columns)};
        if (planned->action == ACTION_CARRY)
            plan->shapes[i] = (struct shape){.columns = shapes[i].columns};
        if (planned->action == ACTION_STAND_IN)
            plan->steps[i].table_columns = shapes[i].columns;
    }
}

bool plan_resume(struct plan *plan, struct problems *problems) {
    const struct job *job = plan->job;
    struct arena *arena = problems->arena;
    size_t start = job_table_step(job, plan->after);
    if (start == NO_STEP)
        return false; /* a step reads one that does not exist, which has been reported */
    if (plan->end <= plan->after)
        return REPORT(problems, NOWHERE, "--until names a step before that of --after");
    struct history history;
    struct error error;
    if (!history_open(&history, arena, plan_out(plan), job->name, job->path, &error)) {
        return problems_add(problems, &error, NOWHERE);
    }
    const struct run_record *run = find_run(&history, job->steps.items[start].id);
    size_t earlier = plan->after + 1;
    while (earlier < job->steps.count && job->steps.items[earlier].number == 0)
        earlier++;

    const char **files = ARENA_NEW(arena, const char *, earlier);
    for (size_t i = 0; i < earlier; i++) {
        files[i] = plan->steps[i].file;
        plan->steps[i].saved = find_saved(job, i, run);
        plan->steps[i].action = draws_on_edit(plan, i, start, arena) ? ACTION_RUN : ACTION_SKIP;
        TRY(i != start || plan_starting_table(plan, i, run, problems));
    }
    const size_t *readers = find_readers(plan, arena);
    for (size_t i = 0; i < earlier; i++) {
        if (plan->steps[i].action == ACTION_SKIP)
            plan_earlier_step(plan, i, run, readers[i] != NO_STEP, arena);
        if (plan->steps[i].action == ACTION_SKIP && readers[i] != NO_STEP)
            report_absent(plan, i, readers[i], problems);
    }
    take_saved_columns(plan, earlier, arena);
    if (plan->steps[start].action == ACTION_STAND_IN)
        doubt_if_respelt(plan, start, &history);
    for (size_t i = 0; i < earlier; i++) {
        doubt_if_unchecked(plan, i, arena);
        if (job->steps.items[i].input && !(plan->request->with && i == start))
            doubt_if_new_content(plan, i, files[i], arena);
    }
    return true;
}
