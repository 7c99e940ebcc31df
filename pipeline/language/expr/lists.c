/* Making lists, and taking items from them. Lists are flat: one within another is spread out. */
#include "pipeline/language/expr/evaluate.h"

bool add_to_list(struct evaluation *evaluation, const struct term *term, struct value_list *list,
                 struct value value) {
    struct value_list more = value.kind == VALUE_LIST ? value.list : (struct value_list){&value, 1};
    if (list->count + more.count > LIMIT_LIST_ITEMS) {
        return FAIL(evaluation->context->error, "a list past the limit of %d items",
                    LIMIT_LIST_ITEMS) ||
               blame_term(evaluation, term);
    }
    size_t bytes = 0;
    FOR_EACH (item, more) {
        *LIST_PUSH(evaluation->context->scratch, *list) = *item;
        bytes += value_size(*item);
    }
    return spend(evaluation, term, more.count, bytes);
}

bool evaluate_list(struct evaluation *evaluation, const struct term *term, struct value *value) {
    TRY(evaluate(evaluation, term, value));
    if (value->kind == VALUE_LIST || value->kind == VALUE_UNKNOWN)
        return true;
    return FAIL_HINT(evaluation->context->error, LIST_HINT, "not a list") ||
           blame_value(evaluation, term, *value);
}

static bool list_parts(struct evaluation *evaluation, const struct term *term,
                       struct value *value) {
    struct value_list list = {0};
    FOR_EACH (part, term->parts)
        TRY(evaluate(evaluation, *part, value) && add_to_list(evaluation, term, &list, *value));
    *value = list_value(list);
    return true;
}

/* As in a filter, an item for which the test would be nothing does not belong. */
static bool test_item(struct evaluation *evaluation, const struct term *test, enum truth *truth) {
    bool was_condition = evaluation->is_condition;
    evaluation->is_condition = true;
    evaluation->met_nothing = false;
    bool ok = evaluate_truth(evaluation, test, truth);
    evaluation->is_condition = was_condition;
    return ok;
}

/* If it is unknown whether an item belongs, so is the list. */
static bool list_each(struct evaluation *evaluation, const struct term *term, struct value *value) {
    struct term *const *parts = term->parts.items;
    TRY(evaluate_list(evaluation, parts[0], value));
    if (value->kind == VALUE_UNKNOWN)
        return true;
    struct value_list from = value->list;
    struct value_list list = {0};
    *value = unknown_value();
    for (size_t i = 0; i < from.count; i++) {
        evaluation->variables[term->at] = from.items[i];
        enum truth belongs;
        struct value item = list_value((struct value_list){0});
        TRY(test_item(evaluation, parts[1], &belongs));
        TRY(belongs != TRUTH_TRUE || evaluate(evaluation, parts[2], &item));
        if (belongs == TRUTH_UNKNOWN ||
            (item.kind == VALUE_UNKNOWN && !item.is_nothing && parts[2]->kind == TERM_FOR))
            return true;
        TRY(add_to_list(evaluation, term, &list, item));
    }
    *value = list_value(list);
    return true;
}

/* ---- Ranges ---- */

bool evaluate_ends(struct evaluation *evaluation, const struct term *range, int64_t ends[2],
                   bool *is_known) {
    *is_known = true;
    for (size_t i = 0; i < 2; i++) {
        struct value end;
        ends[i] = 0;
        TRY(evaluate(evaluation, range->parts.items[i], &end));
        *is_known &= !value_is_blank(end);
        TRY(value_is_blank(end) || value_integer(evaluation->context, end, &ends[i]) ||
            blame_value(evaluation, range->parts.items[i], end));
    }
    return true;
}

/* With `count` above 0, these are positions in so many items, and may count from the end. */
static bool list_range(struct evaluation *evaluation, const struct term *term, size_t count,
                       struct value *value) {
    int64_t ends[2];
    bool is_known;
    TRY(evaluate_ends(evaluation, term, ends, &is_known));
    for (size_t i = 0; count && i < 2; i++)
        if (ends[i] < 0 && -ends[i] <= (int64_t)count)
            ends[i] += (int64_t)count + 1;
    struct value_list list = {0};
    for (int64_t next = ends[0]; is_known && next <= ends[1]; next++) {
        TRY(add_to_list(evaluation, term, &list, number_value(number_of(next))));
        if (next == INT64_MAX)
            break;
    }
    *value = is_known ? list_value(list) : unknown_value();
    return true;
}

/* ---- Items ---- */

static bool pick(struct evaluation *evaluation, const struct term *term, struct value_list list,
                 struct value position, struct value *item) {
    struct context *context = evaluation->context;
    int64_t at;
    *item = unknown_value();
    if (value_is_blank(position))
        return true;
    TRY(value_integer(context, position, &at) ||
        blame_value(evaluation, term->parts.items[1], position));
    if (at == 0 || (uint64_t)(at < 0 ? -at : at) > list.count) {
        return FAIL_HINT(context->error, "The first item is 1, and the last is -1.",
                         "there is no item %lld in a list of %zu", (long long)at, list.count) ||
               blame_term(evaluation, term);
    }
    *item = list.items[at < 0 ? (int64_t)list.count + at : at - 1];
    return true;
}

static bool take_items(struct evaluation *evaluation, const struct term *term,
                       struct value *value) {
    TRY(evaluate_list(evaluation, term->parts.items[0], value));
    if (value->kind == VALUE_UNKNOWN)
        return true;
    struct value_list from = value->list;
    const struct term *where = term->parts.items[1];
    struct value at;
    TRY(where->kind == TERM_RANGE ? list_range(evaluation, where, from.count, &at)
                                  : evaluate(evaluation, where, &at));
    if (at.kind != VALUE_LIST)
        return pick(evaluation, term, from, at, value);
    struct value_list list = {0};
    FOR_EACH (item, at.list)
        TRY(pick(evaluation, term, from, *item, value) &&
            add_to_list(evaluation, term, &list, *value));
    *value = list_value(list);
    return true;
}

bool evaluate_listing(struct evaluation *evaluation, const struct term *term, struct value *value) {
    switch (term->kind) {
    case TERM_LIST:
        return list_parts(evaluation, term, value);
    case TERM_RANGE:
        return list_range(evaluation, term, 0, value);
    case TERM_ITEM:
        return take_items(evaluation, term, value);
    default:
        return list_each(evaluation, term, value);
    }
}
