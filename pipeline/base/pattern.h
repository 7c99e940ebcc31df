/* Regular expressions: PCRE2, Unicode-aware, with a bound on the work for one cell. */
#ifndef DECANT_BASE_PATTERN_H
#define DECANT_BASE_PATTERN_H

#include "pipeline/base/error.h"

struct pattern;

/* The pattern is freed with `arena`, and threads may share it. On failure `*offset` is the byte of
 * `source` at fault. */
bool pattern_compile(const struct pattern **pattern, struct arena *arena, struct text source,
                     bool ignore_case, size_t *offset, struct error *error);

struct text pattern_source(const struct pattern *pattern);
size_t pattern_group_count(const struct pattern *pattern);
/* NULL if it has none. */
const char *pattern_group_name(const struct pattern *pattern, size_t group);

/* A thread's working memory for matching. It is made by the first search. */
struct matcher;

/* Compiles a pattern that comes with the data, unless the matcher still has it from an earlier
 * call. It is valid until the next call. */
bool pattern_recall(struct matcher **matcher, struct text source, bool ignore_case,
                    const struct pattern **pattern, struct error *error);

/* Valid until the matcher's next search. */
struct match {
    bool is_found;
    struct text subject;
    const size_t *offsets; /* the start and end of each group, the whole match first */
    size_t end;            /* for pattern_search_on */
};

/* Finds the first match, as search.h says. Fails if a limit is reached. */
bool pattern_search(struct matcher **matcher, const struct pattern *pattern, struct text subject,
                    struct match *match, struct error *error);

/* Whether the pattern could be found in a text that starts so. It says no only where it is sure. */
bool pattern_may_start(struct matcher **matcher, const struct pattern *pattern, struct text start,
                       bool *may, struct error *error);

/* Moves from the matcher's last match to the next, within the same limit. */
bool pattern_search_on(struct matcher *matcher, const struct pattern *pattern, struct match *match,
                       struct error *error);

/* Group 0 is the whole match. A group that took no part is empty. */
struct text match_group(const struct match *match, size_t group);

/* Takes NULL too. */
void matcher_free(struct matcher *matcher);

/* The library's, with that of its tables of characters. */
const char *pattern_version(struct arena *arena);

#endif
