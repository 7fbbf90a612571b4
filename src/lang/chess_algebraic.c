/* One move in algebraic notation, short or long. */
#include "lang/chess_written.h"

static bool take_file(const char **at, uint64_t *squares) {
    if (**at < 'a' || **at > 'h')
        return false;
    *squares &= squares_of_file((unsigned)(*(*at)++ - 'a'));
    return true;
}

static bool take_rank(const char **at, uint64_t *squares) {
    if (**at < '1' || **at > '8')
        return false;
    *squares &= squares_of_rank((unsigned)(*(*at)++ - '1'));
    return true;
}

static bool take_castling(const char **at, WrittenMove *move) {
    static const char noughts[] = "O|0|o";
    const char *next = *at;
    if (!chess_take_sign(&next, noughts))
        return false;
    for (unsigned way = CASTLES_SHORT; way <= CASTLES_LONG; way++) {
        if (!chess_take_dash(&next) || !chess_take_sign(&next, noughts))
            break;
        move->castles = way;
        *at = next;
    }
    return move->castles != 0;
}

static bool take_arrival(const char **at, WrittenMove *move) {
    const char *next = *at;
    uint64_t to = UINT64_MAX;
    bool captures = chess_take_sign(&next, "x|X|:|*|×");
    if (!captures)
        (void)chess_take_dash(&next);
    if (!take_file(&next, &to) || !take_rank(&next, &to))
        return false;
    move->captures = chess_take_sign(&next, ":") || captures;
    move->to = to;
    *at = next;
    return true;
}

bool chess_take_algebraic(const char **at, WrittenMove *move) {
    *move = any_chess_move();
    if (take_castling(at, move))
        return true;
    const char *start = *at;
    bool named = chess_take_kind(&start, &move->mover.kind);
    const char *next = start;
    bool has_file = take_file(&next, &move->mover.squares);
    bool has_rank = (named || has_file) && take_rank(&next, &move->mover.squares);
    if (!take_arrival(&next, move)) {
        /* What looked like the square of departure is that of arrival. */
        next = start;
        has_file = has_rank = false;
        move->mover.squares = UINT64_MAX;
        if (!take_arrival(&next, move))
            return false;
    }
    if (!named)
        move->mover.kind = has_rank ? CHESS_KINDS : PAWN;
    if (move->mover.kind == PAWN && !has_file && !move->captures)
        move->mover.squares &= squares_of_file(lowest_bit(move->to) % 8);
    *at = next;
    return true;
}
