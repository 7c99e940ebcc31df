#include "stages/tables/grouping.h"

#include "pipeline/base/number_index.h"

enum {
    BLOCK_BITS = 18 /* of the most totals in a block */
};

/* All that a row gives, read before any total changes, so that a bad row can be dropped whole. */
struct group_row {
    struct row_key key;
    struct text *parts;          /* of the key */
    struct contribution terms[]; /* by measure */
};

/* ---- Reading a row ---- */

/* Unless the step says, data passes over a blank, and in a puzzle it is a value that is not known.
 */
static bool skips_blank(const struct grouping *grouping, const struct context *context,
                        enum total_kind kind) {
    return grouping->states_skip_unknown
               ? grouping->skip_unknown
               : blank_is_nothing(context) && total_depends_on_mode(kind) &&
                     kind != TOTAL_CONCATENATE;
}

/* A mark is put in as it stands in either mode, and so is a blank if the job has no mark for one.
 */
static void check_mode(struct context *context, const struct measure *measure, struct row row) {
    enum total_kind kind = measure->rule.kind;
    size_t at;
    struct text cell = expression_is_column(measure->value, &at) ? row_cell(row, at) : TEXT("");
    bool is_kept_alike =
        !total_needs_every_value(kind) &&
        (cell.size ? !context->conventions.states_unknown
                   : kind == TOTAL_CONCATENATE && !context->conventions.unknown.size);
    if (total_depends_on_mode(kind) && !is_kept_alike)
        (void)mode_insists_on_data(context, measure->rule.field, cell);
}

APART static bool read_term(const struct grouping *grouping, struct context *context,
                            const struct measure *measure, struct row row,
                            struct contribution *term) {
    TRY(value_in(context, measure->value, row, &term->text));
    if (!term->text.size && !grouping->states_skip_unknown)
        check_mode(context, measure, row);
    if (!contribution_read(context, &measure->rule, &grouping->order, term)) {
        TRY(expression_blame(context, measure->value) || blank_instead(context));
        *term = (struct contribution){0};
    } else if (total_is_extreme(measure->rule.kind) && term->value.ordering == ORDER_AUTO) {
        mode_note_partly_unknown(context, ABOUT_GAP_ORDER, term->text);
    }
    return true;
}

/* Nearly every term is a plain number in a column, and every kind of total takes that as it is. One
 * such as 1.200 is for the census. */
static bool read_usual_term(const struct context *context, const struct measure *measure,
                            struct row row, struct contribution *term) {
    uint64_t count;
    TRY(measure->usual_column);
    struct text cell = row_cell(row, measure->usual_column);
    TRY(!is_unknown(context, cell));
    /* The number is read into its place, since copying a term that was just written stalls. */
    *term = (struct contribution){cell, .value = {ORDER_NUMBER, .form = FORM_NUMBER}};
    if (!text_to_count(cell, &count))
        return measure->takes_points &&
               (measure->rule.field->type->name || cell.size < 5 ||
                cell.data[cell.size - 4] != '.') &&
               number_parse_usual(cell, &term->value.number);
    term->value.number = number_of((int64_t)count);
    return true;
}

/* Each group may have a currency of its own, so those are for its total to compare. */
static void note_extreme(struct context *context, const struct measure *measure,
                         const struct contribution *term) {
    struct ordinal noted = term->value;
    noted.unit = noted.form == FORM_PRICE ? 0 : noted.unit;
    if (term->text.size)
        note_form(context, measure->rule.field, noted, term->text);
}

void *grouping_prepare(const void *state, struct context *context, struct row row) {
    const struct grouping *grouping = state;
    size_t parts = grouping->by.parts.count;
    size_t terms = grouping->measures.count;
    struct group_row *read = ARENA_ROOM(context->scratch, struct group_row,
                                        terms * sizeof *read->terms + parts * sizeof *read->parts);
    read->parts = (void *)(read->terms + terms);
    for (size_t i = 0; i < parts; i++)
        if (!value_in(context, grouping->by.parts.items[i], row, &read->parts[i]))
            return NULL;
    for (size_t i = 0; i < terms; i++)
        if (!grouping->measures.items[i].value)
            read->terms[i].text = TEXT("1");
        else if (!read_usual_term(context, &grouping->measures.items[i], row, &read->terms[i]) &&
                 !read_term(grouping, context, &grouping->measures.items[i], row, &read->terms[i]))
            return NULL;
    FOR_EACH (extreme, grouping->untyped_extremes)
        note_extreme(context, &grouping->measures.items[*extreme], &read->terms[*extreme]);
    read->key = key_of(context, &grouping->by, read->parts);
    if (!read->key.is_known)
        report_row(context, ABOUT_GAP_KEY, row);
    return read;
}

