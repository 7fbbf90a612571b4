/* What lies under the pieces. */
#include "draw/placing_scene.h"
#include "draw/scene.h"
#include "draw/wardrobe.h"
#include "model/plane.h"
#include "model/tour.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const double HALF = SCENE_PITCH / 2;

void scene_open_cell(Text *svg, const Scene *scene, Cell cell) {
    svg_add(svg, "<g class=\"lf-cell\" data-cell=\"%s\" data-x=\"%g\" data-y=\"%g\">",
            scene->puzzle->cells[cell].name, scene->centres[cell].x, scene->centres[cell].y);
}

/* Grids for chess, tours and arrangements are chequered, with a dark square at the bottom left. */
static bool is_dark(const Scene *scene, Cell cell) {
    const Puzzle *puzzle = scene->puzzle;
    return (puzzle->chess || ((puzzle->tour || puzzle->setup) && puzzle->board == BOARD_GRID)) &&
           (puzzle->cells[cell].column + puzzle->rows - puzzle->cells[cell].row) % 2 == 1;
}

static void draw_cell(Text *svg, const Scene *scene, Cell cell) {
    Xy at = scene->centres[cell];
    bool dark = is_dark(scene, cell);
    const char *shade = scene->puzzle->chess ? SVG_GROUND_DARK : "#e6dcc6";
    scene_open_cell(svg, scene, cell);
    if (scene->is_square)
        svg_add(svg,
                "<rect class=\"%s\" x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" fill=\"%s\"/>",
                dark ? "lf-ground-dark" : "lf-ground", at.x - HALF, at.y - HALF, SCENE_PITCH,
                SCENE_PITCH, dark ? shade : SVG_GROUND);
    else
        svg_add(svg,
                "<circle class=\"lf-ground lf-edge\" cx=\"%g\" cy=\"%g\" r=\"%g\" "
                "fill=\"" SVG_GROUND "\" stroke=\"" SVG_EDGE "\" stroke-width=\"1.5\"/>",
                at.x, at.y, HALF);
    text_add(svg, "</g>\n");
}

static void open_path(Text *svg, const char *class, const char *colour, double width) {
    svg_add(svg,
            "<path class=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"%g\" "
            "stroke-linecap=\"round\" pointer-events=\"none\" d=\"",
            class, colour, width);
}

static void close_path(Text *svg) {
    text_add(svg, "\"/>\n");
}

/* The side of a square that faces (across, down). */
static void add_side(Text *svg, Xy centre, int across, int down) {
    svg_add(svg, "M%g %g%s%g", centre.x + (across > 0 ? HALF : -HALF),
            centre.y + (down > 0 ? HALF : -HALF), across != 0 ? "v" : "h", SCENE_PITCH);
}

/* Whether two squares that touch lie on different faces of a cube, or in different compartments. */
static bool are_parted(const Puzzle *puzzle, Cell a, Cell b) {
    if (puzzle->board == BOARD_CUBE && puzzle->cells[a].name[0] != puzzle->cells[b].name[0])
        return true;
    for (uint32_t i = 0; puzzle->tour && i < puzzle->tour->compartment_count; i++) {
        const uint64_t *members = puzzle->tour->compartments[i].members;
        if (bitset_has(members, a) != bitset_has(members, b))
            return true;
    }
    return false;
}

static void add_sides(Text *svg, const Scene *scene, bool rims) {
    static const int WAYS[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        for (size_t way = 0; way < LENGTH_OF(WAYS); way++) {
            Cell next = scene_neighbour(scene, cell, WAYS[way][0], WAYS[way][1]);
            bool is_drawn_from_here = next == NO_CELL || next > cell;
            /* A window on the plane has no rim, and nor has a line where it is wrapped. */
            bool is_rim =
                next == NO_CELL ? !scene->puzzle->plane : are_parted(scene->puzzle, cell, next);
            if (next != NO_CELL && scene->centres[next].y < scene->centres[cell].y)
                is_drawn_from_here |= WAYS[way][0] != 0;
            if (is_drawn_from_here && is_rim == rims)
                add_side(svg, scene->centres[cell], WAYS[way][0], WAYS[way][1]);
        }
    }
}

/* The places where a grid has no cell, between two that it has, are hatched as obstacles. */
static void hatch_gaps(Text *svg, const Scene *scene) {
    open_path(svg, "lf-edge", SVG_EDGE, 1);
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        const CellInfo *info = &scene->puzzle->cells[cell];
        bool goes_on = cell + 1 < scene->cell_count && info[1].row == info->row;
        for (uint32_t step = 1; goes_on && info->column + step < info[1].column; step++)
            svg_add(svg,
                    "M%g %gm0 12l12 -12m12 0l-24 24m0 12l36 -36m12 0l-48 48m12 0l36 -36m0 12"
                    "l-24 24m12 0l12 -12",
                    scene->centres[cell].x + step * SCENE_PITCH - HALF,
                    scene->centres[cell].y - HALF);
    }
    close_path(svg);
}

