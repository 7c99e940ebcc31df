/* The file of corrections: a CSV with a line for each. */
#include "pipeline/data/fixes/fixes.h"

#include "pipeline/base/nearest.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/runs/step_files.h"

#define AT_START "start"

enum fix_field {
    FIELD_STEP,
    FIELD_ACTION,
    FIELD_KEY,
    FIELD_COLUMN,
    FIELD_OLD,
    FIELD_NEW,
    FIELD_AFTER,
    FIELD_NOTE,
    FIELD_WHEN,
    FIELD_BY,
    FIELD_DATE,
    FIELD_BEFORE, /* is written only if a line has it */
    FIELDS,
};

static const struct text field_names[FIELDS] = {
    {"step", 4},  {"action", 6}, {"key", 3},  {"column", 6}, {"old", 3},  {"new", 3},
    {"after", 5}, {"note", 4},   {"when", 4}, {"by", 2},     {"date", 4}, {"before", 6}};

const char *const fix_action_names[] = {"change", "add", "remove"};

/* ---- Reading ---- */

static named_cells one_cell(struct arena *arena, struct text column, struct text value) {
    named_cells cells = {0};
    *LIST_PUSH(arena, cells) = (struct named_cell){column, value};
    return cells;
}

static bool read_place(struct fix *fix, struct arena *arena, const struct text *fields,
                       struct error *error) {
    struct text after = unicode_trim(fields[FIELD_AFTER]);
    struct text before = unicode_trim(fields[FIELD_BEFORE]);
    if ((after.size || before.size) && fix->action != FIX_ADD)
        return FAIL(error, "only a row that is added takes %s", after.size ? "after" : "before");
    if (after.size && before.size)
        return FAIL(error, "a row that is added takes after or before, but not both");
    fix->place = text_is_ignoring_ascii_case(after, AT_START) ? PLACE_START
                 : after.size                                 ? PLACE_AFTER
                 : before.size                                ? PLACE_BEFORE
                                                              : PLACE_END;
    return fix->place < PLACE_AFTER ||
           fix_key_read(arena, after.size ? after : before, &fix->neighbour, error);
}

static bool read_cells(struct fix *fix, struct arena *arena, const struct text *fields,
                       struct error *error) {
    if (fix->action == FIX_CHANGE) {
        fix->old = one_cell(arena, fields[FIELD_COLUMN], fields[FIELD_OLD]);
        fix->new = one_cell(arena, fields[FIELD_COLUMN], fields[FIELD_NEW]);
        return fields[FIELD_COLUMN].size ||
               FAIL_HINT(error, "For a whole row, give the action add or remove.",
                         "a change needs its column");
    }
    if (fields[FIELD_COLUMN].size || fields[fix->action == FIX_ADD ? FIELD_OLD : FIELD_NEW].size)
        return FAIL(error, "a row that is %s has its cells in %s alone, as in: name=Oslo; n=3",
                    fix->action == FIX_ADD ? "added" : "removed",
                    fix->action == FIX_ADD ? "new" : "old");
    return named_cells_read(arena, fields[FIELD_OLD], &fix->old, error) &&
           named_cells_read(arena, fields[FIELD_NEW], &fix->new, error);
}

static bool read_fix(struct fix *fix, struct arena *arena, const struct text *fields,
                     struct error *error) {
    struct text action = unicode_trim(fields[FIELD_ACTION]);
    fix->step = unicode_trim(fields[FIELD_STEP]);
    fix->note = fields[FIELD_NOTE];
    fix->by = fields[FIELD_BY];
    fix->date = fields[FIELD_DATE];
    fix->others = fields + FIELDS;
    while (action.size && !text_is_ignoring_ascii_case(action, fix_action_names[fix->action]))
        if (++fix->action == FIX_ACTIONS)
            return FAIL(error, "the action is change, add or remove, not %s", QUOTED(action));
    TRY(fix_key_read(arena, fields[FIELD_KEY], &fix->key, error) &&
        read_place(fix, arena, fields, error) && read_cells(fix, arena, fields, error));
    if (!named_cells_read(arena, fields[FIELD_WHEN], &fix->when, error))
        return FAIL_HINT(error, "Write them as in: month=2025-01. The day belongs under date.",
                         "when takes parameters with their values, not %s",
                         QUOTED(fields[FIELD_WHEN]));
    if (!fix->step.size || !fix->key.cells.count)
        return FAIL(error, "a correction needs its step and its key, as in: input and id=7");
    const named_cells lists[] = {fix->key.cells, fix->old, fix->new, fix->neighbour.cells};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (cell, lists[i])
            if (text_is_ignoring_ascii_case(unicode_trim(cell->column), ROW_COLUMN))
                return FAIL_HINT(error, "Name columns that identify the row.",
                                 "a correction cannot go by " ROW_COLUMN
                                 ", which shifts when a row is inserted");
    return true;
}

