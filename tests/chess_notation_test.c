#include "lang/chess_notation.h"

#include "base/bits.h"
#include "lang/fen.h"
#include "model/chess_board.h"
#include "support/parsing.h"

#include <string.h>

#define OPENING "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq"
#define CASTLING "r3k2r/8/8/8/8/8/8/R3K2R w KQkq"
#define PROMOTING "r7/1P6/7k/8/8/8/8/4K3 w -"

/* From the first three fields of a FEN. */
static ChessPosition position_of(const char *fen) {
    ChessPosition position = {.en_passant = NO_SQUARE, .move_number = 1};
    for (unsigned cell = 0; *fen != ' '; fen++) {
        if (*fen >= '1' && *fen <= '8')
            cell += (unsigned)(*fen - '0');
        else if (*fen != '/')
            chess_put(&position, (Square)(cell++ ^ 56),
                      (Value)strcspn(FEN_LETTERS, (char[]){*fen, 0}));
    }
    position.to_move = fen[1] == 'b';
    for (unsigned right = 0; right < 4; right++)
        if (strchr(fen + 3, FEN_CASTLING[right]))
            position.castling |= (uint8_t)bit_at(right);
    return position;
}

/* The game in standard notation, the reason it is illegal, or "line:column+width message". */
static const char *outcome(Arena *arena, const char *fen, const char *game) {
    ChessPosition start = position_of(fen);
    GameRead read = read_game(arena, &start, game);
    if (read.status == LF_ERROR)
        return arena_format(arena, "%u:%u+%u %s", read.error.place.line, read.error.place.column,
                            read.error.width, read.error.message);
    if (read.status == LF_ILLEGAL) {
        assert_non_null(strstr(read.reason, read.illegal_move));
        return read.reason;
    }
    assert_int_equal(read.status, LF_SOLVED);
    Text text = {.arena = arena};
    add_numbered_moves(&text, &start, read.line);
    return text_string(&text);
}

typedef struct Case {
    const char *fen, *game, *expected; /* a final ~ in `expected` stands for anything */
} Case;

