#include "pipeline/data/runs/row_reader.h"

#include "pipeline/base/cache.h"
#include "pipeline/data/formats/saved/saved_table.h"

enum {
    LEAST_INDEXED_BYTES = MIB,
    INDEX_READ_BYTES = 256 * KIB,
    PICKED_BYTES = KIB, /* read for a row whose neighbours may not be wanted */
};

/* An index has one for each row, in order. */
struct index_entry {
    uint64_t number;
    uint64_t offset;
};

struct row_reader reader_of_step(struct arena *arena, const struct step_record *step,
                                 const char *role, const char *cache, struct error *error) {
    const struct saved_file *file = step_file(step, role);
    bool is_large = cache && file && file->size >= LEAST_INDEXED_BYTES;
    if (is_large)
        step_check_with_cache(step, role, cache);
    struct row_reader reader = {step_rows(arena, step, role, error), .arena = arena};
    if (is_large && step_file_is_intact(step, role)) {
        reader.cache = cache;
        reader.path = step_path(arena, step, role);
        reader.content = file->hash;
    }
    return reader;
}

static struct row_cursor rows_of_file(struct arena *arena, const char *cache, const char *path,
                                      struct error *error) {
    struct row_cursor rows = cursor_over(NULL, arena, error);
    struct feed feed;
    rows.has_failed = !cache_open(&feed, arena, cache, path, error) ||
                      !saved_table_open(&rows.source, arena, &feed, error);
    return rows;
}

struct row_reader reader_of_cached(struct arena *arena, const char *cache, struct digest key,
                                   struct error *error) {
    const char *path;
    (void)cache_find(cache, arena, key, &path); /* opening it says so */
    return (struct row_reader){rows_of_file(arena, cache, path, error), arena,
                               path_size(path) >= LEAST_INDEXED_BYTES ? cache : NULL, path,
                               .content = key};
}

/* ---- The index ---- */

static bool write_index(struct draft *draft, const struct row_reader *reader, struct error *error) {
    SCOPED(arena) arena = {0};
    struct row_cursor rows = rows_of_file(&arena, reader->cache, reader->path, error);
    struct buffer entries = buffer_in(&arena);
    struct index_entry entry = {.offset = rows.has_failed ? 0 : saved_table_offset(rows.source)};
    while (cursor_next(&rows)) {
        entry.number = row_number(rows.row);
        buffer_add(&entries, (struct text){(const char *)&entry, sizeof entry});
        entry.offset += row_saved(rows.row).size;
        if (entries.size >= INDEX_READ_BYTES) {
            TRY(draft_append(draft, buffer_text(&entries), error));
            entries.size = 0;
        }
    }
    return !rows.has_failed && draft_append(draft, buffer_text(&entries), error);
}

static bool open_index(struct row_reader *reader, struct error *error) {
    const char *path;
    if (!cache_find(reader->cache, reader->arena,
                    digest_of_all((const char *[]){"index", reader->content.hex}, 2), &path)) {
        struct draft draft = {0};
        bool is_made = draft_open(&draft, path, error) && write_index(&draft, reader, error) &&
                       draft_publish(&draft, NULL, error);
        draft_discard(&draft);
        TRY(is_made);
    }
    reader->entries = buffer_in(reader->arena);
    return cache_open(&reader->index, reader->arena, reader->cache, path, error);
}

static bool has_index(struct row_reader *reader) {
    if (reader->cache && !reader->index.name && !reader->rows.has_failed)
        reader->rows.has_failed = !open_index(reader, reader->rows.error);
    return reader->cache && !reader->rows.has_failed;
}

/* Of the row that has `count` before it. False past the end. */
static bool find_entry(struct row_reader *reader, uint64_t count, struct index_entry *entry) {
    if (count >= reader->index.size / sizeof *entry)
        return false;
    if (count - reader->first_entry >= reader->entries.size / sizeof *entry) {
        reader->first_entry = count;
        reader->entries.size = 0;
        reader->rows.has_failed =
            !feed_read(&reader->index, count * sizeof *entry, INDEX_READ_BYTES, &reader->entries,
                       reader->rows.error);
        if (reader->rows.has_failed || reader->entries.size < sizeof *entry)
            return false;
    }
    memcpy(entry, reader->entries.data + (count - reader->first_entry) * sizeof *entry,
           sizeof *entry);
    return true;
}

static void jump(struct row_reader *reader, uint64_t count) {
    struct index_entry entry = {.offset = UINT64_MAX};
    if (!find_entry(reader, count, &entry))
        count = reader->index.size / sizeof entry;
    saved_table_seek(reader->rows.source, entry.offset);
    batch_clear(reader->rows.batch, 1);
    reader->rows.count = count;
}

/* ---- Reading ---- */

void reader_skip(struct row_reader *reader, uint64_t count) {
    if (count > reader->rows.count && has_index(reader))
        jump(reader, count);
    while (reader->rows.count < count && cursor_next(&reader->rows)) {
    }
}

bool reader_next_of(struct row_reader *reader, const struct row_set *wanted) {
    if (has_index(reader)) {
        uint64_t count = reader->rows.count;
        struct index_entry entry;
        while (find_entry(reader, count, &entry) && !row_set_has(wanted, entry.number))
            count++;
        reader->rows.bytes = PICKED_BYTES;
        reader_skip(reader, count);
    }
    while (cursor_next(&reader->rows))
        if (row_set_has(wanted, row_number(reader->rows.row)))
            return true;
    return false;
}
