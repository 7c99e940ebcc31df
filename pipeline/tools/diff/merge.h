/* Merging two texts that were both made from a third, line by line. */
#ifndef DECANT_DIFF_MERGE_H
#define DECANT_DIFF_MERGE_H

#include "pipeline/base/arena.h"

struct merge {
    struct text text;
    size_t clashes; /* places that both changed, in different ways */
};

/* Where they clash, `mine` holds, and the lines of `theirs` stand above it with `lead` after their
 * indent. So no line of either is lost, unless the other removed it. */
struct merge texts_merge(struct arena *arena, struct text base, struct text mine,
                         struct text theirs, const char *lead);

#endif
