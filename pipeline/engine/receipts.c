/* Which files are a job's own. The list lies beside the job, so that it goes wherever the outputs
 * go. Each line has a file's hash, its origin, the output and the file's name, with tabs between.
 */
#include "pipeline/engine/delivery.h"

#include <unistd.h>

/* Among the runs, where the first format has it. Its lines have no origin. */
#define FIRST_FORMAT_FILE ".outputs"

#define NO_ORIGIN "-"
#define FIRST_LINE                                                                                 \
    "# The files that decant wrote for this job, and so may replace. Commit it with them.\n"

static bool holds_bytes(const char *path, const struct digest *digest) {
    struct digest found;
    struct error unreadable;
    return path_is_file(path) && file_digest(path, &found, &unreadable) &&
           digest_equal(&found, digest);
}

/* The parameters, and each input by its name. None if a pipe, which has no name, was one. */
static struct digest origin_of(const struct plan *plan, const struct run_record *run,
                               struct arena *arena) {
    const struct job *job = plan->job;
    string_list parts = job_parameters(arena, job, UINT64_MAX);
    *LIST_PUSH(arena, parts) = plan->request->with ? plan->request->with : "";
    for (size_t i = 0; i < job->steps.count && job->steps.items[i].input; i++) {
        const struct step_record *step = run_find_step(run, job->steps.items[i].id);
        const char *file =
            step && !step->is_edited ? step->source : job->steps.items[i].input->file;
        FOR_EACH (pattern, plan->steps[i].files.patterns)
            *LIST_PUSH(arena, parts) = *pattern;
        if (!file || plan->steps[i].files.patterns.count)
            continue;
        if (!path_is_file(file))
            return (struct digest){0};
        *LIST_PUSH(arena, parts) = path_relative(arena, job->folder, file);
    }
    return digest_of_all(parts.items, parts.count);
}

/* ---- The file ---- */

static struct digest take_digest(struct text *line) {
    struct digest digest = {0};
    struct text hex;
    if (text_split(line, TEXT("\t"), &hex) && hex.size == sizeof digest.hex - 1)
        memcpy(digest.hex, hex.data, hex.size);
    return digest;
}

static bool load(struct receipts *receipts, const struct delivery *delivery, struct error *error) {
    struct arena *arena = delivery->arena;
    bool has_origins = path_exists(receipts->path);
    const char *path =
        has_origins ? receipts->path
                    : path_join(arena, delivery->schedule->history->folder, FIRST_FORMAT_FILE);
    struct buffer bytes = buffer_in(arena);
    TRY(!path_exists(path) || file_read_whole(path, 256 * (size_t)MIB, &bytes, error));
    receipts->saved = has_origins ? buffer_text(&bytes) : TEXT(FIRST_LINE);
    for (struct text rest = buffer_text(&bytes), line, output;
         text_split(&rest, TEXT("\n"), &line);) {
        text_remove_suffix(&line, TEXT("\r"));
        struct digest digest = take_digest(&line);
        struct digest origin = has_origins ? take_digest(&line) : (struct digest){0};
        if (digest.hex[0] && text_split(&line, TEXT("\t"), &output) && line.size &&
            output_name_stays_within(line))
            *LIST_PUSH(arena, receipts->all) = (struct receipt){
                digest, origin, arena_string(arena, output), .name = arena_string(arena, line)};
    }
    receipts->earlier = receipts->all.count;
    return true;
}

static int by_name(const void *first, const void *second) {
    const char *a = *(const char *const *)first;
    const char *b = *(const char *const *)second;
    int order = strcmp(strrchr(a, '\t'), strrchr(b, '\t'));
    return order ? order : strcmp(a, b);
}

