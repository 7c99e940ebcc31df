/* join: pairs each row with its partners in a second table. */
#include "stages/tables/as_of.h"
#include "stages/tables/one_to_one.h"
#include "stages/tables/pairing_off.h"
#include "stages/tables/partners.h"

/* A condition is tried on every pair that the keys allow, which without keys is all of them. */
enum {
    LIMIT_PAIRS_TESTED = 1000000000
};

enum join_type {
    INNER,
    LEFT,
    ANTI,
    SEMI,
    ZIP,
    CROSS,
    FULL,
    ONE_TO_ONE,
    AS_OF,
    PAIR,
};

struct join {
    struct partners partners;
    const struct expression *where;
    int type;

    uint32_t *passed; /* room for the partners that meet the condition */
    uint64_t pairs_tested;
    size_t rows_seen;

    struct as_of as_of;

    /* For a full join, and for pairing off. Result n is a key, from whichever table has the row. */
    LIST(struct shared_key {
        size_t own;
        size_t other;
        const struct type *own_type;
        const struct type *other_type;
        const struct type *type;
    })
    shared_keys;
    bool *was_paired;
    struct pairing_off off;

    /* For a one-to-one join, which sees the rows twice. Result 0 is the doubt, unless a seed leaves
     * none. */
    struct column doubt;
    struct one_to_one pairing;
    bool has_all_rows;
};

static const struct option options[] = {
    {OPTION(struct partners, with, TABLE), .required = true,
     .help = "the other table: a named input or an earlier step"},
    {KEY_OPTION(struct partners, on, "on"), .help = "the key: columns, or values made from them"},
    PARTNER_OPTIONS,
    {OPTION(struct join, where, EXPRESSION), .of = "with",
     .help = "a condition on a pair, in which `other.NAME` is a column of the other table"},
    {OPTION(struct join, type, CHOICE),
     .choices = CHOICES("inner", "left", "anti", "semi", "zip", "cross", "full", "one-to-one",
                        "asof", "pair"),
     .fallback = "inner",
     .help = "`left` also keeps rows with no partner, `anti` keeps only those, `semi` keeps only "
             "the rest, `zip` pairs the rows by position, `cross` gives every pair, `full` is "
             "`left`, and then the other table's rows that had no partner, `one-to-one` lets no "
             "two rows share a partner, `asof` takes the last that is not past the row, and `pair` "
             "pairs rows off in order"},
    {OPTION(struct join, doubt, NAME), .fallback = "doubt",
     .help = "for `one-to-one`: the column that lists the partners which a row may still have"},
    {.name = "order_by",
     .type = OPTION_EXPRESSION,
     .names_column = true,
     .offset = offsetof(struct join, as_of.order_by),
     .help = "for `asof`: the date, time or number by which a row is past another"},
    {.name = "order_equals",
     .type = OPTION_NAME,
     .offset = offsetof(struct join, as_of.order_equals),
     .help = "the same in the other table, if it is not written the same"},
    {.name = "seed",
     .type = OPTION_INTEGER,
     .offset = offsetof(struct join, pairing.seed),
     .stated = offsetof(struct join, pairing.has_seed),
     .help = "for `one-to-one`: choose one way of pairing all the rows off, which is the same for "
             "the same seed"},
    {0},
};

static bool only_filters(const struct join *join) {
    return join->type == ANTI || join->type == SEMI;
}

static bool keeps_other_rows(const struct join *join) {
    return join->type == FULL || join->type == PAIR;
}

/* It looks no further than its first partner. */
static bool takes_one_partner(const struct join *join) {
    return only_filters(join) || join->type == AS_OF || join->type == PAIR;
}

static bool check_options(const struct join *join, struct error *error) {
    const struct partners *partners = &join->partners;
    bool has_rule = partners->on.parts.count || join->where;
    if (join->type == ZIP && has_rule)
        return FAIL(error, "a zip pairs rows by position, so it takes no on or where");
    if (join->type == CROSS && partners->on.parts.count)
        return FAIL(error, "a cross join pairs every row with every other, so it takes no on");
    if (join->type == AS_OF ? !join->as_of.order_by
                            : join->as_of.order_by || column_is_given(&join->as_of.order_equals))
        return FAIL(error, join->type == AS_OF ? "an asof join needs order_by"
                                               : "only an asof join takes order_by");
    if (join->type != ZIP && join->type != CROSS && join->type != AS_OF && !has_rule)
        return FAIL_HINT(error, "To pair every row with every other, write type: cross.",
                         "join needs a key in on, or a condition in where");
    if (join->pairing.has_seed && join->type != ONE_TO_ONE)
        return FAIL(error, "only a one-to-one join takes a seed");
    if (only_filters(join) && (partners->get.count || partners->into.count))
        return FAIL(error, "an anti or semi join brings no columns, so it takes no get or into");
    return true;
}

