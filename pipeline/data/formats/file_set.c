#include "pipeline/data/formats/file_set.h"

#include "pipeline/base/limits.h"
#include "pipeline/base/unicode.h"
#include "pipeline/data/value/order.h"

enum {
    MOST_FILES_NAMED = 5
};

/* ---- Which files ---- */

struct named_file {
    const char *name;
    struct text key;
};

static int compare_files(const void *first, const void *second) {
    const struct named_file *a = first;
    const struct named_file *b = second;
    int order = text_compare(a->key, b->key);
    return order ? order : strcmp(a->name, b->name);
}

static bool check_name_is_text(const char *name, struct error *error) {
    return utf8_is_valid(text_of(name)) ||
           FAIL_HINT(error, "Rename it.", "the name of %s is not UTF-8", name);
}

/* The pattern with each letter from `from` on, outside brackets, in either case. */
static const char *in_any_case(struct arena *arena, const char *pattern, const char *from) {
    struct buffer either = buffer_in(arena);
    bool is_in_brackets = false;
    for (const char *at = pattern; *at; at++) {
        is_in_brackets = *at == '[' || (is_in_brackets && *at != ']');
        if (from && at >= from && !is_in_brackets && ascii_is_letter(*at))
            buffer_format(&either, "[%c%c]", ascii_lower(*at), ascii_upper(*at));
        else
            buffer_add_byte(&either, *at);
    }
    return buffer_string(&either);
}

/* Excel keeps a file ~$NAME beside a workbook that is open. */
static bool find_matches(const struct file_set *set, const char *pattern, const char *any_case_from,
                         struct arena *arena, string_list *names, struct error *error) {
    string_list paths = {0};
    const char *either = in_any_case(arena, pattern, any_case_from);
    TRY(paths_matching(arena, pattern_in_folder(arena, set->folder, either), &paths, error));
    size_t prefix = strlen(path_join(arena, set->folder, pattern)) - strlen(pattern);
    FOR_EACH (path, paths)
        if (!path_is_folder(*path) && !text_starts_with(path_name(*path), TEXT("~$")) &&
            !(set->is_own && set->is_own(set->caller, pattern, *path)))
            *LIST_PUSH(arena, *names) = *path + prefix;
    return true;
}

static bool is_pattern(const struct file_set *set, const char *name, struct arena *arena) {
    return strpbrk(name, "*?[") && !path_exists(path_join(arena, set->folder, name));
}

static bool add_matches(const struct file_set *set, const char *pattern, struct arena *arena,
                        string_list *names, struct error *error) {
    const char *extension = strrchr(path_name(pattern).data, '.');
    string_list found = {0};
    TRY(find_matches(set, pattern, extension && !strchr(extension, '*') ? extension : NULL, arena,
                     &found, error));
    LIST(struct named_file) files = {0};
    FOR_EACH (name, found) {
        TRY(check_name_is_text(*name, error));
        struct buffer key = buffer_in(arena);
        ordinal_add_key(&key, arena, ordinal_of_text(ORDER_NATURAL, text_of(*name)), false);
        *LIST_PUSH(arena, files) = (struct named_file){*name, buffer_text(&key)};
    }
    if (!files.count)
        return FAIL_HINT(error, "A pattern is relative to the job, and its * stops at a slash.",
                         "no file matches %s", path_join(arena, set->folder, pattern));
    qsort(files.items, files.count, sizeof *files.items, compare_files);
    FOR_EACH (file, files)
        *LIST_PUSH(arena, *names) = file->name;
    return true;
}

