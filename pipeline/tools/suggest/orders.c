/* The permutation of the rows that each recipe makes, and the rows that it leaves loose. */
#include "pipeline/tools/suggest/search.h"

enum {
    DEAREST_ORDER = 12 * BIT, /* by what a piece gives */
    BY_PART_COST = 1 * BIT,   /* more than for letters: a key is seldom hidden */
    CHAIN_COST = 3 * BIT,     /* of sorting by the last message */
    CHAIN_MARGIN = 1 * BIT,   /* a plain sort is still preferred if it costs this much more */
    LONGEST_CYCLE = 100,
};

/* Unless the same rows come of one that is about as cheap. */
static void keep_order(struct search *search, struct row_order order, int64_t margin) {
    struct arena *arena = search->inquiry->arena;
    size_t count = search_rows(search) + order.gaps;
    uint64_t hash =
        hash_quickly((struct text){(const char *)order.rows, count * sizeof *order.rows});
    if (!is_cheapest(search, &search->seen_orders,
                     hash_pair(hash, order.pieces ? order.fixed + 1 : 0), order.cost + margin))
        return;
    struct row_order *kept = ARENA_NEW(arena, struct row_order, 1);
    *kept = order;
    *LIST_PUSH(arena, search->orders) = kept;
    follow_order(search, kept);
}

static void add_rotations(struct search *search, struct row_order cycle) {
    struct arena *arena = search->inquiry->arena;
    size_t count = search_rows(search);

    cycle.cost += cost_of_share(1, count);
    for (size_t first = 0; first < (count <= LONGEST_CYCLE ? count : 1); first++) {
        struct row_order order = cycle;
        uint32_t *rows = ARENA_NEW(arena, uint32_t, count);
        uint64_t *numbers = ARENA_NEW(arena, uint64_t, count);
        for (size_t place = 0; place < count; place++) {
            rows[place] = cycle.rows[(first + place) % count];
            numbers[place] = cycle.numbers[(first + place) % count];
        }
        order.rows = rows;
        order.numbers = numbers;
        order.placing = "from where the cycle reads best";
        keep_order(search, order, 0);
    }
}

/* `*fragments` counts the loose pieces. */
static bool read_loose_rows(struct search *search, const struct recipe_trial *trial,
                            struct row_order *order, size_t *fragments, bool *has_cycle) {
    struct inquiry *inquiry = search->inquiry;
    struct loose_rows loose;
    TRY(loose_rows_read(&loose, inquiry->scratch, run_last_step(&trial->run), inquiry->error));
    *has_cycle = loose.has_cycle;
    order->fixed = search_rows(search) - loose.pieces.values.count;
    if (!loose.pieces.values.count)
        return true;
    uint64_t *pieces = ARENA_NEW(inquiry->arena, uint64_t, search_rows(search));
    for (size_t place = 0; place < search_rows(search); place++) {
        pieces[place] = map_get(&loose.pieces, order->numbers[place]);
        *fragments += pieces[place] && (!place || pieces[place] != pieces[place - 1]);
    }
    order->pieces = pieces;
    return true;
}

/* An order is of no use if it repeats a row, or leaves most of them loose. */
static bool add_order(struct search *search, struct recipe_trial *trial, struct row_order order,
                      int64_t margin) {
    struct inquiry *inquiry = search->inquiry;
    size_t count = search_rows(search);
    TRY(try_recipe(search, trial));
    if (table_rows(&trial->last) != count)
        return true;
    uint32_t *rows = ARENA_NEW(inquiry->arena, uint32_t, count);
    uint64_t *numbers = ARENA_NEW(inquiry->arena, uint64_t, count);
    bool is_idle = !order.after;
    for (size_t place = 0; place < count; place++) {
        rows[place] = trial_index(trial, place);
        numbers[place] = row_number(table_row(&trial->last, place));
        is_idle &= rows[place] == place;
    }
    order.rows = rows;
    order.numbers = numbers;
    size_t fragments = 0;
    bool has_cycle;
    TRY(read_loose_rows(search, trial, &order, &fragments, &has_cycle));
    if (5 * fragments > 3 * count)
        return true;
    for (size_t i = 1; i <= fragments; i++)
        order.loose_cost += cost_of_share(order.fixed ? i : 1, order.fixed + i) * 3 / 4;
    if (fragments == 1 && !order.fixed)
        order.pieces = NULL;
    if (is_idle && !fragments && !inquiry->question->must_sort)
        order.recipe = NULL;
    if (fragments == 1 && has_cycle)
        add_rotations(search, order);
    else
        keep_order(search, order, margin);
    return true;
}

/* Rows that have no place go last. If they outnumber the gaps, the message must be longer than its
 * places show, so they fill those first. */
