#include "pipeline/data/table/columns.h"

#include "pipeline/base/nearest.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/table/batch.h"

enum {
    MOST_LISTED = 40,
    MOST_SEARCHED = 64, /* columns, without an index */
};

struct columns columns_indexed(struct arena *arena, struct columns columns) {
    if (!columns.index && columns.count > MOST_SEARCHED)
        columns.index = text_set_of(arena, columns.names, columns.count);
    return columns;
}

bool columns_find_exactly(struct columns columns, struct text name, size_t *at) {
    if (columns.index) {
        size_t found = text_set_find(columns.index, name);
        if (found != NOT_IN_SET)
            *at = found;
        return found != NOT_IN_SET;
    }
    for (size_t i = 0; i < columns.count; i++)
        if (text_equal(columns.names[i], name)) {
            *at = i;
            return true;
        }
    return false;
}

struct text column_loose_name(struct arena *arena, struct text name) {
    return unicode_fold(arena, unicode_as_seen(arena, name), FOLD_CASE);
}

/* Finds the first two columns that fit loosely, and returns how many it found. */
static size_t find_loosely(struct columns columns, struct text name, size_t found[2]) {
    SCOPED(arena) arena = {0};
    struct text wanted = column_loose_name(&arena, name);
    size_t count = 0;
    for (size_t i = 0; i < columns.count && count < 2; i++)
        if (text_equal(wanted, column_loose_name(&arena, columns.names[i])))
            found[count++] = i;
    return count;
}

/* Whether the header had this name more than once, and so numbered it. */
static bool was_repeated(struct columns columns, struct text name) {
    SCOPED(buffer) numbered = {0};
    bool is_found = true;
    for (size_t copy = 1, at; copy <= 2 && is_found; copy++) {
        numbered.size = 0;
        buffer_format(&numbered, "%.*s_%zu", TEXT_ARGS(name), copy);
        is_found = columns_find_exactly(columns, buffer_text(&numbered), &at);
    }
    return is_found;
}

static void explain_missing(struct columns columns, struct text name, struct error *error) {
    error_set(error, "there is no column %s", QUOTED(name));
    if (could_be_column_pattern(name))
        error_detail(
            error,
            "a pattern or a range must fit a column, and stand where a list of them is taken");
    SCOPED(buffer) list = {0};
    struct nearest nearest = {.wanted = name};
    for (size_t i = 0; i < columns.count; i++) {
        nearest_offer(&nearest, columns.names[i]);
        if (i < MOST_LISTED)
            buffer_format(&list, "%s%.*s", i ? ", " : "", TEXT_ARGS(columns.names[i]));
    }
    if (columns.count > MOST_LISTED)
        buffer_format(&list, " and %zu more", columns.count - MOST_LISTED);
    error_detail(error, "columns here: %s", buffer_string(&list));

    if (was_repeated(columns, name))
        error_detail(error, "a name that a header repeats is numbered, so say which one you mean");
    nearest_hint(&nearest, error);
}

bool columns_find(struct columns columns, struct text name, size_t *at, struct error *error) {
    if (columns_find_exactly(columns, name, at))
        return true;
    size_t found[2];
    size_t count = find_loosely(columns, name, found);
    if (count == 0 || was_repeated(columns, name)) {
        explain_missing(columns, name, error);
        return false;
    }
    if (count > 1)
        return FAIL_HINT(error, "Spell it exactly as the header does.",
                         "the column %s is ambiguous: both %s and %s fit", QUOTED(name),
                         QUOTED(columns.names[found[0]]), QUOTED(columns.names[found[1]]));
    *at = found[0];
    return true;
}

text_list columns_named(struct arena *arena, struct columns columns, string_list values) {
    text_list names = {0};
    for (size_t i = 0, at; i < values.count; i++) {
        if (columns_find_exactly(columns, text_of(values.items[i]), &at)) {
            *LIST_PUSH(arena, names) = columns.names[at];
            continue;
        }
        for (const char *next = values.items[i]; *next; next += *next == ',') {
            const char *close = *next == '"' ? strchr(next + 1, '"') : NULL;
            size_t size = close ? (size_t)(close - next) - 1 : strcspn(next, ",");
            *LIST_PUSH(arena, names) = (struct text){close ? next + 1 : next, size};
            next = close ? close + 1 : next + size;
        }
    }
    return column_names_expand(arena, columns, names);
}

struct columns columns_copy(struct arena *arena, struct columns columns) {
    struct text *names = ARENA_NEW(arena, struct text, columns.count);
    const struct type **types = ARENA_NEW(arena, const struct type *, columns.count);
    for (size_t i = 0; i < columns.count; i++) {
        names[i] = arena_text(arena, columns.names[i]);
        if (columns.types && columns.types[i])
            types[i] = i && columns.types[i] == columns.types[i - 1]
                           ? types[i - 1]
                           : type_copy(arena, columns.types[i]);
    }
    return (struct columns){names, columns.count, .types = types};
}

struct columns columns_typed_as(struct arena *arena, struct columns columns, struct columns typed) {
    SCOPED(arena) scratch = {0};
    struct column_union names = column_union_in(&scratch);
    if (typed.count)
        column_union_add(&names, typed);
    const size_t *places = column_union_add(&names, columns);
    const struct type **types = ARENA_NEW(arena, const struct type *, columns.count);
    for (size_t at = 1; at < columns.count; at++)
        types[at] = places[at] + 1 < typed.count ? column_type(typed, places[at] + 1) : NULL;
    columns.types = types;
    return columns;
}

void columns_add_types(struct buffer *buffer, struct columns columns) {
    SCOPED(arena) arena = {0};
    for (size_t at = 1; at < columns.count; at++)
        if (column_type(columns, at))
            buffer_format(buffer, "%zu %s\n", at, type_signature(&arena, column_type(columns, at)));
    buffer_add_byte(buffer, '\n');
}

void columns_add_header(struct buffer *buffer, struct columns columns) {
    buffer_add_row(buffer, columns.names, columns.count);
}

struct column_union column_union_in(struct arena *arena) {
    return (struct column_union){arena, text_set_in(arena), .loose = text_set_in(arena)};
}

/* The name that a column fits only loosely, unless its table has another column for that. */
static size_t find_partner(const struct column_union *all, struct columns columns, size_t at,
                           struct text loose_name) {
    size_t loose = text_set_find(all->loose, loose_name);
    size_t name = loose < all->name_of_loose.count ? all->name_of_loose.items[loose] : NOT_IN_SET;
    size_t fitting;
    struct error absent;
    return name != NOT_IN_SET && columns_find(columns, all->names->keys[name], &fitting, &absent) &&
                   fitting == at
               ? name
               : NOT_IN_SET;
}

size_t *column_union_add(struct column_union *all, struct columns columns) {
    size_t *numbers = ARENA_NEW(all->arena, size_t, columns.count);
    for (size_t at = 1; at < columns.count; at++) {
        numbers[at] = text_set_find(all->names, columns.names[at]);
        if (numbers[at] != NOT_IN_SET)
            continue;
        struct text loose_name = column_loose_name(all->arena, columns.names[at]);
        numbers[at] = find_partner(all, columns, at, loose_name);
        if (numbers[at] != NOT_IN_SET)
            continue;
        numbers[at] = text_set_add(all->names, columns.names[at]);
        if (text_set_add(all->loose, loose_name) == all->name_of_loose.count)
            *LIST_PUSH(all->arena, all->name_of_loose) = numbers[at];
    }
    return numbers;
}
