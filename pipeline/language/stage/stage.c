#include "pipeline/language/stage/stage.h"

const struct type *gives_number(const void *state, struct binding *binding) {
    (void)state, (void)binding;
    return type_computed(TYPE_NUMBER);
}

const struct type *stage_gives(const struct stage *stage, const void *state,
                               struct binding *binding, const struct field *source) {
    const struct type *type = stage->gives ? stage->gives(state, binding) : NULL;
    return type ? type
                : (stage->keeps_text && source->type->name == TYPE_TEXT ? source : source->pieces)
                      ->type;
}
