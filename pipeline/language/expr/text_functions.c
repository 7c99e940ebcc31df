#include "pipeline/base/search.h"
#include "pipeline/language/expr/evaluate.h"
#include "pipeline/language/expr/function.h"

/* ---- Text from text ---- */

static bool call_text(const struct call *call, struct value *result) {
    *result = text_value(call->term->field, text_argument(call, 0));
    return true;
}

static bool call_change_case(const struct call *call, struct value *result) {
    struct buffer changed = buffer_in(call->context->scratch);
    (call->term->function->variant ? add_in_capitals
                                   : add_in_small_letters)(&changed, text_argument(call, 0));
    *result = text_value(call->term->field, buffer_text(&changed));
    return true;
}

static bool call_trim(const struct call *call, struct value *result) {
    struct value own = call->arguments[0];
    *result =
        own.kind == VALUE_NUMBER
            ? own
            : cell_value(call->context, own.kind == VALUE_TEXT ? own.field : call->term->field,
                         unicode_trim(text_argument(call, 0)));
    return true;
}

static bool count_argument(const struct call *call, size_t index, size_t *count) {
    int64_t integer;
    TRY(integer_argument(call, index, &integer));
    *count = (size_t)integer;
    return (integer >= 0 && integer <= LIMIT_RECORD_BYTES) ||
           FAIL(call->context->error, "not from 0 to %d", LIMIT_RECORD_BYTES) ||
           refuse_argument(call, index);
}

static bool give_repeated(const struct call *call, struct text start, struct text part,
                          size_t times, struct text end, struct value *result) {
    TRY(spend(call->evaluation, call->term, 0, times * part.size + end.size));
    struct buffer text = buffer_in(call->context->scratch);
    buffer_add(&text, start);
    for (size_t i = 0; part.size && i < times; i++)
        buffer_add(&text, part);
    buffer_add(&text, end);
    *result = text_value(call->term->field, buffer_text(&text));
    return true;
}

static bool call_repeat(const struct call *call, struct value *result) {
    size_t times;
    return count_argument(call, 1, &times) &&
           give_repeated(call, NO_TEXT, text_argument(call, 0), times, TEXT(""), result);
}

static bool call_pad(const struct call *call, struct value *result) {
    size_t width;
    TRY(count_argument(call, 1, &width));
    struct text fill = call->count > 2 ? text_argument(call, 2) : TEXT("0");
    if (unicode_length(fill) != 1)
        return FAIL(call->context->error, "not one character") || refuse_argument(call, 2);
    struct text text = text_argument(call, 0);
    size_t length = unicode_length(text);
    /* Zeros go after a number's sign. */
    struct text digits = text;
    bool has_sign = text_remove_prefix(&digits, TEXT("-")) ||
                    text_remove_prefix(&digits, TEXT("+")) ||
                    text_remove_prefix(&digits, TEXT("−"));
    if (!has_sign || !text_is(fill, "0") || !digits.size || !ascii_is_digit(digits.data[0]))
        digits = text;
    return give_repeated(call, text_slice(text, 0, text.size - digits.size), fill,
                         width - MIN(width, length), digits, result);
}

/* ---- Tests ---- */

static struct text composed_argument(const struct call *call, size_t index) {
    return unicode_fold(call->context->scratch, text_argument(call, index), 0);
}

enum where {
    ANYWHERE,
    AS_START,
    AS_END,
};

static bool has_part(struct text text, struct text part, enum where where) {
    return (where == ANYWHERE   ? text_contains
            : where == AS_START ? text_starts_with
                                : text_ends_with)(text, part);
}

static void check_part_is_absent(const struct call *call, struct text text, struct text part,
                                 enum where where) {
    struct context *context = call->context;
    if (!text_is_ascii(text) && has_part(unicode_as_seen(context->scratch, text), part, where) &&
        !has_part(unicode_trim(text), part, ANYWHERE))
        report_cell(context, ABOUT_LOOKALIKE, call->term->parts.items[0]->field, text);
    if (!has_unknown(context, part))
        mode_note_partly_unknown(context, ABOUT_GAP_CONDITION, text);
}

static bool call_has_part(const struct call *call, struct value *result) {
    enum where where = (enum where)call->term->function->variant;
    if (where == ANYWHERE && call->arguments[0].kind == VALUE_LIST)
        return FAIL_HINT(call->context->error, "To look in a list, write: ITEM in LIST.",
                         "a list, where text is needed") ||
               refuse_argument(call, 0);
    struct text text = composed_argument(call, 0);
    struct text part = composed_argument(call, 1);
    *result = truth_value(has_part(text, part, where));
    if (!result->is_true)
        check_part_is_absent(call, text, part, where);
    return true;
}

