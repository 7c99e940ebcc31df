/* A format has up to three sections: for positive numbers, for negative ones and for zero. The one
 * for a number is read through once to measure it, and once more to fill it in. */
#include "pipeline/data/value/number_format.h"

#include "pipeline/base/unicode.h"
#include "pipeline/data/value/spelling.h"

enum {
    MOST_SECTIONS = 3, /* a fourth is for text */
    GROUP_DIGITS = 3,
};

/* ---- Lexemes ---- */

static struct text take_up_to(struct text *rest, struct text end) {
    struct text part;
    text_split(rest, end, &part);
    *rest = rest->data ? *rest : TEXT("");
    return part;
}

bool take_format_lexeme(struct text *rest, struct format_lexeme *lexeme) {
    TRY(rest->size && rest->data[0] != ';');
    char first = rest->data[0];
    if (take_text(rest, "\"")) {
        *lexeme = (struct format_lexeme){LEXEME_LITERAL, take_up_to(rest, TEXT("\""))};
    } else if (take_text(rest, "[$")) { /* a currency, and then its locale */
        struct text within = take_up_to(rest, TEXT("]"));
        *lexeme = (struct format_lexeme){LEXEME_LITERAL, take_up_to(&within, TEXT("-"))};
    } else if (take_text(rest, "[")) {
        *lexeme = (struct format_lexeme){LEXEME_BRACKET, take_up_to(rest, TEXT("]"))};
    } else if (take_text(rest, "general")) {
        *lexeme = (struct format_lexeme){LEXEME_GENERAL, TEXT("")};
    } else if (rest->size > 1 && (first == '\\' || first == '_' || first == '*')) {
        *rest = text_after(*rest, 1);
        struct text character = unicode_next_character(rest);
        *lexeme = (struct format_lexeme){LEXEME_LITERAL, first == '\\' ? character : TEXT("")};
    } else {
        bool is_slot = first == '0' || first == '#' || first == '?';
        *lexeme = (struct format_lexeme){is_slot ? LEXEME_SLOT : LEXEME_SIGN,
                                         unicode_next_character(rest)};
    }
    return true;
}

static bool is_sign(struct format_lexeme lexeme, const char *signs) {
    return lexeme.kind == LEXEME_SIGN && strchr(signs, lexeme.text.data[0]);
}

/* ---- Sections ---- */

struct section {
    struct text lexemes;
    struct text condition; /* as "<=99999" */
    const char *point;     /* the decimal mark among the lexemes, or NULL */
    struct text group_mark;
    size_t digits, least_digits; /* slots before the point, and the zeros among them */
    size_t places, least_places;
    int power; /* of ten, by which % and commas at the end scale the number */
    bool is_general;
    bool has_colour;
    bool has_minus;     /* or brackets, or a word such as CR */
    bool has_words;     /* other than dashes and spaces */
    bool is_unfollowed; /* a fraction, an exponent, or marks that make no sense */
};

/* In a job it is the mark before the last slots, unless those look like a group of thousands. */
static const char *find_point(struct text rest, bool has_stored_marks) {
    const char *point = NULL;
    bool follows_zero = false;
    struct format_lexeme lexeme;
    for (struct format_lexeme last = {0}; take_format_lexeme(&rest, &lexeme); last = lexeme) {
        bool is_before_slot = rest.size && strchr("0#?", rest.data[0]);
        if (has_stored_marks && is_sign(lexeme, ".") && is_before_slot)
            return lexeme.text.data;
        if (has_stored_marks || lexeme.kind == LEXEME_SLOT || !is_before_slot)
            continue;
        follows_zero = text_is(last.text, "0");
        point = is_sign(lexeme, ".,") && last.kind == LEXEME_SLOT ? lexeme.text.data : NULL;
        size_t slots = 0;
        while (slots < rest.size && strchr("0#?", rest.data[slots]))
            slots++;
        struct text after = text_slice(rest, 0, slots);
        if ((text_is(after, "##0") && !follows_zero) ||
            (text_is(after, "###") && is_sign(lexeme, ",")))
            point = NULL;
    }
    return point;
}

