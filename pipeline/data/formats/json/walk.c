#include "pipeline/data/formats/json/walk.h"

#include "pipeline/base/json_tree.h"
#include "pipeline/base/unicode.h"

#include <yajl/yajl_parse.h>

enum {
    JSON_READ_BYTES = 64 * KIB,
    PAIR_OF_ESCAPES = sizeof "\\uD83D\\uDE00" - 1,
};

/* ---- Paths and records ---- */

static size_t count_feeds(struct text text) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == '\n';
    return count;
}

static void catch_up_line(struct json_walk *walk, size_t offset) {
    offset = MAX(walk->counted, MIN(offset, walk->slice.size));
    walk->line += count_feeds(text_slice(walk->slice, walk->counted, offset));
    walk->counted = offset;
}

static struct text path_in_record(const struct json_walk *walk) {
    return walk->path.size == walk->record_path_size
               ? TEXT("value")
               : text_after(buffer_text(&walk->path), walk->record_path_size + 1);
}

static void enter_item(struct json_walk *walk) {
    struct nesting *parent = &walk->levels[walk->depth - 1];
    parent->items++;
    walk->path.size = parent->path_size;
    buffer_add_byte(&walk->path, '.');
    if (parent->is_array)
        buffer_add_count(&walk->path, parent->items);
}

/* Returns whether the value is the array of the records. */
static bool begin_value(struct json_walk *walk, bool is_array) {
    const struct nesting *parent = walk->depth ? &walk->levels[walk->depth - 1] : NULL;
    walk->silent_bytes = 0;
    if (parent && parent->is_array)
        enter_item(walk);
    if (walk->is_in_record)
        return false;
    bool is_wanted = text_equal(buffer_text(&walk->path), buffer_text(&walk->wanted));
    walk->has_found_path |= is_wanted;
    walk->value_has_path = is_wanted || (parent && walk->value_has_path);
    if (is_wanted && is_array && (parent || !walk->is_lines))
        return true;
    if (is_wanted || (parent && parent->holds_records)) {
        catch_up_line(walk, yajl_get_bytes_consumed(walk->parser));
        walk->is_in_record = true;
        walk->record_depth = walk->depth;
        walk->record_path_size = walk->path.size;
        walk->record_line = walk->line;
        walk->record_bytes = 0;
    }
    return false;
}

static bool end_value(struct json_walk *walk, enum leaf leaf, struct text value) {
    if (!walk->depth && !walk->value_has_path && !walk->line_without_path) {
        catch_up_line(walk, yajl_get_bytes_consumed(walk->parser));
        walk->line_without_path = walk->line;
    }
    if (!walk->is_in_record)
        return true;
    bool is_record = walk->depth == walk->record_depth;
    walk->record_bytes += value.size;
    if (walk->record_bytes > LIMIT_RECORD_BYTES)
        return FAIL(walk->error, "this record is past the limit of %d MiB for one row",
                    LIMIT_RECORD_BYTES / MIB);
    TRY((is_record && leaf >= LEAF_NOTHING) ||
        walk->visit(walk->caller, path_in_record(walk), leaf, value, walk->error));
    walk->is_in_record = !is_record;
    return !is_record || walk->end_record(walk->caller, walk->record_line, walk->error);
}

static bool open_level(struct json_walk *walk, bool is_array) {
    if (walk->depth == LIMIT_NESTING)
        return FAIL(walk->error, "this is nested past the limit of %d levels", LIMIT_NESTING);
    const struct nesting *parent = &walk->levels[MAX(walk->depth, (size_t)1) - 1];
    if (!is_array && walk->is_in_record && parent->is_array && !walk->first_list.size &&
        parent->path_size)
        buffer_add(&walk->first_list, text_slice(buffer_text(&walk->path), 1, parent->path_size));
    bool holds_records = begin_value(walk, is_array);
    walk->levels[walk->depth++] = (struct nesting){walk->path.size, 0, is_array, holds_records};
    return true;
}

/* ---- What YAJL calls ---- */

static bool check_text(const struct json_walk *walk, struct text text) {
    return (!memchr(text.data, '\0', text.size) && utf8_is_valid(text)) ||
           FAIL(walk->error, "an escape here gives a character that text cannot hold");
}

