#include "draw/refutation.h"

#include "draw/goal.h"
#include "draw/picture.h"

#include <string.h>

enum { PANEL_GAP = 24, HEADING_ROOM = 24, MOST_CELLS_MARKED = 1 << 16 };

/* The letters of a colouring, and the signs for chosen cells, are also tinted. */
static const char *tint_of(const char *mark) {
    static const char SIGNS[] = "ABCxo";
    static const char *const TINTS[] = {"#9fd0f0", "#f7cf78", "#e8bcd5", "#f5b18c", "#9fd0f0"};
    const char *sign = mark[0] != '\0' && mark[1] == '\0' ? strchr(SIGNS, mark[0]) : NULL;
    return sign ? TINTS[sign - SIGNS] : SVG_PAPER;
}

static void draw_mark(Text *svg, const Scene *scene, Xy at, const char *mark) {
    const double half = SCENE_PITCH / 2 - 1.5;
    svg_add(svg,
            "<g class=\"lf-mark\"><rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" rx=\"%g\" "
            "fill=\"%s\"/>",
            at.x - half, at.y - half, 2 * half, 2 * half, scene->is_square ? 2 : half,
            tint_of(mark));
    if (strncmp(mark, "w^", 2) == 0)
        svg_add(svg,
                "<text x=\"%g\" y=\"%g\" font-size=\"19\" text-anchor=\"middle\" fill=\"" SVG_INK
                "\"><tspan font-style=\"italic\">w</tspan><tspan dy=\"-8\" font-size=\"13\">%s"
                "</tspan></text>",
                at.x, at.y + 8, mark + 2);
    else
        svg_fitted(svg, at, 18, 40, SVG_INK, mark);
    text_add(svg, "</g>\n");
}

static void open_panel(Sheet *sheet, const Scene *scene, const char *heading) {
    double left = sheet->width > 0 ? sheet->width + PANEL_GAP : 0;
    double top = heading ? HEADING_ROOM : 0;
    svg_add(&sheet->body, "<g transform=\"translate(%g %g)\">\n", left, top);
    if (heading)
        svg_label(&sheet->body, (Xy){scene->width / 2, -HEADING_ROOM / 2.0}, 14, SVG_MIDDLE,
                  heading);
    scene_draw_ground(&sheet->body, scene);
    sheet->width = left + scene->width;
    sheet->height = top + scene->height;
}

static void add_position(Sheet *sheet, const Scene *scene, const char *heading, Names names) {
    open_panel(sheet, scene, heading);
    scene_draw_pieces(&sheet->body, scene, names);
    text_add(&sheet->body, "</g>\n");
}

static void add_marks(Sheet *sheet, const Scene *scene, const char *heading, Names marks) {
    open_panel(sheet, scene, heading);
    for (Cell cell = 0; cell < scene->cell_count; cell++)
        if (strcmp(marks[cell], ".") != 0)
            draw_mark(&sheet->body, scene, scene->centres[cell], marks[cell]);
    text_add(&sheet->body, "</g>\n");
}

/* Whether one board says all that there is to say of the goal. */
static bool is_whole(GoalSketch goal) {
    return goal.names && goal.words[0] == '\0';
}

static void draw_panels(Sheet *sheet, const Report *report, bool has_play) {
    Arena *arena = sheet->body.arena;
    const Puzzle *puzzle = report->puzzle;
    Scene scene;
    if (!scene_begin(&scene, arena, puzzle, true))
        return;
    sheet->pitch = SCENE_PITCH;
    if (has_play)
        add_position(sheet, &scene, "Start", puzzle->start_names);
    if (report->marks)
        add_marks(sheet, &scene, has_play ? "Reason" : NULL, report->marks);
    GoalSketch goal = has_play ? goal_sketch(arena, puzzle) : (GoalSketch){0};
    if (is_whole(goal))
        add_position(sheet, &scene, "Goal", goal.names);
}

void refutation_draw(Sheet *sheet, const Report *report) {
    const Puzzle *puzzle = report->puzzle;
    const char *reason = report->summary.reason;
    bool has_play = puzzle->action_count > 0 && !puzzle->plane && !sheet->bare;
    if (has_play || (report->marks && puzzle->cell_count <= MOST_CELLS_MARKED))
        draw_panels(sheet, report, has_play);
    else
        picture_position(sheet, &(Report){.puzzle = puzzle});
    sheet->caption =
        arena_format(sheet->body.arena, "There is no solution. %s", reason ? reason : "");
}
