/* Recipes become steps and words here. */
#include "pipeline/base/unicode.h"
#include "pipeline/language/yaml/document.h"
#include "pipeline/tools/suggest/search.h"

enum {
    MOST_NAMED_IN_WORDS = 3 /* columns of a family */
};

enum blank_spelling {
    IN_WORDS,
    IN_YAML,
    IN_EXPRESSION,
};

struct filler {
    const struct search *search;
    struct arena *arena;
    const struct recipe *recipe;
    const struct blank_names *names;
    enum blank_spelling spelling;
};

/* ---- Blanks ---- */

static bool is_input_column(const struct search *search, struct text name) {
    return text_set_has(search->input_names, name);
}

static struct text unused_name(const struct search *search, struct arena *arena, const char *name) {
    while (is_input_column(search, text_of(name)))
        name = arena_format(arena, "%s_", name);
    return text_of(name);
}

/* A column's name goes before an expression that is spelt the same. */
static struct text no_column_name(const struct filler *filler, struct text expression) {
    while (is_input_column(filler->search,
                           unicode_fold(filler->arena, expression, FOLD_CASE | FOLD_SPACES)))
        expression = text_of(arena_format(filler->arena, "(%.*s)", TEXT_ARGS(expression)));
    return expression;
}

static void add_quoted(struct buffer *to, struct text text, char quote) {
    buffer_add_byte(to, quote);
    for (size_t i = 0; i < text.size; i++)
        buffer_repeat(to, text.data[i], text.data[i] == quote ? 2 : 1);
    buffer_add_byte(to, quote);
}

/* `quote` is the sign that an expression has round such a text, or 0 if it needs none. */
static void add_spelt(struct buffer *to, const struct filler *filler, struct text text,
                      char quote) {
    if (filler->spelling == IN_YAML)
        buffer_add_string(to, yaml_spelling(filler->arena, text));
    else if (filler->spelling == IN_EXPRESSION && quote)
        add_quoted(to, text, quote);
    else
        buffer_add(to, text);
}

static void add_list(struct buffer *to, const struct filler *filler, text_list items) {
    bool is_long = filler->spelling == IN_WORDS && items.count > MOST_NAMED_IN_WORDS;
    buffer_add_string(to, filler->spelling == IN_WORDS ? "" : "[");
    for (size_t i = 0; i < items.count; i += is_long && !i ? items.count - 1 : 1) {
        bool is_last = filler->spelling == IN_WORDS && i + 1 == items.count;
        buffer_add_string(to, !i ? "" : is_long ? " to " : is_last ? " and " : ", ");
        add_spelt(to, filler, items.items[i], '`');
    }
    buffer_add_string(to, filler->spelling == IN_WORDS ? "" : "]");
}

static void add_columns(struct buffer *to, const struct filler *filler, series_list columns,
                        const struct series *except) {
    text_list names = {0};
    FOR_EACH (column, columns)
        if (*column != except)
            *LIST_PUSH(filler->arena, names) = (*column)->name;
    add_list(to, filler, names);
}

static void add_shared(struct buffer *to, const struct filler *filler) {
    const struct column_facts *facts = &filler->recipe->takes[0]->facts;
    bool is_regex = filler->spelling != IN_WORDS;
    buffer_add_string(to, !is_regex ? "" : facts->shares_start ? "'(?i)^\\W*" : "'(?i)");
    for (size_t i = 0; i < facts->shared.size; i++)
        buffer_format(to, "%s%c", i && is_regex ? "\\W*" : "", 'A' + facts->shared.data[i]);
    buffer_add_string(to, !is_regex ? "" : facts->shares_start ? "'" : "\\W*$'");
}

static void add_numbered_rows(struct buffer *to, const struct filler *filler) {
    for (size_t place = 0; place < search_rows(filler->search); place++)
        buffer_format(to, "%s%" PRIu64, place ? ", " : "[", filler->names->order->numbers[place]);
    buffer_add_byte(to, ']');
}

static bool add_if_name(struct buffer *to, const struct filler *filler, struct text blank) {
    static const char *const taken[METHOD_COLUMNS] = {"a", "b", "c"};
    static const char *const made[] = {"new", "spare", "label", "place"};
    for (size_t i = 0; i < COUNT_OF(made); i++)
        if (i < COUNT_OF(taken) && text_is(blank, taken[i])) {
            add_spelt(to, filler, filler->names->takes[i],
                      filler->recipe->takes[i]->depth ? 0 : '`');
            return true;
        } else if (text_is(blank, made[i])) {
            buffer_add(to, filler->names->made[i]);
            return true;
        }
    return false;
}

