/* For tests that drive the built program. Each test of a SANDBOX_SUITE starts in an empty folder of
 * its own, and everything returned here is freed when it ends. */
#ifndef DECANT_TESTS_SANDBOX_H
#define DECANT_TESTS_SANDBOX_H

#include "pipeline/base/buffer.h"

#include <criterion/criterion.h>

/* One value for every suite: Criterion can lose a timeout when they differ. */
#define TEST_SECONDS 600

#define SANDBOX_SUITE(name)                                                                        \
    TestSuite(name, .init = sandbox_enter, .fini = sandbox_leave, .timeout = TEST_SECONDS)

void sandbox_enter(void);
void sandbox_leave(void);

extern struct arena test_arena;

#define FORMAT(...) arena_format(&test_arena, __VA_ARGS__)

/* A path within the checkout, such as "configs/elements.yaml". */
const char *project_path(const char *path);

void write_file(const char *path, const char *contents);
void write_bytes(const char *path, struct text contents);
const char *read_file(const char *path);

struct result {
    int status; /* 128 plus the number of a signal that ended it */
    const char *out;
    const char *err;
};

/* Runs a shell command line, in which `decant` is the sanitized build. A sanitizer's report fails
 * the test. */
struct result shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The same on a pseudo-terminal, 100 columns wide. `out` has both streams, with plain line ends. */
struct result shell_on_terminal(const char *command);

/* Writes `csv` as in.csv and `steps`, lines such as "- sort: {by: n}", as job.yaml, and runs that.
 * `steps` may end with more of the job's keys. `out` has the last table without `_row`, and `err`
 * the messages, warnings and errors. */
struct result run_steps(const char *csv, const char *steps);

/* For a command or such a job that must raise a doubt and withhold its table. `err` has the doubt,
 * and `out` the table that comes once it is allowed. */
struct result shell_in_doubt(const char *id, const char *command);
struct result run_in_doubt(const char *id, const char *csv, const char *steps);

/* What such a job gives, when it must succeed: its last table, or its messages. */
const char *table_after(const char *csv, const char *steps);
const char *messages_after(const char *csv, const char *steps);

/* What it prints when it must end with status 2. */
const char *error_after(const char *csv, const char *steps);

/* The origins of the newest run's step, such as "01-group", as CSV with `_row` for the row. */
const char *origins_of(const char *step);

/* One use of `decant pipe`. A table of them ends with a zeroed one. If `said` starts with
 * "doubt[ID]", that doubt must withhold the table, and `out` is what comes once it is allowed. */
struct piped {
    const char *csv;
    const char *steps; /* one on each line; a line that starts with -- is a flag */
    const char *out;   /* the table; NULL if it must fail */
    const char *said;  /* part of standard error; NULL if that must be empty */
};

void assert_piped(const struct piped *cases);

/* Of these jobs, the names of those that the generated schema refuses, one on each line. */
const char *rejected_by_schema(const char *jobs);

void assert_text_at(const char *file, int line, const char *actual, const char *expected);
void assert_holds_at(const char *file, int line, const char *text, const char *part, bool holds);
struct result assert_status_at(const char *file, int line, struct result result, int status);

#define assert_text(actual, expected) assert_text_at(__FILE__, __LINE__, actual, expected)
#define assert_contains(text, part) assert_holds_at(__FILE__, __LINE__, text, part, true)
#define assert_lacks(text, part) assert_holds_at(__FILE__, __LINE__, text, part, false)

/* Gives the result back, as in expect_status(0, shell("decant check job.yaml")).err. */
#define expect_status(status, result) assert_status_at(__FILE__, __LINE__, result, status)

/* A repeatable stream of numbers below `bound`, from any seed. */
uint64_t random_below(uint64_t *seed, uint64_t bound);

#endif
