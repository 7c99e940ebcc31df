/* semaphore: flag signals, with the arms as the one who watches sees them. */
#include "stages/codes/codebook.h"

enum {
    ARMS = 8,
    MINUTES = 60,
};

/* Clockwise from straight down, which is the order of the arms within a sign. */
static const struct arm {
    const char *point;
    const char *name;
    const char *initials;
    const char *arrow;
    int hour;
} arms[ARMS] = {
    {"S", "south", "D", "↓", 6},  {"SW", "southwest", "DL", "↙", 7},
    {"W", "west", "L", "←", 9},   {"NW", "northwest", "UL", "↖", 10},
    {"N", "north", "U", "↑", 12}, {"NE", "northeast", "UR", "↗", 1},
    {"E", "east", "R", "→", 3},   {"SE", "southeast", "DR", "↘", 4},
};

static const struct code_entry entries[] = {
    {"A", "S-SW"}, {"B", "S-W"},   {"C", "S-NW"},  {"D", "S-N"},  {"E", "S-NE"}, {"F", "S-E"},
    {"G", "S-SE"}, {"H", "SW-W"},  {"I", "SW-NW"}, {"J", "N-E"},  {"K", "SW-N"}, {"L", "SW-NE"},
    {"M", "SW-E"}, {"N", "SW-SE"}, {"O", "W-NW"},  {"P", "W-N"},  {"Q", "W-NE"}, {"R", "W-E"},
    {"S", "W-SE"}, {"T", "NW-N"},  {"U", "NW-NE"}, {"V", "N-SE"}, {"W", "NE-E"}, {"X", "NE-SE"},
    {"Y", "NW-E"}, {"Z", "E-SE"},  {" ", "S-S"},
};

static const struct code code = {
    .name = "semaphore",
    .hint = "Give the arms as the one who watches sees them: A is S-SW.",
    .entries = entries,
    .count = COUNT_OF(entries),
    .numerals =
        &(const struct numerals){
            .start = "N-NE", .end = "N-E", .letters = "KABCDEFGHI", .is_lasting = true},
};

enum semaphore_notation {
    AS_COMPASS,
    AS_ARROWS,
    AS_CLOCK,
};

struct semaphore {
    struct coder coder;
    int notation;
};

static const struct option options[] = {
    CELL_OPTIONS("pairs of directions, or text"),
    READING_OPTION(struct coder),
    {OPTION(struct semaphore, notation, CHOICE), .choices = CHOICES("compass", "arrows", "clock"),
     .fallback = "compass", .help = "whether to write B as `S-W`, `↓←` or `6:45`"},
    {0},
};

static bool semaphore_bind(void *state, struct binding *binding) {
    return coder_bind(state, binding, &code);
}

/* The arm that is nearest to a hand at this many minutes. */
static int arm_of_minutes(uint64_t minutes) {
    return (int)((minutes * ARMS + MINUTES / 2) / MINUTES + ARMS / 2) % ARMS;
}

static int arm_of(struct text word) {
    uint64_t hour;
    if (text_to_count(word, &hour))
        return hour >= 1 && hour <= 12 ? arm_of_minutes(hour * 5) : -1;
    for (int i = 0; i < ARMS; i++)
        if (text_is_ignoring_ascii_case(word, arms[i].point) ||
            text_is_ignoring_ascii_case(word, arms[i].name) ||
            text_is_ignoring_ascii_case(word, arms[i].initials) ||
            text_starts_with(word, text_of(arms[i].arrow)))
            return i;
    static const char *const heavy_arrows[] = {"⬇", "⬋", "⬅", "⬉", "⬆", "⬈", "➡", "⬊"};
    for (int i = 0; i < ARMS; i++)
        if (text_starts_with(word, text_of(heavy_arrows[i])))
            return i;
    return -1;
}

static bool read_time(struct text word, int pair[2]) {
    struct text field;
    uint64_t hour;
    uint64_t minutes;
    if (!text_split(&word, TEXT(":"), &field) || !text_to_count(field, &hour) || hour > 24)
        return false;
    if (!text_to_count(word, &minutes) || minutes >= MINUTES)
        return false;
    pair[0] = arm_of_minutes(hour % 12 * 5);
    pair[1] = arm_of_minutes(minutes);
    return true;
}

