/* number: counts the rows off. */
#include "stages/tables/ranking.h"

enum ties {
    TIES_SAME,
    TIES_DENSE,
    TIES_APART,
    TIES_MEAN,
};

struct row_numbering {
    struct column into;
    struct ranking ranking;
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

static bool number_bind(void *state, struct binding *binding) {
    struct row_numbering *numbering = state;
    return ranking_bind(&numbering->ranking, binding) &&
           bind_result_as(binding, &numbering->into, type_computed(TYPE_NUMBER));
}

static struct number rows_before(struct rank rank, enum ties ties) {
    if (ties == TIES_MEAN)
        return number_ratio((int64_t)(rank.first + rank.last) - 2, 2);
    return number_of((int64_t)(ties == TIES_SAME    ? rank.first
                               : ties == TIES_DENSE ? rank.dense
                                                    : rank.place) -
                     1);
}

static bool number_scan(void *state, struct context *context, struct row row) {
    struct row_numbering *numbering = state;
    struct rank rank;
    TRY(ranking_scan(&numbering->ranking, context, row, &rank));
    struct number added =
        number_multiply(context->scratch, rows_before(rank, (enum ties)numbering->ties),
                        number_of(numbering->step));
    context->results[0] =
        rank.is_known
            ? number_format(context->scratch,
                            number_add(context->scratch, number_of(numbering->start), added))
            : TEXT("");
    return !rank.place || emit(context, row);
}

static bool number_part(const void *state, struct context *context, size_t input, struct row row,
                        struct text *key) {
    (void)input;
    return key_part(context, &((const struct row_numbering *)state)->ranking.by, row, key);
}

static bool number_finish(void *state, struct context *context) {
    return ranking_finish(&((struct row_numbering *)state)->ranking, context);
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
    .scan = number_scan,
    .part = number_part,
    .finish = number_finish,
};
