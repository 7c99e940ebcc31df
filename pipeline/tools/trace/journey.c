#include "pipeline/tools/trace/journey.h"

#include "pipeline/base/number_index.h"

struct traveller {
    struct arena *arena;
    const struct run_record *run;
    const struct journey_request *request;
    struct error *error;
    struct walk *followed;
    struct sightings *seen; /* of the followed rows, by the run's steps */
    struct walk *spare;     /* for questions on the way; cleared after each stop */
};

static struct row_set *followed_at(const struct traveller *traveller,
                                   const struct step_record *step) {
    return walk_rows(traveller->followed, step);
}

static struct sightings *seen_at(const struct traveller *traveller,
                                 const struct step_record *step) {
    return &traveller->seen[step_index(traveller->run, step)];
}

/* NULL once the stop has as many as were asked for. */
static struct event *add_event(const struct traveller *traveller, struct stop *stop,
                               enum event_kind kind, struct row_ref row) {
    if (stop->events.count == traveller->request->most_events) {
        stop->untold++;
        return NULL;
    }
    struct event *event = LIST_PUSH(traveller->arena, stop->events);
    *event = (struct event){.kind = kind,
                            .row = row.row,
                            .has_company = row_set_count(followed_at(traveller, row.step)) > 1};
    return event;
}

/* ---- Finding the rows ---- */

static bool sight_followed(const struct traveller *traveller, const struct step_record *step) {
    return sight_rows(seen_at(traveller, step), traveller->arena, step,
                      followed_at(traveller, step), traveller->request->most_events,
                      traveller->error);
}

/* Forward goes first, so that it does not set out from the row's origins too, and find its kin. */
static bool find_rows(const struct traveller *traveller) {
    const struct step_record *steps = traveller->run->steps.items;
    struct row_ref start = traveller->request->row;
    size_t first = step_index(traveller->run, start.step);
    size_t end = traveller->request->reader ? 0 : traveller->run->steps.count;
    row_set_add(followed_at(traveller, start.step), start.row);
    TRY(sight_followed(traveller, start.step));
    for (size_t i = first + 1; i < end; i++)
        TRY(walk_across(traveller->followed, &steps[i], FORWARD, traveller->error) &&
            sight_followed(traveller, &steps[i]));
    for (size_t i = first; i > 0; i--)
        TRY(walk_across(traveller->followed, &steps[i], BACK, traveller->error) &&
            sight_followed(traveller, &steps[i - 1]));
    return true;
}

/* ---- Rows ---- */

/* What a row was made from. */
struct parentage {
    struct row_ref first;
    size_t count;
    bool is_merged; /* the first two are of one table */
};

struct family {
    const struct row_set *rows;
    struct parentage *parents; /* for the first `count` of them */
    size_t count;
};

static void add_parent(void *argument, const struct row_link *link) {
    const struct family *family = argument;
    size_t index = row_set_find(family->rows, link->to);
    if (index >= family->count)
        return;
    struct parentage *parents = &family->parents[index];
    if (parents->count == 0)
        parents->first = (struct row_ref){link->input, link->from};
    parents->is_merged |= parents->count == 1 && link->input == parents->first.step;
    parents->count++;
}

/* A row as it stands in a step's table. `row` is NULL if there is none. */
struct appearance {
    const struct step_record *step;
    struct columns columns;
    const struct sighting *row;
};

/* A step never saw an edit made to its input after the run, so that must not look like its doing.
 */
static void find_changed_cells(struct event *event, struct arena *arena, struct appearance before,
                               struct appearance after) {
    SCOPED(arena) scratch = {0};
    const struct text_set *names =
        text_set_of(&scratch, before.columns.names, before.row ? before.columns.count : 0);
    const struct text_set *results =
        text_set_of(&scratch, after.step->results.items, after.step->results.count);
    bool only_results = before.row && !step_file_is_intact(before.step, ROLE_TABLE);
    for (size_t i = 1; i < after.columns.count; i++) {
        struct traced_cell cell = {.column = after.columns.names[i], .after = after.row->cells[i]};
        size_t at = text_set_find(names, cell.column);
        if (before.row && at != NOT_IN_SET)
            cell.before = before.row->cells[at];
        bool is_news = at == NOT_IN_SET || !text_equal(cell.before, cell.after);
        if (is_news && (!only_results || text_set_has(results, cell.column)))
            *LIST_PUSH(arena, event->cells) = cell;
    }
}

