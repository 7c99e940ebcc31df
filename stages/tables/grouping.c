#include "stages/tables/grouping.h"

/* ---- Reading a row. All its terms are read before any total changes, so that a bad row can be
 * dropped whole. ---- */

/* A mark is put in as it stands in either mode, and so is a blank if the job has no mark for one.
 */
static void check_mode(struct context *context, const struct measure *measure, struct row row) {
    const struct aggregate *aggregate = measure->rule.aggregate;
    size_t at;
    struct text cell = expression_is_column(measure->value, &at) ? row_cell(row, at) : TEXT("");
    bool is_kept_alike =
        aggregate->blank != BLANK_SPOILS &&
        (cell.size ? !context->conventions.states_unknown
                   : aggregate->blank == BLANK_IS_JOINED && !context->conventions.unknown.size);
    if (aggregate->blank != BLANK_IS_VALUE && !is_kept_alike)
        (void)mode_insists_on_data(context, measure->rule.field, cell);
}

static bool read_value(struct context *context, const struct total_rule *rule,
                       const struct order *order, struct contribution *term) {
    if (rule->aggregate->reads == READS_AMOUNT &&
        (order->as < ORDER_NUMBER || order->notation.kind >= KIND_DATE))
        return read_amount(context, rule->field, term->text, &term->value);
    return rule->aggregate->reads == READS_TEXT ||
           read_ordinal(context, rule->field, order, term->text, &term->value);
}

APART static bool read_term(const struct grouping *grouping, struct context *context,
                            const struct measure *measure, struct row row,
                            struct contribution *term) {
    *term = (struct contribution){0};
    TRY(value_in(context, measure->value, row, &term->text));
    if (!term->text.size && !grouping->states_skip_unknown)
        check_mode(context, measure, row);
    if (term->text.size && !read_value(context, &measure->rule, &grouping->order, term)) {
        TRY(expression_blame(context, measure->value) || blank_instead(context));
        *term = (struct contribution){0};
    } else if (measure->rule.aggregate->reads == READS_ORDINAL &&
               term->value.ordering == ORDER_AUTO) {
        mode_note_partly_unknown(context, ABOUT_GAP_ORDER, term->text);
    }
    return true;
}

/* The number is read into its place, since copying a term that was just written stalls. */
static bool read_usual_term(const struct context *context, const struct measure *measure,
                            struct row row, struct contribution *term) {
    TRY(measure->usual_column);
    struct text cell = row_cell(row, measure->usual_column);
    *term = (struct contribution){cell, .value = {ORDER_NUMBER, .form = FORM_NUMBER}};
    return !is_unknown(context, cell) &&
           type_read_usual(measure->rule.field->type, cell, &term->value.number);
}

/* Each group may have a currency of its own, so those are for its total to compare. */
static void note_extreme(struct context *context, const struct measure *measure,
                         const struct contribution *term) {
    struct ordinal noted = term->value;
    noted.unit = noted.form == FORM_PRICE ? 0 : noted.unit;
    note_form(context, measure->rule.field, noted, term->text);
}

static bool read_terms(const void *state, struct context *context, struct row row,
                       struct entry *entry) {
    const struct grouping *grouping = state;
    struct contribution *term = (void *)entry->terms;
    TRY(key_in(context, &grouping->by, row, &entry->key));
    entry->may_merge = grouping->may_merge;
    FOR_EACH (measure, grouping->measures) {
        const struct aggregate *aggregate = measure->rule.aggregate;
        if (!measure->value) {
            *term = (struct contribution){.text = TEXT("1")};
        } else if (!read_usual_term(context, measure, row, term)) {
            TRY(read_term(grouping, context, measure, row, term));
            entry->may_merge &= aggregate->reads == READS_TEXT || !term->text.size;
        }
        if (aggregate->reads == READS_ORDINAL && term->text.size &&
            grouping->order.as == ORDER_AUTO)
            note_extreme(context, measure, term);
        term++;
    }
    if (!entry->key.is_known)
        report_row(context, ABOUT_GAP_KEY, row);
    return true;
}

