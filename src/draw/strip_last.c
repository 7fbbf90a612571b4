/* A chess diagram, or a railway, after the last move. */
#include "draw/chessmen.h"
#include "draw/strip.h"
#include "draw/strip_stage.h"
#include "view/phrases.h"

#include <string.h>

static void add_stipulation(Text *caption, const Chess *chess) {
    const char *end = chess->end == END_MATE ? "mate" : "stalemate";
    if (chess->play == PLAY_DIRECT) {
        text_format(caption, " and %s in %u", end, (chess->plies + 1) / 2);
    } else if (chess->play == PLAY_HELP) {
        text_format(caption, ". Help%s in %u%s", end, chess->plies / 2,
                    chess->plies % 2 ? ".5" : "");
    } else if (chess->play == PLAY_GAME && chess->plies > 0) {
        text_add(caption, ". Reach the goal in exactly ");
        add_quantity(caption, chess->plies, "half-moves");
    } else if (chess->play == PLAY_GAME) {
        text_add(caption, ". Find the shortest game that reaches the goal");
    }
}

static const char *chess_caption(const Stage *stage) {
    const Reel *reel = &stage->reel;
    const char *side = reel->chess.to_move == WHITE ? "White" : "Black";
    ChessEnd end = chess_ending(&reel->chess);
    Text caption = {.arena = stage->scene.arena};
    if (reel->count > 0)
        text_format(&caption, "After %s: ", stage_play_caption(stage, reel->count - 1, 0, 0));
    text_format(&caption, "%s %s", side,
                end == END_ANY    ? "to play"
                : end == END_MATE ? "is mated"
                                  : "is stalemated");
    if (reel->count == 0 && end == END_ANY)
        add_stipulation(&caption, reel->puzzle->chess);
    text_add(&caption, ".");
    return text_string(&caption);
}

static const char *describe(const Reel *reel, Arena *arena) {
    const Puzzle *puzzle = reel->puzzle;
    Text words = {.arena = arena};
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        Value value = reel->values[cell];
        if (value == EMPTY)
            continue;
        text_format(&words, "%s%s on %s", words.length > 0 ? ", " : "",
                    puzzle->chess ? chessmen_name(value) : reel->names[cell],
                    puzzle->cells[cell].name);
        if (puzzle->train && !train_is_wagon(puzzle->train, value))
            text_format(&words, " heading %s",
                        train_heads_west(puzzle->train, reel->values, value) ? "west" : "east");
    }
    text_add(&words, ".");
    return text_string(&words);
}

static void fill_sheet(Sheet *sheet, const Stage *stage) {
    stage_draw_ground(&sheet->body, stage);
    stage_draw_pieces(&sheet->body, stage);
    sheet->width = stage->scene.width;
    sheet->height = stage->scene.height;
    sheet->pitch = SCENE_PITCH;
}

/* An engine keeps its first heading unless the goal gives it one. */
static void turn_engines(const Train *train, Value *state) {
    for (uint32_t i = 0; i < train->condition_count; i++) {
        const TrainCondition *condition = &train->conditions[i];
        if (i > 0 && condition->begins_goal)
            break;
        if (condition->engine != EMPTY &&
            train_heads_west(train, state, condition->engine) != condition->west)
            state[train->cell_count] ^= (Value)(1U << (condition->engine - 1));
    }
}

void strip_draw_train_goal(Sheet *sheet, const Puzzle *puzzle, Names names) {
    Report report = {.puzzle = puzzle};
    Stage stage;
    if (!stage_begin(&stage, sheet->body.arena, &report))
        return;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        Value value = (Value)(puzzle->value_count - 1);
        while (value != EMPTY && strcmp(puzzle->values[value].name, names[cell]) != 0)
            value--;
        stage.reel.values[cell] = value;
        stage.reel.names[cell] = names[cell];
    }
    turn_engines(puzzle->train, stage.reel.values);
    fill_sheet(sheet, &stage);
}

void strip_draw_last(Sheet *sheet, const Report *report) {
    Stage stage;
    if (!stage_begin(&stage, sheet->body.arena, report))
        return;
    while (stage.reel.played < stage.reel.count)
        reel_move(&stage.reel);
    fill_sheet(sheet, &stage);
    sheet->caption = report->puzzle->chess ? chess_caption(&stage) : NULL;
    sheet->description = describe(&stage.reel, sheet->body.arena);
}
