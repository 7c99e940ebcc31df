#ifndef DECANT_ENGINE_PARTS_H
#define DECANT_ENGINE_PARTS_H

/* A step that does not fit in memory, run on a part of its keys at a time.
 *
 *   1. The rows of its inputs are dealt to parts by their keys, each with its position    parts.c
 *   2. Each part is run as if it were the whole, and what the stage gives is recorded part_run.c
 *      under the position of the row that led to it
 *   3. The records are merged by position, and played into the step's files               replay.c
 *
 * So rows, notes, warnings and the first error come as they would have, and the stage knows nothing
 * of it. For the sum of n by team, where red is in one part and blue in the other:
 *
 *   position  row      its part records            which is played as
 *   0         blue 5   a new group, of this row    row 1 comes from it
 *   1         red 3    a new group, of this row    row 2 comes from it
 *   2         blue 1   the group of position 0     row 1 comes from it
 *   then 0             blue 6                      1,blue,6
 *   then 1             red 3                       2,red,3
 *
 * A part runs through serial.c and the keyed operator, as the whole would have. */
#include "pipeline/data/sorter/spill.h"
#include "pipeline/engine/schedule.h"

/* For a task that has run out of memory, and whose binding is divisible. */
bool run_in_parts(struct schedule *schedule, struct task *task);

/* ---- Between those files ---- */

enum {
    MOST_PARTED_INPUTS = 2
};

/* A record's key is its phase, above the position. They come in the order of the work. */
enum phase {
    PHASE_START,
    PHASE_SCAN,
    PHASE_SCAN_AGAIN,
    PHASE_FINISH,       /* rows that the scan gave their numbers, as groups have */
    PHASE_FINISH_OTHER, /* rows of the second table alone */
    PHASE_END,
};

enum {
    POSITION_BITS = 56
};

static inline uint64_t position_of(uint64_t key) {
    return key & ((UINT64_C(1) << POSITION_BITS) - 1);
}

/* A record is a list of these, each a byte, a size of 32 bits and the content. The kinds of note
 * are the first; those are as the stage wrote them. */
enum deed {
    DEED_ROWS = NOTE_KINDS, /* as they are saved */
    /* In a step that renumbers. */
    DEED_NEW_ROW,      /* a row, from the comma after its `_row` */
    DEED_ORIGIN,       /* a link, whose `to` is the position at which that row got its number */
    DEED_FIRST_ORIGIN, /* the same, for a row that thereby gets one */
    DEED_TALLY,        /* a struct tally, to be added */
    DEED_CENSUS,       /* a struct field_census, to be merged */
    DEED_DIAGNOSTIC,   /* its id as a byte, and its message with the NUL */
    DEED_BROKEN_RULES, /* a count of 64 bits, to be added */
    DEED_FAILURE,      /* a struct failure */
};

struct division {
    struct schedule *schedule;
    struct task *task;
    size_t parts;
    size_t memory; /* for each that is being run */
    struct spill inputs[MOST_PARTED_INPUTS];
    struct spill records;
    pthread_mutex_t lock; /* for the rest */
    bool needs_more_parts;
    bool has_failed; /* in a scratch file; the task has the error */
};

void division_fail(struct division *division, const struct error *error);

/* Suits parallel_for. */
void run_part(void *argument, size_t part);

bool replay_records(struct division *division);

#endif