/* Finds each row's first parent, unless it merged several. Mostly that has been seen already; the
 * others take one more pass over each input. */
static bool find_before(const struct traveller *traveller, const struct family *family,
                        struct appearance *before) {
    for (size_t i = 0; i < family->count; i++) {
        struct row_ref parent = family->parents[i].first;
        if (!parent.step || family->parents[i].is_merged)
            continue;
        const struct sightings *seen = seen_at(traveller, parent.step);
        before[i] =
            (struct appearance){parent.step, seen->columns,
                                sighting_of(seen, followed_at(traveller, parent.step), parent.row)};
        if (!before[i].row)
            row_set_add(walk_rows(traveller->spare, parent.step), parent.row);
    }
    for (size_t i = 0; i < family->count; i++) {
        const struct step_record *input = before[i].step;
        struct row_set *missing = input ? walk_rows(traveller->spare, input) : NULL;
        struct sightings seen;
        if (!missing || !row_set_count(missing))
            continue;
        TRY(sight_rows(&seen, traveller->arena, input, missing, SIZE_MAX, traveller->error));
        for (size_t j = i; j < family->count; j++)
            if (before[j].step == input && !before[j].row)
                before[j] = (struct appearance){
                    input, seen.columns, sighting_of(&seen, missing, family->parents[j].first.row)};
        row_set_clear(missing);
    }
    return true;
}

static bool add_blanked(const struct traveller *traveller, struct stop *stop,
                        const struct appearance *before) {
    struct arena *arena = traveller->arena;
    SCOPED(arena) reading = {0};
    uint64_t *parents = ARENA_NEW(&reading, uint64_t, stop->events.count);
    for (size_t i = 0; i < stop->events.count; i++)
        parents[i] = before[i].row ? before[i].row->row : UINT64_MAX;
    struct number_index events = number_index_of(&reading, parents, stop->events.count);
    struct row_cursor notes = step_notes(&reading, stop->step, NOTE_BLANKED, traveller->error);
    while (cursor_next(&notes)) {
        struct positions found = number_index_find(&events, row_number(notes.row));
        FOR_EACH (event, found) {
            const struct text *cells = row_copy(arena, notes.row);
            *LIST_PUSH(arena, stop->events.items[*event].blanked) = (struct blanked_cell){
                cells[BLANKED_COLUMN], cells[BLANKED_VALUE], cells[BLANKED_REASON]};
        }
    }
    return !notes.has_failed;
}

static bool add_remarks(const struct traveller *traveller, struct stop *stop) {
    struct arena *arena = traveller->arena;
    const struct row_set *rows = followed_at(traveller, stop->step);
    applied_fixes fixes = {0};
    TRY(applied_fixes_load(&fixes, arena, stop->step, traveller->error));
    FOR_EACH (fix, fixes) {
        size_t index = row_set_find(rows, fix->row);
        if (index < stop->events.count && fix->action != FIX_REMOVE)
            LIST_FORMAT(arena, stop->events.items[index].remarks, "corrected: %s",
                        applied_fix_signed(arena, fix));
    }
    SCOPED(arena) reading = {0};
    struct row_cursor failed = step_notes(&reading, stop->step, NOTE_FAILED, traveller->error);
    while (cursor_next(&failed)) {
        size_t index = row_set_find(rows, row_number(failed.row));
        struct text rule = row_cell(failed.row, FAILED_RULE);
        struct text cells = row_cell(failed.row, FAILED_CELLS);
        if (index < stop->events.count)
            LIST_FORMAT(arena, stop->events.items[index].remarks, "breaks %.*s: %.*s",
                        TEXT_ARGS(rule), TEXT_ARGS(cells));
    }
    return !failed.has_failed;
}

