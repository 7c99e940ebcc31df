/* head: keeps the first rows, the last, the top ones by some order, or a sample. */
#include <inttypes.h>

#include "stages/tables/ranking.h"

struct head {
    struct ranking ranking;
    int64_t rows;
    int64_t skip;
    bool keep_ties;
    int64_t seed;
    bool has_seed;
};

static const struct option options[] = {
    {OPTION(struct head, rows, INTEGER), .least = 1, .most = INT64_MAX,
     .help = "how many to keep; without it, all that are not skipped"},
    {OPTION(struct head, skip, INTEGER), .least = 0, .most = INT64_MAX,
     .help = "how many to drop first"},
    {.name = "from_end",
     .type = OPTION_FLAG,
     .offset = offsetof(struct head, ranking.from_end),
     .help = "count from the bottom"},
    RANKING_OPTIONS(struct head, "count the rows in this order, written as for `sort`"),
    {OPTION(struct head, keep_ties, FLAG), .help = "also keep the rows that tie with a kept one"},
    {OPTION(struct head, seed, INTEGER), .stated = offsetof(struct head, has_seed),
     .help = "take a random sample, which is the same for the same seed"},
    {0},
};

static uint64_t is_kept(const void *state, struct rank rank) {
    const struct head *head = state;
    bool ties = head->keep_ties && rank.is_known;
    uint64_t skip = (uint64_t)head->skip;
    return (ties ? rank.last : rank.place) > skip &&
           (!head->rows || (ties ? rank.first : rank.place) <= skip + (uint64_t)head->rows);
}

static bool keep_or_drop(const void *state, struct context *context, struct row row,
                         uint64_t grade) {
    (void)state;
    return grade ? emit(context, row) : drop_row(context, row);
}

static bool bind_sample(struct head *head, struct binding *binding) {
    if (head->ranking.order.by.count)
        return FAIL(binding->error, "head takes either order_by or seed");
    struct sort_key *key = LIST_PUSH(binding->arena, head->ranking.order.by);
    key->manner.order = key->manner.by.as = CHOICE_UNSET;
    return bind_expression(
        binding, binding->input,
        text_of(arena_format(binding->arena, "random(" ROW_COLUMN ", %" PRId64 ")", head->seed)),
        NOWHERE, &key->column);
}

static bool head_bind(void *state, struct binding *binding) {
    struct head *head = state;
    const char *end = head->has_seed ? "sampled" : head->ranking.from_end ? "last" : "first";
    const char *scope =
        arena_format(binding->arena, "%s%s", head->ranking.by.parts.count ? " of its key" : "",
                     head->ranking.order.by.count ? " in that order" : "");
    head->ranking.needs_last = head->keep_ties && head->skip;
    head->ranking.places =
        head->rows && !head->keep_ties ? (uint64_t)head->skip + (uint64_t)head->rows : 0;
    head->ranking.grade = is_kept;
    head->ranking.give = keep_or_drop;
    TRY((!head->has_seed || bind_sample(head, binding)) && ranking_bind(&head->ranking, binding));
    if (!head->rows && !head->skip)
        return FAIL(binding->error, "head needs a number of rows to keep, or to skip");
    if (!head->rows)
        bind_drop_rule(binding, "it is among the %s %" PRId64 "%s", end, head->skip, scope);
    else if (!head->skip)
        bind_drop_rule(binding, "it is not among the %s %" PRId64 "%s", end, head->rows, scope);
    else
        bind_drop_rule(binding, "it is not among the %" PRId64 " next to the %s %" PRId64 "%s",
                       head->rows, end, head->skip, scope);
    return true;
}

const struct stage stage_head = {
    .name = "head",
    .summary = "Keep the first rows, the last, the top ones or a sample.",
    .details = "The rows keep their order. With `by`, it keeps that many for each key: the top "
               "three of each team are `head: {rows: 3, by: team, order_by: score, order: desc}`.",
    OPTIONS_INTO(options, struct head),
    .example = {.step = "head: 2", .input = "letter\nA\nB\nC\n", .output = "letter\nA\nB\n"},
    .bind = head_bind,
    .by_key = &ranking_by_key,
};
