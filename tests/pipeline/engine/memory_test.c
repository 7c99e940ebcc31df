/* --memory changes no result, and means what it says. */
#include <stdlib.h>

#include "pipeline/base/platform/system.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(memory);

/* Keys repeat, some are unknown or only look alike, some cells are bad, and `_row` is out of order.
 */
static void write_tables(void) {
    struct buffer rows = buffer_in(&test_arena);
    struct buffer others = buffer_in(&test_arena);
    buffer_add_string(&rows, "_row,k,n,note\n");
    buffer_add_string(&others, "k,m\n");
    uint64_t seed = 1;
    for (unsigned i = 1; i <= 24000; i++) {
        unsigned key = (unsigned)random_below(&seed, 9000);
        buffer_format(&rows, "%u,%s,%s,\"a, \"\"long\"\" note that fills some room\"\n",
                      i * 7919 % 24001,
                      key % 997 ? FORMAT("key %u%s", key, i == 5000 ? " " : "") : "",
                      i % 7001 ? FORMAT("%u.5", i % 50) : "x");
        if (i % 2)
            buffer_format(&others, "key %u,%u\n", key + 500, key % 3);
    }
    write_file("in.csv", buffer_string(&rows));
    write_file("other.csv", buffer_string(&others));
}

static void assert_same_in_parts(const char *step, int status) {
    write_file("job.yaml", FORMAT("mode: puzzle\nallow: lookalike\ninput: in.csv\ninputs: {other: "
                                  "other.csv}\nstages:\n  - %s\n",
                                  step));
    struct result whole = expect_status(
        status, shell("rm -rf out a; decant run job.yaml -q; s=$?; mv out a; exit $s"));
    struct result parts = expect_status(status, shell("decant run job.yaml -q --memory 64K"));
    assert_text(parts.err, whole.err);
    assert_text(shell("diff -r -x run.json a out 2>&1 | head").out, "");
}

Test(memory, groups_and_ranks_are_the_same_in_parts) {
    write_tables();
    assert_same_in_parts("{group: {by: k, count: c, sum: n, max: {top: n}, median: {m: n}, list: "
                         "{all: _row}}, on_error: blank}",
                         0);
    assert_same_in_parts("{group: {by: k, share: n}, on_error: drop}", 0);
    assert_same_in_parts("group: {by: k, sum: n}", 2);
    assert_same_in_parts("distinct: [k, n]", 0);
    assert_same_in_parts("previous: {column: [n, note], by: k}", 0);
    assert_same_in_parts("next: {column: n, by: k, wrap: true}", 0);
    assert_same_in_parts("{number: {by: k, order_by: {column: n, as: number}}, on_error: drop}", 0);
    assert_same_in_parts("head: {rows: 1, by: k, order_by: n}", 0);
}

Test(memory, joins_and_lookups_are_the_same_in_parts) {
    write_tables();
    assert_same_in_parts("join: {with: other, on: k, type: full}", 0);
    assert_same_in_parts("{join: {with: other, on: k, where: n > other.m}, on_error: drop}", 0);
    assert_same_in_parts("join: {with: other, on: k, type: anti}", 0);
    assert_same_in_parts("lookup: {with: other, on: k}", 0);
    assert_same_in_parts("join: {with: other, on: k, where: n > 0}", 2);
}

Test(memory, what_cannot_be_divided_stops_cleanly) {
    write_tables();
    write_file("job.yaml", "input: in.csv\nstages: [group: {by: k, number: g}]\n");
    assert_contains(expect_status(2, shell("decant run job.yaml --memory 64K")).err,
                    "needs more than --memory");
}

/* The sanitizers take memory of their own, so this measures the plain build. In MiB. */
static long peak_of(int status, const char *arguments) {
    expect_status(status, shell("/usr/bin/time -q -o peak -f %%M '%s' %s >printed",
                                project_path("build/decant"), arguments));
    return strtol(read_file("peak"), NULL, 10) / 1024;
}

static long peak_of_step(int status, const char *step) {
    write_file("job.yaml", FORMAT("input: in.csv\nstages:\n  - %s\n", step));
    return peak_of(status, "run job.yaml -q --threads 2 --memory 20M");
}

