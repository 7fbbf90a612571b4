/* What a file asserts about a chess problem. */
#include "lang/chess_notation.h"
#include "study/checker.h"
#include "study/chess.h"

/* A variation that ends in mate shows nothing unless it begins with a key. */
static Finding check_key(Checker *checker, ChessMove first, Finding otherwise) {
    const Answer *answer = checker_ask_best(checker);
    if (answer->status == LF_UNKNOWN)
        return (Finding){LF_VERDICT_UNDECIDED, "the search for keys was not finished"};
    for (uint32_t i = 0; i < answer->key_count; i++) {
        ChessMove key = answer->keys[i].move;
        if (key.from == first.from && key.to == first.to && key.promotion == first.promotion)
            return otherwise;
    }
    return (Finding){LF_VERDICT_REFUTED, "its first move is not a key"};
}

static Finding check_game(Checker *checker, const char *text) {
    const Chess *chess = checker->puzzle->chess;
    GameRead read = read_game(checker->arena, &chess->start, text);
    if (read.status == LF_ERROR)
        checker->fault = read.error.message;
    if (read.status != LF_SOLVED)
        return (Finding){LF_VERDICT_REFUTED, read.reason};
    if (chess->play == PLAY_DIRECT && read.line.count == 1)
        return check_key(checker, read.line.moves[0],
                         (Finding){LF_VERDICT_CONFIRMED, "it is a key"});
    budget_restart(checker->budget);
    GameVerdict verdict = judge_game(checker->budget, chess, read.line);
    if (verdict.status == LF_UNKNOWN) {
        checker->checked.limit = budget_limit(checker->budget);
        return (Finding){LF_VERDICT_UNDECIDED, "the search for the mate was not finished"};
    }
    if (verdict.status != LF_SOLVED)
        return (Finding){LF_VERDICT_REFUTED, verdict.reason};
    Finding finding = {
        LF_VERDICT_CONFIRMED,
        arena_format(checker->arena, "it %s %u half-move%s",
                     chess->play == PLAY_NONE ? "is legal, and takes" : "reaches a goal in",
                     read.line.count, read.line.count == 1 ? "" : "s")};
    return chess->play == PLAY_DIRECT ? check_key(checker, read.line.moves[0], finding) : finding;
}

Finding check_of_chess(Checker *checker, const Assertion *assertion) {
    if (assertion->kind == ASSERT_SOLUTION)
        return check_game(checker, assertion->text);
    if (assertion->kind == ASSERT_SOLUTIONS)
        return judge_count(checker, checker_ask(checker, QUESTION_COUNT), assertion->text,
                           checker->puzzle->chess->play == PLAY_DIRECT ? "key" : "game");
    return check_of_moves(checker, assertion);
}
