/* lookup: brings values for each row from a second table or a map, and never adds a row. */
#include "stages/tables/partners.h"

enum repeated {
    MUST_AGREE,
    TAKE_FIRST,
    TAKE_LAST,
};

struct map_entry {
    struct text key;
    struct text value;
};

struct lookup {
    struct partners partners;
    LIST(struct map_entry) map;
    const struct expression *otherwise;
    struct column found;
    int repeated;

    const struct type **types;          /* of the columns that are brought; NULL for a map */
    const struct type **fallback_types; /* of the default, beside each */
    struct text_set *map_keys;          /* numbered as the entries are */
    bool map_has_unknown;
    uint32_t *dissenters; /* for each key, a row that differs from its first, or 0 */
    struct key loose_key;
    struct text_set *loose_keys; /* only of a small table, to explain a miss */
};

static const struct option entry_options[] = {
    {OPTION(struct map_entry, key, TEXT), .help = "a key"},
    {OPTION(struct map_entry, value, TEXT), .help = "its value"},
    {0},
};

static const struct option options[] = {
    {OPTION(struct partners, with, TABLE),
     .help = "the table to look in: a named input or an earlier step"},
    {KEY_OPTION(struct partners, on, "on"), .required = true,
     .help = "the key: columns, or values made from them"},
    PARTNER_OPTIONS,
    {OPTION(struct lookup, map, PAIRS), .fields = entry_options, .size = sizeof(struct map_entry),
     .help = "keys and their values, in place of a table; without `into`, the key is replaced"},
    {.name = "default",
     .type = OPTION_VALUE,
     .offset = offsetof(struct lookup, otherwise),
     .is_last_resort = true,
     .help = "what to give for a key that is not there"},
    {OPTION(struct lookup, found, NAME),
     .help = "a column for whether the key is there; only the columns of `get` are then brought"},
    {OPTION(struct lookup, repeated, CHOICE), .choices = CHOICES("fail", "first", "last"),
     .fallback = "fail", .help = "what to do when the rows with a key give different values"},
    {0},
};

/* ---- Binding ---- */

static bool bind_map(struct lookup *lookup, struct binding *binding) {
    struct partners *partners = &lookup->partners;
    if (partners->on.parts.count > 1 || partners->equals.count || partners->get.count)
        return FAIL(binding->error, "a lookup in a map takes one key, and no equals or get");
    if (!partners->into.count)
        *LIST_PUSH(binding->arena, partners->into) = name_for(binding, partners->on.parts.items[0]);
    /* In the job, a point is a decimal point. */
    const struct type *written = binding->computed->pieces->type;
    struct text constant;
    bool has_cells = lookup->otherwise && !expression_is_constant(lookup->otherwise, &constant);
    return bind_results_as(binding, partners->into, 1, "for the map's value",
                           has_cells
                               ? type_of_pieces(binding->arena, written,
                                                expression_field(lookup->otherwise)->pieces->type,
                                                binding->conventions.comma)
                               : written);
}

/* A default that is written out is meant as one of the column's values, if it can be. */
static const struct type *merge_with_default(const struct lookup *lookup, struct binding *binding,
                                             const struct type *type, const struct type **own) {
    struct text constant = NO_TEXT;
    if (!lookup->otherwise || expression_is_constant(lookup->otherwise, &constant))
        return *own = bind_filled(binding, type, constant);
    *own = expression_field(lookup->otherwise)->type;
    return bind_merged(binding, type, *own);
}

static bool bind_table(struct lookup *lookup, struct binding *binding) {
    struct partners *partners = &lookup->partners;
    TRY(partners_bind_keys(partners, binding));
    partners->explains_misses = !partners->on.ignore.count;
    if (column_is_given(&lookup->found) && !partners->get.count && !partners->into.count)
        return true;
    TRY(partners_choose_columns(partners, binding) &&
        bind_results(binding, partners->into, partners->get.count, "one for each of get"));
    lookup->types = ARENA_NEW(binding->arena, const struct type *, partners->get.count);
    lookup->fallback_types = ARENA_NEW(binding->arena, const struct type *, partners->get.count);
    for (size_t i = 0; i < partners->get.count; i++)
        bind_type(binding, i,
                  lookup->types[i] =
                      merge_with_default(lookup, binding, partners->get.items[i].field->type,
                                         &lookup->fallback_types[i]));
    return true;
}

