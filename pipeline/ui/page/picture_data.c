#include "pipeline/ui/page/page_data.h"

#include "pipeline/base/json_tree.h"
#include "pipeline/data/runs/row_reader.h"
#include "pipeline/language/stage/registry.h"

/* The columns that an option named, each alone or as {column: NAME}, or else its default. */
static text_list names_in(struct arena *arena, const struct step_record *step,
                          const struct stage *stage) {
    text_list names = {0};
    const struct option *option = option_named(stage->options, text_of(stage->picture.columns));
    const struct json *options = json_parse(arena, text_of(step->options));
    const struct json *given = json_member(options, option->name);
    for (size_t i = 0; i < json_count(given); i++) {
        const struct json *item = json_item(given, i);
        const char *name =
            json_text(json_is(item, JSON_KIND_OBJECT) ? json_member(item, "column") : item).data;
        *LIST_PUSH(arena, names) = arena_text(arena, text_of(name ? name : ""));
    }
    return names.count ? names : option_fallback_words(arena, option);
}

/* Each by its place among the columns that the page holds; past their end if it lacks one. */
static void write_places(struct json_writer *json, text_list names, struct columns columns,
                         column_places held) {
    json_begin(json, "columns", '[');
    for (size_t i = 0, at; i < MIN(names.count, held.count); i++) {
        struct error ignored;
        size_t place = columns_find(columns, names.items[i], &at, &ignored) ? 0 : held.count;
        while (place < held.count && held.items[place] != at)
            place++;
        json_put_count(json, NULL, place);
    }
    json_end(json, ']');
}

static void write_tiles(struct json_writer *json, const struct chart *chart) {
    json_begin(json, "tiles", '[');
    for (size_t number = 1; number <= chart->tiles; number++) {
        struct tile tile = chart->tile(number);
        json_begin(json, NULL, '{');
        json_put_string(json, "label", tile.label);
        json_put_string(json, "name", tile.name);
        json_put_count(json, "x", tile.x);
        json_put_count(json, "y", tile.y);
        json_end(json, '}');
    }
    json_end(json, ']');
}

/* A tile and a `_row` for each cell of the step's input that stands for one. */
static bool write_hits(struct json_writer *json, const struct chart *chart, text_list names,
                       struct row_reader reader, const struct row_set *written) {
    const struct row_cursor *rows = &reader.rows;
    column_places places = {0};
    struct error ignored;
    for (size_t i = 0, at; !rows->has_failed && i < names.count; i++)
        if (columns_find(rows->source->columns, names.items[i], &at, &ignored))
            *LIST_PUSH(reader.arena, places) = at;
    json_begin(json, "hits", '[');
    for (size_t left = row_set_count(written);
         left && !is_too_large(json) && reader_next_of(&reader, written); left--)
        FOR_EACH (place, places) {
            size_t tile = chart->tile_of(reader.arena, row_cell(rows->row, *place));
            if (!tile)
                continue;
            json_begin(json, NULL, '{');
            json_put_count(json, "tile", tile);
            put_row_number(json, "number", row_number(rows->row));
            json_end(json, '}');
        }
    json_end(json, ']');
    return !rows->has_failed;
}

static bool write_squares(struct json_writer *json, struct row_cursor squares, size_t cell_bytes) {
    json_begin(json, "squares", '[');
    while (!is_too_large(json) && cursor_next(&squares)) {
        json_begin(json, NULL, '{');
        json_put_count(json, "y", row_number(squares.row));
        json_put_count(json, "x", note_number(squares.row, SQUARE_COLUMN));
        put_cut_text(json, "region", row_cell(squares.row, SQUARE_REGION), cell_bytes);
        json_put_flag(json, "isGiven", note_number(squares.row, SQUARE_GIVEN));
        json_end(json, '}');
    }
    json_end(json, ']');
    return !squares.has_failed;
}

bool picture_data_write(struct json_writer *json, const struct sample *sample,
                        const struct step_record *step, struct columns columns, column_places held,
                        struct error *error) {
    const struct stage *stage = stage_find(text_of(step->stage));
    const struct row_set *written = walk_rows(sample->written, step);
    if (!stage || !stage->picture.name || !row_set_count(written))
        return true;
    SCOPED(arena) arena = {0};
    text_list names = stage->picture.columns ? names_in(&arena, step, stage) : (text_list){0};
    const struct step_record *input = step_same_rows(sample->run, step);
    json_begin(json, "picture", '{');
    json_put_string(json, "name", stage->picture.name);
    write_places(json, names, columns, held);
    TRY(write_squares(json, step_notes(&arena, step, NOTE_SQUARES, error),
                      sample->allowance.cell_bytes));
    if (stage->picture.chart && input) {
        write_tiles(json, stage->picture.chart);
        TRY(write_hits(json, stage->picture.chart, names,
                       reader_of_step(&arena, input, ROLE_TABLE, sample->cache, error), written));
    }
    json_end(json, '}');
    return true;
}
