#include "pipeline/data/formats/xlsx/contents.h"

#include <stdlib.h>

#include "pipeline/base/files.h"
#include "pipeline/base/limits.h"
#include "pipeline/base/text_set.h"
#include "pipeline/base/unicode.h"

/* How one of a workbook's files points to another. */
struct part_relation {
    struct text type; /* the last word of it */
    const char *part;
};

struct contents_reader {
    struct contents *contents;
    struct arena *arena;
    const char *folder; /* that relations start from */
    struct text_set *relation_ids;
    LIST(struct part_relation) relations;
    struct buffer text;
    struct text_set *format_ids;
    LIST(const struct cell_format *) formats;
};

static bool check_size(const struct contents_reader *reader, struct error *error) {
    return (reader->arena->held + text_set_bytes(reader->relation_ids) +
                    text_set_bytes(reader->format_ids) <=
                LIMIT_WORKBOOK_BYTES &&
            reader->text.size <= LIMIT_RECORD_BYTES) ||
           FAIL_HINT(
               error, "Save the sheet as CSV.",
               "the texts and styles of %s are past the limit of %d MiB, or of %d MiB for one",
               reader->contents->name, LIMIT_WORKBOOK_BYTES / MIB, LIMIT_RECORD_BYTES / MIB);
}

/* ---- Which files there are ---- */

static bool take_relation(void *caller, const struct xml_element *element, struct error *error) {
    struct contents_reader *reader = caller;
    if (!element_is(element, "Relationships", "Relationship") ||
        text_set_add(reader->relation_ids, text_of(attribute_of(element, "Id"))) <
            reader->relations.count)
        return true;
    const char *target = attribute_of(element, "Target");
    *LIST_PUSH(reader->arena, reader->relations) = (struct part_relation){
        arena_text(reader->arena, path_name(attribute_of(element, "Type"))),
        arena_string(reader->arena,
                     text_of(target[0] == '/' ? target + 1
                                              : path_join(reader->arena, reader->folder, target)))};
    return check_size(reader, error);
}

static bool read_relations(struct contents_reader *reader, const char *folder, struct text name,
                           struct error *error) {
    reader->folder = folder;
    reader->relation_ids = text_set_in(reader->arena);
    reader->relations.items = NULL;
    reader->relations.count = 0;
    const char *part = path_join(reader->arena, folder,
                                 arena_format(reader->arena, "_rels/%.*s.rels", TEXT_ARGS(name)));
    return package_walk(reader->contents->package, part,
                        (struct xml_visitor){take_relation, .caller = reader}, error);
}

static const char *related_part(const struct contents_reader *reader, const char *type) {
    FOR_EACH (relation, reader->relations)
        if (text_is(relation->type, type))
            return relation->part;
    return NULL;
}

static bool take_sheet(void *caller, const struct xml_element *element, struct error *error) {
    struct contents_reader *reader = caller;
    if (element_is(element, "workbook", "workbookPr"))
        reader->contents->counts_from_1904 = attribute_is_true(element, "date1904");
    if (!element_is(element, "sheets", "sheet"))
        return true;
    struct text name = text_of(attribute_of(element, "name"));
    size_t at = text_set_find(reader->relation_ids, text_of(attribute_of(element, "id")));
    if (at >= reader->relations.count)
        return package_refuse(reader->contents->package, error, "it lacks the sheet %s",
                              QUOTED(name));
    const char *state = attribute_of(element, "state");
    if (text_is(reader->relations.items[at].type, "worksheet"))
        *LIST_PUSH(reader->arena, reader->contents->sheets) =
            (struct sheet_entry){arena_text(reader->arena, name), reader->relations.items[at].part,
                                 state[0] && strcmp(state, "visible") != 0};
    return check_size(reader, error);
}

/* ---- Texts ---- */

/* The UTF-16 unit that `_xHHHH_` at the start stands for, or 0. */
static int32_t escaped_unit(struct text text) {
    char digits[sizeof "HHHH"] = "";
    if (text.size < ESCAPE_LENGTH || !text_starts_with(text, TEXT("_x")) ||
        text.data[ESCAPE_LENGTH - 1] != '_')
        return 0;
    memcpy(digits, text.data + 2, sizeof digits - 1);
    return digits[strspn(digits, "0123456789abcdefABCDEF")] ? 0 : (int32_t)strtol(digits, NULL, 16);
}

