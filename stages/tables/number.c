/* number: counts the rows off. */
#include "stages/tables/ranking.h"

enum ties {
    TIES_SAME,
    TIES_DENSE,
    TIES_APART,
    TIES_MEAN,
};

struct row_numbering {
    struct ranking ranking;
    struct column into;
    int ties;
    int64_t start;
    int64_t step;
};

static const struct option options[] = {
    {OPTION(struct row_numbering, into, NAME), .fallback = "number", .help = "the column to set"},
    RANKING_OPTIONS(struct row_numbering,
                    "rank the rows by this, written as for `sort`; they stay where they are"),
    {OPTION(struct row_numbering, ties, CHOICE),
     .choices = CHOICES("same", "dense", "apart", "mean"), .fallback = "same",
     .help = "with a tie for second, the ranks are 1 2 2 4, or 1 2 2 3, 1 2 3 4, or 1 2.5 2.5 4"},
    {OPTION(struct row_numbering, start, INTEGER), .fallback = "1", .help = "the first number"},
    {OPTION(struct row_numbering, step, INTEGER), .fallback = "1", .help = "what to add each time"},
    {0},
};

/* Twice the rank, which is whole even for a mean; or 0 if it is unknown. */
static uint64_t double_rank(const void *state, struct rank rank) {
    enum ties ties = (enum ties)((const struct row_numbering *)state)->ties;
    return !rank.is_known      ? 0
           : ties == TIES_MEAN ? rank.first + rank.last
                               : 2 * (ties == TIES_SAME    ? rank.first
                                      : ties == TIES_DENSE ? rank.dense
                                                           : rank.place);
}

static bool emit_numbered(const void *state, struct context *context, struct row row,
                          uint64_t grade) {
    const struct row_numbering *numbering = state;
    struct number before =
        grade % 2 ? number_ratio((int64_t)grade - 2, 2) : number_of((int64_t)grade / 2 - 1);
    struct number added = number_multiply(context->scratch, before, number_of(numbering->step));
    context->results[0] =
        grade ? number_format(context->scratch,
                              number_add(context->scratch, number_of(numbering->start), added))
              : TEXT("");
    return emit(context, row);
}

static bool number_bind(void *state, struct binding *binding) {
    struct row_numbering *numbering = state;
    numbering->ranking.needs_last = numbering->ties == TIES_MEAN;
    numbering->ranking.grade = double_rank;
    numbering->ranking.give = emit_numbered;
    return ranking_bind(&numbering->ranking, binding) &&
           bind_result_as(binding, &numbering->into, type_computed(TYPE_NUMBER));
}

const struct stage stage_number = {
    .name = "number",
    .summary = "Number the rows in their present order, or rank them.",
    .details = "`_row` stays with a row wherever it is sorted to. This gives its place now. A row "
               "with an unknown to rank by gets a blank.",
    OPTIONS_INTO(options, struct row_numbering),
    .example = {.step = "number: {into: n, by: team}",
                .input = "team\nred\nblue\nred\n",
                .output = "team,n\nred,1\nblue,1\nred,2\n"},
    .bind = number_bind,
    .by_key = &ranking_by_key,
};
