/* What the stages that know English share: a user's words, and reading a cell as symbols. */
#ifndef DECANT_STAGES_LEXICON_H
#define DECANT_STAGES_LEXICON_H

#include "pipeline/data/english/phrases.h"
#include "pipeline/language/stage/stage.h"

/* The state of such a stage starts with this. */
struct lexicon {
    struct cell_options cells;
    struct text words;
    struct english english;
};

#define WORDS_OPTION                                                                               \
    {                                                                                              \
        OPTION(struct lexicon, words, FILE),                                                       \
            .held_for_a_byte = 56, .help = "a file of further words or phrases, one on each line"  \
    }

static inline bool lexicon_bind(void *state, struct binding *binding) {
    struct lexicon *lexicon = state;
    return !lexicon->words.data ||
           english_add_words(&lexicon->english, binding->arena, lexicon->words, binding->error);
}

static inline struct symbols symbols_of_cell(struct context *context, struct text cell) {
    return symbols_of(context->scratch, as_letters(context, cell), context->conventions.unknown);
}

#endif
