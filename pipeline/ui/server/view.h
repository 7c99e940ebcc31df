/* A step's table, or one of its notes, as the page's user has chosen to filter and sort it.
 *
 * That is the work of ordinary steps, so a view shows just what they would give in the job. Their
 * result is kept in the cache. The arguments are "run", "step", "note", "sort", "descending", and
 * "filter", which is a text to look for unless "isCondition". */
#ifndef DECANT_SERVER_VIEW_H
#define DECANT_SERVER_VIEW_H

#include "pipeline/data/runs/row_reader.h"
#include "pipeline/ui/server/query.h"

/* For the dropped rows' own column, beside those of the table that they were dropped from. */
#define REASON_COLUMN "_reason"

/* It belongs to the query's arena, and must not move. */
struct table_view {
    const struct query *query;
    struct run_record run;
    const struct step_record *step;
    const struct note_form *note; /* NULL for the step's table */
    struct columns columns;       /* with their types */
    struct digest whole;          /* of the dropped rows with their cells, in the cache; or none */
    string_list steps;            /* each as on a job's line, without the dash */
    struct digest key;            /* of their result */
    struct text outcome; /* JSON: their warnings, and the steps as the job would need them */
};

bool view_open(struct table_view *view, const struct query *query, struct error *error);

/* From its first row. */
struct row_reader view_rows(const struct table_view *view, struct error *error);

#endif
