/* Takes a run's edits through the four parts that recorder.h lists. */
#include "pipeline/tools/fix/recorder.h"

/* ---- The corrections that there are ---- */

struct fixes corrections_in_force(const struct corrections *all, const struct recorder *recorder,
                                  size_t step) {
    struct fixes fixes = {.file = recorder->fixes.file};
    for (const struct correction *own = all->ring.next; own != &all->ring; own = own->next) {
        if (own->is_withdrawn || own->step == NO_STEP || (step != NO_STEP && own->step != step))
            continue;
        struct fix *fix = LIST_PUSH(recorder->arena, fixes.all);
        *fix = own->fix;
        fix->step = text_of(recorder->saved->job->steps.items[own->step].id);
    }
    return fixes;
}

static bool place_correction(struct correction *own, const struct recorder *recorder) {
    bool is_in_reach;
    own->step = own->in_job = NO_STEP;
    TRY(fix_is_in_reach(&own->fix, recorder->saved->run.parameters, &is_in_reach,
                        recorder->error) &&
        (!is_in_reach ||
         job_find_corrected(&recorder->job, own->fix.step, &own->in_job, recorder->error)));
    for (size_t i = 0; is_in_reach && i < recorder->saved->job->steps.count; i++)
        if (recorder->in_job[i] == own->in_job && recorder->saved->steps[i].record)
            own->step = i;
    return true;
}

static named_cells joined(struct arena *arena, named_cells first, named_cells second) {
    named_cells all = {0};
    for (size_t i = 0; i < first.count + second.count; i++)
        *LIST_PUSH(arena, all) = i < first.count ? first.items[i] : second.items[i - first.count];
    return all;
}

static bool list_corrections(struct corrections *all, const struct recorder *recorder) {
    *all = (struct corrections){.ring = {.previous = &all->ring, .next = &all->ring}};
    FOR_EACH (fix, recorder->fixes.all) {
        struct correction *own = ARENA_NEW(recorder->arena, struct correction, 1);
        *own = (struct correction){*fix, all->ring.previous, .next = &all->ring};
        all->ring.previous = own->previous->next = own;
        all->last_line = MAX(all->last_line, fix->line);
        if (!place_correction(own, recorder))
            return FAIL_WITHIN(recorder->error, "%s:%zu: ", recorder->fixes.file, fix->line);
        if (fix->action == FIX_ADD) {
            own->cells = joined(recorder->arena, fix->key.cells, fix->new);
            own->row = *map_at(&all->added, recorder->arena, fix->line) = line_identity(fix->line);
        }
    }
    return true;
}

/* The rows that the run's corrections added are known again by their cells, with the edits that
 * have been recorded since. `recorded` are those of this step. */
static bool know_added_rows(struct corrections *all, struct recorder *recorder, size_t step,
                            edit_list recorded) {
    struct arena *arena = recorder->arena;
    struct snapshot_step *saved = &recorder->saved->steps[step];
    LIST(struct correction *) additions = {0};
    struct number_map firsts = {0};
    for (struct correction *own = all->ring.previous; own != &all->ring; own = own->previous)
        if (own->step == step && own->fix.action == FIX_ADD) {
            uint64_t *first = map_at(&firsts, arena, content_of_cells(own->cells));
            *LIST_PUSH(arena, additions) = own;
            own->next_alike = *first;
            *first = additions.count;
        }
    TRY(!additions.count || snapshot_ready(recorder->saved, step, recorder->error));
    LIST(named_cells) rows = {0};
    struct number_map places = {0};
    FOR_EACH (fix, saved->applied) {
        struct fix_key key = {0};
        named_cells rest = {0};
        TRY(fix->action != FIX_ADD || (fix_key_read(arena, fix->key, &key, recorder->error) &&
                                       named_cells_read(arena, fix->new, &rest, recorder->error)));
        *LIST_PUSH(arena, rows) = joined(arena, key.cells, rest);
        *map_at(&places, arena, fix->row) = fix->action == FIX_ADD ? rows.count : 0;
    }
    FOR_EACH (edit, recorded) {
        uint64_t place = map_get(&places, edit->row);
        if (!place || place > rows.count)
            continue;
        if (edit->kind == EDIT_SET)
            rows.items[place - 1] = with_cell(arena, rows.items[place - 1], edit->cell);
        else if (edit->kind == EDIT_REMOVE)
            rows.items[place - 1].count = 0;
    }
    for (size_t i = 0; i < rows.count; i++) {
        uint64_t *first = map_at(&firsts, arena, content_of_cells(rows.items[i]));
        if (!rows.items[i].count || !*first || *first > additions.count)
            continue;
        struct correction *own = additions.items[*first - 1];
        *first = own->next_alike;
        own->is_claimed = true;
        own->row = *map_at(&all->added, arena, own->fix.line) =
            map_get(&saved->added, saved->applied.items[i].row);
    }
    return true;
}

