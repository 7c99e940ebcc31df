/* Every kind of diagnostic. Scripts and jobs rely on the ids. */
#include "pipeline/base/diagnostic.h"

/* clang-format off */
#define WAYS(...) .ways = (const struct settlement[]){__VA_ARGS__, {0}}
#define AS_NUMBERS {"They are numbers", IN_COLUMN, "as: number"}
#define AS_DATES {"They are dates", IN_COLUMN, "as: date"}
#define AS_TEXT {"The column is text", IN_COLUMN, "as: text"}
#define AS_UNKNOWN {"It stands for an unknown", IN_UNKNOWN, NULL}
/* clang-format on */

const struct diagnostic_kind diagnostic_kinds[DIAGNOSTICS] = {
    /* ---- Values and steps ---- */
    [ABOUT_COLUMN_TYPE] =
        {"column-type", LEVEL_ERROR, .what = "a cell that does not fit its type",
         .help = "A cell does not fit the type that the input's `columns` gives its column. The "
                 "input's table is saved, so that the cell can be corrected. If the cell stands "
                 "for a blank, list it in the job's `unknown`."},
    [ABOUT_MODE] = {"mode", LEVEL_DOUBT, .what = "a cell that a puzzle and data take differently",
                    .remedy = "give the job mode: puzzle or mode: data",
                    .help = "The job has no `mode`, and a cell makes the two modes give different "
                            "results. In a puzzle a blank is not known yet, so it joins as `?` and "
                            "makes a total or a comparison unknown, and `slice` and `length` count "
                            "letters. In data a blank is nothing, and they count characters.",
                    WAYS({"It is a puzzle", IN_JOB, "mode: puzzle"},
                         {"It is data", IN_JOB, "mode: data"})},
    [ABOUT_DATE_ORDER] =
        {"date-order", LEVEL_DOUBT, .what = "a date that can be read in more than one way",
         .remedy = "give the input's columns: {<column>: {as: date, format: dmy}}, or mdy",
         .help = "A date such as `3/4/21` is in March or in April. Declare the column with its "
                 "format. If a step made the column, `parse` it with that format first.",
         WAYS({"Day first", IN_COLUMN, "as: date, format: dmy"},
              {"Month first", IN_COLUMN, "as: date, format: mdy"},
              {"Year first", IN_COLUMN, "as: date, format: ymd"},
              {"Day first, with times", IN_COLUMN, "as: timestamp, format: dmy"},
              {"Month first, with times", IN_COLUMN, "as: timestamp, format: mdy"})},
    [ABOUT_DECIMAL] =
        {"decimal", LEVEL_DOUBT,
         .what = "a number whose mark could be for decimals or for thousands",
         .remedy = "give the input's decimal: ',' or decimal: '.', or decimal: both if neither "
                   "groups thousands",
         .help =
             "`1.200` is a little over one, or twelve hundred. It is in doubt where other cells of "
             "its column write their decimals the other way, and in a price such as `€1,250`.",
         WAYS({"A point is for decimals", IN_INPUT, "decimal: '.'"},
              {"A comma is for decimals", IN_INPUT, "decimal: ','"},
              {"Both are for decimals", IN_INPUT, "decimal: both"})},
    [ABOUT_AMBIGUOUS] =
        {"ambiguous", LEVEL_DOUBT, .what = "a cell that can be read in more than one way",
         .remedy = "give its type in the input's columns, as in {<column>: number}, or duration, "
                   "date or text",
         .help = "A column with no type has a cell such as `2020/12` (a fraction or a month), "
                 "`(5)`, `1 234`, `45m` or `1h 30m`. Declare the column. In an expression, "
                 "`parse(NAME)` and `text(NAME)` say it too, and in `sort`, `as` does.",
         WAYS(AS_NUMBERS, {"They are durations", IN_COLUMN, "as: duration"}, AS_DATES, AS_TEXT)},
    [ABOUT_MIXED_TYPES] =
        {"mixed-types", LEVEL_DOUBT, .what = "a cell of another type than the rest of its column",
         .remedy = "mend it, or list it in the job's unknown, as in unknown: [NA], or give the "
                   "input's columns: {<column>: text}",
         .help = "A column with no type is being ordered or compared, and its cells are not all of "
                 "one type. Examples are `NA`, `<5` or a time among numbers, and `30 Feb 2021` "
                 "among dates. Only in a puzzle do numbers simply come before other text.",
         WAYS(AS_UNKNOWN, AS_TEXT)},
    [ABOUT_DURATION_PLACES] =
        {"duration-places", LEVEL_DOUBT,
         .what = "two places that could be hours and minutes, or minutes and seconds",
         .remedy = "give format: H:MM or format: M:SS, as in the input's columns: {<column>: {as: "
                   "duration, format: H:MM}}",
         .help = "`8:30` is eight and a half hours on a time clock, and eight and a half minutes "
                 "on a stopwatch.",
         WAYS({"Hours and minutes", IN_COLUMN, "as: duration, format: 'H:MM'"},
              {"Minutes and seconds", IN_COLUMN, "as: duration, format: 'M:SS'"})},
    [ABOUT_UNITS] = {"units", LEVEL_DOUBT, .what = "a second currency or unit",
                     .remedy =
                         "if only the amounts count, give the input's columns: {<column>: number}",
                     .help = "Amounts such as `$5` and `€4`, or `10%`, were added up or ordered as "
                             "if they had one unit.",
                     WAYS({"Only the amounts count", IN_COLUMN, "as: number"})},
    [ABOUT_ZONE] = {"zone", LEVEL_DOUBT, .what = "timestamps on different clocks",
                    .remedy = "give the input's columns: {<column>: {as: timestamp, zone: "
                              "Europe/Oslo}}, with their zone",
                    .help = "Some timestamps have an offset and others have none, or they have "
                            "different letters for their zones.",
                    WAYS({"Those with no zone are in UTC", IN_COLUMN, "as: timestamp, zone: UTC"})},
    [ABOUT_TIME_OF_DAY] =
        {"time-of-day", LEVEL_DOUBT,
         .what = "a timestamp that is on the day which it was compared with, but after its start",
         .remedy = "compare its day, as in date(<column>) == 2021-11-10",
         .help = "A date could stand for the whole day, or for the midnight that starts it. That "
                 "matters to `==`, `!=`, `<=` and `>`."},
    [ABOUT_WEEKDAY] =
        {"weekday", LEVEL_DOUBT, .what = "a weekday that is not its date's",
         .remedy = "mend the one that is wrong",
         .help = "A cell such as `Mon 14 July 2021` contradicts itself. The date was taken."},
    [ABOUT_LIST_OR_NUMBER] = {"list-or-number", LEVEL_DOUBT,
                              .what = "what could be one number or a list",
                              .remedy = "give the input's columns: {<column>: number}, or write "
                                        "split(<column>, ' ') for a list",
                              .help = "A function such as `sum` divides a lone text at spaces and "
                                      "commas, but `1 200` and `15,50` may each be one number.",
                              WAYS(AS_NUMBERS)},
    [ABOUT_DATE_OR_SECONDS] =
        {"date-or-seconds", LEVEL_DOUBT,
         .what = "what could be a date, but was taken as seconds since 1970",
         .remedy = "give the input's columns: {<column>: date}, or number if they are seconds",
         .help = "`format` takes a number as seconds since 1970, but `20210714` is a date too.",
         WAYS(AS_DATES, {"They are seconds", IN_COLUMN, "as: number"})},
    [ABOUT_SIXTIETHS] = {"sixtieths", LEVEL_DOUBT,
                         .what =
                             "what could be decimals after the point, but was taken as sixtieths",
                         .remedy = "for a time or an angle use parse, with as: duration or as: "
                                   "angle; otherwise give the separator",
                         .help = "In base 60 the digits after a point are sixtieths, but a "
                                 "stopwatch writes tenths there."},
    [ABOUT_ROUNDING] =
        {"rounding", LEVEL_DOUBT, .remedy = "give other places",
         .help =
             "A total of very many different fractions is kept to 100 more decimals than `places`. "
             "That settles its rounding unless it is at a half, or extremely near to one."},
    [ABOUT_LOOKALIKE] =
        {"lookalike", LEVEL_DOUBT,
         .what =
             "a text that differs from another only in spaces at an end or in invisible characters",
         .remedy = "give the step ignore: spaces, or write trim(<column>)",
         .help = "Two keys or texts look the same, but were kept apart. If the spaces count, allow "
                 "this doubt.",
         WAYS({"Ignore spaces", IN_OPTIONS, "ignore: spaces"})},
    [ABOUT_NEAR_MISS] = {"near-miss", LEVEL_DOUBT,
                         .what = "a key that is not found, but would be with ignore: all",
                         .remedy = "give the step ignore: case, or whichever of accents, spaces "
                                   "and punctuation does not count",
                         .help = "`lookup` has a key that differs from one in its table only in "
                                 "case, accents, spaces or punctuation.",
                         WAYS({"Ignore case", IN_OPTIONS, "ignore: case"},
                              {"Ignore accents, spaces and punctuation too", IN_OPTIONS,
                               "ignore: all"})},
    [ABOUT_NO_MATCH] =
        {"no-match", LEVEL_DOUBT, .what = "a key or a word that is not found",
         .remedy = "mend it, or give lookup a default, as in default: '', or a column in found",
         .help = "In data, the blank that `lookup` gives for a missing key would drop out of every "
                 "total. In `word-search`, the letters of a word that is not found stay among the "
                 "leftovers.",
         WAYS({"Give a blank", IN_OPTIONS, "default: ''"})},
    [ABOUT_UNKNOWN_MATCH] =
        {"unknown-match", LEVEL_DOUBT,
         .what = "an unknown that would match, but unknowns are passed over",
         .remedy = "to fill them, write compute: {<column>: \"default(<column>, 'text')\"}",
         .help = "`replace`, `translate` and `lookup` do not work on a blank or on a mark for an "
                 "unknown, but the step seems meant to."},
    [ABOUT_SPREADSHEET_ERROR] = {"spreadsheet-error", LEVEL_DOUBT,
                                 .what = "a spreadsheet's error, which was taken for a word",
                                 .remedy =
                                     "list it in the job's unknown, as in unknown: ['?', '#N/A']",
                                 .help =
                                     "Letters were counted or taken from a cell such as `#N/A`.",
                                 WAYS(AS_UNKNOWN)},
    [ABOUT_BACKSLASH] = {"backslash", LEVEL_DOUBT,
                         .what = "a match for which a \\ and a digit were put in as they stand",
                         .remedy = "for what a group matched, write $1 in new",
                         .help = "In `replace`, a group is `$1`. Other tools write `\\1`."},
    [ABOUT_ZIP_LENGTH] =
        {"zip-length", LEVEL_DOUBT,
         .remedy = "give both tables the same rows, or join them on a key",
         .help =
             "A `zip` pairs rows by position, so one missing row puts all the later pairs wrong."},
    [ABOUT_SEVERAL_ANSWERS] =
        {"several-answers", LEVEL_DOUBT,
         .what = "more than one answer, of which the first was given",
         .remedy = "narrow the puzzle down, or give the step allow: [several-answers]",
         .help = "A word has several spellings in elements or is in a grid twice, a letter is in a "
                 "square twice, several paths "
                 "are shortest, or two blocks are in one place."},
    [ABOUT_UNSURE_READING] =
        {"unsure-reading", LEVEL_DOUBT, .what = "a best reading that may not be the right one",
         .remedy =
             "put all the text that has one key into one cell, or add its rare words with words",
         .help = "A cryptogram is too short, or no key makes it read well as English."},
    [ABOUT_SEARCH_CUT] = {"search-cut", LEVEL_DOUBT,
                          .what = "too many possibilities to try, so a better guess may be missed",
                          .remedy = "give more letters, or the lengths of the words",
                          .help = "A search for words has used all the work that it may."},
    [ABOUT_NOT_FOUND] =
        {"not-found", LEVEL_WARNING,
         .what = "a key or a word that is not found, which gives a blank",
         .help = "In a puzzle, what `lookup` or `word-search` does not find is unknown."},
    [ABOUT_UNPAIRED] = {"unpaired", LEVEL_WARNING,
                        .what = "no partner, or more than one possible partner, and so none",
                        .help = "A `one-to-one` join gives only the pairs that are certain."},
    [ABOUT_SEVERAL_SOLUTIONS] = {"several-solutions", LEVEL_WARNING,
                                 .help = "A solver gives only the cells that every solution "
                                         "shares, and leaves the rest unknown."},
    [ABOUT_NOTHING_FOUND] =
        {"nothing-found", LEVEL_WARNING,
         .help = "A chain has no start or a grid has no marks, so the step's table is empty."},
    [ABOUT_OVERHANG] = {"overhang", LEVEL_WARNING,
                        .help =
                            "Blocks that do not divide their grid evenly are padded with blanks."},
    [ABOUT_ONE_SIDED_LINK] =
        {"one-sided-link", LEVEL_WARNING, .remedy = "if links go one way, give directed: true",
         .help = "`path` follows a link both ways, even if only one end lists it."},
    [ABOUT_OTHER_SCRIPT] = {"other-script", LEVEL_WARNING,
                            .what = "letters of another script, which are left as they are",
                            .help = "`romanize` knows only some scripts."},
    [ABOUT_ENDLESS_DECIMALS] = {"endless-decimals", LEVEL_WARNING,
                                .what = "decimals that never end, which other tools cannot read",
                                .remedy = "give places, to round them",
                                .help = "Without `places` or a pattern, `format` rounds nothing."},
    [ABOUT_BLANKED] = {"blanked", LEVEL_WARNING, .what = "a bad cell, which gave a blank",
                       .remedy = "a saved run has the reasons in meta/",
                       .help = "`--keep-going` went on past cells that a step could not take. A "
                               "step that has its own `on_error` does so in silence."},
    [ABOUT_DROPPED] = {"dropped", LEVEL_WARNING,
                       .what = "a bad cell, for which the row was dropped",
                       .remedy = "a saved run has the reasons in meta/",
                       .help = "The same, in a step that cannot give a blank."},
    [ABOUT_PROGRAM_OUTPUT] =
        {"program-output", LEVEL_WARNING,
         .help = "The program of a `command` step wrote this to its standard error."},

    /* ---- Gaps in a puzzle ---- */
    [ABOUT_GAP_ORDER] = {"gap-order", LEVEL_WARNING, .is_gap = true,
                         .what =
                             "an unknown to sort by; unknowns go last, which may shift the message",
                         .help = "A row whose key is unknown, or partly so, may belong elsewhere."},
    [ABOUT_GAP_CONDITION] = {"gap-condition", LEVEL_WARNING, .is_gap = true,
                             .what = "an unknown to filter by, which may shift the message",
                             .help = "A row whose condition is unknown does not meet it. A cell "
                                     "that is unknown, or partly so, is tested as it stands."},
    [ABOUT_GAP_KEY] = {"gap-key", LEVEL_WARNING, .is_gap = true,
                       .what = "an unknown key, which may yet turn out to match another",
                       .help = "Rows with an unknown key are taken together by `group`, match "
                               "nothing in `join`, and are all kept by `distinct`."},
    [ABOUT_GAP_LETTERS] = {"gap-letters", LEVEL_WARNING, .is_gap = true,
                           .what = "a partly unknown text, of which the known part was compared",
                           .help = "An unknown letter matches nothing."},
    [ABOUT_GAP_PLACE] =
        {"gap-place", LEVEL_WARNING, .is_gap = true,
         .what = "an unknown that leaves it out or out of place, which may shift the message",
         .help = "A row cannot be placed, split, linked or labelled until its cell is known."},

    /* ---- Reading files ---- */
    [ABOUT_DELIMITER] = {"delimiter", LEVEL_DOUBT, .remedy = "give the input's delimiter",
                         .help = "Two delimiters fit the file, or its header has one column and "
                                 "its rows seem to have more.",
                         WAYS({"Commas", IN_INPUT, "delimiter: comma"},
                              {"Semicolons", IN_INPUT, "delimiter: semicolon"},
                              {"Tabs", IN_INPUT, "delimiter: tab"},
                              {"It has one column", IN_INPUT, "delimiter: none"})},
    [ABOUT_QUOTE] = {"quote", LEVEL_DOUBT, .remedy = "give the input's quote: '\"' or quote: none",
                     .help = "A quote may be text, or may be meant to quote a cell.",
                     WAYS({"Quotes enclose cells", IN_INPUT, "quote: '\"'"},
                          {"Quotes are text", IN_INPUT, "quote: none"})},
    [ABOUT_REPEATED_HEADER] = {"repeated-header", LEVEL_DOUBT,
                               .remedy = "remove those lines, or read the parts with files; if "
                                         "they are data, give the input's allow: [repeated-header]",
                               .help = "A row is the same as the header, as when two exports are "
                                       "joined end to end. It was kept."},
    [ABOUT_SHIFTED] =
        {"shifted", LEVEL_DOUBT,
         .remedy =
             "check that each cell is in its column; if so, give the input's allow: [shifted]",
         .help =
             "Some rows have one cell fewer or more than the rest, so a delimiter may be lost or "
             "doubled. In a job with no mode this is raised for up to one row in 20, and in a "
             "puzzle never."},
    [ABOUT_EMPTY_ROW] = {"empty-row", LEVEL_DOUBT,
                         .remedy = "give the input's keep_empty_rows: true or false",
                         .help =
                             "A file with no header may be a grid, in which an empty row counts.",
                         WAYS({"Keep empty rows", IN_INPUT, "keep_empty_rows: true"},
                              {"Leave them out", IN_INPUT, "keep_empty_rows: false"})},
    [ABOUT_RECORDS] = {"records", LEVEL_DOUBT, .remedy = "give the input's records",
                       .help = "It is not certain where in a JSON file the rows are."},
    [ABOUT_SHEET] = {"sheet", LEVEL_DOUBT,
                     .remedy = "give the input's sheet: 1, or another, or sheet: '*' for all",
                     .help = "A workbook has several sheets, and only the first was read.",
                     WAYS({"Read the first sheet", IN_INPUT, "sheet: 1"},
                          {"Read all sheets", IN_INPUT, "sheet: '*'"})},
    [ABOUT_HIDDEN] = {"hidden", LEVEL_DOUBT,
                      .remedy = "give the input's hidden: keep or hidden: drop",
                      .help = "A sheet has hidden rows or columns, which were read, or `sheet: "
                              "'*'` has left a hidden sheet out.",
                      WAYS({"Keep what is hidden", IN_INPUT, "hidden: keep"},
                           {"Leave it out", IN_INPUT, "hidden: drop"})},
    [ABOUT_FOOTNOTE] =
        {"footnote", LEVEL_DOUBT,
         .remedy = "give the input's footnotes: drop, or footnotes: keep for an exponent",
         .help = "A cell of a workbook ends in a raised number or letter, which was left out. It "
                 "could be an exponent, as in m², or no line of the sheet starts with that mark.",
         WAYS({"It marks a footnote", IN_INPUT, "footnotes: drop"},
              {"It is an exponent", IN_INPUT, "footnotes: keep"})},
    [ABOUT_FORMULA] =
        {"formula", LEVEL_DOUBT, .remedy = "open the workbook in a spreadsheet, and save it",
         .help = "A formula has no saved result, or the workbook says that its results are out of "
                 "date. Programs that write workbooks often leave a blank or a 0 there."},
    [ABOUT_DRIFT] =
        {"drift", LEVEL_DOUBT, .remedy = "if that is right, give the input's drift: allow",
         .help = "The files or sheets of one input have different columns. They were paired by "
                 "name, with blanks where a file lacks one.",
         WAYS({"The columns may differ", IN_INPUT, "drift: allow"})},
    [ABOUT_FILE_CASE] = {"file-case", LEVEL_DOUBT, .remedy = "rename it, or add it to files",
                         .help =
                             "A file fits a pattern in `files` except for the case of its name, "
                             "and was not read. The case of its extension makes no difference."},
    [ABOUT_EMPTY_FILE] = {"empty-file", LEVEL_WARNING,
                          .help = "One of an input's `files` has no bytes, and so gave no rows."},
    [ABOUT_HEADERS_DIFFER] = {"headers-differ", LEVEL_WARNING,
                              .help = "The same, where the input has `drift: warn`."},
    [ABOUT_TITLE] = {"title", LEVEL_WARNING, .remedy = "give the input's skip",
                     .help = "Lines above the header were skipped. The header is the first row "
                             "that has the columns which the job uses."},
    [ABOUT_RENAMED] = {"renamed", LEVEL_WARNING,
                       .help = "Columns with the same name, or with none, were numbered."},
    [ABOUT_RAGGED] = {"ragged", LEVEL_WARNING,
                      .help = "A short row was padded with blanks, or empty cells were dropped "
                              "from the end of a long one."},
    [ABOUT_BLANK_ROW] =
        {"blank-row", LEVEL_WARNING,
         .help =
             "In a step's table, a row of blanks is a row, even if an edit has removed `_row`."},

    /* ---- Jobs and runs ---- */
    [ABOUT_PARAMETER] =
        {"parameter", LEVEL_DOUBT,
         .help = "A `$name` is no parameter, but is very like one, and was left as text."},
    [ABOUT_CORRECTION] = {"correction", LEVEL_DOUBT, .remedy = "mend that line or remove it",
                          .help = "A correction does not fit its row any more, or comes too late "
                                  "for a result that was worked out from its cell. Or the job has "
                                  "a file of corrections, but does not name it.",
                          WAYS({"Apply that file", IN_FIXES, NULL})},
    [ABOUT_SPREADSHEET] =
        {"spreadsheet", LEVEL_DOUBT,
         .remedy = "put such cells back, or give --allow spreadsheet if they are meant",
         .help = "An edited table has changes that a spreadsheet makes by itself when it opens and "
                 "saves CSV, such as `007` to `7`, a formula to its result, or letters to question "
                 "marks. To edit in a spreadsheet, write a workbook with `decant report`, and "
                 "record it with `decant fix --from`."},
    [ABOUT_STALE] =
        {"stale", LEVEL_DOUBT, .remedy = "run without --after, or give --allow stale",
         .help =
             "`--after` takes saved tables as they are, but a step, a correction or an input has "
             "changed since, or a check was passed over. A full run could give another result."},
    [ABOUT_UNUSED_INPUT] = {"unused-input", LEVEL_WARNING, .remedy = "remove it from inputs",
                            .help = "No step reads an input, but its table is saved with the run."},
    [ABOUT_EDITED] = {"edited", LEVEL_WARNING,
                      .help = "A saved file was changed after its run. A plain run does not use "
                              "it, and other commands show it as it now is."},
    [ABOUT_HISTORY] =
        {"history", LEVEL_WARNING,
         .help =
             "Something is odd about a job's runs or outputs, but does not bear on the result."},
    [ABOUT_UNEXPECTED] = {"unexpected", LEVEL_WARNING,
                          .help = "A message is not what the step's `expect` says. The status is "
                                  "1, even if this is allowed."},
    [ABOUT_LEFT_OUT] = {"left-out", LEVEL_WARNING,
                        .help = "A command could not take in all of a table or of an edit, and "
                                "says what it left out."},
};
