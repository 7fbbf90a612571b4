#include "draw/strip.h"

#include "draw/strip_stage.h"
#include "view/layout.h"

#include <math.h>
#include <string.h>

enum { MOST_FRAMES = 120, MOST_CELLS = 40000, PAGE = 1000, GAP = 26, CAPTION_SIZE = 13 };
static const double LEAST_CAPTION_SIZE = 9;

typedef struct Strip {
    Stage stage;
    Text *svg;
    uint32_t plays, frames, columns;
    double scale;
    Xy size; /* of a frame, with its caption and the gaps */
} Strip;

/* As many columns as make the whole nearest to the shape of a page on its side, and fill it. */
static void lay_out(Strip *strip) {
    const Scene *scene = &strip->stage.scene;
    double best = INFINITY;
    for (uint32_t columns = 1; columns <= strip->frames; columns++) {
        uint32_t rows = (strip->frames + columns - 1) / columns;
        double width = columns * (scene->width + GAP);
        double aspect = width / (rows * (scene->height + 2 * GAP));
        double fault = fabs(log(aspect / (width > 2 * PAGE ? 0.9 : 1.4))) +
                       2.0 * (rows * columns - strip->frames) / strip->frames;
        if (fault < best) {
            best = fault;
            strip->columns = columns;
        }
    }
    strip->scale = fmax(fmin(PAGE / (strip->columns * (scene->width + GAP)), 0.8), 0.4);
    strip->size = (Xy){(scene->width + GAP) * strip->scale,
                       (scene->height + GAP) * strip->scale + CAPTION_SIZE + 6};
}

static Xy towards(Xy from, Xy to, double distance) {
    double length = fmax(hypot(to.x - from.x, to.y - from.y), 1);
    return (Xy){from.x + (to.x - from.x) * distance / length,
                from.y + (to.y - from.y) * distance / length};
}

/* Path data. The tip stops `short_by` from the centre, so as not to hide the piece's name. */
static void add_arrow(Text *path, Xy from, Xy to, Xy swing, double short_by) {
    Xy bend = {(from.x + to.x) / 2 + 2 * swing.x, (from.y + to.y) / 2 + 2 * swing.y};
    Xy tip = towards(to, bend, short_by);
    Xy back = towards(to, bend, short_by + 9);
    Xy wing = {(back.y - tip.y) * 0.6, (tip.x - back.x) * 0.6};
    svg_add(path, "M%g %gQ%g %g %g %gM%g %gL%g %g %g %g", from.x, from.y, bend.x, bend.y, tip.x,
            tip.y, back.x + wing.x, back.y + wing.y, tip.x, tip.y, back.x - wing.x,
            back.y - wing.y);
}

/* A block's arrow begins on a cell that it has left, and not under the block itself. */
static Xy shift_for_block(const Stage *stage) {
    const Reel *reel = &stage->reel;
    const Xy *centres = stage->scene.centres;
    const char *name = reel->old_names[reel->from];
    for (Cell cell = 0; reel->puzzle->blocks && cell < stage->scene.cell_count; cell++)
        if (strcmp(reel->old_names[cell], name) == 0 && strcmp(reel->names[cell], name) != 0)
            return (Xy){centres[cell].x - centres[reel->from].x,
                        centres[cell].y - centres[reel->from].y};
    return (Xy){0, 0};
}

/* Each other cell that the last move emptied gets an arrow, or a cross if its piece was taken. */
static void mark_others(Text *path, const Stage *stage) {
    const Reel *reel = &stage->reel;
    const Scene *scene = &stage->scene;
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        if (reel->old_values[cell] == EMPTY || reel->values[cell] != EMPTY || cell == reel->from)
            continue;
        Cell to = 0;
        while (to < scene->cell_count && reel->origins[to] != cell)
            to++;
        Xy at = scene->centres[cell];
        if (to < scene->cell_count)
            add_arrow(path, at, scene->centres[to], (Xy){0, 0}, 16);
        else
            svg_add(path, "M%g %gl12 12m0-12l-12 12", at.x - 6, at.y - 6);
    }
}

static void mark_move(Text *path, const Stage *stage, Xy shift, bool is_last) {
    const Reel *reel = &stage->reel;
    Xy from = stage->scene.centres[reel->from];
    Xy to = stage->scene.centres[reel->to];
    Xy swing = stage_swing(stage, reel->from, reel->to);
    /* On a crowded board, a full swing would seem to pass through the next row. */
    double lift = reel->puzzle->board == BOARD_LINE ? 0.95 : 0.6;
    if (reel->from == reel->to)
        svg_add(path, "M%g %ga22 22 0 0 0 0 44a22 22 0 0 0 0-44", to.x, to.y - 22);
    else
        add_arrow(path, (Xy){from.x + shift.x, from.y + shift.y},
                  (Xy){to.x + shift.x, to.y + shift.y}, (Xy){swing.x * lift, swing.y * lift},
                  is_last ? 16 : 2);
    if (!reel->puzzle->blocks && reel->from != reel->to)
        mark_others(path, stage);
}

