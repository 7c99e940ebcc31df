/* path, overlay, view and draw. */
#include "pipeline/base/memory.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(shapes);

enum {
    NODES = 7,
    NO_LINK = 1000,
};

struct trial {
    int weights[NODES][NODES]; /* in halves */
    int route[NODES];
    int best[NODES];
    int best_length;
    int best_weight;
    int ties;
};

/* Tries each simple path to the last node, in the order of the nodes' names. */
static void try_paths(struct trial *trial, int length, int weight, unsigned visited) {
    int here = trial->route[length - 1];
    if (here == NODES - 1) {
        trial->ties =
            weight < trial->best_weight ? 1 : trial->ties + (weight == trial->best_weight);
        if (weight < trial->best_weight ||
            (weight == trial->best_weight && length < trial->best_length)) {
            memcpy(trial->best, trial->route, sizeof trial->best);
            trial->best_length = length;
            trial->best_weight = weight;
        }
        return;
    }
    for (int next = 0; next < NODES; next++)
        if (!(visited >> next & 1) && trial->weights[here][next] != NO_LINK) {
            trial->route[length] = next;
            try_paths(trial, length + 1, weight + trial->weights[here][next], visited | 1U << next);
        }
}

static const char *random_links(uint64_t *seed, bool is_directed, struct trial *trial) {
    for (int at = 0; at < NODES * NODES; at++)
        trial->weights[at / NODES][at % NODES] = NO_LINK;
    struct buffer csv = buffer_in(&test_arena);
    buffer_format(&csv, "a,b,w\n0,0,1\n%d,%d,1\n", NODES - 1, NODES - 1);
    for (int links = is_directed ? 20 : 11; links; links--) {
        int a = (int)random_below(seed, NODES);
        int b = (int)random_below(seed, NODES);
        int weight = (int)random_below(seed, 3);
        buffer_format(&csv, "%d,%d,%d/2\n", a, b, weight);
        trial->weights[a][b] = MIN(trial->weights[a][b], weight);
        if (!is_directed)
            trial->weights[b][a] = trial->weights[a][b];
    }
    return buffer_string(&csv);
}

static const char *best_route(const struct trial *trial) {
    struct buffer csv = buffer_in(&test_arena);
    buffer_add_string(&csv, "step,node,distance\n");
    for (int i = 0, halves = 0; i < trial->best_length; i++) {
        halves += i ? trial->weights[trial->best[i - 1]][trial->best[i]] : 0;
        buffer_format(&csv, "%d,%d,%d%s\n", i + 1, trial->best[i], halves / 2,
                      halves % 2 ? ".5" : "");
    }
    return buffer_string(&csv);
}

Test(shapes, path_agrees_with_brute_force) {
    uint64_t seed = 44;
    int seen[3] = {0};
    for (int round = 0; round < 100; round++) {
        struct trial trial = {.best_weight = NO_LINK};
        const char *csv = random_links(&seed, round % 2, &trial);
        try_paths(&trial, 1, 0, 1);
        seen[MIN(trial.ties, 2)]++;
        struct result result =
            run_steps(csv, FORMAT("- path: {start: 0, end: %d, weight: w, directed: %s}", NODES - 1,
                                  round % 2 ? "true" : "false"));
        if (trial.ties > 1)
            result = shell_in_doubt("several-answers", "decant run job.yaml -q -o -");
        if (trial.ties)
            assert_text(result.out, best_route(&trial));
        else
            assert_contains(expect_status(2, result).err, "no path leads");
    }
    cr_assert(seen[0] && seen[1] && seen[2]);
}

Test(shapes, path_reads_lines_and_points_at_slips) {
    const char *maze =
        "line\n\"hall: den, attic\"\nden: hall\n\"attic: roof, ?\"\nroof: attic\ncellar:\n";
    struct result result = expect_status(0, run_steps(maze, "- path: {start: roof, end: den}"));
    assert_text(result.out, "step,node,distance\n1,roof,0\n2,attic,1\n3,hall,2\n4,den,3\n");
    assert_contains(
        result.err,
        "1 link is listed from one end only, and followed both ways: \"hall\" lists \"attic\"");
    assert_contains(result.err, "warning[gap-place]");
    assert_text(table_after(maze, "- path: {start: den, end: den}"),
                "step,node,distance\n1,den,0\n");
    assert_contains(error_after(maze, "- path: {start: roof, end: den, directed: true}"),
                    "no path");
    assert_contains(error_after(maze, "- path: {start: atic, end: den}"), "Did you mean");
    assert_contains(error_after("line\na b\n", "- path: {start: a, end: b}"), "its neighbours");
    assert_contains(error_after("a,b,w\na,b,-1\n", "- path: {start: a, end: b, weight: w}"),
                    "negative");
}