static bool add_if_number(struct buffer *to, const struct filler *filler, struct text blank) {
    const struct recipe *recipe = filler->recipe;
    const struct {
        const char *blank;
        int64_t value;
    } numbers[] = {
        {"n", recipe->number},
        {"minus n", -recipe->number},
        {"first", 1},
        {"last", -1},
        {"height", (int64_t)search_rows(filler->search)},
        {"width", text_is(blank, "width")
                      ? (int64_t)grid_of_family(filler->search, recipe->families[0]).width
                      : 0},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (text_is(blank, numbers[i].blank)) {
            struct text spelt = text_of(arena_format(filler->arena, "%" PRId64, numbers[i].value));
            buffer_add(to, filler->spelling == IN_YAML ? no_column_name(filler, spelt) : spelt);
            return true;
        }
    return false;
}

static void add_filling(struct buffer *to, const struct filler *filler, struct text blank) {
    const struct recipe *recipe = filler->recipe;
    if (add_if_name(to, filler, blank) || add_if_number(to, filler, blank))
        return;
    if (text_is(blank, "family") || text_is(blank, "other")) {
        add_columns(to, filler, recipe->families[text_is(blank, "other")]->columns, NULL);
    } else if (text_is(blank, "rest")) {
        add_columns(to, filler, filler->search->columns, recipe->takes[0]);
    } else if (text_is(blank, "rows")) {
        add_numbered_rows(to, filler);
    } else if (text_is(blank, "shared")) {
        add_shared(to, filler);
    } else if (text_is(blank, "value")) {
        add_spelt(to, filler, recipe->takes[0]->facts.values.items[recipe->number], '\'');
    } else {
        const struct text *symbols = recipe->takes[0]->facts.symbols.items;
        struct text turned[] = {symbols[recipe->number], symbols[!recipe->number]};
        add_list(to, filler, (text_list){turned, COUNT_OF(turned)});
    }
}

static void add_filled(struct buffer *to, const struct filler *filler, struct text form) {
    for (struct text fixed, blank; text_split(&form, TEXT("<"), &fixed);) {
        buffer_add(to, fixed);
        if (text_split(&form, TEXT(">"), &blank))
            add_filling(to, filler, blank);
    }
}

void recipe_add_steps(const struct search *search, struct arena *arena, const struct recipe *recipe,
                      const struct blank_names *names, string_list *steps) {
    const struct filler yaml = {search, arena, recipe, names, IN_YAML};
    const struct filler quoted = {search, arena, recipe, names, IN_EXPRESSION};
    for (size_t i = 0; i < METHOD_STEPS && recipe->method->steps[i]; i++) {
        struct buffer step = buffer_in(arena);
        struct text rest = text_of(recipe->method->steps[i]);
        for (struct text plain, form; text_split(&rest, TEXT("\""), &plain);) {
            add_filled(&step, &yaml, plain);
            if (!text_split(&rest, TEXT("\""), &form))
                break;
            struct buffer expression = buffer_in(arena);
            add_filled(&expression, &quoted, form);
            add_spelt(&step, &yaml, no_column_name(&yaml, buffer_text(&expression)), 0);
        }
        *LIST_PUSH(arena, *steps) = buffer_string(&step);
    }
}

static struct blank_names names_from(const struct search *search, const char *const wanted[4]) {
    struct blank_names names = {0};
    for (size_t i = 0; i < COUNT_OF(names.made); i++)
        names.made[i] = unused_name(search, search->inquiry->arena, wanted[i]);
    return names;
}

struct blank_names view_names(const struct search *search, const struct recipe *view) {
    bool is_grid = view->method->reads_grid;
    struct blank_names names =
        names_from(search, (const char *const[]){"value", "value2", is_grid ? "row" : "label",
                                                 is_grid ? "column" : "place"});
    names.takes[0] = view->takes[0] ? view->takes[0]->name : NO_TEXT;
    return names;
}

/* ---- Steps ---- */

struct step_script {
    const struct search *search;
    struct arena *arena;
    string_list steps;
    size_t letters; /* columns so far, as are the parts */
    size_t parts;
};

static struct text write_series(struct step_script *script, const struct series *series);

/* Writes the steps of what a recipe takes, and gives the names that are left. */
static struct blank_names write_taken(struct step_script *script, const struct recipe *recipe) {
    struct blank_names names =
        names_from(script->search, (const char *const[]){"key", "spare", "chain", "step"});
    for (size_t i = 0; i < METHOD_COLUMNS && recipe->takes[i]; i++)
        names.takes[i] = write_series(script, recipe->takes[i]);
    return names;
}

static struct text new_name(struct step_script *script, enum piece_type type) {
    size_t number = type == LETTER_PIECE ? ++script->letters : ++script->parts;
    const char *stem = type == LETTER_PIECE ? "letter" : "part";
    return unused_name(script->search, script->arena,
                       number > 1 ? arena_format(script->arena, "%s%zu", stem, number) : stem);
}

static void write_recipe(struct step_script *script, const struct recipe *recipe,
                         const struct blank_names *names) {
    recipe_add_steps(script->search, script->arena, recipe, names, &script->steps);
}

static void write_method(struct step_script *script, const struct method *method,
                         const struct blank_names *names) {
    write_recipe(script, &(struct recipe){.method = method}, names);
}

static struct text write_series(struct step_script *script, const struct series *series) {
    if (!series->depth)
        return series->name;
    struct blank_names names = write_taken(script, &series->recipe);
    names.made[0] = new_name(script, series->type);
    write_recipe(script, &series->recipe, &names);
    return names.made[0];
}

/* Pieces come before any order, since one may look at the row above; but a diagonal comes after its
 * own. Gives the names for the steps that follow, with the letters as <new>. */
static struct blank_names write_candidate(struct step_script *script,
                                          const struct candidate *candidate) {
    const struct row_order *order = candidate->order;
    const struct series *series = candidate->strand->series;
    bool is_diagonal = series->recipe.method->follows_order;
    struct blank_names own = write_taken(script, &series->recipe);
    own.made[0] = new_name(script, series->type);
    if (!is_diagonal)
        write_recipe(script, &series->recipe, &own);
    if (order->after) {
        struct blank_names earlier = write_candidate(script, order->after);
        write_method(script, &extractions.sort_by_letters, &earlier);
    } else if (order->recipe && !order->recipe->method->has_places) {
        struct blank_names keys = write_taken(script, order->recipe);
        write_recipe(script, order->recipe, &keys);
    }
    own.order = order;
    if (order->placing)
        write_method(script, &extractions.placing, &own);
    if (is_diagonal)
        write_recipe(script, &series->recipe, &own);
    if (candidate->strand->needs_capitals)
        write_method(script, &extractions.capitals, &own);
    write_recipe(script, candidate->cipher->recipe, &own);
    return own;
}

string_list candidate_steps(const struct candidate *candidate) {
    const struct search *search = candidate->strand->search;
    struct step_script script = {search, .arena = search->inquiry->arena};
    if (search->view) {
        struct blank_names names = view_names(search->parent, search->view);
        recipe_add_steps(search->parent, script.arena, search->view, &names, &script.steps);
    }
    struct blank_names names = write_candidate(&script, candidate);
    const struct row_order *order = candidate->order;
    if (order->is_anagram)
        write_method(&script, &extractions.anagram, &names);
    if (order->gaps) {
        names.takes[0] = write_series(&script, order->recipe->takes[0]);
        write_recipe(&script, order->recipe, &names);
    } else {
        write_method(&script,
                     candidate->strand->skips_gaps ? &extractions.read_known : &extractions.read,
                     &names);
    }
    return script.steps;
}

/* ---- Words ---- */

static const char *recipe_wording(const struct search *search, const struct recipe *recipe,
                                  struct blank_names names) {
    struct arena *arena = search->inquiry->arena;
    for (size_t i = 0; i < METHOD_COLUMNS && recipe->takes[i]; i++) {
        const struct series *taken = recipe->takes[i];
        names.takes[i] = taken->depth
                             ? text_of(arena_format(arena, "[%s]",
                                                    recipe_wording(search, &taken->recipe, names)))
                             : taken->name;
    }
    struct buffer words = buffer_in(arena);
    add_filled(&words, &(struct filler){search, arena, recipe, &names, IN_WORDS},
               text_of(recipe->method->wording));
    return buffer_string(&words);
}

static void add_clause(struct buffer *words, const char *clause) {
    if (clause && clause[0])
        buffer_format(words, "%s%s", words->size ? ", " : "", clause);
}

static void add_recipe(struct buffer *words, const struct search *search,
                       const struct recipe *recipe) {
    if (recipe)
        add_clause(words, recipe_wording(search, recipe, (struct blank_names){0}));
}

static void add_order(struct buffer *words, const struct search *search,
                      const struct row_order *order) {
    const struct candidate *message = order->after;
    if (message) {
        size_t size = words->size;
        struct buffer letters = buffer_in(words->arena);
        add_order(words, search, message->order);
        add_recipe(&letters, search, &message->strand->series->recipe);
        add_recipe(&letters, search, message->cipher->recipe);
        buffer_format(words, ", %s by [%s]", words->size > size ? "again" : "sorted",
                      buffer_string(&letters));
    }
    add_recipe(words, search, order->recipe);
    add_clause(words, order->is_anagram ? extractions.anagram.wording : order->placing);
}

const char *candidate_wording(const struct candidate *candidate) {
    const struct strand *strand = candidate->strand;
    const struct search *search = strand->search;
    struct buffer words = buffer_in(search->inquiry->arena);
    if (search->view)
        add_clause(&words, recipe_wording(search->parent, search->view,
                                          view_names(search->parent, search->view)));
    if (!search->view || !search->view->method->reads_grid)
        add_recipe(&words, search, &strand->series->recipe);
    add_order(&words, search, candidate->order);
    add_recipe(&words, search, candidate->cipher->recipe);
    add_clause(&words, strand->skips_gaps ? extractions.read_known.wording : NULL);
    return buffer_string(&words);
}
