#include "pipeline/ui/terminal/views.h"

#include "pipeline/tools/suggest/guesses.h"
#include "pipeline/ui/terminal/diagnostics.h"

enum {
    LONGEST_SPACED = 1000,
    /* A message is split if it scores this much, and so much more for each of its letters. */
    ENGLISH_SCORE = 4 * BIT,
    ENGLISH_SCORE_A_LETTER = BIT / 5,
};

/* The message split into words, if it has no spaces of its own and reads as English. Otherwise the
 * message as it is. */
static struct text spaced_if_english(struct arena *arena, struct text message) {
    if (message.size > LONGEST_SPACED || text_contains(message, TEXT(" ")))
        return message;
    const struct english english = {0};
    int64_t needed = ENGLISH_SCORE + ENGLISH_SCORE_A_LETTER * (int64_t)message.size;
    if (english_score(&english, arena, message, TEXT("")) < needed)
        return message;
    return english_spaced(&english, arena, message, TEXT(""));
}

static struct text label_of(struct arena *arena, const struct step_record *step,
                            const struct message *message) {
    return text_of(arena_format(arena, "%s%s%.*s", step->id, message->label.size ? " " : "",
                                TEXT_ARGS(message->label)));
}

static void add_labelled(struct buffer *to, const struct terminal *terminal, struct text label,
                         size_t label_width, const struct message *message) {
    add_fitted(to, terminal, STYLE_DIM, label, label_width, false);
    /* A picture keeps its shape by starting on a line of its own. */
    bool has_lines = text_contains(message->text, TEXT("\n"));
    buffer_add_string(to, has_lines ? "\n" : "  ");
    struct text shown = has_lines ? message->text : spaced_if_english(to->arena, message->text);
    if (has_lines)
        add_visible_lines(to, shown);
    else
        add_styled(to, terminal, STYLE_BOLD, shown);
    if (message->expect.data)
        add_styled(to, terminal, message->is_unexpected ? STYLE_RED : STYLE_GREEN,
                   message->is_unexpected ? TEXT("  ✗") : TEXT("  ✓"));
    /* The spaces are a guess, so the letters follow as they were extracted, where there is room. */
    size_t width = label_width + display_width(shown) + display_width(message->text) + 7;
    if (shown.size != message->text.size && width <= terminal->width) {
        buffer_add_string(to, "  ");
        add_styled(to, terminal, STYLE_DIM, message->text);
    }
}

void add_guesses(struct buffer *to, const struct terminal *terminal, text_list guesses,
                 size_t indent) {
    if (!guesses.count)
        return;
    struct buffer line = buffer_in(to->arena);
    FOR_EACH (guess, guesses)
        buffer_format(&line, "%s%.*s", line.size ? ", or " : "guess: ", TEXT_ARGS(*guess));
    buffer_repeat(to, ' ', indent);
    add_hanging(to, terminal, STYLE_CYAN, buffer_text(&line), indent);
}

static void report_unexpected(const struct step_record *step) {
    FOR_EACH (message, step->messages)
        if (message->is_unexpected)
            print_diagnostic(ABOUT_UNEXPECTED, "step %zu (%s): expected %s, but the message is %s",
                             step->number, step->id, QUOTED(message->expect),
                             QUOTED(message->text));
}

size_t print_messages(const struct terminal *terminal, const struct run_record *run,
                      const struct step_record *steps, size_t count) {
    SCOPED(arena) arena = {0};
    size_t label_width = 0;
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < steps[i].messages.count; j++, total++)
            label_width =
                MIN(widened(label_width, label_of(&arena, &steps[i], &steps[i].messages.items[j])),
                    terminal->width / 2);

    struct buffer text = buffer_in(&arena);
    if (terminal->is_tty && total)
        buffer_add_byte(&text, '\n');
    for (size_t i = 0; i < count; i++)
        FOR_EACH (message, steps[i].messages) {
            if (terminal->is_tty)
                add_labelled(&text, terminal, label_of(&arena, &steps[i], message), label_width,
                             message);
            else
                buffer_add(&text, message->text);
            buffer_add_byte(&text, '\n');
            if (terminal->is_tty)
                add_guesses(&text, terminal,
                            message_guesses(&arena, run, &steps[i],
                                            (size_t)(message - steps[i].messages.items)),
                            label_width + 2);
        }
    terminal_put(terminal, &text);
    for (size_t i = 0; i < count; i++)
        report_unexpected(&steps[i]);
    return total;
}
