/* Which corrections a run has, and at which steps. */
#include "pipeline/engine/plan.h"

#include "pipeline/data/runs/history.h"

/* The file of a job that names none: the one beside it, or the one that its last run had or missed.
 */
static const char *find_unnamed_file(const struct plan *plan, struct arena *arena) {
    const struct job *job = plan->job;
    const char *file = job_fixes_file(arena, job);
    struct history history;
    struct error unlisted; /* the run will say it */
    if (path_exists(file) ||
        !history_open(&history, arena, plan_out(plan), job->name, job->path, &unlisted) ||
        !history_newest(&history))
        return file;
    FOR_EACH (step, history_newest(&history)->steps)
        if (step->fixes.hex[0])
            return step->fixes_file;
    FOR_EACH (doubt, history_newest(&history)->diagnostics)
        if (doubt->cell && diagnostic_kind_named(text_of(doubt->id ? doubt->id : "")) ==
                               &diagnostic_kinds[ABOUT_CORRECTION])
            return doubt->cell;
    return file;
}

static void doubt_if_unnamed(struct plan *plan, struct arena *arena) {
    const char *file = find_unnamed_file(plan, arena);
    struct fixes fixes;
    struct error unread; /* it may still be meant */
    if (!path_is_file(file) || (fixes_load(&fixes, arena, file, &unread) && !fixes.all.count))
        return;
    *LIST_PUSH(arena, plan->files) = file;
    struct diagnostic *doubt =
        diagnose(arena, &plan->diagnostics, ABOUT_CORRECTION,
                 "the job does not name %s, so none of its corrections is applied", file);
    doubt->cell = file;
    doubt->remedy =
        arena_format(arena, "add fixes: %s, or move that file away",
                     yaml_spelling(arena, text_of(path_relative(arena, plan->job->folder, file))));
}

static bool assign(struct plan *plan, const struct fix *fix, string_list parameters,
                   struct arena *arena, struct error *error) {
    bool is_in_reach = true;
    size_t index;
    TRY(plan->request->fixes || fix_is_in_reach(fix, parameters, &is_in_reach, error));
    plan->fixes_out_of_reach += !is_in_reach;
    if (!is_in_reach)
        return true;
    TRY(job_find_corrected(plan->job, fix->step, &index, error));
    plan->steps[index].fixes.file = plan->fixes.file;
    *LIST_PUSH(arena, plan->steps[index].fixes.all) = *fix;
    return true;
}

/* Nothing says which month another file is of. */
static void doubt_if_reach_is_unknown(struct plan *plan, struct arena *arena) {
    const struct job *job = plan->job;
    for (size_t i = 0;
         plan->fixes_out_of_reach && !flags_set_parameters(job->flags) && i < job->steps.count; i++)
        if (plan_overrides_input(plan, i) && job->steps.items[i].parameters &&
            !(job->steps.items[i].input->file &&
              path_is_same_file(plan->steps[i].file, job->steps.items[i].input->file)))
            diagnose(arena, &plan->diagnostics, ABOUT_CORRECTION,
                     "some corrections are for other params, and --input %s does not say which it "
                     "is for",
                     plan->steps[i].file)
                ->remedy = "give those with --set";
}

void plan_corrections(struct plan *plan, struct problems *problems) {
    const struct job *job = plan->job;
    struct arena *arena = problems->arena;
    struct error error;
    if (plan->request->fixes) {
        plan->fixes = *plan->request->fixes;
    } else if (job->fixes) {
        *LIST_PUSH(arena, plan->files) = job->fixes;
        if (!fixes_load(&plan->fixes, arena, job->fixes, &error)) {
            problems_add(problems, &error, path_exists(job->fixes) ? NOWHERE : job->fixes_place);
            return;
        }
    } else if (job->root->kind == NODE_MAP) {
        doubt_if_unnamed(plan, arena);
    }
    string_list parameters = job_parameters(arena, job, UINT64_MAX);
    FOR_EACH (fix, plan->fixes.all)
        if (!assign(plan, fix, parameters, arena, &error)) {
            error_prefix(&error, "%s:%zu: ", plan->fixes.file, fix->line);
            problems_add(problems, &error, NOWHERE);
        }
    doubt_if_reach_is_unknown(plan, arena);
}

/* Whoever has corrected one of the row's results too has seen to that. */
void plan_check_corrections(struct plan *plan, size_t index, const struct binding *binding) {
    const struct fixes *fixes = &plan->steps[index].fixes;
    if (!fixes->all.count || binding->renumbers || !binding->result_count)
        return;
    SCOPED(arena) scratch = {0};
    struct columns columns = columns_indexed(&scratch, plan->shapes[index].columns);
    bool *is_read = ARENA_NEW(&scratch, bool, binding->input->columns.count);
    FOR_EACH (column, binding->found)
        is_read[column->at] = true;
    struct text_set *seen_to = text_set_in(&scratch);
    LIST(const struct fix *) late = {0};
    struct error absent; /* applying it will say so */
    FOR_EACH (fix, fixes->all) {
        size_t at;
        if (fix->action != FIX_CHANGE ||
            !columns_find(columns, fix->old.items->column, &at, &absent) ||
            at >= binding->layout.count)
            continue;
        const struct output_column *column = &binding->layout.items[at];
        if (column->source == FROM_RESULT)
            text_set_add(seen_to, fix_key_text(&scratch, fix->key));
        else if (column->source == FROM_ROW && is_read[column->at])
            *LIST_PUSH(&scratch, late) = fix;
    }
    FOR_EACH (fix, late) {
        if (text_set_has(seen_to, fix_key_text(&scratch, (*fix)->key)))
            continue;
        const struct step *step = &plan->job->steps.items[index];
        diagnose(
            binding->arena, &plan->diagnostics, ABOUT_CORRECTION,
            "%s:%zu: %s is corrected only after step %zu (%s) has worked out its result from it",
            path_name(fixes->file).data, (*fix)->line, QUOTED((*fix)->old.items->column),
            step->number, step->id)
            ->remedy = "remove that line, make the edit again, and record it with decant fix";
        return;
    }
}
