/* A revision is {"label": …, "files": [{"path": …, "version": …}]}. A file's version is the hash of
 * its bytes, or empty if it was missing. */
#include "pipeline/ui/server/revisions.h"

#include "pipeline/base/draft.h"
#include "pipeline/base/files.h"
#include "pipeline/base/unicode.h"

#include <errno.h>
#include <sys/file.h>
#include <unistd.h>

#define OUTSIDE_LABEL "a change made outside the page"

enum {
    MOST_REVISIONS = 1000,
    NAME_DIGITS = 12, /* of a hash */
    LONGEST_STEM = 100,
};

/* ---- The copies ---- */

const char *versions_folder(struct arena *arena, const struct site *site) {
    const char *folder = path_real(arena, path_folder(arena, site->job));
    const char *parts[] = {folder ? folder : "", path_name(site->job).data};
    return arena_format(arena, "%s/.versions/%s%.8s", site_out(site), versions_prefix(arena, site),
                        digest_of_all(parts, COUNT_OF(parts)).hex);
}

static const char *prefix_of(struct arena *arena, const char *path) {
    return arena_format(arena, "%.*s-", TEXT_ARGS(utf8_cut(path_stem(path), LONGEST_STEM)));
}

const char *versions_prefix(struct arena *arena, const struct site *site) {
    return prefix_of(arena, site->job);
}

static const char *path_of_copy(struct arena *arena, const struct site *site, const char *path,
                                const char *version) {
    return arena_format(arena, "%s/%s%.*s%s", versions_folder(arena, site), prefix_of(arena, path),
                        NAME_DIGITS, version, path_name(path).data + path_stem(path).size);
}

static bool save_copy(struct arena *arena, const char *copy, struct text text,
                      struct error *error) {
    const char *folder = path_folder(arena, copy);
    const char *ignoring = path_join(arena, folder, ".gitignore");
    return (folder_create(folder, error) &&
            (path_exists(ignoring) || file_save(ignoring, TEXT("*\n"), error)) &&
            file_save(copy, text, error)) ||
           FAIL_WITHIN(error, "cannot keep a copy: ");
}

bool versions_keep_typed(struct arena *arena, const struct site *site, uint64_t number,
                         struct text text, const char **path, struct error *error) {
    *path = path_of_copy(arena, site, site->job,
                         arena_format(arena, "typed%07" PRIx64, number & 0xFFFFFFF));
    return save_copy(arena, *path, text, error);
}

/* ---- The list ---- */

/* In a folder, which cache_trim leaves alone. */
static const char *path_of_list(const struct revisions *revisions) {
    return path_join(revisions->arena, revisions->site->cache, "revisions/list.json");
}

bool revisions_open(struct revisions *revisions, const struct site *site, struct arena *arena,
                    struct error *error) {
    *revisions = (struct revisions){site, .arena = arena};
    const char *path = path_of_list(revisions);
    const char *folder = path_folder(arena, path);
    int descriptor;
    TRY(folder_create(folder, error) && file_open(folder, &descriptor, error));
    file_close_with(arena, descriptor);
    while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
    }
    struct buffer text = buffer_in(arena);
    TRY(!path_exists(path) || file_read_whole(path, SIZE_MAX, &text, error));
    const struct json *list = json_parse(arena, buffer_text(&text));
    for (size_t i = 0; i < json_count(json_member(list, "all")); i++)
        *LIST_PUSH(arena, revisions->all) = json_item(json_member(list, "all"), i);
    revisions->count = json_whole(json_member(list, "count"));
    revisions->serial = json_whole(json_member(list, "serial"));
    return true;
}

static bool save_list(struct revisions *revisions, struct error *error) {
    size_t first = revisions->all.count - MIN(revisions->all.count, (size_t)MOST_REVISIONS);
    struct buffer text = buffer_in(revisions->arena);
    struct json_writer json = {.to = &text};
    json_begin(&json, NULL, '{');
    json_put_count(&json, "count", revisions->count - first);
    json_put_count(&json, "serial", ++revisions->serial);
    json_begin(&json, "all", '[');
    for (size_t i = first; i < revisions->all.count; i++)
        json_put_tree(&json, NULL, revisions->all.items[i]);
    json_end(&json, ']');
    json_end(&json, '}');
    return file_save(path_of_list(revisions), buffer_text(&text), error);
}

static const char *string_of(const struct json *object, const char *key) {
    return json_text(json_member(object, key)).data;
}

static const struct json *files_now(const struct revisions *revisions) {
    return revisions->count ? json_member(revisions->all.items[revisions->count - 1], "files")
                            : NULL;
}

/* ---- Noting ---- */

