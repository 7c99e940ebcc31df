/* Checks YAML against a table of options, and stores the values. */
#ifndef DECANT_OPTIONS_READER_H
#define DECANT_OPTIONS_READER_H

#include "pipeline/base/digest.h"
#include "pipeline/base/json_tree.h"
#include "pipeline/language/options/values.h"
#include "pipeline/language/stage/binding.h"

struct option_reader {
    struct arena *arena; /* for the values */
    struct problems *problems;
    const char *owner; /* the stage's name, or what else has these options */

    /* The rest serves options that name columns, tables or files. */
    struct binding *binding;
    const char *folder;
    size_t memory; /* for what a stage makes of a file; 0 for any amount */
    /* Sets the table's shape, or explains why the name is no table's. */
    bool (*find_table)(void *caller, struct second_table *table, struct error *error);
    void *caller;
    /* expr/compile.h has it. An expression's calls have options in their turn. */
    const struct expression *(*compile)(struct option_reader *reader, const struct option *option,
                                        const struct node *node, const struct shape *other);
    bool is_at_default; /* reading one that the job does not give, and so no column's name */
    LIST(const struct expression *) formulas; /* for each of `results`; any may be NULL */
    text_list results; /* the names that an option with `sets_results` has given so far */

    /* What was met. */
    string_list files;
    LIST(struct digest) file_digests;
    struct place program; /* nowhere if no option names one */
    bool is_incomplete;   /* some option has no usable value */
};

/* Fills `state` from `node`, which may be absent, and reports every mistake. Returns the options
 * that were given in one form, whatever their order and layout. */
struct json *options_read(struct option_reader *reader, const struct option *options,
                          const struct node *node, struct place place, void *state);

/* The options as a map by their names, whatever shorthand `node` has. It may be absent. */
const struct node *options_in_full(struct arena *arena, const struct option *options,
                                   const struct node *node);

/* The other way: the first option's value alone, where that says the same. */
const struct node *options_in_brief(struct arena *arena, const struct option *options,
                                    const struct node *full);

/* With a string for each text. */
struct json *node_as_json(struct arena *arena, const struct node *node);

/* A value or a list of them as a list, with any patterns for the columns of `shape` expanded. That
 * may be NULL. Where an expression may stand, as a*b is one, it comes first. */
const struct node *option_as_list(struct option_reader *reader, const struct option *option,
                                  const struct shape *shape, const struct node *node);

#endif