/* What stands between the slots of the whole part, or after them. */
struct slot_gaps {
    size_t count;
    struct text first;
    size_t digits_before; /* the first */
    size_t marks;         /* points and commas */
    size_t last_commas;   /* that no slot follows */
};

static void measure_lexeme(struct section *section, struct slot_gaps *gaps,
                           struct format_lexeme lexeme, struct text rest) {
    bool is_past_point = section->point && lexeme.text.data >= section->point;
    bool is_zero = text_is(lexeme.text, "0");
    if (lexeme.kind == LEXEME_SLOT) {
        ++*(is_past_point ? &section->places : &section->digits);
        *(is_past_point ? &section->least_places : &section->least_digits) += is_zero;
    } else if (lexeme.kind == LEXEME_BRACKET) {
        bool is_condition = lexeme.text.size && strchr("<>=", lexeme.text.data[0]);
        section->condition = is_condition ? lexeme.text : section->condition;
        section->has_colour |= !is_condition;
    } else if (lexeme.text.data != section->point) {
        bool is_among = section->digits && rest.size && strchr("0#?", rest.data[0]);
        if (is_among && !is_past_point && lexeme.kind == LEXEME_SIGN && !gaps->count++)
            *gaps = (struct slot_gaps){1, lexeme.text, .digits_before = section->digits};
        gaps->marks += is_among && is_sign(lexeme, ".,");
        gaps->last_commas += !is_among && section->digits && is_sign(lexeme, ",");
        section->power += is_sign(lexeme, "%") ? 2 : 0;
        section->is_general |= lexeme.kind == LEXEME_GENERAL;
        section->is_unfollowed |=
            section->digits &&
            (is_sign(lexeme, "/")
                 ? rest.size && strchr("0123456789#?", rest.data[0])
                 : is_sign(lexeme, "eE") && rest.size && strchr("+-", rest.data[0]));
        struct text seen = unicode_trim(lexeme.text);
        section->has_words |= seen.size && !text_is(seen, "-");
        section->has_minus |=
            seen.size && (ascii_is_letter(seen.data[0]) || text_contains(seen, TEXT("-")) ||
                          text_contains(seen, TEXT("(")) || text_contains(seen, TEXT("−")));
    }
}

/* Takes the section's ";" too. */
static struct section take_section(struct text *rest, const struct notation *notation) {
    struct section section = {*rest, .point = find_point(*rest, notation->has_stored_marks)};
    struct slot_gaps gaps = {0};
    for (struct format_lexeme lexeme; take_format_lexeme(rest, &lexeme);)
        measure_lexeme(&section, &gaps, lexeme, *rest);
    section.lexemes.size -= rest->size;
    if (!take_text(rest, ";"))
        *rest = NO_TEXT;
    if (notation->has_stored_marks) {
        section.group_mark = gaps.marks ? TEXT(",") : NO_TEXT;
        section.power -= GROUP_DIGITS * (int)gaps.last_commas;
    } else if (gaps.count == 1 && section.digits - gaps.digits_before == GROUP_DIGITS) {
        section.group_mark = gaps.first;
        section.power -= GROUP_DIGITS * (int)gaps.last_commas;
        section.is_unfollowed |= gaps.marks > 1 ||
                                 (gaps.last_commas && !text_is(gaps.first, ",")) ||
                                 (section.point && *section.point == gaps.first.data[0]);
    } else {
        section.is_unfollowed |= gaps.marks || gaps.last_commas;
    }
    return section;
}

static bool meets(struct arena *arena, struct number number, struct text condition) {
    bool takes_less = take_text(&condition, "<");
    bool takes_more = take_text(&condition, ">");
    bool takes_equal = take_text(&condition, "=");
    struct number bound;
    TRY(number_parse(arena, condition, COMMA_UNSTATED, &bound) == NUMBER_OK);
    int order = number_compare(number, bound);
    return order < 0 ? takes_less : order > 0 ? takes_more : takes_equal;
}

