/* A step's `types` and `spellings` in run.json. docs/run-folder.md has their form. */
#ifndef DECANT_RUNS_SAVED_TYPES_H
#define DECANT_RUNS_SAVED_TYPES_H

#include "pipeline/base/json_tree.h"
#include "pipeline/data/table/columns.h"

void types_save(struct json_writer *json, struct columns columns);

/* For the `count` columns of a step's object. NULL if it was saved without types. */
const struct type *const *types_load(struct arena *arena, const struct json *step, size_t count);

#endif
