/* The goals of a chess problem: a stipulation, or conditions on the end of a game. */
#include "lang/chess_problem.h"

#include "base/spelling.h"

#include <string.h>

static const struct Stipulation {
    const char *word;
    ChessPlay play;
    ChessEnd end;
} stipulations[] = {{"mate", PLAY_DIRECT, END_MATE},
                    {"stalemate", PLAY_DIRECT, END_STALEMATE},
                    {"helpmate", PLAY_HELP, END_MATE},
                    {"helpstalemate", PLAY_HELP, END_STALEMATE}};
static const char *const side_words[] = {"white", "black"};

static const struct Stipulation *find_stipulation(Span word) {
    for (size_t i = 0; i < LENGTH_OF(stipulations); i++)
        if (span_is(word, stipulations[i].word))
            return &stipulations[i];
    return NULL;
}

/* stipulation = name "in" number [".5"] */
static bool read_plies(Reader *reader, Words words, ChessPlay play, uint32_t *plies) {
    if (words.count < 3 || !word_is(&words.at[1], "in"))
        return FAIL(reader, words.span, "expected a number of moves, as in '%s in 2'",
                    words.at[0].text);
    const Word *word = &words.at[2];
    size_t length = strlen(word->text);
    bool has_half = play == PLAY_HELP && length > 2 && strcmp(word->text + length - 2, ".5") == 0;
    uint32_t moves = 0;
    if (!word_part_number(reader, word, word->text, has_half ? length - 2 : length,
                          "the number of moves", !has_half, MAX_STIPULATED_MOVES, &moves))
        return false;
    *plies = play == PLAY_HELP ? 2 * moves + has_half : 2 * moves - 1;
    return words_end_at(reader, words, 3, "mate in 2");
}

static bool refuse_clash(Reader *reader, Span span, const char *subject) {
    return FAIL(reader, span,
                "this contradicts what the goal already says of %s; an alternative begins with "
                "'goal'",
                subject);
}

static bool narrow_square(Reader *reader, ChessGoalSyntax *goal, unsigned square, uint16_t values,
                          Span span) {
    goal->target.accepts[square] &= values;
    goal->places[square] = span;
    return goal->target.accepts[square] || refuse_clash(reader, span, "that square");
}

static bool narrow_side(Reader *reader, ChessTarget *target, size_t side, Span span) {
    if (target->to_move != EITHER_SIDE && target->to_move != side)
        return refuse_clash(reader, span, "the side to move");
    target->to_move = (uint8_t)side;
    return true;
}

/* position = "position" (FEN | [side] picture) */
static bool read_position(Reader *reader, ChessGoalSyntax *goal, const Statement *statement,
                          Span text) {
    Diagram diagram;
    if (!diagram_read(reader, statement, text, &diagram))
        return false;
    for (unsigned square = 0; square < SQUARES; square++)
        if (diagram.values[square] != FEN_ANYTHING &&
            !narrow_square(reader, goal, square, (uint16_t)bit_at(diagram.values[square]),
                           diagram.places[square]))
            return false;
    return diagram.to_move == EITHER_SIDE ||
           narrow_side(reader, &goal->target, diagram.to_move, diagram.span);
}

/* men = letter | "." | "white" | "black" | "any" */
static bool read_men(Reader *reader, const Word *word, uint16_t *values) {
    static const char *const names[] = {"white", "black", "any"};
    static const uint16_t sets[] = {SET_OF_WHITE, SET_OF_BLACK, SET_OF_MEN};
    Value value = EMPTY;
    *values = 0;
    if (diagram_letter(word->text[0], &value) && word->text[1] == '\0' && value != FEN_ANYTHING)
        *values = (uint16_t)bit_at(value);
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (word_is(word, names[i]))
            *values = sets[i];
    return *values != 0 ||
           FAIL(reader, word->span, "'%s' is not a letter of FEN, white, black or any%s",
                word->text,
                reader_suggest(reader, nearest_word(word->text, names, LENGTH_OF(names)), ""));
}

