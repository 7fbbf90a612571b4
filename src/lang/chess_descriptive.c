/* One move in English descriptive notation, from "KtxQP" to "K's Kt. to B's 3rd". */
#include "lang/chess_written.h"

#include "lang/reader.h"

/* The longest name is like "Q Kt P". */
enum { MAX_NAME_PARTS = 3 };

typedef struct ManName {
    unsigned count;
    ChessKind parts[MAX_NAME_PARTS];
    const char *ends[MAX_NAME_PARTS];
} ManName;

/* A name runs from the wing through the piece to the pawn, and any of them may be left out. */
static unsigned place_in_name(ChessKind kind) {
    return kind >= QUEEN ? 0 : kind == PAWN ? 2 : 1;
}

/* The longest name at `at`. With `close`, its parts are at most one space apart. */
static ManName name_at(const char *at, bool close) {
    ManName name = {0};
    ChessKind kind;
    while (chess_take_kind(&at, &kind)) {
        if (name.count > 0 && place_in_name(kind) <= place_in_name(name.parts[name.count - 1]))
            break;
        (void)chess_take_sign(&at, ".'s|.’s|'s|’s|.");
        name.parts[name.count] = kind;
        name.ends[name.count++] = at;
        at = close ? at + (*at == ' ') : chess_past_space(at);
    }
    return name;
}

static ChessWing wing_of_name(const ManName *name) {
    return name->parts[0] == KING ? KINGS_WING : name->parts[0] == QUEEN ? QUEENS_WING : NO_WING;
}

/* The files that the first `count` parts stand for. None of them is a pawn. */
static uint64_t files_of_name(const ManName *name, unsigned count) {
    static const unsigned from_edge[] = {
        [ROOK] = 0, [KNIGHT] = 1, [BISHOP] = 2, [QUEEN] = 3, [KING] = 3};
    if (count == 0)
        return UINT64_MAX;
    unsigned file = from_edge[name->parts[count - 1]];
    ChessWing wing = wing_of_name(name);
    return (wing == KINGS_WING ? 0 : squares_of_file(file)) |
           (wing == QUEENS_WING ? 0 : squares_of_file(7 - file));
}

static WrittenMan man_of_name(const ManName *name, unsigned count) {
    ChessKind kind = name->parts[count - 1];
    if (kind == PAWN)
        return (WrittenMan){PAWN, NO_WING, files_of_name(name, count - 1)};
    return (WrittenMan){kind, count > 1 ? wing_of_name(name) : NO_WING, UINT64_MAX};
}

static bool take_file(const char **at, uint64_t *squares) {
    ManName name = name_at(chess_past_space(*at), false);
    if (name.count == 0 || name.parts[name.count - 1] == PAWN)
        return false;
    *squares &= files_of_name(&name, name.count);
    *at = name.ends[name.count - 1];
    return true;
}

static bool take_rank(const char **at, Side side, uint64_t *squares) {
    static const char *const words[] = {"first|square|sq", "second", "third",   "fourth",
                                        "fifth",           "sixth",  "seventh", "eighth"};
    const char *next = chess_past_space(*at);
    unsigned rank = 0;
    if (*next >= '1' && *next <= '8') {
        rank = (unsigned)(*next++ - '1');
        if (!chess_take_sign(&next, "st|nd|rd|th") && next[0] == 'd' && !is_letter(next[1]))
            next++;
    } else if (!chess_take_sign(&next, "sqch")) {
        while (rank < 8 && !chess_take_word(&next, words[rank]))
            rank++;
        if (rank == 8)
            return false;
    } else {
        next -= 2; /* the check is a mark, and is read later */
    }
    (void)chess_take_word(&next, "square|sq");
    *squares &= squares_of_rank(side == WHITE ? rank : 7 - rank);
    *at = next;
    return true;
}

/* Where a man stands: "(1)", "/B3" or "at K 4th". A file alone will do only for the mover, since
 * the (Q) of PxR(Q) is a promotion. */
