#include "pipeline/engine/plan.h"

#include "pipeline/data/formats/saved/saved_table.h"
#include "pipeline/data/runs/step_files.h"

/* ---- Checking the steps ---- */

static void check_key(const struct step *step, const struct shape *output,
                      struct problems *problems) {
    struct error error;
    FOR_EACH (column, step->key)
        if (!shape_may_have(output, column->name) &&
            !columns_find(output->columns, column->name, &(size_t){0}, &error))
            problems_add(problems, &error, column->place);
}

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
        if (runs) {
            plan->shapes[i] = bound.output;
            check_key(&plan->job->steps.items[i], &bound.output, problems);
            plan_check_corrections(plan, i, &bound.binding);
        }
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
    bool is_input = plan->steps[trial->index].action == ACTION_READ;
    if (is_input)
        columns =
            input_typed(plan->job->steps.items[trial->index].input, plan->job->conventions.comma,
                        &(struct source){.columns = columns}, NULL, &problems);
    shapes[trial->index] = (struct shape){.columns = columns};
    for (size_t i = 0; i < count; i++) {
        if (!plan->job->steps.items[i].number || (!is_input && plan->steps[i].action != ACTION_RUN))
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

/* The runs of another job may be meant, by a pattern that spells out the way to them. */
static bool is_own_file(const void *caller, const char *pattern, const char *path) {
    const struct plan *plan = caller;
    SCOPED(arena) arena = {0};
    if (text_ends_with(text_of(path), TEXT(FIXES_ENDING)) || path_has_extension(path, ".part") ||
        path_is_same_file(path, plan->job->path) ||
        (plan->job->fixes && path_is_same_file(path, plan->job->fixes)))
        return true;
    FOR_EACH (file, plan->job->included)
        if (path_is_same_file(path, *file))
            return true;
    const char *folder = path_real(&arena, path_folder(&arena, path));
    if (!folder || !folder_is_in_run(&arena, folder))
        return false;
    bool starts_wild = strcspn(pattern, "*?[") < strcspn(pattern, "/");
    return starts_wild ||
           path_is_within(&arena, folder, path_join(&arena, plan_out(plan), plan->job->name));
}

/* A file that is given in place of an input's many may be a pattern too. */
static void list_files(struct plan *plan, size_t index, struct arena *arena) {
    const struct input *input = plan->job->steps.items[index].input;
    struct planned_step *planned = &plan->steps[index];
    struct file_set *set = &planned->files;
    if (!input || !(input->files.patterns.count || input->options.sheets.count) || !planned->file ||
        strcmp(planned->file, "-") == 0) {
        *LIST_PUSH(arena, plan->files) = planned->file;
        return;
    }
    *set = input->files;
    if (plan_overrides_input(plan, index) || !set->patterns.count) {
        *set = (struct file_set){planned->file, .folder = ".", .source = set->source,
                                 .is_one_file = set->is_one_file, .drift = set->drift};
        *LIST_PUSH(arena, set->patterns) = planned->file;
    }
    set->is_own = is_own_file;
    set->caller = plan;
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
    options.threads = plan->request->threads;
    if (planned->table)
        return saved_table_open(&planned->source, arena, planned->table, error);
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
    if (planned->action == ACTION_READ && planned->files.patterns.count)
        return file_set_open(&planned->source, arena, &planned->files, options, error);
    if (table_open(&planned->source, &planned->feed, arena, planned->file, options, error))
        return true;
    if (strchr(planned->file, '*') && !path_exists(planned->file))
        error_hint(error,
                   "For all the files that fit a pattern, give the job input: {files: PATTERN}.");
    return false;
}

/* A table that stands in for a step's has the types that the step's had. Somebody may have typed
 * anything into it. */
static void type_table(struct plan *plan, size_t index, struct problems *problems) {
    struct planned_step *planned = &plan->steps[index];
    struct columns *columns = &planned->source->columns;
    bool stands_in = planned->action == ACTION_STAND_IN;
    bool *is_checked = ARENA_NEW(problems->arena, bool, columns->count);
    *columns = stands_in || planned->table
                   ? columns_typed_as(problems->arena, *columns, planned->table_columns)
                   : input_typed(plan->job->steps.items[index].input, plan->job->conventions.comma,
                                 planned->source, is_checked, problems);
    for (size_t at = 1; at < columns->count; at++)
        is_checked[at] = (is_checked[at] || stands_in) && column_type(*columns, at) &&
                         type_has_values(column_type(*columns, at));
    planned->is_checked = is_checked;
    plan->shapes[index] = (struct shape){.columns = *columns};
}

static void open_table(struct plan *plan, size_t index, struct problems *problems) {
    const struct step *step = &plan->job->steps.items[index];
    struct planned_step *planned = &plan->steps[index];
    bool is_input = planned->action == ACTION_READ;
    if (is_input && !step->input)
        return; /* its options have a mistake, which has been reported */
    struct header_trial trial = {plan, index};
    struct read_options options =
        is_input ? step->input->options : (struct read_options){.is_steps_table = true};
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

/* ---- The plan ---- */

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
    plan->steps[0].table = request->table;
    plan->steps[0].table_columns = request->table_columns;
    if (request->with && !request->after) {
        return REPORT(problems, NOWHERE,
                      "--with needs --after, to say which step's table the file stands for");
    }
    check_input_arguments(request->inputs, problems);
    FOR_EACH (input, request->inputs)
        replace_input(plan, *input, problems);
    plan_corrections(plan, problems);
    if (request->remakes)
        plan_remake(plan, problems);
    for (size_t i = 0; i < count; i++)
        if (plan->steps[i].file)
            list_files(plan, i, problems->arena);
    FOR_EACH (file, job->included)
        *LIST_PUSH(problems->arena, plan->files) = *file;

    if (request->after)
        TRY(plan->after != NO_STEP && plan_resume(plan, problems));

    for (size_t i = 0; i < count; i++)
        if (action_reads(plan->steps[i].action))
            open_table(plan, i, problems);
    bool *is_read = ARENA_NEW(problems->arena, bool, count);
    check_steps(plan, is_read, problems);

    if (!problems->count)
        report_idle_inputs(plan, is_read, problems->arena);
    if (!problems->count && !request->remakes)
        plan_outputs(plan, problems);
    return problems->count == 0;
}
