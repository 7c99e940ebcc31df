/* The quick way through JSON Lines: one object on one line, walked with no state from the lines
 * before, and so on any thread. It gives up on whatever is not plainly sound. walk.h is the
 * reference for it, and the only one that reports faults. */
#ifndef DECANT_JSON_LINE_H
#define DECANT_JSON_LINE_H

#include "pipeline/data/formats/json/walk.h"

/* Set the members up to `has_decimal_comma`, and zero the rest. */
struct json_line {
    /* As that of a walk, but with no `error`. A value lasts until the next line is walked. */
    bool (*visit)(void *caller, struct text path, enum leaf leaf, struct text value,
                  struct error *error);
    void *caller;
    bool has_decimal_comma;

    struct buffer path;
    struct arena copies;
    const char *at;
};

/* Whether the line that starts there has only white space. It ends in LF. */
bool json_line_is_blank(const char *line);

/* Walks the line that starts at `*line`, and moves that to the next. It ends in LF, and has slack
 * after it. */
bool json_line_walk(struct json_line *walk, const char **line);

void json_line_free(struct json_line *walk);

#endif
