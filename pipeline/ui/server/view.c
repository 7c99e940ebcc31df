#include "pipeline/ui/server/view.h"

#include "pipeline/base/cache.h"
#include "pipeline/base/number_map.h"
#include "pipeline/data/formats/saved/saved_table.h"
#include "pipeline/ui/page/view_order.h"

enum {
    MOST_VIEW_MEMORY = 256 * MIB,
    ROWS_FOR_ORDER = 10000,
};

static const char *role_of(const struct table_view *view) {
    return view->note ? view->note->role : ROLE_TABLE;
}

/* ---- The dropped rows ---- */

static struct columns columns_of_dropped(struct arena *arena, struct columns input) {
    struct text *names = ARENA_NEW(arena, struct text, input.count + 1);
    const struct type **types = ARENA_NEW(arena, const struct type *, input.count + 1);
    names[0] = TEXT(ROW_COLUMN);
    names[1] = TEXT(REASON_COLUMN);
    for (size_t at = 1; at < input.count; at++) {
        names[at + 1] = input.names[at];
        types[at + 1] = column_type(input, at);
    }
    return (struct columns){names, input.count + 1, .types = types};
}

static bool write_dropped(struct draft *draft, const struct table_view *view,
                          const struct step_record *input, struct error *error) {
    SCOPED(arena) arena = {0};
    struct text_set *reasons = text_set_in(&arena);
    struct number_map reason_of = {0};
    struct row_cursor notes = step_notes(&arena, view->step, NOTE_DROPPED, error);
    while (cursor_next(&notes)) {
        struct text reason = row_cell(notes.row, DROPPED_REASON);
        *map_at(&reason_of, &arena, row_number(notes.row)) =
            1 + text_set_add(reasons, reason.size || !view->step->drop_rule
                                          ? reason
                                          : text_of(view->step->drop_rule));
    }
    struct buffer text = buffer_in(&arena);
    struct text *cells = ARENA_NEW(&arena, struct text, view->columns.count);
    columns_add_header(&text, view->columns);
    struct row_cursor rows = step_rows(&arena, input, ROLE_TABLE, error);
    for (; !notes.has_failed && cursor_next(&rows);) {
        uint64_t reason = map_get(&reason_of, row_number(rows.row));
        for (size_t at = 0; reason && at < view->columns.count; at++)
            cells[at] = at == 1 ? reasons->keys[reason - 1] : row_cell(rows.row, at - (at > 0));
        if (reason)
            buffer_add_row(&text, cells, view->columns.count);
        if (text.size > MIB) {
            TRY(draft_append(draft, buffer_text(&text), error));
            text.size = 0;
        }
    }
    return !notes.has_failed && !rows.has_failed && draft_append(draft, buffer_text(&text), error);
}

/* Their note has only their numbers, but a view is of their cells too. */
static bool find_dropped(struct table_view *view, const struct step_record *input,
                         struct error *error) {
    const struct query *query = view->query;
    TRY(query_check_table(query, input, error));
    const char *facts[] = {step_file(view->step, role_of(view))->hash.hex,
                           step_file(input, ROLE_TABLE)->hash.hex,
                           view->step->drop_rule ? view->step->drop_rule : ""};
    const char *path;
    struct draft draft = {0};
    view->columns = columns_of_dropped(query->arena, input->columns);
    view->whole = digest_of_all(facts, COUNT_OF(facts));
    bool ok = cache_find(query->site->cache, query->arena, view->whole, &path) ||
              (draft_open(&draft, path, error) && write_dropped(&draft, view, input, error) &&
               draft_publish(&draft, NULL, error));
    draft_discard(&draft);
    return ok;
}

/* ---- The steps ---- */

static struct row_reader whole_rows(const struct table_view *view, struct error *error) {
    const struct query *query = view->query;
    return view->whole.hex[0]
               ? reader_of_cached(query->arena, query->site->cache, view->whole, error)
               : reader_of_step(query->arena, view->step, role_of(view), query->site->cache, error);
}

