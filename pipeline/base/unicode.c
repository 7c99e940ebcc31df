#include "pipeline/base/unicode.h"

#include <stdatomic.h>
#include <utf8proc.h>

enum {
    ZERO_WIDTH_JOINER = 0x200D,
    FIRST_PICTURE = 0x2190,
    FIRST_LIGATURE = 0xFB00,
};

static bool is_continuation(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

int32_t utf8_next_long(struct text *rest) {
    int32_t code_point = (unsigned char)rest->data[0];
    utf8proc_ssize_t size = 1;
    if (code_point >= 0x80)
        size = utf8proc_iterate((const utf8proc_uint8_t *)rest->data, (utf8proc_ssize_t)rest->size,
                                &code_point);
    *rest = text_after(*rest, size > 0 ? (size_t)size : 1);
    return size > 0 ? code_point : UTF8_INVALID;
}

void utf8_add(struct buffer *buffer, int32_t code_point) {
    utf8proc_uint8_t *end = (utf8proc_uint8_t *)buffer_reserve(buffer, 4);
    buffer->size += (size_t)utf8proc_encode_char(code_point, end);
}

bool utf8_is_valid(struct text text) {
    while (text.size)
        if (utf8_next(&text) == UTF8_INVALID)
            return false;
    return true;
}

struct text utf8_cut(struct text text, size_t size) {
    if (text.size <= size)
        return text;
    while (size && is_continuation(text.data[size]))
        size--;
    return text_slice(text, 0, size);
}

struct text unicode_next_character(struct text *rest) {
    struct text whole = *rest;
    int32_t last = utf8_next(rest);
    utf8proc_int32_t state = 0;
    while (rest->size && last != UTF8_INVALID) {
        struct text after = *rest;
        int32_t next = utf8_next(&after);
        if (next == UTF8_INVALID || (last < 0x80 && next < 0x80) ||
            utf8proc_grapheme_break_stateful(last, next, &state))
            break;
        *rest = after;
        last = next;
    }
    return text_slice(whole, 0, whole.size - rest->size);
}

size_t unicode_length(struct text text) {
    if (text_is_ascii(text))
        return text.size;
    size_t length = 0;
    for (; text.size; length++)
        unicode_next_character(&text);
    return length;
}

bool unicode_is_space(int32_t code_point) {
    if (code_point < 0x80)
        return code_point == ' ' || (code_point >= '\t' && code_point <= '\r');
    utf8proc_category_t category = utf8proc_category(code_point);
    return category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP;
}

bool unicode_is_invisible(int32_t c) {
    return c == 0xAD || c == 0x34F || c == 0x61C || c == 0x180E || (c >= 0x200B && c <= 0x200F) ||
           (c >= 0x202A && c <= 0x202E) || (c >= 0x2060 && c <= 0x206F) || c == 0xFEFF;
}

static bool is_blank(int32_t code_point) {
    return unicode_is_space(code_point) || (code_point > 0x7F && unicode_is_invisible(code_point));
}

struct text unicode_trim(struct text text) {
    if (text.size && ascii_is_printed(text.data[0]) && ascii_is_printed(text.data[text.size - 1]))
        return text;
    for (struct text after = text; text.size && is_blank(utf8_next(&after));)
        text = after;
    while (text.size) {
        size_t start = utf8_cut(text, text.size - 1).size;
        struct text last = text_after(text, start);
        if (!is_blank(utf8_next(&last)))
            break;
        text.size = start;
    }
    return text;
}

struct text unicode_as_seen(struct arena *arena, struct text text) {
    text = unicode_trim(text);
    bool has_any = false;
    for (struct text rest = text_is_ascii(text) ? NO_TEXT : text; rest.size && !has_any;)
        has_any = unicode_is_invisible(utf8_next(&rest));
    struct buffer seen = buffer_in(arena);
    for (struct text rest = text; has_any && rest.size;) {
        struct text before = rest;
        if (!unicode_is_invisible(utf8_next(&rest)))
            buffer_add(&seen, text_slice(before, 0, before.size - rest.size));
    }
    return has_any ? buffer_text(&seen) : text;
}

void add_revealed(struct buffer *buffer, struct text text) {
    for (int32_t last = 0; text.size;) {
        struct text before = text;
        int32_t c = utf8_next(&text);
        bool joins_pictures = c == ZERO_WIDTH_JOINER && last >= FIRST_PICTURE;
        if (c == '\n')
            buffer_add_string(buffer, "\\n");
        else if (c > 0x7F && is_blank(c) && !joins_pictures)
            buffer_format(buffer, "\\u%04X", (unsigned)c);
        else
            buffer_add(buffer, text_slice(before, 0, before.size - text.size));
        last = c;
    }
}

/* Pictures that are joined, tinted or paired as a flag are drawn as one. */
size_t unicode_width(struct text character) {
    int32_t first = utf8_next(&character);
    size_t width = (size_t)utf8proc_charwidth(first);
    if (first >= FIRST_PICTURE && first != REPLACEMENT_CHARACTER && character.size &&
        utf8proc_category(first) == UTF8PROC_CATEGORY_SO)
        return text_is(character, "\uFE0E") ? width : 2;
    while (character.size)
        width += (size_t)utf8proc_charwidth(utf8_next(&character));
    return width;
}

static bool is_punctuation(int32_t code_point) {
    utf8proc_category_t category = utf8proc_category(code_point);
    return category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO;
}

static bool is_removed(int32_t code_point, unsigned folds) {
    return (folds & FOLD_SPACES && is_blank(code_point)) ||
           (folds & FOLD_PUNCTUATION && is_punctuation(code_point));
}

static struct text fold_ascii(struct arena *arena, struct text text, unsigned folds) {
    char *folded = arena_bytes(arena, text.size);
    for (size_t i = 0; i < text.size; i++)
        folded[i] = (char)(folds & FOLD_CASE ? ascii_lower(text.data[i]) : text.data[i]);
    if (!(folds & (FOLD_SPACES | FOLD_PUNCTUATION)))
        return (struct text){folded, text.size};
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++)
        if (!is_removed(folded[i], folds))
            folded[size++] = folded[i];
    return (struct text){folded, size};
}

