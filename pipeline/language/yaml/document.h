/* A YAML document as a tree in which every value is text and knows its place. */
#ifndef DECANT_YAML_DOCUMENT_H
#define DECANT_YAML_DOCUMENT_H

#include "pipeline/language/yaml/problems.h"

enum node_kind {
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP,
};

enum node_style {
    WRITTEN_PLAIN,
    WRITTEN_IN_SINGLE_QUOTES,
    WRITTEN_IN_DOUBLE_QUOTES,
    WRITTEN_AS_BLOCK,
};

struct node {
    enum node_kind kind;
    enum node_style style;
    struct place place;
    struct text text; /* with a NUL after it and none in it */

    /* A list has values; a map has a key for each, which is text and is not repeated. */
    LIST(const struct node *) keys, values;
    size_t weight; /* how many values it has, with aliases expanded */
    size_t height;

    /* For one that was read: offsets in its document. A comment after it is no part of it. */
    size_t start, end;
    size_t items_end; /* of its last value, or of its opening bracket if it has none */
    bool is_flow;     /* it is within [ ] or { }, or has them itself */

    /* For one that language/job/expansion.h has made. */
    uint64_t parameters; /* a bit for each of the job's that went into it */
    bool is_filled_in;   /* so its text is not what stands at its place */
    const char *folder;  /* of the included file that spelt its start; NULL for the job's */
};

struct node *node_new(struct arena *arena, enum node_kind kind, struct text text,
                      struct place place);

/* A text that was not read from anywhere. An empty one is not absent. */
struct node *node_text(struct arena *arena, struct text text);

/* Appends an entry to a map, or with no key a value to a list. */
void node_add(struct arena *arena, struct node *parent, const struct node *key,
              const struct node *value);

/* Reads `source` into `problems->arena`. NULL if it is not YAML; a repeated key is reported and
 * left out. */
const struct node *document_parse(struct text source, struct problems *problems);

/* The value under `key` in a map, or NULL. */
const struct node *node_get(const struct node *map, const char *key);

/* Whether nothing was written, as after "key:". */
static inline bool node_is_absent(const struct node *node) {
    return !node || (node->kind == NODE_TEXT && node->style == WRITTEN_PLAIN && !node->text.size);
}

/* The place of byte `offset` of a text, or of the whole text if escapes or lines hide it. */
struct place node_place_at(const struct node *node, size_t offset);

/* Line `number` of a document, counting from 1, without its end. */
struct text document_line(struct text source, size_t number);

/* The rest of its line from a place on. */
struct text document_from(struct text source, struct place place);

/* Writing text into a job.
 * UTF-8 `text` as a YAML value or key that reads back as exactly that, within braces too. It is
 * one line of printable characters, so it is also safe in a comment or on a terminal. */
const char *yaml_spelling(struct arena *arena, struct text text);

/* Any value, on one line. It reads back with the same meaning. */
const char *node_spelling(struct arena *arena, const struct node *node);

/* Plain words for the ways in which YAML surprises people.
 * What libyaml said. */
struct syntax_fault {
    const char *problem;
    const char *context; /* may be NULL */
    struct place place;
    struct place context_place;
    bool is_encoding;
};

void syntax_explain(struct text source, const struct syntax_fault *fault,
                    struct problems *problems);

/* Reports the first space that only looks like one, where YAML needs a real one. False if there is
 * such a one. */
bool syntax_check_spaces(struct text source, struct problems *problems);

/* Reports a text that is valid YAML but cannot be what was meant. False if reading must stop. */
bool syntax_check_text(const struct node *node, struct problems *problems);

#endif
