/* What a spreadsheet does to a CSV file by itself, between opening and saving it. */
#ifndef DECANT_FIXES_RESPELLING_H
#define DECANT_FIXES_RESPELLING_H

#include "pipeline/base/diagnostic.h"
#include "pipeline/data/table/source.h"

/* Whether a spreadsheet would turn one cell into the other unasked, as 007 into 7. They differ. */
bool is_respelling(struct text old, struct text new);

/* Some cells of which that is so. Start with a zeroed one. */
struct respellings {
    size_t count;
    uint64_t row; /* of the first, as is the rest */
    const char *column, *old, *new;
};

/* Counts a cell if it is one, and says whether it was. */
bool respellings_note(struct respellings *found, struct arena *arena, uint64_t row,
                      struct text column, struct text old, struct text new);

/* Counts those between two tables. Rows pair by `_row`, or by place if `new` has none. */
bool respellings_find(struct respellings *found, struct arena *arena, struct source *old,
                      struct source *new, struct error *error);

/* Raises the doubt about the table in `file`, and gives it; or NULL if there are none. */
struct diagnostic *respellings_diagnose(const struct respellings *found, struct arena *arena,
                                        diagnostic_list *list, const char *file);

#endif
