#include "pipeline/data/formats/xlsx/sheet.h"

#include "pipeline/base/files.h"
#include "pipeline/base/platform/system.h"
#include "pipeline/base/unicode.h"

#include <ctype.h>
#include <errno.h>

enum {
    NAME_LENGTH = 31,
    NARROWEST_COLUMN = 6,
    MOST_NUMBER_FORMATS = 200, /* which Excel takes in every language */
    LONGEST_NUMBER_FORMAT = LXW_FORMAT_FIELD_LEN - 1,
    WIDEST = 60,
    HEADER_GREY = 0xEEEEEE,
    RESULT_GREEN = 0xD5EDD9,
    REMARK_RED = 0xA82A22,
    /* Generous sizes in a sheet's XML. */
    XML_BYTES_A_CELL = 80,
    XML_BYTES_A_BYTE = 7,
    START_OF_2000 = 946684800,
};

static bool workbook_call_worked(lxw_error result, struct error *error) {
    return result == LXW_NO_ERROR ||
           FAIL(error, "cannot write the workbook: %s", xlsx.lxw_strerror(result));
}

static void add_looks(struct book *book) {
    for (enum look look = LOOK_PLAIN; look < LOOKS; look++) {
        lxw_format *format = memory_checked(xlsx.workbook_add_format(book->workbook));
        xlsx.format_set_num_format(format, "@"); /* so that a cell stays text when it is edited */
        if (look != LOOK_PLAIN)
            xlsx.format_set_bold(format);
        book->formats[look] = format;
    }
    xlsx.format_set_bg_color(book->formats[LOOK_HEADER], HEADER_GREY);
    xlsx.format_set_bg_color(book->formats[LOOK_RESULT_HEADER], RESULT_GREEN);
    xlsx.format_set_font_color(book->formats[LOOK_REMARK], REMARK_RED);
}

static void release_book(void *argument) {
    const struct book *book = argument;
    if (book->workbook)
        xlsx.lxw_workbook_free(book->workbook);
}

bool book_open(struct book **book, struct arena *arena, const struct draft *draft,
               struct text subject, struct error *error) {
    TRY(xlsx_load(error));
    allow_many_open_files(); /* in constant memory, each sheet keeps a temporary file open */
    struct buffer folder = buffer_in(arena);
    buffer_format(&folder, "%s", scratch_folder());
    lxw_workbook_options options = {.constant_memory = true, .tmpdir = folder.data};
    /* The library writes only by name, so it is given the draft's. */
    const char *path = draft->temporary_path.size ? draft->temporary_path.data : draft->path.data;
    *book = ARENA_NEW(arena, struct book, 1);
    (*book)->workbook = memory_checked(xlsx.workbook_new_opt(path, &options));
    (*book)->arena = arena;
    (*book)->codes = text_set_in(arena);
    (*book)->names = text_set_in(arena);
    arena_defer(arena, release_book, *book);
    add_looks(*book);
    struct buffer words = buffer_in(arena);
    buffer_format(&words, "%.*s", TEXT_ARGS(subject));
    /* With the time of day in it, one table would never give the same bytes twice. */
    return workbook_call_worked(
        xlsx.workbook_set_properties(
            (*book)->workbook, &(lxw_doc_properties){.subject = subject.size ? words.data : NULL,
                                                     .created = START_OF_2000}),
        error);
}

/* libxlsxwriter does not check what it writes to its temporary files. A stream that is still open
 * can be asked; for those that it opens while closing, errno is the only trace. */
bool book_close(struct book *book, struct error *error) {
    lxw_workbook *workbook = book->workbook;
    book->workbook = NULL;
    workbook->options.use_zip64 =
        book->xml_bytes > UINT32_MAX; /* which some programs cannot open */
    bool is_written = true;
    lxw_worksheet *worksheet;
    LXW_FOREACH_WORKSHEET (worksheet, workbook) {
        is_written &= !ferror(worksheet->optimize_tmpfile);
    }
    errno = 0;
    lxw_error result = xlsx.workbook_close(workbook);
    if (!is_written || errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO)
        return FAIL_HINT(error, "Free some space, or set TMPDIR to a folder that has more.",
                         "cannot write the workbook, or its temporary files in %s",
                         scratch_folder());
    return workbook_call_worked(result, error);
}

static size_t utf16_length(int32_t code_point) {
    return code_point > 0xFFFF ? 2 : 1;
}

/* Whether the next character must be spelt _xHHHH_: XML cannot carry it, or it starts something
 * that would be read as such an escape. */
static bool needs_escape(int32_t code_point, struct text after) {
    if (code_point != '_')
        return (code_point < ' ' && code_point != '\t' && code_point != '\n') ||
               code_point == 0xFFFE || code_point == 0xFFFF;
    if (after.size <= 4 || after.data[0] != 'x')
        return false;
    for (size_t i = 1; i <= 4; i++)
        if (!isxdigit((unsigned char)after.data[i]))
            return false;
    return true;
}

static const char *legal_name(struct arena *arena, struct text name, const char *suffix) {
    struct buffer legal = buffer_in(arena);
    for (size_t length = strlen(suffix); name.size;) {
        int32_t code_point = utf8_next(&name);
        bool is_illegal = code_point < ' ' || needs_escape(code_point, name) ||
                          (code_point < 0x80 && strchr("[]:*?/\\'", code_point));
        length += utf16_length(code_point);
        if (length > NAME_LENGTH)
            break;
        utf8_add(&legal, is_illegal ? '-' : code_point);
    }
    buffer_add_string(&legal, suffix);
    return buffer_string(&legal);
}

