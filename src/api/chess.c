/* Results about chess problems. */
#include "study/chess.h"
#include "api/questions.h"
#include "lang/chess_notation.h"
#include "lang/fen.h"

/* The engine's tree shares its transpositions, and written out it can be vast. */
enum { MOST_VARIATIONS = 200000, MOST_PERFT_PLIES = 40 };
/* lf_replay has no solver to set a limit on the search for a mate that the goal asks for. */
static const double REPLAY_SECONDS = 30;

lf_move describe_chess_move(Arena *arena, const Puzzle *puzzle, const ChessPosition *position,
                            ChessMove move) {
    ChessKind kind = chess_kind_at(position, move.from);
    bool castles = kind == KING && (move.from == move.to + 2 || move.to == move.from + 2);
    return (lf_move){.rule = castles                  ? "castle"
                             : move.promotion != PAWN ? "promote"
                                                      : "move",
                     .piece = puzzle->values[chess_value((Side)position->to_move, kind)].name,
                     .from = puzzle->cells[cell_of_square(move.from)].name,
                     .to = puzzle->cells[cell_of_square(move.to)].name,
                     .text = write_san(arena, position, move),
                     .counts = true};
}

static void set_line(lf_result *result, ChessLine line) {
    Arena *arena = &result->handle.arena;
    Report *report = &result->report;
    lf_move *steps = ARENA_NEW(arena, lf_move, line.count);
    ChessPosition position = report->puzzle->chess->start;
    for (uint32_t i = 0; steps && i < line.count; i++) {
        steps[i] = describe_chess_move(arena, report->puzzle, &position, line.moves[i]);
        position = chess_after(&position, line.moves[i]);
    }
    /* A sample's entry outlives the search that lent the line. */
    const ChessMove *kept = arena_copy(arena, line.moves, line.count, sizeof *kept);
    report->line = (ChessLine){kept ? line.count : 0, kept};
    report->replay.steps = steps;
    report->summary.move_count = line.count;
    report->summary.length = line.count;
    report->summary.fen = write_fen(arena, &position);
}

/* Stops counting once `room` is used up. */
static void spend_on_tree(const Variation *nodes, uint32_t count, uint32_t plies, int64_t *room) {
    *room -= plies > 0 ? count : 0;
    for (uint32_t i = 0; plies > 1 && i < count && *room >= 0; i++)
        spend_on_tree(nodes[i].children, nodes[i].child_count, plies - 1, room);
}

static uint32_t plies_that_fit(const Answer *answer, uint32_t plies) {
    for (; plies > 1; plies -= 2) {
        int64_t room = MOST_VARIATIONS;
        spend_on_tree(answer->keys, answer->key_count, plies, &room);
        if (room >= 0)
            break;
    }
    return plies;
}

static const lf_variation *write_tree(Arena *arena, const ChessPosition *position,
                                      const Variation *nodes, uint32_t count, uint32_t plies) {
    lf_variation *written = ARENA_NEW(arena, lf_variation, count);
    for (uint32_t i = 0; i < count && !arena->failed; i++) {
        ChessPosition after = chess_after(position, nodes[i].move);
        uint32_t children = plies > 1 ? nodes[i].child_count : 0;
        written[i] = (lf_variation){
            .move = write_san(arena, position, nodes[i].move),
            .length = nodes[i].plies,
            .child_count = children,
            .children = children ? write_tree(arena, &after, nodes[i].children, children, plies - 1)
                                 : NULL};
    }
    return written;
}

static void take_chess_answer(lf_result *result, const Answer *answer) {
    Report *report = &result->report;
    const Chess *chess = report->puzzle->chess;
    report->summary.goal = answer->has_line;
    if (answer->has_line)
        set_line(result, answer->line);
    if (answer->key_count == 0)
        return;
    uint32_t plies = plies_that_fit(answer, chess->plies);
    report->key_count = answer->key_count;
    report->keys =
        write_tree(&result->handle.arena, &chess->start, answer->keys, answer->key_count, plies);
    int64_t room = MOST_VARIATIONS;
    spend_on_tree(answer->keys, answer->key_count, chess->plies, &room);
    report->tree = room >= 0 ? answer->keys : NULL;
}

static GameVerdict judge_without_solver(const lf_result *result, ChessLine line) {
    Budget budget;
    budget_init(&budget, &result->handle.budget.host, &(lf_options){.seconds = REPLAY_SECONDS});
    return judge_game(&budget, result->report.puzzle->chess, line);
}

static void replay_chess(lf_result *result, const lf_puzzle *puzzle, const char *moves) {
    Report *report = &result->report;
    const Chess *chess = report->puzzle->chess;
    GameRead read = read_game(&result->handle.arena, &chess->start, moves);
    if (read.status == LF_ERROR) {
        set_error_in_moves(result, puzzle, &read.error);
        return;
    }
    set_line(result, read.line);
    GameVerdict verdict = read.status == LF_SOLVED ? judge_without_solver(result, read.line)
                                                   : (GameVerdict){read.status, read.reason};
    report->replay.illegal_move = read.illegal_move;
    report->summary.status = verdict.status;
    report->summary.reason = verdict.reason;
    report->summary.limit = verdict.status == LF_UNKNOWN ? LF_LIMIT_TIME : LF_LIMIT_NONE;
    report->summary.goal = verdict.status == LF_SOLVED && chess->play != PLAY_NONE;
}

static bool pass_on(void *context, ChessLine line) {
    Listing *listing = context;
    const Chess *chess = listing->puzzle->parsed.puzzle->chess;
    listing->fault = chess->play != PLAY_DIRECT &&
                     judge_game(&listing->solver->budget, chess, line).status == LF_ILLEGAL;
    lf_result *entry = begin_result(listing->puzzle, REPORT_ENTRY);
    if (entry && !listing->fault)
        set_line(entry, line);
    return listing_pass_on(listing, entry);
}

static Answer list(Listing *listing, Arena *results) {
    ChessTask task = {&listing->solver->budget, results, listing->puzzle->parsed.puzzle->chess};
    return list_chess_games(&task, (GameListener){pass_on, listing});
}

const Genre chess_genre = {.take_answer = take_chess_answer, .replay = replay_chess, .list = list};

lf_result *lf_perft(lf_solver *solver, const lf_puzzle *puzzle, uint32_t half_moves) {
    lf_result *result = solver ? begin_result(puzzle, REPORT_PERFT) : NULL;
    if (!result || !result->report.puzzle)
        return result;
    ChessTask task = {&solver->budget, &result->handle.arena, result->report.puzzle->chess};
    Answer answer = {.status = LF_ERROR,
                     .reason = task.chess ? "perft goes to 40 half-moves at most"
                                          : "perft is for chess; `census` counts the positions of "
                                            "other puzzles"};
    budget_restart(&solver->budget);
    if (task.chess && half_moves <= MOST_PERFT_PLIES)
        answer = count_chess_games(&task, half_moves);
    take_answer(result, puzzle, &answer);
    result->report.summary.depth_count = answer.depth_count;
    result->report.summary.depths = answer.depths;
    return end_result(result);
}

const lf_variation *lf_result_key(const lf_result *result, size_t index) {
    const Report *report = result_report(result);
    return index < report->key_count ? &report->keys[index] : NULL;
}
