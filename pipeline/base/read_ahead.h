/* Bytes that are made on a thread of their own, a little before they are wanted. */
#ifndef DECANT_BASE_READ_AHEAD_H
#define DECANT_BASE_READ_AHEAD_H

#include "pipeline/base/buffer.h"
#include "pipeline/base/error.h"

/* Appends `size` bytes; fewer only at the end, or before a failure. */
typedef bool byte_maker(void *maker, size_t size, struct buffer *into, struct error *error);

struct read_ahead;

/* `maker` is the thread's until read_ahead_stop. NULL if no thread can be had. */
struct read_ahead *read_ahead_start(byte_maker *make, void *maker);

/* Gives what `make` would have, and fails where it would. */
bool read_ahead_take(struct read_ahead *ahead, size_t size, struct buffer *into,
                     struct error *error);

/* Takes NULL too. What was made and not taken is lost. */
void read_ahead_stop(struct read_ahead *ahead);

#endif
