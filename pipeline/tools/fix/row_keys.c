/* A key is best if it is short, stands at the left, comes from the input, was not edited, and tells
 * every row apart from those that differ from it. Failing that, it need only tell apart the rows
 * that are corrected. */
#include "pipeline/tools/fix/fix.h"

#include "pipeline/data/value/key.h"

enum {
    MOST_KEY_COLUMNS = 3,
    MOST_COMBINED = 24, /* of the columns */
};

static bool are_twins(const struct key_question *question, size_t row, size_t other) {
    for (size_t at = 1; at < question->columns.count; at++)
        if (!text_equal(question->rows.items[row][at], question->rows.items[other][at]))
            return false;
    return true;
}

/* NOT_IN_SET if the key will do; or else a row that it does not tell from another. */
static size_t first_untold(const struct key_question *question, integer_list key, bool is_for_all) {
    SCOPED(text_set) seen = {0};
    SCOPED(arena) arena = {0};
    SCOPED(arena) scratch = {0};
    LIST(size_t) firsts = {0};
    struct text *values = ARENA_NEW(&arena, struct text, key.count);
    for (size_t row = 0; row < question->rows.count; row++) {
        bool is_blank = false;
        for (size_t i = 0; i < key.count; i++)
            is_blank |= !(values[i] = question->rows.items[row][key.items[i]]).size;
        arena_reset(&scratch);
        size_t at = text_set_add(&seen, values_key(&scratch, 0, values, key.count));
        if (at < firsts.count
                ? (is_for_all && !are_twins(question, row, firsts.items[at])) ||
                      question->needs_key[row] || question->needs_key[firsts.items[at]]
                : is_for_all && is_blank)
            return row;
        if (at >= firsts.count)
            *LIST_PUSH(&arena, firsts) = row;
    }
    return NOT_IN_SET;
}

/* Tries every way to add `more` of the columns, from place `from` on. */
static bool extend(const struct key_question *question, integer_list columns, size_t from,
                   size_t more, integer_list *key) {
    if (!more)
        return first_untold(question, *key, true) == NOT_IN_SET;
    for (size_t i = from; i < columns.count && (i < MOST_COMBINED || (more == 1 && !key->count));
         i++) {
        key->items[key->count++] = columns.items[i];
        if (extend(question, columns, i + 1, more - 1, key))
            return true;
        key->count--;
    }
    return false;
}

static bool search(const struct key_question *question, struct arena *arena, integer_list columns,
                   integer_list *key) {
    *key = (integer_list){ARENA_NEW(arena, int64_t, MOST_KEY_COLUMNS), 0};
    for (size_t parts = 1; parts <= MOST_KEY_COLUMNS; parts++)
        if (extend(question, columns, 0, parts, key))
            return true;
    *key = columns;
    return columns.count && first_untold(question, columns, false) == NOT_IN_SET;
}

/* As a step that counts the rows off gives. */
static bool is_place(const struct key_question *question, size_t column) {
    bool is_so = question->is_derived[column];
    for (size_t row = 0; is_so && row < MIN(question->rows.count - 1, (size_t)MOST_COMBINED);
         row++) {
        uint64_t number = 0;
        const struct text *cells = question->rows.items[row];
        is_so = (text_to_count(cells[column], &number) && number == row + 1) ||
                text_equal(cells[column], cells[0]);
    }
    return is_so;
}

static bool find_named(const struct key_question *question, struct arena *arena, text_list names,
                       integer_list *key, struct error *error) {
    *key = (integer_list){0};
    for (size_t i = 0, at; i < names.count; i++) {
        TRY(columns_find(question->columns, names.items[i], &at, error));
        if (!at)
            return FAIL_HINT(error, "Name columns that identify the row.",
                             "a row cannot be known by " ROW_COLUMN
                             ", which shifts when another is inserted");
        *LIST_PUSH(arena, *key) = (int64_t)at;
    }
    size_t row = first_untold(question, *key, false);
    named_cells cells = {0};
    for (size_t i = 0; row != NOT_IN_SET && i < key->count; i++)
        *LIST_PUSH(arena, cells) = (struct named_cell){question->columns.names[key->items[i]],
                                                       question->rows.items[row][key->items[i]]};
    return row == NOT_IN_SET ||
           FAIL_HINT(error, "Add a column to --key, or leave it out to have one chosen.",
                     "more than one row has %s", QUOTED(named_cells_text(arena, cells)));
}

bool choose_key(integer_list *key, struct arena *arena, const struct key_question *question,
                struct error *error) {
    if (question->stated.count)
        return find_named(question, arena, question->stated, key, error) ||
               FAIL_WITHIN(error, "the key that was given: ");
    if (question->used.count && find_named(question, arena, question->used, key, error))
        return true;
    for (int round = 0; round < 3; round++) {
        integer_list columns = {0};
        for (size_t at = 1; at < question->columns.count; at++)
            if ((round > 0 || !question->is_derived[at]) &&
                (round > 1 || !question->is_edited[at]) && !is_place(question, at))
                *LIST_PUSH(arena, columns) = (int64_t)at;
        if (search(question, arena, columns, key))
            return true;
    }
    return FAIL_HINT(
        error,
        "Give the input a column that tells them apart, or correct an earlier step that has one. "
        "To drop repeated rows, use distinct.",
        "no columns identify the rows that were edited, since other rows are just like them");
}
