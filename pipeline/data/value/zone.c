#include "pipeline/data/value/zone.h"

#include "pipeline/base/feed.h"
#include "pipeline/base/files.h"
#include "pipeline/base/limits.h"
#include "pipeline/base/memory.h"
#include "pipeline/base/text_set.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/value/quantity.h"

#include <pthread.h>
#include <stdio.h>

enum {
    DAYS_REMEMBERED = 1024
};

struct zone {
    char **environment; /* in which the C library takes this for the local zone */
};

static const char *zone_file(struct arena *arena, const char *name) {
    const char *folder = getenv("TZDIR");
    return path_join(arena, folder ? folder : "/usr/share/zoneinfo", name);
}

/* The C library would take UTC for a file that is missing, or is no zone's. */
static bool has_rules(const char *name) {
    SCOPED(arena) arena = {0};
    struct buffer start = buffer_in(&arena);
    struct error absent;
    struct feed feed;
    return feed_open(&feed, &arena, zone_file(&arena, name), &absent) &&
           feed_read(&feed, 0, strlen("TZif"), &start, &absent) &&
           text_is(buffer_text(&start), "TZif");
}

static struct zone *zone_new(struct arena *arena, const char *identifier) {
    LIST(char *) variables = {0};
    struct buffer setting = buffer_in(arena);
    buffer_format(&setting, "TZ=%s", identifier);
    buffer_add_byte(&setting, '\0');
    *LIST_PUSH(arena, variables) = setting.data;
    for (char **variable = process_environment(); *variable; variable++)
        if (!text_starts_with(text_of(*variable), TEXT("TZ=")))
            *LIST_PUSH(arena, variables) = *variable;
    *LIST_PUSH(arena, variables) = NULL;
    struct zone *zone = ARENA_NEW(arena, struct zone, 1);
    zone->environment = variables.items;
    return zone;
}

/* Each is kept, since a name may stand in every cell. */
static const struct zone *load(const char *identifier, bool is_name) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct arena arena;
    static struct text_set identifiers;
    static LIST(struct zone *) zones;
    pthread_mutex_lock(&lock);
    size_t at = text_set_find(&identifiers, text_of(identifier));
    if (at == NOT_IN_SET && (!is_name || has_rules(identifier))) {
        at = text_set_add(&identifiers, text_of(identifier));
        *LIST_PUSH(&arena, zones) = zone_new(&arena, identifier);
    }
    const struct zone *zone = at == NOT_IN_SET ? NULL : zones.items[at];
    pthread_mutex_unlock(&lock);
    return zone;
}

/* TZ would also take a path, or rules that are spelt out. */
const struct zone *zone_named(struct text name) {
    char identifier[LIMIT_NAME_BYTES + 1] = "";
    if (!name.size || name.size > LIMIT_NAME_BYTES || name.data[0] < 'A' || name.data[0] > 'Z')
        return NULL;
    bool is_in_area = false;
    for (size_t i = 0; i < name.size; i++) {
        char c = identifier[i] = name.data[i];
        is_in_area |= c == '/';
        if (!ascii_is_letter(c) && !(is_in_area && (ascii_is_digit(c) || strchr("/_+-", c))))
            return NULL;
    }
    return load(identifier, true);
}

/* As POSIX spells it, in which the east is negative. */
const struct zone *zone_of_offset(int offset) {
    char identifier[2 * DIGITS_MAX];
    int size = abs(offset);
    int hours = size / 3600 % 24;
    snprintf(identifier, sizeof identifier, "<%c%02d%02d>%c%02d:%02d:%02d", offset < 0 ? '-' : '+',
             hours, size / 60 % 60, offset < 0 ? '+' : '-', hours, size / 60 % 60, size % 60);
    return load(identifier, false);
}

const char *zones_version(struct arena *arena) {
    static const char *const files[] = {"tzdata.zi", "+VERSION"};
    struct buffer version = buffer_in(arena);
    struct error absent;
    struct feed feed;
    for (size_t i = 0; i < COUNT_OF(files) && !version.size; i++) {
        SCOPED(arena) reading = {0};
        (void)(feed_open(&feed, &reading, zone_file(arena, files[i]), &absent) &&
               feed_read(&feed, 0, sizeof "# version 2024a", &version, &absent));
    }
    struct text line = buffer_text(&version);
    text_remove_prefix(&line, TEXT("# version "));
    return arena_string(arena, unicode_trim(line));
}

const char *zone_version(struct arena *arena, struct text name) {
    struct digest digest = {0};
    struct error absent;
    (void)file_digest(zone_file(arena, arena_string(arena, name)), &digest, &absent);
    return arena_string(arena, text_of(digest.hex));
}

/* Asking takes a lock, so each thread remembers days on which the clocks did not change. */
struct zone_time zone_time_at(const struct zone *zone, int64_t utc) {
    static _Thread_local struct steady_day {
        const struct zone *zone;
        int64_t start;
        struct zone_time time;
    } days[DAYS_REMEMBERED];
    if (!zone)
        return (struct zone_time){0, "UTC"};
    int64_t start = utc - (utc % DAY_SECONDS + DAY_SECONDS) % DAY_SECONDS;
    struct steady_day *day =
        &days[((uint64_t)(start / DAY_SECONDS) + (uintptr_t)zone) % DAYS_REMEMBERED];
    if (day->zone == zone && day->start == start)
        return day->time;
    struct zone_time first = zone_time_in(zone->environment, start);
    struct zone_time last = zone_time_in(zone->environment, start + DAY_SECONDS - 1);
    if (first.offset != last.offset || strcmp(first.abbreviation, last.abbreviation) != 0)
        return zone_time_in(zone->environment, utc);
    *day = (struct steady_day){zone, start, first};
    return first;
}

size_t zone_offsets_at(const struct zone *zone, int64_t local, int offsets[2]) {
    const int near[] = {zone_time_at(zone, local - DAY_SECONDS).offset,
                        zone_time_at(zone, local + DAY_SECONDS).offset};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(near); i++)
        if ((!i || near[0] != near[1]) && zone_time_at(zone, local - near[i]).offset == near[i])
            offsets[count++] = near[i];
    return count;
}
