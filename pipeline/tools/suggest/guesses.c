#include "pipeline/tools/suggest/guesses.h"

#include "pipeline/base/unicode.h"

enum {
    MOST_ORDERED_ROWS = 10000
};

/* What one row gave to a message. */
struct row_letters {
    uint64_t row;
    struct text text;
};

typedef LIST(struct row_letters) row_letters_list;

bool loose_rows_read(struct loose_rows *loose, struct arena *arena, const struct step_record *step,
                     struct error *error) {
    *loose = (struct loose_rows){0};
    struct row_cursor notes = step_notes(arena, step, NOTE_LOOSE, error);
    while (cursor_next(&notes)) {
        *map_at(&loose->pieces, arena, row_number(notes.row)) = note_number(notes.row, LOOSE_PIECE);
        loose->has_cycle |= note_number(notes.row, LOOSE_CYCLE) != 0;
    }
    return !notes.has_failed;
}

/* The nearest step before a message that left rows loose, while the rows are still its own. */
static const struct step_record *loosening_step(const struct run_record *run,
                                                const struct step_record *step) {
    while ((step = step_input(run, step, 0)) && !step_file(step, note_forms[NOTE_LOOSE].role))
        if (step->renumbers)
            return NULL;
    return step && step->rows <= MOST_ORDERED_ROWS ? step : NULL;
}

/* False if part of the message came from no row, as a place that `at` left empty does. */
static bool cut_by_rows(row_letters_list *cut, struct arena *arena, const struct step_record *step,
                        size_t message, struct error *error) {
    struct text rest = step->messages.items[message].text;
    uint64_t place = 1;
    struct row_cursor notes = step_notes(arena, step, NOTE_LETTERS, error);
    while (rest.size && cursor_next(&notes)) {
        if (note_number(notes.row, LETTERS_MESSAGE) != message + 1)
            continue;
        for (; rest.size && place < note_number(notes.row, LETTERS_FIRST); place++)
            TRY(!text_is(unicode_next_character(&rest), "?"));
        struct text text = rest;
        for (uint64_t left = note_number(notes.row, LETTERS_COUNT); rest.size && left;
             left--, place++)
            unicode_next_character(&rest);
        text.size -= rest.size;
        *LIST_PUSH(arena, *cut) = (struct row_letters){row_number(notes.row), text};
    }
    return !notes.has_failed && !rest.size;
}

/* A later step may have put the rows in another order, which is then the one that counts. */
static bool keeps_order(row_letters_list cut, struct arena *arena, const struct step_record *step,
                        struct error *error) {
    size_t seen = 0;
    struct row_cursor rows = step_rows(arena, step, ROLE_TABLE, error);
    while (seen < cut.count && cursor_next(&rows))
        seen += row_number(rows.row) == cut.items[seen].row;
    return seen == cut.count;
}

/* None if the order is not in doubt. */
static piece_list pieces_of(struct arena *arena, row_letters_list cut,
                            const struct loose_rows *loose) {
    uint64_t first = cut.count ? map_get(&loose->pieces, cut.items[0].row) : 0;
    bool is_one_piece = true;
    FOR_EACH (one, cut)
        is_one_piece &= map_get(&loose->pieces, one->row) == first;
    piece_list pieces = {0};
    if (is_one_piece && !(first && loose->has_cycle))
        return pieces;
    for (size_t i = 0; i < cut.count;) {
        uint64_t piece = map_get(&loose->pieces, cut.items[i].row);
        struct buffer text = buffer_in(arena);
        do
            buffer_add(&text, cut.items[i++].text);
        while (piece && !is_one_piece && i < cut.count &&
               map_get(&loose->pieces, cut.items[i].row) == piece);
        *LIST_PUSH(arena, pieces) =
            (struct piece){symbols_of(arena, buffer_text(&text), NO_TEXT), is_one_piece ? PIECE_RING
                                                                           : piece ? PIECE_LOOSE
                                                                                   : PIECE_FIXED};
    }
    return pieces;
}

static piece_list message_pieces(struct arena *arena, const struct run_record *run,
                                 const struct step_record *step, size_t message) {
    struct error ignored;
    struct loose_rows loose;
    row_letters_list cut = {0};
    const struct step_record *ordering = loosening_step(run, step);
    if (!ordering || !loose_rows_read(&loose, arena, ordering, &ignored) ||
        !cut_by_rows(&cut, arena, step, message, &ignored) ||
        !keeps_order(cut, arena, ordering, &ignored))
        return (piece_list){0};
    return pieces_of(arena, cut, &loose);
}

text_list message_guesses(struct arena *arena, const struct run_record *run,
                          const struct step_record *step, size_t message) {
    const struct english english = {0};
    struct text text = step->messages.items[message].text;
    if (message >= MOST_GUESSED_MESSAGES || !is_guessable(text))
        return (text_list){0};
    piece_list pieces = message_pieces(arena, run, step, message);
    return pieces.count ? english_guesses_in_any_order(&english, arena, pieces)
                        : english_guesses(&english, arena, text);
}
