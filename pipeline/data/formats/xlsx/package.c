#include "pipeline/data/formats/xlsx/package.h"

#include <expat.h>
#include <minizip/unzip.h>

#include "pipeline/base/limits.h"
#include "pipeline/base/memory.h"

enum {
    XML_AT_ONCE = 64 * KIB,
    FIRST_ZIP_YEAR = 1980,
    LONGEST_TAG_NAME = 32, /* none that is looked for has more */
    IGNORING_CASE = 2,     /* to unzLocateFile */
};

struct package {
    struct feed feed;
    uint64_t offset;
    struct buffer bytes;
    unzFile zip;
};

bool package_refuse(const struct package *package, struct error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_vset(error, format, arguments);
    va_end(arguments);
    error_hint(error, "Fetch it again, or open it in a spreadsheet and save it as .xlsx.");
    return FAIL_WITHIN(error, "%s is damaged, or is no workbook: ", package->feed.name);
}

/* ---- A feed as minizip's file ---- */

static void *open_stream(void *package, const void *name, int mode) {
    (void)name, (void)mode;
    return package;
}

static uLong read_stream(void *opaque, void *stream, void *into, uLong size) {
    (void)opaque;
    struct package *package = stream;
    struct error error; /* minizip takes a short read for one */
    package->bytes.size = 0;
    if (package->offset >= package->feed.size ||
        !feed_read(&package->feed, package->offset, size, &package->bytes, &error))
        return 0;
    memcpy(into, package->bytes.data, package->bytes.size);
    package->offset += package->bytes.size;
    return package->bytes.size;
}

static ZPOS64_T tell_stream(void *opaque, void *package) {
    (void)opaque;
    return ((const struct package *)package)->offset;
}

static long seek_stream(void *opaque, void *stream, ZPOS64_T offset, int origin) {
    (void)opaque;
    struct package *package = stream;
    package->offset = offset + (origin == ZLIB_FILEFUNC_SEEK_END   ? package->feed.size
                                : origin == ZLIB_FILEFUNC_SEEK_CUR ? package->offset
                                                                   : 0);
    return 0;
}

static int leave_stream(void *opaque, void *stream) {
    (void)opaque, (void)stream;
    return 0;
}

static void close_zip(void *zip) {
    (void)unzClose(zip); /* it was only read */
}

bool package_open(struct package **package, struct arena *arena, const struct feed *feed,
                  struct error *error) {
    struct package *own = *package = ARENA_NEW(arena, struct package, 1);
    *own = (struct package){*feed, .bytes = buffer_in(arena)};
    zlib_filefunc64_def stream = {.zopen64_file = open_stream,
                                  .zread_file = read_stream,
                                  .ztell64_file = tell_stream,
                                  .zseek64_file = seek_stream,
                                  .zclose_file = leave_stream,
                                  .zerror_file = leave_stream,
                                  .opaque = own};
    own->zip = unzOpen2_64(feed->name, &stream);
    if (!own->zip)
        return package_refuse(own, error, "it is cut short, or is no zip archive");
    arena_defer(arena, close_zip, own->zip);
    return true;
}

bool package_is_dated(struct package *package) {
    unz_file_info64 file;
    return unzGoToFirstFile(package->zip) == UNZ_OK &&
           unzGetCurrentFileInfo64(package->zip, &file, NULL, 0, NULL, 0, NULL, 0) == UNZ_OK &&
           file.tmu_date.tm_year > FIRST_ZIP_YEAR;
}

/* ---- XML ---- */

