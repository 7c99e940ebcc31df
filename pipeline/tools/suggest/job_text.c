#include "pipeline/tools/suggest/suggest.h"

#include "pipeline/base/unicode.h"
#include "pipeline/data/formats/saved/saved_table.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/language/yaml/document.h"

enum {
    COMMENT_BYTES = 200
};

/* Whether YAML keeps a line as it is in a block. What it would not, yaml_spelling escapes. */
static bool suits_block(struct arena *arena, struct text line) {
    return yaml_spelling(arena, line)[0] != '"';
}

/* With `_row`, so that no row is empty and no line starts the block with a space. */
static const char *written_out(struct arena *arena, const struct table *table, string_list flags) {
    struct text csv = table_spelt(arena, table, &saved_table_writer);
    struct buffer block = buffer_in(arena);
    buffer_add_byte(&block, '|');
    bool is_block = true;
    struct text rest = text_slice(csv, 0, csv.size - 1);
    for (struct text line; is_block && text_split(&rest, TEXT("\n"), &line);) {
        is_block = suits_block(arena, line);
        buffer_format(&block, "\n    %.*s", TEXT_ARGS(line));
    }
    const char *decimal;
    const char *marks = flags_as_conventions(arena, flags, &decimal);
    return arena_format(arena, "%sinput:\n  delimiter: ','\n  skip: 0\n%s  text: %s\n", marks,
                        decimal, is_block ? buffer_string(&block) : yaml_spelling(arena, csv));
}

static bool job_text_input(const char **input, struct arena *arena,
                           const struct loaded_table *loaded, const char *folder,
                           struct error *error) {
    const struct table *table = &loaded->table;
    const char *real = strcmp(loaded->path, "-") == 0 ? NULL : path_real(arena, loaded->path);
    if (real && path_is_file(real) && utf8_is_valid(text_of(real))) {
        const char *named = folder ? path_relative(arena, folder, real) : real;
        named = strcmp(named, "-") == 0 ? real : named;
        *input = flags_as_job(arena, loaded->flags, named);
        return true;
    }
    *input =
        table->batch.bytes.size < LIMIT_JOB_BYTES ? written_out(arena, table, loaded->flags) : NULL;
    return (*input && strlen(*input) < LIMIT_JOB_BYTES / 2) ||
           FAIL_HINT(error, "Save it as a file, and give that.",
                     "the table is too large to be written into a job");
}

static void add_comment(struct buffer *job, struct text text) {
    struct text start = utf8_cut(text, COMMENT_BYTES);
    buffer_add_string(job, "# ");
    if (suits_block(job->arena, start))
        buffer_add(job, start);
    else
        buffer_add_string(job, yaml_spelling(job->arena, start));
    buffer_add_string(job, start.size < text.size ? "…\n" : "\n");
}

const char *suggestion_steps(struct arena *arena, const struct suggestion *suggestion,
                             const char *indent) {
    struct buffer steps = buffer_in(arena);
    FOR_EACH (step, suggestion->steps) {
        buffer_format(&steps, "%s- %s\n", indent, step->yaml);
        if (step->needs_blanks)
            buffer_format(&steps, "%s  on_error: blank\n", indent);
        if (step->allowed)
            buffer_format(&steps, "%s  allow: [%s]\n", indent, step->allowed);
    }
    return buffer_string(&steps);
}

bool job_text(const char **text, struct arena *arena, const struct suggestion *suggestion,
              const char *folder, struct error *error) {
    const char *input;
    TRY(job_text_input(&input, arena, suggestion->source, folder, error));
    struct buffer job = buffer_in(arena);
    add_comment(&job, suggestion->spaced);
    add_comment(&job, text_of(suggestion->recipe));
    buffer_format(&job, "%sstages:\n%s", input, suggestion_steps(arena, suggestion, "  "));
    *text = buffer_string(&job);
    return true;
}
