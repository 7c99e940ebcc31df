/* The server's one loop. It gives out the page and the run's state itself, and has children do all
 * that takes time or memory. */
#include "pipeline/base/cache.h"
#include "pipeline/base/threads.h"
#include "pipeline/ui/page/page.h"
#include "pipeline/ui/server/live_run.h"
#include "pipeline/ui/server/query.h"
#include "pipeline/ui/terminal/diagnostics.h"

#include <signal.h>
#include <unistd.h>

#define JSON_TYPE "application/json"

enum {
    MOST_READERS = 4, /* at work at once; beside them, one writer */
    MOST_CACHED_MIB = 4096,
};

enum answer_report {
    ANSWER_GIVEN = 'Y',
    ANSWER_CONFLICT = 'C',
    ANSWER_REFUSED = 'N',
};

/* A request that is waiting for a child, or has one. */
struct errand {
    const struct site *site;
    struct http_request *request;
    const struct endpoint *endpoint;
    double arrived;
    struct child child;
};

struct server {
    struct site *site;
    struct http *http;
    struct text page;
    struct live_run live;
    struct errand errands[MOST_CONNECTIONS]; /* the oldest first */
    size_t errand_count;
};

/* ---- Errands ---- */

static bool is_change(const struct errand *errand) {
    return errand->endpoint->kind == ENDPOINT_CHANGE;
}

static void do_errand(void *argument) {
    const struct errand *errand = argument;
    SCOPED(buffer) answer = {0};
    cache_trim(errand->site->cache, (uint64_t)MOST_CACHED_MIB * MIB);
    enum http_status status =
        endpoint_answer(errand->endpoint, errand->site, errand->request, &answer);
    child_report((char)(status == HTTP_OK         ? ANSWER_GIVEN
                        : status == HTTP_CONFLICT ? ANSWER_CONFLICT
                                                  : ANSWER_REFUSED),
                 buffer_text(&answer));
}

static void reply_with_error(struct http_request *request, const struct error *error) {
    SCOPED(buffer) text = {0};
    put_problem(&(struct json_writer){.to = &text}, NULL, error);
    http_reply(request, HTTP_FAILED, JSON_TYPE, buffer_text(&text));
}

static void reply_for_child(struct errand *errand) {
    SCOPED(arena) arena = {0};
    char kind;
    struct text text;
    struct error error;
    if (child_next_report(&errand->child, &arena, &kind, &text)) {
        http_reply(errand->request,
                   kind == ANSWER_GIVEN      ? HTTP_OK
                   : kind == ANSWER_CONFLICT ? HTTP_CONFLICT
                                             : HTTP_REFUSED,
                   JSON_TYPE, text);
        return;
    }
    child_explain_end(&errand->child, "that work", &error);
    reply_with_error(errand->request, &error);
}

/* False once it has had its reply. `*room` is how many more of its kind may be at work. */
static bool tend_errand(struct errand *errand, size_t *room) {
    struct error error;
    if (!errand->child.id && !*room)
        return true;
    if (!errand->child.id && !child_start(&errand->child, do_errand, errand, &error)) {
        reply_with_error(errand->request, &error);
        return false;
    }
    if (!child_listen(&errand->child)) {
        reply_for_child(errand);
        return false;
    }
    /* Some senders close their half as soon as they have asked, so a quick answer is still given.
     */
    if (!is_change(errand) && seconds_now() > errand->arrived + 1 &&
        http_is_abandoned(errand->request))
        child_cancel(&errand->child);
    *room -= *room > 0;
    return true;
}

static void end_errand(struct server *server, struct errand *errand) {
    child_free(&errand->child);
    if (is_change(errand))
        live_run_restart(&server->live);
}

static void tend_errands(struct server *server) {
    size_t room[] = {MOST_READERS, 1};
    size_t kept = 0;
    for (size_t i = 0; i < server->errand_count; i++) {
        struct errand *errand = &server->errands[i];
        if (tend_errand(errand, &room[is_change(errand)]))
            server->errands[kept++] = *errand;
        else
            end_errand(server, errand);
    }
    server->errand_count = kept;
}

/* ---- The loop ---- */

static void take_request(struct server *server, struct http_request *request) {
    const struct endpoint *endpoint = endpoint_find(request);
    if (endpoint && server->errand_count < MOST_CONNECTIONS) {
        server->errands[server->errand_count++] =
            (struct errand){server->site, request, endpoint, .arrived = seconds_now()};
    } else if (!request->is_post && !request->name[0]) {
        http_reply(request, HTTP_OK, "text/html; charset=utf-8", server->page);
    } else if (!request->is_post && strcmp(request->name, "state") == 0) {
        SCOPED(buffer) text = {0};
        live_run_describe(&server->live, &(struct json_writer){.to = &text},
                          query_count(&(struct query){.request = request}, "turn"));
        http_reply(request, HTTP_OK, JSON_TYPE, buffer_text(&text));
    } else {
        http_reply(request, HTTP_NOT_FOUND, "text/plain", TEXT("There is no such thing here.\n"));
    }
}

static bool take_turn(struct server *server, struct error *error) {
    live_run_tend(&server->live);
    for (struct http_request *request; (request = http_take(server->http));)
        take_request(server, request);
    tend_errands(server);

    int64_t pipes[MOST_CONNECTIONS + 1];
    size_t count = 0;
    if (server->live.child.id)
        pipes[count++] = server->live.child.pipe;
    for (size_t i = 0; i < server->errand_count; i++)
        if (server->errands[i].child.id)
            pipes[count++] = server->errands[i].child.pipe;
    return http_wait(server->http, (integer_list){pipes, count}, MILLISECONDS_BETWEEN_LOOKS / 2,
                     error);
}

/* The address is all that goes to standard output, so that a script may stop reading there. */
static bool announce(const struct server *server, struct error *error) {
    if (puts(http_address(server->http)) < 0 || fflush(stdout) != 0 ||
        dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        return FAIL_SYSTEM(error, "write to", "standard output");
    if (server->site->is_new)
        print_note("Wrote %s.", server->site->job);
    if (!path_exists(server->site->job))
        print_note("Paste a table into the page, and %s is written for it.", server->site->job);
    if (!server->site->settings->quiet)
        print_note("Open that address in a browser. Ctrl-C ends it.");
    return true;
}

static bool serve_until_stopped(struct server *server, struct error *error) {
    bool ok = announce(server, error);
    while (ok && !stop_signal_take())
        ok = take_turn(server, error);
    for (size_t i = 0; i < server->errand_count; i++) {
        struct errand *errand = &server->errands[i];
        while (is_change(errand) && child_listen(&errand->child)) /* it may be half done */
            (void)nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        child_free(&errand->child);
        http_reply(errand->request, HTTP_STOPPING, "text/plain", TEXT(""));
    }
    live_run_free(&server->live);
    return ok;
}

bool site_serve(struct site *site, uint16_t port, struct error *error) {
    SCOPED(arena) arena = {0};
    struct server server = {site, .live = {site, .is_due = true}};
    stop_signals_hold(true);
    signal(SIGPIPE, SIG_IGN);
    TRY(http_start(&server.http, &arena, port, error));
    server.page = page_for_server(&arena, path_name(site->job).data, http_address(server.http));
    bool has_cache = cache_create(&site->cache, &arena, error);
    bool ok = has_cache && serve_until_stopped(&server, error);
    http_stop(server.http);
    buffer_free(&site->history);
    struct error unremoved;
    if (has_cache && !folder_remove(site->cache, &unremoved))
        print_diagnostic(ABOUT_HISTORY, "%s", unremoved.message);
    return ok;
}
