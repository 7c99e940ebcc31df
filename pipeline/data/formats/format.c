#include "pipeline/data/formats/format.h"

#include "pipeline/base/limits.h"
#include "pipeline/base/unicode.h"

extern const struct format format_tsv, format_json, format_jsonl, format_markdown, format_paste,
    format_xlsx;

static const struct format *const formats[] = {
    &format_csv,      &format_tsv,   &format_json, &format_jsonl,
    &format_markdown, &format_paste, &format_xlsx,
};

/* By its name if there is one, and else by the path's extension. NULL if there is none such. */
static const struct format *find_format(const char *name, const char *path) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (name && strcmp(name, formats[i]->name) == 0)
            return formats[i];
        for (const char *const *extension = formats[i]->extensions; !name && *extension;
             extension++)
            if (path_has_extension(path, *extension))
                return formats[i];
    }
    return NULL;
}

/* ---- Formats that decant knows only by name ---- */

static const struct foreign_format {
    const char *extension;
    const char *what;
    const char *duckdb; /* its name there, if DuckDB can convert it */
    const char *advice; /* or else */
} foreign_formats[] = {
    {".parquet", "Parquet", .duckdb = "parquet"},
    {".pq", "Parquet", .duckdb = "parquet"},
    {".arrow", "Arrow", .advice = "Convert it with pyarrow, by way of CSV."},
    {".feather", "Arrow", .advice = "Convert it with pyarrow, by way of CSV."},
    {".xls", "Excel's old format", .advice = "A spreadsheet converts between that and .xlsx."},
    {".xlsb", "Excel's binary format", .advice = "A spreadsheet converts between that and .xlsx."},
    {".ods", "OpenDocument", .advice = "A spreadsheet converts between that and .xlsx."},
    {".zip", "a zip archive", .advice = "Use zip or unzip around it, or else .gz or .zst."},
    {".bz2", "bzip2", .advice = "Use bzip2 around it, or else .gz or .zst."},
    {".xz", "xz", .advice = "Use xz around it, or else .gz or .zst."},
};

static const char *sql_text(struct arena *arena, const char *text) {
    struct buffer quoted = buffer_in(arena);
    for (; *text; text++) {
        buffer_repeat(&quoted, '\\', strchr("\"$`\\", *text) != NULL);
        buffer_repeat(&quoted, *text, *text == '\'' ? 2 : 1);
    }
    return buffer_string(&quoted);
}

static bool refuse_if_foreign(const char *path, const char *inner, bool is_read,
                              struct error *error) {
    const struct foreign_format *foreign = foreign_formats;
    while (!path_has_extension(inner, foreign->extension))
        if (++foreign == foreign_formats + COUNT_OF(foreign_formats))
            return true;
    SCOPED(arena) arena = {0};
    const char *file = sql_text(&arena, path);
    error_set(error, "%s: decant cannot %s %s", path, is_read ? "read" : "write", foreign->what);
    if (!foreign->duckdb)
        error_hint(error, "%s", foreign->advice);
    else if (is_read)
        error_hint(error, "To convert it: duckdb -c \"COPY (FROM read_%s('%s')) TO '%s.csv'\"",
                   foreign->duckdb, file, file);
    else
        error_hint(error,
                   "Write table.csv, and then: duckdb -c \"COPY (FROM read_csv('table.csv', "
                   "all_varchar = true)) TO '%s' (FORMAT %s)\"",
                   file, foreign->duckdb);
    if (is_read)
        error_hint(error, "If it is CSV after all, give the input's format: csv.");
    return false;
}

/* ---- Reading ---- */

static bool choose_format(const struct format **format, struct arena *arena, const char *path,
                          const char *stated, struct error *error) {
    const char *inner;
    packing_of_name(arena, path, &inner);
    const struct format *named = find_format(stated, inner);
    *format = named ? named : &format_csv;
    return named || refuse_if_foreign(path, inner, true, error);
}

bool format_open(struct source **source, struct arena *arena, struct feed feed,
                 struct read_options options, struct error *error) {
    const struct format *format;
    TRY(feed_unpack(&feed, arena, error) &&
        choose_format(&format, arena, feed.name, options.format, error));
    if (format->is_binary && feed.original.hex[0])
        return FAIL_HINT(error, "Unpack it first.", "%s is packed, which only a text format can be",
                         feed.name);
    if (!format->open(source, arena, &feed, &options, error)) {
        if (!options.format && format != &format_csv && format != &format_tsv)
            error_hint(error, "If it is CSV after all, give the input's format: csv.");
        return false;
    }
    if (format == &format_csv || !*source)
        return true;
    const char *choices[] = {(*source)->form.hex, format->name,
                             options.sheet.data ? arena_string(arena, options.sheet) : "",
                             options.records.data ? arena_string(arena, options.records) : "",
                             arena_format(arena, "%d %d %d %d %d", options.numbers,
                                          options.has_decimal_comma, options.hidden,
                                          options.fills_merged, options.footnotes)};
    (*source)->form = digest_of_all(choices, COUNT_OF(choices));
    return true;
}

