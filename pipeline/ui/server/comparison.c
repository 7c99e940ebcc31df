/* Two runs of the job, side by side. */
#include "pipeline/data/runs/row_reader.h"
#include "pipeline/tools/diff/run_diff.h"
#include "pipeline/ui/cli/target.h"
#include "pipeline/ui/page/page.h"
#include "pipeline/ui/server/query.h"

bool answer_diff(struct query *query, struct error *error) {
    struct run_record run;
    struct run_record against;
    return query_run(query, query_count(query, "run"), &run, error) &&
           query_run(query, query_count(query, "against"), &against, error) &&
           page_diff_data(query->json.to, &run, &against,
                          request_memory(&query->site->settings->request), error);
}

/* Places count from 0 in the whole tables. A row that the diff was loaded without stands as far
 * from the last one before it in both. One that is unpaired in the same place as a new one was
 * retyped. */
static bool find_new_place(uint64_t *new, const struct table_diff *diff, uint64_t old) {
    const struct gaps *gaps = &diff->options.gaps;
    size_t at = 0;
    while (at + 1 < diff->rows.count[OLD] && whole_place(gaps, OLD, at + 1) <= old)
        at++;
    uint32_t partner = diff->rows.partner[OLD][at];
    if (partner == UNPAIRED && diff->rows.count[OLD] == diff->rows.count[NEW] &&
        diff->rows.partner[NEW][at] == UNPAIRED)
        partner = (uint32_t)at;
    TRY(partner != UNPAIRED);
    *new = whole_place(gaps, NEW, partner) + old - whole_place(gaps, OLD, at);
    return true;
}

static bool find_same_row(uint64_t *number, const struct query *query, const struct step_diff *step,
                          struct error *error) {
    const char *cache = query->site->cache;
    struct row_reader old =
        reader_of_step(query->arena, step->steps[OLD], ROLE_TABLE, cache, error);
    struct row_reader new =
        reader_of_step(query->arena, step->steps[NEW], ROLE_TABLE, cache, error);
    struct row_set wanted = {0};
    row_set_add(&wanted, *number);
    bool is_found = reader_next_of(&old, &wanted);
    row_set_clear(&wanted);
    uint64_t place = old.rows.count - 1;
    *number = 0;
    if (is_found && (!step->table || find_new_place(&place, step->table, place))) {
        reader_skip(&new, place);
        *number = cursor_next(&new.rows) ? row_number(new.rows.row) : 0;
    }
    return !old.rows.has_failed && !new.rows.has_failed;
}

/* The step and the `_row` that a row has in the run "in", as `diff` pairs them; or neither. */
bool answer_same_row(struct query *query, struct error *error) {
    struct run_record old;
    struct run_record new;
    const struct step_record *step;
    TRY(query_step(query, &old, &step, error) &&
        query_run(query, query_count(query, "in"), &new, error));
    uint32_t partner = pair_steps(query->arena, (const struct run_record *[]){&old, &new})
                           .partner[OLD][step_index(&old, step)];
    const struct step_record *same = partner == UNPAIRED ? NULL : &new.steps.items[partner];
    const struct saved_file *table = same ? step_file(same, ROLE_TABLE) : NULL;
    uint64_t number = table && step_file(step, ROLE_TABLE) ? query_count(query, "number") : 0;
    if (number && !digest_equal(&table->hash, &step_file(step, ROLE_TABLE)->hash)) {
        struct run_diff diff;
        struct run_diff_options options = {
            .tables.thinning = {.margin = 1,
                                .memory = request_memory(&query->site->settings->request)},
            .kept_step = step};
        TRY(run_diff_make(&diff, query->arena, &old, &new, &options, error));
        FOR_EACH (pair, diff.steps)
            TRY(pair->steps[OLD] != step || find_same_row(&number, query, pair, error));
    }
    json_begin(&query->json, NULL, '{');
    if (number) {
        json_put_string(&query->json, "step", same->id);
        json_put_string(&query->json, "number", arena_format(query->arena, "%" PRIu64, number));
    }
    json_end(&query->json, '}');
    return true;
}
