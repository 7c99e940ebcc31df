#include "pipeline/base/packing.h"

#include "pipeline/base/limits.h"
#include "pipeline/base/read_ahead.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    PACKED_AT_ONCE = 64 * KIB,
    UNPACKED_WHOLE = MIB, /* up to here, a file is checked before any of it is shown */
    GZIP_WINDOW = MAX_WBITS + 16,
    GZIP_MEMORY_LEVEL = 8,
};

enum packing packing_of_name(struct arena *arena, const char *path, const char **inner) {
    static const struct {
        const char *extension;
        enum packing packing;
    } ends[] = {{".gz", PACKING_GZIP},
                {".gzip", PACKING_GZIP},
                {".zst", PACKING_ZSTD},
                {".zstd", PACKING_ZSTD}};
    *inner = path;
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (path_has_extension(path, ends[i].extension)) {
            *inner =
                arena_string(arena, (struct text){path, strlen(path) - strlen(ends[i].extension)});
            return ends[i].packing;
        }
    return PACKING_NONE;
}

/* ---- Unpacking. To go back it starts again, which readers do only near the top. ---- */

struct unpacker {
    struct feed packed;
    z_stream gzip;
    ZSTD_DCtx *zstd; /* NULL for gzip */
    struct buffer input;
    struct text waiting; /* the rest of `input` */
    uint64_t taken;
    uint64_t given;
    bool is_between_members;
    struct read_ahead *ahead; /* once a reader is well into the file */
};

static bool refuse_packed(const struct unpacker *unpacker, const char *reason,
                          struct error *error) {
    return FAIL_HINT(error, "Fetch or pack the file again.",
                     "%s is damaged, and cannot be unpacked with %s: %s", unpacker->packed.name,
                     unpacker->zstd ? "zstd" : "gzip", reason);
}

static bool unpack_gzip(struct unpacker *unpacker, ZSTD_outBuffer *out, struct error *error) {
    z_stream *stream = &unpacker->gzip;
    while (unpacker->is_between_members && text_remove_prefix(&unpacker->waiting, TEXT("\0"))) {
    }
    if (unpacker->is_between_members && !unpacker->waiting.size)
        return true;
    stream->next_in = (const Bytef *)unpacker->waiting.data;
    stream->avail_in = (uInt)unpacker->waiting.size;
    stream->next_out = out->dst;
    stream->avail_out = (uInt)out->size;
    int result = inflate(stream, Z_NO_FLUSH);
    if (result == Z_MEM_ERROR)
        memory_exhausted();
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR)
        return refuse_packed(unpacker, stream->msg ? stream->msg : zError(result), error);
    unpacker->waiting = text_after(unpacker->waiting, unpacker->waiting.size - stream->avail_in);
    out->pos = out->size - stream->avail_out;
    unpacker->is_between_members = result == Z_STREAM_END && inflateReset(stream) == Z_OK;
    return true;
}

static bool unpack_zstd(struct unpacker *unpacker, ZSTD_outBuffer *out, struct error *error) {
    ZSTD_inBuffer in = {unpacker->waiting.data, unpacker->waiting.size, 0};
    size_t result = ZSTD_decompressStream(unpacker->zstd, out, &in);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        memory_exhausted();
    if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge)
        return FAIL_HINT(error, "Unpack it with zstd -d --long=31, or pack it without --long.",
                         "%s was packed with a window that is past the limit of 128 MiB",
                         unpacker->packed.name);
    if (ZSTD_isError(result))
        return refuse_packed(unpacker, ZSTD_getErrorName(result), error);
    unpacker->waiting = text_after(unpacker->waiting, in.pos);
    unpacker->is_between_members = result == 0;
    return true;
}

/* Appends `size` bytes; fewer only at the end. */
static bool unpack_more(void *maker, size_t size, struct buffer *into, struct error *error) {
    struct unpacker *unpacker = maker;
    buffer_reserve(into, 0);
    while (size) {
        if (!unpacker->waiting.size) {
            unpacker->input.size = 0;
            TRY(feed_read(&unpacker->packed, unpacker->taken, PACKED_AT_ONCE, &unpacker->input,
                          error));
            unpacker->waiting = buffer_text(&unpacker->input);
            unpacker->taken += unpacker->input.size;
        }
        bool has_input = unpacker->waiting.size;
        if (!has_input && unpacker->is_between_members)
            return true;
        ZSTD_outBuffer out = {.size = MIN(size, (size_t)MIB)};
        out.dst = buffer_reserve(into, out.size);
        TRY((unpacker->zstd ? unpack_zstd : unpack_gzip)(unpacker, &out, error));
        if (!has_input && !out.pos && !unpacker->is_between_members)
            return refuse_packed(unpacker, "it is cut short", error);
        into->size += out.pos;
        size -= out.pos;
    }
    return true;
}

static bool give_more(struct unpacker *unpacker, size_t size, struct buffer *into,
                      struct error *error) {
    if (!unpacker->ahead && unpacker->given >= 2 * (uint64_t)UNPACKED_WHOLE)
        unpacker->ahead = read_ahead_start(unpack_more, unpacker);
    size_t before = into->size;
    bool ok = unpacker->ahead ? read_ahead_take(unpacker->ahead, size, into, error)
                              : unpack_more(unpacker, size, into, error);
    unpacker->given += into->size - before;
    return ok;
}

