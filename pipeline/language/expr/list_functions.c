#include "pipeline/data/value/key.h"
#include "pipeline/language/expr/evaluate.h"
#include "pipeline/language/expr/function.h"

/* ---- Lists ---- */

static bool call_count(const struct call *call, struct value *result) {
    *result = number_value(number_of((int64_t)call->count));
    return true;
}

static bool call_join(const struct call *call, struct value *result) {
    struct context *context = call->context;
    if (call->arguments[0].kind == VALUE_UNKNOWN)
        return true;
    struct value_list items = value_items(context, call->arguments[0]);
    struct text separator = call->count > 1 ? text_argument(call, 1) : TEXT("");
    TRY(spend(call->evaluation, call->term, items.count, items.count * separator.size));
    struct buffer text = buffer_in(context->scratch);
    for (size_t i = 0, shown = 0; i < items.count; i++) {
        if (!value_is_nothing(items.items[i]) && shown++)
            buffer_add(&text, separator);
        buffer_add(&text, value_joined(context, items.items[i]));
    }
    *result = text_value(call->term->field, buffer_text(&text));
    return true;
}

static bool call_reversed(const struct call *call, struct value *result) {
    struct value *items = ARENA_NEW(call->context->scratch, struct value, call->count);
    for (size_t i = 0; i < call->count; i++)
        items[i] = call->arguments[call->count - 1 - i];
    *result = list_value((struct value_list){items, call->count});
    return true;
}

/* A number in quotes is text here, as it is in a comparison. */
static bool order_key(const struct call *call, size_t index, struct ordinal *ordinal,
                      struct text *key) {
    struct context *context = call->context;
    struct value value = call->arguments[index];
    bool is_read = value_ordinal(context, value, ordinal);
    if (value.kind == VALUE_QUOTED && (!is_read || ordinal->form < FORM_AMOUNT))
        *ordinal = ordinal_of_text(ORDER_AUTO, value.text);
    else if (!is_read)
        return refuse_argument(call, index);
    struct buffer bytes = buffer_in(context->scratch);
    ordinal_add_key(&bytes, context->scratch, *ordinal, false);
    *key = buffer_text(&bytes);
    return true;
}

struct keyed_item {
    struct text key;
    size_t index;
};

