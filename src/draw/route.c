#include "draw/route.h"

#include "draw/route_net.h"
#include "view/phrases.h"

#include <math.h>
#include <string.h>

enum { MOST_NUMBERED_CELLS = 400, LETTERS = 26 };

/* As much of one route as is legal. */
typedef struct Thread {
    Text *svg;
    const Scene *scene;
    uint32_t index;
    Route route;
    bool closed;
} Thread;

static Cell cell_after(const Thread *thread, uint32_t place) {
    return thread->route.cells[(place + 1) % thread->route.count];
}

static NetStub stub_between(const Scene *scene, Cell from, Cell to) {
    return scene->puzzle->board == BOARD_CUBE ? net_stub(scene->puzzle, from, to) : (NetStub){0};
}

static Xy stub_end(const Scene *scene, Cell from, NetStub stub) {
    return (Xy){scene->centres[from].x + stub.across * SCENE_PITCH,
                scene->centres[from].y + stub.down * SCENE_PITCH};
}

/* Path data is in cells, so that a step on a grid takes four or five bytes. */
static void add_step(const Thread *thread, Cell from, Cell to) {
    const Scene *scene = thread->scene;
    Xy end = {scene->centres[to].x / SCENE_PITCH, scene->centres[to].y / SCENE_PITCH};
    Xy way = {end.x - scene->centres[from].x / SCENE_PITCH,
              end.y - scene->centres[from].y / SCENE_PITCH};
    NetStub out = stub_between(scene, from, to);
    if (out.is_cut) {
        NetStub in = stub_between(scene, to, from);
        svg_add(thread->svg, "l%g %gM%g %gL%g %g", out.across, out.down, end.x + in.across,
                end.y + in.down, end.x, end.y);
    } else if (scene->puzzle->board == BOARD_LINE && fabs(way.x) > 1.5) {
        double bow = copysign(fmin(0.4 + 0.12 * fabs(way.x), 1.1), -way.x);
        svg_add(thread->svg, "q%g %g %g %g", way.x / 2, way.y / 2 + bow, way.x, way.y);
    } else {
        svg_add(thread->svg, "l%g %g", way.x, way.y);
    }
}

static void draw_line(const Thread *thread) {
    static const char *const DASHES[] = {"none", ".2 .12", ".01 .12", ".3 .12 .01 .12", ".5 .14"};
    const Scene *scene = thread->scene;
    Xy start = scene->centres[thread->route.cells[0]];
    svg_add(thread->svg,
            "<path class=\"lf-route\" transform=\"scale(%g)\" fill=\"none\" stroke=\"%s\" "
            "stroke-width=\"%g\" stroke-dasharray=\"%s\" stroke-linejoin=\"round\" "
            "stroke-linecap=\"round\" d=\"M%g %g",
            SCENE_PITCH, route_colour(thread->index), route_is_compact(scene) ? 0.14 : 0.055,
            DASHES[thread->index % LENGTH_OF(DASHES)], start.x / SCENE_PITCH,
            start.y / SCENE_PITCH);
    for (uint32_t i = 0; i < route_moves(thread->route, thread->closed); i++)
        add_step(thread, thread->route.cells[i], cell_after(thread, i));
    text_add(thread->svg, "\"/>\n");
}

static void draw_tag(Text *svg, Xy at, const char *words) {
    double half = fmax(svg_text_width(words, 12) / 2 + 2, 8);
    svg_add(svg,
            "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"16\" rx=\"3\" fill=\"" SVG_INK "\"/>",
            at.x - half, at.y - 8, 2 * half);
    svg_fitted(svg, at, 12, 2 * half, SVG_PAPER, words);
}

/* The letters at the cut edges, which must not hide one another. */
typedef struct Tags {
    Xy *places;
    size_t count, capacity;
} Tags;

static bool is_taken(const Tags *tags, Xy at) {
    for (size_t i = 0; i < tags->count; i++)
        if (fabs(tags->places[i].x - at.x) < 11 && fabs(tags->places[i].y - at.y) < 11)
            return true;
    return false;
}

