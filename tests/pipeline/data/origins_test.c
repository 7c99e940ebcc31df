#include "pipeline/data/runs/origins.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(origins);

static struct text packed_in_pieces(struct text links, size_t most, uint64_t *seed) {
    struct origins_packer packer = {0};
    struct buffer file = buffer_in(&test_arena);
    buffer_add_string(&file, ORIGINS_SIGNATURE);
    while (links.size) {
        size_t size = (1 + random_below(seed, most)) * sizeof(struct origin_link);
        size = MIN(size, links.size);
        buffer_add(&file, origins_pack(&packer, text_slice(links, 0, size), false));
        links = text_after(links, size);
    }
    buffer_add(&file, origins_pack(&packer, TEXT(""), true));
    origins_packer_free(&packer);
    return buffer_text(&file);
}

/* NULL if the file is refused. */
static const char *unpacked(struct text file) {
    struct feed feed = feed_of_text("origins", file);
    struct source *source;
    struct error error;
    cr_assert(origins_open(&source, &test_arena, &feed, false, &error) && source);
    struct row_cursor rows = cursor_over(source, &test_arena, &error);
    struct buffer text = buffer_in(&test_arena);
    while (cursor_next(&rows))
        buffer_add(&text, row_saved(rows.row));
    return rows.has_failed ? NULL : buffer_string(&text);
}

Test(origins, links_of_any_width_come_back_and_pack_alike_however_they_arrive) {
    uint64_t seed = 1;
    for (unsigned bits = 0; bits < 60; bits++, arena_reset(&test_arena)) {
        SCOPED(buffer) links = {0};
        struct buffer expected = buffer_in(&test_arena);
        for (uint64_t i = 0, count = bits % 3 ? 1 + random_below(&seed, 9000) : 8192; i < count;
             i++) {
            uint64_t wide =
                (random_below(&seed, 1 << 30) << 30 | random_below(&seed, 1 << 30)) >> (59 - bits);
            struct origin_link link = {bits % 2 ? wide : i / 2 + 1, bits % 5 ? 0 : i % 2,
                                       bits % 4 ? 90000 - i : wide};
            *origins_extend(&links, 1) = link;
            buffer_format(&expected, "%" PRIu64 ",%" PRIu64 ",%" PRIu64 "\n", link.to, link.input,
                          link.from);
        }
        struct text file = packed_in_pieces(buffer_text(&links), 20000, &seed);
        cr_assert(text_equal(file, packed_in_pieces(buffer_text(&links), 50, &seed)));
        cr_assert(strcmp(unpacked(file), buffer_string(&expected)) == 0, "%u bits", bits);
        cr_assert(!unpacked(text_slice(file, 0, file.size - 1)));
    }
}

/* The bytes are worked out from docs/run-folder.md. */
Test(origins, a_file_is_as_the_manual_says) {
    table_after("k\na\nb\na\nc\n", "- group: k\n");
    assert_text(
        shell(
            "tail -c +18 out/job/latest/meta/01-group.origins.bin | od -An -v -tx1 | tr -d ' \\n'")
            .out,
        "0400"
        "02"
        "0100000000000000"
        "84"
        "00"
        "0000000000000000"
        "80"
        "0100000000000000");
}

Test(origins, those_of_a_few_groups_take_under_a_byte_a_row) {
    expect_status(0, shell("(echo k; seq 100000 | awk '{ print $1 * 7919 %% 100 }') >in.csv"));
    write_file("job.yaml", "input: in.csv\nstages: [group: k]\n");
    expect_status(0, shell("decant run job.yaml -q && [ $(wc -c "
                           "<out/job/latest/meta/01-group.origins.bin) -lt 100000 ]"));
}
