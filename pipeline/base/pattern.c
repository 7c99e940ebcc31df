#include "pipeline/base/pattern.h"
#include "pipeline/base/search.h"
#include "pipeline/base/unicode.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* PCRE2 starts its count of steps afresh at each place where a match might begin, so a long cell
 * could take quadratic time within its limit. Those cells get a form of the pattern that reports
 * every step, and the count is kept here. */
enum {
    LONGEST_UNCOUNTED = 256,
    STEPS_FOR_EACH_BYTE = 16,   /* allowed on top of the limit, so that one pass always fits */
    BYTES_IN_A_MATCH_STEP = 16, /* that a simple repeat passes over */
};

/* Past either, a matcher forgets the patterns that it has compiled. */
enum {
    MOST_RECALLED = 64,
    MOST_RECALLED_BYTES = 64 * KIB, /* of their sources */
};

struct compiled {
    pcre2_code *code;
    bool has_jit;
};

struct pattern {
    struct compiled plain;
    struct compiled counted; /* the plain one again, if the pattern is too large for its callouts */
    struct text source;
    uint32_t groups;
    bool ignores_case;
};

struct recalled {
    struct arena arena;
    const struct pattern *patterns[MOST_RECALLED]; /* NULL for one that did not compile */
    size_t count;
    size_t bytes;
};

struct matcher {
    pcre2_match_context *limits;
    pcre2_jit_stack *stack;
    pcre2_match_data *data;
    uint32_t groups;
    size_t work; /* on this cell, in parts of a step */
    size_t position;
    struct arena arena;
    struct composed subject;
    struct recalled recalled;
};

static void free_code(void *code) {
    pcre2_code_free(code);
}

static struct compiled form_of(struct arena *arena, pcre2_code *code) {
    arena_defer(arena, free_code, code);
    size_t jit_size = 0; /* compiling succeeds and makes nothing for a pattern that forbids it */
    if (pcre2_jit_compile(code, PCRE2_JIT_COMPLETE) == 0)
        pcre2_pattern_info(code, PCRE2_INFO_JITSIZE, &jit_size);
    return (struct compiled){code, jit_size > 0};
}

static pcre2_code *compile(struct text source, uint32_t options, int *result, size_t *offset) {
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)source.data, source.size, options, result, offset, NULL);
    if (!code && *result == PCRE2_ERROR_HEAP_FAILED)
        memory_exhausted();
    return code;
}

bool pattern_compile(const struct pattern **compiled, struct arena *arena, struct text source,
                     bool ignore_case, size_t *offset, struct error *error) {
    struct pattern *pattern = ARENA_NEW(arena, struct pattern, 1);
    pattern->source = arena_text(arena, source);
    pattern->ignores_case = ignore_case;
    /* \C could split a character, and a plain $ would also match before a final line break. */
    uint32_t options = PCRE2_UTF | PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C | PCRE2_DOLLAR_ENDONLY;
    options |= ignore_case ? PCRE2_CASELESS : 0;
    int result;
    struct composed composed = composed_of(arena, pattern->source);
    pcre2_code *code = compile(composed.text, options, &result, offset);
    if (!code) {
        *offset = composed_to_typed(&composed, MIN(*offset, composed.text.size));
        PCRE2_UCHAR words[256];
        pcre2_get_error_message(result, words, sizeof words);
        return FAIL_HINT(error,
                         "To match one of ( ) [ ] { } . * + ? ^ $ | \\ itself, put \\ before it.",
                         "bad regex: %s", (const char *)words);
    }
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &pattern->groups);
    pattern->plain = form_of(arena, code);
    code = compile(composed.text, options | PCRE2_AUTO_CALLOUT, &result, offset);
    pattern->counted = code ? form_of(arena, code) : pattern->plain;
    *compiled = pattern;
    return true;
}

struct text pattern_source(const struct pattern *pattern) {
    return pattern->source;
}

size_t pattern_group_count(const struct pattern *pattern) {
    return pattern->groups;
}

