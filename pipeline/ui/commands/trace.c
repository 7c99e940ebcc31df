#include "pipeline/base/unicode.h"
#include "pipeline/ui/cli/target.h"
#include "pipeline/ui/terminal/views.h"

#define NOT_GIVEN SIZE_MAX

enum {
    EVENTS_AT_A_STEP = 10
};

struct trace_settings {
    size_t row;
    const char *step;
    const char *message;
    size_t letter;
    size_t line;
    bool all;
    struct target target;
};

static const struct flag flags[] = {
    {FLAG("row", struct trace_settings, row, COUNT), .value = "N",
     .help = "follow the input row whose _row is N"},
    {FLAG("step", struct trace_settings, step, TEXT), .value = "STEP",
     .help = "with --row: the row is one of this step's table, or this named input's"},
    {FLAG("letter", struct trace_settings, letter, COUNT), .value = "K", .least = 1,
     .help = "go back from character K of a message"},
    {FLAG("message", struct trace_settings, message, TEXT), .value = "ID",
     .help = "with --letter: the step that gave the message (default: the last)"},
    {FLAG("line", struct trace_settings, line, COUNT), .value = "N", .least = 1,
     .help = "with --letter: which message, if the step gave several"},
    {FLAG("all", struct trace_settings, all, SWITCH),
     .help = "show every row, not only ten a step"},
    RUN_FLAG(struct trace_settings, target.run),
    OUT_FLAG(struct trace_settings, target.out),
    {0},
};

struct trace {
    const struct trace_settings *settings;
    struct arena *arena;
    struct run_record run;

    struct journey_request request;
};

static bool check_flags(const struct trace_settings *settings, struct error *error) {
    const char *hint = "Give --row N to follow a row, or --message ID --letter K to go back from a "
                       "letter.";
    bool goes_back = settings->letter || settings->message || settings->line;
    if (goes_back && (settings->row != NOT_GIVEN || settings->step))
        return FAIL_HINT(error, hint, "trace starts from a row or from a letter, not from both");
    if (!settings->letter && settings->row == NOT_GIVEN)
        return FAIL_HINT(error, hint, "trace needs %s",
                         goes_back ? "--letter" : "a row or a letter");
    return true;
}

static bool start_at_row(struct trace *trace, struct error *error) {
    const struct step_record *step = trace->run.steps.items;
    if (trace->settings->step)
        TRY(target_step(&trace->run, trace->settings->step, &step, error));
    struct row_ref row = {run_table_step(&trace->run, step), trace->settings->row};
    if (!row.step)
        return FAIL(error, "%s holds no table for %s", trace->run.folder, step->id);
    trace->request.row = row;
    return true;
}

static bool fail_without_row(const struct trace *trace, uint64_t rows, struct error *error) {
    struct row_ref row = trace->request.row;
    error_set(error, "step %zu (%s) has no row %" PRIu64, row.step->number, row.step->id, row.row);
    error_detail(error, "it has %" PRIu64 " row%s, in %s", rows, plural(rows),
                 step_path(trace->arena, row.step, ROLE_TABLE));
    applied_fixes fixes = {0};
    (void)applied_fixes_load(&fixes, trace->arena, row.step,
                             &(struct error){0}); /* the error stands without them */
    FOR_EACH (fix, fixes)
        if (fix->row == row.row)
            error_detail(error, "a correction removed it: %s",
                         applied_fix_in_words(trace->arena, fix));
    error_hint(error, "A row is known by its _row.");
    return false;
}

static bool find_reader(const struct trace *trace, const struct step_record **step,
                        struct error *error) {
    const struct run_record *run = &trace->run;
    const char *name = trace->settings->message;
    struct buffer ids = buffer_in(trace->arena);
    *step = NULL;
    for (size_t i = 0; i < run->steps.count; i++)
        if (run->steps.items[i].messages.count) {
            *step = &run->steps.items[i];
            buffer_format(&ids, "%s%s", ids.size ? ", " : "", (*step)->id);
        }
    if (!*step)
        return FAIL(error, "%s holds no message", run->folder);
    TRY(!name || target_step(run, name, step, error));
    if ((*step)->messages.count)
        return true;
    error_set(error, "step %zu (%s) gives no message", (*step)->number, (*step)->id);
    error_detail(error, "these do: %s", buffer_string(&ids));
    return false;
}

