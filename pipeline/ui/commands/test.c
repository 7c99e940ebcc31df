#include "pipeline/ui/cli/runner.h"
#include "pipeline/ui/terminal/diagnostics.h"
#include "pipeline/ui/terminal/diff_view.h"
#include "pipeline/ui/terminal/views.h"

static const struct flag flags[] = {
    {REQUEST_FLAG("input", inputs, TEXTS), .value = "[NAME=]FILE",
     .help = "read FILE as the input, or as the named input"},
    SET_FLAG,
    {FLAG("quiet", struct run_settings, quiet, SWITCH), .letter = 'q',
     .help = "print only the jobs that fail"},
    ENGINE_FLAGS,
    {0},
};

struct score {
    size_t expects;
    size_t unmet;
    size_t checks;
    size_t broken;
};

/* As `expect` compares, but in capitals, as messages mostly are. */
static struct text as_compared(struct arena *arena, struct text text) {
    struct text folded = unicode_fold(arena, text, FOLD_CASE | FOLD_SPACES);
    char *capitals = arena_bytes(arena, folded.size);
    for (size_t i = 0; i < folded.size; i++)
        capitals[i] = ascii_upper(folded.data[i]);
    return (struct text){capitals, folded.size};
}

/* Counts the run's expects, and describes those that failed. */
static struct score check_expects(const struct run_record *run, const struct terminal *terminal,
                                  struct buffer *details) {
    struct score score = {0};
    FOR_EACH (step, run->steps) {
        score.checks += step->is_check;
        score.broken += step->failures > 0;
        FOR_EACH (message, step->messages) {
            score.expects += message->expect.data != NULL;
            if (!message->is_unexpected)
                continue;
            score.unmet++;
            add_paragraph(details, terminal, STYLE_NONE,
                          "  step %zu (%s): expected (-) and extracted (+)", step->number,
                          step->id);
            add_message_diff(details, terminal, as_compared(details->arena, message->expect),
                             as_compared(details->arena, message->text), USUAL_BLOCKS);
        }
    }
    return score;
}

static void print_verdict(const struct invocation *call, const struct runner *runner,
                          const char *job) {
    static const char *const words[] = {"ok    ", "FAIL  ", "ERROR "};
    const struct terminal *terminal = &call->terminal;
    enum exit_status status = runner_status(runner);
    struct buffer details = buffer_in(runner->problems.arena);
    struct score score = check_expects(&runner->outcome.record, terminal, &details);
    struct buffer line = buffer_in(runner->problems.arena);
    add_styled(&line, terminal, status == EXIT_DONE ? STYLE_GREEN : STYLE_ERROR,
               text_of(words[status]));
    add_visible(&line, text_of(job));
    if (score.expects)
        add_styled_format(&line, terminal, STYLE_DIM, "  %zu of %zu expect%s met",
                          score.expects - score.unmet, score.expects, plural(score.expects));
    if (score.checks)
        add_styled_format(&line, terminal, STYLE_DIM, "  %zu of %zu assertion%s held",
                          score.checks - score.broken, score.checks, plural(score.checks));
    size_t doubts = run_doubts(&runner->outcome.record);
    if (doubts)
        add_styled_format(&line, terminal, STYLE_ERROR, "  %zu doubt%s", doubts, plural(doubts));
    if (!score.expects && !score.checks && status == EXIT_DONE)
        add_styled(&line, terminal, STYLE_YELLOW, TEXT("  ran, but has no expect"));
    buffer_add_byte(&line, '\n');
    buffer_add(&line, buffer_text(&details));
    if (status != EXIT_DONE || !runner->settings.quiet)
        terminal_put(terminal, &line);
}

static enum exit_status test_job(const struct invocation *call, const char *job) {
    SCOPED(arena) arena = {0};
    struct runner runner = runner_new(call->settings, &arena);
    runner.settings.request.saves_nothing = true;
    if (job_load(&runner.job, job, call->reading, &runner.problems) && runner_plan(&runner))
        run_plan(&runner.plan, &runner.outcome, &runner.problems);
    print_verdict(call, &runner, job);
    const struct run_record *run = &runner.outcome.record;
    if (run_doubts(run)) {
        print_diagnostics(run->diagnostics, NULL);
        FOR_EACH (step, run->steps)
            print_step_diagnostics(step);
    }
    struct error error;
    if (!print_failed_checks(&call->terminal, &runner.outcome.record, &error))
        problems_add(&runner.problems, &error, NOWHERE);
    print_problems(&runner.job, &runner.problems);
    return runner_status(&runner);
}

static bool test(struct invocation *call, struct error *error) {
    (void)error; /* its problems are printed as they come */
    const struct run_settings *settings = call->settings;
    size_t counts[EXIT_ERROR + 1] = {0};
    FOR_EACH (job, call->operands)
        counts[test_job(call, *job)]++;
    if (!settings->quiet)
        printf("%zu job%s: %zu passed, %zu failed, %zu could not run\n", call->operands.count,
               plural(call->operands.count), counts[EXIT_DONE], counts[EXIT_DIFFERENT],
               counts[EXIT_ERROR]);
    call->status = counts[EXIT_ERROR]       ? EXIT_ERROR
                   : counts[EXIT_DIFFERENT] ? EXIT_DIFFERENT
                                            : EXIT_DONE;
    return true;
}

const struct command command_test = {
    .name = "test",
    .operands = "JOB...",
    .summary = "Run jobs afresh, keeping nothing, and report expects and asserts.",
    .details = "The status is 0 if all of them hold, 1 if one does not or there is a doubt, and 2 "
               "if a job cannot run.",
    FLAGS_INTO(flags, struct run_settings),
    .reads_table = true,
    .run = test,
};
