/* The doubt about keys that look the same and are not, such as "Oslo" and "Oslo ". */
#ifndef DECANT_STAGE_LOOKALIKES_H
#define DECANT_STAGE_LOOKALIKES_H

#include "pipeline/language/stage/context.h"

/* The parts of a key end in NULs, which a message cannot hold. */
struct text key_in_words(struct arena *arena, struct text key);

/* For when all of a step's keys are known: raises a doubt about two that only look the same. */
void check_lookalikes(struct context *context, const struct text_set *keys);

/* The same for a key and the different one before it. */
void check_neighbouring_key(struct context *context, struct text key, struct text neighbour);

/* Adds to `seen` how each of `keys` looks, where that is not how it is spelt. */
void add_lookalikes(struct context *context, const struct text_set *keys, struct text_set *seen);

/* For a key of `context->row` that is not among `keys`: raises a doubt if it looks like one that
 * is. */
bool check_lookalike(struct context *context, struct text key, const struct text_set *keys,
                     const struct text_set *seen);

#endif
