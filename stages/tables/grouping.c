#include "stages/tables/grouping.h"

#include "stages/tables/window.h"

#define LARGEST_POWER_OF_TEN INT64_C(1000000000000000000)

enum {
    MOST_READ_AT_ONCE = 16 * MIB /* past this, the engine must be free to take fewer rows */
};

/* ---- Reading a row. All its terms are read before any total changes, so that a bad row can be
 * dropped whole. ---- */

/* Nothing is a blank term, which every total passes over. */
#define NOTHING_TERM ((struct contribution){.value.form = FORM_MISSING})

static bool term_is_nothing(const struct contribution *term) {
    return !term->text.size && term->value.form == FORM_MISSING;
}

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
    if (measure->rule.aggregate->reads == READS_AMOUNT && !measure->usual_column &&
        grouping->order.as == ORDER_AUTO) {
        TRY(number_or_value_in(context, measure->value, row, &term->text, &term->value.number));
        if (!term->text.data) {
            *term = (struct contribution){TEXT("1"), ordinal_of_number(term->value.number)};
            return true;
        }
    } else {
        TRY(value_or_nothing_in(context, measure->value, row, &term->text));
    }
    if (is_nothing(context, term->text)) {
        *term = NOTHING_TERM;
        return true;
    }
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
static inline void note_extreme(const struct grouping *grouping, struct context *context,
                                const struct measure *measure, struct contribution term) {
    if (measure->rule.aggregate->reads != READS_ORDINAL || !term.text.size ||
        grouping->order.as != ORDER_AUTO)
        return;
    term.value.unit = term.value.form == FORM_PRICE ? 0 : term.value.unit;
    note_form(context, measure->rule.field, term.value, term.text);
}

static bool read_terms(const void *state, struct context *context, struct row row,
                       struct entry *entry) {
    const struct grouping *grouping = state;
    struct contribution *term = (void *)entry->terms;
    TRY(key_in(context, &grouping->by, row, &entry->key));
    FOR_EACH (measure, grouping->measures) {
        if (measure->value)
            TRY(read_usual_term(context, measure, row, term) ||
                read_term(grouping, context, measure, row, term));
        else
            *term = (struct contribution){.text = TEXT("1")};
        term++;
    }
    for (size_t i = 0; i < grouping->measures.count; i++)
        note_extreme(grouping, context, &grouping->measures.items[i],
                     ((const struct contribution *)(void *)entry->terms)[i]);
    if (!entry->key.is_known)
        report_row(context, ABOUT_GAP_KEY, row);
    return true;
}

/* ---- Giving rows ---- */

/* Unless the step says, data passes over a blank, and in a puzzle it is a value that is not known.
 */
static bool skips_blank(const struct grouping *grouping, const struct context *context,
                        const struct aggregate *aggregate) {
    return grouping->states_skip_unknown
               ? grouping->skip_unknown
               : blank_is_nothing(context) && aggregate->blank <= BLANK_IS_SHOWN;
}

/* As a row's share of nothing is, and any total but a count whose terms were all nothing. */
static bool total_is_nothing(const struct grouping *grouping, const struct context *context,
                             const struct total *total, const struct aggregate *aggregate,
                             const struct contribution *term) {
    if (!aggregate->finish)
        return term && term_is_nothing(term);
    return !total->terms && !skips_blank(grouping, context, aggregate) &&
           aggregate != &aggregate_count && aggregate != &aggregate_count_distinct;
}

/* `terms` are those of the row at hand, and `spelt` the totals' texts. Either may be NULL. */
static bool emit_totals(const struct grouping *grouping, struct context *context,
                        const struct total *totals, size_t number, const struct contribution *terms,
                        const struct text *spelt) {
    struct text *results = context->results + grouping->key_results;
    for (size_t i = 0; i < grouping->measures.count; i++) {
        const struct total_rule *rule = &grouping->measures.items[i].rule;
        const struct contribution *term = terms ? &terms[i] : NULL;
        if (has_nothing_mark(context) &&
            total_is_nothing(grouping, context, &totals[i], rule->aggregate, term))
            results[i] = nothing_mark(context);
        else
            results[i] = spelt && rule->aggregate->finish
                             ? spelt[i]
                             : total_text(context, &totals[i], rule, term);
    }
    if (column_is_given(&grouping->number))
        results[grouping->measures.count] = count_text(context, number + 1);
    return emit(context, terms ? context->row : NO_ROW);
}

static bool give_group(const void *state, struct context *context, const void *own, struct text key,
                       size_t number) {
    const struct grouping *grouping = state;
    if (grouping->key_results)
        values_parted(key, context->results, grouping->key_results);
    return emit_totals(grouping, context, own, number, NULL, NULL);
}

static bool give_beside_row(void *state, struct context *context, void *own,
                            const struct entry *entry) {
    const struct grouping *grouping = state;
    size_t count = grouping->measures.count;
    struct text **spelt = (void *)((struct total *)own + count);
    TRY(emit_totals(grouping, context, own, entry->number, (const void *)entry->terms, *spelt));
    if (*spelt)
        return true;
    *spelt = ARENA_NEW(context->arena, struct text, count);
    for (size_t i = 0; i < count; i++)
        (*spelt)[i] = arena_text(context->arena, context->results[i]);
    return true;
}