/* Where the other table's key is not brought, its rows would otherwise lose theirs. */
static bool bind_shared_keys(struct join *join, struct binding *binding) {
    const struct partners *partners = &join->partners;
    for (size_t part = 0; part < partners->on.parts.count; part++) {
        struct shared_key key;
        bool is_lost = expression_is_column(partners->on.parts.items[part], &key.own) && key.own &&
                       expression_is_column(partners->other_key.parts.items[part], &key.other);
        FOR_EACH (column, partners->get)
            is_lost = is_lost && column->at != key.other;
        if (!is_lost || binding->layout.items[key.own].source != FROM_ROW)
            continue;
        key.own_type = expression_field(partners->on.parts.items[part])->type;
        key.other_type = expression_field(partners->other_key.parts.items[part])->type;
        key.type = bind_merged(binding, key.own_type, key.other_type);
        *LIST_PUSH(binding->arena, join->shared_keys) = key;
        TRY(bind_carried(binding, binding->input->columns.names[key.own], key.type));
    }
    return true;
}

static bool join_bind(void *state, struct binding *binding) {
    struct join *join = state;
    struct partners *partners = &join->partners;
    TRY(check_options(join, binding->error) && partners_bind_keys(partners, binding));
    bind_drop_rule(binding, "it has %s partner in %.*s", join->type == ANTI ? "a" : "no",
                   TEXT_ARGS(partners->with.name));
    if (only_filters(join))
        return true;
    binding->is_divisible &= join->type != ONE_TO_ONE;
    TRY(join->type != AS_OF || as_of_bind(&join->as_of, partners, binding));
    if (join->type != ZIP && join->type != ONE_TO_ONE && join->type != AS_OF)
        bind_renumber(binding);
    TRY(partners_choose_columns(partners, binding));
    for (size_t i = 0; i < partners->get.count; i++)
        TRY(bind_other(binding, &partners->into.items[i], &partners->get.items[i]));
    if (join->type == ONE_TO_ONE)
        return join->pairing.has_seed || bind_result(binding, &join->doubt);
    return !keeps_other_rows(join) || bind_shared_keys(join, binding);
}

static bool refuse_pairs(struct context *context) {
    return FAIL_HINT(context->error, "Narrow the pairs down with a key in on.",
                     "the condition would be tried on more than the limit of %d pairs",
                     LIMIT_PAIRS_TESTED);
}

static bool join_start(void *state, struct context *context) {
    struct join *join = state;
    uint64_t others = join->partners.with.rows;
    if (join->where && !join->partners.on.parts.count && !takes_one_partner(join) && others &&
        context->rows > LIMIT_PAIRS_TESTED / others)
        return refuse_pairs(context);
    if (join->where || join->type == AS_OF)
        join->passed = ARENA_NEW(context->arena, uint32_t, table_rows(join->partners.with.table));
    if (keeps_other_rows(join))
        join->was_paired = ARENA_NEW(context->arena, bool, table_rows(join->partners.with.table));

    TRY(join->type == ZIP || partners_start(&join->partners, context));
    if (join->type == PAIR)
        pairing_off_start(&join->off, context, &join->partners.index, join->where);
    return join->type != AS_OF || as_of_start(&join->as_of, &join->partners, context);
}

/* `*has_failed` is set once the row's error is on record. */
static bool test_pair(struct join *join, struct context *context, uint32_t partner,
                      bool *has_failed, bool *passes) {
    enum truth truth;
    *passes = true;
    if (!join->where)
        return true;
    if (++join->pairs_tested > LIMIT_PAIRS_TESTED)
        return refuse_pairs(context);
    arena_reset(context->scratch);
    bool is_tested = expression_test_pair(context, join->where,
                                          table_row(join->partners.with.table, partner), &truth);
    *passes = is_tested && is_met(context, truth);
    TRY(is_tested || (*has_failed ? blank_again : blank_instead)(context));
    *has_failed |= !is_tested;
    return true;
}

