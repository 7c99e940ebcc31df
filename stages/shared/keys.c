#include "stages/shared/keys.h"

enum {
    COPIED_AT_ONCE = 16 /* into the slack after a batch's cell */
};

/* In the order of IGNORE_OPTION's choices. */
enum ignored {
    IGNORE_CASE,
    IGNORE_ACCENTS,
    IGNORE_SPACES,
    IGNORE_PUNCTUATION,
    IGNORE_ALL,
};

bool value_worked_out(struct context *context, const struct expression *expression,
                      struct text *value) {
    if (expression_cell(context, expression, value))
        return true;
    *value = TEXT("");
    return blank_instead(context);
}

bool number_or_value_in(struct context *context, const struct expression *expression,
                        struct row row, struct text *value, struct number *number) {
    context->row = row;
    bool ok = expression_cell_or_number(context, expression, value, number);
    if (!ok || (value->data && is_gap(context, *value)))
        *value = TEXT("");
    return ok || blank_instead(context);
}

bool is_met(struct context *context, enum truth truth) {
    if (truth == TRUTH_UNKNOWN)
        report_row(context, ABOUT_GAP_CONDITION, context->row);
    return truth == TRUTH_TRUE;
}

unsigned ignored_folds(choice_list ignore) {
    static const unsigned folds_of[] = {
        [IGNORE_CASE] = FOLD_CASE,
        [IGNORE_ACCENTS] = FOLD_ACCENTS,
        [IGNORE_SPACES] = FOLD_SPACES,
        [IGNORE_PUNCTUATION] = FOLD_PUNCTUATION,
        [IGNORE_ALL] = FOLD_CASE | FOLD_ACCENTS | FOLD_SPACES | FOLD_PUNCTUATION,
    };
    unsigned folds = 0;
    FOR_EACH (ignored, ignore)
        folds |= folds_of[*ignored];
    return folds;
}

bool keys_bind_pair(struct binding *binding, struct key *a, struct key *b) {
    size_t count = a->parts.count;
    for (size_t i = 0; i < count; i++) {
        const struct field *own = expression_field(a->parts.items[i]);
        const struct field *other = expression_field(b->parts.items[i]);
        if (!types_can_match(own->type, other->type))
            return FAIL_AT_HINT(binding, expression_place(a->parts.items[i]), TYPES_DIFFER_HINT,
                                "the key %s is %s, and cannot match %s, which is %s",
                                QUOTED(own->name), type_in_words(own->type), QUOTED(other->name),
                                type_in_words(other->type));
        if (type_has_values(own->type) == type_has_values(other->type))
            continue;
        struct key *untyped = type_has_values(own->type) ? b : a;
        untyped->as =
            untyped->as ? untyped->as : ARENA_NEW(binding->arena, const struct type *, count);
        untyped->as[i] = untyped == a ? other->type : own->type;
    }
    return true;
}

struct text key_text(struct context *context, const struct field *field, const struct type *as,
                     unsigned folds, struct text cell) {
    struct text key;
    return cell.size && read_key(context, field, as, cell, &key)
               ? key
               : value_key(context->scratch, folds, cell);
}

struct text key_by_values(struct context *context, const struct key *key,
                          const struct text *values) {
    struct text only = NO_TEXT;
    size_t count = key->parts.count;
    struct text *parts = count > 1 ? ARENA_NEW(context->scratch, struct text, count) : &only;
    for (size_t i = 0; i < count; i++)
        parts[i] = key_text(context, expression_field(key->parts.items[i]),
                            key->as ? key->as[i] : NULL, ignored_folds(key->ignore), values[i]);
    return values_joined(context->scratch, parts, count);
}

bool key_in(struct context *context, const struct key *key, struct row row, struct row_key *found) {
    struct text only = {0};
    struct text *values =
        key->parts.count > 1 ? ARENA_NEW(context->scratch, struct text, key->parts.count) : &only;
    for (size_t i = 0; i < key->parts.count; i++)
        TRY(value_or_nothing_in(context, key->parts.items[i], row, &values[i]));
    *found = key_of(context, key, values);
    return true;
}

APART static bool is_own_key(struct context *context, const struct key *key, size_t part,
                             struct row row, struct text *cell) {
    context->row = row;
    if (is_unknown(context, *cell)) {
        TRY(!is_nothing(context, *cell));
        *cell = TEXT("");
        return blank_is_nothing(context);
    }
    return text_equal(*cell, key_text(context, expression_field(key->parts.items[part]), NULL,
                                      ignored_folds(key->ignore), *cell));
}

