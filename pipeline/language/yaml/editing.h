/* Adding to a YAML document's text, with its comments, layout and line ends left as they are.
 *
 * The nodes must have been read from `source`, less any byte order mark. Each function gives the
 * new text, in `arena`. An alias can make one place stand for several, so read the result back. */
#ifndef DECANT_YAML_EDITING_H
#define DECANT_YAML_EDITING_H

#include "pipeline/language/yaml/document.h"

/* Adds `key: value` to a map. It goes above `before`, one of the map's keys, and the comments that
 * lead up to that; or last, for NULL. A text in place of the map becomes its first key. */
struct text document_with_entry(struct arena *arena, struct text source, const struct node *map,
                                const struct node *before, const char *key, struct text value);

/* Appends the values of `items`, which are maps, to the list under `key`. That may be missing. */
struct text document_with_items(struct arena *arena, struct text source, const struct node *map,
                                const char *key, const struct node *items);

#endif
