/* What could come next in a job: the stages, as their descriptors have them; those that fit a
 * column; and what `suggest` finds. page/web/steps/stages.js has the forms. */
#include "pipeline/data/formats/saved/saved_table.h"
#include "pipeline/data/runs/row_reader.h"
#include "pipeline/language/stage/registry.h"
#include "pipeline/ui/cli/target.h"
#include "pipeline/ui/server/query.h"
#include "pipeline/ui/terminal/help.h"
#include "pipeline/ui/terminal/views.h"

/* No code, number or name, so a stage that takes it takes anything. */
#define NONSENSE "zq7!x €é;~"

enum {
    HELP_WIDTH = 56,
    ROWS_LOOKED_AT = 200,
    CELLS_TRIED = 8,
    LONGEST_TRIED = 200,
};

/* ---- The stages ---- */

static void put_options(struct json_writer *json, const char *key, const struct option *option) {
    static const char *const kinds[] = {
        [OPTION_TEXT] = "text",     [OPTION_FLAG] = "flag",     [OPTION_INTEGER] = "integer",
        [OPTION_CHOICE] = "choice", [OPTION_COLUMN] = "column", [OPTION_NAME] = "name",
        [OPTION_PATTERN] = "regex", [OPTION_TABLE] = "table",   [OPTION_FILE] = "file",
        [OPTION_RECORD] = "record", [OPTION_PAIRS] = "pairs",   [OPTION_EXPRESSION] = "expression",
        [OPTION_VALUE] = "value",   [OPTION_PROGRAM] = "text",
    };
    json_begin(json, key, '[');
    for (; option && option->name; option++) {
        json_begin(json, NULL, '{');
        json_put_string(json, "name", option->name);
        json_put_string(json, "kind", kinds[option->type]);
        json_put_string(json, "help", option->help ? option->help : "");
        json_put_flag(json, "isRequired", option->required && !option->fallback);
        json_put_flag(json, "isMany", option->many || option->type == OPTION_PROGRAM);
        json_put_string(json, "fallback", option->fallback ? option->fallback : "");
        json_put_string(json, "of", option->of ? option->of : "");
        json_begin(json, "choices", '[');
        for (const char *const *choice = option->choices; choice && *choice; choice++)
            json_put_string(json, NULL, *choice);
        json_end(json, ']');
        put_options(json, "fields", option->fields);
        json_end(json, '}');
    }
    json_end(json, ']');
}

/* The option that a column of the step's input goes into; or NULL. */
static const struct option *option_for_column(const struct option *option) {
    for (; option->name; option++)
        if (!option->of &&
            (option->type == OPTION_COLUMN || option->names_column ||
             (option->fields && option_for_column(option->fields) == option->fields)))
            return option;
    return NULL;
}

bool answer_stages(struct query *query, struct error *error) {
    (void)error;
    struct json_writer *json = &query->json;
    json_begin(json, NULL, '[');
    for (const struct stage_family *family = stage_families; family->name; family++)
        for (const struct stage *const *stage = family->stages; *stage; stage++) {
            const struct option *column = option_for_column((*stage)->options);
            struct buffer help = buffer_in(query->arena);
            add_stage_help(&help, &(struct terminal){.width = HELP_WIDTH}, *stage);
            json_begin(json, NULL, '{');
            json_put_string(json, "name", (*stage)->name);
            json_put_string(json, "family", family->title);
            json_put_string(json, "summary", (*stage)->summary);
            json_put_text(json, "help", buffer_text(&help));
            json_put_string(json, "columnOption", column ? column->name : "");
            put_options(json, "options", stage_options(query->arena, *stage));
            json_end(json, '}');
        }
    json_end(json, ']');
    return true;
}

/* ---- Those that fit a column ---- */

/* A table of one column, `c`, to try stages on. */
struct specimen {
    struct arena *arena;
    const struct text_set *cells;
    const struct type *type;
    struct conventions conventions;
};

/* False if the stage needs more options, or refuses the type. `*result` is the last cell's, and has
 * NULL for data unless the stage took them all, and changed one. */
