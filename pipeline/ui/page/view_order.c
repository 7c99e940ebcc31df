#include "pipeline/ui/page/view_order.h"

#include "pipeline/tools/stats/inference.h"

static enum diagnostic_id doubt_of(const struct type *type, const struct text_set *cells,
                                   struct conventions conventions) {
    SCOPED(arena) scratch = {0};
    struct census census = {0};
    for (size_t i = 0; i < cells->count; i++, arena_reset(&scratch)) {
        struct ordinal ordinal;
        if (!is_blank_or_mark(&conventions, cells->keys[i]) &&
            ordinal_recognise(&scratch, type->notation.comma, cells->keys[i], &ordinal) ==
                NUMBER_OK)
            census_add(&census, ordinal, i + 1, cells->keys[i]);
    }
    const struct witness *cell;
    return census_doubt(&census, conventions.mode, &cell);
}

static void settle_date_order(struct view_order *order, struct arena *arena,
                              const struct text_set *cells, struct conventions conventions) {
    SCOPED(arena) scratch = {0};
    struct evidence evidence = {0};
    for (size_t i = 0; i < cells->count; i++, arena_reset(&scratch))
        if (!is_blank_or_mark(&conventions, cells->keys[i]))
            evidence_add(&evidence, arena, &scratch, cells->keys[i], i + 1);
    struct inferred_type inferred = infer_type(&evidence, COMMA_GROUPS_THOUSANDS, arena);
    struct notation notation = {type_computed(inferred.name)->notation.kind,
                                .format = text_of(inferred.options ? inferred.options : "")};
    if (inferred.name < TYPE_DATE || inferred.choice || inferred.marks.count ||
        !text_remove_prefix(&notation.format, TEXT("format: ")) ||
        !notation_prepare(&notation, arena, conventions.comma, &(struct error){0}))
        return;
    const struct type *type = type_in(arena, &notation);
    *order = (struct view_order){
        type, .options = arena_format(arena, "as: %s, %s", type_word(type), inferred.options)};
}

struct view_order view_order_of(struct arena *arena, const struct type *type,
                                const struct text_set *cells, struct conventions conventions) {
    struct view_order order = {.type =
                                   type ? type : type_typed(arena, TYPE_NONE, conventions.comma)};
    enum diagnostic_id doubt =
        order.type->name ? ABOUT_NOTHING : doubt_of(order.type, cells, conventions);
    if (doubt != ABOUT_NOTHING)
        order.doubt = diagnostic_kinds[doubt].what;
    if (doubt == ABOUT_DATE_ORDER)
        settle_date_order(&order, arena, cells, conventions);
    return order;
}
