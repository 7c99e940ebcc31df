/* path: the shortest way between two nodes. */
#include "stages/puzzles/graph.h"

#include "pipeline/base/nearest.h"
#include "pipeline/data/value/key.h"

enum {
    PATH_STEP,
    PATH_NODE,
    PATH_DISTANCE,
    PATH_RESULTS,
};

enum {
    MOST_SLIPS_LISTED = 10,
    MOST_NAMES_COMPARED = 10000,
    ROWS_AHEAD = 16,
};

struct path {
    struct text start;
    struct text end;
    column_list column;
    struct column weight;
    bool directed;
    struct text separator;
    column_list into;
};

static const struct option options[] = {
    {OPTION(struct path, start, TEXT), .required = true, .help = "the first node"},
    {OPTION(struct path, end, TEXT), .required = true, .help = "the last node"},
    {OPTION(struct path, column, COLUMN), .many = true,
     .help = "two columns with a link's ends, or one of lines such as `a: b, c`; without it, the "
             "first two or the only one"},
    {OPTION(struct path, weight, COLUMN), .help = "the length of a row's links; without it, 1"},
    {OPTION(struct path, directed, FLAG), .help = "links lead one way only"},
    {OPTION(struct path, separator, TEXT),
     .help = "what parts a node's neighbours, in lines (a comma) or in the second column"},
    {OPTION(struct path, into, NAME), .many = true, .fallback = "step node distance",
     .help = "the three columns of the result"},
    {0},
};

static bool path_bind(void *state, struct binding *binding) {
    struct path *path = state;
    if (path->column.count > 2)
        return FAIL_AT(binding, path->column.items[2].place,
                       "column takes two names for a link's ends, or one for lines");
    if (!path->column.count)
        for (size_t at = 1; at < binding->input->columns.count && path->column.count < 2; at++)
            if (at != path->weight.at)
                LIST_PUSH(binding->arena, path->column)->at = at;
    if (path->column.count == 1 && !path->separator.size)
        path->separator = TEXT(",");
    bind_new_table(binding);
    return bind_results(binding, path->into, PATH_RESULTS,
                        "for the step, the node and the distance");
}

static bool read_weight(const struct path *path, struct context *context, struct row row,
                        struct number *weight) {
    struct ordinal amount;
    TRY(read_amount(context, path->weight.field, row_cell(row, path->weight.at), &amount) ||
        blame_cell(context, row, path->weight.at));
    /* A copy, since a large one is in the scratch arena. */
    *weight = number_add(context->arena, amount.number, number_of(0));
    return number_sign(*weight) >= 0 ||
           FAIL(context->error, "negative, so it cannot be a length") ||
           blame_cell(context, row, path->weight.at);
}

static struct text node_name(const struct graph *graph, struct text typed) {
    return value_key(graph->context->scratch, 0, unicode_as_seen(graph->context->scratch, typed));
}

static void add_link(struct graph *graph, struct row row, uint32_t source, struct text target) {
    target = node_name(graph, target);
    if (is_nothing(graph->context, target))
        return;
    if (is_gap(graph->context, target))
        report_row(graph->context, ABOUT_GAP_PLACE, row);
    else
        *LIST_PUSH(graph->context->arena, graph->links) = (struct link){
            {source, (uint32_t)text_set_add(graph->nodes, target)}, (uint32_t)row.index};
}

static bool read_links(const struct path *path, struct graph *graph, struct row row,
                       struct number *weights) {
    struct context *context = graph->context;
    struct text name = row_cell(row, path->column.items[0].at);
    struct text rest = row_cell(row, path->column.items[path->column.count - 1].at);
    if (path->column.count == 1) {
        if (!unicode_trim(rest).size)
            return true;
        if (!text_contains(rest, TEXT(":")))
            return FAIL(context->error, "not a node and its neighbours, such as \"a: b, c\"") ||
                   blame_cell(context, row, path->column.items[0].at);
        text_split(&rest, TEXT(":"), &name);
    }
    name = node_name(graph, name);
    if (is_nothing(context, name) ||
        (weights && is_nothing(context, row_cell(row, path->weight.at))))
        return true;
    if (is_gap(context, name) || (weights && is_gap(context, row_cell(row, path->weight.at)))) {
        report_row(context, ABOUT_GAP_PLACE, row);
        return true;
    }
    TRY(!weights || read_weight(path, context, row, &weights[row.index]));
    uint32_t source = (uint32_t)text_set_add(graph->nodes, name);
    if (!path->separator.size)
        add_link(graph, row, source, rest);
    else
        for (struct text target; text_split(&rest, path->separator, &target);)
            if (unicode_trim(target).size)
                add_link(graph, row, source, target);
    return true;
}

/* In a large graph, most of the time goes in waiting for each node's place in memory. */
static void prefetch_nodes(const struct path *path, const struct table *table, size_t first,
                           const struct text_set *nodes) {
    uint32_t hashes[2 * ROWS_AHEAD];
    size_t guesses[COUNT_OF(hashes)];
    size_t count = 0;
    for (size_t i = first; i < MIN(first + ROWS_AHEAD, table_rows(table)); i++)
        for (size_t end = SOURCE; end <= TARGET; end++)
            hashes[count++] = text_set_hash(table_cell(table, i, path->column.items[end].at));
    text_set_prefetch(nodes, hashes, count, guesses);
}

