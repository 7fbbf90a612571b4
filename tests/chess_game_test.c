/* Shortest games against a plain breadth-first search, and their bounds against random games. */
#include "mate/game/bound.h"
#include "mate/game/game.h"
#include "support/parsing.h"

#include <string.h>

#define OPENING "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
enum { ANYTHING = (1 << CHESS_VALUES) - 1, ANY_MAN = ANYTHING - 1, LONGEST = 120 };

static const char *const STARTS[] = {
    OPENING,
    "r3k2r/1P4p1/8/2pP4/5p2/8/1p2P1P1/R3K2R w KQkq c6 0 1",
    "4k2r/3p4/1n6/4P3/1p6/8/P1P3B1/R3K3 b Qk - 0 1",
    "8/1P3k2/8/3p4/8/2N5/4P1p1/2K5 w - - 0 1",
    "4k3/3p1p2/8/2P1P3/2p1p3/8/3P1P2/4K3 w - - 0 1",
};
static const char *const WALLED[] = {
    "2b1k2r/pppppppp/1N6/8/8/6n1/PPPPPPPP/R3KB2 w Qk - 0 1",
    "1rbqk3/pppppppp/1N6/8/8/1n4n1/PPPPPPPP/2B1K2R b K - 0 1",
};

typedef struct Bench {
    Budget budget;
    Arena arena;
    uint64_t seed;
} Bench;

static void open_bench(Bench *bench, size_t memory) {
    budget_init(&bench->budget, NULL, &(lf_options){.memory = memory});
    bench->arena = (Arena){.budget = &bench->budget};
    bench->seed = 1;
}

static void close_bench(Bench *bench) {
    arena_free(&bench->arena);
    assert_int_equal(atomic_load(&bench->budget.used), 0);
}

static ChessPosition position_of(Bench *bench, const char *fen) {
    return accept_input(&bench->arena, (ParseInput){.text = "chess", .start = fen})
        .puzzle->chess->start;
}

static Chess problem_of(Bench *bench, const char *text) {
    return *accept_input(&bench->arena, (ParseInput){.text = text}).puzzle->chess;
}

/* Captures are favoured. With `walled`, no pawn moves or is taken. Returns the half-moves made. */
static int play_at_random(Bench *bench, ChessPosition *boards, int plies, bool walled) {
    for (int ply = 0; ply < plies; ply++) {
        const ChessPosition *board = &boards[ply];
        ChessMove moves[MAX_CHESS_MOVES];
        uint32_t count = 0;
        for (uint32_t i = 0, all = chess_legal_moves(board, moves); i < all; i++)
            if (!walled || !(board->kinds[PAWN] & (bit_at(moves[i].from) | bit_at(moves[i].to))))
                moves[count++] = moves[i];
        if (count == 0)
            return ply;
        ChessMove move = moves[random_below(&bench->seed, count)];
        for (int i = 0; i < 3 && !(board_occupied(board) >> move.to & 1); i++)
            move = moves[random_below(&bench->seed, count)];
        boards[ply + 1] = chess_after(board, move);
    }
    return plies;
}

/* A target that the position meets: all of it, or some squares and some counts. */
static ChessTarget target_from(Bench *bench, const ChessPosition *end, bool whole) {
    ChessTarget target = {.to_move = random_below(&bench->seed, 2) ? end->to_move : EITHER_SIDE};
    MenCount *count = ARENA_NEW(&bench->arena, MenCount, 1);
    const uint16_t sets[] = {ANY_MAN, 0x7e, 0x1f80, (uint16_t)(2 << random_below(&bench->seed, 12)),
                             (uint16_t)(2 * random_below(&bench->seed, 1 << 12))};
    count->values = sets[random_below(&bench->seed, LENGTH_OF(sets))];
    uint32_t vagueness = whole ? 0 : random_below(&bench->seed, 9);
    for (unsigned square = 0; square < SQUARES; square++) {
        unsigned value = 0;
        if (board_occupied(end) >> square & 1)
            value = chess_value((Side)(end->sides[BLACK] >> square & 1),
                                chess_kind_at(end, (Square)square));
        uint32_t others =
            random_below(&bench->seed, 3) ? ANYTHING : random_below(&bench->seed, 128);
        target.accepts[square] =
            (uint16_t)(1U << value | (random_below(&bench->seed, 8) < vagueness ? others : 0));
        count->most = (uint8_t)(count->most + (count->values >> value & 1));
        count->least = count->most;
    }
    target.count_count = 1;
    target.counts = count;
    ChessMove moves[MAX_CHESS_MOVES];
    if (chess_legal_moves(end, moves) == 0)
        target.end = chess_in_check(end, end->to_move) ? END_MATE : END_STALEMATE;
    return target;
}

static bool meets_any(const Chess *chess, const ChessPosition *board) {
    for (uint32_t i = 0; i < chess->target_count; i++)
        if (chess_meets(board, &chess->targets[i]))
            return true;
    return false;
}

