/* WordNet's indexes: after a notice whose lines are indented, each line starts with an entry, whose
 * words are joined by underscores or hyphens. */
#include "pipeline/data/english/tools/sources.h"

static void add_entry(struct corpus *corpus, struct arena *arena, struct text entry) {
    struct symbols symbols = symbols_of(arena, entry, NO_TEXT);
    struct text rest = {(const char *)symbols.items, symbols.count};
    struct text before = NO_TEXT;
    const char gap = SYMBOL_BREAK;
    for (struct text word; rest.size && text_split(&rest, (struct text){&gap, 1}, &word);) {
        if (!word.size || word.size > LONGEST_WORD || memchr(word.data, SYMBOL_UNKNOWN, word.size))
            return;
        *LIST_PUSH(arena, corpus->words) = (struct word){word, 1};
        if (before.size)
            *LIST_PUSH(arena, corpus->pairs) = (struct word_pair){before, word, 0};
        before = word;
    }
    struct text phrase = symbols_text(symbols);
    if (before.size && before.size < phrase.size && phrase.data[phrase.size - 1] != gap)
        *LIST_PUSH(arena, corpus->phrases) = (struct word){phrase, 1};
}

bool wordnet_read(struct corpus *corpus, struct arena *arena, const char *folder,
                  struct error *error) {
    static const char *const indexes[] = {"index.noun", "index.verb", "index.adj", "index.adv"};
    for (size_t i = 0; i < COUNT_OF(indexes); i++) {
        struct buffer file = buffer_in(arena);
        TRY(file_read_whole(path_join(arena, folder, indexes[i]), (size_t)64 * MIB, &file, error));
        struct text rest = buffer_text(&file);
        for (struct text line, entry; text_split(&rest, TEXT("\n"), &line);)
            if (text_split(&line, TEXT(" "), &entry))
                add_entry(corpus, arena, entry);
    }
    words_sort(&corpus->words);
    words_sort(&corpus->phrases);
    return true;
}
