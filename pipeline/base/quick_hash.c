/* A file of its own, since only here is xxHash compiled in: for a short key, a call into the
 * library costs as much as the hash. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "pipeline/base/digest.h"

uint64_t hash_quickly(struct text bytes) {
    return XXH3_64bits(bytes.data, bytes.size);
}
