#include "pipeline/base/buffer.h"
#include "pipeline/base/memory.h"
#include "pipeline/base/pattern.h"
#include "pipeline/base/text_set.h"
#include "pipeline/data/table/columns.h"

static bool is_regex(struct text name) {
    return name.size > 2 && name.data[0] == '/' && name.data[name.size - 1] == '/';
}

bool could_be_column_pattern(struct text name) {
    return is_regex(name) || text_contains(name, TEXT("*")) || text_contains(name, TEXT(":")) ||
           text_contains(name, TEXT(".."));
}

static struct text regex_of_stars(struct arena *arena, struct text name) {
    struct buffer regex = buffer_in(arena);
    buffer_add_string(&regex, "(?s)^\\s*");
    for (size_t i = 0; i < name.size; i++) {
        buffer_add_string(&regex, name.data[i] == '*'                      ? "."
                                  : strchr("\\^$.|?+()[]{}", name.data[i]) ? "\\"
                                                                           : "");
        buffer_add_byte(&regex, name.data[i]);
    }
    buffer_add_string(&regex, "\\s*$");
    return buffer_text(&regex);
}

static text_list columns_matching(struct arena *arena, struct columns columns, struct text name) {
    struct text source =
        is_regex(name) ? text_slice(name, 1, name.size - 1) : regex_of_stars(arena, name);
    const struct pattern *pattern;
    struct matcher *matcher = NULL;
    struct error error;
    text_list found = {0};
    bool ok = pattern_compile(&pattern, arena, source, !is_regex(name), &(size_t){0}, &error);
    for (size_t at = 1; ok && at < columns.count; at++) {
        struct match match;
        ok = pattern_search(&matcher, pattern, columns.names[at], &match, &error);
        if (ok && match.is_found)
            *LIST_PUSH(arena, found) = columns.names[at];
    }
    matcher_free(matcher);
    return ok ? found : (text_list){0};
}

/* A name may hold the sign too, so each place is tried. A range may run backward. */
static text_list columns_between(struct arena *arena, struct columns columns, struct text name,
                                 struct text sign) {
    text_list found = {0};
    struct error absent;
    for (size_t cut = 1, first, last; cut < name.size && !found.count; cut++) {
        struct text after = text_after(name, cut);
        if (!text_remove_prefix(&after, sign) ||
            !columns_find(columns, text_slice(name, 0, cut), &first, &absent) ||
            !columns_find(columns, after, &last, &absent))
            continue;
        for (size_t i = 0; i <= MAX(first, last) - MIN(first, last); i++)
            *LIST_PUSH(arena, found) = columns.names[first < last ? first + i : first - i];
    }
    return found;
}

static text_list columns_fitting(struct arena *arena, struct columns columns,
                                 struct listed_column listed) {
    size_t at;
    struct error absent;
    if (listed.is_literal || !could_be_column_pattern(listed.name) ||
        columns_find(columns, listed.name, &at, &absent))
        return (text_list){0};
    if (is_regex(listed.name) || text_contains(listed.name, TEXT("*")))
        return columns_matching(arena, columns, listed.name);
    text_list found = columns_between(arena, columns, listed.name, TEXT(":"));
    return found.count ? found : columns_between(arena, columns, listed.name, TEXT(".."));
}

column_listing columns_expand(struct arena *arena, struct columns columns, column_listing given) {
    columns = given.count ? columns_indexed(arena, columns) : columns;
    text_list *fitting = ARENA_NEW(arena, text_list, given.count);
    bool has_pattern = false;
    for (size_t i = 0; i < given.count; i++) {
        fitting[i] = columns_fitting(arena, columns, given.items[i]);
        has_pattern |= fitting[i].count > 0;
    }
    SCOPED(text_set) taken = {0};
    struct error absent;
    for (size_t i = 0, at; has_pattern && i < given.count; i++)
        if (columns_find(columns, given.items[i].name, &at, &absent))
            text_set_add(&taken, columns.names[at]);
    column_listing all = {0};
    for (size_t i = 0; i < given.count; i++) {
        if (!fitting[i].count)
            *LIST_PUSH(arena, all) = (struct listed_column){given.items[i].name, false, i};
        FOR_EACH (name, fitting[i]) {
            size_t count = taken.count;
            if (text_set_add(&taken, *name) == count)
                *LIST_PUSH(arena, all) = (struct listed_column){*name, true, i};
        }
    }
    return all;
}

text_list column_names_expand(struct arena *arena, struct columns columns, text_list names) {
    column_listing listing = {0};
    FOR_EACH (name, names)
        LIST_PUSH(arena, listing)->name = *name;
    listing = columns_expand(arena, columns, listing);
    names = (text_list){0};
    FOR_EACH (listed, listing)
        *LIST_PUSH(arena, names) = listed->name;
    return names;
}
