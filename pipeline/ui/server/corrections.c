/* Edits of the page's cells, and the list of corrections that they become.
 * page/web/served/corrections.js and page/web/table/edits.js have the forms. */
#include "pipeline/tools/fix/fix.h"
#include "pipeline/ui/server/query.h"

static bool open_fixes(const struct query *query, struct job *job, struct fixes *fixes,
                       struct error *error) {
    *fixes = (struct fixes){.file = ""};
    return query_job(query, job, error) &&
           (!job->fixes || job_open_fixes(fixes, query->arena, job, error));
}

/* ---- The list ---- */

/* What the newest run made of the corrections. */
struct verdicts {
    struct arena *arena;
    const struct job *job;
    string_list parameters;
    struct run_record run;
    struct text_set *applied; /* each a step's id and an effect */
};

static struct text effect_at(struct arena *arena, const char *step, const struct applied_fix *fix) {
    struct buffer text = buffer_in(arena);
    buffer_format(&text, "%s\n", step);
    buffer_add(&text, applied_fix_effect(arena, fix));
    return buffer_text(&text);
}

static bool find_verdicts(struct verdicts *verdicts, const struct query *query,
                          const struct job *job, struct error *error) {
    struct arena *arena = query->arena;
    *verdicts = (struct verdicts){arena, job, job_parameters(arena, job, UINT64_MAX),
                                  .applied = text_set_in(arena)};
    TRY(!query->site->newest || query_run(query, query->site->newest, &verdicts->run, error));
    applied_fixes applied = {0};
    FOR_EACH (step, verdicts->run.steps)
        TRY(applied_fixes_load(&applied, arena, step, error));
    FOR_EACH (fix, applied)
        text_set_add(verdicts->applied, effect_at(arena, fix->step->id, fix));
    return true;
}

/* What a step said of a line of the file, after "FILE:LINE: "; or NULL. */
static const char *said_of(struct arena *arena, const struct step_record *step, size_t line) {
    const char *lead = arena_format(
        arena, "%s:%zu: ", path_name(step->fixes_file ? step->fixes_file : "").data, line);
    string_list said = {0};
    FOR_EACH (diagnostic, step->diagnostics)
        *LIST_PUSH(arena, said) = diagnostic->message;
    FOR_EACH (remark, step->remarks)
        *LIST_PUSH(arena, said) = *remark;
    FOR_EACH (words, said)
        if (text_starts_with(text_of(*words), text_of(lead)))
            return *words + strlen(lead);
    return NULL;
}

static void put_verdict(struct json_writer *json, const struct verdicts *verdicts,
                        const struct fix *fix, const struct applied_fix *spelt) {
    SCOPED(arena) arena = {0};
    bool is_in_reach = true;
    size_t index;
    struct error astray;
    bool is_found = fix_is_in_reach(fix, verdicts->parameters, &is_in_reach, &astray) &&
                    (!is_in_reach || job_find_corrected(verdicts->job, fix->step, &index, &astray));
    const struct step_record *step =
        is_found && is_in_reach
            ? run_find_step(&verdicts->run, verdicts->job->steps.items[index].id)
            : NULL;
    bool holds = step && text_set_has(verdicts->applied, effect_at(&arena, step->id, spelt));
    const char *said = step && !holds ? said_of(&arena, step, fix->line) : NULL;
    json_put_string(json, "state",
                    holds               ? "applied"
                    : !is_in_reach      ? "for other params"
                    : is_found && !step ? "not reached"
                                        : "no longer applies");
    json_put_string(json, "reason", !is_found ? astray.message : said ? said : "");
}

bool answer_corrections(struct query *query, struct error *error) {
    struct job job;
    struct fixes fixes;
    struct verdicts verdicts;
    TRY(open_fixes(query, &job, &fixes, error) && find_verdicts(&verdicts, query, &job, error));
    struct json_writer *json = &query->json;
    json_begin(json, NULL, '{');
    json_put_string(json, "file", fixes.file);
    json_put_string(json, "version", digest_of(fixes_text(query->arena, &fixes)).hex);
    json_begin(json, "all", '[');
    FOR_EACH (fix, fixes.all) {
        struct applied_fix spelt = fix_as_spelt(query->arena, fix);
        json_begin(json, NULL, '{');
        put_verdict(json, &verdicts, fix, &spelt);
        json_put_text(json, "step", fix->step);
        json_put_string(json, "action", fix_action_names[fix->action]);
        json_put_text(json, "key", spelt.key);
        json_put_text(json, "column", spelt.column);
        json_put_text(json, "old", spelt.old);
        json_put_text(json, "new", spelt.new);
        json_put_text(json, "note", spelt.note);
        json_put_text(json, "by", spelt.by);
        json_put_text(json, "date", spelt.date);
        json_end(json, '}');
    }
    json_end(json, ']');
    json_end(json, '}');
    return true;
}

