/* romanize: Greek and kana in Latin letters. */
#include "pipeline/language/stage/stage.h"
#include "stages/words/transliteration.h"

#include <utf8proc.h>

enum {
    FIRST_GREEK = 0x370, /* the letters before it are Latin */
    FIRST_LATIN_ADDITION = 0x1E00,
    LAST_LATIN_ADDITION = 0x1EFF,
    FIRST_HALF_WIDTH = 0xFF66,
    LAST_HALF_WIDTH = 0xFF9F,
};

static const struct option options[] = {
    CELL_OPTIONS("text with Greek letters, hiragana or katakana"),
    {0},
};

static bool is_foreign_letter(int32_t code_point) {
    utf8proc_category_t category = utf8proc_category(code_point);
    return code_point >= FIRST_GREEK && category >= UTF8PROC_CATEGORY_LU &&
           category <= UTF8PROC_CATEGORY_LO &&
           (code_point < FIRST_LATIN_ADDITION || code_point > LAST_LATIN_ADDITION);
}

/* Composed, and with each half-width kana as the usual one. */
static struct text with_full_kana(struct arena *arena, struct text text) {
    struct buffer full = buffer_in(arena);
    while (text.size) {
        utf8proc_int32_t c = utf8_next(&text);
        if (c >= FIRST_HALF_WIDTH && c <= LAST_HALF_WIDTH)
            utf8proc_decompose_char(c, &c, 1, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
        utf8_add(&full, c);
    }
    return unicode_fold(arena, buffer_text(&full), 0);
}

static bool romanize_cell(const void *state, struct context *context, struct text cell,
                          struct text *result) {
    (void)state;
    struct buffer latin = buffer_in(context->scratch);
    for (struct text rest = with_full_kana(context->scratch, cell); rest.size;) {
        if (take_greek(&rest, &latin) || take_kana(&rest, &latin))
            continue;
        int32_t next = utf8_next(&rest);
        if (is_foreign_letter(next))
            report_row(context, ABOUT_OTHER_SCRIPT, context->row);
        utf8_add(&latin, next);
    }
    *result = buffer_text(&latin);
    return true;
}

const struct stage stage_romanize = {
    .name = "romanize",
    .summary = "Write Greek, hiragana and katakana in Latin letters.",
    .details = "Greek is spelt the classical way, without accents: β is b, η is e, φ is ph, χ is "
               "ch, and υ is y, or u in a diphthong. Kana follow Hepburn, with a long vowel as "
               "two, and particles as they are written. Other scripts stay, with a warning. For "
               "another scheme, use `translate`.",
    OPTIONS_INTO(options, struct cell_options),
    .example = {.step = "romanize: {column: word, into: latin}",
                .input = "word\nΨυχή\nありがとう\nマッチャ\n",
                .output = "word,latin\nΨυχή,Psyche\nありがとう,arigatou\nマッチャ,matcha\n"},
    .cell = romanize_cell,
};
