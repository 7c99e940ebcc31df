/* The search, shared by the files of this folder.
 *
 * A candidate is a way to get letters from each row (a strand), an order of the rows, and a cipher.
 * The stages run once for each of those, not for each combination:
 *
 *   series.c    composes pieces, the cheapest first; recipes.c lists the ways to fill them in
 *   strands.c   keeps those that give letters; orders.c and ciphers.c find the orders and ciphers
 *   screen.c    gives every combination a rough score, and keeps the best few thousand
 *   placing.c   tries the rows that an order left loose in every gap
 *   judge.c     reads the best as words, and ranking.c ranks them
 *   views.c     makes other tables of the table, such as its groups, and each is searched alike
 *   anagrams.c  tries the likeliest letters in any order, if none of that reads
 *   suggest.c   sorts by each message found and goes round again; then script.c writes the steps of
 *               the winners, and they are run in full
 *
 * A score is the cost of the letters by chance, less their cost as English, less the cost of the
 * recipes. The recipes of each list share a probability of about 1, so the last term pays for the
 * size of the search, and noise beats a score of s bits about once in 2^s tables at most. judge.c
 * then moves the zero to where noise was measured to lie.
 *
 * Work is counted, never timed, so that the results are the same on every machine. */
#ifndef DECANT_SUGGEST_SEARCH_H
#define DECANT_SUGGEST_SEARCH_H

#include "pipeline/engine/run.h"
#include "pipeline/language/stage/extractions.h"
#include "pipeline/tools/suggest/guesses.h"
#include "pipeline/tools/suggest/suggest.h"

enum {
    MOST_ROWS = 10000,
    MOST_COLUMNS = 40,
    MOST_VIEW_ROWS = 400,
    MOST_CHAINED = 12, /* messages, each found by sorting by the one before */

    /* What a budget of 1 pays for. */
    TRIAL_WORK = 16000000,  /* bytes through a step, for each of the pieces and the orders */
    SCREEN_WORK = 12000000, /* letters scored roughly */
    JUDGE_WORK = 1500000,   /* steps of english_read */
};

struct series;
typedef LIST(const struct series *) series_list;

/* Columns that belong together. */
struct column_family {
    series_list columns;
    int64_t cost;
};

/* A method with its blanks filled. */
struct recipe {
    const struct method *method;
    const struct series *takes[METHOD_COLUMNS];
    const struct column_family *families[METHOD_FAMILIES];
    int number;
    int64_t cost;
    size_t serial; /* its place in the list, which settles ties */
};

typedef LIST(struct recipe) recipe_list;

struct column_facts {
    struct text shared; /* as symbols: the start or the end that most cells have; or empty */
    bool shares_start;
    text_list symbols; /* the two that its cells are written in; or none */
    text_list values;  /* the two that its cells are; or none */
};

/* A cell for each row: a column of the table, or what a piece gives. */
struct series {
    struct text name;     /* of a column */
    struct recipe recipe; /* of a piece; for a column it has no method, and costs nothing */
    enum piece_type type;
    size_t depth; /* of the pieces within it */
    size_t serial;
    const struct text *cells;
    const bool *lacks; /* for each row, whether a cell that it is made from is blank */
    size_t misses;     /* rows that have those cells, but in which a piece failed */
    size_t bytes;
    unsigned uses;
    bool is_guessed;
    bool is_new; /* it draws on a column that a view made, or there is no view */
    struct column_facts facts;
};

#define EMPTY_PLACE UINT32_MAX

struct row_order {
    const struct recipe *recipe; /* NULL if the rows stay as they are, or are sorted by a message */
    const struct candidate *after; /* the message that they are sorted by; may be NULL */
    const uint32_t *rows;    /* indexes into the table, each once, and `gaps` times EMPTY_PLACE */
    size_t gaps;             /* at most as many as the rows */
    const uint64_t *numbers; /* the `_row` at each place, after the recipe's steps */
    const uint64_t *pieces;  /* by place, as in NOTE_LOOSE; NULL if no row is loose */
    size_t fixed;            /* rows that are not */
    int64_t loose_cost;      /* of their belonging just where they lie */
    const char *placing;     /* in words, if rows were then moved by a guess; or NULL */
    bool is_anagram;         /* and so has no rows */
    int64_t cost;
};

struct strand {
    struct search *search;
    const struct series *series;
    const struct row_order *only_order; /* if the method follows the order; else NULL */
    struct symbols symbols;             /* of all the rows, as the table has them */
    const uint32_t *starts;             /* of each row's, and the end of the last */
    size_t draws; /* its letters or, if they come in runs that look like English anyway, its runs */
    bool needs_capitals;
    bool skips_gaps; /* a row that gives no letter is taken to have none */
    int64_t chance;  /* the cost of its letters if they mean nothing */
    int64_t penalty; /* for that, or for the rows in which it failed */
};

