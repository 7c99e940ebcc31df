/* Kuhn's augmenting paths. A pair is possible if the row can take that partner, and whoever had it
 * can be moved on.
 *
 * A seed shuffles each row's partners. A row takes the first that is free, so every complete
 * matching comes from some shuffle, though not all equally often. */
#include "stages/tables/one_to_one.h"

#include "pipeline/base/digest.h"

enum {
    LIMIT_MATCHED_ROWS = 2000, /* which also bounds the depth of `take` */
    LIMIT_MATCHING_WORK = 1000000000,
    MOST_RIVALS_NAMED = 30,
};

static bool move_on(struct one_to_one *pairing, size_t row);

static bool take(struct one_to_one *pairing, size_t row, uint32_t partner) {
    pairing->work++;
    if (pairing->visited[partner] == pairing->attempt)
        return false;
    pairing->visited[partner] = pairing->attempt;
    if (pairing->holders[partner] && !move_on(pairing, pairing->holders[partner] - 1))
        return false;
    pairing->holders[partner] = row + 1;
    pairing->rows.items[row].chosen = partner;
    return true;
}

static bool move_on(struct one_to_one *pairing, size_t row) {
    struct positions partners = pairing->rows.items[row].partners;
    pairing->work += partners.count;
    FOR_EACH (partner, partners)
        if (!pairing->holders[*partner] && take(pairing, row, *partner))
            return true;
    FOR_EACH (partner, partners)
        if (take(pairing, row, *partner))
            return true;
    return false;
}

static bool check_size(const struct one_to_one *pairing, struct context *context) {
    return (pairing->rows.count <= LIMIT_MATCHED_ROWS && pairing->work <= LIMIT_MATCHING_WORK) ||
           FAIL_HINT(context->error,
                     "Narrow the pairs down, or match a part of the rows at a time.",
                     "too much to match one to one: the limits are %d rows and %d tries",
                     LIMIT_MATCHED_ROWS, LIMIT_MATCHING_WORK);
}

static uint32_t *copy_of(struct arena *arena, struct positions partners) {
    uint32_t *items = ARENA_NEW(arena, uint32_t, partners.count);
    for (size_t i = 0; i < partners.count; i++)
        items[i] = partners.items[i];
    return items;
}

/* Jobs rely on these very numbers: XXH3 of the three, each in 8 bytes with the lowest first. */
static uint64_t draw_lot(int64_t seed, uint64_t row, uint64_t turn) {
    const uint64_t parts[] = {(uint64_t)seed, row, turn};
    unsigned char bytes[sizeof parts];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)(parts[i / 8] >> i % 8 * 8);
    return hash_quickly((struct text){(const char *)bytes, sizeof bytes});
}

/* The start of Fisher and Yates's shuffle. A row with as many partners as there can be rows always
 * finds one free, so it needs no more. */
static struct positions shuffled(const struct one_to_one *pairing, struct arena *arena,
                                 struct positions partners) {
    uint32_t *items = copy_of(arena, partners);
    size_t count = MIN(partners.count, (size_t)LIMIT_MATCHED_ROWS);
    for (size_t i = 0; i < count; i++) {
        size_t other =
            i + (size_t)(draw_lot(pairing->seed, pairing->rows.count, i) % (partners.count - i));
        uint32_t drawn = items[other];
        items[other] = items[i];
        items[i] = drawn;
    }
    return (struct positions){items, count};
}

/* The attempt that failed saw every partner of the last row and of those in its way, so together
 * they have one partner too few (Hall's theorem). */
static void name_rivals(const struct one_to_one *pairing, struct context *context) {
    struct buffer names = buffer_in(context->scratch);
    size_t rivals = 0;
    for (size_t i = 0; i + 1 < pairing->rows.count; i++) {
        const struct suitor *row = &pairing->rows.items[i];
        if (row->partners.count && pairing->visited[row->chosen] == pairing->attempt &&
            ++rivals <= MOST_RIVALS_NAMED)
            buffer_format(&names, "%s%" PRIu64, names.size ? ", " : "", row->number);
    }
    if (rivals > MOST_RIVALS_NAMED)
        buffer_format(&names, ", %zu more", rivals - MOST_RIVALS_NAMED);
    error_set(context->error,
              "no partner is left for this row: rows %s and %" PRIu64 " have only %zu between them",
              buffer_string(&names), row_number(context->row), rivals);
    error_hint(context->error, "To see every pair that fits, leave type%s out.",
               pairing->has_seed ? " and seed" : "");
}

bool one_to_one_add(struct one_to_one *pairing, struct context *context, struct positions partners,
                    size_t others) {
    if (!pairing->holders) {
        pairing->holders = ARENA_NEW(context->arena, size_t, others);
        pairing->visited = ARENA_NEW(context->arena, uint64_t, others);
    }
    SCOPED(arena) working = {0};
    if (pairing->has_seed)
        partners = shuffled(pairing, &working, partners);
    *LIST_PUSH(context->arena, pairing->rows) = (struct suitor){
        {copy_of(context->arena, partners), partners.count}, .number = row_number(context->row)};
    TRY(check_size(pairing, context) && check_memory(context, 0));
    pairing->attempt++;
    if (partners.count ? move_on(pairing, pairing->rows.count - 1) : !pairing->has_seed)
        return true;
    pairing->rows.items[pairing->rows.count - 1].partners.count = 0;
    if (partners.count)
        name_rivals(pairing, context);
    else
        error_set(context->error, "no partner fits this row, and with a seed every row needs one");
    bool is_kept = blame_row(context, context->row) || blank_instead(context);
    pairing->rows.count -= !is_kept;
    return is_kept;
}

bool one_to_one_has(const struct one_to_one *pairing, size_t index, struct row row) {
    return index < pairing->rows.count && pairing->rows.items[index].number == row_number(row);
}

bool one_to_one_possible(struct one_to_one *pairing, struct context *context, size_t index,
                         struct positions *possible) {
    const struct suitor *row = &pairing->rows.items[index];
    if (pairing->has_seed) {
        *possible = (struct positions){&row->chosen, row->partners.count > 0};
        return true;
    }
    uint32_t *kept = ARENA_NEW(context->scratch, uint32_t, row->partners.count);
    *possible = (struct positions){kept, 0};
    FOR_EACH (partner, row->partners) {
        pairing->holders[row->chosen] = 0;
        pairing->attempt++;
        if (take(pairing, index, *partner))
            kept[possible->count++] = *partner;
        pairing->holders[row->chosen] = index + 1;
        TRY(check_size(pairing, context));
    }
    return true;
}
