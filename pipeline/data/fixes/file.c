/* The file of corrections: a CSV with a line for each. */
#include "pipeline/data/fixes/fixes.h"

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
    FIELDS,
};

static const struct text field_names[FIELDS] = {{"step", 4},   {"action", 6}, {"key", 3},
                                                {"column", 6}, {"old", 3},    {"new", 3},
                                                {"after", 5},  {"note", 4}};

const char *const fix_action_names[] = {"change", "add", "remove"};

/* ---- Reading ---- */

static named_cells one_cell(struct arena *arena, struct text column, struct text value) {
    named_cells cells = {0};
    *LIST_PUSH(arena, cells) = (struct named_cell){column, value};
    return cells;
}

static bool read_cells(struct fix *fix, struct arena *arena, const struct text *fields,
                       struct error *error) {
    struct text after = unicode_trim(fields[FIELD_AFTER]);
    if (after.size && fix->action != FIX_ADD)
        return FAIL(error, "only a row that is added takes after");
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
    fix->is_at_start = text_is_ignoring_ascii_case(after, AT_START);
    return named_cells_read(arena, fields[FIELD_OLD], &fix->old, error) &&
           named_cells_read(arena, fields[FIELD_NEW], &fix->new, error) &&
           (fix->is_at_start || named_cells_read(arena, after, &fix->after, error));
}

static bool read_fix(struct fix *fix, struct arena *arena, const struct text *fields,
                     struct error *error) {
    struct text action = unicode_trim(fields[FIELD_ACTION]);
    fix->step = unicode_trim(fields[FIELD_STEP]);
    fix->note = fields[FIELD_NOTE];
    while (action.size && !text_is_ignoring_ascii_case(action, fix_action_names[fix->action]))
        if (++fix->action == FIX_ACTIONS)
            return FAIL(error, "the action is change, add or remove, not %s", QUOTED(action));
    TRY(named_cells_read(arena, fields[FIELD_KEY], &fix->key, error) &&
        read_cells(fix, arena, fields, error));
    if (!fix->step.size || !fix->key.count)
        return FAIL(error, "a correction needs its step and its key, as in: input and id=7");
    const named_cells lists[] = {fix->key, fix->old, fix->new, fix->after};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (cell, lists[i])
            if (text_is(column_loose_name(arena, cell->column), ROW_COLUMN))
                return FAIL_HINT(error, "Name columns that identify the row.",
                                 "a correction cannot go by " ROW_COLUMN
                                 ", which shifts when a row is inserted");
    return true;
}

/* A column that is not known would be lost when the file is next written. */
static bool place_fields(const struct source *source, size_t places[FIELDS], struct error *error) {
    for (size_t at = 1, field; at < source->columns.count; at++) {
        if (!columns_find((struct columns){field_names, .count = FIELDS}, source->columns.names[at],
                          &field, error))
            return FAIL_WITHIN(error, "%s: in a file of corrections, ", source->name);
        places[field] = at;
    }
    return true;
}

bool fixes_load(struct fixes *fixes, struct arena *arena, const char *file, struct error *error) {
    *fixes = (struct fixes){.file = file};
    SCOPED(arena) reading = {0};
    struct source *source;
    size_t places[FIELDS] = {0};
    TRY(table_open(&source, NULL, &reading, file, (struct read_options){0}, error) &&
        place_fields(source, places, error));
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
        struct text fields[FIELDS];
        for (size_t i = 0; i < FIELDS; i++)
            fields[i] = places[i]
                            ? arena_text(arena, row_cell((struct row){one.batch, 0}, places[i]))
                            : TEXT("");
        struct fix *fix = LIST_PUSH(arena, fixes->all);
        fix->line = line;
        if (!read_fix(fix, arena, fields, error))
            return FAIL_WITHIN(error, "%s:%zu: ", file, fix->line);
    }
}

/* ---- Writing ---- */

static void add_fields(struct buffer *to, const struct text *fields) {
    columns_add_header(to, (struct columns){fields, .count = FIELDS});
}

struct text fixes_text(struct arena *arena, const struct fixes *fixes) {
    struct buffer text = buffer_in(arena);
    add_fields(&text, field_names);
    FOR_EACH (fix, fixes->all) {
        struct applied_fix own = fix_as_spelt(arena, fix);
        add_fields(&text,
                   (const struct text[]){fix->step, text_of(fix_action_names[fix->action]), own.key,
                                         own.column, own.old, own.new,
                                         fix->is_at_start ? TEXT(AT_START)
                                                          : named_cells_text(arena, fix->after),
                                         fix->note});
    }
    return buffer_text(&text);
}

struct applied_fix fix_as_spelt(struct arena *arena, const struct fix *fix) {
    bool is_change = fix->action == FIX_CHANGE;
    return (struct applied_fix){
        .action = fix->action,
        .key = named_cells_text(arena, fix->key),
        .column = is_change ? fix->old.items[0].column : TEXT(""),
        .old = is_change ? fix->old.items[0].value : named_cells_text(arena, fix->old),
        .new = is_change ? fix->new.items[0].value : named_cells_text(arena, fix->new),
        .note = fix->note,
        .line = fix->line,
    };
}

/* A step's notes and warnings name the lines too. */
struct digest fixes_digest(const struct fixes *fixes) {
    if (!fixes->all.count)
        return (struct digest){0};
    SCOPED(arena) arena = {0};
    struct buffer all = buffer_in(&arena);
    buffer_add(&all, fixes_text(&arena, fixes));
    FOR_EACH (fix, fixes->all)
        buffer_format(&all, "%zu,", fix->line);
    return digest_of(buffer_text(&all));
}
