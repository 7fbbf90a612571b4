#include "search/deepening/target.h"

#include "analysis/site_order.h"
#include "model/goal.h"
#include "search/bitmap/orders.h"

#include <string.h>

static bool is_one_picture(const Puzzle *puzzle) {
    if (puzzle->goal_count != 1)
        return false;
    for (uint32_t i = 0; i < puzzle->goals[0].condition_count; i++)
        if (puzzle->goals[0].conditions[i].kind != CONDITION_ALL)
            return false;
    return true;
}

static uint64_t sites_holding(const Slides *slides, const Value *position, Value value) {
    uint64_t sites = 0;
    for (uint32_t site = 0; site < slides->graph.site_count; site++)
        sites |= (uint64_t)(position[slides->cell_of[site]] == value) << site;
    return sites;
}

/* Of the sites, those where the goal lets `value` be. */
static uint64_t sites_allowing(const Puzzle *puzzle, const Slides *slides, const Goal *goal,
                               Value value) {
    uint64_t allowed = bits_below(slides->graph.site_count);
    uint64_t required = 0;
    for (uint32_t c = 0; c < goal->condition_count; c++) {
        const Condition *condition = &goal->conditions[c];
        for (uint32_t i = 0; condition->kind == CONDITION_ALL && i < condition->cell_count; i++) {
            uint32_t site = 0;
            while (site < slides->graph.site_count && slides->cell_of[site] != condition->cells[i])
                site++;
            Value only = EMPTY;
            if (site == slides->graph.site_count)
                continue;
            if (!bitset_has(condition->sets[i], value))
                allowed &= ~bit_at(site);
            else if (set_is_single(puzzle, condition->sets[i], &only))
                required |= bit_at(site);
        }
    }
    bool all_spoken_for =
        count_bits(required) == count_bits(sites_holding(slides, puzzle->start, value));
    return all_spoken_for ? required & allowed : allowed;
}

/* `end` is the one position that the search heads for, or NULL if it heads for the goals. */
static uint64_t home_of(const Puzzle *puzzle, const Slides *slides, const Value *end, Value value) {
    if (end)
        return sites_holding(slides, end, value);
    uint64_t home = 0;
    for (uint32_t i = 0; i < puzzle->goal_count; i++)
        home |= sites_allowing(puzzle, slides, &puzzle->goals[i], value);
    return home;
}

static void number_tokens(Course *course, const Value *end) {
    const Slides *slides = course->slides;
    Target *target = &course->target;
    for (uint32_t site = 0; site < slides->graph.site_count; site++) {
        Value value = course->puzzle->start[slides->cell_of[site]];
        if (value == EMPTY)
            continue;
        uint64_t home = home_of(course->puzzle, slides, end, value);
        size_t token = (size_t)target->token_count++;
        for (; token > 0 && target->homes[token - 1] > home; token--) {
            target->homes[token] = target->homes[token - 1];
            course->value_of[token] = course->value_of[token - 1];
        }
        target->homes[token] = home;
        course->value_of[token] = value;
    }
}

bool course_plan(Course *course, Arena *arena, SiteOrderMemo *memo, const Puzzle *puzzle,
                 const Slides *slides, const GoalList *goals) {
    *course = (Course){.puzzle = puzzle, .root_count = 1, .roots = puzzle->start};
    const Value *end = goals->count == 1 ? goals->positions : NULL;
    if (goals->count > 1 && !is_one_picture(puzzle)) {
        course->backwards = true;
        course->root_count = goals->count;
        course->roots = goals->positions;
        end = puzzle->start;
    }
    course->is_exact = end || is_one_picture(puzzle);
    uint64_t marked = home_of(puzzle, slides, end, EMPTY);
    if (memo->marked != marked || memcmp(&memo->graph, &slides->graph, sizeof memo->graph) != 0) {
        *memo = (SiteOrderMemo){.graph = slides->graph, .marked = marked};
        order_sites(&memo->graph, marked, memo->order);
    }
    course->slides = slides_renumber(arena, slides, memo->order, course->backwards);
    course->tokens_of = ARENA_NEW(arena, uint64_t, puzzle->value_count);
    if (arena->failed)
        return false;
    course->target.graph = course->slides->graph;
    course->target.hole_home = home_of(puzzle, course->slides, end, EMPTY);
    number_tokens(course, end);
    for (unsigned token = 0; token < course->target.token_count; token++)
        course->tokens_of[course->value_of[token]] |= bit_at(token);
    return true;
}

void course_layout(const Course *course, const Value *position, uint8_t *layout) {
    uint64_t unplaced = UINT64_MAX;
    for (uint32_t site = 0; site < course->target.graph.site_count; site++) {
        uint64_t tokens = course->tokens_of[position[course->slides->cell_of[site]]] & unplaced;
        layout[site] = (uint8_t)(tokens ? lowest_bit(tokens) : NO_TOKEN);
        unplaced &= ~(tokens & -tokens);
    }
}

bool course_ends_at(const Course *course, const uint8_t *layout, Value *scratch) {
    const Puzzle *puzzle = course->puzzle;
    size_t bytes = puzzle->cell_count * sizeof *scratch;
    memcpy(scratch, puzzle->start, bytes);
    for (uint32_t site = 0; site < course->target.graph.site_count; site++)
        scratch[course->slides->cell_of[site]] =
            layout[site] == NO_TOKEN ? EMPTY : course->value_of[layout[site]];
    return course->backwards ? memcmp(scratch, puzzle->start, bytes) == 0
                             : puzzle_is_goal(puzzle, scratch);
}

bool target_is_single(const Target *target) {
    uint64_t taken = 0;
    for (uint32_t token = 0; token < target->token_count; token++) {
        if (count_bits(target->homes[token]) != 1 || (taken & target->homes[token]))
            return false;
        taken |= target->homes[token];
    }
    return true;
}

LengthParity target_parity(const Target *target, const uint8_t *layout) {
    uint32_t sites = target->graph.site_count;
    uint8_t destinations[MAX_SITES];
    uint32_t hole = 0;
    while (layout[hole] != NO_TOKEN)
        hole++;
    if (target_is_single(target) && count_bits(target->hole_home) == 1) {
        for (uint32_t site = 0; site < sites; site++)
            destinations[site] = (uint8_t)lowest_bit(target_home(target, layout[site]));
        return labels_are_odd(destinations, sites) ? LENGTH_ODD : LENGTH_EVEN;
    }
    uint64_t dark = 0;
    if (!graph_is_bipartite(&target->graph, &dark))
        return LENGTH_EITHER;
    uint64_t same = dark >> hole & 1 ? dark : ~dark;
    if ((target->hole_home & ~same) == 0)
        return LENGTH_EVEN;
    return (target->hole_home & same) == 0 ? LENGTH_ODD : LENGTH_EITHER;
}
