#include "pipeline/base/diagnostic.h"

#include "pipeline/base/buffer.h"
#include "pipeline/base/memory.h"

const char *const level_names[] = {"warning", "doubt", "error"};

const struct diagnostic_kind *diagnostic_kind_named(struct text id) {
    for (size_t i = 0; i < DIAGNOSTICS; i++)
        if (text_is(id, diagnostic_kinds[i].id))
            return &diagnostic_kinds[i];
    return NULL;
}

const char *remedy_for(struct arena *arena, const struct diagnostic_kind *kind,
                       const char *column) {
    if (!kind->remedy)
        return NULL;
    struct buffer words = buffer_in(arena);
    for (struct text rest = text_of(kind->remedy), part;
         text_split(&rest, TEXT("<column>"), &part);)
        buffer_format(&words, "%.*s%s", TEXT_ARGS(part), rest.data ? column : "");
    return buffer_string(&words);
}

struct diagnostic *vdiagnose(struct arena *arena, diagnostic_list *list, enum diagnostic_id id,
                             const char *format, va_list arguments) {
    const struct diagnostic_kind *kind = &diagnostic_kinds[id];
    struct diagnostic *diagnostic = LIST_PUSH(arena, *list);
    *diagnostic =
        (struct diagnostic){kind->id, kind->level, arena_vformat(arena, format, arguments),
                            .remedy = remedy_for(arena, kind, "NAME")};
    return diagnostic;
}

struct diagnostic *diagnose(struct arena *arena, diagnostic_list *list, enum diagnostic_id id,
                            const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    struct diagnostic *diagnostic = vdiagnose(arena, list, id, format, arguments);
    va_end(arguments);
    return diagnostic;
}

static const char *copy_of(struct arena *arena, const char *string) {
    return string ? arena_string(arena, text_of(string)) : NULL;
}

void diagnostics_add(struct arena *arena, diagnostic_list *list, diagnostic_list more,
                     const char *where) {
    FOR_EACH (own, more)
        *LIST_PUSH(arena, *list) = (struct diagnostic){
            copy_of(arena, own->id),
            own->level,
            arena_format(arena, "%s%s%s", where ? where : "", where ? ": " : "", own->message),
            copy_of(arena, own->remedy),
            own->rows,
            own->row,
            copy_of(arena, own->column),
            copy_of(arena, own->cell),
            .is_allowed = false};
}

void diagnostics_allow(diagnostic_list list, text_list ids) {
    FOR_EACH (diagnostic, list)
        FOR_EACH (id, ids)
            diagnostic->is_allowed |= diagnostic->id && text_is(*id, diagnostic->id);
}

size_t diagnostics_count(diagnostic_list list, enum diagnostic_level level) {
    size_t count = 0;
    FOR_EACH (diagnostic, list)
        count += diagnostic->level == level && !diagnostic->is_allowed;
    return count;
}

const char *diagnostic_line(struct arena *arena, const struct diagnostic *diagnostic) {
    return diagnostic->remedy
               ? arena_format(arena, "%s; %s", diagnostic->message, diagnostic->remedy)
               : diagnostic->message;
}

bool diagnostics_pass_strict(diagnostic_list list, struct error *error) {
    SCOPED(arena) arena = {0};
    const struct diagnostic *first = NULL;
    FOR_EACH (warning, list) {
        if (warning->level != LEVEL_WARNING || warning->is_allowed)
            continue;
        (first ? error_detail : error_set)(error, "%s", diagnostic_line(&arena, warning));
        first = first ? first : warning;
    }
    if (first)
        error_hint(error, "This is a warning, which --strict makes an error.");
    if (first && first->id)
        error_hint(error, "To accept it, give the job allow: [%s].", first->id);
    return !first;
}