/* ---- Totals ---- */

static bool skips_term(const struct grouping *grouping, const struct context *context,
                       const struct total_rule *rule, const struct contribution *term) {
    return !term->text.size &&
           (term_is_nothing(term) || skips_blank(grouping, context, rule->aggregate));
}

static bool add_term(const struct grouping *grouping, struct context *context, struct total *total,
                     const struct total_rule *rule, const struct contribution *term) {
    return skips_term(grouping, context, rule, term) || total_add(context, total, rule, term);
}

static bool move_windows(const struct grouping *grouping, struct context *context,
                         struct moving_window *windows, const struct entry *entry) {
    const struct contribution *terms = (const void *)entry->terms;
    size_t count = grouping->measures.count;
    for (size_t i = 0; i < count; i++) {
        const struct total_rule *rule = &grouping->measures.items[i].rule;
        bool is_skipped = skips_term(grouping, context, rule, &terms[i]);
        TRY(window_move(context, &windows[i], (uint64_t)grouping->window, rule, &terms[i],
                        is_skipped, &context->results[i]));
    }
    if (column_is_given(&grouping->number))
        context->results[count] = count_text(context, entry->number + 1);
    return emit(context, context->row);
}

static bool take_terms(void *state, struct context *context, void *own, const struct entry *entry) {
    struct grouping *grouping = state;
    struct total *totals = own;
    const struct contribution *terms = (const void *)entry->terms;
    if (grouping->window)
        return move_windows(grouping, context, own, entry);
    if (entry->is_first && grouping->needs_neighbours)
        grouping->repeats = NULL; /* the last run's are of no more use, and may be gone */

    for (size_t i = 0; i < grouping->measures.count; i++) {
        const struct total_rule *rule = &grouping->measures.items[i].rule;
        TRY(add_term(grouping, context, &totals[i], rule, &terms[i]));
    }
    return (!grouping->repeats || check_memory(context, repeats_bytes(grouping->repeats))) &&
           (!grouping->running ||
            emit_totals(grouping, context, totals, entry->number, terms, NULL));
}

/* ---- A whole batch, if it has only text and small numbers, and those of a measure in one
 * currency. Each measure gets a column of numbers, which has none for a blank, and 1 for any text.
 * ---- */

struct number_column {
    struct number *numbers;
    uint32_t currency;
    bool has_fractions; /* that are no decimals */
    bool has_blanks;
};

/* `is_first` says that the rows before were all blank. */
APART static bool read_as_number(const struct grouping *grouping, struct context *context,
                                 const struct measure *measure, struct row row, bool is_first,
                                 struct number_column *column) {
    struct contribution term;
    struct number *number = &column->numbers[row.index];
    TRY(context->scratch->held < MOST_READ_AT_ONCE &&
        read_term(grouping, context, measure, row, &term) && !term_is_nothing(&term));
    *number = term.text.size ? number_of(1) : (struct number){0};
    column->has_blanks |= !term.text.size;
    if (!term.text.size || measure->rule.aggregate->reads == READS_TEXT)
        return true;
    *number = term.value.number;
    column->currency = is_first ? term.value.unit : column->currency;
    bool is_grouped =
        term.value.form == FORM_AMOUNT && measure->rule.aggregate->reads == READS_AMOUNT;
    TRY(term.value.ordering == ORDER_NUMBER && !number_is_big(*number) &&
        term.value.unit == column->currency &&
        (is_grouped || term.value.form == (column->currency ? FORM_PRICE : FORM_NUMBER)));
    column->has_fractions |=
        number->denominator != 100 && LARGEST_POWER_OF_TEN % number->denominator;
    return true;
}

static bool read_column(const struct grouping *grouping, struct context *context,
                        const struct measure *measure, const struct batch *rows,
                        struct number_column *column) {
    const struct batch batch = *rows;
    struct number *numbers = column->numbers;
    const struct type *type = measure->rule.field->type;
    size_t at = type_has_plain_numbers(type) && !has_numeric_mark(&context->conventions)
                    ? measure->usual_column
                    : 0;
    int64_t trusted = type_trusts_point(type, false) ? INT64_MAX : 1;
    int64_t doubted = type_trusts_point(type, true) ? 0 : 1000;
    int64_t largest = 0;
    int64_t all = 0;
    for (struct row row = {&batch, 0}; row.index < batch.rows; row.index++) {
        struct number number;
        struct text cell = row_saved_cells(row, at, 1);
        cell.size--;
        if (!at || !number_read_short(cell, &number) || number.denominator > trusted ||
            number.denominator == doubted) {
            TRY(read_as_number(grouping, context, measure, (struct row){rows, row.index}, !all,
                               column));
            number = numbers[row.index];
            at = column->currency ? 0 : at;
            if (number.denominator == doubted && decimal_sign_of(cell) == SHOWS_EITHER)
                doubted = 0; /* the census needs only the first */
        }
        numbers[row.index] = number;
        largest = MAX(largest, number.denominator);
        all |= number.denominator;
    }
    for (size_t row = 0; all != largest && !column->has_fractions && row < batch.rows; row++)
        numbers[row] = number_over(numbers[row], largest);
    return true;
}