bool file_set_list(const struct file_set *set, struct arena *arena, string_list *names,
                   struct error *error) {
    string_list all = {0};
    FOR_EACH (pattern, set->patterns)
        if (is_pattern(set, *pattern, arena))
            TRY(add_matches(set, *pattern, arena, &all, error));
        else
            *LIST_PUSH(arena, all) = *pattern;

    SCOPED(text_set) seen = {0};
    FOR_EACH (name, all) {
        const char *path = path_join(arena, set->folder, *name);
        const char *real = path_real(arena, path);
        if (!real)
            return FAIL_SYSTEM(error, "read", path);
        if (!path_is_file(real))
            return FAIL_HINT(error, "For the files in a folder, write FOLDER/*.csv.",
                             "%s is not a plain file", path);
        TRY(check_name_is_text(*name, error));
        size_t count = seen.count;
        if (text_set_add(&seen, text_of(real)) == count)
            *LIST_PUSH(arena, *names) = *name;
    }
    return true;
}

/* Gives the names of those that have bytes. If none has, reading the first will say so. */
static string_list without_empty(const struct file_set *set, string_list names, struct arena *arena,
                                 diagnostic_list *diagnostics) {
    string_list kept = {0};
    const char *first = NULL;
    FOR_EACH (name, names)
        if (path_size(path_join(arena, set->folder, *name)))
            *LIST_PUSH(arena, kept) = *name;
        else if (!first)
            first = *name;
    if (first && kept.count)
        diagnose(arena, diagnostics, ABOUT_EMPTY_FILE, "%zu of its files %s no bytes, such as %s",
                 names.count - kept.count, names.count - kept.count == 1 ? "has" : "have", first);
    return kept.count ? kept : names;
}

static struct text real_path_of(const struct file_set *set, const char *name, struct arena *arena) {
    const char *real = path_real(arena, path_join(arena, set->folder, name));
    return text_of(real ? real : name);
}

/* On most people's machines, Sales-2.csv fits sales-*.csv. */
static bool check_cases(const struct file_set *set, string_list names, struct arena *arena,
                        diagnostic_list *diagnostics, struct error *error) {
    SCOPED(text_set) taken = {0};
    FOR_EACH (name, names)
        text_set_add(&taken, real_path_of(set, *name, arena));
    string_list near = {0};
    FOR_EACH (pattern, set->patterns)
        TRY(!is_pattern(set, *pattern, arena) ||
            find_matches(set, *pattern, path_name(*pattern).data, arena, &near, error));
    FOR_EACH (name, near)
        if (!text_set_has(&taken, real_path_of(set, *name, arena))) {
            diagnose(arena, diagnostics, ABOUT_FILE_CASE,
                     "%s is not read, though only its case keeps it from fitting",
                     QUOTED(text_of(*name)));
            break;
        }
    return true;
}

/* `*digests` gets one for each. */
static bool digest_files(const struct file_set *set, string_list names, struct arena *arena,
                         struct digest **digests, struct digest *all, struct error *error) {
    string_list parts = {0};
    *digests = ARENA_NEW(arena, struct digest, names.count);
    for (size_t i = 0; i < names.count; i++) {
        TRY(file_digest(path_join(arena, set->folder, names.items[i]), &(*digests)[i], error));
        *LIST_PUSH(arena, parts) = names.items[i];
        *LIST_PUSH(arena, parts) = (*digests)[i].hex;
    }
    *all = digest_of_all(parts.items, parts.count);
    return true;
}

bool file_set_digest(const struct file_set *set, struct digest *digest, struct error *error) {
    SCOPED(arena) arena = {0};
    string_list names = {0};
    struct digest *digests;
    return file_set_list(set, &arena, &names, error) &&
           digest_files(set, without_empty(set, names, &arena, &(diagnostic_list){0}), &arena,
                        &digests, digest, error);
}

/* ---- Their columns ---- */

/* A file, or one sheet of it. Each has a part in the summary. */
struct member {
    size_t file;      /* among the names */
    const char *name; /* for messages, and for the column `source` */

    struct columns columns;
    const unsigned *classes; /* may be NULL */
    const size_t *places;    /* of those, among the cells of a row of the whole */
    bool is_in_order;        /* and lacks none */
};

