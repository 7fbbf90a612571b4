#include "draw/string_view.h"

#include "draw/placing_scene.h"
#include "draw/string_graph.h"

#include <math.h>

enum { MOST_BUTTONS = 150, MOST_STRINGS = 400, MOST_CROSSINGS = 250, GAP = 56, MARGIN = 4 };

static const double BUTTON = SCENE_PITCH / 2, SMALL_BUTTON = 16;

/* The untangled half of the picture. */
typedef struct Buttons {
    Scene scene;
    Tangle graph;
    double radius;
    uint32_t crossings;
} Buttons;

static void open_string(Text *svg) {
    text_add(svg, "<path class=\"lf-string\" fill=\"none\" stroke=\"" SVG_ACCENT
                  "\" stroke-width=\"2\" stroke-linecap=\"round\" stroke-linejoin=\"round\" d=\"");
}

/* For a line that comes from `from`, and stops `short_by` before `to`. */
static void add_arrowhead(Text *svg, Xy from, Xy to, double short_by) {
    double length = fmax(hypot(to.x - from.x, to.y - from.y), 1);
    Xy way = {(to.x - from.x) / length, (to.y - from.y) / length};
    Xy tip = {to.x - way.x * short_by, to.y - way.y * short_by};
    svg_add(svg, "M%g %gL%g %gL%g %g", tip.x - 9 * way.x - 4.5 * way.y,
            tip.y - 9 * way.y + 4.5 * way.x, tip.x, tip.y, tip.x - 9 * way.x + 4.5 * way.y,
            tip.y - 9 * way.y - 4.5 * way.x);
}

static Spot spot_of(Xy at) {
    return (Spot){at.x / SCENE_PITCH, at.y / SCENE_PITCH};
}

static bool passes_over_a_cell(const Scene *board, Tie tie) {
    for (Cell cell = 0; cell < board->cell_count; cell++)
        if (cell != tie.from && cell != tie.to &&
            untangle_clearance(spot_of(board->centres[cell]), spot_of(board->centres[tie.from]),
                               spot_of(board->centres[tie.to])) < 0.1)
            return true;
    return false;
}

/* A jump bows upwards, so that it is not taken for two steps. */
static void add_move(Text *svg, const Scene *board, Tie tie, bool is_one_way) {
    Xy from = board->centres[tie.from];
    Xy to = board->centres[tie.to];
    double bow = passes_over_a_cell(board, tie) ? 1.2 * SCENE_PITCH : 0;
    bow *= (tie.from < tie.to ? 1 : -1) / fmax(hypot(to.x - from.x, to.y - from.y), 1);
    Xy bend = {(from.x + to.x) / 2 + (to.y - from.y) * bow,
               (from.y + to.y) / 2 - (to.x - from.x) * bow};
    svg_add(svg, "M%g %gQ%g %g %g %g", from.x, from.y, bend.x, bend.y, to.x, to.y);
    if (is_one_way) {
        Xy middle = {(from.x + to.x + 2 * bend.x) / 4, (from.y + to.y + 2 * bend.y) / 4};
        add_arrowhead(svg, (Xy){middle.x + from.x - to.x, middle.y + from.y - to.y}, middle, -4);
    }
}

/* Whether the board is a graph whose own lines are the moves, so that they are drawn already. */
static bool lines_are_moves(const Scene *board, const MoveGraph *moves) {
    const Puzzle *puzzle = board->puzzle;
    uint32_t count = 0;
    const Tie *ties = ties_of_lines(board->arena, puzzle->lines, puzzle->line_count, &count);
    for (uint32_t i = 0; ties && count == moves->tie_count && i < count; i++)
        if (ties_compare(&ties[i], &moves->ties[i]) != 0)
            return false;
    return count == moves->tie_count;
}

