#include "stages/words/positions.h"

bool position_read(struct context *context, const char *name, struct text item, int64_t *position) {
    /* As a puzzle prints them: (5), or (3, 4) once that is cut into items. */
    (void)(text_remove_prefix(&item, TEXT("(")) || text_remove_prefix(&item, TEXT("[")));
    (void)(text_remove_suffix(&item, TEXT(")")) || text_remove_suffix(&item, TEXT("]")));
    if (read_integer(context, context->untyped, item, position))
        return true;
    hint_at_nothing(&context->conventions, item, context->error);
    return FAIL_WITHIN(context->error, "%s has %s, which is ", name, QUOTED(item));
}

static bool locate(struct context *context, enum unit unit, size_t count, int64_t position,
                   bool wrap, size_t *place) {
    int64_t size = (int64_t)count;
    int64_t offset = position < 0 ? size + position : position - 1;
    if (wrap && size)
        offset = (offset % size + size) % size;
    *place = (size_t)offset;
    if (offset >= 0 && offset < size)
        return true;
    error_set(context->error, "there is no %s %" PRId64 " in %zu %s%s", unit_name(unit), position,
              count, unit_name(unit), plural(count));
    if (position == 0)
        error_hint(context->error, "Positions count from 1, and from -1 at the end.");
    else if (size)
        error_hint(context->error, "Set wrap: true to count round again.");
    if (unit == UNIT_LETTER)
        error_hint(context->error, "Spaces and punctuation are not counted.");
    return false;
}

bool positions_pick(struct context *context, enum unit unit, struct text text, text_list positions,
                    bool wrap, struct buffer *picked) {
    text_list units = units_of(context, unit, text);
    /* People type ??? for an answer of any length. */
    bool is_all_unknown = units.count > 0;
    for (size_t i = 0; i < units.count && is_all_unknown; i++)
        is_all_unknown = text_equal(units.items[i], context->conventions.unknown);
    for (size_t i = 0; i < positions.count; i++) {
        struct text found = context->conventions.unknown;
        if (!is_gap(context, positions.items[i]) && !has_unknown(context, positions.items[i])) {
            int64_t position;
            size_t place;
            TRY(position_read(context, "at", positions.items[i], &position));
            TRY(locate(context, unit, units.count, position, wrap || (is_all_unknown && position),
                       &place));
            found = units.items[place];
        }
        unit_add(picked, unit, found);
        TRY(check_result_size(context, picked));
    }
    return true;
}
