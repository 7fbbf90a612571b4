#include "draw/track.h"

#include "draw/wardrobe.h"
#include "model/train.h"

#include <math.h>

/* The rails lie this far below a cell's centre, so that a vehicle there stands on them. */
static const double RAIL_DROP = 18, HALF = SCENE_PITCH / 2;

bool track_begin(Scene *scene, TrackPlan *plan, Arena *arena, const Report *report) {
    const Puzzle *puzzle = report->puzzle;
    *scene = (Scene){.arena = arena,
                     .puzzle = puzzle,
                     .cell_count = puzzle->cell_count,
                     .centres = ARENA_NEW(arena, Xy, puzzle->cell_count),
                     .wardrobe = wardrobe_new(arena, puzzle)};
    if (arena->failed || !track_plan(plan, arena, puzzle, report))
        return false;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        scene->centres[cell] =
            (Xy){plan->spots[cell].x * SCENE_PITCH, plan->spots[cell].y * SCENE_PITCH};
    scene->width = plan->width * SCENE_PITCH;
    scene->height = plan->height * SCENE_PITCH;
    return true;
}

/* From the east end of one cell to the west end of the next. */
static void add_joint(Text *svg, const Scene *scene, Cell west, Cell east) {
    Xy from = {scene->centres[west].x + HALF, scene->centres[west].y + RAIL_DROP};
    Xy to = {scene->centres[east].x - HALF, scene->centres[east].y + RAIL_DROP};
    if (track_goes_round(scene->puzzle, west, east)) {
        double lane = fmin(from.y, to.y) - TRACK_LOOP_RISE;
        double bulge = 0.66 * TRACK_LOOP_RISE;
        svg_add(svg, "M%g %gC%g %g %g %g %g %gH%gC%g %g %g %g %g %g", from.x, from.y,
                from.x + bulge, from.y, from.x + (to.x > from.x ? 0 : bulge), lane,
                from.x + (to.x > from.x ? HALF : 0), lane, to.x - (to.x > from.x ? HALF : 0),
                to.x - (to.x > from.x ? 0 : bulge), lane, to.x - bulge, to.y, to.x, to.y);
    } else if (to.x > from.x + 1) {
        double middle = (from.x + to.x) / 2;
        svg_add(svg, "M%g %gC%g %g %g %g %g %g", from.x, from.y, middle, from.y, middle, to.y, to.x,
                to.y);
    }
}

void track_add_way(Text *svg, const Scene *scene, Cell from, Cell to, bool west, bool is_last) {
    Xy start = scene->centres[from];
    Xy end = scene->centres[to];
    double way = west ? -1 : 1;
    add_joint(svg, scene, west ? to : from, west ? from : to);
    svg_add(svg, "M%g %gh%gM%g %gh%g", start.x, start.y + RAIL_DROP, way * HALF, end.x,
            end.y + RAIL_DROP, -way * HALF);
    if (is_last)
        svg_add(svg, "m%g 0h%gm%g -5l%g 5 %g 5", way * HALF, way * 30, way * -8, way * 8, way * -8);
}

static void draw_rails(Text *svg, const Scene *scene, const TrackPlan *plan, const char *style) {
    text_format(svg, "<path class=\"lf-edge\" fill=\"none\" pointer-events=\"none\" %s d=\"",
                style);
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        if (!plan->is_shown[cell])
            continue;
        Xy at = scene->centres[cell];
        svg_add(svg, "M%g %gh%g", at.x - HALF, at.y + RAIL_DROP, SCENE_PITCH);
        for (uint32_t link = plan->first[cell]; link < plan->first[cell + 1]; link++)
            if (plan->is_shown[plan->east[link]])
                add_joint(svg, scene, cell, plan->east[link]);
    }
    text_add(svg, "\"/>\n");
}

/* `way` is 1 at an east end and -1 at a west one. */
static void draw_end(Text *svg, Xy centre, double way, bool is_open) {
    Xy at = {centre.x + way * HALF, centre.y + RAIL_DROP};
    if (is_open)
        svg_add(svg,
                "<path class=\"lf-edge\" d=\"M%g %gh%g\" stroke=\"" SVG_LABEL
                "\" stroke-width=\"2.5\" stroke-linecap=\"round\" stroke-dasharray=\"1 6\"/>\n",
                at.x + 5 * way, at.y, 23 * way);
    else
        svg_add(svg,
                "<path d=\"M%g %gv-17h%gl%g 17z\" fill=\"" SVG_ACCENT "\" stroke=\"" SVG_INK
                "\" stroke-linejoin=\"round\"/>\n",
                at.x + way, at.y + 2, 4 * way, 7 * way);
}

