#include "pipeline/data/value/type.h"

#include "pipeline/base/memory.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/value/zone.h"

const char *const type_names[] = {"text", "boolean", "number", NAMES_OF_OTHER_KINDS, NULL};

const char *type_in_words(const struct type *type) {
    static const char *const words[] = {"of no type", "text",       "true or false",
                                        "a number",   "a duration", "a time",
                                        "an angle",   "a date",     "a timestamp"};
    return words[type->name];
}

bool type_expect_number(const struct type *type, struct text what, struct error *error) {
    return !type->name || type_is_numeric(type) ||
           FAIL_HINT(
               error,
               type_is_dated(type)
                   ? "To count days or seconds, write date(NAME, days) or date(NAME, seconds)."
                   : "To read it as one, write number(NAME) or, for a list, split(NAME). Or change "
                     "its type in the input's columns.",
               "%s is %s, not a number", QUOTED(what), type_in_words(type));
}

bool types_are_comparable(const struct type *a, const struct type *b) {
    if (!a->name || !b->name || a->name == b->name)
        return true;
    if (type_is_dated(a) || type_is_dated(b))
        return type_is_dated(a) && type_is_dated(b);
    return a->name != TYPE_TEXT && b->name != TYPE_TEXT;
}

#define COMPUTED(type, its_kind) [type] = {type, BY_STEPS, .notation.kind = (its_kind)}

const struct type *type_computed(enum type_name name) {
    static const struct type types[] = {
        COMPUTED(TYPE_NONE, KIND_NUMBER),         COMPUTED(TYPE_TEXT, KIND_NUMBER),
        COMPUTED(TYPE_BOOLEAN, KIND_NUMBER),      COMPUTED(TYPE_NUMBER, KIND_NUMBER),
        COMPUTED(TYPE_DURATION, KIND_DURATION),   COMPUTED(TYPE_TIME, KIND_TIME),
        COMPUTED(TYPE_ANGLE, KIND_ANGLE),         COMPUTED(TYPE_DATE, KIND_DATE),
        COMPUTED(TYPE_TIMESTAMP, KIND_TIMESTAMP),
    };
    return &types[name];
}

static struct type *new_type(struct arena *arena, struct type type) {
    struct type *own = ARENA_NEW(arena, struct type, 1);
    *own = type;
    return own;
}

const struct type *type_typed(struct arena *arena, enum type_name name, enum comma comma) {
    return new_type(arena, (struct type){name, .notation = {type_computed(name)->notation.kind,
                                                            .comma = comma}});
}

const struct type *type_in(struct arena *arena, const struct notation *notation) {
    return new_type(arena, (struct type){(enum type_name)(TYPE_NUMBER + notation->kind),
                                         .notation = *notation});
}

const struct type *type_computed_in_zone(struct arena *arena, const struct notation *notation) {
    struct type type = *type_computed(TYPE_TIMESTAMP);
    type.notation.zone_name = notation->zone_name;
    type.notation.zone = notation->zone;
    return new_type(arena, type);
}

const struct type *type_copy(struct arena *arena, const struct type *type) {
    if (type == type_computed(type->name))
        return type;
    struct type *copy = new_type(arena, *type);
    struct text *texts[] = {&copy->notation.format, &copy->notation.zone_name,
                            &copy->notation.pattern};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = texts[i]->data ? arena_text(arena, *texts[i]) : NO_TEXT;
    return copy;
}

static bool types_are_equal(const struct type *a, const struct type *b) {
    const struct notation *x = &a->notation;
    const struct notation *y = &b->notation;
    return a->name == b->name && a->author == b->author &&
           a->has_both_points == b->has_both_points && x->comma == y->comma &&
           x->negative == y->negative && x->first_year == y->first_year &&
           text_equal(x->format, y->format) && text_equal(x->zone_name, y->zone_name);
}

const char *type_signature(struct arena *arena, const struct type *type) {
    const struct notation *notation = &type->notation;
    return arena_format(arena, "%d %d %d %d %d %d %s %.*s %.*s", type->name, type->author,
                        type->has_both_points + 2 * type->has_nulls, notation->comma,
                        notation->negative, (int)notation->first_year,
                        notation->zone ? zone_version(arena, notation->zone_name) : "",
                        TEXT_ARGS(notation->zone_name), TEXT_ARGS(notation->format));
}

