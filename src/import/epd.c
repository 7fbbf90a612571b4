/* The `chess` statement reads the position. This finds it, and makes a goal of the stipulation. */
#include "import/epd.h"

#include "import/slice.h"
#include "lang/limits.h"

#include <inttypes.h>
#include <string.h>

#define GAPS " \t\n_\"'[](),;:"

enum { MOST_FIELDS = 5 };

typedef struct {
    Import *import;
    Slice position; /* the placement, and the fields after it */
    Slice length;   /* the stipulation's number of moves; empty if there is none */
    const char *aim;
} Problem;

static bool is_placement(Slice word) {
    return slice_count(word, "/") >= 5;
}

/* What may come before the position: a label, or a stipulation. */
static bool may_lead(Slice word) {
    static const char *const words[] = {"fen", "epd",      "mate",         "stalemate",
                                        "in",  "helpmate", "helpstalemate"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (slice_is(word, words[i]))
            return true;
    return slice_count(word, "hH#=0123456789.") == word.length;
}

static ImportFit fit_fen(const char *text, size_t length) {
    Slice rest = {text, length};
    Slice word = slice_field(&rest, GAPS);
    while (word.length > 0 && may_lead(word))
        word = slice_field(&rest, GAPS);
    if (!is_placement(word) || slice_count(word, "KQRBNSPkqrbnsp") == 0)
        return FIT_NO;
    bool is_plain = slice_count(word, "KQRBNSPkqrbnsp123456789/") == word.length;
    return is_plain && slice_count(word, "12345678") > 0 ? FIT_CERTAIN
           : slice_count(word, "/") >= 7                 ? FIT_MAYBE
                                                         : FIT_NO;
}

/* The side to move, castling rights, an en passant square or a counter. */
static bool is_field(Slice word) {
    bool is_square = word.length == 2 && slice_count(word, "abcdefgh") == 1 &&
                     slice_count(slice_from(word, 1), "12345678") == 1;
    return is_square || slice_is(word, "w") || slice_is(word, "b") || slice_is(word, "white") ||
           slice_is(word, "black") || slice_count(word, "KQkq-") == word.length ||
           slice_count(word, "0123456789") == word.length;
}

static bool read_position(Problem *problem, Slice placement, Slice *rest) {
    if (problem->position.length > 0)
        return IMPORT_FAIL(problem->import, placement,
                           "a second position; give one to a file, or a list of them to --batch");
    const char *odd = strpbrk(placement.at, "#{}");
    if (odd && odd < placement.at + placement.length)
        return import_fail(problem->import, odd, 1, "'%c' is no part of a position", *odd);
    problem->position = placement;
    for (unsigned i = 0; i < MOST_FIELDS; i++) {
        Slice after = *rest;
        Slice word = slice_field(&after, GAPS);
        size_t gap = (size_t)(word.at - rest->at);
        if (word.length == 0 || slice_count((Slice){rest->at, gap}, " \t_") < gap ||
            !is_field(word))
            break;
        problem->position.length += gap + word.length;
        *rest = after;
    }
    return true;
}

/* The aim that the word begins with, or NULL. The word keeps what follows. */
static const char *take_aim(Slice *word) {
    static const char *const aims[][2] = {
        {"#", "mate"},    {"=", "stalemate"},         {"h#", "helpmate"},
        {"mate", "mate"}, {"stalemate", "stalemate"}, {"h=", "helpstalemate"},
        {"dm", "mate"},   {"helpmate", "helpmate"},   {"helpstalemate", "helpstalemate"}};
    for (size_t i = 0; i < sizeof aims / sizeof *aims; i++) {
        if (slice_begins(*word, aims[i][0])) {
            *word = slice_from(*word, strlen(aims[i][0]));
            return aims[i][1];
        }
    }
    return NULL;
}

static bool read_length(Problem *problem, const char *aim, Slice word, Slice *rest) {
    if (word.length == 0 && slice_is(word = slice_field(rest, GAPS), "in"))
        word = slice_field(rest, GAPS);
    if (word.length > 1 && word.at[word.length - 1] == '.')
        word.length--;
    bool has_half = word.length > 2 && slice_is(slice_from(word, word.length - 2), ".5");
    uint32_t moves = 0;
    if (!slice_number((Slice){word.at, word.length - (has_half ? 2 : 0)}, &moves) ||
        moves + has_half == 0 || moves > (uint32_t)MAX_STIPULATED_MOVES - has_half)
        return IMPORT_FAIL(problem->import, word, "expected a number of moves, from 1 to %d",
                           MAX_STIPULATED_MOVES);
    if (has_half && aim[0] != 'h')
        return IMPORT_FAIL(problem->import, word, "only help play can have half a move");
    if (problem->aim)
        return IMPORT_FAIL(problem->import, word, "a second stipulation; a problem has one");
    problem->aim = aim;
    problem->length = word;
    Slice after = *rest;
    Slice unit = slice_field(&after, GAPS ".");
    if (slice_is(unit, "move") || slice_is(unit, "moves"))
        *rest = after;
    return true;
}

/* Passes over an operation of EPD, up to its semicolon. False if the word does not begin one. */
static bool skip_operation(Slice word, Slice *rest) {
    if (word.at[0] < 'a' || word.at[0] > 'z' || slice_count(word, "#=") > 0 ||
        slice_begins(word, "self"))
        return false;
    bool is_quoted = false;
    size_t end = 0;
    for (; end < rest->length && rest->at[end] != '\n' && (is_quoted || rest->at[end] != ';');
         end++)
        is_quoted ^= rest->at[end] == '"';
    if (!slice_begins(slice_from(*rest, end), ";") && !slice_is(word, "bm") &&
        !slice_is(word, "id"))
        return false;
    *rest = slice_from(*rest, end);
    return true;
}

static bool read_word(Problem *problem, Slice word, Slice *rest) {
    if (is_placement(word))
        return read_position(problem, word, rest);
    Slice after_aim = word;
    const char *aim = take_aim(&after_aim);
    if (aim)
        return read_length(problem, aim, after_aim, rest);
    return slice_is(word, "fen") || slice_is(word, "epd") ||
           (problem->position.length > 0 && skip_operation(word, rest)) ||
           IMPORT_FAIL(problem->import, word,
                       "unexpected '%.*s': expected FEN such as '7k/8/6K1/8/8/8/8/R7 w - - 0 1', "
                       "and one of the stipulations #2, =2, h#2 and h=2",
                       SLICE_SHOWN(word));
}

static bool write_problem(const Problem *problem) {
    Import *import = problem->import;
    Text *leap = &import->leap;
    text_add(leap, "chess ");
    import->copied = problem->position.at;
    import->copied_column = (uint32_t)leap->length + 1;
    text_add_bytes(leap, problem->position.at, problem->position.length);
    text_add(leap, "\n");
    int64_t moves = import_parameter(import, "mate", 0);
    if (moves != 0) {
        if (moves < 1 || moves > MAX_STIPULATED_MOVES)
            return import_fail(import, import->text, 0, "--set mate takes a number from 1 to %d",
                               MAX_STIPULATED_MOVES);
        text_format(leap, "goal mate in %" PRId64 "\n", moves);
    } else if (problem->aim) {
        text_format(leap, "goal %s in %.*s\n", problem->aim, (int)problem->length.length,
                    problem->length.at);
    } else {
        text_add(leap, "note There is no stipulation. Add 'goal mate in 3', or import with --set "
                       "mate=3.\n");
        import_add_warning(import, "the position has no stipulation; write one such as #3 after "
                                   "it, or give --set mate=3");
    }
    return !import->arena->failed;
}

static bool convert_fen(Import *import) {
    Problem problem = {.import = import};
    Slice rest = {import->text, import->length};
    for (Slice word; (word = slice_field(&rest, GAPS)).length > 0;)
        if (!read_word(&problem, word, &rest))
            return false;
    if (problem.position.length == 0)
        return import_fail(import, import->text, 0,
                           "expected a position, such as '7k/8/6K1/8/8/8/8/R7 w'");
    return write_problem(&problem);
}

const Importer FEN_IMPORTER = {"fen", "a chess position in FEN", fit_fen, convert_fen};