struct set_reader {
    struct source source;
    struct arena *arena;
    struct file_set set;
    struct read_options options;
    string_list names;
    struct digest *digests;
    LIST(struct member) members;
    struct source_summary summary;
    size_t raised[DIAGNOSTICS]; /* by all the files so far */

    size_t file; /* that is open, if it has a feed */
    struct arena file_arena;
    struct feed feed;
    struct sheet_list sheets;

    size_t at;
    struct arena open; /* the member being read */
    struct source *rows;
    struct batch batch;
    struct text *cells;
    uint64_t rows_taken;
};

/* The job may also name the column that no file has. */
static size_t count_missing_beside_source(void *caller, struct columns columns) {
    const struct set_reader *reader = caller;
    SCOPED(arena) arena = {0};
    struct text *names = ARENA_NEW(&arena, struct text, columns.count + 1);
    memcpy(names, columns.names, columns.count * sizeof *names);
    names[columns.count] = reader->set.source;
    return reader->options.count_missing(
        reader->options.caller,
        (struct columns){names, .count = columns.count + (reader->set.source.data != NULL)});
}

/* The second time, a file's header is the one that it had the first. */
static size_t count_missing_again(void *caller, struct columns columns) {
    const struct member *member = caller;
    size_t missing = 0;
    for (size_t i = 1; i < member->columns.count; i++)
        missing += i >= columns.count || !text_equal(columns.names[i], member->columns.names[i]);
    return missing;
}

static void close_member(struct set_reader *reader) {
    reader->rows = NULL;
    arena_reset(&reader->open);
}

/* Doubts about its sheets are added to `diagnostics`. */
static bool open_file(struct set_reader *reader, size_t file, diagnostic_list *diagnostics,
                      struct error *error) {
    close_member(reader);
    if (reader->feed.name && reader->file == file)
        return true;
    struct arena *arena = &reader->file_arena;
    struct read_options options = reader->options;
    arena_reset(arena);
    reader->file = file;
    const char *path = path_join(arena, reader->set.folder, reader->names.items[file]);
    TRY(feed_open(&reader->feed, arena, strcmp(path, "-") == 0 ? "./-" : path, error) &&
        (!options.sheets.count ||
         format_list(&reader->sheets, arena, &reader->feed, &options, error)));
    diagnostics_add(reader->arena, diagnostics, options.diagnostics,
                    reader->set.is_one_file ? NULL : reader->names.items[file]);
    return true;
}

static bool open_member(struct set_reader *reader, struct member *member, struct text sheet,
                        struct error *error) {
    struct read_options options = reader->options;
    options.renumbers = true;
    options.numbers_taken = reader->rows_taken;
    if (options.count_missing) {
        options.count_missing = member->places ? count_missing_again : count_missing_beside_source;
        options.caller = member->places ? (void *)member : reader;
    }
    if (sheet.data) {
        options.sheet = sheet;
        options.listed = &reader->sheets;
    }
    return open_file(reader, member->file, &(diagnostic_list){0}, error) &&
           format_open(&reader->rows, &reader->open, reader->feed, options, error);
}

static void list_name(struct buffer *words, const char *lead, struct text name, size_t *count) {
    if ((*count)++ < MOST_FILES_NAMED)
        buffer_format(words, "%s%s", *count == 1 ? lead : ", ", QUOTED(name));
    else if (*count == MOST_FILES_NAMED + 1)
        buffer_add_string(words, " and more");
}

