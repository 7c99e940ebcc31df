#include "pipeline/base/files.h"

#include "pipeline/base/platform/system.h"
#include "pipeline/base/privacy.h"
#include "pipeline/base/unicode.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_join(struct arena *arena, const char *folder, const char *name) {
    if (name[0] == '/' || strcmp(folder, ".") == 0)
        return arena_string(arena, text_of(name));
    bool has_slash = text_ends_with(text_of(folder), TEXT("/"));
    return arena_format(arena, "%s%s%s", folder, has_slash ? "" : "/", name);
}

const char *path_folder(struct arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return arena_string(arena, (struct text){path, slash == path ? 1 : (size_t)(slash - path)});
}

struct text path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return text_of(slash ? slash + 1 : path);
}

struct text path_stem(const char *path) {
    struct text name = path_name(path);
    const char *dot = strrchr(name.data, '.');
    return dot && dot != name.data ? text_slice(name, 0, (size_t)(dot - name.data)) : name;
}

bool path_has_extension(const char *path, const char *extension) {
    size_t size = strlen(path);
    return text_is_ignoring_ascii_case(text_of(path + size - MIN(size, strlen(extension))),
                                       extension);
}

const char *path_real(struct arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    if (!real && errno == ENOMEM)
        memory_exhausted();
    const char *copy = real ? arena_string(arena, text_of(real)) : NULL;
    free(real);
    return copy;
}

bool path_is_within(struct arena *arena, const char *real, const char *folder) {
    const char *real_folder = path_real(arena, folder);
    struct text rest = text_of(real ? real : "");
    return real_folder && text_remove_prefix(&rest, text_of(real_folder)) &&
           (!rest.size || rest.data[0] == '/' || strcmp(real_folder, "/") == 0);
}

const char *path_relative(struct arena *arena, const char *folder, const char *path) {
    const char *from = path_real(arena, folder);
    const char *to = path_real(arena, path);
    if (!from || !to)
        return path;
    struct buffer way = buffer_in(arena);
    struct text rest = text_of(to);
    while (!text_remove_prefix(&rest, text_of(path_join(arena, from, "")))) {
        buffer_add_string(&way, "../");
        from = path_folder(arena, from);
    }
    buffer_add(&way, rest);
    return buffer_string(&way);
}

const char *shell_word(struct arena *arena, const char *word) {
    bool is_plain = word[0];
    for (const char *next = word; *next; next++)
        is_plain &= ascii_is_letter(*next) || ascii_is_digit(*next) || strchr("_-./=+,", *next);
    if (is_plain)
        return word;
    struct buffer quoted = buffer_in(arena);
    buffer_add_byte(&quoted, '\'');
    for (; *word; word++)
        buffer_add(&quoted, *word == '\'' ? TEXT("'\\''") : (struct text){word, 1});
    buffer_add_byte(&quoted, '\'');
    return buffer_string(&quoted);
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

struct stamp stamp_of(const struct stat *status) {
    struct timespec changed = time_of_last_change(status);
    return (struct stamp){(uint64_t)status->st_dev, status->st_ino, (uint64_t)status->st_size,
                          (uint64_t)changed.tv_sec, (uint64_t)changed.tv_nsec};
}

bool path_stamp(const char *path, struct stamp *stamp) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *stamp = stamp_of(&status);
    return true;
}

bool path_check_writable(const char *path, struct error *error) {
    struct stat status;
    return stat(path, &status) != 0 || (status.st_mode & 0222 && access(path, W_OK) == 0) ||
           FAIL_HINT(error, "Make it writable, or work on a copy.", "%s is read-only", path);
}

uint64_t path_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

bool path_is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool file_open(const char *path, int *descriptor, struct error *error) {
    *descriptor = open(path, O_RDONLY | O_CLOEXEC);
    return *descriptor >= 0 || FAIL_SYSTEM(error, "read", path);
}

void file_close(int descriptor) {
    if (descriptor >= 0)
        (void)close(descriptor);
}

bool file_read(int descriptor, const char *name, uint64_t offset, size_t size, struct buffer *into,
               struct error *error) {
    char *room = buffer_reserve(into, size);
    for (size_t done = 0; done < size;) {
        ssize_t got = offset != FILE_NEXT
                          ? pread(descriptor, room + done, size - done, (off_t)(offset + done))
                          : read(descriptor, room + done, size - done);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return FAIL_SYSTEM(error, "read", name);
        done += (size_t)MAX(got, 0);
        into->size += (size_t)MAX(got, 0);
    }
    return true;
}

bool file_read_whole(const char *path, size_t limit, struct buffer *into, struct error *error) {
    int descriptor;
    TRY(file_open(path, &descriptor, error));
    size_t start = into->size;
    bool ok = true;
    for (size_t asked = 0; ok && into->size - start == asked;) {
        size_t more = MIN(asked + 8 * (size_t)KIB, (size_t)MIB);
        asked += more;
        ok = file_read(descriptor, path, FILE_NEXT, more, into, error);
        if (ok && into->size - start > limit)
            ok = FAIL(error, "%s is larger than the limit of %zu MiB", path, limit / MIB);
    }
    file_close(descriptor);
    return ok;
}

