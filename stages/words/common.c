/* common: the letters that two texts share. */
#include "stages/shared/subsequences.h"

enum sharing {
    SHARED_ANYWHERE,
    SHARED_ALIGNED,
    SHARED_RUN,
};

enum {
    MOST_PAIRS = 25000000 /* of letters, that the search for a run may compare */
};

struct common {
    struct pair_options pair;
    int how;
};

static const struct option options[] = {
    CELL_OPTIONS("the text whose letters are given"),
    WITH_OPTION("the other text"),
    {OPTION(struct common, how, CHOICE), .choices = CHOICES("anywhere", "aligned", "run"),
     .fallback = "anywhere",
     .help = "shared in any order, at the same position, or as the longest unbroken run"},
    PLACE_REPORT_OPTION,
    UNIT_OPTION(struct pair_options, "letter", "what to compare"),
    {0},
};

static place_list aligned_places(struct context *context, struct spelling a, struct spelling b) {
    place_list places = {0};
    for (size_t i = 0; i < a.count && i < b.count; i++)
        if (keys_match(a.keys[i], b.keys[i]))
            *LIST_PUSH(context->scratch, places) = i;
    return places;
}

static bool longest_run(struct context *context, struct spelling a, struct spelling b,
                        place_list *places) {
    if (a.count && b.count > MOST_PAIRS / a.count)
        return FAIL_HINT(context->error, "Cut the texts shorter with slice.",
                         "too long to search for a shared run: %zu times %zu is over %d", a.count,
                         b.count, MOST_PAIRS);
    /* For each j, the length of the run that ends at the current unit of a and unit j of b. */
    size_t *lengths = ARENA_NEW(context->scratch, size_t, b.count + 1);
    size_t longest = 0;
    size_t end = 0;
    for (size_t i = 0; i < a.count; i++)
        for (size_t j = b.count; j > 0; j--) {
            lengths[j] = keys_match(a.keys[i], b.keys[j - 1]) ? lengths[j - 1] + 1 : 0;
            if (lengths[j] > longest) {
                longest = lengths[j];
                end = i + 1;
            }
        }
    for (size_t i = end - longest; i < end; i++)
        *LIST_PUSH(context->scratch, *places) = i;
    return true;
}

static bool common_cell(const void *state, struct context *context, struct text cell,
                        struct text *result) {
    const struct common *common = state;
    struct spelling other;
    bool is_known;
    TRY(spelling_of_option(context, common->pair.unit, common->pair.with, &other, &is_known));
    if (!is_known)
        return true;
    struct spelling own = spelling_of(context, common->pair.unit, cell);
    spelling_note_unknowns(context, own, other);
    place_list places = {0};
    if (common->how == SHARED_RUN)
        TRY(longest_run(context, own, other, &places));
    else if (common->how == SHARED_ALIGNED)
        places = aligned_places(context, own, other);
    else
        places = places_in_any_order(context, own, other, false);
    *result = places_report(context, own, common->pair.unit, places, common->pair.get);
    return true;
}

const struct stage stage_common = {
    .name = "common",
    .summary = "Find the letters that two words share.",
    .details = "Case and accents are ignored. A letter is given as often as both words have it, in "
               "the order of `column`. Of two longest runs, the first is given. A `?` matches "
               "nothing, and draws a warning. For the letters shared by many rows, use `group`.",
    OPTIONS_INTO(options, struct common),
    .example = {.step = "common: {column: a, with: b, into: shared}",
                .input = "a,b\nNORTH,WEST\nLEMON,lime\n",
                .output = "a,b,shared\nNORTH,WEST,T\nLEMON,lime,LEM\n"},
    .cell = common_cell,
};