/* Empty if the file has the first one's names, in any order. */
static const char *drift_of(const struct set_reader *reader, const struct member *member) {
    const struct member *first = reader->members.items;
    const struct text *all = reader->source.columns.names + 1;
    bool *has = ARENA_NEW(reader->arena, bool, reader->source.columns.count);
    struct buffer words = buffer_in(reader->arena);
    size_t counts[3] = {0};
    for (size_t at = 1; at < member->columns.count; at++) {
        has[member->places[at]] = true;
        if (member->places[at] + 1 >= first->columns.count)
            list_name(&words, " adds ", member->columns.names[at], &counts[0]);
    }
    for (size_t i = 0; i + 1 < first->columns.count; i++)
        if (!has[i])
            list_name(&words, words.size ? " and lacks " : " lacks ", all[i], &counts[1]);
    for (size_t at = 1; at < member->columns.count; at++)
        if (!text_equal(member->columns.names[at], all[member->places[at]]))
            list_name(&words, words.size ? " and spells otherwise " : " spells otherwise ",
                      member->columns.names[at], &counts[2]);
    return buffer_string(&words);
}

static bool check_drift(struct set_reader *reader, struct error *error) {
    struct buffer words = buffer_in(reader->arena);
    size_t files = 0;
    for (size_t i = 1; reader->set.drift != DRIFT_ALLOW && i < reader->members.count; i++) {
        const char *drift = drift_of(reader, &reader->members.items[i]);
        if (drift[0] && files++ < MOST_FILES_NAMED)
            buffer_format(&words, "%s%s%s", words.size ? "; " : "", reader->members.items[i].name,
                          drift);
    }
    if (files > MOST_FILES_NAMED)
        buffer_format(&words, "; and so on in %zu more", files - MOST_FILES_NAMED);
    if (files && reader->set.drift == DRIFT_FAIL)
        return FAIL(error, "the headers differ from that of %s: %s", reader->members.items[0].name,
                    buffer_string(&words));
    if (files)
        diagnose(reader->arena, &reader->summary.diagnostics,
                 reader->set.drift ? ABOUT_HEADERS_DIFFER : ABOUT_DRIFT,
                 "the headers differ from that of %s: %s. Columns were paired by name, with blanks "
                 "where a file or a sheet lacks one",
                 reader->members.items[0].name, buffer_string(&words));
    return true;
}

/* A column has a type if all its cells do, so a sheet that has no rows yet changes nothing. */
static void type_set_columns(struct set_reader *reader) {
    size_t count = reader->source.columns.count;
    const struct type **types = ARENA_NEW(reader->arena, const struct type *, count);
    unsigned *classes = ARENA_NEW(reader->arena, unsigned, count);
    bool *has_no_type = ARENA_NEW(reader->arena, bool, count);
    FOR_EACH (member, reader->members)
        for (size_t at = 1; at < member->columns.count; at++) {
            size_t place = member->places[at] + 1;
            const struct type *own = column_type(member->columns, at);
            classes[place] |= member->classes ? member->classes[at] : 0;
            has_no_type[place] |= !member->classes;
            types[place] = own && own->has_nulls ? own : types[place];
        }
    for (size_t at = 1; at < count; at++) {
        const struct type *all =
            has_no_type[at]
                ? NULL
                : type_of_classes(reader->arena, classes[at], reader->options.has_decimal_comma);
        types[at] = types[at] && types[at]->name == (all ? all->name : TYPE_NONE) ? types[at] : all;
    }
    reader->source.columns.types = types;
    reader->source.classes = classes;
}

static bool name_set_columns(struct set_reader *reader, const struct text_set *all,
                             struct error *error) {
    struct text source = reader->set.source;
    if (source.data &&
        (text_set_has(all, source) || text_is(source, ROW_COLUMN) || !unicode_trim(source).size))
        return FAIL_HINT(error, "Give source a name that no column has.",
                         "the column for each row's file cannot be called %s", QUOTED(source));
    if (all->count > LIMIT_COLUMNS)
        return FAIL(error, "together, %s have more than the limit of %d columns", reader->set.name,
                    LIMIT_COLUMNS);
    struct text *names = ARENA_NEW(reader->arena, struct text, all->count + 2);
    names[0] = TEXT(ROW_COLUMN);
    for (size_t i = 0; i < all->count; i++)
        names[i + 1] = all->keys[i];
    names[all->count + 1] = source;
    reader->source.columns =
        (struct columns){names, .count = all->count + 1 + (source.data != NULL)};
    type_set_columns(reader);
    reader->cells = ARENA_NEW(reader->arena, struct text, all->count + 1);
    FOR_EACH (member, reader->members) {
        member->is_in_order = member->columns.count == all->count + 1;
        for (size_t at = 1; at < member->columns.count; at++)
            member->is_in_order &= member->places[at] + 1 == at;
    }
    return true;
}

