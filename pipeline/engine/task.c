#include "pipeline/engine/task.h"

#include "pipeline/data/formats/saved/saved_table.h"
#include "pipeline/data/runs/step_files.h"

static bool open_file(const struct task *task, struct draft *draft, const char *role,
                      struct error *error) {
    if (task->allowance) {
        draft_hold(draft, task->allowance);
        return true;
    }
    SCOPED(arena) arena = {0};
    const char *path =
        path_join(&arena, task->record.folder, step_file_name(&arena, &task->record, role));
    cleanup_add(path);
    return draft_open(draft, path, error);
}

static bool has_stage_running(const struct task *task) {
    return task->action == ACTION_RUN;
}

/* As late as can be, since a stage may add columns until its first row. */
static struct columns output_columns(struct task *task) {
    return has_stage_running(task) ? binding_columns(&task->bound.binding) : task->gives->columns;
}

static bool open_table(struct task *task, struct error *error) {
    return draft_is_open(&task->table.draft) ||
           (open_file(task, &task->table.draft,
                      task_awaits_corrections(task) ? ROLE_UNCORRECTED : ROLE_TABLE, error) &&
            sink_start(&task->table, &saved_table_writer, output_columns(task), error));
}

static bool open_notes(struct task *task, enum note_kind kind, struct error *error) {
    struct draft *draft = &task->notes[kind];
    return draft_is_open(draft) || (open_file(task, draft, note_forms[kind].role, error) &&
                                    draft_append(draft, text_of(note_forms[kind].header), error));
}

/* With no more links, it saves the last of them. */
static bool save_origins(struct task *task, struct text links, struct error *error) {
    return draft_append(&task->notes[NOTE_ORIGINS],
                        origins_pack(&task->origins, links, !links.size), error);
}

bool task_claim(struct task *task, const struct batch *rows, const struct buffer notes[NOTE_KINDS],
                struct shipment *shipment, struct error *error) {
    *shipment = (struct shipment){.room = shipment->room};
    for (enum note_kind kind = 0; kind < NOTE_KINDS; kind++)
        if (notes[kind].size && kind == NOTE_ORIGINS)
            TRY(open_notes(task, kind, error) &&
                save_origins(task, buffer_text(&notes[kind]), error));
        else if (notes[kind].size)
            TRY(open_notes(task, kind, error) &&
                draft_claim(&task->notes[kind], buffer_text(&notes[kind]), &shipment->notes[kind],
                            error));
    if (!rows || !rows->rows)
        return true;
    task->record.rows += rows->rows;
    return open_table(task, error) &&
           sink_claim(&task->table, rows, &shipment->room, &shipment->table, error);
}

bool task_ship(const struct task *task, const struct shipment *shipment, struct error *error) {
    for (size_t kind = 0; kind < NOTE_KINDS; kind++)
        TRY(draft_fill(&task->notes[kind], shipment->notes[kind], error));
    return draft_fill(&task->table.draft, shipment->table, error);
}

static void record_columns(struct task *task, struct arena *arena) {
    struct step_record *record = &task->record;
    record->columns = columns_copy(arena, output_columns(task));
    if (!has_stage_running(task))
        return;
    const struct binding *binding = &task->bound.binding;
    for (size_t i = 0; i < record->columns.count; i++)
        if (binding->layout.items[i].source != FROM_ROW)
            *LIST_PUSH(arena, record->results) = record->columns.names[i];
    record->renumbers = binding->renumbers;
    record->drop_rule =
        binding->drop_rule ? arena_string(arena, text_of(binding->drop_rule)) : NULL;
}

void task_sum_up(struct task *task, struct arena *arena) {
    if (task->action != ACTION_CORRECT)
        record_columns(task, arena);
    if (!has_stage_running(task))
        diagnostics_add(arena, &task->record.diagnostics, source_sum_up(task->gives).diagnostics,
                        NULL);
    if (has_stage_running(task) || task_checks_types(task))
        workspace_diagnose(&task->workspace, arena, &task->record.diagnostics);
    task->record.is_check = has_stage_running(task) && task->step->stage->is_check;
    task->record.failures = task->workspace.failures;
    task->record.differs = task->workspace.differs;
}

static bool publish_file(struct task *task, struct draft *draft, const char *role,
                         struct arena *arena, struct error *error) {
    struct saved_file file = {.role = role,
                              .name = step_file_name(arena, &task->record, role),
                              .hash = hasher_digest(draft->hasher),
                              .size = draft->size,
                              .state = FILE_INTACT};
    if (task->allowance)
        file.held = draft_keep(draft, arena);
    else
        TRY(draft_publish(draft, NULL, error));
    *LIST_PUSH(arena, task->record.files) = file;
    return true;
}

static bool save_file(struct task *task, const char *role, struct text bytes, struct arena *arena,
                      struct error *error) {
    struct draft draft = {0};
    bool ok = open_file(task, &draft, role, error) && draft_append(&draft, bytes, error) &&
              publish_file(task, &draft, role, arena, error);
    draft_discard(&draft);
    return ok;
}

