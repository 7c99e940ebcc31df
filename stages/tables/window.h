/* A total over the last few rows of a key: a moving window.
 *
 * The window keeps those rows' terms in a ring. There are three ways from there to a total:
 *
 *   - A sum, and what is made of sums, takes out the term that leaves. That is exact.
 *   - The least, and any other that is one of the terms, keeps a queue of those that may yet be
 *     chosen. For the least of the last three of 4, 6, 5, 7 it holds {4}, {4 6}, {4 5} and {5 7}.
 *   - Any other total is made anew for each row, in time that grows with the window. */
#ifndef DECANT_TABLES_WINDOW_H
#define DECANT_TABLES_WINDOW_H

#include "stages/tables/total.h"

/* It starts zeroed, and what it points to is in `context->arena`. */
struct moving_window {
    struct total total;
    struct window_slot *slots;
    uint64_t rows;
    uint64_t queue_start, queue_end;
    uint64_t unknown_until; /* the last count of rows at which an unknown is still within it */
};

/* Moves on by a row, and gives the total of the last `size`. A term that `is_skipped` takes up its
 * place and adds nothing. The text lasts as that of total_text does. */
bool window_move(struct context *context, struct moving_window *window, uint64_t size,
                 const struct total_rule *rule, const struct contribution *term, bool is_skipped,
                 struct text *total);

#endif
