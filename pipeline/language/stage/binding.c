#include "pipeline/language/stage/binding.h"

#include "pipeline/base/unicode.h"

/* So that laying out thousands of columns does not take quadratic time. */
static void index_names(struct binding *binding) {
    enum {
        WIDE_LAYOUT = 64
    };
    if (!binding->names && binding->layout.count > WIDE_LAYOUT)
        binding->names = text_set_in(binding->arena);
    for (size_t i = binding->names ? binding->names->count : SIZE_MAX; i < binding->layout.count;
         i++)
        text_set_add(binding->names, binding->layout.items[i].name);
}

struct binding binding_new(struct arena *arena, const struct shape *input,
                           struct conventions conventions, struct error *error) {
    struct binding binding = {.arena = arena,
                              .error = error,
                              .conventions = conventions,
                              .input = input,
                              .as_data = conventions_for_data(arena, conventions),
                              .fields =
                                  ARENA_NEW(arena, const struct field *, input->columns.count),
                              .censuses = ARENA_NEW(arena, size_t, 1)};
    binding.untyped = bind_field(&binding, NULL, NO_TEXT);
    binding.computed = bind_field(&binding, type_computed(TYPE_NUMBER), NO_TEXT);
    for (size_t i = 0; i < input->columns.count; i++)
        *LIST_PUSH(arena, binding.layout) = (struct output_column){
            input->columns.names[i], FROM_ROW, i, .type = column_type(input->columns, i)};
    return binding;
}

const struct field *bind_field(struct binding *binding, const struct type *type, struct text name) {
    if (!type)
        type = binding->untyped ? binding->untyped->type
                                : type_typed(binding->arena, TYPE_NONE, binding->conventions.comma);
    struct field *field = ARENA_NEW(binding->arena, struct field, 1);
    *field = (struct field){type, name, (*binding->censuses)++, field};
    if (type->name)
        field->pieces = bind_field(
            binding, type_of_pieces(binding->arena, NULL, type, binding->conventions.comma), name);
    return field;
}

/* A column that the data has yet to show stands at the place of `_row`, but is no number for that.
 */
static const struct type *type_at(const struct shape *shape, size_t at) {
    return !at && (shape->is_open || shape->possible.count) ? NULL
                                                            : column_type(shape->columns, at);
}

struct column bind_column_at(struct binding *binding, const struct shape *shape, size_t at) {
    struct text name = shape->columns.names[at];
    bool is_kept = shape == binding->input && binding->fields;
    const struct field *field = is_kept ? binding->fields[at] : NULL;
    field = field ? field : bind_field(binding, type_at(shape, at), name);
    if (is_kept)
        binding->fields[at] = field;
    return (struct column){name, .at = at, .field = field};
}

bool bind_failed_at(struct binding *binding, struct place place) {
    binding->error->place = place;
    return false;
}

bool shape_may_have(const struct shape *shape, struct text name) {
    FOR_EACH (possible_name, shape->possible)
        if (text_equal(*possible_name, name))
            return true;
    return shape->is_open;
}

bool bind_column(struct binding *binding, const struct shape *shape, struct column *column) {
    column->at = 0;
    column->field = binding->untyped;
    if (columns_find(shape->columns, column->name, &column->at, binding->error)) {
        column->field = bind_column_at(binding, shape, column->at).field;
        if (shape == binding->input)
            *LIST_PUSH(binding->arena, binding->found) = *column;
        return true;
    }
    if (shape_may_have(shape, column->name))
        return true;
    binding->missing_columns++;
    return bind_failed_at(binding, column->place);
}

struct column as_in_header(const struct binding *binding, struct column column) {
    if (column.at)
        column.name = binding->input->columns.names[column.at];
    return column;
}

static struct output_column *find_output(const struct binding *binding, struct text name) {
    size_t at = binding->names ? text_set_find(binding->names, name) : NOT_IN_SET;
    if (at != NOT_IN_SET)
        return &binding->layout.items[at];
    for (size_t i = binding->names ? binding->names->count : 0; i < binding->layout.count; i++)
        if (text_equal(binding->layout.items[i].name, name))
            return &binding->layout.items[i];
    return NULL;
}

bool bind_has_column(const struct binding *binding, struct text name) {
    return find_output(binding, name) != NULL;
}

/* A step that reads "Hour " under the name "hour" also writes it under that name. */
static struct text spelling_in_header(const struct binding *binding, struct text name) {
    if (columns_find_exactly(binding->input->columns, name, &(size_t){0}))
        return name;
    FOR_EACH (found, binding->found)
        if (found->at && text_equal(found->name, name))
            return binding->input->columns.names[found->at];
    return name;
}

static bool append(struct binding *binding, const struct column *name,
                   struct output_column column) {
    index_names(binding);
    if (!unicode_trim(name->name).size) {
        error_set(binding->error, "a column needs a name");
    } else if (bind_has_column(binding, name->name)) {
        error_set(binding->error, "this step would give two columns the name %s",
                  QUOTED(name->name));
        error_hint(binding->error, "Choose another name for one of them.");
    } else if (binding->layout.count > LIMIT_COLUMNS) {
        error_set(binding->error, "this step would pass the limit of %d columns", LIMIT_COLUMNS);
    } else {
        column.name = arena_text(binding->arena, name->name);
        *LIST_PUSH(binding->arena, binding->layout) = column;
        return true;
    }
    return bind_failed_at(binding, name->place);
}

