#include "stages/shared/keys.h"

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
        TRY(value_in(context, key->parts.items[i], row, &values[i]));
    *found = key_of(context, key, values);
    return true;
}

struct text key_in_words(struct arena *arena, struct text key) {
    struct buffer words = buffer_in(arena);
    text_remove_suffix(&key, (struct text){"", 1});
    for (size_t i = 0; i < key.size; i++)
        buffer_add_byte(&words, key.data[i] ? key.data[i] : ',');
    return buffer_text(&words);
}

/* And so looks as it is spelt. */
static bool is_all_printed(struct text key) {
    bool is_printed = true;
    for (size_t i = 0; i < key.size; i++)
        is_printed &= ascii_is_printed(key.data[i]);
    return is_printed;
}

bool key_part(struct context *context, const struct key *key, struct row row, struct text *part) {
    struct row_key found;
    TRY(key_in(context, key, row, &found));
    *part = is_all_printed(found.bytes) ? found.bytes : key_as_seen(context->scratch, found.bytes);
    return true;
}

void check_lookalikes(struct context *context, const struct text_set *keys) {
    SCOPED(text_set) seen = {0};
    LIST(size_t) firsts = {0};
    for (size_t i = 0; keys && i < keys->count; i++) {
        if (is_all_printed(keys->keys[i]))
            continue;
        arena_reset(context->scratch);
        struct text look = key_as_seen(context->scratch, keys->keys[i]);
        if (look.size == keys->keys[i].size || !look.size)
            continue;
        size_t at = text_set_add(&seen, look);
        size_t other = at < firsts.count ? firsts.items[at] : text_set_find(keys, look);
        if (other != NOT_IN_SET) {
            report(context, ABOUT_LOOKALIKE,
                   "the keys %s and %s look the same, but were kept apart",
                   QUOTED(key_in_words(context->scratch, keys->keys[other])),
                   QUOTED(key_in_words(context->scratch, keys->keys[i])));
            return;
        }
        *LIST_PUSH(context->arena, firsts) = i;
    }
}

void check_neighbouring_key(struct context *context, struct text key, struct text neighbour) {
    if (text_equal(key_as_seen(context->scratch, key), key_as_seen(context->scratch, neighbour)))
        report_cell(context, ABOUT_LOOKALIKE, NULL, key_in_words(context->scratch, key));
}

void add_lookalikes(struct context *context, const struct text_set *keys, struct text_set *seen) {
    for (size_t i = 0; i < keys->count; i++) {
        if (is_all_printed(keys->keys[i]))
            continue;
        arena_reset(context->scratch);
        struct text look = key_as_seen(context->scratch, keys->keys[i]);
        if (look.size && look.size < keys->keys[i].size)
            text_set_add(seen, look);
    }
}

bool check_lookalike(struct context *context, struct text key, const struct text_set *keys,
                     const struct text_set *seen) {
    struct text look = key_as_seen(context->scratch, key);
    bool is_alike = (look.size && look.size < key.size && text_set_has(keys, look)) ||
                    (seen->count && text_set_has(seen, look));
    if (is_alike)
        report_cell(context, ABOUT_LOOKALIKE, NULL, key_in_words(context->scratch, key));
    return is_alike;
}

void keys_prefetch(const struct context *context, const struct text_set *set, const struct key *key,
                   struct row row, struct guesses *guesses) {
    enum {
        FITS_IN_CACHE = 8192
    };
    uint32_t hashes[COUNT_OF(guesses->keys)];
    size_t column = 0;
    guesses->count = 0;
    if (row.index % COUNT_OF(hashes) || set->count < FITS_IN_CACHE)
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
