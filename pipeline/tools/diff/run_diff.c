#include "pipeline/tools/diff/run_diff.h"

#include "pipeline/base/text_set.h"
#include "pipeline/base/threads.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/language/job/job.h"

struct run_comparison {
    struct run_diff *diff;
    struct arena *arena;
    const struct run_diff_options *options;
    struct descent *descent;
    struct error *error;
    bool has_kept_table;
    const struct step_record *kept_table; /* that saved the table after the options' kept_step */
};

/* The diff, already made, of exactly these two steps; or NULL. */
static const struct step_diff *find_pair(const struct run_diff *diff, const struct step_record *old,
                                         const struct step_record *new) {
    for (size_t i = 0; old && new &&i < diff->steps.count; i++)
        if (diff->steps.items[i].steps[OLD] == old && diff->steps.items[i].steps[NEW] == new)
            return &diff->steps.items[i];
    return NULL;
}

/* ---- Tables ---- */

/* The steps that saved two tables, and the tables once they are loaded. */
struct table_pair {
    const struct step_record *steps[SIDES];

    struct arena arenas[SIDES];
    struct table tables[SIDES];
    struct table_diff diff;
};

static bool is_intact(const struct table_pair *pair, size_t side) {
    return step_file_is_intact(pair->steps[side], ROLE_TABLE);
}

/* The step's record keeps the answer. */
static void check_side(void *pair, size_t side) {
    (void)is_intact(pair, side);
}

static void release_tables(void *argument) {
    struct table_pair *pair = argument;
    arena_free(&pair->arenas[NEW]);
    arena_free(&pair->arenas[OLD]);
}

static bool has_own_numbers(const struct table_pair *pair) {
    const struct step_record *const *steps = pair->steps;
    return steps[OLD]->source || steps[OLD]->renumbers || steps[NEW]->source ||
           steps[NEW]->renumbers;
}

/* The key that the new run's job states for an input, if both tables have its columns. */
static text_list key_of_input(const struct run_comparison *comparison,
                              const struct table_pair *pair) {
    const struct run_record *run = comparison->diff->runs[NEW];
    struct problems problems = {.arena = comparison->arena};
    struct job job;
    size_t index;
    struct error absent;
    text_list key = {0};
    if (pair->steps[NEW]->number ||
        !job_of_run(&job, run, path_join(problems.arena, run->folder, JOB_FILE), &problems) ||
        !job_find_step(&job, text_of(pair->steps[NEW]->id), job.steps.count, &index, &absent))
        return key;
    FOR_EACH (column, job.steps.items[index].key) {
        for (enum side side = OLD; side < SIDES; side++)
            if (!columns_find(pair->tables[side].columns, column->name, &(size_t){0}, &absent))
                return (text_list){0};
        *LIST_PUSH(comparison->arena, key) = column->name;
    }
    return key;
}

static bool diff_tables(const struct run_comparison *comparison, struct table_pair *pair) {
    struct diff_options options = comparison->options->tables;
    struct arena *arenas[] = {&pair->arenas[OLD], &pair->arenas[NEW]};
    struct source *sources[SIDES];
    for (enum side side = OLD; side < SIDES; side++)
        TRY(step_open(&sources[side], arenas[side], pair->steps[side], ROLE_TABLE,
                      comparison->error));
    options.thinning.follows_numbers = has_own_numbers(pair);
    TRY(tables_load_thinned(pair->tables, &options.gaps, arenas, sources, options.thinning,
                            comparison->error));
    if (!options.key.count || strcmp(pair->steps[NEW]->id, INPUT_ID) != 0)
        options.key = key_of_input(comparison, pair);
    SCOPED(arena) scratch = {0};
    struct kinship kinship;
    TRY(descent_kinship(comparison->descent, &scratch, pair->steps, pair->tables, &kinship,
                        comparison->error));
    kinship.is_weak |= !is_intact(pair, OLD) || !is_intact(pair, NEW);
    return table_diff_make(&pair->diff, &pair->arenas[NEW], &pair->tables[OLD], &pair->tables[NEW],
                           &options, kinship, comparison->error);
}

static bool keeps_table(const struct run_comparison *comparison, const struct step_diff *step) {
    const struct step_record *kept = comparison->kept_table;
    bool is_kept = comparison->options->keeps_all_tables || !comparison->has_kept_table ||
                   kept == step->steps[OLD] || kept == step->steps[NEW];
    return is_kept && diff_counts_any(step->counts);
}

