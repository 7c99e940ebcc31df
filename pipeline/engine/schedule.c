#include "pipeline/engine/schedule.h"

#include "pipeline/base/threads.h"
#include "pipeline/base/version.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/engine/parts.h"

/* Each step in a pass holds a batch on each thread, and its files open. */
enum {
    LONGEST_CHAIN = 16
};

static size_t index_of(const struct schedule *schedule, const struct task *task) {
    return (size_t)(task - schedule->tasks);
}

const struct step_record *schedule_input_of(const struct schedule *schedule,
                                            const struct task *task, size_t input) {
    return &schedule->tasks[job_table_step(schedule->plan->job, task->bound.inputs.items[input])]
                .record;
}

const char *schedule_spill_folder(const struct schedule *schedule) {
    return schedule->history ? schedule->hidden_folder : scratch_folder();
}

bool schedule_need_folder(struct schedule *schedule, struct error *error) {
    return schedule->hidden_folder ||
           history_begin_run(schedule->history, &schedule->hidden_folder, error);
}

/* ---- Preparing a step ---- */

/* Binds again, now that the columns which come from the data are known. */
static void prepare_stage(struct schedule *schedule, struct task *task) {
    const struct plan *plan = schedule->plan;
    const struct step *step = task->step;
    struct step_record *record = &task->record;

    bind_step(&task->bound, plan, index_of(schedule, task), plan->shapes, &task->problems);
    plan->shapes[index_of(schedule, task)] =
        (struct shape){.columns = columns_copy(schedule->arena, task->bound.output.columns)};
    /* Against a table whose columns are not known, every name would pass, as `_row`. */
    FOR_EACH (input, task->bound.inputs)
        if (plan->shapes[job_table_step(plan->job, *input)].is_open)
            problem_at(&task->problems, step->place, "the table of \"%s\" is not there to read",
                       plan->job->steps.items[*input].id);
    task->on_error = step_on_error(step, plan->request->keep_going);

    record->options = arena_string(schedule->arena, text_of(task->bound.options));
    FOR_EACH (input, task->bound.inputs)
        *LIST_PUSH(schedule->arena, record->inputs) = plan->job->steps.items[*input].id;
    if (schedule->history)
        record->recipe = step_recipe(plan->job, step, &task->bound, task->on_error);
}

static void prepare_reading(struct schedule *schedule, struct task *task) {
    const struct planned_step *planned = task->planned;
    struct step_record *record = &task->record;
    type_check_prepare(task, schedule->plan);
    record->source = planned->source->name;
    if (task->action == ACTION_READ) {
        record->parts = source_sum_up(planned->source).parts;
        record->recipe = planned->source->form;
    }
}

/* It takes over what is known of the step. To edit one cell settles no doubt about the rest. */
static void prepare_stand_in(struct schedule *schedule, struct task *task) {
    const struct step_record *saved = task->planned->saved;
    struct step_record *record = &task->record;
    record->is_edited = true;
    record->reason = arena_format(schedule->arena, "read from %s", record->source);
    if (task->step->stage)
        *LIST_PUSH(schedule->arena, record->inputs) =
            schedule->plan->job->steps.items[task->step->from].id;
    if (!saved)
        return;
    record->options = saved->options;
    record->content = saved->content;
    record->renumbers = saved->renumbers;
    FOR_EACH (diagnostic, saved->diagnostics)
        if (diagnostic->level == LEVEL_DOUBT && task->step->stage && !schedule->plan->request->with)
            diagnostics_add(schedule->arena, &record->diagnostics, (diagnostic_list){diagnostic, 1},
                            NULL);
}

static void prepare(struct schedule *schedule, struct task *task) {
    if (task->is_prepared)
        return;
    const struct step *step = task->step;
    task->is_prepared = true;
    task->problems.arena = &task->arena;
    task->record = (struct step_record){
        .number = step->number,
        .id = step->id,
        .has_own_id = step->has_own_id,
        .stage = step->stage ? step->stage->name : INPUT_ID,
        .options = "{}",
        .parameters = job_parameters(schedule->arena, schedule->plan->job, step->parameters),
        .picture = step->stage ? step->stage->picture.name : NULL,
        .fixes = fixes_digest(&task->planned->fixes),
        .fixes_file = task->planned->fixes.file,
    };
    if (task->action == ACTION_RUN)
        prepare_stage(schedule, task);
    if (action_reads(task->action))
        prepare_reading(schedule, task);
    if (task->action == ACTION_STAND_IN)
        prepare_stand_in(schedule, task);
}