/* Removes the next run of letters and digits, or else one character. */
static struct text take_word(struct text *rest) {
    size_t size = 0;
    while (size < rest->size && (ascii_is_letter(rest->data[size]) ||
                                 ascii_is_digit(rest->data[size]) || rest->data[size] == ':'))
        size++;
    if (!size)
        return unicode_next_character(rest);
    struct text word = text_slice(*rest, 0, size);
    *rest = text_after(*rest, size);
    return word;
}

/* An arm of -1 is unknown. */
static struct text sign_of(struct context *context, const int pair[2]) {
    if (pair[0] < 0 || pair[1] < 0)
        return context->conventions.unknown;
    return text_of(arena_format(context->scratch, "%s-%s", arms[MIN(pair[0], pair[1])].point,
                                arms[MAX(pair[0], pair[1])].point));
}

/* `*held` is the number of arms in `pair` that wait for their partner. */
static bool read_group(struct context *context, struct text rest, int pair[2], int *held,
                       text_list *signs) {
    while (rest.size) {
        if (take_unknown(context, &rest)) {
            pair[(*held)++] = -1;
        } else {
            struct text word = take_word(&rest);
            if (text_contains(TEXT("-–+&/"), word))
                continue;
            if (!*held && read_time(word, pair))
                *held = 2;
            else if ((pair[(*held)++] = arm_of(word)) < 0)
                return FAIL_HINT(context->error,
                                 "Write B as S-W, ↓←, 6-9 or 6:45. To encode, set to: code.",
                                 "%s is not a direction", QUOTED(word));
        }
        if (*held == 2) {
            signs_add(context, signs, sign_of(context, pair));
            *held = 0;
        }
    }
    return true;
}

static bool split_pairs(struct context *context, struct text cell, text_list *signs) {
    text_list groups = signs_split(context, cell, NO_TEXT, ",;");
    /* A lone unknown is one arm in a list of arms, and a whole sign among pairs. */
    bool lists_arms = false;
    FOR_EACH (group, groups) {
        struct text rest = *group;
        lists_arms = lists_arms || (rest.size && arm_of(take_word(&rest)) >= 0 && !rest.size);
    }
    int pair[2];
    int held = 0;
    FOR_EACH (group, groups) {
        if (!held && (!group->size || (!lists_arms && is_gap(context, *group))))
            signs_add(context, signs, *group);
        else
            TRY(read_group(context, *group, pair, &held, signs));
    }
    return !held ||
           FAIL_HINT(context->error, "Each letter has two, as in S-SW.", "an odd number of arms");
}

static bool write_sign(const void *state, struct context *context, struct text sign,
                       struct text *written) {
    const struct semaphore *semaphore = state;
    struct text point;
    text_split(&sign, TEXT("-"), &point);
    const struct arm *first = &arms[MAX(arm_of(point), 0)];
    int second = MAX(arm_of(sign), 0);
    *written =
        text_of(semaphore->notation == AS_ARROWS
                    ? arena_format(context->scratch, "%s%s", first->arrow, arms[second].arrow)
                    : arena_format(context->scratch, "%d:%02d", first->hour,
                                   (second + ARMS / 2) % ARMS * MINUTES / ARMS));
    return true;
}

static bool semaphore_cell(const void *state, struct context *context, struct text cell,
                           struct text *result) {
    const struct semaphore *semaphore = state;
    if (semaphore->coder.to == TO_CODE)
        return coder_encode(&semaphore->coder, context, cell,
                            semaphore->notation == AS_COMPASS ? NULL : write_sign, result);
    text_list signs = {0};
    return split_pairs(context, cell, &signs) &&
           coder_decode(&semaphore->coder, context, signs, NULL, result);
}

const struct stage stage_semaphore = {
    .name = "semaphore",
    .summary = "Read or write flag semaphore.",
    .details =
        "Each two directions, in either order, are a letter, as the one who watches sees it. A "
        "direction is a compass point (`SW`, `southwest`), up, down, left and right by initials "
        "(`DL`), an arrow, or an hour on a dial (`7` or `8`). A time such as `6:45` gives both "
        "arms: its hour, and the direction nearest to its minute hand. `S-S` is a space. After "
        "`N-NE`, A to I are 1 to 9 and K is 0, until a J.",
    OPTIONS_INTO(options, struct semaphore),
    .example = {.step = "semaphore: {column: flags, into: text}",
                .input = "flags\nSW-W SW-NW\nN S\n↖↗\n9:15\n",
                .output = "flags,text\nSW-W SW-NW,HI\nN S,D\n↖↗,U\n9:15,R\n"},
    .bind = semaphore_bind,
    .cell = semaphore_cell,
};