bool file_read_users(const char *path, size_t limit, struct buffer *into, struct error *error) {
    struct stat status;
    if (stat(path, &status) == 0)
        privacy_note(&status);
    return file_read_whole(path, limit, into, error);
}

bool file_read_text(const char *path, size_t limit, struct arena *arena, struct text *text,
                    struct digest *digest, struct error *error) {
    struct buffer bytes = buffer_in(arena);
    TRY(file_read_users(path, limit, &bytes, error));
    *text = buffer_text(&bytes);
    *digest = digest_of(*text);
    text_remove_prefix(text, TEXT(BYTE_ORDER_MARK));
    return (utf8_is_valid(*text) && !memchr(text->data, '\0', text->size)) ||
           FAIL_HINT(error, "Save it as UTF-8.", "%s is not UTF-8 text", path);
}

bool file_write(int descriptor, const char *name, uint64_t offset, struct text bytes,
                struct error *error) {
    for (size_t done = 0; done < bytes.size;) {
        const char *from = bytes.data + done;
        ssize_t put = offset != FILE_NEXT
                          ? pwrite(descriptor, from, bytes.size - done, (off_t)(offset + done))
                          : write(descriptor, from, bytes.size - done);
        if (put < 0 && errno != EINTR)
            return FAIL_SYSTEM(error, "write", name);
        done += (size_t)MAX(put, 0);
    }
    return true;
}

static void close_descriptor(void *descriptor) {
    file_close(*(int *)descriptor);
}

void file_close_with(struct arena *arena, int descriptor) {
    int *kept = ARENA_NEW(arena, int, 1);
    *kept = descriptor;
    arena_defer(arena, close_descriptor, kept);
}

bool file_open_scratch(const char *folder, int *descriptor, struct error *error) {
    SCOPED(buffer) path = {0};
    buffer_format(&path, "%s/.decant-XXXXXX", folder);
    *descriptor = mkostemp(path.data, O_CLOEXEC);
    return (*descriptor >= 0 && unlink(path.data) == 0) ||
           FAIL_SYSTEM(error, "make a scratch file in", folder);
}

const char *scratch_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && folder[0] ? folder : P_tmpdir;
}

bool file_share(const char *from, const char *to) {
    SCOPED(buffer) fresh = {0};
    buffer_format(&fresh, "%s.link", to);
    cleanup_add(fresh.data);
    struct stat status;
    if (lstat(from, &status) != 0 || !S_ISREG(status.st_mode) || link(from, fresh.data) != 0)
        return false;
    bool is_shared =
        chmod(fresh.data, privacy_limit(status.st_mode & 0555)) == 0 && rename(fresh.data, to) == 0;
    (void)unlink(fresh.data);
    return is_shared;
}

bool folder_create(const char *path, struct error *error) {
    SCOPED(buffer) start = {0};
    bool ok = true;
    for (size_t end = 1; ok && end <= strlen(path); end++) {
        if (path[end] && path[end] != '/')
            continue;
        start.size = 0;
        buffer_add(&start, (struct text){path, end});
        const char *folder = buffer_string(&start);
        if (!path_is_folder(folder) && mkdir(folder, 0777) != 0) {
            error_from_errno(error, "create the folder", folder);
            ok = path_is_folder(folder); /* another process may have been first */
        }
    }
    return ok;
}

bool folder_list(struct arena *arena, const char *path, string_list *names, struct error *error) {
    DIR *folder = opendir(path);
    if (!folder)
        return FAIL_SYSTEM(error, "list", path);
    const struct dirent *entry;
    while (errno = 0, (entry = readdir(folder)))
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            *LIST_PUSH(arena, *names) = arena_string(arena, text_of(entry->d_name));
    bool ok = errno == 0 || FAIL_SYSTEM(error, "list", path);
    (void)closedir(folder);
    return ok;
}

const char *pattern_in_folder(struct arena *arena, const char *folder, const char *pattern) {
    struct buffer escaped = buffer_in(arena);
    for (; *folder; folder++)
        buffer_format(&escaped, "%s%c", strchr("*?[\\", *folder) ? "\\" : "", *folder);
    return path_join(arena, buffer_string(&escaped), pattern);
}

/* A folder that cannot be listed may hide files that fit. */
static int stops_search(const char *path, int number) {
    (void)path;
    return number != ENOENT && number != ENOTDIR;
}

bool paths_matching(struct arena *arena, const char *pattern, string_list *paths,
                    struct error *error) {
    glob_t found = {0};
    int result = glob(pattern, 0, stops_search, &found);
    if (result == GLOB_NOSPACE)
        memory_exhausted();
    for (size_t i = 0; !result && i < found.gl_pathc; i++)
        *LIST_PUSH(arena, *paths) = arena_string(arena, text_of(found.gl_pathv[i]));
    globfree(&found);
    return result != GLOB_ABORTED ||
           FAIL_HINT(error, "Check its permissions.", "cannot list a folder of %s", pattern);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

bool folder_remove(const char *path, struct error *error) {
    return nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0 ||
           FAIL_SYSTEM(error, "remove", path);
}
