/* Suggestions for a person or for a program. */
#ifndef DECANT_SUGGEST_LISTING_H
#define DECANT_SUGGEST_LISTING_H

#include "pipeline/suggest/suggest.h"
#include "pipeline/view/terminal.h"

void listing_add_text(struct buffer *to, const struct terminal *terminal, struct arena *arena,
                      const struct answer *answer);

/* `input` is from job_text_input. */
void listing_add_json(struct buffer *to, struct arena *arena, const struct answer *answer,
                      const char *input);

#endif
