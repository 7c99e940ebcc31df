/* Following a pattern from a place in it to the next letter. */
#include "pipeline/data/english/word_pattern.h"

enum {
    FITTING_WORK = 20000, /* beside that of trying each node at each letter */
};

struct stepper {
    struct pattern_walk *walk;
    uint32_t wanted;
    bool is_between_words;
    pattern_visit *visit;
    void *caller;
};

static bool step(const struct stepper *stepper, struct pattern_move move, uint32_t wanted);

static void fill_pool(const struct word_pattern *pattern, struct pattern_place *place,
                      uint32_t number) {
    const struct pattern_pool *pool = &pattern->pools.items[number];
    place->pool = (uint16_t)number;
    for (size_t i = 0; i < pool->kind_count; i++) {
        uint16_t count = place->left[i] = pool->kinds[i].count;
        struct pattern_rest rest = pattern->nodes.items[pool->kinds[i].start].rest;
        place->pieces = (uint16_t)(place->pieces + count);
        place->owed_letters += count * rest.least;
        place->owed_cost += count * rest.cost;
    }
}

/* A letter that the pool has is never taken from a "?": the two could always change places. */
static bool draw(const struct stepper *stepper, const struct pattern_move *from, uint16_t back,
                 uint32_t wanted) {
    const struct word_pattern *pattern = stepper->walk->pattern;
    const struct pattern_pool *pool = &pattern->pools.items[from->to.pool];
    uint32_t at_hand = 0;
    for (size_t i = 0; i < pool->kind_count; i++) {
        uint32_t lone = pool->kinds[i].lone_letters;
        at_hand |= from->to.left[i] && !(lone & (lone - 1)) ? lone : 0;
    }
    for (size_t i = 0; i < pool->kind_count; i++) {
        uint32_t lone = pool->kinds[i].lone_letters;
        uint32_t suited = lone & (lone - 1) ? wanted & ~at_hand : wanted;
        if (!from->to.left[i] || (lone && !(lone & suited)))
            continue;
        struct pattern_rest rest = pattern->nodes.items[pool->kinds[i].start].rest;
        struct pattern_move move = *from;
        move.is_drawn = true;
        move.to.at = pool->kinds[i].start;
        move.to.back = back;
        move.to.left[i]--;
        move.to.pieces--;
        move.to.owed_letters -= rest.least;
        move.to.owed_cost -= rest.cost;
        TRY(step(stepper, move, suited));
    }
    return true;
}

/* So that places which go on alike are equal. */
static void leave_piece(const struct pattern_node *nodes, struct pattern_place *place) {
    if (nodes[place->at].kind == NODE_RETURN) {
        place->at = place->back;
        place->back = 0;
    }
}

static bool step(const struct stepper *stepper, struct pattern_move move, uint32_t wanted) {
    struct pattern_walk *walk = stepper->walk;
    const struct pattern_node *nodes = walk->pattern->nodes.items;
    for (struct pattern_place *to = &move.to; ++walk->work <= walk->limit;) {
        leave_piece(nodes, to);
        const struct pattern_node *node = move.node = &nodes[to->at];
        uint16_t here = to->at++;
        switch (node->kind) {
        case NODE_LETTER:
            move.letters = node->letters & wanted;
            leave_piece(nodes, to);
            return !move.letters || stepper->visit(stepper->caller, &move);
        case NODE_END:
            return stepper->wanted || stepper->visit(stepper->caller, &move);
        case NODE_BREAK:
            if (!stepper->is_between_words)
                return true;
            move.is_after_break = true;
            break;
        case NODE_FORK:
            TRY(step(stepper, move, wanted));
            to->at = (uint16_t)(here + node->jump);
            break;
        case NODE_POOL:
            fill_pool(walk->pattern, to, node->label);
            to->at = (uint16_t)(here + node->jump);
            break;
        case NODE_JUMP:
            to->at = (uint16_t)(here + node->jump);
            break;
        case NODE_DRAW_ONE:
            return draw(stepper, &move, to->at, wanted);
        default:
            TRY(!to->pieces || draw(stepper, &move, here, wanted));
            if (to->pieces && node->kind == NODE_DRAW_ALL)
                return true;
        }
    }
    return false;
}

