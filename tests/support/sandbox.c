#include "tests/support/sandbox.h"

#include "pipeline/base/files.h"
#include "pipeline/base/memory.h"

#include <fcntl.h>
#include <pty.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

struct arena test_arena;

/* The test works in its `work`, and what commands print is kept beside that. */
static char sandbox[4096];

const char *project_path(const char *path) {
    const char *project = getenv("PROJECT");
    cr_assert(project, "run the tests through make, which sets PROJECT");
    return FORMAT("%s/%s", project, path);
}

void sandbox_enter(void) {
    struct error error;
    snprintf(sandbox, sizeof sandbox, "%s/decant-test-XXXXXX", scratch_folder());
    cr_assert(mkdtemp(sandbox));
    cr_assert(folder_create(FORMAT("%s/work", sandbox), &error));
    cr_assert(chdir(FORMAT("%s/work", sandbox)) == 0);
    cr_assert(setenv("PATH", FORMAT("%s:%s", project_path("build/sanitized"), getenv("PATH")), 1) ==
              0);
    cr_assert(setenv("TERM", "xterm", 1) == 0 && unsetenv("NO_COLOR") == 0 &&
              unsetenv("COLUMNS") == 0);
}

void sandbox_leave(void) {
    struct error error;
    cr_assert(chdir("/") == 0 && folder_remove(sandbox, &error));
    arena_free(&test_arena);
}

void write_bytes(const char *path, struct text contents) {
    FILE *file = fopen(path, "wb");
    cr_assert(file, "cannot write %s", path);
    cr_assert(!contents.size || fwrite(contents.data, contents.size, 1, file) == 1);
    cr_assert(fclose(file) == 0);
}

void write_file(const char *path, const char *contents) {
    write_bytes(path, text_of(contents));
}

const char *read_file(const char *path) {
    struct buffer contents = buffer_in(&test_arena);
    struct error error;
    cr_assert(file_read_whole(path, SIZE_MAX, &contents, &error), "%s", error.message);
    return buffer_string(&contents);
}

static struct result result_of(pid_t child, const char *out, const char *err) {
    int status = 0;
    cr_assert(waitpid(child, &status, 0) == child);
    struct result result = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out,
                            err};
    if (!out) {
        result.out = read_file(FORMAT("%s/out", sandbox));
        result.err = read_file(FORMAT("%s/err", sandbox));
    }
    const char *printed = out ? result.out : result.err;
    cr_assert(!strstr(printed, "Sanitizer") && !strstr(printed, "runtime error:"), "%s", printed);
    return result;
}

struct result shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = arena_vformat(&test_arena, format, arguments);
    va_end(arguments);
    const char *script =
        FORMAT("exec </dev/null >'%s/out' 2>'%s/err'\n%s", sandbox, sandbox, command);
    pid_t child = 0;
    char *words[] = {(char *)"sh", (char *)"-c", (char *)script, NULL};
    cr_assert(posix_spawn(&child, "/bin/sh", NULL, NULL, words, environ) == 0);
    return result_of(child, NULL, NULL);
}

struct result shell_on_terminal(const char *command) {
    int terminal = -1;
    pid_t child = forkpty(&terminal, NULL, NULL, &(struct winsize){.ws_row = 40, .ws_col = 100});
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    struct buffer screen = buffer_in(&test_arena);
    for (char byte; read(terminal, &byte, 1) == 1;) {
        screen.size -= byte == '\n' && text_ends_with(buffer_text(&screen), TEXT("\r"));
        buffer_add_byte(&screen, byte);
    }
    file_close(terminal);
    return result_of(child, buffer_string(&screen), "");
}

struct result shell_in_doubt(const char *id, const char *command) {
    struct result doubted = assert_status_at(command, 0, shell("%s", command), 1);
    assert_holds_at(command, 0, doubted.err, FORMAT("doubt[%s]: ", id), true);
    assert_text_at(command, 0, doubted.out, "");
    struct result allowed = assert_status_at(command, 0, shell("%s --allow %s", command, id), 0);
    return (struct result){0, allowed.out, doubted.err};
}

static void write_job(const char *csv, const char *steps) {
    write_file("in.csv", csv);
    write_file("job.yaml", FORMAT("input: in.csv\nstages:\n%s\n", steps));
}

struct result run_in_doubt(const char *id, const char *csv, const char *steps) {
    write_job(csv, steps);
    return shell_in_doubt(id, "decant run job.yaml --quiet -o -");
}

static struct result run_steps_with(const char *csv, const char *steps, const char *flags) {
    write_job(csv, steps);
    return shell("decant run job.yaml --quiet %s", flags);
}

