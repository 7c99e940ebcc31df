#include "pipeline/base/cache.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

bool cache_create(const char **cache, struct arena *arena, struct error *error) {
    struct buffer path = buffer_in(arena);
    buffer_add_string(&path, path_join(arena, scratch_folder(), "decant-XXXXXX"));
    *cache = buffer_string(&path);
    return mkdtemp(path.data) || FAIL_SYSTEM(error, "write in", scratch_folder());
}

bool cache_find(const char *cache, struct arena *arena, struct digest key, const char **path) {
    *path = path_join(arena, cache, key.hex);
    return utimensat(AT_FDCWD, *path, NULL, 0) == 0;
}

bool cache_open(struct feed *feed, struct arena *arena, const char *cache, const char *path,
                struct error *error) {
    TRY(feed_open(feed, arena, path, error));
    if (strcmp(path, path_join(arena, cache, path_name(path).data)) == 0)
        feed->links = 0;
    return true;
}

struct cached_file {
    const char *path;
    struct stamp stamp;
};

static int newest_first(const void *left, const void *right) {
    uint64_t a = ((const struct cached_file *)left)->stamp.seconds;
    uint64_t b = ((const struct cached_file *)right)->stamp.seconds;
    return (a < b) - (a > b);
}

void cache_trim(const char *cache, uint64_t bytes) {
    SCOPED(arena) arena = {0};
    string_list names = {0};
    struct error ignored; /* writing there will fail too, and say why */
    if (!folder_list(&arena, cache, &names, &ignored))
        return;
    struct cached_file *files = ARENA_NEW(&arena, struct cached_file, names.count);
    for (size_t i = 0; i < names.count; i++) {
        files[i].path = path_join(&arena, cache, names.items[i]);
        (void)path_stamp(files[i].path, &files[i].stamp); /* or else it has just gone */
    }
    qsort(files, names.count, sizeof *files, newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < names.count; i++) {
        total += files[i].stamp.size;
        if (total > bytes && !path_has_extension(files[i].path, ".part"))
            (void)unlink(files[i].path);
    }
}
