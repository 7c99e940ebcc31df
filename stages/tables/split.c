/* split: cuts cells into pieces, which become rows or columns. */
#include "pipeline/base/search.h"
#include "stages/shared/keys.h"
#include "stages/shared/regex_search.h"
#include "stages/shared/units.h"

/* The choices of `unit` that follow those of enum unit. */
enum {
    BY_ITEM = UNIT_WORD + 1,
    BY_LINE,
};

enum {
    TO_ROWS,
    TO_COLUMNS,
};

struct split {
    expressions column;
    column_list into;
    choice_list unit;
    struct text separator;
    choice_list ignore;
    struct regex match;
    int to;
    struct column position;
    bool pad;
};

static const struct option options[] = {
    {OPTION(struct split, column, EXPRESSION), .many = true, .required = true, .names_column = true,
     .help = "what to split; several are split in step"},
    {OPTION(struct split, into, NAME), .many = true,
     .help = "a column for the pieces of each; without it, the source is replaced"},
    {OPTION(struct split, unit, CHOICE), .many = true,
     .choices = CHOICES("letter", "character", "word", "item", "line"),
     .help = "what a piece is, for all the columns or for each; by default an `item` of a list, "
             "which ends at a space or a comma"},
    {OPTION(struct split, separator, TEXT), .help = "or else the text between the pieces"},
    IGNORE_CASE_OPTION(struct split),
    {OPTION(struct split, match, PATTERN), .help = "or else a pattern, each match being a piece"},
    {OPTION(struct split, to, CHOICE), .choices = CHOICES("rows", "columns"), .fallback = "rows",
     .help = "give a row for each piece, or put them in the columns of `into`"},
    {OPTION(struct split, position, NAME), .help = "a column for each piece's place, from 1"},
    {OPTION(struct split, pad, FLAG),
     .help = "allow columns with different numbers of pieces, and fill up with blanks"},
    {0},
};

/* ---- Binding ---- */

static bool bind_rows(struct split *split, struct binding *binding) {
    for (size_t i = split->into.count ? split->column.count : 0; i < split->column.count; i++)
        *LIST_PUSH(binding->arena, split->into) = name_for(binding, split->column.items[i]);
    bind_renumber(binding);
    bind_drop_rule(binding, "it splits into no pieces");
    return bind_results(binding, split->into, split->column.count,
                        "one for each column, unless the step has to: columns") &&
           bind_result(binding, &split->position);
}

static bool split_bind(void *state, struct binding *binding) {
    struct split *split = state;
    if (!!split->unit.count + !!split->separator.data + regex_is_given(&split->match) > 1)
        return FAIL(binding->error, "split takes only one of unit, separator and match");
    if (split->unit.count > 1 && split->unit.count != split->column.count)
        return FAIL(binding->error, "unit takes one word, or one for each column");
    TRY(search_bind(binding, &split->match, split->ignore));
    if (split->to == TO_ROWS)
        return bind_rows(split, binding);
    if (split->column.count > 1 || !split->into.count || column_is_given(&split->position))
        return FAIL(binding->error,
                    "a split to columns takes one column and a list for into, and no position");
    return bind_results(binding, split->into, split->into.count, "");
}

/* ---- Cutting ---- */

static bool add_piece(struct context *context, text_list *pieces, struct text piece) {
    *LIST_PUSH(context->scratch, *pieces) = piece;
    return check_rows_from_one(context, context->row, pieces->count);
}

static bool cut_at_matches(struct context *context, const struct pattern *pattern, struct text text,
                           text_list *pieces) {
    for (struct regex_search search = {.pattern = pattern, .subject = text};;) {
        TRY(search_next(context, &search));
        if (!search.match.is_found)
            return true;
        TRY(add_piece(context, pieces, match_group(&search.match, 0)));
    }
}

static bool cut_text(const struct split *split, struct context *context, int unit, struct text text,
                     text_list *pieces) {
    struct text piece;
    if (unit == BY_LINE || split->separator.size) {
        struct text_search search = text_search_for(
            context->scratch, text, unit == BY_LINE ? TEXT("\n") : split->separator, false);
        while (text_search_split(&search, &piece)) {
            if (unit == BY_LINE)
                text_remove_suffix(&piece, TEXT("\r"));
            TRY(add_piece(context, pieces, piece));
        }
        return true;
    }
    text = units_ready(context, (enum unit)unit, text);
    while (unit_next(context, (enum unit)unit, &text, &piece))
        TRY(add_piece(context, pieces, piece));
    return true;
}

static int piece_kind(const struct split *split, size_t column) {
    if (split->unit.count)
        return split->unit.items[split->unit.count > 1 ? column : 0];
    return split->separator.data || regex_is_given(&split->match) ? UNIT_CHARACTER : BY_ITEM;
}

