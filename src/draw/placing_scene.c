#include "draw/placing_scene.h"

#include <math.h>

enum { WAYS = 24, MOST_LINES_ROUNDED = 64, MOST_TIES_CLEARED = 400 };

static double distance_between(Xy a, Xy b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static bool is_regular(const Xy *centres, const GraphLine *loop, Xy *centre, double *radius) {
    *centre = (Xy){0, 0};
    for (uint32_t i = 0; i < loop->length; i++) {
        centre->x += centres[loop->cells[i]].x / loop->length;
        centre->y += centres[loop->cells[i]].y / loop->length;
    }
    *radius = distance_between(*centre, centres[loop->cells[0]]);
    double side = 2 * *radius * sin(SVG_PI / loop->length);
    for (uint32_t i = 0; i < loop->length; i++) {
        Xy at = centres[loop->cells[i]];
        Xy next = centres[loop->cells[(i + 1) % loop->length]];
        if (fabs(distance_between(at, *centre) - *radius) > 4 ||
            fabs(distance_between(at, next) - side) > side / 5)
            return false;
    }
    return true;
}

static bool is_near_circle(Xy at, Xy centre, double radius) {
    return fabs(distance_between(at, centre) - radius) < 0.7 * SCENE_PITCH;
}

/* The circle may touch no other cell, and may not double a tie of another line. */
bool placing_is_round(const Scene *scene, const GraphLine *lines, uint32_t count, uint32_t index,
                      Xy *centre, double *radius) {
    const Xy *centres = scene->centres;
    if (!lines[index].closed || lines[index].length < 3 || count > MOST_LINES_ROUNDED ||
        !is_regular(centres, &lines[index], centre, radius))
        return false;
    uint32_t touched = 0;
    for (Cell cell = 0; cell < scene->cell_count; cell++)
        touched += is_near_circle(centres[cell], *centre, *radius);
    for (const GraphLine *line = lines; line < lines + count; line++)
        for (uint32_t i = 0; line != &lines[index] && i + !line->closed < line->length; i++)
            if (is_near_circle(centres[line->cells[i]], *centre, *radius) &&
                is_near_circle(centres[line->cells[(i + 1) % line->length]], *centre, *radius))
                return false;
    return touched == lines[index].length;
}

void placing_add_lines(Text *svg, const Scene *scene, const GraphLine *lines, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        const GraphLine *line = &lines[index];
        Xy centre;
        double radius = 0;
        if (placing_is_round(scene, lines, count, index, &centre, &radius)) {
            svg_add(svg, "M%g %ga%g %g 0 0 1 0 %ga%g %g 0 0 1 0 %g", centre.x, centre.y - radius,
                    radius, radius, 2 * radius, radius, radius, -2 * radius);
            continue;
        }
        for (uint32_t i = 0; i < line->length + line->closed; i++) {
            Xy at = scene->centres[line->cells[i % line->length]];
            svg_add(svg, "%s%g %g", i == 0 ? "M" : "L", at.x, at.y);
        }
    }
}

void placing_widen(const Scene *scene, const GraphLine *lines, uint32_t count, Xy *least,
                   Xy *most) {
    for (uint32_t index = 0; index < count; index++) {
        Xy centre;
        double radius = 0;
        if (placing_is_round(scene, lines, count, index, &centre, &radius))
            scene_widen(least, most, centre, radius, radius);
    }
}

/* Of the WAYS directions from a cell, marks the one nearest to an angle. */
static void block_way(uint32_t *blocked, double angle) {
    *blocked |= 1U << (lround(angle / (2 * SVG_PI) * WAYS) + 2L * WAYS) % WAYS;
}

static double angle_from(Xy from, Xy to) {
    return atan2(to.y - from.y, to.x - from.x);
}

static void block_line(const Scene *scene, const Tangle *graph, uint32_t index, uint32_t *blocked) {
    const GraphLine *line = &graph->lines[index];
    Xy centre;
    double radius = 0;
    bool is_round =
        placing_is_round(scene, graph->lines, graph->line_count, index, &centre, &radius);
    for (uint32_t i = 0; i + !line->closed < line->length; i++) {
        Cell a = line->cells[i];
        Cell b = line->cells[(i + 1) % line->length];
        if (is_round) {
            block_way(&blocked[a], angle_from(scene->centres[a], centre) + SVG_PI * 0.45);
            block_way(&blocked[a], angle_from(scene->centres[a], centre) - SVG_PI * 0.45);
        } else {
            block_way(&blocked[a], angle_from(scene->centres[a], scene->centres[b]));
            block_way(&blocked[b], angle_from(scene->centres[b], scene->centres[a]));
        }
    }
}

/* Of ways that are equally clear, the one nearest to the top left. */
static double clearest_way(uint32_t blocked) {
    int best = WAYS * 5 / 8;
    int most = -1;
    for (int tried = 0; tried < WAYS; tried++) {
        int way = (WAYS * 5 / 8 + (tried % 2 ? (tried + 1) / 2 : -tried / 2)) % WAYS;
        int room = 0;
        while (room < WAYS / 2 && !(blocked >> (way + room) % WAYS & 1) &&
               !(blocked >> (way + WAYS - room) % WAYS & 1))
            room++;
        if (room > most) {
            most = room;
            best = way;
        }
    }
    return 2 * SVG_PI * best / WAYS;
}

void placing_set_labels(Scene *scene, const Tangle *graph) {
    uint32_t *blocked = ARENA_NEW(scene->arena, uint32_t, scene->cell_count);
    for (uint32_t i = 0; blocked && i < graph->line_count; i++)
        block_line(scene, graph, i, blocked);
    for (Cell cell = 0; blocked && cell < scene->cell_count; cell++)
        scene->labels[cell] = scene_label_towards(scene, cell, clearest_way(blocked[cell]));
}

double placing_spacing(const Tangle *graph, const Spot *spots, double radius, double least) {
    double clearance = 1;
    for (Cell cell = 0; graph->tie_count <= MOST_TIES_CLEARED && cell < graph->cell_count; cell++)
        for (const Tie *tie = graph->ties; tie < graph->ties + graph->tie_count; tie++)
            if (tie->from != cell && tie->to != cell)
                clearance = fmin(clearance,
                                 untangle_clearance(spots[cell], spots[tie->from], spots[tie->to]));
    return fmax(least, fmin(1.5 * least, (radius + 6) / (clearance + 1e-9)));
}

void placing_set_scene(Scene *scene) {
    const Puzzle *puzzle = scene->puzzle;
    Tangle graph = {
        .cell_count = scene->cell_count, .line_count = puzzle->line_count, .lines = puzzle->lines};
    const Spot *spots = place_graph(scene->arena, puzzle);
    graph.ties = ties_of_lines(scene->arena, graph.lines, graph.line_count, &graph.tie_count);
    if (!spots || !graph.ties)
        return;
    double spacing = placing_spacing(&graph, spots, SCENE_PITCH / 2, 1.7 * SCENE_PITCH);
    for (Cell cell = 0; cell < scene->cell_count; cell++)
        scene->centres[cell] = (Xy){spots[cell].x * spacing, spots[cell].y * spacing};
    placing_set_labels(scene, &graph);
}
