/* For editing.c: where a value's text lies, and putting other text there. Each function gives the
 * new source, in `arena`. The nodes were read from `source`, less any byte order mark. An alias has
 * the place of its anchor, so the result may be nonsense, but is always safe to read. */
#ifndef DECANT_YAML_SPLICING_H
#define DECANT_YAML_SPLICING_H

#include "pipeline/language/yaml/document.h"

/* As document_with_entry, for a value that has been spelt. */
struct text splice_entry(struct arena *arena, struct text source, const struct node *map,
                         const struct node *before, struct text key, const char *value);

/* These two are for the value at `index` of a map or a list. */
struct text splice_value(struct arena *arena, struct text source, const struct node *parent,
                         size_t index, const char *value);
struct text splice_out(struct arena *arena, struct text source, const struct node *parent,
                       size_t index);

/* Into the list under `key`, which may be missing. */
struct text splice_items(struct arena *arena, struct text source, const struct node *map,
                         struct text key, size_t index, const struct node *items);

struct text splice_swap(struct arena *arena, struct text source, const struct node *list,
                        size_t index);

#endif
