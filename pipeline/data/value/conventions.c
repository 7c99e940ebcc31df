#include "pipeline/data/value/conventions.h"

#include "pipeline/base/unicode.h"

struct conventions conventions_for_data(struct arena *arena, struct conventions conventions) {
    text_list marks = {0};
    if (conventions.states_unknown && conventions.unknown.size)
        *LIST_PUSH(arena, marks) = conventions.unknown;
    FOR_EACH (mark, conventions.other_marks)
        *LIST_PUSH(arena, marks) = *mark;
    conventions.mode = MODE_DATA;
    conventions.unknown = TEXT("");
    conventions.other_marks = marks;
    return conventions;
}

bool is_other_mark(const struct conventions *conventions, struct text cell) {
    FOR_EACH (mark, conventions->other_marks)
        if (text_equal(cell, *mark) ||
            (cell.size > mark->size && mark->size > 1 && text_equal(unicode_trim(cell), *mark)))
            return true;
    return false;
}

bool has_numeric_mark(const struct conventions *conventions) {
    struct number number;
    bool has_one = number_parse_usual(conventions->unknown, &number);
    FOR_EACH (mark, conventions->other_marks)
        has_one |= number_parse_usual(*mark, &number);
    FOR_EACH (mark, conventions->nothing)
        has_one |= number_parse_usual(*mark, &number);
    return has_one;
}

static bool has_letter_or_digit(struct text text) {
    while (text.size)
        if (is_letter_or_digit(unicode_next_character(&text)))
            return true;
    return false;
}

/* The first mark, or nothing if it stands only for whole cells. */
static struct text inner_mark(const struct conventions *conventions) {
    struct text mark = conventions->unknown;
    return mark.size > 1 && unicode_length(mark) > 1 && has_letter_or_digit(mark) ? NO_TEXT : mark;
}

bool mark_is_letter(const struct conventions *conventions, struct text character) {
    return text_equal(character, conventions->unknown) ||
           (conventions->mode != MODE_DATA && is_other_mark(conventions, character) &&
            !is_letter_or_digit(character) && !text_is(character, "-"));
}

bool mark_take(const struct conventions *conventions, struct text *rest) {
    struct text mark = inner_mark(conventions);
    if (mark.size && text_remove_prefix(rest, mark))
        return true;
    if (!conventions->other_marks.count || !rest->size || rest->data[0] == '.')
        return false;
    struct text after = *rest;
    if (!mark_is_letter(conventions, unicode_next_character(&after)))
        return false;
    *rest = after;
    return true;
}

bool mark_is_within(const struct conventions *conventions, struct text text) {
    if (!conventions->other_marks.count || conventions->mode == MODE_DATA)
        return inner_mark(conventions).size && text_contains(text, conventions->unknown);
    for (; text.size; unicode_next_character(&text))
        if (mark_take(conventions, &text))
            return true;
    return false;
}

/* ---- Marks that the job has not named ---- */

static bool is_one_of(struct text cell, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (text_is_ignoring_ascii_case(cell, words[i]))
            return true;
    return false;
}

bool is_spreadsheet_error(struct text cell) {
    static const char *const errors[] = {"#N/A",  "#VALUE!", "#REF!",   "#DIV/0!", "#NAME?",
                                         "#NUM!", "#NULL!",  "#ERROR!", "#SPILL!", "#CALC!"};
    return cell.size && cell.data[0] == '#' && is_one_of(cell, errors, COUNT_OF(errors));
}

void hint_at_nothing(const struct conventions *conventions, struct text cell, struct error *error) {
    static const char *const dashes[] = {"-", "--", "‐", "‒", "–", "—", "―", "−"};
    if (conventions->mode != MODE_DATA && is_one_of(cell, dashes, COUNT_OF(dashes)) &&
        !is_nothing_mark(conventions, cell))
        error_hint(error, "If it means that the row gives no letter, give the job nothing: '%.*s'.",
                   TEXT_ARGS(cell));
}

bool is_word_for_missing(struct text cell) {
    static const char *const words[] = {"na",  "n/a", "n.a.",    "nan",     "null", "none",
                                        "nil", "tbd", "unknown", "missing", "-",    "--",
                                        "–",   "—",   "\\N",     "<NA>",    "NaT",  "?"};
    if (cell.size && ascii_is_letter(cell.data[0]) &&
        (cell.size == 1 || !strchr("ntum", ascii_lower(cell.data[0]))))
        return false;
    return !cell.size || is_one_of(cell, words, COUNT_OF(words)) || is_spreadsheet_error(cell);
}