/* A misspelt `new` must not pass for a column of the user's own, and so blank a cell. */
static bool check_other_columns(const struct fixes *fixes, struct arena *arena,
                                const size_t *places, struct error *error) {
    FOR_EACH (name, fixes->other_columns) {
        struct nearest nearest = {.wanted = column_loose_name(arena, *name)};
        for (size_t field = 0; field <= FIELD_WHEN; field++)
            if (!places[field] && field != FIELD_NOTE)
                nearest_offer(&nearest, field_names[field]);
        if (!nearest.best.size && places[FIELD_NEW])
            continue;
        error_set(error, "%s has the column %s, but none called %s", fixes->file, QUOTED(*name),
                  nearest.best.size ? nearest.best.data : "new");
        error_hint(error, "Rename that column if it is meant, or else add an empty one.");
        return false;
    }
    return true;
}

/* For each field, and then for each other column, its position in the file or 0. */
static const size_t *place_fields(struct fixes *fixes, struct arena *arena,
                                  struct columns columns) {
    size_t *places = ARENA_NEW(arena, size_t, FIELDS + columns.count);
    struct error other;
    for (size_t at = 1, field; at < columns.count; at++) {
        if (!columns_find((struct columns){field_names, .count = FIELDS}, columns.names[at], &field,
                          &other) ||
            places[field]) {
            field = FIELDS + fixes->other_columns.count;
            *LIST_PUSH(arena, fixes->other_columns) = arena_text(arena, columns.names[at]);
        }
        places[field] = at;
    }
    return places;
}

bool fixes_load(struct fixes *fixes, struct arena *arena, const char *file, struct error *error) {
    *fixes = (struct fixes){.file = file};
    SCOPED(arena) reading = {0};
    struct source *source;
    TRY(table_open(&source, NULL, &reading, file, (struct read_options){0}, error));
    const size_t *places = place_fields(fixes, arena, source->columns);
    TRY(check_other_columns(fixes, &reading, places, error));
    struct buffer lines = buffer_in(&reading);
    struct portion one = {batch_in(&reading, 1), .bytes = 1, .lines = &lines};
    for (uint64_t line = 0;; line++, lines.size = 0) {
        TRY(source_take(source, &one, error));
        if (!one.count)
            return true;
        source_gather(source, &one);
        struct text entry = unicode_trim(buffer_text(&lines));
        if (entry.size && text_split(&entry, TEXT(","), &(struct text){0}))
            text_to_count(entry, &line);
        struct text *fields = ARENA_NEW(arena, struct text, FIELDS + fixes->other_columns.count);
        for (size_t i = 0; i < FIELDS + fixes->other_columns.count; i++)
            fields[i] = places[i]
                            ? arena_text(arena, row_cell((struct row){one.batch, 0}, places[i]))
                            : TEXT("");
        struct fix *fix = LIST_PUSH(arena, fixes->all);
        fix->line = line;
        if (!read_fix(fix, arena, fields, error))
            return FAIL_WITHIN(error, "%s:%zu: ", file, fix->line);
    }
}

