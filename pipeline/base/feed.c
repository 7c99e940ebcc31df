#include "pipeline/base/feed.h"

#include "pipeline/base/privacy.h"

#include <sys/stat.h>
#include <unistd.h>

enum {
    HELD_IN_MEMORY = MIB,
    HASHED_AT_ONCE = 128 * KIB,
};

static bool copy_stream(struct feed *feed, struct arena *arena, struct error *error) {
    int stream = feed->descriptor;
    struct buffer chunk = buffer_in(arena);
    TRY(file_read(stream, feed->name, FILE_NEXT, HELD_IN_MEMORY, &chunk, error));
    /* No table starts so, and /dev/zero must not fill the disk. */
    bool is_endless_zeros = text_starts_with(buffer_text(&chunk), TEXT("\0\0\0\0"));
    if (chunk.size < HELD_IN_MEMORY || is_endless_zeros) {
        *feed = feed_of_text(feed->name, buffer_text(&chunk));
        return true;
    }
    TRY(file_open_scratch(scratch_folder(), &feed->descriptor, error));
    file_close_with(arena, feed->descriptor);
    while (chunk.size) {
        TRY(file_write(feed->descriptor, "a scratch copy of the input", feed->size,
                       buffer_text(&chunk), error));
        feed->size += chunk.size;
        chunk.size = 0;
        TRY(file_read(stream, feed->name, FILE_NEXT, HELD_IN_MEMORY, &chunk, error));
    }
    return true;
}

static bool open_feed(struct feed *feed, struct arena *arena, const char *path, bool is_copied,
                      struct error *error) {
    bool is_standard_input = strcmp(path, "-") == 0;
    *feed = (struct feed){.name = "standard input", .descriptor = STDIN_FILENO};
    if (!is_standard_input) {
        feed->name = arena_string(arena, text_of(path));
        TRY(file_open(path, &feed->descriptor, error));
        file_close_with(arena, feed->descriptor);
    }
    struct stat status;
    if (fstat(feed->descriptor, &status) != 0)
        return FAIL_SYSTEM(error, "read", feed->name);
    if (S_ISDIR(status.st_mode))
        return FAIL_HINT(
            error,
            "Name a file inside it or, in a job, all of them with input: {files: FOLDER/*.csv}.",
            "%s is a folder, not a table", feed->name);
    if (is_copied)
        privacy_note(&status);
    if (!S_ISREG(status.st_mode) || lseek(feed->descriptor, 0, SEEK_CUR) != 0)
        return copy_stream(feed, arena, error);
    feed->size = (uint64_t)status.st_size;
    feed->stamp = stamp_of(&status);
    feed->links = status.st_nlink;
    return true;
}

bool feed_open(struct feed *feed, struct arena *arena, const char *path, struct error *error) {
    return open_feed(feed, arena, path, true, error);
}

/* To gain or lose a name moves a file's stamp too, and leaves its bytes alone. That is what happens
 * to one that is replaced whole, and to the read-only ones that runs share. */
static bool check_is_unchanged(const struct feed *feed, struct error *error) {
    struct stat status;
    if (!feed->links || fstat(feed->descriptor, &status) != 0)
        return true;
    struct stamp now = stamp_of(&status);
    bool may_be_relinked = status.st_nlink != feed->links || !(status.st_mode & 0222);
    return (may_be_relinked ? now.size == feed->stamp.size
                            : memcmp(&now, &feed->stamp, sizeof now) == 0) ||
           FAIL_HINT(error, "Try again once it has been written.",
                     "%s changed while it was being read", feed->name);
}

struct feed feed_of_text(const char *name, struct text text) {
    return (struct feed){.name = name, .descriptor = -1, .text = text, .size = text.size};
}

bool feed_read(const struct feed *feed, uint64_t offset, size_t size, struct buffer *into,
               struct error *error) {
    if (feed->read)
        return feed->read(feed->maker, offset, size, into, error);
    if (feed->descriptor >= 0)
        return file_read(feed->descriptor, feed->name, offset, size, into, error) &&
               check_is_unchanged(feed, error);
    struct text rest = text_after(feed->text, MIN(offset, feed->text.size));
    buffer_reserve(into, 0);
    buffer_add(into, text_slice(rest, 0, MIN(size, rest.size)));
    return true;
}

size_t feed_line(const struct feed *feed, size_t line) {
    size_t passed = 0;
    for (size_t end = feed->jumps.count; passed < end;) {
        size_t middle = (passed + end) / 2;
        if (feed->jumps.items[middle].line <= line)
            passed = middle + 1;
        else
            end = middle;
    }
    return passed ? feed->jumps.items[passed - 1].called + line - feed->jumps.items[passed - 1].line
                  : line;
}

bool feed_digest(const struct feed *feed, struct digest *digest, struct error *error) {
    struct hasher *hasher = hasher_new();
    SCOPED(buffer) chunk = {0};
    bool ok = true;
    for (uint64_t offset = 0; ok && offset < feed->size; offset += HASHED_AT_ONCE, chunk.size = 0) {
        ok = feed_read(feed, offset, MIN(feed->size - offset, (uint64_t)HASHED_AT_ONCE), &chunk,
                       error);
        hasher_add(hasher, buffer_text(&chunk));
    }
    *digest = ok ? hasher_digest(hasher) : (struct digest){0};
    hasher_free(hasher);
    return ok;
}

bool file_digest(const char *path, struct digest *digest, struct error *error) {
    SCOPED(arena) arena = {0};
    struct feed feed;
    return open_feed(&feed, &arena, strcmp(path, "-") == 0 ? "./-" : path, false, error) &&
           feed_digest(&feed, digest, error);
}