/* ---- Reading ---- */

bool text_to_truth(struct text text, bool *is_true) {
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes"};
    text = unicode_trim(text);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_is_ignoring_ascii_case(text, words[i])) {
            *is_true = i % 2;
            return true;
        }
    return false;
}

bool type_read(struct arena *arena, const struct type *type, struct text cell,
               struct quantity *value, struct error *error) {
    *value = (struct quantity){.form = FORM_NUMBER};
    if (type->name == TYPE_BOOLEAN) {
        bool is_true = false;
        TRY(text_to_truth(cell, &is_true) || FAIL(error, "not true, false, yes, no, 1 or 0"));
        value->number = number_of(is_true);
        return true;
    }
    if (type->author == BY_STEPS && !type_is_dated(type) &&
        number_parse(arena, cell, type->notation.comma, &value->number) == NUMBER_OK) {
        value->is_negative = number_sign(value->number) < 0;
        return true;
    }
    return quantity_read(arena, &type->notation, cell, value, error) &&
           quantity_is_whole_date(value, error);
}

bool type_ordinal(struct arena *arena, const struct type *type, struct text cell,
                  struct ordinal *ordinal, struct error *error) {
    if (!type->name) {
        enum number_parsed parsed = ordinal_recognise(arena, type->notation.comma, cell, ordinal);
        if (type->has_both_points && ordinal->ordering == ORDER_NUMBER &&
            decimal_sign_of(cell) == SHOWS_EITHER)
            return FAIL_HINT(error, "Parse the columns before they are joined as text.",
                             "ambiguous, since it is made of cells with different decimal marks");
        return parsed == NUMBER_OK || number_explain(parsed, error);
    }
    *ordinal = ordinal_of_text(ORDER_AUTO, cell);
    if (type->name == TYPE_TEXT)
        return true;
    ordinal->form = FORM_DATE;
    if (type->name == TYPE_DATE && !type->notation.pattern.size && is_iso_date(cell))
        return true;
    if (type_has_iso_timestamp(type, cell)) {
        ordinal->text = iso_timestamp_in_order(arena, cell);
        return true;
    }
    struct quantity value;
    TRY(type_read(arena, type, cell, &value, error));
    if (type_is_dated(type))
        ordinal->text = date_in_order(arena, value);
    else
        *ordinal = ordinal_of_number(value.number);
    return true;
}

struct number type_local_time(struct arena *arena, const struct type *type, struct number instant) {
    int offset =
        zone_time_at(type->notation.zone, number_floor(arena, instant, NULL).numerator).offset;
    return number_add(arena, instant, number_of(offset));
}

bool type_key(struct arena *arena, const struct type *type, struct text cell, struct text *key,
              struct error *error) {
    uint64_t count;
    struct ordinal ordinal;
    *key = cell;
    if (type->name == TYPE_NUMBER && text_to_count(cell, &count) && cell.data[0] != '0')
        return true;
    TRY(type_ordinal(arena, type, cell, &ordinal, error));
    *key = type_is_dated(type) ? ordinal.text : number_format(arena, ordinal.number);
    return true;
}

/* ---- From column to column ---- */

/* A step's point is a decimal point, whatever people's is. */
static enum comma comma_in_text(const struct type *type, enum comma comma) {
    return type->author != BY_STEPS    ? type->notation.comma
           : comma == COMMA_IS_DECIMAL ? COMMA_OR_POINT_IS_DECIMAL
                                       : comma;
}

static enum author author_of_both(const struct type *a, const struct type *b) {
    return a->author == b->author ? a->author : BY_BOTH;
}

const struct type *type_of_pieces(struct arena *arena, const struct type *a, const struct type *b,
                                  enum comma comma) {
    a = a ? a : b;
    enum comma own = comma_in_text(a, comma);
    enum comma other = comma_in_text(b, comma);
    bool differ = (own == COMMA_IS_DECIMAL) != (other == COMMA_IS_DECIMAL) || a->has_both_points ||
                  b->has_both_points;
    struct type pieces = {TYPE_NONE, author_of_both(a, b),
                          .notation.comma = own == other ? own : COMMA_UNSTATED,
                          .has_both_points = differ};
    return types_are_equal(a, &pieces) ? a : new_type(arena, pieces);
}