Test(memory, a_step_that_makes_much_of_little_stays_small) {
    expect_status(0, shell("(echo a; yes 7 | head -n 11000) >in.csv; seq 3000000 >words.txt"));
    cr_expect(peak_of_step(0, "compute: {x: \"repeat(a, 20000)\"}") < 60);
    assert_text(shell("sed 1d out/job/latest/01-compute.csv | awk -F, '$1 == NR && length($3) == "
                      "20000' | wc -l")
                    .out,
                "11000\n");
    cr_expect(peak_of_step(0, "group: {product: a}") < 60);
    cr_expect(peak_of_step(2, "filter: {column: a, in_file: words.txt}") < 60);
    cr_expect(peak_of_step(2, "english: {column: a, words: words.txt}") < 60);
}

Test(memory, keys_of_any_number_stay_within_it) {
    expect_status(0, shell("(echo a; seq 1500000) >in.csv"));
    cr_expect(peak_of_step(0, "group: {by: a, count: n}") < 60);
    cr_expect(peak_of_step(0, "join: {with: input, on: a}") < 60);
    cr_expect(peak_of_step(0, "previous: {column: a, into: b, by: a // 2}") < 60);
    cr_expect(peak_of_step(0, "next: {column: a, into: b, by: a % 3, wrap: true}") < 60);
    cr_expect(peak_of_step(0, "number: {order_by: -a}") < 60);
    cr_expect(peak_of_step(0, "runs: {by: a, list: {all: a}}") < 60);
}

Test(memory, a_large_diff_holds_only_what_differs) {
    expect_status(
        0,
        shell("(echo a,b; seq 900000 | sed 's/$/,x/') >old.csv; (sed -e '11d' -e '500001s/x/y/' -e "
              "'600001,600003d' old.csv; printf '600000,x\\n600001,x\\n600002,x\\n') >new.csv"));
    cr_expect(peak_of(1, "diff old.csv new.csv --memory 8M --format json --all") < 40);
    const char *thinned = read_file("printed");
    assert_contains(thinned, "\"removed\": 1");
    assert_contains(thinned, "\"moved\": 3");
    assert_contains(thinned, "\"changed\": 1");
    /* So much context leaves nothing out. */
    peak_of(1, "diff old.csv new.csv --format json --all --context 99999");
    assert_text(thinned, read_file("printed"));
}

Test(memory, large_runs_pair_their_rows_across_what_was_left_out) {
    expect_status(0, shell("(echo a; seq 300000) >in.csv"));
    write_file("job.yaml", "input: in.csv\nstages: [compute: {b: a % 1000}, sort: b]\n");
    peak_of(0, "run job.yaml -q");
    expect_status(0, shell("sed -i 5d in.csv"));
    write_file("job.yaml",
               "input: in.csv\nstages: [compute: {b: 'if(a == 200500, 7, a % 1000)'}, sort: b]\n");
    peak_of(0, "run job.yaml -q");
    peak_of(1, "diff job.yaml --format json --all");
    const char *thinned = read_file("printed");
    peak_of(1, "diff job.yaml --format json --all --context 99999");
    assert_text(thinned, read_file("printed"));
    assert_contains(thinned, "\"moved\": 1");
}

Test(memory, work_that_is_past_a_limit_is_refused_soon) {
    expect_status(0, shell("(echo a; seq 40000) >in.csv"));
    write_file("job.yaml",
               "input: in.csv\nstages: [join: {with: input, where: a < other.a - 99999}]\n");
    assert_contains(expect_status(2, shell("decant run job.yaml")).err,
                    "limit of 1000000000 pairs");
    assert_contains(error_after("a\n99999999999973\n",
                                "- compute: {b: \"[prime(a, factors) for i in 1..9999]\"}"),
                    "steps for one row");
}

Test(memory, a_cgroup_of_either_version_sets_the_default) {
    expect_status(
        0,
        shell(
            "mkdir -p memory/a/b cpu,cpuacct/a c/d; echo 900 >memory/a/memory.limit_in_bytes; echo "
            "5000 >memory/a/b/memory.limit_in_bytes; "
            "echo 250 >cpu,cpuacct/a/cpu.cfs_quota_us; echo 100 >cpu,cpuacct/a/cpu.cfs_period_us; "
            "echo max 100 >c/d/cpu.max; echo 150 100 >c/cpu.max"));
    write_file("one", "5:memory:/a/b\n4:cpu,cpuacct:/a\n");
    write_file("two", "0::/c/d\n");
    cr_expect(cgroup_limit("one", ".", true) == 900 && cgroup_limit("one", ".", false) == 3);
    cr_expect(cgroup_limit("two", ".", true) == SIZE_MAX && cgroup_limit("two", ".", false) == 2);
}
