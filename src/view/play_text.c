#include "view/play.h"

#include "model/train.h"
#include "view/board.h"
#include "view/chess.h"
#include "view/layout.h"
#include "view/tour.h"
#include "view/train.h"

static void add_chess(Text *text, const Report *report) {
    ChessPosition position = report->puzzle->chess->start;
    for (uint32_t i = 0; i < report->line.count; i++)
        position = chess_after(&position, report->line.moves[i]);
    Names names = name_chess_position(text->arena, report->puzzle, &position);
    if (names)
        draw_board(text, report->puzzle, names);
    ChessEnd end = chess_ending(&position);
    text_format(text, "\n%s %s.\n", position.to_move == WHITE ? "White" : "Black",
                end == END_MATE                                     ? "is mated"
                : end == END_STALEMATE                              ? "is stalemated"
                : chess_in_check(&position, (Side)position.to_move) ? "is in check"
                                                                    : "to move");
}

static void add_trains(Text *text, const Puzzle *puzzle, const Value *state) {
    train_draw_state(text, puzzle, state);
    for (Value engine = 1; engine <= puzzle->train->engine_count; engine++)
        text_format(text, "%s%s is on %s, heading %s.", engine == 1 ? "\n" : " ",
                    puzzle->values[engine].name,
                    puzzle->cells[train_find_engine(puzzle->train, state, engine)].name,
                    train_heads_west(puzzle->train, state, engine) ? "west" : "east");
    end_line(text);
}

static void add_weight(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    text_format(text, "\nFor %s the army weighs %s", report->play.weighed_cell, summary->weight);
    if (summary->exact_weight)
        text_format(text, " (exactly %s)", summary->exact_weight);
    text_add(text, report->play.is_heavy_enough ? ", and needs 1.\n" : ", but needs 1.\n");
}

void play_as_text(Text *text, const Report *report) {
    const Puzzle *puzzle = report->puzzle;
    if (report->summary.reason)
        add_wrapped(text, report->summary.reason, 0);
    if (puzzle->tour) {
        add_numbered_board(text, report);
        return;
    }
    end_line(text);
    if (puzzle->chess)
        add_chess(text, report);
    else if (puzzle->train)
        add_trains(text, puzzle, report->replay.game.state);
    else
        draw_board(text, puzzle, report->replay.game.names);
    if (report->summary.weight)
        add_weight(text, report);
}
