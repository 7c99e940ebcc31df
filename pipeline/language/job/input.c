#include "pipeline/language/job/job.h"

#include "pipeline/data/formats/decoder.h"
#include "pipeline/language/job/declarations.h"
#include "pipeline/language/job/flags.h"
#include "pipeline/language/options/reader.h"

struct stated {
    struct text file;
    struct text text;
    text_list files;
    struct text source;
    int drift;
    LIST(struct stated_column) columns;
    column_list key;
    text_list allow;
    struct text delimiter;
    text_list header;
    int64_t skip;
    struct text encoding;
    int decimal;
    struct text quote;
    struct text escape;
    bool keep_empty_rows;
    int format;
    text_list sheet;
    int numbers;
    int hidden;
    struct text records;
    int64_t header_rows;
    text_list comment;
    int merged;
    int footnotes;
};

static const char *const read_formats[] = {READ_FORMATS, NULL};

const struct option input_options[] = {
    {OPTION(struct stated, file, TEXT), .help = "the file, relative to the job"},
    {OPTION(struct stated, text, TEXT), .help = "the table itself, in place of a file"},
    {OPTION(struct stated, files, TEXT), .many = true,
     .help = "or else several files, by their names or by patterns such as 'exports/*.csv'"},
    {OPTION(struct stated, source, TEXT),
     .help = "a column for the name of each row's file or sheet"},
    {OPTION(struct stated, drift, CHOICE), .choices = CHOICES("warn", "allow", "fail"),
     .may_be_unset = true,
     .help =
         "what to do if the headers of the files or sheets differ; without it, that is a doubt"},
    {OPTION(struct stated, columns, PAIRS), .fields = column_options,
     .size = sizeof(struct stated_column),
     .help = "the type of each column, as in {amount: number, day: {as: date, format: dmy}}"},
    {OPTION(struct stated, key, NAME), .many = true, .help = "the columns that identify a row"},
    {OPTION(struct stated, allow, TEXT), .many = true,
     .help = "the doubts and warnings to accept in silence, by their ids"},
    {OPTION(struct stated, delimiter, TEXT),
     .help = "what is between cells: any text, tab, space or none"},
    {OPTION(struct stated, header, TEXT), .many = true,
     .help = "false if the file has none, or else the names for its columns"},
    {OPTION(struct stated, skip, INTEGER), .most = INT64_MAX,
     .help = "how many lines are above the header"},
    {OPTION(struct stated, encoding, TEXT),
     .help = "the file's encoding, by any name that iconv knows, such as windows-1251"},
    {OPTION(struct stated, decimal, CHOICE), .choices = CHOICES(DECIMAL_CHOICES),
     .may_be_unset = true,
     .help = "the decimal mark, which settles what 1,234 means: . or , or both"},
    {OPTION(struct stated, quote, TEXT), .help = "the character that quotes a cell, or none"},
    {OPTION(struct stated, escape, TEXT),
     .help = "what comes before a quote within quotes, if it is not doubled: a character, or none"},
    {OPTION(struct stated, keep_empty_rows, FLAG),
     .help = "keep rows whose cells are all empty, as a grid needs"},
    {OPTION(struct stated, format, CHOICE), .choices = read_formats, .may_be_unset = true,
     .help = "the file's format, if its name does not say: csv, tsv, json, jsonl or xlsx"},
    {OPTION(struct stated, sheet, TEXT), .many = true,
     .help = "the sheet of a workbook, by its name or its number; or several, or '*' for all"},
    {OPTION(struct stated, numbers, CHOICE), .choices = CHOICES("shown", "stored"),
     .may_be_unset = true,
     .help = "take a workbook's numbers as the text that is shown, or as stored, with no zeros "
             "before a code"},
    {OPTION(struct stated, hidden, CHOICE), .choices = CHOICES("keep", "drop"),
     .may_be_unset = true, .help = "keep or drop a sheet's hidden rows and columns"},
    {OPTION(struct stated, records, TEXT),
     .help = "the path to the rows in JSON, as in data.items"},
    {OPTION(struct stated, header_rows, INTEGER), .least = 1, .most = LIMIT_TITLE_LINES,
     .help = "how many rows the header has; a column's name is their cells, joined"},
    {OPTION(struct stated, comment, TEXT), .many = true,
     .help = "what starts a line that is to be passed over, such as '#'"},
    {OPTION(struct stated, merged, CHOICE), .choices = CHOICES("blank", "fill"),
     .may_be_unset = true,
     .help = "leave the other cells of a merged range blank, or fill them with its value"},
    {OPTION(struct stated, footnotes, CHOICE), .choices = CHOICES("drop", "keep"),
     .may_be_unset = true,
     .help = "drop or keep the raised marks at the end of a workbook's cells"},
    {0},
};