static bool call_matches(const struct call *call, struct value *result) {
    const struct pattern *pattern = call->term->prepared;
    struct match match;
    TRY(pattern || pattern_of_cell(call->context, text_argument(call, 1), false, &pattern) ||
        refuse_argument(call, 1));
    struct text text = text_argument(call, 0);
    TRY(pattern_find(call->context, pattern, text, &match) || refuse_argument(call, 0));
    if (!match.is_found)
        mode_note_partly_unknown(call->context, ABOUT_GAP_CONDITION, text);
    *result = truth_value(match.is_found);
    return true;
}

/* ---- Lists from text ---- */

static bool add_piece(const struct call *call, struct text piece, struct value *list) {
    return add_to_list(call->evaluation, call->term, &list->list,
                       made_value(call->context, call->term->field, piece));
}

/* A mark for an unknown stands for one letter. */
static bool list_characters(const struct call *call, bool only_letters, struct value *result) {
    struct context *context = call->context;
    struct text text = text_argument(call, 0);
    *result = list_value((struct value_list){0});
    for (struct text rest = only_letters ? as_letters(context, text) : text; rest.size;) {
        struct text character = take_unknown(context, &rest) ? context->conventions.unknown
                                                             : unicode_next_character(&rest);
        if (!only_letters || is_letter_or_digit(character) ||
            mark_is_letter(&context->conventions, character))
            TRY(add_piece(call, character, result));
    }
    return true;
}

static bool call_letters(const struct call *call, struct value *result) {
    return list_characters(call, true, result);
}

static bool call_characters(const struct call *call, struct value *result) {
    return list_characters(call, false, result);
}

static bool call_split(const struct call *call, struct value *result) {
    if (call->count == 1) {
        *result = list_value((struct value_list){0});
        return add_to_list(call->evaluation, call->term, &result->list,
                           list_value(value_items(call->context, call->arguments[0])));
    }
    struct text separator = text_argument(call, 1);
    if (!separator.size)
        return call_characters(call, result);
    *result = list_value((struct value_list){0});
    struct text_search search =
        text_search_for(call->context->scratch, text_argument(call, 0), separator, false);
    for (struct text piece; text_search_split(&search, &piece);)
        TRY(add_piece(call, piece, result));
    return true;
}

const struct function text_functions[] = {
    {"upper", "text", "In capitals.", "upper('crème')", "CRÈME", .call = call_change_case,
     .gives = GIVES_TIDIED, .variant = true},
    {"lower", "text", "In small letters.", "lower('ÉTÉ')", "été", .call = call_change_case,
     .gives = GIVES_TIDIED},
    {"trim", "text", "Without spaces at either end.", "trim(' a b ') & '!'", "a b!",
     .call = call_trim, .gives = GIVES_SAME},
    {"text", "value", "The value as text, which is never compared as a number.",
     "text(10) < text(9)", "true", .call = call_text, .gives = GIVES_TEXT},
    {"repeat", "text, times", "The text, so many times over.", "repeat('la', 3)", "lalala",
     .call = call_repeat},
    {"pad", "text, width, [character]", "Filled out on the left, by default with zeros.",
     "pad(101, 5)", "00101", .call = call_pad, .gives = GIVES_TIDIED},
    {"contains", "text, part", "Whether the part is in the text, in the same case.",
     "contains('TEAM', 'I')", "false", .call = call_has_part, .gives = GIVES_TRUTH,
     .variant = ANYWHERE},
    {"starts_with", "text, start", "Whether the text starts so.", "starts_with('UNDO', 'UN')",
     "true", .call = call_has_part, .gives = GIVES_TRUTH, .variant = AS_START},
    {"ends_with", "text, end", "Whether the text ends so.", "ends_with('UNDO', 'UN')", "false",
     .call = call_has_part, .gives = GIVES_TRUTH, .variant = AS_END},
    {"matches", "text, pattern",
     "Whether a regex, which may come from the row, is found in the text. Start it with (?i) to "
     "ignore case.",
     "matches('BOOK', '(.)\\1')", "true", .call = call_matches, .gives = GIVES_TRUTH,
     .takes_pattern = true},
    {"letters", "text", "A list of its letters and digits.", "letters('R2-D2')", "R 2 D 2",
     .call = call_letters, .gives = GIVES_LIST},
    {"characters", "text", "A list of all its characters, spaces and signs too.",
     "characters('R2-D2')[3]", "-", .call = call_characters, .gives = GIVES_LIST},
    {"split", "text, [separator]",
     "A list of its parts, by default those between spaces and commas.",
     "split('1969-07-20', '-')[2]", "07", .call = call_split, .gives = GIVES_LIST},
    {0},
};