static const char *without_prefix(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *attribute_of(const struct xml_element *element, const char *name) {
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (strcmp(without_prefix(pair[0]), name) == 0)
            return pair[1];
    return "";
}

bool attribute_is_true(const struct xml_element *element, const char *name) {
    const char *value = attribute_of(element, name);
    return strcmp(value, "1") == 0 || strcmp(value, "true") == 0;
}

struct xml_walk {
    struct package *package;
    const char *part;
    struct xml_visitor visitor;
    XML_Parser parser;
    struct error *error;
    bool has_failed;
    char names[LIMIT_NESTING + 1][LONGEST_TAG_NAME];
    size_t depth;
    size_t passed_over; /* how deep it is within a Choice */
    struct buffer text;
    size_t bytes_since_tag;
};

static void go_on_if(struct xml_walk *walk, bool ok) {
    walk->has_failed = !ok;
    if (!ok)
        (void)XML_StopParser(walk->parser, XML_FALSE);
    walk->text.size = walk->bytes_since_tag = 0;
}

/* A program may offer a Choice that only it knows. What its Fallback holds takes the place of both.
 */
static bool is_wrapping(const char *name) {
    return strcmp(name, "AlternateContent") == 0 || strcmp(name, "Fallback") == 0;
}

static void on_start(void *argument, const char *name, const char **attributes) {
    struct xml_walk *walk = argument;
    if (walk->depth == LIMIT_NESTING) {
        go_on_if(walk, package_refuse(walk->package, walk->error,
                                      "%s is nested past the limit of %d levels", walk->part,
                                      LIMIT_NESTING));
        return;
    }
    struct xml_element element = {without_prefix(name), walk->names[walk->depth], attributes};
    walk->passed_over += walk->passed_over || strcmp(element.name, "Choice") == 0;
    bool is_seen = !walk->passed_over && !is_wrapping(element.name);
    memmove(walk->names[++walk->depth], element.parent, LONGEST_TAG_NAME);
    if (is_seen)
        strncpy(walk->names[walk->depth], element.name, LONGEST_TAG_NAME - 1);
    go_on_if(walk, !is_seen || !walk->visitor.start ||
                       walk->visitor.start(walk->visitor.caller, &element, walk->error));
}

static void on_end(void *argument, const char *name) {
    struct xml_walk *walk = argument;
    if (walk->has_failed) /* Expat still ends an empty element at which it was stopped */
        return;
    struct xml_element element = {without_prefix(name), walk->names[--walk->depth],
                                  (const char *[]){NULL}};
    bool is_seen = !walk->passed_over && !is_wrapping(element.name);
    walk->passed_over -= walk->passed_over > 0;
    go_on_if(walk, !is_seen || !walk->visitor.end ||
                       walk->visitor.end(walk->visitor.caller, &element, buffer_text(&walk->text),
                                         walk->error));
}

static void on_text(void *walk, const char *text, int size) {
    buffer_add(&((struct xml_walk *)walk)->text, (struct text){text, (size_t)size});
}

/* No workbook has one, and it could define entities that swell. */
static void on_doctype(void *argument, const char *name, const char *system, const char *public,
                       int has_subset) {
    (void)name, (void)system, (void)public, (void)has_subset;
    struct xml_walk *walk = argument;
    go_on_if(walk, package_refuse(walk->package, walk->error, "%s has a DOCTYPE", walk->part));
}

/* Expat scans an unfinished tag anew with each piece, so the pieces grow with it. */
static bool parse_part(struct xml_walk *walk) {
    struct package *package = walk->package;
    for (int size = 1; size;) {
        if (walk->bytes_since_tag > LIMIT_RECORD_BYTES)
            return FAIL(walk->error, "%s has a cell past the limit of %d MiB", package->feed.name,
                        LIMIT_RECORD_BYTES / MIB);
        int room = XML_AT_ONCE + (int)(walk->bytes_since_tag / 4);
        size = unzReadCurrentFile(package->zip, memory_checked(XML_GetBuffer(walk->parser, room)),
                                  (unsigned)room);
        if (size < 0)
            return package_refuse(package, walk->error, "%s cannot be unpacked", walk->part);
        walk->bytes_since_tag += (size_t)size;
        if (XML_ParseBuffer(walk->parser, size, size == 0) != XML_STATUS_OK)
            return !walk->has_failed &&
                   package_refuse(package, walk->error, "%s: %s", walk->part,
                                  XML_ErrorString(XML_GetErrorCode(walk->parser)));
    }
    return true;
}

/* Some programs on Windows put backslashes in the names. */
static bool locate_part(struct package *package, const char *part) {
    if (unzLocateFile(package->zip, part, IGNORING_CASE) == UNZ_OK)
        return true;
    SCOPED(buffer) other = {0};
    for (; *part; part++)
        buffer_add_byte(&other, *part == '/' ? '\\' : *part);
    return unzLocateFile(package->zip, buffer_string(&other), IGNORING_CASE) == UNZ_OK;
}

bool package_walk(struct package *package, const char *part, struct xml_visitor visitor,
                  struct error *error) {
    if (!locate_part(package, part))
        return package_refuse(package, error, "it lacks %s", part);
    if (unzOpenCurrentFile(package->zip) != UNZ_OK)
        return package_refuse(package, error, "%s cannot be unpacked", part);
    struct xml_walk walk = {package, part, visitor, memory_checked(XML_ParserCreate(NULL)),
                            .error = error};
    XML_SetUserData(walk.parser, &walk);
    XML_SetElementHandler(walk.parser, on_start, on_end);
    XML_SetCharacterDataHandler(walk.parser, on_text);
    XML_SetStartDoctypeDeclHandler(walk.parser, on_doctype);
    bool ok = parse_part(&walk);
    XML_ParserFree(walk.parser);
    buffer_free(&walk.text);
    bool is_intact = unzCloseCurrentFile(package->zip) == UNZ_OK;
    return ok &&
           (is_intact || package_refuse(package, error, "%s does not match its checksum", part));
}
