/* How long a trail could yet become, judged by the cells that it can still reach. */
#include "tour/longest/trail.h"

#include <string.h>

typedef struct Prospect {
    uint32_t count; /* of the trail's queue, which begins with the head */
    Supply supply;
    uint32_t demands, visits;
    bool reaches_start;
} Prospect;

/* Notes the longest link into each cell. Two strides whose rough lengths tie are the same, since
 * their squares are whole numbers far below what a double can tell apart. */
static void reach_by(Trail *trail, Prospect *prospect, uint32_t link) {
    const Course *course = trail->course;
    Cell cell = course->links.to[link];
    uint32_t *best = &trail->best_links[cell];
    if (*best == NO_LINK) {
        trail->queue[prospect->count++] = cell;
        prospect->demands += course_demands(course, cell);
        prospect->visits += course->numbers[cell] != 0;
        *best = link;
    } else if (course->rough[link] > course->rough[*best]) {
        *best = link;
    }
}

/* Returns how many ways there are on from the cell, or back to the head. */
static uint32_t spread_from(Trail *trail, Prospect *prospect, Cell from) {
    const Course *course = trail->course;
    const Links *links = &course->links;
    uint32_t ways = 0;
    for (uint32_t link = links->first[from]; link < links->first[from + 1]; link++) {
        Cell to = links->to[link];
        if (trail->blocks[link])
            continue;
        if (trail_may_enter(trail, to))
            reach_by(trail, prospect, link);
        else if (to == trail->stops[0] && course->strand.closed)
            prospect->reaches_start = true;
        else if (to != trail_head(trail) || !links->is_two_way)
            continue;
        ways++;
    }
    trail->work += links->first[from + 1] - links->first[from] + 2;
    return ways;
}

static Prospect survey(Trail *trail) {
    const Course *course = trail->course;
    Cell head = trail_head(trail);
    Prospect prospect = {.count = 1};
    trail->queue[0] = head;
    trail->open_links = spread_from(trail, &prospect, head);
    for (uint32_t i = 1; i < prospect.count; i++) {
        Cell cell = trail->queue[i];
        uint32_t ways = spread_from(trail, &prospect, cell);
        bool differs = course->colours && course->colours[cell] != course->colours[head];
        trail->open_links += ways;
        if (ways > course->links.is_two_way)
            prospect.supply.inner[differs]++;
        else
            prospect.supply.has_end[differs] = true;
    }
    return prospect;
}

static uint32_t visits_left(const Trail *trail) {
    const Tour *tour = trail->course->tour;
    uint32_t left = 0;
    for (uint32_t i = 0; i < tour->visit_count; i++)
        left += !trail->is_used[tour->visits[i].cell];
    return left;
}

/* How many more cells it can take in, or less than 0 if no number of them will make a route. */
static int64_t most_further_cells(const Trail *trail, const Prospect *prospect) {
    const Course *course = trail->course;
    const Region *through = course->strand.through;
    Cell head = trail_head(trail);
    if ((through && trail->demands_met + prospect->demands < through->size) ||
        (course->strand.closed && !prospect->reaches_start) ||
        prospect->visits < visits_left(trail))
        return -1;
    int64_t cells = head == course->last ? 0 : supply_most_cells(course, prospect->supply);
    if (course->strand.size)
        cells = MIN(cells, (int64_t)course->strand.size - trail->stop_count);
    if (course->colours && course->strand.closed)
        cells -= (trail->stop_count + cells) & 1;
    else if (course->colours && course->last != NO_CELL)
        cells -= (cells + course->colours[head] + course->colours[course->last]) & 1;
    return trail->stop_count + cells < course->least_stops ? -1 : cells;
}

static void hope_for(Trail *trail, Stride stride, int64_t times) {
    trail->hope[stride.root] += times * stride.times;
}

/* Each cell is entered by at most its longest link. That total is hoped for if it is less than
 * `cells` of the longest moves. */
static void hope_for_cells(Trail *trail, const Prospect *prospect, int64_t cells) {
    const Course *course = trail->course;
    Stride longest = course->longest_move;
    double total = 0;
    for (uint32_t i = 1; !course->counts_steps && i < prospect->count; i++)
        total += course->rough[trail->best_links[trail->queue[i]]];
    if (course->counts_steps ||
        total >= (double)cells * longest.times * course->surds.roots[longest.root]) {
        hope_for(trail, longest, cells);
        return;
    }
    for (uint32_t i = 1; i < prospect->count; i++)
        hope_for(trail, course->strides[trail->best_links[trail->queue[i]]], 1);
}

bool trail_look_ahead(Trail *trail) {
    const Course *course = trail->course;
    uint32_t moves = course->tour->straight_moves;
    if (trail_options(trail) == 0)
        return false;
    memcpy(trail->hope, trail->length, course->surds.count * sizeof *trail->hope);
    if (moves) {
        uint64_t stops = (uint64_t)moves + !course->strand.closed;
        trail->hoped_moves = moves;
        hope_for(trail, course->longest_move, (int64_t)moves + 1 - trail->stop_count);
        return stops >= course->least_stops && stops <= course->links.cell_count;
    }
    Prospect prospect = survey(trail);
    int64_t cells = most_further_cells(trail, &prospect);
    if (cells >= 0) {
        trail->hoped_moves = trail->depth + (uint32_t)cells + course->strand.closed;
        hope_for_cells(trail, &prospect, cells);
        hope_for(trail, course->longest_move, course->strand.closed);
    }
    for (uint32_t i = 1; i < prospect.count; i++)
        trail->best_links[trail->queue[i]] = NO_LINK;
    return cells >= 0;
}
