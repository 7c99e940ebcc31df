/* A private scratch folder of files that can be made again. Several processes may use one at once,
 * as long as they write by way of drafts. */
#ifndef DECANT_BASE_CACHE_H
#define DECANT_BASE_CACHE_H

#include "pipeline/base/feed.h"

/* The caller ends with folder_remove. */
bool cache_create(const char **cache, struct arena *arena, struct error *error);

/* Whether it has the file for a key. Either way `*path` is where that belongs. */
bool cache_find(const char *cache, struct arena *arena, struct digest key, const char **path);

/* As feed_open, for a file that may be in the cache. One that is there is only ever replaced whole,
 * and is not watched for changes, since each cache_find moves its stamp. */
bool cache_open(struct feed *feed, struct arena *arena, const char *cache, const char *path,
                struct error *error);

/* Removes the files that were found least lately, until the rest have at most `bytes`. */
void cache_trim(const char *cache, uint64_t bytes);

#endif
