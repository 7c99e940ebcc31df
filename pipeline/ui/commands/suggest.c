#include "pipeline/base/threads.h"
#include "pipeline/data/english/phrases.h"
#include "pipeline/data/runs/step_files.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/ui/cli/command.h"
#include "pipeline/ui/cli/output.h"
#include "pipeline/ui/cli/target.h"
#include "pipeline/ui/cli/word_lists.h"
#include "pipeline/ui/terminal/diagnostics.h"
#include "pipeline/ui/terminal/views.h"

enum {
    MOST_BUDGET = 100000,
    WIDEST_TASK = 12,
    SPACER_COST = 4 * BIT, /* an empty row is more often a missing answer than only space */
};

struct suggest_settings {
    size_t top;
    int format;
    const char *output;
    size_t pick;
    string_list column;
    string_list by;
    string_list ignore;
    const char *match;
    const char *enumeration;
    string_list words;
    size_t budget;
    struct target target;
    bool quiet;
};

static const struct flag flags[] = {
    {FLAG("top", struct suggest_settings, top, COUNT), .value = "N", .least = 1,
     .help = "how many results to show (default: 10, or none if nothing stands out)"},
    {FORMAT_FLAG(struct suggest_settings), .help = "json has a job for each result"},
    {FLAG("output", struct suggest_settings, output, TEXT), .letter = 'o', .value = "FILE",
     .help = "write the best result as a new job; - prints the job in place of the results"},
    {FLAG("pick", struct suggest_settings, pick, COUNT), .value = "N", .least = 1,
     .help = "the result that -o writes; without -o, print its job"},
    {FLAG("column", struct suggest_settings, column, TEXTS), .letter = 'c', .value = "COLUMNS",
     .help = "take letters only from these; any other may still index or sort"},
    {FLAG("by", struct suggest_settings, by, TEXTS), .value = "COLUMNS",
     .help = "sort only by these"},
    {FLAG("ignore", struct suggest_settings, ignore, TEXTS), .value = "COLUMNS",
     .help = "leave these out altogether"},
    {FLAG("match", struct suggest_settings, match, TEXT), .value = "PATTERN",
     .help = "only messages that fit a pattern of `words`, as in 'THE??S*'; or, with ^ $ or a dot, "
             "a regex that is found in them"},
    {FLAG("enumeration", struct suggest_settings, enumeration, TEXT), .letter = 'e',
     .value = "LENGTHS", .help = "only words of these lengths, as in '7 9'"},
    WORDS_FLAG(struct suggest_settings),
    {FLAG("budget", struct suggest_settings, budget, COUNT), .value = "N", .least = 1,
     .help = "the most work to do; each 1 is up to about a second (default: 5)"},
    OUT_FLAG(struct suggest_settings, target.out),
    RUN_FLAG(struct suggest_settings, target.run),
    {FLAG("quiet", struct suggest_settings, quiet, SWITCH), .letter = 'q',
     .help = "print only results, warnings and errors"},
    {0},
};

/* ---- The question ---- */

/* Gives `use` to the columns that a flag names or, unless `is_given`, takes it from them. */
static bool set_uses(unsigned *uses, struct columns columns, text_list names, unsigned use,
                     bool is_given, struct error *error) {
    for (size_t at = 0; is_given && names.count && at < columns.count; at++)
        uses[at] &= ~use;
    for (size_t i = 0, at; i < names.count; i++) {
        TRY(columns_find(columns, names.items[i], &at, error));
        uses[at] = is_given ? uses[at] | use : uses[at] & ~use;
    }
    return true;
}