static void play_run(Stage *stage, Text *path) {
    Reel *reel = &stage->reel;
    do {
        reel_step(reel);
        track_add_way(path, &stage->scene, reel->origins[reel->to], reel->to, reel->run.west,
                      reel->run_left == 0);
    } while (reel->run_left > 0);
}

/* Plays one counted move, and adds its marks to `path` unless that is NULL. */
static void play(Stage *stage, Text *path) {
    Reel *reel = &stage->reel;
    if (path && reel->puzzle->train) {
        play_run(stage, path);
        return;
    }
    Xy shift = {0, 0};
    for (bool is_first = true, is_last = false; !is_last; is_first = false) {
        reel_move(reel);
        is_last = reel->played == reel->count || reel_begins_play(reel, reel->played);
        if (path && is_first)
            shift = shift_for_block(stage);
        if (path)
            mark_move(path, stage, shift, is_last);
    }
}

static void draw_frame(const Strip *strip, uint32_t frame, const char *marks, const char *caption) {
    Text *svg = strip->svg;
    const Scene *scene = &strip->stage.scene;
    uint32_t row = frame / strip->columns;
    double margin = GAP * strip->scale / 2;
    Xy corner = {frame % strip->columns * strip->size.x + margin, row * strip->size.y + margin};
    svg_add(svg,
            "<g class=\"lf-frame\" transform=\"translate(%g %g) scale(%g)\">"
            "<use xlink:href=\"#lf-strip-ground\"/>\n",
            corner.x, corner.y, strip->scale);
    /* A train stands on its way; any other arrow lies over the pieces. */
    if (!scene->puzzle->train)
        stage_draw_pieces(svg, &strip->stage);
    if (marks && *marks)
        svg_add(svg,
                "<g class=\"lf-move\" fill=\"none\" stroke-linecap=\"round\" "
                "stroke-linejoin=\"round\"><path d=\"%s\" stroke=\"#fff\" stroke-width=\"6.5\"/>"
                "<path d=\"%s\" stroke=\"" SVG_ACCENT "\" stroke-width=\"3.5\"/></g>",
                marks, marks);
    if (scene->puzzle->train)
        stage_draw_pieces(svg, &strip->stage);
    text_add(svg, "</g>\n");
    Xy below = {corner.x + scene->width * strip->scale / 2,
                corner.y + scene->height * strip->scale + CAPTION_SIZE / 2.0 + 2};
    svg_label(svg, below, fmin(CAPTION_SIZE, strip->size.x / svg_text_width(caption, 1)),
              SVG_MIDDLE, caption);
}

static void draw_frames(Strip *strip) {
    Stage *stage = &strip->stage;
    text_add(strip->svg, "<g xmlns:xlink=\"http://www.w3.org/1999/xlink\">"
                         "<defs><g id=\"lf-strip-ground\">\n");
    stage_draw_ground(strip->svg, stage);
    text_add(strip->svg, "</g></defs>\n");
    draw_frame(strip, 0, NULL, "Start");
    for (uint32_t frame = 1, number = 1; frame < strip->frames; frame++, number++) {
        for (; number < (uint64_t)frame * strip->plays / (strip->frames - 1); number++)
            play(stage, NULL);
        const char *caption = stage_play_caption(stage, stage->reel.played, number,
                                                 strip->size.x / LEAST_CAPTION_SIZE);
        Text marks = {.arena = strip->svg->arena};
        play(stage, &marks);
        draw_frame(strip, frame, text_string(&marks), caption);
    }
    text_add(strip->svg, "</g>\n");
}

bool strip_has_moves(const Report *report) {
    return report->puzzle && !report->puzzle->tour &&
           (report->puzzle->chess ? report->line.count : report->replay.move_count) > 0;
}

const char *strip_refusal(const Report *report) {
    return report->puzzle->tour ? "a tour or a route is drawn whole, on one board"
                                : "there are no moves to draw";
}

const char *strip_draw(Sheet *sheet, const Report *report) {
    if (!strip_has_moves(report))
        return strip_refusal(report);
    Arena *arena = sheet->body.arena;
    Strip strip = {.svg = &sheet->body};
    if (!stage_begin(&strip.stage, arena, report))
        return NULL;
    for (uint32_t i = 0; i < strip.stage.reel.count; i++)
        strip.plays += reel_begins_play(&strip.stage.reel, i);
    uint32_t room = MAX(MOST_CELLS / strip.stage.scene.cell_count, 2U);
    strip.frames = MIN(strip.plays + 1, MIN(room, (uint32_t)MOST_FRAMES));
    lay_out(&strip);
    draw_frames(&strip);

    uint32_t rows = (strip.frames + strip.columns - 1) / strip.columns;
    Text caption = {.arena = arena};
    stage_add_outcome(&caption, report);
    if (strip.frames <= strip.plays)
        text_format(&caption, " Only %u of the %s boards are shown, evenly spaced.", strip.frames,
                    grouped_number(arena, strip.plays + 1));
    sheet->width = strip.columns * strip.size.x;
    sheet->height = rows * strip.size.y;
    sheet->caption = text_string(&caption);
    return NULL;
}
