#include "pipeline/tools/stats/stats.h"

#include <inttypes.h>

#include "pipeline/base/memory.h"
#include "pipeline/base/text_set.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/value/key.h"

const char *const measure_names[MEASURES] = {"text", "number", "time", "date"};

struct extreme {
    struct buffer cell;
    struct buffer key;
};

struct kind_tally {
    struct odd_cell first;
    struct extreme least, greatest;
    bool is_in_doubt;
};

struct value_tally {
    uint64_t times;
    uint64_t first_row;
    enum measure_of kind;
};

struct column_tally {
    struct kind_tally kinds[MEASURES];
    struct census census;
    struct text_set *values;
    LIST(struct value_tally) counts; /* by the number of the value */
};

struct gatherer {
    struct arena *arena;
    struct arena scratch;
    struct conventions conventions;
    size_t memory_left;
};

/* ---- Counting ---- */

static void keep_extreme(struct arena *arena, struct extreme *extreme, int sign, struct text cell,
                         struct text key) {
    if (extreme->key.size && sign * text_compare(key, buffer_text(&extreme->key)) <= 0)
        return;
    extreme->cell.arena = extreme->key.arena = arena;
    extreme->cell.size = extreme->key.size = 0;
    buffer_add(&extreme->cell, cell);
    buffer_add(&extreme->key, key);
}

static enum measure_of place_value(struct gatherer *gatherer, struct column_tally *tally,
                                   struct text cell, uint64_t row) {
    struct ordinal ordinal;
    enum number_parsed parsed =
        ordinal_recognise(&gatherer->scratch, gatherer->conventions.comma, cell, &ordinal);
    /* 1,234 is a number whichever it means, and 3/4/21 a date, but neither has a place in an order.
     */
    if (parsed != NUMBER_OK)
        ordinal = (struct ordinal){.form = parsed == NUMBER_AMBIGUOUS ? FORM_DOUBTFUL_PRICE
                                                                      : FORM_BROKEN};
    enum measure_of kind = ordinal.form == FORM_NUMERIC_DATE ? OF_DATE : form_measure(ordinal.form);
    struct kind_tally *own = &tally->kinds[kind];
    census_add(&tally->census, ordinal, row, cell);
    if (!own->first.row)
        own->first = (struct odd_cell){arena_text(gatherer->arena, cell), .row = row};
    own->is_in_doubt |= parsed != NUMBER_OK || ordinal.form == FORM_NUMERIC_DATE;
    if (!own->is_in_doubt) {
        struct buffer key = buffer_in(&gatherer->scratch);
        ordinal_add_key(&key, &gatherer->scratch, ordinal, false);
        keep_extreme(gatherer->arena, &own->least, -1, cell, buffer_text(&key));
        keep_extreme(gatherer->arena, &own->greatest, 1, cell, buffer_text(&key));
    }
    return kind;
}

static void count_cell(struct gatherer *gatherer, struct column_tally *tally,
                       struct column_stats *stats, struct text cell, uint64_t row) {
    enum {
        BYTES_A_VALUE = 160
    }; /* beside its text, as the set and the list grow */
    struct text key = value_key(&gatherer->scratch, 0, cell);
    size_t number = text_set_find(tally->values, key);
    if (number < tally->counts.count) {
        tally->counts.items[number].times++;
        stats->kinds[tally->counts.items[number].kind]++;
        return;
    }
    evidence_add(&stats->evidence, gatherer->arena, &gatherer->scratch, cell, row);
    enum measure_of kind = place_value(gatherer, tally, cell, row);
    stats->kinds[kind]++;
    stats->has_more |= gatherer->memory_left < key.size + BYTES_A_VALUE;
    if (stats->has_more)
        return;
    gatherer->memory_left -= key.size + BYTES_A_VALUE;
    text_set_add(tally->values, key);
    *LIST_PUSH(gatherer->arena, tally->counts) = (struct value_tally){1, row, kind};
}

/* ---- The odd one out ---- */

static struct odd_cell odd_kind(struct arena *arena, const struct column_tally *tally,
                                const struct column_stats *stats, size_t usual) {
    uint64_t others = 0;
    size_t rarest = usual;
    for (size_t kind = 0; kind < MEASURES; kind++) {
        others += kind == usual ? 0 : stats->kinds[kind];
        rarest = stats->kinds[kind] && stats->kinds[kind] < stats->kinds[rarest] ? kind : rarest;
    }
    if (!others || others >= stats->kinds[usual])
        return (struct odd_cell){0};
    struct odd_cell odd = tally->kinds[rarest].first;
    odd.reason = arena_format(arena, "%s%s, among %" PRIu64 " %ss", rarest == OF_TEXT ? "" : "a ",
                              measure_names[rarest], stats->kinds[usual], measure_names[usual]);
    return odd;
}

static struct odd_cell doubtful_cell(struct arena *arena, const struct column_tally *tally) {
    const struct witness *witness;
    enum diagnostic_id doubt = census_doubt(&tally->census, MODE_PUZZLE, &witness);
    doubt = doubt == ABOUT_GAP_ORDER ? ABOUT_MIXED_TYPES : doubt;
    return doubt == ABOUT_NOTHING ? (struct odd_cell){0}
                                  : (struct odd_cell){arena_text(arena, text_of(witness->cell)),
                                                      witness->row, diagnostic_kinds[doubt].what};
}

