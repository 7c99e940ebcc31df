#include "pipeline/base/cache.h"
#include "tests/support/sandbox.h"

#include <sys/stat.h>

SANDBOX_SUITE(cache);

static bool is_read_after_finding(const char *cache) {
    struct digest key = digest_of(TEXT("key"));
    const char *path;
    struct feed feed;
    struct error error;
    struct buffer bytes = buffer_in(&test_arena);
    (void)cache_find("kept", &test_arena, key, &path);
    write_file(path, "rows");
    cr_assert(cache_open(&feed, &test_arena, cache, path, &error));
    expect_status(0, shell("sleep 0.05")); /* past a tick of the clock that stamps files */
    cr_assert(cache_find("kept", &test_arena, key, &path));
    return feed_read(&feed, 0, 4, &bytes, &error);
}

Test(cache, finding_a_file_does_not_disturb_one_who_is_reading_it) {
    cr_assert(mkdir("kept", 0700) == 0);
    cr_assert(is_read_after_finding("kept"));
    cr_assert(!is_read_after_finding("other"));
}
