/* Time zones, from the system's tzdata by way of the C library. Times and offsets are in seconds. A
 * zone lasts as long as the process, and many threads may use one at once. NULL stands for UTC. */
#ifndef DECANT_VALUE_ZONE_H
#define DECANT_VALUE_ZONE_H

#include "pipeline/base/arena.h"
#include "pipeline/base/platform/system.h"
#include "pipeline/base/text.h"

struct zone;

/* By a name such as Europe/Oslo. NULL if the system has none of that name. */
const struct zone *zone_named(struct text name);

/* One that is always so far ahead of UTC, which is less than a day. */
const struct zone *zone_of_offset(int offset);

/* What the rules are known by, for reuse: the version of tzdata, and a hash of one zone's file.
 * Each is empty if there is no such file. */
const char *zones_version(struct arena *arena);
const char *zone_version(struct arena *arena, struct text name);

struct zone_time zone_time_at(const struct zone *zone, int64_t utc);

/* The offsets at which the zone's clocks showed `local`, the earlier time first. There are none in
 * the hour that is skipped, and two in the one that comes again. */
size_t zone_offsets_at(const struct zone *zone, int64_t local, int offsets[2]);

/* The words for a local time that has `count` offsets, and not one. */
static inline const char *local_time_fault(size_t count) {
    return count ? "a local time that came twice, since the clocks went back"
                 : "a local time that never was, since the clocks went forward";
}

#endif
