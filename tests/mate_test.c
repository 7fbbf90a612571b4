/* The fast chess engines, against published counts and naive searches on the plain laws. */
#include "mate/board.h"
#include "mate/direct.h"
#include "mate/help.h"
#include "mate/perft.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const char OPENING[] = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
static const char FORSAKEN[] = "4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ";
static const lf_options WAYS[] = {
    {.threads = 1},
    {.threads = 2},
    {.threads = 1,
     .without = LF_SHORTCUT_VECTORS | LF_SHORTCUT_MOVE_PRUNING | LF_SHORTCUT_DEAD_POSITIONS}};

typedef struct Bench {
    lf_host host;
    Budget budget;
    Arena results;
    Chess chess;
    ChessTask task;
} Bench;

static int open_bench(void **state) {
    static Bench bench;
    lf_host_open(&bench.host);
    bench.results.budget = &bench.budget;
    bench.task = (ChessTask){&bench.budget, &bench.results, &bench.chess};
    *state = &bench;
    return 0;
}

static int close_bench(void **state) {
    Bench *bench = *state;
    arena_free(&bench->results);
    lf_host_close(&bench->host);
    return 0;
}

static const ChessTask *ask(Bench *bench, lf_options options, ChessPosition start, ChessEnd end,
                            uint32_t plies) {
    arena_free(&bench->results);
    assert_int_equal(atomic_load(&bench->budget.used), 0);
    budget_init(&bench->budget, &bench->host, &options);
    bench->chess = (Chess){.start = start, .end = end, .plies = plies};
    return &bench->task;
}

static uint64_t small(BigCount count) {
    assert_true(count.length <= 1);
    return count.length ? count.limbs[0] : 0;
}

static void put(ChessPosition *board, unsigned side, unsigned kind, unsigned square) {
    if (!(board_occupied(board) >> square & 1) &&
        (kind != PAWN || !(CHESS_END_RANKS >> square & 1))) {
        board->sides[side] |= bit_at(square);
        board->kinds[kind] |= bit_at(square);
    }
}

/* The first three fields of a FEN. */
static ChessPosition position(const char *text) {
    static const char MEN[] = "PNBRQKpnbrqk";
    ChessPosition board = {.en_passant = NO_SQUARE};
    for (unsigned cell = 0; *text != ' '; text++) {
        const char *man = strchr(MEN, *text);
        if (man)
            put(&board, (unsigned)(man - MEN) / 6, (unsigned)(man - MEN) % 6,
                (cell++ ^ 56) % SQUARES);
        else if (*text != '/')
            cell += (unsigned)(*text - '0');
    }
    board.to_move = text[1] == 'b';
    for (unsigned i = 0; i < 4; i++)
        board.castling |= (uint8_t)(strchr(text + 2, "KQkq"[i]) ? 1U << i : 0);
    return board;
}

static void put_royalty(ChessPosition *board, unsigned side, uint64_t *seed) {
    unsigned home = 56 * side;
    unsigned choice = random_below(seed, 16);
    if (choice < 4 && !(board_occupied(board) >> home & 0x91)) {
        put(board, side, KING, home + 4);
        put(board, side, ROOK, home + (choice % 2 ? 7 : 0));
        board->castling |= (uint8_t)((choice % 2 ? CASTLES_SHORT : CASTLES_LONG) << 2 * side);
    } else if (choice < 15) {
        put(board, side, KING, random_below(seed, 64) & (choice < 10 ? 0x31 : 0x3f));
    }
}

/* With more men for the side that is to move. It comes after a move, so en passant arises. */
static ChessPosition random_position(uint64_t *seed, uint32_t most_men) {
    for (;;) {
        ChessPosition board = {.to_move = (uint8_t)random_below(seed, 2), .en_passant = NO_SQUARE};
        put_royalty(&board, WHITE, seed);
        put_royalty(&board, BLACK, seed);
        for (uint32_t men = 1 + random_below(seed, most_men); men > 0; men--) {
            unsigned kind = random_below(seed, 8);
            unsigned side = board.to_move ^ (random_below(seed, 4) != 0);
            put(&board, side, kind > QUEEN ? PAWN : kind, random_below(seed, 64));
        }
        ChessMove moves[MAX_CHESS_MOVES];
        uint32_t count =
            chess_in_check(&board, board.to_move ^ 1) ? 0 : chess_legal_moves(&board, moves);
        for (uint32_t i = 0; i < count; i++)
            if (chess_after(&board, moves[i]).en_passant != NO_SQUARE)
                return chess_after(&board, moves[i]);
        if (count)
            return chess_after(&board, moves[random_below(seed, count)]);
    }
}

