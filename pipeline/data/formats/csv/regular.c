#include "pipeline/data/formats/csv/regular.h"

#include "pipeline/base/platform/marks.h"

enum {
    FIRST_SPAN = 4 * MARK_BLOCK /* little is wasted if the first row is not regular */
};

/* What `room` holds. */
struct cut_work {
    struct regular_cut cut;
    size_t blocks;
    uint64_t words[]; /* the ends of each block, then the needs, and then room for the places of the
                         ends */
};

/* ---- Cutting ---- */

/* What one block tells the next. The last three are of its last byte. */
struct cutter {
    uint64_t is_open;
    uint64_t is_idle; /* the open quotes have held nothing that needs them */
    uint64_t is_end, is_closing, is_return;
};

struct block_shape {
    uint64_t ends, needs, faults, respelt;
};

static inline uint64_t shifted_in(uint64_t bits, uint64_t *carry) {
    uint64_t shifted = bits << 1 | *carry;
    *carry = bits >> (MARK_BLOCK - 1);
    return shifted;
}

/* `commas` are those that are not the delimiter. */
static inline struct block_shape shape_of(struct cutter *cutter, struct block_marks marks,
                                          uint64_t commas, bool has_commas) {
    uint64_t delimiters = marks.of[0];
    uint64_t feeds = marks.of[1];
    uint64_t returns = marks.of[2];
    uint64_t quotes = marks.of[3];
    uint64_t within = marks_within(quotes, &cutter->is_open);
    struct block_shape shape = {
        .ends = (delimiters | feeds) & ~within, .needs = commas, .respelt = commas & ~within};
    uint64_t after_end = shifted_in(shape.ends, &cutter->is_end);
    shape.faults = shifted_in(returns, &cutter->is_return) & ~feeds;
    if (!(quotes | within | cutter->is_closing))
        return shape;

    uint64_t opening = quotes & within;
    uint64_t closing = quotes & ~within;
    uint64_t after_closing = shifted_in(closing, &cutter->is_closing);
    shape.faults |= ((feeds | returns) & within) | (opening & ~(after_end | after_closing)) |
                    (after_closing & ~(delimiters | feeds | returns | quotes));
    shape.needs |= (has_commas ? delimiters & within : 0) | (opening & after_closing);

    /* Adding 1 at an opening quote carries as far as the first need, or else to the closing one. */
    uint64_t carried;
    cutter->is_idle = __builtin_add_overflow(within & ~shape.needs,
                                             (opening & after_end) | cutter->is_idle, &carried);
    shape.respelt |= carried & closing;
    return shape;
}

/* A second export in one file may have a byte order mark before its header. */
static inline bool is_worth_a_look(const struct regular_form *form, struct text line) {
    struct text name = form->first_name;
    size_t start = line.data[0] == '"';
    if (line.data[0] == '\xEF' ||
        (name.data && start + name.size < line.size &&
         line.data[start + name.size] == (start ? '"' : form->delimiter) &&
         key_equal((struct text){line.data + start, name.size}, name)))
        return true;
    for (size_t i = start; i < line.size; i++)
        if (line.data[i] != form->delimiter && line.data[i] != '"' && line.data[i] != '\r')
            return false;
    return true;
}

/* Takes the rows that end in a block. `*cells` counts those of the row that is under way. */
static inline void cut_rows(const struct regular_form *form, const char *text, size_t offset,
                            uint64_t feeds, struct block_shape shape, size_t *cells,
                            struct regular_cut *cut) {
    for (feeds &= shape.faults ? (shape.faults & -shape.faults) - 1 : UINT64_MAX; feeds;
         feeds &= feeds - 1) {
        uint64_t own = feeds ^ (feeds - 1);
        size_t end = offset + (size_t)__builtin_ctzll(feeds);
        if (*cells + (size_t)__builtin_popcountll(shape.ends & own) != form->width ||
            is_worth_a_look(form, (struct text){text + cut->size, end - cut->size})) {
            cut->is_stopped = true;
            return;
        }
        shape.ends &= ~own;
        *cells = 0;
        cut->rows++;
        cut->size = end + 1;
    }
    *cells += (size_t)__builtin_popcountll(shape.ends);
    cut->is_stopped = shape.faults;
}