/* ---- Giving rows ---- */

/* `terms` are those of the row at hand, if there is one. */
static bool emit_totals(const struct grouping *grouping, struct context *context,
                        const struct group *group, size_t number,
                        const struct contribution *terms) {
    struct text *results = context->results + grouping->key_results;
    for (size_t i = 0; i < grouping->measures.count; i++) {
        const struct total_rule *rule = &grouping->measures.items[i].rule;
        results[i] = terms && group->kept && rule->aggregate->finish
                         ? group->kept[i]
                         : total_text(context, &group->totals[i], rule, terms ? &terms[i] : NULL);
    }
    if (column_is_given(&grouping->number))
        results[grouping->measures.count] = count_text(context, number + 1);
    return emit(context, terms ? context->row : NO_ROW);
}

static bool give_group(const void *state, struct context *context, const void *own, struct text key,
                       size_t number) {
    const struct grouping *grouping = state;
    const struct group *group = own;
    if (grouping->key_results)
        values_parted(group->kept ? *group->kept : key, context->results, grouping->key_results);
    return emit_totals(grouping, context, group, number, NULL);
}

static const struct text *copy_texts(struct arena *arena, const struct text *texts, size_t count) {
    struct text *copies = ARENA_NEW(arena, struct text, count);
    for (size_t i = 0; i < count; i++)
        copies[i] = arena_text(arena, texts[i]);
    return copies;
}

static bool give_beside_row(void *state, struct context *context, void *own,
                            const struct entry *entry) {
    const struct grouping *grouping = state;
    struct group *group = own;
    TRY(emit_totals(grouping, context, group, entry->number, (const void *)entry->terms));
    if (!group->kept)
        group->kept = copy_texts(context->arena, context->results, grouping->measures.count);
    return true;
}

/* ---- Totals ---- */

/* Unless the step says, data passes over a blank, and in a puzzle it is a value that is not known.
 */
static bool skips_blank(const struct grouping *grouping, const struct context *context,
                        const struct aggregate *aggregate) {
    return grouping->states_skip_unknown
               ? grouping->skip_unknown
               : blank_is_nothing(context) && aggregate->blank <= BLANK_IS_SHOWN;
}

static void begin_group(const struct grouping *grouping, struct context *context,
                        struct group *group, const struct row_key *key) {
    if (grouping->key_results && key->typed.data != key->bytes.data &&
        !text_equal(key->typed, key->bytes))
        group->kept = copy_texts(context->arena, &key->typed, 1);
}

static bool take_terms(void *state, struct context *context, void *own, const struct entry *entry) {
    struct grouping *grouping = state;
    struct group *group = own;
    const struct contribution *terms = (const void *)entry->terms;
    if (entry->is_first && grouping->needs_neighbours)
        grouping->repeats = NULL; /* the last run's are of no more use, and may be gone */
    if (entry->is_first)
        begin_group(grouping, context, group, &entry->key);
    for (size_t i = 0; i < grouping->measures.count; i++) {
        const struct total_rule *rule = &grouping->measures.items[i].rule;
        if (terms[i].text.size || !skips_blank(grouping, context, rule->aggregate))
            TRY(total_add(context, &group->totals[i], rule, &terms[i]));
    }
    return (!grouping->repeats || check_memory(context, repeats_bytes(grouping->repeats))) &&
           (!grouping->running || emit_totals(grouping, context, group, entry->number, terms));
}

static bool merge_groups(const void *state, struct context *context, void *own, const void *later,
                         const struct entry *first) {
    const struct grouping *grouping = state;
    struct group *group = own;
    if (first->is_first)
        begin_group(grouping, context, group, &first->key);
    for (size_t i = 0; i < grouping->measures.count; i++)
        TRY(total_merge(context, &group->totals[i], &grouping->measures.items[i].rule,
                        &((const struct group *)later)->totals[i]));
    return true;
}

const struct by_key grouping_by_key = {read_terms, take_terms, merge_groups, .give_key = give_group,
                                       .give_again = give_beside_row};
