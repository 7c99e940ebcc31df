/* chain: follows links from row to row. */
#include "stages/tables/row_index.h"

#define DEAD_END UINT32_MAX

enum {
    CHAIN_NUMBER,
    CHAIN_STEP,
    CHAIN_RESULTS,
};

struct chain {
    struct key key;
    struct key link;
    const struct expression *start;
    bool reverse;
    column_list into;
    struct column cycle;

    const struct table *table;
    struct row_index index;
    struct text_set *lookalikes; /* of its keys */
    uint32_t *next;              /* by row: the one that it links to, or DEAD_END */
    bool *is_start;
    uint32_t *last_chain; /* by row: the newest chain that has visited it, or 0 */
    uint32_t *path;
    uint32_t chains;
};

static const struct option options[] = {
    {KEY_OPTION(struct chain, key, "by"), .required = true,
     .help = "the key, which identifies a row"},
    {KEY_OPTION(struct chain, link, "link"), .required = true,
     .help = "the key of the row that comes next"},
    {IGNORE_OPTION(struct chain, key)},
    {OPTION(struct chain, start, EXPRESSION),
     .help = "a condition: a chain starts at each row that meets it"},
    {OPTION(struct chain, reverse, FLAG), .help = "give each chain from its end to its start"},
    {OPTION(struct chain, into, NAME), .many = true, .fallback = "chain step",
     .help = "columns for the number of the chain, and of the row within it"},
    {OPTION(struct chain, cycle, NAME), .help = "a column for whether the chain ends in a cycle"},
    {0},
};

static bool chain_bind(void *state, struct binding *binding) {
    struct chain *chain = state;
    if (chain->key.parts.count != chain->link.parts.count)
        return FAIL(binding->error, "the key has %zu part%s, but link has %zu",
                    chain->key.parts.count, plural(chain->key.parts.count),
                    chain->link.parts.count);
    chain->link.ignore = chain->key.ignore;
    bind_renumber(binding);
    bind_drop_rule(binding, "no chain reaches it");
    return keys_bind_pair(binding, &chain->key, &chain->link) &&
           bind_results_as(binding, chain->into, CHAIN_RESULTS, "for the chain and the step",
                           type_computed(TYPE_NUMBER)) &&
           bind_result_as(binding, &chain->cycle, type_computed(TYPE_BOOLEAN));
}

static bool is_dropped(const struct chain *chain, size_t row) {
    return chain->index.key_of_row[row] == DROPPED_ROW;
}

static bool read_row(struct chain *chain, struct context *context, struct row row) {
    struct row_key link;
    TRY(key_in(context, &chain->link, row, &link));
    enum truth truth;
    if (chain->start && expression_test(context, chain->start, &truth))
        chain->is_start[row.index] = is_met(context, truth);
    else if (chain->start)
        TRY(blank_instead(context));
    struct positions targets = row_index_rows(&chain->index, row_index_find(&chain->index, link));
    if (link.is_known && !targets.count)
        check_lookalike(context, link.bytes, chain->index.keys, chain->lookalikes);
    if (targets.count == 1)
        chain->next[row.index] = targets.items[0];
    if (targets.count < 2)
        return true;
    error_set(context->error,
              "the chain forks: rows %" PRIu64 " and %" PRIu64 " both have the key it links to",
              row_number(table_row(chain->table, targets.items[0])),
              row_number(table_row(chain->table, targets.items[1])));
    return blame_row(context, row) || blank_instead(context);
}

static bool read_rows(struct chain *chain, struct context *context) {
    size_t rows = table_rows(chain->table);
    for (size_t row = 0; row < rows; row++) {
        arena_reset(context->scratch);
        chain->next[row] = DEAD_END;
        if (!is_dropped(chain, row) && !read_row(chain, context, table_row(chain->table, row))) {
            TRY(drop_instead(context));
            chain->index.key_of_row[row] = DROPPED_ROW;
        }
        chain->is_start[row] |= !chain->start;
    }
    for (size_t row = 0; !chain->start && row < rows; row++)
        if (chain->next[row] != DEAD_END)
            chain->is_start[chain->next[row]] = false;
    return true;
}

static bool follow(struct chain *chain, struct context *context, uint32_t start) {
    uint32_t number = ++chain->chains;
    uint32_t row = start;
    size_t length = 0;
    while (row != DEAD_END && !is_dropped(chain, row) && chain->last_chain[row] != number) {
        chain->last_chain[row] = number;
        chain->path[length++] = row;
        row = chain->next[row];
    }
    bool is_cycle = row != DEAD_END && !is_dropped(chain, row);
    TRY(check_rows_from_one(context, table_row(chain->table, start), length));
    for (size_t step = 0; step < length; step++) {
        arena_reset(context->scratch);
        context->results[CHAIN_NUMBER] = count_text(context, number);
        context->results[CHAIN_STEP] = count_text(context, step + 1);
        if (column_is_given(&chain->cycle))
            context->results[CHAIN_RESULTS] = is_cycle ? TEXT("true") : TEXT("false");
        if (!chain->start && (is_cycle || length < table_rows(chain->table)))
            note_loose(context, next_row_number(context), number, is_cycle);
        size_t place = chain->reverse ? length - 1 - step : step;
        TRY(emit(context, table_row(chain->table, chain->path[place])));
    }
    return true;
}

static bool prepare(struct chain *chain, struct context *context, const struct table *table) {
    size_t rows = table_rows(table);
    chain->table = table;
    TRY(row_index_build(&chain->index, context, table, &chain->key));
    TRY(check_memory(context, rows * (3 * sizeof(uint32_t) + sizeof(bool))));
    chain->lookalikes = text_set_in(context->arena);
    add_lookalikes(context, chain->index.keys, chain->lookalikes);
    chain->next = ARENA_NEW(context->arena, uint32_t, rows);
    chain->is_start = ARENA_NEW(context->arena, bool, rows);
    chain->last_chain = ARENA_NEW(context->arena, uint32_t, rows);
    chain->path = ARENA_NEW(context->arena, uint32_t, rows);
    return read_rows(chain, context);
}

static bool chain_table(void *state, struct context *context, const struct table *table) {
    struct chain *chain = state;
    TRY(prepare(chain, context, table));
    for (uint32_t row = 0; row < table_rows(table); row++)
        if (chain->is_start[row] && !is_dropped(chain, row))
            TRY(follow(chain, context, row));

    /* Without a condition, the rows that are left lie on cycles. */
    for (uint32_t row = 0; row < table_rows(table); row++)
        if (!chain->last_chain[row] && !is_dropped(chain, row))
            TRY(chain->start ? drop_row(context, table_row(table, row))
                             : follow(chain, context, row));
    if (chain->start && !chain->chains && table_rows(table))
        report(context, ABOUT_NOTHING_FOUND,
               "no row meets the condition in start, so there is no chain");
    return true;
}

const struct stage stage_chain = {
    .name = "chain",
    .summary = "Follow links from row to row, and give the rows in that order.",
    .details =
        "A chain stops at a link that is unknown or that no row has as its key, or before it "
        "would repeat a row. Without `start`, one starts at each row that nothing links to, "
        "and then at the first row of each cycle that is left. A row on several chains "
        "appears in each. A link to a key that two rows have is an error.",
    OPTIONS_INTO(options, struct chain),
    .example = {.step = "chain: {by: word, link: then}",
                .input = "word,then\nTWO,THREE\nTHREE,END\nONE,TWO\n",
                .output = "word,then,chain,step\nONE,TWO,1,1\nTWO,THREE,1,2\nTHREE,END,1,3\n"},
    .bind = chain_bind,
    .table = chain_table,
};
