/* What a step may ask of a grouping, and the columns that come of it. */
#include <stdlib.h>

#include "pipeline/base/limits.h"
#include "stages/shared/notation.h"
#include "stages/tables/grouping.h"
#include "stages/tables/window.h"

static const struct option measure_options[] = {
    {OPTION(struct measure, name, NAME), .help = "the column for the result"},
    {OPTION(struct measure, value, EXPRESSION), .help = "what to take from each row"},
    {0},
};

#define MEASURE_OPTION(field)                                                                      \
    .name = #field, .type = OPTION_PAIRS, .many = true, .fields = measure_options,                 \
    .offset = offsetof(struct grouping, given.field), .size = sizeof(struct measure)

const struct option grouping_options[] = {
    {KEY_OPTION(struct grouping, by, "by"), .help = "the key: columns, or values made from them"},
    {IGNORE_OPTION(struct grouping, by)},
    {OPTION(struct grouping, count, NAME), .help = "a column for the number of rows"},
    {MEASURE_OPTION(concatenate), .help = "the values run together, in order"},
    {MEASURE_OPTION(list), .help = "the values with spaces between them"},
    {MEASURE_OPTION(distinct), .help = "the values without repeats, as a list"},
    {MEASURE_OPTION(count_distinct), .help = "how many values differ"},
    {MEASURE_OPTION(commonest),
     .help = "the value that most rows have; in a tie, the first to reach that many"},
    {MEASURE_OPTION(sum), .help = "the exact sum"},
    {MEASURE_OPTION(product), .help = "the exact product"},
    {MEASURE_OPTION(mean), .help = "the average"},
    {MEASURE_OPTION(median), .help = "the middle value, or halfway between the middle two"},
    {MEASURE_OPTION(percentile),
     .help = "the value at the rank that `at` gives; between two values, in proportion"},
    {MEASURE_OPTION(stddev), .help = "the standard deviation of a sample"},
    {MEASURE_OPTION(variance), .help = "the square of that"},
    {MEASURE_OPTION(share), .help = "each row's value over its group's sum; the rows are kept"},
    {MEASURE_OPTION(min), .help = "the value that `sort` would put first"},
    {MEASURE_OPTION(max), .help = "the value that `sort` would put last"},
    {MEASURE_OPTION(first), .help = "the first row's value"},
    {MEASURE_OPTION(last), .help = "the last row's value"},
    {MEASURE_OPTION(common), .help = "the letters that all the values have"},
    {OPTION(struct grouping, number, NAME), .help = "a column that numbers the groups from 1"},
    {OPTION(struct grouping, separator, TEXT),
     .help = "what `concatenate` and `distinct` put between values"},
    {OPTION(struct grouping, at, TEXT), .many = true,
     .help = "from 0 to 100: one for all of `percentile`, or one for each"},
    {OPTION(struct grouping, places, INTEGER), .most = LIMIT_ROUNDED_PLACES,
     .stated = offsetof(struct grouping, has_places),
     .help = "round the results from `mean` to `share`; without it they are exact, but for "
             "`stddev`, which gets 10"},
    {OPTION(struct grouping, population, FLAG),
     .help = "`stddev` and `variance` divide by n, not by n - 1"},
    {OPTION(struct grouping, skip_unknown, FLAG),
     .stated = offsetof(struct grouping, states_skip_unknown),
     .help = "pass over blanks and unknowns; without it, data does and a puzzle does not"},
    {AS_OPTION(offsetof(struct grouping, order)), .fallback = "auto",
     .help = "how `min` and `max` order their values, as for `sort`; a kind that has a number is "
             "read for `sum` too"},
    ORDER_READING_OPTIONS(offsetof(struct grouping, order)),
    {OPTION(struct grouping, keep_rows, FLAG),
     .help = "keep every row and column, and put its group's results beside each"},
    {OPTION(struct grouping, running, FLAG),
     .help = "the same, but with the results so far, as for a running sum"},
    {OPTION(struct grouping, window, INTEGER), .least = 1, .most = INT32_MAX,
     .help = "for `running`: only the last so many rows of the group, as for a moving average"},
    {0},
};

static int compare_places(const void *first, const void *second) {
    const struct measure *a = first;
    const struct measure *b = second;
    if (a->name.place.line != b->name.place.line)
        return a->name.place.line > b->name.place.line ? 1 : -1;
    if (a->name.place.column != b->name.place.column)
        return a->name.place.column > b->name.place.column ? 1 : -1;
    return (a->place > b->place) - (a->place < b->place);
}

/* 0.9 is refused, since other tools mean the 90th by it. */
static bool read_rank(struct binding *binding, struct text written, struct number *rank) {
    struct text digits = written;
    bool has_sign = text_remove_suffix(&digits, TEXT("%"));
    if (number_parse(binding->arena, digits, COMMA_UNSTATED, rank) != NUMBER_OK ||
        number_sign(*rank) < 0 || number_compare(*rank, number_of(100)) > 0)
        return FAIL(binding->error, "at takes a number from 0 to 100, not %s", QUOTED(written));
    if (!has_sign && number_sign(*rank) && number_compare(*rank, number_of(1)) < 0)
        return FAIL_HINT(binding->error,
                         "Write 90 for the 90th percentile, or 0.9% for one below the first.",
                         "at is out of 100, so %s may not be what is meant", QUOTED(written));
    *rank = number_divide(binding->arena, *rank, number_of(100));
    return true;
}

static bool bind_ranks(struct grouping *grouping, struct binding *binding) {
    measure_list percentiles = grouping->given.percentile;
    if (grouping->at.count != percentiles.count && (grouping->at.count != 1 || !percentiles.count))
        return FAIL_HINT(binding->error, "Write as in percentile: {low: x, high: x}, at: [25, 75].",
                         "percentile needs at, with one rank for all its columns or one for each");
    for (size_t i = 0; i < percentiles.count; i++)
        TRY(read_rank(binding, grouping->at.items[i % grouping->at.count],
                      &percentiles.items[i].rule.rank));
    return true;
}

