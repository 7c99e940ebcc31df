/* Changes to the job's file and to its corrections. A file's version is the hash of its bytes: the
 * page names the one that it had seen, so that it never writes over what it has not. */
#include "pipeline/base/unicode.h"
#include "pipeline/language/job/job_editing.h"
#include "pipeline/tools/fix/fix.h"
#include "pipeline/ui/server/query.h"

#define CONFLICTS_FOLDER ".conflicts"

/* One that has gone is empty. */
static bool read_job_text(const struct query *query, struct text *text, struct error *error) {
    const char *path = query->site->job;
    struct buffer bytes = buffer_in(query->arena);
    TRY(!path_exists(path) || file_read_users(path, LIMIT_JOB_BYTES, &bytes, error));
    *text = buffer_text(&bytes);
    return utf8_is_valid(*text) ||
           FAIL_HINT(error, "Save it as that in another editor.", "%s is not in UTF-8", path);
}

static bool load_job(const struct query *query, struct job *job, struct error *error) {
    struct problems problems = {.arena = query->arena};
    if (job_load(job, query->site->job, query->site->reading, &problems) && !problems.count)
        return true;
    *error = *problems.kept.items[0];
    return FAIL_WITHIN(error, "the job must be mended first: ");
}

/* ---- The job ---- */

static void put_job(struct query *query, struct text text) {
    json_begin(&query->json, NULL, '{');
    json_put_text(&query->json, "name", path_name(query->site->job));
    json_put_text(&query->json, "text", text);
    json_put_string(&query->json, "version", digest_of(text).hex);
    json_end(&query->json, '}');
}

bool answer_job(struct query *query, struct error *error) {
    struct text text;
    TRY(read_job_text(query, &text, error));
    put_job(query, text);
    return true;
}

static bool keep_version(const struct query *query, struct text text, const char **path,
                         struct error *error) {
    const char *out = query->site->settings->request.out;
    const char *folder = path_join(query->arena, out ? out : DEFAULT_OUT, CONFLICTS_FOLDER);
    *path = arena_format(query->arena, "%s/%.*s-%.8s.yaml", folder,
                         TEXT_ARGS(path_stem(query->site->job)), digest_of(text).hex);
    return folder_create(folder, error) && file_save(*path, text, error);
}

bool save_job_text(struct query *query, struct error *error) {
    struct text text = buffer_text(&query->request->body);
    struct text on_disk;
    TRY(read_job_text(query, &on_disk, error));
    if (text_equal(text, on_disk) ||
        strcmp(digest_of(on_disk).hex, query_string(query, "version")) == 0) {
        put_job(query, text);
        return file_rewrite(query->site->job, text, error);
    }
    const char *theirs;
    const char *yours;
    TRY(keep_version(query, on_disk, &theirs, error) && keep_version(query, text, &yours, error));
    query->is_conflict = true;
    error_set(error, "%s has changed on disk since this page read it, and is left as it is",
              query->site->job);
    error_detail(error, "a copy of it is in %s, and your text in %s", theirs, yours);
    return false;
}

bool add_job_steps(struct query *query, struct error *error) {
    struct job job;
    size_t from;
    return load_job(query, &job, error) &&
           job_find_step(&job, text_of(query_string(query, "step")), job.steps.count, &from,
                         error) &&
           job_add_steps(&job, query->arena, buffer_text(&query->request->body), from, error) &&
           job_save(&job, error);
}

/* ---- Corrections ---- */

static struct digest version_of(const struct query *query, const struct fixes *fixes) {
    return digest_of(fixes_text(query->arena, fixes));
}

bool answer_corrections(struct query *query, struct error *error) {
    struct job job;
    struct fixes fixes = {0};
    TRY(load_job(query, &job, error) &&
        (!job.fixes || job_open_fixes(&fixes, query->arena, &job, error)));
    struct json_writer *json = &query->json;
    json_begin(json, NULL, '{');
    json_put_string(json, "file", fixes.file ? fixes.file : "");
    json_put_string(json, "version", version_of(query, &fixes).hex);
    json_begin(json, "all", '[');
    FOR_EACH (fix, fixes.all) {
        struct applied_fix spelt = fix_as_spelt(query->arena, fix);
        const struct text cells[] = {fix->step, text_of(fix_action_names[fix->action]),
                                     spelt.key, spelt.column,
                                     spelt.old, spelt.new,
                                     spelt.note};
        json_put_texts(json, NULL, cells, COUNT_OF(cells));
    }
    json_end(json, ']');
    json_end(json, '}');
    return true;
}

/* The page's run need not be the newest, as long as the table is the same there. */
static bool check_is_current(struct query *query, const struct step_record *step,
                             struct error *error) {
    struct run_record newest;
    TRY(query_run(query, query->site->newest, &newest, error));
    const struct step_record *now = run_find_step(&newest, step->id);
    const struct saved_file *table = now ? step_file(now, ROLE_TABLE) : NULL;
    query->is_conflict = !table || !digest_equal(&table->hash, &step_file(step, ROLE_TABLE)->hash);
    return !query->is_conflict ||
           FAIL_HINT(error, "Look at the newest run, and make the correction there.",
                     "the table of %s has changed since this run", step->id);
}

bool add_correction(struct query *query, struct error *error) {
    struct job job;
    struct run_record run;
    const struct step_record *step;
    size_t index;
    TRY(load_job(query, &job, error) && query_step(query, &run, &step, error) &&
        job_find_step(&job, text_of(step->id), job.steps.count, &index, error) &&
        query_check_table(query, step, error) && check_is_current(query, step, error));
    const char *out = query->site->settings->request.out;
    struct history history;
    struct fix_request request = {query->arena, job.path, &history,
                                  .note = text_of(query_string(query, "note"))};
    struct named_cell cell = {text_of(query_string(query, "column")),
                              buffer_text(&query->request->body)};
    struct recording recording;
    TRY(history_open(&history, query->arena, out ? out : DEFAULT_OUT, job.name, job.path, error) &&
        record_cell(&recording, &request, &run, step, query_count(query, "number"), cell, error));
    return recording.steps.count || FAIL(error, "the cell has that value already");
}

bool undo_correction(struct query *query, struct error *error) {
    struct job job;
    struct fixes fixes;
    uint64_t index = query_count(query, "index");
    TRY(load_job(query, &job, error) && job_open_fixes(&fixes, query->arena, &job, error));
    query->is_conflict = index >= fixes.all.count ||
                         strcmp(version_of(query, &fixes).hex, query_string(query, "version")) != 0;
    if (query->is_conflict)
        return FAIL_HINT(error, "Look at the list again.", "the corrections have changed on disk");
    memmove(fixes.all.items + index, fixes.all.items + index + 1,
            (--fixes.all.count - index) * sizeof *fixes.all.items);
    return file_save(fixes.file, fixes_text(query->arena, &fixes), error);
}