bool fix_is_in_reach(const struct fix *fix, string_list parameters, bool *is_in_reach,
                     struct error *error) {
    *is_in_reach = true;
    FOR_EACH (wanted, fix->when) {
        bool is_declared = false;
        FOR_EACH (parameter, parameters) {
            struct text value = text_of(*parameter);
            struct text name;
            if (text_split(&value, TEXT("="), &name) && text_equal(name, wanted->column)) {
                is_declared = true;
                *is_in_reach &= text_equal(value, wanted->value);
            }
        }
        if (!is_declared)
            return FAIL_HINT(error, "Give it the name that the parameter now has, or clear it.",
                             "when names %s, which is none of the job's params",
                             QUOTED(wanted->column));
    }
    return true;
}

/* ---- Writing ---- */

struct applied_fix fix_as_spelt(struct arena *arena, const struct fix *fix) {
    bool is_change = fix->action == FIX_CHANGE;
    return (struct applied_fix){
        .action = fix->action,
        .key = fix_key_text(arena, fix->key),
        .column = is_change ? fix->old.items[0].column : TEXT(""),
        .old = is_change ? fix->old.items[0].value : named_cells_text(arena, fix->old),
        .new = is_change ? fix->new.items[0].value : named_cells_text(arena, fix->new),
        .note = fix->note,
        .by = fix->by,
        .date = fix->date,
        .line = fix->line,
    };
}

static void spell_fields(struct text fields[FIELDS], struct arena *arena, const struct fix *fix) {
    struct applied_fix own = fix_as_spelt(arena, fix);
    struct text neighbour = fix_key_text(arena, fix->neighbour);
    const struct text spelt[FIELDS] = {
        [FIELD_STEP] = fix->step,
        [FIELD_ACTION] = text_of(fix_action_names[fix->action]),
        [FIELD_KEY] = own.key,
        [FIELD_COLUMN] = own.column,
        [FIELD_OLD] = own.old,
        [FIELD_NEW] = own.new,
        [FIELD_AFTER] = fix->place == PLACE_START   ? TEXT(AT_START)
                        : fix->place == PLACE_AFTER ? neighbour
                                                    : TEXT(""),
        [FIELD_NOTE] = fix->note,
        [FIELD_WHEN] = named_cells_text(arena, fix->when),
        [FIELD_BY] = fix->by,
        [FIELD_DATE] = fix->date,
        [FIELD_BEFORE] = fix->place == PLACE_BEFORE ? neighbour : TEXT(""),
    };
    memcpy(fields, spelt, sizeof spelt);
}

struct text fixes_text(struct arena *arena, const struct fixes *fixes) {
    size_t own = FIELD_BEFORE;
    FOR_EACH (fix, fixes->all)
        own = fix->place == PLACE_BEFORE ? FIELDS : own;
    size_t others = fixes->other_columns.count;
    struct text *fields = ARENA_NEW(arena, struct text, FIELDS + others);
    struct buffer text = buffer_in(arena);
    memcpy(fields, field_names, sizeof field_names);
    for (size_t i = 0; i < others; i++)
        fields[own + i] = fixes->other_columns.items[i];
    buffer_add_row(&text, fields, own + others);
    SCOPED(arena) scratch = {0};
    FOR_EACH (fix, fixes->all) {
        arena_reset(&scratch);
        spell_fields(fields, &scratch, fix);
        for (size_t i = 0; i < others; i++)
            fields[own + i] = fix->others ? fix->others[i] : TEXT("");
        buffer_add_row(&text, fields, own + others);
    }
    return buffer_text(&text);
}

/* A step's notes and doubts name the lines too. Saved runs hold this hash, so a field that came
 * after the first format counts only where it is filled in. */
struct digest fixes_digest(const struct fixes *fixes) {
    if (!fixes->all.count)
        return (struct digest){0};
    SCOPED(arena) scratch = {0};
    SCOPED(buffer) all = {0};
    buffer_add_row(&all, field_names, FIELD_WHEN);
    FOR_EACH (fix, fixes->all) {
        struct text fields[FIELDS];
        size_t count = FIELDS;
        arena_reset(&scratch);
        spell_fields(fields, &scratch, fix);
        while (count > FIELD_WHEN && !fields[count - 1].size)
            count--;
        buffer_add_row(&all, fields, count);
    }
    FOR_EACH (fix, fixes->all)
        buffer_format(&all, "%zu,", fix->line);
    return digest_of(buffer_text(&all));
}
