/* What the readers of every kind share. */
#include "pipeline/data/value/spelling.h"

#include "pipeline/base/unicode.h"

enum {
    FIRST_WIDE_FORM = 0xFF01, /* of "!", and so on through ASCII */
    LAST_WIDE_FORM = 0xFF5E,
};

static int32_t plain_sign(int32_t c) {
    static const struct {
        const char *signs;
        int32_t plain;
    } kin[] = {{"−‐‑‒–", '-'}, {"′’‘ʼʹ´", '\''}, {"″”“ʺ", '"'}, {"º˚", 0xB0}, {"⁄", '/'}};
    if (c >= FIRST_WIDE_FORM && c <= LAST_WIDE_FORM)
        return c - FIRST_WIDE_FORM + '!';
    if ((c > 0xBA && c < 0x2B9) || (c > 0x2DA && c < 0x1680) ||
        c > 0x3000) /* as most letters are */
        return c;
    for (size_t i = 0; c > 0x7F && i < COUNT_OF(kin); i++)
        for (struct text signs = text_of(kin[i].signs); signs.size;)
            if (utf8_next(&signs) == c)
                return kin[i].plain;
    return unicode_is_space(c) ? ' ' : c;
}

struct value_reader reader_of(struct arena *arena, const struct notation *notation,
                              struct text cell) {
    struct value_reader reader = {arena, notation, .rest = unicode_trim(cell)};
    reader.value.number = number_of(0);
    if (text_is_ascii(reader.rest))
        return reader;
    struct buffer plain = buffer_in(arena);
    while (reader.rest.size) {
        int32_t c = utf8_next(&reader.rest);
        reader.has_fixed_spaces |= c > 0x7F && unicode_is_space(c);
        if (!unicode_is_invisible(c))
            utf8_add(&plain, c == UTF8_INVALID ? REPLACEMENT_CHARACTER : plain_sign(c));
    }
    reader.rest = buffer_text(&plain);
    return reader;
}

bool reader_refuse(struct value_reader *reader, const char *fault, const char *hint) {
    reader->fault = fault;
    reader->hint = hint;
    return false;
}

struct text take_letters(struct text *rest) {
    struct text letters = {rest->data, 0};
    while (letters.size < rest->size && ascii_is_letter(rest->data[letters.size]))
        letters.size++;
    *rest = text_after(*rest, letters.size);
    return letters;
}

bool take_sign(struct value_reader *reader) {
    bool is_minus = take_text(&reader->rest, "-");
    reader->value.is_negative |= is_minus;
    return is_minus || take_text(&reader->rest, "+");
}

bool take_decimal(struct value_reader *reader, bool may_be_large, struct number *number) {
    struct text start = reader->rest;
    if (!text_take_digits(&reader->rest).size)
        return false;
    struct text after = reader->rest;
    bool has_point = take_text(&after, ".");
    if ((has_point || take_text(&after, ",")) && text_take_digits(&after).size)
        reader->rest = after;
    if (has_point && take_text(&after, "(") && text_take_digits(&after).size &&
        take_text(&after, ")"))
        reader->rest = after;
    struct text spelling = text_slice(start, 0, start.size - reader->rest.size);
    enum number_parsed parsed = number_parse(
        reader->arena, spelling, may_be_large ? reader->notation->comma : COMMA_IS_DECIMAL, number);
    return parsed == NUMBER_OK ||
           (parsed == NUMBER_AMBIGUOUS && reader_refuse(reader, DOUBTFUL_MARK, DOUBTFUL_MARK_HINT));
}

int find_name(struct text word, const char *const *names, int count, bool is_asked) {
    for (int i = 0; i < count && word.size >= 3; i++) {
        struct text name = text_of(names[i]);
        size_t same = 0;
        while (same < MIN(word.size, name.size) &&
               ascii_lower(word.data[same]) == ascii_lower(name.data[same]))
            same++;
        /* Sept, Tues and Thurs are usual too. */
        bool is_usual = same == 3 || same == name.size || strchr("ts", name.data[same - !!same]);
        if (same == word.size && (is_asked || (is_usual && (same == name.size || same <= 5))))
            return i + 1;
    }
    return 0;
}
