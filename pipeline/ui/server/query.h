/* The questions that the page asks, and the changes that it asks for. Each is answered in a child,
 * with JSON whose form the script that asks for it gives. */
#ifndef DECANT_SERVER_QUERY_H
#define DECANT_SERVER_QUERY_H

#include "pipeline/ui/server/http.h"
#include "pipeline/ui/server/revisions.h"

struct query {
    const struct site *site;
    const struct http_request *request; /* all its text is UTF-8 */
    struct arena *arena;
    struct json_writer json; /* for the answer */
    bool is_conflict;        /* set on failure, if a file is no longer what the page had seen */

    /* For a change. Its answer is an open object, which then gains the job as it has become. */
    struct revisions revisions;
    const char *label; /* set it to what is done, as for revisions_note */
};

enum endpoint_kind {
    ENDPOINT_QUESTION,
    ENDPOINT_LONG_QUESTION, /* a POST, which leaves the job's files alone */
    ENDPOINT_CHANGE,        /* a POST, never beside another, that can be undone */
};

struct endpoint {
    const char *name;
    enum endpoint_kind kind;
    bool (*answer)(struct query *query, struct error *error);
};

/* NULL if there is none. */
const struct endpoint *endpoint_find(const struct http_request *request);

/* Appends the answer or, on failure, the problem. */
enum http_status endpoint_answer(const struct endpoint *endpoint, const struct site *site,
                                 const struct http_request *request, struct buffer *to);

/* An argument. One that is missing is empty, and one that is no number is 0. */
const char *query_string(const struct query *query, const char *name);
uint64_t query_count(const struct query *query, const char *name);

static inline struct text query_body(const struct query *query) {
    return buffer_text(&query->request->body);
}

/* The body, which must be a JSON object. */
bool query_object(const struct query *query, const struct json **body, struct error *error);

/* Fails with a conflict unless the argument "version" is the hash of the text that `file` has. */
bool query_check_version(struct query *query, const char *file, struct text text,
                         struct error *error);

/* The job, which must have no mistake of its own. */
bool query_job(const struct query *query, struct job *job, struct error *error);

/* One of the job's runs, through run_load_safely. */
bool query_run(const struct query *query, uint64_t number, struct run_record *run,
               struct error *error);

/* The run of the argument "run", and its step that "step" names. */
bool query_step(const struct query *query, struct run_record *run, const struct step_record **step,
                struct error *error);

/* For a step whose table must be there, as decant saved it. */
bool query_check_table(const struct query *query, const struct step_record *step,
                       struct error *error);

/* An array of the problems, without those that repeat another. */
void put_problems(struct json_writer *json, const char *key, const struct problems *problems);

/* ---- rows.c ---- */
bool answer_rows(struct query *query, struct error *error);
bool answer_place(struct query *query, struct error *error);
bool answer_paste(struct query *query, struct error *error);
bool answer_path(struct query *query, struct error *error);

/* ---- comparison.c ---- */
bool answer_diff(struct query *query, struct error *error);
bool answer_same_row(struct query *query, struct error *error);

/* ---- catalogue.c ---- */
bool answer_stages(struct query *query, struct error *error);
bool answer_fits(struct query *query, struct error *error);
bool answer_suggestions(struct query *query, struct error *error);

/* ---- job_text.c ---- */
bool put_job(struct query *query, const char *key, struct error *error);
bool answer_job(struct query *query, struct error *error);
bool answer_check(struct query *query, struct error *error);
bool answer_merge(struct query *query, struct error *error);
bool answer_versions(struct query *query, struct error *error);
bool answer_version(struct query *query, struct error *error);
bool save_job_text(struct query *query, struct error *error);
bool start_job(struct query *query, struct error *error);

/* ---- step_edits.c ---- */
bool answer_preview(struct query *query, struct error *error);
bool change_step(struct query *query, struct error *error);
bool append_steps(struct query *query, struct error *error);
bool settle_doubt(struct query *query, struct error *error);

/* ---- corrections.c ---- */
bool answer_corrections(struct query *query, struct error *error);
bool correct_cells(struct query *query, struct error *error);
bool change_corrections(struct query *query, struct error *error);

#endif
