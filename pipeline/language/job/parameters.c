/* Declaring parameters, and putting them in for $name. */
#include "pipeline/base/limits.h"
#include "pipeline/base/nearest.h"
#include "pipeline/base/text_set.h"
#include "pipeline/base/unicode.h"
#include "pipeline/language/job/expansion.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/language/options/values.h"

bool expander_charge(struct expander *expander, struct place place, size_t values, size_t bytes) {
    expander->values += values;
    expander->bytes += bytes;
    bool is_within =
        expander->values <= LIMIT_JOB_VALUES && expander->bytes <= 4 * (size_t)LIMIT_JOB_BYTES;
    if (!is_within && !expander->is_past_limit)
        problem_at(expander->problems, place,
                   "once it is expanded, the job is past the limit of %d values or %d MiB",
                   LIMIT_JOB_VALUES, 4 * LIMIT_JOB_BYTES / MIB);
    expander->is_past_limit |= !is_within;
    return !expander->is_past_limit;
}

struct passage *passage_within(struct expander *expander, const struct scope *scope,
                               struct place place, const char *words) {
    struct passage *passage = ARENA_NEW(expander->arena, struct passage, 1);
    *passage =
        scope->passage ? *scope->passage : (struct passage){.words = "", .job_line = place.line};
    passage->words = arena_format(expander->arena, "%s%s%.1000s", words,
                                  passage->words[0] ? "\n" : "", passage->words);
    return passage;
}

/* ---- Names ---- */

static struct text take_name(struct text *rest) {
    size_t size = 0;
    while (size < rest->size && (ascii_is_letter(rest->data[size]) || rest->data[size] == '_' ||
                                 (size && ascii_is_digit(rest->data[size]))))
        size++;
    struct text name = text_slice(*rest, 0, size);
    *rest = text_after(*rest, size);
    return name;
}

static const struct node *find_value(const struct scope *scope, struct text name) {
    for (; scope; scope = scope->file ? NULL : scope->outer)
        for (size_t i = 0; i < scope->names->keys.count; i++)
            if (text_equal(scope->names->keys.items[i]->text, name))
                return scope->names->values.items[i];
    return NULL;
}

void declare(struct expander *expander, struct node *names, const struct node *name,
             const struct node *value) {
    struct text rest = name->text;
    if (!take_name(&rest).size || rest.size)
        error_hint(problem_at(expander->problems, name->place, "a parameter cannot be called %s",
                              QUOTED(name->text)),
                   "Use the letters A to Z, digits and _, and do not start with a digit.");
    else if (names->keys.count == LIMIT_PARAMETERS)
        problem_at(expander->problems, name->place, "this is past the limit of %d parameters",
                   LIMIT_PARAMETERS);
    else
        node_add(expander->arena, names, name, value);
}

/* A $ is common in regexes and prices, so only a name that was probably meant raises a doubt. */
static void check_undeclared(struct expander *expander, const struct scope *scope, struct text name,
                             struct place place) {
    enum {
        MOST_NAMES_IN_DOUBT = 10
    };
    const char *advice = NULL;
    bool is_hidden = false;
    for (; scope && !advice; is_hidden |= scope->file != NULL, scope = scope->outer) {
        struct nearest nearest = {.wanted = name};
        FOR_EACH (key, scope->names->keys) {
            struct text rest = name;
            if (is_hidden && text_equal((*key)->text, name))
                advice =
                    "an included file sees only its own params, so declare it there and pass it";
            else if (!is_hidden && text_remove_prefix(&rest, (*key)->text) && rest.data[0] == '_')
                advice = arena_format(expander->arena, "did you mean ${%s}%.*s?", (*key)->text.data,
                                      TEXT_ARGS(rest));
            else if (!is_hidden && name.size > 2)
                nearest_offer(&nearest, (*key)->text);
        }
        if (!advice && nearest.best.size)
            advice = arena_format(expander->arena, "did you mean $%s?", nearest.best.data);
    }
    diagnostic_list *doubts = &expander->job->diagnostics;
    if (!advice || doubts->count == MOST_NAMES_IN_DOUBT)
        return;
    const char *message = arena_format(
        expander->arena, "%s:%u: $%.*s is no parameter, and was left as it is",
        place.passage && place.passage->path ? place.passage->path : expander->job->path,
        place.line, TEXT_ARGS(name));
    FOR_EACH (earlier, *doubts)
        if (strcmp(earlier->message, message) == 0)
            return;
    diagnose(expander->arena, doubts, ABOUT_PARAMETER, "%s", message)->remedy = advice;
}

/* ---- References ---- */

struct parameter_use {
    struct text name;
    struct text form; /* after a colon; its data is NULL if there is none */
    const struct node *value;
};

