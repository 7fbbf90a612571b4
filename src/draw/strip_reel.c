#include "draw/strip_reel.h"

#include "model/replay.h"

#include <stdlib.h>
#include <string.h>

static size_t state_size(const Puzzle *puzzle) {
    return puzzle->train ? train_state_size(puzzle->train) : puzzle->cell_count;
}

static void name_by_values(Reel *reel) {
    for (Cell cell = 0; cell < reel->puzzle->cell_count; cell++)
        reel->names[cell] = reel->puzzle->values[reel->values[cell]].name;
}

static void read_chess_position(Reel *reel) {
    for (Cell cell = 0; cell < SQUARES; cell++) {
        Square square = (Square)cell_of_square((Square)cell);
        ChessKind kind = chess_kind_at(&reel->chess, square);
        Side side = reel->chess.sides[BLACK] >> square & 1 ? BLACK : WHITE;
        reel->values[cell] = kind == CHESS_KINDS ? (Value)EMPTY : chess_value(side, kind);
    }
    name_by_values(reel);
}

bool reel_begin(Reel *reel, Arena *arena, const Report *report) {
    const Puzzle *puzzle = report->replay.game.puzzle ? report->replay.game.puzzle : report->puzzle;
    size_t size = state_size(puzzle);
    *reel = (Reel){.report = report,
                   .puzzle = puzzle,
                   .count = puzzle->chess ? report->line.count : report->replay.move_count,
                   .values = ARENA_NEW(arena, Value, size),
                   .names = ARENA_NEW(arena, const char *, size),
                   .origins = ARENA_NEW(arena, Cell, size),
                   .old_values = ARENA_NEW(arena, Value, size),
                   .old_names = ARENA_NEW(arena, const char *, size)};
    if (arena->failed)
        return false;
    if (puzzle->chess) {
        reel->chess = puzzle->chess->start;
        read_chess_position(reel);
        return true;
    }
    memcpy(reel->values, puzzle->train ? puzzle->train->start : puzzle->start,
           size * sizeof(Value));
    name_by_values(reel);
    for (Cell cell = 0; puzzle->blocks && cell < puzzle->cell_count; cell++)
        reel->names[cell] = puzzle->start_names[cell];
    return true;
}

/* Has the piece on `to` come from `from`, unless either is accounted for. */
static void pair_off(Reel *reel, const Action *action, Cell from, Cell to) {
    if (reel->origins[to] != NO_CELL || reel->values[to] == EMPTY)
        return;
    for (uint32_t i = 0; i < action->rewrite->length; i++)
        if (reel->origins[action->cells[i]] == from)
            return;
    reel->origins[to] = from;
}

/* A rule that spells out its result, as in `o o . -> . . o`, still has pieces that travel. */
static void follow_spelt_pieces(Reel *reel, const Action *action) {
    const Cell *end = action->cells + action->rewrite->length;
    pair_off(reel, action, action->from, action->to);
    for (const Cell *cell = action->cells; cell < end; cell++)
        if (reel->values[*cell] == reel->old_values[*cell])
            pair_off(reel, action, *cell, *cell);
    for (const Cell *to = action->cells; to < end; to++)
        for (const Cell *from = action->cells; from < end; from++)
            if (reel->values[*to] == reel->old_values[*from])
                pair_off(reel, action, *from, *to);
}

static void step_by_rule(Reel *reel) {
    Move move = reel->report->replay.moves[reel->played++];
    const Action *action = &reel->puzzle->actions[move.id];
    action_apply(action, reel->old_values, reel->values);
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        uint32_t source = action->rewrite->slots[i].source;
        Cell cell = action->cells[i];
        Cell origin = source == NO_SOURCE ? NO_CELL : action->cells[source];
        reel->names[cell] = origin == NO_CELL ? reel->puzzle->values[reel->values[cell]].name
                                              : reel->old_names[origin];
        reel->origins[cell] = origin;
    }
    reel->from = move.from;
    reel->to = move.to;
    if (move.from != move.to)
        follow_spelt_pieces(reel, action);
}

static void step_in_chess(Reel *reel) {
    enum { FILES = 8 };
    ChessMove move = reel->report->line.moves[reel->played++];
    bool castles = chess_kind_at(&reel->chess, move.from) == KING && abs(move.to - move.from) == 2;
    reel->chess = chess_after(&reel->chess, move);
    read_chess_position(reel);
    reel->from = cell_of_square(move.from);
    reel->to = cell_of_square(move.to);
    reel->origins[reel->to] = reel->from;
    if (castles)
        reel->origins[(reel->from + reel->to) / 2] =
            reel->from - reel->from % FILES + (reel->to > reel->from ? FILES - 1 : 0);
}

static void step_on_track(Reel *reel) {
    TrainMotion *motion = &reel->run;
    if (reel->run_left == 0) {
        TrainRun run = reel->report->train_runs[reel->played];
        train_begin_run(motion, reel->puzzle->train, reel->values, run);
        reel->run_left = run.distance;
        reel->from = motion->line->cells[motion->engine];
    }
    const TrainLine *line = motion->line;
    uint32_t place = motion->tail;
    train_step(motion);
    while (place != motion->head) {
        uint32_t next = train_next_place(line, place, motion->west);
        reel->origins[line->cells[next]] = line->cells[place];
        place = next;
    }
    reel->to = line->cells[motion->engine];
    name_by_values(reel);
    reel->played += --reel->run_left == 0;
}

void reel_step(Reel *reel) {
    const Puzzle *puzzle = reel->puzzle;
    memcpy(reel->old_values, reel->values, state_size(puzzle) * sizeof(Value));
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        reel->old_names[cell] = reel->names[cell];
        reel->origins[cell] = cell;
    }
    if (puzzle->chess)
        step_in_chess(reel);
    else if (puzzle->train)
        step_on_track(reel);
    else
        step_by_rule(reel);
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        Cell origin = reel->origins[cell];
        if (reel->values[cell] == EMPTY || (origin != NO_CELL && reel->old_values[origin] == EMPTY))
            reel->origins[cell] = NO_CELL;
    }
}

void reel_move(Reel *reel) {
    for (uint32_t played = reel->played; reel->played == played;)
        reel_step(reel);
}

bool reel_begins_play(const Reel *reel, uint32_t index) {
    return index == 0 || reel->puzzle->chess || reel->puzzle->train ||
           reel->report->replay.steps[index].counts;
}
