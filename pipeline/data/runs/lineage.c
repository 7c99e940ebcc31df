#include "pipeline/data/runs/lineage.h"

#include "pipeline/data/formats/format.h"

/* ---- Sets of rows ---- */

size_t row_set_add(struct row_set *set, uint64_t number) {
    set->least = row_set_count(set) ? MIN(set->least, number) : number;
    set->most = MAX(set->most, number);
    return text_set_add(&set->numbers, (struct text){(const char *)&number, sizeof number});
}

size_t row_set_find(const struct row_set *set, uint64_t number) {
    if (number < set->least || number > set->most)
        return NOT_IN_SET;
    return text_set_find(&set->numbers, (struct text){(const char *)&number, sizeof number});
}

uint64_t row_set_at(const struct row_set *set, size_t index) {
    uint64_t number;
    memcpy(&number, set->numbers.keys[index].data, sizeof number);
    return number;
}

void row_set_clear(struct row_set *set) {
    text_set_free(&set->numbers);
    *set = (struct row_set){0};
}

/* ---- The rule ---- */

const struct step_record *step_same_rows(const struct run_record *run,
                                         const struct step_record *step) {
    return step->renumbers || !step_file(step, ROLE_TABLE) ? NULL : step_input(run, step, 0);
}

bool step_visit_origins(const struct run_record *run, const struct step_record *step,
                        link_visitor *visit, void *caller, struct error *error) {
    SCOPED(arena) arena = {0};
    const struct step_record **inputs =
        ARENA_NEW(&arena, const struct step_record *, step->inputs.count);
    for (size_t i = 0; i < step->inputs.count; i++)
        inputs[i] = step_input(run, step, i);
    struct row_cursor origins = step_notes(&arena, step, NOTE_ORIGINS, error);
    while (cursor_next(&origins)) {
        size_t input = note_number(origins.row, ORIGIN_INPUT);
        if (input < step->inputs.count && inputs[input])
            visit(caller,
                  &(struct row_link){inputs[input], input, note_number(origins.row, ORIGIN_ROW),
                                     row_number(origins.row), false});
    }
    return !origins.has_failed;
}

/* ---- Walks ---- */

void walk_clear(struct walk *walk) {
    for (size_t i = 0; i < walk->step_count; i++)
        row_set_clear(&walk->rows[i]);
}

static void release_walk(void *walk) {
    walk_clear(walk);
}

struct walk *walk_new(struct arena *arena, const struct run_record *run) {
    struct walk *walk = ARENA_NEW(arena, struct walk, 1);
    *walk =
        (struct walk){run, ARENA_NEW(arena, struct row_set, run->steps.count), run->steps.count};
    arena_defer(arena, release_walk, walk);
    return walk;
}

struct crossing {
    const struct walk *walk;
    const struct step_record *step;
    enum heading heading;
    link_visitor *visit;
    void *caller;
};

static void visit_if_reached(void *argument, const struct row_link *link) {
    const struct crossing *crossing = argument;
    bool is_back = crossing->heading == BACK;
    if (row_set_has(walk_rows(crossing->walk, is_back ? crossing->step : link->input),
                    is_back ? link->to : link->from))
        crossing->visit(crossing->caller, link);
}

static bool has_rows_to_follow(const struct walk *walk, const struct step_record *step,
                               enum heading heading) {
    size_t count = heading == BACK ? row_set_count(walk_rows(walk, step)) : 0;
    for (size_t i = 0; heading == FORWARD && i < step->inputs.count; i++) {
        const struct step_record *input = step_input(walk->run, step, i);
        count += input ? row_set_count(walk_rows(walk, input)) : 0;
    }
    return count > 0;
}

bool walk_links(const struct walk *walk, const struct step_record *step, enum heading heading,
                link_visitor *visit, void *caller, struct error *error) {
    const struct step_record *same = step_same_rows(walk->run, step);
    const struct row_set *near = same ? walk_rows(walk, heading == BACK ? step : same) : NULL;
    for (size_t i = 0; near && i < row_set_count(near); i++)
        visit(caller, &(struct row_link){same, 0, row_set_at(near, i), row_set_at(near, i), true});
    return !has_rows_to_follow(walk, step, heading) ||
           step_visit_origins(walk->run, step, visit_if_reached,
                              &(struct crossing){walk, step, heading, visit, caller}, error);
}

static void add_far_end(void *argument, const struct row_link *link) {
    const struct crossing *crossing = argument;
    bool is_back = crossing->heading == BACK;
    row_set_add(walk_rows(crossing->walk, is_back ? link->input : crossing->step),
                is_back ? link->from : link->to);
}

bool walk_across(struct walk *walk, const struct step_record *step, enum heading heading,
                 struct error *error) {
    return walk_links(walk, step, heading, add_far_end,
                      &(struct crossing){walk, step, .heading = heading}, error);
}

/* ---- Back to the file ---- */

static void keep_first(void *first, const struct row_link *link) {
    if (!((struct row_link *)first)->input)
        *(struct row_link *)first = *link;
}

/* The lines have an entry wherever a row does not follow the one before; the nearest counts. */
static bool find_line(struct arena *arena, const struct step_record *step, uint64_t row,
                      uint64_t *line) {
    struct error ignored;
    uint64_t distance = UINT64_MAX;
    struct row_cursor lines = step_notes(arena, step, NOTE_LINES, &ignored);
    while (cursor_next(&lines))
        if (row_number(lines.row) <= row && row - row_number(lines.row) < distance) {
            distance = row - row_number(lines.row);
            *line = note_number(lines.row, LINES_LINE) + distance;
        }
    return distance != UINT64_MAX;
}

/* A row that a correction added comes from that. */
static bool find_addition(struct arena *arena, const struct step_record *step, uint64_t row,
                          struct origin *origin) {
    struct error ignored;
    struct row_cursor fixed = step_notes(arena, step, NOTE_FIXED, &ignored);
    while (cursor_next(&fixed))
        if (row_number(fixed.row) == row && text_is(row_cell(fixed.row, FIXED_ACTION), "add")) {
            *origin = (struct origin){step->fixes_file, .line = note_number(fixed.row, FIXED_LINE)};
            return true;
        }
    return false;
}

bool origin_find(const struct run_record *run, const struct step_record *step, uint64_t row,
                 struct origin *origin) {
    SCOPED(arena) arena = {0};
    struct walk *walk = walk_new(&arena, run);
    while (step) {
        if (find_addition(&arena, step, row, origin))
            return true;
        if (step->source)
            break;
        struct row_link first = {0};
        struct error ignored; /* the way back is then not held */
        row_set_add(walk_rows(walk, step), row);
        (void)walk_links(walk, step, BACK, keep_first, &first, &ignored);
        step = first.input;
        row = first.from;
    }
    bool is_found = step && find_line(&arena, step, row, &origin->line);
    origin->file = step ? step->source : NULL;
    origin->sheet = NO_TEXT;
    for (size_t i = 0, before = 0; step && i < step->parts.count && before < row;
         before += step->parts.items[i++].rows)
        *origin =
            (struct origin){step->parts.items[i].file, origin->line, step->parts.items[i].sheet};
    return is_found;
}

const char *origin_in_words(struct arena *arena, struct origin origin) {
    return arena_format(arena, "%s:%" PRIu64, sheet_in_file(arena, origin.file, origin.sheet),
                        origin.line);
}
