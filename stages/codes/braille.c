/* braille: uncontracted English Braille. The dots are 1 to 3 down the left, 4 to 6 down the right.
 */
#include "stages/codes/codebook.h"
#include "stages/shared/symbol_set.h"

enum {
    DOTS = 6,
    UNICODE_BLANK = 0x2800, /* dot n adds 2 to the power n - 1 */
};

static const struct code_entry entries[] = {
    {"A", "1"},     {"B", "12"},   {"C", "14"},  {"D", "145"},  {"E", "15"},    {"F", "124"},
    {"G", "1245"},  {"H", "125"},  {"I", "24"},  {"J", "245"},  {"K", "13"},    {"L", "123"},
    {"M", "134"},   {"N", "1345"}, {"O", "135"}, {"P", "1234"}, {"Q", "12345"}, {"R", "1235"},
    {"S", "234"},   {"T", "2345"}, {"U", "136"}, {"V", "1236"}, {"W", "2456"},  {"X", "1346"},
    {"Y", "13456"}, {"Z", "1356"}, {",", "2"},   {";", "23"},   {":", "25"},    {".", "256"},
    {"!", "235"},   {"?", "236"},  {"'", "3"},   {"’", "3"},    {"-", "36"},    {" ", "0"},
};

static const struct code code = {
    .name = "Braille",
    .hint = "That is the cell's dots. If its six marks run across the rows, set notation: rows.",
    .entries = entries,
    .count = COUNT_OF(entries),
    .numerals = &(const struct numerals){.start = "3456", .end = "56", .letters = "JABCDEFGHI"},
};

enum braille_notation {
    AS_UNICODE,
    AS_DOTS,
    AS_BITS,
    AS_ROWS,
};

struct braille {
    struct coder coder;
    int notation;
    text_list symbols;
    struct symbol_set marks;
};

static const struct option options[] = {
    CELL_OPTIONS("Braille, or text"),
    READING_OPTION(struct coder),
    {OPTION(struct braille, notation, CHOICE),
     .choices = CHOICES("unicode", "dots", "bits", "rows"), .fallback = "unicode",
     .help = "H is `⠓`, `125`, `110010` or `101100`; reading needs this only for `rows`"},
    {OPTION(struct braille, symbols, TEXT), .many = true,
     .help = "what stands for a flat and for a raised dot, as one text or a list"},
    SEPARATOR_OPTION(struct coder),
    {0},
};

static bool braille_bind(void *state, struct binding *binding) {
    struct braille *braille = state;
    coder_bind(state, binding, &code);
    if (braille->symbols.count && braille->notation == AS_UNICODE)
        braille->notation = AS_BITS;
    if (braille->notation == AS_UNICODE && !braille->coder.separator.data)
        braille->coder.separator = TEXT("");
    return symbols_bind_pair(&braille->marks, binding, "symbols", braille->symbols);
}

/* The bit for the dot that comes at `place` among a cell's six marks. */
static unsigned dot_at(const struct braille *braille, unsigned place) {
    return 1U << (braille->notation == AS_ROWS ? place / 2 + place % 2 * 3 : place);
}

static struct text sign_of(struct context *context, unsigned dots) {
    char *digits = arena_bytes(context->scratch, DOTS);
    size_t size = 0;
    for (int dot = 0; dot < DOTS; dot++)
        if (dots >> dot & 1)
            digits[size++] = (char)('1' + dot);
    return size ? (struct text){digits, size} : TEXT("0");
}

/* False unless the text is distinct dot numbers, perhaps with something between them, or "0". */
static bool read_dots(struct text typed, unsigned *dots) {
    *dots = 0;
    for (size_t i = 0; i < typed.size && !text_is(typed, "0"); i++) {
        char next = typed.data[i];
        if (next == ' ' || next == ',' || next == '-')
            continue;
        if (next < '1' || next > '6' || (*dots >> (next - '1') & 1))
            return false;
        *dots |= 1U << (next - '1');
    }
    return *dots || text_is(typed, "0");
}

static bool read_numbered(const void *state, struct context *context, struct text typed,
                          struct text *sign) {
    (void)state;
    unsigned dots;
    if (!read_dots(typed, &dots))
        return FAIL_HINT(context->error,
                         "Write H as 125, 110010 or ⠓. For other marks set symbols, and to encode "
                         "set to: code.",
                         "not a Braille cell");
    *sign = sign_of(context, dots);
    return true;
}

static bool split_unicode(struct context *context, struct text cell, text_list *signs) {
    while (cell.size) {
        if (take_unknown(context, &cell)) {
            signs_add(context, signs, context->conventions.unknown);
            continue;
        }
        int32_t next = utf8_next(&cell);
        int32_t dots = unicode_is_space(next) ? 0 : next - UNICODE_BLANK;
        if (dots < 0 || dots >= 1 << DOTS)
            return false;
        signs_add(context, signs, sign_of(context, (unsigned)dots));
    }
    return true;
}

