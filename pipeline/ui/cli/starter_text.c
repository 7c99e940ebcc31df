/* The job that `init` writes: each guess about the table, with a comment wherever there was a
 * choice. A guess that could change a value, and that no cell backs, is commented out: stated, it
 * would keep a run from stopping there. */
#include "pipeline/base/memory.h"
#include "pipeline/base/unicode.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/ui/cli/starter.h"
#include "pipeline/ui/terminal/terminal.h"

enum {
    MOST_DECLARED = 2000,
    LONGEST_PLAIN_KEY = 500, /* YAML allows a key little more */
    MOST_ROWS_OF_PUZZLE = 500,
};

static bool has_word(struct arena *arena, struct text name, const char *words) {
    struct text rest = unicode_fold(arena, name, FOLD_CASE);
    while (rest.size) {
        struct text word = {rest.data, 0};
        while (word.size < rest.size && ascii_is_letter(rest.data[word.size]))
            word.size++;
        if (word.size && strstr(words, arena_format(arena, " %.*s ", TEXT_ARGS(word))))
            return true;
        rest = text_after(rest, MIN(word.size + 1, rest.size));
    }
    return false;
}

static void add_comment(struct buffer *job, const char *lead, const char *words) {
    buffer_add_string(job, lead);
    add_visible(job, text_of(words));
    buffer_add_byte(job, '\n');
}

/* ---- The mode, and the marks ---- */

static bool seems_a_puzzle(const struct table_stats *stats, struct arena *arena) {
    bool has_sign = false;
    bool has_words = false;
    bool has_sign_of_data = false;
    FOR_EACH (column, stats->columns) {
        if (column->type.name >= TYPE_DATE ||
            (column->type.name == TYPE_NUMBER && column->evidence.census.met >> FORM_PRICE & 1))
            return false;
        has_sign |= column->marks || column->evidence.has_gap ||
                    has_word(arena, column->name,
                             " answer answers clue enumeration index letter puzzle solution word ");
        has_words |= column->type.name == TYPE_TEXT && !column->evidence.has_code;
        has_sign_of_data |= column->evidence.has_small_letters ||
                            has_word(arena, column->name,
                                     " account amount amt balance cost count id price qty quantity "
                                     "rate sales sku total units ");
    }
    return stats->rows <= MOST_ROWS_OF_PUZZLE && (has_sign || (has_words && !has_sign_of_data));
}

static void add_marks(struct buffer *job, const struct table_stats *stats,
                      struct conventions conventions, bool is_puzzle) {
    struct text_set *marks = text_set_in(job->arena);
    if (conventions.states_unknown ? conventions.unknown.size : is_puzzle)
        text_set_add(marks, conventions.unknown.size ? conventions.unknown : TEXT(USUAL_UNKNOWN));
    FOR_EACH (mark, conventions.other_marks)
        text_set_add(marks, *mark);
    size_t given = marks->count;
    FOR_EACH (column, stats->columns) {
        if (column->marks && column->type.name > TYPE_TEXT && conventions.unknown.size)
            text_set_add(marks, conventions.unknown);
        FOR_EACH (mark, column->type.marks)
            text_set_add(marks, *mark);
    }
    if (marks->count == given && !conventions.states_unknown)
        return;
    buffer_add_string(job, marks->count ? "unknown: [" : "unknown: none");
    for (size_t i = 0; i < marks->count; i++)
        buffer_format(job, "%s%s", yaml_spelling(job->arena, marks->keys[i]),
                      i + 1 < marks->count ? ", " : "]");
    add_comment(job, "",
                marks->count == given
                    ? ""
                    : "  # These stand among values, and are taken as blanks in every column.");
}

/* ---- The input ---- */

static void add_decimal(struct buffer *job, const struct table_stats *stats, bool is_puzzle) {
    /* In a puzzle, a comma may as well set the items of a list apart. */
    bool matters = !is_puzzle || stats->shows_comma;
    FOR_EACH (column, stats->columns)
        matters |= column->type.name == TYPE_NUMBER && column->evidence.ambiguous.row;
    if (stats->is_comma_unsettled)
        buffer_add_string(job, "  # decimal: '.'  # Or ','. No cell shows which.\n");
    else if (matters)
        buffer_format(job, "  decimal: '%c'\n", stats->comma == COMMA_IS_DECIMAL ? ',' : '.');
}

static bool could_be_key(const struct table_stats *stats, const struct column_stats *column) {
    bool is_whole = column->type.name == TYPE_NUMBER &&
                    column->evidence.signs == 1U << SHOWS_NO_MARK &&
                    column->evidence.census.met == 1U << FORM_NUMBER;
    return stats->rows > 1 && !column->has_more && column->distinct == stats->rows &&
           column->name.size <= LONGEST_PLAIN_KEY &&
           (is_whole || column->type.name == TYPE_TEXT ||
            (column == stats->columns.items && column->type.name >= TYPE_DATE));
}

