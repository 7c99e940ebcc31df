/* Follows each edit back through the steps that only passed its cell on. A step's binding says
 * which columns those are, and its origins say which row. The steps are taken from the last to the
 * first, so that each sees all of its edits at once. */
#include "pipeline/tools/fix/recorder.h"

#include "pipeline/engine/plan.h"

#define SEVERAL_ROWS UINT64_MAX

static const struct binding *binding_of(struct recorder *recorder, size_t step) {
    const struct snapshot *saved = recorder->saved;
    struct bound_step *bound = &recorder->bound[step];
    struct problems problems = {.arena = recorder->arena, .is_trial = true};
    if (!bound->binding.arena) {
        struct shape *shapes = ARENA_NEW(recorder->arena, struct shape, step);
        for (size_t i = 0; i < step; i++)
            shapes[i] = saved->steps[i].record
                            ? (struct shape){.columns = saved->steps[i].record->columns}
                            : open_shape();
        bind_step(bound, &(struct plan){.job = saved->job, .memory = SIZE_MAX}, step, shapes,
                  &problems);
    }
    bound->output.columns = columns_indexed(recorder->arena, bound->output.columns);
    if (bound->binding_digest.hex[0])
        return &bound->binding;
    error_set(recorder->error, "cannot tell where the cells of step %zu (%s) come from",
              saved->job->steps.items[step].number, saved->job->steps.items[step].id);
    if (problems.count)
        error_detail(recorder->error, "%s", problems.kept.items[0]->message);
    error_hint(recorder->error, "Run the job, and make the edit in the new run.");
    return NULL;
}

/* What is said of each kind of edit at a step, once. */
enum remark {
    REMARK_PASSED_ON,
    REMARK_SHARED,
    REMARK_MERGED,
    REMARK_SIBLINGS,
    REMARK_ROWS,
    REMARKS,
};

struct tracer {
    struct recorder *recorder;
    struct arena *arena;
    struct snapshot *saved;
    size_t step;
    const struct snapshot_step *own;
    const struct binding *binding;
    struct columns columns; /* of its output, as it lays them out */
    edit_list *edits;
    edit_list staying;
    string_list *notes;
    bool has_said[REMARKS];

    struct number_map origins; /* by a row and an input: its row there, or SEVERAL_ROWS */
    struct number_map merged;  /* by a row: how many origins it has */
    struct number_map uses;    /* by a step and its row: how many rows here come from that */
};

static const char *step_in_words(const struct tracer *tracer, size_t step) {
    const struct step *own = &tracer->saved->job->steps.items[step];
    return own->number ? arena_format(tracer->arena, "step %zu (%s)", own->number, own->id)
           : step      ? arena_format(tracer->arena, "the input \"%s\"", own->id)
                       : "the input";
}

__attribute__((format(printf, 4, 5))) static void
say(struct tracer *tracer, const struct edit *edit, enum remark remark, const char *format, ...) {
    if (!tracer->notes || edit->is_undo || tracer->has_said[remark])
        return;
    tracer->has_said[remark] = true;
    va_list arguments;
    va_start(arguments, format);
    *LIST_PUSH(tracer->arena, *tracer->notes) = arena_vformat(tracer->arena, format, arguments);
    va_end(arguments);
}

static bool load_origins(struct tracer *tracer) {
    SCOPED(arena) reading = {0};
    struct row_cursor links =
        step_notes(&reading, tracer->own->record, NOTE_ORIGINS, tracer->recorder->error);
    while (cursor_next(&links)) {
        uint64_t input = note_number(links.row, ORIGIN_INPUT);
        uint64_t from = note_number(links.row, ORIGIN_ROW);
        uint64_t *origin =
            map_at(&tracer->origins, tracer->arena, hash_pair(row_number(links.row), input));
        *origin = *origin ? SEVERAL_ROWS : from;
        ++*map_at(&tracer->merged, tracer->arena, row_number(links.row));
        ++*map_at(&tracer->uses, tracer->arena,
                  hash_pair(snapshot_input(tracer->saved, tracer->step, input), from));
    }
    return !links.has_failed;
}

/* ---- Cells ---- */

/* The cell of an earlier table that one here is a copy of. */
struct cell_source {
    size_t step; /* NO_STEP if there is none */
    uint64_t row;
    struct text column;
    uint64_t copies; /* that this step makes of it */
};

