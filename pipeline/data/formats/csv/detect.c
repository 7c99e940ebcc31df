/* Each line near the top is tried as the header, with each delimiter that it holds and with none.
 * On one line, the delimiter wins under which most of the following rows are as wide as the header.
 * Among the lines, the first wins that has the columns the caller needs.
 *
 * Only the form of the file is chosen from this sample. Every row is checked when it is read. */
#include "pipeline/data/formats/csv/csv.h"

#include "pipeline/base/unicode.h"
#include "pipeline/data/formats/csv/scanner.h"

enum {
    SAMPLE_BYTES = 32 * KIB,
    LARGEST_SAMPLE = 4 * MIB,
    ROWS_COMPARED = 50,
};

/* How well the rows below a line bear a delimiter out. */
enum {
    SUPPORT_NONE,       /* it divides that line alone */
    SUPPORT_ONE_COLUMN, /* there is no delimiter to bear out */
    SUPPORT_DIVIDES,    /* plus the percentage of rows that are as wide as the line */
};

/* In order of preference. The last reads each line as one cell. */
static const char *const delimiters[] = {",", "\t", ";", "|", ""};

struct header_guess {
    struct dialect dialect;
    size_t skip;
    size_t width;   /* 0 if the line cannot be a header in this dialect */
    size_t missing; /* of the columns that the caller needs */
    size_t support;
    const char *rival; /* a delimiter that fits the line as well, or NULL */
    bool is_expected;  /* the file's name promises this delimiter */
    bool has_rows;
    bool is_empty;
    bool is_full; /* every cell has text */
    bool has_number;
    bool has_row_column;
};

static bool read_sample(const struct feed *feed, const char *encoding, struct buffer *sample,
                        struct error *error) {
    struct decoder decoder;
    bool ok = decoder_open(&decoder, feed, encoding, error);
    while (ok && !decoder.has_ended && !decoder_has_fault(&decoder) &&
           sample->size < LARGEST_SAMPLE && !after_line(after_line(buffer_text(sample))).size)
        ok = decoder_read(&decoder, MAX(sample->size, (size_t)SAMPLE_BYTES), sample, error);
    decoder_close(&decoder);
    return ok;
}

static void compare_rows(struct header_guess *guess, struct text rest, text_list comments) {
    size_t rows = 0;
    size_t equal = 0;
    size_t divided = 0;
    /* Or each of many empty lines would pass over all the rest. */
    while (guess->width > 1 && rest.size && rows < ROWS_COMPARED) {
        if (starts_as_comment(rest, comments)) {
            rest = after_line(rest);
            continue;
        }
        struct scan scan = scan_record(rest, &guess->dialect, true);
        rows += scan.size > 0;
        if (scan.result != SCAN_RECORD)
            break;
        equal += scan.size > 0 && scan.cells == guess->width;
        divided += scan.cells > 1;
        rest = text_after(rest, scan.next);
    }
    guess->has_rows = rows;
    /* A bar in the heading of a single column is no delimiter. A comma is given the benefit of
     * the doubt, since short rows are reported. */
    bool is_plausible = divided || !rows || text_is(guess->dialect.delimiter, ",");
    if (guess->width == 1)
        guess->support = SUPPORT_ONE_COLUMN;
    else if (!is_plausible)
        guess->support = SUPPORT_NONE;
    else
        guess->support = SUPPORT_DIVIDES + (rows ? 100 * equal / rows : 100);
}

static bool looks_like_number(struct text cell) {
    for (size_t i = 0; i < cell.size; i++)
        if (!ascii_is_digit(cell.data[i]) && cell.data[i] != '.' && cell.data[i] != '-')
            return false;
    return cell.size && ascii_is_digit(cell.data[cell.size - 1]);
}

static void try_header(struct header_guess *guess, struct text text,
                       const struct read_options *options) {
    struct scan scan = scan_record(text, &guess->dialect, true);
    bool is_idle = scan.cells == 1 && guess->dialect.delimiter.size && !options->states_delimiter;
    if (scan.result != SCAN_RECORD || is_idle)
        return;
    guess->width = scan.cells;
    guess->is_expected = options->expects_tabs && text_is(guess->dialect.delimiter, "\t");
    compare_rows(guess, text_after(text, scan.next), options->comments);
    if (scan.cells > LIMIT_COLUMNS)
        return; /* it lacks nothing that is known, and reading it will say what is wrong */

    SCOPED(arena) arena = {0};
    struct text *cells = ARENA_NEW(&arena, struct text, scan.cells);
    split_record(text_slice(text, 0, scan.size), &guess->dialect, &arena, cells, scan.cells);
    guess->is_empty = guess->is_full = true;
    for (size_t i = 0; i < scan.cells; i++) {
        guess->is_empty &= cells[i].size == 0;
        guess->is_full &= cells[i].size > 0;
        guess->has_number |= looks_like_number(cells[i]);
        guess->has_row_column |= text_is(cells[i], ROW_COLUMN);
    }
    if (options->has_no_header)
        guess->missing = options->name_count && options->name_count != scan.cells;
    else if (options->count_missing && options->header_rows <= 1 && !guess->is_empty)
        guess->missing = options->count_missing(
            options->caller, header_from_cells(&arena, cells, scan.cells).columns);
}