/* Once the step's inputs have ended, or the file that it reads has been hashed. */
static void set_key(const struct schedule *schedule, struct task *task, const struct digest *file) {
    if (!schedule->history || task->action == ACTION_STAND_IN ||
        task->bound.binding.is_never_reused)
        return;
    string_list parts = {0};
    *LIST_PUSH(&task->arena, parts) = decant_build;
    *LIST_PUSH(&task->arena, parts) = task->record.recipe.hex;
    *LIST_PUSH(&task->arena, parts) = file->hex;
    *LIST_PUSH(&task->arena, parts) = schedule->record->libraries;
    *LIST_PUSH(&task->arena, parts) = task->bound.binding_digest.hex;
    *LIST_PUSH(&task->arena, parts) = task->record.fixes.hex;
    *LIST_PUSH(&task->arena, parts) =
        task->record.fixes_file ? path_name(task->record.fixes_file).data : "";
    for (size_t i = 0; i < task->bound.inputs.count; i++)
        *LIST_PUSH(&task->arena, parts) =
            step_file(schedule_input_of(schedule, task, i), ROLE_TABLE)->hash.hex;
    task->record.key = digest_of_all(parts.items, parts.count);
}

/* ---- Ending a step ---- */

/* Declaring a column in the input does not reach one that a step has made since. */
static void adapt_remedy(const struct schedule *schedule, struct diagnostic *diagnostic) {
    const char *advice = diagnostic->remedy && diagnostic->column
                             ? strstr(diagnostic->remedy, "the input's columns")
                             : NULL;
    for (size_t i = schedule->record->steps.count; advice && !strstr(advice, "; but") && i-- > 0;) {
        const struct step_record *step = &schedule->record->steps.items[i];
        FOR_EACH (result, step->results)
            if (step->number && text_is(*result, diagnostic->column)) {
                diagnostic->remedy = arena_format(schedule->arena,
                                                  "%s; but step %zu (%s) set this column, so say "
                                                  "that after it, with parse or text()",
                                                  diagnostic->remedy, step->number, step->id);
                return;
            }
    }
}

/* What is allowed is no part of a result, so it is settled anew for one that is reused. */
static bool passes_strict(const struct schedule *schedule, struct task *task) {
    struct error *error = &task->failure.error;
    FOR_EACH (diagnostic, task->record.diagnostics)
        adapt_remedy(schedule, diagnostic);
    job_allow(schedule->plan->job, task->step, task->record.diagnostics);
    return !schedule->plan->request->strict ||
           diagnostics_pass_strict(task->record.diagnostics, error) ||
           (task->record.source && FAIL_WITHIN(error, "%s: ", task->record.source));
}

static void end(struct schedule *schedule, struct task *task) {
    const struct observer *observer = &schedule->plan->request->observer;
    schedule->plan->shapes[index_of(schedule, task)] =
        (struct shape){.columns = task->record.columns};
    *LIST_PUSH(schedule->arena, schedule->record->steps) = task->record;
    task->has_ended = true;
    task_release(task);
    if (observer->step_ended)
        observer->step_ended(observer->self, &task->record);
}

/* Ends a step with an earlier one's result. */
static bool adopt(struct schedule *schedule, struct task *task, const struct step_record *earlier) {
    struct step_record own = task->record;
    struct step_record *record = &task->record;
    *record = *earlier;
    record->number = own.number;
    record->id = own.id;
    record->has_own_id = own.has_own_id;
    record->diagnostics = (diagnostic_list){0};
    diagnostics_add(schedule->arena, &record->diagnostics, earlier->diagnostics, NULL);
    record->is_reused = true;
    record->recorded = earlier->is_edited ? earlier->recorded : own.recorded;
    record->reason = arena_format(schedule->arena, "from run %s",
                                  earlier->folder ? path_name(earlier->folder).data : "in memory");
    record->seconds = 0;
    if (task->action != ACTION_CARRY) {
        record->inputs = own.inputs;
        record->source = own.source;
        record->parameters = own.parameters;
        record->parts = own.parts;
        for (size_t i = 0; i < MIN(own.parts.count, earlier->parts.count); i++)
            record->parts.items[i].rows = earlier->parts.items[i].rows;
        record->fixes_file = own.fixes_file;
    } else {
        record->columns =
            schedule->plan->shapes[index_of(schedule, task)].columns; /* an old run has no types */
    }
    TRY(step_load_messages(record, schedule->arena, &task->failure.error) &&
        passes_strict(schedule, task));
    end(schedule, task);
    return true;
}

