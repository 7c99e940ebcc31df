/* For `assert`: whether a table equals a golden one, cell for cell and in order, and if not, which
 * rows differ. */
#ifndef DECANT_TABLES_GOLDEN_H
#define DECANT_TABLES_GOLDEN_H

#include "pipeline/language/stage/stage.h"

/* Set the members up to `tolerance`, and zero the rest. */
struct golden {
    struct second_table equals;
    struct columns columns;         /* of the table that is checked */
    const struct number *tolerance; /* by which two numbers may differ; may be NULL */

    struct text_set *rows; /* NULL unless the two tables have the same columns */
    LIST(uint64_t) left;   /* how many of each the input has yet to have */
    LIST(size_t) order;
    size_t rows_seen;
    size_t expected;          /* the golden row after the last that was within the tolerance */
    uint64_t first_misplaced; /* a `_row`, or 0 */
    bool has_other_rows;
};

bool golden_start(struct golden *golden, struct context *context);
void golden_check_row(struct golden *golden, struct context *context, struct row row);
void golden_finish(struct golden *golden, struct context *context);

/* For a failure: the cells of `columns`, or for NULL all; and then `remark`, unless that is NULL.
 */
struct text cells_in_words(struct context *context, struct columns names, struct row row,
                           const integer_list *columns, const char *remark);

#endif