static bool naive_ended(const ChessPosition *board, ChessEnd end) {
    ChessMove moves[MAX_CHESS_MOVES];
    return chess_in_check(board, board->to_move) == (end == END_MATE) &&
           !chess_legal_moves(board, moves);
}

/* The attacker is to move where `plies` is odd. */
static bool naive_forces(const ChessPosition *board, ChessEnd end, uint32_t plies) {
    if (plies == 0)
        return naive_ended(board, end);
    ChessMove moves[MAX_CHESS_MOVES];
    uint32_t count = chess_legal_moves(board, moves);
    bool attacks = plies % 2;
    for (uint32_t i = 0; i < count; i++) {
        ChessPosition next = chess_after(board, moves[i]);
        if (naive_forces(&next, end, plies - 1) == attacks)
            return attacks;
    }
    return !attacks && (count || naive_ended(board, end));
}

static uint64_t naive_games(const ChessPosition *board, ChessEnd end, uint32_t plies) {
    if (plies == 0)
        return naive_ended(board, end);
    ChessMove moves[MAX_CHESS_MOVES];
    uint64_t games = 0;
    for (uint32_t i = chess_legal_moves(board, moves); i-- > 0;) {
        ChessPosition next = chess_after(board, moves[i]);
        games += naive_games(&next, end, plies - 1);
    }
    return games;
}

static void check_line(const Chess *chess, ChessLine line) {
    ChessPosition board = chess->start;
    for (uint32_t i = 0; i < line.count; i++) {
        ChessMove moves[MAX_CHESS_MOVES];
        bool legal = false;
        for (uint32_t j = chess_legal_moves(&board, moves); j-- > 0;)
            legal |= memcmp(&moves[j], &line.moves[i], sizeof *moves) == 0;
        assert_true(legal);
        board = chess_after(&board, line.moves[i]);
    }
    assert_true(naive_ended(&board, chess->end));
}

/* Returns the half-moves of best play, or 0 if there is no variation. */
static uint32_t check_tree(const ChessPosition *board, ChessEnd end, uint32_t plies,
                           const Variation *nodes, uint32_t node_count) {
    ChessMove moves[MAX_CHESS_MOVES];
    uint32_t count = plies ? chess_legal_moves(board, moves) : 0;
    uint32_t seen = 0;
    uint32_t best = 0;
    for (uint32_t i = 0; i < count; i++) {
        ChessPosition next = chess_after(board, moves[i]);
        if (plies % 2 && !naive_forces(&next, end, plies - 1))
            continue;
        assert_true(seen < node_count);
        const Variation *node = &nodes[seen++];
        assert_memory_equal(&node->move, &moves[i], sizeof *moves);
        assert_int_equal(node->plies,
                         1 + check_tree(&next, end, plies - 1, node->children, node->child_count));
        best = plies % 2 && best ? MIN(best, node->plies) : MAX(best, node->plies);
    }
    assert_int_equal(seen, node_count);
    return best;
}

static void moves_follow_the_plain_laws(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 1500; round++) {
        ChessPosition board = random_position(&seed, 40);
        ChessMove plain[MAX_CHESS_MOVES];
        ChessMove fast[MAX_CHESS_MOVES];
        uint32_t count = chess_legal_moves(&board, plain);
        assert_int_equal(board_moves(&board, fast), count);
        assert_int_equal(board_has_move(&board), count > 0);
        board_sort_moves(fast, count);
        assert_memory_equal(plain, fast, count * sizeof *fast);
        for (uint32_t i = 0; i < count; i++) {
            ChessPosition expected = chess_after(&board, plain[i]);
            ChessPosition next;
            board_play(&next, &board, plain[i]);
            ChessKey key = board_key(&next);
            next = board_of_key(&key);
            assert_memory_equal(&next, &expected, offsetof(ChessPosition, en_passant) + 1);
        }
    }
}