bool pattern_moves(struct pattern_walk *walk, const struct pattern_place *from, uint32_t wanted,
                   bool is_between_words, pattern_visit *visit, void *caller) {
    const struct stepper stepper = {walk, wanted, is_between_words, visit, caller};
    return step(&stepper, (struct pattern_move){.to = *from}, wanted);
}

static bool note_end(void *is_reached, const struct pattern_move *move) {
    *(bool *)is_reached = move->node->kind == NODE_END;
    return false;
}

bool pattern_may_end(struct pattern_walk *walk, const struct pattern_place *place) {
    bool is_reached = false;
    if (!pattern_rest_from(walk->pattern, place).least)
        pattern_moves(walk, place, 0, true, note_end, &is_reached);
    return is_reached;
}

struct pattern_rest pattern_rest_from(const struct word_pattern *pattern,
                                      const struct pattern_place *place) {
    struct pattern_rest here = pattern->nodes.items[place->at].rest;
    struct pattern_rest after =
        place->back ? pattern->nodes.items[place->back].rest : (struct pattern_rest){0};
    return (struct pattern_rest){.least = here.least + after.least + place->owed_letters,
                                 .cost = here.cost + after.cost + place->owed_cost};
}

/* ---- Fitting a text ---- */

struct fitting {
    struct pattern_walk walk;
    struct symbols text;
    bool is_spaced;
    uint32_t *labels;
    bool *is_tried; /* by symbol and node, of places that have no pool */
    size_t at;      /* in the text */
    size_t placed;  /* letters */
    bool fits;
};

static bool fit_rest(struct fitting *fitting, const struct pattern_place *place);

static bool fit_letter(void *caller, const struct pattern_move *move) {
    struct fitting *fitting = caller;
    size_t at = fitting->at++;
    if (fitting->labels)
        fitting->labels[fitting->placed] = move->node->label;
    fitting->placed++;
    TRY(fit_rest(fitting, &move->to));
    fitting->at = at;
    fitting->placed--;
    return true;
}

/* False once it fits, or the work has run out. */
static bool fit_rest(struct fitting *fitting, const struct pattern_place *place) {
    struct symbols text = fitting->text;
    if (fitting->is_tried && !place->pieces && !place->back) {
        bool *is_tried =
            &fitting->is_tried[fitting->at * fitting->walk.pattern->nodes.count + place->at];
        if (*is_tried)
            return true;
        *is_tried = true;
    }
    bool is_between_words = !fitting->at || !fitting->is_spaced;
    for (; fitting->at < text.count && text.items[fitting->at] == SYMBOL_BREAK; fitting->at++)
        is_between_words = true;
    if (fitting->at == text.count)
        return !(fitting->fits = pattern_may_end(&fitting->walk, place));
    uint8_t symbol = text.items[fitting->at];
    return pattern_moves(&fitting->walk, place, symbol < LETTERS ? 1U << symbol : ANY_LETTER,
                         is_between_words, fit_letter, fitting);
}

bool word_pattern_fits(const struct word_pattern *pattern, struct arena *scratch,
                       struct symbols text, bool is_spaced, uint32_t *labels) {
    int32_t letters = 0;
    for (size_t i = 0; i < text.count && letters <= LONGEST_PATTERN; i++)
        letters += text.items[i] != SYMBOL_BREAK;
    struct pattern_rest span = pattern_span(pattern);
    if (letters < span.least || letters > MIN(span.most, LONGEST_PATTERN))
        return false;
    size_t states = (text.count + 1) * pattern->nodes.count;
    struct fitting fitting = {
        {pattern, .limit = FITTING_WORK + 4 * states}, text, .is_spaced = is_spaced};
    fitting.labels = labels;
    fitting.is_tried = span.least < span.most ? ARENA_NEW(scratch, bool, states) : NULL;
    fit_rest(&fitting, &(struct pattern_place){0});
    return fitting.fits;
}