static struct place place_of(const struct node *node, const char *key) {
    const struct node *value = node_get(node, key);
    return value ? value->place : node->place;
}

static struct text spelt_out(struct text word) {
    static const char *const words[][2] = {{"none", ""},   {"tab", "\t"},  {"\\t", "\t"},
                                           {"space", " "}, {"comma", ","}, {"semicolon", ";"}};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_is(word, words[i][0]))
            return text_of(words[i][1]);
    return word;
}

static char one_character(struct text stated, const struct node *node, const char *key,
                          struct problems *problems) {
    struct text text = spelt_out(stated);
    if (text.size > 1 || (text.size && strchr("\r\n", text.data[0])))
        problem_at(problems, place_of(node, key), "%s is one ASCII character, or none", key);
    return (char)(text.size ? text.data[0] : '\0');
}

static void set_dialect(struct read_options *options, const struct stated *stated,
                        const struct node *node, struct problems *problems) {
    struct dialect *dialect = &options->dialect;
    options->states_delimiter = stated->delimiter.data;
    options->states_quote = stated->quote.data;
    dialect->delimiter = spelt_out(stated->delimiter);
    dialect->quote =
        one_character(options->states_quote ? stated->quote : TEXT("\""), node, "quote", problems);
    dialect->escape = one_character(stated->escape, node, "escape", problems);
    dialect->never_doubles = stated->escape.data && dialect->escape != dialect->quote;
    if (!dialect->never_doubles)
        dialect->escape = '\0';
    for (size_t i = 0; i < dialect->delimiter.size; i++) {
        char byte = dialect->delimiter.data[i];
        if (byte == '\r' || byte == '\n' || byte == dialect->quote || byte == dialect->escape) {
            problem_at(problems, place_of(node, "delimiter"),
                       "a delimiter cannot hold a line break, the quote or the escape");
            break;
        }
    }
}

static void set_header(struct read_options *options, const struct stated *stated,
                       const struct node *node, struct problems *problems) {
    const struct node *header = node_get(node, "header");
    options->header_rows = (size_t)stated->header_rows;
    if (!header)
        return;
    if (header->kind == NODE_LIST) {
        options->has_no_header = true;
        options->names = stated->header.items;
        options->name_count = stated->header.count;
        return;
    }
    int choice = 0;
    if (node_to_choice(problems, header, "header, unless it is a list of names,",
                       CHOICES("true", "false", "yes", "no"), &choice))
        options->has_no_header = choice % 2;
}

static void set_comments(struct read_options *options, const struct stated *stated,
                         const struct node *node, struct problems *problems) {
    options->comments = stated->comment;
    bool is_sound = stated->comment.count || !node_get(node, "comment");
    FOR_EACH (comment, stated->comment)
        is_sound &= comment->size && !count_line_ends(*comment);
    if (!is_sound)
        error_hint(problem_at(problems, place_of(node, "comment"),
                              "comment needs the text with which such a line starts"),
                   "Put a # in quotes, as in comment: '#'.");
}

static void set_decimal(struct input *input, struct job *job, const struct stated *stated) {
    input->comma = comma_of_choice(stated->decimal);
    if (!job->conventions.comma)
        job->conventions.comma = input->comma;
}