static void draw_ends(Text *svg, const Scene *scene, const TrackPlan *plan) {
    const Train *train = scene->puzzle->train;
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        Xy at = scene->centres[cell];
        if (plan->is_shown[cell] && !plan->has_west[cell])
            draw_end(svg, at, -1, train->is_horizon[cell]);
        if (plan->is_shown[cell] && plan->first[cell] == plan->first[cell + 1])
            draw_end(svg, at, 1, train->is_horizon[cell]);
        for (uint32_t link = plan->first[cell]; link < plan->first[cell + 1]; link++) {
            Cell next = plan->east[link];
            if (plan->is_shown[cell] != plan->is_shown[next])
                draw_end(svg, plan->is_shown[cell] ? at : scene->centres[next],
                         plan->is_shown[cell] ? 1 : -1, true);
        }
    }
}

/* A cell that admits only some vehicles is under a bridge, which says which they are. */
static void draw_bridge(Text *svg, const Scene *scene, Cell cell) {
    const Puzzle *puzzle = scene->puzzle;
    Xy at = scene->centres[cell];
    Text names = {.arena = scene->arena};
    for (uint32_t value = 1; value < puzzle->value_count; value++)
        if (train_admits(puzzle->train, cell, (Value)value))
            text_format(&names, "%s ", puzzle->values[value].name);
    text_add(&names, "only");
    svg_add(svg,
            "<path d=\"M%g %gv-50h48v50h-2v-26q0-13-22-13t-22 13v26z\" fill=\"" SVG_GROUND_DARK
            "\" stroke=\"" SVG_LABEL "\" pointer-events=\"none\"/>",
            at.x - HALF, at.y + RAIL_DROP - 1);
    if (text_string(&names))
        svg_fitted(svg, (Xy){at.x, at.y - 27.5}, 9, 44, SVG_INK, text_string(&names));
}

void track_draw_ground(Text *svg, const Scene *scene, const TrackPlan *plan) {
    const Train *train = scene->puzzle->train;
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        if (!plan->is_shown[cell])
            continue;
        Xy at = scene->centres[cell];
        scene_open_cell(svg, scene, cell);
        svg_add(svg,
                "<rect class=\"lf-ground\" x=\"%g\" y=\"%g\" width=\"45\" height=\"38\" rx=\"4\" "
                "fill=\"" SVG_GROUND "\"/></g>\n",
                at.x - 22.5, at.y - 20);
        if (train->admits[cell])
            draw_bridge(svg, scene, cell);
        if (cell < train->listed_count)
            svg_label(svg, (Xy){at.x, at.y + RAIL_DROP + 12}, 11, SVG_MIDDLE,
                      scene->puzzle->cells[cell].name);
    }
    draw_rails(svg, scene, plan,
               "stroke=\"" SVG_EDGE "\" stroke-width=\"7\" stroke-dasharray=\"2 6\" "
               "stroke-dashoffset=\"5\"");
    draw_rails(svg, scene, plan, "stroke=\"" SVG_LABEL "\" stroke-width=\"2.5\"");
    draw_ends(svg, scene, plan);
}

void track_draw_vehicle(Text *svg, const Scene *scene, const Value *state, Cell cell) {
    /* Heading east: a cab, a boiler with its dome and funnel, and a pointed guard. */
    static const char ENGINE[] =
        "M-20 9V-15h-2v-4H0v4h-2v7h2q3-6 6 0h3l-2-10h9l-2 10q6 1 6 8v4l3 5z";
    static const char WAGON[] = "M-18 9-20-14H20L18 9z";
    const Train *train = scene->puzzle->train;
    Value value = state[cell];
    const char *name = scene->puzzle->values[value].name;
    Costume costume = wardrobe_costume(scene->wardrobe, name);
    bool is_wagon = train_is_wagon(train, value);
    int way = !is_wagon && train_heads_west(train, state, value) ? -1 : 1;
    svg_add(svg,
            "<g transform=\"scale(%d 1)\" stroke=\"" SVG_INK "\" stroke-width=\"1.5\" "
            "stroke-linejoin=\"round\"><path d=\"M-24 7h48\"/><path d=\"%s\" fill=\"%s\"/>"
            "<path d=\"M-11 12h0M11 12h0%s\" stroke-width=\"10\" stroke-linecap=\"round\"/>"
            "<path d=\"M-11 12h0M11 12h0%s\" stroke=\"#ddd\" stroke-width=\"3.5\" "
            "stroke-linecap=\"round\"/></g>",
            way, is_wagon ? WAGON : ENGINE, costume.fill, is_wagon ? "" : "M0 12h0",
            is_wagon ? "" : "M0 12h0");
    svg_fitted(svg, (Xy){is_wagon ? 0 : -11 * way, -4}, 15, is_wagon ? 33 : 16, costume.ink, name);
}
