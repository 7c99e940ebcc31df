/* element: looks things up in the periodic table. */
#include "pipeline/language/stage/stage.h"
#include "stages/shared/periodic_table.h"
#include "stages/shared/signs.h"

enum element_property {
    GET_SYMBOL,
    GET_NAME,
    GET_NUMBER,
    GET_MASS,
    GET_GROUP,
    GET_PERIOD,
};

struct element_lookup {
    struct cell_options cells;
    int get;
    bool states_get;
    int to;
};

static const struct option options[] = {
    CELL_OPTIONS("atomic numbers, symbols or names, in any letter case"),
    {OPTION(struct element_lookup, get, CHOICE),
     .choices = CHOICES("symbol", "name", "number", "mass", "group", "period"),
     .fallback = "symbol", .stated = offsetof(struct element_lookup, states_get),
     .help = "what to give"},
    GET_BY_DIRECTION_OPTION(struct element_lookup,
                            "`code` is `get: number`, and `text` the symbol"),
    {0},
};

static bool element_bind(void *state, struct binding *binding) {
    struct element_lookup *lookup = state;
    if (lookup->to == TO_CODE)
        lookup->get = GET_NUMBER;
    return check_get_or_to(binding, lookup->states_get, lookup->to);
}

static const struct type *element_gives(const void *state, struct binding *binding) {
    const struct element_lookup *lookup = state;
    (void)binding;
    return type_computed(lookup->get == GET_SYMBOL || lookup->get == GET_NAME ? TYPE_TEXT
                         : lookup->get == GET_MASS                            ? TYPE_NONE
                                                                              : TYPE_NUMBER);
}

static bool find_element(struct context *context, struct text cell, int *number) {
    int64_t stated;
    if (read_integer(context, context->field, cell, &stated)) {
        *number = (int)stated;
        return (stated >= 1 && stated <= ELEMENT_COUNT) ||
               FAIL(context->error, "not an atomic number from 1 to %d", ELEMENT_COUNT);
    }
    cell = unicode_trim(cell);
    *number = element_by_symbol(cell);
    if (!*number)
        *number = element_by_name(cell);
    if (*number)
        return true;
    error_set(context->error, "not an element's number, symbol or name");
    element_hint_nearest(cell, context->error);
    return false;
}

static bool element_cell(const void *state, struct context *context, struct text cell,
                         struct text *result) {
    const struct element_lookup *lookup = state;
    int number;
    TRY(find_element(context, cell, &number));
    struct element element = element_at(number);
    if (lookup->get == GET_SYMBOL || lookup->get == GET_NAME || lookup->get == GET_MASS) {
        *result = lookup->get == GET_SYMBOL ? element.symbol
                  : lookup->get == GET_NAME ? element.name
                                            : element.mass;
        return true;
    }
    int value = lookup->get == GET_GROUP    ? element_group(number)
                : lookup->get == GET_PERIOD ? element_period(number)
                                            : number;
    *result = value ? number_format(context->scratch, number_of(value)) : TEXT("");
    return true;
}

/* La to Yb and Ac to No stand in two rows underneath. */
static struct tile element_tile(size_t number) {
    struct element element = element_at((int)number);
    size_t row = (size_t)element_period((int)number) - 1;
    size_t group = (size_t)element_group((int)number);
    size_t column = group ? group - 1 : 2;
    while (!group && !element_group((int)(number + 1 - column)))
        column++;
    return (struct tile){element.symbol.data, element.name.data, 10 * column,
                         10 * row + (group ? 0 : 24)};
}

static size_t tile_of_cell(struct arena *arena, struct text cell) {
    struct error ignored;
    const struct field untyped = {type_computed(TYPE_NONE), .pieces = &untyped};
    struct context context = {.scratch = arena, .error = &ignored, .field = &untyped};
    int number;
    return find_element(&context, cell, &number) ? (size_t)number : 0;
}

static const struct chart periodic_chart = {ELEMENT_COUNT, element_tile, tile_of_cell};

const struct stage stage_element = {
    .name = "element",
    .summary = "Look up a chemical element by its number, symbol or name.",
    .details = "Names are IUPAC's, and Aluminum, Cesium and Sulphur are understood too. The mass "
               "is the abridged standard atomic weight (CIAAW 2021) "
               "or, where there is none, the mass number of a long-lived isotope. La to Yb and Ac "
               "to No have no group, and give a blank.",
    OPTIONS_INTO(options, struct element_lookup),
    .example = {.step = "element: {column: n, into: symbol}",
                .input = "n\n5\niodine\n3\n",
                .output = "n,symbol\n5,B\niodine,I\n3,Li\n"},
    .picture = {"periodic-table", "column", &periodic_chart},
    .bind = element_bind,
    .gives = element_gives,
    .cell = element_cell,
};