/* ---- Snapshots ---- */

/* It may stop short, and `recorder->error` then says why. */
static struct snapshot *take_snapshot(const struct corrections *all, struct recorder *recorder,
                                      const struct snapshot *from, size_t until) {
    struct fixes *fixes = ARENA_NEW(recorder->arena, struct fixes, 1);
    struct run_record run;
    *fixes = corrections_in_force(all, recorder, NO_STEP);
    (void)remake_run(&run, &recorder->remaker, &from->run, fixes, from->job->steps.items[until].id,
                     recorder->error);
    return snapshot_of(recorder->arena, from->job, run, &all->added);
}

static bool match_step(struct fix_matches *matches, const struct corrections *all,
                       struct recorder *recorder, const struct snapshot *snapshot, size_t step) {
    const struct step_record *record = snapshot->steps[step].record;
    struct fixes fixes = corrections_in_force(all, recorder, step);
    SCOPED(arena) reading = {0};
    struct source *rows;
    return step_open(&rows, &reading, record,
                     step_file(record, ROLE_UNCORRECTED) ? ROLE_UNCORRECTED : ROLE_TABLE,
                     recorder->error) &&
           fixes_match(matches, recorder->arena, &fixes, rows, false, recorder->error);
}

static bool find_their_rows(struct corrections *all, struct recorder *recorder,
                            struct snapshot *before, size_t step) {
    struct fix_matches matches;
    TRY(snapshot_ready(before, step, recorder->error) &&
        match_step(&matches, all, recorder, before, step));
    for (struct correction *own = all->ring.next; own != &all->ring; own = own->next) {
        if (own->step != step)
            continue;
        struct fix_match match = *matches.all++;
        own->held = match.verdict == FIX_HOLDS;
        if (match.row && own->fix.action != FIX_ADD)
            own->row = row_identity(before, step, match.row);
        own->neighbour = match.neighbour ? row_identity(before, step, match.neighbour) : 0;
    }
    return true;
}

static bool report_casualties(const struct corrections *all, struct recorder *recorder,
                              const struct snapshot *now, size_t step) {
    struct fix_matches matches;
    TRY(match_step(&matches, all, recorder, now, step));
    for (const struct correction *own = all->ring.next; own != &all->ring; own = own->next) {
        if (own->step != step || own->is_withdrawn)
            continue;
        struct fix_match match = *matches.all++;
        struct applied_fix spelt =
            match.fault ? fix_as_spelt(recorder->arena, &own->fix) : (struct applied_fix){0};
        if (match.fault && (own->held || own->is_changed))
            diagnose(recorder->arena, &recorder->recording->diagnostics, ABOUT_LEFT_OUT,
                     "runs will be in doubt over the correction %s at \"%s\", since %s",
                     applied_fix_in_words(recorder->arena, &spelt), now->job->steps.items[step].id,
                     match.fault)
                ->remedy = arena_format(recorder->arena, "mend its line in %s, or remove it",
                                        recorder->fixes.file);
    }
    return true;
}

static bool has_news(const struct corrections *all, size_t step) {
    for (const struct correction *own = all->ring.next; own != &all->ring; own = own->next)
        if (own->step == step && (own->is_changed || own->is_withdrawn))
            return true;
    return false;
}

static bool asks_for_more_than_clearing(edit_list edits) {
    FOR_EACH (edit, edits)
        if (edit->kind != EDIT_CLEAR)
            return true;
    return false;
}

