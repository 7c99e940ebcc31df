#include "pipeline/ui/page/page_data.h"

#include "pipeline/base/unicode.h"
#include "pipeline/tools/diff/description.h"

static void write_counts(struct json_writer *json, struct diff_counts counts) {
    json_begin(json, "counts", '[');
    for (size_t i = 0; i < DIFF_FIGURES; i++) {
        struct diff_figure figure = diff_figure(counts, i);
        if (!figure.count)
            continue;
        json_begin(json, NULL, '{');
        json_put_count(json, "count", figure.count);
        json_put_string(json, "noun", figure.noun);
        json_put_string(json, "change", change_in_words(figure.change));
        json_end(json, '}');
    }
    json_end(json, ']');
}

/* One side of two aligned messages, as stretches that are alike and that differ by turns. */
static void write_stretches(struct json_writer *json, const char *key, letter_pairs pairs,
                            enum side side) {
    SCOPED(buffer) stretch = {0};
    json_begin(json, key, '[');
    for (size_t i = 0, turn = 0; i < pairs.count; turn ^= 1) {
        stretch.size = 0;
        for (; i < pairs.count && letter_pair_differs(&pairs.items[i]) == turn; i++)
            buffer_add(&stretch, pairs.items[i].letters[side]);
        put_cut_text(json, NULL, buffer_text(&stretch), EVERY);
    }
    json_end(json, ']');
}

static void write_message(struct json_writer *json, const struct message_diff *diff, size_t index,
                          const struct allowance *allowance) {
    struct text texts[SIDES] = {TEXT(""), TEXT("")};
    struct text label = TEXT("");
    bool is_cut = false;
    for (enum side side = OLD; side < SIDES; side++) {
        if (!diff->messages[side])
            continue;
        label = diff->messages[side]->label;
        texts[side] = utf8_cut(diff->messages[side]->text, allowance->text_bytes);
        is_cut |= diff->messages[side]->text.size > allowance->text_bytes;
    }
    SCOPED(arena) arena = {0};
    letter_pairs pairs = letters_align(&arena, texts[OLD], texts[NEW]);
    json_begin(json, NULL, '{');
    put_cut_text(json, "label", label, allowance->cell_bytes);
    json_put_flag(json, "isCut", is_cut);
    if (diff->messages[NEW])
        json_put_count(json, "index", index);
    write_stretches(json, "before", pairs, OLD);
    write_stretches(json, "after", pairs, NEW);
    json_end(json, '}');
}

static void write_row(struct json_writer *json, const struct table_diff *diff,
                      const uint32_t at[SIDES], const struct sample *sample,
                      struct text_set *const *cells) {
    struct described_row row = describe_row(diff, at);
    json_begin(json, NULL, '{');
    json_put_string(json, "change", change_in_words(row.change));
    put_cut_text(json, "number", row.number, DIGITS_MAX);
    if (row.change & CHANGE_MOVED) {
        json_put_count(json, "oldPlace", row.places[OLD]);
        json_put_count(json, "newPlace", row.places[NEW]);
    }
    json_begin(json, "cells", '[');
    for (size_t i = 0; i < MIN(diff->columns.count, sample->allowance.columns); i++) {
        struct described_cell cell = describe_cell(diff, at, &diff->columns.items[i]);
        if (!cell.is_changed) {
            put_cut_cell(json, NULL, cell.shown, sample->allowance.cell_bytes, cells[i]);
            continue;
        }
        json_begin(json, NULL, '{');
        put_cut_cell(json, "now", cell.shown, sample->allowance.cell_bytes, cells[i]);
        put_cut_text(json, "was", cell.sides[OLD], sample->allowance.cell_bytes);
        json_end(json, '}');
    }
    json_end(json, ']');
    json_end(json, '}');
}