/* Text has no colour, so a section that tells a negative number by that alone needs a minus. */
static struct section section_for(struct arena *arena, const struct notation *notation,
                                  struct number number, bool *needs_minus) {
    struct text rest = notation->pattern;
    struct section first = take_section(&rest, notation);
    struct section section = first;
    int sign = number_sign(number);
    size_t wanted = sign < 0 ? 1 : sign == 0 ? 2 : 0;
    size_t at = 0;
    for (; rest.data && rest.size && rest.data[0] != '@' && at + 1 < MOST_SECTIONS; at++) {
        if (first.condition.size
                ? !section.condition.size || meets(arena, number, section.condition)
                : at == wanted)
            break;
        section = take_section(&rest, notation);
    }
    bool is_own = !first.condition.size && at == wanted;
    *needs_minus =
        sign < 0 && (!(is_own || at) || ((section.has_colour || !is_own) && !section.has_minus));
    return is_own || first.condition.size ? section : first;
}

bool prepare_amount_pattern(struct notation *notation, struct error *error) {
    size_t count = 0;
    for (struct text rest = notation->pattern; rest.data;) {
        struct section section = take_section(&rest, notation);
        if (++count > MOST_SECTIONS + 1 || section.is_unfollowed ||
            (count == 1 && !section.digits && !section.is_general))
            return FAIL_HINT(error,
                             "Write it as in '0.00', '$#,##0.00', '#.##0,00 €' or '0.0%'. For "
                             "dates and times, give as too.",
                             "%s is no format for a number", QUOTED(notation->pattern));
        if ((section.point && *section.point == ',') || text_is(section.group_mark, "."))
            notation->comma = COMMA_IS_DECIMAL;
        else if (section.point || text_is(section.group_mark, ","))
            notation->comma = COMMA_GROUPS_THOUSANDS;
    }
    return true;
}

size_t code_width(struct arena *arena, const struct notation *notation, struct number number) {
    if (!text_contains(notation->pattern, TEXT("00")) || !number_is_whole(number) ||
        number_sign(number) < 0)
        return 0;
    struct section section = section_for(arena, notation, number, &(bool){0});
    return section.point || section.has_words ||
                   section.least_digits < MAX(section.digits, (size_t)2)
               ? 0
               : section.digits;
}

/* ---- Writing ---- */

struct number rounded_to_places(const struct value_writer *writer, struct number number,
                                int64_t scale) {
    struct arena *arena = writer->text.arena;
    if (!writer->notation->has_places)
        return number;
    struct number unit = number_power(arena, number_of(10), -writer->notation->places);
    return number_round(arena, number, number_divide(arena, unit, number_of(scale)));
}

bool write_decimals(struct value_writer *writer, struct number fraction, size_t least,
                    const char *mark) {
    struct text digits = number_format(writer->text.arena, fraction);
    if (memchr(digits.data, '/', digits.size))
        return FAIL_HINT(writer->error, "Give places, to round it.",
                         "a number whose decimals never end");
    digits = text_after(digits, MIN(digits.size, sizeof "0." - 1));
    bool repeats = text_ends_with(digits, TEXT(")"));
    writer->is_decimal &= !repeats;
    if (digits.size || least)
        buffer_add_string(&writer->text, repeats ? "." : mark);
    buffer_add(&writer->text, digits);
    buffer_repeat(&writer->text, '0', least - MIN(least, digits.size));
    return true;
}

struct slot_filling {
    struct value_writer *writer;
    const struct section *section;
    struct text digits; /* of the whole part, that are still to be written */
    size_t slots;       /* likewise */
    struct number fraction;
};

