/* The kinds of column that methods ask for. */
#include "stages/extractions/methods.h"

#define BIT_MARKS "[01.#○●]"

const struct column_kind kind_any = {0};
const struct column_kind kind_sortable = {.takes = TEXT_PIECE | NUMBER_PIECE};
const struct column_kind kind_tied = {.least_repeated = 1};
const struct column_kind kind_much_tied = {.least_repeated = 50};
const struct column_kind kind_grouped = {.least_repeated = 40};
const struct column_kind kind_two_values = {.has_two_values = true};

const struct column_kind kind_words = {"\\pL.*\\pL", .takes = TEXT_PIECE};
const struct column_kind kind_phrases = {"\\pL\\S*\\s+\\S*\\pL", .takes = TEXT_PIECE};
const struct column_kind kind_lettered = {"\\pL", .takes = TEXT_PIECE | LETTER_PIECE};
const struct column_kind kind_haystacks = {"[\\pL\\pN].*[\\pL\\pN]", .takes = TEXT_PIECE};
const struct column_kind kind_needles = {"^\\s*\\S+( \\S+)?\\s*$",
                                         .takes = TEXT_PIECE | LETTER_PIECE};
const struct column_kind kind_scraps = {.pattern = "^\\s*[\\pL?]{1,3}\\s*$"};
const struct column_kind kind_one_letter = {"^\\s*[A-Za-z]\\s*$", .takes = LETTER_PIECE};
const struct column_kind kind_one_text = {"(\\pL.*){5}", .is_one_cell = true};
const struct column_kind kind_lines = {.pattern = "^\\s*(\\pL ?){3,}$"};
const struct column_kind kind_alike = {.takes = TEXT_PIECE, .shares_part = true};
const struct column_kind kind_with_aside = {.pattern = "[(\\[].*\\pL.*[)\\]]"};
const struct column_kind kind_in_parts = {.pattern = "\\pL.*" PARTING ".*\\pL"};
const struct column_kind kind_odd_capital = {
    .pattern = "^(?!\\W*(\\p{Lu}\\P{Lu}*?(\\W+|$)|\\p{Ll}+(\\W+|$))*$).*\\p{Ll}"};
const struct column_kind kind_odd_small = {.pattern =
                                               "^\\P{Ll}*(\\p{Lu}\\P{Ll}*\\p{Lu}\\P{Ll}*\\p{Ll}|"
                                               "\\p{Ll}\\P{Ll}*\\p{Lu}\\P{Ll}*\\p{Lu})\\P{Ll}*$"};
const struct column_kind kind_bracketed = {.pattern = "[(\\[*]\\pL{1,3}[)\\]*]"};
const struct column_kind kind_masked = {.pattern = "^(?=.*\\pL.*\\pL)[\\pL\\s'-]*(" MASK
                                                   "[\\pL\\s'-]*){1,3}$"};
const struct column_kind kind_blanks = {.pattern = "^(?=.*_.*_)[_\\s]*([^_\\s][_\\s]*){1,3}$"};
const struct column_kind kind_doubled = {"(?i)(\\pL)\\W*\\1", .takes = TEXT_PIECE};
const struct column_kind kind_pangrams = {.pattern = "(\\pL\\PL*){24}"};
const struct column_kind kind_with_code_word = {.pattern = "(?i)" CODE_WORDS};
const struct column_kind kind_with_number_word = {.pattern = "(?i)" NUMBER_WORDS};
const struct column_kind kind_letter_names = {
    "(?i)^\\s*(ay|bee?|see|sea|dee|gee|eye|jay|kay|ell?|e[mn]|oh|owe|pe[ae]|cue|queue|are|te[ae]|"
    "you|ewe|yew|ex|why)\\s*$",
    .takes = TEXT_PIECE};

