#include "view/tour.h"

#include "view/board.h"
#include "view/json.h"
#include "view/layout.h"
#include "view/phrases.h"

#include <string.h>

/* A wider board is drawn only on request, since its lines would wrap. */
enum { INDENT = 2, MOST_CELLS_DRAWN = 400, MOST_COLUMNS_DRAWN = 32, LETTERS = 26 };

const char *tour_convention(const Tour *tour, bool symmetry) {
    if (symmetry)
        return "Solutions that differ only by a symmetry of the board, or by running backwards, "
               "count as one.";
    if (tour->strand_count > 1)
        return "A solution is a set of routes. A closed one counts once, whatever its start and "
               "direction; an open one and its reverse are two. Mirror images count apart.";
    if (!tour->strands[0].closed)
        return "A path and its reverse count as two, and mirror images count apart.";
    return tour->visit_count > 0
               ? "Each way of numbering the cells counts, so the two directions round a circuit "
                 "are two. Mirror images count apart."
               : "A circuit counts once, whatever its start and direction. Mirror images count "
                 "apart.";
}

static const char *plural_noun(const Tour *tour) {
    if (tour->aim != AIM_COVER)
        return "longest routes";
    if (tour->strand_count > 1)
        return "solutions";
    return tour->strands[0].closed ? "closed tours" : "open tours";
}

/* As `replay` reads them. */
static void add_cells(Text *text, const lf_route *route) {
    for (size_t i = 0; i < route->cell_count; i++) {
        text_add(text, i > 0 ? " " : "");
        text_add(text, route->cells[i]);
    }
}

void add_numbered_board(Text *text, const Report *report) {
    const Puzzle *puzzle = report->puzzle;
    const char **names = ARENA_NEW(text->arena, const char *, puzzle->cell_count);
    for (Cell cell = 0; names && cell < puzzle->cell_count; cell++)
        names[cell] = ".";
    Itinerary itinerary = report->itinerary;
    for (uint32_t r = 0; names && r < itinerary.count; r++) {
        const char *label = itinerary.count == 1        ? ""
                            : itinerary.count > LETTERS ? arena_format(text->arena, "%u:", r + 1)
                                                        : arena_format(text->arena, "%c", 'A' + r);
        for (uint32_t i = 0; label && i < itinerary.routes[r].count; i++)
            names[itinerary.routes[r].cells[i]] = arena_format(text->arena, "%s%u", label, i + 1);
    }
    if (text->arena->failed)
        return;
    end_line(text);
    draw_board(text, puzzle, names);
}

static bool fits_the_page(const Puzzle *puzzle) {
    return puzzle->board != BOARD_GRAPH && puzzle->cell_count <= MOST_CELLS_DRAWN &&
           (puzzle->board != BOARD_GRID || puzzle->columns <= MOST_COLUMNS_DRAWN);
}

static void add_routes(Text *text, const Report *report, bool boards) {
    end_line(text);
    for (uint32_t r = 0; r < report->itinerary.count; r++) {
        Text cells = {.arena = text->arena};
        add_cells(&cells, &report->routes[r]);
        text_add(&cells, r + 1 < report->itinerary.count ? " /" : "");
        if (text_string(&cells))
            add_wrapped(text, text_string(&cells), INDENT);
    }
    if (boards || fits_the_page(report->puzzle))
        add_numbered_board(text, report);
}

/* "17 moves", or "5 moves, measuring 17 + 12 sqrt 2 (about 33.9706)". */
static void add_measure(Text *text, const Report *report) {
    add_quantity(text, report->summary.length, "moves");
    if (!report->summary.distance)
        return;
    text_format(text, ", measuring %s", report->summary.distance);
    if (strstr(report->summary.distance, "sqrt"))
        text_format(text, " (about %.4f)", report->rough_distance);
}

/* "closed tour of 64 cells", "open route of 17 moves". */
static void add_description(Text *text, const Report *report, bool begins_sentence) {
    const Tour *tour = report->puzzle->tour;
    if (tour->strand_count > 1) {
        text_format(text, "%u tours that together take in all ", tour->strand_count);
    } else {
        text_format(text, "%s%s %s of ", begins_sentence ? "A" : "a",
                    tour->strands[0].closed ? " closed" : "n open",
                    tour->aim == AIM_COVER ? "tour" : "route");
    }
    if (tour->aim == AIM_COVER)
        add_quantity(text, report->puzzle->cell_count, "cells");
    else
        add_measure(text, report);
}