/* With --keep-going, it is for each step that needs a bad cell to blank its result. */
static bool passes_type_check(const struct schedule *schedule, struct task *task) {
    FOR_EACH (diagnostic, task->record.diagnostics)
        if (diagnostic->level == LEVEL_ERROR && schedule->plan->request->keep_going)
            diagnostic->level = LEVEL_WARNING;
    if (schedule->plan->request->keep_going)
        return passes_strict(schedule, task);
    if (type_check_verdict(task, schedule->arena))
        return true;
    task->record.key = (struct digest){0};
    return false;
}

/* For a task that has given all its rows. Unless it now turns to its corrections, the step ends. */
static bool conclude(struct schedule *schedule, struct task *task) {
    struct digest file =
        action_reads(task->action) ? source_sum_up(task->gives).content : (struct digest){0};
    if (action_reads(task->action))
        *(task->action == ACTION_READ ? &task->record.content : &task->record.recipe) = file;
    if (task->action != ACTION_CORRECT)
        set_key(schedule, task, &file);
    task_sum_up(task, schedule->arena);
    schedule->plan->shapes[index_of(schedule, task)] =
        (struct shape){.columns = task->record.columns};
    if (task_awaits_corrections(task))
        return task_turn_to_corrections(task, schedule->arena, &task->failure.error);
    TRY(passes_strict(schedule, task) && task_publish(task, schedule->arena, &task->failure.error));
    bool fits_types = passes_type_check(schedule, task);
    end(schedule, task);
    return fits_types;
}

/* ---- Running ---- */

/* An earlier result for the step, or NULL with the reason in its record. */
static const struct step_record *find_result(const struct schedule *schedule, struct task *task) {
    struct step_record *record = &task->record;
    if (task->action == ACTION_CARRY)
        return task->planned->saved;
    if (task->action == ACTION_STAND_IN)
        return NULL;
    if (task->bound.binding.is_never_reused)
        record->reason = "it does not say what it depends on";
    else if (schedule->plan->request->force)
        record->reason = "forced";
    else
        return reuse_find(&schedule->reuse, record, &record->reason);
    return NULL;
}

static bool begin(struct schedule *schedule, struct task *task) {
    if (schedule->history)
        TRY(schedule_need_folder(schedule, &task->failure.error));
    else
        task->allowance = &schedule->allowance;
    task->record.folder = schedule->hidden_folder;
    task->gives = task->planned->source;
    if (task->checked.count)
        workspace_open(&task->workspace, &task->bound.binding, ON_ERROR_FAIL, &task->failure.error);
    if (task->gives)
        return true;
    size_t count = task->bound.inputs.count;
    const struct step_record **inputs = ARENA_NEW(&task->arena, const struct step_record *, count);
    for (size_t i = 0; i < count; i++)
        inputs[i] = schedule_input_of(schedule, task, i);
    if (task->step->stage->key)
        task->sorter =
            sorter_new(schedule->memory, schedule->threads, schedule_spill_folder(schedule));
    serial_open(
        task, (struct means){schedule->memory, schedule->threads, schedule_spill_folder(schedule)});
    return serial_start(task, inputs, 4 * schedule->batch_bytes);
}

/* Whether a step can take its rows straight from the one before it. One that might be reused waits
 * for its input's hash instead, and so does a sort while another holds the memory. */
static bool joins_chain(struct schedule *schedule, struct task *task, const struct task *first) {
    const struct stage *stage = task->step->stage;
    if (task->action != ACTION_RUN || task->step->from + 1 != index_of(schedule, task) ||
        step_starts_alone(task->step) ||
        !(stage_works_by_row(stage) || ((stage->key || stage_scans(stage)) && !first->sorter)))
        return false;

    prepare(schedule, task);
    return !task->problems.count && !reuse_knows_recipe(&schedule->reuse, &task->record.recipe) &&
           !find_result(schedule, task) && begin(schedule, task);
}

static bool takes_rows_to_sort(const struct task *task) {
    return task->sorter && !task->gives;
}

static bool sort(struct task *task) {
    double start = seconds_now();
    TRY(sorter_finish(task->sorter, task->bound.output.columns, &task->gives,
                      &task->failure.error));
    task->record.seconds += seconds_now() - start;

    return true;
}

