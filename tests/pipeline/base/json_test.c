#include "pipeline/base/json_tree.h"
#include "pipeline/base/unicode.h"
#include "tests/support/sandbox.h"

#include <jansson.h>

SANDBOX_SUITE(json);

/* Jansson is the reference: a released run's recipes were hashed from what it writes. */
Test(json, every_layout_reads_back_and_the_tight_one_is_jansson_s) {
    struct buffer text = buffer_in(&test_arena);
    for (int32_t code_point = 1; code_point < 0x2100; code_point++)
        utf8_add(&text, code_point);
    json_t *tree = json_pack("{s:[s,b,n,i,{},[]], s:{s:s}}", "a\"", buffer_string(&text), 1, -12,
                             "</script>", "", "😀");
    char *reference = json_dumps(tree, JSON_COMPACT);
    const struct json *own = json_parse(&test_arena, text_of(reference));
    assert_text(json_tightly(&test_arena, own), reference);
    free(reference);
    for (enum json_layout layout = JSON_TIGHT; layout <= JSON_TALL; layout++) {
        struct buffer written = buffer_in(&test_arena);
        json_put_tree(&(struct json_writer){&written, .layout = layout}, NULL, own);
        json_t *read = json_loads(buffer_string(&written), 0, NULL);
        cr_assert(json_equal(read, tree));
        cr_assert((strchr(written.data, '<') == NULL) == (layout == JSON_IN_PAGE));
        cr_assert((strstr(written.data, "\xC2\x9B") == NULL) == (layout != JSON_TIGHT));
        json_decref(read);
    }
    json_decref(tree);
}

Test(json, a_byte_that_is_no_text_is_replaced) {
    struct buffer written = buffer_in(&test_arena);
    json_put_string(&(struct json_writer){&written, .layout = JSON_TIGHT}, NULL, "a\xFF");
    assert_text(buffer_string(&written), "\"a\uFFFD\"");
}

Test(json, what_is_not_one_sound_value_gives_no_tree) {
    const char *texts[] = {
        "", "{", "{\"a\":1", "[1,]", "1 2", "\"\\u0000\"", "{\"\\u0000\":1}", "\"\xFF\"", "nul"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        cr_assert(!json_parse(&test_arena, text_of(texts[i])), "%s", texts[i]);
    struct buffer deep = buffer_in(&test_arena);
    buffer_repeat(&deep, '[', 100000);
    buffer_repeat(&deep, ']', 100000);
    cr_assert(!json_parse(&test_arena, buffer_text(&deep)));
}
