#include "tests/support/served.h"

#include "pipeline/base/files.h"

#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#define JOB "input: in.csv\nstages:\n- a1z26: n\n- read: n\n"

SERVED_SUITE(guards);

static void start(void) {
    write_file("in.csv", "k,n\na,8\nb,9\n");
    write_file("job.yaml", JOB);
    served_start("mkdir -p tmp; TMPDIR=tmp exec decant serve job.yaml");
    served_await_end("\"newest\":1");
}

static struct reply send_as(const char *method, const char *path, const char *headers) {
    return served_send(
        text_of(FORMAT("%s %s HTTP/1.1\r\n%sConnection: close\r\n\r\n", method, path, headers)));
}

static const char *own_host(void) {
    return FORMAT("Host: 127.0.0.1:%u\r\n", served.port);
}

Test(guards, every_request_needs_the_secret_which_is_new_each_time) {
    start();
    const char *first = served.secret;
    cr_assert(strlen(first) == 32);
    cr_assert(send_as("GET", FORMAT("/%s/", first), own_host()).status == 200);
    const char *paths[] = {"/",
                           "/state",
                           "/run?run=1",
                           FORMAT("/?%s", first),
                           FORMAT("/%.31s/", first),
                           FORMAT("/%.31sx/job", first),
                           FORMAT("/%sx/job", first),
                           FORMAT("/x/%s/job", first)};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct reply reply = send_as("GET", paths[i], own_host());
        cr_assert(reply.status == 403, "%s", paths[i]);
        assert_lacks(reply.body, first);
    }
    served_stop();
    start();
    cr_assert(strcmp(first, served.secret) != 0);
    served_stop();
}

Test(guards, the_host_must_be_this_server) {
    start();
    const char *path = FORMAT("/%s/job", served.secret);
    cr_assert(send_as("GET", path, FORMAT("Host: localhost:%u\r\n", served.port)).status == 200);
    const char *hosts[] = {"", "Host: 127.0.0.1\r\n",
                           FORMAT("Host: other.test:%u\r\n", served.port),
                           FORMAT("Host: 127.0.0.1:%u.other.test\r\n", served.port),
                           FORMAT("Host: 127.0.0.1:%u\r\n", served.port + 1)};
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        struct reply reply = send_as("GET", path, hosts[i]);
        cr_assert(reply.status == 403 || reply.status == 400, "%s", hosts[i]);
        assert_lacks(reply.body, "a1z26");
    }
    served_stop();
}

Test(guards, a_change_needs_a_post_from_the_right_origin) {
    start();
    const char *path = FORMAT("/%s/job?version=%s", served.secret,
                              member_of(served_expect(200, "job", NULL), "version"));
    const char *origins[] = {"", "Origin: null\r\n", "Origin: http://other.test\r\n",
                             FORMAT("Origin: http://127.0.0.1:%u\r\n", served.port + 1),
                             FORMAT("Origin: https://127.0.0.1:%u\r\n", served.port)};
    for (size_t i = 0; i < COUNT_OF(origins); i++)
        cr_assert(send_as("POST", path, FORMAT("%s%s", own_host(), origins[i])).status == 403);
    const char *right = FORMAT("%sOrigin: http://127.0.0.1:%u\r\n", own_host(), served.port);
    cr_assert(send_as("PUT", path, right).status == 405);
    static const char *const posts[] = {"check", "merge",  "preview", "start", "step",
                                        "steps", "settle", "cells",   "undo",  "redo"};
    for (size_t i = 0; i < COUNT_OF(posts); i++) {
        served_expect(404, posts[i], NULL);
        cr_assert(send_as("POST", FORMAT("/%s/%s", served.secret, posts[i]), own_host()).status ==
                  403);
        cr_assert(send_as("POST", FORMAT("/%s", posts[i]), right).status == 403);
    }
    assert_text(read_file("job.yaml"), JOB);
    cr_assert(send_as("POST", path, right).status == 200);
    assert_text(read_file("job.yaml"), "");
    served_stop();
}

Test(guards, it_listens_on_one_loopback_address_and_at_the_port_asked_for) {
    start();
    cr_assert(served_connect("127.0.0.2") < 0);
    unsigned port = served.port;
    assert_contains(expect_status(2, shell("decant serve job.yaml --port %u", port)).err,
                    "Give another --port");
    expect_status(2, shell("decant serve job.yaml --port 65536"));
    served_stop();
}