/* ---- Edits ---- */

static bool read_edits(edit_list *edits, struct arena *arena, const struct json *list,
                       struct error *error) {
    *edits = (edit_list){0};
    for (size_t i = 0; i < json_count(list); i++) {
        const struct json *item = json_item(list, i);
        struct text action = json_text(json_member(item, "action"));
        const struct json *cells = json_member(item, "cells");
        struct edit edit = {
            text_is(action, "add")      ? EDIT_ADD
            : text_is(action, "remove") ? EDIT_REMOVE
                                        : EDIT_SET,
            .cell = {json_text(json_member(item, "column")), json_text(json_member(item, "text"))}};
        if (!text_to_count(json_text(json_member(item, "number")), &edit.row))
            return FAIL(error, "an edit names no row");
        for (size_t j = 0; j < json_count(cells); j++)
            *LIST_PUSH(arena, edit.cells) =
                (struct named_cell){json_text(json_member(json_item(cells, j), "column")),
                                    json_text(json_member(json_item(cells, j), "text"))};
        *LIST_PUSH(arena, *edits) = edit;
    }
    return true;
}

static void put_recording(struct query *query, const struct recording *recording) {
    struct json_writer *json = &query->json;
    json_begin(json, "steps", '[');
    FOR_EACH (step, recording->steps)
        json_put_string(json, NULL, step->id);
    json_end(json, ']');
    json_begin(json, "notes", '[');
    FOR_EACH (note, recording->notes)
        json_put_string(json, NULL, *note);
    json_end(json, ']');
    json_begin(json, "warnings", '[');
    FOR_EACH (warning, recording->diagnostics)
        json_put_string(json, NULL, warning->message);
    json_end(json, ']');
}

/* The page's table is an edited copy of a run's, as a file for `decant fix` is, and that run need
 * not be the newest. */
bool correct_cells(struct query *query, struct error *error) {
    struct arena *arena = query->arena;
    const struct site *site = query->site;
    const struct json *body;
    edit_list recorded;
    edit_list all;
    struct run_record run;
    const struct step_record *step;
    struct history history;
    TRY(query_object(query, &body, error) &&
        read_edits(&recorded, arena, json_member(body, "recorded"), error) &&
        read_edits(&all, arena, json_member(body, "all"), error) &&
        query_step(query, &run, &step, error) && query_check_table(query, step, error) &&
        history_open(&history, arena, site_out(site), run.name, site->job, error));
    struct fix_request request = {arena, site->job, &history,
                                  .allow_commands = site->settings->request.allow_commands,
                                  .spares_read_only = true};
    struct recording recording;
    query->label = arena_format(arena, "edit the table of %s", step->id);
    TRY(record_edits(&recording, &request, &run, step, recorded, all, error));
    put_recording(query, &recording);
    return true;
}

/* Edits of the list itself, whose rows count from 1: a line gets another note, or is withdrawn. */
bool change_corrections(struct query *query, struct error *error) {
    struct job job;
    struct fixes fixes;
    const struct json *body;
    edit_list edits;
    TRY(open_fixes(query, &job, &fixes, error) &&
        query_check_version(query, fixes.file, fixes_text(query->arena, &fixes), error) &&
        query_object(query, &body, error) &&
        read_edits(&edits, query->arena, json_member(body, "all"), error));
    bool *is_withdrawn = ARENA_NEW(query->arena, bool, fixes.all.count);
    FOR_EACH (edit, edits) {
        if (edit->row - 1 >= fixes.all.count || edit->kind == EDIT_ADD ||
            (edit->kind == EDIT_SET && !text_is(edit->cell.column, "note")))
            return FAIL(error, "a correction can only be given a note, or be withdrawn");
        if (edit->kind == EDIT_SET)
            fixes.all.items[edit->row - 1].note = edit->cell.value;
        is_withdrawn[edit->row - 1] |= edit->kind == EDIT_REMOVE;
    }
    size_t kept = 0;
    for (size_t i = 0; i < fixes.all.count; i++)
        if (!is_withdrawn[i])
            fixes.all.items[kept++] = fixes.all.items[i];
    query->label = kept < fixes.all.count ? "withdraw a correction" : "change a correction's note";
    fixes.all.count = kept;
    json_put_string(&query->json, "version", digest_of(fixes_text(query->arena, &fixes)).hex);
    return !edits.count || (path_check_writable(fixes.file, error) &&
                            file_save(fixes.file, fixes_text(query->arena, &fixes), error));
}
