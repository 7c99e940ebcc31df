/* Numbers as people write them: grouped, with a currency or a percent sign, or in brackets. */
#include "pipeline/data/value/spelling.h"

#include "pipeline/base/unicode.h"

#include <utf8proc.h>

/* What stands around the digits. */
struct dressing {
    bool has_sign;
    bool has_brackets;
    bool lacks_sign;   /* it is a debit or a credit, and the job does not say which is negative */
    bool has_no_cents; /* it ends as 1.200,- does, so a mark before that groups thousands */
    bool is_doubtful;  /* its currency could be a word, or part of a name such as CAD1 */
    int64_t divisor;   /* of a percentage, or of cents */
};

/* ---- Currencies ---- */

static bool is_listed(struct text word, const char *list) {
    for (const char *item = list; word.size && (item = strchr(item, word.data[0])); item++)
        if ((item == list || item[-1] == ' ') && strncmp(item, word.data, word.size) == 0 &&
            (item[word.size] == ' ' || !item[word.size]))
            return true;
    return false;
}

bool is_currency_word(struct text word, bool is_asked) {
    static const char usual[] =
        "USD EUR GBP JPY CNY CHF CAD AUD NZD SEK NOK DKK ISK PLN CZK HUF INR "
        "BRL MXN ZAR KRW SGD HKD TWD THB IDR ILS AED "
        "KES NGN EGP UAH VND RMB MYR CLP ARS BTC RON kr zł Kč Rs Rp Ft TL lei руб грн 円 元";
    static const char also_words[] = "PHP TRY RUB COP PEN SAR Kr Fr RM R";
    return is_listed(word, usual) || (is_asked && is_listed(word, also_words));
}

/* A sign such as $, perhaps after a country's letters, or else a word. */
static bool take_currency(struct value_reader *reader, struct dressing *dressing) {
    struct text start = reader->rest;
    struct text rest = start;
    size_t letters = take_letters(&rest).size;
    struct text after = rest;
    int32_t next = after.size ? utf8_next(&after) : 0;
    bool has_sign = letters <= 3 && utf8proc_category(next) == UTF8PROC_CATEGORY_SC;
    rest = has_sign ? after : rest;
    while (!has_sign && next > 0xFF && utf8proc_category(next) <= UTF8PROC_CATEGORY_LO) {
        rest = after;
        next = after.size ? utf8_next(&after) : 0;
    }
    struct text unit = text_slice(start, 0, start.size - rest.size);
    if (reader->value.unit.size || !unit.size || (!has_sign && !is_currency_word(unit, true)))
        return false;
    dressing->is_doubtful =
        !has_sign && (!is_currency_word(unit, false) || starts_with_digit(rest));
    dressing->divisor *= text_is(unit, "¢") ? 100 : 1;
    if (!has_sign)
        take_text(&rest, ".");
    reader->value.unit = text_is(unit, "EUR")   ? TEXT("€")
                         : text_is(unit, "GBP") ? TEXT("£")
                         : text_is(unit, "¢")   ? TEXT("$")
                                                : unit;
    reader->rest = rest;
    return true;
}

/* Whoever writes these does not write a decimal comma. */
static bool implies_point(struct text unit) {
    return is_listed(unit, "$ £ ¥ ₹ US$ USD");
}

/* ---- The digits ---- */

static bool is_group_mark(char c) {
    return c == ',' || c == '.' || c == ' ' || c == '\'';
}

/* Digits, with single marks between them. */
static struct text take_body(struct text *rest) {
    struct text start = *rest;
    for (struct text after = start; text_take_digits(&after).size || after.size == start.size;) {
        *rest = after;
        if (!after.size || !is_group_mark(after.data[0]))
            break;
        after = text_after(after, 1);
    }
    return text_slice(start, 0, start.size - rest->size);
}