static void place_the_rest(struct search *search, struct row_order *order, uint32_t *rows,
                           size_t length, const bool *is_placed) {
    size_t count = search_rows(search);
    bool fills_gaps = count - (length - order->gaps) > order->gaps;
    size_t gap = 0;
    for (uint32_t row = 0; row < count; row++) {
        while (gap < length && rows[gap] != EMPTY_PLACE)
            gap++;
        if (!is_placed[row])
            rows[fills_gaps && gap < length ? gap : length++] = row;
    }
    if (!fills_gaps)
        return;
    uint64_t *numbers = ARENA_NEW(search->inquiry->arena, uint64_t, count);
    for (size_t place = 0; place < count; place++)
        numbers[place] = row_number(table_row(&search->table, rows[place]));
    order->numbers = numbers;
    order->gaps = 0;
    order->placing = "with the other rows in the gaps and at the end";
}

/* The places are learnt by reading the rows' indexes in them. With no gaps it is only a sort, and
 * with too many it is no message. */
static bool add_places(struct search *search, struct row_order order) {
    struct inquiry *inquiry = search->inquiry;
    size_t count = search_rows(search);
    struct text *indexes = ARENA_NEW(inquiry->scratch, struct text, count);
    for (size_t row = 0; row < count; row++)
        indexes[row] = text_of(arena_format(inquiry->scratch, "%zu ", row));
    struct recipe_trial trial = {order.recipe, .letters = indexes};
    TRY(try_recipe(search, &trial));

    uint32_t *rows = ARENA_NEW(inquiry->arena, uint32_t, 2 * count);
    bool *is_placed = ARENA_NEW(inquiry->scratch, bool, count);
    size_t length = 0;
    struct text rest = run_last_step(&trial.run)->messages.items[0].text;
    while (rest.size && 2 * order.gaps <= count) {
        uint64_t index;
        if (mark_take(&inquiry->question->conventions, &rest)) {
            rows[length++] = EMPTY_PLACE;
            order.gaps++;
        } else if (text_to_count(text_take_digits(&rest), &index)) {
            is_placed[rows[length++] = (uint32_t)index] = true;
        } else {
            rest = text_after(rest, 1);
        }
    }
    if (!order.gaps || rest.size || step_met_bad_cells(run_last_step(&trial.run)))
        return true;
    place_the_rest(search, &order, rows, length, is_placed);
    order.rows = rows;
    keep_order(search, order, 0);
    return true;
}

bool find_orders(struct search *search) {
    bool is_read = search->view && search->view->method->reads_grid;
    recipe_list recipes;
    TRY(recipes_list_weighed(search,
                             (struct listing){extractions.orders, 1, USE_FOR_ORDER,
                                              .ceiling = ceiling_for(search, DEAREST_ORDER)},
                             &recipes));
    uint64_t work = work_for(search, TRIAL_WORK);
    for (size_t i = 0; i < recipes.count; i++) {
        show_progress(search, "orders", i, recipes.count);
        const struct recipe *recipe = &recipes.items[i];
        bool is_by_part = recipe->takes[0] && recipe->takes[0]->depth;
        struct row_order order = {recipe, .cost = recipe->cost + (is_by_part ? BY_PART_COST : 0)};
        if ((recipe->takes[0] ? is_read : search->inquiry->question->must_sort) ||
            (search->view && recipe->cost > ceiling_for(search, DEAREST_ORDER + 2 * BIT)))
            continue;
        if (!can_afford(search, recipe, &work)) {
            leave_out(search, "the least likely %zu of %zu orders", recipes.count - i,
                      recipes.count);
            break;
        }
        TRY(recipe->method->has_places
                ? add_places(search, order)
                : add_order(search, &(struct recipe_trial){.recipe = recipe}, order, 0));
        arena_reset(search->inquiry->scratch);
    }
    return true;
}

bool add_order_after(struct search *search, const struct candidate *message) {
    struct inquiry *inquiry = search->inquiry;
    if (message->order->gaps || message->order->placing || message->strand->skips_gaps)
        return true;
    struct text *letters = ARENA_NEW(inquiry->scratch, struct text, search_rows(search));
    for (uint32_t row = 0; row < search_rows(search); row++) {
        struct buffer cell = buffer_in(inquiry->scratch);
        struct symbols symbols = strand_row(message->strand, row);
        FOR_EACH (symbol, symbols)
            buffer_add_byte(&cell, SYMBOL_SIGNS[message->cipher->swap[*symbol]]);
        letters[row] = buffer_text(&cell);
    }
    struct candidate *kept = ARENA_NEW(inquiry->arena, struct candidate, 1);
    *kept = *message;
    struct recipe_trial trial = {&(struct recipe){.method = &extractions.sort_by_letters},
                                 message->order->rows, .letters = letters};
    TRY(add_order(search, &trial, (struct row_order){.after = kept, .cost = CHAIN_COST},
                  CHAIN_MARGIN));
    arena_reset(inquiry->scratch);
    return true;
}