static bool start_at_letter(struct trace *trace, struct error *error) {
    const struct trace_settings *settings = trace->settings;
    struct journey_request *request = &trace->request;
    struct step_record step;
    TRY(find_reader(trace, &request->reader, error));
    TRY(step_with_messages(&step, trace->arena, request->reader, error));
    size_t count = step.messages.count;
    if (settings->line > count || (!settings->line && count > 1))
        return FAIL(error, "%s gives %zu message%s: choose with --line, from 1 to %zu", step.id,
                    count, plural(count), count);
    request->letter =
        (struct letter_span){settings->line ? settings->line : 1, settings->letter, 1};
    struct text message = step.messages.items[request->letter.message - 1].text;
    size_t length = unicode_length(message);
    if (settings->letter > length)
        return FAIL(error, "there is no letter %zu: the message of %s, %s, has %zu",
                    settings->letter, step.id, QUOTED(message), length);
    TRY(journey_start_at_letter(request, &trace->run, error));
    if (request->row.step)
        return true;
    return FAIL_HINT(error, "Letters are counted from 1, spaces and separators included.",
                     "no row of this run gave letter %zu of %s: %s", settings->letter, step.id,
                     letters_in_context(trace->arena, message, request->letter));
}

/* Such as "row 6 of input (clocks.csv:7)". */
static const char *row_in_words(const struct trace *trace, struct row_ref row) {
    struct buffer words = buffer_in(trace->arena);
    struct origin origin;
    buffer_format(&words, "row %" PRIu64 " of %s", row.row, row.step->id);
    if (row.step->source && origin_find(&trace->run, row.step, row.row, &origin))
        buffer_format(&words, " (%s)", origin_in_words(words.arena, origin));
    return buffer_string(&words);
}

static void add_title(struct buffer *to, const struct terminal *terminal, const struct trace *trace,
                      const struct journey *journey) {
    const struct journey_request *request = &trace->request;
    const struct stop *first = journey->stops.items;
    if (!request->reader || !first) {
        add_paragraph(to, terminal, STYLE_BOLD, "The way of %s through %s",
                      row_in_words(trace, request->row), trace->run.folder);
        return;
    }
    size_t others = first->events.count + first->untold - 1;
    add_paragraph(to, terminal, STYLE_BOLD, "Letter %" PRIu64 " of %s in %s comes from %s%s",
                  request->letter.first, request->reader->id, trace->run.folder,
                  row_in_words(trace, (struct row_ref){first->step, first->events.items[0].row}),
                  others ? arena_format(trace->arena, " and %zu more", others) : "");
}

static bool print_trace(struct invocation *call, struct error *error) {
    struct trace *trace = &(struct trace){call->settings, .arena = call->arena};
    const struct trace_settings *settings = trace->settings;
    const struct run_record *run = &trace->run;
    TRY(check_flags(settings, error));
    TRY(target_run(&trace->run, trace->arena, call->operands.items[0], settings->target, error));
    if (!run->steps.count)
        return refuse_empty_run(run, error);
    run_check_files(&trace->run);

    trace->request.most_events = settings->all ? SIZE_MAX : EVENTS_AT_A_STEP;
    TRY(settings->letter ? start_at_letter(trace, error) : start_at_row(trace, error));
    struct journey journey;
    TRY(journey_make(&journey, trace->arena, run, &trace->request, error));
    if (!journey.has_row && !settings->letter)
        return fail_without_row(trace, journey.rows, error);

    add_title(&call->text, &call->terminal, trace, &journey);
    buffer_add_byte(&call->text, '\n');
    add_journey(&call->text, &call->terminal, &journey);
    if (run->failed_step && !settings->letter)
        add_paragraph(&call->text, &call->terminal, STYLE_RED, "The run then failed at %s: %s",
                      run->failed_step, run->failure ? run->failure : "");

    return true;
}

const struct command command_trace = {
    .name = "trace",
    .operands = "JOB|RUN",
    .summary = "Follow a row through every step, or a letter back to its row.",
    .details = "It shows the cells that each step changed, the row's place after each sort, the "
               "letters that it gave, and why it was dropped.",
    FLAGS_INTO(flags, struct trace_settings),
    .defaults = &(const struct trace_settings){.row = NOT_GIVEN},
    .run = print_trace,
};
