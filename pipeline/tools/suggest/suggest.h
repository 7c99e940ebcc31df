/* Finds the likeliest ways to get a message out of a table. search.h tells how. */
#ifndef DECANT_SUGGEST_SUGGEST_H
#define DECANT_SUGGEST_SUGGEST_H

#include "pipeline/base/pattern.h"
#include "pipeline/data/english/phrases.h"
#include "pipeline/data/table/table.h"
#include "pipeline/data/value/conventions.h"

/* Scores are in tenths of a bit above chance, with the size of the search taken into account. */
enum {
    SCORE_STRONG = 10 * BIT,
    SCORE_POSSIBLE = 3 * BIT,
};

enum {
    USUAL_TOP = 10,
    USUAL_BUDGET = 5,
};

enum column_use {
    USE_FOR_LETTERS = 1, /* as the text or the code */
    USE_AS_HELPER = 2,   /* as an index, or as the other word; a column with no use is left out */
    USE_FOR_ORDER = 4,
    USE_FOR_ALL = 7,
};

/* A table, and how it was read. */
struct loaded_table {
    struct table table;
    const char *path;
    string_list flags; /* see language/job/flags.h */
};

struct question {
    const struct loaded_table *source;
    struct conventions conventions;
    const unsigned *uses;               /* for each column */
    struct english english;             /* with any words of the user's */
    const struct pattern *match;        /* a regex; may be NULL */
    const struct word_pattern *pattern; /* in its place, one for the whole message */
    int64_t handicap;                   /* the cost of having taken the table so */
    bool must_sort;                     /* the rows as given, or from the bottom, are not wanted */
    integer_list enumeration;           /* the lengths of the words, or none */
    size_t top;                         /* how many suggestions to give at most */
    size_t budget;                      /* of work; 1 is about a second's */

    /* Called often, with what is being done and how much of that is done. */
    void (*progress)(void *caller, const char *task, double share);
    void *caller;
};

struct suggested_step {
    const char *yaml;
    bool needs_blanks;   /* that is, `on_error: blank` */
    const char *allowed; /* the ids of the doubts that it raises, as in a list; may be NULL */
};

struct suggestion {
    struct text text;   /* what the steps print */
    struct text spaced; /* the same, split into words */
    const char *recipe; /* in plain words */
    int64_t score;
    bool is_unsure;    /* it falls short of possible only by its gaps */
    text_list guesses; /* at those */
    const struct loaded_table *source;
    LIST(struct suggested_step) steps;
};

struct answer {
    LIST(struct suggestion) suggestions; /* the best first */
    uint64_t tried;                      /* combinations of letters, order and cipher */
    string_list left_out;                /* a phrase for each limit that was reached */
};

/* The same question always gets the same answer, which goes into the arena. */
bool suggest(struct answer *answer, struct arena *arena, const struct question *question,
             struct error *error);

/* Keeps the best `top` of both, each text once. */
void answers_merge(struct answer *answer, struct arena *arena, const struct answer *other,
                   size_t top);

/* Its steps as a YAML list, with `indent` before each line. */
const char *suggestion_steps(struct arena *arena, const struct suggestion *suggestion,
                             const char *indent);

/* A suggestion as a job, which names its input from `folder`, or from anywhere if that is NULL. A
 * table from a pipe cannot be read again, so it is written out; that fails if it is too large. */
bool job_text(const char **text, struct arena *arena, const struct suggestion *suggestion,
              const char *folder, struct error *error);

#endif