static void draw_board(Text *svg, const Scene *board, const MoveGraph *moves) {
    scene_draw_ground(svg, board);
    if (!lines_are_moves(board, moves)) {
        open_string(svg);
        for (uint32_t i = 0; i < moves->tie_count; i++)
            add_move(svg, board, moves->ties[i], moves->is_one_way[i]);
        text_add(svg, "\"/>\n");
        for (Cell cell = 0; cell < board->cell_count; cell++)
            svg_add(svg, "<circle cx=\"%g\" cy=\"%g\" r=\"3.5\" fill=\"" SVG_ACCENT "\"/>\n",
                    board->centres[cell].x, board->centres[cell].y);
    }
    scene_draw_pieces(svg, board, board->puzzle->start_names);
}

/* Walks from a tie for as long as there is no choice, writing the cells into `cells`. The line is
 * closed if it comes back. */
static GraphLine follow(const MoveGraph *moves, const uint32_t *degrees, uint32_t first,
                        Cell *cells) {
    GraphLine line = {1, cells, false};
    cells[0] = moves->ties[first].from;
    for (uint32_t tie = first; degrees[cells[line.length - 1]] == 2 && !line.closed;) {
        Cell next = moves->ties[tie].from ^ moves->ties[tie].to ^ cells[line.length - 1];
        line.closed = next == cells[0];
        if (!line.closed)
            cells[line.length++] = next;
        for (uint32_t other = 0, last = tie; other < moves->tie_count && tie == last; other++)
            if (other != last && (moves->ties[other].from == next || moves->ties[other].to == next))
                tie = other;
    }
    return line;
}

/* Each part that is a plain cycle is one loop, and every other tie is a line of its own. */
static bool find_strings(Arena *arena, const MoveGraph *moves, Tangle *graph) {
    uint32_t *degrees = ARENA_NEW(arena, uint32_t, moves->cell_count);
    bool *is_looped = ARENA_NEW(arena, bool, moves->cell_count);
    GraphLine *lines = ARENA_NEW(arena, GraphLine, moves->tie_count);
    Cell *cells = ARENA_NEW(arena, Cell, 2 * moves->tie_count + moves->cell_count);
    if (!degrees || !is_looped || !lines || !cells)
        return false;
    for (uint32_t i = 0; i < moves->tie_count; i++) {
        degrees[moves->ties[i].from]++;
        degrees[moves->ties[i].to]++;
    }
    graph->lines = lines;
    for (uint32_t i = 0; i < moves->tie_count; i++) {
        if (is_looped[moves->ties[i].from])
            continue;
        GraphLine line = follow(moves, degrees, i, cells);
        if (!line.closed) {
            cells[1] = moves->ties[i].to;
            line.length = 2;
        }
        for (uint32_t j = 0; line.closed && j < line.length; j++)
            is_looped[cells[j]] = true;
        lines[graph->line_count++] = line;
        cells += line.length;
    }
    return true;
}

static void frame_buttons(Buttons *buttons) {
    Scene *scene = &buttons->scene;
    Xy least = {INFINITY, INFINITY};
    Xy most = {-INFINITY, -INFINITY};
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        scene_widen(&least, &most, scene->centres[cell], buttons->radius, buttons->radius);
        if (scene->labelled)
            scene_widen(&least, &most, scene->labels[cell],
                        svg_text_width(scene->puzzle->cells[cell].name, SCENE_LABEL_SIZE) / 2,
                        SCENE_LABEL_SIZE / 2);
    }
    placing_widen(scene, buttons->graph.lines, buttons->graph.line_count, &least, &most);
    for (Cell cell = 0; cell < scene->cell_count; cell++) {
        scene->centres[cell].x += MARGIN - least.x;
        scene->centres[cell].y += MARGIN - least.y;
        scene->labels[cell].x += MARGIN - least.x;
        scene->labels[cell].y += MARGIN - least.y;
    }
    scene->width = most.x - least.x + 2 * MARGIN;
    scene->height = most.y - least.y + 2 * MARGIN;
}

/* A cell that no move touches has no button. Its spot is NAN, which is near to nothing and which
 * fmin and fmax pass over. */
