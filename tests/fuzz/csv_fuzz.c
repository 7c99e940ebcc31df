/* Any bytes, with detection: the quick way and libcsv must agree, at any buffer size. The first
 * byte picks the options. */
#include "tests/support/reading.h"

static size_t lacks_column_a(void *caller, struct columns columns) {
    (void)caller;
    size_t at;
    return !columns_find_exactly(columns, TEXT("a"), &at);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    struct text csv = {(const char *)data + 1, size - 1};
    struct read_options options = {
        .has_no_header = data[0] & 1,
        .keeps_empty_rows = data[0] & 2,
        .count_missing = data[0] & 4 ? lacks_column_a : NULL,
        .dialect = {.delimiter = TEXT(", "),
                    .escape = (data[0] & 0x18) == 0x18 ? '\\' : '\0',
                    .never_doubles = data[0] & 0x08},
        .states_delimiter = (data[0] & 0x30) == 0x30,
    };
    struct text comments[] = {TEXT("#"), TEXT("a,")};
    options.comments = (text_list){comments, data[0] & 0x40 ? size % 3 : 0};
    options.header_rows = data[0] & 0x40 && !options.has_no_header ? size / 3 % 4 : 0;
    options.fills_merged = size % 2;
    struct arena arena = {0};
    struct text reference = read_to_text(&arena, csv, options, true);
    options.read_bytes = data[0] & 0x80 ? 0 : 1 + size % 97;
    if (!text_equal(reference, read_to_text(&arena, csv, options, false)))
        abort();
    arena_free(&arena);
    return 0;
}
