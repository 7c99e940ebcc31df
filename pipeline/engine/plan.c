#include "pipeline/engine/plan.h"

#include "pipeline/data/formats/saved/saved_table.h"
#include "pipeline/data/runs/step_files.h"

/* ---- Checking the steps ---- */

/* A step that is not to run has its mistakes passed over, but its files are still listed. */
static void check_steps(struct plan *plan, bool *is_read, struct problems *problems) {
    for (size_t i = 0; i < plan->job->steps.count; i++) {
        if (!plan->job->steps.items[i].number)
            continue;
        bool runs = plan->steps[i].action == ACTION_RUN;
        struct problems ignored = {.arena = problems->arena, .is_trial = true};
        struct bound_step bound;
        bind_step(&bound, plan, i, plan->shapes, runs ? problems : &ignored);
        if (runs && !plan->request->allow_commands && i < plan->end)
            refuse_programs(&bound, problems);
        if (runs)
            plan->shapes[i] = bound.output;
        FOR_EACH (input, bound.inputs)
            is_read[*input] = true;
        FOR_EACH (file, bound.files)
            *LIST_PUSH(problems->arena, plan->files) = *file;
    }
}

/* It would be copied into every run, and into every report of one. */
static void report_idle_inputs(struct plan *plan, const bool *is_read, struct arena *arena) {
    for (size_t i = 1; i < plan->job->steps.count; i++)
        if (!plan->job->steps.items[i].number && !is_read[i] && !plan->request->saves_nothing)
            diagnose(arena, &plan->diagnostics, ABOUT_UNUSED_INPUT,
                     "no step reads the input \"%s\", but its table is saved with the run",
                     plan->job->steps.items[i].id);
}

struct header_trial {
    const struct plan *plan;
    size_t index;
};

/* Checks the job as if a table had these columns. For an input, even the steps that --after passes
 * over have their say, so that it gets the header that it would in a full run. */
static size_t count_missing(void *caller, struct columns columns) {
    const struct header_trial *trial = caller;
    const struct plan *plan = trial->plan;
    size_t count = plan->job->steps.count;
    SCOPED(arena) arena = {0};
    struct problems problems = {.arena = &arena, .is_trial = true};
    struct shape *shapes = ARENA_NEW(&arena, struct shape, count);
    memcpy(shapes, plan->shapes, count * sizeof *shapes);
    if (!plan->steps[trial->index].is_edited)
        columns = input_typed(plan->job->steps.items[trial->index].input,
                              plan->job->conventions.comma, columns, NULL, &problems);
    shapes[trial->index] = (struct shape){.columns = columns};
    for (size_t i = 0; i < count; i++) {
        if (!plan->job->steps.items[i].number ||
            (plan->steps[trial->index].is_edited && plan->steps[i].action != ACTION_RUN))
            continue;
        struct bound_step bound;
        bind_step(&bound, plan, i, shapes, &problems);
        shapes[i] = bound.output;
    }
    return problems.missing_columns;
}

/* ---- Opening the inputs ---- */

static void replace_input(struct plan *plan, const char *argument, struct problems *problems) {
    const struct job *job = plan->job;
    struct input_argument given = input_argument(argument);
    if (!given.name.data) {
        plan->steps[0].file = given.file;
        return;
    }
    size_t inputs = 0;
    while (inputs < job->steps.count && job->steps.items[inputs].number == 0)
        inputs++;

    size_t index;
    struct error error;
    if (job_find_step(job, given.name, job->steps.count, &index, &error) && index < inputs) {
        plan->steps[index].file = given.file;
        return;
    }
    struct error *problem =
        problem_at(problems, NOWHERE, "--input %s: the job has no input called %s", argument,
                   QUOTED(given.name));
    for (size_t i = 0; i < inputs; i++)
        error_detail(problem, "it has: %s", job->steps.items[i].id);
}

/* A file that is given in place of an input's many may be a pattern too. */
static void list_files(struct plan *plan, size_t index, struct arena *arena) {
    const struct input *input = plan->job->steps.items[index].input;
    struct planned_step *planned = &plan->steps[index];
    struct file_set *set = &planned->files;
    if (!input || !input->files.patterns.count || strcmp(planned->file, "-") == 0) {
        *LIST_PUSH(arena, plan->files) = planned->file;
        return;
    }
    *set = input->files;
    if (plan_overrides_input(plan, index)) {
        *set = (struct file_set){planned->file, .folder = ".", .source = set->source,
                                 .drift = set->drift};
        *LIST_PUSH(arena, set->patterns) = planned->file;
    }
    FOR_EACH (pattern, set->patterns)
        *LIST_PUSH(arena, plan->patterns) = pattern_in_folder(arena, set->folder, *pattern);
    string_list names = {0};
    struct error later; /* opening the set will say it */
    (void)file_set_list(set, arena, &names, &later);
    FOR_EACH (name, names)
        *LIST_PUSH(arena, plan->files) = path_join(arena, set->folder, *name);
}

