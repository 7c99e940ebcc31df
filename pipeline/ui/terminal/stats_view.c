#include "pipeline/ui/terminal/stats_view.h"

#include <inttypes.h>

#include "pipeline/base/json.h"
#include "pipeline/ui/terminal/aligned.h"

static struct text count_in_words(struct arena *arena, uint64_t count) {
    return text_of(arena_format(arena, "%" PRIu64, count));
}

static struct text kinds_in_words(struct arena *arena, const struct column_stats *column) {
    struct buffer words = buffer_in(arena);
    for (size_t kind = 0; kind < MEASURES; kind++)
        if (column->kinds[kind])
            buffer_format(&words, "%s%" PRIu64 " %s%s", words.size ? ", " : "", column->kinds[kind],
                          measure_names[kind], plural(column->kinds[kind]));
    return buffer_text(&words);
}

static struct text type_in_a_word(const struct column_stats *column) {
    return text_of(column->type.name ? type_word(type_computed(column->type.name)) : "");
}

static struct text distinct_in_words(struct arena *arena, const struct column_stats *column) {
    return text_of(
        arena_format(arena, "%s%" PRIu64, column->has_more ? "over " : "", column->distinct));
}

void add_stats(struct buffer *to, const struct terminal *terminal,
               const struct table_stats *stats) {
    static const char *const headings[] = {"column",   "type",  "kinds",    "blanks",
                                           "distinct", "least", "greatest", "commonest"};
    struct arena *arena = to->arena;
    struct aligned table = {.arena = arena};
    aligned_start_row(&table);
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        aligned_add(&table, text_of(headings[i]), STYLE_BOLD);
    FOR_EACH (column, stats->columns) {
        aligned_start_row(&table);
        aligned_add(&table, column->name, STYLE_CYAN);
        aligned_add(&table, type_in_a_word(column), STYLE_NONE);
        aligned_add(&table, kinds_in_words(arena, column), STYLE_NONE);
        aligned_add(&table, count_in_words(arena, column->blanks), STYLE_NONE)->to_right = true;
        aligned_add(&table, distinct_in_words(arena, column), STYLE_NONE)->to_right = true;
        aligned_add(&table, column->least, STYLE_NONE);
        aligned_add(&table, column->greatest, STYLE_NONE);
        aligned_add(&table,
                    column->times
                        ? text_of(arena_format(arena, "%.*s (%" PRIu64 ")",
                                               TEXT_ARGS(column->commonest), column->times))
                        : TEXT(""),
                    STYLE_NONE);
    }
    bool is_cut = aligned_write(&table, terminal, to);
    add_paragraph(to, terminal, STYLE_DIM, "%" PRIu64 " row%s%s", stats->rows, plural(stats->rows),
                  is_cut ? "; for what does not fit here, give --to csv" : "");
    FOR_EACH (column, stats->columns)
        if (column->odd.reason)
            add_paragraph(to, terminal, STYLE_YELLOW, "Odd in %s: %s in row %" PRIu64 " is %s.",
                          QUOTED(column->name), QUOTED(column->odd.cell), column->odd.row,
                          column->odd.reason);
}

static void put_text_or_null(struct json_writer *json, const char *key, struct text text) {
    if (text.size)
        json_put_text(json, key, text);
    else
        json_put_string(json, key, NULL);
}

static void put_column_stats(struct json_writer *json, const struct column_stats *column) {
    json_begin(json, NULL, '{');
    json_put_text(json, "name", column->name);
    put_text_or_null(json, "type", type_in_a_word(column));
    json_begin(json, "kinds", '{');
    for (size_t kind = 0; kind < MEASURES; kind++)
        json_put_count(json, measure_names[kind], column->kinds[kind]);
    json_end(json, '}');
    json_put_count(json, "blanks", column->blanks);
    json_put_count(json, "distinct", column->distinct);
    json_put_flag(json, "has_more", column->has_more);
    put_text_or_null(json, "least", column->least);
    put_text_or_null(json, "greatest", column->greatest);
    put_text_or_null(json, "commonest", column->commonest);
    json_put_count(json, "times", column->times);
    if (column->odd.reason) {
        json_begin(json, "odd", '{');
        json_put_text(json, "cell", column->odd.cell);
        json_put_count(json, "row", column->odd.row);
        json_put_string(json, "reason", column->odd.reason);
        json_end(json, '}');
    } else {
        json_put_string(json, "odd", NULL);
    }
    json_end(json, '}');
}

void add_stats_json(struct buffer *to, const struct table_stats *stats) {
    struct json_writer json = {to, .layout = JSON_TALL};
    json_begin(&json, NULL, '{');
    json_put_count(&json, "rows", stats->rows);
    json_begin(&json, "columns", '[');
    FOR_EACH (column, stats->columns)
        put_column_stats(&json, column);
    json_end(&json, ']');
    json_end(&json, '}');
}

void add_stats_table(struct buffer *to, const struct table_stats *stats) {
    struct arena *arena = to->arena;
    buffer_add_string(to, ROW_COLUMN ",column,kinds,blanks,distinct,least,greatest,commonest,times,"
                                     "odd_cell,odd_row,odd_reason,type\n");
    FOR_EACH (column, stats->columns) {
        const struct odd_cell *odd = &column->odd;
        const struct text cells[] = {
            count_in_words(arena, (uint64_t)(column - stats->columns.items) + 1),
            column->name,
            kinds_in_words(arena, column),
            count_in_words(arena, column->blanks),
            distinct_in_words(arena, column),
            column->least,
            column->greatest,
            column->commonest,
            column->times ? count_in_words(arena, column->times) : TEXT(""),
            odd->cell,
            odd->reason ? count_in_words(arena, odd->row) : TEXT(""),
            text_of(odd->reason ? odd->reason : ""),
            type_in_a_word(column)};
        buffer_add_row(to, cells, COUNT_OF(cells));
    }
}