static const Spot *untangle_moves(const Scene *board, const MoveGraph *moves) {
    Arena *arena = board->arena;
    uint32_t *number = ARENA_NEW(arena, uint32_t, board->cell_count); /* from 1 */
    Tie *ties = ARENA_NEW(arena, Tie, moves->tie_count);
    Spot *spots = ARENA_NEW(arena, Spot, board->cell_count);
    if (!number || !ties || !spots)
        return NULL;
    Tangle graph = {.tie_count = moves->tie_count, .ties = ties, .hint = spots};
    for (uint32_t i = 0; i < moves->tie_count; i++)
        number[moves->ties[i].from] = number[moves->ties[i].to] = 1;
    for (Cell cell = 0; cell < board->cell_count; cell++)
        if (number[cell]) {
            spots[graph.cell_count++] = spot_of(board->centres[cell]);
            number[cell] = graph.cell_count;
        }
    for (uint32_t i = 0; i < moves->tie_count; i++)
        ties[i] = (Tie){number[moves->ties[i].from] - 1, number[moves->ties[i].to] - 1};
    const Spot *placed = untangle(arena, &graph);
    for (Cell cell = 0; placed && cell < board->cell_count; cell++)
        spots[cell] = number[cell] ? placed[number[cell] - 1] : (Spot){NAN, NAN};
    return placed ? spots : NULL;
}

/* A tour has no pieces, so its buttons are smaller and bear the cells' names. */
static bool place_buttons(Buttons *buttons, const Scene *board, const MoveGraph *moves) {
    Arena *arena = board->arena;
    bool has_pieces = !board->puzzle->tour;
    *buttons = (Buttons){.scene = *board,
                         .graph = {.cell_count = board->cell_count,
                                   .tie_count = moves->tie_count,
                                   .ties = moves->ties},
                         .radius = has_pieces ? BUTTON : SMALL_BUTTON};
    Scene *scene = &buttons->scene;
    scene->labelled = has_pieces;
    scene->centres = ARENA_NEW(arena, Xy, board->cell_count);
    scene->labels = ARENA_NEW(arena, Xy, board->cell_count);
    if (!scene->centres || !scene->labels)
        return false;
    const Spot *spots = untangle_moves(board, moves);
    if (!spots || !find_strings(arena, moves, &buttons->graph))
        return false;
    buttons->crossings = untangle_crossings(moves->ties, moves->tie_count, spots);
    double spacing =
        placing_spacing(&buttons->graph, spots, buttons->radius, 3.1 * buttons->radius);
    for (Cell cell = 0; cell < board->cell_count; cell++)
        scene->centres[cell] = (Xy){spots[cell].x * spacing, spots[cell].y * spacing};
    placing_set_labels(scene, &buttons->graph);
    frame_buttons(buttons);
    return true;
}

/* On a circle the arrowhead sits halfway along the arc, and on a straight string at its end. */
static void add_button_arrow(Text *svg, const Buttons *buttons, Tie tie) {
    const Tangle *graph = &buttons->graph;
    Xy from = buttons->scene.centres[tie.from];
    Xy to = buttons->scene.centres[tie.to];
    for (uint32_t i = 0; i < graph->line_count; i++) {
        Xy centre;
        double radius = 0;
        if (!placing_is_round(&buttons->scene, graph->lines, graph->line_count, i, &centre,
                              &radius) ||
            fabs(hypot(to.x - centre.x, to.y - centre.y) - radius) > 1)
            continue;
        Xy out = {(from.x + to.x) / 2 - centre.x, (from.y + to.y) / 2 - centre.y};
        double scale = radius / hypot(out.x, out.y);
        Xy tip = {centre.x + out.x * scale, centre.y + out.y * scale};
        add_arrowhead(svg, (Xy){tip.x + from.x - to.x, tip.y + from.y - to.y}, tip, -4);
        return;
    }
    add_arrowhead(svg, from, to, buttons->radius + 2);
}

