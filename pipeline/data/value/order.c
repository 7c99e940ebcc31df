#include "pipeline/data/value/order.h"

#include "pipeline/base/digest.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/value/calendar.h"

/* Text is shifted up past the first three. Inverted, none of these reaches UNKNOWN. */
enum {
    END_OF_TEXT = 1,
    NUMBER = 2,
    TEXT_SHIFT = 2,
    UNKNOWN = 0xFF,
};

bool order_prepare(struct order *order, struct arena *arena, enum comma comma,
                   struct error *error) {
    struct notation *notation = &order->notation;
    bool is_about_dates = notation->format.data || notation->zone_name.data || notation->first_year;
    if (order->as == ORDER_AUTO && is_about_dates)
        order->as = ORDER_NUMBER + (notation->zone_name.data ? KIND_TIMESTAMP : KIND_DATE);
    notation->kind = MAX(order->as - ORDER_NUMBER, 0);
    if (order->as < ORDER_NUMBER && is_about_dates)
        return FAIL(error,
                    "format, zone and first_year are for values, but this is ordered as text");
    return notation_prepare(notation, arena, comma, error);
}

/* ---- Reading ---- */

static bool is_year_and_month(struct text year, struct text month) {
    uint64_t numbers[2];
    return text_to_count(year, &numbers[0]) && text_to_count(month, &numbers[1]) &&
           numbers[0] >= 1900 && numbers[0] < 2100 &&
           ((numbers[1] >= 1 && numbers[1] <= 12) || numbers[1] == (numbers[0] + 1) % 100);
}

static enum form form_of_plain(struct text cell) {
    size_t size = cell.size;
    if ((size == sizeof "2020/1" - 1 || size == sizeof "2020/12" - 1) &&
        ((cell.data[4] == '/' && is_year_and_month(text_slice(cell, 0, 4), text_after(cell, 5))) ||
         (cell.data[size - 5] == '/' &&
          is_year_and_month(text_after(cell, size - 4), text_slice(cell, 0, size - 5)))))
        return FORM_YEAR_AND_MONTH;
    return FORM_NUMBER;
}

/* So a date is in its place among those in ISO form, even partial ones, and among codes that only
 * look like them. Midnight is the bare day, and no Z follows seconds that could go on. */
struct text date_in_order(struct arena *arena, struct quantity date) {
    struct text iso = quantity_plain(arena, KIND_TIMESTAMP, date.number);
    (void)(text_remove_suffix(&iso, TEXT("T00:00:00Z")) || text_remove_suffix(&iso, TEXT("Z")));
    return date.form == FORM_DAY     ? text_after(iso, sizeof "2000" - 1)
           : date.form == FORM_MONTH ? text_slice(iso, 0, sizeof "2000-01" - 1)
                                     : iso;
}

bool is_iso_date(struct text cell) {
    uint64_t parts[3];
    return cell.size == sizeof "2000-01-01" - 1 && cell.data[4] == '-' && cell.data[7] == '-' &&
           text_to_count(text_slice(cell, 0, 4), &parts[0]) &&
           text_to_count(text_slice(cell, 5, 7), &parts[1]) &&
           text_to_count(text_after(cell, 8), &parts[2]) &&
           day_exists((struct day){(int)parts[0], (int)parts[1], (int)parts[2]});
}

#define ISO_SECONDS (sizeof "2000-01-01 00:00:00" - 1)

bool is_iso_timestamp(struct text cell) {
    TRY((cell.size == ISO_SECONDS ||
         (cell.size == ISO_SECONDS + 1 && cell.data[ISO_SECONDS] == 'Z')) &&
        (cell.data[10] == ' ' || cell.data[10] == 'T') && cell.data[13] == ':' &&
        cell.data[16] == ':');
    uint64_t place;
    for (size_t at = 11; at < ISO_SECONDS; at += 3)
        TRY(text_to_count(text_slice(cell, at, at + 2), &place) && place < (at == 11 ? 24 : 60));
    return is_iso_date(text_slice(cell, 0, 10));
}

struct text iso_timestamp_in_order(struct arena *arena, struct text cell) {
    char *copy = memcpy(arena_bytes(arena, ISO_SECONDS), cell.data, ISO_SECONDS);
    copy[10] = 'T';
    struct text iso = {copy, ISO_SECONDS};
    text_remove_suffix(&iso, TEXT("T00:00:00"));
    return iso;
}

static uint32_t unit_number(struct text unit) {
    return (uint32_t)hash_quickly(unit) | 1;
}