static void perft_gives_the_published_counts(void **state) {
    static const struct {
        const char *fen;
        uint32_t plies;
        uint64_t last_but_one, last;
    } CASES[] = {
        {OPENING, 5, 197281, 4865609},
        {"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq", 4, 97862, 4085603},
        {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w -", 5, 43238, 674624},
        {"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq", 4, 9467, 422333},
        {"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ", 4, 62379, 2103487}};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++)
        for (size_t way = 0; way < LENGTH_OF(WAYS); way++) {
            uint32_t plies = CASES[i].plies;
            Answer answer =
                perft(ask(*state, WAYS[way], position(CASES[i].fen), END_ANY, 0), plies);
            assert_int_equal(answer.status, LF_SOLVED);
            assert_int_equal(answer.depth_count, plies + 1);
            assert_int_equal(answer.depths[plies - 1], CASES[i].last_but_one);
            assert_int_equal(answer.depths[plies], CASES[i].last);
        }
}

static void direct_trees_match_a_naive_search(void **state) {
    uint64_t seed = 2;
    unsigned solved[3] = {0};
    for (uint32_t round = 0; round < 400; round++) {
        ChessEnd end = round % 3 ? END_MATE : END_STALEMATE;
        uint32_t plies = round % 40 ? 3 : 5;
        ChessPosition start = random_position(&seed, plies == 5 ? 3 : round % 2 ? 6 : 20);
        const ChessTask *task = ask(*state, WAYS[round % 7 % 3], start, end, plies);
        Answer answer = direct_solve(task, plies);
        uint32_t best = check_tree(&start, end, plies, answer.keys, answer.key_count);
        assert_int_equal(answer.status, best ? LF_SOLVED : LF_IMPOSSIBLE);
        assert_int_equal(answer.lower_bound, best ? best : plies + 2);
        assert_int_equal(answer.line.count, best);
        if (best)
            check_line(task->chess, answer.line);
        if (end == END_MATE)
            assert_int_equal(can_force_mate(task->budget, &start, (plies + 1) / 2), answer.status);
        solved[end] += best > 1;
    }
    assert_true(solved[END_MATE] > 10 && solved[END_STALEMATE] > 0);
}

typedef struct Listing {
    const Chess *chess;
    uint64_t count, hash;
} Listing;

static bool check_game(void *context, ChessLine line) {
    Listing *listing = context;
    assert_int_equal(line.count, listing->chess->plies);
    if (listing->count++ % 16 == 0)
        check_line(listing->chess, line);
    listing->hash =
        hash_step(listing->hash, hash_bytes(line.moves, line.count * sizeof *line.moves));
    return true;
}

/* Returns a hash of the list. */
static uint64_t check_help(const ChessTask *task, uint64_t games) {
    Listing listing = {.chess = task->chess};
    Answer answers[] = {help_count(task), help_list(task, (GameListener){check_game, &listing}),
                        help_find(task)};
    for (size_t i = 0; i < LENGTH_OF(answers); i++)
        assert_int_equal(answers[i].status, games ? LF_SOLVED : LF_IMPOSSIBLE);
    assert_int_equal(small(answers[0].solutions), games);
    assert_int_equal(listing.count, games);
    if (games)
        check_line(task->chess, answers[2].line);
    return listing.hash;
}

static void helped_games_match_a_naive_search(void **state) {
    uint64_t seed = 3;
    for (uint32_t round = 0; round < 1500; round++) {
        ChessEnd end = round % 3 ? END_MATE : END_STALEMATE;
        uint32_t plies = round % 20 ? 1 + round % 2 : 3;
        ChessPosition start = random_position(&seed, plies == 3 ? 8 : 24);
        check_help(ask(*state, WAYS[round % 7 % 3], start, end, plies),
                   naive_games(&start, end, plies));
    }
}