static void check_cases(Arena *arena, const Case *cases, size_t count) {
    unsigned wrong = 0;
    for (size_t i = 0; i < count; i++) {
        const char *found = outcome(arena, cases[i].fen, cases[i].game);
        size_t length = strcspn(cases[i].expected, "~");
        if (strncmp(found, cases[i].expected, length + !cases[i].expected[length]) != 0) {
            print_error("%s\n  gave %s\n  not  %s\n", cases[i].game, found, cases[i].expected);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

static void reads_dudeneys_games(void **state) {
    static const char stalemate[] =
        "1. d4 e5 2. Qd3 Qh4 3. Qg3 Bb4+ 4. Nd2 a5 5. a4 d6 6. h3 Be6 7. Ra3 f5 8. Qh2 c5 "
        "9. Rg3 Bb3 10. c4 f4 11. f3 e4 12. d5 e3";
    static const char crusader[] =
        "1. Nc3 d5 2. Nxd5 Nc6 3. Nxe7 g5 4. Nxc8 Nf6 5. Nxa7 Ne4 6. Nxc6 Nc3 7. Nxd8 Rg8 "
        "8. Nxf7 Rg6 9. Nxg5 Re6 10. Nxh7 Nb1 11. Nxf8 Ra3 12. Nxe6 b5 13. Nxc7+ Kf7 14. Nxb5 Kg6 "
        "15. Nxa3 Kh5 16. Nxb1 Kh4";
    static const char pawns[] =
        "1. Nf3 Nf6 2. Nh4 Nh5 3. Ng6 Ng3 4. Nxh8 Nxh1 5. Ng6 Ng3 6. Nxf8 Nxf1 7. Kxf1 Kxf8 "
        "8. Nc3 Nc6 9. Na4 Na5 10. Nb6 Nb3 11. Nxa8 Nxa1 12. Nb6 Nb3 13. Nxc8 Nxc1 14. Nd6 Nd3 "
        "15. Qe1 Qe8 16. Nxe8 Nxe1 17. Kxe1 Kxe8";
    static const Case cases[] = {
        {OPENING,
         "P-Q4 P-K4; Q-Q3 Q-R5; Q-KKt3 B-Kt5ch; Kt-Q2 P-QR4; P-R4 P-Q3; P-R3 B-K3;\n"
         "R-R3 P-KB4; Q-R2 P-B4; R-KKt3 B-Kt6; P-QB4 P-B5; P-B3 P-K5; P-Q5 P-K6",
         stalemate},
        {OPENING,
         "1. P to Q 4th 1. P to K 4th 2. Q to Q 3rd, Q to R 5th 3. Q to K Kt 3rd B to Kt 5th (ch)\n"
         "4. Kt. to Q. 2nd. P. to Q. R. 4th. 5. P--R4 P—Q3 6. P–R3 B to K's 3rd 7. R to R 3rd P "
         "to\n"
         "K B 4th 8. Queen to Rook's second P to B 4 9. R to KKt 3d B to Kt 6th 10. P to QB 4th\n"
         "P to B 5th 11. P to B 3rd P to K 5th 12. P to Q 5th P to K 6th, stalemate.",
         stalemate},
        {OPENING,
         "Kt-QB3 P-Q4; KtxQP Kt-QB3; KtxKP P-KKt4; KtxB Kt-KB3; KtxP Kt-K5; KtxKt Kt-B6;\n"
         "KtxQ R-KKt1; KtxBP R-KKt3; KtxP R-K3; KtxP Kt-Kt8; KtxB R-R6; KtxR P-Kt4;\n"
         "KtxPch K-B2; KtxP K-Kt3; KtxR K-R4; KtxKt K-R5",
         crusader},
        {OPENING,
         "Kt to QB 3rd P to Q 4th Kt takes Q P Kt to QB 3rd Kt takes KP P to KKt 4th Kt takes B "
         "Kt to KB 3rd Kt takes P Kt to K 5th Kt takes Kt Kt to B 6th Kt takes Q R to KKt sq "
         "Kt takes BP R to KKt 3rd Kt takes P R to K 3rd Kt takes P Kt to Kt 8th Kt takes B "
         "R to R 6th Kt takes R P to Kt 4th Kt takes P (ch) K to B 2nd Kt takes P K to Kt 3rd "
         "Kt takes R K to R 4th Kt takes Kt K to R 5th",
         crusader},
        {OPENING,
         "copying: Kt-KB3; Kt-KR4; Kt-Kt6; KtxR; Kt-Kt6; KtxB; KxKt; Kt-QB3; Kt-R4; Kt-Kt6;\n"
         "KtxR; Kt-Kt6; KtxB; Kt-Q6; Q-K1; KtxQ; KxKt",
         pawns},
        {OPENING,
         "Black copies. Kt to KB 3 Kt to KR 4 Kt to Kt 6 Kt takes R Kt to Kt 6 Kt takes B "
         "K takes Kt Kt to QB 3 Kt to R 4 Kt to Kt 6 Kt takes R Kt to Kt 6 Kt takes B Kt to Q 6 "
         "Q to K sq Kt takes Q K takes Kt",
         pawns},
    };
    check_cases(*state, cases, LENGTH_OF(cases));
}

static void reads_algebraic_and_pgn(void **state) {
    static const Case cases[] = {
        {OPENING, "1.e2-e4 1…e7e5 2 Sg1-f3!? ♞c6 3Ktxe5 Nc6*e5",
         "1. e4 e5 2. Nf3 Nc6 3. Nxe5 Nxe5"},
        {OPENING, "e4 d5; ed5 Qd5: ; Nc3+ ; a remark\nQe5", "1. e4 d5 2. exd5 Qxd5 3. Nc3 Qe5+"},
        {OPENING, "e4 a6 e5 d5 exd6 e.p.", "1. e4 a6 2. e5 d5 3. exd6"},
        {"4k3/8/8/8/8/2n5/1P1B4/4K3 w -", "bxc3", "1. bxc3"},
        {"4k3/8/8/8/8/2n5/1P1B4/4K3 w -", "Bxc3", "1. Bxc3"},
        {CASTLING, "1.0-0 o-o-o 0-1", "1. O-O O-O-O"},
        {CASTLING, "e1c1 O–O", "1. O-O-O O-O"},
        {PROMOTING, "b8Q", "1. b8=Q"},
        {PROMOTING, "b8(S)", "1. b8=N"},
        {PROMOTING, "b7a8b", "1. bxa8=B"},
        {"4k3/8/8/8/4N3/8/8/1N2R1K1 w -", "Nc3+", "1. Nec3+"},
        {OPENING,
         "\ufeff[Event \"a \\\"]\\\" b\"]\r\n[FEN \"" OPENING " - 0 1\"]\r\n%x\n1. e4; e6 too\n"
         "{ ( } $1 (1. d4 (1. c4 {)}) ; )\n d5) 1... e5 (Nf6) 1/2-1/2 {end}",
         "1. e4 e5"},
    };
    check_cases(*state, cases, LENGTH_OF(cases));
}

static void reads_descriptive(void **state) {
    static const char rooks[] = "7k/8/8/R7/8/8/8/R6K w -";
    static const Case cases[] = {
        {OPENING, "K's Kt to B's 3rd, Q Kt to B 3rd; P to Q Kt 4th QKtxP", "1. Nf3 Nc6 2. b4 Nxb4"},
        {OPENING, "P-K4 ditto K to his 2nd same", "1. e4 e5 2. Ke2 Ke7"},
        {OPENING, "P-K4 P-QR3 P-K5 P-Q4 P takes P en passant", "1. e4 a6 2. e5 d5 3. exd6"},
        {OPENING, "P-K4 P-Q3 P-K5 P-KB4 PxP e.p.", "1. e4 d6 2. e5 f5 3. exf6"},
        {OPENING, "P-K4 P-K4 B-B4 N-QB3 Q-R5 N-B3 QxBP mate",
         "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#"},
        {OPENING, "P-K4 P-Q4 B-Kt5 ch", "1. e4 d5 2. Bb5+"},
        {OPENING, "P-K4 P-Q4 P-Q3 P-KR3 B-K2 P-K3 B-R5 P-R3 B-Kt5",
         "1. e4 d5 2. d3 h6 3. Be2 e6 4. Bh5 a6 5. Bg5"},
        {OPENING, "P-K4 P-K3 P-Q4 P-Q4 B-Kt5", "1. e4 e6 2. d4 d5 3. Bg5"},
        {OPENING, "P-K4 P-K3 P-Q4 P-Q4 B to Kt 5th (ch.)", "1. e4 e6 2. d4 d5 3. Bb5+"},
        /* The knights change wings, and keep their names. */
        {OPENING, "copying: Kt-KB3 Kt-Q4 Kt-Kt3 Kt-B3 Kt-K4 Kt-KKt3 KKt-B5 KKt-K4",
         "1. Nf3 Nf6 2. Nd4 Nd5 3. Nb3 Nb6 4. Nc3 Nc6 5. Ne4 Ne5 6. Ng3 Ng6 7. Nc5 Nc4 8. Nce4 "
         "Nce5"},
        {CASTLING, "Castles KR Castles (Q side) KR-K1 QR-K1", "1. O-O O-O-O 2. Rfe1 Rde8"},
        {"4k3/8/8/8/8/8/8/4K2R w K", "Castles K to Q 2nd", "1. O-O Kd7"},
        {"7k/8/8/8/8/8/K7/1R4R1 w -", "QR-Q1", "1. Rbd1"},
        {rooks, "R(1)-R3", "1. R1a3"},
        {rooks, "R/5-R3", "1. R5a3"},
        {"7k/8/6K1/8/8/8/8/R7 w -", "1. R--R8 mate", "1. Ra8#"},
        {"4k3/8/8/8/4N1N1/8/8/4R1K1 w -", "Kt-B6 dbl. ch. K-B2", "1. Nef6+ Kf7"},
        {"k7/8/8/8/6R1/8/K7/5R2 w -", "QR-KB4", "1. Rff4"},
        {"4k3/8/8/8/4N1N1/8/8/4R1K1 w -", "Kt-KB6 (dis ch) K-B2", "1. Nef6+ Kf7"},
        {PROMOTING, "P-Kt8(Q)", "1. b8=Q"},
        {PROMOTING, "PxR(Q)", "1. bxa8=Q"},
        {PROMOTING, "P to Kt 8th, becoming a Knight", "1. b8=N"},
    };
    check_cases(*state, cases, LENGTH_OF(cases));
}

static void says_what_it_cannot_read(void **state) {
    static const Case cases[] = {
        {OPENING, "P-K4\n♟e5 P-R4", "2:5+4 'P-R4' is ambiguous: it may be a4 or h4"},
        {OPENING, "Nf3 a6 d3 a5 Nd2", "1:14+3 'Nd2' is ambiguous: it may be Nbd2 or Nfd2"},
        {PROMOTING, "b8", "1:1+2 'b8' is ambiguous: it may be b8=N, b8=B, b8=R or b8=Q"},
        {CASTLING, "Castles", "1:1+7 'Castles' is ambiguous: it may be O-O-O or O-O"},
        {OPENING, "e4 e5; Nz3 Nc6", "1:8+3 cannot read a move at 'Nz3'~"},
        {OPENING, "e45", "1:1+3 cannot read a move at 'e45'~"},
        {OPENING, "\xff\x1b", "1:1+2 cannot read a move at '?\?'~"},
        {OPENING, "P to", "1:1+1 cannot read~"},
        {OPENING, "e4 {", "1:4+1 this comment has no closing '}'"},
        {OPENING, "e4 (d4 (c4)", "1:4+1 this variation has no closing ')'"},
        {OPENING, "[Event \"", "1:1+8 a tag is written~"},
        {OPENING, "e4 * 1. d4", "1:9+2 the game has ended~"},
        {OPENING, "e4\n[Event \"\"]", "2:1+6 the game has ended~"},
        {OPENING, "[FEN \"" CASTLING "\"]", "1:7+30 the game begins from another position~"},
        {OPENING, "ditto", "1:1+5 there is no move yet to copy"},
        {OPENING, "e4 Black copies", "1:4+12 this must come before the first move~"},
    };
    check_cases(*state, cases, LENGTH_OF(cases));
}

static void says_why_a_move_is_illegal(void **state) {
    static const Case cases[] = {
        {OPENING, "e4 e5 Nd4", "Move 2 for White, Nd4: no white knight can reach d4."},
        {OPENING, "e4 d5 d5", "Move 2 for White, d5: no white pawn can reach d5."},
        {OPENING, "P-R5", "Move 1 for White, P-R5: no white pawn can reach a5 or h5."},
        {OPENING, "KtxQP",
         "Move 1 for White, KtxQP: no white knight can take a black pawn on the d-file."},
        {OPENING, "Nxf3",
         "Move 1 for White, Nxf3: it is marked as a capture, but there is nothing to take on f3."},
        {OPENING, "e4=Q",
         "Move 1 for White, e4=Q: only a pawn that reaches the last rank is promoted."},
        {OPENING, "e4 e5 Qh5 f6", "Move 2 for Black, f6: it would leave the king in check."},
        {OPENING, "f3 e5 g4 Qh4 a3", "Move 3 for White, a3: the game is already over."},
        {OPENING, "copying: e4 Qh5 Qxh4",
         "Move 3 for Black, Qxh4: no black queen on h4 can reach h5."},
        {OPENING, "O-O", "Move 1 for White, O-O: a man stands between the king and the rook."},
        {CASTLING, "Kg1", "Move 1 for White, Kg1: no white king can reach g1."},
        {CASTLING, "O-O Kf8", "Move 1 for Black, Kf8: it would leave the king in check."},
        {CASTLING, "O-O O-O",
         "Move 1 for Black, O-O: the king may not castle through check or into it."},
        {CASTLING, "Rxa8 O-O", "Move 1 for Black, O-O: the king may not castle out of check."},
        {CASTLING, "Rh2 Rh7 O-O", "Move 2 for White, O-O: the right to castle has been lost."},
    };
    check_cases(*state, cases, LENGTH_OF(cases));
}

static void assert_reads_as(Arena *arena, const ChessPosition *start, const Text *text,
                            ChessLine line) {
    GameRead read = read_game(arena, start, text_string(text));
    if (read.status != LF_SOLVED)
        fail_msg("%s\n%s", text_string(text), read.reason ? read.reason : read.error.message);
    assert_int_equal(read.line.count, line.count);
    assert_memory_equal(read.line.moves, line.moves, line.count * sizeof *line.moves);
}

static void add_descriptive_square(Text *text, Side side, Square square) {
    static const char *const files[] = {"QR", "QKt", "QB", "Q", "K", "KB", "KKt", "KR"};
    text_format(text, "%s%d", files[square % 8], side == WHITE ? 1 + square / 8 : 8 - square / 8);
}

static void add_full_descriptive(Text *text, const ChessPosition *position, ChessMove move) {
    static const char *const men[] = {"P", "Kt", "B", "R", "Q", "K"};
    ChessKind kind = chess_kind_at(position, move.from);
    bool pawn_takes = kind == PAWN && move.from % 8 != move.to % 8;
    text_format(text, "%s(", men[kind]);
    add_descriptive_square(text, position->to_move, move.from);
    ChessKind victim = chess_kind_at(position, move.to);
    if (victim != CHESS_KINDS) {
        text_format(text, ")x%s/", men[victim]);
        add_descriptive_square(text, position->to_move, move.to);
    } else if (pawn_takes) {
        text_add(text, ")xP e.p.");
    } else {
        text_add(text, ")-");
        add_descriptive_square(text, position->to_move, move.to);
    }
    text_format(text, move.promotion ? "(%s) " : " ", men[move.promotion]);
}

static void random_games_read_back(void **state) {
    static const char *const starts[] = {OPENING, CASTLING, "8/PPPP2k1/8/8/8/8/1K2pppp/8 b -"};
    Arena *arena = *state;
    uint64_t seed = 1;
    for (unsigned game = 0; game < 30; game++) {
        Chess chess = {.start = position_of(starts[game % 3])};
        ChessPosition position = chess.start;
        ChessMove played[150];
        ChessLine line = {0, played};
        Text san = {.arena = arena}, pgn = san, plain = san, descriptive = san;
        while (line.count < LENGTH_OF(played)) {
            ChessMove moves[MAX_CHESS_MOVES];
            uint32_t count = chess_legal_moves(&position, moves);
            if (count == 0)
                break;
            ChessMove move = played[line.count++] = moves[random_below(&seed, count)];
            text_format(&plain, "%c%d%c%d%c ", 'a' + move.from % 8, 1 + move.from / 8,
                        'a' + move.to % 8, 1 + move.to / 8, " nbrq"[move.promotion]);
            add_full_descriptive(&descriptive, &position, move);
            position = chess_after(&position, move);
        }
        add_numbered_moves(&san, &chess.start, line);
        add_pgn(&pgn, &(Puzzle){.chess = &chess}, line, NULL, 0);
        assert_reads_as(arena, &chess.start, &san, line);
        assert_reads_as(arena, &chess.start, &pgn, line);
        assert_reads_as(arena, &chess.start, &plain, line);
        assert_reads_as(arena, &chess.start, &descriptive, line);
        for (const char *at = text_string(&pgn); *at; at += strcspn(at, "\n") + 1)
            assert_true(strcspn(at, "\n") <= 79);
    }
}

static void writes_variations(void **state) {
    enum { A1 = 0, F6 = 45, G6 = 46, F7 = 53, A8 = 56, G8 = 62, H7 = 55, H8 = 63, H1 = 7 };
    static const Variation by_a8 = {.move = {A1, A8, PAWN}}, by_h1 = {.move = {A1, H1, PAWN}};
    static const Variation to_g8 = {{H8, G8, PAWN}, 2, 1, &by_a8};
    static const Variation to_h7 = {{H8, H7, PAWN}, 2, 1, &by_h1};
    static const Variation keys[] = {{{F6, G6, PAWN}, 3, 1, &to_g8},
                                     {{F6, F7, PAWN}, 3, 1, &to_h7}};
    Chess chess = {.start = position_of("7k/8/5K2/8/8/8/8/R7 w -")};
    Text text = {.arena = *state};
    add_pgn(&text, &(Puzzle){.title = "A \"cook\"", .chess = &chess}, (ChessLine){0}, keys, 2);
    assert_string_equal(text_string(&text),
                        "[Event \"A \\\"cook\\\"\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n"
                        "[Round \"?\"]\n[White \"?\"]\n[Black \"?\"]\n[Result \"1-0\"]\n"
                        "[SetUp \"1\"]\n[FEN \"7k/8/5K2/8/8/8/8/R7 w - - 0 1\"]\n\n"
                        "1. Kg6 (1. Kf7 Kh7 2. Rh1#) 1... Kg8 2. Ra8# 1-0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(reads_dudeneys_games),       ARENA_TEST(reads_algebraic_and_pgn),
        ARENA_TEST(reads_descriptive),          ARENA_TEST(says_what_it_cannot_read),
        ARENA_TEST(says_why_a_move_is_illegal), ARENA_TEST(random_games_read_back),
        ARENA_TEST(writes_variations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