static bool read_uses(const struct suggest_settings *settings, struct question *question,
                      struct arena *arena, struct error *error) {
    struct columns columns = question->source->table.columns;
    unsigned *uses = ARENA_NEW(arena, unsigned, columns.count);
    for (size_t at = 0; at < columns.count; at++)
        uses[at] = USE_FOR_ALL;
    question->uses = uses;
    return set_uses(uses, columns, columns_named(arena, columns, settings->column), USE_FOR_LETTERS,
                    true, error) &&
           set_uses(uses, columns, columns_named(arena, columns, settings->by), USE_FOR_ORDER, true,
                    error) &&
           set_uses(uses, columns, columns_named(arena, columns, settings->ignore), USE_FOR_ALL,
                    false, error);
}

/* What both languages take is a regex, and so may be found anywhere. */
static bool is_word_pattern(const char *match) {
    bool is_in_class = false;
    for (const char *sign = match; *sign; sign++) {
        if (strchr("$.\\+{}", *sign) || (*sign == '^' && !is_in_class))
            return false;
        is_in_class = *sign == '[';
    }
    return strpbrk(match, "?*<>") && !strstr(match, "(?:") && !strstr(match, "(?i") &&
           !strstr(match, "(?=") && !strstr(match, "(?!") && !strstr(match, "(?<");
}

