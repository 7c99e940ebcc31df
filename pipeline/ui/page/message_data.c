/* Messages are cut into the pieces that rows gave. That is done here because a browser may count
 * characters otherwise. */
#include "pipeline/ui/page/page_data.h"

#include "pipeline/base/unicode.h"
#include "pipeline/tools/suggest/guesses.h"

struct message_piece {
    struct text text;
    uint64_t place; /* of its first character, from 1 */
    uint64_t row;
    bool has_row; /* that the page holds, or can ask for */
};

/* A message, being cut. */
struct pieces {
    struct text rest;
    uint64_t characters; /* before `rest` */
    LIST(struct message_piece) list;
};

/* What is left of the first `end` characters. */
static struct message_piece take_piece(struct pieces *pieces, uint64_t end) {
    struct message_piece piece = {pieces->rest, .place = pieces->characters + 1};
    for (; pieces->rest.size && pieces->characters < end; pieces->characters++)
        unicode_next_character(&pieces->rest);
    piece.text.size -= pieces->rest.size;
    return piece;
}

static void keep_piece(struct pieces *pieces, struct arena *arena, struct message_piece piece) {
    if (piece.text.size)
        *LIST_PUSH(arena, pieces->list) = piece;
}

/* Cuts the starts of the messages, of up to `bytes`, at the rows that are chosen or at them all. */
static bool cut_messages(struct pieces **cut, struct arena *arena, const struct sample *sample,
                         const struct step_record *step, size_t bytes, bool is_for_every_row,
                         struct error *error) {
    size_t count = MIN(step->messages.count, sample->allowance.items);
    struct pieces *messages = *cut = ARENA_NEW(arena, struct pieces, count);
    size_t unfinished = 0;
    for (size_t i = 0; i < count; i++) {
        messages[i].rest = utf8_cut(step->messages.items[i].text, bytes);
        unfinished += messages[i].rest.size > 0;
    }
    const struct step_record *input = step_input(sample->run, step, 0);
    struct row_cursor letters = step_notes(arena, step, NOTE_LETTERS, error);
    while (unfinished && cursor_next(&letters)) {
        uint64_t row = row_number(letters.row);
        if (!is_for_every_row && !sample_holds(sample, input, row))
            continue;
        uint64_t index = note_number(letters.row, LETTERS_MESSAGE) - 1;
        uint64_t first = note_number(letters.row, LETTERS_FIRST);
        if (index >= count || !first || !messages[index].rest.size)
            continue;
        keep_piece(&messages[index], arena, take_piece(&messages[index], first - 1));
        struct message_piece piece =
            take_piece(&messages[index], first - 1 + note_number(letters.row, LETTERS_COUNT));
        keep_piece(&messages[index], arena,
                   (struct message_piece){piece.text, piece.place, row, true});
        unfinished -= !messages[index].rest.size;
    }
    return !letters.has_failed;
}

static void write_piece(struct json_writer *json, struct message_piece piece, size_t most) {
    json_begin(json, NULL, '{');
    put_cut_text(json, "text", piece.text, most);
    if (piece.has_row) {
        put_row_number(json, "number", piece.row);
        json_put_count(json, "at", piece.place);
    }
    json_end(json, '}');
}

static void write_message(struct json_writer *json, const struct allowance *allowance,
                          const struct message *message, text_list guesses,
                          const struct pieces *pieces) {
    json_begin(json, NULL, '{');
    put_cut_text(json, "label", message->label, allowance->cell_bytes);
    if (message->expect.data)
        put_cut_text(json, "expect", message->expect, allowance->text_bytes);
    json_put_flag(json, "isUnexpected", message->is_unexpected);
    json_put_flag(json, "isCut", message->text.size > allowance->text_bytes);
    json_put_texts(json, "guesses", guesses.items, guesses.count);
    json_begin(json, "pieces", '[');
    FOR_EACH (piece, pieces->list)
        write_piece(json, *piece, EVERY);
    if (pieces->rest.size)
        write_piece(json, (struct message_piece){.text = pieces->rest}, EVERY);
    json_end(json, ']');
    json_end(json, '}');
}

bool message_data_write(struct json_writer *json, const struct sample *sample,
                        const struct step_record *step, struct error *error) {
    SCOPED(arena) arena = {0};
    const struct allowance *allowance = &sample->allowance;
    struct pieces *pieces;
    TRY(cut_messages(&pieces, &arena, sample, step, allowance->text_bytes, sample->cache != NULL,
                     error));
    json_put_count(json, "messageCount", step->messages.count);
    json_begin(json, "messages", '[');
    for (size_t i = 0; i < MIN(step->messages.count, allowance->items); i++) {
        write_message(json, allowance, &step->messages.items[i],
                      message_guesses(&arena, sample->run, step, i), &pieces[i]);
    }
    json_end(json, ']');
    return true;
}

bool letter_data_write(struct json_writer *json, const struct sample *sample,
                       const struct step_record *step, struct error *error) {
    SCOPED(arena) arena = {0};
    const struct step_record *input = step_input(sample->run, step, 0);
    struct pieces *pieces;
    if (!step->messages.count || !input || !row_set_count(walk_rows(sample->chosen, input)))
        return true;
    TRY(cut_messages(&pieces, &arena, sample, step, EVERY, false, error));
    json_begin(json, "letters", '[');
    for (size_t i = 0; i < MIN(step->messages.count, sample->allowance.items); i++) {
        json_begin(json, NULL, '[');
        FOR_EACH (piece, pieces[i].list)
            if (piece->has_row)
                write_piece(json, *piece, sample->allowance.cell_bytes);
        json_end(json, ']');
    }
    json_end(json, ']');
    return true;
}