/* Deeper than a naive search can go: the engine without its shortcuts is the referee. */
static void shortcuts_and_threads_change_nothing(void **state) {
    uint64_t seed = 4;
    for (uint32_t round = 0; round < 60; round++) {
        uint32_t plies = round % 15 ? 4 : 5;
        ChessPosition start = random_position(&seed, plies == 5 ? 4 : 10);
        uint64_t games = small(help_count(ask(*state, WAYS[2], start, END_MATE, plies)).solutions);
        uint64_t hash = check_help(ask(*state, WAYS[0], start, END_MATE, plies), games);
        assert_int_equal(check_help(ask(*state, WAYS[1], start, END_MATE, plies), games), hash);
        Answer plain = direct_solve(ask(*state, WAYS[2], start, END_MATE, 5), 1);
        Answer tuned = direct_solve(ask(*state, WAYS[round % 2], start, END_MATE, 5), 1);
        assert_int_equal(tuned.key_count, plain.key_count);
        assert_int_equal(tuned.lower_bound, plain.lower_bound);
    }
}

static void the_forsaken_king_has_one_key_and_one_sequel(void **state) {
    Answer answer = direct_solve(ask(*state, WAYS[1], position(FORSAKEN), END_MATE, 11), 3);
    assert_true(answer.optimal && answer.length == 11 && answer.key_count == 1);
    assert_int_equal(answer.keys->move.to, 28);
    assert_int_equal(answer.keys->child_count, 5);
    for (uint32_t i = 0; i < 5; i++) {
        assert_int_equal(answer.keys->children[i].child_count, 1);
        assert_int_equal(answer.keys->children[i].children->move.to, 30);
    }
}

static void the_opening_array_has_10828_helpmates_in_three(void **state) {
    lf_options cramped = {.threads = 2, .memory = 1 << 20};
    assert_int_equal(
        small(help_count(ask(*state, cramped, position(OPENING), END_MATE, 6)).solutions), 10828);
}

static void counts_pass_64_bits(void **state) {
    /* These two bishops never meet. */
    ChessPosition start = position("7b/8/8/8/8/8/8/7B w -");
    Answer answer = help_count(ask(*state, WAYS[1], start, END_ANY, 30));
    assert_int_equal(answer.solutions.length, 2);
    /* The games are pairs of walks, and by symmetry the two bishops have equally many. */
    uint64_t walks[SQUARES] = {[7] = 1};
    uint64_t total = 0;
    for (int step = 0; step < 15; step++) {
        uint64_t next[SQUARES] = {0};
        total = 0;
        for (unsigned from = 0; from < SQUARES; from++)
            FOR_SQUARES (to, chess_lines[from].diagonal) {
                next[to] += walks[from];
                total += walks[from];
            }
        memcpy(walks, next, sizeof walks);
    }
    assert_int_equal(big_divide(&answer.solutions, total), 0);
    assert_int_equal(small(answer.solutions), total);
    assert_int_equal(perft(ask(*state, WAYS[0], start, END_ANY, 0), 30).status, LF_ERROR);
}

static bool after_some_polls(void *context) {
    return ++*(int *)context > 70;
}

static void a_limit_proves_nothing(void **state) {
    int polls = 0;
    lf_options options = {.threads = 1, .context = &polls, .cancelled = after_some_polls};
    Answer answer = direct_solve(ask(*state, options, position(FORSAKEN), END_MATE, 11), 3);
    assert_true(answer.status == LF_UNKNOWN && answer.limit == LF_LIMIT_INTERRUPT);
    assert_in_range(answer.lower_bound, 3, 9);
    const ChessTask *task = ask(*state, options, position(OPENING), END_MATE, 6);
    assert_int_equal(help_count(task).status, LF_UNKNOWN);
    assert_int_equal(help_find(task).status, LF_UNKNOWN);
    assert_int_equal(can_force_mate(task->budget, &task->chess->start, 4), LF_UNKNOWN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_follow_the_plain_laws),
        cmocka_unit_test(perft_gives_the_published_counts),
        cmocka_unit_test(direct_trees_match_a_naive_search),
        cmocka_unit_test(helped_games_match_a_naive_search),
        cmocka_unit_test(shortcuts_and_threads_change_nothing),
        cmocka_unit_test(the_forsaken_king_has_one_key_and_one_sequel),
        cmocka_unit_test(the_opening_array_has_10828_helpmates_in_three),
        cmocka_unit_test(counts_pass_64_bits),
        cmocka_unit_test(a_limit_proves_nothing)};
    return cmocka_run_group_tests(tests, open_bench, close_bench);
}