/* The pieces of one column, and whether there is no telling how many there are. */
struct cut {
    text_list pieces;
    bool is_unknown;
    bool is_nothing; /* and so is each of its pieces */
};

static struct text piece_at(const struct context *context, const struct cut *cut, size_t place) {
    return cut->is_nothing             ? nothing_mark(context)
           : place < cut->pieces.count ? cut->pieces.items[place]
                                       : TEXT("");
}

static bool cut_column(const struct split *split, struct context *context, size_t column,
                       struct cut *cut) {
    const struct expression *source = split->column.items[column];
    int unit = piece_kind(split, column);
    struct text text;
    TRY(value_or_nothing_in(context, source, context->row, &text));
    *cut = (struct cut){.is_unknown = true, .is_nothing = is_nothing(context, text)};
    const struct pattern *pattern;
    if (!search_pattern(context, &split->match, &pattern))
        return blank_instead(context);
    if (is_unknown(context, text) || (split->match.from_row && !pattern))
        return true;
    text_list pieces = {0};
    if (pattern           ? cut_at_matches(context, pattern, text, &pieces)
        : unit == BY_ITEM ? expression_list(context, source, &pieces)
                          : cut_text(split, context, unit, text, &pieces)) {
        *cut = (struct cut){.pieces = pieces};
        return true;
    }
    return expression_blame(context, source) || blank_instead(context);
}

/* ---- Giving ---- */

static bool split_to_columns(const struct split *split, struct context *context, struct row row) {
    struct cut cut;
    TRY(cut_column(split, context, 0, &cut));
    if (cut.pieces.count > split->into.count) {
        error_set(context->error, "it has %zu pieces, but into names %zu column%s",
                  cut.pieces.count, split->into.count, plural(split->into.count));
        TRY(expression_blame(context, split->column.items[0]) || blank_instead(context));
        cut.pieces.count = 0;
    }
    for (size_t i = 0; i < split->into.count; i++)
        context->results[i] = piece_at(context, &cut, i);
    return emit(context, row);
}

/* Gives the number of rows: one if every column is unknown. */
static bool cut_in_step(const struct split *split, struct context *context, struct cut *cuts,
                        size_t *rows) {
    const struct cut *first = NULL;
    bool has_nothing = false;
    *rows = 1;
    for (size_t i = 0; i < split->column.count; i++) {
        TRY(cut_column(split, context, i, &cuts[i]));
        size_t count = cuts[i].pieces.count;
        has_nothing |= cuts[i].is_nothing;
        if (cuts[i].is_unknown)
            continue;
        if (first && count != *rows && !split->pad) {
            error_set(context->error, "it has %zu piece%s, but %s has %zu", count, plural(count),
                      QUOTED(expression_source(split->column.items[first - cuts])), *rows);
            error_hint(context->error, "Set pad: true to fill up the shorter with blanks.");
            TRY(expression_blame(context, split->column.items[i]) || blank_instead(context));
            cuts[i].pieces.count = 0;
            continue;
        }
        *rows = first ? MAX(*rows, count) : count;
        first = first ? first : &cuts[i];
    }
    if (!first && !has_nothing)
        report_row(context, ABOUT_GAP_PLACE, context->row);
    return check_rows_from_one(context, context->row, *rows);
}

static bool split_scan(void *state, struct context *context, struct row row) {
    const struct split *split = state;
    arena_reset(context->scratch);
    if (split->to == TO_COLUMNS)
        return split_to_columns(split, context, row);
    size_t count = split->column.count;
    struct cut *cuts = ARENA_NEW(context->scratch, struct cut, count);
    size_t rows;
    TRY(cut_in_step(split, context, cuts, &rows));
    for (size_t place = 0; place < rows; place++) {
        for (size_t i = 0; i < count; i++)
            context->results[i] = piece_at(context, &cuts[i], place);
        if (column_is_given(&split->position))
            context->results[count] = count_text(context, place + 1);
        TRY(emit(context, row));
    }
    return rows || drop_row(context, row);
}

const struct stage stage_split = {
    .name = "split",
    .summary = "Cut cells into pieces, and make them rows or columns.",
    .details = "The other columns are repeated in each new row. Columns that are split in step "
               "must have as many pieces as each other, but an unknown gives a blank for each. A "
               "split to columns keeps its rows, and leaves blank the columns that get no piece: "
               "`split: {column: name, to: columns, into: [first, last]}`.",
    OPTIONS_INTO(options, struct split),
    .example = {.step =
                    "split: {column: [symbol, slots], unit: [letter, item], into: [letter, slot]}",
                .input = "symbol,slots\nNd,5 1\nI,4\n",
                .output = "symbol,slots,letter,slot\nNd,5 1,N,5\nNd,5 1,d,1\nI,4,I,4\n"},
    .bind = split_bind,
    .scan = split_scan,
};