/* NULL for any other character. */
static const char *ligature_letters(int32_t code_point) {
    static const char *const letters[] = {"ff", "fi", "fl", "ffi", "ffl", "st", "st"};
    size_t at = (size_t)(code_point - FIRST_LIGATURE);
    return at < COUNT_OF(letters) ? letters[at] : NULL;
}

struct text unicode_without_ligatures(struct arena *arena, struct text text) {
    if (!text_contains(text, TEXT("\xEF\xAC"))) /* which each starts with */
        return text;
    struct buffer plain = buffer_in(arena);
    while (text.size) {
        int32_t code_point = utf8_next(&text);
        if (ligature_letters(code_point))
            buffer_add_string(&plain, ligature_letters(code_point));
        else
            utf8_add(&plain, code_point);
    }
    return buffer_text(&plain);
}

/* Letters that readers take as accented or joined, but that Unicode does not decompose. */
static const char *plain_letters(int32_t code_point) {
    static const struct {
        int32_t code_point;
        const char *plain;
    } letters[] = {
        {0xC6, "AE"},  {0xE6, "ae"},  {0xD8, "O"},  {0xF8, "o"},  {0x110, "D"},
        {0x111, "d"},  {0x126, "H"},  {0x127, "h"}, {0x141, "L"}, {0x142, "l"},
        {0x152, "OE"}, {0x153, "oe"}, {0x131, "i"},
    };
    for (size_t i = 0; i < COUNT_OF(letters); i++)
        if (letters[i].code_point == code_point)
            return letters[i].plain;
    return ligature_letters(code_point);
}

/* The marks that any script may carry. Those of one script, such as the voicing of kana or the
 * vowels of Devanagari, make another letter and are kept. */
static bool is_accent(int32_t c) {
    return (c >= 0x300 && c < 0x370) || (c >= 0x1AB0 && c < 0x1B00) ||
           (c >= 0x1DC0 && c < 0x1E00) || (c >= 0x20D0 && c < 0x2100) ||
           (c >= 0xFE20 && c < 0xFE30);
}

