#include "pipeline/data/formats/format.h"

#include "pipeline/base/text_set.h"
#include "pipeline/base/unicode.h"

struct name_use {
    size_t total;
    size_t numbered;
};

/* "STEM_NUMBER", with underscores added while that is taken. */
static struct text free_name(struct arena *arena, struct text_set *taken, struct text stem,
                             size_t number) {
    struct buffer name = buffer_in(arena);
    buffer_format(&name, "%.*s_%zu", TEXT_ARGS(stem), number);
    while (text_set_has(taken, buffer_text(&name)))
        buffer_add_byte(&name, '_');
    text_set_add(taken, buffer_text(&name));
    return buffer_text(&name);
}

struct header header_from_cells(struct arena *arena, const struct text *cells, size_t count) {
    SCOPED(text_set) taken = {0};
    struct name_use *uses = ARENA_NEW(arena, struct name_use, count);
    for (size_t i = 0; i < count; i++)
        uses[text_set_add(&taken, cells[i])].total++;

    struct text *names = ARENA_NEW(arena, struct text, count + 1);
    struct header header = {.columns = {.names = names, .count = 1}, .row_column = NO_COLUMN};
    names[0] = TEXT(ROW_COLUMN);
    for (size_t i = 0; i < count; i++) {
        struct name_use *use = &uses[text_set_find(&taken, cells[i])];
        bool is_empty = unicode_trim(cells[i]).size == 0;
        if (text_is(cells[i], ROW_COLUMN) && use->total == 1) {
            header.row_column = i;
        } else if (!is_empty && use->total == 1) {
            names[header.columns.count++] = arena_text(arena, cells[i]);
        } else {
            struct text name = is_empty ? free_name(arena, &taken, TEXT("column"), i + 1)
                                        : free_name(arena, &taken, cells[i], ++use->numbered);
            names[header.columns.count++] = name;
            LIST_FORMAT(arena, header.changes, "column %zu is %s", i + 1, QUOTED(name));
        }
    }
    return header;
}

/* With single spaces, since a heading is often wrapped by hand. */
static void add_heading(struct buffer *name, struct text heading) {
    for (bool needs_space = true; heading.size;) {
        int32_t code_point = utf8_next(&heading);
        bool is_space = unicode_is_space(code_point);
        buffer_repeat(name, ' ', needs_space && !is_space && name->size);
        if (!is_space)
            utf8_add(name, code_point);
        needs_space = is_space;
    }
}

struct text *header_rows_joined(struct arena *arena, struct text *const *rows, size_t row_count,
                                size_t count, bool fills) {
    struct text *names = ARENA_NEW(arena, struct text, count);
    struct text *left = ARENA_NEW(arena, struct text, row_count);
    for (size_t at = 0; at < count; at++) {
        struct buffer name = buffer_in(arena);
        size_t first = 0;
        while (first < row_count && !unicode_trim(rows[first][at]).size)
            first++;
        for (size_t row = 0; row < row_count; row++) {
            if (!fills || row >= first || first == row_count)
                left[row] = unicode_trim(rows[row][at]);
            if (!row || !text_equal(left[row], left[row - 1]))
                add_heading(&name, left[row]);
        }
        names[at] = buffer_text(&name);
    }
    return names;
}
