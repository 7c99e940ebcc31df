#include "pipeline/base/memory.h"

#include "pipeline/base/files.h"
#include "pipeline/base/platform/system.h"

#include <gmp.h>
#include <stdio.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 * MIB
};

void memory_exhausted(void) {
    cleanup_now();
    fputs("error: out of memory\n  hint: Close other programs, or give a lower --memory.\n",
          stderr);
    _exit(2);
}

void *memory_checked(void *block) {
    if (!block)
        memory_exhausted();
    return block;
}

static size_t total_bytes(size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        memory_exhausted();
    return bytes ? bytes : 1;
}

void *memory_zeroed(size_t count, size_t size) {
    return memory_checked(calloc(1, total_bytes(count, size)));
}

void *memory_resize(void *block, size_t count, size_t size) {
    return memory_checked(realloc(block, total_bytes(count, size)));
}

void *memory_large(size_t count, size_t size) {
    size_t bytes = total_bytes(count, size);
    if (bytes < HUGE_PAGE)
        return memory_resize(NULL, bytes, 1);
    void *block = NULL;
    if (posix_memalign(&block, HUGE_PAGE, bytes) != 0)
        memory_exhausted();
    advise_huge_pages(block, bytes);
    return block;
}

static void *library_allocate(size_t size) {
    return memory_resize(NULL, size, 1);
}

static void *library_resize(void *block, size_t old_size, size_t size) {
    (void)old_size;
    return memory_resize(block, size, 1);
}

void memory_adopt_libraries(void) {
    mp_set_memory_functions(library_allocate, library_resize, NULL);
}