/* The text of `rPh` is a guide to the pronunciation, and no part of the cell's. */
void add_cell_text(struct buffer *to, const struct xml_element *element, struct text text) {
    if (strcmp(element->name, "v") != 0 &&
        (strcmp(element->name, "t") != 0 || strcmp(element->parent, "rPh") == 0))
        return;
    while (text.size) {
        int32_t unit = escaped_unit(text);
        int32_t next =
            unit >> 10 == 0xD800 >> 10 ? escaped_unit(text_after(text, ESCAPE_LENGTH)) : 0;
        bool is_pair = next >> 10 == 0xDC00 >> 10;
        bool is_character = is_pair || (unit && unit >> 11 != 0xD800 >> 11);
        if (is_character)
            utf8_add(to, is_pair ? 0x10000 + ((unit & 0x3FF) << 10) + (next & 0x3FF) : unit);
        else
            buffer_add_byte(to, text.data[0]);
        text = text_after(text, is_pair ? 2 * ESCAPE_LENGTH : is_character ? ESCAPE_LENGTH : 1);
    }
}

static bool take_shared_text(void *caller, const struct xml_element *element, struct text text,
                             struct error *error) {
    struct contents_reader *reader = caller;
    add_cell_text(&reader->text, element, text);
    if (element_is(element, "sst", "si")) {
        *LIST_PUSH(reader->arena, reader->contents->texts) =
            arena_text(reader->arena, buffer_text(&reader->text));
        reader->text.size = 0;
    }
    return check_size(reader, error);
}

/* ---- Styles, of which only the number's format counts ---- */

static bool take_style(void *caller, const struct xml_element *element, struct error *error) {
    struct contents_reader *reader = caller;
    bool is_defined = element_is(element, "numFmts", "numFmt");
    if (!is_defined && !element_is(element, "cellXfs", "xf"))
        return true;
    struct text id = text_of(attribute_of(element, "numFmtId"));
    size_t at = text_set_add(reader->format_ids, id);
    uint64_t number;
    if (at == reader->formats.count)
        *LIST_PUSH(reader->arena, reader->formats) = cell_format_of(
            reader->arena,
            text_of(is_defined ? attribute_of(element, "formatCode")
                               : built_in_format(text_to_count(id, &number) ? number : 0)));
    if (!is_defined)
        *LIST_PUSH(reader->arena, reader->contents->styles) = reader->formats.items[at];
    return check_size(reader, error);
}

bool contents_read(struct contents *contents, struct arena *arena, const struct feed *feed,
                   struct error *error) {
    *contents = (struct contents){feed->name, .general = cell_format_of(arena, TEXT(""))};
    struct contents_reader reader = {contents, arena, .text = buffer_in(arena),
                                     .format_ids = text_set_in(arena)};
    TRY(package_open(&contents->package, arena, feed, error) &&
        read_relations(&reader, ".", TEXT(""), error));
    struct package *package = contents->package;
    const char *book = related_part(&reader, "officeDocument");
    if (!book)
        return package_refuse(package, error, "it has no sheets");
    TRY(read_relations(&reader, path_folder(arena, book), path_name(book), error) &&
        package_walk(package, book, (struct xml_visitor){take_sheet, .caller = &reader}, error));
    if (!contents->sheets.count)
        return package_refuse(package, error, "it has no sheets");
    const char *texts = related_part(&reader, "sharedStrings");
    const char *styles = related_part(&reader, "styles");
    return (!texts || package_walk(package, texts,
                                   (struct xml_visitor){.end = take_shared_text, .caller = &reader},
                                   error)) &&
           (!styles || package_walk(package, styles,
                                    (struct xml_visitor){take_style, .caller = &reader}, error));
}

struct property {
    const char *name;
    struct buffer value;
};

static bool take_property(void *caller, const struct xml_element *element, struct text text,
                          struct error *error) {
    (void)error;
    struct property *property = caller;
    if (strcmp(element->name, property->name) == 0)
        buffer_add(&property->value, text);
    return true;
}

struct text contents_property(const struct contents *contents, struct arena *arena,
                              const char *name) {
    struct property property = {name, buffer_in(arena)};
    struct error absent;
    (void)package_walk(contents->package, "docProps/core.xml",
                       (struct xml_visitor){.end = take_property, .caller = &property}, &absent);
    return buffer_text(&property.value);
}
