#include "tour/longest/trail.h"

bool trail_init(Trail *trail, const Course *course, Arena *arena) {
    size_t cells = course->links.cell_count;
    *trail = (Trail){.course = course,
                     .prints = ARENA_NEW(arena, Footprint, cells + 1),
                     .stops = ARENA_NEW(arena, Cell, cells),
                     .length = ARENA_NEW(arena, int64_t, course->surds.count + 8),
                     .is_used = ARENA_NEW(arena, bool, cells + 64),
                     .blocks = ARENA_NEW(arena, uint32_t, course->links.first[cells]),
                     .laid = ARENA_NEW(arena, Pair, cells),
                     .partner_counts = ARENA_NEW(arena, uint8_t, cells + 64),
                     .partners = arena_alloc(arena, cells, sizeof *trail->partners),
                     .hope = ARENA_NEW(arena, int64_t, course->surds.count + 8),
                     .queue = ARENA_NEW(arena, Cell, cells),
                     .best_links = ARENA_NEW(arena, uint32_t, cells)};
    for (size_t cell = 0; !arena->failed && cell < cells; cell++)
        trail->best_links[cell] = NO_LINK;
    return !arena->failed;
}

void trail_begin(Trail *trail, Cell start) {
    while (trail->depth > 0)
        trail_pop(trail);
    trail->is_used[trail_head(trail)] = false;
    trail->prints[0] = (Footprint){.cell = start, .link = NO_LINK, .is_stop = true};
    trail->is_used[start] = true;
    trail->stops[0] = start;
    trail->stop_count = 1;
    trail->demands_met = course_demands(trail->course, start);
}

/* ---- Laying steps, whichever way they are taken ---- */

static uint32_t link_joining(const Links *links, Pair pair) {
    uint32_t link = link_between(links, pair.a, pair.b);
    return link != NO_LINK ? link : link_between(links, pair.b, pair.a);
}

static void block_crossings(Trail *trail, uint32_t link, uint32_t change) {
    const Course *course = trail->course;
    if (!course->crossed)
        return;
    for (size_t i = course->first_crossed[link]; i < course->first_crossed[link + 1]; i++)
        trail->blocks[course->crossed[i]] += change;
}

static bool has_room_for_partner(const Trail *trail, Cell cell) {
    bool is_end = cell == trail->stops[0] && !trail->course->strand.closed;
    return trail->partner_counts[cell] < 2 - is_end && course_allows(trail->course, cell);
}

static bool lay(Trail *trail, Pair pair) {
    for (unsigned i = 0; i < trail->partner_counts[pair.a]; i++)
        if (trail->partners[pair.a][i] == pair.b)
            return true;
    uint32_t link = link_joining(&trail->course->links, pair);
    if (link == NO_LINK || trail->blocks[link] || !has_room_for_partner(trail, pair.a) ||
        !has_room_for_partner(trail, pair.b))
        return false;
    trail->partners[pair.a][trail->partner_counts[pair.a]++] = pair.b;
    trail->partners[pair.b][trail->partner_counts[pair.b]++] = pair.a;
    trail->laid[trail->laid_count++] = pair;
    block_crossings(trail, link, 1);
    return true;
}

static void lift_to(Trail *trail, uint32_t laid_count) {
    while (trail->laid_count > laid_count) {
        Pair pair = trail->laid[--trail->laid_count];
        trail->partner_counts[pair.a]--;
        trail->partner_counts[pair.b]--;
        block_crossings(trail, link_joining(&trail->course->links, pair), UINT32_MAX);
    }
}

static bool lay_with_images(Trail *trail, Pair step) {
    const Tour *tour = trail->course->tour;
    uint32_t before = trail->laid_count;
    bool fits = lay(trail, step);
    for (uint32_t i = before; fits && i < trail->laid_count; i++) {
        for (uint32_t m = 0; fits && m < tour->motion_count; m++) {
            const Cell *image = tour->motions[m].image;
            fits = lay(trail, (Pair){image[trail->laid[i].a], image[trail->laid[i].b]});
        }
    }
    if (!fits)
        lift_to(trail, before);
    return fits;
}

/* ---- Steps ---- */

static bool may_close(const Trail *trail) {
    const Course *course = trail->course;
    uint32_t moves = course->tour->straight_moves;
    return course->strand.closed && trail->stop_count >= course->least_stops &&
           (!moves || trail->stop_count == moves);
}

