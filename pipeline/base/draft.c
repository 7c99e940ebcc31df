#include "pipeline/base/draft.h"

#include "pipeline/base/feed.h"
#include "pipeline/base/platform/system.h"
#include "pipeline/base/privacy.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum {
    COPY_BYTES = 256 * KIB
};

static void release(struct draft *draft) {
    hasher_free(draft->hasher);
    buffer_free(&draft->held);
    buffer_free(&draft->path);
    buffer_free(&draft->temporary_path);
    *draft = (struct draft){0};
}

/* Its dot keeps it out of every pattern. */
static int open_temporary(struct draft *draft, mode_t mode) {
    struct text name = path_name(draft->path.data);
    if (!draft->temporary_path.size)
        buffer_format(&draft->temporary_path, "%.*s.%s.%ld.part",
                      (int)(name.data - draft->path.data), draft->path.data, name.data,
                      (long)getpid());
    const char *path = draft->temporary_path.data;
    cleanup_add(path);
    int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int descriptor = open(path, flags, mode);
    if (descriptor >= 0 || errno != EEXIST)
        return descriptor;
    (void)unlink(path); /* left by a killed process that had this id */
    return open(path, flags, mode);
}

static int open_path(struct draft *draft, const char *path) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    bool in_place = exists && !S_ISREG(status.st_mode);

    /* Through a link, it is the file at the far end that is replaced. */
    SCOPED(arena) arena = {0};
    const char *real = exists && !in_place ? path_real(&arena, path) : NULL;
    buffer_format(&draft->path, "%s", real ? real : path);
    draft->replaces = exists && !in_place;
    if (in_place)
        return open(path, O_WRONLY | O_CLOEXEC);
    mode_t mode = privacy_limit(exists ? status.st_mode & 0777 : 0666);
    int descriptor = open_temporary(draft, mode);
    if (descriptor >= 0 && exists)
        (void)fchmod(descriptor, mode); /* past the umask; FAT has no modes */
    if (descriptor >= 0)
        privacy_set_group(descriptor);
    return descriptor;
}

static int open_standard_output(struct draft *draft) {
    buffer_format(&draft->path, "to standard output");
    return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
}

bool draft_open(struct draft *draft, const char *path, struct error *error) {
    return draft_open_as(draft, path, NULL, error);
}

bool draft_open_as(struct draft *draft, const char *path, const char *temporary_path,
                   struct error *error) {
    *draft = (struct draft){.hasher = hasher_new()};
    if (temporary_path)
        buffer_format(&draft->temporary_path, "%s", temporary_path);
    draft->descriptor =
        strcmp(path, "-") == 0 ? open_standard_output(draft) : open_path(draft, path);
    if (draft->descriptor >= 0)
        return true;
    error_from_errno(error, "write", draft->path.data);
    release(draft);
    return false;
}

void draft_hold(struct draft *draft, size_t *allowance) {
    *draft = (struct draft){.hasher = hasher_new(), .descriptor = -1};
    draft->allowance = allowance;
}

static bool move_to_scratch(struct draft *draft, struct error *error) {
    allow_many_open_files();
    buffer_format(&draft->path, "a scratch file in %s", scratch_folder());
    TRY(file_open_scratch(scratch_folder(), &draft->descriptor, error));
    TRY(draft_fill(draft, (struct claim){buffer_text(&draft->held), 0}, error));
    *draft->allowance += draft->held.size;
    buffer_free(&draft->held);
    return true;
}

static bool write_to_stream(const struct draft *draft, struct text bytes, struct error *error) {
    SCOPED(buffer) respelt = {0};
    if (draft->respell)
        draft->respell(&respelt, bytes);
    return file_write(draft->descriptor, draft->path.data, FILE_NEXT,
                      draft->respell ? buffer_text(&respelt) : bytes, error);
}

/* Only a file can be filled out of order, so anything else takes its bytes at once. */
bool draft_claim(struct draft *draft, struct text bytes, struct claim *claim, struct error *error) {
    *claim = (struct claim){.offset = draft->size};
    hasher_add(draft->hasher, bytes);
    draft->size += bytes.size;
    if (!draft->allowance && !draft->temporary_path.size)
        return write_to_stream(draft, bytes, error);
    if (draft->allowance && draft->descriptor < 0) {
        if (bytes.size <= *draft->allowance) {
            *draft->allowance -= bytes.size;
            buffer_add(&draft->held, bytes);
            return true;
        }
        TRY(move_to_scratch(draft, error));
    }
    claim->bytes = bytes;
    return true;
}