static void set_files(struct input *input, const struct job *job, const struct stated *stated,
                      const struct node *node, struct problems *problems) {
    struct arena *arena = problems->arena;
    if (!!stated->file.data + !!stated->text.data + !!stated->files.count > 1)
        problem_at(problems, place_of(node, stated->text.data ? "text" : "files"),
                   stated->files.count ? "an input has only one of file, files and text"
                                       : "an input has a file or its text, not both");
    if (stated->source.data && !stated->files.count && !stated->file.data)
        problem_at(problems, place_of(node, "source"), "source needs files, to name");
    input->text = stated->text;
    if (stated->file.data)
        input->file =
            text_is(stated->file, "-") ? "-" : path_join(arena, job->folder, stated->file.data);

    struct file_set *set = &input->files;
    *set = (struct file_set){.folder = job->folder,
                             .source = stated->source,
                             .is_one_file = !stated->files.count,
                             .drift = (enum drift)(stated->drift - CHOICE_UNSET)};
    FOR_EACH (pattern, stated->files)
        *LIST_PUSH(arena, set->patterns) = pattern->data;
    if (stated->file.data && stated->source.data)
        *LIST_PUSH(arena, set->patterns) = stated->file.data;
    if (set->patterns.count)
        input->file = set->name =
            arena_format(arena, "%s%s", path_join(arena, job->folder, set->patterns.items[0]),
                         set->patterns.count > 1 ? " and others" : "");
}

static void set_format(struct read_options *options, const struct stated *stated,
                       const struct node *node, struct problems *problems) {
    options->format = stated->format == CHOICE_UNSET ? NULL : read_formats[stated->format];
    if (stated->sheet.count &&
        (node_get(node, "sheet")->kind == NODE_LIST || text_is(stated->sheet.items[0], ALL_SHEETS)))
        options->sheets = stated->sheet;
    else if (stated->sheet.count)
        options->sheet = stated->sheet.items[0];
    FOR_EACH (sheet, options->sheets)
        if (options->sheets.count > 1 && text_is(*sheet, ALL_SHEETS))
            problem_at(problems, place_of(node, "sheet"), "'*' is every sheet, so it stands alone");
    options->records = stated->records;
    options->numbers = (enum sheet_numbers)(stated->numbers - CHOICE_UNSET);
    options->hidden = (enum hidden_cells)(stated->hidden - CHOICE_UNSET);
    options->fills_merged = stated->merged > 0;
    options->footnotes = (enum footnotes)(stated->footnotes - CHOICE_UNSET);
}

const struct input *input_read(struct job *job, const struct node *node,
                               struct problems *problems) {
    struct arena *arena = problems->arena;
    struct input *input = ARENA_NEW(arena, struct input, 1);
    if (!node)
        return input;
    size_t problems_before = problems->count;
    struct stated stated = {0};
    struct option_reader reader = {.arena = arena, .problems = problems, .owner = "an input"};
    options_read(&reader, input_options, node, node->place, &stated);
    if (reader.is_incomplete)
        return NULL;
    set_files(input, job, &stated, node, problems);
    input->parameters = node->parameters;
    const struct node *text = node_get(node, "text");
    if (text)
        input->lines_before_text = text->place.line - (text->style != WRITTEN_AS_BLOCK);

    struct read_options *options = &input->options;
    options->encoding = stated.encoding.data;
    if (options->encoding && !decoder_knows(options->encoding))
        error_hint(problem_at(problems, place_of(node, "encoding"),
                              "there is no encoding %s on this system", QUOTED(stated.encoding)),
                   "Common ones are utf-8, utf-16, windows-1252, latin-1 and shift_jis. For all, "
                   "run iconv -l.");
    options->states_skip = node_get(node, "skip");
    options->skip = (size_t)stated.skip;
    options->keeps_empty_rows = stated.keep_empty_rows;
    options->states_empty_rows = node_get(node, "keep_empty_rows");
    set_format(options, &stated, node, problems);
    set_dialect(options, &stated, node, problems);
    set_header(options, &stated, node, problems);
    if (options->has_no_header && options->header_rows)
        problem_at(problems, place_of(node, "header_rows"),
                   "header_rows is for a file that has a header");
    set_comments(options, &stated, node, problems);
    set_decimal(input, job, &stated);
    FOR_EACH (column, stated.columns)
        declare_column(input, column, problems);
    input->key = stated.key;
    allowed_read(&input->allowed, node_get(node, ALLOW_KEY), problems);
    return problems->count == problems_before ? input : NULL;
}