static bool read_unpacked(void *maker, uint64_t offset, size_t size, struct buffer *into,
                          struct error *error) {
    struct unpacker *unpacker = maker;
    if (offset < unpacker->given) {
        read_ahead_stop(unpacker->ahead);
        unpacker->ahead = NULL;
        unpacker->waiting = TEXT("");
        unpacker->taken = unpacker->given = 0;
        unpacker->is_between_members = false;
        /* Neither can fail on a stream that is open. */
        (void)(unpacker->zstd ? (int)ZSTD_DCtx_reset(unpacker->zstd, ZSTD_reset_session_only)
                              : inflateReset(&unpacker->gzip));
    }
    SCOPED(buffer) skipped = {0};
    do {
        skipped.size = 0;
        TRY(give_more(unpacker, MIN(offset - unpacker->given, (uint64_t)PACKED_AT_ONCE), &skipped,
                      error));
    } while (skipped.size);
    return give_more(unpacker, size, into, error);
}

static void release_unpacker(void *argument) {
    struct unpacker *unpacker = argument;
    read_ahead_stop(unpacker->ahead);
    buffer_free(&unpacker->input);
    (void)(unpacker->zstd ? (int)ZSTD_freeDCtx(unpacker->zstd) : inflateEnd(&unpacker->gzip));
}

bool feed_unpack(struct feed *feed, struct arena *arena, struct error *error) {
    struct buffer start = buffer_in(arena);
    TRY(feed_read(feed, 0, 4, &start, error));
    bool is_gzip = text_starts_with(buffer_text(&start), TEXT("\x1F\x8B"));
    /* The second is a frame to skip, with which pzstd starts. */
    if (!is_gzip && !text_is(buffer_text(&start), "\x28\xB5\x2F\xFD") &&
        !text_is(buffer_text(&start), "P*M\x18"))
        return true;
    struct unpacker *unpacker = ARENA_NEW(arena, struct unpacker, 1);
    *unpacker = (struct unpacker){.packed = *feed};
    if (!is_gzip)
        unpacker->zstd = memory_checked(ZSTD_createDCtx());
    else if (inflateInit2(&unpacker->gzip, GZIP_WINDOW) != Z_OK)
        memory_exhausted();
    arena_defer(arena, release_unpacker, unpacker);

    start.size = 0;
    TRY(give_more(unpacker, UNPACKED_WHOLE, &start, error));
    *feed = feed_of_text(feed->name, buffer_text(&start));
    if (start.size == UNPACKED_WHOLE) {
        feed->read = read_unpacked;
        feed->maker = unpacker;
        feed->size = (unpacker->packed.size / unpacker->taken + 1) * UNPACKED_WHOLE;
    }
    return feed_digest(&unpacker->packed, &feed->original, error);
}

/* ---- Packing ---- */

struct packer {
    z_stream gzip;
    ZSTD_CCtx *zstd; /* NULL for gzip */
    struct buffer output;
};

static void release_packer(void *argument) {
    struct packer *packer = argument;
    (void)(packer->zstd ? (int)ZSTD_freeCCtx(packer->zstd) : deflateEnd(&packer->gzip));
    buffer_free(&packer->output);
}

/* With sound arguments, either library can fail only for lack of memory. */
struct packer *packer_new(struct arena *arena, enum packing packing) {
    if (packing == PACKING_NONE)
        return NULL;
    struct packer *packer = ARENA_NEW(arena, struct packer, 1);
    if (packing == PACKING_ZSTD)
        packer->zstd = memory_checked(ZSTD_createCCtx());
    if (packer->zstd
            ? ZSTD_isError(ZSTD_CCtx_setParameter(packer->zstd, ZSTD_c_checksumFlag, 1)) != 0
            : deflateInit2(&packer->gzip, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW,
                           GZIP_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        memory_exhausted();
    arena_defer(arena, release_packer, packer);
    return packer;
}

/* Each returns whether it has more to give. */
static bool pack_zstd(ZSTD_CCtx *stream, ZSTD_inBuffer *in, ZSTD_outBuffer *out, bool is_last) {
    size_t left = ZSTD_compressStream2(stream, out, in, is_last ? ZSTD_e_end : ZSTD_e_continue);
    if (ZSTD_isError(left))
        memory_exhausted();
    return is_last ? left > 0 : in->pos < in->size;
}

static bool pack_gzip(z_stream *stream, ZSTD_inBuffer *in, ZSTD_outBuffer *out, bool is_last) {
    stream->next_in = (const Bytef *)in->src + in->pos;
    stream->avail_in = (uInt)(in->size - in->pos);
    stream->next_out = out->dst;
    stream->avail_out = (uInt)out->size;
    int result = deflate(stream, is_last ? Z_FINISH : Z_NO_FLUSH);
    in->pos = in->size - stream->avail_in;
    out->pos = out->size - stream->avail_out;
    return is_last ? result != Z_STREAM_END : in->pos < in->size;
}

struct text packer_add(struct packer *packer, struct text bytes, bool is_last) {
    ZSTD_inBuffer in = {bytes.data, bytes.size, 0};
    packer->output.size = 0;
    for (bool has_more = true; has_more;) {
        ZSTD_outBuffer out = {buffer_reserve(&packer->output, PACKED_AT_ONCE), PACKED_AT_ONCE, 0};
        has_more = packer->zstd ? pack_zstd(packer->zstd, &in, &out, is_last)
                                : pack_gzip(&packer->gzip, &in, &out, is_last);
        packer->output.size += out.pos;
    }
    return buffer_text(&packer->output);
}
