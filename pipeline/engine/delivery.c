#include "pipeline/engine/delivery.h"

#include "pipeline/base/unicode.h"

#include <unistd.h>

const char *run_withheld_since(const struct run_record *run) {
    return run_fails_check(run)        ? "a check failed"
           : run_doubts(run)           ? "there is a doubt"
           : run->status == RUN_FAILED ? "it did not run to its end"
                                       : NULL;
}

const struct step_record *run_last_table(const struct plan *plan, const struct run_record *run) {
    const struct step *last = &plan->job->steps.items[plan->end - 1];
    return run_table_step(run, run_find_step(run, last->number ? last->id : INPUT_ID));
}

/* ---- Temporary names ---- */

static bool is_on_same_device(const char *first, const char *second) {
    struct stamp stamps[2];
    return path_stamp(first, &stamps[0]) && path_stamp(second, &stamps[1]) &&
           stamps[0].device == stamps[1].device;
}

static bool clear_folder(struct delivery *delivery, const char *folder, const char *prefix,
                         struct error *error) {
    size_t count = delivery->cleared->count;
    string_list names = {0};
    TRY(text_set_add(delivery->cleared, text_of(folder)) < count ||
        folder_list(delivery->arena, folder, &names, error));
    FOR_EACH (name, names)
        if (text_starts_with(text_of(*name), text_of(prefix)))
            (void)unlink(path_join(delivery->arena, folder, *name));
    return true;
}

/* On another disk it must lie near the file, under a name that only holders of this lock use. */
bool delivery_temporary(struct delivery *delivery, const char *path, const char **temporary,
                        struct error *error) {
    struct arena *arena = delivery->arena;
    struct schedule *schedule = delivery->schedule;
    TRY(schedule_need_folder(schedule, error));
    const char *real = path_real(arena, path);
    const char *folder = real_folder_above(arena, real ? real : path);
    const char *prefix = "";
    if (!folder || is_on_same_device(folder, schedule->hidden_folder)) {
        folder = schedule->hidden_folder;
    } else {
        const char *runs = path_real(arena, schedule->history->folder);
        prefix = arena_format(arena, ".decant-%.12s-", digest_of(text_of(runs ? runs : "")).hex);
        TRY(clear_folder(delivery, folder, prefix, error));
    }
    *temporary =
        path_join(arena, folder, arena_format(arena, "%s%zu.part", prefix, delivery->files.count));
    return true;
}

/* ---- Writing ---- */

static bool ignores_case(struct arena *arena, const char *path) {
    struct buffer other = buffer_in(arena);
    const char *name = path_name(path).data;
    buffer_add(&other, (struct text){path, (size_t)(name - path)});
    for (; *name; name++)
        buffer_add_byte(&other,
                        ascii_lower(*name) == *name ? ascii_upper(*name) : ascii_lower(*name));
    return strcmp(path, buffer_string(&other)) != 0 &&
           path_is_same_file(path, buffer_string(&other));
}

static struct text as_told_apart(const struct delivery *delivery, const char *name) {
    return delivery->ignores_case ? unicode_fold(delivery->arena, text_of(name), FOLD_CASE)
                                  : text_of(name);
}

size_t delivery_find(const struct delivery *delivery, const char *name) {
    return text_set_find(delivery->names, as_told_apart(delivery, name));
}

static bool claim_name(struct delivery *delivery, const char *name, struct error *error) {
    size_t at = text_set_add(delivery->names, as_told_apart(delivery, name));
    if (at < delivery->files.count)
        return FAIL_HINT(error, "Tell the values apart, or give the output another name.",
                         "two tables would go to one file, as %s and as %s",
                         delivery->files.items[at].name, name);
    return output_may_be_at(delivery->schedule->plan, name, error);
}

