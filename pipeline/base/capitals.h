/* Letters and their case, in every script. */
#ifndef DECANT_BASE_CAPITALS_H
#define DECANT_BASE_CAPITALS_H

#include "pipeline/base/buffer.h"

/* `character` is one that unicode_next_character gave. */
bool is_letter_or_digit(struct text character);

/* Each appends `text`, which must be valid UTF-8, in one case. */
void add_in_capitals(struct buffer *buffer, struct text text);
void add_in_small_letters(struct buffer *buffer, struct text text);

#endif
