/* The statements of a chess problem. */
#ifndef LF_LANG_CHESS_PROBLEM_H
#define LF_LANG_CHESS_PROBLEM_H

#include "lang/diagram.h"
#include "lang/statement.h"

/* Sets of values, as in ChessTarget. */
enum {
    SET_OF_WHITE = ((1 << CHESS_KINDS) - 1) << 1,
    SET_OF_BLACK = SET_OF_WHITE << CHESS_KINDS,
    SET_OF_MEN = SET_OF_WHITE | SET_OF_BLACK,
    SET_OF_ALL = SET_OF_MEN | 1 << EMPTY
};

/* A `goal` of a game, with its `and`s. */
typedef struct ChessGoalSyntax {
    ChessTarget target;
    LIST_OF(MenCount) counts;
    uint32_t plies;
    Span places[SQUARES]; /* where each square is last spoken of */
    Span span, mate_span;
} ChessGoalSyntax;

typedef struct ChessSyntax {
    Chess model; /* as far as it is known */
    Diagram start;
    Span stipulation; /* such as `mate in 2` */
    LIST_OF(ChessGoalSyntax) goals;
} ChessSyntax;

/* What the target asks of a square, or FEN_ANYTHING where it allows several values. */
static inline Value chess_sole_value(const ChessTarget *target, unsigned square) {
    uint16_t accepts = target->accepts[square];
    return count_bits(accepts) == 1 ? (Value)lowest_bit(accepts) : FEN_ANYTHING;
}

/* chess_problem.c */
StatementReader read_chess, read_chess_solution;
bool chess_problem_finish(Reader *reader, Syntax *syntax);
/* chess_goal.c */
StatementReader read_chess_goal, read_chess_and;
/* chess_show.c */
void chess_problem_show(Text *text, const Syntax *syntax);

#endif