/* Reads what follows a $. If that is no declared name, it takes nothing, and `value` is NULL. */
static struct parameter_use take_reference(const struct scope *scope, struct text *rest) {
    struct text after = *rest;
    bool has_brace = text_remove_prefix(&after, TEXT("{"));
    struct parameter_use reference = {.name = take_name(&after)};
    if (has_brace && text_remove_prefix(&after, TEXT(":")))
        reference.form = take_name(&after);
    if (!has_brace || text_remove_prefix(&after, TEXT("}")))
        reference.value = find_value(scope, reference.name);
    if (reference.value)
        *rest = after;
    return reference;
}

static bool add_in_form(struct buffer *to, struct text value, struct text form) {
    static const struct {
        const char *name;
        const char *quote;
        const char *escaped;
        char escape;
    } forms[] = {
        {"text", "'", "'", '\''},
        {"column", "`", "`", '`'},
        {"regex", "", "\\^$.|?*+()[]{}-#&~ ", '\\'},
        {"new", "", "$", '$'},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (!text_is(form, forms[i].name))
            continue;
        buffer_add_string(to, forms[i].quote);
        for (size_t at = 0; at < value.size; at++) {
            if (strchr(forms[i].escaped, value.data[at]))
                buffer_add_byte(to, forms[i].escape);
            buffer_add_byte(to, value.data[at]);
        }
        buffer_add_string(to, forms[i].quote);
        return true;
    }
    return false;
}

static void add_reference(struct expander *expander, struct node *node,
                          struct parameter_use reference, struct buffer *text) {
    if (!text->size)
        node->folder = reference.value->folder;
    node->parameters |= reference.value->parameters;
    node->is_filled_in = true;
    if (reference.value->kind != NODE_TEXT)
        error_hint(problem_at(expander->problems, node->place,
                              "$%.*s is a list or a map, so it cannot be a part of a text",
                              TEXT_ARGS(reference.name)),
                   "Let it be the whole value, or go through it with each.");
    else if (!expander_charge(expander, node->place, 0, reference.value->text.size))
        return;
    else if (!reference.form.data)
        buffer_add(text, reference.value->text);
    else if (!add_in_form(text, reference.value->text, reference.form))
        error_hint(
            problem_at(expander->problems, node->place, "a parameter has no form %s",
                       QUOTED(reference.form)),
            "The forms are text and column, for an expression; regex; and new, for replace.");
}

/* ---- Filling in ---- */

static void fill_text(struct expander *expander, const struct scope *scope, struct node *node) {
    struct buffer text = buffer_in(expander->arena);
    struct text rest = node->text;
    for (const char *dollar; (dollar = memchr(rest.data, '$', rest.size));) {
        buffer_add(&text, text_slice(rest, 0, (size_t)(dollar - rest.data)));
        rest = text_after(rest, (size_t)(dollar - rest.data) + 1);
        if (text_remove_prefix(&rest, TEXT("$"))) {
            buffer_add(&text, TEXT("$$"));
            continue;
        }
        struct parameter_use reference = take_reference(scope, &rest);
        if (reference.value) {
            add_reference(expander, node, reference, &text);
            continue;
        }
        buffer_add_byte(&text, '$');
        if (reference.name.size)
            check_undeclared(expander, scope, reference.name, node->place);
    }
    if (!node->is_filled_in)
        return;
    buffer_add(&text, rest);
    node->text = text_of(buffer_string(&text));
    node->style = node->text.size ? node->style : WRITTEN_IN_SINGLE_QUOTES;
    node->place.passage = passage_within(
        expander, scope, node->place,
        arena_format(expander->arena, "with its parameters, that is %s", QUOTED(node->text)));
}

/* A copy of a list or a map that stands where `use` does. */
static const struct node *transplant(struct expander *expander, const struct node *value,
                                     const struct node *use) {
    struct node *copy = ARENA_NEW(expander->arena, struct node, 1);
    *copy = (struct node){value->kind,
                          value->style,
                          use->place,
                          value->text,
                          .is_filled_in = true,
                          .parameters = use->parameters,
                          .folder = value->folder};
    for (size_t i = 0;
         expander_charge(expander, use->place, 1, value->text.size) && i < value->values.count; i++)
        node_add(expander->arena, copy,
                 value->keys.count ? transplant(expander, value->keys.items[i], use) : NULL,
                 transplant(expander, value->values.items[i], use));
    return copy;
}

/* The list or map that a text stands for as a whole, or NULL. */
static const struct node *whole_value(const struct scope *scope, struct text text) {
    if (!text_remove_prefix(&text, TEXT("$")))
        return NULL;
    struct parameter_use reference = take_reference(scope, &text);
    return reference.value && reference.value->kind != NODE_TEXT && !text.size &&
                   !reference.form.data
               ? reference.value
               : NULL;
}