/* Pegs stand in holes. */
static void draw_holes(Text *svg, const Scene *scene) {
    open_path(svg, "lf-edge", SVG_EDGE, 7);
    for (Cell cell = 0; cell < scene->cell_count; cell++)
        svg_add(svg, "M%g %gh0.01", scene->centres[cell].x, scene->centres[cell].y);
    close_path(svg);
}

static void draw_grid_lines(Text *svg, const Scene *scene) {
    if (!scene->puzzle->chess) {
        open_path(svg, "lf-edge", SVG_EDGE, 0.6);
        add_sides(svg, scene, false);
        close_path(svg);
    }
    open_path(svg, "lf-edge", SVG_LABEL, 2);
    add_sides(svg, scene, true);
    close_path(svg);
}

static void draw_lines(Text *svg, const Scene *scene) {
    const Xy *centres = scene->centres;
    open_path(svg, "lf-edge", SVG_EDGE, scene->puzzle->board == BOARD_RING ? 5 : 2);
    for (size_t i = 0; i < scene->line_count; i++) {
        Xy from = centres[scene->lines[2 * i]];
        Xy to = centres[scene->lines[2 * i + 1]];
        svg_add(svg, "M%g %gL%g %g", from.x, from.y, to.x, to.y);
    }
    placing_add_lines(svg, scene, scene->puzzle->lines, scene->puzzle->line_count);
    if (scene->puzzle->board == BOARD_RING && scene->cell_count > 1) {
        double height = 0;
        for (Cell cell = 0; cell < scene->cell_count; cell++)
            height += centres[cell].y / scene->cell_count;
        double radius = height - centres[0].y;
        svg_add(svg, "M%g %ga%g %g 0 0 1 0 %ga%g %g 0 0 1 0 %g", centres[0].x, centres[0].y, radius,
                radius, 2 * radius, radius, radius, -2 * radius);
    }
    close_path(svg);
}

/* A cell's name is its column's letters and then its row's number, after any face's letter. */
static const char *coordinate(const Scene *scene, Cell cell, bool of_row) {
    const Puzzle *puzzle = scene->puzzle;
    const char *name = puzzle->cells[cell].name + (puzzle->board == BOARD_CUBE);
    size_t letters = strcspn(name, "0123456789");
    if (puzzle->plane) {
        Point point = window_point(puzzle, cell);
        name = arena_format(scene->arena, "%" PRId32, of_row ? point.y : point.x);
    } else {
        name = of_row ? name + letters : arena_string(scene->arena, name, letters);
    }
    return name ? name : "";
}

/* Each column is labelled below the board and each row to its left; on a net, beside the faces. */
static void draw_coordinates(Text *svg, const Scene *scene) {
    const Puzzle *puzzle = scene->puzzle;
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        const CellInfo *info = &puzzle->cells[cell];
        Xy at = scene->centres[cell];
        int below = (int)(scene->rows - 1 - info->row);
        int down = 1;
        while (down <= below && scene_neighbour(scene, cell, 0, down) == NO_CELL)
            down++;
        bool hugs = puzzle->board == BOARD_CUBE;
        if (down > below)
            svg_label(svg, (Xy){at.x, at.y + HALF + 11 + (hugs ? 0 : below * SCENE_PITCH)},
                      SCENE_LABEL_SIZE, SVG_MIDDLE, coordinate(scene, cell, false));
        if (cell == 0 || puzzle->cells[cell - 1].row != info->row)
            svg_label(svg, (Xy){at.x - HALF - 6 - (hugs ? 0 : info->column * SCENE_PITCH), at.y},
                      SCENE_LABEL_SIZE, SVG_END, coordinate(scene, cell, true));
    }
}

static void draw_face_letters(Text *svg, const Scene *scene) {
    uint32_t side = scene->columns / 4;
    for (Cell cell = 0; side > 0 && cell < scene->cell_count; cell++) {
        const CellInfo *info = &scene->puzzle->cells[cell];
        if (info->column % side != 0 || info->row % side != 0)
            continue;
        char letter[] = {info->name[0], '\0'};
        double middle = (side - 1) * HALF;
        text_add(svg, "<g opacity=\"0.16\" pointer-events=\"none\">");
        svg_label(svg, (Xy){scene->centres[cell].x + middle, scene->centres[cell].y + middle},
                  side * HALF, SVG_MIDDLE, letter);
        text_add(svg, "</g>\n");
    }
}

