/* The one place where allocations are checked.
 *
 * No call here returns NULL. When the system has no memory left, the process removes its
 * temporary files, says so and exits with status 2. GMP allows no other way out, and a run is
 * built so that stopping at any point loses nothing. */
#ifndef DECANT_BASE_MEMORY_H
#define DECANT_BASE_MEMORY_H

#include "pipeline/base/limits.h"

#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* `SCOPED(arena) scratch = {0};` declares a struct that arena_free is called on when its block is
 * left, by whatever way. */
#define SCOPED(type) __attribute__((cleanup(type##_free))) struct type

/* Room for `count` items of `size` bytes, zeroed. The caller frees it with free(). */
void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));

/* Like realloc, for `count` items of `size` bytes. `block` may be NULL. */
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

/* A block of many megabytes that will be filled at once; not zeroed. Free it with free(). */
void *memory_large(size_t count, size_t size) __attribute__((returns_nonnull));

/* Returns what a library allocated, unless that is NULL. */
void *memory_checked(void *block) __attribute__((returns_nonnull));

_Noreturn void memory_exhausted(void);

/* Routes the allocations of GMP through the checks above. */
void memory_adopt_libraries(void);

#endif