static struct contribution term_at(const struct measure *measure,
                                   const struct number_column *column, struct row row) {
    size_t at;
    if (number_is_big(column->numbers[row.index]))
        return (struct contribution){0};
    return (struct contribution){
        measure->value && expression_is_column(measure->value, &at) ? row_cell(row, at) : TEXT("1"),
        {ORDER_NUMBER, column->currency ? FORM_PRICE : FORM_NUMBER, column->currency,
         .number = column->numbers[row.index]}};
}

static bool read_measure(const struct grouping *grouping, struct context *context,
                         const struct measure *measure, const struct batch *batch,
                         struct number_column *column) {
    column->numbers = arena_words(context->scratch, batch->rows * sizeof *column->numbers);
    for (size_t row = 0; !measure->value && row < batch->rows; row++)
        column->numbers[row] = number_of(1);
    return !measure->value || ((measure->rule.aggregate->reads == READS_AMOUNT ||
                                expression_is_column(measure->value, &(size_t){0})) &&
                               read_column(grouping, context, measure, batch, column));
}

/* All of a column's numbers have one form, so the first stands for them. */
static void note_extremes(const struct grouping *grouping, struct context *context,
                          const struct batch *batch, const struct number_column *column) {
    FOR_EACH (measure, grouping->measures) {
        context->row = (struct row){batch, 0};
        while (context->row.index + 1 < batch->rows &&
               number_is_big(column->numbers[context->row.index]))
            context->row.index++;
        note_extreme(grouping, context, measure, term_at(measure, column++, context->row));
    }
}

/* Doubts must come in the order of the rows, so only one measure may be of a kind that can raise
 * any. */
static bool read_columns(const void *state, struct context *context, struct entries *entries) {
    const struct grouping *grouping = state;
    size_t count = grouping->measures.count;
    TRY(count <= 4 * entries->batch->width &&
        keys_in(context, &grouping->by, entries->batch, entries->keys));
    struct number_column *columns = ARENA_NEW(context->scratch, struct number_column, count);
    entries->terms = columns;
    entries->may_merge = true;
    for (size_t i = 0, doubtful = 0; i < count; i++) {
        const struct aggregate *aggregate = grouping->measures.items[i].rule.aggregate;
        TRY(read_measure(grouping, context, &grouping->measures.items[i], entries->batch,
                         &columns[i]));
        doubtful += columns[i].currency || aggregate->may_doubt;
        TRY(doubtful <= 1);
        entries->may_merge &=
            !aggregate->merge ||
            !(columns[i].currency || columns[i].has_fractions ||
              (columns[i].has_blanks && !skips_blank(grouping, context, aggregate)));
        entries->has_rest |= !aggregate->merge;
    }
    note_extremes(grouping, context, entries->batch, columns);
    return true;
}

static bool take_columns(const void *state, struct context *context, char *const *own_of_row,
                         const struct entries *entries, enum taking taking) {
    const struct grouping *grouping = state;
    for (size_t i = 0; i < grouping->measures.count; i++) {
        const struct measure *measure = &grouping->measures.items[i];
        const struct aggregate *aggregate = measure->rule.aggregate;
        const struct number_column *column = (const struct number_column *)entries->terms + i;
        struct column_of_terms terms = {own_of_row, i * sizeof(struct total), column->numbers,
                                        entries->batch->rows, column->currency};
        if (!(taking & (aggregate->merge ? TAKE_WHAT_MERGES : TAKE_THE_REST)))
            continue;
        for (size_t row = 0;
             (row = aggregate->add_usual ? aggregate->add_usual(&terms, row) : row) < terms.count;
             row++) {
            if (taking != TAKE_WHAT_MERGES)
                arena_reset(context->scratch); /* on any other thread it has the terms */
            context->row = (struct row){entries->batch, row};
            struct contribution term = term_at(measure, column, context->row);
            TRY(add_term(grouping, context, total_of_row(&terms, row), &measure->rule, &term));
        }
    }
    return taking == TAKE_WHAT_MERGES || !grouping->repeats ||
           check_memory(context, repeats_bytes(grouping->repeats));
}

static bool merge_groups(const void *state, struct context *context, void *own, const void *other) {
    const struct grouping *grouping = state;
    for (size_t i = 0; i < grouping->measures.count; i++)
        TRY(total_merge(context, (struct total *)own + i, &grouping->measures.items[i].rule,
                        (const struct total *)other + i));
    return true;
}

const struct by_key grouping_by_key = {read_terms,
                                       take_terms,
                                       read_columns,
                                       take_columns,
                                       merge_groups,
                                       .give_key = give_group,
                                       .give_again = give_beside_row};