/* Above 0 if `a` is the better reading of a line, and 0 if nothing tells them apart. */
static int compare(const struct header_guess *a, const struct header_guess *b) {
    if (a->is_empty != b->is_empty)
        return a->is_empty ? 1 : -1;
    if (a->missing != b->missing)
        return a->missing < b->missing ? 1 : -1;
    if (a->is_expected != b->is_expected)
        return a->is_expected ? 1 : -1;
    if (a->support != b->support)
        return a->support > b->support ? 1 : -1;
    return (a->width > b->width) - (a->width < b->width);
}

/* Where it fits as well as the comma and only gives fewer cells, as under "Name, first;Sum, EUR".
 */
static bool may_lose_to_commas_in_cells(const struct header_guess *guess,
                                        const struct header_guess *best) {
    struct header_guess as_wide = *guess;
    as_wide.width = best->width;
    return text_is(best->dialect.delimiter, ",") && guess->width > 1 && guess->has_rows &&
           compare(&as_wide, best) == 0;
}

/* A line that cannot be read lacks every column that the caller needs. */
static size_t count_needed(const struct read_options *options) {
    const struct text only_row = TEXT(ROW_COLUMN);
    return options->count_missing
               ? options->count_missing(options->caller, (struct columns){&only_row, .count = 1})
               : 0;
}

/* The best reading of the first line of `text`.  */
static struct header_guess best_for_line(struct text text, const struct read_options *options) {
    struct header_guess best = {.dialect = options->dialect};
    for (size_t i = 0; i < (options->states_delimiter ? 1 : COUNT_OF(delimiters)); i++) {
        struct header_guess guess = {.dialect = options->dialect};
        if (!options->states_delimiter)
            guess.dialect.delimiter = text_of(delimiters[i]);
        try_header(&guess, text, options);
        if (!guess.width)
            continue;
        int order = best.width ? compare(&guess, &best) : 1;
        if (order > 0)
            best = guess;
        else if (order == 0 || may_lose_to_commas_in_cells(&guess, &best))
            best.rival = delimiters[i];
    }
    if (!best.width)
        best.missing = count_needed(options);
    return best;
}

/* Excel's "sep=;" line, which it may put in quotes. */
static bool take_declaration(struct text *text, struct text *delimiter) {
    struct text rest = *text;
    bool in_quotes = text_remove_prefix(&rest, TEXT("\""));
    if (rest.size < 5 || !text_is_ignoring_ascii_case(text_slice(rest, 0, 4), "sep="))
        return false;
    rest = text_after(rest, 4);
    *delimiter = unicode_next_character(&rest);
    if (strchr("\r\n\"", delimiter->data[0]) ||
        (in_quotes && !text_remove_prefix(&rest, TEXT("\""))))
        return false;
    while (text_remove_prefix(&rest, *delimiter)) {
    }
    if (rest.size && !strchr("\r\n", rest.data[0]))
        return false;
    *text = after_line(rest);
    return true;
}

static void report_titles(struct arena *arena, diagnostic_list *diagnostics, struct text first,
                          size_t lines, size_t header_line, size_t skip) {
    size_t size = 0;
    while (size < first.size && !strchr("\r\n", first.data[size]))
        size++;
    struct diagnostic *title =
        diagnose(arena, diagnostics, ABOUT_TITLE,
                 "skipped %zu line%s above the header on line %zu, starting with %s", lines,
                 plural(lines), header_line, QUOTED(text_slice(first, 0, size)));
    title->rows = skip;
    title->remedy = arena_format(
        arena,
        "if that is right, give the input's skip: %zu, and if not, check the job's column names",
        skip);
}

/* ---- Which line is the header ---- */

struct header_search {
    const struct read_options *options;
    struct text first_line; /* that is not empty; its data is NULL until one is found */
    size_t first_skip;
    size_t width_of_names; /* of the last line that looked like nothing but names */
    struct header_guess best;
};

/* Without a header, a line of empty cells may be a grid's first row. */
static bool is_passed_over(const struct header_search *search, const struct header_guess *line) {
    return line->is_empty && !(search->options->has_no_header && line->width > 1);
}

