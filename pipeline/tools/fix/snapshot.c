/* A row's identity is a hash. It starts from the row's number in its input, or from the correction
 * that adds it, and a step that renumbers makes it from those of the row's origins. */
#include "pipeline/tools/fix/recorder.h"

struct snapshot *snapshot_of(struct arena *arena, const struct job *job, struct run_record run,
                             const struct number_map *added) {
    struct snapshot *snapshot = ARENA_NEW(arena, struct snapshot, 1);
    *snapshot = (struct snapshot){arena, job, run, added,
                                  ARENA_NEW(arena, struct snapshot_step, job->steps.count)};
    for (size_t i = 0; i < job->steps.count; i++) {
        const struct step_record *record = run_find_step(&snapshot->run, job->steps.items[i].id);
        snapshot->steps[i].record = record && step_file(record, ROLE_TABLE) ? record : NULL;
    }
    return snapshot;
}

size_t snapshot_input(const struct snapshot *snapshot, size_t step, size_t input) {
    const struct step_record *record = snapshot->steps[step].record;
    size_t index;
    struct error absent;
    if (!record || input >= record->inputs.count ||
        !job_find_step(snapshot->job, text_of(record->inputs.items[input]), step, &index, &absent))
        return NO_STEP;
    index = job_table_step(snapshot->job, index);
    return index != NO_STEP && snapshot->steps[index].record ? index : NO_STEP;
}

bool snapshot_table(const struct table **table, struct snapshot *snapshot, size_t step,
                    bool is_uncorrected, struct error *error) {
    struct snapshot_step *own = &snapshot->steps[step];
    is_uncorrected &= step_file(own->record, ROLE_UNCORRECTED) != NULL;
    if (!own->tables[is_uncorrected]) {
        struct table *loaded = ARENA_NEW(snapshot->arena, struct table, 1);
        struct source *rows;
        TRY(step_open(&rows, snapshot->arena, own->record,
                      is_uncorrected ? ROLE_UNCORRECTED : ROLE_TABLE, error) &&
            source_load(rows, snapshot->arena, loaded, error));
        loaded->columns = columns_indexed(snapshot->arena, loaded->columns);
        own->tables[is_uncorrected] = loaded;
    }
    *table = own->tables[is_uncorrected];
    return true;
}

/* ---- Identities ---- */

static uint64_t first_identity(size_t step, uint64_t row) {
    return hash_pair(step, row) | 1;
}

uint64_t row_identity(const struct snapshot *snapshot, size_t step, uint64_t row) {
    for (;;) {
        const struct snapshot_step *own = &snapshot->steps[step];
        size_t input = snapshot_input(snapshot, step, 0);
        if (map_get(&own->added, row))
            return map_get(&own->added, row);
        if (row - 1 < own->renumbered.count)
            return first_identity(step, own->renumbered.items[row - 1]);
        if (own->record->renumbers || input == NO_STEP)
            return first_identity(step, row);
        step = input;
    }
}

static bool sum_origins(struct snapshot *snapshot, size_t step, struct error *error) {
    struct snapshot_step *own = &snapshot->steps[step];
    SCOPED(arena) reading = {0};
    struct row_cursor origins = step_notes(&reading, own->record, NOTE_ORIGINS, error);
    while (cursor_next(&origins)) {
        uint64_t number = note_number(origins.row, ORIGIN_INPUT);
        size_t input = snapshot_input(snapshot, step, number);
        if (input != NO_STEP && row_number(origins.row) - 1 < own->renumbered.count)
            own->renumbered.items[row_number(origins.row) - 1] += hash_pair(
                row_identity(snapshot, input, note_number(origins.row, ORIGIN_ROW)), number);
    }
    return !origins.has_failed;
}

/* Rows that came from the same ones, as after a split, are told apart by their results, and then by
 * their order. So are those of a summary: a group whose key is corrected is another group. */
static bool tell_apart_by_results(struct snapshot *snapshot, size_t step, struct error *error) {
    struct snapshot_step *own = &snapshot->steps[step];
    const struct step_record *record = own->record;
    bool is_summary = step_sums_up(record);
    SCOPED(arena) scratch = {0};
    struct number_map counts = {0};
    FOR_EACH (sum, own->renumbered)
        ++*map_at(&counts, &scratch, *sum);
    const struct table *table;
    if (!is_summary && counts.values.count == own->renumbered.count)
        return true;
    TRY(snapshot_table(&table, snapshot, step, true, error));
    struct number_map met = {0};
    for (struct row row = table_row(table, 0); row.index < table_rows(table); row.index++) {
        uint64_t *sum = row_number(row) - 1 < own->renumbered.count
                            ? &own->renumbered.items[row_number(row) - 1]
                            : NULL;
        if (!sum || (!is_summary && map_get(&counts, *sum) == 1))
            continue;
        for (size_t i = 0, at; i < record->results.count; i++)
            if (columns_find_exactly(table->columns, record->results.items[i], &at))
                *sum = hash_pair(*sum, hash_quickly(row_cell(row, at)));
        *sum = hash_pair(*sum, ++*map_at(&met, &scratch, *sum));
    }
    return true;
}

bool snapshot_ready(struct snapshot *snapshot, size_t step, struct error *error) {
    struct snapshot_step *own = &snapshot->steps[step];
    if (own->is_ready)
        return true;
    own->is_ready = true;
    for (size_t i = 0; i < own->record->inputs.count; i++)
        TRY(snapshot_input(snapshot, step, i) == NO_STEP ||
            snapshot_ready(snapshot, snapshot_input(snapshot, step, i), error));
    TRY(applied_fixes_load(&own->applied, snapshot->arena, own->record, error));
    uint64_t rows = own->record->rows;
    FOR_EACH (fix, own->applied) {
        rows += (uint64_t)(fix->action == FIX_REMOVE) - (fix->action == FIX_ADD);
        if (fix->action == FIX_ADD)
            *map_at(&own->added, snapshot->arena, fix->row) =
                snapshot->added ? map_get(snapshot->added, fix->line)
                                : first_identity(step, ~fix->row);
    }
    if (!own->record->renumbers || own->record->is_edited)
        return true;
    own->renumbered.items = ARENA_NEW(snapshot->arena, uint64_t, rows);
    own->renumbered.count = rows;
    return sum_origins(snapshot, step, error) && tell_apart_by_results(snapshot, step, error);
}
