/* What systems do in different ways. Outside this folder, the source is plain POSIX and tests no
 * platform's macro. */
#ifndef DECANT_PLATFORM_SYSTEM_H
#define DECANT_PLATFORM_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>
#include <time.h>

/* What this process may use, with its cgroup's limits taken into account. */
size_t machine_cores(void);
size_t machine_memory(void);

/* The tightest limit on memory or on cores, in the groups that the file `list` names and those
 * above them, which are mounted under `root`. SIZE_MAX if there is none. */
size_t cgroup_limit(const char *list, const char *root, bool is_for_memory);

/* Says that a block will be filled at once, which saves a page fault every 4 KiB. */
void advise_huge_pages(void *block, size_t size);

/* Raises the limit on open files as far as it goes. Too few is reported where one is opened. */
void allow_many_open_files(void);

/* When the file or what is known of it last changed. Unlike the time of the last write, this cannot
 * be set back. */
struct timespec time_of_last_change(const struct stat *status);

/* Makes an empty file share the other's blocks until either is written. False where the file system
 * cannot. */
bool file_clone(int from, int to);

/* Its converters and its calendar can differ. Empty if the system does not say. */
enum {
    VERSION_ROOM = 64
};
const char *c_library_version(char room[VERSION_ROOM]);

char **process_environment(void);

/* Of whoever runs the program. It lasts until the next call, and is empty if nothing says. */
const char *user_name(void);

/* What the clocks of a time zone show. */
struct zone_time {
    int offset; /* in seconds ahead of UTC */
    char abbreviation[8];
};

/* Asks the C library, whose zone is that of the variable TZ. `environment` is a copy of the
 * process's with that variable changed, and must never be freed: it stands in for a moment, while
 * other threads may be reading it. */
struct zone_time zone_time_in(char **environment, time_t utc);

/* Loads libNAME of that major version. On failure it gives NULL, and says why. */
void *library_open(const char *name, const char *version, const char **reason);

/* Sets a pointer to a function. On failure dlerror says why. */
bool library_find(void *library, const char *name, void *function);

#endif