static bool compare_tables(const struct run_comparison *comparison, struct step_diff *step,
                           const struct step_record *old, const struct step_record *new) {
    struct table_pair *pair = ARENA_NEW(comparison->arena, struct table_pair, 1);
    arena_defer(comparison->arena, release_tables, pair);
    pair->steps[OLD] = old;
    pair->steps[NEW] = new;
    parallel_for(SIDES, SIDES, check_side, pair);
    bool are_intact = is_intact(pair, OLD) && is_intact(pair, NEW);
    bool was_same =
        digest_equal(&step_file(old, ROLE_TABLE)->hash, &step_file(new, ROLE_TABLE)->hash);
    if (!was_same || !are_intact) {
        TRY(diff_tables(comparison, pair));
        step->counts = pair->diff.counts;
    }
    for (enum side side = OLD; side < SIDES; side++)
        step->is_edited_in_place[side] = !is_intact(pair, side);

    /* The later steps of a run came from the table as it was saved, not as it was edited. And of
     * rows in a gap, only an earlier step can tell. */
    if (was_same || (are_intact && !pair->diff.options.gaps.all.count) || has_own_numbers(pair))
        descent_remember(comparison->descent, step->steps, was_same ? NULL : &pair->diff,
                         !was_same && !are_intact);
    if (keeps_table(comparison, step))
        step->table = &pair->diff;
    else
        release_tables(pair);
    return true;
}

static bool compare_tables_after(const struct run_comparison *comparison, struct step_diff *step) {
    const struct run_diff *diff = comparison->diff;
    const struct step_record *old = run_table_step(diff->runs[OLD], step->steps[OLD]);
    const struct step_record *new = run_table_step(diff->runs[NEW], step->steps[NEW]);
    const struct step_diff *earlier = find_pair(diff, old, new);
    if (!earlier || earlier == step)
        return !old || !new || compare_tables(comparison, step, old, new);
    /* A message step did not see an edit that was made after the run. */
    if (!earlier->is_edited_in_place[OLD] && !earlier->is_edited_in_place[NEW]) {
        step->counts = earlier->counts;
        step->table = earlier->table;
    }
    return true;
}

/* ---- Messages ---- */

static bool compare_messages(const struct run_comparison *comparison, struct step_diff *step) {
    struct arena *arena = comparison->arena;
    struct step_record loaded[SIDES] = {0};
    uint64_t *labels[SIDES];
    for (enum side side = OLD; side < SIDES; side++) {
        if (step->steps[side])
            TRY(step_with_messages(&loaded[side], arena, step->steps[side], comparison->error));
        if (step_file(&loaded[side], ROLE_MESSAGES))
            step->is_edited_in_place[side] = !step_file_is_intact(&loaded[side], ROLE_MESSAGES);
        labels[side] = ARENA_NEW(arena, uint64_t, loaded[side].messages.count);
        for (size_t i = 0; i < loaded[side].messages.count; i++)
            labels[side][i] = hash_quickly(loaded[side].messages.items[i].label);
    }
    struct pairing pairing =
        pairing_new(arena, loaded[OLD].messages.count, loaded[NEW].messages.count);
    if (pairing.count[OLD] == 1 && pairing.count[NEW] == 1)
        pairing_join(&pairing, 0, 0);
    pair_equal_keys(&pairing, labels[OLD], labels[NEW]);
    for (struct pairing_cursor cursor = {0}; pairing_next(&pairing, &cursor);) {
        struct message_diff *pair = LIST_PUSH(arena, step->messages);
        for (enum side side = OLD; side < SIDES; side++)
            if (cursor.at[side] != UNPAIRED)
                pair->messages[side] = &loaded[side].messages.items[cursor.at[side]];
        pair->differs =
            !pair->messages[OLD] || !pair->messages[NEW] ||
            !cells_match(&(struct diff_options){.folds = comparison->options->tables.folds},
                         pair->messages[OLD]->text, pair->messages[NEW]->text);
    }
    return true;
}

/* ---- Corrections ---- */

static bool compare_fixes(const struct run_comparison *comparison, struct step_diff *step) {
    struct arena *arena = comparison->arena;
    applied_fixes all[SIDES] = {0};
    struct text_set *words[SIDES];
    for (enum side side = OLD; side < SIDES; side++) {
        TRY(!step->steps[side] ||
            applied_fixes_load(&all[side], arena, step->steps[side], comparison->error));
        words[side] = text_set_in(arena);
        FOR_EACH (fix, all[side])
            text_set_add(words[side], applied_fix_effect(arena, fix));
    }
    for (enum side side = OLD; side < SIDES; side++)
        FOR_EACH (fix, all[side])
            if (!text_set_has(words[!side], applied_fix_effect(arena, fix)))
                *LIST_PUSH(arena, step->own_fixes[side]) = *fix;
            else if (side == NEW)
                *LIST_PUSH(arena, step->shared_fixes) = *fix;
    return true;
}

/* ---- Causes ---- */

