#include "pipeline/ui/server/view.h"

#include "pipeline/base/cache.h"
#include "pipeline/data/formats/saved/saved_table.h"

enum {
    MOST_VIEW_MEMORY = 256 * MIB,
};

static const char *role_of(const struct table_view *view) {
    return view->note ? view->note->role : ROLE_TABLE;
}

static string_list steps_asked_for(const struct query *query) {
    struct arena *arena = query->arena;
    struct text filter = text_of(query_string(query, "filter"));
    struct text sort = text_of(query_string(query, "sort"));
    string_list steps = {0};
    if (filter.size)
        LIST_FORMAT(arena, steps, "filter: {where: %s}", yaml_spelling(arena, filter));
    if (sort.size)
        LIST_FORMAT(arena, steps, "sort: {by: %s%s}", yaml_spelling(arena, sort),
                    query_count(query, "descending") ? ", order: desc" : "");
    return steps;
}

static bool save_rows(const struct step_record *step, const char *path, struct error *error) {
    SCOPED(arena) arena = {0};
    struct source *rows;
    struct sink sink = {0};
    bool ok = step_open(&rows, &arena, step, ROLE_TABLE, error) &&
              draft_open(&sink.draft, path, error) &&
              sink_start(&sink, &saved_table_writer, rows->columns, error) &&
              sink_drain(&sink, rows, error) && draft_publish(&sink.draft, NULL, error);
    draft_discard(&sink.draft);
    return ok;
}

/* In the job a step must be told to go on past the bad cells that it passed over here. */
static bool save_outcome(const struct table_view *view, const struct run_record *run,
                         const char *path, struct error *error) {
    SCOPED(arena) arena = {0};
    SCOPED(buffer) text = {0};
    SCOPED(buffer) steps = {0};
    for (size_t i = 0; i < view->steps.count; i++)
        buffer_format(&steps, "- %s\n%s", view->steps.items[i],
                      step_file(&run->steps.items[i + 1], note_forms[NOTE_BLANKED].role)
                          ? "  on_error: blank\n"
                          : "");
    struct json_writer json = {.to = &text};
    json_begin(&json, NULL, '{');
    json_put_text(&json, "steps", buffer_text(&steps));
    json_begin(&json, "warnings", '[');
    FOR_EACH (step, run->steps)
        FOR_EACH (one, step->diagnostics)
            json_put_string(&json, NULL, diagnostic_line(&arena, one));
    json_end(&json, ']');
    json_end(&json, '}');
    return file_save(path, buffer_text(&text), error);
}

/* The mistake is in no job that the user has. A lone word was meant as a search. */
static bool refuse_view(const struct table_view *view, struct error *error) {
    struct text filter = text_of(query_string(view->query, "filter"));
    error->place = NOWHERE;
    if (filter.size && text_is_letters(filter))
        error->hint[0] = '\0';
    if (filter.size)
        error_hint(error,
                   "A filter is a condition, as in word = 'tea'. To look for text, use Find.");
    return false;
}

static bool run_view(const struct table_view *view, const char *rows, const char *outcome,
                     struct error *error) {
    SCOPED(arena) arena = {0};
    const struct site *site = view->query->site;
    struct feed file;
    struct run_record run;
    struct trial trial = {
        .steps = view->steps,
        .conventions = conventions_of_run(&arena, &view->run),
        .file = &file,
        .columns = view->note ? (struct columns){0} : view->step->columns,
        .memory = MIN(request_memory(&site->settings->request), (size_t)MOST_VIEW_MEMORY)};
    TRY(feed_open(&file, &arena, step_path(&arena, view->step, role_of(view)), error));
    return (trial_run(&run, &arena, trial, error) || refuse_view(view, error)) &&
           save_outcome(view, &run, outcome, error) && save_rows(run_last_step(&run), rows, error);
}

static bool find_result(struct table_view *view, struct error *error) {
    struct arena *arena = view->query->arena;
    const char *cache = view->query->site->cache;
    string_list facts = {0};
    LIST_FORMAT(arena, facts, "%s %s %s", view->run.folder, view->run.started,
                step_file(view->step, role_of(view))->hash.hex);
    FOR_EACH (step, view->steps)
        *LIST_PUSH(arena, facts) = *step;
    view->key = digest_of_all(facts.items, facts.count);

    const char *rows;
    const char *outcome;
    bool has_rows = cache_find(cache, arena, view->key, &rows);
    bool has_outcome = cache_find(cache, arena, digest_of(text_of(view->key.hex)), &outcome);
    struct buffer text = buffer_in(arena);
    TRY(((has_rows && has_outcome) || run_view(view, rows, outcome, error)) &&
        file_read_whole(outcome, SIZE_MAX, &text, error));
    view->outcome = buffer_text(&text);
    return true;
}

bool view_open(struct table_view *view, const struct query *query, struct error *error) {
    const char *note = query_string(query, "note");
    *view = (struct table_view){query, .note = note_form_of(note), .steps = steps_asked_for(query),
                                .outcome = TEXT("{}")};
    TRY(query_step(query, &view->run, &view->step, error));
    if ((note[0] && !view->note) || !step_file(view->step, role_of(view)))
        return FAIL(error, "%s saved no such table", view->step->id);
    return !view->steps.count || ((view->note || query_check_table(query, view->step, error)) &&
                                  find_result(view, error));
}

struct row_reader view_rows(const struct table_view *view, struct error *error) {
    const struct query *query = view->query;
    return view->steps.count
               ? reader_of_cached(query->arena, query->site->cache, view->key, error)
               : reader_of_step(query->arena, view->step, role_of(view), query->site->cache, error);
}
