#include "pipeline/data/english/regex_guide.h"

/* The anchors are taken as two more letters, which a text has at its ends any number of times. */
enum {
    TEXT_START = 1 << LETTERS,
    TEXT_END = 2 << LETTERS,
    MOST_ATOMS = 1000, /* counting each repeat */
};

struct regex_part {
    uint64_t first;
    uint64_t last;
    bool may_be_empty;
};

#define NOTHING ((struct regex_part){.may_be_empty = true})

struct guide_maker {
    struct regex_guide *guide;
    struct text rest;
    uint32_t letters[GUIDE_POSITIONS];
    size_t positions;
    size_t atoms;
    bool is_lost;
};

static bool take(struct guide_maker *maker, const char *signs) {
    return text_remove_prefix(&maker->rest, text_of(signs));
}

static struct regex_part give_up(struct guide_maker *maker) {
    maker->is_lost = true;
    maker->rest = TEXT("");
    return NOTHING;
}

static char take_character(struct guide_maker *maker) {
    if (!maker->rest.size || !maker->rest.data[0] || (unsigned char)maker->rest.data[0] > '~') {
        give_up(maker);
        return ' ';
    }
    char character = maker->rest.data[0];
    maker->rest = text_after(maker->rest, 1);
    return character;
}

static struct regex_part position_for(struct guide_maker *maker, uint32_t letters) {
    if (maker->positions == GUIDE_POSITIONS)
        return give_up(maker);
    uint64_t bit = (uint64_t)1 << maker->positions;
    maker->letters[maker->positions++] = letters;
    return (struct regex_part){bit, bit, false};
}

static void lead_to(struct guide_maker *maker, uint64_t from, uint64_t to) {
    for (; from; from &= from - 1)
        maker->guide->follows[__builtin_ctzll(from)] |= to;
}

static struct regex_part then(struct guide_maker *maker, struct regex_part a, struct regex_part b) {
    lead_to(maker, a.last, b.first);
    return (struct regex_part){a.first | (a.may_be_empty ? b.first : 0),
                               b.last | (b.may_be_empty ? a.last : 0),
                               a.may_be_empty && b.may_be_empty};
}

static struct regex_part any_run(struct guide_maker *maker, uint32_t letters) {
    struct regex_part run = position_for(maker, letters);
    lead_to(maker, run.last, run.first);
    run.may_be_empty = true;
    return run;
}

static uint32_t letters_between(int first, int last) {
    uint32_t letters = 0;
    for (int c = first; c <= last; c++)
        letters |= ascii_is_letter((char)c) ? 1U << (ascii_upper((char)c) - 'A') : 0;
    return letters;
}

static struct regex_part read_class(struct guide_maker *maker) {
    bool is_negated = take(maker, "^");
    uint32_t letters = 0;
    do {
        char first = take_character(maker);
        char last = first;
        if (!text_starts_with(maker->rest, TEXT("-]")) && take(maker, "-"))
            last = take_character(maker);
        if (strchr("\\[", first) || strchr("\\[", last))
            return give_up(maker);
        letters |= letters_between(first, last);
    } while (!maker->is_lost && !take(maker, "]"));
    return position_for(maker, is_negated ? ANY_LETTER & ~letters : letters);
}

static struct regex_part read_escape(struct guide_maker *maker) {
    char sign = take_character(maker);
    if (strchr("wSD", sign))
        return position_for(maker, ANY_LETTER);
    if (strchr("Wsd", sign) || !(ascii_is_letter(sign) || ascii_is_digit(sign)))
        return position_for(maker, 0);
    maker->guide->is_exact = false;
    if (strchr("bB", sign))
        return NOTHING;
    bool is_reference = ascii_is_digit(sign) && sign != '0' && !text_take_digits(&maker->rest).size;
    return is_reference ? any_run(maker, ANY_LETTER) : give_up(maker);
}

static struct regex_part read_choices(struct guide_maker *maker);

static struct regex_part read_group(struct guide_maker *maker) {
    if (take(maker, "?i)"))
        return NOTHING;
    bool only_looks =
        take(maker, "?=") || take(maker, "?!") || take(maker, "?<=") || take(maker, "?<!");
    if (!only_looks && !take(maker, "?:") && (take(maker, "?") || take(maker, "*")))
        return give_up(maker);
    struct regex_part inner = read_choices(maker);
    maker->guide->is_exact &= !only_looks;
    return !take(maker, ")") ? give_up(maker) : only_looks ? NOTHING : inner;
}

static struct regex_part read_atom(struct guide_maker *maker) {
    char sign = take_character(maker);
    if (++maker->atoms > MOST_ATOMS || strchr("{*+?", sign))
        return give_up(maker);
    switch (sign) {
    case '(':
        return read_group(maker);
    case '[':
        return read_class(maker);
    case '\\':
        return read_escape(maker);
    case '.':
        return position_for(maker, ANY_LETTER);
    case '^':
        return position_for(maker, TEXT_START);
    case '$':
        return position_for(maker, TEXT_END);
    default:
        return position_for(maker, letters_between(sign, sign));
    }
}

