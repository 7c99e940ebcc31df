/* Single values in a job: text, a flag, one of some words. */
#ifndef DECANT_OPTIONS_VALUES_H
#define DECANT_OPTIONS_VALUES_H

#include "pipeline/language/stage/option.h"
#include "pipeline/language/yaml/document.h"

/* Each reads one, or reports it and returns false. `name` is the key that it stands under. */
bool node_expect_text(struct problems *problems, const struct node *node, const char *name);
bool node_to_flag(struct problems *problems, const struct node *node, const char *name, bool *flag);
bool node_to_choice(struct problems *problems, const struct node *node, const char *name,
                    const char *const *choices, int *choice);

/* Whether a text is that name, in any letter case, and with hyphens or underscores. */
bool text_spells_name(struct text text, const char *name);

/* False if the text is no word for true or false. */
bool text_to_flag(struct text text, bool *flag);

/* Reports a key that is not among `names`, which ends with NULL. `what` is "option" or "key". */
void report_unknown_key(struct problems *problems, const struct node *key, const char *owner,
                        const char *what, const char *const *names);

#endif
