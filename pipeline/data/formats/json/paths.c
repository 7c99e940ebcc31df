#include "pipeline/data/formats/json/paths.h"

#include "pipeline/base/platform/system.h"
#include "pipeline/base/threads.h"
#include "pipeline/data/formats/format.h"
#include "pipeline/data/formats/json/line.h"

#include <pthread.h>

enum {
    SURVEYED_PIECE = 256 * KIB,
    LONGEST_QUICK_LINE = MIB,
};

static struct path_use *use_of(struct json_paths *all, struct text path) {
    size_t at = json_paths_find(all, path, &all->expected);
    if (at != NOT_IN_SET)
        return &all->uses.items[at];
    all->expected = text_set_add(&all->paths, path) + 1;
    if (all->paths.count > LIMIT_COLUMNS || text_set_bytes(&all->paths) > LIMIT_RECORD_BYTES)
        return NULL;
    struct path_use *use = LIST_PUSH(&all->arena, all->uses);
    use->first_piece = all->piece;
    return use;
}

bool json_paths_add(void *paths, struct text path, enum leaf leaf, struct text value,
                    struct error *error) {
    struct json_paths *all = paths;
    struct path_use *use = use_of(all, path);
    if (!use)
        return error &&
               FAIL_HINT(error,
                         "If the rows lie within a value, give its path as the input's records.",
                         "with %s, the keys are past the limit of %d columns or %d MiB",
                         QUOTED(path), LIMIT_COLUMNS, LIMIT_RECORD_BYTES / MIB);
    if (use->last_record > all->records)
        return error && FAIL_HINT(error, "Rename one of the keys.",
                                  "this record has two values for the column %s", QUOTED(path));
    use->last_record = all->records + 1;
    use->has_value |= leaf < LEAF_NOTHING;
    if (value.size)
        use->classes |= 1U << (leaf == LEAF_NUMBER  ? CLASS_NUMBER
                               : leaf == LEAF_TRUTH ? CLASS_TRUTH
                                                    : class_of_string(value));
    use->has_branch |= leaf == LEAF_BRANCH;
    use->has_null |= leaf == LEAF_NOTHING;
    use->has_empty_string |= leaf == LEAF_STRING && !value.size;
    return true;
}

bool json_paths_count(void *paths, size_t line, struct error *error) {
    (void)line, (void)error;
    ((struct json_paths *)paths)->records++;
    return true;
}

static const struct type *type_of_path(struct arena *arena, const struct path_use *use,
                                       bool has_decimal_comma) {
    const struct type *type = type_of_classes(arena, use->classes, has_decimal_comma);
    if (!use->has_null || use->has_empty_string || (type && type_has_values(type)))
        return type;
    struct type *own = ARENA_NEW(arena, struct type, 1);
    *own = type ? *type : (struct type){.name = TYPE_NONE};
    own->has_nulls = true;
    return own;
}

struct columns json_paths_columns(struct json_paths *all, struct arena *arena,
                                  bool has_decimal_comma) {
    struct text *names = ARENA_NEW(arena, struct text, all->uses.count);
    const struct type **types = ARENA_NEW(arena, const struct type *, all->uses.count);
    size_t count = 0;
    for (size_t i = 0; i < all->uses.count; i++) {
        struct path_use *use = &all->uses.items[i];
        use->column = use->has_value || !use->has_branch ? count : NO_COLUMN;
        if (use->column == NO_COLUMN)
            continue;
        names[count] = all->paths.keys[i];
        types[count++] = type_of_path(arena, use, has_decimal_comma);
    }
    return (struct columns){names, count, .types = types};
}

void json_paths_free(struct json_paths *all) {
    text_set_free(&all->paths);
    arena_free(&all->arena);
    *all = (struct json_paths){0};
}

/* ---- JSON Lines ---- */