static bool reads_other_tables(const struct run_diff *diff, const struct step_diff *step) {
    for (size_t i = 0; i < MAX(step->steps[OLD]->inputs.count, step->steps[NEW]->inputs.count);
         i++) {
        const struct saved_file *files[SIDES];
        for (enum side side = OLD; side < SIDES; side++) {
            const struct step_record *input = step_input(diff->runs[side], step->steps[side], i);
            files[side] = input ? step_file(input, ROLE_TABLE) : NULL;
        }
        if (!files[OLD] || !files[NEW] || !digest_equal(&files[OLD]->hash, &files[NEW]->hash))
            return true;
    }
    return false;
}

static bool has_other_fixes(const struct step_diff *step) {
    return step->own_fixes[OLD].count || step->own_fixes[NEW].count;
}

/* A table that was edited in place and then carried on from, or recorded, is now the same in both
 * runs, but the later steps of the first run never saw the edit. */
static bool hides_an_edit(const struct step_diff *step) {
    const struct saved_file *old = step_file(step->steps[OLD], ROLE_TABLE);
    const struct saved_file *new = step_file(step->steps[NEW], ROLE_TABLE);
    return old && new && !digest_equal(&old->hash, &new->hash) &&
           ((step->is_edited_in_place[OLD] &&
             (step->steps[NEW]->is_edited || has_other_fixes(step))) ||
            (step->is_edited_in_place[NEW] && step->steps[OLD]->is_edited));
}

bool step_diff_has_other_message(const struct step_diff *step) {
    FOR_EACH (message, step->messages)
        if (message->differs)
            return true;
    return false;
}

static enum cause cause_of(const struct run_diff *diff, const struct step_diff *step) {
    const struct step_record *old = step->steps[OLD];
    const struct step_record *new = step->steps[NEW];
    if (!old || !new)
        return old ? CAUSE_REMOVED : CAUSE_ADDED;
    if (!diff_counts_any(step->counts) && !step_diff_has_other_message(step) &&
        !hides_an_edit(step))
        return CAUSE_NONE;
    bool has_new_input =
        new->number ? reads_other_tables(diff, step) : !digest_equal(&old->content, &new->content);
    if (has_other_fixes(step) && !has_new_input && !step->has_new_options && !new->is_edited &&
        !step->is_edited_in_place[NEW])
        return CAUSE_FIXES;
    if (old->is_edited || new->is_edited || step->is_edited_in_place[OLD] ||
        step->is_edited_in_place[NEW])
        return CAUSE_EDIT;
    if (old->parameters.count && new->parameters.count &&
        !strings_equal(old->parameters, new->parameters))
        return CAUSE_PARAMETERS;
    if (step->has_new_options)
        return CAUSE_OPTIONS;
    if (new->number == 0 || has_new_input)
        return CAUSE_INPUT;
    return digest_equal(&old->recipe, &new->recipe) ? CAUSE_PROGRAM : CAUSE_SETTINGS;
}

/* ---- The run ---- */

static bool compare_step(struct run_comparison *comparison, const uint32_t at[SIDES]) {
    struct run_diff *diff = comparison->diff;
    struct step_diff *step = LIST_PUSH(comparison->arena, diff->steps);
    for (enum side side = OLD; side < SIDES; side++)
        if (at[side] != UNPAIRED) {
            step->steps[side] = &diff->runs[side]->steps.items[at[side]];
            step->id = step->steps[side]->id;
        }
    const struct step_record *old = step->steps[OLD];
    const struct step_record *new = step->steps[NEW];
    if (old && new) {
        step->has_new_options =
            !old->is_edited && !new->is_edited &&
            (strcmp(old->stage, new->stage) != 0 || strcmp(old->options, new->options) != 0);
        TRY(compare_tables_after(comparison, step));
    }
    TRY(compare_messages(comparison, step) && compare_fixes(comparison, step));
    step->cause = cause_of(diff, step);
    comparison->has_kept_table |= step->table != NULL;
    return true;
}

bool run_diff_make(struct run_diff *diff, struct arena *arena, const struct run_record *old,
                   const struct run_record *new, const struct run_diff_options *options,
                   struct error *error) {
    *diff = (struct run_diff){.runs = {old, new}};
    SCOPED(arena) scratch = {0};
    struct run_comparison comparison = {diff,  arena, options, descent_new(&scratch, diff->runs),
                                        error, false, NULL};
    for (enum side side = OLD; side < SIDES; side++)
        FOR_EACH (step, diff->runs[side]->steps)
            if (options->kept_step == step)
                comparison.kept_table = run_table_step(diff->runs[side], options->kept_step);
    struct pairing steps = pair_steps(&scratch, diff->runs);
    for (struct pairing_cursor cursor = {0}; pairing_next(&steps, &cursor);)
        TRY(compare_step(&comparison, cursor.at));
    for (size_t i = 0; i < diff->steps.count && !diff->first; i++)
        if (diff->steps.items[i].cause != CAUSE_NONE)
            diff->first = &diff->steps.items[i];
    return true;
}
