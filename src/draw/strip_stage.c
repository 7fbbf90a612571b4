#include "draw/strip_stage.h"

#include "view/phrases.h"

#include <math.h>

bool stage_begin(Stage *stage, Arena *arena, const Report *report) {
    if (!reel_begin(&stage->reel, arena, report))
        return false;
    return report->puzzle->train ? track_begin(&stage->scene, &stage->plan, arena, report)
                                 : scene_begin(&stage->scene, arena, stage->reel.puzzle, true);
}

void stage_draw_ground(Text *svg, const Stage *stage) {
    if (stage->scene.puzzle->train)
        track_draw_ground(svg, &stage->scene, &stage->plan);
    else
        scene_draw_ground(svg, &stage->scene);
}

void stage_draw_piece(Text *svg, const Stage *stage, Cell cell) {
    if (stage->scene.puzzle->train)
        track_draw_vehicle(svg, &stage->scene, stage->reel.values, cell);
    else
        scene_draw_piece(svg, &stage->scene, stage->reel.names, cell);
}

void stage_draw_pieces(Text *svg, const Stage *stage) {
    const Scene *scene = &stage->scene;
    if (!scene->puzzle->train) {
        scene_draw_pieces(svg, scene, stage->reel.names);
        return;
    }
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        if (stage->reel.values[cell] == EMPTY)
            continue;
        const char *name = scene->puzzle->cells[cell].name;
        svg_add(svg,
                "<g class=\"lf-piece\" data-cell=\"%s\" data-cells=\"%s\" data-piece=\"%s\" "
                "transform=\"translate(%g %g)\">",
                name, name, stage->reel.names[cell], scene->centres[cell].x,
                scene->centres[cell].y);
        stage_draw_piece(svg, stage, cell);
        text_add(svg, "</g>\n");
    }
}

Xy stage_swing(const Stage *stage, Cell from, Cell to) {
    const double clearance = 0.7 * SCENE_PITCH;
    const Scene *scene = &stage->scene;
    Xy start = scene->centres[from];
    Xy way = {scene->centres[to].x - start.x, scene->centres[to].y - start.y};
    double length = hypot(way.x, way.y);
    if (scene->puzzle->blocks || scene->puzzle->train || scene->puzzle->chess || length < 1)
        return (Xy){0, 0};
    /* Upwards, or to the right of an upright step. */
    double sign = way.x > 0 || (way.x == 0 && way.y > 0) ? 1 : -1;
    Xy side = {sign * way.y / length, -sign * way.x / length};
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        Xy at = {scene->centres[cell].x - start.x, scene->centres[cell].y - start.y};
        double along = (at.x * way.x + at.y * way.y) / length;
        double off = at.x * side.x + at.y * side.y;
        double swing = off > 1 ? -clearance : clearance;
        if (stage->reel.old_values[cell] != EMPTY && along > 1 && along < length - 1 &&
            fabs(off) < (scene->is_square ? 0.33 : 0.6) * SCENE_PITCH)
            return (Xy){side.x * swing, side.y * swing};
    }
    return (Xy){0, 0};
}

const char *stage_play_caption(const Stage *stage, uint32_t first, uint32_t number, double ems) {
    const Reel *reel = &stage->reel;
    const Chess *chess = reel->puzzle->chess;
    const lf_move *steps = reel->report->replay.steps;
    Text words = {.arena = stage->scene.arena};
    bool is_black = false;
    if (chess) {
        uint32_t from_white = first + chess->start.to_move;
        number = MAX(chess->start.move_number, 1U) + from_white / 2;
        is_black = from_white % 2 == 1;
    }
    text_format(&words, "%u%s %s", number, is_black ? "..." : ".", steps[first].text);
    uint32_t last = first;
    while (last + 1 < reel->count && !reel_begins_play(reel, last + 1))
        text_format(&words, "-%s", steps[++last].to);
    if (last > first && text_string(&words) && svg_text_width(text_string(&words), 1) > ems) {
        words = (Text){.arena = words.arena};
        text_format(&words, "%u. %s\u2026%s", number, steps[first].from, steps[last].to);
    }
    if (reel->puzzle->metric == LF_METRIC_REVERSALS && steps[first].counts)
        text_add(&words, " (a reversal)");
    return text_string(&words) ? text_string(&words) : "";
}

void stage_add_outcome(Text *caption, const Report *report) {
    const lf_summary *summary = &report->summary;
    text_add(caption, summary->goal ? "Solved in " : "");
    add_quantity(caption, summary->length, length_unit(report->puzzle));
    if (report->puzzle->chess && report->puzzle->chess->play == PLAY_DIRECT)
        text_add(caption, ", in one variation");
    else if (summary->optimal && !(report->puzzle->chess && report->puzzle->chess->plies > 0))
        text_add(caption, report->puzzle->train ? ", proved least" : ", proved shortest");
    text_add(caption, report->replay.illegal_move ? ", before an illegal move." : ".");
}
