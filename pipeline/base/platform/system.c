#include "pipeline/base/platform/system.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <pwd.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
/* A bare name would be looked for in the current folder, and not in Homebrew's. */
#ifndef LIBRARY_FOLDER
#define LIBRARY_FOLDER "/usr/local/lib"
#endif
#define LIBRARY_FILE LIBRARY_FOLDER "/lib%s.%s.dylib"
#define st_ctim st_ctimespec
#define environ (*_NSGetEnviron())
#else
#include <sys/ioctl.h>
#define LIBRARY_FILE "lib%s.so.%s"
#define CLONE_FILE _IOW(0x94, 9, int) /* FICLONE, whose header musl lacks */
#endif

/* ---- Limits ---- */

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Reads the first line of a file that starts with `start`, without its end. */
static bool find_line(const char *path, const char *start, char line[PATH_MAX]) {
    FILE *file = fopen(path, "r");
    bool is_found = false;
    while (file && !is_found && fgets(line, PATH_MAX, file))
        is_found = strncmp(line, start, strlen(start)) == 0;
    if (file)
        (void)fclose(file);
    if (is_found)
        line[strcspn(line, "\n")] = '\0';
    return is_found;
}

/* The number that is word `place` of a cgroup's file. SIZE_MAX for none, "max" or -1. */
static size_t number_in(const char *folder, const char *file, int place) {
    char path[2 * PATH_MAX];
    char line[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, file);
    const char *word = find_line(path, "", line) ? line : NULL;
    word = word && place ? strchr(word, ' ') : word;
    char *end = NULL;
    size_t number = word ? strtoul(word, &end, 10) : 0;
    return end == word ? SIZE_MAX : number;
}

/* A cgroup of either version has only its own version's files. */
static size_t memory_of_group(const char *folder) {
    return least(number_in(folder, "memory.max", 0), number_in(folder, "memory.limit_in_bytes", 0));
}

static size_t cores_of_group(const char *folder) {
    size_t quota = least(number_in(folder, "cpu.max", 0), number_in(folder, "cpu.cfs_quota_us", 0));
    size_t period =
        least(number_in(folder, "cpu.max", 1), number_in(folder, "cpu.cfs_period_us", 0));
    return quota == SIZE_MAX || !period ? SIZE_MAX : (quota + period - 1) / period;
}

size_t cgroup_limit(const char *list, const char *root, bool is_for_memory) {
    size_t (*limit_of)(const char *) = is_for_memory ? memory_of_group : cores_of_group;
    size_t limit = SIZE_MAX;
    FILE *file = fopen(list, "r");
    /* Each line is NUMBER:CONTROLLERS:GROUP, with no controllers in version 2. */
    for (char line[PATH_MAX], folder[2 * PATH_MAX]; file && fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group)
            continue;
        *group++ = '\0';
        if (*controllers && !strstr(controllers, is_for_memory ? "memory" : "cpu"))
            continue;
        for (char *slash = group + strlen(group); slash; slash = strrchr(group, '/')) {
            *slash = '\0';
            snprintf(folder, sizeof folder, "%s/%s%s", root, controllers, group);
            limit = least(limit, limit_of(folder));
        }
    }
    if (file)
        (void)fclose(file);
    return limit;
}

#define OWN_CGROUPS "/proc/self/cgroup", "/sys/fs/cgroup"

size_t machine_cores(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
#endif
    size_t usable = least((size_t)cores, cgroup_limit(OWN_CGROUPS, false));
    return usable ? usable : 1;
}

size_t machine_memory(void) {
    size_t installed = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    return least(installed, cgroup_limit(OWN_CGROUPS, true));
}

void allow_many_open_files(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    limit.rlim_cur = limit.rlim_max;
#ifdef __APPLE__
    limit.rlim_cur = least(limit.rlim_max, OPEN_MAX); /* it refuses more, whatever the hard limit */
#endif
    (void)setrlimit(RLIMIT_NOFILE, &limit);
}

/* ---- The rest ---- */

void advise_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    (void)madvise(block, size, MADV_HUGEPAGE);
#else
    (void)block, (void)size;
#endif
}

struct timespec time_of_last_change(const struct stat *status) {
    return status->st_ctim;
}

bool file_clone(int from, int to) {
#ifdef CLONE_FILE
    return ioctl(to, CLONE_FILE, from) == 0;
#else
    (void)from, (void)to;
    return false;
#endif
}

const char *c_library_version(char room[VERSION_ROOM]) {
    room[0] = '\0';
#ifdef _CS_GNU_LIBC_VERSION
    confstr(_CS_GNU_LIBC_VERSION, room, VERSION_ROOM);
#endif
    return room;
}

static pthread_mutex_t environment_lock = PTHREAD_MUTEX_INITIALIZER;

char **process_environment(void) {
    pthread_mutex_lock(&environment_lock);
    char **own = environ;
    pthread_mutex_unlock(&environment_lock);
    return own;
}

struct zone_time zone_time_in(char **environment, time_t utc) {
    struct zone_time shown = {0};
    struct tm parts;
    pthread_mutex_lock(&environment_lock);
    char **own = environ;
    environ = environment;
    tzset();
    if (localtime_r(&utc, &parts)) {
        shown.offset = (int)parts.tm_gmtoff;
        snprintf(shown.abbreviation, sizeof shown.abbreviation, "%s", parts.tm_zone);
    }
    environ = own;
    pthread_mutex_unlock(&environment_lock);
    return shown;
}

void *library_open(const char *name, const char *version, const char **reason) {
#ifdef DECANT_STATIC
    (void)name, (void)version;
    *reason = "this is a static build of decant, which loads no library";
    return NULL;
#else
    char file[PATH_MAX];
    snprintf(file, sizeof file, LIBRARY_FILE, name, version);
    void *library = dlopen(file, RTLD_NOW);
    *reason = dlerror();
    return library;
#endif
}

/* ISO C has no cast from what dlsym returns to a function, so the address is copied. */
bool library_find(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

const char *user_name(void) {
    static const char *const variables[] = {"LOGNAME", "USER"};
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        const char *name = getenv(variables[i]);
        if (name && name[0])
            return name;
    }
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_name : "";
}
