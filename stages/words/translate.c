/* translate: substitutes by a table that the job gives. */
#include "stages/shared/units.h"

enum translated {
    BY_CHARACTER,
    BY_WORD,
    BY_CELL,
};

enum otherwise {
    OTHERWISE_KEEP,
    OTHERWISE_DROP,
    OTHERWISE_UNKNOWN,
    OTHERWISE_FAIL,
};

enum {
    LONGEST_KEY = 100 /* in characters; each length is tried at each place */
};

struct substitution {
    struct text old;
    struct text new;
};

typedef LIST(struct substitution) substitution_list;

struct translate {
    struct cell_options cells;
    struct text old;
    struct text new;
    substitution_list map;
    int unit;
    int otherwise;
    struct text separator;
    struct second_table with;
    column_list get;

    unsigned folds; /* what keys are compared without */
    struct text_set *keys;
    struct text *values; /* by the number of the key */
    size_t longest;
};

static const struct option substitution_options[] = {
    {OPTION(struct substitution, old, TEXT), .help = "what to look for"},
    {OPTION(struct substitution, new, TEXT), .help = "what it becomes"},
    {0},
};

static const struct option options[] = {
    CELL_OPTIONS("the text"),
    {OPTION(struct translate, old, TEXT), .help = "characters to replace, as in ABC"},
    {OPTION(struct translate, new, TEXT), .help = "a character for each of those, as in XYZ"},
    {OPTION(struct translate, map, PAIRS), .fields = substitution_options,
     .size = sizeof(struct substitution), .help = "texts of any length, and what each becomes"},
    {OPTION(struct translate, unit, CHOICE), .choices = CHOICES("character", "word", "cell"),
     .fallback = "character", .help = "match anywhere, whole words only, or the whole cell"},
    {OPTION(struct translate, otherwise, CHOICE),
     .choices = CHOICES("keep", "drop", "unknown", "fail"), .fallback = "keep",
     .help = "what happens to the rest: it stays, goes, becomes `?` or is an error"},
    {OPTION(struct translate, separator, TEXT),
     .help = "what to put between the results, such as a space to make a list"},
    {OPTION(struct translate, with, TABLE),
     .help = "a table to take the map from: a named input or an earlier step"},
    {OPTION(struct translate, get, COLUMN), .many = true, .of = "with",
     .help = "its columns for the old and the new; without it, the first two"},
    {0},
};

/* ---- The table ---- */

static bool list_substitutions(const struct translate *translate, struct arena *arena,
                               substitution_list *list, struct error *error) {
    size_t olds = unicode_length(translate->old);
    size_t news = unicode_length(translate->new);
    if (olds != news)
        return FAIL_HINT(error, "Give one new character for each old one, or use map.",
                         "old has %zu character%s, but new has %zu", olds, plural(olds), news);
    for (struct text old = translate->old, new = translate->new; old.size;)
        *LIST_PUSH(arena, *list) =
            (struct substitution){unicode_next_character(&old), unicode_next_character(&new)};
    FOR_EACH (entry, translate->map)
        *LIST_PUSH(arena, *list) = *entry;
    return list->count || translate->with.name.data ||
           FAIL(error, "translate needs map, with, or old and new");
}

/* Returns a substitution that contradicts an earlier one, or NULL. */
static const struct substitution *index_keys(struct translate *translate, struct arena *arena,
                                             substitution_list list, unsigned folds) {
    translate->folds = folds;
    translate->keys = text_set_in(arena);
    translate->values = ARENA_NEW(arena, struct text, list.count);
    FOR_EACH (item, list) {
        size_t count = translate->keys->count;
        size_t key = text_set_add(translate->keys, unicode_fold(arena, item->old, folds));
        if (key < count && !text_equal(translate->values[key], item->new))
            return item;
        translate->values[key] = item->new;
    }
    return NULL;
}

static bool prepare_map(struct translate *translate, struct arena *arena, substitution_list list,
                        struct error *error) {
    TRY(list_substitutions(translate, arena, &list, error));
    FOR_EACH (item, list) {
        size_t length = unicode_length(item->old);
        if (!length || (translate->unit == BY_CHARACTER && length > LONGEST_KEY))
            return FAIL(error, "a key of map must have from 1 to %d characters", LONGEST_KEY);
        translate->longest = length > translate->longest ? length : translate->longest;
    }
    if (!index_keys(translate, arena, list, FOLD_CASE | FOLD_ACCENTS))
        return true;
    const struct substitution *clash = index_keys(translate, arena, list, 0);
    return !clash || FAIL(error, "%s has two translations", QUOTED(clash->old));
}

static bool translate_bind(void *state, struct binding *binding) {
    struct translate *translate = state;
    const struct shape *other = translate->with.shape;
    if (translate->get.count && (!other || translate->get.count != 2))
        return FAIL(binding->error,
                    "get takes two columns of the table in with: the old, and the new");
    if (other && !other->is_open && other->columns.count < 3)
        return FAIL_AT(binding, translate->with.place,
                       "a table to translate by needs two columns: the old, and the new");
    return prepare_map(translate, binding->arena, (substitution_list){0}, binding->error);
}