static bool add_member(struct set_reader *reader, size_t file, struct text sheet,
                       struct column_union *all, string_list *forms, struct error *error) {
    struct arena *arena = reader->arena;
    const char *name = reader->names.items[file];
    struct member member = {.file = file};
    TRY(open_member(reader, &member, sheet, error));
    if (!reader->rows)
        return true;
    sheet = sheet.data ? arena_text(arena, sheet) : NO_TEXT;
    member.name =
        sheet.data && reader->set.is_one_file ? sheet.data : sheet_in_file(arena, name, sheet);
    member.columns = columns_copy(arena, reader->rows->columns);
    if (reader->rows->classes)
        member.classes =
            memcpy(ARENA_NEW(arena, unsigned, member.columns.count), reader->rows->classes,
                   member.columns.count * sizeof *member.classes);
    member.places = column_union_add(all, reader->rows->columns);
    *LIST_PUSH(arena, reader->members) = member;
    *LIST_PUSH(arena, reader->summary.parts) =
        (struct part){path_join(arena, reader->set.folder, name), .sheet = sheet};
    reader->source.bytes += reader->rows->bytes;
    reader->source.has_merged_rows |= reader->rows->has_merged_rows;
    reader->source.has_merged_amounts |= reader->rows->has_merged_amounts;
    LIST_FORMAT(arena, *forms, "%s%s", reader->rows->form.hex, sheet.data ? member.name : "");
    return true;
}

static bool read_headers(struct set_reader *reader, struct error *error) {
    struct arena *arena = reader->arena;
    struct column_union all = column_union_in(arena);
    string_list forms = {0};
    LIST_FORMAT(arena, forms, "%d %.*s", reader->set.drift, TEXT_ARGS(reader->set.source));
    for (size_t file = 0; file < reader->names.count; file++) {
        TRY(open_file(reader, file, &reader->summary.diagnostics, error));
        text_list sheets = reader->sheets.names;
        for (size_t i = 0; i < MAX(sheets.count, (size_t)1); i++)
            TRY(add_member(reader, file, sheets.count ? sheets.items[i] : NO_TEXT, &all, &forms,
                           error));
    }
    close_member(reader);
    if (!reader->members.count)
        return FAIL_HINT(error, "A table needs at least its header.", "every sheet of %s is empty",
                         reader->set.name);
    FOR_EACH (diagnostic, reader->summary.diagnostics)
        *LIST_PUSH(arena, forms) = diagnostic->message;
    reader->source.form = digest_of_all(forms.items, forms.count);
    return name_set_columns(reader, all.names, error) && check_drift(reader, error);
}

/* ---- Their rows ---- */

static bool refuse_changed(const struct set_reader *reader, struct error *error) {
    return FAIL_HINT(error, "Run the job again.", "%s changed while it was being read",
                     reader->summary.parts.items[reader->at].file);
}

static void pass_on(struct set_reader *reader, struct diagnostic *diagnostic) {
    if (reader->raised[diagnostic_kind_named(text_of(diagnostic->id)) - diagnostic_kinds]++ <
        MOST_FILES_NAMED)
        diagnostics_add(reader->arena, &reader->summary.diagnostics,
                        (diagnostic_list){diagnostic, 1}, reader->members.items[reader->at].name);
}