bool delivery_write(struct delivery *delivery, const struct output *output, const char *name,
                    struct source *rows, struct error *error) {
    struct arena *arena = delivery->arena;
    bool is_flag = output_is_flag(output);
    const char *path =
        is_flag ? name : path_join(arena, delivery->schedule->plan->job->folder, name);
    const char *temporary;
    TRY((is_flag || claim_name(delivery, name, error)) &&
        delivery_temporary(delivery, path, &temporary, error));
    struct sink *sink = ARENA_NEW(arena, struct sink, 1);
    struct output_file *file = LIST_PUSH(arena, delivery->files);
    *file = (struct output_file){output, name, strcmp(path, "-") == 0 ? "./-" : path, .sink = sink};
    SCOPED(arena) writing = {0};
    TRY(draft_open_as(&sink->draft, file->path, temporary, error) &&
        writing_start(output->writing, sink, &writing, rows->columns, error) &&
        sink_drain(sink, rows, error) && sink_finish(sink, error) &&
        draft_seal(&sink->draft, error));
    file->digest = hasher_digest(sink->draft.hasher);
    return !output->writing.format->is_binary || file_digest(temporary, &file->digest, error);
}

static bool write_output(struct delivery *delivery, const struct output *output,
                         struct error *error) {
    const struct plan *plan = delivery->schedule->plan;
    const struct run_record *run = &delivery->outcome->record;
    const char *id =
        plan->job->steps.items[output_is_flag(output) ? plan->end - 1 : output->step].id;
    const struct step_record *step = output_is_flag(output)
                                         ? run_last_table(plan, run)
                                         : run_table_step(run, run_find_step(run, id));
    if (!step)
        return FAIL_HINT(error, "Run the job from its start.",
                         "this run does not hold the table of %s", id);
    struct source *rows;
    string_list *written = &delivery->outcome->written;
    size_t before = delivery->files.count;
    TRY(delivered_rows(&rows, delivery->arena, step, plan->job->conventions.mode,
                       plan->request->observer.note ? written : NULL, error) &&
        (output_is_split(output)
             ? deliver_split(delivery, output, step, rows, error)
             : delivery_write(delivery, output, output->name.data, rows, error)));
    const char *path = path_join(delivery->arena, plan->job->folder, output->name.data);
    size_t files = delivery->files.count - before;
    if (output_is_split(output))
        LIST_FORMAT(delivery->arena, *written, "Wrote %s, as %zu file%s", path, files,
                    plural(files));
    else if (!output_is_flag(output))
        LIST_FORMAT(delivery->arena, *written, "Wrote %s", path);
    return true;
}

static bool write_and_publish(struct delivery *delivery, struct error *error) {
    const struct plan *plan = delivery->schedule->plan;
    FOR_EACH (output, plan->outputs)
        if (!write_output(delivery, output, error)) {
            error->place = output->place;
            return false;
        }
    struct receipts receipts;
    bool has_receipts = !output_is_flag(plan->outputs.items);
    TRY(!has_receipts || receipts_claim(&receipts, delivery, error));
    FOR_EACH (file, delivery->files)
        TRY(folder_create(path_folder(delivery->arena, file->path), error));
    FOR_EACH (file, delivery->files)
        TRY(!draft_is_open(&file->sink->draft) || draft_publish(&file->sink->draft, NULL, error));
    return !has_receipts || receipts_settle(&receipts, delivery, error);
}

bool deliver(struct schedule *schedule, struct outcome *outcome, struct error *error) {
    struct arena *arena = schedule->arena;
    if (!schedule->plan->outputs.count || run_withheld_since(&outcome->record))
        return true;
    allow_many_open_files();
    struct delivery delivery = {arena,
                                schedule,
                                outcome,
                                .names = text_set_in(arena),
                                .ignores_case = ignores_case(arena, schedule->plan->job->path),
                                .cleared = text_set_in(arena)};
    bool ok = write_and_publish(&delivery, error);
    FOR_EACH (file, delivery.files)
        draft_discard(&file->sink->draft);
    outcome->written.count = ok ? outcome->written.count : 0;
    return ok;
}