static void add_found(Text *text, const Report *report, bool boards) {
    const lf_summary *summary = &report->summary;
    add_description(text, report, true);
    if (report->puzzle->tour->aim != AIM_COVER)
        text_add(text, summary->optimal ? ", proved longest" : ", not proved longest");
    text_add(text, ".\n");
    if (!summary->optimal && summary->upper_bound > 0) {
        text_add(text, "None has more than ");
        add_quantity(text, summary->upper_bound, "moves");
        text_add(text, ".\n");
    }
    add_routes(text, report, boards);
}

static void add_count(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    add_big_quantity(text, summary->solutions, plural_noun(report->puzzle->tour));
    if (summary->symmetries > 0) {
        text_add(text, ", up to reversal and ");
        text_format(text, "%s symmetr%s", grouped_number(text->arena, summary->symmetries),
                    summary->symmetries == 1 ? "y" : "ies");
    }
    if (report->itinerary.count > 0 && report->puzzle->tour->aim != AIM_COVER) {
        text_add(text, ", of ");
        add_measure(text, report);
    }
    text_add(text, ".\n");
    if (strcmp(summary->solutions, "0") == 0)
        add_reason(text, report);
    else
        add_wrapped(text, summary->convention, 0);
}

static void add_replay(Text *text, const Report *report, bool boards) {
    if (report->summary.status == LF_SOLVED) {
        text_add(text, "Legal: ");
        add_description(text, report, false);
        text_add(text, ".\n");
    } else {
        add_wrapped(text, report->summary.reason, 0);
    }
    if (boards || (report->summary.status != LF_SOLVED && fits_the_page(report->puzzle)))
        add_numbered_board(text, report);
}

static void add_entry(Text *text, const Report *report, bool boards) {
    for (uint32_t r = 0; r < report->itinerary.count; r++) {
        text_add(text, r > 0 ? " / " : "");
        add_cells(text, &report->routes[r]);
    }
    end_line(text);
    if (boards) {
        add_numbered_board(text, report);
        end_line(text);
    }
}

void tour_as_text(Text *text, const Report *report, bool boards) {
    const lf_summary *summary = &report->summary;
    if (report->kind == REPORT_ENTRY) {
        add_entry(text, report, boards);
    } else if (report->kind == REPORT_REPLAY) {
        add_replay(text, report, boards);
    } else if (summary->status == LF_IMPOSSIBLE) {
        text_format(text, "There is no %s.\n",
                    report->puzzle->tour->aim == AIM_COVER ? "tour" : "route");
        add_reason(text, report);
    } else if (summary->solutions) {
        add_count(text, report);
    } else {
        if (summary->status == LF_UNKNOWN)
            add_stop(text, report);
        if (report->itinerary.count > 0)
            add_found(text, report, boards);
    }
}

static void add_route_array(Text *text, const char *key, const lf_route *route) {
    json_open(text, key, '[');
    for (size_t i = 0; i < route->cell_count; i++)
        json_string(text, NULL, route->cells[i]);
    text_add(text, "]");
}

static void add_route_members(Text *text, const Report *report) {
    if (report->puzzle->tour->strand_count == 1) {
        json_bool(text, "closed", report->routes[0].closed);
        add_route_array(text, "tour", &report->routes[0]);
        return;
    }
    json_open(text, "tours", '[');
    for (uint32_t r = 0; r < report->itinerary.count; r++)
        add_route_array(text, NULL, &report->routes[r]);
    text_add(text, "]");
}

void tour_as_json(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    if (summary->solutions) {
        json_string(text, "solutions", summary->solutions);
        json_string(text, "convention", summary->convention);
    }
    if (report->kind == REPORT_REPLAY)
        json_bool(text, "goal", summary->goal);
    if (summary->upper_bound > 0 && !summary->optimal)
        json_number(text, "upper_bound", summary->upper_bound);
    if (report->itinerary.count == 0)
        return;
    json_number(text, "length", summary->length);
    if (summary->distance)
        json_string(text, "distance", summary->distance);
    if (report->puzzle->tour->aim != AIM_COVER && report->kind != REPORT_REPLAY)
        json_bool(text, "optimal", summary->optimal);
    if (!summary->solutions)
        add_route_members(text, report);
}