struct result run_steps(const char *csv, const char *steps) {
    return run_steps_with(csv, steps, "-o -");
}

const char *table_after(const char *csv, const char *steps) {
    return assert_status_at(steps, 0, run_steps(csv, steps), 0).out;
}

const char *messages_after(const char *csv, const char *steps) {
    return assert_status_at(steps, 0, run_steps_with(csv, steps, ""), 0).out;
}

const char *error_after(const char *csv, const char *steps) {
    return assert_status_at(steps, 0, run_steps(csv, steps), 2).err;
}

static struct result pipe_steps(const char *steps, const char *flags) {
    write_file("steps", steps);
    return shell("set -f; IFS='\n'; decant pipe $(cat steps) %s <in.csv", flags);
}

/* A doubt withholds the table, until it is allowed. */
static bool is_doubted(const struct piped *one, struct result result) {
    int size = (int)strcspn(one->said, "]");
    const char *id = FORMAT("%.*s", size, one->said) + strlen("doubt[");
    const char *words = FORMAT("%s", one->said + size + 1);
    struct result allowed = pipe_steps(one->steps, FORMAT("--allow %s", id));
    return result.status == 1 && !result.out[0] && strstr(result.err, FORMAT("doubt[%s]", id)) &&
           strstr(result.err, words + (words[0] == ' ')) && allowed.status == 0 && one->out &&
           strcmp(allowed.out, one->out) == 0;
}

void assert_piped(const struct piped *cases) {
    for (const struct piped *one = cases; one->csv; one++) {
        write_file("in.csv", one->csv);
        struct result result = pipe_steps(one->steps, "");
        bool is_right =
            one->out ? result.status == 0 && strcmp(result.out, one->out) == 0 : result.status == 2;
        is_right &= one->said ? strstr(result.err, one->said) != NULL : !result.err[0];
        if (one->said && text_starts_with(text_of(one->said), TEXT("doubt[")))
            is_right = is_doubted(one, result);
        cr_expect(is_right, "%s\nover\n%sshould give\n%s%s\nbut gave\n%s%s", one->steps, one->csv,
                  one->out ? one->out : "an error: ", one->said ? one->said : "", result.out,
                  result.err);
    }
}

void assert_text_at(const char *file, int line, const char *actual, const char *expected) {
    cr_assert(strcmp(actual, expected) == 0, "%s:%d: expected\n%.3000s\nbut got\n%.3000s", file,
              line, expected, actual);
}

void assert_holds_at(const char *file, int line, const char *text, const char *part, bool holds) {
    cr_assert((strstr(text, part) != NULL) == holds, "%s:%d: expected %s\n%s\nin\n%.3000s", file,
              line, holds ? "to find" : "not to find", part, text);
}

struct result assert_status_at(const char *file, int line, struct result result, int status) {
    cr_assert(result.status == status, "%s:%d: expected status %d but got %d\n%.2000s%.3000s", file,
              line, status, result.status, result.out, result.err);
    return result;
}

/* SplitMix64. */
uint64_t random_below(uint64_t *seed, uint64_t bound) {
    uint64_t mixed = *seed += UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return (mixed ^ mixed >> 31) % bound;
}

/* Prints the jobs that the schema rejects. As in an editor, scalars have types, and only true and
 * false are flags. */
static const char validator[] =
    "import json, sys, jsonschema, yaml\n"
    "class Typed(yaml.SafeLoader): pass\n"
    "Typed.add_constructor('tag:yaml.org,2002:bool', lambda _, node:\n"
    "    {'true': True, 'false': False}.get(node.value.lower(), node.value))\n"
    "Typed.add_constructor('tag:yaml.org,2002:value', lambda _, node: node.value)\n"
    "schema = json.load(open('schema.json', 'rb'))\n"
    "jsonschema.Draft7Validator.check_schema(schema)\n"
    "for path in sys.argv[1:]:\n"
    "    job = json.loads(json.dumps(yaml.load(open(path, 'rb'), Typed), default=str))\n"
    "    if not jsonschema.Draft7Validator(schema).is_valid(job): print(path)\n";

const char *rejected_by_schema(const char *jobs) {
    write_file("schema.json", expect_status(0, shell("decant generate schema")).out);
    write_file("validator", validator);
    return expect_status(0, shell("/usr/bin/python3 validator %s", jobs)).out;
}

const char *origins_of(const char *step) {
    return FORMAT(
        "_%s",
        expect_status(0, shell("decant show out/job/latest/meta/%s.origins.bin --to csv", step))
            .out);
}
