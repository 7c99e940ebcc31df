/* A name or a value is in single quotes, doubled within, if it could not be read back otherwise. */
#include "pipeline/data/fixes/fixes.h"

#include "pipeline/base/unicode.h"

#include <inttypes.h>

static bool take_part(struct arena *arena, struct text *rest, char end, struct text *part) {
    *rest = unicode_trim(*rest);
    if (!text_remove_prefix(rest, TEXT("'"))) {
        const char *found = rest->size ? memchr(rest->data, end, rest->size) : NULL;
        size_t size = found ? (size_t)(found - rest->data) : rest->size;
        *part = unicode_trim(text_slice(*rest, 0, size));
        *rest = text_after(*rest, size);
        return true;
    }
    struct buffer quoted = buffer_in(arena);
    for (const char *quote; rest->size && (quote = memchr(rest->data, '\'', rest->size));) {
        buffer_add(&quoted, text_slice(*rest, 0, (size_t)(quote - rest->data)));
        *rest = text_after(*rest, (size_t)(quote - rest->data) + 1);
        if (!text_remove_prefix(rest, TEXT("'"))) {
            *part = buffer_text(&quoted);
            *rest = unicode_trim(*rest);
            return true;
        }
        buffer_add_byte(&quoted, '\'');
    }
    return false;
}

bool named_cells_read(struct arena *arena, struct text text, named_cells *cells,
                      struct error *error) {
    *cells = (named_cells){0};
    for (struct text rest = unicode_trim(text); rest.size; rest = unicode_trim(rest)) {
        struct named_cell *cell = LIST_PUSH(arena, *cells);
        if (!take_part(arena, &rest, '=', &cell->column) || !cell->column.size ||
            !text_remove_prefix(&rest, TEXT("=")) || !take_part(arena, &rest, ';', &cell->value) ||
            (rest.size && !text_remove_prefix(&rest, TEXT(";"))))
            return FAIL_HINT(error, "Write them as in: id=7; name='Smith; J'",
                             "%s is not columns with their values", QUOTED(text));
    }
    return true;
}

static void add_part(struct buffer *to, struct text part, const char *ends) {
    bool is_plain = unicode_trim(part).size == part.size && !text_starts_with(part, TEXT("'"));
    for (size_t i = 0; i < part.size; i++)
        is_plain &= !strchr(ends, part.data[i]);
    buffer_repeat(to, '\'', !is_plain);
    for (size_t i = 0; i < part.size; i++)
        buffer_repeat(to, part.data[i], !is_plain && part.data[i] == '\'' ? 2 : 1);
    buffer_repeat(to, '\'', !is_plain);
}

struct text named_cells_text(struct arena *arena, named_cells cells) {
    struct buffer text = buffer_in(arena);
    FOR_EACH (cell, cells) {
        buffer_add_string(&text, text.size ? "; " : "");
        add_part(&text, cell->column, "=;");
        buffer_add_byte(&text, '=');
        add_part(&text, cell->value, ";");
    }
    return buffer_text(&text);
}

bool fix_key_read(struct arena *arena, struct text text, struct fix_key *key, struct error *error) {
    size_t last = text.size;
    while (last && text.data[last - 1] != ';')
        last--;
    struct text copies = unicode_trim(text_after(text, last));
    struct text copy;
    bool says_which = last && text_split(&copies, TEXT(" of "), &copy) &&
                      text_to_count(copy, &key->copy) && text_to_count(copies, &key->copies) &&
                      key->copy && key->copy <= key->copies;
    if (!says_which)
        key->copy = key->copies = 0;
    return named_cells_read(arena, says_which ? text_slice(text, 0, last) : text, &key->cells,
                            error);
}

struct text fix_key_text(struct arena *arena, struct fix_key key) {
    struct text cells = named_cells_text(arena, key.cells);
    return key.copies ? text_of(arena_format(arena, "%.*s; %" PRIu64 " of %" PRIu64,
                                             TEXT_ARGS(cells), key.copy, key.copies))
                      : cells;
}