static bool lookup_bind(void *state, struct binding *binding) {
    struct lookup *lookup = state;
    if (!lookup->map.count == !lookup->partners.with.name.data)
        return FAIL(binding->error, "lookup takes either a table in with, or a map");
    TRY((lookup->map.count ? bind_map : bind_table)(lookup, binding));
    return bind_result_as(binding, &lookup->found, type_computed(TYPE_BOOLEAN));
}

/* ---- Starting ---- */

static bool index_map(struct lookup *lookup, struct context *context) {
    lookup->map_keys = text_set_in(context->arena);
    lookup->partners.lookalikes = text_set_in(context->arena);
    for (size_t i = 0; i < lookup->map.count; i++) {
        const struct text *key = &lookup->map.items[i].key;
        lookup->map_has_unknown |=
            is_unknown(context, *key) && !is_unknown(context, lookup->map.items[i].value);
        size_t number =
            text_set_add(lookup->map_keys, key_of(context, &lookup->partners.on, key).bytes);
        if (number != i)
            return FAIL(context->error, "with what is ignored, the map's %s and %s are one key",
                        QUOTED(lookup->map.items[number].key), QUOTED(*key));
    }
    return true;
}

static bool rows_agree(const struct partners *partners, struct arena *arena, size_t a, size_t b) {
    FOR_EACH (column, partners->get)
        if (!is_same_value(arena, table_cell(partners->with.table, a, column->at),
                           table_cell(partners->with.table, b, column->at)))
            return false;
    return true;
}

static void find_dissenters(struct lookup *lookup, struct context *context) {
    const struct row_index *index = &lookup->partners.index;
    lookup->dissenters = ARENA_NEW(context->arena, uint32_t, index->keys->count);
    for (size_t key = 0; key < index->keys->count; key++) {
        struct positions rows = row_index_rows(index, key);
        for (size_t i = 1; i < rows.count && !lookup->dissenters[key]; i++)
            if (!rows_agree(&lookup->partners, context->scratch, rows.items[0], rows.items[i]))
                lookup->dissenters[key] = rows.items[i];
    }
}

static bool index_loosely(struct lookup *lookup, struct context *context) {
    const struct partners *partners = &lookup->partners;
    struct key other_key = loosest_key(context->arena, partners->other_key);
    struct row_index index;
    TRY(row_index_build(&index, context, partners->with.table, &other_key));
    lookup->loose_key = loosest_key(context->arena, partners->on);
    lookup->loose_keys = index.keys;
    return true;
}

static bool lookup_start(void *state, struct context *context) {
    struct lookup *lookup = state;
    if (lookup->map.count)
        return index_map(lookup, context);
    TRY(partners_start(&lookup->partners, context));
    if (lookup->repeated == MUST_AGREE)
        find_dissenters(lookup, context);
    return !lookup->partners.explains_misses || lookup->partners.with.rows > MOST_ROWS_TO_EXPLAIN ||
           index_loosely(lookup, context);
}

/* ---- A row ---- */

static const struct text_set *keys_of(const struct lookup *lookup) {
    return lookup->map.count ? lookup->map_keys : lookup->partners.index.keys;
}

static bool bring_from_table(const struct lookup *lookup, struct context *context, struct row row,
                             size_t key) {
    const struct partners *partners = &lookup->partners;
    struct positions rows = row_index_rows(&partners->index, key);
    struct row other = table_row(partners->with.table,
                                 rows.items[lookup->repeated == TAKE_LAST ? rows.count - 1 : 0]);
    if (lookup->dissenters && lookup->dissenters[key])
        return FAIL_HINT(context->error,
                         "Choose with repeated: first or last, or use join to get a row for each.",
                         "the key is repeated in %s, whose rows %" PRIu64 " and %" PRIu64
                         " give different values",
                         QUOTED(partners->with.name), row_number(other),
                         row_number(table_row(partners->with.table, lookup->dissenters[key])));
    for (size_t i = 0; i < partners->get.count; i++)
        context->results[i] =
            type_carry(context->scratch, partners->get.items[i].field->type, lookup->types[i],
                       row_cell(other, partners->get.items[i].at));
    note_origin(context, row_number(row), other);
    return true;
}