/* on = men "on" (square | "all" square+) */
static bool read_on(Reader *reader, Board *board, ChessGoalSyntax *goal, Words words) {
    uint16_t values = 0;
    if (!read_men(reader, &words.at[0], &values))
        return false;
    if (words.count > 2 && word_is(&words.at[2], "any"))
        return FAIL(reader, words.at[2].span,
                    "chess has no 'on any'; give each square a 'goal' of its own");
    bool has_all = words.count > 2 && word_is(&words.at[2], "all");
    Words squares = words_from(words, 2U + has_all);
    if (squares.count == 0)
        return FAIL(reader, squares.span, "expected a square, as in 'K on e4'");
    if (squares.count > 1 && !has_all)
        return FAIL(reader, squares.span, "several squares need 'all', as in 'P on all d4 e4'");
    for (uint32_t i = 0; i < squares.count; i++) {
        uint32_t cell = 0;
        /* Turning the board over is its own inverse. */
        if (!board_find_site(reader, board, &squares.at[i], &cell) ||
            !narrow_square(reader, goal, cell_of_square((Square)cell), values, squares.at[i].span))
            return false;
    }
    return true;
}

/* count = "count" men ("=" | "<=" | ">=") number */
static bool read_count(Reader *reader, ChessGoalSyntax *goal, Words words) {
    enum { EXACTLY, AT_MOST, AT_LEAST, ALL_MEN = 32 };
    static const char *const relations[] = {"=", "<=", ">="};
    MenCount count = {0};
    size_t relation = 0;
    uint32_t number = 0;
    if (words.count < 2 || word_is(&words.at[1], "."))
        return FAIL(reader, words_from(words, 1).span, "expected men, as in 'count black = 1'");
    if (!read_men(reader, &words.at[1], &count.values) ||
        !words_choose(reader, words, 2, "a comparison", relations, LENGTH_OF(relations),
                      &relation) ||
        !words_number(reader, words, 3, "the number of men", 0, ALL_MEN, &number))
        return false;
    count.least = (uint8_t)(relation == AT_MOST ? 0 : number);
    count.most = (uint8_t)(relation == AT_LEAST ? SQUARES : number);
    return words_end_at(reader, words, 4, "count black = 1") &&
           LIST_ADD(reader->arena, goal->counts, count);
}

static bool narrow_end(Reader *reader, ChessGoalSyntax *goal, ChessEnd end, uint32_t mate_in,
                       Span span) {
    ChessTarget *target = &goal->target;
    if (goal->mate_span.line && (target->end != end || target->mate_in != mate_in))
        return refuse_clash(reader, span, "how the game ends");
    target->end = end;
    target->mate_in = mate_in;
    goal->mate_span = span;
    return true;
}

/* end = ("mated" | "stalemated") [side] */
static bool read_end(Reader *reader, ChessGoalSyntax *goal, Words words) {
    ChessEnd end = word_is(&words.at[0], "mated") ? END_MATE : END_STALEMATE;
    size_t side = 0;
    return narrow_end(reader, goal, end, 0, words.span) &&
           (words.count == 1 || (words_choose(reader, words, 1, "a side", side_words, 2, &side) &&
                                 words_end_at(reader, words, 2, "mated black") &&
                                 narrow_side(reader, &goal->target, side, words.span)));
}

static bool read_forced_mate(Reader *reader, ChessGoalSyntax *goal, Words words) {
    uint32_t plies = 0;
    return read_plies(reader, words, PLAY_DIRECT, &plies) &&
           narrow_end(reader, goal, END_ANY, (plies + 1) / 2, words.span);
}

/* turn = side "to" "move" */
static bool read_turn(Reader *reader, ChessGoalSyntax *goal, Words words) {
    if (words.count != 3 || !word_is(&words.at[1], "to") || !word_is(&words.at[2], "move"))
        return FAIL(reader, words.span, "expected '%s to move' or '%s on e4'", words.at[0].text,
                    words.at[0].text);
    return narrow_side(reader, &goal->target, word_is(&words.at[0], "white") ? WHITE : BLACK,
                       words.span);
}

/* length = "half-moves" number */
static bool read_length(Reader *reader, ChessGoalSyntax *goal, Words words) {
    if (goal->plies > 0)
        return FAIL(reader, words.span, "the goal already has a number of half-moves");
    return words_number(reader, words, 1, "the number of half-moves", 1, 2 * MAX_STIPULATED_MOVES,
                        &goal->plies) &&
           words_end_at(reader, words, 2, "half-moves 8");
}

