#include "pipeline/ui/page/sample.h"

enum {
    MOST_SAMPLED = 400000, /* in all: even the shortest rows would overfill a page */
    LINKS_A_ROW = 4,       /* a step's links, shared out, for each row of the allowance */
    LEAST_LINKS = 2,       /* so that a joined row keeps both halves */
};

struct sample sample_new(const struct run_record *run, const char *cache, struct arena *arena) {
    return (struct sample){run, cache, .chosen = walk_new(arena, run),
                           .written = walk_new(arena, run)};
}

void sample_restart(struct sample *sample, struct allowance allowance) {
    walk_clear(sample->chosen);
    walk_clear(sample->written);

    sample->allowance = allowance;
    sample->step_count = MIN(sample->run->steps.count, allowance.steps);
    sample->is_thinned = sample->is_too_large = false;
}

bool sample_holds(const struct sample *sample, const struct step_record *step, uint64_t row) {
    return step &&
           (sample->allowance.rows == EVERY || row_set_has(walk_rows(sample->chosen, step), row));
}

/* Chooses, in the step `to`, the rows that one of a step's files names first. */
static bool choose_first(struct sample *sample, const struct step_record *step, const char *role,
                         const struct step_record *to, struct error *error) {
    SCOPED(arena) arena = {0};
    struct row_cursor rows = step_rows(&arena, step, role, error);
    while (to && rows.count < sample->allowance.rows && cursor_next(&rows))
        sample_add(sample, to, row_number(rows.row));
    return !rows.has_failed;
}

struct rationing {
    struct sample *sample;
    const struct step_record *step;
    enum heading heading;
    struct arena arena;
    size_t **taken; /* links, by step and then by chosen row */
};

static void follow_within_share(void *argument, const struct row_link *link) {
    struct rationing *rationing = argument;
    struct sample *sample = rationing->sample;
    bool is_back = rationing->heading == BACK;
    const struct step_record *near = is_back ? rationing->step : link->input;
    const struct row_set *chosen = walk_rows(sample->chosen, near);
    size_t **taken = &rationing->taken[step_index(sample->run, near)];
    if (!*taken)
        *taken = ARENA_NEW(&rationing->arena, size_t, row_set_count(chosen));
    size_t share =
        MAX(LINKS_A_ROW * sample->allowance.rows / row_set_count(chosen), (size_t)LEAST_LINKS);
    if (link->is_same_row ||
        (*taken)[row_set_find(chosen, is_back ? link->to : link->from)]++ < share)
        sample_add(sample, is_back ? link->input : rationing->step,
                   is_back ? link->from : link->to);
    else
        sample->is_thinned = true;
}

static bool follow(struct sample *sample, const struct step_record *step, enum heading heading,
                   struct error *error) {
    struct rationing rationing = {sample, step, .heading = heading};
    rationing.taken = ARENA_NEW(&rationing.arena, size_t *, sample->step_count);
    bool ok = walk_links(sample->chosen, step, heading, follow_within_share, &rationing, error);
    arena_free(&rationing.arena);
    return ok;
}

bool sample_add_firsts(struct sample *sample, struct error *error) {
    size_t total = 0;
    for (size_t i = 0; i < sample->step_count && total <= MOST_SAMPLED; i++) {
        const struct step_record *step = &sample->run->steps.items[i];
        const struct step_record *input = step_input(sample->run, step, 0);
        TRY(choose_first(sample, step, ROLE_TABLE, step, error) &&
            choose_first(sample, step, note_forms[NOTE_DROPPED].role, input, error) &&
            choose_first(sample, step, note_forms[NOTE_BLANKED].role, input, error) &&
            choose_first(sample, step, note_forms[NOTE_FAILED].role, step, error) &&
            choose_first(sample, step, note_forms[NOTE_FIXED].role, step, error));
        FOR_EACH (doubt, step->diagnostics)
            if (doubt->row && doubt->level == LEVEL_DOUBT)
                sample_add(sample, input ? input : step, doubt->row);
        total += row_set_count(walk_rows(sample->chosen, step));
    }
    return true;
}

bool sample_add_paths(struct sample *sample, struct error *error) {
    const struct step_record *steps = sample->run->steps.items;
    const struct row_set *chosen = sample->chosen->rows;
    size_t total = 0;
    for (size_t i = sample->step_count; i-- > 0 && total <= MOST_SAMPLED;) {
        TRY(follow(sample, &steps[i], BACK, error));
        total += row_set_count(&chosen[i]);
    }
    for (size_t i = 0; i < sample->step_count && total <= MOST_SAMPLED; i++) {
        total -= row_set_count(&chosen[i]);
        TRY(follow(sample, &steps[i], FORWARD, error));
        total += row_set_count(&chosen[i]);
    }
    sample->is_too_large = total > MOST_SAMPLED;
    return true;
}
