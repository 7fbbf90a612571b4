/* The picture of one position. */
#include "draw/goal.h"
#include "draw/picture.h"
#include "draw/route.h"
#include "draw/strip.h"
#include "model/plane.h"
#include "model/setup.h"

#include <string.h>

enum { MOST_WINDOW_AREA = 2500, ROWS_BEHIND_FRONT = 3, LEAST_HALF_WIDTH = 4 };

/* Such as "W on a3, B on c1." */
static const char *describe(const Scene *scene, Names names) {
    Text words = {.arena = scene->arena};
    for (Cell cell = 0; cell < scene->cell_count; cell++)
        if (scene_has_piece(scene, names, cell))
            text_format(&words, "%s%s on %s", words.length > 0 ? ", " : "", names[cell],
                        scene->puzzle->cells[cell].name);
    text_add(&words, words.length > 0 ? "." : "An empty board.");
    return text_string(&words);
}

static void draw_one_board(Sheet *sheet, const Puzzle *puzzle, Names names) {
    Scene scene;
    if (!scene_begin(&scene, sheet->body.arena, puzzle, true))
        return;
    scene_draw_ground(&sheet->body, &scene);
    scene_draw_pieces(&sheet->body, &scene, names);
    sheet->width = scene.width;
    sheet->height = scene.height;
    sheet->pitch = SCENE_PITCH;
    sheet->description = describe(&scene, names);
}

/* The window, with the targets and some room for an army if that is not too much to show. */
static Box box_with_targets(const Plane *plane) {
    Box box = plane->window;
    for (uint32_t i = 0; i < plane->target_count; i++) {
        Target target = plane->targets[i];
        box = box_with(box, (Point){target.is_row ? box.left : target.cell.x, target.cell.y});
    }
    if (plane->is_chosen) {
        int32_t middle = (box.left + box.right) / 2;
        box = box_with(box, (Point){middle - LEAST_HALF_WIDTH, plane->front - ROWS_BEHIND_FRONT});
        box = box_with(box, (Point){middle + LEAST_HALF_WIDTH, plane->front});
    }
    return box_area(box) <= MOST_WINDOW_AREA ? box : plane->window;
}

static void draw_army(Sheet *sheet, const Puzzle *puzzle, Names names) {
    Arena *arena = sheet->body.arena;
    Point *men = ARENA_NEW(arena, Point, puzzle->cell_count);
    uint32_t count = 0;
    for (Cell cell = 0; men && cell < puzzle->cell_count; cell++)
        if (strcmp(names[cell], ".") != 0)
            men[count++] = window_point(puzzle, cell);
    const Puzzle *window = plane_window(arena, puzzle, box_with_targets(puzzle->plane), men, count);
    if (window)
        draw_one_board(sheet, window, window->start_names);
    if (count == 0 && puzzle->plane->is_chosen)
        sheet->caption = "The army may stand anywhere behind the line.";
}

/* Nothing is on the board until it has been arranged. */
static void draw_bare_setup(Sheet *sheet, const Puzzle *puzzle) {
    Arena *arena = sheet->body.arena;
    const char **names = ARENA_NEW(arena, const char *, puzzle->cell_count);
    uint32_t *counts = ARENA_NEW(arena, uint32_t, puzzle->value_count);
    if (!names || !counts)
        return;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        names[cell] = ".";
        counts[puzzle->start[cell]]++;
    }
    Text words = {.arena = arena};
    for (uint32_t value = 1; value < puzzle->value_count; value++) {
        if (counts[value] > 0)
            text_format(&words, "%s%s",
                        words.length > 0 ? ", " : "To be arranged: ", puzzle->values[value].name);
        if (counts[value] > 1)
            text_format(&words, " \u00d7 %u", counts[value]);
    }
    sheet->caption = text_string(&words);
    draw_one_board(sheet, puzzle, names);
}

void picture_position(Sheet *sheet, const Report *report) {
    const Puzzle *puzzle = report->puzzle;
    Names names = report->replay.game.names ? report->replay.game.names : puzzle->start_names;
    if (puzzle->tour)
        route_draw(sheet, report);
    else if (puzzle->chess || puzzle->train)
        strip_draw_last(sheet, report);
    else if (puzzle->plane)
        draw_army(sheet, puzzle, names);
    else if (puzzle->setup && !report->position)
        draw_bare_setup(sheet, puzzle);
    else
        draw_one_board(sheet, puzzle, report->position ? report->position : names);
}

const char *picture_goal(Sheet *sheet, const Puzzle *puzzle) {
    Arena *arena = sheet->body.arena;
    if (puzzle->plane) {
        picture_position(sheet, &(Report){.puzzle = puzzle});
        sheet->caption = "The goal is to bring a man to a marked cell.";
        return NULL;
    }
    GoalSketch goal = goal_sketch(arena, puzzle);
    if (!goal.names)
        return "the puzzle has no goal position to draw";
    if (puzzle->train)
        strip_draw_train_goal(sheet, puzzle, goal.names);
    else
        draw_one_board(sheet, puzzle, goal.names);
    sheet->caption = arena_format(arena, "The goal.%s", goal.words);
    return NULL;
}
