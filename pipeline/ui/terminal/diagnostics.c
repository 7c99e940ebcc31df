#include "pipeline/ui/terminal/diagnostics.h"

#include "pipeline/language/job/flags.h"

/* Of a longer line, this much is shown on each side of the caret. */
enum {
    CONTEXT_CHARACTERS = 100
};

static void add_lines(struct buffer *to, const struct terminal *terminal, const char *label,
                      const char *lines) {
    for (struct text rest = text_of(lines), line;
         lines[0] && text_split(&rest, TEXT("\n"), &line);) {
        buffer_add_string(to, "  ");
        add_styled(to, terminal, STYLE_CYAN, text_of(label));
        add_visible(to, line);
        buffer_add_byte(to, '\n');
    }
}

static struct text skip_characters(struct text text, size_t count) {
    for (; count && text.size; count--)
        utf8_next(&text);
    return text;
}

static void add_caret(struct buffer *to, const struct terminal *terminal, struct text source,
                      struct place place) {
    text_remove_prefix(&source, TEXT(BYTE_ORDER_MARK));
    size_t before = MIN((size_t)place.column - 1, (size_t)CONTEXT_CHARACTERS);
    struct text line =
        skip_characters(document_line(source, place.line), place.column - 1 - before);
    struct text from_caret = skip_characters(line, before);
    size_t offset = display_width(text_slice(line, 0, line.size - from_caret.size));
    line.size -= skip_characters(from_caret, CONTEXT_CHARACTERS).size;

    add_styled_format(to, terminal, STYLE_DIM, "%7u | ", place.line);
    add_visible(to, line);
    buffer_add_byte(to, '\n');
    add_styled_format(to, terminal, STYLE_DIM, "%7s | ", "");
    buffer_repeat(to, ' ', offset);
    add_styled(to, terminal, STYLE_ERROR, TEXT("^"));
    buffer_add_byte(to, '\n');
}

static void print_located(const struct job *job, const struct error *error) {
    struct terminal terminal = terminal_of(stderr);
    SCOPED(buffer) text = {0};
    bool has_place = job && error->place.line;
    const struct passage *passage = error->place.passage;
    bool is_included = passage && passage->path;
    add_styled(&text, &terminal, STYLE_ERROR, TEXT("error: "));
    if (has_place)
        add_styled_format(&text, &terminal, STYLE_BOLD,
                          "%s:%u:%u: ", is_included ? passage->path : job->path, error->place.line,
                          error->place.column);
    add_styled(&text, &terminal, STYLE_BOLD, text_of(error->message));
    buffer_add_byte(&text, '\n');
    if (has_place)
        add_caret(&text, &terminal, is_included ? passage->source : job->source, error->place);
    add_lines(&text, &terminal, "", passage ? passage->words : "");
    add_lines(&text, &terminal, "", error->detail);
    add_lines(&text, &terminal, "hint: ", error->hint);
    terminal_put(&terminal, &text);
}

void print_error(const struct error *error) {
    print_located(NULL, error);
}

void print_problems(const struct job *job, const struct problems *problems) {
    for (size_t i = 0; i < problems->kept.count; i++)
        if (!problem_is_echo(problems, i))
            print_located(job, problems->kept.items[i]);
    if (problems->count > problems->kept.count)
        print_note("%zu more errors are not shown.", problems->count - problems->kept.count);
}

/* An error among them is also the failure of its step, and is printed as that. */
void print_diagnostics(diagnostic_list diagnostics, const char *where) {
    struct terminal terminal = terminal_of(stderr);
    SCOPED(arena) arena = {0};
    struct buffer text = buffer_in(&arena);
    FOR_EACH (one, diagnostics) {
        if (one->is_allowed || one->level == LEVEL_ERROR)
            continue;
        bool is_doubt = one->level == LEVEL_DOUBT;
        add_styled_format(&text, &terminal, is_doubt ? STYLE_ERROR : STYLE_WARNING,
                          one->id ? "%s[%s]: " : "%s%s: ", level_names[one->level],
                          one->id ? one->id : "");
        add_visible(&text,
                    text_of(arena_format(&arena, "%s%s%s", where ? where : "", where ? ": " : "",
                                         is_doubt ? one->message : diagnostic_line(&arena, one))));
        buffer_add_byte(&text, '\n');
        add_lines(&text, &terminal, "hint: ", is_doubt && one->remedy ? one->remedy : "");
    }
    terminal_put(&terminal, &text);
}

void print_diagnostic(enum diagnostic_id id, const char *format, ...) {
    SCOPED(arena) arena = {0};
    diagnostic_list one = {0};
    va_list arguments;
    va_start(arguments, format);
    vdiagnose(&arena, &one, id, format, arguments);
    va_end(arguments);
    print_diagnostics(one, NULL);
}

void print_step_diagnostics(const struct step_record *step) {
    SCOPED(arena) arena = {0};
    print_diagnostics(step->diagnostics,
                      step->source ? step->source
                                   : arena_format(&arena, "step %zu (%s)", step->number, step->id));
}

bool print_source_diagnostics(const struct source *source, string_list flags) {
    SCOPED(arena) arena = {0};
    diagnostic_list all = {0};
    diagnostics_add(&arena, &all, source_sum_up(source).diagnostics, NULL);
    diagnostics_allow(all, flags_allowed(&arena, flags));
    print_diagnostics(all, source->name);
    return !diagnostics_count(all, LEVEL_DOUBT);
}

void print_note(const char *format, ...) {
    struct terminal terminal = terminal_of(stderr);
    SCOPED(arena) arena = {0};
    struct buffer text = buffer_in(&arena);
    va_list arguments;
    va_start(arguments, format);
    add_visible(&text, text_of(arena_vformat(&arena, format, arguments)));
    va_end(arguments);
    buffer_add_byte(&text, '\n');
    terminal_put(&terminal, &text);
}

void print_waiting(const char *folder) {
    print_note("Waiting for another decant that is using %s", folder);
}