static bool end_member(struct set_reader *reader, struct error *error) {
    struct source_summary own = source_sum_up(reader->rows);
    if (!digest_equal(&own.content, &reader->digests[reader->members.items[reader->at].file]))
        return refuse_changed(reader, error);
    FOR_EACH (diagnostic, own.diagnostics)
        pass_on(reader, diagnostic);
    close_member(reader);
    if (++reader->at < reader->members.count)
        return true;
    for (enum diagnostic_id id = 0; id < DIAGNOSTICS; id++)
        if (reader->raised[id] > MOST_FILES_NAMED)
            diagnose(reader->arena, &reader->summary.diagnostics, id,
                     "later files have %zu more of this kind",
                     reader->raised[id] - MOST_FILES_NAMED);
    return true;
}

static void add_member_row(struct set_reader *reader, struct row row, struct batch *to) {
    const struct member *member = &reader->members.items[reader->at];
    size_t count = to->width - 1 - (reader->set.source.data != NULL);
    batch_copy_cells(to, row, 0, member->is_in_order ? count + 1 : 1);
    if (!member->is_in_order) {
        memset(reader->cells, 0, count * sizeof *reader->cells);
        for (size_t at = 1; at < member->columns.count; at++)
            reader->cells[member->places[at]] = row_cell(row, at);
        batch_add_cells(to, reader->cells, count);
    }
    if (reader->set.source.data)
        batch_add_cell(to, text_of(member->name));
    batch_end_row(to);
}

static bool take_from_set(struct source *source, struct portion *portion, struct error *error) {
    struct set_reader *reader = (struct set_reader *)source;
    struct batch *batch = portion->batch;
    while (reader->at < reader->members.count &&
           batch->bytes.size < MAX(portion->bytes, (size_t)1)) {
        struct member *member = &reader->members.items[reader->at];
        TRY(reader->rows ||
            open_member(reader, member, reader->summary.parts.items[reader->at].sheet, error));
        if (!reader->rows || reader->rows->columns.count != member->columns.count ||
            count_missing_again(member, reader->rows->columns))
            return refuse_changed(reader, error);
        struct portion own = {&reader->batch, MIN(portion->bytes, 16 * (size_t)KIB),
                              .lines = portion->lines};
        TRY(source_take(reader->rows, &own, error));
        for (struct row row = {&reader->batch, 0}; row.index < reader->batch.rows; row.index++)
            add_member_row(reader, row, batch);
        reader->rows_taken += own.count;
        reader->summary.parts.items[reader->at].rows += own.count;
        source->progress =
            ((double)reader->at + reader->rows->progress) / (double)reader->members.count;
        TRY(own.count || end_member(reader, error));
    }
    batch_seal(batch);
    portion->count = batch->rows;
    return true;
}

static struct source_summary sum_up_set(const struct source *source) {
    return ((const struct set_reader *)source)->summary;
}

static void release_set(void *reader) {
    arena_free(&((struct set_reader *)reader)->open);
    arena_free(&((struct set_reader *)reader)->file_arena);
    batch_free(&((struct set_reader *)reader)->batch);
}

bool file_set_open(struct source **source, struct arena *arena, const struct file_set *set,
                   struct read_options options, struct error *error) {
    struct set_reader *reader = ARENA_NEW(arena, struct set_reader, 1);
    *reader = (struct set_reader){
        {set->name, .take = take_from_set, .sum_up = sum_up_set}, arena, *set, .options = options};
    arena_defer(arena, release_set, reader);
    TRY(file_set_list(set, arena, &reader->names, error) &&
        check_cases(set, reader->names, arena, &reader->summary.diagnostics, error));
    reader->names = without_empty(set, reader->names, arena, &reader->summary.diagnostics);
    TRY(digest_files(set, reader->names, arena, &reader->digests, &reader->summary.content, error));
    TRY(read_headers(reader, error));
    *source = &reader->source;
    return true;
}
