/* One word for each meaning. */
#include "pipeline/language/stage/registry.h"
#include "tests/support/sandbox.h"

SANDBOX_SUITE(vocabulary);

Test(vocabulary, element_and_prime_take_a_direction_as_codes_do) {
    assert_text(table_after("w\nFe\n", "- element: {column: w, to: code}"), "w\n26\n");
    assert_text(table_after("w\n11\n", "- prime: {column: w, to: text}"), "w\n5\n");
    assert_contains(error_after("w\nFe\n", "- element: {column: w, to: code, get: mass}"),
                    "either get or to");
}

Test(vocabulary, another_word_for_an_option_is_an_unknown_option) {
    assert_contains(error_after("w\na\n", "- caesar: {column: w, by: 1}"),
                    "caesar has no option \"by\"");
    assert_contains(error_after("w\na\n", "- a1z26: {column: w, to: numbers}"),
                    "one of: text, code");
    write_file("old.yaml", "stages: [{filter: {column: a, match: b, ignore_case: true}}]");
    write_file("new.yaml", "stages: [{filter: {column: a, match: b, ignore: case}}]");
    assert_text(rejected_by_schema("old.yaml new.yaml"), "old.yaml\n");
}

Test(vocabulary, every_code_can_be_written_and_read_back) {
    const struct stage_family *codes = stage_families;
    while (strcmp(codes->name, "codes") != 0)
        codes++;
    for (const struct stage *const *stage = codes->stages; *stage; stage++) {
        const char *name = (*stage)->name;
        const char *text = strcmp(name, "roman") == 0 || strcmp(name, "mayan") == 0 ? "14" : "BY";
        const char *more = strcmp(name, "caesar") == 0     ? ", shift: 3"
                           : strcmp(name, "vigenere") == 0 ? ", key: K"
                                                           : "";
        const char *both_ways =
            FORMAT("- %s: {column: w, to: code%s}\n- %s: {column: w, to: text%s}\n- read: upper(w)",
                   name, more, name, more);
        assert_text(messages_after(FORMAT("w\n%s\n", text), both_ways), FORMAT("%s\n", text));
    }
}

Test(vocabulary, by_is_always_a_key) {
    for (size_t i = 0; stage_at(i); i++)
        for (const struct option *option = stage_at(i)->options; option->name; option++)
            cr_expect(strcmp(option->name, "by") != 0 || option->names_column ||
                          option->type == OPTION_RECORD || option->type == OPTION_COLUMN,
                      "%s", stage_at(i)->name);
}