static int on_scalar(struct json_walk *walk, enum leaf leaf, struct text value) {
    begin_value(walk, false);
    return end_value(walk, leaf, value);
}

static int on_null(void *walk) {
    return on_scalar(walk, LEAF_NOTHING, TEXT(""));
}

static int on_boolean(void *walk, int is_true) {
    return on_scalar(walk, LEAF_TRUTH, is_true ? TEXT("true") : TEXT("false"));
}

struct text json_number_with_comma(struct arena *arena, struct text number) {
    const char *point = memchr(number.data, '.', number.size);
    if (!point || text_contains(number, TEXT("e")) || text_contains(number, TEXT("E")))
        return number;
    char *copy = memcpy(arena_bytes(arena, number.size), number.data, number.size);
    copy[point - number.data] = ',';
    return (struct text){copy, number.size};
}

static int on_number(void *argument, const char *digits, size_t size) {
    struct json_walk *walk = argument;
    struct text number = {digits, size};
    arena_reset(&walk->number);
    return on_scalar(walk, LEAF_NUMBER,
                     walk->has_decimal_comma ? json_number_with_comma(&walk->number, number)
                                             : number);
}

static int on_string(void *walk, const unsigned char *bytes, size_t size) {
    struct text text = {(const char *)bytes, size};
    return check_text(walk, text) && on_scalar(walk, LEAF_STRING, text);
}

static int on_key(void *argument, const unsigned char *bytes, size_t size) {
    struct json_walk *walk = argument;
    enter_item(walk);
    buffer_add(&walk->path, (struct text){(const char *)bytes, size});
    return check_text(walk, (struct text){(const char *)bytes, size});
}

static int on_object(void *walk) {
    return open_level(walk, false);
}

static int on_array(void *walk) {
    return open_level(walk, true);
}

static int on_close(void *argument) {
    struct json_walk *walk = argument;
    const struct nesting *level = &walk->levels[--walk->depth];
    walk->path.size = level->path_size;
    return end_value(walk, level->items ? LEAF_BRANCH : LEAF_NOTHING, TEXT(""));
}

/* ---- Feeding it ---- */

bool json_walk_open(struct json_walk *walk, const struct feed *feed,
                    const struct read_options *options, struct error *error) {
    static const yajl_callbacks callbacks = {on_null,   on_boolean, NULL,      NULL,
                                             on_number, on_string,  on_object, on_key,
                                             on_close,  on_array,   on_close};
    walk->parser = json_parser_new(&callbacks, walk);
    yajl_config(walk->parser, yajl_allow_multiple_values, 1);
    yajl_config(walk->parser, yajl_dont_validate_strings, 1); /* the decoder has */
    walk->line = 1;
    walk->has_decimal_comma = options->has_decimal_comma;
    struct text wanted = options->records;
    text_remove_prefix(&wanted, TEXT("."));
    if (wanted.size)
        buffer_format(&walk->wanted, ".%.*s", TEXT_ARGS(wanted));
    return decoder_open(&walk->decoder, feed, options->encoding, error);
}

static bool fail_at_line(struct json_walk *walk, size_t offset, struct error *error) {
    catch_up_line(walk, offset);
    return walk->decoder.feed->name[0] &&
           FAIL_WITHIN(error, "%s:%zu: ", walk->decoder.feed->name, walk->line);
}

static bool starts_with_half(struct text text, const char *third_digits) {
    return text.size > 3 && text_starts_with(text, TEXT("\\u")) &&
           ascii_lower(text.data[2]) == 'd' && strchr(third_digits, ascii_lower(text.data[3]));
}

/* YAJL would turn the first half of a character, on its own, into "?" and lose the byte after it.
 */
