#include "pipeline/ui/server/query.h"

#include "pipeline/base/unicode.h"
#include "pipeline/ui/cli/target.h"
#include "pipeline/ui/page/page.h"
#include "pipeline/ui/page/page_data.h"

void put_problem(struct json_writer *json, const char *key, const struct error *error) {
    const struct passage *passage = error->place.passage;
    bool is_included = passage && passage->path;
    SCOPED(arena) arena = {0};
    struct buffer detail = buffer_in(&arena);
    if (is_included)
        buffer_format(&detail, "at %s:%u:%u\n", passage->path, error->place.line,
                      error->place.column);
    buffer_format(&detail, "%s%s%s", passage ? passage->words : "",
                  passage && passage->words[0] ? "\n" : "", error->detail);
    json_begin(json, key, '{');
    json_put_string(json, "message", error->message);
    json_put_text(json, "detail", buffer_text(&detail));
    json_put_string(json, "hint", hint_for_page(&arena, error->hint));
    json_put_count(json, "line", is_included ? passage->job_line : error->place.line);
    json_put_count(json, "column", is_included ? 1 : error->place.column);
    json_end(json, '}');
}

void put_problems(struct json_writer *json, const char *key, const struct problems *problems) {
    json_begin(json, key, '[');
    for (size_t i = 0; i < problems->kept.count; i++)
        if (!problem_is_echo(problems, i))
            put_problem(json, NULL, problems->kept.items[i]);
    json_end(json, ']');
}

/* ---- Arguments ---- */

const char *query_string(const struct query *query, const char *name) {
    const char *value = http_argument(query->request, name);
    return value ? value : "";
}

uint64_t query_count(const struct query *query, const char *name) {
    uint64_t count;
    return text_to_count(text_of(query_string(query, name)), &count) ? count : 0;
}

bool query_object(const struct query *query, const struct json **body, struct error *error) {
    *body = json_parse(query->arena, query_body(query));
    return json_is(*body, JSON_KIND_OBJECT) || FAIL(error, "that is not what the page would send");
}

bool query_check_version(struct query *query, const char *file, struct text text,
                         struct error *error) {
    query->is_conflict = strcmp(digest_of(text).hex, query_string(query, "version")) != 0;
    return !query->is_conflict ||
           FAIL(error, "%s has changed since this page read it, and is left as it is", file);
}

bool query_job(const struct query *query, struct job *job, struct error *error) {
    struct problems problems = {.arena = query->arena};
    if (job_load(job, query->site->job, query->site->reading, &problems) && !problems.count)
        return true;
    *error = *problems.kept.items[0];
    return FAIL_WITHIN(error, "the job must be mended first: ");
}

bool query_run(const struct query *query, uint64_t number, struct run_record *run,
               struct error *error) {
    const struct site *site = query->site;
    struct history history = {0};
    TRY(!site->history.size ||
        history_open(&history, query->arena, path_folder(query->arena, site->history.data),
                     path_name(site->history.data).data, site->job, error));
    for (size_t i = 0; i < history.entries.count; i++) {
        const struct run_record *held =
            history.entries.items[i].number == number ? history_hold(&history, i) : NULL;
        if (held) {
            *run = *held;
            return run_load_safely(run, query->arena, error);
        }
    }
    return FAIL(error, "%s has no run %" PRIu64, site->job, number);
}

bool query_step(const struct query *query, struct run_record *run, const struct step_record **step,
                struct error *error) {
    return query_run(query, query_count(query, "run"), run, error) &&
           target_step(run, query_string(query, "step"), step, error);
}

bool query_check_table(const struct query *query, const struct step_record *step,
                       struct error *error) {
    if (!step_file(step, ROLE_TABLE))
        return FAIL(error, "%s saved no table", step->id);
    step_check_with_cache(step, ROLE_TABLE, query->site->cache);
    return step_file_is_intact(step, ROLE_TABLE) ||
           FAIL_HINT(error, "Keep the edit with decant fix, or change the job to run it afresh.",
                     "%s was edited after the run", step_path(query->arena, step, ROLE_TABLE));
}

/* ---- Endpoints ---- */

static bool answer_run(struct query *query, struct error *error) {
    struct run_record run;
    return query_run(query, query_count(query, "run"), &run, error) &&
           page_run_data(query->json.to, &run, query->site->cache, error);
}

