/* What a stage gives: rows, messages and files. */
#include "pipeline/data/sorter/keyed.h"
#include "pipeline/language/stage/by_key.h"
#include "pipeline/language/stage/workspace.h"

/* Of one character. Without a bound, a column of bare accents would take quadratic time. */
enum {
    MOST_BYTES_RECOUNTED = 64
};

/* A result, or a run of neighbouring columns that is copied as one stretch of bytes. */
struct stretch_of_cells {
    enum column_source source;
    size_t at;
    size_t count;
};

/* They end with an empty one. */
SELDOM static void plan_pieces(struct context *context) {
    struct workspace *workspace = workspace_of(context);
    const struct binding *binding = workspace->binding;
    struct stretch_of_cells *pieces = memory_zeroed(binding->layout.count + 1, sizeof *pieces);
    size_t count = 0;
    for (size_t i = binding->renumbers ? 1 : 0; i < binding->layout.count; i++) {
        struct output_column column = binding->layout.items[i];
        if (count && pieces[count - 1].source == column.source &&
            pieces[count - 1].at + pieces[count - 1].count == column.at)
            pieces[count - 1].count++;
        else
            pieces[count++] = (struct stretch_of_cells){column.source, column.at, 1};
    }
    workspace->pieces = pieces;
    workspace->output.width = binding->layout.count;
}

static void note_origins(struct context *context, struct row row, struct row other) {
    if (row.batch)
        note_origin(context, workspace_of(context)->emitted, row);
    if (other.batch)
        note_origin(context, workspace_of(context)->emitted, other);
}

static inline void lay_out_row(struct workspace *workspace, struct row row, struct row other) {
    struct pen pen = pen_open(&workspace->output, workspace->output.width);
    const struct text *results = workspace->context.results;
    if (workspace->binding->renumbers)
        pen_add_count(&pen, workspace->emitted);
    for (const struct stretch_of_cells *piece = workspace->pieces; piece->count; piece++) {
        struct row from = piece->source == FROM_ROW ? row : other;
        if (piece->source == FROM_RESULT)
            for (const struct text *cell = results + piece->at, *end = cell + piece->count;
                 cell < end; cell++)
                pen_add_cell(&pen, *cell);
        else if (from.batch)
            pen_copy_cells(&pen, from, piece->at, piece->count);
        else
            for (size_t blank = 0; blank < piece->count; blank++)
                pen_add_cell(&pen, TEXT(""));
    }
    pen_close(&pen);
    batch_end_row(&workspace->output);
}

bool emit_pair(struct context *context, struct row row, struct row other) {
    struct workspace *workspace = workspace_of(context);
    if (!workspace->pieces)
        plan_pieces(context);
    struct batch *output = &workspace->output;
    size_t start = output->bytes.size;
    workspace->emitted++;
    workspace->last_other = other;
    if (workspace->binding->renumbers)
        note_origins(context, row, other);
    lay_out_row(workspace, row, other);
    if (output->bytes.size - start > 2 * (size_t)LIMIT_RECORD_BYTES ||
        output->bytes.size > BATCH_MOST_BYTES)
        return FAIL(context->error, "a row has grown past the limit of %d MiB",
                    2 * LIMIT_RECORD_BYTES / MIB);
    return !workspace->flush || output->bytes.size < workspace->flush_bytes ||
           workspace->flush(workspace->owner);
}

void answer_for(struct context *context, uint64_t position, struct text answer) {
    struct pile *answers = &workspace_of(context)->answers;
    keyed_add_at(&answers->keyed, 2 * position, answer); /* an odd one marks a dropped row */
    answers->count++;
}

void take_later(struct context *context, const struct entry *entry, struct text bytes) {
    struct pile *postponed = &workspace_of(context)->postponed;
    size_t start = keyed_begin(&postponed->keyed);
    buffer_add_big_endian(&postponed->keyed, entry->number, sizeof entry->number);
    buffer_add(&postponed->keyed, bytes);
    keyed_end(&postponed->keyed, start, NO_TEXT);
    postponed->count++;
}

