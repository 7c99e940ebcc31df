/* JSON within a column's cells, spread into columns by the rules of a JSON file. Any cell may bring
 * a new key, so all are surveyed before the first is spread. */
#ifndef DECANT_JSON_SPREAD_H
#define DECANT_JSON_SPREAD_H

#include "pipeline/data/table/columns.h"

struct json_spread;

/* It lasts as long as `arena`. The columns are called NAME.KEY, and a lone value's NAME. */
struct json_spread *json_spread_new(struct arena *arena, struct text name, bool has_decimal_comma);

/* Passes over a cell that is not JSON, which spreading it will refuse. */
void json_spread_survey(struct json_spread *spread, struct arena *scratch, struct text cell);

/* Ends the survey. There is no `_row` among them. */
struct columns json_spread_columns(struct json_spread *spread);

/* Sets one of `cells` for each of those columns, in `scratch`. The error reads on from "X is". */
bool json_spread_cell(struct json_spread *spread, struct arena *scratch, struct text cell,
                      struct text *cells, struct error *error);

#endif