/* An as-of join searches from the last. */
static bool keep_those_that_pass(struct join *join, struct context *context,
                                 struct positions *partners) {
    size_t count = 0;
    bool has_failed = false;
    for (size_t i = 0; i < partners->count && !(count && takes_one_partner(join)); i++) {
        uint32_t partner = partners->items[join->type == AS_OF ? partners->count - 1 - i : i];
        bool passes;
        TRY(test_pair(join, context, partner, &has_failed, &passes));
        if (passes)
            join->passed[count++] = partner;
    }
    *partners = (struct positions){join->passed, count};
    return true;
}

/* A pair that raises an error is tried again, so that each such row is on record. */
static bool pair_off(struct join *join, struct context *context, struct positions *partners) {
    uint32_t start = 0;
    uint32_t *reached = pairing_off_resume(&join->off, context, *partners, &start);
    bool has_failed = false;
    for (size_t i = pairing_off_next(&join->off, *partners, *reached); i < partners->count;
         i = pairing_off_next(&join->off, *partners, i + 1)) {
        bool passes;
        TRY(test_pair(join, context, partners->items[i], &has_failed, &passes));
        *reached = has_failed ? *reached : (uint32_t)i + 1;
        if (passes) {
            pairing_off_take(&join->off, *partners, i);
            *partners = (struct positions){partners->items + i, 1};
            return true;
        }
    }
    partners->count = 0;
    return true;
}

/* The rows of the other table that have a row's key. */
struct matching_rows {
    struct row_key key;
    struct positions rows;
};

static void *join_prepare(const void *state, struct context *context, struct row row) {
    const struct join *join = state;
    const struct row_index *index = &join->partners.index;
    if (join->type == ZIP)
        return NULL;
    struct matching_rows *found = ARENA_ROOM(context->scratch, struct matching_rows, 0);
    row_index_prefetch(context, index, &join->partners.on, row);
    if (!key_in(context, &join->partners.on, row, &found->key))
        return NULL;
    if (!found->key.is_known)
        report_row(context, ABOUT_GAP_KEY, row);
    found->rows = row_index_rows(index, row_index_find(index, found->key));
    if (found->key.is_known && !found->rows.count)
        check_lookalike(context, found->key.bytes, index->keys, join->partners.lookalikes);
    return join->type != AS_OF ||
                   as_of_narrow(&join->as_of, &join->partners, context, row, &found->rows)
               ? found
               : NULL;
}

static bool find_partners(struct join *join, struct context *context, struct row row,
                          struct positions *partners) {
    const struct matching_rows *found =
        prepared_for(context, row) ? prepared_for(context, row) : join_prepare(join, context, row);
    TRY(found);
    *partners = found->rows;
    if (join->type == PAIR)
        return pair_off(join, context, partners);
    return !(join->where || join->type == AS_OF) || keep_those_that_pass(join, context, partners);
}

static bool zip_row(struct join *join, struct context *context, struct row row) {
    const struct table *other = join->partners.with.table;
    size_t position = join->rows_seen++;
    if (position >= table_rows(other))
        return emit(context, row);
    note_origin(context, row_number(row), table_row(other, position));
    return emit_pair(context, row, table_row(other, position));
}

/* Partners in doubt are shown by the first column to be brought in which they are not all alike. */
static size_t telling_column(const struct partners *partners, struct positions possible) {
    const struct table *other = partners->with.table;
    FOR_EACH (column, partners->get)
        for (size_t i = 1; i < possible.count; i++)
            if (!text_equal(table_cell(other, possible.items[i], column->at),
                            table_cell(other, possible.items[0], column->at)))
                return column->at;
    return partners->get.count ? partners->get.items[0].at : 0;
}

static bool emit_if_sure(struct join *join, struct context *context, struct row row) {
    const struct partners *partners = &join->partners;
    struct positions possible;
    if (!one_to_one_has(&join->pairing, join->rows_seen, row))
        return true; /* on_error dropped it the first time */
    TRY(one_to_one_possible(&join->pairing, context, join->rows_seen++, &possible));
    struct buffer doubt = buffer_in(context->scratch);
    size_t column = telling_column(partners, possible);
    for (size_t i = 0; possible.count > 1 && i < possible.count; i++) {
        buffer_add_string(&doubt, i ? " or " : "");
        buffer_add(&doubt, table_cell(partners->with.table, possible.items[i], column));
    }
    if (!join->pairing.has_seed)
        context->results[0] = buffer_text(&doubt);
    if (possible.count != 1 && !join->pairing.has_seed)
        report_row(context, ABOUT_UNPAIRED, row);
    if (possible.count != 1)
        return emit(context, row);
    struct row other = table_row(partners->with.table, possible.items[0]);
    note_origin(context, row_number(row), other);
    return emit_pair(context, row, other);
}