/* Each entry of the table is a group's number in two bytes, and then its name. */
const char *pattern_group_name(const struct pattern *pattern, size_t group) {
    uint32_t count = 0;
    uint32_t size = 0;
    PCRE2_SPTR entry = NULL;
    pcre2_pattern_info(pattern->plain.code, PCRE2_INFO_NAMECOUNT, &count);
    pcre2_pattern_info(pattern->plain.code, PCRE2_INFO_NAMEENTRYSIZE, &size);
    pcre2_pattern_info(pattern->plain.code, PCRE2_INFO_NAMETABLE, &entry);
    for (; count--; entry += size)
        if ((size_t)(entry[0] << 8 | entry[1]) == group)
            return (const char *)entry + 2;
    return NULL;
}

static int count_step(pcre2_callout_block *step, void *argument) {
    struct matcher *matcher = argument;
    size_t position = step->current_position;
    matcher->work += BYTES_IN_A_MATCH_STEP + (position - MIN(position, matcher->position));
    matcher->position = position;
    size_t most = LIMIT_REGEX_STEPS + STEPS_FOR_EACH_BYTE * step->subject_length;
    return matcher->work / BYTES_IN_A_MATCH_STEP > most ? PCRE2_ERROR_MATCHLIMIT : 0;
}

static struct matcher *matcher_new(void) {
    struct matcher *matcher = memory_zeroed(1, sizeof *matcher);
    matcher->limits = memory_checked(pcre2_match_context_create(NULL));
    pcre2_set_match_limit(matcher->limits, LIMIT_REGEX_STEPS);
    pcre2_set_callout(matcher->limits, count_step, matcher);
    pcre2_set_heap_limit(matcher->limits, LIMIT_REGEX_BYTES / KIB);
    /* Only reserved until it is used. Without it the default stack serves. */
    matcher->stack = pcre2_jit_stack_create((size_t)32 * KIB, LIMIT_REGEX_BYTES, NULL);
    pcre2_jit_stack_assign(matcher->limits, NULL, matcher->stack);
    return matcher;
}

bool pattern_recall(struct matcher **kept, struct text source, bool ignore_case,
                    const struct pattern **pattern, struct error *error) {
    if (!*kept)
        *kept = matcher_new();
    struct recalled *recalled = &(*kept)->recalled;
    for (size_t i = recalled->count; i-- > 0;) {
        const struct pattern *known = recalled->patterns[i];
        if (known && known->ignores_case == ignore_case && text_equal(known->source, source)) {
            *pattern = known;
            return true;
        }
    }
    if (recalled->count == MOST_RECALLED || recalled->bytes > MOST_RECALLED_BYTES) {
        arena_free(&recalled->arena);
        *recalled = (struct recalled){0};
    }
    recalled->bytes += source.size;
    const struct pattern **slot = &recalled->patterns[recalled->count++];
    TRY(pattern_compile(slot, &recalled->arena, source, ignore_case, &(size_t){0}, error));
    *pattern = *slot;
    return true;
}

static struct matcher *matcher_for(struct matcher **kept, const struct pattern *pattern) {
    if (!*kept)
        *kept = matcher_new();
    struct matcher *matcher = *kept;
    if (!matcher->data || matcher->groups < pattern->groups) {
        pcre2_match_data_free(matcher->data);
        matcher->data = memory_checked(pcre2_match_data_create(pattern->groups + 1, NULL));
        matcher->groups = pattern->groups;
    }
    return matcher;
}

static bool pattern_failed(int result, struct error *error) {
    if (result == PCRE2_ERROR_NOMEMORY)
        memory_exhausted();
    PCRE2_UCHAR words[256];
    pcre2_get_error_message(result, words, sizeof words);
    return FAIL_HINT(
        error, "Simplify the pattern. A repeat within a repeat, as in (a+)+, can take for ever.",
        "the regex gave up on this cell: %s", (const char *)words);
}