/* In threes, or as in India, where all but the last group have two digits. */
static bool is_well_grouped(struct text whole, bool *is_indian) {
    struct text first = text_take_digits(&whole);
    if (!whole.size)
        return true;
    char mark = whole.data[0];
    size_t usual = 0;
    while (whole.size && whole.data[0] == mark) {
        whole = text_after(whole, 1);
        size_t size = text_take_digits(&whole).size;
        usual = usual || !whole.size ? usual : size;
        if (size != (whole.size ? usual : 3))
            return false;
    }
    *is_indian = usual == 2;
    usual = usual ? usual : 3;
    return !whole.size && (usual == 3 || (*is_indian && mark == ',')) && first.size &&
           first.size <= usual && first.data[0] != '0';
}

/* For a body whose only mark is followed by three digits, and so could be of either sort. */
static bool is_lone_mark_decimal(struct value_reader *reader, char mark) {
    enum comma comma = reader->notation->comma;
    if (comma == COMMA_UNSTATED && (mark == ',' || reader->value.unit.size) &&
        !implies_point(reader->value.unit))
        reader->value.form = FORM_DOUBTFUL_PRICE;
    return mark == ',' ? comma >= COMMA_IS_DECIMAL : comma != COMMA_IS_DECIMAL;
}

enum decimal_sign decimal_sign_of(struct text number) {
    size_t start = 0;
    while (start < number.size && !ascii_is_digit(number.data[start]) &&
           !strchr(".,", number.data[start]))
        start++;
    number = (struct text){number.data + start, number.size - start};
    if (!number.size)
        return SHOWS_NO_MARK;
    struct text body = take_body(&number);
    size_t last = body.size;
    while (last && body.data[last - 1] != '.' && body.data[last - 1] != ',')
        last--;
    if (!last || (number.size && strchr("(eE", number.data[0]) && number.size > 1 &&
                  !ascii_is_letter(number.data[1])))
        return SHOWS_NO_MARK;
    bool is_point = body.data[last - 1] == '.';
    bool is_indian;
    if (!is_well_grouped(body, &is_indian))
        return is_point ? SHOWS_POINT : SHOWS_COMMA;
    if (memchr(body.data, body.data[last - 1], last - 1))
        return is_point ? SHOWS_COMMA : SHOWS_POINT;
    return is_point ? SHOWS_EITHER : SHOWS_NO_MARK;
}

/* Where the decimal mark is, or the body's size. */
static size_t find_decimal_mark(struct value_reader *reader, struct text body) {
    size_t last = body.size;
    size_t marks = 0;
    bool are_alike = true;
    for (size_t i = 0; i < body.size; i++)
        if (!ascii_is_digit(body.data[i])) {
            are_alike &= !marks++ || body.data[i] == body.data[last];
            last = i;
        }
    if (!marks || !strchr(".,", body.data[last]) || (marks > 1 && are_alike))
        return body.size;
    bool is_indian;
    if (marks == 1 && is_well_grouped(body, &is_indian))
        return is_lone_mark_decimal(reader, body.data[last]) ? last : body.size;
    return last;
}

/* A list of numbers, an address or an enumeration could be spelt so too. */
static bool could_be_other(const struct value_reader *reader, struct text body, size_t point,
                           bool is_indian) {
    bool has_decimals = point < body.size;
    if (memchr(body.data, ' ', body.size))
        return !reader->has_fixed_spaces && !(has_decimals && body.data[point] == ',');
    bool is_address = body.size > sizeof "999.999.999" && body.data[body.size - 4] == '.';
    return !has_decimals &&
           (is_indian || (is_address && reader->notation->comma != COMMA_IS_DECIMAL));
}

/* A job that says what its decimal mark is has no 10,20 under '.', and no 1,234,567 under ','. */
static bool goes_against_job(const struct value_reader *reader, struct text body, size_t point) {
    enum comma comma = reader->notation->comma;
    bool has_comma = text_contains(body, TEXT(","));
    if (has_comma == text_contains(body, TEXT(".")))
        return false;
    if (comma == COMMA_GROUPS_THOUSANDS)
        return has_comma == (point < body.size);
    return comma == COMMA_IS_DECIMAL && has_comma && point == body.size;
}

