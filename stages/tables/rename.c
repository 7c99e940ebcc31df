/* rename: gives columns other names. */
#include "pipeline/language/stage/stage.h"

struct renaming {
    struct column old;
    struct column new;
};

struct rename {
    LIST(struct renaming) names;
};

static const struct option renaming_options[] = {
    {OPTION(struct renaming, old, COLUMN), .help = "a column"},
    {OPTION(struct renaming, new, NAME), .help = "its new name"},
    {0},
};

static const struct option options[] = {
    {OPTION(struct rename, names, PAIRS), .required = true, .fields = renaming_options,
     .size = sizeof(struct renaming), .help = "each old name with its new one"},
    {0},
};

/* Lays every column out afresh, so that two may swap names. */
static bool rename_bind(void *state, struct binding *binding) {
    const struct rename *rename = state;
    struct columns input = binding->input->columns;
    const struct renaming **renamed =
        ARENA_NEW(binding->arena, const struct renaming *, input.count);
    struct place place = rename->names.items[0].new.place;
    FOR_EACH (renaming, rename->names) {
        if (text_is(renaming->old.name, ROW_COLUMN) ||
            (renaming->old.at && renamed[renaming->old.at]))
            return FAIL_AT(binding, renaming->old.place, "%s cannot be renamed%s",
                           QUOTED(renaming->old.name),
                           renaming->old.at ? " twice" : ", since it identifies the row");
        renamed[renaming->old.at] = renaming;
    }
    bind_remove_all(binding);
    for (size_t at = 1; at < input.count; at++)
        TRY(bind_copy(binding, FROM_ROW, at,
                      renamed[at] ? &renamed[at]->new
                                  : &(struct column){input.names[at], place, .at = at}));
    return true;
}

const struct stage stage_rename = {
    .name = "rename",
    .summary = "Give columns other names.",
    OPTIONS_INTO(options, struct rename),
    .example = {.step = "rename: {Final answer: answer}",
                .input = "Final answer,n\nOTTER,2\n",
                .output = "answer,n\nOTTER,2\n"},
    .has_no_where = true,
    .bind = rename_bind,
    .row = keep_row,
};