static void give_shared_keys(const struct join *join, struct context *context, struct row row,
                             bool is_own) {
    struct text *result = context->results;
    FOR_EACH (key, join->shared_keys)
        *result++ = type_carry(context->scratch, is_own ? key->own_type : key->other_type,
                               key->type, row_cell(row, is_own ? key->own : key->other));
}

static bool join_scan(void *state, struct context *context, struct row row) {
    struct join *join = state;
    if (join->type == ZIP)
        return zip_row(join, context, row);
    if (join->has_all_rows)
        return emit_if_sure(join, context, row);
    struct positions partners;
    TRY(find_partners(join, context, row, &partners));
    if (join->type == ONE_TO_ONE)
        return one_to_one_add(&join->pairing, context, partners,
                              table_rows(join->partners.with.table));
    give_shared_keys(join, context, row, true);
    for (size_t i = 0; join->was_paired && i < partners.count; i++)
        join->was_paired[partners.items[i]] = true;
    if (!partners.count)
        return join->type == INNER || join->type == SEMI || join->type == CROSS
                   ? drop_row(context, row)
                   : emit(context, row);
    if (only_filters(join))
        return join->type == SEMI ? emit(context, row) : drop_row(context, row);
    if (join->type == AS_OF)
        note_origin(context, row_number(row),
                    table_row(join->partners.with.table, partners.items[0]));
    TRY(check_rows_from_one(context, row, partners.count));
    FOR_EACH (partner, partners)
        TRY(emit_pair(context, row, table_row(join->partners.with.table, *partner)));
    return true;
}

static bool join_finish(void *state, struct context *context) {
    struct join *join = state;
    if (join->type == ONE_TO_ONE && !join->has_all_rows) {
        size_t unknown = join->partners.index.unknown_rows;
        if (unknown && !join->pairing.has_seed)
            report(context, ABOUT_GAP_KEY,
                   "%.*s has %zu row%s with an unknown key, so a pair that seems sure may not be",
                   TEXT_ARGS(join->partners.with.name), unknown, plural(unknown));
        join->has_all_rows = true;
        return scan_again(context);
    }
    size_t others = table_rows(join->partners.with.table);
    if (join->type == ZIP && others != join->rows_seen)
        report(context, ABOUT_ZIP_LENGTH, "this table has %zu row%s, but %.*s has %zu",
               join->rows_seen, plural(join->rows_seen), TEXT_ARGS(join->partners.with.name),
               others);
    for (struct row other = table_row(join->partners.with.table, 0);
         join->was_paired && other.index < others; other.index++) {
        arena_reset(context->scratch);
        give_shared_keys(join, context, other, false);
        TRY(join->was_paired[other.index] || emit_pair(context, NO_ROW, other));
    }
    return true;
}

const struct stage stage_join = {
    .name = "join",
    .summary = "Pair each row with the rows that match it in another table.",
    .details =
        "Rows match when their keys are the same, and when `where` "
        "holds; give either or both. A key that has a type goes by its value, and any other by its "
        "text, so that `7` is not `007`. A blank key matches nothing. The result keeps the input's "
        "order, and a row with several partners is repeated for each, in theirs. A brought column "
        "whose name is taken gets `other_` before it. To join a table to itself, name the step "
        "before in `with`. It is quickest if the other table is the smaller. A `one-to-one` join "
        "gives a row the partner that it has in every way of pairing all the rows off; any other "
        "row stays, with blanks and a warning. With a `seed` it chooses one of those ways, in "
        "which the other table may have rows to spare; if there is none, it names rows that cannot "
        "all have a partner. An `asof` join gives each row the other table's "
        "last row, of the same key, whose `order_by` is not past its own, such as the exchange "
        "rate of its day. Neither table need be sorted, and a row with no such partner stays, with "
        "blanks. A `pair` join is for a reconciliation: each row in turn takes the first partner "
        "that is still free, and the rest of both tables are kept as in `full`.",
    OPTIONS_INTO(options, struct join),
    .example = {.step = "join: {with: other, on: length(answer), equals: blanks}",
                .input = "answer\nOTTER\nELK\nMOOSE\nBEAVER\n",
                .other = "blanks,circle\n3,1\n5,4\n",
                .output = "answer,blanks,circle\nOTTER,5,4\nELK,3,1\nMOOSE,5,4\n"},
    .bind = join_bind,
    .start = join_start,
    .prepare = join_prepare,
    .scan = join_scan,
    .part = partners_part,
    .finish = join_finish,
};
