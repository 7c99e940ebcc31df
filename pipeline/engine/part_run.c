/* Runs the stage on one part, and records all that it gives. */
#include "pipeline/engine/parts.h"

enum {
    RECORDED_AT_ONCE = 64 * KIB
};

struct part_run {
    struct division *division;
    size_t part;
    struct task task; /* of its own, which has no files */
    struct table other;
    struct buffer other_positions;
    uint64_t key; /* of the record being made */
    struct buffer deeds;
    struct buffer records;
    struct buffer births; /* the position at which each row got its number */
    bool is_told[DIAGNOSTICS];
    size_t kinds_told;
    size_t witnesses_told;
    bool is_finishing;
    bool has_failed; /* to write */
};

static uint64_t number_at(const struct buffer *numbers, size_t index) {
    uint64_t number;
    memcpy(&number, numbers->data + index * sizeof number, sizeof number);
    return number;
}

#define BYTES_OF(object) ((struct text){(const char *)&(object), sizeof(object)})

/* ---- Recording ---- */

static void add_deed(struct part_run *run, int deed, struct text first, struct text rest) {
    uint32_t size = (uint32_t)(first.size + rest.size);
    buffer_add_byte(&run->deeds, deed);
    buffer_add(&run->deeds, BYTES_OF(size));
    buffer_add(&run->deeds, first);
    buffer_add(&run->deeds, rest);
}

static bool save_records(struct part_run *run) {
    struct error error;
    run->has_failed = run->has_failed || !spill_append(&run->division->records, run->part,
                                                       buffer_text(&run->records), &error);
    if (run->has_failed && run->records.size)
        division_fail(run->division, &error);
    run->records.size = 0;
    return !run->has_failed;
}

static bool end_record(struct part_run *run) {
    if (run->deeds.size)
        keyed_add_at(&run->records, run->key, buffer_text(&run->deeds));
    run->deeds.size = 0;
    return run->records.size < RECORDED_AT_ONCE || save_records(run);
}

static void turn_to(struct part_run *run, enum phase phase, uint64_t position) {
    run->key = (uint64_t)phase << POSITION_BITS | position;
}

/* The stage's numbers hold only within the part. */
static void record_origins(struct part_run *run, struct text origins) {
    uint64_t position = position_of(run->key);
    for (struct origin_link link; origins.size; origins = text_after(origins, sizeof link)) {
        memcpy(&link, origins.data, sizeof link);
        bool is_new = link.to > run->births.size / sizeof position;
        if (is_new)
            buffer_add(&run->births, BYTES_OF(position));
        link.to = number_at(&run->births, link.to - 1);
        add_deed(run, is_new ? DEED_FIRST_ORIGIN : DEED_ORIGIN, BYTES_OF(link), NO_TEXT);
    }
}

/* Counts can be added in any order, but a diagnostic names the first row of its kind. */
static void record_findings(struct part_run *run, bool is_last) {
    struct workspace *workspace = &run->task.workspace;
    for (size_t i = 0;
         workspace->witnesses != run->witnesses_told && i < *workspace->binding->censuses; i++)
        if (workspace->censuses[i])
            add_deed(run, DEED_CENSUS, BYTES_OF(*workspace->censuses[i]), NO_TEXT);
    run->witnesses_told = workspace->witnesses;

    for (size_t id = 0;
         (is_last || workspace->kinds_tallied != run->kinds_told) && id < DIAGNOSTICS; id++) {
        struct tally news = workspace->tallies[id];
        if (!news.rows || (run->is_told[id] && !is_last))
            continue;
        news.rows = is_last ? news.rows - run->is_told[id] : 1;
        news.first.row = run->is_told[id] ? 0 : news.first.row; /* or it would pass for a repeat */
        run->is_told[id] = true;
        add_deed(run, DEED_TALLY, BYTES_OF(news), NO_TEXT);
    }
    run->kinds_told = workspace->kinds_tallied;
}

/* Also the workspace's `flush`, which is then called for each row that is emitted. */
static bool record_output(void *argument) {
    struct part_run *run = argument;
    struct workspace *workspace = &run->task.workspace;
    bool renumbers = workspace->binding->renumbers;
    struct text row = buffer_text(&workspace->output.bytes);
    if (run->is_finishing && row.size && workspace->last_other.batch)
        turn_to(run, PHASE_FINISH_OTHER,
                number_at(&run->other_positions, workspace->last_other.index));
    else if (run->is_finishing && row.size)
        turn_to(run, PHASE_FINISH, number_at(&run->births, workspace->emitted - 1));
    for (int kind = 0; kind < NOTE_KINDS; kind++)
        if (kind == NOTE_ORIGINS && renumbers)
            record_origins(run, buffer_text(&workspace->notes[kind]));
        else if (workspace->notes[kind].size)
            add_deed(run, kind, buffer_text(&workspace->notes[kind]), NO_TEXT);
    if (renumbers)
        text_take_digits(&row);
    if (row.size)
        add_deed(run, renumbers ? DEED_NEW_ROW : DEED_ROWS, row, NO_TEXT);
    workspace_clear(workspace);
    return (!run->is_finishing && run->deeds.size < RECORDED_AT_ONCE) || end_record(run);
}

/* ---- Running ---- */

