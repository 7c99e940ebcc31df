/* The functions of the language: those that are built in, and the stages that work on a cell. */
#ifndef DECANT_EXPR_FUNCTION_H
#define DECANT_EXPR_FUNCTION_H

#include "pipeline/base/nearest.h"
#include "pipeline/language/expr/term.h"

/* What a function is given. */
struct call {
    struct context *context;
    struct evaluation *evaluation;
    const struct term *term;
    struct value *arguments;
    size_t count;
    bool is_spread; /* the arguments are the items of lists, not one for each of the term's parts */
};

/* What a function gives, for its type. */
enum gives {
    GIVES_PIECES, /* text with no type */
    GIVES_LIST,
    GIVES_NUMBER,
    GIVES_TRUTH,
    GIVES_ANGLE,
    GIVES_DATE, /* or a timestamp, if its first argument is one; the second is a count */
    GIVES_TEXT, /* that is never a value. This and the next two pass an unknown on as it stands. */
    GIVES_TIDIED,  /* likewise if its first argument is, and otherwise text with no type */
    GIVES_SAME,    /* its first argument, meaning what it did */
    GIVES_EXTREME, /* the least or the greatest of its arguments, which may be times or dates */
};

struct function {
    const char *name;
    /* As the help shows them, which also says how many there may be: "text, [width]", "numbers...".
     */
    const char *arguments;
    const char *help;    /* a sentence */
    const char *example; /* shown in the help, and run as a test */
    const char *result;

    bool (*call)(const struct call *call, struct value *result);
    int variant;         /* for a `call` that serves several functions */
    enum term_kind kind; /* in place of `call`, if some arguments are not to be evaluated */

    enum gives gives;
    bool takes_unknowns; /* if not, an unknown argument gives an unknown without a call */
    bool takes_numbers;  /* and is given every argument as a VALUE_NUMBER */
    bool takes_angle;    /* as its first argument, in degrees */
    bool reads_text;     /* even text that is typed as such, as a number */
    bool takes_items;    /* of its lists, or of its only argument, as its arguments */
    bool takes_pattern;  /* as its second argument, in `term->prepared` if written out */
};

#define DEGREES_HINT "Angles are in degrees, and need no converting: sin(30) is 0.5."

struct function_group {
    const char *title;
    const struct function *functions; /* ends with a zeroed one */
};

/* Ends with a zeroed group. */
extern const struct function_group function_groups[];
extern const struct function number_functions[];
extern const struct function angle_functions[];
extern const struct function date_functions[];
extern const struct function text_functions[];
extern const struct function list_functions[];
extern const struct function condition_functions[];

/* Each gives NULL if there is none of that name, in any letter case. */
const struct function *function_find(struct text name);
const struct stage *function_find_stage(struct text name);
void function_explain_missing(struct text name, struct error *error);

/* Offers the names of those that are built in. */
void function_offer_names(struct nearest *nearest);

/* ---- Stages as functions ---- */

bool stage_is_function(const struct stage *stage);

/* The options that may follow the cell. */
const struct option *stage_arguments(const struct stage *stage);

/* False for a map, a file or a table, which only a step can give. Such an option has no place among
 * the arguments. */
bool option_is_argument(const struct option *option);

/* The name of a stage or an option, with underscores for its hyphens. */
const char *function_spelling(struct arena *arena, const char *name);

/* As in "caesar(cell, by, [to])". */
const char *stage_signature(struct arena *arena, const struct stage *stage);

/* ---- For a function's `call` ---- */

/* With the error set, blames an argument. Returns false. */
bool refuse_argument(const struct call *call, size_t index);

bool integer_argument(const struct call *call, size_t index, int64_t *integer);
struct text text_argument(const struct call *call, size_t index);

#endif