static bool read_graph(const struct path *path, const struct table *table, struct graph *graph) {
    struct context *context = graph->context;
    struct number *weights = NULL;
    if (column_is_given(&path->weight))
        graph->weights = weights = ARENA_NEW(context->arena, struct number, table_rows(table));
    if (!path->column.count)
        return FAIL(context->error, "the table has no column of links");
    for (size_t i = 0; i < table_rows(table); i++) {
        if (path->column.count == 2 && i % ROWS_AHEAD == 0)
            prefetch_nodes(path, table, i, graph->nodes);
        arena_reset(context->scratch);
        context->row = table_row(table, i);
        TRY(read_links(path, graph, table_row(table, i), weights) || drop_instead(context));
        TRY(check_memory(context, text_set_bytes(graph->nodes)));
    }
    return graph_index(graph, weights ? table_rows(table) : 0);
}

static bool find_node(const struct graph *graph, const char *option, struct text name,
                      uint32_t *node) {
    size_t found = text_set_find(graph->nodes, node_name(graph, name));
    *node = (uint32_t)found;
    if (found != NOT_IN_SET)
        return true;
    error_set(graph->context->error, "the %s, %s, is not among the %zu nodes", option, QUOTED(name),
              graph->nodes->count);
    struct nearest nearest = {.wanted = name};
    for (size_t i = 0; i < MIN(graph->nodes->count, (size_t)MOST_NAMES_COMPARED); i++)
        nearest_offer(&nearest, graph->nodes->keys[i]);
    nearest_hint(&nearest, graph->context->error);
    return false;
}

static void report_slips(const struct graph *graph) {
    struct link slips[MOST_SLIPS_LISTED];
    size_t count = graph_one_sided(graph, slips, MOST_SLIPS_LISTED);
    struct buffer list = buffer_in(graph->context->scratch);
    for (size_t i = 0; i < MIN(count, (size_t)MOST_SLIPS_LISTED); i++)
        buffer_format(&list, "%s%s lists %s", i ? ", " : "",
                      QUOTED(graph->nodes->keys[slips[i].ends[SOURCE]]),
                      QUOTED(graph->nodes->keys[slips[i].ends[TARGET]]));
    if (count)
        report(graph->context, ABOUT_ONE_SIDED_LINK,
               "%zu link%s listed from one end only, and followed both ways: %s%s", count,
               count == 1 ? " is" : "s are", buffer_string(&list),
               count > MOST_SLIPS_LISTED ? ", and more" : "");
}

static bool emit_route(const struct graph *graph, const struct table *table,
                       const struct route *route) {
    struct context *context = graph->context;
    const struct text *names = graph->nodes->keys;
    const struct waypoint *waypoints = route->waypoints.items;
    if (route->rival != NO_NODE)
        report(context, ABOUT_SEVERAL_ANSWERS,
               "several paths are shortest: from %s this one goes to %s, and another to %s",
               QUOTED(names[waypoints[route->fork].node]),
               QUOTED(names[waypoints[route->fork + 1].node]), QUOTED(names[route->rival]));
    for (size_t i = 0; i < route->waypoints.count; i++) {
        arena_reset(context->scratch);
        context->results[PATH_STEP] = count_text(context, i + 1);
        context->results[PATH_NODE] = names[waypoints[i].node];
        context->results[PATH_DISTANCE] = number_format(context->scratch, waypoints[i].distance);
        TRY(emit(context,
                 waypoints[i].row == NO_NODE ? NO_ROW : table_row(table, waypoints[i].row)));
    }
    return true;
}

static bool path_table(void *state, struct context *context, const struct table *table) {
    const struct path *path = state;
    struct graph graph = {
        .context = context, .nodes = text_set_in(context->arena), .is_directed = path->directed};
    TRY(read_graph(path, table, &graph));
    if (path->separator.size && !path->directed)
        report_slips(&graph);
    uint32_t start;
    uint32_t end;
    struct route route;
    TRY(find_node(&graph, "start", path->start, &start) &&
        find_node(&graph, "end", path->end, &end));
    TRY(graph_route(&graph, start, end, &route));
    if (route.waypoints.count)
        return emit_route(&graph, table, &route);
    error_set(context->error, "no path leads from %s to %s", QUOTED(path->start),
              QUOTED(path->end));
    error_detail(context->error, "Of the %zu nodes, %zu can reach the end, itself included.",
                 graph.nodes->count, route.reached);
    error_hint(context->error, "Look for a missing link%s.",
               path->directed ? ", or one that points the wrong way" : "");
    return false;
}

const struct stage stage_path = {
    .name = "path",
    .summary = "Find the shortest path between two nodes.",
    .details =
        "It gives one row for each node on the way. Weights are exact, and not negative. Where "
        "paths tie, that is a doubt. It then takes the fewest links, and at each fork the shorter "
        "name, or "
        "the one that sorts first; so the order of the rows does not matter. In lists of "
        "neighbours that are not `directed`, a link that only one end lists draws a warning. Read "
        "a file of lines with `{file: links.txt, header: false, delimiter: none, quote: none}`.",
    OPTIONS_INTO(options, struct path),
    .example = {.step = "path: {start: A, end: C, weight: km}",
                .input = "from,to,km\nA,B,1.5\nC,B,2\nA,C,4\n",
                .output = "step,node,distance\n1,A,0\n2,B,1.5\n3,C,3.5\n"},
    .bind = path_bind,
    .table = path_table,
};
