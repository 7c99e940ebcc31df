/* A run goes into its page as JSON, from which the script builds what is seen.
 *
 * How large that comes out depends on the cells, so it is written under one allowance after another
 * until it fits. An attempt stops as soon as it is too large. */
#include "pipeline/ui/page/page.h"

#include "pipeline/language/job/job.h"
#include "pipeline/ui/page/page_data.h"

enum {
    SERVED_COLUMNS = 2000,
    MOST_STEPS = 2 * LIMIT_STEPS, /* named inputs count too */
};

/* The last one fits whatever the run: no step can then take more than 8 KB, with its diff. */
static const struct allowance allowances[] = {
    /* rows, columns, cell_bytes, text_bytes, items, drawing_bytes, steps */
    {EVERY, EVERY, EVERY, DATA_BYTES, EVERY, DATA_BYTES, MOST_STEPS},
    {250, 200, 1000, 20000, 200, MIB, MOST_STEPS},
    {50, 60, 200, 4000, 60, MIB / 4, MOST_STEPS},
    {10, 24, 100, 1000, 24, MIB / 32, MOST_STEPS},
    {2, 8, 40, 300, 4, 0, MOST_STEPS},
    {0, 1, 24, 100, 1, 0, MOST_STEPS},
    {0, 1, 24, 100, 1, 0, 500},
};

static bool may_fit_whole(const struct run_record *run) {
    return run_bytes(run) < DATA_BYTES && run->steps.count <= MOST_STEPS;
}

static const struct step_record *step_with_bad_cell(const struct run_record *run) {
    return run->bad_cell.step ? run_table_step(run, run_find_step(run, run->bad_cell.step)) : NULL;
}

static void write_names(struct json_writer *json, const struct run_record *run,
                        struct arena *arena) {
    const char *folder = path_real(arena, run->folder);
    put_cut_string(json, "name", run->name, NAME_BYTES);
    put_cut_text(json, "folder", path_name(folder ? folder : run->folder), NAME_BYTES);
}

static void write_heading(struct json_writer *json, const struct sample *sample,
                          struct arena *arena) {
    const struct run_record *run = sample->run;
    write_names(json, run, arena);
    put_cut_string(json, "status", run_status_name(run->status), NAME_BYTES);
    put_cut_string(json, "started", run->started, NAME_BYTES);
    put_cut_string(json, "version", run->version, NAME_BYTES);
    put_cut_string(json, "after", run->after, NAME_BYTES);
    put_cut_string(json, "until", run->until, NAME_BYTES);
    put_cut_string(json, "failedStep", run->failed_step, NAME_BYTES);
    put_cut_string(json, "failure", run->failure, SUMMARY_BYTES);
    put_cut_string(json, "failureDetail", run->failure_detail, SUMMARY_BYTES);
    if (run->failure_hint)
        put_cut_string(json, "failureHint", hint_for_page(arena, run->failure_hint), SUMMARY_BYTES);
    diagnostic_data_write(json, sample, NULL);
    if (step_with_bad_cell(run)) {
        json_begin(json, "badCell", '{');
        json_put_count(json, "index", step_index(run, step_with_bad_cell(run)));
        put_row_number(json, "number", run->bad_cell.row);
        put_cut_string(json, "column", run->bad_cell.column, NAME_BYTES);
        json_end(json, '}');
    }
    json_put_count(json, "stepCount", run->steps.count);
}

static bool write_steps(struct json_writer *json, const struct sample *sample,
                        struct error *error) {
    if (sample->allowance.rows != EVERY) {
        json_begin(json, "sample", '{');
        json_put_count(json, "rows", sample->allowance.rows);
        json_put_count(json, "columns", sample->allowance.columns);
        json_put_count(json, "bytes", sample->allowance.cell_bytes);
        json_put_flag(json, "isThinned", sample->is_thinned);
        json_end(json, '}');
    }
    json_begin(json, "steps", '[');
    for (size_t i = 0; i < sample->step_count && !is_too_large(json); i++)
        TRY(step_data_write(json, sample, &sample->run->steps.items[i], error));
    json_end(json, ']');
    return true;
}

