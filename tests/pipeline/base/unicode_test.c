#include "pipeline/base/unicode.h"
#include "tests/support/sandbox.h"

#include <utf8proc.h>

SANDBOX_SUITE(unicode);

static const char *folded(const char *text, unsigned folds) {
    return arena_string(&test_arena, unicode_fold(&test_arena, text_of(text), folds));
}

Test(unicode, folding_removes_only_what_was_asked) {
    assert_text(folded("Cre\u0300me Øl", 0), "Crème Øl");
    assert_text(folded("Crème Øl", FOLD_ACCENTS), "Creme Ol");
    assert_text(folded("Straße É\u00A0x", FOLD_CASE | FOLD_SPACES), "strasseéx");
}

Test(unicode, marks_that_make_another_letter_are_no_accents) {
    assert_text(folded("か\u3099 कि 한 ά", FOLD_CASE | FOLD_ACCENTS), "が कि 한 α");
}

Test(unicode, a_character_is_what_a_reader_sees) {
    cr_assert(unicode_length(TEXT("e\u0301🇳🇱👩\u200D🔬a")) == 4);
}

/* A character of another script sends the whole text the long way. */
Test(unicode, letters_fold_alone_as_they_do_among_others) {
    for (int32_t c = 1; c < 0x2000; c++, arena_reset(&test_arena)) {
        struct buffer text = buffer_in(&test_arena);
        buffer_add_string(&text, "É ");
        utf8_add(&text, c);
        utf8_add(&text, c);
        const char *own = buffer_string(&text);
        for (unsigned folds = 1; folds < 2 * FOLD_PUNCTUATION; folds++)
            if (strcmp(FORMAT("%s字", folded(own, folds)), folded(FORMAT("%s字", own), folds)) != 0)
                cr_assert_fail("U+%04X, with the folds %u", (unsigned)c, folds);
        char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)own);
        if (unicode_is_surely_composed(text_of(own)) && strcmp(composed, own) != 0)
            cr_assert_fail("U+%04X is not composed", (unsigned)c);
        free(composed);
    }
}