struct letter_swap {
    const struct recipe *recipe;
    uint8_t swap[SYMBOLS];
};

struct candidate {
    const struct strand *strand;
    const struct row_order *order;
    const struct letter_swap *cipher;
    int64_t score;
    int64_t score_if_whole; /* were its gaps to read as well as the rest */
    uint64_t serial;        /* when it was screened, which settles ties */
};

typedef LIST(struct candidate) candidate_list;
typedef LIST(const struct row_order *) order_list;

/* What the searches of a table and of its views have in common. */
struct inquiry {
    const struct question *question;
    struct answer *answer;
    struct arena *arena;
    struct arena *scratch; /* emptied after each trial or reading */
    struct error *error;
    struct matcher *matcher;
    struct number_map patterns; /* of kinds, by address */
    LIST(const struct pattern *) compiled;
    LIST(struct letter_swap) ciphers;
    uint64_t skipped_combinations; /* for want of budget */
};

struct search {
    struct inquiry *inquiry;
    const struct search *parent; /* of a view, as are the next two */
    const struct recipe *view;
    int64_t cost;
    uint64_t share; /* it has one part in so many of the budget */

    struct table table;           /* the rows and columns that are searched */
    struct text spelt;            /* the same, for trials */
    struct text_set *input_names; /* of all the columns, without case or spaces */
    series_list columns;
    series_list parts; /* the results that other pieces may take */
    LIST(struct column_family) families;
    struct number_map kinds; /* by address, from 1 */
    LIST(struct of_a_kind {
        series_list all;
        size_t columns; /* of those, which come first */
        size_t parts_seen;
    })
    of_a_kind;

    LIST(struct strand *) strands;
    LIST(struct diagonal {
        const struct series *series;
        const struct text *cells; /* for each row, what it gives at each place */
    })
    diagonals;
    order_list orders;
    struct number_map seen_series; /* the least cost of each, by a hash, from 1 */
    struct number_map seen_orders;
};

static inline size_t search_rows(const struct search *search) {
    return table_rows(&search->table);
}

/* ---- search.c ---- */

/* `uses` and `is_new` are for each column. */
void search_start(struct search *search, struct table table, const unsigned *uses,
                  const bool *is_new);

static inline uint64_t work_for(const struct search *search, uint64_t work) {
    return work * search->inquiry->question->budget / search->share;
}

/* The most that a recipe may cost, where that is `usual` under the usual budget and with no view.
 */
int64_t ceiling_for(const struct search *search, int64_t usual);

/* Takes a trial of the recipe out of the work that is left, if it fits. */
bool can_afford(const struct search *search, const struct recipe *recipe, uint64_t *work);

/* Whether no cheaper one of `seen` was the same, by a margin. If so, this is now the cheapest. */
bool is_cheapest(struct search *search, struct number_map *seen, uint64_t hash, int64_t cost);

/* Runs steps on a table that is spelt for a trial. All is in the scratch arena. */
bool try_steps(struct inquiry *inquiry, struct text table, string_list steps,
               struct run_record *run);

/* A trial of one recipe, on no more than it takes. */
struct recipe_trial {
    const struct recipe *recipe;
    const uint32_t *rows;       /* the order that they start in; may be NULL */
    const struct text *letters; /* for <new> to start with; may be NULL */
    struct run_record run;
    struct table last;
};

bool try_recipe(struct search *search, struct recipe_trial *trial);

/* From the last table: a row's <new>, and its index in the search's table. */
struct text trial_result(const struct recipe_trial *trial, size_t place);
uint32_t trial_index(const struct recipe_trial *trial, size_t place);

static inline bool step_met_bad_cells(const struct step_record *step) {
    return step_file(step, note_forms[NOTE_BLANKED].role) != NULL;
}

/* Records that a limit was reached, unless by a view. */
void leave_out(struct search *search, const char *format, ...) ERROR_FORMAT;

static inline void show_progress(const struct search *search, const char *task, size_t done,
                                 size_t total) {
    const struct question *question = search->inquiry->question;
    if (!search->parent)
        question->progress(question->caller, task, (double)done / (double)total);
}

/* ---- columns.c and families.c ---- */

/* A blank, a mark, or a lone dash. */
bool is_left_empty(const struct search *search, struct text cell);

/* Sets `facts` and `bytes`. */
void study_series(struct search *search, struct series *series);

/* The columns and parts of a kind. The answer holds until the next call. */
bool series_of_kind(struct search *search, const struct column_kind *kind,
                    const struct of_a_kind **found);

bool find_families(struct search *search);

struct grid_size {
    size_t width; /* 0 if it is no grid of letters */
    bool has_words;
};

struct grid_size grid_of_family(const struct search *search, const struct column_family *family);

/* ---- recipes.c ---- */

