
#include "pipeline/base/threads.h"
#include "pipeline/ui/terminal/diagnostics.h"

enum {
    WIDEST_ID = 28,
    BAR_WIDTH = 24,
};

static const double seconds_before_bar = 1.0;
static const double seconds_between_draws = 0.1;

void run_log_clear(struct run_log *log) {
    if (log->shows_bar)
        fputs("\r\033[K", log->terminal.stream);
    log->shows_bar = false;
}

static void draw_bar(void *self, const char *step, double share) {
    struct run_log *log = self;
    double now = seconds_now();
    if (now - log->started < seconds_before_bar || now - log->last_drawn < seconds_between_draws)
        return;
    SCOPED(buffer) line = {0};
    size_t width = MIN((size_t)BAR_WIDTH, log->terminal.width / 3);
    size_t filled = (size_t)(MIN(share, 1.0) * (double)width);
    buffer_add_string(&line, "\r\033[K");
    for (size_t i = 0; i < width; i++)
        buffer_add_string(&line, i < filled ? "█" : "░");
    buffer_format(&line, " %3d%% ", (int)(MIN(share, 1.0) * 100));
    add_fitted(&line, &log->terminal, STYLE_DIM, text_of(step), MIN(log->id_width, width), false);
    terminal_put(&log->terminal, &line);
    log->last_drawn = now;
    log->shows_bar = true;
}

static void print_step(const struct run_log *log, const struct step_record *step) {
    const struct terminal *terminal = &log->terminal;
    SCOPED(arena) arena = {0};
    const char *number = arena_format(&arena, "%3zu ", step->number);
    const char *rows =
        arena_format(&arena, " %9" PRIu64 " %-4s ", step->rows, step->rows == 1 ? "row" : "rows");
    const char *how = step->is_reused ? arena_format(&arena, " reused %s", step->reason)
                      : step->seconds < 1
                          ? arena_format(&arena, "%7.1f ms  %s", step->seconds * 1000, step->reason)
                          : arena_format(&arena, "%7.2f s   %s", step->seconds, step->reason);
    size_t id_width = widened(log->id_width, text_of(step->id));
    size_t used = strlen(number) + id_width + strlen(rows);
    size_t how_width = display_width(text_of(how));

    struct buffer line = buffer_in(&arena);
    add_styled(&line, terminal, STYLE_DIM, text_of(number));
    add_fitted(&line, terminal, STYLE_NONE, text_of(step->id), id_width, false);
    buffer_add_string(&line, rows);
    add_fitted(&line, terminal, step->is_reused ? STYLE_GREEN : STYLE_DIM, text_of(how),
               MIN(how_width, terminal->width - MIN(used, terminal->width)), false);
    buffer_add_byte(&line, '\n');
    terminal_put(terminal, &line);
}

static void step_ended(void *self, const struct step_record *step) {
    struct run_log *log = self;
    run_log_clear(log);
    if (!log->is_quiet)
        print_step(log, step);
    print_step_diagnostics(step);
    for (size_t i = 0; i < step->remarks.count; i++)
        print_note("note: %s", step->remarks.items[i]);
}

static void tell_of_run(void *self, diagnostic_list diagnostics) {
    run_log_clear(self);
    print_diagnostics(diagnostics, NULL);
}

static void note(void *self, const char *words) {
    run_log_clear(self);
    print_note("%s", words);
}

struct observer run_log_open(struct run_log *log, const struct job *job, bool is_quiet) {
    *log = (struct run_log){
        .terminal = terminal_of(stderr), .is_quiet = is_quiet, .started = seconds_now()};
    FOR_EACH (step, job->steps)
        log->id_width = MIN(widened(log->id_width, text_of(step->id)), (size_t)WIDEST_ID);
    return (struct observer){
        .waiting = is_quiet ? NULL : print_waiting,
        .diagnostics = tell_of_run,
        .note = is_quiet ? NULL : note,
        .progress = is_quiet || !log->terminal.is_tty ? NULL : draw_bar,
        .step_ended = step_ended,
        .self = log,
    };
}
