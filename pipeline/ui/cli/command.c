#include "pipeline/ui/cli/command.h"

#include "pipeline/base/nearest.h"
#include "pipeline/base/number/number.h"
#include "pipeline/base/unicode.h"
#include "pipeline/language/job/flags.h"

const struct command *command_find(const char *name) {
    const struct command *const *command = commands;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

/* Where a command has a flag of that name, as show has --skip, the input's is --input-skip. Several
 * have --format, so that is --input-format in all. */
static const char *name_for_key(struct arena *arena, const char *key, flag_list taken) {
    struct buffer name = buffer_in(arena);
    bool is_taken = strcmp(key, "format") == 0;
    FOR_EACH (flag, taken)
        is_taken |= strcmp(flag->name, key) == 0;
    buffer_add_string(&name, is_taken ? "input-" : "");
    for (; *key; key++)
        buffer_add_byte(&name, *key == '_' ? '-' : *key);
    return buffer_string(&name);
}

static struct flag flag_for_option(struct arena *arena, const struct option *option,
                                   flag_list taken) {
    bool is_switch = option->type == OPTION_FLAG;
    const char *value = option->type == OPTION_INTEGER        ? "N"
                        : strcmp(option->name, "header") == 0 ? "NAMES"
                                                              : "TEXT";
    return (struct flag){name_for_key(arena, option->name, taken),
                         is_switch ? FLAG_SWITCH : FLAG_TEXT,
                         .value = is_switch ? NULL : value,
                         .help = option->help,
                         .choices = option->choices,
                         .key =
                             arena_format(arena, "%s=%s", option->name, is_switch ? "true" : "")};
}

static void add_reading_flags(struct arena *arena, flag_list *flags) {
    for (const struct option *option = input_options + INPUT_SOURCE_OPTIONS; option->name;
         option++) {
        struct flag flag = flag_for_option(arena, option, *flags);
        *LIST_PUSH(arena, *flags) = flag;
    }
    *LIST_PUSH(arena, *flags) = (struct flag){"no-header", FLAG_SWITCH, .key = "header=false",
                                              .help = "the first line is a row like the rest"};
    *LIST_PUSH(arena, *flags) =
        (struct flag){UNKNOWN_KEY, FLAG_TEXTS, .value = "MARK", .key = UNKNOWN_KEY "=",
                      .help = "the mark for an unknown, or none; repeat it for more marks"};
    *LIST_PUSH(arena, *flags) =
        (struct flag){NOTHING_KEY, FLAG_TEXTS, .value = "MARK", .key = NOTHING_KEY "=",
                      .help = "the mark for a cell that is empty on purpose; repeat it for more"};
}

flag_list command_flags(struct arena *arena, const struct command *command) {
    static const char *const modes[] = {MODE_NAMES, NULL};
    flag_list flags = {0};
    for (const struct flag *flag = command->flags; flag && flag->name; flag++)
        *LIST_PUSH(arena, flags) = *flag;
    if (command->reads_table)
        add_reading_flags(arena, &flags);
    if (!command->reads_table && !command->takes_mode)
        return flags;
    *LIST_PUSH(arena, flags) =
        (struct flag){MODE_KEY,
                      FLAG_TEXT,
                      .value = "puzzle|data",
                      .choices = modes,
                      .key = MODE_KEY "=",
                      .help = "whether a blank is not known yet, or is nothing"};
    *LIST_PUSH(arena, flags) =
        (struct flag){ALLOW_KEY, FLAG_TEXTS, .value = "ID", .key = ALLOW_KEY "=",
                      .help = "accept a doubt or a warning in silence; repeat it for more"};
    return flags;
}

static bool parse_size(struct text text, size_t *size) {
    static const char units[] = "KMGT";
    size_t digits = strspn(text.data, "0123456789.");
    struct text unit = unicode_trim(text_after(text, digits));
    const char *letter = unit.size ? strchr(units, ascii_upper(unit.data[0])) : NULL;
    struct text rest = text_after(unit, letter ? 1 : 0);
    if (rest.size && !text_is_ignoring_ascii_case(rest, "B") &&
        (!letter || !text_is_ignoring_ascii_case(rest, "iB")))
        return false;

    SCOPED(arena) arena = {0};
    struct number number = number_of(0);
    int64_t bytes = 0;
    struct number scale = number_of(INT64_C(1) << (letter ? 10 * (letter - units + 1) : 0));
    bool ok =
        number_parse(&arena, text_slice(text, 0, digits), COMMA_UNSTATED, &number) == NUMBER_OK &&
        number_to_integer(number_floor(&arena, number_multiply(&arena, number, scale), NULL),
                          &bytes);
    *size = (size_t)bytes;
    return ok;
}

static bool store_choice(const struct flag *flag, const char *value, int *choice,
                         struct error *error) {
    for (size_t i = 0; flag->choices[i]; i++)
        if (strcmp(value, flag->choices[i]) == 0) {
            *choice = (int)(flag->least + i);
            return true;
        }
    error_set(error, "--%s cannot be %s", flag->name, QUOTED(text_of(value)));
    for (size_t i = 0; flag->choices[i]; i++)
        error_detail(error, "it can be: %s", flag->choices[i]);
    return false;
}

static bool store(const struct flag *flag, const char *value, void *field, struct arena *arena,
                  struct error *error) {
    uint64_t count;
    switch (flag->type) {
    case FLAG_SWITCH:
        *(bool *)field = true;
        return true;
    case FLAG_TEXTS:
        *LIST_PUSH(arena, *(string_list *)field) = value;
        return true;
    case FLAG_COUNT:
        if (!text_to_count(text_of(value), &count) || count < flag->least)
            return FAIL(error, "--%s takes a whole number from %zu, not %s", flag->name,
                        flag->least, QUOTED(text_of(value)));
        *(size_t *)field = count;
        return true;
    case FLAG_SIZE:
        if (!parse_size(text_of(value), field) || *(size_t *)field < flag->least)
            return FAIL(error,
                        "--%s takes a size such as 512M or 2G, of at least %zu bytes, not %s",
                        flag->name, flag->least, QUOTED(text_of(value)));
        return true;
    case FLAG_CHOICE:
        return store_choice(flag, value, field, error);
    default:
        /* A folder, like a number, is a setting that a later flag may override. */
        if (*(const char **)field && strcmp(*(const char **)field, value) != 0 &&
            strcmp(flag->value, "DIR") != 0)
            return FAIL(error, "--%s is given twice, as %s and as %s, but takes one value",
                        flag->name, QUOTED(text_of(*(const char **)field)), QUOTED(text_of(value)));
        *(const char **)field = value;
        return true;
    }
}

/* Finds the flag of "--name", "--name=value", "-x" or "-xvalue". `*value` is NULL without one. */
static const struct flag *find_flag(const struct command *command, flag_list flags,
                                    const char *argument, const char **value, struct error *error) {
    bool is_long = argument[1] == '-';
    struct text name = {argument + 1 + is_long, strcspn(argument + 1 + is_long, "=")};
    const char *end = is_long ? name.data + name.size : argument + 2;
    *value = *end ? end + is_long : NULL;
    struct nearest nearest = {.wanted = name};
    FOR_EACH (flag, flags) {
        if (is_long ? text_is(name, flag->name) : argument[1] == flag->letter)
            return flag;
        nearest_offer(&nearest, text_of(flag->name));
    }
    error_set(error, "%s has no option %s", command->name, argument);
    if (nearest.best.size)
        error_hint(error, "Did you mean --%s?", nearest.best.data);
    return NULL;
}

static bool check_operands(const struct command *command, string_list given, struct error *error) {
    const char *usage = command->operands;
    size_t most = command->counts_operands || strstr(usage, "...") ? SIZE_MAX
                  : strchr(usage, ' ')                             ? 2
                                                                   : usage[0] != '\0';
    if (!given.count && usage[0] && usage[0] != '[')
        return FAIL(error, "%s needs %s", command->name, usage);
    return given.count <= most ||
           FAIL(error, "%s has no use for %s", command->name, QUOTED(text_of(given.items[most])));
}

bool command_parse(const struct command *command, string_list arguments, struct invocation *call,
                   struct error *error) {
    flag_list flags = command_flags(call->arena, command);
    bool takes_flags = true;
    size_t last = command->count_last_operands ? command->count_last_operands(arguments) : 0;
    for (size_t i = 0; i < arguments.count; i++) {
        const char *argument = arguments.items[i];
        if (!takes_flags || i + last >= arguments.count || argument[0] != '-' || !argument[1] ||
            argument[1] == ' ') {
            *LIST_PUSH(call->arena, call->operands) = argument;
            continue;
        }
        takes_flags = strcmp(argument, "--") != 0;
        if (!takes_flags)
            continue;
        const char *value;
        const struct flag *flag = find_flag(command, flags, argument, &value, error);
        TRY(flag);
        bool is_switch = flag->type == FLAG_SWITCH;
        if (is_switch && value)
            return FAIL(error, "--%s takes no value", flag->name);
        if (!is_switch && !value && i + 1 < arguments.count)
            value = arguments.items[++i];
        if (!is_switch && (!value || !value[0]))
            return FAIL(error, "%s needs a value: %s", argument, flag->value);
        if (flag->key && value && !utf8_is_valid(text_of(value)))
            return FAIL(error, "--%s takes text in UTF-8", flag->name);
        if (flag->key)
            LIST_FORMAT(call->arena, call->reading, "%s%s", flag->key, value ? value : "");
        else
            TRY(store(flag, value, (char *)call->settings + flag->offset, call->arena, error));
    }
    return check_operands(command, call->operands, error);
}
