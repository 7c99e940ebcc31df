#include "pipeline/base/draft.h"

#include "pipeline/base/cleanup.h"
#include "pipeline/base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    COPY_BYTES = 256 * KIB
};

static void release(struct draft *draft) {
    hasher_free(draft->hasher);
    buffer_free(&draft->path);
    buffer_free(&draft->temporary_path);
    *draft = (struct draft){0};
}

static int open_beside(struct draft *draft, const struct stat *replaced) {
    buffer_format(&draft->temporary_path, "%s.%ld.part", draft->path.data, (long)getpid());
    const char *path = draft->temporary_path.data;
    cleanup_add(path);
    int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    mode_t mode = replaced ? replaced->st_mode & 0777 : 0666;
    int descriptor = open(path, flags, mode);
    if (descriptor >= 0 || errno != EEXIST)
        return descriptor;
    (void)unlink(path); /* left by a killed process that had this id */
    return open(path, flags, mode);
}

bool draft_open(struct draft *draft, const char *path, struct error *error) {
    *draft = (struct draft){.hasher = hasher_new()};
    struct stat status;
    bool exists = stat(path, &status) == 0;
    bool in_place = exists && !S_ISREG(status.st_mode);

    /* Through a link, it is the file at the far end that is replaced. */
    struct arena arena = {0};
    const char *real = exists && !in_place ? path_real(&arena, path) : NULL;
    buffer_format(&draft->path, "%s", real ? real : path);
    arena_free(&arena);

    draft->descriptor =
        in_place ? open(path, O_WRONLY | O_CLOEXEC) : open_beside(draft, exists ? &status : NULL);
    if (draft->descriptor >= 0)
        return true;
    error_from_errno(error, "write", path);
    release(draft);
    return false;
}

uint64_t draft_claim(struct draft *draft, struct text bytes) {
    hasher_add(draft->hasher, bytes);
    draft->size += bytes.size;
    return draft->size - bytes.size;
}

bool draft_fill(const struct draft *draft, uint64_t offset, struct text bytes,
                struct error *error) {
    return file_write_at(draft->descriptor, draft->path.data, offset, bytes, error);
}

bool draft_append(struct draft *draft, struct text bytes, struct error *error) {
    uint64_t offset = draft_claim(draft, bytes);
    if (draft->temporary_path.size)
        return draft_fill(draft, offset, bytes, error);
    return file_write_next(draft->descriptor, draft->path.data, bytes, error);
}

bool draft_publish(struct draft *draft, struct digest *digest, struct error *error) {
    bool ok =
        close(draft->descriptor) == 0 &&
        (!draft->temporary_path.size || rename(draft->temporary_path.data, draft->path.data) == 0);
    draft->descriptor = -1;
    if (!ok) {
        error_from_errno(error, "write", draft->path.data);
        draft_discard(draft);
        return false;
    }
    if (digest)
        *digest = hasher_digest(draft->hasher);
    release(draft);
    return true;
}

void draft_discard(struct draft *draft) {
    if (!draft_is_open(draft))
        return;
    file_close(draft->descriptor);
    if (draft->temporary_path.size)
        (void)unlink(draft->temporary_path.data);
    release(draft);
}

bool file_save(const char *path, struct text bytes, struct digest *digest, struct error *error) {
    struct draft draft;
    TRY(draft_open(&draft, path, error));
    bool ok = draft_append(&draft, bytes, error) && draft_publish(&draft, digest, error);
    draft_discard(&draft);
    return ok;
}

bool file_copy(const char *from, const char *to, struct digest *digest, struct error *error) {
    int source;
    TRY(file_open(from, &source, error));
    struct draft draft;
    struct buffer chunk = {0};
    bool ok = draft_open(&draft, to, error);
    for (bool more = true; ok && more; more = chunk.size == COPY_BYTES) {
        chunk.size = 0;
        ok = file_read_next(source, from, COPY_BYTES, &chunk, error) &&
             draft_append(&draft, buffer_text(&chunk), error);
    }
    ok = ok && draft_publish(&draft, digest, error);
    draft_discard(&draft);
    buffer_free(&chunk);
    file_close(source);
    return ok;
}
