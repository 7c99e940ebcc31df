#include "stages/shared/sort_keys.h"

#include "pipeline/base/text_set.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/value/key.h"

#define MANNER_OPTION(state, field, kind)                                                          \
    .name = #field, .type = OPTION_##kind, .offset = offsetof(state, manner.field)

const struct option sort_key_options[] = {
    {OPTION(struct sort_key, column, EXPRESSION), .required = true, .names_column = true,
     .help = "the column, or an expression such as `length(word)`"},
    {MANNER_OPTION(struct sort_key, order, CHOICE), .choices = CHOICES("asc", "desc"),
     .may_be_unset = true, .help = "for this key alone"},
    {AS_OPTION(offsetof(struct sort_key, manner.by)), .may_be_unset = true,
     .help = "for this key alone"},
    {MANNER_OPTION(struct sort_key, follow, TEXT), .many = true, .help = "for this key alone"},
    FORMAT_OPTION(offsetof(struct sort_key, manner.by.notation), "for this key alone"),
    ZONE_OPTION(offsetof(struct sort_key, manner.by.notation), "for this key alone"),
    FIRST_YEAR_OPTION(offsetof(struct sort_key, manner.by.notation)),
    {0},
};

static struct text rank_key(struct arena *arena, struct text text) {
    return value_key(arena, FOLD_CASE | FOLD_ACCENTS, unicode_trim(text));
}

/* `as`, `follow` and how to read answer one question, so a key that has any takes none from the
 * step. */
static void inherit(struct manner *own, struct manner common) {
    const struct notation *notation = &own->by.notation;
    if (own->order == CHOICE_UNSET)
        own->order = common.order;
    if (own->by.as == CHOICE_UNSET && !own->follow.count && !notation->format.data &&
        !notation->zone_name.data && !notation->first_year)
        *own = (struct manner){own->order, common.by, common.follow};
    else if (own->by.as == CHOICE_UNSET)
        own->by.as = own->follow.count ? ORDER_AUTO : common.by.as;
}

bool sort_keys_bind(struct sort_keys *keys, struct binding *binding) {
    FOR_EACH (by, keys->by) {
        inherit(&by->manner, keys->manner);
        TRY(bind_order(binding, &by->manner.by) ||
            bind_failed_at(binding, expression_place(by->column)));
        by->field = expression_field(by->column);
        by->breaks_ties = by != keys->by.items;
        text_list follow = by->manner.follow;
        if (!follow.count)
            continue;
        if (by->manner.by.as != ORDER_AUTO)
            return FAIL_AT(binding, expression_place(by->column),
                           "a key takes either as or follow, not both");
        by->table = follow.count == 1 ? reference_find(follow.items[0]) : NULL;
        by->ranks = text_set_in(binding->arena);
        FOR_EACH (word, follow)
            text_set_add(by->ranks, rank_key(binding->arena, *word));
    }
    return true;
}

static bool read_place(const struct sort_key *by, struct context *context, struct text cell,
                       struct ordinal *ordinal) {
    if (by->ranks && by->table && !text_set_has(by->ranks, rank_key(context->scratch, cell))) {
        size_t row = reference_row(by->table, context->scratch, cell);
        *ordinal = ordinal_of_number(number_of((int64_t)row));
        return row || FAIL_HINT(context->error, "decant tables NAME prints it.",
                                "not in the table %s", by->table->name.data);
    }
    if (by->ranks) {
        size_t rank = text_set_find(by->ranks, rank_key(context->scratch, cell));
        *ordinal = ordinal_of_number(number_of((int64_t)rank));
        return rank != NOT_IN_SET ||
               FAIL_HINT(
                   context->error,
                   "Add it to follow, which is a list, as in [red, orange], or a built-in table.",
                   "not in the order to follow");
    }
    if (read_ordinal(context, by->field, &by->manner.by, cell, ordinal)) {
        /* A later key only breaks ties, as among the prices of one currency. */
        if (by->breaks_ties && ordinal->form == FORM_PRICE)
            ordinal->unit = 0;
        if (by->manner.by.as == ORDER_AUTO)
            note_form(context, by->field, *ordinal, cell);
        if (ordinal->ordering == ORDER_AUTO)
            mode_note_partly_unknown(context, ABOUT_GAP_ORDER, cell);
        return true;
    }
    error_hint(context->error,
               "To sort this column as text, write by: {column: NAME, as: natural}.");
    return false;
}

APART static bool add_part(const struct sort_key *by, struct context *context, struct buffer *key,
                           bool *is_known) {
    struct text cell = TEXT("");
    struct number number;
    struct ordinal ordinal;
    if (!(by->manner.by.as == ORDER_AUTO && !by->ranks
              ? expression_cell_or_number(context, by->column, &cell, &number)
              : expression_cell(context, by->column, &cell))) {
        TRY(blank_instead(context));
    } else if (!cell.data) {
        ordinal_add_key(key, context->scratch, ordinal_of_number(number),
                        by->manner.order == DESCENDING);
        return true;
    } else if (is_unknown(context, cell)) {
        if (!is_nothing(context, cell))
            report_row(context, ABOUT_GAP_ORDER, context->row);
    } else if (read_place(by, context, cell, &ordinal)) {
        ordinal_add_key(key, context->scratch, ordinal, by->manner.order == DESCENDING);
        return true;
    } else {
        TRY(expression_refuse(context, by->column, cell) || blank_instead(context));
    }
    unknown_add_key(key);
    *is_known = false;
    return true;
}

/* Most keys are plain words, which need no reading. */
static bool add_if_word(const struct sort_key *by, struct context *context, struct buffer *key) {
    size_t at;
    TRY(expression_is_column(by->column, &at) && by->manner.by.as == ORDER_AUTO &&
        by->manner.order == ASCENDING && !by->ranks && !type_has_values(by->field->type));
    struct text cell = row_cell(context->row, at);
    TRY(is_plainly_text(cell) && !is_unknown(context, cell));
    note_form(context, by->field, ordinal_of_text(ORDER_AUTO, cell), cell);
    plain_text_add_key(key, cell);
    return true;
}

bool sort_keys_add(const struct sort_keys *keys, struct context *context, struct buffer *key,
                   bool *is_known) {
    for (size_t i = 0; i < keys->by.count; i++)
        TRY(add_if_word(&keys->by.items[i], context, key) ||
            add_part(&keys->by.items[i], context, key, i ? &(bool){0} : is_known));
    return true;
}
