#include "pipeline/language/job/declarations.h"

#include "pipeline/data/formats/format.h"
#include "pipeline/language/stage/notation_options.h"

enum comma comma_of_choice(int choice) {
    static const enum comma commas[] = {COMMA_GROUPS_THOUSANDS, COMMA_IS_DECIMAL,
                                        COMMA_GROUPS_THOUSANDS, COMMA_IS_DECIMAL,
                                        COMMA_OR_POINT_IS_DECIMAL};
    return choice == CHOICE_UNSET ? COMMA_UNSTATED : commas[choice];
}

static const struct option type_options[] = {
    {OPTION(struct stated_type, as, CHOICE), .choices = type_names, .required = true,
     .help = "the type"},
    READING_OPTIONS(offsetof(struct stated_type, notation)),
    {OPTION(struct stated_type, decimal, CHOICE), .choices = CHOICES(DECIMAL_CHOICES),
     .may_be_unset = true, .help = "the decimal mark, if it is not the input's"},
    NEGATIVE_OPTION(struct stated_type),
    {0},
};

const struct option column_options[] = {
    {OPTION(struct stated_column, name, NAME), .help = "a column, or a pattern for several"},
    {OPTION(struct stated_column, type, RECORD), .fields = type_options,
     .size = sizeof(struct stated_type), .help = "its type, and how its cells are spelt"},
    {0},
};

void declare_column(struct input *input, struct stated_column *column, struct problems *problems) {
    struct type *type = ARENA_NEW(problems->arena, struct type, 1);
    *type = (struct type){(enum type_name)(TYPE_TEXT + column->type.as),
                          .notation = column->type.notation};
    struct notation *notation = &type->notation;
    notation->kind = type_computed(type->name)->notation.kind;
    take_negative(notation, column->type.negative);
    bool says_how = notation->format.data || notation->zone_name.data || notation->first_year ||
                    notation->negative;
    struct error error;
    if ((!says_how || type->name >= TYPE_NUMBER ||
         FAIL(&error, "%s takes no format", type_word(type))) &&
        notation_prepare(notation, problems->arena, comma_of_choice(column->type.decimal), &error))
        *LIST_PUSH(problems->arena, input->declarations) = (struct declaration){column->name, type};
    else
        problems_add(problems, &error, column->name.place);
}

/* ---- Beside the header ---- */

static bool find_named(struct columns columns, struct column column, size_t *at,
                       struct problems *problems) {
    struct error error;
    if (columns_find(columns, column.name, at, &error))
        return true;
    problems->missing_columns++;
    return problems_add(problems, &error, column.place);
}

static const struct type *with_comma(struct arena *arena, const struct type *type,
                                     enum comma comma) {
    struct type *own = ARENA_NEW(arena, struct type, 1);
    *own = *type;
    own->notation.comma = type->notation.comma ? type->notation.comma : comma;
    return own;
}

struct columns input_typed(const struct input *input, enum comma comma, const struct source *source,
                           bool *is_declared, struct problems *problems) {
    struct columns columns = source->columns;
    struct arena *arena = problems->arena;
    const struct type **types = ARENA_NEW(arena, const struct type *, columns.count);
    const struct type *untyped =
        input->comma && input->comma != comma ? type_typed(arena, TYPE_NONE, input->comma) : NULL;
    comma = input->comma ? input->comma : comma;
    for (size_t at = 1; at < columns.count; at++)
        types[at] =
            column_type(columns, at) ? with_comma(arena, column_type(columns, at), comma) : untyped;

    column_listing listing = {0};
    FOR_EACH (declaration, input->declarations)
        LIST_PUSH(arena, listing)->name = declaration->column.name;
    listing = columns_expand(arena, columns, listing);
    struct text_set *names = text_set_of(arena, columns.names, listing.count ? columns.count : 0);
    FOR_EACH (listed, listing) {
        const struct declaration *declaration = &input->declarations.items[listed->item];
        size_t at = text_set_find(names, listed->name);
        if (at == NOT_IN_SET &&
            !find_named(columns, (struct column){listed->name, .place = declaration->column.place},
                        &at, problems))
            continue;
        /* A value that a format gives is spelt as the format has it, whatever the job says of that.
         */
        bool is_so_already = types[at] && type_has_values(types[at]) &&
                             types[at]->name == declaration->type->name &&
                             !declaration->type->notation.zone_name.data;
        types[at] = is_so_already ? types[at] : with_comma(arena, declaration->type, comma);
        if (!is_so_already && types[at]->name == TYPE_NUMBER && source->classes &&
            source->classes[at] >> CLASS_NUMBER & 1 &&
            (types[at]->notation.comma == COMMA_IS_DECIMAL) != (comma == COMMA_IS_DECIMAL))
            error_hint(
                problem_at(
                    problems, declaration->column.place,
                    "%s has stored numbers among its text, and those take the input's decimal mark",
                    QUOTED(listed->name)),
                "Give decimal for the whole input, and not for this column.");
        if (is_declared)
            is_declared[at] = true;
    }
    FOR_EACH (column, input->key)
        (void)find_named(columns, *column, &(size_t){0}, problems);
    columns.types = types;
    return columns;
}
