#include "stages/tables/pairing_off.h"

enum {
    FEW_PARTNERS = 64,
    MOST_SEEKER_BYTES = 256,
    MOST_SEEKERS = 1 << 14, /* which bounds their memory. More are seldom met again. */
};

void pairing_off_start(struct pairing_off *pairing, struct context *context,
                       const struct row_index *index, const struct expression *where) {
    *pairing = (struct pairing_off){
        index, ARENA_NEW(context->arena, uint32_t, table_rows(index->table) + 1),
        expressions_columns(&where, where != NULL, context->arena),
        .seekers = text_set_in(context->arena)};
}

static uint32_t *jumps_of(const struct pairing_off *pairing, struct positions rows) {
    return pairing->jumps + (rows.items - pairing->index->rows);
}

uint32_t *pairing_off_resume(struct pairing_off *pairing, struct context *context,
                             struct positions rows, uint32_t *own) {
    if (rows.count <= FEW_PARTNERS)
        return own;
    struct buffer seeker = buffer_in(context->scratch);
    buffer_add_big_endian(&seeker, (uint64_t)(rows.items - pairing->index->rows), sizeof(uint32_t));
    FOR_EACH (at, pairing->columns)
        buffer_add(&seeker, row_saved_cells(context->row, (size_t)*at, 1));
    if (seeker.size > MOST_SEEKER_BYTES)
        return own;
    if (pairing->seekers->count == MOST_SEEKERS)
        text_set_free(pairing->seekers);
    size_t count = pairing->seekers->count;
    size_t number = text_set_add(pairing->seekers, buffer_text(&seeker));
    if (number == pairing->reached.count)
        (void)LIST_PUSH(context->arena, pairing->reached);
    if (number == count)
        pairing->reached.items[number] = 0;
    return &pairing->reached.items[number];
}

/* It shortens the way for the next search. */
size_t pairing_off_next(struct pairing_off *pairing, struct positions rows, size_t from) {
    while (from < rows.count && jumps_of(pairing, rows)[from]) {
        uint32_t *jump = &jumps_of(pairing, rows)[from];
        *jump += from + *jump < rows.count ? jump[*jump] : 0;
        from += *jump;
    }
    return from;
}

void pairing_off_take(struct pairing_off *pairing, struct positions rows, size_t place) {
    jumps_of(pairing, rows)[place] = 1;
}
