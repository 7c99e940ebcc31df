#include "pipeline/data/formats/xlsx/styles.h"

#include "pipeline/base/memory.h"
#include "pipeline/data/value/number_format.h"
#include "pipeline/data/value/spelling.h"

enum {
    LONGEST_CODE = 1024 /* Excel takes 255 characters */
};

const char *built_in_format(uint64_t number) {
    static const struct {
        uint64_t first, last;
        const char *code;
    } formats[] = {
        {1, 1, "0"},
        {2, 2, "0.00"},
        {3, 3, "#,##0"},
        {4, 4, "#,##0.00"},
        {9, 9, "0%"},
        {10, 10, "0.00%"},
        {14, 17, "y"},
        {18, 18, "h:mm AM/PM"},
        {19, 19, "h:mm:ss AM/PM"},
        {20, 20, "h:mm"},
        {21, 21, "h:mm:ss"},
        {22, 22, "y h:mm"},
        {27, 31, "y"},
        {32, 32, "h:mm"},
        {33, 33, "h:mm:ss"},
        {34, 36, "y"},
        {37, 38, "#,##0;(#,##0)"},
        {39, 40, "#,##0.00;(#,##0.00)"},
        {41, 41, "#,##0;(#,##0);\\-"},
        {42, 42, "$#,##0;$(#,##0);$\\-"},
        {43, 43, "#,##0.00;(#,##0.00);\\-"},
        {44, 44, "$#,##0.00;$(#,##0.00);$\\-"},
        {45, 45, "mm:ss"},
        {46, 46, "[h]:mm:ss"},
        {47, 47, "mm:ss.0"},
        {50, 58, "y"},
        {71, 74, "y"},
        {75, 75, "h:mm"},
        {76, 76, "h:mm:ss"},
        {77, 77, "y h:mm"},
        {78, 78, "mm:ss"},
        {79, 79, "[h]:mm:ss"},
        {80, 80, "mm:ss.0"},
        {81, 81, "y"},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (number >= formats[i].first && number <= formats[i].last)
            return formats[i].code;
    return "General";
}

/* What the first section of a format names. */
struct named_parts {
    bool has_digits; /* but for the decimals of seconds */
    bool has_date;   /* a year, a day or a month's name */
    bool has_m;      /* a month, or beside hours or seconds the minutes */
    bool has_hours;
    bool has_seconds;
    bool is_elapsed;       /* as [h] is, which does not start again at 24 */
    struct buffer pattern; /* without quotes, colours and padding */
};

static void note_letter(struct named_parts *parts, struct text letter, struct text rest) {
    char small = ascii_lower(letter.data[0]);
    parts->has_date |= small == 'y' || small == 'd' || (small == 'm' && take_text(&rest, "mm"));
    parts->has_m |= small == 'm';
    parts->has_hours |= small == 'h';
    parts->has_seconds |= small == 's';
}

static bool is_elapsed_time(struct text within) {
    for (size_t i = 0; i < within.size; i++)
        TRY(strchr("hms", ascii_lower(within.data[i])));
    return within.size > 0;
}

static struct named_parts parts_named(struct arena *arena, struct text rest) {
    struct named_parts parts = {.pattern = buffer_in(arena)};
    for (struct format_lexeme lexeme; take_format_lexeme(&rest, &lexeme);) {
        bool is_elapsed = lexeme.kind == LEXEME_BRACKET && is_elapsed_time(lexeme.text);
        parts.is_elapsed |= is_elapsed;
        parts.has_digits |=
            lexeme.kind == LEXEME_GENERAL || (lexeme.kind == LEXEME_SLOT && !parts.has_seconds);
        if (lexeme.kind == LEXEME_SIGN || is_elapsed)
            note_letter(&parts, lexeme.text, rest);
        if (lexeme.kind != LEXEME_BRACKET || is_elapsed)
            buffer_add(&parts.pattern, lexeme.text);
    }
    return parts;
}

static enum kind kind_named(const struct named_parts *parts) {
    bool has_time = parts->has_hours || parts->has_seconds || parts->is_elapsed;
    if (parts->has_digits || !(has_time || parts->has_date || parts->has_m))
        return KIND_NUMBER;
    if (parts->has_date || !has_time)
        return has_time ? KIND_TIMESTAMP : KIND_DATE;
    return parts->has_hours && !parts->is_elapsed ? KIND_TIME : KIND_DURATION;
}

const struct cell_style *cell_style_of(struct arena *arena, struct text code) {
    struct cell_style *style = ARENA_NEW(arena, struct cell_style, 1);
    code = code.size <= LONGEST_CODE && !text_is(code, "@") ? arena_text(arena, code) : TEXT("");
    struct named_parts parts = parts_named(arena, code);
    enum kind kind = kind_named(&parts);
    style->notation = (struct notation){(int)kind, .has_stored_marks = true};
    style->last_unit = parts.has_seconds ? 1 : parts.has_m ? 60 : 3600;
    if (kind == KIND_NUMBER)
        style->notation.pattern = code;
    if (kind != KIND_TIME && kind != KIND_DURATION)
        return style;
    struct notation shown = {(int)kind, .format = buffer_text(&parts.pattern)};
    struct error unfollowed;
    if (notation_prepare(&shown, arena, COMMA_UNSTATED, &unfollowed))
        style->notation = shown;
    return style;
}