/* The rarer of the first two values that differ only in case, accents or spaces. */
static struct odd_cell other_spelling(struct gatherer *gatherer, const struct column_tally *tally) {
    SCOPED(text_set) loose = {0};
    for (size_t i = 0; i < tally->counts.count; i++) {
        arena_reset(&gatherer->scratch);
        size_t first = text_set_add(&loose, value_key(&gatherer->scratch,
                                                      FOLD_CASE | FOLD_ACCENTS | FOLD_SPACES,
                                                      tally->values->keys[i]));
        if (first == i)
            continue;
        size_t rare = tally->counts.items[first].times < tally->counts.items[i].times ? first : i;
        return (struct odd_cell){tally->values->keys[rare], tally->counts.items[rare].first_row,
                                 arena_format(gatherer->arena, "another spelling of %s",
                                              QUOTED(tally->values->keys[first + i - rare]))};
    }
    return (struct odd_cell){0};
}

static void sum_up_column(struct gatherer *gatherer, const struct column_tally *tally,
                          struct column_stats *stats) {
    size_t usual = 0;
    for (size_t kind = 0; kind < MEASURES; kind++)
        usual = stats->kinds[kind] >= stats->kinds[usual] ? kind : usual;
    if (!tally->kinds[usual].is_in_doubt) {
        stats->least = buffer_text(&tally->kinds[usual].least.cell);
        stats->greatest = buffer_text(&tally->kinds[usual].greatest.cell);
    }
    stats->distinct = tally->counts.count;
    for (size_t i = 0; !stats->has_more && i < tally->counts.count; i++)
        if (tally->counts.items[i].times > stats->times) {
            stats->times = tally->counts.items[i].times;
            stats->commonest = tally->values->keys[i];
        }
    stats->odd = odd_kind(gatherer->arena, tally, stats, usual);
    if (!stats->odd.reason && usual != OF_TEXT)
        stats->odd = doubtful_cell(gatherer->arena, tally);
    if (!stats->odd.reason)
        stats->odd = other_spelling(gatherer, tally);
}

/* A stray cell or two make no text of a column of values. */
static struct inferred_type unless_nearly_values(const struct column_stats *column,
                                                 struct inferred_type type, struct arena *arena) {
    uint64_t values = column->kinds[OF_AMOUNT] + column->kinds[OF_TIME] + column->kinds[OF_DATE];
    const struct witness *text = &column->evidence.census.witnesses[FORM_TEXT];
    if (type.name != TYPE_TEXT || values <= column->kinds[OF_TEXT] ||
        !(column->evidence.census.met >> FORM_TEXT & 1) || column->evidence.has_code)
        return type;
    return (struct inferred_type){
        TYPE_NONE,
        .choice = arena_format(arena,
                               "Most cells are values, but %s in row %" PRIu64
                               " is not. Mend it, or list it in unknown; or else it is text.",
                               QUOTED(text_of(text->cell)), text->row)};
}

/* What the file's format says of a column stands. */
static void infer_types(struct table_stats *stats, struct columns columns, enum comma stated,
                        struct arena *arena) {
    size_t points = 0;
    size_t commas = 0;
    FOR_EACH (column, stats->columns) {
        points += evidence_decimal(&column->evidence) == '.';
        commas += evidence_decimal(&column->evidence) == ',';
    }
    stats->shows_comma = points || commas;
    stats->comma = stated ? stated : commas > points ? COMMA_IS_DECIMAL : COMMA_GROUPS_THOUSANDS;
    for (size_t i = 0; i < stats->columns.count; i++) {
        struct column_stats *column = &stats->columns.items[i];
        const struct type *given = column_type(columns, i + 1);
        column->type = given && given->name
                           ? (struct inferred_type){.name = given->name}
                           : unless_nearly_values(
                                 column, infer_type(&column->evidence, stats->comma, arena), arena);
        if (!stated && !stats->shows_comma && column->evidence.needs_decimal) {
            stats->is_comma_unsettled = true;
            column->type.is_unsettled |= column->type.name == TYPE_NUMBER;
        }
    }
}

bool stats_gather(struct table_stats *stats, struct arena *arena, struct source *source,
                  struct conventions conventions, size_t memory, struct error *error) {
    struct gatherer gatherer = {arena, .conventions = conventions, .memory_left = memory};
    size_t count = source->columns.count - 1;
    struct column_tally *tallies = ARENA_NEW(arena, struct column_tally, count);
    *stats = (struct table_stats){.columns = {ARENA_NEW(arena, struct column_stats, count), count}};
    for (size_t i = 0; i < count; i++) {
        stats->columns.items[i].name = source->columns.names[i + 1];
        tallies[i].values = text_set_in(arena);
    }
    struct row_cursor rows = cursor_over(source, arena, error);
    for (; cursor_next(&rows); arena_reset(&gatherer.scratch))
        for (size_t i = 0; i < count; i++) {
            struct text cell = row_cell(rows.row, i + 1);
            bool is_blank = is_blank_or_mark(&conventions, cell);
            stats->columns.items[i].blanks += is_blank;
            stats->columns.items[i].marks += is_blank && cell.size;
            if (!is_blank)
                count_cell(&gatherer, &tallies[i], &stats->columns.items[i], cell,
                           row_number(rows.row));
        }
    stats->rows = rows.count;
    for (size_t i = 0; i < count; i++)
        sum_up_column(&gatherer, &tallies[i], &stats->columns.items[i]);
    infer_types(stats, source->columns, conventions.comma, arena);
    arena_free(&gatherer.scratch);
    return !rows.has_failed;
}