static void add_key(struct buffer *job, const struct table_stats *stats) {
    const struct column_stats *key = NULL;
    bool is_named_so = false;
    FOR_EACH (column, stats->columns) {
        bool has_name = has_word(job->arena, column->name,
                                 " code id invoice key no nr number ref reference sku ");
        if (!is_named_so && (!key || has_name) && could_be_key(stats, column) &&
            (has_name || column == stats->columns.items || column->type.name == TYPE_TEXT)) {
            key = column;
            is_named_so = has_name;
        }
    }
    if (key)
        buffer_format(job, "  key: %s%s\n", yaml_spelling(job->arena, key->name),
                      is_named_so ? "" : "  # A guess: no two rows share it today.");
    else
        buffer_add_string(
            job, "  # No one column tells the rows apart. If several do, give key: [A, B].\n");
}

static void add_columns(struct buffer *job, const struct table_stats *stats) {
    struct buffer lines = buffer_in(job->arena);
    bool has_any = false;
    for (size_t i = 0; i < MIN(stats->columns.count, (size_t)MOST_DECLARED); i++) {
        const struct column_stats *column = &stats->columns.items[i];
        struct inferred_type type = column->type;
        const char *word = type_word(type_computed(type.name));
        if (column->name.size > LONGEST_PLAIN_KEY)
            continue;
        bool is_declared = word && !type.is_unsettled;
        has_any |= is_declared;
        buffer_format(&lines, "    %s%s:", is_declared ? "" : "# ",
                      yaml_spelling(job->arena, column->name));
        if (word)
            buffer_format(&lines, type.options ? " {as: %s, %s}" : " %s%s", word,
                          type.options ? type.options : "");
        add_comment(&lines,
                    !type.choice ? ""
                    : word       ? "  # "
                                 : " ",
                    type.choice ? type.choice : "");
    }
    buffer_format(job, "  %scolumns:\n%s", has_any ? "" : "# ", buffer_string(&lines));
    if (stats->columns.count > MOST_DECLARED)
        buffer_format(job, "    # And %zu more. A pattern such as '*' declares many at once.\n",
                      stats->columns.count - MOST_DECLARED);
}

static const char *name_in_step(struct arena *arena, const struct column_stats *column) {
    return yaml_spelling(arena, utf8_cut(column->name, LONGEST_PLAIN_KEY));
}

void add_starter_text(struct buffer *job, const struct table_stats *stats,
                      struct conventions conventions, string_list flags, const char *file) {
    struct arena *arena = job->arena;
    bool is_puzzle =
        conventions.mode ? conventions.mode == MODE_PUZZLE : seems_a_puzzle(stats, arena);
    buffer_format(job, "mode: %s%s\n", is_puzzle ? "puzzle" : "data",
                  conventions.mode ? ""
                  : is_puzzle
                      ? "  # A blank is not known yet. If a blank is nothing, give data."
                      : "  # A blank is nothing. If a blank is not known yet, give puzzle.");
    add_marks(job, stats, conventions, is_puzzle);
    const struct node *nothing = flags_over_key(arena, flags, NOTHING_KEY, NULL);
    if (nothing)
        buffer_format(job, NOTHING_KEY ": %s\n", node_spelling(arena, nothing));
    const struct node *allowed = flags_over_key(arena, flags, ALLOW_KEY, NULL);
    if (allowed)
        buffer_format(job, ALLOW_KEY ": %s\n", node_spelling(arena, allowed));

    buffer_format(job, "input:\n  file: %s\n", yaml_spelling(arena, text_of(file)));
    const struct node *options = flags_over_input(arena, flags, NULL, false);
    for (size_t i = 0; options && i < options->keys.count; i++)
        buffer_format(job, "  %s: %s\n", options->keys.items[i]->text.data,
                      node_spelling(arena, options->values.items[i]));
    if (!conventions.comma)
        add_decimal(job, stats, is_puzzle);
    if (stats->columns.count) {
        add_key(job, stats);
        add_columns(job, stats);
    }
    buffer_add_string(
        job,
        "stages:\n  # A step a line. For the stages: decant stages. For one: decant help sort.\n");
    FOR_EACH (column, stats->columns)
        if (column->evidence.census.met && !column->evidence.has_other_than_json &&
            column->name.size <= LONGEST_PLAIN_KEY)
            buffer_format(job,
                          "  - parse: {column: %s, as: json}  # A column for each of its keys.\n",
                          name_in_step(arena, column));
    if (stats->columns.count)
        buffer_format(job, "  # - sort: {by: %s}\n  # - read: {column: %s}\n",
                      name_in_step(arena, stats->columns.items),
                      name_in_step(arena, &stats->columns.items[stats->columns.count - 1]));
}
