/* What a job settles for all its steps: its mode, its marks, and what it allows. */
#include "pipeline/base/memory.h"
#include "pipeline/base/nearest.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/language/job/job.h"
#include "pipeline/language/options/values.h"

static bool turns_marks_off(const struct node *node) {
    static const char *const words[] = {"none", "false", "off", "no", "null"};
    for (size_t i = 0; node->style == WRITTEN_PLAIN && i < COUNT_OF(words); i++)
        if (text_is(node->text, words[i]))
            return true;
    return false;
}

static void read_marks(struct job *job, const struct node *node, struct problems *problems) {
    struct conventions *conventions = &job->conventions;
    if (!node)
        return;
    conventions->states_unknown = true;
    if (node->kind != NODE_LIST) {
        if (node_expect_text(problems, node, "unknown"))
            conventions->unknown = turns_marks_off(node) ? TEXT("") : node->text;
        return;
    }
    conventions->unknown = TEXT("");
    for (size_t i = 0; i < node->values.count; i++) {
        const struct node *mark = node->values.items[i];
        if (mark->kind != NODE_TEXT)
            error_hint(problem_at(problems, mark->place, "a mark for an unknown is text"),
                       "Within [ ], put a sign in quotes, as in ['?', '-', NA].");
        else if (i == 0)
            conventions->unknown = mark->text;
        else if (mark->text.size)
            *LIST_PUSH(problems->arena, conventions->other_marks) = mark->text;
    }
}

/* After the marks for an unknown, which hang on the mode. */
static void read_nothing(struct conventions *conventions, const struct node *node,
                         struct problems *problems) {
    if (!node || (node->kind == NODE_TEXT && turns_marks_off(node)))
        return;
    for (size_t i = 0; i < (node->kind == NODE_LIST ? node->values.count : 1); i++) {
        const struct node *mark = node->kind == NODE_LIST ? node->values.items[i] : node;
        if (mark->kind != NODE_TEXT)
            error_hint(problem_at(problems, mark->place, "a mark for nothing is text"),
                       "Put a sign in quotes, as in nothing: '-'.");
        else if (!mark->text.size)
            error_hint(problem_at(problems, mark->place, "a mark for nothing cannot be blank"),
                       "Write nothing: '-'. For a column n whose blanks are meant, add the step "
                       "compute: {n: \"default(n, '-')\"}.");
        else if (is_blank_or_unknown(conventions, mark->text))
            error_hint(problem_at(problems, mark->place,
                                  "%s is a mark for both unknown and nothing", QUOTED(mark->text)),
                       "Choose another mark, or give unknown a list without it.");
        else
            *LIST_PUSH(problems->arena, conventions->nothing) = mark->text;
    }
}

static void refuse_id(const struct node *id, struct problems *problems) {
    struct nearest nearest = {.wanted = id->text};
    for (size_t i = 0; i < DIAGNOSTICS; i++)
        nearest_offer(&nearest, text_of(diagnostic_kinds[i].id));
    struct error *error =
        problem_at(problems, id->place, "there is no doubt or warning %s", QUOTED(id->text));
    nearest_hint(&nearest, error);
    error_hint(error, "Run decant help diagnostics to list them.");
}

void allowed_read(text_list *ids, const struct node *node, struct problems *problems) {
    for (size_t i = 0; node && i < (node->kind == NODE_LIST ? node->values.count : 1); i++) {
        const struct node *id = node->kind == NODE_LIST ? node->values.items[i] : node;
        if (!node_expect_text(problems, id, ALLOW_KEY))
            continue;
        const struct diagnostic_kind *kind = diagnostic_kind_named(id->text);
        if (kind && kind->level != LEVEL_ERROR)
            *LIST_PUSH(problems->arena, *ids) = id->text;
        else if (kind)
            problem_at(problems, id->place, "%s is an error, which cannot be allowed",
                       QUOTED(id->text));
        else
            refuse_id(id, problems);
    }
}

void conventions_read(struct job *job, const struct node *root, struct problems *problems) {
    struct arena *arena = problems->arena;
    read_marks(job, flags_over_key(arena, job->flags, UNKNOWN_KEY, node_get(root, UNKNOWN_KEY)),
               problems);
    const struct node *mode = flags_over_key(arena, job->flags, MODE_KEY, node_get(root, MODE_KEY));
    int choice;
    if (mode && node_to_choice(problems, mode, MODE_KEY, CHOICES(MODE_NAMES), &choice))
        job->conventions.mode = (enum mode)(MODE_PUZZLE + choice);
    if (job->conventions.mode == MODE_DATA)
        job->conventions = conventions_for_data(arena, job->conventions);
    read_nothing(&job->conventions,
                 flags_over_key(arena, job->flags, NOTHING_KEY, node_get(root, NOTHING_KEY)),
                 problems);
    allowed_read(&job->allowed, node_get(root, ALLOW_KEY), problems);
    allowed_read(&job->allowed, flags_over_key(arena, job->flags, ALLOW_KEY, NULL), problems);
}

void job_allow(const struct job *job, const struct step *step, diagnostic_list diagnostics) {
    struct text asked_for[] = {text_of(diagnostic_kinds[ABOUT_BLANKED].id),
                               text_of(diagnostic_kinds[ABOUT_DROPPED].id)};
    diagnostics_allow(diagnostics, job->allowed);
    if (step)
        diagnostics_allow(diagnostics, step->input ? step->input->allowed : step->allowed);
    if (step && step->states_on_error)
        diagnostics_allow(diagnostics, (text_list){asked_for, COUNT_OF(asked_for)});
}