/* A row with nothing to look for says nothing. */
static bool translate_start(void *state, struct context *context) {
    struct translate *translate = state;
    const struct table *table = translate->with.table;
    substitution_list list = {0};
    for (size_t i = 0; table && i < table_rows(table); i++) {
        struct text old =
            table_cell(table, i, translate->get.count ? translate->get.items[0].at : 1);
        struct text new =
            table_cell(table, i, translate->get.count ? translate->get.items[1].at : 2);
        if (old.size)
            *LIST_PUSH(context->arena, list) = (struct substitution){
                translate->unit == BY_CHARACTER || !unicode_trim(old).size ? old
                                                                           : unicode_trim(old),
                new};
    }
    return !table || prepare_map(translate, context->arena, list, context->error);
}

/* ---- Using it ---- */

static const struct text *look_up(const struct translate *translate, struct context *context,
                                  struct text text) {
    size_t key =
        text_set_find(translate->keys, unicode_fold(context->scratch, text, translate->folds));
    return key == NOT_IN_SET ? NULL : &translate->values[key];
}

/* The translation of the longest key that starts `rest`, which is then in `*piece`. Otherwise NULL,
 * with one character there. */
static const struct text *look_up_start(const struct translate *translate, struct context *context,
                                        struct text rest, struct text *piece) {
    const struct text *found = NULL;
    struct text after = rest;
    for (size_t length = 1; length <= MAX(translate->longest, (size_t)1) && after.size; length++) {
        unicode_next_character(&after);
        struct text start = text_slice(rest, 0, rest.size - after.size);
        const struct text *value = look_up(translate, context, start);
        if (value || length == 1) {
            found = value;
            *piece = start;
        }
    }
    return found;
}

/* Changes a piece that has no translation as `otherwise` says. */
static bool settle(const struct translate *translate, struct context *context, struct text *piece) {
    if (translate->otherwise == OTHERWISE_KEEP || is_gap(context, *piece))
        return true;
    if (translate->otherwise == OTHERWISE_DROP)
        *piece = TEXT("");
    else if (!unicode_trim(*piece).size)
        return true;
    else if (translate->otherwise == OTHERWISE_UNKNOWN)
        *piece = context->conventions.unknown;
    else
        return FAIL(context->error, "%s has no translation", QUOTED(*piece));
    return true;
}

static bool add_translation(const struct translate *translate, struct context *context,
                            struct text piece, const struct text *value, struct buffer *text) {
    if (value)
        piece = *value;
    else
        TRY(settle(translate, context, &piece));
    bool is_spaced = translate->unit == BY_WORD && !translate->separator.data;
    if (piece.size && text->size)
        buffer_add(text, translate->separator);
    if (piece.size)
        unit_add(text, is_spaced ? UNIT_WORD : UNIT_CHARACTER, piece);
    return check_result_size(context, text);
}

static bool translate_cell(const void *state, struct context *context, struct text cell,
                           struct text *result) {
    const struct translate *translate = state;
    struct buffer text = buffer_in(context->scratch);
    while (cell.size) {
        struct text piece = cell;
        const struct text *value;
        if (translate->unit == BY_WORD) {
            if (!unit_next(context, UNIT_WORD, &cell, &piece))
                break;
            value = look_up(translate, context, piece);
        } else {
            value = translate->unit == BY_CELL ? look_up(translate, context, unicode_trim(cell))
                                               : look_up_start(translate, context, cell, &piece);
            cell = text_after(cell, piece.size);
        }
        TRY(add_translation(translate, context, piece, value, &text));
    }
    *result = buffer_text(&text);
    return true;
}

static bool translate_passes_over(const void *state, struct context *context, struct text cell) {
    const struct text *value = look_up(state, context, cell);
    if (value && !is_unknown(context, *value))
        report_cell(context, ABOUT_UNKNOWN_MATCH, context->field, cell);
    return true;
}

const struct stage stage_translate = {
    .name = "translate",
    .summary = "Substitute characters, words or whole cells by a table.",
    .details = "Give `old` and `new`, `map`, or a table in `with`; they add up. The longest key at "
               "each place wins, and "
               "nothing is translated twice. Case and accents are ignored, unless the table itself "
               "tells two keys apart by them. Keys are text, so `007` is not `7`. Spaces and `?` "
               "need no translation.",
    OPTIONS_INTO(options, struct translate),
    .example = {.step = "translate: {column: lights, map: {on: 1, off: 0}, otherwise: drop}",
                .input = "lights\nON-OFF-ON\noff off\n",
                .output = "lights\n101\n00\n"},
    .bind = translate_bind,
    .start = translate_start,
    .cell = translate_cell,
    .passes_over = translate_passes_over,
};
