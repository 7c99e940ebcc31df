/* What `suggest` tries, as data. stages/extractions/ has the entries, so that the search itself
 * knows no stage by name.
 *
 * Steps and wordings have blanks:
 *
 *   <a> <b> <c>       different columns or results of pieces, each of the kind that is asked for
 *   <family> <other>  lists of columns that belong together
 *   <rest>            a list of all the columns but <a>
 *   <n> <minus n>     a number from `least` to `most`, and its negative
 *   <first> <last>    the positions 1 and -1, spelt so that they name no column
 *   <new> <spare>     a new column for the result, and one more
 *   <label> <place>   two more new columns
 *   <shared>          a regex for the start or the end that the cells of <a> share
 *   <symbols>         the two symbols of <a> as a list, the other way round if <n> is 1
 *   <value>           the first of the two values of <a>, or if <n> is 1 the second
 *   <height> <width>  the size of the grid that <family> is
 *   <rows>            a list of `_row`s, in the order that they are to have
 *
 * What stands in double quotes is an expression, whose blanks are spelt as it needs them. */
#ifndef DECANT_STAGE_EXTRACTIONS_H
#define DECANT_STAGE_EXTRACTIONS_H

#include <stdbool.h>

enum {
    METHOD_STEPS = 4,
    METHOD_COLUMNS = 3,
    METHOD_FAMILIES = 2,
};

/* What may stand between the symbols of a code. */
#define BETWEEN_SYMBOLS " ,/;|"

/* What a piece gives. A kind names those that may stand in for a column. */
enum piece_type {
    TEXT_PIECE = 1,
    NUMBER_PIECE = 2, /* or a position, or a list of either */
    CODE_PIECE = 4,   /* signs that are still to be decoded */
    LETTER_PIECE = 8,
};

/* A zeroed kind takes any column that is not all blank. */
struct column_kind {
    const char *pattern; /* that more than half of its known cells match */
    unsigned takes;      /* piece_types */
    int least_repeated;  /* the percentage of its cells that must repeat an earlier one */
    const char *table;   /* a reference table that those cells are in */
    bool shares_part;
    bool has_two_symbols;
    bool has_two_values;
    bool is_one_cell;
};

struct method {
    const char *steps[METHOD_STEPS]; /* each as in a job, on one line and without the dash */
    const char *wording;
    int weight; /* how often puzzles use it where it works, against the others of its list */
    const struct column_kind *columns[METHOD_COLUMNS];
    int least;
    int most;
    bool is_symmetric; /* the order of its columns makes no difference */
    /* All the columns of a family are of its kind, and two families are of one size. */
    const struct column_kind *families[METHOD_FAMILIES];

    /* For an order. */
    bool has_places; /* its one step reads <new> in places, some of which may be empty */
    bool is_picky;   /* few columns suit it, so it is as likely as if there were no others */

    /* For a piece. */
    bool guesses; /* at what a cell lacks, so no message that draws on it is strong */
    int key_bits; /* of a key that its steps find for themselves, and that must be paid for */
    bool decodes; /* a cell may give whole words, which were not there to be read before */
    bool takes_initials;
    bool gives_one;     /* a row from which it gets several has not been made for it */
    bool follows_order; /* a row's letter depends on where the row stands */

    /* For a view. */
    bool divides_rows; /* <n> must divide their number */
    bool reads_grid;  /* its family is a grid of letters, and <new> has them in the order to read */
    bool runs_across; /* and so finds nothing new in a grid whose lines are words */
};

/* Lists end with a method that has no wording. */
struct extractions {
    /* Pieces fill <new>, and keep the rows as they are. */
    const struct method *texts;
    const struct method *numbers;
    const struct method *codes;
    const struct method *letters;

    const struct method *views;   /* make another table, which is then searched too */
    const struct method *orders;  /* move the rows; the first leaves them as they are */
    const struct method *ciphers; /* swap letter for letter in <new>; the first does nothing */

    /* Columns of one of these kinds are a family, as are those with names alike. NULL ends it. */
    const struct column_kind *const *family_kinds;

    struct method capitals;        /* makes <new> plain capitals */
    struct method sort_by_letters; /* sorts by <new> */
    struct method placing;         /* puts the rows in the order of <rows> */
    struct method anagram;         /* leaves one row, whose <new> is the best anagram of all */
    struct method first_rows;      /* keeps <n> rows */
    struct method read;            /* gives <new> as the message */
    struct method read_known;      /* the same, without the rows that give no letter */
};

extern const struct extractions extractions;

#endif