static const char *pattern_for(struct arena *arena, struct text text) {
    struct buffer pattern = buffer_in(arena);
    for (size_t i = 0; i < text.size; i++) {
        buffer_repeat(&pattern, '\\', strchr("\\^$.|?*+()[]{}", text.data[i]) != NULL);
        buffer_add_byte(&pattern, text.data[i]);
    }
    return yaml_spelling(arena, buffer_text(&pattern));
}

/* What `sort` must be told of a column, beside its name. */
static const char *options_for_order(const struct table_view *view, struct text column) {
    struct arena *arena = view->query->arena;
    struct error unread; /* the steps will say it */
    struct row_reader reader = whole_rows(view, &unread);
    struct text_set *cells = text_set_in(arena);
    size_t at;
    if (reader.rows.has_failed || !columns_find_exactly(reader.rows.source->columns, column, &at))
        return "";
    while (reader.rows.count < ROWS_FOR_ORDER && cursor_next(&reader.rows))
        text_set_add(cells, row_cell(reader.rows.row, at));
    struct view_order order = view_order_of(arena, column_type(view->columns, at), cells,
                                            conventions_of_run(arena, &view->run));
    return order.options ? arena_format(arena, ", %s", order.options) : "";
}

static string_list steps_asked_for(const struct table_view *view) {
    const struct query *query = view->query;
    struct arena *arena = query->arena;
    struct text filter = text_of(query_string(query, "filter"));
    struct text sort = text_of(query_string(query, "sort"));
    string_list steps = {0};
    if (filter.size && query_count(query, "isCondition"))
        LIST_FORMAT(arena, steps, "filter: {where: %s}", yaml_spelling(arena, filter));
    else if (filter.size)
        LIST_FORMAT(arena, steps, "filter: {any: '*', match: %s, ignore: case}",
                    pattern_for(arena, filter));
    if (sort.size)
        LIST_FORMAT(arena, steps, "sort: {by: %s%s%s}", yaml_spelling(arena, sort),
                    options_for_order(view, sort),
                    query_count(query, "descending") ? ", order: desc" : "");
    return steps;
}

/* ---- Their result ---- */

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
            if (!diagnostic_kind_named(text_of(one->id))
                     ->is_gap) /* a view has no message to shift */
                json_put_string(&json, NULL, diagnostic_line(&arena, one));
    json_end(&json, ']');
    json_end(&json, '}');
    return file_save(path, buffer_text(&text), error);
}

/* The mistake is in no job that the user has. A lone word was meant as a search. */
static bool refuse_view(const struct table_view *view, struct error *error) {
    struct text filter = text_of(query_string(view->query, "filter"));
    error->place = NOWHERE;
    if (!filter.size || !query_count(view->query, "isCondition"))
        return false;
    if (text_is_letters(filter))
        error->hint[0] = '\0';
    error_hint(error, "A condition is such as word = 'tea'. To look for text, choose Rows with.");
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
        .columns = view->columns,
        .memory = MIN(request_memory(&site->settings->request), (size_t)MOST_VIEW_MEMORY)};
    const char *path = step_path(&arena, view->step, role_of(view));
    if (view->whole.hex[0])
        (void)cache_find(site->cache, &arena, view->whole, &path); /* opening it says so */
    TRY(cache_open(&file, &arena, site->cache, path, error));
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
    *view = (struct table_view){query, .note = note_form_of(note), .outcome = TEXT("{}")};
    TRY(query_step(query, &view->run, &view->step, error));
    if ((note[0] && !view->note) || !step_file(view->step, role_of(view)))
        return FAIL(error, "%s saved no such table", view->step->id);
    const struct step_record *input = step_input(&view->run, view->step, 0);
    if (!view->note)
        view->columns = view->step->columns;
    else if (view->note == &note_forms[NOTE_DROPPED] && input)
        TRY(find_dropped(view, input, error));
    if (!query_string(query, "filter")[0] && !query_string(query, "sort")[0])
        return true;
    TRY(view->note || query_check_table(query, view->step, error));
    view->steps = steps_asked_for(view);
    return find_result(view, error);
}

struct row_reader view_rows(const struct table_view *view, struct error *error) {
    const struct query *query = view->query;
    return view->steps.count ? reader_of_cached(query->arena, query->site->cache, view->key, error)
                             : whole_rows(view, error);
}