static bool read_body(struct value_reader *reader, struct text body, struct dressing dressing) {
    bool is_indian = false;
    size_t point = dressing.has_no_cents && is_well_grouped(body, &is_indian)
                       ? body.size
                       : find_decimal_mark(reader, body);
    if (!is_well_grouped(text_slice(body, 0, point), &is_indian))
        return reader_refuse(reader, "not a number, since its digits are not grouped in thousands",
                             NULL);
    bool is_proven = reader->value.unit.size || dressing.divisor > 1;
    bool is_against_job =
        !is_proven && !dressing.has_no_cents && goes_against_job(reader, body, point);
    if (is_against_job && reader->is_asked)
        return reader_refuse(reader, "not a number with the decimal mark that the job gives",
                             "Mend the cell, or change the input's decimal.");
    bool is_enumeration =
        dressing.has_brackets && !is_proven &&
        !(point < body.size && (body.data[point] == '.' || body.size - point == 3) &&
          (body.data[point] == '.' || reader->notation->comma >= COMMA_IS_DECIMAL || point > 3));
    if (!reader->is_asked && !is_proven &&
        (is_against_job || is_enumeration || could_be_other(reader, body, point, is_indian)))
        reader->value.form = FORM_MAYBE_NUMBER;

    struct buffer plain = buffer_in(reader->arena);
    for (size_t i = 0; i < body.size; i++)
        buffer_repeat(&plain, i == point ? '.' : body.data[i],
                      i == point || ascii_is_digit(body.data[i]));
    return number_parse(reader->arena, buffer_text(&plain), COMMA_UNSTATED,
                        &reader->value.number) == NUMBER_OK;
}

/* ---- Other ways to spell the digits ---- */

/* "½", or "1/2" after a whole number and a space. */
static bool take_fraction(struct value_reader *reader, struct number *fraction) {
    struct text rest = reader->rest;
    bool has_space = take_spaces(&rest);
    struct text start = rest;
    int32_t next = rest.size ? utf8_next(&rest) : 0;
    utf8proc_int32_t parts[4] = {0};
    if (next > 0 && utf8proc_get_property(next)->decomp_type == UTF8PROC_DECOMP_TYPE_FRACTION &&
        utf8proc_decompose_char(next, parts, 4, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL) == 3) {
        *fraction = number_ratio(parts[0] - '0', parts[2] - '0');
    } else {
        int above;
        int below;
        rest = start;
        TRY(has_space && take_count(&rest, 4, &above) && take_text(&rest, "/") &&
            take_count(&rest, 4, &below) && above < below);
        *fraction = number_ratio(above, below);
    }
    reader->rest = rest;
    return true;
}

/* As programs write them: 0x1F, 0o17 and 0b101. */
static bool take_in_base(struct value_reader *reader) {
    struct text *rest = &reader->rest;
    int64_t base = take_text(rest, "0x")   ? 16
                   : take_text(rest, "0o") ? 8
                   : take_text(rest, "0b") ? 2
                                           : 0;
    size_t count = 0;
    for (const char *digit;
         base && rest->size && count < LIMIT_NUMBER_DIGITS / 2 &&
         (digit = memchr("0123456789abcdef", ascii_lower(rest->data[0]), (size_t)base));
         count++) {
        int value = ascii_is_digit(*digit) ? *digit - '0' : *digit - 'a' + 10;
        reader->value.number = number_add(
            reader->arena, number_multiply(reader->arena, reader->value.number, number_of(base)),
            number_of(value));
        *rest = text_after(*rest, 1);
    }
    return count > 0;
}

/* What only a plain number has: an exponent, a divisor or digits that repeat. */
static bool take_plain(struct value_reader *reader) {
    struct text plain = {reader->rest.data, 0};
    while (plain.size < reader->rest.size && strchr("0123456789./()eE+-", plain.data[plain.size]))
        plain.size++;
    bool is_special = false;
    for (size_t i = 0; i < plain.size; i++)
        is_special |= strchr("/(eE", plain.data[i]) != NULL;
    TRY(is_special && !strchr("+-", plain.data[0]) &&
        number_parse(reader->arena, plain, COMMA_UNSTATED, &reader->value.number) == NUMBER_OK);
    reader->rest = text_after(reader->rest, plain.size);
    return true;
}

