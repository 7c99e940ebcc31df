/* normalize: text as it goes into a crossword. */
#include "stages/shared/units.h"

enum letter_case {
    CASE_UPPER,
    CASE_LOWER,
    CASE_KEEP,
};

enum kept {
    KEEP_SPACES,
    KEEP_PUNCTUATION,
    KEEP_ACCENTS,
    KEPT_KINDS,
};

struct normalize {
    struct cell_options cells;
    int letter_case;
    LIST(int) keep;
    bool keeps[KEPT_KINDS];
};

static const struct option options[] = {
    CELL_OPTIONS("the text"),
    {.name = "case",
     .type = OPTION_CHOICE,
     .offset = offsetof(struct normalize, letter_case),
     .choices = CHOICES("upper", "lower", "keep"),
     .fallback = "upper",
     .help = "the letter case of the result"},
    {OPTION(struct normalize, keep, CHOICE), .many = true,
     .choices = CHOICES("spaces", "punctuation", "accents"), .help = "what not to remove"},
    {0},
};

static bool normalize_bind(void *state, struct binding *binding) {
    (void)binding;
    struct normalize *normalize = state;
    FOR_EACH (kept, normalize->keep)
        normalize->keeps[*kept] = true;
    return true;
}

static void add_character(const struct normalize *normalize, struct context *context,
                          struct text character, struct buffer *text) {
    if (mark_is_letter(&context->conventions, character)) {
        buffer_add(text, character);
        return;
    }
    if (character.size > 1)
        character = unicode_fold(context->scratch, character,
                                 normalize->keeps[KEEP_ACCENTS] ? 0 : FOLD_ACCENTS);
    if (normalize->letter_case == CASE_UPPER)
        add_in_capitals(text, character);
    else if (normalize->letter_case == CASE_LOWER)
        add_in_small_letters(text, character);
    else
        buffer_add(text, character);
}

static bool normalize_cell(const void *state, struct context *context, struct text cell,
                           struct text *result) {
    const struct normalize *normalize = state;
    enum unit unit = normalize->keeps[KEEP_PUNCTUATION] ? UNIT_CHARACTER : UNIT_LETTER;
    cell = units_ready(context, unit, cell);
    struct buffer text = buffer_in(context->scratch);
    for (struct text word; unit_next(context, UNIT_WORD, &cell, &word);) {
        bool owes_space = normalize->keeps[KEEP_SPACES] && text.size;
        for (struct text character; unit_next(context, unit, &word, &character);) {
            if (owes_space)
                buffer_add_byte(&text, ' ');
            owes_space = false;
            add_character(normalize, context, character, &text);
        }
    }
    *result = buffer_text(&text);
    return true;
}

const struct stage stage_normalize = {
    .name = "normalize",
    .summary = "Make capitals, and remove accents, spaces and punctuation.",
    .details = "Letters, digits and `?` stay. Spaces that are kept become one between words, and "
               "none at either end. To change the case alone, use `keep: [spaces, punctuation, "
               "accents]`.",
    OPTIONS_INTO(options, struct normalize),
    .example = {.step = "normalize: {column: name, into: letters}",
                .input = "name\nCrème brûlée\nR2-D2\n",
                .output = "name,letters\nCrème brûlée,CREMEBRULEE\nR2-D2,R2D2\n"},
    .bind = normalize_bind,
    .keeps_text = true,
    .cell = normalize_cell,
};