/* Text that is not UTF-8 comes back as it is, and so can only equal itself. */
static struct text mapped_whole(struct arena *arena, struct text text, unsigned options) {
    utf8proc_uint8_t *bytes = NULL;
    utf8proc_ssize_t size =
        utf8proc_map((const utf8proc_uint8_t *)text.data, (utf8proc_ssize_t)text.size, &bytes,
                     (utf8proc_option_t)(options | UTF8PROC_STABLE));
    if (size == UTF8PROC_ERROR_NOMEM)
        memory_exhausted();
    if (size >= 0)
        text = arena_text(arena, (struct text){(const char *)bytes, (size_t)size});
    free(bytes);
    return text;
}

/* Putting marks in their order takes quadratic time. So, as Unicode allows for streams, a run of
 * more than any script has is taken in pieces. */
static struct text mapped(struct arena *arena, struct text text, unsigned options) {
    enum {
        MOST_MARKS = 30
    };
    struct buffer pieces = buffer_in(arena);
    size_t marks = 0;
    for (struct text rest = text; rest.size;) {
        int32_t code_point = utf8_next(&rest);
        utf8proc_category_t category =
            code_point < 0x300 ? UTF8PROC_CATEGORY_LL : utf8proc_category(code_point);
        marks =
            category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME ? marks + 1 : 0;
        if (marks && marks % MOST_MARKS == 0) {
            buffer_add(&pieces,
                       mapped_whole(arena, text_slice(text, 0, text.size - rest.size), options));
            text = rest;
        }
    }
    text = mapped_whole(arena, text, options);
    if (pieces.size)
        buffer_add(&pieces, text);
    return pieces.size ? buffer_text(&pieces) : text;
}

/* The marks that compose start at U+0300, whose first byte is 0xCC. */
bool unicode_is_surely_composed(struct text text) {
    uint64_t high = 0;
    for (size_t at = 0; text.size >= sizeof high && at < text.size; at += sizeof high) {
        uint64_t word = word_at(text.data + MIN(at, text.size - sizeof high));
        high |= word & ((word & EACH_BYTE(0x7F)) + EACH_BYTE(0x100 - 0xCC));
    }
    if (text.size >= sizeof high ? !(high & EACH_BYTE(0x80)) : text_is_ascii(text))
        return true;
    while (text.size) {
        if ((unsigned char)text.data[0] < 0xCC) {
            text = (struct text){text.data + 1, text.size - 1};
            continue;
        }
        int32_t c = utf8_next(&text);
        if (!(c >= 0x388 && c <= 0x482) && !(c >= 0x1E00 && c <= 0x1EFF) &&
            !(c >= 0x2002 && c < 0x20D0) && !(c >= 0x309B && c < 0xA000) &&
            !(c >= 0x3041 && c <= 0x3096))
            return false;
    }
    return true;
}

static struct text fold_in_full(struct arena *arena, struct text text, unsigned folds) {
    struct buffer folded = buffer_in(arena);
    struct text rest =
        mapped(arena, text, UTF8PROC_DECOMPOSE | (folds & FOLD_CASE ? UTF8PROC_CASEFOLD : 0));
    while (rest.size) {
        struct text before = rest;
        int32_t code_point = utf8_next(&rest);
        const char *plain = folds & FOLD_ACCENTS ? plain_letters(code_point) : NULL;
        bool is_ignored =
            (folds & FOLD_ACCENTS && is_accent(code_point)) || is_removed(code_point, folds);
        if (!is_ignored)
            buffer_add(&folded,
                       plain ? text_of(plain) : text_slice(before, 0, before.size - rest.size));
    }
    text = buffer_text(&folded);
    return text_is_ascii(text) ? text : mapped(arena, text, UTF8PROC_COMPOSE);
}

/* Latin, Greek and Cyrillic letters fold alike wherever they stand, so each one's form is worked
 * out once. It is kept as its bytes with their number plus one above them, which any thread may
 * store. */