/* In a fixed order, so that version control shows only what has changed. */
static bool save(struct receipts *receipts, struct delivery *delivery, struct error *error) {
    struct arena *arena = delivery->arena;
    string_list lines = {0};
    FOR_EACH (receipt, receipts->all)
        if (!receipt->is_void)
            LIST_FORMAT(arena, lines, "%s\t%s\t%s\t%s\n", receipt->digest.hex,
                        receipt->origin.hex[0] ? receipt->origin.hex : NO_ORIGIN, receipt->output,
                        receipt->name);
    if (lines.count)
        qsort(lines.items, lines.count, sizeof *lines.items, by_name);
    struct buffer text = buffer_in(arena);
    buffer_add_string(&text, FIRST_LINE);
    for (size_t i = 0; i < lines.count; i++)
        if (!i || strcmp(lines.items[i], lines.items[i - 1]) != 0)
            buffer_add_string(&text, lines.items[i]);
    if (text_equal(buffer_text(&text), receipts->saved))
        return true;
    receipts->saved = buffer_text(&text);
    struct draft draft;
    const char *temporary;
    TRY(delivery_temporary(delivery, receipts->path, &temporary, error) &&
        draft_open_as(&draft, receipts->path, temporary, error));
    bool ok = draft_append(&draft, receipts->saved, error) && draft_publish(&draft, NULL, error);
    draft_discard(&draft);
    return ok;
}

/* ---- Before the files get their names ---- */

static bool refuse_to_replace(const struct output_file *file, struct error *error) {
    error_set(
        error,
        "the output %s would replace a file that this job did not write, or that was changed since",
        file->path);
    error_hint(error, "Move that file away, or give --overwrite.");
    error->place = file->output->place;
    return false;
}

/* A file of the user's that happens to have the right bytes stays theirs. */
bool receipts_claim(struct receipts *receipts, struct delivery *delivery, struct error *error) {
    struct arena *arena = delivery->arena;
    const struct plan *plan = delivery->schedule->plan;
    *receipts = (struct receipts){
        path_join(arena, plan->job->folder,
                  arena_format(arena, ".%s.outputs", path_name(plan->job->path).data)),
        .origin = origin_of(plan, &delivery->outcome->record, arena)};
    TRY(load(receipts, delivery, error));
    FOR_EACH (receipt, receipts->all) {
        size_t at = delivery_find(delivery, receipt->name);
        if (at != NOT_IN_SET)
            delivery->files.items[at].is_own |=
                holds_bytes(delivery->files.items[at].path, &receipt->digest);
    }
    FOR_EACH (file, delivery->files) {
        if (output_is_flag(file->output))
            continue;
        file->is_own |= plan->request->overwrites || !path_exists(file->path);
        if (holds_bytes(file->path, &file->digest))
            draft_discard(&file->sink->draft);
        else if (!file->is_own)
            return refuse_to_replace(file, error);
        if (file->is_own)
            *LIST_PUSH(arena, receipts->all) = (struct receipt){
                file->digest, receipts->origin, file->output->name.data, .name = file->name};
    }
    return save(receipts, delivery, error);
}

/* ---- After ---- */

/* A value that the table no longer has must not leave its old file among the new ones. */
static bool remove_if_left_over(const struct receipts *receipts, struct receipt *receipt,
                                const struct delivery *delivery, struct error *error) {
    const struct plan *plan = delivery->schedule->plan;
    struct outcome *outcome = delivery->outcome;
    const char *path = path_join(delivery->arena, plan->job->folder, receipt->name);
    bool is_of_job = false;
    FOR_EACH (output, plan->job->outputs)
        is_of_job |= text_is(output->name, receipt->output);
    struct error barred;
    receipt->is_void = !path_is_file(path);
    if (receipt->is_void || !is_of_job || !digest_equal(&receipt->origin, &receipts->origin) ||
        !output_may_be_at(plan, receipt->name, &barred))
        return true;
    receipt->is_void = true;
    if (!holds_bytes(path, &receipt->digest)) {
        diagnose(delivery->arena, &outcome->diagnostics, ABOUT_HISTORY,
                 "no row goes to %s any more, but it was changed, and so is kept", path);
        return true;
    }
    if (unlink(path) != 0)
        return FAIL_SYSTEM(error, "remove", path);
    LIST_FORMAT(delivery->arena, outcome->notes, "Removed %s, which no row goes to any more.",
                path);
    return true;
}

bool receipts_settle(struct receipts *receipts, struct delivery *delivery, struct error *error) {
    for (size_t i = 0; i < receipts->earlier; i++) {
        struct receipt *receipt = &receipts->all.items[i];
        receipt->is_void = delivery_find(delivery, receipt->name) != NOT_IN_SET;
        TRY(receipt->is_void || remove_if_left_over(receipts, receipt, delivery, error));
    }
    return save(receipts, delivery, error);
}