static bool give_default(const struct lookup *lookup, struct context *context, struct row row) {
    for (size_t i = 0; lookup->otherwise && i < lookup->partners.into.count; i++) {
        struct text *result = &context->results[i];
        TRY(value_or_nothing_in(context, lookup->otherwise, row, result));
        if (lookup->types)
            *result =
                type_carry(context->scratch, lookup->fallback_types[i], lookup->types[i], *result);
    }
    return true;
}

static bool miss(const struct lookup *lookup, struct context *context, struct row row,
                 struct text key) {
    const struct field *field = lookup->partners.on.parts.count == 1
                                    ? expression_field(lookup->partners.on.parts.items[0])
                                    : NULL;
    struct row_key loose = {0};
    if (lookup->loose_keys)
        TRY(key_in(context, &lookup->loose_key, row, &loose));
    bool is_explained = check_lookalike(context, key, keys_of(lookup), lookup->partners.lookalikes);
    if (!is_explained && loose.is_known && !has_unknown(context, key) &&
        text_set_has(lookup->loose_keys, loose.bytes))
        report_cell(context, ABOUT_NEAR_MISS, field, key_in_words(context->scratch, key));
    else if (!is_explained && !lookup->otherwise && !column_is_given(&lookup->found))
        report_cell(context, blank_is_nothing(context) ? ABOUT_NO_MATCH : ABOUT_NOT_FOUND, field,
                    key_in_words(context->scratch, key));
    return give_default(lookup, context, row);
}

static bool lookup_row(const void *state, struct context *context, struct row row) {
    const struct lookup *lookup = state;
    struct row_key key;
    if (!lookup->map.count)
        row_index_prefetch(context, &lookup->partners.index, &lookup->partners.on, row);
    TRY(key_in(context, &lookup->partners.on, row, &key));
    if (!key.is_known && !blank_is_nothing(context)) {
        if (lookup->map_has_unknown)
            report_cell(context, ABOUT_UNKNOWN_MATCH,
                        expression_field(lookup->partners.on.parts.items[0]), TEXT(""));
        else if (lookup->otherwise || column_is_given(&lookup->found))
            (void)mode_insists_on_data(
                context, expression_field(lookup->partners.on.parts.items[0]), TEXT(""));
        return true;
    }
    size_t number = key.is_known || lookup->map.count
                        ? text_set_find_hashed(keys_of(lookup), key.bytes, key.hash)
                        : NOT_IN_SET;
    if (column_is_given(&lookup->found))
        context->results[lookup->partners.into.count] =
            number == NOT_IN_SET ? TEXT("false") : TEXT("true");
    if (number == NOT_IN_SET)
        return key.is_known ? miss(lookup, context, row, key.bytes)
                            : give_default(lookup, context, row);
    if (!lookup->map.count)
        return bring_from_table(lookup, context, row, number);
    context->results[0] = lookup->map.items[number].value;
    return true;
}

const struct stage stage_lookup = {
    .name = "lookup",
    .summary = "Bring values for each row from another table, or from a map.",
    .details = "It never adds or drops a row. Keys match as in `join`. A key that is not there "
               "gives blanks, with a warning in a puzzle and a doubt in data, unless `default` or "
               "`found` is given. A blank key gives blanks in silence or, in data, the `default`. "
               "A brought column whose name is taken gets "
               "`other_` before it. For a few keys, write `lookup: {on: color, map: {red: 1, blue: "
               "2}, into: n}`.",
    OPTIONS_INTO(options, struct lookup),
    .example = {.step = "lookup: {with: other, on: word, get: letter, ignore: case}",
                .input = "word\nany\n?\nBit\n",
                .other = "word,letter\nABOUT,H\nANY,R\nBIT,D\n",
                .output = "word,letter\nany,R\n?,\nBit,D\n"},
    .bind = lookup_bind,
    .start = lookup_start,
    .row = lookup_row,
    .part = partners_part,
};