/* Six marks to a cell, however they are spaced. An unknown between cells is a whole one. */
static bool split_marks(const struct braille *braille, struct context *context, struct text cell,
                        text_list *signs) {
    text_list groups = signs_split(context, cell, braille->coder.separator, "/,|");
    if (braille->marks.count && text_set_has(braille->marks.set, TEXT(" ")))
        groups = (text_list){&cell, 1};
    bool are_single = groups.count == DOTS && unicode_length(groups.items[1]) < DOTS &&
                      unicode_length(groups.items[0]) < DOTS;
    unsigned place = 0;
    unsigned dots = 0;
    bool is_known = true;
    FOR_EACH (group, groups) {
        struct text rest = *group;
        if (!place && rest.size && !are_single && is_gap(context, rest)) {
            signs_add(context, signs, rest);
            continue;
        }
        while (rest.size) {
            size_t raised = 0;
            if (take_unknown(context, &rest))
                is_known = false;
            else
                TRY(symbols_take_light(&braille->marks, context, &rest, &raised));
            dots |= raised ? dot_at(braille, place) : 0;
            if (++place < DOTS)
                continue;
            signs_add(context, signs,
                      is_known ? sign_of(context, dots) : context->conventions.unknown);
            place = dots = 0;
            is_known = true;
        }
    }
    return !place;
}

/* Six cells that are each dot 1 alone, "1 1 1 1 1 1", would also be six raised marks. */
static bool may_be_marks(const struct braille *braille, struct text cell) {
    if (braille->notation != AS_UNICODE)
        return braille->notation != AS_DOTS;
    return !text_starts_with(cell, TEXT("1 1 1 1 1 1"));
}

static bool split_cells(const struct braille *braille, struct context *context, struct text cell,
                        text_list *signs) {
    if (may_be_marks(braille, cell) && split_marks(braille, context, cell, signs))
        return true;
    if (braille->notation >= AS_BITS)
        return FAIL_HINT(context->error, "For marks other than 0 and 1, set symbols.",
                         "not six marks to a cell");
    *signs = (text_list){0};
    if (split_unicode(context, cell, signs))
        return true;
    *signs = signs_split(context, cell, braille->coder.separator, "/,;");
    unsigned dots;
    if (!braille->coder.separator.size && read_dots(cell, &dots) &&
        (size_t)__builtin_popcount(dots) == signs->count) {
        signs->items[0] = cell;
        signs->count = 1;
    }
    return signs_convert(braille, context, *signs, read_numbered);
}

static bool write_sign(const void *state, struct context *context, struct text sign,
                       struct text *written) {
    const struct braille *braille = state;
    struct buffer text = buffer_in(context->scratch);
    unsigned dots;
    (void)read_dots(sign, &dots);
    if (braille->notation == AS_UNICODE)
        utf8_add(&text, UNICODE_BLANK + (int32_t)dots);
    for (unsigned place = 0; place < DOTS && braille->notation != AS_UNICODE; place++) {
        bool is_raised = dots & dot_at(braille, place);
        buffer_add(&text, braille->marks.count ? symbol_at(&braille->marks, is_raised)
                                               : text_of(is_raised ? "1" : "0"));
    }
    *written = buffer_text(&text);
    return true;
}

/* Text comes out in capitals anyway, so dot 6 before a letter has nothing to add. Nor has the dot 3
 * that ends a run of capitals, or one of grade 1. */
static void drop_indicators(text_list *signs) {
    size_t kept = 0;
    struct text last = NO_TEXT;
    for (size_t i = 0; i < signs->count; i++) {
        struct text sign = signs->items[i];
        bool ends_run = text_is(sign, "3") && (text_is(last, "6") || text_is(last, "56"));
        if (!ends_run && (!text_is(sign, "6") || i + 1 == signs->count))
            signs->items[kept++] = sign;
        last = sign;
    }
    signs->count = kept;
}

static bool braille_cell(const void *state, struct context *context, struct text cell,
                         struct text *result) {
    const struct braille *braille = state;
    if (braille->coder.to == TO_CODE)
        return coder_encode(&braille->coder, context, cell,
                            braille->notation == AS_DOTS ? NULL : write_sign, result);
    text_list signs = {0};
    TRY(split_cells(braille, context, cell, &signs));
    drop_indicators(&signs);
    return coder_decode(&braille->coder, context, signs, NULL, result);
}

const struct stage stage_braille = {
    .name = "braille",
    .summary = "Read or write Braille.",
    .details =
        "It has the letters, the number sign and `, ; : . ! ? ' -` of Unified English Braille, "
        "without contractions. A cell is a Unicode pattern, its dot numbers (`125` or `1-2-5`) or "
        "six marks, which run down the left and then the right or, with `notation: rows`, in "
        "reading order. Marks may be `0` and `1`, `false` and `true`, `.` and `#`, or `○` and "
        "`●`, with any spaces or slashes among them. A list of different single dots, such as "
        "`1 2 5`, is one cell unless there is a `separator`.",
    OPTIONS_INTO(options, struct braille),
    .example = {.step = "braille: {column: cells, into: text}",
                .input = "cells\n125 24\n110010\n⠼⠁⠃\n",
                .output = "cells,text\n125 24,HI\n110010,H\n⠼⠁⠃,12\n"},
    .bind = braille_bind,
    .cell = braille_cell,
};
