#include "pipeline/data/formats/json/spread.h"

#include "pipeline/base/unicode.h"
#include "pipeline/data/formats/format.h"
#include "pipeline/data/formats/json/paths.h"

struct json_spread {
    struct arena *arena;
    struct text name;
    bool has_decimal_comma;
    struct json_paths found;
    size_t width;
};

struct cell_leaves {
    struct arena *arena;
    struct text name;
    bool is_lone; /* no object and no array */
    LIST(struct cell_leaf {
        struct text path;
        enum leaf leaf;
        struct text value;
    })
    leaves;
    size_t values;
};

static bool keep_leaf(void *caller, struct text path, enum leaf leaf, struct text value,
                      struct error *error) {
    struct cell_leaves *cell = caller;
    path = cell->is_lone ? cell->name
                         : text_of(arena_format(cell->arena, "%.*s.%.*s", TEXT_ARGS(cell->name),
                                                TEXT_ARGS(path)));
    *LIST_PUSH(cell->arena, cell->leaves) =
        (struct cell_leaf){path, leaf, arena_text(cell->arena, value)};
    return cell->leaves.count <= LIMIT_COLUMNS ||
           FAIL(error, "past the limit of %d columns", LIMIT_COLUMNS);
}

static bool count_value(void *caller, size_t line, struct error *error) {
    (void)line;
    return ++((struct cell_leaves *)caller)->values == 1 ||
           FAIL(error, "not one value of JSON, but several");
}

static bool read_leaves(struct cell_leaves *leaves, const struct json_spread *spread,
                        struct arena *scratch, struct text cell, struct error *error) {
    cell = unicode_trim(cell);
    *leaves = (struct cell_leaves){scratch, spread->name,
                                   .is_lone = cell.size && !strchr("{[", cell.data[0])};
    if (!cell.size)
        return true;
    struct feed feed = feed_of_text("", cell);
    SCOPED(json_walk) walk = {true, keep_leaf, count_value, .caller = leaves};
    TRY(json_walk_open(&walk, &feed,
                       &(struct read_options){.has_decimal_comma = spread->has_decimal_comma},
                       error));
    while (!walk.has_ended)
        TRY(json_walk_on(&walk, cell.size, error));
    return true;
}

static void release_spread(void *spread) {
    json_paths_free(&((struct json_spread *)spread)->found);
}

struct json_spread *json_spread_new(struct arena *arena, struct text name, bool has_decimal_comma) {
    struct json_spread *spread = ARENA_NEW(arena, struct json_spread, 1);
    *spread = (struct json_spread){arena, name, .has_decimal_comma = has_decimal_comma};
    arena_defer(arena, release_spread, spread);
    return spread;
}

void json_spread_survey(struct json_spread *spread, struct arena *scratch, struct text cell) {
    struct cell_leaves read;
    struct error later;
    if (!read_leaves(&read, spread, scratch, cell, &later))
        return;
    FOR_EACH (leaf, read.leaves)
        if (spread->found.paths.count > LIMIT_COLUMNS ||
            !json_paths_add(&spread->found, leaf->path, leaf->leaf, leaf->value, NULL))
            break;
    spread->found.records++;
}

struct columns json_spread_columns(struct json_spread *spread) {
    struct columns columns =
        json_paths_columns(&spread->found, spread->arena, spread->has_decimal_comma);
    spread->width = columns.count;
    return columns;
}

bool json_spread_cell(struct json_spread *spread, struct arena *scratch, struct text cell,
                      struct text *cells, struct error *error) {
    struct json_paths *found = &spread->found;
    struct cell_leaves read;
    memset(cells, 0, spread->width * sizeof *cells);
    TRY(read_leaves(&read, spread, scratch, cell, error));
    FOR_EACH (leaf, read.leaves) {
        size_t at = json_paths_find(found, leaf->path, &found->expected);
        if (at >= found->uses.count)
            return FAIL(error, "JSON whose keys are past the limit of %d columns", LIMIT_COLUMNS);
        size_t column = found->uses.items[at].column;
        if (column == NO_COLUMN || leaf->leaf == LEAF_BRANCH)
            continue;
        if (cells[column].data)
            return FAIL(error, "JSON with two values for the column %s", QUOTED(leaf->path));
        cells[column] = leaf->value;
    }
    return true;
}
