/* The formats in which tables come from outside and go back. Each has a folder here, and a line in
 * format.c. */
#ifndef DECANT_FORMATS_FORMAT_H
#define DECANT_FORMATS_FORMAT_H

#include "pipeline/data/formats/read_options.h"
#include "pipeline/data/table/sink.h"

/* The sheets of a file that the options ask for. */
struct sheet_list {
    text_list names;
    bool passes_over_empty;
    const void *shared; /* what they all draw on, which is so read only once */
};

struct format {
    const char *name;
    const char *const *extensions; /* with their dots; ends with NULL */
    bool is_binary;

    /* Reads as far as the columns. The feed's arena must last as long as `arena`. It gives NULL for
     * a sheet that is passed over. */
    bool (*open)(struct source **source, struct arena *arena, const struct feed *feed,
                 const struct read_options *options, struct error *error);

    struct table_writer writer; /* it leaves `_row` out */

    /* NULL if a file is one table. Doubts are added to the options. */
    bool (*list)(struct sheet_list *sheets, struct arena *arena, const struct feed *feed,
                 struct read_options *options, struct error *error);
};

/* The names of those that can be read, and of those that a terminal or a pipe can take. */
#define READ_FORMATS "csv", "tsv", "json", "jsonl", "xlsx"
#define TEXT_FORMATS "csv", "tsv", "json", "jsonl", "markdown", "paste"

/* For a name with no known extension, and for text that has no name. */
extern const struct format format_csv;

/* Opens a file's bytes, packed or not, in the format that the options or the feed's name say. */
bool format_open(struct source **source, struct arena *arena, struct feed feed,
                 struct read_options options, struct error *error);

/* What messages call one of several sheets. */
static inline const char *sheet_in_file(struct arena *arena, const char *file, struct text sheet) {
    return sheet.size ? arena_format(arena, "%s[%.*s]", file, TEXT_ARGS(sheet)) : file;
}

/* As the format's `list`. A file that has no sheets gets no names. */
bool format_list(struct sheet_list *sheets, struct arena *arena, const struct feed *feed,
                 struct read_options *options, struct error *error);

/* What a format that has types says that a cell is. */
enum cell_class {
    CLASS_WORDS,
    CLASS_CODE,  /* a string of digits that starts with 0 */
    CLASS_OTHER, /* may be a value: JSON has no dates, and programs often put amounts in quotes */
    CLASS_TRUTH,
    CLASS_NUMBER,
    CLASS_DURATION,
    CLASS_TIME,
    CLASS_DATE,
    CLASS_TIMESTAMP,
    CLASSES,
};

enum cell_class class_of_string(struct text string);

/* That of a column which has cells of these classes, with a bit for each. NULL for none. */
const struct type *type_of_classes(struct arena *arena, unsigned classes, bool has_decimal_comma);

/* For a format that writes types: a cell's value, if its column has a type with values that reads
 * it. A mark for an unknown is not read, and stays text. */
bool typed_cell_value(struct arena *arena, const struct type *type, struct text cell,
                      struct quantity *value);

/* The number as plain decimals, if they end. */
bool number_as_decimals(struct arena *arena, struct number number, struct text *decimals);

/* The same, if a spreadsheet would also keep every digit. */
bool number_fits_sheet(struct arena *arena, struct number number, struct text *decimals);

enum {
    SHEET_DIGITS = 15 /* of a number, as many as a spreadsheet keeps */
};

/* Of 1900-03-01. Spreadsheets disagree about the days before it. */
#define FIRST_SHEET_SECOND (INT64_C(-25508) * DAY_SECONDS)

/* How a table is to be written. */
struct writing {
    const struct format *format;
    enum packing packing;
};

/* By the file's name, in any case, and else by `wanted`, which is a format's name or NULL. Fails if
 * the two disagree, or for a format that decant cannot write. */
bool writing_for(struct writing *writing, const char *path, const char *wanted,
                 struct error *error);

/* Starts a sink whose draft is open. What it needs is in `arena`. */
bool writing_start(struct writing writing, struct sink *sink, struct arena *arena,
                   struct columns columns, struct error *error);

/* From the cells of a header row to distinct column names. */
#define NO_COLUMN SIZE_MAX

struct header {
    struct columns columns; /* `_row`, then the file's other columns in order */
    size_t row_column;      /* which of the file's cells is its own `_row`, or NO_COLUMN */
    string_list changes;    /* a few words for each name that had to change */
};

/* The names under a header of several rows, each of `count` cells: a column's cells from the top
 * down, joined by spaces. With `fills`, a blank above a name repeats the cell on its left. */
struct text *header_rows_joined(struct arena *arena, struct text *const *rows, size_t row_count,
                                size_t count, bool fills);

/* An empty name becomes "column_3", by its place. Every use of a repeated name is numbered, as
 * "id_1" and "id_2", so that "id" picks neither by chance. All goes into `arena`. */
struct header header_from_cells(struct arena *arena, const struct text *cells, size_t count);

#endif
