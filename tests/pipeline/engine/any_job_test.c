/* Random jobs over every stage, with awkward cells and random edits. However a result is reached,
 * it must have the bytes of a fresh run, or be refused. A failure names its seed and its job. */
#include "pipeline/base/files.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/engine/run.h"
#include "pipeline/language/stage/registry.h"
#include "pipeline/language/stage/stage.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(any_job);

enum {
    EDITS = 5
};

struct trial_job {
    uint64_t seed;
    const struct stage *stage;
    struct table example;
    string_list rows; /* of the input, after its header */
    string_list steps;
    const char *keys;
};

#define PICK(job, items) ((items)[random_below(&(job)->seed, COUNT_OF(items))])

static size_t below(struct trial_job *job, size_t bound) {
    return random_below(&job->seed, bound);
}

static struct text any_cell(struct trial_job *job, size_t column) {
    static const char *const awkward[] = {"",     "?",          " ",       "007", "-0",      "1,5",
                                          "a\"b", "two\nlines", "e\u0301", "é",   "\u200Bx", "$5",
                                          "1:30", "=1+1",       "NA",      "1/3"};
    return below(job, 6) ? table_cell(&job->example, below(job, table_rows(&job->example)), column)
                         : text_of(PICK(job, awkward));
}

static const char *any_row(struct trial_job *job) {
    size_t count = job->example.columns.count - 1;
    struct text *cells = ARENA_NEW(&test_arena, struct text, count);
    for (size_t i = 0; i < count; i++)
        cells[i] = any_cell(job, i + 1);
    struct buffer row = buffer_in(&test_arena);
    columns_add_header(&row, (struct columns){.names = cells, .count = count});
    return row.size > 1 ? buffer_string(&row) : "\"\"\n";
}

/* One that keeps the columns, and so can stand anywhere before the stage that is tried. */
static const char *any_step(struct trial_job *job) {
    static const char *const steps[] = {
        "sort: {by: '`%s`'}",
        "sort: {by: '`%s`', order: desc}",
        "read: '%s'",
        "filter: {column: '%s', match: '[^a]'}",
        "distinct: {by: '`%s`'}",
        "compute: {size: 'length(`%s`)'}",
        "compute: {size: '_row %% 3'}",
        "reverse-rows",
        "head: 7",
        "group: {by: '`%s`', keep_rows: true, count: c, first: {f: _row}}",
        "group: {by: '`%s`', keep_rows: true, first: {f: _row}, count: c}",
        "assert: {required: '%s'}",
        "{read: _row, from: input}"};
    struct text column = job->example.columns.names[1 + below(job, job->example.columns.count - 1)];
    return FORMAT(PICK(job, steps), arena_string(&test_arena, column));
}

static void save_job(const struct trial_job *job) {
    struct buffer text = buffer_in(&test_arena);
    columns_add_header(&text, (struct columns){.names = job->example.columns.names + 1,
                                               .count = job->example.columns.count - 1});
    FOR_EACH (row, job->rows)
        buffer_add_string(&text, *row);
    write_file("in.csv", buffer_string(&text));
    text.size = 0;
    buffer_format(&text, "input: {file: in.csv, header: true, delimiter: ','}\n%s%sstages:\n",
                  job->keys, job->stage->example.other ? "inputs: {other: other.csv}\n" : "");
    FOR_EACH (step, job->steps)
        buffer_format(&text, "- %s\n", *step);
    write_file("job.yaml", buffer_string(&text));
}

static struct trial_job job_for(const struct stage *stage, uint64_t seed) {
    struct trial_job job = {seed, stage, .keys = ""};
    struct error error;
    diagnostic_list said = {0};
    write_file("in.csv", stage->example.input);
    write_file("other.csv", stage->example.other ? stage->example.other : "");
    cr_assert(
        table_load(&job.example, &test_arena, "in.csv", (struct read_options){0}, &said, &error));
    /* A grid or a puzzle holds only with its own rows. */
    bool has_own_rows = below(&job, 2);
    for (size_t i = 0; i < (has_own_rows ? table_rows(&job.example) : 12); i++) {
        struct text own = has_own_rows ? row_saved_cells(table_row(&job.example, i), 1,
                                                         job.example.columns.count - 1)
                                       : TEXT("");
        *LIST_PUSH(&test_arena, job.rows) =
            has_own_rows ? FORMAT("%.*s\n", (int)own.size - 1, own.data) : any_row(&job);
    }
    for (size_t i = below(&job, 3) + 1; i > 0; i--)
        *LIST_PUSH(&test_arena, job.steps) = any_step(&job);
    *LIST_PUSH(&test_arena, job.steps) = stage->example.step;
    *LIST_PUSH(&test_arena, job.steps) = "sort: {by: _row, order: desc}";
    *LIST_PUSH(&test_arena, job.steps) = "read: _row";
    return job;
}

static void edit_job(struct trial_job *job) {
    static const char *const keys[] = {"", "unknown: ['?', NA]\n", "unknown: none\n",
                                       "mode: data\n", "mode: puzzle\n"};
    size_t what = below(job, 5);
    if (what == 0)
        *LIST_PUSH(&test_arena, job->rows) = any_row(job);
    else if (what == 1)
        job->rows.items[below(job, job->rows.count)] = any_row(job);
    else if (what == 2)
        job->keys = PICK(job, keys);
    else
        job->steps.items[below(job, job->steps.count - 3)] = any_step(job);
}