enum number_parsed ordinal_recognise_in_full(struct arena *arena, enum comma comma,
                                             struct text cell, struct ordinal *ordinal) {
    if (is_plainly_text(cell)) {
        *ordinal = ordinal_of_text(ORDER_AUTO, cell);
        return NUMBER_OK;
    }
    struct quantity value;
    if (amount_read_usual(comma, cell, &value)) {
        *ordinal =
            (struct ordinal){ORDER_NUMBER, (uint8_t)value.form,
                             value.unit.size ? unit_number(value.unit) : 0, .number = value.number};
        return NUMBER_OK;
    }
    if (is_iso_timestamp(cell)) {
        *ordinal =
            (struct ordinal){ORDER_AUTO, FORM_TIMESTAMP,
                             unit_number(cell.size == ISO_SECONDS ? TEXT("local") : TEXT("Z")),
                             .text = iso_timestamp_in_order(arena, cell)};
        return NUMBER_OK;
    }
    struct number number;
    enum number_parsed parsed = number_parse_in_full(arena, cell, comma, &number);
    *ordinal = parsed == NUMBER_OK ? ordinal_of_number(number) : ordinal_of_text(ORDER_AUTO, cell);
    if (parsed == NUMBER_OK)
        ordinal->form = (uint8_t)form_of_plain(cell);
    if (parsed == NUMBER_OK && comma == COMMA_IS_DECIMAL && decimal_sign_of(cell) == SHOWS_EITHER)
        ordinal->number = number_multiply(arena, number, number_of(1000));
    if (parsed != NUMBER_INVALID)
        return parsed;
    if (is_iso_date(cell)) {
        ordinal->form = FORM_DATE;
        return NUMBER_OK;
    }
    value = quantity_recognise(arena, comma, cell);
    if (value.form >= FORM_DAY)
        ordinal->text = date_in_order(arena, value);
    else if (value.form >= FORM_NUMBER)
        *ordinal = ordinal_of_number(value.number);
    ordinal->form = (uint8_t)value.form;
    ordinal->unit = value.form >= FORM_NUMBER && value.unit.size ? unit_number(value.unit) : 0;
    return NUMBER_OK;
}

/* ---- Ordering ---- */

static struct text ordered_text(struct arena *arena, struct ordinal ordinal) {
    return unicode_fold(arena, ordinal.text,
                        ordinal.ordering == ORDER_TEXT ? 0 : FOLD_CASE | FOLD_ACCENTS);
}

static void add_shifted(struct buffer *key, struct text text) {
    char *end = buffer_reserve(key, text.size);
    for (size_t i = 0; i < text.size; i++)
        end[i] = (char)(text.data[i] + TEXT_SHIFT);
    key->size += text.size;
}

/* A run of digits sorts where "0" would, by its length without leading zeros and then its digits.
 */
static void add_natural(struct buffer *key, struct arena *arena, struct text text) {
    for (size_t start = 0, end = 0; start < text.size; start = end) {
        bool is_number = ascii_is_digit(text.data[start]);
        while (end < text.size && ascii_is_digit(text.data[end]) == is_number)
            end++;
        if (is_number) {
            while (start < end && text.data[start] == '0')
                start++;
            add_shifted(key, TEXT("0"));
            number_add_key(key, arena, number_of((int64_t)(end - start)));
        }
        add_shifted(key, text_slice(text, start, end));
    }
}

void ordinal_add_key(struct buffer *key, struct arena *arena, struct ordinal ordinal,
                     bool is_descending) {
    size_t start = key->size;
    if (ordinal.ordering == ORDER_NUMBER) {
        buffer_add_byte(key, NUMBER);
        number_add_key(key, arena, ordinal.number);
    } else if (ordinal.ordering == ORDER_AUTO && text_is_ascii(ordinal.text)) {
        plain_text_add_key(key, ordinal.text);
    } else {
        if (ordinal.ordering == ORDER_NATURAL)
            add_natural(key, arena, ordered_text(arena, ordinal));
        else
            add_shifted(key, ordered_text(arena, ordinal));
        buffer_add_byte(key, END_OF_TEXT);
    }
    for (size_t i = start; is_descending && i < key->size; i++)
        key->data[i] = (char)~key->data[i];
}

void plain_text_add_key(struct buffer *key, struct text text) {
    char *end = buffer_reserve(key, text.size + 1);
    key->size += text.size + 1;
    for (size_t i = 0; i < text.size; i++)
        end[i] = (char)(ascii_lower(text.data[i]) + TEXT_SHIFT);
    end[text.size] = END_OF_TEXT;
}

void unknown_add_key(struct buffer *key) {
    buffer_add_byte(key, UNKNOWN);
}

static struct text key_of(struct arena *arena, struct ordinal ordinal) {
    struct buffer key = buffer_in(arena);
    ordinal_add_key(&key, arena, ordinal, false);
    return buffer_text(&key);
}

/* The keys define the order. The first two cases only spare making them. */
int ordinal_compare(struct arena *arena, struct ordinal a, struct ordinal b) {
    if (a.ordering == ORDER_NUMBER && b.ordering == ORDER_NUMBER)
        return number_compare(a.number, b.number);
    if (a.ordering == b.ordering && a.ordering != ORDER_NATURAL)
        return text_compare(ordered_text(arena, a), ordered_text(arena, b));
    return text_compare(key_of(arena, a), key_of(arena, b));
}