/* The games of each length up to `plies`, layer by layer. */
static void count_plainly(Bench *bench, const Chess *chess, int plies, uint64_t *totals) {
    enum { ROOM = 1 << 18 };
    KeySet layer = {.budget = &bench->budget, .words = CHESS_KEY_WORDS};
    uint64_t *games = budget_alloc(&bench->budget, ROOM, sizeof *games);
    ChessKey key = board_key(&chess->start);
    games[keyset_add(&layer, key.words)] = 1;
    for (uint32_t number = 0; number < layer.count; number++) {
        memcpy(&key, keyset_key(&layer, number), sizeof key);
        uint64_t ply = key.words[CHESS_KEY_WORDS - 1] >> 16;
        key.words[CHESS_KEY_WORDS - 1] &= 0xffff;
        ChessPosition board = board_of_key(&key);
        totals[ply] += meets_any(chess, &board) ? games[number] : 0;
        ChessMove moves[MAX_CHESS_MOVES];
        for (uint32_t i = (int)ply < plies ? chess_legal_moves(&board, moves) : 0; i-- > 0;) {
            ChessPosition next = chess_after(&board, moves[i]);
            key = board_key(&next);
            key.words[CHESS_KEY_WORDS - 1] |= (ply + 1) << 16;
            uint32_t child = keyset_add(&layer, key.words);
            assert_true(child < ROOM);
            games[child] += games[number];
        }
    }
    budget_free(&bench->budget, games);
    keyset_free(&layer);
}

static bool replay(void *context, ChessLine line) {
    const Chess *chess = context;
    ChessPosition board = chess->start;
    for (uint32_t ply = 0; ply < line.count; ply++) {
        ChessMove moves[MAX_CHESS_MOVES];
        bool legal = false;
        for (uint32_t i = chess_legal_moves(&board, moves); i-- > 0;)
            legal |= memcmp(&moves[i], &line.moves[ply], sizeof *moves) == 0;
        assert_true(legal);
        board = chess_after(&board, line.moves[ply]);
    }
    assert_true(meets_any(chess, &board));
    return true;
}

static void expect_games(Bench *bench, Chess *chess, uint32_t plies, uint64_t games) {
    ChessTask task = {&bench->budget, &bench->arena, chess};
    Answer counted = game_count(&task);
    assert_int_equal(counted.status, games ? LF_SOLVED : LF_IMPOSSIBLE);
    if (games == 0)
        return;
    assert_int_equal(counted.length, plies);
    assert_int_equal(counted.solutions.limbs[0], games);
    Answer found = game_find(&task);
    assert_int_equal(found.line.count, plies);
    replay(chess, found.line);
    if (games < 100)
        assert_int_equal(game_list(&task, (GameListener){replay, chess}).solutions.limbs[0], games);
}

static void short_games_agree_with_a_plain_search(void **state) {
    (void)state;
    Bench bench;
    open_bench(&bench, 1 << 28);
    for (unsigned round = 0; round < 30; round++) {
        ChessPosition boards[LONGEST + 1] = {
            position_of(&bench, STARTS[round % LENGTH_OF(STARTS)])};
        boards[0] = boards[play_at_random(&bench, boards, (int)(round % 3 * 4), false)];
        int plies = count_bits(board_occupied(boards)) > 8 ? 3 : 4;
        ChessTarget targets[2];
        Chess chess = {boards[0], PLAY_GAME, .target_count = 1 + (round % 4 == 0),
                       .targets = targets};
        for (uint32_t i = 0; i < chess.target_count; i++)
            targets[i] = target_from(&bench, &boards[play_at_random(&bench, boards, plies, false)],
                                     round % 2);
        uint64_t totals[5] = {0};
        count_plainly(&bench, &chess, plies, totals);
        uint32_t least = 0;
        while (totals[least] == 0)
            least++;
        expect_games(&bench, &chess, least, totals[least]);
        chess.plies = (uint32_t)plies - round / 2 % 2;
        expect_games(&bench, &chess, chess.plies, totals[chess.plies]);
    }
    close_bench(&bench);
}

static void expect_sound_bounds(Bench *bench, const char *fen, int longest, bool whole,
                                bool walled) {
    ChessPosition boards[LONGEST + 1] = {position_of(bench, fen)};
    int plies = play_at_random(bench, boards, longest, walled);
    ChessTarget target = target_from(bench, &boards[plies], whole);
    Chess chess = {boards[0], PLAY_GAME, .target_count = 1, .targets = &target};
    GameBounds bounds;
    assert_true(game_bounds_init(&bounds, &bench->budget, &chess));
    if (walled)
        game_bounds_strengthen(&bounds);
    for (int ply = 0; ply <= plies; ply++) {
        assert_true(game_outlook(&bounds, &boards[ply], 0).plies <= plies - ply);
        assert_true(game_may_last(&bounds, &boards[ply], plies - ply));
    }
    game_bounds_free(&bounds);
}

static void no_bound_exceeds_the_rest_of_a_game(void **state) {
    (void)state;
    Bench bench;
    open_bench(&bench, 1 << 28);
    for (unsigned round = 0; round < 400; round++)
        expect_sound_bounds(&bench, STARTS[round % LENGTH_OF(STARTS)],
                            1 + (int)random_below(&bench.seed, round % 4 ? 16 : LONGEST), round % 3,
                            false);
    for (unsigned round = 0; round < 16; round++)
        expect_sound_bounds(&bench, WALLED[round % 2], 2 + (int)round * 2, true, true);
    close_bench(&bench);
}

