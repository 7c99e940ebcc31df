#include "pipeline/ui/server/query.h"

#include "pipeline/base/unicode.h"
#include "pipeline/ui/cli/target.h"
#include "pipeline/ui/page/page.h"
#include "pipeline/ui/terminal/help.h"
#include "pipeline/ui/terminal/views.h"

enum {
    HELP_WIDTH = 60
};

void put_problem(struct json_writer *json, const char *key, const struct error *error) {
    const struct passage *passage = error->place.passage;
    bool is_included = passage && passage->path;
    SCOPED(buffer) detail = {0};
    if (is_included)
        buffer_format(&detail, "at %s:%u:%u\n", passage->path, error->place.line,
                      error->place.column);
    buffer_format(&detail, "%s%s%s", passage ? passage->words : "",
                  passage && passage->words[0] ? "\n" : "", error->detail);
    json_begin(json, key, '{');
    json_put_string(json, "message", error->message);
    json_put_text(json, "detail", buffer_text(&detail));
    json_put_string(json, "hint", error->hint);
    json_put_count(json, "line", is_included ? passage->job_line : error->place.line);
    json_put_count(json, "column", is_included ? 1 : error->place.column);
    json_end(json, '}');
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
           FAIL_HINT(error, "Keep the edit with decant fix, or save the job to run it afresh.",
                     "%s was edited after the run", step_path(query->arena, step, ROLE_TABLE));
}

/* ---- Answers that others write ---- */

static bool answer_run(struct query *query, struct error *error) {
    struct run_record run;
    return query_run(query, query_count(query, "run"), &run, error) &&
           page_run_data(query->json.to, &run, query->site->cache, error);
}

static bool answer_diff(struct query *query, struct error *error) {
    struct run_record run;
    struct run_record against;
    return query_run(query, query_count(query, "run"), &run, error) &&
           query_run(query, query_count(query, "against"), &against, error) &&
           page_diff_data(query->json.to, &run, &against,
                          request_memory(&query->site->settings->request), error);
}

static void ignore_progress(void *caller, const char *task, double share) {
    (void)caller, (void)task, (void)share;
}

static bool answer_suggestions(struct query *query, struct error *error) {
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

static bool answer_help(struct query *query, struct error *error) {
    (void)error;
    const struct stage *stage;
    struct buffer help = buffer_in(query->arena);
    json_begin(&query->json, NULL, '[');
    for (size_t i = 0; (stage = stage_at(i)); i++) {
        help.size = 0;
        add_stage_help(&help, &(struct terminal){.width = HELP_WIDTH}, stage);
        json_begin(&query->json, NULL, '[');
        json_put_string(&query->json, NULL, stage->name);
        json_put_text(&query->json, NULL, buffer_text(&help));
        json_end(&query->json, ']');
    }
    json_end(&query->json, ']');
    return true;
}

/* ---- Endpoints ---- */

static const struct endpoint endpoints[] = {
    {"run", .answer = answer_run},
    {"diff", .answer = answer_diff},
    {"rows", .answer = answer_rows},
    {"place", .answer = answer_place},
    {"paste", .answer = answer_paste},
    {"path", .answer = answer_path},
    {"suggestions", .answer = answer_suggestions},
    {"help", .answer = answer_help},
    {"job", .answer = answer_job},
    {"corrections", .answer = answer_corrections},
    {"job", .writes = true, save_job_text},
    {"steps", .writes = true, add_job_steps},
    {"correction", .writes = true, add_correction},
    {"undo", .writes = true, undo_correction},
};

const struct endpoint *endpoint_find(const struct http_request *request) {
    for (size_t i = 0; i < COUNT_OF(endpoints); i++)
        if (endpoints[i].writes == request->is_post &&
            strcmp(endpoints[i].name, request->name) == 0)
            return &endpoints[i];
    return NULL;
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
    if (check_is_text(request, &error) && endpoint->answer(&query, &error)) {
        buffer_add_string(to, to->size ? "" : "{}");
        return HTTP_OK;
    }
    to->size = 0;
    put_problem(&(struct json_writer){.to = to}, NULL, &error);
    return query.is_conflict ? HTTP_CONFLICT : HTTP_REFUSED;
}
