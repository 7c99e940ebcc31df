/* distinct: drops the rows that repeat an earlier one. */
#include "stages/shared/keys.h"

struct distinct {
    struct key by;
    const struct field **fields; /* of every column, if there is no `by` and some have values */
    struct text_set *seen;
};

static const struct option options[] = {
    {KEY_OPTION(struct distinct, by, "by"), .help = "what to compare, if not every column"},
    {IGNORE_OPTION(struct distinct, by)},
    {0},
};

static bool distinct_bind(void *state, struct binding *binding) {
    struct distinct *distinct = state;
    distinct->seen = text_set_in(binding->arena);
    struct columns columns = binding->input->columns;
    bool has_values = false;
    for (size_t at = 1; !distinct->by.parts.count && at < columns.count; at++)
        has_values |= column_type(columns, at) && type_has_values(column_type(columns, at));
    distinct->fields =
        has_values ? ARENA_NEW(binding->arena, const struct field *, columns.count) : NULL;
    for (size_t at = 1; has_values && at < columns.count; at++)
        distinct->fields[at] = bind_column_at(binding, binding->input, at).field;
    binding->is_divisible = true;
    bind_drop_rule(binding, "it repeats an earlier row");
    return true;
}

static void *distinct_prepare(const void *state, struct context *context, struct row row) {
    const struct distinct *distinct = state;
    struct row_key *key = ARENA_ROOM(context->scratch, struct row_key, 0);
    if (distinct->by.parts.count)
        return key_in(context, &distinct->by, row, key) ? key : NULL;
    size_t count = row.batch->width - 1;
    struct text *cells = ARENA_NEW(context->scratch, struct text, count);
    unsigned folds = ignored_folds(distinct->by.ignore);
    for (size_t i = 0; i < count; i++) {
        cells[i] = row_cell(row, i + 1);
        cells[i] = blank_is_nothing(context) && is_unknown(context, cells[i]) ? TEXT("") : cells[i];
        cells[i] = distinct->fields
                       ? key_text(context, distinct->fields[i + 1], NULL, folds, cells[i])
                       : cells[i];
    }
    struct text bytes = values_key(context->scratch, distinct->fields ? 0 : folds, cells, count);
    *key = (struct row_key){bytes, text_set_hash(bytes), .is_known = true};
    return key;
}

static bool distinct_scan(void *state, struct context *context, struct row row) {
    const struct distinct *distinct = state;
    struct guesses guesses;
    keys_prefetch(context, distinct->seen, &distinct->by, row, &guesses);
    const struct row_key *key = prepared_for(context, row) ? prepared_for(context, row)
                                                           : distinct_prepare(state, context, row);
    TRY(key);
    if (!key->is_known)
        report_row(context, ABOUT_GAP_KEY, row);
    size_t known = distinct->seen->count;
    bool is_repeat = text_set_add_hashed(distinct->seen, key->bytes, key->hash) < known;
    if (is_repeat && (key->is_known || mode_insists_on_data(context, NULL, TEXT(""))))
        return drop_row(context, row);
    return check_memory(context, text_set_bytes(distinct->seen)) && emit(context, row);
}

static bool distinct_part(const void *state, struct context *context, size_t input, struct row row,
                          struct text *key) {
    (void)input;
    const struct row_key *found = distinct_prepare(state, context, row);
    TRY(found);
    *key = key_as_seen(context->scratch, found->bytes);
    return true;
}

static bool distinct_finish(void *state, struct context *context) {
    check_lookalikes(context, ((const struct distinct *)state)->seen);
    return true;
}

const struct stage stage_distinct = {
    .name = "distinct",
    .summary = "Keep only the first of the rows that are alike.",
    .details = "In a puzzle, a row whose key in `by` is unknown may yet turn out to differ, so it "
               "is kept.",
    OPTIONS_INTO(options, struct distinct),
    .example = {.step = "distinct: {by: word, ignore: case}",
                .input = "word,n\nElk,1\notter,2\nELK,3\n",
                .output = "word,n\nElk,1\notter,2\n"},
    .bind = distinct_bind,
    .prepare = distinct_prepare,
    .scan = distinct_scan,
    .part = distinct_part,
    .finish = distinct_finish,
};
