/* The signs and words that the notations share, and what may follow a move in either. */
#include "lang/chess_written.h"

#include "lang/reader.h"

#include <string.h>

const char *chess_past_space(const char *at) {
    while (chess_take_sign(&at, " |\t|\n|\r|\f|\u00a0|\u2009|\u202f|\ufeff"))
        continue;
    return at;
}

static bool take_choice(const char **at, const char *choices, bool as_word) {
    for (const char *choice = choices;; choice++) {
        size_t length = strcspn(choice, "|");
        size_t same = 0;
        while (same < length &&
               (as_word ? (char)lower_case((*at)[same]) : (*at)[same]) == choice[same])
            same++;
        if (same == length && !(as_word && is_letter((*at)[length]))) {
            *at += length;
            return true;
        }
        choice += length;
        if (!*choice)
            return false;
    }
}

bool chess_take_sign(const char **at, const char *choices) {
    return take_choice(at, choices, false);
}

bool chess_take_word(const char **at, const char *choices) {
    const char *next = chess_past_space(*at);
    if (!take_choice(&next, choices, true))
        return false;
    *at = next;
    return true;
}

bool chess_take_dash(const char **at) {
    return chess_take_sign(at, "---|--|-|\u2010|\u2011|–|—|−");
}

bool chess_take_kind(const char **at, ChessKind *kind) {
    static const char *const signs[] = {"P|♙|♟", "Kt|KT|N|S|♘|♞", "B|♗|♝",
                                        "R|♖|♜", "Q|♕|♛",         "K|♔|♚"};
    for (*kind = PAWN; *kind < CHESS_KINDS; (*kind)++)
        if (take_choice(at, chess_kind_word(*kind), true))
            return true;
    for (*kind = PAWN; *kind < CHESS_KINDS; (*kind)++)
        if (chess_take_sign(at, signs[*kind]))
            return true;
    return false;
}

/* What a pawn may become. `joined` allows the small letter of e7e8q. */
static bool take_promoted(const char **at, bool joined, ChessKind *promotion) {
    static const char *const letters[] = {
        [KNIGHT] = "n|s", [BISHOP] = "b", [ROOK] = "r", [QUEEN] = "q"};
    const char *next = *at;
    ChessKind kind;
    if (chess_take_kind(&next, &kind) && kind != PAWN && kind != KING) {
        *at = next;
        *promotion = kind;
        return true;
    }
    for (kind = KNIGHT; joined && kind <= QUEEN; kind++)
        if (take_choice(at, letters[kind], true)) {
            *promotion = kind;
            return true;
        }
    return false;
}

static bool take_promotion(const char **at, WrittenMove *move) {
    const char *next = chess_past_space(*at);
    if (take_promoted(at, true, &move->promotion))
        return true;
    if (chess_take_word(&next, "becoming|becomes|making|promoting to")) {
        (void)chess_take_word(&next, "a");
        next = chess_past_space(next);
    } else if (chess_take_word(&next, "queens|queening")) {
        *at = next;
        move->promotion = QUEEN;
        return true;
    } else if (!chess_take_sign(&next, "=|/")) {
        return false;
    } else if (move->descriptive && *next == ' ') {
        next++;
    }
    if (!take_promoted(&next, true, &move->promotion))
        return false;
    *at = next;
    return true;
}

static bool take_mark(const char **at, WrittenMove *move) {
    const char *next = chess_past_space(*at);
    if (chess_take_sign(&next, "#|‡") || chess_take_word(&next, "mate|mates|checkmate"))
        move->checks = move->mates = true;
    else if (chess_take_sign(&next, "+|†") || chess_take_word(&next, "ch|chk|check|checking"))
        move->checks = true;
    else if (chess_take_word(&next, "e.p|e. p|ep|en passant|en pass|in passing"))
        move->en_passant = true;
    else if (chess_take_word(&next, "dis|disc|discovered"))
        move->checks = move->discovers = true;
    else if (chess_take_word(&next, "dbl|dble|double"))
        move->checks = move->doubles = true;
    else if (!chess_take_sign(&next, "!|?|‼|⁇|⁈|⁉|=") && !chess_take_word(&next, "stalemate"))
        return false;
    *at = next;
    return true;
}

/* A promotion or a mark, with the stop or comma that old books put before it. */
static bool take_remark(const char **at, WrittenMove *move) {
    const char *next = *at;
    if (move->promotion == PAWN && take_promotion(at, move))
        return true;
    if (!take_mark(&next, move)) {
        if (!chess_take_sign(&next, ".,|.|,"))
            return false;
        bool apart = next != chess_past_space(next);
        if (!(apart && move->promotion == PAWN && take_promotion(&next, move)) &&
            !take_mark(&next, move))
            return false;
    }
    *at = next;
    return true;
}

/* Brackets that hold nothing but remarks, and so are no variation. */
static bool take_bracketed_remarks(const char **at, WrittenMove *move) {
    const char *next = *at;
    WrittenMove marked = *move;
    (void)chess_take_sign(&next, ".");
    next = chess_past_space(next);
    if (!chess_take_sign(&next, "("))
        return false;
    while (take_remark(&next, &marked))
        continue;
    if (!chess_take_sign(&next, ".)|)"))
        return false;
    *at = next;
    *move = marked;
    return true;
}

bool chess_take_move(const char **at, Side side, WrittenMove *move) {
    const char *next = *at;
    if (!chess_take_descriptive(&next, side, move) && !chess_take_algebraic(&next, move))
        return false;
    while (take_remark(&next, move) || take_bracketed_remarks(&next, move))
        continue;
    bool ends_in_word = is_letter(next[-1]) || is_digit(next[-1]);
    if (ends_in_word && (is_letter(*next) || is_digit(*next) || *next == '-'))
        return false;
    *at = next;
    return true;
}