static bool replace_or_append(struct binding *binding, const struct column *column,
                              struct output_column output) {
    if (text_is(column->name, ROW_COLUMN))
        return FAIL_AT_HINT(binding, column->place, "Name a new column for the result, with into.",
                            "a step cannot change " ROW_COLUMN ", which identifies the row");
    index_names(binding);
    struct output_column *existing =
        find_output(binding, spelling_in_header(binding, column->name));
    if (!existing || existing->source != FROM_ROW)
        return append(binding,
                      existing ? &(struct column){existing->name, .place = column->place} : column,
                      output);
    output.name = existing->name;
    *existing = output;
    return true;
}

bool bind_result(struct binding *binding, const struct column *column) {
    return !column_is_given(column) ||
           replace_or_append(
               binding, column,
               (struct output_column){.source = FROM_RESULT, .at = binding->result_count++});
}

void bind_type(struct binding *binding, size_t result, const struct type *type) {
    while (binding->result_types.count <= result)
        (void)LIST_PUSH(binding->arena, binding->result_types);
    binding->result_types.items[result] = type;
}

const struct type *result_type(const struct binding *binding, size_t result) {
    return result < binding->result_types.count ? binding->result_types.items[result] : NULL;
}

bool bind_result_as(struct binding *binding, const struct column *column, const struct type *type) {
    if (column_is_given(column))
        bind_type(binding, binding->result_count, type);
    return bind_result(binding, column);
}

bool bind_carried(struct binding *binding, struct text name, const struct type *type) {
    bind_type(binding, binding->result_count, type);
    return replace_or_append(binding, &(struct column){.name = name},
                             (struct output_column){.source = FROM_RESULT,
                                                    .at = binding->result_count++,
                                                    .is_carried = true});
}

const struct type *bind_merged(struct binding *binding, const struct type *a,
                               const struct type *b) {
    return type_merge(binding->arena, a, b, binding->conventions.comma);
}

const struct type *bind_filled(struct binding *binding, const struct type *type,
                               struct text filler) {
    struct error unread;
    bool fits =
        is_blank_or_mark(&binding->conventions, filler) ||
        (type->name && type_ordinal(binding->arena, type, filler, &(struct ordinal){0}, &unread));
    return fits ? type : bind_merged(binding, type, binding->untyped->type);
}

/* A step that names no column may read them all. */
void bind_usual_types(struct binding *binding) {
    const struct type *usual = NULL;
    struct columns input = binding->input->columns;
    size_t count = binding->found.count ? binding->found.count : input.count - 1;
    for (size_t i = 0; i < count; i++) {
        const struct type *type =
            type_at(binding->input, binding->found.count ? binding->found.items[i].at : i + 1);
        usual = type_of_pieces(binding->arena, usual, type ? type : binding->untyped->type,
                               binding->conventions.comma);
    }
    binding->usual_type = usual ? usual : binding->untyped->type;
    for (size_t i = 0; i < binding->result_count; i++)
        if (!result_type(binding, i))
            bind_type(binding, i, binding->usual_type);
}

bool bind_other(struct binding *binding, const struct column *column, const struct column *from) {
    return replace_or_append(
        binding, column, (struct output_column){.source = FROM_OTHER, from->at, from->field->type});
}

bool check_into(struct binding *binding, column_list into, size_t count, const char *what) {
    if (into.count == count)
        return true;
    error_set(binding->error, "into has %zu name%s, but takes %zu: %s", into.count,
              plural(into.count), count, what);
    return into.count && bind_failed_at(binding, into.items[0].place);
}

bool bind_results_as(struct binding *binding, column_list into, size_t count, const char *what,
                     const struct type *type) {
    TRY(check_into(binding, into, count, what));
    FOR_EACH (column, into)
        TRY(bind_result_as(binding, column, type));
    return true;
}

bool bind_results(struct binding *binding, column_list into, size_t count, const char *what) {
    return bind_results_as(binding, into, count, what, NULL);
}

bool bind_copy(struct binding *binding, enum column_source source, size_t at,
               const struct column *name) {
    const struct type *type = source == FROM_ROW ? type_at(binding->input, at) : NULL;
    return append(binding, name, (struct output_column){.source = source, at, type});
}

void bind_remove_all(struct binding *binding) {
    binding->layout.count = 1;
    binding->names = NULL;
}

void bind_remove(struct binding *binding, column_list columns) {
    bool *is_removed = ARENA_NEW(binding->arena, bool, binding->input->columns.count);
    FOR_EACH (column, columns)
        is_removed[column->at] = true;
    size_t kept = 1;
    for (size_t i = 1; i < binding->layout.count; i++) {
        struct output_column column = binding->layout.items[i];
        if (column.source != FROM_ROW || !is_removed[column.at])
            binding->layout.items[kept++] = column;
    }
    binding->layout.count = kept;
    binding->names = NULL;
}

void bind_renumber(struct binding *binding) {
    binding->renumbers = true;
}

void bind_open_columns(struct binding *binding) {
    binding->has_open_columns = true;
}

void bind_drop_rule(struct binding *binding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    binding->drop_rule = arena_vformat(binding->arena, format, arguments);
    va_end(arguments);
}

struct columns binding_columns(const struct binding *binding) {
    struct text *names = ARENA_NEW(binding->arena, struct text, binding->layout.count);
    const struct type **types =
        ARENA_NEW(binding->arena, const struct type *, binding->layout.count);
    for (size_t i = 0; i < binding->layout.count; i++) {
        struct output_column column = binding->layout.items[i];
        names[i] = column.name;
        types[i] = column.source == FROM_RESULT ? result_type(binding, column.at) : column.type;
    }
    return (struct columns){names, binding->layout.count, .types = types};
}

bool bind_results_like(struct binding *binding, column_list into, column_list columns) {
    into = into.count ? into : columns;
    TRY(check_into(binding, into, columns.count, "one for each column"));
    for (size_t i = 0; i < into.count; i++)
        TRY(bind_result_as(binding, &into.items[i], columns.items[i].field->type));
    return true;
}
