/* The quickest way through CSV, for most of most files.
 *
 * A regular row is one line, has as many cells as the header, and has quotes only around whole
 * cells or doubled within them. It is not empty, and does not start as the header does. So there is
 * nothing to say of it, and it can be read on any thread once its number is known.
 *
 * That takes two steps, neither of which looks at a cell. Cutting works on the marks of 64 bytes at
 * a time, and counts the regular rows at the start of a text:
 *
 *   text     7,"a,b",x\n
 *   quotes     ^   ^
 *   within     ^^^^         each bit that has an odd number of quotes at or before it
 *   ends      ^     ^ ^     delimiters and line ends that are not within
 *   needs        ^          what makes a saved table put a cell in quotes
 *
 * Copying then moves each line whole, and makes its ends the bounds of its cells. Only if the file
 * has quotes where a saved table has none, or the other way round, does it go cell by cell. */
#ifndef DECANT_CSV_REGULAR_H
#define DECANT_CSV_REGULAR_H

#include "pipeline/data/table/batch.h"

struct regular_form {
    char delimiter;
    size_t width;
    struct text first_name; /* in the header; data is NULL if there is none */
};

struct regular_cut {
    size_t rows;
    size_t size;
    bool is_stopped; /* by a row that is not regular, and not by the end of the text */
    bool needs_respelling;
};

/* `text` starts a row, and has slack after it. `room` gets what regular_copy needs. Both are only
 * for where marks_are_quick. */
struct regular_cut regular_cut(const struct regular_form *form, struct text text,
                               struct buffer *room);

/* That of the last cut with `room`. */
size_t regular_size(const struct buffer *room);

/* Appends the rows of the last cut with `room`, which get the `_row`s from `number` on. */
void regular_copy(const struct regular_form *form, const char *text, const struct buffer *room,
                  uint64_t number, struct batch *batch);

#endif