static bool read_match(struct question *question, struct arena *arena, const char *match,
                       struct error *error) {
    /* As a regex, plain letters would not fit a message that lacks one of them. */
    if (!match[strspn(match, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ ")])
        match = arena_format(arena, "*%s*", match);
    if (!is_word_pattern(match))
        return pattern_compile(&question->match, arena, text_of(match), true, &(size_t){0}, error);
    struct word_pattern *pattern = ARENA_NEW(arena, struct word_pattern, 1);
    question->pattern = pattern;
    return word_pattern_read(pattern, arena, text_of(match), NO_TEXT, false, error);
}

static bool read_question(const struct suggest_settings *settings, struct question *question,
                          struct arena *arena, struct error *error) {
    question->top = MAX(settings->top ? settings->top : USUAL_TOP, settings->pick);
    question->budget = MIN(settings->budget, (size_t)MOST_BUDGET);
    question->must_sort = settings->by.count;
    TRY(!settings->match || read_match(question, arena, settings->match, error) ||
        FAIL_WITHIN(error, "--match: "));
    TRY(!settings->enumeration ||
        enumeration_read(&question->enumeration, arena, text_of(settings->enumeration), error) ||
        FAIL_WITHIN(error, "--enumeration: "));
    TRY(word_lists_read(&question->english, arena, settings->words, error));
    if (settings->words.count)
        english_learn_added_words(&question->english, arena);
    return read_uses(settings, question, arena, error);
}

/* ---- Progress ---- */

struct search_progress {
    struct run_log log;
    struct observer observer;
    double last_note;
};

/* A bar on a terminal, and elsewhere a line every two seconds. */
static void show_progress(void *caller, const char *task, double share) {
    struct search_progress *progress = caller;
    if (progress->observer.progress) {
        progress->observer.progress(progress->observer.self, task, share);
    } else if (!progress->log.is_quiet && seconds_now() > progress->last_note + 2) {
        print_note("Trying %s: %d%%", task, (int)(share * 100));
        progress->last_note = seconds_now();
    }
}

static bool ask(const struct suggest_settings *settings, struct question question,
                struct answer *answer, struct arena *arena, struct error *error) {
    struct search_progress progress = {.last_note = seconds_now()};
    progress.observer = run_log_open(&progress.log, &(struct job){0}, settings->quiet);
    progress.log.id_width = WIDEST_TASK;
    question.progress = show_progress;
    question.caller = &progress;
    bool is_done = suggest(answer, arena, &question, error);
    run_log_clear(&progress.log);
    return is_done;
}

/* ---- The answer ---- */

static bool is_job_printed(const struct suggest_settings *settings) {
    return settings->output ? strcmp(settings->output, "-") == 0 : settings->pick > 0;
}

/* A list of noise only invites wishful reading, so it is not given unless it is asked for. */
static bool is_only_noise(const struct suggest_settings *settings, const struct answer *answer) {
    const struct suggestion *best = answer->suggestions.items;
    return answer->suggestions.count && best->score < SCORE_POSSIBLE && !best->is_unsure &&
           settings->format == FORMAT_TEXT && !settings->top && !settings->match &&
           !settings->enumeration && !settings->output && !settings->pick;
}

static bool give_answer(const struct suggest_settings *settings, const struct answer *answer,
                        struct arena *arena, struct error *error) {
    struct terminal terminal = terminal_of(stdout);
    struct buffer printed = buffer_in(arena);
    if (settings->output || settings->pick) {
        size_t pick = MAX(settings->pick, 1);
        if (pick > answer->suggestions.count)
            return FAIL(error, "there is no result %zu to write as a job: the search found %zu",
                        pick, answer->suggestions.count);
        const char *folder = is_job_printed(settings) ? NULL : path_folder(arena, settings->output);
        const char *job;
        TRY(job_text(&job, arena, &answer->suggestions.items[pick - 1], folder, error));
        if (is_job_printed(settings))
            buffer_add_string(&printed, job);
        else
            TRY(file_save(settings->output, text_of(job), error));
    }
    if (!printed.size && settings->format == FORMAT_JSON) {
        TRY(add_suggestions_json(&printed, arena, answer, error));
    } else if (!printed.size && !is_only_noise(settings, answer)) {
        add_suggestions(&printed, &terminal, arena, answer);
    }
    if (is_only_noise(settings, answer))
        buffer_add_string(&printed,
                          "Nothing stands out from noise. To see the best of it, add --top 10.\n");
    terminal_put(&terminal, &printed);
    return true;
}

static void explain_no_result(const struct suggest_settings *settings, const struct table *table) {
    if (!table_rows(table))
        print_note("It has no rows. If its one line is no header, add --no-header.");
    else if (table_rows(table) == 1 && table->columns.count > 2)
        print_note("It has one row. To take its line as one cell, add --delimiter none.");
    if (settings->match && is_word_pattern(settings->match))
        print_note(
            "--match was read as a pattern for the whole message. A regex starts with ^ or .*");
    else if (settings->match && strchr(settings->match, ' '))
        print_note("--match sees the letters without their spaces.");
}

static void print_closing(const struct suggest_settings *settings, const struct answer *answer,
                          const struct table *table, struct arena *arena) {
    FOR_EACH (omission, answer->left_out)
        print_diagnostic(ABOUT_LEFT_OUT, "left out %s", *omission);
    if (settings->quiet)
        return;
    if (answer->left_out.count)
        print_note("To cover more, raise --budget from %zu, or narrow the search with --column, "
                   "--by or --ignore.",
                   settings->budget);
    if (!answer->suggestions.count)
        print_note("No way to get three or more letters from this table fits.");
    if (!answer->suggestions.count || is_only_noise(settings, answer)) {
        explain_no_result(settings, table);
        return;
    }

    print_note("Tried %" PRIu64
               " way%s. A score is in bits above the best that luck finds in so many.",
               answer->tried, plural(answer->tried));
    if (answer->suggestions.items[0].is_unsure)
        print_note("Too much is missing to tell the best from noise.");
    else if (answer->suggestions.items[0].score < SCORE_POSSIBLE)
        print_note("Nothing stands out from noise.");
    if (settings->output && !is_job_printed(settings))
        print_note("To run result %zu: decant run %s", MAX(settings->pick, 1),
                   shell_word(arena, settings->output));
    else if (!is_job_printed(settings) && settings->format == FORMAT_TEXT)
        print_note("To keep one as a job, add: --pick N -o job.yaml");
}

/* ---- The table ---- */

/* The file itself, or the saved table of a job's or a run's step. */
static bool find_table(const struct invocation *call, const char **path, struct error *error) {
    const struct suggest_settings *settings = call->settings;
    const char *name = call->operands.count > 1 ? call->operands.items[1] : NULL;
    *path = call->operands.items[0];
    if (!target_is_job(*path) && !path_is_folder(*path))
        return (!name && !settings->target.run) ||
               FAIL_HINT(error, "A job's name ends in .yaml or .yml.",
                         "%s is neither a job nor a run, so it has no steps or runs", *path);
    struct run_record run;
    const struct step_record *step;
    TRY(target_run(&run, call->arena, *path, settings->target, error) &&
        target_step_or_last(&run, name, &step, error));
    if (target_is_job(*path) && !settings->target.run)
        target_note_if_outdated(&run, *path, call->arena);
    if (run.failed_step)
        print_diagnostic(ABOUT_HISTORY, "this run failed at %s", run.failed_step);
    while (!step_file(step, ROLE_TABLE) && step > run.steps.items && !name)
        step--;
    if (!step_file(step, ROLE_TABLE))
        return FAIL_HINT(error, "Name the step that it reads.", "%s saved no table", step->id);
    *path = step_path(call->arena, step, ROLE_TABLE);
    return true;
}

/* A step's table is read by the conventions of its job, unless flags say otherwise. A mark such as
 * TBD would pass for letters of a message, so "?" is then printed for it. */
static bool complete_reading(struct invocation *call, const char *path,
                             struct table_reading *reading, struct error *error) {
    struct arena *arena = call->arena;
    struct run_record run;
    TRY(flags_read(reading, arena, call->reading, error));
    struct conventions own = reading->conventions;
    if (step_of_file(&run, arena, path)) {
        struct conventions of_job = conventions_of_run(arena, &run);
        enum comma comma = own.comma ? own.comma : of_job.comma;
        text_list nothing = own.nothing.count ? own.nothing : of_job.nothing;
        own = own.states_unknown ? own : of_job;
        own.nothing = nothing;
        own.comma = comma;
    }
    own = conventions_for_puzzle(own);
    if (unicode_length(own.unknown) > 1) {
        *LIST_PUSH(arena, own.other_marks) = own.unknown;
        own.unknown = TEXT(USUAL_UNKNOWN);
    }
    call->reading = flags_with_conventions(arena, call->reading, &own);
    return flags_read(reading, arena, call->reading, error);
}

static bool is_empty_row(const struct table *table, size_t row) {
    for (size_t column = 1; column < table->columns.count; column++)
        if (table_cell(table, row, column).size)
            return false;
    return true;
}

/* An empty row may be a missing answer, or only space. So the first table has them, and if there
 * are any, the second has not; otherwise its path is NULL. */
static bool load_both_ways(struct loaded_table loaded[2], const struct invocation *call,
                           const char *path, struct read_options options, struct error *error) {
    struct arena *arena = call->arena;
    bool is_stated = options.keeps_empty_rows;
    diagnostic_list diagnostics;
    loaded[0] = (struct loaded_table){.path = path, .flags = call->reading};
    loaded[1] = (struct loaded_table){0};
    options.keeps_empty_rows = true;
    TRY(table_load(&loaded[0].table, arena, path, options, &diagnostics, error));
    diagnostics_allow(diagnostics, flags_allowed(arena, call->reading));
    print_diagnostics(diagnostics, path);

    const struct table *whole = &loaded[0].table;
    struct batch *filled = batch_in(arena, whole->columns.count);
    for (size_t row = 0; row < table_rows(whole); row++)
        if (!is_empty_row(whole, row)) {
            batch_add_count(filled, filled->rows + 1);
            batch_copy_cells(filled, table_row(whole, row), 1, whole->columns.count - 1);
            batch_end_row(filled);
        }
    batch_seal(filled);
    if (is_stated || filled->rows == table_rows(whole) ||
        step_of_file(&(struct run_record){0}, arena, path))
        return true;
    loaded[1] = (struct loaded_table){{whole->columns, *filled}, path, call->reading};
    loaded[0].flags = (string_list){0};
    FOR_EACH (flag, call->reading)
        *LIST_PUSH(arena, loaded[0].flags) = *flag;
    *LIST_PUSH(arena, loaded[0].flags) = "keep_empty_rows=true";
    return true;
}

/* Whether lone dashes stand among words or numbers, and never among other signs, as in Morse. */
static bool has_dashes_for_nothing(const struct table *table) {
    bool has_some = false;
    for (size_t column = 1; column < table->columns.count; column++) {
        bool has_dash = false;
        bool has_values = false;
        for (size_t row = 0; row < table_rows(table); row++) {
            struct text cell = table_cell(table, row, column);
            has_dash |= text_is(cell, "-");
            for (size_t i = 0; i < cell.size && !has_values; i++)
                has_values = ascii_is_letter(cell.data[i]) || ascii_is_digit(cell.data[i]);
        }
        TRY(!has_dash || has_values);
        has_some |= has_dash;
    }
    return has_some;
}

/* Such a dash says that its row gives no letter, and the job is to say so too. */
static void guess_nothing(struct question *question, struct loaded_table loaded[2],
                          struct arena *arena) {
    struct conventions *conventions = &question->conventions;
    if (conventions->nothing.count || is_blank_or_mark(conventions, TEXT("-")) ||
        !has_dashes_for_nothing(&loaded[0].table))
        return;
    *LIST_PUSH(arena, conventions->nothing) = TEXT("-");
    for (size_t i = 0; i < 2; i++)
        loaded[i].flags = flags_with_conventions(arena, loaded[i].flags, conventions);
}

static bool suggest_for(struct invocation *call, struct error *error) {
    struct suggest_settings *settings = call->settings;
    struct arena *arena = call->arena;
    const char *path;
    TRY(find_table(call, &path, error));
    settings->output = output_path(settings->output);
    string_list read = {0};
    *LIST_PUSH(arena, read) = path;
    FOR_EACH (word, settings->words)
        *LIST_PUSH(arena, read) = *word;
    TRY(!settings->output || output_check(settings->output, read, error));

    if (settings->output && output_would_replace(settings->output))
        return FAIL_HINT(error, "Remove it, or name another file.",
                         "%s exists, and suggest never overwrites a job", settings->output);

    struct table_reading reading;
    struct loaded_table loaded[2];
    struct answer answer;
    TRY(complete_reading(call, path, &reading, error) &&
        load_both_ways(loaded, call, path, reading.options, error));
    struct question question = {.source = loaded, .conventions = reading.conventions};
    guess_nothing(&question, loaded, arena);
    TRY(read_question(settings, &question, arena, error));
    TRY(ask(settings, question, &answer, arena, error));
    if (loaded[1].path) {
        struct answer without_gaps;
        question.source = &loaded[1];
        question.handicap = SPACER_COST;
        question.budget = MAX(question.budget / 4, 1);
        TRY(ask(settings, question, &without_gaps, arena, error));
        answers_merge(&answer, arena, &without_gaps, question.top);
    }
    TRY(give_answer(settings, &answer, arena, error));
    print_closing(settings, &answer, &loaded[0].table, arena);
    return true;
}

const struct command command_suggest = {
    .name = "suggest",
    .operands = "JOB|RUN|FILE [STEP]",
    .summary = "Find the likely extractions from a table, each with its job.",
    .details =
        "It tries orders of the rows, ways to get a letter from each, and simple ciphers, "
        "and ranks what they spell as English. Noise seldom scores above 3, and hardly ever 10. "
        "Of a job or a run it takes the table of STEP, or the last. - is standard input. COLUMNS "
        "are names with commas between.",
    FLAGS_INTO(flags, struct suggest_settings),
    .reads_table = true,
    .defaults = &(const struct suggest_settings){.budget = USUAL_BUDGET},
    .run = suggest_for,
};
