/* For tests of a server that they start, in a sandbox. It is asked over a plain socket, so that a
 * request can be as wrong as a test likes. */
#ifndef DECANT_TESTS_SERVED_H
#define DECANT_TESTS_SERVED_H

#include "tests/support/sandbox.h"

#include <sys/types.h>

#define SERVED_SUITE(name)                                                                         \
    TestSuite(name, .init = sandbox_enter, .fini = served_leave, .timeout = TEST_SECONDS)

void served_leave(void);

extern struct served {
    pid_t process;
    unsigned port;
    const char *secret;
} served;

/* Runs a shell command line that ends by `exec decant serve …`, with standard error in the file
 * "log", and waits for the address. */
void served_start(const char *command);

/* It must end with status 0. Gives the log. */
const char *served_stop(void);

/* -1 if that address of this machine refuses. */
int served_connect(const char *address);

struct reply {
    int status; /* 0 if the connection was closed without one */
    const char *headers;
    const char *body;
};

struct reply served_send(struct text request);

/* As the page asks: `path` follows the secret. With a body it is a POST. */
struct reply served_ask(const char *path, const char *body);

/* The body of a reply that must have this status. */
const char *served_expect(int status, const char *path, const char *body);

/* Asks for the state until it holds `part`, and gives it. The second also waits for the run's end.
 */
const char *served_await(const char *part);
const char *served_await_end(const char *part);

/* The text after "KEY":" in some JSON. */
const char *member_of(const char *json, const char *key);

/* A path that has arguments, with one more: the version of the job as it now is. */
const char *served_with_version(const char *path);

/* Sets one cell of the table that `about` names, as in "run=1&step=input". */
const char *served_set_cell(int status, const char *about, unsigned row, const char *column,
                            const char *text);

#endif