QUICK_MARKS struct regular_cut regular_cut(const struct regular_form *form, struct text text,
                                           struct buffer *room) {
    size_t blocks = mark_blocks(text.size);
    size_t size = sizeof(struct cut_work) + 2 * blocks * sizeof(uint64_t) +
                  (blocks * MARK_BLOCK + MARKS_SLACK) * sizeof(uint32_t);
    room->size = 0;
    struct cut_work *work = (void *)buffer_reserve(room, size);
    struct block_marks marks[MARKED_AT_ONCE / MARK_BLOCK];
    uint64_t commas[COUNT_OF(marks)];
    bool has_commas = form->delimiter == ',';
    struct cutter cutter = {.is_end = 1};
    struct regular_cut cut = {0};
    size_t cells = 0;
    for (size_t done = 0, span = FIRST_SPAN; done < text.size && !cut.is_stopped; done += span) {
        span = MIN(MIN(done + FIRST_SPAN, (size_t)MARKED_AT_ONCE), text.size - done);
        marks_sort(text.data + done, span, (char[]){form->delimiter, '\n', '\r', '"'}, marks);
        if (!has_commas)
            marks_find(text.data + done, span, ",,,,", commas);
        for (size_t i = 0, block = done / MARK_BLOCK; i < mark_blocks(span) && !cut.is_stopped;
             i++, block++) {
            struct block_shape shape =
                shape_of(&cutter, marks[i], has_commas ? 0 : commas[i], has_commas);
            if (block + 1 == blocks && text.size % MARK_BLOCK)
                shape.faults &= (UINT64_C(1) << text.size % MARK_BLOCK) - 1;
            work->words[block] = shape.ends;
            work->words[blocks + block] = shape.needs;
            cut.needs_respelling |= shape.respelt != 0;
            cut_rows(form, text.data, block * MARK_BLOCK, marks[i].of[1], shape, &cells, &cut);
        }
    }
    work->cut = cut;
    work->blocks = blocks;
    room->size = size;
    return cut;
}

size_t regular_size(const struct buffer *room) {
    return ((const struct cut_work *)(void *)room->data)->cut.size;
}

/* ---- Copying ---- */

static inline void copy_line(struct pen *pen, const struct regular_form *form, const char *text,
                             uint32_t start, const uint32_t *ends) {
    uint32_t end = ends[form->width - 1];
    pen_add_spelt(pen, (struct text){text + start, end - start}, ends, start, form->width);
    for (uint32_t *bound = pen->bound - form->width; form->delimiter != ',' && bound < pen->bound;
         bound++)
        pen->start[*bound - 1] = ',';
    if (text[end - 2] == '\r') {
        pen->end--;
        pen->bound[-1]--;
    }
}

/* `*need` is the last mark that was taken from `needs`. */
static inline void copy_cells(struct pen *pen, size_t width, const char *text, uint32_t start,
                              const uint32_t *ends, struct mark_cursor *needs, size_t *need) {
    pen_reserve(pen, ends[width - 1] - start + 2 * width);
    for (size_t i = 0; i < width; start = ends[i++]) {
        size_t end = ends[i] - 1 - (i + 1 == width && text[ends[i] - 2] == '\r');
        bool has_quotes = text[start] == '"';
        bool needs_quotes = *need < end;
        while (*need < end)
            *need = marks_next(needs);
        size_t size = end - start - 2 * (size_t)has_quotes;
        *pen->end = '"';
        char *to = pen->end + needs_quotes;
        for (size_t at = 0; at < size; at += BUFFER_SLACK / 2)
            memcpy(to + at, text + start + has_quotes + at, BUFFER_SLACK / 2);
        to[size] = '"';
        pen_end_cell(pen, to + size + needs_quotes);
    }
}

QUICK_MARKS void regular_copy(const struct regular_form *form, const char *text,
                              const struct buffer *room, uint64_t number, struct batch *batch) {
    struct cut_work *work = (void *)room->data;
    const struct regular_form own = *form;
    uint32_t *ends = (void *)(work->words + 2 * work->blocks);
    marks_list(work->words, mark_blocks(work->cut.size), 1, ends);
    struct mark_cursor needs = marks_from(work->words + work->blocks, work->cut.size, 0);
    size_t need = work->cut.needs_respelling ? marks_next(&needs) : NO_MARK;
    struct counter counter = {.next = number};
    struct pen pen = pen_open(batch, work->cut.rows * batch->width);
    for (uint32_t start = 0; start < work->cut.size; ends += own.width, start = ends[-1]) {
        pen_add_next(&pen, &counter);
        if (work->cut.needs_respelling)
            copy_cells(&pen, own.width, text, start, ends, &needs, &need);
        else
            copy_line(&pen, &own, text, start, ends);
        pen.end[-1] = '\n';
    }
    pen_close(&pen);
    batch->rows += work->cut.rows;
}