static bool open_source(struct plan *plan, size_t index, struct read_options options,
                        struct arena *arena, struct error *error) {
    struct planned_step *planned = &plan->steps[index];
    const struct input *input = plan->job->steps.items[index].input;
    if (index == 0 && plan->request->table)
        return saved_table_open(&planned->source, arena, plan->request->table, error);
    if (!planned->file && input && input->text.data) {
        planned->feed = feed_of_text(plan->job->path, input->text);
        *LIST_PUSH(arena, planned->feed.jumps) =
            (struct line_jump){1, input->lines_before_text + 1};
        options.format = options.format ? options.format : format_csv.name;
        return format_open(&planned->source, arena, planned->feed, options, error);
    }
    if (!planned->file)
        return FAIL_HINT(error, "Name one, as in \"input: answers.csv\", or give --input.",
                         "the job has no file for \"%s\"", plan->job->steps.items[index].id);
    for (size_t i = 0; i < index && strcmp(planned->file, "-") == 0; i++)
        if (plan->steps[i].source && plan->steps[i].file && strcmp(plan->steps[i].file, "-") == 0)
            return FAIL(error, "only one table can come from standard input");
    if (planned->is_edited)
        *LIST_PUSH(arena, plan->files) = planned->file;
    else if (planned->files.patterns.count)
        return file_set_open(&planned->source, arena, &planned->files, options, error);
    if (table_open(&planned->source, &planned->feed, arena, planned->file, options, error))
        return true;
    if (strchr(planned->file, '*') && !path_exists(planned->file))
        error_hint(error,
                   "For all the files that fit a pattern, give the job input: {files: PATTERN}.");
    return false;
}

/* A table that stands in for a step's has the types that the step's had, which plan_resume has put
 * into its shape. Somebody may have typed anything into it. */
static void type_table(struct plan *plan, size_t index, struct problems *problems) {
    struct planned_step *planned = &plan->steps[index];
    struct columns *columns = &planned->source->columns;
    bool *is_checked = ARENA_NEW(problems->arena, bool, columns->count);
    if (planned->is_edited)
        *columns = columns_typed_as(problems->arena, *columns, plan->shapes[index].columns);
    else if (index == 0 && plan->request->table)
        *columns = columns_typed_as(problems->arena, *columns, plan->request->table_columns);
    else
        *columns = input_typed(plan->job->steps.items[index].input, plan->job->conventions.comma,
                               *columns, is_checked, problems);
    for (size_t at = 1; at < columns->count; at++)
        is_checked[at] = (is_checked[at] || planned->is_edited) && column_type(*columns, at) &&
                         type_has_values(column_type(*columns, at));
    planned->is_checked = is_checked;
    plan->shapes[index] = (struct shape){.columns = *columns};
}

static void open_table(struct plan *plan, size_t index, struct problems *problems) {
    const struct step *step = &plan->job->steps.items[index];
    struct planned_step *planned = &plan->steps[index];
    if (!step->input && !planned->is_edited)
        return; /* its options have a mistake, which has been reported */
    struct header_trial trial = {plan, index};
    struct read_options options =
        planned->is_edited ? (struct read_options){0} : step->input->options;
    options.is_steps_table = planned->is_edited;
    enum comma own = step->input ? step->input->comma : COMMA_UNSTATED;
    options.mode = plan->job->conventions.mode;
    options.has_decimal_comma = (own ? own : plan->job->conventions.comma) == COMMA_IS_DECIMAL;
    options.count_missing = count_missing;
    options.caller = &trial;
    options.read_bytes = plan->request->batch_bytes;

    struct error error;
    if (open_source(plan, index, options, problems->arena, &error)) {
        type_table(plan, index, problems);
        return;
    }
    /* A fault within the file has its own line, and is not the job's. */
    bool is_jobs_fault = step->input && planned->file == step->input->file && !planned->feed.name;
    problems_add(problems, &error, is_jobs_fault ? step->place : NOWHERE);
}