/* The record has no steps if the run was refused. */
static struct run_record run(struct arena *arena, struct request request) {
    struct problems problems = {.arena = arena};
    struct job job;
    struct plan plan;
    struct outcome outcome = {0};
    request.allow_commands = request.keep_going = true;
    bool ok = job_load(&job, "job.yaml", (string_list){0}, &problems) &&
              plan_make(&plan, &job, &request, &problems) && run_plan(&plan, &outcome, &problems);
    cr_assert(ok || problems.count);
    return outcome.record;
}

static const char *contents(const struct step_record *step, const char *role) {
    return step && step_file(step, role) ? read_file(step_path(&test_arena, step, role)) : "(none)";
}

/* For the steps after the number `start`. */
static void assert_same(const struct run_record *fresh, const struct run_record *other,
                        size_t start, const char *how) {
    const char *story = FORMAT("%s\n%s%s", how, read_file("job.yaml"), read_file("in.csv"));
    cr_assert((fresh->status == RUN_FAILED) == (other->status == RUN_FAILED), "%s\n%s", story,
              other->failure ? other->failure : fresh->failure);
    FOR_EACH (step, fresh->steps) {
        const struct step_record *twin = run_find_step(other, step->id);
        if (step->number <= start)
            continue;
        FOR_EACH (file, step->files)
            cr_assert(strcmp(contents(step, file->role), contents(twin, file->role)) == 0,
                      "%s differs: %s", file->name, story);
        cr_assert(twin->files.count == step->files.count &&
                      twin->diagnostics.count == step->diagnostics.count,
                  "%s differs: %s", step->id, story);
    }
}

/* Whether there was an earlier run or not, an edited table must give the same. Returns how many
 * were compared. */
static size_t check_resuming(struct trial_job *job, struct arena *arena,
                             const struct run_record *fresh, const char *seed) {
    const struct step_record *step = &fresh->steps.items[below(job, fresh->steps.count)];
    const char *table = step_path(arena, run_table_step(fresh, step), ROLE_TABLE);
    struct run_record after = run(arena, (struct request){.after = step->id});
    cr_assert(after.steps.count, "%s: --after %s was refused", seed, step->id);
    assert_same(fresh, &after, step->number, FORMAT("%s, after %s", seed, step->id));
    struct error error;
    struct run_record with =
        run(arena, (struct request){.out = "none", .after = step->id, .with = table});
    if (with.steps.count)
        assert_same(fresh, &with, step->number, FORMAT("%s, with %s", seed, table));
    expect_status(0, shell("rm -rf none; sed 1q '%s' >edited.csv; [ $(grep -c '\"' '%s') != 0 ] || "
                           "sed 1,2d '%s' | tac >>edited.csv",
                           table, table, table));
    struct run_record known = run(arena, (struct request){.after = step->id, .with = "edited.csv"});
    struct run_record alone =
        run(arena, (struct request){.out = "none", .after = step->id, .with = "edited.csv"});
    if (known.steps.count && alone.steps.count)
        assert_same(&alone, &known, step->number, FORMAT("%s, with an edit of %s", seed, table));
    cr_assert(!path_exists("none") || folder_remove("none", &error));
    return (with.steps.count > 0) + (alone.steps.count > 0);
}

/* Returns how many of its versions ran to their end. */
static size_t check_job(struct trial_job job, size_t *resumed) {
    const char *seed = FORMAT("%s, seed %" PRIu64, job.stage->name, job.seed);
    size_t complete = 0;
    for (size_t i = 0; i < EDITS; i++, edit_job(&job)) {
        SCOPED(arena) arena = {0};
        save_job(&job);
        struct run_record fresh =
            run(&arena, (struct request){.out = "fresh", .force = true, .threads = 1});
        struct run_record reused =
            run(&arena, (struct request){.threads = 1 + below(&job, 4),
                                         .batch_bytes = (size_t)1 << below(&job, 12)});
        struct run_record tight =
            run(&arena, (struct request){.out = "fresh",
                                         .force = true,
                                         .memory = (size_t)KIB << below(&job, 10),
                                         .batch_bytes = 64});
        assert_same(&fresh, &reused, 0, FORMAT("%s, reused", seed));
        if (!tight.failure || !strstr(tight.failure, "--memory"))
            assert_same(&fresh, &tight, 0, FORMAT("%s, in little memory", seed));
        complete += fresh.steps.count && fresh.status != RUN_FAILED;
        *resumed += fresh.steps.count && fresh.status != RUN_FAILED
                        ? check_resuming(&job, &arena, &fresh, seed)
                        : 0;
    }
    expect_status(0, shell("rm -rf out fresh"));
    return complete;
}

/* DECANT_SEED tries other jobs. */
static void check_stages(size_t first, size_t stride) {
    const char *chosen = getenv("DECANT_SEED");
    uint64_t seed = chosen ? strtoull(chosen, NULL, 10) : 1;
    size_t jobs = 0;
    size_t complete = 0;
    size_t resumed = 0;
    for (size_t i = 0; stage_at(i); i++)
        if (i % stride == first) {
            complete += check_job(job_for(stage_at(i), seed * 1000 + i), &resumed);
            jobs += EDITS;
        }
    cr_assert(complete > jobs / 2 && resumed > jobs / 2, "%zu and %zu of %zu", complete, resumed,
              jobs);
}

Test(any_job, gives_a_fresh_runs_bytes_with_half_of_the_stages) {
    check_stages(0, 2);
}

Test(any_job, and_with_the_other_half) {
    check_stages(1, 2);
}
