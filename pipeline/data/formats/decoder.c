#include "pipeline/data/formats/decoder.h"

#include "pipeline/base/unicode.h"

#include <errno.h>
#include <stdio.h>

#define UTF8 "UTF-8"

enum {
    SNIFF_BYTES = 512,
    LONGEST_SEQUENCE = 4,
    PLAIN_STRIDE = 256,
    CONVERTED_AT_ONCE = 16384,
};

static const char save_as_csv[] = "Save or download the sheet as CSV, and name that file.";
static const char state_encoding[] =
    "Save the file as UTF-8, or give the input's encoding: windows-1252 for Western Europe, "
    "windows-1251 for Cyrillic, and so on. For the names, run iconv -l.";

/* ---- The name ---- */

/* iconv lacks some of these names, and takes plain UTF-16 in another order on some systems. */
static const char *name_for_iconv(const char *encoding) {
    static const char *const names[][2] = {
        {"utf-8", UTF8},
        {"utf8", UTF8},
        {"utf-16", "UTF-16LE"},
        {"latin-1", "ISO-8859-1"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_is_ignoring_ascii_case(text_of(encoding), names[i][0]))
            return names[i][1];
    return encoding;
}

static bool open_converter(iconv_t *converter, const char *encoding) {
    *converter = iconv_open(UTF8, encoding);
    return (intptr_t)*converter != -1;
}

/* No name would mean the locale's, and a slash would let iconv skip what it cannot convert. */
bool decoder_knows(const char *encoding) {
    iconv_t converter;
    if (!ascii_is_letter(encoding[0]) && !ascii_is_digit(encoding[0]))
        return false;
    return !strchr(encoding, '/') && open_converter(&converter, name_for_iconv(encoding)) &&
           iconv_close(converter) == 0;
}

static bool use_encoding(struct decoder *decoder, const char *encoding, struct error *error) {
    decoder->encoding = encoding;
    if (strcmp(encoding, UTF8) == 0)
        return true;
    decoder->converts = open_converter(&decoder->converter, encoding);
    return decoder->converts ||
           FAIL_HINT(error, "Save the file as UTF-8.", "cannot read %s as %s: %s",
                     decoder->feed->name, encoding, strerror(errno));
}

static const char *choose_encoding(struct text start, const char *stated) {
    bool is_wider_mark = text_starts_with(start, TEXT("\xFF\xFE\0\0")); /* UTF-32's */
    if (text_starts_with(start, TEXT(BYTE_ORDER_MARK)))
        return UTF8;
    if (text_starts_with(start, TEXT("\xFF\xFE")))
        return is_wider_mark ? "UTF-32LE" : "UTF-16LE";
    if (text_starts_with(start, TEXT("\xFE\xFF")))
        return "UTF-16BE";
    return stated ? name_for_iconv(stated) : UTF8;
}

static bool refuse_other_formats(const char *name, struct text start, struct error *error) {
    static const struct {
        const char *signature;
        const char *what;
        const char *hint;
    } formats[] = {
        {"PK\3\4", "an .xlsx or .ods workbook or a zip archive",
         "Name a workbook .xlsx, or give the input's format: xlsx. Unpack an archive."},
        {"PK\5\6", "an empty zip archive", save_as_csv},
        {"\xD0\xCF\x11\xE0", "an .xls workbook, or one with a password", save_as_csv},
        {"\x1F\x8B", "compressed with gzip", "Unpack it with gunzip, and name the CSV file."},
        {"PAR1\x15", "Parquet",
         "To convert it: duckdb -c \"COPY (FROM read_parquet('FILE')) TO 'table.csv'\""},
        {"%PDF-", "a PDF", "Paste its table into a spreadsheet, and save that as CSV."},
        {"\x89PNG", "a picture", save_as_csv},
        {"<!DOCTYPE html", "a web page", save_as_csv},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (text_starts_with(start, text_of(formats[i].signature)))
            return FAIL_HINT(error, formats[i].hint, "%s is %s, not CSV", name, formats[i].what);
    return true;
}

bool decoder_open(struct decoder *decoder, const struct feed *feed, const char *encoding,
                  struct error *error) {
    *decoder = (struct decoder){.feed = feed, .hasher = hasher_new()};
    TRY(feed_read(feed, 0, SNIFF_BYTES, &decoder->undecoded, error));
    struct text start = buffer_text(&decoder->undecoded);
    decoder->undecoded.size = 0;
    if (!start.size)
        return FAIL_HINT(error, "A table needs at least its header line.", "%s is empty",
                         feed->name);
    return refuse_other_formats(feed->name, start, error) &&
           use_encoding(decoder, choose_encoding(start, encoding), error);
}

/* ---- The text ---- */

static void stop(struct decoder *decoder, const char *fault, const char *hint) {
    snprintf(decoder->fault, sizeof decoder->fault, "%s", fault);
    decoder->fault_hint = hint;
}

static void stop_at_bad_byte(struct decoder *decoder) {
    snprintf(decoder->fault, sizeof decoder->fault, "a byte that is not %s", decoder->encoding);
    decoder->fault_hint = state_encoding;
}

/* Compilers make vectors of this. */
static bool is_all_plain(const char *stride) {
    uint8_t least = 1;
    for (size_t i = 0; i < PLAIN_STRIDE; i++)
        least &= (int8_t)stride[i] > 0;
    return least;
}

/* How many bytes at the start are surely valid and not NUL: ASCII, and the characters of two bytes
 * that most alphabets have. Where each second byte must be is checked a word at a time. */
static size_t plain_span(struct text bytes) {
    size_t at = 0;
    uint64_t owed = 0; /* by the last byte of the word before */
    for (; at + sizeof(uint64_t) <= bytes.size; at += sizeof(uint64_t)) {
        while (at && at % PLAIN_STRIDE == 0 && !owed &&
               bytes.size - at > 2 * (size_t)PLAIN_STRIDE && is_all_plain(bytes.data + at))
            at += PLAIN_STRIDE;
        uint64_t word = word_at(bytes.data + at);
        uint64_t firsts = word & word << 1 & EACH_BYTE(0x80);
        uint64_t seconds = word & ~firsts & EACH_BYTE(0x80);
        uint64_t is_long_enough = (word & EACH_BYTE(0x1E)) + EACH_BYTE(0x7F);
        if (seconds != (firsts << 8 | owed) || firsts & (word << 2 | ~is_long_enough) ||
            word_finds(word, '\0'))
            break;
        owed = firsts >> 56;
    }
    at -= owed != 0;
    while (at < bytes.size && (unsigned char)(bytes.data[at] - 1) < 0x7F)
        at++;
    return at;
}

/* A sequence near the end of what has been read may go on in the next read. */
static bool is_whole(struct text rest, bool is_all) {
    return rest.size >= (is_all ? 1 : LONGEST_SEQUENCE);
}

/* Returns what follows the valid UTF-8 at the start of `rest`. `is_all` says that nothing follows.
 */
static struct text skip_utf8(struct decoder *decoder, struct text rest, bool is_all) {
    while (rest = text_after(rest, plain_span(rest)), is_whole(rest, is_all)) {
        struct text after = rest;
        int32_t code_point = utf8_next(&after);
        if (code_point > 0) {

            rest = after;
            continue;
        }
        if (code_point == 0)
            stop(decoder, "a NUL byte, so this is binary data or damaged text, not CSV",
                 "Export the table again as CSV. If it is UTF-16, give encoding: utf-16, or "
                 "utf-16be if its first byte is the NUL.");
        else
            stop_at_bad_byte(decoder);
        break;
    }
    return rest;
}

/* Returns 0, or the errno at which iconv stopped. With no `from`, it gives what it held back. */
static int run_iconv(iconv_t converter, char **from, size_t *left, struct buffer *into) {
    for (;;) {
        size_t room = CONVERTED_AT_ONCE;
        char *to = buffer_reserve(into, room);
        int failure = iconv(converter, from, left, &to, &room) == (size_t)-1 ? errno : 0;
        into->size += CONVERTED_AT_ONCE - room;
        if (failure != E2BIG)
            return failure;
    }
}

static void convert(struct decoder *decoder, struct buffer *into) {
    struct buffer *undecoded = &decoder->undecoded;
    size_t start = into->size;
    char *from = undecoded->data;
    size_t left = undecoded->size;
    int failure = run_iconv(decoder->converter, &from, &left, into);
    if (!failure && decoder->has_ended)
        failure = run_iconv(decoder->converter, NULL, NULL, into);
    if (failure && (failure != EINVAL || decoder->has_ended))
        stop_at_bad_byte(decoder);
    buffer_consume(undecoded, (size_t)(from - undecoded->data));
    into->size -= skip_utf8(decoder, text_after(buffer_text(into), start), true).size;
}

static bool read_more(struct decoder *decoder, size_t size, struct buffer *into,
                      struct error *error) {
    size_t start = into->size;
    TRY(feed_read(decoder->feed, decoder->offset, size, into, error));
    struct text fresh = text_after(buffer_text(into), start);
    hasher_add(decoder->hasher, fresh);
    decoder->offset += fresh.size;
    decoder->has_ended = fresh.size < size;
    return true;
}

/* Reads straight into place, then takes back what is not yet known to be UTF-8. */
static bool read_utf8(struct decoder *decoder, size_t size, struct buffer *into,
                      struct error *error) {
    struct buffer *undecoded = &decoder->undecoded;
    size_t start = into->size;
    buffer_add(into, buffer_text(undecoded));
    undecoded->size = 0;
    TRY(read_more(decoder, size, into, error));
    buffer_add(undecoded,
               skip_utf8(decoder, text_after(buffer_text(into), start), decoder->has_ended));
    into->size -= undecoded->size;
    return true;
}

bool decoder_read(struct decoder *decoder, size_t size, struct buffer *into, struct error *error) {
    size_t start = into->size;
    TRY(decoder->converts ? read_more(decoder, size, &decoder->undecoded, error)
                          : read_utf8(decoder, size, into, error));
    if (decoder->converts)
        convert(decoder, into);

    struct text fresh = text_after(buffer_text(into), start);
    if (!decoder->has_begun && text_remove_prefix(&fresh, TEXT(BYTE_ORDER_MARK))) {
        memmove(into->data + start, fresh.data, fresh.size);
        into->size = start + fresh.size;
        decoder->has_begun = true;
    }
    decoder->has_begun |= fresh.size > 0;
    return true;
}

void decoder_close(struct decoder *decoder) {
    if (decoder->converts)
        (void)iconv_close(decoder->converter);
    hasher_free(decoder->hasher);
    buffer_free(&decoder->undecoded);
    *decoder = (struct decoder){0};
}
