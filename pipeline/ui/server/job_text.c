/* The job as a text: reading it, checking what is typed, and saving that. Its version is the hash
 * of its bytes. The page names the one that it had seen, so that it never writes over what it has
 * not. page/web/served/job.js has the forms. */
#include "pipeline/base/unicode.h"
#include "pipeline/language/job/step_editing.h"
#include "pipeline/language/options/reader.h"
#include "pipeline/tools/diff/merge.h"
#include "pipeline/ui/cli/starter.h"
#include "pipeline/ui/server/query.h"

#include <unistd.h>

enum {
    MOST_VERSIONS_LISTED = 200
};

/* One that is missing is empty. */
static bool read_text(const struct query *query, const char *path, struct text *text,
                      struct error *error) {
    struct buffer bytes = buffer_in(query->arena);
    TRY(!path_exists(path) || file_read_users(path, LIMIT_JOB_BYTES, &bytes, error));
    *text = buffer_text(&bytes);
    return utf8_is_valid(*text) ||
           FAIL_HINT(error, "Save it as that in another editor.", "%s is not in UTF-8", path);
}

/* ---- Reading ---- */

static void put_step(struct query *query, const struct job *job, size_t index) {
    struct json_writer *json = &query->json;
    const struct step *step = &job->steps.items[index];
    const struct passage *passage = step->place.passage;
    json_begin(json, NULL, '{');
    json_put_count(json, "number", step->number);
    json_put_string(json, "id", step->id);
    json_put_string(json, "stage", step->stage ? step->stage->name : INPUT_ID);
    json_put_count(json, "line", passage && passage->path ? passage->job_line : step->place.line);
    if (step->number)
        json_put_string(json, "from", job->steps.items[step->from].id);
    if (job_step_is_plain(job, index))
        json_put_tree(json, "entry",
                      node_as_json(query->arena, job_step_entry(query->arena, job, index)));
    json_end(json, '}');
}

bool put_job(struct query *query, const char *key, struct error *error) {
    struct json_writer *json = &query->json;
    const struct site *site = query->site;
    struct text text;
    TRY(read_text(query, site->job, &text, error));
    json_begin(json, key, '{');
    json_put_text(json, "name", path_name(site->job));
    json_put_text(json, "text", text);
    json_put_string(json, "version", digest_of(text).hex);
    json_put_flag(json, "isReadOnly", !path_check_writable(site->job, &(struct error){0}));
    json_put_count(json, "serial", query->revisions.serial);
    json_put_string(json, "undo", revisions_label(&query->revisions, true));
    json_put_string(json, "redo", revisions_label(&query->revisions, false));
    struct problems problems = {.arena = query->arena};
    struct job job;
    if (job_parse(&job, site->job, text, site->reading, &problems) && !problems.count) {
        json_begin(json, "steps", '[');
        for (size_t i = 0; i < job.steps.count; i++)
            put_step(query, &job, i);
        json_end(json, ']');
    }
    json_end(json, '}');
    return true;
}

bool answer_job(struct query *query, struct error *error) {
    struct error unkept; /* a change will fail on it, and say why */
    if (revisions_open(&query->revisions, query->site, query->arena, &unkept))
        (void)revisions_note(&query->revisions, NULL, &unkept);
    return put_job(query, NULL, error);
}

/* ---- Typing ---- */

/* Keeps a copy of a text that has not been saved, and finds its mistakes. */
bool answer_check(struct query *query, struct error *error) {
    const struct site *site = query->site;
    const char *copy;
    struct text saved; /* read, so that the copy is as private as the job */
    bool is_kept = read_text(query, site->job, &saved, error) &&
                   versions_keep_typed(query->arena, site, query_count(query, "typed"),
                                       query_body(query), &copy, error);
    json_begin(&query->json, NULL, '{');
    if (is_kept)
        json_put_string(&query->json, "copy", copy);
    else
        put_problem(&query->json, "unkept", error);
    struct runner runner = runner_new(site->settings, query->arena);
    if (job_parse(&runner.job, site->job, query_body(query), site->reading, &runner.problems))
        runner_plan(&runner);
    put_problems(&query->json, "mistakes", &runner.problems);
    json_end(&query->json, '}');
    return true;
}

bool answer_merge(struct query *query, struct error *error) {
    const struct json *body;
    TRY(query_object(query, &body, error));
    struct merge merge = texts_merge(query->arena, json_text(json_member(body, "base")),
                                     json_text(json_member(body, "mine")),
                                     json_text(json_member(body, "theirs")), "# On disk: ");
    json_begin(&query->json, NULL, '{');
    json_put_text(&query->json, "text", merge.text);
    json_put_count(&query->json, "clashes", merge.clashes);
    json_end(&query->json, '}');
    return true;
}