static bool is_as_expected(struct arena *scratch, struct text text, struct text expect) {
    return !expect.data || text_equal(unicode_fold(scratch, text, FOLD_CASE | FOLD_SPACES),
                                      unicode_fold(scratch, expect, FOLD_CASE | FOLD_SPACES));
}

static bool publish_messages(struct task *task, struct arena *arena, struct error *error) {
    struct buffer lines = buffer_in(&task->arena);
    FOR_EACH (draft, task->workspace.messages) {
        struct text text = arena_text(arena, buffer_text(&draft->text));
        *LIST_PUSH(arena, task->record.messages) = (struct message){
            .label = arena_text(arena, draft->label),
            .text = text,
            .expect = draft->expect.data ? arena_text(arena, draft->expect) : draft->expect,
            .is_unexpected = !is_as_expected(&task->arena, text, draft->expect),
        };
        buffer_add(&lines, text);
        buffer_add_byte(&lines, '\n');
    }
    return save_file(task, ROLE_MESSAGES, buffer_text(&lines), arena, error);
}

bool task_publish(struct task *task, struct arena *arena, struct error *error) {
    if (has_stage_running(task) && task->step->stage->gives_messages)
        TRY(publish_messages(task, arena, error));
    else
        TRY(open_table(task, error) &&
            publish_file(task, &task->table.draft, ROLE_TABLE, arena, error));
    TRY(!draft_is_open(&task->uncorrected) ||
        publish_file(task, &task->uncorrected, ROLE_UNCORRECTED, arena, error));
    FOR_EACH (attachment, task->workspace.attachments)
        TRY(save_file(task, attachment->extension, attachment->bytes, arena, error));
    TRY(!draft_is_open(&task->notes[NOTE_ORIGINS]) || save_origins(task, TEXT(""), error));
    for (size_t kind = 0; kind < NOTE_KINDS; kind++)
        if (draft_is_open(&task->notes[kind]))
            TRY(publish_file(task, &task->notes[kind], note_forms[kind].role, arena, error));
    return true;
}

static bool read_back(struct task *task, const struct draft *draft, struct source **rows,
                      struct error *error) {
    struct feed feed;
    return draft_read_back(draft, &feed, &task->arena, error) &&
           saved_table_open(rows, &task->arena, &feed, error);
}

/* An added row must not pass for one that the step dropped. */
static bool find_last_dropped(struct task *task, uint64_t *last, struct error *error) {
    struct row_cursor dropped = cursor_over(NULL, &task->arena, error);
    TRY(!draft_is_open(&task->notes[NOTE_DROPPED]) ||
        read_back(task, &task->notes[NOTE_DROPPED], &dropped.source, error));
    while (cursor_next(&dropped))
        *last = MAX(*last, row_number(dropped.row));
    return !dropped.has_failed;
}

bool task_turn_to_corrections(struct task *task, struct arena *arena, struct error *error) {
    struct step_record *record = &task->record;
    struct fixing fixing = {task->planned->fixes, task->action == ACTION_STAND_IN,
                            task->planned->made, .note = buffer_in(&task->arena)};
    TRY(open_table(task, error));
    task->uncorrected = task->table.draft;
    task->table = (struct sink){0};
    task->action = ACTION_CORRECT;
    task->keyed = NULL;
    task->workspace.is_out_of_memory = false;
    sorter_free(task->sorter);
    task->sorter = NULL;
    record->rows = 0;

    struct source *rows[2];
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        TRY(read_back(task, &task->uncorrected, &rows[i], error));
    TRY(find_last_dropped(task, &fixing.last_number, error) &&
        fixes_apply(&task->gives, &task->arena, &fixing, rows[0], rows[1], error));
    diagnostics_add(arena, &record->diagnostics, fixing.diagnostics, NULL);
    FOR_EACH (remark, fixing.remarks)
        LIST_FORMAT(arena, record->remarks, "%s", *remark);
    return !fixing.note.size ||
           (open_notes(task, NOTE_FIXED, error) &&
            draft_append(&task->notes[NOTE_FIXED], buffer_text(&fixing.note), error));
}

void task_release(struct task *task) {
    draft_discard(&task->table.draft);
    draft_discard(&task->uncorrected);
    for (size_t kind = 0; kind < NOTE_KINDS; kind++)
        draft_discard(&task->notes[kind]);
    sorter_free(task->sorter);
    task->sorter = NULL;
    task->gives = NULL;
    task->keyed = NULL;
    origins_packer_free(&task->origins);
    workspace_close(&task->workspace);
    arena_free(&task->arena);
}

bool failure_from_stage(struct failure *failure, const struct workspace *workspace) {
    const struct fault *fault = &workspace->fault;
    if (fault->has_column)
        error_prefix(&failure->error, "column %s is %s: ", QUOTED(fault->column),
                     QUOTED(fault->value));
    failure->has_row = fault->has_row;
    failure->input = fault->input;
    failure->row = fault->row;
    failure->column = fault->has_column ? fault->column : NO_TEXT;
    return false;
}