static bool check_step_is_there(const struct recorder *recorder, const struct snapshot *now,
                                size_t step) {
    const char *id = now->job->steps.items[step].id;
    if (recorder->in_job[step] == NO_STEP)
        return FAIL_HINT(recorder->error, "Run the job, and make the edit in the new run.",
                         "the job has changed since %s, so that its step \"%s\" cannot be told",
                         recorder->saved->run.folder, id);
    return now->steps[step].record ||
           FAIL_WITHIN(recorder->error,
                       "cannot make the table of \"%s\" with the corrections as they are: ", id);
}

static bool amend_all(struct corrections *all, struct recorder *recorder, const edit_list *edits) {
    size_t count = recorder->saved->job->steps.count;
    bool *has_fixes = ARENA_NEW(recorder->arena, bool, count);
    for (const struct correction *own = all->ring.next; own != &all->ring; own = own->next)
        if (own->step != NO_STEP)
            has_fixes[own->step] = true;
    LIST(size_t) steps = {0};
    for (size_t i = 0; i < count; i++)
        if (asks_for_more_than_clearing(edits[i]) ||
            (has_fixes[i] && (steps.count || edits[i].count)))
            *LIST_PUSH(recorder->arena, steps) = i;
    if (!steps.count)
        return true;

    struct snapshot *now =
        take_snapshot(all, recorder, recorder->saved, steps.items[steps.count - 1]);
    FOR_EACH (step, steps)
        TRY(!has_fixes[*step] || !now->steps[*step].record ||
            find_their_rows(all, recorder, now, *step));
    bool is_outdated = false;
    FOR_EACH (step, steps) {
        if (is_outdated || !now->steps[*step].record)
            now = take_snapshot(all, recorder, now->run.steps.count ? now : recorder->saved, *step);
        TRY(!asks_for_more_than_clearing(edits[*step]) ||
            check_step_is_there(recorder, now, *step));
        TRY(!now->steps[*step].record || (amend_step(all, recorder, now, *step, edits[*step]) &&
                                          report_casualties(all, recorder, now, *step)));
        is_outdated |= has_news(all, *step);
    }
    return true;
}

/* A cell that is corrected at an earlier step may take its row out of the table in which it was
 * edited, as by a filter or a join. */
static bool report_lost_rows(const struct corrections *all, struct recorder *recorder, size_t step,
                             edit_list edits, const edit_list *traced) {
    bool has_gone_back = false;
    FOR_EACH (edit, traced[step])
        has_gone_back |= edit->kind == EDIT_CLEAR;
    struct snapshot *now =
        has_gone_back ? take_snapshot(all, recorder, recorder->saved, step) : NULL;
    if (!now || !now->steps[step].record)
        return true;
    TRY(snapshot_ready(now, step, recorder->error));
    SCOPED(arena) reading = {0};
    struct number_map present = {0};
    struct row_cursor rows =
        step_rows(&reading, now->steps[step].record, ROLE_TABLE, recorder->error);
    while (cursor_next(&rows))
        *map_at(&present, &reading, row_identity(now, step, row_number(rows.row))) = 1;
    FOR_EACH (edit, edits)
        if (edit->kind == EDIT_SET && !edit->is_undo &&
            !map_get(&present, row_identity(recorder->saved, step, edit->row))) {
            diagnose(recorder->arena, &recorder->recording->diagnostics, ABOUT_LEFT_OUT,
                     "with these corrections, " ROW_COLUMN " %" PRIu64
                     " of \"%s\" will be dropped or paired otherwise, "
                     "and so will not be as it was typed",
                     edit->row, now->job->steps.items[step].id);
            break;
        }
    return !rows.has_failed;
}

/* ---- A run ---- */

static bool open_recorder(struct recorder *recorder, const struct run_record *run) {
    const struct fix_request *request = recorder->request;
    struct arena *arena = recorder->arena;
    *recorder->recording = (struct recording){0};
    TRY(remaker_open(&recorder->remaker, request->history, run, request->job,
                     request->allow_commands, recorder->error));
    struct run_record restored = *run;
    restored.steps.items = ARENA_NEW(arena, struct step_record, run->steps.count);
    memcpy(restored.steps.items, run->steps.items, run->steps.count * sizeof *run->steps.items);
    FOR_EACH (step, restored.steps) {
        struct step_record copy = *step;
        TRY(step->is_edited ||
            remake_as_saved(&copy, &recorder->remaker, &restored, step, recorder->error));
        *step = copy;
    }
    const struct job *job = &recorder->remaker.job;
    recorder->saved = snapshot_of(arena, job, restored, NULL);
    recorder->bound = ARENA_NEW(arena, struct bound_step, job->steps.count);
    return recorder_load_job(recorder, run);
}

