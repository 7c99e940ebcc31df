#include "pipeline/data/runs/notes.h"

#include "pipeline/data/runs/origins.h"
#include "pipeline/data/table/columns.h"

const struct note_form note_forms[NOTE_KINDS] = {
    [NOTE_DROPPED] = {"dropped", ROW_COLUMN ",reason\n", DROPPED_REASON + 1},
    [NOTE_BLANKED] = {"blanked", ROW_COLUMN ",column,value,reason\n", BLANKED_REASON + 1},
    [NOTE_ORIGINS] = {"origins", ORIGINS_SIGNATURE, ORIGIN_ROW + 1},
    [NOTE_LETTERS] = {"letters", ROW_COLUMN ",message,first,count\n", LETTERS_COUNT + 1},
    [NOTE_LINES] = {"lines", ROW_COLUMN ",line\n", LINES_LINE + 1},
    [NOTE_FAILED] = {"failed", ROW_COLUMN ",rule,cells\n", FAILED_CELLS + 1},
    [NOTE_FIXED] = {"fixed", ROW_COLUMN ",action,key,column,old,new,note,line,by,date\n",
                    FIXED_LINE + 1},
    [NOTE_SQUARES] = {"squares", ROW_COLUMN ",column,region,given\n", SQUARE_GIVEN + 1},
    [NOTE_LOOSE] = {"loose", ROW_COLUMN ",piece,cycle\n", LOOSE_CYCLE + 1},
};

const struct note_form *note_form_of(const char *role) {
    for (size_t kind = 0; kind < NOTE_KINDS; kind++)
        if (strcmp(role, note_forms[kind].role) == 0)
            return &note_forms[kind];
    return NULL;
}