static bool add_rows(const struct traveller *traveller, struct stop *stop) {
    const struct step_record *step = stop->step;
    const struct sightings *seen = seen_at(traveller, step);
    size_t count = seen->first.count;
    struct family family = {followed_at(traveller, step),
                            ARENA_NEW(traveller->arena, struct parentage, count), count};
    struct appearance *before = ARENA_NEW(traveller->arena, struct appearance, count);
    TRY(walk_links(traveller->followed, step, BACK, add_parent, &family, traveller->error));
    TRY(find_before(traveller, &family, before));
    for (size_t i = 0; i < count; i++) {
        const struct sighting *row = &seen->first.items[i];
        struct event *event =
            add_event(traveller, stop, EVENT_ROW, (struct row_ref){step, row->row});
        event->place = row->place;
        event->place_before = before[i].row ? before[i].row->place : 0;
        event->rows = seen->rows;
        event->is_renumbered = step->renumbers;
        event->is_reordered =
            before[i].row && !step->renumbers && event->place != event->place_before;
        event->merged = step->renumbers ? family.parents[i].count : 0;
        find_changed_cells(event, traveller->arena, before[i],
                           (struct appearance){step, seen->columns, row});
    }
    stop->untold = row_set_count(family.rows) - count;
    return !count || (add_blanked(traveller, stop, before) && add_remarks(traveller, stop));
}

/* ---- Dropped rows ---- */

struct survival {
    const struct traveller *traveller;
    const struct step_record *step;
};

static void note_survivor(void *argument, const struct row_link *link) {
    const struct survival *survival = argument;
    if (row_set_has(followed_at(survival->traveller, survival->step), link->to))
        row_set_add(walk_rows(survival->traveller->spare, link->input), link->from);
}

/* `dropped` has the rows of the last events, in their order. */
static bool give_reasons(const struct traveller *traveller, struct stop *stop,
                         const struct row_set *dropped) {
    const struct step_record *step = stop->step;
    size_t first = stop->events.count - row_set_count(dropped);
    SCOPED(arena) reading = {0};
    struct row_cursor notes = step_notes(&reading, step, NOTE_DROPPED, traveller->error);
    while (cursor_next(&notes)) {
        size_t index = row_set_find(dropped, row_number(notes.row));
        struct text reason = row_cell(notes.row, DROPPED_REASON);
        if (index != NOT_IN_SET && first + index < stop->events.count)
            stop->events.items[first + index].reason = reason.size || !step->drop_rule
                                                           ? arena_text(traveller->arena, reason)
                                                           : text_of(step->drop_rule);
    }
    applied_fixes fixes = {0};
    TRY(!notes.has_failed && applied_fixes_load(&fixes, &reading, step, traveller->error));
    FOR_EACH (fix, fixes) {
        size_t index = fix->action == FIX_REMOVE && !step->renumbers
                           ? row_set_find(dropped, fix->row)
                           : NOT_IN_SET;
        if (index != NOT_IN_SET && first + index < stop->events.count)
            stop->events.items[first + index].reason = text_of(arena_format(
                traveller->arena, "by a correction: %s", applied_fix_signed(&reading, fix)));
    }
    return true;
}

static bool add_dropped(const struct traveller *traveller, struct stop *stop,
                        const struct step_record *input) {
    const struct step_record *step = stop->step;
    const struct row_set *parents = followed_at(traveller, input);
    struct row_set *dropped = walk_rows(traveller->spare, step);
    TRY(walk_links(traveller->followed, step, FORWARD, note_survivor,
                   &(struct survival){traveller, step}, traveller->error));
    for (size_t i = 0; i < row_set_count(parents); i++) {
        struct row_ref parent = {input, row_set_at(parents, i)};
        if (row_set_has(walk_rows(traveller->spare, input), parent.row))
            continue;
        struct event *event = add_event(traveller, stop, EVENT_DROPPED, parent);
        if (!event)
            continue;
        row_set_add(dropped, parent.row);
        event->reason = step->is_edited || !step_file_is_intact(step, ROLE_TABLE)
                            ? TEXT("no row of the edited table is known to come from it")
                            : TEXT("no row of this step comes from it");
    }
    return !row_set_count(dropped) || give_reasons(traveller, stop, dropped);
}

/* ---- Messages ---- */

