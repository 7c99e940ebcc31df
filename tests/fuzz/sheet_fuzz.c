/* What a zip's checksums keep from the other target: any XML as a sheet, with any format's code.
 * The first line is the code, and the rest stands within <sheetData>, but for any third line, which
 * has merged ranges. */
#include <minizip/zip.h>
#include <stdlib.h>
#include <unistd.h>

#include "pipeline/base/files.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/formats/format.h"

static void add_part(zipFile zip, const char *name, const char *xml) {
    if (zipOpenNewFileInZip(zip, name, NULL, NULL, 0, NULL, 0, NULL, 0, 0) ||
        zipWriteInFileInZip(zip, xml, (unsigned)strlen(xml)) || zipCloseFileInZip(zip))
        abort();
}

static void write_workbook(struct arena *arena, const char *path, struct text code,
                           struct text rows) {
    zipFile zip = zipOpen(path, APPEND_STATUS_CREATE);
    add_part(zip, "_rels/.rels",
             "<Relationships><Relationship Type='officeDocument' Target='b'/></Relationships>");
    add_part(zip, "_rels/b.rels",
             "<Relationships><Relationship Id='1' Type='worksheet' Target='s'/><Relationship "
             "Id='2' Type='styles' Target='f'/></Relationships>");
    add_part(zip, "b", "<workbook><sheets><sheet name='s' id='1'/></sheets></workbook>");
    add_part(zip, "f",
             arena_format(arena,
                          "<s><numFmts><numFmt numFmtId='9' "
                          "formatCode='%.*s'/></numFmts><cellXfs><xf numFmtId='9'/></cellXfs></s>",
                          TEXT_ARGS(code)));
    struct text ranges = rows;
    text_split(&ranges, TEXT("\n"), &rows);
    add_part(zip, "s",
             arena_format(arena,
                          "<w><sheetData><row><c><v>45000.75</v></c><c><v>-0.5</v></c><c><v>0</v></"
                          "c></row>%.*s</sheetData><mergeCells>%.*s</mergeCells></w>",
                          TEXT_ARGS(rows), TEXT_ARGS(ranges)));
    if (zipClose(zip, NULL))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct arena arena = {0};
    struct text rows = arena_text(&arena, (struct text){(const char *)data, size});
    struct text code;
    text_split(&rows, TEXT("\n"), &code);
    rows = rows.data ? rows : TEXT("");
    const char *path = arena_format(&arena, "%s/fuzz-%ld.xlsx", scratch_folder(), (long)getpid());
    write_workbook(&arena, path, code, rows);
    struct read_options options = {.numbers = size % 3,
                                   .hidden = size / 3 % 3,
                                   .header_rows = size / 9 % 3,
                                   .fills_merged = size % 2,
                                   .has_decimal_comma = size % 5 == 0,
                                   .footnotes = size / 27 % 3};
    struct feed feed;
    struct source *source;
    struct table table;
    struct error error;
    if (feed_open(&feed, &arena, path, &error) &&
        format_open(&source, &arena, feed, options, &error) &&
        source_load(source, &arena, &table, &error) &&
        !utf8_is_valid(buffer_text(&table.batch.bytes)))
        abort();
    (void)unlink(path);
    arena_free(&arena);
    return 0;
}
