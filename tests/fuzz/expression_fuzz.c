/* Any text that a job could hold is compiled and evaluated. The result, or the error, is UTF-8. */
#include "tests/support/one_row.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct text source = {(const char *)data, size};
    if (!size || !utf8_is_valid(source) || memchr(data, '\0', size))
        return 0;
    struct arena arena = {0};
    if (!utf8_is_valid(evaluate_on_one_row(&arena, source)))
        abort();
    arena_free(&arena);
    return 0;
}
