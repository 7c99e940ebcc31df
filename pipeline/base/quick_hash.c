/* A file of its own, since only here is xxHash compiled in: for a short key, a call into the
 * library costs as much as the hash. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "pipeline/base/digest.h"

uint64_t hash_quickly(struct text bytes) {
    return XXH3_64bits(bytes.data, bytes.size);
}

__attribute__((flatten)) void hash_each_quickly(const struct text *texts, size_t count,
                                                uint32_t *hashes) {
    for (size_t i = 0; i < count; i++)
        hashes[i] = (uint32_t)XXH3_64bits(texts[i].data, texts[i].size);
}
