#include "pipeline/data/formats/json/line.h"

#include "pipeline/base/unicode.h"

enum {
    DEEPEST_IN_LINE = 16,
    FIRST_HIGH_HALF = 0xD800,
    FIRST_LOW_HALF = 0xDC00,
    HALF_BITS = 10,
};

static inline const char *after_spaces(const char *at) {
    while (*at == ' ' || *at == '\t' || *at == '\r')
        at++;
    return at;
}

static inline bool take_sign_of_json(struct json_line *walk, char sign) {
    const char *at = after_spaces(walk->at);
    walk->at = at + (*at == sign);
    return *at == sign;
}

/* ---- Strings ---- */

/* The next quote, backslash or control character, of which the line's end is one. */
static inline const char *end_of_plain(const char *at) {
    for (;; at += sizeof(uint64_t)) {
        uint64_t word = word_at(at);
        uint64_t found =
            word_finds(word, '"') | word_finds(word, '\\') | word_finds_below(word, ' ');
        if (found)
            return at + __builtin_ctzll(found) / 8;
    }
}

/* The value of \uXXXX, or 0. */
static int32_t take_unit(const char **at) {
    int32_t unit = 0;
    TRY((*at)[0] == '\\' && (*at)[1] == 'u');
    for (size_t i = 2; i < sizeof "\\uXXXX" - 1; i++) {
        char digit = ascii_lower((*at)[i]);
        TRY(ascii_is_digit(digit) || (digit >= 'a' && digit <= 'f'));
        unit = unit * 16 + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
    }
    *at += sizeof "\\uXXXX" - 1;
    return unit;
}

static bool take_escape(const char **at, struct buffer *plain) {
    static const char letters[] = "\"\\/bfnrt";
    const char *letter = memchr(letters, (*at)[1], sizeof letters - 1);
    if (letter) {
        buffer_add_byte(plain, "\"\\/\b\f\n\r\t"[letter - letters]);
        *at += 2;
        return true;
    }
    int32_t c = take_unit(at);
    TRY(c && c >> HALF_BITS != FIRST_LOW_HALF >> HALF_BITS);
    if (c >> HALF_BITS == FIRST_HIGH_HALF >> HALF_BITS) {
        int32_t low = take_unit(at);
        TRY(low >> HALF_BITS == FIRST_LOW_HALF >> HALF_BITS);
        c = 0x10000 + ((c - FIRST_HIGH_HALF) << HALF_BITS) + low - FIRST_LOW_HALF;
    }
    utf8_add(plain, c);
    return true;
}

APART static bool take_escaped(struct json_line *walk, struct text *string) {
    struct buffer plain = buffer_in(&walk->copies);
    for (const char *at = walk->at;;) {
        const char *end = end_of_plain(at);
        buffer_add(&plain, (struct text){at, (size_t)(end - at)});
        at = end;
        if (*at == '"') {
            walk->at = at + 1;
            *string = buffer_text(&plain);
            return true;
        }
        TRY(*at == '\\' && take_escape(&at, &plain));
    }
}

/* From after its opening quote. */
static inline bool take_string(struct json_line *walk, struct text *string) {
    const char *end = end_of_plain(walk->at);
    if (*end != '"')
        return take_escaped(walk, string);
    *string = (struct text){walk->at, (size_t)(end - walk->at)};
    walk->at = end + 1;
    return true;
}

/* ---- Other values ---- */

static bool skip_digits(const char **at) {
    const char *start = *at;
    while (ascii_is_digit(**at))
        ++*at;
    return *at > start;
}

static bool take_json_number(struct json_line *walk, struct text *number) {
    const char *at = walk->at + (*walk->at == '-');
    TRY((at[0] != '0' || !ascii_is_digit(at[1])) && skip_digits(&at));
    if (*at == '.') {
        at++;
        TRY(skip_digits(&at));
    }
    if (*at == 'e' || *at == 'E') {
        at += 1 + (at[1] == '+' || at[1] == '-');
        TRY(skip_digits(&at));
    }
    *number = (struct text){walk->at, (size_t)(at - walk->at)};
    *number = walk->has_decimal_comma ? json_number_with_comma(&walk->copies, *number) : *number;
    walk->at = at;
    return true;
}

static inline bool take_json_word(struct json_line *walk, struct text word) {
    TRY(memcmp(walk->at, word.data, word.size) == 0);
    walk->at += word.size;
    return true;
}

static bool walk_within(struct json_line *walk, char end, size_t depth, size_t *items);

/* At the top, `path` is only the key, and the walk's own is not made unless the value has parts. */
static inline bool walk_value(struct json_line *walk, struct text path, size_t depth) {
    struct text value = TEXT("");
    enum leaf leaf = LEAF_STRING;
    char first = *(walk->at = after_spaces(walk->at));
    if (take_sign_of_json(walk, '"')) {
        TRY(take_string(walk, &value));
    } else if (first == '{' || first == '[') {
        size_t items;
        walk->at++;
        walk->path.size = depth ? path.size : 0;
        buffer_add(&walk->path, depth ? NO_TEXT : path);
        TRY(depth < DEEPEST_IN_LINE &&
            walk_within(walk, first == '{' ? '}' : ']', depth + 1, &items));
        path = (struct text){buffer_text(&walk->path).data, path.size};
        leaf = items ? LEAF_BRANCH : LEAF_NOTHING;
    } else if (ascii_is_letter(first)) {
        value = first == 't' ? TEXT("true") : first == 'f' ? TEXT("false") : value;
        leaf = value.size ? LEAF_TRUTH : LEAF_NOTHING;
        TRY(take_json_word(walk, value.size ? value : TEXT("null")));
    } else {
        leaf = LEAF_NUMBER;
        TRY(take_json_number(walk, &value));
    }
    return walk->visit(walk->caller, path, leaf, value, NULL);
}

/* From after an opening bracket to after its `end`. */
static bool walk_within(struct json_line *walk, char end, size_t depth, size_t *items) {
    size_t parent = walk->path.size;
    *items = 0;
    if (take_sign_of_json(walk, end))
        return true;
    do {
        struct text key = NO_TEXT;
        ++*items;
        TRY(end == ']' || (take_sign_of_json(walk, '"') && take_string(walk, &key) &&
                           take_sign_of_json(walk, ':')));
        if (depth) {
            walk->path.size = parent;
            buffer_add_byte(&walk->path, '.');
            if (end == ']')
                buffer_add_count(&walk->path, *items);
            buffer_add(&walk->path, key);
        }
        TRY(walk_value(walk, depth ? buffer_text(&walk->path) : key, depth));
    } while (take_sign_of_json(walk, ','));
    return take_sign_of_json(walk, end);
}

bool json_line_is_blank(const char *line) {
    return *after_spaces(line) == '\n';
}

bool json_line_walk(struct json_line *walk, const char **line) {
    size_t items;
    if (walk->copies.block)
        arena_reset(&walk->copies);
    walk->at = *line;
    TRY(json_line_is_blank(*line) ||
        (take_sign_of_json(walk, '{') && walk_within(walk, '}', 0, &items)));
    TRY(take_sign_of_json(walk, '\n'));
    *line = walk->at;
    return true;
}

void json_line_free(struct json_line *walk) {
    buffer_free(&walk->path);
    arena_free(&walk->copies);
}
