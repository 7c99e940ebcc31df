#include "pipeline/data/fixes/respelling.h"

#include "pipeline/base/unicode.h"
#include "pipeline/data/runs/lineage.h"
#include "pipeline/data/value/census.h"
#include "pipeline/data/value/order.h"

#include <inttypes.h>

enum {
    FEWEST_ROUNDED_DIGITS = 9, /* a spreadsheet shows no fewer, unless with an exponent */
    MOST_KEPT_DIGITS = 15,
    SECONDS_A_DAY = 86400,
};

static bool read_as(struct arena *arena, struct notation notation, struct text cell,
                    struct number *number) {
    struct quantity value;
    struct error ignored;
    TRY(quantity_read(arena, &notation, cell, &value, &ignored));
    *number = value.number;
    return true;
}

/* Whether `new` is `old` to as many digits as it has, counting from the first that is not 0. */
static bool is_rounded(struct arena *arena, struct number old, struct text cell,
                       struct number new) {
    size_t digits = 0;
    size_t kept = 0;
    size_t at = 0;
    for (; at < cell.size && cell.data[at] != 'E'; at++) {
        digits += ascii_is_digit(cell.data[at]) && (digits || cell.data[at] != '0');
        kept = ascii_is_digit(cell.data[at]) && cell.data[at] != '0' ? digits : kept;
    }
    struct number gap = number_magnitude(arena, number_subtract(arena, old, new));
    struct number scale = number_power(arena, number_of(10), (int64_t)kept - 1);
    return (at < cell.size || kept >= FEWEST_ROUNDED_DIGITS) &&
           number_format(arena, old).size > kept + 1 &&
           number_compare(number_multiply(arena, gap, scale), number_magnitude(arena, old)) < 0 &&
           (at < cell.size || digits > kept || cell.size < number_format(arena, old).size);
}

/* A long id keeps its length, with zeros for its last digits. */
static bool is_cut_to_zeros(struct text old, struct text new) {
    struct text rest = old;
    bool is_cut =
        old.size == new.size &&text_take_digits(&rest).size > MOST_KEPT_DIGITS && !rest.size;
    for (size_t i = 0; is_cut && i < new.size; i++)
        is_cut = new.data[i] == (i < MOST_KEPT_DIGITS ? old.data[i] : '0');
    return is_cut;
}

/* It drops zeros, signs and units, and may write a decimal comma. People also add zeros, or mend
 * a comma, but 1,234 without its comma is no decimal. */
static bool is_respelt_number(struct arena *arena, struct text old, struct text new) {
    const struct notation point = {KIND_NUMBER, .comma = COMMA_GROUPS_THOUSANDS};
    const struct notation comma = {KIND_NUMBER, .comma = COMMA_IS_DECIMAL};
    const struct notation either = {KIND_NUMBER, .comma = COMMA_OR_POINT_IS_DECIMAL};
    struct number was;
    struct number is;
    TRY(read_as(arena, either, new, &is) || read_as(arena, point, new, &is));
    bool is_usual = number_format(arena, is).size == new.size || text_contains(new, TEXT("E")) ||
                    text_ends_with(new, TEXT("%"));
    if (is_usual && !text_contains(new, TEXT(".")) && read_as(arena, comma, old, &was) &&
        number_compare(was, is) == 0)
        return true;
    TRY(read_as(arena, point, old, &was));
    return number_compare(was, is) == 0 ? is_usual : is_rounded(arena, was, new, is);
}

enum {
    MOST_DATE_PARTS = 3,
    MONTH_BY_NAME = -1,
};