/* Appends the rows of the part's next piece to a batch's bytes, and their positions. */
static bool read_piece(struct part_run *run, size_t input, const struct stretch **place,
                       struct batch *batch, struct buffer *positions) {
    SCOPED(buffer) piece = {0};
    struct error error;
    run->has_failed = !spill_read(&run->division->inputs[input], run->part, place, &piece, &error);
    if (run->has_failed)
        division_fail(run->division, &error);
    for (size_t at = 0; !run->has_failed && at < piece.size;
         at += keyed_whole(piece.data + at).size) {
        uint64_t position = keyed_prefix(piece.data + at, 0);
        buffer_add(positions, BYTES_OF(position));
        buffer_add(&batch->bytes, keyed_row(piece.data + at));
    }
    return !run->has_failed && piece.size;
}

static bool load_other(struct part_run *run) {
    struct workspace *workspace = &run->task.workspace;
    struct second_table *second = run->task.bound.second_tables.items[0];
    struct batch *batch = &run->other.batch;
    run->other.columns = second->columns;
    batch_clear(batch, second->columns.count);
    size_t held = 0;
    for (const struct stretch *place = NULL;
         read_piece(run, 1, &place, batch, &run->other_positions);) {
        held = batch->bytes.size + run->other_positions.size * (1 + batch->width / 2);
        TRY(check_memory(&workspace->context, held));
    }
    (void)batch_index(batch); /* they are rows of a batch of this width */
    batch_share(batch);
    workspace->memory_left -= held;
    second->table = &run->other;
    second->rows = run->division->task->bound.second_tables.items[0]->rows;
    workspace->second_tables = &second->table;
    workspace->second_table_count = 1;
    return !run->has_failed;
}

/* The failure's words are made while its cell is still there. */
static bool scan_part(struct part_run *run, enum phase phase) {
    SCOPED(batch) batch = {0};
    SCOPED(buffer) positions = {0};
    batch_clear(&batch, run->task.bound.binding.input->columns.count);
    for (const struct stretch *place = NULL; read_piece(run, 0, &place, &batch, &positions);
         batch.bytes.size = positions.size = 0) {
        (void)batch_index(&batch);
        for (struct row row = {&batch, 0}; row.index < batch.rows; row.index++) {
            turn_to(run, phase, number_at(&positions, row.index));
            TRY(serial_row(&run->task, row) ||
                failure_from_stage(&run->task.failure, &run->task.workspace));
            record_findings(run, false);
            TRY(record_output(run) && end_record(run));
        }
        TRY(check_memory(&run->task.workspace.context, 0));
    }
    return !run->has_failed;
}

static bool run_stage_on_part(struct part_run *run) {
    struct task *task = &run->task;
    struct workspace *workspace = &task->workspace;
    const struct stage *stage = task->step->stage;
    if ((task->bound.second_tables.count && !load_other(run)) ||
        (stage->start && !stage->start(task->bound.state, &workspace->context))) {
        /* Rows whose keys fail are all in the first part, in their order. */
        return failure_from_stage(&task->failure, workspace);
    }
    record_findings(run, false);
    TRY(end_record(run));
    for (enum phase phase = PHASE_SCAN; phase == PHASE_SCAN || workspace->scans_again; phase++) {
        workspace->scans_again = run->is_finishing = false;
        TRY(scan_part(run, phase));
        run->is_finishing = true;
        TRY(serial_end(task) || failure_from_stage(&task->failure, workspace));
    }
    struct portion all = {.bytes = SIZE_MAX / 2};
    struct source *keys = keyed_keys(task->keyed);
    TRY(!keys ||
        (keys->take(keys, &all, NULL) && keyed_give(task->keyed, &workspace->context, &all)));
    turn_to(run, PHASE_END, 0);
    record_findings(run, true);
    add_deed(run, DEED_BROKEN_RULES, BYTES_OF(workspace->failures), NO_TEXT);
    FOR_EACH (diagnostic, workspace->diagnostics) {
        char id = (char)(diagnostic_kind_named(text_of(diagnostic->id)) - diagnostic_kinds);
        add_deed(run, DEED_DIAGNOSTIC, BYTES_OF(id),
                 (struct text){diagnostic->message, strlen(diagnostic->message) + 1});
    }
    return true;
}

static bool is_given_up(struct division *division, bool needs_more_parts) {
    pthread_mutex_lock(&division->lock);
    division->needs_more_parts |= needs_more_parts;
    bool is_over = division->needs_more_parts || division->has_failed;
    pthread_mutex_unlock(&division->lock);
    return is_over;
}

void run_part(void *argument, size_t part) {
    struct division *division = argument;
    if (is_given_up(division, false))
        return;
    const struct schedule *schedule = division->schedule;
    struct part_run *run = memory_zeroed(1, sizeof *run);
    struct task *task = &run->task;
    *run = (struct part_run){division, part,
                             .task = {division->task->step, .problems.arena = &task->arena}};
    bind_step(&task->bound, schedule->plan, (size_t)(division->task - schedule->tasks),
              schedule->plan->shapes, &task->problems);
    task->on_error = division->task->on_error;
    serial_open(task, (struct means){division->memory, 1, schedule_spill_folder(schedule)});
    task->workspace.flush = record_output;
    task->workspace.owner = run;
    if (!run_stage_on_part(run))
        add_deed(run, DEED_FAILURE, BYTES_OF(task->failure), NO_TEXT);
    if (!is_given_up(division, task->workspace.is_out_of_memory) && end_record(run))
        save_records(run);
    task_release(task);
    batch_free(&run->other.batch);
    buffer_free(&run->other_positions);
    buffer_free(&run->deeds);
    buffer_free(&run->records);
    buffer_free(&run->births);
    free(run);
}
