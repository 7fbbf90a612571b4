#include "draw/picture.h"

#include "draw/chart.h"
#include "draw/dot.h"
#include "draw/refutation.h"
#include "draw/string_view.h"
#include "draw/strip.h"
#include "model/train.h"
#include "view/chess.h"

#include <string.h>

static Names last_chess_position(Arena *arena, const Report *report) {
    ChessPosition position = report->puzzle->chess->start;
    for (uint32_t i = 0; i < report->line.count; i++)
        position = chess_after(&position, report->line.moves[i]);
    return name_chess_position(arena, report->puzzle, &position);
}

static Names last_train_position(Arena *arena, const Report *report) {
    const Puzzle *puzzle = report->puzzle;
    const Train *train = puzzle->train;
    Value *state = arena_copy(arena, train->start, train_state_size(train), sizeof(Value));
    const char **names = ARENA_NEW(arena, const char *, puzzle->cell_count);
    if (!state || !names)
        return NULL;
    for (uint32_t i = 0; report->train_runs && i < report->replay.move_count; i++)
        train_play(train, state, report->train_runs[i], NULL);
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        names[cell] = puzzle->values[state[cell]].name;
    return names;
}

Names picture_last_position(Arena *arena, const Report *report) {
    const Puzzle *puzzle = report->puzzle;
    if (report->position)
        return report->position;
    if (puzzle->chess)
        return last_chess_position(arena, report);
    if (puzzle->train)
        return last_train_position(arena, report);
    return report->replay.game.names ? report->replay.game.names : puzzle->start_names;
}

static const char *draw_position(Sheet *sheet, const Report *report) {
    picture_position(sheet, report);
    return NULL;
}

static const char *draw_view(Sheet *sheet, const Report *report, lf_view view) {
    if (view == LF_VIEW_DEFAULT && chart_suits(report))
        return chart_draw(sheet, report);
    if (!report->puzzle)
        return "there is no picture of this result";
    if (view == LF_VIEW_DEFAULT && report->summary.status == LF_IMPOSSIBLE) {
        refutation_draw(sheet, report);
        return NULL;
    }
    switch (view) {
    case LF_VIEW_GOAL:
        return picture_goal(sheet, report->puzzle);
    case LF_VIEW_STRIP:
        return strip_draw(sheet, report);
    case LF_VIEW_ANIMATION:
        return animation_draw(sheet, report);
    case LF_VIEW_DEFAULT:
        return strip_has_moves(report) ? strip_draw(sheet, report) : draw_position(sheet, report);
    case LF_VIEW_POSITION:
        return draw_position(sheet, report);
    case LF_VIEW_STRING:
        return string_draw(sheet, report->puzzle);
    default:
        return "there is no such view";
    }
}

const char *picture_write(Text *file, const Report *report, lf_drawing drawing) {
    if (drawing.view == LF_VIEW_DOT && report->puzzle)
        return dot_write(file, report->puzzle, drawing.bare);
    Sheet sheet = {.body = {.arena = file->arena},
                   .title = report->puzzle ? report->puzzle->title : NULL,
                   .bare = drawing.bare};
    const char *fault = draw_view(&sheet, report, drawing.view);
    if (!fault)
        sheet_write(file, &sheet);
    return fault;
}
