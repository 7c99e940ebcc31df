#include "pipeline/engine/bound_step.h"
#include "pipeline/engine/plan.h"

#include "pipeline/base/json_tree.h"
#include "pipeline/language/expr/compile.h"
#include "pipeline/language/stage/registry.h"

struct table_finder {
    struct bound_step *bound;
    const struct job *job;
    size_t index;
    const struct shape *shapes;
    size_t memory;
};

struct shape open_shape(void) {
    static const struct text only_row = {ROW_COLUMN, sizeof ROW_COLUMN - 1};
    return (struct shape){.columns = {&only_row, .count = 1}, .is_open = true};
}

/* After a step that gives messages comes the table that it read, whether or not the step runs. */
static const struct shape *shape_after(const struct job *job, const struct shape *shapes,
                                       size_t index) {
    size_t table = job_table_step(job, index);
    return &shapes[table == NO_STEP ? index : table];
}

static bool find_table(void *caller, struct second_table *table, struct error *error) {
    const struct table_finder *finder = caller;
    struct arena *arena = finder->bound->binding.arena;
    size_t found;
    TRY(job_find_step(finder->job, table->name, finder->index, &found, error));
    struct shape *shape = ARENA_NEW(arena, struct shape, 1);
    *shape = *shape_after(finder->job, finder->shapes, found);
    shape->columns = columns_indexed(arena, shape->columns);
    table->shape = shape;
    table->columns = table->shape->columns;
    *LIST_PUSH(arena, finder->bound->inputs) = found;
    *LIST_PUSH(arena, finder->bound->second_tables) = table;
    return true;
}

static void add_words(struct arena *arena, text_list *words, const struct node *node) {
    if (node->kind == NODE_TEXT)
        *LIST_PUSH(arena, *words) = node->text;
    FOR_EACH (key, node->keys)
        add_words(arena, words, *key);
    FOR_EACH (value, node->values)
        add_words(arena, words, *value);
}

static const struct stage *stage_meant(const struct step *step) {
    const struct node *entry = step->entry;
    const struct stage *stage = step->stage ? step->stage : stage_nearest(entry->text);
    for (size_t i = 0; !stage && i < entry->keys.count; i++)
        stage = stage_nearest(entry->keys.items[i]->text);
    return stage;
}

/* A step that cannot be bound may have meant to add any column that it mentions, or that its stage
 * adds by default. Later steps are not blamed for using those. */
static struct shape guess_output(struct arena *arena, const struct step *step,
                                 const struct shape *input) {
    struct shape guess = {.columns = input->columns, .is_open = input->is_open};
    FOR_EACH (possible_name, input->possible)
        *LIST_PUSH(arena, guess.possible) = *possible_name;
    add_words(arena, &guess.possible, step->entry);

    const struct stage *stage = stage_meant(step);
    guess.is_open |= stage && (stage_scans(stage) || stage->table) && !stage->gives_messages;
    for (const struct option *option = stage ? stage->options : NULL; option && option->name;
         option++) {
        bool is_meant = option->required || shape_may_have(&guess, text_of(option->name));
        guess.is_open |= option->type == OPTION_TABLE && is_meant;
        text_list names = option_fallback_words(arena, option);
        for (size_t i = 0; option->type == OPTION_NAME && i < names.count; i++)
            *LIST_PUSH(arena, guess.possible) = names.items[i];
    }
    return guess;
}

static void describe_options(struct bound_step *bound, const struct option_reader *reader,
                             const struct json *given) {
    bound->options = json_tightly(reader->arena, given);
    bound->files = reader->files;
    bound->program = reader->program;

    string_list parts = {0};
    *LIST_PUSH(reader->arena, parts) = bound->options;
    FOR_EACH (digest, reader->file_digests)
        *LIST_PUSH(reader->arena, parts) = digest->hex;
    bound->options_digest = digest_of_all(parts.items, parts.count);
}

