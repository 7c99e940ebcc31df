#include "pipeline/language/stage/stage.h"

const struct type *gives_number(const void *state, struct binding *binding) {
    (void)state, (void)binding;
    return type_computed(TYPE_NUMBER);
}

const struct type *stage_gives(const struct stage *stage, const void *state,
                               struct binding *binding) {
    return stage->gives ? stage->gives(state, binding) : NULL;
}

const struct type *stage_result_type(const struct stage *stage, const struct type *given,
                                     const struct field *source) {
    return given ? given
                 : (stage->keeps_text && source->type->name == TYPE_TEXT ? source : source->pieces)
                       ->type;
}