static void add_measures(struct grouping *grouping, struct arena *arena, measure_list given,
                         const struct aggregate *aggregate) {
    FOR_EACH (item, given) {
        item->rule = (struct total_rule){
            grouping->running && !grouping->window && aggregate->running ? aggregate->running
                                                                         : aggregate,
            expression_field(item->value),
            grouping->separator,
            item->rule.rank.denominator ? item->rule.rank : number_ratio(1, 2),
            grouping->has_places ? grouping->places : -1,
            grouping->population,
            &grouping->repeats};
        item->place = grouping->measures.count;
        if (!expression_is_column(item->value, &item->usual_column) ||
            grouping->order.as != ORDER_AUTO)
            item->usual_column = 0;
        *LIST_PUSH(arena, grouping->measures) = *item;
    }
}

/* In the order in which the job has them. */
static void list_measures(struct grouping *grouping, struct arena *arena) {
    const struct {
        measure_list given;
        const struct aggregate *aggregate;
    } kinds[] = {
        {grouping->given.concatenate, &aggregate_concatenate},
        {grouping->given.list, &aggregate_list},
        {grouping->given.distinct, &aggregate_distinct},
        {grouping->given.count_distinct, &aggregate_count_distinct},
        {grouping->given.commonest, &aggregate_commonest},
        {grouping->given.sum, &aggregate_sum},
        {grouping->given.product, &aggregate_product},
        {grouping->given.mean, &aggregate_mean},
        {grouping->given.share, &aggregate_share},
        {grouping->given.variance, &aggregate_variance},
        {grouping->given.stddev, &aggregate_stddev},
        {grouping->given.median, &aggregate_percentile},
        {grouping->given.percentile, &aggregate_percentile},
        {grouping->given.min, &aggregate_min},
        {grouping->given.max, &aggregate_max},
        {grouping->given.first, &aggregate_first},
        {grouping->given.last, &aggregate_last},
        {grouping->given.common, &aggregate_common},
    };
    measure_list *measures = &grouping->measures;
    if (column_is_given(&grouping->count))
        *LIST_PUSH(arena, *measures) =
            (struct measure){grouping->count, .rule.aggregate = &aggregate_count};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        add_measures(grouping, arena, kinds[i].given, kinds[i].aggregate);
    if (measures->count)
        qsort(measures->items, measures->count, sizeof *measures->items, compare_places);
}

/* A sum of durations is one too, but a sum of times of day is only so many seconds. */
static const struct type *type_of_total(const struct total_rule *rule, const struct order *order) {
    const struct aggregate *aggregate = rule->aggregate;
    if (aggregate->yields == YIELDS_NUMBER)
        return type_computed(TYPE_NUMBER);
    if (aggregate->yields <= YIELDS_VALUE)
        return (aggregate->yields == YIELDS_TEXT ? rule->field->pieces : rule->field)->type;
    enum type_name name = order->as > ORDER_NUMBER
                              ? (enum type_name)(TYPE_NUMBER + order->notation.kind)
                              : rule->field->type->name;
    bool keeps_unit = name == TYPE_DURATION || name == TYPE_ANGLE ||
                      (name == TYPE_TIME && aggregate->yields == YIELDS_AVERAGE);
    return type_computed(keeps_unit ? name : TYPE_NUMBER);
}

bool grouping_bind(void *state, struct binding *binding) {
    struct grouping *grouping = state;
    grouping->running |= grouping->window > 0;
    grouping->keep_rows |= grouping->running || grouping->given.share.count;
    TRY(bind_order(binding, &grouping->order) && bind_ranks(grouping, binding));
    list_measures(grouping, binding->arena);
    grouping->key_results = grouping->keep_rows ? 0 : grouping->by.parts.count;
    if (!grouping->key_results && !grouping->measures.count && !column_is_given(&grouping->number))
        return FAIL_HINT(binding->error, "Ask for something, as in count: n.",
                         "this step has nothing to give for a group");
    if (!grouping->keep_rows)
        bind_new_table(binding);
    for (size_t i = 0; i < grouping->key_results; i++) {
        struct column name = name_for(binding, grouping->by.parts.items[i]);
        TRY(bind_result_as(binding, &name, name.field->type));
    }
    binding->is_divisible = grouping->by.parts.count && !grouping->needs_neighbours &&
                            !column_is_given(&grouping->number);
    binding->keyed = (struct keyed_plan){
        grouping->running     ? GIVES_AT_ONCE
        : grouping->keep_rows ? GIVES_AGAIN
                              : GIVES_KEYS,
        grouping->measures.count *
                (grouping->window ? sizeof(struct moving_window) : sizeof(struct total)) +
            (grouping->keep_rows ? sizeof(void *) : 0),
        grouping->measures.count * sizeof(struct contribution),
        grouping->needs_neighbours,
        .takes_batches = !grouping->running && !grouping->needs_neighbours,
        .has_one_key = !grouping->by.parts.count};
    FOR_EACH (measure, grouping->measures) {
        if (measure->rule.aggregate->reads == READS_AMOUNT && grouping->order.as < ORDER_NUMBER)
            TRY(type_expect_number(measure->rule.field->type, expression_source(measure->value),
                                   binding->error) ||
                bind_failed_at(binding, expression_place(measure->value)));
        TRY(bind_result_as(binding, &measure->name,
                           type_of_total(&measure->rule, &grouping->order)));
    }
    return bind_result_as(binding, &grouping->number, type_computed(TYPE_NUMBER));
}