Test(guards, it_serves_the_page_and_this_jobs_runs_and_nothing_else) {
    write_file("private.csv", "n\nhidden\n");
    write_file("other.yaml", "name: job\ninput: private.csv\nstages: []\n");
    start();
    expect_status(0, shell("decant run other.yaml"));
    const char *paths[] = {"in.csv", "../in.csv", "%2e%2e/job.yaml", "out/job/0001/run.json"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        served_expect(404, paths[i], NULL);
    served_expect(200, "job", NULL);
    expect_status(0, shell("ln -s \"$PWD/private.csv\" $(echo out/.versions/*)/job-link.yaml"));
    const char *refused[] = {"run?run=2",
                             "run?run=../job/0002",
                             "diff?run=1&against=2",
                             "rows?run=1&step=../../../private.csv&size=9",
                             "rows?run=1&step=input&note=../../../private&size=9",
                             "same-row?run=1&in=2&step=input&number=1",
                             "fits?run=2&step=input&column=n",
                             "version?name=../../../private.csv",
                             "version?name=job-link.yaml"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_lacks(served_expect(422, refused[i], NULL), "hidden");
    expect_status(0, shell("ln -sf \"$PWD/private.csv\" out/job/0001/00-input.csv"));
    assert_contains(served_expect(422, "run?run=1", NULL), "not a plain file inside");

    struct reply page = served_ask("", NULL);
    assert_contains(page.headers, "frame-ancestors 'none'");
    assert_contains(page.body, "default-src 'none'");
    assert_contains(served_ask("job", NULL).headers, "X-Content-Type-Options: nosniff");
    served_stop();
}

Test(guards, a_view_cannot_add_steps_of_its_own) {
    start();
    served_expect(
        422, "rows?run=1&step=input&isCondition=1&filter=true%7D%0A-%20select:%20%7Bcolumns:%20n",
        NULL);
    served_expect(422, "rows?run=1&step=input&sort=n%7D%0A-%20select:%20%7Bcolumns:%20n", NULL);
    served_expect(422, "rows?run=1&step=input&sort=%FF", NULL);
    served_stop();
}

Test(guards, a_form_cannot_add_steps_or_keys_of_its_own) {
    start();
    served_expect(200, served_with_version("step?action=insert&step=input"),
                  "{\"sort\": {\"by\": \"n}\\n- command: {run: x\"}}");
    assert_contains(read_file("job.yaml"), "- sort: \"n}\\u000A- command: {run: x\"\n");
    served_expect(422, served_with_version("step?action=insert&step=input"),
                  "{\"include\": \"in.csv\"}");
    served_expect(409, "start?header=1", "a\n1\n");
    served_stop();
}

Test(guards, it_writes_only_the_job_its_corrections_and_its_runs) {
    start();
    served_expect(200, "rows?run=1&step=input&sort=n&size=9", NULL);
    served_set_cell(200, "run=1&step=input", 1, "n", "2");
    served_await_end("\"newest\":2");
    served_stop();
    assert_text(shell("LC_ALL=C ls -A . tmp out").out,
                ".:\naddress\nin.csv\njob.fixes.csv\njob.yaml\nlog\nout\ntmp\n\n"
                "out:\n.gitignore\n.versions\njob\n\ntmp:\n");
    assert_text(read_file("in.csv"), "k,n\na,8\nb,9\n");
}

Test(guards, a_command_runs_only_if_that_was_allowed_at_the_start) {
    start();
    const char *step = "- command: {run: [sh, -c, 'touch ran; cat']}\n";
    served_expect(200, served_with_version("steps?step=read&allow-commands=1"), step);
    served_await_end("--allow-commands");
    cr_assert(!path_exists("ran"));
    served_stop();
    served_start("exec decant serve job.yaml --allow-commands");
    served_await_end("\"newest\":2");
    cr_assert(remove("ran") == 0);
    assert_lacks(served_expect(200, served_with_version("preview?action=insert&step=command"),
                               "{\"sort\": {\"by\": \"n\"}}"),
                 "\"run\":");
    cr_assert(!path_exists("ran"), "a preview starts no program");
    served_stop();
}

Test(guards, the_size_of_a_request_is_bounded) {
    start();
    const char *start = FORMAT("POST /%s/job HTTP/1.1\r\n%sOrigin: http://127.0.0.1:%u\r\n",
                               served.secret, own_host(), served.port);
    cr_assert(served_send(text_of(FORMAT("%sContent-Length: 4194305\r\n\r\n", start))).status ==
              413);
    cr_assert(served_send(text_of(FORMAT("%sTransfer-Encoding: chunked\r\n\r\n500000\r\n%*s\r\n"
                                         "0\r\n\r\n",
                                         start, 0x500000, "")))
                  .status == 0);
    int status = served_send(text_of(FORMAT("%sLong: %0*d\r\n\r\n", start, 100000, 0))).status;
    cr_assert(status == 431 || status == 0);
    cr_assert(!path_exists("out/.versions"));
    assert_contains(served_expect(200, "job", NULL), "a1z26");
    served_stop();
}

Test(guards, connections_are_bounded_and_the_server_outlasts_them) {
    start();
    int connections[80];
    size_t answered = 0;
    const char *request = FORMAT("GET /%s/state HTTP/1.1\r\n%s\r\n", served.secret, own_host());
    for (size_t i = 0; i < COUNT_OF(connections); i++) {
        char byte;
        connections[i] = served_connect("127.0.0.1");
        struct pollfd wait = {connections[i], .events = POLLIN};
        answered += send(connections[i], request, strlen(request), MSG_NOSIGNAL) > 0 &&
                    poll(&wait, 1, i < 64 ? -1 : 20) == 1 && read(connections[i], &byte, 1) == 1;
    }
    cr_assert(answered == 64, "%zu were answered", answered);
    for (size_t i = 0; i < COUNT_OF(connections); i++)
        close(connections[i]);
    for (int tries = 0; served_ask("state", NULL).status != 200; tries++)
        cr_assert(tries < 1000);
    served_stop();
}
