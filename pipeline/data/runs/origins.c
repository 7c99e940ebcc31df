#include "pipeline/data/runs/origins.h"

enum {
    LINKS_IN_BLOCK = 4096,
    LINK_COLUMNS = sizeof(struct origin_link) / sizeof(uint64_t),
    BY_STEP = 0x80,      /* beside the width, in a column's first byte */
    WIDEST_SHIFTED = 56, /* what fits in a word after a part of a byte; wider takes whole words */
    COLUMN_HEAD = 1 + sizeof(uint64_t),
    LARGEST_PACKED_BLOCK = 2 + LINK_COLUMNS * (COLUMN_HEAD + LINKS_IN_BLOCK * sizeof(uint64_t)),
};

/* ---- Packing ---- */

struct spread {
    int64_t least, most;
};

static void widen(struct spread *spread, uint64_t value) {
    spread->least = MIN(spread->least, (int64_t)value);
    spread->most = MAX(spread->most, (int64_t)value);
}

static unsigned bits_for(struct spread spread) {
    uint64_t range = (uint64_t)spread.most - (uint64_t)spread.least;
    unsigned bits = range ? 64 - (unsigned)__builtin_clzll(range) : 0;
    return bits > WIDEST_SHIFTED ? 64 : bits;
}

static uint64_t value_at(const char *column, size_t link) {
    uint64_t value;
    memcpy(&value, column + link * sizeof(struct origin_link), sizeof value);
    return value;
}

static void pack_column(struct buffer *to, const char *column, size_t count, uint64_t last) {
    struct spread values = {INT64_MAX, INT64_MIN};
    struct spread steps = values;
    uint64_t first = value_at(column, 0);
    uint64_t step = first - last;
    size_t even = 1; /* most columns rise evenly, and their spread is that of their ends */
    while (even < count && value_at(column, even) == first + even * step && step <= 1)
        even++;
    widen(&values, first);
    widen(&steps, step);
    for (size_t i = even - 1; i < count; i++) {
        widen(&values, value_at(column, i));
        widen(&steps, i ? value_at(column, i) - value_at(column, i - 1) : step);
    }
    bool by_step = bits_for(steps) < bits_for(values);
    unsigned width = bits_for(by_step ? steps : values);
    uint64_t least = (uint64_t)(by_step ? steps : values).least;

    size_t size = COLUMN_HEAD + (count * width + 7) / 8;
    char *end = buffer_reserve(to, size);
    to->size += size;
    end[0] = (char)(width | (by_step ? BY_STEP : 0));
    word_put(end + 1, least);
    end += COLUMN_HEAD;
    uint64_t word = 0;
    for (uint64_t i = 0, bits = 0; width && i < count; last = value_at(column, i++)) {
        uint64_t value = value_at(column, i) - (by_step ? last : 0) - least;
        word |= value << bits;
        bits += width;
        if (bits >= 64) {
            word_put(end, word);
            end += sizeof word;
            bits -= 64;
            word = bits ? value >> (width - bits) : 0;
        }
    }
    word_put(end, word);
}

static void pack_block(struct origins_packer *packer, struct text links) {
    size_t count = links.size / sizeof(struct origin_link);
    buffer_add_byte(&packer->packed, (int)(count & 0xFF));
    buffer_add_byte(&packer->packed, (int)(count >> 8));
    for (size_t i = 0; i < LINK_COLUMNS; i++) {
        const char *column = links.data + i * sizeof(uint64_t);
        pack_column(&packer->packed, column, count, packer->last[i]);
        packer->last[i] = value_at(column, count - 1);
    }
}

struct text origins_pack(struct origins_packer *packer, struct text links, bool is_last) {
    const size_t block = LINKS_IN_BLOCK * sizeof(struct origin_link);
    struct buffer *waiting = &packer->waiting;
    packer->packed.size = 0;
    do {
        size_t taken = MIN(links.size, block - waiting->size);
        buffer_add(waiting, text_slice(links, 0, taken));
        links = text_after(links, taken);
        if (waiting->size == block || (waiting->size && is_last)) {
            pack_block(packer, buffer_text(waiting));
            waiting->size = 0;
        }
    } while (links.size);
    return buffer_text(&packer->packed);
}

void origins_packer_free(struct origins_packer *packer) {
    buffer_free(&packer->waiting);
    buffer_free(&packer->packed);
    *packer = (struct origins_packer){0};
}

/* ---- Reading ---- */

