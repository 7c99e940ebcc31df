#include "stages/tables/partners.h"

#define CLASH_PREFIX "other_"

bool partners_bind_twin(const struct partners *partners, struct binding *binding,
                        const struct expression *own, const struct column *given, const char *hint,
                        const struct expression **twin) {
    if (bind_expression(binding, partners->with.shape, given ? given->name : expression_source(own),
                        given ? given->place : expression_place(own), twin))
        return true;
    error_prefix(binding->error, "in the table %s, ", QUOTED(partners->with.name));
    if (!given)
        error_hint(binding->error, "%s", hint);
    return false;
}

bool partners_bind_keys(struct partners *partners, struct binding *binding) {
    size_t count = partners->on.parts.count;
    if (partners->equals.count && partners->equals.count != count)
        return FAIL_AT(binding, partners->equals.items[0].place,
                       "equals has %zu key%s, but on has %zu", partners->equals.count,
                       plural(partners->equals.count), count);
    partners->other_key.ignore = partners->on.ignore;
    binding->is_divisible = count;
    for (size_t part = 0; part < count; part++)
        TRY(partners_bind_twin(partners, binding, partners->on.parts.items[part],
                               partners->equals.count ? &partners->equals.items[part] : NULL,
                               "If the key has another name there, give that as equals.",
                               LIST_PUSH(binding->arena, partners->other_key.parts)));
    return keys_bind_pair(binding, &partners->on, &partners->other_key);
}

/* By a column of the other table: whether it is a key that the input has under the same name. */
static const bool *find_repeated_keys(const struct partners *partners,
                                      const struct binding *binding) {
    bool *repeats = ARENA_NEW(binding->arena, bool, partners->with.columns.count);
    for (size_t part = 0, at; part < partners->on.parts.count; part++)
        if (expression_is_column(partners->other_key.parts.items[part], &at))
            repeats[at] |= text_equal(name_for(binding, partners->on.parts.items[part]).name,
                                      partners->with.columns.names[at]);
    return repeats;
}

static void add_names(struct text_set *names, struct columns columns) {
    for (size_t i = 0; i < columns.count; i++)
        text_set_add(names, columns.names[i]);
}

/* For a brought column whose name the input has: one that neither table has, and is then taken. */
static struct text free_name(struct arena *arena, struct text_set *taken, struct text name) {
    size_t count = taken->count;
    while (text_set_add(taken, name) < count)
        name = text_of(arena_format(arena, CLASH_PREFIX "%.*s", TEXT_ARGS(name)));
    return name;
}

bool partners_choose_columns(struct partners *partners, struct binding *binding) {
    struct columns others = partners->with.columns;
    bool gets_all = !partners->get.count;
    const bool *repeats_key = find_repeated_keys(partners, binding);
    for (size_t at = 1; gets_all && at < others.count; at++)
        if (!repeats_key[at])
            *LIST_PUSH(binding->arena, partners->get) =
                (struct column){others.names[at], partners->with.place, at,
                                bind_column_at(binding, partners->with.shape, at).field};

    /* Where the data names the columns, they are counted when the step runs. */
    while (gets_all && partners->with.shape->is_open && partners->get.count < partners->into.count)
        LIST_PUSH(binding->arena, partners->get)->field = binding->untyped;
    if (partners->into.count && gets_all && partners->into.count != partners->get.count)
        return FAIL_AT(binding, partners->into.items[0].place,
                       "into needs get, to say which columns it names");
    if (partners->into.count)
        return check_into(binding, partners->into, partners->get.count, "one for each of get");
    struct text_set *taken = text_set_in(binding->arena);
    add_names(taken, binding->input->columns);
    size_t own = taken->count;
    add_names(taken, others);
    FOR_EACH (column, partners->get) {
        struct column name = *column;
        name.name = name.at ? others.names[name.at] : name.name;
        if (text_set_find(taken, name.name) < own)
            name.name = free_name(binding->arena, taken, name.name);
        *LIST_PUSH(binding->arena, partners->into) = name;
    }
    return true;
}

bool partners_start(struct partners *partners, struct context *context) {
    TRY(row_index_build(&partners->index, context, partners->with.table, &partners->other_key));
    partners->lookalikes = text_set_in(context->arena);
    add_lookalikes(context, partners->index.keys, partners->lookalikes);
    return true;
}

bool partners_part(const void *state, struct context *context, size_t input, struct row row,
                   struct text *key) {
    const struct partners *partners = state;
    struct key own = input ? partners->other_key : partners->on;
    if (partners->explains_misses && partners->with.rows <= MOST_ROWS_TO_EXPLAIN)
        own = loosest_key(context->scratch, own);
    struct row_key found;
    TRY(key_in(context, &own, row, &found));
    *key = found.bytes;
    return true;
}
