#include "view/setup.h"

#include "view/board.h"
#include "view/json.h"
#include "view/layout.h"
#include "view/phrases.h"

const char *setup_convention(const Setup *setup, bool symmetry) {
    if (symmetry)
        return "Solutions that differ only by turning or reflecting the board count as one.";
    return setup->shape_count > 0
               ? "A shape is known by the cells that it covers. Mirror images count apart."
               : "Pieces of one name are alike. Mirror images count apart.";
}

static void add_count(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    add_big_quantity(text, summary->solutions,
                     report->puzzle->setup->shape_count > 0 ? "placements" : "arrangements");
    if (summary->symmetries > 0)
        text_format(text, ", up to %s symmetr%s", grouped_number(text->arena, summary->symmetries),
                    summary->symmetries == 1 ? "y" : "ies");
    text_add(text, ".\n");
    add_wrapped(text, summary->reason ? summary->reason : summary->convention, 0);
}

static void add_board(Text *text, const Report *report) {
    end_line(text);
    draw_board(text, report->puzzle, report->position);
}

void setup_as_text(Text *text, const Report *report, bool boards) {
    const lf_summary *summary = &report->summary;
    const char *noun = setup_noun(report->puzzle->setup);
    if (report->kind == REPORT_ENTRY) {
        text_format(text, "%s\n", summary->position);
        if (boards) {
            add_board(text, report);
            end_line(text);
        }
    } else if (report->kind == REPORT_REPLAY) {
        add_wrapped(text, summary->goal ? "Legal: it meets every condition." : summary->reason, 0);
        if (boards)
            add_board(text, report);
    } else if (summary->status == LF_IMPOSSIBLE) {
        text_format(text, "There is no %s.\n", noun);
        add_reason(text, report);
    } else if (summary->solutions) {
        add_count(text, report);
    } else if (report->position) {
        text_format(text, "One %s:\n", noun);
        add_board(text, report);
    } else {
        text_format(text, "%s.\n", limit_phrase(summary->limit));
    }
}

void setup_as_json(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    if (summary->solutions) {
        json_string(text, "solutions", summary->solutions);
        json_string(text, "convention", summary->convention);
    }
    if (report->kind == REPORT_REPLAY)
        json_bool(text, "goal", summary->goal);
    if (summary->position)
        json_string(text, "position", summary->position);
}
