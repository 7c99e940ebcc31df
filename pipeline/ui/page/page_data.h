/* The parts of a page, each written by the file of its name. */
#ifndef DECANT_PAGE_PAGE_DATA_H
#define DECANT_PAGE_PAGE_DATA_H

#include "pipeline/tools/diff/run_diff.h"
#include "pipeline/ui/page/sample.h"

/* What a page is told about a step. web/run/types.js gives the form, as the type Step.
 * Writes one item of an array, streaming the step's files and keeping what the sample allows. The
 * steps come in their order. */
bool step_data_write(struct json_writer *json, const struct sample *sample,
                     const struct step_record *step, struct error *error);

/* The same with only the rows that are chosen and what is known of them, as the type Part. Unless
 * there are any, it writes nothing. */
bool step_part_write(struct json_writer *json, const struct sample *sample,
                     const struct step_record *step, struct error *error);

/* The step whose rows a note names, or NULL if the run does not hold that. */
const struct step_record *note_owner(const struct run_record *run, const struct step_record *step,
                                     enum note_kind kind);

/* What a page is told about a step's messages, as members of its object: the messages, and the
 * letters that the chosen rows gave them, however far along. */
bool message_data_write(struct json_writer *json, const struct sample *sample,
                        const struct step_record *step, struct error *error);
bool letter_data_write(struct json_writer *json, const struct sample *sample,
                       const struct step_record *step, struct error *error);

/* What a page is told about how a view orders the cells that it has been given. These do nothing
 * for a sample that has no `orders`. */
struct orders *orders_new(struct arena *arena, struct conventions conventions);
void orders_clear(struct orders *orders);

/* For put_cell: a set for each column, or NULL for each. */
struct text_set **cells_for_orders(struct arena *arena, const struct sample *sample,
                                   size_t columns);

/* Members of a column's object, once its cells have been written. `type` may be NULL. */
void column_order_write(struct json_writer *json, const struct sample *sample,
                        const struct type *type, const struct text_set *cells);

/* The array "orders", which those members lead to. */
void order_data_write(struct json_writer *json, const struct sample *sample);

/* What a page is told about which of its rows were made from which. It gets every link spelt out,
 * and so needs to know nothing of how steps number their rows. web/run/types.js gives the form.
 * Writes the array "links", once the step's rows have been written. */
bool link_data_write(struct json_writer *json, const struct sample *sample,
                     const struct step_record *step, struct error *error);

/* What a page is told about a step's picture. It all comes from the stage's descriptor, so that the
 * page knows no stage's options or columns. web/run/types.js gives the form.
 * Where in a table each of the columns that the page holds is. */
typedef LIST(size_t) column_places;

/* Writes the object "picture", if the step has one. `columns` are those of its table. */
bool picture_data_write(struct json_writer *json, const struct sample *sample,
                        const struct step_record *step, struct columns columns, column_places held,
                        struct error *error);

/* What a page is told about the differences from another run. web/run/types.js gives the form.
 * Writes the array "steps": those that differ. The new run is the one that the page is about. */
void diff_data_write(struct json_writer *json, const struct run_diff *diff,
                     const struct sample *sample);

/* Chooses the rows that it will name. */
void diff_data_choose(const struct run_diff *diff, struct sample *sample);

/* The page around a run's JSON, in `arena`. */
struct text template_for_run(struct arena *arena, const struct run_record *run, struct text data);

/* The files in web/, with the modules bundled into one. */
extern const char page_template[];
extern const char page_style[];
extern const char page_script[];

/* The arrays "doubts" and "warnings", with their counts. `step` is NULL for the run's own. */
void diagnostic_data_write(struct json_writer *json, const struct sample *sample,
                           const struct step_record *step);

/* A hint without the lines that name flags for which the page has buttons. */
const char *hint_for_page(struct arena *arena, const char *hint);

#endif
