#ifndef DECANT_STATS_STATS_H
#define DECANT_STATS_STATS_H

/* What each column of a table holds, and which of its cells is the odd one out. */
#include "pipeline/data/table/source.h"
#include "pipeline/data/value/census.h"
#include "pipeline/data/value/conventions.h"
#include "pipeline/tools/stats/inference.h"

enum {
    MEASURES = OF_DATE + 1
};

extern const char *const measure_names[MEASURES];

struct odd_cell {
    struct text cell;
    uint64_t row;
    const char *reason; /* NULL if no cell is odd */
};

struct column_stats {
    struct text name;
    struct inferred_type type;
    struct evidence evidence;
    uint64_t kinds[MEASURES];
    uint64_t marks;  /* of the blanks */
    uint64_t blanks; /* and marks for an unknown */
    uint64_t distinct;
    bool has_more; /* than memory allowed to count; the commonest is then not known */
    /* Of the cells of the commonest kind; empty if their order is in doubt. */
    struct text least;
    struct text greatest;
    struct text commonest;
    uint64_t times;
    struct odd_cell odd;
};

struct table_stats {
    uint64_t rows;
    enum comma comma;        /* as it is stated, or else as the numbers show */
    bool shows_comma;        /* some of them do */
    bool is_comma_unsettled; /* none does, it is not stated, and a cell needs it */
    LIST(struct column_stats) columns;
};

/* The result is in `arena`. The values that it counts take about `memory` bytes at most. */
bool stats_gather(struct table_stats *stats, struct arena *arena, struct source *source,
                  struct conventions conventions, size_t memory, struct error *error);

#endif