struct origins_reader {
    struct source source;
    struct feed feed;
    uint64_t offset;
    struct buffer window; /* which has the slack to read a word anywhere */
    size_t used;
    size_t count; /* of the links in the block at hand */
    size_t given;
    uint64_t rows;
    uint64_t columns[LINK_COLUMNS][LINKS_IN_BLOCK];
};

static bool unpack_column(struct text *rest, uint64_t *values, size_t count, uint64_t last) {
    TRY(rest->size >= COLUMN_HEAD);
    unsigned width = (uint8_t)rest->data[0] % BY_STEP;
    bool by_step = (uint8_t)rest->data[0] >= BY_STEP;
    uint64_t least = word_at(rest->data + 1);
    size_t size = COLUMN_HEAD + (count * width + 7) / 8;
    TRY((width <= WIDEST_SHIFTED || width == 64) && size <= rest->size);
    uint64_t mask = width ? UINT64_MAX >> (64 - width) : 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t word = word_at(rest->data + COLUMN_HEAD + i * width / 8) >> i * width % 8;
        last = values[i] = (word & mask) + least + (by_step ? last : 0);
    }
    *rest = text_after(*rest, size);
    return true;
}

/* After the last, it has no links. */
static bool read_block(struct origins_reader *reader, struct error *error) {
    if (reader->window.size - reader->used < LARGEST_PACKED_BLOCK &&
        reader->offset < reader->feed.size) {
        buffer_consume(&reader->window, reader->used);
        reader->used = 0;
        TRY(feed_read(&reader->feed, reader->offset, 2 * (size_t)LARGEST_PACKED_BLOCK,
                      &reader->window, error));
        reader->offset += 2 * (size_t)LARGEST_PACKED_BLOCK;
    }
    struct text rest = text_after(buffer_text(&reader->window), reader->used);
    size_t before = reader->count;
    reader->count = reader->given = 0;
    if (!rest.size)
        return true;
    size_t count = rest.size > 2 ? word_at(rest.data) & UINT16_MAX : 0;
    bool is_sound = count && count <= LINKS_IN_BLOCK;
    rest = text_after(rest, is_sound ? 2 : 0);
    for (size_t i = 0; is_sound && i < LINK_COLUMNS; i++)
        is_sound = unpack_column(&rest, reader->columns[i], count,
                                 before ? reader->columns[i][before - 1] : 0);
    reader->used = reader->window.size - rest.size;
    reader->count = is_sound ? count : 0;
    return is_sound || FAIL_HINT(error, "Run the job again with --force to write it afresh.",
                                 "%s is not as decant saved it", reader->feed.name);
}

static bool take_links(struct source *source, struct portion *portion, struct error *error) {
    struct origins_reader *reader = (struct origins_reader *)source;
    struct batch *batch = portion->batch;
    for (; batch->bytes.size < MAX(portion->bytes, (size_t)1); reader->given++) {
        TRY(reader->given < reader->count || read_block(reader, error));
        if (!reader->count)
            break;
        struct pen pen = pen_open(batch, batch->width);
        if (batch->width > LINK_COLUMNS)
            pen_add_count(&pen, ++reader->rows);
        for (size_t i = 0; i < LINK_COLUMNS; i++)
            pen_add_count(&pen, reader->columns[i][reader->given]);
        pen_close(&pen);
        batch_end_row(batch);
    }
    batch_seal(batch);
    portion->count = batch->rows;
    return true;
}

bool origins_open(struct source **source, struct arena *arena, const struct feed *feed,
                  bool is_named, struct error *error) {
    const struct text signature = TEXT(ORIGINS_SIGNATURE);
    struct buffer window = buffer_in(arena);
    *source = NULL;
    TRY(feed_read(feed, 0, signature.size, &window, error));
    if (!text_equal(buffer_text(&window), signature))
        return true;
    static const struct text names[] = {
        {ROW_COLUMN, sizeof ROW_COLUMN - 1}, {"row", 3}, {"input", 5}, {"input_row", 9}};
    struct text *own = memcpy(ARENA_NEW(arena, struct text, COUNT_OF(names)), names, sizeof names);
    own[!is_named] = names[0];
    struct origins_reader *reader = ARENA_NEW(arena, struct origins_reader, 1);
    reader->source = (struct source){feed->name,
                                     {own + !is_named, .count = LINK_COLUMNS + is_named},
                                     .bytes = feed->size,
                                     .take = take_links};
    reader->feed = *feed;
    reader->window = window;
    reader->offset = reader->used = signature.size;
    *source = &reader->source;
    return true;
}
