#include "pipeline/data/formats/xlsx/rich_text.h"

#include <stdlib.h>

#include "pipeline/base/memory.h"
#include "pipeline/base/unicode.h"

enum {
    FIRST_LETTER_MARK = FOOTNOTE_MARKS - 1 - 26,
    LONGEST_UNIT = 2,
};

/* The bit of a mark that no note settles: a possible exponent, or a number past those that have
 * bits. */
#define NEVER_EXPLAINED UINT64_C(1)

static const char *const raised_digits[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

/* ---- Runs ---- */

/* The UTF-16 unit that `_xHHHH_` at the start stands for, or 0. */
static int32_t escaped_unit(struct text text) {
    char digits[sizeof "HHHH"] = "";
    if (text.size < ESCAPE_LENGTH || !text_starts_with(text, TEXT("_x")) ||
        text.data[ESCAPE_LENGTH - 1] != '_')
        return 0;
    memcpy(digits, text.data + 2, sizeof digits - 1);
    return digits[strspn(digits, "0123456789abcdefABCDEF")] ? 0 : (int32_t)strtol(digits, NULL, 16);
}

static void add_unescaped(struct buffer *to, struct text text) {
    while (text.size) {
        int32_t unit = escaped_unit(text);
        int32_t next =
            unit >> 10 == 0xD800 >> 10 ? escaped_unit(text_after(text, ESCAPE_LENGTH)) : 0;
        bool is_pair = next >> 10 == 0xDC00 >> 10;
        bool is_character = is_pair || (unit && unit >> 11 != 0xD800 >> 11);
        if (is_character)
            utf8_add(to, is_pair ? 0x10000 + ((unit & 0x3FF) << 10) + (next & 0x3FF) : unit);
        else
            buffer_add_byte(to, text.data[0]);
        text = text_after(text, is_pair ? 2 * ESCAPE_LENGTH : is_character ? ESCAPE_LENGTH : 1);
    }
}

void rich_start(struct rich_reader *reader, const struct xml_element *element) {
    reader->is_phonetic |= strcmp(element->name, "rPh") == 0;
    if (element_is(element, "rPr", "vertAlign"))
        reader->is_raised = strcmp(attribute_of(element, "val"), "superscript") == 0;
}

static void add_raised(struct buffer *to, struct text text) {
    SCOPED(buffer) plain = {0};
    add_unescaped(&plain, text);
    for (size_t i = 0; i < plain.size; i++)
        buffer_add(to, ascii_is_digit(plain.data[i]) ? text_of(raised_digits[plain.data[i] - '0'])
                                                     : (struct text){plain.data + i, 1});
}

/* The text within `rPh` is a guide to the pronunciation, and no part of the cell's. */
void rich_end(struct rich_reader *reader, const struct xml_element *element, struct text text) {
    bool is_text = strcmp(element->name, "t") == 0 || strcmp(element->name, "v") == 0;
    if (is_text && !reader->is_phonetic) {
        (reader->is_raised ? add_raised : add_unescaped)(&reader->text, text);
        if (!reader->is_raised && unicode_trim(text).size)
            reader->body = reader->text.size;
    }
    reader->is_raised &= strcmp(element->name, "r") != 0;
    reader->is_phonetic &= strcmp(element->name, "rPh") != 0;
}

/* ---- Marks ---- */

static int take_digit(struct text *rest) {
    for (int digit = 0; rest->size && digit < (int)COUNT_OF(raised_digits); digit++)
        if (text_remove_prefix(rest, text_of(raised_digits[digit])) ||
            text_remove_prefix(rest, (struct text){&"0123456789"[digit], 1}))
            return digit;
    return -1;
}

static uint64_t take_mark(struct text *rest) {
    static const char *const signs[] = {"*", "†", "‡", "§", "¶"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (text_remove_prefix(rest, text_of(signs[i])))
            return FOOTNOTE_SIGN;
    int number = take_digit(rest);
    for (int digit; number >= 0 && (digit = take_digit(rest)) >= 0;)
        number = MIN(number * 10 + digit, (int)FIRST_LETTER_MARK);
    if (number >= 0)
        return UINT64_C(1) << number % FIRST_LETTER_MARK;
    if (!rest->size || !ascii_is_letter(rest->data[0]) ||
        (rest->size > 1 && ascii_is_letter(rest->data[1])))
        return 0;
    number = FIRST_LETTER_MARK + ascii_lower(rest->data[0]) - 'a';
    *rest = text_after(*rest, 1);
    return UINT64_C(1) << number;
}

static void take_separators(struct text *rest) {
    while (rest->size && strchr(" ,;/()[]\n", rest->data[0]))
        *rest = text_after(*rest, 1);
}

/* 0 if anything else is there, as in "1st" or "10⁻³". */
static uint64_t marks_in(struct text rest) {
    uint64_t marks = 0;
    for (take_separators(&rest); rest.size; take_separators(&rest)) {
        uint64_t mark = take_mark(&rest);
        if (!mark)
            return 0;
        marks |= mark;
    }
    return marks;
}

/* A raised number after a number, or after a unit such as m or ft, whatever notes there are. */
static bool could_be_power(struct text body, struct text mark) {
    size_t letters = 0;
    while (letters < body.size && ascii_is_letter(body.data[body.size - 1 - letters]))
        letters++;
    while (take_digit(&mark) >= 0) {
    }
    return !unicode_trim(mark).size &&
           (letters ? letters <= LONGEST_UNIT : ascii_is_digit(body.data[body.size - 1]));
}

struct rich_text rich_take(struct rich_reader *reader, struct arena *arena) {
    struct rich_text rich = {arena_text(arena, buffer_text(&reader->text)), .body = reader->body};
    rich.marks = rich.body ? marks_in(text_after(rich.text, rich.body)) : 0;
    if (rich.marks &&
        could_be_power(text_slice(rich.text, 0, rich.body), text_after(rich.text, rich.body)))
        rich.marks = NEVER_EXPLAINED;
    while (rich.body && rich.text.data[rich.body - 1] == ' ')
        rich.body--;
    *reader = (struct rich_reader){.text = reader->text};
    reader->text.size = 0;
    return rich;
}

uint64_t footnote_explained_by(struct text line) {
    take_separators(&line);
    uint64_t mark = take_mark(&line);
    return line.size ? mark & ~NEVER_EXPLAINED : 0;
}
