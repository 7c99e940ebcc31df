/* Errors, doubts, warnings and notes, on standard error. */
#ifndef DECANT_TERMINAL_DIAGNOSTICS_H
#define DECANT_TERMINAL_DIAGNOSTICS_H

#include "pipeline/engine/request.h"
#include "pipeline/language/job/job.h"
#include "pipeline/ui/terminal/terminal.h"

void print_error(const struct error *error);

/* Each with its line of the job and a caret, if it has a place. */
void print_problems(const struct job *job, const struct problems *problems);

/* Those that are not allowed, each after `where` unless that is NULL. */
void print_diagnostics(diagnostic_list diagnostics, const char *where);
void print_diagnostic(enum diagnostic_id id, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Those of a step, with its name or its file's. */
void print_step_diagnostics(const struct step_record *step);

/* What reading a file has raised so far, but for what the flags allow. False if that has a doubt.
 */
bool print_source_diagnostics(const struct source *source, string_list flags);

void print_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Says why nothing happens while another process has the lock on a job's runs. */
void print_waiting(const char *folder);

/* What standard error shows while a job runs: a line for each step, warnings, and a progress bar.
 */
struct run_log {
    struct terminal terminal;
    bool is_quiet; /* warnings only */
    size_t id_width;
    double started;
    double last_drawn;
    bool shows_bar;
};

/* An observer that writes to `log`, which must outlive the run. */
struct observer run_log_open(struct run_log *log, const struct job *job, bool is_quiet);

/* Removes the progress bar, if it is there. */
void run_log_clear(struct run_log *log);

#endif
