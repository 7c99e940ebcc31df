/* changed: the letters at which two texts of one length differ. */
#include "stages/shared/subsequences.h"

static const struct option options[] = {
    CELL_OPTIONS("the text whose letters are given"),
    WITH_OPTION("the other text, of the same length"),
    PLACE_REPORT_OPTION,
    UNIT_OPTION(struct pair_options, "letter", "what to compare"),
    {0},
};

static bool changed_cell(const void *state, struct context *context, struct text cell,
                         struct text *result) {
    const struct pair_options *changed = state;
    struct spelling other;
    bool is_known;
    TRY(spelling_of_option(context, changed->unit, changed->with, &other, &is_known));
    if (!is_known)
        return true;
    struct spelling own = spelling_of(context, changed->unit, cell);
    if (own.count != other.count)
        return FAIL_HINT(context->error,
                         "For letters that were added, use subtract. In a condition, compare the "
                         "lengths first.",
                         "has %zu %s%s, but the text to compare it with has %zu", own.count,
                         unit_name(changed->unit), plural(own.count), other.count);
    spelling_note_unknowns(context, own, other);
    place_list places = {0};
    for (size_t i = 0; i < own.count; i++)
        if (own.keys[i].data && other.keys[i].data && !text_equal(own.keys[i], other.keys[i]))
            *LIST_PUSH(context->scratch, places) = i;
    *result = places_report(context, own, changed->unit, places, changed->get);
    return true;
}

const struct stage stage_changed = {
    .name = "changed",
    .summary = "Find the letters that differ from another word's, place by place.",
    .details = "Case and accents are ignored. A place where either word has a `?` is passed over, "
               "with a warning. If the letters were also shuffled, use `subtract`.",
    OPTIONS_INTO(options, struct pair_options),
    .example = {.step = "changed: {column: new, with: old, into: letter}",
                .input = "old,new\nIRAN,IRON\nlime,LIKE\n",
                .output = "old,new,letter\nIRAN,IRON,O\nlime,LIKE,K\n"},
    .cell = changed_cell,
};
