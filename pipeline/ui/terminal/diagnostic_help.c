/* The table of diagnostics, in words: for the terminal, and as a page of the manual. */
#include "pipeline/ui/terminal/help.h"

static const char *remedy_in_help(struct arena *arena, const struct diagnostic_kind *kind) {
    return remedy_for(arena, kind, "NAME");
}

static const char *level_in_help(const struct diagnostic_kind *kind) {
    return kind->is_gap ? "warning, but never in data" : level_names[kind->level];
}

void add_diagnostic_help(struct buffer *to, const struct terminal *terminal,
                         const struct diagnostic_kind *kind) {
    add_paragraph(to, terminal, STYLE_BOLD, "%s: %s", kind->id, level_in_help(kind));
    add_paragraph(to, terminal, STYLE_NONE, "%s", kind->help);
    if (kind->remedy)
        add_paragraph(to, terminal, STYLE_NONE, "What to do: %s.", remedy_in_help(to->arena, kind));
    if (kind->level != LEVEL_ERROR)
        add_paragraph(to, terminal, STYLE_NONE,
                      "To accept it in silence, give the step, the input or the job allow: [%s], "
                      "or run with --allow %s.",
                      kind->id, kind->id);
}

void add_diagnostic_list(struct buffer *to, const struct terminal *terminal) {
    static const char *const headings[] = {"Warnings: the result is right",
                                           "Doubts: the result may be wrong, and is withheld"};
    for (int level = LEVEL_DOUBT; level >= LEVEL_WARNING; level--) {
        add_help_heading(to, terminal, headings[level]);
        for (const struct diagnostic_kind *kind = diagnostic_kinds;
             kind < diagnostic_kinds + DIAGNOSTICS; kind++)
            if ((int)kind->level == level)
                add_help_entry(to, terminal, 2, kind->id, HELP_COLUMN + 4, kind->help);
    }
}

static void add_table_of_level(struct buffer *to, enum diagnostic_level level,
                               const char *heading) {
    buffer_format(to, "\n## %s\n\n| Id | Meaning | What to do |\n|---|---|---|\n", heading);
    for (const struct diagnostic_kind *kind = diagnostic_kinds;
         kind < diagnostic_kinds + DIAGNOSTICS; kind++) {
        if (kind->level != level)
            continue;
        buffer_format(to, "| `%s` |", kind->id);
        add_markdown_cell(to, kind->help);
        add_markdown_cell(to, kind->remedy ? remedy_in_help(to->arena, kind) : "");
        buffer_add_byte(to, '\n');
    }
}

void add_diagnostic_reference(struct buffer *to) {
    buffer_add_string(
        to, "# Errors, doubts and warnings\n\n<!-- Written by `make docs` from the table of "
            "diagnostics. -->\n\n"
            "| Level | Means | Then |\n|---|---|---|\n"
            "| error | The run cannot go on. | The status is 2. |\n"
            "| doubt | The result may be wrong. | Every table is saved, the status is 1, and `-o`, "
            "`outputs` and the table of `pipe` are withheld. A terminal still shows them. |\n"
            "| warning | The result is right, but decant did something worth knowing. | The status "
            "is 0, unless `--strict` makes it an error. |\n\n"
            "A doubt is printed with its id, the first cell that raised it, and the YAML that "
            "settles it.\n"
            "`decant help ID` explains it. It holds when its step is reused and under `--after`, "
            "and it shows in\n"
            "`decant test`, in the report and in `run.json`.\n\n"
            "`allow: [ID]` accepts a doubt or a warning in silence. It may stand in the job, in an "
            "input, or beside\n"
            "a step's stage, and `--allow ID` does the same for one run. Warnings whose ids start "
            "with `gap-` are\n"
            "never given in `mode: data`.\n");
    add_table_of_level(to, LEVEL_DOUBT, "Doubts");
    add_table_of_level(to, LEVEL_WARNING, "Warnings");
    add_table_of_level(to, LEVEL_ERROR, "Errors that keep the table");
}