bool save_job_text(struct query *query, struct error *error) {
    const char *path = query->site->job;
    struct text text = query_body(query);
    struct text saved;
    const char *copy;
    query->label = "save the job's text";
    /* The copy comes first, since another editor may save over the job at any moment. */
    TRY(versions_keep_typed(query->arena, query->site, query_count(query, "typed"), text, &copy,
                            error) &&
        read_text(query, path, &saved, error) &&
        (text_equal(text, saved) || query_check_version(query, path, saved, error)) &&
        path_check_writable(path, error) && file_rewrite(path, text, error));
    if (revisions_note(&query->revisions, query->label, error) &&
        read_text(query, path, &saved, error) && text_equal(text, saved))
        (void)unlink(copy); /* it now has another */
    return true;
}

/* ---- Earlier versions ---- */

struct version {
    const char *name;
    uint64_t seconds, nanoseconds;
};

typedef LIST(struct version) versions;

static int newest_first(const void *left, const void *right) {
    const struct version *a = left;
    const struct version *b = right;
    if (a->seconds != b->seconds)
        return a->seconds < b->seconds ? 1 : -1;
    return (a->nanoseconds < b->nanoseconds) - (a->nanoseconds > b->nanoseconds);
}

/* A link is none, since it could lead anywhere. */
static bool list_versions(versions *all, const struct query *query, struct error *error) {
    struct arena *arena = query->arena;
    const char *job = query->site->job;
    const char *folder = versions_folder(arena, query->site);
    struct text prefix = text_of(versions_prefix(arena, query->site));
    struct text extension = text_after(path_name(job), path_stem(job).size);
    string_list names = {0};
    TRY(!path_is_folder(folder) || folder_list(arena, folder, &names, error));
    FOR_EACH (name, names) {
        struct stat status;
        if (text_starts_with(text_of(*name), prefix) && text_ends_with(text_of(*name), extension) &&
            lstat(path_join(arena, folder, *name), &status) == 0 && S_ISREG(status.st_mode))
            *LIST_PUSH(arena, *all) =
                (struct version){*name, stamp_of(&status).seconds, stamp_of(&status).nanoseconds};
    }
    if (all->items)
        qsort(all->items, all->count, sizeof *all->items, newest_first);
    return true;
}

bool answer_versions(struct query *query, struct error *error) {
    versions all = {0};
    TRY(list_versions(&all, query, error));
    struct json_writer *json = &query->json;
    json_begin(json, NULL, '[');
    for (size_t i = 0; i < MIN(all.count, (size_t)MOST_VERSIONS_LISTED); i++) {
        json_begin(json, NULL, '{');
        json_put_string(json, "name", all.items[i].name);
        json_put_count(json, "seconds", all.items[i].seconds);
        json_put_flag(json, "isTyped", strstr(all.items[i].name, "-typed"));
        json_end(json, '}');
    }
    json_end(json, ']');
    return true;
}

bool answer_version(struct query *query, struct error *error) {
    versions all = {0};
    struct text text;
    TRY(list_versions(&all, query, error));
    FOR_EACH (version, all) {
        if (strcmp(version->name, query_string(query, "name")) != 0)
            continue;
        TRY(read_text(
            query,
            path_join(query->arena, versions_folder(query->arena, query->site), version->name),
            &text, error));
        json_put_text(&query->json, NULL, text);
        return true;
    }
    return FAIL(error, "%s has no such version", query->site->job);
}

/* ---- A job for a table that is pasted ---- */

static const char *free_path(const struct query *query, const char *extension) {
    struct arena *arena = query->arena;
    const char *job = query->site->job;
    const char *stem =
        path_join(arena, path_folder(arena, job), arena_string(arena, path_stem(job)));
    const char *path = arena_format(arena, "%s%s", stem, extension);
    for (size_t copy = 2; path_exists(path); copy++)
        path = arena_format(arena, "%s-%zu%s", stem, copy, extension);
    return path;
}

bool start_job(struct query *query, struct error *error) {
    const char *path = query->site->job;
    struct text table = query_body(query);
    struct text saved;
    query->label = "start the job";
    TRY(read_text(query, path, &saved, error) && path_check_writable(path, error));
    query->is_conflict = unicode_trim(saved).size;
    if (query->is_conflict)
        return FAIL(error, "%s has been started already", path);
    string_list flags = {0};
    if (!query_count(query, "header"))
        *LIST_PUSH(query->arena, flags) = "header=false";
    const char *file = free_path(query, memchr(table.data, '\t', table.size) ? ".tsv" : ".csv");
    struct buffer job = buffer_in(query->arena);
    TRY(file_save(file, table, error));
    if (starter_compose(&job, file, flags, path, error) &&
        file_rewrite(path, buffer_text(&job), error))
        return true;
    (void)unlink(file); /* the page still has it */
    return false;
}