static const struct ConditionType {
    const char *word;
    bool (*read)(Reader *reader, ChessGoalSyntax *goal, Words words);
} condition_types[] = {{"mate", read_forced_mate}, {"mated", read_end},  {"stalemated", read_end},
                       {"count", read_count},      {"white", read_turn}, {"black", read_turn},
                       {"half-moves", read_length}};

static bool refuse_condition(Reader *reader, Words words) {
    const Word *word = &words.at[0];
    if (find_stipulation(word->span))
        return FAIL(reader, word->span, "'%s in' must be the only goal, and cannot follow 'and'",
                    word->text);
    Guess guess = {.word = word->text};
    guess_offer(&guess, "position");
    for (size_t i = 0; i < LENGTH_OF(stipulations); i++)
        guess_offer(&guess, stipulations[i].word);
    for (size_t i = 0; i < LENGTH_OF(condition_types); i++)
        guess_offer(&guess, condition_types[i].word);
    return FAIL(reader, word->span, "'%s' does not begin a goal of chess%s", word->text,
                reader_suggest(reader, guess.nearest,
                               ", such as 'mate in 2', 'helpmate in 3', 'position FEN', 'mated', "
                               "'K on e4' or 'count black = 1'"));
}

static bool check_no_picture(Reader *reader, const Statement *statement) {
    return statement->body_count == 0 ||
           FAIL(reader, span_trim(span_of_line(&statement->body[statement->body_count - 1])),
                "this line is indented, but only 'position' takes a picture");
}

static bool read_condition(Reader *reader, Syntax *syntax, const Statement *statement) {
    ChessGoalSyntax *goal = &syntax->chess->goals.at[syntax->chess->goals.count - 1];
    Span rest = statement->rest;
    Span first = span_take_word(&rest);
    if (span_is(first, "position") || (first.length == 0 && statement->body_count > 0))
        return read_position(reader, goal, statement, rest);
    Words words;
    if (!check_no_picture(reader, statement) || !words_split(reader, statement->rest, &words))
        return false;
    if (words.count == 0)
        return FAIL(reader, first, "expected a goal, such as 'mate in 2' or 'position FEN'");
    if (words.count > 1 && word_is(&words.at[1], "on"))
        return read_on(reader, &syntax->board, goal, words);
    for (size_t i = 0; i < LENGTH_OF(condition_types); i++)
        if (word_is(&words.at[0], condition_types[i].word))
            return condition_types[i].read(reader, goal, words);
    return refuse_condition(reader, words);
}

static bool refuse_company(Reader *reader, Span span, Span stipulation) {
    return FAIL(reader, span,
                "'%.*s' must be the only goal, with no 'and'; a game may end in a forced mate, as "
                "in 'goal white to move' with 'and mate in 3'",
                SPAN_ARGUMENTS(stipulation));
}

/* goal = "goal" (stipulation | condition) */
bool read_chess_goal(Reader *reader, Syntax *syntax, const Statement *statement) {
    ChessSyntax *chess = syntax->chess;
    Span rest = statement->rest;
    const struct Stipulation *stipulation = find_stipulation(span_take_word(&rest));
    if (chess->stipulation.line || (stipulation && chess->goals.count > 0))
        return refuse_company(reader, statement->keyword,
                              chess->stipulation.line ? chess->stipulation : statement->rest);
    if (stipulation) {
        Words words;
        chess->stipulation = statement->rest;
        chess->model.play = stipulation->play;
        chess->model.end = stipulation->end;
        return check_no_picture(reader, statement) &&
               words_split(reader, statement->rest, &words) &&
               read_plies(reader, words, stipulation->play, &chess->model.plies);
    }
    ChessGoalSyntax goal = {.target.to_move = EITHER_SIDE, .span = statement->keyword};
    for (unsigned square = 0; square < SQUARES; square++)
        goal.target.accepts[square] = SET_OF_ALL;
    chess->model.play = PLAY_GAME;
    return LIST_ADD(reader->arena, chess->goals, goal) && read_condition(reader, syntax, statement);
}

/* and = "and" condition */
bool read_chess_and(Reader *reader, Syntax *syntax, const Statement *statement) {
    const ChessSyntax *chess = syntax->chess;
    if (chess->stipulation.line)
        return refuse_company(reader, statement->keyword, chess->stipulation);
    if (chess->goals.count == 0)
        return FAIL(reader, statement->keyword,
                    "'and' adds to the goal above it, and there is none");
    return read_condition(reader, syntax, statement);
}
