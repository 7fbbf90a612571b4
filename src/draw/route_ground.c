/* What lies under a route: the board, its regions, and the cells that have a number already. */
#include "draw/route.h"

#include <string.h>

enum { MOST_SEPARATE_CELLS = 1600 };
static const double HALF = SCENE_PITCH / 2;

const char *route_colour(uint32_t index) {
    static const char *const COLOURS[] = {"#0b63a5", SVG_ACCENT, "#007a59",
                                          "#a8477f", "#6b4fbb",  "#8a6d00"};
    return COLOURS[index % LENGTH_OF(COLOURS)];
}

bool route_is_compact(const Scene *scene) {
    return scene->cell_count > MOST_SEPARATE_CELLS && !scene->labels;
}

/* Each unbroken run of cells in a row is one rectangle. */
static void draw_compact_board(Text *svg, const Scene *scene) {
    text_add(svg, "<path class=\"lf-ground\" fill=\"" SVG_GROUND "\" d=\"");
    for (Cell first = 0, last = 0; first < scene->cell_count; first = ++last) {
        while (scene_neighbour(scene, last, 1, 0) != NO_CELL)
            last++;
        Xy at = scene->centres[first];
        svg_add(svg, "M%g %gH%gv%gH%gz", at.x - HALF, at.y - HALF, scene->centres[last].x + HALF,
                SCENE_PITCH, at.x - HALF);
    }
    text_add(svg, "\"/>\n");
}

static void add_rim(Text *svg, const Scene *scene, const uint64_t *members, Cell cell) {
    static const int WAYS[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    Xy at = scene->centres[cell];
    if (!scene->is_square) {
        svg_add(svg, "M%g %ga24 24 0 0 0 0 48a24 24 0 0 0 0-48", at.x, at.y - HALF);
        return;
    }
    for (size_t way = 0; way < LENGTH_OF(WAYS); way++) {
        const int *out = WAYS[way];
        Cell next = scene_neighbour(scene, cell, out[0], out[1]);
        if (next == NO_CELL || !bitset_has(members, next))
            svg_add(svg, "M%g %g%s%g", at.x + (out[0] > 0 ? HALF : -HALF),
                    at.y + (out[1] > 0 ? HALF : -HALF), out[0] != 0 ? "v" : "h", SCENE_PITCH);
    }
}

/* `tint` may be NULL. */
static void draw_region(Text *svg, const Scene *scene, const Region *region, const char *tint) {
    if (tint && scene->is_square && !route_is_compact(scene)) {
        svg_add(svg, "<path fill=\"%s\" fill-opacity=\"0.14\" pointer-events=\"none\" d=\"", tint);
        for (uint32_t i = 0; i < region->size; i++) {
            Xy at = scene->centres[region->cells[i]];
            svg_add(svg, "M%g %gh48v48h-48z", at.x - HALF, at.y - HALF);
        }
        text_add(svg, "\"/>\n");
    }
    text_add(svg, "<path class=\"lf-edge\" fill=\"none\" stroke=\"" SVG_INK "\" stroke-width=\"3\" "
                  "stroke-linecap=\"square\" pointer-events=\"none\" d=\"");
    for (uint32_t i = 0; i < region->size; i++)
        add_rim(svg, scene, region->members, region->cells[i]);
    text_add(svg, "\"/>\n");
}

static void draw_parts(Text *svg, const Scene *scene, Itinerary parts) {
    size_t words = (scene->cell_count + 63) / 64;
    uint64_t *members = ARENA_NEW(scene->arena, uint64_t, words);
    for (uint32_t r = 0; members && r < parts.count; r++) {
        Route route = parts.routes[r];
        memset(members, 0, words * sizeof *members);
        for (uint32_t i = 0; i < route.count; i++)
            bitset_add(members, route.cells[i]);
        draw_region(svg, scene, &(Region){"", route.count, route.cells, members}, route_colour(r));
    }
}

static void draw_visits(Text *svg, const Scene *scene) {
    const Tour *tour = scene->puzzle->tour;
    for (const Visit *visit = tour->visits; visit < tour->visits + tour->visit_count; visit++) {
        Xy at = scene->centres[visit->cell];
        const char *number =
            visit->number == VISIT_LAST ? "end" : arena_format(scene->arena, "%u", visit->number);
        svg_add(svg,
                "<g pointer-events=\"none\"><circle cx=\"%g\" cy=\"%g\" r=\"19\" fill=\"#fbe3b0\" "
                "stroke=\"" SVG_ACCENT "\" stroke-width=\"1.5\" stroke-dasharray=\"4 2.6\"/>",
                at.x, at.y);
        svg_fitted(svg, at, 13, 20, SVG_INK, number ? number : "");
        text_add(svg, "</g>\n");
    }
}

void route_draw_ground(Text *svg, const Scene *scene, Itinerary parts) {
    const Tour *tour = scene->puzzle->tour;
    if (route_is_compact(scene))
        draw_compact_board(svg, scene);
    else
        scene_draw_ground(svg, scene);
    for (uint32_t i = 0; i < tour->compartment_count; i++)
        draw_region(svg, scene, &tour->compartments[i], NULL);
    for (uint32_t r = 0; r < tour->strand_count; r++) {
        if (tour->strands[r].within)
            draw_region(svg, scene, tour->strands[r].within, NULL);
        if (tour->strands[r].through)
            draw_region(svg, scene, tour->strands[r].through, route_colour(r));
    }
    draw_parts(svg, scene, parts);
    if (tour->visit_count > 0)
        draw_visits(svg, scene);
}
