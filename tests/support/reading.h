/* Reads CSV, or a stated `format`, from memory in a chosen way, for the tests and the
 * fuzzer that compare the ways. */
#ifndef DECANT_TESTS_READING_H
#define DECANT_TESTS_READING_H

#include <stdlib.h>

#include "pipeline/data/formats/format.h"

/* The table as it would be saved, then the lines and diagnostics; or else the error. With
 * `by_library`, no record takes the quick way. */
static inline struct text read_to_text(struct arena *arena, struct text csv,
                                       struct read_options options, bool by_library) {
    if ((by_library ? setenv("DECANT_PORTABLE", "1", 1) : unsetenv("DECANT_PORTABLE")) != 0)
        abort();
    struct feed feed = feed_of_text("t.csv", csv);
    struct source *source;
    struct error error;
    struct batch batch = {0};
    struct unread_rows unread = {0};
    struct buffer text = buffer_in(arena);
    struct buffer lines = buffer_in(arena);
    struct portion portion = {&batch, options.read_bytes, &lines, .unread = &unread};
    bool ok = options.format ? format_open(&source, arena, feed, options, &error)
                             : format_csv.open(&source, arena, &feed, &options, &error);
    if (ok) {
        columns_add_header(&text, source->columns);
        if (options.format)
            columns_add_types(&text, source->columns);
    }
    while (ok && (ok = source_take(source, &portion, &error)) && portion.count) {
        source_gather(source, &portion);
        buffer_add(&text, buffer_text(&batch.bytes));
    }
    batch_free(&batch);
    buffer_free(&unread.text);
    buffer_free(&unread.work);
    if (!ok)
        return text_of(arena_format(arena, "error: %s", error.message));
    buffer_format(&text, "--\n%s", buffer_string(&lines));
    diagnostic_list said = source_sum_up(source).diagnostics;
    FOR_EACH (one, said)
        buffer_format(&text, "%s[%s]: %s\n", level_names[one->level], one->id,
                      diagnostic_line(arena, one));
    return text_of(buffer_string(&text));
}

#endif
