/* The engine's half of a context: where what a stage gives gathers, and how it is taken away.
 * No stage sees this header; `make lint` makes sure. */
#ifndef DECANT_STAGE_WORKSPACE_H
#define DECANT_STAGE_WORKSPACE_H

#include "pipeline/data/runs/notes.h"
#include "pipeline/language/stage/context.h"

/* The row and cell that a failure is about. The texts last until the next row. */
struct fault {
    bool has_row;
    bool has_column;
    size_t input; /* 0 for the step's input, then its second tables in order */
    uint64_t row;
    struct text column;
    struct text value;
};

/* The rows that raised one kind of diagnostic, and the first of them. It points to nothing, so it
 * can be spilled. */
struct tally {
    enum diagnostic_id id;
    uint64_t rows;
    uint64_t last_row;
    struct witness first;
    bool has_cell;
    char column[QUOTED_SIZE];
    size_t input;
};

/* The first cell on which the work at hand met a choice between the modes. */
struct mode_choice {
    const struct field *field;
    struct witness cell;
};

/* The census of a field. It too can be spilled. */
struct field_census {
    size_t number;
    char column[QUOTED_SIZE];
    struct census census;
};

struct draft_message {
    struct text label;
    struct text expect; /* data is NULL if there is none */
    struct buffer text;
    size_t length;     /* in characters */
    size_t last_start; /* where the last of them starts, in bytes */
};

struct attachment {
    const char *extension;
    struct text bytes;
};

struct workspace {
    struct context context; /* first, so that the one leads to the other */
    struct binding *binding;
    enum on_error on_error;
    const struct table *const *second_tables;
    size_t second_table_count;
    size_t memory_left; /* of --memory, beside the tables that are loaded */

    /* Called when `output` has grown to `flush_bytes`, to take it and the notes away. */
    bool (*flush)(void *owner);
    void *owner;
    size_t flush_bytes;

    struct arena scratch;
    struct batch output;
    struct stretch_of_cells *pieces;
    uint64_t emitted;
    struct row last_other; /* of the row that was emitted last */
    bool drops_row;
    bool scans_again;
    bool is_out_of_memory;
    uint64_t failures;
    bool differs;
    struct fault fault;
    struct matcher *matcher;
    struct buffer notes[NOTE_KINDS];
    struct pile {
        struct buffer keyed; /* as the sorter takes them */
        size_t count;
    } answers, postponed;
    struct tally tallies[DIAGNOSTICS]; /* by their ids */
    size_t kinds_tallied;
    struct field_census **censuses; /* by their numbers; each is made when it is first needed */
    size_t witnesses;               /* grows whenever one of them gains any */
    diagnostic_list diagnostics;    /* in words of their own */
    struct arena words;             /* of those */
    struct mode_choice choice;
    bool is_muted;
    LIST(struct draft_message) messages;
    LIST(struct attachment) attachments;
};

static inline struct workspace *workspace_of(struct context *context) {
    return (struct workspace *)context;
}

/* A workspace must stay where it is, since it points into itself. */
void workspace_open(struct workspace *workspace, struct binding *binding, enum on_error on_error,
                    struct error *error);

/* Empties the output and the notes. */
void workspace_clear(struct workspace *workspace);

/* Exchanges the output and the notes of two workspaces of one step. */
void workspace_swap_output(struct workspace *a, struct workspace *b);

/* Takes a zeroed one too. */
void workspace_close(struct workspace *workspace);

/* Each adds what was found in later rows. */
void workspace_add_tally(struct workspace *workspace, const struct tally *later);
void workspace_add_census(struct workspace *workspace, const struct field_census *later);

/* Moves over all that another workspace of the same step has found in later rows. */
void workspace_take_findings(struct workspace *total, struct workspace *later);

void workspace_clear_tallies(struct workspace *workspace);

/* Counts the row that is being blamed. */
void report_fault(struct context *context, enum diagnostic_id id);

/* Appends all that the step has raised. */
void workspace_diagnose(const struct workspace *workspace, struct arena *arena,
                        diagnostic_list *list);

/* 0 for a row of the step's input, then its second tables in order. */
size_t workspace_input_of(const struct workspace *workspace, struct row row);

#endif
