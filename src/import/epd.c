/* The `chess` statement reads the position. This finds it, and makes a goal of the stipulation. */
#include "import/epd.h"

#include "import/scrap.h"
#include "lang/limits.h"

#include <inttypes.h>
#include <string.h>

#define GAPS " \t\n_\"'[](),;:"

enum { MOST_FIELDS = 5 };

typedef struct {
    Import *import;
    Scrap position; /* the placement, and the fields after it */
    Scrap length;   /* the stipulation's number of moves; empty if there is none */
    const char *aim;
} Problem;

static bool is_placement(Scrap word) {
    return scrap_count(word, "/") >= 5;
}

/* What may come before the position: a label, or a stipulation. */
static bool may_lead(Scrap word) {
    static const char *const words[] = {"fen", "epd",      "mate",         "stalemate",
                                        "in",  "helpmate", "helpstalemate"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (scrap_is(word, words[i]))
            return true;
    return scrap_count(word, "hH#=0123456789.") == word.length;
}

static ImportFit fit_fen(const char *text, size_t length) {
    Scrap rest = {text, length};
    Scrap word = scrap_word(&rest, GAPS);
    while (word.length > 0 && may_lead(word))
        word = scrap_word(&rest, GAPS);
    if (!is_placement(word) || scrap_count(word, "KQRBNSPkqrbnsp") == 0)
        return FIT_NO;
    bool is_plain = scrap_count(word, "KQRBNSPkqrbnsp123456789/") == word.length;
    return is_plain && scrap_count(word, "12345678") > 0 ? FIT_CERTAIN
           : scrap_count(word, "/") >= 7                 ? FIT_MAYBE
                                                         : FIT_NO;
}

/* The side to move, castling rights, an en passant square or a counter. */
static bool is_field(Scrap word) {
    bool is_square = word.length == 2 && scrap_count(word, "abcdefgh") == 1 &&
                     scrap_count(scrap_from(word, 1), "12345678") == 1;
    return is_square || scrap_is(word, "w") || scrap_is(word, "b") || scrap_is(word, "white") ||
           scrap_is(word, "black") || scrap_count(word, "KQkq-") == word.length ||
           scrap_count(word, "0123456789") == word.length;
}

static bool read_position(Problem *problem, Scrap placement, Scrap *rest) {
    if (problem->position.length > 0)
        return SCRAP_FAIL(problem->import, placement,
                          "a second position; give one to a file, or a list of them to --batch");
    const char *odd = strpbrk(placement.at, "#{}");
    if (odd && odd < placement.at + placement.length)
        return import_fail(problem->import, odd, 1, "'%c' is no part of a position", *odd);
    problem->position = placement;
    for (unsigned i = 0; i < MOST_FIELDS; i++) {
        Scrap after = *rest;
        Scrap word = scrap_word(&after, GAPS);
        size_t gap = (size_t)(word.at - rest->at);
        if (word.length == 0 || scrap_count((Scrap){rest->at, gap}, " \t_") < gap ||
            !is_field(word))
            break;
        problem->position.length += gap + word.length;
        *rest = after;
    }
    return true;
}

/* The aim that the word begins with, or NULL. The word keeps what follows. */
static const char *take_aim(Scrap *word) {
    static const char *const aims[][2] = {
        {"#", "mate"},    {"=", "stalemate"},         {"h#", "helpmate"},
        {"mate", "mate"}, {"stalemate", "stalemate"}, {"h=", "helpstalemate"},
        {"dm", "mate"},   {"helpmate", "helpmate"},   {"helpstalemate", "helpstalemate"}};
    for (size_t i = 0; i < sizeof aims / sizeof *aims; i++) {
        if (scrap_begins(*word, aims[i][0])) {
            *word = scrap_from(*word, strlen(aims[i][0]));
            return aims[i][1];
        }
    }
    return NULL;
}

static bool read_length(Problem *problem, const char *aim, Scrap word, Scrap *rest) {
    if (word.length == 0 && scrap_is(word = scrap_word(rest, GAPS), "in"))
        word = scrap_word(rest, GAPS);
    if (word.length > 1 && word.at[word.length - 1] == '.')
        word.length--;
    bool has_half = word.length > 2 && scrap_is(scrap_from(word, word.length - 2), ".5");
    uint32_t moves = 0;
    if (!scrap_number((Scrap){word.at, word.length - (has_half ? 2 : 0)}, &moves) ||
        moves + has_half == 0 || moves > (uint32_t)MAX_STIPULATED_MOVES - has_half)
        return SCRAP_FAIL(problem->import, word, "expected a number of moves, from 1 to %d",
                          MAX_STIPULATED_MOVES);
    if (has_half && aim[0] != 'h')
        return SCRAP_FAIL(problem->import, word, "only help play can have half a move");
    if (problem->aim)
        return SCRAP_FAIL(problem->import, word, "a second stipulation; a problem has one");
    problem->aim = aim;
    problem->length = word;
    Scrap after = *rest;
    Scrap unit = scrap_word(&after, GAPS ".");
    if (scrap_is(unit, "move") || scrap_is(unit, "moves"))
        *rest = after;
    return true;
}

/* Passes over an operation of EPD, up to its semicolon. False if the word does not begin one. */
static bool skip_operation(Scrap word, Scrap *rest) {
    if (word.at[0] < 'a' || word.at[0] > 'z' || scrap_count(word, "#=") > 0 ||
        scrap_begins(word, "self"))
        return false;
    bool is_quoted = false;
    size_t end = 0;
    for (; end < rest->length && rest->at[end] != '\n' && (is_quoted || rest->at[end] != ';');
         end++)
        is_quoted ^= rest->at[end] == '"';
    if (!scrap_begins(scrap_from(*rest, end), ";") && !scrap_is(word, "bm") &&
        !scrap_is(word, "id"))
        return false;
    *rest = scrap_from(*rest, end);
    return true;
}

static bool read_word(Problem *problem, Scrap word, Scrap *rest) {
    if (is_placement(word))
        return read_position(problem, word, rest);
    Scrap after_aim = word;
    const char *aim = take_aim(&after_aim);
    if (aim)
        return read_length(problem, aim, after_aim, rest);
    return scrap_is(word, "fen") || scrap_is(word, "epd") ||
           (problem->position.length > 0 && skip_operation(word, rest)) ||
           SCRAP_FAIL(problem->import, word,
                      "unexpected '%.*s': expected FEN such as '7k/8/6K1/8/8/8/8/R7 w - - 0 1', "
                      "and one of the stipulations #2, =2, h#2 and h=2",
                      SCRAP_SHOWN(word));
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
    Scrap rest = {import->text, import->length};
    for (Scrap word; (word = scrap_word(&rest, GAPS)).length > 0;)
        if (!read_word(&problem, word, &rest))
            return false;
    if (problem.position.length == 0)
        return import_fail(import, import->text, 0,
                           "expected a position, such as '7k/8/6K1/8/8/8/8/R7 w'");
    return write_problem(&problem);
}

const Importer FEN_IMPORTER = {"fen", "a chess position in FEN", fit_fen, convert_fen};
