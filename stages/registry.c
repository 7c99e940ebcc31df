/* Every stage, in the order in which the help lists them. A new stage needs one line here. */
#include "pipeline/language/stage/registry.h"

// clang-format off
#define CORE(X) \
    X(clock) \
    X(sexagesimal) \
    X(a1z26) \
    X(sort) \
    X(filter) \
    X(element) \
    X(read) \
    X(compute) \
    X(command)

#define WORDS(X) \
    X(index) \
    X(initials) \
    X(slice) \
    X(chunks) \
    X(find_text) \
    X(length) \
    X(enumeration) \
    X(normalize) \
    X(reverse) \
    X(alphagram) \
    X(subtract) \
    X(common) \
    X(changed) \
    X(extract) \
    X(replace) \
    X(translate) \
    X(romanize)

#define CODES(X) \
    X(ascii) \
    X(morse) \
    X(braille) \
    X(semaphore) \
    X(nato) \
    X(keypad) \
    X(keyboard) \
    X(caesar) \
    X(vigenere) \
    X(atbash) \
    X(polybius) \
    X(playfair) \
    X(rail_fence) \
    X(roman) \
    X(mayan) \
    X(spell_elements)

#define NUMBERS(X) \
    X(parse) \
    X(format) \
    X(base) \
    X(hands) \
    X(date) \
    X(digit_sum) \
    X(isbn) \
    X(prime)

#define TABLES(X) \
    X(lookup) \
    X(join) \
    X(group) \
    X(runs) \
    X(split) \
    X(select) \
    X(rename) \
    X(distinct) \
    X(append) \
    X(assert) \
    X(head) \
    X(reverse_rows) \
    X(number) \
    X(fill) \
    X(previous) \
    X(next) \
    X(pivot) \
    X(unpivot) \
    X(transpose) \
    X(chain)

#define GRIDS(X) \
    X(cells) \
    X(grid) \
    X(blocks) \
    X(line) \
    X(word_search)

#define PUZZLES(X) \
    X(sudoku) \
    X(light_up) \
    X(overlay) \
    X(path) \
    X(view) \
    X(draw)

#define ENGLISH(X) \
    X(english) \
    X(guess) \
    X(cryptogram)

// clang-format on

#define DECLARE(name) extern const struct stage stage_##name;
#define ADDRESS(name) &stage_##name,
#define FAMILY(LIST_OF_STAGES, array)                                                              \
    LIST_OF_STAGES(DECLARE)                                                                        \
    static const struct stage *const array[] = {LIST_OF_STAGES(ADDRESS) NULL}

FAMILY(CORE, core);
FAMILY(WORDS, words);
FAMILY(CODES, codes);
FAMILY(NUMBERS, numbers);
FAMILY(TABLES, tables);
FAMILY(GRIDS, grids);
FAMILY(PUZZLES, puzzles);
FAMILY(ENGLISH, english);

const struct stage_family stage_families[] = {
    {"core", "Core stages", core},
    {"words", "Word stages", words},
    {"codes", "Code stages", codes},
    {"numbers", "Number stages", numbers},
    {"tables", "Table stages", tables},
    {"grids", "Grid stages", grids},
    {"puzzles", "Solvers and pictures", puzzles},
    {"english", "English", english},
    {0},
};
