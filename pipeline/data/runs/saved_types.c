#include "pipeline/data/runs/saved_types.h"

#include "pipeline/base/memory.h"

/* Each by its enum. The first is what a missing key stands for. */
static const char *const authors[] = {"", "steps", "both", NULL};
static const char *const decimals[] = {"", ".", ",", "both", NULL};
static const char *const negatives[] = {"", "DR", "CR", NULL};

static void put_word(struct json_writer *json, const char *key, struct text word) {
    if (word.size)
        json_put_text(json, key, word);
}

static void put_spelling(struct json_writer *json, const struct type *type) {
    const struct notation *notation = &type->notation;
    json_begin(json, NULL, '{');
    put_word(json, "by", text_of(authors[type->author]));
    put_word(json, "decimal", text_of(decimals[notation->comma]));
    put_word(json, "format", notation->format);
    put_word(json, "zone", notation->zone_name);
    put_word(json, "negative", text_of(negatives[notation->negative]));
    if (notation->first_year)
        json_put_count(json, "first_year", (uint64_t)notation->first_year);
    if (notation->has_places && notation->places > 0)
        json_put_count(json, "places", (uint64_t)notation->places);
    if (type->has_both_points)
        json_put_flag(json, "both_points", true);
    if (type->has_nulls)
        json_put_flag(json, "nulls", true);
    json_end(json, '}');
}

void types_save(struct json_writer *json, struct columns columns) {
    json_begin(json, "types", '[');
    for (size_t at = 0; at < columns.count; at++)
        json_put_string(json, NULL,
                        column_type(columns, at) ? type_word(column_type(columns, at)) : NULL);
    json_end(json, ']');
    json_begin(json, "spellings", '[');
    for (size_t at = 0; at < columns.count; at++)
        if (column_type(columns, at))
            put_spelling(json, column_type(columns, at));
        else
            json_put_string(json, NULL, NULL);
    json_end(json, ']');
}

/* -1 if it is none of them. */
static int place_among(const struct json *word, const char *const *words) {
    for (int i = 0; json_is(word, JSON_KIND_STRING) && words[i]; i++)
        if (text_is(word->text, words[i]))
            return i;
    return -1;
}

static int choice_at(const struct json *spelling, const char *key, const char *const *words) {
    return MAX(place_among(json_member(spelling, key), words), 0);
}

static struct text text_at(struct arena *arena, const struct json *spelling, const char *key) {
    const char *string = json_text(json_member(spelling, key)).data;
    return string ? arena_text(arena, text_of(string)) : NO_TEXT;
}

static int64_t small_count_at(const struct json *spelling, const char *key, int64_t most) {
    return (int64_t)MIN(json_whole(json_member(spelling, key)), (uint64_t)most);
}

/* One that this system cannot follow, as for a zone that it lacks, is text, and so gives no value.
 */
static const struct type *load_type(struct arena *arena, const struct json *name,
                                    const struct json *spelling) {
    struct type *type = ARENA_NEW(arena, struct type, 1);
    *type = *type_computed((enum type_name)(place_among(name, type_names) + TYPE_TEXT));
    type->author = (enum author)choice_at(spelling, "by", authors);
    type->has_both_points = json_flag(json_member(spelling, "both_points"));
    type->has_nulls = json_flag(json_member(spelling, "nulls"));
    struct notation *notation = &type->notation;
    notation->format = text_at(arena, spelling, "format");
    notation->zone_name = text_at(arena, spelling, "zone");
    notation->negative = choice_at(spelling, "negative", negatives);
    notation->first_year = small_count_at(spelling, "first_year", 9900);
    notation->places = small_count_at(spelling, "places", 1000);
    notation->has_places = notation->places > 0;
    struct error unknown;
    if (!notation_prepare(notation, arena, (enum comma)choice_at(spelling, "decimal", decimals),
                          &unknown))
        return type_typed(arena, TYPE_TEXT, COMMA_UNSTATED);
    return type;
}

const struct type *const *types_load(struct arena *arena, const struct json *step, size_t count) {
    const struct json *names = json_member(step, "types");
    const struct json *spellings = json_member(step, "spellings");
    const struct type **types =
        json_is(names, JSON_KIND_ARRAY) ? ARENA_NEW(arena, const struct type *, count) : NULL;
    for (size_t at = 0; types && at < count; at++)
        if (json_is(json_item(names, at), JSON_KIND_STRING) ||
            json_is(json_item(spellings, at), JSON_KIND_OBJECT))
            types[at] = load_type(arena, json_item(names, at), json_item(spellings, at));
    return types;
}
