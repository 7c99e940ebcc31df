#include "stages/shared/regex_search.h"

#include "pipeline/language/expr/expression.h"

bool search_bind(struct binding *binding, struct regex *regex, choice_list ignore) {
    regex->ignores_case = ignore.count > 0;
    return !regex->fixed || !regex->ignores_case ||
           pattern_compile(&regex->fixed, binding->arena, pattern_source(regex->fixed), true,
                           &(size_t){0}, binding->error);
}

bool search_pattern(struct context *context, const struct regex *regex,
                    const struct pattern **pattern) {
    *pattern = regex->fixed;
    if (!regex->from_row)
        return true;
    struct text source;
    TRY(expression_text(context, regex->from_row, &source));
    return !source.size || pattern_of_cell(context, source, regex->ignores_case, pattern) ||
           expression_refuse(context, regex->from_row, source);
}

bool search_next(struct context *context, struct regex_search *search) {
    return search->match.is_found
               ? pattern_find_next(context, search->pattern, &search->match)
               : pattern_find(context, search->pattern, search->subject, &search->match);
}