/* ---- Its group ---- */

static struct total *totals_of(const struct grouping *grouping, size_t group) {
    size_t in_block = group & (((size_t)1 << grouping->block_bits) - 1);
    return grouping->blocks.items[group >> grouping->block_bits] +
           in_block * grouping->measures.count;
}

/* Gives the count of groups for a new one. */
static size_t find_group(struct grouping *grouping, struct context *context, struct row_key key) {
    if (!grouping->needs_neighbours)
        return text_set_add_hashed(grouping->keys, key.bytes, key.hash);
    if (grouping->groups && text_equal(key.bytes, buffer_text(&grouping->last_key)))
        return grouping->groups - 1;
    if (grouping->groups && key.bytes.size != grouping->last_key.size)
        check_neighbouring_key(context, key.bytes, buffer_text(&grouping->last_key));
    grouping->last_key.size = 0;
    buffer_add(&grouping->last_key, key.bytes);
    return grouping->groups;
}

/* The first block is left to the system to fill as it is touched, since most steps need little. */
static void add_group(struct grouping *grouping, struct arena *arena) {
    size_t bytes = grouping->measures.count * sizeof(struct total);
    while (!grouping->groups &&
           MAX(grouping->measures.count, (size_t)4) << grouping->block_bits < 1U << BLOCK_BITS)
        grouping->block_bits++;
    size_t groups = (size_t)1 << grouping->block_bits;
    if (grouping->groups >> grouping->block_bits == grouping->blocks.count) {
        struct total *block =
            grouping->groups ? memory_large(groups, bytes) : memory_resize(NULL, groups, bytes);
        arena_defer(arena, free, block);
        *LIST_PUSH(arena, grouping->blocks) = block;
    }
    memset(totals_of(grouping, grouping->groups++), 0, bytes);
}

static void keep_typed_key(struct grouping *grouping, struct context *context,
                           const struct group_row *read) {
    struct text parts = values_joined(context->scratch, read->parts, grouping->key_results);
    if (grouping->needs_neighbours || !text_equal(parts, read->key.bytes))
        *LIST_PUSH(context->arena, grouping->typed_keys) =
            (struct typed_key){grouping->groups, arena_text(context->arena, parts)};
}

static int compare_groups(const void *group, const void *typed) {
    size_t other = ((const struct typed_key *)typed)->group;
    return (*(const size_t *)group > other) - (*(const size_t *)group < other);
}

static struct text typed_key_of(const struct grouping *grouping, size_t group) {
    const struct typed_key *typed =
        grouping->typed_keys.count
            ? bsearch(&group, grouping->typed_keys.items, grouping->typed_keys.count, sizeof *typed,
                      compare_groups)
            : NULL;
    return typed ? typed->parts : grouping->keys->keys[group];
}

/* ---- Its terms ---- */

/* The number of a value among those that one total has seen. */
static size_t find_value(struct grouping *grouping, struct context *context,
                         const struct total *total, struct text value) {
    uintptr_t place = (uintptr_t)total;
    struct buffer entry = buffer_in(context->scratch);
    buffer_add(&entry, (struct text){(const char *)&place, sizeof place});
    buffer_add(&entry, value);
    size_t number = text_set_add(grouping->seen, buffer_text(&entry));
    if (number == grouping->sightings.count)
        (void)LIST_PUSH(context->arena, grouping->sightings);
    return number;
}

APART static uint32_t count_repeats(struct grouping *grouping, struct context *context,
                                    const struct total *total, const struct field *field,
                                    struct text value) {
    struct text key = key_text(context, field, NULL, 0, value);
    size_t own = find_value(grouping, context, total, key);
    if (!grouping->sightings.items[own].times) {
        struct text look = unicode_as_seen(context->scratch, key);
        size_t alike = look.size < key.size ? find_value(grouping, context, total, look) : own;
        if (grouping->sightings.items[alike].has_look)
            report_cell(context, ABOUT_LOOKALIKE, field, value);
        grouping->sightings.items[alike].has_look = true;
    }
    return grouping->sightings.items[own].times++;
}

APART static void keep_for_share(struct grouping *grouping, struct arena *arena,
                                 const struct contribution *term) {
    struct number *own = term->text.size ? ARENA_NEW(arena, struct number, 1) : NULL;
    if (own)
        *own = number_copy(arena, term->value.number);
    *LIST_PUSH(arena, grouping->shared) = own;
}

