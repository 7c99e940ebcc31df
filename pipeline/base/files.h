/* Paths, and reading and removing files. `name` is what an error calls a descriptor. */
#ifndef DECANT_BASE_FILES_H
#define DECANT_BASE_FILES_H

#include "pipeline/base/buffer.h"
#include "pipeline/base/digest.h"
#include "pipeline/base/error.h"

#include <sys/stat.h>

/* `name` within `folder`; `name` itself if it is absolute or the folder is ".". */
const char *path_join(struct arena *arena, const char *folder, const char *name);
const char *path_folder(struct arena *arena, const char *path);

/* The last part of a path, and the same without its extension. */
struct text path_name(const char *path);
struct text path_stem(const char *path);

/* In any case. `extension` has its dot. */
bool path_has_extension(const char *path, const char *extension);

/* With links resolved, or NULL if the path leads nowhere. */
const char *path_real(struct arena *arena, const char *path);

/* Whether a path whose links are resolved is that folder, or lies under it. It may be NULL. */
bool path_is_within(struct arena *arena, const char *real, const char *folder);

/* The way from a folder to a path, both of which exist; otherwise `path` as it is. */
const char *path_relative(struct arena *arena, const char *folder, const char *path);

/* A path or a name as a shell must be given it. */
const char *shell_word(struct arena *arena, const char *word);

bool path_exists(const char *path);
bool path_is_folder(const char *path);
bool path_is_file(const char *path); /* a regular one */
bool path_is_same_file(const char *a, const char *b);
uint64_t path_size(const char *path); /* 0 if it leads nowhere */

/* Fails for a file that is read-only, though its folder may let it be replaced. */
bool path_check_writable(const char *path, struct error *error);

/* What the system knows of a file. Any write changes it. */
struct stamp {
    uint64_t device, inode, size, seconds, nanoseconds;
};

struct stamp stamp_of(const struct stat *status);

/* False if the path leads nowhere. */
bool path_stamp(const char *path, struct stamp *stamp);

/* Opens for reading. The caller ends with file_close. */
bool file_open(const char *path, int *descriptor, struct error *error);

/* For a descriptor that holds no unsaved data. Takes -1 too. */
void file_close(int descriptor);

/* The same, when `arena` is freed. */
void file_close_with(struct arena *arena, int descriptor);

/* In place of an offset: wherever the descriptor stands, as for a pipe. */
#define FILE_NEXT UINT64_MAX

/* Appends up to `size` bytes from `offset` to `into`; fewer only at the end of the file. */
bool file_read(int descriptor, const char *name, uint64_t offset, size_t size, struct buffer *into,
               struct error *error);
bool file_write(int descriptor, const char *name, uint64_t offset, struct text bytes,
                struct error *error);

/* Appends a whole file, or fails if it has more than `limit` bytes. */
bool file_read_whole(const char *path, size_t limit, struct buffer *into, struct error *error);

/* The same for a user's file, which base/privacy.h is told of. */
bool file_read_users(const char *path, size_t limit, struct buffer *into, struct error *error);

/* The same for one that must be UTF-8 text. `*text` is what it holds after any byte order mark. */
bool file_read_text(const char *path, size_t limit, struct arena *arena, struct text *text,
                    struct digest *digest, struct error *error);

/* A file in `folder` that has no name, so that it vanishes however the process ends. */
bool file_open_scratch(const char *folder, int *descriptor, struct error *error);

/* $TMPDIR, or the system's. */
const char *scratch_folder(void);

/* Makes `to` another name of the file `from`, in place of any file there, and makes that read-only.
 * False where the file system cannot. */
bool file_share(const char *from, const char *to);

/* Creates a folder and those above it, if they are missing. */
bool folder_create(const char *path, struct error *error);

/* Appends the names in a folder, in no order, without "." and "..". */
bool folder_list(struct arena *arena, const char *path, string_list *names, struct error *error);

/* A pattern of * ? and [ ] that is relative to `folder`, whose own name is taken as it is. */
const char *pattern_in_folder(struct arena *arena, const char *folder, const char *pattern);

/* Appends the paths that fit such a pattern, in the order of their bytes. There may be none. */
bool paths_matching(struct arena *arena, const char *pattern, string_list *paths,
                    struct error *error);

/* Removes a folder with all that is in it. Follows no link. */
bool folder_remove(const char *path, struct error *error);

/* Files and folders to remove if the process is interrupted or runs out of memory.
 * Makes SIGINT, SIGTERM, SIGHUP and SIGPIPE call cleanup_now before they end the process. */
void cleanup_on_signals(void);

/* Remembers a copy of `path`. Add a folder before what is in it. Any thread may call this. */
void cleanup_add(const char *path);

/* A process to end too, as kill takes one; or 0. */
void cleanup_set_child(int process);

/* Removes every remembered path that still exists, newest first. Safe in a signal handler. */
void cleanup_now(void);

/* Forgets every path. Call it while no other thread runs. */
void cleanup_forget(void);

#endif
