/* The paths that a JSON file's records have, which become its columns. */
#ifndef DECANT_JSON_PATHS_H
#define DECANT_JSON_PATHS_H

#include "pipeline/base/text_set.h"
#include "pipeline/data/formats/json/walk.h"

/* Start with a zeroed one. */
struct json_paths {
    struct text_set paths; /* in the order in which they first came */
    LIST(struct path_use {
        uint64_t last_record; /* counting from 1 */
        uint64_t first_piece; /* of the file, where threads share that out */
        bool has_value;
        bool has_branch;
        bool has_null;
        bool has_empty_string;
        unsigned classes; /* of its values */
        size_t column;    /* among the cells of a row, or NO_COLUMN */
    })
    uses;
    uint64_t records;
    uint64_t piece;
    size_t expected;
    struct arena arena;
};

/* A walk's `visit` and `end_record`. */
bool json_paths_add(void *paths, struct text path, enum leaf leaf, struct text value,
                    struct error *error);
bool json_paths_count(void *paths, size_t line, struct error *error);

/* Most records have their keys in one order, so `*expected` is tried first, and is then moved on.
 */
static inline size_t json_paths_find(const struct json_paths *all, struct text path,
                                     size_t *expected) {
    size_t at = *expected < all->paths.count ? *expected : 0;
    at = all->paths.count && key_equal(all->paths.keys[at], path)
             ? at
             : text_set_find(&all->paths, path);
    *expected = at + 1;
    return at;
}

/* Gives each path that needs one its `column`. There is no `_row` among them. */
struct columns json_paths_columns(struct json_paths *all, struct arena *arena,
                                  bool has_decimal_comma);

void json_paths_free(struct json_paths *all);

/* ---- JSON Lines, by the quick way ---- */

/* Gives a file a piece at a time, each of whole lines. Start with a zeroed one, and open its
 * decoder. */
struct line_cutter {
    struct decoder decoder;
    struct buffer rest;
};

/* Puts about `bytes` in place of `piece`, or nothing at the end. It fails at a fault in the text,
 * or a line much past `longest`. A survey has ruled those out, so its words are for a file that has
 * changed since. */
bool line_cutter_next(struct line_cutter *cutter, size_t bytes, size_t longest,
                      struct buffer *piece, struct error *error);
void line_cutter_free(struct line_cutter *cutter);

/* Finds the paths on every core. False, and with none found, unless every line can take the quick
 * way. */
bool json_paths_of_lines(struct json_paths *all, const struct feed *feed,
                         const struct read_options *options);

#endif
