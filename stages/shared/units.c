#include "stages/shared/units.h"

const char *unit_name(enum unit unit) {
    static const char *const names[] = {"letter", "character", "word"};
    return names[unit];
}

bool unit_is_letter(const struct context *context, struct text character) {
    return is_letter_or_digit(character) || mark_is_letter(&context->conventions, character);
}

static struct text next_character(struct text *rest) {
    if (rest->size > 1 && ((unsigned char)rest->data[0] | (unsigned char)rest->data[1]) < 0x80) {
        struct text character = {rest->data++, 1};
        rest->size--;
        return character;
    }
    return unicode_next_character(rest);
}

/* Removes the spaces at the start of `*rest`, or else all that comes before one. */
static struct text next_stretch(struct text *rest, bool of_spaces) {
    struct text whole = *rest;
    for (struct text after = whole; after.size && unicode_is_space(utf8_next(&after)) == of_spaces;)
        *rest = after;
    return text_slice(whole, 0, whole.size - rest->size);
}

static bool next_word(struct text *rest, struct text *word) {
    next_stretch(rest, true);
    *word = next_stretch(rest, false);
    return word->size > 0;
}

struct text units_ready(struct context *context, enum unit unit, struct text cell) {
    return unit == UNIT_WORD ? cell
                             : (unit == UNIT_LETTER ? as_letters : as_characters)(context, cell);
}

bool unit_next(const struct context *context, enum unit unit, struct text *rest,
               struct text *found) {
    if (unit == UNIT_WORD)
        return next_word(rest, found);
    while (rest->size) {
        *found = next_character(rest);
        if (unit == UNIT_CHARACTER || unit_is_letter(context, *found))
            return true;
    }
    return false;
}

size_t units_count(const struct context *context, enum unit unit, struct text text) {
    size_t count = 0;
    for (struct text found; unit_next(context, unit, &text, &found);)
        count++;
    return count;
}

text_list units_of(struct context *context, enum unit unit, struct text text) {
    enum {
        SHORT_TEXT = 32 /* up to here, spare room is cheaper than counting first */
    };
    text = units_ready(context, unit, text);
    size_t room = text.size <= SHORT_TEXT ? text.size : units_count(context, unit, text);
    text_list units = {ARENA_NEW(context->scratch, struct text, room), 0};
    for (struct text found; unit_next(context, unit, &text, &found);)
        units.items[units.count++] = found;
    return units;
}

void unit_add(struct buffer *buffer, enum unit unit, struct text text) {
    if (unit == UNIT_WORD && buffer->size)
        buffer_add_byte(buffer, ' ');
    buffer_add(buffer, text);
}

void unit_add_position(struct buffer *buffer, size_t position) {
    if (buffer->size)
        buffer_add_byte(buffer, ' ');
    buffer_add_count(buffer, position);
}

bool check_result_size(struct context *context, const struct buffer *result) {
    return result->size <= LIMIT_RECORD_BYTES ||
           FAIL(context->error, "the result would be over %d MiB", LIMIT_RECORD_BYTES / MIB);
}

struct text unit_key(struct context *context, enum unit unit, struct text text) {
    if (unit == UNIT_WORD) {
        struct buffer letters = buffer_in(context->scratch);
        for (struct text rest = text; rest.size;) {
            struct text character = next_character(&rest);
            if (is_letter_or_digit(character))
                buffer_add(&letters, character);
        }
        text = letters.size ? buffer_text(&letters) : text;
    }
    return unicode_fold(context->scratch, text, FOLD_CASE | FOLD_ACCENTS);
}

struct spelling spelling_of(struct context *context, enum unit unit, struct text text) {
    text_list units = units_of(context, unit, text);
    struct text *keys = ARENA_NEW(context->scratch, struct text, units.count);
    struct spelling spelling = {units.count, units.items, keys, 0};
    for (size_t i = 0; i < units.count; i++) {
        bool is_known = unit == UNIT_WORD ? !is_gap(context, units.items[i])
                                          : !mark_is_letter(&context->conventions, units.items[i]);
        keys[i] = is_known ? unit_key(context, unit, units.items[i]) : NO_TEXT;
        spelling.unknowns += !is_known;
    }
    return spelling;
}

bool spelling_of_option(struct context *context, enum unit unit, const struct expression *option,
                        struct spelling *spelling, bool *is_known) {
    struct text text;
    TRY(expression_text(context, option, &text));
    *is_known = !is_gap(context, text);
    *spelling = spelling_of(context, unit, text);
    return true;
}

void spelling_note_unknowns(struct context *context, struct spelling a, struct spelling b) {
    if (a.unknowns || b.unknowns)
        report_row(context, ABOUT_GAP_LETTERS, context->row);
}