bool draft_fill(const struct draft *draft, struct claim claim, struct error *error) {
    return !claim.bytes.size ||
           file_write(draft->descriptor, draft->path.data, claim.offset, claim.bytes, error);
}

bool draft_append(struct draft *draft, struct text bytes, struct error *error) {
    struct claim claim;
    return draft_claim(draft, bytes, &claim, error) && draft_fill(draft, claim, error);
}

bool draft_read_back(const struct draft *draft, struct feed *feed, struct arena *arena,
                     struct error *error) {
    if (!draft->allowance)
        return feed_open(feed, arena, draft->temporary_path.data, error);
    *feed = (struct feed){"a table that is not saved", draft->descriptor, buffer_text(&draft->held),
                          .size = draft->size};
    return true;
}

/* Two mounts of one disk look like one file system, until a file is to move between them. */
static bool give_name(const struct draft *draft, struct error *error) {
    const char *from = draft->temporary_path.data;
    if (rename(from, draft->path.data) == 0)
        return true;
    if (errno != EXDEV)
        return FAIL_SYSTEM(error, "write", draft->path.data);
    TRY(file_copy(from, draft->path.data, &(struct digest){0}, error));
    (void)unlink(from);
    return true;
}

bool draft_seal(struct draft *draft, struct error *error) {
    if (draft->descriptor < 0)
        return true;
    bool is_synced = !draft->replaces || fsync(draft->descriptor) == 0 || errno == EINVAL;
    bool is_closed = close(draft->descriptor) == 0;
    draft->descriptor = -1;
    return (is_closed && is_synced) || FAIL_SYSTEM(error, "write", draft->path.data);
}

bool draft_publish(struct draft *draft, struct digest *digest, struct error *error) {
    bool ok = draft_seal(draft, error) && (!draft->temporary_path.size || give_name(draft, error));
    if (!ok) {
        draft_discard(draft);
        return false;
    }
    if (digest)
        *digest = hasher_digest(draft->hasher);
    release(draft);
    return true;
}

const struct feed *draft_keep(struct draft *draft, struct arena *arena) {
    struct feed *feed = ARENA_NEW(arena, struct feed, 1);
    (void)draft_read_back(draft, feed, arena, NULL); /* a held one cannot fail */
    file_close_with(arena, draft->descriptor);
    arena_defer(arena, free, draft->held.data);
    draft->held = (struct buffer){0};
    release(draft);
    return feed;
}

void draft_discard(struct draft *draft) {
    if (!draft_is_open(draft))
        return;
    file_close(draft->descriptor);
    if (draft->temporary_path.size)
        (void)unlink(draft->temporary_path.data);
    release(draft);
}

bool file_save(const char *path, struct text bytes, struct error *error) {
    struct draft draft;
    TRY(draft_open(&draft, path, error));
    bool ok = draft_append(&draft, bytes, error) && draft_publish(&draft, NULL, error);
    draft_discard(&draft);
    return ok;
}

static bool copy_feed(const struct feed *feed, const char *to, struct digest *digest,
                      struct error *error) {
    struct draft draft;
    SCOPED(buffer) chunk = {0};
    TRY(draft_open(&draft, to, error));
    bool is_cloned = feed->links && feed->size == feed->stamp.size &&
                     file_clone(feed->descriptor, draft.descriptor);
    bool ok = true;
    for (uint64_t offset = 0; ok && !is_cloned && offset < feed->size; offset += COPY_BYTES) {
        chunk.size = 0;
        ok = feed_read(feed, offset, MIN(feed->size - offset, (uint64_t)COPY_BYTES), &chunk,
                       error) &&
             draft_append(&draft, buffer_text(&chunk), error);
    }
    ok = ok && draft_publish(&draft, digest, error) &&
         (!is_cloned || !digest || file_digest(to, digest, error));
    draft_discard(&draft);
    return ok;
}

bool feed_save(const struct feed *feed, const char *path, struct error *error) {
    return copy_feed(feed, path, NULL, error);
}

bool file_copy(const char *from, const char *to, struct digest *digest, struct error *error) {
    SCOPED(arena) arena = {0};
    struct feed feed;
    return feed_open(&feed, &arena, from, error) && copy_feed(&feed, to, digest, error);
}

bool file_rewrite(const char *path, struct text bytes, struct error *error) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    TRY(file_save(path, bytes, error));
    if (exists)
        (void)chmod(path, status.st_mode & 0777); /* FAT has no modes */
    return true;
}
