/* Changing a YAML document's text, with its comments, layout and line ends left as they are.
 * A comment within something that is replaced or removed stays, on a line of its own. */
#ifndef DECANT_YAML_EDITING_H
#define DECANT_YAML_EDITING_H

#include "pipeline/language/yaml/document.h"

/* Adds `key: value` to a map that was read from `source`, and gives the new text. It goes above
 * `before`, one of the map's keys, and the comments that lead up to that; or last, for NULL. A text
 * in place of the map becomes its first key. An alias can make one place stand for several, so read
 * the result back. */
struct text document_with_entry(struct arena *arena, struct text source, const struct node *map,
                                const struct node *before, const char *key, struct text value);

/* The way from the root to a value: a key for each map, and a place from 0 for each list. Zeroed,
 * it is the root. */
typedef text_list yaml_path;

yaml_path path_to_key(struct arena *arena, yaml_path parent, struct text key);
yaml_path path_to_item(struct arena *arena, yaml_path parent, size_t index);

struct document {
    struct arena *arena;
    struct text source;
    const struct node *root; /* as read from that, less any byte order mark */
};

/* NULL if there is nothing there. */
const struct node *document_at(const struct document *document, yaml_path path);

/* Each of these changes the document and reads it back. It leaves the document alone, and returns
 * false, unless just that change came of it: an alias can stand in the way. */

/* Rewrites no more than differs, and makes the maps on the way. NULL removes what is there. */
bool document_put(struct document *document, yaml_path path, const struct node *value);

/* Puts the values of `items`, which are maps, before the one at `index`. The list may be missing.
 */
bool document_insert(struct document *document, yaml_path list, size_t index,
                     const struct node *items);

/* Exchanges the item at `index` with the next. Each takes the comments above it along. */
bool document_swap(struct document *document, yaml_path list, size_t index);

#endif