static void take_standing(const char **at, Side side, bool is_mover, WrittenMan *man) {
    const char *next = chess_past_space(*at);
    uint64_t squares = man->squares;
    bool bracketed = chess_take_sign(&next, "(");
    if (!bracketed && !chess_take_sign(&next, "/") && !chess_take_word(&next, "at|on|from"))
        return;
    bool has_file = take_file(&next, &squares);
    if (!take_rank(&next, side, &squares) && !(has_file && is_mover))
        return;
    if (bracketed && !chess_take_sign(&next, ".)|)"))
        return;
    man->squares = squares;
    *at = next;
}

static bool take_verb(const char **at, bool *captures) {
    const char *next = chess_past_space(*at);
    *captures = chess_take_sign(&next, "x|X|×|:") || chess_take_word(&next, "takes|tks|captures");
    if (!*captures && !chess_take_dash(&next) && !chess_take_word(&next, "to"))
        return false;
    *at = chess_past_space(next);
    return true;
}

/* Whether the man just named is the mover of another move. */
static bool begins_move(const char *at, Side side) {
    WrittenMan man = {0};
    bool captures;
    if (*at >= 'A' && *at <= 'Z')
        return true;
    take_standing(&at, side, true, &man);
    return take_verb(&at, &captures) || (*at >= 'a' && *at <= 'h' && is_digit(at[1]));
}

/* The name must not run on into the next move, as it would in "P takes Q Kt to B 3rd". */
static bool take_victim(const char **at, Side side, WrittenMove *move) {
    ManName name = name_at(*at, true);
    unsigned count = name.count;
    if (count == 0)
        return false;
    while (count > 1 && begins_move(name.ends[count - 1], side))
        count--;
    move->victim = man_of_name(&name, count);
    *at = name.ends[count - 1];
    take_standing(at, side, false, &move->victim);
    return true;
}

static bool take_arrival(const char **at, Side side, WrittenMove *move) {
    bool own = chess_take_word(at, "his|her");
    if (!take_file(at, &move->to)) {
        if (!own || move->mover.kind == PAWN)
            return false;
        ManName name = {.parts = {move->mover.kind, move->mover.kind}};
        if (move->mover.wing != NO_WING)
            name.parts[0] = move->mover.wing == KINGS_WING ? KING : QUEEN;
        move->to = files_of_name(&name, 2);
    }
    return take_rank(at, side, &move->to);
}

/* What may follow "Castles": "KR", "(Q side)", "with King's Rook", "long". */
static unsigned take_castling_way(const char **at, Side side) {
    const char *next = chess_past_space(*at);
    unsigned way = CASTLES_SHORT | CASTLES_LONG;
    bool bracketed = chess_take_sign(&next, "(");
    while (chess_take_word(&next, "on|with|the"))
        continue;
    ManName name = name_at(chess_past_space(next), true);
    if (chess_take_word(&next, "short|kingside|king-side|k-side")) {
        way = CASTLES_SHORT;
    } else if (chess_take_word(&next, "long|queenside|queen-side|q-side")) {
        way = CASTLES_LONG;
    } else {
        if (name.count == 0 || wing_of_name(&name) == NO_WING)
            return way;
        unsigned count = name.count > 1 && name.parts[1] == ROOK ? 2 : 1;
        next = name.ends[count - 1];
        bool sure = chess_take_word(&next, "side") || bracketed;
        /* In "Castles K Kt to B 3rd" the K belongs to the next move. */
        if (!sure && (begins_move(next, side) || (count == 1 && name.count > 1)))
            return way;
        way = name.parts[0] == KING ? CASTLES_SHORT : CASTLES_LONG;
    }
    if (bracketed && !chess_take_sign(&next, ".)|)"))
        return CASTLES_SHORT | CASTLES_LONG;
    *at = next;
    return way;
}

bool chess_take_descriptive(const char **at, Side side, WrittenMove *move) {
    *move = any_chess_move();
    move->descriptive = true;
    if (chess_take_word(at, "castles|castle")) {
        move->castles = take_castling_way(at, side);
        return true;
    }
    ManName name = name_at(*at, false);
    if (name.count == 0)
        return false;
    move->mover = man_of_name(&name, name.count);
    const char *next = name.ends[name.count - 1];
    take_standing(&next, side, true, &move->mover);
    if (!take_verb(&next, &move->captures) ||
        !(move->captures ? take_victim(&next, side, move) : take_arrival(&next, side, move)))
        return false;
    *at = next;
    return true;
}
