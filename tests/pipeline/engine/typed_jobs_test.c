/* Typed columns ride through random jobs over every stage, and no value may change its meaning.
 *
 * Beside each passenger rides a text, NAME_is, with its plain value. Steps move the two alike, and
 * at the end `parse` must give that text. A failure names its job; DECANT_SEED tries others. */
#include "pipeline/data/runs/step_files.h"
#include "pipeline/data/value/type.h"
#include "pipeline/engine/run.h"
#include "pipeline/language/stage/registry.h"
#include "pipeline/language/stage/stage.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(typed_jobs);

enum {
    SPELLINGS = 3,
    JOBS_PER_STAGE = 3
};

/* In pairs of one type, in which the same spelling means different things. The timestamps' values
 * are from Python's zoneinfo. */
static const struct passenger {
    const char *name;
    const char *type;
    const char *cells[SPELLINGS][2];
} passengers[] = {
    {"euros",
     "{as: number, decimal: ','}",
     {{"1.200", "1200"}, {"1,125", "1.125"}, {"1.350,25 €", "1350.25"}}},
    {"dollars",
     "{as: number, decimal: '.'}",
     {{"1.200", "1.2"}, {"1,125", "1125"}, {"($9.50)", "-9.5"}}},
    {"debits",
     "{as: number, decimal: ',', negative: DR}",
     {{"9.000 DR", "-9000"}, {"9 CR", "9"}, {"17", "17"}}},
    {"eighths",
     "{as: number, decimal: ','}",
     {{"9", "1.125"}, {"17", "2.125"}, {"1.001", "125.125"}}},
    {"british",
     "{as: date, format: dmy}",
     {{"3/4/21", "2021-04-03"}, {"12/1/2020", "2020-01-12"}, {"1.2.03", "2003-02-01"}}},
    {"american",
     "{as: date, format: mdy}",
     {{"3/4/21", "2021-03-04"}, {"12/1/2020", "2020-12-01"}, {"1.2.03", "2003-01-02"}}},
    {"shifts",
     "{as: duration, format: 'H:MM'}",
     {{"8:30", "30600"}, {"0:45", "2700"}, {"26:00", "93600"}}},
    {"laps",
     "{as: duration, format: 'M:SS'}",
     {{"8:30", "510"}, {"0:45", "45"}, {"26:00", "1560"}}},
    {"oslo",
     "{as: timestamp, zone: Europe/Oslo}",
     {{"2021-07-14 09:05", "2021-07-14T07:05:00Z"},
      {"2021-01-14 09:05", "2021-01-14T08:05:00Z"},
      {"2021-01-14T09:05Z", "2021-01-14T09:05:00Z"}}},
    {"tokyo",
     "{as: timestamp, zone: Asia/Tokyo}",
     {{"2021-07-14 09:05", "2021-07-14T00:05:00Z"},
      {"2021-01-14 09:05", "2021-01-14T00:05:00Z"},
      {"2021-01-01 08:00", "2020-12-31T23:00:00Z"}}},
    {"zips", "text", {{"007", "007"}, {"7", "7"}, {"1e3", "1e3"}}},
    {"codes", "text", {{"1.200", "1.200"}, {"3/4/21", "3/4/21"}, {"07", "07"}}},
};

/* Steps that keep the number of rows, and the other columns. <a> and <b> are of one type. */
static const char *const carriers[] = {
    "previous: {column: [<a>, <a>_is], wrap: true}",
    "next: [<a>, <a>_is]",
    "rename: {<a>: <b>, <b>: <a>, <a>_is: <b>_is, <b>_is: <a>_is}",
    "compute: {<a>: <b>, <a>_is: <b>_is}",
    "compute: {<a>: trim(<a>)}",
    "compute: {<a>: 'if(_row % 2 == 0, <a>, <b>)', <a>_is: 'if(_row % 2 == 0, <a>_is, <b>_is)'}",
    "compute: {<a>: 'default(<a>, <b>)', <a>_is: 'default(<a>_is, <b>_is)'}",
    "{compute: {<a>: <b>, <a>_is: <b>_is}, id: s<n>}\n"
    "- append: s<n>\n"
    "- filter: _row % 2 == 0",
    "group: {by: _row % 2, keep_rows: true, first: [<a>, <a>_is], last: [<b>, <b>_is]}",
    "group: {by: <a>_is, keep_rows: true, max: <a>}",
    "group: {by: <a>, keep_rows: true, commonest: <a>_is}",
    "{reverse-rows: {}, id: s<n>}\n"
    "- reverse-rows\n"
    "- select: {drop: [<a>, <a>_is]}\n"
    "- join: {with: s<n>, type: zip, get: [<b>, <b>_is], into: [<a>, <a>_is]}",
    "{number: seat, id: s<n>}\n"
    "- lookup: {with: s<n>, on: seat, get: [<b>, <b>_is], into: [<a>, <a>_is]}\n"
    "- select: {drop: seat}",
    "unpivot: {stacks: {<a>: [<a>, <b>], <a>_is: [<a>_is, <b>_is]}, label: deck}\n"
    "- filter: _row % 4 < 2\n"
    "- compute: {<b>: <a>, <b>_is: <a>_is}\n"
    "- select: {drop: deck}",
    "{number: seat, id: s<n>}\n"
    "- pivot: {by: seat, label: \"'x'\", value: [<b>, <b>_is]}\n"
    "  id: p<n>\n"
    "- select: {drop: [<a>, <a>_is]}\n"
    "  from: s<n>\n"
    "- join: {with: p<n>, on: seat, get: [x_<b>, x_<b>_is], into: [<a>, <a>_is]}\n"
    "- select: {drop: seat}",
};