/* Gives how many numbers and short words there are, between single signs; or 0 if it has more. */
static size_t split_date(struct text cell, int64_t parts[MOST_DATE_PARTS]) {
    size_t count = 0;
    for (; cell.size && count < MOST_DATE_PARTS; count++) {
        uint64_t number = 0;
        size_t letters = 0;
        while (letters < cell.size && ascii_is_letter(cell.data[letters]))
            letters++;
        cell = text_after(cell, letters);
        if (letters ? letters != 3
                    : !text_to_count(text_take_digits(&cell), &number) ||
                          (cell.size && !strchr("/-.:", cell.data[0])))
            return 0;
        parts[count] = letters ? MONTH_BY_NAME : (int64_t)number;
        cell = unicode_trim(text_after(cell, cell.size > 0));
    }
    return cell.size ? 0 : count;
}

static bool stands_for(int64_t part, int64_t typed) {
    return part == MONTH_BY_NAME ? typed >= 1 && typed <= 12
                                 : part == typed || (typed > 999 && part == typed % 100);
}

/* It takes a pair such as 12/1, 1.5 or 2025-01 for a date, and writes 1-Dec, 01.05.2025 or Jan-25.
 * To 25:30 it adds seconds. */
static bool is_completed_pair(struct text old, struct text new) {
    int64_t pair[MOST_DATE_PARTS];
    int64_t parts[MOST_DATE_PARTS];
    size_t count = split_date(new, parts);
    TRY(split_date(old, pair) == 2 && pair[0] != MONTH_BY_NAME && pair[1] != MONTH_BY_NAME &&
        count > 1);
    bool has_year = pair[0] > 999 || pair[1] > 999;
    for (size_t first = 0; first < count; first++)
        for (size_t second = 0; second < count; second++) {
            int64_t added = count == MOST_DATE_PARTS && first != second
                                ? parts[MOST_DATE_PARTS - first - second]
                                : 0;
            bool is_filled_so = count == 2 ? parts[0] == MONTH_BY_NAME || parts[1] == MONTH_BY_NAME
                                : text_contains(old, TEXT(":")) ? added == 0
                                : has_year                      ? added == 1
                                                                : added > 12;
            if (first != second && is_filled_so && stands_for(parts[first], pair[0]) &&
                stands_for(parts[second], pair[1]))
                return true;
        }
    return false;
}

/* A date that loses its format is the count of days since 1899. A time with a fraction of a second
 * is shown without its hours. */
static bool has_lost_format(struct arena *arena, struct text old, struct text new) {
    const struct notation date = {.kind = KIND_DATE};
    struct number day;
    struct number start;
    uint64_t serial;
    struct text hours = old;
    if (text_contains(new, TEXT(":")) && text_contains(new, TEXT(".")) &&
        text_remove_suffix(&hours, new))
        return text_remove_suffix(&hours, TEXT(":")) && text_to_count(hours, &serial);
    return text_to_count(new, &serial) && read_as(arena, date, old, &day) &&
           read_as(arena, date, TEXT("1899-12-30"), &start) &&
           number_compare(
               number_divide(arena, number_subtract(arena, day, start), number_of(SECONDS_A_DAY)),
               number_of((int64_t)serial)) == 0;
}

/* Whether `is` is `was` without its seconds, in a cell that shows none. */
static bool has_lost_seconds(struct arena *arena, struct number was, struct number is,
                             struct text cell) {
    struct text hours;
    struct number lost = number_subtract(arena, was, is);
    return text_split(&cell, TEXT(":"), &hours) && cell.size && !text_contains(cell, TEXT(":")) &&
           number_sign(lost) > 0 && number_compare(lost, number_of(60)) < 0;
}

/* It writes dates in numbers or as 14-Jul-21, in any order. It adds seconds to a time, and takes
 * them from a timestamp. */
static bool is_respelt_moment(struct arena *arena, struct text old, struct text new) {
    struct number was;
    struct number is;
    if (text_contains(new, TEXT(":")) &&
        read_as(arena, (struct notation){.kind = KIND_TIME}, old, &was))
        return read_as(arena, (struct notation){.kind = KIND_TIME}, new, &is) &&
               number_compare(was, is) == 0;
    bool is_iso = new.size > 4 && new.data[4] == '-' && old.size > 4 && old.data[4] != '-';
    for (enum date_order order = DATES_DMY; !is_iso && order <= DATES_MDY; order++) {
        const struct notation notation = {KIND_TIMESTAMP, .order = order};
        if (read_as(arena, notation, old, &was) && read_as(arena, notation, new, &is) &&
            (number_compare(was, is) == 0 || has_lost_seconds(arena, was, is, new)))
            return true;
    }
    return false;
}