static void draw_button(Text *svg, const Buttons *buttons, const Scene *board, Cell cell) {
    const Puzzle *puzzle = board->puzzle;
    Xy at = buttons->scene.centres[cell];
    svg_add(svg,
            "<g class=\"lf-button\" transform=\"translate(%g %g)\"><circle class=\"lf-ground "
            "lf-edge\" r=\"%g\" fill=\"" SVG_GROUND "\" stroke=\"" SVG_EDGE
            "\" stroke-width=\"1.5\"/>",
            at.x, at.y, buttons->radius);
    if (scene_has_piece(board, puzzle->start_names, cell)) {
        text_add(svg, "<g transform=\"scale(0.85)\">"); /* so that a square tile fits */
        scene_draw_piece(svg, &buttons->scene, puzzle->start_names, cell);
        text_add(svg, "</g>");
    }
    text_add(svg, "</g>\n");
    const char *name = puzzle->cells[cell].name;
    double room = 1.8 * buttons->radius / svg_text_width(name, SCENE_LABEL_SIZE);
    if (buttons->scene.labelled)
        svg_label(svg, buttons->scene.labels[cell], SCENE_LABEL_SIZE, SVG_MIDDLE, name);
    else
        svg_label(svg, at, SCENE_LABEL_SIZE * fmin(room, 1.1), SVG_MIDDLE, name);
}

static void draw_buttons(Text *svg, const Buttons *buttons, const Scene *board,
                         const MoveGraph *moves) {
    open_string(svg);
    placing_add_lines(svg, &buttons->scene, buttons->graph.lines, buttons->graph.line_count);
    for (uint32_t i = 0; i < moves->tie_count; i++)
        if (moves->is_one_way[i])
            add_button_arrow(svg, buttons, moves->ties[i]);
    text_add(svg, "\"/>\n");
    for (Cell cell = 0; cell < board->cell_count; cell++)
        if (!isnan(buttons->scene.centres[cell].x))
            draw_button(svg, buttons, board, cell);
}

static const char *caption_for(const Buttons *buttons) {
    const Tangle *graph = &buttons->graph;
    bool is_circle = graph->line_count == 1 && graph->lines[0].closed;
    if (is_circle)
        return "Pulled out like buttons on a string, the moves make one circle.";
    return buttons->crossings == 0 ? "Pulled out like buttons on a string, no two moves cross."
                                   : "The moves, pulled out like buttons on a string.";
}

const char *string_draw(Sheet *sheet, const Puzzle *puzzle) {
    Text *svg = &sheet->body;
    MoveGraph moves;
    const char *refusal = move_graph_make(svg->arena, puzzle, &moves);
    if (refusal)
        return refusal;
    if (moves.cell_count > MOST_BUTTONS || moves.tie_count > MOST_STRINGS)
        return "the graph of moves is too large to be legible; it can still be written as DOT";
    Scene board;
    Buttons buttons;
    if (!scene_begin(&board, svg->arena, puzzle, true) || !place_buttons(&buttons, &board, &moves))
        return NULL;
    if (buttons.crossings > MOST_CROSSINGS)
        return "the graph of moves is too tangled to be legible; it can still be written as DOT";
    /* A row of cells goes above its buttons, with room for the jumps that bow over it. */
    bool is_above = board.width > 2.5 * board.height;
    Xy other = {buttons.scene.width, buttons.scene.height};
    double top = SCENE_PITCH / 4;
    sheet->width = is_above ? fmax(board.width, other.x) : board.width + GAP + other.x;
    sheet->height =
        top + (is_above ? board.height + GAP / 2.0 + other.y : fmax(board.height, other.y));
    sheet->pitch = SCENE_PITCH;
    sheet->caption = caption_for(&buttons);
    svg_add(svg, "<g transform=\"translate(%g %g)\">\n",
            is_above ? (sheet->width - board.width) / 2 : 0,
            is_above ? top : (sheet->height + top - board.height) / 2);
    draw_board(svg, &board, &moves);
    svg_add(svg, "</g>\n<g transform=\"translate(%g %g)\">\n",
            (sheet->width - other.x) / (is_above ? 2 : 1),
            is_above ? sheet->height - other.y : (sheet->height + top - other.y) / 2);
    draw_buttons(svg, &buttons, &board, &moves);
    text_add(svg, "</g>\n");
    return NULL;
}
