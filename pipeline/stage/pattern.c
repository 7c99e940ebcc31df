#include "pipeline/stage/pattern.h"

#include "pipeline/base/limits.h"
#include "pipeline/base/memory.h"

#include <stdlib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

struct pattern {
    pcre2_code *code;
    struct text source;
    uint32_t groups;
    bool has_jit;
};

struct matcher {
    pcre2_match_context *limits;
    pcre2_jit_stack *stack;
    pcre2_match_data *data;
    uint32_t groups;
};

static void free_code(void *code) {
    pcre2_code_free(code);
}

bool pattern_compile(const struct pattern **compiled, struct arena *arena, struct text source,
                     bool ignore_case, size_t *offset, struct error *error) {
    struct pattern *pattern = ARENA_NEW(arena, struct pattern, 1);
    pattern->source = arena_text(arena, source);
    /* \C could split a character, and a plain $ would also match before a final line break. */
    uint32_t options = PCRE2_UTF | PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C | PCRE2_DOLLAR_ENDONLY;
    int result;
    pattern->code =
        pcre2_compile((PCRE2_SPTR)pattern->source.data, source.size,
                      options | (ignore_case ? PCRE2_CASELESS : 0), &result, offset, NULL);
    if (!pattern->code) {
        if (result == PCRE2_ERROR_HEAP_FAILED)
            memory_exhausted();
        PCRE2_UCHAR words[256];
        pcre2_get_error_message(result, words, sizeof words);
        return FAIL_HINT(error,
                         "To match one of ( ) [ ] { } . * + ? ^ $ | \\ itself, put \\ before it.",
                         "bad regex: %s", (const char *)words);
    }
    arena_defer(arena, free_code, pattern->code);
    pcre2_pattern_info(pattern->code, PCRE2_INFO_CAPTURECOUNT, &pattern->groups);
    pattern->has_jit = pcre2_jit_compile(pattern->code, PCRE2_JIT_COMPLETE) == 0;
    *compiled = pattern;
    return true;
}

struct text pattern_source(const struct pattern *pattern) {
    return pattern->source;
}

size_t pattern_group_count(const struct pattern *pattern) {
    return pattern->groups;
}

static struct matcher *matcher_new(void) {
    struct matcher *matcher = memory_zeroed(1, sizeof *matcher);
    matcher->limits = memory_checked(pcre2_match_context_create(NULL));
    pcre2_set_match_limit(matcher->limits, LIMIT_REGEX_STEPS);
    pcre2_set_heap_limit(matcher->limits, LIMIT_REGEX_BYTES / KIB);
    /* Only reserved until it is used. Without it the default stack serves. */
    matcher->stack = pcre2_jit_stack_create((size_t)32 * KIB, LIMIT_REGEX_BYTES, NULL);
    pcre2_jit_stack_assign(matcher->limits, NULL, matcher->stack);
    return matcher;
}

static struct matcher *matcher_for(struct context *context, const struct pattern *pattern) {
    if (!context->matcher)
        context->matcher = matcher_new();
    struct matcher *matcher = context->matcher;
    if (!matcher->data || matcher->groups < pattern->groups) {
        pcre2_match_data_free(matcher->data);
        matcher->data = memory_checked(pcre2_match_data_create(pattern->groups + 1, NULL));
        matcher->groups = pattern->groups;
    }
    return matcher;
}

struct pattern_parts pattern_parts(struct context *context, const struct pattern *pattern) {
    struct matcher *matcher = matcher_for(context, pattern);
    return (struct pattern_parts){pattern->code, matcher->data, matcher->limits};
}

bool pattern_failed(struct context *context, int result) {
    if (result == PCRE2_ERROR_NOMEMORY)
        memory_exhausted();
    PCRE2_UCHAR words[256];
    pcre2_get_error_message(result, words, sizeof words);
    return FAIL_HINT(
        context->error,
        "Simplify the pattern. A repeat within a repeat, as in (a+)+, can take for ever.",
        "the regex gave up on this cell: %s", (const char *)words);
}

bool pattern_find(struct context *context, const struct pattern *pattern, struct text subject,
                  size_t start, struct match *match) {
    struct matcher *matcher = matcher_for(context, pattern);
    PCRE2_SPTR bytes = (PCRE2_SPTR)(subject.data ? subject.data : "");
    /* Cells were checked as UTF-8 when they were read. */
    int result = PCRE2_ERROR_JIT_STACKLIMIT;
    if (pattern->has_jit)
        result = pcre2_jit_match(pattern->code, bytes, subject.size, start, 0, matcher->data,
                                 matcher->limits);
    if (result == PCRE2_ERROR_JIT_STACKLIMIT)
        result = pcre2_match(pattern->code, bytes, subject.size, start,
                             PCRE2_NO_JIT | PCRE2_NO_UTF_CHECK, matcher->data, matcher->limits);
    *match = (struct match){result >= 0, subject, NULL};
    if (result < 0)
        return result == PCRE2_ERROR_NOMATCH || pattern_failed(context, result);
    size_t *offsets = pcre2_get_ovector_pointer(matcher->data);
    for (size_t unset = 2 * (size_t)result; unset < 2 * ((size_t)pattern->groups + 1); unset++)
        offsets[unset] = PCRE2_UNSET;
    match->offsets = offsets;
    return true;
}

struct text match_group(const struct match *match, size_t group) {
    size_t start = match->offsets[2 * group];
    size_t end = match->offsets[2 * group + 1];
    return start == PCRE2_UNSET || end < start ? TEXT("") : text_slice(match->subject, start, end);
}

void matcher_free(struct matcher *matcher) {
    if (!matcher)
        return;
    pcre2_match_data_free(matcher->data);
    pcre2_jit_stack_free(matcher->stack);
    pcre2_match_context_free(matcher->limits);
    free(matcher);
}