static void tag_stub(const Thread *thread, Tags *tags, Cell from, Cell to) {
    const Scene *scene = thread->scene;
    NetStub stub = stub_between(scene, from, to);
    Xy at = stub_end(scene, from, stub);
    double stride = 3 / hypot(stub.across, stub.down);
    while (is_taken(tags, at))
        at = (Xy){at.x + stub.across * stride, at.y + stub.down * stride};
    size_t number = tags->count / 2;
    char letters[] = {(char)('a' + number / LETTERS % LETTERS - 1), (char)('a' + number % LETTERS),
                      '\0'};
    svg_add(thread->svg, "<circle cx=\"%g\" cy=\"%g\" r=\"6.5\" fill=\"" SVG_INK "\"/>", at.x,
            at.y);
    svg_fitted(thread->svg, (Xy){at.x, at.y - 0.7}, 10, 12, SVG_PAPER,
               letters + (number < LETTERS));
    if (arena_reserve(scene->arena, &tags->places, &tags->capacity, tags->count + 1, sizeof(Xy)))
        tags->places[tags->count++] = at;
}

/* The two halves of a step over a cut edge have the same letter. */
static void draw_stub_tags(const Thread *thread, Tags *tags) {
    for (uint32_t i = 0; i < route_moves(thread->route, thread->closed); i++) {
        Cell ends[] = {thread->route.cells[i], cell_after(thread, i)};
        for (int end = 0; end < 2 && stub_between(thread->scene, ends[0], ends[1]).is_cut; end++)
            tag_stub(thread, tags, ends[end], ends[!end]);
    }
}

static void draw_lengths(const Thread *thread) {
    const Scene *scene = thread->scene;
    for (uint32_t i = 0; i < route_moves(thread->route, thread->closed); i++) {
        Cell ends[] = {thread->route.cells[i], cell_after(thread, i)};
        double roughly = 0;
        const char *length =
            route_distance(scene->arena, scene->puzzle, (Route){2, ends}, false, &roughly);
        const char *root = length ? strstr(length, "sqrt ") : NULL;
        if (root)
            length = arena_format(scene->arena, "%.*s\u221a%s", (int)strspn(length, "0123456789"),
                                  length, root + strlen("sqrt "));
        Xy from = scene->centres[ends[0]];
        Xy to = scene->centres[ends[1]];
        if (length)
            draw_tag(thread->svg, (Xy){(from.x + to.x) / 2, (from.y + to.y) / 2}, length);
    }
}

/* The first stop is a full disc, and the last of an open route a full square. */
static void draw_stop(const Thread *thread, uint32_t place, bool numbered) {
    const Scene *scene = thread->scene;
    const char *colour = route_colour(thread->index);
    Xy at = scene->centres[thread->route.cells[place]];
    bool is_end = place > 0 && place + 1 == thread->route.count && !thread->closed;
    bool is_full = place == 0 || is_end;
    double half = route_is_compact(scene) ? fmax(24, scene->width / 160) : is_full ? 12.5 : 10.5;
    svg_add(thread->svg,
            "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" rx=\"%g\" fill=\"%s\" "
            "stroke=\"%s\" stroke-width=\"1.5\"/>",
            at.x - half, at.y - half, 2 * half, 2 * half, is_end ? 2 : half,
            !is_full   ? SVG_PAPER
            : numbered ? colour
                       : SVG_INK,
            colour);
    char letter[] = {(char)('A' + thread->index % LETTERS), '\0'};
    bool is_lettered = place == 0 && scene->puzzle->tour->strand_count > 1;
    const char *number = is_lettered ? letter : arena_format(scene->arena, "%u", place + 1);
    if (numbered && number)
        svg_fitted(thread->svg, at, 12, 20, is_full ? SVG_PAPER : SVG_INK, number);
    text_add(thread->svg, "\n");
}

static void draw_stops(const Thread *thread, Tags *tags) {
    const Scene *scene = thread->scene;
    bool numbered = scene->cell_count <= MOST_NUMBERED_CELLS;
    for (uint32_t i = 0; i < thread->route.count; i++)
        if (numbered || i == 0 || (i + 1 == thread->route.count && !thread->closed))
            draw_stop(thread, i, numbered);
    if (!route_is_compact(scene))
        draw_stub_tags(thread, tags);
    if (scene->puzzle->tour->straight_moves > 0 && scene->puzzle->board == BOARD_GRID)
        draw_lengths(thread);
}