static void known_games_are_counted(void **state) {
    (void)state;
    Bench bench;
    open_bench(&bench, 1 << 28);
    Chess orban = problem_of(
        &bench, "chess start\ngoal position rnbqkbnr/pp3ppp/2p1p3/8/4P3/8/PPPP1PPP/RNBQK1NR\n");
    orban.plies = 8;
    expect_games(&bench, &orban, 8, 1);
    ChessTarget mate = {.to_move = EITHER_SIDE, .end = END_MATE};
    for (unsigned square = 0; square < SQUARES; square++)
        mate.accepts[square] = ANYTHING;
    expect_games(&bench, &(Chess){orban.start, PLAY_GAME, .target_count = 1, .targets = &mate}, 4,
                 8);
    close_bench(&bench);
}

static void impossible_games_are_refuted(void **state) {
    (void)state;
    static const char *const problems[] = {
        "chess start\ngoal position rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b\n",
        "chess start\ngoal position rnbqkbnr/pppppppp/8/8/8/P7/P1PPPPPP/RNBQKBNR\n",
        "chess start\ngoal position rnbqkbnr/pppppppp/8/8/2B5/8/PPPPPPPP/RNBQK1NR\n",
        "chess 7k/8/8/8/8/8/8/K7 w - - 0 1\ngoal stalemated white\n",
    };
    Bench bench;
    open_bench(&bench, 1 << 28);
    for (size_t i = 0; i < LENGTH_OF(problems); i++) {
        Chess chess = problem_of(&bench, problems[i]);
        expect_games(&bench, &chess, 0, 0);
    }
    close_bench(&bench);
}

/* The count outgrows a word. */
static void large_counts_are_exact(void **state) {
    (void)state;
    Bench bench;
    open_bench(&bench, 1 << 28);
    Chess chess = problem_of(&bench, "chess 7k/8/8/8/8/8/8/K7 w - - 0 1\n"
                                     "goal position 7k/8/8/8/8/8/8/K7\n");
    chess.plies = 36;
    Answer answer = game_count(&(ChessTask){&bench.budget, &bench.arena, &chess});
    assert_int_equal(answer.solutions.length, 2);
    uint64_t totals[37] = {0};
    count_plainly(&bench, &chess, 36, totals);
    assert_int_equal(answer.solutions.limbs[0], totals[36]);
    close_bench(&bench);
}

static void expect_game_allowed(const char *problem, const char *game) {
    Bench bench;
    open_bench(&bench, 1 << 28);
    Chess chess = problem_of(&bench, problem);
    GameBounds bounds;
    assert_true(game_bounds_init(&bounds, &bench.budget, &chess));
    ChessPosition board = chess.start;
    for (const char *at = game; *at; at += 4) {
        assert_true(game_may_last(&bounds, &board, (int)strlen(at) / 4));
        board = chess_after(&board, (ChessMove){(Square)(at[0] - 'a' + 8 * (at[1] - '1')),
                                                (Square)(at[2] - 'a' + 8 * (at[3] - '1')), PAWN});
    }
    assert_true(meets_any(&chess, &board));
    game_bounds_free(&bounds);
    close_bench(&bench);
}

static void every_step_of_a_known_stalemate_is_allowed(void **state) {
    (void)state;
    expect_game_allowed("chess start\ngoal stalemated white\nand count any = 32\n",
                        "d2d4e7e5d1d3d8h4d3g3f8b4b1d2a7a5a2a4d7d6h2h3c8e6"
                        "a1a3f7f5g3h2c7c5a3g3e6b3c2c4f5f4f2f3e5e4d4d5e4e3");
    expect_game_allowed(
        "chess start\ngoal stalemated black\n",
        "e2e3a7a5d1h5a8a6h5a5h7h5a5c7a6h6h2h4f7f6c7d7e8f7d7b7d8d3b7b8d3h7b8c8f7g6c8e6");
}

static void a_forced_mate_may_be_the_target(void **state) {
    (void)state;
    Bench bench;
    open_bench(&bench, 1 << 28);
    Chess chess = problem_of(&bench, "chess start\ngoal stalemated white\n");
    ChessTarget target = chess.targets[0];
    target.end = END_ANY;
    target.to_move = EITHER_SIDE;
    target.mate_in = 1;
    chess.targets = &target;
    expect_games(&bench, &chess, 3, 8);
    close_bench(&bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_games_agree_with_a_plain_search),
        cmocka_unit_test(no_bound_exceeds_the_rest_of_a_game),
        cmocka_unit_test(known_games_are_counted),
        cmocka_unit_test(impossible_games_are_refuted),
        cmocka_unit_test(large_counts_are_exact),
        cmocka_unit_test(every_step_of_a_known_stalemate_is_allowed),
        cmocka_unit_test(a_forced_mate_may_be_the_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