/* Returns how many of the tasks saw every row. */
static size_t pass_through(struct schedule *schedule, struct task *first, size_t count) {
    SCOPED(arena) reading = {0};
    struct source *source = first->gives ? first->gives : keyed_keys(first->keyed);
    if (!source && !step_open(&source, &reading, schedule_input_of(schedule, first, 0), ROLE_TABLE,
                              &first->failure.error))
        return 0;
    return pass_run(&(struct pass_plan){first, count, source, schedule->threads,
                                        schedule->batch_bytes, &schedule->plan->request->observer});
}

bool schedule_sort(struct schedule *schedule, struct task *task, struct source *rows,
                   struct error *error) {
    TRY(schedule_need_folder(schedule, error));
    task->bound.output.columns = rows->columns;
    task->bound.binding =
        binding_new(&task->arena, &task->bound.output, schedule->plan->job->conventions, error);
    workspace_open(&task->workspace, &task->bound.binding, ON_ERROR_FAIL, error);
    task->sorter = sorter_new(schedule->memory, schedule->threads, schedule_spill_folder(schedule));
    bool ok = pass_run(&(struct pass_plan){task, 1, rows, schedule->threads, schedule->batch_bytes,
                                           &schedule->plan->request->observer}) &&
              sort(task);
    if (!ok)
        *error = task->failure.error;
    return ok;
}

static bool finish_scanning(struct schedule *schedule, struct task *task) {
    for (;;) {
        double start = seconds_now();
        TRY(serial_finish(task));
        task->record.seconds += seconds_now() - start;
        if (!task->workspace.scans_again)
            return !keyed_keys(task->keyed) || pass_through(schedule, task, 1);
        TRY(pass_through(schedule, task, 1));
    }
}

/* A step with corrections ends a chain too, since they are made once it has all its rows. */
static bool ends_chain(const struct task *task) {
    return takes_rows_to_sort(task) || task_scans(task) || task_awaits_corrections(task);
}

/* Returns the task that failed, or NULL. A sort at the end is left holding its rows. */
static struct task *run_chain(struct schedule *schedule, struct task *first) {
    size_t most = MIN(schedule->plan->end - index_of(schedule, first), (size_t)LONGEST_CHAIN);
    size_t count = 1;
    while (count < most && !ends_chain(&first[count - 1]) &&
           joins_chain(schedule, &first[count], first))
        count++;
    size_t finished = pass_through(schedule, first, count);
    for (struct task *task = first; task < first + finished; task++)
        if (!(takes_rows_to_sort(task) ? sort(task)
                                       : (!task_scans(task) || finish_scanning(schedule, task)) &&
                                             conclude(schedule, task)))
            return task;
    return finished < count ? &first[finished] : NULL;
}

static bool run_alone(struct schedule *schedule, struct task *task, double start) {
    TRY(serial_table(task, schedule_input_of(schedule, task, 0)));
    task->record.seconds = seconds_now() - start;
    return conclude(schedule, task);
}

/* Returns the task that failed, or NULL. */
static struct task *advance(struct schedule *schedule, struct task *task) {
    if (task->gives)
        return run_chain(schedule, task);
    prepare(schedule, task);
    if (task->problems.count)
        return task;
    if (task->action != ACTION_CARRY)
        set_key(schedule, task, &schedule->input_digests[index_of(schedule, task)]);
    const struct step_record *earlier = find_result(schedule, task);
    if (earlier)
        return adopt(schedule, task, earlier) ? NULL : task;

    double start = seconds_now();
    const struct stage *stage = task->action == ACTION_RUN ? task->step->stage : NULL;
    if (!begin(schedule, task))
        return task;
    if (stage && stage->table)
        return run_alone(schedule, task, start) ? NULL : task;
    task->record.seconds = seconds_now() - start;
    return run_chain(schedule, task);
}

static bool spill_over(struct schedule *schedule, struct task *task) {
    double start = seconds_now();
    TRY(run_in_parts(schedule, task));
    task->record.seconds += seconds_now() - start;
    return conclude(schedule, task);
}

struct task *schedule_run(struct schedule *schedule) {
    for (struct task *task = schedule->tasks; task < schedule->tasks + schedule->plan->end; task++)
        while (!task->has_ended && task->action != ACTION_SKIP) {
            struct task *failed = advance(schedule, task);
            if (failed && failed->workspace.is_out_of_memory &&
                failed->bound.binding.is_divisible && spill_over(schedule, failed))
                continue;
            if (failed)
                return failed;
        }
    return NULL;
}