static bool read_part(struct context *context, const struct key *key, size_t part,
                      const struct batch *rows, struct text *cells) {
    size_t at;
    TRY(expression_is_column(key->parts.items[part], &at));
    const struct batch batch = *rows;
    bool is_plain = !key_part_has_values(key, part) && !key->ignore.count &&
                    !states_marks(&context->conventions);
    for (struct row row = {&batch, 0}; row.index < batch.rows; row.index++) {
        struct text cell = cells[row.index] = row_cell(row, at);
        bool is_composed =
            (cell.size <= sizeof(uint64_t) && !(word_at(cell.data) & EACH_BYTE(0x80))) ||
            unicode_is_surely_composed(cell);
        TRY((is_plain && is_composed && cell.size && cell.data[0] != USUAL_UNKNOWN[0]) ||
            is_own_key(context, key, part, (struct row){rows, row.index}, &cells[row.index]));
    }
    return true;
}

bool keys_in(struct context *context, const struct key *key, const struct batch *batch,
             struct text *keys) {
    size_t parts = key->parts.count;
    size_t rows = batch->rows;
    if (parts == 1)
        return read_part(context, key, 0, batch, keys);
    TRY(parts < batch->width);
    struct text *cells = arena_words(context->scratch, parts * rows * sizeof *cells);
    size_t size = parts * rows;
    for (size_t part = 0; part < parts; part++)
        TRY(read_part(context, key, part, batch, cells + part * rows));
    for (size_t i = 0; i < parts * rows; i++)
        size += cells[i].size;
    char *end = arena_bytes(context->scratch, size + COPIED_AT_ONCE);
    for (size_t row = 0; row < rows; row++) {
        const char *start = end;
        for (size_t i = row; i < parts * rows; i += rows) {
            struct text own = cells[i];
            for (size_t at = 0; at < own.size; at += COPIED_AT_ONCE)
                memcpy(end + at, own.data + at, COPIED_AT_ONCE);
            end += own.size;
            *end++ = '\0';
        }
        keys[row] = (struct text){start, (size_t)(end - start)};
    }
    return true;
}

/* The parts of a key end in NULs. */
void report_blank_key(struct context *context, struct text key, uint64_t rows) {
    for (size_t i = 0; i < key.size; i++)
        if (key.data[i])
            return;
    if (rows > 1 && context->conventions.unknown.size)
        report(context, ABOUT_GAP_KEY,
               "%" PRIu64 " rows have an unknown key, and are taken together", rows);
}

void keys_prefetch(const struct context *context, const struct text_set *set, const struct key *key,
                   struct row row, struct guesses *guesses) {
    uint32_t hashes[COUNT_OF(guesses->keys)];
    size_t column = 0;
    guesses->count = 0;
    if (row.index % COUNT_OF(hashes) || set->count < KEYS_IN_CACHE)
        return;
    /* Only a plain column's key can be had early at little cost. */
    if (!context->prepared && (key->parts.count != 1 || key->ignore.count ||
                               !expression_is_column(key->parts.items[0], &column)))
        return;
    for (; guesses->count < COUNT_OF(hashes) && row.index < row.batch->rows; row.index++) {
        const struct row_key *prepared = prepared_for(context, row);
        hashes[guesses->count++] = prepared ? prepared->hash : text_set_hash(row_cell(row, column));
    }
    text_set_prefetch(set, hashes, guesses->count, guesses->keys);
}

struct key loosest_key(struct arena *arena, struct key key) {
    key.ignore = (choice_list){0};
    *LIST_PUSH(arena, key.ignore) = IGNORE_ALL;
    return key;
}

struct column name_for(const struct binding *binding, const struct expression *expression) {
    struct column column = {expression_source(expression), expression_place(expression),
                            .field = expression_field(expression)};
    size_t at;
    if (expression_is_column(expression, &at))
        column.at = at;
    return as_in_header(binding, column);
}

bool default_to_column(struct binding *binding, const struct expression **expression,
                       const char *name) {
    if (*expression || bind_expression(binding, binding->input, text_of(name), NOWHERE, expression))
        return true;
    binding->error->hint[0] = '\0';
    error_hint(binding->error, "Say which column that is, with the option %s.", name);
    return false;
}