/* It takes the genes SEPT2 and MARCH1 for days too. */
static bool is_name_as_day(struct text old, struct text new) {
    struct text day = text_take_digits(&new);
    TRY(day.size && text_remove_prefix(&new, TEXT("-")) && new.size == 3 &&
        old.size > new.size &&ascii_is_letter(new.data[0]));
    text_remove_prefix(&day, TEXT("0"));
    for (size_t i = 0; i < new.size; i++)
        TRY(ascii_upper(old.data[i]) == ascii_upper(new.data[i]));
    return text_ends_with(old, day);
}

/* A formula is saved as its result. Without its =, a sign starts one too. */
static bool is_worked_out(struct arena *arena, struct text old, struct text new) {
    const struct notation point = {KIND_NUMBER, .comma = COMMA_GROUPS_THOUSANDS};
    struct number ignored;
    TRY(old.size > 1 && new.size &&strchr("=+-@", old.data[0]) && new.data[0] != '=');
    if (old.data[0] == '=' || new.data[0] == '#')
        return true;
    bool has_operator = false;
    for (size_t i = 1; i < old.size; i++) {
        TRY(ascii_is_digit(old.data[i]) || strchr("+-*/^().", old.data[i]));
        has_operator |= strchr("+-*/^", old.data[i]) != NULL;
    }
    return has_operator && !read_as(arena, point, old, &ignored) &&
           read_as(arena, point, new, &ignored);
}

/* An encoding that lacks a character gives question marks for it. Read in the wrong encoding, it
 * becomes a character for each of its bytes, the first of which has that byte's number. */
static bool has_lost_characters(struct text old, struct text new) {
    bool has_lost = false;
    while (old.size && new.size) {
        unsigned char lead = (unsigned char)old.data[0];
        size_t size = old.size;
        int32_t was = utf8_next(&old);
        int32_t is = utf8_next(&new);
        size -= old.size;
        if (is == was && (size == 1 || is != lead || !new.size || old.size >= new.size))
            continue;
        TRY(size > 1 && (is == '?' || is == REPLACEMENT_CHARACTER || is == lead));
        has_lost = true;
        for (size_t i = 1; i < size && is == lead && new.size; i++)
            utf8_next(&new);
        while (new.size > old.size && is != lead &&
               (text_remove_prefix(&new, TEXT("?")) ||
                text_remove_prefix(&new, TEXT("\xEF\xBF\xBD")))) {
        }
    }
    return has_lost && !old.size && !new.size;
}

bool is_respelling(struct text old, struct text new) {
    SCOPED(arena) arena = {0};
    if (has_lost_characters(old, new) || is_worked_out(&arena, old, new))
        return true;
    if (unicode_trim(old).size != old.size)
        return false;
    return ((text_is(new, "TRUE") || text_is(new, "FALSE")) &&
            text_is_ignoring_ascii_case(old, arena_string(&arena, new))) ||
           is_cut_to_zeros(old, new) || is_respelt_number(&arena, old, new) ||
           is_completed_pair(old, new) || has_lost_format(&arena, old, new) ||
           is_name_as_day(old, new) || is_respelt_moment(&arena, old, new);
}

/* ---- In a table ---- */

bool respellings_note(struct respellings *found, struct arena *arena, uint64_t row,
                      struct text column, struct text old, struct text new) {
    TRY(!text_equal(old, new) && is_respelling(old, new));
    if (found->count++ == 0)
        *found = (struct respellings){1, row, arena_string(arena, column), arena_string(arena, old),
                                      arena_string(arena, new)};
    return true;
}

