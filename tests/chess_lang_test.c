/* The plain laws of chess, FEN, and the statements of a chess problem. */
#include "lang/fen.h"
#include "support/parsing.h"

#include <string.h>

#define OPENING "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
#define CORNER "7k/8/6K1/8/8/8/8/R7"
#define START "chess start\n"
#define EMPTY_ROWS "  ........\n  ........\n  ........\n  ........\n"

typedef struct Case {
    const char *text, *wanted;
} Case;

static ChessPosition position_of(Arena *arena, const char *fen) {
    return accept_input(arena, (ParseInput){.text = "chess", .start = fen}).puzzle->chess->start;
}

static uint64_t count_games(const ChessPosition *position, unsigned plies) {
    ChessMove moves[MAX_CHESS_MOVES];
    uint32_t count = chess_legal_moves(position, moves);
    if (plies == 1)
        return count;
    uint64_t games = 0;
    for (uint32_t i = 0; i < count; i++) {
        ChessPosition next = chess_after(position, moves[i]);
        games += count_games(&next, plies - 1);
    }
    return games;
}

static void the_laws_give_the_published_counts(void **state) {
    static const struct {
        const char *fen;
        unsigned plies, games;
    } counts[] = {
        {"start", 4, 197281},
        {"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 3, 97862},
        {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674624},
        {"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422333},
        {"r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ - 0 1", 4, 422333},
        {"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62379},
        {"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 3, 89890},
        {"R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -", 1, 218},
    };
    for (size_t i = 0; i < LENGTH_OF(counts); i++) {
        ChessPosition position = position_of(*state, counts[i].fen);
        assert_int_equal(count_games(&position, counts[i].plies), counts[i].games);
    }
}

static void every_position_of_a_game_is_read_back(void **state) {
    uint64_t seed = 1;
    for (unsigned game = 0; game < 8; game++) {
        ChessPosition position = position_of(*state, "start");
        ChessMove moves[MAX_CHESS_MOVES];
        uint32_t count = chess_legal_moves(&position, moves);
        for (unsigned ply = 0; ply < 200 && count > 0; ply++) {
            position = chess_after(&position, moves[random_below(&seed, count)]);
            count = chess_legal_moves(&position, moves);
            const char *fen = write_fen(*state, &position);
            ChessPosition again = position_of(*state, fen);
            assert_string_equal(write_fen(*state, &again), fen);
        }
        arena_free(*state);
    }
}

static void fen_is_read_as_people_paste_it(void **state) {
    static const Case cases[] = {
        {"chess " OPENING, OPENING " w KQkq - 0 1"},
        {"CHESS Start black", OPENING " b KQkq - 0 1"},
        {"chess " OPENING " b Kq", OPENING " b Kq - 0 1"},
        {"chess " OPENING " w - - - -", OPENING " w - - 0 1"},
        {"chess /" CORNER "/ b - - 12 40 # a comment", CORNER " b - - 12 40"},
        {"chess \"" CORNER " w - - 0 0\"", CORNER " w - - 0 1"},
        {"chess [FEN \"" CORNER " b - - 3 9\"]", CORNER " b - - 3 9"},
        {"chess " CORNER "_b_-_-_3_9", CORNER " b - - 3 9"},
        {"chess " CORNER " w - - bm Ra8#; id \"one\";", CORNER " w - - 0 1"},
        {"chess " CORNER " w - - 0 1 ;D1 20", CORNER " w - - 0 1"},
        {"chess s3k2r/8/8/8/8/8/8/R3K2S", "n3k2r/8/8/8/8/8/8/R3K2N w Qk - 0 1"},
        {"chess 4k3/8/8/3pP3/8/8/8/4K3 w - d6", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1"},
        {"chess 4k3/8/8/K2pP2r/8/8/8/8 w - d6", "4k3/8/8/K2pP2r/8/8/8/8 w - - 0 1"},
        {"chess 8/3k4/3b4/2RRR3/2R1R3/2RRR3/8/8", "8/3k4/3b4/2RRR3/2R1R3/2RRR3/8/8 w - - 0 1"},
        {"chess black\n  .......k\n  ........\n  . . . . . . K .\n" EMPTY_ROWS "  R.......",
         CORNER " b - - 0 1"},
        {"goal helpmate in 2\nchess " CORNER, CORNER " b - - 0 1"},
        {"chess " CORNER "\ngoal helpmate in 2.5", CORNER " w - - 0 1"},
        {"chess " CORNER " w\ngoal helpmate in 2", CORNER " w - - 0 1"},
        {START "goal helpmate in 2", OPENING " w KQkq - 0 1"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        const Chess *chess = accept_text(*state, cases[i].text)->chess;
        assert_string_equal(write_fen(*state, &chess->start), cases[i].wanted);
    }
}

static void the_puzzle_has_a_board_to_draw(void **state) {
    const Puzzle *puzzle =
        accept_input(*state, (ParseInput){.text = START, .start = CORNER}).puzzle;
    assert_int_equal(puzzle->chess->play, PLAY_NONE);
    assert_int_equal(puzzle->cell_count, SQUARES);
    assert_string_equal(puzzle->cells[7].name, "h8");
    assert_string_equal(puzzle->start_names[7], "k");
    assert_int_equal(puzzle->start[56], chess_value(WHITE, ROOK));
}

static void stipulations_count_half_moves(void **state) {
    static const struct {
        const char *text;
        ChessPlay play;
        ChessEnd end;
        uint32_t plies;
    } cases[] = {
        {START "goal mate in 3", PLAY_DIRECT, END_MATE, 5},
        {START "goal stalemate in 1", PLAY_DIRECT, END_STALEMATE, 1},
        {START "goal helpmate in 3", PLAY_HELP, END_MATE, 6},
        {START "let n = 2\ngoal helpstalemate in {n}.5", PLAY_HELP, END_STALEMATE, 5},
        {START "goal mated\nand half-moves 4", PLAY_GAME, END_ANY, 4},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        const Chess *chess = accept_text(*state, cases[i].text)->chess;
        assert_int_equal(chess->play, cases[i].play);
        assert_int_equal(chess->end, cases[i].end);
        assert_int_equal(chess->plies, cases[i].plies);
    }
}

static bool meets(Arena *arena, const char *fen, const char *goal) {
    const char *text = arena_format(arena, "chess %s\ngoal %s", fen, goal);
    const Chess *chess = accept_text(arena, text)->chess;
    return chess_meets(&chess->start, &chess->targets[0]);
}

static void conditions_hold_when_they_should(void **state) {
    static const char mate[] = "R6k/8/6K1/8/8/8/8/8 b";
    static const char stalemate[] = "7k/5Q2/6K1/8/8/8/8/8 b";
    /* Each holds of the mate, and its fellow does not. */
    static const char *const goals[][2] = {
        {"mated", "stalemated"},
        {"mated black", "mated white"},
        {"black to move", "white to move"},
        {"R on a8", "r on a8"},
        {"white on all a8 g6", "white on all a8 h8"},
        {". on e4", "any on e4"},
        {"count any = 3", "count any = 2"},
        {"count white >= 2", "count white >= 3"},
        {"count R <= 1\nand count black = 1", "count black = 1\nand count R <= 0"},
        {"position ?6k/8/6K1/8/8/8/8/8", "position 1?5k/8/6K1/8/8/8/8/8"},
        {"position R6k/8/6K1/8/8/8/8/8 b KQ e3 7 7", "position ?6k/8/6K1/8/8/8/8/8 w"},
    };
    for (size_t i = 0; i < LENGTH_OF(goals); i++) {
        assert_true(meets(*state, mate, goals[i][0]));
        assert_false(meets(*state, mate, goals[i][1]));
    }
    assert_true(meets(*state, stalemate, "stalemated black"));
    assert_false(meets(*state, stalemate, "mated"));
    assert_false(meets(*state, CORNER, "stalemated"));
}

/* A ^ stands before the character that the caret should be under, on the last line. */
static const Case refusals[] = {
    {"chess^", "expected a position"},
    {"chess 7k/^p8/8/8/8/8/8/K7", "rank 7 has 9 squares"},
    {"chess ^7k/8/8/8/8/8/K7", "7 ranks"},
    {"chess\n" EMPTY_ROWS "  ^.......", "rank 4 has 7 squares"},
    {"chess 7k/8/8/3^X4/8/8/8/K7", "'X' is not a chessman"},
    {"chess 7k/8/8/3^?4/8/8/8/K7", "'?' is for a goal"},
    {"chess " CORNER " ^x", "side to move"},
    {"chess " CORNER " w ^KX", "castling rights"},
    {"chess " CORNER " w - ^e9", "en passant square"},
    {"chess " CORNER " w - - 0 1 ^goal mate in 1", "unexpected 'goal'"},
    {"chess 7k/8/8/K7/8/8/8/^K7", "White has 2 kings"},
    {"chess 7k/8/8/8/8/8/8/K2^P4", "first rank"},
    {"chess ^p6k/8/8/8/8/8/8/K7", "eighth rank"},
    {"chess R6^k/8/8/8/8/8/8/K7 w", "Black is in check from a8, but it is White's move"},
    {"chess R6k/8/8/8/8/8/8/^K6r w", "both kings"},
    {"chess 6^Kk/8/8/8/8/8/8/8", "kings touch"},
    {"chess 4k3/8/8/8/8/8/8/4K2R w K^Q", "White's rook on a1"},
    {"chess r2k4/8/8/8/8/8/8/4K2R w K^q", "Black's king on e8"},
    {"chess " OPENING " w - ^e3", "on rank 6"},
    {"chess " OPENING " w - ^e6", "from e7 to e5"},
    {"chess ^7k/8/8/8/8/P7/PPPPPPPP/K7", "9 pawns"},
    {"chess ^7k/8/8/8/8/N7/PPPPPPPP/RNBQKBNR", "17 men"},
    {"chess ^qq5k/pppppppp/8/8/8/8/8/K7", "Black has 1 promoted man, but only 0 missing"},
    {"chess ^7k/8/8/8/8/8/PPPPPPPP/KB1B4", "promoted"},
    {"chess R6^k/5N2/8/8/8/8/8/K6R b", "triple check"},
    {"chess 8/8/8/8/8/8/8/KR6\ngoal ^mate in 2", "Black has no king"},
    {"chess 7k/8/8/8/8/8/8/R7 w\ngoal ^helpmate in 2", "White has no king"},
    {"chess 7k/8/8/8/8/8/8/R7\ngoal ^mated white", "White has no king"},
    {"chess 7k/8/8/8/8/8/8/R7\ngoal K on ^e4", "none at the start"},
    {START "^goal position 7k/8/8/8/8/8/8/8", "lacks White's king"},
    {START "goal position R6^k/8/8/8/8/8/8/K7 w", "is in check"},
    {START "goal P on ^e8", "eighth rank"},
    {START "goal P on e4\nand black on ^e4", "contradicts"},
    {START "goal mated white\nand ^black to move", "contradicts"},
    {START "goal mated\nand ^mate in 2", "contradicts"},
    {START "goal P on ^e9", "no cell 'e9'"},
    {START "goal P on ^e4 d4", "need 'all'"},
    {START "goal count ^blak = 1", "did you mean 'black'?"},
    {START "goal ^helpmat in 2", "did you mean 'helpmate'?"},
    {START "goal ^mate 2", "'mate in 2'"},
    {START "goal mate in ^0", "at least 1"},
    {START "goal mate in ^2.5", "whole number"},
    {START "goal mate in 2\n^goal mated", "only goal"},
    {START "goal mate in 2\n^and K on e1", "only goal"},
    {START "goal mated\nand ^helpmate in 2", "only goal"},
    {START "goal mated\n  ^and K on e1", "indented"},
    {START "goal mated\nand half-moves 4\n^goal stalemated", "the same 'and half-moves'"},
    {START "^and mated", "there is none"},
    {START "^chess start", "only one"},
    {START "^board plane", "does not suit a chess problem"},
    {START "^tour open knight", "does not suit a chess problem"},
    {START "^rule slide: any . -> . any", "does not suit a chess problem"},
    {START "^metric plays", "half-moves"},
    {START "expect ^positions 20", "does not suit a chess problem"},
    {START "solution^", "expected moves"},
};

static void each_refusal_names_its_cause(void **state) {
    for (size_t i = 0; i < LENGTH_OF(refusals); i++) {
        const char *marked = refusals[i].text;
        const char *caret = strchr(marked, '^');
        const char *line = strrchr(marked, '\n');
        const char *text = arena_format(*state, "%.*s%s", (int)(caret - marked), marked, caret + 1);
        Parsed parsed = try_input(*state, (ParseInput){.text = text});
        if (parsed.puzzle || !strstr(parsed.error.message, refusals[i].wanted) ||
            (ptrdiff_t)parsed.error.place.column != (line ? caret - line : caret - marked + 1))
            fail_msg("%s\ncolumn %u: %s", marked, parsed.error.place.column,
                     parsed.puzzle ? "accepted" : parsed.error.message);
    }
}

static void options_are_checked(void **state) {
    Parsed parsed = try_input(*state, (ParseInput){.text = START, .metric = LF_METRIC_RUNS});
    assert_non_null(strstr(parsed.error.message, "no metric"));
    parsed = try_input(*state, (ParseInput){.text = START, .start = "Kk6/8/8/8/8/8/8/8"});
    assert_true(parsed.error.in_start_option);
}

static void show_gives_text_that_reads_the_same(void **state) {
    static const Case cases[] = {
        {"", ""},
        {"goal mate in {1+1}", "goal mate in 2\n"},
        {"goal helpstalemate in 0.5", "goal helpstalemate in 0.5\n"},
        {"goal count s<=1\nand black on all e4 d4\nand any on d4\nand mated\ngoal stalemated white",
         "goal black on all d4 e4\nand count n <= 1\nand mated\ngoal stalemated white\n"},
        {"goal position black\n  ???????k\n  ........\n  ......K.\n" EMPTY_ROWS
         "  R.......\nand half-moves 9\nand mate in 3\nand count any >= 3\nand count p = 0",
         "goal position ???????k/8/6K1/8/8/8/8/R7\nand count any >= 3\nand count p = 0\n"
         "and black to move\nand mate in 3\nand half-moves 9\n"},
        {"solution 1. f3 {n # 1} e5 # a comment\n  # another\n  2. g4 Qh4# # mate\nexpect length 4",
         "solution 1. f3 {n # 1} e5\n  2. g4 Qh4#\nexpect length 4\n"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        const char *text = arena_format(*state, START "%s", cases[i].text);
        const char *wanted =
            arena_format(*state, "chess " OPENING " w KQkq - 0 1\n%s", cases[i].wanted);
        for (unsigned round = 0; round < 2; round++) {
            Parsed parsed = accept_input(*state, (ParseInput){.text = text});
            text = show_puzzle(*state, &parsed);
            assert_string_equal(text, wanted);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(the_laws_give_the_published_counts),
        ARENA_TEST(every_position_of_a_game_is_read_back),
        ARENA_TEST(fen_is_read_as_people_paste_it),
        ARENA_TEST(the_puzzle_has_a_board_to_draw),
        ARENA_TEST(stipulations_count_half_moves),
        ARENA_TEST(conditions_hold_when_they_should),
        ARENA_TEST(each_refusal_names_its_cause),
        ARENA_TEST(options_are_checked),
        ARENA_TEST(show_gives_text_that_reads_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