static void read_quantifier(struct guide_maker *maker, uint64_t *least, uint64_t *most) {
    *least = *most = 1;
    if (take(maker, "{")) {
        bool is_sound = text_to_count(text_take_digits(&maker->rest), least);
        *most = *least;
        if (take(maker, ",") && !text_to_count(text_take_digits(&maker->rest), most))
            *most = ENDLESS;
        if (!is_sound || !take(maker, "}"))
            give_up(maker);
    } else if (take(maker, "*")) {
        *least = 0;
        *most = ENDLESS;
    } else if (take(maker, "+")) {
        *most = ENDLESS;
    } else if (take(maker, "?")) {
        *least = 0;
    } else {
        return;
    }
    if (take(maker, "+"))
        maker->guide->is_exact = false;
    else
        take(maker, "?");
}

/* Each repeat needs positions of its own, so the atom is read again for it. */
static struct regex_part read_repeat(struct guide_maker *maker) {
    struct text source = maker->rest;
    struct regex_part copy = read_atom(maker);
    uint64_t least;
    uint64_t most;
    read_quantifier(maker, &least, &most);
    struct text after = maker->rest;
    struct regex_part whole = NOTHING;
    for (uint64_t i = 0; i < (most == ENDLESS ? MAX(least, 1) : most) && !maker->is_lost; i++) {
        if (i) {
            maker->rest = source;
            copy = read_atom(maker);
        }
        copy.may_be_empty |= i >= least;
        whole = then(maker, whole, copy);
    }
    if (most == ENDLESS)
        lead_to(maker, copy.last, copy.first);
    maker->rest = maker->is_lost ? TEXT("") : after;
    return whole;
}

static struct regex_part read_choices(struct guide_maker *maker) {
    struct regex_part all = {0};
    do {
        struct regex_part one = NOTHING;
        while (maker->rest.size && maker->rest.data[0] != '|' && maker->rest.data[0] != ')')
            one = then(maker, one, read_repeat(maker));
        all = (struct regex_part){all.first | one.first, all.last | one.last,
                                  all.may_be_empty || one.may_be_empty};
    } while (take(maker, "|"));
    return all;
}

static uint64_t taking(const struct guide_maker *maker, uint32_t letters) {
    uint64_t positions = 0;
    for (size_t i = 0; i < maker->positions; i++)
        positions |= (uint64_t)((maker->letters[i] & letters) != 0) << i;
    return positions;
}

static uint64_t past_anchor(const struct guide_maker *maker, uint64_t positions, uint32_t anchor) {
    uint64_t anchors = taking(maker, anchor);
    for (uint64_t before = 0; before != positions;) {
        before = positions;
        positions |= regex_guide_follow(maker->guide, positions) & anchors;
    }
    return positions;
}

/* The shortest and the cheapest ways to the end, by relaxation. */
static void set_rests(const struct guide_maker *maker, uint64_t last) {
    struct regex_guide *guide = maker->guide;
    int32_t costs[GUIDE_POSITIONS];
    for (size_t i = 0; i < maker->positions; i++) {
        int32_t far = past_anchor(maker, (uint64_t)1 << i, TEXT_END) & last ? 0 : ENDLESS;
        guide->rests[i] = (struct pattern_rest){.least = far, .cost = far};
        costs[i] = cost_of_letters(maker->letters[i] & ANY_LETTER);
    }
    uint64_t lettered = taking(maker, ANY_LETTER);
    for (size_t round = 0; round < maker->positions; round++)
        for (size_t i = 0; i < maker->positions; i++)
            for (uint64_t next = guide->follows[i] & lettered; next; next &= next - 1) {
                int to = __builtin_ctzll(next);
                guide->rests[i].least = MIN(guide->rests[i].least, guide->rests[to].least + 1);
                guide->rests[i].cost = MIN(guide->rests[i].cost, guide->rests[to].cost + costs[to]);
            }
}

void regex_guide_make(struct regex_guide *guide, struct text regex) {
    *guide = (struct regex_guide){.is_exact = true};
    struct guide_maker maker = {guide, .rest = regex};
    struct regex_part whole = position_for(&maker, 0);
    whole = then(&maker, whole, any_run(&maker, ANY_LETTER));
    struct regex_part after = any_run(&maker, ANY_LETTER);
    whole = then(&maker, then(&maker, whole, read_choices(&maker)), after);
    if (maker.is_lost || maker.rest.size) {
        regex_guide_make(guide, TEXT(""));
        guide->is_exact = false;
        return;
    }
    set_rests(&maker, whole.last);
    guide->start = past_anchor(&maker, whole.first, TEXT_START);
    uint64_t alive = 0;
    for (size_t i = 0; i < maker.positions; i++)
        alive |= (uint64_t)(guide->rests[i].least < ENDLESS) << i;
    for (size_t letter = 0; letter < LETTERS; letter++)
        guide->takes[letter] = taking(&maker, 1U << letter) & alive;
}

struct pattern_rest regex_guide_rest(const struct regex_guide *guide, uint64_t positions) {
    struct pattern_rest rest = {.least = ENDLESS, .cost = ENDLESS};
    for (; positions; positions &= positions - 1) {
        struct pattern_rest one = guide->rests[__builtin_ctzll(positions)];
        rest.least = MIN(rest.least, one.least);
        rest.cost = MIN(rest.cost, one.cost);
    }
    return rest;
}