/* ---- The corrections ---- */

static void load_fixes(struct plan *plan, struct problems *problems) {
    const struct job *job = plan->job;
    struct error error;
    *LIST_PUSH(problems->arena, plan->files) = job->fixes;
    if (!fixes_load(&plan->fixes, problems->arena, job->fixes, &error)) {
        problems_add(problems, &error, path_exists(job->fixes) ? NOWHERE : job->fixes_place);
        return;
    }
    FOR_EACH (fix, plan->fixes.all) {
        size_t index;
        bool is_found = job_find_step(job, fix->step, job->steps.count, &index, &error);
        if (is_found && job_table_step(job, index) != index)
            is_found = FAIL_HINT(&error, "Correct the table that it reads.",
                                 "the step %s gives messages, and no table", QUOTED(fix->step));
        if (is_found) {
            plan->steps[index].fixes.file = job->fixes;
            *LIST_PUSH(problems->arena, plan->steps[index].fixes.all) = *fix;
        } else {
            error_prefix(&error, "%s:%zu: ", job->fixes, fix->line);
            problems_add(problems, &error, NOWHERE);
        }
    }
}

/* ---- The plan ---- */

static void plan_remaking(struct plan *plan) {
    for (size_t i = 0; i < plan->job->steps.count; i++) {
        const struct step_record *saved =
            run_find_step(plan->request->remakes, plan->job->steps.items[i].id);
        struct planned_step *planned = &plan->steps[i];
        if (i >= plan->end || (saved && !step_file(saved, ROLE_TABLE))) {
            planned->action = ACTION_SKIP;
        } else if (saved && i + 1 < plan->end && step_is_intact(saved)) {
            *planned = (struct planned_step){ACTION_CARRY, .saved = saved};
            plan->shapes[i] = (struct shape){.columns = saved->columns};
        } else if (saved && !saved->number && saved->source && path_is_file(saved->source) &&
                   !path_is_same_file(saved->source, plan->job->path)) {
            planned->file = saved->source;
        }
    }
}

static size_t step_named(const struct job *job, const char *flag, const char *name,
                         struct problems *problems) {
    size_t index = NO_STEP;
    struct error error;
    if (name && !job_find_step(job, text_of(name), job->steps.count, &index, &error)) {
        error_prefix(&error, "%s: ", flag);
        problems_add(problems, &error, NOWHERE);
    }
    return index;
}

bool plan_make(struct plan *plan, const struct job *job, const struct request *request,
               struct problems *problems) {
    size_t count = job->steps.count;
    size_t until = step_named(job, "--until", request->until, problems);
    *plan = (struct plan){
        .job = job,
        .request = request,
        .memory = request_memory(request),
        .steps = ARENA_NEW(problems->arena, struct planned_step, count),
        .shapes = ARENA_NEW(problems->arena, struct shape, count),
        .after = step_named(job, "--after", request->after, problems),
        .end = until == NO_STEP ? count : until + 1,
    };
    diagnostics_add(problems->arena, &plan->diagnostics, job->diagnostics, NULL);
    for (size_t i = 0; i < count; i++) {
        const struct step *step = &job->steps.items[i];
        plan->steps[i].action = step->number == 0 ? ACTION_READ : ACTION_RUN;
        plan->steps[i].file = step->input ? step->input->file : NULL;
        plan->shapes[i] = open_shape();
    }
    if (request->with && !request->after) {
        return REPORT(problems, NOWHERE,
                      "--with needs --after, to say which step's table the file stands for");
    }
    check_input_arguments(request->inputs, problems);
    FOR_EACH (input, request->inputs)
        replace_input(plan, *input, problems);
    for (size_t i = 0; i < count; i++)
        if (plan->steps[i].file)
            list_files(plan, i, problems->arena);
    FOR_EACH (file, job->included)
        *LIST_PUSH(problems->arena, plan->files) = *file;
    if (job->fixes)
        load_fixes(plan, problems);
    if (request->remakes)
        plan_remaking(plan);
    if (request->after)
        TRY(plan->after != NO_STEP && plan_resume(plan, problems));

    for (size_t i = 0; i < count; i++)
        if (plan->steps[i].action == ACTION_READ)
            open_table(plan, i, problems);
    bool *is_read = ARENA_NEW(problems->arena, bool, count);
    check_steps(plan, is_read, problems);

    if (!problems->count)
        report_idle_inputs(plan, is_read, problems->arena);
    return problems->count == 0;
}
