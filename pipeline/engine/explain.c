#include "pipeline/engine/schedule.h"

#include "pipeline/data/runs/lineage.h"

/* With the flags that would otherwise change the result. */
static const char *resume_command(const struct schedule *schedule, const char *id) {
    struct arena *arena = schedule->arena;
    const struct plan *plan = schedule->plan;
    const struct request *request = plan->request;
    struct buffer command = buffer_in(arena);
    buffer_format(&command, "decant run %s", shell_word(arena, plan->job->path));
    if (request->out)
        buffer_format(&command, " --out %s", shell_word(arena, request->out));
    FOR_EACH (flag, plan->job->flags) {
        const char *spelt = strcmp(*flag, "keep_empty_rows=true") == 0 ? "keep-empty-rows" : *flag;
        buffer_format(
            &command, " %s",
            shell_word(arena,
                       arena_format(arena, "--%s%s",
                                    strncmp(spelt, "format=", strlen("format=")) ? "" : "input-",
                                    spelt)));
    }
    for (size_t i = 1; i < plan->job->steps.count; i++) {
        const struct step *step = &plan->job->steps.items[i];
        const struct planned_step *planned = &plan->steps[i];
        if (plan_overrides_input(plan, i) && planned->action == ACTION_READ &&
            strcmp(step->id, id) != 0)
            buffer_format(&command, " --input %s",
                          shell_word(arena, arena_format(arena, "%s=%s", step->id, planned->file)));
    }
    buffer_format(&command, "%s%s --after %s", request->keep_going ? " --keep-going" : "",
                  request->allow_commands ? " --allow-commands" : "", shell_word(arena, id));
    return buffer_string(&command);
}

static const char *fix_command(const struct schedule *schedule) {
    struct arena *arena = schedule->arena;
    const char *out = schedule->plan->request->out;
    return arena_format(arena, "decant fix %s%s%s", shell_word(arena, schedule->plan->job->path),
                        out ? " --out " : "", out ? shell_word(arena, out) : "");
}

static void report_edits(const struct schedule *schedule, const struct step_record *step) {
    struct arena *arena = schedule->arena;
    FOR_EACH (file, step->files) {
        const char *path = path_join(arena, step->folder, file->name);
        if (!path_exists(path) || step_file_is_intact(step, file->role))
            continue;
        bool is_table = strcmp(file->role, ROLE_TABLE) == 0;
        if (is_table && !step_has_new_edit(step))
            continue;
        struct diagnostic *edit = diagnose(arena, &schedule->plan->diagnostics, ABOUT_EDITED,
                                           "%s was edited or damaged, and is not used", path);
        if (is_table)
            edit->message =
                arena_format(arena,
                             "%s: this run starts from the input. To keep the edit for every run: "
                             "%s. To try it once: %s --with %s",
                             edit->message, fix_command(schedule),
                             resume_command(schedule, step->id), shell_word(arena, path));
    }
}

void explain_history(const struct schedule *schedule) {
    struct arena *arena = schedule->arena;
    struct plan *plan = schedule->plan;
    struct history *history = schedule->history;
    const struct run_record *newest = history_newest(history);
    if (history->other_job && !history_run(history, 0))
        diagnose(arena, &plan->diagnostics, ABOUT_HISTORY,
                 "%s also keeps its runs in %s; give one of the two jobs a name: of its own",
                 path_relative(arena, ".", history->other_job), history->folder);
    const struct observer *observer = &plan->request->observer;
    if (plan->fixes_out_of_reach && observer->note)
        observer->note(observer->self,
                       arena_format(arena, "note: %zu of the corrections %s for other params",
                                    plan->fixes_out_of_reach,
                                    plan->fixes_out_of_reach == 1 ? "is" : "are"));
    const struct run_record *copy = history_edited_latest(history);
    if (copy)
        diagnose(arena, &plan->diagnostics, ABOUT_EDITED,
                 "%s has an edit, but is a copy and no link, so no run uses it or "
                 "replaces it; give the table to --with, or move the folder away",
                 copy->folder);

    for (size_t i = 0; newest && plan->after == NO_STEP && i < newest->steps.count; i++) {
        const struct step_record *step = &newest->steps.items[i];
        if (schedule->reuse.newest && !step_is_intact(step))
            report_edits(schedule, step);
        else if (step->is_edited && step_has_new_edit(step))
            diagnose(arena, &plan->diagnostics, ABOUT_EDITED,
                     "the last run carried on from an edited table for \"%s\", but this one "
                     "starts from the input. To keep the edit for every run: %s",
                     step->id, fix_command(schedule));
    }
}

static void point_at_row(const struct schedule *schedule, const struct task *task,
                         struct error *error) {
    struct arena *arena = schedule->arena;
    const struct failure *failure = &task->failure;
    bool is_read = action_reads(task->planned->action);
    const struct step_record *input =
        is_read ? &task->record : schedule_input_of(schedule, task, failure->input);
    schedule->record->bad_cell =
        (struct bad_cell){input->id, failure->row,
                          failure->column.data ? arena_string(arena, failure->column) : NULL};
    struct origin origin;
    if (origin_find(schedule->record, run_find_step(schedule->record, input->id), failure->row,
                    &origin))
        error_prefix(error, "%s: ", origin_in_words(arena, origin));
    if (schedule->history) {
        const char *table = path_join(arena, history_next_folder(schedule->history),
                                      step_file_name(arena, input, ROLE_TABLE));
        error_detail(error, "see " ROW_COLUMN " %" PRIu64 " of %s", failure->row, table);
        error_hint(error, "Mend the input and run again, or mend that table and carry on: %s",
                   resume_command(schedule, input->id));
    }
    if (is_read)
        error_hint(error, "To go on past such cells, add --keep-going.");
    else if (failure->input == 0)
        error_hint(
            error,
            "To go on past bad cells, add --keep-going, or give the step on_error: blank or drop.");
}

void explain_failure(const struct schedule *schedule, const struct task *task,
                     struct problems *problems) {
    FOR_EACH (problem, task->problems.kept)
        problems_add(problems, *problem, task->step->place);
    if (task->problems.count)
        return;
    struct error error = task->failure.error;
    if (!action_reads(task->planned->action))
        error_prefix(&error, "step %zu (%s): ", task->step->number, task->step->id);
    if (task->failure.has_row)
        point_at_row(schedule, task, &error);
    problems_add(problems, &error, NOWHERE);
}