static bool find_edited_step(size_t *step, const struct recorder *recorder, const char *id) {
    const struct job *job = recorder->saved->job;
    TRY(job_find_step(job, text_of(id), job->steps.count, step, recorder->error));
    return recorder->saved->steps[*step].record ||
           FAIL(recorder->error, "the step \"%s\" has no table", id);
}

static bool check_asked_key(const struct recorder *recorder, size_t step) {
    struct columns columns = recorder->saved->steps[step].record->columns;
    text_list names = column_names_expand(recorder->arena, columns, recorder->request->key);
    for (size_t i = 0, at; i < names.count; i++)
        if (!columns_find(columns, names.items[i], &at, recorder->error))
            return FAIL_WITHIN(recorder->error, "the key that was given: ");
        else if (!at)
            return FAIL_HINT(recorder->error, "Name columns that identify the row.",
                             "a row cannot be known by " ROW_COLUMN
                             ", which shifts when another is inserted");
    return true;
}

/* `steps` has the step of each of the tables. */
static bool record(struct recorder *recorder, const struct table_edits *tables, const size_t *steps,
                   size_t count) {
    struct arena *arena = recorder->arena;
    size_t step_count = recorder->saved->job->steps.count;
    edit_list *news = ARENA_NEW(arena, edit_list, step_count);
    edit_list *recorded = ARENA_NEW(arena, edit_list, step_count);
    for (size_t i = 0; i < count; i++) {
        FOR_EACH (edit, tables[i].news)
            *LIST_PUSH(arena, news[steps[i]]) = *edit;
        recorded[steps[i]] = tables[i].recorded;
    }
    struct corrections all;
    TRY(edits_trace(news, recorder, &recorder->recording->notes) &&
        edits_trace(recorded, recorder, NULL) && list_corrections(&all, recorder));
    for (size_t i = 0; i < step_count; i++)
        TRY(know_added_rows(&all, recorder, i, recorded[i]));
    TRY(amend_all(&all, recorder, news));
    for (size_t i = 0; i < count; i++)
        TRY(report_lost_rows(&all, recorder, steps[i], tables[i].news, news));
    return corrections_save(&all, recorder);
}

bool record_run(struct recording *recording, const struct fix_request *request,
                const struct edited_run *edited, struct error *error) {
    struct arena *arena = request->arena;
    struct recorder recorder = {arena, request, recording, .error = error};
    TRY(open_recorder(&recorder, edited->run));
    struct table_edits *tables = ARENA_NEW(arena, struct table_edits, edited->tables.count);
    size_t *steps = ARENA_NEW(arena, size_t, edited->tables.count);
    for (size_t i = 0; i < edited->tables.count; i++)
        TRY(find_edited_step(&steps[i], &recorder, edited->tables.items[i].step) &&
            edits_read(&tables[i], &recorder, steps[i], &edited->tables.items[i]) &&
            (!tables[i].news.count || check_asked_key(&recorder, steps[i])));
    diagnostics_allow(recording->diagnostics, request->allowed);
    if (diagnostics_count(recording->diagnostics, LEVEL_DOUBT))
        return true;
    TRY(record(&recorder, tables, steps, edited->tables.count));
    for (size_t i = 0; !request->is_dry && i < edited->tables.count; i++)
        TRY(edits_keep(&tables[i], &recorder, steps[i], &edited->tables.items[i]));
    return true;
}

bool record_edits(struct recording *recording, const struct fix_request *request,
                  const struct run_record *run, const struct step_record *step, edit_list recorded,
                  edit_list all, struct error *error) {
    struct recorder recorder = {request->arena, request, recording, .error = error};
    struct table_edits edits = {all, .recorded = recorded};
    size_t index;
    return open_recorder(&recorder, run) && find_edited_step(&index, &recorder, step->id) &&
           edits_take(&edits, &recorder, index) && record(&recorder, &edits, &index, 1);
}