/* The page names the last change that it has seen, so that it never undoes another. */
static bool step_through_history(struct query *query, struct error *error) {
    query->is_conflict = query_count(query, "serial") != query->revisions.serial;
    if (query->is_conflict)
        return FAIL_HINT(error, "Look at it, and try again.", "the job has just changed elsewhere");
    return revisions_step(&query->revisions, strcmp(query->request->name, "undo") == 0, error);
}

static const struct endpoint endpoints[] = {
    {"run", ENDPOINT_QUESTION, answer_run},
    {"diff", ENDPOINT_QUESTION, answer_diff},
    {"same-row", ENDPOINT_QUESTION, answer_same_row},
    {"rows", ENDPOINT_QUESTION, answer_rows},
    {"place", ENDPOINT_QUESTION, answer_place},
    {"paste", ENDPOINT_QUESTION, answer_paste},
    {"path", ENDPOINT_QUESTION, answer_path},
    {"stages", ENDPOINT_QUESTION, answer_stages},
    {"fits", ENDPOINT_QUESTION, answer_fits},
    {"suggestions", ENDPOINT_QUESTION, answer_suggestions},
    {"job", ENDPOINT_QUESTION, answer_job},
    {"versions", ENDPOINT_QUESTION, answer_versions},
    {"version", ENDPOINT_QUESTION, answer_version},
    {"corrections", ENDPOINT_QUESTION, answer_corrections},

    {"check", ENDPOINT_LONG_QUESTION, answer_check},
    {"merge", ENDPOINT_LONG_QUESTION, answer_merge},
    {"preview", ENDPOINT_LONG_QUESTION, answer_preview},

    {"job", ENDPOINT_CHANGE, save_job_text},
    {"start", ENDPOINT_CHANGE, start_job},
    {"step", ENDPOINT_CHANGE, change_step},
    {"steps", ENDPOINT_CHANGE, append_steps},
    {"settle", ENDPOINT_CHANGE, settle_doubt},
    {"cells", ENDPOINT_CHANGE, correct_cells},
    {"corrections", ENDPOINT_CHANGE, change_corrections},
    {"undo", ENDPOINT_CHANGE, step_through_history},
    {"redo", ENDPOINT_CHANGE, step_through_history},
};

const struct endpoint *endpoint_find(const struct http_request *request) {
    for (size_t i = 0; i < COUNT_OF(endpoints); i++)
        if ((endpoints[i].kind != ENDPOINT_QUESTION) == request->is_post &&
            strcmp(endpoints[i].name, request->name) == 0)
            return &endpoints[i];
    return NULL;
}

/* No change is made until what it would replace has a copy. */
static bool make_change(const struct endpoint *endpoint, struct query *query, struct error *error) {
    TRY(revisions_open(&query->revisions, query->site, query->arena, error) &&
        revisions_note(&query->revisions, NULL, error));
    json_begin(&query->json, NULL, '{');
    bool is_made = endpoint->answer(query, error);
    struct error unnoted; /* the next change will note it, or will not be made */
    (void)revisions_note(&query->revisions, query->label, &unnoted);
    TRY(is_made && put_job(query, "job", error));
    json_end(&query->json, '}');
    return true;
}

static bool check_is_text(const struct http_request *request, struct error *error) {
    struct text body = buffer_text(&request->body);
    bool is_text = utf8_is_valid(body) && !memchr(body.data, '\0', body.size);
    FOR_EACH (argument, request->arguments)
        is_text &= utf8_is_valid(text_of(argument->value));
    return is_text || FAIL(error, "that is not text in UTF-8");
}

enum http_status endpoint_answer(const struct endpoint *endpoint, const struct site *site,
                                 const struct http_request *request, struct buffer *to) {
    SCOPED(arena) arena = {0};
    struct query query = {site, request, &arena, .json = {.to = to}};
    struct error error;
    if (check_is_text(request, &error) &&
        (endpoint->kind == ENDPOINT_CHANGE ? make_change(endpoint, &query, &error)
                                           : endpoint->answer(&query, &error)))
        return HTTP_OK;
    to->size = 0;
    put_problem(&(struct json_writer){.to = to}, NULL, &error);
    return query.is_conflict ? HTTP_CONFLICT : HTTP_REFUSED;
}