/* A job with a mistake may not say which files it has, so those that it had are looked at too. */
static struct text_set *paths_of_job(const struct revisions *revisions) {
    struct arena *arena = revisions->arena;
    const struct site *site = revisions->site;
    string_list paths = {0};
    struct job job;
    (void)job_load(&job, site->job, site->reading, &(struct problems){.arena = arena});
    job.folder = path_folder(arena, site->job);
    for (size_t i = 0; i < json_count(files_now(revisions)); i++)
        *LIST_PUSH(arena, paths) = string_of(json_item(files_now(revisions), i), "path");
    *LIST_PUSH(arena, paths) = site->job;
    *LIST_PUSH(arena, paths) = job_fixes_file(arena, &job);
    FOR_EACH (path, job.included)
        *LIST_PUSH(arena, paths) = *path;
    struct text_set *distinct = text_set_in(arena);
    FOR_EACH (path, paths)
        if (path_is_file(*path) || !path_exists(*path))
            text_set_add(distinct, (struct text){*path, strlen(*path) + 1});
    return distinct;
}

/* Keeps a copy of the file as it is. */
static bool take_version(struct digest *version, const struct revisions *revisions,
                         const char *path, struct error *error) {
    SCOPED(buffer) text = {0};
    *version = (struct digest){0};
    if (!path_exists(path))
        return true;
    TRY(file_read_users(path, SIZE_MAX, &text, error));
    *version = digest_of(buffer_text(&text));
    const char *copy = path_of_copy(revisions->arena, revisions->site, path, version->hex);
    return path_size(copy) == text.size && path_exists(copy)
               ? true
               : save_copy(revisions->arena, copy, buffer_text(&text), error);
}

static void add_string(struct arena *arena, struct json *object, const char *key,
                       const char *string) {
    json_add(arena, object, key, json_new(arena, JSON_KIND_STRING, text_of(string)));
}

bool revisions_note(struct revisions *revisions, const char *label, struct error *error) {
    struct arena *arena = revisions->arena;
    const struct text_set *paths = paths_of_job(revisions);
    struct json *files = json_new(arena, JSON_KIND_ARRAY, NO_TEXT);
    bool has_changed = !revisions->count;
    for (size_t i = 0; i < paths->count; i++) {
        struct digest version;
        const struct json *before = json_item(files_now(revisions), i);
        struct json *file = json_new(arena, JSON_KIND_OBJECT, NO_TEXT);
        TRY(take_version(&version, revisions, paths->keys[i].data, error));
        add_string(arena, file, "path", paths->keys[i].data);
        add_string(arena, file, "version", version.hex);
        json_add(arena, files, NULL, file);
        has_changed |= !before || strcmp(string_of(before, "version"), version.hex) != 0;
    }
    if (!has_changed)
        return true;
    struct json *revision = json_new(arena, JSON_KIND_OBJECT, NO_TEXT);
    add_string(arena, revision, "label", label ? label : OUTSIDE_LABEL);
    json_add(arena, revision, "files", files);
    revisions->all.count = revisions->count++;
    *LIST_PUSH(arena, revisions->all) = revision;
    return save_list(revisions, error);
}

/* ---- Undoing ---- */

const char *revisions_label(const struct revisions *revisions, bool is_undo) {
    return (is_undo ? revisions->count > 1 : revisions->count < revisions->all.count)
               ? string_of(revisions->all.items[revisions->count - is_undo], "label")
               : NULL;
}

struct restoration {
    const char *path;
    struct text text; /* data is NULL for a file to remove */
};

static bool read_copy(struct text *text, const struct revisions *revisions, const char *path,
                      const char *version, struct error *error) {
    const char *copy = path_of_copy(revisions->arena, revisions->site, path, version);
    struct buffer bytes = buffer_in(revisions->arena);
    TRY(file_read_users(copy, SIZE_MAX, &bytes, error));
    *text = buffer_text(&bytes);
    return strcmp(digest_of(*text).hex, version) == 0 ||
           FAIL(error, "%s is no longer the copy that was kept", copy);
}

/* All that can fail but the writing comes first. */
bool revisions_step(struct revisions *revisions, bool is_undo, struct error *error) {
    if (!revisions_label(revisions, is_undo))
        return FAIL(error, "there is nothing to %s", is_undo ? "undo" : "redo");
    size_t count = is_undo ? revisions->count - 1 : revisions->count + 1;
    const struct json *files = json_member(revisions->all.items[count - 1], "files");
    LIST(struct restoration) changes = {0};
    for (size_t i = 0; i < json_count(files); i++) {
        struct restoration change = {.path = string_of(json_item(files, i), "path")};
        const char *wanted = string_of(json_item(files, i), "version");
        struct digest version;
        TRY(change.path || FAIL(error, "the history names no file to put back"));
        TRY(take_version(&version, revisions, change.path, error));
        if (strcmp(version.hex, wanted) == 0)
            continue;
        TRY(path_check_writable(change.path, error) &&
            (!wanted[0] || read_copy(&change.text, revisions, change.path, wanted, error)));
        *LIST_PUSH(revisions->arena, changes) = change;
    }
    FOR_EACH (change, changes)
        TRY(change->text.data
                ? file_rewrite(change->path, change->text, error)
                : unlink(change->path) == 0 || FAIL_SYSTEM(error, "remove", change->path));
    revisions->count = count;
    return save_list(revisions, error);
}