static bool looks_like_names(const struct header_guess *line) {
    return line->is_full && !line->has_number && line->width > 1;
}

/* Numbers under a full line of names are data, though a mistyped name might be found there. And a
 * line that has only some of the columns must be as wide as the one that it would replace. */
static bool is_better_header(const struct header_search *search, const struct header_guess *line) {
    bool is_data = line->has_number && line->width == search->width_of_names;
    bool is_narrow_part = line->missing && line->width < search->best.width;
    return line->missing < search->best.missing && !is_data && !is_narrow_part;
}

static void consider_line(struct header_search *search, struct text text,
                          struct header_guess line) {
    if (!search->first_line.data) {
        search->first_line = text;
        search->first_skip = line.skip;
        search->best = line;
    } else if (is_better_header(search, &line)) {
        search->best = line;
    }
    if (looks_like_names(&line))
        search->width_of_names = line.width;
}

static bool is_settled(const struct header_search *search, const struct header_guess *line) {
    bool is_stated = search->options->states_skip || search->options->has_no_header;
    return is_stated || !search->best.missing || line->has_row_column ||
           line->skip - search->first_skip >= LIMIT_TITLE_LINES;
}

static struct header_search search_for_header(struct text text,
                                              const struct read_options *options) {
    struct header_search search = {options, .best = {options->dialect, .skip = options->skip}};
    for (size_t skip = options->skip; text.size; skip++, text = after_line(text)) {
        if (starts_as_comment(text, options->comments))
            continue;
        struct header_guess line = best_for_line(text, options);
        line.skip = skip;
        if (is_passed_over(&search, &line))
            continue;
        consider_line(&search, text, line);
        if (is_settled(&search, &line))
            break;
    }
    return search;
}

static void choose_header(const struct feed *feed, struct text text, struct read_options *options,
                          struct arena *arena, diagnostic_list *diagnostics) {
    struct header_search search = search_for_header(text, options);
    struct header_guess best = search.best;
    size_t line = feed_line(feed, best.skip + 1);
    if (search.first_line.data && best.skip > search.first_skip)
        report_titles(arena, diagnostics, search.first_line,
                      line - feed_line(feed, search.first_skip + 1), line,
                      line - feed_line(feed, 1));
    if (best.rival)
        diagnose(arena, diagnostics, ABOUT_DELIMITER,
                 "both %s and %s fit as the delimiter, and the first was taken",
                 QUOTED(best.dialect.delimiter), QUOTED(text_of(best.rival)));
    options->dialect = best.dialect;
    if (!options->has_no_header)
        options->skip = best.skip;
}

/* Some programs quote the cells of TSV, and others write a cell such as "Hi" she said as it is. */
static bool has_quotes_as_text(struct text rest) {
    static const struct dialect tabs = {{"\t", 1}, .quote = '"'};
    struct scan scan = {text_contains(rest, tabs.delimiter) ? SCAN_RECORD : SCAN_NEEDS_MORE,
                        .next = 0};
    while (scan.result == SCAN_RECORD && scan.next < rest.size) {
        rest = text_after(rest, scan.next);
        scan = scan_record(rest, &tabs, true);
    }
    return scan.result == SCAN_STRAY_QUOTE &&
           !count_line_ends(text_slice(rest, scan.open_quote, scan.size));
}

bool csv_detect(const struct feed *feed, struct read_options *options, struct arena *arena,
                diagnostic_list *diagnostics, struct error *error) {
    if (!options->states_quote)
        options->dialect.quote = '"';
    if (!options->states_delimiter)
        options->dialect.delimiter = TEXT(",");
    SCOPED(buffer) sample = {0};
    TRY(read_sample(feed, options->encoding, &sample, error));
    struct text text = buffer_text(&sample);

    if (options->expects_tabs && !options->states_quote && !options->dialect.never_doubles &&
        has_quotes_as_text(text))
        options->dialect.quote = '\0';
    struct read_options known = *options;
    struct text declared;
    if (take_declaration(&text, &declared)) {
        if (!known.states_delimiter)
            known.dialect.delimiter = arena_text(arena, declared);
        known.states_delimiter = true;
        known.skip = MAX(known.skip, (size_t)1);
        text = buffer_text(&sample);
    } else if (text_starts_with(text, TEXT(ROW_COLUMN ",")) && !known.states_delimiter) {
        known.states_delimiter = known.states_skip = true; /* a table that decant saved */
    }
    for (size_t i = 0; i < known.skip && text.size; i++)
        text = after_line(text);
    choose_header(feed, text, &known, arena, diagnostics);
    options->dialect = known.dialect;
    options->skip = known.skip;
    return true;
}
