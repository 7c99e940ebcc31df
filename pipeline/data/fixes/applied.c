/* The corrections that a run applied, read back from its notes. */
#include "pipeline/data/fixes/fixes.h"

#include "pipeline/data/runs/lineage.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/data/value/key.h"

enum {
    LONGEST_KEY_SHOWN = 100
};

struct text applied_fix_effect(struct arena *arena, const struct applied_fix *fix) {
    const struct text parts[] = {text_of(fix_action_names[fix->action]), fix->key,
                                 column_loose_name(arena, fix->column), fix->old, fix->new};
    return values_joined(arena, parts, COUNT_OF(parts));
}

void applied_fix_add_note(struct buffer *note, const struct applied_fix *fix) {
    char row[DIGITS_MAX];
    char line[DIGITS_MAX];
    const struct text cells[] = {{row, digits_write(row, fix->row)},
                                 text_of(fix_action_names[fix->action]),
                                 fix->key,
                                 fix->column,
                                 fix->old,
                                 fix->new,
                                 fix->note,
                                 {line, digits_write(line, fix->line)},
                                 fix->by,
                                 fix->date};
    buffer_add_row(note, cells, COUNT_OF(cells));
}

bool applied_fixes_load(applied_fixes *applied, struct arena *arena, const struct step_record *step,
                        struct error *error) {
    SCOPED(arena) reading = {0};
    struct row_cursor notes = step_notes(&reading, step, NOTE_FIXED, error);
    while (cursor_next(&notes)) {
        const struct text *cells = row_copy(arena, notes.row);
        enum fix_action action = FIX_REMOVE;
        while (action && !text_is(cells[FIXED_ACTION], fix_action_names[action]))
            action--;
        bool says_who = notes.row.batch->width > FIXED_DATE;
        *LIST_PUSH(arena, *applied) = (struct applied_fix){row_number(notes.row),
                                                           action,
                                                           cells[FIXED_KEY],
                                                           cells[FIXED_COLUMN],
                                                           cells[FIXED_OLD],
                                                           cells[FIXED_NEW],
                                                           cells[FIXED_NOTE],
                                                           says_who ? cells[FIXED_BY] : TEXT(""),
                                                           says_who ? cells[FIXED_DATE] : TEXT(""),
                                                           note_number(notes.row, FIXED_LINE),
                                                           step};
    }
    return !notes.has_failed;
}

bool applied_fixes_inherit(applied_fixes *applied, struct arena *arena,
                           const struct run_record *run, const struct step_record *step,
                           struct error *error) {
    struct text_set *replaced = text_set_in(arena);
    for (const struct step_record *at = step; at; at = step_same_rows(run, at)) {
        applied_fixes own = {0};
        TRY(applied_fixes_load(&own, arena, at, error));
        FOR_EACH (fix, own)
            if (at == step || fix->action == FIX_ADD ||
                (fix->action == FIX_CHANGE && !text_set_has(replaced, fix->column)))
                *LIST_PUSH(arena, *applied) = *fix;
        FOR_EACH (name, at->results)
            text_set_add(replaced, *name);
    }
    return true;
}

const char *applied_fix_in_words(struct arena *arena, const struct applied_fix *fix) {
    struct buffer words = buffer_in(arena);
    struct text cells = fix->action == FIX_ADD ? fix->new : fix->old;
    struct text key = utf8_cut(fix->key, LONGEST_KEY_SHOWN);
    buffer_format(&words, "%.*s%s: ", TEXT_ARGS(key), key.size < fix->key.size ? "…" : "");
    if (fix->action == FIX_CHANGE)
        buffer_format(&words, "%.*s %s → %s", TEXT_ARGS(fix->column), QUOTED(fix->old),
                      QUOTED(fix->new));
    else
        buffer_format(&words, "row %s%s%s", fix->action == FIX_ADD ? "added" : "removed",
                      cells.size ? ", with " : "", cells.size ? QUOTED(cells) : "");
    if (fix->note.size)
        buffer_format(&words, " (%.*s)", TEXT_ARGS(fix->note));
    return buffer_string(&words);
}

const char *applied_fix_signed(struct arena *arena, const struct applied_fix *fix) {
    const char *words = applied_fix_in_words(arena, fix);
    return fix->by.size || fix->date.size
               ? arena_format(arena, "%s [%.*s%s%.*s]", words, TEXT_ARGS(fix->by),
                              fix->by.size && fix->date.size ? ", " : "", TEXT_ARGS(fix->date))
               : words;
}
