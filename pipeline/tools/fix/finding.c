/* Finding the tables that may have edits: in a job's runs, or in a workbook. */
#include "pipeline/tools/fix/fix.h"

#include "pipeline/data/formats/xlsx/contents.h"
#include "pipeline/data/formats/xlsx/sheet.h"
#include "pipeline/data/runs/step_files.h"

#define KEPT_FROM_TABLE "recorded"
#define WORKBOOKS_FILE ".workbooks" /* beside the runs: the hashes of those that were recorded */

enum {
    RECENT_RUNS = 2 /* a run that warns of an edit comes after the one that has it */
};

static bool is_wanted(const struct fix_request *request, size_t entry) {
    return !request->run || request->history->entries.items[entry].number == request->run;
}

/* ---- In runs ---- */

static bool has_edit(const struct step_record *step, bool takes_recorded) {
    struct step_record unrecorded = *step;
    unrecorded.recorded = (struct digest){0};
    return step_has_new_edit(takes_recorded ? &unrecorded : step);
}

static struct edited_table table_of(struct arena *arena, const struct step_record *holder) {
    return (struct edited_table){holder->id, step_path(arena, holder, ROLE_TABLE), .holder = holder,
                                 .kept = step_kept_path(arena, holder, KEPT_FROM_TABLE)};
}

/* A table that a run took in place of a step's is an edit of the last one that the step gave. If it
 * is a copy of that very file, the file has the last word. */
static bool add_stand_in(edited_runs *runs, const struct fix_request *request, size_t entry,
                         const struct step_record *step, struct error *error) {
    struct edited_run edited = {.is_recent = true};
    const struct step_record *given =
        history_find_given(request->history, entry, step->id, &edited.run);
    if (!given)
        return FAIL_HINT(error, "Run the job without --after, and edit the table that it saves.",
                         "no run has the table of \"%s\" as it was before %s took an edited one",
                         step->id, step->folder);
    struct edited_table table = table_of(request->arena, step);
    if (step->source && text_is(path_name(step->source), step_file(given, ROLE_TABLE)->name)) {
        struct edited_table source = table_of(request->arena, given);
        table.kept_before = source.kept;
        if (step_file_is_intact(step, ROLE_TABLE) && has_edit(given, true)) {
            table.file = source.file;
            table.kept = source.kept;
        }
    }
    *LIST_PUSH(request->arena, edited.tables) = table;
    *LIST_PUSH(request->arena, *runs) = edited;
    return true;
}

/* What an older run only tried with --with is no edit that waits. */
bool edited_runs_find(edited_runs *runs, const struct fix_request *request, struct error *error) {
    struct history *history = request->history;
    for (size_t i = 0, seen = 0; i < history->entries.count; i++) {
        struct edited_run edited = {is_wanted(request, i) ? history_hold(history, i) : NULL,
                                    .is_recent = seen < RECENT_RUNS};
        if (!edited.run)
            continue;
        seen++;
        bool takes_recorded = request->is_exact && edited.is_recent && !runs->count;
        run_check_files(edited.run);
        FOR_EACH (step, edited.run->steps) {
            if (!has_edit(step, takes_recorded))
                continue;
            if (!step->is_edited)
                *LIST_PUSH(request->arena, edited.tables) = table_of(request->arena, step);
            else if (edited.is_recent)
                TRY(add_stand_in(runs, request, i, step, error));
        }
        if (edited.tables.count)
            *LIST_PUSH(request->arena, *runs) = edited;
    }
    for (size_t i = 0; i < runs->count / 2; i++) {
        struct edited_run newer = runs->items[i];
        runs->items[i] = runs->items[runs->count - 1 - i];
        runs->items[runs->count - 1 - i] = newer;
    }
    return true;
}

/* ---- In a workbook ---- */

/* Some programs drop the subject that names it. */
static bool find_run(const struct run_record **run, const struct fix_request *request,
                     const char *file, struct text subject, struct error *error) {
    struct history *history = request->history;
    bool names_run = text_starts_with(subject, TEXT(RUN_SUBJECT));
    size_t count = 0;
    size_t found = 0;
    for (size_t i = history->entries.count; i-- > 0;) {
        const struct run_record *own = is_wanted(request, i) ? history_run(history, i) : NULL;
        if (own &&
            (!names_run || text_starts_with(subject, run_subject(request->arena, own, false)))) {
            found = i;
            count++;
        }
    }
    if (count > 1 && !names_run)
        return FAIL_HINT(error, "Give --run with the number of the run that it was written from.",
                         "%s does not say which run it is of", file);
    *run = count ? history_hold(history, found) : NULL;
    return *run || FAIL_HINT(error, "Write a new one with decant report, and make the edits there.",
                             "%s is of a run that %s does not have", file,
                             request->run ? "--run" : history->folder);
}