static struct cell_source source_in(const struct tracer *tracer, uint64_t row, size_t input,
                                    const struct output_column *column) {
    struct cell_source source = {snapshot_input(tracer->saved, tracer->step, input), row,
                                 .copies = 1};
    if (input || tracer->binding->renumbers) {
        source.row = map_get(&tracer->origins, hash_pair(row, input));
        source.copies = map_get(&tracer->uses, hash_pair(source.step, source.row));
    }
    size_t at = column->at;
    struct error absent;
    struct columns columns = source.step == NO_STEP
                                 ? (struct columns){0}
                                 : tracer->saved->steps[source.step].record->columns;
    if (!source.row || source.row == SEVERAL_ROWS || !columns.count ||
        (column->is_carried && !columns_find(columns, column->name, &at, &absent)) || !at ||
        at >= columns.count)
        return (struct cell_source){.step = NO_STEP};
    source.column = columns.names[at];
    return source;
}

static struct cell_source source_of(const struct tracer *tracer, const struct edit *edit) {
    struct cell_source source = {.step = NO_STEP};
    size_t at;
    if (map_get(&tracer->own->added, edit->row) ||
        !columns_find_exactly(tracer->columns, edit->cell.column, &at))
        return source;
    const struct output_column *column = &tracer->binding->layout.items[at];
    if (column->source != FROM_RESULT)
        return source_in(tracer, edit->row, column->source == FROM_OTHER, column);
    for (size_t i = 0;
         column->is_carried && source.step == NO_STEP && i < tracer->own->record->inputs.count; i++)
        source = source_in(tracer, edit->row, i, column);
    return source;
}

/* Equal for edits that would give one cell of an earlier table the same value. */
static uint64_t effect_on(struct cell_source source, const struct edit *edit) {
    return hash_pair(hash_pair(hash_pair(source.step, source.row), hash_quickly(source.column)),
                     hash_quickly(edit->cell.value));
}

static void say_what_stays(struct tracer *tracer, const struct edit *edit,
                           struct cell_source source) {
    const char *step = step_in_words(tracer, tracer->step);
    const char *column = QUOTED(edit->cell.column);
    uint64_t merged = map_get(&tracer->merged, edit->row);
    if (map_get(&tracer->own->added, edit->row))
        return;
    if (source.step != NO_STEP)
        say(tracer, edit, REMARK_SHARED,
            "One cell of %s gave %s to %" PRIu64
            " rows of %s, and not all were edited alike. So it is corrected only "
            "there: that cell, the other rows and what was worked out before will not follow.",
            step_in_words(tracer, source.step), column, source.copies, step);
    else if (tracer->binding->renumbers)
        say(tracer, edit, REMARK_MERGED,
            "%s is corrected at %s, which made it. The row%s that it came from will not follow.",
            column, step, merged == 1 ? "" : "s");
    else if (tracer->binding->result_count > 1)
        say(tracer, edit, REMARK_SIBLINGS,
            "%s is corrected at %s, which made it. The other results of that step will not follow.",
            column, step);
}

static void trace_cells(struct tracer *tracer, edit_list edits) {
    struct number_map alike = {0};
    FOR_EACH (edit, edits)
        if (edit->kind == EDIT_SET)
            ++*map_at(&alike, tracer->arena, effect_on(source_of(tracer, edit), edit));
    FOR_EACH (edit, edits) {
        if (edit->kind != EDIT_SET)
            continue;
        struct cell_source source = source_of(tracer, edit);
        struct edit *staying = LIST_PUSH(tracer->arena, tracer->staying);
        *staying = *edit;
        if (source.step == NO_STEP || map_get(&alike, effect_on(source, edit)) < source.copies) {
            say_what_stays(tracer, edit, source);
            continue;
        }
        *LIST_PUSH(tracer->arena, tracer->edits[source.step]) =
            (struct edit){EDIT_SET,
                          source.row,
                          {source.column, edit->cell.value},
                          .is_undo = edit->is_undo,
                          .first_step = edit->first_step};
        *staying = (struct edit){EDIT_CLEAR, edit->row, edit->cell, .is_undo = true};
    }
}

/* One cell may show in several tables. A new edit of it wins over the undoing of an old one. */
static bool drop_repeats(struct tracer *tracer, edit_list *edits) {
    struct number_map places = {0};
    size_t kept = 0;
    FOR_EACH (edit, *edits) {
        uint64_t *place = edit->kind == EDIT_SET
                              ? map_at(&places, tracer->arena,
                                       hash_pair(edit->row, hash_quickly(edit->cell.column)))
                              : &(uint64_t){0};
        if (!*place) {
            edits->items[kept++] = *edit;
            *place = kept;
            continue;
        }
        struct edit *earlier = &edits->items[*place - 1];
        if (earlier->is_undo)
            *earlier = *edit;
        else if (!edit->is_undo && !text_equal(earlier->cell.value, edit->cell.value))
            return FAIL_HINT(tracer->recorder->error, "Make the two tables agree, or put one back.",
                             "one cell is edited in two tables: %s in " ROW_COLUMN " %" PRIu64
                             " of %s is to be both %s and %s",
                             QUOTED(edit->cell.column), edit->row,
                             step_in_words(tracer, tracer->step), QUOTED(earlier->cell.value),
                             QUOTED(edit->cell.value));
    }
    edits->count = kept;
    return true;
}

