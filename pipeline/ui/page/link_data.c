#include "pipeline/ui/page/page_data.h"

struct link_list {
    const struct walk *written;
    struct arena arena;
    LIST(struct row_link) links;
};

static void keep_if_written(void *argument, const struct row_link *link) {
    struct link_list *list = argument;
    if (row_set_has(walk_rows(list->written, link->input), link->from))
        *LIST_PUSH(&list->arena, list->links) = *link;
}

/* So that neighbours by number come together, however the table is sorted. */
static int compare_links(const void *left, const void *right) {
    const struct row_link *a = left;
    const struct row_link *b = right;
    if (a->input_number != b->input_number)
        return a->input_number < b->input_number ? -1 : 1;
    if (a->is_same_row != b->is_same_row)
        return a->is_same_row ? -1 : 1;
    if (a->to != b->to)
        return a->to < b->to ? -1 : 1;
    return (a->from > b->from) - (a->from < b->from);
}

static bool are_of_a_kind(const struct row_link *a, const struct row_link *b) {
    return a->input == b->input && a->is_same_row == b->is_same_row;
}

enum link_field {
    LINK_FROM,
    LINK_TO,
    LINK_COUNT,
};

/* For each stretch of links in which both numbers count on by one. */
static void write_field(struct json_writer *json, const char *key, enum link_field field,
                        const struct row_link *links, size_t count) {
    json_begin(json, key, '[');
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && links[end].from == links[end - 1].from + 1 &&
               links[end].to == links[end - 1].to + 1)
            end++;
        if (field == LINK_COUNT)
            json_put_count(json, NULL, end - first);
        else
            put_row_number(json, NULL, field == LINK_FROM ? links[first].from : links[first].to);
    }
    json_end(json, ']');
}

bool link_data_write(struct json_writer *json, const struct sample *sample,
                     const struct step_record *step, struct error *error) {
    struct link_list list = {.written = sample->written};
    bool ok = walk_links(sample->written, step, BACK, keep_if_written, &list, error);
    const struct row_link *links = list.links.items;
    if (links)
        qsort(list.links.items, list.links.count, sizeof *links, compare_links);
    json_begin(json, "links", '[');
    for (size_t first = 0, end = 1; links && first < list.links.count; first = end++) {
        while (end < list.links.count && are_of_a_kind(&links[first], &links[end]))
            end++;
        json_begin(json, NULL, '{');
        json_put_count(json, "input", step_index(sample->run, links[first].input));
        json_put_flag(json, "isSameRow", links[first].is_same_row);
        write_field(json, "from", LINK_FROM, links + first, end - first);
        write_field(json, "to", LINK_TO, links + first, end - first);
        write_field(json, "count", LINK_COUNT, links + first, end - first);
        json_end(json, '}');
    }
    json_end(json, ']');
    arena_free(&list.arena);
    return ok;
}