/* Gives the digits that are still to be read, if any. */
static bool take_digits(struct value_reader *reader, struct text *body) {
    if ((reader->is_asked && take_in_base(reader)) || take_plain(reader))
        return true;
    struct text start = reader->rest;
    struct number fraction;
    struct text whole = text_take_digits(&reader->rest);
    if (!take_fraction(reader, &fraction)) {
        reader->rest = start;
        *body = take_body(&reader->rest);
        return body->size > 0;
    }
    TRY(!whole.size ||
        number_parse(reader->arena, whole, COMMA_UNSTATED, &reader->value.number) == NUMBER_OK);
    reader->value.number = number_add(reader->arena, reader->value.number, fraction);
    return true;
}

/* ---- The whole ---- */

static void take_before(struct value_reader *reader, struct dressing *dressing) {
    for (bool more = true; more; take_spaces(&reader->rest))
        if (!dressing->has_sign && take_text(&reader->rest, "("))
            dressing->has_sign = dressing->has_brackets = reader->value.is_negative = true;
        else if (!dressing->has_sign && take_sign(reader))
            dressing->has_sign = true;
        else
            more = take_currency(reader, dressing);
}

/* To a bank a debit is negative, and in a ledger of assets a credit is. */
static bool take_debit_or_credit(struct value_reader *reader, struct dressing *dressing) {
    struct text rest = reader->rest;
    int mark = take_text(&rest, "DR")   ? NEGATIVE_DR
               : take_text(&rest, "CR") ? NEGATIVE_CR
                                        : NEGATIVE_UNSTATED;
    take_text(&rest, ".");
    TRY(mark && !rest.size && !dressing->has_sign);
    if (!reader->notation->negative) {
        dressing->lacks_sign = true;
        return reader_refuse(
            reader, "a debit or a credit, either of which could be the negative one",
            "Say which is, with negative: DR or negative: CR, in parse or in the input's columns.");
    }
    reader->value.is_negative = mark == reader->notation->negative;
    reader->rest = rest;
    return true;
}

static bool take_after(struct value_reader *reader, struct dressing *dressing) {
    struct text *rest = &reader->rest;
    dressing->has_no_cents = take_text(rest, ",-") || take_text(rest, ".-");
    bool is_closed = !dressing->has_brackets;
    for (bool more = true; more;) {
        take_spaces(rest);
        if (!is_closed && take_text(rest, ")"))
            is_closed = true;
        else if (dressing->divisor == 1 && !reader->value.unit.size && take_text(rest, "%"))
            dressing->divisor = 100;
        else if (dressing->divisor == 1 && !reader->value.unit.size && take_text(rest, "‰"))
            dressing->divisor = 1000;
        else if (!dressing->has_sign && !dressing->has_no_cents && text_is(*rest, "-"))
            dressing->has_sign = take_sign(reader);
        else
            more = take_debit_or_credit(reader, dressing) ||
                   (dressing->divisor == 1 && take_currency(reader, dressing));
    }
    return is_closed && !rest->size;
}

static bool has_cents_or_groups(struct text body) {
    return body.size > 3 &&
           (is_group_mark(body.data[body.size - 3]) || is_group_mark(body.data[body.size - 4]));
}

bool read_amount_spelling(struct value_reader *reader) {
    struct quantity *value = &reader->value;
    struct dressing dressing = {.divisor = 1};
    struct text whole = reader->rest;
    struct text body = NO_TEXT;
    take_before(reader, &dressing);
    bool has_leading_sign = dressing.has_sign;
    bool is_read = take_digits(reader, &body) && take_after(reader, &dressing);
    value->form = value->unit.size ? FORM_PRICE : FORM_AMOUNT;
    /* "5-" may be the start of a range, or a grade. */
    if (!reader->is_asked && dressing.has_sign && !has_leading_sign && !value->unit.size &&
        !memchr(body.data ? body.data : "", '.', body.size))
        value->form = FORM_MAYBE_NUMBER;
    if (!is_read || (body.size && !read_body(reader, body, dressing))) {
        value->form = dressing.lacks_sign                                      ? FORM_MAYBE_NUMBER
                      : value->unit.size && body.size && !dressing.is_doubtful ? FORM_BROKEN
                                                                               : FORM_TEXT;
        return false;
    }
    /* "3 1/2" may be a list. */
    bool is_bare_pair = !value->unit.size && dressing.divisor == 1 &&
                        text_contains(whole, TEXT(" ")) && text_contains(whole, TEXT("/"));
    if (!reader->is_asked && (is_bare_pair || (dressing.is_doubtful && !has_cents_or_groups(body))))
        value->form = FORM_MAYBE_NUMBER;
    if (dressing.divisor > 1 && !value->unit.size) {
        value->unit = TEXT("%");
        value->form = value->form == FORM_AMOUNT ? FORM_PRICE : value->form;
    }
    value->number =
        number_divide(reader->arena, value->number,
                      number_of(value->is_negative ? -dressing.divisor : dressing.divisor));
    return true;
}

