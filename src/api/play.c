/* lf_play: a replay that may stop anywhere, and the moves that are legal there. */
#include "api/play.h"
#include "lang/chess_notation.h"
#include "lang/fen.h"
#include "lang/train_runs.h"

#include <string.h>

/* A list whose only fault is to stop short is a game under way. */
static bool goes_on(Report *report) {
    lf_summary *summary = &report->summary;
    if (summary->error || report->replay.illegal_move)
        return false;
    summary->status = LF_SOLVED;
    summary->reason = NULL;
    return true;
}

static bool adds_to_length(const Game *game, Move move) {
    for (uint32_t i = 0; i < game->last_way_count; i++)
        if (move_cost(game->puzzle->metric, &game->last_ways[i], move) == 0)
            return false;
    return true;
}

/* Two rules that do the same thing between the same cells are one choice. */
static void offer_moves(Playing *playing, const Game *game) {
    const Puzzle *puzzle = game->puzzle;
    Move *moves = ARENA_NEW(playing->arena, Move, game->space->max_moves);
    uint32_t count = moves ? game_list_moves(game, NO_CELL, moves) : 0;
    KeyTable texts = {0};
    for (uint32_t i = 0; i < count; i++) {
        lf_move move = {.rule = move_rule(puzzle, moves[i]),
                        .piece = game_piece(game, moves[i]),
                        .from = puzzle->cells[moves[i].from].name,
                        .to = puzzle->cells[moves[i].to].name,
                        .text = write_move(playing->arena, game, moves[i]),
                        .counts = adds_to_length(game, moves[i])};
        if (!move.text)
            return;
        uint32_t twin = key_find(&texts, move.text, strlen(move.text));
        if (twin != NOT_IN_TABLE && playing->choices.at)
            playing->choices.at[twin].move.counts &= move.counts;
        else if (key_add(playing->arena, &texts, move.text, strlen(move.text)) == NOT_IN_TABLE ||
                 !playing_offer(playing, move))
            return;
    }
}

static void play_pieces(Playing *playing, const char *moves) {
    Report *report = playing->report;
    const Puzzle *board = report->puzzle->plane ? playing_window(playing, moves) : report->puzzle;
    Replay replay = (board->plane ? replay_in_place : replay_text)(playing->arena, board, moves);
    if (!replay.game.puzzle)
        return;
    report->puzzle = board;
    report->replay = replay;
    report->summary = (lf_summary){.status = replay.status,
                                   .reason = replay.reason,
                                   .metric = board->metric,
                                   .length = replay.game.length,
                                   .goal = replay.goal,
                                   .resting = replay.game.resting,
                                   .move_count = replay.move_count};
    if (board->plane)
        playing_weigh(playing);
    if (replay.status == LF_ERROR)
        set_error_in_moves(playing->result, playing->puzzle, &replay.error);
    if (goes_on(report))
        offer_moves(playing, &report->replay.game);
}

static void play_chess(Playing *playing, const char *moves) {
    Report *report = playing->report;
    const Chess *chess = report->puzzle->chess;
    ChessPosition position = chess->start;
    if (playing_is_blank(moves))
        report->summary.fen = write_fen(playing->arena, &position);
    else
        chess_genre.replay(playing->result, playing->puzzle, moves);
    if (playing->arena->failed || !goes_on(report))
        return;
    for (uint32_t i = 0; i < report->line.count; i++)
        position = chess_after(&position, report->line.moves[i]);
    report->design.defends = chess->play == PLAY_DIRECT && report->line.count % 2 == 1;
    report->summary.defends = report->design.defends;
    ChessMove legal[MAX_CHESS_MOVES];
    uint32_t count = chess_legal_moves(&position, legal);
    for (uint32_t i = 0; i < count; i++)
        playing_offer(playing,
                      describe_chess_move(playing->arena, report->puzzle, &position, legal[i]));
}

typedef struct {
    Playing *playing;
    Puzzle puzzle; /* with the position in hand for its start */
    Train train;
    Arena scratch;
    KeyTable outcomes;
} Yard;

/* Runs that come to the same state are one choice. */
static bool offer_run(void *context, TrainRun run, const Value *after) {
    Yard *yard = context;
    const Train *train = &yard->train;
    size_t bytes = train_state_size(train) * sizeof *after;
    if (key_find(&yard->outcomes, after, bytes) != NOT_IN_TABLE)
        return true;
    const void *outcome = arena_copy(&yard->scratch, after, bytes, 1);
    if (!outcome || key_add(&yard->scratch, &yard->outcomes, outcome, bytes) == NOT_IN_TABLE)
        return false;
    const char *text = train_write_runs(&yard->scratch, &yard->puzzle, &run, 1);
    const CellInfo *cells = yard->puzzle.cells;
    return text &&
           playing_offer(
               yard->playing,
               (lf_move){.rule = run.west ? "west" : "east",
                         .piece = yard->puzzle.values[run.engine].name,
                         .from = cells[train_find_engine(train, train->start, run.engine)].name,
                         .to = cells[train_find_engine(train, after, run.engine)].name,
                         .text = arena_string(yard->playing->arena, text, strlen(text)),
                         .counts = train_run_cost(&yard->puzzle, train->start, run) > 0});
}

void playing_trains(Playing *playing, const char *runs) {
    Report *report = playing->report;
    train_genre.replay(playing->result, playing->puzzle, runs);
    if (playing->arena->failed || !goes_on(report))
        return;
    Yard yard = {.playing = playing,
                 .puzzle = *report->puzzle,
                 .train = *report->puzzle->train,
                 .scratch = {.budget = playing->arena->budget}};
    yard.puzzle.train = &yard.train;
    yard.train.start = report->replay.game.state;
    Value *after = ARENA_NEW(&yard.scratch, Value, train_state_size(&yard.train));
    if (after)
        train_each_run(&yard.train, yard.train.start, after, offer_run, &yard);
    playing->arena->failed |= yard.scratch.failed;
    arena_free(&yard.scratch);
}

lf_result *lf_play(const lf_puzzle *puzzle, const char *moves) {
    lf_result *result = begin_result(puzzle, REPORT_REPLAY);
    if (!result || !result->report.puzzle)
        return result;
    Report *report = &result->report;
    const Puzzle *model = report->puzzle;
    if (model->setup) {
        set_error(result, (lf_diagnostic){.message = "this puzzle has no moves to play; `count` "
                                                     "and `solve` answer it",
                                          .name = puzzle->name});
        return result;
    }
    moves = decode_moves(result, puzzle, moves);
    if (!moves)
        return end_result(result);
    Playing playing = {
        .result = result, .arena = &result->handle.arena, .report = report, .puzzle = puzzle};
    (model->tour    ? playing_tour
     : model->chess ? play_chess
     : model->train ? playing_trains
                    : play_pieces)(&playing, moves);
    report->play.is_play = true;
    report->design.choices = playing.choices.at;
    report->design.choice_count = playing.choices.count;
    return end_result(result);
}