const char *sheet_name(struct arena *arena, struct text_set *taken, const char *name) {
    const char *legal = legal_name(arena, text_of(name), "");
    for (size_t copy = 2, count = taken->count;
         text_set_add(taken, unicode_fold(arena, text_of(legal), FOLD_CASE)) < count; copy++)
        legal = legal_name(arena, text_of(name), arena_format(arena, "~%zu", copy));
    return legal;
}

bool sheet_open(struct sheet *sheet, struct book *book, struct arena *arena, const char *name,
                size_t width, struct error *error) {
    const char *legal = sheet_name(arena, book->names, name);
    *sheet = (struct sheet){
        .book = book,
        .worksheet = xlsx.workbook_add_worksheet(book->workbook, legal),
        .name = legal,
        .spelling = buffer_in(arena),
        .widths = ARENA_NEW(arena, uint8_t, width),
        .has_values = ARENA_NEW(arena, bool, width),
        .width = width,
    };
    if (!sheet->worksheet)
        return FAIL_SYSTEM(error, "make a temporary file for the sheet", legal);
    xlsx.worksheet_freeze_panes(sheet->worksheet, 1, 0);
    return true;
}

/* Spells as much of a text as fits in `room`, and returns whether that was all. */
static bool spell(struct buffer *spelling, struct text text, size_t room) {
    spelling->size = 0;
    for (size_t length = 0; text.size;) {
        int32_t code_point = utf8_next(&text);
        code_point = code_point == UTF8_INVALID ? '?' : code_point;
        bool is_escaped = needs_escape(code_point, text);
        length += is_escaped ? ESCAPE_LENGTH : utf16_length(code_point);
        if (length > room)
            return false;
        if (is_escaped)
            buffer_format(spelling, "_x%04X_", (unsigned)code_point);
        else
            utf8_add(spelling, code_point);
    }
    return true;
}

bool sheet_put(struct sheet *sheet, size_t row, size_t column, struct text text, enum look look,
               struct error *error) {
    if (!spell(&sheet->spelling, text, SHEET_CELL_LENGTH)) {
        spell(&sheet->spelling, text, SHEET_CELL_LENGTH - strlen(CUT_REMARK));
        buffer_add_string(&sheet->spelling, CUT_REMARK);
        sheet->cells_cut++;
    }
    sheet->book->xml_bytes += XML_BYTES_A_CELL + XML_BYTES_A_BYTE * sheet->spelling.size;
    if (look != LOOK_REMARK)
        sheet->widths[column] = (uint8_t)MIN(MAX(sheet->widths[column], text.size), WIDEST);
    return workbook_call_worked(
        xlsx.worksheet_write_string(sheet->worksheet, (lxw_row_t)row, (lxw_col_t)column,
                                    buffer_string(&sheet->spelling), sheet->book->formats[look]),
        error);
}

/* NULL for General, which an amount also gets once there are very many formats. */
static lxw_format *number_format_for(struct book *book, struct text code) {
    bool is_spare = book->codes->count < MOST_NUMBER_FORMATS || text_contains(code, TEXT("yy")) ||
                    text_contains(code, TEXT("ss"));
    if (!code.size || code.size > LONGEST_NUMBER_FORMAT ||
        (!is_spare && !text_set_has(book->codes, code)))
        return NULL;
    size_t at = text_set_add(book->codes, code);
    if (at == book->number_formats.count) {
        lxw_format *format = memory_checked(xlsx.workbook_add_format(book->workbook));
        xlsx.format_set_num_format(format, arena_string(book->arena, code));
        *LIST_PUSH(book->arena, book->number_formats) = format;
    }
    return book->number_formats.items[at];
}

/* A cell with no format would take that of its column, so the column has none for text. */
bool sheet_put_value(struct sheet *sheet, size_t row, size_t column,
                     const struct sheet_value *value, struct error *error) {
    sheet->book->xml_bytes += XML_BYTES_A_CELL;
    sheet->widths[column] = (uint8_t)MIN(MAX(sheet->widths[column], value->width), WIDEST);
    sheet->has_values[column] = true;
    return workbook_call_worked(
        value->is_truth ? xlsx.worksheet_write_boolean(sheet->worksheet, (lxw_row_t)row,
                                                       (lxw_col_t)column, value->number > 0, NULL)
                        : xlsx.worksheet_write_number(
                              sheet->worksheet, (lxw_row_t)row, (lxw_col_t)column, value->number,
                              number_format_for(sheet->book, value->format)),
        error);
}

bool sheet_finish(const struct sheet *sheet, struct error *error) {
    for (size_t i = 0; i < sheet->width; i++)
        TRY(workbook_call_worked(
            xlsx.worksheet_set_column(sheet->worksheet, (lxw_col_t)i, (lxw_col_t)i,
                                      MAX(sheet->widths[i] + 2, NARROWEST_COLUMN),
                                      sheet->has_values[i] ? NULL
                                                           : sheet->book->formats[LOOK_PLAIN]),
            error));
    return true;
}