static bool may_stop_at(const Trail *trail, Cell cell) {
    const Course *course = trail->course;
    uint32_t number = trail->stop_count + 1, moves = course->tour->straight_moves;
    if ((course->strand.size && number > course->strand.size) ||
        (moves && number > moves + !course->strand.closed) ||
        (course->is_loop && course->orbits[cell] < trail->stops[0]) ||
        trail->stops[trail->stop_count - 1] == course->last)
        return false;
    if (course->due[number] != NO_CELL)
        return course->due[number] == cell;
    return course->numbers[cell] == 0 || cell == course->last;
}

static bool line_reaches(const Links *links, uint32_t link, Cell goal) {
    uint32_t direction = links->direction[link];
    while (links->to[link] != goal) {
        Cell cell = links->to[link];
        link = links->first[cell];
        while (link < links->first[cell + 1] && links->direction[link] != direction)
            link++;
        if (link == links->first[cell + 1])
            return false;
    }
    return true;
}

/* Where steps of two sizes lead along one line to the same stop, the earlier link is meant. */
static bool is_way_meant(const Trail *trail, uint32_t link) {
    const Links *links = &trail->course->links;
    const CellInfo *cells = trail->course->puzzle->cells;
    Cell from = trail->stops[trail->stop_count - 1], to = links->to[link];
    int64_t x = cells[from].column, y = cells[from].row;
    for (uint32_t other = links->first[from]; links->direction[other] != links->direction[link];
         other++) {
        const CellInfo *next = &cells[links->to[other]];
        if ((next->column - x) * (cells[to].row - y) == (next->row - y) * (cells[to].column - x) &&
            line_reaches(links, other, to))
            return false;
    }
    return true;
}

static bool may_take(const Trail *trail, uint32_t link, bool is_stop) {
    const Course *course = trail->course;
    const Footprint *head = &trail->prints[trail->depth];
    Cell to = course->links.to[link];
    if (trail->blocks[link] ||
        (!head->is_stop && course->links.direction[link] != course->links.direction[head->link]))
        return false;
    if (!is_stop)
        return trail_may_enter(trail, to) && !course->numbers[to];
    bool may_stop = to == trail->stops[0] ? may_close(trail)
                                          : trail_may_enter(trail, to) && may_stop_at(trail, to);
    return may_stop && (!course->tour->straight_moves || is_way_meant(trail, link));
}

uint32_t trail_options(const Trail *trail) {
    const Course *course = trail->course;
    uint32_t moves = course->tour->straight_moves;
    if (trail->has_closed || (moves && trail->stop_count > moves))
        return 0;
    const uint32_t *first = &course->links.first[trail_head(trail)];
    return (first[1] - first[0]) * (moves ? 2 : 1);
}

bool trail_push(Trail *trail, uint32_t option) {
    const Course *course = trail->course;
    bool is_straight = course->tour->straight_moves != 0;
    Cell from = trail_head(trail);
    uint32_t link = course->links.first[from] + (option >> is_straight);
    Footprint print = {course->links.to[link], link, !is_straight || option & 1, trail->laid_count};
    trail->work += 2;
    if (!may_take(trail, link, print.is_stop) || !lay_with_images(trail, (Pair){from, print.cell}))
        return false;
    trail->work += 16;
    trail->prints[++trail->depth] = print;
    trail->length[course->strides[link].root] += course->strides[link].times;
    trail->has_closed = print.cell == trail->stops[0];
    if (trail->has_closed)
        return true;
    trail->is_used[print.cell] = true;
    trail->demands_met += course_demands(course, print.cell);
    if (print.is_stop)
        trail->stops[trail->stop_count++] = print.cell;
    return true;
}

void trail_pop(Trail *trail) {
    const Course *course = trail->course;
    Footprint print = trail->prints[trail->depth--];
    lift_to(trail, print.laid_count);
    trail->length[course->strides[print.link].root] -= course->strides[print.link].times;
    if (!trail->has_closed) {
        trail->is_used[print.cell] = false;
        trail->demands_met -= course_demands(course, print.cell);
        trail->stop_count -= print.is_stop;
    }
    trail->has_closed = false;
}

bool trail_is_route(const Trail *trail) {
    const Course *course = trail->course;
    const Region *through = course->strand.through;
    uint32_t moves = course->tour->straight_moves;
    return trail->has_closed == course->strand.closed && trail->prints[trail->depth].is_stop &&
           trail->stop_count >= course->least_stops && trail->laid_count == trail->depth &&
           (!moves || trail->has_closed || trail->stop_count == moves + 1) &&
           (!through || trail->demands_met == through->size) &&
           (course->last == NO_CELL || trail->stops[trail->stop_count - 1] == course->last);
}