static struct digest digest_of_binding(const struct bound_step *bound) {
    const struct binding *binding = &bound->binding;
    SCOPED(buffer) all = {0};
    buffer_format(&all, "%d %d %s\n", binding->renumbers, binding->conventions.states_unknown,
                  binding->drop_rule ? binding->drop_rule : "");
    FOR_EACH (column, binding->layout)
        buffer_format(&all, "%d %zu %zu %.*s\n", column->source, column->at, column->name.size,
                      TEXT_ARGS(column->name));
    FOR_EACH (column, binding->found)
        buffer_format(&all, "%zu ", column->at);
    columns_add_types(&all, binding->input->columns);
    FOR_EACH (table, bound->second_tables)
        columns_add_types(&all, (*table)->columns);
    FOR_EACH (version, binding->versions)
        buffer_format(&all, "%s\n", *version);
    return digest_of(buffer_text(&all));
}

static bool bind_stage(struct table_finder *finder, struct problems *problems) {
    struct bound_step *bound = finder->bound;
    const struct step *step = &finder->job->steps.items[finder->index];
    struct option_reader reader = {
        .arena = problems->arena,
        .problems = problems,
        .owner = step->stage->name,
        .binding = &bound->binding,
        .folder = finder->job->folder,
        .memory = finder->memory,
        .find_table = find_table,
        .caller = finder,
        .compile = expression_compile,
    };
    bound->state = stage_new_state(problems->arena, step->stage);
    describe_options(bound, &reader,
                     options_read(&reader, stage_options(problems->arena, step->stage),
                                  step->options, step->place, bound->state));
    if (reader.is_incomplete)
        return false;

    size_t missing_before = bound->binding.missing_columns;
    if (stage_bind(step->stage, bound->state, &bound->binding))
        return !missing_before;
    /* With a column missing, what the stage objects to is likely an echo of that. */
    if (!missing_before || bound->binding.missing_columns > missing_before)
        problems_add(problems, bound->binding.error, step->place);
    return false;
}

void bind_step(struct bound_step *bound, const struct plan *plan, size_t index,
               const struct shape *shapes, struct problems *problems) {
    struct arena *arena = problems->arena;
    const struct job *job = plan->job;
    const struct step *step = &job->steps.items[index];
    struct shape *input = ARENA_NEW(arena, struct shape, 1);
    *input = step->from == NO_STEP ? open_shape() : *shape_after(job, shapes, step->from);
    input->columns = columns_indexed(arena, input->columns);
    *bound = (struct bound_step){
        .binding = binding_new(arena, input, job->conventions, ARENA_NEW(arena, struct error, 1))};
    if (step->from != NO_STEP)
        *LIST_PUSH(arena, bound->inputs) = step->from;

    struct table_finder finder = {bound, job, index, shapes, plan->memory};
    bool is_bound = step->stage && bind_stage(&finder, problems);
    problems->missing_columns += bound->binding.missing_columns;
    if (!is_bound) {
        bound->output = guess_output(arena, step, input);
        return;
    }
    bound->binding_digest = digest_of_binding(bound);
    bound->output =
        (struct shape){binding_columns(&bound->binding),
                       input->is_open || bound->binding.has_open_columns, input->possible};
    for (size_t i = 0; i < bound->second_tables.count; i++) {
        const struct shape *second = bound->second_tables.items[i]->shape;
        bound->output.is_open |= second->is_open || second->possible.count;
    }
}

void refuse_programs(const struct bound_step *bound, struct problems *problems) {
    if (bound->program.line)
        error_hint(
            problem_at(problems, bound->program, "this step runs an outside program"),
            "It could do anything that you can. If you trust the job, add --allow-commands.");
}

bool step_starts_alone(const struct step *step) {
    for (const struct option *option = step->stage->options; option->name; option++)
        if (option_names_tables(option) &&
            (option == step->stage->options || option->required || option->fallback ||
             (step->options && node_get(step->options, option->name))))
            return true;
    return step->stage->start && !stage_takes_table(step->stage);
}
