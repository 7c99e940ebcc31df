/* Corrections, and checks that did not hold. */
#include "pipeline/data/runs/lineage.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/ui/terminal/diff_view.h"
#include "pipeline/ui/terminal/views.h"

#include <inttypes.h>

enum {
    FAILURES_SHOWN = 10
};

void add_fixes(struct buffer *to, const struct terminal *terminal, applied_fixes fixes,
               const char *mark, size_t most) {
    for (size_t i = 0; i < MIN(fixes.count, most); i++) {
        add_styled(to, terminal, STYLE_CYAN, text_of(mark));
        add_hanging(to, terminal, STYLE_CYAN,
                    text_of(applied_fix_in_words(to->arena, &fixes.items[i])),
                    display_width(text_of(mark)));
    }
    if (fixes.count > most)
        add_paragraph(to, terminal, STYLE_DIM, "%sand %zu more", mark, fixes.count - most);
}

static bool print_difference(const struct terminal *terminal, const struct run_record *run,
                             const struct step_record *step, struct arena *arena,
                             struct error *error) {
    const struct step_record *golden = step_input(run, step, 1);
    struct table tables[SIDES];
    struct table_diff diff;
    if (!golden)
        return true;
    TRY(step_load_table(&tables[OLD], arena, golden, error) &&
        step_load_table(&tables[NEW], arena, step, error) &&
        table_diff_make(&diff, arena, &tables[OLD], &tables[NEW], &(struct diff_options){0},
                        (struct kinship){0}, error));
    struct buffer text = buffer_in(arena);
    add_paragraph(&text, terminal, STYLE_NONE, "  From %s to this table:", golden->id);
    terminal_put(terminal, &text);
    print_table_diff(terminal, &diff,
                     (struct diff_extent){.context = 1, .most_rows = FAILURES_SHOWN});
    return true;
}

static bool print_failures(const struct terminal *terminal, const struct run_record *run,
                           const struct step_record *step, struct error *error) {
    SCOPED(arena) arena = {0};
    struct buffer text = buffer_in(&arena);
    add_styled(&text, terminal, STYLE_ERROR, TEXT("failed: "));
    add_paragraph(&text, terminal, STYLE_BOLD, "step %zu (%s): %" PRIu64 " breach%s of its rules",
                  step->number, step->id, step->failures, step->failures == 1 ? "" : "es");
    struct row_cursor notes = step_notes(&arena, step, NOTE_FAILED, error);
    while (notes.count < FAILURES_SHOWN && cursor_next(&notes)) {
        struct buffer line = buffer_in(&arena);
        struct origin origin;
        uint64_t row = row_number(notes.row);
        if (row)
            buffer_format(&line, "row %" PRIu64, row);
        if (row && origin_find(run, step, row, &origin))
            buffer_format(&line, " (%s)", origin_in_words(line.arena, origin));
        struct text rule = row_cell(notes.row, FAILED_RULE);
        struct text cells = row_cell(notes.row, FAILED_CELLS);
        buffer_format(&line, "%s%.*s: %.*s", row ? ": " : "", TEXT_ARGS(rule), TEXT_ARGS(cells));
        buffer_add_string(&text, "  ");
        add_hanging(&text, terminal, STYLE_NONE, buffer_text(&line), 4);
    }
    if (step->failures > notes.count)
        add_paragraph(
            &text, terminal, STYLE_DIM, "  and %" PRIu64 " more; %s", step->failures - notes.count,
            step->folder ? arena_format(&arena, "all are in %s",
                                        step_path(&arena, step, note_forms[NOTE_FAILED].role))
                         : "decant run saves them all");
    terminal_put(terminal, &text);
    return !notes.has_failed &&
           (!step->differs || print_difference(terminal, run, step, &arena, error));
}

bool print_failed_checks(const struct terminal *terminal, const struct run_record *run,
                         struct error *error) {
    FOR_EACH (step, run->steps)
        TRY(!step->failures || print_failures(terminal, run, step, error));
    return true;
}