static bool add_terms(struct grouping *grouping, struct context *context, struct contribution *term,
                      struct total *total) {
    FOR_EACH (measure, grouping->measures) {
        enum total_kind kind = measure->rule.kind;
        if (term->text.size && total_counts_repeats(kind))
            term->repeats =
                count_repeats(grouping, context, total, measure->rule.field, term->text);
        if (term->text.size || !skips_blank(grouping, context, kind))
            TRY(total_add(context, total, &measure->rule, term));
        if (kind == TOTAL_SHARE)
            keep_for_share(grouping, context->arena, term);
        term++, total++;
    }
    return true;
}

static size_t bytes_held(const struct grouping *grouping) {
    return grouping->groups * grouping->measures.count * sizeof(struct total) +
           text_set_bytes(grouping->keys) + text_set_bytes(grouping->seen);
}

APART static void prefetch_groups(const struct grouping *grouping, const struct context *context,
                                  struct row row) {
    struct guesses guesses;
    keys_prefetch(context, grouping->keys, &grouping->by, row, &guesses);
    /* One more than it has, since the last may end in another cache line than it starts in. */
    for (size_t i = 0; i < guesses.count; i++)
        for (size_t j = 0; guesses.keys[i] != NOT_IN_SET && j <= grouping->measures.count; j++)
            __builtin_prefetch(totals_of(grouping, guesses.keys[i]) + j);
}

/* Sets `*noted` to the row's group, if it gets as far as one. */
static bool take_row(struct grouping *grouping, struct context *context, struct row row,
                     uint32_t *noted) {
    if (row.index % KEYS_FETCHED == 0)
        prefetch_groups(grouping, context, row);
    struct group_row *read = prepared_for(context, row) ? prepared_for(context, row)
                                                        : grouping_prepare(grouping, context, row);
    TRY(read);
    size_t group = find_group(grouping, context, read->key);
    bool is_new = group == grouping->groups;
    if (is_new && grouping->key_results)
        keep_typed_key(grouping, context, read);
    if (is_new)
        add_group(grouping, context->arena);
    *noted = (uint32_t)group;
    if (!grouping->keep_rows)
        note_origin(context, group + 1, row);
    return add_terms(grouping, context, read->terms, totals_of(grouping, group)) &&
           (row.index % 16 || check_memory(context, bytes_held(grouping)));
}

/* ---- Giving rows ---- */

static bool emit_totals(struct grouping *grouping, struct context *context, size_t group,
                        struct row row) {
    struct text *result = context->results;
    const struct total *total = totals_of(grouping, group);
    arena_reset(context->scratch);
    if (grouping->key_results)
        values_parted(typed_key_of(grouping, group), result, grouping->key_results);
    result += grouping->key_results;
    FOR_EACH (measure, grouping->measures)
        *result++ = total_text(context, total++, &measure->rule,
                               measure->rule.kind == TOTAL_SHARE
                                   ? grouping->shared.items[grouping->shares_given++]
                                   : NULL);
    if (column_is_given(&grouping->number))
        *result = count_text(context, group + 1);
    return emit(context, row);
}

bool grouping_scan(void *state, struct context *context, struct row row) {
    struct grouping *grouping = state;
    uint32_t group = NO_GROUP;
    if (grouping->is_emitting) {
        group = grouping->group_of_row.items[grouping->rows_emitted++];
        return group == NO_GROUP || emit_totals(grouping, context, group, row);
    }
    bool is_taken = take_row(grouping, context, row, &group);
    if (grouping->running)
        return is_taken && emit_totals(grouping, context, group, row);
    if (grouping->keep_rows)
        *LIST_PUSH(context->arena, grouping->group_of_row) = group;
    return is_taken;
}

bool grouping_finish(void *state, struct context *context) {
    struct grouping *grouping = state;
    if (!grouping->is_emitting)
        check_lookalikes(context, grouping->keys);
    if (grouping->is_emitting || grouping->running)
        return true;
    grouping->is_emitting = true;
    if (grouping->keep_rows)
        return scan_again(context);
    /* With no key the whole table is a group, even if it is empty: its count is 0. */
    if (!grouping->by.parts.count && !grouping->groups)
        add_group(grouping, context->arena);
    for (size_t group = 0; group < grouping->groups; group++)
        TRY(emit_totals(grouping, context, group, NO_ROW));
    return true;
}