const struct column_kind kind_indexes = {"^\\s*(-?[0-9]{1,2}([ ,]+|$))+$", .takes = NUMBER_PIECE};
const struct column_kind kind_numbers = {"^[-\\s]*[0-9][-0-9\\s,/?]*$", .takes = NUMBER_PIECE};
const struct column_kind kind_places = {"^\\s*[1-9][0-9]?\\s*$", .takes = NUMBER_PIECE};
const struct column_kind kind_whole = {"^\\s*[-+]?[0-9]{1,4}\\s*$", .takes = NUMBER_PIECE};
const struct column_kind kind_shifts = {"^\\s*[-+]?[0-9]{1,2}\\s*$", .takes = NUMBER_PIECE};
const struct column_kind kind_long_numbers = {.pattern = "^\\s*[0-9]{3,}\\s*$"};
const struct column_kind kind_with_number = {"^(?!\\s*[0-9]+\\s*$).*[0-9]", .takes = CODE_PIECE};
const struct column_kind kind_with_numbers = {"[0-9][^0-9]+[0-9]", .takes = CODE_PIECE};
const struct column_kind kind_roman = {"(?i)^\\s*[IVXLCDM]+\\s*$", .takes = TEXT_PIECE};
const struct column_kind kind_dates = {.pattern = "^(?=.*\\b[0-9]{4}\\b)\\w+([-/., ]+\\w+){2}"};
const struct column_kind kind_tallies = {.pattern = "^\\s*([^\\pL\\pN\\s]\\X?\\s*)+$"};

const struct column_kind kind_marks = {.pattern =
                                           "(?i)^\\s*(\\X|yes|no|true|false|on|off|dot|dash)\\s*$"};
const struct column_kind kind_spaced_marks = {"^\\s*\\X([\\s,]+\\X)+\\s*$", .takes = CODE_PIECE};
const struct column_kind kind_two_symbols = {.takes = CODE_PIECE, .has_two_symbols = true};
const struct column_kind kind_bits = {"^\\s*(" BIT_MARKS "\\s*){2,}$", .takes = CODE_PIECE};
const struct column_kind kind_ternary = {"^\\s*([012]{3}\\s*)+$", .takes = CODE_PIECE};
const struct column_kind kind_ascii = {"^\\s*((32|6[5-9]|[7-9][0-9]|1[0-2][0-9])([ ,]+|$))+$",
                                       .takes = NUMBER_PIECE};
const struct column_kind kind_hexadecimal = {"^\\s*(([2-7][0-9A-Fa-f])\\s*)+$",
                                             .takes = CODE_PIECE};
const struct column_kind kind_morse = {"^[-.·•–—−_/?\\s]+$", .takes = CODE_PIECE};
const struct column_kind kind_braille = {"^(\\s*([⠀-⠿]|(" BIT_MARKS
                                         "[\\s/]*){6}|(?=[1-6])1?-?2?-?3?-?4?-?5?-?6?\\b))+\\s*$",
                                         .takes = CODE_PIECE};
const struct column_kind kind_semaphore = {
    "(?i)^\\s*([NSEWUDLR]{1,2}[-/ ,]+[NSEWUDLR]{1,2}|[←-↙]\\s*[←-↙]|[0-9]{1,2}:[0-9]{2})\\s*$",
    .takes = CODE_PIECE};
const struct column_kind kind_elements = {"^\\s*([0-9]{1,3}|\\pL{3,13})\\s*$",
                                          .takes = TEXT_PIECE | NUMBER_PIECE};
const struct column_kind kind_atomic_numbers = {.pattern = "^\\s*([0-9]{1,3}|\\p{Lu}\\pL?)\\s*$"};
const struct column_kind kind_squares = {"^[\\s/]*([1-5][ ,]?[1-5][\\s,/]*)+$",
                                         .takes = CODE_PIECE};
const struct column_kind kind_square_lines = {"^\\s*[1-5]\\s*$", .takes = NUMBER_PIECE};
const struct column_kind kind_presses = {
    .pattern = "^(?=.*(\\d)\\1)[\\s-]*(([2-9])\\3{0,3}([\\s-]+|$))+$"};
const struct column_kind kind_keys = {.pattern = "^\\s*[2-9]\\s*$"};
const struct column_kind kind_keyboard_rows = {.pattern = "^\\s*[1-3]\\s*$"};
