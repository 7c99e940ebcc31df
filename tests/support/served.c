#include "tests/support/served.h"

#include "pipeline/base/files.h"
#include "pipeline/base/platform/system.h"

#include <arpa/inet.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_TRIES = 6000
};

struct served served;

static void pause_after(int tries, const char *what) {
    cr_assert(tries < MOST_TRIES, "gave up waiting: %s\n%s", what, read_file("log"));
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
}

void served_start(const char *command) {
    write_file("address", "");
    write_file("log", "");
    char *words[] = {(char *)"sh", (char *)"-c", (char *)FORMAT("exec >address 2>log; %s", command),
                     NULL};
    cr_assert(!posix_spawn(&served.process, "/bin/sh", NULL, NULL, words, process_environment()));
    for (int tries = 0; !strchr(read_file("address"), '\n'); tries++)
        pause_after(tries, "for the address");
    struct text rest = text_of(read_file("address"));
    struct text port;
    uint64_t number = 0;
    cr_assert(text_remove_prefix(&rest, TEXT("http://127.0.0.1:")) &&
              text_remove_suffix(&rest, TEXT("/\n")) && text_split(&rest, TEXT("/"), &port) &&
              text_to_count(port, &number));
    served.port = (unsigned)number;
    served.secret = arena_string(&test_arena, rest);
}

const char *served_stop(void) {
    int status = -1;
    cr_assert(kill(served.process, SIGTERM) == 0 && waitpid(served.process, &status, 0) > 0);
    served.process = 0;
    const char *log = read_file("log");
    cr_assert(status == 0, "%s", log);
    assert_lacks(log, "Sanitizer");
    assert_lacks(log, "runtime error");
    return log;
}

void served_leave(void) {
    if (served.process && kill(served.process, SIGTERM) == 0)
        waitpid(served.process, NULL, 0);
    sandbox_leave();
}

int served_connect(const char *address) {
    struct sockaddr_in to = {.sin_family = AF_INET, .sin_port = htons(served.port)};
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    cr_assert(connection >= 0 && inet_pton(AF_INET, address, &to.sin_addr) == 1);
    if (connect(connection, (struct sockaddr *)&to, sizeof to) == 0)
        return connection;
    close(connection);
    return -1;
}

struct reply served_send(struct text request) {
    int connection = served_connect("127.0.0.1");
    cr_assert(connection >= 0);
    for (ssize_t sent = 0; request.size && sent >= 0;) { /* the server may well stop reading */
        request = text_after(request, (size_t)sent);
        sent = send(connection, request.data, request.size, MSG_NOSIGNAL);
    }
    struct buffer received = buffer_in(&test_arena);
    for (ssize_t size; (size = read(connection, buffer_reserve(&received, KIB), KIB)) > 0;)
        received.size += (size_t)size;
    close(connection);
    const char *all = buffer_string(&received);
    const char *gap = strstr(all, "\r\n\r\n");
    if (!gap)
        return (struct reply){0, "", ""};
    return (struct reply){(int)strtol(all + strlen("HTTP/1.1 "), NULL, 10),
                          FORMAT("%.*s", (int)(gap - all), all), gap + 4};
}

struct reply served_ask(const char *path, const char *body) {
    return served_send(
        text_of(FORMAT("%s /%s/%s HTTP/1.1\r\nHost: 127.0.0.1:%u\r\nOrigin: http://127.0.0.1:%u\r\n"
                       "Connection: close\r\nContent-Length: %zu\r\n\r\n%s",
                       body ? "POST" : "GET", served.secret, path, served.port, served.port,
                       body ? strlen(body) : 0, body ? body : "")));
}

const char *served_expect(int status, const char *path, const char *body) {
    struct reply reply = served_ask(path, body);
    cr_assert(reply.status == status, "%s gave %d: %s", path, reply.status, reply.body);
    return reply.body;
}

static const char *await_both(const char *part, const char *other) {
    for (int tries = 0;; tries++) {
        const char *state = served_expect(200, "state", NULL);
        if (strstr(state, part) && strstr(state, other))
            return state;
        pause_after(tries, FORMAT("for %s in %s", part, state));
    }
}

const char *served_await(const char *part) {
    return await_both(part, part);
}

const char *served_await_end(const char *part) {
    return await_both(part, "\"isRunning\":false");
}

const char *member_of(const char *json, const char *key) {
    const char *start = FORMAT("\"%s\":\"", key);
    assert_contains(json, start);
    const char *value = strstr(json, start) + strlen(start);
    return FORMAT("%.*s", (int)strcspn(value, "\""), value);
}

const char *served_with_version(const char *path) {
    return FORMAT("%s&version=%s", path, member_of(served_expect(200, "job", NULL), "version"));
}

const char *served_set_cell(int status, const char *about, unsigned row, const char *column,
                            const char *text) {
    return served_expect(status, FORMAT("cells?%s", about),
                         FORMAT("{\"all\": [{\"action\": \"change\", \"number\": \"%u\", "
                                "\"column\": \"%s\", \"text\": \"%s\"}]}",
                                row, column, text));
}
