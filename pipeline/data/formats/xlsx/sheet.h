/* Writing a workbook. Each sheet is filled in reading order, and kept
 * within what spreadsheets can open. */
#ifndef DECANT_XLSX_SHEET_H
#define DECANT_XLSX_SHEET_H

#include "pipeline/base/buffer.h"
#include "pipeline/base/draft.h"
#include "pipeline/base/error.h"
#include "pipeline/base/text_set.h"
#include "pipeline/data/formats/xlsx/package.h"
#include "pipeline/data/formats/xlsx/sheet_value.h"

#include <xlsxwriter.h>

#define CUT_REMARK " [cut: too long for a cell]"

enum look {
    LOOK_PLAIN,
    LOOK_HEADER,
    LOOK_RESULT_HEADER,
    LOOK_REMARK,
    LOOKS,
};

struct book {
    lxw_workbook *workbook;
    lxw_format *formats[LOOKS];
    struct arena *arena;
    struct text_set *codes; /* of the number formats so far */
    LIST(lxw_format *) number_formats;
    struct text_set *names; /* of the sheets so far, without case */
    uint64_t xml_bytes;     /* at most */
};

struct sheet {
    struct book *book;
    lxw_worksheet *worksheet;
    const char *name;
    struct buffer spelling;
    uint8_t *widths;
    bool *has_values; /* by column */

    size_t width;
    uint64_t cells_cut;
};

/* The book lasts as long as `arena`. Closing it fills the draft, which the caller then ends.
 * `subject` may be empty. */
bool book_open(struct book **book, struct arena *arena, const struct draft *draft,
               struct text subject, struct error *error);
bool book_close(struct book *book, struct error *error);

/* A legal name that is close to `name`, and is added to those that are `taken`. */
const char *sheet_name(struct arena *arena, struct text_set *taken, const char *name);

/* Adds a sheet of `width` columns, under such a name. */
bool sheet_open(struct sheet *sheet, struct book *book, struct arena *arena, const char *name,
                size_t width, struct error *error);

/* Text that is too long for a cell is cut, and ends by saying so. */
bool sheet_put(struct sheet *sheet, size_t row, size_t column, struct text text, enum look look,
               struct error *error);

bool sheet_put_value(struct sheet *sheet, size_t row, size_t column,
                     const struct sheet_value *value, struct error *error);

/* Fits the columns to what was put in them. */
bool sheet_finish(const struct sheet *sheet, struct error *error);

/* libxlsxwriter, loaded only when a workbook is written. It brings OpenSSL with it, and linking it
 * would add a third to the time of every small run. */
#define XLSX_FUNCTIONS(X)                                                                          \
    X(format_set_bg_color)                                                                         \
    X(format_set_bold)                                                                             \
    X(format_set_font_color)                                                                       \
    X(format_set_num_format)                                                                       \
    X(lxw_strerror)                                                                                \
    X(lxw_workbook_free)                                                                           \
    X(workbook_add_format)                                                                         \
    X(workbook_add_worksheet)                                                                      \
    X(workbook_close)                                                                              \
    X(workbook_new_opt)                                                                            \
    X(workbook_set_properties)                                                                     \
    X(worksheet_freeze_panes)                                                                      \
    X(worksheet_set_column)                                                                        \
    X(worksheet_write_boolean)                                                                     \
    X(worksheet_write_number)                                                                      \
    X(worksheet_write_string)

struct xlsx_library {
#define XLSX_MEMBER(name) __typeof__(name) *(name);
    XLSX_FUNCTIONS(XLSX_MEMBER)
#undef XLSX_MEMBER
};

/* The functions can be called once xlsx_load has succeeded, and until the program ends. */
extern struct xlsx_library xlsx;

bool xlsx_load(struct error *error);

#endif
