/* parse with `as: json`: spreads a cell's JSON into columns, which the data names. */
#include "pipeline/data/formats/json/spread.h"
#include "pipeline/language/expr/expression.h"
#include "pipeline/language/stage/stage.h"

struct parse_json {
    struct cell_options cells;
    int as;
    const struct expression *where;

    struct spread_column {
        struct json_spread *spread;
        size_t first_result;
        size_t results;
    } * columns;
    bool has_columns;
};

static const struct option options[] = {
    CELL_OPTIONS("the JSON"),
    {OPTION(struct parse_json, as, CHOICE), .choices = CHOICES("json"),
     .help = "the type of value"},
    {OPTION(struct parse_json, where, EXPRESSION), .help = "a condition that picks the rows"},
    {0},
};

static bool parse_json_bind(void *state, struct binding *binding) {
    struct parse_json *parse = state;
    const struct cell_options *cells = &parse->cells;
    TRY(!cells->into.count ||
        check_into(binding, cells->into, cells->column.count, "one for each column"));
    parse->columns = ARENA_NEW(binding->arena, struct spread_column, cells->column.count);
    for (size_t i = 0; i < cells->column.count; i++)
        parse->columns[i].spread =
            json_spread_new(binding->arena,
                            cells->into.count ? cells->into.items[i].name
                                              : as_in_header(binding, cells->column.items[i]).name,
                            binding->conventions.comma == COMMA_IS_DECIMAL);
    if (!cells->into.count && !parse->where) /* or the other rows would lose their cells */
        bind_remove(binding, cells->column);
    bind_open_columns(binding);
    return true;
}

static bool parse_json_scan(void *state, struct context *context, struct row row) {
    struct parse_json *parse = state;
    enum truth is_picked = TRUTH_TRUE;
    arena_reset(context->scratch);
    if (parse->where && !expression_test(context, parse->where, &is_picked)) {
        TRY(parse->has_columns ? blank_instead(context) : blank_again(context));
        is_picked = TRUTH_FALSE;
    }
    for (size_t i = 0; i < parse->cells.column.count; i++) {
        const struct spread_column *column = &parse->columns[i];
        size_t at = parse->cells.column.items[i].at;
        struct text cell = is_picked != TRUTH_TRUE || is_unknown(context, row_cell(row, at))
                               ? TEXT("")
                               : row_cell(row, at);
        struct text *results = ARENA_NEW(context->scratch, struct text, column->results + 1);
        if (!parse->has_columns)
            json_spread_survey(column->spread, context->scratch, cell);
        else if (!json_spread_cell(column->spread, context->scratch, cell, results,
                                   context->error)) {
            TRY(blame_cell(context, row, at) || blank_instead(context));
            memset(results, 0, column->results * sizeof *results);
        }
        bool is_none = is_picked == TRUTH_TRUE && is_nothing(context, row_cell(row, at));
        for (size_t j = 0; j < column->results; j++)
            context->results[column->first_result + j] =
                is_none ? nothing_mark(context) : results[j];
    }
    return !parse->has_columns || emit(context, row);
}

static bool parse_json_finish(void *state, struct context *context) {
    struct parse_json *parse = state;
    if (parse->has_columns)
        return true;
    parse->has_columns = true;
    for (size_t i = 0, result = 0; i < parse->cells.column.count; i++) {
        struct columns found = json_spread_columns(parse->columns[i].spread);
        for (size_t at = 0; at < found.count; at++)
            TRY(add_result_column(context, found.names[at],
                                  found.types[at] ? found.types[at] : context->untyped->type,
                                  &result));
        parse->columns[i].first_result = result + 1 - found.count;
        parse->columns[i].results = found.count;
    }
    return scan_again(context);
}

const struct stage stage_parse_json = {
    .name = "parse",
    OPTIONS_INTO(options, struct parse_json),
    .bind = parse_json_bind,
    .scan = parse_json_scan,
    .finish = parse_json_finish,
};
