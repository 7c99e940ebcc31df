/* The records of a JSON file, each flattened into paths and values. YAJL parses, and gives every
 * number as it was typed. docs/formats.md states the rule. */
#ifndef DECANT_JSON_WALK_H
#define DECANT_JSON_WALK_H

#include "pipeline/base/limits.h"
#include "pipeline/data/formats/decoder.h"
#include "pipeline/data/formats/read_options.h"

enum leaf {
    LEAF_STRING,
    LEAF_NUMBER,
    LEAF_TRUTH,
    LEAF_NOTHING, /* null, [] or {} */
    LEAF_BRANCH,  /* after the paths that lie within it */
};

struct nesting {
    size_t path_size;
    size_t items;
    bool is_array;
    bool holds_records;
};

/* Set the members up to `caller`, and call json_walk_open. A function that fails has set the error.
 */
struct json_walk {
    bool is_lines; /* so a value at the top is a record, even if it is an array */
    bool (*visit)(void *caller, struct text path, enum leaf leaf, struct text value,
                  struct error *error);
    bool (*end_record)(void *caller, size_t line, struct error *error);
    void *caller;

    bool has_ended;
    bool has_found_path;
    size_t line_without_path; /* where the first value at the top that lacks it ends; or 0 */
    struct buffer first_list; /* the path of the first array of objects within a record */
    struct decoder decoder;

    struct yajl_handle_t *parser;
    struct error *error;
    struct buffer window;
    struct text slice;   /* of the window, that the parser is working on */
    size_t used;         /* of the window */
    size_t checked;      /* of the window, for half characters */
    size_t counted;      /* of the slice, for `line` */
    size_t silent_bytes; /* since the last value */
    size_t line;
    bool has_decimal_comma;
    struct arena number; /* for one that is spelt with it */

    struct buffer wanted; /* the path to the records; like `path`, with a dot before each part */
    bool value_has_path;  /* of the one at the top */
    struct buffer path;
    struct nesting levels[LIMIT_NESTING];
    size_t depth;
    bool is_in_record;
    size_t record_depth;
    size_t record_path_size;
    size_t record_line;
    size_t record_bytes;
};

/* Call json_walk_free whether or not this succeeds. The walk must stay where it is. */
bool json_walk_open(struct json_walk *walk, const struct feed *feed,
                    const struct read_options *options, struct error *error);

/* Goes on by about `bytes`. An error names the file and the line, unless the feed's name is empty.
 */
bool json_walk_on(struct json_walk *walk, size_t bytes, struct error *error);

void json_walk_free(struct json_walk *walk);

/* A number's point is a decimal point, so it takes the job's mark: 1.125 must not become a
 * thousand. */
struct text json_number_with_comma(struct arena *arena, struct text number);

#endif