static void draw_routes(Text *svg, const Scene *scene, const Report *report) {
    const Tour *tour = scene->puzzle->tour;
    Itinerary itinerary = report->itinerary;
    TourFault fault = report->summary.goal
                          ? (TourFault){0}
                          : judge_itinerary(scene->arena, scene->puzzle, itinerary);
    bool has_bad_cell = fault.reason && fault.route < itinerary.count &&
                        fault.place < itinerary.routes[fault.route].count;
    Tags tags = {0};
    for (int layer = 0; layer < 2; layer++) {
        for (uint32_t r = 0; r < itinerary.count; r++) {
            Thread thread = {svg, scene, r, itinerary.routes[r],
                             r < tour->strand_count && tour->strands[r].closed &&
                                 (!fault.reason || r < fault.route)};
            if (has_bad_cell && r == fault.route && report->summary.status == LF_ILLEGAL)
                thread.route.count = fault.place;
            if (thread.route.count > 0 && layer == 0)
                draw_line(&thread);
            else if (thread.route.count > 0)
                draw_stops(&thread, &tags);
        }
    }
    if (has_bad_cell && report->summary.status == LF_ILLEGAL) {
        Xy at = scene->centres[itinerary.routes[fault.route].cells[fault.place]];
        svg_add(svg,
                "<path class=\"lf-fault\" d=\"M%g %gl30 30m0-30l-30 30\" stroke=\"" SVG_ACCENT
                "\" stroke-width=\"4\" stroke-linecap=\"round\"/>\n",
                at.x - 15, at.y - 15);
    }
}

static const char *caption_for(Arena *arena, const Report *report, bool is_compact) {
    const lf_summary *summary = &report->summary;
    const Tour *tour = report->puzzle->tour;
    Text caption = {.arena = arena};
    if (report->itinerary.count == 0 || !summary->goal)
        return summary->reason;
    if (tour->strand_count > 1)
        text_format(&caption, "%u tours that together take in ", tour->strand_count);
    else
        text_format(&caption, "%s %s of ", tour->strands[0].closed ? "A closed" : "An open",
                    tour->aim == AIM_COVER ? "tour" : "route");
    if (tour->aim == AIM_COVER)
        add_quantity(&caption, report->puzzle->cell_count, "cells");
    else
        add_quantity(&caption, summary->length, "moves");
    if (summary->distance)
        text_format(&caption, ", measuring %s", summary->distance);
    text_add(&caption, tour->aim != AIM_COVER && summary->optimal ? ", proved longest." : ".");
    if (report->puzzle->board == BOARD_CUBE && !is_compact)
        text_add(&caption, " Where a step leaves the net, it comes back at the same letter.");
    return text_string(&caption);
}

void route_draw(Sheet *sheet, const Report *report) {
    const Puzzle *puzzle = report->puzzle;
    Text *svg = &sheet->body;
    Scene scene;
    if (!scene_begin(&scene, svg->arena, puzzle, true))
        return;
    bool is_compact = route_is_compact(&scene);
    double longest = fmax(scene.width, scene.height);
    double scale = is_compact ? fmin(ceil(fmax(900000 / longest, 125)) / 1000, 1) : 1;
    if (is_compact)
        svg_add(svg, "<g transform=\"scale(%g)\">\n", scale);
    bool has_parts = puzzle->tour->congruent && report->summary.goal;
    route_draw_ground(svg, &scene, has_parts ? report->itinerary : (Itinerary){0});
    text_add(svg, "<g pointer-events=\"none\">\n");
    if (report->itinerary.count > 0)
        draw_routes(svg, &scene, report);
    text_add(svg, is_compact ? "</g></g>\n" : "</g>\n");
    sheet->width = scene.width * scale;
    sheet->height = scene.height * scale;
    sheet->pitch = SCENE_PITCH * scale;
    sheet->caption = caption_for(svg->arena, report, is_compact);
}