static void fill_entries(struct expander *expander, const struct scope *scope,
                         const struct node *written, struct node *node) {
    SCOPED(text_set) keys = {0};
    for (size_t i = 0; i < written->values.count && !expander->is_past_limit; i++) {
        const struct node *key =
            written->keys.count ? fill_in(expander, scope, written->keys.items[i]) : NULL;
        const struct node *value = fill_in(expander, scope, written->values.items[i]);
        if (key && !node_expect_text(expander->problems, key, "a key"))
            continue;
        if (key && text_set_add(&keys, key->text) < node->keys.count) {
            problem_at(expander->problems, key->place, "the key %s is repeated", QUOTED(key->text));
        } else if (!key && value->kind == NODE_LIST && value->is_filled_in) {
            FOR_EACH (item, value->values)
                node_add(expander->arena, node, NULL, *item);
            node->parameters |= value->parameters;
        } else {
            node_add(expander->arena, node, key, value);
        }
    }
}

const struct node *fill_in(struct expander *expander, const struct scope *scope,
                           const struct node *written) {
    struct node *node = ARENA_NEW(expander->arena, struct node, 1);
    *node = (struct node){written->kind, written->style, place_in(scope, written->place),
                          written->text, .folder = scope->folder};
    if (!expander_charge(expander, node->place, 1, node->text.size))
        return node;
    const struct node *whole = whole_value(scope, node->text);
    if (whole) {
        node->parameters = whole->parameters;
        return transplant(expander, whole, node);
    }
    if (node->kind == NODE_TEXT)
        fill_text(expander, scope, node);
    else
        fill_entries(expander, scope, written, node);
    return node;
}

/* ---- `params` ---- */

static void report_undeclared(struct expander *expander, const struct scope *scope,
                              const struct node *params, const struct node *name) {
    string_list names = {0};
    for (size_t i = 0; params && i < params->keys.count; i++)
        *LIST_PUSH(expander->arena, names) = params->keys.items[i]->text.data;
    struct error *error =
        problem_at(expander->problems, name->place, "%s%s has no parameter %s",
                   scope->outer ? "" : "--set: ", scope->file, QUOTED(name->text));
    if (names.count)
        nearest_explain(name->text, "its parameters", names, error);
    else
        error_hint(error, "Declare it there, as in params: {%s: DEFAULT}.", name->text.data);
}

void declare_parameters(struct expander *expander, struct scope *scope, const struct node *params,
                        const struct node *given, const char *hint) {
    struct node *names = node_new(expander->arena, NODE_MAP, TEXT(""), NOWHERE);
    scope->names = names;
    if (!node_is_absent(params) && params->kind != NODE_MAP) {
        problem_at(expander->problems, place_in(scope, params->place),
                   "params takes a map of names and their defaults, as in {year: 2024}");
        return;
    }
    for (size_t i = 0; given && i < given->keys.count; i++)
        if (!params || !node_get(params, given->keys.items[i]->text.data))
            report_undeclared(expander, scope, params, given->keys.items[i]);

    for (size_t i = 0; params && i < MIN(params->keys.count, (size_t)LIMIT_PARAMETERS + 1); i++) {
        struct node *name = node_new(expander->arena, NODE_TEXT, params->keys.items[i]->text,
                                     place_in(scope, params->keys.items[i]->place));
        const struct node *stated = given ? node_get(given, name->text.data) : NULL;
        if (!stated && node_is_absent(params->values.items[i]))
            error_hint(problem_at(expander->problems, name->place, "the parameter %s has no value",
                                  QUOTED(name->text)),
                       "Give it a default here, or %s. Empty text is ''.", hint);
        struct node *value = ARENA_NEW(expander->arena, struct node, 1);
        *value = *(stated ? stated : fill_in(expander, scope, params->values.items[i]));
        value->parameters |= scope->outer ? 0 : UINT64_C(1) << names->keys.count % LIMIT_PARAMETERS;
        declare(expander, names, name, value);
    }
}

const struct node *settings_read(struct expander *expander, const struct node *params) {
    struct arena *arena = expander->arena;
    struct node *settings = node_new(arena, NODE_MAP, TEXT(""), NOWHERE);
    FOR_EACH (flag, expander->job->flags) {
        struct text value = text_of(*flag);
        struct text spelt;
        if (!text_remove_prefix(&value, TEXT(SET_KEY "=")))
            continue;
        text_split(&value, TEXT("="), &spelt);
        const struct node *name = node_new(arena, NODE_TEXT, spelt, NOWHERE);
        const struct node *usual = params ? node_get(params, name->text.data) : NULL;
        if (!value.data)
            problem_at(expander->problems, NOWHERE, "--set takes NAME=VALUE, not %s",
                       QUOTED(spelt));
        else if (node_get(settings, name->text.data))
            problem_at(expander->problems, NOWHERE, "--set gives %s twice", QUOTED(spelt));
        else
            node_add(arena, settings, name,
                     usual && usual->kind == NODE_LIST
                         ? flag_as_list(arena, value.data)
                         : node_new(arena, NODE_TEXT, value, NOWHERE));
    }
    return settings;
}