static const char *read_through(const char *mask, const char *options) {
    write_file("mask.csv", mask);
    return messages_after(
        "line\nABC\nDEF\nGHI\n",
        FORMAT("- overlay: {with: mask, %s}\n- read: {column: value}\ninputs: {mask: mask.csv}",
               options));
}

Test(shapes, an_overlay_turns_mirrors_and_moves) {
    const char *mask = "line\n###\n#..\n";
    assert_text(read_through(mask, ""), "ABCD\n");
    assert_text(read_through(mask, "down: 1"), "DEFG\n");
    assert_text(read_through(mask, "turn: 90"), "ABEH\n");
    assert_text(read_through(mask, "turn: 180"), "CDEF\n");
    assert_text(read_through(mask, "turn: 270, right: 1"), "BEHI\n");
    assert_text(read_through(mask, "mirror: left-right"), "ABCF\n");
    assert_text(read_through(mask, "mirror: top-bottom, turn: 90"), "ABDG\n");
    assert_text(read_through("line\n....\n.*#*\n", "marks: '*', down: -1, right: -1"), "AC\n");
    assert_contains(read_through("line\n#?#\n", ""), "A?C\n");
    assert_contains(error_after("line\nAB\n", "- overlay: {with: input, right: 1}"),
                    "off the 1 by 2 grid");
}

/* A cube of eight blocks, lettered with x running fastest and z slowest. */
#define CUBE "x,y,z,v\n0,0,0,a\n1,0,0,b\n0,1,0,c\n1,1,0,d\n0,0,1,e\n1,0,1,f\n0,1,1,g\n1,1,1,h\n"

Test(shapes, a_cube_has_six_views) {
    static const char *const views[][2] = {
        {"front", "e,f\na,b"},           {"back", "h,g\nd,c"}, {"left", "g,e\nc,a"},
        {"right", "f,h\nb,d"},           {"top", "g,h\ne,f"},  {"bottom", "a,b\nc,d"},
        {"front, turn: 90", "a,e\nb,f"},
    };
    for (size_t i = 0; i < COUNT_OF(views); i++)
        assert_text(table_after(CUBE, FORMAT("- view: {value: v, side: %s}", views[i][0])),
                    FORMAT("c1,c2\n%s\n", views[i][1]));
}

Test(shapes, negative_space_is_what_the_box_has_left) {
    const char *blocks = "x,y,z\n1,1,1\n1,2,1\n2,1,1\n2,1,1\n3,?,1\n";
    assert_text(table_after(blocks, "- view: {}"), "c1,c2\n#,#\n");
    assert_text(table_after(blocks, "- view: {invert: true}"), "c1,c2\n.,#\n");
    assert_text(table_after(blocks, "- view: {invert: true, max: [3, 1, 1]}"), "c1,c2,c3\n.,.,#\n");
    assert_contains(error_after("x,y,z\n0,0,0\n99999999,0,99999999\n", "- view: {}"), "limit");
    assert_contains(error_after("x,y,z\n0.5,0,0\n", "- view: {}"), "whole");
}

Test(shapes, points_and_grids_are_drawn) {
    assert_text(messages_after("x,y\n0,0\n2,1\n", "- draw: {}"), "    ██\n██\n");
    assert_text(messages_after("row,column,value\n1,1,7\n2,2,10\n", "- draw: {}"), " 7\n   10\n");
    assert_text(messages_after("a,b\n1,0\n0,1\n", "- draw: {}"), "██\n  ██\n");
    assert_text(
        messages_after("x,y,g\n0,1,p\n0,0,q\n1,0,p\n", "- draw: {connect: true, by: g, scale: 2}"),
        "██\n  ██\n    ██    ██\n");
    assert_contains(error_after("x,y\n0,0\n99999,99999\n", "- draw: {}"), "limit");
    assert_contains(error_after("a,b\n1,2\n", "- draw: {connect: true}"), "are for points");
}

Test(shapes, a_picture_is_expected_line_for_line) {
    expect_status(0, run_steps("line\n#.\n.#\n", "- draw: {expect: \"██ \\n  ██\\n\"}"));
    expect_status(1, run_steps("line\n#.\n.#\n", "- draw: {expect: \"  ██\\n██\"}"));
    expect_status(1, run_steps("line\n#.\n.#\n", "- draw: {expect: ████}"));
}

Test(shapes, the_saved_picture_keeps_text_as_text) {
    messages_after("a,b\n<b>&,\x1B\n", "- draw: {}");
    assert_text(
        expect_status(0, shell("python3 -c 'import xml.etree.ElementTree as x; "
                               "print(x.parse(\"out/job/latest/01-draw.svg\").getroot()[3].text)'"))
            .out,
        "<b>&\n");
}