/* ---- The quick way ---- */

static inline struct text take_usual_sign(struct text *rest) {
    return take_text(rest, "$")   ? TEXT("$")
           : take_text(rest, "€") ? TEXT("€")
           : take_text(rest, "£") ? TEXT("£")
                                  : NO_TEXT;
}

/* Groups of three, and one or two decimals after the other mark. A lone group needs more thought,
 * unless it has a comma that the job or the currency rules out as a decimal mark. */
static inline bool take_usual_body(struct text *rest, bool comma_groups, struct number *number) {
    const char *at = rest->data;
    const char *end = at + MIN(rest->size, sizeof "999,999,999,999.99" - 1);
    int64_t value = 0;
    size_t groups = 0;
    *number = number_of(0);
    for (char mark = 0, group_mark = 0;; mark = *at++) {
        const char *start = at;
        for (; at < end && ascii_is_digit(*at); at++)
            value = value * 10 + (*at - '0');
        size_t size = (size_t)(at - start);
        bool goes_on = at + 1 < end && (*at == ',' || *at == '.');
        TRY(size && (!mark || size <= 3));
        if (size == 3 && mark) {
            TRY((groups++ ? mark == group_mark : start - rest->data <= 4 && rest->data[0] != '0'));
            group_mark = mark;
        } else if (mark) {
            TRY(mark != group_mark && !goes_on);
            number->denominator = size == 1 ? 10 : 100;
        }
        if (!goes_on) {
            TRY(groups != 1 || number->denominator > 1 || (comma_groups && group_mark == ','));
            break;
        }
    }
    number->numerator = value;
    *rest = text_after(*rest, (size_t)(at - rest->data));
    return true;
}

bool amount_read_usual(enum comma comma, struct text cell, struct quantity *amount) {
    bool has_brackets = cell.size > 2 && cell.data[0] == '(' && cell.data[cell.size - 1] == ')';
    cell = has_brackets ? text_slice(cell, 1, cell.size - 1) : cell;
    bool is_negative = has_brackets || take_text(&cell, "-");
    struct text unit = take_usual_sign(&cell);
    is_negative = is_negative || (unit.size && take_text(&cell, "-"));
    bool comma_groups = comma == COMMA_GROUPS_THOUSANDS ||
                        (comma == COMMA_UNSTATED && unit.size && !text_is(unit, "€"));
    struct text body = cell;
    struct number number;
    TRY(take_usual_body(&cell, comma_groups, &number));
    if (!unit.size && cell.size) {
        take_text(&cell, " ");
        unit = take_text(&cell, "%") ? TEXT("%") : take_usual_sign(&cell);
        TRY(unit.size);
        number.denominator *= text_is(unit, "%") ? 100 : 1;
    }
    number.numerator = is_negative ? -number.numerator : number.numerator;
    *amount =
        (struct quantity){number, unit.size ? FORM_PRICE : FORM_AMOUNT, is_negative, .unit = unit};
    /* With no unit, only one such as 1.250,00 is more than a plain number. */
    return !cell.size &&
           (unit.size || (!has_brackets && body.size >= sizeof "1.250,00" - 1 &&
                          body.data[body.size - 3] == ',' && body.data[body.size - 7] == '.'));
}
