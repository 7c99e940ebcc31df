/* Runs the `console` blocks of the README and the tutorials on a terminal, as a reader would. */
#include "tests/support/sandbox.h"

#include <stdlib.h>
#include <unistd.h>

SANDBOX_SUITE(tutorial);

static struct text next_line(struct text *rest) {
    struct text line = TEXT("");
    text_split(rest, TEXT("\n"), &line);
    return line;
}

/* The line "..." stands for any lines. */
static bool matches(struct text shown, struct text printed) {
    if (text_remove_prefix(&shown, TEXT("...\n"))) {
        while (printed.size && !matches(shown, printed))
            next_line(&printed);
        return matches(shown, printed);
    }
    if (!shown.size || !printed.size)
        return !shown.size && !printed.size;
    struct text line = next_line(&shown);
    return text_equal(line, next_line(&printed)) && matches(shown, printed);
}

/* A slow machine draws a progress bar, and wipes it again. */
static struct text without_progress(const char *printed) {
    struct buffer kept = buffer_in(&test_arena);
    for (struct text rest = text_of(printed); rest.size;) {
        struct text line = next_line(&rest);
        for (struct text parts = line; text_split(&parts, TEXT("\x1B[K"), &line);)
            continue;
        buffer_format(&kept, "%.*s\n", TEXT_ARGS(line));
    }
    return buffer_text(&kept);
}

/* `entry` is a command, with its here-document if it has one, and then its output. */
static void check_entry(struct text entry) {
    struct text command;
    bool has_document = text_contains(entry, TEXT("<<END\n"));
    cr_assert(text_split(&entry, has_document ? TEXT("\nEND\n") : TEXT("\n"), &command));
    if (text_remove_prefix(&command, TEXT("cd "))) {
        cr_assert(chdir(arena_string(&test_arena, command)) == 0);
        return;
    }
    const char *script = FORMAT("%.*s%s", TEXT_ARGS(command), has_document ? "\nEND\n" : "");
    const char *printed = shell_on_terminal(script).out;
    cr_assert(matches(entry, without_progress(printed)), "%s\nshould print\n%.*s\nbut printed\n%s",
              script, TEXT_ARGS(entry), printed);
}

/* Returns how many commands it ran. */
static size_t check_page(const char *path) {
    cr_assert(symlink(project_path("samples"), "samples") == 0 && setenv("NO_COLOR", "1", 1) == 0);
    struct text page = text_of(read_file(project_path(path)));
    size_t commands = 0;
    struct text block;
    while (text_split(&page, TEXT("```console\n$ "), &block) &&
           text_split(&page, TEXT("\n```\n"), &block))
        for (struct text entry; text_split(&block, TEXT("\n$ "), &entry); commands++) {
            text_remove_prefix(&entry, TEXT("build/"));
            check_entry(text_of(FORMAT("%.*s\n", TEXT_ARGS(entry))));
        }
    return commands;
}

Test(tutorial, every_command_prints_what_the_page_shows) {
    cr_assert(check_page("docs/tutorial.md") >= 15);
    assert_contains(shell("cat out/clocks/latest/*.txt").out, "EVOLVEWITHASUITABLESTONE\n");
}

Test(tutorial, so_does_the_readme) {
    cr_assert(symlink(project_path("configs"), "configs") == 0);
    cr_assert(check_page("README.md") >= 7);
}

Test(tutorial, so_does_the_monthly_close) {
    cr_assert(check_page("docs/tutorial-data.md") >= 20);
}
