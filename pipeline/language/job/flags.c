#include "pipeline/language/job/flags.h"

#include "pipeline/data/table/columns.h"
#include "pipeline/language/options/values.h"

static const char *const keys_of_job[] = {MODE_KEY, UNKNOWN_KEY, NOTHING_KEY, ALLOW_KEY, NULL};

static struct node *node_of(struct arena *arena, enum node_kind kind, struct text text) {
    return node_new(arena, kind, text, NOWHERE);
}

static void put(struct arena *arena, struct node *map, const struct node *key,
                const struct node *value) {
    if (!node_get(map, key->text.data))
        node_add(arena, map, key, value);
}

const struct node *flag_as_list(struct arena *arena, const char *value) {
    struct node *list = node_of(arena, NODE_LIST, TEXT(""));
    text_list names = columns_named(arena, (struct columns){0}, (string_list){&value, 1});
    FOR_EACH (name, names)
        node_add(arena, list, NULL, node_of(arena, NODE_TEXT, *name));
    return list;
}

/* A header that is no word for true or false is a list of names. */
static const struct node *value_of(struct arena *arena, struct text key, const char *value) {
    bool is_list = text_is(key, "header") && !text_to_flag(text_of(value), &(bool){0});
    return is_list ? flag_as_list(arena, value) : node_of(arena, NODE_TEXT, text_of(value));
}

const struct node *flags_over_input(struct arena *arena, string_list flags,
                                    const struct node *entry, bool is_named) {
    struct node *map = node_of(arena, NODE_MAP, TEXT(""));
    for (size_t i = flags.count; i-- > 0;) {
        struct text value = text_of(flags.items[i]);
        struct text key;
        text_split(&value, TEXT("="), &key);
        if (is_named ? text_is(key, "decimal") && node_get(entry, "decimal")
                     : !text_is_among(key, keys_of_job) && !text_is(key, SET_KEY))
            put(arena, map, node_of(arena, NODE_TEXT, key), value_of(arena, key, value.data));
    }
    if (!map->keys.count || !entry)
        return map->keys.count ? map : entry;
    map->place = entry->place;
    if (entry->kind != NODE_MAP)
        put(arena, map, node_of(arena, NODE_TEXT, TEXT("file")), entry);
    for (size_t i = 0; i < entry->keys.count; i++)
        put(arena, map, entry->keys.items[i], entry->values.items[i]);
    return map;
}

const struct node *flags_over_key(struct arena *arena, string_list flags, const char *key,
                                  const struct node *stated) {
    struct node *list = node_of(arena, NODE_LIST, TEXT(""));
    FOR_EACH (flag, flags) {
        struct text value = text_of(*flag);
        if (!text_remove_prefix(&value, text_of(key)) || !text_remove_prefix(&value, TEXT("=")))
            continue;
        if (strcmp(key, MODE_KEY) == 0)
            list->values.count = 0;
        for (struct text item;
             text_split(&value, strcmp(key, ALLOW_KEY) == 0 ? TEXT(",") : TEXT("\n"), &item);)
            *LIST_PUSH(arena, list->values) = node_of(arena, NODE_TEXT, arena_text(arena, item));
    }
    return list->values.count > 1 ? list : list->values.count ? list->values.items[0] : stated;
}

text_list flags_allowed(struct arena *arena, string_list flags) {
    text_list ids = {0};
    allowed_read(&ids, flags_over_key(arena, flags, ALLOW_KEY, NULL),
                 &(struct problems){.arena = arena});
    return ids;
}

bool flags_read(struct table_reading *reading, struct arena *arena, string_list flags,
                struct error *error) {
    struct problems problems = {.arena = arena};
    struct job job;
    if (!job_of_steps(&job, "flags", TEXT("[]"), (string_list){0}, flags, &problems) ||
        problems.count) {
        *error = *problems.kept.items[0];
        return false;
    }
    *reading = (struct table_reading){job.steps.items[0].input->options, job.conventions};
    reading->options.mode = job.conventions.mode;
    reading->options.has_decimal_comma = job.conventions.comma == COMMA_IS_DECIMAL;
    return true;
}

string_list flags_with_conventions(struct arena *arena, string_list flags,
                                   const struct conventions *conventions) {
    static const char *const decimals[] = {[COMMA_GROUPS_THOUSANDS] = ".",
                                           [COMMA_IS_DECIMAL] = ",",
                                           [COMMA_OR_POINT_IS_DECIMAL] = "both"};
    string_list all = {0};
    FOR_EACH (flag, flags)
        if (!text_starts_with(text_of(*flag), TEXT(UNKNOWN_KEY "=")) &&
            !text_starts_with(text_of(*flag), TEXT(NOTHING_KEY "=")) &&
            !text_starts_with(text_of(*flag), TEXT(MODE_KEY "=")) &&
            !text_starts_with(text_of(*flag), TEXT("decimal=")))
            *LIST_PUSH(arena, all) = *flag;
    if (conventions->mode)
        LIST_FORMAT(arena, all, MODE_KEY "=%s",
                    CHOICES(MODE_NAMES)[conventions->mode - MODE_PUZZLE]);
    if (conventions->comma)
        LIST_FORMAT(arena, all, "decimal=%s", decimals[conventions->comma]);
    struct text first = conventions->unknown.size ? conventions->unknown : TEXT("none");
    if (conventions->states_unknown)
        LIST_FORMAT(arena, all, UNKNOWN_KEY "=%.*s", TEXT_ARGS(first));
    FOR_EACH (mark, conventions->other_marks)
        if (!text_equal(*mark, first))
            LIST_FORMAT(arena, all, UNKNOWN_KEY "=%.*s", TEXT_ARGS(*mark));
    FOR_EACH (mark, conventions->nothing)
        LIST_FORMAT(arena, all, NOTHING_KEY "=%.*s", TEXT_ARGS(*mark));
    return all;
}

/* ---- Writing them into a job ---- */

const char *flags_as_conventions(struct arena *arena, string_list flags, const char **decimal) {
    const struct node *input = flags_over_input(arena, flags, NULL, false);
    const struct node *mark = input ? node_get(input, "decimal") : NULL;

    *decimal = mark ? arena_format(arena, "  decimal: %s\n", node_spelling(arena, mark)) : "";
    struct buffer lines = buffer_in(arena);
    for (const char *const *key = keys_of_job; *key; key++) {
        const struct node *value = flags_over_key(arena, flags, *key, NULL);
        if (value)
            buffer_format(&lines, "%s: %s\n", *key, node_spelling(arena, value));
    }
    return buffer_string(&lines);
}

const char *flags_as_job(struct arena *arena, string_list flags, const char *file) {
    const struct node *options = flags_over_input(arena, flags, NULL, false);
    const char *input = yaml_spelling(arena, text_of(file));
    if (options)
        input = arena_format(arena, "{file: %s, %s", input, node_spelling(arena, options) + 1);
    return arena_format(arena, "input: %s\n%s", input,
                        flags_as_conventions(arena, flags, &(const char *){0}));
}
