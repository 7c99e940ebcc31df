#include "pipeline/base/threads.h"

#include "pipeline/base/files.h"
#include "pipeline/base/limits.h"
#include "pipeline/base/memory.h"
#include "pipeline/base/unicode.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

struct loop {
    atomic_size_t next;
    size_t count;
    void (*work)(void *, size_t);
    void *shared;
};

static void *take_turns(void *argument) {
    struct loop *loop = argument;
    for (size_t index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->work(loop->shared, index);
    return NULL;
}

void parallel_for(size_t threads, size_t count, void (*work)(void *, size_t), void *shared) {
    struct loop loop = {.count = count, .work = work, .shared = shared};
    pthread_t helpers[LIMIT_THREADS];
    size_t wanted = MIN(MIN(threads, count), (size_t)LIMIT_THREADS);
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&helpers[started], NULL, take_turns, &loop) == 0)
        started++;
    take_turns(&loop);
    while (started)
        pthread_join(helpers[--started], NULL);
}

/* The first number in a cgroup's file, divided by the second if there is one, rounding up.
 * SIZE_MAX if the file is missing or says "max". */
static size_t limit_in(struct arena *arena, const char *path) {
    struct buffer contents = buffer_in(arena);
    struct error ignored;
    if (!file_read_whole(path, KIB, &contents, &ignored))
        return SIZE_MAX;
    struct text rest = unicode_trim(buffer_text(&contents));
    struct text first;
    uint64_t amount;
    uint64_t period;
    if (!text_split(&rest, TEXT(" "), &first) || !text_to_count(first, &amount))
        return SIZE_MAX;
    return text_to_count(rest, &period) && period ? (amount + period - 1) / period : amount;
}

/* The tightest value of `file` in this process's cgroup and those above it. */
static size_t cgroup_limit(const char *file) {
    struct arena arena = {0};
    struct buffer groups = buffer_in(&arena);
    struct error ignored;
    const char *group = "/";
    if (file_read_whole("/proc/self/cgroup", MIB, &groups, &ignored))
        for (struct text rest = buffer_text(&groups), line; text_split(&rest, TEXT("\n"), &line);)
            if (text_remove_prefix(&line, TEXT("0::/")))
                group = arena_format(&arena, "/%.*s", TEXT_ARGS(line));
    size_t limit = SIZE_MAX;
    for (;; group = path_folder(&arena, group)) {
        size_t here = limit_in(&arena, arena_format(&arena, "/sys/fs/cgroup%s/%s", group, file));
        limit = MIN(limit, here);
        if (strcmp(group, "/") == 0)
            break;
    }
    arena_free(&arena);
    return limit;
}

size_t machine_cores(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
#endif
    size_t quota = cgroup_limit("cpu.max");
    return MAX(MIN(MIN((size_t)cores, quota), (size_t)LIMIT_THREADS), (size_t)1);
}

size_t machine_memory(void) {
    size_t installed = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    size_t version_2 = cgroup_limit("memory.max");
    size_t version_1 = cgroup_limit("memory/memory.limit_in_bytes");
    return MIN(installed, MIN(version_1, version_2));
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