/* Each floor has its own colour and dashes, and lies round whatever stands on it. */
static void draw_floor_mark(Text *svg, const Scene *scene, Xy at, double half, uint32_t floor) {
    static const char *const COLOURS[] = {SVG_ACCENT, "#0072b2", "#007a59", "#a8477f"};
    static const char *const DASHES[] = {"none", "6 3", "2 3", "8 3 2 3"};
    const char *colour = COLOURS[floor % LENGTH_OF(COLOURS)];
    svg_add(svg,
            "<rect class=\"lf-floor\" x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" rx=\"%g\" "
            "fill=\"%s\" fill-opacity=\"0.16\" stroke=\"%s\" stroke-width=\"2\" "
            "stroke-dasharray=\"%s\" pointer-events=\"none\"/>\n",
            at.x - half, at.y - half, 2 * half, 2 * half, scene->is_square ? 3 : half, colour,
            colour, DASHES[floor % LENGTH_OF(DASHES)]);
}

static void draw_floors(Text *svg, const Scene *scene) {
    const Puzzle *puzzle = scene->puzzle;
    for (uint32_t floor = 0; floor < puzzle->floor_count; floor++) {
        const Region *region = &puzzle->floors[floor];
        for (uint32_t i = 0; i < region->size; i++)
            draw_floor_mark(svg, scene, scene->centres[region->cells[i]], HALF - 2.5, floor);
        if (!scene->labelled)
            continue;
        double left = fmax((scene->width - svg_text_width(region->name, SCENE_LABEL_SIZE)) / 2, 16);
        double y = scene->key_top + SCENE_KEY_ROOM * (floor + (puzzle->side_count > 0) + 0.5);
        draw_floor_mark(svg, scene, (Xy){left - 4, y}, 7, floor);
        svg_label(svg, (Xy){left + 10, y}, SCENE_LABEL_SIZE, SVG_START, region->name);
    }
}

/* A wall stands square across the way from one of its cells to the other. */
static void draw_walls(Text *svg, const Scene *scene) {
    open_path(svg, "lf-wall", SVG_INK, 5);
    for (uint32_t i = 0; i < scene->puzzle->wall_count; i++) {
        Xy a = scene->centres[scene->puzzle->walls[i].sides[0]];
        Xy b = scene->centres[scene->puzzle->walls[i].sides[1]];
        double length = fmax(hypot(b.x - a.x, b.y - a.y), 1);
        double reach = (length > SCENE_PITCH + 1 ? HALF / 2 : HALF) / length;
        Xy half = {(a.y - b.y) * reach, (b.x - a.x) * reach};
        svg_add(svg, "M%g %gl%g %g", (a.x + b.x) / 2 - half.x, (a.y + b.y) / 2 - half.y, 2 * half.x,
                2 * half.y);
    }
    close_path(svg);
}

static bool is_target(const Plane *plane, Point point) {
    for (uint32_t i = 0; i < plane->target_count; i++) {
        Target target = plane->targets[i];
        if (target.cell.y == point.y && (target.is_row || target.cell.x == point.x))
            return true;
    }
    return false;
}

static void draw_front_and_targets(Text *svg, const Scene *scene) {
    const Plane *plane = scene->puzzle->plane;
    for (Cell cell = 0; cell < scene->cell_count; cell++)
        if (is_target(plane, window_point(scene->puzzle, cell)))
            draw_floor_mark(svg, scene, scene->centres[cell], HALF - 2.5, 0);
    open_path(svg, "lf-wall", SVG_INK, 4);
    for (Cell cell = 0; plane->is_chosen && cell < scene->cell_count; cell++)
        if (window_point(scene->puzzle, cell).y == plane->front)
            add_side(svg, scene->centres[cell], 0, -1);
    close_path(svg);
}

void scene_draw_ground(Text *svg, const Scene *scene) {
    const Puzzle *puzzle = scene->puzzle;
    if (!scene->is_square)
        draw_lines(svg, scene);
    for (Cell cell = 0; cell < scene->cell_count; cell++)
        draw_cell(svg, scene, cell);
    if (scene->is_square)
        draw_grid_lines(svg, scene);
    if (puzzle->board == BOARD_CUBE)
        draw_face_letters(svg, scene);
    if (puzzle->board == BOARD_GRID && scene->cell_count < scene->columns * scene->rows)
        hatch_gaps(svg, scene);
    if (pieces_are_pegs(puzzle) && !puzzle->plane)
        draw_holes(svg, scene);
    draw_floors(svg, scene);
    if (puzzle->wall_count > 0)
        draw_walls(svg, scene);
    if (puzzle->plane)
        draw_front_and_targets(svg, scene);
    if (scene->labelled && !scene->labels)
        draw_coordinates(svg, scene);
    for (Cell cell = 0; scene->labelled && scene->labels && cell < scene->cell_count; cell++)
        svg_label(svg, scene->labels[cell], SCENE_LABEL_SIZE, SVG_MIDDLE, puzzle->cells[cell].name);
}