struct diagnostic *respellings_diagnose(const struct respellings *found, struct arena *arena,
                                        diagnostic_list *list, const char *file) {
    if (!found->count)
        return NULL;
    struct diagnostic *doubt = diagnose(
        arena, list, ABOUT_SPREADSHEET,
        "%s: %zu cell%s changed as a spreadsheet does by itself: in " ROW_COLUMN " %" PRIu64
        ", %s was %s and is now %s",
        file, found->count, found->count == 1 ? " has" : "s have", found->row,
        QUOTED(text_of(found->column)), QUOTED(text_of(found->old)), QUOTED(text_of(found->new)));
    doubt->rows = 1;
    doubt->row = found->row;
    doubt->column = found->column;
    doubt->cell = found->new;
    return doubt;
}

/* One of two tables that are read side by side. Only rows that are out of step are held. */
struct table_side {
    struct row_cursor rows;
    bool has_row;
    struct row_set held_numbers;
    LIST(const struct text *) held;
};

struct table_comparison {
    struct respellings *found;
    struct arena *arena;
    struct columns columns;
    const size_t *places; /* for each of the new columns, that of the old one less 1 */
    size_t new_count;
};

static void compare_rows(const struct table_comparison *comparison, const struct text *old,
                         const struct text *new) {
    uint64_t number = 0;
    (void)text_to_count(old[0], &number);
    for (size_t at = 1, own; at < comparison->new_count; at++)
        if ((own = comparison->places[at] + 1) < comparison->columns.count)
            (void)respellings_note(comparison->found, comparison->arena, number,
                                   comparison->columns.names[own], old[own], new[at]);
}

/* The row that the other table has held for this one's, or NULL. */
static const struct text *held_for(const struct table_side *side, const struct table_side *other) {
    size_t at =
        side->has_row ? row_set_find(&other->held_numbers, row_number(side->rows.row)) : NOT_IN_SET;
    return at < other->held.count ? other->held.items[at] : NULL;
}

static void hold(struct table_side *side, struct arena *arena) {
    if (side->has_row &&
        row_set_add(&side->held_numbers, row_number(side->rows.row)) == side->held.count)
        *LIST_PUSH(arena, side->held) = row_copy(arena, side->rows.row);
}

bool respellings_find(struct respellings *found, struct arena *arena, struct source *old,
                      struct source *new, struct error *error) {
    SCOPED(arena) reading = {0};
    SCOPED(arena) scratch = {0};
    struct column_union names = column_union_in(&reading);
    column_union_add(&names, old->columns);
    const struct table_comparison comparison = {
        found, arena, old->columns, column_union_add(&names, new->columns), new->columns.count};
    struct table_side was = {.rows = cursor_over(old, &reading, error)};
    struct table_side is = {.rows = cursor_over(new, &reading, error)};
    for (bool was_used = true, is_used = true;; arena_reset(&scratch)) {
        was.has_row = was_used ? cursor_next(&was.rows) : was.has_row;
        is.has_row = is_used ? cursor_next(&is.rows) : is.has_row;
        if (!was.has_row && !is.has_row)
            break;
        bool are_in_step =
            was.has_row && is.has_row &&
            (!new->has_row_numbers || row_number(was.rows.row) == row_number(is.rows.row));
        const struct text *later = are_in_step ? NULL : held_for(&was, &is);
        const struct text *earlier = are_in_step || later ? NULL : held_for(&is, &was);
        was_used = !earlier;
        is_used = !later;
        if (!are_in_step && !later && !earlier) {
            hold(&was, &reading);
            hold(&is, &reading);
        } else if (!are_in_step || !text_equal(row_saved(was.rows.row), row_saved(is.rows.row))) {
            compare_rows(&comparison, earlier ? earlier : row_copy(&scratch, was.rows.row),
                         later ? later : row_copy(&scratch, is.rows.row));
        }
    }
    row_set_clear(&was.held_numbers);
    row_set_clear(&is.held_numbers);
    return !was.rows.has_failed && !is.rows.has_failed;
}
