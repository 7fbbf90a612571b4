/* Counters, tiles and blocks. */
#include "draw/chessmen.h"
#include "draw/scene.h"
#include "draw/wardrobe.h"

#include <math.h>
#include <string.h>

static const double RADIUS = 19;
static const double TILE_INSET = 3;
static const double ROUNDING = 6;
static const double NAME_SIZE = 19;

/* Right, down, left and up: each is a turn clockwise from the last. */
static const int WAYS[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static bool are_one(Names names, Cell first, Cell cell) {
    return cell != NO_CELL && strcmp(names[first], names[cell]) == 0;
}

/* No cell from this one on is part of the piece that begins at `first`. */
static Cell past_piece(const Scene *scene, Cell first) {
    uint32_t reach = pieces_are_shapes(scene->puzzle) ? wardrobe_reach(scene->wardrobe) : 1;
    return MIN(first + reach, scene->cell_count);
}

/* The next cell that way, if it is part of the same shape; otherwise NO_CELL. */
static Cell joined(const Scene *scene, Names names, Cell first, Cell cell, unsigned way) {
    Cell next = scene_neighbour(scene, cell, WAYS[way % 4][0], WAYS[way % 4][1]);
    /* A goal may ask for a name on more cells than its block could cover. */
    bool in_reach = next >= first && next < past_piece(scene, first);
    return in_reach && are_one(names, cell, next) ? next : NO_CELL;
}

/* Walks clockwise round one rim, with the outside on the left, from the top side of `start`. It
 * notes each top side that it passes, counting cells from the shape's `first`. */
static void trace_rim(Text *svg, const Scene *scene, Names names, Cell first, Cell start,
                      bool *passed) {
    Xy origin = scene->centres[first];
    Cell cell = start;
    unsigned way = 0;
    const char *command = "M";
    do {
        passed[cell - first] |= way == 0;
        const int *ahead = WAYS[way];
        const int *left = WAYS[(way + 3) % 4];
        Xy centre = scene->centres[cell];
        Cell next = joined(scene, names, first, cell, way);
        Cell beyond = next == NO_CELL ? NO_CELL : joined(scene, names, first, next, way + 3);
        if (next != NO_CELL && beyond == NO_CELL) {
            cell = next;
            continue;
        }
        double out = SCENE_PITCH / 2 - TILE_INSET;
        double along = next == NO_CELL ? out : SCENE_PITCH - out;
        Xy corner = {centre.x - origin.x + ahead[0] * along + left[0] * out,
                     centre.y - origin.y + ahead[1] * along + left[1] * out};
        way = (way + (next == NO_CELL ? 1 : 3)) % 4;
        cell = next == NO_CELL ? cell : beyond;
        svg_add(svg, "%s%g %gQ%g %g %g %g", command, corner.x - ahead[0] * ROUNDING,
                corner.y - ahead[1] * ROUNDING, corner.x, corner.y,
                corner.x + WAYS[way][0] * ROUNDING, corner.y + WAYS[way][1] * ROUNDING);
        command = "L";
    } while (cell != start || way != 0);
    text_add(svg, "Z");
}

static void trace_shape(Text *svg, const Scene *scene, Names names, Cell first) {
    Budget *budget = scene->arena->budget;
    bool *passed = budget_alloc(budget, past_piece(scene, first) - first, sizeof(bool));
    scene->arena->failed |= !passed;
    for (Cell cell = first; passed && cell < past_piece(scene, first); cell++)
        if (!passed[cell - first] && are_one(names, first, cell) &&
            joined(scene, names, first, cell, 3) == NO_CELL)
            trace_rim(svg, scene, names, first, cell, passed);
    budget_free(budget, passed);
}

/* The middle of a shape if it is a rectangle, or else of its cell that lies nearest to that. A wide
 * rectangle adds to the room. */
static Xy place_for_name(const Scene *scene, Names names, Cell first, double *room) {
    Xy origin = scene->centres[first];
    Xy least = origin;
    Xy most = origin;
    uint32_t size = 0;
    for (Cell cell = first, end = past_piece(scene, first); cell < end; cell++) {
        if (!are_one(names, first, cell))
            continue;
        least.x = fmin(least.x, scene->centres[cell].x);
        most = (Xy){fmax(most.x, scene->centres[cell].x), scene->centres[cell].y};
        size++;
    }
    Xy middle = {(least.x + most.x) / 2, (least.y + most.y) / 2};
    double area = ((most.x - least.x) / SCENE_PITCH + 1) * ((most.y - least.y) / SCENE_PITCH + 1);
    bool is_rectangle = lround(area) == (long)size;
    *room += is_rectangle ? most.x - least.x : 0;
    Xy best = is_rectangle ? middle : origin;
    for (Cell cell = first, end = past_piece(scene, first); cell < end; cell++) {
        Xy at = scene->centres[cell];
        if (are_one(names, first, cell) &&
            hypot(at.x - middle.x, at.y - middle.y) < hypot(best.x - middle.x, best.y - middle.y))
            best = at;
    }
    return (Xy){best.x - origin.x, best.y - origin.y};
}

bool scene_has_piece(const Scene *scene, Names names, Cell cell) {
    if (strcmp(names[cell], ".") == 0 || strcmp(names[cell], "?") == 0)
        return false;
    for (uint32_t back = 1, reach = past_piece(scene, 0); back < reach && back <= cell; back++)
        if (are_one(names, cell, cell - back))
            return false;
    return true;
}

/* A fixed piece is nailed down at its four corners. */
static void draw_nails(Text *svg, Xy at, const char *colour) {
    svg_add(svg,
            "<path d=\"M%g %gh0m30 0h0m0 30h0m-30 0h0\" stroke=\"%s\" stroke-width=\"4\" "
            "stroke-linecap=\"round\"/>",
            at.x - 15, at.y - 15, colour);
}

void scene_draw_piece(Text *svg, const Scene *scene, Names names, Cell cell) {
    for (uint32_t value = 1; scene->puzzle->chess && value < CHESS_VALUES; value++) {
        if (strcmp(scene->puzzle->values[value].name, names[cell]) == 0) {
            chessmen_draw(svg, (Value)value, 0, 0, SCENE_PITCH);
            return;
        }
    }
    Costume costume = wardrobe_costume(scene->wardrobe, names[cell]);
    bool is_shape = pieces_are_shapes(scene->puzzle);
    bool is_tile = costume.is_tile || (costume.is_fixed && scene->is_square);
    double half = SCENE_PITCH / 2 - TILE_INSET;
    if (is_shape) {
        text_add(svg, "<path d=\"");
        trace_shape(svg, scene, names, cell);
        text_add(svg, "\"");
    } else if (is_tile) {
        svg_add(svg, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" rx=\"5\"", -half, -half,
                2 * half, 2 * half);
    } else {
        svg_add(svg, "<circle r=\"%g\"", costume.is_plain ? RADIUS - 3 : RADIUS);
    }
    /* A dark piece has a light rim as well, so that it shows on a dark ground. */
    svg_add(svg, " fill=\"%s\" stroke=\"" SVG_INK "\" stroke-width=\"1.5\"/>", costume.fill);
    if (!is_shape && !is_tile && strcmp(costume.ink, SVG_PAPER) == 0)
        svg_add(svg, "<circle r=\"%g\" fill=\"none\" stroke=\"#fff\" stroke-opacity=\"0.55\"/>",
                RADIUS - (costume.is_plain ? 5 : 2));
    double room = is_shape || is_tile ? 39 : 31;
    Xy at = is_shape ? place_for_name(scene, names, cell, &room) : (Xy){0, 0};
    if (costume.is_fixed && scene->is_square)
        draw_nails(svg, at, costume.ink);
    if (!costume.is_plain)
        svg_fitted(svg, at, NAME_SIZE, room, costume.ink, names[cell]);
}

static void open_piece(Text *svg, const Scene *scene, Names names, Cell first) {
    const CellInfo *cells = scene->puzzle->cells;
    svg_add(svg, "<g class=\"lf-piece\" data-cell=\"%s\" data-cells=\"%s", cells[first].name,
            cells[first].name);
    for (Cell cell = first + 1, end = past_piece(scene, first); cell < end; cell++)
        if (are_one(names, first, cell))
            svg_add(svg, " %s", cells[cell].name);
    svg_add(svg, "\" data-piece=\"%s\" transform=\"translate(%g %g)\">", names[first],
            scene->centres[first].x, scene->centres[first].y);
}

void scene_draw_turn(Text *svg, const Scene *scene, Names names) {
    if (scene->puzzle->side_count == 0 || names[scene->cell_count][0] != ':')
        return;
    const char *words = arena_format(scene->arena, "%s to move", names[scene->cell_count] + 1);
    svg_label(svg, (Xy){scene->width / 2, scene->key_top + SCENE_KEY_ROOM / 2},
              SCENE_LABEL_SIZE + 1, SVG_MIDDLE, words ? words : "");
}

/* It hides any peg's hole. */
static void draw_query(Text *svg, const Scene *scene, Xy at) {
    if (pieces_are_pegs(scene->puzzle))
        svg_add(svg,
                "<circle class=\"lf-ground\" cx=\"%g\" cy=\"%g\" r=\"5\" fill=\"" SVG_GROUND "\"/>",
                at.x, at.y);
    svg_label(svg, at, NAME_SIZE, SVG_MIDDLE, "?");
}

void scene_draw_pieces(Text *svg, const Scene *scene, Names names) {
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        if (strcmp(names[cell], "?") == 0)
            draw_query(svg, scene, scene->centres[cell]);
        if (!scene_has_piece(scene, names, cell))
            continue;
        open_piece(svg, scene, names, cell);
        scene_draw_piece(svg, scene, names, cell);
        text_add(svg, "</g>\n");
    }
    scene_draw_turn(svg, scene, names);
}