static int run_pattern(struct matcher *matcher, const struct pattern *pattern, size_t start,
                       uint32_t options) {
    struct text subject = matcher->subject.text;
    PCRE2_SPTR bytes = (PCRE2_SPTR)(subject.data ? subject.data : "");
    const struct compiled *form =
        subject.size > LONGEST_UNCOUNTED ? &pattern->counted : &pattern->plain;
    matcher->position = start;

    /* Cells were checked as UTF-8 when they were read. */
    int result = PCRE2_ERROR_JIT_STACKLIMIT;
    if (form->has_jit)
        result = pcre2_jit_match(form->code, bytes, subject.size, start, options, matcher->data,
                                 matcher->limits);
    if (result == PCRE2_ERROR_JIT_STACKLIMIT)
        result = pcre2_match(form->code, bytes, subject.size, start,
                             options | PCRE2_NO_JIT | PCRE2_NO_UTF_CHECK, matcher->data,
                             matcher->limits);
    return result;
}

static bool take_match(const struct matcher *matcher, const struct pattern *pattern, int result,
                       struct match *match, struct error *error) {
    match->is_found = result >= 0;
    if (result < 0)
        return result == PCRE2_ERROR_NOMATCH || pattern_failed(result, error);
    size_t *offsets = pcre2_get_ovector_pointer(matcher->data);
    match->end = offsets[1];
    match->offsets = offsets;
    for (size_t i = 0; i < 2 * ((size_t)pattern->groups + 1); i++)
        offsets[i] = i >= 2 * (size_t)result || offsets[i] == PCRE2_UNSET
                         ? PCRE2_UNSET
                         : composed_to_typed(&matcher->subject, offsets[i]);
    return true;
}

bool pattern_search(struct matcher **kept, const struct pattern *pattern, struct text subject,
                    struct match *match, struct error *error) {
    struct matcher *matcher = matcher_for(kept, pattern);
    if (matcher->arena.block)
        arena_reset(&matcher->arena);
    matcher->subject = composed_of(&matcher->arena, subject);
    matcher->work = 0;
    *match = (struct match){.subject = subject};
    return take_match(matcher, pattern, run_pattern(matcher, pattern, 0, 0), match, error);
}

/* Only a match that must begin at the start can be ruled out. */
bool pattern_may_start(struct matcher **kept, const struct pattern *pattern, struct text start,
                       bool *may, struct error *error) {
    uint32_t options = 0;
    pcre2_pattern_info(pattern->plain.code, PCRE2_INFO_ALLOPTIONS, &options);
    *may = true;
    if (!(options & PCRE2_ANCHORED) || !start.size || !text_is_ascii(start))
        return true;
    struct matcher *matcher = matcher_for(kept, pattern);
    int result =
        pcre2_match(pattern->plain.code, (PCRE2_SPTR)start.data, start.size, 0,
                    PCRE2_PARTIAL_HARD | PCRE2_NO_UTF_CHECK, matcher->data, matcher->limits);
    *may = result != PCRE2_ERROR_NOMATCH;
    return result >= PCRE2_ERROR_PARTIAL || pattern_failed(result, error);
}

/* After an empty match, another in the same place must not be empty. Nor may one fall within the
 * character that follows, and part it from its accent. */
bool pattern_search_on(struct matcher *matcher, const struct pattern *pattern, struct match *match,
                       struct error *error) {
    size_t start = match->end;
    bool was_empty = !match_group(match, 0).size;
    int result = run_pattern(matcher, pattern, start, was_empty ? PCRE2_NOTEMPTY_ATSTART : 0);
    struct text rest = text_after(matcher->subject.text, start);
    const size_t *found = pcre2_get_ovector_pointer(matcher->data);
    if (was_empty && result >= 0 && found[0] >= found[1] && rest.size) {
        size_t edge = start + unicode_next_character(&rest).size;
        result = found[1] < edge ? run_pattern(matcher, pattern, edge, 0) : result;
    }
    return take_match(matcher, pattern, result, match, error);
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
    arena_free(&matcher->arena);
    arena_free(&matcher->recalled.arena);
    free(matcher);
}

const char *pattern_version(struct arena *arena) {
    char pcre2[64] = "";
    char unicode[64] = "";
    pcre2_config(PCRE2_CONFIG_VERSION, pcre2);
    pcre2_config(PCRE2_CONFIG_UNICODE_VERSION, unicode);
    return arena_format(arena, "PCRE2 %s (Unicode %s)", pcre2, unicode);
}