static bool try_stage(const struct stage *stage, struct specimen specimen, struct text *result) {
    struct arena *arena = specimen.arena;
    struct buffer table = buffer_in(arena);
    buffer_add_string(&table, ROW_COLUMN ",c\n");
    for (size_t i = specimen.cells->count; i > 0; i--)
        buffer_add_row(
            &table,
            (struct text[]){text_of(arena_format(arena, "%zu", i)), specimen.cells->keys[i - 1]},
            2);
    const char *step = arena_format(arena, "%s: c", stage->name);
    struct trial trial = {buffer_text(&table),
                          {&step, 1},
                          specimen.conventions,
                          .columns = {(struct text[]){TEXT(ROW_COLUMN), TEXT("c")}, 2,
                                      .types = (const struct type *[]){NULL, specimen.type}}};
    struct run_record run;
    struct table after;
    struct error unfit;
    TRY(trial_run(&run, arena, trial, &unfit) &&
        step_load_table(&after, arena, run_last_step(&run), &unfit));
    bool has_changed = false;
    bool has_taken_all = table_rows(&after) == specimen.cells->count &&
                         !step_file(run_last_step(&run), note_forms[NOTE_BLANKED].role);
    for (size_t i = 0; has_taken_all && i < table_rows(&after); i++) {
        *result = table_cell(&after, i, after.columns.count - 1);
        has_changed |= !text_equal(*result, specimen.cells->keys[table_rows(&after) - 1 - i]);
    }
    *result = has_taken_all && has_changed ? *result : NO_TEXT;
    return true;
}

static bool take_specimen(struct specimen *specimen, const struct query *query,
                          struct error *error) {
    struct run_record run;
    const struct step_record *step;
    size_t at;
    TRY(query_step(query, &run, &step, error) && query_check_table(query, step, error) &&
        columns_find(step->columns, text_of(query_string(query, "column")), &at, error));
    struct text_set *cells = text_set_in(query->arena);
    *specimen = (struct specimen){query->arena, cells, column_type(step->columns, at),
                                  conventions_of_run(query->arena, &run)};
    struct row_cursor rows = step_rows(query->arena, step, ROLE_TABLE, error);
    while (cells->count < CELLS_TRIED && rows.count < ROWS_LOOKED_AT && cursor_next(&rows)) {
        struct text cell = row_cell(rows.row, at);
        if (cell.size <= LONGEST_TRIED && !is_blank_or_mark(&specimen->conventions, cell))
            text_set_add(cells, cell);
    }
    return !rows.has_failed;
}

/* A stage that may be given a file of words searches among them, which is too slow to try. */
static bool is_quick_to_try(const struct stage *stage) {
    const struct option *option = stage->options;
    while (option->name && option->type != OPTION_FILE)
        option++;
    return stage->cell && !option->name;
}

/* What each stage that works on a cell makes of the column. One that is particular about what it
 * takes, and takes these, is likely to be the one that is wanted. */
bool answer_fits(struct query *query, struct error *error) {
    struct specimen column;
    TRY(take_specimen(&column, query, error));
    struct specimen nonsense = {query->arena, text_set_of(query->arena, &TEXT(NONSENSE), 1),
                                .conventions = column.conventions};
    struct json_writer *json = &query->json;
    const struct stage *stage;
    json_begin(json, NULL, '[');
    for (size_t i = 0; column.cells->count && (stage = stage_at(i)); i++) {
        struct text result;
        struct text of_nonsense;
        if (!is_quick_to_try(stage) || !try_stage(stage, nonsense, &of_nonsense))
            continue;
        bool is_taken = try_stage(stage, column, &result) && result.data;
        json_begin(json, NULL, '{');
        json_put_string(json, "name", stage->name);
        json_put_string(json, "fit", !is_taken ? "none" : of_nonsense.data ? "loose" : "close");
        if (is_taken) {
            json_put_text(json, "cell", column.cells->keys[0]);
            json_put_text(json, "result", result);
        }
        json_end(json, '}');
    }
    json_end(json, ']');
    return true;
}

/* ---- Suggestions ---- */

static void ignore_progress(void *caller, const char *task, double share) {
    (void)caller, (void)task, (void)share;
}

bool answer_suggestions(struct query *query, struct error *error) {
    struct run_record run;
    const struct step_record *step;
    TRY(query_step(query, &run, &step, error));
    step = run_table_step(&run, step) ? run_table_step(&run, step) : step;
    TRY(query_check_table(query, step, error));
    struct loaded_table loaded = {.path = step_path(query->arena, step, ROLE_TABLE)};
    TRY(step_load_table(&loaded.table, query->arena, step, error));
    unsigned *uses = ARENA_NEW(query->arena, unsigned, loaded.table.columns.count);
    for (size_t at = 0; at < loaded.table.columns.count; at++)
        uses[at] = USE_FOR_ALL;
    struct question question = {&loaded,
                                conventions_for_puzzle(conventions_of_run(query->arena, &run)),
                                uses,
                                .top = USUAL_TOP,
                                .budget = USUAL_BUDGET,
                                .progress = ignore_progress};
    struct answer answer;
    return suggest(&answer, query->arena, &question, error) &&
           add_suggestions_json(query->json.to, query->arena, &answer, error);
}