static void write_diff(struct json_writer *json, const struct run_diff *diff,
                       const struct sample *sample, struct arena *arena) {
    json_begin(json, "diff", '{');
    write_names(json, diff->runs[OLD], arena);
    diff_data_write(json, diff, sample);
    json_end(json, '}');
}

static bool choose_rows(struct sample *sample, const struct run_diff *diff, struct error *error) {
    if (sample->allowance.rows == EVERY || sample->allowance.rows == 0)
        return true;
    sample_add(sample, step_with_bad_cell(sample->run), sample->run->bad_cell.row);
    if (diff)
        diff_data_choose(diff, sample);
    return sample_add_firsts(sample, error) && sample_add_paths(sample, error);
}

/* A served page starts with all the rows or with none, and asks for those that it shows. */
static struct allowance allowance_at(size_t level, bool starts_empty) {
    struct allowance allowance = allowances[level];
    if (starts_empty && level > 0)
        allowance.rows = 0;
    if (starts_empty && level == 1)
        allowance.columns = SERVED_COLUMNS;
    return allowance;
}

/* `diff` may be NULL, unless it is all that is wanted. */
static bool write_data(struct buffer *data, struct sample *sample, const struct run_diff *diff,
                       bool is_only_diff, struct error *error) {
    SCOPED(arena) arena = {0};
    for (size_t level = may_fit_whole(sample->run) ? 0 : 1; level < COUNT_OF(allowances); level++) {
        sample_restart(sample, allowance_at(level, sample->cache != NULL));
        TRY(is_only_diff || choose_rows(sample, diff, error));
        if (sample->is_too_large)
            continue;
        if (sample->orders)
            orders_clear(sample->orders);
        data->size = 0;
        struct json_writer json = {data, .layout = JSON_IN_PAGE};
        json_begin(&json, NULL, '{');
        if (!is_only_diff) {
            write_heading(&json, sample, &arena);
            TRY(write_steps(&json, sample, error));
        }
        if (diff)
            write_diff(&json, diff, sample, &arena);
        order_data_write(&json, sample);
        json_end(&json, '}');
        if (!is_too_large(&json))
            return true;
    }
    return FAIL(error, "no sample of %s is small enough for a page", sample->run->folder);
}

static bool make_diff(struct run_diff *diff, const struct run_record *run,
                      const struct run_record *against, size_t memory, struct arena *arena,
                      struct error *error) {
    struct run_diff_options options = {.tables.thinning = {.margin = 1, .memory = memory},
                                       .keeps_all_tables =
                                           may_fit_whole(run) && may_fit_whole(against)};
    return run_diff_make(diff, arena, against, run, &options, error);
}

bool page_make(struct page *page, const struct run_record *run, const struct run_record *against,
               struct arena *arena, struct error *error) {
    struct run_diff diff;
    struct sample sample = sample_new(run, NULL, arena);
    sample.orders = orders_new(arena, conventions_of_run(arena, run));
    struct buffer data = buffer_in(arena);
    TRY((!against || make_diff(&diff, run, against, SIZE_MAX, arena, error)) &&
        write_data(&data, &sample, against ? &diff : NULL, false, error));
    *page = (struct page){template_for_run(arena, run, buffer_text(&data)),
                          sample.allowance.rows != EVERY};
    return true;
}

bool page_run_data(struct buffer *data, const struct run_record *run, const char *cache,
                   struct error *error) {
    SCOPED(arena) arena = {0};
    struct sample sample = sample_new(run, cache, &arena);
    return write_data(data, &sample, NULL, false, error);
}

bool page_preview_data(struct buffer *data, const struct run_record *run,
                       struct conventions conventions, struct error *error) {
    SCOPED(arena) arena = {0};
    struct sample sample = sample_new(run, NULL, &arena);
    sample.orders = orders_new(&arena, conventions);
    return write_data(data, &sample, NULL, false, error);
}

bool page_diff_data(struct buffer *data, const struct run_record *run,
                    const struct run_record *against, size_t memory, struct error *error) {
    SCOPED(arena) arena = {0};
    struct run_diff diff;
    struct sample sample = sample_new(run, NULL, &arena);
    sample.orders = orders_new(&arena, conventions_of_run(&arena, run));
    return make_diff(&diff, run, against, memory, &arena, error) &&
           write_data(data, &sample, &diff, true, error);
}