/* `place` counts from 0 for the ones. */
static void write_digit(const struct slot_filling *filling, char digit, size_t place) {
    const struct notation *notation = filling->writer->notation;
    struct text mark = filling->section->group_mark;
    buffer_add_byte(&filling->writer->text, digit);
    if (mark.size && place && place % GROUP_DIGITS == 0)
        buffer_add(&filling->writer->text,
                   notation->has_stored_marks && notation->comma >= COMMA_IS_DECIMAL ? TEXT(".")
                                                                                     : mark);
}

/* The first slot takes all the digits for which the others have no room. */
static void write_digits_up_to_slots(struct slot_filling *filling) {
    for (; filling->digits.size > filling->slots; filling->digits = text_after(filling->digits, 1))
        write_digit(filling, filling->digits.data[0], filling->digits.size - 1);
}

static bool write_rest_of_number(struct slot_filling *filling) {
    const struct notation *notation = filling->writer->notation;
    filling->slots = 0;
    write_digits_up_to_slots(filling);
    return write_decimals(filling->writer, filling->fraction,
                          notation->has_places ? (size_t)MAX(notation->places, 0)
                                               : filling->section->least_places,
                          notation->comma >= COMMA_IS_DECIMAL ? "," : ".");
}

static bool fill_section(struct slot_filling *filling) {
    const struct section *section = filling->section;
    struct text rest = section->lexemes;
    bool has_begun = false;
    bool has_ended = false;
    for (struct format_lexeme lexeme; take_format_lexeme(&rest, &lexeme);) {
        bool is_point = lexeme.text.data == section->point;
        if (lexeme.kind == LEXEME_SLOT && filling->slots) {
            has_begun = true;
            if (filling->digits.size <= --filling->slots && filling->slots < section->least_digits)
                write_digit(filling, '0', filling->slots);
            write_digits_up_to_slots(filling);
        }
        if (!has_ended &&
            (is_point || lexeme.kind == LEXEME_GENERAL || (has_begun && !filling->slots))) {
            TRY(write_rest_of_number(filling));
            has_ended = true;
        }
        bool is_mark =
            is_point ||
            (has_begun && lexeme.kind == LEXEME_SIGN &&
             (text_is(lexeme.text, ",") || lexeme.text.data == section->group_mark.data));
        if (lexeme.kind == LEXEME_LITERAL || (lexeme.kind == LEXEME_SIGN && !is_mark))
            buffer_add(&filling->writer->text, lexeme.text);
    }
    return true;
}

static struct number as_section_shows(const struct value_writer *writer,
                                      const struct section *section, struct number number) {
    struct arena *arena = writer->text.arena;
    if (section->power)
        number = number_multiply(arena, number, number_power(arena, number_of(10), section->power));
    return writer->notation->has_places ? rounded_to_places(writer, number, 1)
           : section->is_general        ? number
                                        : number_round_to(arena, number, (int64_t)section->places);
}

bool write_amount(struct value_writer *writer, struct number number) {
    struct arena *arena = writer->text.arena;
    const struct notation *notation = writer->notation;
    const struct section plain = {.is_general = true};
    bool needs_minus = number_sign(number) < 0;
    struct section section =
        notation->pattern.size ? section_for(arena, notation, number, &needs_minus) : plain;
    if (section.is_unfollowed) {
        section = plain;
        needs_minus = number_sign(number) < 0;
    }
    struct number shown = as_section_shows(writer, &section, number);
    if (number_sign(number) < 0 && !number_sign(shown))
        return write_amount(writer, shown);

    struct slot_filling filling = {writer, &section, .slots = section.digits};
    struct number whole = number_floor(arena, number_magnitude(arena, shown), &filling.fraction);
    /* A section for zero such as "-"?? shows no digit. */
    bool hides_zero = !section.is_general && !number_sign(whole) &&
                      (notation->has_stored_marks ||
                       (!number_sign(number) && text_contains(section.lexemes, TEXT("?"))));
    filling.digits = hides_zero ? TEXT("") : number_format(arena, whole);
    buffer_repeat(&writer->text, '-', needs_minus);
    return section.lexemes.data ? fill_section(&filling) : write_rest_of_number(&filling);
}