struct listing {
    const struct method *methods;
    size_t depth;    /* of the deepest series that a recipe takes, exactly */
    unsigned uses;   /* that all of those must have */
    int64_t ceiling; /* on a recipe's cost */
    uint64_t weight; /* of all the methods that work; or 0, to leave their cost to the caller */
};

/* Among methods of so much weight in all. */
int64_t cost_of_method(const struct method *method, uint64_t weight);

/* Appends every way to fill in the methods. */
bool recipes_list(struct search *search, struct listing listing, recipe_list *recipes);

/* The same for methods that need no trial to tell if they work, the cheapest first. */
bool recipes_list_weighed(struct search *search, struct listing listing, recipe_list *recipes);

/* The cheapest first. */
void recipes_sort(recipe_list recipes);

/* ---- script.c ---- */

/* The names of the columns that a recipe's blanks stand for. */
struct blank_names {
    struct text takes[METHOD_COLUMNS];
    struct text made[4]; /* <new>, <spare>, <label> and <place> */
    const struct row_order *order;
};

/* Those of a view. */
struct blank_names view_names(const struct search *search, const struct recipe *view);

void recipe_add_steps(const struct search *search, struct arena *arena, const struct recipe *recipe,
                      const struct blank_names *names, string_list *steps);

/* From the table as it was given to the message. */
string_list candidate_steps(const struct candidate *candidate);
const char *candidate_wording(const struct candidate *candidate);

/* ---- ciphers.c, series.c, strands.c and orders.c, in the order of calling ---- */

bool find_ciphers(struct search *search);
bool find_series(struct search *search);

/* False if its letters are too few, too many, or mostly missing. Otherwise it sets `misses`, and
 * `*is_plain` to whether each row gave one letter. `order` is NULL unless the method follows it. */
bool add_strands(struct search *search, struct series *series, const struct row_order *order,
                 bool *is_plain);

/* For a method that follows the order. */
bool add_diagonal(struct search *search, const struct series *series, uint64_t *work);

/* Adds the strands that depend on this order. */
void follow_order(struct search *search, const struct row_order *order);

bool find_orders(struct search *search);

/* Adds the order that comes of sorting by a message, and the strands that follow it, unless a
 * recipe about as simple gives the same. */
bool add_order_after(struct search *search, const struct candidate *message);

/* ---- screen.c and placing.c ---- */

static inline size_t candidate_room(const struct strand *strand) {
    return strand->symbols.count + search_rows(strand->search);
}

static inline struct symbols strand_row(const struct strand *strand, uint32_t row) {
    return (struct symbols){strand->symbols.items + strand->starts[row],
                            strand->starts[row + 1] - strand->starts[row]};
}

static inline int64_t candidate_cost(const struct candidate *candidate) {
    const struct strand *strand = candidate->strand;
    return strand->search->cost + strand->series->recipe.cost + strand->penalty +
           candidate->order->cost + candidate->order->loose_cost + candidate->cipher->recipe->cost;
}

/* Writes the candidate's symbols, of which there are at most candidate_room. */
struct symbols candidate_symbols(const struct candidate *candidate, uint8_t *room);

/* The same, in the scratch arena. */
struct symbols symbols_of_candidate(const struct candidate *candidate);

/* Whether the symbols fit the question's --match and enumeration. */
bool fits_question(struct inquiry *inquiry, struct symbols symbols, bool *fits);

struct screened {
    candidate_list finalists; /* the best first, in both */
    candidate_list loose;     /* that would read well if their loose rows were moved */
};

/* The combinations with these orders that look most like English. If `is_narrowed`, only finalists
 * that fit the question. */
bool screen(struct search *search, order_list orders, bool is_narrowed, uint64_t work,
            struct screened *screened);

/* The best first, and the earliest among equals. */
void candidates_sort(candidate_list candidates);

/* Appends the best ways to place the loose rows of each. */
bool place_loose_rows(struct search *search, const struct screened *screened, bool is_narrowed,
                      candidate_list *placed);

/* ---- judge.c and ranking.c ---- */

/* Gives finalists their real scores, and appends them to `judged`. */
void judge(struct search *search, candidate_list finalists, bool is_narrowed, uint64_t work,
           candidate_list *judged);

/* What is added to every score, to put 0 where noise gets to. */
int64_t shortfall_of(const struct strand *strand);

/* The best candidate for each text, the best first. */
candidate_list rank(struct inquiry *inquiry, candidate_list judged);

/* Of ranked candidates, the best `top` that are no damaged copies of better ones. A first that is
 * far ahead of the rest gains by it. */
candidate_list pick_results(struct inquiry *inquiry, candidate_list ranked, size_t top);

/* ---- views.c and anagrams.c ---- */

typedef LIST(struct search *) search_list;

/* A search for each view, started. */
bool find_views(struct search *search, search_list *views);

/* `best->strand` is NULL if there is none. */
bool find_anagram(struct search *search, struct candidate *best);

#endif
