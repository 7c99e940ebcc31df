/* Letter case, in every script. */
#ifndef DECANT_WORDS_CAPITALS_H
#define DECANT_WORDS_CAPITALS_H

#include "pipeline/base/buffer.h"

/* Each appends `text`, which must be valid UTF-8, in one case. */
void add_in_capitals(struct buffer *buffer, struct text text);
void add_in_small_letters(struct buffer *buffer, struct text text);

#endif