static void add_carrier(struct buffer *job, uint64_t *seed) {
    size_t a = random_below(seed, COUNT_OF(passengers));
    size_t b = a < 4 ? (a + 1 + random_below(seed, 3)) % 4 : a ^ 1;
    size_t serial = job->size;
    buffer_add_string(job, "- ");
    for (const char *at = carriers[random_below(seed, COUNT_OF(carriers))]; *at; at++)
        if (at[0] != '<' || at[2] != '>')
            buffer_add_byte(job, *at);
        else if (at += 2, at[-1] == 'n')
            buffer_format(job, "%zu", serial);
        else
            buffer_add_string(job, passengers[at[-1] == 'a' ? a : b].name);
    buffer_add_byte(job, '\n');
}

static struct table load(const char *path) {
    struct table table;
    struct error error;
    cr_assert(table_load(&table, &test_arena, path, (struct read_options){.is_steps_table = true},
                         &(diagnostic_list){0}, &error),
              "%s", error.message);
    return table;
}

/* The stage's example, with a passenger's cell, or now and then a blank, at the end of each line.
 */
static void write_input(const struct stage *stage, uint64_t *seed) {
    struct buffer csv = buffer_in(&test_arena);
    struct text rest = text_of(stage->example.input);
    for (struct text line; text_split(&rest, TEXT("\n"), &line) && rest.data;) {
        bool is_header = !csv.size;
        buffer_add(&csv, line);
        for (const struct passenger *one = passengers; one < passengers + COUNT_OF(passengers);
             one++) {
            const char *const *cells = one->cells[random_below(seed, SPELLINGS)];
            if (is_header)
                buffer_format(&csv, ",%s,%s_is", one->name, one->name);
            else if (random_below(seed, 8))
                buffer_format(&csv, ",\"%s\",%s", cells[0], cells[1]);
            else
                buffer_add_string(&csv, ",,");
        }
        buffer_add_byte(&csv, '\n');
    }
    write_file("in.csv", buffer_string(&csv));
}

static struct buffer start_job(const struct stage *stage, bool has_passengers, uint64_t *seed) {
    struct buffer job = buffer_in(&test_arena);
    buffer_format(&job, "mode: %s\n%sinput:\n  file: in.csv\n  delimiter: ','\n  decimal: '%s'\n",
                  has_passengers && random_below(seed, 2) ? "data" : "puzzle",
                  stage->example.other ? "inputs: {other: other.csv}\n" : "",
                  has_passengers && random_below(seed, 2) ? "," : ".");
    buffer_add_string(&job, has_passengers ? "  columns:\n    '*_is': text\n" : "");
    for (size_t i = 0; has_passengers && i < COUNT_OF(passengers); i++)
        buffer_format(&job, "    %s: %s\n", passengers[i].name, passengers[i].type);
    buffer_add_string(&job, "stages:\n");
    buffer_add_string(&job, has_passengers ? "- compute: {eighths: eighths / 8}\n" : "");
    return job;
}

/* The record has no steps if the job was refused. */
static struct run_record run(struct buffer *text, const char *after) {
    struct problems problems = {.arena = &test_arena};
    struct request request = {.allow_commands = true, .after = after};
    struct job job;
    struct plan plan;
    struct outcome outcome = {0};
    write_file("job.yaml", buffer_string(text));
    bool ok = job_load(&job, "job.yaml", (string_list){0}, &problems) &&
              plan_make(&plan, &job, &request, &problems) && run_plan(&plan, &outcome, &problems);
    cr_assert(ok || problems.count);
    return outcome.record;
}

static bool has_ended(const struct run_record *record) {
    return record->steps.count && record->status != RUN_FAILED;
}

static const char *story(void) {
    return FORMAT("%s%s%s", read_file("job.yaml"), read_file("in.csv"),
                  shell("decant run job.yaml --allow-commands -q").err);
}

