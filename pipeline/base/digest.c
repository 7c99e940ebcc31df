#include "pipeline/base/digest.h"

#include "pipeline/base/buffer.h"
#include "pipeline/base/platform/xxh3.h"

#include <stdio.h>

static struct digest in_hexadecimal(XXH128_hash_t hash) {
    struct digest digest;
    snprintf(digest.hex, sizeof digest.hex, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    return digest;
}

struct hasher *hasher_new(void) {
    XXH3_state_t *state = memory_checked(XXH3_createState());
    XXH3_128bits_reset(state);
    return (struct hasher *)state;
}

void hasher_add(struct hasher *hasher, struct text bytes) {
    XXH3_128bits_update((XXH3_state_t *)hasher, bytes.data, bytes.size);
}

struct digest hasher_digest(const struct hasher *hasher) {
    return in_hexadecimal(XXH3_128bits_digest((const XXH3_state_t *)hasher));
}

void hasher_free(struct hasher *hasher) {
    XXH3_freeState((XXH3_state_t *)hasher);
}

struct digest digest_of(struct text bytes) {
    return in_hexadecimal(XXH3_128bits(bytes.data, bytes.size));
}

struct digest digest_of_all(const char *const *values, size_t count) {
    SCOPED(buffer) all = {0};
    for (size_t i = 0; i < count; i++)
        buffer_format(&all, "%zu:%s", strlen(values[i]), values[i]);
    return digest_of(buffer_text(&all));
}
