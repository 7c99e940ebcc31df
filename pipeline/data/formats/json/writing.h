/* A table as JSON: an object for each row. These are the functions of a struct table_writer. */
#ifndef DECANT_JSON_WRITING_H
#define DECANT_JSON_WRITING_H

#include "pipeline/data/formats/format.h"

bool json_add_item(struct sink *sink, struct row row, struct buffer *to, struct error *error);
bool json_end_array(struct sink *sink, struct buffer *to, struct error *error);
bool json_add_line(struct sink *sink, struct row row, struct buffer *to, struct error *error);

#endif