static struct letter_span span_of(struct row note) {
    return (struct letter_span){note_number(note, LETTERS_MESSAGE),
                                note_number(note, LETTERS_FIRST), note_number(note, LETTERS_COUNT)};
}

static void add_span(const struct traveller *traveller, struct stop *stop,
                     const struct step_record *loaded, struct row_ref row,
                     struct letter_span span) {
    struct event *event = span.message - 1 < loaded->messages.count
                              ? add_event(traveller, stop, EVENT_LETTERS, row)
                              : NULL;
    if (!event)
        return;
    event->letters = span;
    event->message = loaded->messages.items[span.message - 1].text;
    event->has_other_messages = loaded->messages.count > 1;
}

static bool add_letters(const struct traveller *traveller, struct stop *stop,
                        const struct step_record *input) {
    const struct journey_request *request = traveller->request;
    const struct row_set *rows = followed_at(traveller, input);
    struct step_record loaded;
    if (!row_set_count(rows))
        return true;
    TRY(step_with_messages(&loaded, traveller->arena, stop->step, traveller->error));
    if (stop->step == request->reader) {
        add_span(traveller, stop, &loaded, request->row, request->letter);
        return true;
    }
    SCOPED(arena) reading = {0};
    struct row_cursor notes = step_notes(&reading, stop->step, NOTE_LETTERS, traveller->error);
    while (cursor_next(&notes))
        if (row_set_has(rows, row_number(notes.row)))
            add_span(traveller, stop, &loaded, (struct row_ref){input, row_number(notes.row)},
                     span_of(notes.row));
    return !notes.has_failed;
}

bool journey_start_at_letter(struct journey_request *request, const struct run_record *run,
                             struct error *error) {
    struct letter_span letter = request->letter;
    SCOPED(arena) reading = {0};
    struct row_cursor notes = step_notes(&reading, request->reader, NOTE_LETTERS, error);
    request->row.step = NULL;
    while (!request->row.step && cursor_next(&notes)) {
        struct letter_span span = span_of(notes.row);
        if (span.message == letter.message && letter.first >= span.first &&
            letter.first - span.first < span.count)
            request->row =
                (struct row_ref){step_input(run, request->reader, 0), row_number(notes.row)};
    }
    return !notes.has_failed;
}

/* ---- The journey ---- */

static const char *note_of_edit(struct arena *arena, const struct step_record *step) {
    if (!step_file_is_intact(step, ROLE_TABLE))
        return "this table was edited after the run";
    return step->is_edited && step->source
               ? arena_format(arena, "this table was taken from %s", step->source)
               : NULL;
}

static bool make_stop(const struct traveller *traveller, struct stop *stop) {
    const struct journey_request *request = traveller->request;
    const struct step_record *input = step_input(traveller->run, stop->step, 0);
    if (!step_file(stop->step, ROLE_TABLE))
        return !input || add_letters(traveller, stop, input);
    /* Going back, a branch that leads elsewhere has dropped nothing. */
    bool may_drop = !request->reader && input && input >= request->row.step;
    return add_rows(traveller, stop) && (!may_drop || add_dropped(traveller, stop, input));
}

bool journey_make(struct journey *journey, struct arena *arena, const struct run_record *run,
                  const struct journey_request *request, struct error *error) {
    const struct traveller traveller = {arena,
                                        run,
                                        request,
                                        error,
                                        walk_new(arena, run),
                                        ARENA_NEW(arena, struct sightings, run->steps.count),
                                        walk_new(arena, run)};
    TRY(find_rows(&traveller));
    const struct sightings *start = seen_at(&traveller, request->row.step);
    *journey = (struct journey){.has_row = start->first.count > 0, .rows = start->rows};
    size_t count = request->reader ? step_index(run, request->reader) + 1 : run->steps.count;
    for (size_t i = 0; i < count; i++) {
        struct stop stop = {.step = &run->steps.items[i]};
        TRY(make_stop(&traveller, &stop));
        walk_clear(traveller.spare);
        if (stop.events.count) {
            stop.note = note_of_edit(arena, stop.step);
            *LIST_PUSH(arena, journey->stops) = stop;
        }
    }
    return true;
}