enum {
    END_OF_CYRILLIC = 0x530,
    LATIN_ADDITIONAL = 0x1E00,
    FOLDED_ALONE = END_OF_CYRILLIC + 0x100,
};

static _Atomic uint64_t folded_alone[2 * FOLD_PUNCTUATION][FOLDED_ALONE];

/* 0 for a character whose form may depend on its neighbours. */
static uint64_t fold_alone(struct arena *arena, struct text character, int32_t c, unsigned folds) {
    bool is_additional = c >= LATIN_ADDITIONAL && c < LATIN_ADDITIONAL + 0x100;
    if (!is_additional &&
        (c < 0 || (c >= 0x300 && c < 0x386) || (c >= 0x483 && c < 0x48A) || c >= END_OF_CYRILLIC))
        return 0;
    _Atomic uint64_t *kept =
        &folded_alone[folds][is_additional ? END_OF_CYRILLIC + c - LATIN_ADDITIONAL : c];
    uint64_t form = atomic_load_explicit(kept, memory_order_relaxed);
    if (!form) {
        struct text folded = fold_in_full(arena, character, folds);
        char bytes[sizeof form] = {[sizeof form - 1] = (char)(folded.size + 1)};
        memcpy(bytes, folded.data, MIN(folded.size, sizeof form - 1));
        form = folded.size < sizeof form ? word_at(bytes) : 0;
        atomic_store_explicit(kept, form, memory_order_relaxed);
    }
    return form;
}

struct text unicode_fold(struct arena *arena, struct text text, unsigned folds) {
    if (!folds)
        return unicode_is_surely_composed(text) ? text : mapped(arena, text, UTF8PROC_COMPOSE);
    if (text_is_ascii(text))
        return fold_ascii(arena, text, folds);
    char *start = arena_bytes(arena, 4 * text.size + sizeof(uint64_t));
    char *end = start;
    for (struct text rest = text; rest.size;) {
        const char *character = rest.data;
        size_t before = rest.size;
        int32_t c = utf8_next(&rest);
        uint64_t form = fold_alone(arena, (struct text){character, before - rest.size}, c, folds);
        if (!form)
            return fold_in_full(arena, text, folds);
        word_put(end, form);
        end += (form >> 56) - 1;
    }
    return (struct text){start, (size_t)(end - start)};
}

bool is_letter_or_digit(struct text character) {
    if ((unsigned char)character.data[0] < 0x80)
        return ascii_is_letter(character.data[0]) || ascii_is_digit(character.data[0]);
    int32_t first = utf8_next(&character);
    if (first == 0x2BB || first == 0x2BC)
        return false; /* letters to Unicode, but apostrophes to a reader */
    utf8proc_category_t category = utf8proc_category(first);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
           category == UTF8PROC_CATEGORY_ND || category == UTF8PROC_CATEGORY_NL;
}

/* Moves the ASCII at the start of a text to the buffer, changed. Returns whether more follows. */
static inline bool add_ascii_start(struct buffer *buffer, struct text *text, char (*change)(char)) {
    char *end = buffer_reserve(buffer, text->size);
    size_t size = 0;
    for (struct text own = *text; size < own.size && (unsigned char)own.data[size] < 0x80; size++)
        end[size] = change(own.data[size]);
    buffer->size += size;
    *text = text_after(*text, size);
    return text->size;
}

void add_in_capitals(struct buffer *buffer, struct text text) {
    enum {
        SHARP_S = 0xDF
    };
    while (add_ascii_start(buffer, &text, ascii_upper)) {
        int32_t code_point = utf8_next(&text);
        if (ligature_letters(code_point))
            add_in_capitals(buffer, text_of(ligature_letters(code_point)));
        else if (code_point == SHARP_S)
            buffer_add_string(buffer, "SS");
        else
            utf8_add(buffer, utf8proc_toupper(code_point));
    }
}

void add_in_small_letters(struct buffer *buffer, struct text text) {
    while (add_ascii_start(buffer, &text, ascii_lower))
        utf8_add(buffer, utf8proc_tolower(utf8_next(&text)));
}