bool line_cutter_next(struct line_cutter *cutter, size_t bytes, size_t longest,
                      struct buffer *piece, struct error *error) {
    piece->size = 0;
    buffer_add(piece, buffer_text(&cutter->rest));
    cutter->rest.size = 0;
    size_t end = 0;
    while (!end && !cutter->decoder.has_ended) {
        size_t before = piece->size;
        TRY(decoder_read(&cutter->decoder, MAX(bytes, before), piece, error));
        if (decoder_has_fault(&cutter->decoder) || before > longest)
            return FAIL(error, "%s changed while it was being read", cutter->decoder.feed->name);
        for (size_t at = piece->size; !end && at > before; at--)
            end = piece->data[at - 1] == '\n' ? at : 0;
    }
    if (!cutter->decoder.has_ended) {
        buffer_add(&cutter->rest, text_after(buffer_text(piece), end));
        piece->size = end;
    } else if (end < piece->size) {
        buffer_add_byte(piece, '\n');
    }
    return true;
}

void line_cutter_free(struct line_cutter *cutter) {
    decoder_close(&cutter->decoder);
    buffer_free(&cutter->rest);
}

struct line_survey {
    pthread_mutex_t lock;
    struct line_cutter cutter;
    uint64_t pieces;
    bool has_failed;
    bool has_decimal_comma;
    struct json_paths *found; /* by thread */
};

static void survey_pieces(void *argument, size_t thread) {
    struct line_survey *survey = argument;
    struct json_paths own = {0};
    SCOPED(json_line) walk = {json_paths_add, &own, .has_decimal_comma = survey->has_decimal_comma};
    SCOPED(buffer) piece = {0};
    struct error error; /* the careful way will meet it again */
    for (bool ok = true, has_more = true; has_more;) {
        pthread_mutex_lock(&survey->lock);
        survey->has_failed =
            survey->has_failed || !ok ||
            !line_cutter_next(&survey->cutter, SURVEYED_PIECE, LONGEST_QUICK_LINE, &piece, &error);
        has_more = !survey->has_failed && piece.size;
        own.piece = survey->pieces++;
        pthread_mutex_unlock(&survey->lock);
        for (const char *line = piece.data; has_more && ok && line < piece.data + piece.size;) {
            bool is_record = !json_line_is_blank(line);
            ok = json_line_walk(&walk, &line);
            own.records += is_record;
        }
    }
    survey->found[thread] = own;
}

/* Each thread has its paths in order, and no two had the same piece. */
static bool merge_paths(struct json_paths *all, const struct json_paths *found, size_t threads) {
    for (size_t next[LIMIT_THREADS] = {0};;) {
        const struct path_use *first = NULL;
        size_t from = 0;
        for (size_t i = 0; i < threads; i++)
            if (next[i] < found[i].uses.count &&
                (!first || found[i].uses.items[next[i]].first_piece < first->first_piece)) {
                first = &found[i].uses.items[next[i]];
                from = i;
            }
        if (!first)
            return true;
        struct path_use *use = use_of(all, found[from].paths.keys[next[from]++]);
        TRY(use);
        use->has_value |= first->has_value;
        use->has_branch |= first->has_branch;
        use->has_null |= first->has_null;
        use->has_empty_string |= first->has_empty_string;
        use->classes |= first->classes;
    }
}

bool json_paths_of_lines(struct json_paths *all, const struct feed *feed,
                         const struct read_options *options) {
    size_t threads =
        MIN(MIN(options->threads ? options->threads : machine_cores(), (size_t)LIMIT_THREADS),
            feed->size / SURVEYED_PIECE + 1);
    struct line_survey survey = {PTHREAD_MUTEX_INITIALIZER,
                                 .has_decimal_comma = options->has_decimal_comma,
                                 .found = memory_zeroed(threads, sizeof *survey.found)};
    struct error error;
    bool ok = decoder_open(&survey.cutter.decoder, feed, options->encoding, &error);
    if (ok)
        parallel_for(threads, threads, survey_pieces, &survey);
    ok = ok && !survey.has_failed && merge_paths(all, survey.found, threads);
    for (size_t i = 0; i < threads; i++) {
        all->records += survey.found[i].records;
        json_paths_free(&survey.found[i]);
    }
    free(survey.found);
    line_cutter_free(&survey.cutter);
    /* One record alone may be a list of them, which is for the careful way to say. */
    if (ok && all->records > 1 && all->paths.count)
        return true;
    json_paths_free(all);
    return false;
}
