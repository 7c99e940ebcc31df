#include "pipeline/data/formats/xlsx/contents.h"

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
    struct rich_reader text;
    struct text_set *format_ids;
    LIST(const struct cell_style *) formats;
};

static bool check_size(const struct contents_reader *reader, struct error *error) {
    return (reader->arena->held + text_set_bytes(reader->relation_ids) +
                    text_set_bytes(reader->format_ids) <=
                LIMIT_WORKBOOK_BYTES &&
            reader->text.text.size <= LIMIT_RECORD_BYTES) ||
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

/* For a sheet that does not say which file is its own. */
static size_t only_sheet(const struct contents_reader *reader) {
    size_t count = reader->contents->sheets.count;
    size_t found = NOT_IN_SET;
    for (size_t at = 0; at < reader->relations.count; at++)
        if (text_is(reader->relations.items[at].type, "worksheet"))
            found = count++ ? NOT_IN_SET : at;
    return found;
}

static bool take_sheet(void *caller, const struct xml_element *element, struct error *error) {
    struct contents_reader *reader = caller;
    if (element_is(element, "workbook", "workbookPr"))
        reader->contents->counts_from_1904 = attribute_is_true(element, "date1904");
    if (element_is(element, "workbook", "calcPr"))
        reader->contents->has_stale_formulas = attribute_is_true(element, "fullCalcOnLoad");
    if (!element_is(element, "sheets", "sheet"))
        return true;
    struct text name = text_of(attribute_of(element, "name"));
    struct text id = text_of(attribute_of(element, "id"));
    size_t at = id.size ? text_set_find(reader->relation_ids, id) : only_sheet(reader);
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

static bool start_in_texts(void *caller, const struct xml_element *element, struct error *error) {
    (void)error;
    rich_start(&((struct contents_reader *)caller)->text, element);
    return true;
}

static bool take_shared_text(void *caller, const struct xml_element *element, struct text text,
                             struct error *error) {
    struct contents_reader *reader = caller;
    rich_end(&reader->text, element, text);
    if (element_is(element, "sst", "si"))
        *LIST_PUSH(reader->arena, reader->contents->texts) =
            rich_take(&reader->text, reader->arena);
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
        *LIST_PUSH(reader->arena, reader->formats) = cell_style_of(
            reader->arena,
            text_of(is_defined ? attribute_of(element, "formatCode")
                               : built_in_format(text_to_count(id, &number) ? number : 0)));
    if (!is_defined)
        *LIST_PUSH(reader->arena, reader->contents->styles) = reader->formats.items[at];
    return check_size(reader, error);
}

bool contents_read(struct contents *contents, struct arena *arena, const struct feed *feed,
                   struct error *error) {
    *contents = (struct contents){feed->name, .general = cell_style_of(arena, TEXT(""))};
    struct contents_reader reader = {contents, arena, .text.text = buffer_in(arena),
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
    return (!texts ||
            package_walk(package, texts,
                         (struct xml_visitor){start_in_texts, take_shared_text, &reader}, error)) &&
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
