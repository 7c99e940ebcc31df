/* distinct: drops the rows that repeat an earlier one. */
#include "stages/shared/keys.h"

struct distinct {
    struct key by;
    const struct field **fields; /* of every column, if there is no `by` and some have values */
};

static const struct option options[] = {
    {KEY_OPTION(struct distinct, by, "by"), .help = "what to compare, if not every column"},
    {IGNORE_OPTION(struct distinct, by)},
    {0},
};

static bool distinct_bind(void *state, struct binding *binding) {
    struct distinct *distinct = state;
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

static bool read_whole_row(const struct distinct *distinct, struct context *context, struct row row,
                           struct row_key *key) {
    size_t count = row.batch->width - 1;
    struct text *cells = ARENA_NEW(context->scratch, struct text, count);
    unsigned folds = ignored_folds(distinct->by.ignore);
    for (size_t i = 0; i < count; i++) {
        cells[i] = row_cell(row, i + 1);
        cells[i] = blank_is_nothing(context) && is_gap(context, cells[i]) ? TEXT("") : cells[i];
        cells[i] = distinct->fields
                       ? key_text(context, distinct->fields[i + 1], NULL, folds, cells[i])
                       : cells[i];
    }
    struct text bytes = values_key(context->scratch, distinct->fields ? 0 : folds, cells, count);
    *key = (struct row_key){bytes, .hash = text_set_hash(bytes), .is_known = true};
    return true;
}

static bool distinct_read(const void *state, struct context *context, struct row row,
                          struct entry *entry) {
    const struct distinct *distinct = state;
    TRY(distinct->by.parts.count ? key_in(context, &distinct->by, row, &entry->key)
                                 : read_whole_row(distinct, context, row, &entry->key));
    if (!entry->key.is_known)
        report_row(context, ABOUT_GAP_KEY, row);
    return true;
}

static bool distinct_take(void *state, struct context *context, void *own,
                          const struct entry *entry) {
    (void)state, (void)own;
    bool is_repeat =
        !entry->is_first && (entry->key.is_known || mode_insists_on_data(context, NULL, TEXT("")));
    return is_repeat ? drop_row(context, context->row) : emit(context, context->row);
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
    .by_key = &(const struct by_key){.read = distinct_read, .take = distinct_take},
};
