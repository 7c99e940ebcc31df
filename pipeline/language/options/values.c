#include "pipeline/language/options/values.h"

#include "pipeline/base/nearest.h"

static string_list listed(struct arena *arena, const char *const *names) {
    string_list list = {0};
    for (; *names; names++)
        *LIST_PUSH(arena, list) = *names;
    return list;
}

void report_unknown_key(struct problems *problems, const struct node *key, const char *owner,
                        const char *what, const char *const *names) {
    struct error *error =
        problem_at(problems, key->place, "%s has no %s %s", owner, what, QUOTED(key->text));
    nearest_explain(key->text, arena_format(problems->arena, "its %ss", what),
                    listed(problems->arena, names), error);
    if (text_is(key->text, "id") || text_is(key->text, "from") || text_is(key->text, "on_error") ||
        text_is(key->text, "allow"))
        error_hint(
            error,
            "%s is a key of a step: it goes on its own line, lined up with the stage's name.",
            key->text.data);
    else if (strchr(key->text.data, ':'))
        error_hint(error, "Write a space after the colon.");
}

bool node_expect_text(struct problems *problems, const struct node *node, const char *name) {
    if (node->kind == NODE_TEXT)
        return true;
    bool is_list = node->kind == NODE_LIST;
    error_hint(problem_at(problems, node->place, "%s takes one value, not a %s", name,
                          is_list ? "list" : "map"),
               "If this is text that starts with %s, put it in single quotes.",
               is_list ? "[" : "{");
    return false;
}

static bool is_joiner(char byte) {
    return byte == '-' || byte == '_';
}

/* In an expression a bare word cannot have a hyphen, so an underscore is as good. */
bool text_spells_name(struct text text, const char *name) {
    size_t at = 0;
    for (; at < text.size && name[at]; at++)
        if (ascii_lower(text.data[at]) != ascii_lower(name[at]) &&
            !(is_joiner(text.data[at]) && is_joiner(name[at])))
            return false;
    return at == text.size && !name[at];
}

bool node_to_choice(struct problems *problems, const struct node *node, const char *name,
                    const char *const *choices, int *choice) {
    TRY(node_expect_text(problems, node, name));
    for (int i = 0; choices[i]; i++)
        if (text_spells_name(node->text, choices[i])) {
            *choice = i;
            return true;
        }
    nearest_explain(node->text, "it is one of", listed(problems->arena, choices),
                    problem_at(problems, node->place, "%s cannot be %s", name, QUOTED(node->text)));
    return false;
}

bool text_to_flag(struct text text, bool *flag) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_is_ignoring_ascii_case(text, words[i])) {
            *flag = i % 2;
            return true;
        }
    return false;
}

bool node_to_flag(struct problems *problems, const struct node *node, const char *name,
                  bool *flag) {
    TRY(node_expect_text(problems, node, name));
    if (text_to_flag(node->text, flag))
        return true;
    return REPORT(problems, node->place, "%s is true or false, not %s", name, QUOTED(node->text));
}
