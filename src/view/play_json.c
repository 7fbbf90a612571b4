#include "view/play.h"

#include "model/plane.h"
#include "view/board.h"
#include "view/json.h"
#include "view/json_parts.h"

void play_move_members(Text *text, const lf_move *move) {
    json_string(text, "rule", move->rule);
    json_string(text, "piece", move->piece);
    json_string(text, "from", move->from);
    json_string(text, "to", move->to);
    json_string(text, "text", move->text);
    json_bool(text, "counts", move->counts);
}

static void add_move(Text *text, const lf_move *move) {
    json_open(text, NULL, '{');
    play_move_members(text, move);
    text_add(text, "}");
}

static void add_army(Text *text, const Report *report) {
    const Puzzle *window = report->puzzle;
    json_string(text, "top_left", window->cells[0].name);
    json_men(text, "army", window, window->start);
    json_men(text, "men", window, report->replay.game.state);
    json_open(text, "places", '[');
    for (Cell cell = 0; report->play.has_places && cell < window->cell_count; cell++)
        if (window_point(window, cell).y <= window->plane->front)
            json_string(text, NULL, window->cells[cell].name);
    text_add(text, "]");
    if (!report->summary.weight)
        return;
    json_open(text, "weight", '{');
    json_string(text, "decimal", report->summary.weight);
    json_string(text, "exact", report->summary.exact_weight);
    json_string(text, "target", report->play.weighed_cell);
    json_bool(text, "enough", report->play.is_heavy_enough);
    text_add(text, "}");
}

static void add_position(Text *text, const Report *report) {
    const Puzzle *puzzle = report->puzzle;
    const lf_summary *summary = &report->summary;
    if (report->replay.game.names)
        json_string(text, "position",
                    write_position(text->arena, puzzle, report->replay.game.names));
    if (puzzle->rest > 0)
        json_number(text, "resting", summary->resting);
    if (puzzle->plane)
        add_army(text, report);
    if (puzzle->tour)
        json_bool(text, "complete", summary->complete);
    if (summary->distance)
        json_string(text, "distance", summary->distance);
    if (summary->fen) {
        json_string(text, "fen", summary->fen);
        json_bool(text, "defends", report->design.defends);
    }
}

void play_as_json(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    json_number(text, "length", summary->length);
    json_bool(text, "goal", summary->goal);
    if (report->replay.illegal_move) {
        json_number(text, "move_number", (uint64_t)summary->move_count + 1);
        json_string(text, "move", report->replay.illegal_move);
    }
    add_position(text, report);
    json_open(text, "moves", '[');
    for (size_t i = 0; i < summary->move_count; i++)
        add_move(text, &report->replay.steps[i]);
    text_add(text, "]");
    json_open(text, "choices", '[');
    for (uint32_t i = 0; i < report->design.choice_count; i++)
        add_move(text, &report->design.choices[i].move);
    text_add(text, "]");
}