uint64_t next_row_number(struct context *context) {
    return workspace_of(context)->emitted + 1;
}

bool check_rows_from_one(struct context *context, struct row row, size_t count) {
    if (count <= LIMIT_ROWS_FROM_ONE_ROW)
        return true;
    return FAIL(context->error, "one row would become more than the limit of %d rows",
                LIMIT_ROWS_FROM_ONE_ROW) ||
           blame_row(context, row);
}

struct text count_text(struct context *context, uint64_t count) {
    if (count < 100)
        return digits_below_100((unsigned)count);
    char *digits = arena_bytes(context->scratch, DIGITS_MAX);
    return (struct text){digits, digits_write(digits, count)};
}

void fill_results(struct context *context, struct text cell) {
    for (size_t i = 0; i < workspace_of(context)->binding->result_count; i++)
        context->results[i] = cell;
}

void blank_results(struct context *context) {
    fill_results(context, TEXT(""));
}

bool keep_row(const void *state, struct context *context, struct row row) {
    (void)state, (void)context, (void)row;
    return true;
}

bool add_result_column(struct context *context, struct text name, const struct type *type,
                       size_t *result) {
    struct binding *binding = workspace_of(context)->binding;
    binding->error = context->error;
    *result = binding->result_count;
    bind_type(binding, *result, type ? type : binding->usual_type);
    TRY(bind_copy(binding, FROM_RESULT, *result, &(struct column){.name = name}));
    context->results =
        memory_resize(context->results, ++binding->result_count, sizeof *context->results);
    context->results[*result] = TEXT("");
    return true;
}

size_t message_start(struct context *context, struct text label, struct text expect) {
    struct workspace *workspace = workspace_of(context);
    *LIST_PUSH(context->arena, workspace->messages) = (struct draft_message){
        .label = arena_text(context->arena, label),
        .expect = expect.data ? arena_text(context->arena, expect) : expect,
    };
    return workspace->messages.count - 1;
}

size_t message_count(struct context *context) {
    return workspace_of(context)->messages.count;
}

struct text message_text(struct context *context, size_t message) {
    return buffer_text(&workspace_of(context)->messages.items[message].text);
}

void message_expect(struct context *context, size_t message, struct text expect) {
    workspace_of(context)->messages.items[message].expect = expect;
}

/* Appends `text`, and returns how many characters the message gains. That can be fewer than `text`
 * has, since an accent or half a flag continues the character before it. */
static size_t extend_message(struct draft_message *draft, struct text text) {
    size_t old_size = draft->text.size;
    buffer_add(&draft->text, text);
    struct text whole = buffer_text(&draft->text);
    if (old_size - draft->last_start > MOST_BYTES_RECOUNTED)
        draft->last_start = utf8_cut(whole, old_size - MOST_BYTES_RECOUNTED).size;
    struct text rest = text_after(whole, draft->last_start);
    size_t length = rest.size;
    if (length && text_is_ascii(rest)) {
        draft->last_start = whole.size - 1;
    } else {
        for (length = 0; rest.size; length++) {
            draft->last_start = whole.size - rest.size;
            unicode_next_character(&rest);
        }
    }
    return length - (old_size > 0);
}

void message_add(struct context *context, size_t message, struct text text, struct row row) {
    struct workspace *workspace = workspace_of(context);
    struct draft_message *draft = &workspace->messages.items[message];
    size_t length = extend_message(draft, text);
    if (row.batch && length) {
        struct buffer *note = &workspace->notes[NOTE_LETTERS];
        buffer_add(note, row_cell(row, 0));
        const size_t numbers[] = {message + 1, draft->length + 1, length};
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            buffer_add_byte(note, ',');
            buffer_add_count(note, numbers[i]);
        }
        buffer_add_byte(note, '\n');
    }
    draft->length += length;
}

void attach_file(struct context *context, const char *extension, struct text bytes) {
    *LIST_PUSH(context->arena, workspace_of(context)->attachments) =
        (struct attachment){extension, arena_text(context->arena, bytes)};
}
