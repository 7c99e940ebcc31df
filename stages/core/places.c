#include "stages/core/places.h"

#include "pipeline/data/english/phrases.h"

#include <stdlib.h>

enum {
    LIMIT_PLACE = 100000,
    MOST_ROWS_NAMED = 12,
    WAYS_OFFERED = 3,
};

/* The rows of one group: first those with no place, and then the rest in order. */
struct placed_group {
    LIST(const struct placed_row) unplaced;
    LIST(const struct placed_row) placed;
};

static bool read_place(struct placing *placing, struct context *context,
                       const struct expression *at, size_t group, int64_t *place) {
    bool is_known;
    TRY(expression_integer(context, at, place, &is_known));
    if (!is_known)
        return true;
    const int64_t key[] = {(int64_t)group, *place};
    size_t taken = placing->taken->count;
    if (*place < 1 || *place > LIMIT_PLACE)
        error_set(context->error, "a place is from 1 to %d", LIMIT_PLACE);
    else if (text_set_add(placing->taken, (struct text){(const char *)key, sizeof key}) != taken)
        (void)FAIL_HINT(context->error, "If rows may share a place, sort by it and leave at out.",
                        "an earlier row has place %" PRId64 " too", *place);
    else
        return true;
    return expression_blame(context, at);
}

bool placing_add(struct placing *placing, struct context *context, const struct expression *at,
                 size_t group, const struct text *cells) {
    if (!placing->held) {
        placing->held = batch_in(context->arena, 1 + placing->columns);
        placing->taken = text_set_in(context->arena);
    }
    struct placed_row row = {group, .index = placing->rows.count};
    if (!read_place(placing, context, at, group, &row.place)) {
        TRY(blank_instead(context));
        row.place = 0;
    }
    bool has_letter = false;
    for (size_t i = 0; i < placing->columns; i++)
        has_letter |= !is_nothing(context, cells[i]);
    if (!row.place && (!has_letter || expression_is_nothing(context, at)))
        return true;
    *LIST_PUSH(context->arena, placing->rows) = row;
    batch_add_cell(placing->held, row_cell(context->row, 0));
    for (size_t i = 0; i < placing->columns; i++)
        batch_add_cell(placing->held, cells[i]);
    batch_end_row(placing->held);
    return check_memory(context, text_set_bytes(placing->taken) + 2 * placing->held->bytes.size);
}

static int compare_places(const void *left, const void *right) {
    const struct placed_row *a = left;
    const struct placed_row *b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    if (a->place != b->place)
        return a->place < b->place ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void add_piece(piece_list *pieces, struct context *context, struct text cell,
                      enum piece_role role) {
    if (pieces->count <= LONGEST_PATTERN)
        *LIST_PUSH(context->scratch, *pieces) =
            (struct piece){symbols_of(context->scratch, utf8_cut(cell, LONGEST_PATTERN + 1),
                                      context->conventions.unknown),
                           role};
}

static bool add_ways(struct buffer *words, struct context *context, piece_list pieces) {
    struct word_pattern pattern;
    if (!word_pattern_of_pieces(&pattern, context->scratch, pieces))
        return true;
    const struct phrase_query query = {&pattern, .top = WAYS_OFFERED, .work = PHRASE_WORK / 2};
    struct phrases ways;
    TRY(phrases_find(&ways, context->scratch, &(struct english){0}, &query, context->error));
    FOR_EACH (way, ways.best)
        buffer_format(words, "%s%.*s",
                      way == ways.best.items ? "; a guess, with them in the gaps: " : ", or ",
                      TEXT_ARGS(way->spaced));
    return true;
}

static bool report_unplaced(const struct placing *placing, struct context *context,
                            struct placed_group group, size_t column, piece_list pieces) {
    struct buffer words = buffer_in(context->scratch);
    bool has_letters = false;
    bool may_guess = group.unplaced.items[0].group < MOST_GUESSED_MESSAGES;
    for (size_t i = 0; i < group.unplaced.count; i++) {
        struct row row = {placing->held, group.unplaced.items[i].index};
        struct text cell = row_cell(row, 1 + column);
        if (i < MOST_ROWS_NAMED)
            buffer_format(&words, "%s_row %" PRIu64 " (%s)", i ? ", " : "", row_number(row),
                          QUOTED(cell));
        add_piece(&pieces, context, cell, PIECE_LOOSE);
        may_guess &= is_guessable(cell);
        has_letters |= !is_unknown(context, cell);
    }
    if (group.unplaced.count > MOST_ROWS_NAMED)
        buffer_add_string(&words, " and more");
    /* With no gap to go into, they would be free to go anywhere. */
    size_t gaps = 0;
    FOR_EACH (piece, pieces)
        gaps += piece->role == PIECE_GAP;
    if (!gaps)
        add_piece(&pieces, context, TEXT(""), PIECE_GAP);
    TRY(!may_guess || !has_letters || add_ways(&words, context, pieces));
    report(context, ABOUT_GAP_PLACE, "%zu row%s no place in the message: %s", group.unplaced.count,
           group.unplaced.count == 1 ? " has" : "s have", buffer_string(&words));
    return true;
}

static bool fill_message(const struct placing *placing, struct context *context,
                         struct placed_group group, size_t message) {
    size_t column = message % placing->columns;
    piece_list pieces = {0};
    int64_t place = 0;
    size_t shown = 0;
    FOR_EACH (next, group.placed)
        while (place < next->place) {
            place++;
            struct row row =
                place == next->place ? (struct row){placing->held, next->index} : NO_ROW;
            struct text cell = row.batch ? row_cell(row, 1 + column) : context->conventions.unknown;
            if (is_nothing(context, cell))
                continue;
            if (shown++)
                message_add(context, message, placing->separator, NO_ROW);
            message_add(context, message, cell, row);
            add_piece(&pieces, context, row.batch ? cell : TEXT(""),
                      row.batch ? PIECE_FIXED : PIECE_GAP);
        }
    TRY(check_memory(context, 0));
    return !group.unplaced.count || report_unplaced(placing, context, group, column, pieces);
}

bool placing_finish(struct placing *placing, struct context *context) {
    if (!placing->rows.count)
        return true;
    batch_seal(placing->held);
    qsort(placing->rows.items, placing->rows.count, sizeof *placing->rows.items, compare_places);
    const struct placed_row *end = placing->rows.items + placing->rows.count;
    for (const struct placed_row *row = placing->rows.items; row < end;) {
        size_t number = row->group;
        struct placed_group group = {.unplaced.items = row};
        for (; row < end && row->group == number && !row->place; row++)
            group.unplaced.count++;
        for (group.placed.items = row; row < end && row->group == number; row++)
            group.placed.count++;
        for (size_t i = 0; i < placing->columns; i++) {
            arena_reset(context->scratch);
            TRY(fill_message(placing, context, group, number * placing->columns + i));
        }
    }
    return true;
}