static void write_table(struct json_writer *json, const struct table_diff *diff,
                        const struct step_record *step, const struct sample *sample) {
    SCOPED(arena) arena = {0};
    size_t width = MIN(diff->columns.count, sample->allowance.columns);
    struct text_set **cells = cells_for_orders(&arena, sample, width);
    json_begin(json, "table", '{');
    json_begin(json, "rows", '[');
    size_t count = 0;
    for (struct pairing_cursor cursor = {0};
         !is_too_large(json) && pairing_next(&diff->rows, &cursor);)
        if (row_change(diff, cursor.at) != CHANGE_NONE && count++ < sample->allowance.rows)
            write_row(json, diff, cursor.at, sample, cells);
    json_end(json, ']');
    json_put_count(json, "count", count);
    json_put_count(json, "width", diff->columns.count);
    struct columns typed = columns_typed_as(&arena, diff->tables[NEW]->columns, step->columns);
    json_begin(json, "columns", '[');
    for (size_t i = 0; i < width; i++) {
        json_begin(json, NULL, '{');
        const struct diff_column *column = &diff->columns.items[i];
        struct buffer name = buffer_in(&arena);
        if (column->old_name.data)
            buffer_format(&name, "%.*s → ", TEXT_ARGS(column->old_name));
        buffer_add(&name, column->name);
        put_cut_text(json, "name", buffer_text(&name), sample->allowance.cell_bytes);
        json_put_string(json, "change", change_in_words(column_change(column)));
        column_order_write(json, sample,
                           column->at[NEW] == UNPAIRED ? NULL : column_type(typed, column->at[NEW]),
                           cells[i]);
        json_end(json, '}');
    }
    json_end(json, ']');
    json_end(json, '}');
}

static void write_step(struct json_writer *json, const struct run_diff *diff,
                       const struct step_diff *step, const struct sample *sample) {
    const struct step_record *old = step->steps[OLD];
    const struct step_record *new = step->steps[NEW];
    json_begin(json, NULL, '{');
    put_cut_string(json, "id", step->id, sample->allowance.cell_bytes);
    if (new)
        json_put_count(json, "index", (uint64_t)(new - diff->runs[NEW]->steps.items));
    SCOPED(arena) arena = {0};
    put_cut_string(json, "cause", cause_in_words(&arena, diff, step), sample->allowance.text_bytes);
    if (old && step->has_new_options)
        put_cut_string(json, "oldOptions", old->options, sample->allowance.text_bytes);
    write_counts(json, step->counts);

    size_t count = 0;
    json_begin(json, "messages", '[');
    for (size_t i = 0, index = 0; i < step->messages.count && !is_too_large(json); i++) {
        const struct message_diff *message = &step->messages.items[i];
        if (message->differs && count++ < sample->allowance.items)
            write_message(json, message, index, &sample->allowance);
        index += message->messages[NEW] != NULL;
    }
    json_end(json, ']');
    json_put_count(json, "messageCount", count);
    if (step->table && new &&step_file(new, ROLE_TABLE))
        write_table(json, step->table, new, sample);
    json_end(json, '}');
}

/* A message step whose messages are the same only repeats what is said of the table before it. */
static bool has_news(const struct step_diff *step) {
    if (step->cause != CAUSE_INPUT || step_file(step->steps[NEW], ROLE_TABLE))
        return step->cause != CAUSE_NONE;
    return step_diff_has_other_message(step);
}

void diff_data_write(struct json_writer *json, const struct run_diff *diff,
                     const struct sample *sample) {
    size_t count = 0;
    json_begin(json, "steps", '[');
    for (size_t i = 0; i < diff->steps.count && !is_too_large(json); i++)
        if (has_news(&diff->steps.items[i]) && count++ < sample->allowance.steps)
            write_step(json, diff, &diff->steps.items[i], sample);
    json_end(json, ']');
    json_put_count(json, "count", count);
}

void diff_data_choose(const struct run_diff *diff, struct sample *sample) {
    FOR_EACH (step, diff->steps) {
        const struct table_diff *table = step->table;
        size_t count = 0;
        uint64_t number;
        for (struct pairing_cursor cursor = {0};
             table && count < sample->allowance.rows && pairing_next(&table->rows, &cursor);) {
            if (row_change(table, cursor.at) == CHANGE_NONE)
                continue;
            count++;
            if (cursor.at[NEW] != UNPAIRED &&
                text_to_count(describe_row(table, cursor.at).number, &number))
                sample_add(sample, run_table_step(sample->run, step->steps[NEW]), number);
        }
    }
}