bool format_list(struct sheet_list *sheets, struct arena *arena, const struct feed *feed,
                 struct read_options *options, struct error *error) {
    const struct format *format;
    *sheets = (struct sheet_list){0};
    return choose_format(&format, arena, feed->name, options->format, error) &&
           (!format->list || format->list(sheets, arena, feed, options, error));
}

enum cell_class class_of_string(struct text string) {
    struct text rest = string;
    if (text_take_digits(&rest).size > 1 && !rest.size && string.data[0] == '0')
        return CLASS_CODE;
    for (size_t i = 0; i < string.size; i++)
        if (ascii_is_digit(string.data[i]))
            return CLASS_OTHER;
    return text_to_truth(string, &(bool){0}) ? CLASS_OTHER : CLASS_WORDS;
}

static enum type_name name_of_classes(unsigned classes) {
    static const struct {
        unsigned classes; /* all that it may have */
        enum type_name name;
    } types[] = {
        {1U << CLASS_WORDS, TYPE_TEXT},
        {1U << CLASS_TRUTH, TYPE_BOOLEAN},
        {1U << CLASS_NUMBER, TYPE_NUMBER},
        {1U << CLASS_TIME, TYPE_TIME},
        {1U << CLASS_TIME | 1U << CLASS_DURATION, TYPE_DURATION},
        {1U << CLASS_DATE, TYPE_DATE},
        {1U << CLASS_DATE | 1U << CLASS_TIMESTAMP, TYPE_TIMESTAMP},
    };
    for (size_t i = 0; classes && i < COUNT_OF(types); i++)
        if (!(classes & ~types[i].classes))
            return types[i].name;
    return classes < 1U << CLASS_TRUTH && classes & 1U << CLASS_CODE ? TYPE_TEXT : TYPE_NONE;
}

const struct type *type_of_classes(struct arena *arena, unsigned classes, bool has_decimal_comma) {
    enum type_name name = name_of_classes(classes);
    return name ? type_typed(arena, name,
                             has_decimal_comma     ? COMMA_IS_DECIMAL
                             : name == TYPE_NUMBER ? COMMA_GROUPS_THOUSANDS
                                                   : COMMA_UNSTATED)
                : NULL;
}

/* ---- Writing ---- */

enum {
    LONGEST_SHEET_NUMBER = 300 /* in places, within which a double keeps its 15 digits */
};

bool typed_cell_value(struct arena *arena, const struct type *type, struct text cell,
                      struct quantity *value) {
    struct error unread;
    return type && type_has_values(type) && cell.size &&
           type_read(arena, type, cell, value, &unread) && !value->has_unnamed_places;
}

bool number_as_decimals(struct arena *arena, struct number number, struct text *decimals) {
    *decimals = number_format(arena, number);
    return !text_contains(*decimals, TEXT("/")) && !text_ends_with(*decimals, TEXT(")"));
}

bool number_fits_sheet(struct arena *arena, struct number number, struct text *decimals) {
    TRY(number_as_decimals(arena, number, decimals) && decimals->size <= LONGEST_SHEET_NUMBER);
    size_t digits = 0;
    size_t significant = 0;
    for (size_t i = 0; i < decimals->size; i++) {
        char digit = decimals->data[i];
        digits += ascii_is_digit(digit) && (digits || digit != '0');
        significant = ascii_is_digit(digit) && digit != '0' ? digits : significant;
    }
    return significant <= SHEET_DIGITS;
}

bool writing_for(struct writing *writing, const char *path, const char *wanted,
                 struct error *error) {
    SCOPED(arena) arena = {0};
    const char *inner;
    writing->packing = packing_of_name(&arena, path, &inner);
    const struct format *named = find_format(NULL, inner);
    writing->format = wanted ? find_format(wanted, NULL) : named ? named : &format_csv;
    if (named && named != writing->format)
        return FAIL_HINT(error, "Leave out --to, since the name is enough.",
                         "%s is not named as %s is", path, wanted);
    if (writing->packing && writing->format->is_binary)
        return FAIL(error, "%s cannot be packed, since it is no text", path);
    return refuse_if_foreign(path, inner, false, error);
}

bool writing_start(struct writing writing, struct sink *sink, struct arena *arena,
                   struct columns columns, struct error *error) {
    sink->arena = arena;
    sink->packer = packer_new(arena, writing.packing);
    return sink_start(sink, &writing.format->writer, columns, error);
}