/* What people typed stays as it is wherever it can, so their spelling is the one that is kept. */
const struct type *type_merge(struct arena *arena, const struct type *a, const struct type *b,
                              enum comma comma) {
    if (!a || types_are_equal(a, b))
        return a ? a : b;
    const struct type *lead = a->author == BY_STEPS ? b : a;
    const struct type *other = lead == a ? b : a;
    struct type merged = {TYPE_NONE, author_of_both(a, b),
                          .notation.comma = comma_in_text(lead, comma),
                          .has_both_points = a->has_both_points || b->has_both_points};
    if (a->name == TYPE_TEXT || b->name == TYPE_TEXT) {
        merged.name = TYPE_TEXT;
    } else if (a->name == b->name) {
        bool takes_plain = lead->notation.kind <= KIND_DURATION || !lead->notation.pattern.size;
        merged.name = a->name;
        merged.notation.kind = a->notation.kind;
        if (other->author == BY_STEPS && a->name && takes_plain)
            merged.notation = lead->notation;
    } else if (merged.author == BY_STEPS && MIN(a->name, b->name) >= TYPE_NUMBER &&
               MAX(a->name, b->name) < TYPE_DATE) {
        return type_computed(TYPE_NUMBER);
    }
    return types_are_equal(a, &merged) ? a : new_type(arena, merged);
}

static bool is_read_as(struct arena *arena, const struct type *type, struct text cell,
                       struct ordinal meant) {
    struct ordinal read;
    struct error unread;
    /* What has no type and is no value by its spelling will stop any step that needs it to be one.
     */
    if (!type_ordinal(arena, type, cell, &read, &unread))
        return !type->name && !type->has_both_points;
    if (!type->name && read.form < FORM_NUMBER)
        return true;
    struct quantity value;
    if (type->name == TYPE_DURATION && type_read(arena, type, cell, &value, &unread) &&
        value.has_unnamed_places)
        return false;
    return ordinal_compare(arena, read, meant) == 0;
}

/* The spellings are tried from the plainest on. A fourth decimal shows that 1.125 is not 1125. */
struct text type_respell(struct arena *arena, const struct type *from, const struct type *to,
                         struct text cell) {
    bool are_alike = from->name <= TYPE_TEXT || (from->author == BY_STEPS && !from->notation.zone &&
                                                 (!to->name || to->name == TYPE_NUMBER));
    if (from->name == TYPE_TEXT || to->name == TYPE_TEXT ||
        (are_alike && !to->has_both_points && !memchr(cell.data, ',', cell.size) &&
         (from->notation.comma == COMMA_IS_DECIMAL) == (to->notation.comma == COMMA_IS_DECIMAL)))
        return cell;
    struct ordinal meant;
    struct error unread;
    /* A timestamp that leaves its zone takes its offset along, so that it stays on its day. */
    bool leaves_zone = from->notation.zone && from->notation.zone != to->notation.zone;
    if (!type_ordinal(arena, from, cell, &meant, &unread) || meant.form < FORM_NUMBER ||
        (!leaves_zone && is_read_as(arena, to, cell, meant)))
        return cell;

    struct text spelt = cell;
    struct quantity value = {.number = meant.number};
    struct notation usual = {type_computed(from->name)->notation.kind, .zone = from->notation.zone};
    bool has_places = leaves_zone || (from->name > TYPE_NUMBER &&
                                      (from->author != BY_STEPS || to->author != BY_STEPS) &&
                                      (to->name || from->author != BY_STEPS));
    if (from->name == TYPE_BOOLEAN)
        return number_sign(meant.number) ? TEXT("true") : TEXT("false");
    if (has_places && type_read(arena, from, cell, &value, &unread) &&
        quantity_write(arena, &usual, value.number, &spelt, &(bool){0}, &unread))
        return spelt;
    if (meant.ordering != ORDER_NUMBER)
        return cell;
    spelt = number_format(arena, meant.number);
    return is_read_as(arena, to, spelt, meant)
               ? spelt
               : text_of(arena_format(arena, "%.*s0", TEXT_ARGS(spelt)));
}