bool edited_run_of_workbook(struct edited_run *run, const struct fix_request *request,
                            const char *file, diagnostic_list *diagnostics, struct error *error) {
    struct arena *arena = request->arena;
    struct feed feed;
    struct contents contents;
    if (!path_has_extension(file, ".xlsx"))
        return FAIL_HINT(error,
                         "Write one with decant report JOB -o FILE.xlsx, and keep that format.",
                         "--from takes a workbook, and %s is not named as one", file);
    TRY(feed_open(&feed, arena, file, error) && contents_read(&contents, arena, &feed, error));
    struct text subject = contents_property(&contents, arena, "subject");
    *run = (struct edited_run){.is_recent = true};
    TRY(find_run(&run->run, request, file, subject, error));

    const char *names[] = {path_name(file).data, arena_string(arena, subject)};
    const char *kept = arena_format(arena, "%.16s", digest_of_all(names, COUNT_OF(names)).hex);
    struct text_set *sheets = text_set_in(arena);
    FOR_EACH (sheet, contents.sheets)
        text_set_add(sheets, sheet->name);
    struct text_set *taken = text_set_in(arena);
    size_t strangers =
        sheets->count - (run->run->status == RUN_FAILED && text_set_has(sheets, TEXT("failed")));
    FOR_EACH (step, run->run->steps) {
        struct text sheet = text_of(sheet_name(arena, taken, step_label(arena, step)));
        strangers -= text_set_has(sheets, sheet);
        if (!step_file(step, ROLE_TABLE))
            continue;
        bool fits = step->rows < SHEET_ROWS && step->columns.count <= SHEET_COLUMNS;
        if (fits && text_set_has(sheets, sheet))
            *LIST_PUSH(arena, run->tables) = (struct edited_table){
                step->id, file, sheet, .kept = step_kept_path(arena, step, kept)};
        else
            diagnose(arena, diagnostics, ABOUT_LEFT_OUT,
                     "%s: the sheet %s %s, so no edit of it is recorded", file, QUOTED(sheet),
                     fits ? "is missing" : "holds only a part of its table");
    }
    if (strangers && diagnostics->count)
        return FAIL_HINT(error, "Give the sheets the names that they had.",
                         "a sheet of %s seems to have been renamed", file);
    if (strangers)
        diagnose(arena, diagnostics, ABOUT_LEFT_OUT,
                 "%s has %zu sheet%s of no step, from which nothing is recorded", file, strangers,
                 plural(strangers));
    return run->tables.count ||
           FAIL_HINT(error, "Write one with decant report JOB -o FILE.xlsx.",
                     "%s has no sheet for any step of %s", file, run->run->folder);
}

static struct buffer recorded_workbooks(struct arena *arena, const char *path) {
    struct buffer hashes = buffer_in(arena);
    struct error none;
    (void)file_read_whole(path, SIZE_MAX, &hashes, &none);
    return hashes;
}

bool workbook_note_recorded(const struct fix_request *request, const char *file,
                            struct error *error) {
    const char *path = path_join(request->arena, request->history->folder, WORKBOOKS_FILE);
    struct buffer hashes = recorded_workbooks(request->arena, path);
    struct digest hash;
    TRY(file_digest(file, &hash, error));
    buffer_format(&hashes, "%s\n", hash.hex);
    return file_save(path, buffer_text(&hashes), error);
}

/* Whatever else saves a workbook notes the time, in its properties or in its archive. */
bool workbook_may_have_edits(const char *file, const struct run_record *run) {
    SCOPED(arena) arena = {0};
    struct feed feed;
    struct contents contents;
    struct digest hash;
    struct error unread;
    TRY(path_is_file(file) && feed_open(&feed, &arena, file, &unread) &&
        contents_read(&contents, &arena, &feed, &unread) && feed_digest(&feed, &hash, &unread) &&
        text_starts_with(contents_property(&contents, &arena, "subject"), TEXT(RUN_SUBJECT)) &&
        (package_is_dated(contents.package) ||
         !text_equal(contents_property(&contents, &arena, "created"),
                     contents_property(&contents, &arena, "modified"))));
    struct buffer hashes =
        recorded_workbooks(&arena, path_join(&arena, run->folder, "../" WORKBOOKS_FILE));
    return !text_contains(buffer_text(&hashes), text_of(hash.hex));
}