/* What a step says of a column must be true of each of its cells. */
static void assert_cells_fit_their_types(const struct run_record *record) {
    FOR_EACH (step, record->steps) {
        if (!step_file(step, ROLE_TABLE))
            continue;
        struct table table = load(step_path(&test_arena, step, ROLE_TABLE));
        for (size_t column = 1; column < table.columns.count; column++) {
            const struct type *type = column_type(step->columns, column);
            for (size_t row = 0; type && type_has_values(type) && row < table_rows(&table); row++) {
                struct text cell = table_cell(&table, row, column);
                struct error error;
                if (cell.size && !text_is(cell, "?") &&
                    !type_read(&test_arena, type, cell, &(struct quantity){0}, &error))
                    cr_assert_fail("%s gives %.*s as %s\n%s", step->id, TEXT_ARGS(cell),
                                   type_word(type), story());
            }
        }
    }
}

static bool has_column(struct columns columns, const char *name, size_t *at) {
    return columns_find(columns, text_of(name), at, &(struct error){0});
}

static bool has_passengers(struct columns columns) {
    size_t found = 0;
    for (size_t i = 0; i < COUNT_OF(passengers); i++)
        found += has_column(columns, passengers[i].name, &(size_t){0}) &&
                 has_column(columns, FORMAT("%s_is", passengers[i].name), &(size_t){0});
    return found == COUNT_OF(passengers);
}

static void assert_meanings_kept(const struct run_record *record) {
    if (!has_ended(record))
        cr_assert_fail("%s", story());
    assert_cells_fit_their_types(record);
    const struct step_record *last = &record->steps.items[record->steps.count - 1];
    struct table table = load(step_path(&test_arena, last, ROLE_TABLE));
    for (size_t i = 0; i < COUNT_OF(passengers); i++) {
        size_t value;
        size_t meaning;
        cr_assert(has_column(table.columns, passengers[i].name, &value) &&
                  has_column(table.columns, FORMAT("%s_is", passengers[i].name), &meaning));
        const struct type *type = column_type(last->columns, value);
        if (strcmp(passengers[i].type, "text") == 0 && (!type || type->name != TYPE_TEXT))
            cr_assert_fail("%s is text no more\n%s", passengers[i].name, story());
        for (size_t row = 0; row < table_rows(&table); row++) {
            const char *given = arena_string(&test_arena, table_cell(&table, row, value));
            const char *meant = arena_string(&test_arena, table_cell(&table, row, meaning));
            if (strcmp(given, meant) != 0)
                cr_assert_fail("%s is %s, and not %s\n%s", passengers[i].name, given, meant,
                               story());
        }
    }
}

/* Whether the passengers got through. A grid has no room for them, and `select` drops them. */
static bool check_passengers(const struct stage *stage, uint64_t *seed) {
    write_input(stage, seed);
    struct buffer job = start_job(stage, true, seed);
    for (size_t i = random_below(seed, 3); i > 0; i--)
        add_carrier(&job, seed);
    struct run_record before = run(&job, NULL);
    if (!has_ended(&before))
        cr_assert_fail("%s", story());
    buffer_format(&job, "- %s\n", stage->example.step);
    struct run_record tried = run(&job, NULL);
    if (!has_ended(&tried))
        return false;
    assert_cells_fit_their_types(&tried);
    const struct step_record *last = &tried.steps.items[tried.steps.count - 1];
    /* What an outside program writes has no type. */
    if (!has_passengers(last->columns) || strcmp(stage->name, "command") == 0)
        return false;

    for (size_t i = 1 + random_below(seed, 4); i > 0; i--)
        add_carrier(&job, seed);
    buffer_add_string(&job, "- parse: [euros, dollars, debits, eighths]\n");
    for (size_t i = 4; strcmp(passengers[i].type, "text") != 0; i++)
        buffer_format(&job, "- parse: %s\n", passengers[i].name);
    /* The earlier steps' types come from run.json, by either way. */
    struct run_record whole = run(&job, random_below(seed, 2) ? last->id : NULL);
    assert_meanings_kept(&whole);
    return true;
}

static void check_stages(size_t first, size_t stride) {
    const char *chosen = getenv("DECANT_SEED");
    size_t jobs = 0;
    size_t carried = 0;
    for (size_t i = 0; stage_at(i); i++) {
        const struct stage *stage = stage_at(i);
        uint64_t seed = (chosen ? strtoull(chosen, NULL, 10) : 1) * 1000 + i;
        if (i % stride != first)
            continue;
        write_file("in.csv", stage->example.input);
        write_file("other.csv", stage->example.other ? stage->example.other : "");
        struct buffer job = start_job(stage, false, &seed);
        buffer_format(&job, "- %s\n", stage->example.step);
        struct run_record alone = run(&job, NULL);
        if (!has_ended(&alone))
            cr_assert_fail("%s", story());
        assert_cells_fit_their_types(&alone);
        for (size_t j = 0; j < JOBS_PER_STAGE; j++, jobs++)
            carried += check_passengers(stage, &seed);
        expect_status(0, shell("rm -rf out"));
    }
    cr_assert(carried > jobs * 2 / 3, "%zu of %zu", carried, jobs);
}

Test(typed_jobs, no_value_changes_its_meaning_in_half_of_the_stages) {
    check_stages(0, 2);
}

Test(typed_jobs, nor_in_the_other_half) {
    check_stages(1, 2);
}
