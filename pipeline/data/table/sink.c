#include "pipeline/data/table/sink.h"

#include "pipeline/base/limits.h"

enum {
    DRAINED_BYTES = 128 * KIB
};

static struct text packed(const struct sink *sink, struct text bytes, bool is_last) {
    return sink->packer ? packer_add(sink->packer, bytes, is_last) : bytes;
}

bool sink_start(struct sink *sink, const struct table_writer *writer, struct columns columns,
                struct error *error) {
    SCOPED(buffer) header = {0};
    sink->writer = writer;
    sink->columns = columns;
    return (!writer->start || writer->start(sink, &header, error)) &&
           draft_append(&sink->draft, packed(sink, buffer_text(&header), false), error);
}

/* The result is in `room`, or is part of the batch. */
static bool spell_rows(struct sink *sink, const struct batch *rows, struct buffer *room,
                       struct text *spelt, struct error *error) {
    room->size = 0;
    for (struct row row = {rows, 0}; sink->writer->add_row && row.index < rows->rows;
         row.index++, sink->rows++)
        TRY(sink->writer->add_row(sink, row, room, error));
    *spelt = sink->writer->add_row ? buffer_text(room)
                                   : text_slice(buffer_text(&rows->bytes), 0, batch_end(rows));
    return true;
}

bool sink_claim(struct sink *sink, const struct batch *rows, struct buffer *room,
                struct claim *claim, struct error *error) {
    struct text spelt;
    return spell_rows(sink, rows, room, &spelt, error) &&
           draft_claim(&sink->draft, packed(sink, spelt, false), claim, error);
}

bool sink_add(struct sink *sink, const struct batch *rows, struct error *error) {
    SCOPED(buffer) room = {0};
    struct claim claim;
    return sink_claim(sink, rows, &room, &claim, error) && draft_fill(&sink->draft, claim, error);
}

bool sink_finish(struct sink *sink, struct error *error) {
    SCOPED(buffer) footer = {0};
    return (!sink->writer->finish || sink->writer->finish(sink, &footer, error)) &&
           draft_append(&sink->draft, packed(sink, buffer_text(&footer), true), error);
}

bool sink_drain(struct sink *sink, struct source *source, struct error *error) {
    SCOPED(batch) batch = {0};
    do
        TRY(source_read(source, &batch, DRAINED_BYTES, error) && sink_add(sink, &batch, error));
    while (batch.rows);
    return true;
}

struct text table_spelt(struct arena *arena, const struct table *table,
                        const struct table_writer *writer) {
    struct sink sink = {.writer = writer, .columns = table->columns};
    struct buffer text = buffer_in(arena);
    SCOPED(buffer) room = {0};
    struct text rows;
    struct error none;
    if ((!writer->start || writer->start(&sink, &text, &none)) &&
        spell_rows(&sink, &table->batch, &room, &rows, &none))
        buffer_add(&text, rows);
    (void)(!writer->finish || writer->finish(&sink, &text, &none));
    return buffer_text(&text);
}