static bool check_halves(struct json_walk *walk, size_t end, struct error *error) {
    for (struct text window = buffer_text(&walk->window); walk->checked < end; walk->checked += 2) {
        const char *escape = memchr(window.data + walk->checked, '\\', end - walk->checked);
        walk->checked = escape ? (size_t)(escape - window.data) : end;
        if (!escape)
            break;
        struct text rest = text_after(window, walk->checked);
        if (starts_with_half(rest, "89ab") && rest.size >= PAIR_OF_ESCAPES / 2 + 2 &&
            !starts_with_half(text_after(rest, PAIR_OF_ESCAPES / 2), "cdef"))
            return FAIL_HINT(error, "The text was probably cut within an emoji. Remove the escape.",
                             "%.6s is only half of a character", rest.data) ||
                   fail_at_line(walk, walk->checked - walk->used, error);
    }
    return true;
}

static bool explain_status(struct json_walk *walk, yajl_status status, bool is_at_end,
                           struct error *error) {
    if (status == yajl_status_error) {
        unsigned char *words = yajl_get_error(walk->parser, 0, NULL, 0);
        const char *reason = strchr((const char *)words, ':');
        struct text text = unicode_trim(text_of(reason ? reason + 1 : (const char *)words));
        text_remove_suffix(&text, TEXT("."));
        error_set(error, "not valid JSON: %.*s",
                  TEXT_ARGS(is_at_end ? TEXT("it is cut short") : text));
        error_hint(error, "Mend it there, or export the file again.");
        yajl_free_error(walk->parser, words);
    }
    return status == yajl_status_ok ||
           fail_at_line(walk,
                        is_at_end ? 0 : MAX(yajl_get_bytes_consumed(walk->parser), (size_t)1) - 1,
                        error);
}

static bool finish_walk(struct json_walk *walk, struct error *error) {
    walk->has_ended = true;
    if (decoder_has_fault(&walk->decoder))
        return FAIL_HINT(error, walk->decoder.fault_hint, "this line has %s",
                         walk->decoder.fault) ||
               fail_at_line(walk, 0, error);
    /* With several values allowed, YAJL passes over a last one that is only begun. A line break
     * makes an error of a word or a text, and the depth shows the rest. */
    yajl_status status = yajl_parse(walk->parser, (const unsigned char *)"\n", 1);
    return explain_status(
        walk, status == yajl_status_ok ? yajl_complete_parse(walk->parser) : status, true, error);
}

/* YAJL reads a text that is cut off again from its start, so a long one gets ever larger slices. */
bool json_walk_on(struct json_walk *walk, size_t bytes, struct error *error) {
    struct decoder *decoder = &walk->decoder;
    bytes = MAX(bytes, walk->silent_bytes / 2);
    walk->error = error;
    if (walk->window.size - walk->used < bytes + PAIR_OF_ESCAPES && !decoder->has_ended &&
        !decoder_has_fault(decoder)) {
        buffer_consume(&walk->window, walk->used);
        walk->checked -= walk->used;
        walk->used = 0;
        TRY(decoder_read(decoder, MAX(bytes, (size_t)JSON_READ_BYTES), &walk->window, error));
    }
    bool is_all = decoder->has_ended || decoder_has_fault(decoder);
    size_t ready = walk->window.size - walk->used;
    ready -= is_all ? 0 : MIN(ready, (size_t)PAIR_OF_ESCAPES);
    walk->slice =
        text_slice(buffer_text(&walk->window), walk->used, walk->used + MIN(ready, bytes));
    walk->counted = 0;
    if (!ready)
        return !is_all || finish_walk(walk, error);

    walk->silent_bytes += walk->slice.size;
    TRY(check_halves(walk, walk->used + walk->slice.size, error) &&
        explain_status(
            walk,
            yajl_parse(walk->parser, (const unsigned char *)walk->slice.data, walk->slice.size),
            false, error));
    walk->used += walk->slice.size;
    catch_up_line(walk, walk->slice.size);
    return walk->silent_bytes <= 2 * (size_t)LIMIT_RECORD_BYTES ||
           FAIL(error, "a value is past the limit of %d MiB for one row",
                LIMIT_RECORD_BYTES / MIB) ||
           fail_at_line(walk, 0, error);
}

void json_walk_free(struct json_walk *walk) {
    if (walk->parser)
        yajl_free(walk->parser);
    decoder_close(&walk->decoder);
    buffer_free(&walk->window);
    buffer_free(&walk->wanted);
    buffer_free(&walk->path);
    arena_free(&walk->number);
    buffer_free(&walk->first_list);
}
