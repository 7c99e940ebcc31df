/* What the stages that search with a regular expression share. */
#ifndef DECANT_SHARED_REGEX_SEARCH_H
#define DECANT_SHARED_REGEX_SEARCH_H

#include "pipeline/language/stage/stage.h"

/* The option `ignore`, whose field is a choice_list, where only case can be. */
#define IGNORE_CASE_OPTION(state)                                                                  \
    {                                                                                              \
        OPTION(state, ignore, CHOICE), .many = true, .choices = CHOICES("case"),                   \
                                       .help = "let capitals and small letters match each other"   \
    }

/* Has a regex ignore case, if the step does. */
bool search_bind(struct binding *binding, struct regex *regex, choice_list ignore);

/* The pattern for `context->row`, or NULL if none was given or the row's is unknown. One from the
 * row lasts only until another expression is evaluated. Blames a cell that is no regex. */
bool search_pattern(struct context *context, const struct regex *regex,
                    const struct pattern **pattern);

/* A walk over the matches in a text, which do not overlap. */
struct regex_search {
    const struct pattern *pattern;
    struct text subject;
    struct match match;
};

/* Moves to the next match. After the last, `search->match.is_found` is false. */
bool search_next(struct context *context, struct regex_search *search);

#endif
