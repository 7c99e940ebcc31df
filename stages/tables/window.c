#include "stages/tables/window.h"

struct window_slot {
    struct contribution term; /* whose texts are in `room` */
    struct text big;          /* in place of a number that is */
    char *room;
    size_t capacity;
    bool counts;
    uint64_t queued; /* not of this slot's row: the queue is a ring of the same size */
};

static void keep_term(struct context *context, struct window_slot *slot,
                      const struct total_rule *rule, struct contribution term) {
    bool has_value = rule->aggregate->reads != READS_TEXT && term.text.size;
    bool is_number = term.value.ordering == ORDER_NUMBER || rule->aggregate->reads == READS_AMOUNT;
    bool is_big = has_value && is_number && number_is_big(term.value.number);
    struct text value = is_big ? number_format(context->scratch, term.value.number)
                        : has_value && !is_number ? term.value.text
                                                  : NO_TEXT;
    size_t size = term.text.size + value.size;
    if (size >= slot->capacity) {
        slot->capacity = 2 * size + 1;
        slot->room = arena_bytes(context->arena, slot->capacity);
    }
    if (term.text.size)
        memcpy(slot->room, term.text.data, term.text.size);
    if (value.size)
        value.data = memcpy(slot->room + term.text.size, value.data, value.size);
    slot->term = (struct contribution){{slot->room, term.text.size}, term.value};
    slot->big = is_big ? value : NO_TEXT;
    if (has_value && !is_number)
        slot->term.value.text = value;
}

static struct contribution term_in(struct context *context, const struct window_slot *slot) {
    struct contribution term = slot->term;
    if (slot->big.size)
        (void)number_parse(context->scratch, slot->big, COMMA_UNSTATED, &term.value.number);
    return term;
}

/* ---- One of the terms ---- */

static const struct window_slot *queued_at(const struct moving_window *window, uint64_t size,
                                           uint64_t place) {
    return &window->slots[window->slots[place % size].queued % size];
}

static struct text choose_term(struct context *context, struct moving_window *window, uint64_t size,
                               const struct total_rule *rule) {
    uint64_t row = window->rows - 1;
    if (window->queue_start < window->queue_end &&
        window->slots[window->queue_start % size].queued + size == row)
        window->queue_start++;
    if (window->slots[row % size].counts) {
        struct contribution term = term_in(context, &window->slots[row % size]);
        total_note_unit(context, &window->total, rule, &term);
        for (; window->queue_end > window->queue_start; window->queue_end--) {
            struct contribution earlier =
                term_in(context, queued_at(window, size, window->queue_end - 1));
            if (rule->aggregate->outlasts(context->scratch, &earlier, &term))
                break;
        }
        window->slots[window->queue_end++ % size].queued = row;
    }
    return window->queue_start < window->queue_end
               ? queued_at(window, size, window->queue_start)->term.text
               : TEXT("");
}

/* ---- Any total ---- */

/* What the total needs is in the scratch arena, and so goes with the row. */
static bool total_anew(struct context *context, const struct moving_window *window, uint64_t size,
                       const struct total_rule *given, struct text *text) {
    struct repeats *repeats = NULL;
    struct total_rule rule = *given;
    rule.repeats = &repeats;
    struct total total = {0};
    struct arena *lasting = context->arena;
    bool ok = true;
    context->arena = context->scratch;
    for (uint64_t row = window->rows - MIN(window->rows, size); ok && row < window->rows; row++) {
        struct contribution term = term_in(context, &window->slots[row % size]);
        ok = !window->slots[row % size].counts || total_add(context, &total, &rule, &term);
    }
    *text = ok ? total_text(context, &total, &rule, NULL) : TEXT("");
    context->arena = lasting;
    return ok;
}

bool window_move(struct context *context, struct moving_window *window, uint64_t size,
                 const struct total_rule *rule, const struct contribution *term, bool is_skipped,
                 struct text *total) {
    const struct aggregate *aggregate = rule->aggregate;
    if (window->rows < size)
        window->slots =
            arena_grow(context->arena, window->slots, window->rows, sizeof *window->slots);
    struct window_slot *slot = &window->slots[window->rows++ % size];
    if (slot->counts && aggregate->remove) {
        struct contribution oldest = term_in(context, slot);
        TRY(aggregate->remove(context, &window->total, rule, &oldest));
        window->total.terms--;
    }
    bool spoils = !is_skipped && !term->text.size && aggregate->blank == BLANK_SPOILS;
    window->unknown_until = spoils ? window->rows + size - 1 : window->unknown_until;
    slot->counts = !is_skipped && !spoils;
    keep_term(context, slot, rule, *term);

    if (aggregate->remove) {
        TRY(!slot->counts || total_add(context, &window->total, rule, term));
        *total = total_text(context, &window->total, rule, term);
    } else if (aggregate->outlasts) {
        *total = choose_term(context, window, size, rule);
    } else {
        TRY(total_anew(context, window, size, rule, total));
    }
    *total = window->rows <= window->unknown_until ? TEXT("") : *total;
    return true;
}