/* ---- Rows ---- */

static void say_row_stays(struct tracer *tracer, const struct edit *edit) {
    say(tracer, edit, REMARK_ROWS,
        "Rows are added or removed at %s. What that step and earlier ones work out or check will "
        "not follow.",
        step_in_words(tracer, tracer->step));
}

static bool was_added_before(const struct snapshot *saved, size_t step, uint64_t row) {
    while (!map_get(&saved->steps[step].added, row) && !saved->steps[step].record->renumbers &&
           (step = snapshot_input(saved, step, 0)) != NO_STEP)
        if (map_get(&saved->steps[step].added, row))
            return true;
    return false;
}

/* Whether a new row can go before a step and come out as it was typed, but for results that were
 * left blank. If so, its cells get the names that they have there. */
static bool pass_new_row(struct recorder *recorder, size_t step, struct edit *edit) {
    const struct stage *stage = recorder->saved->job->steps.items[step].stage;
    const struct binding *binding = stage ? binding_of(recorder, step) : NULL;
    TRY(binding && snapshot_input(recorder->saved, step, 0) != NO_STEP);
    if (stage->is_check)
        return true;
    TRY((stage_works_by_row(stage) || stage->key) && !binding->renumbers && !binding->drop_rule &&
        !map_get(&recorder->saved->steps[step].added, edit->row));
    struct columns columns = recorder->bound[step].output.columns;
    named_cells cells = {0};
    FOR_EACH (cell, edit->cells) {
        size_t at;
        TRY(columns_find_exactly(columns, cell->column, &at) &&
            binding->layout.items[at].source == FROM_ROW);
        *LIST_PUSH(recorder->arena, cells) = (struct named_cell){
            binding->input->columns.names[binding->layout.items[at].at], cell->value};
    }
    edit->cells = cells;
    return true;
}

/* It goes back only as far as that gets it checked or sorted, or gets it its results. */
static bool gains_by_passing(struct recorder *recorder, size_t step, struct edit edit) {
    for (; pass_new_row(recorder, step, &edit); step = snapshot_input(recorder->saved, step, 0)) {
        const struct stage *stage = recorder->saved->job->steps.items[step].stage;
        if (stage->is_check || stage->key || recorder->bound[step].binding.result_count)
            return true;
    }
    return false;
}

/* Rows that follow each other stay together. */
static size_t trace_new_rows(struct tracer *tracer, edit_list edits, size_t first, size_t input) {
    edit_list passed = {0};
    bool passes = input != NO_STEP;
    size_t end = first;
    do {
        *LIST_PUSH(tracer->arena, passed) = edits.items[end];
        passes = passes && gains_by_passing(tracer->recorder, tracer->step, edits.items[end]) &&
                 pass_new_row(tracer->recorder, tracer->step, &passed.items[end - first]);
    } while (++end < edits.count && edits.items[end].kind == edits.items[first].kind &&
             edits.items[end].follows_new);
    for (size_t i = first; i < end; i++)
        *LIST_PUSH(tracer->arena, *(passes ? &tracer->edits[input] : &tracer->staying)) =
            passes ? passed.items[i - first] : edits.items[i];
    if (!passes)
        say_row_stays(tracer, &edits.items[first]);
    return end;
}

static void trace_rows(struct tracer *tracer, edit_list edits) {
    size_t input =
        tracer->binding->renumbers ? NO_STEP : snapshot_input(tracer->saved, tracer->step, 0);
    bool is_check = tracer->saved->job->steps.items[tracer->step].stage->is_check;
    edit_list rows = {0};
    FOR_EACH (edit, edits)
        if (edit->kind != EDIT_SET)
            *LIST_PUSH(tracer->arena, rows) = *edit;
    for (size_t i = 0; i < rows.count;) {
        struct edit *edit = &rows.items[i];
        if (edit->kind == EDIT_ADD || edit->kind == EDIT_TAKE_BACK) {
            i = trace_new_rows(tracer, rows, i, input);
            continue;
        }
        bool passes = input != NO_STEP &&
                      (is_check || was_added_before(tracer->saved, tracer->step, edit->row));
        *LIST_PUSH(tracer->arena, *(passes ? &tracer->edits[input] : &tracer->staying)) =
            rows.items[i++];
        if (!passes && !map_get(&tracer->own->added, edit->row))
            say_row_stays(tracer, edit);
    }
}

/* ---- The steps ---- */