static int compare_items(const void *left, const void *right) {
    const struct keyed_item *a = left;
    const struct keyed_item *b = right;
    int order = text_compare(a->key, b->key);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static bool call_sorted(const struct call *call, struct value *result) {
    struct arena *arena = call->context->scratch;
    struct keyed_item *keyed = ARENA_NEW(arena, struct keyed_item, call->count);
    struct ordinal *ordinals = ARENA_NEW(arena, struct ordinal, call->count);
    for (size_t i = 0; i < call->count; i++) {
        keyed[i].index = i;
        TRY(order_key(call, i, &ordinals[i], &keyed[i].key));
    }
    check_order_of(call->context, call->arguments, ordinals, call->count);
    qsort(keyed, call->count, sizeof *keyed, compare_items);
    struct value *items = ARENA_NEW(arena, struct value, call->count);
    for (size_t i = 0; i < call->count; i++)
        items[i] = call->arguments[keyed[i].index];
    *result = list_value((struct value_list){items, call->count});
    return true;
}

static bool call_unique(const struct call *call, struct value *result) {
    SCOPED(text_set) seen = {0};
    struct value_list items = {0};
    for (size_t i = 0; i < call->count; i++) {
        struct value item = call->arguments[i];
        struct text key;
        if (!value_is_text(item) || !read_key(call->context, item.field, NULL, item.text, &key))
            key = value_key(call->context->scratch, 0, text_argument(call, i));
        if (text_set_add(&seen, key) == items.count)
            *LIST_PUSH(call->context->scratch, items) = item;
    }
    *result = list_value(items);
    return true;
}

static bool call_position(const struct call *call, struct value *result) {
    struct value_list items = value_items(call->context, call->arguments[0]);
    for (size_t i = 0; i < items.count; i++) {
        if (value_is_nothing(items.items[i]))
            continue;
        bool is_blank = items.items[i].kind == VALUE_UNKNOWN;
        enum truth same =
            is_blank && mode_chooses_data(call->context, items.items[i].field, TEXT(""))
                ? TRUTH_FALSE
                : TRUTH_UNKNOWN;
        TRY(is_blank || value_equal(call->context, items.items[i], call->arguments[1], &same) ||
            blame_term(call->evaluation, call->term));
        if (same == TRUTH_TRUE)
            *result = number_value(number_of((int64_t)i + 1));
        if (same != TRUTH_FALSE)
            return true;
    }
    *result = number_value(number_of(0));
    return true;
}

const struct function list_functions[] = {
    {"count", "list", "How many items it has.", "count(n for n in 1..10 if n % 3 == 0)", "3",
     .call = call_count, .gives = GIVES_NUMBER, .takes_items = true, .takes_unknowns = true},
    {"join", "list, [separator]", "The items as one text, by default with nothing between them.",
     "join(['A', 'B'], '-')", "A-B", .call = call_join, .takes_unknowns = true},
    {"reversed", "list", "The items, last first.", "reversed(8..10)", "10 9 8",
     .call = call_reversed, .gives = GIVES_LIST, .takes_items = true, .takes_unknowns = true},
    {"sorted", "list",
     "The items as `sort` orders them: numbers by value, then text ignoring case.",
     "sorted('10 B 9 a')", "9 10 a B", .call = call_sorted, .gives = GIVES_LIST,
     .takes_items = true},
    {"unique", "list", "The items without repeats. As in `distinct`, 007 is not 7.",
     "unique(letters('BANANA'))", "B A N", .call = call_unique, .gives = GIVES_LIST,
     .takes_items = true},
    {"position", "list, item", "Where the item first comes, counting from 1; 0 if it does not.",
     "position(['do', 're', 'mi'], 'mi')", "3", .call = call_position, .gives = GIVES_NUMBER},
    {0},
};

/* ---- Conditions ---- */

/* One item that is `decisive` settles it, even if others are unknown. */
static bool call_settle(const struct call *call, struct value *result) {
    enum truth decisive = (enum truth)call->term->function->variant;
    enum truth overall = decisive == TRUTH_TRUE ? TRUTH_FALSE : TRUTH_TRUE;
    for (size_t i = 0; i < call->count && overall != decisive; i++) {
        enum truth truth;
        TRY(value_truth(call->context, call->arguments[i], &truth) || refuse_argument(call, i));
        if (truth == decisive || truth == TRUTH_UNKNOWN)
            overall = truth;
    }
    *result = value_of_truth(overall);
    return true;
}

static bool call_is_unknown(const struct call *call, struct value *result) {
    *result = truth_value(!value_is_nothing(call->arguments[0]) &&
                          is_gap(call->context, text_argument(call, 0)));
    return true;
}

static bool call_fail(const struct call *call, struct value *result) {
    (void)result;
    return FAIL(call->context->error, "%.*s",
                TEXT_ARGS(utf8_cut(text_argument(call, 0), KIB / 2))) ||
           blame_source(call->evaluation, call->term);
}

const struct function condition_functions[] = {
    {"if", "test, value, ..., [otherwise]", "The value after the first test that is true.",
     "if(2 < 1, 'less', 2 > 1, 'more', 'same')", "more", .kind = TERM_IF},
    {"any", "list", "Whether any item is true.", "any(91 % d == 0 for d in 2..9)", "true",
     .call = call_settle, .gives = GIVES_TRUTH, .variant = TRUTH_TRUE, .takes_items = true,
     .takes_unknowns = true},
    {"all", "list", "Whether every item is true.", "all(n > 1 for n in [3, 1])", "false",
     .call = call_settle, .gives = GIVES_TRUTH, .variant = TRUTH_FALSE, .takes_items = true,
     .takes_unknowns = true},
    {"is_unknown", "value", "Whether it is blank, or the job's mark for an unknown.",
     "is_unknown('?')", "true", .call = call_is_unknown, .gives = GIVES_TRUTH,
     .takes_unknowns = true},
    {"default", "value, fallback...", "The first of them that is known.", "default('', 0)", "0",
     .kind = TERM_DEFAULT},
    {"fail", "message", "Makes the row an error, in your own words.",
     "if(7 <= 23, 7, fail('not an hour'))", "7", .call = call_fail, .takes_unknowns = true},
    {0},
};
