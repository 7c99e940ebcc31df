/* Choosing the rows that a page holds.
 *
 * A sample starts from the rows that it is told to hold, the first of every table, and the first
 * that each step dropped, blanked, corrected or found at fault. It follows those back to the
 * inputs, and then all it has gathered forward to the end, so that a row in it has its path in it
 * too. Only where many rows meet in one, or come from one, is the path thinned. */
#ifndef DECANT_PAGE_SAMPLE_H
#define DECANT_PAGE_SAMPLE_H

#include "pipeline/base/json.h"
#include "pipeline/data/runs/lineage.h"

/* How much of a run a page holds, and writing text within that. */
#define EVERY SIZE_MAX

enum {
    PAGE_MOST_BYTES = 5 * 1000 * 1000,
    DATA_BYTES = PAGE_MOST_BYTES - 400 * 1000, /* the rest is for web/, the name and the summary */
    NAME_BYTES = 300,
    SUMMARY_BYTES = 8000,
};

/* Any of these may be EVERY. */
struct allowance {
    size_t rows; /* from the top of each table */
    size_t columns;
    size_t cell_bytes; /* of a cell or a name */
    size_t text_bytes; /* of a message, a warning or a step's options */
    size_t items;      /* of a step's messages, warnings or inputs */
    size_t drawing_bytes;
    size_t steps;
};

/* Data that has outgrown a page is good for nothing, so its writers stop early. */
static inline bool is_too_large(const struct json_writer *json) {
    return json->to->size > DATA_BYTES;
}

/* Text of more than `most` bytes is cut there, and ends in an ellipsis. */
void put_cut_text(struct json_writer *json, const char *key, struct text text, size_t most);

/* The same. Unless `seen` is NULL, it gains the text as the page has it. */
void put_cut_cell(struct json_writer *json, const char *key, struct text text, size_t most,
                  struct text_set *seen);

/* As put_cut_text, but it writes nothing at all for NULL. */
void put_cut_string(struct json_writer *json, const char *key, const char *string, size_t most);

/* As text, since a `_row` may be past what JavaScript's numbers hold. */
void put_row_number(struct json_writer *json, const char *key, uint64_t number);

struct sample {
    const struct run_record *run;
    const char *cache; /* for a page that is served, and so can ask for more; otherwise NULL */
    struct allowance allowance;
    size_t step_count;
    struct walk *chosen;   /* unless every row is allowed */
    struct walk *written;  /* those that the page has been given so far */
    struct orders *orders; /* of their cells; NULL unless the page is to sort them itself */
    bool is_thinned;
    bool is_too_large; /* for any page, and so left unfinished */
};

/* An item of a row. One that is cut comes with a hash, so that it can still be compared. */
void put_cell(struct json_writer *json, const struct sample *sample, struct text cell,
              struct text_set *seen);

/* With no row chosen yet. The sample belongs to `arena`. */
struct sample sample_new(const struct run_record *run, const char *cache, struct arena *arena);

/* Forgets what was chosen and written. */
void sample_restart(struct sample *sample, struct allowance allowance);

static inline void sample_add(struct sample *sample, const struct step_record *step, uint64_t row) {
    if (step)
        row_set_add(walk_rows(sample->chosen, step), row);
}

/* Each adds to the rows that are chosen: the first ones, and the paths of all. */
bool sample_add_firsts(struct sample *sample, struct error *error);
bool sample_add_paths(struct sample *sample, struct error *error);

/* Whether the row with this `_row` is chosen. `step` may be NULL. */
bool sample_holds(const struct sample *sample, const struct step_record *step, uint64_t row);

#endif