static bool trace_step(struct tracer *tracer) {
    struct recorder *recorder = tracer->recorder;
    edit_list *edits = &tracer->edits[tracer->step];
    TRY(snapshot_ready(tracer->saved, tracer->step, recorder->error) &&
        drop_repeats(tracer, edits));
    if (tracer->own->record->number) {
        TRY((tracer->binding = binding_of(recorder, tracer->step)) && load_origins(tracer));
        tracer->columns = recorder->bound[tracer->step].output.columns;
        trace_cells(tracer, *edits);
        trace_rows(tracer, *edits);
        *edits = tracer->staying;
    }
    FOR_EACH (edit, *edits)
        if (edit->first_step != tracer->step && (edit->kind == EDIT_SET || edit->kind == EDIT_ADD))
            say(tracer, edit, REMARK_PASSED_ON,
                "%s edited in the table of %s is recorded at %s, so that all that comes after is "
                "worked out again.",
                edit->kind == EDIT_SET
                    ? arena_format(tracer->arena, "The %s that was", QUOTED(edit->cell.column))
                    : "The new row that was",
                step_in_words(tracer, edit->first_step), step_in_words(tracer, tracer->step));
    return true;
}

bool edits_trace(edit_list *edits, struct recorder *recorder, string_list *notes) {
    size_t count = recorder->saved->job->steps.count;
    for (size_t step = 0; step < count; step++)
        FOR_EACH (edit, edits[step])
            edit->first_step = step;
    for (size_t step = count; step-- > 0;)
        TRY(!edits[step].count ||
            trace_step(&(struct tracer){recorder, recorder->arena, recorder->saved, step,
                                        &recorder->saved->steps[step], .edits = edits,
                                        .notes = notes}));
    return true;
}

/* ---- What else a step's place in the job settles ---- */

/* A key lasts as long as the rows do, and its columns are passed on. */
bool stated_key(text_list *key, struct recorder *recorder, size_t step) {
    *key = (text_list){0};
    if (recorder->in_job[step] != NO_STEP)
        FOR_EACH (column, recorder->job.steps.items[recorder->in_job[step]].key)
            *LIST_PUSH(recorder->arena, *key) = column->name;
    size_t input = snapshot_input(recorder->saved, step, 0);
    text_list earlier;
    if (key->count || input == NO_STEP || recorder->saved->steps[step].record->renumbers)
        return true;
    TRY(stated_key(&earlier, recorder, input));
    const struct binding *binding = earlier.count ? binding_of(recorder, step) : NULL;
    TRY(binding || !earlier.count);
    struct error absent;
    for (size_t i = 0, at;
         i < earlier.count && columns_find(binding->input->columns, earlier.items[i], &at, &absent);
         i++)
        FOR_EACH (column, binding->layout)
            if (column->source == FROM_ROW && column->at == at)
                *LIST_PUSH(recorder->arena, *key) = column->name;
    key->count = key->count == earlier.count ? key->count : 0;
    return true;
}

/* With --input and no --set, the defaults did not choose the file. */
static bool check_was_chosen(const struct recorder *recorder, size_t step) {
    const struct step_record *record = recorder->saved->steps[step].record;
    const struct input *input = recorder->saved->job->steps.items[step].input;
    if (!record->parameters.count || record->is_edited || !record->source || !input->file ||
        flags_set_parameters(recorder->saved->run.flags) ||
        text_equal(path_name(record->source), path_name(input->file)))
        return true;
    return FAIL_HINT(
        recorder->error,
        "Run the job with --set for that file, and make the edit there. Or give --always.",
        "%s read %s by --input, so nothing says for which params its edits hold",
        recorder->saved->run.folder, record->source);
}

/* A total does not show which rows it is of, so there the parameters of a filter count too. */
bool parameters_of_inputs(named_cells *when, const struct recorder *recorder, size_t step) {
    enum {
        UNREAD,
        READ,
        SUMMED_UP
    };
    const struct snapshot *saved = recorder->saved;
    char *uses = ARENA_NEW(recorder->arena, char, step + 1);
    struct text_set *used = text_set_in(recorder->arena);
    uses[step] = READ;
    for (size_t i = step + 1; i-- > 0;) {
        const struct step_record *record = uses[i] ? saved->steps[i].record : NULL;
        if (!record)
            continue;
        TRY(record->number || check_was_chosen(recorder, i));
        for (size_t j = 0, input; j < record->inputs.count; j++)
            if ((input = snapshot_input(saved, i, j)) != NO_STEP && uses[input] != SUMMED_UP)
                uses[input] = (char)(step_sums_up(record) ? SUMMED_UP : uses[i]);
        FOR_EACH (parameter, record->parameters)
            if (!record->number || (record->drop_rule && uses[i] == SUMMED_UP))
                text_set_add(used, text_of(*parameter));
    }
    FOR_EACH (parameter, saved->run.parameters) {
        struct named_cell cell = {.value = text_of(*parameter)};
        if (text_set_has(used, cell.value) && text_split(&cell.value, TEXT("="), &cell.column))
            *LIST_PUSH(recorder->arena, *when) = cell;
    }
    return true;
}
