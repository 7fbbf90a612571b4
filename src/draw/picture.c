#include "draw/picture.h"

#include "draw/chart.h"
#include "draw/dot.h"
#include "draw/refutation.h"
#include "draw/string_view.h"
#include "draw/strip.h"

static const char *draw_view(Sheet *sheet, const Report *report, lf_view view) {
    if (view == LF_VIEW_DEFAULT && chart_suits(report))
        return chart_draw(sheet, report);
    if (!report->puzzle)
        return "there is no picture of this result";
    if (view == LF_VIEW_DEFAULT && report->summary.status == LF_IMPOSSIBLE) {
        refutation_draw(sheet, report);
        return NULL;
    }
    if (view == LF_VIEW_DEFAULT)
        view = strip_has_moves(report) ? LF_VIEW_STRIP : LF_VIEW_POSITION;
    switch (view) {
    case LF_VIEW_GOAL:
        return picture_goal(sheet, report->puzzle);
    case LF_VIEW_STRIP:
        return strip_draw(sheet, report);
    case LF_VIEW_ANIMATION:
        return animation_draw(sheet, report);
    case LF_VIEW_POSITION:
        picture_position(sheet, report);
        return NULL;
    case LF_VIEW_STRING:
        return string_draw(sheet, report->puzzle);
    default:
        return "there is no such view";
    }
}

const char *picture_write(Text *file, const Report *report, lf_drawing drawing) {
    if (drawing.view == LF_VIEW_DOT && report->puzzle)
        return dot_write(file, report->puzzle, drawing.bare);
    Sheet sheet = {.body = {.arena = file->arena},
                   .title = report->puzzle ? report->puzzle->title : NULL,
                   .bare = drawing.bare};
    const char *fault = draw_view(&sheet, report, drawing.view);
    if (!fault)
        sheet_write(file, &sheet);
    return fault;
}
